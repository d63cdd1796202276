import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap


def fight(mine="", theirs="", position="attack", others=None, target="b", **fields):
    cards = {
        "a": at(monster(mine, atk=2000), "1"),
        "b": at(monster(theirs, name="Rival", atk=1500, defense=500), "2", position=position),
        **(others or {}),
    }
    return rule_on(cards, ("a", target), **fields)


def result(ruling):
    battle = ruling.battle
    return (battle.destroyed, battle.damage["1"], battle.damage["2"]) if battle.certain else None


def equip(text, to="a", seat="1"):
    return {"e": at(spell(text, "equip"), seat, "spell_trap", position="face_up", equipped_to=to)}


@pytest.mark.parametrize(
    ("mine", "theirs", "expected"),
    [
        ("If this card attacks, it gains 500 ATK during the Damage Step only.", "", (["b"], 0, 1000)),
        ("", "If this card attacks, it gains 900 ATK during the Damage Step only.", (["b"], 0, 500)),
        ("", "Cannot be destroyed by battle with a monster with equal or lower Level.", ([], 0, 500)),
        ("", "Your opponent takes any battle damage you would have taken instead.", (["b"], 500, 0)),
        ("Any battle damage this card inflicts to your opponent is halved.", "", (["b"], 0, 250)),
        (
            "",
            "If your monster battles an opponent's monster, that opponent's monster loses 1000 ATK"
            " during that damage calculation only.",
            (["a"], 500, 0),
        ),
        ("Unaffected by monster effects.", "Monsters your opponent controls lose 1000 ATK.", (["b"], 0, 500)),
        (
            "Gains ATK equal to its Level x 100.",
            "Increase the Levels of all monsters on the field by 1.",
            (["b"], 0, 1000),
        ),
        ("Gains 500 ATK on Tuesdays.", "", None),
    ],
)
def test_continuous_effects_change_the_result(mine, theirs, expected):
    assert result(fight(mine, theirs)) == expected


@pytest.mark.parametrize(
    ("text", "damage"),
    [
        ("The equipped monster's original ATK is doubled.", 2500),
        ("If this card is equipped to a Warrior monster, it gains 1000 ATK.", 1500),
        ("If this card is equipped to a Fairy monster, it gains 1000 ATK.", 500),
        (
            "Discard 1 card, then target 1 monster on the field; equip this card to that target. It"
            " gains 300 ATK.",
            800,
        ),
    ],
)
def test_equip_spells(text, damage):
    assert result(fight(others=equip(text))) == (["b"], 0, damage)


def test_a_change_that_no_board_shows_is_unknown_until_the_value_is_given():
    grown = "Gains 200 ATK for each material used for its Summon."
    assert result(fight(grown)) is None
    assert result(fight(others={"a": at(monster(grown), "1", atk=1800)})) == (["b"], 0, 300)


@pytest.mark.parametrize(("hand", "damage"), [(0, 100), (2, 900)])
def test_bullets_headed_by_a_count(hand, damage):
    text = (
        "This card gains an effect based on the number of cards in your hand.\n"
        "● 1 or fewer: This card loses 400 ATK.\n● 2 to 4: This card gains 400 ATK."
    )
    held = {f"h{index}": at(monster(), "1", "hand") for index in range(hand)}
    assert result(fight(text, others=held)) == (["b"], 0, damage)


def test_damage_to_the_controller_spares_that_side_only():
    text = (
        "Battle damage to the controller of a Fairy monster from a battle involving that monster becomes 0."
    )
    field = {"f": at(spell(text, "field"), "1", "field")}
    assert result(fight(others={**field, "a": at(monster(atk=2000, monster_type="Fairy"), "1")})) == (
        ["b"],
        0,
        500,
    )
    assert result(fight(others={**field, "b": at(monster(atk=1500, monster_type="Fairy"), "2")})) == (
        ["b"],
        0,
        0,
    )


def test_once_per_turn_protection_may_be_spent_after_an_earlier_battle():
    text = "The first time this card would be destroyed by battle each turn, it is not destroyed."
    assert result(fight(theirs=text)) == ([], 0, 500)
    earlier = {"c": at(monster(), "1", attacks_declared=1, attacked=True)}
    assert result(fight(theirs=text, others=earlier)) is None


def test_a_flipped_monster_forces_positions_before_calculation():
    ruling = fight(theirs="All monsters are changed to Attack Position.", position="set")
    assert result(ruling) == (["b"], 0, 500)


def test_what_a_continuous_trap_started_applies_once_and_ends_with_it():
    bind = trap(
        "Activate this card by targeting 1 monster your opponent controls; it loses 700 ATK.", "continuous"
    )
    cards = {
        "t": at(bind, "2", "spell_trap"),
        "s": at(spell("Target 1 Spell/Trap on the field; destroy that target.", "quick_play"), "1", "hand"),
    }
    bound = [activate("t", targets=["a"]), RESOLVE]
    assert result(fight(others=cards, events=bound)) == (["a"], 200, 0)
    assert result(fight(others=cards, events=[*bound, activate("s", targets=["t"]), RESOLVE])) == (
        ["b"],
        0,
        500,
    )


@pytest.mark.parametrize(("materials", "expected"), [(1, ([], 0, 500)), (0, (["b"], 0, 500)), (None, None)])
def test_a_substitute_needs_something_to_give_up(materials, expected):
    rival = monster(
        "If this card would be destroyed by battle, detach 1 material from it instead.", "xyz", atk=1500
    )
    assert result(fight(others={"b": at(rival, "2", materials=materials)})) == expected


def test_an_equip_card_goes_in_its_monsters_place():
    shield = equip(
        "If the equipped monster would be destroyed by battle, destroy this card instead.", "b", "2"
    )
    ruling = fight(others=shield, events=[{"do": "pass", "at": "end_of_damage_step"}])
    assert {card.id: card.zone for card in ruling.board} == {"a": "monster", "b": "monster", "e": "graveyard"}


def test_a_loser_that_is_banished_when_it_leaves():
    text = "If this face-up card would leave the field, banish it instead."
    ruling = fight(theirs=text, events=[{"do": "pass", "at": "end_of_damage_step"}])
    assert next(card.zone for card in ruling.board if card.id == "b") == "banished"
