"""Attacks, replays, the figures of a battle, and the rules of a Tag Duel."""

import pytest

REVIVES = "I attack his monster and he activates Call of the Haunted."
PUMPS = "I attack his monster and he activates Rush Recklessly on it."


@pytest.mark.parametrize(
    "question",
    [
        "Can I back out of the attack?",
        "Am I allowed to stop my attack?",
        "Do I pick my target again?",
        "Does that give me a replay?",
        "Can my attacker go hit something else?",
    ],
)
def test_a_new_choice_is_a_replay(ask, question):
    assert ask(f"{REVIVES} {question}").headline.verdict == "yes"
    assert ask(f"{PUMPS} {question}").headline.verdict == "no"


@pytest.mark.parametrize("question", ["No replay, right?", "Do I have to carry on with the attack?"])
def test_having_no_choice_is_no_replay(ask, question):
    assert ask(f"{REVIVES} {question}").headline.verdict == "no"
    assert ask(f"{PUMPS} {question}").headline.verdict == "yes"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("My direct attack is answered by Call of the Haunted. Is there a replay?", "yes"),
        ("He answers my attack on his monster with Shrink. Is there a replay?", "no"),
        ("He revives a monster in the Battle Step before I attack. Is that a replay?", "no"),
        ("A replay occurs because he summoned a second monster. May I attack directly?", "no"),
        ("his monster got bounced mid attack so replay, he has no monsters now. can i go direct", "yes"),
        ("i swing at his sangan, he chains scapegoat. can i still hit the sangan", "yes"),
        ("There is a replay and I pick a new target. Does that count as declaring an attack?", "no"),
    ],
)
def test_a_replay_follows_its_attack_and_its_cause(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Two monsters battle, each with 1200 ATK. Are they both destroyed?", "yes"),
        ("Two monsters battle, each with 0 ATK. Are they both destroyed?", "no"),
        ("my 2000 attacks his 2000, do they both go to the grave", "yes"),
        ("my 2000 attacks his 2000, does only mine die", "no"),
        ("my 1500 attacks his 2000, does only mine die", "yes"),
        ("my 2000 attacks his 2000, does anyone take damage", "no"),
        ("Does Gemini Elf survive a battle with Dark Magician?", "no"),
        ("Does my 1700 ATK direct attack deal the full 1700?", "yes"),
        ("he flips negate attack on my attack. can i still go to main phase 2", "yes"),
        ("with less than 2000 lp can i use solemn warning on his summon", "no"),
        ("with more than 2000 lp can i use solemn warning on his summon", "yes"),
        ("is a monster destroyed by battle sent to the gy during damage calculation", "no"),
    ],
)
def test_the_figures_and_moments_of_a_battle(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


def test_a_bound_is_not_asked_about_as_a_figure(ask):
    answer = ask("He attacks directly with Dark Magician. Do I have less than 6000 LP?")
    assert answer.headline.verdict != "no"


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("do tag teams start with 16000 lp", "yes"),
        ("tag duel, my partner cant draw. does my team lose", "yes"),
        ("tag duel, my partner has no hand. do we lose", "no"),
        ("in a tag duel can the fourth player attack on their first turn", "yes"),
        ("in tag can i look at an opponent's hand", "no"),
        ("in tag can me and my partner each run 1 copy of a limited card", "no"),
        ("can me and my partner each run 3 mystic tomato", "yes"),
        ("in tag can i pendulum summon with one of my partner's scales", "no"),
    ],
)
def test_the_rules_of_a_tag_duel(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("cards", "verdict"),
    [("book of moon or mst", "no"), ("shrink or rush recklessly", "yes"), ("book of moon or shrink", None)],
)
def test_either_of_two_cards_is_asked_of_each(ask, cards, verdict):
    headline = ask(f"can i use {cards} in the damage step").headline
    assert (headline.verdict, headline.text[:2]) == (verdict, "1.")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("honest on my light monster before damage calculation, ok?", "yes"),
        ("honest on my dark monster before damage calculation, ok?", "no"),
        ("Does Magic Cylinder inflict damage if I chain Shrink on my attacking monster?", "yes"),
        ("Does Magic Cylinder inflict damage if I chain Compulse on my attacking monster?", "no"),
        ("I am attacking directly when he revives a monster. Can I keep attacking directly?", "no"),
        ("Two 2500 ATK monsters battle. Does neither player take damage?", "yes"),
    ],
)
def test_a_card_implies_the_battle_that_it_is_used_in(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        (f"{REVIVES} Does the game rewind to choosing a target?", "yes"),
        (f"{PUMPS} Does that rewind the attack?", "no"),
        (f"{REVIVES} Can my monster go on to attack a different monster?", "yes"),
        (f"{PUMPS} Can I switch to a direct attack?", "no"),
        ("My attack is declared. One of my opponent's two monsters is Tributed. Is there a replay?", "yes"),
        ("I attack. Both of my opponent's monsters change to Defense Position. Is there a replay?", "no"),
        ("I attack his monster and he destroys my monster that is not in the battle. Replay?", "no"),
        ("A card left the field during my attack. Is there a replay?", "depends"),
        ("My 2000 ATK monster attacks his 1000 ATK monster. Does anything die?", "yes"),
        ("My 1000 ATK monster attacks his 2000 DEF monster. Does either monster die?", "no"),
        ("My 1000 ATK monster attacks his 2000 DEF monster. Do they both live?", "yes"),
        ("My 2000 ATK monster attacks directly. Does he take double damage?", "no"),
        ("I switched my monster to Attack Position earlier. Can I switch it to Defense Position?", "no"),
        ("I switched my monster to Attack Position last turn. Can I switch it to Defense Position?", "yes"),
        ("Can a monster attack in the turn it is summoned, after turn 1?", "yes"),
        ("In a Tag Duel, does the turn pass from me to my partner?", "no"),
        ("In our Tag Duel, can I attack yet?", None),
    ],
)
def test_more_ways_of_telling_a_battle(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Can I wait until the Damage Step to use Book of Moon?", "no"),
        ("Can I save Shrink for the Damage Step?", "yes"),
        ("We are past damage calculation. Can I still use Shrink?", "no"),
        ("We haven't entered the Damage Step yet. Can I use Book of Moon?", "yes"),
        ("The attack was declared and we both passed. Can he still use Mirror Force?", "no"),
        ("The defending player loses a monster during the Battle Step. Is there a replay?", "yes"),
        ("He summoned a Token during my first attack. On my second attack, is there a replay?", "no"),
        ("After a replay, can I attack the new monster?", "yes"),
        ("I went direct and he used Scapegoat. In the replay I pick a Token. Can he use Mirror Force?", "no"),
        ("I have 3000 LP and he attacks directly with 2000. Do I lose?", "no"),
        ("My LIGHT 1000 attacks his 3000 and I use Honest. Does he take 1000?", "yes"),
    ],
)
def test_the_moment_and_the_figures_of_a_battle(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Does the defending player choose which monster is attacked?", "no"),
        ("When ATK is equal, are both monsters destroyed?", "yes"),
        ("In a Tag Duel, can I change the position of my partner's monster?", "no"),
        ("Does Magic Cylinder inflict battle damage?", "no"),
        ("He activates a search effect in the Damage Step. Can I chain Book of Moon?", "no"),
        ("He uses Call of the Haunted in my Battle Step. I was attacking his monster. Replay?", "yes"),
    ],
)
def test_general_questions_about_a_battle(ask, text, verdict):
    assert ask(text).headline.verdict == verdict
