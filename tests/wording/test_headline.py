import pytest

from app.contract.reply import worded_timings
from app.effects.terms import DAMAGE_STEP, Window
from app.engine.judge import judge
from app.engine.situation import RuleSet
from app.wording.cards import names_in
from app.wording.headline import headline, timing_headline
from tests.support.duel import RESOLVE, activate, at, situation, starter_cards, trap

ELF = {"elf": at("Gemini Elf", "1")}
FORCE = {"force": at("Mirror Force", "2", "spell_trap")}


def said(cards, card=None, window=None, **fields):
    given = situation(cards, **fields)
    return headline(judge(given), names_in(given), card, window=window).text


def test_a_yes_carries_its_assumption():
    cards = {"trap": at(trap("Discard 1 card; gain 500 LP."), "1", "spell_trap")}
    assert said(cards, "trap", board="partial") == (
        "Yes, if the cost of Test Trap can be paid (“Discard 1 card”): Test Trap can be activated now."
    )


@pytest.mark.parametrize(
    ("response", "ending"),
    [
        ("Mystical Space Typhoon", "but that does not negate it: Mirror Force still resolves."),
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
            "Yes, but only at the start of the Damage Step or before damage calculation:",
        ),
        ("Baronne de Fleur", DAMAGE_STEP, "Yes, but only with Effect ②:"),
        ("Shrink", [Window.DURING], "No: Shrink changes ATK or DEF"),
        ("Dark Magician", DAMAGE_STEP, "No: Dark Magician has no effect to activate."),
    ],
)
def test_timing(name, windows, opening):
    timings = worded_timings(starter_cards().find(name), RuleSet.TCG)
    assert timing_headline(timings, name, windows).text.startswith(opening)
