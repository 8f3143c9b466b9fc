"""Set-up from a phone: the code, the time limit and the port."""

import os
import queue
import re
import socket
import threading
from contextlib import closing, contextmanager, suppress
from ipaddress import IPv4Address
from pathlib import Path

import pytest
from selenium.webdriver import Keys

from pidice.devices.pi.hotspot import Hotspot, Wifi
from pidice.dialogue.inputs import (
    Notice,
    PhoneClosed,
    PhoneJoined,
    PhoneLate,
    PhoneOpened,
    Trouble,
    WifiOpened,
    WifiOpening,
)
from pidice.web.box_files import BoxFiles
from pidice.web.server import first_visit, network
from pidice.web.server.admission import EXTENSIONS, GUESSES, Admission
from pidice.web.server.http_server import LOOPBACK, HttpServer
from pidice.web.server.phone_access import PhonePage
from pidice.web.server.site import site
from pidice.web.words import words
from tests.support.waiting import until
from tests.web.serving import Client, press


class Phone(PhonePage):
    def __init__(self, home, **options):
        self.posted = queue.Queue()
        super().__init__(home, self.posted.put, **options)

    def next(self):
        return self.posted.get(timeout=30)

    def opened(self, seconds=600):
        self.open(seconds)
        opened = self.next()
        assert isinstance(opened, PhoneOpened)
        return opened, Client(opened.link)


@pytest.fixture
def phone(home):
    home.folder.mkdir(exist_ok=True)
    home.settings.write_text('players = ["Secret Anna"]')
    with closing(Phone(home)) as phone:
        yield phone


def wrong(code):
    return f"{(int(code) + 1) % 10**6:06}"


def is_listening(opened):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", int(opened.address.rpartition(":")[2]))) == 0


def children():
    found = set()
    for status in Path("/proc").glob("[0-9]*/status"):
        with suppress(OSError):
            found |= {status} if f"PPid:\t{os.getpid()}\n" in status.read_text() else set()
    return found


def test_the_link_holds_the_address_and_the_code(phone):
    opened, _ = phone.opened()
    assert re.fullmatch(r"\d{6}", opened.code)
    assert opened.link == f"http://{opened.address}/#{opened.code}"


@pytest.mark.parametrize("cookie", ["", "pidice=", "pidice=guess", "pidice=é", '";;='])
def test_without_the_code_nothing_can_be_read_or_changed(phone, home, cookie):
    _, client = phone.opened()
    client.cookie = cookie
    for path in ("/", "/settings", "/editor"):
        body = client.get(path).body.decode()
        assert 'id="admission"' in body
        assert "Secret" not in body
        assert "Jungle" not in body
    assert client.get("/boards/jungle-book/picture").status == 401
    requests = "settings/save settings/say admission/time editor/open editor/review editor/length"
    more = "editor/pairs editor/text editor/boards editor/delete editor/restore"
    for path in f"{requests} editor/export editor/print editor/save {more}".split():
        assert client.post(f"/{path}", changes={"language": "da"}, board="blank-100").status == 401
    assert home.settings.read_text() == 'players = ["Secret Anna"]'
    assert phone.posted.empty()


def test_the_code_works_once_and_then_leaves_the_screen(phone):
    opened, client = phone.opened()
    cookie = client.post("/admission/enter", code=opened.code).headers["Set-Cookie"].lower()
    assert "httponly" in cookie
    assert "samesite=strict" in cookie
    assert b"Secret Anna" in client.get("/").body
    assert phone.next() == PhoneClosed()

    latecomer = Client(opened.link)
    assert (
        "no longer works" in latecomer.post("/admission/enter", code=opened.code).complaint["text"]
    )
    assert b"Secret" not in latecomer.get("/").body


def test_a_phone_cannot_press_the_boxs_button(phone):
    opened, client = phone.opened()
    client.ask("/admission/enter", code=opened.code)
    assert client.post("/table/press", tab="a", button="big", down=True).status == 404


@pytest.mark.parametrize("between", [" ", "-", ".", "\u2013"])
def test_a_few_slips_are_forgiven(phone, between):
    opened, client = phone.opened()
    for guess in ["", "123", *[wrong(opened.code)] * (GUESSES - 1)]:
        assert client.post("/admission/enter", code=guess).status == 403
    client.ask("/admission/enter", code=f" {opened.code[:3]}{between}{opened.code[3:]}")


def test_too_many_wrong_guesses_close_the_port(phone):
    opened, client = phone.opened()
    replies = [client.post("/admission/enter", code=wrong(opened.code)) for _ in range(GUESSES)]
    assert "no longer works" in replies[-1].complaint["text"]
    assert phone.next() == PhoneClosed()
    until(lambda: not is_listening(opened))


def test_after_the_last_guess_even_the_right_code_fails():
    admission = Admission(lambda: None)
    code = admission.open(60)
    assert not any(admission.enter(wrong(code)) for _ in range(GUESSES))
    assert admission.enter(code) is None


def test_a_session_ends_with_the_time_and_can_be_extended_only_so_often():
    now = [0.0]
    admission = Admission(lambda: None, lambda: now[0])
    session = admission.enter(admission.open(60))
    for _ in range(EXTENSIONS + 1):
        now[0] += 50
        assert admission.admits(session)
        admission.extend()
    now[0] += 11
    assert not admission.admits(session)


def test_rolling_on_a_phone_renews_its_time_but_not_an_unused_code(serve):
    box, now = serve(), [0.0]
    admission = Admission(lambda: None, lambda: now[0])
    with closing(BoxFiles(box.home, box.inbox.post)) as files:
        pages = site(files, [LOOPBACK], box.app.devices.speaker, admission)
        with closing(HttpServer(pages, LOOPBACK, 0)) as server:
            phone = Client(f"http://{LOOPBACK}:{server.port}/")
            phone.ask("/admission/enter", code=admission.open(900))
            unused = admission.open(900)
            press(phone)
            assert admission.code_seconds_left == 900  # a second phone can still join
            for _ in range(EXTENSIONS + 2):
                now[0] += 800
                press(phone)
            assert phone.ask("/admission/time") == {"seconds": 900, "can_extend": True}
            assert admission.enter(unused) is None
            now[0] += 901
            assert phone.post("/admission/time").status == 401


@pytest.mark.parametrize("ending", ["time", "guesses"])
def test_a_code_that_has_expired_says_so_and_only_until_then_blames_the_network(
    page, phone, ending
):
    opened, client = phone.opened()
    page.open(client.url).find("body[data-closes-at]")

    def try_code(code, key):
        page.tap("[name=code]")
        page.replace(code + Keys.ENTER)
        page.see("#admission", words("en").text(key))

    with page.offline():
        try_code(opened.code, "problem.offline")
    if ending == "time":
        page.run("const later = Date.now() + 601_000; Date.now = () => later")
        phone.close()
    else:
        for _ in range(GUESSES - 1):
            client.post("/admission/enter", code=wrong(opened.code))
        try_code(wrong(opened.code), "admission.spent")
    until(lambda: not is_listening(opened))
    phone.close()  # the browser's open connection is answered for a moment after the port closes
    try_code(opened.code, "admission.spent")
    page.see("#complaints", words("en").text("admission.spent"))


def test_when_the_time_is_up_the_port_the_threads_and_the_children_are_gone(phone, monkeypatch):
    now, doors = [0.0], []

    def admission(changed):
        doors.append(changed)
        return Admission(changed, lambda: now[0])

    monkeypatch.setattr("pidice.web.server.phone_access.Admission", admission)
    threads, older = set(threading.enumerate()), children()
    opened, client = phone.opened()
    client.ask("/admission/enter", code=opened.code)
    client.ask("/editor/open", board="blank-100")
    client.ask("/settings/say", seat=0, changes={})
    assert len(children() - older) == 2  # the board worker and the voice
    with socket.create_connection(("127.0.0.1", int(client.host.rpartition(":")[2]))) as idle:
        client.get("/")
        now[0] = 601
        doors[0]()
        until(lambda: set(threading.enumerate()) <= threads)
        assert idle.recv(1) == b""
    assert not is_listening(opened)
    assert children() <= older


def test_a_code_that_nobody_uses_runs_out(phone):
    opened, _ = phone.opened(seconds=0.05)
    assert phone.next() == PhoneClosed()
    until(lambda: not is_listening(opened))
    again, client = phone.opened()
    client.ask("/admission/enter", code=again.code)


def test_asking_again_gives_a_new_code_and_keeps_whoever_is_in(phone):
    first, client = phone.opened()
    client.ask("/admission/enter", code=first.code)
    assert phone.next() == PhoneClosed()
    second, other = phone.opened()
    assert second.address == first.address
    other.ask("/admission/enter", code=second.code)
    assert client.ask("/admission/time")["seconds"] > 0


def test_with_no_network_the_box_says_so(home):
    with closing(Phone(home, find_address=lambda: None)) as phone:
        phone.open(600)
        assert phone.next() == Notice(Trouble.NO_NETWORK)


class Radio:
    """The box's own Wi-Fi, on the loopback address, and the kernel's list of who is on it."""

    def __init__(self, neighbours):
        self.neighbours, self.openings, self.is_on = neighbours, 0, False

    @contextmanager
    def opened(self, stopping):
        self.neighbours.write_text(NEIGHBOURS)
        self.openings, self.is_on = self.openings + 1, True
        yield Wifi("PIDICE-47", f"{self.openings:012}", "127.0.0.1")
        self.is_on = False

    def join(self):
        with self.neighbours.open("a") as file:
            print("127.0.0.23 0x1 0x2 02:00:00:00:01:00 * wlan0", file=file)


NEIGHBOURS = """\
IP address HW type Flags HW address Mask Device
127.0.0.99 0x1 0x0 00:00:00:00:00:00 * wlan0
127.0.1.1 0x1 0x2 02:00:00:00:02:00 * cable9
"""


@pytest.fixture
def radio(tmp_path, monkeypatch):
    monkeypatch.setattr(network, "NEIGHBOURS", tmp_path / "arp")
    return Radio(tmp_path / "arp")


@pytest.fixture
def away(home, radio):
    with closing(Phone(home, find_address=lambda: None, hotspot=radio)) as phone:
        yield phone


def joined(phone, radio):
    phone.open(600)
    while (message := phone.next()) == PhoneClosed():
        pass
    assert message == WifiOpening()
    assert phone.next() == WifiOpened("PIDICE-47", f"{radio.openings:012}")
    radio.join()
    return phone.next()


def test_the_boxs_own_wifi_comes_first_then_the_page_and_they_close_together(away, radio):
    opened = joined(away, radio)
    client = Client(opened.link)
    assert radio.is_on
    for _ in range(GUESSES):
        assert client.post("/admission/enter", code=wrong(opened.code)).status == 403
    until(lambda: not radio.is_on)
    assert not is_listening(opened)


def test_only_a_request_for_the_page_counts_as_joining(away, radio):
    opened = joined(away, radio)
    assert opened.wifi == WifiOpened("PIDICE-47", "000000000001")
    client = Client(opened.link)
    assert client.get("/generate_204").status == 404
    assert away.posted.empty()
    client.get("/")
    client.get("/")
    client.ask("/admission/enter", code=opened.code)
    assert [away.next(), away.next()] == [PhoneJoined(), PhoneClosed()]


def test_a_phone_that_asks_for_nothing_gets_advice_and_can_still_join(away, radio, monkeypatch):
    monkeypatch.setattr(first_visit, "LATE_AFTER", 0.01)
    opened = joined(away, radio)
    assert away.next() == PhoneLate()
    Client(opened.link).get("/")
    assert away.next() == PhoneJoined()


@pytest.mark.parametrize("ending", ["visit", "close"])
def test_no_advice_comes_after_a_visit_or_once_the_wifi_has_closed(
    away, radio, monkeypatch, ending
):
    timers = []
    monkeypatch.setattr(threading.Timer, "start", lambda timer: timers.append(timer))
    opened = joined(away, radio)
    (timer,) = until(lambda: timers)
    assert timer.interval == 30
    if ending == "visit":
        Client(opened.link).get("/")
    else:
        away.close()
    timer.interval = 0
    timer.run()
    assert PhoneLate() not in away.posted.queue


def test_on_a_home_network_a_visit_is_not_announced(phone):
    opened, client = phone.opened()
    client.get("/")
    assert opened.wifi is None
    assert phone.posted.empty()


def test_a_wifi_that_nobody_joins_closes_and_no_page_opens(away, radio):
    away.open(0.05)
    assert [type(away.next()) for _ in range(3)] == [WifiOpening, WifiOpened, PhoneClosed]
    until(lambda: not radio.is_on)


def test_asking_again_repeats_the_password_until_a_phone_has_an_address(away, radio):
    away.open(600)
    away.open(600)
    assert away.next() == WifiOpening()
    assert away.next() == away.next() == WifiOpened("PIDICE-47", "000000000001")
    away.close()
    assert not radio.is_on


def test_asking_again_after_that_begins_with_a_new_wifi(away, radio):
    joined(away, radio)
    again = joined(away, radio)
    assert radio.openings == 2
    Client(again.link).ask("/admission/enter", code=again.code)


def test_on_a_network_the_radio_is_left_alone(home, radio):
    with closing(Phone(home, hotspot=radio)) as phone:
        phone.opened()
    assert radio.openings == 0


def test_a_wifi_that_will_not_open_is_told_of(home, tmp_path):
    unheard = Hotspot(tmp_path / "request", tmp_path / "answer", patience=0)
    with closing(Phone(home, find_address=lambda: None, hotspot=unheard)) as phone:
        phone.open(600)
        assert [phone.next(), phone.next()] == [WifiOpening(), PhoneClosed()]
        assert phone.next().trouble is Trouble.NO_WIFI


def test_a_taken_port_gives_way_to_another(phone, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr("pidice.web.server.http_server.USUAL_PORT", taken.getsockname()[1])
        opened, client = phone.opened()
        assert opened.address != f"127.0.0.1:{taken.getsockname()[1]}"
        assert client.get("/").status == 200


def test_a_port_that_cannot_be_opened_is_told_of(home):
    with (
        socket.create_server(("127.0.0.1", 0)) as taken,
        closing(Phone(home, port=taken.getsockname()[1])) as phone,
    ):
        phone.open(600)
        assert phone.next() == PhoneClosed()
        assert phone.next().trouble is Trouble.NO_PAGE


ROUTES = """\
Iface Destination Gateway Flags RefCnt Use Metric Mask MTU Window IRTT
bridge9 000011AC 00000000 0001 0 0 0 0000FFFF 0 0 0
lo 00000000 0101A8C0 0003 0 0 600 00000000 0 0 0
cable9 00000000 0101A8C0 0003 0 0 100 00000000 0 0 0
lo 0001A8C0 00000000 0001 0 0 600 00FFFFFF 0 0 0
"""


def test_the_address_is_that_of_the_working_interface_nearest_the_router(tmp_path):
    (routes := tmp_path / "route").write_text(ROUTES)
    assert network.interfaces(routes) == ["cable9", "lo", "bridge9"]
    assert list(network.addresses(routes)) == [IPv4Address("127.0.0.1")]
    assert list(network.addresses(tmp_path / "missing")) == []


def test_only_a_home_networks_address_will_do():
    at_home = {"192.168.1.23": True, "10.0.0.5": True, "127.0.0.1": False, "11.0.0.1": False}
    assert {text: network.is_at_home(IPv4Address(text)) for text in at_home} == at_home
