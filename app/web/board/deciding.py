"""The choices that a chain asks for as it resolves: a search, a bullet, a "you can"."""

from collections.abc import Iterable

from msgspec.structs import replace

from app.cards.model import Card
from app.effects.effect import KnownCard
from app.effects.terms import Zone
from app.engine.ruling import Decision
from app.engine.situation import Choice, Placed, Resolve, Situation
from app.web.board.duel import Duel
from app.web.board.fields import FieldError, one_among
from app.web.board.placing import deck_of
from app.web.board.setup import new_card, with_card
from app.web.board.tap import Tap
from app.web.board.trying import first_options
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.language import _

_PARTLY_LISTED = (Zone.HAND, Zone.GRAVEYARD, Zone.BANISHED)


def unlisted_options(duel: Duel, cards: Iterable[KnownCard]) -> list[Card]:
    """Those that the engine would offer for the open decision, if they were listed in the Deck."""
    decision, situation, tried = _decision(duel), duel.situation, {}
    for known in cards:
        card = new_card(situation, known, decision.seat, deck_of(known))
        situation, tried[card.id] = with_card(situation, card), known.card
    options = first_options(situation) if tried else []
    return [card for listed, card in tried.items() if listed in options]


def option_texts(duel: Duel) -> dict[int, str]:
    """The printed words of each numbered option, where the effect has just one set of them."""
    link = next(it for it in duel.ruling.chain if it.link == _decision(duel).link)
    known = duel.placed[link.card].known if link.card in duel.placed else None
    effect = next((it for it in known.reading.effects if it.label == link.effect), None) if known else None
    if known is None or effect is None:
        return {}
    sets = [[it.span for it in action.alternatives] for action in effect.actions if action.alternatives]
    sets += [[option.span for option in effect.options]] if effect.options else []
    spans = enumerate(sets[0] if len(sets) == 1 else (), 1)
    texts = {number: text for number, span in spans if span and (text := span.quote(known.card))}
    return texts if len(set(texts.values())) == len(texts) else {}


def choose(tap: Tap) -> Situation:
    """One card by its button, or those that were ticked."""
    decision, situation = _decision(tap.duel), tap.duel.situation
    offered = [option for option in decision.options if isinstance(option, str)]
    cards = (
        [one_among("do", tap.argument, offered)] if tap.argument else [*tap.form.several("chosen", offered)]
    )
    for key in tap.form.every("picked"):
        card = _found(situation, decision, tap.known(key))
        situation = with_card(situation, card)
        cards.append(card.id)
    if not cards:
        raise FieldError("do", _("Pick one of the choices shown."))
    if decision.most is not None and len(cards) > decision.most:
        raise FieldError("do", say("Pick no more than %(count)s.", count=decision.most))
    return _decided(situation, Choice(link=decision.link, cards=tuple(cards)))


def choose_by_name(tap: Tap) -> Situation:
    """A card that was not on the board. Where several are to be chosen, it only joins the options."""
    decision = _decision(tap.duel)
    card = _found(tap.duel.situation, decision, tap.known(tap.argument))
    situation = with_card(tap.duel.situation, card)
    return (
        _decided(situation, Choice(link=decision.link, cards=(card.id,))) if decision.most == 1 else situation
    )


def choose_option(tap: Tap) -> Situation:
    decision = _decision(tap.duel)
    numbers = [str(option) for option in decision.options if isinstance(option, int)]
    option = int(one_among("do", tap.argument, numbers))
    return _decided(tap.duel.situation, Choice(link=decision.link, option=option))


def decline(tap: Tap) -> Situation:
    return _decided(tap.duel.situation, Choice(link=_decision(tap.duel).link, declines=True))


def _decision(duel: Duel) -> Decision:
    if duel.decision is None:
        raise FieldError("do", _("Pick one of the choices shown."))
    return duel.decision


def _decided(situation: Situation, choice: Choice) -> Situation:
    *before, last = situation.events
    assert isinstance(last, Resolve)
    return replace(situation, events=(*before, replace(last, choices=(*last.choices, choice))))


def _found(situation: Situation, decision: Decision, known: KnownCard) -> Placed:
    """The card, in the first place from which the engine lets it be chosen."""
    seats = sorted(
        {it.seat for it in situation.cards} | {decision.seat}, key=lambda it: (it != decision.seat, it)
    )
    zones = (deck_of(known), *(() if situation.complete else _PARTLY_LISTED))
    for card in (new_card(situation, known, seat, zone) for seat in seats for zone in zones):
        if card.id in first_options(with_card(situation, card)):
            return card
    raise FieldError("q", say("This effect cannot choose %(card)s.", card=card_name(known.card)))
