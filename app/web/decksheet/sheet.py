"""A deck's effects, sorted by the rule that lets each into the Damage Step."""

from collections import defaultdict
from dataclasses import dataclass

from app.cards.decks.deck_list import Deck
from app.cards.decks.findings import Section
from app.cards.model import Card
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.effects.terms import DAMAGE_STEP, WINDOWS
from app.engine.card_timing import timing_of
from app.engine.rulebook import RULES
from app.engine.ruling import EffectTiming, Verdict
from app.engine.situation import RuleSet
from app.store.notes.corrections import Corrections
from app.web.decksheet.battles import met_by_battle
from app.wording.cards import card_name
from app.wording.effect_names import effect_name

COLUMNS = [window for window in WINDOWS if window in DAMAGE_STEP]
# The timing allows it, but a battle alone does not meet its trigger there.
WHEN_MET = "when-met"


@dataclass(frozen=True)
class Row:
    card: Card
    effect: str  # by its words
    side_only: bool
    marks: list[str]  # a verdict, or WHEN_MET


@dataclass(frozen=True)
class Sheet:
    groups: dict[str, list[Row]]  # by rule id
    shut_out: list[Card]  # with nothing to activate in the Damage Step


def cards_of(deck: Deck, cards: CardSource) -> list[KnownCard]:
    """Each once, by name."""
    keys = dict.fromkeys(entry.card.key for entry in deck.entries if entry.card)
    return sorted(filter(None, map(cards.find, keys)), key=lambda known: card_name(known.card))


def sheet_for(deck: Deck, cards: CardSource, rules: RuleSet, corrections: Corrections) -> Sheet:
    played = {
        card.key for section in (Section.MAIN, Section.EXTRA) for card, _copies in deck.cards_in(section)
    }
    groups, shut_out = defaultdict[str, list[Row]](list), []
    for known in cards_of(deck, cards):
        timings = timing_of(known, rules, corrections.for_cards([known.card]))
        usable = [it for it in timings if any(it.windows[at] is not Verdict.NO for at in COLUMNS)]
        for timing in usable:
            name, marks = effect_name(known, timing.effect), _marks(known, timing, rules, cards)
            groups[_admitted_by(timing)].append(Row(known.card, name, known.card.key not in played, marks))
        if not usable:
            shut_out.append(known.card)
    return Sheet({rule: groups[rule] for rule in RULES if rule in groups}, shut_out)


def _marks(known: KnownCard, timing: EffectTiming, rules: RuleSet, cards: CardSource) -> list[str]:
    """A trigger that is allowed in every window is ticked only where a battle meets it."""
    verdicts: list[str] = [timing.windows[window] for window in COLUMNS]
    effect = next(effect for effect in known.reading.effects if effect.label == timing.effect)
    if not effect.triggers or effect.responses or set(verdicts) != {Verdict.YES}:
        return verdicts
    met = met_by_battle(known, rules, cards)
    return [Verdict.YES if (timing.effect, window) in met else WHEN_MET for window in COLUMNS]


def _admitted_by(timing: EffectTiming) -> str:
    window = min(COLUMNS, key=lambda window: list(Verdict).index(timing.windows[window]))
    return (timing.window_reasons.get(window) or timing.reasons)[0].rule
