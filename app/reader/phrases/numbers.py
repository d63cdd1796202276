"""Words for a card's numbers, comparisons and counters."""

import re

from app.effects.selection import Measure, Relation

STAT = r"(?:original |current )?(?:atk|def|levels?|ranks?|link ratings?|(?:pendulum )?scales?)(?:\(s\))?"
# A number or trait as it was in some earlier place.
BACK_THEN = (
    r"(?: (?:(?:when|while) (?:it was |they were |face-up )?)?(?:on the field|in the hand or on the field"
    r"|in (?:the|your) (?:gy|graveyard|hand))| at that time| there| when tributed"
    r"| before (?:it was|they were) (?:destroyed|sent to the (?:gy|graveyard)))?"
    r"(?: \((?:its )?original [a-z/]+, if face-down\))?"
)
RELATION = (
    r"(?:(?:less|lower|fewer|more|higher|greater) than(?: or equal to)?"
    r"|equal to or (?:less|lower|more|higher|greater) than"
    r"|equals? or exceeds?|equals?(?: to)?|the same as|different (?:from|than)|at least|exceeds?)"
)
COUNTER = (
    r"(?:(?!(?:an?|the|all|any|of|from|with|that|more|no|each|many|on) )[a-z\"_][\w\"'.!-]*+ "
    r"(?:the )?){0,4}(?:[a-z\"_][\w\"'.!-]{0,30}-)?counters?(?:\(s\))?"
)
NUMBER_WORDS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}

_STAT = re.compile(r"(original )?(atk|def|level|rank|link rating|scale)")
_MEASURES = {
    "atk": Measure.ATK,
    "def": Measure.DEF,
    "level": Measure.LEVEL,
    "rank": Measure.RANK,
    "link rating": Measure.LINK_RATING,
    "scale": Measure.SCALE,
}
_ORIGINALS = {Measure.ATK: Measure.ORIGINAL_ATK, Measure.DEF: Measure.ORIGINAL_DEF}


def stats_of(words: str) -> list[Measure]:
    """The numbers named. In "original ATK/DEF" both are original."""
    stats = [_MEASURES[match[2]] for match in _STAT.finditer(words)]
    return [_ORIGINALS.get(stat, stat) for stat in stats] if "original" in words else stats


def relation_of(words: str) -> Relation:
    if "different" in words:
        return Relation.DIFFERENT
    if re.search("less|lower|fewer", words):
        return Relation.AT_MOST if "equal" in words else Relation.LESS
    if re.search("more|higher|greater|exceed", words):
        return Relation.AT_LEAST if "equal" in words else Relation.MORE
    return Relation.AT_LEAST if "at least" in words else Relation.EQUAL


def counter_named(words: str) -> str | None:
    """ "spell" for "Spell Counters"; None for a counter of any kind."""
    return words[: words.rindex("counter")].strip(" -") or None


def number_of(word: str) -> int:
    return NUMBER_WORDS.get(word) or int(word.replace(",", ""))
