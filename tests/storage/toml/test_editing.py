"""No automatic edit loses a comment, or moves one away from a value that stays."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from pidice.games.race.boards.board_file import board_from_data, board_to_data, read_board
from pidice.games.race.rules.checks.board_faults import faults
from pidice.settings import Player, Settings, Voice
from pidice.storage.settings.settings_file import read_settings, update_settings
from pidice.storage.toml.editing import edited
from pidice.storage.toml.typed_file import TypedFile
from tests.support.typed_files import BOARD

ROUNDS = 60
LONG = BOARD.replace("plain = [1, 2]", "plain = [\n  4,\n  1, 2,\n  7\n]").replace(
    '"You stop for a bun."', '"""You stop\nfor a bun."""'
)
PEOPLE = [Player("Åse"), Player("Bo", "red"), Player("Cy", style="brief"), Player(box=True)]
SETTINGS = {
    "one line": 'players = ["Åse", "Bo", "Cy"]\nothers = 2\n[voice]\nspeed = 2\n',
    "a line each": 'players = [\n"Åse",\n{ name = "Bo", peg = "red" },\n"Cy"\n]\nvoice.speed = 2\n',
    "commas first": 'players = [ "Åse"\n, "Bo"\n, "Cy"\n]\n',
    "headings": (
        '[[players]]\nname = "Åse"\n[[players]]\nName = "Bo"\npeg = "red"\n[voice]\nspeed = 2\n'
        '[[players]]\nname = "Cy"\n[[others]]\nname = "Di"\n'
    ),
}


def with_comments(text, rng):
    """Some are alike, so a comment cannot pass for kept because its twin is."""
    lines = []
    for line in text.splitlines():
        if rng.random() < 0.3 and not line.startswith("for a bun"):
            lines.append(f"  # note {rng.randrange(30)};")
        remarked = rng.random() < 0.5 and not line.endswith("You stop")
        lines.append(f"{line} # note {rng.randrange(30)};" if remarked else line)
    return "\n".join(lines) + rng.choice(("", "\n"))


def notes(text):
    return Counter(re.findall(r"# note \d+;", text))


def some(items, rng):
    return rng.sample(list(items), rng.randint(0, len(items)))


def test_any_edit_of_a_board_keeps_every_comment():
    rng, tried = random.Random(5), 0
    for _ in range(ROUNDS):
        file = TypedFile(with_comments(LONG, rng).encode(), "board")
        board = file.read(board_from_data)
        after = replace(
            board,
            ladders=dict(some([(3, 9), (6, 11)], rng)),
            snakes=dict(some([(27, 18), (17, 2)], rng)),
            places=tuple(place for place in board.places if rng.random() < 0.7),
            characters=tuple(some(board.characters, rng)),
            positions=dict(some(board.positions.items(), rng)),
        )
        if not faults(after):
            tried += 1
            content = edited(file, board_to_data(board), board_to_data(after))
            assert read_board(content, "edited") == after
            assert notes(content.decode()) == notes(file.content.decode())
    assert tried > ROUNDS / 2


@pytest.mark.parametrize("layout", SETTINGS)
def test_any_run_of_changes_to_the_settings_keeps_every_comment(tmp_path, layout):
    rng, path = random.Random(6), tmp_path / "settings.toml"
    for _ in range(ROUNDS // 3):
        path.write_text(text := with_comments(SETTINGS[layout], rng), encoding="utf-8")
        for _ in range(3):
            players, others = tuple(some(PEOPLE, rng)), tuple(some(PEOPLE, rng))
            new = Settings(players=players, others=others, voice=Voice(speed=rng.randint(2, 3)))
            update_settings(path, read_settings(path), new)
            assert read_settings(path) == new
            assert notes(path.read_text(encoding="utf-8")) == notes(text)


def test_a_comment_stays_with_its_player(tmp_path):
    path = tmp_path / "settings.toml"
    path.write_text('players = [\n  "Al", # 7 years\n  "Bo", # left-handed\n  "Cy", # deaf\n]\n')
    update_settings(path, read_settings(path), Settings(players=(Player("Al"), Player("Cy"))))
    assert path.read_text() == (
        'players = [\n  "Al", # 7 years\n  # "Bo", # left-handed\n  "Cy", # deaf\n]\n'
    )
