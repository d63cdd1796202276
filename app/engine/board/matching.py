"""Which cards a noun phrase picks out."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.selection import CardFilter, Likeness, Mark, Measure, Ref, Relation, Trait
from app.effects.terms import BACK_ROW, DECKS, ON_FIELD, Party, Position, SummonMethod, Zone
from app.engine.board import amounts, marks, traits
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import is_face_up
from app.engine.board.truth import Truth, all_of, any_of, both, opposite
from app.engine.seating import team_of
from app.engine.situation import Placed

_EXTREMES = {
    Mark.HIGHEST_ATK: (Measure.ATK, max),
    Mark.LOWEST_ATK: (Measure.ATK, min),
    Mark.HIGHEST_DEF: (Measure.DEF, max),
}
# The two battling monsters are always listed.
_IN_THE_BATTLE = frozenset(
    {Mark.BATTLING, Mark.BATTLING_THIS, Mark.ATTACKING, Mark.ATTACKING_DIRECTLY, Mark.BEING_ATTACKED}
)
_WORN = frozenset({Mark.EQUIPPED_TO_THIS, Mark.IS_EQUIP})
_NUMBERS = {
    Trait.LEVEL: Measure.LEVEL,
    Trait.RANK: Measure.RANK,
    Trait.LINK_RATING: Measure.LINK_RATING,
    Trait.ATK: Measure.ATK,
    Trait.DEF: Measure.DEF,
}


class Found(Struct, frozen=True):
    sure: list[Placed]
    maybe: list[Placed]
    open: bool  # cards that are not listed may fit too

    @property
    def listed(self) -> list[Placed]:
        return self.sure + self.maybe

    def at_least(self, count: int) -> Truth:
        if len(self.sure) >= count:
            return True
        return None if self.open or len(self.sure) + len(self.maybe) >= count else False

    def at_most(self, count: int) -> Truth:
        return opposite(self.at_least(count + 1))

    def distinct_names(self) -> "Found":
        named = {card.known.card.name: card for card in self.sure if card.known}
        unnamed = [card for card in self.sure if card.known is None]
        return Found(list(named.values()), self.maybe + unnamed, self.open)


def referents(ref: Ref, stand: Standpoint) -> tuple[Placed, ...] | None:
    """The cards that a ref points at, as they stood when it came to; None if that is not known."""
    attack = stand.state.battle
    battlers = () if attack is None else tuple(filter(None, (attack.attacker, attack.target)))
    match ref:
        case Ref.THIS:
            return (stand.card,)
        case Ref.TARGET:
            return stand.targets
        case Ref.EQUIPPED:
            wearer = stand.card.equipped_to
            return (stand.state.cards[wearer],) if wearer else stand.targets or None
        case Ref.ATTACKER:
            return battlers[:1]
        case Ref.ATTACK_TARGET:
            return battlers[1:]
        case Ref.YOUR_BATTLER | Ref.THEIR_BATTLER:
            yours = ref is Ref.YOUR_BATTLER
            return tuple(card for card in battlers if (team_of(card.seat) == team_of(stand.seat)) is yours)
        case Ref.ACTIVATED:
            return (stand.answered.card,) if stand.answered else None
        case Ref.EVENT:
            card = stand.event and stand.event.card
            if stand.event and card and card.id == stand.card.id:  # "that monster" is never this card
                card = stand.event.other or card
            return (stand.state.cards[card.id],) if card else None
        case Ref.PREVIOUS:
            return stand.previous
        case Ref.COST:
            return stand.paid
        case Ref.AFFECTED:
            return (stand.affected,) if stand.affected else None


def _meant(ref: Ref, party: Party, stand: Standpoint) -> tuple[Placed, ...] | None:
    """ "That monster you control" may be either of the two in the event."""
    if ref is Ref.EVENT and party is not Party.ANY and stand.event and stand.event.other:
        return tuple(stand.state.cards[each.id] for each in (stand.event.card, stand.event.other) if each)
    return referents(ref, stand)


def zones_of(wanted: CardFilter) -> frozenset[Zone]:
    if wanted.zones:
        return wanted.zones
    if any(each.zones for each in wanted.any_of):
        return frozenset().union(*map(zones_of, wanted.any_of))
    return ON_FIELD


def find(wanted: CardFilter, stand: Standpoint, *, peek: bool = False) -> Found:
    """`peek` looks at the traits of Set cards, as their holder may when paying with them."""
    state = stand.state
    if wanted.ref is not None:
        pointed = _meant(wanted.ref, wanted.party, stand)
        is_open = pointed is None
        pool = [state.current(card) or card for card in pointed or ()]
        if wanted.zones and state.attack and state.attack.result and wanted.zones.isdisjoint(ON_FIELD):
            pool = [state.cards[card.id] for card in pool]  # "the destroyed monster in the GY"
    else:
        zones = zones_of(wanted)
        is_open = not state.duel.complete or not zones.isdisjoint(DECKS)
        is_open = is_open and not (wanted.any_of and all(each.ref for each in wanted.any_of))
        is_open = is_open and wanted.marks.isdisjoint(_IN_THE_BATTLE)
        pool = [card for zone in Zone if zone in zones for card in state.in_zone(zone)]
        if any(each.ref is Ref.THIS for each in wanted.any_of) and stand.card.zone not in zones:
            pool.append(stand.card)
    sure, maybe = [], []
    for card in pool:
        truth = fits(wanted, card, stand, peek=peek)
        if truth:
            sure.append(card)
        elif truth is None:
            maybe.append(card)
    found = Found(sure, maybe, is_open)
    for mark in wanted.marks & _EXTREMES.keys():
        found = _extreme(found, mark, stand)
    return found


def _extreme(found: Found, mark: Mark, stand: Standpoint) -> Found:
    measure, pick = _EXTREMES[mark]
    rivals = [card for card in found.listed if is_face_up(card)]
    values = [amounts.measure_card(measure, card, stand).exactly for card in rivals]
    known = [value for value in values if value is not None]
    if len(known) < len(rivals):
        return Found([], rivals, found.open)
    best = [card for card, value in zip(rivals, known, strict=True) if value == pick(known)]
    return Found(best, [], found.open)


def fits(
    wanted: CardFilter, card: Placed, stand: Standpoint, *, peek: bool = False, anywhere: bool = False
) -> Truth:
    """`anywhere` ignores the filter's zones, for a card that is known by an event or a link."""
    stand.state.duel.effort.spend()
    if wanted.zones and not anywhere and card.zone not in wanted.zones:
        return False
    if wanted.party is not Party.ANY and not (
        stand.on_side(wanted.party, card.seat) if anywhere else stand.reaches(wanted.party, card)
    ):
        return False
    if wanted.other and card.id == stand.card.id:
        return False
    truth = both(_stands_as(wanted, card, stand), _looks_like(wanted, card, stand, peek))
    if truth is not False and wanted.any_of:
        either = (fits(each, card, stand, peek=peek, anywhere=anywhere) for each in wanted.any_of)
        truth = both(truth, any_of(either))
    if truth is not False and wanted.none_of:
        barred = (fits(each, card, stand, peek=True, anywhere=anywhere) for each in wanted.none_of)
        truth = both(truth, opposite(any_of(barred)))
    return both(truth, None) if wanted.unseen else truth


def _stands_as(wanted: CardFilter, card: Placed, stand: Standpoint) -> Truth:
    face_down = card.position is Position.SET
    if wanted.face_up is face_down and card.zone is not Zone.HAND and card.zone is not Zone.DECK:
        return False
    if wanted.positions and card.position not in wanted.positions:
        defends = face_down and card.zone is Zone.MONSTER and Position.DEFENSE in wanted.positions
        if not defends:
            return False
    truth: Truth = True
    if wanted.ref is not None:
        pointed = _meant(wanted.ref, wanted.party, stand)
        truth = None if pointed is None else any(each.id == card.id for each in pointed)
    if wanted.summoned:
        truth = both(truth, _was_summoned(card, wanted.summoned))
    if wanted.marks:
        standing = (mark for mark in wanted.marks if mark not in _EXTREMES)
        truth = both(truth, all_of(marks.bears(card, mark, stand) for mark in standing))
    return truth


def _was_summoned(card: Placed, methods: frozenset[SummonMethod]) -> Truth:
    if card.summoned is not None:
        return card.summoned in methods or card.summoned.broadly in methods
    if card.token or (card.known and card.known.card.lives_in_extra_deck):
        if SummonMethod.SPECIAL in methods:
            return True
        if all(method.broadly is not SummonMethod.SPECIAL for method in methods):
            return False
    return None


def _asks_for_a_worn_monster(wanted: CardFilter) -> bool:
    return CardKind.MONSTER in wanted.kinds and not wanted.marks.isdisjoint(_WORN)


def _looks_like(wanted: CardFilter, card: Placed, stand: Standpoint, peek: bool) -> Truth:
    detailed = bool(
        wanted.tags
        or wanted.all_tags
        or wanted.attributes
        or wanted.types
        or wanted.names
        or wanted.archetypes
        or wanted.mentions
        or wanted.bounds
        or wanted.likenesses
    )
    if card.zone in BACK_ROW and (wanted.as_printed or _asks_for_a_worn_monster(wanted)):
        card = replace(card, zone=Zone.NONE, equipped_to=None)  # it goes by what is printed
    if not detailed:
        return traits.unchanged_look(card).is_kind(wanted.kinds) if wanted.kinds else True
    if card.position is Position.SET and card.zone in ON_FIELD and not peek and wanted.face_up is not False:
        return False
    return all_of(_trait_tests(wanted, card, stand))


def _trait_tests(wanted: CardFilter, card: Placed, stand: Standpoint) -> Iterator[Truth]:
    look = traits.look_of(stand.state, card)
    if wanted.kinds:
        yield look.is_kind(wanted.kinds)
    if wanted.tags:
        yield None if look.tags is None else not look.tags.isdisjoint(wanted.tags)
    if wanted.all_tags:
        yield None if look.tags is None else wanted.all_tags <= look.tags
    if wanted.attributes:
        yield look.has(look.attribute, wanted.attributes)
    if wanted.types:
        yield look.has(look.type, wanted.types)
    if wanted.names:
        yield None if look.name is None else look.name in wanted.names
    if wanted.archetypes:
        yield any_of(look.in_archetype(archetype) for archetype in wanted.archetypes)
    if wanted.mentions:
        yield None if card.known is None else not wanted.mentions.isdisjoint(card.known.reading.mentions)
    for bound in wanted.bounds:
        about_itself = stand.affected is None and bound.amount.of and bound.amount.of.ref is Ref.AFFECTED
        yield amounts.within(bound, card, replace(stand, affected=card) if about_itself else stand)
    for likeness in wanted.likenesses:
        yield _is_like(likeness, card, stand)


def _is_like(likeness: Likeness, card: Placed, stand: Standpoint) -> Truth:
    others = find(likeness.to, stand)
    if likeness.to.ref is None:
        shown = [other for other in others.sure if other.id != card.id and other.position is not Position.SET]
        others = Found(shown, others.maybe, others.open)
    unlisted = None if others.open or others.maybe else False
    same = any_of((*(compare_trait(likeness.trait, card, other, stand) for other in others.sure), unlisted))
    return same if likeness.same else opposite(same)


def compare_trait(
    trait: Trait, first: Placed, second: Placed, stand: Standpoint, *, same: bool = True
) -> Truth:
    """A card that lacks the trait is neither like nor unlike another in it."""
    stand.state.duel.effort.spend()
    if trait in _NUMBERS:
        left, right = (amounts.measure_card(_NUMBERS[trait], card, stand) for card in (first, second))
        if left is amounts.ABSENT or right is amounts.ABSENT:
            return False
        return amounts.compare(left, Relation.EQUAL if same else Relation.DIFFERENT, right)
    looks = [traits.look_of(stand.state, card) for card in (first, second)]
    if trait is Trait.KIND:
        values = [min(look.kinds) if len(look.kinds) == 1 else None for look in looks]
    else:
        values = [getattr(look, trait) for look in looks]
    if None in values:
        lacks = any(look.complete and value is None for look, value in zip(looks, values, strict=True))
        return False if lacks else None
    return (values[0] == values[1]) is same
