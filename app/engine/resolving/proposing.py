"""What a step proposes to the pipeline for each card that it takes."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.terms import ON_FIELD, DeckPlace, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import eligibility, materials
from app.engine.actions.proposals import (
    DESTINATIONS,
    Moving,
    OnCard,
    Recounting,
    Summoning,
    Turning,
)
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import has_tag
from app.engine.duel.looks import body_given
from app.engine.resolving import decisions
from app.engine.resolving.performance import Performance
from app.engine.situation import Placed

SUMMONS = {
    Verb.SPECIAL_SUMMON: SummonMethod.SPECIAL,
    Verb.NORMAL_SUMMON: SummonMethod.NORMAL,
    Verb.FLIP_SUMMON: SummonMethod.FLIP,
}


def _recounting(run: Performance, action: Action, card: Placed) -> Recounting:
    verb, counter = action.verb, action.amount.counter if action.amount else None
    is_a_cap = verb is Verb.ADD_COUNTER and not action.or_more
    amount = None if action.or_more or (action.at_most and not is_a_cap) else run.amount(action.amount)
    if amount and is_a_cap and action.at_most:
        cap, held = run.amount(action.at_most), (card.counters or {}).get(counter or "", 0)
        amount = None if cap is None else max(0, min(amount, cap - held))
    return Recounting(card, verb, amount if verb is Verb.ADD_COUNTER else amount and -amount, counter)


def _last_position(run: Performance, card: Placed) -> Position | None:
    was = run.stand.on_the_field(card)[0]
    return was.position if was.zone is Zone.MONSTER else None


def _uses_nothing(action: Action) -> bool:
    """A Ritual Summon that names no Tributes has had them in an earlier step."""
    is_ritual = action.method is SummonMethod.RITUAL and action.summons_properly
    return action.verb is Verb.SPECIAL_SUMMON and not (is_ritual or materials.used_by(action))


def proposal_for(run: Performance, action: Action, card: Placed, host: Placed | None) -> OnCard:
    verb, stand = action.verb, run.stand
    side = card.owner if action.side is Party.OWNER else eligibility.receiver(action, stand)
    if verb in SUMMONS:
        position = _last_position(run, card) if action.keeps_position else action.position
        summon = Summoning(card, action.method or SUMMONS[verb], side, position, body_given(action))
        summon = replace(summon, uses_nothing=_uses_nothing(action))
        if action.party is Party.BOTH:
            return replace(summon, seat=card.seat, summoner=card.seat)
        return replace(summon, summoner=stand.seat_of(action.party))
    if verb is Verb.CHANGE_POSITION:
        other = Position.DEFENSE if card.position is Position.ATTACK else Position.ATTACK
        return Turning(card, action.position or other, action.mutes_flips and has_tag(card, Tag.FLIP))
    if verb in (Verb.TAKE_CONTROL, Verb.SWITCH_CONTROL):
        side = card.owner if action.party is Party.OWNER else side
        seat = side if verb is Verb.TAKE_CONTROL else run.state.duel.seating.facing(card.seat)
        return Moving(card, Zone.MONSTER, verb, seat)
    if verb in (Verb.ADD_COUNTER, Verb.REMOVE_COUNTER, Verb.DETACH):
        return _recounting(run, action, card)
    if verb is Verb.PLACE and action.to is Zone.MONSTER and card.zone is Zone.BANISHED:
        was = stand.on_the_field(card)[0]  # it returns as it stood
        return Moving(card, Zone.MONSTER, verb, was.seat, action.position or _last_position(run, card))
    if verb in (Verb.SET, Verb.PLACE, Verb.EQUIP):
        home = Zone.FIELD if has_tag(card, Tag.FIELD) else action.to or Zone.SPELL_TRAP
        position = (
            Position.SET
            if verb is Verb.SET
            else action.position
            if home is Zone.MONSTER
            else Position.FACE_UP
        )
        return Moving(card, home, verb, side, position, host.id if host else None, placed_as=action.placed_as)
    changes_hands = verb is Verb.ADD_TO_HAND and action.cards and action.cards.cards.zones == {Zone.HAND}
    taker = run.state.duel.seating.facing(card.seat) if changes_hands else None
    is_planted = verb is Verb.RETURN_TO_DECK and card.id == stand.card.id  # any other goes to its owner's
    taker = side if (verb is Verb.ADD_TO_HAND or is_planted) and action.side is Party.OPPONENT else taker
    stays_hidden = action.undone_at is not None and card.position is Position.SET
    position = Position.SET if action.position is Position.SET or stays_hidden else None
    to = action.to or DESTINATIONS[verb]
    if verb is Verb.DESTROY and in_force.surely(
        restrictions.on_doing(run.state, stand.seat, Verb.BANISH, card, by=stand.card)
    ):
        to = Zone.GRAVEYARD  # it is destroyed even if it cannot be banished as well
    moving = Moving(card, to, verb, taker, position, host.id if host else None)
    return replace(moving, buried=action.deck_place is DeckPlace.BOTTOM)


def in_chosen_positions(run: Performance, action: Action, cards: list[Placed]) -> list[Action]:
    """The step for each card. The last position that is given holds for the rest."""
    is_free = action.verb is Verb.SPECIAL_SUMMON and action.position in (None, Position.FACE_UP)
    offered = action.positions or ({Position.ATTACK, Position.DEFENSE} if is_free else set())
    steps = []
    for card in cards:
        allowed = {Position.ATTACK} & offered if has_tag(card, Tag.LINK) else offered
        if choice := decisions.given_position(run, allowed):
            action = replace(action, position=choice, positions=frozenset())
        steps.append(replace(action, position=None) if is_free and action.position not in allowed else action)
    return steps


def replaced_field_spells(run: Performance, proposals: list[OnCard]) -> list[Moving]:
    new = {it.seat: it.card.id for it in proposals if isinstance(it, Moving) and it.to is Zone.FIELD}
    old = (card for card in run.state.in_zone(Zone.FIELD) if new.get(card.seat, card.id) != card.id)
    return [Moving(card, Zone.GRAVEYARD) for card in old]


def is_there_already(proposal: OnCard) -> bool:
    if not isinstance(proposal, Moving) or proposal.to in ON_FIELD or proposal.to in (Zone.DECK, Zone.NONE):
        return False
    return proposal.card.zone is proposal.to and proposal.seat in (None, proposal.card.seat)
