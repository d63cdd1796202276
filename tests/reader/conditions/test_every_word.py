import pytest

from app.effects.condition import Activated, Happened, Since
from app.effects.happening import Cause, Happening
from app.effects.selection import Mark
from app.effects.terms import Period, Phase
from app.reader.conditions.limits import Reach, read_limit_sentence
from app.reader.conditions.reading import read_requirements
from app.reader.grammar.phrase import GRAMMAR
from app.reader.grammar.values import without_spans
from app.reader.scope import Scope
from app.reader.text import Text
from tests.support.duel import monster

SCOPE = Scope(monster().card)
PAIRS = [
    ("Once per turn", "Twice per turn"),
    ("Once per turn", "Once per Duel"),
    ("During your 2nd Standby Phase after activation", "During your 3rd Standby Phase after activation"),
    ("If a monster is sent to your GY", "If a monster is sent to your opponent's GY"),
    ("If a monster is Special Summoned from your GY", "If a monster is Special Summoned from your Deck"),
    ("If a monster is Summoned in Attack Position", "If a monster is Summoned in Defense Position"),
    (
        "If 2 or more monsters are destroyed at the same time",
        "If 3 or more monsters are destroyed at the same time",
    ),
    ("When you take 1000 or less battle damage", "When you take 2000 or less battle damage"),
    ("If a monster was destroyed this turn", "If a monster was destroyed last turn"),
    ("If a monster was destroyed by battle this turn", "If a monster was destroyed by card effect this turn"),
    ("If your opponent activated a Spell Card this turn", "If you activated a Spell Card this turn"),
    (
        "When an effect is activated that inflicts damage to you",
        "When an effect is activated that inflicts damage",
    ),
    ("If you control 2 monsters with the same Level", "If you control 2 monsters with the same Type"),
    ("When the second attack of each turn is declared", "When the third attack of each turn is declared"),
]


def read(words):
    return read_requirements(Text.of(words), SCOPE)


@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_a_changed_word_changes_the_reading(one, other):
    assert read(one).unread == read(other).unread == ()
    assert without_spans(read(one)) != without_spans(read(other))


@pytest.mark.parametrize("words", [one for one, _ in PAIRS])
def test_a_nonsense_word_anywhere_leaves_a_clause_unread(words):
    parts = words.split()
    for at in range(1, len(parts) + 1):
        assert read(" ".join([*parts[:at], "frobnic", *parts[at:]])).unread


def test_the_order_of_the_rules_does_not_matter():
    in_order = [read(one) for one, _ in PAIRS]
    with GRAMMAR.shuffled(7):
        assert [read(one) for one, _ in PAIRS] == in_order


def test_what_was_activated_this_turn_is_history():
    (used,) = read("If your opponent has activated a monster effect this turn").conditions
    assert (type(used), used.period) == (Activated, Period.TURN)


def test_the_turn_after_looks_back_one_turn():
    found = read("During the Standby Phase of the next turn after this card was destroyed by battle")
    (event,) = found.conditions
    assert (type(event), event.period, event.causes) == (Happened, Period.LAST_TURN, {Cause.BATTLE})


def test_a_later_phase_is_counted_from_its_event():
    (since,) = read("During your second Standby Phase after this card was banished").conditions
    assert isinstance(since, Since)
    assert (since.moment.phase, since.moment.nth, since.event.happening) == (
        Phase.STANDBY,
        2,
        Happening.BANISHED,
    )


def test_an_opponents_attack_is_not_any_battle():
    by_battle, by_effect = read("If this card is destroyed by your opponent's attack or card effect").triggers
    assert Mark.ATTACKING in by_battle.other.marks
    assert (by_effect.causes, by_effect.by) == ({Cause.EFFECT}, "opponent")


def test_comparing_the_attacker_awaits_the_battle():
    found = read("If the ATK of a monster that attacks this card is lower than the DEF of this card")
    assert [each.happening for each in found.triggers] == [Happening.BATTLES]
    assert (len(found.conditions), found.unread) == (1, ())


def test_when_with_this_turn_is_still_awaited():
    (trigger,) = read("When this card is destroyed and sent to the GY this turn").triggers
    assert trigger.happening is Happening.DESTROYED


@pytest.mark.parametrize(
    ("sentence", "times", "per", "reach"),
    [
        ('You can only use this effect of "Moth" twice per turn', 2, Period.TURN, Reach.PREVIOUS),
        ('You can only activate 1 "Moth" per Duel', 1, Period.DUEL, Reach.CARD),
        ('You can only use each effect of "Moth "King" Rex" once per turn', 1, Period.TURN, Reach.EVERY),
        (
            "This effect can only be used once while this card is face-up on the field",
            1,
            Period.FACE_UP,
            Reach.PREVIOUS,
        ),
    ],
)
def test_a_limit_keeps_its_count_and_period(sentence, times, per, reach):
    note = read_limit_sentence(Text.of(sentence))
    assert (note.limit.times, note.limit.per, note.reach, note.rest) == (times, per, reach, None)


def test_an_unread_time_keeps_the_phase_that_it_names():
    found = read("During the next Standby Phase of the player who wobbled")
    assert (found.timing.phases, len(found.unread)) == ({Phase.STANDBY}, 1)


def test_how_a_destroyed_monster_stood_is_of_the_event():
    found = read("When a monster is destroyed, and it was in Attack Position at the start of the Damage Step")
    assert (found.conditions, found.triggers[0].subject.positions) == ((), {"attack"})


@pytest.mark.parametrize("exception", ['"Moth"', 'by "Moth"', 'by the effect of "Moth"'])
def test_an_exception_between_two_causes_is_of_the_first(exception):
    found = read(f"If this card is destroyed by card effect, except {exception}, or by battle")
    by_effect, by_battle = found.triggers
    assert by_effect.by_card.none_of[0].names == {"Moth"}
    assert (by_battle.causes, by_battle.by_card) == ({Cause.BATTLE}, None)
