"""Cards that are only described, Tokens, deeds as nouns, and facts that were left out."""

import pytest


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        # Materials for a monster that is not named
        ("i have two level 4 tokens, can i xyz summon", "no"),
        ("i have two level 4 monsters, can i xyz summon", "yes"),
        ("i have a tuner and an xyz monster, can i synchro summon", "no"),
        ("i have a level 3 tuner and a level 4 monster, can i synchro summon", "yes"),
        # What was said of a monster outlasts its summon
        ("he summons an untargetable monster. can i compulse it", "no"),
        ("can monster reborn revive a ritual monster that i discarded", "no"),
        ("can monster reborn revive a normal monster that i discarded", "yes"),
        # Tokens
        ("can compulse bounce a token", "yes"),
        ("can i tribute a sheep token for jinzo", "no"),
        ("can i tribute a token for jinzo", "yes"),
        ("can book of moon switch a token to face down", "no"),
        # Setting is not summoning
        ("i activated scapegoat this turn. can i set a monster", "yes"),
        ("i activated scapegoat this turn. can i normal summon", "no"),
        ("i set man-eater bug this turn. can i flip summon in the main phase", "no"),
        ("he booked my monster on his last turn. can i flip summon it", "yes"),
        # A deed as a noun, and a possessive with no apostrophe
        ("is the discard on raigeki break a cost", "yes"),
        ("is the search on sangan mandatory", "yes"),
        ("does sangans search start a chain", "yes"),
        ("does enemy controller need a tribute for its position changing effect", "no"),
        # Claims
        ("raigeki is a targeting card, right?", "no"),
        ("mirror force isnt a targeting effect right", "yes"),
        ("is it inaccurate to say that dark hole destroys sangan", "no"),
        ("last game he had jinzo. this game his field is empty. can i use waboku", "yes"),
        # Piles and figures
        ("i have 5 monsters in grave but he banished one. can i activate pot of avarice", "no"),
        ("i have 6 monsters in grave but he banished one. can i activate pot of avarice", "yes"),
        ("i have fifteen hundred life points, can i use solemn warning", "no"),
        ("with royal decree face-up, are counter traps negated", "yes"),
        ("he msts my call of the haunted. does my monster die", "yes"),
    ],
)
def test_a_described_board_is_judged(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "he summoned a monster, can i use bottomless",
        "can sangan search my tuner",
        "sangan left the field. do i search",
        "my opponent has a card in his gy. can i monster reborn it",
        "does my monster survive raigeki? it has some protection",
        "can i tribute summon my monster with one tribute",
        "can i chain mst to forbidden teaspoon",
    ],
)
def test_no_verdict_rests_on_a_fact_that_was_left_out(ask, text):
    assert ask(text).headline.verdict not in ("yes", "no")
