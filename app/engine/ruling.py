"""What the engine answers. It holds no prose: a reason is a rule id and its values."""

from enum import StrEnum

from msgspec import Struct, field

from app.effects.happening import Cause, Happening
from app.effects.terms import Phase, Position, Window, Zone
from app.engine.situation import CardId, Seat, Team

Value = str | int | bool | list[str] | None


class Verdict(StrEnum):
    YES = "yes"
    DEPENDS = "depends"
    NO = "no"


RANKS = {Verdict.YES: 0, Verdict.DEPENDS: 1, Verdict.NO: 2}  # best first


class Outcome(StrEnum):
    RESOLVES = "resolves"
    ACTIVATION_NEGATED = "activation_negated"
    EFFECT_NEGATED = "effect_negated"
    NO_EFFECT = "no_effect"
    DEPENDS = "depends"


class WindowStatus(StrEnum):
    PAST = "past"
    CURRENT = "current"
    AHEAD = "ahead"
    SKIPPED = "skipped"


class Reason(Struct, omit_defaults=True, gc=False):
    """`values["why"]` picks among a rule's sentences, and `text` is filled in at the edge.

    The values `card`, `other` and `source` are card ids, and `cards` is a list of them. The
    quote is from the text of `source` if there is one, else of `card`.
    """

    rule: str
    values: dict[str, Value]
    quote: str | None = None
    text: str = ""


class Impact(Struct, kw_only=True):
    """What chaining an effect would do to the link that it answers."""

    link: int
    outcome: Outcome
    reasons: list[Reason]


class CostOffer(Struct, kw_only=True, omit_defaults=True):
    """One part of a cost that is paid with cards of the player's choosing."""

    part: int  # its place among the costs of the effect, or of its bullet, from 0
    cards: list[CardId]
    least: int
    most: int | None
    to: Zone
    bullet: int | None = None
    quote: str | None = None


class EffectVerdict(Struct, kw_only=True, omit_defaults=True):
    effect: str
    verdict: Verdict
    mandatory: bool
    in_response: bool
    reasons: list[Reason]
    assumes: list[Reason]
    if_chained: Impact | None = None
    targets: list[CardId] | None = None  # in `now`, the listed cards that it could target
    bullet_targets: dict[int, list[CardId]] | None = None  # likewise, for each bullet that targets
    costs: list[CostOffer] | None = None  # in `now`


class CardVerdict(Struct, kw_only=True, omit_defaults=True):
    id: CardId
    verdict: Verdict
    reasons: list[Reason]
    effects: list[EffectVerdict]
    summon: Verdict | None = None
    summon_reasons: list[Reason] | None = None


class Now(Struct, kw_only=True):
    window: Window | None
    response_order: list[Seat]
    triggers: list[list[CardId]]
    cards: list[CardVerdict]
    reasons: list[Reason]  # for the two orders


class LinkRuling(Struct, kw_only=True):
    link: int
    card: CardId
    effect: str
    outcome: Outcome
    reasons: list[Reason]
    open: bool  # false once the chain has resolved


class BoardCard(Struct, kw_only=True, omit_defaults=True):
    id: CardId
    zone: Zone
    seat: Seat
    position: Position | None = None
    atk: int | None = None
    defense: int | None = field(default=None, name="def")
    certain: bool | None = None  # None in a ruling stored before this was worked out
    reasons: list[Reason] = []  # why it is not certain
    name: str | None = None
    level: int | None = None
    type: str | None = None
    attribute: str | None = None
    materials: int | None = None
    counters: dict[str, int] | None = None
    negated: bool | None = None
    column: int | None = None
    extra_zone: bool = False
    attached_to: CardId | None = None


class Decision(Struct, kw_only=True):
    """A choice that a resolving link still waits for."""

    link: int
    seat: Seat
    options: list[CardId | int]  # cards, or the numbers of alternatives, from 1
    reasons: list[Reason]
    least: int = 1
    most: int | None = 1
    may_decline: bool = False
    zones: list[Zone] = []  # that the cards come from, listed or not
    quotes: list[str | None] = []  # of the numbered alternatives, in the order of `options`


class Change(Struct, kw_only=True, omit_defaults=True):
    """One thing that happened, in the order of play."""

    what: Happening
    event: int | None = None  # the index of the event that brought it about; None: the attack, played out
    link: int | None = None
    source: CardId | None = None  # whose cost or effect did it
    cause: Cause | None = None
    card: CardId | None = None  # None: no card, or one that is not listed
    seat: Seat | None = None
    origin: Zone | None = None
    to: Zone | None = None
    amount: int | None = None  # LP, or the number of unlisted cards
    certain: bool = True
    ahead: bool = False  # it has yet to happen: the open chain, or the attack, would go on to do it


class WindowRuling(Struct, kw_only=True):
    window: Window
    status: WindowStatus
    cards: list[CardVerdict]
    reasons: list[Reason]  # what happens in it, or why it is skipped


class ReplayRuling(Struct, kw_only=True):
    verdict: Verdict
    targets: list[CardId]
    direct: bool
    reasons: list[Reason]


class BattleRuling(Struct, kw_only=True):
    certain: bool
    destroyed: list[CardId]
    damage: dict[Team, int]
    reasons: list[Reason]


class AttackRuling(Struct, kw_only=True):
    """The declaration: whether it was allowed, and what it could have been aimed at."""

    verdict: Verdict
    targets: list[CardId]
    direct: bool
    reasons: list[Reason]


class TagEffect(Struct, kw_only=True):
    effect: str
    you: list[Seat]
    opponent: list[Seat]
    reasons: list[Reason]


class Expiry(Struct, kw_only=True):
    turn: int
    seat: Seat
    reasons: list[Reason]


class TagCard(Struct, kw_only=True):
    id: CardId
    effects: list[TagEffect]
    expires: Expiry | None


class TagRuling(Struct, kw_only=True):
    cards: list[TagCard]
    reasons: list[Reason]


class Objection(Struct, kw_only=True):
    event: int | None  # None is the attack itself
    reasons: list[Reason]


class Ruling(Struct, kw_only=True):
    now: Now
    chain: list[LinkRuling]
    board: list[BoardCard]
    lp: dict[Team, int]
    windows: list[WindowRuling]
    attack: AttackRuling | None
    replay: ReplayRuling | None
    battle: BattleRuling | None
    tag: TagRuling | None
    winner: Team | None
    illegal: list[Objection]
    doubtful: list[Objection]
    allowed: list[Objection]  # the judged events that were legal, each with its reasons
    lp_certain: bool = True
    lp_reasons: list[Reason] = []  # why not
    open: list[Decision] = []
    changes: list[Change] = []
    turn: int | None = None  # these three: after the last event
    turn_player: Seat | None = None
    phase: Phase | None = None


class EffectTiming(Struct, kw_only=True):
    """Timing alone, with no board: could this effect ever be activated in each window?"""

    effect: str
    windows: dict[Window, Verdict]
    window_reasons: dict[Window, list[Reason]]
    reasons: list[Reason]  # about the Damage Step as a whole
