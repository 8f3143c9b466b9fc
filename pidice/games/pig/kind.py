from pidice.dialogue.table import GameKind
from pidice.games.pig.presenter import PigPresenter
from pidice.games.pig.rules import Pig, PigStep

PIG = GameKind("pig", Pig, PigStep, PigPresenter, ready=(Pig(),))
