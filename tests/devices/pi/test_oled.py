import errno
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PIL import Image

from pidice.devices.pi import oled as oled_module
from pidice.devices.pi.oled import Oled
from pidice.devices.pi.oled_link import open_panel
from pidice.dialogue.inputs import Trouble
from pidice.engine.screens import DarkScreen, MoveScreen, Stop, TextScreen
from pidice.errors import PidiceError
from pidice.screens import draw
from pidice.settings import Display
from tests.support.bus import Bus
from tests.support.waiting import until

MOVE = MoveScreen("Åse", (5,), "11", (Stop("16"),), footer="Next: Ben")
WORDS = TextScreen("Hello")


@pytest.fixture(params=["ssd1306", "sh1106"])
def controller(request):
    return request.param


@pytest.fixture
def start(monkeypatch):
    started = []

    def start(bus, refresh_every=0.005, **settings):
        bus.install(monkeypatch)
        notices = []
        started.append(Oled(notices.append, Display(**settings), refresh_every))
        return started[-1], notices

    yield start
    for oled in started:
        oled.close()


def troubles(notices):
    return [notice.trouble for notice in notices]


def show(oled, bus, screen):
    oled.show(screen)
    image = draw(screen)
    until(lambda: bus.shows(image))


def let_it_look(bus, times=10):
    target = bus.writes + times
    until(lambda: bus.writes >= target)


@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_the_glass_shows_the_screen_at_either_address(start, controller, address):
    bus = Bus(controller, address)
    oled, notices = start(bus, controller=controller)
    show(oled, bus, MOVE)
    let_it_look(bus)
    assert {frame.tobytes() for frame in list(bus.frames)} == {draw(MOVE).tobytes()}
    assert notices == []


def test_an_upside_down_panel_gets_a_turned_picture(start, controller):
    bus = Bus(controller)
    oled, _ = start(bus, controller=controller, upside_down=True)
    oled.show(MOVE)
    until(lambda: bus.shows(draw(MOVE).transpose(Image.Transpose.ROTATE_180)))


def test_the_wrong_controller_garbles_the_picture_with_no_error(monkeypatch, controller):
    bus = Bus({"ssd1306": "sh1106", "sh1106": "ssd1306"}[controller]).install(monkeypatch)
    open_panel(Display(controller)).display(draw(MOVE))
    assert bus.lit
    assert not bus.shows(draw(MOVE))


@pytest.mark.parametrize(
    ("controller", "quirks"),
    [
        *(("ssd1306", {"status": status}) for status in (0, 3, 4, 6, 7, 0xA5, None)),
        *(("sh1106", {"status": status}) for status in (0, 6, 8)),
        ("sh1106", {"readable": False}),
    ],
)
def test_with_no_setting_each_known_kind_of_panel_is_recognised(monkeypatch, controller, quirks):
    bus = Bus().install(monkeypatch)
    bus.plug(controller, **quirks)
    link = open_panel(Display())
    link.display(draw(MOVE))
    assert (link.controller(), bus.shows(draw(MOVE)), bus.handles) == (controller, True, 1)


def test_another_panel_plugged_in_is_recognised_afresh(start):
    bus = Bus("ssd1306")
    oled, _ = start(bus)
    show(oled, bus, MOVE)
    bus.unplug()
    let_it_look(bus)
    bus.plug("sh1106")
    until(lambda: bus.shows(draw(MOVE)))


def test_looking_for_the_panel_leaves_a_running_box_s_picture_whole(monkeypatch):
    bus = Bus().install(monkeypatch)
    open_panel(Display()).display(draw(MOVE))
    open_panel(Display()).disconnect()
    assert bus.shows(draw(MOVE))


def test_new_settings_redraw_the_same_screen_at_once(start, controller):
    bus = Bus(controller)
    wrong = {"ssd1306": "sh1106", "sh1106": "ssd1306"}[controller]
    oled, notices = start(bus, refresh_every=600, controller=wrong)
    oled.show(MOVE)
    until(lambda: bus.lit)
    oled.adjust(Display(controller))
    until(lambda: bus.shows(draw(MOVE)))
    oled.adjust(Display(upside_down=True))
    until(lambda: bus.shows(draw(MOVE).transpose(Image.Transpose.ROTATE_180)))
    assert notices == []


def test_a_slow_bus_never_blocks_and_skips_to_the_newest_screen(start):
    bus = Bus()
    oled, _ = start(bus, refresh_every=600)
    show(oled, bus, WORDS)
    with bus.lock:
        for number in range(50):
            oled.show(TextScreen(str(number)))
    until(lambda: bus.shows(draw(TextScreen("49"))))
    assert len(bus.frames) <= 3


def test_the_panel_is_switched_off_for_sleep_and_on_close(start, controller):
    bus = Bus(controller)
    oled, _ = start(bus, controller=controller)
    show(oled, bus, MOVE)
    oled.show(DarkScreen())
    until(lambda: not bus.lit)
    show(oled, bus, MOVE)
    oled.close()
    assert (bus.lit, bus.handles) == (False, 0)


def test_asleep_it_leaves_the_bus_alone_while_another_panel_keeps_looking(start):
    asleep, awake = Bus(), Bus()
    oled, _ = start(asleep)
    show(oled, asleep, MOVE)
    oled.show(DarkScreen())
    until(lambda: not asleep.lit)
    writes = asleep.writes
    start(awake)
    let_it_look(awake)
    assert asleep.writes == writes


def test_a_panel_missing_at_boot_is_reported_once_and_drawn_when_it_comes(start, controller):
    bus = Bus(controller)
    bus.unplug()
    oled, notices = start(bus, controller=controller)
    oled.show(MOVE)
    let_it_look(bus)
    assert troubles(notices) == [Trouble.NO_DISPLAY]
    assert "0x3C or 0x3D" in notices[0].detail
    bus.plug()
    until(lambda: len(notices) == 2)
    assert notices[1].trouble == Trouble.DISPLAY_BACK
    assert bus.shows(draw(MOVE))


def test_a_panel_unplugged_between_moves_is_noticed_and_redrawn(start, controller):
    bus = Bus(controller)
    oled, notices = start(bus, controller=controller)
    show(oled, bus, MOVE)
    for _ in range(2):
        bus.unplug()
        let_it_look(bus)
        bus.plug()
        until(lambda: bus.shows(draw(MOVE)))
        let_it_look(bus)
    assert troubles(notices) == [Trouble.NO_DISPLAY, Trouble.DISPLAY_BACK] * 2


def test_a_power_blip_too_short_to_notice_is_mended_by_the_next_screen(start, controller):
    bus = Bus(controller)
    oled, notices = start(bus, refresh_every=600, controller=controller)
    show(oled, bus, WORDS)
    bus.plug()
    show(oled, bus, MOVE)
    assert notices == []


@pytest.mark.parametrize("quirks", [{}, {"status": None}], ids=["readable", "refuses reads"])
def test_a_screen_that_resets_unnoticed_gets_its_picture_back(start, controller, quirks):
    bus = Bus(controller)
    oled, notices = start(bus, controller=controller)
    show(oled, bus, MOVE)
    bus.plug(**quirks)
    until(lambda: bus.shows(draw(MOVE)))
    assert notices == []


def test_sending_the_picture_again_never_switches_the_screen_off(monkeypatch, controller):
    bus = Bus(controller).install(monkeypatch)
    link = open_panel(Display(controller))
    link.display(draw(MOVE))
    write, whole = bus.write, []
    bus.write = lambda *message: (write(*message), whole.append(bus.shows(draw(MOVE))))
    link.refresh()
    assert set(whole) == {True}


def test_retries_pile_up_no_exit_hooks_or_open_files(start, monkeypatch):
    hooks = []
    monkeypatch.setattr("luma.core.device.atexit", SimpleNamespace(register=hooks.append))
    bus = Bus()
    oled, _ = start(bus, refresh_every=0.001)
    for _ in range(5):
        show(oled, bus, MOVE)
        bus.unplug()
        let_it_look(bus)
        bus.plug()
    show(oled, bus, WORDS)
    assert (len(hooks), bus.handles) == (1, 1)


def test_a_fault_in_drawing_is_a_slip_that_takes_down_the_stale_move(start):
    bus = Bus()
    oled, notices = start(bus)
    show(oled, bus, MOVE)
    oled.show(MoveScreen("Anna", (7,)))
    until(lambda: notices)
    let_it_look(bus)
    assert not bus.lit
    show(oled, bus, WORDS)
    assert troubles(notices) == [Trouble.SLIP]
    assert oled.is_alive()


def test_a_worker_stuck_on_the_bus_is_not_alive(start, monkeypatch):
    bus = Bus()
    oled, _ = start(bus)
    show(oled, bus, MOVE)
    assert oled.is_alive()
    monkeypatch.setattr(oled_module, "HUNG_AFTER", 0.05)
    with bus.lock:
        until(lambda: not oled.is_alive())
    until(oled.is_alive)


@pytest.mark.parametrize(
    ("refusal", "settings", "cure"),
    [
        (None, Display(port=0), "no /dev/i2c-0.*do_i2c 0"),
        (errno.EACCES, Display(), "adduser .* i2c"),
        (errno.EMFILE, Display(), "Too many open files"),
        (None, Display(address=0x3D), "at 0x3D on I2C bus 1.*SDA"),
    ],
)
def test_a_panel_that_will_not_open_names_the_cure(monkeypatch, refusal, settings, cure):
    bus = Bus().install(monkeypatch)
    bus.refusal = refusal
    with pytest.raises(PidiceError, match=cure):
        open_panel(settings)
    assert bus.handles == 0


def test_importing_the_devices_loads_nothing_heavy():
    code = "import sys, pidice.devices.pi.oled, pidice.devices.pi.gpio; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"PIL", "luma", "gpiozero", "segno"} & set(loaded)
