"""Sample values for every field of the vocabulary, found from its type."""

from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Union, get_args, get_origin, get_type_hints

from msgspec.structs import replace

from app.effects.action import Action, Body, Join, Modifier
from app.effects.condition import (
    Activated,
    AllOf,
    AnyOf,
    Compare,
    During,
    Exists,
    Happened,
    Not,
    Only,
    Since,
    Unseen,
)
from app.effects.effect import (
    Effect,
    EffectKind,
    Exemption,
    Limit,
    Option,
    Part,
    Procedure,
    Topic,
    TurnCount,
    Unread,
)
from app.effects.happening import Cause, Happening
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.mention import Mention, Reach
from app.effects.response import Deed, Response
from app.effects.selection import (
    THIS_CARD,
    Amount,
    Bond,
    Bound,
    CardFilter,
    Likeness,
    Mark,
    Measure,
    Past,
    Ref,
    Relation,
    Selection,
    Tie,
    Trait,
)
from app.effects.span import Span
from app.effects.terms import EVERYWHERE, Moment, Party, Period, Phase, Position, SummonMethod, Zone
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb
from tests.support.built import MONSTERS, TARGET


def only(*members):
    return frozenset(members)


def yours(*zones, **traits):
    return CardFilter(party=Party.YOU, zones=only(*zones), **traits)


def every(cards):
    return Selection(cards, most=None, every=True)


SPAN = Span(0, 5)
NOBODY = CardFilter(names=only("Nobody"))
DRAGONS = CardFilter(types=only("Dragon"))
THEIRS = replace(MONSTERS, party=Party.OPPONENT)
ITSELF, HELD, BURIED = Selection(THIS_CARD), Selection(yours(Zone.HAND)), Selection(yours(Zone.GRAVEYARD))
NEVER, ALWAYS = Exists(NOBODY), Exists(MONSTERS)
BURN = Action(Verb.DAMAGE, party=Party.OPPONENT, amount=Amount(300), span=SPAN)
PAY = Action(Verb.PAY_LP, amount=Amount(300))
DESTROY = Action(Verb.DESTROY, TARGET)
REVIVE = Action(Verb.SPECIAL_SUMMON, BURIED)
BOOST = Modifier(Lasting.GAIN, MONSTERS, stats=only(Measure.ATK), amount=Amount(100))
SUMMONED = Trigger(Happening.SUMMONED)
FUSE = Action(
    Verb.SPECIAL_SUMMON,
    Selection(yours(Zone.EXTRA, names=only("Fused"))),
    method=SummonMethod.FUSION,
    summons_properly=True,
    materials=Selection(yours(Zone.HAND), most=None),
)
RANK_UP = replace(FUSE, method=SummonMethod.XYZ, summons_properly=False, materials=TARGET)
FROM_HAND = Procedure(SummonMethod.SPECIAL, only(Zone.HAND))
QUICK = Effect("1", EffectKind.QUICK, SPAN, spell_speed=2, zones=only(Zone.MONSTER), actions=(BURN,))
_STEPS_OF = {"amount": Amount(counter="spell")}

# Each is tried as it is, and with one field changed. The first few of each also serve as values.
SAMPLES = {
    CardFilter: [
        NOBODY,
        MONSTERS,
        THIS_CARD,
        DRAGONS,
        CardFilter(),
        CardFilter(zones=EVERYWHERE),
        CardFilter(kinds=only("monster")),
        CardFilter(positions=only(Position.DEFENSE)),
        CardFilter(marks=only(Mark.IN_THIS_COLUMN), positions=only(Position.SET)),
        CardFilter(names=only("Mask")),
        CardFilter(types=only("Fiend"), kinds=only("trap")),
    ],
    Selection: [
        Selection(NOBODY),
        Selection(MONSTERS),
        TARGET,
        Selection(yours(Zone.HAND), most=1),
        Selection(yours(Zone.HAND, Zone.MONSTER), 2, 2),
        Selection(yours(Zone.HAND), 2, 2),
        Selection(yours(Zone.DECK)),
        Selection(MONSTERS, size=Amount(9)),
        Selection(CardFilter(zones=only(Zone.HAND))),
        Selection(MONSTERS, most=None),
        Selection(replace(TARGET.cards, party=Party.OPPONENT)),
        Selection(MONSTERS, plain=NOBODY, wider_with=NOBODY),
        Selection(MONSTERS, most=2, wider_with=NOBODY),
    ],
    Amount: [
        Amount(2),
        Amount(100_000),
        Amount(2, Measure.ATK, MONSTERS),
        Amount(measure=Measure.LP),
        Amount(measure=Measure.COUNTERS, of=THIS_CARD),
        Amount(measure=Measure.EXCESS, between=(Amount(9), Amount())),
        Amount(measure=Measure.ATK, of=CardFilter(ref=Ref.PREVIOUS)),
    ],
    Bound: [
        Bound(Measure.ATK, Relation.AT_LEAST, Amount(99_999)),
        Bound(Measure.COUNTERS, Relation.AT_LEAST, Amount()),
    ],
    Likeness: [Likeness(Trait.TYPE, THIS_CARD)],
    Tie: [Tie(Bond.EQUIPPED_TO, MONSTERS)],
    Past: [Past(Done.DESTROYED, period=Period.TURN), Past(Done.SUMMONED, period=Period.TURN)],
    Moment: [Moment(Phase.END), Moment(Phase.STANDBY), Moment(Phase.MAIN1)],
    Timing: [Timing(phases=only(Phase.END)), Timing()],
    Trigger: [
        SUMMONED,
        *map(
            Trigger,
            (Happening.DESTROYED, Happening.EFFECT_DAMAGE, Happening.ATTACK_DECLARED, Happening.DRAWN),
        ),
        *map(Trigger, (Happening.POSITION_CHANGED, Happening.LINK_RESOLVED)),
        Trigger(Happening.DESTROYED, timing=Timing(phases=only(Phase.MAIN1))),
    ],
    Response: [Response(card=NOBODY), Response()],
    Deed: [Deed(Verb.WIN), Deed(Verb.DAMAGE), Deed(Verb.SPECIAL_SUMMON)],
    Exists: [NEVER, ALWAYS, Exists(yours(Zone.HAND), 2)],
    Only: [Only(MONSTERS, MONSTERS)],
    Compare: [Compare(Amount(2), Relation.EQUAL, Amount(2))],
    During: [During()],
    Happened: [
        *map(
            Happened,
            (Happening.DESTROYED, Happening.SUMMONED, Happening.EFFECT_DAMAGE, Happening.ATTACK_DECLARED),
        )
    ],
    Activated: [Activated(Response())],
    Since: [Since(Moment())],
    Unseen: [Unseen()],
    Not: [Not(ALWAYS)],
    AnyOf: [AnyOf((ALWAYS,))],
    AllOf: [AllOf((ALWAYS,))],
    Body: [Body(), Body(type="Dragon", attribute="DARK", level=4, atk=0, defense=0)],
    Modifier: [BOOST, Modifier(Lasting.CANNOT_ACTIVATE, party=Party.OPPONENT)],
    Action: [
        BURN,
        DESTROY,
        REVIVE,
        PAY,
        FUSE,
        RANK_UP,
        replace(FUSE, materials=Selection(yours(Zone.GRAVEYARD))),
        replace(BURN, join=Join.AND, conditions=(NEVER,)),
        Action(Verb.DISCARD, HELD),
        Action(Verb.RETURN_TO_DECK, TARGET),
        Action(Verb.PLACE, ITSELF, to=Zone.SPELL_TRAP),
        Action(Verb.PLACE, Selection(yours(Zone.DECK)), to=Zone.FIELD),
        Action(Verb.EQUIP, BURIED),
        Action(Verb.EXCAVATE),
        Action(Verb.DECLARE),
        Action(Verb.REPLACE_EFFECT),
        Action(Verb.APPLY, TARGET),
        Action(Verb.DETACH, TARGET, amount=Amount(9)),
        Action(Verb.ADD_COUNTER, ITSELF, **_STEPS_OF),
        Action(Verb.EITHER, alternatives=(PAY,)),
        Action(Verb.SPECIAL_SUMMON, Selection(yours(Zone.DECK, names=only("Nomi")))),
        Action(Verb.SPECIAL_SUMMON, ITSELF),
        Action(Verb.CHANGE_POSITION, Selection(CardFilter(face_up=False, zones=only(Zone.MONSTER)))),
    ],
    Limit: [Limit(), Limit(by_name=True)],
    Option: [Option(actions=(PAY,)), Option(actions=(BURN,), limits=(Limit(),))],
    Procedure: [FROM_HAND],
    TurnCount: [TurnCount(1), TurnCount(1, Party.OPPONENT)],
    Exemption: [Exemption(True, "faq")],
    Unread: [
        Unread(Part.CONDITION, SPAN),
        Unread(Part.CONTINUOUS, SPAN, frozenset(Topic)),
        Unread(Part.TRIGGER, Span(0, 4)),
        Unread(Part.RESOLUTION, SPAN, only(Topic.SUMMON)),
    ],
    Mention: [Mention(Reach.OPPONENT_HAND, SPAN)],
    Effect: [
        QUICK,
        replace(QUICK, kind=EffectKind.IGNITION, spell_speed=1),
        replace(QUICK, kind=EffectKind.CONTINUOUS, spell_speed=0),
        replace(QUICK, costs=(), zones=only(Zone.MONSTER, Zone.SPELL_TRAP)),
    ],
    Span: [Span(1, 4)],
    Cause: list(Cause),
    bool: [True, False],
    int: [0, 1, 2, 400],
    str: ["Dragon", "DARK", "Test Monster", "Test", "2", "bait"],
}
_AS_VALUES = 11


@cache
def values_of(hint):
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return [value for part in parts for value in values_of(part)]
    if origin in (frozenset, tuple):
        return [origin((value,)) for value in values_of(parts[0])] + [origin()]
    if hint is NoneType:
        return [None]
    return list(hint) if issubclass(hint, StrEnum) else SAMPLES[hint][:_AS_VALUES]


@cache
def hints(shape):
    return get_type_hints(shape)


def variations(fact, field):
    """The fact with each other value in that field."""
    values = values_of(hints(type(fact))[field])
    others = (value for value in values if value != getattr(fact, field) and (field, value) != ("divisor", 0))
    return (replace(fact, **{field: value}) for value in others)
