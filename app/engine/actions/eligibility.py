"""Whether an action can be done to one particular card."""

from collections.abc import Callable

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Action, Modifier, equips_this_card
from app.effects.effect import EffectKind, Reading
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.selection import Measure, Ref, Relation
from app.effects.terms import BACK_ROW, DECKS, ON_FIELD, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import concessions, destinations
from app.engine.actions.proposals import DESTINATIONS
from app.engine.actions.summoning import UNSUMMONED, names_its_summoner, needs_proper_summon
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import has_tag, is_face_up, lives_in_extra_deck, printed_name
from app.engine.duel.looks import unchanged_look
from app.engine.duel.numbers import ABSENT, compare, exact
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, opposite
from app.engine.duel.zones import free_zones, has_room_for, needs_linked_zone
from app.engine.queries import matching
from app.engine.queries.measures import measure_card
from app.engine.queries.standpoint import Standpoint
from app.engine.seating import team_of
from app.engine.situation import Placed, Seat

_TAKES_BACK = frozenset({Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK})
_NEEDS_A_NUMBER = frozenset({Lasting.GAIN, Lasting.BECOME, Lasting.SCALE, Lasting.SWAP_STATS})


def receiver(action: Action, stand: Standpoint) -> Seat:
    """The duelist to whose field the action brings its cards."""
    is_either = action.verb is Verb.SPECIAL_SUMMON and action.side is Party.ANY
    if is_either and free_zones(stand.state, stand.seat, Zone.MONSTER) <= 0:
        return stand.state.duel.seating.facing(stand.seat)
    return stand.seat_of(action.party if action.verb is Verb.TAKE_CONTROL else action.side)


def as_it_would_stand(action: Action, card: Placed) -> Placed:
    """A restriction on summons may spare those in one position."""
    is_told = action.verb is Verb.SPECIAL_SUMMON and action.position is not None and card.zone not in ON_FIELD
    return replace(card, position=action.position) if is_told and card.zone is not Zone.BANISHED else card


def allows(action: Action, card: Placed, stand: Standpoint, *, as_cost: bool = False) -> Truth:
    state, verb = stand.state, action.verb
    if verb is Verb.EITHER:
        return any_of(allows(each, card, stand, as_cost=as_cost) for each in action.alternatives)
    optional_cost = as_cost and verb in DESTINATIONS and not (stand.effect and stand.effect.mandatory)
    diverts = stand.event is not None and Happening.DESTROYS_BY_BATTLE in stand.event.happenings
    if state.is_doomed(card) and ((verb in _TAKES_BACK and not diverts) or optional_cost):
        return False
    arriving = as_it_would_stand(action, card)
    if in_force.surely(
        restrictions.on_doing(state, stand.seat_of(action.party), verb, arriving, action.method, stand.card)
    ):
        return False
    if verb in _TAKES_BACK and state.chain and _is_spent_by_chain(action, card, state):
        return False
    if stand.resolving and not as_cost and _would_be_negated(action, card, stand):
        return False
    if as_cost and not _arrives(action, card, stand):
        return False
    test = _TESTS.get(verb)
    return test(action, card, stand) if test else True


def _would_be_negated(action: Action, card: Placed, stand: Standpoint) -> bool:
    """An effect that escaped negation by having another place to take cards from has to use that one.

    One that escaped by leaving the move for later cannot make it.
    """
    is_delayed = (
        stand.effect is not None and stand.effect.kind is EffectKind.OTHER and bool(stand.effect.spell_speed)
    )
    if action.cards is None or not (
        is_delayed or (len(action.cards.cards.zones) > 1 and not action.cards.cards.ref)
    ):
        return False
    return any(
        deed.verb is action.verb and deed.cards and deed.cards.zones == {card.zone}
        for force in in_force.applying(stand.state, Lasting.NEGATE_LINKS)
        if force.sure and not force.modifier.optional and force.modifier.activations
        if in_force.behind(stand.state, force).on_side(force.modifier.activations.party, stand.seat)
        for deed in force.modifier.activations.includes
    )


def _is_spent_by_chain(action: Action, card: Placed, state: State) -> bool:
    """A Spell or Trap Card that its own activation uses up cannot go to the hand or Deck by another's."""
    printed = card.known and card.known.card
    if not printed or printed.is_monster or printed.stays_on_field or card.zone not in BACK_ROW:
        return False
    if action.cards is not None and action.cards.cards.ref in (Ref.THIS, Ref.ACTIVATED, Ref.PREVIOUS):
        return False  # the text names that very card
    waiting = (link for link in state.chain if link.card_activation and link.card.id == card.id)
    spent = (link for link in waiting if not any(map(equips_this_card, link.effect.actions)))
    return not card.equipped_to and is_face_up(card) and any(state.current(link.card) for link in spent)


def _arrives(cost: Action, card: Placed, stand: Standpoint) -> bool:
    """A cost that names a destination can be paid only with a card that gets there."""
    if cost.verb is Verb.SEND or (cost.verb is Verb.DISCARD and cost.to is Zone.GRAVEYARD):
        return destinations.destination(stand.state, card, Zone.GRAVEYARD) is Zone.GRAVEYARD
    if cost.verb is Verb.ADD_TO_HAND:
        return destinations.destination(stand.state, card, Zone.HAND) is Zone.HAND
    if cost.verb is Verb.RETURN_TO_DECK:
        return destinations.destination(stand.state, card, Zone.DECK) in DECKS
    if cost.verb is Verb.BANISH and cost.position is Position.SET:  # it would be banished face-up instead
        return not any(truth for _, truth, _ in destinations.diversions(stand.state, card, Zone.BANISHED))
    return True


def _names_of_summoner(stand: Standpoint) -> set[str | None]:
    """An effect is also that of the name which its card had as it was activated."""
    was, then = stand.on_the_field(stand.card)
    is_used_there = stand.effect is not None and Zone.MONSTER in stand.effect.zones
    return {printed_name(stand.card), then.sheet.look(was).name if is_used_there else None}


def _is_reserved_for_others(action: Action, card: Placed, stand: Standpoint) -> bool:
    """Its text names the cards or the methods that can summon it, and this summon is by none of them."""
    reading = card.known.reading if card.known else Reading()
    routes = [each for each in reading.permissions if each.kind is Lasting.SUMMONED_ONLY_BY]
    is_bound = reading.cannot_special_summon or card.zone in UNSUMMONED
    is_bound = is_bound or (card.zone is Zone.PENDULUM and not card.proper)
    if not routes or not is_bound or action.ignores_conditions or card.id == stand.card.id:
        return False
    own, method = replace(stand, card=card), action.method or SummonMethod.SPECIAL

    def takes(route: Modifier) -> bool:
        means, named = route.against, action.counts_as_by.names if action.counts_as_by else frozenset()
        is_by_it = (
            means is None
            or not means.names.isdisjoint({*named, *_names_of_summoner(stand)})
            or (matching.fits(means, stand.card, own, anywhere=True, peek=True) is not False)
        )
        return is_by_it and any(not it.methods or it.methods & {method, method.broadly} for it in route.deeds)

    return not any(map(takes, routes))


def _can_be_special_summoned(action: Action, card: Placed, stand: Standpoint) -> Truth:
    if action.position is not Position.SET and restrictions.one_too_many(
        stand.state, receiver(action, stand), card
    ):
        return False
    is_revival = card.zone not in UNSUMMONED and action.method in (None, SummonMethod.SPECIAL)
    if card.known is None:
        return not (is_revival and card.proper is False and needs_proper_summon(card))
    if (
        needs_linked_zone(card)
        and action.method is None
        and not has_room_for(stand.state, receiver(action, stand), card)
    ):
        return None
    if is_revival and card.proper is False and _needs_proper_summon(card, stand):
        return False
    if _is_reserved_for_others(action, card, stand):
        return False
    if card.id == stand.card.id or action.modifiers or action.body:
        return True
    in_defense = action.position in (Position.DEFENSE, Position.SET)
    if not card.known.card.is_monster or (in_defense and has_tag(card, Tag.LINK)):
        return False
    if action.method not in (None, SummonMethod.SPECIAL) or action.ignores_conditions:
        return True
    reading = card.known.reading
    improper = card.zone in UNSUMMONED and (reading.must_be_summoned_properly or has_tag(card, Tag.RITUAL))
    if not (improper or reading.cannot_special_summon or card.zone in reading.not_summoned_from):
        return True
    routes = (it.against for it in reading.permissions if it.kind is Lasting.SUMMONED_ONLY_BY)
    if any(means and not means.names.isdisjoint(_names_of_summoner(stand)) for means in routes):
        return card.zone in UNSUMMONED or None
    asks_for_rituals = action.cards is not None and Tag.RITUAL in action.cards.cards.tags
    if asks_for_rituals and not (reading.must_be_summoned_properly or reading.cannot_special_summon):
        return card.zone not in reading.not_summoned_from  # its text sets the general rule aside
    return None if _may_be_its_proper_summon(action, card, stand) else False


def _needs_proper_summon(card: Placed, stand: Standpoint) -> bool:
    """A Main Deck monster's own effect, or a card that it names, may be its proper summon."""
    may_be_it = card.id == stand.card.id or names_its_summoner(card, stand.card)
    return lives_in_extra_deck(card) or (needs_proper_summon(card) and not may_be_it)


def _may_be_its_proper_summon(action: Action, card: Placed, stand: Standpoint) -> bool:
    """One of the two cards names the other, or its archetype."""
    wanted = action.cards.cards if action.cards else None
    is_named = bool(wanted and (wanted.names or Tag.RITUAL in wanted.tags))
    return is_named or names_its_summoner(card, stand.card)


def _can_be_normal_summoned(action: Action, card: Placed, stand: Standpoint) -> Truth:
    if card.known is None:
        return True
    if card.zone is Zone.MONSTER:
        return has_tag(card, Tag.GEMINI)
    if card.known.reading.cannot_normal_summon or has_tag(card, Tag.RITUAL):
        return False
    needed, state = tributes_needed(card, stand), stand.state
    is_short = len(state.monsters_of(team_of(card.seat))) < needed
    if is_short and state.shows_all((Zone.MONSTER,)) and not may_be_summoned_otherwise(action, card, state):
        return False
    if action.method is SummonMethod.TRIBUTE and not action.materials and _has_no_tribute(card, state):
        return False
    may_be_barred = in_force.any_stands(state, Lasting.CANNOT, Lasting.CANNOT_BE_MATERIAL)
    return None if is_short or (needed and may_be_barred) else True


def _has_no_tribute(card: Placed, state: State) -> bool:
    """A summon "without Tributing" is no Tribute Summon, so that takes at least one card."""
    if state.monsters_of(team_of(card.seat)) or not state.shows_all((Zone.MONSTER,)):
        return False
    reading = card.known.reading if card.known else Reading()
    costs = (cost for it in reading.procedures if it.method is SummonMethod.TRIBUTE for cost in it.costs)
    takes_others = any(
        not it.cards or it.cards.cards.party is not Party.YOU or it.cards.cards.zones != {Zone.MONSTER}
        for it in costs
    )
    is_eased = in_force.any_stands(state, Lasting.EASES_SUMMON) or _takes_other_tributes(card, state)
    return not (takes_others or is_eased or reading.unread)


def _takes_other_tributes(card: Placed, state: State) -> bool:
    further = concessions.further_tributes(state, card, [])
    return bool(further or concessions.in_doubt(state, card, SummonMethod.TRIBUTE))


def tributes_needed(card: Placed, stand: Standpoint) -> int:
    """By its Level alone."""
    level = measure_card(Measure.LEVEL, card, stand).high
    return 0 if card.zone is Zone.MONSTER or card.known is None else (level >= 5) + (level >= 7)


def may_be_summoned_otherwise(action: Action, card: Placed, state: State) -> bool:
    """Than with the Tributes that its Level asks for."""
    reading = card.known.reading if card.known else Reading()
    eased = in_force.any_stands(
        state, Lasting.FEWER_TRIBUTES, Lasting.EASES_SUMMON, Lasting.COUNTS_AS_TRIBUTES
    )
    has_own_way = any(it.method.broadly is SummonMethod.NORMAL for it in reading.procedures)
    return (
        eased or has_own_way or bool(action.materials or reading.unread) or _takes_other_tributes(card, state)
    )


def _would_clash(card: Placed, stand: Standpoint) -> bool:
    """Its own controller cannot turn it up beside monsters that it may not share the field with."""
    shown = replace(card, position=Position.DEFENSE)
    return card.seat == stand.seat and restrictions.one_too_many(stand.state, card.seat, shown) is not None


def _can_change_position(action: Action, card: Placed, stand: Standpoint) -> Truth:
    if card.zone is not Zone.MONSTER:
        return action.position is not card.position
    turns_up = card.position is Position.SET and action.position is not Position.SET
    if turns_up and stand.effect and not stand.resolving and _would_clash(card, stand):
        return False
    if action.position is Position.FACE_UP:
        return card.position is Position.SET
    if has_tag(card, Tag.LINK) or action.position is card.position:
        return False
    if action.position is Position.SET and in_force.surely(
        restrictions.on_doing(stand.state, stand.seat_of(action.party), Verb.SET, card)
    ):
        return False  # turning a monster face-down Sets it
    return not (card.token and action.position is Position.SET)


def _can_be_set(action: Action, card: Placed, stand: Standpoint) -> Truth:
    if card.zone is Zone.PENDULUM:  # no card is face-down there
        return False
    return card.position is not Position.SET or card.zone not in BACK_ROW


def _can_be_destroyed(action: Action, card: Placed, stand: Standpoint) -> Truth:
    """A card whose effect is negated by one that would destroy it stays banished, or in the Deck."""
    is_answered = stand.answered is not None and stand.answered.card.id == card.id
    return card.zone is not Zone.BANISHED and not (is_answered and card.zone in DECKS)


def _can_be_equipped(action: Action, card: Placed, stand: Standpoint) -> Truth:
    """To equip the opponent's monster is to take control of it."""
    is_theirs = card.zone is Zone.MONSTER and card.seat != stand.seat and card.id != stand.card.id
    bans = restrictions.on_doing(stand.state, stand.seat, Verb.TAKE_CONTROL, card) if is_theirs else []
    return in_force.surely(bans) is None and _can_be_placed(action, card, stand)


def _can_be_placed(action: Action, card: Placed, stand: Standpoint) -> Truth:
    """Face-up, a Spell or Trap must not be a second one of what "you can only control 1" of."""
    is_new = card.zone not in ON_FIELD and card.known is not None and not card.known.card.is_monster
    return not (is_new and restrictions.one_too_many(stand.state, receiver(action, stand), card))


def _is_no_token(action: Action, card: Placed, stand: Standpoint) -> Truth:
    return not card.token


def _can_be_banished(action: Action, card: Placed, stand: Standpoint) -> Truth:
    return not (card.token and action.position is Position.SET)


def _has_materials(action: Action, card: Placed, stand: Standpoint) -> Truth:
    held = measure_card(Measure.MATERIALS, card, stand)
    return compare(held, Relation.AT_LEAST, exact(1))


def _can_change_control(action: Action, card: Placed, stand: Standpoint) -> Truth:
    if action.party is Party.OWNER:
        return card.seat != card.owner
    return action.party not in (Party.YOU, Party.OPPONENT) or not stand.on_side(action.party, card.seat)


def _can_be_switched(action: Action, card: Placed, stand: Standpoint) -> Truth:
    taker = stand.state.duel.seating.facing(card.seat)
    return in_force.surely(restrictions.on_doing(stand.state, taker, Verb.TAKE_CONTROL, card)) is None


def _can_take_modifiers(action: Action, card: Placed, stand: Standpoint) -> Truth:
    own = [each for each in action.modifiers if each.cards is not None]
    return any_of(_can_take(each, card, stand) for each in own) if own else True


def _can_take(modifier: Modifier, card: Placed, stand: Standpoint) -> Truth:
    if modifier.kind is Lasting.ATTACKS_PER_TURN and modifier.amount and not stand.resolving:
        return modifier.amount.measure is not Measure.FIXED or card.attacks_declared < modifier.amount.value
    if modifier.kind is Lasting.NEGATED:
        return _can_be_negated(card, stand)
    if card.zone is not Zone.MONSTER or modifier.kind not in _NEEDS_A_NUMBER:
        return True
    if card.position is Position.SET:
        return False
    return (
        any_of(_would_change(modifier, stat, card, stand) for stat in modifier.stats)
        if modifier.stats
        else True
    )


def _would_change(modifier: Modifier, stat: Measure, card: Placed, stand: Standpoint) -> Truth:
    """A monster needs the number, and cannot be given the Level, or the 0, that it already has."""
    own = measure_card(stat, card, stand)
    if own is ABSENT or (stat is Measure.DEF and has_tag(card, Tag.LINK)):
        return False
    amount = modifier.amount
    if modifier.exact:
        return has_enough_to_lose(modifier, card, stand)
    if modifier.kind is not Lasting.BECOME or amount is None or (amount.of and amount.of.ref is not Ref.THIS):
        return True
    if stat is not Measure.LEVEL and (amount.value or modifier.conditions):
        return True
    return compare(own, Relation.DIFFERENT, matching.value_of(amount, stand)) is not False


def has_enough_to_lose(modifier: Modifier, card: Placed, stand: Standpoint) -> bool:
    loss = matching.value_of(modifier.amount, stand).exactly if modifier.amount else None
    return all(measure_card(stat, card, stand).high >= -(loss or 0) for stat in modifier.stats)


def _can_be_negated(card: Placed, stand: Standpoint) -> Truth:
    if not is_face_up(card):
        return card.zone not in ON_FIELD
    look = unchanged_look(card)
    if look.tags is not None and CardKind.MONSTER in look.kinds and Tag.EFFECT not in look.tags:
        return False
    return opposite(stand.sheet.is_negated(card))


_TESTS: dict[Verb, Callable[[Action, Placed, Standpoint], Truth]] = {
    Verb.SPECIAL_SUMMON: _can_be_special_summoned,
    Verb.NORMAL_SUMMON: _can_be_normal_summoned,
    Verb.CHANGE_POSITION: _can_change_position,
    Verb.SET: _can_be_set,
    Verb.PLACE: _can_be_placed,
    Verb.ATTACH: _is_no_token,
    Verb.EQUIP: _can_be_equipped,
    Verb.DESTROY: _can_be_destroyed,
    Verb.BANISH: _can_be_banished,
    Verb.DETACH: _has_materials,
    Verb.TAKE_CONTROL: _can_change_control,
    Verb.SWITCH_CONTROL: _can_be_switched,
    Verb.APPLY: _can_take_modifiers,
}
