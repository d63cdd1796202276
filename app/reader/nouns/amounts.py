"""Numbers in card text: "500", "half its original ATK", "300 for each card in your hand"."""

from msgspec.structs import replace

from app.effects.history import Done
from app.effects.selection import THIS_CARD, Amount, CardFilter, Measure, Past, Ref, Selection, Trait
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import ORIGINALS, Stats
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import CounterName
from app.reader.lexicon.words import LP, WAS
from app.reader.nouns.comparisons import measured
from app.reader.nouns.descriptions import Core
from app.reader.nouns.filters import MONSTERS, both, field_zones
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import ALL_OF_THEM, FOR_EACH, IT, THAT_CARD, Pointing, unbound

AMOUNT = Phrase[Amount]("amount")
PRODUCT = Phrase[Amount]("product")
TERM = Phrase[Amount]("term")
COUNTABLE = Phrase[Amount]("countable")  # what follows "the number of" or "for each"
PER = Phrase[Amount]("for each")

_NOWHERE = frozenset[Zone]()
_TOTAL = "[total | combined]"
_THIS_WAY = "[(by | with | from) this effect | this way | to activate this (card | effect)]"

AMOUNT.passes("[an amount equal to] <product>")
PRODUCT.passes("<term>", "<for each>")


def times(amount: Amount, factor: int, divisor: int = 1) -> Amount:
    return replace(amount, value=amount.value * factor, divisor=amount.divisor * divisor)


@AMOUNT.rule("<product> (+ | plus) <number>", sign=1)
@AMOUNT.rule("<product> (- | minus) <number>", "<number> less than <product>", sign=-1)
def adjusted(product: Amount, number: int, sign: int) -> Amount | None:
    return None if product.measure is Measure.FIXED else replace(product, plus=sign * number)


@AMOUNT.rule(r"<product> \( max [.] <number> \)", yields=-1)
def capped(product: Amount, number: int) -> Amount | None:
    """After a fixed number, the limit is on the total that it is added to."""
    return None if product.measure is Measure.FIXED else replace(product, most=number)


@PRODUCT.rule(
    "<product> [,] (x | times | multiplied by) <number> [points]", "<number> [points] (x | times) <product>"
)
def multiplied(product: Amount, number: int) -> Amount:
    return times(product, number)


@PRODUCT.rule("<factor> [of] <product>")
def scaled(factor: tuple[int, int], product: Amount) -> Amount:
    return times(product, *factor)


@PRODUCT.rule("<number> [points] <per:for each>")
def so_much_each(number: int, per: Amount) -> Amount:
    return times(per, number)


@PER.rule("for (each | every) <countable>")
@PER.rule("for (each | every) <number> <countable>", yields=-1)
@TERM.rule("the [total | combined | same] (number | amount) of <countable>")
def counted(countable: Amount, number: int = 1) -> Amount:
    return times(countable, 1, number)


PER.means("for each [one | of them]", Amount(measure=Measure.COUNT, of=FOR_EACH))


@TERM.rule(f"[exactly] <number> [points | {LP}]")
def fixed(number: int) -> Amount:
    return Amount(number)


BACK_THEN = Phrase[frozenset[Zone]]("back then").words(
    {
        "[(when | while) [it was | they were] [face-up]] on the field": ON_FIELD,
        "before (it was | they were) (destroyed | sent to the gy) | at that time": ON_FIELD,
        "in the hand or on the field | there": ON_FIELD | {Zone.HAND},
        "[(when | while) [it was | they were]] in (the | your) gy": frozenset({Zone.GRAVEYARD}),
        "[(when | while | once) [it was | they were]] in [the | your] hand"
        " | once it returned to the hand": frozenset({Zone.HAND}),
    }
)
IF_FACE_DOWN = r"\( [its] original (atk | def | level | type | attribute), if face-down \)"
BACK_THEN.passes(f"<back then> {IF_FACE_DOWN}")
AMOUNT.passes(f"<product> {IF_FACE_DOWN}", yields=1)

ONE_STAT = Phrase[Measure]("one stat")
_EITHER_STAT = {
    frozenset({Measure.LEVEL, Measure.RANK}): Measure.LEVEL_OR_RANK,
    frozenset({Measure.ORIGINAL_LEVEL, Measure.ORIGINAL_RANK}): Measure.ORIGINAL_LEVEL_OR_RANK,
    frozenset({Measure.LEVEL, Measure.RANK, Measure.LINK_RATING}): Measure.GRADE,
    frozenset({Measure.ATK, Measure.DEF}): Measure.ATK_AND_DEF,
    frozenset({Measure.ORIGINAL_ATK, Measure.ORIGINAL_DEF}): Measure.ORIGINAL_ATK_AND_DEF,
}
_HIGHER = {
    (Measure.ATK, Measure.DEF): Measure.HIGHER_STAT,
    (Measure.ORIGINAL_ATK, Measure.ORIGINAL_DEF): Measure.HIGHER_ORIGINAL_STAT,
}
_WHICHEVER = r"\( whichever is higher [, your choice if tied] \)"


@ONE_STAT.rule("<stats>")
def one_stat(stats: Stats) -> Measure | None:
    if stats.either and Measure.ATK in stats.measures:
        return None
    return stats.measures[0] if len(stats.measures) == 1 else _EITHER_STAT.get(frozenset(stats.measures))


@ONE_STAT.rule(f"<stats> {_WHICHEVER}")
def higher_stat(stats: Stats) -> Measure | None:
    return next((higher for pair, higher in _HIGHER.items() if pair == stats.measures), None)


@ONE_STAT.rule(r"<stats> \( whichever is lower [, [but] your choice if tied] \)")
def lower_stat(stats: Stats) -> Measure | None:
    return Measure.LOWER_STAT if stats.measures == (Measure.ATK, Measure.DEF) else None


_THEN = "[(it | they) had] [<as_in:back then>]"


@TERM.rule(f"its {_TOTAL} <stat:one stat> {_THEN}", owner=Selection(unbound(Pointing.ITS)))
@TERM.rule(f"its own {_TOTAL} <stat:one stat> {_THEN}", owner=Selection(IT))
@TERM.rule(f"their [own] <stat:one stat> {_THEN}", owner=Selection(unbound(Pointing.THEY)))
@TERM.rule(f"their (total | combined) <stat:one stat> {_THEN}", owner=Selection(ALL_OF_THEM))
@TERM.rule(f"that <stat:one stat> {_THEN}", owner=Selection(THAT_CARD))
@TERM.rule(
    f"<owner:group> 's [own] {_TOTAL} <stat:one stat> {_THEN}",
    "[the] [total | combined | sum of the] <stat:one stat> of <owner:group>",
    f"the {_TOTAL} <stat:one stat> <owner:group> (had | has) [<as_in:back then>]",
)
@TERM.rule(f"the {_TOTAL} <stat:one stat> that <owner:group> (had | has) [<as_in:back then>]", yields=1)
@COUNTABLE.rule("<stat:one stat> that <owner:group> (had | has)", yields=1)
@COUNTABLE.rule(
    "[point~ of] <stat:one stat> (of <owner:group> | <owner:group> (had | has) [<as_in:back then>])"
)
@TERM.rule("the <stat:one stat> of 1 [of] <owner:group>", yields=-1, any_one=True)
def stat_of(
    owner: Selection, stat: Measure, as_in: frozenset[Zone] = _NOWHERE, any_one: bool = False
) -> Amount:
    """ "The ATK of 1 monster" is that of one that a player picks."""
    return Amount(measure=stat, of=owner.cards, any_one=any_one, as_in=as_in)


@TERM.rule(
    f"<owner:group> 's <stats> <as_in:back then> {_WHICHEVER}", f"the <stats> of <owner:group> {_WHICHEVER}"
)
def higher_stat_of(owner: Selection, stats: Stats, as_in: frozenset[Zone] = _NOWHERE) -> Amount | None:
    stat = higher_stat(stats)
    return stat_of(owner, stat, as_in) if stat else None


@TERM.rule("<term> when tributed")
def when_tributed(term: Amount) -> Amount | None:
    return replace(term, of=CardFilter(ref=Ref.COST), as_in=ON_FIELD) if term.of else None


@TERM.rule("the highest <stat> [on the field] (among | of) <cards>")
@TERM.rule(
    r"the highest <stat> on the field [\( your choice [,] if tied \)]",
    cards=replace(MONSTERS, zones=field_zones(MONSTERS)),
)
def highest(stat: Measure, cards: CardFilter) -> Amount:
    is_on_field = cards.ref is None and cards.zones <= ON_FIELD
    return Amount(measure=stat, of=replace(cards, face_up=True) if is_on_field else cards, highest=True)


@TERM.rule(f"<whose> [current] {LP}")
@TERM.rule("yours", whose=Party.YOU)
@TERM.rule("theirs", whose=Party.OPPONENT, yields=2)
def life_points(whose: Party) -> Amount:
    return Amount(measure=Measure.LP, party=whose)


_BOTH_LP = f"(your [{LP}] and your opponent's [{LP}] | (both | the) players' {LP} | {LP})"
_WHO = "(you | they | your opponent | it | this card)"
_TOOK = f"([that] {_WHO} (took | inflicted | would have taken) | inflicted | taken)"
_IN_BATTLE = "((from | in) (that | this) battle)"
_DIE = "(die | dice)"


def _of(measure: Measure) -> Amount:
    return Amount(measure=measure)


TERM.words(
    {
        f"the difference (between | in) {_BOTH_LP}": _of(Measure.LP_DIFFERENCE),
        "your [current] life point deficit": _of(Measure.LP_DIFFERENCE),
        "(the | that) difference | (the | their) surplus": _of(
            Measure.DIFFERENCE
        ),  # of what was just compared
        f"(the | that) [amount of] (battle damage [{_TOOK}] [to your opponent] [{_IN_BATTLE}]"
        f" | damage [{_TOOK}] [to your opponent] {_IN_BATTLE} | damage [that] you took)": _of(
            Measure.BATTLE_DAMAGE
        ),
        "(that | the) lost atk | the [amount of] atk [that] [it | that monster] lost [by this effect]": _of(
            Measure.JUST_LOST
        ),
        f"(that | the) gained atk | the [amount of] atk [that] [it] gained {_THIS_WAY}"
        " [at the time of the summon]": _of(Measure.JUST_GAINED),
        "the [current] chain link [number] [of this (card | effect)]": _of(Measure.CHAIN_LENGTH),
        f"(the | that) ([{_DIE} | total] (result | roll) [of the {_DIE} [roll]] | (number | total) rolled"
        f" | rolled number) | the sum of the ({_DIE} rolls | results)": _of(Measure.DIE_RESULT),
        "the ((declared | chosen) (amount | number | level | value) | number declared)": _of(
            Measure.DECLARED
        ),
        "(the same | that [same]) (amount | number | value | total)": _of(Measure.SAME),
        "the (amount [reduced] | total) | that (much | many)": _of(Measure.SAME),
        f"the (amount [of {LP}] | {LP}) [that] [you | they] paid {_THIS_WAY}": _of(Measure.LP_PAID),
        f"the (amount [of {LP}] | {LP}) [that] [you | they | your opponent] gained {_THIS_WAY}": _of(
            Measure.LP_GAINED
        ),
        f"the (amount [of {LP}] | {LP}) [that] [you | they | your opponent] lost": _of(Measure.LP_LOST),
    }
)
# Binding makes it battle damage where the text speaks of that.
TERM.means(
    f"(the | that) [amount of] damage [{_TOOK}] [to your opponent]", _of(Measure.EFFECT_DAMAGE), yields=1
)


TERM.means("the number removed", _of(Measure.COUNTERS_REMOVED), yields=-1)


@TERM.rule("the (number | amount) [<player>] <past>", "the number <player> <done:did>", yields=1)
def number_done(past: Past | None = None, player: Party = Party.ANY, done: Done = Done.DRAWN) -> Amount:
    """ "The number sent to the GY"."""
    return Amount(measure=Measure.UNSEEN, of=CardFilter(history=(replace(past or Past(done), by=player),)))


@TERM.rule("the deficit between <first:term> and <second:compared>", yields=1)
def deficit(first: Amount, second: Amount) -> Amount:
    """How far the first falls short of the second, which is 0 once it has caught up."""
    return Amount(measure=Measure.EXCESS, between=(measured(second, first.measure), first))


@TERM.rule("the difference between <first:term> and <second:compared>", yields=1)
def difference(first: Amount, second: Amount) -> Amount:
    return Amount(measure=Measure.DIFFERENCE, between=(first, measured(second, first.measure)))


@TERM.rule(
    "the difference between <possessor> (current and original | original and current) <stat:plain stat>",
    "the difference between <possessor> original <stat:plain stat> and current <stat:plain stat>",
)
def change_in(possessor: CardFilter, stat: tuple[Measure, ...]) -> Amount | None:
    if stat[0] not in ORIGINALS or stat[0] is not stat[-1]:
        return None
    return difference(*(Amount(measure=each, of=possessor) for each in (stat[0], ORIGINALS[stat[0]])))


@TERM.rule("the difference (in | between) [their | the] <stat> [(of | between) (those | the 2) monsters]")
def gap_in(stat: Measure) -> Amount:
    """Between the two cards last spoken of; one amount stands for both."""
    return Amount(measure=Measure.DIFFERENCE, between=(Amount(measure=stat, of=unbound(Pointing.BOTH)),))


COUNTABLE.words(
    {
        "heads": _of(Measure.HEADS),
        "tails": _of(Measure.TAILS),
        f"{LP} paid": _of(Measure.LP_PAID),
        f"point~ difference (between | in) {_BOTH_LP}": _of(Measure.LP_DIFFERENCE),
        f"[points of] [battle] damage you took [{_IN_BATTLE}]": _of(Measure.BATTLE_DAMAGE),
        "attack~ declared [this turn]": Amount(
            1, Measure.ATTACKS_DECLARED, CardFilter(zones=field_zones(MONSTERS))
        ),
        "card | monster": Amount(measure=Measure.UNSEEN, of=THAT_CARD),
        "target~": Amount(measure=Measure.COUNT, of=CardFilter(ref=Ref.TARGET)),
    }
)


@COUNTABLE.rule("[of] <whose> unused main monster zones")
def unused_zones(whose: Party) -> Amount:
    return Amount(measure=Measure.UNUSED_ZONES, party=whose)


@COUNTABLE.rule(
    f"[of these] <counter> ([<had=that {WAS}>] (on | in) <holder> | <holder:cards> (has | <had=had>))"
)
@COUNTABLE.rule("of these <counter>", holder=THIS_CARD)
@COUNTABLE.rule("<counter>", holder=IT, yields=4)
@COUNTABLE.rule("<counter> you control", holder=CardFilter(party=Party.YOU))
def counters(counter: CounterName, holder: CardFilter, had: bool = False) -> Amount:
    return Amount(
        measure=Measure.COUNTERS, of=holder, counter=counter.name, as_in=ON_FIELD if had else _NOWHERE
    )


@COUNTABLE.rule(f"<counter> [you | they] removed {_THIS_WAY}", "removed <counter>")
def counters_removed(counter: CounterName) -> Amount:
    return Amount(measure=Measure.COUNTERS_REMOVED, counter=counter.name)


@COUNTABLE.rule(
    "[xyz] material~ ([currently] (attached to | on) <holder:cards> | <holder:cards> (has | <had=had>))",
    "[of] <holder:possessor> [xyz] materials",
)
@TERM.rule("<holder:possessor> number of materials")
def materials(holder: CardFilter, had: bool = False) -> Amount:
    return Amount(measure=Measure.MATERIALS, of=holder, as_in=ON_FIELD if had else _NOWHERE)


@COUNTABLE.rule("xyz material~ <location>", yields=-1)
def materials_there(location: Place) -> Amount | None:
    monsters = both(MONSTERS, in_places((location,), field_zones(MONSTERS)))
    return materials(monsters) if location.zones == ON_FIELD else None


_DISTINCT = {
    Trait.NAME: Measure.DISTINCT_NAMES,
    Trait.TYPE: Measure.DISTINCT_TYPES,
    Trait.ATTRIBUTE: Measure.DISTINCT_ATTRIBUTES,
    Trait.KIND: Measure.DISTINCT_KINDS,
    Trait.FRAME: Measure.DISTINCT_FRAMES,
}


@COUNTABLE.rule("different <trait> <cards> has")
@COUNTABLE.rule("[different] [<original=original>] [monster] <trait> (of | among) <cards>")
def distinct(trait: Trait, cards: CardFilter, original: bool = False) -> Amount | None:
    if original:
        cards = replace(cards, original=frozenset({trait}))
    return Amount(measure=_DISTINCT[trait], of=cards) if trait in _DISTINCT else None


@COUNTABLE.rule("[different] [monster] <trait> <places>")
def distinct_in(trait: Trait, places: tuple[Place, ...]) -> Amount | None:
    if trait is Trait.KIND:
        return distinct(trait, in_places(places))
    return distinct(trait, both(MONSTERS, in_places(places, field_zones(MONSTERS))))


@COUNTABLE.rule("banished <core>", yields=1)
def banished(core: Core) -> Amount:
    """Those that this effect has banished; if there are none, binding makes it all that are."""
    return Amount(measure=Measure.UNSEEN, of=replace(core.cards, history=(Past(Done.BANISHED),)))


@TERM.rule("<whose> [<face>] banished cards")
def their_banished_cards(whose: Party, face: bool | None = None) -> Amount:
    return Amount(1, Measure.COUNT, CardFilter(party=whose, zones=frozenset({Zone.BANISHED}), face_up=face))


@COUNTABLE.rule("[of] <cards> <done>", yields=3)
def cards_done(cards: CardFilter, done: Done) -> Amount | None:
    """ "For each card destroyed"."""
    is_bare = cards.ref is None and not cards.zones
    return (
        Amount(measure=Measure.UNSEEN, of=both(cards, CardFilter(history=(Past(done),)))) if is_bare else None
    )


@COUNTABLE.rule("[of] <group>", yields=2)
def cards(group: Selection) -> Amount | None:
    cards = group.cards
    if group.most not in (None, 1, group.least):
        return None  # "(max. 5)" is said of the whole amount
    if cards.history and not cards.zones:
        return Amount(measure=Measure.UNSEEN, of=cards)  # they may be anywhere by now
    # "For each monster with a different name" compares them with one another.
    among_themselves = [like for like in cards.likenesses if not like.same and like.to == THAT_CARD]
    unlike = (
        group.unlike
        | {like.trait for like in among_themselves}
        | ({Trait.NAME} if group.distinct_names else set())
    )
    if not unlike:
        return Amount(measure=Measure.COUNT, of=replace(cards, unseen=True) if group.alike else cards)
    kept = tuple(like for like in cards.likenesses if like not in among_themselves)
    return distinct(min(unlike), replace(cards, likenesses=kept)) if len(unlike) == 1 else None
