"""A list of the menu, made of the box's own items and those that a game adds."""

from collections.abc import Callable, Iterable
from typing import Any

from pidice.dialogue.questions import Asking, Outcome, choose
from pidice.dialogue.table import FIRST, Ask, Item, Table
from pidice.engine.topic import Topic


def merged(own: Iterable[tuple[Item, object]], added: Iterable[Item]) -> list[Item]:
    """Each of the box's own items comes with whether it is on offer now."""
    items = list(own)
    for item in added:
        keys = [FIRST, *(each.key for each, _ in items)]
        items.insert(keys.index(item.after) if item.after else len(items), (item, True))
    return [item for item, is_offered in items if is_offered]


def choose_item(table: Table, prompt: str, items: list[Item], **how: Any) -> Asking[Outcome]:
    """`prompt` is a key, or empty. `how` is passed on to `choose`."""
    say = table.narrator.say
    options = [(item.script or say(item.key), item) for item in items]
    careful = frozenset(n for n, item in enumerate(items) if item.careful)
    item = yield from choose(
        table.narrator, say(prompt) if prompt else (), options, careful=careful, **how
    )
    return (yield from asked(item.ask, table))


def asked(ask: Ask, table: Table) -> Asking[Outcome]:
    """Runs an item, whether or not it has questions."""
    found = ask(table)
    return found if isinstance(found, Outcome) else (yield from found)


def opens(topic: str, about: int = 0) -> Callable[[Table], Outcome]:
    """For an item that leads on to a topic of its own."""
    return lambda table: Outcome(then=Topic(topic, about))
