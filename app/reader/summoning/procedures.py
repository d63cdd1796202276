"""Ways to summon a monster without a chain, and leave to activate a card early."""

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.condition import Exists
from app.effects.effect import Procedure, Reading
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Bond, CardFilter, Measure, Selection
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.conditions.presence import by_variety
from app.reader.continuous.frames import condition_of
from app.reader.continuous.statement import Statements, Tail, flat, said_of
from app.reader.continuous.stats import is_level
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import IS, WAS
from app.reader.nouns.counts import EVERY
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both, either, placed, tied
from app.reader.nouns.noun import NOUN, Noun
from app.reader.nouns.placing import in_places

Costs = tuple[Action, ...]
CARD_RULE = Phrase[Reading]("card rule")
SELF = "(this (card | monster) | it)"
_NOWHERE = frozenset[Zone]()  # the card's own place, which `reading` fills in

THE_ABOVE = tied(Bond.MENTIONED_ON, THIS_CARD)
NOUN.means(
    "the above [fusion | synchro | xyz] (cards | monsters | materials | material monsters)"
    " | the correct fusion material monster cards",
    Noun(replace(EVERY, cards=THE_ABOVE)),
)

# Each says one thing about a procedure, wherever in the sentence it stands.
PROVISO = Phrase[Details]("summon proviso", passes_rank=True)
MANNER = Phrase[Details]("summon manner", passes_rank=True)
MANNER.passes("<summon proviso>")
PROVISO.means("once per turn", details(times=1))
MANNER.means("face-up", details(position=Position.FACE_UP))


@PROVISO.rule("<frame>", yields=1)
def provided(frame: Tail) -> Details | None:
    """Any words that could make a lasting clause hang on a condition."""
    condition = condition_of(frame)
    return details(conditions=(condition,)) if condition else None


@MANNER.rule("<places>", r"\( <places> \)")
def from_there(places: tuple[Place, ...]) -> Details | None:
    """A player summons a monster by its procedure only from places of their own."""
    is_own = all(place.party is not Party.OPPONENT for place in places)
    return details(zones=in_places(places).zones) if is_own else None


@MANNER.rule("as a level <number> monster")
def at_level(number: int) -> Details:
    return details(modifiers=said_of(is_level(Measure.LEVEL, number), THIS_CARD))


@MANNER.rule("in <position>")
def in_position(position: Position) -> Details:
    return details(position=position)


@MANNER.rule("to <place>")
def to_field(place: Place) -> Details:
    there = replace(in_places((place,)), party=Party.ANY, zones=_NOWHERE)
    return details(side=place.party or Party.YOU, to_zone=None if there == CardFilter() else there)


@MANNER.rule("to (<whose> | a | an | the) (zone | <zone>) [,] <qualifier> [[,] or <qualifier>]", yields=1)
@MANNER.rule("<qualifier:state>", yields=2)
def to_zone(
    qualifier: tuple[CardFilter, ...] | CardFilter, whose: Party = Party.YOU, zone: Place | None = None
) -> Details | None:
    there = either(qualifier) if isinstance(qualifier, tuple) else qualifier
    if not (there.ties or there.any_of):
        return None
    return details(side=whose, to_zone=both(there, in_places((zone,))) if zone else there)


@MANNER.rule("by <costs:costs by!> [as material]")
def paying(costs: Costs) -> Details | None:
    """A way of summoning is no price, nor is what follows a "but"."""
    is_a_price = not any(cost.verb is Verb.APPLY or (cost.method and not cost.cards) for cost in costs)
    return at_a_price(costs) if is_a_price else None


@Phrase[Details]("summon price").rule("<costs>")
def at_a_price(costs: Costs) -> Details:
    return details(costs=costs)


@MANNER.rule("by (having | controlling) no <cards:any cards>")
def by_lacking(cards: CardFilter, span: Span) -> Details:
    return details(conditions=(Exists(placed(cards, ON_FIELD, Party.YOU), 0, 0, span=span),))


@MANNER.rule("by (having | possessing | there being | controlling) <group!>")
def by_having(group: Selection, span: Span) -> Details:
    cards = group.cards if Zone.GRAVEYARD in group.cards.zones else placed(group.cards, ON_FIELD, Party.YOU)
    cards = replace(cards, unseen=True) if group.alike or group.unlike else cards
    most = group.most if group.least > 1 else None
    count = Exists(cards, group.least, most, group.distinct_names, group.alike, group.unlike, span=span)
    return details(conditions=(replace(by_variety(count), span=span),))


def described(procedure: Procedure, *stated: Details) -> Procedure | None:
    pairs = [pair for each in stated for pair in each]
    conditions = tuple(each for name, value in pairs if name == "conditions" for each in value)
    return detailed(
        replace(procedure, conditions=conditions), tuple(it for it in pairs if it[0] != "conditions")
    )


_BEFORE = "(<stated:summon proviso> [,])*"
MANNERS = "([,] <stated:summon manner>)*"
_RIDER = "[[,] (and if you do | but | also) [,] <riders:clause of statements>]"


def way(
    method: SummonMethod, stated: tuple[Details, ...], span: Span, riders: Statements = ()
) -> Procedure | None:
    """ "But its original ATK becomes 1900" holds if it came this way, which only a Normal Summon shows."""
    came = replace(THIS_CARD, summoned=frozenset({method}), unseen=method is not SummonMethod.NORMAL)
    if method is SummonMethod.NORMAL:
        came = replace(came, none_of=(CardFilter(summoned=frozenset({SummonMethod.TRIBUTE})),))
    riders += flat(value for each in stated for name, value in each if name == "modifiers")
    modifiers = tuple(replace(it, premises=(Exists(came), *it.premises), span=span) for it in riders)
    others = (tuple(pair for pair in each if pair[0] != "modifiers") for each in stated)
    return described(Procedure(method, _NOWHERE, modifiers=modifiers, span=span), *others)


def _offering(procedure: Procedure | None, name: str = "") -> Reading | None:
    """`reading` checks that a name given for "this card" is its own."""
    return Reading(procedures=(procedure,), mentions=frozenset({name} - {""})) if procedure else None


@CARD_RULE.rule(
    rf"{_BEFORE} you can [<plainly=also>] special summon ({SELF} | <name>)"
    rf" [<plainly=\(> <places> \)] {MANNERS} {_RIDER}",
    f"{_BEFORE} this card <plainly=can> [also] be special summoned {MANNERS}",
    f"{_BEFORE} you can <stated:summon price> (to | and) special summon this card {MANNERS}",
)
def can_special_summon(
    stated: tuple[Details, ...],
    plainly: tuple[bool, ...],
    span: Span,
    riders: Statements = (),
    places: tuple[Place, ...] = (),
    name: str = "",
) -> Reading | None:
    """With no brackets, price or condition it is an effect."""
    origin = from_there(places) if places else details()
    if origin is None:
        return None
    procedure = way(SummonMethod.SPECIAL, (*stated, origin), span, riders)
    if procedure and not (plainly or procedure.costs or procedure.conditions):
        return None
    return _offering(procedure, name)


def _tributes(count: Selection, span: Span) -> Details:
    cards = placed(both(count.cards, MONSTERS), frozenset({Zone.MONSTER}), Party.YOU)
    return details(costs=(Action(Verb.TRIBUTE, replace(count, cards=cards, span=span), span=span),))


TRIBUTES = Phrase[Details]("tributes")
MANNER.passes("with <tributes>")
MANNER.means("without (tributing [a monster] | [a] tribute~)", details(method=SummonMethod.NORMAL))


@TRIBUTES.rule("<count> [<adjectives> | <name>] tribute~")
def tributes(count: Selection, span: Span, adjectives: CardFilter = MONSTERS, name: str = "") -> Details:
    cards = CardFilter(archetypes=frozenset({name})) if name else adjectives
    return _tributes(replace(count, cards=cards), span)


_NOT_SET = details(position=Position.ATTACK)
_OR_SET = "[(/ | or) set]"
_NORMAL_SUMMON = rf"((normal | tribute) summon {_OR_SET} [<face_up=\( but not set \)>] | [normal] set)"


@CARD_RULE.rule(
    f"{_BEFORE} you can [also] {_NORMAL_SUMMON} {SELF} {MANNERS} {_RIDER}",
    f"{_BEFORE} this card can [also] be (normal | tribute) summoned {_OR_SET} {MANNERS}",
    f"{_BEFORE} you can <costs> to {_NORMAL_SUMMON} {SELF} {MANNERS}",
)
def can_normal_summon(
    stated: tuple[Details, ...], span: Span, riders: Statements = (), costs: Costs = (), face_up: bool = False
) -> Reading | None:
    stated = (*stated, at_a_price(costs)) if costs else stated
    stated = (*stated, _NOT_SET) if face_up else stated
    said = dict(pair for each in stated for pair in each)
    if said.keys().isdisjoint({"method", "costs"}):
        return None
    return _offering(way(said.get("method", SummonMethod.TRIBUTE), stated, span, riders))


@CARD_RULE.rule(
    rf"[this card] requires <stated:tributes> to normal summon {_OR_SET}"
    r" [<face_up=\( cannot be normal set \)>]",
    f"[this (card | monster)] (must | can only) be (normal | tribute) summoned {_OR_SET} by <costs:costs by>",
    f"to {_NORMAL_SUMMON} this card , you must <costs>",
    f"you must <costs> to {_NORMAL_SUMMON} this card",
)
def requires_tributes(
    span: Span, stated: Details = (), costs: Costs = (), face_up: bool = False
) -> Reading | None:
    procedure = way(SummonMethod.TRIBUTE, (stated or at_a_price(costs), _NOT_SET if face_up else ()), span)
    return Reading(procedures=(procedure,), cannot_normal_summon=True) if procedure else None


TRANSFER = (
    "(transfer (its | their) [xyz] materials [to (this card | the summoned monster | it)]"
    " | xyz materials attached to (it | that monster | them) also become xyz materials on"
    " (this card | the summoned monster))"
)


@CARD_RULE.rule(
    f"{_BEFORE} you can also xyz summon ({SELF} | <name>) by [<costs:costs by> [,] (then | and)] using"
    " <base:group?>"
    r" [as [the] [xyz] material~ [, <exception>]]"
    rf" (, <stated:summon proviso>)* [[.] \( {TRANSFER} [.] \)]"
)
def overlay(
    stated: tuple[Details, ...],
    base: Selection,
    span: Span,
    costs: Costs = (),
    exception: CardFilter = ANY_CARD,
    name: str = "",
) -> Reading | None:
    if base.cards.ref and costs and costs[0].verb is Verb.DETACH and costs[0].cards:
        base = replace(costs[0].cards, most=1)  # "... then using that Xyz Monster"
    material = replace(base, cards=both(base.cards, exception))
    procedure = way(SummonMethod.XYZ, (*stated, details(costs=costs, materials=(material,))), span)
    return None if base.cards.ref else _offering(procedure, name)


@CARD_RULE.rule(
    f"{_BEFORE} (you can [also] activate {SELF} | this card can [also] be activated)"
    f" (<hand=from (your | the) hand> | [during] the turn it ({IS} | {WAS}) set) {MANNERS}"
)
def permission(stated: tuple[Details, ...], span: Span, hand: bool = False) -> Reading | None:
    terms = way(SummonMethod.SPECIAL, stated, span)
    if terms is None or terms.zones or terms.position:
        return None
    kind = Lasting.ACTIVATE_FROM_HAND if hand else Lasting.ACTIVATE_WHEN_SET
    means = tuple(Exists(it.cards.cards, it.cards.least, span=it.span) for it in terms.costs if it.cards)
    price = next((cost.amount for cost in terms.costs if cost.verb is Verb.PAY_LP), None)
    conditions = terms.conditions + means
    leave = Modifier(
        kind, THIS_CARD, amount=price, steps=terms.costs, times=terms.times, conditions=conditions
    )
    return Reading(permissions=(replace(leave, span=span),))
