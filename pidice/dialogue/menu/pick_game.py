"""Choosing a game and its players with no keyboard."""

from collections.abc import Callable, Iterable
from functools import partial

from pidice.dialogue.menu.items import choose_item
from pidice.dialogue.next_game import game_for
from pidice.dialogue.questions import Asking, Outcome, choose, choose_key
from pidice.dialogue.table import Item, Table
from pidice.engine.game import AnyGame
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.players import with_players, without_habits
from pidice.settings import COLOURS, MOST_PLAYERS, SHAPES, Player, Settings

THE_BOX = Player(box=True)


def game_title(table: Table, game: AnyGame) -> str:
    return table.presenter_of(game).title


def character_names(table: Table, game: AnyGame) -> list[str]:
    """In the table's language, or else in English or whichever there is."""
    codes = (table.narrator.language, "", "en")
    characters = table.kind_of(game).menu.characters(game)
    return [next(names[c] for c in (*codes, *names) if c in names) for names in characters]


def game_items(table: Table, begin: Callable[..., Asking[Outcome]]) -> list[Item]:
    """The games on the shelf, by the names on their boxes. One that has variants asks which."""
    say, items, variants = table.narrator.say, list[Item](), dict[tuple[str, str], list[Item]]()
    for id, game in table.shelf.items():
        if not table.kind_of(game).menu.is_listed:
            continue
        script = say("setup.a_board", board=game_title(table, game))
        item = Item("setup.a_board", partial(begin, game=game_for(table, id)), script=script)
        if keys := table.kind_of(game).menu.name_on_box(game):
            if keys not in variants:
                variants[keys] = []
                items.append(
                    Item(keys[0], partial(choose_item, prompt=keys[1], items=variants[keys]))
                )
            variants[keys].append(item)
        else:
            items.append(item)
    return items


def set_up(table: Table, game: AnyGame, players: tuple[Player, ...]) -> Asking[AnyGame]:
    return table.kind_of(game).menu.set_up(table.narrator, game, players)


def pick_player(narrator: Narrator, prompt: str, seats: Iterable[int]) -> Asking[int]:
    options = [(narrator.say("ask.player", name=narrator.name(seat)), seat) for seat in seats]
    if len(options) == 1:
        return options[0][1]
    return (yield from choose(narrator, narrator.say(prompt), options))


def pick_players(
    table: Table, game: AnyGame, known: tuple[Player, ...] = ()
) -> Asking[tuple[Player, ...]]:
    narrator = table.narrator
    say = narrator.say
    counts = [(say("setup.players", count=n), (n, False)) for n in range(2, MOST_PLAYERS + 1)]
    counts.insert(1, (say("setup.against_box"), (1, True)))
    counts.append((say("setup.players", count=1), (1, False)))
    people, box = yield from choose(
        narrator, say("setup.how_many"), counts, {n: (n, False) for n in range(1, MOST_PLAYERS + 1)}
    )

    named = list({player.name: player for player in reversed(known) if player.name}.values())[::-1]
    shapes = [Player(peg=peg) for peg in SHAPES]
    lists = {
        "by_name": named and named + shapes,  # a visitor has no typed name
        "by_shape": shapes,
        "by_colour": [Player(peg=peg) for peg in COLOURS],
        "by_character": [Player(name) for name in character_names(table, game)],
    }
    keys = [key for key, choices in lists.items() if len(set(choices)) >= people]
    key = yield from choose_key(narrator, "setup", "call_you", [*keys, "by_number"])
    players = [Player()] * people
    if key in lists:
        players = [
            as_known(p, known) for p in (yield from _pick_each(narrator, lists[key], people))
        ]
    return (*players, THE_BOX) if box and THE_BOX not in players else tuple(players)


def as_known(player: Player, known: tuple[Player, ...]) -> Player:
    """Returns the known player of that name or peg, so that her style and die are kept."""
    same = (other for other in known if without_habits(other) == without_habits(player))
    return next(same, player) if player.name or player.peg else player


def seated(table: Table, players: tuple[Player, ...]) -> Settings:
    """Returns the settings with these players. Those who leave are kept if they have a name."""
    characters = (c for g in table.shelf.values() for c in table.kind_of(g).menu.characters(g))
    on_offer = [Player(name) for names in characters for name in names.values()]
    on_offer += [THE_BOX, *(Player(peg=peg) for peg in SHAPES + COLOURS)]
    return with_players(table.settings, players, forget=on_offer)


def _pick_each(narrator: Narrator, choices: list[Player], people: int) -> Asking[list[Player]]:
    seated: list[Player] = []
    for seat in range(people):
        free = [
            p for p in dict.fromkeys([*choices, THE_BOX] if seat else choices) if p not in seated
        ]
        prompt = narrator.say("setup.who", seat=narrator.name_of(Player(), seat))
        seated.append((yield from choose(narrator, prompt, _called(narrator, free))))
    return seated


def _called(narrator: Narrator, players: list[Player]) -> Iterable[tuple[Script, Player]]:
    return [(narrator.say("setup.someone", someone=narrator.name_of(p, 0)), p) for p in players]
