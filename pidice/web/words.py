"""The pages' own words. What the box says aloud is in `narration`."""

from pidice.catalogues import read_catalogues
from pidice.narration.catalogue import Catalogue


def words(language: str) -> Catalogue:
    return Catalogue(language, read_catalogues(language, "web"))
