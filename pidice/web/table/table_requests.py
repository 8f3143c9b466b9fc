"""Answers the Table page, which fetches news and sound clips, and reports presses and keys."""

import logging
from collections.abc import Callable

from pidice.app.inbox import TimedKey, TimedPress
from pidice.dialogue.inputs import Button, Key, Tapped
from pidice.errors import PidiceError
from pidice.games.race.boards.board_file import board_to_data
from pidice.narration.script import Sentence, Sound
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Data, File, take
from pidice.web.table.browser import Browser
from pidice.web.table.page_data import view
from pidice.web.table.race_data import board_key, tracked_board

log = logging.getLogger(__name__)

_LONGEST = 3_600_000  # milliseconds; a longer press or pause counts as this long
_KEYS: dict[str, Key | int] = {str(key): key for key in (*Key, *range(10))}


class TableRequests:
    def __init__(self, box: BoxFiles, browser: Browser, on_press: Callable[[], None]) -> None:
        self._box, self._browser, self._on_press = box, browser, on_press
        self._last_logged_error = ""

    def news(self, asked: Data) -> Data:
        tab = _tab(asked)
        news = self._browser.wait(tab, take(asked, "seen", int))
        return {**view(news), "listening": self._browser.sound_tab == tab}

    def picture(self, asked: Data) -> Data:
        """Draws the running game's own copy of its board, since the file may have changed."""
        state = self._browser.news.state
        assert state
        board, language = tracked_board(state.table), state.table.narrator.language
        if board is None:
            raise PidiceError("This game has no board to draw.")
        drawn = self._box.board_worker.ask("picture", language, board_to_data(board))
        key, name = board_key(board, language), board.name.into(language)
        return {**drawn, "key": key, "name": name, "is_map": not board.is_grid}

    def clip(self, asked: Data) -> File:
        """Returns a sound by its name, or a part of a speech by "speech number.part number"."""
        news = self._browser.news
        parts: dict[object, Sentence | Sound] = {sound.value: sound for sound in Sound}
        for speech in news.said:
            parts |= {f"{speech.number}.{n}": part for n, part in enumerate(speech.script)}
        if (name := take(asked, "clip", str)) not in parts:
            raise PidiceError("There is no such clip.")
        try:
            return File(self._box.clips.wav(parts[name], news.voice), "audio/wav")
        except PidiceError as error:
            if str(error) != self._last_logged_error:
                # The page says only that the voice has failed, so the log gives the cause.
                self._last_logged_error = str(error)
                log.warning("%s", error)
            raise

    def press(self, asked: Data) -> Data:
        if (button := take(asked, "button", str)) not in (Button.BIG, Button.SMALL, Button.PAD):
            raise PidiceError("button must be big, small or pad.")
        held, pause = _seconds(asked, "held_ms"), _seconds(asked, "pause_ms")
        report = TimedPress(Button(button), held, take(asked, "released", bool), pause)
        self._browser.press(_tab(asked), take(asked, "number", int), report)
        self._on_press()
        return {}

    def key(self, asked: Data) -> Data:
        if (name := take(asked, "key", str)) not in _KEYS:
            raise PidiceError(f"key must be one of {', '.join(_KEYS)}.")
        report = TimedKey(_KEYS[name], _seconds(asked, "pause_ms"))
        self._browser.key(_tab(asked), take(asked, "number", int), report)
        self._on_press()
        return {}

    def choose(self, asked: Data) -> Data:
        changes, is_final = take(asked, "changes", int), take(asked, "is_final", bool)
        self._browser.choose(Tapped(take(asked, "choice", str), changes, is_final))
        self._on_press()
        return {}

    def listen(self, asked: Data) -> Data:
        self._browser.listen(_tab(asked), take(asked, "listening", bool))
        return {}

    def answer(self, asked: Data) -> Data:
        self._browser.answer(_tab(asked), take(asked, "speech", int), take(asked, "heard", bool))
        return {}

    def leave(self, asked: Data) -> Data:
        self._browser.leave(_tab(asked))
        return {}


def _seconds(asked: Data, key: str) -> float:
    return min(max(take(asked, key, int), 0), _LONGEST) / 1000


def _tab(asked: Data) -> str:
    return take(asked, "tab", str)[:40]
