"""Reads the natural voice's clips in format 1, where a clip is a whole sentence at one speed.

Such a clip cannot be cut into parts, and its name is a hash that does not reveal its text. So it
cannot be converted ahead of time, and is instead converted when its sentence is asked for.
"""

from pidice.devices.speech.joining import stretched
from pidice.devices.speech.store import ClipStore, Recipe, clip_name

_LENGTH_SCALES = (1.45, 1.25, 1.1, 0.95, 0.8)  # the five speeds that format 1 was rendered at


def whole_sentence(clips: ClipStore, digest: str, text: str, length_scale: float) -> bytes | None:
    """The old clip of `text`, stretched to `length_scale`, or None if there is none."""
    for rendered_at in sorted(_LENGTH_SCALES, key=lambda scale: abs(scale - length_scale)):
        recipe: Recipe = {"text": text, "digest": digest, "length_scale": rendered_at, "noise": 0.0}
        if samples := clips.get(clip_name(recipe)):
            return stretched(samples, length_scale / rendered_at)
    return None
