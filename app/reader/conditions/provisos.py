"""Sentences that add to an activation from outside it: "Activate only when ...", "must be face-up"."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.condition import Condition, During, Exists, Happened
from app.effects.effect import Limit
from app.effects.happening import Happening
from app.effects.selection import THIS_CARD, CardFilter, Mark
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, Period, Phase
from app.effects.trigger import Timing
from app.reader.conditions.clauses import not_during, not_that_turn
from app.reader.conditions.comparisons import chain_length
from app.reader.conditions.logic import any_holds, negated, quoting
from app.reader.conditions.requirements import Requirements, requiring
from app.reader.conditions.timing import Stretch
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import Figures
from app.reader.lexicon.places import Place
from app.reader.nouns.filters import both, marked
from app.reader.nouns.placing import in_places


class Proviso(Struct, frozen=True):
    says: Requirements | None = None
    quick_if: Condition | None = None
    to_resolve: Condition | None = None
    must_stay: Span | None = None
    equips_to: CardFilter | None = None


PROVISO = Phrase[Proviso]("proviso").words(
    {
        r"this is a quick effect | \( this is a quick effect [.] \)": Proviso(Requirements(quick=True)),
    }
)
_ANY_TURN = "during either player's turn"
_THIS = "(this (card | effect | card's effect~) | [either of] these effects | them)"


@PROVISO.rule(
    f"(this is a quick effect | this effect (can be (activated | used) {_ANY_TURN} | becomes a quick effect)"
    f" | you can [also] activate this effect (as a quick effect | {_ANY_TURN}))"
    " [,] <supposition> [, but <barred=cannot be activated (in | during) the damage step>]"
)
def quick_if(supposition: Condition, span: Span, barred: bool = False) -> Proviso:
    return Proviso(Requirements(Timing(excludes_damage_step=span)) if barred else None, quick_if=supposition)


@PROVISO.rule(
    "(equip [this card] only | this card can only be equipped"
    " | you can only equip this card) to <equips_to:cards>"
)
def equips_only(equips_to: CardFilter) -> Proviso:
    return Proviso(equips_to=equips_to)


@PROVISO.rule(
    (
        "<condition> [,] [for you] to (<starts=activate | use> [and [to] <resolves=resolve>]"
        f" | <resolves=resolve>) {_THIS}"
    ),
    f"to <starts=activate> {_THIS} [,] <condition>",
)
def needs(condition: Condition, span: Span, starts: bool = False, resolves: bool = False) -> Proviso:
    condition = quoting(condition, span)
    cards = condition.cards if isinstance(condition, Exists) and condition.least else None
    if cards and replace(cards, zones=frozenset(), party=Party.ANY, face_up=None) == THIS_CARD:
        return Proviso(Requirements(zones=cards.zones - ON_FIELD), must_stay=span if resolves else None)
    return Proviso(requiring(condition) if starts else None, to_resolve=condition if resolves else None)


_CANNOT = f"(you cannot (activate | use) {_THIS} | [{_THIS}] cannot (be (activated | used) | activate))"
PROVISO.passes(r"\( <proviso> [.] \)")


@PROVISO.rule("<condition:supposition> , this effect is not applied")
def not_applied_if(condition: Condition, span: Span) -> Proviso:
    return Proviso(to_resolve=quoting(negated(condition), span))


@PROVISO.rule(f"{_CANNOT} <places>")
def not_from(places: tuple[Place, ...], span: Span) -> Proviso:
    return not_if(Exists(both(THIS_CARD, in_places(places))), span)


@PROVISO.rule(f"{_CANNOT} <condition:supposition>", yields=1)
def not_if(condition: Condition, span: Span) -> Proviso:
    return Proviso(requiring(replace(negated(condition), span=span)))


@PROVISO.rule(f"{_CANNOT} unless <condition>")
def not_unless(condition: Condition, span: Span) -> Proviso:
    return Proviso(requiring(quoting(condition, span)))


@PROVISO.rule(f"you can only activate {_THIS} <time:supposition> , unless <condition>")
def only_then_unless(time: Condition, condition: Condition, span: Span) -> Proviso:
    return Proviso(requiring(quoting(any_holds(time, condition), span)))


@PROVISO.rule(f"({_CANNOT} | not) (during | in) <parts:stretches of time>")
def not_then(parts: tuple[Stretch, ...], span: Span) -> Proviso:
    return Proviso(not_during(parts, span))


@PROVISO.rule(f"{_CANNOT} [during | in] the [same] turn [that] <event:recalled event>")
def not_in_the_turn(event: Condition, span: Span) -> Proviso:
    return Proviso(not_that_turn(event, span))


@PROVISO.rule(f"{_CANNOT} as chain link <figures>")
def not_as_link(figures: Figures, span: Span) -> Proviso:
    return not_if(chain_length(figures, already=1), span)


@PROVISO.rule("cannot activate more than 1 in the same chain")
def one_in_a_chain(span: Span) -> Proviso:
    return Proviso(Requirements(limits=(Limit(per=Period.CHAIN, per_chain=True, span=span),)))


@PROVISO.rule(
    "to activate this card , you must draw it for your normal draw in your draw phase [<then:supposition>]"
    " , reveal it , and keep it revealed until [the] [start of] main phase 1"
)
def drawn_and_shown(span: Span, then: Condition | None = None) -> Proviso:
    drawn = Happened(
        Happening.DRAWN,
        THIS_CARD,
        meanwhile=(During(Party.YOU, frozenset({Phase.DRAW})),),
        unseen=True,
        span=span,
    )
    return Proviso(requiring(replace(drawn, meanwhile=(*drawn.meanwhile, then)) if then else drawn))


@PROVISO.rule("<came:supposition> , (this | the following) effect cannot be activated this turn")
def not_as_it_comes(came: Condition, span: Span) -> Proviso | None:
    if not (isinstance(came, Exists) and came.cards.history):
        return None
    return not_if(replace(came, cards=both(came.cards, marked(Mark.SUMMONED_THIS_TURN))), span)
