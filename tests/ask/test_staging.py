"""The board that is staged is the one that was meant, and where that is in doubt the box asks."""

import pytest


def tapped(ask, text, *labels):
    """The answer after tapping, in turn, the choice whose label holds each of these."""
    answer = ask(text)
    for label in labels:
        offered = [each for each in answer.choices if label in each.label]
        assert offered, [each.label for each in answer.choices]
        answer = ask(text, picks=offered[0].picks)
    return answer


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        # A zone that is described holds just that.
        ("I control a Dragon monster. Can I activate Icarus Attack?", "no"),
        ("I control a Winged Beast monster. Can I activate Icarus Attack?", "yes"),
        ("All five of my Main Monster Zones are occupied. Can I activate Monster Reborn?", "no"),
        # An unnamed monster has the traits that were told.
        ("Gozen Match is active and I control a FIRE monster. Can I Normal Summon a WATER monster?", "no"),
        ("Gozen Match is active and I control a FIRE monster. Can I Normal Summon a FIRE monster?", "yes"),
        ("Gravity Bind is face-up. Can my Link Monster attack?", "yes"),
        ("I have a Level 4 Tuner and a Level 4 monster. Can I Synchro Summon Stardust Dragon?", "yes"),
        ("I have a Level 3 Tuner and a Level 4 monster. Can I Synchro Summon Stardust Dragon?", "no"),
        ("Can I Xyz Summon Number 39: Utopia with a Level 4 monster and a Level 3 monster?", "no"),
        # What was told happens, and no prop's event takes its place.
        ("Can I use Bottomless Trap Hole when my opponent Sets a 2000 ATK monster?", "no"),
        ("I send Sangan to the GY with Foolish Burial. Does Sangan trigger?", "no"),
        ("Dimensional Fissure is on the field. My Sangan is destroyed by an effect. Do I search?", "no"),
        ("cl1 his coth cl2 my jar of greed, does his monster come back", "yes"),
        ("can solemn judgment negate effect veiler", "no"),
        ("Can Solemn Judgment negate a Spell Card?", "yes"),
        # Turns and phases.
        ("he used infinite impermanence in my main phase, can i use triple tactics talent", "no"),
        ("he used ash blossom in my main phase, can i use triple tactics talent", "yes"),
        ("Can I activate Threatening Roar in my opponent's Damage Step?", "no"),
        ("I Normal Summoned Stratos. My opponent uses Raigeki. Is Stratos destroyed?", "yes"),
    ],
)
def test_the_board_is_the_one_that_was_meant(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


def test_a_refused_attack_is_what_happens(ask):
    answer = ask("Blue-Eyes White Dragon attacks Dark Magician while Gravity Bind is face-up")
    assert answer.headline.verdict == "no"


def test_a_zone_that_is_taken_as_whole_is_said_to_be_and_can_be_opened(ask):
    text = "I control a Dragon monster. Can I activate Icarus Attack?"
    assert any("all that is there" in each for each in ask(text).assumed)
    assert tapped(ask, text, "other cards").headline.verdict == "yes"


@pytest.mark.parametrize(
    ("text", "labels", "verdict"),
    [
        ("My opponent controls Marshmallon. Can I activate Nobleman of Crossout?", ["no card"], "no"),
        ("can i chain solemn judgment to forbidden droplet", ["Trap"], "no"),
        ("can i chain solemn judgment to forbidden droplet", ["Monster"], "yes"),
        ("can i activate effect veiler", ["It is your turn"], "no"),
        ("can i activate effect veiler", ["opponent's turn"], "yes"),
        ("I control 1 monster. Can I activate Icarus Attack?", ["It can be paid"], "yes"),
        ("I control 1 monster. Can I activate Icarus Attack?", ["It cannot be paid"], "no"),
        ("can i use book of moon if it is still blorpy", ["Without those words"], "yes"),
        ("can i use book of moon if it is still blorpy", ["Without those words", "Set this turn"], "no"),
        ("can i use book of moon at blorp time", ["Without those words", "During damage calculation"], "no"),
        ("ash blossom flurbles pot of greed?", ["Can Ash Blossom & Joyous Spring be chained"], "yes"),
    ],
)
def test_a_question_with_no_verdict_reaches_one_by_taps(ask, text, labels, verdict):
    assert ask(text).headline.verdict not in ("yes", "no")
    assert tapped(ask, text, *labels).headline.verdict == verdict


def test_a_question_with_no_card_is_offered_the_nearest_rules(ask):
    answer = tapped(ask, "whats the deal w replays n picking a new attack target zzz", "The rule")
    assert answer.rule.startswith("replay.")


@pytest.mark.parametrize(
    "pick",
    [
        "is0:absent",
        "is1:absent",
        "is99:hand",
        "is0:used",
        "turn:9",
        "when:never",
        "unmet:x",
        "rule:x",
        "ask:use",
    ],
)
def test_a_pick_that_was_never_offered_does_no_harm(ask, pick):
    assert ask("does skill drain stop marshmallon", picks=[pick]).headline.text


@pytest.mark.parametrize(
    "text",
    [
        "My opponent activated a Trap. Can Stardust Dragon negate it?",
        "if i chain mst to his card does it stop it",
        "Do I have enough monsters in my Graveyard for Pot of Avarice?",
        "can i ash pot of greed or can i ash raigeki",
        "Can D.D. Crow banish a Trap in my GY?",
        "can my monster attack directly",
    ],
)
def test_a_question_that_lacks_the_deciding_fact_gets_no_verdict(ask, text):
    assert ask(text).headline.verdict not in ("yes", "no")


def test_a_card_that_negates_its_target_is_asked_whether_it_negates_the_monster(ask):
    assert "are negated" in ask("imperm vs mirrorjade").headline.text
