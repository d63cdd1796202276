"""Plain facts about a card where it stands, and the texts that it has."""

from msgspec.structs import replace

from app.cards.model import EXTRA_DECK_TAGS, CardKind, Tag
from app.effects.effect import EffectKind, KnownCard, Reading, per_card
from app.effects.terms import ON_FIELD, Position, Zone
from app.engine.situation import CardId, Placed, Seat, Traits

# The ids of stand-ins start with this: cards that an effect brought but the situation does not list.
UNLISTED = "\0"
COPIED = "C"  # before the label of an effect that a card has copied
UNKNOWN_TRAITS = Traits()


def is_listed(card_id: CardId) -> bool:
    return not card_id.startswith(UNLISTED)


def is_face_up(card: Placed) -> bool:
    return card.zone in ON_FIELD and card.position is not Position.SET


def is_same(first: Placed, second: Placed) -> bool:
    """One card, which has not changed location in between."""
    return first.id == second.id and first.life == second.life


def has_tag(card: Placed, tag: Tag) -> bool:
    """Whether the card is known to be printed with it."""
    if tag is Tag.TOKEN:
        return card.token
    return tag in (card.known.card.tags if card.known else card.traits.tags)


def is_trap(card: Placed) -> bool:
    return card.known is not None and card.known.card.kind is CardKind.TRAP


def lives_in_extra_deck(card: Placed) -> bool:
    if card.known is None:
        return not EXTRA_DECK_TAGS.isdisjoint(card.traits.tags)
    return card.known.card.lives_in_extra_deck


def printed_name(card: Placed) -> str:
    return card.known.card.name if card.known else ""


def default_position(zone: Zone) -> Position:
    if zone is Zone.MONSTER:
        return Position.ATTACK
    return Position.SET if zone is Zone.SPELL_TRAP else Position.FACE_UP


def stand_in(seat: Seat, zone: Zone, traits: Traits = UNKNOWN_TRAITS, *, token: bool = False) -> Placed:
    """Some card that is not listed. `State.with_stand_in` gives it an id of its own."""
    return Placed(
        id=UNLISTED,
        known=None,
        seat=seat,
        owner=seat,
        zone=zone,
        position=Position.FACE_UP,
        traits=traits,
        token=token,
    )


@per_card
def as_copied(known: KnownCard) -> KnownCard:
    """Its monster effects, labelled apart from those of the card that copies them."""
    effects = tuple(
        replace(
            effect,
            label=COPIED + effect.label,
            limits=tuple(
                replace(limit, shared_with=frozenset(COPIED + label for label in limit.shared_with))
                for limit in effect.limits
            ),
        )
        for effect in known.reading.effects
        if effect.kind is not EffectKind.ACTIVATION and not effect.label.startswith("P")
    )
    return KnownCard(card=known.card, reading=Reading(effects=effects))


def home_zone(card: Placed) -> Zone:
    """Where a card goes as it is activated from the hand."""
    if has_tag(card, Tag.FIELD):
        return Zone.FIELD
    return Zone.PENDULUM if card.known and card.known.card.is_monster else Zone.SPELL_TRAP
