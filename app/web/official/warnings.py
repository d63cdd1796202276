"""Saying that a note of Konami's differs from our answer."""

from collections.abc import Sequence
from contextlib import suppress

from starlette.requests import Request

from app.engine.ruling import Verdict
from app.official.damage_step import Disagreement
from app.store.database import StoreUnavailable
from app.web.dependencies import catalog_of
from app.web.official.report import disagreements_on, start_visit
from app.web.official.subject import Subject
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.labels import effect_label
from app.wording.language import _


def warning_of(found: Disagreement, name: str) -> tuple[str, str]:
    """A lead, and the sentence that follows it."""
    is_open = found.ours is Verdict.DEPENDS
    lead = _("Konami's note settles this.") if is_open else _("Konami's note says otherwise.")
    effect = f"{name} ({effect_label(found.effect)})" if found.effect else name
    if found.konami is Verdict.YES:
        return lead, say("In the OCG, %(effect)s can be activated in the Damage Step.", effect=effect)
    return lead, say("In the OCG, %(effect)s cannot be activated in the Damage Step.", effect=effect)


def above_the_answer(found: Sequence[Disagreement], subject: Subject) -> list[Disagreement]:
    """Above an answer about another effect or another phase, a warning would seem to overturn it."""
    return [each for each in found if subject.in_battle and subject.concerns(each.card, each.effect)]


def cached_warnings(request: Request, subject: Subject) -> list[str]:
    """For an answer that nothing can load after, as in Discord. It never dials out."""
    visit = start_visit(request, may_dial=False)
    if visit is None:
        return []
    warnings: list[str] = []
    with suppress(StoreUnavailable):
        for card in subject.cards:
            known = catalog_of(request).find(card.key)
            if known and (reply := visit.card(card.konami_id or 0)):
                found = above_the_answer(disagreements_on(request, known, reply, subject.rules), subject)
                warnings += (" ".join(warning_of(each, card_name(card))) for each in found)
    return warnings
