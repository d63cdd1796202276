"""The answer in one sentence."""

from collections.abc import Mapping

from msgspec import Struct

from app.effects.terms import Window
from app.engine.ruling import Reason, Ruling, Verdict


class Headline(Struct, frozen=True):
    verdict: Verdict | None  # None where the answer is not a yes or a no
    text: str
    reasons: list[Reason] = []  # the proof, most telling first
    assumes: list[Reason] = []


def headline(
    ruling: Ruling,
    names: Mapping[str, str],
    card: str | None = None,
    *,
    effect: str | None = None,
    window: Window | None = None,
) -> Headline:
    return Headline(None, "")
