"""Konami's notes and Q&A entries as we show them: in one language, with cards' names filled in."""

import re
from contextlib import suppress
from datetime import date
from typing import Literal

from msgspec import Struct

from app.cards.model import Card
from app.official import addresses
from app.official.replies import OUTDATED, CardReply, NoteLine, QaReply, QaText, remarks_in
from app.store.catalog.catalog import Catalog
from app.wording.grammar import say
from app.wording.language import current_language

Language = Literal["en", "ja"]

_CARD_REFERENCE = re.compile(r"<<([0-9]{1,9})>>")
# On these days Konami stamped its whole database, so an entry may be much older.
_BULK_STAMPS = (date(2017, 3, 24), date(2022, 12, 30))


class OfficialLine(Struct, kw_only=True):
    text: str
    language: Language
    fan_translation: bool
    japanese: str
    remarks: list[str]


class OfficialNote(Struct, kw_only=True):
    """Konami's note on one effect, or with a null `effect` on the whole card.

    The source dates no note, so `as_of` is the day that it was fetched.
    """

    card: str
    effect: str | None
    pendulum: bool
    rules: Literal["ocg"] = "ocg"
    lines: list[OfficialLine]
    as_of: date | None
    konami_url: str
    ygoresources_url: str


class OfficialEntry(Struct, kw_only=True):
    """One Q&A. `cards` holds the keys of those asked about that it names."""

    id: int
    title: str
    question: str
    answer: str
    language: Language
    fan_translation: bool
    translation_status: str | None
    japanese_answer: str | None
    rules: Literal["ocg"] = "ocg"
    date: date | None
    may_be_older: bool
    tcg_differs: bool
    tcg_remarks: list[str]
    cards: list[str]
    names_all: bool
    konami_url: str
    ygoresources_url: str


def notes_of(card: Card, reply: CardReply, as_of: date | None, catalog: Catalog) -> list[OfficialNote]:
    konami_id = card.konami_id or 0
    return [
        OfficialNote(
            card=card.key,
            effect=number if re.fullmatch("P?[1-9][0-9]?", number) else None,
            pendulum=number.startswith("P"),
            lines=[_line(line, catalog) for line in lines],
            as_of=as_of,
            konami_url=addresses.konami_notes(konami_id),
            ygoresources_url=addresses.ygoresources_card(konami_id),
        )
        for number, lines in sorted(reply.notes().items())
    ]


def entry_of(entry_id: int, reply: QaReply, asked: list[Card], catalog: Catalog) -> OfficialEntry | None:
    """None if it has no text in either language."""
    japanese, english = (
        text if text and text.answer else None for text in (reply.qa_data.ja, reply.qa_data.en)
    )
    wants_japanese = reply.status == OUTDATED or current_language() == "ja"
    shown = (japanese if wants_japanese else english) or japanese or english
    if shown is None:
        return None
    language: Language = "ja" if shown is japanese else "en"
    named = [card.key for card in asked if card.konami_id in reply.cards]
    dated = _date_of(japanese or shown)
    return OfficialEntry(
        id=entry_id,
        title=_with_names(shown.title or shown.question, language, catalog),
        question=_with_names(shown.question, language, catalog),
        answer=_with_names(shown.answer, language, catalog),
        language=language,
        fan_translation=language == "en",
        translation_status=reply.status,
        japanese_answer=_with_names(japanese.answer, "ja", catalog) if japanese else None,
        date=dated,
        may_be_older=dated in _BULK_STAMPS,
        tcg_differs=reply.tcg_remarks is not None,
        tcg_remarks=[_with_names(remark, "en", catalog) for remark in reply.tcg_remarks or ()],
        cards=named,
        names_all=len(named) == len(asked),
        konami_url=addresses.konami_entry(entry_id),
        ygoresources_url=addresses.ygoresources_entry(entry_id),
    )


def _line(line: NoteLine, catalog: Catalog) -> OfficialLine:
    japanese = _with_names(line.ja, "ja", catalog)
    is_english = bool(line.en) and current_language() != "ja"
    return OfficialLine(
        text=_with_names(line.en, "en", catalog) if is_english else japanese,
        language="en" if is_english else "ja",
        fan_translation=is_english,
        japanese=japanese,
        remarks=[_with_names(remark, "en", catalog) for remark in remarks_in(line.note)],
    )


def _date_of(text: QaText) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat((text.this_src and text.this_src.date) or "")
    return None


def _with_names(text: str | None, language: Language, catalog: Catalog) -> str:
    """Even in Japanese text, cards get their English names for a reader who did not choose Japanese."""

    def name(reference: re.Match[str]) -> str:
        known = catalog.by_konami_id(int(reference[1]))
        if known is None:
            return say("[card no. %(number)s]", number=reference[1])
        is_japanese = language == current_language() == "ja"
        return known.card.names.get("ja", known.card.name) if is_japanese else known.card.name

    return _CARD_REFERENCE.sub(name, text or "")
