"""Questions told as stories: who did what, in which order, and with which numbers."""

import pytest

from tests.support.asking import asked, gist, links, named


def test_a_card_used_as_a_verb_comes_after_the_one_that_it_was_used_on(ask):
    answer = ask("i ashed his rota, can he called by my ash")
    assert links(answer) == ["Reinforcement of the Army", "Ash Blossom & Joyous Spring"]
    assert (asked(answer), answer.headline.verdict) == ("Called by the Grave", "yes")


@pytest.mark.parametrize(
    ("text", "below", "card"),
    [
        (
            "i solemn his dark hole and he chains seven tools, is that allowed",
            "Solemn Judgment",
            "Seven Tools of the Bandit",
        ),
        ("cl1 rota cl2 ash can i cl3 called by", "Ash Blossom & Joyous Spring", "Called by the Grave"),
        ("if i chain royal decree to torrential does it negate it", "Torrential Tribute", "Royal Decree"),
        (
            "i imperm his stratos and he chains book of moon, is that allowed",
            "Infinite Impermanence",
            "Book of Moon",
        ),
    ],
)
def test_the_last_card_of_a_told_chain_is_the_one_asked_about(ask, text, below, card):
    answer = ask(text)
    assert asked(answer) == card
    assert [name for name in links(answer) if name != card][-1] == below


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("can i choose the same target again after a replay", "replay.choices"),
        ("got a replay and chose not to attack, can i switch it to def", "replay.cancelled"),
        ("tag duel how long does swords of revealing light last", "tag.turn-count"),
    ],
)
def test_the_rule_that_answers_it(ask, text, rule):
    assert ask(text).rule == rule


def test_a_korean_object_needs_no_particle(ask):
    answer = ask("내 푸른 눈의 백룡으로 상대 블랙 매지션 공격하면 어떻게 돼?")
    assert "your opponent takes 500" in answer.headline.text


def test_a_format_is_no_card(ask):
    assert named(ask("limiter removal in the damage step in goat format")) == ["Limiter Removal"]


def test_a_card_can_be_named_again_by_its_last_word(ask):
    answer = ask("he controls marauding captain and a celtic guardian, can i attack the guardian")
    assert gist(answer) == ("attack", "no", "attack.target")


@pytest.mark.parametrize(
    ("text", "verdict", "rule"),
    [
        ("if i summon a monster during my attack does it replay", "no", "replay.no-cause"),
        ("can i activate my partners set mirror force in tag", "no", "tag.own-cards"),
        ("if opp summons a monster during my attack does it replay", "yes", "replay.count-changed"),
        ("does enemy controller switching my monster to def cause a replay", "no", "attack.stopped"),
        (
            "he attacks my sangan, i compulse my own sangan, does he get to attack again",
            "yes",
            "replay.count-changed",
        ),
        ("i tribute dupe frog for jinzo do i get the search", "no", "trigger.missed-timing"),
        ("used peten as discard cost for raigeki break, does it miss timing", "yes", "trigger.missed-timing"),
        ("i attack one monster and raigeki break the other, replay?", "yes", "replay.count-changed"),
        (
            "he tributes the monster im attacking for econ, can i pick a new target",
            "yes",
            "replay.count-changed",
        ),
        (
            "he changes my attack target to defense with book of moon, can i call off the attack",
            "no",
            "replay.no-cause",
        ),
        ("how come i cant imperm ryko when i attack it", "no", "ds.closed"),
        ("my monster has fiendish chain on it can it still attack", "no", "attack.declare"),
        ("can bls envoy attack after using the banish effect", "no", "attack.declare"),
        ("does amber mammoth trigger after a replay", "yes", "act.condition"),
        ("can i use kuriboh after a replay", "yes", "ds.text-allows"),
        ("if i mst his call of the haunted in response does he still summon", "no", "resolve.stay-face-up"),
        ("if he solemns my trade-in do i get my discard back", "no", None),
        ("why cant i ash cyber dragon", "no", None),
        ("i attacked then used call of the haunted, does that cause a replay", "no", "replay.no-cause"),
        ("he got a replay, is waboku still usable", "yes", "chain.spell-speed"),
        (
            "cl1 pot of greed cl2 raigeki break on my geartown, do i get the summon",
            "no",
            "trigger.missed-timing",
        ),
        ("discarded dandylion for raigeki break cost do i still get tokens", "yes", "resolve.outcome"),
        ("he summons at cl2 with call of the haunted can i still bottomless", "no", "trigger.missed-timing"),
        ("why is my imperm not lighting up when he flips ryko by battle", "no", "ds.closed"),
        ("my gemini elf already attacked once can it attack again", "no", "attack.declare"),
        ("opp has gravity bind, can i hit directly with gemini elf", "no", "attack.declare"),
        ("he veilers my stratos and i chain book of moon on it, do i still search", "yes", "resolve.outcome"),
        (
            "my peten got discarded as cost for raigeki break can i use its effect",
            "no",
            "trigger.missed-timing",
        ),
        ("dupe frog tributed for jinzo, missed timing?", "yes", "trigger.missed-timing"),
        ("why is my called by greyed out on his turn its in my hand", "no", "act.quick-play-hand"),
        ("mirror force when the attack is replayed", "no", "replay.not-declaration"),
        ("does macro cosmos stop me from using effect veiler", "yes", "act.prohibited"),
        ("if my trade-in gets ashed do i still discard", "yes", "resolve.cost-paid"),
    ],
)
def test_sides_and_subjects(ask, text, verdict, rule):
    assert gist(ask(text))[1:] == (verdict, rule)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (
            "my 2500 attacks his 2000 def monster, does he take damage",
            "is destroyed and there is no battle damage",
        ),
        ("my 1800 attacks his 2100 atk monster what happens", "you take 300 battle damage"),
        ("ancient gear golem vs defense position giant soldier of stone", "takes 1000 battle damage"),
        ("he swings battle ox into my facedown mystical elf, who takes damage", "opponent takes 300"),
        ("0 atk vs 0 atk what happens", "No monster is destroyed"),
        ("battle ox attacks mystical elf in defense, do i take damage", "you take 300 battle damage"),
        ("battle ox attacks a monster, how much damage", "With made-up figures"),
    ],
)
def test_numbers_are_taken_as_given_or_owned_up_to(ask, text, said):
    assert said in ask(text).headline.text


def test_where_a_card_came_from_reaches_the_board(ask):
    answer = ask("can i monster reborn a stardust that was sent from the extra deck")
    assert answer.headline.verdict == "no"


def test_the_limit_on_a_card(ask):
    assert "TCG limit on Pot of Greed is 0" in ask("is pot of greed banned").headline.text


def test_a_trap_that_may_come_from_the_hand_is_refused_by_its_own_condition(ask):
    (reason,) = ask("can i imperm from hand if i control a monster").headline.reasons
    assert (reason.rule, reason.values["why"]) == ("act.location", "permission_unmet")


def test_a_friends_claim_is_judged_as_it_was_made(ask):
    answer = ask("my friend says i cant use chalice in damage step is he right")
    assert answer.headline.verdict == "no"
    assert ask("my friend says i can use chalice in damage step is he right").headline.verdict == "yes"


def test_a_word_is_no_slip_for_one_that_was_also_typed(ask):
    assert named(ask("can i black horn a monster reborn summon")) == [
        "Black Horn of Heaven",
        "Monster Reborn",
    ]
