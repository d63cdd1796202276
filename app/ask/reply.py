"""What the box answers."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from msgspec import Struct

from app.effects.effect import KnownCard
from app.effects.terms import Window
from app.engine.ruling import EffectTiming, Reason, Ruling, Verdict
from app.engine.situation import CardId, RuleSet, Situation
from app.wording.headline import Headline


class Kind(StrEnum):
    CARD = "card"  # only a name was typed
    TIMING = "timing"
    FACT = "fact"
    TAG = "tag"
    CHAIN = "chain"
    ACTIVATION = "activation"
    MISSED_TIMING = "missed_timing"
    REPLAY = "replay"
    BATTLE = "battle"
    ATTACK = "attack"
    FATE = "fate"  # what one card does to another on the field
    SUMMON = "summon"
    RULE = "rule"  # about no card in particular
    UNSURE = "unsure"  # one of the choices must be picked first
    UNKNOWN = "unknown"


class Choice(NamedTuple):
    """Another reading of the question. Ask the same text again with these picks to get it."""

    label: str
    picks: tuple[str, ...]


@dataclass
class Answer:
    kind: Kind
    understood: str
    headline: Headline
    cards: list[KnownCard] = field(default_factory=list)
    rules: RuleSet = RuleSet.TCG
    assumed: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    situation: dict[str, Any] | None = None  # as the JSON contract spells it
    parsed: Situation | None = None
    ruling: Ruling | None = None
    names: dict[CardId, str] = field(default_factory=dict)
    asked: CardId | None = None
    timings: list[EffectTiming] = field(default_factory=list)
    windows: tuple[Window, ...] = ()
    rule: str | None = None
    effect: str | None = None  # the effect of `asked` that the headline speaks of, and its targets
    targets: tuple[CardId, ...] = ()
    props: tuple[CardId, ...] = ()  # the cards on the board that nobody mentioned
    premises: list[Choice] = field(default_factory=list)  # what a yes rests on, each as its denial
    ignored: list[str] = field(default_factory=list)
    link: str | None = None  # where to read up on what is not covered here

    @property
    def still_to_quote(self) -> list[str]:
        """The ignored words, unless the headline quotes them or says that their topic is not covered."""
        is_quoted = bool(self.cards) and ", ".join(self.ignored) in self.headline.text
        is_said = self.kind is Kind.UNKNOWN and (self.link or is_quoted)
        return [] if is_said else self.ignored


class ChoiceReply(Struct):
    label: str
    picks: list[str]


class AskReply(Struct, kw_only=True):
    """`situation` and `ruling` are null where no board is needed, as for one card's timing."""

    kind: Kind
    understood: str
    answer: str
    detail: str  # the rest of the answer, where one sentence could not hold it
    verdict: Verdict | None
    cards: list[int | None]  # passcodes, in the order named
    keys: list[str]
    rules: RuleSet
    assumed: list[str]
    reasons: list[Reason]
    choices: list[ChoiceReply]
    asked: CardId | None
    situation: dict[str, Any] | None
    ruling: Ruling | None
    windows: list[Window]
    timings: list[EffectTiming]
    rule: str | None
    ignored: list[str]  # the words that were not placed; with any, the verdict is neither yes nor no
    link: str | None


def reply_json(answer: Answer) -> AskReply:
    headline = answer.headline
    return AskReply(
        kind=answer.kind,
        understood=answer.understood,
        answer=headline.text,
        detail=headline.detail,
        verdict=headline.verdict,
        cards=[known.card.passcode for known in answer.cards],
        keys=[known.card.key for known in answer.cards],
        rules=answer.rules,
        assumed=[*answer.assumed, *(reason.text for reason in headline.assumes)],
        reasons=headline.reasons,
        choices=[ChoiceReply(label, list(picks)) for label, picks in answer.choices],
        asked=answer.asked,
        situation=answer.situation,
        ruling=answer.ruling,
        windows=list(answer.windows),
        timings=answer.timings,
        rule=answer.rule,
        ignored=answer.ignored,
        link=answer.link,
    )
