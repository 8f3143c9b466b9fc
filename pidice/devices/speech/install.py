"""Installs a Piper voice, from the project that publishes them or from a file."""

import hashlib
import http.client
import json
import os
import shutil
import urllib.parse
import urllib.request
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from pidice.catalogues import about_language, languages
from pidice.devices.speech.preparer import Preparer
from pidice.devices.speech.rendering import VoiceError
from pidice.devices.speech.store import ClipStore
from pidice.devices.speech.voices import CONFIG, MODEL, NaturalVoice, VoiceInfo, Voices
from pidice.errors import PidiceError
from pidice.files import json_table, sync_folder, write_durably
from pidice.narration.script import Part

USUAL = {code: name for code in languages() if (name := about_language(code).natural_voice)}
TIMEOUT = 60


@dataclass(frozen=True)
class Model:
    """The two files of a Piper voice, in memory."""

    name: str
    weights: bytes
    config: bytes

    @property
    def digest(self) -> str:
        digest = hashlib.sha256(self.weights)
        digest.update(self.config)
        return digest.hexdigest()

    @property
    def language(self) -> str:
        try:
            return str(json_table(self.config)["espeak"]["voice"]).partition("-")[0]
        except (KeyError, TypeError):
            raise PidiceError(f"{self.name}.onnx.json is not a Piper voice's settings.") from None

    @classmethod
    def read(cls, path: Path) -> "Model":
        config = Path(f"{path}.json")
        for file in (path, config):
            if not file.is_file():
                raise PidiceError(f"A Piper voice is two files, and {file} is missing.")
        return cls(path.stem, path.read_bytes(), config.read_bytes())


@dataclass(frozen=True)
class PublishedFile:
    """A file that can be downloaded, as the publisher's index describes it."""

    path: str
    size: int
    md5: str
    revision: str

    def download(self, advance: Callable[[int], None] = lambda _: None) -> bytes:
        content = _fetch(self.path, self.revision, advance)
        checksum = hashlib.md5(content, usedforsecurity=False).hexdigest()
        if (len(content), checksum) != (self.size, self.md5):
            raise PidiceError(
                f"{Path(self.path).name} arrived damaged: its size or checksum is wrong. "
                "Nothing was changed; try again."
            )
        return content


def look_up(name: str, revision: str = "main") -> tuple[PublishedFile, PublishedFile]:
    """Finds a voice in the publisher's index, and returns its weights and its configuration."""
    try:
        index = json.loads(_fetch("voices.json", revision))
        if name not in index:
            alike = ", ".join(known for known in index if known[:2] == name[:2])
            raise PidiceError(f"Piper has no voice called {name}." + (alike and f" Try {alike}."))
        files = {
            Path(path).suffix: PublishedFile(
                path, facts["size_bytes"], facts["md5_digest"], revision
            )
            for path, facts in index[name]["files"].items()
        }
        return files[".onnx"], files[".json"]
    except (ValueError, KeyError, TypeError):
        raise PidiceError("Piper's list of voices could not be read. Try again later.") from None


def is_intact(voice: NaturalVoice) -> bool:
    try:
        return Model.read(voice.folder / MODEL).digest == voice.info.digest
    except (OSError, PidiceError):
        return False


def install(voices: Voices, model: Model, language: str) -> NaturalVoice:
    """Makes the model the language's voice, but only after it has spoken a test word."""
    info = VoiceInfo(model.name, language, model.digest)
    trial = voices.folder / ".trial"
    try:
        write_durably(trial / CONFIG, model.config)
        write_durably(trial / MODEL, model.weights)
        _check_that_it_speaks(NaturalVoice(info, trial, ClipStore(trial, 0, durable=False)))
        voice = voices.adopt(info)
        for name in (CONFIG, MODEL):
            (trial / name).replace(voice.folder / name)
        sync_folder(voice.folder)
    finally:
        shutil.rmtree(trial, ignore_errors=True)
    return voice


def _check_that_it_speaks(voice: NaturalVoice) -> None:
    try:
        with closing(Preparer(voice)) as preparer:
            if not preparer.render(Part("16", "16")):
                raise VoiceError("It made no sound.")
    except VoiceError as error:
        raise PidiceError(f"{voice.info.name} was not installed. {error}") from error


def _fetch(path: str, revision: str, advance: Callable[[int], None] = lambda _: None) -> bytes:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    address = f"{hub}/rhasspy/piper-voices/resolve/{revision}/{urllib.parse.quote(path)}"
    pieces = []
    try:
        with urllib.request.urlopen(address, timeout=TIMEOUT) as response:
            while piece := response.read(2**18):
                pieces.append(piece)
                advance(len(piece))
    except (OSError, ValueError, http.client.HTTPException) as error:
        raise PidiceError(
            f"Could not download {address} ({error}). Check the network, "
            "or fetch the voice elsewhere and use --from."
        ) from error
    return b"".join(pieces)
