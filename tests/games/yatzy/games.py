"""Games of Yatzy, written as `--rolls` takes them."""

from pidice.dialogue.speech.transcript import transcript
from pidice.dialogue.table import Table
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.yatzy.rules import Yatzy
from pidice.narration.script import captions
from pidice.settings import Player, Settings

BEST_THROWS = {
    **dict(zip(["ones", "twos", "threes"], ["11111", "22222", "33333"], strict=True)),
    **dict(zip(["fours", "fives", "sixes"], ["44444", "55555", "66666"], strict=True)),
    "one-pair": "66123",
    "two-pairs": "66551",
    "three-of-a-kind": "66612",
    "four-of-a-kind": "66661",
    "small-straight": "12345",
    "large-straight": "65432",
    "full-house": "65656",
    "chance": "66666",
    "yatzy": "22222",
}
BEST_TURNS = [f"{'+'.join(dice)} score={row}" for row, dice in BEST_THROWS.items()]


def new_table(*players, language="en"):
    seated = tuple(Player(each) if isinstance(each, str) else each for each in players)
    return Table(KINDS, Settings(language), {}, Session(Yatzy(), seated))


def played(rolls, *players):
    """The session, and the captions of each step as one text."""
    session, scripts = transcript(new_table(*players or ["Anna"]), rolls)
    return session, [" ".join(captions(script)) for script in scripts[1:]]


def throw(box, *dice):
    """A press that rolls these dice. Returns what is said until a choice is offered."""
    box.rolls.extend(dice)
    box.press()
    return box.listen()
