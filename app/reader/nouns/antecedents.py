"""The cards that an effect has named so far, and what its costs and steps have done to them."""

from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.action import Action, Join, Modifier
from app.effects.condition import Activated, AllOf, Compare, Condition, Exists, Only
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Bond, CardFilter, Ref, Selection
from app.effects.terms import BACK_ROW, DECKS, ON_FIELD, DeckPlace, Party, Zone
from app.effects.verb import Verb
from app.reader.nouns.filters import MONSTERS, SOME_EARLIER_CARDS, both, either
from app.reader.scope import Antecedent, Scope

TARGET, PREVIOUS, PAID = (CardFilter(ref=ref) for ref in (Ref.TARGET, Ref.PREVIOUS, Ref.COST))
BATTLERS = (Ref.YOUR_BATTLER, Ref.THEIR_BATTLER, Ref.ATTACKER, Ref.ATTACK_TARGET)
SIDES = {Party.YOU: Ref.YOUR_BATTLER, Party.OPPONENT: Ref.THEIR_BATTLER}
ANYTHING = Antecedent(PREVIOUS, done=frozenset(Done), is_previous=True)  # what unread words may have named

# The participles that a verb earns its cards, and where it leaves them.
_DONE_BY = {
    Verb.DESTROY: (Done.DESTROYED, Done.SENT), Verb.BANISH: (Done.BANISHED,),
    Verb.SEND: (Done.SENT, Done.RETURNED),
    Verb.DISCARD: (Done.DISCARDED, Done.SENT), Verb.TRIBUTE: (Done.TRIBUTED, Done.SENT),
    Verb.DETACH: (Done.DETACHED, Done.SENT), Verb.ADD_TO_HAND: (Done.ADDED, Done.RETURNED),
    Verb.RETURN_TO_DECK: (Done.RETURNED, Done.SHUFFLED, Done.PLACED), Verb.DRAW: (Done.DRAWN,),
    Verb.EXCAVATE: (Done.EXCAVATED, Done.REVEALED), Verb.REVEAL: (Done.REVEALED,),
    Verb.SPECIAL_SUMMON: (Done.SUMMONED,), Verb.NORMAL_SUMMON: (Done.SUMMONED,), Verb.SET: (Done.SET,),
    Verb.PLACE: (Done.PLACED, Done.RETURNED), Verb.EQUIP: (Done.EQUIPPED,), Verb.ATTACH: (Done.ATTACHED,),
    Verb.CHANGE_POSITION: (Done.CHANGED, Done.FLIPPED), Verb.TAKE_CONTROL: (Done.TAKEN,),
    Verb.APPLY: (Done.AFFECTED, Done.NEGATED, Done.CHANGED), Verb.CHOOSE: (Done.CHOSEN,),
}  # fmt: skip
LEFT_IN = {
    **dict.fromkeys((Verb.DESTROY, Verb.SEND, Verb.DISCARD, Verb.TRIBUTE), frozenset({Zone.GRAVEYARD})),
    **dict.fromkeys((Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON), frozenset({Zone.MONSTER})),
    **dict.fromkeys((Verb.ADD_TO_HAND, Verb.DRAW), frozenset({Zone.HAND})),
    Verb.BANISH: frozenset({Zone.BANISHED}), Verb.RETURN_TO_DECK: DECKS, Verb.ATTACH: frozenset({Zone.NONE}),
    Verb.SET: BACK_ROW | {Zone.MONSTER}, Verb.PLACE: ON_FIELD, Verb.EQUIP: frozenset({Zone.SPELL_TRAP}),
}  # fmt: skip
_CHOSEN_ZONES = Antecedent(CardFilter(ref=Ref.DECLARED), CardFilter(zones=frozenset({Zone.NONE})))
_TARGETED = frozenset({Done.TARGETED, Done.CHOSEN})
_BRINGS_A_MONSTER = (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON, Verb.CHOOSE, Verb.REVEAL, Verb.EXCAVATE)
_LEAVES_THEM_BE = (Verb.REMOVE_COUNTER, Verb.SHUFFLE, Verb.LISTED)


def is_several(selection: Selection) -> bool | None:
    if selection.least > 1 or selection.every:
        return True
    return False if selection.most == 1 and selection.cards.party is not Party.BOTH else None


def has_several(ref: Ref, scope: Scope) -> bool:
    return any(each.cards.ref is ref and each.several is not False for each in scope.named)


def naming(scope: Scope, *named: Antecedent) -> Scope:
    return replace(scope, named=(*scope.named, *named))


def standing_for(cards: CardFilter, scope: Scope, which: int | None = None) -> list[Antecedent]:
    """What is known of the cards that a reading points at. The last takes in the others."""
    if cards.ref is Ref.PREVIOUS:
        return [each for each in scope.named if each.is_previous]
    found = [each for each in scope.named if cards.ref and each.cards.ref is cards.ref]
    if found := [each for each in found if which in (None, each.which)]:
        return sorted(found, key=lambda each: each.which is None)
    if cards.ref is Ref.THIS:
        return [Antecedent(THIS_CARD, CardFilter(kinds=_own_kinds(scope)), several=False)]
    if cards.ref in (*BATTLERS, Ref.EQUIPPED):
        side = next((party for party, ref in SIDES.items() if ref is cards.ref), Party.ANY)
        return [Antecedent(CardFilter(ref=cards.ref), replace(MONSTERS, party=side), several=False)]
    return [Antecedent(cards, replace(cards, ref=None))]


def _own_kinds(scope: Scope) -> frozenset[CardKind]:
    """A Spell or Trap is a monster only if its text summons it."""
    text = scope.card.texts.get("en", "")
    may_be_either = scope.card.is_monster or "Summon this card" in text or "Summon it as" in text
    return frozenset() if may_be_either else frozenset({scope.card.kind})


def together(named: Sequence[Antecedent], cards: CardFilter) -> tuple[Antecedent, ...]:
    """Each of them, and then all of them as one."""
    if len(named) < 2:
        return tuple(named)
    done = frozenset[Done]().union(*(each.done for each in named))
    known = either([each.known for each in named])
    return (*named, replace(named[-1], cards=cards, known=known, several=True, done=done, which=None))


def after_condition(condition: Condition, scope: Scope) -> Scope:
    """After "if your opponent controls any monsters", "they" are those."""
    match condition:
        case AllOf(parts):
            return reduce(lambda so_far, part: after_condition(part, so_far), parts, scope)
        case Only(among, fits) if among.history or among.ties:
            return after_condition(
                Exists(both(replace(among, ref=None, zones=frozenset()), fits), least=2), scope
            )
        case Exists(cards, least) if least and cards.ref is None and not _has_named(cards, scope):
            return naming(scope, Antecedent(cards, cards, several=True if least > 1 else None))
        case Exists(cards) if cards.ref is Ref.THIS and not _has_named(THIS_CARD, scope):
            return naming(scope, *standing_for(cards, scope))
        case Activated(activations) if activations.answers:  # "if you activated this in response to ..."
            return replace(scope, that=CardFilter(ref=Ref.ACTIVATED))
    return after_comparing(condition, scope)


def after_comparing(condition: Condition, scope: Scope) -> Scope:
    """What "the difference" is between."""
    if isinstance(condition, AllOf):
        return reduce(lambda so_far, part: after_comparing(part, so_far), condition.conditions, scope)
    return (
        replace(scope, compared=(condition.left, condition.right))
        if isinstance(condition, Compare)
        else scope
    )


def _has_named(cards: CardFilter, scope: Scope) -> bool:
    return any(each.cards == cards for each in scope.named)


def after_targets(targets: tuple[Selection, ...], scope: Scope) -> Scope:
    """ "Target 1 of those monsters" takes their place, and is all that they are."""
    named, replaced = [], standing_for(TARGET, scope)
    for index, target in enumerate(targets):
        earlier = standing_for(target.cards, scope)[-1:] if target.cards.ref else []
        known = reduce(both, (each.known for each in earlier), replace(target.cards, ref=None))
        done = _TARGETED.union(*(each.done for each in earlier))
        named.append(Antecedent(TARGET, known, is_several(target), done, index if len(targets) > 1 else None))
        replaced += earlier
    others = tuple(each for each in scope.named if each not in replaced)
    return replace(scope, named=others + together(named, TARGET), it=TARGET, that=None, targets=targets)


def after_costs(costs: Sequence[Action], scope: Scope) -> Scope:
    """After "Tribute 1 monster", "that monster" is the one paid, unless something else has the name."""
    paid: list[Antecedent] = []
    for cost in costs:
        earlier, scope = scope.named, replace(after([cost], scope), it=scope.it, that=scope.that)
        paid += (each for each in standing_for(PREVIOUS, scope)[-1:] if each not in earlier)
    has_this = any(each.cards.ref is Ref.THIS for each in paid)
    others = replace(PAID, other=has_this)
    paid = [_as_paid(each, others) if each.cards.ref is Ref.PREVIOUS else each for each in paid]
    kept = [each for each in scope.named if each.cards.ref is not Ref.PREVIOUS and each not in paid]
    named = (*kept, *together(paid, PAID))
    scope = replace(scope, named=tuple(replace(each, is_previous=False, named_by=None) for each in named))
    is_named = any(each.cards == others and Done.DETACHED not in each.done for each in paid)
    if scope.it.ref is not Ref.THIS or scope.that or not is_named:
        return scope
    return replace(scope, that=PAID, it=scope.it if _has_named(THIS_CARD, scope) else PAID)


def _as_paid(cards: Antecedent, pointer: CardFilter) -> Antecedent:
    """A cost is never paid with the opponent's cards, unless it says so."""
    is_theirs = cards.known.party is Party.OPPONENT
    return replace(
        cards, cards=pointer, known=cards.known if is_theirs else replace(cards.known, party=Party.YOU)
    )


def recalling(verb: Verb, scope: Scope) -> Scope:
    """From here on, Ref.PREVIOUS stands for the cards of that earlier step."""
    return replace(scope, named=tuple(replace(it, is_previous=it.named_by is verb) for it in scope.named))


def deeds_in(steps: Sequence[Action]) -> Iterator[Sequence[Action]]:
    """ "Banish this card and that target" is two steps and one deed."""
    start = 0
    for index, step in enumerate(steps[1:], start=1):
        if (step.verb, step.span) != (steps[start].verb, steps[start].span) or step.join is not Join.AND:
            yield steps[start:index]
            start = index
    if steps:
        yield steps[start:]


def after(steps: Sequence[Action], scope: Scope) -> Scope:
    """What has been named, and what is in focus, once these steps have been read."""
    for deed in deeds_in(steps):
        step = deed[-1]
        if step.negates_this:
            continue  # the rest is done only if this was not
        scope = recalling(step.recalls, scope) if step.recalls else scope
        scope = replace(scope, declared=scope.declared | step.declares) if step.declares else scope
        scope = reduce(lambda so_far, each: after_condition(each, so_far), step.conditions, scope)
        if step.verb is Verb.CHOOSE_ZONES:
            scope = naming(scope, _CHOSEN_ZONES)
        elif step.verb is Verb.APPLY and not (step.cards or step.glimpsed):
            scope = reduce(_after_sweeping, step.modifiers, scope)
        elif step.glimpsed:
            scope = replace(_acting_on([ANYTHING], [], scope), it=PREVIOUS, that=None)
        elif step.alternatives:
            scope = _after_either(step, scope)
        elif step.verb is Verb.NEGATE_ATTACK and not scope.targets and scope.it.ref is Ref.THIS:
            scope = replace(scope, it=CardFilter(ref=Ref.ATTACKER))
        elif step.verb is Verb.DRAW or (step.cards and step.verb not in _LEAVES_THEM_BE):
            scope = _focused(deed, _after_deed(deed, scope))
    return scope


def _after_sweeping(scope: Scope, modifier: Modifier) -> Scope:
    """A change of ATK or a negation falls on the cards that are there; the rest holds of all that fit."""
    cards = modifier.cards
    if cards is None or cards.ref:
        return scope
    if modifier.changes_stats or modifier.kind is Lasting.NEGATED:
        return _acting_on([Antecedent(PREVIOUS, cards, True, frozenset(_DONE_BY[Verb.APPLY]))], [], scope)
    return naming(scope, Antecedent(cards, cards, several=True))


def _after_either(step: Action, scope: Scope) -> Scope:
    ways = [after([choice], scope) for choice in step.alternatives]
    taken = [each for way in ways for each in standing_for(PREVIOUS, way)[-1:] if each not in scope.named]
    if taken:
        pointer = taken[0].cards if len({each.cards for each in taken}) == 1 else PREVIOUS
        several = taken[0].several if len({each.several for each in taken}) == 1 else None
        one = replace(together(taken, pointer)[-1], several=several, named_by=Verb.EITHER)
        scope = _acting_on([one], standing_for(pointer, scope) if pointer != PREVIOUS else [], scope)
    focus = {way.it for way in ways}
    declared = scope.declared.union(*(way.declared for way in ways))
    return replace(scope, it=focus.pop() if len(focus) == 1 else PREVIOUS, declared=declared)


def _after_deed(deed: Sequence[Action], scope: Scope) -> Scope:
    taken: list[Antecedent] = []
    old: list[Antecedent] = []
    for step in deed:
        earlier, new = _taken_by(step, scope)
        old += earlier
        taken += [_changed_by(step, each) for each in earlier or new]
    if len(deed) > 1:
        *taken, whole = together(taken, PREVIOUS)
        taken.append(replace(whole, named_by=deed[0].verb))
    step = deed[-1]
    return _acting_on(taken, old, naming(scope, *_beside(step)))


def _beside(step: Action) -> Iterator[Antecedent]:
    """Cards that a step names and does not take: materials, a host, the monster that lists its cards."""
    if step.materials:
        done = frozenset(_DONE_BY.get(step.materials_verb or Verb.TRIBUTE, ()))
        yield Antecedent(PREVIOUS, replace(step.materials.cards, zones=frozenset()), done=done, is_part=True)
    if step.onto and step.onto.cards.ref is None:
        wears_this = step.verb is Verb.EQUIP and step.cards and step.cards.cards.ref is Ref.THIS
        host = CardFilter(ref=Ref.EQUIPPED) if wears_this else replace(step.onto.cards, unseen=True)
        yield Antecedent(host, step.onto.cards, is_several(step.onto))
    for tie in step.cards.cards.ties if step.cards else ():
        if tie.bond is Bond.MENTIONED_ON and tie.to.ref is None:
            yield Antecedent(tie.to, tie.to, several=False)


def _taken_by(step: Action, scope: Scope) -> tuple[list[Antecedent], list[Antecedent]]:
    """The cards of a step that were named before, or else those that it names."""
    selection = step.cards
    if selection is None or step.verb is Verb.DETACH:
        amount = step.amount
        several = amount.value > 1 if amount and not (amount.of or step.or_more) else None
        return [], [Antecedent(SOME_EARLIER_CARDS, several=several, named_by=step.verb)]
    cards = selection.cards
    earlier = standing_for(cards, scope, selection.which) if cards.ref else []
    is_a_part = cards.unseen and not any(each.several is False for each in earlier[-1:])
    if earlier and not is_a_part:
        return earlier, []
    known = replace(cards, ref=None, zones=earlier[-1].known.zones if earlier else cards.zones)
    several = None if selection.rest else is_several(selection)
    return [], [Antecedent(PREVIOUS, known, several, named_by=step.verb, is_part=bool(earlier))]


def _changed_by(step: Action, cards: Antecedent) -> Antecedent:
    known, there = cards.known, LEFT_IN.get(step.verb)
    if step.verb is Verb.SPECIAL_SUMMON and step.party is Party.YOU:
        known = replace(known, party=step.side)
    elif step.verb in (Verb.TAKE_CONTROL, Verb.SWITCH_CONTROL) or (there and there & ON_FIELD):
        known = replace(known, party=Party.ANY)
    if there:
        is_sure = not (step.delayed or step.conditions or step.optional or step.undone_at)
        kinds = (
            MONSTERS.kinds if there == {Zone.MONSTER} else frozenset() if there & BACK_ROW else known.kinds
        )
        if there == DECKS and step.deck_place is DeckPlace.SHUFFLED:
            there = frozenset({Zone.NONE})  # no later step can find it
        known = replace(known, zones=there if is_sure else frozenset(), kinds=kinds, face_up=None)
    return replace(cards, known=known, is_used=True, done=cards.done.union(_DONE_BY.get(step.verb, ())))


def _acting_on(taken: list[Antecedent], old: list[Antecedent], scope: Scope) -> Scope:
    kept = [replace(each, is_previous=False) for each in scope.named if each not in old]
    verbs = {each.named_by for each in kept}
    taken = [replace(each, named_by=None) if each.named_by in verbs else each for each in taken]
    return replace(scope, named=(*kept, *(replace(each, is_previous=True) for each in taken)))


def _focused(deed: Sequence[Action], scope: Scope) -> Scope:
    """Which cards "it" and "that monster" are first tried on after a step."""
    step = deed[-1]
    if step.cards is None:
        return scope if scope.targets else replace(scope, it=SOME_EARLIER_CARDS)
    ref = step.cards.cards.ref
    if step.verb is Verb.DETACH:
        return scope
    if step.verb is Verb.EQUIP and step.onto and ref is Ref.THIS:
        if step.onto.cards.ref is Ref.TARGET:
            return replace(scope, it=TARGET)
        if not scope.card.is_monster:
            return replace(scope, it=CardFilter(ref=Ref.EQUIPPED))
    if ref is Ref.THIS and len(deed) == 1:
        that = scope.that or (None if scope.it.ref is Ref.THIS else scope.it)
        return replace(scope, it=THIS_CARD, that=that)
    # "That monster" goes on meaning the target, unless another monster is brought out.
    brings_several = step.verb is Verb.SPECIAL_SUMMON and step.cards.most is None and step.cards.total
    is_no_rival = Tag.TOKEN in step.cards.cards.tags or brings_several
    if ref is None and scope.it.ref is Ref.TARGET and is_no_rival:
        return replace(scope, it=PREVIOUS, that=TARGET)
    if ref is None and scope.it.ref is Ref.TARGET and step.verb not in _BRINGS_A_MONSTER:
        is_unused = not any(each.is_used for each in standing_for(TARGET, scope))
        is_spent = step.verb in LEFT_IN and LEFT_IN[step.verb].isdisjoint(BACK_ROW)
        return replace(
            scope, it=TARGET if is_unused and is_spent and len(deed) == 1 else PREVIOUS, that=TARGET
        )
    is_moved = step.verb in LEFT_IN and step.verb is not Verb.EQUIP
    is_new = scope.named[-1].cards.ref is Ref.PREVIOUS
    return replace(scope, it=PREVIOUS if is_moved or is_new else CardFilter(ref=ref), that=None)
