"""The reader's language: choosing it, and looking up translations in it."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

DEFAULT_LANGUAGE = "en"
# Each under its own name, as a language switch shows it.
LANGUAGES = {"en": "English", "ko": "한국어", "es": "Español", "pt": "Português", "ja": "日本語"}
LOCALE = Path(__file__).parent / "locale"

_LONGEST_HEADER = 500
_current: ContextVar[str] = ContextVar("language", default=DEFAULT_LANGUAGE)


def current_language() -> str:
    return _current.get()


@contextmanager
def use_language(language: str | None) -> Iterator[None]:
    """Word everything inside the block in this language, or in English if it is not offered."""
    token = _current.set(offered(language) or DEFAULT_LANGUAGE)
    try:
        yield
    finally:
        _current.reset(token)


def offered(tag: str | None) -> str | None:
    """The language that we offer for a tag such as "pt-BR" or "ko_KR.UTF-8", if any."""
    if not tag or tag in LANGUAGES:
        return tag or None
    primary = re.split(r"[-_.]", tag.strip().lower(), maxsplit=1)[0]
    return primary if primary in LANGUAGES else None


def negotiate(accept_language: str | None, *chosen: str | None) -> str:
    """The first of the reader's own choices that we offer, else the best in the browser's list."""
    for choice in chosen:
        if language := offered(choice):
            return language
    best, best_weight = DEFAULT_LANGUAGE, 0.0
    for entry in (accept_language or "")[:_LONGEST_HEADER].split(","):
        tag, _semicolon, parameter = entry.partition(";")
        language = offered(tag)
        if language and (weight := _weight(parameter)) > best_weight:
            best, best_weight = language, weight
    return best


def _weight(parameter: str) -> float:
    if not parameter.strip():
        return 1.0
    try:
        weight = float(parameter.partition("=")[2])
    except ValueError:
        return 0.0
    return weight if 0 <= weight <= 1 else 0.0


def catalogue_path(language: str) -> Path:
    return LOCALE / f"{language}.po"


@cache
def catalogue(language: str) -> NullTranslations:
    """Compiled on first use, straight from the .po file, so there is nothing to build."""
    path = catalogue_path(language)
    if not path.is_file():
        return NullTranslations()
    from babel.messages import mofile, pofile  # an English-only process never pays for Babel

    compiled = io.BytesIO()
    with path.open("rb") as file:
        mofile.write_mo(compiled, pofile.read_po(file, locale=language))
    compiled.seek(0)
    return GNUTranslations(compiled)


def gettext(message: str) -> str:
    # The empty message stands for the catalogue's own header.
    return message and catalogue(_current.get()).gettext(message)


_ = gettext


def N_(message: str) -> str:
    """Mark a string for translation where it is written; `_` translates it where it is shown."""
    return message


def pgettext(context: str, message: str) -> str:
    """For a short word that is translated differently in different places."""
    return catalogue(_current.get()).pgettext(context, message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue(_current.get()).ngettext(singular, plural, count)
