"""Which of the cards named earlier a pronoun stands for: the first in focus that agrees with it."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.happening import Cause
from app.effects.history import Done
from app.effects.selection import THIS_CARD, CardFilter, Mark, Past, Ref, Selection
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.reader.hosts import ITS_HOST, declares, equips_itself, is_tied
from app.reader.nouns.agreement import FIELD_MONSTER, agrees, can_be, closeness, repeats
from app.reader.nouns.antecedents import BATTLERS, PREVIOUS, SIDES, TARGET, has_several, standing_for
from app.reader.nouns.filters import MONSTERS, both, marked, none_of
from app.reader.nouns.pronouns import Pointing, Pronoun, Unbound
from app.reader.scope import Antecedent, Scope

_GONE = (Done.BANISHED, Done.SENT, Done.DESTROYED, Done.TRIBUTED, Done.DISCARDED)
_ITS_EQUIPS = replace(marked(Mark.EQUIPPED_TO_THIS), zones=frozenset({Zone.SPELL_TRAP}))
_ITS_TRIBUTES = CardFilter(
    ref=Ref.SPENT, history=(Past(done=Done.TRIBUTED, causes=frozenset({Cause.MATERIAL}), by_card=THIS_CARD),)
)


class NoReferent(Exception):
    """Nothing named earlier fits, so the clause is unread."""


class LooksBack(NoReferent):
    """What fits is the cards of a step before the last. Only a step can recall those."""

    def __init__(self, verb: Verb) -> None:
        self.verb = verb


def referent(cards: Unbound, scope: Scope) -> Selection:
    """Without its qualifiers, though a place among them may tell one antecedent from another."""
    pronoun = cards.pronoun
    if pronoun.pointing not in (Pointing.IT, Pointing.THEY):  # "if it is in the GY" asks, and does not tell
        place = CardFilter(party=cards.party, zones=cards.zones, history=cards.history)
        pronoun = replace(pronoun, described=both(pronoun.described, place))
    match pronoun.pointing:
        case Pointing.TARGET | Pointing.NTH:
            return _target(pronoun, scope)
        case Pointing.BOTH | Pointing.ALL:
            return _whole(pronoun, scope)
        case Pointing.THOSE if pronoun.several and scope.names_battlers and scope.it.ref in BATTLERS:
            return _whole(replace(pronoun, pointing=Pointing.BOTH), scope)
        case Pointing.REST:
            return _rest(pronoun, scope)
        case Pointing.YOURS if not (scope.targets or _is_battler(scope.it, scope)):
            return Selection(pronoun.described)
        case Pointing.ACTIVATING if scope.answers_link:
            return Selection(CardFilter(ref=Ref.ACTIVATED))
    found = _best(pronoun, list(_candidates(pronoun, scope)))
    if pronoun.pointing is Pointing.DEFINITE and not (found and repeats(pronoun, found)):
        return Selection(pronoun.described)
    if found is None:
        return Selection(_implied(pronoun, scope))
    if pronoun.described.party in SIDES and (
        _is_battler(found.cards, scope) or found.cards.ref is Ref.EQUIPPED
    ):
        return Selection(CardFilter(ref=SIDES[pronoun.described.party]))
    return pointing_at(found, pronoun, scope)


def antecedent(scope: Scope) -> CardFilter | None:
    """What is in focus for "that monster": never the card whose text it is."""
    if scope.that is not None or scope.it.ref is not Ref.THIS:
        return scope.that or scope.it
    if scope.targets or scope.answers_link:
        return TARGET if scope.targets else CardFilter(ref=Ref.ACTIVATED)
    return CardFilter(ref=Ref.EQUIPPED) if Tag.EQUIP in scope.card.tags else None


def other_than(cards: CardFilter, scope: Scope, *, is_taken: bool) -> CardFilter:
    """ "Other monsters" are other than the last one named that they could be, or else than this card.

    Where this card could be one of them, only cards that a step takes are told from a target or the like.
    """
    may_be_this = scope.card.is_monster or cards.kinds != MONSTERS.kinds
    if not cards.other or cards.ref or THIS_CARD in cards.none_of or (may_be_this and not is_taken):
        return cards
    place = CardFilter(party=cards.party, zones=cards.zones or FIELD_MONSTER.zones, kinds=cards.kinds)
    host = standing_for(ITS_HOST, scope) if Tag.EQUIP in scope.card.tags else []
    for rival in (*reversed(scope.named), *host):
        ref = rival.cards.ref
        is_in_reach = ref and not rival.cards.unseen and (rival.is_previous or ref is not Ref.PREVIOUS)
        is_plain = rival.known.zones and not rival.several if may_be_this else ref is not Ref.ACTIVATED
        if is_in_reach and is_plain and ref is not Ref.THIS and agrees(Pronoun(Pointing.THAT, place), rival):
            is_itself_barred = may_be_this and not scope.card.is_monster
            return both(replace(cards, other=is_itself_barred), none_of(CardFilter(ref=ref)))
    return cards


def _candidates(pronoun: Pronoun, scope: Scope) -> Iterator[Antecedent]:
    """Those in focus, and then all the others, the latest first."""
    pointing, that = pronoun.pointing, antecedent(scope)
    is_of_the_cost = pointing is Pointing.ITS and that and that.ref is Ref.COST
    if pointing is Pointing.SPENT or is_of_the_cost:
        yield from (each for each in reversed(scope.named) if each.cards.ref is Ref.COST)
    if pronoun.several:  # "if you control any monsters, destroy them"
        yield from (each for each in scope.named[-1:] if each.cards.ref is None)
    if pointing is Pointing.THOSE and has_several(Ref.TARGET, scope):
        yield from _in_focus(TARGET, scope)
    is_it = pointing in (Pointing.IT, Pointing.ITS)
    if is_it or (scope.it.ref is not Ref.THIS and (pointing is Pointing.THEY or pronoun.done)):
        yield from _in_focus(scope.it, scope)
    if that:
        is_stale = any(each.cards.ref is Ref.THIS for each in standing_for(that, scope)[-1:])
        yield from () if is_stale and that.ref is Ref.PREVIOUS else _in_focus(that, scope)
    yield from (each for each in reversed(scope.named) if is_it or each.cards.ref is not Ref.THIS)
    if pointing is Pointing.UNSAID and (scope.declared or declares(scope.card)):
        yield Antecedent(CardFilter(ref=Ref.DECLARED))
    itself = _in_focus(THIS_CARD, scope)[0]
    if is_it or (pointing is Pointing.UNSAID and can_be(itself.known, MONSTERS)):
        yield itself


def _in_focus(cards: CardFilter, scope: Scope) -> list[Antecedent]:
    found = standing_for(cards, scope)[-1:] or [Antecedent(cards, is_previous=True)]
    return [replace(each, cards=cards) for each in found]


def _best(pronoun: Pronoun, candidates: list[Antecedent]) -> Antecedent | None:
    agreeing = [each for each in candidates if agrees(pronoun, each)]
    return max(agreeing, key=lambda each: closeness(pronoun, each), default=None)


def pointing_at(found: Antecedent, pronoun: Pronoun, scope: Scope) -> Selection:
    cards, described = found.cards, pronoun.described
    if cards.ref is Ref.PREVIOUS and not found.is_previous:
        if found.named_by and not scope.has_recalled:
            raise LooksBack(found.named_by)
        return Selection(_done_by_this_card(pronoun))
    if cards.ref is Ref.TARGET and not cards.unseen:
        return _one_target(found.which, described.face_up, scope)
    if found.done & {Done.EXCAVATED, Done.DRAWN} and found.several is not False:
        return Selection(both(cards, replace(described, zones=frozenset(), party=Party.ANY, history=())))
    return (
        Selection(cards, most=None, every=True) if cards.ref is None and found.several else Selection(cards)
    )


def _implied(pronoun: Pronoun, scope: Scope) -> CardFilter:
    """Cards that the game gives a card without its text having named them."""
    described = pronoun.described
    if Mark.IS_EQUIP in described.marks or Tag.EQUIP in described.tags:
        return _ITS_EQUIPS
    if scope.declared and described.likenesses:  # "that declared card"
        return described
    if pronoun.done is Done.TRIBUTED and scope.card.is_monster:
        return both(_ITS_TRIBUTES, described)
    if described.party is Party.OPPONENT or (described.party is Party.YOU and scope.in_battle):
        return CardFilter(ref=SIDES[described.party])
    if (
        Tag.CONTINUOUS in scope.card.tags
        and is_tied(scope.card)
        and not scope.targets
        and pronoun.done not in _GONE
    ):
        return TARGET
    return _done_by_this_card(pronoun)


def _done_by_this_card(pronoun: Pronoun) -> CardFilter:
    """Only a participle can tell cards that no ref reaches, such as those of another effect."""
    if pronoun.done is None:
        raise NoReferent
    past = Past(pronoun.done, this_way=True)
    return CardFilter(ref=Ref.SPENT, kinds=pronoun.described.kinds, history=(past,), unseen=True)


def _is_battler(cards: CardFilter, scope: Scope) -> bool:
    return cards.ref in BATTLERS or (cards.ref is Ref.EVENT and scope.names_battlers)


def _target(pronoun: Pronoun, scope: Scope) -> Selection:
    described, count = pronoun.described, len(scope.targets)
    if pronoun.pointing is Pointing.NTH and count < max(pronoun.nth, 2):
        raise NoReferent
    if described.other and has_several(Ref.TARGET, scope):
        return _rest(replace(pronoun, described=replace(described, other=False)), scope)
    if pronoun.nth == 1 and count > 2 and not scope.targets[-1].least:
        return Selection(replace(TARGET, unseen=True))  # all but the additional one, which no index can say
    if pronoun.nth and count > 1:
        return _one_target(min(pronoun.nth, count) - 1, described.face_up, scope)
    if count or (is_tied(scope.card) and not scope.answers_link and not _has_chosen(scope)):
        return _one_target(_which(pronoun, scope), described.face_up, scope)
    if scope.answers_link:
        return Selection(CardFilter(ref=Ref.ANSWERED_TARGET))
    found = _best(pronoun, list(_candidates(pronoun, scope)))
    if found is None and not equips_itself(scope.card):
        raise NoReferent
    return pointing_at(found, pronoun, scope) if found else Selection(ITS_HOST)


def _has_chosen(scope: Scope) -> bool:
    """Old text says "selected" of whatever was chosen, and of an attack target."""
    return any(each.done & {Done.CHOSEN, Done.TARGETED} for each in scope.named)


def _which(pronoun: Pronoun, scope: Scope) -> int | None:
    """The one target among several that agrees."""
    targets = (Antecedent(TARGET, each.cards, which=index) for index, each in enumerate(scope.targets))
    fitting = [each.which for each in targets if agrees(pronoun, each)]
    return fitting[0] if len(fitting) == 1 and len(scope.targets) > 1 else None


def _one_target(which: int | None, face_up: bool | None, scope: Scope) -> Selection:
    """A filter has no index, so it tells one of several targets by its side or its place."""
    cards = replace(TARGET, face_up=face_up)
    if which is None:
        return Selection(cards)
    sides = [target.cards.party for target in scope.targets]
    places = [target.cards.zones for target in scope.targets]
    if sides[which] is not Party.ANY and sides.count(sides[which]) == 1:
        cards = replace(cards, party=sides[which])
    elif places.count(places[which]) == 1:
        cards = replace(cards, zones=places[which])
    return Selection(cards, which=which)


def _whole(pronoun: Pronoun, scope: Scope) -> Selection:
    """ "Both monsters" are the two that battle, or this card and another, unless the text has named two."""
    candidates = list(_candidates(replace(pronoun, pointing=Pointing.THOSE), scope))
    groups = [each for each in candidates if each.several is not False]
    found = _best(pronoun, groups)
    is_named = found is not None and found.cards.ref in (Ref.TARGET, Ref.COST, Ref.PREVIOUS)
    if pronoun.pointing is Pointing.BOTH and scope.in_battle and not is_named:
        return Selection(both(MONSTERS, marked(Mark.BATTLING)), most=None, every=True)
    if found:
        return replace(pointing_at(found, pronoun, scope), whole=True)
    if not candidates:
        return Selection(_implied(pronoun, scope), whole=True)
    is_a_pair = Tag.EQUIP in scope.card.tags or agrees(pronoun, _in_focus(THIS_CARD, scope)[0])
    if pronoun.pointing is Pointing.ALL or not is_a_pair:
        raise NoReferent
    pair = (THIS_CARD, pointing_at(candidates[0], pronoun, scope).cards)
    return Selection(CardFilter(any_of=pair), least=2, most=2)


def _rest(pronoun: Pronoun, scope: Scope) -> Selection:
    """ "The other", "the rest": of several cards, those that no step has taken yet."""
    left = [each for each in scope.named if each.which is not None and not each.is_used]
    which = left[0].which if len(left) == 1 else _which(pronoun, scope)
    if which is not None:
        return _one_target(which, None, scope)
    for taken in standing_for(PREVIOUS, scope)[-1:]:
        if taken.known.any_of and all(
            each.ref for each in taken.known.any_of
        ):  # "either that card or this card"
            return Selection(CardFilter(any_of=taken.known.any_of, none_of=(PREVIOUS,)))
    named = [each for each in reversed(scope.named) if each.cards.ref not in (None, Ref.THIS)]
    found = _best(
        replace(pronoun, several=None), [it for it in named if it.several is not False and not it.is_part]
    )
    if found is None:
        return _one_more(pronoun, named, scope)
    cards = pointing_at(found, pronoun, scope).cards
    if cards.ref is Ref.COST and not any(each.is_previous for each in scope.named):
        return Selection(replace(cards, other=True))  # than this card, which was paid with it
    return Selection(replace(cards, unseen=True), rest=True)


def _one_more(pronoun: Pronoun, named: list[Antecedent], scope: Scope) -> Selection:
    """With no several to be the rest of, the words describe cards, or tell one from this card."""
    described = pronoun.described
    if described.archetypes or (pronoun.several and described.zones):
        return Selection(other_than(replace(described, other=True), scope, is_taken=False))
    if described.kinds and (found := _best(pronoun, named)):
        return pointing_at(found, pronoun, scope)
    raise NoReferent
