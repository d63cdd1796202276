"""What each button does. A button sends `do=VERB` or `do=VERB:ARGUMENT`, with its form's fields."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from app.cards.model import Tag
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.effects.terms import Position, SummonMethod, Window, Zone
from app.engine import situation as events
from app.engine.situation import CardId, Event, Placed, Situation, Status
from app.web.board import plays
from app.web.board.choices import cost_events, offers_for, one_tap_offer
from app.web.board.details import with_details, with_settings
from app.web.board.duel import Duel
from app.web.board.fields import MOST_POINTS, FieldError, Fields, one_among
from app.web.board.layout import COLUMNS
from app.web.board.results import resolved_as_told
from app.web.board.setup import new_card, positions_in, with_card, without_card
from app.web.board.tokens import with_tokens_for
from app.wording.grammar import say
from app.wording.language import _


@dataclass(frozen=True)
class Tap:
    duel: Duel
    argument: str
    form: Fields
    catalog: CardSource

    @property
    def card(self) -> Placed:
        """The card whose sheet is open, as it stands now."""
        return self.duel.now[self.form.one("card", self.duel.now)]

    @property
    def named_card(self) -> CardId | None:
        return one_among("do", self.argument, self.duel.now) if self.argument else None

    def then(self, *played: Event) -> Situation:
        return plays.then(self.duel.situation, *played)


def apply_tap(duel: Duel, form: Fields, catalog: CardSource) -> Situation:
    verb, _colon, argument = form.text("do").partition(":")
    return _TAPS[one_among("do", verb, _TAPS)](Tap(duel, argument, form, catalog))


def _place(tap: Tap) -> Situation:
    duel, form = tap.duel, tap.form
    seat, zone = form.one("seat", duel.turn_order), form.one("zone", Zone)
    known = None if tap.argument in ("token", "unnamed") else tap.catalog.find(tap.argument)
    if known is None and tap.argument not in ("token", "unnamed"):
        raise FieldError("q", _("Pick one of the choices shown."))
    card = new_card(duel.situation, known, seat, _home(known, zone), token=tap.argument == "token")
    position = form.optional("position", positions_in(zone)) or card.position
    if known and Tag.LINK in known.card.tags and zone is Zone.MONSTER:
        position = Position.ATTACK
    if form.is_on("arrives"):
        waiting = replace(card, zone=Zone.NONE if card.token else Zone.DECK, position=Position.FACE_UP)
        return plays.then(with_card(duel.situation, waiting), _arrival(duel, card, position))
    column = form.number("column", COLUMNS[0], COLUMNS[-1]) if card.zone is zone else None
    return with_card(duel.situation, replace(card, position=position, column=column))


def _arrival(duel: Duel, card: Placed, position: Position | None = None) -> Event:
    """During an attack, every summon is an effect's."""
    by_effect = duel.situation.attack is None
    return events.Summon(card=card.id, how=SummonMethod.SPECIAL, position=position, by_effect=by_effect)


def _home(known: KnownCard | None, tapped: Zone) -> Zone:
    """A Field Spell put among the Spells and Traps goes to its own zone."""
    return Zone.FIELD if known and tapped is Zone.SPELL_TRAP and Tag.FIELD in known.card.tags else tapped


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
    declared = None
    if name := form.text("declares"):
        match = next(iter(tap.catalog.search(name, 1)), None)
        if match is None:
            raise FieldError("declares", _("No card has that name. Check the spelling."))
        declared = match.name
    choice = form.number("choice", 1, len(offer.effect.options))
    activation = events.Activate(
        card=card.id,
        effect=offer.effect.label,
        targets=_at_most(offer.most_targets, "targets", form.several("targets", offer.targets)) or None,
        cost=cost_events(tap.duel, offer, choice, paid),
        choice=choice,
        declares=declared,
    )
    return with_tokens_for(tap.then(activation), offer.effect, card.seat)


def _at_most(most: int | None, field: str, picked: tuple[CardId, ...]) -> tuple[CardId, ...]:
    if most is not None and len(picked) > most:
        raise FieldError(field, say("Pick no more than %(count)s.", count=most))
    return picked


def _activate_at_once(tap: Tap) -> Situation:
    offer = one_tap_offer(tap.duel, tap.duel.now[one_among("do", tap.argument, tap.duel.now)])
    if offer is None:
        raise FieldError("do", _("Pick one of the choices shown."))
    targets = tuple(offer.targets) or None
    activation = events.Activate(card=offer.card.id, effect=offer.effect.label, targets=targets)
    return with_tokens_for(tap.then(activation), offer.effect, offer.card.seat)


def _summon(tap: Tap) -> Situation:
    card, form = tap.card, tap.form
    how = form.one("how", SummonMethod)
    # Xyz Materials stay under the monster, so they do not reach the GY.
    to = Zone.NONE if how is SummonMethod.XYZ else Zone.GRAVEYARD
    spent = [events.Move(card=material, to=to) for material in form.several("materials", tap.duel.now)]
    position = form.optional("summon_position", positions_in(Zone.MONSTER))
    return tap.then(
        *spent, events.Summon(card=card.id, how=how, position=position, attempt=form.is_on("attempt"))
    )


def _move(tap: Tap) -> Situation:
    card = tap.card
    if tap.argument == "destroyed":
        return tap.then(events.Move(card=card.id, to=Zone.GRAVEYARD, destroyed=True))
    if tap.argument in tap.duel.turn_order:
        return tap.then(events.Move(card=card.id, to=card.zone, seat=tap.argument, position=card.position))
    return tap.then(events.Move(card=card.id, to=one_among("do", tap.argument, Zone)))


def _set(tap: Tap) -> Situation:
    card = tap.card
    return tap.then(events.Move(card=card.id, to=_home(card.known, Zone.SPELL_TRAP), position=Position.SET))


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


_TAPS: dict[str, Callable[[Tap], Situation]] = {
    "place": _place,
    "remove": lambda tap: without_card(tap.duel.situation, tap.card.id),
    "position": _position,
    "details": lambda tap: with_details(tap.duel, tap.duel.placed[tap.card.id], tap.form),
    "settings": lambda tap: with_settings(tap.duel, tap.form),
    "clear": lambda tap: Situation(rules=tap.duel.situation.rules, format=tap.duel.situation.format),
    "attack": lambda tap: plays.declare_attack(tap.duel, tap.card.id, tap.named_card),
    "activate": _activate,
    "use": _activate_at_once,
    "summon": _summon,
    "set": _set,
    "resolve": lambda tap: tap.then(events.Resolve()),
    "told": lambda tap: resolved_as_told(tap.duel, tap.form),
    "pass": lambda tap: tap.then(events.Pass()),
    "go": _go_to,
    "retarget": lambda tap: tap.then(events.Retarget(target=tap.named_card)),
    "cancel": lambda tap: tap.then(events.CancelAttack()),
    "end": lambda tap: plays.end_battle(tap.duel),
    "undo": lambda tap: plays.undo(tap.duel.situation),
    "move": _move,
    "turn": lambda tap: tap.then(
        events.ChangePosition(card=tap.card.id, position=one_among("do", tap.argument, Position))
    ),
    "arrive": lambda tap: tap.then(_arrival(tap.duel, tap.card)),
    "change": _change,
    "negate": lambda tap: tap.then(events.NegateAttack()),
    "redirect": lambda tap: tap.then(events.Redirect(target=tap.card.id)),
}
