"""Lasting negation, and protection from it."""

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.condition import Exists
from app.effects.lasting import Lasting
from app.effects.response import Deed, Response
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref, Selection
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.continuous.effects import Source, Sources
from app.reader.continuous.frames import is_put_on_cards
from app.reader.continuous.statement import (
    CANNOT,
    EACH,
    OF_CARDS,
    STATEMENT,
    SUBJECT,
    TAIL,
    Stated,
    Statements,
    Subject,
    Tail,
    flat,
    framed,
    with_fields,
    with_marks,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import IS, ITS
from app.reader.nouns.filters import ANY_CARD, both
from app.reader.nouns.noun import likeness
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT

_IF_ANY = r"[\( if any \) | , if any [,]]"
_STILL = r"[\( but (its | their) effects can still be activated \)]"


def _negating(source: Source) -> Statements:
    """A card on the field has its effects negated; elsewhere each is negated as it resolves."""
    cards = source.cards
    whole = (Stated(Lasting.NEGATED, cards, chosen=source.chosen),)
    links = (Stated(Lasting.NEGATE_LINKS, activations=source.as_response()),)
    if source.activated_only or not source.is_plain or not cards.zones <= ON_FIELD:
        return links
    if cards.ref or cards.zones or cards.face_up or cards.marks or source.chosen:
        return whole
    return links if cards.history else links + whole


@STATEMENT.rule(
    f"negate [the activation~ and] <effects> {_IF_ANY} {_STILL}",
    f"<effects> {_IF_ANY} [,] [<frame> [,]] {IS} [also] negated {_IF_ANY} {_STILL}",
    yields=1,
)
def negate(effects: Sources, frame: Tail | None = None) -> Statements | None:
    return framed(flat(map(_negating, effects)), frame)


OF_CARDS.means(
    f"(has | have) {ITS} effect~ {_IF_ANY} negated {_IF_ANY} {_STILL}", (Stated(Lasting.NEGATED, SUBJECT),)
)


def _on_the_field(modifier: Stated) -> Stated | None:
    """What is put on one card ends as it leaves the field in any case."""
    activations, cards = modifier.activations, modifier.cards
    there = CardFilter(zones=ON_FIELD)
    if modifier.kind is Lasting.NEGATE_LINKS and activations:
        return replace(
            modifier, activations=replace(activations, card=both(activations.card or ANY_CARD, there))
        )
    if modifier.kind is Lasting.NEGATED and cards and cards.ref is None and not isinstance(cards, Subject):
        return replace(modifier, cards=both(cards, there))
    return modifier if is_put_on_cards(modifier) else None


TAIL.means(
    "(while | as long as) (it | they | (that | the) (card | monster) | those (cards | monsters))"
    f" ({IS} | remain~) [face-up] (on the field | in the monster zone) {_STILL}",
    Tail(_on_the_field),
    yields=-1,
)


TAIL.means(
    "(when | as) (it | they) resolve~",
    Tail(lambda modifier: modifier if modifier.kind is Lasting.NEGATE_LINKS else None),
)
_ALSO_IN_GY = r"[\( including in the gy \)]"


@STATEMENT.rule(
    f"negate the effect~ of <beaten> {_ALSO_IN_GY}",
    f"the effect~ of <beaten> {IS} negated {_ALSO_IN_GY}",
    yields=-2,
)
def silences_losers(beaten: tuple[CardFilter, CardFilter | None], span: Span) -> Statements | None:
    loser, victor = beaten
    if victor is None:
        return None
    places = frozenset({Zone.MONSTER, Zone.GRAVEYARD})  # anywhere else it is free of that
    activations = Response(card=replace(loser, ref=Ref.THEIR_BATTLER, other=False, zones=places))
    battles = Exists(with_marks(victor, Mark.BATTLING), span=span)
    return (Stated(Lasting.NEGATE_LINKS, activations=activations, conditions=(battles,)),)


NAMESAKES = Phrase[CardFilter]("namesakes")


@NAMESAKES.rule(
    "[the] [activated] effects [and effects on the field] of [any | all] (cards | monsters)"
    " with (the same | that | its [same]) [original] name [as <cards:any cards>]"
)
def namesakes(cards: CardFilter = IT) -> CardFilter:
    return cards


@STATEMENT.rule(
    f"negate [{ITS} effects [,] (as well as | and)] <namesakes>",
    f"{ITS} effects are negated , as well as <namesakes>",
    f"[{ITS} effects [,] (as well as | and)] <namesakes> [,] are negated",
    yields=-3,
)
def same_name(namesakes: CardFilter) -> Statements:
    return (Stated(Lasting.NEGATE_SAME_NAME, namesakes),)


@STATEMENT.rule(
    "negate <cards:possessor> effects [<frame>] , as well as <namesakes>",
    "the effects of <cards:any cards> are negated , as well as <namesakes>",
    yields=-2,
)
def with_its_namesakes(
    cards: CardFilter, namesakes: CardFilter, frame: Tail | None = None
) -> Statements | None:
    return framed(same_name(cards), frame) if namesakes == IT and cards.ref else None


@STATEMENT.rule("negate <affected>", yields=4)
def negate_cards(affected: Selection) -> Statements | None:
    """Old text: "negate all Continuous Spell Cards"."""
    is_back_row = affected.cards.kinds and CardKind.MONSTER not in affected.cards.kinds
    return _negating(Source(affected.cards)) if is_back_row and affected.every else None


_NOT_NEGATED = "[,] cannot be negated"
_AND_EFFECT = "((and | or) [its | the | their] [activated] effect~)"
_ACTIVATION, _EFFECT = Deed(Verb.NEGATE_ACTIVATION), Deed(Verb.NEGATE_EFFECT)


@STATEMENT.rule(
    f"((this | that | (this | the) (effect | card) 's) activation [<wholly={_AND_EFFECT}>]"
    f" | the activation [<wholly={_AND_EFFECT}>] of this (card | effect)) {_NOT_NEGATED}",
    f"this (card | effect) <wholly=and its activation> {_NOT_NEGATED}",
    f"the activation of this card , or its effects {_NOT_NEGATED} , <wholly=nor can its effects be negated>",
    yields=-2,
)
def this_stands(wholly: bool = False) -> Statements:
    deeds = (_ACTIVATION, _EFFECT) if wholly else (_ACTIVATION,)
    return (Stated(Lasting.CANNOT_BE_NEGATED, THIS_CARD, deeds=deeds),)


STATEMENT.means(
    f"((this | these) effect~ | this card's effect~) {_NOT_NEGATED}",
    (Stated(Lasting.CANNOT_BE_NEGATED, THIS_CARD, deeds=(_EFFECT,)),),
    yields=-2,
)


@STATEMENT.rule(f"[the] activation~ of <sources> {_NOT_NEGATED}", deeds=(_ACTIVATION,))
@STATEMENT.rule(f"[the] activation~ {_AND_EFFECT} of <sources> {_NOT_NEGATED}", deeds=(_ACTIVATION, _EFFECT))
@STATEMENT.rule(f"<sources:effects> {_NOT_NEGATED}", deeds=(_EFFECT,))
def effects_stand(sources: Sources, deeds: tuple[Deed, ...]) -> Statements:
    responses = (each.as_response() for each in sources)
    shielded = (replace(each, card_only=False) if _EFFECT in deeds else each for each in responses)
    return tuple(Stated(Lasting.CANNOT_BE_NEGATED, activations=each, deeds=deeds) for each in shielded)


@STATEMENT.rule(
    f"<owner:stat owner> [<methods>] summon~ {_NOT_NEGATED}",
    f"[the] [<methods> [and <methods>]] summon~ of <owner:affected> {_NOT_NEGATED}",
)
def summon_stands(owner: Selection, methods: tuple[frozenset[SummonMethod], ...]) -> Statements:
    deed = Deed(Verb.SPECIAL_SUMMON, owner.cards, frozenset().union(*methods))
    return (Stated(Lasting.SUMMON_CANNOT_BE_NEGATED, owner.cards, deeds=(deed,)),)


_MOVES = (
    Verb.BANISH, Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK, Verb.SPECIAL_SUMMON, Verb.SET, Verb.EQUIP,
    Verb.ATTACH,
)  # fmt: skip


@STATEMENT.rule("negate <source> that would move <cards:any cards> to a different place")
def nothing_moves(source: Source, cards: CardFilter) -> Statements:
    deeds = tuple(Deed(verb, cards) for verb in _MOVES)
    return _negating(replace(source, doing=replace(source.doing, includes=deeds)))


@STATEMENT.rule("negate <source> that change~ <traits> <places>")
def nothing_changes(source: Source, traits: Traits, places: tuple[Place, ...]) -> Statements:
    changed = both(in_places(places), likeness(traits, EACH, same=False))
    return _negating(replace(source, doing=replace(source.doing, includes=(Deed(Verb.APPLY, changed),))))


@STATEMENT.rule("negate <source> that (was | were) <state> when that effect was activated")
def by_state(source: Source, state: CardFilter) -> Statements:
    return _negating(replace(source.narrowed(state), activated_only=True))


@STATEMENT.rule(
    "when <sources> resolves , [<frame> ,] [<may=you can>] negate (that [activated] | the) effect", yields=-1
)
@STATEMENT.rule("<may=you can> negate <sources:effects>", yields=5)
def as_it_resolves(sources: Sources, frame: Tail | None = None, may: bool = False) -> Statements | None:
    if any(each.cards.ref or each.chosen for each in sources):
        return None
    said = flat(_negating(replace(each, activated_only=True)) for each in sources)
    return framed(with_fields(said, optional=may), frame)


@STATEMENT.rule(
    "negate [the effect of] <whose> first <sources> that resolves each turn",
    "each turn , negate [the effect of] <whose> first <sources> that resolves",
)
def the_first(whose: Party, sources: Sources) -> Statements | None:
    said = as_it_resolves(tuple(each.narrowed(CardFilter(party=whose)) for each in sources))
    return said and with_fields(said, times=1)


@STATEMENT.rule(r"negate the effects of <reference> \( including in the gy \)")
def even_in_the_gy(reference: Selection) -> Statements:
    source = Source(reference.cards, reference)
    return _negating(source) + _negating(replace(source, activated_only=True))


@CANNOT.rule(f"have {ITS} [activated] effects negated")
def effects_cannot_be_negated() -> Statements:
    return (Stated(Lasting.CANNOT_BE_NEGATED, activations=Response(card=SUBJECT), deeds=(_EFFECT,)),)


@STATEMENT.rule(f"negate <effects> [,] while (it is | they are) [face-up] on the field {_STILL}")
def while_on_the_field(effects: Sources) -> Statements | None:
    return negate(tuple(it if it.cards.ref else it.narrowed(CardFilter(zones=ON_FIELD)) for it in effects))


@STATEMENT.rule("negate the first <sources>")
def the_first_of_them(sources: Sources) -> Statements | None:
    said = as_it_resolves(sources)
    return said and with_fields(said, times=1)
