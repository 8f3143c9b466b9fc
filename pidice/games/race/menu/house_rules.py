"""House rules. Like a lesson, each holds from the next roll and goes into the board's file."""

from pidice.dialogue.next_game import begin
from pidice.dialogue.questions import Asking, Outcome, choose, choose_key, confirm, refused
from pidice.engine.beats import pages
from pidice.games.race.menu.pick_jump import objection_to_board
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.menu.teaching import learn
from pidice.games.race.rules.edits import HOUSE_RULES, HouseRule, amended


def house_rules(table: RaceTable) -> Asking[Outcome]:
    narrator, rules = table.narrator, table.narrator.board.rules
    keys = ["meet", *["three_sixes"] * (rules.roll_again == "six")]
    keys += ["start"] * narrator.board.numbered  # a trail's printed start cannot be moved
    key = yield from choose_key(narrator, "house", "what", keys)
    if key == "start":
        return (yield from _start(table))
    values = sorted(HOUSE_RULES[key], key=lambda value: value != getattr(rules, key))
    options = [(narrator.say(f"house.{value}".replace(" ", "_")), value) for value in values]
    value = yield from choose(narrator, narrator.say(f"house.{key}"), options)
    return Outcome() if value == values[0] else learn(table, HouseRule(key, value))


def _start(table: RaceTable) -> Asking[Outcome]:
    narrator, say = table.narrator, table.narrator.say
    board, needed = table.board, table.board.rules.start_on or 6
    options = [(say("house.on_1"), (1, 0)), (say("house.beside"), (0, 0))]
    if board.rules.dice == 1:
        options.append((say("house.start_on", roll=needed), (0, needed)))
    now = board.start, board.rules.start_on
    options.sort(key=lambda option: option[1] != now)
    start, start_on = chosen = yield from choose(narrator, say("house.start"), options)
    if start == board.start:
        return Outcome() if chosen == now else learn(table, HouseRule("start_on", start_on))

    # In the order that keeps the board sound between the two.
    edits = [HouseRule("start", start), HouseRule("start_on", start_on)][:: -1 if start else 1]
    changed = amended(board, edits)
    if objection := objection_to_board(narrator, changed):
        return refused(narrator, objection)
    prompt = say("house.needs_new_game") + say("new.sure")
    if table.session.is_in_progress and not (yield from confirm(narrator, prompt)):
        return refused(narrator)
    fresh = begin(table.whole, table.race.taught(*edits), table.session.players)
    return Outcome(pages(say("ask.saved")), new_game=fresh)
