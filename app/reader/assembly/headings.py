"""The case that a bullet is for, such as "3+:" or "Heads:", and what the sentence above it goes by."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.condition import AllOf, AnyOf, Compare, Condition, During, Exists, Happened, Not, Unseen
from app.effects.effect import Part
from app.effects.happening import Happening
from app.effects.history import Quality
from app.effects.selection import THIS_CARD, Amount, CardFilter, Measure, Ref, Relation, Selection
from app.effects.terms import ON_FIELD, Party, Position
from app.reader.conditions.reading import read_condition
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.tokens import Token
from app.reader.lexicon.numbers import Figures
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import Traits
from app.reader.nouns import binding
from app.reader.nouns.filters import MONSTERS, both, having
from app.reader.passages.sentences import STANCE
from app.reader.scope import Scope
from app.reader.text import Text


class Basis(Struct, frozen=True):
    """What the headings of a list are said of: a number, some cards, or the turn."""

    amount: Amount | None = None
    cards: CardFilter | None = None
    turn: bool = False


BASIS = Phrase[Basis]("basis")
BASIS.means("the (result | roll | die roll)", Basis(Amount(measure=Measure.DIE_RESULT)))
BASIS.means("the monster types on the field", Basis(cards=replace(MONSTERS, zones=ON_FIELD)))
BASIS.means("your main monster zone it is in", Basis(cards=THIS_CARD))
BASIS.means("whose turn it is", Basis(turn=True))
BASIS.means("where you sent it from", Basis(cards=CardFilter(ref=Ref.COST)))


@BASIS.rule("which player controls <reference>", "<reference>", yields=2)
def of_that_card(reference: Selection) -> Basis:
    return Basis(cards=reference.cards)


@BASIS.rule("<amount>")
def counted(amount: Amount) -> Basis:
    return Basis(amount)


@BASIS.rule("the <traits> of <cards>", "<cards:possessor> <traits>", yields=1)
@BASIS.rule("<cards:possessor> [current] [battle] position")
def described(cards: CardFilter, traits: Traits | None = None) -> Basis:
    original = frozenset(traits.traits) if traits and traits.original else cards.original
    return Basis(cards=replace(cards, original=original))


# A heading is a test of this amount or this card, until the basis is put in their place.
_SOME_NUMBER = Amount(measure=Measure.UNSEEN)
HEADING = Phrase[Condition]("heading")


def _is(relation: Relation, number: int, amount: Amount = _SOME_NUMBER) -> Condition:
    return Compare(amount, relation, Amount(number))


HEADING.words(
    {
        "heads": _is(Relation.AT_LEAST, 1, Amount(measure=Measure.HEADS)),
        "tails": _is(Relation.AT_LEAST, 1, Amount(measure=Measure.TAILS)),
        "other~ | otherwise": Unseen(),
        "battle damage": Unseen(test=Happened(Happening.BATTLE_DAMAGE, party=Party.YOU)),
        "effect damage": Unseen(test=Happened(Happening.EFFECT_DAMAGE, party=Party.YOU)),
        "odd": AnyOf(tuple(_is(Relation.EQUAL, number) for number in range(1, 13, 2))),
        "even": AnyOf(tuple(_is(Relation.EQUAL, number) for number in range(2, 13, 2))),
    }
)


@HEADING.rule("[exactly] <figures> [counter~]", amount=_SOME_NUMBER)
@HEADING.rule("<figures> head~", amount=Amount(measure=Measure.HEADS))
@HEADING.rule("<figures> tail~", amount=Amount(measure=Measure.TAILS))
def so_many(figures: Figures, amount: Amount) -> Condition:
    tests = tuple(_is(figures.relation, number, amount) for number in figures.values)
    return AnyOf(tests) if len(tests) > 1 else tests[0]


@HEADING.rule(r"<number> \+ | at least <number>")
def at_least(number: int) -> Condition:
    return _is(Relation.AT_LEAST, number)


@HEADING.rule("<low:number> (to | -) <high:number>")
def between(low: int, high: int) -> Condition:
    return AllOf((_is(Relation.AT_LEAST, low), _is(Relation.AT_MOST, high)))


@HEADING.rule("[during] <whose> turn")
def in_turn(whose: Party) -> Condition:
    return During(turn=whose)


@HEADING.rule("<description>", yields=2)
def of_a_kind(description: CardFilter) -> Condition:
    return Exists(description)


@HEADING.rule("<capitalised> <capitalised>+", yields=3)
def of_a_name(capitalised: tuple[Token, ...]) -> Condition:
    return Exists(CardFilter(names=frozenset({" ".join(word.raw for word in capitalised)})))


@HEADING.rule("<party:player> | <party:whose>", yields=1)
@HEADING.rule("yours", party=Party.YOU)
def of_a_player(party: Party) -> Condition:
    return Exists(CardFilter(party=party))


@HEADING.rule(
    "[both] <description> (([,] (& | and) | ,) <description>)* [,] (& | and) <description>", yields=1
)
def of_each_kind(description: tuple[CardFilter, ...]) -> Condition:
    return AllOf(tuple(map(Exists, description)))


@HEADING.rule("only <description>", yields=1)
def of_one_kind(description: CardFilter) -> Condition:
    return AllOf((Exists(description), Not(Exists(CardFilter(none_of=(description,))))))


@HEADING.rule("[while [this card is] in] <position>")
def in_position(position: Position) -> Condition:
    return Exists(CardFilter(positions=frozenset({position})))


@HEADING.rule("<zone>", yields=1)
def in_zone(zone: Place) -> Condition:
    return Exists(CardFilter(zones=zone.zones))


@HEADING.rule("<spot>")
def in_spot(spot: Quality) -> Condition:
    return Exists(having(spot))


_OWN_STANCE = Basis(cards=replace(THIS_CARD, zones=ON_FIELD))
_GOES_BY = Cue("(based | depending | depends) (on | upon)")
_ROLLS = Cue("roll~ | die | dice")
_OPENS_AN_EFFECT = Cue(
    "^once | when | if | during | at the | after | before | while | you can | flip | each time | up to"
    r" | twice | \("
)
_LASTS_FOR_A_TURN = Cue("^during <whose> turn : ... gains | cannot", unless=["can | ;"])
_SHOWN = (None, Ref.THIS, Ref.EQUIPPED, Ref.TARGET, Ref.COST)


def cut_heading(first: Text) -> tuple[Text, Text]:
    heading, rest = first.partition(":")
    if (
        heading == first
        or ";" in heading.words
        or (_OPENS_AN_EFFECT.is_in(first) and not (STANCE.is_in(first) or _LASTS_FOR_A_TURN.is_in(first)))
    ):
        return first.cut(0, 0), first
    return heading, rest


def basis_in(intro: Text, scope: Scope) -> Basis | None:
    """In a sentence that is read by other rules."""
    if goes_by := _GOES_BY.first_in(intro):
        return binding.read(BASIS, goes_by.after.strip(" .:;"), scope)
    return Basis(Amount(measure=Measure.DIE_RESULT)) if _ROLLS.is_in(intro) else None


def read_heading(heading: Text, basis: Basis | None, scope: Scope) -> Condition | None:
    """None if it was not understood."""
    test = binding.read(HEADING, heading, scope)
    if test is None:
        return read_condition(heading, scope)
    if basis is None and heading.words.endswith("position"):
        basis = _OWN_STANCE
    test = _said_of(test, basis or Basis())
    return replace(test if _can_be_shown(test, basis or Basis()) else Unseen(test=test), span=heading.span)


def _said_of(test: Condition, basis: Basis) -> Condition:
    match test:
        case AllOf(conditions) | AnyOf(conditions):
            return replace(test, conditions=tuple(_said_of(each, basis) for each in conditions))
        case Not(condition):
            return Not(_said_of(condition, basis))
        case Compare(left) if left == _SOME_NUMBER and basis.amount:
            return replace(test, left=basis.amount)
        case Exists(cards) if basis.turn and cards == CardFilter(party=cards.party):
            return During(turn=cards.party)
        case Exists(cards) if basis.cards:
            return Exists(both(basis.cards, cards))
    return test


def _can_be_shown(test: Condition, basis: Basis) -> bool:
    match test:
        case AllOf(conditions) | AnyOf(conditions):
            return all(_can_be_shown(each, basis) for each in conditions)
        case Not(condition):
            return _can_be_shown(condition, basis)
        case Compare(left):
            return left.measure is not Measure.UNSEEN and left.of is not None and _is_on_the_board(left.of)
        case Exists(cards):
            return basis.cards is not None and _is_on_the_board(cards)
    return True


def _is_on_the_board(cards: CardFilter) -> bool:
    return cards.ref in _SHOWN and not (cards.unseen or cards.qualities)


def case_of(heading: Text | None, basis: Basis | None, scope: Scope, draft: Draft) -> tuple[Condition, ...]:
    if not heading:
        return ()
    condition = read_heading(heading, basis, scope)
    if condition is None:
        draft.leave_unread(Part.RESOLUTION, heading)
    return (condition or Unseen(span=heading.span),)
