"""What is on the table, and what a kind of game must bring to be played there."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from pidice.dialogue.questions import Asking, Outcome, Question, refused
from pidice.engine.actions import Action
from pidice.engine.game import AnyGame
from pidice.engine.presenter import Presenter
from pidice.engine.session import Session
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script
from pidice.settings import Player, Settings


@dataclass(frozen=True)
class Table:
    kinds: tuple["GameKind", ...]
    settings: Settings
    shelf: Mapping[str, AnyGame]  # the games on offer, by id
    saved: Session | None  # None only before the first game

    @property
    def session(self) -> Session:
        assert self.saved, "only the first start runs without a game"
        return self.saved

    def after(self, action: Action) -> "Table":
        return replace(self, saved=self.session.after(action))

    @cached_property
    def narrator(self) -> Narrator:
        return Narrator.of(self.settings, self.saved.players if self.saved else ())

    @cached_property
    def presenter(self) -> Presenter[Any]:
        return self.presenter_of(self.session.game)

    @property
    def menu(self) -> "GameMenu":
        return self.kind_of(self.session.game).menu

    def kind_of(self, game: AnyGame) -> "GameKind":
        return next(kind for kind in self.kinds if isinstance(game, kind.game))

    def presenter_of(self, game: AnyGame) -> Presenter[Any]:
        return self.kind_of(game).presenter(game, self.narrator)


Ask = Callable[[Table], Asking[Outcome] | Outcome]
AskAbout = Callable[[Table, int], Asking[Outcome]]  # the number is the topic's `about`


class Item(NamedTuple):
    """One option in a list of the menu."""

    key: str  # of its sentence in the catalogue
    ask: Ask
    after: str = ""  # the key of the item that it follows, or FIRST; otherwise it comes last
    script: Script = ()  # what is said for it, if that is more than the key's sentence
    careful: bool = False  # it changes the game at once, so a press that may be late is queried


FIRST = "first"


class FirstSteps(NamedTuple):
    """What the very first start offers, once a game and its players have been chosen."""

    advice: Script = ()
    play: str = "setup.play"  # the key of the first option, which simply begins
    others: Mapping[str, Outcome] = {}  # by their keys


class GameMenu:
    """What a kind of game adds to the menu. A game that adds nothing uses this class as it is."""

    topics: ClassVar[Mapping[str, AskAbout]] = {}
    # The answers to these go on after a power cut. They are stored as places in lists, so a topic
    # whose questions change needs a new name.
    lasting: ClassVar[frozenset[str]] = frozenset()
    is_listed: ClassVar[bool] = True  # False if only an item of its own leads to its games

    def corrections(self, table: Table) -> Iterator[Item]:
        """Its items under "Something is wrong"."""
        return iter(())

    def settings(self, table: Table) -> Iterator[Item]:
        """Its items under "For grown-ups"."""
        return iter(())

    def new_games(self, table: Table, win_is_told: bool = True) -> Iterator[Item]:
        """Its items under "New game". Every kind is asked, even at the first start."""
        return iter(())

    def ask_about_number(self, table: Table, number: int) -> Asking[Outcome]:
        """A number has been typed while the box was asking nothing."""
        yield from ()
        why = "pad.unfit" if table.session.throws_own_die else "pad.no_number"
        return refused(table.narrator, table.narrator.say(why))

    def phrases(self, table: Table) -> Iterator[Script]:
        """What its menu can say that fits no simple pattern. Every kind is asked for these too."""
        return iter(())

    def name_on_box(self, game: Any) -> tuple[str, str] | None:
        """For a game that comes in variants: the keys of their common name, and of "Which one?"."""
        return None

    def characters(self, game: Any) -> list[Mapping[str, str]]:
        """Whom the players can choose to be. Each has a name by language, or under "" for all."""
        return []

    def set_up(self, narrator: Narrator, game: Any, players: tuple[Player, ...]) -> Asking[AnyGame]:
        """Any question about how a game that has just been chosen is to be played."""
        yield from ()
        chosen: AnyGame = game
        return chosen

    def first_steps(self, narrator: Narrator, game: Any) -> FirstSteps:
        return FirstSteps()

    def ask_choice(self, table: Table) -> Asking[Outcome]:
        """Lets the current player choose. A game with many choices can ask in stages."""
        session, say, turn = table.session, table.narrator.say, table.session.turn
        assert turn
        roll = [say("turn.roll_again")] if turn.dice else []
        choices = [table.presenter.tell_choice(session.position, key) for key in turn.choices]
        title = table.presenter.show_choosing(session)
        rolls = 0 if roll else None
        chosen = yield Question((), (*roll, *choices), title=title, rolls=rolls)
        return Outcome(choice=turn.choices[chosen - len(roll)])


@dataclass(frozen=True)
class GameKind:
    """One line in the list of games."""

    name: str  # in the saved game, and of the game's folder
    game: type[AnyGame]
    step: Any  # the type of its steps
    presenter: type[Presenter[Any]]
    menu: GameMenu = GameMenu()
    ready: tuple[AnyGame, ...] = ()  # games that need no file, to be put on the shelf
    # Only for a game whose fields cannot be saved as they are.
    to_data: Callable[[Any], Any] | None = None
    from_data: Callable[[Any], AnyGame] | None = None
