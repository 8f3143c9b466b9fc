"""Turns a screen value into the OLED's pixels."""

from collections.abc import Callable
from typing import assert_never

from PIL import Image

from pidice.engine.screens import (
    ChoiceScreen,
    DarkScreen,
    DiceScreen,
    Hand,
    HandScreen,
    HoldScreen,
    MoveScreen,
    PegsScreen,
    PhoneScreen,
    Screen,
    Spot,
    TextScreen,
    WifiScreen,
)
from pidice.screens.any_dice import draw_dice
from pidice.screens.hand import draw_choice_of_hand, draw_hand
from pidice.screens.move import draw_move
from pidice.screens.pegs import draw_pegs
from pidice.screens.qr_code import draw_phone, draw_wifi
from pidice.screens.sprites import HEIGHT, WIDTH, Sprite, blank, column, placed
from pidice.screens.text import fitted
from pidice.screens.trail_move import draw_trail_move
from pidice.screens.worded import draw_choice, draw_footer, draw_hold

__all__ = ["HEIGHT", "WIDTH", "draw"]


def draw(screen: Screen) -> Image.Image:
    """A new one-bit image of 128 by 64."""
    match screen:
        case MoveScreen(spot=Spot() as spot):
            sprite = _above(screen.footer, lambda height: draw_trail_move(screen, spot, height))
        case MoveScreen():
            sprite = _above(screen.footer, lambda height: draw_move(screen, height))
        case DiceScreen():
            sprite = _above(screen.footer, lambda height: draw_dice(screen, height))
        case HandScreen():
            sprite = _above(screen.footer, lambda height: draw_hand(screen, height))
        case PegsScreen():
            sprite = _above(screen.footer, lambda height: draw_pegs(screen, height))
        case TextScreen():
            sprite = _above(screen.footer, lambda height: fitted(screen.text, WIDTH, height, 24))
        case ChoiceScreen(hand=Hand() as hand):
            sprite = draw_choice_of_hand(screen, hand)
        case ChoiceScreen():
            sprite = draw_choice(screen)
        case HoldScreen():
            sprite = draw_hold(screen)
        case WifiScreen():
            sprite = draw_wifi(screen)
        case PhoneScreen():
            sprite = draw_phone(screen)
        case DarkScreen():
            sprite = blank()
        case _:
            assert_never(screen)
    return placed(sprite, WIDTH, HEIGHT)


def _above(footer_text: str, body: Callable[[int], Sprite]) -> Sprite:
    footer = draw_footer(footer_text)
    height = HEIGHT - (footer.height + 2 if footer.height else 0)
    return column([placed(body(height), WIDTH, height), footer], 2)
