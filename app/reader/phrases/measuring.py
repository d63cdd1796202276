"""Qualifiers that measure or compare: "with 1500 or less ATK", "with the same Type as it"."""

import re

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
from app.effects.terms import ON_FIELD
from app.reader import amounts, nouns
from app.reader.phrases.filters import ANY_CARD, UNSEEN, both, either
from app.reader.phrases.noun_words import marked, number_test
from app.reader.phrases.numbers import (
    BACK_THEN,
    COUNTER,
    RELATION,
    STAT,
    counter_named,
    relation_of,
    stats_of,
)
from app.reader.phrases.phrasebook import Found, joined, reworded
from app.reader.phrases.qualifier_table import QUALIFIERS, THAT_IS, TRAITS, WITH, bounded
from app.reader.phrases.qualifying import qualify
from app.reader.phrases.references import antecedent

_STATS = rf"{STAT}(?:(?:/| or | and | and/or ){STAT})*"
_STEPS = r"\d(?:, \d){0,3}(?:,? or \d)?"
_WAYS = r"higher or (?:\d )?lower|higher|lower"
HIGHEST_GRADE = 13


def _over(words: str, tests: list[CardFilter]) -> CardFilter:
    """Several tests joined as their words were: "ATK or DEF", "ATK and DEF"."""
    if "or " in words or re.search("levels?/rank|ranks?/link", words):
        return either(tests)
    merged = ANY_CARD
    for test in tests:
        merged = both(merged, test)
    return merged


@QUALIFIERS.rule(
    rf"{WITH} (?:exactly )?(?P<n>\d+(?: or \d+)?)(?: or (?P<way>more|less|higher|lower))? "
    rf"(?P<stats>{_STATS})",
    rf"{WITH} (?:an? )?(?P<stats>{_STATS}) (?:of |equal to (?=\d+ points or))?(?P<n>\d+(?: or \d+)?)"
    r"(?: points)?"
    r"(?: or (?P<way>more|less|higher|lower))?",
    rf"{WITH} (?P<n>\d+) (?P<stats>{_STATS}) or (?P<way>more|less|higher|lower)",
    rf"whose (?P<stats>{_STATS}) (?:is|are) (?P<n>\d+)(?: points)?(?: or (?P<way>more|less|higher|lower))?",
)
def _stat_number(found: Found, selection: Selection) -> CardFilter:
    return _over(
        found["stats"], [number_test(stat, found["n"], found["way"]) for stat in stats_of(found["stats"])]
    )


@QUALIFIERS.rule(
    rf"(?:{WITH} )?(?P<first>\d+(?: or \w+)? {STAT})(?P<join>/| or | and )"
    rf"(?P<second>\d+(?: or \w+)? {STAT})"
)
def _stat_pair(found: Found, selection: Selection) -> CardFilter:
    tests = []
    for words in (found["first"], found["second"]):
        way = re.search(r"or (more|less)", words)
        tests.append(number_test(stats_of(words)[0], words, way[1] if way else ""))
    return _over(found["join"], tests)


@QUALIFIERS.rule(rf"{WITH} (\d+) atk(?:/| and )(\d+) def,? or (?:with )?(\d+) atk(?:/| and )(\d+) def")
def _either_pair(found: Found, selection: Selection) -> CardFilter:
    numbers = re.findall(r"\d+", found.text.words)
    return either(
        [
            both(number_test(Measure.ATK, atk, ""), number_test(Measure.DEF, defense, ""))
            for atk, defense in (numbers[:2], numbers[2:])
        ]
    )


@QUALIFIERS.rule(
    rf"{WITH} (?:an? )?(?P<stats>{_STATS}) (?:that is )?(?P<relation>{RELATION}) (?P<other>.+)",
    rf"{WITH} (?P<relation>{RELATION}) (?P<other>\d+) (?P<stats>{_STATS})",
    rf"whose (?P<stats>{_STATS}) (?:is |are |is/are |exactly )?(?P<relation>{RELATION}) (?P<other>.+)",
    rf"{WITH} (?:an? )?(?P<relation>(?:equal or )?(?:less|lower|more|higher|greater)(?: or equal)?) "
    rf"(?P<stats>{_STATS}) (?:than|to) (?P<other>.+)",
    rf"{WITH} (?:an? )?(?P<relation>(?:equal or )?(?:less|lower|more|higher|greater)(?: or equal)?) "
    rf"(?P<stats>{_STATS})",
)
def _stat_compared(found: Found, selection: Selection) -> CardFilter | None:
    tests = []
    for stat in stats_of(found["stats"]):
        amount: Amount | None = Amount(measure=stat, of=antecedent(found.scope))
        if own := re.fullmatch(
            rf"(?:its|their) (?:own (?P<stat>{STAT})|original (?:value|atk|def))", found["other"]
        ):
            if stat in (Measure.LEVEL, Measure.RANK):
                return UNSEEN  # no measure tells an original Level from the current one
            printed = Measure.ORIGINAL_DEF if stat is Measure.DEF else Measure.ORIGINAL_ATK
            amount = Amount(
                measure=stats_of(own["stat"])[0] if own["stat"] else printed, of=CardFilter(ref=Ref.AFFECTED)
            )
        elif found["other"]:
            amount = amounts.read_compared(found.part("other"), stat, found.scope)
        if amount is None:
            return None
        tests.append(bounded(stat, relation_of(found["relation"]), amount))
    return _over(found["stats"], tests)


@QUALIFIERS.rule(
    rf"(?:{THAT_IS}|but (?:is )?|and (?:is )?)(?P<n>{_STEPS}) (?P<stat>{STAT}) (?P<way>{_WAYS})"
    r"(?: than (?P<other>.+))?",
    rf"(?:whose|{WITH} an?) (?P<stat>{STAT}) (?:is |that is )?(?P<n>{_STEPS}) (?P<way>{_WAYS})"
    r"(?: than (?P<other>.+))?",
)
def _steps_away(found: Found, selection: Selection) -> CardFilter | None:
    stat = stats_of(found["stat"])[0]
    base: Amount | None = Amount(measure=stat, of=antecedent(found.scope))
    if found["other"]:
        base = amounts.read_compared(found.part("other"), stat, found.scope)
    signs = [sign for way, sign in (("higher", 1), ("lower", -1)) if way in found["way"]]
    steps = [sign * int(size) for sign in signs for size in re.findall(r"\d", found["n"])]
    return (
        either([bounded(stat, Relation.EQUAL, replace(base, plus=step)) for step in steps]) if base else None
    )


@QUALIFIERS.rule(r"with an (?P<parity>odd|even) (?:pendulum scale|(?P<level>level))")
def _parity(found: Found, selection: Selection) -> CardFilter:
    values = range(found["parity"] == "odd", HIGHEST_GRADE + 1, 2)
    return number_test(Measure.LEVEL if found["level"] else Measure.SCALE, " ".join(map(str, values)))


@QUALIFIERS.rule(
    r"(?:whose|with(?: a)?|so that their|so their|that have(?: a)?) (?:total|combined) "
    rf"(?P<stat>{STAT}) (?:is |are |of )?(?:exactly )?"
    rf"(?:(?P<relation>{RELATION}) )?(?:exactly )?(?P<amount>.+?)(?: or (?P<way>more|less|higher|lower))?"
)
def _total(found: Found, selection: Selection) -> Selection | None:
    stat = stats_of(found["stat"])[0]
    amount = amounts.read_compared(found.part("amount"), stat, found.scope)
    if amount is None:
        return None
    relation = relation_of(f"equal or {found['way']}" if found["way"] else found["relation"])
    return replace(selection, every=False, total=Bound(measure=stat, relation=relation, amount=amount))


def _unlike_all(found: Found, selection: Selection, traits: list[Trait]) -> Selection | None:
    """ "with different names from each other and from the banished cards"."""
    others = nouns.read_filter(found.part("other").cut(len("each other and from ")), found.scope)
    if others is None:
        return None
    unlike = CardFilter(likenesses=tuple(Likeness(trait=trait, to=others, same=False) for trait in traits))
    return replace(selection, cards=both(selection.cards, unlike), distinct_names=Trait.NAME in traits)


def _like_a_number(found: Found) -> CardFilter | None:
    """ "with the same Level as the result"."""
    stat = stats_of(found["traits"])
    amount = amounts.read_amount(found.part("other"), found.scope)
    relation = Relation.DIFFERENT if found["different"] else Relation.EQUAL
    return bounded(stat[0], relation, amount) if stat and amount else None


def _traits(words: str) -> list[Trait]:
    named = re.findall(
        "card type|type of card|type(?= [(])|name|type|attribute|level|rank|link rating|atk|def", words
    )
    is_kind = "card type" in words or "of card" in words or "(" in words
    return [Trait.KIND if is_kind and "type" in word else Trait(word.replace(" ", "_")) for word in named]


@QUALIFIERS.rule(
    rf"(?:{WITH}|of|all with) (?:(?:both )?the same|a same|that same|its same|same|that"
    rf"|(?:an? |\d )?(?P<different>different)) (?P<traits>{TRAITS})"
    r"(?: (?:as|from(?! your (?:deck|hand)\b)|than|to) (?:that of |those of )?(?P<other>.+))?",
    rf"whose (?P<traits>{TRAITS}) (?:is|are) (?:the same as|(?P<different>different) (?:from|than)) "
    r"(?:that of )?(?P<other>.+)",
    rf"(?:that (?:does|do) not have|but not with)(?P<different> )the same (?P<traits>{TRAITS}) "
    r"(?:as )?(?P<other>.+)",
    rf"{WITH} an? (?P<traits>{TRAITS}) (?P<different>different) (?:from|than) (?P<other>.+)",
    rf"{WITH} the same (?P<traits>{TRAITS}) (?:that (?=th|it ))?(?P<other>.+ had{BACK_THEN})",
    rf"{WITH} (?P<other>(?:th(?:at|e|is|ose) .+?)(?:'s|s')|its|their) (?P<traits>{TRAITS})",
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
    if found["different"] and found["other"].startswith("each other and from "):
        return _unlike_all(found, selection, traits)
    if among_themselves:
        if not found["different"]:
            return replace(selection, alike=frozenset(traits))
        unlike = frozenset(traits) - {Trait.NAME}
        return replace(
            selection, distinct_names=Trait.NAME in traits or selection.distinct_names, unlike=unlike
        )
    if re.match(r"the (?:number|result|(?:\w+ )?(?:level|rank) of) ?", found["other"]) and len(traits) == 1:
        return _like_a_number(found)
    if re.fullmatch(r"an? (?:\S+ )*(?:card|monster)", found["other"]):
        return None  # the place that follows is this card's, not the head's
    other: CardFilter | None = antecedent(found.scope)
    if found["other"] in ("its", "their"):
        other = found.scope.it
    elif found["other"]:
        owner = re.sub(
            rf"(?:'s|(?<=s)')(?: {TRAITS})?$|(?: (?:had|has|did|does)|(?= before it)){BACK_THEN}$",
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


@QUALIFIERS.rule(
    rf"(?P<same>with the same {TRAITS}),? but (?P<unlike>an? [a-z ]+?|\d [a-z]+ (?:higher|lower)),? "
    r"(?:as|than) (?P<other>.+)"
)
def _same_but(found: Found, selection: Selection) -> Selection | None:
    """ "with the same Type, but 1 Rank lower, as that monster" compares twice with one card."""
    other = found.part("other")
    alike = joined(found.part("same"), reworded(other, 0, 0, "as "))
    unlike = joined(reworded(found.part("unlike"), 0, 0, "but "), reworded(other, 0, 0, "than "))
    halfway = qualify(selection, alike, found.scope, ON_FIELD)
    return halfway and qualify(halfway, unlike, found.scope, ON_FIELD)


@QUALIFIERS.rule(
    r"(?:each )?with a level between (?:\(exclusive\) )?the pendulum scales of "
    r"the (?:2 )?cards in your pendulum zones"
)
def _between_scales(found: Found, selection: Selection) -> CardFilter:
    return both(bounded(Measure.LEVEL, Relation.AT_LEAST, Amount(value=1)), UNSEEN)


@QUALIFIERS.rule(rf"{WITH} (?:the )?(?P<end>highest|lowest) (?P<stat>{STAT})(?: on the field)?")
def _extreme(found: Found, selection: Selection) -> CardFilter:
    mark = f"{found['end']}_{found['stat']}"
    return marked(Mark(mark)) if mark in set(Mark) else UNSEEN


@QUALIFIERS.rule(
    rf"(?:{WITH}|that each have|(?P<without>without|that does not have)) (?:(?P<none>no )|an? |any "
    r"|at least (?P<least>\d+) |(?P<n>\d+)(?P<more> or more)? )?"
    rf"(?:(?P<counter>{COUNTER})(?: on (?:it|them))?|(?:xyz )?materials?(?:\(s\))?(?: attached(?: to it)?)?)"
)
def _holding(found: Found, selection: Selection) -> CardFilter:
    measure = Measure.COUNTERS if found["counter"] else Measure.MATERIALS
    counter = counter_named(found["counter"]) if found["counter"] else None
    if found["none"] or found["without"]:
        return bounded(measure, Relation.EQUAL, Amount(value=0), counter)
    return bounded(measure, Relation.AT_LEAST, Amount(value=int(found["n"] or found["least"] or 1)), counter)


@QUALIFIERS.rule(r"(?:that has|that have|with) (?:an? )(?P<stat>level|rank|level/rank|level or rank)")
def _graded(found: Found, selection: Selection) -> CardFilter:
    return either([bounded(stat, Relation.AT_LEAST, Amount(value=1)) for stat in stats_of(found["stat"])])
