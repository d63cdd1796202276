"""A word that is easily bound to the wrong card, or a play told out of order, gives no wrong verdict."""

import pytest


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("can i torrential a monster that was summoned last turn", "no"),
        ("can i torrential a monster summoned last turn", "no"),
        ("can a monster i summoned last turn attack", "yes"),
        ("I already used a set imperm this turn. Can I use the second set copy?", "yes"),
        ("he summoned a monster. can i torrential later after he already resolved a spell", "no"),
    ],
)
def test_the_story_is_set_out_as_it_was_meant(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("he raigekis me, then i activate scapegoat. are the tokens destroyed", "yes"),
        ("under maxx c my summon is negated by judgment, does he draw", "yes"),
        ("my own droll resolved, can i draw off maxx c", "yes"),
        ("does droll stop maxx c's draws", "no"),
        ("can i summon zeus if no xyz battled", "yes"),
    ],
)
def test_a_story_that_was_misread_gives_no_wrong_verdict(ask, text, wrong):
    assert ask(text).headline.verdict != wrong
