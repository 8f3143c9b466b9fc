import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from pidice.devices.sound import speaker as speaker_module
from pidice.devices.sound.speaker import gain
from pidice.dialogue.inputs import Told
from pidice.narration.script import Sound
from pidice.settings import VOLUMES, Voice
from tests.support.listening import process_state, sentence
from tests.support.sound_card import USB, Heard
from tests.support.waiting import until

ROLL, MOVE, NEXT = map(sentence, ("Anna rolls 5.", "Move from 11 to 16.", "Ben's turn."))


def test_a_script_is_heard_in_order_and_then_told(cards, switch_on, posted):
    script = (ROLL, Sound.LADDER, sentence("Kravl op til 84.", "da"), sentence("Bjørns tur.", "nb"))
    switch_on().say(7, script)
    until(lambda: posted)
    assert posted == [Told(7)]
    assert cards.heard() == [Heard(part, whole=True) for part in script]


def test_an_empty_script_is_told(cards, switch_on, posted):
    switch_on().say(0, ())
    assert until(lambda: posted) == [Told(0)]


def test_a_new_script_cuts_off_the_old_one_which_is_never_told(cards, switch_on, posted):
    speaker = switch_on()
    cards.hold()
    speaker.say(1, (ROLL, MOVE))
    cards.advance(0.4)
    speaker.say(2, (NEXT,))
    cards.release()
    assert until(lambda: posted) == [Told(2)]
    assert cards.heard() == [Heard(ROLL, whole=False), Heard(NEXT, whole=True)]


def test_hush_cuts_off_speech_but_not_a_sound(cards, switch_on, posted):
    speaker = switch_on()
    cards.hold()
    speaker.say(1, (MOVE,))
    cards.advance(0.4)
    speaker.play(Sound.CHIME)
    speaker.hush()
    cards.release()
    until(lambda: Heard(Sound.CHIME, whole=True) in cards.heard())
    assert (cards.captions(), posted) == ([], [])


def test_a_tick_plays_over_speech_without_cutting_it(cards, switch_on, posted):
    speaker = switch_on()
    cards.hold()
    speaker.say(1, (MOVE,))
    cards.advance(0.3)
    speaker.play(Sound.TICK)
    cards.release()
    until(lambda: posted)
    assert cards.parts() == [MOVE, Sound.TICK]
    assert cards.captions() == [MOVE.caption]


def test_the_rattle_loops_until_it_is_replaced(cards, switch_on):
    speaker = switch_on()
    cards.hold()
    speaker.play(Sound.RATTLE)
    cards.advance(3)
    speaker.play(Sound.RISING)
    cards.advance(1.4)
    assert cards.parts() == [Sound.RATTLE, Sound.RISING]


def test_the_rattle_does_not_wait_for_a_stuck_voice(cards, switch_on):
    speaker = switch_on()
    os.kill(until(lambda: speaker.clips.espeak.worker.pid), signal.SIGSTOP)
    cards.hold()
    speaker.say(1, (MOVE,))
    speaker.play(Sound.RATTLE)
    cards.advance(0.5)
    assert cards.parts() == [Sound.RATTLE]


def test_a_recent_first_sentence_starts_while_the_voice_is_stuck(cards, switch_on, posted):
    speaker = switch_on()
    speaker.say(1, (ROLL,))
    until(lambda: posted)
    speaker.say(2, (ROLL,))
    until(lambda: len(posted) == 2)
    os.kill(speaker.clips.espeak.worker.pid, signal.SIGSTOP)
    speaker.say(3, (MOVE,))
    cards.hold()
    speaker.say(4, (ROLL, NEXT))
    cards.advance(0.5)
    assert cards.parts() == [ROLL] * 3


def test_one_stream_serves_every_script_and_closes_during_sleep(cards, switch_on, posted):
    speaker = switch_on()
    for ticket in range(3):
        speaker.say(ticket, (NEXT,))
        until(lambda ticket=ticket: Told(ticket) in posted)
    assert cards.opened == 1
    speaker.set_awake(False)
    until(lambda: not cards.streams)
    speaker.set_awake(True)
    until(lambda: cards.playing_on == USB)
    assert len(posted) == 3


def test_a_script_during_sleep_is_heard_whole(cards, switch_on, posted):
    speaker = switch_on()
    speaker.set_awake(False)
    until(lambda: not cards.streams)
    speaker.say(1, (MOVE,))
    until(lambda: posted and not cards.streams)
    assert (cards.captions(), posted) == ([MOVE.caption], [Told(1)])


def test_volume_reaches_the_card_in_even_steps(cards, switch_on):
    speaker = switch_on(Voice(volume=10))
    assert until(lambda: cards.streams)[0].volume == 1
    speaker.tune(Voice(volume=4))
    until(lambda: cards.streams[0].volume == pytest.approx(0.126, abs=0.001))
    assert np.diff(20 * np.log10([gain(volume) for volume in VOLUMES])) == pytest.approx(3)


def test_a_change_of_speed_applies_to_the_next_script(cards, switch_on, posted):
    speaker = switch_on()
    lengths = []
    for speed in (1, 5):
        cards.clear()
        speaker.tune(Voice(speed=speed))
        speaker.say(speed, (MOVE,))
        until(lambda speed=speed: Told(speed) in posted)
        lengths.append(np.ptp(np.flatnonzero(cards.tape())))
    assert lengths[0] > 1.5 * lengths[1]


def test_rehearsal_fills_the_cache_so_that_speech_outlives_the_voice(cards, switch_on, posted):
    speaker = switch_on()
    speaker.rehearse(lambda: [ROLL, MOVE])
    until(lambda: len(list(speaker.clips.cache.folder.glob("*.wav"))) == 2)
    speaker.clips.close()
    speaker.say(1, (ROLL, MOVE))
    assert until(lambda: posted) == [Told(1)]


def test_a_repertoire_that_raises_is_logged_and_harms_nothing(cards, switch_on, caplog):
    speaker = switch_on()
    speaker.rehearse(lambda: [1 / 0])
    until(lambda: "division by zero" in caplog.text)
    assert speaker.is_alive()


def test_a_worker_stuck_for_too_long_is_not_alive(cards, switch_on, monkeypatch):
    speaker = switch_on()
    assert speaker.is_alive()
    until(lambda: speaker.stream.card)
    monkeypatch.setattr(speaker_module, "HUNG_AFTER", 0.3)
    os.kill(until(lambda: speaker.clips.espeak.worker.pid), signal.SIGSTOP)
    speaker.say(1, (MOVE,))
    until(lambda: not speaker.is_alive())


def test_closing_leaves_no_thread_stream_or_child(cards, switch_on):
    before = set(threading.enumerate())
    speaker = switch_on()
    speaker.say(1, (ROLL, MOVE))
    child = until(lambda: speaker.clips.espeak.worker.pid)
    speaker.close()
    until(lambda: set(threading.enumerate()) <= before)
    assert (cards.streams, process_state(child)) == ([], None)


def test_the_main_process_loads_neither_numpy_nor_a_voice():
    program = (
        "import sys; from pidice.devices.sound import cards, speaker; cards.miniaudio();"
        "print(*{'miniaudio', 'numpy', 'piper', 'pyttsx3'} & set(sys.modules)); import numpy"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "miniaudio\n"


def test_the_built_in_voice_speaks_without_loading_numpy(clips):
    assert clips.samples(sentence("Ready."), Voice())
    libraries = Path(f"/proc/{clips.espeak.worker.pid}/maps").read_text()
    assert "libespeak-ng" in libraries
    assert "numpy" not in libraries


def test_new_recordings_take_over_from_the_sentences_kept_at_hand(cards, switch_on, posted):
    speaker, openers = switch_on(), (sentence("One."), sentence("Two."))
    for ticket, opener in enumerate(openers):
        speaker.say(ticket, (opener,))
        until(lambda ticket=ticket: Told(ticket) in posted)
    for n, opener in enumerate(openers, 1):
        speaker.clips.recordings.put("en", opener.parts[0].id, bytes([n, n]) * 3000)
    for ticket, opener in enumerate(openers, 2):
        speaker.say(ticket, (opener,))
        until(lambda ticket=ticket: Told(ticket) in posted)
    assert bytes([2, 2]) * 3000 in cards.tape().tobytes()


def test_a_removed_recording_is_not_heard_at_the_next_roll(cards, switch_on, posted):
    speaker, opener, wrong = switch_on(), sentence("Five."), bytes([1, 1]) * 3000
    speaker.clips.recordings.put("en", opener.parts[0].id, wrong)
    speaker.say(1, (opener,))
    until(lambda: Told(1) in posted and speaker._openers)
    speaker.clips.recordings.remove("en", [opener.parts[0].id])
    speaker.play(Sound.RATTLE)
    until(lambda: not speaker._openers)
    speaker.play(None)
    speaker.say(2, (opener,))
    until(lambda: Told(2) in posted)
    assert cards.tape().tobytes().count(wrong) == 1
