"""Two simulated players. Each has one sense, its own wooden board and its own pegs.

Neither imports the rules or looks at the box's state. `check` is the test's own look at both.
"""

from functools import partial

from pidice.engine.screens import ChoiceScreen, Icon, MoveScreen, PegsScreen, TextScreen
from pidice.narration.script import Sound
from tests.support.lines import on, seat, text, values_in

REACTION = 1.0
PEGS = (text("peg.round"), text("peg.square"))


class Player:
    def __init__(self, box, wood, board, check):
        self.box, self.wood, self.board, self.check = box, wood, board, check
        self.pegs = dict.fromkeys(PEGS, 1)
        self.mover = self.winner = None
        self.jump = None  # the snake or ladder that it is teaching
        self.taught = 0

    def count(self, name, steps):
        """Move one square at a time, turning round at 100."""
        self.mover, way = name, 1
        for _ in range(steps):
            way = -1 if self.pegs[name] == 100 else way
            self.pegs[name] += way
        return self.pegs[name]

    def follow(self, name, end):
        assert self.wood[self.pegs[name]] == end, "the box and the wood disagree"
        self.pegs[name] = end

    def press(self):
        self.box.wait(REACTION)
        self.box.press()

    def asked_about_square(self):
        """Returns whether it opened the menu."""
        square = self.pegs[self.mover]
        if square not in self.wood:
            return False
        self.jump = square, self.wood[square]
        self.taught += 1
        self.box.wait(REACTION)
        self.box.hold()
        return True

    def wants(self, question, answer):
        first_start = ("language.offer", "setup.snakes_and_ladders", "setup.by_shape")
        begins = ("setup.play", "setup.as_you_play")
        if answer.startswith(self.board) or any(values_in(answer, k) for k in first_start + begins):
            return True
        if values_in(answer, "setup.players", count=2):
            return True
        for number, peg in enumerate(PEGS, 1):
            if values_in(question, "setup.who", seat=seat(number)):
                return answer == peg
        if self.jump is None:
            return False
        start, end = self.jump
        if (row := values_in(answer, "ask.row_span")) and row["row_first"].isdigit():
            return int(row["row_first"]) <= end <= int(row["row_last"])
        if values_in(answer, "ask.yes"):
            key = "correct.is_ladder" if end > start else "correct.is_snake"
            return question.startswith(text(key, first_square=start, last_square=end)[:-1])
        is_the_way = values_in(answer, "menu.wrong")
        return (
            is_the_way or values_in(answer, "correct.jump_at", at=on(start)) or answer == str(end)
        )


class Listener(Player):
    """Is given only the captions and the sounds, each when it has been heard to its end."""

    def play(self):
        read, question, rolling_off = 0, "", False
        while self.winner is None:
            assert self.box.wait(120, partial(self._has_news, read)), "silence"
            if len(self.box.heard) == read:
                self.box.told_sounds.clear()
                self.asked_about_square()
                read = len(self.box.heard)  # it does not listen while it holds the button
                continue
            caption, read = str(self.box.heard[read]), read + 1
            says = partial(values_in, caption)
            if caption.endswith("?"):
                question = caption
            elif says("game.roll_off"):
                rolling_off = True
            elif found := says("roll.one"):
                question = ""
                if not rolling_off:
                    self.count(found["name"], int(found["roll"]))
            elif found := says("move.walk") or says("move.bounce"):
                assert self.pegs[self.mover] == int(found["end"]), caption
            elif found := says("move.climb") or says("move.slide"):
                self.follow(self.mover, int(found["end"]))
            elif found := says("turn.wins"):
                self.winner = found["name"]
            elif says("turn.next") or says("turn.six") or says("roll.starts"):
                rolling_off = rolling_off and not says("roll.starts")
                self.jump = None
                self.check(self.pegs)
                self.press()
            elif self.wants(question, caption.removesuffix(".")):
                self.press()
        self.check(self.pegs)

    def _has_news(self, read):
        return len(self.box.heard) > read or Sound.QUERY in self.box.told_sounds


class Watcher(Player):
    """Is given only what is on the screen."""

    def play(self):
        seen = None
        while self.winner is None:
            assert self.box.now < 6 * 3600, "the game is getting nowhere"
            screen, fresh = self.box.screen, self.box.screen != seen
            if isinstance(screen, MoveScreen):
                seen = screen
                if not (fresh and self._read_move(screen)):
                    self._roll(screen)
            elif isinstance(screen, PegsScreen):
                assert {name: int(square) for name, square in screen.pegs} == self.pegs
                self._roll(screen)
            elif isinstance(screen, ChoiceScreen) and self.wants(screen.question, screen.answer):
                self.press()
            else:
                assert isinstance(screen, ChoiceScreen | TextScreen)
                self.box.wait(60, lambda screen=screen: self.box.screen != screen)

    def _read_move(self, screen):
        """Returns whether it opened the menu."""
        if not screen.stops:
            return False
        name = screen.name
        if self.jump:  # the same move once more, now with what it has just taught
            self.jump = None
        else:
            assert self.pegs[name] == int(screen.start)
            self.count(name, sum(screen.dice))
        if screen.stops[-1].icon in (Icon.LADDER, Icon.SNAKE):
            self.follow(name, int(screen.stops[-1].square))
        assert self.pegs[name] == int(screen.stops[-1].square)
        if screen.icon is Icon.WIN:
            self.winner = name
        return values_in(screen.note, "screen.unknown") and self.asked_about_square()

    def _roll(self, screen):
        """It cannot hear when the telling ends, so a press that does nothing is made again."""
        self.check(self.pegs)
        self.box.wait(REACTION)
        if self.box.screen == screen and not self.winner:
            self.box.press()
