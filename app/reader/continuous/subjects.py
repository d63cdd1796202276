"""Binding a lasting clause: whom it is about, and what "it" and "that monster" mean inside it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.action import Modifier
from app.effects.condition import AnyOf, Compare, Condition, Exists, Not
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, Bond, Bound, CardFilter, Mark, Ref, Selection
from app.effects.terms import Party, Zone
from app.reader.continuous.frames import IN_BATTLE, cards_named, is_a_battle
from app.reader.continuous.recurring import with_steps_bound
from app.reader.continuous.statement import EACH, EQUIPPED, Stated, excepting, plain, with_filters
from app.reader.nouns.agreement import needing, put_on_by
from app.reader.nouns.antecedents import PAID, after_comparing, has_several
from app.reader.nouns.binding import bind, bind_parts, binder
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both
from app.reader.nouns.pronouns import IT, THAT_CARD, Pointing, Unbound, unbound
from app.reader.nouns.referents import NoReferent, antecedent, other_than
from app.reader.scope import Scope

WORN_CARDS = CardFilter(
    zones=frozenset({Zone.SPELL_TRAP}), kinds=MONSTERS.kinds, marks=frozenset({Mark.EQUIPPED_TO_THIS})
)
_TARGET = CardFilter(ref=Ref.TARGET)
_RIVAL = CardFilter(ref=Ref.THEIR_BATTLER)
_YOUR_MONSTER = unbound(Pointing.YOURS, replace(MONSTERS, party=Party.YOU))
_PIERCING = (Lasting.PIERCING, Lasting.DOUBLE_PIERCING)


@binder.register
def _stated(stated: Stated, scope: Scope) -> Modifier:
    premises: tuple[Condition, ...] = ()
    if stated.kind is Lasting.NEGATE_LINKS and antecedent(scope) is None:
        scope = rescoped(scope, that=CardFilter(ref=Ref.ACTIVATED))
    for premise in stated.premises:
        if stated.cards and stated.cards.ref is None and antecedent(scope) is None and not premises:
            premise = with_filters(premise, _as_those_to_come)
        premises += (bind(premise, scope),)
        scope = _after(premises[-1], after_comparing(premises[-1], scope))
    if stated.kind is Lasting.EASES_SUMMON and stated.deeds:  # "with its same name"
        scope = rescoped(scope, that=scope.that or stated.deeds[0].cards)
    cards = stated.cards and _subject(stated, stated.cards, scope)
    chosen = bind(with_filters(stated.chosen, lambda cards: needing(cards, put_on_by(stated))), scope)
    own = Modifier(**{name: getattr(stated, name) for name in Modifier.__struct_fields__})
    rest = replace(own, cards=None, chosen=None, steps=(), triggers=())
    if cards is not None and cards.any_of and all(each.ref for each in cards.any_of):
        rest = replace(rest, amount=with_filters(rest.amount, partial(_as_the_pair, cards)))
    elif (
        cards is not None and cards.ref is None and scope.it == _TARGET and not has_several(Ref.TARGET, scope)
    ):
        rest = replace(rest, amount=with_filters(rest.amount, _as_the_target))
    if cards is not None and cards.ref is not Ref.THIS and antecedent(scope) != PAID:
        rest = replace(rest, amount=with_filters(rest.amount, _as_each))
    if (
        stated.cards
        and stated.cards.ref is None
        and any(tie.bond is Bond.BATTLING for tie in stated.cards.ties)
    ):
        rest = replace(rest, amount=with_filters(rest.amount, _as_that_rival))
    if stated.kind is Lasting.BATTLE_INDESTRUCTIBLE:  # "by battle with a monster with the same ATK"
        rest = replace(rest, against=with_filters(rest.against, lambda it: IT if it == THAT_CARD else it))
    rest = _as_declared(bind_parts(rest, _inside(stated, cards, scope)))
    if chosen and chosen.which is not None and [each.most for each in scope.targets] == [1, 1]:
        rest = replace(rest, amount=with_filters(rest.amount, _as_the_other_target))
    modifier = replace(
        rest, cards=cards, chosen=_chosen(chosen, cards), conditions=premises + rest.conditions
    )
    modifier = with_steps_bound(modifier, stated, scope if stated.triggers else _inside(stated, cards, scope))
    return _linked(_with_amount_settled(_folded(_piercing(modifier, premises))))


def _after(premise: Condition, scope: Scope) -> Scope:
    """ "If this card attacks a monster, it gains ..., and that monster loses ..."."""
    named = cards_named(premise)
    if not named:
        return scope
    first = named[0]
    pointed = CardFilter(ref=first.ref)
    if is_a_battle(premise):
        battler = replace(first, marks=first.marks - IN_BATTLE | {Mark.BATTLING})
        it = pointed if first.ref else battler if isinstance(premise, AnyOf) else first
        has_rival = len(named) > 1 and (first.ref or first.party is Party.YOU)
        is_own = first.ref is Ref.THIS or (has_rival and named[1].party is Party.OPPONENT)
        return rescoped(scope, it=it, that=_RIVAL if has_rival and is_own else scope.that, in_battle=True)
    if first.ref is Ref.THIS and (Mark.IS_EQUIP in first.marks or EQUIPPED.ref in (it.ref for it in named)):
        return rescoped(scope, it=EQUIPPED, that=EQUIPPED)
    if first.ref in (Ref.THIS, Ref.EQUIPPED):
        that = scope.that or (scope.it if scope.it.ref is not Ref.THIS else None)
        return rescoped(scope, it=pointed, that=that)
    is_unclaimed = scope.that is None and scope.it.ref is Ref.THIS and not scope.targets
    return rescoped(scope, that=first) if first.ref is None and is_unclaimed else scope


def _subject(stated: Stated, named: CardFilter, scope: Scope) -> CardFilter:
    needs = put_on_by(stated)
    if stated.has_no_subject and scope.it.ref is not Ref.PREVIOUS:
        is_its_own = scope.card.is_monster or not (needs.kinds or scope.targets)
        scope = rescoped(scope, it=THIS_CARD) if is_its_own else scope
    cards = bind(other_than(needing(named, needs), scope, is_taken=bool(named.kinds)), scope)
    if named == _YOUR_MONSTER and cards.ref is None and scope.in_battle:
        return CardFilter(ref=Ref.YOUR_BATTLER)
    if cards.ref is Ref.THEIR_BATTLER and cards.marks == {Mark.BATTLING} and named.ref is None:
        return replace(cards, ref=None, marks=frozenset({Mark.BATTLING_THIS}))
    return cards


def _inside(stated: Stated, cards: CardFilter | None, scope: Scope) -> Scope:
    """Within the clause "it" is its subject, and "that monster" is still the one named before."""
    if cards is None:
        return scope
    if cards.ref is Ref.THIS and stated.kind is Lasting.GAIN and scope.it.ref in (Ref.TARGET, Ref.PREVIOUS):
        return scope  # "destroy it, and this card gains ATK equal to its ATK"
    it = EACH if cards.ref is None else CardFilter(ref=cards.ref)
    that = antecedent(scope)
    if stated.cards == IT and that and that.ref is cards.ref:  # "it gains ATK equal to that monster's"
        that = next(_other_monsters(cards, scope), that)
    return rescoped(scope, it=it, that=that)


def _other_monsters(subject: CardFilter, scope: Scope) -> Iterator[CardFilter]:
    for each in reversed(scope.named):
        is_subject = each.cards.ref is subject.ref or (each.is_previous and subject.ref is Ref.PREVIOUS)
        is_in_reach = each.cards.ref is Ref.COST or (each.cards.ref is Ref.PREVIOUS and each.is_previous)
        if is_in_reach and not is_subject and each.known.kinds == MONSTERS.kinds:
            yield each.cards


def _as_those_to_come(cards: CardFilter) -> CardFilter:
    """In "during the turn they were Summoned, your monsters cannot be destroyed", "they" looks ahead."""
    is_they = isinstance(cards, Unbound) and cards.pronoun.pointing is Pointing.THEY
    return replace(plain(cards), ref=Ref.AFFECTED) if is_they else cards


def _as_the_pair(pair: CardFilter, cards: CardFilter) -> CardFilter:
    """ "The Levels of that monster and this card become the combined Levels of those 2 monsters"."""
    return pair if isinstance(cards, Unbound) and cards.pronoun.pointing is Pointing.THOSE else cards


def _as_the_target(cards: CardFilter) -> CardFilter:
    """In "target 1 monster; all monsters gain ATK equal to its Rank", there is one Rank."""
    return _TARGET if cards == unbound(Pointing.ITS) else cards


def _as_each(cards: CardFilter) -> CardFilter:
    """In "they gain ATK equal to their Level", each has its own."""
    return EACH if cards in (unbound(Pointing.THEY), unbound(Pointing.ITS), IT) else cards


def _as_that_rival(cards: CardFilter) -> CardFilter:
    """In "each monster that battles it has its ATK become that monster's original ATK", each has its own."""
    return EACH if isinstance(cards, Unbound) and cards.pronoun.pointing is Pointing.THAT else cards


def _as_declared(modifier: Modifier) -> Modifier:
    """No card becomes what it already is, so "that Type" with no other card in view is the one declared."""
    traits, declared = modifier.traits, CardFilter(ref=Ref.DECLARED)
    if modifier.kind is not Lasting.CHANGE_TRAITS or traits is None:
        return modifier
    likenesses = (replace(it, to=declared) if it.to.ref is Ref.AFFECTED else it for it in traits.likenesses)
    return replace(modifier, traits=replace(traits, likenesses=tuple(likenesses)))


def _as_the_other_target(cards: CardFilter) -> CardFilter:
    other = replace(cards, unseen=False, none_of=(EACH,))
    return other if replace(cards, unseen=False) == _TARGET else cards


def _chosen(chosen: Selection | None, cards: CardFilter | None) -> Selection | None:
    if chosen is None or cards is None or (chosen.cards.ref is None) == (cards.ref is None):
        return (
            chosen if chosen is None or cards is None or cards.ref is None else replace(chosen, cards=cards)
        )
    return None


def _piercing(modifier: Modifier, premises: tuple[Condition, ...]) -> Modifier:
    """ "Inflict piercing damage" is said of the monster whose battle the sentence began with."""
    if modifier.kind not in _PIERCING or modifier.cards is not None:
        return modifier
    attacker = next((cards_named(each)[0] for each in reversed(premises) if is_a_battle(each)), None)
    if attacker is None:
        raise NoReferent
    return replace(modifier, cards=replace(attacker, marks=attacker.marks - IN_BATTLE))


def _as_filter(condition: Condition) -> CardFilter | None:
    """What a condition asks of each card that is affected: "while they are attacking"."""
    match condition:
        case Exists(cards, most=most) if cards.ref is Ref.AFFECTED:
            asked = replace(cards, ref=None)
            return excepting(ANY_CARD, asked) if most == 0 else asked
        case Compare(left, relation, right, 0) if left == Amount(measure=left.measure, of=EACH):
            return CardFilter(bounds=(Bound(left.measure, relation, right),))
        case Not(inner) if asked_not := _as_filter(inner):
            return excepting(ANY_CARD, asked_not)
    return None


def _folded(modifier: Modifier) -> Modifier:
    cards, kept = modifier.cards, []
    for condition in modifier.conditions:
        if cards and (asked := _as_filter(condition)):
            cards = both(cards, asked)
        else:
            kept.append(replace(condition, span=modifier.span or condition.span))
    return replace(modifier, cards=cards, conditions=tuple(kept))


def _with_amount_settled(modifier: Modifier) -> Modifier:
    amount, cards = modifier.amount, modifier.cards
    if amount is None or cards is None:
        return modifier
    if amount.of and amount.of.other and cards.ref is Ref.EQUIPPED:
        amount = replace(amount, of=excepting(amount.of, EQUIPPED))
    elif amount.of and _is_worn(amount.of) and cards.ref is Ref.THIS and modifier.changes_stats:
        amount = replace(amount, of=WORN_CARDS)  # a card with ATK is itself equipped to nothing
    return replace(modifier, amount=amount)


def _is_worn(cards: CardFilter) -> bool:
    return cards == EQUIPPED or [past.done for past in cards.history] == [Done.EQUIPPED]


def _linked(modifier: Modifier) -> Modifier:
    """The monster whose fate is tied to this card's is the one that the card stays linked to."""
    if modifier.kind is not Lasting.DESTROYED_WITH:
        return modifier
    if modifier.against == modifier.cards == THIS_CARD:
        return replace(modifier, against=_TARGET)
    return with_filters(modifier, lambda cards: _TARGET if cards.ref is Ref.PREVIOUS else cards)
