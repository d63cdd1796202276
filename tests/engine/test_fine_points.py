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
