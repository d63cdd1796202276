from tests.support.duel import RESOLVE, activate, at, monster, rule_on


def damage_with_the_atk_of_one(**others):
    text = "Gains ATK equal to the ATK of 1 monster your opponent controls."
    cards = {"a": at(monster(text, atk=2000), "1"), "b": at(monster(name="Rival", atk=1500), "2"), **others}
    battle = rule_on(cards, ("a", "b")).battle
    return battle.damage["2"] if battle.certain else None


def test_the_atk_of_one_monster_is_known_when_there_is_no_choice():
    assert damage_with_the_atk_of_one() == 2000


def test_the_atk_of_one_monster_is_not_the_sum_of_all():
    assert damage_with_the_atk_of_one(c=at(monster(name="Third", atk=100), "2")) is None


def test_a_target_that_gains_the_atk_of_all_except_itself_leaves_out_its_own():
    text = (
        "You can target 1 monster you control; it gains ATK equal to the combined ATK of all monsters"
        " you control, except itself."
    )
    cards = {"a": at(monster(text, atk=2000), "1"), "b": at(monster(name="Friend", atk=500), "1")}
    ruling = rule_on(cards, events=[activate("a", targets=["b"]), RESOLVE])
    assert next(card.atk for card in ruling.board if card.id == "b") == 2500


def test_a_direct_attack_from_defense_position_is_halved_on_an_empty_field():
    text = (
        "This card can attack directly while it is in Defense Position. If it does, apply its ATK for damage"
        " calculation, and its ATK is halved during damage calculation."
    )
    cards = {"a": at(monster(text, atk=2000), "1", position="defense")}
    assert rule_on(cards, ("a", None)).battle.damage["2"] == 1000


def test_the_monster_you_control_is_the_target_on_your_side():
    text = (
        "You can target 1 monster your opponent controls and 1 monster you control; the monster you"
        " control gains 500 ATK."
    )
    cards = {
        "a": at(monster(text, atk=2000), "1"),
        "b": at(monster(name="Friend", atk=500), "1"),
        "c": at(monster(name="Rival", atk=100), "2"),
    }
    ruling = rule_on(cards, events=[activate("a", targets=["c", "b"]), RESOLVE])
    assert {card.id: card.atk for card in ruling.board} == {"a": 2000, "b": 1000, "c": 100}


def test_amounts_that_depend_on_one_another_are_unknown():
    glutton = monster("This card gains ATK equal to the total ATK of all other monsters on the field.")
    both = rule_on({"a": at(glutton, "1"), "b": at(glutton, "2")}).board
    assert [(entry.atk, entry.certain) for entry in both] == [(1000, False)] * 2
    one = rule_on({"a": at(glutton, "1"), "b": at(monster(), "2")}).board[0]
    assert (one.atk, one.certain) == (2000, True)
