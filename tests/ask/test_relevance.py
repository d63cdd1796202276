"""The verdict is about the card, the effect and the deed that were asked about, or there is none."""

import pytest


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        # The effect that was told is the one in question.
        ("I use Baronne's negate. Does it target?", "no"),
        ("I use Baronne's pop. Does it target?", "yes"),
        ("When Accesscode destroys a card, does it target?", "no"),
        # "It" is the card that the deed was aimed at.
        ("he activates pot of greed, i chain solemn judgment. is it destroyed", "yes"),
        ("He uses Veiler, I chain Called by. Does it get banished?", "yes"),
        ("he compulses my monster and i chain book of moon on another monster. is it still bounced", "yes"),
        ("he flips skill drain, i chain mst. does it still apply", "no"),
        ("he fiendish chains my attacker. attack still goes?", "no"),
        ("i activate rota, he ashes, i called by. does his go through", "no"),
        ("i activate rota, he ashes, i called by. is his card negated", "yes"),
        ("He uses Torrential and I chain Lance on my monster. Is his destroyed?", "yes"),
        # Whose the card is, where its reach is asked about.
        ("can call of the haunted revive my opponent's monster", "no"),
        ("can monster reborn revive my opponent's monster", "yes"),
        ("does raigeki destroy my monsters too", "no"),
        ("does dark hole destroy my monsters too", "yes"),
        ("¿Puede Raigeki destruir mis propios monstruos?", "no"),
        # The harm that is meant.
        ("does lance protect my monster from veiler", "no"),
        ("With Royal Decree up, are Counter Traps negated too?", "yes"),
        # The way of summoning that is meant.
        ("he summoned 3 times, can i summon nibiru", "no"),
        # What is stopped, and by which effect.
        ("does mst stop a normal trap", "no"),
        ("he normal summons stratos. can i strike the summon", "no"),
        # Facts that are told in passing.
        ("can i switch a monster i just normal summoned to defense", "no"),
        ("can i attack with a monster in defense position", "no"),
        ("he sets a trap and i mst it in the end phase. can he chain it", "no"),
        ("i have no backrow and neither does he, can i use mst", "no"),
        ("can i use pot of greed with an empty deck", "no"),
        ("can i use twin twisters with no other cards", "no"),
        ("my sangan is used as xyz material. does it trigger", "no"),
        ("i duster him. can he chain his set torrential", "no"),
        # The order and the occasion.
        ("i dark rulered him, then he summoned a new monster this turn. is the new one negated", "no"),
        ("he summoned a monster and then resolved a spell this turn, can i still torrential", "no"),
        ("he torrentials my stratos summon, do i still get to search", "yes"),
        ("can i maxx c when his giant rat triggers", "no"),
    ],
)
def test_the_verdict_is_about_what_was_asked(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    "text",
    [
        "If I use Shrink, will my monster survive?",
        "mystic mine is out, am i locked",
        "all my ashes are in the graveyard. can i crossout his ash",
    ],
)
def test_a_ruling_on_another_question_gives_no_verdict(ask, text):
    assert ask(text).headline.verdict not in ("yes", "no")


def test_a_choice_that_a_replay_does_not_give_is_not_taken_for_no_replay(ask):
    headline = ask("During a replay, my opponent controls one monster. May I attack directly?").headline
    assert headline.verdict == "no"
    assert "there is no replay" not in headline.text
