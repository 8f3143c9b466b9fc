"""Name what the box says by its catalogue key, so that a test outlives a better wording.

assert line("move.climb", end=14) in box.roll(3)
assert box.menu().lines == [line("menu.title")]
"""

import re

from pidice.games.race.menu.places import place_groups
from pidice.narration.catalogue import catalogue
from pidice.narration.words import Words


class Caption(str):
    """A sentence as it is written, which remembers what it was made from."""

    @classmethod
    def of(cls, sentence):
        caption = cls(sentence.caption)
        caption.key, caption.values = sentence.key, sentence.values
        return caption


class Line:
    """Equal to every caption with this key and these values. A value left out may be anything."""

    __hash__ = None

    def __init__(self, key, /, **values):
        # A misspelt key or value would make every "was not said" pass.
        unknown = values.keys() - catalogue("en").placeholders(key)
        if unknown:
            raise KeyError(f"{key} has no {sorted(unknown)}")
        self.key, self.values = key, values

    def __eq__(self, caption):
        if not isinstance(caption, Caption):
            raise TypeError(f"{caption!r} has no key: compare it with text() instead")
        return caption.key == self.key and all(
            Words.of(caption.values[name]).caption == Words.of(value).caption
            for name, value in self.values.items()
        )

    def __repr__(self):
        return f"line({self.key!r}, {self.values})"


line = Line


class Said(str):
    """Several captions: their text, and `lines` to ask for them by key."""

    @classmethod
    def of(cls, captions):
        said = cls(" ".join(captions))
        said.lines = list(captions)
        return said

    def opens_with(self, *lines):
        return self.lines[: len(lines)] == list(lines)

    def closes_with(self, *lines):
        return self.lines[-len(lines) :] == list(lines)

    def has_in_a_row(self, *lines):
        return any(self.lines[n : n + len(lines)] == list(lines) for n in range(len(self.lines)))

    def __contains__(self, wanted):
        return wanted in self.lines if isinstance(wanted, Line) else super().__contains__(wanted)


def text(key, /, language="en", **values):
    """For a page, a terminal or a screen, where there is only text to see."""
    return catalogue(language).text(key, **values)


def on(square, language="en"):
    """The `at` of a peg on a numbered square."""
    return text("part.on", language, square=square)


def grid(row, from_left):
    """On a board with rows of ten."""
    return text(
        "part.grid",
        row=text("part.row", count=row),
        from_left=text(
            "part.last_in_row" if from_left == 10 else "part.from_left", count=from_left
        ),
    )


def square(number):
    """The wishes that pick a square on a board with rows of ten."""
    return line("ask.a_row", row=(number + 9) // 10), line("ask.number", square=number)


def ending_on(end):
    """The wishes that say where a new snake or ladder ends, on a board with rows of ten."""
    return line("ask.row_span", row_last=(end + 9) // 10 * 10), line("ask.number", square=end)


def counted(start, end):
    """The wishes that teach a snake or a ladder while the box counts up to its start."""
    return line("ask.number", square=start), *ending_on(end)


def place(board, number):
    """The wishes that pick a numbered place in untracked play."""
    (group,) = (group for group in place_groups(board) if number in group)
    span = [line("correct.places", first_place=group[0])] if group[1:] else []
    return *span, line("correct.place_number", number=number)


def player(name):
    return line("ask.player", name=name)


def move_of(name, to, language="en"):
    return line("correct.landed", name=name, at=on(to, language))


def is_wish(caption, wish):
    """A wish is a line, a bare key such as "ask.yes", or the first words of a board's name."""
    if isinstance(wish, str) and wish[0].islower() and "." in wish[:-1]:
        wish = Line(wish)
    return wish == caption if isinstance(wish, Line) else caption.startswith(wish)


def seat(number, language="en"):
    """What a player without a name or a peg is called."""
    return text("part.player", language, count=number)


def values_in(words, key, **known):
    """For one who has only text: the other placeholders' values if it ends in this sentence."""
    unknown = catalogue("en").placeholders(key) - known.keys()
    pattern = re.escape(text(key, **known, **{name: f"<{name}>" for name in unknown}))
    pattern = re.sub(r"<(\w+)>", r"(?P<\1>[^.]+?)", pattern.removesuffix(r"\."))
    found = re.search(rf"(?:^|(?<=[.?!] )){pattern}\.?$", " ".join(words.split()))
    return found and (found.groupdict() or True)


MENU = [line(f"menu.{key}") for key in ("where", "wrong", "stop", "new_game", "grown_ups")]
GO_ON = line("roll.just_one", roll=4)  # the wish that ends a pause
BOTH_ON_1 = text("game.pegs", count=2, start_at=on(text("part.square", square=1)))
