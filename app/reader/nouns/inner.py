"""A noun inside the qualifier of another: what it is compared or tied with, and what is excepted."""

from msgspec.structs import replace

from app.effects.selection import (
    THIS_CARD,
    CardFilter,
    Past,
    Ref,
    Selection,
)
from app.effects.terms import DECKS
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.nouns.descriptions import Core
from app.reader.nouns.filters import (
    ANY_CARD,
    both,
    each_of,
    either,
    none_of,
)
from app.reader.nouns.noun import NOUN, Noun, finished, is_counted
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT, Pointing, unbound

INNER = Phrase[CardFilter]("inner", passes_rank=True)


@INNER.rule("<noun>")
def inner(noun: Noun) -> CardFilter | None:
    held = noun.selection
    if (
        noun.paused
        or noun.is_zone
        or noun.items
        or held.size
        or held.total
        or held.including
        or held.at_random
        or is_counted(held)
    ):
        return None
    return finished(each_of(held))


@INNER.rule("<bare reference>", yields=-1)
def inner_reference(bare_reference: Selection) -> CardFilter:
    return bare_reference.cards


@INNER.rule("the <core> <qualifier>", yields=-8)
@INNER.rule("the one <qualifier>", yields=-8, core=Core(ANY_CARD))
def inner_with_a_past(core: Core, qualifier: CardFilter) -> CardFilter | None:
    """In "as the monster banished by this effect", the last words are not about the outer noun."""
    past = qualifier.history[0] if qualifier.history else None
    if past and past.destination and past == Past(past.done, destination=past.destination):
        return unbound(Pointing.SPENT, core.cards, past.done)
    return finished(both(core.cards, qualifier)) if past and qualifier.ref else None


@INNER.rule("<inner> (<is_or=or> | and | and/or) <noun>", yields=5)
def inner_list(inner: CardFilter, noun: Noun, is_or: bool = False) -> CardFilter | None:
    """A count of its own marks the next item of the outer list."""
    if noun.paused or noun.is_zone or (noun.counted and not (is_or and inner.ref is Ref.THIS)):
        return None
    return either([inner, finished(noun.cards)])


# The card that another is compared or tied with. "A monster" takes the first place that follows it.
RELATED = Phrase[CardFilter]("related", passes_rank=True)


def is_anchored(cards: CardFilter) -> bool:
    """Nothing in a Deck can be compared with."""
    if cards.ref is None and cards.any_of and all(map(is_anchored, cards.any_of)):
        return True
    return cards.ref is not None or bool(cards.history or (cards.zones and cards.zones.isdisjoint(DECKS)))


@RELATED.rule("<inner?>", anchored=True)
@RELATED.rule("<inner?>", yields=1, anchored=False)
def related(inner: CardFilter, anchored: bool) -> CardFilter | None:
    return inner if is_anchored(inner) is anchored else None


EXCEPTION = Phrase[CardFilter]("exception", passes_rank=True)
EXCEPT = "(except [for] | other than | excluding | but not)"


@EXCEPTION.rule(f"{EXCEPT} <inner!!>", rf"\( {EXCEPT} <inner!!> \)")
def exception(inner: CardFilter) -> CardFilter | None:
    """A place after a name or "this card" is that of the other cards."""
    if (inner.names or inner.ref) and inner.zones:
        return None
    if inner.ref is Ref.THIS:
        return CardFilter(other=True, none_of=(THIS_CARD,))
    return none_of(replace(inner, other=False))


EXCEPTION.means(f"{EXCEPT} itself", none_of(IT), yields=-1)


@EXCEPTION.rule("except <places>")
def not_there(places: tuple[Place, ...]) -> CardFilter:
    return none_of(in_places(places))


@NOUN.rule("<noun> [<paused=,>] <exception>")
def excepting(noun: Noun, exception: CardFilter, paused: bool = False) -> Noun:
    return replace(noun.narrowed(exception, paused), excepted=both(noun.excepted, exception))
