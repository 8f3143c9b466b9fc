"""How well and how fast the box plays Yatzy alone: `python -m tests.bench.yatzy [GAMES]`.

Game number n is thrown with the seed n. Times are the processor's, so other programs do not count.
"""

import random
import statistics
import sys
import time
from array import array

from pidice.games.yatzy.rules import Yatzy
from pidice.games.yatzy.sheet import DICE, bonus, total

LEAST_MEAN, MOST_SECONDS = 240, 0.020


def play_alone(seed):
    """The box's final sheet, and the seconds that each of its decisions took."""
    game, die, seconds = Yatzy(), random.Random(seed), []
    at = game.start(1)
    while None in at.sheet:
        if missing := DICE - len(at.dice):
            action = tuple(die.randint(1, 6) for _ in range(missing))
        else:
            begun = time.process_time()
            action = game.box_choice(at)
            seconds.append(time.process_time() - begun)
        at = game.play(at, action).after
    return at.sheet, seconds


def main(games=10_000):
    # In lists, the results would make the garbage collector slow down the decisions being timed.
    totals, seconds, bonuses = array("i"), array("d"), 0
    for sheet, times in map(play_alone, range(games)):
        totals.append(total(sheet))
        seconds.extend(times)
        bonuses += bool(bonus(sheet))
    mean, error = statistics.mean(totals), statistics.stdev(totals) / games**0.5
    print(f"Mean of {games} games: {mean:.2f}, with a standard error of {error:.2f}")
    print(f"Games with the bonus: {bonuses / games:.1%}")
    print(f"First decision, which builds the tables: {seconds[0] * 1000:.1f} ms")
    print(f"Mean decision: {statistics.mean(seconds) * 1000:.2f} ms")
    print(f"Slowest of {len(seconds)} decisions: {max(seconds) * 1000:.1f} ms")
    return mean >= LEAST_MEAN and max(seconds) <= MOST_SECONDS


if __name__ == "__main__":
    sys.exit(0 if main(*map(int, sys.argv[1:])) else "A target was missed.")
