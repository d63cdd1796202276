"""How often a player has summoned: "one Normal and three Specials so far"."""

from app.ask.grammar.clauses import Clause
from app.ask.grammar.doubts import Matter
from app.ask.grammar.phrases import NotUnderstood
from app.ask.grammar.referents import Referents
from app.ask.story import Summoning, Thing, Time
from app.cards.model import CardKind
from app.effects.terms import SummonMethod
from app.engine.situation import Seat

TALLIES = {
    "any_summons": None,
    "normal_summons": SummonMethod.NORMAL,
    "special_summons": SummonMethod.SPECIAL,
}


def is_a_tally(clause: Clause) -> bool:
    return any(noun.head in TALLIES for noun in (*clause.subjects, *clause.nouns))


def read_tally(refs: Referents, clause: Clause, seat: Seat, time: Time) -> None:
    """What has become of the monsters is not said, so they are kept off the board."""
    story, subjects = refs.story, [each for each in clause.subjects if each.head in TALLIES]
    if clause.negations or (clause.verb and clause.verb.value != "have"):
        raise NotUnderstood
    when = time if time.turns_ago else Time(is_earlier=True)
    counts = [0]
    for noun in (*subjects, *clause.take_nouns("", "at", "on", test=lambda noun: noun.head in TALLIES)):
        count = 0 if "no" in noun.dets else 1 if noun.count is None else noun.count
        if count and (method := TALLIES[noun.head]):
            _recall(refs, seat, method, count, when)
        counts.append(count)
    clause.take("det", "only")
    if not time.turns_ago:
        so_far = sum(each.card.count for each in story.earlier_summons(seat))
        story.summons[seat] = max(*counts, so_far, story.summons.get(seat, 0))


def _recall(refs: Referents, seat: Seat, method: SummonMethod, count: int, time: Time) -> None:
    thing = refs.new(Thing(seat=seat, kind=CardKind.MONSTER, count=count, is_absent=True))
    refs.story.plays.insert(0, Summoning(thing, method, time=time))


def fill_out_tallies(refs: Referents) -> None:
    """Summons that were only counted were Special Summons, but for perhaps one."""
    for seat, count in refs.story.summons.items():
        told, earlier = refs.story.earlier_summons(seat), Time(is_earlier=True)
        lacking = count - sum(each.card.count for each in told)
        if lacking > 0 and all(each.method is SummonMethod.SPECIAL for each in told):
            ways = (SummonMethod.NORMAL, SummonMethod.SPECIAL)
            _recall(refs, seat, refs.doubts.among(ways, Matter.NORMAL_SUMMON, (0, 0)), 1, earlier)
            lacking -= 1
        if lacking > 0:
            _recall(refs, seat, SummonMethod.SPECIAL, lacking, earlier)
