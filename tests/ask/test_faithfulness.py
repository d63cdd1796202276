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


@pytest.mark.parametrize(
    ("said", "other", "text"),
    [
        ("2", "3", "Does Pot of Greed draw {} cards?"),
        ("GY", "Deck", "Can Monster Reborn summon a monster from my {}?"),
        ("Attack", "Defense", "Can Call of the Haunted summon in {} Position?"),
        ("my", "his", "can i activate {} set mirror force"),
        ("my", "his", "can i synchro summon stardust with my level 4 tuner and {} level 4 monster"),
        ("my own", "my partner's", "In a Tag Duel, may I Xyz Summon Number 39: Utopia from {} Extra Deck?"),
        ("his", "my", "i reborn his blue-eyes, then he compulses it. does it go to {} hand"),
        ("I", "they", "They destroy my Sangan with Raigeki. Do {} get to search?"),
        (
            "allowed",
            "required",
            "I attack, and he summons a monster, so a replay. Am I {} to attack?",
        ),
        ("Stratos", "Blue-Eyes", "can i normal summon {} without tributing"),
        ("MST", "Twin Twisters", "can i use {} without discarding"),
        ("doesn't mirror force", "does mirror force not", "{} resolve if i chain mst"),
        ("Dark Hole", "Raigeki", "does {} destroy all monsters on both sides"),
        ("2000", "0", "his {} atk monster attacks me directly. can i gorz"),
        ("i", "he", "he nibs me, does {} get a token"),
        ("Before", "After", "{} my opponent's Raigeki resolves, can I use Solemn Judgment on it?"),
        ("my opponent controls", "I control", "Only {} a monster. Can I activate Raigeki?"),
        ("last", "this", "My Dandylion made its Tokens {} turn. Can I Tribute one for Jinzo?"),
        ("is", "isn't", "he {} attacking. can i mirror force"),
        ("a", "no", "{} monster was summoned. can i torrential"),
        ("left", "is up", "jinzo {}. can i use mirror force"),
        ("", "not", "am i {} allowed to chain ash to rota"),
        ("last", "this", "i played monster reborn {} turn, can i activate duality"),
        ("I do not", "so do I", "he has a monster and {}, can i special cyber dragon"),
        ("a different monster", "the target", "i chain dd crow to his reborn and banish {}. does he summon"),
        (
            "survive",
            "die",
            "My Summoned Skull attacks his 2400 ATK monster. Does mine {}?",
        ),
    ],
)
def test_one_changed_fact_turns_the_verdict(ask, said, other, text):
    assert [ask(text.format(each)).headline.verdict for each in (said, other)] == ["yes", "no"]
