"""A question as a page's form puts it. Its fields are enough to ask it again, as sharing does."""

from typing import Any

from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request

from app.ask.answer import answer
from app.ask.answers.one_card import answer_tag, answer_timing
from app.ask.pairs import ask_chain
from app.ask.reply import Answer, Kind
from app.ask.staging.stage import Stage
from app.ask.story import Thing, WhoIsMeant
from app.contract.lookup import look_up
from app.contract.parse import TOKEN
from app.contract.source import CardSource
from app.contract.tidy import read_choice
from app.effects.effect import KnownCard
from app.effects.terms import DAMAGE_STEP, WINDOWS, Phase, Window
from app.engine.seating import TAG
from app.engine.situation import RuleSet
from app.web.answer.focus import Focus
from app.web.answer.view import RulingView
from app.web.dependencies import catalog_of, corrections_of

# `rules`, and one of: `q` (the box); `activated`, `response` and `moment` (the chain form); `name` (a
# card's page), with `seat` (the Tag page). `pick` is a list.
Asked = dict[str, Any]

UNANSWERED = (Kind.UNSURE, Kind.UNKNOWN)
# In the order of a turn. A window stands for the Battle Phase with an attack under way.
MOMENTS: tuple[Phase | Window, ...] = (
    Phase.DRAW,
    Phase.STANDBY,
    Phase.MAIN1,
    *Window,
    Phase.MAIN2,
    Phase.END,
)
_FIELDS = (
    "rules",
    "q",
    "activated",
    "response",
    "moment",
    "turn",
    "monster",
    "monster_seat",
    "atk",
    "name",
    "seat",
)


def asked_in(fields: ImmutableMultiDict[str, str]) -> Asked:
    return {name: fields[name] for name in _FIELDS if fields.get(name)} | {"pick": fields.getlist("pick")}


def reply_to(request: Request, asked: Asked) -> Answer:
    cards, corrections = catalog_of(request), corrections_of(request).for_cards
    rules, picks = read_choice(RuleSet, asked.get("rules", RuleSet.TCG), "rules"), asked.get("pick", [])
    if "activated" in asked:
        first, second = (look_up(asked.get(name, ""), cards, name) for name in ("activated", "response"))
        return ask_chain(
            first,
            second,
            cards,
            rules=rules,
            moment=next((one for one in MOMENTS if one == asked.get("moment")), None),
            effect=(picks[-1].removeprefix("effect:") or None) if picks else None,
            corrections=corrections([first.card, second.card]),
            turn=asked.get("turn"),
            monster=_monster(asked.get("monster"), cards),
            monster_seat=asked.get("monster_seat"),
            atk=int(atk) if (atk := str(asked.get("atk", ""))).isdecimal() and len(atk) < 7 else None,
        )
    if "name" in asked:
        known = look_up(asked["name"], cards, "card")
        reply = _about_card(Thing(known), asked.get("seat"), Stage(cards, rules, corrections([known.card])))
        reply.cards, reply.rules = [known], rules
        return reply
    return answer(asked.get("q", ""), cards, rules=rules, picks=picks, corrections=corrections)


def _monster(typed: str | None, cards: CardSource) -> KnownCard | str | None:
    return look_up(typed, cards, "monster") if typed and typed != TOKEN else typed


def _about_card(card: Thing, seat: str | None, stage: Stage) -> Answer:
    if seat in TAG.seats:
        return answer_tag(WhoIsMeant(card, seat), stage)
    windows = tuple(window for window in WINDOWS if window in DAMAGE_STEP)
    return answer_timing(card, stage, windows)


def view_of(reply: Answer) -> RulingView | None:
    """The board behind an answer, if it needed one."""
    if reply.parsed is None or reply.ruling is None:
        return None
    focus = Focus(reply.asked, reply.effect, targets=reply.targets)
    return RulingView(reply.parsed, reply.ruling, reply.names, focus, reply.headline, props=reply.props)
