"""One way of setting a story out: the stage, who plays each part, and which event is which play."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from app.ask.staging.abilities import stays_in_play
from app.ask.staging.hints import activated
from app.ask.staging.occasions import Cue, usual_summon, usual_zone
from app.ask.staging.stage import Stage, field_zone
from app.ask.story import OPPONENT, Play, Story, Thing
from app.cards.model import EXTRA_DECK_TAGS, STAYS_ON_FIELD_TAGS, CardKind, Tag
from app.effects.effect import EffectKind, KnownCard
from app.effects.terms import ON_FIELD, Position, SummonMethod, Zone
from app.engine.situation import Activate, CardId, Event, Seat, Traits


class Fork(NamedTuple):
    """Something that the question leaves open, and how this scene takes it."""

    thing: Thing
    known: KnownCard | None
    cue: Cue | None = None
    variant: str = ""
    is_free: bool = False  # any way will do, as in "can it be negated?"


_THE_STORY = Thing()


@dataclass
class Scene:
    story: Story
    stage: Stage
    cast: dict[Thing, CardId] = field(default_factory=dict)
    staged: list[tuple[Play, Event]] = field(default_factory=list)
    cues: dict[Thing, Cue] = field(default_factory=dict)  # the last effect that each card used
    forks: tuple[Fork, ...] = ()
    copies: dict[CardId, tuple[CardId, ...]] = field(default_factory=dict)  # of a thing that was counted
    taken_as_whole: frozenset[tuple[Seat, Zone]] = frozenset()  # though that was not said outright
    plays: Sequence[Play] = ()  # the story's, and those that the question adds
    strain: int = 0  # how far-fetched it is
    is_turn_forced: bool = False  # whose turn it is was not left to the plays
    is_timed: bool = False  # the story fixed the window

    def fork(self, strain: int = 0) -> "Scene":
        return replace(
            self,
            stage=self.stage.fork(),
            cast=dict(self.cast),
            staged=list(self.staged),
            cues=dict(self.cues),
            copies=dict(self.copies),
            strain=self.strain + strain,
        )

    def as_variant(self, variant: str) -> "Scene":
        """One of the ways of settling something that the question leaves open."""
        fork = self.fork()
        fork.forks += (Fork(_THE_STORY, None, variant=variant),)
        return fork

    def add(self, play: Play, event: Event) -> None:
        self.stage.events.append(event)
        self.staged.append((play, event))

    def event_of(self, play: Play) -> Event | None:
        return next((event for each, event in reversed(self.staged) if each is play), None)

    def seat_of(self, thing: Thing, otherwise: Seat = OPPONENT) -> Seat:
        return self.stage.cards[self.cast[thing]].seat if thing in self.cast else thing.seat or otherwise

    def known_of(self, thing: Thing) -> KnownCard | None:
        return self.stage.cards[self.cast[thing]].known if thing in self.cast else thing.known

    def is_on_chain(self, thing: Thing | None) -> bool:
        return thing in self.cast and any(link.card == self.cast[thing] for link in self.stage.open_chain)

    def put(
        self, thing: Thing, seat: Seat, zone: Zone | None = None, position: Position | None = None
    ) -> CardId:
        """Where the story has it; failing that, as given; failing that, on the field."""
        if thing in self.cast:
            return self.cast[thing]
        known = thing.known
        zone = told_zone(thing, known) or zone or home_of(thing, known)
        stance = thing.position or position or _resting_position(thing, known)
        position = stance if zone in ON_FIELD else None
        return self.adopt(thing, self.stage.place(known, thing.seat or seat, zone, position))

    def adopt(self, thing: Thing, card: CardId) -> CardId:
        """Give a card that is on the stage the part of the thing, with all that was said of it."""
        stage = self.stage
        self.cast[thing] = card
        stage.spoken_of |= {card}
        stage.change(card, **_facts(thing, stage.cards[card].known, stage.cards[card].zone))
        if thing.zone is Zone.MONSTER:
            stage.change(card, extra_zone=thing.in_extra_zone)
        if thing.position and stage.cards[card].zone in ON_FIELD:
            stage.turn_to(card, thing.position)
        if thing.known is None and stage.cards[card].known:
            self.forks += (Fork(thing, stage.cards[card].known),)
        self.copies[card] = tuple(stage.duplicate(card) for _ in range(min(thing.count, 12) - 1))
        taken = sum(each.names or 0 for each in self.cast if each is not thing) if thing.is_another else 0
        for at, each in enumerate(self.with_copies(card) if thing.names else ()):
            stage.change(each, name=f"{thing.archetype or ''} #{taken + at % (thing.names or 1) + 1}".strip())
        return card

    def with_copies(self, *cards: CardId) -> tuple[CardId, ...]:
        return tuple(each for card in cards for each in (card, *self.copies.get(card, ())))


def told_zone(thing: Thing, known: KnownCard | None) -> Zone | None:
    if thing.zone is None and (thing.on_field or thing.position):
        return home_of(thing, known)
    return thing.zone


def home_of(thing: Thing, known: KnownCard | None) -> Zone:
    if known:
        return field_zone(known)
    if Tag.FIELD in thing.tags:
        return Zone.FIELD
    is_back_row = thing.kind in (CardKind.SPELL, CardKind.TRAP) or (
        thing.kind is None and thing.position is Position.SET
    )
    return Zone.SPELL_TRAP if is_back_row else Zone.MONSTER


def _resting_position(thing: Thing, known: KnownCard | None) -> Position | None:
    stays = stays_in_play(known) if known else not STAYS_ON_FIELD_TAGS.isdisjoint(thing.tags)
    return Position.FACE_UP if stays else None


def _obvious_summon(thing: Thing, known: KnownCard | None) -> SummonMethod | None:
    """An Extra Deck monster on the field came in its own way, unless that is said not to be so."""
    if known is None:
        return next((SummonMethod(tag.value) for tag in sorted(thing.tags & EXTRA_DECK_TAGS)), None)
    return usual_summon(known) if known.card.lives_in_extra_deck else None


def _facts(thing: Thing, known: KnownCard | None, zone: Zone) -> dict[str, Any]:
    is_monster = zone is Zone.MONSTER
    facts: dict[str, Any] = {
        "atk": thing.atk,
        "defense": thing.defense,
        "materials": thing.materials,
        "counters": thing.counters,
        "summoned": (thing.summoned or _obvious_summon(thing, known)) if is_monster else None,
        "negated": thing.is_negated and zone in ON_FIELD,
        "summoned_this_turn": thing.arrived_this_turn and is_monster and thing.position is not Position.SET,
        "set_this_turn": thing.arrived_this_turn and thing.position is Position.SET,
        "abilities": tuple(sorted(thing.abilities)) or None,
        "attacks_declared": int(thing.has_attacked),
        "attacked": thing.has_attacked,
        "extra_zone": thing.in_extra_zone,
        "column": thing.column,
        "came_from": Zone.HAND if thing.is_of_the_main_deck and is_monster else None,
    }
    if known:
        facts |= {"level": thing.level, "type": thing.type, "attribute": thing.attribute}
    else:
        kind = CardKind.MONSTER if is_monster else thing.kind
        traits = Traits(
            kind=kind,
            attribute=thing.attribute,
            type=thing.type,
            level=thing.level,
            scale=thing.scale,
            archetype=thing.archetype,
            tags=tuple(sorted(thing.tags - {Tag.TOKEN})),
        )
        facts |= {"traits": traits, "token": Tag.TOKEN in thing.tags}
    return {name: value for name, value in facts.items() if value is not None and value is not False}


def set_out(scene: Scene, thing: Thing) -> None:
    """A card that takes no part in the plays: in play if it does anything there, else where it is kept."""
    known, zone = thing.known, None
    if known and not thing.is_placed and not any(effect.modifiers for effect in known.reading.effects):
        zones = {usual_zone(known, effect) for effect in activated(known) if effect.spell_speed > 1}
        is_kept = zones == {Zone.HAND} or not (stays_in_play(known) or zones)
        zone = Zone.HAND if is_kept else None
    scene.put(thing, OPPONENT, zone)


def _only_monster(story: Story) -> Thing | None:
    monsters = [each for each in story.things if each.is_monster and each.zone in (None, Zone.MONSTER)]
    return monsters[0] if len(monsters) == 1 and not story.uses_of(monsters[0]) else None


def tie(scene: Scene, thing: Thing) -> None:
    """An Equip Card to its monster, and a Continuous card to the target that it was activated on."""
    stage, card = scene.stage, scene.cast[thing]
    known, seat = stage.cards[card].known, stage.cards[card].seat
    if (
        not known
        or stage.cards[card].position is not Position.FACE_UP
        or stage.cards[card].zone not in ON_FIELD
    ):
        return
    own = next((each for each in activated(known) if each.kind is EffectKind.ACTIVATION), None)
    is_tied = Tag.EQUIP in known.card.tags or (own is not None and bool(own.targets))
    partner = thing.tied_to or (_only_monster(scene.story) if is_tied else None)
    other = scene.put(partner, seat if partner is not thing.tied_to else OPPONENT) if partner else None
    if Tag.EQUIP in known.card.tags or (other and known.card.is_monster):
        stage.change(
            card, equipped_to=other or next(iter(stage.monsters_of(seat)), None) or stage.prop(None, seat)
        )
    elif other and own:
        stage.earlier.append(Activate(card=card, effect=own.label, targets=(other,)))
