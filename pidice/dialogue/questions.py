"""A topic is a generator: it yields questions, is sent the answers, and returns an outcome.

It changes nothing by itself, so it can be run again from the list of answers so far. That is
how "previous question" works, and how teaching survives a power cut.
"""

from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pidice.dialogue.orders import Order
from pidice.engine.actions import Action
from pidice.engine.beats import Beats, pages
from pidice.engine.screens import Hand
from pidice.engine.session import Session
from pidice.engine.topic import Topic
from pidice.narration.narrator import Narrator
from pidice.narration.script import Script, captions
from pidice.narration.words import capitalised
from pidice.settings import Settings

T = TypeVar("T")

SHORT_PAUSE = 2 / 3  # the share of the usual pause in a list of bare numbers


@dataclass(frozen=True)
class Question:
    prompt: Script
    options: tuple[Script, ...]
    way_back: Script = ()  # offered last, unless there is nowhere to go back to
    way_out: Script = ()  # offered in its place at a topic's first question
    rounds: int = 2  # how often the options are read before the menu closes
    closing: Script = ()  # said when nobody chooses, in place of "The menu is closed"
    pauses: float = 1  # how many of the usual pauses follow each option
    title: str = ""  # for the screen, in place of the prompt
    reads_back: bool = False  # the second option is "No", and leads to the question before
    order: Order | None = None  # carried out whenever the question is asked
    rolls: int | None = None  # a press on this option rolls the dice, and gives no answer
    takes: Callable[[str], bool] | None = None  # whether typed digits are an answer to it
    careful: frozenset[int] = frozenset()  # options that a press which comes late must not choose
    waits: bool = False  # its list never moves on by itself
    rattles: frozenset[int] = frozenset()  # options whose answer goes on to roll the dice
    hand: Callable[[int | None], Hand | None] | None = None  # the dice to show, by the option


@dataclass(frozen=True)
class Outcome:
    say: Beats = ()
    action: Action | None = None
    choice: str = ""  # the current player's, to be played
    new_game: Session | None = None
    settings: Settings | None = None
    then: Topic | None = None
    by_chance: bool = False  # `then` gets a different number each time, to shuffle by
    order: Order | None = None
    where: bool = False  # say where everyone is
    corrects: frozenset[int] = frozenset()  # the players for whom `say` overrules earlier news


Asking = Generator[Question, Any, T]  # it is sent the place of an option, or typed digits


def choose(
    narrator: Narrator,
    prompt: Script,
    options: Iterable[tuple[Script, T]],
    numbers: Mapping[int, T] | None = None,
    title: str = "",
    **how: Any,
) -> Asking[T]:
    """`numbers` has what each typed number means. `how` has any other field of `Question`.

    `title` is the key of a question that is only shown.
    """
    scripts, values = zip(*options, strict=True)
    back, out = narrator.say("ask.back"), narrator.say("ask.leave")
    takes = (lambda digits: int(digits) in numbers) if numbers else None
    shown = title and narrator.text(title)
    answer = yield Question(prompt, scripts, back, out, title=shown, takes=takes, **how)
    chosen: T = numbers[int(answer)] if numbers and isinstance(answer, str) else values[answer]
    return chosen


def choose_key(narrator: Narrator, table: str, prompt: str, keys: Iterable[str]) -> Asking[str]:
    """Choose among fixed sentences from one table of the catalogue."""
    options = [(narrator.say(f"{table}.{key}"), key) for key in keys]
    return choose(narrator, narrator.say(f"{table}.{prompt}"), options)


def confirm(narrator: Narrator, prompt: Script) -> Asking[bool]:
    """Yes comes last and apart from No, so that neither mashing nor a late press says it."""
    answer = yield Question(prompt, tuple(map(narrator.say, ("ask.no", "ask.keep", "ask.yes"))))
    return bool(answer == 2)


def read_back(narrator: Narrator, answers: Script, is_question: bool = False) -> Asking[None]:
    """A late press for Yes says No, which costs only the last answer. Silence changes nothing."""
    say = narrator.say
    closing = say("ask.closed") + say("ask.unchanged")
    options = (say("ask.yes"), say("ask.no"))
    prompt = answers if is_question else answers + say("ask.right")
    yield Question(prompt, options, closing=closing, reads_back=True, careful=frozenset({0}))


def refused(narrator: Narrator, why: Script = ()) -> Outcome:
    return Outcome(pages(why + narrator.say("ask.unchanged")))


def written(script: Script) -> str:
    """The script as one text for the screen."""
    text = " ".join(captions(script))
    return capitalised(text).removesuffix(".")
