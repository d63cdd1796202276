"""What every reading of a query shares."""

from collections.abc import Callable, Sequence

from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import can_act
from app.ask.grammar.lexicon import Term
from app.ask.grammar.plays.reader import Plays, does
from app.ask.grammar.referents import Referents
from app.ask.staging.abilities import only_answers_links
from app.ask.staging.hints import activated
from app.ask.staging.parts import cast_of
from app.ask.story import (
    Act,
    Play,
    Sense,
    Thing,
    Time,
    Use,
    is_present,
)
from app.effects.terms import Zone

SENSES = {"negate": Sense.NEGATES, "stop": Sense.STOPS, "work": Sense.AFFECTS, "hit": Sense.AFFECTS}

STEPS = (Act.DRAW, Act.SEARCH, Act.DAMAGE, Act.HEAL, Act.PAY)

TAG_SEATS = {"1": "1A", "2": "2B"}


def verb_term(value: str) -> Term:
    return Term("verb", value)


def waits_for_something(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    return any(trigger.is_about_itself for each in effects for trigger in each.triggers)


def aims_off_the_field(user: Thing) -> bool:
    effects = activated(user.known) if user.known else []
    return any(
        "graveyard" in target.cards.zones or "banished" in target.cards.zones
        for each in effects
        for target in each.targets
    )


def is_where_it_works(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    return thing.zone not in (Zone.DECK, Zone.GRAVEYARD, Zone.BANISHED) or any(
        thing.zone in each.zones for each in effects
    )


def _answered_by(use: Use) -> Thing | None:
    other = use.on if use.on and can_act(use.on) else None
    is_spent = (
        other is not None
        and other.known is not None
        and not (other.is_monster or other.known.card.stays_on_field)
    )
    return use.answers or (other if is_spent or does(use.card, Act.NEGATE) else None)


class Asking:
    def __init__(self, refs: Referents, clause: Clause, time: Time, terms: Sequence[Term] = ()) -> None:
        self.terms = terms  # of the whole text
        self.refs, self.story, self.clause, self.time = refs, refs.story, clause, time
        self.plays = Plays(refs, clause, time, is_asked=True)
        self.told = set(refs.story.things)  # before this clause was read
        self.can = "can" in clause.helpers
        self.seat = self.plays.seat
        self.loose: Thing | None = None  # "my stuff", which is of whatever kind is at stake
        self.fellows: list[Thing] = []  # other cards of which the same is asked

    @property
    def verb(self) -> str:
        return self.clause.verb.value if self.clause.verb else ""

    @property
    def own_terms(self) -> list[Term]:
        spans = self.clause.spans
        return [term for term in self.terms if any(start <= term.start < end for start, end in spans)]

    @property
    def present_plays(self) -> list[Play]:
        return list(filter(is_present, self.story.plays))

    def reverse(self) -> None:
        self.story.is_reversed = not self.story.is_reversed

    def first_link(self, thing: Thing) -> bool:
        """The play that the others answer."""
        uses = [each for each in self.present_plays if isinstance(each, Use)]
        uses = uses[max((at for at, each in enumerate(uses) if each.is_later), default=0) :]  # the last chain
        answered = [other for each in uses if (other := _answered_by(each))]
        roots = [each for each in answered if not any(use.card is each and _answered_by(use) for use in uses)]
        starts = [
            each.card
            for each in uses
            if not (each.is_chained or _answered_by(each))
            if each is uses[0] or not (each.card.known and only_answers_links(each.card.known))
        ]
        is_only_implied = bool(roots) and not self.story.uses_of(roots[0])
        return thing is (starts[-1] if starts and not is_only_implied else next(iter(roots), None))

    def is_at_issue(self, thing: Thing) -> bool:
        """It acts in a play that is not over."""
        return can_act(thing) and any(cast_of(play)[:1] == [thing] for play in self.present_plays)

    def is_under_fire(self, thing: Thing) -> bool:
        return thing.is_monster and any(
            isinstance(each, Use) and each.on is thing and not (each.is_chained and thing.is_another)
            for each in self.story.plays
        )

    def is_threatened(self, thing: Thing) -> bool:
        """By an effect of the other side's, aimed at it or not."""
        uses = (play for play in self.story.plays if isinstance(play, Use) and play.card is not thing)
        return any(does(play.card, Act.REMOVE) and play.on in (thing, None) for play in uses)

    def likeliest_to(self, test: Callable[[Thing], bool]) -> Thing | None:
        """The player's card that passes: one that takes part in the story, or else one at hand."""

        def is_theirs(thing: Thing) -> bool:
            return test(thing) and (self.seat is None or thing.seat in (None, self.seat))

        busy = {thing for play in self.story.plays for thing in cast_of(play)}
        return self.refs.last(
            lambda thing: is_theirs(thing) and thing in busy,
            lambda thing: is_theirs(thing) and is_where_it_works(thing),
            is_theirs,
        )
