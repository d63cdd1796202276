"""Every fact that the engine does not apply leaves what it could change unsure, with its clause quoted."""

import pytest
from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.condition import Exists, Unseen
from app.effects.effect import Limit, Procedure
from app.effects.happening import Happening
from app.effects.history import Done, Quality
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, Bond, CardFilter, Mark, Measure, Past, Ref, Tie
from app.effects.terms import EVERYWHERE, Period
from app.effects.trigger import Trigger
from app.effects.verb import WEIGHTLESS, Verb
from app.engine.queries import matching
from app.engine.vocabulary import accounts, gaps
from app.engine.vocabulary.lasting_kinds import APPLIED, BEARS_ON
from tests.support.built import MONSTERS, TARGET, doing, having, shown
from tests.support.duel import at, rule_on, verdict_on
from tests.support.fact_probes import PLAIN, TRAP, found, play, reading, standpoint
from tests.support.fact_samples import (
    ALWAYS,
    BOOST,
    BURN,
    DESTROY,
    FROM_HAND,
    QUICK,
    SAMPLES,
    SPAN,
    only,
    variations,
)

# They only single cards out for the next step, or need a link, a summon or an attack to act on.
NEED_MORE = {
    *WEIGHTLESS,
    *(Verb.CHOOSE, Verb.REVEAL, Verb.EXCAVATE, Verb.DECLARE, Verb.APPLY, Verb.ATTACK_AGAIN),
    *(Verb.END_BATTLE_PHASE, Verb.END_PHASE, Verb.END_TURN),
}


@pytest.fixture
def forget(monkeypatch):
    """Makes a fact as new to the engine as one that is added tomorrow."""

    def take_out(table, key, name):
        monkeypatch.setitem(table, key, table[key] - {name})
        gaps.forget()

    yield take_out
    gaps.forget()


def resolved(*actions, **more):
    cards = {
        "x": at(doing(*actions, targets=True, **more), "1", "hand"),
        "m": at(PLAIN, "2", materials=1, counters={"spell": 1}),
        "bystander": at(PLAIN, "2"),
    }
    return rule_on(cards, events=play("x", targets=["m"]))


def quotes(reasons):
    return [reason.quote for reason in reasons]


def test_the_accounts_name_only_what_exists():
    for table in (accounts.APPLIED, accounts.NO_BEARING, accounts.LEFT_UNKNOWN):
        assert all(fields <= set(shape.__struct_fields__) for shape, fields in table.items())
    for table in (accounts.APPLIED_FOR, accounts.NO_BEARING_FOR):
        assert table.keys() <= set(Modifier.__struct_fields__)
        assert frozenset().union(*table.values()) <= set(Lasting)
    assert all(members <= set(enum) for enum, members in accounts.MEMBERS.items())


@pytest.mark.parametrize(
    "shape", [it for it in accounts.APPLIED if it in SAMPLES], ids=lambda it: it.__name__
)
def test_any_field_is_noticed_once_it_is_not_accounted_for(shape, forget):
    for field in sorted(accounts.APPLIED[shape] - {"unseen"}):
        forget(accounts.APPLIED, shape, field)
        noticed = (gap for fact in variations(SAMPLES[shape][0], field) for gap in gaps.gaps_in(fact))
        assert any(gap.endswith(f".{field}") for gap in noticed), field


def test_any_member_is_noticed_once_it_is_not_accounted_for(forget):
    for enum in accounts.MEMBERS:
        for member in enum:
            forget(accounts.MEMBERS, enum, member)
            assert list(gaps.gaps_in((member,))) == [f"{enum.__name__}.{member.name}"]


def test_a_new_kind_of_condition_is_noticed():
    class Someday(Exists, frozen=True):
        pass

    assert resolved(BURN, conditions=(Someday(MONSTERS, span=SPAN),)).doubtful[0].reasons[0].quote == "Built"


def test_a_step_that_says_more_puts_just_its_own_cards_in_doubt(forget):
    forget(accounts.APPLIED, Action, "mutes_flips")
    ruling = resolved(BURN, replace(DESTROY, mutes_flips=True, span=SPAN))
    board = shown(ruling)
    assert (board["m"].certain, quotes(board["m"].reasons)) == (False, ["Built"])
    assert (board["bystander"].certain, ruling.lp_certain, ruling.lp["2"]) == (True, True, 7700)


def test_a_modifier_that_says_more_puts_just_its_own_cards_in_doubt():
    boost = replace(BOOST, cards=THIS_CARD, paid_kinds_only=True)
    board = shown(rule_on({"x": at(having(boost), "1"), "bystander": at(PLAIN, "1")}))
    assert (quotes(board["x"].reasons), board["bystander"].certain) == (["Built"], True)


@pytest.mark.parametrize("kind", sorted(APPLIED - accounts.WHOLLY_ACCOUNTED - {Lasting.CANNOT_RESPOND}))
def test_no_kind_of_modifier_says_more_in_silence(kind):
    card = having(replace(BOOST, kind=kind, cards=CardFilter(zones=EVERYWHERE), paid_kinds_only=True))
    cards = {
        "x": at(card, "1", attacks_declared=1),
        "b": at(PLAIN, "2"),
        "s": at(doing(DESTROY, targets=True), "2", "spell_trap"),
    }
    cards["t"] = at(TRAP, "1", "hand")
    cards["u"] = at(TRAP, "1", "spell_trap", set_this_turn=True)
    cards["n"] = at(doing(replace(BURN, amount=Amount(50))), "2", "spell_trap")
    events = {Lasting.EFFECT_SUBSTITUTE: play("s", targets=["x"]), Lasting.NO_EFFECT_DAMAGE: play("n")}
    ruling = rule_on(cards, ("x", "b"), events=events.get(kind, []))
    assert "'may_apply'" in repr(ruling)


@pytest.mark.parametrize(("table", "key", "name", "fields"), [
    (accounts.APPLIED, Limit, "per", {"limits": (Limit(per=Period.DUEL),)}),
    (accounts.APPLIED, Exists, "most", {"conditions": (replace(ALWAYS, most=0),)}),
    (accounts.APPLIED, CardFilter, "other", {"conditions": (Exists(CardFilter(other=True)),)}),
    (accounts.MEMBERS, Happening, "drawn", {"triggers": (Trigger(Happening.DRAWN),)}),
])  # fmt: skip
def test_an_activation_that_says_more_depends(table, key, name, fields, forget):
    forget(table, key, name)
    verdict = verdict_on(rule_on({"x": at(reading(having(), effects=(replace(QUICK, **fields),)), "1")}), "x")
    assert (verdict.verdict, verdict.reasons[0].quote) == ("depends", "Built")


def test_a_procedure_that_says_more_depends(forget):
    forget(accounts.APPLIED, Procedure, "times")
    card = reading(having(), procedures=(replace(FROM_HAND, times=1, span=SPAN),), cannot_normal_summon=True)
    verdict = verdict_on(rule_on({"x": at(card, "1", "hand")}), "x")
    assert (verdict.summon, verdict.summon_reasons[0].quote) == ("depends", "Built")


@pytest.mark.parametrize("verb", sorted(set(Verb) - NEED_MORE))
def test_a_verb_changes_something_or_says_that_it_does_not(verb):
    given = {"cards": TARGET, "amount": Amount(counter="spell")}
    step = Action(verb, **{name: it for name, it in given.items() if verb in accounts.APPLIED_BY[name]})
    rulings = (resolved(step), resolved(Action(Verb.OTHER)))
    told = [(each.board, each.lp, each.winner, each.changes, each.chain[0].outcome) for each in rulings]
    assert told[0] != told[1]


@pytest.mark.parametrize(
    "kind", [kind for kind in Lasting if kind not in APPLIED and BEARS_ON.get(kind, True)]
)
def test_a_lasting_effect_with_no_rule_is_doubted_with_its_clause(kind):
    cards = {"a": at(having(Modifier(kind, MONSTERS)), "1"), "m": at(PLAIN, "2"), "h": at(PLAIN, "1", "hand")}
    ruling = rule_on(
        {**cards, "x": at(doing(DESTROY, targets=True), "1", "hand")},
        events=[*play("x", targets=["m"]), {"do": "pass"}],
    )
    assert "'may_apply', 'source': 'a'}, quote='Built'" in repr(ruling)


@pytest.mark.parametrize("measure", Measure)
def test_a_measure_is_unknown_or_goes_by_the_duel(measure):
    """A measure that was dropped would come to 0 of whatever it is taken."""
    sides = (Amount(9), Amount(2))
    subjects = (THIS_CARD, CardFilter(zones=EVERYWHERE))
    values = [
        matching.value_of(Amount(measure=measure, of=it, between=sides), standpoint()) for it in subjects
    ]
    assert any(value.exactly != 0 for value in values)


@pytest.mark.parametrize("fields", [
    *({"marks": only(mark)} for mark in Mark),
    *({"qualities": only(quality)} for quality in Quality),
    *({"ties": (Tie(bond, CardFilter(zones=EVERYWHERE)),)} for bond in Bond),
    *({"history": (Past(done),)} for done in Done),
    *({"ref": ref} for ref in Ref),
], ids=lambda fields: str(*fields.values())[:40])  # fmt: skip
def test_a_qualifier_is_never_passed_over(fields):
    anywhere = CardFilter(zones=EVERYWHERE)
    assert found(replace(anywhere, **fields))[0] != found(anywhere)[0]


def test_a_tie_that_only_may_hold_puts_its_card_in_doubt():
    tie = Modifier(Lasting.DESTROYED_WITH, THIS_CARD, against=MONSTERS, conditions=(Unseen(),))
    cards = {
        "tied": at(having(tie), "1"),
        "m": at(PLAIN, "2"),
        "x": at(doing(DESTROY, targets=True), "1", "hand"),
    }
    assert quotes(shown(rule_on(cards, events=play("x", targets=["m"])))["tied"].reasons) == ["Built"]
