import io
import struct
import tracemalloc
import zipfile

import pytest

from pidice.zip_reader import ZipError, ZipLimits, ZipReader
from tests.support.backups import zipped

LIMITS = ZipLimits(most_bytes=2**20, most_files=3)


def reader(content, limits=LIMITS):
    return ZipReader(io.BytesIO(content), limits)


def claiming(size, content):
    """The same ZIP file of one member, whose list now gives a false unpacked size."""
    at = content.rindex(b"PK\1\2") + 24
    return content[:at] + struct.pack("<I", size) + content[at + 4 :]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_a_folder_zipped_on_a_computer_gives_only_the_user_s_files(encoding):
    added = ["Søren/", "Søren/.DS_Store", "__MACOSX/Søren/._07.m4a", "Søren/Thumbs.db"]
    archive = reader(zipped({"Søren\\07.m4a": b"seven"} | dict.fromkeys(added, b""), encoding))
    assert list(archive.files) == ["Søren/07.m4a"]
    assert archive.read("Søren/07.m4a", most_bytes=5) == b"seven"
    with pytest.raises(ZipError, match="too much"):
        archive.read("Søren/07.m4a", most_bytes=4)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "not_zip"),
        (b"\0\0\0 ftypM4A ", "not_zip"),
        (zipped({"a": b"x"})[:-9], "damaged"),
        (bytes(2**20 + 1), "too_large"),
        (zipped({"a": bytes(2**19), "b": bytes(2**19 + 1)}), "too_large"),
        (zipped(dict.fromkeys("abcd", b"")), "too_large"),
        (zipped({"a": b"x"}, method=zipfile.ZIP_LZMA), "method"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_is_refused_as_it_is_opened(content, reason):
    with pytest.raises(ZipError) as refusal:
        reader(content)
    assert refusal.value.reason == reason


def test_a_huge_list_of_files_is_not_read():
    content = zipped({f".{number:060000}": b"" for number in range(80)})
    with pytest.raises(ZipError, match="too much"):
        reader(content, ZipLimits(most_bytes=2**30, most_files=100))


@pytest.mark.parametrize(
    ("method", "reason"), [(zipfile.ZIP_BZIP2, "method"), (zipfile.ZIP_DEFLATED, "damaged")]
)
def test_a_small_file_that_hides_a_large_one_takes_little_memory(method, reason):
    content = claiming(10, zipped({"a": bytes(2**23)}, method=method))
    tracemalloc.start()
    try:
        with pytest.raises(ZipError) as refusal:
            reader(content).read("a", most_bytes=100)
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()
    assert refusal.value.reason == reason
