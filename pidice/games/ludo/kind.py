from pidice.dialogue.table import GameKind
from pidice.games.ludo.menu import LudoMenu
from pidice.games.ludo.presenter import LudoPresenter
from pidice.games.ludo.rules import DICE, Ludo, LudoStep

LUDO = GameKind("ludo", Ludo, LudoStep, LudoPresenter, LudoMenu(), ready=tuple(map(Ludo, DICE)))
