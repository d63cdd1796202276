"""How the answer reads when the question is put in reverse, or two are asked at once."""

import pytest

from app.ask.readings import side_by_side
from app.ask.reply import Answer, Choice, Kind
from app.engine.ruling import Reason, Verdict
from app.web.official.subject import subject_of_reply
from app.wording.headline import Headline
from app.wording.language import use_language

LP_BACK = "do i get my lp back if solemn judgment is negated"


@pytest.mark.parametrize(
    ("language", "text", "opening"),
    [
        ("en", LP_BACK, "No. The cost of Solemn Judgment stays paid."),
        ("es", LP_BACK, "No. El coste"),
        ("ja", LP_BACK, "いいえ。「"),
        ("en", "is Effect Veiler non targeting", "No. Effect Veiler targets."),
        (
            "en",
            "is it illegal to chain ash to pot of greed",
            "No. Ash Blossom & Joyous Spring can be chained",
        ),
    ],
)
def test_a_reversed_question_gets_one_verdict(ask, language, text, opening):
    with use_language(language):
        assert ask(text).headline.text.startswith(opening)


def test_a_yes_to_is_it_illegal_does_not_read_as_a_permission(ask):
    answer = ask("is it illegal to activate Book of Moon in the damage step")
    assert answer.headline.verdict == "yes"
    assert answer.understood.endswith("answers the question as you put it.")


def test_each_of_two_answers_keeps_its_proof_conditions_and_choices():
    def answer(name):
        proof, condition = (Reason("ds.closed", {"card": name}, None, text) for text in ("Proof", "If"))
        headline = Headline(Verdict.YES, "Yes.", [proof], [condition], detail=f"More on {name}.")
        return Answer(Kind.TIMING, name, headline, choices=[Choice(name, (name,))])

    both = side_by_side(answer("a"), answer("b"))
    assert [each.values["card"] for each in both.headline.reasons + both.headline.assumes] == list("abab")
    assert both.headline.detail == "More on a. More on b."
    assert [each.label for each in both.choices] == ["a", "b"]


def test_the_timings_of_two_cards_are_not_mixed_up(ask):
    both = ask("can I use Book of Moon or Honest in the damage step")
    assert both.timings == ask("can I use Book of Moon in the damage step").timings
    assert not both.headline.in_part


def test_konamis_notes_are_held_against_both_questions(ask):
    both = ask("can I use Honest in the damage step? can I chain Ash Blossom to Pot of Greed?")
    subject = subject_of_reply(both)
    assert "Honest" in [card.name for card in subject.cards]
    assert subject.in_battle


def test_the_only_board_of_two_questions_is_kept(ask):
    both = ask("can I chain Ash Blossom to Pot of Greed? can I use Book of Moon in the damage step?")
    assert both.ruling.chain


def test_each_assumption_ends_as_a_sentence(ask):
    assumed = ask("can i chain book of moon to honest").assumed
    assert assumed[0].startswith("The effect of Honest is:")
    assert all(each.endswith(".") for each in assumed)
