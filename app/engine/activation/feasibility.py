"""Whether an effect's costs, targets and steps are possible: they are tried, by the code that does them."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Effect, EffectKind, Part
from app.effects.happening import Cause
from app.effects.selection import Selection
from app.effects.span import Span
from app.effects.verb import Verb
from app.engine.actions import options, playing
from app.engine.activation import needed_actions, triggers
from app.engine.answering import responses
from app.engine.duel.looks import body_given, makes_token
from app.engine.duel.records import Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, all_of, any_of
from app.engine.queries import conditions, groups, matching
from app.engine.queries.found import Found
from app.engine.queries.standpoint import Standpoint
from app.engine.resolving import choosing, copying, steps
from app.engine.resolving.conjunctions import take_together
from app.engine.resolving.dry_run import DryRun, Finding
from app.engine.resolving.performance import Performance, are_one_deed
from app.engine.situation import CardId, Placed

_MOST_ATTEMPTS = 40  # beyond this the answer is "unknown", so that a huge board cannot stall it


class Demands(Struct, frozen=True):
    """All that has to be possible, in the order in which it is done."""

    costs: Sequence[Action] = ()
    targets: Sequence[tuple[Selection, Found]] = ()
    actions: Sequence[Action] = ()
    stated: frozenset[CardId] = frozenset()  # the cards to pay and to target, where an event gives them


class Check(Struct, frozen=True):
    part: Part
    span: Span | None
    finding: Finding


def try_out(demands: Demands, link: Link, stand: Standpoint) -> list[Check]:
    """The checks of the first way that gets through, or else of the one that got furthest."""
    if not (demands.costs or demands.targets or demands.actions):
        return []
    state, link = _as_activated(link, stand)
    furthest: list[Check] = []
    picks: list[int] | None = []
    for _ in range(_MOST_ATTEMPTS):
        dry = DryRun(stand, picks or [], demands.stated)
        checks = _until_one_fails(_checks(demands, Performance(state, link, Cause.COST, dry=dry), dry))
        last = checks[-1].finding
        if last.truth is not False:
            return checks
        furthest = max(furthest, checks, key=len)
        if last.hopeless or (picks := dry.next_picks()) is None:
            return furthest
    furthest[-1].finding.truth = None
    return furthest


def _as_activated(link: Link, stand: Standpoint) -> tuple[State, Link]:
    """The continuous effects stay as they are now: paying with a card does not lift its restriction."""
    state = replace(stand.state, frozen=replace(stand.sheet, live=dict(stand.sheet.live)))
    if state.cards[link.card.id] is not link.card:
        state = state.with_card(link.card)
    if not link.card_activation:
        return state, link
    state = playing.show_card(state, link.card)
    shown = state.cards[link.card.id]
    return state, replace(link, card=shown, life=shown.life)


def _until_one_fails(checks: Iterator[Check]) -> list[Check]:
    made = []
    for check in checks:
        made.append(check)
        if check.finding.truth is False:
            break
    return made


def _checks(demands: Demands, run: Performance, dry: DryRun) -> Iterator[Check]:
    before = run.state
    paid: dict[CardId, Placed] = {}
    for number, cost in enumerate(demands.costs, 1):
        dry.goes_on = number < len(demands.costs) or bool(demands.targets or demands.actions)
        yield Check(Part.COST, cost.span, steps.attempt(run, dry, cost))
        paid |= {it.id: before.cards.get(it.id, it) for it in run.previous or ()} if cost.cards else {}
        dry.paid = run.handled
    life, is_known = run.state.cards[run.link.card.id].life, bool(paid) and not dry.is_blind
    run.link = replace(run.link, life=life, paid=tuple(paid.values()) if is_known else None)
    run.cause = Cause.EFFECT
    run.handled = frozenset()
    yield from _targets_and_steps(demands, run, dry)


def _targets_and_steps(demands: Demands, run: Performance, dry: DryRun) -> Iterator[Check]:
    yield from _targets(demands, run, dry)
    dry.stated = frozenset()
    for index, action in enumerate(demands.actions):
        dry.goes_on = index + 1 < len(demands.actions)
        run.next_step, first_half = demands.actions[index + 1] if dry.goes_on else None, run.previous
        if action.verb is Verb.COPY_EFFECT:
            yield Check(Part.RESOLUTION, action.span, _try_the_copy(action, run, dry))
        else:
            yield Check(Part.RESOLUTION, action.span, steps.attempt(run, dry, action))
        if index and first_half and run.previous and are_one_deed(demands.actions[index - 1], action):
            take_together(run, first_half)
        dry.is_first = False


def _is_its_moment(copied: Effect, stand: Standpoint) -> Truth:
    """A Spell or Trap can be copied only when it could be activated itself."""
    state, timing = stand.state, copied.timing
    answered = (responses.describes(it, state.chain[-1], stand) for it in copied.responses if state.chain)
    met = (each.truth for each in triggers.meetings(copied.triggers, stand))
    return all_of(
        (
            conditions.is_turn_of(timing.turn, stand)
            and (not timing.phases or state.clock.phase in timing.phases),
            not (copied.triggers or copied.responses) or any_of(chain(answered, met)),
            conditions.all_hold(copied.conditions, stand),
        )
    )


def _try_the_copy(action: Action, run: Performance, dry: DryRun) -> Finding:
    """What is copied must be possible in its turn. A Trap that becomes a monster is never so."""
    model = copying.model_of(run, action)
    copied = copying.effect_of(model, action) if model else None
    link = copying.as_copied(run, model, action) if model else None
    if copied is None or link is None:
        return Finding(None)
    tried = run.rehearsal()
    tried.link, tried.dry = replace(link, targets=None), DryRun(dry.start, paid=dry.paid)
    stand = tried.stand
    is_timely = copied.kind is not EffectKind.ACTIVATION or _is_its_moment(
        copied, replace(stand, effect=copied)
    )
    if is_timely is False or any(body_given(it) and not makes_token(it) for it in copied.actions):
        return Finding(False)
    targets = [
        (it, options.target_choices(at, it, copied.actions, stand)) for at, it in enumerate(copied.targets)
    ]
    needed = list(needed_actions.required_actions(copied.actions, stand, stays=False))
    checks = _until_one_fails(_targets_and_steps(Demands((), targets, needed), tried, tried.dry))
    truth = all_of((is_timely, *(check.finding.truth for check in checks)))
    return Finding(None if truth is False and tried.dry.next_picks() else truth)


def _targets(demands: Demands, run: Performance, dry: DryRun) -> Iterator[Check]:
    """No card is both paid and targeted, nor targeted twice."""
    chosen: list[list[Placed]] = []
    for selection, found in demands.targets:
        dry.finding, dry.goes_on = Finding(), True
        used = dry.paid.union(card.id for card in chain(*chosen))
        taken = choosing.for_a_dry_run(run, dry, selection, _once_paid(run, selection, found).without(used))
        if not (taken.sure or taken.count):
            dry.finding.truth = False
            dry.finding.hopeless = groups.enough(found, selection, dry.start) is False
        chosen.append(taken.sure)
        yield Check(Part.TARGET, selection.span, dry.finding)
    if chosen and all(chosen):
        run.link = replace(run.link, targets=tuple(chain(*chosen)))


def _once_paid(run: Performance, selection: Selection, found: Found) -> Found:
    """Whether a card can be targeted may go by the cards that paid the cost."""
    if not (found.maybe and run.link.paid):
        return found
    stand = run.stand
    left = [card for card in found.maybe if matching.fits(selection.cards, card, stand) is not False]
    return replace(found, maybe=left)
