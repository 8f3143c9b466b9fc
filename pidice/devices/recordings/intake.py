"""Takes in audio files that are named after their lines. It loads PyAV and numpy."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pidice.devices.recordings.audio_files import AudioFile
from pidice.devices.recordings.decoding import decode
from pidice.devices.recordings.faults import Fault, RecordingError
from pidice.devices.recordings.store import Recordings
from pidice.devices.recordings.trimming import clip_of
from pidice.devices.speech.store import unseal


@dataclass
class Intake:
    """What became of each file."""

    kept: list[str] = field(default_factory=list)  # the ids of the lines that were stored
    refused: dict[AudioFile, Fault] = field(default_factory=dict)
    replaced_folder: Path | None = None  # where the recordings that were replaced are now


def take_in(
    recordings: Recordings, language: str, files: Iterable[AudioFile], lines: Mapping[str, str]
) -> Intake:
    """`lines` has each line's text by its id. Raises OSError if a recording cannot be stored."""
    intake = Intake()

    def usable_clips() -> Iterator[tuple[str, bytes]]:
        for file in sorted(files, key=lambda file: (file.format_rank, file.name)):
            try:
                samples = _clip(file, lines)
                if file.line_id in intake.kept:
                    raise RecordingError(Fault.twice)
            except RecordingError as error:
                intake.refused[file] = error.fault
            else:
                intake.kept.append(file.line_id)
                yield file.line_id, samples

    intake.replaced_folder = recordings.put_all(language, usable_clips())
    return intake


def _clip(file: AudioFile, lines: Mapping[str, str]) -> bytes:
    content = file.read()
    # One of the box's own files is polished already, and a second polish would make it shrill.
    if file.line_id in lines and (samples := unseal(f"{file.line_id}.wav", content)):
        return samples
    wave = decode(content)
    if file.line_id not in lines:
        raise RecordingError(Fault.unknown)
    return clip_of(wave, lines[file.line_id])
