"""Conditions on one card's state, and on the time."""

import dataclasses
import re

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.condition import AllOf, AnyOf, Condition, During, Exists, Not
from app.effects.selection import THIS_CARD, Amount, Bound, CardFilter, Mark, Measure, Ref, Relation
from app.effects.terms import BACK_ROW, DAMAGE_STEP, MAIN_PHASES, Party, Phase, Position, Window, Zone
from app.reader.lasting.filters import marked
from app.reader.lasting.presence import negated
from app.reader.lasting.table import NotUnderstoodError, Phrase, Table, joined, need
from app.reader.nouns.filters import both
from app.reader.phrases.nouns import read_description, read_filter
from app.reader.scope import Scope
from app.reader.text import Text

STATES: Table[[], Condition] = Table()
_QUALITIES: Table[[], CardFilter] = Table()

_PHASES = {
    "turn": frozenset(),
    "draw phase": frozenset({Phase.DRAW}),
    "standby phase": frozenset({Phase.STANDBY}),
    "main phase": MAIN_PHASES,
    "main phase 1": frozenset({Phase.MAIN1}),
    "main phase 2": frozenset({Phase.MAIN2}),
    "battle phase": frozenset({Phase.BATTLE}),
    "end phase": frozenset({Phase.END}),
}
_WINDOWS = {
    "damage step": DAMAGE_STEP,
    "damage calculation": frozenset({Window.DURING}),
    "battle step": frozenset({Window.DECLARATION, Window.BATTLE_STEP}),
}
_PERIOD = "|".join(sorted([*_PHASES, *_WINDOWS], key=len, reverse=True))
_ONE_TIME = (
    r"(?:(?:your opponent's|your|their|the|either player's|each player's|each|any|that) )?(?:own )?"
    rf"(?:{_PERIOD})s?"
)
IN_DEFENSE = r"while (?:it is |they are )?in (?:face-up )?defense position"
TIME = rf"(?:each of )?{_ONE_TIME}(?:,? (?:and|or) {_ONE_TIME})?"


def phases_named(words: str) -> frozenset[Phase]:
    return frozenset().union(*(_PHASES.get(period, ()) for period in re.findall(_PERIOD, words)))


def during(words: str) -> Condition:
    """The time that words fitting `TIME` name."""
    times: list[Condition] = []
    turn = Party.ANY
    for part in re.split(r",? (?:and|or) ", words):
        if "opponent" in part or "their" in part:
            turn = Party.OPPONENT
        elif "your" in part:
            turn = Party.YOU
        period = re.findall(_PERIOD, part)[0]
        times.append(During(turn, _PHASES.get(period, frozenset()), _WINDOWS.get(period, frozenset())))
    return times[0] if len(times) == 1 else AnyOf(tuple(times))


@STATES.rule(rf"(?:it is|it's|during) (?P<not>not )?(?P<time>{TIME})(?: only)?")
def _time(phrase: Phrase) -> Condition:
    time = during(phrase.words("time"))
    return Not(time) if phrase["not"] else time


_PLAIN_QUALITIES = {
    "face-up": CardFilter(face_up=True),
    "face-down": CardFilter(face_up=False),
    "set": CardFilter(face_up=False),
    "attacking": CardFilter(marks=frozenset({Mark.ATTACKING})),
    "battling": CardFilter(marks=frozenset({Mark.BATTLING})),
    "being attacked": CardFilter(marks=frozenset({Mark.BEING_ATTACKED})),
    "linked": CardFilter(marks=frozenset({Mark.LINKED})),
    "co-linked": CardFilter(marks=frozenset({Mark.CO_LINKED})),
    "extra linked": CardFilter(marks=frozenset({Mark.CO_LINKED}), unseen=True),
}


@_QUALITIES.rule("|".join(_PLAIN_QUALITIES))
def _plain(phrase: Phrase) -> CardFilter:
    return _PLAIN_QUALITIES[phrase.text.words]


@_QUALITIES.rule(
    r"(?:in )?(?:(?P<face>face-up|face-down) )?(?P<position>attack|defense) position(?: on the field)?"
)
def _position(phrase: Phrase) -> CardFilter:
    face_up = {"face-up": True, "face-down": False}.get(phrase.words("face"))
    return CardFilter(positions=frozenset({Position(phrase.words("position"))}), face_up=face_up)


@_QUALITIES.rule(
    r"(?:treated as )?an equip (?:spell card|spell|card)(?: by this effect)?",
    r"equipped(?: to (?:a|that|this) (?:monster|card))?(?: by (?:this|its own|its) effect| this way)?",
)
def _is_equip(_phrase: Phrase) -> CardFilter:
    return CardFilter(marks=frozenset({Mark.IS_EQUIP}))


@_QUALITIES.rule(r"(?:treated as )?a continuous (?:spell|trap)(?: card)?(?: by this effect)?")
def _in_back_row(phrase: Phrase) -> CardFilter:
    if phrase.scope.it.ref is not Ref.THIS:
        return need(read_filter(phrase.text, phrase.scope))
    return CardFilter(zones=BACK_ROW, face_up=True)


@_QUALITIES.rule(r"equipped with (?:an? (?:monster|card)(?:\(s\))?|that monster)(?: by this effect)?")
def _has_equip(_phrase: Phrase) -> CardFilter:
    return CardFilter(marks=frozenset({Mark.HAS_EQUIP}))


@_QUALITIES.rule(r"treated as a monster")
def _in_monster_zone(_phrase: Phrase) -> CardFilter:
    return CardFilter(zones=frozenset({Zone.MONSTER}))


@_QUALITIES.rule(r"(?:treated as )?(?:an? )?(?P<kind>normal|effect) monster(?: on the field)?")
def _gemini(phrase: Phrase) -> CardFilter:
    if phrase.scope.it.ref is not Ref.THIS or Tag.GEMINI not in phrase.scope.card.tags:
        return CardFilter(kinds=frozenset({CardKind.MONSTER}), tags=frozenset({Tag(phrase.words("kind"))}))
    summoned = CardFilter(marks=frozenset({Mark.GEMINI_SUMMONED}))
    return summoned if phrase.words("kind") == "effect" else CardFilter(none_of=(summoned,))


@_QUALITIES.rule(r"(?P<mark>co-linked|linked) (?:to|with) (?P<other>.+)")
def _linked_to(phrase: Phrase) -> CardFilter:
    phrase.cards("other")
    return replace(_PLAIN_QUALITIES[phrase.words("mark")], unseen=True)


@_QUALITIES.rule(r"(?:treated as )?(?P<quality>.+)")
def _described(phrase: Phrase) -> CardFilter:
    quality = phrase["quality"]
    readings = (
        quality,
        joined("a card", quality),
        joined(quality, "monster"),
        joined("a card that is", quality),
    )
    return need(next(filter(None, (read_filter(words, phrase.scope) for words in readings)), None))


def read_quality(text: Text, scope: Scope) -> CardFilter | None:
    """What follows "this card is": "in Defense Position", "a Tuner", "co-linked"."""
    return _QUALITIES.read(text, scope)


def _subject(phrase: Phrase) -> CardFilter:
    if re.match(r"(?:no|all|every|exactly|at least|[2-9]|\d\d|1 or)\b", phrase.words("subject")):
        raise NotUnderstoodError  # These rules speak of one card, and would lose the count.
    if phrase["subject"]:
        return phrase.cards("subject")
    return THIS_CARD if phrase.scope.it.ref is Ref.EQUIPPED else phrase.scope.it


def _about(subject: CardFilter, scope: Scope) -> Scope:
    return dataclasses.replace(scope, it=THIS_CARD) if subject.ref is Ref.THIS else scope


@STATES.rule(
    r"(?:(?P<subject>.+?) (?:is|are) )?equipped (?:by this effect )?to (?P<holder>.+?)"
    r"(?: by (?:this|its own|this card's) effect)?",
)
def _equipped_to(phrase: Phrase) -> Condition:
    subject, holder = _subject(phrase), phrase.cards("holder")
    if holder.ref is Ref.THIS:
        return Exists(marked(replace(subject, zones=BACK_ROW, kinds=frozenset()), Mark.EQUIPPED_TO_THIS))
    is_equip = Exists(marked(subject, Mark.IS_EQUIP))
    return AllOf((is_equip, Exists(replace(holder, ref=Ref.EQUIPPED))))


@STATES.rule(r"(?:this card is (?P<not>not )?)?equipped with (?P<worn>(?:an? )?\".+)")
def _wears(phrase: Phrase) -> Condition:
    need(phrase.scope.it.ref is Ref.THIS or phrase.text.words.startswith("this") or None)
    worn = replace(phrase.cards("worn"), zones=frozenset({Zone.SPELL_TRAP}))
    return _holds(marked(worn, Mark.EQUIPPED_TO_THIS), phrase)


@STATES.rule(
    r"(?:(?:this card|it) (?:(?P<not>does not point)|points|is pointing)|pointing) to "
    r"(?P<count>no |\d+ )?(?:or more )?(?P<cards>.+)"
)
def _points_to(phrase: Phrase) -> Condition:
    pointed = marked(phrase.cards("cards"), Mark.POINTED_TO)
    if phrase["not"] or phrase.words("count") == "no":
        return Exists(pointed, 0, 0)
    return Exists(pointed, phrase.number("count", 1))


def _holding(subject: CardFilter, measure: Measure, phrase: Phrase) -> CardFilter:
    count = phrase.words("count")
    digits = re.search(r"\d+", count)
    value = 0 if count == "no" else int(digits[0]) if digits else 1
    relation = Relation.AT_LEAST
    if count == "no" or "exactly" in count:
        relation = Relation.EQUAL
    elif "less" in count or "fewer" in count:
        relation = Relation.AT_MOST
    bound = Bound(measure, relation, Amount(value), phrase.words("name") or None)
    return replace(subject, bounds=(*subject.bounds, bound))


_HAS = r"(?P<subject>.+?) (?:(?P<not>does not have|do not have)|has|have) "
_COUNT = r"(?:(?P<count>no|any|an?|(?:at least |exactly )?\d+(?:\+| or more| or less| or fewer)?) )?"
_ATTACHED = r"(?: attached(?: to it)?)?"


def _holds(cards: CardFilter, phrase: Phrase) -> Condition:
    return negated(Exists(cards)) if phrase["not"] else Exists(cards)


@STATES.rule(_HAS + _COUNT + r"(?:xyz )?materials?(?:\(s\))?" + _ATTACHED)
def _has_materials(phrase: Phrase) -> Condition:
    return _holds(_holding(_subject(phrase), Measure.MATERIALS, phrase), phrase)


@STATES.rule(
    _HAS + r"(?P<material>.+?)" + _ATTACHED + r" as (?:an? |its )?(?:xyz )?materials?(?:\(s\))?",
    _HAS + r"(?P<material>.+?) attached(?: to it)?",
    r"(?P<subject>.+?) has an? (?:xyz )?material attached that (?:is|was) (?:originally )?(?P<material>.+)",
    r"(?P<material>.+?) is attached to (?P<subject>this card)(?: as (?:an? )?(?:xyz )?material)?",
)
def _has_as_material(phrase: Phrase) -> Condition:
    need(read_description(phrase["material"], phrase.scope))
    return _holds(replace(_holding(_subject(phrase), Measure.MATERIALS, phrase), unseen=True), phrase)


@STATES.rule(_HAS + _COUNT + r"(?:(?P<name>[\w.-]+(?: [\w-]+)?)[ -])?counters?(?:\(s\))?(?: on it)?")
def _has_counters(phrase: Phrase) -> Condition:
    return _holds(_holding(_subject(phrase), Measure.COUNTERS, phrase), phrase)


@STATES.rule(r"(?P<cards>.+?) points to (?:it|this card)")
def _pointed_at(phrase: Phrase) -> Condition:
    return Exists(replace(marked(phrase.cards("cards"), Mark.LINKED), unseen=True))


@STATES.rule(r"there are monsters in all zones (?P<cards>.+) points to")
def _arrows_filled(phrase: Phrase) -> Condition:
    return Exists(replace(marked(phrase.cards("cards"), Mark.LINKED), unseen=True))


@STATES.rule(r"you have an (?:odd|even) pendulum scale in your pendulum zone")
def _scale_parity(_phrase: Phrase) -> Condition:
    return Exists(CardFilter(party=Party.YOU, zones=frozenset({Zone.PENDULUM}), unseen=True))


@STATES.rule(_HAS + r"(?P<what>.+)")
def _has(phrase: Phrase) -> Condition:
    having = need(read_filter(joined("a card with", phrase["what"]), phrase.scope))
    return _holds(both(_subject(phrase), having), phrase)


@STATES.rule(
    r"(?P<subject>.+?) (?:is|are|remains?) (?P<not>not |no longer )?(?:still |currently |already "
    r"|also )?(?P<quality>.+)",
    r"(?P<quality>(?:face-up|face-down|in|on|equipped|co-linked|linked|treated as|attacking|battling)\b.*)",
)
def _is(phrase: Phrase) -> Condition:
    subject = _subject(phrase)
    quality, scope = phrase["quality"], _about(subject, phrase.scope)
    if quality.words.startswith(("face-up on", "face-up in")) and "position" not in quality.words:
        cards = replace(need(read_quality(quality.cut(len("face-up ")), scope)), face_up=True)
    else:
        cards = need(read_quality(quality, scope))
    return _holds(both(subject, cards), phrase)
