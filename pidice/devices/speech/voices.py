"""The natural voices on disk: a folder for each language, with its model and its clips."""

import importlib.util
import json
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pidice.devices.speech import migrations
from pidice.devices.speech.joining import joined, stretched
from pidice.devices.speech.store import ClipStore, Recipe, clip_name
from pidice.files import json_table, read_stored, write_durably
from pidice.narration.script import Part, Sentence
from pidice.settings import Voice

FORMAT = 1
SET_FORMAT = 2  # of an exported set, whose clips are compact
INFO_FILE = "voice.json"
MODEL = "model.onnx"
CONFIG = "model.onnx.json"
CLIPS_LIMIT = 500 * 2**20  # for each language
LARGEST_INFO_FILE = 2**16

LENGTH_SCALE = {1: 1.45, 2: 1.25, 3: 1.1, 4: 0.95, 5: 0.8}  # by speed
USUAL_SPEED = Voice().speed  # parts are rendered and recorded at this speed alone
# Piper draws out the end of whatever it is given, so a part inside a sentence is made shorter.
MID_SENTENCE_SCALE = 0.9
NOISE = 0.0  # Piper's random variation: without it, a sentence always comes out the same


def length_at(speed: int) -> float:
    """How many times as long speech is at `speed` as at the usual speed."""
    return LENGTH_SCALE[speed] / LENGTH_SCALE[USUAL_SPEED]


@dataclass(frozen=True)
class VoiceInfo:
    """Says which voice a folder holds. A box needs only this in order to use prepared clips."""

    name: str
    language: str
    digest: str  # of the model and its configuration

    def to_json(self, format: int = FORMAT) -> bytes:
        return json.dumps({"format": format, **vars(self)}, indent=2).encode() + b"\n"

    @classmethod
    def from_json(cls, content: bytes) -> "VoiceInfo | None":
        fields = json_table(content)
        values: list[Any] = [fields.get(key) for key in ("name", "language", "digest")]
        are_texts = all(isinstance(value, str) and value.isprintable() for value in values)
        is_valid = are_texts and fields.get("format") in (FORMAT, SET_FORMAT)
        return cls(*values) if is_valid and is_language(fields["language"]) else None


@dataclass(frozen=True)
class NaturalVoice:
    """One language's installed voice: its prepared clips and, perhaps, its model."""

    info: VoiceInfo
    folder: Path
    clips: ClipStore

    @property
    def has_model(self) -> bool:
        return (self.folder / MODEL).is_file()

    @property
    def can_render(self) -> bool:
        return self.has_model and piper_is_installed()

    def recipe(self, part: Part) -> Recipe:
        """What Piper is asked to say for a part, so that it sounds right within its sentence."""
        usual = LENGTH_SCALE[USUAL_SPEED]
        if part.closes:
            # A number that ends a question reuses its plain clip, which saves a hundred clips.
            is_question = part.is_number and part.spoken.endswith("?")
            return self._recipe(f"{part.words}." if is_question else part.spoken, usual)
        # A word on its own is lost if it is hurried. After a number, a comma alone lets the pitch
        # fall as if the sentence were over.
        scale = MID_SENTENCE_SCALE if " " in part.words else 1
        ending = "?," if part.words[-1].isdigit() else ","
        return self._recipe(part.words + ending, round(usual * scale, 2))

    def name_of(self, part: Part) -> str:
        return clip_name(self.recipe(part))

    def say(self, sentence: Sentence, speed: int) -> bytes | None:
        """The sentence joined from prepared clips, or None if one of them is missing."""
        for cut in (sentence.phrased(), sentence):
            if samples := joined(cut, lambda part: self.clips.get(self.name_of(part))):
                return stretched(samples, length_at(speed))
        return migrations.whole_sentence(
            self.clips, self.info.digest, sentence.spoken, LENGTH_SCALE[speed]
        )

    def _recipe(self, text: str, length_scale: float) -> Recipe:
        # Piper's own version is left out, so that a laptop and a box agree on every name.
        return {
            "text": text,
            "digest": self.info.digest,
            "length_scale": length_scale,
            "noise": NOISE,
        }


class Voices:
    """All installed voices. It looks at the disk each time, so a running box notices changes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self._stores: dict[str, ClipStore] = {}

    def find(self, language: str) -> NaturalVoice | None:
        folder = self.folder / language
        try:
            info = VoiceInfo.from_json(read_stored(folder / INFO_FILE, LARGEST_INFO_FILE))
        except OSError:
            return None
        if info is None or info.language != language:
            return None
        store = ClipStore(folder / "clips", CLIPS_LIMIT, durable=True)
        return NaturalVoice(info, folder, self._stores.setdefault(language, store))

    def all(self) -> list[NaturalVoice]:
        found = (self.find(path.parent.name) for path in sorted(self.folder.glob(f"*/{INFO_FILE}")))
        return [voice for voice in found if voice]

    def adopt(self, info: VoiceInfo) -> NaturalVoice:
        """Makes this the language's voice, and deletes any other voice's model and clips."""
        old = self.find(info.language)
        if old and old.info.digest != info.digest:
            self.remove(info.language)
        write_durably(self.folder / info.language / INFO_FILE, info.to_json())
        voice = self.find(info.language)
        assert voice
        return voice

    def remove(self, language: str) -> bool:
        folder = self.folder / language
        if not (is_language(language) and folder.is_dir()):
            return False
        shutil.rmtree(folder)
        self._stores.pop(language, None)
        return True


def is_language(code: str) -> bool:
    """Whether `code` looks like a language code, and so is safe as a folder's name."""
    return 2 <= len(code) <= 12 and code.isascii() and code.replace("-", "").isalpha()


def piper_is_installed() -> bool:
    return importlib.util.find_spec("piper") is not None
