"""The reader's language: choosing it, and looking up translations in it."""

import gettext as standard_gettext
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

DEFAULT_LANGUAGE = "en"
# Each under its own name, as a language switch shows it.
LANGUAGES = {"en": "English", "ko": "한국어", "es": "Español", "pt": "Português", "ja": "日本語"}
LOCALE = Path(__file__).parent / "locale"

_LONGEST_HEADER = 500
_current: ContextVar[str] = ContextVar("language", default=DEFAULT_LANGUAGE)


class Catalogue(NamedTuple):
    singular: dict[str, str]
    plural: dict[str, Sequence[str]]
    plural_form: Callable[[int], int]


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
def catalogue(language: str) -> Catalogue:
    """Read on first use, straight from the .po file, so there is nothing to compile."""
    path = catalogue_path(language)
    if not path.is_file():
        return Catalogue({}, {}, lambda count: int(count != 1))
    from babel.messages.pofile import read_po  # an English-only process never pays for Babel

    with path.open("rb") as file:
        messages = read_po(file, locale=language)
    found = Catalogue({}, {}, standard_gettext.c2py(messages.plural_expr))
    for message in messages:
        if not message.id or not message.string or message.fuzzy:
            continue
        if isinstance(message.id, str):
            found.singular[_in_context(message.context, message.id)] = str(message.string)
        elif all(message.string):
            found.plural[message.id[0]] = message.string
    return found


def _in_context(context: str | None, message: str) -> str:
    return f"{context}\x04{message}" if context else message


def gettext(message: str) -> str:
    return catalogue(_current.get()).singular.get(message, message)


_ = gettext


def N_(message: str) -> str:
    """Mark a string for translation where it is written; `_` translates it where it is shown."""
    return message


def pgettext(context: str, message: str) -> str:
    """For a short word that is translated differently in different places."""
    return catalogue(_current.get()).singular.get(_in_context(context, message), message)


def ngettext(singular: str, plural: str, count: int) -> str:
    translations = catalogue(_current.get())
    if forms := translations.plural.get(singular):
        return forms[min(translations.plural_form(count), len(forms) - 1)]
    return singular if count == 1 else plural
