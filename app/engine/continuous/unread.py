"""Face-up text that the engine cannot apply, and how far it could reach."""

from collections.abc import Iterator

from msgspec import Struct

from app.effects.effect import Effect, Part, Topic
from app.effects.lasting import Lasting
from app.effects.mention import Reach
from app.effects.span import Span
from app.engine.continuous import in_force, standing
from app.engine.continuous.vocabulary import APPLIED
from app.engine.duel.reasons import because, because_of
from app.engine.duel.state import State
from app.engine.ruling import Reason
from app.engine.seating import TEAMS, other_team, team_of
from app.engine.situation import Placed, Team

_ITS_OWN_SIDE = frozenset({Reach.BINDS_YOU, Reach.YOU_TEAM, Reach.YOU_SELF})
_ANYTHING = frozenset(Topic) - {Topic.OWN_SUMMON}


class Blind(Struct, frozen=True):
    """A clause in force whose meaning is not known."""

    reason: Reason
    source: Placed
    topics: frozenset[Topic]
    teams: tuple[Team, ...]  # whom it could restrict


def _teams_bound(card: Placed, effect: Effect, span: Span) -> tuple[Team, ...]:
    """A clause that speaks of one side alone restricts no other."""
    inside = (each for each in effect.mentions if span.start <= each.span.start < span.end)
    reaches, own = {each.reach for each in inside}, team_of(card.seat)
    if not reaches:
        return TEAMS
    if reaches <= _ITS_OWN_SIDE:
        return (own,)
    return (other_team(own),) if reaches - _ITS_OWN_SIDE == {Reach.BINDS_OPPONENT} else TEAMS


def _blind_spots(state: State) -> Iterator[Blind]:
    for kind in sorted(in_force.sheet_of(state).standing.keys() - APPLIED):
        for force in in_force.applying(state, kind):
            yield Blind(because_of(force, "ds.continuous", "may_apply"), force.source, _ANYTHING, TEAMS)
    for force in in_force.applying(state, Lasting.COPIES_EFFECTS):
        bearers = [card for card, _ in in_force.covered(state, force) if state.current(card)]
        if not (force.copied and force.copied.known) and any(card.copies is None for card in bearers):
            yield Blind(because_of(force, "reader.unread", "unread_card"), force.source, _ANYTHING, TEAMS)
    for card, effect in standing.standing_effects(state):
        for clause in effect.unread:
            if clause.part is Part.CONTINUOUS and not in_force.sheet_of(state).is_negated(card):
                reason = because("reader.unread", "unread_card", None, clause.span, card)
                yield Blind(reason, card, clause.topics, _teams_bound(card, effect, clause.span))


def on_board(state: State, *topics: Topic) -> list[Blind]:
    """The clauses that might bear on any of these topics."""
    if "unread" not in state.memo:
        state.memo["unread"] = list(_blind_spots(state))
    return [blind for blind in state.memo["unread"] if not blind.topics.isdisjoint(topics)]


def reasons(state: State, *topics: Topic) -> list[Reason]:
    return [blind.reason for blind in on_board(state, *topics)]


def restricting(state: State, topic: Topic, team: Team) -> list[Reason]:
    """What might keep that team from doing something: face-up, or left by an effect this turn."""
    left = [doubt.reason for doubt in state.doubts if doubt.topics >= {topic, Topic.ACTIVATION}]
    return left + [blind.reason for blind in on_board(state, topic) if team in blind.teams]
