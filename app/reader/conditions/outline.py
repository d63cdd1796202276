"""What kind of event a clause is about, going by its verbs, when not every word is understood.

The clause stays unread, so this can turn "depends" into "no" but never into "yes".
"""

from itertools import pairwise

from app.effects.effect import Part, Unread
from app.effects.happening import Cause, Happening
from app.effects.response import Response
from app.effects.selection import THIS_CARD
from app.effects.trigger import Timing, Trigger
from app.reader.conditions.clauses import Clause, Lead
from app.reader.conditions.requirements import Requirements
from app.reader.grammar.cues import Cue
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.tokens import tokenise
from app.reader.text import Text

_H = Happening
_IS = "(is | are | or)"
VERB = Phrase[Happening]("outline verb").words(
    {
        "declare~ (an | a [second] direct) attack | attack is declared": _H.ATTACK_DECLARED,
        "for an attack | as (an | the) attack target": _H.TARGETED_FOR_ATTACK,
        "would (take | inflict) [battle] damage": _H.WOULD_TAKE_BATTLE_DAMAGE,
        "(battle~ | battled) (a | an | this | your) | battles | attacks | (is | was) attacked": _H.BATTLES,
        f"{_IS} destroyed | destroys": _H.DESTROYED,
        f"{_IS} sent": _H.SENT_TO_GY,
        f"{_IS} (banished | removed from play)": _H.BANISHED,
        f"{_IS} tributed": _H.TRIBUTED,
        f"{_IS} discarded | discards | you discard": _H.DISCARDED,
        "leave~ | removed from the field": _H.LEAVES,
        f"{_IS} (added | returned) | adds | returns": _H.ADDED_TO_HAND,
        f"{_IS} shuffled": _H.RETURNED_TO_DECK,
        f"{_IS} flipped": _H.FLIPPED,
        f"{_IS} used": _H.USED_AS_MATERIAL,
        "you draw | draws": _H.DRAWN,
        f"{_IS} (placed | attached | detached | excavated | moved) | roll~": _H.OTHER,
        f"{_IS} changed": _H.POSITION_CHANGED,
    }
)


@VERB.rule("would [be] [<words:methods>] (summon | summoned)", happening=_H.WOULD_BE_SUMMONED)
@VERB.rule(
    "(is | are) <words:summoned>",
    "(you | opponent | player) [<words:methods>] summon~",
    happening=_H.SUMMONED,
)
@VERB.rule("(take~ | inflict~) [<words:figures>] [battle] damage", happening=_H.BATTLE_DAMAGE)
@VERB.rule("(take~ | inflict~) [<words:figures>] [battle or] effect damage", happening=_H.EFFECT_DAMAGE)
def verb(happening: Happening, words: object = None) -> Happening:
    return happening


_VERBS = Cue("<verb:outline verb>")
_NAMES_ITS_PHASE = Cue("^during (the | your) [next] <phase>")
_LED = Cue("^<lead:lead of a clause>")
# The verb alone does not tell these apart.
_KIN = {
    _H.BATTLE_DAMAGE: (_H.BATTLE_DAMAGE, _H.EFFECT_DAMAGE),
    _H.EFFECT_DAMAGE: (_H.BATTLE_DAMAGE, _H.EFFECT_DAMAGE),
    _H.ADDED_TO_HAND: (_H.ADDED_TO_HAND, _H.RETURNED_TO_DECK),
}
_PARTS = dict.fromkeys(("during", "at", "before", "after"), Part.TIMING) | {"until": Part.RESOLUTION}
_STATES = frozenset({"while", "as", "unless"})
_OF_THE_PAST = frozenset({"been", "did", "duel"})
_NOUN_STARTS = frozenset(
    {"a", "an", "the", "your", "their", "monster", "card", "trap", "spell", "more", "less", "higher", "lower"}
)


def unread_clause(text: Text, after_or: bool) -> Clause:
    words = [token.word for token in tokenise(text)]
    lead = found.slots["lead"] if (found := _LED.first_in(text)) else None
    says = Requirements()
    is_past = words[-2:] == ["this", "turn"] or not _OF_THE_PAST.isdisjoint(words)
    if not is_past and words[0] not in _STATES:
        if _activates(words):
            says.responses = (Response(span=text.span),)
        else:
            says.triggers = _triggers(text, words)
    if not {"or", "except"} & set(words) and not says.awaits and (time := _NAMES_ITS_PHASE.first_in(text)):
        says.timing = Timing(phases=time.slots["phase"], span=text.span)
    outlined = says.awaits and _is_whole(words, says.triggers)
    if lead is Lead.WHEN and not says.awaits:
        says.triggers = (Trigger(Happening.OTHER, span=text.span),)
    part = Part.TRIGGER if says.awaits else _PARTS.get(words[0], Part.CONDITION)
    says.unread = (Unread(part=part, span=text.span, outlined=outlined),)
    return Clause(says, lead, after_or)


def _activates(words: list[str]) -> bool:
    return any(
        (word in ("activate", "activates") and before != "to")
        or (word == "activated" and before in ("is", "are"))
        for before, word in zip(["", *words], words, strict=False)
    )


def _triggers(text: Text, words: list[str]) -> tuple[Trigger, ...]:
    is_this = words[1:3] == ["this", "card"] and not {"'s", "or", "and", ","} & set(words[3:4])
    causes = {cause for cause in (Cause.BATTLE, Cause.EFFECT) if cause in words}
    causes |= {Cause.BATTLE} if "attack" in words else set()
    happenings = {
        each
        for found in _VERBS.all_in(text)
        for each in _KIN.get(found.slots["verb"], (found.slots["verb"],))
    }
    if "destroys" in words and Cause.BATTLE in causes:
        happenings = happenings - {_H.DESTROYED} | {_H.DESTROYS_BY_BATTLE}
    return tuple(
        Trigger(
            happening,
            THIS_CARD if is_this else None,
            causes=frozenset(causes if happening is _H.DESTROYED else ()),
            span=text.span,
        )
        for happening in sorted(happenings)
    )


def _is_whole(words: list[str], triggers: tuple[Trigger, ...]) -> bool:
    """Whether the clause can be waiting for no other kind of event than those found."""
    is_vague = any(each.happening in (_H.OTHER, _H.BATTLES) for each in triggers)
    alternatives = (after for word, after in pairwise(words) if word == "or")
    return not is_vague and _NOUN_STARTS.issuperset(alternatives)
