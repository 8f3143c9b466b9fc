"""Taking up dice for any other game, and going back to the game that has waited meanwhile."""

from collections.abc import Iterator
from dataclasses import replace

from pidice.dialogue import game_beats
from pidice.dialogue.game_in_file import NEWER_GAME, on_offer
from pidice.dialogue.menu.items import asked
from pidice.dialogue.menu.pick_game import pick_players
from pidice.dialogue.menu.topics.new_game import ending_the_game
from pidice.dialogue.menu.topics.preferences import how_to_press
from pidice.dialogue.next_game import begin, last_session, play_again
from pidice.dialogue.questions import SHORT_PAUSE, Asking, Outcome, choose
from pidice.dialogue.table import FIRST, GameMenu, Item, Table
from pidice.engine.actions import SetAside, TakenUp
from pidice.engine.beats import locked, pages
from pidice.engine.dice import COUNTS, SIDES, Dice, numbered
from pidice.engine.dice_speech import tell_every_throw
from pidice.engine.session import Session
from pidice.engine.topic import Topic
from pidice.games.dice.in_turns import DiceInTurns
from pidice.games.dice.just_a_die import JustADie, ready_made
from pidice.narration.script import Script
from pidice.settings import Player


class DiceMenu(GameMenu):
    def new_games(self, table: Table, win_is_told: bool = True) -> Iterator[Item]:
        is_in_use = table.saved and isinstance(table.saved.game, JustADie)
        if is_in_use:
            yield Item("menu.other_dice", pick_dice, after=FIRST)
        if is_in_use and table.session.kept:
            yield Item("menu.back_to_game", back_to_game, after=FIRST)
        if not is_in_use:
            yield Item("new.die", pick_dice, after="new.players" if table.saved else "")

    def phrases(self, table: Table) -> Iterator[Script]:
        narrator = table.narrator
        yield narrator.say("menu.back_to_game") + narrator.say("menu.other_dice")
        for key in narrator.catalogue.entries:
            if key.startswith("dice."):
                counts = {"dice.count": COUNTS, "dice.numbers": SIDES}.get(key, [0])
                yield from (narrator.say(key, count=count) for count in counts)
        for dice in (*ready_made(table.settings).values(), Dice(faces=numbered(SIDES[-1]))):
            yield from tell_every_throw(narrator, dice)


class InTurnsMenu(GameMenu):
    is_listed = False  # it is an option under Just a die


def pick_dice(table: Table) -> Asking[Outcome]:
    dice = yield from _ask_which_dice(table, offers_turns=True)
    if dice is None:
        return (yield from asked(ending_the_game(_in_turns) if table.saved else _in_turns, table))
    game, narrator = JustADie(dice), table.narrator
    if table.saved is None:
        return Outcome(pages(how_to_press(narrator)), new_game=Session(game, (Player(),)))
    kept = narrator.say("dice.kept") if table.saved.is_in_progress else ()
    return Outcome(pages(kept), SetAside(game))


def _in_turns(table: Table) -> Asking[Outcome]:
    """With players it is a game like any other, so it takes the place of the last one."""
    dice, last = (yield from _ask_which_dice(table, offers_turns=False)), last_session(table)
    assert dice
    game, settings = DiceInTurns(dice), table.settings
    players = (last.players if last else settings.players) or (yield from pick_players(table, game))
    settings = replace(settings, board=game.id, players=settings.players or players)
    said = () if table.saved else how_to_press(table.narrator)
    return Outcome(pages(said), new_game=begin(table, game, players), settings=settings)


def _ask_which_dice(table: Table, offers_turns: bool) -> Asking[Dice | None]:
    """None means that she wants names and turns."""
    narrator, say, ready = table.narrator, table.narrator.say, ready_made(table.settings)
    counts = [(say("dice.count", count=count), count) for count in COUNTS]
    keys = ("more", *ready, "other_sides", *["in_turns"] * offers_turns)
    kinds = [(say(f"dice.{key}"), key) for key in keys]
    first: list[tuple[Script, int | str]] = [*counts[:2], *kinds]
    answer = yield from choose(narrator, say("dice.which"), first, {n: n for n in COUNTS})
    if answer == "in_turns":
        return None
    dice = ready.get(str(answer), Dice())
    if answer == "other_sides":
        sides = [(say("roll.just_one", roll=n), Dice(faces=numbered(n))) for n in SIDES]
        dice = yield from choose(
            narrator,
            say("dice.sides"),
            sides,
            {n: Dice(faces=numbered(n)) for n in SIDES},
            pauses=SHORT_PAUSE,
        )
    if isinstance(answer, str):
        counts = counts[2:] if answer == "more" else counts
        answer = yield from choose(narrator, say("dice.how_many"), counts, {n: n for n in COUNTS})
    return replace(dice, count=answer)


def back_to_game(table: Table) -> Outcome:
    """Goes on with the kept game, whose settings or board may have changed meanwhile."""
    back = table.after(TakenUp())
    if back.session.is_untouched:
        return Outcome(new_game=play_again(back))
    then = Topic(NEWER_GAME) if on_offer(back) else None
    return Outcome(locked(game_beats.position(back, in_detail=True)), TakenUp(), then=then)
