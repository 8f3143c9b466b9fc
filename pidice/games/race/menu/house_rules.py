"""House rules. Like a lesson, each holds from the next roll and goes into the board's file."""

from dataclasses import replace

from pidice.dialogue.next_game import begin
from pidice.dialogue.questions import Asking, Outcome, choose, choose_key, confirm, refused
from pidice.engine.beats import pages
from pidice.games.race.menu.pick_jump import objection_to_board
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.menu.teaching import learn
from pidice.games.race.race import Race
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.edits import HOUSE_RULES, HouseRule, amended
from pidice.narration.narrator import Narrator


def house_rules(table: RaceTable) -> Asking[Outcome]:
    narrator, rules = table.narrator, table.board.rules.in_effect
    key = yield from choose_key(narrator, "house", "what", _rules_on_offer(table.board))
    if key == "start":
        return (yield from _start(table))
    needs_other_dice = "doubles" if rules.dice == 1 else "six"
    values = [value for value in HOUSE_RULES[key] if value != needs_other_dice]
    values.sort(key=lambda value: value != getattr(rules, key))  # the first changes nothing
    options = [(narrator.say(f"house.{value}".replace(" ", "_")), value) for value in values]
    value = yield from choose(narrator, narrator.say(f"house.{key}"), options)
    if value == values[0]:
        return Outcome()
    if (key, value) == ("roll_again", "never") and rules.three_sixes != "play on":
        return _no_extra_roll(table)
    return learn(table, HouseRule(key, value))


def ask_how_long_waits_last(narrator: Narrator, race: Race, players: int) -> Asking[Race]:
    """Asks two players, since one of them can wait for most of a game. Either answer is kept."""
    if players != 2 or race.board.rules.wait or not race.board.has_waiting_squares:
        return race
    options = [(narrator.say("ask.yes"), "three throws"), (narrator.say("ask.no"), "until freed")]
    wait = yield from choose(narrator, narrator.say("setup.end_waits"), options)
    return race.taught(HouseRule("wait", wait))


def _rules_on_offer(board: Board) -> list[str]:
    applies = {
        "finish": True,
        "roll_again": True,
        "meet": True,
        "wait": board.has_waiting_squares,
        "three_sixes": board.rules.roll_again == "six" or board.rules.three_sixes != "play on",
        "start": board.numbered,  # a trail's printed start cannot be moved
    }
    return [key for key, holds in applies.items() if holds]


def _no_extra_roll(table: RaceTable) -> Outcome:
    """The rule for three sixes goes too, or the box would explain a rule that nobody can meet."""
    outcome = learn(table, HouseRule("roll_again", "never"), HouseRule("three_sixes", "play on"))
    also = pages(table.narrator.say("house.no_three_sixes")) if outcome.action else ()
    return replace(outcome, say=outcome.say + also)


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
