from pidice.dialogue.table import GameKind
from pidice.games.dice.in_turns import DiceInTurns, TurnStep
from pidice.games.dice.just_a_die import JustADie, Throw
from pidice.games.dice.menu import DiceMenu, InTurnsMenu
from pidice.games.dice.presenter import DicePresenter, InTurnsPresenter

JUST_A_DIE = GameKind("dice", JustADie, Throw, DicePresenter, DiceMenu())
DICE_IN_TURNS = GameKind(
    "dice in turns", DiceInTurns, TurnStep, InTurnsPresenter, InTurnsMenu(), ready=(DiceInTurns(),)
)
