"""Takes the manual's pictures of the real pages, in Chromium."""

import io
from pathlib import Path

from PIL import Image

from pidice.storage.home import Home
from tests.support.waiting import until
from tests.web.browsing import LAPTOP, PHONE, Page, chromium
from tests.web.serving import served

FAMILY = 'language = "en"\nplayers = ["Anna", "Ben", "Grandad"]\n'


def shot(page):
    until(lambda: page.run("return [...document.images].every(image => image.complete)"))
    return Image.open(io.BytesIO(page.driver.get_screenshot_as_png())).convert("RGB")


def after_rolls(page, box, rolls, size):
    for _ in range(rolls):
        box.roll()
    until(lambda: not box.app.state.speech.beats)
    page.open(box.url, size).find("#pegs [data-square]")
    page.run("document.activeElement.blur()")
    return shot(page)


def page_pictures(scratch):
    """Yields each picture's name and the picture."""
    with chromium() as driver:
        page, dice = Page(driver), (5, 2, 1, 3, 6, 2, 5, 4, 5, 4, 3, 1, 2, 5, 3, 4)
        with served(Home(Path(scratch, "laptop")), FAMILY + 'board = "jungle-book"', dice) as box:
            yield "web-table", after_rolls(page, box, 15, LAPTOP)
        with served(Home(Path(scratch, "phone")), FAMILY, dice) as box:
            phones = [after_rolls(page, box, 11, PHONE)]
            page.open(box.url + "settings", PHONE)
            phones.append(shot(page))
            page.open(box.url + "editor", PHONE).see("#length", "minutes")
            page.tap("#squares [value='33']")
            phones.append(shot(page))
    row = Image.new("RGB", (3 * PHONE[0] + 40, PHONE[1]), "white")
    for number, phone in enumerate(phones):
        row.paste(phone, (number * (PHONE[0] + 20), 0))
    yield "web-phone", row
