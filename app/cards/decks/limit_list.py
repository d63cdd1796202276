"""How many copies of each card may be played: from the card data, or from a simulator's `lflist.conf`."""

import re
from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.cards.artworks import artwork_passcodes
from app.cards.decks.findings import BadList, Cards
from app.cards.decks.saved_text import lines_of
from app.cards.folding import fold
from app.cards.model import Card

UNLIMITED = 3
REGIONS = ("tcg", "ocg")
POINTS_FOR_A_DECK = 100  # Genesys's standard cap; the file does not state one.
_LIMIT = re.compile(
    r"(?P<passcode>\d{1,10})[\s,;]+(?P<copies>-?\d{1,3})(?:[\s,;]+(?P<points>\d{1,4})(?![^\s,;#–—-]))?"
    r"(?:[\s,;]*(?:--|#|[–—])(?P<comment>.*)|[\s,;].*)?"
)
# What follows the name in a comment: a heading set far to the right, or a version in brackets.
_AFTER_THE_NAME = re.compile(r"\t|\s\s| \([^()]*\)\s*$")


class LimitList(Struct, frozen=True):
    name: str
    region: str | None = None  # "tcg" or "ocg": the limits are those in the card data
    by_passcode: dict[int, int] = {}
    is_whitelist: bool = False  # unlisted cards are forbidden
    points: dict[int, int] = {}  # by passcode, in a Genesys list
    # A simulator gives a card's older text a code of its own, which only the line's comment explains.
    names: dict[int, str] = {}
    codes_by_name: dict[str, list[int]] = {}  # the same, by folded name

    def copies_of(self, card: Card, cards: Cards) -> int:
        if self.region:
            return card.limits.get(self.region, UNLIMITED)
        own = _listed_for(card, self.by_passcode, cards)
        if not self.is_whitelist:
            return UNLIMITED if own is None else own
        # A retro list may bar today's text of a card and allow the older one, which is the same card.
        older = [code for code in self.codes_by_name.get(fold(card.name), ()) if not cards.find(code)]
        return max([own or 0, *(self.by_passcode[code] for code in older)])

    def points_of(self, card: Card, cards: Cards) -> int:
        return _listed_for(card, self.points, cards) or 0


def _listed_for(card: Card, by_passcode: Mapping[int, int], cards: Cards) -> int | None:
    """The card's own line, or else an alternate artwork's."""
    for passcode in (int(key) for key in card.keys if key.isdecimal()):
        if passcode in by_passcode:
            return by_passcode[passcode]
    for passcode in artwork_passcodes(card):
        if passcode in by_passcode and (known := cards.find(passcode)) and known.card.key == card.key:
            return by_passcode[passcode]
    return None


def published_limits(region: str) -> LimitList:
    if (code := region.strip().lower()) not in REGIONS:
        raise BadList("Choose tcg or ocg, or give the text of an lflist.conf file.")
    return LimitList(code.upper(), region=code)


def read_limit_list(saved: str | bytes, wanted: str = "") -> LimitList:
    """A file may hold many lists, newest first: this takes the first whose name holds `wanted`."""
    lists = _lists_in(lines_of(saved))
    if not lists:
        raise BadList("It holds no limits. An lflist.conf file has lines such as “55144522 0”.")
    wanted = wanted.strip().casefold()
    named = [limits for limits in lists if limits.name.casefold() == wanted]
    named += [limits for limits in lists if wanted in limits.name.casefold()]
    if not named and wanted not in REGIONS:
        names = ", ".join(each.name for each in lists[:8])
        raise BadList("It has no list of that name. It has: %(names)s.", names=names)
    # Simulators mark TCG lists and leave OCG ones unmarked.
    unmarked = [limits for limits in lists if not any(code in limits.name.casefold() for code in REGIONS)]
    return (named or unmarked or lists)[0]


def _lists_in(lines: list[str]) -> list[LimitList]:
    lists = [LimitList("lflist.conf")]
    for number, line in enumerate(lines, 1):
        if line.startswith("!"):
            lists.append(LimitList(line[1:].strip()[:80]))
        elif line.lower().startswith("$whitelist"):
            lists[-1] = replace(lists[-1], is_whitelist=True)
        elif limit := _LIMIT.fullmatch(line):
            _add(limit, lists[-1])
        elif line and not line.startswith(("#", "$", "--")) and (len(lists) > 1 or lists[0].by_passcode):
            raise BadList(
                "Line %(line)s should be a passcode and a number of copies, such as “55144522 0”.",
                line=number,
            )
    return lists if lists[0].by_passcode else lists[1:]


def _add(line: re.Match[str], limits: LimitList) -> None:
    passcode = int(line["passcode"])
    limits.by_passcode[passcode] = min(max(int(line["copies"]), 0), UNLIMITED)
    if line["points"] and (line["comment"] is not None or line.end("points") == line.end()):
        limits.points[passcode] = int(line["points"])
    if line["comment"]:
        name = limits.names[passcode] = _AFTER_THE_NAME.split(line["comment"].strip()[:200])[0]
        if limits.is_whitelist:
            limits.codes_by_name.setdefault(fold(name), []).append(passcode)
