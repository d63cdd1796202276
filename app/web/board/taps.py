"""What each button does, as a function from one situation to the next."""

from collections.abc import Callable

from msgspec.structs import replace

from app.contract.placing import declarable
from app.effects.terms import Phase, Position, Window, Zone
from app.engine import situation as events
from app.engine.situation import CardId, Event, Situation, Status
from app.web.board import deciding, placing, plays, summoning
from app.web.board.choices import cost_events, offers_for, one_tap_offer
from app.web.board.decks import Decks, with_deck
from app.web.board.details import with_details, with_settings
from app.web.board.fields import MOST_POINTS, FieldError, one_among
from app.web.board.results import resolved_as_told
from app.web.board.setup import positions_in, with_card, without_card
from app.web.board.tap import Tap
from app.wording.grammar import say
from app.wording.language import _


def situation_after(tap: Tap) -> Situation:
    return _TAPS[one_among("do", tap.verb, _TAPS)](tap)


def decks_after(tap: Tap, decks: Decks) -> Decks:
    if tap.verb not in ("keep", "forget"):
        return decks
    cards = placing.typed_cards(tap) if tap.verb == "keep" else []
    return with_deck(decks, tap.form.one("seat", tap.duel.turn_order), cards)


def _position(tap: Tap) -> Situation:
    card = tap.duel.placed[tap.card.id]
    position = one_among("do", tap.argument, positions_in(card.zone))
    return with_card(tap.duel.situation, replace(card, position=position))


def _activate(tap: Tap) -> Situation:
    card, form = tap.card, tap.form
    if not card.known:
        return tap.then(events.Activate(card=card.id))
    offers = {offer.effect.label: offer for offer in offers_for(tap.duel, card)}
    offer = offers[one_among("do", tap.argument, offers)]
    paid = {it.field: _at_most(it.most, it.field, form.several(it.field, it.cards)) for it in offer.payments}
    choice = form.number("choice", 1, len(offer.effect.options))
    activation = events.Activate(
        card=card.id,
        effect=offer.effect.label,
        targets=_at_most(offer.most_targets, "targets", form.several("targets", offer.targets)) or None,
        cost=cost_events(tap.duel, offer, choice, paid),
        choice=choice,
        declares=_declared(tap),
    )
    return tap.then(activation)


def _declared(tap: Tap) -> str | None:
    typed = tap.form.text("declares")
    if not typed:
        return None
    declared = declarable(typed) or next((match.name for match in tap.catalog.search(typed, 1)), None)
    if declared is None:
        raise FieldError("declares", _("No card has that name. Check the spelling."))
    return declared


def _at_most(most: int | None, field: str, picked: tuple[CardId, ...]) -> tuple[CardId, ...]:
    if most is not None and len(picked) > most:
        raise FieldError(field, say("Pick no more than %(count)s.", count=most))
    return picked


def _activate_at_once(tap: Tap) -> Situation:
    offer = one_tap_offer(tap.duel, tap.duel.now[one_among("do", tap.argument, tap.duel.now)])
    if offer is None:
        raise FieldError("do", _("Pick one of the choices shown."))
    targets = tuple(offer.targets) or None
    return tap.then(events.Activate(card=offer.card.id, effect=offer.effect.label, targets=targets))


def _move(tap: Tap) -> Situation:
    card = tap.card
    if tap.argument == "destroyed":
        return tap.then(events.Move(card=card.id, to=Zone.GRAVEYARD, destroyed=True))
    if tap.argument in tap.duel.turn_order:
        return tap.then(events.Move(card=card.id, to=card.zone, seat=tap.argument, position=card.position))
    return tap.then(events.Move(card=card.id, to=one_among("do", tap.argument, Zone)))


def _set(tap: Tap) -> Situation:
    card = tap.card
    return tap.then(
        events.Move(card=card.id, to=placing.home(card.known, Zone.SPELL_TRAP), position=Position.SET)
    )


def _change(tap: Tap) -> Situation:
    """New stats or a new status, given by an effect that is not on the board."""
    card, form = tap.card.id, tap.form
    atk, defense = form.number("new_atk", 0, MOST_POINTS), form.number("new_def", 0, MOST_POINTS)
    changes: list[Event] = []
    if atk is not None or defense is not None:
        changes.append(events.ChangeStats(card=card, atk=atk, defense=defense))
    if gains := form.optional("gains", Status):
        changes.append(events.ChangeStatus(card=card, gains=gains))
    if loses := form.optional("loses", Status):
        changes.append(events.ChangeStatus(card=card, loses=loses))
    return tap.then(*changes)


def _go_to(tap: Tap) -> Situation:
    return plays.go_to(tap.duel, one_among("do", tap.argument, Window)) or tap.duel.situation


def _go_to_phase(tap: Tap) -> Situation:
    return plays.go_to_phase(tap.duel, one_among("do", tap.argument, Phase)) or tap.duel.situation


def _arrive(tap: Tap) -> Situation:
    summoned = replace(tap.card, zone=Zone.MONSTER, position=Position.ATTACK)
    return tap.then(placing.arrival(tap.duel, summoned))


_TAPS: dict[str, Callable[[Tap], Situation]] = {
    "place": placing.place_one,
    "add": placing.place_several,
    "keep": lambda tap: tap.duel.situation,
    "forget": lambda tap: tap.duel.situation,
    "remove": lambda tap: without_card(tap.duel.situation, tap.card.id),
    "position": _position,
    "details": lambda tap: with_details(tap.duel, tap.duel.placed[tap.card.id], tap.form),
    "settings": lambda tap: with_settings(tap.duel, tap.form),
    "clear": lambda tap: Situation(rules=tap.duel.situation.rules, format=tap.duel.situation.format),
    "attack": lambda tap: plays.declare_attack(tap.duel, tap.card.id, tap.named_card),
    "activate": _activate,
    "use": _activate_at_once,
    "summon": summoning.summon,
    "set": _set,
    "resolve": lambda tap: tap.then(events.Resolve()),
    "choose": deciding.choose,
    "name": deciding.choose_by_name,
    "option": deciding.choose_option,
    "decline": deciding.decline,
    "told": lambda tap: resolved_as_told(tap.duel, tap.form),
    "pass": lambda tap: tap.then(events.Pass()),
    "go": _go_to,
    "retarget": lambda tap: tap.then(events.Retarget(target=tap.named_card)),
    "cancel": lambda tap: tap.then(events.CancelAttack()),
    "end": lambda tap: tap.then(events.EnterPhase(phase=Phase.BATTLE)),
    "phase": _go_to_phase,
    "end_turn": lambda tap: tap.then(events.EndTurn()),
    "move": _move,
    "turn": lambda tap: tap.then(
        events.ChangePosition(card=tap.card.id, position=one_among("do", tap.argument, Position))
    ),
    "arrive": _arrive,
    "change": _change,
    "negate": lambda tap: tap.then(events.NegateAttack()),
    "redirect": lambda tap: tap.then(events.Redirect(target=tap.card.id)),
}
