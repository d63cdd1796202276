"""Pairing English passages with Japanese effects, which the two texts may give in different orders."""

from collections.abc import Sequence
from functools import cache

from app.reader.japanese.likeness import Terms, containment, english_terms, japanese_terms, likeness
from app.reader.japanese.witness import Witness
from app.reader.passages.grouping import last_effect
from app.reader.passages.passage import Passage, Role
from app.reader.text import Text

_MOST_PAIRED = 9
_OUT_OF_ORDER = 0.12
_WORTH_PAIRING = 0.6  # a numbered effect is nearly always somewhere in the English


def align(
    passages: list[Passage], preamble: Text, witnesses: Sequence[Witness], stays: bool
) -> list[Passage]:
    """Give each passage its witness, and join up those that the Japanese shows to be one effect."""
    witnesses = witnesses[:_MOST_PAIRED]
    if len(passages) == len(witnesses) == 1 and not stays and passages[0].role is not Role.RULE:
        passages[0].witness = witnesses[0]
        return passages
    english = [english_terms(passage.words) for passage in passages]
    japanese = [japanese_terms(witness.text.words) for witness in witnesses]
    before = japanese_terms(preamble.words)
    modern = any(passage.punctuated for passage in passages)
    scores = [
        [
            _score(passage, terms, witness, other, before, modern)
            + _as_card_activation(passage, witness, stays)
            for witness, other in zip(witnesses, japanese, strict=True)
        ]
        for passage, terms in zip(passages[: 2 * _MOST_PAIRED], english, strict=False)
    ]
    for index, partner in _best_pairs(scores, len(witnesses)):
        passages[index].witness = witnesses[partner]
    if not witnesses[0].number:
        return passages
    kept: list[Passage] = []
    for passage, terms in zip(passages, english, strict=True):
        previous = last_effect(kept)
        if passage.witness is None and passage.follows and previous:
            previous.absorb(passage)
            continue
        if passage.witness is None and passage.role is not Role.RULE:
            passage.within = _home(
                passage, terms, previous, list(zip(witnesses, japanese, strict=True)), before
            )
            home = passage.within
            if (
                previous
                and home
                and home is (previous.witness or previous.within)
                and not passage.stands_alone(previous)
            ):
                previous.absorb(passage)
                continue
            if not passage.punctuated and not passage.is_card_activation:
                passage.role = Role.LASTING
        passage.leans_back = False
        kept.append(passage)
    return kept


def _score(
    passage: Passage, terms: Terms, witness: Witness, other: Terms, before: Terms, modern: bool
) -> float:
    alike = likeness(terms, other)
    if not witness.number:
        return (
            -1
            if passage.follows
            else alike - 0.25 + 0.5 * (passage.is_card_activation and bool(witness.activates))
        )
    if passage.role is Role.RULE:
        fits = containment(terms, other) >= max(containment(terms, before), 0.5) or alike > likeness(
            terms, before
        )
        return alike + _WORTH_PAIRING / 2 if fits and not witness.activates else -1
    if passage.is_card_activation:
        return alike + _WORTH_PAIRING
    if passage.follows:
        return alike - 0.1
    agreed = (passage.role is Role.ACTIVATED) == witness.activates
    weight = 0.7 if modern else 0.2
    return alike + _WORTH_PAIRING + (weight if agreed else -weight) - 0.1 * passage.leans_back


def _as_card_activation(passage: Passage, witness: Witness, stays: bool) -> float:
    """A card that stays may have its activation before the numbers; any other has it as the first."""
    if not passage.is_card_activation or not witness.number:
        return 0
    if stays:
        return 1.5 if witness.activates_card else -0.8 if witness.activates else -2
    return 3 if witness.number == 1 else 0


def _best_pairs(scores: list[list[float]], partners: int) -> tuple[tuple[int, int], ...]:
    @cache
    def best(index: int, taken: int) -> tuple[float, tuple[tuple[int, int], ...]]:
        if index == len(scores):
            return 0.0, ()
        ways = [best(index + 1, taken)]
        for partner in range(partners):
            if not taken >> partner & 1 and scores[index][partner] > 0:
                total, pairs = best(index + 1, taken | 1 << partner)
                crossed = _OUT_OF_ORDER * bool(taken >> partner)
                ways.append((total + scores[index][partner] - crossed, ((index, partner), *pairs)))
        return max(reversed(ways), key=lambda way: way[0])

    return best(0, 0)[1]


def _home(
    passage: Passage,
    terms: Terms,
    previous: Passage | None,
    effects: list[tuple[Witness, Terms]],
    before: Terms,
) -> Witness | None:
    """The numbered effect that a passage is one part of; None if it stands before the numbers."""
    last = previous and (previous.witness or previous.within)
    shares = [(containment(terms, other) + 0.25 * (witness is last), witness) for witness, other in effects]
    share, home = max(shares, key=lambda pair: pair[0])
    return home if share >= containment(terms, before) else None
