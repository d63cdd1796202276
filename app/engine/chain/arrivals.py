"""Monsters that a resolving link brings: Tokens, unlisted ones, and what they are made from."""

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.action import Action
from app.effects.happening import Cause
from app.effects.selection import CardFilter, Measure, Ref, Selection
from app.effects.terms import SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.activation import eligibility, feasibility
from app.engine.activation.eligibility import DESTINATIONS
from app.engine.board.truth import Truth
from app.engine.chain.choosing import choose
from app.engine.chain.performance import SUMMONS, Performance, leave_open
from app.engine.play import changes
from app.engine.situation import Placed, Traits


def described(card: Placed, printed: CardFilter) -> Placed:
    """A Token or Trap Monster, with the stats that the effect gives it unless the situation has its own."""
    numbers = {bound.measure: bound.amount.value for bound in printed.bounds if bound.amount.of is None}
    traits = Traits(
        kind=CardKind.MONSTER,
        attribute=min(printed.attributes, default=None),
        type=min(printed.types, default=None),
        level=numbers.get(Measure.LEVEL),
    )
    return replace(
        card,
        traits=traits if card.traits == Traits() else card.traits,
        atk=numbers.get(Measure.ATK) if card.atk is None else card.atk,
        defense=numbers.get(Measure.DEF) if card.defense is None else card.defense,
    )


def use_materials(run: Performance, action: Action) -> None:
    """Materials that the text singles out leave; any others are a choice that the situation does not give."""
    if action.materials is None and not (
        action.summons_properly and action.method is not SummonMethod.PENDULUM
    ):
        return
    named = action.materials and action.materials.cards.ref in (Ref.THIS, Ref.TARGET)
    cards = choose(run, action, action.materials) if named and action.materials else None
    if cards is None:
        leave_open(run, action)
        return
    # Only an Xyz Monster is summoned "using" a card without the text naming the method.
    attached = action.method in (SummonMethod.XYZ, None) and action.materials_verb is None
    to = Zone.NONE if attached else DESTINATIONS[action.materials_verb or Verb.SEND]
    for card in cards:
        run.state = changes.send(run.state, card, to, replace(run.doer, cause=Cause.MATERIAL))


def summon_unlisted(run: Performance, action: Action, selection: Selection) -> Truth:
    """Monsters surely arrive, even where the situation does not say which."""
    is_token = feasibility.makes_token(action)
    side = eligibility.receiver(action, run.stand)
    if feasibility.can_do(action, run.stand).truth is False:
        return False
    use_materials(run, action)
    spare = [card for card in run.state.in_zone(Zone.NONE) if is_token and card.token and not card.life]
    arrived = []
    for _ in range(selection.least):
        card = spare.pop(0) if spare else None
        if card is None:
            run.state, card = changes.unlisted_monster(run.state, side, token=is_token)
        card = described(card, selection.cards) if is_token else card
        method = action.method or SUMMONS[action.verb]
        run.state = changes.summon(run.state, card, method, run.doer, side, action.position)
        arrived.append(run.state.cards[card.id])
    run.note("chain.resolve", "summons_unlisted", None, action)
    run.previous = tuple(arrived)
    return True
