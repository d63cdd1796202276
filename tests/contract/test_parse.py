import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.contract import limits
from app.contract.errors import BadInput
from app.contract.parse import parse_situation
from app.contract.write import situation_json
from app.effects.terms import Phase, Position, Window
from app.engine.situation import Activate, Move, RuleSet
from tests.support.situations import crane, listed


def with_card(index, **changes):
    situation = crane()
    situation["cards"][index].update(changes)
    return situation


def test_defaults(cards):
    situation = parse_situation(crane(), cards)
    assert [card.position for card in situation.cards] == ["attack", "face_up", "set", "set"]
    assert [card.owner for card in situation.cards] == ["1", "1", "2", "2"]
    assert situation.cards[1].known.card.name == "Bujingi Crane"
    assert situation.events == (Activate(card="crane", at=Window.DURING),)
    assert (situation.rules, situation.complete, situation.phase) == (RuleSet.OCG, False, None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_any_encoding_and_line_end(cards, encoding):
    saved = json.dumps(crane(), indent=2).replace("\n", "\r\n").encode(encoding)
    assert parse_situation(saved, cards) == parse_situation(crane(), cards)


def test_a_file_saved_on_western_windows_keeps_its_accents(cards):
    saved = json.dumps({"cards": [{"id": "dragón", "seat": "1", "zone": "hand"}]}, ensure_ascii=False)
    assert parse_situation(saved.encode("cp1252"), cards).cards[0].id == "dragón"


def test_ordinary_forms_read_like_clean_ones(cards):
    typed = {
        "Rules": " OCG ",
        "turn": None,
        "phase": "",
        "cards": [
            listed("yamato ", "  bujin YAMATO", 1, "Monster Zone"),
            listed("crane", "68601507", " 1", "HAND", attacked="false"),
            listed("wall", "Mystical Elf", 2.0, "monster", Position="Face-down"),
            listed("wrath", "Divine Wrath", 2, "Spell/Trap"),
        ],
        "attack": {"attacker": "Yamato", "target": " wall"},
        "events": [{"at": "During damage calculation", "DO": "Activate", "card": "crane"}],
    }
    assert parse_situation(typed, cards) == parse_situation(crane(), cards)


def test_numbers_labels_and_traits_as_typed(cards):
    token = listed(
        1, "token", "1a", "monster", atk="1,500", traits={"attribute": "dark", "type": "winged-beast"}
    )
    events = [{"do": "activate", "card": 1, "effect": "p①", "declares": "mystical elf", "targets": 1}]
    typed = {"format": "Tag", "phase": "Main Phase 2", "lp": {1: "4000"}, "cards": [token], "events": events}
    situation = parse_situation(typed, cards)
    placed = situation.cards[0]
    assert (placed.token, placed.seat, placed.atk) == (True, "1A", 1500)
    assert (placed.traits.attribute, placed.traits.type) == ("DARK", "Winged Beast")
    assert (situation.phase, situation.lp) == (Phase.MAIN2, {"1": 4000})
    assert situation.events == (Activate(card="1", effect="P1", declares="Mystical Elf", targets=("1",)),)


def test_an_equipped_card_is_face_up(cards):
    assert parse_situation(with_card(3, equipped_to="wall"), cards).cards[3].position is Position.FACE_UP


NESTED = {"do": "resolve", "results": [{"do": "resolve"}]}
BUSY = {"do": "resolve", "results": [{"do": "pass"}] * limits.MAX_EVENTS}


@pytest.mark.parametrize(
    ("data", "field", "words"),
    [
        (b"", "situation", "empty"),
        (b'{"cards": [\n}', "situation", "line 2, column 1"),
        (b"[" * 100_000, "situation", "nested too deeply"),
        (b"[]", "situation", "an object"),
        ({}, "cards", "missing"),
        (crane(evnts=[]), "evnts", 'Did you mean "events"?'),
        (crane(rules="goat"), "rules", "tcg, ocg"),
        (crane(Rules="tcg"), "rules", "twice"),
        (crane(phase="main1"), "phase", "Battle Phase"),
        (crane(lp={"3": 1}), "lp", "1, 2"),
        (with_card(0, postion="attack"), "cards[0].postion", 'Did you mean "position"?'),
        (with_card(0, card="Bujin Yamatto"), "cards[0].card", '"Bujin Yamato"'),
        (with_card(1, id="yamato"), "cards[1].id", "already the id of cards[0]"),
        (with_card(0, id="a\0"), "cards[0].id", "plain letters"),
        (with_card(0, seat="1A"), "cards[0].seat", '"format" to "tag"'),
        (with_card(0, zone="grave yard x"), "cards[0].zone", 'Did you mean "graveyard"?'),
        (with_card(0, zone="field"), "cards[0].zone", "not a Field Spell"),
        (with_card(0, zone="pendulum"), "cards[0].zone", "not a Pendulum"),
        (with_card(0, card="Book of Moon"), "cards[0].zone", "is a Spell"),
        (with_card(3, position="defense"), "cards[3].position", "face_up, set"),
        (with_card(0, atk=-1), "cards[0].atk", "from 0"),
        (with_card(0, atk=True), "cards[0].atk", "whole number"),
        (with_card(0, used=["9"]), "cards[0].used", "has no effect"),
        (with_card(0, traits={"attribute": "lihgt"}), "cards[0].traits.attribute", '"LIGHT"'),
        (crane(attack={"attacker": "wrath"}), "attack.attacker", "Divine Wrath is a Trap"),
        (crane(attack={"attacker": "crane"}), "attack.attacker", 'is in "hand"'),
        (crane(attack={"attacker": "yamato", "target": "wal"}), "attack.target", 'Did you mean "wall"?'),
        (crane(events=[{"card": "crane"}]), "events[0].do", "missing"),
        (crane(events=[{"do": "activat", "card": "crane"}]), "events[0].do", '"activate"'),
        (crane(events=[{"do": "negate", "link": 1, "what": "effect"}]), "events[0]", '"results"'),
        (crane(events=[{"do": "stats", "card": "wall"}]), "events[0]", '"atk" or "def"'),
        (crane(events=[NESTED]), "events[0].results[0].do", 'cannot be "resolve"'),
        (crane(events=[BUSY] * 3), "events[2].results", "500 events in all"),
        (crane(earlier=[{"do": "pass"}]), "earlier[0].do", "activate, summon"),
        (crane(cards=[listed(n, None, 1, "hand") for n in range(301)]), "cards", "limit is 300"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_field_and_the_mend(cards, data, field, words):
    with pytest.raises(BadInput) as refusal:
        parse_situation(data, cards)
    assert refusal.value.field == field
    assert words in refusal.value.problem


def test_every_field_survives_the_round_trip(cards):
    state = {
        "atk": 0,
        "def": 100,
        "materials": 2,
        "used": ["1"],
        "summoned": "xyz",
        "summoned_this_turn": True,
    }
    place = {"owner": "2B", "column": 3, "extra_zone": True, "counters": {"spell": 2}, "attacks_declared": 1}
    discard = {
        "do": "move",
        "card": "b",
        "to": "graveyard",
        "seat": "2A",
        "position": "face_up",
        "destroyed": True,
    }
    results = [
        {"do": "negate", "link": 1, "what": "activation"},
        {
            "do": "summon",
            "together": False,
            "card": "b",
            "how": "special",
            "position": "set",
            "attempt": True,
        },
        {"do": "redirect", "target": None},
        {"do": "stats", "card": "a", "def": 0},
        {"do": "status", "card": "a", "loses": "piercing"},
        {"do": "lp", "team": "2", "change": -500},
    ]
    canonical = {
        "format": "tag",
        "turn_player": "1B",
        "turn": 7,
        "phase": "battle",
        "step": "end",
        "lp": {"1": 100},
        "board": "complete",
        "cards": [
            listed("a", "Token", "1B", "monster", traits={"level": 1}, attacked=True, **state, **place),
            listed(
                "b", "68601507", "2A", "spell_trap", equipped_to="a", set_this_turn=True, activated_turn=2
            ),
        ],
        "attack": {"attacker": "a", "target": None},
        "earlier": [{"do": "summon", "card": "a", "how": "normal"}],
        "events": [
            {
                "do": "activate",
                "card": "b",
                "effect": "1",
                "targets": [],
                "cost": [discard],
                "choice": 2,
                "by": "2B",
            },
            {"do": "resolve", "results": results},
            {"do": "resolve", "results": []},
            {"do": "pass", "at": "battle_step"},
        ],
    }
    situation = parse_situation(canonical, cards)
    assert isinstance(situation.events[0].cost[0], Move)
    assert situation_json(situation) == canonical


def test_the_canonical_form_has_keys_and_no_defaults(cards):
    written = situation_json(
        parse_situation(with_card(1, position="face_up", owner="1", attacked=False), cards)
    )
    assert written["cards"][1] == listed("crane", "68601507", "1", "hand")


ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["do", "card", "1", "id"]), inner)
    ),
    max_leaves=5,
)


def places_in(node):
    for key, held in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(held, dict | list):
            yield from places_in(held)


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(place=st.integers(0, 100), value=ANY_JSON)
def test_any_value_anywhere_is_read_or_refused(cards, place, value):
    situation = crane()
    places = list(places_in(situation))
    holder, key = places[place % len(places)]
    holder[key] = value
    try:
        parsed = parse_situation(json.dumps(situation).encode(), cards)
    except BadInput as refusal:
        assert refusal.field and refusal.problem.endswith((".", "?"))
    else:
        assert parse_situation(situation_json(parsed), cards) == parsed
