"""A situation as canonical JSON: cards by key, defaults left out. `parse_situation` reads it back."""

from typing import Any, get_args

import msgspec
from msgspec import structs

from app.contract import wire
from app.contract.parse import TOKEN
from app.contract.placing import default_position
from app.engine.situation import Event, Placed, Situation, Traits

_WIRE_EVENTS = {kind.__name__: kind for kind in get_args(wire.Event)}


def situation_json(situation: Situation) -> dict[str, Any]:
    fields: dict[str, Any] = {
        **_shared_fields(situation, wire.Situation),
        "lp": dict(sorted(situation.lp.items())),
        "board": _coverage(situation.complete),
        "deck": _coverage(situation.complete_deck),
        "extra_deck": _coverage(situation.complete_extra_deck),
        "history": _coverage(situation.complete_history),
        "cards": tuple(map(_card, situation.cards)),
        "attack": situation.attack and wire.Attack(**structs.asdict(situation.attack)),
        "earlier": tuple(map(_event, situation.earlier)),
        "events": tuple(map(_event, situation.events)),
    }
    # By way of JSON, so that callers get lists and plain strings, as if they had been sent.
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(wire.Situation(**fields)))
    return plain


def _coverage(complete: bool) -> str:
    return "complete" if complete else "partial"


def _shared_fields(value: msgspec.Struct, shape: type[msgspec.Struct]) -> dict[str, Any]:
    return {name: held for name, held in structs.asdict(value).items() if name in shape.__struct_fields__}


def _card(placed: Placed) -> wire.ListedCard:
    usual = default_position(placed.zone, equipped=placed.equipped_to is not None)
    fields: dict[str, Any] = {
        **_shared_fields(placed, wire.ListedCard),
        "card": placed.known.card.key if placed.known else TOKEN if placed.token else None,
        "position": None if placed.position is usual else placed.position,
        "copies": placed.copies and placed.copies.card.key,
        "owner": None if placed.owner == placed.seat else placed.owner,
        "traits": None if placed.traits == Traits() else wire.Traits(**structs.asdict(placed.traits)),
    }
    return wire.ListedCard(**fields)


def _event(event: Event) -> wire.Event:
    fields = structs.asdict(event)
    for nested in ("cost", "results"):
        if fields.get(nested):
            fields[nested] = tuple(map(_event, fields[nested]))
    if fields.get("choices"):
        fields["choices"] = tuple(wire.Choice(**structs.asdict(each)) for each in fields["choices"])
    built: wire.Event = _WIRE_EVENTS[type(event).__name__](**fields)
    return built
