"""What a monster remembers of its summon: its materials, and whether the summon was a proper one."""

from itertools import takewhile

from app.cards.model import Tag
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.terms import DECKS, SummonMethod, Zone
from app.engine.continuous import in_force
from app.engine.duel.cards import has_tag, lives_in_extra_deck
from app.engine.duel.looks import unchanged_look
from app.engine.duel.records import Doer
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.situation import Placed

UNSUMMONED = DECKS | {Zone.HAND}


def materials_just_used(state: State, method: SummonMethod) -> tuple[Placed, ...] | None:
    """None where the situation does not show them."""
    recent = takewhile(
        lambda it: it.event == state.event and Happening.SUMMONED not in it.happenings,
        reversed(state.history),
    )
    used = [it for it in recent if Happening.USED_AS_MATERIAL in it.happenings]
    if not used:
        return () if method is SummonMethod.NORMAL else None
    is_banished = method.broadly is SummonMethod.NORMAL and any(
        it.destination is Zone.BANISHED for it in used
    )
    if is_banished and not in_force.any_stands(state, Lasting.BANISH_INSTEAD):
        return None  # some effect may have let them be banished in place of Tributes
    return tuple(it.card for it in reversed(used) if it.card) if all(it.sure for it in used) else None


def needs_proper_summon(card: Placed) -> bool:
    """Until it has had one, no effect brings it back from the GY or banishment."""
    is_worded_so = card.known is not None and card.known.reading.must_be_summoned_properly
    return is_worded_so or lives_in_extra_deck(card) or has_tag(card, Tag.RITUAL)


def names_its_summoner(card: Placed, summoner: Placed) -> bool:
    named = card.known.reading.mentions if card.known else frozenset()
    return any(map(unchanged_look(summoner).in_archetype, named))


def is_proper(card: Placed, method: SummonMethod, doer: Doer) -> Truth:
    """Whether the monster counts as properly summoned once it has come in this way."""
    if method not in (SummonMethod.SPECIAL, SummonMethod.PENDULUM) or doer.cause is Cause.RULE:
        return True
    if card.zone not in UNSUMMONED:
        return True
    if doer.card is None or doer.card.id == card.id or doer.told:
        return None
    has_own_way = card.known is not None and card.known.reading.must_be_summoned_properly
    return None if has_own_way and names_its_summoner(card, doer.card) else False


def as_listed(card: Placed) -> Truth:
    """What a card in the GY or banishment shows of that, by how it is said to have come."""
    if card.came_from in UNSUMMONED:
        return False
    procedures = card.known.reading.procedures if card.known else ()
    has_other_way = any(each.method is SummonMethod.SPECIAL for each in procedures)
    is_plain = has_tag(card, Tag.SYNCHRO) or has_tag(card, Tag.XYZ) or has_tag(card, Tag.LINK)
    return False if card.summoned is SummonMethod.SPECIAL and is_plain and not has_other_way else None
