"""Spanish and Portuguese clauses as English has them: with a subject, and a question turned round."""

from dataclasses import dataclass, field, replace

from app.ask.grammar.lexicon import PAST, PLURAL
from app.ask.grammar.tongues.glosses import (
    INTRANSITIVE,
    NONE,
    OF_CARDS,
    PARTICIPLE,
    TIMES,
    Gloss,
    at,
    clause,
)
from app.ask.grammar.tongues.romance_complements import complements, is_a_card
from app.ask.grammar.tongues.romance_nouns import head_of, with_noun_phrases
from app.ask.grammar.tongues.romance_words import is_finite, settled

_CONDITIONS = ("if", "when", "while", "after", "before", "because", "which")
_BESIDE_THE_VERB = frozenset({"clitic", "not", "flag", "when"})
_EDGES = frozenset({"stop", "join", "say"})


def reordered(glosses: list[Gloss], language: str) -> list[Gloss]:
    clauses = _clauses(with_noun_phrases(settled(glosses)), language)
    asked = _question_among(clauses)
    result: list[Gloss] = []
    for each in clauses:
        result += each.in_english(is_asked=each is asked)
    return _without_idle_commas(result)


def _without_idle_commas(glosses: list[Gloss]) -> list[Gloss]:
    pairs = zip([NONE, *glosses], glosses, strict=False)
    return [each for before, each in pairs if not (each.is_("stop", ",") and before.sort in ("", "stop"))]


def _clauses(glosses: list[Gloss], language: str) -> list["_Clause"]:
    clauses = [_Clause(language)]
    for index, gloss in enumerate(glosses):
        last = clauses[-1]
        if gloss.sort in _EDGES and not _joins_nouns(glosses, index, last):
            clauses.append(_Clause(language, gloss, last))
        elif (
            is_finite(gloss)
            and last.index_of_the_verb(last.words) is not None
            and not last.awaits_an_infinitive
        ):
            cut = _start_of_a_run_on(last.words)
            clauses.append(_Clause(language, gloss.saying(","), last, [*last.words[cut:], gloss]))
            del last.words[cut:]
        else:
            last.words.append(
                replace(gloss, marks={"infinitive"} | gloss.marks & {"card"})
                if last.takes_as_infinitive(gloss)
                else gloss
            )
    return clauses


def _joins_nouns(glosses: list[Gloss], index: int, last: "_Clause") -> bool:
    is_a_list = glosses[index].is_("join", "and", "or") and at(glosses, index - 1).sort == "phrase"
    is_a_list &= at(glosses, index + 1).sort == "phrase" and at(glosses, index + 1).value not in (
        "who",
        "player",
    )
    return is_a_list and not any(map(is_finite, last.words))


def _start_of_a_run_on(words: list[Gloss]) -> int:
    cut = len(words)
    while at(words, cut - 1).sort in _BESIDE_THE_VERB and not at(words, cut - 1).is_(
        "when", "this_turn", "last_turn"
    ):
        cut -= 1
    is_a_player = at(words, cut - 1).value in ("who", "player") and at(words, cut - 2).sort != "prep"
    follows_an_object = is_a_card(at(words, cut - 1)) and is_a_card(at(words, cut - 2))
    return cut - (is_a_player or follows_an_object)


def _question_among(clauses: list["_Clause"]) -> "_Clause | None":
    """The last main clause before a question mark. One that ends in "¿verdad?" is left as it stands."""
    marked = [index for index, each in enumerate(clauses) if each.lead.is_("stop", "?")]
    told = clauses[: marked[0] if marked else None]
    last = max((index for index, each in enumerate(told) if each.words), default=0)
    starts = [index for index, each in enumerate(told[: last + 1]) if each.lead.is_("stop", ".")]
    sentence = told[max(starts, default=0) :]
    if any(word.sort == "true" or word.text.startswith("is th") for each in sentence for word in each.words):
        return None
    main = [each for each in sentence if each.is_main and any(map(is_finite, each.words))]
    able = [each for each in main if any(word.sort in ("can", "legal") for word in each.words)]
    return next(reversed(able or main), None)


@dataclass(eq=False)
class _Clause:
    language: str
    lead: Gloss = NONE
    earlier: "_Clause | None" = None
    words: list[Gloss] = field(default_factory=list)
    subject: list[Gloss] = field(default_factory=list)
    clitics: set[str] = field(default_factory=set)

    @property
    def is_main(self) -> bool:
        if self.lead.is_("join", "and", "or") and self.earlier and self.earlier.words:
            return self.earlier.is_main
        return not self.lead.is_("join", *_CONDITIONS) and self.lead.sort != "say"

    @property
    def awaits_an_infinitive(self) -> bool:
        return at(self.words, len(self.words) - 1).sort in ("can", "must", "want")

    def takes_as_infinitive(self, gloss: Gloss) -> bool:
        """Portuguese drops the r in "posso ativá-la", and in speech."""
        return self.awaits_an_infinitive and gloss.sort == "verb"

    def in_english(self, *, is_asked: bool) -> list[Gloss]:
        lead = [self.lead] if self.lead is not NONE else []
        self.clitics = {each.value for each in self.words if each.sort == "clitic"}
        words = [each for each in self.words if each.sort != "clitic"]
        index = self.index_of_the_verb(words)
        if index is None:
            return [*lead, *complements(self.lead, self._with_clitics(NONE, words))]
        verb, front, rest = words[index], words[:index], words[index + 1 :]
        marks = verb.marks & {PAST} | {each.sort for each in front if each.sort == "not"}
        adverbs = [each for each in front if each.sort in ("flag", "when")]
        front = [each for each in front if each.sort not in ("not", "flag", "when")]
        if any(each.is_("wh", "who", "happens") for each in front):
            return [*lead, *front, *self._said(verb, marks, rest + adverbs, is_asked=False)]
        front, topic = _split_at_the_subject(front)
        if _is_first_person(verb, topic, self.clitics):
            marks |= {PAST} & verb.marks
            self.subject = [verb.saying("i")]
            rest = rest[head_of(at(rest, 0)).is_("who", "1") :]
        else:
            marks = {each for each in marks if each != PAST or not verb.has("1")}
            marks |= {PAST} if verb.has("1") and not verb.has(PAST) else set()
            self.subject, topic = self._third_person(verb, topic, rest, is_asked)
        if topic and topic[0].value == "who":
            rest += topic[1:]
        elif topic:
            self.clitics.discard("it")
            place = next(
                (at + 1 + each.has("card") for at, each in enumerate(rest) if each.has("infinitive")), 0
            )
            rest[place:place] = topic
        if at(front, 0).is_("prep", "to", "at") and is_a_card(at(front, 1)):
            front, rest = front[2:], [*rest, *front[:2]]
        opening = (
            [*complements(NONE, front), verb.saying(",")]
            if front and front[0].sort != "wh" and not front[0].is_("edge", "last")
            else front
        )
        return [*lead, *opening, *self._said(verb, marks, rest + adverbs, is_asked)]

    def index_of_the_verb(self, words: list[Gloss]) -> int | None:
        finite = next((index for index, each in enumerate(words) if is_finite(each)), None)
        if finite is not None or self.language != "pt" or self.is_main:
            return finite
        # The future subjunctive is spelt like the infinitive: "se ele ativar".
        is_a_condition = self.lead.is_("join", "if", "when", "and") or at(words, 0).sort == "phrase"
        return next((at for at, each in enumerate(words) if each.has("infinitive") and is_a_condition), None)

    def _third_person(
        self, verb: Gloss, named: list[Gloss], rest: list[Gloss], is_asked: bool
    ) -> tuple[list[Gloss], list[Gloss]]:
        """The subject, and what stands before the verb without being its subject."""
        main = next((each for each in rest if each.has("infinitive")), NONE) if verb.sort == "can" else verb
        is_impersonal = verb.has("anyone") or (verb.sort in ("can", "must") and "self" in self.clitics)
        if (is_impersonal and not main.is_("aux")) or (main is NONE and named and named[0].value == "card"):
            return [verb.saying("i")], named
        if named or (self.lead.is_("join", "which") and not verb.has(PLURAL)):
            return named, []
        if verb.is_("aux", "be") and at(rest, 0).sort == "legal" and at(rest, 1).has("infinitive"):
            return [verb.saying("it")], []
        if subject := self._subject_after(verb, main, rest):
            return subject, []
        return [verb.saying(self._unsaid_subject(verb, main, rest, is_asked))], []

    def _subject_after(self, verb: Gloss, main: Gloss, rest: list[Gloss]) -> list[Gloss]:
        bare = [index for index, each in enumerate(rest) if at(rest, index - 1).sort != "prep"]
        if (player := next((each for each in bare if rest[each].value == "player"), None)) is not None:
            return [rest.pop(player)]
        first = next((index for index, each in enumerate(rest) if each.sort == "phrase"), None)
        if first is None or at(rest, first - 1).sort == "prep" or rest[first].value in (*TIMES, "zone"):
            return []
        if verb.sort in ("can", "must") and main in rest[first:]:
            end = rest.index(main)
        elif self._has_no_object(main, rest[first], at(rest, first - 1)) or _has_two_cards(
            main, rest[first:]
        ):
            end = first + 1
        else:
            return []
        subject = rest[first:end]
        del rest[first:end]
        return subject

    def _has_no_object(self, verb: Gloss, noun: Gloss, before: Gloss) -> bool:
        if verb.is_("aux", "be"):
            return before.has(PARTICIPLE) or before.sort in ("legal", "quality") or noun.value == "card"
        if (
            noun.value in ("who", "player")
            or verb.value in INTRANSITIVE - {"work"}
            or self.clitics & {"self", "it"}
        ):
            return True
        is_an_effect = head_of(noun).is_("aspect", "effect") and verb.has("3") and not self.clitics
        is_an_effect &= self._last_subject() != "he" and not self.lead.is_("join", "and")
        is_an_attacker = verb.value == "attack" and self.language == "es" and noun.value in ("card", "noun")
        is_done_to_me = verb.value in ("protect", "hit") and "me" in self.clitics
        return (
            verb.value == "work"
            or is_done_to_me
            or is_an_attacker
            or (verb.value in ("use", "target") and is_an_effect)
        )

    def _unsaid_subject(self, verb: Gloss, main: Gloss, rest: list[Gloss], is_asked: bool) -> str:
        before = self._last_subject()
        if verb.sort == "there" or (verb.is_("verb", "have") and self._is_impersonal(rest, before)):
            return "there"
        if main.is_("aux") and any(each.sort == "legal" for each in rest):
            return "it"
        if verb.has(PLURAL) and "self" not in self.clitics and not main.is_("aux"):
            return "he"
        is_of_a_card = main.is_("aux") or main.value in INTRANSITIVE or "self" in self.clitics
        is_of_a_card |= main.value in OF_CARDS and (is_asked or before == "it") and "me" not in self.clitics
        is_of_a_card |= before == "it" and main.value in ("attack", "use") and not any(map(is_a_card, rest))
        is_of_a_card |= main.value in ("attack", "battle") and (
            before == "it" or (before == "i" and is_asked and not any(it.is_("prep", "with") for it in rest))
        )
        if is_of_a_card and not (before == "he" and not is_asked and (main.value != "resolve" or rest)):
            return "it"
        is_anyone = self.language == "pt" and is_asked and main.value not in ("take", "draw", "search")
        return "i" if is_anyone or (self.language == "pt" and is_asked and before != "he") else "he"

    def _is_impersonal(self, rest: list[Gloss], before: str) -> bool:
        """Portuguese "tem" is also "there is"."""
        return self.language == "pt" and (before != "he" or at(rest, 0).value == "replay")

    def _last_subject(self) -> str:
        earlier = self.earlier
        while earlier and not earlier.subject:
            earlier = earlier.earlier
        if earlier is None:
            return ""
        head = head_of(earlier.subject[0])
        return {"1": "i", "2": "he"}.get(head.value, "he") if head.sort in ("who", "player") else "it"

    def _said(self, verb: Gloss, marks: set[str], rest: list[Gloss], is_asked: bool) -> list[Gloss]:
        if verb.sort in ("can", "must"):
            marks.add(verb.sort)
            main = next((each for each in rest if each.has("infinitive")), None)
            has_a_card = any(map(is_a_card, rest))
            verb = main or verb.saying("use~" if has_a_card or "it" in self.clitics else "do~ that")
            rest = [each for each in rest if each is not main]
        if self.subject and self.subject[0].text == "there":
            verb = verb.saying("be~")
        elif "self" in self.clitics and self.subject and self.subject[0].text != "i":
            is_suffered = verb.sort == "verb" and verb.value not in (*INTRANSITIVE, "use", "attack", "get")
            marks |= {"passive"} if is_suffered and not any(map(is_a_card, rest[:1])) else set()
        still = [each for each in rest if each.is_("flag", "still") or each.text == "already"]
        rest = [each for each in rest if each not in still]
        words = clause(self.subject, verb, marks, is_asked=is_asked)
        if is_asked:
            still = [each for each in still if each.sort == "flag"]
        place = len(words) - (not verb.is_("aux"))
        return [*words[:place], *still, *words[place:], *complements(verb, self._with_clitics(verb, rest))]

    def _with_clitics(self, verb: Gloss, rest: list[Gloss]) -> list[Gloss]:
        """In "la activo" the pronoun is an object, and in "me destruye el monstruo" an owner."""
        verb = next((each for each in rest if each.has("infinitive")), verb) if verb.sort != "verb" else verb
        place = rest.index(verb) + 1 if verb in rest else 0
        first = at(rest, place)
        is_another = not self.subject or self.subject[0].text != "i"
        whose = "my" if "me" in self.clitics and is_another else "his" if "him" in self.clitics else ""
        if verb.has("card") and "it" in self.clitics:
            return [*rest[: place + 1], verb.saying("on it"), *rest[place + 1 :]]
        if verb.value in ("protect", "work") and "me" in self.clitics and not is_a_card(first):
            return [*rest[:place], verb.saying("me"), *rest[place:]]
        if "it" in self.clitics:
            return [*rest[:place], verb.saying("it"), *rest[place:]]
        if whose and verb.value in OF_CARDS | {"attack"}:
            place += first.is_("prep", "to")
            first = at(rest, place)
            if first.value in ("card", "noun", "aspect") and all(
                each.sort != "whose" for each in first.parts
            ):
                parts = [each for each in first.parts if not each.is_("det", "the", "a")]
                return [*rest[:place], replace(first, parts=[verb.saying(whose), *parts]), *rest[place + 1 :]]
        return rest


def _has_two_cards(verb: Gloss, rest: list[Gloss]) -> bool:
    """As in "¿me niega Ash la búsqueda?", where the first is the subject."""
    return verb.value in OF_CARDS and rest[0].value == "card" and is_a_card(at(rest, 1))


def _split_at_the_subject(front: list[Gloss]) -> tuple[list[Gloss], list[Gloss]]:
    for index, gloss in enumerate(front):
        is_governed = at(front, index - 1).sort in ("prep", "wh", "edge", "verb", "join")
        if gloss.sort == "phrase" and gloss.value not in TIMES and not is_governed:
            is_described = at(front, index + 1).has(PARTICIPLE)
            link = [gloss.saying("that was")] if is_described else []
            return front[:index], [gloss, *link, *complements(NONE, front[index + 1 :])]
    return front, []


def _is_first_person(verb: Gloss, named: list[Gloss], clitics: set[str]) -> bool:
    """Without its accent, "me tiro Ash" is "me tiró Ash", and "el rival activo" is "activó"."""
    if named and head_of(named[0]).is_("who", "1"):
        return True
    if not verb.has("1") or verb.sort != "verb":
        return verb.has("1")
    is_another = bool(named) and (named[0].value in ("who", "player") or "it" not in clitics)
    return not is_another and ("me" not in clitics or verb.value in ("take", "have", "get"))
