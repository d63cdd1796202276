"""Effects that let a summon use other cards, or treat its materials as something that they are not."""

from collections.abc import Iterator
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from app.effects.lasting import Lasting
from app.effects.selection import Bond, CardFilter, Measure, Ref, Selection
from app.effects.terms import ON_FIELD, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.continuous import in_force, properties, standing
from app.engine.duel.cards import is_face_up
from app.engine.duel.looks import Look, fixed_number
from app.engine.duel.records import InForce
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, all_of, any_of, both
from app.engine.queries import conditions, matching
from app.engine.queries.standpoint import Standpoint
from app.engine.seating import team_of
from app.engine.situation import Placed


class _Guise(Struct, frozen=True):
    """One way to use a card as material: as it is, or by a concession."""

    card: Placed
    force: InForce | None = None
    truth: Truth = True
    look: Look | None = None


class Eased(Struct, frozen=True):
    """The concessions that apply to one summon, and the cards that only they let it use."""

    forces: list[InForce]
    further: list[Placed]


def _for_summon(state: State, monster: Placed, method: SummonMethod) -> list[InForce]:
    """Those that bear on this summon. A card's text about its own use holds wherever the card is."""
    forces = in_force.applying(state, Lasting.EASES_SUMMON)
    in_place = {it.source.id for it in in_force.sheet_of(state).standing.get(Lasting.EASES_SUMMON, ())}
    buried = state.in_zone(Zone.GRAVEYARD) if method is SummonMethod.RITUAL else ()
    if method is SummonMethod.FUSION:
        buried = list(filter(_can_substitute, state.in_zone(Zone.GRAVEYARD)))
    unplayed = {it.id: it for it in (*state.in_zone(Zone.HAND), *buried, monster) if it.id not in in_place}
    own = [
        force
        for card in unplayed.values()
        for force in standing.printed_on(card, Lasting.EASES_SUMMON)
        if card is monster or (force.modifier.cards and force.modifier.cards.ref is Ref.THIS)
        if conditions.all_hold(force.modifier.conditions, in_force.behind(state, force)) is not False
    ]
    return [force for force in (*forces, *own) if _bears_on(state, force, monster, method)]


def _bears_on(state: State, force: InForce, monster: Placed, method: SummonMethod) -> bool:
    stand = in_force.behind(state, force)
    is_about_itself = force.modifier.cards is not None and force.modifier.cards.ref is Ref.THIS
    serves_anyone = is_about_itself and force.modifier.traits is not None  # whoever uses it
    return (serves_anyone or team_of(force.seat) == team_of(monster.seat)) and any(
        method in deed.methods
        and (deed.cards is None or matching.fits(deed.cards, monster, stand, anywhere=True) is not False)
        for deed in force.modifier.deeds
    )


def _is_about_a_ritual_tribute(force: InForce) -> bool:
    cards, deeds = force.modifier.cards, force.modifier.deeds
    is_own = cards is not None and cards.ref is Ref.THIS and not force.modifier.amount
    return is_own and all(deed.methods == {SummonMethod.RITUAL} for deed in deeds)


def _is_applied(force: InForce) -> bool:
    """One card that stands for several, or that is paid with in its own way, is left in doubt."""
    modifier = force.modifier
    if _is_about_a_ritual_tribute(force):
        return True
    return not (modifier.amount or modifier.exact or modifier.steps) and modifier.cards is not None


def _cards_of(force: InForce) -> CardFilter:
    modifier = force.modifier
    return modifier.chosen.cards if modifier.chosen else modifier.cards or CardFilter()


def in_doubt(state: State, monster: Placed, method: SummonMethod) -> list[InForce]:
    """Those that may supply what the summon lacks, in a way that is not worked out."""
    return [force for force in _for_summon(state, monster, method) if not _is_applied(force)]


def granted(state: State, monster: Placed, method: SummonMethod, pool: list[Placed]) -> Eased:
    """`pool` holds the cards that the summon could use anyway."""
    forces = list(filter(_is_applied, _for_summon(state, monster, method)))
    further = {
        card.id: card
        for force in forces
        if force.modifier.traits is None
        for card in matching.find(_cards_of(force), in_force.behind(state, force)).listed
        if card.zone not in ON_FIELD or is_face_up(card)
        if all(card.id != each.id for each in (monster, *pool))
    }
    return Eased(forces, list(further.values()))


def _is_a_substitute(traits: CardFilter) -> bool:
    return any(tie.bond is Bond.MENTIONED_ON for tie in traits.ties)


def _can_substitute(card: Placed) -> bool:
    forces = standing.printed_on(card, Lasting.EASES_SUMMON)
    return any(it.modifier.traits and _is_a_substitute(it.modifier.traits) for it in forces)


def _looks(force: InForce, card: Placed, wanted: tuple[Selection, ...], stand: Standpoint) -> list[Look]:
    """A substitute stands for any one material that is listed by name."""
    look, traits = stand.sheet.look(card), force.modifier.traits or CardFilter()
    if _is_a_substitute(traits):
        return [replace(look, name=name) for each in wanted for name in sorted(each.cards.names)]
    if len(traits.attributes) > 1:
        return [replace(look, attribute=each) for each in sorted(traits.attributes)]
    traits = properties.spelt_out(traits, in_force.behind(stand.state, force))
    return [
        replace(properties.changed(look, traits), level=fixed_number(traits, Measure.LEVEL) or look.level)
    ]


def _guises(
    card: Placed, group: tuple[Placed, ...], force: InForce, wanted: tuple[Selection, ...], stand: Standpoint
) -> list[_Guise]:
    giver, companion = in_force.behind(stand.state, force), force.modifier.against
    truth = both(force.truth, matching.fits(_cards_of(force), card, giver, peek=True))
    if companion is not None:
        truth = both(truth, any_of(matching.fits(companion, each, giver) for each in group))
    if truth is False:
        return []
    if force.modifier.traits is None:
        return [_Guise(card, force, truth)]
    return [_Guise(card, force, truth, look) for look in _looks(force, card, wanted, stand)]


def _keeps_to_their_counts(guises: tuple[_Guise, ...]) -> bool:
    """ "1 monster" is one, and a Fusion Summon takes one substitute."""
    forces = [guise.force for guise in guises if guise.force]
    substitutes = sum(_is_a_substitute(it.modifier.traits or CardFilter()) for it in forces)
    return substitutes <= 1 and all(
        sum(each is force for each in forces) <= (force.modifier.chosen.most or len(forces))
        for force in forces
        if force.modifier.chosen
    )


def ways_to_see(
    group: tuple[Placed, ...],
    eased: Eased,
    wanted: tuple[Selection, ...],
    stand: Standpoint,
) -> Iterator[tuple[Standpoint, Truth]]:
    """Each way in which these cards may count. One of the `further` cards counts only by a concession."""
    each_card = []
    for card in group:
        is_further = any(card.id == each.id for each in eased.further)
        usable = (force for force in eased.forces if (force.modifier.traits is None) is is_further)
        conceded = [guise for force in usable for guise in _guises(card, group, force, wanted, stand)]
        each_card.append(conceded if is_further else [_Guise(card), *conceded])
    for guises in filter(_keeps_to_their_counts, product(*each_card)):
        stand.state.duel.effort.spend()
        looks = {(it.card.id, it.card.life): it.look for it in guises if it.look}
        sheet = replace(stand.sheet, looks={**stand.sheet.looks, **looks})
        yield replace(stand, sheet=sheet), all_of(guise.truth for guise in guises)


def further_tributes(state: State, monster: Placed, pool: list[Placed]) -> list[Placed]:
    """As many as a Tribute Summon may take beyond its player's own monsters."""
    eased = granted(state, monster, SummonMethod.TRIBUTE, pool)
    counts = (force.modifier.chosen.most if force.modifier.chosen else None for force in eased.forces)
    return eased.further[: sum(count or len(eased.further) for count in counts)]


def _as_ritual_tribute(state: State, card: Placed, monster: Placed) -> list[InForce]:
    forces = filter(_is_about_a_ritual_tribute, _for_summon(state, monster, SummonMethod.RITUAL))
    return [force for force in forces if force.source.id == card.id]


def is_entire_tribute(state: State, card: Placed, monster: Placed) -> bool:
    """It may be "the entire requirement" for that Ritual Monster."""
    return any(force.modifier.exact for force in _as_ritual_tribute(state, card, monster))


def spent_by(state: State, card: Placed, monster: Placed) -> Verb | None:
    """How its own text has it used from the GY for a Ritual Summon."""
    forces = _as_ritual_tribute(state, card, monster) if card.zone is Zone.GRAVEYARD else ()
    return next((step.verb for force in forces for step in force.modifier.steps), None)
