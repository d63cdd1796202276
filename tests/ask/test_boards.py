"""What is told of a board: counts, parts of a count, protection, and what a summon is made of."""

import pytest

JAR = ". can i activate my set jar of greed"
LIMIT = "summon limit is up"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        # Summons that are only counted
        ("his main phase. he did 1 normal and 4 specials so far. can i nibiru", "yes"),
        ("his main phase. he did 1 normal and 3 specials so far. can i nibiru", "no"),
        ("he has normal summoned once and special summoned four times. can i nibiru", "yes"),
        ("his main phase. he made 4 summons, 1 normal and 3 specials. can i nibiru", "no"),
        ("hes on summon number 6. can i nibiru", "yes"),
        ("i did a normal and a special. can i activate pot of duality", "no"),
        # Some of those counted
        ("i have three monsters in my gy, all dark. can i summon dark armed dragon", "yes"),
        ("i have five monsters in my gy, all of them dark. can i summon dark armed dragon", "no"),
        ("he has two monsters, one of them jinzo" + JAR, "no"),
        ("he has 2 monsters including jinzo, i have none. can i special cyber dragon", "yes"),
        ("i have 5 lightsworns in my gy, 4 different names. can i summon judgment dragon", "yes"),
        ("i have 5 lightsworns in my gy, 3 different names. can i summon judgment dragon", "no"),
        # Protection
        ("his monster has no protection. can i compulse it", "yes"),
        ("his monster cannot be targeted. can i compulse it", "no"),
        ("his monster cant be destroyed by card effects. does raigeki destroy it", "no"),
        ("his monster cant be destroyed by battle. does raigeki destroy it", "yes"),
        # What did not happen
        ("he controls a jinzo that has not been negated" + JAR, "no"),
        ("he controls a face-down jinzo that has never been flipped" + JAR, "yes"),
        # All that there is
        ("he only has backrow. can i raigeki", "no"),
        ("every monster on the field is face-down. can i book of moon", "no"),
        # Figures that are only bounded
        ("he summons a monster with less than 1500 atk. can i bottomless", "no"),
        ("he summons a monster with more than 1500 atk. can i bottomless", "yes"),
        # Materials and costs
        ("my xyz attacked this turn. in mp2 can i slap zeus on top", "yes"),
        ("can i banish a light and a dark for black luster soldier - envoy of the beginning", "yes"),
        # What has been used
        ("i used my normal on sangan. can i normal summon again", "no"),
        ("droll was last turn. can i rota", "yes"),
        ("droll was earlier this turn. can i rota", "no"),
        ("i dont run ash. can i crossout his ash", "no"),
        # What was done to a card, told in passing
        ("can i attack with the monster i revived with monster reborn", "yes"),
        ("his raigeki break destroys my sangan. can i use its effect", "yes"),
        ("can my droplet negate his jinzo", "yes"),
        ("can call of the haunted target a monster in my opponent's gy", "no"),
        ("can i use his monster as material for polymerization", "no"),
        ("can polymerization use a monster in my hand", "yes"),
        ("can veiler target one of my own monsters", "no"),
        ("can sangan get something with over 1500 atk", "no"),
        ("can sangan get a monster with 1400 atk", "yes"),
        # Labels, and the place first
        ("my field: sangan. opponent's field: jinzo" + JAR, "no"),
        ("in my gy are two dark monsters. can i summon dark armed dragon", "no"),
        ("he controls a monster, as do i. can i special cyber dragon", "no"),
        # Talk of decks
        ("monarch mirror, he has jinzo" + JAR, "no"),
    ],
)
def test_a_board_as_it_is_told(ask, text, verdict):
    assert ask(text).headline.verdict == verdict
