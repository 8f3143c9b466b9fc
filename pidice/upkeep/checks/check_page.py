"""Writes findings as the short text that the box leaves on its card's boot drive."""

import math
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pidice import __version__
from pidice.advice.phrase import Phrase
from pidice.narration.catalogue import LANGUAGES
from pidice.upkeep.checks.findings import BoxPart, Finding, Verdict
from pidice.upkeep.words import line

_VERDICTS = {
    Verdict.OK: line("page.ok"),
    Verdict.FAULT: line("page.fault"),
    Verdict.UNTESTED: line("page.untested"),
}


@dataclass(frozen=True)
class CheckPage:
    findings: Sequence[Finding]
    language: str | None  # with none chosen yet, the page is in every language
    model: str | None
    seconds_to_first_word: float | None

    @property
    def result_code(self) -> str:
        """A checksum of the page, without the figures that differ from one start to the next.

        pidice-check-page.sh writes to the boot drive only when this code has changed.
        """
        states = [
            (finding.part.name, finding.outcome.name, each.key)
            + (() if finding.part is BoxPart.storage else tuple(each.values.values()))
            for finding in self.findings
            for each in finding.lines
        ]
        result = (__version__, self.model, self.language, states)
        return f"{zlib.crc32(repr(result).encode()):08x}"

    def as_bytes(self) -> bytes:
        """The byte order mark makes every editor show æ, ø and å. The code is the last line."""
        languages = [self.language] if self.language else LANGUAGES
        pages = ["\n\n".join(self._paragraphs(language)) for language in languages]
        return f"\n\n{'-' * 40}\n\n".join([*pages, f"{self.result_code}\n"]).encode("utf-8-sig")

    def _paragraphs(self, language: str) -> Iterator[str]:
        yield line("page.title", version=__version__).told(language)
        model = line("page.model", model=self.model) if self.model else line("page.no_model")
        yield f"{model.told(language)}\n{self._first_word().told(language)}"
        for finding in sorted(self.findings, key=lambda each: each.outcome is not Verdict.FAULT):
            name = line(f"part.{finding.part.name}").told(language)
            details = " ".join(each.told(language) for each in finding.lines)
            yield f"{name}: {_VERDICTS[finding.outcome].told(language)}\n{details}"
        yield line("page.when").told(language)

    def _first_word(self) -> Phrase:
        if self.seconds_to_first_word is None:
            return line("page.no_word")
        return line("page.first_word", seconds=math.ceil(self.seconds_to_first_word))
