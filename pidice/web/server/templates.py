"""Fills in the pages' templates. Whatever a template puts between {{ and }} is escaped."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from bottle import SimpleTemplate

from pidice import __version__
from pidice.devices.recordings.faults import LARGEST_RECORDING, LONGEST_MEMO, LONGEST_RECORDING
from pidice.devices.recordings.transfer import LARGEST_SET
from pidice.devices.speech.pcm import RATE
from pidice.games.race.boards.board_data import LONGEST_STORY, LONGEST_TITLE
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.settings import COLOURS, LONGEST_NAME, MOST_PLAYERS, SHAPES, SPEEDS, STYLES, VOLUMES
from pidice.storage.toml.text_files import LARGEST_FILE
from pidice.upkeep.backup.contents import LARGEST_BACKUP
from pidice.web.board_worker import SHEETS
from pidice.web.box_files import BoxFiles
from pidice.web.setup.draft import GRID, HOUSE, RULES
from pidice.web.setup.rows import CHOICES
from pidice.web.setup.seats import seated
from pidice.web.setup.settings_page import TIMINGS, form_of
from pidice.web.words import words

FOLDER = Path(__file__).parents[1] / "pages"

_CONSTANTS = {
    "LARGEST_BACKUP": LARGEST_BACKUP,
    "LARGEST_FILE": LARGEST_FILE,
    "LARGEST_RECORDING": LARGEST_RECORDING,
    "LARGEST_SET": LARGEST_SET,
    "LONGEST_MEMO": LONGEST_MEMO,
    "LONGEST_NAME": LONGEST_NAME,
    "LONGEST_RECORDING": LONGEST_RECORDING,
    "LONGEST_STORY": LONGEST_STORY,
    "LONGEST_TITLE": LONGEST_TITLE,
    "MOST_PLAYERS": MOST_PLAYERS,
    "PEGS": (*SHAPES, *COLOURS),
    "RATE": RATE,
    "GRID": GRID,
    "HOUSE": HOUSE,
    "CHOICES": CHOICES,
    "RULES": RULES,
    "SHEETS": SHEETS,
    "SPEEDS": SPEEDS,
    "STYLES": STYLES,
    "TIMINGS": TIMINGS,
    "VERSION": __version__,
    "VOLUMES": VOLUMES,
}


def render(page: str, box: BoxFiles, tabs: tuple[str, ...], timed: bool) -> str:
    """Returns a page's HTML.

    `tabs` are the pages that the visitor may open. If there are none, the template gets none of
    the owner's data. `timed` says that the visit has a time limit, as it does on a phone.
    """
    language = box.language
    page_words = words(language)
    html: str = _template(page).render(
        page=page,
        tabs=tabs,
        timed=timed,
        language=language,
        languages={code: catalogue(code).text("language.name").rstrip(".") for code in LANGUAGES},
        t=page_words.text,
        pattern=page_words.entries.__getitem__,  # a script fills in its placeholders
        spoken=catalogue(language).text,
        form=lambda: form_of(box),
        **_CONSTANTS,
        **(_owners_data(box) if tabs else {}),
    )
    return html


def _owners_data(box: BoxFiles) -> dict[str, Any]:
    return {
        "settings": replace(seated(box.settings(), box.game()), board=box.next_board()),
        "boards": box.game_titles(),
        "can_edit_board_in_play": (box.board_in_play() or box.next_board()) in box.boards.ids(),
    }


@cache
def _template(page: str) -> Any:
    return SimpleTemplate(name=f"{page}.html", lookup=[str(FOLDER)])
