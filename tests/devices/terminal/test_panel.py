import io
import os
import shlex
import subprocess
import termios
import threading
import unicodedata
from contextlib import suppress

import pytest
from PIL import Image

from pidice.devices.terminal.panel import LEGEND, Terminal
from pidice.engine.screens import MoveScreen, Stop, TextScreen
from pidice.screens import draw
from tests.support.waiting import until

MOVE = MoveScreen("Åse", (5,), "11", (Stop("16"),), footer="Next: Ben")
# Where each of Unicode's numbered braille dots lies in its cell.
DOTS = dict(zip("12345678", ["00", "01", "02", "10", "11", "12", "03", "13"], strict=True))


@pytest.fixture(autouse=True)
def capable_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")


class Tmux:
    """A real terminal emulator, on a server of its own, with nothing running in it but a wait."""

    def __init__(self, folder, columns, lines):
        self.folder = folder
        self.run(f"new-session -d -x {columns} -y {lines} 'sleep 120'")
        self.resize(columns, lines)
        self.tty = self.ask("pane_tty")

    def run(self, command):
        words = ["tmux", "-u", "-f", os.devnull, "-S", "socket", *shlex.split(command)]
        environment = {**os.environ, "LC_ALL": "C.UTF-8"}
        return subprocess.check_output(words, cwd=self.folder, env=environment, encoding="utf-8")

    def ask(self, name):
        return self.run(f"display-message -p '#{{{name}}}'").strip()

    def resize(self, columns, lines):
        self.run(f"resize-window -x {columns} -y {lines}")

    def text(self):
        return self.run("capture-pane -p")

    def shows(self, screen):
        rows = [line[1:-1] for line in self.text().splitlines() if line[:1] in ("│", "|")]
        return len(rows) in (16, 32) and read_picture(rows).tobytes() == draw(screen).tobytes()


def read_picture(rows):
    image = Image.new("1", (128, 64))
    wide, tall = (1, 2) if len(rows) == 32 else (2, 4)
    for y, row in enumerate(rows):
        for x, character in enumerate(row[: 128 // wide]):
            if tall == 4:
                dots = [DOTS[dot] for dot in unicodedata.name(character) if dot in DOTS]
            else:
                dots = ["00"] * (character in '▀█"8') + ["01"] * (character in "▄█o8")
            for across, down in dots:
                image.putpixel((x * wide + int(across), y * tall + int(down)), 255)
    return image


@pytest.fixture
def in_tmux(tmp_path):
    opened = []

    def in_tmux(columns, lines, encoding="utf-8"):
        tmux = Tmux(tmp_path, columns, lines)
        out = os.fdopen(os.open(tmux.tty, os.O_WRONLY | os.O_NOCTTY), "w", encoding=encoding)
        opened.append((tmux, out, Terminal(out)))
        return tmux, opened[-1][2]

    yield in_tmux
    for tmux, out, terminal in opened:
        terminal.close()
        out.close()
        tmux.run("kill-server")


class Wire:
    """Every byte that a Terminal sends to a pseudo-terminal."""

    def __init__(self):
        self.master, slave = os.openpty()
        termios.tcsetwinsize(slave, (24, 80))
        self.out, self.sent = os.fdopen(slave, "w", encoding="utf-8"), b""
        self.reader = threading.Thread(target=self.read)
        self.reader.start()
        self.terminal = Terminal(self.out)

    def read(self):
        with suppress(OSError):
            while chunk := os.read(self.master, 65536):
                self.sent += chunk

    def finish(self):
        self.terminal.close()
        self.out.close()
        self.reader.join()
        os.close(self.master)
        return self.sent.decode()


@pytest.mark.parametrize(
    ("columns", "lines", "encoding", "mark"),
    [
        (80, 24, "utf-8", "⣿"),
        (140, 24, "utf-8", "⣿"),
        (130, 40, "utf-8", "█"),
        (130, 40, "ascii", "88"),
    ],
)
def test_the_terminal_shows_the_oleds_very_pixels(in_tmux, columns, lines, encoding, mark):
    tmux, terminal = in_tmux(columns, lines, encoding)
    for screen in (TextScreen("Hello"), MOVE):
        terminal.show(screen)
        until(lambda screen=screen: tmux.shows(screen))
    assert mark in tmux.text()


def test_captions_scroll_under_the_picture_the_led_and_the_legend(in_tmux):
    tmux, terminal = in_tmux(80, 24)
    terminal.show(MOVE)
    until(lambda: "LED off" in tmux.text())
    for number in range(30):
        terminal.caption(f"Søren <{number}%> {{}}")
    terminal.light(True)
    until(lambda: "<29%>" in tmux.text() and "LED on" in tmux.text())
    assert tmux.text().splitlines()[-6:] == [LEGEND, *(f"Søren <{n}%> {{}}" for n in range(25, 30))]
    assert tmux.shows(MOVE)


def test_a_resize_redraws_and_keeps_the_captions(in_tmux):
    tmux, terminal = in_tmux(80, 24)
    terminal.show(MOVE)
    terminal.caption("Åse rolls 5.")
    until(lambda: tmux.shows(MOVE))
    tmux.resize(140, 45)
    until(lambda: "█" in tmux.text() and tmux.shows(MOVE) and "Åse rolls 5." in tmux.text())
    tmux.resize(40, 10)
    until(lambda: tmux.text().startswith("○ LED off") and "Åse rolls 5." in tmux.text())


def test_a_small_terminal_without_utf_8_still_has_the_captions(in_tmux):
    tmux, terminal = in_tmux(80, 24, "ascii")
    terminal.show(MOVE)
    terminal.caption("Åse rolls 5.")
    until(lambda: "?se rolls 5." in tmux.text())
    assert LEGEND in tmux.text()


def test_close_restores_the_screen_the_cursor_and_scrolling(in_tmux):
    def state():
        return [tmux.ask(name) for name in ("alternate_on", "cursor_flag", "scroll_region_upper")]

    tmux, terminal = in_tmux(80, 24)
    until(lambda: state() == ["1", "0", "19"])
    terminal.close()
    until(lambda: state() == ["0", "1", "0"])


def test_a_screen_reader_gets_each_caption_once_and_no_needless_repainting():
    wire = Wire()
    wire.terminal.show(MOVE)
    until(lambda: "⣿".encode() in wire.sent)
    wire.terminal.caption("First.")
    until(lambda: b"First." in wire.sent)
    mark = len(wire.sent.decode())
    wire.terminal.show(MOVE)
    wire.terminal.light(True)
    wire.terminal.caption("Second.")
    sent = wire.finish()
    assert (sent.count("First."), sent.count("Second."), sent.count(LEGEND)) == (1, 1, 1)
    assert "│" not in sent[mark:]


def test_control_characters_in_a_caption_never_reach_the_terminal():
    wire = Wire()
    wire.terminal.caption("A\x1b]0;title\x07\x9b2J\u202e\udc80\x08\r\nB")
    assert "A]0;title2J B" in wire.finish()


def test_a_dumb_terminal_gets_plain_lines(monkeypatch):
    monkeypatch.setenv("TERM", "dumb")
    wire = Wire()
    wire.terminal.show(MOVE)
    wire.terminal.caption("Åse rolls 5.")
    assert wire.finish().splitlines() == [LEGEND, "Åse rolls 5."]


def test_a_pipe_gets_plain_lines():
    out = io.StringIO()
    terminal = Terminal(out)
    terminal.caption("Hello.")
    terminal.close()
    assert out.getvalue() == f"{LEGEND}\nHello.\n"


def test_a_screen_that_cannot_be_drawn_does_not_stop_the_captions(caplog):
    wire = Wire()
    wire.terminal.show(MoveScreen("Anna", (7,)))
    wire.terminal.caption("Still here.")
    assert "Still here." in wire.finish()
    assert "Could not draw" in caplog.text
