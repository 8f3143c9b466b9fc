"""The Voice page in Chromium, whose microphone says "6" over and over."""

import time
from pathlib import Path

import numpy as np
import pytest
from selenium.webdriver import Keys

from pidice.devices.recordings.store import Recordings
from pidice.devices.speech.pcm import RATE, duration
from pidice.devices.speech.polish import polish
from pidice.games.race.boards.collection import Boards
from pidice.narration.catalogue import LANGUAGES
from pidice.web.words import words
from tests.support.microphone import as_samples, as_wave, pause, said, wav
from tests.web.browsing import SMALL_PHONES, until
from tests.web.voice.reader import EAVESDROP, wait_for_a_word

text = words("en").text
SETTINGS = 'language = "en"\nboard = "short"\nplayers = 1'
MEMO = Path(__file__).with_name("memo.m4a")  # espeak-ng's "6", a cough, "7" and "17"
NO_MICROPHONE = "delete Navigator.prototype.mediaDevices"  # as on any plain HTTP page
COUNT_MENDS = """
    const realFetch = fetch;
    window.mends = 0;
    window.fetch = (path, ...more) => ((mends += path.endsWith("/mend")), realFetch(path, ...more));
"""


def spectrum(samples):
    bands = np.abs(np.fft.rfft(as_wave(samples), 4 * RATE))[:44_000].reshape(50, -1)
    return np.linalg.norm(bands, axis=1)


def sounds_like(samples, word):
    return np.corrcoef(spectrum(samples), spectrum(polish(as_samples(said(word)))))[0, 1] > 0.9


def opened(page, box, size=SMALL_PHONES[0]):
    page.open(box.url + "voice", size).find("#voice:not([aria-busy])")
    page.run(EAVESDROP)


@pytest.fixture(autouse=True)
def _short_board(home):
    """A short board has few lines to read, so its page is quick to make."""
    Boards(home).save("short", b"squares = 20\ncolumns = 5\n[ladders]\n4 = 9")


@pytest.fixture
def phone(page):
    add = "Page.addScriptToEvaluateOnNewDocument"
    script = page.driver.execute_cdp_cmd(add, {"source": NO_MICROPHONE})
    yield page
    page.driver.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", script)


def test_a_line_costs_one_key_and_the_reader_can_listen_redo_and_come_back(page, serve):
    opened(page, box := serve(SETTINGS))
    recordings, lines = Recordings(box.home.recordings), []
    page.tab_to("#record")
    page.type(Keys.SPACE)
    for _ in range(2):
        lines.append(page.text("#line"))
        wait_for_a_word(page)
        page.type(Keys.SPACE)
        until(lambda: page.text("#line") != lines[-1])
    assert recordings.ids("en") == set(lines)
    assert all(sounds_like(recordings.get("en", id), "6") for id in lines)
    assert all(map(page.in_view, ("#line", "#hint", "#record", "#stop")))
    assert page.violations() == []

    third = page.text("#line")
    page.run("microphone.getTracks()[0].enabled = false")
    until(lambda: page.run("return ear.peak === 0"))
    page.tap("#again")
    page.type(Keys.SPACE)
    page.see("#studio .complaints", text("take.silent", line=third))
    page.type(Keys.ESCAPE)
    assert not page.run("return microphone.active")

    recordings.put("en", lines[1], as_samples(pause(0.1)))
    opened(page, box)
    assert page.text("#line") == third
    page.tap("#previous")
    page.tap("#listen")
    until(lambda: page.run("return played") == [pytest.approx(0.1, abs=0.001)])
    page.tap("#record")
    wait_for_a_word(page)
    page.type(Keys.ENTER)
    until(lambda: len(page.run("return played")) == 2)
    assert sounds_like(redone := recordings.get("en", lines[1]), "6")
    assert page.run("return played[1]") == pytest.approx(duration(redone), abs=0.001)

    page.tap("#turn")
    until(lambda: page.run("return played[2] > 3"))
    assert page.text("#told")


def test_a_phones_memo_is_split_heard_mended_and_saved(phone, serve):
    opened(phone, box := serve(SETTINGS))
    assert phone.find("#no-microphone").is_displayed()
    phone.run("document.querySelectorAll('#lines input').forEach(box => box.checked = false)")
    for id in ("6", "7", "17"):
        phone.tap(f"#lines [value='{id}']")
    opened(phone, box)  # as after a visit to the recording app
    phone.find("#memo").send_keys(str(MEMO))
    phone.see("#verdict", text("memo.too_many", count=1))
    phone.tap("#pieces li:nth-child(2) > button")
    until(lambda: phone.run("return played.length"))
    assert (phone.violations(), phone.scrolls_sideways()) == ([], False)
    phone.tab_to("#remedies [value=drop]")
    phone.type(Keys.ENTER)
    phone.see("#verdict", text("memo.even"))
    phone.tap("#save")
    phone.see("#memos .done", text("memo.saved", count=3))
    assert not phone.has("dialog[open]")
    recordings = Recordings(box.home.recordings)
    for id in ("6", "7", "17"):
        assert duration(recordings.get("en", id)) == pytest.approx(len(said(id)) / RATE, abs=0.12)
        assert sounds_like(recordings.get("en", id), id)


def mending(phone, box):
    """Opens the memo of four pieces, with the choices for its first piece showing."""
    opened(phone, box)
    phone.find("#memo").send_keys(str(MEMO))
    phone.tap("#pieces li:first-child > button")


def pieces_left(page):
    return page.run("return document.querySelectorAll('#pieces .can-hear').length")


@pytest.mark.parametrize("gap", [0.3, 2])
def test_a_double_tap_leaves_out_only_one_piece(phone, serve, gap):
    mending(phone, serve(SETTINGS))
    spot, start = phone._spot("#remedies [value=drop]"), time.time()

    def tap_at(timestamp):
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": timestamp}
            phone.driver.execute_cdp_cmd("Input.dispatchMouseEvent", event | spot)

    tap_at(start)
    until(lambda: pieces_left(phone) == 3)  # the box has answered between the two taps
    phone.run(COUNT_MENDS)
    tap_at(start + gap)
    assert phone.run("return mends") == 0
    assert phone.has("#remedies[hidden]") == (gap < 0.5)  # a slow second tap chooses a piece


def test_escape_and_cancel_ask_before_they_throw_the_mending_away(phone, serve):
    mending(phone, serve(SETTINGS))
    phone.tap("#remedies [value=drop]")
    until(lambda: pieces_left(phone) == 3)
    for _ in range(2):  # a browser lets a page refuse only the first Escape
        phone.type(Keys.ESCAPE)
        phone.see("#confirm[open]", text("memo.discard"))
        phone.type(Keys.ESCAPE)
        phone.find("#mending[open]")
    assert pieces_left(phone) == 3
    phone.tap("#cancel")
    phone.tap("#confirm [value=yes]")
    until(lambda: not phone.has("dialog[open]"))


def test_recordings_are_removed_and_brought_back_on_a_phone(phone, serve, home):
    recordings = Recordings(home.recordings)
    recordings.put_all("en", [(id, b"\1\1") for id in "123"])
    opened(phone, serve(SETTINGS))
    phone.tap(f"#lines [aria-label='{text('removing.one')}: 2']")
    phone.see("#confirm[open]", text("removing.sure_of_one", name="2"))
    phone.tap("#confirm [value=yes]")
    phone.find("#lines [value='2']:checked")
    assert recordings.ids("en") == {"1", "3"}
    assert (phone.violations(), phone.scrolls_sideways()) == ([], False)

    phone.tap("#remove-all")
    phone.tap("#confirm [value=yes]")
    phone.see("#removing .done", text("removing.all_removed"))
    assert recordings.ids("en") == set()
    phone.tap("#bring-back")
    phone.see("#removing .done", text("removing.brought_back", count=2))
    assert recordings.ids("en") == {"1", "3"}


def test_a_file_that_is_no_memo_is_refused_with_its_cause(phone, serve, tmp_path):
    opened(phone, serve(SETTINGS))
    for key, content in {
        "memo.not_audio": b"Dear Grandad",
        "memo.too_long": wav(np.zeros(181 * 8000), 8000, 1),
        "memo.silent": wav(pause(2)),
    }.items():
        (path := tmp_path / f"{key}.m4a").write_bytes(content)
        phone.find("#memo").send_keys(str(path))
        phone.see("#memos .complaints", text(key, minutes=3, most=24))


def test_a_set_goes_out_as_one_file_and_comes_in_again(page, serve, home, tmp_path):
    recordings, long = Recordings(home.recordings), as_samples(np.tile(said("6"), 40))
    for id in "123":  # more than one request may carry
        recordings.put("en", id, long)
    opened(page, serve(SETTINGS))
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    page.tap("#export")
    until((path := tmp_path / "pidice-voice-en.zip").exists)
    recordings.delete_for_good("en")
    page.find("#set-file").send_keys(str(path))
    page.see("#set .done", text("set.taken", count=3))
    assert [recordings.get("en", id) for id in "123"] == [long] * 3


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_it_fits_a_small_phone_in_each_language(page, serve, language):
    opened(page, serve(f'language = "{language}"', running=False))
    assert page.text("#hint") == words(language).text("say.numbers")
    assert not page.scrolls_sideways()
    assert page.run("return new Set([...document.links].map(tab => tab.offsetTop)).size") == 1
