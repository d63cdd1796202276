"""Phrases of time: "during your Main Phase", "at the start of the Damage Step"."""

import re
from dataclasses import dataclass

from app.effects.condition import AnyOf, Condition, During, Unseen
from app.effects.terms import DAMAGE_STEP, MAIN_PHASES, Party, Phase, Step, Window
from app.effects.trigger import Timing
from app.reader.text import Text


@dataclass(frozen=True, slots=True)
class Moment:
    timing: Timing
    condition: Condition | None = None  # what a Timing cannot hold
    either_turn: bool = False  # said outright, which is the old way to mark a Quick Effect


_ONE = r"(?:the|a|that|each|any|(?P<whose>your|your opponent's|either player's))"
_WINDOWS = (
    (rf"(?:at|during) the (?:start|beginning) of {_ONE} damage step", {Window.START}),
    (r"(?:immediately )?before damage calculation", {Window.BEFORE}),
    (rf"(?:during|at|in) (?:{_ONE} )?damage calculation(?: only)?", {Window.DURING}),
    (r"(?:immediately )?after damage calculation", {Window.AFTER}),
    (rf"(?:(?:at|during) the end of|after) {_ONE} damage step", {Window.END}),
    (
        r"(?:from the start of |during )the damage step,? (?:until|(?:but )?before) damage calculation",
        {Window.START, Window.BEFORE},
    ),
    (r"until damage calculation", {Window.START, Window.BEFORE}),
    (rf"(?:during|in) {_ONE} damage step(?: only)?", DAMAGE_STEP),
    (rf"during {_ONE} battle step (?:and|or) (?:the )?damage step", set(Window)),
    (r"(?:at|during|on) (?:the )?attack declaration", {Window.DECLARATION}),
)
_WINDOW_PATTERNS = tuple(
    (
        re.compile(rf"{words}(?: (?:of|in) (?P<turn>your|your opponent's|either player's) turn)?"),
        frozenset(windows),
    )
    for words, windows in _WINDOWS
)
_BEFORE_DRAW = re.compile(
    r"before (?:you draw|drawing|(?:your|their|the) normal draw)"
    r"|instead of (?:conducting (?:your|a) normal draw|drawing)"
)
_PHASES = {
    "draw": {Phase.DRAW},
    "standby": {Phase.STANDBY},
    "main": MAIN_PHASES,
    "battle": {Phase.BATTLE},
    "end": {Phase.END},
}
_WHOSE = (
    r"(?:(?:each of |each |any of |either of )?(?:your and your opponent's"
    r"|your or your opponent's|the summoning player's|your opponent's|the opponent's"
    r"|an opponent's|opponent's|their|his/her|your own|your"
    r"|either player's|each player's|both players'|a player's|the turn player's"
    r"|its controller's|the controller's"
    r"|this turn's|that turn's|the next turn's)|each|every|the|a|this|that|any)"
)
_LEAD = re.compile(r"(?:only )?(?:during|in|on|at(?: the (?P<edge>start|beginning|end) of)?) ")
_PERIOD = re.compile(
    rf"(?:(?P<whose>{_WHOSE}) )?(?P<later>(?:next|same|last|first|second|third|\d+(?:st|nd|rd|th)) )?"
    r"(?:(?P<step>battle|start|end) step(?: of (?:the|(?P<step_whose>your|your opponent's)) battle phase)?"
    r"|(?P<phase>draw|standby|main|battle|end)(?: phases?(?: 1 or 2| (?P<number>[12]))?"
    r"|(?= or |/|, ))|turns?)"
)
_OR = re.compile(r",? (?:or|and) (?:during )?|/|, ")
_OF_TURN = re.compile(rf" (?:of |in |during |(?=this turn))(?P<whose>{_WHOSE}) (?P<later>next )?turns?")
_OF_PLAYER = re.compile(r" of (?:(?:either|each) player|(?P<owner>this card's (?:owner|controller)))$")
_PAST = re.compile(r"\b(?:was|were|took|drew|\w+ed)\b")
_HISTORY = re.compile(
    r" (?:after|following|that|in which|when|this|it|you|your|an?|of the (?:player|opponent)) "
)


def party_of(whose: str | None) -> Party:
    if whose and (" and " in whose or " or " in whose):
        return Party.ANY
    if whose and ("opponent" in whose or whose.endswith(("their", "his/her"))):
        return Party.OPPONENT
    return Party.YOU if whose and ("your" in whose or "controller" in whose) else Party.ANY


def read_moment(text: Text) -> Moment | None:
    for pattern, windows in _WINDOW_PATTERNS:
        if match := pattern.fullmatch(text.words):
            whose = match.groupdict().get("whose") or match["turn"]
            timing = Timing(turn=party_of(whose), windows=windows, span=text.span)
            return Moment(timing, either_turn=whose == "either player's")
    if _BEFORE_DRAW.fullmatch(text.words):
        return Moment(Timing(phases=frozenset({Phase.DRAW}), span=text.span))
    lead = _LEAD.match(text.words)
    return _read_periods(text, lead) if lead else None


def _read_periods(text: Text, lead: re.Match[str]) -> Moment | None:
    words, at = text.words, lead.end()
    periods: list[re.Match[str]] = []
    while period := _PERIOD.match(words, at):
        periods.append(period)
        at = period.end()
        joint = _OR.match(words, at)
        if joint is None or not _PERIOD.match(words, joint.end()):
            break
        at = joint.end()
    if not periods:
        return None
    whose, unseen = periods[0]["whose"] or periods[0]["step_whose"], bool(periods[0]["later"])
    if turn := _OF_TURN.match(words, at):
        whose = whose if turn["whose"] in ("the", "this", "a", "that") else turn["whose"]
        at, unseen = turn.end(), unseen or bool(turn["later"])
    if player := _OF_PLAYER.match(words, at):
        at, unseen = player.end(), unseen or bool(player["owner"])
    if at < len(words):
        # Which turn it is, counted from something that happened, is history.
        if (
            not _HISTORY.match(words, at)
            or (
                words.startswith((" when", " a ", " an ", " you"), at)
                and not turn
                and "turn" not in periods[-1][0]
            )
            or ", " in words[at:]
            or (words.startswith(" when", at) and not _PAST.search(words, at))
        ):
            return None
        unseen = True
    times: list[During] = []
    for period in periods:
        whose = period["whose"] if times and period["whose"] else whose
        times.append(During(turn=party_of(whose), phases=_phases(period, lead["edge"]), span=text.span))
    turns = {time.turn for time in times}
    every_phase = any(not time.phases for time in times)
    timing = Timing(
        turn=times[0].turn if len(turns) == 1 else Party.ANY,
        phases=frozenset() if every_phase else frozenset().union(*(time.phases for time in times)),
        steps=_steps(periods, lead["edge"]),
        span=text.span,
    )
    at_edge = bool(lead["edge"]) and not MAIN_PHASES.isdisjoint(timing.phases)
    condition: Condition | None = Unseen(span=text.span) if unseen or at_edge else None
    if at_edge and not unseen and "end" not in lead["edge"] and timing.phases == {Phase.MAIN1}:
        condition = During(at_start=True, span=text.span)
    if len(turns) > 1:
        condition = AnyOf(tuple(times), span=text.span)
    return Moment(timing, condition, whose == "either player's")


def _phases(period: re.Match[str], edge: str | None) -> frozenset[Phase]:
    if period["step"]:
        return frozenset({Phase.BATTLE})
    if period["number"]:
        return frozenset({Phase.MAIN1 if period["number"] == "1" else Phase.MAIN2})
    if period["phase"]:
        return frozenset(_PHASES[period["phase"]])
    return frozenset({Phase.END} if edge == "end" else {Phase.DRAW} if edge else ())


def _steps(periods: list[re.Match[str]], edge: str | None) -> frozenset[Step]:
    if len(periods) > 1:
        return frozenset()
    if periods[0]["step"]:
        return frozenset({Step(periods[0]["step"])})
    if edge and periods[0]["phase"] == "battle":
        return frozenset({Step.END if edge == "end" else Step.START})
    return frozenset()
