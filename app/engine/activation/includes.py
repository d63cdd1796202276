"""What a chain link "includes an effect" to do, and what it "would destroy"."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Part, Topic
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import ON_FIELD, SummonMethod, Zone
from app.effects.trigger import Deed
from app.effects.verb import Verb
from app.engine.board import matching
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import Link, State
from app.engine.board.truth import Truth, any_of, both
from app.engine.situation import Placed

_ALSO_COUNTS_AS = {Verb.DRAW: Verb.ADD_TO_HAND, Verb.DISCARD: Verb.SEND}
_DEFAULT_SOURCES = {Verb.DRAW: Zone.DECK, Verb.EXCAVATE: Zone.DECK, Verb.DISCARD: Zone.HAND}
_TOPICS = {Verb.DESTROY: Topic.DESTRUCTION, Verb.SPECIAL_SUMMON: Topic.SUMMON}


class Included(Struct, frozen=True):
    """One thing that a link would do, with the places that its cards come from."""

    verb: Verb
    sources: frozenset[Zone]
    cards: CardFilter | None = None
    method: SummonMethod | None = None


def _ways(link: Link) -> list[tuple[Action, ...]]:
    """Its actions; one list for each bullet where the situation does not say which was chosen."""
    options = link.effect.options
    return [(*link.effect.actions, *option.actions) for option in options] or [link.effect.actions]


def target_selections(link: Link) -> tuple[Selection, ...]:
    options = link.effect.options
    return (*link.effect.targets, *(each for option in options for each in option.targets))


def _sources(
    selection: Selection, link: Link, stand: Standpoint, previous: frozenset[Zone]
) -> frozenset[Zone]:
    cards = selection.cards
    if cards.ref is Ref.PREVIOUS:
        return cards.zones or previous
    if cards.ref is None:
        return matching.zones_of(cards)
    pointed = matching.referents(cards.ref, stand)
    if cards.ref is Ref.TARGET:
        wanted = target_selections(link)
        wanted = wanted[selection.which : selection.which + 1] if selection.which is not None else wanted
        possible = frozenset().union(*(matching.zones_of(each.cards) for each in wanted))
        return possible.intersection(card.zone for card in pointed or ()) or possible
    return frozenset(stand.state.cards[card.id].zone for card in pointed) if pointed else cards.zones


def _included(actions: Iterable[Action], link: Link, stand: Standpoint) -> Iterator[Included]:
    previous: frozenset[Zone] = frozenset()
    for action in actions:
        yield from _included(action.alternatives, link, stand)
        if action.verb in _DEFAULT_SOURCES:
            previous = frozenset({_DEFAULT_SOURCES[action.verb]})
        elif action.cards is not None:
            previous = _sources(action.cards, link, stand, previous)
        sources = previous if action.cards or action.verb in _DEFAULT_SOURCES else frozenset()
        cards = action.cards.cards if action.cards else None
        yield Included(action.verb, sources, cards, action.method)
        if action.verb in _ALSO_COUNTS_AS:
            yield Included(_ALSO_COUNTS_AS[action.verb], sources, cards)
        if action.materials is not None:
            materials = action.materials.cards
            yield Included(action.materials_verb or Verb.SEND, matching.zones_of(materials), materials)


def _is_deed(included: Included, deed: Deed) -> bool:
    if included.verb is not deed.verb:
        return False
    if deed.methods and not deed.methods & {included.method, SummonMethod.SPECIAL}:
        return False
    wanted = deed.cards
    if wanted is None:
        return True
    if wanted.kinds and included.cards and included.cards.kinds and not wanted.kinds & included.cards.kinds:
        return False
    return not wanted.zones or not wanted.zones.isdisjoint(included.sources)


def _may_be_unread(link: Link, verbs: Iterable[Verb]) -> bool:
    topics = {_TOPICS.get(verb, Topic.MOVEMENT) for verb in verbs}
    return any(clause.part is Part.RESOLUTION and clause.topics & topics for clause in link.effect.unread)


def _agreed(truths: list[Truth]) -> Truth:
    return truths[0] if len(set(truths)) == 1 else None


def includes(state: State, link: Link, deeds: tuple[Deed, ...]) -> Truth:
    stand = Standpoint.of_link(state, link)
    found = _agreed(
        [
            any(_is_deed(included, deed) for included in _included(actions, link, stand) for deed in deeds)
            for actions in _ways(link)
        ]
    )
    return None if found is False and _may_be_unread(link, (deed.verb for deed in deeds)) else found


def _certain_victims(action: Action, link: Link, stand: Standpoint) -> tuple[list[Placed], int, bool]:
    """The cards that it chooses among, how many of them it must take, and if more may exist."""
    selection = action.cards
    if selection is None:
        return [], 0, False
    if selection.cards.ref is Ref.TARGET and link.targets is None:
        pools = [matching.find(each.cards, stand) for each in target_selections(link)]
        least = sum(each.least for each in target_selections(link))
        return [card for pool in pools for card in pool.listed], least, any(pool.open for pool in pools)
    if selection.cards.ref is Ref.ACTIVATED and stand.answered and stand.answered.card_activation:
        negates = any(each.verb is Verb.NEGATE_ACTIVATION for each in link.effect.actions)
        if negates:
            return [], 0, False
    found = matching.find(selection.cards, stand)
    cards = [stand.state.cards[card.id] for card in found.listed if stand.state.current(card)]
    if selection.cards.ref is None and link.card_activation:
        cards = [card for card in cards if card.id != link.card.id]
    takes_all = selection.every or selection.cards.ref is not None
    return cards, len(cards) + found.open if takes_all else selection.least, found.open


def _destroys(action: Action, wanted: Selection, link: Link, asker: Standpoint) -> Truth:
    if action.verb is not Verb.DESTROY or action.optional or action.delayed:
        return False
    stand = Standpoint.of_link(asker.state, link)
    cards, least, more = _certain_victims(action, link, stand)
    zones = _sources(action.cards, link, stand, ON_FIELD) if action.cards else frozenset()
    if zones.isdisjoint(ON_FIELD):
        return False
    on_field = replace(wanted.cards, zones=wanted.cards.zones or ON_FIELD)
    fitting = [matching.fits(on_field, card, asker) for card in cards]
    spared = fitting.count(False)
    if min(least, len(cards)) - spared >= wanted.least:
        return both(None if None in fitting else True, None if action.conditions else True)
    chosen_by_them = (
        link.targets is None and action.cards is not None and action.cards.cards.ref is Ref.TARGET
    )
    if chosen_by_them and len(cards) - spared >= wanted.least:
        return None
    return (
        None if more and (least - spared >= wanted.least or (action.cards and action.cards.every)) else False
    )


def would_destroy(link: Link, wanted: Selection, asker: Standpoint) -> Truth:
    found = _agreed([any_of(_destroys(each, wanted, link, asker) for each in way) for way in _ways(link)])
    return None if found is False and _may_be_unread(link, (Verb.DESTROY,)) else found
