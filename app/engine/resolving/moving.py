"""The steps that move, summon or turn cards, each put to the pipeline as one batch."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, Bond, CardFilter, Measure, Ref, Selection
from app.effects.terms import Party, Position, Zone
from app.effects.verb import Verb
from app.engine.actions import eligibility, obstacles, pipeline
from app.engine.actions.proposals import (
    DESTINATIONS,
    Moving,
    OnCard,
    Proposal,
)
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import has_tag, is_face_up, is_listed, is_same
from app.engine.duel.looks import makes_token
from app.engine.duel.numbers import at_least
from app.engine.duel.reasons import because
from app.engine.duel.records import BY_RULE, Delayed
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.duel.zones import free_zones
from app.engine.queries import amounts, matching, pools
from app.engine.queries.found import Found
from app.engine.resolving import decisions, equipping
from app.engine.resolving.choosing import Taken, act_on, choose
from app.engine.resolving.performance import Performance
from app.engine.resolving.proposing import (
    SUMMONS,
    in_chosen_positions,
    is_there_already,
    proposal_for,
    replaced_field_spells,
)
from app.engine.resolving.stand_ins import make_stand_ins, needs_stand_ins
from app.engine.resolving.using_materials import hand_over_materials, use_materials, use_tributes
from app.engine.situation import Placed

_NEEDS_TO_ARRIVE = frozenset({Verb.SEND, Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK})
# An effect that makes the opponent do one of these acts on the player, and not on the card.
_BY_THEIR_HAND = frozenset({Verb.SEND, Verb.BANISH, Verb.TRIBUTE, Verb.RETURN_TO_DECK, Verb.ADD_TO_HAND})


def _do(run: Performance, action: Action, cards: list[Placed], host: Placed | None) -> Truth:
    cards = [run.state.cards[card.id] for card in cards]
    if host and action.transfers_materials:
        _transfer_materials(run, action, cards, host)
    steps = in_chosen_positions(run, action, cards)
    proposals = [proposal_for(run, each, card, host) for each, card in zip(steps, cards, strict=True)]
    batch: list[Proposal] = [it for it in proposals if not is_there_already(it)]
    before, run.before_move = run.state, replace(run.stand, previous=tuple(cards))
    run.state = pipeline.change(run.state, BY_RULE, *replaced_field_spells(run, proposals))
    result = run.carry_out(batch, on_player=action.party is Party.OPPONENT and action.verb in _BY_THEIR_HAND)
    done = [each.card for each in result.done if isinstance(each, OnCard)]
    run.previous = tuple(run.state.cards[card.id] for card in done)
    run.handled |= {card.id for card in done}
    run.figures[Measure.SAME], run.lie_in = len(done), frozenset()
    for card in filter(lambda each: is_listed(each.id), done):
        _tell(run, action, card)
    is_open = any(len(each.positions) > 1 for each in steps) or _may_not_be_set(run, action, done)
    if done and (is_open or action.undone_with):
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
    if _needs_them_all(action) and done and len(done) < len(cards) and not result.unsure:
        return False
    return bool(done) or (None if result.unsure else False)


def _may_not_be_set(run: Performance, action: Action, cards: list[Placed]) -> bool:
    """Under a ban on Setting monsters, Konami rules card by card whether one comes face-up instead."""
    is_face_down = action.verb is Verb.SPECIAL_SUMMON and action.position is Position.SET
    return is_face_down and any(restrictions.on_doing(run.state, run.link.seat, Verb.SET, it) for it in cards)


def _transfer_materials(run: Performance, action: Action, cards: list[Placed], host: Placed) -> None:
    before = len(run.state.materials_of(host))
    monsters = [card for card in cards if card.zone is Zone.MONSTER and has_tag(card, Tag.XYZ)]
    hand_over_materials(run, action, monsters, host.id)
    now = run.state.cards[host.id]
    if now.materials is not None:
        gained = len(run.state.materials_of(host)) - before
        run.state = run.state.with_card(replace(now, materials=now.materials + gained))


def _needs_them_all(action: Action) -> bool:
    """ "Destroy 2 cards, and if you do" is not met by one, where they are not targets."""
    wanted = action.cards
    is_counted = wanted is not None and wanted.least == wanted.most != 1 and not wanted.cards.ref
    return action.verb is Verb.DESTROY and is_counted


def _is_banished_for_good(state: State, action: Action, cards: list[Placed]) -> bool:
    """ "Banish it when it leaves the field" takes the place of a banishment for a time."""
    doomed = (in_force.surely(in_force.on_card(state, Lasting.BANISH_ON_LEAVING, it)) for it in cards)
    return action.verb is Verb.BANISH and all(doomed)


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


def _tell(run: Performance, action: Action, card: Placed) -> None:
    below = run.state.chain[: run.link.number - 1]
    if action.verb is Verb.DESTROY and any(it.card.id == card.id and it.negated is None for it in below):
        run.reasons.append(because("resolve.destroy", "not_negated", card))
    if action.verb not in (Verb.ADD_COUNTER, Verb.REMOVE_COUNTER, Verb.DETACH, Verb.EQUIP):
        source = run.link.printed_on
        run.reasons.append(
            because("chain.resolve", "applied", card, action.span, source, verb=action.verb.value)
        )


def _with_stand_ins(
    run: Performance, action: Action, selection: Selection, taken: Taken, host: Placed | None
) -> Truth:
    if taken.maybe:
        run.perhaps(action, lambda tried: _do(tried, action, taken.maybe, host), stood_in=True)
    candidates = run.candidates if taken.maybe else ()
    done = _do(run, action, make_stand_ins(run, action, selection, taken.count), host)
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


def _lose_what_was_excavated(run: Performance, action: Action) -> bool:
    """An excavated card that has to be added to the hand, and cannot be, goes to the GY."""
    is_excavated = Verb.EXCAVATE in run.named and action.cards and action.cards.cards.ref is Ref.PREVIOUS
    if is_excavated and action.verb is Verb.ADD_TO_HAND and not run.dry:
        cause, run.cause = run.cause, Cause.RULE
        move_cards(run, replace(action, verb=Verb.SEND, side=Party.YOU))
        run.cause = cause
    return False


def _sends_first(action: Action) -> bool:
    """ "Send 1 card that is listed on a Fusion Monster, then Special Summon that monster" is two deeds."""
    ties = action.cards.cards.ties if action.cards and action.materials and not action.method else ()
    return any(tie.bond is Bond.SUMMONED_ONLY_WITH for tie in ties)


def move_cards(run: Performance, action: Action) -> Truth:
    selection = action.cards
    if run.is_shut_out(action):
        if _sends_first(action) and not run.dry:
            return move_cards(run, Action(verb=Verb.SEND, cards=action.materials, span=action.span))
        return _lose_what_was_excavated(run, action)
    if action.verb is Verb.ADD_COUNTER and run.amount(action.amount) == 0:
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
        taken = _within_room(run, action, choose(run, action, _up_to_room(run, action, selection)))
    if (
        action.verb is Verb.SPECIAL_SUMMON
        and (taken.sure or taken.count)
        and not use_materials(run, action, taken)
    ):
        return False
    if action.verb is Verb.NORMAL_SUMMON and (taken.sure or taken.maybe or taken.count):
        use_tributes(run, action, taken)
    selection = _where_they_lie(run, selection)
    if needs_stand_ins(action, selection, taken) and not run.stops_short:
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


def _where_they_lie(run: Performance, selection: Selection) -> Selection:
    """An excavated card is still in the Deck, and is taken from there."""
    wanted = selection.cards
    is_excavated = wanted.ref is Ref.PREVIOUS and wanted.unseen and not selection.rest
    if not is_excavated or wanted.zones or run.lie_in != {Zone.DECK}:
        return selection
    return replace(selection, cards=replace(wanted, zones=run.lie_in, party=Party.YOU))


def _may_take_monsters(run: Performance, selection: Selection) -> bool:
    named = run.link.effect.targets if selection.cards.ref is Ref.TARGET else (selection,)
    return any(Zone.MONSTER in pools.zones_of(each.cards) for each in named)


def _room(run: Performance, action: Action) -> int:
    seat = eligibility.receiver(action, run.stand)
    return free_zones(run.state, seat, Zone.MONSTER) + obstacles.may_have_left(run.state, seat, Zone.MONSTER)


def _up_to_room(run: Performance, action: Action, selection: Selection) -> Selection:
    """Of "up to 2", no more may be chosen than there are zones for."""
    if run.dry or action.verb is not Verb.SPECIAL_SUMMON or action.method or action.materials:
        return selection
    wanted = selection.cards
    if (
        wanted.ref
        or wanted.party is not Party.YOU
        or action.side is not Party.YOU
        or Zone.EXTRA in wanted.zones
    ):
        return selection
    room = _room(run, action)
    return replace(selection, most=room) if 0 < selection.least <= room < (selection.most or 0) else selection


def _within_room(run: Performance, action: Action, taken: Taken) -> Taken:
    """With too few zones for all, which of them come is a choice."""
    if action.verb not in (Verb.SPECIAL_SUMMON, Verb.TAKE_CONTROL) or action.method or action.materials:
        return taken
    if run.dry:
        return taken
    room = _room(run, action)
    needing = [card for card in taken.sure if card.zone is not Zone.EXTRA]
    summoner = run.stand.seat_of(action.party)
    if action.verb in SUMMONS and restrictions.on_summoning_together(run.state, summoner, len(taken.sure)):
        room, needing = min(room, 1), taken.sure
    if len(needing) <= room or action.side not in (Party.YOU, Party.OPPONENT) or action.party is Party.OWNER:
        return taken
    if room <= 0 and action.verb is Verb.TAKE_CONTROL:
        return taken  # with no zone to go to, the rules send it to the GY
    offered = Found(taken.sure, taken.maybe, False)
    if room > 0 and (given := decisions.given_cards(run, offered, Selection(CardFilter(), room, room))):
        return Taken(given)
    return Taken([], offered.listed, room) if room > 0 else Taken([])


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
    if action.verb is Verb.DETACH and not run.dry and _detach_chosen(run, action, holders):
        return True
    return True if run.dry else move_cards(run, action)


def _detach_chosen(run: Performance, action: Action, holders: CardFilter) -> bool:
    """A decision may name the materials, as well as the monster that has them."""
    hosts = matching.find(holders, run.stand).listed
    attached = Found([card for host in hosts for card in run.state.materials_of(host)], [], False)
    count = run.amount(action.amount) or 1
    wanted = Selection(CardFilter(), count, None if action.or_more or action.at_most else count)
    cards = decisions.given_cards(run, attached, wanted) or []
    for card in cards:
        run.state = pipeline.change(run.state, run.doer, Moving(card, Zone.GRAVEYARD))
        host = run.state.cards[card.attached_to or card.id]
        run.state = run.state.noting(run.doer.did(Happening.DETACHED, card=host, life=host.life))
    run.previous = tuple(run.state.cards[card.id] for card in cards) or run.previous
    return bool(cards)


def _only_holder(run: Performance, holders: CardFilter, counter: str) -> Placed | None:
    found = matching.find(holders, run.stand)
    held = Amount(measure=Measure.COUNTERS, counter=counter)
    shown = filter(is_face_up, found.listed)
    holding = [it for it in shown if amounts.of_cards(held, Found([it], [], False), run.stand).high > 0]
    holding = [it for it in holding if it.counters] or holding  # a complete board would have listed any
    return holding[0] if len(holding) == 1 and not found.open else None
