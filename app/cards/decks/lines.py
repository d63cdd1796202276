"""The ways in which one line of a typed deck list can be written."""

import re
import unicodedata
from typing import NamedTuple

from app.cards.decks.findings import Section
from app.cards.folding import fold

_SECTION_WORDS = {
    Section.MAIN: "main|principal|principale|haupt|メイン|메인|主卡组",
    Section.EXTRA: "extra|ex|adicional|エクストラ|엑스트라|额外|额外卡组",
    Section.SIDE: "side|sideboard|auxiliar|lateral|サイド|사이드|副卡组",
}
# These head a group of cards, or a table's columns, without starting a new section.
_GROUP_WORDS = (
    "monster|monsters|spell|spells|magic|trap|traps|normal|effect|ritual|pendulum|fusion|synchro|xyz|link|"
    "monstruo|monstruos|magia|magias|magica|magicas|trampa|trampas|monstro|monstros|armadilha|armadilhas|"
    "monstres|magies|pieges|zauber|fallen|mostri|magie|trappole|モンスター|魔法|罠|몬스터|마법|함정|"
    "name|qty|quantity|count|copies|passcode|list"
)
_FILLER_WORDS = "deck|cards|card|cartas|carta|total|de|mazo|baralho|デッキ|カード|덱|카드|枚|장"


def _any_of(words: str) -> str:
    return "|".join(sorted((fold(word) for word in words.split("|")), key=len, reverse=True))


_FILLER = rf"(?:{_any_of(_FILLER_WORDS)}|\d)*"
_SECTIONS = {
    name: re.compile(f"{_FILLER}(?:{_any_of(words)}){_FILLER}") for name, words in _SECTION_WORDS.items()
}
_GROUP = re.compile(rf"\d*(?:{_any_of(_GROUP_WORDS)}|{_any_of(_FILLER_WORDS)}){{1,4}}\d*{_FILLER}")
_LONGEST_HEADING = 40

_COUNT = r"(?P<count>\d{1,2})"
_PASSCODE = re.compile(r"(?P<name>\d{4,10})[,;]*(?:\s*(?:#|--|//).*)?")
_MARKED_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT} ?(?:x\b|[×*,;|\t枚장]) ?(?P<name>.+)",
        rf"(?:[x×]|\() ?{_COUNT}\)?[ \t](?P<name>.+)",
        rf"(?P<name>.+?)(?:[ \t]x|[×*,;|\t(]) ?{_COUNT}[)枚장]?",
        rf"(?P<name>.+?)[ \t]?{_COUNT} ?[x×枚장]",
    )
]
_BARE_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT}[ .:)-]+(?P<name>.+)",
        rf"{_COUNT}x?(?P<name>\D.*)",
        rf"(?P<name>.+?)[ x]{_COUNT}",
    )
]
_BULLET = re.compile(r"^[-*•・–] ?")
_REMARK = re.compile(r" (?:[(\[][^()\[\]]*[)\]]|(?://|--|# ).*)$")


class Written(NamedTuple):
    name: str
    copies: int | None  # None: the line gives no count


def section_headed_by(line: str) -> Section | None:
    folded = fold(line) if len(line) <= _LONGEST_HEADING else ""
    return next((section for section, heading in _SECTIONS.items() if heading.fullmatch(folded)), None)


def is_group_heading(line: str) -> bool:
    return len(line) <= _LONGEST_HEADING and bool(_GROUP.fullmatch(fold(line)))


def readings_of(line: str) -> list[Written]:
    """Likeliest first. A name may start or end with a number, so only the catalog can settle it."""
    plain = re.sub(" +", " ", _BULLET.sub("", unicodedata.normalize("NFKC", line))).strip(" ,;\t")
    plain = re.sub(r'^"([^"]*)"|"([^"]*)"$', lambda quoted: quoted[1] or quoted[2] or "", plain)
    if passcode := _PASSCODE.fullmatch(plain):
        return [Written(passcode["name"], None)]
    readings = []
    for text in (plain, _REMARK.sub("", plain)):
        readings += [*_counted(_MARKED_COUNTS, text), Written(text, None), *_counted(_BARE_COUNTS, text)]
    return list(dict.fromkeys(readings))


def _counted(patterns: list[re.Pattern[str]], text: str) -> list[Written]:
    matches = (pattern.fullmatch(text) for pattern in patterns)
    return [Written(match["name"].strip(), int(match["count"])) for match in matches if match]
