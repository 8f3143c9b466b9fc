"""What a new player costs the natural voice."""

from dataclasses import replace

import pytest

from pidice.cli.preparing import parts_of_game, table_for
from pidice.devices.speech.voices import VoiceInfo, Voices
from pidice.engine.session import Session
from pidice.games.race.race import Race
from pidice.narration.catalogue import LANGUAGES
from pidice.settings import Player, Settings


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_new_name_is_at_most_three_parts(home, language):
    voice = Voices(home.voices).adopt(VoiceInfo("any", language, "digest"))
    table = table_for(home, Settings(language), "goose")
    board = table.session.game.board
    board = replace(board, rules=replace(board.rules, meet="swap"))

    def parts(name):
        game = Session(Race("goose", board), (Player("Anna"), Player(name)))
        return parts_of_game(voice, replace(table, saved=game)).keys()

    assert 0 < len(parts("Tova Marie") - parts("Ben")) <= 3
