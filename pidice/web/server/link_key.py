"""The secret key in the link that `pidice web` prints, which keeps out the computer's other users.

The key is stored in the owner's folder, so a browser that has it keeps working after a restart.
"""

import hashlib
import logging
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

log = logging.getLogger(__name__)

FILE_NAME = ".web-key"


@dataclass(frozen=True)
class LinkKey:
    secret: str

    @classmethod
    def stored_in(cls, folder: Path) -> "LinkKey":
        """Reads the key, or makes a new one if it is missing or damaged."""
        path = folder / FILE_NAME
        with suppress(OSError, UnicodeError):
            if re.fullmatch("[0-9a-f]{32}", secret := path.read_text("ascii")):
                return cls(secret)
        secret = secrets.token_hex(16)
        try:
            path.unlink(missing_ok=True)
            path.touch(mode=0o600)
            path.write_text(secret)
        except OSError as error:
            log.warning("Cannot save %s (%s), so the link will change.", path, error.strerror)
        return cls(secret)

    @property
    def cookie(self) -> str:
        """The cookie's name. All ports share their cookies, so each key needs its own name."""
        return f"pidice-{hashlib.sha256(self.secret.encode()).hexdigest()[:8]}"

    def admits(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self.secret.encode())
