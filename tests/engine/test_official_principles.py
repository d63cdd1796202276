"""Principles from Konami's Q&A, on invented cards."""

import pytest

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, rules_in, spell, trap, verdict_on

PASS, END_TURN = {"do": "pass"}, {"do": "end_turn"}
SWEEP = spell("Destroy all monsters on the field.")
DRAW = trap("Draw 1 card.")
NO_SUMMONS = trap("Neither player can Special Summon monsters.", "continuous")


def face_up(card, seat):
    return at(card, seat, "spell_trap", position="face_up")


def choosing(*choices):
    return {"do": "resolve", "choices": [{"cards": it} if isinstance(it, list) else it for it in choices]}


def where(ruling, *cards):
    board = shown(ruling)
    return [board[card].zone if board[card].certain else None for card in cards]


def test_no_gamble_on_a_summon_while_summons_are_forbidden():
    gamble = spell("Draw 1 card, then if it is a monster, Special Summon it.")
    ruling = rule_on({"s": at(gamble, "1", "hand"), "ban": face_up(NO_SUMMONS, "2")})
    assert verdict_on(ruling, "s").verdict == "no"
    assert "act.may-have-to" in rules_in(verdict_on(ruling, "s"))


def test_a_restriction_holds_though_the_summon_failed():
    text = (
        "Target 1 monster in your GY; Special Summon it, but negate its effects, "
        "also you cannot Special Summon for the rest of this turn."
    )
    cards = {
        "s": at(spell(text), "1", "hand"),
        "m": at(monster(), "1", "graveyard"),
        "crow": at(trap("Target 1 card in your opponent's GY; banish it."), "2", "spell_trap"),
        "free": at(monster("You can Special Summon this card (from your hand).", level=8), "1", "hand"),
    }
    ruling = rule_on(cards, events=[activate("s"), activate("crow", targets=["m"]), RESOLVE, PASS])
    assert verdict_on(ruling, "free").summon == "no"


def test_a_declined_step_makes_no_trigger_miss_the_timing():
    cards = {
        "s": at(spell("Destroy all monsters on the field, then you can draw 1 card."), "1", "hand"),
        "m": at(monster("When this card is destroyed and sent to the GY: You can draw 1 card."), "2"),
    }
    declined = rule_on(cards, events=[activate("s"), choosing({"declines": True})])
    taken = rule_on(cards, events=[activate("s"), choosing({"option": 1})])
    assert [verdict_on(it, "m").verdict for it in (declined, taken)] == ["yes", "no"]


def test_a_card_that_is_being_destroyed_is_no_substitute():
    text = (
        "If this card would be destroyed by card effect, you can destroy 1 other monster you control instead."
    )
    cards = {"s": at(SWEEP, "1", "hand"), "m": at(monster(text), "2"), "other": at(monster(), "2")}
    assert where(rule_on(cards, events=[activate("s"), RESOLVE]), "m", "other") == ["graveyard"] * 2


def test_a_permission_for_one_card_is_spent_by_it():
    temple = spell("You can activate 1 Trap Card the turn it was Set.", "continuous")
    cards = {"temple": face_up(temple, "1")} | {
        it: at(DRAW, "1", "spell_trap", set_this_turn=True) for it in "ab"
    }
    assert verdict_on(rule_on(cards), "b").verdict == "yes"
    assert verdict_on(rule_on(cards, events=[activate("a"), RESOLVE]), "b").verdict == "no"


@pytest.mark.parametrize(
    ("model", "verdict"),
    [
        ("Draw 1 card.", "yes"),
        ("Target 1 monster on the field; destroy it.", "no"),
        ("If you control a monster: Draw 1 card.", "no"),
        ("When an opponent's monster declares an attack: Draw 1 card.", "no"),
    ],
)
def test_what_is_copied_must_be_possible(model, verdict):
    copier = trap("Target 1 Normal Trap in your GY; this effect becomes that card's activation effect.")
    cards = {
        "copier": at(copier, "1", "spell_trap"),
        "model": at(trap(model, name="Model"), "1", "graveyard"),
    }
    assert verdict_on(rule_on(cards), "copier").verdict == verdict


def test_the_stated_target_must_leave_something_to_do():
    text = (
        "Target 1 monster on the field; destroy it, and if you do, Special Summon 1 monster from your hand."
    )
    cards = {f"own{n}": at(monster(), "1") for n in range(5)}
    cards |= {
        "s": at(spell(text), "1", "hand"),
        "held": at(monster(), "1", "hand"),
        "foe": at(monster(), "2"),
    }
    assert not rule_on(cards, events=[activate("s", targets=["own0"])]).illegal
    assert rule_on(cards, events=[activate("s", targets=["foe"])]).illegal


def test_one_replacement_leads_to_another():
    cards = {
        "s": at(spell("Target 1 monster on the field; return it to the hand."), "1", "hand"),
        "m": at(monster(), "2"),
        "circuit": face_up(
            spell(
                "Monsters that would be returned from the field to the hand are banished instead.",
                "continuous",
            ),
            "1",
        ),
    }
    assert where(rule_on(cards, events=[activate("s"), RESOLVE]), "m") == ["banished"]


def test_a_card_that_is_paid_takes_its_monster_with_it():
    equip = spell("When this card leaves the field, destroy the equipped monster.", "equip")
    cards = {
        "equip": at(equip, "1", "spell_trap", position="face_up", equipped_to="m"),
        "m": at(monster("You can send 1 Equip Card you control to the GY; draw 1 card."), "1"),
    }
    paid = activate("m", cost=[{"do": "move", "card": "equip", "to": "graveyard"}])
    assert where(rule_on(cards, events=[paid]), "m") == ["graveyard"]


def test_with_too_few_zones_the_player_picks():
    cards = {f"own{n}": at(monster(), "1") for n in range(3)} | {
        it: at(monster(), "1", "graveyard") for it in "ab"
    }
    cards |= {
        "s": at(spell("Target 2 monsters in your GY; Special Summon them."), "1", "hand"),
        "t": at(trap("Special Summon 1 monster from your hand."), "1", "spell_trap"),
        "held": at(monster(), "1", "hand"),
    }
    ruling = rule_on(cards, events=[activate("s"), activate("t"), choosing({"link": 1, "cards": ["b"]})])
    assert where(ruling, "a", "b") == ["graveyard", "monster"]


def test_one_pendulum_summon_a_turn():
    cards = {f"p{n}": at(monster("", "pendulum", scale=n), "1", "pendulum") for n in (1, 8)}
    cards |= {it: at(monster(level=7), "1", "hand") for it in "ab"}
    first, second = ({"do": "summon", "card": it, "how": "pendulum"} for it in "ab")
    assert not rule_on(cards, events=[first, second]).illegal
    assert rule_on(cards, events=[first, PASS, second]).illegal


def test_damage_that_is_passed_on_is_inflicted_by_no_monster():
    mirror = monster(
        "Your opponent takes any battle damage you would have taken from battles involving this card instead."
    )
    watcher = monster(
        "When another monster you control inflicts battle damage to your opponent: Draw 1 card."
    )
    cards = {"foe": at(monster(atk=2000), "1"), "mirror": at(mirror, "2"), "watcher": at(watcher, "2")}
    ruling = rule_on(cards, ("foe", "mirror"))
    assert ruling.battle.damage == {"1": 1000, "2": 0}
    assert verdict_on(ruling, "watcher", "after_damage_calculation").verdict == "no"


def test_what_applies_each_time_answers_another_such_effect():
    burn = monster(
        "Each time your opponent activates a card or effect, "
        "inflict 200 damage to your opponent immediately after it resolves."
    )
    echo = spell(
        "Each time a monster you control inflicts effect damage to your opponent, "
        "immediately inflict 100 damage to them.",
        "continuous",
    )
    cards = {
        "a": at(burn, "1"),
        "b": at(burn, "1"),
        "echo": face_up(echo, "1"),
        "jar": at(DRAW, "2", "spell_trap"),
    }
    assert rule_on(cards, events=[activate("jar"), RESOLVE]).lp["2"] == 7400


def test_a_halving_on_arrival_comes_before_its_own_gain():
    cards = {
        "s": at(spell("Target 1 monster in your GY; Special Summon it, but its ATK is halved."), "1", "hand"),
        "m": at(monster("This card gains 600 ATK."), "1", "graveyard"),
    }
    assert shown(rule_on(cards, events=[activate("s"), RESOLVE]))["m"].atk == 1100


def test_each_player_gives_the_full_number_or_neither_does():
    swap = spell("Each player sends 2 cards from their hand to the GY, then draws 2 cards.")
    cards = {f"{it}{seat}": at(monster(), seat, "hand") for it in "ab" for seat in "12"}
    cards |= {"s": at(swap, "1", "hand"), "t": at(trap("Discard 1 card; gain 100 LP."), "2", "spell_trap")}
    paid = activate("t", cost=[{"do": "move", "card": "a2", "to": "graveyard"}])
    assert where(rule_on(cards, events=[activate("s"), paid, RESOLVE]), "a1", "b2") == ["hand", "hand"]


def test_a_ration_of_traps_starts_when_it_is_set():
    ration = trap(
        "Draw 1 card. You can only activate 1 Trap Card for the rest of this turn after this card resolves."
    )
    cards = {
        "r": at(ration, "1", "spell_trap"),
        "a": at(DRAW, "1", "spell_trap"),
        "b": at(DRAW, "1", "spell_trap"),
    }
    events = [activate("r"), RESOLVE]
    assert verdict_on(rule_on(cards, events=events), "a").verdict == "yes"
    assert verdict_on(rule_on(cards, events=[*events, activate("a"), RESOLVE]), "b").verdict == "no"


@pytest.mark.parametrize(("draws", "winner"), [("piece", "1"), ("other", None)])
def test_a_win_for_what_is_held(draws, winner):
    head = monster('If you have "Left Piece" in addition to this card in your hand, you win the Duel.')
    drawn = monster(name="Left Piece" if draws == "piece" else "Other")
    search = spell("Add 1 monster from your Deck to your hand.")
    cards = {"h": at(head, "1", "hand"), "d": at(drawn, "1", "deck"), "s": at(search, "1", "hand")}
    assert rule_on(cards, events=[activate("s"), choosing(["d"])]).winner == winner


def test_it_banishes_itself_though_monsters_on_the_field_are_negated():
    drain = trap(
        "Negate the effects of all face-up monsters while they are face-up on the field.", "continuous"
    )
    bird = monster("If this face-up card would leave the field, banish it instead.")
    cards = {"m": at(bird, "1", "monster"), "d": face_up(drain, "2"), "s": at(SWEEP, "1", "hand")}
    assert where(rule_on(cards, events=[activate("s"), RESOLVE]), "m") == ["banished"]


@pytest.mark.parametrize(
    ("text", "zone", "ends_in"),
    [
        (
            "If you Ritual Summon exactly 1 Ritual Monster with a card effect that requires use of monsters, "
            "this card can be used as the entire requirement.",
            "hand",
            "graveyard",
        ),
        (
            "When you Ritual Summon a monster, you can banish this card from your GY "
            "as 1 of the monsters required for the Ritual Summon.",
            "graveyard",
            "banished",
        ),
    ],
)
def test_a_ritual_tribute_on_its_own_terms(text, zone, ends_in):
    rite = spell(
        "Ritual Summon 1 Ritual Monster from your hand, by Tributing monsters from your hand or field "
        "whose total Levels equal or exceed its Level."
    )
    cards = {
        "s": at(rite, "1", "hand"),
        "r": at(monster("", "ritual", level=8), "1", "hand"),
        "t": at(monster(text, level=8 if zone == "graveyard" else 1), "1", zone),
    }
    ruling = rule_on(cards, board="complete", events=[activate("s"), RESOLVE])
    assert where(ruling, "r", "t") == ["monster", ends_in]
