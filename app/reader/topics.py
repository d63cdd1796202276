"""What an unread clause might bear on, going by its words alone."""

import re

from app.effects.effect import Topic
from app.reader.text import Text

_SIGNS = {
    Topic.STATS: r"\b(?:gains?|loses?|becomes?|increases?d?|decreases?d?|reduced?|halved?|doubled?|switch(?:ed)?|original)\b"
    r"[^.]*\b(?:atk|def)\b|\b(?:atk|def)\b[^.]*\b(?:becomes?|is|are|increases?d?|decreases?d?|switched)\b",
    Topic.BATTLE: r"battle damage|piercing|\b(?:by|of|that|in) battle\b|damage calculation|\bno damage|\bany damage|\ball damage"
    r"|would (?:be destroyed|take)|\bbattles\b",
    Topic.ATTACK: r"\battack(?:s|ed|ing)?\b(?! position)|battle phase",
    Topic.ACTIVATION: r"(?:cannot|neither|only|must|can)\b[^.]*\bactivat|\bcannot (?:be )?target|neither player can target",
    Topic.NEGATION: r"\bnegat|\bunaffected",
    Topic.SUMMON: r"(?:cannot|neither|only|must|can)\b[^.]*\b(?:summon|tribute|material)",
    Topic.DESTRUCTION: r"\bdestroy",
    Topic.MOVEMENT: r"\b(?:banish|return|shuffle|send|sent|control of|remove[ds]? from play|special summon\b|add)",
}
_PATTERNS = {topic: re.compile(sign) for topic, sign in _SIGNS.items()}


def topics_of(text: Text) -> frozenset[Topic]:
    return frozenset(topic for topic, sign in _PATTERNS.items() if sign.search(text.words))
