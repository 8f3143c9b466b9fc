"""Turns errors into messages in the page's language."""

from pidice.errors import PidiceError
from pidice.storage.toml.problems import FaultyFileError, Problem
from pidice.web.messages import Complaint, RefusedError
from pidice.web.uploads import StaleUploadError
from pidice.web.words import words


def refusal(error: PidiceError, language: str) -> RefusedError:
    text = words(language).text
    if isinstance(error, RefusedError):
        return error
    if isinstance(error, FaultyFileError):
        return RefusedError(*(about(problem, language) for problem in error.problems))
    if isinstance(error, StaleUploadError):
        return RefusedError(Complaint(text("problem.stale_upload")))
    if isinstance(error.__cause__, OSError):
        return RefusedError(Complaint(text("problem.disk"), str(error) * (language == "en")))
    return RefusedError(Complaint(text("problem.failed"), str(error)))  # a malformed request


def about(problem: Problem, language: str) -> Complaint:
    told = problem.told(language)
    if problem.line:
        told = words(language).text("fault.line", line=problem.line, fault=told)
    return Complaint(told)
