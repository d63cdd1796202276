"""Which cards a noun phrase picks out, and what an amount comes to. Each can hold the other."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.happening import Cause
from app.effects.history import Done, Quality
from app.effects.selection import (
    Amount,
    Bond,
    Bound,
    CardFilter,
    Likeness,
    Mark,
    Measure,
    Past,
    Ref,
    Relation,
    Trait,
)
from app.effects.terms import BACK_ROW, ON_FIELD, Party, Position, Zone
from app.engine.duel.cards import has_tag, is_face_up, is_trap
from app.engine.duel.looks import unchanged_look
from app.engine.duel.numbers import ABSENT, UNKNOWN, Number, compare, exact
from app.engine.duel.sheet import Sheet
from app.engine.duel.truth import Truth, all_of, any_of, both, opposite
from app.engine.queries import amounts, marks, measures, pasts, pools, qualities, suiting
from app.engine.queries.found import Found
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

_EXTREMES: dict[Mark | Quality, tuple[Measure, Relation]] = {
    Mark.HIGHEST_ATK: (Measure.ATK, Relation.AT_LEAST),
    Mark.LOWEST_ATK: (Measure.ATK, Relation.AT_MOST),
    Mark.HIGHEST_DEF: (Measure.DEF, Relation.AT_LEAST),
    Quality.LOWEST_DEF: (Measure.DEF, Relation.AT_MOST),
    Quality.HIGHEST_LEVEL: (Measure.LEVEL, Relation.AT_LEAST),
    Quality.LOWEST_LEVEL: (Measure.LEVEL, Relation.AT_MOST),
    Quality.HIGHEST_RANK: (Measure.RANK, Relation.AT_LEAST),
    Quality.LOWEST_RANK: (Measure.RANK, Relation.AT_MOST),
    Quality.HIGHEST_ORIGINAL_ATK: (Measure.ORIGINAL_ATK, Relation.AT_LEAST),
    Quality.LOWEST_ORIGINAL_ATK: (Measure.ORIGINAL_ATK, Relation.AT_MOST),
}
_BY_TEXT = frozenset({Bond.SUMMONED_ONLY_WITH, Bond.MENTIONED_ON, Bond.NAMED_AFTER})
_WORN = frozenset({Mark.EQUIPPED_TO_THIS, Mark.IS_EQUIP})


def find(wanted: CardFilter, stand: Standpoint, *, peek: bool = False) -> Found:
    """`peek` looks at the traits of Set cards, as their holder may when paying with them."""
    state = stand.state
    if wanted.history and wanted.ref is Ref.SPENT:
        spent = _spent_on_its_summon(wanted, stand) or _spent_this_way(wanted, stand)
        if spent:
            return spent
        if not stand.resolving and (kept := pasts.remembered(wanted, stand)):
            rest = replace(wanted, ref=None, history=(), unseen=False)
            return Found(list(kept), [], False).narrowed(
                lambda it: fits(rest, it, stand, anywhere=True, peek=True)
            )
    pointed = wanted.ref is not None and wanted.ref is not Ref.DECLARED
    pool, is_open = pools.pointed_pool(wanted, stand) if pointed else pools.described_pool(wanted, stand)
    unsettled = state.unsettled
    sure, maybe = [], []
    for card in pool:
        truth = fits(wanted, card, stand, peek=peek)
        if truth and card.id not in unsettled:
            sure.append(card)
        elif truth is not False:
            maybe.append(card)
    if unsettled and not pointed:
        maybe += _found_elsewhere(wanted, stand, {card.id for card in maybe}, peek)
    return Found(sure, maybe, is_open)


def _materials_fitting(wanted: CardFilter, used: tuple[Placed, ...], stand: Standpoint) -> Found:
    """Each is described as it was when it was used."""

    def was_such(card: Placed) -> Truth:
        then = stand.on_the_field(card)[1] if card.zone is Zone.MONSTER else stand
        return fits(wanted, card, then, anywhere=True, peek=True)

    return Found(list(used), [], False).narrowed(was_such)


def _spent_on_its_summon(wanted: CardFilter, stand: Standpoint) -> Found | None:
    """ "The monsters used for its Link Summon", where that summon was among the events."""
    past, monster = wanted.history[0], stand.on_the_field(stand.card)[0]
    is_for_this = (past.by_card is None or past.by_card.ref is Ref.THIS) and not past.this_way
    is_material = past.done is Done.USED or Cause.MATERIAL in past.causes
    if len(wanted.history) > 1 or not (is_for_this and is_material) or monster.zone is not Zone.MONSTER:
        return None
    if monster.made_of is None:
        return Found([], [], True)
    if past.methods and pasts.was_summoned(monster, past.methods) is False:
        return Found([], [], False)
    origins = past.origin.zones if past.origin else wanted.zones
    used = tuple(card for card in monster.made_of if not origins or card.zone in origins)
    return _materials_fitting(replace(wanted, ref=None, history=(), unseen=False), used, stand)


def _was_described(wanted: CardFilter, card: Placed, stand: Standpoint) -> Truth:
    return fits(wanted, card, stand, anywhere=True, peek=True)


def _has_past(card: Placed, past: Past, stand: Standpoint) -> Truth:
    if past.done is not Done.SUMMONED or past.using is None or card.made_of is None:
        return pasts.has_past(card, past, stand, _was_described)
    giver = replace(stand, card=stand.printed_on or stand.card)  # "using this card", in a granted effect
    used = _materials_fitting(past.using, card.made_of, giver)
    in_that_way = not past.methods or pasts.was_summoned(card, past.methods)
    return both(in_that_way, used.at_least(max(past.using_least, len(card.made_of) * past.using_only)))


def _spent_this_way(wanted: CardFilter, stand: Standpoint) -> Found | None:
    """ "Each monster destroyed by this effect", described as it was."""
    rest = replace(wanted, ref=None, history=(), unseen=False)
    if (shown := pasts.shown_this_way(wanted.history, stand)) is not None:
        return Found(list(shown), [], False).narrowed(
            lambda it: fits(rest, it, stand, anywhere=True, peek=True)
        )
    done = pasts.done_this_way(wanted.history, stand)
    if done is None:
        return None
    found = Found(
        [it.card for it in done if it.card and it.sure],
        [it.card for it in done if it.card and not it.sure],
        not stand.state.shows_all(ON_FIELD),
    )
    return found.narrowed(lambda card: fits(rest, card, stand, anywhere=True, peek=True))


def _found_elsewhere(wanted: CardFilter, stand: Standpoint, found: set[str], peek: bool) -> list[Placed]:
    """Cards that would fit had something happened that may have."""
    zones = pools.zones_of(wanted)
    others = (card for card in stand.state.elsewhere if card.zone in zones and card.id not in found)
    return list({it.id: it for it in others if fits(wanted, it, stand, peek=peek) is not False}.values())


def value_of(amount: Amount, stand: Standpoint) -> Number:
    if amount.measure is Measure.FIXED and amount.of is None:
        return exact(amount.value // amount.divisor)
    return amounts.scaled(amount, _measured(amount, stand))


def _is_about_the_event(cards: CardFilter, stand: Standpoint) -> bool:
    """ "Each time cards are sent to the GY, ... for each sent card"."""
    past, event = cards.history[0] if len(cards.history) == 1 else None, stand.event
    is_plain = past is not None and past == Past(past.done) and cards.ref is not None and not stand.previous
    return bool(is_plain and past and event and pasts.is_of_that_kind(past, event))


def _measured(amount: Amount, stand: Standpoint) -> Number:
    cards = amount.of
    if stand.figures and amount.measure in stand.figures:
        return exact(stand.figures[amount.measure])
    if amount.measure is Measure.DECLARED or (cards and cards.ref is Ref.DECLARED and not cards.zones):
        return exact(int(stand.declared)) if stand.declared and stand.declared.isdigit() else UNKNOWN
    if amount.measure is Measure.FIXED:
        return exact(1)
    if amount.measure is Measure.COUNT and cards and cards.ref is Ref.EVENT and stand.event:
        return amounts.cards_in(stand.event, stand)
    if amount.measure is Measure.EXCESS:
        return amounts.excess([value_of(side, stand) for side in amount.between])
    if amount.measure is Measure.DIFFERENCE:
        return amounts.difference([each for side in amount.between for each in _sides(side, amount, stand)])
    if (
        amount.measure in (Measure.UNSEEN, Measure.COUNT)
        and cards
        and cards.history
        and (spent := _spent_on_its_summon(cards, stand) or _spent_this_way(cards, stand))
    ):
        return spent.count
    if amount.measure is Measure.UNSEEN and cards and _is_about_the_event(cards, stand) and stand.event:
        return amounts.cards_in(stand.event, stand)
    if (number := amounts.of_the_duel(amount, stand)) or cards is None:
        return number or UNKNOWN
    if amount.measure is Measure.COUNT and cards == CardFilter(party=cards.party, zones=pools.THE_DECK):
        size = pools.deck_size(cards.party, stand)
        return find(cards, stand).count if size is None else exact(size)
    found = find(cards, stand)
    if cards.unseen and not cards.zones and cards.ref is None:
        found = replace(found, open=True)  # "used as material": they need not be on the field any more
    return amounts.of_cards(amount, found, stand)


def _sides(side: Amount, difference: Amount, stand: Standpoint) -> list[Number]:
    """A difference within one amount is between its two cards."""
    if len(difference.between) > 1 or side.of is None:
        return [value_of(side, stand)]
    return [measures.measure_card(side.measure, card, stand) for card in find(side.of, stand).sure]


def _within(bound: Bound, card: Placed, stand: Standpoint) -> Truth:
    own = measures.measure_card(bound.measure, card, stand, bound.counter)
    if bound.measure in pools.STATS and (
        measures.is_undetermined(bound.measure, card) or pools.is_set_by_no_number(bound, stand)
    ):
        return False
    return False if own is ABSENT else compare(own, bound.relation, value_of(bound.amount, stand))


def _is_extreme(wanted: CardFilter, which: Mark | Quality, card: Placed, stand: Standpoint) -> Truth:
    """ "The monster with the highest ATK", among the face-up cards that fit the rest of the phrase."""
    measure, relation = _EXTREMES[which]
    own = measures.measure_card(measure, card, stand)
    if own is ABSENT or card.position is Position.SET:
        return False
    rest = replace(wanted, marks=wanted.marks - {which}, qualities=wanted.qualities - {which}, unseen=False)
    rivals = find(rest, stand)

    def holds_against(rival: Placed) -> Truth:
        theirs = measures.measure_card(measure, rival, stand)
        is_no_rival = rival.id == card.id or rival.position is Position.SET or theirs is ABSENT
        return is_no_rival or compare(own, relation, theirs)

    return all_of((*map(holds_against, rivals.sure), *(holds_against(it) or None for it in rivals.maybe)))


def _has_lost_its_exception(exception: CardFilter, card: Placed, stand: Standpoint) -> bool:
    """ "Except that monster" holds until it changes location, or is turned face-down."""
    if exception.ref not in (Ref.TARGET, Ref.PREVIOUS) or stand.resolving:
        return False
    then = next((it for it in stand.referents(exception.ref) or () if it.id == card.id), None)
    return then is not None and (then.life != card.life or (is_face_up(then) and then.since != card.since))


def fits(
    wanted: CardFilter, card: Placed, stand: Standpoint, *, peek: bool = False, anywhere: bool = False
) -> Truth:
    """`anywhere` ignores the filter's zones, for a card that is known by an event or a link."""
    stand.state.duel.effort.spend()
    if wanted.zones and not anywhere and not pools.lies_in(wanted.zones, wanted, card):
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
        excepted = (each for each in wanted.none_of if not _has_lost_its_exception(each, card, stand))
        barred = (fits(each, card, stand, peek=True, anywhere=anywhere) for each in excepted)
        truth = both(truth, opposite(any_of(barred)))
    if truth is not False and wanted.marks:
        extremes = (mark for mark in wanted.marks if mark in _EXTREMES)
        truth = both(truth, all_of(_is_extreme(wanted, mark, card, stand) for mark in extremes))
    if truth is not False and (wanted.history or wanted.ties or wanted.qualities):
        return both(truth, all_of(_further_tests(wanted, card, stand)))
    return both(truth, None) if wanted.unseen else truth


def _further_tests(wanted: CardFilter, card: Placed, stand: Standpoint) -> Iterator[Truth]:
    yield from (_has_quality(card, each, wanted, stand) for each in wanted.qualities)
    yield from (_has_past(card, each, stand) for each in wanted.history)
    for tie in wanted.ties:
        if tie.bond is Bond.HAS_AS_MATERIAL:
            yield _has_as_material(card, tie.to, stand)
            continue
        if tie.bond is Bond.MENTIONS_AS_MATERIAL and tie.to.ref is None and not tie.to.zones:
            is_named = tie.to.names or tie.to.archetypes
            yield qualities.lists_as_material(card, tie.to.names, tie.to.archetypes) if is_named else None
            continue
        if tie.bond in _BY_TEXT and tie.to.ref is None and not tie.to.zones:  # that card need not be in play
            yield (
                qualities.is_summoned_only_with(card, tie.to.names)
                if tie.bond is Bond.SUMMONED_ONLY_WITH
                else None
            )
            continue
        others = find(tie.to, stand)
        tied = any_of(_is_tied(card, tie.bond, other, stand) for other in others.sure)
        yield None if tied is False and (others.open or others.maybe) else tied


def _is_tied(card: Placed, bond: Bond, other: Placed, stand: Standpoint) -> Truth:
    if bond is Bond.CAN_EQUIP_TO:
        return suiting.can_equip(card, other, stand, fits)
    return qualities.is_tied(card, bond, other)


def _has_quality(card: Placed, quality: Quality, wanted: CardFilter, stand: Standpoint) -> Truth:
    if quality in _EXTREMES:
        return _is_extreme(wanted, quality, card, stand)
    if quality is Quality.APPROPRIATE:
        return suiting.is_appropriate(card, stand, fits)
    if quality is Quality.LEGAL_TARGET:
        return suiting.is_legal_target(card, stand, fits)
    return qualities.has_quality(card, quality, stand, wanted.counter)


def _has_as_material(card: Placed, wanted: CardFilter, stand: Standpoint) -> Truth:
    listed = stand.state.materials_of(card)
    found = any_of(fits(wanted, each, stand, anywhere=True, peek=True) for each in listed)
    are_all_listed = measures.measure_card(Measure.MATERIALS, card, stand).high <= len(listed)
    return None if found is False and not (are_all_listed or wanted.ref) else found


def _stands_as(wanted: CardFilter, card: Placed, stand: Standpoint) -> Truth:
    face_down = card.position is Position.SET
    if (
        card.zone is Zone.EXTRA
        and (card.known or wanted.face_up is False)
        and not has_tag(card, Tag.PENDULUM)
    ):
        face_down = True  # only Pendulum Monsters lie face-up there
    if wanted.face_up is face_down and card.zone is not Zone.HAND and card.zone is not Zone.DECK:
        return False
    if wanted.positions and card.position not in wanted.positions:
        defends = face_down and card.zone is Zone.MONSTER and Position.DEFENSE in wanted.positions
        if not defends:
            return False
    truth: Truth = True
    if wanted.ref is Ref.DECLARED:
        truth = measures.is_as_declared(card, stand)
    elif wanted.ref is not None:
        pointed = pools.meant(wanted.ref, wanted.party, stand)
        truth = None if pointed is None else any(each.id == card.id for each in pointed)
    if wanted.summoned:
        truth = both(truth, pasts.was_summoned(card, wanted.summoned))
    if wanted.marks:
        standing = (mark for mark in wanted.marks if mark not in _EXTREMES)
        truth = both(truth, all_of(marks.bears(card, mark, stand) for mark in standing))
    return truth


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
    if wanted.as_printed and wanted.kinds == {CardKind.MONSTER} and (card.token or is_trap(card)):
        return False  # a monster, but no Monster Card
    if card.zone in BACK_ROW and (wanted.as_printed or _asks_for_a_worn_monster(wanted)):
        card = replace(card, zone=Zone.NONE, equipped_to=None)  # it goes by what is printed
    is_hidden = card.position is Position.SET and card.zone is Zone.BANISHED and wanted.ref is None
    if is_hidden and (detailed or wanted.kinds) and wanted.face_up is not False:
        return False
    if not detailed:
        return unchanged_look(card).is_kind(wanted.kinds) if wanted.kinds else True
    if card.position is Position.SET and card.zone in ON_FIELD and not peek and wanted.face_up is not False:
        return False
    return all_of(_trait_tests(wanted, card, stand))


def _trait_tests(wanted: CardFilter, card: Placed, stand: Standpoint) -> Iterator[Truth]:
    look = stand.sheet.look(card)
    if wanted.kinds:
        yield look.is_kind(wanted.kinds)
    if wanted.tags:
        yield any_of(map(look.has_tag, wanted.tags))
    if wanted.all_tags:
        yield all_of(map(look.has_tag, wanted.all_tags))
    if wanted.attributes:
        seen = unchanged_look(card) if Trait.ATTRIBUTE in wanted.original else look
        yield seen.has(seen.attribute, wanted.attributes)
    if wanted.types:
        seen = unchanged_look(card) if Trait.TYPE in wanted.original else look
        yield seen.has(seen.type, wanted.types)
    look = unchanged_look(card) if Trait.NAME in wanted.original else look
    if wanted.names:
        yield None if look.name is None else look.name in wanted.names
    if wanted.archetypes:
        yield any_of(look.in_archetype(archetype) for archetype in wanted.archetypes)
    if wanted.mentions:
        yield None if card.known is None else not wanted.mentions.isdisjoint(card.known.reading.mentions)
    for bound in wanted.bounds:
        about_itself = stand.affected is None and bound.amount.of and bound.amount.of.ref is Ref.AFFECTED
        yield _within(bound, card, replace(stand, affected=card) if about_itself else stand)
    for likeness in wanted.likenesses:
        yield _is_like(likeness, card, stand)


def _is_like(likeness: Likeness, card: Placed, stand: Standpoint) -> Truth:
    if likeness.to.ref is Ref.DECLARED:
        declared = measures.is_as_declared(card, stand, likeness.trait)
        return declared if likeness.same else opposite(declared)
    others = find(likeness.to, stand)
    if likeness.to.ref is None:
        shown = [other for other in others.sure if other.id != card.id and other.position is not Position.SET]
        others = Found(shown, others.maybe, others.open)
    unlisted = None if others.open or others.maybe else False
    stand = replace(stand, sheet=Sheet({})) if likeness.original else stand
    alike = (measures.compare_trait(likeness.trait, card, other, stand) for other in others.sure)
    same = any_of((*alike, unlisted))
    return same if likeness.same else opposite(same)
