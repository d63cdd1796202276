"""What a card counts as before any effect changes it: its kind, name, Type, Attribute and Level."""

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import EXTRA_DECK_TAGS, STAYS_ON_FIELD_TAGS, CardKind, Tag
from app.effects.action import Action, Body
from app.effects.effect import KnownCard, per_card
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Measure, Ref
from app.effects.terms import BACK_ROW, Zone
from app.effects.verb import Verb
from app.engine.duel.records import InForce
from app.engine.duel.truth import Truth
from app.engine.situation import Placed

_MONSTER = frozenset({CardKind.MONSTER})
_SPELL = frozenset({CardKind.SPELL})
_BACK_ROW_KINDS = frozenset({CardKind.SPELL, CardKind.TRAP})
_TRAP_MONSTER = _MONSTER | {CardKind.TRAP}  # it is both, whatever else is not known of it
_ANY_KIND = frozenset(CardKind)
_TOKEN_TAGS = frozenset({Tag.TOKEN, Tag.NORMAL})
_WITHOUT_LEVELS = frozenset({Tag.XYZ, Tag.LINK})
_ONE_OF = (
    EXTRA_DECK_TAGS | STAYS_ON_FIELD_TAGS | {Tag.NORMAL, Tag.RITUAL, Tag.QUICK_PLAY, Tag.COUNTER},
    frozenset({Tag.NORMAL, Tag.EFFECT}),
)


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
    unsure: frozenset[str] = frozenset()  # tags, Attributes and Types that it may or may not have
    doubted_by: InForce | None = None

    def is_kind(self, kinds: frozenset[CardKind]) -> Truth:
        if self.kinds.isdisjoint(kinds):
            return False
        return True if self.complete or self.kinds <= kinds or self.kinds == _TRAP_MONSTER else None

    def has(self, trait: str | None, wanted: frozenset[str]) -> Truth:
        if not self.also.isdisjoint(wanted):
            return True
        if trait in wanted:
            return None if trait in self.unsure and not wanted >= self.unsure else True
        if not self.unsure.isdisjoint(wanted):
            return None
        return False if trait or self.complete or CardKind.MONSTER not in self.kinds else None

    def has_tag(self, tag: Tag) -> Truth:
        return None if self.tags is None or tag in self.unsure else tag in self.tags

    def in_archetype(self, archetype: str) -> Truth:
        if archetype in self.barred_archetypes:
            return False
        if archetype in self.archetypes or (self.name is not None and archetype in self.name):
            return True
        return None if self.name is None and not self.archetypes else False


def fixed_number(traits: CardFilter, measure: Measure) -> int | None:
    """The Level, ATK or DEF that a description states."""
    amounts = (bound.amount for bound in traits.bounds if bound.measure is measure)
    return next((amount.value for amount in amounts if amount.measure is Measure.FIXED), None)


def makes_token(action: Action) -> bool:
    cards = action.cards.cards if action.cards else None
    is_token = cards is not None and (Tag.TOKEN in cards.tags or Tag.TOKEN in cards.all_tags)
    return action.verb is Verb.SPECIAL_SUMMON and is_token


def body_given(action: Action) -> Body | None:
    """What a summon makes of a Token, or of a Spell or Trap."""
    if action.body or action.verb is not Verb.SPECIAL_SUMMON or action.cards is None:
        return action.body
    described = [action.cards.cards] if makes_token(action) else []
    described += [it.traits for it in action.modifiers if it.traits and CardKind.MONSTER in it.traits.kinds]
    return _body_of(described[0]) if described else None


def _body_of(traits: CardFilter) -> Body:
    return Body(
        name=min(traits.names, default=None),
        tags=traits.tags | traits.all_tags,
        type=min(traits.types, default=None),
        attribute=min(traits.attributes, default=None),
        level=fixed_number(traits, Measure.LEVEL),
        atk=fixed_number(traits, Measure.ATK),
        defense=fixed_number(traits, Measure.DEF),
    )


@per_card
def _own_body(known: KnownCard) -> Body | None:
    actions = (action for effect in known.reading.effects for action in effect.actions)
    own = (action for action in actions if action.cards and action.cards.cards.ref is Ref.THIS)
    return next(filter(None, map(body_given, own)), None)


def body_of(card: Placed) -> Body | None:
    """A Trap Monster that is listed on the field is what its own text makes of it."""
    if card.body or card.known is None or card.zone is not Zone.MONSTER or card.known.card.is_monster:
        return card.body
    return _own_body(card.known)


def is_still_a_trap(card: Placed) -> bool:
    body = body_of(card) if card.zone is Zone.MONSTER else None
    return body is not None and body.still_a_trap


def as_always_treated(known: KnownCard, *measures: Measure) -> int | None:
    """ "This card's original Level is always treated as 12"."""
    notes = (each for each in known.reading.permissions if each.kind is Lasting.PRINTED_AS)
    return next((it.amount.value for it in notes if it.amount and not it.stats.isdisjoint(measures)), None)


@per_card
def _as_printed(known: KnownCard) -> Look:
    card, reading = known.card, known.reading
    return Look(
        frozenset({card.kind}),
        True,
        card.tags,
        reading.always_named or card.name,
        card.attribute,
        card.monster_type,
        as_always_treated(known, Measure.LEVEL, Measure.ORIGINAL_LEVEL) or card.level,
        reading.always_archetypes.union(card.archetypes),
        reading.never_archetypes,
    )


def _tags_left_open(card: Placed) -> frozenset[Tag]:
    """A card has one frame or property at most, and is a Tuner only if that is said."""
    given = frozenset(card.traits.tags)
    excluded = {Tag.TOKEN, Tag.TUNER, *given}.union(*(group for group in _ONE_OF if group & given))
    excluded |= EXTRA_DECK_TAGS if card.came_from in (Zone.HAND, Zone.DECK) else set()
    return frozenset(Tag) - excluded


def _as_described(card: Placed) -> Look:
    traits, body = card.traits, card.body or Body()
    if card.token or card.zone is Zone.MONSTER or traits.attribute or traits.type or traits.level:
        kinds = _MONSTER
    elif traits.kind:
        kinds = frozenset({traits.kind})
    elif card.zone in BACK_ROW:
        kinds = _BACK_ROW_KINDS if card.zone is Zone.SPELL_TRAP else _SPELL
    else:
        kinds = _ANY_KIND
    return Look(
        kinds,
        False,
        _TOKEN_TAGS | body.tags if card.token else frozenset(traits.tags) or None,
        body.name,
        traits.attribute or body.attribute,
        traits.type or body.type,
        (traits.level or body.level) if _WITHOUT_LEVELS.isdisjoint(traits.tags) else None,
        frozenset({traits.archetype} if traits.archetype else ()),
        unsure=_tags_left_open(card) if traits.tags and not card.token else frozenset(),
    )


def _as_monster(look: Look, body: Body | None) -> Look:
    if body is None:
        return replace(look, kinds=_MONSTER, complete=False, tags=None)
    tags = body.tags if Tag.NORMAL in body.tags else body.tags | {Tag.EFFECT}
    return replace(
        look,
        kinds=_MONSTER | look.kinds if body.still_a_trap else _MONSTER,
        complete=None not in (body.type, body.attribute, body.level),
        tags=tags | ((look.tags or tags) - {Tag.NORMAL}) if body.still_a_trap else tags,
        attribute=body.attribute,
        type=body.type,
        level=body.level,
    )


def unchanged_look(card: Placed) -> Look:
    if card.known is None:
        return _as_described(card)
    look = _as_printed(card.known)
    if card.zone in BACK_ROW and (role_given := card.placed_as):
        kinds, tags = role_given.kinds & _BACK_ROW_KINDS or _SPELL, role_given.tags | role_given.all_tags
        return replace(look, kinds=kinds, tags=tags, attribute=None, type=None, level=None)
    if card.zone in BACK_ROW and card.known.card.is_monster:
        role = Tag.EQUIP if card.equipped_to else Tag.CONTINUOUS
        tags = frozenset({Tag.PENDULUM if card.zone is Zone.PENDULUM else role})
        return replace(look, kinds=_SPELL, tags=tags, attribute=None, type=None, level=None)
    if card.equipped_to and look.tags is not None and Tag.EQUIP not in look.tags:
        return replace(look, tags=look.tags | {Tag.EQUIP})  # an equipped Trap is an Equip Card
    if card.zone is Zone.MONSTER and not card.known.card.is_monster:
        return _as_monster(look, body_of(card))
    return look
