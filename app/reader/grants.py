"""The terms on which listed effects are had: "An Xyz Monster that has this card as material gains ..."."""

import re
from dataclasses import dataclass

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.condition import Condition, Exists, Unseen
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref
from app.effects.terms import Party, Zone
from app.reader.conditions import read_condition
from app.reader.phrases.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text
from app.reader.whereabouts import BECOMES_MONSTER, zones_of_lasting

_GAINS = re.compile(
    r",? (?:gains?|has|have|gets?) (?:1 of )?(?:this|these|the following|the appropriate|an?) effect"
)
_STATE = re.compile(r"(?:^|effects? )((?:while|if) [^,]+)")
_LAST_CLAUSE = re.compile(r".*(?:[:;]|, (?:also|then|and if you do,)) (?:you can make |until [^,]+, )?")
_TO_ITSELF = re.compile(r"(?:(?:^|[ ,])(?<!with )(?<!to )this (?:face-up )?card|\b(?:and|also))$|^$")
_THROUGH_MATERIAL = re.compile(
    r"(?P<holder>.+?) (?:(?:that|and) (?P<attached>has) this card as"
    r"|that used this card|(?:that was )?(?:[\w, ]+ )??summoned using)"
)
_ATTACHED = frozenset({Zone.NONE})
_SPENT = frozenset({Zone.NONE, Zone.GRAVEYARD, Zone.BANISHED})
_SOME_MONSTER = CardFilter(kinds=frozenset({CardKind.MONSTER}), unseen=True)


@dataclass(frozen=True, slots=True)
class Grant:
    conditions: tuple[Condition, ...] = ()
    holder: CardFilter | None = None  # None: the card itself
    zones: frozenset[Zone] = frozenset()  # where this card must be, if the effects do not say
    as_monster: bool = False  # a Trap has them once it is Summoned


def read_grant(intro: Text, by_activation: bool, scope: Scope) -> Grant:
    if Tag.GEMINI in scope.card.tags:
        summoned = replace(THIS_CARD, marks=frozenset({Mark.GEMINI_SUMMONED}))
        return Grant((Exists(summoned, span=intro.span),))
    if BECOMES_MONSTER.search(intro.words):
        return Grant(zones=frozenset({Zone.MONSTER}), as_monster=True)
    gains = _GAINS.search(intro.words)
    subject = intro.cut(0, gains.start() if gains else 0)
    if material := _THROUGH_MATERIAL.match(subject.words):
        # No situation says which monster a material went into.
        holder = read_filter(subject.group(material, "holder"), scope) or _SOME_MONSTER
        zones = _ATTACHED if material["attached"] else _SPENT
        return Grant((Unseen(span=subject.span),), replace(holder, party=Party.YOU), zones)
    conditions = _conditions(intro, by_activation, scope)
    lead_in = _LAST_CLAUSE.match(subject.words)
    named = subject.cut(lead_in.end()) if lead_in else subject
    is_it = re.search(r"\bit$", named.words) and (
        "target" not in subject.words or "summon this card" in subject.words
    )
    if (
        is_it and not scope.card.is_monster and "this card" not in subject.words
    ):  # the monster that it Summons
        return Grant(conditions, _SOME_MONSTER, zones_of_lasting(intro.words, scope.card, intro.box))
    holder_or_none = (
        None if is_it or _TO_ITSELF.search(named.words) else read_filter(named, scope) or _SOME_MONSTER
    )
    if holder_or_none is None or holder_or_none.ref is Ref.THIS:
        return Grant(conditions)
    return Grant(conditions, holder_or_none, zones_of_lasting(intro.words, scope.card, intro.box))


def _conditions(intro: Text, by_activation: bool, scope: Scope) -> tuple[Condition, ...]:
    if by_activation or intro.words.startswith("when "):
        return (Unseen(span=intro.span),)
    if state := _STATE.search(intro.words):
        clause = intro.group(state, 1)
        return (read_condition(clause, scope) or Unseen(span=clause.span),)
    return ()
