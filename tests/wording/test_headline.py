import pytest

from app.contract.reply import worded_timings
from app.effects.terms import DAMAGE_STEP, Window
from app.engine.judge import judge
from app.engine.ruling import Verdict
from app.engine.situation import RuleSet
from app.store.catalog.starter import starter_keys
from app.wording.cards import names_in
from app.wording.effect_names import effect_names
from app.wording.headline import headline, stated, timing_headline
from tests.support.duel import RESOLVE, activate, at, situation, starter_cards, trap

ELF = {"elf": at("Gemini Elf", "1")}
FORCE = {"force": at("Mirror Force", "2", "spell_trap")}


def said(cards, card=None, window=None, **fields):
    given = situation(cards, **fields)
    return headline(judge(given), names_in(given), card, window=window).text


def test_the_conditions_of_a_yes_go_beneath_it():
    given = situation({"trap": at(trap("Discard 1 card; gain 500 LP."), "1", "spell_trap")}, board="partial")
    answer = headline(judge(given), names_in(given), "trap")
    assert answer.text == "Yes: Test Trap can be activated now."
    assert [reason.quote for reason in answer.assumes] == ["Discard 1 card"]


def test_what_is_too_long_to_read_aloud_goes_beneath():
    name = "Long, but not; so Very " + "Long " * 10 + "Dragon"
    answer = stated(Verdict.NO, f"{name} cannot attack, so {name} stays where it is", {"it": name})
    assert (answer.text, answer.detail) == (f"No: {name} cannot attack.", f"So {name} stays where it is.")


def test_no_headline_about_a_starter_card_is_over_thirty_words():
    for known in map(starter_cards().find, starter_keys()):
        timings = worded_timings(known, RuleSet.TCG)
        text = timing_headline(timings, known.card.name, effect_names=effect_names(known)).text
        assert len(text.split()) <= 30, text


@pytest.mark.parametrize(("name", "in_part"), [("Baronne de Fleur", True), ("Magic Jammer", False)])
def test_a_yes_says_when_it_is_not_for_every_effect(name, in_part):
    timings = worded_timings(starter_cards().find(name), RuleSet.TCG)
    assert timing_headline(timings, name).in_part is in_part


def test_effects_are_named_by_their_words():
    known = trap(
        "Draw 1 card. Banish this card from your GY; destroy 1 monster on the field, then draw 1 card."
    )
    assert list(effect_names(known).values()) == [
        "“Draw 1 card”",
        "“Destroy 1 monster on the field”",
    ]


@pytest.mark.parametrize(
    ("response", "ending"),
    [
        ("Mystical Space Typhoon", "but does not negate it."),
        ("Seven Tools of the Bandit", "and negates its activation."),
    ],
)
def test_a_yes_on_a_chain_is_never_bare(response, ending):
    cards = ELF | FORCE | {"it": at(response, "1", "spell_trap")}
    text = said(cards, "it", attack=("elf", None), events=[activate("force")])
    assert text == f"Yes: {response} can be chained to Mirror Force, {ending}"


def test_a_card_in_another_window():
    assert said(ELF | FORCE, "force", Window.DECLARATION, attack=("elf", None)).startswith("Yes")
    assert said(ELF | FORCE, "force", Window.BEFORE, attack=("elf", None)).startswith("No")


def test_with_no_card_the_most_telling_thing_leads():
    attack = {"attack": ("elf", None)}
    assert said(ELF, **attack) == "No monster is destroyed and Player 2 takes 1900 battle damage."
    assert said(ELF, turn=1, **attack).startswith("No: that attack is not allowed")
    assert "attack stops" in said(ELF | FORCE, events=[activate("force"), RESOLVE], **attack)
    arrives = [{"do": "summon", "card": "wall", "how": "special"}]
    text = said(ELF | {"wall": at("Mystical Elf", "2", "hand")}, events=arrives, **attack)
    assert text == "Yes: there is a replay, and the attacker may attack Mystical Elf, or stop."


@pytest.mark.parametrize(
    ("name", "windows", "opening"),
    [
        ("Magic Jammer", DAMAGE_STEP, "Yes: Magic Jammer is a Counter Trap"),
        (
            "Shrink",
            DAMAGE_STEP,
            "Yes, but Shrink can be activated only at the start of the Damage Step or before damage",
        ),
        ("Baronne de Fleur", DAMAGE_STEP, "Yes, but only with some effects of Baronne"),
        ("Shrink", [Window.DURING], "No: Shrink changes ATK or DEF"),
        ("Dark Magician", DAMAGE_STEP, "No: Dark Magician has no effect to activate."),
    ],
)
def test_timing(name, windows, opening):
    timings = worded_timings(starter_cards().find(name), RuleSet.TCG)
    assert timing_headline(timings, name, windows).text.startswith(opening)


def test_a_reason_that_begins_with_a_long_name_is_left_to_the_proof():
    cards = {"hole": at("Dark Hole", "1", "hand"), "ash": at("Ash Blossom & Joyous Spring", "2", "hand")}
    given = situation(cards, events=[activate("hole")])
    name = "Very " + "Long " * 8 + "Hole"
    answer = headline(judge(given), {**names_in(given), "hole": name}, "ash")
    assert answer.text == f"No: Ash Blossom & Joyous Spring cannot be chained to {name}."
    assert answer.reasons
