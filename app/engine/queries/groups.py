"""Whether some cards make up a selection: enough of them, alike or unlike, adding up."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice, permutations

from app.effects.selection import CardFilter, Relation, Selection, Trait
from app.effects.terms import Party, Zone
from app.engine.duel.numbers import ABSENT, Number, compare, exact
from app.engine.duel.truth import Truth, all_of, any_of, both
from app.engine.queries import matching, pools
from app.engine.queries.found import Found
from app.engine.queries.measures import NUMBERED_TRAITS, compare_trait, measure_card
from app.engine.queries.standpoint import Standpoint
from app.engine.seating import team_of
from app.engine.situation import Placed

_MOST_TRIES = 500  # beyond this the answer is "unknown", so that a huge board cannot stall it


def enough(found: Found, selection: Selection, stand: Standpoint) -> Truth:
    """Whether the selection can be made from the cards found."""
    least, sized = fewest(selection, stand)
    truth = both(sized, (found.distinct_names() if selection.distinct_names else found).at_least(least))
    if truth is False or not _binds_together(selection):
        return truth
    listed = any_of(_tries(found, least, selection, stand))
    return both(truth, None if listed is False and found.open else listed)


def enough_for_each_player(found: Found, selection: Selection, stand: Standpoint) -> Truth:
    """As `enough`, where "each player" takes the whole selection and a Deck may be known to be too small."""
    wanted = selection.cards
    size = pools.deck_size(wanted.party, stand) if wanted.zones == {Zone.DECK} else None
    if size is not None and size < fewest(selection, stand)[0]:
        return False
    if wanted.party is not Party.BOTH or selection.every:
        return enough(found, selection, stand)
    teams = ([card for card in found.sure if team_of(card.seat) == team] for team in stand.state.lp)
    return all_of(enough(Found(cards, found.maybe, found.open), selection, stand) for cards in teams)


def fewest(selection: Selection, stand: Standpoint) -> tuple[int, Truth]:
    """The fewest cards that will do, and whether a number read off the game is above 0."""
    if selection.size is None:
        return (1 if selection.every else selection.least), True
    size = matching.value_of(selection.size, stand)
    some = compare(size, Relation.AT_LEAST, exact(1))
    return (1 if selection.up_to_size else max(1, int(size.low))), some


def ways_to_take(cards: list[Placed], selection: Selection, stand: Standpoint) -> Iterator[list[Placed]]:
    """The groups of these cards that surely make up the selection, the smallest first."""
    least, _ = fewest(selection, stand)
    most = len(cards) if selection.up_to_size else least if selection.size else selection.most or len(cards)
    sizes = range(max(1, least), min(most, len(cards)) + 1)
    is_free = not (_binds_together(selection) or selection.distinct_names)
    for group in islice((each for size in sizes for each in combinations(cards, size)), _MOST_TRIES):
        if is_free or go_together(group, selection, stand):
            yield list(group)


def _binds_together(selection: Selection) -> bool:
    return bool(
        selection.alike or selection.unlike or selection.total or selection.including or selection.one_each
    )


def _tries(found: Found, least: int, selection: Selection, stand: Standpoint) -> Iterator[Truth]:
    pool = found.listed
    most = min(selection.most or len(pool), len(pool)) if selection.total else least
    groups = (group for size in range(least, most + 1) for group in combinations(pool, size))
    for group in islice(groups, _MOST_TRIES):
        yield both(all(card in found.sure for card in group) or None, go_together(group, selection, stand))
    if next(groups, None) is not None:
        yield None


def go_together(cards: Sequence[Placed], selection: Selection, stand: Standpoint) -> Truth:
    """Whether these cards, each of which fits, meet what the selection asks of them as a group."""
    stand.state.duel.effort.spend(1 + len(cards) ** 2 // 4)
    return all_of(_demands(cards, selection, stand))


def _demands(cards: Sequence[Placed], selection: Selection, stand: Standpoint) -> Iterator[Truth]:
    unlike = selection.unlike | {Trait.NAME} if selection.distinct_names else selection.unlike
    yield (any_of if selection.alike_in_one else all_of)(
        all_of(compare_trait(trait, *pair, stand) for pair in combinations(cards, 2))
        for trait in selection.alike
    )
    if len(cards) == 1:  # it needs the number all the same
        yield all(
            measure_card(NUMBERED_TRAITS[it], cards[0], stand) is not ABSENT
            for it in unlike
            if it in NUMBERED_TRAITS
        )
    for first, second in combinations(cards, 2):
        yield all_of(compare_trait(trait, first, second, stand, same=False) for trait in unlike)
    if selection.one_each:
        yield _is_one_of_each(cards, selection.cards, stand)
    if wanted := selection.including:
        yield any_of(matching.fits(wanted, card, stand, peek=True) for card in cards)
    if total := selection.total:
        parts = [measure_card(total.measure, card, stand) for card in cards]
        whole = Number(sum(part.low for part in parts), sum(part.high for part in parts))
        yield all(part is not ABSENT for part in parts)
        yield compare(whole, total.relation, matching.value_of(total.amount, stand))


def _is_one_of_each(cards: Sequence[Placed], wanted: CardFilter, stand: Standpoint) -> Truth:
    """No two are of one alternative or, where the text lists zones, from one zone."""
    if not wanted.any_of:
        return len({card.zone for card in cards}) == len(cards) or (False if len(wanted.zones) > 1 else None)
    orders = islice(permutations(wanted.any_of, len(cards)), _MOST_TRIES)
    return any_of(
        all_of(matching.fits(sort, card, stand, peek=True) for sort, card in zip(order, cards, strict=True))
        for order in orders
    )
