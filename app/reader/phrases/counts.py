"""How many cards a noun phrase asks for: "up to 2", "all", "the top 3 cards of your Deck"."""

import re

from msgspec.structs import replace

from app.effects.selection import Selection
from app.effects.terms import ON_FIELD, Party
from app.reader.phrases.filters import ANY_CARD
from app.reader.phrases.numbers import number_of
from app.reader.phrases.places import read_places
from app.reader.phrases.qualifying import qualified
from app.reader.scope import Scope
from app.reader.text import Text

_N = r"(?:\d+|one|two|three|four|five)"
COUNT = re.compile(
    r"(?:a total of |exactly |only |just )?"
    r"(?:(?P<every>all(?: of)?(?: the)?|each(?: of)?|every|as many(?: of)?)"
    r"|(?P<any>any number of|(?:up to )?an equal number of|the same number of|that many"
    r"|(?:up to |exactly )that many|that (?:same )?number of|a number of|up to the same number of"
    r"|an equal or lower number of|the following number of)"
    rf"|up to (?P<most>{_N})|at least (?P<least>{_N})|(?P<both>both(?: of)?)"
    rf"|(?P<n>{_N})(?: or (?P<more>more)| or (?P<fewer>fewer|less)|(?: or | to |-)(?P<to>\d+))?"
    r"|(?P<one>an?|any(?: 1)?|the(?: 1)?))"
    r"(?: (?:cop(?:y|ies) )?of(?: the)?)? "
)
_TOP = re.compile(
    r"(?:(?:the )?(?:new )?(?:top|bottom) (?:(?P<n>\d+) )?(?P<noun>cards?) (?:of|from)"
    r"|(?:(?:up to )?(?P<count>\d+) |that many |the same number of |a number of )?"
    r"(?P<loose>cards?) (?:from|on) the (?:top|bottom) of)"
    r" (?P<deck>(?:your|their|(?:your|the) opponent's|the|(?:each|either) player's)(?: own)? "
    r"(?:main )?decks?)"
)
_WHOLE_ZONE = re.compile(
    r"(?P<owner>your|your opponent's|their|both players'|either player's|each player's) (?:entire |whole )?"
    r"(?P<zone>hands?|extra deck|(?:main )?deck|gy|graveyard)"
)


def split_count(text: Text) -> tuple[Selection, Text]:
    count = COUNT.match(text.words)
    if count is None:
        return Selection(cards=ANY_CARD), text
    least: int = 1
    most: int | None = 1
    if count["n"]:
        least = most = number_of(count["n"])
        if count["fewer"]:
            least = 0
        elif count["more"] or count["to"]:
            most = int(count["to"]) if count["to"] else None
    elif count["most"]:
        most = number_of(count["most"])
    elif count["both"]:
        least = most = 2
    elif not count["one"]:
        least, most = number_of(count["least"] or "1"), None
    return Selection(cards=ANY_CARD, least=least, most=most, every=bool(count["every"])), text.cut(
        count.end()
    )


def read_pile(text: Text, scope: Scope) -> Selection | None:
    """The top of a Deck, or a whole hand."""
    if top := _TOP.match(text.words):
        number = top["n"] or top["count"]
        size = int(number or 1)
        most = size if number or top["noun"] == "card" else None
        pile = Selection(
            cards=ANY_CARD, least=1 if text.words.startswith("up to") else size, most=most, from_top=True
        )
        where, end = top["deck"], top.end()
    elif whole := _WHOLE_ZONE.match(text.words):
        pile = Selection(cards=ANY_CARD, most=None, every=True)
        where, end = f"{whole['owner']} {whole['zone']}", whole.end()
    else:
        return None
    cards = read_places(f"in {where}", ON_FIELD, Party.ANY)
    return qualified(replace(pile, cards=cards), text.cut(end), scope, ON_FIELD) if cards else None
