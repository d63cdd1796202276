"""One Japanese or Korean clause in English order, with the subject and object that it leaves unsaid."""

from dataclasses import dataclass, field, replace

from app.ask.grammar.lexicon import ING, PAST
from app.ask.grammar.tongues.glosses import INTRANSITIVE, NONE, OF_CARDS, TIMES, Gloss, clause
from app.ask.grammar.tongues.head_final_complements import PREDICATES, UNMARKED, complement, rank
from app.ask.grammar.tongues.head_final_nouns import Nominal, Part, located

_BY_PLAYERS = frozenset({"use", "chain", "summon", "set", "tribute", "discard", "search", "draw", "reveal"})
_BY_PLAYERS |= {"pay", "take", "declare", "switch", "detach", "choose", "flip", "cancel", "enter", "retarget"}
_BY_MEANS_OF_A_CARD = OF_CARDS | {"summon", "search", "revive", "send", "steal", "switch", "flip", "raise"}
_NEEDS_AN_OBJECT = frozenset({"negate", "stop", "destroy", "banish", "bounce", "use"})
_OF_THEIR_SUBJECT = frozenset({"be", "raise", "lower", "stay"})
_SAID_BY_HELPERS = frozenset({PAST, "not", "can", "must", "passive"})


@dataclass(eq=False)
class Clause:
    parts: list[Part] = field(default_factory=list)
    verb: Gloss = NONE
    link: str = ""  # "if", "when", "after" or "and"
    stop: str = ""
    openings: list[Gloss] = field(default_factory=list)
    closings: list[Gloss] = field(default_factory=list)
    subject: list[Gloss] = field(default_factory=list)
    objects: list[Nominal] = field(default_factory=list)

    @property
    def is_empty(self) -> bool:
        return not self.parts and self.verb is NONE

    @property
    def nominals(self) -> list[Nominal]:
        return [each for each in self.parts if isinstance(each, Nominal)]

    @property
    def things(self) -> list[Nominal]:
        return [each for each in self.nominals if each.is_thing]

    def goes_on_after(self, end: Gloss) -> bool:
        """A comma after a particle, or "when" after a phase, ends no clause."""
        if self.verb is not NONE or not self.parts:
            return self.is_empty
        last = self.parts[-1]
        is_a_time = last.sort in TIMES or last.sort == "when"
        has_a_subject = any(each.role == "subject" for each in self.nominals[:-1])
        if end.sort == "ends":
            return end.value in ("when", "if") and not has_a_subject and (is_a_time or self._ends_in_a_deed())
        return end.value == "," and (is_a_time or (isinstance(last, Nominal) and bool(last.role)))

    def _ends_in_a_deed(self) -> bool:
        last = self.parts[-1]
        return isinstance(last, Nominal) and last.sort == "aspect" and last.role == "to"

    def close(self, end: Gloss) -> None:
        if end.sort == "ends":
            self.link = end.value
        elif self.stop != "?":
            self.stop = end.value

    def leads_straight_to(self, other: "Clause") -> bool:
        is_plain = self.verb.has("te") and not self.verb.has(PAST, "passive", "ongoing", "toward")
        is_able = other.verb.has("can", "either", "become") and bool(other.verb.text)
        has_a_player = any(each.is_player for each in (*self.nominals, *other.nominals))
        is_able &= not other.verb.has(PAST)
        return is_plain and is_able and not self.stop and not has_a_player

    def in_order_to(self, end: "Clause") -> "Clause":
        if self.verb.value not in ("use", "chain"):
            means = [self.verb.saying("by"), self.verb.inflected(ING), *self.complements(self.verb)]
            return replace(end, closings=means) if end.nominals else self._as_a_cost(end)
        things = self.things
        if not end.nominals and end.verb.value in ("stop", "negate") and len(things) == 2:
            for each in things:
                each.role = "object" if each.role in ("to", "response") else "with"
            return replace(end, parts=[*self.parts, *end.parts])
        purpose = [end.verb.saying("to"), end.verb, *end.complements(end.verb)]
        return replace(end, parts=self.parts, verb=replace(self.verb, marks=end.verb.marks), closings=purpose)

    def _as_a_cost(self, end: "Clause") -> "Clause":
        """The first of two things belongs to the last verb: "a Level 6, Tribute one and summon"."""
        things = self.things
        if len(things) == 1 and things[0].count and end.verb.value == "summon" and things[0].before:
            paid = Nominal(things[0].token.saying("monster"), count=things[0].count)
            things[0].count, things[0].before = (
                None,
                [each for each in things[0].before if each.sort != "det"],
            )
            self.parts.append(paid)
            things.append(paid)
        moved: list[Part] = list(things[:-1])
        self.parts = [each for each in self.parts if each not in moved]
        means = [self.verb.saying("by"), self.verb.inflected(ING), *self.complements(self.verb)]
        return replace(end, parts=[*moved, *end.parts], closings=means)

    def as_this_turn(self, turn: Nominal) -> list[Gloss]:
        """壺を発動したターンに: "I activated the Pot this turn"."""
        self.verb.marks.add(PAST)
        is_of_a_later_card = not self.nominals and self.verb.value == "set"
        turn.head = turn.head.saying("the turn i set it" if is_of_a_later_card else "when=")
        if is_of_a_later_card:
            return []
        return [*self._statement(None, is_asked=False), turn.head.saying("this turn .")]

    def as_a_fact(self, card: Nominal) -> list[Gloss]:
        """捨てられたクリッター: "Sangan was discarded"."""
        self.parts.insert(0, replace(card, role="subject", after=[]))
        return [*self._statement(None, is_asked=False), self.verb.saying(",")]

    def as_a_relative(self) -> list[Gloss]:
        verb, marks = self.verb, self.verb.marks & _SAID_BY_HELPERS
        if verb.value == "exist":
            return self.complements(verb)
        player = self._take([each for each in self.nominals if each.is_player])
        is_suffered = verb.has("passive", "either", "become") or (
            verb.value in _BY_PLAYERS and not player and not any(each.is_thing for each in self.nominals)
        )
        subject = _as_a_subject(player) if player else []
        marks |= {"passive"} if is_suffered else set()
        return [verb.saying("that"), *clause(subject, verb, marks, is_asked=False), *self.complements(verb)]

    def as_what_it_does(self) -> list[Gloss]:
        """Of an effect."""
        verb, marks = self.verb, self.verb.marks & {"not"}
        is_of_itself = verb.has("passive") and verb.value == "summon" and not self.things
        itself = [verb.saying("itself")] if is_of_itself else []
        return [
            verb.saying("that"),
            *clause([], verb, marks, is_asked=False),
            *itself,
            *self.complements(verb),
        ]

    def in_english(self, earlier: "Clause | None", *, is_asked: bool) -> list[Gloss]:
        first = self.parts[0] if self.parts else self.verb
        place = first.token if isinstance(first, Nominal) else first
        link = self.link or ("if" if self.verb.has("if") else "")
        is_a_condition = link in ("if", "when", "after", "before") and not is_asked
        if self.verb.has("done") and link == "after":
            self.verb.marks.add(PAST)
        is_a_claim = is_asked and {"agreed", "not"} <= self.verb.marks
        words = self._statement(earlier, is_asked=is_asked, is_a_claim=is_a_claim)
        words += [place.saying(", right")] if is_a_claim else []
        lead = [place.saying(link)] if is_a_condition else []
        stop = "?" if is_asked else "," if is_a_condition or self.stop != "." else "."
        return [*self.openings, *lead, *words, *self.closings, place.saying(stop)]

    def _take(self, nominals: list[Nominal]) -> Nominal | None:
        self.parts = [each for each in self.parts if not nominals or each is not nominals[0]]
        return nominals[0] if nominals else None

    def _statement(
        self, earlier: "Clause | None", *, is_asked: bool, is_a_claim: bool = False
    ) -> list[Gloss]:
        asking = [each for each in self.parts if isinstance(each, Gloss) and each.sort in ("wh", "edge")]
        self.parts = [each for each in self.parts if each not in asking]
        if any(each.is_("wh", "happens") for each in asking):
            return [*self.complements(NONE), *asking]
        self._gather_counts()
        self.objects = [each for each in self.nominals if each.role in ("object", "to")]
        verb = self._verb(is_asked=is_asked)
        if not verb.text or verb.value == "exist":
            return [*asking, *self._state(is_asked=is_asked and not is_a_claim)]
        marks = self._marks(verb, is_asked=is_asked)
        if any(each.is_("wh", "who") for each in asking):
            return [*clause(asking, verb, marks, is_asked=False), *self.complements(verb)]
        self.subject = self._subject(verb, marks, earlier, is_asked=is_asked)
        has_an_object = any(each.is_thing and each.role in (*UNMARKED, "object") for each in self.nominals)
        is_incomplete = verb.value in _NEEDS_AN_OBJECT and not has_an_object and "passive" not in marks
        is_incomplete &= verb.value != "use" or self.subject[0].sort in ("who", "player")
        rest = [*(_spoken_of(earlier, verb) if is_incomplete else []), *self.complements(verb, marks)]
        if verb.has("illegal"):
            return [verb.saying("is it illegal for"), *self.subject, verb.saying("to"), verb, *rest]
        return [*asking, *clause(self.subject, verb, marks, is_asked=is_asked and not is_a_claim), *rest]

    def _gather_counts(self) -> None:
        """A count may stand anywhere after its noun."""
        for count in (
            each
            for each in self.nominals
            if each.head.is_("counter", "card", "monster") or each.sort == "det"
        ):
            earlier = [
                each for each in self.nominals[: self.nominals.index(count)] if each.sort in ("card", "noun")
            ]
            if (
                earlier
                and not any(each.is_player for each in self.nominals[self.nominals.index(earlier[-1]) :])
                and not (count.after or count.owner or earlier[-1].count)
                and earlier[-1].role in (*UNMARKED, "object")
            ):
                earlier[-1].count = count.count
                earlier[-1].before[:0] = count.before
                self._take([count])

    def _verb(self, *, is_asked: bool) -> Gloss:
        """With none but "can", a card is to be used, or its position changed."""
        verb = self.verb
        if verb.value == "suffer":
            is_damage = any(each.sort == "stat" for each in self.nominals)
            for each in self.things[:-1]:  # "Ash took a Called by"
                each.role = "on" if each.role in UNMARKED else each.role
            marks = verb.marks if is_damage else verb.marks | {"toward"}
            return replace(verb.saying("take~" if is_damage else "use~"), marks=marks)
        if verb.value == "resolve" and any(each.is_thing and each.role == "to" for each in self.nominals):
            return replace(verb.saying("work~"), marks=verb.marks)
        is_conducted = verb.token.word.removeprefix("を").startswith("行")
        if not verb.text and is_conducted and any(each.sort == "phase" for each in self.nominals):
            return replace(verb.saying("enter~"), marks=verb.marks)
        if not verb.text and verb.has("do") and any(each.sort == "cause" for each in self.parts):
            return replace(verb.saying("use~"), marks=verb.marks)
        if verb.text or verb is NONE or not (verb.has("can", "illegal") or (verb.has("become") and is_asked)):
            return verb
        has_a_position = any(each.sort == "position" for each in self.nominals)
        text = "use~" if self.parts else "do~ that"
        if has_a_position and not any(each.role in ("on", "to") and each.is_thing for each in self.nominals):
            text = "be~" if verb.has("become") else "switch~"
        return replace(verb.saying(text), marks=verb.marks)

    def _marks(self, verb: Gloss, *, is_asked: bool) -> set[str]:
        """られる and 되다 say "can" in a question about a play, and else make a passive."""
        marks = verb.marks & _SAID_BY_HELPERS
        has_a_subject = any(each.role in ("subject", "topic") and each.is_thing for each in self.nominals)
        if verb.has("either", "become") and verb.value != "be":
            is_of_some_card = has_a_subject and verb.value == "summon" and self.nominals[0].sort == "noun"
            is_a_play = verb.value in _BY_PLAYERS | {"attack", "stop"} and not is_of_some_card
            is_a_play |= verb.has("either")
            marks.add("can" if is_a_play and is_asked else "passive")
        if verb.value == "stop" and "passive" in marks and is_asked and not verb.has("passive"):
            marks = marks - {"passive"} | {"can"}
        if verb.value == "target" and "passive" in marks and is_asked:
            marks.add("can")
        if verb.value in INTRANSITIVE:
            marks.discard("passive")
        if "passive" in marks and verb.value in ("use", "chain") and not has_a_subject:
            verb.marks.add("toward")
            marks.discard("passive")
        if verb.has("ongoing") and verb.value == "attack" and "passive" not in marks:
            marks.add("ongoing")
        elif verb.has("ongoing", "te") and not is_asked and verb.value in _BY_PLAYERS:
            marks |= {PAST} if verb.has("ongoing", "toward") else set()
        return marks - {PAST} if is_asked and "can" in marks else marks

    def _subject(
        self, verb: Gloss, marks: set[str], earlier: "Clause | None", *, is_asked: bool
    ) -> list[Gloss]:
        unmarked = [each for each in self.nominals if each.role in UNMARKED]
        things = [each for each in unmarked if each.is_thing or each.sort in ("replay", "stat")]
        objects = [each for each in self.nominals if each.role == "object"]
        roles = ("with", "by", "to") if verb.has("either") and verb.value == "stop" else ("with", "by")
        means = [each for each in self.nominals if each.role in roles and each.is_thing]
        if player := self._take([each for each in unmarked if each.is_player]):
            return _as_a_subject(player)
        if "passive" in marks or verb.value in INTRANSITIVE | _OF_THEIR_SUBJECT:
            thing = self._take(things or objects)
            return _as_a_subject(thing) if thing else _spoken_of(earlier, verb)
        if means and verb.value in _BY_MEANS_OF_A_CARD and (is_asked or verb.value in OF_CARDS):
            return _as_a_subject(self._take(means))
        if things and self._is_the_doer(verb, marks, things, objects):
            return _as_a_subject(self._take(things))
        return [verb.saying(self._unsaid_player(verb, earlier, is_asked=is_asked))]

    def _is_the_doer(
        self, verb: Gloss, marks: set[str], things: list[Nominal], objects: list[Nominal]
    ) -> bool:
        first = things[0]
        if first.sort == "stat" or (verb.has("toward") and verb.value != "attack"):
            return False
        if objects or len(things) > 1:
            return verb.value not in ("use", "chain", "set")
        if verb.value in ("attack", "target"):
            return bool(first.role) or (verb.value == "target" and "can" not in marks)
        is_reached = verb.value in ("use", "negate", "destroy", "banish") and bool(first.role)
        return is_reached and marks.isdisjoint(("can", "must")) and not verb.has("illegal")

    def _unsaid_player(self, verb: Gloss, earlier: "Clause | None", *, is_asked: bool) -> str:
        if verb.has("toward"):
            return "he"
        runs_on = earlier is not None and earlier.verb.has("te") and not (earlier.stop or earlier.link)
        runs_on &= not any(each.owner and each.owner.value == "1" for each in self.things)
        if is_asked and runs_on and earlier and any(each.value == "2" for each in earlier.subject[:1]):
            return "he"
        if is_asked or verb.value not in ("use", "summon", "set", "attack", "chain"):
            return "i"
        owners = [each.owner.value for each in self.nominals if each.owner and each.role in ("", "object")]
        is_continued = (
            earlier is not None and earlier.verb.has("te") and earlier.verb.value not in ("suffer", "attack")
        )
        was_his = earlier is not None and any(each.value == "2" for each in earlier.subject[:1])
        times = [each.owner.value for each in self.nominals if each.owner and each.sort in TIMES]
        is_his_own = ("2" in owners and verb.value != "attack") or (
            "2" in times and verb.value in ("summon", "attack", "set")
        )
        return "he" if is_his_own or (is_continued and was_his and verb.value != "chain") else "i"

    def _state(self, *, is_asked: bool) -> list[Gloss]:
        """What there is, or how something stands."""
        marks = self.verb.marks & {"not"}
        things = [each for each in self.nominals if each.role in (*UNMARKED, "with", "of")]
        things = [each for each in things if each.sort not in (*TIMES, "position") and not each.is_player]
        if not things:
            return self.complements(self.verb)
        first, said = things[0], [each for each in self.parts if each.sort in PREDICATES]
        if first.whole and first.count:
            self.parts.insert(0, first.whole)
            things, first.whole = [first.whole, first], None
            first = things[0]
        figure = next((each for each in things[1:] if each.sort == "stat"), None)
        is_described = len(things) > 1 and bool(first.role) and first.sort != "zone"
        if figure and first.is_thing:
            self._take([first])
            return [*clause(_as_a_subject(first), first.token.saying("have~"), marks, is_asked=is_asked),
                    *self.complements(NONE)]  # fmt: skip
        is_placed = first.sort in ("card", "it", "aspect") and not first.count and len(self.parts) > 1
        if said or is_described or is_placed or any(each.sort == "position" for each in self.nominals):
            self._take([first])
            being = first.token.saying("be~")
            return [*clause(_as_a_subject(first), being, marks, is_asked=is_asked), *self.complements(being)]
        if self.verb.value != "exist" and not any(each.count or each.after for each in things):
            return self.complements(self.verb)
        return self._holding(things, is_asked=is_asked)

    def _holding(self, things: list[Nominal], *, is_asked: bool) -> list[Gloss]:
        held = next((each for each in things if each.sort != "zone"), things[0])
        if held.sort == "zone":
            self.parts[self.parts.index(held)] = held = Nominal(
                held.head.saying("card"), after=located(held, "in")
            )
        player = self._take([each for each in self.nominals if each.is_player])
        owners = [each.owner for each in self.nominals if each.owner]
        owners += [each for nominal in self.nominals for each in nominal.after if each.sort == "whose"]
        owner = player.head if player else next(iter(owners), NONE)
        self._take([held])
        held.owner = None
        words = [*held.words("no" if self.verb.has("not") else "a"), *self.complements(NONE)]
        if held.sort == "replay":
            return [held.head.saying("is there" if is_asked else "there is"), *words]
        subject = held.token.saying({"2": "my opponent", "1B": "my partner"}.get(owner.value, "i"))
        if player and any(each.is_("det", "only") for each in player.before):
            other = "my opponent has" if subject.text == "i" else "i have"
            words += [subject.saying(f"and {other}"), *held.words("a" if self.verb.has("not") else "no")]
        return [*clause([subject], subject.saying("have~"), set(), is_asked=is_asked), *words]

    def complements(self, verb: Gloss, marks: set[str] | None = None) -> list[Gloss]:
        is_passive = "passive" in (marks or ())
        ranked = sorted(self.parts, key=rank)
        return [word for part in ranked for word in complement(part, verb, is_passive=is_passive)]


def _spoken_of(earlier: Clause | None, verb: Gloss) -> list[Gloss]:
    """After "I attack X", what is destroyed without being named is X."""
    if earlier and earlier.verb.value == "attack" and [each.sort for each in earlier.objects] == ["card"]:
        return earlier.objects[0].words()
    is_an_attack = earlier is not None and earlier.verb.value == "attack" and bool(earlier.objects)
    return [verb.saying("the attack target" if is_an_attack else "it")]


def _as_a_subject(nominal: Nominal | None) -> list[Gloss]:
    if nominal is None:
        return []
    return [nominal.head.saying("i")] if nominal.head.is_("player", "1") else nominal.words()
