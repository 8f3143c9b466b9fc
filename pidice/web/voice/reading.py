"""The lines to read, divided into pages, and which of them have been recorded."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import groupby

from pidice.devices.recordings.store import Recordings
from pidice.devices.speech.pcm import WAV_HEADER
from pidice.dialogue.speech.recording_script import ScriptLine, recording_script
from pidice.dialogue.speech.repertoire import in_play
from pidice.dialogue.table import Table
from pidice.engine.session import Session
from pidice.errors import PidiceError
from pidice.games.all_games import KINDS
from pidice.games.race.boards.collection import DEFAULT
from pidice.games.shelf import load_game, sound_games
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Data, take
from pidice.web.setup.seats import seated
from pidice.web.words import words

# The limits for one page, which is read as one memo.
MOST_LINES = 20
MOST_LETTERS = 700


def next_table(box: BoxFiles) -> Table:
    """A new game with the language, board and players that the settings page shows."""
    game = box.game()
    settings = replace(seated(box.settings(), game), language=box.language)
    shelf = sound_games(box.boards)
    try:
        next_game = load_game(box.boards, box.next_board() or DEFAULT)
    except PidiceError:  # the board is broken or gone, which the box reports itself
        next_game = game.game if game else shelf[DEFAULT]
    session = Session(next_game.with_settings(settings), settings.players)
    return Table(KINDS, settings, shelf, session)


class Reading:
    """Remembers the script, which is slow to work out, for as long as the table is the same."""

    def __init__(self, box: BoxFiles) -> None:
        self._box = box
        self._table: Table | None = None
        self._language = ""
        self._lines: dict[str, ScriptLine] = {}
        self._examples: dict[str, str] = {}
        self._recorded: set[str] = set()

    def reload(self, asked: Data) -> Data:
        self._load()
        return self.progress(asked)

    def line(self, asked: Data, id: object) -> ScriptLine:
        self.check_language(asked)
        if not isinstance(id, str) or id not in self._lines:
            raise self._box.refusal("voice.changed")
        return self._lines[id]

    def keep(self, asked: Data, wavs: dict[str, bytes]) -> None:
        """Stores WAV files by line id, as one change that can be brought back."""
        clips = [(id, wav[WAV_HEADER:]) for id, wav in wavs.items()]
        with self.changing() as recordings:
            recordings.put_all(take(asked, "language", str), clips)
            self._recorded.update(wavs)

    def remove(self, asked: Data, ids: set[str]) -> None:
        with self.changing() as recordings:
            recordings.remove(language := take(asked, "language", str), ids)
            self._recorded -= ids
            # A reworded line may still have the recording of its earlier words.
            self._recorded |= {id for id in ids if recordings.get(language, id)}

    @contextmanager
    def changing(self) -> Iterator[Recordings]:
        """Lets one request at a time change the recordings, and reports a full disk to the page."""
        try:
            with self._box.writing:
                yield self._box.recordings
        except OSError as error:
            raise PidiceError(f"Cannot store the recordings: {error.strerror}.") from error

    def progress(self, asked: Data) -> Data:
        self.check_language(asked)
        text, recorded = words(self._language).text, self._recorded
        play = [id for id, line in self._lines.items() if line.play]
        left, all_left = len(set(play) - recorded), len(self._lines.keys() - recorded)
        replaced = len(self._box.recordings.last_replaced(self._language))
        return {
            "pages": [self._page(n, page) for n, page in enumerate(_pages(self._lines), 1)],
            "summary": text("voice.left", count=left)
            if left
            else text("voice.done", count=all_left),
            "share": 1 - left / max(len(play), 1),
            "has_any": bool(recorded),
            "bring_back": text("removing.bring_back", count=replaced) if replaced else "",
        }

    def _page(self, number: int, lines: list[ScriptLine]) -> Data:
        text = words(self._language).text
        group = text(f"group.{lines[0].group}")
        left = sum(line.id not in self._recorded for line in lines)
        return {
            "title": text("voice.page", number=number, group=group, count=left),
            "lines": [
                {
                    "id": line.id,
                    "text": _shown(line),
                    "hint": self._hint(line),
                    "play": line.play,
                    "recorded": line.id in self._recorded,
                }
                for line in lines
            ],
        }

    def _hint(self, line: ScriptLine) -> str:
        text, intonation = words(self._language).text, _intonation(line)
        hint = text(f"say.{intonation}")
        if intonation in ("goes_on", "ends") and (example := self._examples.get(line.id)):
            return f"{hint} {text('say.as_in', example=example)}"
        return hint

    def check_language(self, asked: Data) -> None:
        """Refuses a page in another language, which could store Danish lines as English."""
        if self._language != self._box.language:
            self._load()
        if take(asked, "language", str) != self._language:
            raise self._box.refusal("voice.changed")

    def _load(self) -> None:
        table = next_table(self._box)
        language = table.narrator.language
        lines, examples = self._lines, self._examples
        if table != self._table:
            lines, examples = {line.id: line for line in recording_script(table)}, _examples(table)
        self._recorded = self._box.recordings.recorded_lines(language)
        self._table, self._language, self._lines, self._examples = table, language, lines, examples


def _pages(lines: dict[str, ScriptLine]) -> list[list[ScriptLine]]:
    pages: list[list[ScriptLine]] = []
    for _, group in groupby(lines.values(), lambda line: line.group):
        pages.append([])
        for line in group:
            letters = sum(len(each.text) for each in (*pages[-1], line))
            if pages[-1] and (len(pages[-1]) == MOST_LINES or letters > MOST_LETTERS):
                pages.append([])
            pages[-1].append(line)
    return pages


def _examples(table: Table) -> dict[str, str]:
    """An example sentence for each line of play, to show the reader how it should sound."""
    examples: dict[str, str] = {}
    for sentence in in_play(table):
        for part in sentence.parts:
            examples.setdefault(part.id, sentence.caption)
    return examples


def _intonation(line: ScriptLine) -> str:
    """How the line is to be said. The page has a hint for each answer."""
    if line.group in ("numbers", "names"):
        return line.group
    if not line.text.endswith((".", "?", "!")):
        return "goes_on"
    return "whole" if line.text[0].isupper() else "ends"


def _shown(line: ScriptLine) -> str:
    return f"{line.text.removesuffix(' …')} …" if _intonation(line) == "goes_on" else line.text
