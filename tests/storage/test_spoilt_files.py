"""No stored file may stop the box from starting, or from speaking."""

import json
from contextlib import closing

import pytest

from pidice.devices.sound.clips import Clips
from pidice.devices.speech import espeak
from pidice.devices.speech.store import ClipStore, clip_name
from pidice.devices.speech.voices import VoiceInfo, Voices
from pidice.games.race.kind import RACE
from pidice.settings import Voice
from pidice.storage.home import Home
from tests.support.evening import ANNA_AND_BEN, Box
from tests.support.lines import line
from tests.support.listening import sentence
from tests.support.spoiling import SPOILERS, spoil, with_odd_values

HELLO, LABEL = sentence("Hello."), VoiceInfo("some voice", "en", "0123")


@pytest.fixture
def box(home):
    home.settings.write_text(ANNA_AND_BEN.format(board="snakes-and-ladders"))
    with closing(Box(home)) as box:
        box.roll(6, 1, 2)
        yield box


def answers_for(box, **changes):
    asked_of = box.session.changes
    return {
        "format": 2,
        "asked_of": asked_of,
        "topic": "check",
        "about": 0,
        "answers": [],
    } | changes


@pytest.mark.parametrize("how", SPOILERS)
def test_the_game_goes_on_whatever_the_answers_file_has_become(box, how):
    spoil(box.home.answers, how)
    box.switch_on()
    assert box.roll(2).opens_with(line("roll.one", name="Ben", roll=2))


def test_a_number_too_large_for_a_float_is_no_answer(box):
    box.home.answers.write_text(json.dumps(answers_for(box)).replace("[]", "[1e999]"))
    box.switch_on()
    assert box.roll(2).opens_with(line("roll.one", name="Ben", roll=2))


def test_only_counts_are_taken_for_answers(box):
    taken = set()
    for text in with_odd_values(answers_for(box)):
        box.home.answers.write_text(text)
        if topic := box.files.remembered(box.state.table):
            taken.add((topic.name, type(topic.about), topic.about >= 0, topic.answers))
    assert taken == {("check", int, True, ())}


@pytest.mark.parametrize("topic", ["first start", "menu", "unheard of", *RACE.menu.topics])
def test_answers_that_do_not_fit_their_questions_do_not_stop_the_start(box, topic):
    for about, answers in (
        (5000, []),
        (5000, [0] * 9),
        (0, [1] * 9),
        (99, [10**30]),
        (0, ["7"] * 3),
    ):
        stored = answers_for(box, topic=topic, about=about, answers=answers)
        box.home.answers.write_text(json.dumps(stored))
        box.switch_on()
        assert line("game.welcome_back") in box.listen()


def test_the_voice_speaks_whatever_its_files_have_become(tmp_path):
    natural = Voices(tmp_path / "voices").adopt(LABEL)
    files = [
        natural.clips.folder / natural.name_of(HELLO.parts[0]),
        natural.clips.folder,
        natural.folder / "voice.json",
        natural.folder,
        tmp_path / "voices",
        tmp_path / "clips" / clip_name(espeak.recipe(HELLO, Voice().speed)),
        tmp_path / "clips",
    ]
    with closing(Clips(Home(tmp_path))) as clips:
        for path in files:
            for how in SPOILERS:
                spoil(path, how)
                assert len(clips.samples(HELLO, Voice())) > 5000, (path, how)
                assert [voice.info for voice in clips.voices.all()] in ([], [LABEL])
            path.unlink()


def test_a_voices_label_holds_text_or_is_not_read():
    for text in with_odd_values(json.loads(LABEL.to_json())):
        if label := VoiceInfo.from_json(text.encode()):
            assert label.language == "en"
            assert (label.name + label.digest).isprintable()


def test_a_folder_among_the_clips_does_not_stop_new_ones(tmp_path):
    spoil(tmp_path / "oldest", "folder")
    store = ClipStore(tmp_path, 1000, durable=False)
    for name in "abc":
        store.put(name, bytes(400))
    assert store.get("c") == bytes(400)
