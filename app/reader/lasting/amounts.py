"""The numbers of a lasting clause, which are mostly read off the board for as long as it applies."""

import re

from msgspec.structs import replace

from app.effects.selection import Amount, CardFilter, Measure, Ref
from app.effects.terms import Zone
from app.reader.amounts import read_amount, read_compared
from app.reader.lasting.paraphrases import paraphrased, paraphrases
from app.reader.lasting.table import Phrase, Table, joined, need
from app.reader.scope import Scope
from app.reader.text import Text

_AMOUNTS: Table[[], Amount] = Table()
_USUAL = paraphrases(
    (r"currently ", ""),
    (r"(?<=for each )banished (card|monster)$", r"\1 that is banished"),
    (r"the difference in (?=your lp and)", "the difference between "),
)
_STAT = r"(?:original |current )?(?:atk|def|level|rank)"
_OF_THE_PAST = re.compile(
    r"(?:the )?highest [\w/ ]+ among .+|\d+ x its number of materials"
    r"|\d+ for each(?: one| [\w ]+ (?:destroyed|detached|gained|targeted|removed)| of these counters)?"
    r"|that (?:level|rank|pendulum scale)|the declared level|"
    r"(?:\d+ (?:for each|x) |(?:the|half|double|twice) )[^,]*"
    r"\b(?:materials?|monsters?|cards?) (?:that (?:was|were|you) |you )?(?:used|tributed|attached|sent"
    r"|banished|shuffled)\b[^,]*"
    r"|(?:the )?(?:total |combined )?[\w/ ]+ of (?:its|this card's|the) (?:attached |fusion "
    r"|xyz )?materials(?: x \d+)?"
)


def lasting_amount(text: Text, scope: Scope) -> Amount | None:
    """What went into a summon, or lies under a monster, is on no board."""
    text = paraphrased(text, _USUAL)
    unseen = Amount(measure=Measure.UNSEEN) if _OF_THE_PAST.fullmatch(text.words) else None
    if scope.it.ref is Ref.TARGET and text.words.endswith("except itself"):
        text = text.cut(0, -len("self"))
    return _AMOUNTS.read(text, scope) or read_amount(text, scope) or unseen


def _measure(words: str) -> Measure:
    return Measure(words.removeprefix("current ").replace(" ", "_").removesuffix("s"))


@_AMOUNTS.rule(r"(?P<rest>.+) \(max\. (?P<most>\d{3,5})\)")
def _capped(phrase: Phrase) -> Amount:
    return replace(need(lasting_amount(phrase["rest"], phrase.scope)), most=phrase.number("most"))


@_AMOUNTS.rule(
    r"(?P<times>\d+) x (?P<rest>the difference.*)",
    r"(?P<rest>the difference.*) x (?P<times>\d+)",
    r"half (?:of )?(?P<rest>the difference.*)",
)
def _scaled_difference(phrase: Phrase) -> Amount:
    gap = need(lasting_amount(phrase["rest"], phrase.scope))
    return replace(gap, value=phrase.number("times", 1), divisor=1 if phrase["times"] else 2)


@_AMOUNTS.rule(r"the difference")
def _of_what_was_compared(_phrase: Phrase) -> Amount:
    """The clause's frame says between what."""
    return Amount(measure=Measure.DIFFERENCE)


@_AMOUNTS.rule(r"the difference between your (?:lp|life points) and your opponent's")
def _in_life_points(_phrase: Phrase) -> Amount:
    return Amount(measure=Measure.LP_DIFFERENCE)


@_AMOUNTS.rule(r"the difference in (?P<stat>level|atk)s?")
def _between_battlers(phrase: Phrase) -> Amount:
    need(re.search(r"\bbattles\b", phrase.scope.card.texts.get("en", "")))
    sides = (CardFilter(ref=Ref.ATTACKER), CardFilter(ref=Ref.ATTACK_TARGET))
    stat = _measure(phrase.words("stat"))
    return Amount(measure=Measure.DIFFERENCE, between=tuple(Amount(measure=stat, of=it) for it in sides))


@_AMOUNTS.rule(r"the (?:difference|deficit) between (?P<first>.{1,80}?) and (?P<second>.+)")
def _difference(phrase: Phrase) -> Amount:
    first = phrase.amount("first")
    second = need(read_compared(phrase["second"], first.measure, phrase.scope))
    return Amount(measure=Measure.DIFFERENCE, between=(first, second))


@_AMOUNTS.rule(rf"the highest (?P<stat>{_STAT}) among (?!those)(?P<cards>.+)")
def _highest(phrase: Phrase) -> Amount:
    cards = replace(phrase.cards("cards"), face_up=True)
    return Amount(measure=_measure(phrase.words("stat")), of=cards, highest=True)


@_AMOUNTS.rule(r"(?P<each>\d+) for each attack declared(?: this turn)?")
def _attacks_declared(phrase: Phrase) -> Amount:
    return Amount(
        phrase.number("each"), Measure.ATTACKS_DECLARED, CardFilter(zones=frozenset({Zone.MONSTER}))
    )


@_AMOUNTS.rule(
    r"(?P<each>\d+) for each (?P<cards>.+?) with (?:a different (?P<trait>name|type|attribute)"
    r"|different (?P<traits>name|type|attribute)s)(?P<place>(?: in| on| you|, except) .+)?"
)
def _distinct(phrase: Phrase) -> Amount:
    counted = need(read_amount(joined("the number of", phrase["cards"], phrase["place"]), phrase.scope))
    measure = Measure(f"distinct_{phrase.words('trait') or phrase.words('traits')}s")
    return replace(counted, value=phrase.number("each"), measure=measure)


@_AMOUNTS.rule(r"(?:(?P<times>\d+) x )?the number of banished (?P<cards>monsters|cards)(?: x (?P<late>\d+))?")
def _banished(phrase: Phrase) -> Amount:
    """With nothing banished earlier in the effect, they are all that are banished."""
    need(re.match("the original|this card's|the atk", _sentence_with(phrase)))
    cards = replace(phrase.cards("cards"), zones=frozenset({Zone.BANISHED}))
    return Amount(phrase.number("times") or phrase.number("late", 1), Measure.COUNT, cards)


def _sentence_with(phrase: Phrase) -> str:
    sentences = re.split(r"\. |\n", phrase.scope.card.texts.get("en", "").lower())
    return next((each for each in sentences if "the number of banished" in each), "")
