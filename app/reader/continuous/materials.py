"""What may be used for a summon, and effects that make one easier."""

from msgspec.structs import replace

from app.cards.model import ATTRIBUTES
from app.effects.action import Action
from app.effects.history import Done, Quality
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, Amount, Bond, CardFilter, Measure, Past, Selection
from app.effects.terms import Party, SummonMethod
from app.effects.verb import Verb
from app.reader.continuous.restrictions import Deeds, barring
from app.reader.continuous.statement import (
    CANNOT_BE,
    OF_PLAYER,
    PLAYER_CANNOT,
    STATEMENT,
    SUBJECT,
    Stated,
    Statements,
    Tail,
    excepting,
    framed,
    said_of,
    with_fields,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import Figures
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import IS, A
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both, having, none_of, number_test, tied
from app.reader.nouns.noun import likeness
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT

Methods = frozenset[SummonMethod]
_FROM_EXTRA_DECK = frozenset({SummonMethod.FUSION, SummonMethod.SYNCHRO, SummonMethod.XYZ, SummonMethod.LINK})
_TRIBUTE = frozenset({SummonMethod.TRIBUTE})
_TRIBUTE_SUMMON = Deed(Verb.NORMAL_SUMMON, methods=_TRIBUTE)
_MATERIAL = "(material~ [monster~])"

# The summon that a card is used for: its methods, and the monster that it makes.
PURPOSE = Phrase[Deed]("summon purpose", passes_rank=True)
USE = Phrase[Deed]("use", passes_rank=True)
PURPOSE.means("for a special summon from the extra deck", Deed(Verb.SPECIAL_SUMMON, methods=_FROM_EXTRA_DECK))


@PURPOSE.rule(
    "the <methods> summon of <made:any cards>",
    f"for [{A} | the | any | that] [<methods>] summon [of <made:any cards>]",
    "for <made:possessor> [<methods>] summon",
    "to [<methods>] summon <made:any cards>",
)
@PURPOSE.rule("for <made:any cards>")
@USE.rule(f"as [{A}] [<methods>] {_MATERIAL}")
def purpose(methods: Methods = frozenset(), made: CardFilter | None = None) -> Deed:
    return Deed(Verb.NORMAL_SUMMON if methods == _TRIBUTE else Verb.SPECIAL_SUMMON, made, methods)


USE.passes("<purpose:summon purpose>")


@USE.rule(f"as [{A}] [<methods>] {_MATERIAL} <purpose:summon purpose>")
def used_for(purpose: Deed, methods: Methods = frozenset()) -> Deed:
    return replace(purpose, methods=purpose.methods or methods)


_TRIBUTED = "(tributed | used as a tribute)"


@CANNOT_BE.rule(f"{_TRIBUTED} [,] except <allowed:summon purpose>", yields=-1)
def tributed_only_for(allowed: Deed) -> Statements:
    so_tributed = CardFilter(history=(Past(Done.TRIBUTED, allowed.methods),))
    for_nothing_else = barring((Deed(Verb.TRIBUTE),), excepting(SUBJECT, so_tributed))
    return (*(not_material(purpose(_TRIBUTE), allowed) if allowed.cards else ()), *for_nothing_else)


@CANNOT_BE.rule("used <use> [[,] (except | unless it is) <allowed:summon purpose>]", yields=-3)
@CANNOT_BE.rule(
    f"{_TRIBUTED} <use:summon purpose> [[,] (except | unless it is) <allowed:summon purpose>]", yields=-3
)
def not_material(use: Deed, allowed: Deed | None = None) -> Statements:
    if allowed and allowed.cards:
        use = replace(
            use, cards=excepting(use.cards or ANY_CARD, allowed.cards), methods=use.methods or allowed.methods
        )
    elif allowed:
        use = replace(use, methods=frozenset(SummonMethod) - allowed.methods)
    return (Stated(Lasting.CANNOT_BE_MATERIAL, SUBJECT, deeds=(use,)),)


@PLAYER_CANNOT.rule("use <cards:any cards?> <use> [[,] except <allowed:summon purpose>]", yields=-3)
def cannot_use(cards: CardFilter, use: Deed, allowed: Deed | None = None) -> Statements:
    return said_of(not_material(use, allowed), cards)


@PLAYER_CANNOT.rule("tribute <cards:any cards> for a tribute summon", yields=-3)
def cannot_tribute_for_a_summon(cards: CardFilter) -> Statements:
    return cannot_use(cards, Deed(Verb.NORMAL_SUMMON, methods=frozenset({SummonMethod.TRIBUTE})))


@OF_PLAYER.rule("can only use <cards:any cards?> <use>")
def can_only_use(cards: CardFilter, use: Deed) -> Statements:
    return cannot_use(excepting(MONSTERS, cards), use)


@STATEMENT.rule(
    f"[if this card is used <use> ,] (all [the] | the) other [<method>] {_MATERIAL} (must be | are)"
    " <description>",
    f"the other [<method>] {_MATERIAL} <barred=cannot be> <description>",
)
def picky(
    description: CardFilter, use: Deed | None = None, method: SummonMethod | None = None, barred: bool = False
) -> Statements:
    description = none_of(description) if barred else description
    deed = use or purpose(frozenset({method} if method else ()))
    return (Stated(Lasting.OTHER_MATERIALS, THIS_CARD, traits=description, deeds=(deed,)),)


@CANNOT_BE.rule(f"used <use> [,] unless (all [the] | the) other {_MATERIAL} {IS} <description>", yields=-4)
def only_beside(use: Deed, description: CardFilter) -> Statements:
    return with_fields(picky(description, use), cards=SUBJECT)


@CANNOT_BE.rule(
    f"used <use> [,] except <allowed:summon purpose> , and (all [the] | the) other {_MATERIAL} must be"
    " <description>",
    yields=-5,
)
def only_for_and_beside(use: Deed, allowed: Deed, description: CardFilter) -> Statements:
    return (*not_material(use, allowed), *only_beside(use, description))


_NORMAL_SUMMON = "(normal summon~ [(/ | or) set~])"
_EACH_TURN = "[(per | each) turn]"


@OF_PLAYER.rule(
    "can [also] <summons> <group> [<frames:frame>] [<frames:frame>] [,] [<exception> ,]"
    f" in addition to (your | their) {_NORMAL_SUMMON}"
)
def extra_summon(
    summons: Deeds, group: Selection, frames: tuple[Tail, ...], exception: CardFilter | None = None
) -> Statements | None:
    if exception and not frames:
        return None  # the noun takes it
    group = replace(group, cards=both(group.cards, exception)) if exception else group
    more = None if group.most == 1 else Amount(group.most or 1)
    return framed((Stated(Lasting.EXTRA_NORMAL_SUMMON, group.cards, amount=more, deeds=summons),), *frames)


@OF_PLAYER.rule(
    f"can {_NORMAL_SUMMON} <more:number> (additional | extra) time~ {_EACH_TURN}",
    f"can conduct [up to] <more:number> additional {_NORMAL_SUMMON} {_EACH_TURN}",
    f"can conduct [up to] <total:number> {_NORMAL_SUMMON} {_EACH_TURN} [<frame>] [, not just 1]",
)
def more_summons(more: int = 0, total: int = 0, frame: Tail | None = None) -> Statements | None:
    extra = more or total - 1
    return framed((Stated(Lasting.EXTRA_NORMAL_SUMMON, amount=None if extra == 1 else Amount(extra)),), frame)


_CHEAPER = "((for | with) <fewer:number> (less | fewer) tribute~ | without tributing)"
_ALL_TRIBUTES = 2


@OF_PLAYER.rule(f"can (normal | tribute) summon [(/ | or) set] <group:affected> [<frame>] {_CHEAPER}")
@STATEMENT.rule(f"each turn , <group> you normal summon can be summoned {_CHEAPER}")
def fewer_tributes(
    group: Selection, fewer: int = _ALL_TRIBUTES, frame: Tail | None = None
) -> Statements | None:
    times = group.most if group.cards.ref is None else None
    return framed(
        (Stated(Lasting.FEWER_TRIBUTES, group.cards, Party.YOU, amount=Amount(fewer), times=times),), frame
    )


# How a card may be used, before the summon is known.
EASING = Phrase[Stated]("easing", passes_rank=True)
AS_WHAT = Phrase[Stated]("as what", passes_rank=True)
_EASES = Stated(Lasting.EASES_SUMMON, SUBJECT)
_ONE_OF = f"[1 of the [other] | {A} | the]"
_CORRECT = f"[, but the other [fusion] {_MATERIAL} must be [the] correct [one~]]"
AS_WHAT.words(
    {
        f"as {_ONE_OF} [fusion | synchro | xyz | link] {_MATERIAL}": _EASES,
        "as 1 of the monsters required for the ritual summon": _EASES,
        "as the entire (material | tribute | requirement) [requirement]": replace(_EASES, exact=True),
    }
)
_NAMED_MATERIAL = replace(_EASES, traits=tied(Bond.MENTIONED_ON, MONSTERS))
_ANY_NAMED = f"[any] 1 [fusion] {_MATERIAL}"
_BY_NAME = "((mentioned by name | whose name is [specifically] (listed | mentioned)) [on <made:any cards>])"


@AS_WHAT.rule(f"as a substitute for {_ANY_NAMED} [{_BY_NAME}] {_CORRECT}")
def as_substitute(made: CardFilter | None = None) -> Stated:
    return replace(_NAMED_MATERIAL, deeds=(purpose(frozenset({SummonMethod.FUSION}), made),))


@STATEMENT.rule(f"you can substitute <cards:any cards> for {_ANY_NAMED} {_CORRECT}")
def substitutes(cards: CardFilter) -> Statements:
    return said_of((as_substitute(),), cards)


@STATEMENT.rule(f"you can substitute <cards> for {_ANY_NAMED} that lists an attribute [,] on <made:cards>")
def substitutes_an_attribute(cards: CardFilter, made: CardFilter) -> Statements:
    any_attribute = CardFilter(attributes=frozenset(ATTRIBUTES))
    return said_of((replace(as_substitute(made), traits=any_attribute),), cards)


@AS_WHAT.rule("as <description> [for material]", f"as {A} <description:adjectives>", yields=1)
def as_another(description: CardFilter) -> Stated | None:
    return None if description.ref else replace(_EASES, traits=description)


@AS_WHAT.rule("as [<least:number> or] <number> tributes", kind=Lasting.COUNTS_AS_TRIBUTES)
@AS_WHAT.rule(f"as <number> [xyz | link] {_MATERIAL}", kind=Lasting.EASES_SUMMON)
def as_several(kind: Lasting, number: int, least: int = 1) -> Stated:
    return replace(_EASES, kind=kind, amount=Amount(number))


_INSTEAD_OF_MONSTERS = "[,] (as well as monsters | instead of a monster)"


@EASING.rule(
    "[you can [also]] (treat | use) <group?> <how:as what>",
    "<group> can [also] be (used | treated) <how:as what>",
)
@EASING.rule("can [also] be (used | treated) <how:as what>", group=Selection(THIS_CARD))
@EASING.rule(f"you can [also] tribute <group> {_INSTEAD_OF_MONSTERS}", how=_EASES)
def easing(group: Selection, how: Stated) -> Stated:
    return replace(said_of((how,), group.cards)[0], chosen=group if group.cards.ref is None else None)


@EASING.rule("you can substitute <group> for [any] 1 <description>")
def stands_in(group: Selection, description: CardFilter) -> Stated:
    return easing(group, replace(_EASES, traits=description))


@EASING.rule("you can [also] <costs> <how:as what>", yields=1)
def paid_with(costs: tuple[Action, ...], how: Stated) -> Stated | None:
    return replace(easing(costs[0].cards, how), steps=costs) if costs[0].cards else None


@EASING.rule("<owned:owned traits> can be treated as (<new:new traits> | <lender>)")
def other_name(
    owned: tuple[Selection, Traits],
    new: CardFilter | None = None,
    lender: tuple[CardFilter, Traits | None] | None = None,
) -> Stated:
    owner, traits = owned
    return replace(_EASES, cards=owner.cards, traits=likeness(traits, lender[0], True) if lender else new)


# The summon in question, and a card that has to be among its materials.
OCCASION = Phrase[tuple[Deed, CardFilter | None]]("occasion", passes_rank=True)
_USES_MONSTERS = "[with a card effect that requires use of monsters]"


@OCCASION.rule(
    f"(if | when) [<using:any cards> ({IS} | would be)] used <use>",
    "(if | when) you use <using:any cards?> <use>",
    "<use:summon purpose>",
)
@OCCASION.rule("to tribute summon this card face-up", use=purpose(_TRIBUTE, THIS_CARD), yields=-1)
def occasion(use: Deed, using: CardFilter | None = None) -> tuple[Deed, CardFilter | None]:
    return use, using


@OCCASION.rule(
    f"(if | when) you [would] <methods> summon [<made:any cards?>] {_USES_MONSTERS} [using <using:any cards>]"
)
def on_summoning(
    methods: Methods, made: CardFilter | None = None, using: CardFilter | None = None
) -> tuple[Deed, CardFilter | None]:
    return purpose(methods, made), using


@STATEMENT.rule(
    "<occasion> [<frame>] , <easing> [for that [tribute] summon]",
    "<easing> [<frame>] [,] <occasion>",
    yields=1,
)
def eased(
    occasion: tuple[Deed, CardFilter | None], easing: Stated, frame: Tail | None = None
) -> Statements | None:
    deed, using = occasion
    if easing.kind is Lasting.COUNTS_AS_TRIBUTES:
        return framed((replace(easing, against=deed.cards, chosen=None),), frame)
    if using and easing.cards == IT:
        easing, using = replace(easing, cards=using), None
    return framed((replace(easing, deeds=(deed,), against=using),), frame) if deed.methods else None


@STATEMENT.rule("<easing>")
def eased_anyhow(easing: Stated) -> Statements | None:
    return (easing,) if easing.deeds else None


@OF_PLAYER.rule(
    "can tribute <group> [<purpose:summon purpose>] [<frame>] [,]"
    " (as if you controlled | even though you do not control) (it | them)"
)
def tributes_theirs(
    group: Selection, purpose: Deed = _TRIBUTE_SUMMON, frame: Tail | None = None
) -> Statements | None:
    return framed((replace(easing(group, _EASES), deeds=(purpose,)),), frame)


@STATEMENT.rule(
    "if you can pendulum summon level <number> , you can pendulum summon this face-up card <places>"
)
def pendulum_level(number: int, places: tuple[Place, ...]) -> Statements:
    level = number_test(Measure.LEVEL, Figures((number,)))
    deed = purpose(frozenset({SummonMethod.PENDULUM}))
    return (replace(_EASES, cards=both(THIS_CARD, in_places(places)), traits=level, deeds=(deed,)),)


@STATEMENT.rule(
    "if you would tribute a monster~ <purpose:summon purpose> , you can tribute <group> [,]"
    " even though you do not control (it | them)"
)
def tributes_theirs_too(purpose: Deed, group: Selection) -> Statements | None:
    return tributes_theirs(group, purpose)


@OF_PLAYER.rule(
    "can conduct tribute summons [of monsters] that <predicate:tributes needed> by <costs:costs by>"
    " instead of"
    r" tributing [\( it is still treated as a tribute summon \)]"
)
def other_tributes(predicate: CardFilter, costs: tuple[Action, ...]) -> Statements:
    return (Stated(Lasting.EASES_SUMMON, deeds=(purpose(_TRIBUTE, predicate),), steps=costs, exact=True),)


Phrase[CardFilter]("tributes needed").words(
    {
        "require 1 tribute": having(Quality.NEEDS_ONE_TRIBUTE),
        "require 2 tributes": having(Quality.NEEDS_TWO_TRIBUTES),
    }
)


@OF_PLAYER.rule(
    "can conduct 1 pendulum summon of <cards:any cards> [<frames:frame>] [<frames:frame>] [,]"
    " in addition to your pendulum summon"
)
def extra_pendulum_summon(cards: CardFilter, frames: tuple[Tail, ...]) -> Statements | None:
    return framed((Stated(Lasting.EXTRA_PENDULUM_SUMMON, cards),), *frames)
