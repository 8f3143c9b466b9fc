"""The natural voice's child process, which runs one Piper model.

Its arguments are the model's path and, if it is to work in the background, a niceness.
"""

import ctypes
import json
import os
import shutil
import sys
import tempfile
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from pidice.devices.process.child import serve
from pidice.devices.speech.pcm import FULL_SCALE, RATE, silence
from pidice.devices.speech.polish import polish
from pidice.files import read_stored

_PAUSES = {",": 0.1, ";": 0.2, ":": 0.2}  # seconds after a breath that ends so
_BETWEEN_SENTENCES = 0.25
_SCRATCH = ".unpacked-"
_WEIGHTS_FILE = "session.optimized_model_external_initializers_file_name"
LONGEST_BREATH = 56  # phonemes, or about three seconds; Piper takes 16 MB for each second


class PiperEngine:
    def __init__(self) -> None:
        model, background = Path(sys.argv[1]), len(sys.argv) > 2
        if background:
            _lower_priority(int(sys.argv[2]))
        # Unless told this before it loads, onnxruntime reports its use to Microsoft.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        from piper import PiperConfig, PiperVoice

        try:
            config = PiperConfig.from_dict(json.loads(read_stored(Path(f"{model}.json"), 2**20)))
            self._voice = PiperVoice(_load_mapped(model, threads=1 if background else 0), config)
        except Exception as error:
            raise RuntimeError(
                "Piper cannot load the voice: its files are damaged, or are not a Piper voice. "
                "Fetch it again with `pidice voice install`."
            ) from error

    def __call__(self, text: str, digest: str, length_scale: float, noise: float) -> bytes:
        from piper import SynthesisConfig

        config = SynthesisConfig(length_scale=length_scale, noise_scale=noise, noise_w_scale=noise)
        voice, samples = self._voice, b""
        sentences = voice.phonemize(text)
        if text.endswith("?,"):  # espeak-ng would drop the comma, or make a sentence of it
            sentences = [[*chain.from_iterable(voice.phonemize(text[:-1])), ","]]
        for sentence in sentences:
            for breath in breaths(sentence):
                audio = voice.phoneme_ids_to_audio(voice.phonemes_to_ids(breath), config)
                pause = _PAUSES.get("".join(breath).strip()[-1:], 0.0)
                samples += to_samples(np.asarray(audio), voice.config.sample_rate) + silence(pause)
            samples += silence(_BETWEEN_SENTENCES)
        return polish(samples)


def _load_mapped(model: Path, threads: int) -> Any:
    """Loads the model with its weights mapped from a file, so that Linux can drop them at need.

    A Zero 2 W has only 512 MB. onnxruntime maps only weights that it has written out itself, so the
    model is first loaded once just to write them.
    """
    import onnxruntime

    def session(path: Path, write_to: Path | None = None) -> Any:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # Each of these would trade memory for very little speed.
        options.enable_mem_pattern = False
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        if write_to:
            options.optimized_model_filepath = str(write_to)
            options.add_session_config_entry(_WEIGHTS_FILE, "weights")
        return onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])

    for left_by_a_power_cut in model.parent.glob(f"{_SCRATCH}*"):
        shutil.rmtree(left_by_a_power_cut, ignore_errors=True)
    with tempfile.TemporaryDirectory(prefix=_SCRATCH, dir=model.parent) as scratch:
        session(model, write_to=Path(scratch, model.name))
        if sys.platform == "linux":
            ctypes.CDLL(None).malloc_trim(0)  # or glibc keeps what that first copy took
        return session(Path(scratch, model.name))


def breaths(phonemes: list[str]) -> list[list[str]]:
    """Cuts a sentence into stretches that are short enough to render in little memory.

    It cuts at a comma if there is one, or else between the middle words.
    """
    gaps = [n for n, phoneme in enumerate(phonemes[:-1]) if phoneme == " " and n]
    if len(phonemes) <= LONGEST_BREATH or not gaps:
        return [phonemes]
    cut = min(gaps, key=lambda n: (phonemes[n - 1] not in _PAUSES, abs(2 * n - len(phonemes))))
    return breaths(phonemes[:cut]) + breaths(phonemes[cut + 1 :])


def to_samples(audio: ArrayLike, rate: int) -> bytes:
    """Converts Piper's floats to the box's format and rate. Piper's "low" voices are 16 kHz."""
    wave = np.asarray(audio, np.float64)
    if rate != RATE:
        wave = np.fft.irfft(np.fft.rfft(wave), round(len(wave) * RATE / rate))
    gain = FULL_SCALE / float(np.abs(wave).max(initial=1))
    return np.rint(wave * gain).astype(np.int16).tobytes()


def _lower_priority(niceness: int) -> None:
    os.nice(niceness)
    adjustment = Path("/proc/self/oom_score_adj")
    if os.access(adjustment, os.W_OK):
        adjustment.write_text("1000")  # if memory runs out, this process goes and the game stays


if __name__ == "__main__":
    serve(PiperEngine)
