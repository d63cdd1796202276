"""Qualifiers that describe: "except ...", "that mentions ...", "this card points to"."""

import re

from msgspec.structs import replace

from app.effects.selection import (
    CardFilter,
    Mark,
    Ref,
    Selection,
)
from app.effects.terms import Position, SummonMethod, Zone
from app.reader import amounts, nouns
from app.reader.phrases.filters import UNSEEN, both, either
from app.reader.phrases.noun_words import METHOD_WORD, NAME, marked
from app.reader.phrases.phrasebook import Found, joined
from app.reader.phrases.qualifier_table import QUALIFIERS, THAT_IS, WAS, none_of

_NAMES = rf"{NAME}(?:(?:,? (?:or|and|and/or) |, ){NAME})*"


@QUALIFIERS.rule(r"\(?(?:except(?: for)?|other than|excluding|but not) (?P<barred>.+?)\)?")
def _except(found: Found, selection: Selection) -> CardFilter | None:
    if re.search(r", (?:(?:and|or|and/or) (?:\d|up to|all|this card)|from |in |on )", found["barred"]):
        return None  # the list of cards goes on after the exception
    if re.match(r"this (?:one|card) from ", found["barred"]):
        return None  # the place is that of the other cards
    barred = nouns.read_filter(found.part("barred"), found.scope)
    if barred is None:
        return None
    if barred.ref is Ref.THIS:
        return CardFilter(other=True)
    if barred.other:  # 'except another "X"'
        barred = replace(barred, other=False)
    return none_of(barred)


@QUALIFIERS.rule(
    r"that (?P<first>(?:is|are|mentions?) .+?),? or (?:that )?(?P<second>(?:is|are|mentions?) .+)"
)
def _this_or_that(found: Found, selection: Selection) -> CardFilter | None:
    """'that is "X" or mentions it'."""
    names = frozenset(found.part("first").names())
    choices = []
    for part in (found.part("first"), found.part("second")):
        verb, _, rest = part.words.partition(" ")
        what = part.cut(len(verb) + 1 + len("either ") * rest.startswith("either "))
        if not verb.startswith("mention"):
            choices.append(nouns.read_description(what, found.scope))
        elif rest in ("it", "them", "either of them") or re.fullmatch(_NAMES, rest):
            choices.append(CardFilter(mentions=frozenset(what.names()) or names))
    known = [choice for choice in choices if choice]
    return either(known) if len(known) == 2 else None


@QUALIFIERS.rule(r"but only 1 copy of each")
def _one_copy(found: Found, selection: Selection) -> Selection:
    return replace(selection, distinct_names=True)


@QUALIFIERS.rule(r"(?:from )?among (?P<what>.+)")
def _among(found: Found, selection: Selection) -> CardFilter | None:
    what = nouns.read_filter(found.part("what"), found.scope)
    return what if what and what.ref is None else None


@QUALIFIERS.rule(r"except (?P<place>(?:in|from) .+)")
def _not_there(found: Found, selection: Selection) -> CardFilter | None:
    there = nouns.read_monsters_in(found.part("place"))
    return there and none_of(there)


@QUALIFIERS.rule(NAME)
def _archetype_after(found: Found, selection: Selection) -> CardFilter | None:
    """'monster "Fur Hire"'."""
    return (
        None
        if selection.cards.ref or selection.cards.names
        else CardFilter(archetypes=frozenset(found.text.names()))
    )


@QUALIFIERS.rule(r"\((?:either |any combination of )?(?P<what>[^()\d][^()]*)\)")
def _bracketed(found: Found, selection: Selection) -> CardFilter | None:
    return nouns.read_description(found.part("what"), found.scope)


@QUALIFIERS.rule(
    rf"(?:that|which) (?:mentions?|(?:specifically )?lists?) (?:the card (?:name )?)?(?P<names>{_NAMES})"
    r"(?: in (?:its|their) (?:card )?texts?| as (?:a )?(?:fusion |synchro )?material)?"
)
def _mentions(found: Found, selection: Selection) -> CardFilter:
    names = frozenset(found.part("names").names())
    is_term = any(name.endswith((" monster", " Counter")) for name in names)  # printed without quotes
    return UNSEEN if is_term else CardFilter(mentions=names)


@QUALIFIERS.rule(
    r"(?:that|which) (?:mentions?|(?:specifically )?lists?) (?P<what>.+?)(?:'s(?: card)? name)?"
    r"(?: in its text| as (?:a )?(?:fusion )?material(?: monster)?)?"
)
def _mentions_class(found: Found, selection: Selection) -> CardFilter | None:
    what = nouns.read_filter(found.part("what"), found.scope)
    if what is not None and what.names:
        return CardFilter(mentions=what.names)
    if what is not None and what.ref is Ref.THIS:
        return CardFilter(mentions=frozenset({found.scope.card.name}))
    return what and UNSEEN


@QUALIFIERS.rule(
    rf"(?:with|that has|that have|that includes?) (?P<names>{_NAMES}) in (?:its|their|the) "
    r"(?:original |card )?names?",
    rf"whose (?:original )?name includes (?P<names>{_NAMES})",
)
def _in_name(found: Found, selection: Selection) -> CardFilter:
    return CardFilter(archetypes=frozenset(found.part("names").names()))


@QUALIFIERS.rule(
    r"(?:whose original (?:name|type|attribute)s? (?:is|are)|that (?:was|were|is) originally) (?P<what>.+)",
    r"(?:that|which) (?:is|are) (?P<no>not )?(?P<what>.+)",
)
def _copula(found: Found, selection: Selection) -> Selection | CardFilter | None:
    if not found["no"] and re.fullmatch(r"(?:an )?equip (?:card|spell)s?", found["what"]):
        return _as_equip(selection)
    what = nouns.read_description(found.part("what"), found.scope)
    return none_of(what) if what and found["no"] else what


def _as_equip(selection: Selection) -> Selection:
    """A monster that is an Equip Card stands in the Spell & Trap Zone."""
    cards = replace(selection.cards, zones=frozenset({Zone.SPELL_TRAP}))
    return replace(selection, cards=both(cards, marked(Mark.IS_EQUIP)))


@QUALIFIERS.rule(rf"{THAT_IS}(?:being )?treated as (?:an )?equip (?:card|spell)s?(?: cards?)?")
def _treated_as_equip(found: Found, selection: Selection) -> Selection:
    return _as_equip(selection)


@QUALIFIERS.rule(rf"{THAT_IS}treated as (?:a )?continuous (?:spell|trap)s?(?: cards?)?")
def _treated_as_continuous(found: Found, selection: Selection) -> Selection:
    return replace(selection, cards=replace(selection.cards, zones=frozenset({Zone.SPELL_TRAP})))


@QUALIFIERS.rule(r"whose original attribute/type (?:is|are) (?P<attribute>\w+)/(?P<type>[\w -]+)")
def _attribute_and_type(found: Found, selection: Selection) -> CardFilter | None:
    return nouns.read_description(joined(found.part("attribute"), found.part("type")), found.scope)


@QUALIFIERS.rule(r"(?:that )?you (?:targeted|selected)(?: with this card)?")
def _targeted(found: Found, selection: Selection) -> CardFilter | None:
    return CardFilter(ref=Ref.TARGET) if found.scope.targets else None


@QUALIFIERS.rule(rf"{THAT_IS}attached to (?P<holder>.+)")
def _attached(found: Found, selection: Selection) -> CardFilter | None:
    """A situation counts materials, but does not say what they are."""
    holder = nouns.read_filter(found.part("holder"), found.scope)
    return holder and CardFilter(ref=Ref.PREVIOUS, zones=frozenset({Zone.NONE}), unseen=True)


@QUALIFIERS.rule(
    rf"{WAS}(?P<methods>(?:{METHOD_WORD})(?:(?:/| or |, or |, )(?:{METHOD_WORD}))* )?summoned"
    r"(?:/set| or set)?"
    r"(?P<how> (?:using|by|with|from the (?!extra)) ?[^,]+? as (?:a )?material"
    r"| from (?:the|your|a) (?:hand|deck|gy|graveyard|spell & trap zone))?"
    r"(?P<extra> from the extra deck)?(?P<now> (?:during )?this turn)?"
)
def _summoned(found: Found, selection: Selection) -> CardFilter:
    marks = [Mark.FROM_EXTRA_DECK] * bool(found["extra"]) + [Mark.SUMMONED_THIS_TURN] * bool(found["now"])
    methods = frozenset(method for method in SummonMethod if method in found["methods"])
    return CardFilter(summoned=methods, marks=frozenset(marks), unseen=bool(found["how"]))


@QUALIFIERS.rule(rf"{THAT_IS}in (?P<face>face-up |face-down )?(?P<position>attack|defense) position")
def _position(found: Found, selection: Selection) -> CardFilter:
    face_up = found["face"] == "face-up " if found["face"] else None
    return CardFilter(positions=frozenset({Position(found["position"])}), face_up=face_up)


@QUALIFIERS.rule(r"\((?:min\.? ?(?P<least>\d+)(?: from each)?)?(?:, )?(?:max\.? ?(?P<most>\d+))?\)")
def _range(found: Found, selection: Selection) -> Selection:
    most = int(found["most"]) if found["most"] else selection.most
    return replace(selection, least=int(found["least"] or selection.least), most=most)


@QUALIFIERS.rule(r"\(?including (?:at least )?(?P<what>.+?)\)?")
def _including(found: Found, selection: Selection) -> Selection | None:
    what = nouns.read_filter(found.part("what"), found.scope)
    return replace(selection, including=what) if what else None


@QUALIFIERS.rule(r"(?:up to|equal to) (?P<amount>.+)")
def _counted(found: Found, selection: Selection) -> Selection | None:
    amount = amounts.read_amount(found.part("amount"), found.scope)
    return (
        nouns.counted_by(selection, amount, exactly=found.text.words.startswith("equal")) if amount else None
    )


@QUALIFIERS.rule(rf"{THAT_IS}equipped with (?P<what>.+)")
def _equipped_with(found: Found, selection: Selection) -> CardFilter | None:
    what = nouns.read_filter(found.part("what"), found.scope)
    if what is None:
        return None
    if what.ref is Ref.THIS:
        return CardFilter(ref=Ref.EQUIPPED)
    narrow = bool(what.names or what.archetypes or what.kinds)
    return replace(marked(Mark.HAS_EQUIP), unseen=narrow)


@QUALIFIERS.rule(rf"{THAT_IS}equipped to (?P<what>.+?)(?P<by> by (?:this|its(?: own)?|this card's) effect)?")
def _equipped_to(found: Found, selection: Selection) -> CardFilter | None:
    what = nouns.read_filter(found.part("what"), found.scope)
    if what is None:
        return None
    worn = (
        marked(Mark.EQUIPPED_TO_THIS) if what.ref is Ref.THIS else replace(marked(Mark.IS_EQUIP), unseen=True)
    )
    return (
        worn
        if selection.cards.zones or selection.cards.ref
        else replace(worn, zones=frozenset({Zone.SPELL_TRAP}))
    )


@QUALIFIERS.rule(
    r"(?:in (?:a|the|your) zones? )?(?:that )?(?P<what>.+?) points? to",
    r"(?:that points?|pointing) to (?P<pointed>.+)",
    rf"{THAT_IS}(?P<co>co-)?linked (?:to|with) (?P<linked>.+)",
)
def _linked(found: Found, selection: Selection) -> CardFilter | None:
    group = next(name for name in ("what", "pointed", "linked") if found[name])
    what = nouns.read_filter(found.part(group), found.scope)
    if what is None:
        return None
    if what.ref is Ref.THIS and group == "what":
        return marked(Mark.POINTED_TO)
    if what.ref is Ref.THIS and found["co"]:
        return marked(Mark.POINTED_TO, Mark.CO_LINKED)
    return replace(marked(Mark.LINKED), unseen=True)


@QUALIFIERS.rule(
    rf"{THAT_IS}in (?:the same columns? as (?P<what>.+)|(?P<owner>.+)'s (?:current |same )?column"
    r"|the (?:same )?column (?P<was>.+) was in|(?P<its>its|its same|that|their|the same|this) columns?)"
)
def _column(found: Found, selection: Selection) -> CardFilter | None:
    if found["its"]:
        ours = found["its"] == "this" or (found["its"] == "its" and found.scope.it.ref is Ref.THIS)
        return marked(Mark.IN_THIS_COLUMN) if ours else UNSEEN
    if found["was"]:
        return nouns.read_filter(found.part("was"), found.scope) and UNSEEN
    what = nouns.read_filter(found.part("what" if found["what"] else "owner"), found.scope)
    return what and (marked(Mark.IN_THIS_COLUMN) if what.ref is Ref.THIS else UNSEEN)


@QUALIFIERS.rule(r"(?:(?:that|which) (?:is|are) )?(?:battling|that battles?) (?P<what>.+)")
def _battling(found: Found, selection: Selection) -> CardFilter | None:
    what = nouns.read_filter(found.part("what"), found.scope)
    if what is not None and what.ref is Ref.THIS:
        return CardFilter(marks=frozenset({Mark.BATTLING}), ref=Ref.THEIR_BATTLER)
    return what and replace(
        marked(Mark.BATTLING), unseen=bool(what.ref is None and (what.archetypes or what.tags or what.types))
    )
