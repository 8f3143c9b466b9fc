"""The names that people type for the languages, such as "dansk" and "Norwegian"."""

from pidice.catalogues import about_language
from pidice.errors import PidiceError
from pidice.narration.catalogue import LANGUAGES
from pidice.storage.toml.typed_values import fold

NAMES = {
    name: code for code in LANGUAGES for name in (code, *map(fold, about_language(code).names))
}


def language_code(word: str) -> str | None:
    """The language that a code, a name or a locale such as da_DK stands for, or None."""
    return NAMES.get(fold(word).replace("_", "-").partition("-")[0])


def known_language(word: str) -> str:
    if code := language_code(word):
        return code
    raise PidiceError(f"There is no language {word!r}. Choose {', '.join(LANGUAGES)}.")
