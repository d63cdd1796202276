import json
import re
from pathlib import Path
from typing import get_args

from msgspec import structs

from app.contract import wire
from app.engine.ruling import Ruling
from tests.support.situations import listed

MANUAL = (Path(__file__).parents[3] / "docs" / "api.md").read_text(encoding="utf-8")
SITUATION, REFUSAL = map(json.loads, re.findall(r"```json\n(.*?)```", MANUAL, re.DOTALL))


def test_the_first_ruling_is_as_described(client):
    ruling = client.post("/api/v1/judge", json=SITUATION).json()
    assert [card["id"] for card in ruling["now"]["cards"] if card["verdict"] == "yes"] == ["wrath"]
    assert ruling["battle"]["destroyed"] == ["wall"]


def test_the_refusal_is_as_shown(client):
    assert (
        client.post("/api/v1/judge", json={"cards": [listed("a", "Divine Wrat", "1", "hand")]}).json()
        == REFUSAL
    )


def test_every_field_and_event_is_documented():
    events = get_args(wire.Event)
    shapes = (wire.Situation, wire.ListedCard, wire.Traits, Ruling, *events)
    names = {field.encode_name for shape in shapes for field in structs.fields(shape)}
    names |= {event.__struct_config__.tag for event in events}
    assert {name for name in names if f"`{name}`" not in MANUAL} == set()
