"""The steps that draw cards, or only single them out."""

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.engine.actions import drawing, obstacles
from app.engine.duel.cards import is_face_up
from app.engine.duel.reasons import because
from app.engine.duel.truth import Truth
from app.engine.queries import matching
from app.engine.queries.found import Found
from app.engine.resolving import decisions
from app.engine.resolving.choosing import choose
from app.engine.resolving.performance import Performance
from app.engine.seating import other_team, team_of
from app.engine.situation import Placed


def _in_the_deck(wanted: CardFilter) -> CardFilter:
    return replace(wanted, zones=frozenset({Zone.DECK}))


def _were_turned_up(run: Performance, wanted: Selection, cards: list[Placed]) -> bool:
    """A card that was targeted as a Set one, and is face-up by now, has nothing left to reveal."""
    as_set = wanted.cards.ref is Ref.TARGET and all(
        it.cards.face_up is False for it in run.link.effect.targets
    )
    return as_set and bool(cards) and all(map(is_face_up, cards))


def single_out(run: Performance, action: Action) -> Truth:
    """Choosing, revealing and excavating move nothing. The next step acts on those cards."""
    if action.stops_at and matching.find(_in_the_deck(action.stops_at.cards), run.stand).at_least(1) is False:
        return False
    if action.cards is None:
        run.previous = None
        return True
    taken = choose(run, action, action.cards)
    if action.verb is Verb.REVEAL and _were_turned_up(run, action.cards, taken.sure):
        return False
    is_known = not (taken.maybe or taken.count or taken.open)
    run.previous = tuple(taken.sure) if is_known else None
    if not action.cards.cards.ref or action.cards.cards.ref is Ref.TARGET:
        before = run.lot if action.join is Join.AND and run.candidates else ()
        run.lot = (*before, *taken.sure) if is_known and before is not None else None
    run.candidates, run.lie_in = (*taken.sure, *taken.maybe), action.cards.cards.zones or run.lie_in
    run.rest_lie_in = run.lie_in
    return bool(taken.sure or taken.count) or (False if is_known else None)


def draw(run: Performance, action: Action) -> Truth:
    """A duelist who cannot draw what an effect makes them draw loses."""
    if run.is_shut_out(action):
        return False
    count = None if action.or_more else run.amount(action.amount) if action.amount else 1
    if count == 0:
        return False
    drawn: list[Placed] = []
    for seat in run.stand.seats_of(action.party):
        deck = Found([it for it in run.state.in_zone(Zone.DECK) if it.seat == seat], [], True)
        size = run.state.deck_size.get(seat)
        if size is not None and size < (count or 1):
            if run.dry:
                return False
            run.state = replace(run.state, winner=run.state.winner or other_team(team_of(seat)))
            continue
        if run.stops_short:
            continue
        given = decisions.given_cards(run, deck, Selection(cards=CardFilter(), least=count or 1, most=count))
        reason = because("chain.resolve", "not_applied", None, action.span, run.link.printed_on)
        cards = given or (deck.sure if size == count == len(deck.sure) else None)
        run.state, cards = drawing.draw(run.state, seat, count or 1, run.doer, reason, cards)
        drawn += cards
    if count is None:
        run.doubt(action, zones=frozenset({Zone.HAND}))
    run.previous = tuple(drawn) if count else None
    run.handled |= {card.id for card in drawn}
    return bool(drawn) or run.stops_short


def rearrange(run: Performance, action: Action) -> Truth:
    """Which zone a card goes to is not known, nor what an unequipped card does next."""
    cards = choose(run, action, action.cards).sure if action.cards else []
    if cards and not any(obstacles.can_be_moved(action, card, run.stand) for card in cards):
        return False
    for card in cards:
        freed = replace(card, equipped_to=None) if action.verb is Verb.UNEQUIP else replace(card, column=None)
        run.state = run.state.with_card(freed)
    return True
