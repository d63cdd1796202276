"""The rule book's pages. An example is judged as its page is drawn, so it shows today's engine."""

from dataclasses import dataclass

from fastapi import APIRouter, HTTPException, Request, Response

from app.contract.source import CardSource
from app.engine.rulebook import DISPUTES, RULES, Section
from app.engine.ruling import Reason
from app.engine.situation import ImpossibleSituation, RuleSet
from app.web.answer.focus import Focus
from app.web.board.duel import Duel
from app.web.dependencies import Cards, Rules
from app.web.notes.panel import notes_panel
from app.web.rendering import render, with_etag
from app.web.rulebook.example import Example, examples_of
from app.web.rulebook.questions import Finding, finding_of, question_of
from app.wording.language import _
from app.wording.rulebook import section_title, statement_of
from app.wording.rulebook.sources import work_of

router = APIRouter()

_WORDS = {"section_title": section_title, "statement_of": statement_of, "work_of": work_of}


@dataclass(frozen=True)
class Worked:
    example: Example
    duel: Duel
    question: str
    finding: Finding

    @property
    def reasons(self) -> list[Reason]:
        """Where the example's rule works at one remove, what it decided follows the answer's own reasons."""
        rule, own = self.example.rule, self.finding.reasons
        if any(reason.rule == rule for reason in own):
            return sorted(own, key=lambda reason: reason.rule != rule)
        ruling = self.duel.ruling
        effects = [effect for card in ruling.tag.cards for effect in card.effects] if ruling.tag else []
        parts = (ruling.now, ruling.replay, ruling.battle, ruling.tag, *ruling.chain, *effects)
        return own + [reason for part in parts if part for reason in part.reasons if reason.rule == rule]


def worked(example: Example, cards: CardSource, rules: RuleSet) -> Worked:
    duel = Duel.judged(example.situation(cards, rules), Focus(example.ask.card))
    return Worked(example, duel, question_of(example.ask, duel), finding_of(example.ask, duel))


@router.get("/rules")
def show_rule_book(request: Request) -> Response:
    sections = {section: [rule for rule in RULES.values() if rule.section is section] for section in Section}
    return with_etag(request, render(request, "rulebook/index.html", {**_WORDS, "sections": sections}))


@router.get("/rules/{rule_id}")
def show_rule(request: Request, rule_id: str, cards: Cards, rules: Rules) -> Response:
    rule = RULES.get(rule_id.lower().rstrip(".,)"))
    if rule is None:
        raise HTTPException(404, _("No rule has this address. The rule book lists them all."))
    examples, unavailable = [], False
    for example in examples_of(rule.id):
        try:
            examples.append(worked(example, cards, rules))
        except ImpossibleSituation:  # a catalog may lack one of its cards
            unavailable = True
    order = list(RULES)
    place = order.index(rule.id)
    context = {
        "rule": rule,
        "rules": rules,
        "examples": examples,
        "notes_panel": notes_panel(request, rules=rules, rule_ids=[rule.id]),
        "unavailable": unavailable,
        "disputes": [conflict for conflict, disputed in DISPUTES.items() if rule.id in disputed],
        "disputed": DISPUTES.get(rule.id, ()),
        "previous": order[place - 1] if place else None,
        "following": next(iter(order[place + 1 :]), None),
    }
    return with_etag(request, render(request, "rulebook/rule.html", _WORDS | context))
