import pytest

from app.effects.effect import Topic
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Mark, Measure, Ref, Selection
from app.effects.terms import Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.continuous.reading import read_continuous, read_modifiers
from app.reader.nouns.antecedents import ANYTHING
from app.reader.text import Text
from app.reader.topics import topics_of
from tests.support.clauses import read_with

TARGETED = {"it": CardFilter(ref=Ref.TARGET), "targets": (Selection(CardFilter()),)}


def read(clause, **scope):
    return read_with(read_continuous, clause, **scope)


@pytest.mark.parametrize(
    ("clause", "kinds"),
    [
        ("Cannot be destroyed by battle or card effects", "battle_indestructible effect_indestructible"),
        ("Your opponent cannot target this card with card effects", "untargetable"),
        ("Unaffected by other cards' effects", "unaffected"),
        ("If this card would be destroyed by battle, you can discard 1 card instead", "substitute"),
        ("If this card attacks a Defense Position monster, inflict piercing battle damage", "piercing"),
        ("You take no battle damage from battles involving this card", "no_battle_damage"),
        ("You take no effect damage", "no_effect_damage"),
        ("Your opponent takes any battle damage you would have taken instead", "damage_instead"),
        ("It cannot attack or change its battle position", "cannot_attack position_locked"),
        ("This card can make a second attack during each Battle Phase", "attacks_per_turn"),
        ("Negate all Trap effects on the field", "negated"),
        ("Negate any Spell effects that target this card", "negate_links"),
        ("Any card sent to the GY is banished instead", "banish_instead"),
        ("All monsters on the field become Zombie monsters", "change_traits"),
        ("While face-up on the field, this card is also DARK-Attribute", "add_traits"),
        ("Cannot be used as Link Material", "cannot_be_material"),
        ("You cannot conduct your Battle Phase the turn you activate this effect", "skip"),
        ("If you control no Field Spell, destroy this card", "self_destructs"),
        ("When this card leaves the field, destroy that monster", "destroyed_with"),
        ("Each time a Spell Card is activated, place 1 Spell Counter on this card", "recurring"),
    ],
)
def test_kinds(clause, kinds):
    assert [modifier.kind for modifier in read(clause, named=(ANYTHING,))] == kinds.split()


@pytest.mark.parametrize(
    ("clause", "kind", "value", "measure"),
    [
        ("Gains 500 ATK", Lasting.GAIN, 500, Measure.FIXED),
        ("Monsters you control lose 200 ATK for each card in your hand", Lasting.GAIN, -200, Measure.COUNT),
        ("Increase the ATK of this card by 300 points", Lasting.GAIN, 300, Measure.FIXED),
        ("Make this card gain 800 ATK", Lasting.GAIN, 800, Measure.FIXED),
        ("Its ATK becomes 0", Lasting.BECOME, 0, Measure.FIXED),
        ("Double the ATK of all monsters you control", Lasting.SCALE, 2, Measure.FIXED),
    ],
)
def test_stat_changes(clause, kind, value, measure):
    (change,) = read(clause)
    assert (change.kind, change.stats, change.amount.value, change.amount.measure) == (
        kind,
        {Measure.ATK},
        value,
        measure,
    )


def test_their_own_number_is_each_cards_and_that_monsters_is_not():
    (own,) = read("Monsters you control gain ATK equal to their Level x 100")
    (other,) = read("This card gains ATK equal to that monster's Level x 100", **TARGETED)
    assert (own.amount.of.ref, other.amount.of.ref) == (Ref.AFFECTED, Ref.TARGET)


@pytest.mark.parametrize(
    ("clause", "durations"),
    [
        ("until the end of this turn, it gains 400 ATK, but its effects are negated", "turn turn"),
        ("it gains 400 ATK and cannot attack this turn", "turn turn"),
        ("it gains 400 ATK, also it cannot attack this turn", "indefinite turn"),
        ("it gains 400 ATK during that damage calculation only", "calculation"),
        ("you take no battle damage from that battle", "damage_step"),
    ],
)
def test_durations(clause, durations):
    assert [modifier.duration for modifier in read(clause, **TARGETED)] == durations.split()


def test_a_duration_in_the_middle_of_a_ban():
    (ban,) = read(
        "you cannot Special Summon from the Extra Deck for the rest of this turn, except Synchro Monsters"
    )
    (deed,) = ban.deeds
    assert (ban.party, ban.duration, deed.verb) == (Party.YOU, Duration.TURN, Verb.SPECIAL_SUMMON)
    assert deed.cards.zones == {Zone.EXTRA}
    assert deed.cards.none_of[0].tags == {"synchro"}


def test_a_ban_on_one_way_of_summoning():
    (ban,) = read("Neither player can Xyz Summon")
    assert (ban.party, ban.deeds[0].methods) == (Party.ANY, {SummonMethod.XYZ})


@pytest.mark.parametrize(("named", "card_only"), [("Trap Cards", True), ("Trap Cards or effects", False)])
def test_a_ban_on_cards_spares_their_effects(named, card_only):
    (ban,) = read(f"Your opponent cannot activate {named}")
    assert (ban.activations.kinds, ban.activations.card_only) == ({"trap"}, card_only)


def test_a_closing_state_of_the_subject_narrows_it():
    (shield,) = read("Monsters you control cannot be destroyed by battle while they are attacking")
    assert (shield.cards.marks, shield.conditions) == ({Mark.ATTACKING}, ())


def test_a_closing_condition_binds_both_halves():
    assert all(
        modifier.conditions for modifier in read("It cannot attack or be Tributed while you control a Token")
    )


def test_one_chosen_monster_is_not_every_monster():
    (gain,) = read("1 monster you control gains 500 ATK")
    assert gain.cards.unseen


def test_a_plain_action_is_not_lasting_in_a_resolution():
    assert read_with(read_modifiers, "change all monsters to Defense Position") is None


@pytest.mark.parametrize(
    "clause", ["Gains 500 ATK on Tuesdays", "Cannot be destroyed by battle, also it sings"]
)
def test_an_unknown_word_leaves_it_unread(clause):
    assert read(clause) is None


@pytest.mark.parametrize(
    ("clause", "topics"),
    [("Gains 500 ATK on Tuesdays", {Topic.STATS}), ("It sings in Attack Position", set())],
)
def test_topics(clause, topics):
    assert topics_of(Text.of(clause)) == topics


def test_a_change_that_builds_up_is_made_each_time():
    (each,) = read("During each of your Standby Phases, this card loses 200 ATK")
    (change,) = each.steps[0].modifiers
    assert (each.kind, each.triggers[0].timing.phases) == (Lasting.RECURRING, {"standby"})
    assert (change.amount.value, change.conditions) == (-200, ())


def test_a_negation_that_turns_on_a_choice_only_may_apply():
    (negation,) = read(
        "When a monster effect activated by your opponent resolves, you can negate that effect"
    )
    assert (negation.activations.party, negation.activations.kinds) == (Party.OPPONENT, {"monster"})
    assert negation.optional


def test_monsters_of_that_type_are_not_all_monsters():
    (negation,) = read("negate the effects of all monsters of that Type while they are on the field")
    assert negation.cards.likenesses or negation.cards.unseen


def test_old_slashes_mean_and():
    (gain,) = read("All Fish-Type/FIRE/Level 3 or lower monsters gain 100 ATK")
    assert (gain.cards.types, gain.cards.attributes, len(gain.cards.bounds)) == ({"Fish"}, {"FIRE"}, 1)


def test_an_unread_proviso_on_the_whole_effect_puts_everything_in_doubt():
    assert {Topic.STATS, Topic.ACTIVATION} <= topics_of(Text.of("This effect is only applied on Tuesdays"))
