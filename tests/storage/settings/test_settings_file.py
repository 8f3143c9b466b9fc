import json
import re
import subprocess
import sys
import tomllib
from dataclasses import replace

import pytest

from pidice.errors import PidiceError
from pidice.settings import Buttons, Display, Pins, Player, Settings, SoundCard, Timings, Voice
from pidice.storage.settings.settings_file import (
    read_settings,
    settings_from_data,
    settings_to_data,
    update_settings,
    write_template,
)
from pidice.storage.toml.problems import FaultyFileError
from tests.support.paths import PROJECT
from tests.support.typed_files import SAMPLES, SAVED_AS, SETTINGS, problems_of

SAMPLE = Settings(
    "da",
    "my-own-board",
    (Player("Søren", "round", "guided"), Player("Åse"), Player(box=True)),
    Voice(volume=9, speed=2, natural=False, digit_echo=True),
    Buttons(hold_rolls=True),
    Timings(
        contact_bounce=0.02,
        cool_down=0.8,
        hold_to_repeat=2.5,
        hold_for_menu=5,
        small_hold=1.25,
        stuck=30,
        menu_pause=2,
        menu_grace=0.75,
        reminder=120,
        sleep=600,
        phone=1200,
    ),
    Pins(button=5, led=6, small_button=13, switch=26),
    Display("sh1106", 3, 0x3D, upside_down=True),
    SoundCard("USB"),
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "settings.toml"


@pytest.fixture
def read(path):
    def read(text):
        path.write_text(text, encoding="utf-8")
        return read_settings(path)

    return read


@pytest.mark.parametrize("way", SAVED_AS)
def test_the_sample_is_read_and_updated_however_it_is_saved(path, way):
    path.write_bytes(SAVED_AS[way](SETTINGS))
    assert read_settings(path) == SAMPLE
    players = (Player("Søren", "round", "brief"), Player("Åse"))
    new = replace(SAMPLE, language="nb", players=players, voice=Voice())
    update_settings(path, SAMPLE, new)
    assert read_settings(path) == new
    for comment in re.findall("#.*", SETTINGS):
        assert comment in path.read_text(encoding="utf-8")


def test_no_file_and_the_template_both_mean_the_defaults(path):
    assert read_settings(path) == Settings()
    write_template(path)
    assert read_settings(path) == Settings()
    assert tomllib.loads(path.read_text()) == settings_to_data(Settings())


def test_the_template_and_the_manual_explain_every_key(path):
    write_template(path)
    page = (PROJECT / "docs/settings.md").read_text(encoding="utf-8")
    sections = [part for part in settings_to_data(Settings()).values() if isinstance(part, dict)]
    for key, usual in (pair for section in sections for pair in section.items()):
        line = re.search(rf"^{key} = (\S+) +# \S", path.read_text(), re.MULTILINE)
        assert line, key
        assert f"| `{key}` | `{line[1]}` |" in page, usual


def test_the_template_never_replaces_a_file(path):
    path.write_text("broken")
    write_template(path)
    assert path.read_text() == "broken"


@pytest.mark.parametrize("settings", [Settings(), SAMPLE])
def test_settings_come_back_exactly_from_json(settings):
    assert settings_from_data(json.loads(json.dumps(settings_to_data(settings)))) == settings


def test_a_form_may_send_everything_as_text():
    form = {"voice": {"volume": "3", "natural": "off", "digit_echo": ""}, "players": "2"}
    assert settings_from_data(form) == Settings(
        players=(Player(), Player()), voice=Voice(volume=3, natural=False)
    )


@pytest.mark.parametrize(
    ("word", "code"),
    [("no", "nb"), ("Dansk", "da"), ("English", "en"), ("bokmål", "nb"), ("da_DK", "da")],
)
def test_a_language_goes_by_any_of_its_names(read, word, code):
    assert read(f'language = "{word}"').language == code


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ('langauge = "da"', 1, "Did you mean language?"),
        ('language = "dansih"', 1, 'Did you mean "da"?'),
        ('[sound]\nlanguage = "da"', 2, "top of the file"),
        ("volume = 3", 1, "under [voice]"),
        ("[voice]\nvolume = 11", 2, "from 1 to 10"),
        ("[voice]\nspeed = 0", 2, "from 1 to 5"),
        ("players = 0", 1, "from 1 to 8"),
        ("players = 9", 1, "from 1 to 8"),
        ('players = "Anna, Ben"', 1, '["Anna", "Ben"]'),
        (f"players = {list('abcdefghi')}", 1, "at most 8"),
        ('players = [\n"Åse",\n"åse"]', 3, "Two players are called"),
        ('players = [{ peg = "red" }, { peg = "red" }]', 1, "Two players are called"),
        (f'players = ["{"a" * 41}"]', 1, "Shorten it to 40"),
        ('players = ["An\\nna"]', 1, "control character"),
        ('[[players]]\nname = "A"\n[[players]]\nname = "B"\nstyle = "breif"', 5, '"brief"?'),
        ("[pins]\nled = 3", 2, "kept for I2C"),
        ("[pins]\nled = 40", 2, "from 4 to 27"),
        ("[pins]\nbutton = 27\nled = 27", 2, "both on GPIO 27"),
        ("[pins]\n\nswitch = 17", 3, "button and switch are both"),
        ("[pins]\nbutton = 40\nled = 17", 2, "from 4 to 27"),
        ("[timings]\nhold_to_repeat = 3", 2, "shorter than hold_for_menu (3)"),
        ("[timings]\nstuck = 2", 2, "hold_for_menu (3) must be shorter"),
        ("[timings]\nsmall_hold = 25", 2, "shorter than stuck"),
        *((f"[timings]\nsleep = {time}", 2, "a number from") for time in (0, -1, "inf", "nan")),
        ("[timings]\nsleep = 1,200", 2, "could mean 1.200 or 1200"),
        ("[display]\naddress = 0x78", 2, "answers at 0x3C"),
        ('[display]\ncontroller = "ssd1309"', 2, 'Did you mean "ssd1306"?'),
        ("format = 2\n[lasers]", 1, "Update pidice"),
    ],
)
def test_a_mistake_is_told_once_with_its_line_and_its_cure(read, text, line, words):
    [(found_line, message)] = problems_of(read, text)
    assert found_line == line
    assert words in message


def test_any_number_may_sit_out_and_two_of_them_may_be_alike(path):
    others = (*(Player(f"Guest {n}") for n in range(20)), Player(peg="red"), Player(peg="red"))
    update_settings(path, Settings(), Settings(others=others))
    assert read_settings(path).others == others


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (["\u200b", "\u200d \ufe0f", "\u3164"], ["", "", ""]),
        (["\u200b", "\u200b"], ["", ""]),
        (["\u202aÅse\u202c", "Sø\xadren \u200b"], ["Åse", "Søren"]),
        (["👩\u200d🚀", "❤\ufe0f"], ["👩\u200d🚀", "❤\ufe0f"]),
        (["Åse", "Åse\u200b"], ["Åse", "Åse\u200b"]),  # format 1 allows it
    ],
)
def test_a_name_is_what_can_be_seen_of_it(read, typed, names):
    settings = read(f"players = {json.dumps(typed, ensure_ascii=False)}")
    assert [player.name for player in settings.players] == names


def test_every_mistake_is_listed(read):
    text = "players = 9\n[pins]\nled = 2\n[voice]\nvolum = 3\nspeed = 9"
    assert [line for line, _ in problems_of(read, text)] == [1, 3, 5, 6]


def test_a_folder_in_place_of_the_file_is_not_taken_for_the_defaults(path):
    path.mkdir()
    with pytest.raises(PidiceError, match="is a folder"):
        read_settings(path)


def test_the_first_answers_take_the_place_of_the_templates_examples(path):
    write_template(path)
    template = path.read_text().splitlines()
    path.unlink()
    update_settings(path, Settings(), Settings("da", "wood", (Player(),) * 3))
    lines = zip(template, path.read_text().splitlines(), strict=True)
    changed = [line for before, line in lines if line != before]
    assert changed == ['language = "da"', 'board = "wood"', "players = 3"]


def test_an_update_keeps_what_the_owner_changed_meanwhile(path, read):
    old = read("[voice]\nvolume = 5\nspeed = 3")
    path.write_text("[Voice]\nVolume = 5 # not at night\nspeed = 1\n")
    update_settings(path, old, replace(old, voice=Voice(volume=6)))
    assert path.read_text() == "[Voice]\nVolume = 6 # not at night\nspeed = 1\n"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "players = 2 # us\nvoice = { speed = 1 }",
        'players = ["A", "B", "C", "D"] # us\nvoice.speed = 1\n[pins]',
        '[[players]]\nName = "A" # first\npeg = "red"\n[sound]\n[[players]]\nname = "B"',
        '[pins]\n# language = "en"\n',
    ],
)
@pytest.mark.parametrize(
    "new",
    [SAMPLE, Settings(players=(Player(),)), Settings(players=(Player('<"æ" %{}[[\\'), Player()))],
)
def test_any_shape_of_toml_can_be_updated(path, read, text, new):
    update_settings(path, read(text), new)
    assert read_settings(path) == new
    assert all(comment in path.read_text() for comment in re.findall("#.*", text))


def test_a_setting_can_be_unset(path, read):
    update_settings(path, read(SETTINGS), Settings())
    assert read_settings(path) == Settings()


@pytest.mark.parametrize(
    ("text", "new", "words"),
    [
        ("[voice]\nvolume = 99", Settings(voice=Voice(volume=1)), "line 2"),
        ("", Settings(voice=Voice(volume=99)), "from 1 to 10"),
        ("[pins]\nled = 5", Settings(pins=Pins(button=5)), "both on GPIO 5"),
    ],
)
def test_an_update_neither_touches_nor_makes_a_broken_file(path, text, new, words):
    path.write_text(text)
    with pytest.raises(PidiceError, match=words):
        update_settings(path, Settings(), new)
    assert path.read_text() == text


def test_reading_does_not_load_the_library_that_writes():
    script = (
        "import sys, pathlib\n"
        "from pidice.storage import home\n"
        "from pidice.games.race.boards import collection\n"
        "from pidice.storage.settings import settings_file\n"
        "folder = pathlib.Path(sys.argv[1])\n"
        "settings = settings_file.read_settings(folder / 'settings-format-1.toml')\n"
        "collection.Boards(home.Home(folder)).load(settings.board)\n"
        "print('tomlkit' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, SAMPLES]).strip() == b"False"


@pytest.mark.parametrize("faces", [["one"], ["a"] * 21, ["a", "x" * 21], ["a", ["b"]], 6])
def test_faces_beyond_the_limits_are_refused_with_their_line(read, faces):
    with pytest.raises(FaultyFileError, match="line 3"):
        read(f"\n[die]\nfaces = {faces}\n")
