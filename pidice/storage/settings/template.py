"""The commented settings file that a new box starts with. Its values are the defaults."""

from pidice.narration.catalogue import LANGUAGES
from pidice.settings import Settings
from pidice.storage.settings.settings_data import FORMAT, settings_to_data
from pidice.storage.toml.problems import either, quoted
from pidice.storage.toml.writing import toml_line

EXAMPLES = {
    "language": 'language = "en"',
    "board": 'board = "snakes-and-ladders"',
    "players": 'players = ["Anna", "Ben"]',
}

_TOP = f"""\
# Settings for pidice. None of them needs changing. Whatever follows a # is a comment.
# The box writes here when you change something in its menu, and keeps your comments.

format = {FORMAT}

# The first start asks for each of the next three while it has a # in front.

# One of {either(map(quoted, LANGUAGES))}.
# {EXAMPLES["language"]}

# An id from `pidice board list`, or the full path of a board file.
# {EXAMPLES["board"]}

# A number, or a list of names. In place of a name you can write, for example,
# {{ name = "Anna", peg = "round", style = "guided" }}, or {{ box = true }} for the box itself.
# {EXAMPLES["players"]}"""

_SECTIONS = {
    "timings": "# In seconds.",
    "pins": "# BCM GPIO numbers, not places on the header. An I2S amplifier needs 18 to 21.",
}
COMMENTS = {
    "volume": "1 to 10",
    "speed": "1 (slow) to 5 (fast)",
    "natural": "use a natural voice where one is installed",
    "digit_echo": 'repeat the destination in digits: true, false or "auto"',
    "remarks": "a few words when someone takes the lead, and the like",
    "hold_rolls": "true: any hold of the big button is just a roll",
    "switch_steps": "true: the switch in the jack acts as the small button",
    "lists_wait": "true: a list never moves on by itself",
    "faces": 'your own, for just a die: 2 to 20, as in ["cat", "dog", "hen"]',
    "three_tries": "for a player who has no peg out",
    "extra_roll": "after a six, or a globe on the Danish die",
    "contact_bounce": "a button must be steady for this long",
    "cool_down": "after letting go, a new press is ignored for this long",
    "hold_to_repeat": "hold the big button this long to hear the move again",
    "hold_for_menu": "and this long for the menu",
    "small_hold": "hold the small button this long for the menu",
    "stuck": "a button that is down this long is reported as stuck",
    "menu_pause": "the wait after each item in a menu",
    "menu_grace": "a press this soon into an item means the one before",
    "reminder": "the quiet before the box says whose turn it is",
    "sleep": "the quiet before the screen and the light go dark",
    "phone": "how long set-up from a phone stays open",
    "button": "the big button",
    "led": "the light in the big button",
    "small_button": "a tap repeats or steps, a hold opens the menu",
    "switch": "the jack for an assistive switch",
    "controller": 'if the screen shows noise, try "sh1106", then "ssd1306"',
    "port": "the I2C bus",
    "address": '"auto" tries 0x3C, then 0x3D',
    "upside_down": "true turns the picture round",
    "device": "part of a sound card's name; empty takes the likeliest",
}


def template() -> bytes:
    lines = [_TOP]
    for name, section in settings_to_data(Settings()).items():
        if isinstance(section, dict):
            lines += filter(None, (f"\n[{name}]", _SECTIONS.get(name)))
            lines += [toml_line(key, item, COMMENTS.get(key, "")) for key, item in section.items()]
    return "\n".join([*lines, ""]).encode()
