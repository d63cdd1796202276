"""What the play in question needs and the question does not show, for the asker to confirm or deny."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from app.ask.answers.finding import Finding
from app.ask.reply import Choice
from app.ask.staging.parts import cast_of
from app.ask.story import Allowed, Fate, Happens, Play, Resolves, Stops, Story, Summoning, Thing
from app.effects.effect import Effect, KnownCard
from app.effects.span import Span
from app.engine.ruling import Reason, Verdict
from app.wording.cards import Names
from app.wording.grammar import say
from app.wording.headline import leading_clause
from app.wording.language import N_
from app.wording.reasons import reason_clause

_RULES = {
    "condition": "act.condition",
    "trigger": "act.condition",
    "cost": "act.cost",
    "target": "act.target",
    "action": "act.condition",
}
_OF_A_SUMMON = ("procedure", "tributes", "permission")
_BAN = "ban"
_LABELS = {
    "cost": (N_("It can be paid: “%(quote)s”"), N_("It cannot be paid: “%(quote)s”")),
    "target": (N_("There is a card for this: “%(quote)s”"), N_("There is no card for this: “%(quote)s”")),
    "action": (N_("This can be done: “%(quote)s”"), N_("This cannot be done: “%(quote)s”")),
    _BAN: (N_("This does not apply: “%(quote)s”"), N_("This applies: “%(quote)s”")),
}
_OTHER_LABELS = (N_("This is met: “%(quote)s”"), N_("This is not met: “%(quote)s”"))
_LONGEST_QUOTE = 90


class Premise(NamedTuple):
    part: str
    refusal: Reason  # what the ruling says if it does not hold
    is_assumed: bool  # as against supplied by the story or by a prop
    text: object = None  # the typed clause
    in_words: str = ""  # for a card whose text is not at hand to quote

    @property
    def clause(self) -> str:
        return (self.refusal.quote or self.in_words).strip(" :;,.")

    @property
    def quote(self) -> str:
        """Short enough for a choice."""
        quote = self.clause
        return quote if len(quote) <= _LONGEST_QUOTE else quote[:_LONGEST_QUOTE].rpartition(" ")[0] + "…"

    @property
    def granted(self) -> Choice:
        return Choice(say(_LABELS.get(self.part, _OTHER_LABELS)[0], quote=self.quote), ("board:1",))

    @property
    def denied(self) -> Choice:
        return Choice(
            say(_LABELS.get(self.part, _OTHER_LABELS)[1], quote=self.quote), (f"unmet:{self.part}",)
        )


def deciding_play(story: Story, found: Finding) -> Play | None:
    """The play without which the answer is no."""
    match query := story.query:
        case Allowed() if found.play:
            return found.play
        case Allowed():
            actor: Thing | None = next(iter(cast_of(query.play)), None)
        case Stops():
            actor = query.doer
        case Fate():
            actor = query.by
        case Happens():
            actor = query.source or found.about
        case Resolves() if not query.only_negation:
            actor = query.card
        case _:
            return None
    scene = found.trial.scene
    plays = (play for play, _ in reversed(scene.staged) if cast_of(play)[:1] == [actor])
    return next(plays, None) if actor in scene.cues else None


def premises_of(story: Story, found: Finding) -> list[Premise]:
    play = deciding_play(story, found)
    judged = found.trial.on(play) if play and cast_of(play) else None
    if play is None or judged is None or judged[0] is Verdict.NO:
        return []
    scene, actor = found.trial.scene, cast_of(play)[0]
    assumed = {str(each.values.get("why")): each for each in judged[1]}
    known, cue = actor.known, scene.cues.get(actor)
    premises = []
    if ban := assumed.get("ban_assumed_off"):
        why = "summon_banned" if isinstance(play, Summoning) and not cue else "banned"
        premises.append(Premise(_BAN, Reason(ban.rule, {**ban.values, "why": why}, ban.quote), True))
    if limit := assumed.get("uses_left_assumed"):
        premises.append(
            Premise("limit", Reason(limit.rule, {**limit.values, "why": "this_copy"}, limit.quote), True)
        )
    for part in _OF_A_SUMMON:
        if known and (reason := assumed.get(f"{part}_assumed")):
            refusal = Reason(reason.rule, {**reason.values, "why": f"{part}_unmet"}, reason.quote)
            ways = known.reading.permissions if part == "permission" else known.reading.procedures
            premises.append(Premise(part, refusal, True, ways))
    if known and cue:
        for part, text, span in _needs(cue.effect):
            reason = assumed.get(f"{part}_assumed")
            quote = reason.quote if reason else _quoted(known, span)
            refusal = Reason(_RULES[part], {"why": f"{part}_unmet", "card": scene.cast[actor]}, quote)
            premises.append(Premise(part, refusal, reason is not None, text))
    return [each if each.quote else _in_words(each, found.trial.names) for each in premises]


def _in_words(premise: Premise, names: Names) -> Premise:
    refusal = premise.refusal
    why = refusal.values["why"] if premise.part == _BAN else f"{premise.part}_assumed"
    return premise._replace(in_words=reason_clause(refusal.rule, {**refusal.values, "why": why}, names))


def _needs(effect: Effect) -> Iterator[tuple[str, object, Span | None]]:
    parts = {
        "condition": effect.conditions,
        "trigger": effect.triggers or effect.responses,
        "cost": effect.costs,
        "target": () if effect.mandatory else effect.targets,
        "action": ()
        if effect.mandatory
        else tuple(each for each in effect.actions[:1] if each.cards and not each.cards.cards.ref),
    }
    yield from ((part, clauses, clauses[0].span) for part, clauses in parts.items() if clauses)


def _quoted(known: KnownCard, span: Span | None) -> str | None:
    return span.quote(known.card) if span else None


def as_settled(story: Story, found: Finding) -> Finding:
    """A no, if the asker has said that a premise does not hold."""
    part = story.settled.get("unmet")
    denied = next((each for each in premises_of(story, found) if each.part == part), None) if part else None
    if denied is None:
        return found
    statement = leading_clause([denied.refusal], found.trial.names)
    return replace(
        found, verdict=Verdict.NO, statement=statement, reasons=[denied.refusal], play=None, undecided=[]
    )
