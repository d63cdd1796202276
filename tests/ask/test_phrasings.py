"""A roundabout way of asking or telling gets the verdict that the plain way gets."""

import pytest

ATTACKED = "he attacks my monster"
FLIPPED = "my light monster attacks his set monster"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (f"{ATTACKED}, can i be the one to activate mirror force", "yes"),
        ("i resolved pot of greed. can i follow it with raigeki", "yes"),
        ("i control jinzo. is he locked out of using waboku", "yes"),
        (f"{ATTACKED}. does my set mirror force have a window?", "yes"),
        (
            "i attack and he summons a monster. do i get to decide again whether to attack",
            "yes",
        ),
        ("my opponent, who controls jinzo, attacks. can i use mirror force", "no"),
        ("i started my turn by special summoning a monster, can i use pot of duality", "no"),
        ("all i did this turn was special summon a monster. can i use pot of duality", "no"),
        ("all i did this turn was normal summon a monster. can i use pot of duality", "yes"),
        ("i forgot to use ash earlier. he plays rota, can i ash it", "yes"),
        ("i attack his only monster and he saves it with compulse, is there a replay", "yes"),
        ("i attack his only monster and he books it. can the attack go face instead", "no"),
        (f"{ATTACKED}. i have mirror force set waiting for this, can i use it", "yes"),
        (f"{ATTACKED}. can i use the mirror force i have had set all game", "yes"),
        ("he is turtling behind jinzo, can i use waboku", "no"),
        ("i used ash way back on turn 1, its turn 5 now. can i ash his rota", "yes"),
        (f"{FLIPPED}, it flips and we havent done damage calc yet. can i use honest", "yes"),
        (f"{FLIPPED} and we just finished damage calc. can i use honest", "no"),
        ("all i have on my side is jinzo, can i use waboku", "no"),
        ("can i use solemn judgment at the moment when he would summon a monster", "yes"),
        ("ダイレクト宣言したら相手がリビデで蘇生しました。巻き戻しは起きますか", "yes"),
        ("ataquei um dos dois monstros dele e ele invocou um monstro na battle step, tem replay?", "yes"),
        ("i activate solemn warning and he chains solemn judgment. am i still out the 2000 lp", "yes"),
        ("under macro cosmos can i send a spell from my hand to pay for forbidden droplet", "no"),
        ("is marshmallon saved by its protection if he uses raigeki", "no"),
        ("my baronne negated a spell this turn. does it have its negate back", "no"),
        ("my baronne has only negated a spell this turn. can it negate a trap", "no"),
        ("the only jinzo on the field is his. can i use waboku", "no"),
        ("i used maxx c during his turn that just ended. can i use maxx c now", "yes"),
        ("treeborn frog is in my gy in my standby phase. can it activate to come back", "yes"),
        ("with enough tributes, can i tribute summon jinzo", "yes"),
    ],
)
def test_a_roundabout_phrasing_is_understood(ask, text, verdict):
    assert ask(text).headline.verdict == verdict
