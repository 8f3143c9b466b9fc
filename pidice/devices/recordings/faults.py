"""The limits on a recording, and the reasons for refusing one."""

from enum import Enum

LARGEST_RECORDING = 24 * 2**20  # bytes
LONGEST_RECORDING = 30  # seconds, including the silence before and after the speech
LONGEST_MEMO = 180  # seconds
SAMPLE_RATES = range(4000, 192_001)
LONGEST_WORD = 8  # seconds of speech that even the shortest line may take
_SLOWEST_READING = 5  # letters a second


def longest_speech(text: str) -> float:
    """The most seconds that a reading of `text` may take."""
    return LONGEST_WORD + len(text) / _SLOWEST_READING


class Fault(Enum):
    """Why a file is not taken.

    The command line prints the value after the file's name. The Voice page uses the member's name
    to look up a message in its own language.
    """

    silent = "is silent, or too faint to use"
    clipped = "is clipped: record it more softly, or further from the microphone"
    too_long = (
        f"is too long: a file may last {LONGEST_RECORDING} seconds, and a short line {LONGEST_WORD}"
    )
    too_large = f"is too large: a file may have {LARGEST_RECORDING // 2**20} MiB"
    not_audio = "is not audio, or is damaged"
    unreadable = "cannot be opened"
    unknown = "is not named after any line of the script"
    twice = "was left out, since another file has the same line"
    other_folder = "was left out, since recordings are taken from one folder at a time"


class RecordingError(Exception):
    """A recording cannot be used, for the reason in `fault`."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault
