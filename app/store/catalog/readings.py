"""Reading a card in a way that cannot fail."""

import logging

from app.cards.model import Card, Tag
from app.effects.effect import Effect, EffectKind, Part, Reading, Topic, Unread
from app.effects.span import Span
from app.reader.patience import LONGEST_TEXT, TooTangled

log = logging.getLogger(__name__)


def read(card: Card) -> Reading:
    """One strange card must not stop an import of thousands: it is kept, wholly unread."""
    from app.reader.read import read_card  # Compiling its patterns would delay every start.

    if "en" not in card.texts and (not card.is_monster or Tag.EFFECT in card.tags):
        return nothing_understood(card)  # A missing text is not a lack of effects.
    try:
        return read_card(card)
    except TooTangled:
        log.warning("The text of %s is too long or tangled to read.", card.name)
        return nothing_understood(card)
    except Exception:
        log.exception("Cannot read %s", card.name)
        return nothing_understood(card)


def nothing_understood(card: Card) -> Reading:
    span = Span(0, min(len(card.texts.get("en", "")), LONGEST_TEXT))
    unread = tuple(Unread(part, span, frozenset(Topic)) for part in (Part.KIND, Part.CONTINUOUS))
    return Reading(effects=(Effect("1", EffectKind.OTHER, span, unread=unread),))
