import pytest

from tests.support.duel import activate, at, monster, rule_on, says, spell, trap, verdict_on


def can_summon(card, zone="hand", **others):
    return verdict_on(rule_on({"x": at(card, "1", zone), **others}), "x").summon


def extra_deck_monster(line, tag, **facts):
    return monster(line, tag, name="Goal", materials=line, **facts)


@pytest.mark.parametrize(
    ("tribute", "verdict"),
    [
        ("", "no"),
        ("This card can be treated as 2 Tributes for the Tribute Summon of a Warrior monster.", "yes"),
        ("This card can be treated as 2 Tributes for the Tribute Summon of a Dragon monster.", "no"),
        ("You can Normal Summon Warrior monsters for 1 less Tribute.", "yes"),
    ],
)
def test_one_monster_for_two_tributes(tribute, verdict):
    assert can_summon(monster(level=8), t=at(monster(tribute), "1")) == verdict


def test_a_monster_that_cannot_be_tributed():
    assert (
        can_summon(monster(level=6), t=at(monster("Cannot be Tributed for a Tribute Summon."), "1")) == "no"
    )


@pytest.mark.parametrize(
    ("text", "level", "verdict"),
    [
        ("", 4, "yes"),
        ("Cannot be used as Xyz Material.", 4, "no"),
        ("Cannot be used as Synchro Material.", 4, "yes"),
        ("", 3, "no"),
        ("If this card is used for an Xyz Summon, you can treat it as a Level 4 monster.", 3, "yes"),
    ],
)
def test_xyz_materials(text, level, verdict):
    goal = extra_deck_monster("2 Level 4 monsters", "xyz", level=None, rank=4)
    assert can_summon(goal, "extra", a=at(monster(), "1"), b=at(monster(text, level=level), "1")) == verdict


def test_a_cards_own_condition_on_being_summoned():
    loner = monster("Cannot be Normal or Special Summoned if you control a monster.")
    assert (can_summon(loner), can_summon(loner, a=at(monster(), "1"))) == ("yes", "no")


def test_a_summon_that_cannot_be_negated():
    horn = trap(
        "When a monster would be Summoned: Negate the Summon, and if you do, destroy that monster.", "counter"
    )
    attempt = [{"do": "summon", "card": "x", "how": "normal", "attempt": True}]

    def answer(text):
        cards = {"x": at(monster(text), "1", "hand"), "t": at(horn, "2", "spell_trap")}
        return says(rule_on(cards, events=attempt), "t")

    assert answer("")[0] == "yes"
    assert answer("This card's Normal Summon cannot be negated.") == ("no", "act.prohibited")


@pytest.mark.parametrize(("level", "verdict"), [(4, "yes"), (7, "no")])
def test_a_ban_on_responding_keeps_its_condition(level, verdict):
    text = (
        "Draw 1 card. If you control a Level 7 or higher monster, "
        "your opponent cannot activate cards or effects in response to this card's activation."
    )
    cards = {
        "m": at(monster(level=level), "1"),
        "s": at(spell(text), "1", "hand"),
        "t": at(trap("Draw 1 card."), "2", "spell_trap"),
    }
    assert says(rule_on(cards, events=[activate("s")]), "t")[0] == verdict


@pytest.mark.parametrize(("lp", "verdict"), [(400, "no"), (600, "yes")])
def test_a_toll_on_activating(lp, verdict):
    cards = {
        "m": at(monster("Your opponent must pay 500 LP to activate a card or effect."), "2"),
        "s": at(spell("Draw 1 card."), "1", "hand"),
    }
    assert says(rule_on(cards, lp={"1": lp, "2": 8000}), "s")[0] == verdict


@pytest.mark.parametrize(
    ("limit", "same", "other"),
    [("1 Type of monster", "yes", "no"), ("1 monster of each Type", "no", "yes")],
)
def test_limits_on_types(limit, same, other):
    board = {
        "t": at(
            trap(f"Each player can only control {limit}.", "continuous"),
            "2",
            "spell_trap",
            position="face_up",
        ),
        "m": at(monster(), "1"),
    }
    assert (can_summon(monster(), **board), can_summon(monster(monster_type="Fish"), **board)) == (
        same,
        other,
    )


@pytest.mark.parametrize(
    ("ban", "from_hand", "when_set"),
    [
        ("Your opponent cannot activate Set Spell Cards.", "yes", "no"),
        ("Both players must Set Spell Cards before activating them.", "no", "yes"),
    ],
)
def test_bans_by_where_a_card_is_activated_from(ban, from_hand, when_set):
    draw = spell("Draw 1 card.")
    ruling = rule_on(
        {"m": at(monster(ban), "2"), "h": at(draw, "1", "hand"), "s": at(draw, "1", "spell_trap")}
    )
    assert (says(ruling, "h")[0], says(ruling, "s")[0]) == (from_hand, when_set)
