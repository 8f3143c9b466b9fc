"""Taking up dice for any other game, and going back to the game that has waited meanwhile."""

from dataclasses import replace

from pidice.dialogue.game_in_file import on_offer
from pidice.dialogue.menu.questions import BRISK, Asking, Outcome, choose
from pidice.dialogue.next_game import play_again, ready_made
from pidice.dialogue.speech import game_beats
from pidice.dialogue.table import Table
from pidice.engine.actions import DiceChosen
from pidice.engine.beats import pages
from pidice.engine.dice import COUNTS, SIDES, Dice, numbered
from pidice.engine.topic import Topic
from pidice.narration.script import Script


def pick_dice(table: Table) -> Asking[Outcome]:
    narrator, say, ready = table.narrator, table.narrator.say, ready_made(table.settings)
    counts = [(say("dice.count", count=count), count) for count in COUNTS]
    kinds = [(say(f"dice.{key}"), key) for key in ("more", *ready, "other_sides")]
    first: list[tuple[Script, int | str]] = [*counts[:2], *kinds]
    answer = yield from choose(narrator, say("dice.which"), first)
    dice = ready.get(str(answer), Dice())
    if answer == "other_sides":
        sides = [(say("roll.just_one", roll=n), Dice(faces=numbered(n))) for n in SIDES]
        dice = yield from choose(narrator, say("dice.sides"), sides, pauses=BRISK)
    if isinstance(answer, str):
        counts = counts[2:] if answer == "more" else counts
        answer = yield from choose(narrator, say("dice.how_many"), counts)
    kept = say("dice.kept") if table.record.is_in_progress else ()
    return Outcome(pages(kept), DiceChosen(replace(dice, count=answer)))


def back_to_game(table: Table) -> Outcome:
    """The settings or the board may have changed while it waited."""
    back = table.after(DiceChosen(None))
    if back.record.is_untouched:
        return Outcome(new_game=play_again(back))
    then = Topic("newer board") if on_offer(back) else None
    return Outcome(game_beats.pegs(back, with_rows=True), DiceChosen(None), then=then)
