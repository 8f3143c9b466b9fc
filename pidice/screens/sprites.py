"""One-bit pictures, and ways to put them together in which nothing can overlap or be cut off."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

Sprite = Image.Image

WIDTH, HEIGHT = 128, 64
LIT = 255
START, MIDDLE, END = 0.0, 0.5, 1.0  # where a small thing sits in a larger space


def blank(width: int = 0, height: int = 0) -> Sprite:
    return Image.new("1", (width, height))


def solid(width: int, height: int, radius: int = 0) -> Sprite:
    if not radius:
        return Image.new("1", (width, height), LIT)  # rounded_rectangle skips a lone pixel
    sprite = blank(width, height)
    ImageDraw.Draw(sprite).rounded_rectangle((0, 0, width - 1, height - 1), radius, fill=LIT)
    return sprite


def from_art(rows: Sequence[str]) -> Sprite:
    """Makes a sprite from rows of text, with `#` for a lit pixel and `.` for a dark one."""
    pixels = bytes(LIT * (mark == "#") for line in rows for mark in line)
    return Image.frombytes("1", (len(rows[0]), len(rows)), pixels, "raw", "1;8")


def read_art(path: Path) -> dict[str, Sprite]:
    """A sheet of pixel art: paragraphs of drawings side by side, each under its name."""
    sprites = {}
    for paragraph in path.read_text(encoding="utf-8").strip().split("\n\n")[1:]:
        names, *rows = (line.split() for line in paragraph.splitlines())
        for name, *art in zip(names, *rows, strict=True):
            sprites[name] = from_art(art)
    return sprites


def trimmed(sprite: Sprite) -> Sprite:
    box = sprite.getbbox()
    return sprite.crop(box) if box else blank()


def placed(
    sprite: Sprite, width: int, height: int, across: float = MIDDLE, down: float = MIDDLE
) -> Sprite:
    """The sprite in a dark box of this size."""
    if sprite.width > width or sprite.height > height:
        raise ValueError(f"{sprite.size} does not fit in {(width, height)}")
    box = blank(width, height)
    box.paste(sprite, (int((width - sprite.width) * across), int((height - sprite.height) * down)))
    return box


def cut_out(sprite: Sprite, plate: Sprite) -> Sprite:
    """The sprite in dark, in the middle of a lit plate."""
    return ImageChops.logical_xor(plate, placed(sprite, *plate.size))


def row(sprites: Iterable[Sprite], gap: int, down: float = MIDDLE) -> Sprite:
    parts = [sprite for sprite in sprites if sprite.width]
    if not parts:
        return blank()
    height = max(part.height for part in parts)
    whole, x = blank(sum(part.width + gap for part in parts) - gap, height), 0
    for part in parts:
        whole.paste(part, (x, int((height - part.height) * down)))
        x += part.width + gap
    return whole


def column(sprites: Iterable[Sprite], gap: int, across: float = MIDDLE) -> Sprite:
    parts = [sprite for sprite in sprites if sprite.height]
    if not parts:
        return blank()
    width = max(part.width for part in parts)
    whole, y = blank(width, sum(part.height + gap for part in parts) - gap), 0
    for part in parts:
        whole.paste(part, (int((width - part.width) * across), y))
        y += part.height + gap
    return whole


def squeezed(sprite: Sprite, width: int, height: int) -> Sprite:
    """Scales a sprite down to fit. It is a last resort, since the result is rough."""
    size = min(sprite.width, width), min(sprite.height, height)
    if size == sprite.size:
        return sprite
    grey = sprite.convert("L").resize(size, Image.Resampling.BOX)
    return grey.point(lambda level: LIT * (level > 100), "1")
