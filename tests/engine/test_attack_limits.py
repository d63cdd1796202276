import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap

LURE = "Monsters your opponent controls cannot target monsters for attacks, except this one."


def declared(mine="", theirs="", target="c", **more):
    cards = {
        "a": at(monster(mine), "1", **more),
        "b": at(monster(theirs, name="Guard", atk=2000), "2"),
        "c": at(monster(name="Other"), "2"),
    }
    return rule_on(cards, ("a", target)).attack


@pytest.mark.parametrize(
    ("mine", "theirs", "targets", "direct"),
    [
        ("", LURE, ["b"], False),
        ("Can attack directly.", LURE, ["b"], True),
        ("Unaffected by other cards' effects.", LURE, ["b", "c"], False),
        (
            "Can attack directly.",
            "Monsters your opponent controls that can attack must attack this card.",
            ["b"],
            False,
        ),
        (
            "Can attack directly.",
            "Your opponent's monsters can only target monsters you control with the highest ATK for attacks.",
            ["b"],
            False,
        ),
    ],
)
def test_what_may_be_attacked(mine, theirs, targets, direct):
    attack = declared(mine, theirs)
    assert (attack.targets, attack.direct) == (targets, direct)


@pytest.mark.parametrize(("materials", "verdict"), [(1, "no"), (2, "yes")])
def test_a_counted_number_of_attacks(materials, verdict):
    text = (
        "This card can attack a number of times each Battle Phase, up to the number of materials"
        " attached to it."
    )
    assert declared(text, materials=materials, attacks_declared=1, attacked=True).verdict == verdict


def test_a_battle_phase_given_up_earlier():
    oath = spell("Draw 1 card. You cannot conduct your Battle Phase the turn you activate this card.")
    cards = {"a": at(monster(), "1"), "s": at(oath, "1", "graveyard")}
    assert rule_on(cards, ("a", None), earlier=[activate("s")]).attack.verdict == "no"


def test_other_monsters_are_those_not_targeted():
    text = (
        "Target 1 monster you control; it gains 500 ATK. Other monsters cannot attack the turn you"
        " activate this card."
    )
    cards = {"a": at(monster(), "1"), "b": at(monster(), "1"), "s": at(spell(text), "1", "graveyard")}
    earlier = [activate("s", targets=["a"])]
    assert [rule_on(cards, (each, None), earlier=earlier).attack.verdict for each in "ab"] == ["yes", "no"]


def test_a_revived_monster_goes_with_its_trap():
    revival = trap(
        "Activate this card by targeting 1 monster in your GY; Special Summon that target. "
        "When this card leaves the field, destroy that monster.",
        "continuous",
    )
    cards = {
        "dead": at(monster(), "2", "graveyard"),
        "t": at(revival, "2", "spell_trap"),
        "s": at(spell("Target 1 Spell/Trap on the field; destroy that target.", "quick_play"), "1", "hand"),
    }
    events = [activate("t", targets=["dead"]), RESOLVE, activate("s", targets=["t"]), RESOLVE]
    zones = [
        next(card.zone for card in rule_on(cards, events=events[:count]).board if card.id == "dead")
        for count in (2, 4)
    ]
    assert zones == ["monster", "graveyard"]
