"""From what someone typed, sent or imported to a note's content, or to what is wrong with each field."""

import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar
from urllib.parse import urlsplit

from msgspec import Struct
from msgspec.structs import asdict

from app.contract.errors import BadInput
from app.contract.lookup import look_up
from app.contract.source import CardSource
from app.effects.terms import Window
from app.engine.rulebook import RULES
from app.store.ids import is_id
from app.store.notes.model import Content, NoteCard, NoteCorrection, Scope, Standing
from app.store.notes.terms import fold
from app.store.refusals import Invalid
from app.wording.language import _

MAX_TITLE = 200
MAX_BODY = 20_000
MAX_URL = 2000
MAX_CARDS = 30
LIKELY_YEARS = range(1990, 2201)
TEXT_FIELDS = ("title", "body", "rule", "ruling_id", "rules", "standing", "source_url", "source_date")

_CONTROLS = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f]")
_SURROGATES = re.compile("[\ud800-\udfff]")
_NAME_AND_KEY = re.compile(r"(.+) \[([a-z]?[0-9]{1,12})\]")
_LIST_SEPARATORS = re.compile(r"([,;|、])")
Value = TypeVar("Value")


class CorrectionDraft(Struct, frozen=True, kw_only=True):
    card: str = ""  # may be left out when the note has one card
    effect: str
    windows: tuple[str, ...]
    allowed: bool


class Draft(Struct, frozen=True, kw_only=True):
    title: str = ""
    body: str = ""
    cards: tuple[str, ...] = ()  # each a key, passcode or name, or several of them with commas between
    rule: str = ""
    ruling_id: str = ""
    rules: str = ""
    standing: str = ""
    source_url: str = ""
    source_date: str = ""
    correction: CorrectionDraft | None = None


def draft_of(content: Content) -> Draft:
    correction = content.correction
    return Draft(
        **{name: str(getattr(content, name) or "") for name in TEXT_FIELDS},
        cards=tuple(map(card_reference, content.cards)),
        correction=CorrectionDraft(**asdict(correction)) if correction else None,
    )


def compose(
    draft: Draft, catalog: CardSource, before: Content | None = None, *, is_exported: bool = False
) -> Content:
    """Raises `Invalid`. Whatever the note had `before` stays valid, even if the catalog has dropped it."""
    problems: dict[str, str] = {}

    def read(field: str, fallback: Value, reader: Callable[[], Value]) -> Value:
        try:
            return reader()
        except ValueError as problem:
            problems[field] = str(problem)
        except BadInput as unknown_card:
            problems[field] = unknown_card.problem
        return fallback

    picker = _CardPicker(catalog, before.cards if before else ())
    cards: tuple[NoteCard, ...] = read("cards", (), lambda: picker.pick_all(draft.cards))
    content = Content(
        title=read("title", "", lambda: _title(draft.title)),
        body=read("body", "", lambda: _text(draft.body, MAX_BODY).rstrip().lstrip("\n")),
        cards=cards,
        rule=read("rule", None, lambda: _rule(draft.rule, before)),
        ruling_id=read("ruling_id", None, lambda: _ruling_id(draft.ruling_id)),
        rules=read("rules", Scope.BOTH, lambda: _scope(draft.rules)),
        standing=read("standing", Standing.JUDGE, lambda: _standing(draft.standing)),
        source_url=read("source_url", None, lambda: web_address(draft.source_url)),
        source_date=read("source_date", None, lambda: _date(draft.source_date, before, is_exported)),
        correction=read("correction", None, lambda: _correction(draft.correction, cards, picker, before)),
    )
    if "cards" in problems:
        problems.pop("correction", None)
    if problems:
        raise Invalid(**problems)
    return content


def check_stored(content: Content) -> None:
    """For content from an export or a backup, whose cards and rule need not exist here."""
    correction = content.correction
    names = [part for card in content.cards for part in (card.key, card.name)]
    if not content.title.strip():
        raise ValueError("the title is empty")
    for text in (content.title, content.body, content.rule or "", content.ruling_id or "", *names):
        if "\x00" in text or len(text) > MAX_BODY:
            raise ValueError(f"a text holds a NUL character or more than {MAX_BODY} characters")
    if content.source_url and web_address(content.source_url) != content.source_url:
        raise ValueError("source_url must start with http:// or https://")
    if correction and not set(correction.windows) <= set(Window):
        raise ValueError(f"a correction's windows must be among {', '.join(Window)}")


def web_address(text: str) -> str | None:
    url = _text(text, MAX_URL).strip()
    if url.lower().startswith("www."):
        url = _text(f"https://{url}", MAX_URL)
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and url.isprintable()
    except ValueError:
        is_web = False
    if url and not is_web:
        raise ValueError(_("Give a whole web address, starting with https://."))
    return url or None


def card_reference(card: NoteCard) -> str:
    """Readable, and still enough to keep the card if the catalog has dropped it."""
    return f"{card.name} [{card.key}]"


def referenced_card(reference: str) -> NoteCard | None:
    if found := _NAME_AND_KEY.fullmatch(reference):
        name, key = found.groups()
        return NoteCard(key, name, int(key) if key.isdigit() else None)
    return None


class _CardPicker:
    def __init__(self, catalog: CardSource, kept: Sequence[NoteCard]) -> None:
        self.catalog = catalog
        self.kept = {fold(ref): card for card in kept for ref in (card.key, card.name)}

    def pick_all(self, refs: Sequence[str]) -> tuple[NoteCard, ...]:
        lines = [line for ref in refs if (line := _text(ref, MAX_URL).strip())]
        cards = {card.key: card for line in lines[: MAX_CARDS * 2] for card in self._pick_line(line)}
        if len(cards) > MAX_CARDS or len(lines) > MAX_CARDS * 2:
            raise ValueError(_("A note can have at most %(count)s cards.") % {"count": MAX_CARDS})
        return tuple(cards.values())

    def pick(self, ref: str) -> NoteCard | None:
        ref = ref.strip()
        if named := referenced_card(ref):
            return self._pick_referenced(named)
        if known := self.catalog.find(ref):
            card = known.card
            same = (self.kept[key] for key in card.keys if key in self.kept)
            return next(same, NoteCard(card.key, card.name, card.passcode))
        return self.kept.get(fold(ref))

    def _pick_referenced(self, named: NoteCard) -> NoteCard:
        card = self.kept.get(named.key) or self.pick(named.key) or named
        other = self.catalog.find(named.name) if card.name != named.name else None
        if other and named.key not in other.card.keys:  # Someone typed over the name and left the key.
            message = _("%(key)s is the key of another card than %(name)s. Remove it.")
            raise ValueError(message % {"key": named.key, "name": named.name})
        return card

    def _pick_line(self, line: str) -> list[NoteCard]:
        """Names hold commas too, so the longest run of parts that names a card wins."""
        parts, cards = _LIST_SEPARATORS.split(line), []
        while parts:
            for end in range(min(len(parts), 9), 0, -2):
                if card := self.pick("".join(parts[:end])):
                    cards.append(card)
                    break
            else:
                if parts[0].strip():
                    look_up(parts[0] if cards else line, self.catalog, "cards")  # Raises, with the nearest.
            parts = parts[end + 1 :]
        return cards


def _text(text: str, longest: int) -> str:
    text = _CONTROLS.sub("", _SURROGATES.sub("\ufffd", text.replace("\r\n", "\n").replace("\r", "\n")))
    if len(text) > longest:
        raise ValueError(_("Shorten this to %(count)s characters.") % {"count": longest})
    return text


def _title(text: str) -> str:
    title = _text(" ".join(text.split()), MAX_TITLE).strip()
    if not title:
        raise ValueError(_("Give the note a title."))
    return title


def _rule(text: str, before: Content | None) -> str | None:
    rule = text.strip().lower()
    if rule and rule not in RULES and not (before and before.rule == rule):
        raise ValueError(_("Give the id of a rule in the rule book, such as ds.closed."))
    return rule or None


def _ruling_id(text: str) -> str | None:
    """A shared link's whole address will do."""
    ruling_id = re.split("[?#]", text.strip())[0].rstrip("/").rpartition("/")[2].lower()
    if text.strip() and not is_id(ruling_id):
        raise ValueError(_("Paste the link of a ruling shared on this site."))
    return ruling_id or None


def _scope(text: str) -> Scope:
    words = set(re.findall(r"\w+", fold(text))) - {"and", "only"}
    if words in ({"tcg"}, {"ocg"}):
        return Scope(words.pop())
    if words <= {"both", "tcg", "ocg", "all"}:
        return Scope.BOTH
    raise ValueError(_("Choose tcg, ocg or both."))


def _standing(text: str) -> Standing:
    words = set(re.findall(r"\w+", fold(text)))
    if words == {"official"}:
        return Standing.OFFICIAL
    if words <= {"a", "head", "judge", "judges", "s", "call", "unofficial"}:
        return Standing.JUDGE
    raise ValueError(_("Choose official or judge."))


def _date(text: str, before: Content | None, is_exported: bool) -> date | None:
    """An unlikely year that a note already has stays valid."""
    try:
        day = date.fromisoformat(text.strip()) if text.strip() else None
    except ValueError:
        raise ValueError(_("Write the date as year-month-day, such as 2025-03-31.")) from None
    is_stored = is_exported or (before is not None and before.source_date == day)
    if day and day.year not in LIKELY_YEARS and not is_stored:
        raise ValueError(_("Check the year, and write all four of its digits, such as 2025."))
    return day


def _correction(
    draft: CorrectionDraft | None, cards: Sequence[NoteCard], picker: _CardPicker, before: Content | None
) -> NoteCorrection | None:
    if draft is None:
        return None
    card = picker.pick(draft.card) if draft.card.strip() else cards[0] if len(cards) == 1 else None
    if card is None or card.key not in {each.key for each in cards}:
        raise ValueError(_("A correction must name one of the note's cards."))
    named = {"_".join(window.lower().split()) for window in draft.windows}
    if not named or not named <= set(Window):
        raise ValueError(
            _("Choose at least one of these windows: %(windows)s.") % {"windows": ", ".join(Window)}
        )
    windows = tuple(window.value for window in Window if window in named)
    correction = NoteCorrection(card.key, _text(draft.effect, 10).strip().upper(), windows, draft.allowed)
    known = picker.catalog.find(card.key)
    if known and not (before and before.correction == correction):
        labels = [effect.label for effect in known.reading.effects]
        if correction.effect not in labels:
            values = {"name": card.name, "labels": ", ".join(labels) or "-"}
            raise ValueError(_("Choose one of the effects of %(name)s: %(labels)s.") % values)
    return correction
