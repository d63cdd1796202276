"""What a noun phrase may ask of a card besides its traits: its qualities, and its ties to other cards."""

from collections.abc import Callable, Collection, Iterable, Iterator

from app.cards.model import Tag
from app.effects.action import Action, Modifier
from app.effects.effect import Effect, KnownCard, Option
from app.effects.history import Quality
from app.effects.lasting import Lasting
from app.effects.selection import Bond, CardFilter, Measure, Ref
from app.effects.terms import BACK_ROW, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.duel.cards import has_tag, is_same, lives_in_extra_deck, printed_name
from app.engine.duel.truth import Truth, all_of, any_of
from app.engine.duel.zones import points_to, share_a_column, table_column
from app.engine.queries import measures
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

_COLUMNS = {
    Quality.IN_LEFT_ZONE: {1},
    Quality.IN_CENTER_ZONE: {3},
    Quality.IN_RIGHT_ZONE: {5},
    Quality.IN_OUTER_ZONE: {1, 5},
}
_DOES = {
    Quality.TOSSES_COIN: (Verb.TOSS_COIN, Verb.CALL_COIN),
    Quality.ROLLS_DIE: (Verb.ROLL_DIE,),
    Quality.SPECIAL_SUMMONS: (Verb.SPECIAL_SUMMON,),
}
_TRIBUTE_LEVELS = {Quality.NEEDS_ONE_TRIBUTE: range(5, 7), Quality.NEEDS_TWO_TRIBUTES: range(7, 100)}


def _steps_within(holders: Iterable[Effect | Option | Action | Modifier]) -> Iterator[Action]:
    for each in holders:
        match each:
            case Effect():
                yield from _steps_within((*each.actions, *each.options, *each.modifiers))
            case Option():
                yield from _steps_within(each.actions)
            case Modifier():
                yield from _steps_within(each.steps)
            case Action():
                yield each
                yield from _steps_within((*each.alternatives, *each.followed_by, *each.modifiers))


def _has_a_step(known: KnownCard, test: Callable[[Action], bool]) -> Truth:
    effects = known.reading.effects
    if any(map(test, _steps_within(effects))):
        return True
    return None if known.reading.unread or any(each.unread for each in effects) else False


def _holds_counters(card: Placed, known: KnownCard, counter: str | None, stand: Standpoint) -> Truth:
    """It takes an effect that names them, on a card whose own activation has resolved."""

    def is_on_itself(step: Action) -> bool:
        is_such = step.verb is Verb.ADD_COUNTER and step.amount is not None and step.amount.counter == counter
        return is_such and (step.cards is None or step.cards.cards.ref is Ref.THIS)

    chain = stand.state.chain[: stand.state.resolved_from and stand.state.resolved_from - 1]
    if stand.sheet.is_negated(card) or any(it.card_activation and is_same(it.card, card) for it in chain):
        return False
    if counter and (card.counters or {}).get(counter):
        return True
    # One that is only said to "hold" them has no such step.
    return _has_a_step(known, is_on_itself) or (None if known.reading.effects else False)


def _places(step: Action, counter: str | None) -> bool:
    return (
        step.verb is Verb.ADD_COUNTER and step.amount is not None and counter in (None, step.amount.counter)
    )


def _is_between_scales(card: Placed, stand: Standpoint) -> Truth:
    own = (it for it in stand.state.in_zone(Zone.PENDULUM) if it.seat == stand.seat)
    scales = [measures.measure_card(Measure.SCALE, it, stand).exactly for it in own]
    known = [it for it in scales if it is not None]
    level = measures.measure_card(Measure.LEVEL, card, stand).exactly
    return None if len(known) != 2 or level is None else min(known) < level < max(known)


def has_quality(card: Placed, quality: Quality, stand: Standpoint, counter: str | None) -> Truth:
    """Unknown for any that a board does not show."""
    if quality in _COLUMNS:
        return None if card.column is None else card.column in _COLUMNS[quality] and not card.extra_zone
    if quality is Quality.EFFECTS_NEGATED:
        return stand.sheet.is_negated(card)
    if card.known is None:
        return None
    printed = card.known.card
    match quality:
        case Quality.NORMAL_SUMMONABLE:
            is_barred = card.known.reading.cannot_normal_summon or has_tag(card, Tag.RITUAL)
            return printed.is_monster and not (is_barred or lives_in_extra_deck(card))
        case Quality.MAIN_DECK_CARD:
            return not lives_in_extra_deck(card)
        case Quality.UNDETERMINED_ATK:
            return printed.is_monster and printed.atk is None
        case Quality.UNDETERMINED_DEF:
            return printed.is_monster and printed.defense is None and not has_tag(card, Tag.LINK)
        case Quality.NEEDS_ONE_TRIBUTE | Quality.NEEDS_TWO_TRIBUTES:
            return printed.level in _TRIBUTE_LEVELS[quality]
        case Quality.SPECIAL_SUMMONABLE:
            reading = card.known.reading
            is_bound = (
                reading.cannot_special_summon
                or reading.must_be_summoned_properly
                or has_tag(card, Tag.RITUAL)
            )
            if not printed.is_monster or (is_bound and card.zone in (Zone.HAND, Zone.DECK)):
                return False
            return None if is_bound or reading.unread or lives_in_extra_deck(card) else True
        case Quality.BETWEEN_SCALES:
            return _is_between_scales(card, stand)
        case Quality.PLACES_COUNTERS:
            return _has_a_step(card.known, lambda step: _places(step, counter))
        case Quality.PROPERLY_SUMMONED:
            return card.proper
        case Quality.HOLDS_COUNTERS:
            return _holds_counters(card, card.known, counter, stand)
        case Quality.TOSSES_COIN | Quality.ROLLS_DIE | Quality.SPECIAL_SUMMONS:
            return _has_a_step(card.known, lambda step: step.verb in _DOES[quality])
        case Quality.FUSION_SUMMONS:
            return _has_a_step(card.known, lambda step: step.method is SummonMethod.FUSION)
    return None


def _materials_listed(known: KnownCard) -> list[CardFilter] | None:
    """None where no materials of it were read, though it has some."""
    listed = [each.cards for it in known.reading.procedures for each in it.materials]
    if not listed and known.card.lives_in_extra_deck:
        return None
    return [each for cards in listed for each in (cards, *cards.any_of)]


def lists_as_material(card: Placed, names: Collection[str], archetypes: Collection[str] = ()) -> Truth:
    listed = _materials_listed(card.known) if card.known else None
    if listed is None:
        return None
    named = {name for each in listed for name in each.names}
    spoken_of = named.union(*(each.archetypes for each in listed))
    is_named = not named.isdisjoint(names) or any(it in each for it in archetypes for each in spoken_of)
    # A contact Fusion lists them in a line that no procedure holds.
    return is_named or (None if card.known and card.known.reading.unread else False)


def is_summoned_only_with(card: Placed, names: frozenset[str]) -> Truth:
    if card.known is None or not names:
        return None
    reading = card.known.reading
    means = (it.against for it in reading.permissions if it.kind is Lasting.SUMMONED_ONLY_BY)
    is_named = any(it and not names.isdisjoint(it.names) for it in means)
    return is_named or (False if names.isdisjoint(reading.mentions) else None)


def is_tied(card: Placed, bond: Bond, other: Placed) -> Truth:
    match bond:
        case Bond.POINTED_TO_BY:
            return points_to(other, card)
        case Bond.POINTS_TO:
            return points_to(card, other)
        case Bond.LINKED_TO | Bond.CO_LINKED_TO:
            join = all_of if bond is Bond.CO_LINKED_TO else any_of
            return join((points_to(card, other), points_to(other, card)))
        case Bond.IN_COLUMN_OF:
            return share_a_column(card, other)
        case Bond.IN_COLUMN_NEXT_TO:
            here, there = table_column(card), table_column(other)
            return None if here is None or there is None else abs(here - there) == 1
        case Bond.ADJACENT_TO:
            if card.column is None or other.column is None:
                return None if card.id != other.id else False
            in_line = card.seat == other.seat and (card.zone is Zone.MONSTER) is (other.zone is Zone.MONSTER)
            if card.seat == other.seat and not in_line and card.column == other.column:
                return None  # some texts take in the zone above or below, and some do not
            return (
                in_line and abs(card.column - other.column) == 1 and not (card.extra_zone or other.extra_zone)
            )
        case Bond.SHARES_FRAME_WITH if card.known and other.known and card.id != other.id:
            return not measures.FRAMES.isdisjoint(card.known.card.tags & other.known.card.tags)
        case Bond.SHARES_NUMBER_WITH if card.known and other.known:
            number = measures.number_in_name(card.known)
            return number is not None and number == measures.number_in_name(other.known)
        case Bond.NAMED_AFTER if card.known and other.known and card.id != other.id:
            return printed_name(other) in printed_name(card)
        case Bond.ATTACHED_TO:
            return card.attached_to == other.id
        case Bond.EQUIPPED_TO:
            return card.zone in BACK_ROW and card.equipped_to == other.id
        case Bond.EQUIPPED_WITH:
            return other.zone in BACK_ROW and other.equipped_to == card.id
        case Bond.MENTIONS if card.known and other.known:
            return printed_name(other) in card.known.reading.mentions
        case Bond.MENTIONS_AS_MATERIAL if other.known:
            return lists_as_material(card, {printed_name(other)})
        case Bond.MENTIONED_ON if card.known and has_tag(other, Tag.FUSION):  # it is asked of materials
            return lists_as_material(other, {printed_name(card)})
        case Bond.MENTIONED_ON if card.known and other.known:
            return printed_name(card) in other.known.reading.mentions
    return None
