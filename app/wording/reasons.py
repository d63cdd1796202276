"""Turns the engine's reasons, which are rule ids and values, into sentences."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from app.effects.terms import WINDOWS
from app.engine.ruling import CardVerdict, EffectTiming, Reason, Ruling, TagEffect, Value
from app.wording import labels
from app.wording.grammar import all_of, capitalised, fill, in_series, one_of, say
from app.wording.language import _, current_language
from app.wording.sentences import ASSUMPTIONS, GENERAL, SENTENCES

Names = Mapping[str, str]

_PLACEHOLDER = re.compile(r"%\((\w+)\)s")
_CARD_KEYS = frozenset({"card", "other", "source"})
_CARD_LIST_KEYS = frozenset({"cards", "targets"})
_OTHER_CARD_KEYS = (_CARD_KEYS | _CARD_LIST_KEYS) - {"card"}
_SHAPED_BY_NAMES = ("ja", "ko")  # a particle or a full stop depends on the name's letters
_GAP = "\0"
_TERMS: dict[str, Callable[[Any], str]] = {
    "window": labels.window_phrase,
    "windows": lambda windows: labels.windows_phrase([window for window in WINDOWS if window in windows]),
    "zone": labels.zone_phrase,
    "zones": lambda zones: one_of(map(labels.zone_phrase, zones)),
    "phase": labels.phase_label,
    "phases": lambda phases: one_of(map(labels.phase_label, phases)),
    "step": labels.step_label,
    "steps": lambda steps: one_of(map(labels.step_label, steps)),
    "seat": labels.seat_label,
    "seats": in_series,
    "verb": labels.done_phrase,
    "team": labels.seat_label,
    "position": labels.position_label,
    "method": labels.summon_label,
    "effect": labels.effect_label,
}


class _Template(NamedTuple):
    why: str
    text: str
    keys: frozenset[str]


@lru_cache(maxsize=4096)
def _template(language: str, rule: str, why: str) -> _Template | None:
    """`language` is the current one, and is here for the cache's sake."""
    message = SENTENCES.get(rule, {}).get(why) or ASSUMPTIONS.get(rule, {}).get(why) or GENERAL.get(why)
    if message is None:
        return None
    text = _(message)
    return _Template(why, text, frozenset(_PLACEHOLDER.findall(text)))


def reason_clause(rule: str, values: Mapping[str, Value], names: Names) -> str:
    """The reason without its capital and full stop, to stand inside another sentence."""
    if (template := _fitting_template(rule, values)) is None:
        return say("the rule %(rule)s applies", rule=rule)
    return fill(template.text, {key: _shown(key, values.get(key), names) for key in template.keys})


def _fitting_template(rule: str, values: Mapping[str, Value]) -> _Template | None:
    is_direct = values.get("other", "") is None
    is_own = "source" in values and values["source"] == values.get("card")
    return _first_fit(current_language(), rule, str(values.get("why") or ""), is_direct, is_own, *values)


@lru_cache(maxsize=4096)
def _first_fit(
    language: str, rule: str, why: str, is_direct: bool, is_own: bool, *given: str
) -> _Template | None:
    """A stored ruling may hold a variant, or lack a value, that today's engine no longer would."""
    exact = [f"{why}_direct"] * is_direct + [f"{why}_own"] * is_own
    for variant in (*exact, why, why.removesuffix("_by_event"), ""):
        template = _template(language, rule, variant)
        if template and (template.keys - _CARD_KEYS).issubset(given):
            return template
    return None


def missing_sentence(rule: str, values: Mapping[str, Value]) -> str | None:
    """Names the variant if it would fall back to a more general sentence."""
    template = _fitting_template(rule, values)
    why = str(values.get("why") or "")
    return None if template and template.why.startswith(why.removesuffix("_by_event")) else f"{rule} {why}"


def _shown(key: str, value: Any, names: Names) -> str:
    if key in _CARD_KEYS:
        return names.get(value) or names.get("") or _("an unlisted card")
    if key in _CARD_LIST_KEYS:
        listed = dict.fromkeys(names.get(card) or _("an unlisted card") for card in value)
        return (one_of if key == "targets" else all_of)(listed) or _("an unlisted card")
    if key in _TERMS:
        return _term(current_language(), key, tuple(value) if isinstance(value, list) else value)
    return all_of(value) if isinstance(value, list) else str(value)


@lru_cache(maxsize=1024)
def _term(_language: str, key: str, value: object) -> str:
    return _TERMS[key](value)


def is_assumption(rule: str, values: Mapping[str, Value]) -> bool:
    return str(values.get("why") or "") in ASSUMPTIONS.get(rule, ())


def reason_text(rule: str, values: Mapping[str, Value], names: Names) -> str:
    clause = reason_clause(rule, values, names)
    if values.get("overruled"):
        return say("Overruled by the correction: %(clause)s.", clause=clause)
    if is_assumption(rule, values):
        return say("This assumes that %(clause)s.", clause=clause)
    return sentence(clause)


def sentence(clause: str) -> str:
    return capitalised(clause) + ("。" if current_language() == "ja" and not clause.isascii() else ".")


def word_reasons(reasons: Iterable[Reason], names: Names) -> None:
    """Most are about one card alone, and differ from many others only in its name."""
    language = current_language()
    for reason in reasons:
        values = reason.values
        card = values.get("card")
        name = names.get(card) if type(card) is str and _OTHER_CARD_KEYS.isdisjoint(values) else None
        if not name or name[0].islower() or language in _SHAPED_BY_NAMES:
            reason.text = reason_text(reason.rule, values, names)
            continue
        terms: list[tuple[str, Any]] = [
            (key, tuple(it) if type(it) is list else it) for key, it in values.items() if key != "card"
        ]
        reason.text = name.join(_around_the_name(language, reason.rule, *terms))


@lru_cache(maxsize=2048)
def _around_the_name(_language: str, rule: str, *terms: tuple[str, Any]) -> list[str]:
    values = {key: list(it) if isinstance(it, tuple) else it for key, it in terms}
    return reason_text(rule, {**values, "card": ""}, alone(_GAP)).split(_GAP)


def word_ruling(ruling: Ruling, names: Names) -> Ruling:
    word_reasons(chain.from_iterable(_reason_lists(ruling)), names)
    return ruling


def alone(name: str) -> Names:
    """The names for reasons about one card with no board, whatever id the engine gave it."""
    return {"": name}


def word_timings(timings: Iterable[EffectTiming], name: str) -> list[EffectTiming]:
    """Copies, because the engine keeps its own for every language."""
    return [
        EffectTiming(
            effect=timing.effect,
            windows=timing.windows,
            window_reasons={at: _copies(reasons, name) for at, reasons in timing.window_reasons.items()},
            reasons=_copies(timing.reasons, name),
        )
        for timing in timings
    ]


def word_tag_effects(effects: Iterable[TagEffect], name: str) -> list[TagEffect]:
    return [
        TagEffect(
            effect=each.effect, you=each.you, opponent=each.opponent, reasons=_copies(each.reasons, name)
        )
        for each in effects
    ]


def _copies(reasons: list[Reason], name: str) -> list[Reason]:
    names = alone(name)
    return [Reason(it.rule, it.values, it.quote, reason_text(it.rule, it.values, names)) for it in reasons]


def word_json(data: Any, names: Names) -> Any:
    """The same for a ruling held as plain JSON, in place."""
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
    yield from (window.reasons for window in ruling.windows)
    # Windows share the verdicts that do not change from one to the next.
    verdicts = {id(card.effects): card for window in ruling.windows for card in window.cards}
    verdicts |= {id(card.effects): card for card in ruling.now.cards}
    yield _of_cards(verdicts.values())
    yield ruling.lp_reasons
    yield from (link.reasons for link in ruling.chain)
    yield from (card.reasons for card in ruling.board)
    yield from (decision.reasons for decision in ruling.open)
    for play in (*ruling.illegal, *ruling.doubtful, *ruling.allowed):
        yield play.reasons
    for section in (ruling.attack, ruling.replay, ruling.battle, ruling.tag):
        if section:
            yield section.reasons
    for card in ruling.tag.cards if ruling.tag else ():
        for effect in card.effects:
            yield effect.reasons
        if card.expires:
            yield card.expires.reasons


def _of_cards(cards: Iterable[CardVerdict]) -> list[Reason]:
    reasons: list[Reason] = []
    for card in cards:
        if not card.effects or card.reasons is not card.effects[0].reasons:
            reasons += card.reasons
        if card.summon_reasons:
            reasons += card.summon_reasons
        for effect in card.effects:
            reasons += effect.reasons
            reasons += effect.assumes
            if effect.if_chained:
                reasons += effect.if_chained.reasons
    return reasons
