"""The terms on which listed effects are had: "An Xyz Monster that has this card as material gains ..."."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.condition import Condition, Exists, Unseen
from app.effects.history import Done
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Measure, Past, Ref, Selection
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, SummonMethod, Zone
from app.reader.assembly.headings import Basis, basis_in
from app.reader.assembly.zones import BECOMES_A_MONSTER, zones_of_lasting
from app.reader.grammar.cues import Cue
from app.reader.grammar.phrase import Phrase
from app.reader.hosts import about_its_monster
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import A
from app.reader.nouns import binding
from app.reader.nouns.filters import MONSTERS, both, marked
from app.reader.nouns.lists import CARDS
from app.reader.nouns.pronouns import Unbound
from app.reader.scope import Scope
from app.reader.text import Text


class Grant(Struct, frozen=True):
    conditions: tuple[Condition, ...] = ()
    holder: CardFilter | None = None  # None: the card itself
    zones: frozenset[Zone] = frozenset()  # where this card must be, if the effects do not say
    as_monster: bool = False  # a Trap has them once it is Summoned
    basis: Basis | None = None  # what their headings are said of


_ATTACHED = frozenset({Zone.NONE})
_SPENT = frozenset({Zone.NONE, Zone.GRAVEYARD, Zone.BANISHED})
_SOME_MONSTER = replace(MONSTERS, unseen=True)
_THESE = "([this | these | the following | the appropriate | an] effect~)"
_GAIN = "(gain~ | get~ | has | have)"
_MATERIAL = "(as [a | an] [xyz | synchro] material~)"

# The whole of a sentence that is no activated effect, but for its colon.
GRANT = Phrase[Grant]("grant")
HOLDER = Phrase[Grant]("holder of a grant")


@HOLDER.rule("<cards>", yields=1)
def held_by(cards: CardFilter) -> Grant:
    if cards.ref is not Ref.THIS:
        return Grant(holder=cards)
    is_qualified = replace(cards, face_up=None) != THIS_CARD and not isinstance(cards, Unbound)
    return Grant((Exists(cards),) if is_qualified else ())


@HOLDER.rule(f"<cards> (that | and) has this card {_MATERIAL}")
def through_its_material(cards: CardFilter) -> Grant:
    return Grant(holder=replace(cards, party=Party.YOU), zones=_ATTACHED)


@HOLDER.rule(
    f"<cards?> [that was] <summoned> using this card [<fielded=on the field>] [{_MATERIAL}]",
    f"<cards?> that used this card {_MATERIAL}",
)
@HOLDER.rule(
    f"<cards?> that was <summoned> using [<only=only>] <group?> [{_MATERIAL}] , including this card"
    f" <fielded=on the field> , [{_MATERIAL}]"
)
@HOLDER.rule(f"<cards?> that was <summoned> using [<only=only>] this card and <group?> {_MATERIAL}")
def summoned_with_it(
    cards: CardFilter,
    span: Span,
    summoned: frozenset[SummonMethod] = frozenset(),
    fielded: bool = False,
    only: bool = False,
    group: Selection | None = None,
) -> Grant:
    material = replace(THIS_CARD, zones=ON_FIELD) if fielded else THIS_CARD
    made = CardFilter(party=Party.YOU, history=(Past(Done.SUMMONED, summoned, using=material),))
    tests = []
    if group:
        spent = Past(Done.USED, summoned)
        tests.append(Exists(replace(group.cards, history=(spent,)), least=group.least))
        tests += [Exists(CardFilter(none_of=(group.cards,), history=(spent,)), 0, 0)] if only else []
    return Grant(tuple(Unseen(test=test, span=span) for test in tests), both(cards, made), _SPENT)


@GRANT.rule(f"[<holder:holder of a grant> [,]] {_GAIN} {_THESE} [[,] (based | depending) on <basis>]")
def gains(holder: Grant | None = None, basis: Basis | None = None) -> Grant:
    return replace(holder or Grant(), basis=basis)


@GRANT.rule(f"[you can] apply {_THESE} [to <holder:cards>] [,] (based | depending) on <basis>")
@GRANT.rule(f"(this card's effect changes | this card can activate {_THESE}) (based | depending) on <basis>")
def applies(basis: Basis, holder: CardFilter | None = None) -> Grant:
    return Grant(holder=holder, basis=basis)


@GRANT.rule("you must have this many <cards> to activate and [to] resolve these effects")
def by_their_number(cards: CardFilter) -> Grant:
    return Grant(basis=Basis(Amount(measure=Measure.COUNT, of=cards)))


GRANT.means(f"(this card becomes an effect monster with | apply) {_THESE} | while equipped", Grant())


@GRANT.rule(
    f"[this (card | monster)] {_GAIN} {_THESE} while there is {A} <cards> with the following attribute~"
    " <location>"
)
def by_those_present(cards: CardFilter, location: Place) -> Grant:
    return Grant(basis=Basis(cards=replace(cards, zones=location.zones, party=location.party or Party.ANY)))


@GRANT.rule(
    "if you tribute summon this card by tributing 1 of the following monsters , (it"
    f" | this card) {_GAIN} {_THESE}",
    f"this card {_GAIN} {_THESE} if you normal summon it by tributing these monsters",
)
def by_its_tributes() -> Grant:
    tributed = Past(Done.TRIBUTED, frozenset({SummonMethod.TRIBUTE}), by_card=THIS_CARD)
    return Grant(basis=Basis(cards=replace(MONSTERS, history=(tributed,))))


@GRANT.rule(
    "[while this card is (a normal monster | face-up) on the field ,] you can normal summon it to have it"
    f" (become | be treated as) an effect monster with {_THESE}",
    yields=-1,
)
def gemini(span: Span) -> Grant:
    return Grant((Exists(both(THIS_CARD, marked(Mark.GEMINI_SUMMONED)), span=span),))


@GRANT.rule("(if | while) <condition> , <grant>")
def on_condition(condition: Condition, grant: Grant) -> Grant:
    return replace(grant, conditions=(condition, *grant.conditions))


GRANT.rule("<grant> while <condition>", yields=1)(on_condition)


def read_grant(intro: Text, scope: Scope) -> Grant | None:
    """Of a sentence that does nothing else. None if it was not understood."""
    grant = binding.read(GRANT, intro.strip(" :"), about_its_monster(scope))
    if grant is None or grant.holder is None:
        return grant
    if grant.holder.ref is Ref.THIS:
        return replace(grant, holder=None)
    return replace(grant, zones=grant.zones or zones_of_lasting(intro, scope.card, intro.box))


_GAINS = Cue(f"{_GAIN} [1 of] {_THESE}")
_ENDS_A_CLAUSE = Cue("(: | ; | , (also | then | and if you do ,)) [you can make | <duration> ,]")
_TO_ITSELF = Cue("this [face-up] card | and | also$", unless=["(with | to) this"])
_TO_IT = Cue("it$")
_TARGETS = Cue("target~", unless=["summon this card ... target~", "target~ ... summon this card"])
_THIS_CARD = Cue("this card")
_EQUIPS_ITSELF_WITH = Cue("equip this card ... with (this | these | the following) effect~")
_AS_MATERIAL = Cue("has this card as | used this card | summoned using")


def grant_within(intro: Text, scope: Scope) -> Grant:
    """Of a sentence that does more, or was not understood. No situation shows that it has been applied."""
    if BECOMES_A_MONSTER.is_in(intro):
        return Grant(zones=frozenset({Zone.MONSTER}), as_monster=True)
    if _EQUIPS_ITSELF_WITH.is_in(intro):
        return Grant((Exists(both(THIS_CARD, marked(Mark.IS_EQUIP)), span=intro.span),))
    grant = Grant((Unseen(span=intro.span),), basis=basis_in(intro, scope))
    found = _GAINS.first_in(intro)
    if found and _AS_MATERIAL.is_in(found.before):
        return replace(grant, holder=replace(_SOME_MONSTER, party=Party.YOU), zones=_SPENT)
    holder = _holder(found.before, scope) if found else None
    if holder is None or holder.ref is Ref.THIS:
        return grant
    return replace(grant, holder=holder, zones=zones_of_lasting(intro, scope.card, intro.box))


def _holder(before: Text, scope: Scope) -> CardFilter | None:
    ends = list(_ENDS_A_CLAUSE.all_in(before))
    named = ends[-1].after if ends else before
    if _TO_IT.is_in(named) and not _TARGETS.is_in(before):
        summons_another = not (scope.card.is_monster or _THIS_CARD.is_in(before))
        return _SOME_MONSTER if summons_another else None
    if not named or _TO_ITSELF.is_in(named):
        return None
    return binding.read(CARDS, named, scope) or _SOME_MONSTER
