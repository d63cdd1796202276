import pytest

from app.effects.terms import DAMAGE_STEP, Window
from app.engine.activation.damage_step import BEFORE_CALCULATION, admission
from tests.support.duel import monster, spell, trap

NONE = frozenset()
AFTER, END = {Window.AFTER}, {Window.END}
SUMMONS = "Target 1 monster in your GY; Special Summon it, and if you do, it gains 100 ATK."


@pytest.mark.parametrize(
    ("card", "rule", "windows"),
    [
        (trap("When a Spell Card is activated: Draw 1 card.", "counter"), "ds.counter-trap", DAMAGE_STEP),
        (trap("When a monster declares an attack: Negate the attack.", "counter"), "ds.closed", NONE),
        (
            monster("When a Spell Card is activated (Quick Effect): You can negate the activation."),
            "ds.negate-activation",
            DAMAGE_STEP,
        ),
        (
            monster("When a Spell Card is activated (Quick Effect): You can negate that effect."),
            "ds.closed",
            NONE,
        ),
        (
            spell("Target 1 face-up monster; it gains 100 ATK.", "quick_play"),
            "ds.atk-def",
            BEFORE_CALCULATION,
        ),
        (spell("Target 1 face-up monster; it gains 100 ATK."), "ds.closed", NONE),
        (trap("Draw 1 card, then you can make all monsters you control gain 100 ATK."), "ds.closed", NONE),
        (
            trap("Target 1 face-up monster; during the End Phase, banish it, then all monsters gain 1 ATK."),
            "ds.closed",
            NONE,
        ),
        (monster("If this card is Synchro Summoned: You can draw 1 card."), "ds.self-trigger", DAMAGE_STEP),
        (monster("If this card is Tribute Summoned: You can draw 1 card."), "ds.closed", NONE),
        (
            monster(
                "If this card is Special Summoned: You can Fusion Summon 1 Fusion Monster from your"
                " Extra Deck, "
                "using monsters from your hand."
            ),
            "ds.exception",
            NONE,
        ),
        (
            trap("Target 1 face-up monster; it gains ATK equal to its wobble."),
            "ds.atk-def",
            BEFORE_CALCULATION,
        ),
        (
            trap("Monsters your opponent controls lose 100 ATK.", "continuous"),
            "ds.atk-def",
            BEFORE_CALCULATION,
        ),
        (trap("Target 1 face-up monster; increase its Level by 1."), "ds.closed", NONE),
        (trap(SUMMONS), "ds.exception", NONE),
        (
            monster("When a Spell Card is activated (Quick Effect): You can make this card gain 100 ATK."),
            "ds.exception",
            NONE,
        ),
        (
            monster("During damage calculation (Quick Effect): You can draw 1 card."),
            "ds.text-allows",
            {Window.DURING},
        ),
        (
            monster("During the Damage Step (Quick Effect): You can make this card gain 100 ATK."),
            "ds.text-allows",
            BEFORE_CALCULATION,
        ),
        (monster("If a monster is banished: Draw 1 card."), "ds.mandatory", DAMAGE_STEP),
        (monster("If a monster is banished: You can draw 1 card."), "ds.other-card-trigger", NONE),
        (monster("When you take battle damage: You can draw 1 card."), "ds.battle-trigger", AFTER),
        (monster("If a monster is destroyed by battle: You can draw 1 card."), "ds.battle-trigger", END),
        (monster("If this card is banished: You can draw 1 card."), "ds.self-trigger", DAMAGE_STEP),
        (
            monster("If this card is banished (except during the Damage Step): You can draw 1 card."),
            "ds.excluded-by-text",
            NONE,
        ),
        (monster("FLIP: Draw 1 card."), "ds.flip", AFTER),
        (monster("If this card is Flip Summoned: Draw 1 card."), "ds.closed", NONE),
        (monster("Cannot be destroyed by battle."), "ds.continuous", NONE),
    ],
    ids=lambda value: value.card.texts["en"] if hasattr(value, "card") else "",
)
def test_classes(card, rule, windows):
    found = admission(card.reading.effects[0], card.card)
    assert (found.rule, found.windows, found.certain) == (rule, windows, True)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("When a Plant monster is destroyed, you can draw 1 card.", "ds.other-card-trigger"),
        ("When the moon wobbles: You can draw 1 card.", "reader.unread"),
    ],
)
def test_what_cannot_be_told_is_left_open(text, rule):
    card = monster(text)
    found = admission(card.reading.effects[0], card.card)
    assert (found.rule, found.certain) == (rule, False)


def test_each_trigger_is_admitted_by_itself():
    card = monster("If this card is destroyed, or if a monster is Special Summoned: You can draw 1 card.")
    assert admission(card.reading.effects[0], card.card).by_trigger == (True, False)
