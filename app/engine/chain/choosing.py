"""Which cards a resolving action acts on, and which of them it can reach."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.lasting import Lasting
from app.effects.selection import Ref, Selection
from app.effects.terms import ON_FIELD, Position, Zone
from app.effects.verb import Verb
from app.engine.activation import eligibility
from app.engine.board import in_force, matching
from app.engine.chain.performance import Performance
from app.engine.play import substitutes
from app.engine.reasons import because_of
from app.engine.situation import Placed


def choose(run: Performance, action: Action, selection: Selection) -> list[Placed] | None:
    """The cards that it acts on; None if there is a choice, or they are not listed."""
    stand, ref = run.stand, selection.cards.ref
    if ref is not None:
        cards = _pointed_at(run, action, selection)
    else:
        # Whoever may look through a hand for such cards may look at the Set ones too.
        peek = action.verb is Verb.TRIBUTE or Zone.HAND in selection.cards.zones
        found = matching.find(selection.cards, stand, peek=peek)
        cards = [card for card in found.sure if card.id != run.link.card.id or not run.link.card_activation]
        if run.link.declares and (
            named := [c for c in found.listed if c.known and c.known.card.name == run.link.declares]
        ):
            return named[:1]
        if selection.every:
            cards = None if found.maybe or (found.open and not cards) else cards
        elif found.open or found.maybe or len(cards) > selection.least:
            cards = None
    if cards is None:
        return None
    reached = [card for card in cards if can_reach(run, action, card)]
    is_swap = action.verb is Verb.SWITCH_CONTROL and selection.whole
    return [] if is_swap and len(reached) < len(cards) else reached


def _pointed_at(run: Performance, action: Action, selection: Selection) -> list[Placed] | None:
    ref, link = selection.cards.ref or Ref.THIS, run.link
    pointed = matching.referents(ref, run.stand)
    if pointed is None or (selection.cards.unseen and (len(pointed) > 1 or ref is Ref.PREVIOUS)):
        return None
    if ref is Ref.TARGET and selection.which is not None and len(link.effect.targets) > selection.which:
        wanted = link.effect.targets[selection.which].cards
        pointed = tuple(card for card in pointed if matching.fits(wanted, card, run.stand) is not False)
    elif ref is Ref.TARGET and selection.cards.zones:  # "the target on the field", of several
        pointed = tuple(card for card in pointed if card.zone in selection.cards.zones) or pointed
    if ref is Ref.THIS:
        pointed = (replace(link.card, life=link.life),)
    elif ref is Ref.EVENT and link.event and link.event.card:
        pointed = (replace(link.event.card, life=link.event.life),)
        if link.event.other and not run.stand.on_side(selection.cards.party, link.event.card.seat):
            pointed = (link.event.other,)
    elif ref in (Ref.COST, Ref.ATTACKER, Ref.ATTACK_TARGET, Ref.THEIR_BATTLER, Ref.YOUR_BATTLER):
        over = ref is Ref.COST or (run.state.attack and run.state.attack.result)
        pointed = tuple(run.state.cards[card.id] if over else card for card in pointed)
    cards = []
    for card in pointed:
        now = run.state.cards[card.id] if card.id in run.handled else run.state.current(card)
        if now is None:
            run.note("resolve.this-card" if ref is Ref.THIS else "resolve.target", "gone", card, action)
        elif (
            ref is Ref.TARGET
            and selection.strict
            and card.id not in run.handled
            and not _still_qualifies(run, now)
        ):
            run.note("resolve.target", "no_longer_fits", card, action)
        elif selection.cards.bounds and now.zone is Zone.MONSTER and now.position is Position.SET:
            run.note("resolve.target", "face_down", card, action)
        elif (
            matching.fits(replace(selection.cards, ref=None), now, run.stand, anywhere=True, peek=True)
            is not False
        ):
            cards.append(now)
    return [] if selection.whole and len(cards) < len(pointed) else cards


def _still_qualifies(run: Performance, card: Placed) -> bool:
    wanted = run.link.effect.targets
    return not wanted or any(matching.fits(each.cards, card, run.stand) is not False for each in wanted)


def can_reach(run: Performance, action: Action, card: Placed) -> bool:
    kinds = [
        Lasting.UNAFFECTED,
        *([Lasting.EFFECT_INDESTRUCTIBLE] if action.verb is Verb.DESTROY else []),
    ]
    for kind in kinds if card.zone in ON_FIELD else ():
        for force, truth in in_force.shields(run.stand, kind, card):
            if truth and not force.modifier.optional:
                run.reasons.append(because_of(force, "resolve.unaffected", kind.value, card))
                return False
    if action.verb is Verb.DESTROY and card.zone in ON_FIELD:
        for force, truth in in_force.shields(run.stand, Lasting.EFFECT_SUBSTITUTE, card):
            if substitutes.can_pay(run.state, force, card) is False:
                continue
            spared = truth and not force.modifier.optional
            run.reasons.append(
                because_of(
                    force, "resolve.unaffected", "effect_indestructible" if spared else "may_apply", card
                )
            )
            if spared:
                run.state = substitutes.pay(run.state, force, card)
                return False
    return action.verb is Verb.APPLY or eligibility.allows(action, card, run.stand) is not False
