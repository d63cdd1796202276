"""Every card in one language, as the JSON that `static/offline-cards.js` reads."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import msgspec
from msgspec import Struct

from app.cards.model import Card
from app.cards.name_index import NameIndex, Origin
from app.effects.effect import KnownCard
from app.engine.card_timing import timing_of
from app.engine.ruling import Reason, Verdict
from app.engine.situation import Correction, RuleSet
from app.store.catalog.shelf import Shelf
from app.web.answer.card import CardView, EffectView
from app.web.answer.type_line import type_line
from app.web.rendering import day
from app.wording.cards import card_name
from app.wording.labels import kind_label
from app.wording.language import _, current_language
from app.wording.reasons import word_timings

CorrectionsFor = Callable[[Iterable[Card]], tuple[Correction, ...]]


class KeptStretch(Struct, array_like=True):
    length: int  # in windows
    verdict: Verdict
    reasons: list[tuple[int, str | None]]  # the sentence's number, and the quote


class KeptEffect(Struct, array_like=True):
    name: str
    kind: str
    stretches: list[KeptStretch]


class KeptCard(Struct, array_like=True):
    key: str
    name: str
    other_names: list[str]
    popularity: float
    kind: str
    type_line: str
    statuses: list[str]
    pendulum_text: str
    text: str
    effects: list[KeptEffect]
    ocg_effects: list[KeptEffect] | None  # only where a judge's correction sets the two apart


def contents(shelf: Shelf, corrections_for: CorrectionsFor) -> Iterator[bytes]:
    """In pieces, so that the whole is never in memory."""
    packer, nicknames = _Packer(corrections_for), _nicknames(shelf.index)
    yield b'{"cards":['
    for position, entry in enumerate(shelf.index.cards):
        kept = packer.card(shelf.card_at(position), nicknames[position], entry.popularity)
        yield b"," * bool(position) + msgspec.json.encode(kept)
    rest = {"sentences": list(packer.sentences), "language": current_language(), "date": day(shelf.data_date)}
    yield b"]," + msgspec.json.encode(rest).removeprefix(b"{")


def _nicknames(index: NameIndex) -> dict[int, list[str]]:
    found = defaultdict[int, list[str]](list)
    for number, origin in enumerate(index.name_origins):
        if origin == Origin.NICKNAME:
            found[index.name_cards[number]].append(index.name_texts[number])
    return found


class _Packer:
    """Reasons say "this card", so that a few hundred sentences serve every card."""

    def __init__(self, corrections_for: CorrectionsFor) -> None:
        self.sentences: dict[tuple[str, str], int] = {}
        self._corrections_for = corrections_for

    def card(self, known: KnownCard, nicknames: list[str], popularity: float) -> KeptCard:
        card, corrections = known.card, self._corrections_for([known.card])
        view, name = _view(known, RuleSet.TCG, corrections), card_name(card)
        return KeptCard(
            key=card.key,
            name=name,
            other_names=[other for other in (card.name, *nicknames, *card.other_keys) if other != name],
            popularity=round(popularity, 1),
            kind=card.kind,
            type_line=" · ".join(type_line(card)),
            statuses=view.statuses,
            pendulum_text=view.printed.pendulum_text,
            text=view.printed.text,
            effects=self._effects(view),
            ocg_effects=self._effects(_view(known, RuleSet.OCG, corrections)) if corrections else None,
        )

    def _effects(self, view: CardView) -> list[KeptEffect]:
        return [
            KeptEffect(one.name, kind_label(one.effect.kind), self._stretches(one)) for one in view.effects
        ]

    def _stretches(self, effect: EffectView) -> list[KeptStretch]:
        return [
            KeptStretch(len(stretch.windows), stretch.verdict, list(map(self._reason, stretch.reasons)))
            for stretch in (effect.stretches if effect.effect.activates else ())
        ]

    def _reason(self, reason: Reason) -> tuple[int, str | None]:
        return self.sentences.setdefault((reason.text, reason.rule), len(self.sentences)), reason.quote


def _view(known: KnownCard, rules: RuleSet, corrections: tuple[Correction, ...]) -> CardView:
    return CardView(known, rules, word_timings(timing_of(known, rules, corrections), _("this card")))
