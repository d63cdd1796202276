"""Warnings for a deck that breaks the limit list or the deck sizes."""

from collections.abc import Iterator

from app.cards.decks.deck_list import Deck
from app.cards.decks.findings import Cards, Finding, FindingKind
from app.cards.decks.limit_list import published_limits
from app.cards.decks.team_check import check_team
from app.engine.situation import RuleSet
from app.wording.cards import card_name
from app.wording.decks import section_label
from app.wording.grammar import say
from app.wording.language import N_

_SENTENCES = {
    FindingKind.FORBIDDEN: N_("%(card)s is Forbidden in the %(rules)s."),
    FindingKind.OVER_TEAM_LIMIT: N_(
        "%(card)s is limited to %(limit)s in the %(rules)s, and the deck has %(total)s."
    ),
    FindingKind.TOO_MANY_COPIES: N_(
        "%(card)s is limited to %(limit)s in the %(rules)s, and the deck has %(total)s."
    ),
    FindingKind.TOO_FEW_CARDS: N_("The %(section)s needs at least %(limit)s cards, and has %(total)s."),
    FindingKind.TOO_MANY_CARDS: N_("The %(section)s may have at most %(limit)s cards, and has %(total)s."),
}


def broken_limits(deck: Deck, rules: RuleSet, cards: Cards) -> Iterator[str]:
    """One duelist is checked as a team of one."""
    for problem in check_team({"A": deck}, published_limits(rules), cards).problems:
        if problem.kind in _SENTENCES:
            yield _sentence(problem, rules)


def _sentence(problem: Finding, rules: RuleSet) -> str:
    return say(
        _SENTENCES[problem.kind],
        card=card_name(problem.card) if problem.card else "",
        section=section_label(problem.section) if problem.section else "",
        rules=rules.upper(),
        limit=problem.limit,
        total=sum(problem.counts.values()),
    )
