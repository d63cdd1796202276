"""Staging an effect so that it is really activated, from its text alone."""

import pytest

from app.ask.answers.legality import allowed
from app.ask.pairs import ask_chain
from app.ask.staging.stage import Stage
from app.ask.story import Hint, Story, Thing, Use
from app.effects.terms import Phase, Window
from tests.support.duel import monster, spell, starter_cards, trap

DRAW = "You can draw 1 card."


def staged(known, effect):
    card = Thing(known, "2")
    found = allowed(Story([card]), Stage(starter_cards()), Use(card, hint=Hint(label=effect.label)))
    return found.trial.ruling if found and not found.trial.ruling.illegal else None


@pytest.mark.parametrize(
    ("known", "window"),
    [
        (monster(f"When this card is Normal Summoned: {DRAW}"), None),
        (monster(f"If this card is Special Summoned from the GY: {DRAW}"), None),
        (monster(f"If this card is banished: {DRAW}"), None),
        (monster(f"If this card is sent to the GY as Synchro Material: {DRAW}"), None),
        (monster(f"During your End Phase: {DRAW}"), None),
        (monster(f"When this card is destroyed by battle and sent to the GY: {DRAW}"), Window.END),
        (monster(f"When this card destroys an opponent's monster by battle: {DRAW}"), Window.END),
        (monster(f"When this card inflicts battle damage to your opponent: {DRAW}"), Window.AFTER),
        (monster(f"When this card is targeted for an attack: {DRAW}"), Window.DECLARATION),
        (trap("When an opponent's monster declares a direct attack: Draw 1 card."), Window.DECLARATION),
        (trap("When a Spell Card is activated: Negate the activation.", "counter"), None),
        (spell("Target 1 DARK monster in your GY; Special Summon it."), None),
    ],
)
def test_each_kind_of_occasion(known, window):
    ruling = staged(known, known.reading.effects[0])
    assert (ruling.chain[-1].card.startswith("test"), ruling.now.window) == (True, window)


def test_nearly_every_starter_effect_can_be_staged():
    cards = starter_cards()
    effects = [
        (known, effect)
        for known in (cards.find(entry.key) for entry in cards.index.cards)
        for effect in known.reading.effects
        if effect.activates and not effect.granted_to
    ]
    failed = [known.card.name for known, effect in effects if staged(known, effect) is None]
    assert len(failed) <= 0.07 * len(effects), failed


def chain(activated, response, **options):
    cards = starter_cards()
    return ask_chain(cards.find(activated), cards.find(response), cards, **options)


@pytest.mark.parametrize(
    ("moment", "verdict"),
    [(None, "yes"), (Phase.END, "yes"), (Window.BATTLE_STEP, "yes"), (Window.BEFORE, "no")],
)
def test_the_moment_decides(moment, verdict):
    assert chain("Rush Recklessly", "Book of Moon", moment=moment).headline.verdict == verdict


def test_a_first_link_that_the_moment_forbids_is_said_to_be_so():
    headline = chain("Book of Moon", "Magic Jammer", moment=Window.DURING).headline
    assert (headline.verdict, headline.reasons[0].rule) == ("no", "ds.closed")
    assert "Book of Moon cannot be used like that" in headline.text


def test_another_effect_can_be_picked():
    [choice] = chain("Honest", "Book of Moon").choices
    assert choice.picks == ("effect:1",)
    assert chain("Honest", "Book of Moon", effect="1").headline.verdict == "yes"


def test_a_card_with_no_effect_leaves_nothing_to_chain_to():
    answer = chain("Dark Magician", "Book of Moon")
    assert (answer.headline.verdict, answer.situation) == ("no", None)
