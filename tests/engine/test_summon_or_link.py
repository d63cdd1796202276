"""Effects that negate either a summon or a link."""

import pytest

from tests.support.duel import RESOLVE, activate, at, monster, rule_on, spell, trap, verdict_on

VETO = "When a monster would be Summoned, OR when a Spell Card is activated: Negate the Summon or activation."
OLD_VETO = (
    "Pay 100 Life Points. Negate the Summon of a monster, and/or an effect that Special Summons a monster,"
    " and destroy those cards."
)
ATTEMPT = {"do": "summon", "card": "x", "how": "normal", "attempt": True}


def board(card, veto):
    return {
        "x": at(card, "1", "hand"),
        "buried": at(monster(), "1", "graveyard"),
        "veto": at(trap(veto, "counter"), "2", "spell_trap"),
    }


@pytest.mark.parametrize(
    ("text", "verdict"), [("", "yes"), ("This card's Normal Summon cannot be negated.", "no")]
)
def test_a_summon_that_cannot_be_negated_bars_it(text, verdict):
    assert verdict_on(rule_on(board(monster(text), VETO), events=[ATTEMPT]), "veto").verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"), [("Special Summon 1 monster from your GY.", "yes"), ("Draw 1 card.", "no")]
)
def test_an_old_text_answers_the_effect_that_it_names(text, verdict):
    ruling = rule_on(board(spell(text), OLD_VETO), events=[activate("x")])
    assert verdict_on(ruling, "veto").verdict == verdict


def test_with_no_link_to_answer_it_stops_the_summon():
    ruling = rule_on(board(monster(), OLD_VETO), events=[ATTEMPT, activate("veto"), RESOLVE])
    assert next(card.zone for card in ruling.board if card.id == "x") == "graveyard"
