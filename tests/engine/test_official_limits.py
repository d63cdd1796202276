"""Where an effect stops short or carries on, by Konami's Q&A, on invented cards."""

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, rules_in, spell, trap, verdict_on

MAIN2 = {"do": "phase", "phase": "main2"}


def attack(attacker, target):
    return {"do": "attack", "attacker": attacker, "target": target}


def test_two_cards_are_not_sent_from_a_deck_that_holds_one():
    cards = {
        "s": at(spell("Draw 1 card, also send 2 monsters from your Extra Deck to the GY."), "1", "hand"),
        "m": at(monster("", "fusion"), "1", "extra"),
    }
    ruling = rule_on(cards, extra_deck="complete", events=[activate("s"), RESOLVE])
    assert shown(ruling)["m"].zone == "extra"


def test_a_monster_summons_itself_from_the_hand_once_in_a_chain():
    guest = monster(
        "During either player's turn (Quick Effect): You can Special Summon this card from your hand."
    )
    cards = {
        "a": at(guest, "1", "hand"),
        "b": at(guest, "1", "hand"),
        "t": at(trap("Draw 1 card."), "2", "spell_trap"),
    }
    ruling = rule_on(cards, events=[activate("a"), activate("t")])
    assert [verdict_on(ruling, it).verdict for it in "ab"] == ["no", "yes"]


def test_protection_given_to_a_set_monster_survives_its_flip():
    ward = trap("Target 1 monster you control; it cannot be destroyed by battle this turn.")
    cards = {
        "t": at(ward, "2", "spell_trap"),
        "m": at(monster(), "2", position="set"),
        "big": at(monster(atk=3000), "1"),
    }
    ruling = rule_on(cards, events=[activate("t", targets=["m"]), RESOLVE, attack("big", "m"), MAIN2])
    assert shown(ruling)["m"].zone == "monster"


def test_a_deficit_is_never_a_surplus():
    text = (
        "Target 1 face-up monster you control; it gains ATK equal to the deficit "
        "between your current LP and 4000."
    )
    cards = {"s": at(spell(text), "1", "hand"), "m": at(monster(), "1")}
    events = [activate("s", targets=["m"]), RESOLVE]
    rulings = [rule_on(cards, lp={"1": lp, "2": 8000}, events=events) for lp in (3000, 5000)]
    assert [shown(it)["m"].atk for it in rulings] == [2000, 1000]


def test_a_monster_that_leaves_escapes_a_negation_that_another_keeps_up():
    text = (
        "(Quick Effect): You can target 1 Effect Monster your opponent controls; "
        "while this monster is face-up on the field, that Effect Monster's effects are negated."
    )
    cards = {"grip": at(monster(text), "2"), "m": at(monster("You can Tribute this card; gain 500 LP."), "1")}
    events = [activate("grip", targets=["m"]), RESOLVE, activate("m"), RESOLVE]
    assert rule_on(cards, events=events).lp["1"] == 8500


def test_a_banished_card_that_returns_to_the_gy_is_not_sent_there():
    cards = {
        "s": at(spell("Target 1 banished monster; return it to the GY."), "1", "hand"),
        "m": at(monster("If this card is sent to the GY: You can draw 1 card."), "1", "banished"),
    }
    ruling = rule_on(cards, events=[activate("s", targets=["m"]), RESOLVE])
    assert (shown(ruling)["m"].zone, verdict_on(ruling, "m").verdict) == ("graveyard", "no")


def test_two_protections_for_the_first_time_are_used_up_together():
    ward = spell(
        "For the rest of this turn, the first time each monster your opponent "
        "controls would be destroyed by battle, it is not destroyed."
    )
    cards = {it: at(ward, "1", "hand") for it in "st"} | {it: at(monster(atk=2000), "1") for it in "ab"}
    events = [activate("s"), RESOLVE, activate("t"), RESOLVE, attack("a", "m")]
    cards["m"] = at(monster(), "2")
    rulings = [rule_on(cards, events=[*it, MAIN2]) for it in (events, [*events, attack("b", "m")])]
    assert [shown(it)["m"].zone for it in rulings] == ["monster", "graveyard"]


def test_a_boost_that_must_follow_needs_a_monster():
    text = (
        "Target 1 card in your GY; shuffle it into the Deck, and if you do, all "
        "Rock monsters you control gain 500 ATK."
    )
    cards = {"s": at(spell(text), "1", "hand"), "g": at(monster(), "1", "graveyard")}
    rulings = [rule_on(cards | {"m": at(monster(monster_type=it), "1")}) for it in ("Rock", "Dragon")]
    assert [verdict_on(it, "s").verdict for it in rulings] == ["yes", "no"]


def test_no_more_are_chosen_than_there_are_zones_for():
    cards = {it: at(monster(), "1") for it in "abcd"} | {it: at(monster(), "1", "deck") for it in "xy"}
    cards["s"] = at(spell("Special Summon up to 2 monsters from your Deck."), "1", "hand")
    one, two = (
        rule_on(cards, events=[activate("s"), {"do": "resolve", "choices": [{"cards": it}]}])
        for it in (["x"], ["x", "y"])
    )
    assert shown(one)["x"].zone == "monster"
    assert not one.illegal
    assert "resolve.decision" in rules_in(two.illegal)


def test_a_face_up_xyz_monster_is_pendulum_summoned_by_the_level_that_it_names():
    text = (
        "2 Level 7 monsters\nIf you can Pendulum Summon Level 7, you can Pendulum "
        "Summon this face-up card in your Extra Deck."
    )
    hybrid = monster(text, "xyz", "pendulum", level=None, rank=7, scale=4)

    def summon(high, **more):
        scales = {f"p{it}": at(monster("", "pendulum", scale=it), "1", "pendulum") for it in (1, high)}
        return verdict_on(rule_on(scales | {"m": at(hybrid, "1", "extra", **more)}), "m").summon

    assert [summon(8, summoned="xyz"), summon(7, summoned="xyz"), summon(8)] == ["yes", "no", "no"]


def test_a_later_step_sees_the_atk_that_a_negation_restored():
    cheap = "You can Normal Summon/Set this card without Tributing, but its original ATK becomes 1900."
    text = (
        "Target 1 face-up monster on the field; negate its effects, then gain LP equal to its original ATK."
    )
    cards = {
        "m": at(monster(cheap, level=8, atk=3000), "1", "hand"),
        "s": at(spell(text), "1", "hand"),
    }
    events = [
        {"do": "summon", "card": "m", "how": "normal"},
        {"do": "pass"},
        activate("s", targets=["m"]),
        RESOLVE,
    ]
    assert rule_on(cards, events=events).lp["1"] == 11000


def test_unread_text_about_negation_leaves_it_open_who_is_negated():
    cards = {
        "king": at(monster("While the moon is full, other cards' effects on the field are negated."), "2"),
        "m": at(monster("Once per turn: You can gain 500 LP."), "1"),
    }
    assert not shown(rule_on(cards))["m"].certain
