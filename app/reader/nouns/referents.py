"""Which of the cards named earlier a pronoun stands for."""

from msgspec.structs import replace

from app.effects.happening import Cause
from app.effects.history import Done
from app.effects.selection import THIS_CARD, CardFilter, Mark, Past, Ref, Selection
from app.effects.terms import Party, Zone
from app.reader.nouns.antecedents import antecedent, has_several_targets, some_of_them
from app.reader.nouns.filters import MONSTERS, SOME_EARLIER_CARDS, both, marked
from app.reader.nouns.pronouns import Pointing, Pronoun, Unbound
from app.reader.scope import Scope

_TARGET = CardFilter(ref=Ref.TARGET)
_POINTS_BACK = (Pointing.THAT, Pointing.THOSE, Pointing.THEY)
_BATTLERS = (Ref.YOUR_BATTLER, Ref.THEIR_BATTLER, Ref.ATTACKER, Ref.ATTACK_TARGET)


class NoReferent(Exception):
    """Nothing named earlier fits, so the clause is unread."""


def referent(cards: Unbound, scope: Scope) -> Selection:
    """Without its qualifiers, though a place among them may tell one target from another."""
    meant = _meant(cards, scope)
    is_a_guess = meant.cards == SOME_EARLIER_CARDS and scope.it.ref is Ref.THIS and scope.that is None
    if not is_a_guess or cards.pronoun.pointing not in _POINTS_BACK:
        return meant
    if Mark.IS_EQUIP in cards.pronoun.described.marks:
        return Selection(replace(marked(Mark.EQUIPPED_TO_THIS), zones=frozenset({Zone.SPELL_TRAP})))
    if scope.has_acted or scope.paid or scope.declared:
        return meant
    raise NoReferent


def _meant(cards: Unbound, scope: Scope) -> Selection:
    pronoun = cards.pronoun
    described = both(pronoun.described, CardFilter(party=cards.party, zones=cards.zones))
    match pronoun.pointing:
        case Pointing.IT:
            return Selection(scope.it)
        case Pointing.ITS:
            return Selection(scope.that if scope.that and scope.that.ref is Ref.COST else scope.it)
        case Pointing.THEY:
            return Selection(antecedent(scope) if scope.it.ref is Ref.THIS else scope.it)
        case Pointing.THOSE if has_several_targets(scope) and scope.it.ref is Ref.PREVIOUS:
            return Selection(_TARGET)
        case Pointing.THAT | Pointing.THOSE:
            return _described(described, scope)
        case Pointing.YOURS:
            return _described(described, scope) if _knows_sides(scope) else Selection(described)
        case Pointing.TARGET:
            return _target(pronoun, scope)
        case Pointing.NTH:
            if len(scope.targets) < pronoun.nth or len(scope.targets) < 2:
                raise NoReferent
            return _target(pronoun, scope)
        case Pointing.BOTH | Pointing.ALL:
            return _whole(pronoun.pointing, scope)
        case Pointing.REST:
            which = _which(described, scope)
            return Selection(some_of_them(scope)) if which is None else Selection(_TARGET, which=which)
        case Pointing.DONE | Pointing.SPENT:
            return _done(pronoun, scope)
        case Pointing.ACTIVATING if scope.answers_link:
            return Selection(CardFilter(ref=Ref.ACTIVATED))
    return Selection(antecedent(scope))


def _target(pronoun: Pronoun, scope: Scope) -> Selection:
    described = pronoun.described
    if described.other and has_several_targets(scope):
        return Selection(some_of_them(scope))
    if pronoun.nth and len(scope.targets) > 1:
        return _one_target(min(pronoun.nth, len(scope.targets)) - 1, described.face_up, scope)
    which = _which(CardFilter(party=described.party), scope) if described.party is not Party.ANY else None
    return _one_target(which, described.face_up, scope)


def _one_target(which: int | None, face_up: bool | None, scope: Scope) -> Selection:
    """A filter has no index, so it tells one of several targets by its side or its place."""
    cards = replace(_TARGET, face_up=face_up)
    if which is None:
        return Selection(cards)
    sides = [target.cards.party for target in scope.targets]
    places = [target.cards.zones for target in scope.targets]
    if sides[which] is not Party.ANY and sides.count(sides[which]) == 1:
        cards = replace(cards, party=sides[which])
    elif places.count(places[which]) == 1:
        cards = replace(cards, zones=places[which])
    return Selection(cards, which=which)


def _which(described: CardFilter, scope: Scope) -> int | None:
    """The one target among several that a description fits."""
    fitting = [index for index, target in enumerate(scope.targets) if _fits(described, target.cards)]
    return fitting[0] if len(fitting) == 1 and len(scope.targets) > 1 else None


def _fits(described: CardFilter, target: CardFilter) -> bool:
    return (
        described.party in (Party.ANY, target.party)
        and (not described.kinds or not target.kinds or not described.kinds.isdisjoint(target.kinds))
        and (not described.zones or not described.zones.isdisjoint(target.zones))
        and described.names <= target.names
        and described.archetypes <= target.archetypes
        and described.tags <= target.tags | target.all_tags
    )


def _whole(pointing: Pointing, scope: Scope) -> Selection:
    """ "Both monsters" are the two that battle, unless the text has named others."""
    cards = _TARGET if scope.targets else antecedent(scope)
    are_named = cards.ref in (Ref.TARGET, Ref.COST, Ref.PREVIOUS) and cards != SOME_EARLIER_CARDS
    if pointing is Pointing.BOTH and scope.in_battle and not are_named:
        return Selection(both(MONSTERS, marked(Mark.BATTLING)), most=None, every=True)
    return Selection(cards, whole=True)


def _done(pronoun: Pronoun, scope: Scope) -> Selection:
    done = pronoun.done
    if done is Done.TARGETED:
        return _one_target(_which(pronoun.described, scope), None, scope)
    if done in (Done.EXCAVATED, Done.DRAWN):
        return Selection(both(SOME_EARLIER_CARDS, pronoun.described))
    banished = [index for index, each in enumerate(scope.targets) if Zone.BANISHED in each.cards.zones]
    if done is Done.BANISHED and banished:
        return Selection(_TARGET, which=banished[0] if len(scope.targets) > 1 else None)
    if done in scope.paid and (pronoun.pointing is Pointing.SPENT or done not in scope.redone):
        return Selection(CardFilter(ref=Ref.COST))
    if scope.it.ref is Ref.PREVIOUS:
        return Selection(scope.it)
    if not scope.paid:
        if scope.targets and done is Done.SENT and not scope.old_wording:  # the target was named in between
            return Selection(CardFilter(ref=Ref.PREVIOUS))
        if done is Done.TRIBUTED and scope.it.ref is Ref.THIS and not (scope.that or scope.targets):
            return Selection(both(_ITS_TRIBUTES, pronoun.described))
    return Selection(CardFilter(ref=Ref.COST) if _was_paid(done, scope) else antecedent(scope))


_ITS_TRIBUTES = CardFilter(
    ref=Ref.SPENT, history=(Past(done=Done.TRIBUTED, causes=frozenset({Cause.MATERIAL}), by_card=THIS_CARD),)
)
_PAYABLE = (
    Done.BANISHED, Done.SENT, Done.DISCARDED, Done.TRIBUTED,
    Done.REVEALED, Done.RETURNED, Done.SHUFFLED, Done.DETACHED,
)  # fmt: skip


def _was_paid(done: Done | None, scope: Scope) -> bool:
    """Where an event or an earlier step may be meant, it is the cost only if a cost did that to a card."""
    has_rival = scope.it.ref is Ref.EVENT or (scope.that is not None and scope.that.ref is Ref.PREVIOUS)
    return done in _PAYABLE and (not has_rival or done in scope.paid)


def _knows_sides(scope: Scope) -> bool:
    is_battle = scope.it.ref in _BATTLERS or (scope.it.ref is Ref.EVENT and scope.names_battlers)
    return bool(scope.targets) or is_battle


def _described(described: CardFilter, scope: Scope) -> Selection:
    """ "That opponent's monster", "that Set card"."""
    cards = _TARGET if _is_plainly_a_target(described, scope) else antecedent(scope)
    if scope.targets and (cards.ref is Ref.TARGET or described.party is not Party.ANY):
        may_be_theirs = any(target.cards.party is not Party.YOU for target in scope.targets)
        if described.party is not Party.OPPONENT or may_be_theirs:
            return _one_target(_which(described, scope), described.face_up, scope)
    in_battle = cards.ref in (*_BATTLERS, Ref.EQUIPPED) or (cards.ref is Ref.EVENT and scope.names_battlers)
    if described.party is Party.OPPONENT and not scope.answers_link:
        if in_battle or (scope.it.ref is Ref.THIS and cards.ref is not Ref.EVENT) or cards.ref is Ref.TARGET:
            return Selection(CardFilter(ref=Ref.THEIR_BATTLER))
    elif described.party is Party.YOU and in_battle:
        return Selection(CardFilter(ref=Ref.YOUR_BATTLER))
    return Selection(cards)


def _is_plainly_a_target(described: CardFilter, scope: Scope) -> bool:
    """ "That Spell" where a Spell was targeted, whatever was named since."""
    is_back_row = bool(described.kinds) and described.kinds.isdisjoint(MONSTERS.kinds)
    was_targeted = is_back_row and any(each.cards.kinds == described.kinds for each in scope.targets)
    return was_targeted or (described.ref is Ref.TARGET and bool(scope.targets))
