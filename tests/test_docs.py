"""The manual stays true."""

import doctest
import re

import pytest

from pidice import api
from pidice.narration.catalogue import LANGUAGES, catalogue
from tests.support.paths import PROJECT

PAGES = [
    PROJECT / "README.md",
    PROJECT / "CHANGELOG.md",
    *sorted(PROJECT.glob("docs/*.md")),
    *sorted(PROJECT.glob("hardware/*.md")),
]
# GitHub shows the project's files under REPOSITORY/blob/BRANCH/, two levels below its releases.
LATEST_RELEASE = (PROJECT / "../../releases/latest").resolve()


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", page.read_text())
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        if target.resolve() == LATEST_RELEASE:
            continue
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_api_page_names_the_whole_api_and_its_example_runs():
    page = PROJECT / "docs" / "api.md"
    assert set(re.findall(r"(?m)^\| `([A-Za-z_]+)[(`]", page.read_text())) >= set(api.__all__)
    result = doctest.testfile(str(page), module_relative=False)
    assert (result.failed, result.attempted) == (0, 5)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_players_guide_quotes_the_menu_as_the_box_says_it(language):
    guide = " ".join((PROJECT / "docs" / f"guide-{language}.md").read_text().split())
    sentences = [entry for entry in catalogue(language).entries.values() if isinstance(entry, str)]
    quotes = re.findall(r'"([^"]+)"', guide)
    assert len(quotes) > 5
    assert [quote for quote in quotes if not any(s.startswith(quote) for s in sentences)] == []
