import pytest

from app.cards.model import CardKind
from app.effects.condition import AnyOf, During, Happened, Not
from app.effects.effect import Part
from app.effects.happening import Cause, Happening
from app.effects.selection import Mark, Ref
from app.effects.terms import MAIN_PHASES, Party, Phase, Step, SummonMethod, Window, Zone
from app.effects.verb import Verb
from app.reader.conditions.reading import read_requirements
from app.reader.scope import Scope
from app.reader.text import Text
from tests.support.duel import monster

SCOPE = Scope(monster().card)


def opening(words):
    found = read_requirements(Text.of(words), SCOPE)
    assert found.unread == ()
    return found


@pytest.mark.parametrize(
    ("words", "field", "value"),
    [
        ("During your Main Phase", "phases", MAIN_PHASES),
        ("During your opponent's End Phase", "turn", Party.OPPONENT),
        ("During the Main or Battle Phase", "phases", MAIN_PHASES | {Phase.BATTLE}),
        ("During your Main Phase 2", "phases", {Phase.MAIN2}),
        ("At the end of the Battle Phase", "steps", {Step.END}),
        ("Once per Battle Step", "steps", {Step.BATTLE}),
        ("At the start of the Damage Step", "windows", {Window.START}),
        ("During damage calculation in your opponent's turn", "turn", Party.OPPONENT),
        ("After damage calculation", "windows", {Window.AFTER}),
        ("Once per opponent's turn", "turn", Party.OPPONENT),
    ],
)
def test_times(words, field, value):
    assert getattr(opening(words).timing, field) == value


@pytest.mark.parametrize(
    ("words", "happenings"),
    [
        ("If this card is Normal or Special Summoned", [Happening.SUMMONED]),
        ("When this card is Normal Summoned or flipped face-up", [Happening.SUMMONED, Happening.FLIPPED]),
        ("When an opponent's monster declares a direct attack", [Happening.ATTACK_DECLARED]),
        ("When your opponent would Special Summon a monster(s)", [Happening.WOULD_BE_SUMMONED]),
        ("If this card destroys an opponent's monster by battle", [Happening.DESTROYS_BY_BATTLE]),
        ("If you take battle or effect damage", [Happening.BATTLE_DAMAGE, Happening.EFFECT_DAMAGE]),
        ("If this face-up card leaves the field", [Happening.LEAVES]),
        ("If you Synchro Summoned using this card as material", [Happening.USED_AS_MATERIAL]),
        ("If a Spell Card is activated", [Happening.LINK_RESOLVED]),
        ("If Summoned this way", [Happening.SUMMONED]),
    ],
)
def test_events(words, happenings):
    assert [trigger.happening for trigger in opening(words).triggers] == happenings


def test_a_trigger_keeps_its_qualifiers():
    (trigger,) = opening("When this card is sent from the field to the GY as Synchro Material").triggers
    assert trigger.subject.ref is Ref.THIS
    assert Zone.MONSTER in trigger.origins
    assert (trigger.causes, trigger.methods) == ({Cause.MATERIAL}, {SummonMethod.SYNCHRO})
    assert trigger.misses_timing


def test_a_cause_after_two_verbs_binds_both():
    triggers = opening("If this card is sent to the GY, or banished, by a card effect").triggers
    assert [trigger.causes for trigger in triggers] == [{Cause.EFFECT}] * 2
    assert not any(trigger.misses_timing for trigger in triggers)


def test_an_opponents_effect_does_not_bind_the_battle():
    triggers = opening("If a monster is destroyed by battle or an opponent's card effect").triggers
    assert [(each.causes, each.by) for each in triggers] == [
        ({Cause.BATTLE}, Party.ANY),
        ({Cause.EFFECT}, Party.OPPONENT),
    ]


def test_a_place_beside_a_trigger_is_not_part_of_it():
    found = opening("If a monster is flipped face-up while this card is in your GY")
    assert found.zones == {Zone.GRAVEYARD}
    assert [(each.happening, each.unseen) for each in found.triggers] == [(Happening.FLIPPED, False)]


def test_a_time_binds_only_the_alternative_that_it_stands_in():
    found = opening(
        "If this card is Special Summoned, or at the end of the Battle Phase, if this card battled"
    )
    summoned, timed = found.triggers
    assert not found.timing.phases
    assert not summoned.timing.phases
    assert (timed.happening, timed.timing.steps) == (Happening.TIME, {Step.END})


def test_a_damage_step_ban_binds_only_the_trigger_before_it():
    found = opening(
        "If your opponent Summons a monster (except during the Damage Step), or if this card is destroyed"
    )
    assert found.timing.excludes_damage_step is None
    assert [bool(each.timing) for each in found.triggers] == [True, False]


def test_an_excepted_phase_is_not_the_required_one():
    found = opening("If a card is added to your opponent's hand, except during the Draw Phase")
    assert not found.timing.phases
    assert [type(each) for each in found.conditions] == [Not]
    assert found.conditions[0].condition == During(phases=frozenset({Phase.DRAW}))


def test_states_joined_by_or_need_only_one():
    (either,) = opening(
        "If you control a Dragon monster, or if your opponent controls no monsters"
    ).conditions
    assert isinstance(either, AnyOf)


def test_a_battle_is_history_once_the_battle_phase_ends():
    found = opening("At the end of the Battle Phase, if this card battled")
    assert found.triggers == ()
    assert [(type(each), each.happening) for each in found.conditions] == [(Happened, Happening.BATTLES)]


def test_a_state_of_a_card_that_leaves_is_of_the_card_before_it_left():
    found = opening("If this card is destroyed while it has material")
    assert found.conditions == ()
    assert found.triggers[0].subject.bounds


def test_being_attacked_marks_the_subject():
    (trigger,) = opening("During damage calculation, if this card is attacked").triggers
    assert (trigger.happening, trigger.subject.marks) == (Happening.BATTLES, {Mark.BEING_ATTACKED})


@pytest.mark.parametrize(
    ("words", "kinds", "card_only"),
    [
        ("When a card or effect is activated", set(), False),
        ("When a Spell Card is activated", {CardKind.SPELL}, True),
        ("When a Spell/Trap Card or effect is activated", {CardKind.SPELL, CardKind.TRAP}, False),
        ("When a Spell/Trap Card, or monster effect, is activated", set(CardKind), True),
        ("When your opponent activates a monster effect", {CardKind.MONSTER}, False),
    ],
)
def test_what_a_response_answers(words, kinds, card_only):
    (response,) = opening(words).responses
    assert (response.kinds, response.card_only) == (kinds, card_only)


def test_responses_keep_what_the_link_must_do():
    (targets,) = opening("When a card or effect is activated that targets exactly 1 monster").responses
    (destroys,) = opening(
        "When a card or effect is activated that would destroy a card(s) on the field"
    ).responses
    (includes,) = opening(
        "When a Spell Card is activated that includes an effect that draws a card(s)"
    ).responses
    assert targets.targets.most == 1
    assert destroys.would_destroy.most is None
    assert [deed.verb for deed in includes.includes] == [Verb.DRAW]


def test_being_targeted_may_be_by_an_attack_or_a_link():
    found = opening("When a monster you control is targeted for an attack or by an opponent's card effect")
    assert [each.happening for each in found.triggers] == [Happening.TARGETED_FOR_ATTACK]
    assert [each.party for each in found.responses] == [Party.OPPONENT]


def test_an_unread_clause_is_kept_with_the_event_that_it_plainly_names():
    words = "During your turn, if a monster that wobbles is destroyed by battle"
    found = read_requirements(Text.of(words), SCOPE)
    (unread,) = found.unread
    assert unread.part is Part.TRIGGER
    assert words[unread.span.start : unread.span.end] == "if a monster that wobbles is destroyed by battle"
    assert found.timing.turn is Party.YOU
    assert [(each.happening, each.causes) for each in found.triggers] == [
        (Happening.DESTROYED, {Cause.BATTLE})
    ]


def test_an_attack_involving_two_monsters_needs_both():
    triggers = opening("When an attack is declared involving your monster and an opponent's monster").triggers
    assert [(each.subject.party, each.other.party) for each in triggers] == [
        (Party.YOU, Party.OPPONENT),
        (Party.OPPONENT, Party.YOU),
    ]


def test_an_unread_alternative_to_an_event_is_an_event():
    found = read_requirements(Text.of("If this card is banished, or if the moon wobbles"), SCOPE)
    assert [each.happening for each in found.triggers] == [Happening.BANISHED, Happening.OTHER]
    assert [each.part for each in found.unread] == [Part.TRIGGER]
