"""Responding, what then happens, and effects that are used again or linger."""

import pytest


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("he resolved rota, can i droll after", "yes"),
        ("i resolved rota, can i droll after", "no"),
        ("he resolved pot of duality, can i droll after", "yes"),
        ("he resolved raigeki. can i droll after", "no"),
        ("he summoned last turn. can i torrential now", "no"),
        ("he searched with stratos already. can i still ash", "no"),
        ("my opponent hasn't activated anything. can i use ash", "no"),
        ("can i ash pot of greed after he activates it", "yes"),
        ("i raigeki, he judgments, do his monsters die", "no"),
        ("raigeki, he judgments, i chain seven tools. do his monsters die", "yes"),
        ("he special summoned cyber dragon and it's on the field now, can i strike it", "no"),
        ("I have 1900 LP. Can I answer a Normal Summon with Solemn Warning?", "no"),
    ],
)
def test_no_occasion_is_made_up_where_one_was_told(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


def test_a_response_cannot_skip_a_link(ask):
    headline = ask("cl1 rota cl2 jar of greed. can i ash rota").headline
    assert (headline.verdict, "directly" in headline.text) == ("no", True)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (
            "he flips call of the haunted and i chain mst on it. does the targeted monster stay in the gy",
            "yes",
        ),
        ("I chain MST to his Monster Reborn, targeting it. Is the monster still summoned?", "yes"),
        ("I activate Raigeki. In response, he activates Magic Jammer. Are his monsters destroyed?", "no"),
        ("he chains ash. does my search go through", "no"),
        ("he chains maxx c to my search. does my search go through", "yes"),
        ("does Maxx C still draw if I Crow it after it resolved", "yes"),
        ("he fiendish chains my attacker, i chain jar of greed. attack still goes?", "no"),
        ("Can Ash Blossom negate Sangan's search after Dark Hole?", "yes"),
        ("can dark hole destroy sangan without targeting it", "yes"),
        ("can mst destroy my set card without targeting it", "no"),
    ],
)
def test_what_then_happens(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("is the effect of baronne to destroy a card a quick effect", "no"),
        ("is baronne's effect to negate a quick effect", "yes"),
        ("rota loses to ash, right?", "yes"),
        ("rota plays through ash, right?", "no"),
    ],
)
def test_which_effect_and_claims(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Is it legal to resolve two copies of Pot of Duality in one turn?", "no"),
        ("stardust negated his raigeki earlier this turn. can it negate again", "no"),
        ("baronne's destroy effect, i used it last turn already, can i use it again now", "yes"),
        ("i used maxx c last turn, it was stopped by ash, can i use a second maxx c now", "yes"),
        (
            "Sangan searched last turn. Now another Sangan is sent from the field to the GY. Do I search?",
            "yes",
        ),
    ],
)
def test_what_is_left_of_an_earlier_use(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


def test_it_asks_from_where_a_monster_came_if_that_decides(ask):
    answer = ask("fuwalos resolved and he special summoned, do i draw")
    assert (answer.headline.verdict, len(answer.choices)) == ("depends", 3)
