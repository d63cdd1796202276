"""Reading questions on whether a trigger is set off: "does it miss the timing", "if it is Tributed"."""

from app.ask.ordering import used_in_order
from app.ask.question import Fact, Manner, Part, Question, Sense, Topic
from app.ask.roles import ADVERBS, CARD, Roles
from app.ask.staging.abilities import negates, own_triggers

_IS_SET_OFF = (
    rf"(?:does|can) (?:i (?:use|get) )?{CARD} (?:effect )?{ADVERBS}"
    r"(?:(?:use|trigger|work|search|get (?:its|the|my) effect) )?(?:if|when|after|as|from|off)"
)
_IS_SPENT = (
    rf"(?:(?:tribute|discard) {CARD}|{CARD} is (?:used|tribute|discard)) (?:for|to|as) .*"
    rf"does (?:i|it) {ADVERBS}(?:trigger|search|get (?:its|the|my) (?:effect|search)|get to \w+)"
)


def read_missed_timing(question: Question, roles: Roles) -> Topic | None:
    is_told_chain = roles.says("cl2") or (roles.says("chain") and len(question.parts) > 2)
    is_told_chain = (
        is_told_chain
        and not _names_a_negation(question)
        and roles.says(
            r"(?:does|can) [^,]*(?:trigger|search|float"
            r"|get (?:its|the|my) (?:effect|summon)|get to (?:summon|draw|add))"
        )
    )
    if not question.parts or not (
        roles.says("miss") or is_told_chain or _hopes_for_a_trigger(question, roles)
    ):
        return None
    hoped_for = roles.first(rf"does i {ADVERBS}get {CARD}")
    waiting = [part for part in question.parts if any(each.triggers for each in part.known.reading.effects)]
    waiting = [part for part in waiting if part is not hoped_for]
    waiting = [part for part in waiting if own_triggers(part.known)] or waiting or question.parts
    aimed = (part.aimed_at for part in question.parts if part.aimed_at in waiting)
    asked = (
        roles.first(rf"{CARD} (?:effect )?{ADVERBS}(?:miss|trigger|search)", rf"does {CARD}(?! make| cause)")
        or roles.first(rf"(?:tribute|discard|destroy|revive|send) {CARD}", rf"used? {CARD} as", among=waiting)
        or roles.first(rf"{CARD} (?:is )?(?:tribute|discard)", among=waiting)
        or next((part for part in aimed if isinstance(part, Part)), None)
        or waiting[-1]
    )
    question.asked = asked
    question.sense = Sense.STOPPED if roles.says("miss") else Sense.GOES_THROUGH
    others = [part for part in question.parts if part not in (asked, hoped_for)]
    if question.manner in (Manner.TRIBUTED, Manner.MATERIAL):
        question.summoned = next((part for part in others if part.known.card.is_monster), None)
    question.links = used_in_order(
        question, roles, [part for part in others if part is not question.summoned]
    )
    if roles.says("cl[2-8]") and len(question.links) < 2 and not roles.says(f"cl1 {CARD}"):
        question.first_link_unnamed = True
    if not others and not question.manner and not question.first_link_unnamed:
        question.fact = Fact.CAN_MISS_TIMING
        return Topic.FACT
    return Topic.MISSED_TIMING


def _names_a_negation(question: Question) -> bool:
    """Then "do I still search?" asks about the negation, and not about timing."""
    return any(negates(effect) for part in question.parts for effect in part.known.reading.effects)


def _hopes_for_a_trigger(question: Question, roles: Roles) -> bool:
    """ "It was discarded; do I still get the Tokens?" """
    is_plain = not (question.attack or question.says_chain or _names_a_negation(question))
    has_cause = len(question.parts) > 1 or question.manner in (Manner.TRIBUTED, Manner.MATERIAL, Manner.COST)
    hopes = roles.says(rf"(?:does|can) i {ADVERBS}(?:get|float|search|use its effect)") and not roles.says(
        "back|xyz|detach(?:ed)?"
    )
    return bool(is_plain and has_cause and hopes) and any(own_triggers(part.known) for part in question.parts)


def read_aftermath(question: Question, roles: Roles) -> Topic | None:
    asked = roles.first(_IS_SET_OFF, _IS_SPENT)
    others = [part for part in question.parts if part is not asked]
    if not asked or len(others) > 1 or question.says_chain or roles.present():
        return None
    if question.attack:
        if question.attack.defender not in (None, asked) or [question.attack.attacker] != others:
            return None
    elif not _is_lost_or_spent(question, roles, others):
        return None
    if not own_triggers(asked.known):
        return Topic.UNCLEAR if question.manner and roles.says("trigger") else None
    question.asked = asked
    if question.manner in (Manner.TRIBUTED, Manner.MATERIAL) and others and others[0].known.card.is_monster:
        question.summoned = others[0]
    elif question.attack:
        question.attack.defender = asked
    else:
        question.links = others
    return Topic.AFTERMATH


def _is_lost_or_spent(question: Question, roles: Roles, others: list[Part]) -> bool:
    """No board can show a card as Xyz material, nor say how an unnamed card banished it."""
    if roles.says("xyz|detach(?:ed)?|battle") or question.manner is Manner.SUMMONED:
        return False
    if question.manner is Manner.DESTROYED and not others:
        return bool(roles.says(r"destroy(?:ed)? by (?:\w+ ){0,2}(?:effect|spell|trap)"))
    return question.manner is not None or any(roles.says(rf"{letter} done") for letter in roles.parts)
