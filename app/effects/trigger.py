"""When an effect can be activated: the time or the event."""

from app.effects.condition import Condition
from app.effects.happening import Cause, Happening
from app.effects.response import Response
from app.effects.selection import CardFilter, Ref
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
    most_damage: int | None = None  # a trigger with any of these five is `unseen` too
    least: int = 1  # cards at once
    except_by: CardFilter | None = None  # "except by its own effect"
    except_as: frozenset[Happening] = frozenset()  # "except by drawing it"
    activation: Response | None = None  # that was negated or has resolved
    most: int | None = None  # "exactly 1 monster"
    before: CardFilter | None = None  # of POSITION_CHANGED, whose subject is the card as it stands after
    ends_face_up: bool | None = None  # "banished face-down"
    normal_draw: bool | None = None
    deed: Verb | None = None  # what was done, for Happening.OTHER
    counter: str | None = None
    timing: Timing | None = None  # these two bind this trigger alone, where there are several
    conditions: tuple[Condition, ...] = ()
    misses_timing: bool = False  # "when", as against "if"
    unseen: bool = False  # a further qualifier was understood, but no situation shows it
    span: Span | None = None

    @property
    def is_about_itself(self) -> bool:
        return self.subject is not None and self.subject.ref is Ref.THIS
