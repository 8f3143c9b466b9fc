"""Receives files that are too large for one request, piece by piece, straight to the disk."""

import base64
import contextlib
import threading
from pathlib import Path

from pidice.errors import PidiceError
from pidice.web.messages import Data, take


class StaleUploadError(PidiceError):
    """The upload is gone: another tab has begun one of the same kind, or the port was closed."""


class Upload:
    """One kind of upload. It always uses the same file, so leftovers cannot pile up."""

    def __init__(self, path: Path, most: int) -> None:
        self._path, self._most = path, most
        self._lock = threading.Lock()
        self._name: str | None = None  # the page's own id for the upload in progress
        self._size = self._received = 0

    def add(self, asked: Data) -> Data:
        """Stores the next piece. A piece at position 0 begins a new upload."""
        name, size, at = (
            take(asked, "upload", str),
            take(asked, "size", int),
            take(asked, "at", int),
        )
        try:
            piece = base64.b64decode(take(asked, "piece", str), validate=True)
        except ValueError as error:
            raise PidiceError("The request's piece is not base64.") from error
        if not at + len(piece) <= size <= self._most:
            raise PidiceError(f"This upload may have at most {self._most} bytes.")
        with self._lock:
            if at == 0:
                self._name, self._size, self._received = name, size, 0
            if (name, size, at) != (self._name, self._size, self._received):
                raise StaleUploadError
            try:
                with self._path.open("ab" if at else "wb") as file:
                    file.write(piece)
            except OSError as error:
                self.drop()
                raise PidiceError(f"Cannot store the upload: {error.strerror}.") from error
            self._received += len(piece)
        return {}

    def whole(self, asked: Data) -> Path:
        """Returns the file of the upload that the request names, if all of it has arrived."""
        if (take(asked, "upload", str), self._received) != (self._name, self._size):
            raise StaleUploadError
        return self._path

    def drop(self) -> None:
        if self._name is not None:
            self._name = None
            with contextlib.suppress(OSError):
                self._path.unlink()


class Uploads:
    def __init__(self, folder: Path) -> None:
        """`folder` should be on the memory card, since /tmp may be kept in memory."""
        self._folder = folder
        self._uploads: list[Upload] = []

    def of_kind(self, kind: str, most: int) -> Upload:
        self._uploads.append(upload := Upload(self._folder / f".upload-{kind}.part", most))
        return upload

    def close(self) -> None:
        for upload in self._uploads:
            upload.drop()
