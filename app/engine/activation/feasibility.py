"""Whether an effect's costs, targets and steps are possible: they are tried, by the code that does them."""

from collections.abc import Iterator, Sequence
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Part
from app.effects.happening import Cause
from app.effects.selection import Selection
from app.effects.span import Span
from app.engine.actions import playing
from app.engine.duel.records import Link
from app.engine.duel.state import State
from app.engine.queries import groups
from app.engine.queries.found import Found
from app.engine.queries.standpoint import Standpoint
from app.engine.resolving import choosing, steps
from app.engine.resolving.dry_run import DryRun, Finding
from app.engine.resolving.performance import Performance
from app.engine.situation import Placed

_MOST_ATTEMPTS = 40  # beyond this the answer is "unknown", so that a huge board cannot stall it


class Demands(Struct, frozen=True):
    """All that has to be possible, in the order in which it is done."""

    costs: Sequence[Action] = ()
    targets: Sequence[tuple[Selection, Found]] = ()
    actions: Sequence[Action] = ()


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
        dry = DryRun(stand, picks or [])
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
    paid: list[Placed] = []
    for number, cost in enumerate(demands.costs, 1):
        dry.goes_on = number < len(demands.costs) or bool(demands.targets or demands.actions)
        yield Check(Part.COST, cost.span, steps.attempt(run, dry, cost))
        paid += [before.cards.get(card.id, card) for card in run.previous or ()] if cost.cards else []
        dry.paid = run.handled
    life, is_known = run.state.cards[run.link.card.id].life, bool(paid) and not dry.is_blind
    run.link, run.cause = replace(run.link, life=life, paid=tuple(paid) if is_known else None), Cause.EFFECT
    run.handled = frozenset()
    yield from _targets(demands, run, dry)
    for number, action in enumerate(demands.actions, 1):
        dry.goes_on = number < len(demands.actions)
        run.next_step = demands.actions[number] if dry.goes_on else None
        yield Check(Part.RESOLUTION, action.span, steps.attempt(run, dry, action))
        dry.is_first = False


def _targets(demands: Demands, run: Performance, dry: DryRun) -> Iterator[Check]:
    """No card is both paid and targeted, nor targeted twice."""
    chosen: list[list[Placed]] = []
    for selection, found in demands.targets:
        dry.finding, dry.goes_on = Finding(), True
        used = dry.paid.union(card.id for card in chain(*chosen))
        taken = choosing.for_a_dry_run(run, dry, selection, found.without(used))
        if not (taken.sure or taken.count):
            dry.finding.truth = False
            dry.finding.hopeless = groups.enough(found, selection, dry.start) is False
        chosen.append(taken.sure)
        yield Check(Part.TARGET, selection.span, dry.finding)
    if chosen and all(chosen):
        run.link = replace(run.link, targets=tuple(chain(*chosen)))
