"""Everything that the box can ask about. `questions` says how a topic works."""

from pidice.dialogue.menu.topics import (
    choosing,
    first_start,
    main_menu,
    preferences,
    scores,
    stopping,
)
from pidice.dialogue.table import AskAbout, Table

FIRST_START = "first start"
CHOICE = "choice"  # the current player's, in the game itself
NUMBER = "number"  # about one that was typed while the box was asking nothing

_TOPICS: dict[str, AskAbout] = {
    FIRST_START: first_start.first_start,
    CHOICE: choosing.choice,
    NUMBER: lambda table, about: table.menu.ask_about_number(table, about),
    "menu": main_menu.main_menu,
    "volume": preferences.volume,
    "speed": preferences.speed,
    "screen": preferences.screen,
    "scores": scores.keep_or_clear,
    "unpause": stopping.unpause,
}


def topic_named(table: Table, name: str) -> AskAbout:
    return _TOPICS.get(name) or table.menu.topics[name]


def is_lasting(table: Table, name: str) -> bool:
    """Whether its answers so far go on after a power cut."""
    return name == FIRST_START or any(name in kind.menu.lasting for kind in table.kinds)
