"""The screens that are mostly words, and the footer."""

from PIL import ImageDraw

from pidice.engine.screens import ChoiceScreen, HoldScreen
from pidice.screens.faces import TINY
from pidice.screens.sprites import (
    HEIGHT,
    LIT,
    WIDTH,
    Sprite,
    blank,
    column,
    cut_out,
    placed,
    row,
    solid,
    squeezed,
)
from pidice.screens.text import faces, fitted, within, wrapped

_FOOTER_LINE = 11
_BAR_HEIGHT = 14
_PLATE_MARGIN = 2


def draw_footer(text: str) -> Sprite:
    """One line under a rule, or more if the words would otherwise be too small."""
    if not text.strip():
        return blank()
    for face in faces(11, 9):
        if words := within(text, face, WIDTH, _FOOTER_LINE):
            words = placed(words, WIDTH, _FOOTER_LINE)  # so the rule keeps still from turn to turn
            break
    else:
        words = fitted(text, WIDTH, 19, largest=9)
    return column([solid(WIDTH, 1), words], 1)


def draw_choice(choice: ChoiceScreen) -> Sprite:
    """The question, then the answer on a lit plate like a button, then its place in the list."""
    if not choice.answer:
        return fitted(choice.question, WIDTH, HEIGHT, largest=16)
    marks = draw_marks(choice.number, choice.count)
    height = HEIGHT - (marks.height + 1 if marks.height else 0)
    inner = WIDTH - 4 * _PLATE_MARGIN
    around = 2 * _PLATE_MARGIN + 2
    # The question takes the largest type that leaves the answer type at least as large.
    for face in faces(11):
        question = wrapped(choice.question, face, WIDTH)
        room = height - question.height - around
        if question.width <= WIDTH and within(choice.answer, face, inner, room):
            break
    else:
        least = min(wrapped(choice.answer, TINY, inner).height, height // 3)
        question = squeezed(question, WIDTH, height - around - least)
        room = height - question.height - around
    plate = solid(WIDTH, min(room + 2 * _PLATE_MARGIN, 38), radius=3)
    answer = fitted(choice.answer, inner, plate.height - 2 * _PLATE_MARGIN, largest=24)
    top = placed(question, WIDTH, height - plate.height - 1)
    return column([top, cut_out(answer, plate), marks], 1)


def draw_marks(number: int, count: int) -> Sprite:
    """A dot for each answer and a dash for this one, or a slider when they are many."""
    if count < 2 or not 1 <= number <= count:
        return blank()
    if count <= 20:
        return row((solid(9 if place == number else 2, 2) for place in range(1, count + 1)), 4)
    before = 1 + (WIDTH - 11) * (number - 1) // (count - 1)
    return row([solid(before, 1), solid(9, 3), solid(WIDTH - 9 - before, 1)], 0)


def draw_hold(hold: HoldScreen) -> Sprite:
    bar = blank(WIDTH, _BAR_HEIGHT)
    ImageDraw.Draw(bar).rounded_rectangle((0, 0, WIDTH - 1, _BAR_HEIGHT - 1), 3, outline=LIT)
    if filled := round((WIDTH - 6) * min(max(hold.filled, 0), 1)):
        bar.paste(solid(filled, _BAR_HEIGHT - 6), (3, 3))
    room = HEIGHT - _BAR_HEIGHT - 2
    return column([placed(fitted(hold.text, WIDTH, room, largest=16), WIDTH, room), bar], 2)
