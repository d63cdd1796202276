"""The second layer: names, Types, Attributes and what else a card is treated as, by timestamp."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.cards.model import ATTRIBUTES, MONSTER_TYPES, Tag
from app.effects.lasting import Lasting
from app.effects.selection import Amount, Bound, CardFilter, Measure, Ref, Relation, Trait
from app.engine.continuous.layer import Layer
from app.engine.duel.looks import Look, fixed_number
from app.engine.duel.records import InForce
from app.engine.duel.timestamps import began_before, timestamp
from app.engine.queries import matching, measures
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

KINDS = (Lasting.CHANGE_TRAITS, Lasting.ADD_TRAITS)
_ANY_TRAIT = CardFilter(unseen=True)
_FIELDS = {Trait.NAME: "names", Trait.TYPE: "types", Trait.ATTRIBUTE: "attributes"}
_EVERY_VALUE = {Trait.TYPE: frozenset(MONSTER_TYPES), Trait.ATTRIBUTE: frozenset(ATTRIBUTES)}


def with_trait(traits: CardFilter, trait: Trait, value: str | int) -> CardFilter:
    if trait in _FIELDS:
        return replace(traits, **{_FIELDS[trait]: frozenset({value})})
    level = Bound(measure=Measure.LEVEL, relation=Relation.EQUAL, amount=Amount(value=int(value)))
    return replace(traits, bounds=(level,)) if trait is Trait.LEVEL else traits


def _declared_trait(declared: str) -> Trait:
    if declared.isdigit():
        return Trait.LEVEL
    return next((trait for trait, values in _EVERY_VALUE.items() if declared in values), Trait.NAME)


def _models(model: CardFilter, stand: Standpoint) -> Sequence[Placed]:
    return matching.find(replace(model, zones=frozenset()) if model.ref else model, stand, peek=True).sure


def _archetypes_of(model: CardFilter, stand: Standpoint) -> frozenset[str]:
    """They go with a name that is copied, though the English name may not show them."""
    cards = () if model.ref is Ref.DECLARED else _models(model, stand)
    return frozenset(name for card in cards for name in stand.sheet.look(card).archetypes)


def _trait_of(trait: Trait, model: CardFilter, stand: Standpoint) -> str | int | None:
    if model.ref is Ref.DECLARED:
        return stand.declared
    cards = _models(model, stand)
    if len(cards) != 1:
        return None
    if trait in measures.NUMBERED_TRAITS:
        return measures.measure_card(measures.NUMBERED_TRAITS[trait], cards[0], stand).exactly
    value: str | None = getattr(stand.sheet.look(cards[0]), trait, None)
    return value


def spelt_out(traits: CardFilter, stand: Standpoint) -> CardFilter:
    """ "The declared Type" and "that monster's name" as values, as far as they are known."""
    if traits.ref is Ref.DECLARED or traits == _ANY_TRAIT:
        declared = stand.declared
        return with_trait(CardFilter(), _declared_trait(declared), declared) if declared else _ANY_TRAIT
    for likeness in traits.likenesses:
        if (value := _trait_of(likeness.trait, likeness.to, stand)) is not None:
            rest = tuple(each for each in traits.likenesses if each is not likeness)
            traits = with_trait(replace(traits, likenesses=rest), likeness.trait, value)
            if likeness.trait is Trait.NAME:
                traits = replace(traits, archetypes=traits.archetypes | _archetypes_of(likeness.to, stand))
    return traits


def _with_unknowns(look: Look, traits: CardFilter, force: InForce) -> Look:
    """The traits that could not be spelt out are now unknown."""
    unknown = list(_FIELDS) if traits == _ANY_TRAIT else [each.trait for each in traits.likenesses]
    if not unknown:
        return look
    blanks = {str(trait): None for trait in unknown if trait in _FIELDS or trait is Trait.LEVEL}
    return replace(look, complete=False, doubted_by=force, **blanks)


def changed(look: Look, traits: CardFilter) -> Look:
    lost = {Tag.EFFECT} if Tag.NORMAL in traits.tags else {Tag.NORMAL} if Tag.EFFECT in traits.tags else set()
    lost |= {tag for barred in traits.none_of for tag in barred.tags}
    renamed = bool(traits.names) and look.name not in traits.names
    level = fixed_number(traits, Measure.LEVEL)
    return replace(
        look,
        name=min(traits.names, default=look.name),
        archetypes=(frozenset() if renamed else look.archetypes) | traits.archetypes,
        attribute=min(traits.attributes, default=look.attribute),
        type=min(traits.types, default=look.type),
        level=level if level and (look.level or not look.complete) else look.level,
        tags=look.tags and (look.tags | traits.tags | traits.all_tags) - lost,
    )


def _added_to(look: Look, traits: CardFilter) -> Look:
    return replace(
        look,
        also=look.also | traits.attributes | traits.types,
        archetypes=look.archetypes | traits.archetypes,
        tags=look.tags and look.tags | traits.tags | traits.all_tags,
    )


def _either(before: Look, after: Look, force: InForce) -> Look:
    """The look of a card that may or may not have been changed."""
    if before == after:
        return before
    pairs = ((before.type, after.type), (before.attribute, after.attribute))
    unsure = {value for pair in pairs if pair[0] != pair[1] for value in pair if value}
    unsure |= (after.also - before.also) | ((before.tags or frozenset()) ^ (after.tags or frozenset()))
    return replace(
        before,
        complete=before.complete and before.level == after.level,
        name=before.name if before.name == after.name else None,
        level=before.level if before.level == after.level else None,
        unsure=before.unsure | unsure,
        doubted_by=force,
    )


def _contests(earlier: InForce, later: InForce) -> bool:
    """They change the same trait, and the situation does not show which began later."""
    one, other = earlier.modifier.traits or _ANY_TRAIT, later.modifier.traits or _ANY_TRAIT
    same_trait = any(getattr(one, name) and getattr(other, name) for name in _FIELDS.values())
    return same_trait and began_before(earlier, later) is None


def work_out(layer: Layer) -> None:
    sheet = layer.sheet
    changed_by: dict[str, list[InForce]] = {}
    for force in sorted((each for kind in KINDS for each in layer.applying(kind)), key=timestamp):
        traits = spelt_out(force.modifier.traits or _ANY_TRAIT, layer.behind(force))
        replaces = force.modifier.kind is Lasting.CHANGE_TRAITS
        for card, truth in layer.covered(force):
            before, rivals = sheet.look(card), changed_by.setdefault(card.id, [])
            after = _with_unknowns((changed if replaces else _added_to)(before, traits), traits, force)
            is_sure = truth and not (replaces and any(_contests(each, force) for each in rivals))
            sheet.looks[card.id, card.life] = after if is_sure else _either(before, after, force)
            rivals += [force] if replaces else []
