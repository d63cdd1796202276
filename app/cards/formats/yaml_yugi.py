"""One card of YAML Yugi's aggregate JSON file."""

import re
from typing import Any

import msgspec
from msgspec import Struct, field

from app.cards.formats.printed import completed, tidy
from app.cards.model import TEXT_LANGUAGES, Card, CardKind, Tag, tags_named
from app.cards.record import CardRecord

_RUBY = re.compile(r"<ruby>(.*?)<rt>(.*?)</rt></ruby>")
_ROMANISED = ("ja_romaji", "ko_rr")
_COPIES = {"Forbidden": 0, "Limited": 1, "Semi-Limited": 2}
_ARROWS = {
    "↖": "top_left", "⬆": "top", "↗": "top_right", "⬅": "left",
    "➡": "right", "↙": "bottom_left", "⬇": "bottom", "↘": "bottom_right",
}  # fmt: skip

ByLanguage = dict[str, str | None]


class _Printing(Struct):
    set_number: str | None = None


class _Entry(Struct, kw_only=True):
    name: ByLanguage
    text: ByLanguage
    card_type: str
    password: int | None = None
    fake_password: int | list[int] | None = None
    konami_id: int | None = None
    yugipedia_page_id: int | None = None
    property: str | None = None
    monster_type_line: str | None = None
    attribute: str | None = None
    level: int | str | None = None
    rank: int | str | None = None
    link_arrows: list[str] = []
    atk: int | str | None = None
    defense: int | str | None = field(default=None, name="def")
    pendulum_scale: int | None = None
    pendulum_effect: ByLanguage = {}
    series: list[str] = []
    images: list[Any] = []
    sets: dict[str, list[_Printing] | None] = {}
    limit_regulation: dict[str, str | int | None] = {}
    is_translation_unofficial: dict[str, dict[str, bool]] = {}


def read_entry(raw: object) -> CardRecord:
    """Raises ValueError, naming the field, if the entry is not a card."""
    entry = msgspec.convert(raw, _Entry, strict=False)
    names = _without_readings({code: name for code, name in entry.name.items() if code not in _ROMANISED})
    if not names:
        raise ValueError("it has no name")
    passcodes = _passcodes(entry)
    keys = [str(passcode) for passcode in passcodes]
    if entry.yugipedia_page_id:
        keys.append(f"y{entry.yugipedia_page_id}")
    if entry.konami_id and not keys:
        keys.append(f"k{entry.konami_id}")
    if not keys:
        raise ValueError("it has no `password`, `konami_id` or `yugipedia_page_id`")
    monster_type, *words = (word.strip() for word in (entry.monster_type_line or "").split("/"))
    status = {rules: str(entry.limit_regulation.get(rules)) for rules in ("tcg", "ocg")}
    card = Card(
        key=keys[0],
        name=names.get("en") or next(iter(names.values())),
        kind=CardKind(entry.card_type.lower()),
        tags=tags_named([*words, entry.property or ""]) or _plain_tags(entry),
        passcode=passcodes[0] if passcodes else None,
        other_keys=tuple(keys[1:]),
        konami_id=entry.konami_id,
        monster_type=monster_type or None,
        attribute=entry.attribute,
        level=_number(entry.level),
        rank=_number(entry.rank),
        link_arrows=tuple(_ARROWS[arrow[0]] for arrow in entry.link_arrows if arrow[:1] in _ARROWS),
        scale=entry.pendulum_scale,
        atk=_number(entry.atk),
        defense=_number(entry.defense),
        archetypes=tuple(entry.series),
        names=names,
        texts=_texts(entry.text),
        pendulum_texts=_texts(entry.pendulum_effect),
        unofficial_english=entry.is_translation_unofficial.get("text", {}).get("en", False),
        limits={rules: _COPIES[word] for rules, word in status.items() if word in _COPIES},
        unreleased=frozenset(rules for rules, word in status.items() if word == "Not yet released"),
    )
    printings = [printing for language in entry.sets.values() for printing in language or ()]
    return CardRecord(
        card=completed(card),
        other_names=_readings(entry.name),
        set_numbers=tuple(sorted({printing.set_number for printing in printings if printing.set_number})),
        printings=sum(len(entry.sets.get(language) or ()) for language in ("en", "ja")),
        artworks=max(len(entry.images), 1),
    )


def _passcodes(entry: _Entry) -> list[int]:
    """The printed one, then any that simulators use in its place: deck lists hold those."""
    simulated = entry.fake_password if isinstance(entry.fake_password, list) else [entry.fake_password]
    return [passcode for passcode in (entry.password, *simulated) if passcode]


def _plain_tags(entry: _Entry) -> frozenset[Tag]:
    return frozenset() if entry.monster_type_line else frozenset({Tag.NORMAL})


def _number(printed: int | str | None) -> int | None:
    return int(printed) if printed is not None and str(printed).isdecimal() else None


def _texts(texts: ByLanguage) -> dict[str, str]:
    return _without_readings({code: texts.get(code) for code in TEXT_LANGUAGES})


def _without_readings(texts: ByLanguage) -> dict[str, str]:
    return {code: tidy(_RUBY.sub(r"\1", text)) for code, text in texts.items() if text and text.strip()}


def _readings(names: ByLanguage) -> tuple[str, ...]:
    spoken = [_RUBY.sub(r"\2", name) for name in names.values() if name and "<ruby>" in name]
    return (*spoken, *(name for code in _ROMANISED if (name := names.get(code))))
