"""The real app behind a real port on loopback, and a plain HTTP client for it."""

import http.client
import json
import threading
import time
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from itertools import count, cycle
from urllib.parse import urlsplit

from pidice.app.inbox import Inbox
from pidice.cli.web import wire_browser
from pidice.web.server.link_key import FILE_NAME, LinkKey
from tests.support.waiting import until

KEY = LinkKey("0123456789abcdef" * 2)  # every served box has this key, and every Page knows it
FAST = 20
FASTEST = 100  # for a whole game, in which the test waits only for the box to stop talking
_PRESS_NUMBERS = count(1)
# On a fast clock, the box would otherwise give reminders and fall asleep during a test.
WAKEFUL = "[timings]\nreminder = 80000\nsleep = 80000\n"
# On a busy machine, a test's tap can take as long as a hold.
PATIENT = WAKEFUL + "hold_to_repeat = 900\nhold_for_menu = 1000\nstuck = 2000\n"


class FastInbox(Inbox):
    """An inbox whose clock runs `speed` times faster than real time."""

    def __init__(self, speed):
        super().__init__(lambda: time.monotonic() * speed)
        self.speed = speed

    def take(self, timeout):
        return super().take(timeout and timeout / self.speed)


@dataclass
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def complaint(self):
        return self.json["complaints"][0]


class Client:
    def __init__(self, url):
        """If `url` is a link with a key, the client opens it and keeps the cookie."""
        link = urlsplit(url)
        self.url, self.host, self.cookie = f"http://{link.netloc}/", link.netloc, ""
        assert self.host.startswith("127.0.0.1:"), "no test may reach beyond loopback"
        if link.query:
            self.get(f"/?{link.query}")

    def send(self, method, path, body=None, **headers):
        """A header given as None is left out."""
        usual = {"Origin": f"http://{self.host}", "Cookie": self.cookie}
        headers = {name: value for name, value in (usual | headers).items() if value}
        with closing(http.client.HTTPConnection(self.host, timeout=60)) as connection:
            connection.request(method, path, body, headers)
            reply = connection.getresponse()
            if cookie := reply.headers["Set-Cookie"]:
                self.cookie = cookie.partition(";")[0]
            return Reply(reply.status, reply.headers, reply.read())

    def get(self, path, **headers):
        return self.send("GET", path, **{"Origin": None} | headers)

    def post(self, path, **data):
        return self.send("POST", path, json.dumps(data))

    def ask(self, path, **data):
        reply = self.post(path, **data)
        assert reply.status == 200, reply.body
        return reply.json


def press(client, button="big", seconds=0.1):
    """Sends one whole press, as the Table page reports it when the button is released."""
    timing = {"held_ms": round(1000 * seconds), "pause_ms": 0, "released": True}
    client.ask("/table/press", tab="test", number=next(_PRESS_NUMBERS), button=button, **timing)


class Served(Client):
    def __init__(self, url, home, inbox, app):
        super().__init__(url)
        self.home, self.inbox, self.app = home, inbox, app

    @property
    def session(self):
        return self.app.state.table.session

    def news(self, tab="test"):
        return self.ask("/table/news", tab=tab, seen=-1)

    def press(self, button="big", seconds=0.1):
        press(self, button, seconds)

    def roll(self):
        before = self.session.changes
        until(lambda: self.app.state.is_lit)
        self.press()
        until(lambda: self.session.changes > before)


@contextmanager
def served(home, settings="", dice=(3, 5, 1, 4), speed=FAST, running=True, timings=PATIENT):
    home.folder.mkdir(parents=True, exist_ok=True)
    home.settings.write_text(settings + "\n" + (timings if speed > 1 else ""))
    (home.folder / FILE_NAME).write_text(KEY.secret)
    inbox, faces = FastInbox(speed), cycle(dice)
    with ExitStack() as stack:
        app, url = wire_browser(home, inbox, stack, 0, lambda sides: next(faces))
        if running:
            loop = threading.Thread(target=app.run)
            loop.start()
            stack.callback(loop.join)
            stack.callback(inbox.stop)
        yield Served(url, home, inbox, app)
