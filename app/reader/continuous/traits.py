"""Changes of name, Type and Attribute, and effects that a card takes over."""

from msgspec.structs import replace

from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Measure, Ref, Selection, Trait
from app.effects.span import Span
from app.reader.continuous.clauses import put_on
from app.reader.continuous.frames import while_there
from app.reader.continuous.statement import OF_CARDS, STATEMENT, SUBJECT, Stated, Statements, flat, framed
from app.reader.continuous.stats import change
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import ORIGINALS, Stats
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import IS, ITS, A
from app.reader.nouns.filters import marked
from app.reader.nouns.noun import likeness
from app.reader.nouns.pronouns import IT, THAT_CARD

_DECLARED = CardFilter(ref=Ref.DECLARED)
_NUMBERS = {
    Trait.LEVEL: Measure.LEVEL,
    Trait.RANK: Measure.RANK,
    Trait.ATK: Measure.ATK,
    Trait.DEF: Measure.DEF,
}
_WORDS = frozenset({Trait.NAME, Trait.TYPE, Trait.ATTRIBUTE})

NEW_TRAITS = Phrase[CardFilter]("new traits", passes_rank=True)


@NEW_TRAITS.rule("<description>", f"{A} <description:adjectives>")
def printed_traits(description: CardFilter) -> CardFilter | None:
    traits = description
    printed = (traits.names, traits.archetypes, traits.types, traits.attributes, traits.tags, traits.all_tags)
    stands = (
        traits.ref or traits.positions or traits.marks or traits.summoned or traits.zones or traits.history
    )
    is_printed = any(printed) or traits.any_of or traits.none_of or traits.likenesses
    return traits if is_printed and not stands and traits.face_up is None else None


# The card whose traits are taken, and which of them if it says.
LENDER = Phrase[tuple[CardFilter, Traits | None]]("lender", passes_rank=True)


@LENDER.rule(
    "[the same as | equal to] (<cards:inner> 's [<traits>] | (that | those | the <traits>) of"
    " <cards:any cards>)",
    "the same [<traits>] as <cards:any cards> ['s]",
)
@LENDER.rule("(that | the same) <traits>", cards=THAT_CARD)
@LENDER.rule(
    "(the | that) (declared | chosen) (<traits> | one~)",
    "the (<traits> | one) [that] you (declared | chose)",
    cards=_DECLARED,
)
def lender(cards: CardFilter, traits: Traits | None = None) -> tuple[CardFilter, Traits | None]:
    return cards, traits


_BECOMES = f"([each] become~ | {IS} (treated as | changed to))"
_ALSO = f"({IS} (also | still) [treated as] | also become~)"


@OF_CARDS.rule(f"({_BECOMES} | <also={_ALSO}>) <new:new traits>")
def become(new: CardFilter, also: bool = False) -> Statements:
    return (Stated(Lasting.ADD_TRAITS if also else Lasting.CHANGE_TRAITS, SUBJECT, traits=new),)


@OF_CARDS.rule(f"({_BECOMES} | <also={_ALSO}>) <lender>", yields=2)
def become_like(
    lender: tuple[CardFilter, Traits | None], also: bool = False, own: Traits | None = None
) -> Statements | None:
    """A Level or an ATK among the traits is a number that changes."""
    cards, lent = lender
    traits = lent or own
    if traits is None or (own and lent and own.traits != lent.traits):
        return None
    words = tuple(each for each in traits.traits if each in _WORDS)
    numbers = [_NUMBERS[each] for each in traits.traits if each in _NUMBERS]
    if not words or len(words) + len(numbers) < len(traits.traits):
        return None
    said = become(likeness(Traits(words, original=traits.original), cards, same=True), also)
    measures = [ORIGINALS[each] if traits.original else each for each in numbers]
    pairs = zip(numbers, measures, strict=True)
    return said + flat(change(Lasting.BECOME, Stats((stat,)), Amount(1, lent, cards)) for stat, lent in pairs)


OWNED = Phrase[tuple[Selection, Traits]]("owned traits")


@OWNED.rule("<owner:stat owner> <traits>", "the <traits> of <owner:affected>")
def owned(owner: Selection, traits: Traits) -> tuple[Selection, Traits] | None:
    return None if _WORDS.isdisjoint(traits.traits) else (owner, traits)


_NEW = "(<new:new traits> | <lender>)"


@STATEMENT.rule("<owned:owned traits> become~ <name> <places>")
def named_there(
    owned: tuple[Selection, Traits], name: str, places: tuple[Place, ...], span: Span
) -> Statements | None:
    return framed(traits_become(owned, CardFilter(names=frozenset({name}))), while_there(places, span))


@STATEMENT.rule(
    f"<owned:owned traits> ({_BECOMES} | {IS} | <also={_ALSO}>) {_NEW}",
    "(change <owned:owned traits> to | make <owned:owned traits> [become] | treat"
    f" <owned:owned traits> as) {_NEW}",
)
def traits_become(
    owned: tuple[Selection, Traits],
    new: CardFilter | None = None,
    lender: tuple[CardFilter, Traits | None] | None = None,
    also: bool = False,
) -> Statements | None:
    owner, traits = owned
    said = become_like(lender, also, traits) if lender else new and become(new, also)
    return put_on(said, owner) if said else None


@STATEMENT.rule(
    "treat <affected> as <new:new traits>", "(make | change) <affected> [to | into] <new:new traits>"
)
def treat_as(affected: Selection, new: CardFilter) -> Statements:
    return put_on(become(new), affected)


_ITS_EFFECTS = "(<lender:inner> 's [original] effect~ | the [original] effect~ of <lender:any cards>)"


@OF_CARDS.rule(f"[also] gain~ {_ITS_EFFECTS}", cards=SUBJECT)
@STATEMENT.rule(f"replace this effect with {_ITS_EFFECTS}", cards=THIS_CARD)
@STATEMENT.rule(f"replace its effect~ with {_ITS_EFFECTS}", cards=IT)
def copies(cards: CardFilter, lender: CardFilter) -> Statements:
    return (Stated(Lasting.COPIES_EFFECTS, cards, against=lender),)


@OF_CARDS.rule("(can activate | gains) the <ordinal> effect listed above as if it were <name>")
def lends_an_effect(ordinal: int, name: str) -> Statements:
    lender = replace(THIS_CARD, names=frozenset({name}))
    return (Stated(Lasting.COPIES_EFFECTS, SUBJECT, against=lender, amount=Amount(ordinal)),)


OF_CARDS.means(
    f"{_BECOMES} [an] effect monster~ [,] and gain~ {ITS} effect~",
    become(marked(Mark.GEMINI_SUMMONED), also=True),
)
