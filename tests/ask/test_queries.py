"""The many ways of putting a question, and the kinds of result that can be asked about."""

import pytest

from app.ask.grammar.lexicon import lines_of
from app.engine.rulebook import RULES


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("my sangan gets raigekid, do i get a search", "yes"),
        ("my sangan gets compulsed, do i get a search", "no"),
        ("Sangan is sent from my field to the Graveyard. Do I get to add a monster from my Deck?", "yes"),
        ("sangan died in battle, +1 for me?", "yes"),
        ("mystic tomato gets run over, does it replace itself", "yes"),
        ("mystic tomato gets raigekid, does it replace itself", "no"),
        ("Don Zaloog attacks directly. Can I make my opponent discard?", "yes"),
        ("I activate Dark Bribe on his Raigeki. Does he get to draw?", "yes"),
        ("Does Tributing Sangan trigger it?", "yes"),
        ("Does discarding Sangan trigger it?", "no"),
        ("I discard Sangan. Do I miss out on the search?", "yes"),
        ("i discard for raigeki break and he judgments. do i still lose the discard", "yes"),
    ],
)
def test_a_step_is_asked_in_slang(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("I activate Ookazi. Does my opponent take 800?", "yes"),
        ("I activate Ookazi. Does my opponent take 1000 damage?", "no"),
        ("my dark magician attacks his gemini elf, does he take 600", "yes"),
        ("does solemn warning cost 2000", "yes"),
        ("does solemn warning cost 1500", "no"),
        ("He attacks directly with Dark Magician. Am I left with 5500 LP?", "yes"),
    ],
)
def test_an_amount_is_checked(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("I use Shrink on Blue-Eyes White Dragon. Is its ATK 1500?", "yes"),
        ("I use Shrink on Blue-Eyes White Dragon. Does it lose ATK?", "yes"),
        ("i chalice his dark magician, does it gain 400", "yes"),
        ("I control Cyber Dragon and activate Limiter Removal. Is its ATK doubled?", "yes"),
        (
            "I control Cyber Dragon and Jinzo and activate Limiter Removal. Is Jinzo's ATK halved?",
            "no",
        ),
    ],
)
def test_a_change_of_atk_is_read_off_the_board(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("i hit direct with dark magician and he's on 2000. is that lethal", "yes"),
        ("i hit direct with dark magician and he's on 3000. is that game", "no"),
        ("he attacks me directly with dark magician, i have 2600 lp. am i dead", "no"),
        ("he attacks me directly with dark magician, i have 2600 lp. do i survive", "yes"),
        ("he has 800 lp, does ookazi finish him", "yes"),
        ("he has 900 lp, is ookazi enough to win", "no"),
    ],
)
def test_who_wins(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("he raigekis, do i keep my board", "no"),
        ("he raigekis my dark magician, does it end up in the gy", "yes"),
        ("he bottomlesses my dark magician, does it end up in the gy", "no"),
        ("he books my dark magician, does it end up in defense", "yes"),
        ("he compulses my stardust dragon, does it go to my hand", "no"),
        ("My Odd-Eyes Pendulum Dragon is destroyed by Raigeki. Does it go to the Extra Deck?", "yes"),
        ("Goyo Guardian destroys Gemini Elf by battle. Can Goyo take that monster?", "yes"),
        ("my gemini elf attacks his gemini elf, do both die", "yes"),
        ("my gemini elf attacks his dark magician, do both die", "no"),
        ("Can Marshmallon be destroyed by card effects?", "yes"),
        ("can forbidden lance save my monster from mirror force", "yes"),
        ("Does Dark Hole hit my own monsters too?", "yes"),
        ("Does Raigeki destroy my own monsters too?", "no"),
    ],
)
def test_where_a_card_ends_up(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("he veilered my jinzo. is it still negated in the end phase", "yes"),
        ("he veilered my jinzo. is it still negated next turn", "no"),
        ("I attack and he activates Negate Attack. Does the battle take place?", "no"),
        ("I attack and he activates Magic Cylinder. Is my Battle Phase over?", "no"),
    ],
)
def test_time_moves_on_to_the_moment_asked_about(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Can Reinforcement of the Army add a Level 4 Warrior?", "yes"),
        ("Can Reinforcement of the Army add a Level 5 Warrior?", "no"),
        ("Can Sangan add a monster with 1400 ATK?", "yes"),
        ("Can Sangan add a monster with 1800 ATK?", "no"),
        ("can terraforming get necrovalley", "yes"),
        ("can terraforming get raigeki", "no"),
        ("Can Solemn Strike negate a Synchro Summon?", "yes"),
        ("Can Solemn Strike negate a Tribute Summon?", "no"),
    ],
)
def test_what_an_effect_can_take(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Would Jinzo keep me from activating Mirror Force?", "yes"),
        ("Would Jinzo keep me from activating Raigeki?", "no"),
        ("Is there anything wrong with activating Book of Moon in the Damage Step?", "yes"),
        ("Is there a rule against chaining Ash Blossom to Pot of Greed?", "no"),
        ("Would it be a mistake to let a player activate Book of Moon in the Damage Step?", "yes"),
        ("There are five monsters in my Graveyard. Does that satisfy Pot of Avarice?", "yes"),
        ("There are four monsters in my Graveyard. Is that enough for Pot of Avarice?", "no"),
        ("My opponent Normal Summons a monster with 1900 ATK. Is that a valid moment for Trap Hole?", "yes"),
        ("Is Pot of Greed something Ash Blossom can negate?", "yes"),
        ("my opp said veiler only works in main phase. he right?", "yes"),
        ("Do I need a monster to activate Mirror Force?", "no"),
        ("Does Mirror Force have to be Set first?", "yes"),
        ("he activates pot of greed and i have ash. can i", "yes"),
        ("MST negates Raigeki, doesn't it?", "no"),
        ("Does Jinzo prevent me from Setting Trap Cards?", "no"),
        ("He activates Pot of Greed. Would Ash Blossom help?", "yes"),
    ],
)
def test_a_frame_goes_with_any_predicate(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Does Effect Veiler negate the activation?", "no"),
        ("Does Solemn Strike negate the activation?", "yes"),
        ("Does Ash Blossom destroy the card it negates?", "no"),
        ("I used Waboku last turn. Am I protected from battle damage?", "no"),
        ("Does Effect Veiler last forever?", "no"),
        ("Does Dark Law affect both players?", "no"),
        ("Does Skill Drain affect both players?", "yes"),
        ("is super poly unrespondable", "yes"),
        ("cyber dragon summoning itself from hand, does that start a chain", "no"),
        ("he evenly'd me, does he choose what gets banished", "no"),
        ("does fader end the bp", "yes"),
    ],
)
def test_a_feature_of_the_text(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "rule", "verdict"),
    [
        ("Is a Flip Summon a kind of Special Summon?", "basics.summon-kinds", "no"),
        ("is a pendulum summon a special summon", "basics.summon-kinds", "yes"),
        ("does a set count as my normal summon for the turn", "basics.normal-summon", "yes"),
        ("do xyz mats count as cards on the field??", "basics.xyz", "no"),
        ("Is Tributing a monster considered destroying it?", "basics.destroy", "no"),
        ("tokens cant be xyz material right", "basics.token", "yes"),
        ("Do I have to attack with my monsters?", "basics.attacking", "no"),
        ("Can the second player attack on their first turn?", "attack.declare", "yes"),
        ("Do I lose as soon as my Deck has no cards in it?", "basics.winning", "no"),
        ("How many cards may an Extra Deck contain?", "basics.deck", None),
    ],
)
def test_the_rule_book_answers_a_question_with_no_card(ask, text, rule, verdict):
    answer = ask(text)
    assert (answer.rule, answer.headline.verdict) == (rule, verdict)


@pytest.mark.parametrize("text", ["can i summon my boss monster", "i activate my spell, does it resolve"])
def test_a_card_of_which_nothing_is_said_gets_no_verdict(ask, text):
    assert ask(text).headline.verdict not in ("yes", "no")


def test_every_basic_names_a_rule():
    named = {line.split("|")[0].strip() for line in lines_of("basics") if not line.startswith("@")}
    assert named <= set(RULES)


@pytest.mark.parametrize(
    "text",
    [
        "Is there anything wrong with activating Book of Moon zzyzx in the Damage Step?",
        "Would Jinzo keep me from zzyzx activating Mirror Force?",
        "I activate Ookazi. Does my opponent take 800 zzyzx?",
        "Does a zzyzx Flip Summon count as a Special Summon?",
    ],
)
def test_a_frame_loses_no_word(ask, text):
    answer = ask(text)
    assert answer.headline.verdict not in ("yes", "no")
    assert "zzyzx" in " ".join(answer.ignored)
