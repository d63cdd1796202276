"""When an effect can be activated: the time, the event, or the link that it answers."""

from enum import StrEnum

from app.cards.model import CardKind
from app.effects.condition import Condition
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.span import Span
from app.effects.terms import Fact, Party, Phase, Step, SummonMethod, Window, Zone
from app.effects.verb import Verb


class Timing(Fact, frozen=True):
    """What the text says of time. An empty set means that it says nothing."""

    turn: Party = Party.ANY
    phases: frozenset[Phase] = frozenset()
    steps: frozenset[Step] = frozenset()
    windows: frozenset[Window] = frozenset()  # only in these: "during damage calculation"
    span: Span | None = None
    allows_damage_step: Span | None = None  # "even during the Damage Step"
    excludes_damage_step: Span | None = None

    def narrowed(self, other: "Timing") -> "Timing":
        """Two phrases of time that both hold. The narrower one is the one to quote."""
        narrower = other.span and (other.windows or (other.phases and not self.windows))
        return Timing(
            turn=other.turn if self.turn is Party.ANY else self.turn,
            phases=self.phases & other.phases or self.phases | other.phases,
            steps=self.steps | other.steps,
            windows=self.windows & other.windows or self.windows | other.windows,
            span=other.span if narrower else self.span or other.span,
            allows_damage_step=self.allows_damage_step or other.allows_damage_step,
            excludes_damage_step=self.excludes_damage_step or other.excludes_damage_step,
        )


class Happening(StrEnum):
    """`subject` is the card that it happens to, or the one that does it where noted."""

    ATTACK_DECLARED = "attack_declared"  # subject attacks other
    TARGETED_FOR_ATTACK = "targeted_for_attack"  # subject, by other
    BATTLES = "battles"  # subject with other, in the windows that the timing names
    BATTLE_DAMAGE = "battle_damage"  # party takes it; subject inflicts it; other is their monster
    WOULD_TAKE_BATTLE_DAMAGE = "would_take_battle_damage"  # likewise, during calculation
    EFFECT_DAMAGE = "effect_damage"  # party takes it
    DESTROYS_BY_BATTLE = "destroys_by_battle"  # subject destroys other
    DESTROYED = "destroyed"
    SENT_TO_GY = "sent_to_gy"
    BANISHED = "banished"
    TRIBUTED = "tributed"
    DISCARDED = "discarded"
    LEAVES = "leaves"  # its `origins`; the field by default
    ADDED_TO_HAND = "added_to_hand"
    DRAWN = "drawn"
    RETURNED_TO_DECK = "returned_to_deck"
    USED_AS_MATERIAL = "used_as_material"
    SUMMONED = "summoned"
    WOULD_BE_SUMMONED = "would_be_summoned"
    FLIPPED = "flipped"
    POSITION_CHANGED = "position_changed"
    CONTROL_CHANGED = "control_changed"
    SET = "set"
    EQUIPPED = "equipped"
    DETACHED = "detached"  # a material, from subject
    LP_GAINED = "lp_gained"
    LP_PAID = "lp_paid"
    ATTACK_NEGATED = "attack_negated"
    LINK_NEGATED = "link_negated"
    LINK_RESOLVED = "link_resolved"  # a trigger, not a response, on subject being activated
    TIME = "time"  # no event: the trigger's own `timing` has come, as one alternative among others
    OTHER = "other"  # understood, but no event of a situation shows it


class Cause(StrEnum):
    BATTLE = "battle"
    EFFECT = "effect"
    COST = "cost"
    MATERIAL = "material"  # a Tribute or material for a summon
    RULE = "rule"


class Trigger(Fact, frozen=True):
    """An event. `subject.party` is who controlled the card then; its zones are not used."""

    happening: Happening
    subject: CardFilter | None = None
    other: CardFilter | None = None
    party: Party = Party.ANY  # who takes the damage, draws or summons
    origins: frozenset[Zone] = frozenset()
    ends_in: frozenset[Zone] = frozenset()  # "destroyed by battle and sent to the GY"
    causes: frozenset[Cause] = frozenset()
    by: Party = Party.ANY  # whose card or effect caused it
    by_card: CardFilter | None = None  # "by the effect of a Spell"; the monster a material made
    methods: frozenset[SummonMethod] = frozenset()
    direct: bool | None = None  # of an attack
    least_damage: int = 0
    timing: Timing | None = None  # these two bind this trigger alone, where there are several
    conditions: tuple[Condition, ...] = ()
    misses_timing: bool = False  # "when", as against "if"
    unseen: bool = False  # a further qualifier was understood, but no situation shows it
    span: Span | None = None

    @property
    def is_about_itself(self) -> bool:
        return self.subject is not None and self.subject.ref is Ref.THIS


class Deed(Fact, frozen=True):
    """A kind of action: what an effect "includes", or what a ban forbids."""

    verb: Verb
    cards: CardFilter | None = None  # its zones are where the cards come from
    methods: frozenset[SummonMethod] = frozenset()


class Response(Fact, frozen=True):
    """An activation, as an effect that answers it or a ban on it describes it."""

    party: Party = Party.ANY  # who activates it
    kinds: frozenset[CardKind] = frozenset()  # empty: any card or effect
    card_only: bool = False  # "a Spell Card is activated": not a face-up card's effect
    effect_only: bool = False  # the effect of a card that is "already face-up"
    card: CardFilter | None = None  # its zones are where it is activated
    includes: tuple[Deed, ...] = ()  # any one of them
    would_destroy: Selection | None = None
    targets: Selection | None = None  # `most` 1 only for "exactly 1"
    answers_yours: bool = False  # "in response to your card or effect activation"
    unseen: bool = False
    span: Span | None = None
