"""Games through the real app, with all that is said rendered by the built-in voice."""

import json
import tempfile
from functools import cache
from pathlib import Path

from pidice.devices.sound.clips import Clips, pause_after
from pidice.devices.speech.pcm import duration
from pidice.games.race.rules.meeting import pegs_interact
from pidice.games.race.rules.moves import RaceState, play
from pidice.games.race.rules.odds.chain import lone_chain, lone_position
from pidice.printing.game_length import move_timer
from pidice.settings import Voice
from pidice.storage.home import Home
from tests.support.boards import bundled
from tests.support.evening import Box

NAMES = ("Anna", "Ben", "Clara", "David", "Emma", "Finn", "Greta", "Hugo")


class Stopwatch:
    def __init__(self, folder):
        self.folder, self.clips = folder, Clips(Home(folder))
        self.length = cache(lambda part: duration(self.clips.samples(part, Voice())))

    def error(self, board, players, language, games):
        """Of the stated length. Both time the same moves, so that luck plays no part."""
        loaded = bundled(board)
        timer = move_timer(loaded, language)
        lone_chain(loaded, timer)  # so that it meets the moves in the same order as for the odds
        turns = [
            turn for seed in range(games) for turn in self.game(board, players, language, seed)
        ]
        said = [part for _, parts in turns for part in parts]
        heard = sum(self.length(part) + pause_after(part, Voice()) for part in said)
        moves = [move for move, _ in turns]
        if not pegs_interact(loaded):  # the odds then see each peg by itself
            games = (RaceState(loaded, lone_position(loaded, move.legs[0].start)) for move in moves)
            moves = [play(game, move.roll)[1] for game, move in zip(games, moves, strict=True)]
        return sum(map(timer, moves)) / heard - 1

    def game(self, board, players, language, seed):
        """Each move after the roll-off, with its sentences and sounds."""
        home = Home(Path(tempfile.mkdtemp(dir=self.folder)))
        names = json.dumps(NAMES[:players])
        home.settings.write_text(f'language = "{language}"\nboard = "{board}"\nplayers = {names}')
        parts, turns = [], []
        box = Box(home, seed, seconds=lambda part: parts.append(part) or 0.1)
        box.listen()
        while box.position.winner is None:
            parts.clear()
            box.press()
            box.listen()
            if not (move := box.session.steps[-1]).roll_off:
                turns.append((move, tuple(parts)))
        box.close()
        return turns

    def close(self):
        self.clips.close()
