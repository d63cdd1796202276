"""What one card does to another, and the questions that must not be taken for something else."""

import pytest

from tests.support.asking import asked, gist, named


@pytest.mark.parametrize(
    ("text", "verdict", "said"),
    [
        ("does dark hole destroy marshmallon", "yes", "Marshmallon is destroyed"),
        ("can raigeki kill dragoon", "no", "cannot be destroyed"),
        ("is chaos max immune to mirror force", "yes", "cannot be destroyed"),
        ("does stardust survive raigeki", "no", "Stardust Dragon is destroyed"),
        ("can i dark hole gemini elf", "yes", "Gemini Elf is destroyed"),
        ("does smashing ground kill gemini elf", "yes", "Gemini Elf is destroyed"),
        ("does dimensional prison destroy gemini elf", "no", "Gemini Elf is banished"),
        ("can i target dragoon with book of moon", "no", "not a legal target"),
        ("can monster reborn target gemini elf", "yes", "can be activated"),
        ("does torrential hit face down monsters", "yes", "is destroyed"),
        ("can bottomless hit a set monster", "no", "stays where it is"),
        ("can i veiler a set monster", "no", "not a legal target"),
        ("can mst destroy a field spell", "yes", "is destroyed"),
        ("does catastor destroy dark magician", "no", "just happened"),
        ("does skill drain stop marshmallon", "yes", "are negated"),
        ("jinzo vs skill drain", "depends", "which came first"),
    ],
)
def test_what_a_card_does_to_one_on_the_field(ask, text, verdict, said):
    answer = ask(text)
    assert (answer.kind, answer.headline.verdict) == ("fate", verdict)
    assert said in answer.headline.text


@pytest.mark.parametrize(
    ("text", "card", "verdict"),
    [
        ("does sangan activate if tributed", "Sangan", "yes"),
        ("does sangan search if discarded", "Sangan", "no"),
        ("does sangan trigger if destroyed by dark hole", "Sangan", "yes"),
        ("does mystic tomato trigger if destroyed by dark hole", "Mystic Tomato", "no"),
        ("does giant rat trigger if destroyed by a card effect", "Giant Rat", "no"),
        ("does man eater bug activate if destroyed by raigeki", "Man-Eater Bug", "no"),
        ("does ryko activate if drillroid attacks it", "Ryko, Lightsworn Hunter", "no"),
        ("does ryko activate if gemini elf attacks it", "Ryko, Lightsworn Hunter", "yes"),
        ("does geartown trigger if mst'd", "Geartown", "yes"),
    ],
)
def test_whether_a_card_is_set_off_by_what_happens_to_it(ask, text, card, verdict):
    answer = ask(text)
    assert (asked(answer), answer.headline.verdict) == (card, verdict)


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("can i special summon cyber dragon under vanity's emptiness", "no"),
        ("can i special summon after pot of duality", "no"),
        ("can i normal summon after pot of duality", "yes"),
        ("does vanity's emptiness stop cyber dragon", "yes"),
        ("does macro cosmos stop cyber dragon", "no"),
    ],
)
def test_a_summon_under_other_cards(ask, text, verdict):
    assert gist(ask(text))[:2] == ("summon", verdict)


@pytest.mark.parametrize(
    ("text", "verdict", "rule"),
    [
        ("does skill drain stop honest", "no", "resolve.outcome"),
        ("can i use honest under macro cosmos", "no", "act.prohibited"),
        ("can baronne negate super poly", "no", "act.prohibited"),
        ("can i imperm from hand if i control a monster", "no", "act.location"),
        ("does gorz work if i have a set card", "no", "act.condition"),
        ("can i use torrential in the damage step when tomato summons", "no", "ds.other-card-trigger"),
        ("can i use rush recklessly after their monster is flipped by battle", "yes", "ds.atk-def"),
        ("can i use rush recklessly after damage has been dealt", "no", "ds.atk-def"),
        ("can i bottomless thunder dragon", "yes", "chain.spell-speed"),
        ("my pot of duality got ashed can i use another", "no", "act.once-per-turn"),
        ("my pot of duality got solemned can i use another", "yes", "act.open-state"),
    ],
)
def test_the_effect_and_the_board_that_are_meant(ask, text, verdict, rule):
    assert gist(ask(text))[1:] == (verdict, rule)


@pytest.mark.parametrize(
    ("text", "kind", "said"),
    [
        ("can raigeki target gemini elf", "fact", "does not target"),
        ("does pot of greed destroy sangan", "fate", "stays where it is"),
        ("does bottomless work on gorz", "activation", "Damage Step"),
    ],
)
def test_a_card_that_does_no_such_thing(ask, text, kind, said):
    answer = ask(text)
    assert (answer.kind, answer.headline.verdict) == (kind, "no")
    assert said in " ".join([answer.headline.text, *(each.text for each in answer.headline.reasons)])


def test_a_named_rival_is_the_one_battled(ask):
    assert gist(ask("utopia the lightning vs honest"))[1:] == ("yes", "act.prohibited")


@pytest.mark.parametrize(
    ("text", "verdict"), [("can i use ash twice", "no"), ("can i use two honests in one battle", "yes")]
)
def test_using_it_twice_is_the_opposite_of_once_per_turn(ask, text, verdict):
    assert ask(text).headline.verdict == verdict


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("does waboku prevent battle damage", "there is no battle damage"),
        ("does gemini elf destroy marshmallon", "cannot be destroyed by this battle"),
        ("gemini elf attacks battle ox, how much damage", "takes 200 battle damage"),
    ],
)
def test_questions_that_a_battle_answers(ask, text, said):
    answer = ask(text)
    assert answer.kind in ("battle", "fate")
    assert said in answer.headline.text


@pytest.mark.parametrize(
    "text",
    [
        "does waboku stop effect damage",
        "what goes first sangan or witch of the black forest",
        "if jinzo is destroyed by battle can i use traps after damage calc",
    ],
)
def test_a_question_that_fits_no_kind_gets_no_verdict(ask, text):
    answer = ask(text)
    assert gist(answer) == ("unknown", None, None)
    assert named(answer)
