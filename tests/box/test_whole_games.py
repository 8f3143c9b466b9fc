"""Whole games through the box's own wiring, with the real drivers and voice."""

import signal
import subprocess
import sys
from collections import deque

from pidice.engine.screens import Icon, MoveScreen, Stop
from pidice.games.race.boards.collection import Boards
from pidice.games.race.rules.highlights import highlight
from pidice.games.race.rules.moves import new_game, play
from pidice.narration.script import Sound
from pidice.saves.game_file import read_game
from pidice.screens import draw
from tests.support.lines import BOTH_ON_1, grid, on, text
from tests.support.waiting import until

NAMES = ("Anna", "Ben")


def expected(board, start, roll):
    """The wooden board's rules, worked out apart from the program's: the stops and the words."""
    end = start + roll
    stops, words = [Stop(str(min(end, 100)))], [text("move.walk", start=start, end=end)]
    if end > 100:
        over, end = end - 100, 200 - end
        stops.append(Stop(str(end), Icon.BOUNCE))
        back = text("move.bounce", count=over, end=end)
        words = [text("move.stay", at=on(end)) if end == start else back]
    if end in board.jumps:
        up = board.jumps[end] > end
        end = board.jumps[end]
        stops.append(Stop(str(end), Icon.LADDER if up else Icon.SNAKE))
        row, along = divmod(end - 1, 10)
        place = grid(row + 1, 10 - along if row % 2 else along + 1)
        words += [
            text("move.leads", grid=place),
            text("move.climb" if up else "move.slide", end=end),
        ]
    return end, tuple(stops), words


def test_what_is_drawn_and_heard_matches_the_game(wire, home, caplog):
    box = wire(controller="sh1106")  # the other tests here have an SSD1306
    box.switch_on(269)  # a short game with a tied roll-off, a ladder, and a bounce onto a snake
    board, squares = Boards(home).load("snakes-and-ladders"), [1, 1]
    assert BOTH_ON_1 in box.heard()

    while not box.session.is_over:
        move = box.roll()
        (roll,), name = move.roll, NAMES[move.player]
        box.wait_for_quiet()
        sounds, heard = box.cards.parts(), box.heard()
        assert heard[0] == text("roll.one", name=name, roll=roll)
        if move.roll_off:
            continue

        start = squares[move.player]
        squares[move.player], stops, words = expected(board, start, roll)
        assert list(box.position.squares) == squares
        assert set(words) <= set(heard)
        assert (Sound.SNAKE in sounds) == (stops[-1].icon is Icon.SNAKE)
        assert (Sound.LADDER in sounds) == (stops[-1].icon is Icon.LADDER)
        if squares[move.player] == 100:
            assert (Sound.FANFARE in sounds, text("turn.wins", name=name) in heard) == (True, True)
            again = text("screen.play_on", hold=text("screen.hold_big"))
            rest = {"note": text("screen.wins", name=name), "icon": Icon.WIN, "footer": again}
        else:
            following = name if roll == 6 else NAMES[1 - move.player]
            assert text("turn.six" if roll == 6 else "turn.next", name=following) in heard
            rest = {"footer": text("screen.again" if roll == 6 else "screen.next", name=following)}
            what = highlight(board, box.session.steps)
            rest["note"] = text(f"screen.{what}") if what else ""
        picture = draw(MoveScreen(name, (roll,), str(start), stops, **rest))
        until(lambda picture=picture: box.bus.shows(picture))

    assert read_game(home.game).session == box.session
    box.close()
    assert not box.bus.lit
    assert not caplog.records, "the journal stays quiet in normal play"


def rolls_to_a_missed_throw_on_a_detour(board):
    queue, seen = deque([(new_game(board, 2), [])]), set()
    while True:
        game, rolls = queue.popleft()
        if isinstance(game.position.squares[0], str) and game.position.owed[0] < 0:
            return rolls, game.position
        # Ben dawdles, which keeps the search small.
        for face in range(1, 7) if game.position.turn == 0 else [1]:
            after = play(game, (face,))[0]
            if after.position not in seen and after.position.winner is None:
                seen.add(after.position)
                queue.append((after, [*rolls, face]))


def test_a_jungle_game_killed_on_a_detour_with_a_throw_to_miss_plays_on_to_the_end(wire, home):
    box = wire("jungle-book")
    rolls, position = rolls_to_a_missed_throw_on_a_detour(Boards(home).load("jungle-book"))
    command = [sys.executable, "-m", "tests.box.killed_on_a_detour", *map(str, rolls)]
    assert subprocess.run(command, timeout=120).returncode == -signal.SIGKILL

    heard = box.switch_on().heard()
    assert box.position == position
    assert text("game.must_miss", name="Anna", count=1) in heard
    assert any(caption.startswith("Anna is at place 1") for caption in heard)
    assert heard[-1] == text("turn.next", name="Ben")
    assert box.roll().player == 1
    assert text("turn.skipped", name="Anna") in box.heard()

    while not box.session.is_over:
        move = box.roll()
        heard = box.heard()
        assert heard[0] == text("roll.one", name=NAMES[move.player], roll=move.roll[0])
        box.wait_for_picture()
    assert text("move.lands", at=text("part.at", landmark="Council Rock")) in heard


def test_mashing_bounce_and_a_press_during_speech_give_one_roll(wire):
    box = wire().switch_on()
    box.heard()
    box.cards.hold()
    for _ in range(20):
        box.press(0.002)
    box.cards.advance(0.5)
    box.press(0.05)
    until(lambda: box.session.steps and not box.app.state.hands.presses)
    assert not box.lit
    box.cards.release()
    box.wait_for_quiet()
    assert len(box.session.steps) == 1
