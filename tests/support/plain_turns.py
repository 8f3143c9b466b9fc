"""Turns with no snake, ladder, six or finish, and how long they take to say."""

from pidice.devices.sound.clips import PAUSE
from pidice.devices.speech.pcm import duration
from pidice.games.race.rules.landing import travel
from pidice.games.race.speech.legs import tell_legs
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.narrator import Narrator
from pidice.settings import Player, Settings, Voice

LIMIT = 6  # seconds


def plain_turns(board, language, squares):
    players = (Player("Anna"), Player("Ben"))
    narrator = RaceNarrator.on(board, Narrator.of(Settings(language), players))
    return [
        (
            *narrator.say("roll.one", name="Anna", roll=roll),
            *tell_legs(narrator, legs, "normal")[0],
            *narrator.say("turn.next", name="Ben"),
        )
        for square in squares
        for roll in range(1, 6)
        if len(legs := travel(board, square, roll)) == 1 and legs[0].end != board.squares
    ]


def seconds_spoken(turn, source):
    """`source` is one of the voices of `Clips`."""
    voice = Voice()
    pauses = PAUSE[voice.speed] * (len(turn) - 1)
    return sum(duration(source(part, voice)) for part in turn) + pauses
