"""Conditions on how cards stand: "it is a Tuner", "this card has material"."""

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.cards.model import Tag
from app.effects.condition import Activated, AllOf, Condition, Exists
from app.effects.history import Done
from app.effects.selection import (
    THIS_CARD,
    Amount,
    Bond,
    CardFilter,
    Mark,
    Measure,
    Past,
    Ref,
    Relation,
    Selection,
)
from app.effects.terms import BACK_ROW, Party, Zone
from app.reader.conditions.logic import FACT, all_hold, negated
from app.reader.conditions.presence import BE, DOES_NOT, HAS, STILL, standing
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.nouns.antecedents import after_condition
from app.reader.nouns.binding import bind, bind_parts, binder
from app.reader.nouns.binding_cards import singular
from app.reader.nouns.filters import (
    ANY_CARD,
    as_monster_cards,
    both,
    bounded,
    marked,
    none_of,
    tied,
)
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import Pointing, Unbound, unbound
from app.reader.nouns.qualifiers import POSSESSION
from app.reader.nouns.referents import NoReferent
from app.reader.scope import Scope

IMPLIED = unbound(Pointing.IT, THIS_CARD)  # the unsaid subject of "while face-up"
_LEAVINGS = (Done.DESTROYED, Done.SENT, Done.BANISHED, Done.TRIBUTED)
_IN_BACK_ROW = CardFilter(zones=frozenset({Zone.SPELL_TRAP}))
_AS_MONSTER = CardFilter(zones=frozenset({Zone.MONSTER}))

# What follows "is".
HOW_IT_STANDS = Phrase[CardFilter]("how it stands").words(
    {
        "banished [face-up] | removed from play": CardFilter(zones=frozenset({Zone.BANISHED})),
        "banished face-down": CardFilter(zones=frozenset({Zone.BANISHED}), face_up=False),
        "being attacked": marked(Mark.BEING_ATTACKED),
        (
            "[treated as] an equip (card | spell [card]) [by this effect] | equipped (by this effect"
            " | this way)"
        ): marked(Mark.IS_EQUIP),
        "treated as a monster": _AS_MONSTER,
        "[treated as] a continuous (spell | trap) [card] by this effect": CardFilter(zones=BACK_ROW),
    }
)
HOW_IT_STANDS.passes("<plain state>", "<adjectives>", yields=1)
# These keep a noun's own preferences out of the choice between clauses.
Phrase[CardFilter]("plain state").passes("<state>")
Phrase[CardFilter]("what it has").passes("<possession>")
Phrase[CardFilter]("what is said of it").passes("<predicate>")
Phrase[CardFilter]("cards excepted").passes("<exception>")
POSSESSION.means(
    "that counter", replace(bounded(Measure.COUNTERS, Relation.AT_LEAST, Amount(1)), unseen=True)
)


@HOW_IT_STANDS.rule("<places> [<face>] [as a continuous (spell | trap)]")
def in_a_place(places: tuple[Place, ...], face: bool | None = None) -> CardFilter:
    return both(in_places(places), CardFilter(face_up=face))


@HOW_IT_STANDS.rule("<state:plain state> <location>", yields=2)
def in_state_there(state: CardFilter, location: Place) -> CardFilter:
    return both(state, in_places((location,)))


@HOW_IT_STANDS.rule("pointed to by <cards>")
def pointed_to(cards: CardFilter) -> CardFilter:
    return tied(Bond.POINTED_TO_BY, cards)


@POSSESSION.rule(
    "<inner?> [attached [to it]] as [a | an | its | any of its] [xyz] material~",
    "<inner?> attached [to it]",
    "(a | an) [xyz] material [attached] that (is | was) [originally] <inner:description?>",
)
def as_material(inner: CardFilter) -> CardFilter:
    return both(bounded(Measure.MATERIALS, Relation.AT_LEAST, Amount(1)), tied(Bond.HAS_AS_MATERIAL, inner))


POSSESSION.means(
    "a material that is owned by your opponent", as_material(CardFilter(party=Party.OPPONENT, unseen=True))
)


@FACT.rule(f"<tally?> [,] {BE} [<denied=not | no longer>] {STILL} <quality:how it stands>", yields=-1)
@FACT.rule(f"<tally?> {BE} <denied=neither> <place:location> nor <other:location>")
@FACT.rule(f"<tally?> ({HAS} | <denied={DOES_NOT}> have) <quality:what it has>", yields=-1)
def stands(
    tally: Condition,
    quality: CardFilter = ANY_CARD,
    denied: bool = False,
    place: Place | None = None,
    other: Place | None = None,
) -> Condition | None:
    found = standing(tally, in_places((place, other)) if place and other else quality)
    return negated(found) if found and denied else found


@FACT.rule(
    f"<cards?> ({BE} | was | were) [<denied=not>] {STILL} [treated as] <quality:description>", yields=1
)
@FACT.rule("<cards?> <quality:what is said of it>", yields=2)
def is_such(cards: CardFilter, quality: CardFilter, denied: bool = False) -> Condition | None:
    """A board keeps the past only of the cards that are still on it, so this is of a card pointed at."""
    if cards.ref is None or (quality.ref and not quality.history) or (denied and quality.face_up is not None):
        return None
    if (cards.zones or cards.face_up is not None) and any(past.done in _LEAVINGS for past in quality.history):
        return None  # that is how it stood before, which is for an event to say
    quality = replace(quality, ref=None)
    if replace(quality, none_of=()) == ANY_CARD and len(quality.none_of) == 1 and not denied:
        quality, denied = quality.none_of[0], True
    found = Exists(both(cards, quality))
    return negated(found) if denied else found


@FACT.rule("you controlled <cards>", quality=CardFilter(party=Party.YOU))
@FACT.rule("<cards> was <quality:plain state>", yields=2)
def stood_so(cards: CardFilter, quality: CardFilter) -> Condition | None:
    """Of a card that has just left the field."""
    return is_such(cards, quality) if quality.party is Party.YOU or quality.history else None


@FACT.rule("[is | remains] [still] <quality:how it stands>", yields=2)
def implied(quality: CardFilter) -> Condition | None:
    """ "While face-up on the field". A bare "if LIGHT" is no clause."""
    is_a_state = (
        quality.zones or quality.positions or quality.marks or quality.ties or quality.face_up is not None
    )
    return Exists(both(IMPLIED, quality)) if is_a_state and quality.ref is None else None


@FACT.rule("[<cards>] (points | is pointing | pointing | <denied=does not point>) to <tally>", yields=-2)
def points_to(tally: Condition, cards: CardFilter = THIS_CARD, denied: bool = False) -> Condition | None:
    found = standing(
        tally, tied(Bond.POINTED_TO_BY, CardFilter(ref=cards.ref) if cards.ref is Ref.THIS else cards)
    )
    if found and cards.ref is Ref.THIS and cards != THIS_CARD:
        return all_hold(Exists(cards), negated(found) if denied else found)
    return negated(found) if found and denied else found


@FACT.rule("<cards> points to (it | this card)", yields=-3)
def is_pointed_to(cards: CardFilter) -> Condition:
    return Exists(both(IMPLIED, pointed_to(cards)))


@binder.register
def _in_turn(whole: AllOf, scope: Scope) -> Condition:
    """A later part may speak of the activation that an earlier one names."""
    parts: list[Condition] = []
    for part in whole.conditions:
        parts.append(bind(part, scope))
        scope = after_condition(part, scope) if isinstance(part, Activated) else scope
    return replace(whole, conditions=tuple(parts))


@binder.register
def _count(count: Exists, scope: Scope) -> Condition:
    """What is said of this card depends on the kind of card that it is."""
    cards = count.cards
    if isinstance(cards, Unbound) and cards.pronoun.described == THIS_CARD and scope.it.ref is Ref.EQUIPPED:
        scope = rescoped(scope, it=THIS_CARD)
    if cards.likenesses and scope.that is None and scope.it.ref in (Ref.THIS, Ref.THEIR_BATTLER):
        scope = rescoped(scope, that=THIS_CARD)  # "a monster with a different name"
    if isinstance(cards, Unbound) and cards.pronoun.pointing is Pointing.BOTH and count.least:
        count = replace(count, least=2)
    if len(cards.names) == 1 and count.least > 1:
        count = replace(count, cards=singular(Selection(cards, count.least, None), scope))
    count = bind_parts(count, scope)
    if count.cards.ref is Ref.PREVIOUS and any(it.to.ref is Ref.PREVIOUS for it in count.cards.likenesses):
        raise NoReferent  # no card is compared with itself
    if count.cards.ref is not Ref.THIS:
        return count
    cards = _as_this_card(count.cards, scope)
    count = replace(count, cards=cards)
    return _by_its_equips(count, scope) if len(cards.ties) == 1 and count.least else count


def _as_this_card(cards: CardFilter, scope: Scope) -> CardFilter:
    card = scope.card
    if cards.tags == {Tag.CONTINUOUS}:
        return replace(cards, tags=frozenset(), kinds=frozenset(), zones=BACK_ROW, face_up=True)
    if cards.tags in ({Tag.NORMAL}, {Tag.EFFECT}) and Tag.GEMINI in card.tags:
        summoned = marked(Mark.GEMINI_SUMMONED)
        return both(
            replace(cards, tags=frozenset()), summoned if Tag.EFFECT in cards.tags else none_of(summoned)
        )
    came_this_way = cards.history == (Past(Done.SUMMONED, cards.summoned, this_way=True),)
    if not card.is_monster and (came_this_way or Mark.GEMINI_SUMMONED in cards.marks):
        lately = CardFilter(marks=cards.marks & {Mark.SUMMONED_THIS_TURN})
        return both(both(THIS_CARD, _AS_MONSTER), lately)  # a Trap has no other way there
    return cards


def _by_its_equips(count: Exists, scope: Scope) -> Condition:
    """A board shows what is equipped to what, so the tie is put as a count of the other card."""
    (tie,) = count.cards.ties
    history = tuple(
        past
        for past in count.cards.history
        if past.done is not Done.EQUIPPED or past.by_card not in (None, THIS_CARD)
    )
    this = replace(count, cards=replace(count.cards, ties=(), history=history, unseen=bool(history)))
    if tie.bond is Bond.EQUIPPED_TO:
        host = replace(tie.to, ref=Ref.EQUIPPED)
        return all_hold(this, Exists(host, span=count.span))
    if tie.bond is Bond.EQUIPPED_WITH and tie.to.ref is None:
        worn = as_monster_cards(
            both(replace(tie.to, zones=_IN_BACK_ROW.zones), marked(Mark.EQUIPPED_TO_THIS))
        )
        return all_hold(this, Exists(bind(worn, scope), span=count.span))
    return count
