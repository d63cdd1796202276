"""The parts of a lasting clause: what is said, of whom, and the words that qualify it."""

from collections.abc import Callable, Iterable
from operator import attrgetter
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.condition import Condition
from app.effects.selection import CardFilter, Mark, Ref
from app.effects.terms import Party, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import with_parts
from app.reader.nouns.filters import MONSTERS, both, marked, none_of

T = TypeVar("T")


class Stated(Modifier, frozen=True):
    """A modifier as its words give it. Binding turns it into a plain one."""

    premises: tuple[Condition, ...] = ()  # conditions that come first, and so may name what "it" is
    is_fronted: bool = False  # its duration came first, so an earlier clause does not share it
    stands_apart: bool = False  # after "also"
    has_no_subject: bool = False
    hangs_on_if: bool = False  # on an "if" that speaks of no battle to come


Statements = tuple[Stated, ...]


class Subject(CardFilter, frozen=True):
    """Stands in a predicate for the cards that it will be said of. Its fields narrow them."""


class Own(CardFilter, frozen=True):
    """Cards of the player whom a predicate will be said of."""


SUBJECT = Subject()
EACH = CardFilter(ref=Ref.AFFECTED)
EQUIPPED = CardFilter(ref=Ref.EQUIPPED)
ON_THE_FIELD = replace(MONSTERS, zones=frozenset({Zone.MONSTER}))
OWN_MONSTERS = both(Own(), ON_THE_FIELD)


class Tail(Struct, frozen=True):
    """Words that qualify a clause: `change(modifier, *given)` is what they make of each modifier."""

    change: Callable[..., Stated | None]
    given: tuple[Any, ...] = ()

    def on(self, said: Statements) -> Statements | None:
        return all_or_none(self.change(each, *self.given) for each in said)


def _phrase(name: str) -> Phrase[Statements]:
    return Phrase[Statements](name, passes_rank=True)


STATEMENT = _phrase("statement")  # with a shape of its own: "negate all Trap effects on the field"
OF_CARDS = _phrase("said of cards")  # "gains 500 ATK"
CANNOT = _phrase("barred to cards")  # after their "cannot": "attack directly"
CANNOT_BE = _phrase("not done to cards")  # after "cannot be": "destroyed by battle"
OF_PLAYER = _phrase("said of player")  # "takes no battle damage"
PLAYER_CANNOT = _phrase("barred to player")  # after a player's "cannot": "Special Summon"
# Each tail costs a rank, so that words which a noun can take are the noun's.
TAIL = Phrase[Tail]("tail", passes_rank=True, sort=attrgetter("change"))
# A tail that may also open the clause, or interrupt it.
FRAME = Phrase[Tail]("frame", passes_rank=True, sort=attrgetter("change"))


def all_or_none(values: Iterable[T | None]) -> tuple[T, ...] | None:
    found = tuple(values)
    kept = tuple(each for each in found if each is not None)
    return kept if len(kept) == len(found) else None


def flat(parts: Iterable[tuple[T, ...]]) -> tuple[T, ...]:
    return tuple(each for part in parts for each in part)


def framed(said: Statements | None, *frames: Tail | None) -> Statements | None:
    for frame in filter(None, frames):
        said = said and frame.on(said)
    return said


def with_fields(said: Statements, **fields: Any) -> Statements:
    return tuple(replace(each, **fields) for each in said)


def with_marks(cards: CardFilter, *marks: Mark) -> CardFilter:
    return both(cards, marked(*marks))


def excepting(cards: CardFilter, spared: CardFilter | None) -> CardFilter:
    return both(cards, none_of(spared)) if spared else cards


def plain(cards: CardFilter) -> CardFilter:
    return CardFilter(**{name: getattr(cards, name) for name in CardFilter.__struct_fields__})


def with_filters(value: T, change: Callable[[CardFilter], CardFilter]) -> T:
    """`change` is applied to every filter within the value, innermost first."""
    value = with_parts(value, lambda part: with_filters(part, change))
    return change(value) if isinstance(value, CardFilter) else value  # type: ignore[return-value]


def said_of(said: Statements, cards: CardFilter) -> Statements:
    return with_filters(said, lambda each: both(cards, plain(each)) if isinstance(each, Subject) else each)


def said_of_player(said: Statements, party: Party) -> Statements:
    """Said of both players, "their" is either's."""
    side = Party.ANY if party is Party.BOTH else party

    def owned(cards: CardFilter) -> CardFilter:
        if isinstance(cards, Own):
            return both(plain(cards), CardFilter(party=side))
        return replace(cards, party=side) if side is Party.ANY and cards.party is Party.OPPONENT else cards

    return tuple(_binding(each, side) for each in with_filters(said, owned))


def _binding(modifier: Stated, party: Party) -> Stated:
    activations = modifier.activations
    if activations:
        # After "you cannot", "their effects" are those of some cards that were named before.
        is_of_others = party is Party.YOU and activations.party is Party.OPPONENT
        activations = replace(activations, party=party, unseen=activations.unseen or is_of_others)
    return replace(modifier, party=party, activations=activations)
