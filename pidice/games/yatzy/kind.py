from pidice.dialogue.table import GameKind
from pidice.games.yatzy.menu import YatzyMenu
from pidice.games.yatzy.presenter import YatzyPresenter
from pidice.games.yatzy.rules import Yatzy, YatzyStep

YATZY = GameKind("yatzy", Yatzy, YatzyStep, YatzyPresenter, YatzyMenu(), ready=(Yatzy(),))
