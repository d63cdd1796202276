"""Whether a card is one that a noun or a pronoun could stand for."""

from collections.abc import Callable

from app.ask.grammar.phrases import ZONES, Noun
from app.ask.grammar.traits import POSITIONS, made_of
from app.ask.staging.abilities import stays_in_play
from app.ask.staging.hints import activated, pays
from app.ask.story import Act, Story, Summoning, Thing
from app.cards.model import CardKind
from app.effects.terms import ON_FIELD, Position, Zone
from app.engine.situation import Seat

Test = Callable[[Thing], bool]
_STANCES = frozenset({Position.ATTACK, Position.DEFENSE})


def anything(_thing: Thing) -> bool:
    return True


def is_in_play(thing: Thing) -> bool:
    """A monster that may be on the field, as against one that is only ever used from the hand."""
    if not thing.is_monster or thing.zone not in (None, Zone.MONSTER):
        return False
    effects = activated(thing.known) if thing.known and not thing.is_placed else []
    is_hand_trap = any(each.zones == {Zone.HAND} and each.spell_speed > 1 for each in effects)
    is_only_discarded = all(each.zones == {Zone.HAND} and pays(each, Act.DISCARD) for each in effects)
    if any(each.zones == {Zone.HAND} and (each.timing.windows or is_only_discarded) for each in effects):
        return False
    return not (is_hand_trap and all(each.zones.isdisjoint(ON_FIELD) for each in effects))


def is_lasting(thing: Thing) -> bool:
    return thing.known is not None and (is_in_play(thing) if thing.is_monster else stays_in_play(thing.known))


def can_act(thing: Thing) -> bool:
    return thing.known is not None and thing.tied_to is None and bool(activated(thing.known))


def _cannot_be_attacking(story: Story, thing: Thing, noun: Noun) -> bool:
    attack = story.attack
    is_defending = any(each.value in ("defense", "set") for each in noun.traits)
    return attack is not None and attack.attacker is thing and is_defending


def fits(story: Story, thing: Thing, noun: Noun, seat: Seat | None) -> bool:
    wanted = made_of(noun)
    if _cannot_be_attacking(story, thing, noun):
        return False
    if seat and thing.seat not in (None, seat):
        return False
    if wanted.kind is CardKind.MONSTER and not noun.place:
        is_summoned = any(isinstance(play, Summoning) and play.card is thing for play in story.plays)
        is_like = (
            is_in_play(thing) or is_summoned or (noun.aspect == "effect" and thing.is_monster and not seat)
        )
    elif noun.head == "backrow":
        is_like = not thing.is_monster and (thing.is_placed or thing.known is None)
    elif noun.head == "one":
        is_like = wanted.kind in (None, thing.card_kind) and (thing.is_monster or not noun.figures)
    elif noun.word == "card" and noun.owner and not noun.traits and story.uses_of(thing):
        is_like = not thing.is_monster
    elif noun.head == "some":
        is_like = thing.known is None or not (
            noun.is_plural or noun.traits or noun.owner or noun.word == "stuff"
        )
    else:
        is_like = thing.card_kind is wanted.kind
    tags = thing.known.card.tags if thing.known else thing.tags
    stance = next((POSITIONS[each.value] for each in noun.traits if each.value in POSITIONS), None)
    is_turned_so = stance is None or (stance is Position.SET) == (thing.position is Position.SET)
    if stance in _STANCES:
        is_turned_so &= thing.is_monster and thing.position not in _STANCES - {stance}
    return is_like and wanted.tags <= tags and is_turned_so and not _differs(thing, noun)


def _differs(thing: Thing, noun: Noun) -> bool:
    """Whether the noun gives it a figure, a Type, an Attribute or a place that it is known not to have."""
    card = thing.known.card if thing.known else None
    had: dict[str, object] = {
        "atk": thing.atk or (card and card.atk),
        "def": thing.defense,
        "level": thing.level or (card and card.level),
        "type": thing.type or (card and card.monster_type),
        "attribute": thing.attribute or (card and card.attribute),
    }
    said = [*noun.figures.items(), *((each.sort, each.value) for each in noun.traits)]
    if any(had.get(name) not in (None, value) for name, value in said):
        return True
    zone = ZONES[noun.place.zone] if noun.place else None
    if zone is None or zone in ON_FIELD:
        return zone is not None and thing.zone not in (None, *ON_FIELD)
    return thing.zone is not zone and (thing.is_placed or "only" in noun.dets)
