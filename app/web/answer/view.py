"""A ruling with all that a page needs to show it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from starlette.requests import Request

from app.cards.model import Card
from app.contract.errors import BadInput
from app.contract.parse import parse_situation
from app.contract.reply import worded
from app.contract.state import decode_state, encode_state
from app.contract.write import situation_json
from app.effects.terms import ON_FIELD, Window
from app.engine.effort import MOST_STEPS
from app.engine.judge import judge
from app.engine.ruling import CardVerdict, Reason, Ruling, Verdict, WindowStatus
from app.engine.situation import CardId, Format, ImpossibleSituation, Placed, Situation
from app.web.answer.focus import Focus, read_focus, with_response
from app.web.dependencies import catalog_of, corrections_of
from app.web.rendering import link
from app.wording.cards import Names, names_in
from app.wording.changes import fates_of
from app.wording.headline import Headline
from app.wording.labels import position_label, seat_label, team_label, zone_label
from app.wording.language import _
from app.wording.steps import Step, doubts_in, steps_of
from app.wording.story import Line, story_of

_NOT_OVER = (WindowStatus.CURRENT, WindowStatus.AHEAD)
_NOT_ON_OFFER = ("ds.continuous", "act.location")


@dataclass(frozen=True)
class RulingView:
    situation: Situation
    ruling: Ruling  # worded
    names: Names
    focus: Focus
    said: Headline | None = None  # the answer to a question, where one was put in words
    played: "RulingView | None" = None  # once the card asked about is chained
    props: tuple[CardId, ...] = ()  # cards that nobody named, put there to make the question possible

    @cached_property
    def headline(self) -> Headline:
        return self.said or self.focus.headline(self.ruling, self.names)

    @cached_property
    def state(self) -> str:
        """Empty for a board that came through the API and is too large for an address."""
        try:
            return encode_state(situation_json(self.situation))
        except BadInput:
            return ""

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
        return {"s": self.state, **self.focus.query}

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
    def objections(self) -> list[Line]:
        """A prop stands for whatever made the question possible, so a doubt about it is no news."""
        lines = (line for line in self.story if line.verdict)
        return [line for line in lines if line.verdict is Verdict.NO or not self._is_about_props(line)]

    def _is_about_props(self, line: Line) -> bool:
        return all(reason.values.get("card") in self.props for reason in line.reasons)

    @property
    def is_attack_refused(self) -> bool:
        """The engine plays an illegal attack out all the same, but at the table it does not happen."""
        return self.ruling.attack is not None and self.ruling.attack.verdict is Verdict.NO

    @property
    def can_attack_elsewhere(self) -> bool:
        """The fault is in the choice of target only if that target is not among those on offer."""
        part, declared = self.ruling.attack, self.situation.attack
        if part is None or not (part.targets or part.direct):
            return False
        return declared is None or not (declared.target in part.targets if declared.target else part.direct)

    @property
    def awaits_response(self) -> bool:
        """Whether the open chain lacks the response that the answer allows."""
        return with_response(self.situation, self.ruling, self.focus) is not None

    @cached_property
    def steps(self) -> list[Step]:
        return steps_of(self.situation, self.ruling, self.names)

    @property
    def doubts(self) -> list[Reason]:
        return doubts_in(self.ruling)

    @property
    def by_effects(self) -> list[str]:
        return fates_of(self.ruling, self.names)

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

    def waiting_in(self, card: CardId) -> list[Window]:
        """The windows that would allow it, given an activation to respond to."""
        verdicts = ((window.window, one) for window in self.ruling.windows for one in window.cards)
        return [window for window, one in verdicts if one.id == card and self.is_waiting(one)]

    @staticmethod
    def is_waiting(card: CardVerdict) -> bool:
        return card.verdict is Verdict.NO and any(effect.in_response for effect in card.effects)

    @staticmethod
    def is_partly_usable(card: CardVerdict) -> bool:
        """One effect can be activated, and another is refused for its timing or its conditions."""
        refused = (one for one in card.effects if one.verdict is not Verdict.YES and one.reasons)
        return card.verdict is Verdict.YES and any(
            one.reasons[0].rule not in _NOT_ON_OFFER for one in refused
        )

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


def judged(
    request: Request, situation: Situation, steps: int = MOST_STEPS, only: set[CardId] | None = None
) -> Ruling:
    """Today's ruling, with the judges' corrections, in the reader's language."""
    return worded(judge(corrections_of(request).apply(situation), steps, only), situation)


def view_ruling(request: Request, situation: Situation, focus: Focus | None = None) -> RulingView:
    return RulingView(situation, judged(request, situation), names_in(situation), focus or Focus())


def played_on(request: Request, view: RulingView) -> RulingView:
    """The view with the chain as it stands once the response is on it."""
    situation = with_response(view.situation, view.ruling, view.focus)
    if situation is None:
        return view
    try:
        return replace(view, played=view_ruling(request, situation))
    except ImpossibleSituation:
        return view


def view_from(request: Request, fields: Mapping[str, str]) -> RulingView:
    """The reverse of `RulingView.query`."""
    situation = parse_situation(decode_state(fields.get("s", "")), catalog_of(request))
    return view_ruling(request, situation, read_focus(fields, situation))
