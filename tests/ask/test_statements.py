"""The many ways of telling a board, and what is asked where the words could mean two things."""

import pytest

from tests.support.asking import named, placed

JAR = ". can i activate my set jar of greed"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        # Asides and relative clauses
        ("jinzo, which my opponent controls, is face-up" + JAR, "no"),
        ("jinzo, which my opponent controls, is face-down" + JAR, "yes"),
        ("can i activate the jar of greed i set this turn", "no"),
        ("can i activate the jar of greed i set last turn", "yes"),
        ("can i activate jar of greed (set last turn)", "yes"),
        ("can i, during the damage step, activate book of moon", "no"),
        ("he normal summons a monster whose atk is 1800. can i bottomless", "yes"),
        ("he normal summons a monster whose atk is 1400. can i bottomless", "no"),
        # Participles
        ("with a resolved droll, can i activate rota", "no"),
        ("droll has worn off. can i activate rota", "yes"),
        # Possession and place
        ("opp's got jinzo" + JAR, "no"),
        ("im staring down a jinzo" + JAR, "no"),
        ("jinzo's gone" + JAR, "yes"),
        ("jinzo's been booked" + JAR, "yes"),
        ("im handless, can i flip raigeki break on his monster", "no"),
        ("holding one card, can i flip raigeki break on his monster", "yes"),
        ("i have a token and nothing else, he has a monster. can i special cyber dragon", "no"),
        ("we each control one monster. can i special cyber dragon", "no"),
        ("there are no monsters on my side and one on his. can i special cyber dragon", "yes"),
        ("both graveyards are empty. can i activate monster reborn", "no"),
        ("my backrow is full, can i play rota", "no"),
        ("my monster is held by fiendish chain, can he attack", "no"),
        # Figures
        ("gravity bind's up. can my lv4 attack", "no"),
        ("gravity bind's up. can my rank 4 attack", "yes"),
        ("lp: 1200 vs 4000. he reborns. can i warning", "no"),
        ("lp: 4000 vs 1200. he reborns. can i warning", "yes"),
        # The chain
        ("chain link 1 is my rota and chain link 2 is his ash. do i search", "no"),
        ("the chain goes rota > ash. can i chain called by", "yes"),
        # What was done, in players' words
        ("dude normals a 1900 beater, can i bottomless it", "yes"),
        ("my blue-eyes swings into mirror force, does it survive", "no"),
        ("my mystic tomato gets run over, can i use it", "yes"),
        ("my sangan is sent to the gy by his raigeki. do i search", "yes"),
        ("i already set a monster this turn. can i normal summon sangan", "no"),
        ("my normal summon is gone. can i normal summon sangan", "no"),
        # Pronouns
        ("if i set it this turn, can i activate jar of greed", "no"),
        ("i attack his facedown, its man eater bug. does its effect activate", "yes"),
        # Typos, text-speak and chatter
        ("cn i chian ash 2 rota", "yes"),
        ("the shopkeeper had no clue and my opponent was a total jerk. can i ash rota", "yes"),
        ("i'm 4-0, last round. can i ash rota", "yes"),
    ],
)
def test_a_way_of_telling(ask, text, verdict):
    answer = ask(text)
    assert (answer.ignored, answer.headline.verdict) == ([], verdict)


@pytest.mark.parametrize(
    "text",
    [
        "he has fountain up. can i ash rota",
        "theres a floodgate up. can i ash rota",
        "it is invulnerable. can i ash rota",
        "may i activate torrential tribute while my deck is enchanted",
    ],
)
def test_an_english_word_that_may_tell_of_a_card_is_not_passed_over(ask, text):
    answer = ask(text)
    assert answer.ignored
    assert answer.headline.verdict not in ("yes", "no")


@pytest.mark.parametrize(
    ("text", "verdicts"),
    [
        (
            "swords of revealing light is face-up. can my monster attack",
            {"My opponent's": "no", "Mine": "yes"},
        ),
        ("can i activate the jar of greed i set", {"In an earlier turn": "yes", "This turn": "no"}),
    ],
)
def test_two_readings_that_differ_are_one_tap_apart(ask, text, verdicts):
    answer = ask(text)
    assert answer.kind == "unsure"
    assert {label: ask(text, picks=picks).headline.verdict for label, picks in answer.choices} == verdicts


def test_two_readings_that_agree_are_not_asked_about(ask):
    assert ask("swords of revealing light is face-up. can i activate rota").headline.verdict == "yes"


@pytest.mark.parametrize(
    ("text", "card", "seat"),
    [
        ("my sangan is in the gy. can monster reborn be activated on it", "Monster Reborn", "1"),
        ("book of moon on my blue-eyes, can i chain mst", "Book of Moon", "2"),
        ("can i activate jar of greed under jinzo", "Jinzo", "2"),
    ],
)
def test_an_owner_follows_from_how_the_card_is_aimed(ask, text, card, seat):
    assert placed(ask(text), card).seat == seat


def test_small_words_do_not_run_together_into_a_nickname(ask):
    assert named(ask("i got a sangan, it dies. do i get to add a card")) == ["Sangan"]
