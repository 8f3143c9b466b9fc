"""Up to six dice for any other game: pips or numerals beside their total, or words."""

from dataclasses import replace

from PIL import ImageDraw

from pidice.engine.screens import DiceScreen, Picture
from pidice.screens.pictures import DICE_GAP, dice
from pidice.screens.sprites import LIT, WIDTH, Sprite, column, cut_out, placed, row, solid
from pidice.screens.text import faces, fitted, within

_TOTAL_WIDTH = 46
_APART = 5
_NAME_HEIGHT = 13
_SMALL = 11  # below this size, a long face shrinks alone


def draw_dice(screen: DiceScreen, height: int) -> Sprite:
    if screen.name:
        name = fitted(screen.name, WIDTH, _NAME_HEIGHT, largest=12)
        return column([name, draw_dice(replace(screen, name=""), height - name.height - 2)], 2)
    if screen.words:
        return _words(screen.words, height)
    width, count = WIDTH - (_TOTAL_WIDTH + _APART) * bool(screen.total), len(screen.dice)
    across = count if count <= 3 else (count + 1) // 2
    side = min(_size_of_each(width, across), _size_of_each(height, -(-count // across)))
    thrown = [_die(face, side) for face in screen.dice]
    rows = (row(thrown[n : n + across], DICE_GAP) for n in range(0, count, across))
    total = fitted(f"={screen.total}", _TOTAL_WIDTH, height) if screen.total else None
    return row(filter(None, (column(rows, DICE_GAP), total)), _APART)


def _size_of_each(room: int, count: int) -> int:
    """The size of each of `count` dice in a row that is `room` pixels long."""
    return (room + DICE_GAP) // count - DICE_GAP


def _die(face: int | str | Picture, side: int) -> Sprite:
    if not isinstance(face, str):
        return dice((face,), side, side)
    numeral = fitted(face, side - side // 12 * 2, side * 2 // 3)
    return cut_out(numeral, solid(side, side, radius=side // 6))


def _words(words: tuple[str, ...], height: int) -> Sprite:
    """Draws dice that have words on them, with dotted lines between, as a face may have several."""
    across = 1 if len(words) <= 3 else 2
    down = -(-len(words) // across)
    wide, high = _size_of_each(WIDTH, across), _size_of_each(height, down)
    fitting = (f.size for f in faces(64, _SMALL) if all(within(w, f, wide, high) for w in words))
    size = next(fitting, _SMALL)
    cells = [placed(fitted(word, wide, high, size), wide, high) for word in words]
    rows = (row(cells[n : n + across], DICE_GAP) for n in range(0, len(words), across))
    grid = column(rows, DICE_GAP, across=0)
    pen = ImageDraw.Draw(grid)
    for y in range(high + 1, grid.height, high + DICE_GAP):
        pen.point([(x, y) for x in range(0, grid.width, 2)], LIT)
    pen.point([(wide + 1, y) for y in range(0, grid.height, 2)], LIT)  # beyond a single column
    return grid
