"""The Main Phase plays that start no chain: a summon, a Set, and a change of position."""

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Action
from app.effects.effect import Effect, EffectKind, Procedure, Topic
from app.effects.happening import Cause
from app.effects.lasting import Lasting
from app.effects.span import Span
from app.effects.terms import MAIN_PHASES, ON_FIELD, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import concessions, pipeline, told
from app.engine.actions.proposals import Moving
from app.engine.chain import closing, recurring
from app.engine.continuous import in_force, restrictions, unread
from app.engine.duel.cards import has_tag
from app.engine.duel.looks import unchanged_look
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import BY_RULE, Doer, Link
from app.engine.duel.state import State
from app.engine.duel.zones import free_zones, has_extra_zone, has_linked_zone, needs_linked_zone, occupant
from app.engine.resolving import steps
from app.engine.resolving.performance import Performance
from app.engine.ruling import Reason, Verdict
from app.engine.seating import team_of
from app.engine.situation import CardId, Placed, SetCard, Summon
from app.engine.turn import tolls
from app.engine.turn.normal_summons import may_normal_summon
from app.engine.turn.procedures import is_overpaid
from app.engine.turn.replayed import Replayed
from app.engine.turn.summons import judge_summon


def _may_stand_so(card: Placed, event: Summon) -> bool:
    """A Normal Summon is in Attack Position or Set, a Special Summon face-up, and the rest attack."""
    if event.position in (None, Position.ATTACK):
        return True
    if event.how is SummonMethod.FLIP or has_tag(card, Tag.LINK):
        return False
    return (event.position is Position.SET) is (event.how.broadly is SummonMethod.NORMAL)


def _misplaced(state: State, event: Summon, leaving: list[CardId]) -> Reason | None:
    """Whether the zone that the event names is one that the monster may be summoned to."""
    card = state.cards[event.card]
    seat = event.seat or card.seat
    if not _may_stand_so(card, event):
        return because("summon.procedure", "wrong_position", card)
    if seat != card.seat and team_of(seat) == team_of(card.seat):
        return because("tag.zones", "own_zones", card)
    if event.extra_zone:
        is_allowed = card.zone is Zone.EXTRA and has_extra_zone(state, seat, leaving)
        return None if is_allowed else because("summon.zones", "not_extra_zone", card)
    if event.column is None:
        return None
    taken = occupant(state, seat, Zone.MONSTER, event.column)
    if taken and taken.id not in (*leaving, card.id):
        return because("summon.zones", "occupied", card, other=taken.id)
    linked = has_linked_zone(state, seat, state.in_zone(Zone.MONSTER), leaving, event.column)
    is_barred = needs_linked_zone(card) and linked is False and state.shows_all(ON_FIELD)
    return because("summon.zones", "not_linked", card) if is_barred else None


def _with_its_terms(state: State, card: Placed, procedure: Procedure) -> State:
    """What holds of a monster that came in this way."""
    if not procedure.modifiers:
        return state
    effect = Effect(label="", kind=EffectKind.OTHER, span=procedure.span or Span(0, 0))
    run = Performance(state, Link.unchained(card, card, effect, card.seat), previous=(card,))
    steps.step(run, Action(verb=Verb.APPLY, modifiers=procedure.modifiers, span=procedure.span))
    return run.state


def chainless_summon(run: Replayed, event: Summon) -> State:
    state = closing.open_game_state(closing.open_game_state(run.state)) if not run.state.chain else run.state
    card, moves = state.cards[event.card], run.materials
    used = [state.cards[move.card] for move in moves]
    conceded = concessions.granted(state, card, event.how, []).further
    materials = [each for each in used if each.zone is Zone.MONSTER or each in conceded]
    way = judge_summon(state, card, event.how, materials or None, is_set=event.position is Position.SET)
    misplaced = way.verdict is not Verdict.NO and _misplaced(state, event, [each.id for each in used])
    procedure = way.procedure
    if procedure and procedure.position and event.position not in (None, procedure.position):
        misplaced = misplaced or because("summon.procedure", "wrong_position", card, procedure.span)
    if procedure and is_overpaid(procedure, used, in_force.standpoint(state, card)):
        misplaced = misplaced or because(
            "summon.procedure", "procedure_unmet", card, procedure.span, method=way.method
        )
    if (
        event.position is Position.SET
        and way.verdict is not Verdict.NO
        and not may_normal_summon(state, card, to_set=True)
    ):
        misplaced = misplaced or because("summon.procedure", "normal_summon_spent", card)
    run.record(Verdict.NO if misplaced else way.verdict, [misplaced] if misplaced else way.reasons)
    method = way.method if way.method.broadly is event.how else event.how
    if method is SummonMethod.TRIBUTE and event.position is Position.SET and not used:
        method = SummonMethod.NORMAL
    is_normal = method.broadly is SummonMethod.NORMAL
    doer = Doer(Cause.MATERIAL, card.seat, card, method)
    state = tolls.pay_for_play(state.later(), card)
    tribute = (Action(verb=Verb.TRIBUTE),) if is_normal else procedure.costs if procedure else ()
    for move in moves:
        state = told.apply(state, move, doer, tribute)
    run.materials = []
    summon = replace(told.summoning(state, event), method=method, attempt=event.attempt)
    if procedure:
        theirs = state.duel.seating.facing(card.seat) if procedure.side is Party.OPPONENT else None
        summon = replace(summon, position=summon.position or procedure.position, seat=summon.seat or theirs)
    state = pipeline.change(state.later(), Doer(Cause.RULE, card.seat, told=True), summon)
    state = _with_its_terms(state, state.cards[card.id], procedure) if procedure else state
    state = replace(state, normal_summons=(*state.normal_summons, *([card.seat] if is_normal else [])))
    if event.attempt or state.chain:
        return replace(state, answering=True)
    state = closing.make_answerable(recurring.settle(state))
    companions = run.state.answerable if event.together else ()
    return replace(state, answerable=(*companions, *state.answerable))


def _objection_to_setting(state: State, card: Placed, home: Zone, column: int | None) -> Reason | None:
    clock = state.clock
    if clock.player != card.seat or clock.phase not in MAIN_PHASES or state.chain:
        return because("act.open-state", "set_not_now", card)
    permissions = card.known.reading.permissions if card.known else ()
    is_monster = unchanged_look(card).kinds == {CardKind.MONSTER}
    if card.zone is not Zone.HAND or (
        is_monster and all(it.kind is not Lasting.SET_AS_SPELL for it in permissions)
    ):
        return because("act.location", "cannot_be_set", card)
    bans = restrictions.on_doing(state, card.seat, Verb.SET, card)
    if ban := in_force.surely(bans) or tolls.unpayable_for_play(state, card):
        return because_of(ban, "act.prohibited", "set_banned", card)
    if column and (taken := occupant(state, card.seat, home, column)):
        return because("summon.zones", "occupied", card, other=taken.id)
    return because("summon.zones", "", card) if free_zones(state, card.seat, home) <= 0 else None


def set_card(run: Replayed, event: SetCard) -> State:
    state = run.state if run.state.chain else closing.open_game_state(closing.open_game_state(run.state))
    card = state.cards[event.card]
    home = Zone.FIELD if has_tag(card, Tag.FIELD) else Zone.SPELL_TRAP
    column = None if home is Zone.FIELD else event.column
    objection = _objection_to_setting(state, card, home, column)
    doubts = [] if objection else unread.restricting(state, Topic.ACTIVATION, card)
    if doubts:
        run.record(Verdict.DEPENDS, doubts)
    else:
        run.record_unless([objection] if objection else [], [because("act.open-state", "set", card)])
    state = tolls.pay_for_play(state, card)
    old = [it for it in state.in_zone(home) if home is Zone.FIELD and it.seat == card.seat and it is not card]
    state = pipeline.change(state.later(), BY_RULE, *(Moving(each, Zone.GRAVEYARD) for each in old))
    setting = Moving(card, home, Verb.SET, card.seat, Position.SET, column=column)
    state = pipeline.change(state, Doer(Cause.RULE, card.seat, told=True), setting)
    return state if state.chain else closing.make_answerable(recurring.settle(state))


def manual_change_objections(state: State, card: Placed, position: Position) -> list[Reason]:
    if state.chain or card.seat != state.clock.player:
        return [because("act.open-state", "position_not_now", card)]
    if card.attacks_declared:
        return [
            because(
                "replay.cancelled" if not card.attacked else "act.open-state", "position_after_attack", card
            )
        ]
    if card.summoned_this_turn or card.set_this_turn or card.turned_this_turn:
        return [because("act.open-state", "position_too_soon", card)]
    turns_up_in_defense = card.position is Position.SET and position is not Position.ATTACK
    if position is Position.SET or turns_up_in_defense or has_tag(card, Tag.LINK):
        return [because("act.open-state", "position_impossible", card)]
    locks = in_force.on_card(state, Lasting.POSITION_LOCKED, card)
    return [because_of(force, "act.prohibited", "position_locked", card) for force, truth in locks if truth]
