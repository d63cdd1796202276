"""Restrictions on doing things to cards: summoning, banishing, using as material, controlling."""

from msgspec.structs import replace

from app.cards.model import ATTRIBUTES, CardKind
from app.effects.effect import Effect, EffectKind
from app.effects.happening import Happening
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, Amount, CardFilter, Past, Relation, Trait
from app.effects.span import Span
from app.effects.terms import BACK_ROW, ON_FIELD, Period, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.continuous import in_force, standing
from app.engine.duel import history
from app.engine.duel.cards import is_face_up
from app.engine.duel.numbers import compare, exact
from app.engine.duel.records import Covering, InForce, Occurrence
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, both, opposite
from app.engine.queries import conditions, matching, measures
from app.engine.queries.standpoint import Standpoint
from app.engine.seating import team_of
from app.engine.situation import Placed, Seat, Team

SUMMON_VERBS = {
    SummonMethod.NORMAL: Verb.NORMAL_SUMMON,
    SummonMethod.FLIP: Verb.FLIP_SUMMON,
    SummonMethod.SPECIAL: Verb.SPECIAL_SUMMON,
}
_FEWEST_USED: dict[SummonMethod | None, int] = {
    SummonMethod.TRIBUTE: 1,
    SummonMethod.LINK: 1,
    SummonMethod.XYZ: 1,
    SummonMethod.SYNCHRO: 2,
}
_ANY_CARD = CardFilter()
_ANY_MONSTER = CardFilter(kinds=frozenset({CardKind.MONSTER}))
_DONE_AS = {
    Verb.DRAW: Happening.DRAWN,
    Verb.ADD_TO_HAND: Happening.ADDED_TO_HAND,
    Verb.BANISH: Happening.BANISHED,
    Verb.TRIBUTE: Happening.TRIBUTED,
    Verb.SET: Happening.SET,
    **dict.fromkeys(SUMMON_VERBS.values(), Happening.SUMMONED),
}


def _forbids(
    deed: Deed,
    verb: Verb,
    method: SummonMethod | None,
    card: Placed | None,
    stand: Standpoint,
    by: Placed | None = None,
) -> Truth:
    if deed.verb is not verb or (deed.methods and not deed.methods & {method, method and method.broadly}):
        return False
    is_summon = verb in SUMMON_VERBS.values()
    if deed.cards is None or deed.cards == _ANY_CARD or (is_summon and deed.cards == _ANY_MONSTER):
        return True
    if card is not None and is_summon and card.zone in BACK_ROW and not deed.cards.zones:
        # It is judged as the monster that it would be.
        card = replace(card, zone=Zone.MONSTER, position=Position.ATTACK, equipped_to=None)
    if is_summon and card and card.position is Position.FACE_UP and _spares_a_position(deed.cards):
        card = replace(card, position=Position.DEFENSE)  # its player may choose that
    ways = [each for each in deed.cards.none_of if _is_a_way(each, verb)]
    wanted = replace(deed.cards, none_of=tuple(each for each in deed.cards.none_of if each not in ways))
    is_excepted = any_of(_is_done_so(each.history[0], method, by, stand) for each in ways)
    return both(
        opposite(is_excepted), None if card is None else matching.fits(wanted, card, stand, peek=True)
    )


def _spares_a_position(cards: CardFilter) -> bool:
    return any(Position.DEFENSE in each.positions for each in cards.none_of)


def _is_a_way(exception: CardFilter, verb: Verb) -> bool:
    """ "Except by Xyz Summon" and "except with Spell effects" speak of the deed, not of its past."""
    done = Done.TRIBUTED if verb is Verb.TRIBUTE else Done.SUMMONED
    is_bare = exception == CardFilter(history=exception.history, unseen=exception.unseen)
    return is_bare and [past.done for past in exception.history] == [done]


def _is_done_so(way: Past, method: SummonMethod | None, by: Placed | None, stand: Standpoint) -> Truth:
    if way.methods and method not in way.methods:
        return False
    if way.this_way:
        return by is not None and by.id == stand.card.id
    return way.by_card is None or (
        by is not None and matching.fits(way.by_card, by, stand, anywhere=True, peek=True)
    )


def was_deed(deed: Deed, done: Occurrence, stand: Standpoint) -> Truth:
    """Whether something in the history was an instance of it."""
    if _DONE_AS.get(deed.verb) not in done.happenings:
        return False
    is_summon = Happening.SUMMONED in done.happenings and deed.verb is not Verb.SET
    if is_summon and done.method is None:
        return None
    verb = SUMMON_VERBS[done.method.broadly] if is_summon and done.method else deed.verb
    truth: Truth = done.sure or None
    if deed.cards and deed.cards.zones:
        truth = both(truth, None if done.origin is None else done.origin in deed.cards.zones)
    zones = deed.cards.zones if deed.cards else ()
    card = done.card and replace(done.card, zone=done.origin or min(zones, default=done.card.zone))
    return both(truth, _forbids(deed, verb, done.method, card, stand, done.by_card))


def _ration_is_spent(state: State, force: InForce, seat: Seat, ration: int) -> Truth:
    """ "Only once" counts from when the restriction began; a larger ration counts the whole turn."""
    stand = in_force.behind(state, force)
    occasions: dict[object, Truth] = {}
    for done in state.history:
        counts = ration > 1 or done.beat > force.began
        if counts and done.seat == seat and done.turn == state.clock.turn:
            truth = any_of(was_deed(deed, done, stand) for deed in force.modifier.deeds)
            occasion = done.beat if done.beat >= 0 else _listed_occasion(done)
            occasions[occasion] = any_of((occasions.get(occasion, False), truth))
    truths = list(occasions.values())
    if truths.count(True) >= ration:
        return True
    is_known = history.is_whole(Period.TURN, state, force.source) or (ration == 1 and force.began > 0)
    return False if is_known and len(truths) - truths.count(False) < ration else None


def _listed_occasion(done: Occurrence) -> object:
    """Of the summons that the board tells of, Tokens and Pendulum Summons may have come together."""
    together = done.card is None or done.card.token or done.method is SummonMethod.PENDULUM
    return "together" if together else id(done)


def on_doing(
    state: State,
    seat: Seat,
    verb: Verb,
    card: Placed | None,
    method: SummonMethod | None = None,
    by: Placed | None = None,
) -> Covering:
    """The restrictions on this duelist doing that with the card, or with some card, by the effect of `by`."""
    found = (
        _over_the_limit(state, seat, method, by) if verb in (Verb.NORMAL_SUMMON, Verb.SPECIAL_SUMMON) else []
    )
    for force in in_force.binding(state, Lasting.CANNOT, seat):
        stand = in_force.behind(state, force)
        forbidden = any_of(_forbids(deed, verb, method, card, stand, by) for deed in force.modifier.deeds)
        if force.modifier.against is not None:  # it binds only the effects of such cards
            forbidden = both(forbidden, by is not None and in_force.aimed_at(state, force, by))
        if card is not None and force.affected is not None:
            forbidden = both(forbidden, in_force.covers(state, force, card))
        if forbidden is not False and (ration := force.modifier.amount):
            forbidden = both(forbidden, _ration_is_spent(state, force, seat, ration.value))
        if forbidden is not False:
            found.append((force, both(forbidden, force.truth)))
    if card is not None and card.known is not None and card.known.reading.permissions:
        found += _by_its_own_text(state, card, verb, method)
    is_summon = card is not None and card.known is not None and verb is Verb.SPECIAL_SUMMON
    return found + _own_summon_limits(state, seat, card, method, by) if card and is_summon else found


def _permissions(card: Placed, kind: Lasting) -> list[InForce]:
    """What its text says of it outside its effects, which holds wherever it is."""
    return [
        InForce(
            modifier=each,
            source=card,
            printed_on=card,
            seat=card.seat,
            effect=Effect(label="", kind=EffectKind.OTHER, span=each.span or Span(0, 0)),
        )
        for each in (card.known.reading.permissions if card.known else ())
        if each.kind is kind
    ]


def _by_its_own_text(state: State, card: Placed, verb: Verb, method: SummonMethod | None) -> Covering:
    found = []
    for force in _permissions(card, Lasting.CANNOT):
        stand, modifier = in_force.behind(state, force), force.modifier
        forbidden = any_of(_forbids(deed, verb, method, card, stand) for deed in modifier.deeds)
        found.append((force, both(forbidden, conditions.all_hold(modifier.conditions, stand))))
    return [(force, truth) for force, truth in found if truth is not False]


def _own_summon_limits(
    state: State, seat: Seat, card: Placed, method: SummonMethod | None, by: Placed | None
) -> Covering:
    """ "You can only Special Summon this monster once per turn". "This way" leaves effects out of it."""
    found: Covering = []
    for force in _permissions(card, Lasting.SUMMON_LIMIT):
        limit = force.modifier
        methods = frozenset().union(*(deed.methods for deed in limit.deeds)) or {SummonMethod.SPECIAL}
        this_way = any(past.this_way for deed in limit.deeds if deed.cards for past in deed.cards.history)
        if methods.isdisjoint((method, SummonMethod.SPECIAL)) or (this_way and by and by.id != card.id):
            continue
        own = (
            it
            for it in state.history
            if not (this_way and it.by_card and it.by_card.known is not card.known)
            if it.card and it.card.known is card.known and it.seat == seat and it.sure
        )
        special = (
            it
            for it in own
            if Happening.SUMMONED in it.happenings and it.method and methods & {it.method, it.method.broadly}
        )
        if sum(history.falls_in(it, limit.per, state, card) for it in special) >= (limit.times or 1):
            found.append((force, True))
    return found


def barred_as_material(state: State, card: Placed, monster: Placed, method: SummonMethod) -> InForce | None:
    return in_force.surely(bans_as_material(state, card, monster, method))


def _bans_of_its_own(card: Placed) -> Covering:
    """ "Cannot be used as material" holds off the field too, unless it has a condition."""
    if card.zone in ON_FIELD:
        return []
    printed = standing.printed_on(card, Lasting.CANNOT_BE_MATERIAL)
    plain = (it for it in printed if it.effect and not (it.modifier.conditions or it.effect.conditions))
    return [(force, True) for force in plain if force.modifier.cards == THIS_CARD]


def bans_as_material(state: State, card: Placed, monster: Placed, method: SummonMethod) -> Covering:
    """What keeps the card from being used for that summon, or may."""
    for force in _permissions(monster, Lasting.SUMMONED_ONLY_BY):
        route = force.modifier
        # "The above materials" are unseen, and are those that its procedure asks for anyway.
        if route.traits and not route.traits.unseen and any(method in deed.methods for deed in route.deeds):
            stand = in_force.behind(state, force)
            if matching.fits(route.traits, card, stand, anywhere=True, peek=True) is False:
                return [(force, True)]
    found: Covering = []
    for force, truth in in_force.on_card(state, Lasting.CANNOT_BE_MATERIAL, card) + _bans_of_its_own(card):
        stand = in_force.behind(state, force)
        barred = any_of(
            ((not deed.methods and method is not SummonMethod.TRIBUTE) or method in deed.methods)
            and (deed.cards is None or matching.fits(deed.cards, monster, stand, anywhere=True, peek=True))
            for deed in force.modifier.deeds
        )
        if barred is not False and stand.on_side(force.modifier.party, monster.seat):
            found.append((force, both(truth, barred)))
    return found


def _over_the_limit(state: State, seat: Seat, method: SummonMethod | None, by: Placed | None) -> Covering:
    """A summon that uses up monsters may keep within it, by a number that is not known here."""
    found: Covering = []
    for force in in_force.binding(state, Lasting.MONSTER_LIMIT, seat):
        limit = matching.value_of(force.modifier.amount or Amount(), in_force.behind(state, force))
        held = len(state.monsters_of(team_of(seat))) - _FEWEST_USED.get(method, 0)
        is_over = compare(exact(held), Relation.AT_LEAST, limit)
        uses_none = method in (SummonMethod.NORMAL, SummonMethod.PENDULUM) or (by and method is None)
        if is_over is not False:
            found.append((force, both(is_over, force.truth) if uses_none else None))
    return found


def _paid_in_a_dry_run(state: State) -> list[Placed]:
    """While an activation is only tried, a monster that it would take off the field still counts."""
    paid = (then.cards[each] for each, (then, _) in state.last_seen.items() if then.frozen)
    return list(filter(is_face_up, paid))


def one_too_many(
    state: State, seat: Seat, card: Placed, leaving: frozenset[str] = frozenset()
) -> InForce | None:
    """A "you can only control 1" that this card would break by coming to the field face-up."""
    gone = leaving | {card.id}
    # Its own limit is asked too, which no effect on the field has negated yet.
    own = standing.printed_on(replace(card, seat=seat), Lasting.UNIQUE) if card.zone not in ON_FIELD else []
    for force in (*in_force.binding(state, Lasting.UNIQUE, seat), *own):
        wanted, stand = force.modifier.cards, in_force.behind(state, force)
        if force.sure and wanted and matching.fits(wanted, card, stand, anywhere=True, peek=True):
            paid = (it for it in _paid_in_a_dry_run(state) if matching.fits(wanted, it, stand))
            rivals = (*matching.find(wanted, stand).sure, *(paid if force.source.id != card.id else ()))
            held = sum(
                each.id not in gone and stand.on_side(force.modifier.party, each.seat) for each in rivals
            )
            if held >= (force.modifier.amount.value if force.modifier.amount else 1):
                return force
    return _breaks_trait_limit(state, seat, card)


def _breaks_trait_limit(state: State, seat: Seat, card: Placed) -> InForce | None:
    kind = card.known.card.kind if card.known else card.traits.kind
    if kind is not CardKind.MONSTER or card.zone is Zone.PENDULUM:
        return None
    for force in in_force.binding(state, Lasting.TRAIT_LIMIT, seat):
        company = [it for it in state.monsters_of(team_of(seat)) if is_face_up(it) and it.id != card.id]
        company += [it for it in _paid_in_a_dry_run(state) if it.seat == seat and it.id != card.id]
        stand = in_force.standpoint(state, card)
        for clash in force.modifier.traits.likenesses if force.modifier.traits and force.sure else ():
            if any(measures.compare_trait(clash.trait, card, it, stand, same=clash.same) for it in company):
                return force
    return None


def on_summoning_together(state: State, seat: Seat, count: int) -> Covering:
    """The limits that Special Summoning so many monsters at one time would break."""
    return [
        (force, force.truth)
        for force in (in_force.binding(state, Lasting.SUMMON_SIZE, seat) if count > 1 else ())
        if force.modifier.amount and count > force.modifier.amount.value
        if any(deed.verb is Verb.SPECIAL_SUMMON and not deed.methods for deed in force.modifier.deeds)
    ]


def on_having_more(state: State, seat: Seat, count: int) -> InForce | None:
    """A limit on the duelist's monsters that so many more would break."""
    for force in in_force.binding(state, Lasting.MONSTER_LIMIT, seat):
        limit = matching.value_of(force.modifier.amount or Amount(), in_force.behind(state, force))
        if force.sure and len(state.monsters_of(team_of(seat))) + count > limit.high:
            return force
    return None


def blocked_zones(state: State) -> list[InForce]:
    """Which zones they block, no board shows."""
    return in_force.applying(state, Lasting.BLOCKS_ZONES)


def clashing(state: State, force: InForce, team: Team) -> list[Placed]:
    """That team's monsters which this limit on Types or Attributes does not let stand together."""
    monsters, stand = [it for it in state.monsters_of(team) if is_face_up(it)], in_force.behind(state, force)
    return [
        card
        for clash in (force.modifier.traits.likenesses if force.modifier.traits else ())
        for card in monsters
        if any(
            measures.compare_trait(clash.trait, card, it, stand, same=clash.same)
            for it in monsters
            if it is not card
        )
        or (clash.trait is Trait.ATTRIBUTE and not clash.same and _has_several_attributes(card, stand))
    ]


def _has_several_attributes(card: Placed, stand: Standpoint) -> bool:
    look = stand.sheet.look(card)
    return len({look.attribute, *look.also.intersection(ATTRIBUTES)} - {None}) > 1
