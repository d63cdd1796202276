"""Situations that fit the contract but that no table would show: random ones, and the largest allowed."""

from app.contract.limits import MAX_CARDS
from app.effects.terms import WINDOWS, Phase, SummonMethod, Zone
from app.engine.situation import Status

SEATS = {"single": ["1", "2"], "tag": ["1A", "2A", "1B", "2B"]}
_ELSEWHERE = ["hand", "hand", "graveyard", "banished", "deck"]
_DETAILS = {
    "atk": [0, 1500, 10**9],
    "def": [0, 2000],
    "materials": [0, 2, 10**9],
    "counters": [{"spell": 3}],
    "summoned": list(SummonMethod),
    "set_this_turn": [True],
    "summoned_this_turn": [True],
    "attacks_declared": [1],
    "activated_turn": [1, 10_000],
    "column": [1, 3, 5],
    "extra_zone": [True],
}


def on_field(card):
    if card.is_monster:
        return {"zone": "monster"}
    return {"zone": "spell_trap", "position": "face_up" if card.stays_on_field else "set"}


def crowd(cards, size=MAX_CARDS, links=0, **details):
    """A Tag attack among `size` cards on the field. The last of `cards` makes a chain of `links`."""
    *standing, linked = cards
    chosen = [standing[0], standing[0], *(standing * size)][: size - links] + [linked] * links
    listed = [
        {"id": f"c{place}", "card": card.key, "seat": SEATS["tag"][place % 4], **on_field(card), **details}
        for place, card in enumerate(chosen)
    ]
    events = [{"do": "activate", "card": card["id"]} for card in listed[size - links :]]
    return {"format": "tag", "cards": listed, "attack": {"attacker": "c0", "target": "c1"}, "events": events}


def random_board(cards, chance):
    """`cards` are the printed cards to draw from."""
    form = chance.choice(list(SEATS))
    seats = SEATS[form]
    listed = [
        {"id": "c0", "card": chance.choice((None, "Token")), "seat": seats[0], "zone": "monster"},
        *(_listed(f"c{n}", chance.choice(cards), seats, chance) for n in range(1, chance.randint(2, 16))),
    ]
    board = {"format": form, "rules": chance.choice(("tcg", "ocg")), "cards": listed, "events": []}
    board |= _some({"board": ["complete"], "turn": [1, 5], "lp": [{"1": 0}], "turn_player": seats}, chance)
    monsters = [card for card in listed if card["zone"] == "monster"]
    for card in listed:
        if card["zone"] == "spell_trap" and chance.random() < 0.2:
            card["equipped_to"] = chance.choice([each for each in listed if each is not card])["id"]
    if chance.random() < 0.2:
        board["earlier"] = [{"do": "activate", "card": chance.choice(listed)["id"]}]
    if chance.random() < 0.4:
        return board | {"phase": chance.choice([*Phase, Phase.MAIN1, Phase.MAIN1])}
    attacker = chance.choice(monsters)
    targets = [card["id"] for card in monsters if card["seat"][0] != attacker["seat"][0]]
    return board | {"attack": {"attacker": attacker["id"], "target": chance.choice([*targets, None])}}


def _listed(card_id, card, seats, chance):
    place = on_field(card) if chance.random() < 0.6 else {"zone": chance.choice(_ELSEWHERE)}
    if card.lives_in_extra_deck and chance.random() < 0.4:
        place = {"zone": "extra"}
    if place["zone"] == "monster" and not card.link_arrows:
        place["position"] = chance.choice(("attack", "attack", "defense", "set"))
    return {"id": card_id, "card": card.key, "seat": chance.choice(seats), **place, **_some(_DETAILS, chance)}


def _some(choices, chance, share=0.1):
    return {name: chance.choice(values) for name, values in choices.items() if chance.random() < share}


def random_event(board, chance):
    ids = [card["id"] for card in board["cards"]]
    facts = [_fact(board, ids, chance) for _ in range(3)]
    negation = {"do": "negate", "link": chance.randint(1, 3), "what": chance.choice(("activation", "effect"))}
    extras = {
        "effect": ["0", "1", "2", "P1"],
        "targets": [[], chance.choices(ids, k=1), chance.choices(ids, k=3)],
        "cost": [facts[:1], facts],
        "choice": [1, 2, 9],
        "by": SEATS[board["format"]],
    }
    activation = {"do": "activate", "card": chance.choice(ids), **_some(extras, chance, 0.2)}
    resolution = {"do": "resolve", **_some({"results": [[], facts, [negation, *facts]]}, chance, 0.3)}
    event = chance.choice((activation, activation, resolution, facts[0]))
    return event | _some({"at": WINDOWS}, chance, 0.2)


def _fact(board, ids, chance):
    card, target = chance.choice(ids), chance.choice([*ids, None])
    seat = _some({"seat": SEATS[board["format"]]}, chance, 0.3)
    attempt = _some({"attempt": [True]}, chance, 0.3)
    facts = [
        {"do": "summon", "card": card, "how": chance.choice(list(SummonMethod)), **seat, **attempt},
        {"do": "move", "card": card, "to": chance.choice(list(Zone)), "destroyed": not target, **seat},
        {"do": "position", "card": card, "position": chance.choice(("attack", "defense", "set", "face_up"))},
        {"do": "lp", "team": chance.choice("12"), "change": chance.choice((-(10**9), -100, 10**9))},
        {"do": "stats", "card": card, "atk": chance.choice((0, 3000))},
        {"do": "status", "card": card, chance.choice(("gains", "loses")): chance.choice(list(Status))},
        {"do": chance.choice(("redirect", "retarget", "calculate_damage")), "target": target},
        {"do": chance.choice(("pass", "pass", "negate_attack", "cancel_attack"))},
    ]
    return chance.choice(facts) | _some({"link": [1, 2, 9], "together": [True, False]}, chance)
