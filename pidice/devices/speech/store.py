"""A folder of clips with a limit on its size.

Each clip is a WAV file that ends in a seal: a chunk with the format's version, and a checksum of
the clip's name and samples.
"""

import audioop
import contextlib
import hashlib
import json
import os
import struct
import threading
import zlib
from collections.abc import Mapping
from pathlib import Path

from pidice.devices.speech.pcm import WAV_HEADER, WIDTH, to_wav
from pidice.files import read_stored, write_durably

Recipe = Mapping[str, str | float]  # everything that decides how a clip sounds

# The two formats. COMPACT is mu-law: half the size, quick to decode, and its noise is 37 dB down.
FULL, COMPACT = 1, 2
EDITION = 1  # part of every clip's name; it stands for the code that shapes the sound
LARGEST_CLIP = 16 * 2**20  # six minutes of speech
_SEAL = struct.Struct("<4sIII")  # a RIFF chunk, which players skip


def clip_name(recipe: Recipe) -> str:
    described = json.dumps([EDITION, recipe], sort_keys=True)
    return hashlib.sha256(described.encode()).hexdigest()[:32] + ".wav"


def seal(name: str, samples: bytes, format: int = FULL) -> bytes:
    """The content of the file called `name` that stores these samples."""
    if format == FULL:
        return _sealed(name, samples, FULL)
    even = samples + bytes(len(samples) % (2 * WIDTH))  # as a RIFF chunk's length must be
    return _sealed(name, audioop.lin2ulaw(even, WIDTH), COMPACT)


def unseal(name: str, content: bytes) -> bytes | None:
    """The samples in a file, or None if it is damaged, cut short or was stored by another name."""
    data, format = content[WAV_HEADER : -_SEAL.size], format_of(content)
    if content != _sealed(name, data, format):
        return None
    return audioop.ulaw2lin(data, WIDTH) if format == COMPACT else data


def format_of(content: bytes) -> int:
    return COMPACT if content[-8:-4] == struct.pack("<I", COMPACT) else FULL


def _sealed(name: str, data: bytes, format: int) -> bytes:
    checksum = zlib.crc32(data, zlib.crc32(name.encode()))
    last_chunk = _SEAL.pack(b"pidi", _SEAL.size - 8, format, checksum)
    return to_wav(data, last_chunk, mu_law=format == COMPACT)


class ClipStore:
    def __init__(self, folder: Path, limit: int, *, durable: bool) -> None:
        """`durable` syncs each clip to the disk. Use it for clips that are slow to render."""
        self.folder = folder
        self.limit = limit
        self._durable = durable
        self._lock = threading.Lock()
        self._size: int | None = None  # counted at the first write
        self._used: set[str] = set()  # clips used since the start, which are deleted last

    def get(self, name: str) -> bytes | None:
        """A clip's samples, or None if it is missing. A damaged clip is deleted."""
        path = self.folder / name
        try:
            samples = unseal(name, read_stored(path, LARGEST_CLIP))
        except OSError:
            return None
        if samples is None:
            with contextlib.suppress(OSError):
                path.unlink()
        else:
            self._used.add(name)
        return samples

    def size_of(self, name: str) -> int:
        """The size of a clip's file, without reading it, or 0 if the clip is missing."""
        try:
            size = (self.folder / name).stat().st_size
        except OSError:
            return 0
        self._used.add(name)
        return size

    def is_filled_by(self, size: int) -> bool:
        """Whether a set of this size must stop growing, or it would push out its first clips."""
        return size > 0.85 * self.limit

    def put(self, name: str, samples: bytes, format: int = FULL) -> int:
        """Returns the file's size. Raises OSError if the disk is full or read-only."""
        content = seal(name, samples, format)
        with self._lock:
            if self._size is None or self._size + len(content) > self.limit:
                self._size = self._make_room(len(content))
            self._size += len(content)
            if self._durable:
                write_durably(self.folder / name, content)
            else:
                self.folder.mkdir(parents=True, exist_ok=True)
                draft = self.folder / f".{name}.{os.getpid()}.part"
                try:
                    draft.write_bytes(content)
                    draft.replace(self.folder / name)
                finally:
                    draft.unlink(missing_ok=True)
            self._used.add(name)
        return len(content)

    def _make_room(self, needed: int) -> int:
        """Deletes old clips until `needed` bytes fit, and returns the size of what is left.

        Drafts that a power cut has left behind are counted and deleted in the same way.
        """
        files = []
        with contextlib.suppress(FileNotFoundError), os.scandir(self.folder) as entries:
            for entry in entries:
                with contextlib.suppress(FileNotFoundError):
                    if not entry.is_dir(follow_symlinks=False):
                        facts = entry.stat(follow_symlinks=False)
                        used = entry.name in self._used
                        files.append((used, facts.st_mtime, facts.st_size, entry.name))
        size = sum(file[2] for file in files)
        if size + needed > self.limit:
            for _, _, freed, name in sorted(files):
                if size + needed <= 0.9 * self.limit:  # with slack, so that this is rare
                    break
                (self.folder / name).unlink(missing_ok=True)
                self._used.discard(name)
                size -= freed
        return size
