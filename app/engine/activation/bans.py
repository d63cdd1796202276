"""Bans in force: on activating, on responding, and on doing particular things."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.response import Deed, Response
from app.effects.selection import CardFilter
from app.effects.terms import ON_FIELD, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.activation import responses
from app.engine.board import conditions, in_force, matching, traits
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import InForce, Link, State, is_face_up
from app.engine.board.truth import Truth, any_of, both
from app.engine.seating import team_of
from app.engine.situation import Placed, Seat

Ban = tuple[InForce, Truth]
ON_ACTIVATING = (
    Lasting.CANNOT_ACTIVATE,
    Lasting.ACTIVATION_COST,
    Lasting.CANNOT_ANSWER_SUMMON,
    Lasting.UNIQUE,
)


def _sure(force: InForce) -> Truth:
    return True if force.sure else None


def on_activating(state: State, link: Link) -> Iterator[Ban]:
    """The bans that forbid this would-be link, or may."""
    for force in in_force.binding(state, Lasting.CANNOT_ACTIVATE, link.seat):
        stand = Standpoint.of_force(state, force)
        banned = force.modifier.activations
        truth = both(_sure(force), responses.describes(banned, _as_placed(link, banned), stand))
        if force.affected is not None or force.modifier.cards is not None:
            truth = both(truth, _is_covered(state, force, link.card))
        if truth is not False:
            yield force, truth
    if link.card_activation and (force_of_one := one_too_many(state, link.seat, link.card)):
        yield force_of_one, True
    yield from _beyond_their_means(state, link)
    yield from _around_a_summon(state, link)


def _as_placed(link: Link, banned: Response | None) -> Link:
    """A Spell or Trap from the hand is activated on the field, where a ban on its kind reaches it."""
    from_hand = link.card_activation and link.card.zone is Zone.HAND
    if from_hand and banned and banned.kinds and banned.card and banned.card.zones == ON_FIELD:
        return replace(link, card=replace(link.card, zone=Zone.SPELL_TRAP))
    return link


def _is_covered(state: State, force: InForce, card: Placed) -> Truth:
    """A ban on a monster's effects does not reach one that is unaffected."""
    truth = in_force.covers(state, force, card)
    return truth if truth is False else both(truth, in_force.affects(state, force, card))


def _beyond_their_means(state: State, link: Link) -> Iterator[Ban]:
    for force in in_force.binding(state, Lasting.ACTIVATION_COST, link.seat):
        toll = force.modifier.amount
        if toll and state.lp[team_of(link.seat)] < toll.value:
            fits = responses.describes(force.modifier.activations, link, Standpoint.of_force(state, force))
            if fits is not False:
                yield force, both(fits, _sure(force))


def _around_a_summon(state: State, link: Link) -> Iterator[Ban]:
    """A summon that cannot be negated, or whose success cannot be answered."""
    attempted = state.attempt and state.attempt.card
    awaited = (each.happening for each in link.effect.triggers)
    if attempted and not state.chain and Happening.WOULD_BE_SUMMONED in awaited:
        kind = Lasting.SUMMON_CANNOT_BE_NEGATED
        for force in (*in_force.applying(state, kind), *in_force.printed_on(attempted, kind)):
            stand = Standpoint.of_force(state, force)
            methods = frozenset().union(*(deed.methods for deed in force.modifier.deeds))
            wanted = replace(force.modifier.cards or CardFilter(), summoned=methods)
            if (truth := matching.fits(wanted, attempted, stand, anywhere=True)) is not False:
                yield force, both(truth, _sure(force))
    if state.chain:
        return
    summoned = [
        each.card
        for each in state.answerable
        if each.card and each.last and Happening.SUMMONED in each.happenings
    ]
    for force in in_force.binding(state, Lasting.CANNOT_ANSWER_SUMMON, link.seat) if summoned else ():
        truth = any_of(in_force.covers(state, force, card) for card in summoned)
        truth = both(
            truth, responses.describes(force.modifier.activations, link, Standpoint.of_force(state, force))
        )
        if truth is not False:
            yield force, truth


def cannot_be_negated(state: State, link: Link) -> InForce | None:
    """What shields this link from negation."""
    kind = Lasting.CANNOT_BE_NEGATED
    own = (*link.effect.oaths, *(modifier for action in link.effect.actions for modifier in action.modifiers))
    for modifier in own:
        if modifier.kind is kind and modifier.activations is None:
            return _sworn(modifier, link)
    for force in in_force.applying(state, kind):
        stand = Standpoint.of_force(state, force)
        if force.modifier.activations is None:
            if (
                not force.lingers
                and force.source.id == link.card.id
                and force.effect
                and len(force.effect.modifiers) == 1
            ):
                return force
        elif force.sure and responses.describes(force.modifier.activations, link, stand):
            return force
    return None


def _sworn(modifier: Modifier, link: Link) -> InForce:
    return InForce(
        modifier=modifier,
        source=link.card,
        printed_on=link.printed_on,
        seat=link.seat,
        key=(),
        effect=link.effect,
        link=link,
    )


def barred_as_material(state: State, card: Placed, monster: Placed, method: SummonMethod) -> InForce | None:
    for force, truth in in_force.on_card(state, Lasting.CANNOT_BE_MATERIAL, card):
        stand = Standpoint.of_force(state, force)
        barred = any_of(
            ((not deed.methods and method is not SummonMethod.TRIBUTE) or method in deed.methods)
            and (deed.cards is None or matching.fits(deed.cards, monster, stand, anywhere=True, peek=True))
            for deed in force.modifier.deeds
        )
        if truth and barred and stand.on_side(force.modifier.party, monster.seat):
            return force
    return None


def one_too_many(state: State, seat: Seat, card: Placed) -> InForce | None:
    """A "you can only control 1" that this card would break by coming to the field face-up."""
    for force in in_force.binding(state, Lasting.UNIQUE, seat):
        wanted, stand = force.modifier.cards, Standpoint.of_force(state, force)
        if force.sure and wanted and matching.fits(wanted, card, stand, anywhere=True, peek=True):
            rivals = matching.find(wanted, stand).sure
            if any(each.id != card.id and stand.on_side(force.modifier.party, each.seat) for each in rivals):
                return force
    return _breaks_trait_limit(state, seat, card)


def _breaks_trait_limit(state: State, seat: Seat, card: Placed) -> InForce | None:
    if card.known is None or not card.known.card.is_monster or card.zone is Zone.PENDULUM:
        return None
    for force in in_force.binding(state, Lasting.TRAIT_LIMIT, seat):
        company = [
            each for each in state.monsters_of(team_of(seat)) if is_face_up(each) and each.id != card.id
        ]
        stand = Standpoint(state, card, seat)
        for clash in force.modifier.traits.likenesses if force.modifier.traits and force.sure else ():
            if any(
                matching.compare_trait(clash.trait, card, each, stand, same=clash.same) for each in company
            ):
                return force
    return None


def on_responding(state: State, link: Link) -> Iterator[Ban]:
    """The bans on answering the newest link with this would-be one."""
    if not state.chain:
        return
    newest = state.chain[-1]
    forces = [_sworn(oath, newest) for oath in newest.effect.oaths if oath.kind is Lasting.CANNOT_RESPOND]
    for force in in_force.applying(state, Lasting.CANNOT_RESPOND):
        stand, shielded = Standpoint.of_force(state, force), force.modifier.cards
        if shielded is None or matching.fits(shielded, newest.card, stand, anywhere=True, peek=True):
            forces.append(force)
    for force in forces:
        stand = Standpoint.of_force(state, force)
        truth = both(stand.on_side(force.modifier.party, link.seat), _sure(force))
        truth = both(truth, conditions.all_hold(force.modifier.conditions, stand))
        truth = both(truth, responses.describes(force.modifier.activations, link, stand))
        if force.modifier.paid_kinds_only:
            kinds = traits.unchanged_look(link.card).kinds
            paid = (traits.unchanged_look(card).is_kind(kinds) for card in newest.paid or ())
            truth = both(truth, None if newest.paid is None else any_of(paid))
        if truth is not False:
            yield force, truth


def _forbids(
    deed: Deed, verb: Verb, method: SummonMethod | None, card: Placed | None, stand: Standpoint
) -> Truth:
    if deed.verb is not verb or (deed.methods and not deed.methods & {method, method and method.broadly}):
        return False
    if deed.cards is None:
        return True
    return None if card is None else matching.fits(deed.cards, card, stand, peek=True)


def _has_had_their_summon(state: State, force: InForce, seat: Seat) -> Truth:
    """A ration counts only the Special Summons made since its card came. A board shows some of them."""
    source = force.source
    since = state.arrived.get(source.id, -1 if source.summoned_this_turn else -2)
    since = force.began if force.lingers else since
    from_extra = any(deed.cards and deed.cards.zones == {Zone.EXTRA} for deed in force.modifier.deeds)
    for card in state.in_zone(Zone.MONSTER):
        special = card.summoned is not None and card.summoned.broadly is SummonMethod.SPECIAL
        if (
            special
            and (not from_extra or (card.known and card.known.card.lives_in_extra_deck))
            and card.summoned_this_turn
            and card.seat == seat
            and state.arrived.get(card.id, -1) > since
        ):
            return True
    return None


def _summons_shown(state: State, seat: Seat) -> int:
    """The fewest summons that account for this turn's monsters; Tokens and Pendulum Summons come together."""
    occasions = {
        state.arrived.get(
            card.id, "together" if card.token or card.summoned is SummonMethod.PENDULUM else card.id
        )
        for card in state.in_zone(Zone.MONSTER)
        if card.summoned_this_turn and card.seat == seat and is_face_up(card)
    }
    return len(occasions)


def on_doing(
    state: State, seat: Seat, verb: Verb, card: Placed | None, method: SummonMethod | None = None
) -> list[Ban]:
    """The bans on this duelist doing that with the card, or with some card."""
    found = []
    for force in in_force.binding(state, Lasting.CANNOT, seat):
        stand = Standpoint.of_force(state, force)
        forbidden = any_of(_forbids(deed, verb, method, card, stand) for deed in force.modifier.deeds)
        if card is not None and force.affected is not None:
            forbidden = both(forbidden, in_force.covers(state, force, card))
        if forbidden is not False and (ration := force.modifier.amount):
            spent = (
                _has_had_their_summon(state, force, seat)
                if ration.value == 1
                else _summons_shown(state, seat) >= ration.value or None
            )
            forbidden = both(forbidden, spent)
        if forbidden is not False:
            found.append((force, both(forbidden, _sure(force))))
    return found


def first_sure(found: list[Ban]) -> InForce | None:
    return next((force for force, truth in found if truth), None)
