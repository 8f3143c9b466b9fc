"""The board worker's jobs: drawing, checking, measuring and printing a board."""

import json
from dataclasses import asdict, replace
from functools import lru_cache

from pidice.errors import PidiceError
from pidice.games.race.boards.board_file import (
    board_from_data,
    board_to_data,
    board_warnings,
    read_board,
)
from pidice.games.race.rules.board import Board, Rules
from pidice.games.race.rules.checks.board_faults import BoardFault, Flaw
from pidice.games.race.rules.checks.fault import path_of
from pidice.games.race.speech.explain import effect_in_short
from pidice.games.race.speech.race_narrator import RaceNarrator
from pidice.narration.catalogue import LANGUAGES, catalogue
from pidice.printing.colour.colour_board import draw_board
from pidice.storage.toml.problems import FaultyFileError
from pidice.web.board_worker import SHEETS
from pidice.web.complaints import about
from pidice.web.messages import Complaint, Data, take
from pidice.web.setup.draft import SOURCE, ClashError, Draft, form_of
from pidice.web.setup.form_faults import form_faults
from pidice.web.words import words


def picture_of_data(request: Data, language: str) -> Data:
    return _picture(json.dumps(request), language)


@lru_cache(maxsize=8)
def _picture(data: str, language: str) -> Data:
    drawing = draw_board(board_from_data(json.loads(data), playable=False), language)
    sizes = {"width": drawing.width, "height": drawing.height, "pitch": drawing.pitch}
    return {"svg": drawing.svg(), "centres": drawing.centres, **sizes}


def open_text(request: Data, language: str) -> Data:
    """The editor's form for a board file, or else every fault of the file with its line."""
    try:
        board = read_board(take(request, "text", str).encode(), SOURCE)
    except FaultyFileError as error:
        return {"faults": [asdict(about(problem, language)) for problem in error.problems]}
    return {"form": form_of(board, language), "faults": []}


def review(request: Data, language: str) -> Data:
    """What the editor shows after each edit: the picture, the list of jumps and the faults."""
    draft, text = Draft.of(request), words(language).text
    board, found = draft.board, draft.faults()
    narrator = RaceNarrator(catalogue(language), board=board)
    jumps = {
        start: text("editor.ladder" if start in board.ladders else "editor.snake", a=start, b=end)
        for start, end in board.jumps.items()
    }
    complaints = form_faults(draft, found, language)
    picture = _picture_despite(found, board, language)
    numbers = range(board.start, board.squares + 1) if picture else ()
    names = {n: text("editor.square", square=n) for n in numbers}
    names |= {
        n: f"{names[n]}, {narrator.landmark(n).caption}"
        for n in names
        if not n or (n in board.place_on and board.place_on[n].number)
    }
    for event in board.events:
        if isinstance(event.square, int) and event.square in names:
            parts = names[event.square], event.name.into(language), effect_in_short(event, language)
            names[event.square] = ", ".join(filter(None, parts))
    return {
        "faults": complaints,
        "at_fault": [str(fault.square) for fault in found],
        "numbered": board.numbered,
        "summary": text("editor.faults", count=len(complaints)),
        "counts": ", ".join(
            text(f"editor.{kind}", count=len(getattr(board, kind)))
            for kind in ("ladders", "snakes")
        ),
        "jumps": [
            {
                "start": start,
                "kind": "ladder" if start in board.ladders else "snake",
                "text": said,
                "remove": text("editor.remove", what=said),
            }
            for start, said in jumps.items()
        ],
        "squares": {n: ". ".join(filter(None, (names[n], jumps.get(n)))) for n in names},
        "picture": picture,
    }


def _picture_despite(found: list[BoardFault], board: Board, language: str) -> Data | None:
    """Draws the board without its faulty jumps and events. None if it still cannot be drawn."""
    unfit = {fault.path[:2] for fault in found if fault.kind not in (Flaw.LOOP, Flaw.DEAD_END)}
    drawn = replace(
        board,
        rules=Rules(),
        first_throws={},
        events=tuple(event for event in board.events if path_of(event) not in unfit),
        ladders={a: b for a, b in board.ladders.items() if ("ladders", str(a)) not in unfit},
        snakes={a: b for a, b in board.snakes.items() if ("snakes", str(a)) not in unfit},
    )
    try:
        return picture_of_data(board_to_data(drawn), language)
    except FaultyFileError:
        return None


def length(request: Data, language: str) -> Data:
    """How long a game takes, and the board's warnings. Both are too slow to be in `review`."""
    content = Draft.of(request).written().encode()
    warnings = [
        Complaint(words(language).text("fault.on_start"))
        if problem.phrase.key == "route.on_start"
        else about(problem, language)
        for problem in board_warnings(content, SOURCE)
    ]
    return {
        "length": _length(json.dumps(board_to_data(Draft.of(request).board)), language),
        "warnings": list(map(asdict, warnings)),
    }


@lru_cache(maxsize=32)  # saving a board, or undoing an edit, asks about the same board again
def _length(data: str, language: str) -> str:
    from pidice.printing.game_length import playable

    text = words(language).text
    if not (figures := playable(board_from_data(json.loads(data)), 2, language)):
        return text("editor.endless")
    minutes = max(round(figures.mean_minutes), 1)
    return text("editor.length", count=minutes, rolls=round(figures.mean_rolls))


def as_text(request: Data, language: str) -> Data:
    return {"text": Draft.of(request).written()}


def finish(request: Data, language: str) -> Data:
    """The finished file and the board's name in each language, or else all the form's faults."""
    draft = Draft.of(request)
    if complaints := form_faults(draft, draft.faults(), language):
        return {"faults": complaints}
    try:
        text = draft.written(request.get("onto"))
    except ClashError:
        return {"clashes": True}
    name = read_board(text.encode(), SOURCE).name
    return {"faults": [], "text": text, "names": {code: name.into(code) for code in LANGUAGES}}


def pdf(request: Data, language: str) -> bytes:
    from pidice.printing.paper.rules_sheet import rules_pdf
    from pidice.printing.paper.sheets import board_pdf
    from pidice.printing.tactile.tactile_board import draw_tactile

    board = _checked_board(request)
    title = board.name.into(language)
    match request.get("sheet"):
        case "a3" | "a4" as paper:
            return board_pdf(draw_board(board, language), paper, title, language)
        case "tactile":
            return board_pdf(draw_tactile(board), "a4", title, language)
        case "rules" | "tactile-rules" as sheet:
            return rules_pdf(board, language, tactile=sheet != "rules")
    raise PidiceError(f"sheet must be one of {', '.join(SHEETS)}.")


def _checked_board(request: Data) -> Board:
    return board_from_data(board_to_data(Draft.of(request).board))
