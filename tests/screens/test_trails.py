"""A track without numbers, as a child reads it."""

from dataclasses import replace

import pytest

from pidice.api import load_board
from pidice.engine.screens import Event, Icon, MoveScreen, PegsScreen, Spot, Stone
from pidice.games.race.boards.collection import Boards
from pidice.games.race.rules.board import Board, Detour
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.games.race.view.spots import spot
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.screens import draw, spots
from pidice.screens.faces import Face
from pidice.screens.pictures import art
from pidice.screens.text import one_line, shortened
from pidice.storage.home import Home
from pidice.web.table.page_data import _described
from tests.screens.test_screens import all_differ, holds, patches
from tests.support.evening import Box

JUNGLE = load_board("jungle-book")
FOOTER = "Next: Baloo"


def at(square, language="en", board=JUNGLE):
    return spot(RaceNarrator(catalogue(language), board=board), square)


def read(place):
    return f"{spots.lead(place)} {place.landmark}".strip()


@pytest.mark.parametrize(
    ("square", "language", "words"),
    [
        (1, "en", "the cave"),
        (23, "en", "1 step before the dhak tree"),
        (26, "en", "2 steps after the dhak tree"),
        (51, "en", "Main track: 1 step after the monkey trees"),
        ("lairs 1", "en", "Detour: 1 step after the monkey trees"),
        (26, "da", "2 felter efter dhak-træet"),
        (67, "nb", "1 felt før Rådsklippen"),
    ],
)
def test_a_square_reads_as_steps_and_a_landmark(square, language, words):
    assert read(at(square, language)) == words


def test_a_detour_on_a_numbered_board_counts_from_its_square():
    board = Board(detours=(Detour("woods", 12, 20, 4),))
    assert read(at("woods 2", board=board)) == "Detour: 2 steps after square 12"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_square_of_the_jungle_looks_different_and_no_name_is_cut(language, monkeypatch):
    def uncut(text, face, width, height, keep):
        assert face == Face(8)
        return spots.within(text, face, width, height) or pytest.fail(f"{text} is cut")

    monkeypatch.setattr(spots, "shortened", uncut)
    event = Event(catalogue(language).text("effect.back", amount=2), Icon.BACK, "6")
    move = MoveScreen("Mowgli", (3,), footer=FOOTER, events=(event,))
    assert all_differ(replace(move, spot=at(square, language)) for square in JUNGLE.track)


@pytest.mark.parametrize("count", [1, 2, 4, 8])
def test_the_last_of_the_pegs_looks_different_on_every_square(count):
    others = (("Baloo", at(1)),) * (count - 1)
    tables = ((*others, ("Bagheera", at(square))) for square in range(1, JUNGLE.squares))
    detours = ((*others, ("Bagheera", at(square))) for square in JUNGLE.side_squares)
    assert all_differ(PegsScreen(table, FOOTER) for table in (*tables, *detours))


@pytest.mark.parametrize("steps", [-5, -2, -1, 1, 2, 5])
def test_the_picture_has_a_stone_for_each_step_and_the_peg_on_the_far_one(steps):
    picture = spots.picture(Spot("", Stone.END, steps=steps), spots.LARGE)
    stones = [box for box in patches(picture, 255) if box[1] >= picture.height - 5]
    lefts = {left // 12 if steps < 0 else (left - 18) // 12 for left, *_ in stones}
    assert lefts == set(range(abs(steps)))
    left = 0 if steps < 0 else picture.width - 11
    assert holds(picture.crop((left, 0, left + 11, picture.height)), art("PEG"))


def test_a_long_name_loses_whole_words_from_its_end():
    face, name = Face(9), "The crooked lighthouse on the northern pier"
    wanted = one_line("The crooked…", face)
    assert shortened(name, face, wanted.width + 12, 10).tobytes() == wanted.tobytes()
    long = replace(at(26), landmark=name * 3)
    shown = draw(MoveScreen("Bo", (3,), footer=FOOTER, spot=long))
    assert holds(shown, one_line("steps", Face(8)))


@pytest.fixture
def switch_on(tmp_path):
    boxes = []

    def on(board, file=""):
        home = Home(tmp_path)
        if file:
            Boards(home).save(board, file.encode())
        home.settings.write_text(f'language = "en"\nboard = "{board}"\nplayers = ["Bo"]')
        boxes.append(Box(home))
        boxes[-1].listen()
        return boxes[-1]

    yield on
    for box in boxes:
        box.close()


def test_a_move_shows_what_the_place_did_and_where_the_peg_ends(switch_on):
    box = switch_on("jungle-book")
    box.roll(5, 6)
    assert box.screen.events == (Event("forward 5", Icon.FORWARD, "3"),)
    assert (read(box.screen.spot), box.screen.stops) == ("1 step after Buldeo's village", ())
    on_the_page = _described(box.screen, box.state.table)
    assert on_the_page.endswith("Bo, 6, Next: Bo, 1 step after Buldeo's village, forward 5")


def test_an_owners_bare_trail_shows_its_snakes_and_counts_from_its_ends(switch_on):
    box = switch_on("bare", "squares = 30\nnumbered = false\nsnakes.6 = 3")
    box.roll(5)
    assert box.screen.events == (Event("a snake!", Icon.SNAKE),)
    assert read(box.screen.spot) == "2 steps after the start"
