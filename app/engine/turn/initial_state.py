"""The state that a situation starts in: its board, its history so far, and what lingers from that."""

from typing import NamedTuple

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.effect import KnownCard, per_card
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Measure, Trait
from app.effects.terms import DECKS, EVERYWHERE, ON_FIELD, Phase, SummonMethod, Zone
from app.engine.actions import settling, summoning
from app.engine.actions.lasting import pin
from app.engine.activation.triggers import trigger_effects
from app.engine.continuous import properties, standing, unread
from app.engine.duel.cards import stand_in
from app.engine.duel.clock import Clock
from app.engine.duel.records import InForce, Use
from app.engine.duel.state import Duel, State
from app.engine.effort import Effort
from app.engine.seating import TEAMS, Seating
from app.engine.situation import CardId, Placed, Seat, Situation, Summon
from app.engine.turn import earlier

_NORMAL = (SummonMethod.NORMAL, SummonMethod.TRIBUTE)
_MOST_SUMMONS = 100


class _Features(NamedTuple):
    """Of a card's text: what lets the rules pass over the many cards that lack it."""

    has_lasting_effects: bool
    lasting_kinds: frozenset[Lasting]
    has_triggers: bool
    has_mandatory_triggers: bool
    grants_effects: bool
    has_blind_spots: bool


@per_card
def _features(known: KnownCard) -> _Features:
    lasting, triggers = standing.lasting_effects(known), trigger_effects(known)
    return _Features(
        has_lasting_effects=bool(lasting),
        lasting_kinds=frozenset(it.kind for effect in lasting for it in effect.modifiers),
        has_triggers=bool(triggers),
        has_mandatory_triggers=any(effect.mandatory for effect in triggers),
        grants_effects=any(effect.granted_to for effect in known.reading.effects),
        has_blind_spots=any(map(unread.may_have_blind_spots, lasting)),
    )


def _duel(situation: Situation, effort: Effort) -> Duel:
    complete = set(EVERYWHERE - DECKS) if situation.complete else set()
    complete |= {Zone.DECK} if situation.complete_deck else set()
    complete |= {Zone.EXTRA} if situation.complete_extra_deck else set()
    texts = [(card.id, _features(card.known)) for card in situation.cards if card.known]
    copied = [_features(card.copies).lasting_kinds for card in situation.cards if card.copies]
    return Duel(
        rules=situation.rules,
        seating=Seating.of(situation.format),
        complete_zones=frozenset(complete | {Zone.NONE}),
        listed_in_full=situation.listed_in_full,
        complete_history=situation.complete_history,
        counted_summons=frozenset(situation.summons_this_turn),
        earlier_battles=any(card.attacked for card in situation.cards),
        corrections=situation.corrections,
        effort=effort,
        with_lasting_effects=tuple(card for card, text in texts if text.has_lasting_effects),
        with_triggers=tuple(card for card, text in texts if text.has_triggers),
        with_mandatory_triggers=tuple(card for card, text in texts if text.has_mandatory_triggers),
        with_grants=tuple(card for card, text in texts if text.grants_effects),
        with_copies=bool(copied),
        with_blind_spots=bool(copied) or any(text.has_blind_spots for _, text in texts),
        lasting_kinds=frozenset[Lasting]().union(*copied, *(text.lasting_kinds for _, text in texts)),
    )


def _clock(situation: Situation, cards: dict[CardId, Placed], duel: Duel) -> Clock:
    attack = situation.attack
    return Clock(
        player=situation.turn_player or (cards[attack.attacker].seat if attack else duel.seating.seats[0]),
        number=situation.turn,
        phase=situation.phase or (Phase.BATTLE if attack else Phase.MAIN1),
        step=situation.step,
    )


def _cards(situation: Situation) -> dict[CardId, Placed]:
    cards = {
        card.id: replace(card, since=-1) if card.summoned_this_turn else card for card in situation.cards
    }
    for card in situation.cards:
        if card.zone in (Zone.GRAVEYARD, Zone.BANISHED) and (card.summoned or card.came_from):
            cards[card.id] = replace(cards[card.id], proper=summoning.as_listed(card))
    hosts = [card.attached_to for card in situation.cards if card.attached_to]
    for host in set(hosts):
        cards[host] = replace(cards[host], materials=max(cards[host].materials or 0, hosts.count(host)))
    return cards


def _deck_sizes(situation: Situation, duel: Duel) -> dict[Seat, int]:
    decks = [card.seat for card in situation.cards if card.zone is Zone.DECK]
    counted = {seat: decks.count(seat) for seat in duel.seating.seats} if situation.complete_deck else {}
    return counted | situation.deck_size


def _with_listed_summons(state: State, situation: Situation) -> State:
    """The summons that the board, or a bare count, tells of and `earlier` does not."""
    told = {event.card for event in situation.earlier if isinstance(event, Summon)}
    listed = [card for card in situation.cards if card.summoned_this_turn and card.id not in told]
    for card in listed:
        state = earlier.note_summon(state, card, card.summoned, card.seat, card.came_from)
    for seat, count in situation.summons_this_turn.items():
        shown = sum(Happening.SUMMONED in each.happenings and each.seat == seat for each in state.history)
        for _ in range(min(count, _MOST_SUMMONS) - shown):
            state = earlier.note_summon(state, stand_in(seat, Zone.MONSTER), None, seat, None)
    seats = {card.seat for card in listed if card.summoned in _NORMAL}.difference(state.normal_summons)
    return replace(state, normal_summons=(*state.normal_summons, *sorted(seats)))


def _with_given_traits(state: State) -> State:
    for card in state.cards.values():
        if not (card.name or card.type or card.attribute or card.abilities or card.negated):
            continue
        given = {Trait.NAME: card.name, Trait.TYPE: card.type, Trait.ATTRIBUTE: card.attribute}
        for trait, value in given.items():
            if value is not None:
                traits = properties.with_trait(CardFilter(), trait, value)
                state = state.lingered(
                    InForce.by_event(Modifier(kind=Lasting.CHANGE_TRAITS, traits=traits), card)
                )
        for ability in card.abilities:
            innate = Modifier(kind=Lasting(ability), survives_summon=card.zone not in ON_FIELD)
            state = state.lingered(InForce.by_event(innate, card))
        if card.negated:
            state = state.lingered(InForce.by_event(Modifier(kind=Lasting.NEGATED), card))
    return state


def _with_given_numbers(state: State) -> State:
    pins = [
        pin(state, card, measure, value)
        for card in (*state.in_zone(Zone.MONSTER), *state.in_zone(Zone.HAND))
        for measure, value in (
            (Measure.ATK, card.atk),
            (Measure.DEF, card.defense),
            (Measure.LEVEL, card.level),
        )
        if value is not None
    ]
    for each in pins:
        state = state.lingered(each)
    return state


def initial_state(situation: Situation, effort: Effort) -> State:
    cards, duel = _cards(situation), _duel(situation, effort)
    state = State(
        duel=duel,
        clock=_clock(situation, cards, duel),
        cards=cards,
        lp={team: situation.lp.get(team, duel.seating.starting_lp) for team in TEAMS},
        deck_size=_deck_sizes(situation, duel),
        battles=tuple(earlier.battle_of(card) for card in cards.values() if card.attacked),
        uses=tuple(
            Use(card=card, label=label, seat=card.seat) for card in cards.values() for label in card.used
        ),
    )
    state = earlier.recall(state, situation.earlier)
    state = _with_given_numbers(_with_given_traits(_with_listed_summons(state, situation)))
    # A monster that a continuous effect holds in one position was turned before the situation began.
    turned = settling.force_positions(state)
    return replace(turned, waiting=(), history=state.history, recurred=len(state.history))
