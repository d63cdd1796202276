"""What answers which link, what applies late or midway, and whose a Token is."""

from tests.support.built import shown
from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on

DRAW = trap("Draw 1 card.")


def test_only_the_first_mandatory_negation_reaches_the_link():
    guard = monster("When a monster effect is activated (Quick Effect): Negate the activation.")
    cards = {
        "m": at(monster("Once per turn: You can gain 500 LP."), "1", "monster"),
        "a": at(guard, "2", "monster"),
        "b": at(guard, "2", "monster"),
    }
    ruling = rule_on(cards, events=[activate("m"), activate("a"), activate("b"), RESOLVE])
    assert [it.outcome for it in ruling.chain] == ["activation_negated", "resolves", "no_effect"]


def test_a_continuous_trap_takes_its_target_once_it_is_no_longer_negated():
    text = "Activate by targeting 1 face-up monster your opponent controls; take control of that monster."
    cards = {
        "t": at(trap(text, "continuous"), "1", "spell_trap"),
        "m": at(monster(), "2", "monster"),
        "ban": at(trap("Negate all other Trap effects on the field.", "continuous"), "2", "spell_trap"),
        "s": at(spell("Target 1 Spell/Trap on the field; destroy that target."), "1", "hand"),
    }
    events = [activate("t", targets=["m"]), activate("ban"), RESOLVE]
    assert shown(rule_on(cards, events=events))["m"].seat == "2"
    events += [activate("s", targets=["ban"]), RESOLVE]
    assert shown(rule_on(cards, events=events))["m"].seat == "1"


def test_a_token_belongs_to_the_player_who_made_it():
    text = 'Special Summon 1 "Moss Token" (Plant/DARK/Level 2/ATK 800/DEF 800) to either field.'
    cards = {f"m{n}": at(monster(), "1", "monster") for n in range(5)}
    cards["s"] = at(spell(text), "1", "hand")
    cards["back"] = at(spell("Return control of all monsters on the field to their owners."), "1", "hand")
    events = [activate("s"), RESOLVE, {"do": "move", "card": "m0", "to": "graveyard"}, {"do": "pass"}]
    assert verdict_on(rule_on(cards, board="complete", events=events), "back").verdict == "yes"


def test_an_unread_permission_leaves_a_trap_in_the_hand_open():
    giver = monster("You can activate a Trap Card from your hand by humming a tune.")
    cards = {"m": at(giver, "1", "monster"), "own": at(DRAW, "1", "hand"), "other": at(DRAW, "2", "hand")}
    ruling = rule_on(cards)
    assert [verdict_on(ruling, it).verdict for it in ("own", "other")] == ["depends", "no"]


def test_an_unread_rewriting_puts_the_link_in_doubt():
    stage = spell('Any monster effect activated by your opponent becomes "Hum a tune".', "field")
    cards = {
        "f": at(stage, "2", "field"),
        "m": at(monster("Once per turn: You can gain 500 LP."), "1", "monster"),
    }
    assert rule_on(cards, events=[activate("m"), RESOLVE]).chain[0].outcome == "depends"


def test_an_effect_left_for_later_on_unread_terms_is_not_ruled_out():
    text = (
        "Target 1 monster you control; this turn, it gains 500 ATK. "
        "And if it does, each time it destroys an opponent's monster by battle this turn: "
        "You can draw 1 card."
    )
    cards = {"s": at(spell(text), "1", "hand"), "m": at(monster(), "1", "monster")}
    ruling = rule_on(cards, events=[activate("s", targets=["m"]), RESOLVE, {"do": "pass"}])
    assert verdict_on(ruling, "s", effect="2").verdict == "depends"


def test_a_copied_name_brings_its_archetype():
    mimic = monster("You can target 1 monster in your GY; this card's name becomes that monster's name.")
    cards = {
        "m": at(mimic, "1", "monster"),
        "g": at(monster('(This card is always treated as a "Moss" card.)'), "1", "graveyard"),
        "s": at(spell('If you control a "Moss" monster: Draw 1 card.'), "1", "hand"),
    }
    events = [activate("m", targets=["g"]), RESOLVE, {"do": "pass"}]
    assert verdict_on(rule_on(cards, board="complete", events=events), "s").verdict == "yes"


def test_a_scale_destroys_itself_between_the_steps_of_an_effect():
    lone = 'Unless you have a "Test" card in your other Pendulum Zone, destroy this card.'
    swap = (
        "Target 1 card in your Pendulum Zone; destroy it, and if you do, "
        "place 1 Pendulum Monster from your Deck in your Pendulum Zone."
    )
    plain = monster("", "pendulum", scale=1)
    cards = {
        "lone": at(monster("", "pendulum", scale=5, pendulum_texts={"en": lone}), "1", "pendulum"),
        "old": at(plain, "1", "pendulum"),
        "new": at(plain, "1", "deck"),
        "s": at(spell(swap), "1", "hand"),
    }
    resolve = {"do": "resolve", "choices": [{"cards": ["new"]}]}
    board = shown(rule_on(cards, events=[activate("s", targets=["old"]), resolve]))
    assert (board["lone"].zone, board["new"].zone) == ("extra", "pendulum")
