"""The one pass that settles whatever a rule could not know from its own words."""

import re
from functools import singledispatch
from typing import Any, TypeVar

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.action import Action, Join, Modifier
from app.effects.history import Done
from app.effects.selection import (
    THIS_CARD,
    Amount,
    Bond,
    CardFilter,
    Likeness,
    Mark,
    Measure,
    Past,
    Ref,
    Selection,
    Tie,
    Trait,
)
from app.effects.terms import BACK_ROW, ON_FIELD, Party, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import with_parts
from app.reader.nouns.antecedents import after, has_several_targets
from app.reader.nouns.filters import MONSTERS, SOME_EARLIER_CARDS, both, either, marked, tied
from app.reader.nouns.pronouns import THAT_CARD, Pointing, Unbound
from app.reader.nouns.referents import NoReferent, referent
from app.reader.scope import Scope
from app.reader.text import Text

T = TypeVar("T")


def read(phrase: Phrase[T], text: Text, scope: Scope) -> T | None:
    """The one meaning of the whole text, with its pronouns bound."""
    return phrase.read(text, lambda value: settled(value, scope))


def settled(value: T, scope: Scope) -> T | None:
    try:
        return bind(value, scope)
    except NoReferent:
        return None


def bind(value: T, scope: Scope) -> T:
    bound: T = binder(value, scope)
    return bound


@singledispatch
def binder(value: Any, scope: Scope) -> Any:
    """A type whose earlier parts change what its later ones mean registers its own."""
    return bind_parts(value, scope)


def bind_parts(value: T, scope: Scope) -> T:
    return with_parts(value, lambda part: binder(part, scope))


@binder.register(tuple)
def _in_order(values: tuple[Any, ...], scope: Scope) -> tuple[Any, ...]:
    """Each step of a resolution may speak of the cards of those before it."""
    if not values or not isinstance(values[0], Action):
        return bind_parts(values, scope)
    steps: list[Action] = []
    clause = 0  # the objects of one verb all start from the same point
    for index, step in enumerate(values):
        if (step.verb, step.span) != (values[clause].verb, values[clause].span) or step.join is not Join.AND:
            clause = index
        steps.append(bind(step, after(steps[:clause], scope)))
    return tuple(steps)


@binder.register
def _action(action: Action, scope: Scope) -> Action:
    """Alternatives start from the same point, and what follows one starts after it."""
    own = bind_parts(replace(action, alternatives=(), followed_by=()), scope)
    alternatives = tuple(bind(each, scope) for each in action.alternatives)
    followed_by = bind(action.followed_by, after([own], scope)) if action.followed_by else ()
    return replace(own, alternatives=alternatives, followed_by=followed_by)


@binder.register
def _modifier(modifier: Modifier, scope: Scope) -> Modifier:
    """In "monsters you control gain ATK equal to their Level", each has its own."""
    cards = bind(modifier.cards, scope)
    if cards is None:
        return bind_parts(modifier, scope)
    subject = CardFilter(ref=Ref.AFFECTED) if cards.ref is None else CardFilter(ref=cards.ref)
    that = scope.that or (scope.it if cards.ref is Ref.THIS and scope.it.ref is not Ref.THIS else None)
    rest = bind_parts(replace(modifier, cards=None), rescoped(scope, it=subject, that=that))
    return replace(rest, cards=cards)


@binder.register
def _selection(selection: Selection, scope: Scope) -> Selection:
    cards = selection.cards
    bound = bind_parts(selection, scope)
    if not isinstance(cards, Unbound):
        return replace(bound, cards=_singular(bound, scope)) if len(cards.names) == 1 else bound
    meant = referent(cards, scope)
    if meant.every or (cards.pronoun.pointing is Pointing.THEY and meant.cards.ref is None):
        return replace(bound, most=None, every=True)
    described = cards.pronoun.described
    is_telling = described != CardFilter(party=described.party, zones=described.zones, kinds=described.kinds)
    called = bind(described, scope) if is_telling and not described.ref else None
    return replace(bound, whole=bound.whole or meant.whole, which=meant.which, called=called)


def _singular(selection: Selection, scope: Scope) -> CardFilter:
    """Old text puts the plural inside the quotes, where it looks like part of the name."""
    cards, card = selection.cards, scope.card
    if selection.most == 1 or not (plural := min(cards.names)).endswith("s"):
        return cards
    name = plural[:-1]
    if name == card.name or f'"{name}"' in card.texts.get("en", ""):
        return replace(cards, names=frozenset({name}))
    is_doubtful = scope.old_wording and plural != card.name and not selection.every
    return replace(cards, names=frozenset({name, plural})) if is_doubtful else cards


@binder.register
def _cards(cards: CardFilter, scope: Scope) -> CardFilter:
    if isinstance(cards, Unbound):
        qualifiers = CardFilter(**{name: getattr(cards, name) for name in CardFilter.__struct_fields__[1:]})
        meant = referent(cards, scope).cards
        # Of a single card, "1 of them" is that card.
        is_part = meant.ref is Ref.PREVIOUS or (meant.ref is Ref.TARGET and has_several_targets(scope))
        return both(meant, bind(replace(qualifiers, unseen=qualifiers.unseen and is_part), scope))
    has_pronoun = any(isinstance(choice, Unbound) for choice in cards.any_of)
    cards = bind_parts(cards, scope)
    if has_pronoun:
        cards = both(replace(cards, any_of=()), either(cards.any_of))
    if THIS_CARD in cards.none_of:
        cards = replace(cards, other=True, none_of=tuple(no for no in cards.none_of if no != THIS_CARD))
    if cards.ties:
        ties, cards = cards.ties, replace(cards, ties=())
        for tie in ties:
            cards = both(cards, _as_shown(tie, scope))
    if Mark.EQUIPPED_TO_THIS in cards.marks:  # only this card's own effect puts a monster there
        cards = replace(
            cards, history=tuple(past for past in cards.history if past.done is not Done.EQUIPPED)
        )
    # Old text calls any monster a "Monster Card"; new text means those in the back row too.
    if scope.old_wording and cards.as_printed and cards.zones >= ON_FIELD and cards.kinds == MONSTERS.kinds:
        cards = replace(cards, zones=cards.zones - BACK_ROW, as_printed=False)
    return replace(cards, unseen=True) if cards.history or cards.ties or cards.qualities else cards


_TO_THIS_CARD = {
    Bond.POINTED_TO_BY: marked(Mark.POINTED_TO),
    Bond.CO_LINKED_TO: marked(Mark.POINTED_TO, Mark.CO_LINKED),
    Bond.IN_COLUMN_OF: marked(Mark.IN_THIS_COLUMN),
    Bond.EQUIPPED_TO: marked(Mark.EQUIPPED_TO_THIS),
    Bond.EQUIPPED_WITH: CardFilter(ref=Ref.EQUIPPED),
    Bond.BATTLING: replace(marked(Mark.BATTLING), ref=Ref.THEIR_BATTLER),
}
_IMPLIED = {
    Bond.POINTED_TO_BY: marked(Mark.LINKED),
    Bond.POINTS_TO: marked(Mark.LINKED),
    Bond.LINKED_TO: marked(Mark.LINKED),
    Bond.CO_LINKED_TO: marked(Mark.LINKED),
    Bond.EQUIPPED_TO: marked(Mark.IS_EQUIP),
    Bond.EQUIPPED_WITH: marked(Mark.HAS_EQUIP),
    Bond.BATTLING: marked(Mark.BATTLING),
    Bond.ATTACHED_TO: replace(SOME_EARLIER_CARDS, zones=frozenset({Zone.NONE})),
}


def _as_shown(tie: Tie, scope: Scope) -> CardFilter:
    """A tie in the terms that a board has, as far as they go."""
    bond, to = tie.bond, tie.to
    if bond in (Bond.MENTIONS, Bond.MENTIONS_AS_MATERIAL):
        names = frozenset({scope.card.name}) if to.ref is Ref.THIS else to.names
        is_term = any(name.endswith((" monster", " Counter")) for name in names)  # printed without quotes
        return CardFilter(mentions=names) if names and not is_term else tied(bond, to)
    if to.ref is Ref.THIS and bond in _TO_THIS_CARD:
        return _TO_THIS_CARD[bond]
    if to.ref is Ref.EQUIPPED and bond is Bond.BATTLING:
        return marked(Mark.BATTLING_THIS)
    if bond is Bond.EQUIPPED_WITH and to.ref is None and to.kinds == MONSTERS.kinds:
        to = replace(to, zones=frozenset({Zone.SPELL_TRAP}), as_printed=True)  # there it counts as a Spell
    if bond is Bond.EQUIPPED_WITH and to.kinds == MONSTERS.kinds:  # while equipped, it counts as a Spell
        to = replace(to, as_printed=True)
    implied = _IMPLIED.get(bond, CardFilter())
    is_any_equip = (
        bond is Bond.EQUIPPED_WITH and to.ref is None and not (to.names or to.archetypes or to.kinds)
    )
    is_any_rival = bond is Bond.BATTLING and (to.ref or not (to.archetypes or to.tags or to.types))
    return implied if is_any_equip or is_any_rival else both(implied, tied(bond, to))


@binder.register
def _likeness(likeness: Likeness, scope: Scope) -> Likeness:
    """After a declaration, "that Attribute" is the one declared, and "that type" whichever sort was."""
    if likeness.to == THAT_CARD and likeness.same and scope.declared:
        sorts = scope.declared & {Trait.KIND, Trait.FRAME} if likeness.trait is Trait.TYPE else frozenset()
        if trait := likeness.trait if likeness.trait in scope.declared else min(sorts, default=None):
            return replace(likeness, trait=trait, to=CardFilter(ref=Ref.DECLARED))
    return bind_parts(likeness, scope)


_NAME = re.compile(r'"([^"]+)"')
_MENTIONS_THEM = r"(?:mention|list)s? (?:it|that card|(?:any|either) of those)\b"
_NAMES = r'((?:"[^"]+"(?:, or |, | or ))*"[^"]+")'
_NAMED_THEN_MENTIONED = re.compile(rf'{_NAMES}(?:,| or| and| \(| from| in)[^".:;]*{_MENTIONS_THEM}')


@binder.register
def _tie(tie: Tie, scope: Scope) -> Tie:
    """In '"Moth" or a monster that mentions it', "it" is the name just given."""
    if tie.bond is Bond.MENTIONS and isinstance(tie.to, Unbound):
        text = " ".join((scope.card.pendulum_texts.get("en", ""), scope.card.texts.get("en", "")))
        lists = _NAMED_THEN_MENTIONED.findall(text)
        if len(set(lists)) == 1 and len(lists) == len(re.findall(_MENTIONS_THEM, text)):
            return replace(tie, to=CardFilter(names=frozenset(_NAME.findall(lists[0]))))
    return bind_parts(tie, scope)


@binder.register
def _amount(amount: Amount, scope: Scope) -> Amount:
    amount = bind_parts(amount, scope)
    cards = amount.of
    if amount.measure is Measure.EFFECT_DAMAGE and scope.after_battle_damage:
        return replace(amount, measure=Measure.BATTLE_DAMAGE)
    if len(amount.between) == 1 and (pair := amount.between[0]).of and Mark.BATTLING in pair.of.marks:
        sides = (CardFilter(ref=Ref.ATTACKER), CardFilter(ref=Ref.ATTACK_TARGET))
        return replace(amount, between=tuple(replace(pair, of=side) for side in sides))
    if cards is None:
        return amount
    if cards.ref is Ref.PREVIOUS and amount.as_in == ON_FIELD:
        return replace(amount, of=replace(cards, zones=ON_FIELD))  # as it stood before the step that moved it
    if cards.history == (Past(Done.BANISHED),) and not cards.ref and _has_moved_nothing(scope):
        banished = replace(cards, history=(), unseen=False, zones=frozenset({Zone.BANISHED}))
        return (
            replace(amount, measure=Measure.COUNT, of=banished)
            if amount.measure is Measure.UNSEEN
            else amount
        )
    if [past.done for past in cards.history] == [Done.USED] and cards.zones == {Zone.HAND}:
        used = replace(cards.history[0], origin=CardFilter(party=cards.party, zones=cards.zones))
        cards = replace(cards, party=Party.ANY, zones=frozenset(), history=(used,))  # where they were then
    if cards.history and cards.ref in (None, Ref.SPENT) and not cards.zones:
        history = tuple(map(_by_this_effect, cards.history))
        return replace(amount, of=replace(cards, ref=Ref.SPENT, history=history))
    return amount


def _by_this_effect(past: Past) -> Past:
    """ "For each card destroyed" names no other time or doer."""
    is_bare = replace(past, by=Party.ANY, origin=None, destination=None) == Past(past.done)
    return replace(past, this_way=True) if is_bare else past


def _has_moved_nothing(scope: Scope) -> bool:
    spoken_of = {cards.ref for cards in (scope.it, scope.that) if cards and cards != SOME_EARLIER_CARDS}
    return Done.BANISHED not in scope.paid and spoken_of.isdisjoint({Ref.PREVIOUS, Ref.COST})
