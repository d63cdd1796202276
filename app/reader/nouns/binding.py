"""The one pass that settles whatever a rule could not know from its own words."""

import re
from collections.abc import Iterator, Sequence
from functools import singledispatch
from typing import Any, TypeVar

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.effect import Procedure
from app.effects.history import Done
from app.effects.lasting import BATTLE_STATS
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
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import with_parts
from app.reader.nouns.agreement import FIELD_MONSTER, needing, put_on_by, taken_by
from app.reader.nouns.antecedents import (
    PREVIOUS,
    after,
    after_condition,
    after_costs,
    deeds_in,
    has_several,
    naming,
    recalling,
    standing_for,
)
from app.reader.nouns.filters import MONSTERS, both, either, marked, tied
from app.reader.nouns.pronouns import FOR_EACH, THAT_CARD, Pointing, Pronoun, Unbound
from app.reader.nouns.referents import LooksBack, NoReferent, antecedent, other_than, pointing_at, referent
from app.reader.scope import Antecedent, Scope
from app.reader.text import Text

T = TypeVar("T")
_ALL_OF_THEM = re.compile(r"\b(all|as many|entire|every|each|(your|their) hands?$)\b", re.IGNORECASE)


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
    if values and isinstance(values[0], Selection):
        return _targets(values, scope)
    if not values or not isinstance(values[0], Action):
        return bind_parts(values, scope)
    steps: list[Action] = []
    deed: Sequence[Action] = ()
    for objects in deeds_in(values):  # the objects of one verb all start from the same point
        scope = after(deed, scope)
        deed = [bind(step, scope) for step in objects]
        if steps and deed[0].cards and deed[0].cards.size == Amount(measure=Measure.SAME):
            steps[-1] = _of_any_number(steps[-1], scope)
        steps += deed
    return tuple(steps)


def _of_any_number(step: Action, scope: Scope) -> Action:
    """In "destroy cards in your hand, then destroy an equal number", the player says how many."""
    cards, words = step.cards, step.span and step.span.quote(scope.card)
    if cards is None or not cards.every or cards.cards.ref or not words or _ALL_OF_THEM.search(words):
        return step
    return replace(step, cards=replace(cards, every=False, least=1, most=None))


def _targets(targets: tuple[Selection, ...], scope: Scope) -> tuple[Selection, ...]:
    """In "1 monster you control and 1 in your GY with the same Level", the comparison is with the first."""
    first = bind(targets[0], scope)
    if scope.it.ref is Ref.THIS:
        place = first.cards
        scope = replace(scope, it=CardFilter(Ref.TARGET, place.party, place.zones, unseen=True))
    return (first, *(bind(each, scope) for each in targets[1:]))


@binder.register
def _procedure(procedure: Procedure, scope: Scope) -> Procedure:
    bound = bind_parts(replace(procedure, modifiers=()), scope)
    paid = replace(after_costs(bound.costs, scope), it=THIS_CARD)
    return replace(bound, modifiers=bind(procedure.modifiers, paid))


@binder.register
def _action(action: Action, scope: Scope) -> Action:
    """Alternatives start from the same point, and what follows one starts after it."""
    own = _looking_back(replace(action, alternatives=(), followed_by=()), scope)
    scope = recalling(own.recalls, scope) if own.recalls else scope
    alternatives = tuple(_alternatives(action.alternatives, scope))
    followed_by = bind(action.followed_by, after([own], scope)) if action.followed_by else ()
    return replace(own, alternatives=alternatives, followed_by=followed_by)


def _looking_back(step: Action, scope: Scope) -> Action:
    """A step can recall one earlier step, if it has no need of the last."""
    try:
        return _step(step, scope)
    except LooksBack as earlier:
        verb, scope = earlier.verb, replace(scope, has_recalled=True)
    try:
        return replace(_step(step, recalling(verb, scope)), recalls=verb)
    except NoReferent:
        return _step(step, scope)


def _alternatives(choices: Sequence[Action], scope: Scope) -> Iterator[Action]:
    """ "Send 1 monster to the GY, or add that card to your hand instead"."""
    for choice in choices:
        bound = bind(choice, scope)
        yield bound
        if bound.cards and bound.cards.cards.ref is None:
            scope = naming(scope, Antecedent(bound.cards.cards, bound.cards.cards))
        elif bound.cards and bound.cards.cards.ref is Ref.THIS and bound.verb is not Verb.DETACH:
            scope = replace(scope, it=THIS_CARD, that=antecedent(scope))


def _step(step: Action, scope: Scope) -> Action:
    """Its conditions may name the cards that it goes on to speak of."""
    conditions = bind(step.conditions, scope)
    for condition in conditions:
        scope = after_condition(condition, scope)
    if step.cards and _is_among_them(step.cards.cards) and not standing_for(PREVIOUS, scope):
        raise NoReferent
    if step.verb in (Verb.DAMAGE, Verb.GAIN_LP) and scope.it == THIS_CARD and _has_beaten(scope):
        scope = replace(scope, it=scope.that or scope.it)  # "equal to its ATK"
    cards, onto = _needing(step.cards, taken_by(step)), step.onto
    if step.verb in (Verb.EQUIP, Verb.ATTACH):
        onto = _needing(onto, FIELD_MONSTER)
    if step.modifiers and cards and cards.cards == step.modifiers[0].cards:
        cards = _needing(cards, put_on_by(step.modifiers[0]))
    return replace(
        bind_parts(replace(step, cards=cards, onto=onto, conditions=()), scope), conditions=conditions
    )


def _is_among_them(cards: CardFilter) -> bool:
    return type(cards) is CardFilter and cards.ref is Ref.PREVIOUS and cards.unseen and not cards.history


def _has_beaten(scope: Scope) -> bool:
    return any(each.cards == scope.that and Done.DESTROYED in each.done for each in scope.named)


def _needing(selection: Selection | None, needs: CardFilter) -> Selection | None:
    return selection and replace(selection, cards=needing(selection.cards, needs))


@binder.register
def _modifier(modifier: Modifier, scope: Scope) -> Modifier:
    """In "monsters you control gain ATK equal to their Level", each has its own."""
    cards = bind(modifier.cards, scope)
    if cards is None:
        return bind_parts(modifier, scope)
    subject = CardFilter(ref=Ref.AFFECTED) if cards.ref is None else CardFilter(ref=cards.ref)
    that = scope.that or (scope.it if cards.ref is Ref.THIS and scope.it.ref is not Ref.THIS else None)
    rest = bind_parts(replace(modifier, cards=None), replace(scope, it=subject, that=that))
    return replace(rest, cards=cards)


@binder.register
def _selection(selection: Selection, scope: Scope) -> Selection:
    cards = selection.cards
    bound = bind_parts(replace(selection, cards=other_than(cards, scope, is_taken=True)), scope)
    if not isinstance(cards, Unbound):
        return replace(bound, cards=_singular(bound, scope)) if len(cards.names) == 1 else bound
    meant = referent(cards, scope)
    if (meant.every or (cards.pronoun.several and meant.cards.ref is None)) and not cards.unseen:
        return replace(bound, most=None, every=True)
    if meant.least > 1:
        return replace(bound, least=meant.least, most=meant.most)
    described = cards.pronoun.described
    is_telling = described != CardFilter(party=described.party, zones=described.zones, kinds=described.kinds)
    called = bind(described, scope) if is_telling and meant.cards != described and not described.ref else None
    return replace(bound, whole=bound.whole or meant.whole, which=meant.which, rest=meant.rest, called=called)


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
        is_part = meant.ref is Ref.PREVIOUS or (
            meant.ref in (Ref.TARGET, Ref.COST) and has_several(meant.ref, scope)
        )
        return both(meant, bind(replace(qualifiers, unseen=qualifiers.unseen and is_part), scope))
    if cards.ref is Ref.PREVIOUS and cards.history:
        cards = _as_done_earlier(cards, scope)
    if cards.ref is Ref.TARGET and not scope.targets:
        cards = replace(cards, ref=referent(Unbound(pronoun=Pronoun(Pointing.TARGET)), scope).cards.ref)
    if cards.ref is None and scope.that is None and (roles := cards.marks.intersection(_FACES)):
        scope = replace(scope, that=CardFilter(ref=_FACES[min(roles)]))  # "attacks a monster with higher ATK"
    has_pronoun = any(isinstance(choice, Unbound) for choice in cards.any_of)
    cards = bind_parts(cards, scope)
    if has_pronoun:
        cards = both(replace(cards, any_of=()), either(cards.any_of))
    cards = other_than(cards, scope, is_taken=False) if cards.other else cards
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


_FACES = {Mark.BEING_ATTACKED: Ref.ATTACKER, Mark.ATTACKING: Ref.ATTACK_TARGET}


def _as_done_earlier(cards: CardFilter, scope: Scope) -> CardFilter:
    """ "1 excavated monster" is among the cards of the step or the cost that did that."""
    done = cards.history[0].done
    earlier = (each for each in reversed(scope.named) if done in each.done and each.cards.ref is not Ref.THIS)
    found = next(earlier, None)
    if found is None or found.is_previous or found.cards.ref is None:
        return cards
    return replace(cards, ref=pointing_at(found, Pronoun(Pointing.DONE, done=done), scope).cards.ref)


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
    Bond.ATTACHED_TO: CardFilter(zones=frozenset({Zone.NONE})),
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
def _past(past: Past, scope: Scope) -> Past:
    """In "that was Summoned using a monster with its same name", the name is that of the card described."""
    return bind_parts(past, replace(scope, that=CardFilter(ref=Ref.AFFECTED)) if past.using else scope)


@binder.register
def _likeness(likeness: Likeness, scope: Scope) -> Likeness:
    """After a declaration, "that Attribute" is the one declared, and "that type" whichever sort was."""
    if (likeness.to == THAT_CARD or likeness.to.ref is Ref.DECLARED) and likeness.same and scope.declared:
        sorts = scope.declared & {Trait.KIND, Trait.FRAME} if likeness.trait is Trait.TYPE else frozenset()
        if trait := likeness.trait if likeness.trait in scope.declared else min(sorts, default=None):
            return replace(likeness, trait=trait, to=CardFilter(ref=Ref.DECLARED))
    is_of_a_monster = likeness.trait not in (Trait.NAME, Trait.KIND)
    return bind_parts(
        replace(likeness, to=needing(likeness.to, MONSTERS)) if is_of_a_monster else likeness, scope
    )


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


_OF_A_MONSTER = BATTLE_STATS | {Measure.LEVEL, Measure.ORIGINAL_LEVEL, Measure.RANK, Measure.LINK_RATING}


@binder.register
def _amount(amount: Amount, scope: Scope) -> Amount:
    if amount.of == THAT_CARD and amount.measure is Measure.LEVEL and Trait.LEVEL in scope.declared:
        return replace(amount, of=CardFilter(ref=Ref.DECLARED))
    if amount.of and amount.measure in _OF_A_MONSTER:
        amount = replace(amount, of=needing(amount.of, MONSTERS))
    if amount.measure is Measure.DIFFERENCE and not amount.between:
        if not scope.compared:
            raise NoReferent
        return replace(amount, between=scope.compared)
    if amount.measure is Measure.COUNT and amount.of == FOR_EACH and not settled(FOR_EACH, scope):
        return replace(amount, measure=Measure.SAME, of=None)  # "remove all counters, and ... for each"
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
    if cards.history and _met_its_trigger(
        cards, scope
    ):  # "each time cards are banished, ... for each card banished"
        measure = Measure.COUNT if amount.measure is Measure.UNSEEN else amount.measure
        return replace(amount, measure=measure, of=replace(cards, ref=Ref.EVENT, history=(), unseen=False))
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
    is_just_done = (
        cards.ref in (Ref.PREVIOUS, Ref.COST) and amount.measure is Measure.UNSEEN and _is_on_record(cards)
    )
    if cards.history and (cards.ref in (None, Ref.SPENT) or is_just_done) and not cards.zones:
        history = tuple(map(_by_this_effect, cards.history))
        return replace(amount, of=replace(cards, ref=Ref.SPENT, history=history))
    return amount


def _met_its_trigger(cards: CardFilter, scope: Scope) -> bool:
    done = cards.history[0].done
    latest = [each.cards.ref for each in scope.named if done in each.done][-1:]
    return cards.history == (Past(done),) and latest == [Ref.EVENT] and cards.ref in (None, Ref.EVENT)


def _is_on_record(cards: CardFilter) -> bool:
    """A duel's history holds what moved a card, and not that it was looked at."""
    return all(past.done not in (Done.EXCAVATED, Done.CHOSEN) for past in cards.history)


def _by_this_effect(past: Past) -> Past:
    """ "For each card destroyed" names no other time or doer."""
    is_bare = replace(past, by=Party.ANY, origin=None, destination=None) == Past(past.done)
    return replace(past, this_way=True) if is_bare else past


def _has_moved_nothing(scope: Scope) -> bool:
    return not any(Done.BANISHED in each.done for each in scope.named if each.cards.ref is not Ref.THIS)
