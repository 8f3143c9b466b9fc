"""A hand of dice. A kept die is lit and has a bar under it, and the others are outlines."""

from PIL import ImageChops, ImageDraw

from pidice.engine.screens import ChoiceScreen, Hand, HandScreen
from pidice.screens.pictures import DICE_GAP, dice
from pidice.screens.sprites import (
    HEIGHT,
    LIT,
    START,
    WIDTH,
    Sprite,
    blank,
    column,
    cut_out,
    placed,
    row,
    solid,
)
from pidice.screens.text import fitted
from pidice.screens.worded import draw_marks

_SIDE = 23
_BAR = 2
_TITLE = 10


def draw_hand(screen: HandScreen, height: int) -> Sprite:
    hand = _hand(screen.hand)
    room = height - hand.height - 1
    return column([placed(fitted(screen.title, WIDTH, room, largest=14), WIDTH, room), hand], 1)


def draw_choice_of_hand(choice: ChoiceScreen, hand: Hand) -> Sprite:
    """The question, the dice, and the answer on a lit plate above its place in the list."""
    title = placed(fitted(choice.question, WIDTH, _TITLE, largest=10), WIDTH, _TITLE)
    top = column([title, _hand(hand)], 1)
    marks = placed(draw_marks(choice.number, choice.count), WIDTH, 3)
    room = HEIGHT - top.height - marks.height - 2
    if not choice.answer:
        return column([top, blank(WIDTH, HEIGHT - top.height)], 0)
    answer = fitted(choice.answer, WIDTH - 4, room - 2, largest=14)
    return column([top, cut_out(answer, solid(WIDTH, room, radius=3)), marks], 1)


def _hand(hand: Hand) -> Sprite:
    side = min(_SIDE, (WIDTH + DICE_GAP) // max(len(hand.faces), 1) - DICE_GAP)
    drawn = (_die(face, side, place in hand.kept) for place, face in enumerate(hand.faces))
    return row(drawn, DICE_GAP, START)


def _die(face: int, side: int, is_kept: bool) -> Sprite:
    die = dice((face,), side, side)
    side = die.width
    if is_kept:
        return column([die, solid(side, _BAR)], 1)
    outline = ImageChops.logical_xor(die, solid(side, side, radius=side // 6))
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, side - 1, side - 1), side // 6, outline=LIT)
    return column([outline, blank(side, _BAR)], 1)
