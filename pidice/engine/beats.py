"""A beat is one stretch of speech, with the screen that goes with it."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

from pidice.engine.screens import Screen, TextScreen
from pidice.narration.script import Script, Sentence


class Gate(Enum):
    LOCKED = auto()  # no press rolls until it has been told
    WAIT = auto()  # locked, and then it waits for a press
    FREE = auto()  # a press cuts it off and rolls


@dataclass(frozen=True)
class Progress:
    """How far one beat takes a player's step, as those who listen have it."""

    seat: int
    before: Any
    after: Any
    is_fresh: bool = True  # it tells of a step that has just been played, and not of a correction
    # For going on after an interruption: where the player stands before the beat, if the beat
    # does not name her, and where she stands after it, if it then waits for a press.
    lead_in: Script = ()
    waiting_at: Script = ()
    told: bool = False


@dataclass(frozen=True)
class Beat:
    script: Script
    screen: Screen | None = None  # None: whatever the screen shows at rest
    gate: Gate = Gate.LOCKED
    progress: Progress | None = None
    switches_off: bool = False  # the box switches off once this has been told


Beats = tuple[Beat, ...]


def pages(script: Script, gate: Gate = Gate.LOCKED) -> Beats:
    """Each sentence is on the screen while it is spoken, and stays there during a digit echo."""
    beats: list[Beat] = []
    for part in script:
        if isinstance(part, Sentence) and beats and not part.is_shown:
            beats[-1] = replace(beats[-1], script=(*beats[-1].script, part))
        elif isinstance(part, Sentence):
            beats.append(Beat((part,), TextScreen(part.caption), gate))
    return tuple(beats)


def under_way(untold: Beats) -> Progress | None:
    """The step that these beats have yet to finish telling, if there is one."""
    return next((beat.progress for beat in untold if beat.progress), None)


def as_told(position: Any, untold: Beats) -> Any:
    """The position at the table, where a step has got no further than has been told."""
    progress = under_way(untold)
    return position if progress is None else progress.after if progress.told else progress.before


def locked(beats: Beats) -> Beats:
    return tuple(replace(beat, gate=Gate.LOCKED) for beat in beats)
