import pytest

from tests.support.duel import at, monster, rule_on, trap, verdict_on

WINDOWS = (
    "attack_declaration",
    "battle_step",
    "start_of_damage_step",
    "before_damage_calculation",
    "during_damage_calculation",
    "after_damage_calculation",
    "end_of_damage_step",
)
WEAK, STRONG = monster(atk=100, defense=100), monster(atk=3000, defense=3000)


def strip(cards, attack):
    """The verdicts on card x through the attack: Y, D, or a dot for no."""
    ruling = rule_on(cards, attack)
    verdicts = (verdict_on(ruling, "x", window).verdict for window in WINDOWS)
    return "".join({"yes": "Y", "depends": "D", "no": "."}[verdict] for verdict in verdicts)


def in_battle(card, battle):
    match battle:
        case "wins" | "loses":
            return strip(
                {"x": at(card, "1"), "foe": at(WEAK if battle == "wins" else STRONG, "2")}, ("x", "foe")
            )
        case "pierces" | "bounces":
            wall = at(WEAK if battle == "pierces" else STRONG, "2", position="defense")
            return strip({"x": at(card, "1"), "foe": wall}, ("x", "foe"))
        case "direct":
            return strip({"x": at(card, "1")}, ("x", None))
        case "attacked" | "flipped":
            position = "set" if battle == "flipped" else "attack"
            return strip({"x": at(card, "2", position=position), "foe": at(WEAK, "1")}, ("foe", "x"))
        case _:
            cards = {"x": at(card, "1"), "ally": at(STRONG, "1"), "foe": at(WEAK, "2")}
            return strip(cards, ("ally", "foe"))


@pytest.mark.parametrize(
    ("opening", "met", "expected", "unmet"),
    [
        ("When this card attacks directly and inflicts battle damage", "direct", ".....Y.", "wins"),
        ("When this card's direct attack inflicts battle damage to them", "direct", ".....Y.", "wins"),
        ("If this card's attack destroys a monster", "wins", "......Y", "attacked"),
        ("When this card sends a monster to the GY as a result of battle", "wins", "......Y", "direct"),
        ("When this card is attacked and flipped face-up", "flipped", ".....Y.", "attacked"),
        ("When your opponent declares an attack on this card", "attacked", "Y......", "wins"),
        ("When an attack is declared by an opponent's monster", "attacked", "Y......", "wins"),
        ("When an attack is declared involving 2 monsters", "wins", "Y......", "direct"),
        ("When this card becomes the target of an attack", "attacked", "Y......", "wins"),
        ("When a monster is destroyed by battle involving this card", "wins", "......Y", "watches"),
        ("When you take damage by battle or an opponent's card effect", "bounces", ".....Y.", "wins"),
        ("At the end of a Damage Step in which this card attacked", "wins", "......Y", "attacked"),
        ("Before damage calculation of this card's attack", "wins", "...Y...", "attacked"),
        ("During damage calculation in a battle involving this card", "attacked", "....Y..", "watches"),
        ("During damage calculation, if this card would be destroyed by battle", "loses", "....Y..", "wins"),
        ("After damage calculation, if you took battle damage", "bounces", ".....Y.", "wins"),
        (
            "At the end of the Damage Step, if this card battled a monster but did not destroy it",
            "bounces",
            "......Y",
            "pierces",
        ),
        ("When you take 1000 or more battle damage", "bounces", ".....Y.", "wins"),
        ("When your opponent takes 1000 or more battle damage", "direct", ".....Y.", "wins"),
        (
            "Before damage calculation, if this card was attacked, "
            "and was face-down at the start of the Damage Step",
            "flipped",
            "...Y...",
            "attacked",
        ),
        (
            "During damage calculation, if this card battles and you would take damage",
            "loses",
            "....Y..",
            "wins",
        ),
        ("Once per your turn (Quick Effect)", "wins", "YY.....", "attacked"),
    ],
)
def test_an_opening_is_met_by_its_own_battle_alone(opening, met, expected, unmet):
    card = monster(f"{opening}: You can draw 1 card.")
    assert (in_battle(card, met), in_battle(card, unmet)) == (expected, ".......")


def test_an_unread_event_of_a_known_kind_is_in_doubt_only_when_one_happens():
    card = monster("When a monster that smells of roses declares an attack: You can draw 1 card.")
    assert in_battle(card, "wins") == "D......"


def test_an_unread_event_with_an_unknown_alternative_stays_in_doubt():
    card = monster("When a monster that smells of roses is banished or exiled: You can draw 1 card.")
    assert in_battle(card, "wins").startswith("DD")


def test_an_unread_activation_needs_a_chain():
    card = trap("When a card that smells of roses is activated: Draw 1 card.")
    assert strip({"x": at(card, "2", "spell_trap"), "foe": at(WEAK, "1")}, ("foe", None)) == "......."


def test_a_summon_attempt_is_not_assumed():
    horn = trap("When a monster would be Summoned: Negate the Summon.", "counter")
    cards = {"x": at(horn, "2", "spell_trap"), "new": at(WEAK, "1", "hand")}
    ruling = rule_on(cards, events=[{"do": "summon", "card": "new", "how": "normal", "attempt": True}])
    answer = verdict_on(ruling, "x", effect="1")
    assert (answer.verdict, answer.assumes) == ("yes", [])
