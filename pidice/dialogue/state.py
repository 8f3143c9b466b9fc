"""All that the box knows between two inputs."""

import math
from dataclasses import dataclass, field, replace
from typing import Any

from pidice.dialogue.gestures import Hands
from pidice.dialogue.inputs import PhoneOpened, WifiOpened
from pidice.dialogue.notices import Notices
from pidice.dialogue.orders import Hush, Order, Play, Save, Say
from pidice.dialogue.phases import Asleep, InMenu, Off, Phase, Rattling
from pidice.dialogue.table import Table
from pidice.dialogue.typing_state import Typing
from pidice.engine.actions import Action
from pidice.engine.beats import Beats, Gate, as_told
from pidice.narration.script import Sound, seconds_to_say

_A_BREAK = 40.0  # seconds between two rolls


@dataclass(frozen=True)
class Speech:
    """The beats go to the speaker one at a time."""

    beats: Beats = ()  # the first of them is being told
    ticket: int = 0  # the speaker answers with it, so that a late answer is ignored
    begun: float = 0.0
    ends: float | None = None  # when the beat counts as told, even if the speaker never answers
    paused: bool = False  # the first beat has been told, and waits for a press

    def awaits(self, ticket: int) -> bool:
        return ticket == self.ticket and bool(self.beats) and not self.paused


@dataclass
class State:
    """Each step works on a copy of its own, so a state that has been returned never changes."""

    table: Table
    now: float
    phase: Phase
    hands: Hands = Hands()
    speech: Speech = Speech()
    notices: Notices = Notices()
    show_position: bool = True  # at rest, in place of the last step
    phone: WifiOpened | PhoneOpened | None = None  # shown at rest in place of the game
    played_at: float = -math.inf
    ticked_at: float = -math.inf  # when a press last came while a move was being told
    typing: Typing = Typing()
    strays: int = 0  # presses and tries that have lately failed to end a pause
    strayed_at: float = -math.inf
    orders: list[Order] = field(default_factory=list)  # for the app, from the latest input

    @property
    def menu(self) -> InMenu | None:
        return self.phase if isinstance(self.phase, InMenu) else None

    @property
    def is_dark(self) -> bool:
        return isinstance(self.phase, Asleep | Off)

    @property
    def off(self) -> bool:
        return isinstance(self.phase, Off)

    @property
    def locked(self) -> Beats:
        """What must still be told before a press may roll."""
        return tuple(beat for beat in self.speech.beats if beat.gate is not Gate.FREE)

    @property
    def is_ready(self) -> bool:
        """Whether a press would roll, or else say why it cannot."""
        return not (self.is_dark or self.menu or self.locked or self.typing.digits)

    @property
    def cooled_at(self) -> float:
        return self.hands.released + self.table.settings.timings.cool_down

    @property
    def is_lit(self) -> bool:
        """The LED is lit exactly when a press would roll, and stays lit while the die rattles."""
        if not self.is_ready or self.is_stopped or self.hands.rising_since is not None:
            return False
        waits_for_choice = self.table.session.must_choose and not isinstance(self.phase, Rattling)
        return self.now >= self.cooled_at and not waits_for_choice

    @property
    def is_stopped(self) -> bool:
        return self.table.session.is_over or self.table.session.paused

    @property
    def follows_break(self) -> bool:
        """Whether nobody has rolled for a while, or at all since the box was switched on."""
        return self.now - self.played_at >= _A_BREAK

    @property
    def as_told(self) -> Any:
        """The position at the table, which is behind the session's until a step has been told."""
        untold = self.speech.beats + (self.menu.untold if self.menu else ())
        return as_told(self.table.session.position, untold)

    def play(self, sound: Sound | None) -> None:
        self.orders.append(Play(sound))

    def save(self, action: Action) -> None:
        self.orders.append(Save(action, self.table.session.game))
        self.table = self.table.after(action)

    def tell(self, beats: Beats) -> None:
        """Cut off whatever is being told, and tell this."""
        beats = tuple(beat for beat in beats if beat.script)
        if not beats:
            self.hush()
            return
        # A speaker that never answers must not lock the button for ever.
        ends = self.now + 10 + 3 * seconds_to_say(beats[0].script)
        self.speech = Speech(beats, self.speech.ticket + 1, self.now, ends)
        self.orders.append(Say(self.speech.ticket, beats[0].script))

    def hush(self) -> None:
        if self.speech.beats:
            self.orders.append(Hush())
        self.speech = Speech(ticket=self.speech.ticket)

    def pause(self) -> None:
        """Waits after the first beat until a press comes, or until a reminder would be due."""
        beat, *rest = self.speech.beats
        told = replace(beat, progress=beat.progress and replace(beat.progress, told=True))
        ends = self.now + self.table.settings.timings.reminder
        self.speech = replace(self.speech, beats=(told, *rest), ends=ends, paused=True)

    def go_on(self) -> None:
        """Drops the first beat, and tells the rest."""
        rest, self.speech = self.speech.beats[1:], Speech(ticket=self.speech.ticket)
        self.tell(rest)
