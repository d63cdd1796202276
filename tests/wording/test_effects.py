import pytest

from app.wording.effects import describe
from app.wording.language import use_language
from tests.support.duel import monster, spell, starter_cards, trap


@pytest.mark.parametrize(
    ("known", "outline"),
    [
        (
            spell("Pay 500 LP, then target 1 Level 4 or lower DARK monster in your GY; Special Summon it."),
            "Cost: pay 500 LP. Target: 1 DARK monster in your GY whose Level is 4 or less. "
            "Effect: Special Summon the target.",
        ),
        (
            trap("When a Spell Card is activated: Negate the activation.", "counter"),
            "When: a Spell is activated. Effect: negate the activation.",
        ),
        (
            monster("Cannot be destroyed by battle."),
            "While it applies: keep this card from being destroyed by battle.",
        ),
        (
            spell("Destroy all Tuner monsters on the field."),
            "Effect: destroy each monster that fits the card text.",
        ),
        (
            spell("Target 1 monster your opponent controls with 1500 or more ATK; destroy it."),
            "Target: 1 monster your opponent controls whose ATK is 1500 or more. Effect: destroy the target.",
        ),
    ],
)
def test_an_outline_from_the_facts(known, outline):
    assert describe(known.reading.effects[0]) == outline


def test_nearly_every_starter_effect_has_an_outline():
    cards = starter_cards()
    outlines = [
        describe(effect) for entry in cards.index.cards for effect in cards.find(entry.key).reading.effects
    ]
    assert all(outline.endswith(".") and "%(" not in outline for outline in outlines)
    assert sum(outline.startswith("See the card") for outline in outlines) < 0.08 * len(outlines)


@pytest.mark.parametrize("language", ["ko", "es", "pt", "ja"])
def test_attributes_and_types_are_translated(language):
    [effect] = spell("Destroy all DARK Warrior monsters on the field.").reading.effects
    with use_language(language):
        outline = describe(effect)
    assert "DARK" not in outline
    assert "Warrior" not in outline
