"""Fine points of much-played cards and of Konami's Q&A, on invented cards."""

import pytest

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on

PASS, END_TURN = {"do": "pass"}, {"do": "end_turn"}
DRAW = trap("Draw 1 card.")
COLUMN = trap(
    "Target 1 face-up monster your opponent controls; negate its effects (until the end of this turn), "
    "then if this card was Set before activation and is on the field at resolution, for the rest of this "
    "turn all other Spell/Trap effects in this column are negated.",
    name="Column",
)


def face_up(card, seat, **more):
    return at(card, seat, "spell_trap", position="face_up", **more)


def choosing(*choices):
    return {"do": "resolve", "choices": [{"cards": it} if isinstance(it, list) else it for it in choices]}


def move(card, to):
    return {"do": "move", "card": card, "to": to}


def attack(attacker, target):
    return {"do": "attack", "attacker": attacker, "target": target}


def where(ruling, *cards):
    board = shown(ruling)
    return [board[card].zone if board[card].certain else None for card in cards]


@pytest.mark.parametrize(
    ("used", "outcome"),
    [
        (at(DRAW, "1", "spell_trap", column=1), "depends"),
        (at(DRAW, "1", "spell_trap", column=5), "resolves"),
        (at(DRAW, "2", "spell_trap", column=3), "resolves"),
        (at(trap("You can banish this card from your GY; draw 1 card."), "1", "graveyard"), "resolves"),
        (at(monster("Once per turn: You can draw 1 card."), "1", column=1), "resolves"),
    ],
)
def test_a_column_that_is_not_given_is_doubted_only_where_it_could_be(used, outcome):
    cards = {
        "column": at(COLUMN, "2", "graveyard"),
        "old": at(DRAW, "2", "spell_trap", column=1),
        "m": at(monster(), "1"),
        "used": used,
    }
    ruling = rule_on(cards, earlier=[activate("column", targets=["m"])], events=[activate("used")])
    assert ruling.chain[0].outcome == outcome


@pytest.mark.parametrize(("turns", "verdict"), [(1, "no"), (2, "yes")])
def test_a_ban_until_your_next_turn_ends_as_that_begins(turns, verdict):
    wave = spell("Until your next turn, you and your opponent cannot play or Set any Spell or Trap Cards.")
    cards = {"wave": at(wave, "1", "hand"), "t": at(DRAW, "1", "spell_trap")}
    ruling = rule_on(cards, events=[activate("wave"), RESOLVE, *[END_TURN] * turns])
    assert verdict_on(ruling, "t").verdict == verdict


def test_a_card_is_drawn_for_each_monster_that_was_turned_up():
    book = spell(
        "Change all face-up monsters on the field to face-down Defense Position. During the End Phase of "
        "this turn, change as many face-down Defense Position monsters your opponent controls as possible "
        "to face-up Defense Position, then your opponent draws cards equal to the number of monsters "
        "changed face-up by this effect."
    )
    cards = {"book": at(book, "1", "hand"), "own": at(monster(), "1")}
    cards |= {it: at(monster(), "2") for it in "abc"}
    ruling = rule_on(cards, events=[activate("book"), RESOLVE, {"do": "phase", "phase": "end"}])
    assert [(it.seat, it.amount) for it in ruling.changes if it.what == "drawn"] == [("2", 3)]


@pytest.mark.parametrize(
    ("has_token", "events", "verdict"),
    [(True, [], "no"), (False, [], "yes"), (True, [move("token", "graveyard"), PASS], "yes")],
)
def test_the_lock_of_a_token_made_earlier_goes_with_it(has_token, events, verdict):
    maker = monster(
        'Once per turn: You can Special Summon 1 "Reed Token" (Wyrm/Tuner/WATER/Level 4/ATK 0/DEF 0). '
        "While that Token is in the Monster Zone, the player who Summoned it cannot Special Summon."
    )
    cards = {
        "maker": at(maker, "1"),
        "free": at(monster("You can Special Summon this card (from your hand).", level=12), "1", "hand"),
    }
    if has_token:
        cards["token"] = at("Token", "1", traits={"type": "Wyrm", "attribute": "WATER"})
    summon = {"do": "summon", "card": "free", "how": "special"}
    ruling = rule_on(cards, earlier=[activate("maker")], events=[*events, summon])
    assert (not ruling.illegal, ruling.doubtful) == (verdict == "yes", [])


def test_a_monster_does_not_see_its_own_summon():
    watcher = monster("If a Warrior monster is Normal Summoned: You can draw 1 card.")
    cards = {"old": at(watcher, "1"), "new": at(watcher, "1", "hand")}
    ruling = rule_on(cards, events=[{"do": "summon", "card": "new", "how": "normal"}])
    assert [verdict_on(ruling, it).verdict for it in ("old", "new")] == ["yes", "no"]


def test_what_held_on_activation_is_not_asked_again():
    text = "Draw 1 card, then if you controlled a Warrior monster when you activated this card, gain 1000 LP."
    cards = {
        "s": at(spell(text), "1", "hand"),
        "m": at(monster(), "1"),
        "sweep": at(trap("Destroy all monsters on the field."), "2", "spell_trap"),
    }
    assert rule_on(cards, events=[activate("s"), activate("sweep"), RESOLVE]).lp["1"] == 9000


def test_a_step_that_is_given_as_a_cost_is_done_once():
    text = "Discard 1 card, and if you do, gain 1000 LP."
    cards = {"s": at(spell(text), "1", "hand")} | {it: at(monster(), "1", "hand") for it in "ab"}
    ruling = rule_on(cards, events=[activate("s", cost=[move("a", "graveyard")]), RESOLVE])
    assert (where(ruling, "a", "b"), ruling.lp["1"]) == (["graveyard", "hand"], 9000)


def test_choices_may_be_given_out_of_order():
    text = "Discard 1 card, then Special Summon 1 Dragon monster from your hand."
    cards = {"s": at(spell(text), "1", "hand"), "other": at(monster(), "1", "hand")}
    cards |= {it: at(monster(monster_type="Dragon"), "1", "hand") for it in "ab"}
    ruling = rule_on(cards, events=[activate("s"), choosing(["a"], ["other"])])
    assert (where(ruling, "a", "other"), ruling.illegal) == (["monster", "graveyard"], [])


def test_both_bullets_are_done_where_the_text_allows():
    text = (
        "Activate 1 or both of these effects (simultaneously);\n"
        "● Add 1 monster from your Deck to your hand.\n"
        "● Target 1 monster in your GY; banish it."
    )
    cards = {
        "s": at(spell(text), "1", "hand"),
        "deck": at(monster(), "1", "deck"),
        "gy": at(monster(), "1", "graveyard"),
    }
    ruling = rule_on(cards, events=[activate("s", targets=["gy"]), choosing(["deck"])])
    assert where(ruling, "deck", "gy") == ["hand", "banished"]


def test_a_direct_attack_forfeits_further_attacks_on_monsters():
    text = (
        "This card can attack directly. "
        "This card can make up to 2 attacks on monsters during each Battle Phase."
    )
    cards = {"m": at(monster(text), "1")} | {it: at(monster(atk=0), "2") for it in "ab"}
    assert not rule_on(cards, events=[attack("m", "a"), attack("m", "b")]).illegal
    assert [it.event for it in rule_on(cards, events=[attack("m", None), attack("m", "b")]).illegal] == [1]


def test_a_second_attribute_breaks_a_limit_of_one():
    cards = {
        "limit": face_up(trap("Each player can only control 1 Attribute of monster.", "continuous"), "2"),
        "m": at(monster("This card is also FIRE-Attribute."), "1"),
        "t": at(DRAW, "1", "spell_trap"),
    }
    assert where(rule_on(cards, events=[activate("t"), RESOLVE]), "m") == ["graveyard"]


def test_a_second_copy_of_a_unique_spell_cannot_be_placed():
    unique = spell('You can only control 1 "Lone Canvas".', "continuous", name="Lone Canvas")
    placer = monster("You can place 1 Continuous Spell from your hand face-up in your Spell & Trap Zone.")
    cards = {"m": at(placer, "1"), "second": at(unique, "1", "hand")}
    assert verdict_on(rule_on(cards), "m").verdict == "yes"
    assert verdict_on(rule_on(cards | {"first": face_up(unique, "1")}), "m").verdict == "no"


@pytest.mark.parametrize(("kind", "verdict"), [("Warrior", "yes"), ("Dragon", "no")])
def test_an_equip_spell_can_equip_to_what_it_could_target(kind, verdict):
    text = (
        "Target 1 monster you control; "
        "equip it with 1 Equip Spell from your GY that can equip to that target."
    )
    cards = {
        "s": at(spell(text), "1", "hand"),
        "m": at(monster(), "1"),
        "equip": at(spell(f"Equip only to a {kind} monster. It gains 300 ATK.", "equip"), "1", "graveyard"),
    }
    assert verdict_on(rule_on(cards), "s").verdict == verdict


@pytest.mark.parametrize(("level", "verdict"), [(3, "yes"), (4, "no")])
def test_a_level_is_copied_only_from_a_target_with_another(level, verdict):
    text = "You can target 1 monster in your GY; this card's Level becomes that target's Level."
    cards = {"m": at(monster(text), "1"), "model": at(monster(level=level), "1", "graveyard")}
    assert verdict_on(rule_on(cards), "m").verdict == verdict


@pytest.mark.parametrize(("count", "verdict"), [(4, "yes"), (5, "no")])
def test_a_monster_needs_a_free_zone_to_move_to(count, verdict):
    text = "Target 1 monster in your Main Monster Zone; move it to another of your Main Monster Zones."
    cards = {"s": at(spell(text), "1", "hand")} | {f"m{it}": at(monster(), "1") for it in range(count)}
    assert verdict_on(rule_on(cards), "s").verdict == verdict


@pytest.mark.parametrize(("atk", "verdict"), [(500, "yes"), (1000, "no")])
def test_battle_damage_is_prevented_only_where_there_would_be_some(atk, verdict):
    text = (
        "During damage calculation, if your opponent's monster attacks (Quick Effect): "
        "You can discard this card; you take no battle damage from that battle."
    )
    cards = {"a": at(monster(), "1"), "b": at(monster(atk=atk), "2"), "puff": at(monster(text), "2", "hand")}
    assert verdict_on(rule_on(cards, ("a", "b")), "puff", "during_damage_calculation").verdict == verdict


def test_an_excavated_card_that_cannot_be_added_goes_to_the_gy():
    ban = "Neither player can add cards from their Deck to their hand except by drawing them."
    cards = {
        "s": at(spell("Excavate the top card of your Deck, then add it to your hand."), "1", "hand"),
        "top": at(monster(), "1", "deck"),
        "ban": at(trap(ban, "continuous"), "2", "spell_trap"),
    }
    ruling = rule_on(cards, deck="complete", events=[activate("s"), activate("ban"), RESOLVE])
    assert where(ruling, "top") == ["graveyard"]


def test_a_trap_monster_is_still_a_trap_by_a_sentence_of_its_own():
    text = (
        "Special Summon this card as a Normal Monster (Fiend/EARTH/Level 2/ATK 0/DEF 0). "
        "(This card is also still a Trap.)"
    )
    cards = {
        "t": at(trap(text, "continuous"), "2"),
        "s": at(spell("Target 1 Spell/Trap on the field; destroy that target."), "1", "hand"),
    }
    assert verdict_on(rule_on(cards), "s").verdict == "yes"


def test_unread_text_about_paying_puts_a_refused_cost_in_doubt():
    text = "If you would activate an effect by discarding, you can frobnicate this card instead."
    cards = {"m": at(monster("You can discard 1 card; draw 1 card."), "1")}
    assert verdict_on(rule_on(cards), "m").verdict == "no"
    assert (
        verdict_on(rule_on(cards | {"s": face_up(spell(text, "continuous"), "1")}), "m").verdict == "depends"
    )


def test_unread_text_about_damage_puts_lp_in_doubt_once_something_happens():
    cards = {"s": face_up(spell("Each player takes 300 damage under a gibbous moon.", "continuous"), "1")}
    assert [rule_on(cards, events=it).lp_certain for it in ([], [END_TURN])] == [True, False]


def test_unread_text_about_materials_doubts_only_the_summons_that_use_some():
    text = "When using this card as Synchro Material, frobnicate the moon."
    made = "1 Tuner + 1+ non-Tuner monsters"
    cards = {
        "tuner": at(monster(text, "tuner"), "1"),
        "other": at(monster(), "1"),
        "synchro": at(monster(made, "synchro", level=8, materials=made), "1", "extra"),
        "plain": at(monster(), "1", "hand"),
    }
    ruling = rule_on(cards)
    assert [verdict_on(ruling, it).summon for it in ("synchro", "plain")] == ["depends", "yes"]


def test_a_win_for_held_cards_comes_with_a_bare_move():
    text = 'If you have "Left Half" in addition to this card in your hand, you win the Duel.'
    cards = {"a": at(monster(name="Left Half"), "1", "hand"), "b": at(monster(text), "1", "deck")}
    assert rule_on(cards, events=[move("b", "hand")]).winner == "1"


def test_the_atk_for_a_summon_without_tributes_does_not_come_back_after_negation():
    text = "You can Normal Summon/Set this card without Tributing, but its original ATK becomes 1900."
    cup = spell("Target 1 face-up monster; negate its effects until the end of this turn.", "quick_play")
    cards = {"m": at(monster(text, level=8, atk=3000), "1", "hand"), "cup": at(cup, "1", "hand")}
    summon = {"do": "summon", "card": "m", "how": "normal"}
    stories = ([summon, END_TURN], [summon, activate("cup", targets=["m"]), RESOLVE, END_TURN])
    assert [shown(rule_on(cards, events=it))["m"].atk for it in stories] == [1900, 3000]


def test_a_boost_for_the_next_attack_outlasts_the_one_that_was_negated():
    again = (
        "When a monster's attack is negated: Target that monster; it can make a second attack during this "
        "Battle Phase, and if it does, its ATK is doubled during the Damage Step only."
    )
    cards = {
        "m": at(monster(), "1"),
        "stop": at(trap("When a monster declares an attack: Negate the attack."), "2", "spell_trap"),
        "again": at(spell(again, "quick_play"), "1", "hand"),
    }
    events = [activate("stop"), RESOLVE, activate("again", targets=["m"]), RESOLVE, attack("m", None)]
    assert rule_on(cards, ("m", None), events=events).battle.damage["2"] == 2000


def test_that_target_must_still_have_the_atk_that_the_trigger_asked_for():
    hole = (
        "When your opponent Normal Summons a monster with 1000 or more ATK: "
        "Target that monster; destroy that target."
    )
    cards = {
        "m": at(monster(), "1", "hand"),
        "hole": at(trap(hole), "2", "spell_trap"),
        "less": at(spell("Target 1 face-up monster; it loses 500 ATK.", "quick_play"), "1", "hand"),
    }
    events = [{"do": "summon", "card": "m", "how": "normal"}, activate("hole", targets=["m"])]
    assert where(rule_on(cards, events=[*events, RESOLVE]), "m") == ["graveyard"]
    assert where(rule_on(cards, events=[*events, activate("less", targets=["m"]), RESOLVE]), "m") == [
        "monster"
    ]


@pytest.mark.parametrize(("position", "verdict"), [("defense", "yes"), ("set", "no")])
def test_an_opponents_face_down_monster_is_no_material(position, verdict):
    text = "Fusion Summon 1 Fusion Monster from your Extra Deck, using monsters from either field."
    cards = {
        "s": at(spell(text), "1", "hand"),
        "a": at(monster(), "1"),
        "b": at(monster(), "2", position=position),
    }
    assert verdict_on(rule_on(cards), "s").verdict == verdict


def test_each_player_takes_damage_for_their_own_returned_cards():
    text = (
        "Return all monsters on the field to the hand, then inflict 300 damage to each player for each card "
        "returned to their hand."
    )
    cards = {"s": at(spell(text), "1", "hand"), "a": at(monster(), "1")} | {
        it: at(monster(), "2") for it in "bc"
    }
    assert rule_on(cards, events=[activate("s"), RESOLVE]).lp == {"1": 7700, "2": 7400}


def test_a_spell_that_shuffles_itself_back_as_it_resolves_is_not_left_in_the_gy():
    text = "Gain 500 LP. When this card resolves, shuffle it into the Deck instead of sending it to the GY."
    assert where(rule_on({"s": at(spell(text), "1", "hand")}, events=[activate("s"), RESOLVE]), "s") == [
        "deck"
    ]


def test_a_monster_that_must_be_attacked_can_be():
    cards = {
        "a": at(monster(), "1"),
        "lure": at(monster("Monsters your opponent controls that can attack must attack this card."), "2"),
        "guard": at(monster("Your opponent's monsters cannot target Warrior monsters for attacks."), "2"),
    }
    assert rule_on(cards, ("a", "lure")).illegal == []


def test_a_set_card_that_is_chained_is_not_revealed():
    peek = spell("Target 1 Set Spell/Trap your opponent controls; reveal it.")
    cards = {"s": at(peek, "1", "hand"), "t": at(DRAW, "2", "spell_trap")}
    assert (
        rule_on(cards, events=[activate("s", targets=["t"]), activate("t")]).chain[0].outcome == "no_effect"
    )


def test_the_rest_are_still_in_the_deck_once_one_has_been_taken():
    text = "Look at the top 2 cards of your Deck, add 1 of them to your hand, and send the other to the GY."
    cards = {
        "s": at(spell(text), "1", "hand"),
        "ban": at(monster("Cards cannot be sent from the Deck to the GY."), "2"),
    }
    assert verdict_on(rule_on(cards), "s").verdict == "no"


@pytest.mark.parametrize(("kind", "verdict"), [("Warrior", "yes"), ("Dragon", "no")])
def test_an_appropriate_union_monster_is_one_that_could_equip_itself(kind, verdict):
    union = f"Once per turn: You can target 1 {kind} monster you control; equip this card to that target."
    text = "Target 1 monster you control; equip 1 appropriate Union monster from your hand to it."
    cards = {
        "s": at(spell(text), "1", "hand"),
        "m": at(monster(), "1"),
        "u": at(monster(union, "union"), "1", "hand"),
    }
    assert verdict_on(rule_on(cards), "s").verdict == verdict


@pytest.mark.parametrize(("kind", "verdict"), [("Warrior", "yes"), ("Dragon", "no")])
def test_a_new_target_must_suit_the_effect_that_is_turned_aside(kind, verdict):
    text = (
        "When a card or effect is activated that targets exactly 1 card on the field (and no other cards): "
        "Target another card on the field that would be an appropriate target for that card/effect; "
        "that card/effect now targets the new target."
    )
    cards = {
        "s": at(spell("Target 1 Warrior monster on the field; destroy it."), "1", "hand"),
        "t": at(trap(text), "2", "spell_trap"),
        "a": at(monster(), "2"),
        "b": at(monster(monster_type=kind), "2"),
    }
    assert verdict_on(rule_on(cards, events=[activate("s", targets=["a"])]), "t").verdict == verdict


def test_a_target_is_held_against_the_card_that_was_paid():
    text = (
        "You can send 1 monster from your hand to the GY, then target 1 monster your opponent controls "
        "with ATK less than or equal to the sent monster's ATK; destroy that target."
    )
    cards = {
        "m": at(monster(text), "1"),
        "foe": at(monster(), "2"),
        "weak": at(monster(atk=500), "1", "hand"),
    }
    assert verdict_on(rule_on(cards), "m").verdict == "no"
    cards["strong"] = at(monster(atk=1500), "1", "hand")
    uses = (activate("m", targets=["foe"], cost=[move(it, "graveyard")]) for it in ("weak", "strong"))
    assert [len(rule_on(cards, events=[it]).illegal) for it in uses] == [1, 0]


@pytest.mark.parametrize(("name", "verdict"), [("Number 103: Frost", "yes"), ("Number 39: Hope", "no")])
def test_a_number_is_read_from_a_name(name, verdict):
    text = (
        'Special Summon 1 "Number" monster from your GY '
        'that has a number between "101" and "107" in its name.'
    )
    cards = {"s": at(spell(text), "1", "hand"), "m": at(monster(name=name), "1", "graveyard")}
    assert verdict_on(rule_on(cards), "s").verdict == verdict


@pytest.mark.parametrize(("frame", "verdict"), [("synchro", "yes"), ("fusion", "no")])
def test_monsters_of_the_same_card_type_share_a_frame(frame, verdict):
    text = (
        "Send 1 monster from your Extra Deck to the GY, then target 1 monster your opponent controls with "
        "the same card type (Fusion, Synchro, Xyz, Pendulum, or Link); shuffle it into the Deck."
    )
    cards = {
        "s": at(spell(text), "1", "hand"),
        "paid": at(monster("", frame), "1", "extra"),
        "foe": at(monster("", "synchro"), "2"),
    }
    assert verdict_on(rule_on(cards, extra_deck="complete"), "s").verdict == verdict


def test_an_optional_step_is_taken_by_a_choice_for_the_one_that_goes_with_it():
    text = (
        "Target 1 monster you control; gain 500 LP, then you can banish that target, and if you do, "
        "add 1 monster from your GY to your hand."
    )
    cards = {"s": at(spell(text), "1", "hand"), "m": at(monster(), "1")}
    cards |= {it: at(monster(), "1", "graveyard") for it in "ab"}
    ruling = rule_on(cards, events=[activate("s", targets=["m"]), choosing(["a"])])
    assert where(ruling, "m", "a") == ["banished", "hand"]


def test_an_unread_ban_on_all_use_doubts_a_summon():
    ban = spell("Cards with a gibbous name, and their effects, cannot be used.", "continuous")
    assert (
        verdict_on(rule_on({"ban": face_up(ban, "2"), "m": at(monster(), "1", "hand")}), "m").summon
        == "depends"
    )
