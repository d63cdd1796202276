"""An activation, as an effect that answers it or a restriction on it describes it."""

from app.cards.model import CardKind
from app.effects.selection import CardFilter, Selection
from app.effects.span import Span
from app.effects.terms import Fact, Party, SummonMethod
from app.effects.verb import Verb


class Deed(Fact, frozen=True):
    """A kind of action: what an effect "includes", or what a ban forbids."""

    verb: Verb
    cards: CardFilter | None = None  # its zones are where the cards come from
    methods: frozenset[SummonMethod] = frozenset()
    party: Party = Party.ANY  # who takes the damage, discards or gains the LP
    span: Span | None = None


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
    answers: tuple["Response", ...] = ()  # where more than that is asked; it is then `unseen`
    paid_by: tuple[Deed, ...] = ()  # "by detaching material"
    unseen: bool = False
    span: Span | None = None
