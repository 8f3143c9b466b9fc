from pidice.dialogue.table import GameKind
from pidice.games.dice.just_a_die import JustADie, Throw
from pidice.games.dice.menu import DiceMenu
from pidice.games.dice.presenter import DicePresenter

JUST_A_DIE = GameKind("dice", JustADie, Throw, DicePresenter, DiceMenu())
