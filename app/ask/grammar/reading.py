"""Clauses to a story. Every word ends up in a fact, the query or a courtesy, or is handed back unplaced."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

from app.ask.grammar import states
from app.ask.grammar.choosing import is_a_remark, mended
from app.ask.grammar.clauses import SUBORDINATE, Clause, clauses_of
from app.ask.grammar.lexicon import ING, PAST, Term
from app.ask.grammar.phrases import Noun, phrases_of
from app.ask.grammar.plays import uses, verbs, wording
from app.ask.grammar.plays.reader import Plays
from app.ask.grammar.queries import question
from app.ask.grammar.queries.asker import Asking
from app.ask.grammar.queries.choosing import Chooser
from app.ask.grammar.referents import NotUnderstood, Referents, is_in_play
from app.ask.grammar.settling import settle
from app.ask.grammar.times import Said, merged, time_in
from app.ask.story import (
    ASKER,
    OPPONENT,
    Allowed,
    Replaying,
    Story,
    Thing,
    Time,
    Use,
    Versus,
    across,
)
from app.effects.terms import Phase, Position, Window
from app.engine.situation import RuleSet

Span = tuple[int, int]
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
    unplaced: list[Span] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)


def read(terms: list[Term]) -> Reading:
    return _Reader(terms).read()


class _Reader:
    def __init__(self, terms: list[Term]) -> None:
        self.result = Reading()
        self.story = self.result.story
        self.refs = Referents(self.story)
        self.terms = [term for term in terms if not self._is_a_setting(term)]
        self.pending: Said | None = None  # a time that was given before its clause
        self.subject: Noun | None = None  # of the clause before
        self.main_at = 0  # where the plays of the last main clause begin
        self.is_later = False

    def _is_a_setting(self, term: Term) -> bool:
        if term.is_("flag", "tcg", "ocg"):
            self.story.rules = RuleSet(term.value)
        self.story.is_tag |= term.is_("flag", "tag")
        return term.is_("flag", "tag", "tcg", "ocg")

    def read(self) -> Reading:
        clauses = mended([each for each in clauses_of(phrases_of(self.terms)) if not is_a_remark(each)])
        self.result.clauses = clauses
        asked = Chooser(self.story, self.result.unplaced).question_among(clauses)
        recent: list[Thing] = []
        for clause in clauses:
            self.refs.in_clause = []
            if clause is asked:
                self._attempt(clause, self._introduce)
                recent, said, self.pending = list(self.refs.recent), self.pending, None
            else:
                self._attempt(clause, self._fact)
                self._account_for(clause)
        if asked:
            self.refs.recent = [each for each in self.refs.recent if each not in recent] + recent
            self.refs.in_clause, self.pending = [], said or self.pending
            self._attempt(asked, self._query)
            self._account_for(asked)
        elif self.story.query is None:
            question.unasked(self.story, len(clauses), is_later=self.is_later)
        settle(self.story)
        return self.result

    def _attempt(self, clause: Clause, step: Callable[[Clause], None]) -> None:
        try:
            step(clause)
        except NotUnderstood:
            self.result.unplaced += clause.spans
            clause.rest, clause.details = [], []

    def _account_for(self, clause: Clause) -> None:
        left = [*clause.rest, *(each for detail in clause.details for each in detail.phrases())]
        for phrase in left:
            is_harmless = isinstance(phrase, Term) and (phrase.sort, phrase.value) in _HARMLESS
            if not is_harmless and not (
                isinstance(phrase, Noun)
                and (phrase.head == "chain" or (phrase.head, phrase.prep) == ("player", "for"))
            ):
                self.result.unplaced.append((phrase.start, phrase.end))

    def _introduce(self, clause: Clause) -> None:
        """The cards that the question names may be spoken of by the clauses after it."""
        self._inherit(clause)
        self.main_at = len(self.story.plays)
        subject = clause.subject
        seat = self.refs.seat(subject.owner) if subject and subject.head == "player" else None
        is_last = clause is self.result.clauses[-1]
        first = next((noun for noun in clause.nouns if not noun.prep), None)
        is_used = clause.verb is not None and clause.verb.value in ("use", "chain", "summon")
        for noun in (
            []
            if is_last
            else [
                each
                for each in clause.phrases()
                if isinstance(each, Noun)
                and (
                    each.card
                    or (
                        each.head in ("monster", "spell", "trap", "one")
                        and (each.traits or each.head == "monster")
                    )
                )
            ]
        ):
            self.refs.bind(noun, seat=seat if noun is first and is_used and not clause.is_passive else None)
        self.subject = subject

    def _query(self, clause: Clause) -> None:
        story = self.story
        said = question.without_horizon(story, clause, time_in(clause, self.refs, self.pending))
        if said.is_next_turn or (said.time.turn and story.now.turn and said.time.turn != story.now.turn):
            self._turn_passes(said.time.turn)
        story.now = merged(story.now, said.time)
        self._circumstances(clause)
        story.query = query = question.read_question(Asking(self.refs, clause, story.now, self.terms))
        if isinstance(query, Allowed):
            is_chained = isinstance(query.play, Use) and query.play.is_chained
            is_after = (
                said.is_later
                or self.is_later
                or clause.lead == "then"
                or (said.is_this_turn and bool(story.plays))
            )
            query.play.is_later |= is_after and not is_chained
            query.play.time = merged(query.play.time, said.time)

    def _turn_passes(self, to: str | None) -> None:
        story = self.story
        for play in story.plays:
            play.time = replace(
                play.time, turns_ago=play.time.turns_ago + 1, turn=play.time.turn or story.now.turn
            )
        for thing in story.things:
            thing.arrived_this_turn = thing.has_attacked = False
        story.now = Time(turn=to or (story.now.turn and across(story.now.turn)))

    def _circumstances(self, clause: Clause) -> None:
        """ "Under Jinzo", "with 1500 LP", "with no cards in hand"."""
        refs, subject = self.refs, clause.subject
        seat = (refs.seat(subject.owner) if subject else None) or ASKER
        for part in (clause, *clause.details):
            for noun in part.take_nouns(
                "with",
                "at",
                "on",
                test=lambda noun: (
                    noun.head == "figure" and noun.stat in ("", "lp") and set(noun.figures) <= {"lp"}
                ),
            ):
                states.read_figure(refs, noun, [seat])
            for noun in part.take_nouns("with", "without", test=partial(_is_a_circumstance, clause=part)):
                inner = Clause(rest=[noun], negations=int(noun.prep == "without"))
                noun.prep = ""
                states.read_having(refs, inner, refs.seat(noun.owner) or (None if noun.card else seat))
            for noun in part.take_nouns("during", test=lambda noun: noun.aspect == "attack"):
                refs.attack(refs.seat(noun.owner))
            if not (
                part.verb
                and part.verb.value in ("survive", "attack")
                and not any(each.card for each in part.nouns)
            ):
                for noun in part.take_nouns("under"):
                    states.applying(refs, refs.bind(noun))
        refs.recent = [each for each in refs.recent if each in refs.in_clause] + [
            each for each in refs.recent if each not in refs.in_clause
        ]
        refs.in_clause = []

    def _inherit(self, clause: Clause) -> None:
        """A verb with no subject goes on from the clause before."""
        before, verb = self.subject, clause.verb
        if clause.subjects or verb is None or clause.is_inverted:
            return
        has_object = any(noun.is_thing and not noun.prep for noun in clause.nouns)
        is_done_to_it = clause.is_passive or (
            verb.form == PAST
            and not has_object
            and verb.value not in ("attack", "search", "draw", "summon", "negate", "resolve", "get", "have")
        )
        if "can" in clause.helpers and not is_done_to_it and clause.lead != "and":
            clause.subjects = [Noun(0, 0, head="player", owner=ASKER)]
        elif is_done_to_it and clause.peek("flag", "directly"):
            clause.subjects = [
                before if before and before.head == "player" else Noun(0, 0, head="player", owner=ASKER)
            ]
        elif is_done_to_it and verb.word != "card":
            clause.subjects = [Noun(0, 0, head="it")]
        elif (
            before
            and (clause.lead in ("and", "then", "but") or verb.form in ("s", ING))
            and not (is_done_to_it and before.head == "player")
        ):
            clause.subjects = [before]
        elif not is_done_to_it and verb.form != "s" and not clause.peek("replay"):
            clause.subjects = [
                Noun(
                    0,
                    0,
                    head="player",
                    owner=before.owner
                    if before and before.head == "player" and not clause.opens_sentence and verb.form != PAST
                    else ASKER,
                )
            ]

    def _fact(self, clause: Clause) -> None:
        story = self.story
        if self._tells_how_it_came(clause):
            return
        self._inherit(clause)
        _gendered(clause, self.refs)
        said, self.pending = time_in(clause, self.refs, self.pending), None
        self.subject = clause.subject or self.subject
        self._circumstances(clause)
        if clause.verb is None:
            self._verbless(clause, said)
            return
        if self._is_a_state(clause):
            self._move_on(said)
            return
        time = self._time_of(clause, said)
        is_only_a_bound = (
            clause.lead == "before"
            and not clause.opens_sentence
            and not any(getattr(each, "card", None) for each in clause.phrases())
        )
        is_of_none = any("no" in noun.dets and not noun.prep for noun in (*clause.subjects, *clause.nouns))
        if (
            is_of_none
            or clause.is_negated
            or "can" in clause.helpers
            or clause.take("state", "unused")
            or is_only_a_bound
        ):
            self._denied(clause)
            return
        at = len(story.plays)
        if clause.peek("flag", "declaring") and clause.lead == "when":
            story.now = replace(
                story.now, phase=Phase.BATTLE, windows=story.now.windows or (Window.DECLARATION,)
            )
        plays = Plays(self.refs, clause, time)
        if play := verbs.read_verb(plays):
            play.is_later |= (said.is_later or clause.lead == "then") and not (
                isinstance(play, Use) and play.is_chained
            )
            story.plays += [play, *plays.later]
        self._order(clause, at)

    def _tells_how_it_came(self, clause: Clause) -> bool:
        """An aside such as "(Link Summoned)"."""
        verb, thing = clause.verb, self.refs.last(is_in_play)
        is_aside = verb is not None and verb.value == "summon" and verb.form == PAST and not clause.lead
        if (
            not (verb and thing and is_aside)
            or clause.subjects
            or any(noun.is_thing for noun in clause.nouns)
        ):
            return False
        method = clause.take("method")
        self.refs.attribute(thing, verb, method.value if method else "")
        if place := clause.take_zone("on", "in"):
            self.refs.locate(thing, place)
        return True

    def _order(self, clause: Clause, at: int) -> None:
        """In "I chain it when he attacks", the attack comes first."""
        plays = self.story.plays
        if clause.lead not in SUBORDINATE or clause.opens_sentence or clause.lead == "before":
            self.main_at = at
            return
        added = plays[at:]
        del plays[at:]
        index = min(self.main_at, len(plays))
        plays[index:index] = added
        if clause.lead == "after" and added:
            following = plays[index + len(added) :]
            self.is_later |= not following
            for play in following[:1]:
                play.is_later = not (isinstance(play, Use) and play.is_chained)

    def _time_of(self, clause: Clause, said: Said) -> Time:
        story, time = self.story, said.time
        if time.turns_ago:
            return time
        is_use = clause.verb is not None and clause.verb.value not in ("attack", "summon", "hit")
        is_over = time.is_earlier or (
            clause.is_past and (said.is_this_turn or (is_use and time.phase in (Phase.DRAW, Phase.STANDBY)))
        )
        is_over |= said.is_this_turn and clause.verb is not None and clause.verb.value == "set"
        if is_over:
            story.now = replace(story.now, turn=story.now.turn or time.turn)
            return Time(turn=time.turn, is_earlier=True)
        self._move_on(said)
        return story.now

    def _move_on(self, said: Said) -> None:
        story = self.story
        if said.time.turns_ago:
            return
        if said.is_next_turn or (said.time.turn and story.now.turn and said.time.turn != story.now.turn):
            self._turn_passes(said.time.turn)
        story.now = merged(story.now, said.time)

    def _is_a_state(self, clause: Clause) -> bool:
        refs, verb, subject = self.refs, clause.verb, clause.subject
        assert verb
        if verb.value == "enter" or verb.value == "pass":
            self._move_on(
                Said(Time(phase=Phase.BATTLE)) if verb.value == "enter" else Said(is_next_turn=True)
            )
        elif verb.value not in ("cancel", "retarget", "choose") and clause.take("replay"):
            self._replay(clause)
        elif verb.value == "have" and subject and subject.head == "zone":
            clause.take_noun("in", "on", test=lambda noun: noun.head == "it")
            clause.rest.append(replace(subject, prep="in"))
            states.read_having(refs, clause, refs.seat(subject.owner) or ASKER)
        elif verb.value in ("have", "get") and subject and subject.is_thing:
            self._thing_has(clause, refs.bind(subject, is_in_play))
        elif verb.value == "have" or (
            verb.value == "get" and (verb.form == PAST or any(noun.head == "figure" for noun in clause.nouns))
        ):
            seat = refs.seat(subject.owner) if subject else ASKER
            states.read_having(refs, clause, seat, controls=verb.word.startswith(("control", "sit", "end")))
            self._details(clause)
        elif verb.value == "get":
            clause.verb = verb.like(
                "verb",
                "summon"
                if any(each.value == "up" for noun in clause.nouns for each in noun.traits)
                else "search",
                verb.form,
            )
            return False
        elif (
            verb.value in ("banish", "negate")
            and clause.helpers == ["be"]
            and not clause.rest
            and subject
            and not self.story.plays
            and not subject.aspect
            and clause.lead not in ("if", "when")
        ):
            subject.traits.append(verb)
            states.read_being(refs, clause, None)
        elif verb.value == "work" and verb.form in (ING, PAST) and verb.word.startswith("appl") and subject:
            return False
        else:
            return False
        return True

    def _details(self, clause: Clause) -> None:
        """ "I have a Wyrm in my GY to banish", "Fiendish Chain is face-up targeting it"."""
        plays = Plays(self.refs, clause, self.story.now)
        for detail in list(clause.details):
            thing = (detail.host.thing if detail.host else None) or next(iter(self.refs.in_clause), None)
            if detail.lead == "to" and not any(noun.card for noun in detail.nouns):
                detail.rest = [
                    each
                    for each in detail.rest
                    if isinstance(each, Term) and each.sort in ("unknown", "chatter")
                ]
            elif (
                thing
                and detail.verb
                and detail.verb.value in ("target", "equip", "negate", "attach")
                and not thing.is_monster
            ):
                if aimed := detail.take_noun("", "to", "on"):
                    thing.tied_to, thing.position = (
                        self.refs.bind(aimed, is_in_play),
                        thing.position or Position.FACE_UP,
                    )
            elif thing:
                wording.describe(plays, thing, detail)
            else:
                continue
            clause.details.remove(detail)
            clause.rest += detail.rest
        held = next((each for each in self.refs.in_clause if each.known and not each.is_monster), None)
        if held and (aimed := clause.take_noun("on")):
            held.tied_to, held.position = self.refs.bind(aimed, is_in_play), Position.FACE_UP

    def _thing_has(self, clause: Clause, thing: Thing) -> None:
        """ "It has 2000 ATK", "it had its effect negated", "my monster has Fiendish Chain on it"."""
        if (
            sum(
                noun.head == "figure" and not noun.stat and "def" not in noun.figures for noun in clause.nouns
            )
            > 1
        ):
            raise NotUnderstood
        for noun in clause.take_nouns("", test=lambda noun: noun.head != "player"):
            if noun.head == "figure":
                none = {noun.stat: 0} if "no" in noun.dets or clause.is_negated else {}
                figures = (
                    noun.figures
                    or none
                    or ({noun.stat or "atk": noun.count} if noun.count is not None else {})
                )
                for stat, figure in figures.items():
                    self.refs.measure(thing, stat, figure)
            elif noun.aspect and (
                negated := next(
                    (each for each in clause.details if each.verb and each.verb.value == "negate"), None
                )
            ):
                clause.details.remove(negated)
                noun.thing, negated.subjects = thing, [noun]
                self.story.plays += filter(
                    None, [verbs.read_verb(Plays(self.refs, negated, Time(is_earlier=True)))]
                )
                clause.rest += negated.rest
            elif noun.card:
                clause.take_noun("on", "to", test=lambda noun: noun.head == "it")
                other = self.refs.bind(noun)
                other.tied_to, other.position = thing, Position.FACE_UP
            elif not noun.aspect:
                raise NotUnderstood
        if state := clause.take("state"):
            self.refs.attribute(thing, state)
        clause.details = [
            each
            for each in clause.details
            if not (each.verb and each.verb.value in ("equip", "attach") and not each.rest)
        ]

    def _denied(self, clause: Clause) -> None:
        """What was not done leaves nothing behind, but the card that it names is there."""
        verb = clause.verb
        assert verb
        if "can" in clause.helpers or verb.value not in (
            "use",
            "chain",
            "flip",
            "summon",
            "attack",
            "negate",
            "resolve",
            "search",
            "target",
            "draw",
            "trigger",
            "work",
            "destroy",
            "discard",
            "tribute",
            "pay",
            "set",
            "leave",
            "banish",
        ):
            raise NotUnderstood
        subject = clause.subject
        seat = self.refs.seat(subject.owner) if subject and subject.head == "player" else None
        for noun in (*clause.subjects, *clause.take_nouns("", "to", "with")):
            if noun.card:
                self.refs.bind(noun, seat=seat)
        clause.take("method"), clause.take("flag", "declaring"), clause.take("flag", "chained")

    def _replay(self, clause: Clause) -> None:
        clause.take_nouns("", test=lambda noun: noun.aspect == "attack")
        self.refs.attack(
            self.refs.seat(clause.subject.owner)
            if clause.subject and clause.subject.head == "player"
            else None
        )
        if not any(isinstance(each, Replaying) for each in self.story.plays):
            self.story.plays.append(Replaying(chooses=clause.lead == "after"))

    def _verbless(self, clause: Clause, said: Said) -> None:
        refs, _story, subject = self.refs, self.story, clause.subject
        if subject and subject.head == "it" and not clause.rest and (said != Said()):
            clause.subjects, subject = [], None
        if clause.take("replay"):
            self._replay(clause)
        elif subject and subject.card and clause.helpers and not clause.rest and said == Said():
            refs.bind(subject)
        elif "there" in clause.helpers:
            states.read_having(refs, clause, None)
            self._details(clause)
        elif subject is None and not clause.rest:
            self.pending = said if said.time.turns_ago or said.time.is_earlier or said.is_later else None
            clause.negations = 0
        elif (
            subject
            and (subject.is_thing or subject.figures)
            and not clause.helpers
            and self._is_a_bare_play(clause, subject)
        ):
            self._bare_play(clause, subject, said)
            return
        elif subject and any(noun.prep == "vs" for noun in clause.nouns):
            other = clause.take_noun("vs", test=lambda noun: True)
            assert other
            for noun, seat in ((subject, ASKER), (other, OPPONENT)):
                states.read_having(refs, Clause(rest=[_unmarked(noun)]), seat)
        else:
            states.read_being(refs, clause, None)
            self._details(clause)
            for thing in refs.in_clause:
                thing.arrived_this_turn &= not said.time.turns_ago
        self._move_on(said)

    def _is_a_bare_play(self, clause: Clause, subject: Noun) -> bool:
        """ "CL2 Ash", "Veiler on Stratos", "after Pot of Duality", "A vs B"."""
        if subject.aspect in ("attack", "summon"):
            return True
        is_described = subject.place or any(each.sort in ("position", "state") for each in subject.traits)
        is_versus = any(
            noun.prep == "vs" and (noun.card or noun.figures or noun.aspect) for noun in clause.nouns
        )
        if is_versus or clause.peek("link"):
            return True
        if (
            is_described
            or clause.peek("position")
            or clause.peek("state")
            or not (subject.card or subject.aspect)
        ):
            return False
        is_aimed = any(
            noun.is_thing and noun.prep in ("on", "to", "response", "against", "into")
            for noun in clause.nouns
        )
        return bool(
            is_aimed
            or subject.aspect
            or clause.details
            or clause.lead in ("after", "then")
            or clause.peek("flag", "chained")
        )

    def _bare_play(self, clause: Clause, subject: Noun, said: Said) -> None:
        story, refs = self.story, self.refs
        at = len(story.plays)
        time = self._time_of(clause, said)
        if other := clause.take_noun("vs", test=lambda noun: noun.is_thing or bool(noun.figures)):
            first, second = refs.bind(subject), refs.bind(other)
            for detail in list(clause.details):
                wording.describe(Plays(refs, clause, time), second, detail)
                clause.details.remove(detail)
                clause.rest += detail.rest
            first.seat, second.seat = (
                first.seat or across(second.seat or OPPONENT),
                second.seat or across(first.seat or ASKER),
            )
            story.query = Versus(first, second)
            return
        if subject.aspect in ("attack", "summon"):
            if subject.aspect == "summon" and subject.count:
                user = next((each.card.seat for each in story.plays if isinstance(each, Use)), None)
                story.summons[refs.seat(subject.owner) or across(user or ASKER)] = subject.count
            else:
                uses.event_of(Plays(refs, clause, time), subject)
            return
        clause.verb, clause.subjects = Term("verb", "use"), []
        clause.rest.insert(0, subject)
        if play := verbs.read_verb(Plays(refs, clause, time)):
            story.plays.append(play)
            if isinstance(play, Use) and clause.lead == "after" and not play.on:
                play.is_resolved = True
        self._order(clause, at)


def _unmarked(noun: Noun) -> Noun:
    noun.prep = ""
    return noun


def _gendered(clause: Clause, refs: Referents) -> None:
    subject, verb = clause.subject, clause.verb
    if subject and verb and subject.head == "player" and subject.word in ("he", "she", "hes", "shes"):
        is_done_to_it = (
            clause.is_passive and verb.word != "card" and verb.value not in ("attack", "hit")
        ) or verb.value in ("die", "leave")
        if is_done_to_it and refs.last(lambda thing: thing.is_monster):
            subject.head, subject.owner = "it", ""


def _is_a_circumstance(noun: Noun, clause: Clause) -> bool:
    if noun.head == "zone":
        return True
    if not noun.is_thing or noun.aspect or (noun.head == "one" and noun.dets == {"no"}):
        return False
    is_described = noun.place is not None or any(
        each.start > noun.start and each.end == noun.end for each in noun.traits
    )
    is_means = clause.verb is not None and clause.verb.value in (
        "attack",
        "chain",
        "negate",
        "stop",
        "hit",
        "target",
        "destroy",
    )
    is_only_means = is_means and not any(
        each.is_thing and each.card for each in (*clause.subjects, *clause.nouns) if each is not noun
    )
    is_had = clause.verb is None or clause.verb.value in ("use", "have")
    return (
        (is_described and not (is_only_means and noun.card and noun.place and noun.place.zone == "hand"))
        or "no" in noun.dets
        or noun.prep == "without"
        or (is_had and not (noun.card and clause.peek("legal", "chain")))
    )
