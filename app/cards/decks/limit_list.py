"""How many copies of each card may be played: from the card data, or from a simulator's `lflist.conf`."""

import re

from msgspec import Struct
from msgspec.structs import replace

from app.cards.artworks import artwork_passcodes
from app.cards.decks.findings import BadList, Cards
from app.cards.decks.saved_text import lines_of
from app.cards.model import Card

UNLIMITED = 3
REGIONS = ("tcg", "ocg")
_LIMIT = re.compile(r"(\d{1,10})[\s,;]+(-?\d{1,3})(?:[\s,;]*(?:--|#|[–—]).*|[\s,;].*)?")


class LimitList(Struct, frozen=True):
    name: str
    region: str | None = None  # "tcg" or "ocg": the limits are those in the card data
    by_passcode: dict[int, int] = {}
    is_whitelist: bool = False  # unlisted cards are forbidden

    def copies_of(self, card: Card, cards: Cards) -> int:
        if self.region:
            return card.limits.get(self.region, UNLIMITED)
        own = (self.by_passcode.get(int(key)) for key in card.keys if key.isdecimal())
        if (copies := next((copies for copies in own if copies is not None), None)) is not None:
            return copies
        for passcode in artwork_passcodes(card):
            if (
                passcode in self.by_passcode
                and (known := cards.find(passcode))
                and known.card.key == card.key
            ):
                return self.by_passcode[passcode]
        return 0 if self.is_whitelist else UNLIMITED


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
            lists[-1].by_passcode[int(limit[1])] = min(max(int(limit[2]), 0), UNLIMITED)
        elif line and not line.startswith(("#", "$", "--")) and (len(lists) > 1 or lists[0].by_passcode):
            raise BadList(
                "Line %(line)s should be a passcode and a number of copies, such as “55144522 0”.",
                line=number,
            )
    return lists if lists[0].by_passcode else lists[1:]
