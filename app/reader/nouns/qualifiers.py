"""Qualifiers that describe: "that is a Tuner", "that mentions ...", "this card points to"."""

from msgspec.structs import replace

from app.effects.history import Quality
from app.effects.selection import (
    THIS_CARD,
    Amount,
    Bond,
    CardFilter,
    Mark,
    Measure,
    Relation,
    Selection,
    Trait,
)
from app.effects.terms import Party, Position, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, details
from app.reader.lexicon.traits import CounterName, Traits
from app.reader.lexicon.words import IS, ITS, THAT, A
from app.reader.nouns.filters import (
    SOME_EARLIER_CARDS,
    all_of,
    both,
    bounded,
    either,
    having,
    marked,
    none_of,
    tied,
)
from app.reader.nouns.noun import GROUP_QUALIFIER, QUALIFIER
from app.reader.nouns.pronouns import IT, THAT_CARD, Pointing, unbound

_IN_BACK_ROW = CardFilter(zones=frozenset({Zone.SPELL_TRAP}))
_HAS = "(has | have)"
_HAS_NOT = "((does | do) not have)"

# What a card is, after "is" or "that is", or straight after its noun.
STATE = Phrase[CardFilter]("state", passes_rank=True)
# What a card does or has, after its subject or "that".
PREDICATE = Phrase[CardFilter]("predicate", passes_rank=True)

QUALIFIER.passes("<state>", f"({THAT} | and | but) <predicate>", "that's <state>")
PREDICATE.passes(f"{IS} <state>")
QUALIFIER.means("face-up", CardFilter(face_up=True), yields=1)

COMPLEMENT = Phrase[CardFilter]("complement", passes_rank=True)
COMPLEMENT.passes(f"[{A}] <adjectives?>", yields=1)


@COMPLEMENT.rule("<inner?>")
def a_kind_of_card(inner: CardFilter) -> CardFilter | None:
    return None if inner.ref else inner


PREDICATE.passes(f"{IS} [either] <complement>", yields=1)
QUALIFIER.passes(r"\( [either | any combination of] <description> \)", yields=2)
QUALIFIER.passes(rf"\( {THAT} <predicate> \)", yields=2)


@PREDICATE.rule(f"{IS} not (<what:state> | <what:inner?> | <what:adjectives?>)")
@QUALIFIER.rule("not <what:state>")
def is_not(what: CardFilter) -> CardFilter:
    return none_of(what)


@QUALIFIER.rule(
    f"{THAT} <first:predicate> [, or <middle:predicate>] [,] (or | and/or) [{THAT}] <second:predicate!!>",
    rf"\( {THAT} <first:predicate> or <second:predicate> \)",
)
def this_or_that(first: CardFilter, second: CardFilter, middle: CardFilter | None = None) -> CardFilter:
    """'that is "Moth" or mentions it'."""
    if first.names and second in (tied(Bond.MENTIONS, IT), tied(Bond.MENTIONS, unbound(Pointing.THEY))):
        second = CardFilter(mentions=first.names)
    return either([first, middle, second] if middle else [first, second])


@QUALIFIER.rule(f"whose <traits> {IS} <complement>", yields=1)
def whose_trait_is(traits: Traits, complement: CardFilter) -> CardFilter | None:
    if not {Trait.NAME, Trait.TYPE, Trait.ATTRIBUTE}.issuperset(traits.traits):
        return None
    return replace(complement, original=frozenset(traits.traits if traits.original else ()))


@PREDICATE.rule(f"({IS} | was | were) originally <complement>")
def originally(complement: CardFilter) -> CardFilter:
    return replace(complement, original=frozenset({Trait.NAME, Trait.TYPE, Trait.ATTRIBUTE, Trait.KIND}))


@STATE.rule("in [<face>] <stance>")
def in_position(stance: Position, face: bool | None = None) -> CardFilter:
    return CardFilter(positions=frozenset({stance}), face_up=face)


_EQUIP_CARD = f"([{A}] equip (card~ | spell~ [card~]))"
_EQUIP = both(_IN_BACK_ROW, marked(Mark.IS_EQUIP))
PREDICATE.means(f"{IS} {_EQUIP_CARD}", _EQUIP)
STATE.words(
    {
        f"[being] treated as {_EQUIP_CARD}": _EQUIP,
        "treated as [a] continuous (spell~ | trap~) [card~]": _IN_BACK_ROW,
        "[being] treated as (an effect monster [and has gained its effects] | effect monsters)": marked(
            Mark.GEMINI_SUMMONED
        ),
        "attacking directly": marked(Mark.ATTACKING_DIRECTLY),
        "owned by your opponent": marked(Mark.OWNED_BY_OPPONENT),
        "owned by you": none_of(marked(Mark.OWNED_BY_OPPONENT)),
    }
)
_SUMMONED_OR_SET = "normal summoned [(/ | or) set]"
_THIS_TURN = "[[during] this turn]"
PREDICATE.words(
    {
        f"[has] attacked {_THIS_TURN} | attacked during this battle phase": marked(Mark.ATTACKED),
        f"(did not attack | {_HAS} not attacked) {_THIS_TURN}": none_of(marked(Mark.ATTACKED)),
        f"[has] declared an attack {_THIS_TURN}": marked(Mark.DECLARED_ATTACK),
        f"(did not declare | {_HAS} not declared) an attack {_THIS_TURN}": none_of(
            marked(Mark.DECLARED_ATTACK)
        ),
        f"(can | could) be {_SUMMONED_OR_SET}": having(Quality.NORMAL_SUMMONABLE),
        f"cannot be {_SUMMONED_OR_SET}": none_of(having(Quality.NORMAL_SUMMONABLE)),
        "(can | could) be special summoned": having(Quality.SPECIAL_SUMMONABLE),
        "(has been | was) properly summoned": having(Quality.PROPERLY_SUMMONED),
        "requires 1 tribute": having(Quality.NEEDS_ONE_TRIBUTE),
        "requires 2 tributes": having(Quality.NEEDS_TWO_TRIBUTES),
        "began the duel in the main deck": having(Quality.MAIN_DECK_CARD),
        "began the duel in the extra deck": none_of(having(Quality.MAIN_DECK_CARD)),
        f"would be {A} (appropriate | correct | legal) target [for that card/effect]": having(
            Quality.LEGAL_TARGET
        ),
        "meets its activation conditions": having(Quality.CAN_BE_ACTIVATED),
        "requires a die roll": having(Quality.ROLLS_DIE),
    }
)
QUALIFIER.words(
    {
        "[that] your opponent owns": marked(Mark.OWNED_BY_OPPONENT),
        "[that] your opponent owns and possesses": both(
            marked(Mark.OWNED_BY_OPPONENT), CardFilter(party=Party.OPPONENT)
        ),
        "[that] you own": none_of(marked(Mark.OWNED_BY_OPPONENT)),
        "of yours": CardFilter(party=Party.YOU),
        f"[that] (your opponent | they) currently {_HAS} in their hand": CardFilter(
            party=Party.OPPONENT, zones=frozenset({Zone.HAND})
        ),
        "whose effects are negated": having(Quality.EFFECTS_NEGATED),
        "[from] among (them | those [cards | monsters]) | from (it | them) | in it": SOME_EARLIER_CARDS,
    }
)
QUALIFIER.passes("[from] among <complement>")

# What a card has, after "with" or "that has".
POSSESSION = Phrase[CardFilter]("possession", passes_rank=True).words(
    {
        "? atk": having(Quality.UNDETERMINED_ATK),
        "? def": having(Quality.UNDETERMINED_DEF),
        "a coin tossing effect | an effect that requires a coin toss": having(Quality.TOSSES_COIN),
        "an effect that requires a die roll": having(Quality.ROLLS_DIE),
        "an effect that fusion summons a monster~": having(Quality.FUSION_SUMMONS),
        "an effect that special summons (a monster~ | itself as a monster)": having(Quality.SPECIAL_SUMMONS),
        "an effect that equips itself as an equip card": having(Quality.EQUIPS_ITSELF),
    }
)
QUALIFIER.passes("([but | and | each] with | having) <possession>")
PREDICATE.passes(f"[each] {_HAS} <possession>")
PREDICATE.rule(f"{_HAS_NOT} <what:possession>", yields=1)(is_not)
QUALIFIER.rule("(without | but not with) <what:possession>", yields=1)(is_not)


@QUALIFIER.rule("(and | but) <possession>", yields=1)
def having_also(possession: CardFilter) -> CardFilter | None:
    """In "this card and 1 Tuner as material", the Tuner is no material of this card."""
    return None if any(tie.bond is Bond.HAS_AS_MATERIAL for tie in possession.ties) else possession


@POSSESSION.rule(f"an effect that places [{A}] <counter>", quality=Quality.PLACES_COUNTERS)
@QUALIFIER.rule(f"that you can place [{A}] <counter> on", quality=Quality.HOLDS_COUNTERS)
@PREDICATE.rule(f"can (have | hold) [{A}] <counter> [placed on it]", quality=Quality.HOLDS_COUNTERS)
def deals_in_counters(counter: CounterName, quality: Quality) -> CardFilter:
    return replace(having(quality), counter=counter.name)


@QUALIFIER.rule("whose (sum of | combined | total) atk (and | &) def (equal~ | is) <amount>")
def with_stats_adding_up(amount: Amount) -> CardFilter:
    return bounded(Measure.ATK_AND_DEF, Relation.EQUAL, amount)


@POSSESSION.rule(f"<names> in ({ITS} | the) [<original=original> | card] name~")
@QUALIFIER.rule("whose [<original=original>] name includes <names>")
def in_name(names: frozenset[str], original: bool = False) -> CardFilter:
    return CardFilter(archetypes=names, original=frozenset({Trait.NAME} if original else ()))


_MENTIONS = "(mention~ | [specifically] list~) [the card [name] | either of]"
_MENTIONED = "([specifically] (mentioned | listed | written) (on | in | by) [the [card] text of])"
_COLUMN = "([current | same] column~)"


@PREDICATE.rule(f"{_MENTIONS} <to:inner?> ['s [card] name] [in {ITS} [card] text~]", bond=Bond.MENTIONS)
@PREDICATE.rule(
    f"{_MENTIONS} <to:inner?> as [a] [fusion | synchro] material [monster]", bond=Bond.MENTIONS_AS_MATERIAL
)
@STATE.rule(f"{_MENTIONED} <to:inner?> ['s text | in its text]", bond=Bond.MENTIONED_ON)
@QUALIFIER.rule(f"whose name~ {IS} {_MENTIONED} <to:inner?>", bond=Bond.MENTIONED_ON)
@STATE.rule("equipped with <to:inner?>", bond=Bond.EQUIPPED_WITH)
@STATE.rule("equipped to <to:related>", bond=Bond.EQUIPPED_TO)
@PREDICATE.rule("(can | could) (be equipped to | equip [to]) <to:related>", bond=Bond.CAN_EQUIP_TO)
@STATE.rule("attached to <to:related> [as material~]", bond=Bond.ATTACHED_TO)
@QUALIFIER.rule(
    "[in (a | the | your) zone~] that <to:inner> [currently] point~ to", yields=1, bond=Bond.POINTED_TO_BY
)
@QUALIFIER.rule("[in (a | the | your) zone~] <to:inner> [currently] point~ to", bond=Bond.POINTED_TO_BY)
@QUALIFIER.rule("whose name includes <to:possessor> name", bond=Bond.NAMED_AFTER)
@PREDICATE.rule("point~ to <to:related>", bond=Bond.POINTS_TO)
@STATE.rule("pointing to <to:related>", bond=Bond.POINTS_TO)
@STATE.rule("linked (to | with) <to:related>", bond=Bond.LINKED_TO)
@STATE.rule("co-linked (to | with) <to:related>", bond=Bond.CO_LINKED_TO)
@STATE.rule("battling <to:related>", bond=Bond.BATTLING)
@PREDICATE.rule("battle~ [with] <to:related>", bond=Bond.BATTLING)
@STATE.rule(
    "in the same column~ as <to:related>",
    f"in <to:possessor> {_COLUMN}",
    f"in the {_COLUMN} <to:inner> was in",
    bond=Bond.IN_COLUMN_OF,
)
@STATE.rule("in this column", bond=Bond.IN_COLUMN_OF, to=THIS_CARD)
@STATE.rule("in (that | the same) column~", bond=Bond.IN_COLUMN_OF, to=THAT_CARD)
@STATE.rule(
    "adjacent to <to:related>",
    "in <to:possessor> adjacent [monster] (zone~ | column~) [(and/or | and | or) spell & trap zones]",
    bond=Bond.ADJACENT_TO,
)
@STATE.rule("in (an | the) adjacent [monster] (zone~ | column~)", bond=Bond.ADJACENT_TO, to=IT)
@PREDICATE.rule(
    "(must | can only) be special summoned with [the effect of] <to:inner?>", bond=Bond.SUMMONED_ONLY_WITH
)
@POSSESSION.rule("the same number in its name as <to:related>", bond=Bond.SHARES_NUMBER_WITH)
def tie(bond: Bond, to: CardFilter) -> CardFilter:
    return tied(bond, to)


@PREDICATE.rule(f"{_MENTIONS} [all of] <name> (, <name>)+ [,] and <name>", yields=-1)
def mentions_all(name: tuple[str, ...]) -> CardFilter:
    return all_of(CardFilter(mentions=frozenset({each})) for each in name)


@STATE.rule("(of | in) <to:possessor> column and its adjacent columns")
def in_or_beside_its_column(to: CardFilter) -> CardFilter:
    return either([tied(Bond.IN_COLUMN_OF, to), tied(Bond.IN_COLUMN_NEXT_TO, to)])


@STATE.rule("in (another | a different) column [(than | from) <to:related>]")
def in_another_column(to: CardFilter = THIS_CARD) -> CardFilter:
    return none_of(tied(Bond.IN_COLUMN_OF, to))


@QUALIFIER.rule("not named <names>")
def not_named(names: frozenset[str]) -> CardFilter:
    return none_of(CardFilter(names=names))


POSSESSOR = Phrase[CardFilter]("possessor", passes_rank=True).words(
    {"its [own]": IT, "their [own]": unbound(Pointing.THEY)}
)
POSSESSOR.passes("<inner> 's [own]")

GROUP_QUALIFIER.words(
    {
        r"at random | \( at random \) | randomly": details(at_random=True),
        r"as possible | if (any | possible | able) | \( if (any | possible | able) \)": details(
            as_possible=True
        ),
        r"\( all [,] if tied \)": details(every=True),
        r"\( even if [it's] tied \)": (),
        "but only 1 copy of each": details(distinct_names=True),
    }
)


@GROUP_QUALIFIER.rule("<chooser>")
def chosen_by(chooser: Party) -> Details:
    return details(chooser=chooser)


@GROUP_QUALIFIER.rule("including <group!!>", r"\( including <group> \)")
def including(group: Selection) -> Details | None:
    """Only one of them can be asked for, so "including 2" is more than a board can check."""
    if group.total:
        return None
    return details(including=replace(group.cards, unseen=True) if group.least > 1 else group.cards)
