"""How many squares and rolls does a speech recogniser get right from the box's real clips?

English sentences are transcribed. The recogniser cannot spell Danish and Norwegian numbers, so
there it hears each number alone and must choose among 1 to 100. docs/figures.md has the method.
"""

import json
import statistics
import tempfile
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click
import numpy as np
from scipy.signal import resample_poly

from image.voices import pinned_model
from pidice.cli import preparing
from pidice.devices.sound.clips import Clips
from pidice.devices.speech.install import install
from pidice.devices.speech.pcm import duration
from pidice.games.race.boards.collection import Boards
from pidice.games.race.rules.landing import travel
from pidice.games.race.speech.legs import tell_legs
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.catalogue import catalogue
from pidice.narration.narrator import Narrator
from pidice.narration.script import Sentence
from pidice.settings import Voice
from pidice.storage.home import Home
from tests.bench.forced_choice import choose_numbers
from tests.bench.recogniser import Recogniser
from tests.bench.transcripts import destination, first_number
from tests.support.listening import loudness
from tests.support.piper_voice import put_voice_in

STARTS, DESTINATIONS = range(1, 100), range(2, 101)
ROLLS = [(name, roll) for name in ("Anna", "Ben", "Maja") for roll in range(1, 7)]
SIGNAL_TO_NOISE = 5  # dB
SCORING_SEED = 1000  # tune with lower seeds, so that the score comes from noise never tuned on
TARGETS = {"quiet": 98, "noise": 96}  # for destinations in the natural voice


def move(narrator, start, roll):
    """The sentence that tells a plain move."""
    (script,) = tell_legs(narrator, travel(narrator.board, start, roll), "normal")
    return script[0]


def moves_to_each_square(narrator):
    """Each destination with the sentence of a move to it. The rolls cycle from 1 to 6."""
    starts = ((end, max(1, end - (end % 6 + 1))) for end in DESTINATIONS)
    return [(end, move(narrator, start, end - start)) for end, start in starts]


def moves_from_each_square(narrator):
    return [(start, move(narrator, start, min(start % 6 + 1, 100 - start))) for start in STARTS]


def rolls(narrator):
    return [(roll, narrator.say("roll.one", name=name, roll=roll)[0]) for name, roll in ROLLS]


def numbers_alone(narrator):
    return [(n, Sentence(str(n), str(n), narrator.language)) for n in DESTINATIONS]


def squares_alone(narrator):
    """The clips in which the natural voice names a square, with the pitch falling at the end."""
    return [(n, narrator.say("ask.number", square=n)[0]) for n in DESTINATIONS]


def by_transcript(read_number, recogniser, waves, language):
    return [(read_number(text, language), text.strip()) for text in recogniser.transcribe(waves)]


def by_forced_choice(recogniser, waves, language):
    return [(number, str(number)) for number in choose_numbers(recogniser, waves, language)]


class Trial(NamedTuple):
    sentences: Callable  # gives each right answer with the sentence that says it
    listen: Callable  # gives the number that was heard in each wave, and the text to report


class TestedVoice(NamedTuple):
    language: str
    natural: bool
    recogniser: str
    trials: tuple[str, ...]


TRIALS = {
    "destinations": Trial(moves_to_each_square, partial(by_transcript, destination)),
    "starts": Trial(moves_from_each_square, partial(by_transcript, first_number)),
    "rolls": Trial(rolls, partial(by_transcript, destination)),
    "numbers": Trial(numbers_alone, by_forced_choice),
    "squares": Trial(squares_alone, by_forced_choice),
}
TRANSCRIBED = ("destinations", "starts", "rolls")
VOICES = {
    "natural-en": TestedVoice("en", True, "openai/whisper-base", TRANSCRIBED),
    "espeak-en": TestedVoice("en", False, "openai/whisper-base", TRANSCRIBED),
    "espeak-da": TestedVoice("da", False, "openai/whisper-small", ("numbers",)),
    "espeak-nb": TestedVoice("nb", False, "openai/whisper-small", ("numbers",)),
    "natural-da": TestedVoice("da", True, "openai/whisper-small", ("squares",)),
    "natural-nb": TestedVoice("nb", True, "openai/whisper-small", ("squares",)),
}


def natural_voice(clips, language):
    if language == "en":
        return put_voice_in(clips.voices.folder)
    return install(clips.voices, pinned_model(language), language)


def render(voice, trial):
    """The right answers and their clips."""
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        board = Boards(home).load("blank-100")
        narrator = RaceNarrator.on(board, Narrator(catalogue(voice.language)))
        answers, sentences = zip(*trial.sentences(narrator), strict=True)
        with closing(Clips(home)) as clips:
            if voice.natural:
                piper = natural_voice(clips, voice.language)
                phrased = map(Sentence.phrased, sentences)
                preparing.render(piper, preparing.parts_for(piper, phrased))
            say = clips.natural if voice.natural else clips.built_in
            return answers, [say(sentence, Voice()) for sentence in sentences]


def in_a_room(clips, seed=None):
    """The clips at 16 kHz, with a quarter of a second on either side. A seed adds white noise.

    The noise is set against the speech alone, so that pauses do not lower it.
    """
    random, waves = np.random.default_rng(seed), []
    for clip in clips:
        wave = np.pad(resample_poly(np.frombuffer(clip, np.int16) / 32768, 320, 441), 4000)
        if seed is not None:
            wave += random.normal(0, loudness(wave) / 10 ** (SIGNAL_TO_NOISE / 20), len(wave))
        waves.append(wave.astype(np.float32))
    return waves


def report(room, answers, heard, target=None):
    results = zip(answers, heard, strict=True)
    wrong = [(answer, text) for answer, (number, text) in results if number != answer]
    right = len(answers) - len(wrong)
    verdict = f" (target {target}: {'met' if right >= target else 'MISSED'})" if target else ""
    click.echo(f"  {room}: {right} of {len(answers)}{verdict}")
    for answer, text in wrong[:8]:
        click.echo(f"    {answer} was heard as: {text}")


@click.command(help=__doc__)
@click.argument("voices", nargs=-1, type=click.Choice(list(VOICES)))
@click.option("--seed", "first_seed", default=SCORING_SEED, show_default=True)
@click.option("--seeds", default=1, help="How many draws of noise; 0 for quiet only.")
@click.option("--transcripts", type=click.Path(path_type=Path), help="Keep them all, as JSON.")
@click.option("--quick", is_flag=True, help="Use a faster, rougher recogniser.")
@click.option("--only", type=click.Choice(list(TRIALS)), multiple=True, help="Run these trials.")
def main(voices, first_seed, seeds, transcripts, quick, only):
    kept = {}
    for name in voices or VOICES:
        voice = VOICES[name]
        recogniser = Recogniser(voice.recogniser, voice.language, quick)
        for trial in only or voice.trials:
            answers, clips = render(voice, TRIALS[trial])
            length = statistics.mean(map(duration, clips))
            click.echo(f"{name}, {trial}: {length:.2f} s a clip, heard by {voice.recogniser}")
            targets = TARGETS if voice.natural and trial == "destinations" else {}
            for seed in (None, *range(first_seed, first_seed + seeds)):
                heard = TRIALS[trial].listen(recogniser, in_a_room(clips, seed), voice.language)
                room = "quiet" if seed is None else f"noise, seed {seed}"
                report(room, answers, heard, targets.get("quiet" if seed is None else "noise"))
                texts = [text for _, text in heard]
                kept[f"{name}, {trial}, {room}"] = list(zip(answers, texts, strict=True))
                if transcripts:
                    transcripts.write_text(json.dumps(kept, indent=1, ensure_ascii=False))
    click.echo("A recogniser is not a child: these figures only compare voices.")


if __name__ == "__main__":
    main()
