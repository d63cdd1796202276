"""Rulings and cards as JSON, worded in the current language."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct, field

from app.cards.model import CardKind, Tag
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.terms import Window
from app.engine.card_timing import timing_of
from app.engine.ruling import EffectTiming, Reason, Ruling, Verdict
from app.engine.situation import Correction, RuleSet, Situation
from app.wording.cards import card_name, card_text, names_in
from app.wording.reasons import word_ruling, word_timings


class EffectReply(Struct, kw_only=True):
    """`windows` is timing alone: could it ever be activated there, given what it responds to?"""

    effect: str
    kind: EffectKind
    spell_speed: int
    mandatory: bool
    text: str | None
    windows: dict[Window, Verdict]
    reasons: list[Reason]
    window_reasons: dict[Window, list[Reason]]
    unread: list[str]


class CardReply(Struct, kw_only=True):
    """A card with its effects as read. `text` is null until the catalog is imported."""

    key: str
    passcode: int | None
    konami_id: int | None
    name: str
    local_name: str
    kind: CardKind
    tags: list[Tag]
    attribute: str | None
    type: str | None
    level: int | None
    rank: int | None
    atk: int | None
    defense: int | None = field(name="def")
    text: str | None
    pendulum_text: str | None
    rules: RuleSet
    effects: list[EffectReply]


def worded(ruling: Ruling, situation: Situation) -> Ruling:
    """The ruling with a sentence in every reason, ready for `msgspec.json.encode`."""
    return word_ruling(ruling, names_in(situation))


def worded_timings(
    known: KnownCard, rules: RuleSet, corrections: Sequence[Correction] = ()
) -> list[EffectTiming]:
    return word_timings(timing_of(known, rules, tuple(corrections)), card_name(known.card))


def card_json(
    known: KnownCard, rules: RuleSet = RuleSet.TCG, corrections: Sequence[Correction] = ()
) -> dict[str, Any]:
    card, printed = known.card, card_text(known.card)
    timings = {timing.effect: timing for timing in worded_timings(known, rules, corrections)}
    reply = CardReply(
        key=card.key,
        passcode=card.passcode,
        konami_id=card.konami_id,
        name=card.name,
        local_name=card_name(card),
        kind=card.kind,
        tags=sorted(card.tags),
        attribute=card.attribute,
        type=card.monster_type,
        level=card.level,
        rank=card.rank,
        atk=card.atk,
        defense=card.defense,
        text=printed.text or None,
        pendulum_text=printed.pendulum_text or None,
        rules=rules,
        effects=[_effect(effect, known, timings.get(effect.label)) for effect in known.reading.effects],
    )
    return _plain(reply)


def _effect(effect: Effect, known: KnownCard, timing: EffectTiming | None) -> EffectReply:
    return EffectReply(
        effect=effect.label,
        kind=effect.kind,
        spell_speed=effect.spell_speed,
        mandatory=effect.mandatory,
        text=effect.span.quote(known.card),
        windows=timing.windows if timing else dict.fromkeys(Window, Verdict.NO),
        reasons=timing.reasons if timing else [],
        window_reasons=timing.window_reasons if timing else {},
        unread=[quote for clause in effect.unread if (quote := clause.span.quote(known.card))],
    )


def _plain(reply: Struct) -> dict[str, Any]:
    plain: dict[str, Any] = msgspec.to_builtins(reply)
    return plain
