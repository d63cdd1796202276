import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on


def fight(mine="", theirs="", position="attack", others=None, target="b", atk=2000, **fields):
    cards = {
        "a": at(monster(mine, atk=atk), "1"),
        "b": at(monster(theirs, name="Rival", atk=1500, defense=500, level=6), "2", position=position),
        **(others or {}),
    }
    return rule_on(cards, ("a", target), **fields)


def result(ruling):
    battle = ruling.battle
    return (battle.destroyed, battle.damage["1"], battle.damage["2"]) if battle.certain else None


def standing(text, seat="1", **more):
    return {"s": at(spell(text, "continuous"), seat, "spell_trap", position="face_up", **more)}


def equipped(card):
    return {"e": at(card, "1", "spell_trap", position="face_up", equipped_to="a")}


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("Gains ATK equal to the highest original ATK among monsters your opponent controls.", "", 2000),
        ("Gains 100 ATK for each monster on the field with a different Type.", "", 600),
        ("Gains 100 ATK for each attack declared this turn.", "", 600),
        ("Each time a monster declares an attack, this card gains 1000 ATK.", "", 1500),
        ("While this card battles a monster, it gains 100 ATK x the difference in Levels.", "", 700),
        ("Level 4 monsters gain 100 ATK, also all other monsters on the field lose 300 ATK.", "", 900),
        ("", "Switch the original ATK and DEF of this card. Gains 100 ATK.", 1400),
        ("Negate the effects of monsters while your opponent controls them.", "Gains 900 ATK.", 500),
        ("Your opponent takes no battle damage from attacks on this card.", "", 500),
        ("A monster that was Link Summoned using this card as material gains 500 ATK.", "", 500),
        ("Monsters this card points to gain 500 ATK.", "", 500),
        ("", "When this card is destroyed by battle, the moon gains 500 ATK.", 500),
        (
            "",
            "Dragon monsters you control cannot be destroyed by battle, also you take no battle damage"
            " from that battle.",
            500,
        ),
    ],
)
def test_the_damage_that_the_loser_takes(mine, theirs, expected):
    assert result(fight(mine, theirs)) == (["b"], 0, expected)


@pytest.mark.parametrize(("lp", "damage"), [(7000, 1500), (1000, 2500), (8000, 500)])
def test_the_difference_is_between_what_was_compared(lp, damage):
    text = "While your LP is lower than theirs, this card gains ATK equal to the difference (max. 2000)."
    assert result(fight(text, lp={"1": lp})) == (["b"], 0, damage)


def test_a_monster_attacked_face_down_still_counts_as_such_in_calculation():
    text = "If this card attacks a face-down monster, it gains 600 ATK during damage calculation only."
    assert result(fight(text, position="set", atk=0)) == (["b"], 0, 0)
    assert result(fight(text, position="defense", atk=0)) == ([], 500, 0)


def test_a_trap_that_equipped_itself_goes_on_applying():
    card = trap("Target 1 face-up monster you control; equip this card to that target. It gains 500 ATK.")
    assert result(fight(others=equipped(card))) == (["b"], 0, 1000)


def test_a_monster_that_wears_nothing_gains_nothing_from_it():
    text = (
        "You can target 1 monster; equip that target to this card. Unaffected by Trap effects."
        " This card gains ATK equal to that equipped monster's."
    )
    assert result(fight(text)) == (["b"], 0, 500)
    assert result(fight(text, others=equipped(monster(name="Worn")))) == (["b"], 0, 1500)


def test_a_printed_question_mark_is_0_while_its_effect_does_not_apply():
    text = "While you control a Dragon monster, this card's original ATK becomes 3000."
    assert result(fight(text, atk=None)) == (["a"], 1500, 0)


def test_the_price_of_a_direct_attack_is_paid_only_by_one():
    text = "This card can attack directly. If it does, its ATK is halved during damage calculation only."
    assert result(fight(text, target=None)) == ([], 0, 1000)
    assert result(fight(text)) == (["b"], 0, 500)


def test_both_monsters_may_battle_with_their_def():
    card = trap("During damage calculation: Apply each monster's DEF for damage calculation.")
    events = [activate("t", at="during_damage_calculation"), RESOLVE]
    assert result(fight(others={"t": at(card, "1", "spell_trap")}, atk=0, events=events)) == (["b"], 0, 500)


@pytest.mark.parametrize(
    ("mine", "theirs", "target", "verdict"),
    [
        ("", "Monsters your opponent controls cannot attack if their ATK is 1900 or more.", "b", "no"),
        ("", "Monsters your opponent controls cannot attack if their ATK is 2100 or more.", "b", "yes"),
        ("This card can only attack if you control a Dragon monster.", "", "b", "no"),
        ("", "No player can select this card as an attack target.", "b", "no"),
        ("This card may attack as the crow flies.", "", None, "depends"),
        ("", "This card may attack as the crow flies.", None, "no"),
    ],
)
def test_whether_the_attack_is_legal(mine, theirs, target, verdict):
    assert fight(mine, theirs, target=target).attack.verdict == verdict


TURNS_ALL = "Change all face-up Level 4 or higher monsters to Defense Position."


def test_a_forced_position_holds_for_listed_monsters():
    assert fight(others=standing(TURNS_ALL)).attack.verdict == "no"


def test_a_forced_position_holds_for_a_monster_that_arrives():
    cards = {"m": at(monster(), "1", "graveyard"), **standing(TURNS_ALL)}
    ruling = rule_on(cards, events=[{"do": "move", "card": "m", "to": "monster"}])
    assert ruling.board[0].position == "defense"


SUMMON = {"do": "summon", "card": "m", "how": "special"}


def test_each_time_applies_once_for_each_event():
    text = "Each time a monster is Special Summoned, immediately inflict 300 damage to your opponent."
    cards = {"m": at(monster(), "1", "hand"), "n": at(monster(), "1", "hand"), **standing(text, "2")}
    assert rule_on(cards, events=[SUMMON, {**SUMMON, "card": "n"}]).lp["1"] == 7400


def test_a_draw_that_an_earlier_effect_repeats_can_be_answered():
    draws = spell("This turn, each time your opponent Special Summons a monster(s), immediately draw 1 card.")
    cards = {
        "m": at(monster(), "1", "hand"),
        "d": at(draws, "2", "graveyard"),
        "t": at(trap("When your opponent draws a card(s): Gain 500 LP."), "1", "spell_trap"),
    }
    assert verdict_on(rule_on(cards, events=[SUMMON]), "t").verdict == "no"
    assert verdict_on(rule_on(cards, earlier=[activate("d")], events=[SUMMON]), "t").verdict == "yes"


@pytest.mark.parametrize(("choice", "illegal"), [(1, 1), (2, 0)])
def test_each_bullet_has_its_own_limit(choice, illegal):
    text = (
        "You can activate 1 of these effects;\n● Gain 500 LP.\n● Draw 1 card.\n"
        'You can only use each of these effects of "Test Monster" once per turn.'
    )
    events = [activate("m", choice=1), RESOLVE, activate("m", choice=choice)]
    assert len(rule_on({"m": at(monster(text), "1")}, events=events).illegal) == illegal


def test_an_equipped_monster_is_counted_as_a_monster():
    text = "Gains 300 ATK for each monster equipped to this card."
    assert result(fight(text, others=equipped(monster(name="Worn")))) == (["b"], 0, 800)


def test_piercing_hurts_the_opponent_of_the_card_that_grants_it():
    text = "If the equipped monster attacks a Defense Position monster, inflict piercing battle damage."
    theirs = {"e": at(spell(text, "equip"), "2", "spell_trap", position="face_up", equipped_to="a")}
    assert result(fight(position="defense", others=theirs)) == (["b"], 1500, 0)


@pytest.mark.parametrize(
    ("mine", "position", "expected"),
    [
        ("Gains 100 ATK for each Spell Counter on it.", "defense", (["b"], 0, 0)),
        ("Gains 100 ATK for each Spell Counter on it.", "attack", None),
        ("Loses 100 ATK for each Spell Counter on it.", "defense", None),
        ("Gains 100 ATK for each Spell Counter on it. It inflicts piercing damage.", "defense", None),
    ],
)
def test_an_unknown_gain_matters_only_where_it_could_change_the_result(mine, position, expected):
    assert result(fight(mine, position=position)) == expected


def test_a_monster_flipped_by_the_attack_destroys_itself_after_calculation():
    ruling = fight(
        theirs="If you control no Spells, destroy this card. If this card is destroyed: Gain 500 LP.",
        position="set",
        atk=0,
    )
    assert result(ruling) == ([], 500, 0)
    assert verdict_on(ruling, "b", "after_damage_calculation").verdict == "yes"


@pytest.mark.parametrize(("lp", "verdict"), [(500, "yes"), (400, "no")])
def test_a_toll_on_attacking_must_be_payable(lp, verdict):
    ruling = fight(theirs="Your opponent must pay 500 LP to declare an attack.", lp={"1": lp})
    assert ruling.attack.verdict == verdict


def test_the_strongest_monster_may_be_excepted_from_a_ban():
    text = "Monsters cannot be attacked, except the monster you control with the highest ATK."
    others = {"c": at(monster(name="Weak"), "2")}
    assert [fight(theirs=text, others=others, target=it).attack.verdict for it in "bc"] == ["yes", "no"]


def test_a_lure_that_may_apply_leaves_the_attack_in_doubt():
    lure = "While this card has a Spell Counter, your opponent's monsters can only attack this card."
    assert fight(others={"c": at(monster(lure, name="Lure"), "2")}).attack.verdict == "depends"


def used(*texts, target="a", window="before_damage_calculation", **more):
    """A battle in which each of these Traps of the attacking player has resolved in turn."""
    cards = {f"t{n}": at(trap(text, name=f"Trap {n}"), "1", "spell_trap") for n, text in enumerate(texts)}
    events = [step for it in cards for step in (activate(it, targets=[target], at=window), RESOLVE)]
    return fight(others=cards, events=events, **more)


def test_halving_an_original_atk_twice_halves_it_once():
    halves = "Target 1 monster; its original ATK becomes halved until the end of this turn."
    assert result(used(halves, halves)) == (["a"], 500, 0)


def test_a_value_that_is_set_overwrites_earlier_changes():
    loses = "Target 1 monster; it loses 800 ATK."
    doubles = "Target 1 monster; its ATK becomes double its original ATK during damage calculation only."
    assert result(used(loses, doubles)) == (["b"], 0, 2500)


def test_gains_may_be_reversed():
    card = trap("Until the End Phase, all effects that add or subtract ATK or DEF are reversed.")
    ruling = fight(
        "Gains 300 ATK.", others={"t": at(card, "2", "spell_trap")}, events=[activate("t"), RESOLVE]
    )
    assert result(ruling) == (["b"], 0, 200)


def test_a_given_atk_goes_back_when_the_effect_that_set_it_is_negated():
    cards = {
        "a": at(monster("This card's original ATK becomes 1900.", atk=3000), "1", atk=1900),
        "t": at(trap("Target 1 monster; negate its effects."), "2", "spell_trap"),
    }
    assert rule_on(cards, events=[activate("t", targets=["a"]), RESOLVE]).board[0].atk == 3000


def test_a_monster_gains_what_halving_took_from_its_target():
    text = "You can target 1 monster; its ATK is halved, and if it is, this card gains that lost ATK."
    cards = {"a": at(monster(text), "1"), "b": at(monster(atk=3000), "2")}
    ruling = rule_on(cards, events=[activate("a", targets=["b"]), RESOLVE])
    assert [card.atk for card in ruling.board] == [2500, 1500]


def test_no_unlisted_monster_is_battling():
    field = standing(
        "If a Dragon monster attacks, the attacking monster gains 500 ATK during damage calculation only."
    )
    assert result(fight(others=field, board="partial")) == (["b"], 0, 500)


def test_a_bullet_that_equips_its_card_goes_on_applying():
    card = trap(
        "Activate 1 of these effects;\n● Draw 1 card.\n"
        "● Target 1 monster; equip this card to that target. It gains 500 ATK."
    )
    assert result(fight(others=equipped(card))) == (["b"], 0, 1000)


def test_a_monster_may_take_its_atk_from_what_it_equips():
    text = (
        "You can target 1 monster; equip that target to this card."
        " This card's ATK becomes equal to that equipped monster's."
    )
    assert result(fight(text, others=equipped(monster(name="Worn", atk=1600)))) == (["b"], 0, 100)


@pytest.mark.parametrize(("others", "verdict"), [({}, "no"), ({"c": at(monster(), "1")}, "yes")])
def test_a_tribute_for_attacking_must_be_at_hand(others, verdict):
    assert (
        fight("Cannot declare an attack unless you Tribute 1 monster.", others=others).attack.verdict
        == verdict
    )


@pytest.mark.parametrize(
    ("text", "targets", "zone"),
    [
        ("Destroy all monsters on the field.", None, "monster"),
        ("Target 1 monster; destroy it.", ["a"], "graveyard"),
    ],
)
def test_a_monster_may_be_unaffected_unless_it_is_targeted(text, targets, zone):
    shielded = monster("Unaffected by your opponent's activated effects, unless they target this card.")
    cards = {"a": at(shielded, "2"), "s": at(spell(text), "1", "hand")}
    aimed = {"targets": targets} if targets else {}
    assert rule_on(cards, events=[activate("s", **aimed), RESOLVE]).board[0].zone == zone


@pytest.mark.parametrize(("summons", "verdict"), [(1, "yes"), (2, "no")])
def test_a_ration_of_summons_counts_those_on_the_board(summons, verdict):
    cards = {
        **{f"m{n}": at(monster(), "1", summoned="special", summoned_this_turn=True) for n in range(summons)},
        **standing("Neither player can Summon more than two times per turn.", "2"),
        "h": at(monster(), "1", "hand"),
    }
    assert verdict_on(rule_on(cards), "h").summon == verdict


@pytest.mark.parametrize(("tuners", "others", "verdict"), [(1, 0, "yes"), (1, 1, "no")])
def test_no_other_monsters_means_none_but_those_named(tuners, others, verdict):
    cards = {
        **{f"t{n}": at(monster("", "tuner"), "1") for n in range(tuners)},
        **{f"m{n}": at(monster(), "1") for n in range(others)},
        "s": at(spell("If you control exactly 1 Tuner and no other monsters: Gain 500 LP."), "1", "hand"),
    }
    assert verdict_on(rule_on(cards), "s").verdict == verdict


def test_what_was_used_as_material_is_not_counted_on_the_field():
    assert result(fight("Gains 1000 ATK for each Dragon monster used for its Fusion Summon.")) is None


def test_one_attribute_is_judged_by_the_listed_monsters():
    cards = {
        "m": at(monster(), "1"),
        "h": at(monster(attribute="DARK"), "1", "hand"),
        **standing("Each player can only control 1 Attribute of monster.", "2"),
    }
    assert verdict_on(rule_on(cards, board="partial"), "h").summon == "no"


@pytest.mark.parametrize(
    ("ban", "summons", "verdict"),
    [
        ("you can only Special Summon one more time", 0, "yes"),
        ("you can only Special Summon one more time", 1, "no"),
        ("you can only Special Summon Dragon monsters", 0, "no"),
        ("you can only Special Summon Warrior monsters", 0, "yes"),
    ],
)
def test_what_a_resolution_leaves_of_special_summons(ban, summons, verdict):
    free = monster("You can Special Summon this card (from your hand).")
    cards = {
        "s": at(spell(f"Gain 500 LP. For the rest of this turn, {ban}."), "1", "hand"),
        "m": at(free, "1", "hand"),
        "h": at(monster(), "1", "graveyard"),
        "r": at(trap("Target 1 monster in your GY; Special Summon it."), "1", "spell_trap"),
    }
    ruling = rule_on(cards, events=[activate("s"), RESOLVE, *[SUMMON] * summons])
    assert verdict_on(ruling, "r").verdict == verdict


def test_a_second_attack_that_the_first_earned_is_in_doubt():
    text = "While this card attacks a Defense Position monster, it can make a second attack in a row."
    cards = {"a": at(monster(text), "1", attacks_declared=1, attacked=True)}
    assert rule_on(cards, ("a", None)).attack.verdict == "depends"


@pytest.mark.parametrize(("target", "is_legal"), [("c", True), ("b", False)])
def test_a_monster_that_attacks_all_does_so_once_each(target, is_legal):
    cards = {
        "a": at(
            monster("This card can attack all monsters your opponent controls, once each.", atk=100), "1"
        ),
        "b": at(monster("", name="Wall", defense=500), "2", position="defense"),
        "c": at(monster("", name="Fence", defense=500), "2", position="defense"),
    }
    ruling = rule_on(cards, ("a", "b"), events=[{"do": "attack", "attacker": "a", "target": target}])
    assert (not ruling.illegal) is is_legal


def test_a_skip_of_the_next_battle_phase_refuses_it():
    card = spell("Draw 1 card, but skip your next Battle Phase after activation.")
    events = [activate("s"), RESOLVE, {"do": "phase", "phase": "battle"}]
    ruling = rule_on({"s": at(card, "1", "hand")}, events=events)
    assert [each.reasons[0].values["why"] for each in ruling.illegal] == ["skipped"]


def test_a_monster_that_equipped_itself_goes_on_giving():
    card = monster(
        "You can target 1 monster; equip this card from your hand to that target. It gains 500 ATK."
    )
    assert result(fight(others=equipped(card))) == (["b"], 0, 1000)
    assert result(fight(others={"e": at(card, "1")})) == (["b"], 0, 500)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("If your monster attacked: The attacking monster can make a second attack this turn.", "depends"),
        ("Target 1 Warrior monster you control; it can attack twice this turn.", "depends"),
        ("Target 1 Dragon monster you control; it can attack twice this turn.", "no"),
        ("Your monsters attack as the crow flies.", "depends"),
    ],
)
def test_an_earlier_effect_may_have_given_this_monster_another_attack(text, verdict):
    cards = {
        "a": at(monster(), "1", attacks_declared=1, attacked=True),
        "t": at(trap(text), "1", "graveyard"),
    }
    ruling = rule_on(cards, ("a", None), earlier=[activate("t")])
    assert (ruling.attack.verdict, ruling.battle.certain) == (verdict, True)


def test_an_old_union_is_destroyed_instead_of_its_monster():
    text = (
        "While equipped by this effect, if the equipped monster attacks: Draw 1 card. "
        "(If the equipped monster would be destroyed, destroy this card instead.)"
    )
    assert result(fight(others=equipped(monster(text, "union")), atk=1000)) == ([], 500, 0)
