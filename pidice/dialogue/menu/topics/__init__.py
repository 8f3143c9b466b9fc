"""Everything that the box can ask about. `menu.questions` says how a topic works."""

from collections.abc import Callable

from pidice.dialogue.menu.questions import Asking, Outcome
from pidice.dialogue.menu.topics import (
    corrections,
    find_the_square,
    first_start,
    main_menu,
    newer_board,
    places,
    preferences,
    stopping,
    tally,
    teaching,
)
from pidice.dialogue.table import Table

FIRST_START = "first start"

TOPICS: dict[str, Callable[[Table, int], Asking[Outcome]]] = {
    FIRST_START: first_start.first_start,
    "menu": main_menu.main_menu,
    "different": corrections.different,
    "unknown square": corrections.unknown,
    "newer board": newer_board.newer_board,
    "claim": places.whose_place,
    "last place": places.last_place,
    "count up": teaching.count_up,
    "teach": teaching.teach,
    "check": teaching.check,
    "volume": preferences.volume,
    "speed": preferences.speed,
    "screen": preferences.screen,
    "find": find_the_square.find_the_square,
    "scores": tally.keep_or_clear,
    "pause": stopping.offer_pause,
    "unpause": stopping.unpause,
}

# These go on after a power cut. Stored answers have their names and the places of options in
# their lists, so a topic whose questions change needs a new name.
LASTING = {
    FIRST_START,
    "different",
    "unknown square",
    "claim",
    "count up",
    "teach",
    "check",
}

# Where a hold can open the menu.
OPENINGS = {"menu", "newer board", "unknown square", "last place"}
