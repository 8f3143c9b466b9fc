"""The real English Piper voice, downloaded once into the user's cache."""

import fcntl
import shutil

import platformdirs

from pidice.devices.speech import install
from pidice.devices.speech.voices import CONFIG, MODEL, VoiceInfo, Voices
from pidice.files import write_durably

NAME = install.USUAL["en"]


def model_file():
    folder = platformdirs.user_cache_path("pidice-tests", ensure_exists=True)
    path = folder / f"{NAME}.onnx"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # the tests run in several processes
        if not path.exists():
            weights, config = install.look_up(NAME)
            write_durably(folder / f"{NAME}.onnx.json", config.download())
            write_durably(path, weights.download())
    return path


def put_voice_in(folder):
    """As `pidice voice install` leaves it, without the seconds that its audition takes."""
    path = model_file()
    voice = Voices(folder).adopt(VoiceInfo(NAME, "en", install.Model.read(path).digest))
    (voice.folder / MODEL).symlink_to(path)
    shutil.copy(f"{path}.json", voice.folder / CONFIG)
    return voice
