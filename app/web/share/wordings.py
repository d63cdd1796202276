"""The sentences that answered a question. A board alone does not say what was asked, so a link keeps them."""

from collections.abc import Callable

import msgspec
from msgspec import Struct

from app.ask.reply import Answer
from app.store.rulings import StoredRuling
from app.web.versus.table import Group
from app.wording.headline import Headline
from app.wording.language import DEFAULT_LANGUAGE, LANGUAGES, current_language, use_language


class Wording(Struct, frozen=True):
    """Links store this, so a new field needs a default."""

    headline: Headline
    understood: str = ""
    assumed: list[str] = []
    groups: list[Group] = []  # of a page about two cards


def as_worded(reply: Answer) -> Wording:
    return Wording(reply.headline, reply.understood, reply.assumed)


def in_every_language(word: Callable[[], Wording]) -> dict[str, Wording]:
    wordings = {}
    for language in LANGUAGES:
        with use_language(language):
            wordings[language] = word()
    return wordings


def wording_of(stored: StoredRuling) -> Wording:
    kept = stored.wordings
    return msgspec.convert(kept.get(current_language()) or kept[DEFAULT_LANGUAGE], Wording)
