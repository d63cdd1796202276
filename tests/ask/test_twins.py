"""Questions that differ in one fact get opposite answers, and a word that is not placed gets none."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.ask.reply import reply_json

# The first of each pair is a yes, and the second a no.
TWINS = [
    (
        "can i chain solemn warning to monster reborn with 2500 lp",
        "can i chain solemn warning to monster reborn with 1500 lp",
    ),
    ("can i use book of moon after the damage step", "can i use book of moon in the damage step"),
    (
        "can i use mirror force when jinzo is not on the field",
        "can i use mirror force when jinzo is on the field",
    ),
    (
        "is it illegal to use book of moon in the damage step",
        "is it legal to use book of moon in the damage step",
    ),
    (
        "i used pot of duality last turn. can i activate monster reborn",
        "i used pot of duality this turn. can i activate monster reborn",
    ),
    (
        "i attack, he activates scapegoat. is there a replay",
        "i attack, he activates waboku. is there a replay",
    ),
    (
        "he summons a monster with 1500 atk. can i bottomless it",
        "he summons a monster with 1400 atk. can i bottomless it",
    ),
    ("i activate rota, can he ash it", "i activate rota, he ashes it. do i still search"),
    ("can i use mst from my hand on my turn", "can i use mst from my hand on his turn"),
    ("can i look through my opponent's graveyard", "can i look at my opponent's hand"),
    (
        "¿es ilegal activar Libro de la Luna en el paso de daño?",
        "¿es legal activar Libro de la Luna en el paso de daño?",
    ),
    ("自分のターンに手札からサイクロンを発動できますか", "相手のターンに手札からサイクロンを発動できますか"),
    ("배틀 스텝에 달의 서를 발동할 수 있나요?", "데미지 스텝에 달의 서를 발동할 수 있나요?"),
]
SPACED = [text for pair in TWINS for text in pair if text.isascii()]


@pytest.mark.parametrize(("yes", "no"), TWINS)
def test_one_fact_turns_the_answer(ask, yes, no):
    assert (ask(yes).headline.verdict, ask(no).headline.verdict) == ("yes", "no")


@settings(max_examples=200, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(SPACED), st.from_regex(r"[qxz]{2}[aou][jvw]{2,4}", fullmatch=True), st.integers(0, 20))
def test_an_unknown_word_never_gets_a_yes_or_no(ask, text, word, place):
    words = text.split()
    words.insert(place % (len(words) + 1), word)
    reply = reply_json(ask(" ".join(words)))
    assert reply.verdict not in ("yes", "no")
    assert word in " ".join(reply.ignored)


def test_an_everyday_word_is_passed_over_in_a_remark_but_not_in_a_condition(ask):
    assert ask("my ride is late. can i ash rota").headline.verdict == "yes"
    assert ask("can i ash rota if it is raining").headline.verdict is None


def test_words_that_were_not_placed_can_be_left_out_with_one_tap(ask):
    text = "can i ash rota zzyzx"
    without = ask(text).choices[0]
    assert ask(text, picks=without.picks).headline.verdict == "yes"


def test_the_nearest_questions_are_offered_and_answered(ask):
    text = "ash rota zzyzx what"
    picks = dict(ask(text).choices)[
        "Can Ash Blossom & Joyous Spring be chained to Reinforcement of the Army?"
    ]
    assert ask(text, picks=picks).headline.verdict == "yes"


def test_a_missing_cost_is_asked_for(ask):
    text = "he activates droplet, can i chain baronne"
    choices = dict(ask(text).choices)
    assert ask(text).headline.text == "What did Forbidden Droplet send?"
    assert ask(text, picks=choices["Monster"]).headline.verdict == "no"


@pytest.mark.parametrize("text", ["limiter removal in the damage step in edison", "is slow play a game loss"])
def test_what_is_not_covered_is_named_as_such(ask, text):
    answer = ask(text)
    assert (answer.kind, answer.headline.verdict) == ("unknown", None)
    assert "not covered" in answer.headline.text


@pytest.mark.parametrize(
    ("text", "rule", "verdict"),
    [
        ("can a link monster be face-down", "basics.link", "no"),
        ("can i use a token as xyz material", "basics.token", "no"),
        ("is my graveyard public knowledge", "basics.public", "yes"),
        ("can i tribute an unaffected monster", "basics.tribute", "yes"),
        ("what is the hand size limit", "basics.hand-size", None),
        ("can i normal summon in defense", "basics.position", "no"),
    ],
)
def test_the_basics(ask, text, rule, verdict):
    answer = ask(text)
    assert (answer.rule, answer.headline.verdict) == (rule, verdict)
