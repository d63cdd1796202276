"""Telling a card's effects apart by their words, since TCG cards print no numbers."""

from collections import Counter

from app.effects.effect import Effect, KnownCard
from app.effects.span import Span
from app.wording.effects import gist_of
from app.wording.grammar import capitalised
from app.wording.labels import effect_label, kind_label
from app.wording.language import DEFAULT_LANGUAGE, current_language

_MOST_WORDS = 10
_NUMBERED_IN = ("ja", "ko")
_LEADS_ON = frozenset({"a", "an", "and", "the", "to", "of", "from", "or", "in", "on", "if", "that", "your"})


def effect_name(known: KnownCard | None, label: str) -> str:
    """A link may outlive a card or one of its effects, and then the label is all there is."""
    return (effect_names(known).get(label) if known else None) or effect_label(label)


def effect_names(known: KnownCard) -> dict[str, str]:
    """By label. Effects that do the same are told apart by how their text begins, or else by number."""
    effects = known.reading.effects
    if current_language() in _NUMBERED_IN:
        return {effect.label: _numbered(effect) for effect in effects}
    names = {effect.label: _by_what_it_does(effect, known) for effect in effects}
    for effect in _namesakes(effects, names):
        names[effect.label] = _quoted(effect.span, known) or names[effect.label]
    for effect in _namesakes(effects, names):
        names[effect.label] += f" ({effect_label(effect.label)})"
    return names


def _namesakes(effects: tuple[Effect, ...], names: dict[str, str]) -> list[Effect]:
    uses = Counter(names.values())
    return [effect for effect in effects if uses[names[effect.label]] > 1]


def _numbered(effect: Effect) -> str:
    gist = gist_of(effect)
    return f"{effect_label(effect.label)}: {gist}" if gist else effect_label(effect.label)


def _by_what_it_does(effect: Effect, known: KnownCard) -> str:
    if effect.label == "0":
        return effect_label(effect.label)
    return (
        _quoted(_telling_words(effect, known), known)
        or capitalised(gist_of(effect))
        or kind_label(effect.kind)
    )


def _telling_words(effect: Effect, known: KnownCard) -> Span:
    """The first thing that it does. "Destroy it" says little, so a short clause comes with its target."""
    deed = next((action.span for action in effect.actions if action.span), effect.span)
    target = next((one.span for one in effect.targets if one.span), None)
    if target is None or target.box is not deed.box:
        return deed
    start = deed.box.text_of(known.card).lower().rfind("target", effect.span.start, target.start)
    both = Span(start, deed.end, deed.box)
    return both if start >= 0 and len((both.quote(known.card) or "").split()) <= _MOST_WORDS else deed


def _quoted(span: Span, known: KnownCard) -> str | None:
    """Only the English text has its clauses marked."""
    if not current_language() == span.box.language == DEFAULT_LANGUAGE:
        return None
    words = (span.quote(known.card) or "").removeprefix("You can ").removeprefix("you can ").split()
    kept = words[:_MOST_WORDS]
    while len(kept) > 1 and len(kept) < len(words) and kept[-1] in _LEADS_ON:
        kept.pop()
    ending = "…" if len(kept) < len(words) else ""
    return f"“{capitalised(' '.join(kept)).rstrip('.,;:')}{ending}”" if words else None
