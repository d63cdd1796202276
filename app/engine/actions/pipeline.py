"""Every change goes this way: costs, battle, summons and resolutions alike.

A batch is screened and its replacements are chosen on the state as it was before any of it, so the
order within a batch never matters. Then it is committed, and what the rules tie to it follows.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from app.effects.effect import EffectKind, Topic
from app.effects.happening import Cause
from app.effects.lasting import Lasting
from app.effects.selection import Ref
from app.effects.terms import BACK_ROW, ON_FIELD, DeckPlace, Position, Zone
from app.effects.verb import Verb
from app.engine.actions import destinations, substitutes
from app.engine.actions.commit import commit
from app.engine.actions.damage import Dealing
from app.engine.actions.doubts import perhaps
from app.engine.actions.proposals import LifeChange, Moving, OnCard, Proposal, Recounting, Turning
from app.engine.continuous import in_force, standing, unread
from app.engine.continuous.layer import is_counted
from app.engine.duel.cards import is_face_up
from app.engine.duel.looks import is_still_a_trap
from app.engine.duel.reasons import because_of
from app.engine.duel.records import BY_RULE, Covering, Doer, Doubt, ForceKey, InForce, Use
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, both
from app.engine.duel.zones import free_zones
from app.engine.queries.standpoint import Standpoint
from app.engine.ruling import Reason
from app.engine.situation import CardId, Placed


@dataclass(slots=True)
class Result:
    state: State
    done: list[Proposal] = field(default_factory=list)  # as they were committed
    unsure: list[tuple[Proposal, Reason]] = field(default_factory=list)  # what only may have been done
    reasons: list[Reason] = field(default_factory=list)
    substitutes: list[tuple[InForce, Placed]] = field(default_factory=list)
    applied: list[InForce] = field(default_factory=list)
    leaving: set[CardId] = field(default_factory=set)
    threatened: frozenset[CardId] = frozenset()  # all that the batch would destroy
    doer: Doer = BY_RULE


def _standpoint(state: State, doer: Doer) -> Standpoint | None:
    """That of the effect which does it. Nothing protects a card from a cost, a rule or a battle here."""
    if doer.cause is not Cause.EFFECT or doer.card is None or doer.effect is None:
        return None
    return (
        in_force.resolving(state, doer.link)
        if doer.link
        else in_force.standpoint(state, doer.card, doer.effect)
    )


def protections(
    stand: Standpoint, card: Placed, *, destroys: bool = False, with_it: Collection[CardId] = ()
) -> Covering:
    """What keeps this effect from the card, or may, the sure ones first. `with_it` are destroyed too."""
    if card.zone not in ON_FIELD:
        return []
    found = in_force.shields(stand, Lasting.UNAFFECTED, card)
    if destroys:
        found += in_force.shields(stand, Lasting.EFFECT_INDESTRUCTIBLE, card)
        for force, truth in in_force.shields(stand, Lasting.EFFECT_SUBSTITUTE, card):
            found.append((force, both(truth, substitutes.can_pay(stand.state, force, card, with_it))))
    judged = [(it, None if it.modifier.optional else truth) for it, truth in found if truth is not False]
    return sorted(judged, key=lambda pair: not pair[1])


def why_spared(force: InForce, truth: Truth, card: Placed) -> Reason:
    if not truth:
        return because_of(force, "resolve.unaffected", "may_apply", card)
    if force.modifier.kind is Lasting.EFFECT_SUBSTITUTE:
        return because_of(force, "resolve.replacement", "substitute", card)
    return because_of(force, "resolve.unaffected", force.modifier.kind.value, card)


def _screen(result: Result, proposal: OnCard, stand: Standpoint | None) -> None:
    card = proposal.card
    destroys = isinstance(proposal, Moving) and proposal.verb is Verb.DESTROY
    shields = protections(stand, card, destroys=destroys, with_it=result.threatened) if stand else []
    if not shields:
        result.done.append(proposal)
        return
    force, truth = shields[0]
    result.reasons.append(why_spared(force, truth, card))
    if not truth:
        reason = result.reasons[-1]
        result.unsure.append((_as_it_ends_up(result, proposal), reason))
    # Those of one kind that leave no choice all apply, and are all spent.
    alike = [it for it, sure in shields if sure and it.modifier.kind is force.modifier.kind]
    if force.modifier.kind is Lasting.EFFECT_SUBSTITUTE:
        forced = [it for it in alike[1:] if it.source.id not in result.state.standing_choices]
        alike = [force, *forced] if truth else []
        result.substitutes += [(replace(it, sure=bool(truth)), card) for it in (force, *forced)]
    result.applied += alike


def _as_it_ends_up(result: Result, proposal: Proposal) -> Proposal:
    if isinstance(proposal, Turning) and proposal.position is Position.SET and is_still_a_trap(proposal.card):
        return destinations.back_to_its_row(result.state, proposal.card, Position.SET)
    if isinstance(proposal, Moving) and _has_nowhere_to_go(result.state, proposal):
        proposal = Moving(proposal.card, Zone.GRAVEYARD)
    return _redirected(result, proposal) if isinstance(proposal, Moving) else proposal


def _has_nowhere_to_go(state: State, move: Moving) -> bool:
    """A monster that changes sides, or comes back from banishment, needs a Main Monster Zone."""
    needs_one = move.to is Zone.MONSTER and move.verb is not Verb.SWITCH_CONTROL and move.seat is not None
    stays = move.card.zone is Zone.MONSTER and move.card.seat == move.seat
    return needs_one and not stays and free_zones(state, move.seat or move.card.seat, Zone.MONSTER) <= 0


def _redirected(result: Result, move: Moving, applied: tuple[ForceKey, ...] = ()) -> Moving:
    """One replacement may send the card to where another takes over."""
    card = move.card
    for force, truth, zone in destinations.diversions(result.state, card, move.to, result.leaving):
        truth = both(truth, destinations.is_such_a_move(result.state, force, move.verb, result.doer))
        if truth is False or force.key in applied:
            continue
        if zone is move.to:
            break
        if truth:
            result.reasons.append(because_of(force, "resolve.replacement", "diverted", card, zone=zone))
            buried = force.modifier.deck_place is DeckPlace.BOTTOM
            position = Position.FACE_UP if zone in ON_FIELD else move.position
            move = replace(move, to=zone, seat=None, buried=buried, position=position)
            return _redirected(result, move, (*applied, force.key)) if zone is not Zone.BANISHED else move
        reason = because_of(force, "resolve.replacement", "may_apply")
        result.state = result.state.doubting(Doubt(reason=reason, cards=frozenset({card.id})))
    is_void = move.to is Zone.GRAVEYARD and destinations.never_arrived(result.state, card)
    to = move.to if is_void and not card.token else destinations.by_the_rules(card, move.to)
    return move if to is move.to else replace(move, to=to, seat=None)


def _deal(result: Result, life: LifeChange, doer: Doer) -> None:
    dealing = Dealing(result.state, doer)
    result.done += dealing.replaced(life)
    result.applied += dealing.applied
    result.reasons += [because_of(force, "resolve.replacement", "changed") for force in dealing.applied]
    for reason in dealing.doubts:
        result.reasons.append(reason)
        doubt = Doubt(reason=reason, cards=frozenset(dealing.touched), teams=frozenset(result.state.lp))
        result.state = result.state.doubting(doubt)


def _doubt_by_unread_text(result: Result, doer: Doer) -> None:
    """An unread clause may protect or divert a card that an effect or a battle takes off the field."""
    leaving = [each for each in result.done if isinstance(each, Moving) and each.card.zone in ON_FIELD]
    if not leaving or doer.cause not in (Cause.EFFECT, Cause.BATTLE):
        return
    for blind in unread.on_board(result.state, Topic.DESTRUCTION, Topic.MOVEMENT, Topic.NEGATION):
        if not blind.topics.isdisjoint({Topic.SUMMON, Topic.OWN_SUMMON}):
            continue  # the cards that it moves are moved for a summon
        reached = (each for each in leaving if blind.reaches(each.card))
        only_destruction = blind.topics.isdisjoint({Topic.MOVEMENT, Topic.NEGATION})
        cards = frozenset(it.card.id for it in reached if it.verb is Verb.DESTROY or not only_destruction)
        result.state = result.state.doubting(Doubt(reason=blind.reason, cards=cards))


def carry_out(state: State, batch: Sequence[Proposal], doer: Doer, *, on_player: bool = False) -> Result:
    """With `on_player`, the effect makes a duelist do it, so it is no help that a card is unaffected."""
    result = Result(state, list(batch) if doer.told else [], doer=doer)
    if not doer.told:
        result.threatened = frozenset(
            it.card.id for it in batch if isinstance(it, Moving) and it.verb is Verb.DESTROY
        )
        stand = None if on_player else _standpoint(state, doer)
        for proposal in batch:
            if isinstance(proposal, LifeChange):
                _deal(result, proposal, doer)
            else:
                _screen(result, proposal, stand)
        result.leaving = {
            it.card.id for it in result.done if isinstance(it, Moving) and it.to not in ON_FIELD
        }
        result.done = [_as_it_ends_up(result, each) for each in result.done]
        _doubt_by_unread_text(result, doer)
    result.state = spend(_committed(result.state, result.done, doer), result.applied)
    for proposal, reason in result.unsure:
        if not isinstance(proposal, LifeChange) and result.state.current(proposal.card):
            result.state = perhaps(result.state, _committed(result.state, [proposal], doer), reason)
    for force, saved in {force.key: (force, saved) for force, saved in result.substitutes}.values():
        result.state = pay_substitute(result.state, force, saved)
    return result


def change(state: State, doer: Doer, *batch: Proposal) -> State:
    return carry_out(state, batch, doer).state if batch else state


def spend(state: State, applied: Sequence[InForce]) -> State:
    """Those that apply only so many times have applied once more."""
    counted = {force.key: force for force in applied if is_counted(force)}.values()
    uses = tuple(state.dated(Use(card=it.source, label="", seat=it.seat, force=it.key)) for it in counted)
    return replace(state, applications=state.applications + uses) if uses else state


def pay_substitute(state: State, force: InForce, saved: Placed) -> State:
    paid, doubt = substitutes.price(state, force, saved)
    after = change(
        state.doubting(doubt) if doubt else state, Doer(Cause.EFFECT, force.seat, force.source), *paid
    )
    return (
        after if force.sure else perhaps(state, after, because_of(force, "resolve.replacement", "may_apply"))
    )


def remember(state: State, leaving: Sequence[Placed]) -> State:
    """Keep what these monsters count as now, for the effects that will ask what they were."""
    seen = {it.id: (state, in_force.sheet_of(state)) for it in leaving if it.zone is Zone.MONSTER}
    return replace(state, last_seen=state.last_seen | seen) if seen else state


def _committed(state: State, batch: Sequence[Proposal], doer: Doer) -> State:
    leaving = [
        it
        for it in batch
        if isinstance(it, Moving) and it.card.zone in ON_FIELD and it.to is not it.card.zone
    ]
    is_all_told = doer.told and (state.frozen is not None or doer.cause not in (Cause.COST, Cause.MATERIAL))
    tied = [] if is_all_told else [pair for move in leaving for pair in _tied_to(state, move)]
    state = remember(state, [move.card for move in leaving if not state.is_doomed(move.card)])
    for proposal in batch:
        state = commit(state, proposal, doer)
    turned = [it.card for it in batch if isinstance(it, Turning) and it.position is Position.SET]
    for card in (*(move.card for move in leaving), *turned):
        state = change(_unlinked(state, card), BY_RULE, *_loose_ends(state, card), *_released(state, card))
    for recount in batch:
        if isinstance(recount, Recounting) and recount.verb is Verb.DETACH:
            state = _drop_materials(state, recount, doer)
    for force, partner in tied:
        if now := state.current(partner):
            after = change(state, force.doer, Moving(now, Zone.GRAVEYARD, Verb.DESTROY))
            state = (
                after
                if force.sure
                else perhaps(state, after, because_of(force, "ds.continuous", "may_apply"))
            )
    return state


def _tied_to(state: State, move: Moving) -> list[tuple[InForce, Placed]]:
    """The cards that are destroyed when this one leaves the field in this way."""
    return [
        (force, card)
        for force in in_force.applying(state, Lasting.DESTROYED_WITH)
        if (not force.modifier.deeds or move.verb is Verb.DESTROY)
        and in_force.aimed_at(state, force, move.card)
        for card, truth in in_force.covered(state, force)
        if (truth or not force.sure) and card.zone in ON_FIELD and card.id != move.card.id
        if is_face_up(card) or card.id != force.source.equipped_to  # turning face-down ends the tie
        if not _outlasts(state, force, card, move.card)
    ]


def _outlasts(state: State, tie: InForce, card: Placed, gone: Placed) -> bool:
    """A protection still counts if its own card leaves at that same time, unless it is the tie's card."""
    shields = in_force.shields(in_force.behind(state, tie), Lasting.EFFECT_INDESTRUCTIBLE, card)
    return any(truth and it.source.id != gone.id and it.source.zone in BACK_ROW for it, truth in shields)


def _unlinked(state: State, gone: Placed) -> State:
    """A Continuous card loses its link to a monster that leaves or turns face-down."""
    for card in state.in_zone(Zone.SPELL_TRAP):
        if gone.id in card.linked_to and card.equipped_to != gone.id:
            state = state.with_card(
                replace(card, linked_to=tuple(it for it in card.linked_to if it != gone.id))
            )
    return state


def _loose_ends(state: State, gone: Placed) -> Iterator[Moving]:
    """Its Equip Cards and materials go to the GY."""
    if gone.zone is Zone.MONSTER:
        worn = (card for card in state.in_zone(Zone.SPELL_TRAP) if card.equipped_to == gone.id)
        yield from (Moving(card, Zone.GRAVEYARD, Verb.DESTROY) for card in worn)
        if not state.current(gone):
            yield from (Moving(card, Zone.GRAVEYARD) for card in state.materials_of(gone))


def _released(state: State, gone: Placed) -> Iterator[Moving]:
    """A monster that an Equip or Continuous card had taken goes home once the two are parted."""
    worn = (gone.equipped_to,) if gone.equipped_to else ()
    pairs = [(gone, state.cards[each]) for each in worn or gone.linked_to if gone.zone is Zone.SPELL_TRAP]
    if (turned := state.current(gone)) and gone.zone is Zone.MONSTER:
        pairs += [(it, turned) for it in state.in_zone(Zone.SPELL_TRAP) if gone.id in it.linked_to]
    for holder, host in pairs:
        if host.zone is Zone.MONSTER and host.seat == holder.seat and takes_its_host(holder):
            home = host.owner if host.owner != host.seat else state.duel.seating.facing(host.seat)
            yield Moving(host, Zone.MONSTER, seat=home)


def takes_its_host(holder: Placed) -> bool:
    return bool(standing.printed_on(holder, Lasting.CONTROLS)) or any(
        action.cards.cards.ref is Ref.EQUIPPED
        or (action.cards.cards.ref is Ref.TARGET and effect.kind is EffectKind.ACTIVATION)
        for effect in (holder.known.reading.effects if holder.known else ())
        for action in effect.actions
        if action.verb is Verb.TAKE_CONTROL and action.cards
    )


def _drop_materials(state: State, recount: Recounting, doer: Doer) -> State:
    """Listed materials go to the GY when none is left. Otherwise which of them went is not known."""
    host = state.cards[recount.card.id]
    gone = [Moving(replace(card, attached_to=None), Zone.GRAVEYARD) for card in state.materials_of(host)]
    after = change(state, doer, *gone)
    if host.materials == 0 or not gone:
        return after
    return perhaps(state, after, Reason("resolve.decision", {"why": "which_material", "card": host.id}))
