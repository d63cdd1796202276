"""Whether a card fits the zone and position that it is listed in."""

from app.cards.model import ATTRIBUTES, EXTRA_DECK_TAGS, MONSTER_TYPES, CardKind, Tag
from app.contract import wire
from app.contract.errors import BadInput, echo, not_among
from app.effects.effect import KnownCard
from app.effects.terms import Position, Zone
from app.effects.verb import Verb
from app.engine.situation import Traits

_MONSTER_POSITIONS = (Position.ATTACK, Position.DEFENSE, Position.SET)
_LONGEST_DECLARED_NUMBER = 4  # digits; a longer one is a passcode
_OTHER_POSITIONS = (Position.FACE_UP, Position.SET)


def default_position(zone: Zone, *, equipped: bool) -> Position:
    if zone is Zone.MONSTER:
        return Position.ATTACK
    return Position.SET if zone is Zone.SPELL_TRAP and not equipped else Position.FACE_UP


def check_position(position: Position, zone: Zone, field: str) -> None:
    allowed = _MONSTER_POSITIONS if zone is Zone.MONSTER else _OTHER_POSITIONS
    if position not in allowed:
        problem = f'A card in "{zone}" cannot be in "{position}" position. Use one of: {", ".join(allowed)}.'
        raise BadInput(field, problem)


def check_place(known: KnownCard, zone: Zone, position: Position, path: str) -> None:
    card = known.card
    if misfit := _misfit(known, zone, position):
        raise BadInput(f"{path}.zone", f"{card.name} {misfit}")
    if zone is Zone.MONSTER and Tag.LINK in card.tags and position is not Position.ATTACK:
        raise BadInput(f"{path}.position", f'{card.name} is a Link Monster, so its position is "attack".')


def _misfit(known: KnownCard, zone: Zone, position: Position) -> str | None:
    """Effects put monsters among the Spells and Traps, summon Traps, and Set Spells as decoy monsters."""
    card = known.card
    home = "monster" if card.is_monster else "field" if Tag.FIELD in card.tags else "spell_trap"
    if (
        zone is Zone.MONSTER
        and position is Position.ATTACK
        and not (card.is_monster or becomes_monster(known))
    ):
        return f'is a {card.kind.title()}, so it cannot battle. Put it in "{home}" or "hand".'
    if zone is Zone.FIELD and Tag.FIELD not in card.tags:
        return f'is not a Field Spell, and "field" means the Field Zone. Put it in "{home}".'
    if zone is Zone.PENDULUM and Tag.PENDULUM not in card.tags:
        return f'is not a Pendulum Monster. Put it in "{home}".'
    if zone is Zone.EXTRA and not card.lives_in_extra_deck and Tag.PENDULUM not in card.tags:
        return 'does not belong in the Extra Deck. Put it in "deck".'
    return None


def becomes_monster(known: KnownCard) -> bool:
    """A Trap Monster, or a Trap that may be one because part of it was not read."""
    effects = known.reading.effects
    summons = any(action.verb is Verb.SPECIAL_SUMMON for effect in effects for action in effect.actions)
    is_unclear = not effects or any(effect.unread or effect.options for effect in effects)
    return known.card.kind is CardKind.TRAP and (summons or is_unclear)


def read_traits(given: wire.Traits, path: str) -> Traits:
    return Traits(
        kind=given.kind,
        attribute=as_printed(given.attribute, ATTRIBUTES, f"{path}.attribute"),
        type=as_printed(given.type, MONSTER_TYPES, f"{path}.type"),
        level=given.level,
        scale=given.scale,
        archetype=given.archetype and given.archetype.strip(),
        tags=given.tags,
    )


def as_printed(word: str | None, printed: tuple[str, ...], field: str) -> str | None:
    if word is None:
        return None
    for choice in printed:
        if _letters(choice) == _letters(word):
            return choice
    raise not_among(field, f"It cannot be {echo(word)}.", word, printed)


def declarable(word: str) -> str | None:
    """A Type, an Attribute, a kind of card or a small number, as the engine spells it."""
    if word.isascii() and word.isdigit() and len(word) <= _LONGEST_DECLARED_NUMBER:
        return word
    terms = (*MONSTER_TYPES, *ATTRIBUTES, *CardKind, *EXTRA_DECK_TAGS, Tag.RITUAL, Tag.PENDULUM)
    return next((str(term) for term in terms if _letters(term) == _letters(word)), None)


def _letters(word: str) -> str:
    return "".join(filter(str.isalnum, word.lower()))
