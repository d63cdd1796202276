"""Less common ways to word a noun phrase, a cost or an action."""

import pytest

from app.reader.costs.payment import read_payment
from app.reader.nouns.antecedents import ANYTHING
from app.reader.pre_psct.bodies import read_old_body
from app.reader.resolution.sentences import read_resolution
from tests.support.duel import monster
from tests.support.nouns import read_selection, read_selections
from tests.support.phrases import reading


def actions_in(words, **scope):
    resolution = reading(read_resolution, words, named=(ANYTHING,), **scope)  # for its pronouns
    assert not resolution.unread
    return resolution.actions


@pytest.mark.parametrize(
    ("words", "verbs"),
    [
        ("excavate cards until you excavate a Fish monster, add it to your hand", "excavate add_to_hand"),
        ("Return 1 monster sent to your GY this turn to your hand", "add_to_hand"),
        ("your opponent picks 1 for you to Special Summon", "choose special_summon"),
        ("reduce its Level by up to 3", "either"),
        ("Your LP becomes 1234", "set_lp"),
        ("increase your opponent's Life Points by 250 points", "gain_lp"),
        ("Inflict 250 damage to the Summoning player", "damage"),
        ("banish this card, along with 1 Fish monster you control", "banish banish"),
        ("(If the result is 6, draw 1 card.)", "draw"),
        ("change to Defense Position all Fish monsters on the field", "change_position"),
        ("Distribute Moth Counters equal to its Level among face-up monsters", "add_counter"),
        ("add 1 card attached to this card to the hand", "add_to_hand"),
        ("conduct 3 Normal Summons/Sets this turn", "apply"),
        ("draw 1 card for every 700 ATK of that monster", "draw"),
        ("if its ATK becomes 0 by this effect, banish it", "banish"),
        ("From your hand, either discard 1 Fish monster, or Set 1 Trap", "either"),
        ('Special Summon 1 "A Token" (ATK 0/DEF 0) and 1 "B Token" (ATK 1/DEF 1)', "special_summon " * 2),
        ("Synchro or Xyz Summon 1 Fish monster", "either"),
    ],
)
def test_the_verbs_of_a_clause(words, verbs):
    assert [action.verb for action in actions_in(words)] == verbs.split()


@pytest.mark.parametrize(
    ("words", "zones"),
    [
        ("Special Summon 1 Fish monster, or Set 1 Trap, from your hand", {"hand"}),
        ("Special Summon all Fish monsters destroyed by battle this turn", {"graveyard", "banished"}),
        ("Special Summon 1 Fish monster from your GY, then Special Summon 1 more monster", {"graveyard"}),
    ],
)
def test_a_summon_that_names_no_place_is_not_from_the_deck(words, zones):
    steps = [each for action in actions_in(words) for each in (action, *action.alternatives)]
    assert {each.cards.cards.zones for each in steps if each.verb == "special_summon"} == {frozenset(zones)}


def test_what_is_picked_for_you_is_done_by_you():
    actions = actions_in("your opponent chooses 1 for you to add to your hand")
    assert [action.party for action in actions] == ["opponent", "you"]


@pytest.mark.parametrize(
    ("target", "words"),
    [
        ("1 of your banished monsters", "draw 1 card, then shuffle that banished monster into the Deck"),
        ("1 Spell in your GY", "Special Summon 1 monster from your hand, then banish that Spell"),
        ("1 Fish monster", "Special Summon 1 monster from your hand, then banish that targeted Fish monster"),
        ("1 handsome monster", "banish it"),
    ],
)
def test_words_that_point_back_at_the_target(target, words):
    assert actions_in(words, target=target)[-1].cards.cards.ref == "target"


def test_it_is_not_this_card_after_unread_words_that_name_a_monster():
    resolution = reading(read_resolution, "Tickle a monster in that zone, also its effects are negated")
    assert resolution.actions[-1].cards.cards.ref == "previous"


@pytest.mark.parametrize(
    ("words", "steps"),
    [
        ("1 monster with the same Type as that target, but 2 Ranks higher", [2]),
        ("1 monster with the same Type, but 1 Rank lower, as that target", [-1]),
        ("1 monster whose Level is 1 higher or 1 lower than it", [1, -1]),
    ],
)
def test_a_level_or_rank_some_steps_away(words, steps):
    cards = reading(read_selection, words, target="1 monster").cards
    assert [bound.amount.plus for each in (cards, *cards.any_of) for bound in each.bounds] == steps


def test_a_level_equal_to_something_is_not_a_number_of_cards():
    selection = reading(read_selection, "1 monster with a Level equal to the number detached")
    assert (selection.size, selection.cards.bounds[0].relation) == (None, "=")


def test_levels_or_ranks_need_only_one():
    assert len(reading(read_selection, "all monsters with Levels/Ranks lower than 5").cards.any_of) == 2


def test_a_spellcaster_is_no_spell():
    first, _ = reading(read_selections, "1 Fish and 1 Spellcaster monster in your GY")
    assert first.cards.kinds == {"monster"}


def test_a_monster_that_is_an_equip_card_is_in_the_back_row():
    cards = reading(read_selection, '1 "Moth" monster you control that is an Equip Card').cards
    assert (cards.zones, cards.marks) == ({"spell_trap"}, {"is_equip"})


def test_a_plural_inside_the_quotes():
    assert reading(read_selection, '2 "Test Monsters"').cards.names == {"Test Monster"}


def test_a_count_of_past_cards_is_not_read_off_the_field():
    selection = reading(read_selection, "cards, up to the number of materials used for its Summon")
    assert selection.size.measure == "unseen"


@pytest.mark.parametrize(
    "words",
    [
        "target 1 to 3 Fish monsters, but not more than you have in your hand",
        "target 1 of your banished monsters, or if you control 2 Traps, you can target 1 in your GY instead",
        "target 1 non-Monster Card in your GY",
        "banish 2 monsters from your GY with the same Type, but different names",
        "activate this effect (you can also discard 1 card)",
        "if you control a Fish monster, target 1 Trap",
        "reveal 1 Trap (or if you control a Fish monster, you can activate this effect without revealing)",
        "target up to 2 Traps and pay 250 LP for each target",
    ],
)
def test_costs_and_targets_that_are_understood(words):
    assert not reading(read_payment, words).unread


def test_old_text_selects_on_both_sides():
    words = "Select a monster you control and a monster your opponent controls. Destroy them"
    payment, _ = reading(read_old_body, words, old_wording=True)
    assert [target.cards.party for target in payment.targets] == ["you", "opponent"]


def test_a_flip_effect_monster_is_not_any_effect_monster():
    assert reading(read_selection, "all Flip Effect Monsters").cards.tags == {"flip"}


def test_the_discarded_monster_is_the_cost_even_after_an_event():
    text = (
        "If a monster is Summoned: You can discard 1 monster; gain LP equal to the discarded monster's ATK."
    )
    (effect,) = monster(text).reading.effects
    assert effect.actions[0].amount.of.ref == "cost"


@pytest.mark.parametrize(
    ("words", "as_printed"),
    [
        ("1 Monster Card you control", True),
        ("1 monster in your Pendulum Zone", True),
        ("1 monster you control", False),
        ("1 monster in your possession", False),
    ],
)
def test_a_monster_card_may_stand_in_the_back_row(words, as_printed):
    assert reading(read_selection, words).cards.as_printed is as_printed


@pytest.mark.parametrize(("words", "count"), [('1 "Ant", "Bee", and "Moth"', 3), ('1 "Ant" or "Bee"', 1)])
def test_one_of_each_name(words, count):
    assert len(reading(read_selections, words)) == count


@pytest.mark.parametrize(
    ("text", "ref"),
    [
        ("You can discard 1 monster; gain LP equal to the ATK of the monster discarded.", "cost"),
        ("FLIP: Banish 1 monster, then gain LP equal to the ATK of the monster banished.", "previous"),
    ],
)
def test_a_participle_after_its_noun_points_back(text, ref):
    assert monster(text).reading.effects[0].actions[-1].amount.of.ref == ref
