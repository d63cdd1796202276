"""What kind of event a clause is about, going by its verbs, when not every word is understood.

The clause stays unread, so this can turn "depends" into "no" but never into "yes".
"""

import re

from app.effects.happening import Cause, Happening
from app.effects.selection import THIS_CARD
from app.effects.trigger import Trigger
from app.reader.text import Text

_IS = r"\b(?:is|are) (?:(?!was|that)[\w/-]+,? ){0,6}?"
_OUTLINES = (
    (r"would (?:be )?(?:[\w,]+ ){0,5}summon", Happening.WOULD_BE_SUMMONED),
    (r"declares? (?:an|a direct) attack|attack is declared", Happening.ATTACK_DECLARED),
    (
        r"(?:targeted|targets .{1,80}) for an attack|as (?:an|the) attack target",
        Happening.TARGETED_FOR_ATTACK,
    ),
    (r"destroys .{1,120}battle", Happening.DESTROYS_BY_BATTLE),
    (r"would (?:take|inflict) .{0,20}battle damage", Happening.WOULD_TAKE_BATTLE_DAMAGE),
    (r"(?<!would )\b(?:takes?|inflicts?) (?:(?!effect)\w+ ){0,4}damage", Happening.BATTLE_DAMAGE),
    (r"(?<!would )\b(?:takes?|inflicts?) (?:(?!battle)\w+ ){0,4}damage", Happening.EFFECT_DAMAGE),
    (r"\b(?:battles|^battling|attacks|is attacked)\b", Happening.BATTLES),
    (rf"{_IS}summoned|\b(?:you|opponent|player) (?:[\w,]+ ){{0,4}}summons?\b", Happening.SUMMONED),
    (r"\b(?:is|are) destroyed|\bdestroys\b(?!.*battle)", Happening.DESTROYED),
    (r"\b(?:is|are) sent", Happening.SENT_TO_GY),
    (r"\b(?:is|are) (?:banished|removed from play)", Happening.BANISHED),
    (r"\b(?:is|are) tributed", Happening.TRIBUTED),
    (r"\b(?:is|are|or) discarded|\bdiscards\b", Happening.DISCARDED),
    (r"\bleaves?\b|removed from the field", Happening.LEAVES),
    (r"\b(?:is|are|or) (?:added|returned)\b.{0,60}hand|\badds\b|\breturns\b", Happening.ADDED_TO_HAND),
    (r"\b(?:is|are) flipped(?! face-down)", Happening.FLIPPED),
    (r"\b(?:is|are) used\b", Happening.USED_AS_MATERIAL),
    (r"\b(?:you draw|draws)\b", Happening.DRAWN),
    (r"\b(?:is|are) (?:added|returned|shuffled)\b.{0,60}deck", Happening.RETURNED_TO_DECK),
    (r"\b(?:is|are) (?:placed|attached|detached|excavated|moved)\b", Happening.OTHER),
    (r"\b(?:is|are) changed\b", Happening.POSITION_CHANGED),
)
_PATTERNS = tuple((re.compile(words), happening) for words, happening in _OUTLINES)
_HISTORY = re.compile(
    r"this (?:turn|duel)$|\b(?:have|has) been\b|\bdid not\b|\d (?:or \w+ )?of .* are banished"
)
_ANOTHER_VERB = re.compile(
    r"(?:\bor|/) ?(?:\w+ed|sent|sets?|drawn|is|are|if|when|would|for|by|you|\w+[^'s\W]s(?= (?:an?|this|the"
    r"|it)\b))\b"
)
_FIRST_CONJUNCT = re.compile(r",? and (?=you|they|this|there)")
_ABOUT_THIS = re.compile(r"this (?:[\w-]+ ){0,4}?(?:card|monster)\b(?!'s)(?!,? (?:or|and) )")


def is_whole_outline(text: Text, triggers: tuple[Trigger, ...]) -> bool:
    """Whether the clause can be waiting for no other kind of event than those found."""
    vague = any(each.happening in (Happening.OTHER, Happening.BATTLES) for each in triggers)
    return not vague and _ANOTHER_VERB.search(text.words) is None


def outline_triggers(text: Text) -> tuple[Trigger, ...]:
    words = text.words
    if _HISTORY.search(_FIRST_CONJUNCT.split(words)[0]):
        return ()
    subject = THIS_CARD if _ABOUT_THIS.match(words) else None
    causes = {Cause.BATTLE} if re.search(r"\b(?:by|of|in) battle|attack\b", words) else set()
    if "effect" in words.replace("effect monster", ""):
        causes.add(Cause.EFFECT)
    return tuple(
        Trigger(
            happening=happening,
            subject=subject,
            causes=frozenset(causes if happening is Happening.DESTROYED else ()),
            span=text.span,
        )
        for pattern, happening in _PATTERNS
        if pattern.search(words)
    )
