"""The members of an enum that the engine claims to apply do not all come to the same thing."""

from itertools import combinations

import pytest
from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.condition import Compare, Unseen
from app.effects.effect import EffectKind
from app.effects.happening import Happening
from app.effects.lasting import Duration
from app.effects.selection import THIS_CARD, Amount, CardFilter, Likeness, Relation, Selection, Trait
from app.effects.terms import EVERYWHERE, Moment, Phase, Position, Zone
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb
from app.engine.queries import conditions
from app.engine.vocabulary.accounts import MEMBERS
from tests.support.built import MONSTERS, TARGET, doing, shown
from tests.support.duel import RESOLVE, activate, at, rule_on, verdict_on
from tests.support.fact_probes import END_TURN, PLAIN, WEAK, attack, found, play, reading, standpoint
from tests.support.fact_samples import BOOST, BURN, NEVER, NOBODY, PAY, QUICK, only

PASS = {"do": "pass"}


def claimed(enum):
    return sorted(map(enum, MEMBERS[enum]))


def spell_that(*actions):
    return doing(*actions, targets=True), play("s", targets=["m"])


def just(*events):
    return doing(BURN), list(events)


def to_it(verb, **more):
    return spell_that(Action(verb, TARGET, **more))


SUMMON = {"do": "summon", "card": "h", "how": "normal"}
BATTLE = just(attack("a", "m"))
OCCASIONS = {
    **dict.fromkeys(("attack_declared", "targeted_for_attack", "battles", "battle_damage"), BATTLE),
    **dict.fromkeys(("would_take_battle_damage", "destroys_by_battle"), BATTLE),
    **dict.fromkeys(("destroyed", "sent_to_gy", "leaves", "link_resolved", "other"), to_it(Verb.DESTROY)),
    **dict.fromkeys(("flipped", "position_changed"), just({"do": "summon", "card": "f", "how": "flip"})),
    "effect_damage": spell_that(BURN),
    "lp_gained": spell_that(replace(BURN, verb=Verb.GAIN_LP)),
    "lp_paid": spell_that(PAY),
    "drawn": spell_that(Action(Verb.DRAW)),
    "discarded": spell_that(Action(Verb.DISCARD, Selection(CardFilter(zones=only(Zone.HAND))))),
    "equipped": spell_that(Action(Verb.EQUIP, Selection(THIS_CARD), onto=TARGET)),
    "banished": to_it(Verb.BANISH),
    "tributed": to_it(Verb.TRIBUTE),
    "added_to_hand": to_it(Verb.ADD_TO_HAND),
    "returned_to_deck": to_it(Verb.RETURN_TO_DECK),
    "control_changed": to_it(Verb.TAKE_CONTROL),
    "set": to_it(Verb.CHANGE_POSITION, position=Position.SET),
    "detached": to_it(Verb.DETACH, amount=Amount()),
    "summoned": just(SUMMON),
    "would_be_summoned": just({**SUMMON, "attempt": True}),
    "used_as_material": just({"do": "move", "card": "a", "to": "graveyard"}, SUMMON),
    "attack_negated": just(attack("a", "m"), {"do": "negate_attack"}),
    "link_negated": just(
        activate("s"), {**RESOLVE, "results": [{"do": "negate", "link": 1, "what": "effect"}]}
    ),
    "time": just({"do": "phase", "phase": "end"}),
}


@pytest.mark.parametrize("happening", claimed(Happening))
def test_each_happening_can_meet_a_trigger(happening):
    timing = Timing(phases=only(Phase.END)) if happening is Happening.TIME else None
    effect = replace(
        QUICK, kind=EffectKind.TRIGGER, spell_speed=1, triggers=(Trigger(happening, timing=timing),)
    )
    spell, events = OCCASIONS[happening]
    cards = {
        "x": at(reading(PLAIN, effects=(effect,)), "1"),
        "a": at(PLAIN, "1"),
        "f": at(PLAIN, "1", position="set"),
        "h": at(PLAIN, "1", "hand"),
        "m": at(WEAK, "2", materials=1),
        "s": at(spell, "1", "spell_trap"),
    }
    ruling = rule_on(cards, events=events)
    moments = [None, *(window.window for window in ruling.windows)]
    assert verdict_on(rule_on(cards), "x").verdict == "no"
    assert "yes" in [verdict_on(ruling, "x", moment).verdict for moment in moments]


def all_differ(observed):
    return all(observed[one] != observed[other] for one, other in combinations(observed, 2))


def test_each_relation_compares_in_its_own_way():
    def answers(relation):
        return [
            conditions.holds(Compare(Amount(left), relation, Amount(2)), standpoint()) for left in (1, 2, 3)
        ]

    assert all_differ({relation: answers(relation) for relation in claimed(Relation)})


@pytest.mark.parametrize("trait", claimed(Trait))
def test_each_trait_tells_some_cards_apart(trait):
    models = (
        CardFilter(zones=EVERYWHERE, names=only(name)) for name in ("Test Monster", "Rank", "Link", "Fused")
    )
    anywhere = CardFilter(zones=EVERYWHERE)
    sizes = [
        len(found(replace(anywhere, likenesses=(Likeness(trait, model, same=False),)))[0]) for model in models
    ]
    assert min(sizes) < len(found(anywhere)[0]) and max(sizes) > 0


@pytest.mark.parametrize(("join", "after_a_success", "after_a_failure"), [
    *((join, True, True) for join in (Join.FIRST, Join.ALSO, Join.AFTER_THAT)),
    *((join, True, False) for join in (Join.AND, Join.IF_YOU_DO, Join.THEN)),
    *((join, False, True) for join in (Join.IF_NOT, Join.OTHERWISE)),
])  # fmt: skip
def test_each_conjunction_says_when_the_next_step_is_done(join, after_a_success, after_a_failure):
    def burns(cards):
        there = replace(NEVER, cards=cards, span=QUICK.span)
        first = Action(Verb.DESTROY, Selection(cards), conditions=(there,))
        second = replace(BURN, join=join, conditions=() if after_a_success else (Unseen(),))
        board = {"x": at(doing(first, second), "1", "hand"), "m": at(PLAIN, "2")}
        return rule_on(board, events=play("x")).lp["2"] < 8000

    assert (burns(MONSTERS), burns(NOBODY)) == (after_a_success, after_a_failure)


def test_each_duration_ends_in_its_own_time():
    stops = [
        [], [{**PASS, "at": "after_damage_calculation"}], [{"do": "phase", "phase": "battle"}],
        [{"do": "phase", "phase": "main2"}], [END_TURN], [END_TURN, END_TURN],
    ]  # fmt: skip

    def course(duration):
        moment = Moment(next_turn=True) if duration in (Duration.UNTIL, Duration.LATER) else None
        boost = replace(BOOST, cards=TARGET.cards, duration=duration, moment=moment)
        card = doing(Action(Verb.APPLY, TARGET, modifiers=(boost,)), targets=True)
        cards = {"x": at(card, "1", "spell_trap"), "m": at(PLAIN, "1")}
        rulings = (rule_on(cards, ("m", None), events=[*play("x", targets=["m"]), *stop]) for stop in stops)
        return "".join("+" if shown(ruling)["m"].atk > 1000 else "-" for ruling in rulings)

    assert {duration.value: course(duration) for duration in claimed(Duration)} == {
        "chain": "------",
        "source": "------",
        "calculation": "+-----",
        "damage_step": "++----",
        "battle_phase": "+++---",
        "phase": "+++---",
        "turn": "++++--",
        "until": "+++++-",
        "later": "----+-",
        "indefinite": "++++++",
        "duel": "++++++",
    }
