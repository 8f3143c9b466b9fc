"""Asking about one snake or ladder, and checking the answer as a typed file is checked."""

from pidice.dialogue.questions import Asking, Outcome, read_back, refused
from pidice.games.race.menu.pick_square import pick_square
from pidice.games.race.rules.board import Board, Square
from pidice.games.race.rules.checks.board_faults import Flaw, can_win_from, faults
from pidice.games.race.rules.edits import Jump
from pidice.games.race.so_far import RaceSoFar
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script

_REFUSALS = {Flaw.LOOP: "loop", Flaw.DEAD_END: "dead_end", Flaw.TAKEN: "taken"}


def kinds_from(board: Board, square: Square) -> list[str]:
    return ["ladder"] if square == board.start else ["ladder", "snake"]


def ask_jump(narrator: RaceNarrator, square: Square, kind: str) -> Asking[Jump | Outcome]:
    """Asks where the ladder or snake on `square` ends. An outcome means that it was refused."""
    say = narrator.say
    end = yield from pick_square(narrator, say("correct.where_end"), square, up=kind == "ladder")
    if isinstance(square, str) or isinstance(end, str):
        return refused(narrator, say("refuse.unfit"))
    prompt = say(f"correct.{kind}_starts", at=narrator.at(square)) + narrator.echo(square)
    prompt += say("correct.ends", at=narrator.at(end)) + narrator.echo(end)
    yield from read_back(narrator, prompt)
    return Jump(square, end)


def ask_if_right(narrator: RaceNarrator, jump: Jump) -> Script:
    key = "correct.is_ladder" if jump.end > jump.square else "correct.is_snake"
    return narrator.say(key, first_square=jump.square, last_square=jump.end)


def objection_to_board(narrator: RaceNarrator, board: Board) -> Script:
    found = faults(board)
    return narrator.say(f"refuse.{_REFUSALS.get(found[0].kind, 'unfit')}") if found else ()


def objection_to_pegs(narrator: RaceNarrator, table: RaceSoFar) -> Script:
    """Objects if a peg could never win from where it stands, which the board check can miss."""
    stuck = not can_win_from(table.board, *table.position.squares)
    return narrator.say("refuse.dead_end") if stuck else ()
