"""A card with all that its page shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from urllib.parse import quote

from starlette.requests import Request

from app.cards.decks.limit_list import UNLIMITED
from app.cards.model import Card
from app.contract.reply import worded_timings
from app.effects.effect import Effect, KnownCard
from app.effects.span import Box, Span
from app.effects.terms import Window
from app.engine.parties import who_is_meant
from app.engine.ruling import EffectTiming, Reason, TagEffect, Verdict
from app.engine.situation import RuleSet
from app.official import addresses
from app.reader.coverage import unread_clauses
from app.web.answer.marking import Run, marked_box, marked_effect
from app.web.dependencies import corrections_of
from app.web.rendering import link
from app.wording.cards import CardText, card_name, card_text
from app.wording.effect_names import effect_names
from app.wording.effects import describe
from app.wording.headline import Headline, timing_headline
from app.wording.labels import limit_label
from app.wording.language import DEFAULT_LANGUAGE, _, current_language
from app.wording.reasons import word_tag_effects

TAG_SEAT = "1A"


class Stretch(NamedTuple):
    """Neighbouring windows with the same verdict for the same reasons."""

    windows: list[Window]
    verdict: Verdict
    reasons: list[Reason]


class EffectView(NamedTuple):
    effect: Effect
    name: str
    runs: list[Run]
    description: str | None  # our own words, where the text is not at hand
    timing: EffectTiming | None
    tag: TagEffect | None

    @property
    def stretches(self) -> list[Stretch]:
        found: list[Stretch] = []
        for window, verdict in self.timing.windows.items() if self.timing else ():
            reasons = self.timing.window_reasons.get(window, []) if self.timing else []
            if found and (found[-1].verdict, _said(found[-1].reasons)) == (verdict, _said(reasons)):
                found[-1].windows.append(window)
            else:
                found.append(Stretch([window], verdict, reasons))
        return found


@dataclass(frozen=True)
class CardView:
    known: KnownCard
    rules: RuleSet
    timings: list[EffectTiming]  # worded

    @property
    def card(self) -> Card:
        return self.known.card

    @property
    def path(self) -> str:
        return link(f"/cards/{self.card.key}", rules=self.rules)

    @cached_property
    def headline(self) -> Headline:
        return timing_headline(self.timings, card_name(self.card), effect_names=effect_names(self.known))

    @cached_property
    def effects(self) -> list[EffectView]:
        timings = {timing.effect: timing for timing in self.timings}
        meant = word_tag_effects(who_is_meant(self.known, TAG_SEAT), card_name(self.card))
        tags = {tag.effect: tag for tag in meant if tag.you or tag.opponent}
        names, views = effect_names(self.known), []
        for effect in sorted(self.known.reading.effects, key=_printed_order):
            label, runs = effect.label, marked_effect(effect, self.card)
            description = None if runs else describe(effect)
            views.append(
                EffectView(effect, names[label], runs, description, timings.get(label), tags.get(label))
            )
        return views

    @property
    def statuses(self) -> list[str]:
        """Where it is Forbidden, Limited or not yet released."""
        limited = [
            f"{rules.upper()}: {limit_label(str(copies))}"
            for rules in RuleSet
            if (copies := self.card.limits.get(rules, UNLIMITED)) < UNLIMITED
        ]
        unreleased = (rules for rules in RuleSet if rules in self.card.unreleased)
        return limited + [f"{rules.upper()}: {_('Not released')}" for rules in unreleased]

    @property
    def printed(self) -> CardText:
        return card_text(self.card)

    @property
    def printed_runs(self) -> list[tuple[bool, list[Run]]]:
        """Each text box in the reader's language, and whether it is the Pendulum Effect's."""
        printed, unread = self.printed, unread_clauses(self.known.reading)
        if printed.language == DEFAULT_LANGUAGE:
            boxes = [marked_box(self.card, box, unread) for box in (Box.PENDULUM_ENGLISH, Box.ENGLISH)]
        else:
            boxes = [[Run(text, None)] if text else [] for text in (printed.pendulum_text, printed.text)]
        return [(index == 0, runs) for index, runs in enumerate(boxes) if runs]

    @property
    def unread_quotes(self) -> list[str]:
        """The unread clauses that no effect's marked text shows."""
        reading = self.known.reading
        spans = [clause.span for clause in reading.unread]
        for effect in reading.effects:
            spans += (clause.span for clause in effect.unread if not _within(clause.span, effect.span))
        return list(dict.fromkeys(quoted for span in spans if (quoted := span.quote(self.card))))

    @property
    def rule_ids(self) -> list[str]:
        return list(dict.fromkeys(reason.rule for timing in self.timings for reason in timing.reasons))

    @property
    def outside_links(self) -> list[tuple[str, str]]:
        konami_id, title = self.card.konami_id, quote(self.card.name.replace("#", "").replace(" ", "_"))
        if konami_id is None:
            return [("Yugipedia", f"https://yugipedia.com/wiki/{title}")]
        return [
            ("Konami", addresses.konami_card(konami_id, current_language())),
            ("YGOResources", addresses.ygoresources_card(konami_id)),
            ("Yugipedia", f"https://yugipedia.com/wiki/{konami_id}"),
        ]


def view_card(request: Request, known: KnownCard, rules: RuleSet) -> CardView:
    return CardView(
        known, rules, worded_timings(known, rules, corrections_of(request).for_cards([known.card]))
    )


def _printed_order(effect: Effect) -> tuple[bool, bool, int]:
    """Labels follow the Japanese text, whose order may differ."""
    return effect.label != "0", not effect.label.startswith("P"), effect.span.start


def _said(reasons: list[Reason]) -> list[tuple[str, str | None]]:
    return [(reason.text, reason.quote) for reason in reasons]


def _within(inner: Span, outer: Span) -> bool:
    return inner.box is outer.box and outer.start <= inner.start and inner.end <= outer.end
