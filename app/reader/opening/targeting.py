"""Being targeted, which answers a link, an attack declaration, or either."""

import re

from msgspec.structs import replace

from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.selection import Selection
from app.effects.terms import Party
from app.effects.trigger import Trigger
from app.reader.opening.triggers import read_subject
from app.reader.responses import read_responses
from app.reader.scope import Scope
from app.reader.text import Text

_ATTACK = r"(?P<attack>for an attack,? or )?"
_WORDINGS = (
    re.compile(
        rf"(?P<cards>.+?) (?:(?:is|are) targeted {_ATTACK}by|becomes the target of) (?P<what>.+?)"
        r"(?P<also>,? or (?:targeted )?for an attack)?"
    ),
    re.compile(
        rf"(?P<who>your opponent) targets (?P<cards>.+?) {_ATTACK}with (?P<what>.+?)"
        r"(?P<also>,? or for an attack)?"
    ),
)


def read_targeting(text: Text, scope: Scope) -> tuple[list[Response], list[Trigger]] | None:
    match = (
        next(filter(None, (each.fullmatch(text.words) for each in _WORDINGS)), None)
        if "target" in text.words
        else None
    )
    if match is None:
        return None
    cards = read_subject(text.group(match, "cards"), scope)
    responses = read_responses(text.group(match, "what"), scope)
    if cards is None or responses is None:
        return None
    targets = Selection(cards=cards, most=1 if match["cards"].startswith("exactly") else None)
    theirs = "who" in match.groupdict()
    aimed = [
        replace(each, targets=targets, party=Party.OPPONENT if theirs else each.party, card_only=False)
        for each in responses
    ]
    attacks = (
        [Trigger(happening=Happening.TARGETED_FOR_ATTACK, subject=cards)]
        if match["attack"] or match["also"]
        else []
    )
    return aimed, attacks
