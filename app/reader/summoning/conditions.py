"""Summoning conditions, and what a card always counts as."""

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.effect import Reading
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, Amount, CardFilter, Measure, Past, Selection
from app.effects.span import Span
from app.effects.terms import Period, SummonMethod
from app.effects.verb import Verb
from app.reader.conditions.logic import negated
from app.reader.continuous.effects import Sources
from app.reader.continuous.restrictions import Deeds, summon
from app.reader.continuous.sentences import ONE_UNION
from app.reader.continuous.statement import excepting, flat
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import AND, OR, A
from app.reader.nouns.filters import ANY_CARD, either
from app.reader.nouns.placing import in_places
from app.reader.summoning.procedures import CARD_RULE, MANNERS, TRANSFER, way

_THIS = "[this (card | monster) | this face-down card in the extra deck]"
_ONLY_BY = Modifier(Lasting.SUMMONED_ONLY_BY, THIS_CARD)
_BY = "(by | with)"

# One way in which the card may come: "Fusion Summoned with ...", "Special Summoned by Tributing ...".
ROUTE = Phrase[Reading]("route", passes_rank=True)
MEANS = Phrase[CardFilter]("summoning card", passes_rank=True)
MEANS.means("its own [pendulum] effect | (the following | this) effect", THIS_CARD, yields=-1)
MEANS.passes("the ritual spell card [,] <cards:any cards>", yields=-1)


@MEANS.rule("<sources>")
def effects_of(sources: Sources) -> CardFilter:
    return either([each.cards for each in sources])


@ROUTE.rule(
    f"<methods> summoned [<places>] [{_BY} <means:summoning card>]"
    " [[,] (using | with) [only] <materials:group>]"
    " [([,] without using | , and you cannot use) <barred:any cards>]"
)
def by_means(
    methods: frozenset[SummonMethod],
    span: Span,
    places: tuple[Place, ...] = (),
    means: CardFilter | None = None,
    materials: Selection | None = None,
    barred: CardFilter | None = None,
) -> Reading | None:
    used = excepting(materials.cards if materials else ANY_CARD, barred)
    if SummonMethod.SPECIAL in methods and means is None:
        return None
    verb = Verb.NORMAL_SUMMON if methods == {SummonMethod.TRIBUTE} else Verb.SPECIAL_SUMMON
    deed = Deed(verb, in_places(places) if places else None, methods)
    only = replace(
        _ONLY_BY, against=means, traits=None if used == ANY_CARD else used, deeds=(deed,), span=span
    )
    is_any_effect = methods == {SummonMethod.SPECIAL} and means == CardFilter()
    return Reading(permissions=(only,), cannot_special_summon=not is_any_effect)


ROUTE.rule("(with | by) <means:summoning card>", methods=frozenset({SummonMethod.SPECIAL}), yields=3)(
    by_means
)


@ROUTE.rule(rf"special summoned {MANNERS} [\( in which case you do not use <name> \)]")
def own_way(stated: tuple[Details, ...], span: Span, name: str = "") -> Reading | None:
    procedure = way(SummonMethod.SPECIAL, stated, span)
    if procedure is None or not (procedure.costs or procedure.conditions):
        return None
    return Reading(procedures=(procedure,), cannot_special_summon=True, must_be_summoned_properly=True)


_NO_OTHER_WAY = "[[,] and <never=cannot be special summoned (by | in) [any] other way~>]"


@CARD_RULE.rule(
    f"{_THIS} must [<first=first>] be [either] <routes:route> ([,] or [be] <routes:route>)* {_NO_OTHER_WAY}",
    f"{_THIS} must be <routes:route> [,] and <first=can then be> <routes:route>",
    f"{_THIS} can only be <routes:route>",
)
def must_be(routes: tuple[Reading, ...], span: Span, first: bool = False, never: bool = False) -> Reading:
    procedures = tuple(replace(it, span=span) for it in flat(each.procedures for each in routes))
    is_strict = any(each.cannot_special_summon for each in routes)
    return Reading(
        procedures=procedures,
        permissions=flat(each.permissions for each in routes),
        cannot_special_summon=is_strict and (never or not first),
        must_be_summoned_properly=first or bool(procedures),
    )


@CARD_RULE.rule(f"{_THIS} can only be special summoned {MANNERS}", yields=-1, first=True)
@CARD_RULE.rule(f"{_THIS} cannot be special summoned [,] except {MANNERS}", first=False)
def only_its_own_way(stated: tuple[Details, ...], span: Span, first: bool) -> Reading | None:
    """An old "can only be" is today's "must first be"."""
    route = own_way(stated, span)
    return route and must_be((route,), span, first)


@CARD_RULE.rule(
    f"{_THIS} (cannot be special summoned [,] except | can only be placed on the field)"
    f" {_BY} (<means:summoning card> | [{A}] <methods> summon [{_BY} <means:summoning card>])"
)
def only_by(
    span: Span,
    means: CardFilter | None = None,
    methods: frozenset[SummonMethod] = frozenset({SummonMethod.SPECIAL}),
) -> Reading | None:
    return by_means(methods, span, means=means)


@CARD_RULE.rule(f"{_THIS} cannot be <methods> summoned [,] except {_BY} <means:summoning card>", yields=1)
def so_only_by(methods: frozenset[SummonMethod], means: CardFilter, span: Span) -> Reading | None:
    only = by_means(methods, span, means=means)
    return only and replace(only, cannot_special_summon=False)


@CARD_RULE.rule(
    f"[{A}] <methods> summon of this (card | monster) can only be (done | conducted) with <materials:group>"
)
@CARD_RULE.rule(
    "if you <methods> summon this card , (all | the) (tribute~ | materials) must be <materials:description>"
)
def only_from(
    methods: frozenset[SummonMethod], materials: Selection | CardFilter, span: Span
) -> Reading | None:
    used = materials if isinstance(materials, Selection) else Selection(materials)
    only = by_means(methods, span, materials=used)
    return only and replace(only, cannot_special_summon=False)


CARD_RULE.words(
    {
        f"{_THIS} cannot be normal summoned [(/ | or | nor) set]": Reading(cannot_normal_summon=True),
        f"{_THIS} cannot be special summoned [by other ways]": Reading(cannot_special_summon=True),
        f"{_THIS} cannot be normal [summoned [(/ | or) set] [,]] or special summoned": Reading(
            cannot_normal_summon=True, cannot_special_summon=True
        ),
    }
)


@CARD_RULE.rule(f"{_THIS} cannot be special summoned <places>")
def not_from(places: tuple[Place, ...]) -> Reading:
    return Reading(not_summoned_from=in_places(places).zones)


@CARD_RULE.rule(f"{_THIS} cannot be special summoned <places> <stated:summon proviso>", yields=1)
def not_from_while(places: tuple[Place, ...], stated: Details, span: Span) -> Reading | None:
    terms = way(SummonMethod.NORMAL, (stated,), span)
    if terms is None or not terms.conditions:
        return None
    there = replace(THIS_CARD, zones=in_places(places).zones)
    deeds = (replace(summon(SummonMethod.SPECIAL), cards=there),)
    ban = Modifier(Lasting.CANNOT, deeds=deeds, conditions=terms.conditions, span=span)
    return Reading(permissions=(ban,))


@CARD_RULE.rule(rf"{_THIS} cannot be <method> summoned [\( but can be [normal] set \)]", yields=1)
def not_so(method: SummonMethod, span: Span) -> Reading:
    deeds = (replace(summon(method), cards=THIS_CARD),)
    return Reading(permissions=(Modifier(Lasting.CANNOT, deeds=deeds, span=span),))


@CARD_RULE.rule(f"{_THIS} cannot be <summons:summons done> [,] <stated:summon proviso>", barring=True)
@CARD_RULE.rule(
    f"{_THIS} can only be <summons:summons done> [,] <stated:summon proviso>", barring=False, yields=-2
)
def only_if(summons: Deeds, stated: Details, barring: bool, span: Span) -> Reading | None:
    terms = way(SummonMethod.NORMAL, (stated,), span)
    if terms is None or len(terms.conditions) != 1 or summons == (summon(SummonMethod.SPECIAL),):
        return None
    (condition,) = terms.conditions
    return Reading(summon_conditions=(replace(negated(condition) if barring else condition, span=span),))


def _about_itself(kind: Lasting, span: Span, **fields: object) -> Reading:
    return Reading(permissions=(replace(Modifier(kind, THIS_CARD, span=span), **fields),))


@CARD_RULE.rule("you can ritual summon this card with <means:summoning card>")
@CARD_RULE.rule(f"{_THIS} can only be ritual summoned with <means:summoning card>", yields=-3)
def ritual_spell(means: CardFilter, span: Span) -> Reading:
    """The old "can only be" stands for the same Japanese note, and bars no other way."""
    return _about_itself(Lasting.RITUAL_SUMMONED_WITH, span, against=means)


@CARD_RULE.rule("you must also <costs>")
def ritual_tributes(costs: tuple[Action, ...], span: Span) -> Reading | None:
    """An old Ritual Monster repeats what its Spell asks for."""
    is_by_level = all(each.verb is Verb.TRIBUTE and each.cards and each.cards.total for each in costs)
    return _about_itself(Lasting.RITUAL_SUMMONED_WITH, span, steps=costs) if is_by_level else None


@CARD_RULE.rule(
    "you can only <method> summon <cards:any cards> <times> <per:period> [<this_way=this way>]"
    " [, no matter which method you use]"
)
def limited(
    method: SummonMethod, cards: CardFilter, times: int, per: Period, span: Span, this_way: bool = False
) -> Reading:
    so_summoned = CardFilter(history=(Past(Done.SUMMONED, this_way=True),)) if this_way else None
    deed = replace(summon(method), cards=so_summoned)
    return _about_itself(Lasting.SUMMON_LIMIT, span, cards=cards, deeds=(deed,), times=times, per=per)


@CARD_RULE.rule("you can set this card from your hand to your spell & trap [card] zone as a spell [card]")
def set_as_spell(span: Span) -> Reading:
    return _about_itself(Lasting.SET_AS_SPELL, span)


@CARD_RULE.rule("you can only equip <number> monster~ at a time to this card [by this effect]")
def equip_limit(number: int, span: Span) -> Reading:
    return _about_itself(Lasting.EQUIP_LIMIT, span, amount=Amount(number))


@CARD_RULE.rule("this card's original <stat:plain stat> is always treated as <number>")
def printed_as(stat: Measure, number: int, span: Span) -> Reading:
    return _about_itself(Lasting.PRINTED_AS, span, stats=frozenset({stat}), amount=Amount(number))


_ALWAYS = "this card ['s name] is [also] always [treated as]"
_ARCHETYPES = f"{A} [card] <name> [card | monster] (({AND} | {OR}) [{A}] <name> [card | monster])*"


@CARD_RULE.rule(f"{_ALWAYS} <name>")
def always_named(name: str) -> Reading:
    return Reading(always_named=name)


@CARD_RULE.rule(f"({_ALWAYS} | this card ['s name] is <never=not | never> treated as) {_ARCHETYPES}")
def archetypes(name: tuple[str, ...], never: bool = False) -> Reading:
    return Reading(never_archetypes=frozenset(name)) if never else Reading(always_archetypes=frozenset(name))


# These repeat a rule of the game, or what the words before them have said.
@CARD_RULE.rule(
    "you do not use <name> | <name> is not (used | required)",
    TRANSFER,
    f"this [card] is not [treated as] {A} trap [card]",
    ONE_UNION,
    "[when you do this ,] [the] other fusion material~ [monster~] must be [the] correct [one~]",
    "you can only gain this effect once per turn",
)
def reminder(name: str = "") -> Reading:
    return Reading()


CARD_RULE.passes(r"\( <card rule> [.] \)")


@CARD_RULE.rule(
    r"<rule:card rule> \( ([in which case] you do not use <name> | this is treated as (a | an)"
    " <method> summon"
    r" | your choice , if tied) [.] \)"
)
def with_reminder(rule: Reading, name: str = "", method: SummonMethod | None = None) -> Reading:
    return rule
