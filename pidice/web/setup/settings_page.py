"""The settings that a page may change, and the voice that tries out a name."""

import base64
from dataclasses import asdict, replace
from typing import Any

from pidice.devices.sound.speaker import gain
from pidice.errors import PidiceError
from pidice.games.shelf import ready_made_ids
from pidice.narration.narrator import Narrator
from pidice.players import same_people, with_seats
from pidice.settings import MOST_PLAYERS, SPEEDS, VOLUMES, Player, Settings
from pidice.storage.settings.settings_file import (
    settings_from_data,
    settings_to_data,
    update_settings,
)
from pidice.storage.toml.problems import FaultyFileError, Problem
from pidice.storage.toml.typed_values import as_number
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Complaint, Data, RefusedError, take
from pidice.web.setup import seats
from pidice.web.words import words

# Pins, the bus and the sound card are left out: a slip there would silence or disable the box.
EDITABLE = ("language", "board", "voice", "buttons", "die", "timings", "display")
EDITABLE_OF_DISPLAY = {"controller", "upside_down"}
# The limits in seconds. They are narrower than the file's, so that no typo disables the button.
TIMINGS = {
    "cool_down": (0.1, 10),
    "hold_to_repeat": (0.5, 30),
    "hold_for_menu": (1, 60),
    "small_hold": (0.3, 15),
    "menu_pause": (0.5, 30),
    "menu_grace": (0.1, 5),
    "reminder": (10, 3600),
    "sleep": (30, 86400),
    "stuck": (5, 600),
    "contact_bounce": (0.005, 0.3),
    "phone": (60, 9000),
}


def form_of(box: BoxFiles) -> dict[str, str | bool]:
    """What each of the page's controls shows. An empty seat shows who would come back to it."""
    settings = seats.seated(box.settings(), box.game())
    echo = settings.voice.digit_echo
    tables = {
        **{f"players.{n}": p for n, p in enumerate(with_seats(settings, MOST_PLAYERS).players)},
        **{name: getattr(settings, name) for name in ("voice", "buttons", "timings")},
    }
    return {
        "language": box.language,
        "board": board if (board := box.next_board() or "") in box.game_titles() else "",
        "seats": str(len(settings.players)),
        **{
            f"{name}.{key}": value if isinstance(value, bool | str) else _shown(value or 0, box)
            for name, table in tables.items()
            for key, value in asdict(table).items()
        },
        "voice.digit_echo": "auto" if echo is None else str(echo).lower(),
        "die.faces": "\n".join(settings.die.faces),
        "display.controller": settings.display.controller,
        "display.upside_down": settings.display.upside_down,
    }


def _shown(number: float, box: BoxFiles) -> str:
    return (
        f"{number:g}"
        if number == int(number)
        else str(number).replace(".", box.text("common.point"))
    )


def _one_for_each_field(complaints: list[Complaint]) -> list[Complaint]:
    """Joins the complaints about one field, since the page has one note under each."""
    joined: dict[str, Complaint] = {}
    for complaint in complaints:
        if earlier := joined.get(complaint.field):
            joined[complaint.field] = replace(earlier, text=f"{earlier.text} {complaint.text}")
        else:
            joined[complaint.field] = complaint
    return list(joined.values())


class Preferences:
    """Answers the requests of the Settings page."""

    def __init__(self, box: BoxFiles) -> None:
        self._box = box

    def save(self, asked: Data) -> Data:
        """`changes` holds only what the owner touched, so changes made elsewhere still stand."""
        box, changes = self._box, take(asked, "changes", dict)
        if "board" in changes and changes["board"] not in ready_made_ids(box.boards):
            box.known(changes["board"])
        with box.writing:
            old, game = box.stored_settings(), box.game()
            complaints: list[Complaint] = []
            players = new = old
            if asked.get("new_game") or any(key in changes for key in seats.KEYS):
                try:
                    players = seats.reseated(seats.seated(old, game), changes)
                except RefusedError as error:
                    complaints += error.complaints
            try:
                new = self._changed(old, {k: v for k, v in changes.items() if k not in seats.KEYS})
            except RefusedError as error:
                complaints += error.complaints
            if complaints:
                raise RefusedError(*complaints)
            new = replace(new, players=players.players, others=players.others)
            if asked.get("new_game") and not new.board:
                new = replace(new, board=box.next_board())
            new_game = box.wants_new_game(asked)
            update_settings(box.home.settings, old, new)
        said = "saving.started" if new_game else "saving.saved"
        if game and game.is_in_progress and not new_game:
            same_players = same_people(new.players or game.players, game.players)
            said = (
                said if same_players and box.next_board() == box.board_in_play() else "saving.waits"
            )
        box.announce(new_game)
        return {"said": box.text(said), "form": form_of(box)}

    def say(self, asked: Data) -> Data:
        """Speaks a player's name in a sentence, with the voice settings that the form has now."""
        old, changes = self._box.settings(), dict(take(asked, "changes", dict))
        typed = changes.pop("players", [asdict(player) for player in old.players])
        seat = take(asked, "seat", int)
        if not isinstance(typed, list) or seat not in range(len(typed)):
            raise PidiceError(f"There is no seat {seat}.")
        settings, player = self._changed(old, changes), seats.player_from(typed[seat], seat, old)
        narrator = Narrator.of(settings, (*[Player()] * seat, player))
        (sentence,) = narrator.say("turn.next", name=narrator.name(seat))
        try:
            wav = self._box.clips.wav(sentence, settings.voice)
        except PidiceError as error:
            raise self._box.refusal("problem.no_voice") from error
        return {
            "caption": sentence.caption,
            "language": sentence.language,
            "wav": base64.b64encode(wav).decode(),
            "gain": gain(settings.voice.volume),
        }

    def _changed(self, old: Settings, changes: Data) -> Settings:
        if locked := [key for key in changes if key not in EDITABLE]:
            raise PidiceError(f"{locked[0][:60]} cannot be changed from a page.")
        if "display" in changes and take(changes, "display", dict).keys() - EDITABLE_OF_DISPLAY:
            raise PidiceError("The display's bus cannot be changed from a page.")
        complaints = self._timing_complaints(changes)
        data: dict[str, Any] = settings_to_data(old)
        for key, value in changes.items():
            is_section = isinstance(data.get(key), dict)
            data[key] = data[key] | take(changes, key, dict) if is_section else value
        try:
            settings = settings_from_data(data)
        except FaultyFileError as error:
            refused = {complaint.field for complaint in complaints}
            for complaint in map(self._complaint, error.problems):
                if refused.isdisjoint({complaint.field, *complaint.depends_on}):
                    complaints.append(complaint)
        if complaints:
            raise RefusedError(*_one_for_each_field(complaints))
        return settings

    def _timing_complaints(self, changes: Data) -> list[Complaint]:
        timings = take(changes, "timings", dict) if "timings" in changes else {}
        complaints = []
        for key, value in timings.items():
            if key not in TIMINGS:
                raise PidiceError(f"There is no timing called {key[:60]}.")
            (least, most), number = TIMINGS[key], as_number(value)
            if number is None or not least <= number <= most:
                limits = {"a": _shown(least, self._box), "b": _shown(most, self._box)}
                text = self._box.text("problem.range", what=self._label(key), **limits)
                complaints.append(Complaint(text, field=f"timings.{key}"))
        return complaints

    def _label(self, timing: object) -> str:
        return self._box.text(f"timing.{timing}")

    def _in_page_words(self, problem: Problem) -> str:
        """The problem's message, with the page's label for the field in place of the file's key."""
        box, name = self._box, problem.path[-1]
        message = problem.told(box.language)
        if f"settings.{name}" not in words(box.language).entries:
            return message  # the page has no such field
        levels = SPEEDS if name == "speed" else VOLUMES
        label = box.text(f"settings.{name}", a=levels[0], b=levels[-1])
        if (key := ".".join(problem.path)) in message:
            return message.replace(key, box.text("fault.field", field=label), 1)
        return box.text("fault.in_field", field=label, fault=message)

    def _complaint(self, problem: Problem) -> Complaint:
        field, values = ".".join(problem.path), problem.phrase.values
        if problem.phrase.key != "settings.shorter":
            return Complaint(self._in_page_words(problem), field=field)
        first, second = values["first"], values["second"]
        short, long = (_shown(float(str(values[key])), self._box) for key in ("short", "long"))
        text = self._box.text(
            "problem.order", a=self._label(first), b=self._label(second), short=short, long=long
        )
        return Complaint(text, field=field, depends_on=(f"timings.{first}", f"timings.{second}"))
