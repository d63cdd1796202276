"""The steps that move, summon or turn cards, each put to the pipeline as one batch."""

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Action
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Measure, Ref, Selection
from app.effects.terms import ON_FIELD, DeckPlace, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import drawing, eligibility, obstacles, pipeline
from app.engine.actions.proposals import (
    DESTINATIONS,
    Moving,
    OnCard,
    Proposal,
    Recounting,
    Summoning,
    Turning,
)
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import has_tag, is_face_up, is_listed, is_same, stand_in
from app.engine.duel.looks import body_given, fixed_number, makes_token
from app.engine.duel.numbers import at_least
from app.engine.duel.reasons import because
from app.engine.duel.records import BY_RULE, Delayed
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.duel.zones import free_zones
from app.engine.queries import amounts, matching
from app.engine.queries.found import Found
from app.engine.resolving import decisions, equipping
from app.engine.resolving.choosing import Taken, act_on, choose
from app.engine.resolving.performance import Performance
from app.engine.resolving.using_materials import use_materials
from app.engine.seating import other_team, team_of
from app.engine.situation import Placed, Traits

SUMMONS = {
    Verb.SPECIAL_SUMMON: SummonMethod.SPECIAL,
    Verb.NORMAL_SUMMON: SummonMethod.NORMAL,
    Verb.FLIP_SUMMON: SummonMethod.FLIP,
}
_MOST_STAND_INS = 12
_NEEDS_TO_ARRIVE = frozenset({Verb.SEND, Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK})
# An effect that makes the opponent do one of these acts on the player, and not on the card.
_BY_THEIR_HAND = frozenset({Verb.SEND, Verb.BANISH, Verb.TRIBUTE, Verb.RETURN_TO_DECK, Verb.ADD_TO_HAND})


def _recounting(run: Performance, action: Action, card: Placed) -> Recounting:
    verb, counter = action.verb, action.amount.counter if action.amount else None
    is_a_cap = verb is Verb.ADD_COUNTER and not action.or_more
    amount = None if action.or_more or (action.at_most and not is_a_cap) else run.amount(action.amount)
    if amount and is_a_cap and action.at_most:
        cap, held = run.amount(action.at_most), (card.counters or {}).get(counter or "", 0)
        amount = None if cap is None else max(0, min(amount, cap - held))
    return Recounting(card, verb, amount if verb is Verb.ADD_COUNTER else amount and -amount, counter)


def _proposal(run: Performance, action: Action, card: Placed, host: Placed | None) -> OnCard:
    verb, stand = action.verb, run.stand
    side = card.owner if action.side is Party.OWNER else eligibility.receiver(action, stand)
    if verb in SUMMONS:
        summon = Summoning(card, action.method or SUMMONS[verb], side, action.position, body_given(action))
        if action.party is Party.BOTH:
            return replace(summon, seat=card.seat, summoner=card.seat)
        return replace(summon, summoner=stand.seat_of(action.party))
    if verb is Verb.CHANGE_POSITION:
        other = Position.DEFENSE if card.position is Position.ATTACK else Position.ATTACK
        return Turning(card, action.position or other, action.mutes_flips and has_tag(card, Tag.FLIP))
    if verb in (Verb.TAKE_CONTROL, Verb.SWITCH_CONTROL):
        seat = side if verb is Verb.TAKE_CONTROL else run.state.duel.seating.facing(card.seat)
        return Moving(card, Zone.MONSTER, verb, seat)
    if verb in (Verb.ADD_COUNTER, Verb.REMOVE_COUNTER, Verb.DETACH):
        return _recounting(run, action, card)
    if verb is Verb.PLACE and action.to is Zone.MONSTER and card.zone is Zone.BANISHED:
        was = stand.on_the_field(card)[0]  # it returns as it stood
        position = action.position or (was.position if was.zone is Zone.MONSTER else None)
        return Moving(card, Zone.MONSTER, verb, was.seat, position)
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
    taker = side if verb is Verb.ADD_TO_HAND and action.side is Party.OPPONENT else taker
    stays_hidden = action.undone_at is not None and card.position is Position.SET
    position = Position.SET if action.position is Position.SET or stays_hidden else None
    to = action.to or DESTINATIONS[verb]
    if verb is Verb.DESTROY and in_force.surely(
        restrictions.on_doing(run.state, stand.seat, Verb.BANISH, card, by=stand.card)
    ):
        to = Zone.GRAVEYARD  # it is destroyed even if it cannot be banished as well
    moving = Moving(card, to, verb, taker, position, host.id if host else None)
    return replace(moving, buried=action.deck_place is DeckPlace.BOTTOM)


def _in_chosen_positions(run: Performance, action: Action, cards: list[Placed]) -> list[Action]:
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


def _do(run: Performance, action: Action, cards: list[Placed], host: Placed | None) -> Truth:
    cards = [run.state.cards[card.id] for card in cards]
    steps = _in_chosen_positions(run, action, cards)
    proposals = [_proposal(run, each, card, host) for each, card in zip(steps, cards, strict=True)]
    batch: list[Proposal] = [it for it in proposals if not _is_there_already(it)]
    before, run.before_move = run.state, replace(run.stand, previous=tuple(cards))
    run.state = pipeline.change(run.state, BY_RULE, *_replaced_field_spells(run, proposals))
    result = run.carry_out(batch, on_player=action.party is Party.OPPONENT and action.verb in _BY_THEIR_HAND)
    done = [each.card for each in result.done if isinstance(each, OnCard)]
    run.previous = tuple(run.state.cards[card.id] for card in done)
    run.handled |= {card.id for card in done}
    run.figures[Measure.SAME], run.lie_in = len(done), frozenset()
    for card in filter(lambda each: is_listed(each.id), done):
        _tell(run, action, card)
    if done and (any(len(each.positions) > 1 for each in steps) or action.undone_with):
        run.doubt(action, cards=frozenset(card.id for card in done))
    if action.activates:  # some effects count it as an activation, and Konami rules others not to
        played = (
            run.doer.did(Happening.LINK_RESOLVED, card=it, life=it.life, seat=it.seat) for it in run.previous
        )
        run.state = run.state.noting(*(replace(it, origin=action.to, sure=False) for it in played))
    if done and action.undone_at and not _is_banished_for_good(before, action, done):
        due = run.state.deadline(action.undone_at, run.link.seat)
        homes = tuple(_without_borrowing(run, it) if action.verb is Verb.BANISH else it for it in done)
        undoing = Delayed(link=run.link, action=action, due=due, handled=run.previous, restores=homes)
        run.state = replace(run.state, delayed=(*run.state.delayed, undoing))
    if result.unsure:
        run.candidates = (*run.previous, *(it.card for it, _ in result.unsure if isinstance(it, OnCard)))
        run.previous = None
    if done and not any(_came_as_asked(action, each) for each in result.done):
        run.note("resolve.conjunction", "diverted", None, action)
        return False
    return bool(done) or (None if result.unsure else False)


def _is_banished_for_good(state: State, action: Action, cards: list[Placed]) -> bool:
    """ "Banish it when it leaves the field" takes the place of a banishment for a time."""
    doomed = (in_force.surely(in_force.on_card(state, Lasting.BANISH_ON_LEAVING, it)) for it in cards)
    return action.verb is Verb.BANISH and all(doomed)


def _replaced_field_spells(run: Performance, proposals: list[OnCard]) -> list[Moving]:
    new = {it.seat: it.card.id for it in proposals if isinstance(it, Moving) and it.to is Zone.FIELD}
    old = (card for card in run.state.in_zone(Zone.FIELD) if new.get(card.seat, card.id) != card.id)
    return [Moving(card, Zone.GRAVEYARD) for card in old]


def _without_borrowing(run: Performance, card: Placed) -> Placed:
    """A monster that was taken for a time goes home, not back to the taker, after a time in banishment."""
    loans = (pair for it in run.state.delayed for pair in zip(it.handled, it.restores, strict=False))
    return replace(card, seat=next((then.seat for now, then in loans if is_same(now, card)), card.seat))


def _came_as_asked(action: Action, done: Proposal) -> bool:
    """A card that ends up elsewhere, as a Token does, was not sent to the GY, nor returned to the hand."""
    if not isinstance(done, Moving) or action.verb not in _NEEDS_TO_ARRIVE:
        return True
    asked = action.to or DESTINATIONS[action.verb]
    return done.to is asked or (asked is Zone.DECK and done.to is Zone.EXTRA)


def _is_there_already(proposal: OnCard) -> bool:
    if not isinstance(proposal, Moving) or proposal.to in ON_FIELD or proposal.to in (Zone.DECK, Zone.NONE):
        return False
    return proposal.card.zone is proposal.to and proposal.seat in (None, proposal.card.seat)


def _tell(run: Performance, action: Action, card: Placed) -> None:
    below = run.state.chain[: run.link.number - 1]
    if action.verb is Verb.DESTROY and any(it.card.id == card.id and it.negated is None for it in below):
        run.reasons.append(because("resolve.destroy", "not_negated", card))
    if action.verb not in (Verb.ADD_COUNTER, Verb.REMOVE_COUNTER, Verb.DETACH, Verb.EQUIP):
        source = run.link.printed_on
        run.reasons.append(
            because("chain.resolve", "applied", card, action.span, source, verb=action.verb.value)
        )


def _described(wanted: CardFilter, action: Action) -> Traits:
    def only(values: frozenset[str]) -> str | None:
        return min(values) if len(values) == 1 else None

    kinds = {CardKind.MONSTER} if action.verb in SUMMONS else wanted.kinds
    is_exact = all(bound.relation == "=" for bound in wanted.bounds)
    return Traits(
        kind=min(kinds) if len(kinds) == 1 else None,
        attribute=only(wanted.attributes),
        type=only(wanted.types),
        level=fixed_number(wanted, Measure.LEVEL) if is_exact else None,
        archetype=only(wanted.archetypes),
    )


def _stand_ins(run: Performance, action: Action, selection: Selection, count: int) -> list[Placed]:
    """Cards surely come, even where the situation does not say which. Listed Tokens are used first."""
    wanted, is_token = selection.cards, makes_token(action)
    zones = wanted.zones if len(wanted.zones) == 1 and not is_token else frozenset({Zone.NONE})
    cards = [it for it in run.state.in_zone(Zone.NONE) if is_token and it.token and not it.life][:count]
    for seat in run.stand.seats_of(wanted.party):
        for _ in range(min(count, _MOST_STAND_INS) - (len(cards) if is_token else 0)):
            made = stand_in(seat, min(zones), _described(wanted, action), token=is_token)
            run.state, card = run.state.with_stand_in(made)
            cards.append(card)
    return cards


def _needs_stand_ins(action: Action, selection: Selection, taken: Taken) -> bool:
    if not taken.count:
        return False
    wanted = selection.cards
    is_hidden = bool(wanted.zones) and wanted.zones <= {Zone.DECK, Zone.EXTRA}
    return action.verb in (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON) or (
        is_hidden and action.verb in (*DESTINATIONS, Verb.SET, Verb.PLACE, Verb.EQUIP)
    )


def _with_stand_ins(
    run: Performance, action: Action, selection: Selection, taken: Taken, host: Placed | None
) -> Truth:
    if taken.maybe:
        run.perhaps(action, lambda tried: _do(tried, action, taken.maybe, host), stood_in=True)
    candidates = run.candidates if taken.maybe else ()
    done = _do(run, action, _stand_ins(run, action, selection, taken.count), host)
    run.candidates = candidates
    if action.verb in SUMMONS:
        run.note("chain.resolve", "summons_unlisted", None, action)
    if decisions.sizes(run, selection) != (taken.count, taken.count):
        arrived = frozenset(card.zone for card in run.previous or ())
        run.doubt(action, zones=arrived)
        run.figures.pop(Measure.SAME, None)
    return done


def _host(run: Performance, action: Action) -> Taken | None:
    """The monster that it equips or attaches to."""
    if action.verb not in (Verb.EQUIP, Verb.ATTACH):
        return None
    onto = action.onto or Selection(cards=CardFilter(ref=Ref.TARGET))
    if run.dry and onto.cards.ref:
        return Taken([], open=True)
    is_strict = onto.strict and not equipping.takes_any_host(run, action)
    onto = replace(onto, cards=replace(onto.cards, face_up=True), strict=is_strict)
    hosts = choose(run, Action(verb=Verb.APPLY, party=action.party, span=action.span), onto)
    return replace(hosts, sure=[card for card in hosts.sure if equipping.can_host(run, action, card)])


def move_cards(run: Performance, action: Action) -> Truth:
    selection = action.cards
    if run.is_shut_out(action) or (action.verb is Verb.ADD_COUNTER and run.amount(action.amount) == 0):
        return False
    if selection is None:
        return True
    hosts = _host(run, action)
    if equipping.is_stranded(run, action):
        return False
    if hosts and not (hosts.sure or hosts.maybe or hosts.open):
        return equipping.find_no_host(run, action)
    host = hosts.sure[0] if hosts and hosts.sure else None
    if makes_token(action):
        count = decisions.sizes(run, selection)[0]
        taken = Taken([], count=count, open=True)
    else:
        taken = _within_room(run, action, choose(run, action, selection))
    if (
        action.verb is Verb.SPECIAL_SUMMON
        and (taken.sure or taken.count)
        and not use_materials(run, action, taken)
    ):
        return False
    if _needs_stand_ins(action, selection, taken) and not run.stops_short:
        return _with_stand_ins(run, action, selection, taken, host)
    done = act_on(run, action, taken, lambda each, cards: _do(each, action, cards, host))
    if run.dry:
        return done
    if hosts and not host and done is not False:
        worn = frozenset(card.id for card in hosts.maybe)
        run.doubt(action, cards=worn, topics=obstacles.topics_of(action, hosts.open or bool(worn)))
    elif taken.open and not taken.sure:
        run.doubt(action, topics=obstacles.topics_of(action, _may_take_monsters(run, selection)))
    return done


def _may_take_monsters(run: Performance, selection: Selection) -> bool:
    named = run.link.effect.targets if selection.cards.ref is Ref.TARGET else (selection,)
    return any(Zone.MONSTER in matching.zones_of(each.cards) for each in named)


def _within_room(run: Performance, action: Action, taken: Taken) -> Taken:
    """With too few zones for all, which of them come is a choice."""
    if action.verb not in (Verb.SPECIAL_SUMMON, Verb.TAKE_CONTROL) or action.method or action.materials:
        return taken
    if run.dry:
        return taken
    seat = eligibility.receiver(action, run.stand)
    room = free_zones(run.state, seat, Zone.MONSTER) + obstacles.may_have_left(run.state, seat, Zone.MONSTER)
    needing = [card for card in taken.sure if card.zone is not Zone.EXTRA]
    summoner = run.stand.seat_of(action.party)
    if action.verb in SUMMONS and restrictions.on_summoning_together(run.state, summoner, len(taken.sure)):
        room, needing = min(room, 1), taken.sure
    if len(needing) <= room or action.side not in (Party.YOU, Party.OPPONENT):
        return taken
    if room <= 0 and action.verb is Verb.TAKE_CONTROL:
        return taken  # with no zone to go to, the rules send it to the GY
    return Taken([], taken.sure + taken.maybe, room) if room > 0 else Taken([])


def spend_from_cards(run: Performance, action: Action) -> Truth:
    """Materials or counters, which may lie on several cards."""
    holders, amount = action.cards.cards if action.cards else THIS_CARD, action.amount
    if amount is not None and not action.as_possible:
        measure = Measure.MATERIALS if action.verb is Verb.DETACH else Measure.COUNTERS
        held = matching.value_of(Amount(measure=measure, of=holders, counter=amount.counter), run.stand)
        enough = at_least(held, amount.value if amount.measure is Measure.FIXED else 1)
        if run.dry:
            return run.dry.needs(enough) if holders.ref in (None, Ref.THIS) else enough is not False
        if enough is False and run.cause is Cause.EFFECT:
            return False
        if amount.counter and holders.ref is None and (holder := _only_holder(run, holders, amount.counter)):
            return _do(run, action, [holder], None)
    return True if run.dry else move_cards(run, action)


def _only_holder(run: Performance, holders: CardFilter, counter: str) -> Placed | None:
    found = matching.find(holders, run.stand)
    held = Amount(measure=Measure.COUNTERS, counter=counter)
    shown = filter(is_face_up, found.listed)
    holding = [it for it in shown if amounts.of_cards(held, Found([it], [], False), run.stand).high > 0]
    return holding[0] if len(holding) == 1 and not found.open else None


def _in_the_deck(wanted: CardFilter) -> CardFilter:
    return replace(wanted, zones=frozenset({Zone.DECK}))


def single_out(run: Performance, action: Action) -> Truth:
    """Choosing, revealing and excavating move nothing. The next step acts on those cards."""
    if action.stops_at and matching.find(_in_the_deck(action.stops_at.cards), run.stand).at_least(1) is False:
        return False
    if action.cards is None:
        run.previous = None
        return True
    taken = choose(run, action, action.cards)
    is_known = not (taken.maybe or taken.count or taken.open)
    run.previous = tuple(taken.sure) if is_known else None
    run.candidates, run.lie_in = (*taken.sure, *taken.maybe), action.cards.cards.zones or run.lie_in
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
    for card in choose(run, action, action.cards).sure if action.cards else ():
        freed = replace(card, equipped_to=None) if action.verb is Verb.UNEQUIP else replace(card, column=None)
        run.state = run.state.with_card(freed)
    return True
