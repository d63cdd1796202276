"""Saying what a chain did. The engine's own reading fills in the form, and the player mends it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from msgspec.structs import replace

from app.contract.limits import MAX_NUMBER
from app.effects.terms import ON_FIELD, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine import situation as events
from app.engine.ruling import Reason
from app.engine.seating import team_of
from app.engine.situation import CardId, Event, Placed, Resolve, Seat, Situation
from app.web.board.duel import Duel
from app.web.board.fields import FieldError, Fields
from app.web.board.plays import then
from app.web.board.setup import new_card, positions_in, with_card
from app.wording.grammar import say
from app.wording.labels import position_label, summon_label, zone_label
from app.wording.language import _

_PILES = (Zone.GRAVEYARD, Zone.BANISHED, Zone.HAND, Zone.DECK)
_NEGATED = "negated"


def can_be_told(duel: Duel) -> bool:
    """The open chain, or the one that has only just resolved as the engine read it."""
    last = duel.situation.events[-1] if duel.situation.events else None
    return bool(duel.open_chain) or (isinstance(last, Resolve) and last.results is None)


def unapplied_link(duel: Duel) -> int | None:
    """The link with a part that the engine did not carry out, and that no open decision would settle."""
    if duel.ruling.open:
        return None
    return next((link.link for link in duel.ruling.chain if any(map(_is_gap, link.reasons))), None)


def _is_gap(reason: Reason) -> bool:
    gaps = (("chain.resolve", "not_applied"), ("reader.unread", "resolution"))
    return (reason.rule, reason.values.get("why")) in gaps


@dataclass(frozen=True)
class Fate:
    """One thing that can happen to a card, as a choice in the form."""

    label: str
    event: Event


@dataclass(frozen=True)
class Forecast:
    before: Duel
    after: Duel

    @classmethod
    def of(cls, duel: Duel) -> "Forecast":
        if duel.open_chain:
            return cls(duel, Duel.judged(then(duel.situation, Resolve())))
        if not can_be_told(duel):
            raise FieldError("do", _("Pick one of the choices shown."))
        return cls(Duel.judged(replace(duel.situation, events=duel.situation.events[:-1])), duel)

    @cached_property
    def fates(self) -> dict[CardId, dict[str, Fate]]:
        """For each card, what may have happened to it. "read" is what the engine takes to have."""
        found = {}
        for card in self.before.now.values():
            read, others = self._read(card), dict(_possible(card, self.before.turn_order))
            kept = {key: fate for key, fate in others.items() if not read or fate.label != read.label}
            found[card.id] = {"read": read, **kept} if read else kept
        return found

    @property
    def attack_fates(self) -> dict[str, Fate]:
        attack = self.before.attack
        if attack is None:
            return {}
        fates = {_NEGATED: Fate(_("The attack is negated."), events.NegateAttack())}
        for card in self.before.opposing_monsters(self.before.now[attack.attacker]):
            if card.id != attack.target:
                label = say("An effect moves the attack to %(target)s.", target=self.before.names[card.id])
                fates[f"to:{card.id}"] = Fate(label, events.Redirect(target=card.id))
        return fates

    @property
    def attack_fate(self) -> str | None:
        ruling = self.after.ruling
        for reason in (reason for part in (ruling.replay, ruling.battle) if part for reason in part.reasons):
            if (reason.rule, reason.values.get("why")) == ("attack.stopped", _NEGATED):
                return _NEGATED
            if reason.rule == "replay.redirect":
                return f"to:{reason.values.get('card')}"
        return None

    @property
    def newcomer_seat(self) -> Seat | None:
        """Who Summons a monster that the board does not show."""
        summoning = (card for _link, card, reason in self._reasons if _why(reason) == "summons_unlisted")
        return next((self.before.now[card].seat for card in summoning), None)

    @cached_property
    def _reasons(self) -> list[tuple[int, CardId, Reason]]:
        return [(it.link, it.card, reason) for it in self.after.ruling.chain for reason in it.reasons]

    def _read(self, card: Placed) -> Fate | None:
        now = self.after.now[card.id]
        link, verb = self._deed(card.id)
        is_spent = link is None and any(it.card == card.id for it in self.after.ruling.chain)
        if now.zone is Zone.MONSTER and card.zone is not Zone.MONSTER:
            fate = _summoned(card, now.position, now.seat)
        elif now.zone is not card.zone and not (is_spent and now.zone is Zone.GRAVEYARD):
            fate = _moved(now, now.zone, destroyed=verb == Verb.DESTROY)
        elif now.zone is card.zone and now.seat != card.seat:
            fate = _taken(now, now.seat)
        elif now.zone is card.zone and now.position is not card.position:
            fate = _turned(card, now.position)
        else:
            return None
        return Fate(fate.label, replace(fate.event, link=link))

    def _deed(self, card: CardId) -> tuple[int | None, object]:
        """The link that acted on it, and how."""
        for link, _source, reason in self._reasons:
            if reason.values.get("card") == card and _why(reason) == "applied":
                return link, reason.values.get("verb")
            if reason.values.get("card") == card and _why(reason) == "not_negated":
                return link, Verb.DESTROY
        return None, None

    def stat_changes(self) -> Iterator[Event]:
        """Results replace the text's own changes to ATK and DEF, so those are carried over."""
        link = next((link for link, _card, reason in self._reasons if _why(reason) == "lasts"), None)
        for card in self.before.now.values():
            now = self.after.now[card.id]
            is_trap_monster = card.known is not None and not card.known.card.is_monster
            is_changed = bool(link) if card.zone is Zone.MONSTER else is_trap_monster
            if now.zone is Zone.MONSTER and is_changed and (card.atk, card.defense) != (now.atk, now.defense):
                by_link = self._deed(card.id)[0] or link
                yield events.ChangeStats(card=card.id, atk=now.atk, defense=now.defense, link=by_link)


def resolved_as_told(duel: Duel, form: Fields) -> Situation:
    forecast = Forecast.of(duel)
    before = forecast.before
    situation, link = before.situation, form.number("by_link", 1, len(before.open_chain)) or 1
    told: list[Event] = []
    for field, fates in (
        *((f"fate:{card}", fates) for card, fates in forecast.fates.items()),
        ("attack_fate", forecast.attack_fates),
    ):
        if chosen := form.optional(field, fates):
            told.append(fates[chosen].event)
    told += forecast.stat_changes()
    if seat := form.optional("newcomer", before.turn_order):
        newcomer = new_card(situation, None, seat, Zone.MONSTER)
        situation = with_card(situation, replace(newcomer, zone=Zone.DECK, position=Position.FACE_UP))
        told.append(events.Summon(card=newcomer.id, how=SummonMethod.SPECIAL))
    for team, points in before.ruling.lp.items():
        typed = form.number(f"lp{team}", 0, MAX_NUMBER)
        if typed is not None and typed != points:
            told.append(events.ChangeLp(team=team, change=typed - points))
    results = sorted((replace(it, link=it.link or link) for it in told), key=lambda it: -(it.link or 0))
    return then(situation, Resolve(results=tuple(results)))


def _why(reason: Reason) -> object:
    return reason.values.get("why")


def _possible(card: Placed, seats: tuple[Seat, ...]) -> Iterator[tuple[str, Fate]]:
    if card.zone in ON_FIELD:
        yield "destroyed", _moved(card, Zone.GRAVEYARD, destroyed=True)
    yield from ((zone.value, _moved(card, zone)) for zone in _PILES if zone is not card.zone)
    positions = positions_in(Zone.MONSTER)
    if card.zone is Zone.MONSTER:
        yield from ((f"turn:{it}", _turned(card, it)) for it in positions if it is not card.position)
        yield from ((f"seat:{it}", _taken(card, it)) for it in seats if team_of(it) != team_of(card.seat))
    elif card.known is None or card.known.card.is_monster:
        yield from ((f"summon:{it}", _summoned(card, it)) for it in positions)


def _moved(card: Placed, to: Zone, *, destroyed: bool = False) -> Fate:
    position = card.position if to in ON_FIELD else None
    move = events.Move(card=card.id, to=to, position=position, destroyed=destroyed)
    return Fate(_("Destroyed") if destroyed else f"→ {zone_label(to)}", move)


def _turned(card: Placed, position: Position) -> Fate:
    return Fate(f"→ {position_label(position)}", events.ChangePosition(card=card.id, position=position))


def _taken(card: Placed, seat: Seat) -> Fate:
    move = events.Move(card=card.id, to=card.zone, seat=seat, position=card.position)
    return Fate(say("Player %(seat)s takes control", seat=seat), move)


def _summoned(card: Placed, position: Position, seat: Seat | None = None) -> Fate:
    elsewhere = seat if seat != card.seat else None
    summon = events.Summon(card=card.id, how=SummonMethod.SPECIAL, position=position, seat=elsewhere)
    return Fate(f"{summon_label(summon.how)} · {position_label(position)}", summon)
