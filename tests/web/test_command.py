"""The `pidice web` command, and that the box loads the web code only when it needs it."""

import os
import re
import socket
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path

from click.testing import CliRunner

from pidice.cli import main
from tests.support.lines import text
from tests.support.waiting import until
from tests.support.wired_box import QUICK, WiredBox
from tests.web.serving import Client
from tests.web.setup.seating import seating


def listening_addresses(pid):
    sockets = set()
    for link in Path(f"/proc/{pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            sockets.add(str(link.readlink()))
    tables = Path(f"/proc/{pid}/net").glob("tcp*")
    rows = [line.split() for table in tables for line in table.read_text().splitlines()[1:]]
    listening = (row for row in rows if row[3] == "0A" and f"socket:[{row[9]}]" in sockets)
    return [row[1].partition(":")[0] for row in listening]


def test_it_listens_on_loopback_alone_stays_small_and_stops_cleanly():
    command = [sys.executable, "-m", "pidice", "web", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as box:
        try:
            client = Client(re.search(r"http\S+", box.stdout.readline().decode())[0])
            assert listening_addresses(box.pid) == ["0100007F"]
            draft = client.ask("/editor/open", board="blank-100")
            assert "33 rolls" in client.ask("/editor/length", **draft)["length"]
            assert "numpy" not in Path(f"/proc/{box.pid}/maps").read_text()
        finally:
            box.terminate()
        assert box.communicate(timeout=30) == (b"", b"")
        assert box.returncode == 0


def test_the_box_listens_only_when_asked_and_says_a_name_from_the_phone(home, monkeypatch):
    home.settings.write_text(f'language = "en"\nboard = "blank-100"\nplayers = 2\n{QUICK}')
    others = listening_addresses(os.getpid())
    with closing(WiredBox(home, monkeypatch).switch_on()) as box:
        box.heard()
        assert listening_addresses(os.getpid()) == others
        box.app.devices.open_phone(600)
        opened = until(lambda: box.app.state.phone)
        assert text("phone.code", code=opened.code) in box.heard()
        assert len(listening_addresses(os.getpid())) == len(others) + 1

        phone = Client(opened.link)
        phone.ask("/admission/enter", code=opened.code)
        phone.ask("/settings/save", changes=seating("Åse", "Bo"))
        until(lambda: box.session.players[0].name == "Åse")
        assert text("turn.next", name="Åse") in box.heard()
    assert listening_addresses(os.getpid()) == others


def test_a_port_that_is_taken_is_a_plain_error():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["web", "--port", port])
    assert result.exit_code == 1
    assert f"Port {port} is in use" in result.stderr


def test_the_box_loads_nothing_of_the_web_until_it_is_asked_and_then_little_on_its_own_thread():
    script = (
        "import sys, pidice.cli.pi_wiring, pidice.cli.play\n"
        "assert not [name for name in sys.modules if name.startswith('pidice.web')]\n"
        "import pidice.web.server.phone_access\n"
        "assert not {'bottle', 'cheroot'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
