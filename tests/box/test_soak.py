from pidice.devices.sound import rehearsal
from pidice.saves import game_file
from tests.box import soak


def test_a_short_soak_leaks_nothing(home, monkeypatch):
    monkeypatch.setattr(game_file, "ARCHIVED_GAMES", 1)
    monkeypatch.setattr(soak, "ARCHIVED_GAMES", 1)
    monkeypatch.setattr(rehearsal, "BUILT_IN_AHEAD", 5)
    early, late, faults = soak.soak(home, monkeypatch, rolls=120, between_faults=10)
    assert faults == 14
    soak.check(home, early, late)
