"""Summons that may use other cards, or treat their materials as something else."""

import pytest

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, verdict_on

PLAIN = monster()
ARROWS = {"level": None, "defense": None, "link_arrows": ("bottom_left", "bottom_right")}


def from_extra_deck(text, frame, **facts):
    return monster(text, frame, materials=text.partition("\n")[0], **facts)


CHOIR = from_extra_deck(
    "1 Tuner + 1+ non-Tuner monsters\n"
    "For this card's Synchro Summon, you can treat 1 LIGHT monster you control as a Tuner.",
    "synchro",
    level=8,
)
THIEF = from_extra_deck(
    "2 monsters\nYou can also use 1 monster your opponent controls as material to Link Summon this card.",
    "link",
    **ARROWS,
)


def summon_of(card, zone="extra", **others):
    return verdict_on(rule_on({"x": at(card, "1", zone), **others}), "x").summon


@pytest.mark.parametrize(("attribute", "verdict"), [("LIGHT", "yes"), ("EARTH", "no")])
def test_a_monster_may_be_treated_as_a_tuner(attribute, verdict):
    assert summon_of(CHOIR, a=at(monster(attribute=attribute), "1"), b=at(PLAIN, "1")) == verdict


def test_a_concession_for_its_own_summon_helps_no_other():
    other = from_extra_deck("1 Tuner + 1+ non-Tuner monsters", "synchro", level=12)
    assert summon_of(other, a=at(CHOIR, "1"), b=at(monster(attribute="LIGHT"), "1")) == "no"


@pytest.mark.parametrize(("seats", "verdict"), [("12", "yes"), ("22", "no")])
def test_only_so_many_of_the_opponents_monsters_may_be_used(seats, verdict):
    assert summon_of(THIEF, a=at(PLAIN, seats[0]), b=at(PLAIN, seats[1])) == verdict


@pytest.mark.parametrize(("substitutes", "verdict"), [(1, "yes"), (2, "no")])
def test_a_fusion_summon_takes_one_substitute(substitutes, verdict):
    mimic = monster(
        "You can substitute this card for any 1 Fusion Material, but the other Fusion Material(s) must be"
        " correct."
    )
    fuse = spell(
        "Fusion Summon 1 Fusion Monster from your Extra Deck, using monsters from your hand or field as"
        " Fusion Material."
    )
    cards = {
        "fuse": at(fuse, "1", "hand"),
        "made": at(from_extra_deck('"Moth" + "Flame"', "fusion"), "1", "extra"),
        "a": at(mimic, "1", "hand"),
        "b": at(mimic if substitutes == 2 else monster(name="Moth"), "1"),
    }
    resolve = {**RESOLVE, "choices": [{"link": 1, "cards": ["made"]}, {"link": 1, "cards": ["a", "b"]}]}
    ruling = rule_on(cards, events=[activate("fuse"), resolve])
    assert bool(ruling.illegal) is (verdict == "no")


@pytest.mark.parametrize(("pointer", "verdict"), [(THIEF, "yes"), (PLAIN, "no")])
def test_a_procedure_needs_the_zone_that_it_names(pointer, verdict):
    follower = monster(
        "Cannot be Normal Summoned/Set. You can Special Summon this card (from your hand) to your zone a Link"
        " Monster points to."
    )
    assert summon_of(follower, "hand", a=at(pointer, "1", column=2, extra_zone=pointer is THIEF)) == verdict


def test_a_link_monster_with_no_linked_zone_takes_the_extra_monster_zone():
    cards = {"x": at(THIEF, "1", "extra"), "a": at(PLAIN, "1"), "b": at(PLAIN, "1")}
    used = [{"do": "move", "card": each, "to": "graveyard"} for each in "ab"]
    ruling = rule_on(cards, events=[*used, {"do": "summon", "card": "x", "how": "link"}])
    assert shown(ruling)["x"].extra_zone
