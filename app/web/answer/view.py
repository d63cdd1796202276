"""A ruling with all that a page needs to show it."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct
from starlette.requests import Request

from app.cards.model import Card
from app.contract.errors import echo, not_among
from app.contract.parse import effect_label, parse_situation
from app.contract.reply import worded
from app.contract.state import decode_state, encode_state
from app.contract.tidy import read_choice
from app.contract.write import situation_json
from app.effects.terms import ON_FIELD, Window
from app.engine.judge import judge
from app.engine.ruling import CardVerdict, Reason, Ruling, Verdict, WindowStatus
from app.engine.situation import CardId, Format, Placed, Situation
from app.web.dependencies import catalog_of, corrections_of
from app.web.rendering import link
from app.wording.cards import Names, names_in
from app.wording.headline import Headline, headline
from app.wording.labels import position_label, seat_label, team_label, zone_label
from app.wording.language import _
from app.wording.story import Line, story_of

_NOT_OVER = (WindowStatus.CURRENT, WindowStatus.AHEAD)


class Focus(Struct, frozen=True, omit_defaults=True):
    """What was asked about. With no card, the headline is the most telling thing in the ruling."""

    card: CardId | None = None
    effect: str | None = None
    window: Window | None = None


@dataclass(frozen=True)
class RulingView:
    situation: Situation
    ruling: Ruling  # worded
    names: Names
    focus: Focus

    @cached_property
    def headline(self) -> Headline:
        return headline(
            self.ruling, self.names, self.focus.card, effect=self.focus.effect, window=self.focus.window
        )

    @cached_property
    def state(self) -> str:
        return encode_state(situation_json(self.situation))

    @cached_property
    def placed(self) -> dict[CardId, Placed]:
        return {placed.id: placed for placed in self.situation.cards}

    @property
    def cards(self) -> list[Card]:
        return list(
            {one.known.card.key: one.known.card for one in self.situation.cards if one.known}.values()
        )

    @property
    def query(self) -> dict[str, str | None]:
        return {
            "s": self.state,
            "card": self.focus.card,
            "effect": self.focus.effect,
            "at": self.focus.window,
        }

    @property
    def link(self) -> str:
        return link("/ruling", **self.query)

    @property
    def rule_ids(self) -> list[str]:
        """The rules that the answer itself rests on."""
        ruling = self.ruling
        parts = (ruling.attack, ruling.replay, ruling.battle, ruling.tag, *ruling.chain, *ruling.illegal)
        reasons: list[Reason] = [
            *self.headline.reasons,
            *(one for part in parts if part for one in part.reasons),
        ]
        return list(dict.fromkeys(reason.rule for reason in reasons))

    @cached_property
    def story(self) -> list[Line]:
        return story_of(self.situation, self.ruling, self.names)

    @property
    def assumed(self) -> list[str]:
        """What a forecast of the battle's result takes for granted."""
        battle = self.ruling.battle
        ahead = [window for window in self.ruling.windows if window.status in _NOT_OVER]
        effects = (effect for window in ahead for card in window.cards for effect in card.effects)
        has_choices = any(one.verdict is not Verdict.NO and not one.mandatory for one in effects)
        is_forecast = battle is not None and self.headline.reasons == battle.reasons
        return [_("Nobody activates an optional effect from here on.")] if is_forecast and has_choices else []

    def windows_of(self, card: CardId) -> dict[Window, Verdict]:
        windows = self.ruling.windows
        return {window.window: one.verdict for window in windows for one in window.cards if one.id == card}

    def whereabouts(self, placed: Placed) -> list[str]:
        position = [position_label(placed.position)] if placed.zone in ON_FIELD else []
        stats = (("ATK", placed.atk), ("DEF", placed.defense))
        given = [f"{value} {stat}" for stat, value in stats if value is not None]
        return [zone_label(placed.zone), *position, *given]

    def side(self, team: str) -> str:
        return team_label(team) if self.situation.format is Format.TAG else seat_label(team)

    def worth_showing(self, verdicts: list[CardVerdict]) -> list[CardVerdict]:
        """The cards that have an effect or can be summoned, the usable ones first."""
        kept = [one for one in verdicts if one.effects or {one.verdict, one.summon} - {Verdict.NO, None}]
        return sorted(kept, key=lambda one: list(Verdict).index(one.verdict))


def judged(request: Request, situation: Situation) -> Ruling:
    """Today's ruling, with the judges' corrections, in the reader's language."""

    return worded(judge(corrections_of(request).apply(situation)), situation)


def view_ruling(request: Request, situation: Situation, focus: Focus | None = None) -> RulingView:
    return RulingView(situation, judged(request, situation), names_in(situation), focus or Focus())


def read_question(request: Request, s: str, card: str, effect: str, at: str) -> tuple[Situation, Focus]:
    """The reverse of `RulingView.query`."""
    situation = parse_situation(decode_state(s), catalog_of(request))
    ids = [placed.id for placed in situation.cards]
    if card and card not in ids:
        raise not_among("card", f"No card on this board has the id {echo(card)}.", card, ids)
    window = read_choice(Window, at, "at") if at and situation.attack else None
    return situation, Focus(card or None, effect_label(effect[:8]) or None, window)
