"""Rules on where the card is."""

from app.cards.model import Tag
from app.effects.action import Cost, Modifier
from app.effects.condition import Exists
from app.effects.effect import Effect, EffectKind, Part
from app.effects.lasting import Lasting
from app.effects.selection import Amount, Ref
from app.effects.terms import BACK_ROW, ON_FIELD, Position, Window, Zone
from app.effects.verb import Verb
from app.engine.activation.trial import Trial
from app.engine.continuous import in_force, unread
from app.engine.continuous.standing import works_as_trap_monster
from app.engine.duel.cards import has_tag, home_zone, is_trap
from app.engine.duel.reasons import because_of, caveat
from app.engine.duel.zones import free_zones
from app.engine.queries import conditions, matching
from app.engine.ruling import Reason
from app.engine.seating import team_of
from app.engine.situation import Placed


def _can_pay(trial: Trial, price: Amount | None) -> bool:
    due = price and matching.value_of(price, trial.stand).exactly
    return not due or due <= trial.state.lp[team_of(trial.seat)]


def _own_permissions(card: Placed, kind: Lasting) -> list[Modifier]:
    return [each for each in card.known.reading.permissions if each.kind is kind] if card.known else []


def price_of(waiver: Modifier) -> tuple[Cost, ...]:
    """What a permission, or a toll on activations, charges."""
    return waiver.steps or (
        (Cost(Verb.PAY_LP, amount=waiver.amount, span=waiver.span),) if waiver.amount else ()
    )


def _permitted(trial: Trial, kind: Lasting, rule: str) -> bool:
    """Whether its own text, or another card's, waives a rule for it."""
    card = trial.card
    for permission in _own_permissions(card, kind):
        truth = conditions.all_hold(permission.conditions, trial.stand)
        if truth is not False and _can_pay(trial, permission.amount):
            trial.waiver_costs = price_of(permission)
            trial.require(truth, rule, "permission", permission.span)
            trial.support.append(trial.reason(rule, "text_permits", permission.span))
            return True
    for force in in_force.binding(trial.state, kind, card.seat):
        waiver, stand = force.modifier, in_force.behind(trial.state, force)
        is_described = waiver.cards is not None and not force.affected
        fits = is_described and waiver.cards and matching.fits(waiver.cards, card, stand, peek=True)
        truth = force.truth if fits else in_force.covers(trial.state, force, card)
        if truth is not False and _can_pay(trial, waiver.amount):
            trial.waiver_costs, trial.waivers = price_of(waiver), (*trial.waivers, force)
            trial.doubts += [] if truth else [because_of(force, rule, "may_apply")]
            trial.support.append(because_of(force, rule, "card_permits", card))
            return True
    doubts = unread.freeing_the_hand(trial.state, card.seat) if kind is Lasting.ACTIVATE_FROM_HAND else []
    trial.doubts += doubts
    return bool(doubts)


def _works_face_down(effect: Effect) -> bool:
    """Its text speaks of "this face-down card" or "this Set card" as it is activated."""
    named = [
        *(each.cards for each in effect.conditions if isinstance(each, Exists)),
        *(each.cards.cards for each in effect.costs if each.cards),
        *(each.targets.cards for each in effect.responses if each.targets),
        *(each.subject for each in effect.triggers if each.subject),
    ]
    return any(cards.ref is Ref.THIS and cards.face_up is False for cards in named)


def _rides_on_own_activation(trial: Trial) -> bool:
    """Flipping a Continuous Trap can also use one of its effects, if the moment suits that effect."""
    card = trial.card
    if card.known is None or not is_trap(card) or not has_tag(card, Tag.CONTINUOUS) or trial.effect.mandatory:
        return False
    own = (each for each in card.known.reading.effects if each.kind is EffectKind.ACTIVATION)
    return not any(
        each.triggers or each.responses or each.targets or (each.actions and not each.actions[0].optional)
        for each in own
    )


def _card_can_be_activated(trial: Trial) -> str | None:
    card = trial.card
    if card.zone is Zone.HAND:
        from_hand = not is_trap(card) or _permitted(trial, Lasting.ACTIVATE_FROM_HAND, "act.location")
        return None if from_hand else "trap_in_hand"
    if card.zone not in BACK_ROW or (
        card.known and card.known.card.is_monster and card.position is Position.SET
    ):
        return "wrong_zone"
    return None if card.position is Position.SET else "already_face_up"


def _outlives_its_battle(trial: Trial) -> bool:
    """An effect for the end of the Damage Step is activated even if that battle destroyed its monster."""
    effect, attack = trial.effect, trial.state.attack
    if effect.timing.windows != {Window.END} or attack is None or attack.result is None:
        return False
    if effect.zones != {Zone.MONSTER} or (effect.limits and not all(each.by_name for each in effect.limits)):
        return False
    needs_itself = any(
        each.cards and each.cards.cards.ref is Ref.THIS for each in (*effect.costs, *effect.actions[:1])
    )
    destroyed = any(each.id == trial.card.id for each in attack.result.doomed)
    return destroyed and not needs_itself and not effect.must_stay and trial.card.zone not in ON_FIELD


def _effect_can_be_activated(trial: Trial) -> str | None:
    card, effect = trial.card, trial.effect
    is_monster = card.known is None or card.known.card.is_monster
    follows_itself = not effect.zones and any(each.is_about_itself for each in effect.triggers)
    granted = trial.printed_on.id != card.id
    if _outlives_its_battle(trial):
        return None
    if not (
        granted
        or follows_itself
        or works_as_trap_monster(effect, card.known, card.zone)
        or card.zone in (effect.zones or ({Zone.MONSTER} if is_monster else BACK_ROW))
    ):
        return "wrong_zone"
    if follows_itself and card.life and card.zone in (Zone.DECK, Zone.NONE):
        return "wrong_zone"
    if card.position is Position.SET and card.zone is Zone.BANISHED and not granted:
        return "face_down"
    if card.position is not Position.SET or card.zone not in ON_FIELD or _works_face_down(effect):
        return None
    trial.card_activation = _rides_on_own_activation(trial)
    return None if trial.card_activation else "face_down"


def may_be_left_behind(trial: Trial) -> bool:
    """A Spell or Trap used this turn may have left this effect for later, on terms that were not read."""
    card, effect = trial.card, trial.effect
    if not card.moved_this_turn or card.known is None:
        return False
    if not any(use.link and use.link.card.id == card.id for use in trial.state.uses):
        return False
    is_spent = card.zone not in ON_FIELD and not (
        card.known.card.is_monster or card.known.card.stays_on_field
    )
    return is_spent and effect.zones == {Zone.SPELL_TRAP} and trial.has_unread(Part.CONDITION, Part.TRIGGER)


def is_dormant(card: Placed, effect: Effect) -> bool:
    """The card has lain off the field all along, in a place that this effect is not used from."""
    return not card.life and card.zone not in ON_FIELD and is_out_of_place(effect, card.zone)


def is_out_of_place(effect: Effect, zone: Zone) -> bool:
    if effect.granted_to is not None:
        return False
    if effect.kind is EffectKind.ACTIVATION:
        return zone is not Zone.HAND
    return bool(effect.zones) and zone not in effect.zones


def location(trial: Trial) -> Reason | None:
    """An effect is activated from the zone that its text implies, face-up; a Trap must be Set."""
    if trial.met and not trial.met.occurrence.sure:
        return None
    is_card = trial.effect.kind is EffectKind.ACTIVATION
    trial.card_activation = is_card
    fault = _card_can_be_activated(trial) if is_card else _effect_can_be_activated(trial)
    if fault is None:
        return None
    trial.works_from_here = False
    if fault == "trap_in_hand" and (waivers := _own_permissions(trial.card, Lasting.ACTIVATE_FROM_HAND)):
        return trial.reason("act.location", "permission_unmet", waivers[0].span)
    return trial.reason("act.location", fault, zone=trial.card.zone, zones=sorted(trial.effect.zones))


def set_this_turn(trial: Trial) -> Reason | None:
    """A Trap or Quick-Play Spell waits until the turn after it was Set."""
    card = trial.card
    if not (trial.card_activation and card.set_this_turn and card.zone is not Zone.HAND):
        return None
    waits = is_trap(card) or has_tag(card, Tag.QUICK_PLAY)
    if not waits or _permitted(trial, Lasting.ACTIVATE_WHEN_SET, "act.set-this-turn"):
        return None
    return trial.reason("act.set-this-turn")


def from_the_hand(trial: Trial) -> Reason | None:
    """From the hand, a card needs a free zone, and a Quick-Play Spell needs its holder's turn."""
    card, state = trial.card, trial.state
    if not trial.card_activation or card.zone is not Zone.HAND:
        return None
    is_tag, home = state.duel.seating.is_tag, home_zone(card)
    out_of_turn = has_tag(card, Tag.QUICK_PLAY) and state.clock.player != card.seat
    if out_of_turn and not _permitted(trial, Lasting.ACTIVATE_FROM_HAND, "act.quick-play-hand"):
        trial.remarks += [trial.reason("tag.fast-effects", "not_from_hand")] if is_tag else []
        return trial.reason("act.quick-play-hand", "not_your_turn")
    if free_zones(state, card.seat, home) <= 0:
        trial.remarks += [trial.reason("tag.zones", "own_zones_full"), caveat("tag-zones")] if is_tag else []
        return trial.reason("act.quick-play-hand", "no_free_zone", zone=home)
    partners = [seat for seat in state.duel.seating.team(card.seat) if seat != card.seat]
    partner_has_field = home is Zone.FIELD and any(each.seat in partners for each in state.in_zone(home))
    if partner_has_field or any(free_zones(state, seat, home) <= 0 for seat in partners):
        trial.support += [trial.reason("tag.zones", "own_zones"), caveat("tag-zones")]
    return None


def doomed(trial: Trial) -> Reason | None:
    """A monster marked as destroyed by battle cannot use an optional Quick Effect."""
    if (
        trial.effect.kind is EffectKind.QUICK
        and not trial.effect.mandatory
        and trial.state.is_doomed(trial.card)
    ):
        return trial.reason("ds.doomed", "no_quick_effect")
    return None
