"""What a card counts as where it stands: its kind, name, Type, Attribute and Level."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.effect import KnownCard
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Measure
from app.effects.terms import BACK_ROW, Zone
from app.engine.board import in_force
from app.engine.board.state import State
from app.engine.board.truth import Truth
from app.engine.situation import Placed

_MONSTER = frozenset({CardKind.MONSTER})
_SPELL = frozenset({CardKind.SPELL})
_BACK_ROW_KINDS = frozenset({CardKind.SPELL, CardKind.TRAP})
_ANY_KIND = frozenset(CardKind)
_TOKEN_TAGS = frozenset({Tag.TOKEN, Tag.NORMAL})


class Look(Struct, frozen=True):
    """Where `complete` is false a missing trait is unknown, and the card is one of `kinds`."""

    kinds: frozenset[CardKind]
    complete: bool
    tags: frozenset[Tag] | None = None
    name: str | None = None
    attribute: str | None = None
    type: str | None = None
    level: int | None = None
    archetypes: frozenset[str] = frozenset()
    barred_archetypes: frozenset[str] = frozenset()
    also: frozenset[str] = frozenset()  # further Attributes and Types

    def is_kind(self, kinds: frozenset[CardKind]) -> Truth:
        if self.kinds.isdisjoint(kinds):
            return False
        return True if self.complete or self.kinds <= kinds else None

    def has(self, trait: str | None, wanted: frozenset[str]) -> Truth:
        if not self.also.isdisjoint(wanted):
            return True
        if trait is not None:
            return trait in wanted
        return False if self.complete or CardKind.MONSTER not in self.kinds else None

    def in_archetype(self, archetype: str) -> Truth:
        if archetype in self.barred_archetypes:
            return False
        if archetype in self.archetypes or (self.name is not None and archetype in self.name):
            return True
        return None if self.name is None and not self.archetypes else False


@lru_cache(maxsize=640)
def _as_printed(known: KnownCard) -> Look:
    card, reading = known.card, known.reading
    return Look(
        frozenset({card.kind}),
        True,
        card.tags,
        reading.always_named or card.name,
        card.attribute,
        card.monster_type,
        card.level,
        reading.always_archetypes.union(card.archetypes),
        reading.never_archetypes,
    )


def _as_described(card: Placed) -> Look:
    traits = card.traits
    if card.token or card.zone is Zone.MONSTER or traits.attribute or traits.type or traits.level:
        kinds = _MONSTER
    elif traits.kind:
        kinds = frozenset({traits.kind})
    else:
        kinds = _BACK_ROW_KINDS if card.zone is Zone.SPELL_TRAP else _ANY_KIND
        kinds = _SPELL if card.zone in (Zone.FIELD, Zone.PENDULUM) else kinds
    archetypes = frozenset({traits.archetype} if traits.archetype else ())
    tags = _TOKEN_TAGS if card.token else None
    return Look(kinds, False, tags, None, traits.attribute, traits.type, traits.level, archetypes)


def unchanged_look(card: Placed) -> Look:
    """Its look before any effect changes it."""
    if card.known is None:
        return _as_described(card)
    look = _as_printed(card.known)
    if card.zone in BACK_ROW and card.known.card.is_monster:
        role = Tag.EQUIP if card.equipped_to else Tag.CONTINUOUS
        tags = frozenset({Tag.PENDULUM if card.zone is Zone.PENDULUM else role})
        return replace(look, kinds=_SPELL, tags=tags, attribute=None, type=None, level=None)
    if card.equipped_to and look.tags is not None and Tag.EQUIP not in look.tags:
        return replace(look, tags=look.tags | {Tag.EQUIP})  # an equipped Trap is an Equip Card
    if card.zone is Zone.MONSTER and not card.known.card.is_monster:
        return replace(look, kinds=_MONSTER, complete=False, tags=None)
    return look


_ANY_TRAIT = CardFilter(unseen=True)


def _changed(look: Look, traits: CardFilter) -> Look:
    if traits == _ANY_TRAIT:
        return replace(look, complete=False, name=None, attribute=None, type=None)
    levels = (bound.amount for bound in traits.bounds if bound.measure is Measure.LEVEL)
    level = next((amount.value for amount in levels if amount.measure is Measure.FIXED), look.level)
    replaced = {Tag.EFFECT} if Tag.NORMAL in traits.tags else set()
    replaced |= {tag for barred in traits.none_of for tag in barred.tags}
    renamed = bool(traits.names) and look.name not in traits.names
    return replace(
        look,
        name=min(traits.names, default=look.name),
        archetypes=(frozenset() if renamed else look.archetypes) | traits.archetypes,
        attribute=min(traits.attributes, default=look.attribute),
        type=min(traits.types, default=look.type),
        level=level if look.level else None,
        tags=look.tags and (look.tags | traits.tags | traits.all_tags) - replaced,
    )


def _added_to(look: Look, traits: CardFilter) -> Look:
    return replace(
        look,
        also=look.also | traits.attributes | traits.types,
        archetypes=look.archetypes | traits.archetypes,
        tags=look.tags and look.tags | traits.tags,
    )


_CHANGES = {Lasting.CHANGE_TRAITS: _changed, Lasting.ADD_TRAITS: _added_to}


def look_of(state: State, card: Placed) -> Look:
    look = unchanged_look(card)
    if "changing_traits" in state.memo or not in_force.any_stands(state, _CHANGES):
        return look
    # Which cards a change covers is judged on their unchanged looks, or it would never end.
    state.memo["changing_traits"] = True
    for kind, change in _CHANGES.items():
        for force, truth in in_force.on_card(state, kind, card):
            if truth and force.modifier.traits:
                look = change(look, force.modifier.traits)
    del state.memo["changing_traits"]
    return look


def has_tag(card: Placed, tag: Tag) -> bool:
    """Whether the card is known to be printed with it."""
    return card.token if tag is Tag.TOKEN else card.known is not None and tag in card.known.card.tags
