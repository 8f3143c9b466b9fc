from PIL import Image

from pidice.app.inbox import FilesChanged
from pidice.dialogue.current_screen import screen
from pidice.screens import draw
from tests.support.waiting import until


def test_a_running_box_follows_a_change_of_controller_and_of_direction(wire, home):
    before, after = 'controller = "ssd1306"', 'controller = "auto"\nupside_down = true'
    box = wire(more=f"[display]\n{before}\n", controller="sh1106").switch_on()
    until(lambda: box.bus.lit)
    home.settings.write_text(home.settings.read_text().replace(before, after))
    box.inbox.post(FilesChanged())
    turned = Image.Transpose.ROTATE_180
    until(lambda: box.bus.shows(draw(screen(box.app.state)).transpose(turned)))
