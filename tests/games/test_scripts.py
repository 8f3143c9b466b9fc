"""A family records only the lines of the game that it has chosen."""

import pytest

from pidice.catalogues import games_by_key
from pidice.dialogue.speech.repertoire import in_play, on_request
from pidice.dialogue.table import Table
from pidice.engine.session import Session
from pidice.games.all_games import KINDS
from pidice.games.shelf import READY, kind_of
from pidice.settings import Player, Settings

# During any game, the players can choose another one, or take up just a die.
FOR_CHOOSING = ("setup.", "new.", "ludo_name.", "dice.", "menu.back_to_game", "menu.other_dice")


def keys(game_id):
    table = Table(KINDS, Settings("en"), READY, Session(READY[game_id], (Player(), Player())))
    return [{sentence.key for sentence in part(table)} for part in (in_play, on_request)]


@pytest.mark.parametrize("game_id", ["pig", "ludo", "ludo-danish"])
def test_the_script_has_no_line_of_another_game(game_id):
    own, owners = kind_of(READY[game_id]).name, games_by_key()
    needed, in_menu = keys(game_id)
    assert {owners[key] for key in needed if key in owners} == {own}
    others = {key for key in in_menu if owners.get(key, own) != own}
    assert [key for key in others if not key.startswith(FOR_CHOOSING)] == []


def test_the_ordinary_ludo_die_needs_no_globe_and_no_star():
    pictures = ("ludo_globe.", "ludo_star.")
    assert not [key for key in set.union(*keys("ludo")) if key.startswith(pictures)]
    assert [key for key in keys("ludo-danish")[0] if key.startswith(pictures)]
