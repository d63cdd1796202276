"""Conditions on numbers: LP, counts of cards, and a card's own values."""

import re

from msgspec.structs import replace

from app.effects.condition import AllOf, AnyOf, Compare, Condition, Exists, Not, Only, Unseen
from app.effects.selection import Amount, Measure, Relation
from app.effects.terms import Party
from app.reader.lasting.presence import placed
from app.reader.lasting.table import Phrase, Table, joined, need, number
from app.reader.nouns.filters import UNSEEN
from app.reader.phrases.nouns import read_amount, read_filter
from app.reader.scope import Scope
from app.reader.text import Text

COMPARISONS: Table[[], Condition] = Table()

_ZONES_IN_A_COLUMN = 4
_LP = r"(?:lp|life points?)"
_NUMBER = r"\d[\d,]*"
_MORE = ("higher", "greater", "more")
_RELATIONS = {
    "higher than or equal to": Relation.AT_LEAST,
    "greater than or equal to": Relation.AT_LEAST,
    "equal to or higher than": Relation.AT_LEAST,
    "equal to or greater than": Relation.AT_LEAST,
    "less than or equal to": Relation.AT_MOST,
    "lower than or equal to": Relation.AT_MOST,
    "equal to or less than": Relation.AT_MOST,
    "equal to or lower than": Relation.AT_MOST,
    "higher than": Relation.MORE,
    "greater than": Relation.MORE,
    "more than": Relation.MORE,
    "lower than": Relation.LESS,
    "less than": Relation.LESS,
    "fewer than": Relation.LESS,
    "different from": Relation.DIFFERENT,
    "different than": Relation.DIFFERENT,
    "equal to": Relation.EQUAL,
    "the same as": Relation.EQUAL,
    "at least": Relation.AT_LEAST,
    "exactly": Relation.EQUAL,
}
_RELATION = "|".join(_RELATIONS)
_YOUR_LP = Amount(measure=Measure.LP, party=Party.YOU)
_THEIR_LP = Amount(measure=Measure.LP, party=Party.OPPONENT)


def _value(text: Text, scope: Scope) -> Amount:
    if re.fullmatch(rf"yours|your (?:current )?{_LP}", text.words):
        return _YOUR_LP
    if re.fullmatch(rf"theirs|(?:your opponent's|their)(?: (?:current )?{_LP})?", text.words):
        return _THEIR_LP
    if text.words.startswith("half your opponent's"):
        return replace(_value(text.cut(len("half ")), scope), divisor=2)
    if plus := re.search(r" \+ ?(\d{1,2})$", text.words):
        return replace(_value(text.cut(0, plus.start()), scope), plus=int(plus[1]))
    if graded := re.match(r"the total levels and ranks of ", text.words):
        return Amount(measure=Measure.LEVEL_OR_RANK, of=placed(text.cut(graded.end()), "", scope))
    return need(read_amount(text, scope))


def _ahead(left: Amount, right: Amount, lead: int) -> Condition:
    return (
        Compare(left, Relation.AT_LEAST, right, margin=lead) if lead else Compare(left, Relation.MORE, right)
    )


@COMPARISONS.rule(
    rf"(?P<left>.+?) (?:is|are) (?:at least (?P<lead>{_NUMBER})|(?P<over>{_NUMBER}) or more)"
    rf"(?: {_LP}| points)?"
    r" (?P<way>higher|greater|more|lower|less) than (?P<right>.+)",
    r"(?P<left>.+?) (?:is|are) (?P<way>higher|lower) than (?P<right>.+) by (?:at least )?"
    rf"(?P<lead>{_NUMBER})(?: or more)?",
)
def _leads_by(phrase: Phrase) -> Condition:
    left, right = _value(phrase["left"], phrase.scope), _value(phrase["right"], phrase.scope)
    lead = phrase.number("lead") or phrase.number("over")
    return _ahead(left, right, lead) if phrase.words("way") in _MORE else _ahead(right, left, lead)


@COMPARISONS.rule(
    rf"(?P<left>.+?) (?:is|are|becomes?) (?P<right>{_NUMBER})(?: or (?P<way>less|lower|fewer|more|higher))?"
)
def _is_number(phrase: Phrase) -> Condition:
    way = phrase.words("way")
    relation = Relation.AT_LEAST if way in _MORE else Relation.AT_MOST if way else Relation.EQUAL
    right = Amount(phrase.number("right"))
    if both := re.fullmatch(rf"(either|both) player(?:'s|s') {_LP}", phrase.words("left")):
        sides = tuple(Compare(side, relation, right) for side in (_YOUR_LP, _THEIR_LP))
        return AnyOf(sides) if both[1] == "either" else AllOf(sides)
    return Compare(_value(phrase["left"], phrase.scope), relation, right)


@COMPARISONS.rule(r"the (?P<stat>atk|def|level) of (?:each|every|all) (?P<among>.+?) (?P<test>(?:is|are) .+)")
def _each_is(phrase: Phrase) -> Condition:
    fits = need(read_filter(joined("a card whose", phrase["stat"], phrase["test"]), phrase.scope))
    return Only(phrase.cards("among"), fits)


@COMPARISONS.rule(rf"(?P<left>.+?) (?:is|are|must be) (?P<relation>{_RELATION}) (?P<right>.+)")
def _related(phrase: Phrase) -> Condition:
    left, right = _value(phrase["left"], phrase.scope), _value(phrase["right"], phrase.scope)
    return Compare(left, _RELATIONS[phrase.words("relation")], right)


@COMPARISONS.rule(
    rf"(?P<player>you|your opponent) ha(?:ve|s) (?P<least>at least )?(?P<value>{_NUMBER})"
    rf"(?: or (?P<way>less|more))? {_LP}"
    r"(?: or (?P<late>less|more))?"
)
def _has_lp(phrase: Phrase) -> Condition:
    way = phrase.words("way") or phrase.words("late") or ("more" if phrase["least"] else "")
    relation = {"more": Relation.AT_LEAST, "less": Relation.AT_MOST, "": Relation.EQUAL}[way]
    lp = _YOUR_LP if phrase.words("player") == "you" else _THEIR_LP
    return Compare(lp, relation, Amount(number(phrase.words("value"))))


@COMPARISONS.rule(
    rf"(?P<player>you|your opponent) ha(?:ve|s) (?P<relation>{_RELATION}) (?P<value>{_NUMBER}) {_LP}"
)
def _has_lp_beyond(phrase: Phrase) -> Condition:
    lp = _YOUR_LP if phrase.words("player") == "you" else _THEIR_LP
    return Compare(lp, _RELATIONS[phrase.words("relation")], Amount(phrase.number("value")))


@COMPARISONS.rule(
    r"(?P<player>you|your opponent|they) (?P<not>do(?:es)? not )?(?P<verb>controls?|ha(?:ve|s)) "
    r"(?:(?:at least )?(?P<lead>\d+) (?:or more (?=more)|or )?)?(?P<way>more|fewer|less) (?P<noun>.+?)"
    r"(?: (?:in|on) (?:their|your) (?P<zone>.+?))? than (?:you|your opponent|they)(?: do| does| control"
    r"| controls| have)?"
)
def _has_more(phrase: Phrase) -> Condition:
    noun, zone = phrase["noun"], phrase["zone"]
    if re.fullmatch(_LP, noun.words):
        yours, theirs = _YOUR_LP, _THEIR_LP
    else:
        places = (
            (joined("in your", zone), joined("in your opponent's", zone))
            if zone and zone.words != "field"
            else (Text.of("you control"), Text.of("your opponent controls"))
        )
        yours, theirs = (
            Amount(measure=Measure.COUNT, of=placed(noun, place, phrase.scope)) for place in places
        )
    you_lead = (phrase.words("player") == "you") == (phrase.words("way") == "more")
    ahead = _ahead(*((yours, theirs) if you_lead else (theirs, yours)), lead=phrase.number("lead"))
    return Not(ahead) if phrase["not"] else ahead


@COMPARISONS.rule(
    r"(?:you have|there (?:is|are)) (?P<count>no|an?|(?:at least )?\d+(?: or more|\+)?) "
    r"(?:(?!or more)(?P<name>[\w -]+?) )?counters?(?:\(s\))?"
    r" (?:on|in) (?P<where>.+)",
    r"(?P<count>no|an?|\d+(?: or more|\+)?) (?:(?!or more)(?P<name>[\w -]+?) )?counters?(?:\(s\))? "
    r"(?:is|are) on "
    r"(?P<where>.+)",
)
def _counters_on(phrase: Phrase) -> Condition:
    where = phrase["where"]
    holders = joined("cards on", where) if where.words.endswith("field") else where
    counters = Amount(
        measure=Measure.COUNTERS, of=placed(holders, "", phrase.scope), counter=phrase.words("name") or None
    )
    if phrase.words("count") == "no":
        return Compare(counters, Relation.EQUAL, Amount(0))
    least = re.search(r"\d+", phrase.words("count"))
    return Compare(counters, Relation.AT_LEAST, Amount(int(least[0]) if least else 1))


@COMPARISONS.rule(r"(?P<left>.+?) (?:is|are) (?:an )?(?:even|odd)(?: number)?")
def _parity(phrase: Phrase) -> Condition:
    _value(phrase["left"], phrase.scope)
    return Unseen()


@COMPARISONS.rule(rf"both players have the same {_LP}", rf"both players' {_LP} are (?:equal|the same)")
def _level_pegging(_phrase: Phrase) -> Condition:
    return Compare(_YOUR_LP, Relation.EQUAL, _THEIR_LP)


@COMPARISONS.rule(rf"your {_LP} (?:is|are) (?P<way>higher|lower)")
def _ahead_on_lp(phrase: Phrase) -> Condition:
    return Compare(_YOUR_LP, _RELATIONS[f"{phrase.words('way')} than"], _THEIR_LP)


@COMPARISONS.rule(
    r"(?:you have|you control|there are) (?:at least )?(?P<least>\d+) (?:or more )?"
    r"(?P<kinds>different (?:monster )?(?:type|attribute)s .+)"
)
def _variety(phrase: Phrase) -> Condition:
    variety = need(read_amount(joined("the number of", phrase["kinds"]), phrase.scope))
    return Compare(variety, Relation.AT_LEAST, Amount(phrase.number("least")))


@COMPARISONS.rule(r"you have only 1 (?:original )?(?P<trait>type|attribute) of (?P<cards>monster .+)")
def _no_variety(phrase: Phrase) -> Condition:
    variety = Amount(measure=Measure(f"distinct_{phrase.words('trait')}s"), of=phrase.cards("cards"))
    return Compare(variety, Relation.EQUAL, Amount())


@COMPARISONS.rule(
    r"you control (?P<relation>the same number of|as many or fewer) (?P<noun>.+?)"
    r"(?: as your opponent(?: does)?)?",
    r"(?:you and your opponent|both players) (?:control|have) (?P<relation>the same number of) "
    r"(?P<noun>.+?)(?P<hand> in (?:your )?hands?)?",
)
def _as_many(phrase: Phrase) -> Condition:
    places = (
        ("in your hand", "in your opponent's hand")
        if phrase["hand"]
        else ("you control", "your opponent controls")
    )
    yours, theirs = (
        Amount(measure=Measure.COUNT, of=placed(phrase["noun"], place, phrase.scope)) for place in places
    )
    return Compare(yours, Relation.AT_MOST if "fewer" in phrase.words("relation") else Relation.EQUAL, theirs)


@COMPARISONS.rule(
    r"(?P<count>\d+) or more cards are in the same column|all zones of this card's column are occupied"
)
def _in_one_column(phrase: Phrase) -> Condition:
    return Exists(UNSEEN, phrase.number("count", _ZONES_IN_A_COLUMN))


@COMPARISONS.rule(r"(?P<more>.+) outnumber (?P<fewer>.+)")
def _outnumbers(phrase: Phrase) -> Condition:
    more, fewer = (Amount(measure=Measure.COUNT, of=phrase.cards(side)) for side in ("more", "fewer"))
    return Compare(more, Relation.MORE, fewer)


@COMPARISONS.rule(
    rf"there is a difference of (?P<gap>{_NUMBER}) or more between your {_LP} and your opponent's"
)
def _far_apart(phrase: Phrase) -> Condition:
    return Compare(Amount(measure=Measure.LP_DIFFERENCE), Relation.AT_LEAST, Amount(phrase.number("gap")))
