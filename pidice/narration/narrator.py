"""A catalogue bound to one table: it knows what to call the players and the button."""

from dataclasses import dataclass
from functools import cache

from pidice.catalogues import about_language
from pidice.narration import names
from pidice.narration.catalogue import Catalogue, catalogue
from pidice.narration.script import Sentence
from pidice.narration.words import Value, Words
from pidice.settings import Player, Settings


@dataclass(frozen=True)
class Narrator:
    catalogue: Catalogue
    players: tuple[Player, ...] = ()
    digit_echo: bool = False
    small_button: bool = False  # holds belong to the small button
    remarks: bool = False

    @classmethod
    def of(cls, settings: Settings, players: tuple[Player, ...]) -> "Narrator":
        words, echo = catalogue(settings.language or "en"), settings.voice.digit_echo
        echo = about_language(words.language).digit_echo if echo is None else echo
        return cls(words, players, echo, settings.buttons.hold_rolls, settings.voice.remarks)

    @property
    def language(self) -> str:
        return self.catalogue.language

    def say(self, key: str, /, **values: Value) -> tuple[Sentence, ...]:
        return self.catalogue.say(key, button=_button(self.language, self.small_button), **values)

    def words(self, key: str, /, **values: Value) -> Words:
        return self.catalogue.words(key, **values)

    def text(self, key: str, /, **values: Value) -> str:
        hold = self.catalogue.words("screen.hold_small" if self.small_button else "screen.hold_big")
        return self.catalogue.text(key, hold=hold, **values)

    def name(self, seat: int) -> Words:
        """If the voice or the screen could not tell whose name it is, the peg or seat leads."""
        player, others = self.players[seat], self.players[:seat] + self.players[seat + 1 :]
        said = names.spoken(player.name)
        unique = all(names.spoken(other.name).lower() != said.lower() for other in others)
        if not player.name or (unique and names.is_legible(player.name)):
            return self.name_of(player, seat)
        own_peg = all(other.peg != player.peg for other in others)
        lead = self.name_of(Player(peg=player.peg) if own_peg else Player(), seat)
        return Words(
            f"{lead.caption} {Words.of(player.name).caption}", f"{lead.spoken} {said}".strip()
        ).whole()

    def name_of(self, player: Player, seat: int) -> Words:
        if player.name:
            return Words.named(player.name)
        if player.box:
            return self.words("part.box")
        if player.peg:
            return self.words(f"peg.{player.peg}")
        return self.words("part.player", count=seat + 1).whole()

    def number(self, number: int) -> Words:
        """Above 100 it is said in parts, so that a voice need not have every number ready."""
        return Words.in_hundreds(number, self.text("part.after_hundreds"))

    def address(self, address: str) -> Words:
        signs = {".": self.text("phone.dot"), ":": self.text("phone.colon")}
        return Words.spelt(address, signs)


@cache
def _button(language: str, is_small: bool) -> Words:
    """Every sentence is offered these words, so they are worked out only once."""
    return catalogue(language).words("part.small_button" if is_small else "part.button").run_on()
