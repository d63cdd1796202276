"""What follows the head of a noun phrase: "with 1500 or less ATK", "except ...", "that mentions"."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from app.effects.selection import (
    Amount,
    Bound,
    CardFilter,
    Likeness,
    Mark,
    Measure,
    Ref,
    Relation,
    Selection,
    Trait,
)
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.reader import amounts, nouns
from app.reader.phrases.filters import ANY_CARD, UNSEEN, both, either
from app.reader.phrases.noun_words import METHOD_WORD, NAME, marked, number_test
from app.reader.phrases.numbers import COUNTER, RELATION, STAT, counter_named, relation_of, stats_of
from app.reader.phrases.phrasebook import Found, Phrasebook
from app.reader.phrases.references import SOME_EARLIER_CARDS, antecedent

Qualifier = Callable[[Found, Selection], Selection | CardFilter | None]
QUALIFIERS: Phrasebook[Qualifier] = Phrasebook()

_WITH = r"(?:with|that has|that have|which has|having|and|but with|but|and with|each with)"
_IS = r"(?:(?:that|which) (?:is|are|is/are) )?"
_WAS = r"(?:(?:that|which) (?:was|were|was/were|is|are|has been|have been) )?"
_NAMES = rf"{NAME}(?:(?:,? (?:or|and|and/or) |, ){NAME})*"
_STATS = rf"{STAT}(?:(?:/| or | and | and/or ){STAT})*"
_TRAIT = r"(?:original |current |monster )?(?:card type|type of card|(?:card )?name|type|attribute|level|rank|link rating|atk|def)s?(?:\(s\))?"
_TRAITS = rf"{_TRAIT}(?:(?:/|,? or |,? and |,? and/or |, ){_TRAIT})*(?P<listed> \((?:monster|ritual|fusion)[a-z, /]+\))?"
HIGHEST_GRADE = 13
_HISTORY_WORD = (
    r"(?:this|that|the|a|an|your|opponent's|opponent|their|its|own|card|card's|cards|effect|effects|effect\(s\)|turn|duel"
    r"|by|to|from|for|as|of|in|on|or|with|during|there|it|battle|phase|field|hand|deck|extra|gy|graveyard|material|materials"
    r"|summon|summons|monster|monsters|monster's|spell|trap|spell/trap|previous|last|activate|activation|cost|and sent|using|way"
    rf"|result|play|same|resolution|of this|since|you|side|face-up|damage|calculation|step|because|was|were|destroyed|attack|zone|main|{METHOD_WORD}|{NAME})"
)
_HISTORY = (
    rf"{_WAS}(?:not |originally |already |properly )?(?:sent|destroyed|banished|tributed|used|discarded|added|returned|placed|set|detached"
    rf"|flipped|negated|revealed|excavated|drawn|equipped|targeted|chosen|selected|removed from play|activated|(?:(?:{METHOD_WORD}) )?summoned)"
    rf"(?: {_HISTORY_WORD})+"
)


def _plain(pattern: str, cards: CardFilter) -> None:
    QUALIFIERS.add(pattern, lambda found, selection: cards)


def _not(cards: CardFilter) -> CardFilter:
    return CardFilter(none_of=(cards,))


def _bounded(measure: Measure, relation: Relation, amount: Amount, counter: str | None = None) -> CardFilter:
    return CardFilter(bounds=(Bound(measure=measure, relation=relation, amount=amount, counter=counter),))


def _over(words: str, tests: list[CardFilter]) -> CardFilter:
    """Several tests joined as their words were: "ATK or DEF", "ATK and DEF"."""
    if "or " in words or re.search("level/rank|rank/link", words):
        return either(tests)
    merged = ANY_CARD
    for test in tests:
        merged = both(merged, test)
    return merged


@QUALIFIERS.rule(r"\(?(?:except(?: for)?|other than|excluding|but not) (?P<barred>.+?)\)?")
def _except(found: Found, selection: Selection) -> CardFilter | None:
    if re.search(r", (?:and|or|and/or) (?:\d|up to|all|this card)", found["barred"]):
        return None  # the list of cards goes on after the exception
    barred = nouns.read_filter(found.part("barred"), found.scope)
    if barred is None:
        return None
    if barred.ref is Ref.THIS:
        return CardFilter(other=True)
    if barred.other:  # 'except another "X"'
        barred = replace(barred, other=False)
    return _not(barred)


@QUALIFIERS.rule(
    rf"{_WITH} (?:exactly )?(?P<n>\d+(?: or \d+)?)(?: or (?P<way>more|less|higher|lower))? (?P<stats>{_STATS})",
    rf"{_WITH} (?:an? )?(?P<stats>{_STATS}) (?:of )?(?P<n>\d+(?: or \d+)?)(?: points)?(?: or (?P<way>more|less|higher|lower))?",
    rf"{_WITH} (?P<n>\d+) (?P<stats>{_STATS}) or (?P<way>more|less|higher|lower)",
    rf"whose (?P<stats>{_STATS}) (?:is|are) (?P<n>\d+)(?: or (?P<way>more|less|higher|lower))?",
)
def _stat_number(found: Found, selection: Selection) -> CardFilter:
    return _over(
        found["stats"], [number_test(stat, found["n"], found["way"]) for stat in stats_of(found["stats"])]
    )


@QUALIFIERS.rule(
    rf"(?:{_WITH} )?(?P<first>\d+(?: or \w+)? {STAT})(?P<join>/| or )(?P<second>\d+(?: or \w+)? {STAT})"
)
def _stat_pair(found: Found, selection: Selection) -> CardFilter:
    tests = []
    for words in (found["first"], found["second"]):
        way = re.search(r"or (more|less)", words)
        tests.append(number_test(stats_of(words)[0], words, way[1] if way else ""))
    return _over(found["join"], tests)


@QUALIFIERS.rule(
    rf"{_WITH} (?:an? )?(?P<stats>{_STATS}) (?:that is )?(?P<relation>{RELATION}) (?P<other>.+)",
    rf"{_WITH} (?P<relation>{RELATION}) (?P<other>\d+) (?P<stats>{_STATS})",
    rf"whose (?P<stats>{_STATS}) (?:is |are |is/are |exactly )?(?P<relation>{RELATION}) (?P<other>.+)",
    rf"{_WITH} (?:an? )?(?P<relation>(?:equal or )?(?:less|lower|more|higher|greater)(?: or equal)?) (?P<stats>{_STATS}) (?:than|to) (?P<other>.+)",
    rf"{_WITH} (?:an? )?(?P<relation>(?:equal or )?(?:less|lower|more|higher|greater)(?: or equal)?) (?P<stats>{_STATS})",
)
def _stat_compared(found: Found, selection: Selection) -> CardFilter | None:
    tests = []
    for stat in stats_of(found["stats"]):
        amount: Amount | None = Amount(measure=stat, of=antecedent(found.scope))
        if own := re.fullmatch(
            rf"(?:its|their) (?:own (?P<stat>{STAT})|original (?:value|atk|def))", found["other"]
        ):
            printed = Measure.ORIGINAL_DEF if stat is Measure.DEF else Measure.ORIGINAL_ATK
            amount = Amount(
                measure=stats_of(own["stat"])[0] if own["stat"] else printed, of=CardFilter(ref=Ref.AFFECTED)
            )
        elif found["other"]:
            amount = amounts.read_compared(found.part("other"), stat, found.scope)
        if amount is None:
            return None
        tests.append(_bounded(stat, relation_of(found["relation"]), amount))
    return _over(found["stats"], tests)


@QUALIFIERS.rule(
    rf"(?:{_IS}|but |and )(?P<n>\d) (?P<stat>{STAT}) (?P<way>higher or lower|higher|lower)(?: than (?P<other>.+))?",
    rf"(?:whose|{_WITH} an?) (?P<stat>{STAT}) (?:is |that is )?(?P<n>\d) (?P<way>higher|lower)(?: than (?P<other>.+))?",
)
def _steps_away(found: Found, selection: Selection) -> CardFilter | None:
    stat = stats_of(found["stat"])[0]
    base: Amount | None = Amount(measure=stat, of=antecedent(found.scope))
    if found["other"]:
        base = amounts.read_compared(found.part("other"), stat, found.scope)
    steps = [sign * int(found["n"]) for way, sign in (("higher", 1), ("lower", -1)) if way in found["way"]]
    return base and either([_bounded(stat, Relation.EQUAL, replace(base, plus=step)) for step in steps])


@QUALIFIERS.rule(r"with an (?P<parity>odd|even) (?:pendulum scale|(?P<level>level))")
def _parity(found: Found, selection: Selection) -> CardFilter:
    values = range(found["parity"] == "odd", HIGHEST_GRADE + 1, 2)
    return number_test(Measure.LEVEL if found["level"] else Measure.SCALE, " ".join(map(str, values)))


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
    return there and _not(there)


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
    rf"(?:whose|with(?: a)?|so that their|so their|that have(?: a)?) (?:total|combined) (?P<stat>{STAT}) (?:is |are |of )?(?:exactly )?"
    rf"(?:(?P<relation>{RELATION}) )?(?:exactly )?(?P<amount>.+?)(?: or (?P<way>more|less|higher|lower))?"
)
def _total(found: Found, selection: Selection) -> Selection | None:
    stat = stats_of(found["stat"])[0]
    amount = amounts.read_compared(found.part("amount"), stat, found.scope)
    if amount is None:
        return None
    relation = relation_of(f"equal or {found['way']}" if found["way"] else found["relation"])
    return replace(selection, total=Bound(measure=stat, relation=relation, amount=amount))


def _traits(words: str) -> list[Trait]:
    named = re.findall(
        "card type|type of card|type(?= [(])|name|type|attribute|level|rank|link rating|atk|def", words
    )
    is_kind = "card type" in words or "of card" in words or "(" in words
    return [Trait.KIND if is_kind and "type" in word else Trait(word.replace(" ", "_")) for word in named]


@QUALIFIERS.rule(
    rf"(?:{_WITH}|of) (?:(?:both )?the same|a same|that same|its same|that|(?:an? |\d )?(?P<different>different)) (?P<traits>{_TRAITS})(?: (?:as|from|than|to) (?:that of |those of )?(?P<other>.+))?",
    rf"whose (?P<traits>{_TRAITS}) (?:is|are) (?:the same as|(?P<different>different) (?:from|than)) (?:that of )?(?P<other>.+)",
    rf"(?:that (?:does|do) not have|but not with)(?P<different> )the same (?P<traits>{_TRAITS}) (?:as )?(?P<other>.+)",
    rf"{_WITH} the same (?P<traits>{_TRAITS}) (?P<other>.+ had(?: on the field| in the \w+)?)",
    rf"{_WITH} (?P<other>(?:th(?:at|e|is|ose) .+?)(?:'s|s')|its|their) (?P<traits>{_TRAITS})",
)
def _likeness(found: Found, selection: Selection) -> Selection | CardFilter | None:
    traits = _traits(found["traits"])
    if found["listed"] and "spell" not in found["listed"]:
        return UNSEEN
    among_themselves = found["other"] in ("each other", "one another") or (
        not found["other"]
        and selection.most != 1
        and "that" not in found.text.words[3:]
        and not re.search(r"\ba different", found.text.words)
    )
    if among_themselves:
        if not found["different"]:
            return replace(selection, alike=frozenset(traits))
        unlike = frozenset(traits) - {Trait.NAME}
        return replace(
            selection, distinct_names=Trait.NAME in traits or selection.distinct_names, unlike=unlike
        )
    if re.fullmatch(r"an? (?:\S+ )*(?:card|monster)", found["other"]):
        return None  # the place that follows is this card's, not the head's
    other: CardFilter | None = antecedent(found.scope)
    if found["other"] in ("its", "their"):
        other = found.scope.it
    elif found["other"]:
        owner = re.sub(
            rf"(?:'s|(?<=s)')(?: {_TRAITS})?$| (?:had|has|did|does)(?: on the field| in the \w+)?$",
            "",
            found["other"],
        )
        other = nouns.read_filter(found.part("other").cut(0, len(owner)), found.scope)
    if other is None:
        return None
    tests = [
        CardFilter(likenesses=(Likeness(trait=trait, to=other, same=not found["different"]),))
        for trait in traits
    ]
    return _over(found["traits"].partition(" (")[0], tests)


@QUALIFIERS.rule(rf"{_WITH} (?:the )?(?P<end>highest|lowest) (?P<stat>{STAT})(?: on the field)?")
def _extreme(found: Found, selection: Selection) -> CardFilter:
    mark = f"{found['end']}_{found['stat']}"
    return marked(Mark(mark)) if mark in set(Mark) else UNSEEN


@QUALIFIERS.rule(
    rf"(?:{_WITH}|(?P<without>without|that does not have)) (?:(?P<none>no )|an? |any |at least (?P<least>\d+) |(?P<n>\d+)(?P<more> or more)? )?"
    rf"(?:(?P<counter>{COUNTER})(?: on (?:it|them))?|(?:xyz )?materials?(?:\(s\))?(?: attached(?: to it)?)?)"
)
def _holding(found: Found, selection: Selection) -> CardFilter:
    measure = Measure.COUNTERS if found["counter"] else Measure.MATERIALS
    counter = counter_named(found["counter"]) if found["counter"] else None
    if found["none"] or found["without"]:
        return _bounded(measure, Relation.EQUAL, Amount(value=0), counter)
    return _bounded(measure, Relation.AT_LEAST, Amount(value=int(found["n"] or found["least"] or 1)), counter)


@QUALIFIERS.rule(r"(?:that has|that have|with) (?:an? )(?P<stat>level|rank|level/rank|level or rank)")
def _graded(found: Found, selection: Selection) -> CardFilter:
    return either([_bounded(stat, Relation.AT_LEAST, Amount(value=1)) for stat in stats_of(found["stat"])])


@QUALIFIERS.rule(
    rf"(?:that|which) (?:mentions?|(?:specifically )?lists?) (?:the card (?:name )?)?(?P<names>{_NAMES})"
    r"(?: in (?:its|their) (?:card )?texts?| as (?:a )?(?:fusion |synchro )?material)?"
)
def _mentions(found: Found, selection: Selection) -> CardFilter:
    return CardFilter(mentions=frozenset(found.part("names").names()))


@QUALIFIERS.rule(
    r"(?:that|which) (?:mentions?|(?:specifically )?lists?) (?P<what>.+?)(?:'s card name)?(?: in its text| as (?:a )?(?:fusion )?material(?: monster)?)?"
)
def _mentions_class(found: Found, selection: Selection) -> CardFilter | None:
    what = nouns.read_filter(found.part("what"), found.scope)
    if what is not None and what.ref is Ref.THIS:
        return CardFilter(mentions=frozenset({found.scope.card.name}))
    return what and UNSEEN


@QUALIFIERS.rule(
    rf"(?:with|that has|that have|that includes?) (?P<names>{_NAMES}) in (?:its|their|the) (?:original |card )?names?",
    rf"whose (?:original )?name includes (?P<names>{_NAMES})",
)
def _in_name(found: Found, selection: Selection) -> CardFilter:
    return CardFilter(archetypes=frozenset(found.part("names").names()))


@QUALIFIERS.rule(
    r"whose original (?:name|type|attribute)s? (?:is|are) (?P<what>.+)",
    r"(?:that|which) (?:is|are) (?P<no>not )?(?P<what>.+)",
)
def _copula(found: Found, selection: Selection) -> CardFilter | None:
    what = nouns.read_description(found.part("what"), found.scope)
    return _not(what) if what and found["no"] else what


@QUALIFIERS.rule(
    rf"{_WAS}(?P<methods>(?:{METHOD_WORD})(?:(?:/| or |, or |, )(?:{METHOD_WORD}))* )?summoned(?:/set| or set)?"
    r"(?P<how> (?:using|by|with|from the (?!extra)) ?[^,]+? as (?:a )?material| from (?:the|your|a) (?:hand|deck|gy|graveyard|spell & trap zone))?"
    r"(?P<extra> from the extra deck)?(?P<now> (?:during )?this turn)?"
)
def _summoned(found: Found, selection: Selection) -> CardFilter:
    marks = [Mark.FROM_EXTRA_DECK] * bool(found["extra"]) + [Mark.SUMMONED_THIS_TURN] * bool(found["now"])
    methods = frozenset(method for method in SummonMethod if method in found["methods"])
    return CardFilter(summoned=methods, marks=frozenset(marks), unseen=bool(found["how"]))


@QUALIFIERS.rule(rf"{_IS}in (?P<face>face-up |face-down )?(?P<position>attack|defense) position")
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
    return what and replace(selection, including=what)


@QUALIFIERS.rule(r"(?:up to|equal to) (?P<amount>.+)")
def _counted(found: Found, selection: Selection) -> Selection | None:
    amount = amounts.read_amount(found.part("amount"), found.scope)
    return amount and nouns.counted_by(selection, amount, exactly=found.text.words.startswith("equal"))


@QUALIFIERS.rule(rf"{_IS}equipped with (?P<what>.+)")
def _equipped_with(found: Found, selection: Selection) -> CardFilter | None:
    what = nouns.read_filter(found.part("what"), found.scope)
    if what is None:
        return None
    if what.ref is Ref.THIS:
        return CardFilter(ref=Ref.EQUIPPED)
    narrow = bool(what.names or what.archetypes or what.kinds)
    return replace(marked(Mark.HAS_EQUIP), unseen=narrow)


@QUALIFIERS.rule(rf"{_IS}equipped to (?P<what>.+?)(?P<by> by (?:this|its(?: own)?|this card's) effect)?")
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
    rf"{_IS}(?P<co>co-)?linked (?:to|with) (?P<linked>.+)",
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
    rf"{_IS}in (?:the same column as (?P<what>.+)|(?P<owner>.+)'s column|(?P<its>its|that|their|the same|this) columns?)"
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


_plain(rf"{_IS}face-up", CardFilter(face_up=True))
_plain(r"(?:that|which) (?:is|are) (?:face-down|set)", CardFilter(face_up=False))
_plain(
    r"at random|\(at random\)|randomly|\(?of (?:your|their) choice\)?|\((?:your|their) choice\)|\(?if (?:any|possible|able)\)?|\(your choice,? if tied\)|as possible|\(if (?:it's a tie|tied), you (?:get to )?choose\)",
    ANY_CARD,
)
_plain(
    r"(?:that (?:is|are) )?owned by your opponent|(?:that )?your opponent owns",
    marked(Mark.OWNED_BY_OPPONENT),
)
_plain(r"(?:that )?you own|(?:that (?:is|are) )?owned by you", _not(marked(Mark.OWNED_BY_OPPONENT)))
_plain(r"that (?:has )?attacked(?: this turn| during this battle phase)?", marked(Mark.ATTACKED))
_plain(r"that (?:did not|has not|have not) attack(?:ed)?(?: this turn)?", _not(marked(Mark.ATTACKED)))
_plain(r"that (?:has )?declared an attack(?: this turn)?", marked(Mark.DECLARED_ATTACK))
_plain(
    r"that (?:did not declare|has not declared) an attack(?: this turn)?", _not(marked(Mark.DECLARED_ATTACK))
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
_plain(rf"(?:{_WITH}|of) (?:the|that) (?:declared|chosen) {_TRAITS}", UNSEEN)
_plain(
    r"(?:that (?:is|are) )?(?:specifically )?(?:mentioned|listed) (?:on|in|by) (?:it|that (?:\w+ )?(?:card|monster)(?:'s text| in its text)?|the \w+ (?:card|monster))",
    UNSEEN,
)
_plain(
    r"(?:that (?:is|are) )?adjacent to (?:it|this card|that \w+)|in (?:an|the|its) adjacent (?:monster )?(?:zone|column)s?",
    UNSEEN,
)
_plain(
    r"that (?:battled|destroyed a monster by battle|activated (?:its|their|an) effects?)(?: this card)? this turn",
    UNSEEN,
)
_plain(
    r"(?:it|this card) destroyed(?: by battle)?(?: this turn)?|(?:that )?(?:you|they) (?:tributed|sent|banished|discarded|revealed|drew|excavated|destroyed|returned|shuffled|equipped|targeted)(?: (?:in)?to the (?:hand|deck|gy|graveyard))?",
    UNSEEN,
)
_plain(r"(?:that was |that is )?destroyed by (?:this|that) battle", marked(Mark.DESTROYED_BY_BATTLE))
_plain(
    rf"{_WAS}(?:[a-z]+ed|sent|set|drawn|special summoned|removed from play)(?: and sent)?(?: to the \w+| to this card)? by this (?:card's )?effect|you drew",
    SOME_EARLIER_CARDS,
)
_plain(_HISTORY, UNSEEN)
_plain(rf"that has a number between {NAME} and {NAME} in its name", UNSEEN)
_plain(
    r"(?:that has|with) (?:a coin tossing effect|an effect that (?:requires a (?:die roll|coin toss)|equips itself as an equip card|negates trap effects))",
    UNSEEN,
)
_plain(r"(?:that (?:is|are) )?attacking directly", marked(Mark.ATTACKING_DIRECTLY))
_plain(r"of yours", CardFilter(party=Party.YOU))
_plain(
    r"without a level|that (?:does|do) not have a level",
    _not(_bounded(Measure.LEVEL, Relation.AT_LEAST, Amount(value=1))),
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
    r"that would be an? (?:appropriate|correct|legal) target(?: for that card/effect)?|that meets its activation conditions",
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
    rf"that must be special summoned with (?:the effect of )?{NAME}|whose name is (?:mentioned|listed) on (?:it|that card)",
    UNSEEN,
)
_plain(
    r"among (?:them|those(?: cards| monsters)?)|from (?:it|them|among them)|in it",
    CardFilter(ref=Ref.PREVIOUS, unseen=True),
)
