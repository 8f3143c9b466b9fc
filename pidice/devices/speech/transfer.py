"""A natural voice's prepared clips as one ZIP file, to carry from a laptop to the box.

Such a set holds no model, so a box can use it without Piper.
"""

import re
import zipfile
from collections.abc import Iterable
from pathlib import Path

from pidice.devices.speech.store import COMPACT, LARGEST_CLIP, format_of, seal, unseal
from pidice.devices.speech.voices import (
    CLIPS_LIMIT,
    INFO_FILE,
    LARGEST_INFO_FILE,
    SET_FORMAT,
    NaturalVoice,
    VoiceInfo,
    Voices,
)
from pidice.errors import PidiceError
from pidice.zip_reader import ZipLimits, ZipReader

SET_LIMITS = ZipLimits(most_bytes=CLIPS_LIMIT + 20 * 2**20, most_files=40_000)
_CLIP_NAME = re.compile(r"[0-9a-f]{32}\.wav")


def export_set(voice: NaturalVoice, names: Iterable[str], path: Path) -> None:
    """Writes the clips that are called `names` to a ZIP file at `path`."""
    draft = path.with_name(f".{path.name}.part")
    try:
        with zipfile.ZipFile(draft, "w") as archive:
            archive.writestr(INFO_FILE, voice.info.to_json(SET_FORMAT))
            for name in dict.fromkeys(names):
                if (samples := voice.clips.get(name)) is not None:
                    archive.writestr(f"clips/{name}", seal(name, samples, COMPACT))
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def by_last_name(archive: ZipReader) -> dict[str, str]:
    """Each file's full name by its last part. A set that was zipped again has an extra folder."""
    return {name.rpartition("/")[2]: name for name in archive.files}


def take_in_set(voices: Voices, archive: ZipReader, path: Path) -> tuple[NaturalVoice, int]:
    """Returns the voice and the number of clips in the set. `path` is only for the messages."""
    names = by_last_name(archive)
    voice = _adopt_voice(voices, archive.read(names[INFO_FILE], LARGEST_INFO_FILE), path)
    clips = list(filter(_CLIP_NAME.fullmatch, names))
    for clip in clips:
        content = archive.read(names[clip], LARGEST_CLIP)
        if (samples := unseal(clip, content)) is None:
            raise PidiceError(f"{path} is damaged: {clip} fails its checksum. Copy it again.")
        if voice.clips.get(clip) is None:
            voice.clips.put(clip, samples, format_of(content))
    return voice, len(clips)


def _adopt_voice(voices: Voices, info_file: bytes, path: Path) -> NaturalVoice:
    info = VoiceInfo.from_json(info_file)
    if info is None:
        raise PidiceError(f"{path} is not a set from this release's `pidice voice prepare`.")
    old = voices.find(info.language)
    if old and old.info.digest != info.digest:
        raise PidiceError(
            f"{path} was made with {info.name}, and another voice is installed here "
            f"({old.info.name}). First run `pidice voice remove {info.language}`."
        )
    return voices.adopt(info)
