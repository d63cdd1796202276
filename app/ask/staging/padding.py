"""Where the story lists all that a zone holds, the board is complete, and the other zones get props."""

from collections.abc import Iterator

from app.ask.staging.abilities import nested
from app.ask.staging.clashes import conditions_in, points_at_a_battler
from app.ask.staging.scene import Scene
from app.ask.staging.stage import narrowed
from app.ask.story import ASKER, OPPONENT, Summoning, across
from app.cards.model import CardKind
from app.effects.action import Action
from app.effects.condition import Compare, Condition, Exists, Only
from app.effects.selection import CardFilter, Measure, Relation, Selection
from app.effects.terms import BACK_ROW, DECKS, ON_FIELD, Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.situation import Seat

_PLENTY = 3
_MOST = 7
_Need = tuple[Seat, CardFilter, int]  # whose card needs it, what, and how many
_OWN_MONSTERS = CardFilter(party=Party.YOU, zones=frozenset({Zone.MONSTER}))


def complete_the_board(scene: Scene) -> None:
    """Only if some play turns on a zone that was listed in full."""
    closed, needs = scene.story.closed, list(_needs(scene))
    if not any(closed.intersection(_places(holder, wanted)) for holder, wanted, _ in needs):
        return
    stage = scene.stage
    stage.complete = True
    for holder, wanted, count in needs:
        places = _places(holder, wanted)
        free = [place for place in places if place not in closed and place[1] not in DECKS]
        if free and not (wanted.ref or points_at_a_battler(wanted)):
            seat, zone = free[0]
            room = 5 - sum(card.seat == seat and card.zone is zone for card in stage.cards.values())
            for _ in range(min(count, room - 1 if zone in ON_FIELD else _MOST)):
                stage.prop(wanted, seat, zone)


def _places(holder: Seat, wanted: CardFilter) -> list[tuple[Seat, Zone]]:
    mine = ASKER if holder.startswith(ASKER) else OPPONENT
    sides = {Party.YOU: [mine], Party.OPPONENT: [across(mine)]}.get(wanted.party, [across(mine), mine])
    zones = set(wanted.zones or ON_FIELD) - {Zone.FIELD, Zone.PENDULUM}
    if wanted.kinds == {CardKind.MONSTER}:
        zones -= BACK_ROW
    elif wanted.kinds and CardKind.MONSTER not in wanted.kinds:
        zones -= {Zone.MONSTER}
    return [(seat, zone) for seat in sides for zone in Zone if zone in zones]


def _needs(scene: Scene) -> Iterator[_Need]:
    for thing, cue in scene.cues.items():
        effect, holder = cue.effect, scene.seat_of(thing)
        yield from _for_conditions(holder, (*effect.conditions, *effect.quick_if))
        yield from _for_steps(holder, (*effect.costs, *effect.actions))
        yield from _for_selections(holder, effect.targets)
        if known := scene.known_of(thing):
            for permission in known.reading.permissions:
                yield from _for_conditions(holder, permission.conditions)
    for play, _ in scene.staged:
        if (
            isinstance(play, Summoning)
            and play.card not in scene.cues
            and (known := scene.known_of(play.card))
        ):
            holder = scene.seat_of(play.card)
            if not known.reading.procedures or (play.method and play.method.broadly is SummonMethod.NORMAL):
                yield holder, _OWN_MONSTERS, 2
            for way in known.reading.procedures[:1]:
                yield from _for_conditions(holder, way.conditions)
                yield from _for_steps(holder, way.costs)
                yield from ((holder, _OWN_MONSTERS, each.least) for each in way.materials)


def _for_selections(holder: Seat, selections: tuple[Selection, ...]) -> Iterator[_Need]:
    for each in selections:
        for wanted in each.cards.any_of[1:]:
            yield holder, wanted, 0
        yield holder, narrowed(each.cards), max(each.least, 1)


def _for_steps(holder: Seat, steps: tuple[Action, ...]) -> Iterator[_Need]:
    for step in nested(steps):
        if step.verb is Verb.DISCARD:
            count = step.cards.least if step.cards else 1
            yield holder, CardFilter(party=step.party, zones=frozenset({Zone.HAND})), count
        elif step.cards and not step.cards.cards.ref:
            yield from _for_selections(holder, (step.cards,))
        if step.materials:
            yield holder, narrowed(step.materials.cards), 2
        for modifier in step.modifiers:
            if modifier.cards and not modifier.cards.ref:
                yield holder, narrowed(modifier.cards), 1


def _for_conditions(holder: Seat, conditions: tuple[Condition, ...]) -> Iterator[_Need]:
    for condition in conditions_in(conditions):
        if isinstance(condition, Exists) and not condition.cards.ref:
            yield holder, narrowed(condition.cards), condition.least
        elif isinstance(condition, Only):
            yield holder, condition.among, 1
        elif isinstance(condition, Compare):
            is_less = condition.relation in (Relation.LESS, Relation.AT_MOST)
            for side, is_greater in ((condition.left, not is_less), (condition.right, is_less)):
                if side.of and side.measure is Measure.COUNT:
                    yield holder, narrowed(side.of), _PLENTY * is_greater
