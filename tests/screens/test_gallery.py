from typing import get_args

from pidice.engine.screens import Icon, MoveScreen, Picture, Screen
from tests.gallery import scenes


def test_the_gallery_has_every_kind_of_screen_and_every_icon_and_picture(tmp_path):
    shown = [screen for _, screen in scenes(tmp_path)]
    moves = [screen for screen in shown if isinstance(screen, MoveScreen)]
    icons = {part.icon for move in moves for part in (move, *move.stops, *move.events)}
    assert ({*map(type, shown)}, icons) == ({*get_args(Screen)}, {*Icon, None})
    assert {*Picture} <= {face for screen in shown for face in getattr(screen, "dice", ())}
