"""The answer to a question, or to a card's name, as a message with its follow-ups."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace
from starlette.requests import Request

from app.ask.reply import Answer, Kind
from app.effects.effect import KnownCard
from app.engine.ruling import Reason
from app.engine.situation import RuleSet
from app.web.answer.asking import UNANSWERED, reply_to
from app.web.answer.card import view_card
from app.web.answer.type_line import type_line
from app.web.dependencies import catalog_of, public_url
from app.web.discord.asked import Asked
from app.web.discord.messages import Button, Message, answer_message, escaped, private_message
from app.web.official.subject import Subject, subject_of_cards, subject_of_reply
from app.web.official.warnings import cached_warnings
from app.web.picking import pick_card
from app.web.rendering import link
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.headline import Headline, badge_of
from app.wording.language import _, current_language

_MOST_CARD_BUTTONS = 4
_NAMES_THE_RULES = re.compile("[ot]cg", re.IGNORECASE)


def answer_to(request: Request, asked: Asked) -> Message:
    if asked.is_card:
        return _about_named_card(request, asked)
    reply = reply_to(request, {"q": asked.text, "rules": asked.rules, "pick": list(asked.picks)})
    if reply.kind is Kind.CARD:
        return _about_card(request, reply.cards[0], reply.rules)
    verdict, title = badge_of(reply.headline)
    return answer_message(
        content=asked.quoted,
        verdict=verdict,
        title=_("No answer yet") if reply.kind in UNANSWERED and not verdict else title,
        paragraphs=[*_warnings(request, subject_of_reply(reply)), *_paragraphs(reply)],
        url=question_url(request, asked),
        footer=_small_print(reply.rules),
        buttons=list(_follow_ups(reply, asked)),
    )


def question_url(request: Request, asked: Asked) -> str:
    return public_url(request, f"/?{asked.query}&lang={current_language()}")


def _warnings(request: Request, subject: Subject) -> list[str]:
    return [f"⚠️ **{escaped(warning)}**" for warning in cached_warnings(request, subject)]


def _paragraphs(reply: Answer) -> Iterator[str]:
    """What was understood and assumed comes before the rest of the proof, which may not fit."""
    headline = reply.headline
    proof = list(_proof(headline))
    yield f"**{escaped(headline.text)}**"
    yield escaped(headline.detail)
    if reply.still_to_quote:
        words = " ".join(f"“{each}”" for each in reply.still_to_quote)
        yield f"**{_('Not understood:')}** {escaped(words)}"
    if reply.link:
        yield f"[{_('Read up on it')}]({reply.link})"
    yield from proof[:1]
    if reply.kind is not Kind.UNKNOWN and reply.understood not in headline.text:
        yield f"*{_('Understood as:')}* {escaped(reply.understood)}"
    if assumed := [*reply.assumed, *(reason.text for reason in headline.assumes)]:
        yield f"*{_('Assumed')}:* {escaped(' '.join(assumed))}"
    yield from proof[1:]


def _proof(headline: Headline) -> Iterable[str]:
    def paragraph(reason: Reason) -> str:
        sentence = "" if reason.text[1:-1] in headline.text else escaped(reason.text)
        return f"{sentence}\n> {escaped(reason.quote)}".strip() if reason.quote else sentence

    return filter(None, dict.fromkeys(map(paragraph, headline.reasons)))


def _follow_ups(reply: Answer, asked: Asked) -> Iterator[Button]:
    for choice in reply.choices:
        yield Button(choice.label, replace(asked, picks=tuple(choice.picks)).custom_id)
    # Rules named in the question outweigh a button's.
    if reply.kind not in UNANSWERED and not _NAMES_THE_RULES.search(asked.text):
        yield _other_rules(asked)
    for known in reply.cards[:_MOST_CARD_BUTTONS]:
        yield Button(card_name(known.card), Asked(reply.rules, known.card.key, is_card=True).custom_id)


def _other_rules(asked: Asked) -> Button:
    other = RuleSet.OCG if asked.rules is RuleSet.TCG else RuleSet.TCG
    return Button(say("See %(rules)s", rules=other.upper()), replace(asked, rules=other).custom_id)


def _about_named_card(request: Request, asked: Asked) -> Message:
    catalog = catalog_of(request)
    picked = pick_card(asked.text, catalog)
    if picked.known:
        return _about_card(request, picked.known, asked.rules)
    if not picked.choices:
        return private_message(escaped(picked.error or ""))
    offered = [known.card for known in map(catalog.find, picked.choices) if known]
    return answer_message(
        content=asked.quoted,
        verdict=None,
        title=picked.error or "",
        paragraphs=(),
        url=question_url(request, asked),
        footer=_small_print(asked.rules),
        buttons=[Button(card_name(card), replace(asked, text=card.key).custom_id) for card in offered],
    )


def _about_card(request: Request, known: KnownCard, rules: RuleSet) -> Message:
    view, card = view_card(request, known, rules), known.card
    printed = view.printed
    return answer_message(
        verdict=badge_of(view.headline)[0],
        title=card_name(card),
        paragraphs=[
            *_warnings(request, subject_of_cards([card], rules)),
            escaped(" · ".join(type_line(card))),
            f"*{_('Activate it in the Damage Step?')}*\n**{escaped(view.headline.text)}**",
            escaped(view.headline.detail),
            *_proof(view.headline),
            printed.pendulum_text and f"*{_('Pendulum Effect')}*\n{escaped(printed.pendulum_text)}",
            printed.text and f"*{_('The whole card text')}*\n{escaped(printed.text)}",
            printed.notice or "",
        ],
        url=public_url(request, link(f"/cards/{card.key}", rules=rules, lang=current_language())),
        footer=_small_print(rules),
        buttons=[_other_rules(Asked(rules, card.key, is_card=True))],
    )


def _small_print(rules: RuleSet) -> str:
    return " ".join([say("%(rules)s rules.", rules=rules.upper()), _("The Head Judge's call is final.")])
