"""A list of the menu, made of the box's own items and those that a game adds."""

from collections.abc import Callable, Iterable

from pidice.dialogue.orders import Order
from pidice.dialogue.questions import Asking, Outcome, choose
from pidice.dialogue.table import Item, Table
from pidice.engine.topic import Topic


def merged(own: Iterable[tuple[Item, object]], added: Iterable[Item]) -> list[Item]:
    """Each of the box's own items comes with whether it is on offer now."""
    items = list(own)
    for item in added:
        keys = [each.key for each, _ in items]
        items.insert(keys.index(item.after) + 1 if item.after else len(items), (item, True))
    return [item for item, is_offered in items if is_offered]


def choose_item(
    table: Table, prompt: str, items: Iterable[Item], order: Order | None = None
) -> Asking[Outcome]:
    say = table.narrator.say
    options = [(say(item.key), item) for item in items]
    asked = (yield from choose(table.narrator, say(prompt), options, order=order)).ask(table)
    return asked if isinstance(asked, Outcome) else (yield from asked)


def opens(topic: str) -> Callable[[Table], Outcome]:
    """For an item that leads on to a topic of its own."""
    return lambda table: Outcome(then=Topic(topic))
