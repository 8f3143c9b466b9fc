"""The lines that a family reads to give the box its own voice, in the order for reading."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from typing import Literal, get_args

from pidice.dialogue.speech.repertoire import in_play, on_request
from pidice.dialogue.table import Table
from pidice.engine.actions import Seated
from pidice.narration.script import Part, Sentence
from pidice.settings import STYLES

Group = Literal["numbers", "play", "names", "more", "menu"]
_ORDER = get_args(Group)


@dataclass(frozen=True)
class ScriptLine:
    id: str
    text: str
    group: Group

    @property
    def play(self) -> bool:
        """Whether ordinary play needs it."""
        return self.group in ("numbers", "play", "names")


def recording_script(table: Table) -> list[ScriptLine]:
    """The group "more" is the numbers again, as they sound in the middle of a sentence."""
    narrator = table.narrator
    names = tuple(narrator.name(seat).caption for seat in range(len(narrator.players)))
    lines: dict[str, ScriptLine] = {}
    played = dict.fromkeys(in_play(table))
    for part in _parts(played, narrator.language):
        is_name = part.text.rstrip(",;:.!?") in names
        has_name = any(re.match(rf"{re.escape(name)}(?!\w| )", part.text) for name in names)
        group: Group = "numbers" if part.is_number else "names" if has_name else "play"
        lines.setdefault(part.id, ScriptLine(part.id, _text(part, is_name), group))
        lines.setdefault(part.takes[0], ScriptLine(part.takes[0], f"{part.words} …", "more"))
    others = dict.fromkeys(chain(_in_other_styles(table), on_request(table)))
    for part in _parts((each for each in others if each not in played), narrator.language):
        lines.setdefault(part.id, ScriptLine(part.id, _text(part), "menu"))
    return sorted(lines.values(), key=_place)


def _in_other_styles(table: Table) -> Iterable[Sentence]:
    """What the game would say in the other styles, which a child can choose in the menu."""
    for style in STYLES:
        if any(player.style != style for player in table.session.players):
            seated = tuple(replace(player, style=style) for player in table.session.players)
            yield from in_play(table.after(Seated(seated)))


def _parts(sentences: Iterable[Sentence], language: str) -> Iterable[Part]:
    own = (sentence for sentence in sentences if sentence.language == language)
    return dict.fromkeys(part for sentence in own for part in sentence.parts)


def _text(part: Part, is_name: bool = False) -> str:
    """The line as it is shown. A number has no full stop, since Danish reads "4." as "fourth"."""
    if part.is_number or not any(map(str.isalnum, part.text)):  # "." is read as "dot"
        return part.words
    return part.text.rstrip(",;:.!?") if is_name else part.text


def _place(line: ScriptLine) -> tuple[int, int]:
    is_counted = line.group in ("numbers", "more")
    return _ORDER.index(line.group), int(line.text.split()[0]) if is_counted else 0
