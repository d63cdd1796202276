"""Finding a named card, or saying which ones are nearest."""

from app.contract.errors import PlainRefusal, echo
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.wording.grammar import one_of, say

_SUGGESTIONS = 3


def look_up(ref: str | int, cards: CardSource, field: str) -> KnownCard:
    if known := cards.find(ref.strip() if isinstance(ref, str) else ref):
        return known
    nearest = [match.name for match in cards.search(str(ref), _SUGGESTIONS)]
    if nearest:
        offer = one_of(f'"{name}"' for name in nearest)
        problem = say("No card is called %(name)s. Did you mean %(nearest)s?", name=echo(ref), nearest=offer)
    else:
        problem = say("No card is called %(name)s. Check the spelling or the passcode.", name=echo(ref))
    raise PlainRefusal(field, problem, nearest)
