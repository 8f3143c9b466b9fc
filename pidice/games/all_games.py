"""The list of games. docs/adding-a-game.md says how to add one."""

from pidice.games.dice.kind import JUST_A_DIE
from pidice.games.pig.kind import PIG
from pidice.games.race.kind import RACE
from pidice.games.yatzy.kind import YATZY

KINDS = (
    RACE,
    YATZY,
    PIG,
    JUST_A_DIE,
)
