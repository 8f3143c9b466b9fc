"""The Help page's requests to check the box, and to try its parts with the owner."""

import threading
from dataclasses import replace

from pidice.errors import PidiceError
from pidice.storage.settings.settings_file import update_settings
from pidice.upkeep.checks.borrowed_devices import BorrowedDevices
from pidice.upkeep.checks.findings import BoxPart, Finding, Verdict
from pidice.upkeep.checks.report import report
from pidice.upkeep.checks.running_box import examine
from pidice.upkeep.checks.trial import ANSWERS, SCREEN_FIXES
from pidice.upkeep.words import line
from pidice.web.box_files import BoxFiles
from pidice.web.messages import Data, take
from pidice.web.words import words


class CheckRequests:
    def __init__(self, box: BoxFiles) -> None:
        self._box, self._devices = box, BorrowedDevices(box.post)
        self._checking = threading.Lock()  # one at a time, since each starts a speech process

    def check(self, _: Data) -> Data:
        with self._checking:
            findings = list(examine(self._box.home, self._box.post))
        findings.sort(key=lambda finding: finding.outcome is not Verdict.FAULT)
        language = self._box.language
        return {
            "findings": [_for_the_page(each, language) for each in findings],
            "report": report(findings),
        }

    def beat(self, asked: Data) -> Data:
        """The page sends this twice a second during a trial, and each one is a step of it."""
        found = self._devices.step(_part(asked))
        return {"finding": found and _for_the_page(found, self._box.language)}

    def answer(self, asked: Data) -> Data:
        """Ends the trial, or changes the screen's settings if they may fix what the owner sees."""
        part, answer = _part(asked), take(asked, "answer", str)
        if answer not in ANSWERS[part]:
            raise PidiceError(f"The answer must be one of {ANSWERS[part]}.")
        if answer not in SCREEN_FIXES:
            return {
                "finding": _for_the_page(self._devices.conclude(part, answer), self._box.language)
            }
        with self._box.writing:
            old = self._box.stored_settings()
            new = replace(old, display=SCREEN_FIXES[answer](old.display))
            update_settings(self._box.home.settings, old, new)
        self._box.announce()
        return {"finding": None, "said": line(f"trial.{answer}_fixed").told(self._box.language)}

    def stop(self, _: Data) -> Data:
        self._devices.give_back()
        return {}


def _part(asked: Data) -> BoxPart:
    part = BoxPart.__members__.get(take(asked, "part", str))
    if part is None or part not in ANSWERS:
        raise PidiceError("That part cannot be tried.")
    return part


def _for_the_page(finding: Finding, language: str) -> Data:
    part, text = finding.part, words(language).text
    trial = part in ANSWERS and {
        "question": line(f"trial.{part.name}").told(language),
        "answers": [[answer, line(f"trial.{answer}").told(language)] for answer in ANSWERS[part]],
    }
    return {
        "part": part.name,
        "name": line(f"part.{part.name}").told(language),
        "verdict": text(f"check.{finding.outcome}"),
        "lines": [each.told(language) for each in finding.lines],
        "trial": trial,
        "check": finding.as_reported(),
    }
