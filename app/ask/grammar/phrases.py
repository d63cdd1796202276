"""What a clause is made of: nouns with all that is said of them, times, and single terms."""

from dataclasses import dataclass, field

from app.ask.grammar.around import NOTHING
from app.ask.grammar.lexicon import Term
from app.ask.story import Act, Hint, Thing
from app.cards.model import CardKind
from app.effects.effect import KnownCard
from app.effects.terms import Zone

ACTS = {act.value: act for act in Act} | {
    "revive": Act.SUMMON,
    "return_self": Act.SUMMON,
    "gain": Act.HEAL,
    "die": Act.DESTROY,
    "leave": Act.REMOVE,
    "stop": Act.NEGATE,
    "go": Act.SEND,
    "dodge": Act.BANISH,
    **dict.fromkeys(("raise", "lower", "halve", "double"), Act.BOOST),
}
ZONES = {zone.value: zone for zone in Zone} | {"field": Zone.MONSTER, "field_zone": Zone.FIELD}
KINDS = {kind.value: kind for kind in CardKind}


class NotUnderstood(Exception):
    """The clause says something that has no place in a story."""


@dataclass(eq=False)
class Noun:
    """A card, a player, a zone or a figure, with the preposition before it."""

    start: int
    end: int
    prep: str = ""
    head: str = ""  # "card" if named; "player", "zone", "figure", "it", "itself", or a value of `noun`
    card: KnownCard | None = None
    owner: str = ""
    word: str = ""
    dets: set[str] = field(default_factory=set)
    count: int | None = None
    ordinal: int | None = None
    is_plural: bool = False
    traits: list[Term] = field(default_factory=list)  # tags, Attribute, Type, position, states, participles
    figures: dict[str, int] = field(default_factory=dict)
    zone: str = ""
    stat: str = ""
    cause: str = ""
    aspect: str = ""  # what of the card is meant: "effect", "activation", "cost", "summon", "attack"
    method: str = ""
    hint: Hint = field(default_factory=Hint)
    place: "Noun | None" = None
    maker: KnownCard | None = None  # the card whose Token it is
    aimer: KnownCard | None = None  # the card whose target it is
    asides: list[list["Phrase"]] = field(default_factory=list)  # read once its card is known
    thing: Thing | None = None

    @property
    def is_thing(self) -> bool:
        return self.head not in ("player", "zone", "figure", "chain", "column")

    @property
    def is_all_of_them(self) -> bool:
        """ "All DARK", "both Level 4"."""
        is_described = bool(self.traits or self.figures) and not (self.card or self.owner or self.place)
        return is_described and bool(self.dets & {"all", "both"})


@dataclass(eq=False)
class Moment:
    start: int
    end: int
    relation: str = ""  # "before", "after", "outside"
    edge: str = ""
    owner: str = ""
    order: str = ""  # "last", "next", "same"
    unit: Term = field(default_factory=lambda: NOTHING)  # a phase, step, window or turn
    number: int | None = None
    ago: int = 0


Phrase = Noun | Moment | Term


def is_term(phrase: Phrase | None, sort: str, *values: str) -> bool:
    return isinstance(phrase, Term) and phrase.is_(sort, *values)
