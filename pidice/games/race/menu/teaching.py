"""Teaching a whole layout, and reading one back. Each lesson is saved on its own."""

from dataclasses import replace

from pidice.dialogue.questions import (
    SHORT_PAUSE,
    Asking,
    Outcome,
    choose,
    choose_key,
    confirm,
    refused,
)
from pidice.engine.actions import Taught
from pidice.engine.beats import pages
from pidice.engine.topic import Topic
from pidice.games.race.menu.pick_jump import ask_jump, objection_to_board, objection_to_pegs
from pidice.games.race.menu.pick_square import pick_by_row, pick_end
from pidice.games.race.menu.race_table import RaceTable
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.edits import Cleared, Edit, Jump, Learned, Plain, amended
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.script import Script

_PATIENT = 5  # rounds: finding the next snake by touch takes a while
_STRETCH = 12  # squares counted before the other options come
_TIME_TO_FEEL = 4  # pauses, to find both ends of one


def check_or_teach(table: RaceTable) -> Asking[Outcome]:
    narrator = table.narrator
    match (yield from choose_key(narrator, "teach", "what", ("check", "teach", "type", "afresh"))):
        case "check":
            return Outcome(then=Topic("check"))
        case "type":
            return Outcome(then=Topic("type in"))
        case "teach":
            return Outcome(then=Topic("count up"))
    if not (yield from confirm(narrator, narrator.say("teach.sure_afresh"))):
        return refused(narrator)
    return replace(learn(table, Cleared()), then=Topic("count up"))


def count_up(table: RaceTable, last: int) -> Asking[Outcome]:
    """The box counts on from `last`, and a press says that something starts on that square."""
    narrator, board = table.narrator, table.board
    say = narrator.say
    squares = range(last + 1, board.squares)
    taken = {*board.jumps, *board.jumps.values()}  # hardly any board has two on one square
    stretch = [square for square in squares if square not in taken][:_STRETCH]
    elsewhere = say("teach.elsewhere"), Outcome(then=Topic("teach", last))
    just_taught = last in board.jumps
    options: list[tuple[Script, int | Outcome | None]] = [
        (tell_jump(narrator, last), last) if just_taught else elsewhere,
        *((say("ask.number", square=square), square) for square in stretch),
    ]
    if len(stretch) == _STRETCH:
        options.append((say("teach.count_on"), Outcome(then=Topic("count up", stretch[-1]))))
    options += [(say("teach.done"), None), *[elsewhere] * just_taught]
    prompt = () if last else say("teach.intro")
    chosen = yield from choose(
        narrator,
        prompt,
        options,
        _starts(board),
        rounds=_PATIENT,
        pauses=SHORT_PAUSE,
        title="teach.starts",
    )
    if chosen is None:
        return (yield from _finish(table))
    if isinstance(chosen, Outcome):
        return chosen
    if chosen == last and just_taught:
        outcome = yield from _put_right(table, last)
        gone = outcome.action and last not in table.after(outcome.action).board.jumps
        return replace(outcome, then=Topic("count up", _last_before(board, last) if gone else last))
    outcome = learn(table, Jump(chosen, (yield from pick_end(narrator, chosen))))
    if outcome.action:
        return replace(outcome, say=(), then=Topic("count up", chosen))  # it is read back next
    return replace(outcome, then=Topic("count up", last))


def type_in(table: RaceTable, last: int) -> Asking[Outcome]:
    """Each snake or ladder is typed as two numbers. `last` is where the one before starts."""
    narrator, board, say = table.narrator, table.board, table.narrator.say
    prompt = tell_jump(narrator, last) if last in board.jumps else say("teach.how_to_type")
    options: list[tuple[Script, int | None]] = [
        (say("teach.next_start"), 0),
        (say("teach.done"), None),
    ]
    options += [(say("teach.is_wrong"), -1)] * (last in board.jumps)
    start = yield from choose(
        narrator, prompt, options, _starts(board), "teach.next_start", waits=True
    )
    if start is None:
        return (yield from _finish(table))
    if start <= 0:
        outcome = learn(table, Plain(last)) if start else Outcome()
        return replace(outcome, then=Topic("type in"))
    outcome = learn(table, Jump(start, (yield from pick_end(narrator, start))))
    if outcome.action:
        return replace(outcome, say=(), then=Topic("type in", start))  # it is read back next
    return replace(outcome, then=Topic("type in"))


def _starts(board: Board) -> dict[int, int]:
    """The squares on which a snake or a ladder could start, as numbers that can be typed."""
    return {square: square for square in range(1, board.squares)}


def _last_before(board: Board, square: int) -> int:
    return max((int(start) for start in board.jumps if int(start) < square), default=0)


def teach(table: RaceTable, last: int) -> Asking[Outcome]:
    """Asks for one snake or ladder anywhere on the board. Rows from `last` upwards come first."""
    narrator, board = table.narrator, table.board
    say = narrator.say
    options = [
        (say("correct.ladder"), "ladder"),
        (say("correct.snake"), "snake"),
        (say("teach.done"), ""),
    ]
    kind = yield from choose(narrator, say("teach.next"), options, rounds=_PATIENT)
    if not kind:
        return (yield from _finish(table))

    starts = range(1 if kind == "ladder" else board.start + 1, board.squares)
    if not starts:
        return replace(refused(narrator, say("refuse.unfit")), then=Topic("teach", last))
    square = yield from pick_by_row(narrator, say("correct.where_start"), starts, last, upward=True)
    jump = yield from ask_jump(narrator, square, kind)
    outcome = learn(table, jump) if isinstance(jump, Jump) else jump
    return replace(outcome, then=Topic("count up", square))


def _finish(table: RaceTable) -> Asking[Outcome]:
    narrator = table.narrator
    if not table.board.learning:
        return Outcome()
    if not (yield from confirm(narrator, narrator.say("teach.complete"))):
        return Outcome(pages(narrator.say("teach.will_learn")))
    return replace(learn(table, Learned()), say=pages(narrator.say("teach.learned")))


def check(table: RaceTable, after: int) -> Asking[Outcome]:
    """Reads out the jumps that start past `after`. A press says that one is wrong."""
    narrator, board = table.narrator, table.board
    say = narrator.say
    jumps = [(tell_jump(narrator, int(s)), int(s)) for s in board.jumps if int(s) > after]
    if not jumps:
        return Outcome(pages(say("teach.read_all" if after else "teach.empty")))
    prompt, closing = say("teach.read_out"), say("teach.read_all")
    square = yield from choose(
        narrator, prompt, jumps, rounds=1, closing=closing, pauses=_TIME_TO_FEEL
    )
    return replace((yield from _put_right(table, square)), then=Topic("check", square))


def _put_right(table: RaceTable, square: int) -> Asking[Outcome]:
    narrator, say = table.narrator, table.narrator.say
    answers = ("teach.is_right", "correct.nothing", "teach.ends_elsewhere")
    which = tell_jump(narrator, square) + say("teach.what_wrong")
    match (yield from choose(narrator, which, [(say(key), key) for key in answers])):
        case "correct.nothing":
            return learn(table, Plain(square))
        case "teach.ends_elsewhere":
            kind = "ladder" if square in narrator.board.ladders else "snake"
            jump = yield from ask_jump(narrator, square, kind)
            return learn(table, jump) if isinstance(jump, Jump) else jump
    return Outcome()


def tell_jump(narrator: RaceNarrator, square: int) -> Script:
    end = narrator.board.jumps[square]
    if end > square:
        return narrator.say("teach.ladder", foot=square, top=end)
    return narrator.say("teach.snake", head=square, tail=end)


def learn(table: RaceTable, *edits: Edit) -> Outcome:
    """Makes a change to the board that holds from the next roll, and moves no peg."""
    narrator = table.narrator
    lesson = Taught(len(table.moves), game=table.race.taught(*edits))
    objection = objection_to_board(narrator, amended(table.board, edits))
    if objection := objection or objection_to_pegs(narrator, table.after(lesson)):
        return refused(narrator, objection)
    return Outcome(pages(narrator.say("ask.saved")), lesson)
