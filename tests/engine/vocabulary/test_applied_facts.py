"""Every fact that the engine claims to apply makes a difference to what it answers."""

from functools import cache

import pytest
from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.condition import Clause
from app.effects.happening import Happening
from app.effects.lasting import Duration, Lasting
from app.effects.response import Deed, Response
from app.effects.selection import THIS_CARD, Amount, CardFilter, Likeness, Measure, Selection, Trait
from app.effects.terms import DeckPlace, Moment, Party, Period, Phase, Position, SummonMethod, Zone
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.engine.vocabulary import accounts, lasting_kinds
from tests.support.built import MONSTERS, TARGET, doing, having, shown
from tests.support.duel import at, rule_on, verdict_on
from tests.support.fact_probes import DRAGON, END_TURN, PLAIN, PROBES, SCENES, in_scene, play, reading
from tests.support.fact_samples import BOOST, BURN, NOBODY, PAY, SAMPLES, only, variations

FIELDS = [
    (shape, field)
    for shape, fields in accounts.APPLIED.items()
    if shape is not Modifier
    for field in sorted(fields)
]
# These are not continuous effects, and have tests of their own below.
ELSEWHERE = {Lasting.SUMMON_LIMIT, Lasting.REMAINS, Lasting.COPIES_EFFECTS}
KINDS = sorted(lasting_kinds.APPLIED - accounts.WHOLLY_ACCOUNTED - ELSEWHERE)
PAIRS = [
    (Lasting(kind), field)
    for field, kinds in accounts.APPLIED_FOR.items()
    for kind in sorted(kinds)
    if kind in KINDS and field != "exact"
]


@cache
def seen(probe, fact):
    return probe(fact)


@pytest.mark.parametrize(("shape", "field"), FIELDS, ids=lambda it: getattr(it, "__name__", it))
def test_each_applied_field_changes_something(shape, field):
    probes = PROBES[Clause if issubclass(shape, Clause) else shape]
    samples = SAMPLES.get(shape) or [shape()]
    assert any(
        probe(changed) != seen(probe, fact)
        for probe in probes
        for fact in samples
        for changed in variations(fact, field)
    )


SUMMONS = tuple(
    Deed(verb, methods=frozenset(SummonMethod)) for verb in (Verb.NORMAL_SUMMON, Verb.SPECIAL_SUMMON)
)
USUAL = {
    "stats": only(Measure.ATK),
    "amount": Amount(2),
    "phases": only(Phase.BATTLE),
    "activations": Response(),
    "deeds": SUMMONS,
    "triggers": (Trigger(Happening.EFFECT_DAMAGE),),
    "steps": (PAY,),
    "traits": CardFilter(types=only("Fiend"), positions=only(Position.DEFENSE), zones=only(Zone.DECK)),
}
ANY_CARD = CardFilter(zones=only(Zone.MONSTER, Zone.HAND, Zone.SPELL_TRAP))
UNUSUAL = {
    Lasting.REDIRECTED: {
        "against": CardFilter(zones=only(Zone.GRAVEYARD)),
        "traits": CardFilter(zones=only(Zone.BANISHED)),
    },
    Lasting.NO_DAMAGE_UP_TO: {"amount": Amount(5000)},
    Lasting.NO_EFFECT_DAMAGE: {"amount": None},
    Lasting.CANNOT: {"amount": None, "against": None},
    Lasting.CANNOT_ACTIVATE: {"amount": None, "cards": None},
    Lasting.CAN_ONLY_ATTACK: {"against": NOBODY},
    Lasting.MUST_ATTACK: {"against": CardFilter(types=only("Dragon"))},
    Lasting.DESTROYED_WITH: {"cards": THIS_CARD, "against": replace(MONSTERS, other=True), "deeds": ()},
    Lasting.GOES_ELSEWHERE: {"deeds": ()},
    Lasting.ATTACK_COST: {"deeds": ()},
    Lasting.CANNOT_BE_NEGATED: {"deeds": ()},
    Lasting.ACTIVATE_FROM_HAND: {"steps": ()},
    Lasting.ACTIVATE_WHEN_SET: {"steps": ()},
    Lasting.ACTIVATION_COST: {"steps": ()},
    Lasting.UNAFFECTED: {"activations": None},
    Lasting.EFFECT_INDESTRUCTIBLE: {"activations": None},
    Lasting.CONTROLS: {"party": Party.YOU},
    Lasting.TRAIT_LIMIT: {"traits": CardFilter(likenesses=(Likeness(Trait.TYPE, MONSTERS),))},
}
OTHER_VALUES = {
    "against": [NOBODY, None],
    "stats": [only(Measure.DEF), only(Measure.ORIGINAL_ATK)],
    "amount": [Amount(1), Amount(99_999), None],
    "traits": [CardFilter(), CardFilter(zones=only(Zone.HAND))],
    "activations": [Response(card=NOBODY)],
    "deeds": [(Deed(Verb.WIN, NOBODY, only(SummonMethod.TRIBUTE)),)],
    "steps": [(BURN,), (Action(Verb.PAY_LP, amount=Amount(99_999)),), (Action(Verb.BANISH),)],
    "triggers": [(Trigger(Happening.DRAWN),)],
    "phases": [only(Phase.DRAW)],
    "times": [1],
    "per": [Period.CHAIN],
    "deck_place": [DeckPlace.BOTTOM],
}


def usual(kind):
    fields = {name: value for name, value in USUAL.items() if kind in accounts.APPLIED_FOR[name]}
    return replace(Modifier(kind, ANY_CARD, **fields), **UNUSUAL.get(kind, {}))


@cache
def ruled(modifier, scene):
    return in_scene(having(modifier), SCENES[scene])


def scenes_that_show(kind):
    idle = Modifier(Lasting.OTHER)
    return (scene for scene in range(len(SCENES)) if ruled(usual(kind), scene) != ruled(idle, scene))


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_lasting_effect_changes_a_ruling(kind):
    assert next(scenes_that_show(kind), None) is not None


@pytest.mark.parametrize(("kind", "field"), PAIRS)
def test_each_field_of_a_kind_changes_a_ruling(kind, field):
    base = replace(usual(kind), times=1) if field == "per" else usual(kind)
    changed = [replace(base, **{field: value}) for value in OTHER_VALUES.get(field, [True])]
    assert any(ruled(it, scene) != ruled(base, scene) for scene in scenes_that_show(kind) for it in changed)


def cast(card, *then, **others):
    return rule_on({"x": at(card, "1", "hand"), "m": at(PLAIN, "1"), **others}, events=[*play("x"), *then])


@pytest.mark.parametrize(("exact", "atk"), [(False, 0), (True, 1000)])
def test_an_exact_loss_needs_that_much_to_lose(exact, atk):
    loss = replace(BOOST, cards=TARGET.cards, amount=Amount(-2000), exact=exact)
    card = doing(Action(Verb.APPLY, TARGET, modifiers=(loss,)), targets=True)
    ruling = rule_on({"x": at(card, "1", "hand"), "m": at(PLAIN, "1")}, events=play("x", targets=["m"]))
    assert shown(ruling)["m"].atk == atk


def test_a_card_remains_until_its_moment():
    stays = Modifier(Lasting.REMAINS, THIS_CARD, duration=Duration.SOURCE, moment=Moment(Phase.END))
    card = doing(Action(Verb.APPLY, modifiers=(stays,)))
    assert [shown(cast(card, *then))["x"].zone for then in ((), (END_TURN,))] == ["spell_trap", "graveyard"]


def test_a_monster_has_the_effects_that_it_copies():
    copying = Modifier(Lasting.COPIES_EFFECTS, MONSTERS, against=TARGET.cards)
    card = doing(
        Action(Verb.APPLY, Selection(replace(MONSTERS, party=Party.YOU)), modifiers=(copying,)), targets=True
    )
    cards = {"x": at(card, "1", "hand"), "m": at(PLAIN, "1"), "model": at(having(BOOST), "2")}
    assert shown(rule_on(cards, events=play("x", targets=["model"])))["m"].atk == 1200


def test_a_change_in_the_hand_can_outlast_the_summon():
    def level_after(survives):
        held = CardFilter(zones=only(Zone.HAND))
        lower = Modifier(
            Lasting.GAIN, held, stats=only(Measure.LEVEL), amount=Amount(-1), survives_summon=survives
        )
        summon = {"do": "summon", "card": "d", "how": "normal"}
        return shown(cast(doing(Action(Verb.APPLY, modifiers=(lower,))), summon, d=at(DRAGON, "1", "hand")))[
            "d"
        ].level

    assert (level_after(True), level_after(False)) == (4, 5)


SPECIAL = (Deed(Verb.SPECIAL_SUMMON),)


@pytest.mark.parametrize("rule", [
    Modifier(Lasting.SUMMON_LIMIT, deeds=SPECIAL, times=1),
    Modifier(Lasting.CANNOT, deeds=SPECIAL),
    Modifier(Lasting.SUMMONED_ONLY_BY, against=NOBODY, deeds=SPECIAL),
])  # fmt: skip
def test_a_cards_own_rule_limits_its_summon(rule):
    def verdict(*permissions):
        card = reading(PLAIN, permissions=permissions)
        spell = doing(
            Action(Verb.SPECIAL_SUMMON, Selection(CardFilter(zones=only(Zone.HAND), kinds=only("monster"))))
        )
        cards = {"x": at(spell, "1", "spell_trap"), "m": at(card, "1", "hand")}
        cards["came"] = at(card, "1", summoned="special", summoned_this_turn=True)
        return verdict_on(rule_on(cards), "x").verdict

    assert (verdict(), verdict(rule)) == ("yes", "no")


def test_a_level_that_is_always_treated_as_another():
    note = Modifier(Lasting.PRINTED_AS, stats=only(Measure.ORIGINAL_LEVEL), amount=Amount(12))
    assert rule_on({"m": at(reading(PLAIN, permissions=(note,)), "1")}).board[0].level == 12
