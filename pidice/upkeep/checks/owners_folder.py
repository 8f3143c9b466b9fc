"""Checks that the box's folder can be written, and that the owner's files in it can be read."""

import os
import shutil
import threading
from collections.abc import Iterator
from pathlib import Path

from pidice.advice.phrase import Phrase
from pidice.devices.recordings.store import Recordings
from pidice.errors import PidiceError
from pidice.files import write_durably
from pidice.games.race.boards.board_file import board_warnings
from pidice.games.race.boards.collection import Boards
from pidice.games.shelf import is_ready_made
from pidice.narration.catalogue import LANGUAGES
from pidice.saves.game_file import NewerFormatError, read_game
from pidice.settings import Settings
from pidice.storage.home import Home
from pidice.storage.settings.settings_file import read_settings
from pidice.storage.toml.problems import FaultyFileError
from pidice.upkeep.checks.findings import REINSTALL, RESTART, BoxPart, Finding, fault, ok
from pidice.upkeep.words import about_file, line

LEAST_FREE = 20 * 2**20  # bytes
_MOST_NAMED = 5  # damaged recordings that a finding names


def check(home: Home, settings: Settings) -> Iterator[Finding]:
    yield storage(home)
    yield _settings(home)
    yield _boards(home, settings.board)
    yield _game(home)
    yield _recordings(home)


def storage(home: Home) -> Finding:
    probe = home.folder / f".doctor-{os.getpid()}-{threading.get_ident()}"
    try:
        write_durably(probe, b"x")
        probe.unlink()
    except PermissionError:
        technical = f"This user may not write in {home.folder}. {REINSTALL}"
        return fault(
            BoxPart.storage, line("storage.stuck"), line("cure.rewrite"), technical=technical
        )
    except OSError as error:
        technical = (
            f"Nothing can be saved in {home.folder}: {error.strerror}. If the card is full, "
            "`sudo apt clean` makes room. If it is still read-only after a restart, replace it."
        )
        return fault(BoxPart.storage, line("storage.stuck"), line("cure.card"), technical=technical)
    free = shutil.disk_usage(home.folder).free
    size = free // 2**20
    if free < LEAST_FREE:
        technical = f"Only {size} MB is free. `sudo apt clean` makes room."
        return fault(BoxPart.storage, line("storage.full", size=size), technical=technical)
    technical = f"{home.folder} can be written, and has {size} MB free."
    return ok(BoxPart.storage, line("storage.fine", size=size), technical=technical)


def _settings(home: Home) -> Finding:
    try:
        read_settings(home.settings)
    except PidiceError as error:
        technical = f"{error}\nThe box will not use the file until that is mended."
        lines = (*_lines_about(home.settings.name, error), line("settings.faulty"))
        return fault(BoxPart.settings, *lines, technical=technical)
    technical = str(home.settings) if home.settings.exists() else "The defaults."
    return ok(BoxPart.settings, line("settings.fine"), technical=technical)


def _boards(home: Home, chosen: str | None) -> Finding:
    boards = Boards(home)
    ids = boards.ids()
    errors: list[str] = []
    warnings: list[str] = []
    fault_lines: list[Phrase] = []
    warning_lines: list[Phrase] = []
    named = [chosen] if chosen and not is_ready_made(boards, chosen) else []
    for ref in dict.fromkeys([*ids, *named]):
        try:
            path = boards.path(ref)
        except PidiceError as error:
            errors.append(str(error))
            fault_lines.append(line("boards.gone", file=Path(ref).name))
            continue
        try:
            found = board_warnings(boards.content(ref), str(path))
        except PidiceError as error:
            errors.append(str(error))
            fault_lines += (*_lines_about(path.name, error), line("boards.faulty"))
        else:
            warnings += (f"Warning: {warning.report(str(path))}" for warning in found)
            warning_lines += about_file(path.name, found)
    if errors:
        return fault(
            BoxPart.boards, *fault_lines, *warning_lines, technical="\n".join(errors + warnings)
        )
    fine = line("boards.fine", boards=len(ids))
    return ok(
        BoxPart.boards, fine, *warning_lines, technical="\n".join([fine.told("en"), *warnings])
    )


def _lines_about(file: str, error: PidiceError) -> list[Phrase]:
    if isinstance(error, FaultyFileError):
        return about_file(file, error.problems)
    return [line("file.unreadable", file=file)]


def _game(home: Home) -> Finding:
    try:
        found = read_game(home.game)
    except NewerFormatError as error:
        return fault(BoxPart.game, line("game.newer"), technical=error)
    except OSError as error:
        technical = f"Cannot read {home.game}: {error.strerror}. {REINSTALL}"
        lines = line("file.unreadable", file=home.game.name), line("cure.card")
        return fault(BoxPart.game, *lines, technical=technical)
    if found.damaged:
        technical = f"It is damaged. To have the box rescue what it can: {RESTART}"
        return fault(BoxPart.game, line("game.damaged"), technical=technical)
    if found.session is None:
        return ok(BoxPart.game, line("game.none"))
    return ok(BoxPart.game, line("game.fine", rolls=len(found.session.main.steps)))


def _recordings(home: Home) -> Finding:
    """Reads every recording, since only its checksum shows whether it is damaged."""
    store = Recordings(home.recordings)
    found = [
        (language, path.stem)
        for language in LANGUAGES
        for path in sorted((home.recordings / language).glob("[!.]*.wav"))
    ]
    damaged = [f"{id}.wav ({language})" for language, id in found if not store.get(language, id)]
    if not damaged:
        return ok(BoxPart.recordings, line("recordings.fine", recordings=len(found)))
    files = ", ".join(damaged[:_MOST_NAMED])
    if len(damaged) > _MOST_NAMED:
        files += f" (+{len(damaged) - _MOST_NAMED})"
    summary = line("recordings.damaged", damaged=len(damaged), recordings=len(found), files=files)
    return fault(BoxPart.recordings, summary, line("recordings.cure"))
