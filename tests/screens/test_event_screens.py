"""What the screen says of events and house rules."""

from pidice.engine.screens import Icon
from pidice.games.race.boards.collection import Boards
from tests.support.evening import Box
from tests.support.lines import text

IN_ORDER = 'rules.first_player = "in-order"\n'


def playing(home, board):
    Boards(home).save("ours", (IN_ORDER + board).encode())
    home.settings.write_text('language = "en"\nboard = "ours"\nplayers = ["Anna", "Ben"]')
    box = Box(home)
    box.listen()
    return box


def test_a_jump_back_a_first_throw_and_a_waiting_peg_show_as_what_they_are(home):
    box = playing(home, 'first_throws.1 = 9\nevents = { 12 = "go to 4", 5 = "wait to be freed" }')
    box.roll(1)
    assert box.screen.note == text("screen.first_throw")
    box.roll(4, 3)
    assert (box.screen.stops[-1].square, box.screen.stops[-1].icon) == ("4", Icon.BACK)
    box.menu("menu.where")
    assert box.screen.pegs == (("Anna", "4"), (text("screen.waits", name="Ben"), "5"))
    box.close()


def test_a_trail_shows_neither_a_hidden_number_nor_a_low_roll_as_too_high(home):
    box = playing(home, 'numbered = false\nstart = 0\nrules.start_on = 6\nevents.3 = "go to 12"')
    box.roll(2)
    assert (box.screen.events, box.screen.note) == ((), text("screen.held", total=6))
    box.roll(6, 2)
    assert [event.words for event in box.screen.events] == [text("screen.go_square")]
    box.close()
