"""YGOResources' replies. Only what we show is named, and nearly all of it may be missing."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

WITHDRAWN = "zombie"
OUTDATED = "outdated"


class Reply(Struct, rename="camel"):
    pass


class Provenance(Reply):
    date: str | None = None


class QaText(Reply):
    title: str | None = None
    question: str | None = None
    answer: str | None = None
    this_src: Provenance | None = None
    translation_status: str | None = None


class QaTexts(Reply):
    ja: QaText | None = None
    en: QaText | None = None


class QaReply(Reply):
    qa_data: QaTexts
    cards: list[int] = []
    notes: dict[str, Any] | None = None

    @property
    def status(self) -> str | None:
        return self.qa_data.en.translation_status if self.qa_data.en else None

    @property
    def tcg_remarks(self) -> list[str] | None:
        """What the source's editors say of the TCG. None unless they marked it as differing."""
        marked = (self.notes or {}).get("invalid_tcg")
        return remarks_in(marked) if marked else None


class NoteLine(Reply):
    ja: str | None = None
    en: str | None = None
    note: Any = None


class Faq(Reply):
    entries: dict[str, list[NoteLine]] | None = None
    pend_entries: dict[str, list[NoteLine]] | None = None


class CardReply(Reply):
    qa_index: list[int] | None = None
    faq_data: Faq | None = None

    def notes(self) -> dict[str, list[NoteLine]]:
        """By Konami's effect number, with P before a Pendulum Effect's. 0 is about the whole text box."""
        faq = self.faq_data or Faq()
        pendulum = {f"P{number}": lines for number, lines in (faq.pend_entries or {}).items()}
        return {
            number: current
            for number, lines in ((faq.entries or {}) | pendulum).items()
            # A line with no Japanese is one that Konami has taken back.
            if (current := [line for line in lines if line.ja])
        }


def remarks_in(given: object) -> list[str]:
    """An editor's remark is a text, or an object with a `body`, alone or in a list."""
    remarks = given if isinstance(given, list) else [given]
    texts = (remark.get("body") if isinstance(remark, dict) else remark for remark in remarks)
    return [text for text in texts if isinstance(text, str) and text]


def changed_paths(manifest: dict[str, Any], parent: str = "") -> Iterator[str]:
    """A manifest is a tree of path segments, in which "." stands for the parent."""
    for segment, below in manifest.items():
        path = parent if segment == "." else f"{parent}/{segment}"
        if isinstance(below, dict):
            yield from changed_paths(below, path)
        else:
            yield path
