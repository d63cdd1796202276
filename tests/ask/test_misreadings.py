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


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("The judge ruled that Ash cannot be chained to Pot of Greed. Was that ruling a mistake?", "yes"),
        ("does raigeki destroy by targeting", "no"),
        ("he plays a searcher. is my ash usable", "yes"),
        ("i took damage of a direct attack. can i summon gorz", "yes"),
        ("playing tag, if i raigeki does my teammates monster die too", "no"),
        ("This turn he has Normal Summoned one monster and Special Summoned four. Is Nibiru live?", "yes"),
        ("This turn he has Normal Summoned one monster and Special Summoned three. Is Nibiru live?", "no"),
    ],
)
def test_no_word_that_decides_is_read_as_another(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


def test_the_start_of_an_unknown_name_does_not_reverse_the_question(ask):
    headline = ask("Can Forbidden Catastor be activated during the Damage Step?").headline
    assert headline.verdict not in ("yes", "no")


def test_a_defender_that_nobody_spoke_of_does_not_win_the_battle(ask):
    text = "i attack, he mirror forces and i chain lance on the attacker. does the attacker get destroyed"
    assert ask(text).headline.verdict == "no"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("i attack, he super polys my attacker. is there a replay", "no"),
        ("i attack. he uses super poly, fusing my attacker with one of his. is there a replay", "no"),
        ("i attack his gemini elf, he super polys it. is there a replay", "yes"),
    ],
)
def test_a_battler_that_is_fused_has_left_the_field(ask, text, verdict):
    assert ask(text).headline.verdict == verdict
