"""Seeded random situations over the starter set, with invented cards so that some have text."""

import random
from functools import cache

from app.effects.terms import WINDOWS
from app.engine.situation import ImpossibleSituation
from app.store.catalog.starter import starter_keys
from tests.support.duel import at, monster, rule_on, spell, starter_cards, trap

_SEATS = {"single": ("1", "2"), "tag": ("1A", "2A", "1B", "2B")}
_STATUSES = ("direct_attack", "cannot_attack", "cannot_be_attacked", "piercing", "effects_negated")


@cache
def card_pool():
    invented = [
        monster("If this card is destroyed by battle: You can draw 1 card.", name="Ember Scout"),
        monster("Gains 300 ATK for each card in your GY. Cannot be destroyed by battle.", name="Moss Wall"),
        monster("FLIP: Target 1 card on the field; return it to the hand.", "flip", name="Tide Imp"),
        spell("Target 1 face-up monster; it gains 800 ATK until the end of this turn.", "quick_play"),
        trap("When a monster effect is activated: Pay 500 LP; negate the activation.", "counter"),
        trap("If the moon is gibbous: Frobnicate 1 monster."),
    ]
    return [*invented * 12, *filter(None, map(starter_cards().find, starter_keys()))]


def _place(rng, known, seat):
    card = known.card
    if card.is_monster:
        zone = rng.choice(["monster"] * 3 + ["graveyard", "extra" if card.lives_in_extra_deck else "hand"])
        turned = zone == "monster" and "link" not in card.tags
        return at(
            known, seat, zone, **({"position": rng.choice(["attack", "defense", "set"])} if turned else {})
        )
    zone = rng.choice(["field" if "field" in card.tags else "spell_trap"] * 3 + ["hand", "graveyard"])
    face_up = zone == "spell_trap" and "continuous" in card.tags and rng.random() < 0.5
    return at(known, seat, zone, **({"position": "face_up"} if face_up else {}))


def _event(rng, ids, seats):
    card = rng.choice(ids)
    return rng.choice(
        [
            *[{"do": "activate", "card": card}] * 5,
            {"do": "activate", "card": card, "targets": [rng.choice(ids)]},
            *[{"do": "resolve"}] * 3,
            {
                "do": "resolve",
                "results": [{"do": "move", "card": card, "to": "graveyard", "destroyed": True}],
            },
            {"do": "move", "card": card, "to": rng.choice(["hand", "banished", "graveyard"])},
            {"do": "summon", "card": card, "how": "special", "seat": rng.choice(seats)},
            {"do": "status", "card": card, "gains": rng.choice(_STATUSES)},
            {"do": "retarget", "target": card},
            {"do": "pass", "at": rng.choice(WINDOWS).value},
        ]
    )


def random_situation(seed, pool=None, most_events=5):
    """The arguments of `rule_on`, with only such events as can have happened."""
    rng, pool = random.Random(seed), pool or card_pool()
    duel_format = "tag" if rng.random() < 0.2 else "single"
    seats = _SEATS[duel_format]
    cards = {
        f"c{index}": _place(rng, rng.choice(pool), rng.choice(seats)) for index in range(rng.randint(2, 7))
    }
    monsters = [known for known in pool[:400] if known.card.is_monster]
    cards["a"] = at(rng.choice(monsters), seats[0])
    cards["b"] = at(rng.choice(monsters) if rng.random() < 0.9 else None, seats[1])
    attack = rng.choice([None, ("a", "b"), ("a", "b"), ("a", None)])
    fields = {
        "format": duel_format,
        "rules": rng.choice(["tcg", "ocg"]),
        "turn_player": seats[0],
        "events": [],
    }
    for _ in range(rng.randint(0, most_events)):
        events = [*fields["events"], _event(rng, list(cards), seats)]
        try:
            rule_on(cards, attack, **{**fields, "events": events})
        except ImpossibleSituation:
            continue
        fields["events"] = events
    return cards, attack, fields
