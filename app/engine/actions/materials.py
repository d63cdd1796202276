"""Whether the materials for a Fusion, Ritual, Synchro, Xyz or Link Summon are at hand."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, product

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Action
from app.effects.lasting import Lasting
from app.effects.selection import Amount, Bound, CardFilter, Measure, Ref, Relation, Selection, Trait
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import concessions
from app.engine.actions.concessions import Eased
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import has_tag, is_face_up, stand_in
from app.engine.duel.numbers import ABSENT
from app.engine.duel.truth import Truth, all_of, any_of, both, opposite
from app.engine.duel.zones import has_room_for
from app.engine.queries import groups, matching
from app.engine.queries.found import Found
from app.engine.queries.measures import compare_trait, measure_card
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed, Traits

_FROM_THE_FIELD = frozenset({SummonMethod.SYNCHRO, SummonMethod.XYZ, SummonMethod.LINK})
OWN_MONSTERS = Selection(cards=CardFilter(party=Party.YOU, zones=frozenset({Zone.MONSTER})), most=None)
_TUNERS = CardFilter(tags=frozenset({Tag.TUNER}))
_MOST_MATERIALS = 8
_MOST_WAYS = 256
_MOST_TRIES = 2000  # beyond this the answer is "unknown", so that a huge board cannot stall it


def _as_material(card: Placed) -> Placed:
    """A card that may be used from a Pendulum Zone is used as the monster that is printed on it."""
    return replace(card, zone=Zone.MONSTER) if card.zone is Zone.PENDULUM else card


def _assignable(cards: tuple[Placed, ...], wanted: tuple[Selection, ...], stand: Standpoint) -> Truth:
    """Whether exactly these cards fill the selections."""
    if not wanted:
        return not cards
    first, rest = wanted[0], wanted[1:]
    truths = {
        card.id: matching.fits(first.cards, _as_material(card), stand, anywhere=True, peek=True)
        for card in cards
    }
    fitting = [card for card in cards if truths[card.id] is not False]
    sizes = range(first.least, min(first.most or len(fitting), len(fitting)) + 1)
    return any_of(
        both(
            both(all_of(truths[card.id] for card in chosen), groups.go_together(chosen, first, stand)),
            _assignable(tuple(card for card in cards if card not in chosen), rest, stand),
        )
        for size in sizes
        for chosen in combinations(fitting, size)
    )


def may_have_a_level(card: Placed, stand: Standpoint) -> bool:
    return measure_card(Measure.LEVEL, card, stand) != ABSENT


def could_make_any(cards: list[Placed], method: SummonMethod, stand: Standpoint) -> bool:
    """Whether some Synchro or Xyz Monster, whatever its text, could be made from among these."""
    graded = [card for card in cards if is_face_up(card) and may_have_a_level(card, stand)]
    if method is SummonMethod.SYNCHRO:
        tuner = CardFilter(tags=frozenset({Tag.TUNER}))
        return len(graded) > 1 and any(matching.fits(tuner, card, stand) is not False for card in graded)
    if method is not SummonMethod.XYZ or any(has_tag(card, Tag.XYZ) for card in cards):
        return True
    levels = [measure_card(Measure.LEVEL, card, stand).exactly for card in graded if not card.token]
    return any(None in pair or pair[0] == pair[1] for pair in combinations(levels, 2))


def _adds_up(cards: tuple[Placed, ...], monster: Placed, method: SummonMethod, stand: Standpoint) -> Truth:
    if monster.known is None:
        return None
    printed = monster.known.card
    if method is SummonMethod.XYZ:
        return not any(card.token for card in cards)
    if method is SummonMethod.LINK:
        totals = {0}
        for card in cards:
            described = card.traits.level if Tag.LINK in card.traits.tags else None
            rating = len(card.known.card.link_arrows) if card.known else described
            totals = {total + worth for total in totals for worth in {1, rating or 1}}
        return len(printed.link_arrows) in totals
    if method is SummonMethod.SYNCHRO:
        if not all(may_have_a_level(card, stand) for card in cards):
            return False
        levels = [measure_card(Measure.LEVEL, card, stand).exactly for card in cards]
        return None if None in levels else 0 not in levels and sum(filter(None, levels)) == printed.level
    return True


def _suit_one_another(cards: tuple[Placed, ...], method: SummonMethod, stand: Standpoint) -> Truth:
    """A material may ask something of the others."""
    state = stand.state
    return all_of(
        matching.fits(force.modifier.traits, other, in_force.behind(state, force), anywhere=True, peek=True)
        for card in (cards if in_force.any_stands(state, Lasting.OTHER_MATERIALS) else ())
        for force, truth in in_force.on_card(state, Lasting.OTHER_MATERIALS, card)
        if truth and force.modifier.traits and any(method in deed.methods for deed in force.modifier.deeds)
        for other in cards
        if other is not card
    )


def _are_plainly_materials(
    cards: tuple[Placed, ...],
    monster: Placed,
    method: SummonMethod,
    wanted: tuple[Selection, ...],
    stand: Standpoint,
) -> Truth:
    adds_up = both(_adds_up(cards, monster, method, stand), _suit_one_another(cards, method, stand))
    from_afar = method in _FROM_THE_FIELD and any(card.zone is not Zone.MONSTER for card in cards)
    if adds_up and (from_afar or in_force.any_stands(stand.state, Lasting.CANNOT_BE_MATERIAL)):
        bans = (
            ban for it in cards for ban in restrictions.bans_as_material(stand.state, it, monster, method)
        )
        adds_up = opposite(any_of(truth for _, truth in bans))
    return adds_up is not False and both(adds_up, _assignable(cards, wanted, stand))


def are_materials(
    cards: tuple[Placed, ...],
    monster: Placed,
    method: SummonMethod,
    wanted: tuple[Selection, ...],
    stand: Standpoint,
    eased: Eased,
) -> Truth:
    if not eased.forces:
        return _are_plainly_materials(cards, monster, method, wanted, stand)
    return any_of(
        both(truth, _are_plainly_materials(cards, monster, method, wanted, seen))
        for seen, truth in concessions.ways_to_see(cards, eased, wanted, stand)
    )


def among(
    pool: list[Placed],
    monster: Placed,
    method: SummonMethod,
    wanted: tuple[Selection, ...],
    stand: Standpoint,
    *,
    every_one: bool = False,
) -> Truth:
    """Whether some of these cards, or just these, are its materials and leave it a zone."""
    eased = concessions.granted(stand.state, monster, method, pool)
    pool = pool if every_one else [*pool, *eased.further]
    least = sum(each.least for each in wanted)
    most = min(sum(each.most or _MOST_MATERIALS for each in wanted), len(pool), _MOST_MATERIALS)
    least = max(least, len(pool)) if every_one else least
    groups = (group for size in range(least, most + 1) for group in combinations(pool, size))

    def tries() -> Iterator[Truth]:
        for group in islice(groups, _MOST_TRIES):
            if (made := are_materials(group, monster, method, wanted, stand, eased)) is not False:
                yield both(made, has_room_for(stand.state, monster.seat, monster, [it.id for it in group]))
        if next(groups, None) is not None:
            yield None

    return any_of(tries())


def used_by(action: Action) -> Selection | None:
    """What a summon by an effect takes its materials from."""
    from_the_field = action.method in _FROM_THE_FIELD and action.summons_properly
    return action.materials or (OWN_MONSTERS if from_the_field else None)


def goes_as_usual(card: Placed, action: Action, stand: Standpoint) -> bool:
    """ "You can also banish" some materials leaves the rest to be sent or Tributed."""
    further = action.further_materials
    if further is None or not (card.zone is Zone.HAND or action.method is SummonMethod.RITUAL):
        return False
    return matching.fits(further.cards, card, stand, peek=True) is False


def can_be_spent(card: Placed, action: Action, stand: Standpoint) -> bool:
    """A summon that Tributes or banishes its materials cannot use one that may not be.

    None uses a face-down monster of the other player.
    """
    usual = Verb.TRIBUTE if action.method is SummonMethod.RITUAL else None
    if (
        card.zone is Zone.MONSTER
        and card.position is Position.SET
        and not stand.on_side(Party.YOU, card.seat)
    ):
        return False
    verb = usual if goes_as_usual(card, action, stand) else action.materials_verb or usual
    bans = restrictions.on_doing(stand.state, stand.seat, verb, card, by=stand.card) if verb else []
    return in_force.surely(bans) is None


def make(cards: Sequence[Placed], monster: Placed, action: Action, stand: Standpoint) -> Truth:
    """Whether exactly these cards are materials for that monster, in that effect's summon."""
    wanted, method = used_by(action) or OWN_MONSTERS, action.method or SummonMethod.FUSION
    if monster.known is None or not action.summons_properly:
        return None
    if any(restrictions.barred_as_material(stand.state, card, monster, method) for card in cards):
        return False
    if (further := action.further_materials) and further.most and not further.every:
        drawn_on = sum(matching.fits(further.cards, card, stand, peek=True) is True for card in cards)
        if drawn_on > further.most:
            return False
    if method is SummonMethod.RITUAL:
        if len(cards) == 1 and concessions.is_entire_tribute(stand.state, cards[0], monster):
            return True
        return _are_tributes(cards, _ritual_tributes(wanted, monster), replace(stand, affected=monster))
    recipes = [each.materials for each in monster.known.reading.procedures if each.method is method]
    own, usual = replace(stand, card=monster), matching.find(wanted.cards, stand, peek=True).listed
    eased = concessions.granted(stand.state, monster, method, usual)
    made = (
        any_of(are_materials(tuple(cards), monster, method, each, own, eased) for each in recipes)
        if recipes
        else None
    )
    return both(made, groups.go_together(cards, wanted, stand))


def ways_to_make(
    pool: list[Placed], monster: Placed, action: Action, stand: Standpoint
) -> list[tuple[Placed, ...]] | None:
    """None if there are too many to try."""
    if 2 ** len(pool) > _MOST_WAYS:
        return None
    tried = (group for size in range(1, len(pool) + 1) for group in combinations(pool, size))
    return [group for group in tried if make(group, monster, action, stand) is not False]


def _ritual_tributes(wanted: Selection, monster: Placed) -> Selection:
    level = Amount(value=(monster.known and monster.known.card.level) or 0)
    return replace(
        wanted, total=wanted.total or Bound(measure=Measure.LEVEL, relation=Relation.AT_LEAST, amount=level)
    )


def _are_tributes(cards: Sequence[Placed], wanted: Selection, stand: Standpoint) -> Truth:
    """No more may be Tributed than are needed."""
    fewer = combinations(cards, len(cards) - 1) if len(cards) > 1 else ()
    return not any(groups.go_together(each, wanted, stand) for each in fewer) and groups.go_together(
        cards, wanted, stand
    )


def for_effect(action: Action, stand: Standpoint) -> Truth:
    """For a summon by an effect, such as a Fusion or Ritual Spell's."""
    wanted = used_by(action)
    if action.cards is None or wanted is None:
        return True
    if stand.resolving and action.summons_properly and (named := _named_by(wanted, stand)):
        return _from_those_named(named, action, action.cards, stand)
    if any(each.ref not in (None, Ref.THIS) for each in (wanted.cards, *wanted.cards.any_of)):
        return True  # the targets, or cards that the effect has yet to bring
    method = action.method or SummonMethod.FUSION
    pool = matching.find(wanted.cards, stand, peek=True).narrowed(lambda it: can_be_spent(it, action, stand))
    if method not in _FROM_THE_FIELD:  # the effect itself takes them
        pool = pool.narrowed(lambda it: not in_force.surely(in_force.shields(stand, Lasting.UNAFFECTED, it)))
    if method in _FROM_THE_FIELD:
        pool = replace(pool, sure=[card for card in pool.sure if card.position is not Position.SET])
    if not action.summons_properly:
        return pool.at_least(1)
    if _has_left_its_place(wanted.including, stand):
        return False
    if pool.open:
        any_monster = stand_in(stand.seat, Zone.GRAVEYARD, Traits(kind=CardKind.MONSTER))
        is_banned = action.materials_verb is Verb.BANISH and not can_be_spent(any_monster, action, stand)
        on_the_field = stand_in(stand.seat, Zone.MONSTER, any_monster.traits)
        return False if is_banned and not can_be_spent(on_the_field, action, stand) else None
    monsters = matching.find(action.cards.cards, stand)
    listed = any_of(_can_make(monster, method, wanted, pool.listed, stand) for monster in monsters.listed)
    if listed is False and any(concessions.in_doubt(stand.state, it, method) for it in monsters.listed):
        return None
    if listed is not False or not monsters.open:
        return listed
    return None if _could_make_some(method, wanted, pool.listed, stand) else False


def _has_left_its_place(needed: CardFilter | None, stand: Standpoint) -> bool:
    """ "Including this card from your GY": no other card can stand in for it."""
    if needed is None or needed.ref is not Ref.THIS or not needed.zones:
        return False
    return stand.state.cards.get(stand.card.id, stand.card).zone not in needed.zones


def _named_by(wanted: Selection, stand: Standpoint) -> tuple[Placed, ...]:
    """The targets, or "that monster and this card only". None of them unless all are known."""
    if wanted.cards.ref is Ref.TARGET:
        return stand.targets or ()
    parts = [stand.referents(each.ref) if each.ref else None for each in wanted.cards.any_of]
    named = tuple(card for part in parts for card in part or ())
    return named if all(parts) and len(named) == wanted.least == wanted.most else ()


def _from_those_named(named: Sequence[Placed], action: Action, made: Selection, stand: Standpoint) -> Truth:
    """Whether these cards, as they are now, are still the materials of a monster."""
    cards = [stand.state.cards[card.id] for card in named]
    method, monsters = action.method or SummonMethod.FUSION, matching.find(made.cards, stand)
    listed = any_of(make(cards, monster, action, stand) for monster in monsters.listed)
    if listed is False and monsters.open and _could_make_some(method, OWN_MONSTERS, cards, stand):
        return None
    return listed


def _could_make_some(method: SummonMethod, wanted: Selection, pool: list[Placed], stand: Standpoint) -> bool:
    """What the materials of any monster at all must be like."""
    if wanted.including and not any(
        matching.fits(wanted.including, card, stand, peek=True) is not False for card in pool
    ):
        return False
    if method in (SummonMethod.RITUAL, SummonMethod.LINK):
        return bool(pool)
    if method is SummonMethod.XYZ:
        pairs = product((Trait.LEVEL, Trait.RANK), combinations(pool, 2))
        return any(compare_trait(trait, *pair, stand) is not False for trait, pair in pairs)
    if method is SummonMethod.SYNCHRO and all(matching.fits(_TUNERS, card, stand) is False for card in pool):
        return False
    return len(pool) >= 2


def _can_make(
    monster: Placed, method: SummonMethod, wanted: Selection, pool: list[Placed], stand: Standpoint
) -> Truth:
    if monster.known is None:
        return None
    pool = [
        card
        for card in pool
        if card.id != monster.id and not restrictions.barred_as_material(stand.state, card, monster, method)
    ]
    if method is SummonMethod.RITUAL:
        if any(concessions.is_entire_tribute(stand.state, card, monster) for card in pool):
            return True
        tributes = _ritual_tributes(wanted, monster)
        pool += concessions.granted(stand.state, monster, method, pool).further
        return groups.enough(Found(pool, [], False), tributes, replace(stand, affected=monster))
    recipes = [each.materials for each in monster.known.reading.procedures if each.method is method]
    own = replace(stand, card=monster)
    if not recipes:
        return None if pool else False
    return any_of(among(pool, monster, method, recipe, own) for recipe in recipes)
