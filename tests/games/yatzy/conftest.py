import pytest


@pytest.fixture
def yatzy(switch_on):
    """A box that has told the opening of a game."""

    def yatzy(players='"Anna", "Ben"', language="en", **how):
        settings = f'language = "{language}"\nboard = "yatzy"\nplayers = [{players}]\n'
        box = switch_on(settings, **how)
        box.listen()
        return box

    return yatzy
