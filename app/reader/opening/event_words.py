"""Pieces of pattern that the verbs and the qualifiers of triggers share."""

import re

from app.effects.happening import Cause
from app.effects.terms import SummonMethod, Zone
from app.reader.opening.grammar import Fields

_METHOD = "(?:" + "|".join(SummonMethod) + ")"
METHODS = (
    rf"(?:{_METHOD}(?: summon(?:ed|s)?)?(?!(?<=summoned), or )(?:,? (?:and/)?or |, |/)){{0,6}}(?:{_METHOD} )?"
)
_METHOD_WORD = re.compile(_METHOD)
GY = r"(?:the|your|a|their|its owner's|your opponent's|either|either player's) (?:gy|graveyard)(?:\(s\)|s)?"
PLAYER = (
    r"(?:(?:you|your opponent|the opponent|a player|either player|them|its controller)"
    r"(?:(?:'s|r) (?:life points|lp))?|their (?:life points|lp))"
)
AS_TARGET = r"(?:for an attack|as (?:an|the|its) attack target|as the target of (?:an|its|their) attack)"
AGAINST = r"(?:on|against|targeting|that targets)"
AN_EFFECT = r"(?:(?:an?|the) )?(?:activated )?(?:card(?:'s)? )?effects?(?:\(s\))?"
REST = r"(?:(?! while | and this | during | if )[^,]){1,100}"  # words that no situation could show
THEIR = r"(?:an opponent's|your opponent's|the opponent's|their|opponent's)"

BATTLE = frozenset({Cause.BATTLE})
EFFECT = frozenset({Cause.EFFECT})
COST = frozenset({Cause.COST})
MATERIAL = frozenset({Cause.MATERIAL})
GRAVEYARD = frozenset({Zone.GRAVEYARD})
UNSEEN: Fields = {"unseen": True}


def methods_in(match: re.Match[str], group: int | str = 0) -> frozenset[SummonMethod]:
    return frozenset(SummonMethod(word) for word in _METHOD_WORD.findall(match[group]))
