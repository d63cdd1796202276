"""Keeping a duel's secrets out of a shared link: the hands and Set cards that the answer does not need."""

from collections.abc import Collection, Iterator
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace
from starlette.requests import Request

from app.effects.terms import DECKS, Position, Zone
from app.engine.ruling import Verdict
from app.engine.situation import CardId, Event, ImpossibleSituation, Placed, Situation
from app.web.answer.view import RulingView, view_ruling
from app.web.share.gist import gist

# Each trial is a whole ruling.
_MOST_TRIALS = 40


class Secret(NamedTuple):
    placed: Placed
    is_usable: bool  # with no one card asked about, when it can be activated may be the point


def secrets_of(request: Request, view: RulingView) -> list[Secret]:
    """The face-down and held cards that can all be hidden with the answer unchanged."""
    needed = {view.focus.card, *view.focus.targets, *_named_ids(view.situation)}
    candidates = [one for one in view.situation.cards if _is_secret(one) and one.id not in needed]
    if candidates and not _answer_holds(request, view, candidates):
        spare: list[Placed] = []
        for candidate in candidates[:_MOST_TRIALS]:
            if _answer_holds(request, view, [*spare, candidate]):
                spare.append(candidate)
        candidates = spare
    moments = [view.ruling.now.cards, *(window.cards for window in view.ruling.windows)]
    usable = {card.id for cards in moments for card in cards if card.verdict is not Verdict.NO}
    return [
        Secret(one, view.focus.strips or (view.focus.card is None and one.id in usable)) for one in candidates
    ]


def with_hidden(situation: Situation, ids: Collection[CardId]) -> Situation:
    """Those cards still count, but nothing is known of them. Even an id may give a name away."""
    taken = {placed.id for placed in situation.cards}
    fresh = (label for number in count(1) if (label := f"hidden{number}") not in taken)
    return replace(
        situation, cards=tuple(_blank(one, next(fresh)) if one.id in ids else one for one in situation.cards)
    )


def _blank(placed: Placed, card_id: CardId) -> Placed:
    return Placed(
        id=card_id,
        known=None,
        seat=placed.seat,
        owner=placed.owner,
        zone=placed.zone,
        position=placed.position,
        set_this_turn=placed.set_this_turn,
        column=placed.column,
        extra_zone=placed.extra_zone,
    )


def _is_secret(placed: Placed) -> bool:
    is_unseen = placed.zone is Zone.HAND or placed.zone in DECKS or placed.position is Position.SET
    return placed.known is not None and is_unseen


def _named_ids(situation: Situation) -> Iterator[CardId | None]:
    yield from (placed.equipped_to for placed in situation.cards)
    if situation.attack:
        yield from (situation.attack.attacker, situation.attack.target)
    yield from _ids_in((*situation.earlier, *situation.events))


def _ids_in(events: tuple[Event, ...]) -> Iterator[CardId | None]:
    for event in events:
        yield from (getattr(event, "card", None), getattr(event, "target", None))
        yield from getattr(event, "targets", None) or ()
        yield from _ids_in(getattr(event, "cost", None) or getattr(event, "results", None) or ())


def _answer_holds(request: Request, view: RulingView, hidden: list[Placed]) -> bool:
    ids = {placed.id for placed in hidden}
    blanked = tuple(_blank(one, one.id) if one.id in ids else one for one in view.situation.cards)
    try:
        trial = view_ruling(request, replace(view.situation, cards=blanked), view.focus)
    except ImpossibleSituation:
        return False
    same_headline = trial.headline.verdict == view.headline.verdict
    return same_headline and gist(trial.ruling, ids) == gist(view.ruling, ids)
