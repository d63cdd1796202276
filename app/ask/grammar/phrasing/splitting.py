"""Phrases to clauses."""

from app.ask.grammar.around import ADVERBS
from app.ask.grammar.clauses import PREDICATES, SUBORDINATE, Clause
from app.ask.grammar.lexicon import ING, PAST, Term
from app.ask.grammar.phrases import ACTS, Moment, Noun, Phrase, is_term

_HELPERS = frozenset({"aux", "can", "must"})
_NOMINATIVES = frozenset({"i", "he", "they", "we", "she", "im", "ive"})
_OBJECTLESS = frozenset(
    {"resolve", "die", "leave", "fizzle", "miss", "survive", "occur", "pass", "return_self"}
)


def clauses_of(phrases: list[Phrase]) -> list[Clause]:
    return _Splitter(phrases).split()


class _Splitter:
    def __init__(self, phrases: list[Phrase]) -> None:
        self.phrases, self.at = phrases, 0
        self.clauses = [Clause(opens_sentence=True)]
        self.current = self.clauses[0]  # the last clause, or one of its details

    def peek(self, offset: int) -> Phrase | None:
        index = self.at + offset
        return self.phrases[index] if 0 <= index < len(self.phrases) else None

    def past_adverbs(self, offset: int) -> int:
        while isinstance(each := self.peek(offset), Term) and each.sort in ADVERBS:
            offset += 1
        return offset

    def split(self) -> list[Clause]:
        for self.at, phrase in enumerate(self.phrases):  # noqa: B020
            if isinstance(phrase, Noun):
                self._noun(phrase)
            elif isinstance(phrase, Moment):
                self.current.rest.append(phrase)
            else:
                self._term(phrase)
            if not is_term(phrase, "stop"):
                self.clauses[-1].spans.append((phrase.start, phrase.end))
        return [each for each in self.clauses if not each.is_empty]

    def open(self, lead: str = "") -> Clause:
        last = self.clauses[-1]
        if last.is_empty:
            last.lead = lead if lead and (lead in SUBORDINATE or last.lead not in SUBORDINATE) else last.lead
            self.current = last
            return last
        self.current = Clause(lead, opens_sentence=last.stop in (".", "?"))
        self.clauses.append(self.current)
        return self.current

    def detail(self, lead: str) -> Clause:
        before = self.current.rest[-1] if self.current.rest else self.current.subject
        self.current = Clause(lead, host=before if isinstance(before, Noun) else None)
        self.clauses[-1].details.append(self.current)
        return self.current

    def _is_a_subject(self) -> bool:
        """Whether the noun here is followed by a verb of its own."""
        offset = self.past_adverbs(1)
        following = self.peek(offset)
        if not isinstance(following, Term):
            return False
        if following.sort in _HELPERS:
            then = self.peek(self.past_adverbs(offset + 1))
            is_question = isinstance(then, Noun) and not then.prep and following.value not in ("be", "was")
            is_asking = isinstance(then, Noun) and not then.prep and (then.head in ("it", "player"))
            is_asking |= (
                isinstance(then, Noun)
                and isinstance(self.peek(offset + 2), Term)
                and is_term(self.peek(offset + 2), "legal")
            )
            return not (is_question or is_asking)
        return following.sort == "say" or (following.sort == "verb" and following.form != ING)

    def _noun(self, noun: Noun) -> None:
        clause, main = self.current, self.clauses[-1]
        before = self.peek(-1)
        if (
            is_term(before, "join", "and", "or")
            and (listed := self._list_before())
            and self._continues(listed, noun)
        ):
            noun.prep = noun.prep or listed.prep
            noun.owner = noun.owner or (listed.owner if not noun.dets else "")
            (clause.subjects if listed in clause.subjects else clause.rest).append(noun)
            return
        if is_term(before, "join", "and", "or") and self._list_before():
            clause = main = self.open(before.value if isinstance(before, Term) else "")
        is_new = False
        if not noun.prep and (
            main.has_predicate or clause is not main or (main.subjects and not main.helpers)
        ):
            has_object = any(not each.prep for each in clause.nouns) or not clause.verb or clause.is_passive
            has_object |= bool(clause.nouns) or (clause.verb is not None and clause.verb.value in _OBJECTLESS)
            has_object |= isinstance(before, Moment) and before.unit.sort == "turn"
            is_nominative = noun.head == "player" and noun.word in _NOMINATIVES
            is_relative = clause.lead == "which" and not clause.subjects and not clause.verb
            is_new = not is_relative and (
                is_nominative or (self._is_a_subject() and (has_object or noun.head == "player"))
            )
            is_new &= not (main.is_inverted and not main.subjects)
        if is_new:
            clause = self._after_a_relative_time() if self.current.rest else self.open()
        is_dummy = noun.prep == "for" and noun.head == "player" and clause.peek("legal") and not clause.verb
        is_open = not (clause.subjects or clause.verb or "there" in clause.helpers)
        if is_dummy or (is_open and not noun.prep):
            noun.prep, clause.subjects = "", [noun]
        else:
            (main if noun.prep == "response" and main.verb else clause).rest.append(noun)

    def _after_a_relative_time(self) -> Clause:
        """In "the turn I Set it", the time belongs to the clause that follows it."""
        last = self.current.rest[-1]
        is_that_turn = isinstance(last, Moment) and last.unit.sort == "turn" and last.order in ("the", "same")
        if not (
            is_that_turn
            or (isinstance(last, Term) and last.is_("when", "this_turn", "next_turn") and "the" in last.word)
        ):
            return self.open()
        self.current.rest.pop()
        clause = self.open("when")
        is_after = isinstance(last, Term) and last.value == "next_turn"
        clause.rest.append(Term("when", "last_turn" if is_after else "earlier", "", last.start, last.end))
        return clause

    def _list_before(self) -> Noun | None:
        before = self.peek(-2)
        return before if isinstance(before, Noun) else None

    def _continues(self, listed: Noun, noun: Noun) -> bool:
        clause = self.current
        if listed in clause.subjects and not clause.has_predicate:
            return (
                not noun.prep
                and not (listed.place or _says_how_it_stands(listed))
                and (listed.head == "player") == (noun.head == "player")
                and (listed.head == "zone") == (noun.head == "zone")
            )
        is_had = is_term(clause.verb, "verb", "have", "get") and not noun.owner
        is_alike = listed.is_thing == noun.is_thing or "figure" in (listed.head, noun.head) or is_had
        return (
            not self._is_a_subject()
            and noun.head != "player"
            and (is_alike or bool(noun.prep))
            and listed in clause.rest
        )

    def _term(self, term: Term) -> None:
        clause, main = self.current, self.clauses[-1]
        if term.sort == "stop":
            self._stop(term)
        elif term.sort == "join":
            self._join(term)
        elif term.sort == "say":
            if main.is_inverted and not main.verb and main.peek("chatter"):
                main.rest = [term.like("unknown") if is_term(it, "chatter") else it for it in main.rest]
            elif not main.verb:
                main.subjects, main.helpers, main.negations = [], [], 0
            main.rest = (
                [each for each in main.rest if not is_term(each, "chatter")] if not main.verb else main.rest
            )
            self.open().is_claim = True
        elif term.sort in _HELPERS or term.sort == "there":
            self._helper(term)
        elif term.sort == "verb":
            self._verb(term)
        elif term.sort == "not" and self._denies_what_is_asked():
            clause.rest.append(term.like("flag", "reversed"))
        elif term.sort == "not":
            is_new = clause.has_predicate and is_term(self.peek(self.past_adverbs(1)), "verb")
            (self.open() if is_new else clause).negations += 1
        elif term.is_("prep", "without") and self._leads_a_verb() and not main.is_inverted:
            self.open().negations += 1
        elif term.sort == "want" or (
            term.is_("prep", "to", "by", "for", "from", "on") and self._leads_a_verb()
        ):
            return
        elif term.sort in ("wh", "link") or term.is_("flag", "whether"):
            is_trailing = (
                term.sort == "link"
                and not isinstance(self.peek(1), Noun)
                and not is_term(self.peek(1), "verb")
            )
            is_trailing |= (
                term.sort == "link"
                and (is_term(self.peek(-1), "prep") or main.peek("link") is None)
                and bool(main.subjects)
                and self._links_trail()
            )
            is_fresh = (main.has_predicate or (main.subjects and term.sort != "flag")) and not is_trailing
            (self.open() if is_fresh else clause).rest.append(term)
        elif term.sort in ("legal", "quality") and (waiting := self._awaiting_a_predicate(term)):
            waiting.rest.append(term)
        elif term.is_("flag", "again", "chained") and clause.lead in ("to", "ing") and main.verb:
            main.rest.append(term)  # "discard it to search again"
        elif term.sort in ("legal", "true") and self._is_a_tag(term):
            self.open().rest.append(term)
        else:
            clause.rest.append(term)

    def _denies_what_is_asked(self) -> bool:
        """ "Does it not resolve?" asks whether it fails, where "doesn't it resolve?" expects that it does."""
        main = self.clauses[-1]
        is_plain = "can" not in main.helpers and not (main.has_predicate or main.peek("wh"))
        return self.current is main and main.is_inverted and bool(main.subjects) and is_plain

    def _awaiting_a_predicate(self, term: Term) -> Clause | None:
        """As in "is the effect that banishes when it is summoned a Quick Effect?"."""
        helper = "do" if term.value in ("starts_chain", "cost") else "be"
        for clause in reversed(self.clauses):
            if clause.is_inverted and helper in clause.helpers and clause.subjects and not clause.verb:
                is_said = any(clause.peek(sort) for sort in PREDICATES)
                return None if is_said or (clause.stop and clause is not self.clauses[-1]) else clause
            if clause.opens_sentence or clause.lead not in SUBORDINATE:
                break
        return None

    def _links_trail(self) -> bool:
        """Whether links are numbered as in "Ash CL2", and not as in "CL2 Ash"."""
        first = next(index for index, each in enumerate(self.phrases) if is_term(each, "link"))
        before = self.phrases[first - 1] if first else None
        return is_term(self.peek(-1), "prep") or isinstance(before, Noun)

    def _is_a_tag(self, term: Term) -> bool:
        main = self.clauses[-1]
        if is_term(self.peek(1), "unknown") or is_term(self.peek(-1), "prep", "to", "on", "with", "under"):
            return False  # It may begin the name of a card that was not found.
        is_said_of_it = (
            main.is_inverted and "be" in main.helpers and not main.peek("legal") and term.sort == "legal"
        )
        return main.has_predicate and not is_said_of_it and not (term.value == "target" and main.verb is None)

    def _leads_a_verb(self) -> bool:
        return is_term(self.peek(self.past_adverbs(1)), "verb")

    def _stop(self, term: Term) -> None:
        main = self.clauses[-1]
        target = self.clauses[-2] if main.is_empty and len(self.clauses) > 1 else main
        target.stop = (
            term.value if target.stop != "?" and (term.value != "," or not target.stop) else target.stop
        )
        following = self.peek(1)
        is_before_a_detail = is_term(following, "join", "which") or (
            isinstance(following, Term)
            and following.sort == "verb"
            and following.form == ING
            and following.value != "have"
        )
        if term.value == "," and is_before_a_detail and main.verb:
            return
        self.open().opens_sentence = target.stop in (".", "?")

    def _join(self, term: Term) -> None:
        following = self.peek(1)
        if term.value in ("and", "or") and isinstance(following, Noun) and isinstance(self.peek(-1), Noun):
            return
        is_in_a_detail = term.value in ("and", "or") and self.current is not self.clauses[-1]
        if (
            is_in_a_detail
            and is_term(following, "verb")
            and (
                isinstance(following, Term) and self.current.verb and following.form == self.current.verb.form
            )
        ):
            self.detail(self.current.lead).host = None
            return
        main = self.clauses[-1]
        if (
            term.value == "and"
            and main.is_inverted
            and main.verb
            and isinstance(following, Term)
            and following.sort == "verb"
            and not following.form
            and following.value in ACTS
        ):
            self.detail("to").host = None
            return
        if term.value == "which" and not self.clauses[-1].is_empty:
            self.detail("which")
        else:
            self.open(term.value)

    def _helper(self, term: Term) -> None:
        clause, main = self.current, self.clauses[-1]
        name = term.value if term.sort == "aux" else term.sort
        if name == "do" and main.peek("wh", "much") and not main.verb:
            main.rest += [each for each in main.subjects if each.head == "figure"]
            main.subjects = [each for each in main.subjects if each.head != "figure"]
            main.helpers.append(name)
            return
        is_relative = clause.lead == "which" and not clause.has_predicate
        if clause is not main and not is_relative and not main.has_predicate:
            clause = self.current = main
        elif not is_relative and (main.has_predicate or clause is not main):
            if name == "can" and not main.verb and not main.peek("legal"):
                main.helpers.append(name)
                return
            clause = self._next_clause()
        elif clause.subjects and not clause.helpers and self._is_inverted_here(name):
            clause = self.open()
        is_first = not (clause.subjects or clause.helpers) and clause is self.clauses[-1]
        following = self.peek(1 + is_term(self.peek(1), "not"))
        is_first &= name != "there"
        clause.is_inverted |= is_first and (isinstance(following, Noun) and not following.prep)
        clause.is_inverted |= is_first and (is_term(following, "det") or is_term(following, "replay"))
        clause.is_inverted |= (
            is_first
            and name in ("be", "was")
            and term.word not in ("been", "being")
            and (clause.opens_sentence or name == "be")  # "it negated, was destroyed and ..."
            and is_term(following, "verb")
            and clause.lead not in (*SUBORDINATE, "and", "but")
        )
        clause.helpers.append(name)

    def _is_inverted_here(self, name: str) -> bool:
        following = self.peek(1)
        is_asking = name not in ("be", "was") or (
            isinstance(following, Noun) and following.head in ("it", "player")
        )
        return isinstance(following, Noun) and not following.prep and is_asking

    def _next_clause(self) -> Clause:
        """With no stop between them, the noun just before a verb is its subject as well."""
        before, following = self.peek(-1), self.peek(1)
        is_inverted = not is_term(self.peek(0), "verb") and isinstance(following, Noun) and not following.prep
        is_a_circumstance = isinstance(before, Noun) and before.prep == "under"
        before = (self.clauses[-1].subject or before) if is_a_circumstance else before
        clause = self.open()
        if (
            isinstance(before, Noun)
            and before.is_thing
            and not is_inverted
            and not is_term(self.peek(0), "there")
        ):
            clause.subjects = [before]
        return clause

    def _verb(self, term: Term) -> None:
        clause, main, before = self.current, self.clauses[-1], self.peek(-1)
        prep = before.value if isinstance(before, Term) and before.sort == "prep" else ""
        if clause.verb and clause.verb.value == "use" and not clause.rest and not prep and term.value in ACTS:
            clause.verb = term  # "performs a summon", "tries negating"
            return
        is_infinitive = (
            prep == "to" and not clause.peek("legal") and bool(clause.subjects) and not clause.helpers
        )
        host = self.peek(-2)
        is_infinitive |= (
            prep == "to" and isinstance(host, Noun) and host is clause.subject and host.aspect == "effect"
        )
        is_attribute = term.form == ING and clause.subjects and not {"be", "was"} & set(clause.helpers)
        is_attribute = is_attribute and (clause.is_inverted or bool(clause.rest) or clause.has_predicate)
        is_set_off = bool(prep) and clause.is_inverted and prep != "to" and not clause.peek("legal")
        is_taken = clause.verb is not None or (
            clause.has_predicate and not (clause.peek("legal") or clause.peek("replay"))
        )
        is_taken |= isinstance(before, Noun) and before.prep == "vs" and term.value in ACTS
        if not is_taken and not is_infinitive and not is_attribute and not is_set_off:
            clause.verb = term
            return
        if clause is not main and not main.has_predicate and not prep and term.form != ING:
            self.current, main.verb = main, term
            return
        is_hung_on_a_noun = isinstance(before, Noun) and before.is_thing and term.value in ACTS
        if prep or term.form == ING:
            self.detail(prep if prep in ("to", "by", "on") else "to" if prep == "for" else "ing").verb = term
        elif term.form == PAST and is_hung_on_a_noun and not isinstance(self.peek(1), Noun):
            self.detail("past").verb = term
        elif not term.form and is_hung_on_a_noun:
            self.detail("ing").verb = term
        elif is_term(before, "quality"):
            clause.verb = term
        else:
            self._next_clause().verb = term


def _says_how_it_stands(noun: Noun) -> bool:
    """ "Jinzo up and ..." is a clause already."""
    return any(each.sort in ("position", "state", "verb") and each.end == noun.end for each in noun.traits)
