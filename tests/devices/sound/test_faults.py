"""The sound card, the speech process and the disk go wrong; the game is told and goes on."""

import errno
import os
import signal
import sys
from pathlib import Path

import pytest

from pidice.devices.sound import stream
from pidice.devices.sound.mixer import Mixer
from pidice.devices.speech import espeak
from pidice.dialogue.inputs import Notice, Told, Trouble, Unheard
from pidice.narration.script import Sound
from tests.support.listening import process_state, sentence
from tests.support.sound_card import AMPLIFIER, HDMI, JACK, USB
from tests.support.waiting import until

ROLL, MOVE = sentence("Anna rolls 5."), sentence("Move from 11 to 16.")


@pytest.fixture
def answer(posted):
    def answer(speaker, ticket, script=(MOVE,)):
        if script:
            speaker.say(ticket, script)
        (only,) = until(lambda: [each for each in posted if getattr(each, "ticket", 0) == ticket])
        return only

    return answer


def troubles(posted):
    return [each.trouble for each in posted if isinstance(each, Notice)]


def test_a_missing_card_is_reported_once_and_a_late_one_is_found(cards, switch_on, posted, answer):
    cards.unplug()
    speaker = switch_on()
    assert [answer(speaker, 1), answer(speaker, 2)] == [Unheard(1), Unheard(2)]
    assert troubles(posted) == [Trouble.NO_SOUND]
    assert "Plug in a USB speaker" in posted[0].detail
    assert speaker.is_alive()

    cards.plug()
    until(lambda: troubles(posted) == [Trouble.NO_SOUND, Trouble.SOUND_BACK])
    assert answer(speaker, 3, (ROLL,)) == Told(3)
    assert cards.parts() == [ROLL]


def test_a_card_pulled_mid_sentence_and_replugged_under_a_new_number(
    cards, switch_on, posted, answer
):
    speaker = switch_on(device="usb")
    cards.hold()
    speaker.say(1, (MOVE,))
    cards.advance(0.3)
    cards.unplug()
    cards.release()
    assert answer(speaker, 1, None) == Unheard(1)
    until(lambda: troubles(posted))

    cards.plug(HDMI)
    cards.plug(USB, number=1)
    until(lambda: troubles(posted) == [Trouble.NO_SOUND, Trouble.SOUND_BACK])
    assert answer(speaker, 2, (ROLL,)) == Told(2)
    assert (cards.playing_on, cards.captions()) == (USB, [ROLL.caption])


@pytest.mark.parametrize(
    ("present", "device", "chosen"),
    [
        ([HDMI, JACK, USB], "", USB),
        ([HDMI, JACK, AMPLIFIER], "", AMPLIFIER),
        ([AMPLIFIER, USB], "", USB),
        ([HDMI, JACK], "", JACK),
        ([HDMI], "", HDMI),
        ([USB, JACK], "headphones", JACK),
    ],
)
def test_the_card_is_chosen_by_name_with_hdmi_last(cards, switch_on, present, device, chosen):
    cards.names = present
    speaker = switch_on(device=device)
    assert until(lambda: speaker.stream.card).name == chosen


def test_hdmi_without_a_monitor_hides_no_other_card(cards, switch_on, answer):
    cards.names, cards.refusing = [HDMI, USB], {HDMI}
    assert answer(switch_on(), 1) == Told(1)


def test_a_card_that_will_not_open_is_named(cards, switch_on, posted):
    cards.names, cards.refusing = [HDMI], {HDMI}
    switch_on()
    assert HDMI in until(lambda: posted)[0].detail


def test_a_wrong_name_in_the_settings_gets_the_right_ones(cards, switch_on, posted):
    switch_on(device="Discard")  # ALSA's null plug-in, which must never count as a card
    detail = until(lambda: posted)[0].detail
    assert '"Discard"' in detail
    assert USB in detail


@pytest.mark.parametrize("empty", [JACK, AMPLIFIER])
def test_a_late_usb_speaker_takes_over_from_an_empty_output(cards, switch_on, answer, empty):
    cards.names = [empty]
    speaker = switch_on()
    until(lambda: cards.playing_on == empty)
    cards.plug(USB)
    until(lambda: [each.name for each in cards.streams] == [USB])
    assert answer(speaker, 1) == Told(1)


@pytest.mark.parametrize("present", [[], [JACK]])
def test_a_speaker_that_arrives_during_the_start_does_not_wait_for_the_next_search(
    cards, switch_on, posted, monkeypatch, present
):
    monkeypatch.setattr(stream, "SEARCH", 3600)
    monkeypatch.setattr(stream, "ARRIVAL", 3600)
    cards.names = list(present)
    switch_on()
    until(lambda: cards.playing_on or troubles(posted))
    cards.plug(USB)
    assert until(lambda: cards.playing_on == USB)


@pytest.mark.parametrize("asleep", [False, True])
def test_an_empty_output_never_stands_in_for_a_speaker_that_has_gone(
    cards, switch_on, posted, answer, asleep
):
    cards.names = [HDMI, JACK, AMPLIFIER, USB]
    speaker = switch_on()
    answer(speaker, 1)
    speaker.set_awake(not asleep)
    until(lambda: bool(cards.streams) != asleep)
    cards.unplug()
    speaker.set_awake(True)
    until(lambda: troubles(posted))
    assert (answer(speaker, 2), cards.streams) == (Unheard(2), [])
    assert f'"{USB}" has gone' in posted[1].detail
    cards.plug("Another USB speaker")
    until(lambda: troubles(posted) == [Trouble.NO_SOUND, Trouble.SOUND_BACK])
    assert answer(speaker, 3) == Told(3)


def test_the_jack_does_not_hide_a_speaker_that_will_not_play(cards, switch_on, posted):
    cards.names, cards.refusing = [JACK], {USB}
    switch_on()
    until(lambda: cards.playing_on == JACK)
    cards.plug(USB)
    assert USB in until(lambda: posted)[0].detail
    assert cards.streams == []


def test_a_speaker_s_level_is_set_each_time_it_is_opened(cards, switch_on, posted):
    cards.names = [HDMI, JACK]
    switch_on()
    until(lambda: cards.turned_up == [JACK])
    cards.plug(USB)
    until(lambda: cards.turned_up == [JACK, USB])
    cards.unplug()
    until(lambda: posted)
    cards.plug(USB, number=0)
    until(lambda: cards.turned_up == [JACK, USB, USB])


def test_a_computer_s_own_level_is_left_alone(cards, switch_on, answer):
    cards.names = ["HDA Intel PCH, ALC892 Analog"]
    assert (answer(switch_on(), 1), cards.turned_up) == (Told(1), [])


def test_the_jack_is_opened_without_dmix(cards, switch_on, answer):
    cards.names = [JACK]
    answer(switch_on(), 1)
    assert (cards.opened, cards.streams[0].plugin) == (1, "hw")


def test_a_card_that_hangs_through_dmix_is_opened_directly(cards, switch_on, posted, monkeypatch):
    monkeypatch.setattr(stream, "STALL", 1)
    cards.hanging = {(USB, "dmix")}
    switch_on().say(1, (MOVE,))
    assert until(lambda: posted) == [Told(1)]
    assert cards.captions() == [MOVE.caption]


def test_a_card_that_opens_but_takes_no_samples_is_reported(cards, switch_on, posted, monkeypatch):
    monkeypatch.setattr(stream, "STALL", 0.1)
    cards.hanging = {(USB, "dmix"), (USB, "hw")}
    switch_on().say(1, (MOVE,))
    until(lambda: Unheard(1) in posted and cards.opened > 4)
    assert troubles(posted) == [Trouble.NO_SOUND]
    assert USB in posted[0].detail


def test_a_card_that_keeps_stalling_is_reported(cards, switch_on, posted, monkeypatch):
    monkeypatch.setattr(stream, "STALL", 0.3)
    speaker = switch_on()
    for _ in range(2):
        card = until(lambda: speaker.stream.card)
        cards.streams[0].stalled = True
        until(lambda card=card: speaker.stream.card is not card)
    assert "keeps stopping" in until(lambda: posted)[0].detail


@pytest.mark.parametrize("plugin", ["dmix", "hw"])
def test_an_amplifier_stays_open_but_idle_through_sleep(cards, switch_on, posted, answer, plugin):
    cards.names = [AMPLIFIER]
    speaker = switch_on()
    answer(speaker, 1)
    (first,) = cards.streams
    first.plugin = plugin  # miniaudio takes the card for itself if dmix will not open
    speaker.set_awake(False)
    until(lambda: not first.running and speaker.stream.working_since is None)
    assert cards.streams == [first]
    speaker.set_awake(True)
    answer(speaker, 2)
    assert (posted, len(cards.streams)) == ([Told(1), Told(2)], 1)
    speaker.close()
    assert cards.streams == []


def test_a_card_that_stalls_in_silence_is_reopened(cards, switch_on, answer, monkeypatch):
    speaker = switch_on()
    until(lambda: speaker.stream.card)
    cards.hold()
    speaker.say(1, (MOVE,))
    cards.streams[0].stalled = True
    monkeypatch.setattr(stream, "STALL", 0.5)
    assert answer(speaker, 1, None) == Unheard(1)
    monkeypatch.setattr(stream, "STALL", 30)
    cards.release()
    assert answer(speaker, 2) == Told(2)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_an_exception_in_the_audio_callback_costs_one_script(cards, switch_on, answer, monkeypatch):
    speaker = switch_on()
    cards.hold()
    speaker.say(1, (MOVE,))
    cards.advance(0.1)
    with monkeypatch.context() as broken:
        broken.setattr(Mixer, "read", lambda *_: 1 / 0)
        assert answer(speaker, 1, None) == Unheard(1)
    cards.release()
    opened = cards.opened
    speaker.set_awake(False)
    until(lambda: not cards.streams)
    assert answer(speaker, 2) == Told(2)
    assert cards.opened > opened


@pytest.mark.parametrize("fate", [signal.SIGKILL, signal.SIGSTOP], ids=["dies", "hangs"])
def test_a_lost_speech_process_is_replaced_unnoticed(
    cards, switch_on, posted, answer, monkeypatch, fate
):
    speaker = switch_on()
    answer(speaker, 1, (ROLL,))
    monkeypatch.setattr(espeak, "TIMEOUT", 0.2)
    child = speaker.clips.espeak.worker.pid
    os.kill(child, fate)
    answer(speaker, 2)
    assert posted == [Told(1), Told(2)]
    assert cards.parts() == [ROLL, MOVE]
    assert process_state(child) is None


def test_without_espeak_sounds_still_play_and_the_cure_is_named(
    cards, switch_on, posted, answer, monkeypatch, tmp_path
):
    # The child's dynamic loader finds no library, as on a machine without the package.
    hiding = tmp_path / "sitecustomize.py"
    hiding.write_text("import ctypes; ctypes.cdll.LoadLibrary = lambda _: ctypes.CDLL('absent.so')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    speaker = switch_on()
    assert answer(speaker, 1, (MOVE, Sound.SNAKE)) == Unheard(1)
    until(lambda: cards.parts() == [Sound.SNAKE])
    assert answer(speaker, 2) == Unheard(2)
    assert troubles(posted) == [Trouble.NO_VOICE]
    assert "apt install espeak-ng" in posted[0].detail

    hiding.unlink()
    assert answer(speaker, 3) == Told(3)
    assert troubles(posted) == [Trouble.NO_VOICE, Trouble.VOICE_BACK]


def test_a_speech_process_that_keeps_dying_is_reported(
    cards, switch_on, posted, answer, monkeypatch
):
    monkeypatch.setattr(sys, "executable", "/bin/false")
    speaker = switch_on()
    assert [answer(speaker, 1), answer(speaker, 2)] == [Unheard(1), Unheard(2)]
    assert troubles(posted) == [Trouble.NO_VOICE]
    assert "died" in posted[0].detail


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_full_or_read_only_disk_does_not_stop_speech(
    cards, switch_on, posted, answer, monkeypatch, tmp_path, code
):
    def refuse(path, content):
        path.touch()
        raise OSError(code, os.strerror(code))

    monkeypatch.setattr(Path, "write_bytes", refuse)
    answer(switch_on(), 1, (ROLL, MOVE))
    assert (posted, cards.parts()) == ([Told(1)], [ROLL, MOVE])
    assert list((tmp_path / "clips").iterdir()) == []
