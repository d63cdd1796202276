"""Which clause is the question."""

from itertools import accumulate

from app.ask.grammar.choosing import is_of_the_game
from app.ask.grammar.clauses import SUBORDINATE, Clause
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import Moment, Noun
from app.ask.story import Story


def asks(clause: Clause) -> bool:
    if (
        clause.peek("wh")
        or clause.peek("flag", "whether", "inverted")
        or clause.peek("edge", "last", "first")
    ):
        return True
    if clause.is_inverted:
        return clause.lead not in ("if", "because") or clause.opens_sentence
    return _is_bare(clause) and bool(clause.peek("legal")) and not clause.is_claim


def _is_bare(clause: Clause) -> bool:
    """ "Is that legal?", "can I?"."""
    is_empty_handed = all(noun.head in ("player", "it") for noun in clause.subjects) and not clause.nouns
    is_idle = clause.verb is None or clause.verb.value == "do"
    is_timed = any(isinstance(each, Moment) for each in clause.rest)
    return (
        is_empty_handed
        and is_idle
        and not is_timed
        and not clause.details
        and not any(clause.peek(sort) for sort in ("replay", "quality", "position", "state", "edge"))
    )


def _only_checks(clause: Clause) -> bool:
    return (clause.peek("true") is not None and _is_bare(clause)) or (
        clause.peek("true") is not None
        and clause.verb is not None
        and not any(map(is_of_the_game, clause.phrases()))
    )


def _names_another(clause: Clause, others: list[Clause]) -> bool:
    """Then it is a second question, and not the first one put the other way round."""
    named = {each.card for other in others for each in other.phrases() if isinstance(each, Noun)}
    is_of_a_figure = clause.subject is not None and clause.subject.head == "figure"
    nouns = (each for each in clause.phrases() if isinstance(each, Noun))
    return is_of_a_figure or any(each.card and each.card not in named for each in nouns)


def set_aside(clauses: list[Clause], first: Clause, second: Clause, *, wanted: Clause) -> list[Clause]:
    """Of two questions, the other one is taken out with what its own sentence says, and handed back.

    A play that the first asks about is told instead, where the second asks what comes of it.
    """
    if wanted is second and is_a_sequel(first, second):
        first.helpers, first.is_inverted = [each for each in first.helpers if each == "be"], False
        return []
    sentences = list(accumulate(each.opens_sentence for each in clauses))
    other = second if wanted is first else first
    its_sentence = sentences[clauses.index(other)]
    is_apart = its_sentence != sentences[clauses.index(wanted)]
    beside = (each for each, number in zip(clauses, sentences, strict=True) if number == its_sentence)
    gone = [other, *(each for each in beside if is_apart and wanted is first and each is not other)]
    clauses[:] = [each for each in clauses if each not in gone]
    return gone


def is_a_sequel(first: Clause, second: Clause) -> bool:
    is_a_play = first.verb is not None and first.verb.value in ("use", "chain", "summon", "attack", "negate")
    return is_a_play and "can" in first.helpers and ("can" not in second.helpers or second.lead == "then")


class Chooser:
    """Finds the question among the clauses, and whether it is put in reverse."""

    def __init__(self, story: Story, unplaced: list[tuple[int, int]]) -> None:
        self.story, self.unplaced = story, unplaced
        self.further: list[Clause] = []  # questions in their own right, which this reading leaves out

    def question_among(self, clauses: list[Clause]) -> Clause | None:
        """The one clause that asks. Those that only ask "right?" are taken out."""
        asking = [each for each in clauses if asks(each)]
        checks = [each for each in clauses if _only_checks(each)]
        claims = [each for each in clauses if each.is_claim and each not in checks]
        asking = [each for each in asking if each not in checks]
        question = next((each for each in asking if each.lead != "or"), None)
        if len(asking) > 1 and question and _is_bare(question) and not _is_bare(asking[1]):
            clauses.remove(question)
            question = asking[1]
        is_stated = question is None or bool(claims and _is_bare(question) and claims[-1].has_predicate)
        if is_stated:
            bare, question = question, self._statement(clauses, checks, claims)
            if bare:
                clauses.remove(bare)
                if question and not bare.peek("legal"):
                    question.negations = 0
        for check in checks:
            clauses.remove(check)
            verdict = check.peek("true")
            self.story.is_reversed ^= (
                is_stated
                and verdict is not None
                and (verdict.value == "no") != (check.is_negated and not check.is_inverted)
            )
        if (
            question
            and question.is_negated
            and (is_stated or not question.is_inverted)
            and not question.peek("wh", "why")
        ):
            self.story.is_reversed ^= True
        for other in [*asking, *claims]:
            if other is not question and other in clauses:
                clauses.remove(other)
                is_echo = (
                    (other.lead == "or" and not _names_another(other, clauses))
                    or other.is_claim
                    or _is_bare(other)
                )
                if not is_echo or any(
                    isinstance(each, Term) and each.sort == "unknown" for each in other.phrases()
                ):
                    self.unplaced += other.spans
                    self.further += [other] if other.lead != "or" and not other.is_claim else []
                elif other.is_claim:
                    self._named_in(other, clauses)
        return question

    def _named_in(self, claim: Clause, clauses: list[Clause]) -> None:
        """A card that only somebody's claim names is not known to be in play."""
        elsewhere = {each.card for clause in clauses for each in clause.phrases() if isinstance(each, Noun)}
        named = [each for each in claim.phrases() if isinstance(each, Noun) and each.card]
        self.unplaced += [(each.start, each.end) for each in named if each.card not in elsewhere]

    def _statement(self, clauses: list[Clause], checks: list[Clause], claims: list[Clause]) -> Clause | None:
        """A question put as a statement: "so it resolves, right?"."""
        if claims:
            return claims[0] if not checks or len(claims) == 1 else claims[-1]
        told = [each for each in clauses if each not in checks]
        for check in checks:
            index = clauses.index(check)
            if following := [
                each for each in clauses[index + 1 :] if each.lead == "that" or not clauses[:index]
            ]:
                return next(
                    (each for each in clauses[index + 1 :] if each.lead not in SUBORDINATE), following[0]
                )
            told = [each for each in clauses[:index] if each not in checks]
        marked = [index for index, each in enumerate(told) if each.stop == "?"]
        told = told[: marked[-1] + 1] if marked and not checks else told
        mains = [
            each
            for each in told
            if each.lead not in SUBORDINATE and (each.has_predicate or "can" in each.helpers)
        ]
        last = mains[-1] if mains else None
        is_able = last is not None and bool(
            "can" in last.helpers or last.peek("legal") or (last.peek("replay") and not last.verb)
        )
        is_told = (
            last is not None
            and last.verb is not None
            and last.verb.value in ("use", "chain", "attack", "summon", "have")
            and not last.peek("replay")
        )
        return last if checks or is_able or (marked and not is_told) else None
