"""What the words around a noun say of its card: kind, position, figures and condition."""

import re
from typing import TYPE_CHECKING

from app.ask.grammar.doubts import Matter
from app.ask.grammar.lexicon import PAST, Term
from app.ask.grammar.phrases import KINDS, NotUnderstood, Noun
from app.ask.staging.occasions import usual_summon
from app.ask.story import Act, Thing, across
from app.cards.model import CardKind, Tag
from app.effects.terms import Position, SummonMethod, Zone
from app.engine.situation import Ability

if TYPE_CHECKING:
    from app.ask.grammar.referents import Referents

POSITIONS = {position.value: position for position in Position}
_MONSTER_TAGS = frozenset(
    {Tag.SYNCHRO, Tag.XYZ, Tag.LINK, Tag.FUSION, Tag.PENDULUM, Tag.TUNER, Tag.RITUAL, Tag.NORMAL}
)
_FIELDS = {
    "atk": "atk",
    "def": "defense",
    "level": "level",
    "scale": "scale",
    "materials": "materials",
    "names": "names",
}
_OF_A_DECK = {"extra": Tag.SYNCHRO, "main": Tag.EFFECT}
_COUNTED = ("materials", "counters")
_COUNTER_NAME = re.compile(r"(\w[\w-]*) Counter")
_SAY_NOTHING_NEW = ("distinct", "one_pair", "alike", "unused", "use", "target", "equip", "steal")
_SOME = (3, 2, 5)
_EXTRA_COLUMN, _MIDDLE_COLUMN = 2, 3
_COLUMNS_AWAY = {"left": -1, "right": 1, "bottom": 0, "bottom_left": -1, "bottom_right": 1}


def made_of(noun: Noun) -> Thing:
    if noun.card:
        return Thing(noun.card)
    thing = Thing(zone=Zone.HAND if noun.head == "handtrap" else None)
    classify(thing, noun)
    if noun.head == "backrow" and not noun.place and all(each.sort != "position" for each in noun.traits):
        thing.position = Position.SET
    return thing


def classify(thing: Thing, noun: Noun) -> None:
    """The kind of card that the noun speaks of."""
    if thing.known:
        return
    tags = {_OF_A_DECK.get(each.value) or Tag(each.value) for each in noun.traits if each.sort == "tag"}
    tags |= {Tag.TOKEN} if noun.head == "token" else set()
    kind = KINDS.get(noun.head)
    if (
        noun.head in ("token", "handtrap")
        or noun.aspect == "summon"
        or (not kind and tags & _MONSTER_TAGS)
        or (kind is None and not noun.head and noun.hint.used_from in (Zone.GRAVEYARD, Zone.HAND))
    ):
        kind = CardKind.MONSTER
    elif kind is None and (Tag.QUICK_PLAY in tags or noun.head == "backrow" or _is_any_search(noun)):
        kind = CardKind.SPELL
    thing.kind, thing.tags = kind or thing.kind, thing.tags | tags


def _is_any_search(noun: Noun) -> bool:
    """ "After his search", by no card that is named."""
    return not noun.head and noun.hint.acts in ([Act.SEARCH], [Act.DRAW]) and not noun.hint.after


def describe(refs: "Referents", thing: Thing, noun: Noun) -> None:
    for trait in noun.traits:
        attribute(refs, thing, trait, noun.method)
    is_a_wall = "unlabelled" in noun.dets and thing.position is Position.DEFENSE  # "my 2000 in defense"
    for stat, figure in noun.figures.items():
        measure(thing, "def" if is_a_wall and stat == "atk" else stat, figure)
    if noun.place:
        refs.locate(thing, noun.place)
    refs.makers |= {thing: noun.maker} if noun.maker else {}
    thing.is_another |= "another" in noun.dets or (noun.ordinal == 2 and not noun.aspect)
    thing.is_particular |= thing.known is None and noun.word.startswith("boss")
    if noun.count is not None and "of_several" not in noun.dets:
        thing.count = max(noun.count, 1)
    elif "many" in noun.dets or "both" in noun.dets:
        thing.count = max(thing.count, 2 if "both" in noun.dets else 3)
    if _is_an_uncounted_heap(thing, noun):
        thing.count = refs.doubts.among(_SOME, Matter.COUNT, thing)
    for trait in noun.traits:
        names = {"distinct": thing.count, "one_pair": thing.count - 1, "alike": 1}
        thing.names = names.get(trait.value, thing.names)
    thing.is_definite |= bool(noun.owner) and not noun.is_plural
    if "only" in noun.dets and not noun.aspect and (thing.is_monster or noun.place):
        refs.alone.append((thing, noun))
    if noun.aspect in ("effect", "activation"):
        thing.means_effect = True
        if noun.hint and not refs.story.uses_of(thing):
            thing.hint = noun.hint


def _is_an_uncounted_heap(thing: Thing, noun: Noun) -> bool:
    """ "Some DARKs in my GY": how many may decide it."""
    is_vague = "many" in noun.dets or (noun.is_plural and noun.dets <= {"a"})
    is_in_a_pile = thing.zone in (Zone.GRAVEYARD, Zone.BANISHED)
    return is_vague and is_in_a_pile and noun.count is None and thing.known is None


def attribute(refs: "Referents", thing: Thing, trait: Term, method: str = "") -> None:
    if trait.sort in ("attribute", "type"):
        setattr(thing, trait.sort, trait.value)
        thing.kind = CardKind.MONSTER
    elif trait.sort == "archetype":
        thing.archetype = trait.value
    elif trait.sort == "tag":
        thing.tags |= {Tag(trait.value)} if not thing.known and trait.value not in _OF_A_DECK else set()
        thing.is_of_the_main_deck |= trait.value == "main"
    elif trait.sort == "ability":
        thing.abilities, thing.kind = thing.abilities | {Ability(trait.value)}, CardKind.MONSTER
    elif trait.is_("verb", "attack") and trait.form == PAST:
        refs.attack(thing.seat and across(thing.seat)).target = thing
    elif trait.word == "battling" and thing.seat and refs.story.now.turn == across(thing.seat):
        refs.attack(across(thing.seat)).target = thing
    elif trait.is_("verb", "attack"):
        refs.name_the_attacker(thing)
    elif trait.value in POSITIONS:
        _turn(thing, POSITIONS[trait.value])
    elif trait.value in ("same_column", "other_column"):
        for each in refs.story.things:
            each.column = each.column or _MIDDLE_COLUMN
        thing.column = _MIDDLE_COLUMN if trait.value == "same_column" else 1
    else:
        _put_in_condition(thing, trait.value, method)


def _turn(thing: Thing, position: Position) -> None:
    is_a_monsters = (Position.ATTACK, Position.DEFENSE)
    is_vaguer = position is Position.FACE_UP and thing.position in is_a_monsters
    is_vaguer |= position is Position.DEFENSE and thing.position is Position.SET
    thing.position = thing.position if is_vaguer else position
    thing.kind = CardKind.MONSTER if position in is_a_monsters else thing.kind


def _put_in_condition(thing: Thing, condition: str, method: str) -> None:
    if condition in ("up", "applying", "field"):
        thing.on_field = True
    elif condition in ("stronger", "weaker"):
        thing.is_stronger = condition == "stronger"
    elif condition in ("summon", "revive", "proper"):
        thing.summoned = SummonMethod(method) if method else _own_way(thing, condition)
        thing.kind = CardKind.MONSTER
    elif condition == "attacked":
        thing.has_attacked = thing.on_field = True
    elif condition == "negate":
        thing.is_negated = thing.on_field = True
    elif condition == "banish":
        thing.zone = Zone.BANISHED
    elif condition == "extra_zone":
        thing.in_extra_zone = thing.on_field = True
    elif condition not in _SAY_NOTHING_NEW:
        raise NotUnderstood


def _own_way(thing: Thing, condition: str) -> SummonMethod | None:
    if condition == "revive":
        return SummonMethod.SPECIAL
    return usual_summon(thing.known) if thing.known else None


def figures_in(noun: Noun, *, stat: str = "", is_denied: bool = False) -> dict[str, int]:
    """ "2000", "no materials", "a counter". A number with no unit is of `stat`, or else ATK."""
    if noun.figures:
        return noun.figures
    if noun.stat and (is_denied or "no" in noun.dets):
        return {noun.stat: 0}
    if noun.count is not None:
        return {noun.stat or stat or "atk": noun.count}
    if noun.stat in _COUNTED:
        return {noun.stat: 2 if noun.is_plural or "both" in noun.dets else 1}
    return {}


def measure(thing: Thing, stat: str, figure: int) -> None:
    if stat == "counters":
        thing.counters = {_counter_name(thing): figure}
        thing.on_field |= not thing.is_placed
        return
    if stat == "rank":
        thing.tags |= {Tag.XYZ}
        thing.level = None if thing.known else figure
    elif stat in _FIELDS:
        setattr(thing, _FIELDS[stat], figure)
    else:
        raise NotUnderstood
    if stat == "def" and thing.atk is None and thing.known is None:
        thing.position = thing.position or Position.DEFENSE
    thing.kind = CardKind.MONSTER


def _counter_name(thing: Thing) -> str:
    """A card's counters are of the kind that its own text speaks of."""
    names = _COUNTER_NAME.findall(thing.known.card.texts.get("en", "")) if thing.known else []
    if len(set(names)) != 1:
        raise NotUnderstood
    return str(names[0]).lower()


def point_at(link: Thing, other: Thing) -> None:
    """Columns are given to both, so that one of the Link Monster's arrows points to the other."""
    arrows = link.known.card.link_arrows if link.known else ()
    arrow = next((each for each in _COLUMNS_AWAY if each in arrows), None)
    if arrow is None or (link.seat and other.seat and link.seat != other.seat):
        raise NotUnderstood
    link.seat = other.seat = link.seat or other.seat
    link.on_field = other.on_field = True
    link.in_extra_zone = arrow.startswith("bottom")
    link.column, other.column = _EXTRA_COLUMN, _EXTRA_COLUMN + _COLUMNS_AWAY[arrow]
