"""What was said is what is judged: each row is a fact that is easily lost between the words and the board."""

import pytest


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        # Counts, figures and positions.
        ("Can Twin Twisters target 3 set spells?", "no"),
        ("Can Twin Twisters target 2 set spells?", "yes"),
        ("evenly resolves, does he banish face up", "no"),
        ("evenly resolves, does he banish face down", "yes"),
        ("My Pendulum Scales are 1 and 8. Can I Pendulum Summon a Level 8 monster from my hand?", "no"),
        ("My Pendulum Scales are 1 and 8. Can I Pendulum Summon a Level 7 monster from my hand?", "yes"),
        ("Is one Tribute enough to Normal Summon a Level 6 monster?", "yes"),
        ("Is one Tribute enough to Normal Summon a Level 7 monster?", "no"),
        ("Can Monster Reborn special summon a banished monster?", "no"),
        # What was done earlier, or was not.
        ("opp hasnt activated anything this turn, im in mp1, can i thrust", "no"),
        ("his accesscode was made with ip masq. does raigeki remove it", "no"),
        ("my guy came back w coth last turn, now coth gets mst'd. does my guy die", "yes"),
        ("im going 2nd, can i attack on my first turn", "yes"),
        # Who is spoken of.
        ("nib resolves, does it take my set monster too", "no"),
        ("macro cosmos on field, monster gets sent from deck to gy, is it banished instead", "yes"),
        ("can fenrir banish a faceup spell when he attacks", "yes"),
        ("i used ash earlier, can i discard for twin twisters", "yes"),
        # The moment.
        ("can raye tag out in opps battle phase when attacked", "yes"),
        ("D.D. Warrior Lady is destroyed by an attacking monster. Can I use her banishing effect?", "yes"),
    ],
)
def test_the_verdict_takes_in_all_that_was_said(ask, text, verdict):
    assert ask(text).headline.verdict == verdict
