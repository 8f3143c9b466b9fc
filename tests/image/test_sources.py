"""Collects source packages from archives that are laid out like the real ones."""

import hashlib
import json
import tarfile

import pytest

from image import sources


@pytest.fixture
def collect(site, tmp_path, monkeypatch):
    """Returns the names in each tar file, given the lines of the list."""
    monkeypatch.setattr(sources, "POOLS", [f"{site.url}/pi", f"{site.url}/debian"])
    monkeypatch.setattr(sources, "SNAPSHOT", f"{site.url}/snapshot")
    monkeypatch.setattr(sources, "PYPI", site.url)

    def run(*lines):
        (tmp_path / "list").write_text("\n".join(lines))
        sources.main(tmp_path / "list", f"{tmp_path}/source")
        return [names_in(path) for path in sorted(tmp_path.glob("source-*.tar"))]

    return run


def names_in(path):
    with tarfile.open(path) as archive:
        return archive.getnames()


def debian_files(name, version, content=b"source"):
    tar = f"{name}_{version}.tar.xz"
    sums = (
        f"Checksums-{kind}:\n {hashlib.new(kind, content).hexdigest()} {len(content)} {tar}\n"
        for kind in ("Sha1", "Sha256")
    )
    return {f"{name}_{version}.dsc": "".join(sums).encode(), tar: content}


def put_in(site, folder, files):
    for name, content in files.items():
        site.put(f"{folder}/{name}", content)


def test_each_source_is_found_in_whichever_archive_has_its_version(site, collect):
    put_in(site, "pi/l/linux", debian_files("linux", "6.1+rpt1"))
    put_in(site, "debian/libx/libxml", debian_files("libxml", "2"))
    put_in(site, "debian/b/bash", debian_files("bash", "6"))
    known = {}
    for name, content in debian_files("bash", "5").items():
        sha1 = hashlib.sha1(content).hexdigest()
        site.put(f"snapshot/file/{sha1}", content)
        known[sha1] = [{"name": name}]
    site.put("snapshot/mr/package/bash/5/srcfiles", json.dumps({"fileinfo": known}).encode())
    site.put("files/a-1.tar.gz", b"source")
    sdist = {
        "packagetype": "sdist",
        "filename": "a-1.tar.gz",
        "url": f"{site.url}/files/a-1.tar.gz",
    }
    sdist["digests"] = {"sha256": hashlib.sha256(b"source").hexdigest()}
    site.put(
        "pypi/a/1/json", json.dumps({"urls": [{"packagetype": "bdist_wheel"}, sdist]}).encode()
    )

    (names,) = collect("debian linux 1:6.1+rpt1", "debian libxml 2", "debian bash 5", "python a 1")
    stems = ("linux/linux_6.1+rpt1", "libxml/libxml_2", "bash/bash_5")
    debian = [f"debian/{stem}.{ending}" for stem in stems for ending in ("dsc", "tar.xz")]
    assert names == [*debian, "python/a/a-1.tar.gz"]


def test_every_source_that_is_missing_or_damaged_is_named_and_fails_the_release(site, collect):
    put_in(site, "debian/b/bash", debian_files("bash", "5") | {"bash_5.tar.xz": b"cut"})
    site.put("debian/p/page/page_1.dsc", b"<html>Not found</html>")
    site.put("pypi/a/1/json", b'{"urls": []}')
    with pytest.raises(SystemExit, match=r"(?s)bash 5: .*page 1: .*gone 1: .*a 1: PyPI"):
        collect("debian bash 5", "debian page 1", "debian gone 1", "python a 1")


def test_the_source_is_split_between_packages_to_fit_in_a_release(site, collect, monkeypatch):
    monkeypatch.setattr(sources, "LARGEST_TAR", 250_000)
    for name in "abc":
        put_in(site, f"pi/{name}/{name}", debian_files(name, "1", bytes(100_000)))
    tars = collect(*(f"debian {name} 1" for name in "abc"))
    assert [len(names) for names in tars] == [4, 2]
