"""A deck's effects, sorted by the rule that lets each into the Damage Step."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from app.cards.decks.deck_list import Deck
from app.cards.decks.findings import Section
from app.cards.model import Card
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.effects.terms import DAMAGE_STEP, WINDOWS
from app.engine.rulebook import RULES
from app.engine.ruling import EffectTiming, Verdict
from app.wording.cards import card_name

COLUMNS = [window for window in WINDOWS if window in DAMAGE_STEP]


@dataclass(frozen=True)
class Row:
    card: Card
    effect: str | None  # None where the card has just one effect to activate
    side_only: bool
    verdicts: list[Verdict]


@dataclass(frozen=True)
class Sheet:
    groups: dict[str, list[Row]]  # by rule id
    shut_out: list[Card]  # with nothing to activate in the Damage Step


def sheet_for(deck: Deck, cards: CardSource, timings_of: Callable[[KnownCard], list[EffectTiming]]) -> Sheet:
    played = {
        card.key for section in (Section.MAIN, Section.EXTRA) for card, _copies in deck.cards_in(section)
    }
    keys = dict.fromkeys(entry.card.key for entry in deck.entries if entry.card)
    groups, shut_out = defaultdict[str, list[Row]](list), []
    for known in sorted(filter(None, map(cards.find, keys)), key=lambda known: card_name(known.card)):
        activated = {effect.label for effect in known.reading.effects if effect.activates}
        usable = [it for it in timings_of(known) if any(it.windows[at] is not Verdict.NO for at in COLUMNS)]
        for timing in usable:
            label = timing.effect if len(activated) > 1 else None
            verdicts = [timing.windows[window] for window in COLUMNS]
            groups[_admitted_by(timing)].append(
                Row(known.card, label, known.card.key not in played, verdicts)
            )
        if not usable:
            shut_out.append(known.card)
    return Sheet({rule: groups[rule] for rule in RULES if rule in groups}, shut_out)


def _admitted_by(timing: EffectTiming) -> str:
    window = min(COLUMNS, key=lambda window: list(Verdict).index(timing.windows[window]))
    return (timing.window_reasons.get(window) or timing.reasons)[0].rule
