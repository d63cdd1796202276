"""Reading questions on what one card does to another: "does A destroy B", "can I summon B under A"."""

import re

from app.ask.question import OPPONENT, Attack, Fact, Harm, Part, Question, Sense, Topic
from app.ask.roles import ADVERBS, CARD, DESCRIBED, STRANGER, Roles
from app.ask.staging.abilities import (
    can_target,
    gets_in_the_way,
    harms,
    negates,
    only_answers_links,
    summons_itself,
)
from app.effects.terms import SummonMethod

_HARMS = {
    Harm.DESTROY: "destroy(?:ed)?",
    Harm.TARGET: "target",
    Harm.ANY: (
        "hits?|affect(?:ed|s)?|banish(?:ed|es)?|bounced?|removed?|work (?:on|against)|survives?|immune|safe"
    ),
}
_HARM = f"(?P<harm>{'|'.join(_HARMS.values())})"
_CAN_I = rf"(?:can|cant) (?:i|opp) {ADVERBS}"
_DOER = rf"{DESCRIBED}(?P<doer>[A-H])(?: effect)?"
_VICTIM = rf"(?:{DESCRIBED}(?P<victim>[A-H])|(?P<stranger>{STRANGER}))"
_NOTHING_MORE = r"(?: (?:in|is|that|set|defense|upright|faceup|ocg|tcg|too|also|,))*$"
_WORDINGS = tuple(
    re.compile(wording + _NOTHING_MORE)
    for wording in (
        rf"(?:^|(?:does|can|cant) )(?:(?:i|opp) )?{ADVERBS}(?:use )?{_DOER} {ADVERBS}(?:to )?"
        rf"(?!survive|destroyed){_HARM} (?:to )?{_VICTIM}",
        rf"{_CAN_I}{_HARM} {_VICTIM} (?:with|use) {_DOER}",
        rf"(?:does|can|is) {_VICTIM} {ADVERBS}(?:(?:is|get) )?{_HARM} (?:(?:by|to|from|with) )?{_DOER}",
        rf"{_CAN_I}(?:use )?{_DOER} (?:on )?(?P<harm>)(?P<victim>)(?P<stranger>{STRANGER})",
    )
)
_SPARED = ("survive", "immune", "safe")
_METHODS = "|".join(SummonMethod)


def read_fate(question: Question, roles: Roles) -> Topic | None:
    said = next(filter(None, (wording.search(roles.outline) for wording in _WORDINGS)), None)
    if not said or question.says_chain or question.windows or len(question.parts) > 1 + bool(said["victim"]):
        return None
    doer = roles.parts[said["doer"]]
    victim = roles.parts[said["victim"]] if said["victim"] else roles.stranger(said["stranger"])
    harm = next((harm for harm, cue in _HARMS.items() if re.fullmatch(cue, said["harm"])), Harm.ANY)
    # A card that negates "hits" an activation, which is a question about a chain.
    is_negation = harm is Harm.ANY and any(map(negates, doer.known.reading.effects))
    is_negation &= isinstance(victim, Part) or not victim.position
    if isinstance(victim, Part) and harm is Harm.DESTROY and _can_only_battle(doer, victim):
        question.attack = Attack(doer.seat, doer, victim, defender_position=victim.position)
        return Topic.BATTLE
    if victim is doer or is_negation:
        return None
    if not harms(doer.known):
        return _without_the_means(question, doer, harm)
    question.asked, question.victim, question.harm = doer, victim, harm
    question.sense = Sense.GOES_THROUGH if said["harm"].startswith(_SPARED) else Sense.STOPPED
    return Topic.FATE


def _without_the_means(question: Question, doer: Part, harm: Harm) -> Topic | None:
    """None if it may do it in a chain or by standing there, which other readers take up."""
    if harm is Harm.TARGET and not can_target(doer.known):
        question.asked, question.fact = doer, Fact.TARGETS
        return Topic.FACT
    answers_links = any(effect.responses for effect in doer.known.reading.effects)
    return None if answers_links or gets_in_the_way(doer.known) else Topic.UNCLEAR


def _can_only_battle(doer: Part, victim: Part) -> bool:
    has_other_means = harms(doer.known) or only_answers_links(doer.known)
    return doer.known.card.is_monster and victim.known.card.is_monster and not has_other_means


def read_protection(question: Question, roles: Roles) -> Topic | None:
    """ "Does it prevent battle damage?" is answered by a battle that its user would lose."""
    harm = r"(?<!effect )damage|piercing|destroyed|destruction|dying"
    if len(question.parts) != 1 or not roles.says(
        rf"(?:does|can) A {ADVERBS}(?:stop|protects?|saves?) .*(?:{harm})"
    ):
        return None
    card = question.parts[0]
    if roles.says("effect") or not any(effect.spell_speed > 1 for effect in card.known.reading.effects):
        return None
    question.attack, question.links = question.attack or Attack(OPPONENT), [card]
    return Topic.BATTLE


def read_summon(question: Question, roles: Roles) -> Topic | None:
    said = roles.says(
        rf"{_CAN_I}(?:({_METHODS}) )?summon(?: {CARD})?"
        rf"|(?:can|cant) {CARD} {ADVERBS}is (?:({_METHODS}) )?summon(?:ed)?"
    )
    if not said or question.attack or question.says_chain:
        return None
    asked = roles.parts.get(said[2] or said[3])
    others = [part for part in question.parts if part is not asked]
    is_by_effect = asked and any(map(summons_itself, asked.known.reading.effects))
    if not others or is_by_effect or (asked and not asked.known.card.is_monster):
        return None
    if any(part not in roles.present() for part in roles.each(rf"(?:with|use|by|off|from) {CARD}")):
        return Topic.UNCLEAR  # They are its materials, or what summons it.
    for part in roles.each(rf"after (?:use )?{CARD}"):
        part.seat = part.seat or (asked.seat if asked else None) or roles.player_who("")
    method = said[1] or said[4]
    question.asked, question.present, question.method = (
        asked,
        others,
        SummonMethod(method) if method else None,
    )
    return Topic.SUMMON
