"""One link in the course of resolving."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Topic
from app.effects.happening import Cause
from app.effects.lasting import Lasting
from app.effects.selection import Amount, Ref
from app.effects.terms import SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.activation import eligibility
from app.engine.board import matching
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import Attack, Link, State
from app.engine.board.truth import Truth
from app.engine.play.changes import Doer
from app.engine.reasons import because
from app.engine.ruling import Reason
from app.engine.situation import CardId, Placed

_MOVES_MONSTERS = frozenset(
    {*eligibility.DESTINATIONS, Verb.TAKE_CONTROL, Verb.SWITCH_CONTROL, Verb.EQUIP, Verb.PLACE}
)
_NEGATIONS = (Lasting.NEGATED, Lasting.NEGATE_SAME_NAME)
SUMMONS = {Verb.SPECIAL_SUMMON: SummonMethod.SPECIAL, Verb.NORMAL_SUMMON: SummonMethod.NORMAL}


@dataclass(slots=True)
class Performance:
    """One link resolving. Each step answers whether it was done; None if that cannot be told."""

    state: State
    link: Link
    previous: tuple[Placed, ...] | None = None
    reasons: list[Reason] = field(default_factory=list)
    handled: frozenset[CardId] = frozenset()  # cards that this link moved, and so still knows
    damage_taken: int | None = None  # by its own player, from this link
    atk_lost: int | None = None  # by the cards whose ATK this link changed last
    before_move: Standpoint | None = None  # with the cards of the last step where they then stood
    battle: Attack | None = None  # the attack as this link began

    def __post_init__(self) -> None:
        self.battle = self.battle or self.state.battle

    def rehearsal(self) -> "Performance":
        """A copy to try the next step on."""
        return Performance(self.state, self.link, self.previous, handled=self.handled, battle=self.battle)

    @property
    def stand(self) -> Standpoint:
        state = self.state
        if self.battle and state.battle is None:  # it still knows the monsters whose attack it has stopped
            state = replace(state, attack=self.battle)
        return replace(Standpoint.of_link(state, self.link), previous=self.previous)

    def stand_for(self, amount: Amount) -> Standpoint:
        """ "The ATK it had on the field" is read as things stood before it was moved."""
        cards = amount.of
        looks_back = cards is not None and cards.ref is Ref.PREVIOUS and Zone.MONSTER in cards.zones
        return self.before_move if looks_back and self.before_move else self.stand

    @property
    def doer(self) -> Doer:
        return Doer(Cause.EFFECT, self.link.seat, self.link.card)

    def note(self, rule: str, why: str, card: Placed | None, action: Action) -> None:
        self.reasons.append(because(rule, why, card, action.span, self.link.printed_on))


def leave_open(run: Performance, action: Action) -> Truth:
    """It is done in a way that the situation does not give; doubt whatever that may touch."""
    topics = frozenset(topic for each in (action, *action.alternatives) for topic in _touches(run, each))
    reason = because("chain.resolve", "not_applied", None, action.span, run.link.printed_on)
    run.reasons.append(reason)
    run.previous = None
    if topics:
        run.state = run.state.doubting(reason, topics)
    return True


def _may_negate_a_link(run: Performance, action: Action) -> bool:
    """The situation does not say what was negated, and it may be a card lower in the chain."""
    kinds = {each.kind for each in action.modifiers}
    below = [run.state.cards[link.card.id] for link in run.state.chain[: run.link.number - 1]]
    selections = run.link.effect.targets or filter(None, (action.cards,))
    wanted = [each.cards for each in selections]
    if Lasting.NEGATE_SAME_NAME in kinds and not run.link.effect.targets:
        return bool(below)
    return not kinds.isdisjoint(_NEGATIONS) and any(
        matching.fits(each, card, run.stand) is not False for each in wanted for card in below
    )


def _touches(run: Performance, action: Action) -> list[Topic]:
    if action.verb is Verb.APPLY:
        weighty = any(
            each.kind not in (Lasting.OTHER, Lasting.CANNOT, Lasting.SKIP) for each in action.modifiers
        )
        if _may_negate_a_link(run, action):
            return [Topic.BATTLE, Topic.NEGATION]
        return [Topic.BATTLE] if weighty else []
    if action.verb in (Verb.NEGATE_ACTIVATION, Verb.NEGATE_EFFECT, Verb.REPLACE_EFFECT):
        return [Topic.NEGATION]
    if action.verb is Verb.COPY_EFFECT:
        return [Topic.BATTLE, Topic.SUMMON, Topic.MOVEMENT]
    if action.verb in SUMMONS:
        return [Topic.SUMMON]
    if action.verb in (
        Verb.NEGATE_ATTACK,
        Verb.REDIRECT_ATTACK,
        Verb.CALCULATE_DAMAGE,
        Verb.CHANGE_POSITION,
    ):
        return [Topic.BATTLE]
    if action.verb not in _MOVES_MONSTERS or action.cards is None:
        return []
    wanted = [action.cards.cards]
    if action.cards.cards.ref is Ref.TARGET:
        wanted = [each.cards for each in run.link.effect.targets]
    return [Topic.MOVEMENT] if any(Zone.MONSTER in matching.zones_of(each) for each in wanted) else []
