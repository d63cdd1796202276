import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.cards.model import Card, CardKind, Tag
from app.effects.happening import Happening
from app.effects.terms import Party, Window, Zone
from app.effects.verb import Verb
from app.reader.read import read_card
from tests.support.duel import monster, spell, trap


def outline(known):
    return [(effect.label, effect.kind) for effect in known.reading.effects]


def only(known):
    (effect,) = known.reading.effects
    return effect


@pytest.mark.parametrize(
    ("text", "kind", "speed", "mandatory"),
    [
        ("You can discard 1 card; draw 1 card.", "ignition", 1, False),
        ("If this card is Summoned: You can draw 1 card.", "trigger", 1, False),
        ("During your End Phase: Draw 1 card.", "trigger", 1, True),
        ("FLIP: During the End Phase of this turn, draw 1 card.", "flip", 1, True),
        ("(Quick Effect): You can draw 1 card.", "quick", 2, False),
        ("During either player's turn: You can draw 1 card.", "quick", 2, False),
        ("When a Trap Card is activated: Negate the activation.", "quick", 2, True),
        ("During your Main Phase, you can: Draw 1 card.", "ignition", 1, False),
        ("Gains 100 ATK for each card in your hand.", "continuous", 0, False),
        ("When this card is Normal Summoned, you can draw 1 card.", "trigger", 1, False),
        ("Draw 1 card when this card is destroyed by battle.", "trigger", 1, True),
        ("Tribute 1 monster to inflict 300 damage to your opponent.", "ignition", 1, False),
        (
            "During each of your End Phases, destroy this card unless you discard 1 card.",
            "continuous",
            0,
            False,
        ),
        (
            "While this card is face-up, gain 100 Life Points during each of your Standby Phases.",
            "trigger",
            1,
            True,
        ),
        ("If Summoned this way, once per turn: You can draw 1 card.", "ignition", 1, False),
        ("Each time you draw a card(s), gain 100 LP.", "continuous", 0, False),
    ],
)
def test_kinds_of_monster_effect(text, kind, speed, mandatory):
    effect = only(monster(text))
    assert (effect.kind, effect.spell_speed, effect.mandatory) == (kind, speed, mandatory)


@pytest.mark.parametrize(
    ("text", "zones"),
    [
        ("You can discard this card; draw 1 card.", {Zone.HAND}),
        ("You can Tribute 1 monster; Special Summon this card from your hand.", {Zone.HAND}),
        ("You can banish this card from your hand or face-up field; draw 1 card.", {Zone.HAND, Zone.MONSTER}),
        (
            "If this card is in your GY, except the turn it was sent there: You can draw 1 card.",
            {Zone.GRAVEYARD},
        ),
        ("If this card is destroyed by battle and sent to the GY: Draw 1 card.", {Zone.GRAVEYARD}),
        ("After damage calculation, when this card is destroyed by battle: Draw 1 card.", {Zone.MONSTER}),
        ("You can send this Equip Card to the GY; draw 1 card.", {Zone.SPELL_TRAP}),
    ],
)
def test_where_it_is_used_from(text, zones):
    assert only(monster(text)).zones == zones


@pytest.mark.parametrize(
    ("body", "window"),
    [
        ("destroy that monster without applying damage calculation", Window.START),
        ("destroy that monster after damage calculation", Window.AFTER),
        ("draw 1 card at the end of the Damage Step", Window.END),
    ],
)
def test_an_old_battle_effect_finds_its_window_in_its_body(body, window):
    assert only(monster(f"If this card attacks a Dragon-Type monster, {body}.")).timing.windows == {window}


def test_an_old_battle_effect_that_names_no_moment_is_left_open():
    assert [each.part for each in only(monster("If this card battles: Draw 1 card.")).unread] == ["timing"]


def test_a_spells_later_sentences_and_gy_effect():
    card = spell(
        "Draw 1 card. Discard it during the End Phase. You can banish this card from your GY; gain 100 LP."
    )
    assert outline(card) == [("1", "activation"), ("2", "ignition")]
    assert not card.reading.effects[0].timing.phases


def test_a_card_that_stays_has_an_activation_of_its_own():
    card = trap("Activate this card by paying 100 LP. Dragon monsters cannot attack.", "continuous")
    assert outline(card) == [("0", "activation"), ("1", "continuous")]
    assert [cost.verb for cost in card.reading.effects[0].costs] == [Verb.PAY_LP]


def test_an_equip_spell_targets_what_it_may_be_equipped_to():
    activation, lasting = spell("Equip only to a Dragon monster. It gains 300 ATK.", "equip").reading.effects
    assert activation.targets[0].cards.types == {"Dragon"}
    assert [action.verb for action in activation.actions] == [Verb.EQUIP]
    assert lasting.modifiers[0].cards.ref == "equipped"


def test_activate_only_when_is_the_trigger_of_the_card():
    effect = only(trap("Activate only when an opponent's monster declares an attack. Draw 1 card."))
    assert [each.happening for each in effect.triggers] == [Happening.ATTACK_DECLARED]


def test_limits_reach_the_effects_that_they_name():
    first, second, third = monster(
        "You can discard 1 card; draw 1 card. You can only use 1 of the following effects of"
        ' "Test" per turn. If this card is Summoned: Draw 1 card. If this card is'
        " banished: Draw 1 card."
    ).reading.effects
    assert first.limits == ()
    assert second.limits == third.limits
    assert (second.limits[0].by_name, second.limits[0].shared_with) == (True, {"2", "3"})


def test_a_limit_on_activating_the_card_is_not_one_on_its_gy_effect():
    own, other = spell(
        "Draw 1 card. You can banish this card from your GY; gain 100 LP. You can only"
        ' activate 1 "Test" per turn.'
    ).reading.effects
    assert ([limit.on_activation for limit in own.limits], other.limits) == ([True], ())


def test_bullets_to_choose_from_are_options():
    effect = only(
        spell("Activate 1 of these effects;\n● Draw 1 card.\n● Target 1 monster on the field; destroy it.")
    )
    assert [(len(each.targets), each.actions[0].verb) for each in effect.options] == [
        (0, Verb.DRAW),
        (1, Verb.DESTROY),
    ]


def test_bullets_under_a_limit_are_effects_of_their_own():
    card = monster(
        'You can only use each of these effects of "Test" once per turn.\n'
        "● You can discard 1 card; draw 1 card.\n● If this card is banished: Draw 1 card."
    )
    assert outline(card) == [("1", "ignition"), ("2", "trigger")]


def test_a_granted_effect_follows_its_grant_and_names_its_holder():
    card = monster(
        "An Xyz Monster that has this card as material gains this effect.\n● Once per turn:"
        " You can draw 1 card."
    )
    assert outline(card) == [("1", "continuous"), ("1.1", "ignition")]
    assert Tag.XYZ in card.reading.effects[1].granted_to.tags
    assert card.reading.effects[1].zones == {Zone.NONE}


def test_an_effect_that_a_card_gives_itself_is_not_granted():
    card = monster(
        "If this card is Summoned: Target 1 monster; this card gains this effect.\n● Gains 100 ATK."
    )
    assert [effect.granted_to for effect in card.reading.effects] == [None, None]


def test_a_gemini_effect_needs_its_second_summon():
    card = monster(
        "You can Normal Summon it to have it become an Effect Monster with this effect:\n"
        "● Pay 100 LP; draw 1 card.",
        "gemini",
    )
    (gained,) = (effect for effect in card.reading.effects if effect.activates)
    assert gained.conditions[0].cards.marks == {"gemini_summoned"}


def test_a_union_monster_equips_from_one_zone_and_returns_from_the_other():
    effect = only(
        monster(
            "Once per turn, you can either: Target 1 Sea Serpent you control; equip this"
            " card to that target, "
            "OR: Unequip this card and Special Summon it.",
            "union",
        )
    )
    assert [(each.conditions[0].cards.zones, each.actions[0].verb) for each in effect.options] == [
        ({Zone.MONSTER}, Verb.EQUIP),
        ({Zone.SPELL_TRAP}, Verb.SPECIAL_SUMMON),
    ]


def test_a_trap_monsters_own_effect_is_a_monster_effect():
    activation, gained = trap(
        "Special Summon this card as an Effect Monster (Rock/EARTH/Level 4/ATK 0/DEF 0) with"
        " the following effect."
        "\n● Once per turn: You can draw 1 card.",
        "continuous",
    ).reading.effects
    assert (activation.kind, gained.kind, gained.zones) == ("activation", "ignition", {Zone.MONSTER})


def test_pendulum_effects_have_labels_and_a_zone_of_their_own():
    card = monster(
        "If this card is Summoned: Draw 1 card.",
        "pendulum",
        pendulum_texts={"en": "Once per turn: You can draw 1 card."},
    )
    assert outline(card) == [("0", "activation"), ("P1", "ignition"), ("1", "trigger")]
    assert card.reading.effects[1].zones == {Zone.PENDULUM}


@pytest.mark.parametrize(
    ("text", "turns", "party"),
    [
        ("Destroy this card during your opponent's 3rd End Phase after activation.", 3, Party.OPPONENT),
        ("After 9 turns have passed (counting this as the 1st turn), you win the Duel.", 9, Party.ANY),
    ],
)
def test_turn_counts(text, turns, party):
    counts = [effect.turn_count for effect in spell(text, "continuous").reading.effects if effect.turn_count]
    assert [(count.turns, count.party) for count in counts] == [(turns, party)]


def test_a_normal_monsters_flavor_is_no_effect():
    card = Card(
        key="x",
        name="x",
        kind=CardKind.MONSTER,
        tags=frozenset({Tag.NORMAL}),
        texts={"en": "Beware: it bites."},
    )
    assert read_card(card).effects == ()


PIECES = (
    *":;.,()●\"\n①②：。",
    "FLIP:", "When", "If", "this card", "is destroyed", "You can", "or", "(Quick Effect)",
    "Activate only", "②：", "発動できる",
    "1 of these effects", "gains this effect", "You can only use each effect of", "once per turn",
    "Once per turn", "unequip", "Target 1 monster", "during the End Phase", "If you do", "Equip only to",
)  # fmt: skip
TEXTS = st.lists(st.sampled_from(PIECES), max_size=24).map(" ".join)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(TEXTS, TEXTS, st.sampled_from(CardKind), st.sampled_from(Tag))
def test_any_text_reads_with_distinct_labels_and_spans_inside_it(english, japanese, kind, tag):
    texts = {"en": english, "ja": japanese}
    card = Card(key="x", name="x", kind=kind, tags=frozenset({tag}), texts=texts, pendulum_texts=texts)
    effects = read_card(card).effects
    assert len({effect.label for effect in effects}) == len(effects)
    assert all(0 <= effect.span.start <= effect.span.end <= len(english) for effect in effects)


def test_an_oath_for_every_effect_is_not_quoted_as_part_of_each():
    card = monster(
        "You can discard 1 card; draw 1 card. If this card is banished: Draw 1 card. "
        "You cannot Special Summon the turn you activate either of this card's effects."
    )
    first, second = card.reading.effects
    assert first.span.quote(card.card) == "You can discard 1 card; draw 1 card"
    assert first.oaths == second.oaths != ()


def test_outcomes_with_moments_of_their_own_are_gained_effects():
    card = monster("If this card is Summoned: Toss a coin.\n● Heads: Once per turn: You can draw 1 card.")
    assert outline(card) == [("1", "trigger"), ("1.1", "ignition")]


def test_an_old_cost_may_stand_before_the_moment():
    effect = only(trap("Activate by Tributing 1 monster when a monster declares an attack. Draw 1 card."))
    assert [cost.verb for cost in effect.costs] == [Verb.TRIBUTE]
    assert ([each.happening for each in effect.triggers], effect.unread) == ([Happening.ATTACK_DECLARED], ())


@pytest.mark.parametrize(
    ("text", "window"),
    [
        ('A Dragon-Type monster attacking "Test Monster" cannot attack on its following turn.', Window.AFTER),
        (
            "When battling a Dragon monster, increase the ATK of this card by 100 during damage calculation.",
            Window.DURING,
        ),
    ],
)
def test_the_oldest_battle_triggers(text, window):
    effect = only(monster(text))
    assert (effect.kind, effect.timing.windows) == ("trigger", {window})
    assert effect.triggers[0].other.types == {"Dragon"}
