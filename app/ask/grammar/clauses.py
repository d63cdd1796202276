"""A clause. Each phrase stays in its clause until some reading takes it out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from app.ask.grammar.lexicon import PAST, Term
from app.ask.grammar.phrases import ACTS, Noun, Phrase
from app.ask.staging.abilities import own_triggers
from app.ask.staging.hints import HAPPENINGS, activated, pays, performs
from app.ask.story import Act
from app.effects.happening import Happening

SUBORDINATE = frozenset({"if", "when", "while", "after", "because", "before"})
_INTRANSITIVE = frozenset(
    {"attack", "resolve", "die", "leave", "go", "return_self", "search", "draw", "negate", "use", "have"}
    | {"damage", "gain"}
)
PREDICATES = frozenset({"legal", "true", "position", "state", "ability", "quality", "replay"})


@dataclass(eq=False)
class Clause:
    lead: str = ""  # its joining word; of a detail, "to", "by", "ing", "which" or "past"
    subjects: list[Noun] = field(default_factory=list)
    verb: Term | None = None
    helpers: list[str] = field(default_factory=list)  # "do", "be", "can" and the like
    is_inverted: bool = False
    negations: int = 0
    rest: list[Phrase] = field(default_factory=list)
    details: list["Clause"] = field(default_factory=list)  # "to search", "sending it", "that banishes"
    host: Noun | None = None  # the noun that a detail follows
    stop: str = ""
    is_claim: bool = False  # somebody says so
    is_dated: bool = False  # it is said to be earlier in this turn, or in another
    opens_sentence: bool = False
    spans: list[tuple[int, int]] = field(default_factory=list)

    @property
    def subject(self) -> Noun | None:
        return self.subjects[0] if self.subjects else None

    @property
    def is_passive(self) -> bool:
        verb = self.verb
        if verb is None or not (
            verb.form == PAST
            or (
                (verb.value in ("set", "hit") or (verb.word == "put" and "was" in self.helpers))
                and not verb.form
            )
        ):
            return False
        if {"be", "was", "get", "got"} & set(self.helpers) or self.lead == "past":
            return True
        has_object = any(noun.is_thing and not noun.prep for noun in self.nouns)
        is_aimed = self.peek("flag", "directly") is not None or any(not noun.prep for noun in self.nouns)
        has_object |= verb.value in ("hit", "attack") and is_aimed
        is_card = self.subject is not None and self.subject.is_thing
        if verb.word == "card":
            return is_card
        is_intransitive = verb.value in _INTRANSITIVE and self.peek("cause") is None
        is_intransitive &= not any(noun.prep == "by" and noun.card for noun in self.nouns)
        is_active = has_object or is_intransitive or "have" in self.helpers
        return is_card and not is_active and not self.is_own_deed(self.subjects[0])

    def is_own_deed(self, doer: Noun) -> bool:
        """ "Detonator popped once already", "S:P banished on summon": it did so, and did not suffer it."""
        act = ACTS.get(self.verb.value) if self.verb else None
        if act is None or doer.card is None or any(noun.prep == "by" for noun in self.nouns):
            return False
        if act is Act.DETACH and not any(noun.prep == "from" for noun in self.nouns):
            return any(pays(each, act) for each in activated(doer.card))
        is_on_summon = any(each.lead in ("on", "by") for each in self.details)
        is_counted = self.peek("flag", "once", "again") or self.peek("when", "earlier")
        effects = activated(doer.card)
        awaited = {trigger.happening for each in own_triggers(doer.card) for trigger in each.triggers}
        is_no_fate = act is Act.BANISH and Happening.BANISHED not in awaited and not self.nouns
        is_unawaited = (
            awaited.isdisjoint(HAPPENINGS.get(act, ())) and not self.nouns and doer.card.card.is_monster
        )
        is_counted = is_counted or (self.peek("when", "this_turn") if is_unawaited else None)
        is_a_deed = is_on_summon or is_counted or (self.is_dated and is_no_fate and doer.card.card.is_monster)
        return bool(is_a_deed) and any(performs(each, act) for each in effects)

    @property
    def is_past(self) -> bool:
        if {"was", "got", "did", "have"} & set(self.helpers):
            return True
        return self.verb is not None and self.verb.form == PAST and not self.is_passive

    @property
    def is_negated(self) -> bool:
        return self.negations % 2 == 1

    @property
    def nouns(self) -> list[Noun]:
        return [each for each in self.rest if isinstance(each, Noun)]

    @property
    def has_predicate(self) -> bool:
        if self.verb:
            return True
        is_said = any(isinstance(each, Term) and each.sort in PREDICATES for each in self.rest)
        is_linking = bool({"be", "was", "there"} & set(self.helpers))
        return is_said or (is_linking and any(not isinstance(each, Term) for each in self.rest))

    @property
    def is_empty(self) -> bool:
        return not (self.subjects or self.verb or self.helpers or self.rest or self.negations)

    def peek(self, sort: str, *values: str) -> Term | None:
        return next((each for each in self.rest if isinstance(each, Term) and each.is_(sort, *values)), None)

    def take(self, sort: str, *values: str) -> Term | None:
        term = self.peek(sort, *values)
        self.rest = [each for each in self.rest if each is not term]
        return term

    def take_nouns(
        self, *preps: str, test: Callable[[Noun], bool] = lambda noun: noun.is_thing
    ) -> list[Noun]:
        found = [noun for noun in self.nouns if noun.prep in preps and test(noun)]
        self.rest = [each for each in self.rest if all(each is not noun for noun in found)]
        return found

    def take_noun(
        self, *preps: str, test: Callable[[Noun], bool] = lambda noun: noun.is_thing
    ) -> Noun | None:
        found = next((noun for noun in self.nouns if noun.prep in preps and test(noun)), None)
        self.rest = [each for each in self.rest if each is not found]
        return found

    def take_zone(self, *preps: str) -> Noun | None:
        return self.take_noun(*preps, test=lambda noun: noun.head == "zone")

    def take_player(self, *preps: str) -> Noun | None:
        return self.take_noun(*preps, test=lambda noun: noun.head == "player")

    def phrases(self) -> Iterator[Phrase]:
        yield from (*self.subjects, *([self.verb] if self.verb else []), *self.rest)
        for detail in self.details:
            yield from detail.phrases()
