"""What a card is called, and what it says, in the reader's language."""

from collections import Counter
from typing import NamedTuple

from app.cards.model import Card, CardKind
from app.effects.terms import Zone
from app.engine.situation import CardId, Placed, Situation
from app.wording.grammar import say
from app.wording.language import DEFAULT_LANGUAGE, N_, _, current_language

Names = dict[CardId, str]

_UNNAMED = {
    CardKind.MONSTER: N_("the unnamed monster"),
    CardKind.SPELL: N_("the unnamed Spell"),
    CardKind.TRAP: N_("the unnamed Trap"),
    None: N_("the unnamed card"),
}


class CardText(NamedTuple):
    text: str
    pendulum_text: str
    language: str  # of the text, for a `lang` attribute
    notice: str | None  # says so when the text is not in the reader's language


def card_name(card: Card) -> str:
    language = current_language()
    return card.name if language == DEFAULT_LANGUAGE else card.names.get(language) or card.name


def card_text(card: Card) -> CardText:
    """The official text, or the English where the card has none in the reader's language."""
    language, notice = current_language(), None
    if not card.texts.get(language) and not card.pendulum_texts.get(language):
        if language != DEFAULT_LANGUAGE and card.texts.get(DEFAULT_LANGUAGE):
            notice = _("This card has no official text in your language, so the English is shown.")
        language = DEFAULT_LANGUAGE
    return CardText(card.texts.get(language, ""), card.pendulum_texts.get(language, ""), language, notice)


def names_in(situation: Situation) -> Names:
    """What to call each card. Namesakes held by different players are told apart by seat."""
    names = {placed.id: _called(placed, situation) for placed in situation.cards}
    if len(set(names.values())) == len(names):
        return names
    holders = Counter(name for name, _seat in {(names[placed.id], placed.seat) for placed in situation.cards})
    for placed in situation.cards:
        if holders[names[placed.id]] > 1:
            names[placed.id] = say("%(card)s (Player %(seat)s)", card=names[placed.id], seat=placed.seat)
    return names


def _called(placed: Placed, situation: Situation) -> str:
    if placed.known:
        return card_name(placed.known.card)
    if placed.token:
        return _("the Token")
    if situation.attack and placed.id == situation.attack.attacker:
        return _("the attacking monster")
    if situation.attack and placed.id == situation.attack.target:
        return _("the defending monster")
    return _(_UNNAMED[CardKind.MONSTER if placed.zone is Zone.MONSTER else placed.traits.kind])
