"""Seeded damage to the samples. A reader gives a result or a message, and nothing else."""

import copy
import random
import re
import tomllib

import pytest

from pidice.games.race.boards.board_file import (
    board_from_data,
    board_text,
    board_to_data,
    read_board,
)
from pidice.games.race.rules.edits import Cleared, Jump, Plain, amended
from pidice.storage.settings.settings_file import settings_from_data, settings_to_data
from pidice.storage.toml.editing import edited
from pidice.storage.toml.forgiving import as_strict_toml
from pidice.storage.toml.problems import FaultyFileError
from pidice.storage.toml.typed_file import TypedFile
from tests.support.typed_files import BOARD, SETTINGS

ROUNDS = 150
SCRAPS = [
    *"\"'“”‘’[]{}=,.#\\ \t\n\r-+_0179æ²٣\u00a0\u2028\x7f\x1b",
    *('"""', "'''", "[[", "]]", "true", "nan", "1e999", "0x", "1979-05-27", "\\ud800", "9" * 30),
]
VALUES = [
    *(None, True, -1, 0, 1, 2, 8, 29, 30, 1001, 10**5000, 0.5, float("nan"), float("inf")),
    *("", " ", "x", "\ud800", "²", "woods 0", "woods 5", "woods " + "9" * 5000, "9" * 5000),
    *("back 40", "forward 25", "go to place 3", "detour", "stay", [], [[]], {}, {"": {}}),
]
READERS = [
    pytest.param(BOARD, board_from_data, board_to_data, id="board"),
    pytest.param(SETTINGS, settings_from_data, settings_to_data, id="settings"),
]


def damaged_text(text, rng):
    for _ in range(rng.randint(1, 3)):
        lines, at = text.split("\n"), rng.randrange(len(text))
        match rng.randrange(4):
            case 0:
                text = text[:at] + rng.choice(SCRAPS) + text[at + rng.randrange(3) :]
            case 1:
                lines.insert(rng.randrange(len(lines)), rng.choice(lines))
                text = "\n".join(lines)
            case 2:
                lines.remove(rng.choice(lines))
                text = "\n".join(lines)
            case _:
                number = str(rng.randint(0, 32))
                text = text[:at] + re.sub(r"\d+", number, text[at:], count=1)
    return text


def damage_data(data, rng):
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    value = copy.deepcopy(rng.choice(VALUES))
    if isinstance(data[key], dict | list) and data[key] and rng.random() < 0.8:
        damage_data(data[key], rng)
    elif isinstance(data, dict) and isinstance(value, str) and rng.random() < 0.4:
        data[value] = data.pop(key)
    else:
        data[key] = value


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except FaultyFileError as error:
        return error


def read_text(text, from_data):
    return TypedFile(text.encode(), "fuzzed").read(from_data)


@pytest.mark.parametrize(("sample", "from_data", "to_data"), READERS)
def test_damaged_text_gives_a_result_or_a_line(sample, from_data, to_data):
    rng, refused = random.Random(1), 0
    for _ in range(ROUNDS):
        text = damaged_text(sample, rng)
        result = outcome(read_text, text, from_data)
        if isinstance(result, FaultyFileError):
            refused += 1
            assert all(problem.line for problem in result.problems), (text, result)
            assert str(result).replace("\n", "").isprintable()
        else:
            assert from_data(to_data(result)) == result
    assert 0 < refused < ROUNDS


@pytest.mark.parametrize(("sample", "from_data", "to_data"), READERS)
def test_damaged_data_gives_a_result_or_a_message(sample, from_data, to_data):
    rng, refused = random.Random(2), 0
    sound = tomllib.loads(sample)
    for _ in range(ROUNDS):
        data = copy.deepcopy(sound)
        for _ in range(rng.randint(1, 3)):
            damage_data(data, rng)
        result = outcome(from_data, data)
        if isinstance(result, FaultyFileError):
            refused += 1
        else:
            assert from_data(to_data(result)) == result
    assert 0 < refused < ROUNDS


def test_forgiving_keeps_the_meaning_of_valid_toml():
    rng, compared = random.Random(3), 0
    for _ in range(ROUNDS):
        text = damaged_text(BOARD, rng).replace("\r", "")
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            continue
        if not isinstance(outcome(board_from_data, data), FaultyFileError):
            compared += 1
            assert tomllib.loads(as_strict_toml(text)) == data
    assert compared


def test_whatever_can_be_read_can_be_written_and_edited():
    rng, tried = random.Random(4), 0
    for _ in range(ROUNDS // 2):
        text = damaged_text(BOARD, rng)
        board = outcome(read_text, text, board_from_data)
        if isinstance(board, FaultyFileError):
            continue
        assert read_board(board_text(board).encode(), "written") == board
        after = amended(board, rng.sample([Cleared(), Jump(3, 2), Plain(4), Plain(22)], 2))
        if not isinstance(outcome(board_from_data, board_to_data(after)), FaultyFileError):
            tried += 1
            file = TypedFile(text.encode(), "fuzzed")
            content = edited(file, board_to_data(board), board_to_data(after))
            assert read_board(content, "edited") == after, text
    assert tried
