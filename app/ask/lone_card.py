"""Reading a question that names one card."""

import re

from app.ask.question import Fact, Question, Topic
from app.ask.roles import ADVERBS, DESCRIBED, STRANGER, Roles
from app.ask.staging.abilities import negates
from app.effects.terms import Zone

_FACTS = {
    Fact.COPIES: r"banned|forbidden$|(?:semi ?)?limited|how many (?:copies of )?A",
    Fact.TWICE: r"twice|more than once|2 times|(?:use|chain) (?:2|a second|another) A|A again",
    Fact.ONCE_PER_TURN: r"once (?:per|a) turn|h?opt",
    Fact.SPEED: (
        r"speed|(?:what|which) (?:kind|type) of effect"
        r"|is A (?:effect )?(?:an? )?(?:ignition|trigger|continuous|counter trap)"
    ),
    Fact.QUICK: r"is [A-H] (?:effect )?(?:a )?(?:quick|fast)",
    Fact.MANDATORY: r"mandatory|forced|have to (?:use|trigger)|must i",
    Fact.OPTIONAL: r"optional",
    Fact.STARTS_CHAIN: r"(?:starts?|use|make|create) (?:a|the) chain|chain (?:\w+ )?to A$|is A chain$",
    Fact.COST: r"(?:a|as|for|is|the|it) cost|cost or effect",
    Fact.TARGETS: r"[A-H] (?:effect )?(?:even |actually |really )?target$|is [A-H] (?:a )?(?:non )?target",
}
# What may follow "does it negate" without making it a question about something else.
_ANY_CARD = (
    r"(?: (?:an?|the|his|my|it|anything|effect|activation|summon|(?:card|spell|trap|monster)s?|or|ocg|tcg))*$"
)
_ABOUT_THE_CARD = re.compile(
    "what|how|does|can|i|use|is|the|an?|of|for|on|about|with|A|legal|work|effect|rulings?|rules?|text|card"
    "|explain|please|ocg|tcg|,"
)


def read_one_card(question: Question, roles: Roles) -> Topic | None:
    if len(question.parts) != 1:
        return None
    if roles.says(rf"(?:can|cant) (?:i|opp) {ADVERBS}(?:use|chain) {STRANGER}(?! effect)"):
        return Topic.UNCLEAR  # The card that is asked about has no name.
    asked = question.asked = question.parts[0]
    asked.set_this_turn = bool(
        roles.says(r"(?:same |the )turn (?:\w+ ){0,3}set|set (?:\w+ )?this turn|just set")
    )
    if roles.says(r"(?:from|its in|it is in|A (?:is )?in) (?:my |the |his )?hand"):
        asked.zone = Zone.HAND
    if question.windows or question.edge:
        return Topic.TIMING
    if question.asks_when:
        return Topic.TIMING
    cannot_negate = not any(map(negates, asked.known.reading.effects))
    negates_what = rf"(?:does|can) A {ADVERBS}(?:negate|stop){_ANY_CARD}"
    if roles.says(r"negate[^,]* or (?:just |only )?destroy") or roles.says(
        negates_what if cannot_negate else "negate(?: anything| effect)?$"
    ):
        question.fact = Fact.NEGATES
        return Topic.FACT
    question.fact = next((fact for fact, cue in _FACTS.items() if roles.says(cue)), None)
    if question.fact:
        return Topic.FACT
    if unnamed := roles.says(
        rf"(?:negate|stop|to|on|against|vs|opp use|opp|A) {DESCRIBED}(?:(?:normal|special|synchro|xyz|link"
        rf"|counter|continuous"
        r"|field|quick play|flip|equip|gy) )?(spell|trap|summon|monster(?= effect))s?"
    ):
        question.answers_unnamed = unnamed[0]
        return Topic.ACTIVATION
    if question.attack or question.phase or question.turn or question.strangers:
        return Topic.ACTIVATION
    if asked.set_this_turn or asked.zone:
        return Topic.ACTIVATION
    if roles.says(
        r"timing|windows?|(?:in|during) (?:an? |the )?battle$|(?:if|when) (?:it )?(?:is )?destroyed$"
    ):
        return Topic.TIMING
    says_more = not all(map(_ABOUT_THE_CARD.fullmatch, roles.outline.split()))
    is_a_question = says_more and roles.says("does|can|cant|is|why|if")
    return Topic.UNCLEAR if is_a_question else Topic.NAME
