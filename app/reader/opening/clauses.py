"""Everything before the colon, cut into clauses."""

import re
from dataclasses import replace as changed
from itertools import islice

from msgspec.structs import replace

from app.effects.condition import During, Not
from app.effects.effect import Part, Unread
from app.effects.happening import Happening
from app.effects.selection import CardFilter, Ref
from app.effects.terms import Party, Phase, Window
from app.effects.trigger import Timing
from app.reader.opening.clause import LEAD, after_link, read_clause, unread_clause
from app.reader.opening.opening import Opening, alternatives, combined
from app.reader.opening.states import settle_states
from app.reader.scope import Scope
from app.reader.text import Text

_ASIDE = re.compile(
    r"\((?P<quick>(?:this is a )?quick effect)\)"
    r"|(?:\((?:and )?)?\b(?:except|but not|other than) (?:during |in )?the "
    r"(?:(?P<other>draw|end) phase or (?:the )?)?(?P<ban>damage step)"
    r"(?: or damage calculation)?\)?"
    r"|\(?\b(?:even|including) (?:during|in) the (?P<leave>damage step)\)?"
    r"|\(?\bexcept (?:during |in )?(?:the|either|a|your|their) (?P<phase>draw|standby|battle|end) phase\)?"
    r"|\(?\bexcept during (?P<calculation>damage calculation)\)?"
    r"|\((?:in|during) (?P<either>either player's turn)\)"
    r"|\b(?P<can>you can)(?: also)?(?: either| activate this effect)?(?=(?: \([\w ]+\)){0,2}$)"
)
_STARTS = (
    r"if|when|while|during|at the (?:start|end)|before|after|except|unless|once|from the start|as chain link"
)
_STARTS_CLAUSE = re.compile(rf"(?:{_STARTS})\b(?! (?:by|from|for) )")
_CUT = re.compile(
    r",?(?: and| or| but| then)?(?<!except)(?<!\(even) (?!(?<=face-up )at|(?<=face-down )at"
    rf"|(?<=position )at)(?=(?:{_STARTS})\b)"
    r"|,? (?:and|but) |, (?:or )?| or (?=you|an? |this|activates )"
)
_JOINT = re.compile(r"(?:and|or|but) ")
_MOST_CUTS = 14
_BINDS_ALL = re.compile(r"[,(]| (?:and|but|while|if|except|during) ")

Clauses = list[tuple[bool, Opening]]


def read_opening(text: Text, scope: Scope) -> Opening:
    clauses: Clauses = []
    text, start = text.cut(len("then, ")) if text.words.startswith("then, ") else text, 0
    for aside in _ASIDE.finditer(text.words):
        clauses += _read_stretch(text.cut(start, aside.start()).strip(), scope, bool(clauses))
        clauses.append((False, _read_aside(aside, text)))
        start = aside.end()
    clauses += _read_stretch(text.cut(start).strip(), scope, bool(clauses))
    arms = alternatives(clauses)
    for arm in arms:
        settle_states(arm, text, scope)
    opening = combined(arms)
    if len(arms) > 1:
        opening.unread = tuple(_marked_if_spare(each, arms, text) for each in opening.unread)
    if opening.after_link and not (opening.quick or opening.either_turn):
        opening.triggers += tuple(after_link(response) for response in opening.responses)
        opening.responses = ()
    return opening


def _marked_if_spare(clause: Unread, arms: list[Opening], text: Text) -> Unread:
    """An unread event after "or" is one more way in, unless it may end in words that bind every way."""
    is_an_arm = any({each.span for each in arm.triggers} == {clause.span} for arm in arms[1:])
    if is_an_arm and clause.part is Part.TRIGGER and not _BINDS_ALL.search(text.within(clause.span).words):
        return replace(clause, spare=True)
    return clause


def _read_aside(aside: re.Match[str], text: Text) -> Opening:
    span = text.group(aside).strip("()").span
    opening = Opening(
        quick=bool(aside["quick"]), either_turn=bool(aside["either"]), optional=bool(aside["can"])
    )
    if aside["ban"]:
        opening.timing = Timing(excludes_damage_step=span)
    elif aside["leave"]:
        opening.timing = Timing(allows_damage_step=span)
    if phase := aside["other"] or aside["phase"]:
        opening.conditions = (Not(During(phases=frozenset({Phase(phase)})), span=span),)
    elif aside["calculation"]:
        opening.conditions = (Not(During(windows=frozenset({Window.DURING})), span=span),)
    return opening


def _read_stretch(text: Text, scope: Scope, continues: bool) -> Clauses:
    joint = _JOINT.match(text.words)
    if not text.words[joint.end() if joint else 0 :]:
        return []
    cuts = [
        joint.span() if joint else (0, 0),
        *(cut.span() for cut in islice(_CUT.finditer(text.words), _MOST_CUTS)),
    ]
    cutter = _Cutter(text, scope, [cut for cut in cuts if cut is cuts[0] or cut[0] > cuts[0][1]])
    return cutter.best_from(0, "if" if continues else "")[1]


class _Cutter:
    """Finds the way of cutting a text that leaves the fewest words unread, in the longest clauses."""

    def __init__(self, text: Text, scope: Scope, cuts: list[tuple[int, int]]) -> None:
        self._text, self._scope = text, scope
        self._cuts = [*cuts, (len(text.words), len(text.words))]
        self._best: dict[tuple[int, str], tuple[int, Clauses]] = {}

    def best_from(self, first: int, lead: str) -> tuple[int, Clauses]:
        """How many letters go unread, and the clauses. `lead` is the "if" or "when" carried over."""
        if first == len(self._cuts) - 1:
            return 0, []
        if (first, lead) not in self._best:
            self._best[first, lead] = self._search(first, lead)
        return self._best[first, lead]

    def _search(self, first: int, lead: str) -> tuple[int, Clauses]:
        words, (joint, start) = self._text.words, self._cuts[first]
        after_or = "or " in words[joint:start]
        own = LEAD.match(words, start)
        carried = own["lead"] if own else lead
        ways = []
        for last in range(len(self._cuts) - 1, first, -1):
            if (found := read_clause(self._between(first, last), self._scope, lead)) is not None:
                missed, rest = self.best_from(last, carried)
                ways.append((missed, [(after_or, found), *rest]))
                if not missed:
                    return ways[-1]
        last = next(index for index in range(first + 1, len(self._cuts)) if self._starts_clause(index))
        clause = self._between(first, last)
        missed, rest = self.best_from(last, carried)
        ways.append((missed + len(clause.words) + 1, [(after_or, unread_clause(clause)), *rest]))
        return min(ways, key=lambda way: way[0])

    def _between(self, first: int, last: int) -> Text:
        return self._text.cut(self._cuts[first][1], self._cuts[last][0]).strip()

    def _starts_clause(self, index: int) -> bool:
        return index == len(self._cuts) - 1 or bool(
            _STARTS_CLAUSE.match(self._text.words, self._cuts[index][1])
        )


_BATTLERS = {Party.YOU: Ref.YOUR_BATTLER, Party.OPPONENT: Ref.THEIR_BATTLER}


def scope_after(opening: Opening, scope: Scope) -> Scope:
    """After "when a monster is Summoned", "it" is that monster."""
    if opening.responses:
        return changed(scope, answers_link=True, it=CardFilter(ref=Ref.ACTIVATED))
    subject = opening.triggers[0].subject if opening.triggers else None
    if subject is None:
        return scope
    trigger = opening.triggers[0]
    is_battler = subject.ref is Ref.THIS or (
        subject.ref is Ref.EQUIPPED and trigger.happening is Happening.BATTLES
    )
    if trigger.happening is Happening.DESTROYS_BY_BATTLE or (is_battler and trigger.other):
        mine = subject.party is not Party.OPPONENT
        scope = changed(scope, that=CardFilter(ref=Ref.THEIR_BATTLER if mine else Ref.YOUR_BATTLER))
    if subject.ref is Ref.THIS:
        return scope
    if (
        subject.party in _BATTLERS and opening.triggers[-1].other == subject
    ):  # "an attack is declared involving"
        return changed(scope, it=CardFilter(ref=_BATTLERS[subject.party]))
    return changed(scope, it=CardFilter(ref=subject.ref or Ref.EVENT))
