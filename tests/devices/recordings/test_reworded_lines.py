"""Recordings that were made with the first release's script keep playing."""

import json
import tomllib
from contextlib import closing

import pytest
from click.testing import CliRunner

from pidice.cli.recording import report_missing
from pidice.cli.voice import voice
from pidice.devices.recordings.migrations import former_ids
from pidice.devices.recordings.store import Recordings
from pidice.devices.sound.clips import Clips
from pidice.dialogue.speech.recording_script import ScriptLine, recording_script
from pidice.dialogue.table import Table
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.race.race import Race
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.settings import Buttons, Player, Settings, Voice
from pidice.web.box_files import BoxFiles
from pidice.web.voice.reading import Reading
from tests.support.boards import bundled
from tests.support.paths import PROJECT

RELEASED = tomllib.loads((PROJECT / "tests/samples/recording-script-1.toml").read_text())
OLD, NEW = b"\1\0" * 100, b"\2\0" * 100
# No bundled game has these in its script: only a goose on a board with one die says them.
ONLY_ON_OTHER_BOARDS = {"flytt-ett-felt-videre", "flytt-ett-felt-videre-bakover"}


def script_ids(language, board, small_button=False):
    session = Session(Race(board, bundled(board)), (Player(peg="round"), Player(peg="square")))
    settings = Settings(language, buttons=Buttons(hold_rolls=small_button))
    return {line.id for line in recording_script(Table(KINDS, settings, {}, session))}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_list_leads_from_todays_script_to_the_released_one(language):
    today = script_ids(language, "snakes-and-ladders") | script_ids(language, "jungle-book")
    today |= script_ids(language, "goose", small_button=True)
    play, other = (set(ids.split()) for ids in RELEASED[language].values())
    reworded = {k: v for k, v in former_ids(language).items() if k not in ONLY_ON_OTHER_BOARDS}
    assert reworded.keys() - today == set()
    assert set(reworded.values()) - play - other == set()
    # Of ordinary play, only the way to play again has changed its meaning.
    (lost,) = play - today - set(reworded.values())
    assert lost.startswith(("to-play-on", "hold-knappen"))


@pytest.fixture
def recordings(home):
    return Recordings(home.recordings)


def test_a_norwegian_roll_is_still_told_by_the_family(home, recordings):
    recordings.put_all("nb", [(id, OLD) for id in ("rund-brikke", "kaster", "3")])
    words = catalogue("nb")
    (roll,) = words.say("roll.one", name=words.words("peg.round"), roll=3)
    with closing(Clips(home)) as clips:
        assert (roll.caption, clips.family(roll, Voice())) == ("Den runde fikk 3.", OLD * 3)


def test_a_voice_without_the_echos_opening_word_says_its_digits(home, recordings):
    (echo,) = RaceNarrator(catalogue("da"), digit_echo=True, board=bundled("goose")).echo(24)
    with closing(Clips(home)) as clips:
        assert clips.family(echo, Voice()) is None
        recordings.put_all("da", [("2", OLD), ("4", OLD)])
        assert clips.family(echo, Voice()) == OLD * 2
        recordings.put("da", "altsaa", NEW)
        assert clips.family(echo, Voice()) == NEW + OLD * 2


def test_a_new_reading_comes_first_and_nothing_is_lost_by_removing(recordings):
    recordings.put_all("nb", [("kaster", OLD), ("fikk", NEW)])
    for plays in (NEW, OLD):
        assert recordings.get("nb", "fikk") == plays
        recordings.remove("nb", ["fikk"])
    assert recordings.recorded_lines("nb") == set()
    recordings.bring_back("nb")
    assert (recordings.get("nb", "fikk"), recordings.ids("nb")) == (OLD, {"kaster"})


def test_a_line_whose_meaning_changed_is_not_carried_over(recordings):
    old = "someone-reached-a-place"  # it is now "Someone else reached a place."
    assert old in RELEASED["en"]["other"].split()
    recordings.put("en", old, OLD)
    assert recordings.recorded_lines("en") == {old}


def test_the_commands_count_a_reworded_line_as_recorded(recordings, capsys):
    recordings.put("nb", "kaster", OLD)
    report_missing(recordings, "nb", [ScriptLine("fikk", "fikk", "play")])
    assert capsys.readouterr().out == "Every line of play is recorded.\n"
    parts = json.loads(CliRunner().invoke(voice, "script --language nb --json").output)["parts"]
    assert [part["id"] for part in parts if part["recorded"]] == ["fikk"]


def test_the_voice_page_counts_a_reworded_line_as_recorded_until_it_is_removed(home, recordings):
    home.settings.write_text('language = "nb"')
    recordings.put("nb", "kaster", OLD)
    asked = {"language": "nb"}

    def recorded(progress):
        return [one["id"] for page in progress["pages"] for one in page["lines"] if one["recorded"]]

    with closing(BoxFiles(home, lambda message: None)) as box:
        reading = Reading(box)
        assert recorded(reading.reload(asked)) == ["fikk"]
        reading.remove(asked, {"fikk"})
        assert recorded(reading.progress(asked)) == []
