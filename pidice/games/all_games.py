"""The list of games. docs/adding-a-game.md says how to add one."""

from pidice.games.dice.kind import DICE_IN_TURNS, JUST_A_DIE
from pidice.games.ludo.kind import LUDO
from pidice.games.pig.kind import PIG
from pidice.games.race.kind import RACE
from pidice.games.yatzy.kind import YATZY

KINDS = (
    RACE,
    YATZY,
    LUDO,
    PIG,
    JUST_A_DIE,
    DICE_IN_TURNS,
)
