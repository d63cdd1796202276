"""Turns the engine's reasons, which are rule ids and values, into sentences."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from app.engine.ruling import CardVerdict, EffectTiming, Reason, Ruling, Value


def reason_text(rule: str, values: Mapping[str, Value], names: Mapping[str, str]) -> str:
    return rule


def word_reasons(reasons: Iterable[Reason], names: Mapping[str, str]) -> None:
    for reason in reasons:
        reason.text = reason_text(reason.rule, reason.values, names)


def word_ruling(ruling: Ruling, names: Mapping[str, str]) -> Ruling:
    for reasons in _reason_lists(ruling):
        word_reasons(reasons, names)
    return ruling


def word_timings(timings: list[EffectTiming], name: str) -> list[EffectTiming]:
    for timing in timings:
        for reasons in (timing.reasons, *timing.window_reasons.values()):
            word_reasons(reasons, {})
    return timings


def word_json(data: Any, names: Mapping[str, str]) -> Any:
    if isinstance(data, dict):
        if "rule" in data and "values" in data:
            data["text"] = reason_text(data["rule"], data["values"], names)
        else:
            word_json(list(data.values()), names)
    elif isinstance(data, list):
        for item in data:
            word_json(item, names)
    return data


def _reason_lists(ruling: Ruling) -> Iterator[list[Reason]]:
    yield ruling.now.reasons
    yield from _of_cards(ruling.now.cards)
    for window in ruling.windows:
        yield window.reasons
        yield from _of_cards(window.cards)
    for part in (*ruling.chain, *ruling.illegal, *ruling.doubtful, *ruling.allowed):
        yield part.reasons
    for section in (ruling.attack, ruling.replay, ruling.battle, ruling.tag):
        if section:
            yield section.reasons
    for card in ruling.tag.cards if ruling.tag else ():
        for effect in card.effects:
            yield effect.reasons
        if card.expires:
            yield card.expires.reasons


def _of_cards(cards: list[CardVerdict]) -> Iterator[list[Reason]]:
    for card in cards:
        yield card.reasons
        if card.summon_reasons:
            yield card.summon_reasons
        for effect in card.effects:
            yield effect.reasons
            if effect.assumes:
                yield effect.assumes
            if effect.if_chained:
                yield effect.if_chained.reasons
