"""Every sentence that a game can need, likeliest first, so that a slow voice can render ahead."""

from collections.abc import Iterable, Iterator
from itertools import chain, product

from pidice.dialogue.menu.pick_game import character_names, game_title
from pidice.dialogue.table import Table
from pidice.engine.dice_speech import how_to_enter
from pidice.engine.presenter import Values
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script, Sentence, Sound
from pidice.narration.words import Words
from pidice.settings import COLOURS, MOST_PLAYERS, SHAPES, SPEEDS, VOLUMES, Player

# The catalogue's tables of whole sentences that any game can need, likeliest first.
_TABLES = (
    *("menu", "ask", "undo", "game", "turn", "roll", "pause", "score"),
    *("settings", "new", "setup", "pad", "trouble", "phone"),
)
_FIRST_START = ("setup", "ask")
_CHOOSING_A_GAME = ("new", "setup")  # every game's lines in these can be heard during any other
_COUNTS: Values = {
    **{f"{key}:count": range(1, 101) for key in ("score.rolls", "score.best", "undo.to_break")},
    "undo.count:count": (*range(2, 6), *range(10, 101, 10)),
}


def repertoire(table: Table) -> Iterator[Sentence]:
    """Every sentence. Those of each turn are cut into longer parts, which sound better."""
    often = (sentence.phrased() for sentence in _sentences(_every_turn(table)))
    return _sentences(chain([often], _now_and_then(table), _on_request(table)))


def in_play(table: Table) -> Iterator[Sentence]:
    """What a game needs from its opening to its win, if nobody opens the menu."""
    return _sentences(chain(_every_turn(table), _now_and_then(table)))


def on_request(table: Table) -> Iterator[Sentence]:
    return _sentences(_on_request(table))


def _sentences(scripts: Iterable[Iterable[Sentence | Sound]]) -> Iterator[Sentence]:
    seen: set[Sentence] = set()
    for said in chain.from_iterable(scripts):
        if isinstance(said, Sentence) and said not in seen:
            seen.add(said)
            yield said


def _every_turn(table: Table) -> Iterator[Script]:
    if table.saved:
        yield table.presenter.tell_opening(table.saved.position_after(0))
        keys = (key for key in _keys_in_play(table) if key.startswith(("roll.", "turn.")))
        yield from _filled(table.narrator, keys, _values(table))
        yield from table.presenter.every_step()


def _now_and_then(table: Table) -> Iterator[Script]:
    if table.saved:
        yield from _filled(table.narrator, _keys_in_play(table), _values(table))


def _keys_in_play(table: Table) -> list[str]:
    players, has_turns = table.session.players, table.session.game.takes_turns
    has_own_die = any(player.own_die for player in players)
    first_turn = table.session.game.turn(table.session.position_after(0))
    dice = first_turn.dice if first_turn else None
    needed = {
        **dict.fromkeys(("turn.repeat", "game.welcome_back"), True),
        **dict.fromkeys(("turn.next", "turn.wins"), has_turns),
        "turn.box": any(player.box for player in players),
        **dict.fromkeys((how_to_enter(dice), "turn.recount", "turn.check"), has_own_die),
        **dict.fromkeys(("roll.just_one", "roll.total"), has_own_die),
    }
    return table.presenter.keys_in_play() + [key for key, holds in needed.items() if holds]


def _on_request(table: Table) -> Iterator[Script]:
    narrator, values = table.narrator, _values(table)
    for words in map(catalogue, LANGUAGES):
        yield words.say("language.offer") + words.say("language.name")
    own = table.presenter.tables if table.saved else ()
    sessions = (table.saved, table.saved.main) if table.saved else ()
    of_this_game = narrator.catalogue.keys_for({table.kind_of(s.game).name for s in sessions})
    for name in (*(() if table.saved else _FIRST_START), *_TABLES, *own):
        among = narrator.catalogue.entries if name in (*_CHOOSING_A_GAME, *own) else of_this_game
        keys = (key for key in among if key.startswith(f"{name}."))
        yield from _filled(narrator, keys, values)
    if table.saved:
        yield table.presenter.tell_rules()
    for kind in table.kinds:
        yield from kind.menu.phrases(table)
    # Players who choose their pegs by button are called at once.
    pegs = {"name": [narrator.name_of(Player(peg=peg), 0) for peg in SHAPES + COLOURS]}
    yield from _filled(narrator, ("turn.next", "turn.wins"), pegs)


def _filled(narrator: Narrator, keys: Iterable[str], values: Values) -> Iterator[Script]:
    """In every possible way. A sentence with a placeholder that has no values is left out."""
    for key in keys:
        names = sorted(narrator.catalogue.placeholders(key) - {"button"})
        for chosen in product(*(values.get(f"{key}:{n}", values.get(n, ())) for n in names)):
            yield narrator.say(key, **dict(zip(names, chosen, strict=True)))


def _values(table: Table) -> Values:
    narrator = table.narrator
    games = [*([table.saved.game] if table.saved else ()), *table.shelf.values()]
    people = [*(Player(peg=peg) for peg in SHAPES + COLOURS), Player(box=True)]
    people += [Player(name) for game in games for name in character_names(table, game)]
    people += [*narrator.players, *table.settings.players, *table.settings.others]
    return {
        "name": [narrator.name(seat) for seat in range(len(narrator.players))],
        "seat": [narrator.name_of(Player(), seat) for seat in range(MOST_PLAYERS)],
        "someone": [narrator.name_of(person, 0) for person in people],
        "count": range(1, MOST_PLAYERS + 1),
        "roll.just_one:roll": range(10),
        "board": [game_title(table, game) for game in table.shelf.values()],
        "address": [narrator.address("0123456789.:0")],
        "code": [Words.spelt(f"1{digit}") for digit in range(10)],
        "volume": VOLUMES,
        "speed": SPEEDS,
        **_COUNTS,
        **(table.presenter.values() if table.saved else {}),
    }
