"""Clauses to a story. Every word ends up in a fact, the query or a courtesy, or is handed back unplaced."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from app.ask.grammar.choosing import is_a_remark, mended, without_small_talk
from app.ask.grammar.clauses import Clause
from app.ask.grammar.doubts import Doubt, Doubts
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import NotUnderstood, Noun, Phrase, is_term
from app.ask.grammar.phrasing.phraser import phrases_of
from app.ask.grammar.phrasing.splitting import clauses_of
from app.ask.grammar.plays.uses import take_from_the_hand
from app.ask.grammar.queries import question
from app.ask.grammar.queries.asker import Asking
from app.ask.grammar.queries.choosing import Chooser, asks, is_a_sequel, set_aside
from app.ask.grammar.queries.occasion import tie_to_what_was_told
from app.ask.grammar.referents import Referents
from app.ask.grammar.settling import settle
from app.ask.grammar.statements.asides import read_aside
from app.ask.grammar.statements.circumstances import read_circumstances
from app.ask.grammar.statements.subjects import inherit, is_of_a_held_monster, ungender
from app.ask.grammar.statements.telling import Teller
from app.ask.grammar.times import merged, time_in
from app.ask.story import ASKER, Allowed, Story, Thing, Time, Use
from app.effects.terms import Phase
from app.engine.situation import RuleSet

Span = tuple[int, int]
PART = "part"  # taken as "1" or "2", it says which of two questions to read
_HARMLESS = (
    ("flag", "still"),
    ("flag", "player"),
    ("flag", "inverted"),
    ("flag", "same_battle"),
    ("flag", "instead"),
    ("flag", "manually"),
    ("det", "a"),
    ("det", "the"),
    ("prep", "in"),
    ("prep", "on"),
    ("prep", "at"),
    ("prep", "as"),
    ("prep", "to"),
    ("prep", "of"),
    ("prep", "for"),
    ("prep", "during"),
    ("state", "unused"),
    ("state", "up"),
    ("flag", "once"),
    ("flag", "same_chain"),
)


@dataclass
class Reading:
    story: Story = field(default_factory=Story)
    terms: list[Term] = field(default_factory=list)
    unplaced: list[Span] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    asks_twice: bool = False
    has_a_sequel: bool = False  # the second question takes it that the first is answered with a yes


def read(terms: list[Term], taken: Mapping[str, str] | None = None) -> Reading:
    """`taken` says which way to take each doubt that an earlier reading of these terms had."""
    return _Reader(terms, Doubts(taken or {})).read()


class _Reader:
    def __init__(self, terms: list[Term], doubts: Doubts) -> None:
        self.result = Reading(terms=terms, doubts=doubts.open)
        self.story = self.result.story
        self.refs = Referents(self.story, doubts, self._aside)
        self.terms = [term for term in terms if not self._is_a_setting(term)]
        self.refs.is_personal = any(each.sort in ("who", "whose") and each.value == ASKER for each in terms)
        self.teller = Teller(self.refs)
        self.timeline = self.teller.timeline
        self.carried: list[Noun] = []  # from a first question, when it is the second that is read

    def _is_a_setting(self, term: Term) -> bool:
        if term.is_("flag", "tcg", "ocg"):
            self.story.rules = RuleSet(term.value)
        self.story.is_tag |= term.is_("flag", "tag")
        if term.is_("flag", "suffices"):  # "I have the materials": what they are like is not in question.
            self.story.settled["more"] = "1"
        return term.is_("flag", "tag", "tcg", "ocg", "suffices")

    def read(self) -> Reading:
        phrases = phrases_of(without_small_talk(self.terms))
        clauses = mended([each for each in clauses_of(phrases) if not is_a_remark(each)])
        self.result.clauses = clauses
        self._keep_one_question(clauses)
        asked = Chooser(self.story, self.result.unplaced).question_among(clauses)
        recent: list[Thing] = []
        self.refs.names_ahead = (
            [each for each in (*asked.subjects, *asked.nouns) if each.card] if asked else []
        )
        for clause in clauses:
            self.refs.in_clause = []
            if clause is asked:
                for noun in self.carried:
                    self.refs.bind(noun)
                self.refs.in_clause = []
                self._attempt(clause, self._introduce)
                recent, said, self.timeline.pending = list(self.refs.recent), self.timeline.pending, None
            else:
                self._attempt(clause, self.teller.tell)
                self._account_for(clause)
        if asked:
            self.refs.recent = [each for each in self.refs.recent if each not in recent] + recent
            self.refs.names_ahead = []
            self.refs.in_clause, self.timeline.pending = [], said or self.timeline.pending
            self.refs.at_rest = {each for each in self.story.things if not (each.means_effect or each.hint)}
            self._attempt(asked, self._query)
            self._account_for(asked)
        elif self.story.query is None:
            question.unasked(self.story, len(clauses), is_later=self.timeline.is_later)
        unread = (aside for noun in phrases if isinstance(noun, Noun) for aside in noun.asides)
        self.result.unplaced += [(each.start, each.end) for aside in unread for each in aside]
        settle(self.refs)
        return self.result

    def _keep_one_question(self, clauses: list[Clause]) -> None:
        chooser = Chooser(Story(), [])
        first = chooser.question_among(list(clauses)) if sum(map(asks, clauses)) > 1 else None
        if first is None or len(chooser.further) != 1:
            return
        second, part = chooser.further[0], self.refs.doubts.taken.get(PART)
        self.result.asks_twice, self.result.has_a_sequel = True, is_a_sequel(first, second)
        gone = set_aside(clauses, first, second, wanted=second if part == "2" else first) if part else []
        if first in gone:  # "Under Shifter, can I ...? And can I ...?"
            self._attempt(first, partial(read_circumstances, self.refs))
        nouns = [each for each in second.phrases() if isinstance(each, Noun)]
        if first in gone and any(each.head == "it" or each.owner == "its" for each in nouns):
            named = [each for each in first.phrases() if isinstance(each, Noun) and each.card]
            self.carried = named[:1] if "can" in first.helpers else named
        spans = [span for clause in gone for span in clause.spans]
        self.result.terms = [it for it in self.result.terms if not any(a <= it.start < b for a, b in spans)]

    def _aside(self, thing: Thing, phrases: list[Phrase]) -> None:
        for clause in read_aside(self.refs, thing, phrases):
            self._account_for(clause)

    def _attempt(self, clause: Clause, step: Callable[[Clause], None]) -> None:
        try:
            step(clause)
        except NotUnderstood:
            self.result.unplaced += clause.spans
            clause.rest, clause.details = [], []

    def _account_for(self, clause: Clause) -> None:
        left = [*clause.rest, *(each for detail in clause.details for each in detail.phrases())]
        self.result.unplaced += clause.spans if clause.negations else []  # Nothing took the "not".
        for phrase in left:
            is_harmless = isinstance(phrase, Term) and (phrase.sort, phrase.value) in _HARMLESS
            if not is_harmless and not (
                isinstance(phrase, Noun)
                and (phrase.head == "chain" or (phrase.head, phrase.prep) == ("player", "for"))
            ):
                self.result.unplaced.append((phrase.start, phrase.end))

    def _introduce(self, clause: Clause) -> None:
        """The cards that the question names may be spoken of by the clauses after it."""
        inherit(clause, self.teller.subject)
        self.timeline.main_at = len(self.story.plays)
        subject = clause.subject
        seat = self.refs.seat(subject.owner) if subject and subject.head == "player" else None
        is_last = clause is self.result.clauses[-1]
        first = next((noun for noun in clause.nouns if not noun.prep), None)
        nouns = [each for each in clause.phrases() if isinstance(each, Noun)]
        is_used = clause.verb is not None and clause.verb.value in ("use", "chain", "summon")
        if first:
            take_from_the_hand(clause, first)
        for noun in [] if is_last else list(filter(_may_be_spoken_of, nouns)):
            is_its_object = noun is first and is_used and not clause.is_passive
            thing = self.refs.bind(noun, seat=seat if is_its_object else None)
            if is_its_object and noun.card and is_term(clause.verb, "verb", "summon"):
                self.refs.yet_to_come.add(thing)
        self.teller.subject = subject

    def _query(self, clause: Clause) -> None:
        story = self.story
        said = question.without_horizon(story, clause, time_in(clause, self.refs, self.timeline.pending))
        self.timeline.move_on(replace(said, time=replace(said.time, turns_ago=0)))
        if clause.subject and (_is_she(clause) or is_of_a_held_monster(clause, self.refs)):
            ungender(clause, self.refs)
        if is_term(clause.verb, "verb", "attack") and not said.time.phase and story.now.phase is Phase.MAIN1:
            story.now = Time(story.now.turn)  # The Main Phase that was told of is over by then.
        self.refs.subject = clause.subject
        read_circumstances(self.refs, clause)
        story.query = query = question.read_question(Asking(self.refs, clause, story.now, self.terms))
        if isinstance(query, Allowed):
            is_chained = isinstance(query.play, Use) and query.play.is_chained
            is_after = (
                said.is_later
                or self.timeline.is_later
                or clause.lead == "then"
                or (said.is_this_turn and bool(story.plays))
            )
            query.play.is_later |= is_after and not is_chained
            query.play.time = merged(query.play.time, said.time)
            if isinstance(query.play, Use):
                tie_to_what_was_told(story, query.play, said, self.terms)


def _is_she(clause: Clause) -> bool:
    """It is a player who draws."""
    is_a_draw = is_term(clause.verb, "verb", "draw")
    return clause.subject is not None and clause.subject.word == "she" and not is_a_draw


def _may_be_spoken_of(noun: Noun) -> bool:
    is_described = noun.head in ("spell", "trap") or (noun.head == "one" and bool(noun.traits))
    return noun.card is not None or noun.head == "monster" or is_described
