"""Terms to phrases: nouns with all that is said of them, and times."""

from dataclasses import dataclass, field

from app.ask.grammar.lexicon import ING, PAST, PLURAL, Term
from app.ask.grammar.terms import NOTHING, NOUN_STARTS, NOUN_WORDS
from app.ask.story import Act, Hint, Thing
from app.cards.model import CardKind
from app.effects.effect import KnownCard
from app.effects.terms import Phase, Zone

ACTS = {act.value: act for act in Act} | {
    "revive": Act.SUMMON,
    "return_self": Act.SUMMON,
    "gain": Act.HEAL,
    "die": Act.DESTROY,
    "leave": Act.REMOVE,
    "stop": Act.NEGATE,
    "go": Act.SEND,
    "dodge": Act.BANISH,
}
ZONES = {zone.value: zone for zone in Zone} | {"field": Zone.MONSTER, "field_zone": Zone.FIELD}
KINDS = {kind.value: kind for kind in CardKind}
_TIME_PREPOSITIONS = ("in", "on", "at", "during", "outside", "until", "for", "from", "of", "into", "to")
_DESCRIPTIVE = frozenset(
    {"zone", "num", "method", "ordinal", "quality", "phase", "cause", "stat", "attribute"}
)
_LONGEST_DESCRIPTION = 9


@dataclass(eq=False)
class Noun:
    """A card, a player, a zone or a figure, with the preposition before it."""

    start: int
    end: int
    prep: str = ""
    head: str = ""  # "card" if named; "player", "zone", "figure", "it", "itself", or a value of `noun`
    card: KnownCard | None = None
    owner: str = ""
    word: str = ""
    dets: set[str] = field(default_factory=set)
    count: int | None = None
    ordinal: int | None = None
    is_plural: bool = False
    traits: list[Term] = field(default_factory=list)  # tags, Attribute, Type, position, states, participles
    figures: dict[str, int] = field(default_factory=dict)
    zone: str = ""
    stat: str = ""
    cause: str = ""
    aspect: str = ""  # what of the card is meant: "effect", "activation", "cost", "summon", "attack"
    method: str = ""
    hint: Hint = field(default_factory=Hint)
    place: "Noun | None" = None
    thing: Thing | None = None

    @property
    def is_thing(self) -> bool:
        return self.head not in ("player", "zone", "figure", "chain", "column")


@dataclass(eq=False)
class Moment:
    start: int
    end: int
    relation: str = ""  # "before", "after", "outside"
    edge: str = ""
    owner: str = ""
    order: str = ""  # "last", "next", "same"
    unit: Term = field(default_factory=lambda: NOTHING)  # a phase, step, window or turn
    number: int | None = None
    ago: int = 0


Phrase = Noun | Moment | Term


def phrases_of(terms: list[Term]) -> list[Phrase]:
    reader, found = _Reader(terms), list[Phrase]()
    while reader.at < len(terms):
        start = reader.at
        phrase: Phrase | None = reader.moment()
        if phrase is None:
            reader.at = start
            phrase = reader.noun_phrase()
        if phrase is None:
            reader.at, phrase = start + 1, terms[start]
        found.append(phrase)
    return found


class _Reader:
    def __init__(self, terms: list[Term]) -> None:
        self.terms, self.at = terms, 0

    def peek(self, offset: int = 0) -> Term:
        index = self.at + offset
        return self.terms[index] if 0 <= index < len(self.terms) else NOTHING

    def take(self, sort: str, *values: str) -> Term | None:
        if not self.peek().is_(sort, *values):
            return None
        self.at += 1
        return self.peek(-1)

    def moment(self) -> Moment | None:
        """ "At the end of my opponent's last Battle Phase", "on turn 3", "two turns ago"."""
        moment = Moment(self.peek().start, 0)
        if lead := self.take("prep", *_TIME_PREPOSITIONS) or self.take("join", "before", "after", "because"):
            moment.relation = lead.value if lead.value in ("before", "after", "outside", "until") else ""
        while term := self._word_of_time():
            if term.sort in ("whose", "player"):
                moment.owner = term.value
            elif term.sort == "edge":
                moment.edge = term.value
            elif term.sort in ("num", "ordinal"):
                moment.number = int(term.value)
            elif term.value in ("last", "next", "later", "same", "the"):
                moment.order = "next" if term.value == "later" else term.value
        unit = self.take("phase") or self.take("window") or self.take("step") or self.take("turn")
        if unit is None:
            return None
        moment.unit = unit
        if moment.relation == "before" and self.peek().is_("aux", "be") and self.peek(1).is_("prep", "over"):
            moment.relation = ""
            self.at += 2
        if step := unit.sort == "phase" and self.take("step"):
            moment.edge = step.value
        if unit.sort == "turn" and self.take("rel", "ago"):
            moment.ago, moment.number = moment.number or 1, None
        elif unit.sort == "turn" and self.peek().sort == "num" and self.peek(1).sort not in NOUN_WORDS:
            moment.number = int(self.peek().value)
            self.at += 1
        if (
            self.peek().is_("prep", "of")
            and self.peek(1).sort == "player"
            and self.peek(2).sort not in ("turn", "phase")
        ):
            moment.owner = self.peek(1).value
            self.at += 2
        moment.end = self.peek(-1).end
        return moment

    def _word_of_time(self) -> Term | None:
        sorts = (self.take(sort) for sort in ("whose", "player", "rel", "num", "ordinal"))
        term = next(filter(None, sorts), None) or self.take("det", "the", "a", "same", "all")
        is_next = self.peek().word == "next"
        return term or self.take("edge", "start", "end") or (self.take("when") if is_next else None)

    def noun_phrase(self) -> Noun | None:
        start = self.peek().start
        prep = self.take("prep")
        noun = self._noun()
        if noun is None:
            return None
        noun.start, noun.prep = start, prep.value if prep else ""
        while self._afterword(noun):
            pass
        noun.end = self.peek(-1).end
        return noun

    def _noun(self) -> Noun | None:
        begins = self.at
        noun = Noun(self.peek().start, 0)
        if who := self.take("who"):
            noun.head, noun.owner, noun.word = "player", who.value, who.word
            return noun
        if pronoun := self.take("it"):
            noun.head, noun.word = "itself" if pronoun.value == "itself" else "it", pronoun.word
            return noun
        while self._foreword(noun, is_first=self.at == begins):
            pass
        self._head(noun)
        if noun.head or noun.aspect:
            return noun
        traits = {term.sort for term in noun.traits}
        if family := next((term for term in noun.traits if term.sort == "archetype"), None):
            noun.head = "monster" if family.form == CardKind.MONSTER else "some"
        elif traits & {"tag", "attribute", "type"} or (noun.figures and (noun.dets or noun.owner)):
            noun.head = "one" if traits & {"tag"} else "monster"
        elif noun.figures:
            noun.head = "figure"
        elif noun.owner and noun.count is None and not noun.traits and self.peek(-1).sort == "player":
            noun.head = "player"
        elif noun.count is not None:
            is_large = noun.count >= 100
            noun.head = ("monster" if noun.owner or "a" in noun.dets else "figure") if is_large else "one"
            noun.figures = {"atk": noun.count} if noun.head == "monster" else {}
            noun.count = None if noun.figures else noun.count
        elif (
            noun.dets & {"another", "both", "no", "all", "same"}
            or noun.ordinal
            or (noun.traits and noun.dets)
        ):
            noun.head = "one"
        elif noun.owner and self.at > begins:
            noun.head = "one" if self.peek(-1).sort == "whose" else "player"
        return noun if noun.head else None

    def _foreword(self, noun: Noun, *, is_first: bool) -> bool:
        term, after = self.peek(), self.peek(1)
        if term.sort == "player" and not noun.owner:
            noun.owner = term.value
            self.at += 1
            is_plural = term.form == PLURAL
            owns = after.sort in (*NOUN_WORDS, "num", "ordinal") or after.is_("det", "only", "another", "all")
            owns |= (is_plural or self.peek(-2).sort in ("prep", "verb")) and self._is_a_description()
            owns |= (
                after.is_("verb", "set") and not after.form and self.peek(1).sort in NOUN_WORDS and is_plural
            )
            if not owns or (after.sort == "num" and not is_plural):
                noun.head = "player"
            return noun.head != "player"
        if term.sort in ("whose", "its") and not noun.owner:
            noun.owner = term.value or "its"
            noun.word = term.word
        elif term.sort == "det":
            if noun.traits or (term.value == "a" and noun.owner):
                return False
            noun.dets.add(term.value)
        elif term.sort == "ordinal":
            noun.ordinal = int(term.value)
        elif term.sort == "num" and after.sort == "stat" and after.value != "damage":
            noun.figures[after.value] = int(term.value)
            self.at += 1
        elif term.sort == "num" and int(term.value) >= 100 and after.is_("verb", "attack") and not after.form:
            noun.figures["atk"] = int(term.value)
            self.at += 1
        elif term.is_("stat", "level", "rank", "atk", "def") and after.sort == "num":
            noun.figures[term.value] = int(after.value)
            self.at += 1
        elif (
            term.sort == "num"
            and int(term.value) >= 100
            and after.sort in ("noun", "card", "tag", "attribute", "type")
        ):
            noun.figures["atk"] = int(term.value)
        elif term.sort == "num" and noun.count is None:
            noun.count = int(term.value)
            self.at += after.is_("prep", "of") and self.peek(2).sort in NOUN_STARTS
        elif term.sort == "num" and self.peek(-1).sort in ("whose", "det", "player", "prep"):
            noun.dets.add("of_several")
        elif term.sort in ("tag", "attribute", "type", "archetype") or self._is_an_adjective(term, is_first):
            noun.traits.append(term)
            noun.is_plural |= term.form == PLURAL
            if method := term.sort == "verb" and after.sort == "method" and after:
                noun.method = method.value
                self.at += 1
        else:
            return False
        self.at += 1
        return True

    def _is_an_adjective(self, term: Term, is_first: bool) -> bool:
        after = self.peek(2 if self.peek(1).sort == "method" else 1)
        leads_on = after.sort in NOUN_WORDS - {"zone"} or after.sort == "num" or after.is_("verb", "set")
        if term.sort in ("position", "state"):
            is_before_a_noun = leads_on or after.sort in ("position", "state", "zone")
            return (is_before_a_noun and not (is_first and term.value == "up")) or (
                not is_first and term.sort == "position"
            )
        if term.sort != "verb" or after.sort in ("aspect", "num", "stat"):
            return False
        if term.value == "set" and not term.form:
            is_verb = is_first and self.peek(-1).sort not in ("verb", "prep", "there", "method")
            return not is_verb and leads_on
        is_participle = term.form == PAST or (term.form == ING and term.value == "attack")
        is_in_a_phrase = not is_first or self.peek(-1).sort in ("prep", "verb")
        return leads_on and is_participle and is_in_a_phrase and term.word != "card"

    def _head(self, noun: Noun) -> None:
        if noun.head:
            return
        term = self.peek()
        is_marked = bool(noun.owner or noun.dets or noun.ordinal or self.peek(-1).is_("prep", "of"))
        is_marked &= (noun.count or 0) < 100
        if term.sort == "card":
            noun.head, noun.card = "card", term.card
            self.at += 1
            self.at += (
                self.peek().is_("noun", "card", "copy", "monster", "spell", "trap") and noun.card is not None
            )
            if self.peek().is_("noun", "token"):
                noun.head, noun.card = "token", None
                self.at += 1
        elif term.sort == "noun":
            noun.head, noun.is_plural = "some" if term.value == "card" else term.value, term.form == PLURAL
            noun.word = term.word
            self.at += 1
            self.at += self.peek().is_("noun", "card") and self.peek().word.startswith("card")
        elif term.sort == "zone" and not self._is_a_description():
            noun.head, noun.zone = "zone", term.value
            self.at += 1
            return
        elif term.sort == "stat" or (term.sort == "cause" and self.peek(1).sort == "stat"):
            noun.cause = cause.value if (cause := self.take("cause")) else ""
            noun.head, noun.stat = "figure", self.peek().value
            self.at += 1
            return
        is_owned = self.take("poss") is not None
        if is_owned and self.peek().sort == "num":
            self.at -= 1
            return
        if is_owned and self.peek().sort in ("stat", "noun"):
            noun.stat = self.peek().value if self.peek().sort == "stat" else ""
            self.at += 1
            return
        self._aspect(noun, is_marked=is_owned or (is_marked and not noun.head))

    def _is_a_description(self) -> bool:
        return self._description_length() > 0 or (self.peek().sort == "verb" and not self.peek().form)

    def _description_length(self) -> int:
        """Of the words before "effect" in "its on summon search effect"."""
        for length in range(_LONGEST_DESCRIPTION):
            term = self.peek(length)
            if term.is_("aspect", "effect"):
                return length
            is_verb = term.sort == "verb" and term.value in (*ACTS, "trigger") and term.form in ("", ING)
            is_inner = length > 0 and (term.sort in ("prep", "noun", "it") or term.is_("join", "and"))
            is_opening = term.is_("prep", "on") and self.peek(length + 1).sort == "verb"
            if not (is_verb or is_inner or is_opening or term.sort in _DESCRIPTIVE):
                break
        return 0

    def _aspect(self, noun: Noun, *, is_marked: bool) -> None:
        length = self._description_length()
        is_plain_verb = self.peek().sort == "verb" and self.peek(1).sort in ("noun", "it") and not is_marked
        is_bare = (
            not noun.head
            and not is_marked
            and self.peek().sort == "verb"
            and self.peek(-1).sort in ("who", "can")
        )
        if length and not is_plain_verb and not is_bare:
            self._describe(noun, length)
        elif is_marked and self.peek().is_("prep", "on") and self.peek(1).sort == "verb":
            self._describe(noun, 2)
            noun.aspect = "effect"
        if aspect := self.take("aspect"):
            noun.aspect = (
                aspect.value if aspect.value not in ACTS or aspect.value in ("summon", "attack") else "effect"
            )
            noun.hint.acts += [ACTS[aspect.value]] if aspect.value == "search" else []
            noun.method = method.value if (method := self.take("method")) else noun.method
            noun.hint.is_card = aspect.value == "activation" and not noun.hint
            self.take("aspect", "activation")
        elif is_marked and (quality := self.take("quality", "quick", "trigger", "ignition", "continuous")):
            noun.aspect, noun.hint.is_quick = "effect", quality.value == "quick"
        elif is_marked and self.peek().is_("flag", "directly") and self.peek(1).is_("verb", "attack"):
            noun.aspect, noun.method = "attack", "direct"
            self.at += 2
        elif is_marked and self.peek().sort == "verb" and self.peek().form in ("", "s"):
            self._verb_as_noun(noun)
        if noun.aspect == "effect" and noun.ordinal and noun.head in ("", "card") and not noun.hint:
            noun.hint.number, noun.ordinal = noun.ordinal, None
        if (
            noun.aspect == "effect"
            and self.peek().sort == "num"
            and self.peek(1).sort not in (*NOUN_WORDS, "turn")
        ):
            noun.hint.number = int(self.peek().value)
            self.at += 1

    def _verb_as_noun(self, noun: Noun) -> None:
        verb = self.peek().value
        if verb not in (*ACTS, "trigger", "use", "chain", "hit") or (noun.ordinal and noun.head == "card"):
            return
        self.at += 1
        noun.method = method.value if (method := self.take("method")) else ""
        if verb == "target":
            noun.head = noun.head or "aim"
        elif verb == "set" and not noun.head and noun.owner != "its":
            noun.head = "some"
            noun.traits.append(self.peek(-1))
        elif verb in ("summon", "attack", "hit"):
            noun.aspect = "attack" if verb == "hit" else verb
        else:
            noun.aspect = "effect"
            noun.hint.acts += [ACTS[verb]] if verb in ACTS else []
            noun.hint.words.append((self.peek(-1).start, self.peek(-1).end))

    def _describe(self, noun: Noun, length: int) -> None:
        hint, terms = noun.hint, self.terms[self.at : self.at + length]
        hint.words.append((terms[0].start, terms[-1].end))
        for before, term in zip([NOTHING, *terms], terms, strict=False):
            if term.sort == "verb" and term.value in ACTS:
                is_occasion = before.is_("prep", "on") or (term.value == "flip" and len(terms) == 1)
                (hint.after if is_occasion else hint.acts).append(ACTS[term.value])
            elif term.sort == "zone" and before.sort == "prep":
                hint.zones.add(ZONES[term.value])
            elif term.sort == "zone":
                hint.used_from = ZONES[term.value]
            elif term.sort == "ordinal":
                hint.number = int(term.value)
            elif term.sort == "num":
                hint.count = int(term.value)
            elif term.sort == "phase":
                hint.phase = Phase(term.value)
            hint.is_quick |= term.is_("quality", "quick")
            hint.on_itself |= term.is_("it", "itself")
        self.at += length

    def _afterword(self, noun: Noun) -> bool:
        term, after = self.peek(), self.peek(1)
        if noun.head == "player":
            return False
        if term.sort == "attribute" and term.word.startswith("de "):
            noun.traits.append(term)
        elif term.sort == "owner":
            noun.owner = term.value
        elif term.is_("it", "itself") and noun.card and not noun.prep and after.sort in ("", "stop"):
            noun.hint.is_card = not noun.card.card.is_monster
        elif (
            term.is_("prep", "of") and noun.is_thing and after.sort in ("stat", "num") and self._figures(noun)
        ):
            return True
        elif term.is_("prep", "of"):
            return self._of(noun)
        elif noun.head == "figure" and noun.stat and term.sort == "num" and noun.count is None:
            noun.count = int(term.value)
        elif (
            noun.head == "zone" and term.is_("state", "empty") and term.word not in ("empty", "clear", "open")
        ):
            noun.traits.append(term)
        elif not noun.is_thing:
            return False
        elif term.is_("prep", "in", "on", "at") and (place := self._place()):
            noun.place = place
            return True
        elif term.is_("prep", "with", "at", "without") and self._figures(noun):
            return True
        elif term.is_("prep", "in") and after.sort == "position":
            noun.traits.append(after)
            self.at += 1
        elif self._is_said_after(noun, term):
            noun.traits.append(term)
        elif (
            term.sort in ("who", "player")
            and after.is_("verb", "have")
            and self._ends_at(2)
            and not noun.card
        ):
            noun.owner = term.value
            noun.traits.append(after.like("state", "up"))
            self.at += 1
        elif term.sort == "num" and noun.card and term.word[0] in "x23" and "x" in term.word:
            noun.count = int(term.value)
        else:
            return False
        self.at += 1
        return True

    def _ends_at(self, offset: int) -> bool:
        return self.peek(offset).sort not in NOUN_STARTS | {"position"} and not self.peek(offset).is_(
            "verb", "set"
        )

    def _is_said_after(self, noun: Noun, term: Term) -> bool:
        is_object = noun.prep != "" or any(
            each.sort in ("verb", "there") for each in self._since_a_stop(noun)
        )
        if term.sort in ("position", "state"):
            return (is_object or noun.head != "it") and not (noun.head == "it" and term.sort == "position")
        is_participle = term.sort == "verb" and (term.value == "set" or term.form == PAST)
        is_a_state = is_participle and term.value in ("set", "banish", "negate") and self._ends_at(1)
        return (
            is_a_state
            and is_object
            and not self.peek(1).is_("prep", "by")
            and not noun.aspect
            and self._is_had(noun)
        )

    def _is_had(self, noun: Noun) -> bool:
        earlier = self._since_a_stop(noun)
        has = any(each.is_("verb", "have", "get") or each.sort == "there" for each in earlier)
        return has or noun.prep in ("with", "under") or self.peek().value == "set"

    def _since_a_stop(self, noun: Noun) -> list[Term]:
        earlier = [each for each in self.terms[: self.at] if each.end <= noun.start]
        stops = [
            index
            for index, each in enumerate(earlier)
            if each.sort == "stop" or each.is_("join", "if", "when", "while", "but")
        ]
        return earlier[stops[-1] + 1 :] if stops else earlier

    def _place(self) -> Noun | None:
        start = self.at
        self.at += 1
        place = self._noun()
        if place and place.head == "zone":
            while self.peek().is_("prep", "of") and self._of(place):
                pass
            return place
        self.at = start
        return None

    def _figures(self, noun: Noun) -> bool:
        start, is_without = self.at, self.peek().value == "without"
        self.at += 1
        other = self._noun()
        if other and other.head == "figure" and other.stat != "lp" and "lp" not in other.figures:
            if other.figures:
                noun.figures |= other.figures
            elif other.stat == "materials" and (is_without or "no" in other.dets):
                noun.figures["materials"] = 0
            elif other.count is not None:
                noun.figures[other.stat or "atk"] = other.count
            return True
        self.at = start
        return False

    def _of(self, noun: Noun) -> bool:
        """ "The effect of Sangan", "a copy of it", "the hand of my opponent"."""
        start = self.at
        self.at += 1
        other = self._noun()
        if other and other.head == "player":
            noun.owner = other.owner
            return True
        is_a_part = noun.head in ("", "copy", "one", "figure") and noun.is_thing != bool(noun.stat)
        if other is None or not other.is_thing or not is_a_part:
            self.at = start
            return False
        noun.dets |= other.dets - {"the"} | ({"copy"} if noun.head == "copy" else set())
        noun.head, noun.card, noun.word = other.head, other.card, other.word
        noun.owner, noun.is_plural = other.owner or noun.owner, other.is_plural
        noun.traits += other.traits
        noun.figures |= other.figures
        return True
