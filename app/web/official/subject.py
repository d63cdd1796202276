"""Which cards and effects an answer is about, for the panel that loads after it."""

from collections.abc import Iterable
from typing import NamedTuple

from app.ask.reply import Answer
from app.cards.model import Card
from app.engine.situation import CardId, RuleSet
from app.web.answer.asking import view_of
from app.web.answer.view import RulingView
from app.web.official.report import OfficialCard, official_card
from app.web.rendering import link
from app.wording.language import current_language

MOST_LISTED = 12


class Subject(NamedTuple):
    cards: list[Card]  # the most telling first, since only the first few are looked up
    rules: RuleSet
    effects: tuple[str, ...] = ()  # each "KEY:LABEL"; a card with none here is in question as a whole
    in_battle: bool = True  # false where the Damage Step can have no bearing on the answer

    def address(self, path: str, page: int | None = None) -> str:
        keys = [card.key for card in self.cards]
        battle = None if self.in_battle else "no"
        return link(
            path,
            card=keys,
            effect=self.effects,
            rules=self.rules,
            battle=battle,
            page=page,
            lang=current_language(),
        )

    @property
    def links(self) -> list[OfficialCard]:
        return [official_card(card) for card in self.cards]

    def concerns(self, card_key: str, effect: str | None) -> bool:
        named = [each for each in self.effects if each.startswith(f"{card_key}:")]
        return effect is None or not named or f"{card_key}:{effect}" in named


def subject_of_cards(cards: Iterable[Card], rules: RuleSet, effects: Iterable[str] = ()) -> Subject:
    listed = {card.key: card for card in cards if card.konami_id}
    return Subject(list(listed.values())[:MOST_LISTED], rules, tuple(dict.fromkeys(effects)))


def subject_of_reply(reply: Answer) -> Subject:
    cards = [known.card for known in reply.cards]
    effects = [_effect(cards[0], timing.effect) for timing in reply.timings] if cards else []
    if (view := view_of(reply)) is None:
        return subject_of_cards(cards, reply.rules, effects)
    shown = subject_of_view(view)  # Of two questions, only one has its board shown.
    both = subject_of_cards([*shown.cards, *cards], reply.rules, [*shown.effects, *effects])
    return both._replace(in_battle=shown.in_battle or bool(reply.windows))


def subject_of_view(view: RulingView) -> Subject:
    """The card asked about, then the chain from its last link, those in the proof, and the rest."""
    cards = {placed.id: placed.known.card for placed in view.situation.cards if placed.known}
    used = [*_asked_effects(view), *((link.card, link.effect) for link in reversed(view.ruling.chain))]
    proof = (reason.values.get(name) for reason in view.headline.reasons for name in ("card", "source"))
    attack = view.situation.attack
    battling = (attack.attacker, attack.target) if attack else ()
    ids = [view.focus.card, *(card for card, _label in used), *proof, *battling, *cards]
    ordered = [cards[each] for each in ids if isinstance(each, str) and each in cards]
    effects = [_effect(cards[card], label) for card, label in used if card in cards and label]
    subject = subject_of_cards(ordered, view.situation.rules, effects[:MOST_LISTED])
    return subject._replace(in_battle=bool(view.ruling.windows))


def _asked_effects(view: RulingView) -> list[tuple[CardId, str]]:
    card = view.focus.card
    if card is None:
        return []
    if view.focus.effect:
        return [(card, view.focus.effect)]
    verdicts = (effect for each in view.ruling.now.cards if each.id == card for effect in each.effects)
    proof = view.headline.reasons
    return [(card, each.effect) for each in verdicts if any(reason in proof for reason in each.reasons)]


def _effect(card: Card, label: str) -> str:
    """Konami's notes go by circled number, which an effect listed inside another shares."""
    return f"{card.key}:{label.partition('.')[0]}"
