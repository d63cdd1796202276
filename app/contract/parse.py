"""JSON in, a checked situation out: cards are looked up, and every id and seat is known to fit."""

import unicodedata
from collections.abc import Iterable
from typing import Any, TypeVar, get_args

from msgspec import structs

from app.cards.model import ATTRIBUTES, MONSTER_TYPES
from app.contract import limits, wire
from app.contract.errors import BadInput, echo, not_among
from app.contract.lookup import look_up
from app.contract.placing import (
    as_printed,
    check_place,
    check_position,
    declarable,
    default_position,
    read_traits,
)
from app.contract.source import CardSource
from app.contract.tidy import read_as
from app.effects.effect import KnownCard
from app.effects.terms import Phase, Zone
from app.engine.situation import CardId, Choice, Declaration, Event, Format, Placed, Seat, Situation, Traits

TOKEN = "Token"
SEATS = {Format.SINGLE: ("1", "2"), Format.TAG: ("1A", "2A", "1B", "2B")}

# An event has the same class name and fields on the wire as in the engine.
_ENGINE_EVENTS = {kind.__name__: kind for kind in get_args(Event)}
_T = TypeVar("_T")
_NO_TRAITS = Traits()


def parse_situation(data: object, cards: CardSource) -> Situation:
    """`data` is JSON as bytes, as text, or already decoded. Raises `BadInput`."""
    return _Parser(read_as(wire.Situation, data, "situation"), cards).situation()


def ids_in(typed: str, situation: Situation, field: str) -> set[CardId]:
    """Ids of the situation's cards, with commas between them."""
    listed = [card.id for card in situation.cards]
    ids = [typed] if typed in listed else [part.strip() for part in typed.split(",") if part.strip()]
    for each in ids:
        if each not in listed:
            raise not_among(field, f"No card of the situation has the id {echo(each)}.", each, listed)
    return set(ids)


def effect_label(typed: str) -> str:
    """Also reads "p1" and "①"."""
    return unicodedata.normalize("NFKC", typed).strip().upper()


class _Parser:
    def __init__(self, given: wire.Situation, cards: CardSource) -> None:
        self.given = given
        self.cards = cards
        self.ids = _unique_ids(given.cards)
        self.events_read = 0

    def situation(self) -> Situation:
        given = self.given
        placed = tuple(self.placed(card, card_id, index) for (card_id, index), card in self.listed())
        return Situation(
            rules=given.rules,
            format=given.format,
            turn_player=given.turn_player and self.seat(given.turn_player, "turn_player"),
            turn=given.turn,
            phase=given.phase,
            step=given.step,
            lp={str(team): points for team, points in given.lp.items()},
            complete=given.board == "complete",
            complete_deck=given.deck == "complete",
            complete_extra_deck=given.extra_deck == "complete",
            listed_in_full=self.by_seat(given.listed_in_full, "listed_in_full"),
            complete_history=given.history == "complete",
            deck_size=self.by_seat(given.deck_size, "deck_size"),
            summons_this_turn=self.by_seat(given.summons_this_turn, "summons_this_turn"),
            cards=placed,
            attack=self.attack(given.attack, placed) if given.attack else None,
            earlier=self.events(given.earlier, "earlier"),
            events=self.events(given.events, "events"),
        )

    def listed(self) -> Iterable[tuple[tuple[CardId, int], wire.ListedCard]]:
        return zip(self.ids.items(), self.given.cards, strict=True)

    def seat(self, seat: Seat, field: str) -> Seat:
        seats = SEATS[self.given.format]
        if seat not in seats:
            other = Format.SINGLE if self.given.format is Format.TAG else Format.TAG
            mend = f'Use one of: {", ".join(seats)}; or set "format" to "{other}".'
            raise BadInput(field, f'A {self.given.format} duel has no seat "{seat}". {mend}')
        return seat

    def by_seat(self, given: dict[wire.Seat, _T], field: str) -> dict[Seat, _T]:
        return {self.seat(seat, field): value for seat, value in given.items()}

    def card_id(self, typed: str, field: str) -> CardId:
        if typed in self.ids:
            return typed
        alike = [known for known in self.ids if known.casefold() == typed.strip().casefold()]
        if len(alike) == 1:
            return alike[0]
        raise not_among(field, f'No card in "cards" has the id {echo(typed)}.', typed, self.ids)

    def placed(self, card: wire.ListedCard, card_id: CardId, index: int) -> Placed:
        path = f"cards[{index}]"
        token = isinstance(card.card, str) and card.card.strip().title() == TOKEN
        known = None if token or card.card is None else look_up(card.card, self.cards, f"{path}.card")
        position = card.position or default_position(card.zone, equipped=card.equipped_to is not None)
        if card.position:
            check_position(position, card.zone, f"{path}.position")
        if known:
            check_place(known, card.zone, position, path)
        equipped_to = card.equipped_to and self.card_id(card.equipped_to, f"{path}.equipped_to")
        if equipped_to == card_id:
            raise BadInput(
                f"{path}.equipped_to", "A card cannot be equipped to itself. Give the monster's id."
            )
        return Placed(
            id=card_id,
            known=known,
            seat=self.seat(card.seat, f"{path}.seat"),
            owner=self.seat(card.owner, f"{path}.owner") if card.owner else card.seat,
            zone=card.zone,
            position=position,
            token=token,
            traits=read_traits(card.traits, f"{path}.traits") if card.traits else _NO_TRAITS,
            atk=card.atk,
            defense=card.defense,
            set_this_turn=card.set_this_turn,
            materials=card.materials,
            equipped_to=equipped_to,
            used=_used_labels(card.used, known, f"{path}.used") if card.used else (),
            summoned=card.summoned,
            summoned_this_turn=card.summoned_this_turn,
            attacks_declared=card.attacks_declared,
            attacked=card.attacked,
            activated_turn=card.activated_turn,
            counters=card.counters and {_counter_name(name): count for name, count in card.counters.items()},
            column=card.column,
            extra_zone=card.extra_zone,
            attached_to=self.host(card, f"{path}.attached_to"),
            name=card.name and look_up(card.name, self.cards, f"{path}.name").card.name,
            level=card.level,
            type=as_printed(card.type, MONSTER_TYPES, f"{path}.type"),
            attribute=as_printed(card.attribute, ATTRIBUTES, f"{path}.attribute"),
            negated=card.negated,
            copies=None if card.copies is None else look_up(card.copies, self.cards, f"{path}.copies"),
            moved_this_turn=card.moved_this_turn,
            abilities=card.abilities,
            came_from=card.came_from,
            arrival=card.arrival,
        )

    def host(self, material: wire.ListedCard, field: str) -> CardId | None:
        if material.attached_to is None:
            return None
        host = self.card_id(material.attached_to, field)
        if material.zone is not Zone.NONE:
            raise BadInput(field, 'A material is in no zone of its own. Set its "zone" to "none".')
        if self.given.cards[self.ids[host]].zone is not Zone.MONSTER:
            raise BadInput(field, 'Only a monster on the field has materials. Name a card in "monster".')
        return host

    def attack(self, attack: wire.Attack, placed: tuple[Placed, ...]) -> Declaration:
        if self.given.phase not in (None, Phase.BATTLE):
            raise BadInput("phase", 'An attack happens in the Battle Phase. Use "battle", or leave it out.')
        attacker = self.battler(attack.attacker, placed, "attack.attacker")
        target = attack.target and self.battler(attack.target, placed, "attack.target")
        if target == attacker:
            raise BadInput("attack.target", "A monster cannot attack itself. Use null for a direct attack.")
        return Declaration(attacker=attacker, target=target)

    def battler(self, typed: str, placed: tuple[Placed, ...], field: str) -> CardId:
        card = placed[self.ids[self.card_id(typed, field)]]
        if card.zone is not Zone.MONSTER:
            printed = card.known.card if card.known else None
            name = printed.name if printed else echo(card.id)
            fact = f"a {printed.kind.title()}" if printed and not printed.is_monster else f'in "{card.zone}"'
            raise BadInput(
                field, f'{name} is {fact}, so it cannot battle. Name a card in the "monster" zone.'
            )
        return card.id

    def events(self, events: tuple[wire.Event, ...], path: str) -> tuple[Event, ...]:
        self.events_read += len(events)
        if self.events_read > limits.MAX_EVENTS_IN_ALL:
            raise BadInput(
                path, f"The limit is {limits.MAX_EVENTS_IN_ALL} events in all. Start from a later board."
            )
        return tuple(self.event(event, f"{path}[{index}]") for index, event in enumerate(events))

    def event(self, event: wire.Event, path: str) -> Event:
        _check_event(event, path)
        fields = {
            name: value if value is None else self.event_field(name, value, f"{path}.{name}")
            for name, value in structs.asdict(event).items()
        }
        built: Event = _ENGINE_EVENTS[type(event).__name__](**fields)
        return built

    def event_field(self, name: str, value: Any, field: str) -> object:
        match name:
            case "card" | "target" | "attacker":
                return self.card_id(value, field)
            case "targets" | "chose" | "cards":
                return tuple(self.card_id(one, f"{field}[{index}]") for index, one in enumerate(value))
            case "seat" | "by":
                return self.seat(value, field)
            case "cost" | "results":
                return self.events(value, field)
            case "effect":
                return effect_label(value)
            case "counter":
                return _counter_name(value)
            case "declares":
                return declarable(value) or look_up(value, self.cards, field).card.name
            case "choices":
                return tuple(self.choice(one, f"{field}[{index}]") for index, one in enumerate(value))
        return value

    def choice(self, choice: wire.Choice, path: str) -> Choice:
        given = {
            name: it for name, it in structs.asdict(choice).items() if it is not None and it is not False
        }
        answers = given.keys() - {"link"}
        if len(answers) != 1 and answers != {"cards", "position"}:
            names = '"cards", "option", "declines", "position", "declares", "coins" and "dice"'
            raise BadInput(path, f"Give just one of {names}.")
        if choice.position:
            check_position(choice.position, Zone.MONSTER, f"{path}.position")
        fields: dict[str, Any] = {
            name: self.event_field(name, it, f"{path}.{name}") for name, it in given.items()
        }
        return Choice(**fields)


def _unique_ids(cards: tuple[wire.ListedCard, ...]) -> dict[CardId, int]:
    ids: dict[CardId, int] = {}
    for index, card in enumerate(cards):
        card_id = card.id.strip()
        if not card_id or not card_id.isprintable():
            raise BadInput(f"cards[{index}].id", 'Give a short label in plain letters, such as "attacker".')
        if ids.setdefault(card_id, index) != index:
            problem = f"{echo(card_id)} is already the id of cards[{ids[card_id]}]. Give each card its own."
            raise BadInput(f"cards[{index}].id", problem)
    return ids


def _used_labels(typed: tuple[str, ...], known: KnownCard | None, field: str) -> tuple[str, ...]:
    used = tuple(map(effect_label, typed))
    if known and (labels := [effect.label for effect in known.reading.effects]):
        for label in used:
            if label not in labels:
                problem = f"{known.card.name} has no effect {echo(label)}. Use one of: {', '.join(labels)}."
                raise BadInput(field, problem)
    return used


def _counter_name(typed: str) -> str:
    return typed.strip().lower().removesuffix(" counters").removesuffix(" counter")


def _check_event(event: wire.Event, path: str) -> None:
    match event:
        case wire.Negate() if ".results" not in path:
            raise BadInput(
                path, 'A link is negated as its chain resolves. Put this in a "resolve" event\'s "results".'
            )
        case wire.Negate(link=None):
            raise BadInput(
                f"{path}.link", "It is missing. Give the number of the link that is negated, from 1."
            )
        case wire.Resolve() if event.choices and event.results is not None:
            raise BadInput(f"{path}.choices", '"results" says all that happened. Give it or "choices".')
        case wire.Activate() if (event.negated or event.chose or event.came_from) and not path.startswith(
            "earlier"
        ):
            raise BadInput(
                path, '"negated", "chose" and "came_from" are for "earlier". Here, use a "resolve" event.'
            )
        case wire.DeclareAttack() if event.attacker == event.target:
            raise BadInput(f"{path}.target", "A monster cannot attack itself. Use null for a direct attack.")
        case wire.EnterPhase() if event.step and event.phase is not Phase.BATTLE:
            raise BadInput(f"{path}.step", 'Only the Battle Phase has steps. Set "phase" to "battle".')
        case wire.Choose(declines=True) if event.cards or event.option:
            raise BadInput(path, 'With "declines", give neither "cards" nor "option".')
        case wire.ChangeStatus(gains=None, loses=None):
            raise BadInput(path, 'Give "gains" or "loses".')
        case wire.ChangeStats(atk=None, defense=None):
            raise BadInput(path, 'Give "atk" or "def".')
        case wire.Summon(position=position) if position:
            check_position(position, Zone.MONSTER, f"{path}.position")
        case wire.Move(position=position) if position:
            check_position(position, event.to, f"{path}.position")
