"""Qualifiers that describe: "except ...", "that mentions ...", "this card points to"."""

import re

from msgspec.structs import replace

from app.effects.selection import (
    Amount,
    CardFilter,
    Mark,
    Measure,
    Ref,
    Relation,
    Selection,
)
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.reader import amounts, nouns
from app.reader.phrases.filters import ANY_CARD, UNSEEN, either
from app.reader.phrases.noun_words import METHOD_WORD, NAME, marked
from app.reader.phrases.numbers import COUNTER
from app.reader.phrases.phrasebook import Found
from app.reader.phrases.qualifier_table import QUALIFIERS, THAT_IS, TRAITS, WITH, bounded, none_of
from app.reader.phrases.references import SOME_EARLIER_CARDS

_WAS = r"(?:(?:that|which) (?:was|were|was/were|is|are|has been|have been) )?"
_NAMES = rf"{NAME}(?:(?:,? (?:or|and|and/or) |, ){NAME})*"
_HISTORY_WORD = (
    r"(?:this|that|the|a|an|your|opponent's|opponent|their|its|own|card|card's|cards|effect|effects"
    r"|effect\(s\)|turn|duel"
    r"|by|to|from|for|as|of|in|on|or|with|during|there|it|battle|phase|field|hand|deck|extra|gy"
    r"|graveyard|material|materials"
    r"|summon|summons|monster|monsters|monster's|spell|trap|spell/trap|previous|last|activate"
    r"|activation|cost|and sent|using|way"
    r"|result|play|same|resolution|of this|since|you|side|face-up|damage|calculation|step|because|was"
    rf"|were|destroyed|attack|zone|main|{METHOD_WORD}|{NAME})"
)
_HISTORY = (
    rf"{_WAS}(?:not |originally |already |properly )?(?:sent|destroyed|banished|tributed|used"
    r"|discarded|added|returned|placed|set|detached"
    r"|flipped|negated|revealed|excavated|drawn|equipped|targeted|chosen|selected|removed from play"
    rf"|activated|(?:(?:{METHOD_WORD}) )?summoned)"
    rf"(?: {_HISTORY_WORD})+"
)


def _plain(pattern: str, cards: CardFilter) -> None:
    QUALIFIERS.add(pattern, lambda found, selection: cards)


@QUALIFIERS.rule(r"\(?(?:except(?: for)?|other than|excluding|but not) (?P<barred>.+?)\)?")
def _except(found: Found, selection: Selection) -> CardFilter | None:
    if re.search(r", (?:(?:and|or|and/or) (?:\d|up to|all|this card)|from |in |on )", found["barred"]):
        return None  # the list of cards goes on after the exception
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
    return CardFilter(mentions=frozenset(found.part("names").names()))


@QUALIFIERS.rule(
    r"(?:that|which) (?:mentions?|(?:specifically )?lists?) (?P<what>.+?)(?:'s card name)?"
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
def _copula(found: Found, selection: Selection) -> CardFilter | None:
    what = nouns.read_description(found.part("what"), found.scope)
    return none_of(what) if what and found["no"] else what


@QUALIFIERS.rule(
    rf"{_WAS}(?P<methods>(?:{METHOD_WORD})(?:(?:/| or |, or |, )(?:{METHOD_WORD}))* )?summoned"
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
    rf"{THAT_IS}in (?:the same column as (?P<what>.+)|(?P<owner>.+)'s column"
    r"|(?P<its>its|that|their|the same|this) columns?)"
)
def _column(found: Found, selection: Selection) -> CardFilter | None:
    if found["its"]:
        ours = found["its"] == "this" or (found["its"] == "its" and found.scope.it.ref is Ref.THIS)
        return marked(Mark.IN_THIS_COLUMN) if ours else UNSEEN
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


_plain(rf"{THAT_IS}face-up", CardFilter(face_up=True))
_plain(r"(?:that|which) (?:is|are) (?:face-down|set)", CardFilter(face_up=False))
_plain(
    r"at random|\(at random\)|randomly|\(?of (?:your|their) choice\)?|\((?:your|their) choice\)"
    r"|\(?if (?:any|possible|able)\)?|\(your choice,? if tied\)|as possible"
    r"|\(if (?:it's a tie|tied), you (?:get to )?choose\)",
    ANY_CARD,
)
_plain(
    r"(?:that (?:is|are) )?owned by your opponent|(?:that )?your opponent owns",
    marked(Mark.OWNED_BY_OPPONENT),
)
_plain(r"(?:that )?you own|(?:that (?:is|are) )?owned by you", none_of(marked(Mark.OWNED_BY_OPPONENT)))
_plain(r"that (?:has )?attacked(?: this turn| during this battle phase)?", marked(Mark.ATTACKED))
_plain(r"that (?:did not|has not|have not) attack(?:ed)?(?: this turn)?", none_of(marked(Mark.ATTACKED)))
_plain(r"that (?:has )?declared an attack(?: this turn)?", marked(Mark.DECLARED_ATTACK))
_plain(
    r"that (?:did not declare|has not declared) an attack(?: this turn)?",
    none_of(marked(Mark.DECLARED_ATTACK)),
)
_plain(
    r"(?:that (?:is|are) )?(?:being )?treated as (?:an )?equip (?:card|spell)s?(?: cards?)?",
    marked(Mark.IS_EQUIP),
)
_plain(
    r"(?:that (?:is|are) )?treated as an effect monster(?: and has gained its effects)?",
    marked(Mark.GEMINI_SUMMONED),
)
_plain(r"that (?:can|could) be normal summoned(?:/set| or set)?", CardFilter(unseen=True))
_plain(r"that cannot be normal summoned(?:/set| or set)?", CardFilter(unseen=True))
_plain(r"that began the duel in the (?:main|extra) deck", UNSEEN)
_plain(rf"(?:{WITH}|of) (?:the|that) (?:declared|chosen) {TRAITS}", UNSEEN)
_plain(
    r"(?:that (?:is|are) )?(?:specifically )?(?:mentioned|listed) (?:on|in|by) "
    r"(?:it|that (?:\w+ )?(?:card|monster)(?:'s text| in its text)?|the \w+ (?:card|monster))",
    UNSEEN,
)
_plain(
    r"(?:that (?:is|are) )?adjacent to (?:it|this card|that \w+)|in (?:an|the|its) adjacent "
    r"(?:monster )?(?:zone|column)s?",
    UNSEEN,
)
_plain(
    r"that (?:battled|destroyed a monster by battle|activated (?:its|their|an) effects?)"
    r"(?: this card)? this turn",
    UNSEEN,
)
_plain(
    r"(?:it|this card) destroyed(?: by battle)?(?: this turn)?|(?:that )?(?:you|they) "
    r"(?:tributed|sent|banished|discarded|revealed|drew|excavated|destroyed|returned|shuffled"
    r"|equipped|targeted)(?: (?:in)?to the (?:hand|deck|gy|graveyard))?",
    UNSEEN,
)
_plain(r"(?:that was |that is )?destroyed by (?:this|that) battle", marked(Mark.DESTROYED_BY_BATTLE))
_plain(
    rf"{_WAS}(?:[a-z]+ed|sent|set|drawn|special summoned|removed from play)(?: and sent)?"
    r"(?: to the \w+| to this card)? by this (?:card's )?effect|you drew",
    SOME_EARLIER_CARDS,
)
_plain(_HISTORY, UNSEEN)
_plain(rf"that has a number between {NAME} and {NAME} in its name", UNSEEN)
_plain(
    r"(?:that has|with) (?:a coin tossing effect|an effect that (?:requires a (?:die roll|coin toss)"
    r"|equips itself as an equip card|negates trap effects))",
    UNSEEN,
)
_plain(r"(?:that (?:is|are) )?attacking directly", marked(Mark.ATTACKING_DIRECTLY))
_plain(r"of yours", CardFilter(party=Party.YOU))
_plain(
    r"without a level|that (?:does|do) not have a level",
    none_of(bounded(Measure.LEVEL, Relation.AT_LEAST, Amount(value=1))),
)
_plain(
    r"(?:that (?:is|are) )?treated as (?:a )?continuous (?:spell|trap)s?(?: cards?)?",
    CardFilter(zones=frozenset({Zone.SPELL_TRAP})),
)
_plain(
    rf"that you can place (?:an? )?{COUNTER} on|that can (?:have|hold) (?:an? )?{COUNTER}(?: placed on it)?",
    UNSEEN,
)
_plain(
    r"that would be an? (?:appropriate|correct|legal) target(?: for that card/effect)?"
    r"|that meets its activation conditions",
    UNSEEN,
)
_plain(
    r"that (?:can|could) (?:be equipped to|equip to|equip) (?:it|this card|that (?:monster|target))", UNSEEN
)
_plain(
    r"that (?:has|have) activated (?:its|their|an) effects?(?: on the field)? this turn|with \? (?:atk|def)",
    UNSEEN,
)
_plain(
    rf"that must be special summoned with (?:the effect of )?{NAME}"
    r"|whose name is (?:mentioned|listed) on (?:it|that card)",
    UNSEEN,
)
_plain(
    r"among (?:them|those(?: cards| monsters)?)|from (?:it|them|among them)|in it",
    CardFilter(ref=Ref.PREVIOUS, unseen=True),
)
_plain(r"except the turn (?:it|this card) was sent (?:there|to the (?:gy|graveyard))", UNSEEN)
_plain(r"with the listed attribute\(s\)", UNSEEN)
_plain(r"not equipped with an equip (?:card|spell)", none_of(marked(Mark.HAS_EQUIP)))
