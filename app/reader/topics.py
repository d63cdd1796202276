"""What an unread clause might bear on, going by its words alone."""

import re

from app.effects.effect import Topic
from app.reader.text import Text

_CHANGES = r"(?:gains?|loses?|becomes?|increases?d?|decreases?d?|reduced?|halved?|doubled?|switch(?:ed)?)"
_RULES_ON = r"(?:cannot|neither|only|must|can)\b[^.]*"
_FORBIDS = r"(?:cannot|neither|only|must|\bno\b[^.]*\bcan)\b[^.]*"  # a permission puts no yes in doubt
_OWN_SUMMON = (
    r"can also xyz summon|summon(?:/set| or set)? (?:\(but not set\) )?(?:this (?:card|monster)|it\b)"
    r"|this card's \w+ summon"
    r"|^(?:this (?:card|monster) )?(?:must|cannot|can only) (?:first )?be (?:either )?(?:\w+ )?summoned"
    r"|^requires"
)
_OWN_ACTIVATION = (
    r"activat\w+ (?:both of )?(?:this card's|these|the following|this) effect|the following effect"
    r" cannot|can also \w+ summon|^you can only activate 1 \".*\" per turn"
)
_SIGNS = {
    Topic.STATS: rf"\b(?:{_CHANGES}|original)\b[^.]*\b(?:atk|def)\b|\b(?:atk|def)\b[^.]*\b"
    rf"(?:{_CHANGES}|is|are)\b",
    Topic.BATTLE: (
        r"battle damage|piercing|\b(?:by|of|that|in|a) battle\b|damage calculation|\b(?:no|any|all) damage"
        r"|(?:would|cannot) (?:be destroyed|take)|\bbattles\b"
    ),
    Topic.ATTACK: r"\battack(?:s|ed|ing)?\b(?! position)|battle phase",
    Topic.ACTIVATION: (
        rf"^(?!must |.*{_OWN_ACTIVATION}).*{_FORBIDS}\b(?:activat|play\b|played)"
        r"|\bcannot (?:be )?target|neither player can target|their effects,? cannot be used"
    ),
    Topic.NEGATION: r"\bnegat|\bunaffected",
    Topic.SUMMON: rf"^(?!.*(?:{_OWN_SUMMON})).*{_RULES_ON}\b(?:summon|tribute|material|place a monster"
    r"|control \d)",
    Topic.OWN_SUMMON: _OWN_SUMMON,
    Topic.DESTRUCTION: r"\bdestroy",
    Topic.MOVEMENT: r"\b(?:banish|return|shuffle|sen[dt]|control of|remove[ds]? from play"
    r"|special summon\b|add)",
}
# "This effect is only applied while ..." may switch off whatever else the card does.
_QUALIFIES_THE_REST = re.compile(r"effects? (?:is|are|can) (?:only|not) (?:be )?applied")
_OF_A_BATTLE = frozenset({Topic.STATS, Topic.BATTLE, Topic.ATTACK})
_AFTERMATH = re.compile(
    r"^(?:when|if|each time) [^,]{0,120}(?:(?<!would be )destroyed by battle|as a result of battle|destroys "
    r"[^,]{0,60}by battle|inflicts battle damage)[^,]{0,80},"
    r"|(?:after damage calculation|at the end of the (?:damage step|battle phase))\W?$"
    r"|you win the (?:duel|match)"
)
_ONLY_SUMMONS = re.compile(r"must (?:first )?be special summoned(?:[^,]|,\d){1,200}")
_BEFOREHAND = re.compile(
    r"\b(?:cannot|instead|also|again|additional|second|doubled?|halved?|would|no (?:battle )?damage)\b"
)
_PATTERNS = {topic: re.compile(sign) for topic, sign in _SIGNS.items()}


def topics_of(text: Text) -> frozenset[Topic]:
    if _QUALIFIES_THE_REST.search(text.words):
        return frozenset(Topic) - {Topic.OWN_SUMMON}
    topics = frozenset(topic for topic, sign in _PATTERNS.items() if sign.search(text.words))
    return topics - _OF_A_BATTLE if _is_outside_the_battle(text.words) else topics


def _is_outside_the_battle(words: str) -> bool:
    """Whether it is done only once a battle is decided, or only says how the card is summoned."""
    return bool(_AFTERMATH.search(words) or _ONLY_SUMMONS.fullmatch(words)) and not _BEFOREHAND.search(words)
