"""Advice on a typed file names the cause, and following it gives the board that was meant."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner

import pidice
from pidice.catalogues import read_catalogues
from pidice.cli import main
from pidice.games.race.boards.board_file import board_warnings, read_board
from pidice.games.race.boards.collection import BUNDLED
from pidice.games.race.rules.board import Board
from pidice.games.race.rules.checks.board_faults import faults
from pidice.games.race.rules.landing import travel
from pidice.games.race.rules.odds.stats import stats
from pidice.narration.catalogue import LANGUAGES, Catalogue
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import settings_from_data
from pidice.storage.toml.problems import FaultyFileError
from tests.support.typed_files import problems_of


def read(text):
    return read_board(text.encode(), "board.toml")


def problem_with(text):
    with pytest.raises(FaultyFileError) as caught:
        read(text)
    [problem] = caught.value.problems
    return problem


def on_18(effect):
    return f'[places.3]\nsquare = 40\n[places.1]\nsquare = 18\neffect = "{effect}"'


def suggestions(message):
    return re.findall(r'(?:Did you mean|write) "(.*?)"', message)


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_language_has_the_same_keys_and_placeholders(language):
    def shape(language):
        catalogue = Catalogue(language, read_catalogues(language, "advice"))
        return {key: catalogue.placeholders(key) for key in catalogue.entries}

    assert shape(language) == shape("en")


def test_the_code_and_the_catalogue_have_the_same_keys():
    files = Path(pidice.__file__).parent.rglob("*.py")
    code = "".join(text for file in files if "advice.phrase" in (text := file.read_text()))
    code += (Path(pidice.__file__).parent / "advice/phrase.py").read_text()
    code = re.sub(r'\bline\(\s*".*?"', "", code)  # those keys are in upkeep's catalogue
    tables = "|".join({key.partition(".")[0] for key in read_catalogues("en", "advice")})
    used = re.findall(rf'"((?:{tables})\.[a-z0-9_{{}}]+)"', code)
    keys = {key.format(kind=kind) for key in used for kind in ("ladder", "snake")}
    assert keys == set(read_catalogues("en", "advice"))


def test_a_fault_is_told_in_each_language():
    [fault] = faults(Board(ladders={9: 31}, snakes={9: 2}))
    assert "felt 9: stigen fra 9 til 31 og slangen fra 9 til 2." in fault.told("da")
    assert problem_with("[snakes]\n7 = 17").told("nb").startswith("Slangen fra 7 til 17 går opp")
    told = problem_with("[rules]\nchain = '{x} [a|b]'").told("da")
    assert told == 'rules.chain skal være true eller false, ikke "{x} [a|b]".'


def test_a_sound_file_loads_no_advice():
    read_catalogues.cache_clear()
    assert board_warnings((BUNDLED / "jungle-book.toml").read_bytes(), "board.toml") == []
    assert read_catalogues.cache_info().currsize == 0


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("go back to 11", [11]),
        ("jump to 12", [12]),
        ("Forward to 20!", [20]),
        ("go to square 3", [3]),
        ("back to 3", [3, 40]),  # square 3, or place 3
        ("gå tilbage til felt 5", [5]),
        ("move to place 3", [40]),
        ("ryk 3 felter frem", [21]),
        ("3 felt tilbake", [15]),
        ("foward 2", [20]),
        ("-3", [15]),
        ("+12", [30]),
        ("start over", [1]),
        ("back to 30", []),
        ("go to 200", []),
        ("back two", []),
        ("forward -3", []),
        ("back 1.5", []),
        ("skip 2 turns", [18]),
        ("2 extra throws", []),
        ("do not miss a throw", []),
        ("back 3 and miss a throw", []),
    ],
)
def test_an_advised_effect_takes_the_peg_where_the_words_said(typed, ends):
    advised = suggestions(problem_with(on_18(typed)).message)
    assert [travel(read(on_18(effect)), 17, 1)[-1].end for effect in advised] == ends


@pytest.mark.parametrize(
    ("typed", "effect"),
    [("lose a turn", "miss a throw"), ("stå over", "miss a throw"), ("slå igen", "extra throw")],
)
def test_other_words_for_a_throw_are_understood(typed, effect):
    assert suggestions(problem_with(on_18(typed)).message) == [effect]


@pytest.mark.parametrize("mark", [": ", "-", " – ", " -> ", " => ", " → ", " ", "\t", ",", " til "])
def test_a_pair_with_another_mark_is_shown_as_it_should_be(mark):
    problem = problem_with(f"[ladders]\n9 = 31\n4{mark}14 # the long one")
    assert (problem.line, problem.message[-8:]) == (3, ": 4 = 14")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[chutes]\n17 = 7", "Did you mean snakes?"),
        ("[Slanger]\n17 = 7", "Did you mean snakes?"),
        ("[stiger]\n4 = 14", "Did you mean ladders?"),
        ("[regler]\ndice = 1", "Did you mean rules?"),
        ("terninger = 2", "Did you mean dice, which belongs under [rules]?"),
        ("players = 2", "Use format, name,"),
        ("4 = 14", "A heading is missing above this line. Put [ladders]"),
        ("[rules]\n17 = 7", "A heading is missing"),
        ("4 = [10, 20]", "Put [positions]"),
        ("Ladders:\n4 = 14", "Put a heading in square brackets"),
        ("name: Ours", "= in place of the colon"),
        ("[ladders]\nfrom = 4", "the foot and then the top"),
        ("[ladders]\n17 = 7", "If it is a snake, move it to [snakes]."),
        ("[ladders]\n5 = +07", "write the square where it ends"),
        ("[ladders]\n20 = +12", "write 20 = 32 under [ladders]"),
        ("[snakes]\n5 = +12", "write 5 = 17 under [ladders]"),
        ("[snakes]\n13 = -3", "write 13 = 10 under [snakes]"),
        ("[snakes]\n13 = 0", "write start = 0"),
        ("characters = [Fox, Hare]", 'quotes round it: "Fox"'),
        ("plain = [1, 2,\n", "end them with ]"),
        ("name = { da = 'x'\nsquares = 9", "} on the same line"),
    ],
)
def test_the_advice_names_the_cause(text, words):
    problem = problem_with(text)
    assert words in problem.message
    assert len({problem.told(language) for language in LANGUAGES}) == 3


@pytest.mark.parametrize(
    ("data", "advised"),
    [
        ({"language": "spanish"}, []),
        ({"language": "swedish"}, []),
        ({"players": [{"peg": "grey"}]}, []),
        ({"players": [{"peg": "sort"}]}, ["black"]),
    ],
)
def test_a_word_that_only_resembles_a_choice_is_not_taken_for_it(data, advised):
    [(_, message)] = problems_of(settings_from_data, data)
    assert suggestions(message) == advised


@pytest.mark.parametrize(
    ("text", "jumps", "words"),
    [
        ("[ladders]\n5 = +12", {5: 12}, "+12 means square 12, not 12 forward"),
        ('[Ladders]\n05 = "+12"', {5: 12}, "write 5 = 17"),
        ("\nsnakes = { 13 = +3 }", {13: 3}, "+3 means square 3"),
        ("[ladders]\n1 = 38", {1: 38}, "write start = 0"),
        ("places.1.square = 1\nplaces.1.effect = 'forward 3'", {}, "write start = 0"),
    ],
)
def test_what_is_hardly_meant_opens_with_a_warning(text, jumps, words):
    [warning] = board_warnings(text.encode(), "board.toml")
    assert (read(text).jumps, warning.line) == (jumps, 2)
    assert words in warning.message


def test_the_check_gives_a_warning_and_passes(tmp_path):
    home = Home(tmp_path)
    home.boards.mkdir()
    (home.boards / "ours.toml").write_text("[ladders]\n5 = +12")
    checked = CliRunner().invoke(main, ["board", "check", str(home.boards / "ours.toml")])
    assert (checked.exit_code, "no faults" in checked.output) == (0, False)
    assert "ours.toml, line 2: +12 means square 12" in checked.output


def test_pegs_that_start_beside_the_board_can_climb_from_1_and_slide_off_again():
    assert board_warnings(b"start = 0\n[ladders]\n1 = 38", "board.toml") == []
    board = read("start = 0\nsquares = 2\nrules.finish = 'pass'\n[snakes]\n1 = 0")
    assert travel(board, 0, 1)[-1].end == 0
    assert stats(board, 1).mean_rolls == pytest.approx(6 / 5)
