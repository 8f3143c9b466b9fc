"""Choosing a board and players with no keyboard."""

from collections.abc import Iterable

from pidice.dialogue.menu.questions import Asking, choose, choose_key
from pidice.dialogue.table import Table
from pidice.games.race.presenter import TRACKED, UNTRACKED, Way
from pidice.games.race.rules.board import MOST_PLAYERS, Board
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.players import plain, with_players
from pidice.settings import COLOURS, SHAPES, Player, Settings

THE_BOX = Player(box=True)


def pick_board(table: Table, narrator: Narrator, prompt: str) -> Asking[str]:
    options = [
        (narrator.say("setup.a_board", board=board.name.into(narrator.language) or ref), ref)
        for ref, board in table.shelf.items()
    ]
    return choose(narrator, narrator.say(prompt), options)


def pick_way(narrator: Narrator, board: Board) -> Asking[Way]:
    """A game of numbered places can be played on a sheet whose track the box does not know."""
    if board.numbered or not board.places:
        return TRACKED
    sheet = yield from choose_key(narrator, "setup", "sheet", ("own_track", "other_sheet"))
    return TRACKED if sheet == "own_track" else UNTRACKED


def pick_players(
    narrator: Narrator, board: Board, known: tuple[Player, ...] = ()
) -> Asking[tuple[Player, ...]]:
    say = narrator.say
    counts = [(say("setup.players", count=n), (n, False)) for n in range(2, MOST_PLAYERS + 1)]
    counts.insert(1, (say("setup.against_box"), (1, True)))
    counts.append((say("setup.players", count=1), (1, False)))
    people, box = yield from choose(narrator, say("setup.how_many"), counts)

    named = list({player.name: player for player in reversed(known) if player.name}.values())[::-1]
    shapes = [Player(peg=peg) for peg in SHAPES]
    lists = {
        "by_name": named and named + shapes,  # a visitor has no typed name
        "by_shape": shapes,
        "by_colour": [Player(peg=peg) for peg in COLOURS],
        "by_character": [Player(text.into(narrator.language)) for text in board.characters],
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
    """With the habits that someone of that name or peg already has."""
    same = (other for other in known if plain(other) == plain(player))
    return next(same, player) if player.name or player.peg else player


def seated(table: Table, players: tuple[Player, ...]) -> Settings:
    """Pegs and characters need not be kept for another day, since the menu always offers them."""
    characters = (text for board in table.shelf.values() for text in board.characters)
    on_offer = [Player(name) for text in characters for name in text.versions.values()]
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
