"""What was asked about a ruling, which decides its headline."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from app.contract.errors import echo, not_among
from app.contract.parse import effect_label
from app.contract.tidy import read_choice
from app.effects.terms import Window
from app.engine.ruling import EffectVerdict, Outcome, Ruling, Verdict, WindowStatus
from app.engine.situation import Activate, CardId, Situation
from app.wording.cards import Names
from app.wording.headline import Headline, best_effect, card_verdict, headline


class Focus(Struct, frozen=True, omit_defaults=True):
    """With nothing set, the headline is the most telling thing in the ruling. Links store this."""

    card: CardId | None = None
    effect: str | None = None
    window: Window | None = None
    targets: tuple[CardId, ...] = ()  # of that card, once it is chained
    strips: bool = False  # each card's seven windows are shown with the answer

    @property
    def query(self) -> dict[str, str | None]:
        return {"card": self.card, "effect": self.effect, "at": self.window, "strips": "1" * self.strips}

    def headline(self, ruling: Ruling, names: Names) -> Headline:
        return headline(ruling, names, self.card, effect=self.effect, window=self.window)


def read_focus(fields: Mapping[str, str], situation: Situation) -> Focus:
    card, effect, at, strips = (fields.get(name) for name in Focus().query)
    ids = [placed.id for placed in situation.cards]
    if card and card not in ids:
        raise not_among("card", f"No card on this board has the id {echo(card)}.", card, ids)
    return Focus(
        card=card or None,
        effect=effect_label(effect[:8]) if effect else None,
        window=read_choice(Window, at, "at") if at and situation.attack else None,
        strips=bool(strips and situation.attack),
    )


def with_response(situation: Situation, ruling: Ruling, focus: Focus) -> Situation | None:
    """With the card asked about chained. None if that was not the question, or the answer was not yes."""
    is_now = all(one.status is WindowStatus.CURRENT for one in ruling.windows if one.window is focus.window)
    if not (focus.card and is_now and ruling.chain and ruling.chain[-1].open):
        return None
    found = card_verdict(ruling, focus.card)
    effect = best_effect(found, focus.effect) if found else None
    if effect is None or effect.verdict is not Verdict.YES:
        return None
    if any(link.card == focus.card for link in ruling.chain) and focus.effect != effect.effect:
        return None
    response = Activate(card=focus.card, effect=effect.effect, targets=_aim(focus, effect, ruling))
    return replace(situation, events=(*situation.events, response))


def _aim(focus: Focus, effect: EffectVerdict, ruling: Ruling) -> tuple[CardId, ...] | None:
    """An answer that says a Chain Link is stopped speaks of that link's card as the target, if it can be."""
    answered = ruling.chain[-1].card
    is_stopped = effect.if_chained is not None and effect.if_chained.outcome is not Outcome.RESOLVES
    if is_stopped and len(focus.targets) == 1 and answered in (effect.targets or ()):
        return (answered,)
    return focus.targets or None
