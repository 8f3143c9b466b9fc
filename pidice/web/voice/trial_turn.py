"""Makes a whole turn as the box would tell it, so the reader can hear how recordings join."""

import base64
import random
from collections.abc import Iterator
from functools import cache

from pidice.devices.sound.clips import pause_after
from pidice.devices.speech.pcm import silence, to_wav
from pidice.dialogue.table import Table
from pidice.errors import PidiceError
from pidice.games.race.rules.moves import Move
from pidice.narration.script import Script, Sentence, captions
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Data
from pidice.web.voice.reading import next_table

_TRIED = 200  # rolls


def trial_turn(box: BoxFiles) -> Data:
    """Plays a game at random, and gives the turn that lacks the fewest recordings."""
    table = next_table(box)
    voice, language = table.settings.voice, table.narrator.language

    @cache
    def lacks(id: str) -> bool:
        return box.recordings.get(language, id) is None

    def missing(script: Script) -> list[str]:
        parts = (part for each in script if isinstance(each, Sentence) for part in each.parts)
        return list(dict.fromkeys(part.text for part in parts if lacks(part.id)))

    turns = list(_turns(table))
    script = min(random.sample(turns, len(turns)), key=lambda turn: len(missing(turn)))
    try:
        samples = b"".join(
            box.clips.samples(each, voice) + silence(pause_after(each, voice)) for each in script
        )
    except PidiceError as error:
        raise box.refusal("problem.no_voice") from error
    lacking = ", ".join(box.text("voice.quoted", line=text) for text in missing(script))
    return {
        "caption": " ".join(captions(script)),
        "note": box.text("voice.lacks", lines=lacking) if lacking else "",
        "wav": base64.b64encode(to_wav(samples)).decode(),
    }


def _turns(table: Table) -> Iterator[Script]:
    game, presenter, at = table.session.game, table.presenter, table.session.position
    for _ in range(_TRIED):
        turn = game.turn(at)
        if turn is None:
            at = table.session.position
            continue
        dice = turn.dice
        roll = dice and tuple(random.choices(range(1, len(dice.faces) + 1), k=dice.count))
        step = game.play(at, game.box_choice(at) or roll or turn.choices[0])
        if not (isinstance(step, Move) and step.roll_off):
            yield presenter.tell_step(at, step) + presenter.tell_turn(step.after, step)
        at = step.after
