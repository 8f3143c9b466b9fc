"""What is being played: the game's own copy of its board, and the way round the table."""

from dataclasses import dataclass, replace

from pidice.games.race.rules.board import Board
from pidice.games.race.rules.edits import Changes, Edit, amended


@dataclass(frozen=True)
class Race:
    id: str  # the id or path of the board file that lessons are saved in
    board: Board
    clockwise: bool = True
    before_lessons: Board | None = None  # the board without lessons that its file still lacks

    @property
    def unsaved_lessons(self) -> tuple[Edit, ...]:
        return (Changes(self.before_lessons, self.board),) if self.before_lessons else ()

    def taught(self, *edits: Edit) -> "Race":
        board = amended(self.board, edits)
        return replace(self, board=board, before_lessons=self.before_lessons or self.board)

    def with_file(self, board: Board) -> "Race":
        """On the board that its file has now, with any lessons that are on their way there."""
        lessons = self.unsaved_lessons
        return replace(
            self, board=amended(board, lessons), before_lessons=board if lessons else None
        )
