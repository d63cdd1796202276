"""The Tag page and its deck check."""

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.cards.decks.findings import Section
from app.cards.decks.limit_list import published_limits, read_limit_list
from app.cards.decks.team_check import check_team
from app.engine.parties import who_is_meant
from app.engine.seating import TAG
from app.engine.situation import RuleSet
from app.web.dependencies import Cards, Rules, catalog_of
from app.web.picking import pick_card, unique_name
from app.web.rendering import render
from app.web.tag.examples import DECK_EXAMPLES, article_examples, deck_example
from app.web.uploads import ListForm
from app.wording.cards import card_name
from app.wording.decks import finding_text, limit_list_text, section_label
from app.wording.reasons import word_tag_effects
from app.wording.rulebook import statement_of

router = APIRouter()


@router.get("/tag")
def show_tag_page(
    request: Request, cards: Cards, rules: Rules, card: str | None = None, seat: str = "", acted: str = ""
) -> Response:
    seat, acted = (it.upper() if it.upper() in TAG.seats else TAG.seats[0] for it in (seat, acted))
    picked = None if card is None else pick_card(card, cards)
    known = picked.known if picked else None
    context = {
        "seats": TAG.seats,
        "seat": seat,
        "acted": acted,
        "order": TAG.round_from(TAG.after(acted)),
        "picked": picked,
        "typed": unique_name(known, cards) if known else card,
        "effects": word_tag_effects(who_is_meant(known, seat), card_name(known.card)) if known else [],
        "examples": article_examples(cards),
        "deck_examples": DECK_EXAMPLES,
        "form": ListForm(),
        "rules": rules,
        "statement_of": statement_of,
    }
    return render(request, "tag/page.html", context)


@router.get("/tag/decks")
def show_deck_check(request: Request, rules: Rules, example: str = "") -> Response:
    if example in DECK_EXAMPLES:
        return _checked(request, ListForm(dict(deck_example(example))), rules)
    return render(request, "tag/decks.html", {"form": ListForm(), "rules": rules})


@router.post("/tag/decks")
async def check_decks(request: Request, rules: Rules) -> Response:
    form = await ListForm.sent(request)
    return await run_in_threadpool(_checked, request, form, form.rules_or(rules))


def _checked(request: Request, form: ListForm, rules: RuleSet) -> Response:
    cards = catalog_of(request)
    has_own_list = bool(form.given.get("lflist", "").strip())
    limits = form.read(
        "lflist", lambda it: read_limit_list(it, rules) if has_own_list else published_limits(rules)
    )
    names = limits.names if limits else {}
    decks = {name: deck for name in "AB" if (deck := form.deck(name, cards, names))}
    if form.errors or limits is None:
        return render(request, "tag/decks.html", {"form": form, "rules": rules}, 422)
    context = {
        "form": form,
        "rules": rules,
        "check": check_team(decks, limits, cards),
        "list_used": limit_list_text(limits, cards.data_date),
        "sections": list(Section),
        "section_label": section_label,
        "finding_text": finding_text,
    }
    return render(request, "tag/decks.html", context)
