"""What every reading of a play shares."""

from functools import partial

from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import Test, is_in_play
from app.ask.grammar.phrases import Noun, is_term
from app.ask.grammar.referents import Referents
from app.ask.staging.hints import activated, pays, performs
from app.ask.staging.parts import cast_of
from app.ask.staging.stage import is_this_card
from app.ask.story import (
    ASKER,
    Act,
    Moving,
    Play,
    Summoning,
    Thing,
    Time,
    Use,
    is_present,
)

AIMED = ("on", "against", "at", "into", "vs")

DESTINATIONS = {"hand": Act.BOUNCE, "deck": Act.SHUFFLE, "extra": Act.SHUFFLE, "banished": Act.BANISH}

OF_HIDDEN_CARDS = (
    Act.SEARCH,
    Act.DRAW,
    Act.SUMMON,
    Act.SET,
    Act.DAMAGE,
    Act.HEAL,
    Act.PAY,
    Act.REVEAL,
    Act.DETACH,
)

PAYMENTS = (Act.TRIBUTE, Act.DISCARD, Act.SEND, Act.BANISH, Act.MATERIAL)


def does(thing: Thing, act: Act) -> bool:
    return thing.known is not None and any(performs(each, act) for each in activated(thing.known))


def costs(thing: Thing, act: Act) -> bool:
    return thing.known is not None and any(pays(each, act) for each in activated(thing.known))


def pays_with_itself(thing: Thing, act: Act) -> bool:
    effects = [each for each in activated(thing.known) if pays(each, act)] if thing.known else []
    return any(cost.cards and is_this_card(cost.cards.cards) for each in effects for cost in each.costs)


def does_declare(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    return any(step.verb == "declare" for each in effects for step in (*each.costs, *each.actions))


def replace_prep(noun: Noun, prep: str) -> Noun:
    noun.prep = prep
    return noun


class Plays:
    """Reads one clause. What it only implies is added to the story; the play itself is handed back."""

    def __init__(self, refs: Referents, clause: Clause, time: Time, *, is_asked: bool = False) -> None:
        self.refs, self.story, self.clause, self.time = refs, refs.story, clause, time
        self.is_asked = is_asked
        subject = clause.subject
        self.seat = refs.seat(subject.owner) if subject and subject.head == "player" else None
        self.is_passive = clause.is_passive
        self.starts: dict[Thing, int] = {}  # where in the text each card that is aimed at is named
        self.means: list[Noun] = []
        self.later: list[Play] = []  # plays that follow the one handed back

    def subject_thing(self, *tests: Test) -> Thing | None:
        subject = self.clause.subject
        return self.refs.bind(subject, *tests) if subject and subject.is_thing else None

    def open_use(self, thing: Thing) -> Use | None:
        """Its use that is still being spoken of."""
        uses = self.story.uses_of(thing)
        is_same_time = uses and (uses[-1].time.is_earlier, uses[-1].time.turns_ago) == (
            self.time.is_earlier,
            self.time.turns_ago,
        )
        if not is_same_time or self.is_asked:
            return None
        goes_on = self.clause.lead == "and" and self.is_last_link(thing)  # "he resolves it and summons"
        return uses[-1] if goes_on or not uses[-1].is_resolved else None

    def use_just_resolved(self, thing: Thing) -> Use | None:
        """In "it resolved and drew 2", that is what it did."""
        uses = self.story.uses_of(thing) if self.is_last_link(thing) and self.clause.lead == "and" else []
        return uses[-1] if uses and uses[-1].is_resolved and not (self.is_asked or uses[-1].hint) else None

    def is_last_link(self, thing: Thing) -> bool:
        last = self.story.plays[-1] if self.story.plays else None
        return isinstance(last, Use) and last.card is thing

    def is_leaving(self, thing: Thing) -> bool:
        """It was just moved, was the one material, or is a Spell or Trap that takes no other card along."""
        match last := next(reversed(self.story.plays), None):
            case Moving():
                return last.card is thing
            case Summoning():
                return last.materials == [thing]
            case Use(on=None, answers=None, is_resolved=True):
                return last.card is thing and not (thing.is_monster or does(thing, Act.REMOVE))
        return False

    def likeliest_to_suffer(self, act: Act, noun: Noun) -> list[Test]:
        """What a pronoun stands for, where that is done to it."""
        if act is Act.NEGATE:
            return [self.is_last_link]

        leaving: list[Test] = [self.is_leaving] if act in (Act.BANISH, Act.SEND, Act.REMOVE) else []
        if act is Act.SUMMON and is_term(self.clause.verb, "verb", "return_self"):
            leaving = [self.is_leaving]  # Only what has left can come back.
        if not self.is_asked or noun.head != "it":
            return [*leaving, is_in_play]
        is_at_stake = partial(self._is_at_stake, act)
        return [*leaving, lambda thing: is_in_play(thing) and is_at_stake(thing), is_in_play, is_at_stake]

    def _is_at_stake(self, act: Act, thing: Thing) -> bool:
        """A card that does this was used on it, or in answer to it."""
        plays = list(filter(is_present, self.story.plays))
        for before, play in zip([None, *plays], plays, strict=False):
            if not (isinstance(play, Use) and does(play.card, act)) or play.card is thing:
                continue
            is_an_answer = before is not None and (play.is_chained or not isinstance(before, Use))
            answered = cast_of(before)[0] if before and is_an_answer and cast_of(before) else None
            if thing is (play.on or play.answers or answered):
                return True
        return False

    def is_held(self, thing: Thing) -> bool:
        is_fast = thing.known is not None and any(each.spell_speed > 1 for each in activated(thing.known))
        return is_fast and not self.story.uses_of(thing) and thing.seat == (self.seat or ASKER)
