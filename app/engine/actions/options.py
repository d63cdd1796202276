"""The cards that a cost, a target or an action can take: for activating and for resolving alike."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action, Join
from app.effects.effect import EffectKind
from app.effects.lasting import Lasting
from app.effects.selection import Ref, Selection
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.engine.actions.eligibility import allows
from app.engine.actions.proposals import DESTINATIONS
from app.engine.continuous import in_force
from app.engine.duel.cards import has_tag
from app.engine.duel.truth import Truth, any_of, both, opposite
from app.engine.queries import matching
from app.engine.queries.found import Found
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

# Both players must be able to see that a card which pays in one of these ways is of the right kind.
_SHOWN_TO_FIT = frozenset({Verb.SEND, Verb.BANISH, Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK})


def _is_spent(card: Placed, stand: Standpoint) -> bool:
    """The card being activated is no longer there to be chosen by its own text."""
    effect = stand.effect
    if card.id != stand.card.id or effect is None:
        return False
    if stand.resolving:
        return effect.kind is EffectKind.ACTIVATION
    pays_itself = any(
        cost.verb in DESTINATIONS and cost.cards and cost.cards.cards.ref is Ref.THIS for cost in effect.costs
    )
    return pays_itself or effect.kind is EffectKind.ACTIVATION


def names_a_card(selection: Selection) -> bool:
    cards = selection.cards
    return any(each and each.ref for each in (cards, selection.including, *cards.any_of))


def choices_for(action: Action, selection: Selection, stand: Standpoint, *, as_cost: bool = False) -> Found:
    """A player knows their own Set cards, and may Tribute them or summon with them unless told "face-up"."""
    wanted = selection.cards
    is_a_fusing = stand.card.zone is Zone.EXTRA and has_tag(stand.card, Tag.FUSION)  # its materials are shown
    must_show = stand.effect is not None and action.verb in _SHOWN_TO_FIT and not is_a_fusing
    knows = wanted.party is Party.YOU and ((as_cost and not must_show) or action.verb is Verb.TRIBUTE)
    # Whoever may look through a hand for such cards may look at the Set ones too.
    knows = knows or (stand.resolving and Zone.HAND in wanted.zones)

    def can_be_taken(card: Placed) -> Truth:
        if not names_a_card(selection) and _is_spent(card, stand):
            return False
        return allows(action, stand.state.cards.get(card.id, card), stand, as_cost=as_cost)

    return matching.find(wanted, stand, peek=knows).narrowed(can_be_taken)


def target_choices(index: int, selection: Selection, actions: tuple[Action, ...], stand: Standpoint) -> Found:
    """The cards that can be that target: they fit, may be targeted, and allow what is done to them."""
    done = _done_to_target(index, actions, stand)

    def can_be_target(card: Placed) -> Truth:
        if stand.state.is_doomed(card) or (not names_a_card(selection) and _is_spent(card, stand)):
            return False
        if card.id == stand.card.id and any(map(_puts_itself_on_target, actions)):
            return False
        shields = in_force.shields(stand, Lasting.UNTARGETABLE, card)
        return both(
            opposite(any_of(truth for _, truth in shields)), allows(done, card, stand) if done else True
        )

    found = matching.find(selection.cards, stand)
    if (plain := selection.plain) and selection.wider_with:
        widened = matching.find(selection.wider_with, stand).at_least(1)
        found = found.narrowed(lambda card: any_of((widened, matching.fits(plain, card, stand))))
    return found.narrowed(can_be_target)


def _puts_itself_on_target(action: Action) -> bool:
    """No card is equipped or attached to itself."""
    refs = [each.cards.ref for each in (action.cards, action.onto) if each]
    return action.verb in (Verb.EQUIP, Verb.ATTACH) and refs == [Ref.THIS, Ref.TARGET]


def _done_to_target(index: int, actions: tuple[Action, ...], stand: Standpoint) -> Action | None:
    """The first thing that is sure to be done to the target; lasting changes count as one."""
    several = stand.effect is not None and len(stand.effect.targets) > 1
    acts = [each for each in actions if _acts_on_target(each, index, several)]
    if not acts or acts[0].optional or acts[0].conditions or acts[0].delayed:
        return None
    if acts[0].verb is not Verb.APPLY:
        return acts[0]
    together = [act for act in acts if act is acts[0] or act.join not in (Join.THEN, Join.IF_YOU_DO)]
    if any(act.verb is not Verb.APPLY and act.join is Join.ALSO for act in together):
        return None
    return replace(acts[0], modifiers=tuple(each for act in together for each in act.modifiers))


def _acts_on_target(action: Action, index: int, several: bool) -> bool:
    if action.alternatives:
        return all(_acts_on_target(each, index, several) for each in action.alternatives)
    cards = action.cards
    if cards is None or cards.cards.ref is not Ref.TARGET or cards.cards.unseen:
        return False
    return cards.which == index or (cards.which is None and (not several or action.verb in DESTINATIONS))
