"""Which effect is meant, whether it can be used once more, and questions put in two parts."""

import pytest
from msgspec import structs

from app.ask.answer import answer
from tests.support.duel import starter_cards


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("can i ash stratos's add a monster from the deck effect", "yes"),
        ("can i ash stratos's pop some cards on the field effect", "no"),
        ("Can Ash negate the part of Stratos that adds a monster?", "yes"),
        ("does ash work on the search part of rota", "yes"),
        ("can i chain divine wrath to marshmallon's battle protection", "no"),
        ("does stratos searching start a chain", "yes"),
    ],
)
def test_an_effect_is_described_freely(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


def test_a_word_that_no_effect_bears_out_stays_unplaced(ask):
    result = ask("can i ash stratos's add a zorble from the deck effect")
    assert (result.headline.verdict, bool(result.ignored)) == (None, True)


def test_a_description_may_use_the_printed_words():
    cards, starter = starter_cards(), starter_cards().find("Sangan")
    effect = starter.reading.effects[0]
    text = "zorble".ljust(effect.span.end - effect.span.start).rjust(effect.span.end)
    printed = structs.replace(starter, card=structs.replace(starter.card, texts={"en": text}))

    class WithText:
        def __getattr__(self, name):
            return getattr(cards, name)

        def find(self, reference):
            found = cards.find(reference)
            return printed if found and found.card.key == starter.card.key else found

    assert answer("can i ash sangan's zorble search effect", WithText()).headline.verdict == "yes"
    assert answer("can i ash sangan's zorble search effect", cards).headline.verdict is None


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("dark armed dragon popped a card this turn, can he go again", "yes"),
        ("halved a monster with gale this turn, can the same gale halve it again", "no"),
        ("halved a monster with gale this turn, can my other gale halve it again", "yes"),
        ("Naturia Beast has negated a Spell this turn. Can it negate a second one?", "yes"),
        ("apollousa at 3200 negated once, can she negate again in the same chain", "no"),
        ("Baronne used her destroy effect earlier this turn. Can she use it now?", "no"),
    ],
)
def test_an_effect_is_used_once_more(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("people say ash can hit rota, was that the right call", "yes"),
        ("so ash cannot hit rota, have i got that right", "no"),
        ("theres no way to ash rota, agreed?", "no"),
        ("Is it impossible for Ash Blossom to negate Raigeki?", "yes"),
    ],
)
def test_a_claim_is_checked(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("he used a set imperm on my sangan earlier. i play raigeki in that column, does it resolve", "no"),
        ("he flips imperm on my sangan. then i play raigeki in the same column, does it resolve", "no"),
        ("he flips imperm on my sangan. then i play raigeki in another column, does it resolve", "yes"),
        (
            "he used imperm from hand on my sangan earlier. i play raigeki in that column, does it resolve",
            "yes",
        ),
    ],
)
def test_a_column_stays_negated(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("he reborns a monster and i chain dd crow on it. can he pick another monster", "no"),
        ("does stratos get to search if his summon is negated", "no"),
        ("he ashes my search. do i still search", "no"),
        ("my twin twisters was negated. do i keep the card i discarded", "no"),
        ("The only thing he activated this turn was Ash, in my Main Phase. Can I use Talents?", "yes"),
        ("he activates rota. i have ash and veiler. is ash usable?", "yes"),
        ("does called by the grave's negation carry over into the next turn", "yes"),
        ("does effect veiler's negation carry over into the next turn", "no"),
    ],
)
def test_what_follows_a_response(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict", "parts"),
    [
        ("does mirror force target? is it once per turn?", "no", ["No", "No"]),
        ("Can I chain Ash to RotA? Does he still search?", None, ["Yes", "No"]),
        ("Can I use Ash on RotA? Can I use it on Foolish Burial?", "yes", ["Yes", "Yes"]),
    ],
)
def test_two_questions_get_a_sentence_each(ask, text, verdict, parts):
    headline = ask(text).headline
    assert headline.verdict == verdict
    assert all(f"{number}. {part}:" in headline.text for number, part in enumerate(parts, start=1))


def test_a_second_question_may_not_arise(ask):
    result = ask("can i chain ash to raigeki, and if so is my monster destroyed")
    assert (result.headline.verdict, result.headline.text[:3]) == (None, "No:")
    assert "The second question does not arise." in result.assumed


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("If one of Twin Twisters' targets leaves the field, is the other still destroyed?", "yes"),
        ("he uses stratos's search and i destroy it in response. does he still search", "yes"),
        ("Raigeki, then Solemn Judgment. Does Raigeki resolve?", "no"),
        ("i ashed in his standby. can i ash again in his main phase", "no"),
        ("i have called by set this turn. he ashes me. can i flip it", "no"),
        ("does judgment work on imperm from the hand", "yes"),
    ],
)
def test_a_chain_is_told_loosely(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


def test_a_stand_in_must_reach_the_zone_that_was_named(ask):
    assert ask("Can Ash Blossom negate a card that adds from the Graveyard?").headline.verdict != "yes"
