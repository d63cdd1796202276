"""What a chain link "includes an effect" to do."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import NEEDS_PREVIOUS, Action, Join
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions.proposals import DESTINATIONS
from app.engine.continuous import in_force
from app.engine.duel.records import Link
from app.engine.duel.truth import Truth, any_of
from app.engine.queries import conditions, matching, pools
from app.engine.queries.activations import target_selections
from app.engine.queries.standpoint import Standpoint

_ALSO_COUNTS_AS = {Verb.DRAW: Verb.ADD_TO_HAND, Verb.DISCARD: Verb.SEND}
_DEFAULT_SOURCES = {Verb.DRAW: Zone.DECK, Verb.EXCAVATE: Zone.DECK, Verb.DISCARD: Zone.HAND}
_ARRIVALS = {
    **DESTINATIONS,
    Verb.DRAW: Zone.HAND,
    Verb.SPECIAL_SUMMON: Zone.MONSTER,
    Verb.NORMAL_SUMMON: Zone.MONSTER,
    Verb.SET: Zone.SPELL_TRAP,
    Verb.PLACE: Zone.SPELL_TRAP,
    Verb.EQUIP: Zone.SPELL_TRAP,
}


class Included(Struct, frozen=True):
    """One thing that a link would do, with the places that its cards come from."""

    verb: Verb
    sources: frozenset[Zone]
    cards: CardFilter | None = None
    method: SummonMethod | None = None
    party: Party = Party.ANY  # as the link's own player reads it
    sure: bool = True  # that it is done
    sources_sure: bool = True
    as_monster: bool = False  # a Spell or Trap is summoned, which was no Monster Card where it lay


def ways_of(link: Link) -> list[tuple[Action, ...]]:
    """Its actions; one list for each bullet where the situation does not say which was chosen."""
    options = link.effect.options
    return [(*link.effect.actions, *option.actions) for option in options] or [link.effect.actions]


def _starts_from_before(last: Action, action: Action) -> bool:
    """Whether the action finds its cards where the one before it did.

    A card that is destroyed "and" banished never reaches the GY, and "otherwise" undoes an "if".
    """
    if last.verb is Verb.DESTROY and action.verb is Verb.BANISH:
        return action.join in (Join.AND, Join.IF_YOU_DO)
    return bool(last.conditions and action.conditions) and action.join not in NEEDS_PREVIOUS


class _Trace:
    """Follows the cards of one link from action to action, to tell where each is taken from."""

    def __init__(self, link: Link, stand: Standpoint) -> None:
        self._link, self._stand = link, stand
        self._places: dict[Ref, frozenset[Zone]] = {}
        self._left_behind: frozenset[Zone] = frozenset()

    def follow(self, actions: Iterable[Action]) -> Iterator[Included]:
        origins = dict(self._places)
        last: Action | None = None
        for action in actions:
            if last is not None and _starts_from_before(last, action):
                self._places = origins
            origins, last = dict(self._places), action
            if action.settled and conditions.all_hold(action.conditions, self._stand) is False:
                continue
            before = dict(self._places)
            for alternative in filter(self._is_open, action.alternatives):
                self._places = dict(before)
                yield from self.follow((alternative, *alternative.followed_by))
            yield from self._included(action)
            for modifier in action.modifiers:
                if modifier.kind is Lasting.RECURRING:  # "each time ..., draw 1 card" includes a draw
                    yield from self.follow(modifier.steps)

    def _is_open(self, alternative: Action) -> bool:
        """A Union monster that is not equipped cannot have been activated to unequip itself."""
        cards = alternative.cards
        if cards is None or cards.cards.ref is not Ref.THIS or not cards.cards.marks:
            return True
        return matching.fits(cards.cards, self._link.card, self._stand) is not False

    def _included(self, action: Action) -> Iterator[Included]:
        cards = action.cards.cards if action.cards else None
        sources = self._sources(action.cards) if action.cards else frozenset()
        if action.verb in _DEFAULT_SOURCES:
            sources = frozenset({_DEFAULT_SOURCES[action.verb]})
        is_itself = cards is not None and cards.ref is Ref.THIS
        as_monster = is_itself and action.verb is Verb.SPECIAL_SUMMON and bool(action.modifiers)
        included = Included(action.verb, sources, cards, action.method, action.party, as_monster=as_monster)
        if action.glimpsed and cards is not None:
            guessed = bool(cards.ref and cards.any_of) and action.verb not in _DEFAULT_SOURCES
            nearby = sources.union(*(each.zones for each in cards.any_of)) if guessed else sources
            included = replace(included, sources=nearby, sure=not action.optional, sources_sure=not guessed)
        yield included
        if action.verb in _ALSO_COUNTS_AS:
            yield replace(included, verb=_ALSO_COUNTS_AS[action.verb])
        if action.materials is not None:
            materials = action.materials.cards
            places = self._sources(action.materials) if materials.ref else pools.zones_of(materials)
            yield Included(action.materials_verb or Verb.SEND, places, materials)
        if sources and not action.glimpsed:
            self._moved(action, sources)

    def _moved(self, action: Action, sources: frozenset[Zone]) -> None:
        arrival = _ARRIVALS.get(action.verb)
        now = frozenset({action.to or arrival}) if arrival else sources
        self._places[Ref.PREVIOUS] = now
        if action.verb in (Verb.EXCAVATE, Verb.CHOOSE, Verb.REVEAL):
            self._left_behind = self._left_behind or sources
        if action.cards and action.cards.cards.ref is Ref.THIS and not action.optional:
            self._places[Ref.THIS] = now

    def _sources(self, selection: Selection) -> frozenset[Zone]:
        cards = selection.cards
        if cards.ref is None:
            return pools.zones_of(cards)
        if cards.ref is Ref.PREVIOUS and cards.unseen and self._left_behind:
            return self._left_behind  # "the rest", "1 of them"
        if cards.ref is Ref.PREVIOUS or cards.ref in self._places:
            return cards.zones or self._places.get(cards.ref, frozenset())
        pointed = self._stand.referents(cards.ref)
        zones = frozenset(self._stand.state.cards[card.id].zone for card in pointed or ())
        if cards.ref is Ref.TARGET:
            wanted = target_selections(self._link)
            wanted = wanted[selection.which : selection.which + 1] if selection.which is not None else wanted
            possible = frozenset().union(
                *(self._sources(each) for each in wanted if each.cards.ref is not Ref.TARGET)
            )
            return possible & zones or possible or zones
        if cards.ref is Ref.COST and cards.zones:  # "add that monster from your Deck"
            return cards.zones
        if cards.ref is Ref.COST and not zones:
            return self._after_costs()
        return zones or cards.zones

    def _after_costs(self) -> frozenset[Zone]:
        paid = [cost for cost in self._link.effect.costs if cost.cards]
        return frozenset(
            zone
            for cost in paid
            for zone in (
                [DESTINATIONS[cost.verb]]
                if cost.verb in DESTINATIONS
                else cost.cards.cards.zones
                if cost.cards
                else ()
            )
        )


def _is_deed(included: Included, deed: Deed, is_own: bool) -> Truth:
    """`is_own`: the link is of the same side as the card that asks."""
    if included.verb is not deed.verb:
        return False
    sides = (Party.YOU, Party.OPPONENT)
    if deed.party in sides and included.party in sides and (deed.party is included.party) is not is_own:
        return False
    if deed.methods and not deed.methods & {included.method, SummonMethod.SPECIAL}:
        return False
    wanted = deed.cards
    if wanted is None:
        return included.sure or None
    if wanted.kinds and included.cards and included.cards.kinds and not wanted.kinds & included.cards.kinds:
        return False
    if wanted.zones and (wanted.zones.isdisjoint(included.sources) or (wanted.kinds and included.as_monster)):
        return False
    return (included.sure and (included.sources_sure or not wanted.zones)) or None


def could_do_without(link: Link, deeds: tuple[Deed, ...], asker: Standpoint) -> bool:
    """Whether each step that fits one of these deeds could take its cards from some other place."""
    stand, is_own = in_force.resolving(asker.state, link), asker.on_side(Party.YOU, link.seat)
    steps = (each for actions in ways_of(link) for each in _Trace(link, stand).follow(actions))
    fitting = [(each, deed) for each in steps for deed in deeds if _is_deed(each, deed, is_own) is not False]
    return bool(fitting) and all(_has_another_source(each, deed, stand) for each, deed in fitting)


def _has_another_source(step: Included, deed: Deed, stand: Standpoint) -> bool:
    if not (deed.cards and deed.cards.zones and step.cards) or step.cards.ref:
        return False
    others = step.sources - deed.cards.zones
    return bool(others) and matching.find(replace(step.cards, zones=others), stand).at_least(1) is not False


def agreed(truths: list[Truth]) -> Truth:
    return truths[0] if len(set(truths)) == 1 else None


def includes(link: Link, deeds: tuple[Deed, ...], asker: Standpoint) -> Truth:
    if link.printed_on.known is None:
        return None
    stand, is_own = in_force.resolving(asker.state, link), asker.on_side(Party.YOU, link.seat)
    return agreed(
        [
            any_of(
                _is_deed(each, deed, is_own) for each in _Trace(link, stand).follow(actions) for deed in deeds
            )
            for actions in ways_of(link)
        ]
    )
