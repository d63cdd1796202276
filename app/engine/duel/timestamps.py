"""Which of two continuous effects began first."""

from app.engine.duel.cards import printed_name
from app.engine.duel.records import InForce
from app.engine.duel.truth import Truth


def timestamp(force: InForce) -> tuple[int, int, str]:
    """For sorting. The name only keeps the order of the listed cards from mattering."""
    if force.lingers:
        return force.began, force.serial, ""
    return force.began, force.source.arrival or 0, printed_name(force.source)


def began_before(first: InForce, second: InForce) -> Truth:
    if first.lingers or second.lingers or first.source.id == second.source.id:
        return timestamp(first) <= timestamp(second)
    if first.began != second.began:
        return first.began < second.began
    one, other = first.source.arrival, second.source.arrival
    return None if one is None or other is None or one == other else one < other
