"""Drives Debian's Chromium as a person would, and checks accessibility with axe-core."""

import base64
import hashlib
import os
import shutil
import subprocess
import tarfile
import tempfile
import time
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import platformdirs
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

from tests.support import waiting
from tests.web.serving import KEY

PHONE, LAPTOP = (390, 844), (1366, 768)
SMALL_PHONES = ((320, 568), (360, 640), (375, 667))
BACK = Keys.SHIFT + Keys.TAB
FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    # The browser's own toolbar is made of web pages, which are slow to load and are never seen.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton",
    "--hide-scrollbars",
    "--mute-audio",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
FAKE_MICROPHONE = ("--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream")
FIND_SPOT = """
    const target = document.querySelector(arguments[0]);
    if (!target?.checkVisibility() || document.readyState !== "complete") return null;
    target.scrollIntoView({ block: "nearest", inline: "nearest" });
    const box = target.getBoundingClientRect();
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    const top = document.elementFromPoint(x, y);
    return target.contains(top) ? { x, y } : { tag: top?.tagName, id: top?.id };
"""
IN_VIEW = """
    const target = document.querySelector(arguments[0]);
    return !!target && [...target.getClientRects()].every(({ left, top, right, bottom }) =>
        [top + 2, bottom - 2].every((y) =>
            target.contains(document.elementFromPoint((left + right) / 2, y)))
        && left >= 0 && right <= innerWidth) && target.checkVisibility();
"""
AXE = "axe-core@4.14.1"
AXE_SHA512 = (
    "FHfa+lmNjQZfJz1q8wKqIDwC6DExcHt/pkjNQb09a3NPjCKg2rhu5qb2S4r76ASyFNNtuFooJpZe37OgudVGtQ=="
)
AXE_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def until(condition, timeout=40):
    """Waits for a condition, with a pause after each check, since checks keep Chromium busy."""
    return waiting.until(lambda: condition() or time.sleep(0.05), timeout)


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is missing; `make test` installs it on Debian"
    return path


def chromium(microphone=None):
    """Starts the browser. Its microphone hears the WAV file `microphone`, over and over."""
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in (*FLAGS, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(flag)
    if microphone:
        for flag in (*FAKE_MICROPHONE, f"--use-file-for-fake-audio-capture={microphone}"):
            options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    options.unhandled_prompt_behavior = "accept"
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


@cache
def axe_source():
    folder = platformdirs.user_cache_path("pidice-tests", ensure_exists=True)
    package = folder / f"{AXE.replace('@', '-')}.tgz"
    if not package.exists():
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            fetch = [program("npm"), "pack", "--silent", "--no-update-notifier", AXE]
            subprocess.run(fetch, cwd=scratch, check=True, timeout=120)
            (Path(scratch) / package.name).rename(package)
    digest = base64.b64encode(hashlib.sha512(package.read_bytes()).digest()).decode()
    assert digest == AXE_SHA512, f"{package} is not the pinned {AXE}. Delete it."
    with tarfile.open(package) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


class Page:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script
        self.taps = self.keystrokes = 0
        self.allow_motion(False)  # with no graphics card, animation takes most of a test's time
        cookie = {"name": KEY.cookie, "value": KEY.secret, "url": "http://127.0.0.1/"}
        driver.execute_cdp_cmd("Network.setCookie", cookie)  # as if it had opened the link before

    def allow_motion(self, allowed):
        motion = {"name": "prefers-reduced-motion", "value": "" if allowed else "reduce"}
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [motion]})

    def open(self, url, size=LAPTOP):
        self.resize(size)
        self.driver.get(url)
        return self

    def resize(self, size):
        metrics = {"width": size[0], "height": size[1], "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    @contextmanager
    def offline(self):
        self.driver.set_network_conditions(offline=True, latency=0, throughput=0)
        try:
            yield
        finally:
            self.driver.delete_network_conditions()

    def find(self, selector):
        return until(lambda: self.driver.find_elements("css selector", selector))[0]

    def has(self, selector):
        return self.run("return !!document.querySelector(arguments[0])", selector)

    def text(self, selector):
        script = "return document.querySelector(arguments[0])?.textContent ?? ''"
        return " ".join(self.run(script, selector).split())

    def see(self, selector, text):
        try:
            until(lambda: text in self.text(selector))
        except AssertionError:
            raise AssertionError(f"{selector} has {self.text(selector)!r}, not {text!r}") from None

    def tap(self, selector):
        self.taps += 1
        click = {"button": "left", "clickCount": 1, **self._spot(selector)}
        for kind in ("mousePressed", "mouseReleased"):
            self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, **click})

    def _spot(self, selector):
        """The middle of an element, once nothing covers it, such as a dialog that is closing."""
        try:
            return until(lambda: "x" in (spot := self.run(FIND_SPOT, selector) or {}) and spot)
        except AssertionError:
            cover = self.run(FIND_SPOT, selector)
            raise AssertionError(f"{selector} is missing, or covered by {cover}") from None

    def next_frame(self):
        """A page hears that a dialog has closed only when it is next drawn."""
        self.run("return new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def in_view(self, selector):
        """Whether all of an element can be seen, without scrolling and with nothing on top."""
        return self.run(IN_VIEW, selector)

    def controls(self):
        """The role and name of every control, as the browser gives them to a screen reader."""
        nodes = self.driver.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
        return sorted(
            (node["role"]["value"], node["name"]["value"])
            for node in nodes
            if not node["ignored"] and node["role"]["value"] != "RootWebArea"
            if any(fact["name"] == "focusable" for fact in node.get("properties", ()))
        )

    def touch(self, selector):
        """Taps with a finger, which gives other events than a mouse does."""
        for kind, points in (("touchStart", [self._spot(selector)]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points}
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", event)

    def type(self, *keys):
        """Types into whatever has the focus."""
        self.keystrokes += len("".join(keys))
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def replace(self, text):
        self._chord(Keys.CONTROL, "a")
        self.type(text)

    def _chord(self, held, key):
        ActionChains(self.driver, duration=0).key_down(held).send_keys(key).key_up(held).perform()

    def tab_to(self, selector, key=Keys.TAB):
        for _ in range(80):
            if self.run("return document.activeElement.matches(arguments[0])", selector):
                return
            if key == BACK:
                self._chord(Keys.SHIFT, Keys.TAB)
            else:
                self.type(key)
        raise AssertionError(f"The focus never reaches {selector}")

    def arrow_to(self, selector):
        self.tab_to(selector, Keys.DOWN)

    def play_to_a_win(self, box, press):
        while not box.session.is_over:
            rolls = len(box.session.steps)
            assert rolls < 60
            until(lambda: box.app.state.is_lit and self.has("#big.lit"))
            press()
            until(lambda rolls=rolls: len(box.session.steps) > rolls)

    def violations(self):
        until(lambda: not self.has("[aria-busy]"))
        if not self.run("return 'axe' in window"):
            self.run(axe_source())
        found = self.run(
            "return axe.run({runOnly: arguments[0], resultTypes: ['violations']})"
            ".then(result => result.violations)",
            AXE_RULES,
        )
        return [(rule["id"], node["html"]) for rule in found for node in rule["nodes"]]

    def scrolls_sideways(self):
        return self.run("const d = document.documentElement; return d.scrollWidth > d.clientWidth")

    def errors(self):
        """Script errors and breaches of the security policy. A refused request is neither."""
        log = self.driver.get_log("browser")
        return [entry["message"] for entry in log if entry["source"] != "network"]
