"""Finding a game by what the settings or a command call it: an id, or a board file's path."""

from contextlib import suppress

from pidice.dialogue.table import GameKind
from pidice.engine.game import AnyGame
from pidice.errors import PidiceError
from pidice.games.all_games import KINDS
from pidice.games.race.boards.collection import BLANK, DEFAULT, MY_OWN, Boards
from pidice.games.race.race import Race
from pidice.narration.catalogue import catalogue
from pidice.narration.narrator import Narrator

_UNLISTED = (BLANK, "classic-1943")
READY = {game.id: game for kind in KINDS for game in kind.ready}  # those that need no file


def game_ids(boards: Boards) -> list[str]:
    """The likeliest first. Two bundled boards are for reference, and no family has them in wood."""
    own = set(boards.own_ids())
    listed = (id for id in boards.ids() if id in own or id not in _UNLISTED)
    ids = sorted(listed, key=lambda id: (id != MY_OWN, id not in own, id != DEFAULT))
    return list(dict.fromkeys([*ids, *READY]))


def is_ready_made(boards: Boards, ref: str) -> bool:
    """A board of the owner's keeps its id, even if a game has the same."""
    return ref.lower() in READY and ref.lower() not in map(str.lower, boards.own_ids())


def ready_made_ids(boards: Boards) -> list[str]:
    return [id for id in READY if is_ready_made(boards, id)]


def canonical(boards: Boards, ref: str) -> str:
    return ref.lower() if is_ready_made(boards, ref) else boards.canonical(ref)


def load_game(boards: Boards, ref: str) -> AnyGame:
    return READY[ref.lower()] if is_ready_made(boards, ref) else Race(ref, boards.load(ref))


def sound_games(boards: Boards) -> dict[str, AnyGame]:
    """Every game, but for boards with faults."""
    games = {}
    for id in game_ids(boards):
        with suppress(PidiceError):
            games[id] = load_game(boards, id)
    return games


def kind_of(game: AnyGame) -> GameKind:
    return next(kind for kind in KINDS if isinstance(game, kind.game))


def title_of(game: AnyGame, language: str) -> str:
    return kind_of(game).presenter(game, Narrator(catalogue(language))).title
