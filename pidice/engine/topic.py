"""Where the menu has got to. Like the game, that can outlast a power cut."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Topic:
    """A run of questions, and how far it has got. Replaying the answers gives the next one."""

    name: str
    about: int = 0
    answers: tuple[int | str, ...] = ()  # the place of an option in its list, or typed digits
