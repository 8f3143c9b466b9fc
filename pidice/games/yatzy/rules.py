"""The turns of Yatzy. A choice is written like "keep=3+3+3" or "score=threes"."""

from dataclasses import dataclass, replace

from pidice.engine.dice import Dice, Roll
from pidice.engine.game import Game, Ranking, Step, Turn
from pidice.games.yatzy.sheet import (
    BEST_TOTAL,
    DICE,
    EMPTY_SHEET,
    FACES,
    MOST_IN_A_ROW,
    ROWS,
    Sheet,
    filled_rows,
    free_rows,
    total,
    with_row,
)
from pidice.games.yatzy.strategy import best_keep, best_row, keeps

THROWS = 3
_KEEP, _SCORE = "keep=", "score="


@dataclass(frozen=True)
class YatzyPosition:
    sheets: tuple[Sheet, ...]  # for each seat
    seat: int = 0  # whose turn it is
    throws_left: int = THROWS
    kept: Roll = ()
    thrown: Roll = ()  # since she kept those

    @property
    def dice(self) -> Roll:
        return self.kept + self.thrown

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.seat]


YatzyStep = Step[YatzyPosition]


def keeping(dice: Roll) -> str:
    return _KEEP + "+".join(map(str, sorted(dice)))


def scoring(row: str) -> str:
    return _SCORE + row


def kept_by(choice: str) -> Roll:
    return tuple(map(int, choice.removeprefix(_KEEP).replace("+", "")))


def row_of(choice: str) -> str | None:
    """The row that a choice fills, or None if it fills none."""
    return choice.removeprefix(_SCORE) if choice.startswith(_SCORE) else None


@dataclass(frozen=True)
class Yatzy(Game[YatzyPosition, YatzyStep]):
    id = "yatzy"

    def start(self, players: int) -> YatzyPosition:
        return YatzyPosition((EMPTY_SHEET,) * players)

    def turn(self, at: YatzyPosition) -> Turn | None:
        if None not in at.sheet:
            return None
        if len(at.dice) < DICE:
            return Turn(at.seat, Dice(DICE - len(at.dice)), continues=at.throws_left < THROWS)
        to_keep = keeps(at.dice) if at.throws_left else []
        choices = (*map(keeping, to_keep), *map(scoring, free_rows(at.sheet)))
        return Turn(at.seat, choices=choices, continues=True)

    def play(self, at: YatzyPosition, action: Roll | str) -> YatzyStep:
        if not isinstance(action, str):
            return Step(at.seat, action, replace(at, throws_left=at.throws_left - 1, thrown=action))
        if row := row_of(action):
            sheets = list(at.sheets)
            sheets[at.seat] = with_row(at.sheet, row, at.dice)
            after = YatzyPosition(tuple(sheets), (at.seat + 1) % len(sheets))
        else:
            kept = kept_by(action)
            throws_left = at.throws_left if len(kept) < DICE else 0
            after = replace(at, throws_left=throws_left, kept=kept, thrown=())
        return Step(at.seat, (), after, choice=action)

    def ranking(self, at: YatzyPosition) -> Ranking:
        if None in at.sheet:
            return ()
        totals = [total(sheet) for sheet in at.sheets]
        return tuple(
            tuple(seat for seat, has in enumerate(totals) if has == place)
            for place in sorted(set(totals), reverse=True)
        )

    def box_choice(self, at: YatzyPosition) -> str | None:
        if len(at.dice) < DICE:
            return None
        kept = best_keep(at.sheet, at.dice, at.throws_left) if at.throws_left else at.dice
        return keeping(kept) if len(kept) < DICE else scoring(best_row(at.sheet, at.dice))

    def summary(self, at: YatzyPosition) -> dict[str, object]:
        return {"scores": list(map(total, at.sheets)), "sheets": list(map(filled_rows, at.sheets))}

    def points_alone(self, at: YatzyPosition) -> int:
        return total(at.sheet)

    def can_have(self, step: YatzyStep, players: int) -> bool:
        at, row = step.after, row_of(step.choice)
        if not (len(at.sheets) == players and 0 <= at.seat < players):
            return False
        are_dice = len(at.dice) <= DICE and all(face in FACES for face in at.dice + step.roll)
        can_throw = (len(at.dice) < DICE) <= at.throws_left <= THROWS
        is_row = row is None or (row in ROWS and at.throws_left == THROWS)
        return are_dice and can_throw and is_row and all(map(_is_sheet, at.sheets))


def _is_sheet(sheet: Sheet) -> bool:
    are_points = all(0 <= (written or 0) <= MOST_IN_A_ROW for written in sheet)
    return len(sheet) == len(ROWS) and are_points and total(sheet) <= BEST_TOTAL
