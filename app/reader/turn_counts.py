"""Cards that run out after so many turns."""

import re

from app.effects.effect import TurnCount
from app.reader.opening.timing import party_of
from app.reader.text import Text

REMAINS = re.compile(
    r"(?:after this card's activation, )?(?:it|this card) remains on the field(?:,? (?:but|for|until) .+)?"
)
_ORDINALS = {"second": 2, "third": 3, "fourth": 4, "fifth": 5}
_NTH = rf"(?P<turns>\d{{1,2}}(?=st|nd|rd|th)|{'|'.join(_ORDINALS)})(?:st|nd|rd|th)?"
_WHOSE = r"(?P<whose>your opponent's|your|the)"
_COUNTS = (
    re.compile(r"(?:after|for) (?P<turns>\d{1,2}) turns"),
    re.compile(rf"(?<!as ){_WHOSE} {_NTH} (?:turn|end phase|standby phase)"),
    re.compile(rf"{_NTH} (?:turn|end phase|standby phase) of {_WHOSE}"),
    re.compile(rf"for (?P<turns>\d{{1,2}}) of {_WHOSE} turns"),
)


def read_turn_count(text: Text) -> TurnCount | None:
    for pattern in _COUNTS:
        if match := pattern.search(text.words):
            turns = _ORDINALS.get(match["turns"]) or int(match["turns"])
            party = party_of(match.groupdict().get("whose"))
            return TurnCount(turns=turns, party=party, span=text.group(match).span)
    return None
