"""For judges: a note that cites an entry, and the corrections that Konami's notes call for."""

import re
import textwrap
from typing import Annotated

from fastapi import APIRouter, HTTPException, Path, Query, Request, Response

from app.contract.lookup import look_up
from app.effects.effect import KnownCard
from app.effects.terms import DAMAGE_STEP, WINDOWS
from app.engine.ruling import Verdict
from app.engine.situation import RuleSet
from app.official import addresses
from app.official.damage_step import Disagreement, disagreements
from app.official.replies import WITHDRAWN
from app.store.accounts.judges import require_admin
from app.store.notes.drafts import MAX_BODY, MAX_CARDS, MAX_TITLE
from app.store.notes.model import Scope, Standing
from app.store.official.visit import Visit
from app.web.accounts.identity import PRIVATE, SignedIn
from app.web.dependencies import Cards, catalog_of
from app.web.notes.form import NoteForm
from app.web.official.entries import OfficialEntry, entry_of
from app.web.official.report import disagreements_on, start_visit
from app.web.rendering import render
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.language import _

router = APIRouter(prefix="/official")

_MARKDOWN_SIGNS = re.compile(r"([\\`*_\[\]<>~|&#])")


@router.get("/qa/{entry_id}/note")
def cite_entry(
    request: Request,
    judge: SignedIn,
    catalog: Cards,
    entry_id: Annotated[int, Path(ge=1, le=10**9)],
    card: Annotated[list[str] | None, Query(max_length=MAX_CARDS)] = None,
) -> Response:
    """The form for a new note, filled in. It is on the cards given, or else on all that the entry names."""
    visit = start_visit(request)
    reply = visit.entry(entry_id) if visit else None
    entry = entry_of(entry_id, reply, [], catalog) if reply and reply.status != WITHDRAWN else None
    if reply is None or entry is None:
        raise HTTPException(404, _("This Q&A entry is withdrawn, or cannot be loaded just now."))
    form = NoteForm()
    form.texts |= {
        "title": _shortened(" ".join(entry.title.split()), MAX_TITLE),
        "body": _shortened(_citation(entry), MAX_BODY),
        "rules": Scope.OCG,
        "standing": Standing.OFFICIAL,
        "source_url": entry.konami_url,
        "source_date": str(entry.date or ""),
    }
    named = [known.card.key for known in map(catalog.by_konami_id, reply.cards) if known]
    for key in card or named[:MAX_CARDS]:
        form.add_card(key, catalog)
    return form.render(request, may_correct=judge.is_admin)


@router.get("/disagreements")
def list_disagreements(request: Request, judge: SignedIn) -> Response:
    """Judged afresh, so that one goes from the list when it is corrected or the reader learns better."""
    require_admin(judge)
    visit = start_visit(request, may_dial=False)
    context = {"listed": _open_disagreements(request, visit) if visit else [], "is_off": visit is None}
    return render(request, "official/disagreements.html", context, headers=PRIVATE)


@router.get("/correction")
def draft_correction(
    request: Request, judge: SignedIn, catalog: Cards, card: str, effect: str | None = None
) -> Response:
    require_admin(judge)
    known, visit = look_up(card, catalog, "card"), start_visit(request, may_dial=False)
    konami_id = known.card.konami_id or 0
    reply = visit.card(konami_id) if visit else None
    found = disagreements(known, reply, RuleSet.OCG) if reply else ()
    disagreement = next((each for each in found if each.effect == (effect or None)), None)
    if disagreement is None:
        raise HTTPException(404, _("No note of Konami's is known to differ from us on this effect."))
    form = NoteForm()
    form.add_card(known.card.key, catalog)
    form.texts |= {
        "title": _correction_title(known, disagreement),
        "body": _quoted(disagreement.quote),
        "rules": Scope.BOTH,  # A card is read in one way for both, so it is misread for both.
        "standing": Standing.OFFICIAL,
        "source_url": addresses.konami_notes(konami_id),
    }
    form.corrects = f"{known.card.key}:{effect}" if effect else ""
    form.windows = [window for window in WINDOWS if window in DAMAGE_STEP]
    form.allowed = disagreement.konami is Verdict.YES
    return form.render(request, may_correct=True)


def _open_disagreements(request: Request, visit: Visit) -> list[tuple[KnownCard, Disagreement]]:
    listed: list[tuple[KnownCard, Disagreement]] = []
    for row in visit.cache.disputed():
        known = catalog_of(request).find(row.disputed_card or "")
        if known and (reply := visit.card(known.card.konami_id or 0)):
            listed += ((known, each) for each in disagreements_on(request, known, reply, RuleSet.OCG))
    return sorted(listed, key=lambda pair: (pair[1].ours is Verdict.DEPENDS, card_name(pair[0].card)))


def _correction_title(known: KnownCard, disagreement: Disagreement) -> str:
    name = card_name(known.card)
    if disagreement.konami is Verdict.YES:
        return say("Konami's note on %(card)s: it can be activated in the Damage Step", card=name)
    return say("Konami's note on %(card)s: it cannot be activated in the Damage Step", card=name)


def _citation(entry: OfficialEntry) -> str:
    source = say("Konami's Q&A no. %(number)s (OCG)", number=entry.id)
    credit = f"[{source}]({entry.konami_url}) · [YGOResources]({entry.ygoresources_url})"
    parts = [f"{credit} · {_('Fan translation')}" if entry.fan_translation else credit]
    if entry.tcg_differs:
        parts.append(" ".join([f"**{_('The TCG differs.')}**", *map(_escaped, entry.tcg_remarks)]))
    return "\n\n".join([*parts, *(_quoted(text) for text in (entry.question, entry.answer) if text)])


def _quoted(text: str) -> str:
    return textwrap.indent(_escaped(text), "> ", lambda _line: True)


def _escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\1", text)


def _shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"
