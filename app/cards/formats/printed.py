"""Facts that card files leave out or get wrong, recovered from the English text."""

import re
import unicodedata

from msgspec.structs import replace

from app.cards.model import Card, Tag

_MONSTER_ZONES = 5
_LOOSE_ACCENT = re.compile(r"[\u0300-\u036f\u1160-\u11ff\u3099\u309a]")
_REMINDER = re.compile(r"\(This card[^)]*\)")
_GAME_TERM = re.compile(r"\b(?:[Tt]his card|Summon|ATK|DEF|Graveyard|GY|Tribute|Phase|opponent|you control)")
_ALWAYS_NAMED = re.compile(r"This card(?:'s name)? is (?:always|also) treated as \"([^\"]+)\"[.)]")
_MAKES_TOKEN = re.compile(r"Summon (?:up to )?(\d|as many)?[^:;]{0,160}?Token")
_FLIP = re.compile(r"^FLIP ?:", re.MULTILINE)
_RUN_ON_MATERIALS = re.compile(r"[^.:\n]+ monsters? / [A-Z]")
_PENDULUM_HEADING = re.compile(r"\[ ?Pendulum Effect ?\]")
_MONSTER_HEADING = re.compile(r"\[ ?(?:Monster Effect|Flavou?r Text) ?\]")
_NO_TEXT = re.compile(r"\W*(?:n/?a|none)?\W*", re.IGNORECASE)
_SENTENCE = re.compile(r"[a-z\")]\.(?:\)?$| [A-Z][a-z])|^(?:Must|Cannot|This)\b")


def tidy(text: str) -> str:
    """One kind of line end and of space, and no blank lines."""
    # NFC would also swap some Japanese characters for look-alikes, so it is kept to text that needs it.
    plain = unicodedata.normalize("NFC", text) if _LOOSE_ACCENT.search(text) else text
    lines = (line.strip() for line in plain.replace("\xa0", " ").replace("\0", "").splitlines())
    return "\n".join(line for line in lines if line)


def completed(card: Card) -> Card:
    text = card.texts.get("en", "")
    if card.lives_in_extra_deck and _RUN_ON_MATERIALS.match(text):
        text = text.replace(" / ", "\n", 1)
        card = replace(card, texts={**card.texts, "en": text})
    always_named = _ALWAYS_NAMED.search(text)
    materials = _materials_line(text) if card.lives_in_extra_deck else None
    return replace(
        card,
        tags=_monster_tags(card, text.removeprefix(materials or "")) if card.is_monster else card.tags,
        materials=materials,
        treated_as=always_named[1] if always_named else card.treated_as,
        token_count=_token_count(f"{text}\n{card.pendulum_texts.get('en', '')}"),
    )


def _token_count(text: str) -> int:
    counts = (count or "1" for count in _MAKES_TOKEN.findall(text))
    return max((int(count) if count.isdigit() else _MONSTER_ZONES for count in counts), default=0)


def _materials_line(text: str) -> str | None:
    """The first line, unless it is a sentence: some Fusion Monsters list no materials."""
    line = text.partition("\n")[0]
    return line if line and not _SENTENCE.search(re.sub(r'"[^"]*"', '""', line)) else None


def _monster_tags(card: Card, text: str) -> frozenset[Tag]:
    """Older type lines omit Normal, Effect and Flip."""
    tags = card.tags | {Tag.FLIP} if _FLIP.search(text) else card.tags
    if Tag.NORMAL in tags or Tag.EFFECT in tags:
        return tags
    has_game_terms = bool(_GAME_TERM.search(_REMINDER.sub("", text)))
    if Tag.RITUAL in tags:
        return tags
    if card.lives_in_extra_deck:
        return tags | {Tag.EFFECT} if has_game_terms else tags
    return tags | {Tag.EFFECT if has_game_terms else Tag.NORMAL}


def split_pendulum(description: str) -> tuple[str, str]:
    """The Pendulum Effect and the rest, from formats that put both under headings in one field."""
    text = tidy(description)
    parts = _MONSTER_HEADING.split(text, maxsplit=1)
    if len(parts) == 1:
        return "", text
    pendulum_text = _PENDULUM_HEADING.split(parts[0])[-1].strip().strip("-").strip()
    return ("" if _NO_TEXT.fullmatch(pendulum_text) else pendulum_text), parts[1].strip()


def stat(number: int | None) -> int | None:
    """ATK or DEF, from formats that write "?" as a negative number."""
    return None if number is None or number < 0 else number
