"""A narrator who also knows what to call the squares of one board."""

from dataclasses import dataclass

from pidice.games.race.rules.board import Board, Place, Square
from pidice.games.race.rules.landmarks import bearing
from pidice.narration import names
from pidice.narration.narrator import Narrator
from pidice.narration.script import Sentence
from pidice.narration.words import Words


@dataclass(frozen=True, kw_only=True)
class RaceNarrator(Narrator):
    board: Board

    @classmethod
    def on(cls, board: Board, narrator: Narrator) -> "RaceNarrator":
        return cls(**{**vars(narrator), "board": board})

    def has_number(self, square: Square) -> bool:
        return self.board.numbered and isinstance(square, int)

    def at(self, square: Square, names_track: bool = True) -> Words:
        """Where a peg stands: "on 16", "at the cave", "2 past place 6, the dhak tree"."""
        if self.has_number(square):
            return self.words("part.on", square=square) if square else self.words("part.beside")
        found = bearing(self.board, square)
        if found.into_detour:
            key = "part.into_detour"
        elif found.steps > 0:
            key = "part.past_fork" if names_track and self.is_past_fork(square) else "part.past"
        else:
            key = "part.before" if found.steps else "part.at"
        return self.words(key, count=abs(found.steps), landmark=self.landmark(found.landmark))

    def is_past_fork(self, square: Square) -> bool:
        """Whether the square is just past a fork, where its steps could also mean the detour."""
        if self.has_number(square):
            return False
        found = bearing(self.board, square)
        return found.steps > 0 and not found.into_detour and found.landmark in self.board.forks

    def landmark(self, square: Square) -> Words:
        board = self.board
        if place := board.place_on.get(square):
            if place.number:
                return self.place(place)
            if (title := place.name.into(self.language)) and not self.has_number(square):
                return Words.named(title)
        if square in (board.start, board.squares):
            first = square == board.start
            usual = self.words("part.start" if first else "part.finish")
            if name := (board.start_name if first else board.finish_name).into(self.language):
                return Words.named(name, usual)
            if not (board.numbered and square):
                return usual
        if board.numbered:
            return self.words("part.square", square=square)
        return self.words("part.fork")

    def place(self, place: Place) -> Words:
        title = place.name.into(self.language)
        nameless = self.words("part.nameless_place", number=place.number)
        if not title:
            return nameless
        full = self.words("part.place", number=place.number, title=Words.named(title))
        return Words(full.caption, (full if names.spoken(title) else nameless).spoken).whole()

    def grid(self, square: int) -> Words:
        """A square's row and place in it, such as "row 2, 3rd from the left"."""
        row, place = self.board.grid.cell(square)
        is_last = place == self.board.columns > 1  # she can feel the edge, and need not count
        from_left = self.words("part.last_in_row" if is_last else "part.from_left", count=place)
        return self.words("part.grid", row=self.words("part.row", count=row), from_left=from_left)

    def echo(self, square: Square) -> tuple[Sentence, ...]:
        """The square's digits, for a language that says the units before the tens.

        Numbers up to 20 and round tens have no digits to mix up, and the finish needs no number.
        """
        if not (self.digit_echo and self.has_number(square)) or square == self.board.squares:
            return ()
        helps = int(square) > 20 and int(square) % 10
        return self.say("move.echo", digits=Words.listed(str(square), " ")) if helps else ()
