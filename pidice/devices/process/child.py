"""The child's side of a `Worker`. It reads a line of JSON, and answers with bytes or an error."""

import json
import os
import struct
import sys
from collections.abc import Callable

REPLY = struct.Struct("<?I")  # whether it worked, and the length of what follows


def serve(start: Callable[[], Callable[..., bytes]]) -> None:
    """Answers requests until the parent closes the pipe or dies.

    `start` loads what the child needs, and returns the function that answers one request.
    """
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # the libraries print, and that must not land among the replies
    try:
        answer = start()
    except Exception as error:
        answer = _refusing(error)
    for line in sys.stdin.buffer:
        try:
            worked, body = True, answer(**json.loads(line))
        except Exception as error:
            worked, body = False, _reason(error).encode(errors="replace")
        replies.write(REPLY.pack(worked, len(body)) + body)
        replies.flush()


def _reason(error: Exception) -> str:
    """The text of an error. A RuntimeError is written for the owner; any other shows its type."""
    return str(error) if type(error) is RuntimeError and str(error) else repr(error)


def _refusing(error: Exception) -> Callable[..., bytes]:
    """Answers every request with the error that kept the child from starting."""

    def refuse(**_: object) -> bytes:
        raise error

    return refuse
