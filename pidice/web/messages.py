"""The requests that the pages send, and the replies and refusals that they get."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar

from pidice.errors import PidiceError

T = TypeVar("T")

Data = Mapping[str, Any]


@dataclass(frozen=True)
class File:
    """A reply that is not JSON."""

    content: bytes | Iterator[bytes]
    kind: str  # the media type
    name: str = ""  # if there is a name, the browser saves the file under it


@dataclass(frozen=True)
class Complaint:
    """One reason why a request was refused, as the page shows it."""

    text: str  # in the page's language
    detail: str = ""  # in English, for whoever wrote the request
    field: str = ""  # the name of the control at fault, or the key that answers a question
    depends_on: tuple[str, ...] = ()  # other controls whose change may fix the fault


class RefusedError(PidiceError):
    def __init__(self, *complaints: Complaint, status: int = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(" ".join(f"{c.text} {c.detail}".strip() for c in complaints))
        self.complaints, self.status = complaints, status


def read_json(body: bytes) -> Data:
    try:
        data = json.loads(body)
        # Python accepts NaN and lone surrogates, and writing the data out again catches both.
        json.dumps(data, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError) as error:
        raise PidiceError("The request is not valid JSON.") from error
    if not isinstance(data, dict):
        raise PidiceError("The request must be a JSON object.")
    return data


def take(data: Data, key: str, kind: type[T]) -> T:
    """Returns one value of a request, or refuses the request if it is missing or mistyped."""
    value = data.get(key)
    if type(value) is not kind:
        raise PidiceError(f"The request needs {key}, of type {kind.__name__}.")
    return value
