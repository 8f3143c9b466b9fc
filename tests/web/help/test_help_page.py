"""The Help page in Chromium, on the smallest phone."""

import base64
import errno
import io
import json
import os
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from pidice.upkeep.backup.contents import LARGEST_BACKUP
from pidice.upkeep.words import words as upkeep_words
from pidice.web.words import words
from tests.support.backups import SAMPLE, files_of, members_of, packed, sample_files
from tests.web.browsing import SMALL_PHONES, until
from tests.web.serving import Client

SMALL = SMALL_PHONES[0]
text, advice = words("en").text, upkeep_words("en").text


@pytest.fixture
def downloads(page, tmp_path):
    how = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior", how)
    return lambda pattern: until(lambda: list(tmp_path.glob(pattern)))[0]


def on_the_phone(page, phone):
    page.open(phone.url, SMALL)
    name, value = phone.cookie.split("=")
    page.driver.add_cookie({"name": name, "value": value})
    return page.open(phone.url + "help", SMALL)


def press(page, selector):
    page.tab_to(selector)
    page.type(Keys.ENTER)


def say_yes(page):
    page.find("#confirm[open]")
    press(page, "#confirm [value=yes]")


def has_focus(page, selector):
    return page.run("return document.activeElement.matches(arguments[0])", selector)


def test_a_parent_checks_the_box_and_tries_its_parts_by_keyboard(page, pi, downloads):
    on_the_phone(page, pi.open())
    pi.bus.unplug()
    press(page, "#check")
    page.see("#summary", text("check.faults", parts=advice("part.screen")))
    page.see("#findings li:first-child", advice("screen.silent"))
    assert ("button", f"{text('check.try')}: {advice('part.big')}") in page.controls()
    assert (page.violations(), page.scrolls_sideways()) == ([], False)

    press(page, "#part-big button")
    page.see("#trial[open] h2", advice("trial.big"))
    assert page.violations() == []
    pi.press()
    page.see("#part-big.ok", advice("wires.pressed", pin=11))
    assert (has_focus(page, "#part-big"), pi.session.steps) == (True, ())

    press(page, "#part-light button")
    until(lambda: not pi.lit)
    page.type(Keys.ESCAPE)
    until(lambda: has_focus(page, "#part-light button"))
    page.type(Keys.ENTER)
    press(page, "#answers [value=always]")
    page.see("#part-light.fault", advice("light.always", pin=13))

    press(page, "#report")
    report = json.loads(downloads("doctor.json").read_text())
    outcomes = {check["part"]: check["outcome"] for check in report["checks"]}
    assert (report["ok"], outcomes["Big button"], outcomes["Light"]) == (False, "ok", "fault")


def test_a_running_box_is_backed_up_restored_and_put_back_by_keyboard(page, pi, downloads):
    phone = pi.open()
    pi.roll()
    on_the_phone(page, phone)
    press(page, "#backup")
    saved = downloads("pidice-backup-2???-??-??.zip")
    page.see("#backing-up .done", text("backup.ready", name=saved.name))
    game = pi.home.game.read_bytes()
    assert members_of(saved.read_bytes())["game.jsonl"] == game

    page.find("#file").send_keys(str(SAMPLE))
    page.see("#question", text("backup.sure", name=SAMPLE.name))
    say_yes(page)
    page.see("html[lang=da] #restoring .done", words("da").text("backup.kept", number=1))
    page.see("#replaced li", "Anna, Ben")
    assert (has_focus(page, "#restoring .done"), page.in_view("#restoring .done")) == (True, True)
    assert (page.violations(), page.scrolls_sideways()) == ([], False)
    assert files_of(pi.home.folder).items() >= sample_files().items()
    assert "Søren" in pi.heard()[-1]
    assert not list(pi.home.folder.glob(".up*"))

    press(page, "#replaced button")
    say_yes(page)
    page.see("html[lang=en] #restoring .done", text("backup.undone"))
    page.see("#replaced li", "Søren, Åse")
    assert (pi.home.game.read_bytes(), len(pi.session.steps)) == (game, 1)
    assert phone.post("/help/undo", set="1", sure=True).complaint["text"] == text("backup.gone")

    stranger = Client(phone.url)
    for path in ("check", "beat", "backup", "backup/add", "restore", "replaced", "undo"):
        assert stranger.post(f"/help/{path}").status == 401


def test_a_restore_and_its_undoing_each_clear_the_results_of_a_check(page, serve, tmp_path):
    box = serve('language = "en"')
    (backup := tmp_path / "ours.zip").write_bytes(packed(box.home))
    page.open(box.url + "help", SMALL)
    for restore, said in (
        (lambda: page.find("#file").send_keys(str(backup)), "backup.restored"),
        (lambda: press(page, "#replaced button"), "backup.undone"),
    ):
        page.tap("#check")
        page.see("#summary", text("check.no_faults"))
        restore()
        say_yes(page)
        page.see("#restoring .done", text(said))
        assert (page.text("#summary"), page.text("#findings")) == ("", "")
        assert ("button", text("check.report")) not in page.controls()


def test_a_bad_file_is_refused_in_the_owner_s_language(page, serve, tmp_path):
    box = serve('language = "nb"')
    before, norwegian = box.home.game.read_bytes(), upkeep_words("nb").text
    page.open(box.url + "help", SMALL)
    with (film := tmp_path / "film.mov").open("wb") as file:
        file.truncate(LARGEST_BACKUP + 1)
    page.find("#file").send_keys(str(film))
    page.see("#restoring .complaints", norwegian("restore.too_large", size=256, files=10_000))
    os.truncate(film, 100)
    page.find("#file").send_keys(str(film))
    page.see("#restoring .complaints", norwegian("restore.not_a_backup"))

    (cut := tmp_path / "cut.zip").write_bytes(SAMPLE.read_bytes()[:-30])
    page.find("#file").send_keys(str(cut))
    say_yes(page)
    page.see("#restoring .complaints", norwegian("restore.damaged"))
    assert (page.text("#restoring .done"), page.scrolls_sideways()) == ("", False)
    assert (box.home.game.read_bytes(), list(box.home.folder.glob(".u*"))) == (before, [])


def test_a_backup_that_breaks_off_is_not_saved(page, serve, downloads, tmp_path, monkeypatch):
    box = serve('language = "en"')
    opened = Path.open

    class Worn(io.FileIO):
        def read(self, _):
            raise OSError(errno.EIO, os.strerror(errno.EIO))

    def open_worn(path, *how, **more):
        return Worn(path) if path == box.home.game else opened(path, *how, **more)

    page.open(box.url + "help", SMALL)
    monkeypatch.setattr(Path, "open", open_worn)
    page.tap("#backup")
    page.see("#backing-up .complaints", text("backup.cut"))
    assert list(tmp_path.iterdir()) == []


def test_the_table_in_another_tab_goes_on_with_the_restored_game(page, serve):
    box = serve('language = "en"')
    page.open(box.url).find("#pegs [data-square]")
    content = SAMPLE.read_bytes()
    piece = base64.b64encode(content).decode()
    box.ask("/help/backup/add", upload="a", size=len(content), at=0, piece=piece)
    box.ask("/help/restore", upload="a")
    page.find("html[lang=da] #pegs [data-square='14']")
