"""A simulated Yatzy player. She chooses as well as the box, and each reaction takes a second."""

from collections import Counter

from pidice.dialogue.inputs import Button, Key
from pidice.games.yatzy.rules import kept_by, row_of
from pidice.narration.script import captions
from tests.support.evening import ENTER
from tests.support.timed_player import REACTION


def timed_turn(box, has_pad):
    """Plays one turn. Returns the seconds from her first press until the box has taken her row,
    and until the next player can press, having heard the points and whose turn it is."""
    began, button = box.now, ENTER if has_pad else Button.BIG
    box.press(button=button)
    while box.position.dice:
        _make_choice(box, box.session.game.box_choice(box.position), has_pad)
    taken = box.now - began
    box.wait(600, lambda: not box.is_speaking)
    box.wait(REACTION)
    return taken, box.now - began


def _make_choice(box, choice, has_pad):
    """She hears each option out before she steps on or chooses it."""
    changes, tell = box.session.changes, box.state.table.presenter.tell_choice
    wanted = captions(tell(box.position, choice))
    left_to_keep = Counter(() if row_of(choice) else kept_by(choice))
    while box.session.changes == changes:
        assert box.wait(60, lambda: box.state.menu and box.state.menu.next_at)
        menu = box.state.menu
        (option,), keys = menu.options[menu.current], [script[0].key for script in menu.options]
        if "yatzy.keep_none_of" in keys:
            face = _face_asked_about(box, menu)
            is_wanted = menu.current == box.position.dice.count(face) - left_to_keep[face]
        elif row_of(choice) and "yatzy.write_down" in keys:
            is_wanted = option.key == "yatzy.write_down"
        else:
            is_wanted = [option.caption] == wanted or option.key == "yatzy.myself"
        box.wait(REACTION)
        if is_wanted:
            box.press(button=ENTER if has_pad else Button.BIG)
        elif has_pad and not row_of(choice):
            first, *rest = kept_by(choice) or (0,)
            box.keys(first, gap=0)
            box.keys(*rest, ENTER, gap=REACTION)
        elif has_pad:
            box.keys(Key.NEXT, gap=0)
        else:
            box.tap()


def _face_asked_about(box, menu):
    hand = menu.question.hand
    (face,) = {box.position.dice[place] for place in hand(0).kept - hand(None).kept}
    return face
