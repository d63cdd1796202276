"""The steps that pay for a summon are folded into it, as its materials."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.condition import Exists
from app.effects.history import Done
from app.effects.selection import (
    Amount,
    Bond,
    Bound,
    CardFilter,
    Measure,
    Ref,
    Relation,
    Selection,
)
from app.effects.terms import DECKS, Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.nouns.filters import (
    both,
    either,
    placed,
)
from app.reader.resolution.step import Step
from app.reader.resolution.summons import are_materials, with_materials

_HAND, _EXTRA, _MONSTER = (frozenset({zone}) for zone in (Zone.HAND, Zone.EXTRA, Zone.MONSTER))
_IN_YOUR_EXTRA_DECK = CardFilter(party=Party.YOU, zones=_EXTRA)


def made_from(spent: Action, step: Step) -> Step | None:
    """ "Send the materials listed on a Fusion Monster, then Special Summon that monster" is one summon."""
    if step.verb is not Verb.SPECIAL_SUMMON or not (step.cards and spent.cards):
        return None
    listing = next((tie.to for tie in spent.cards.cards.ties if tie.bond is Bond.MENTIONED_ON), None)
    if listing is None or listing.ref or step.cards.cards != both(listing, _IN_YOUR_EXTRA_DECK):
        return None
    made = replace(step, cards=Selection(replace(listing, zones=_EXTRA, party=Party.YOU)), join=spent.join)
    return replace(with_materials(made, (spent,)), summons_properly=True)


def mixed_ritual(earlier: Action, later: Action) -> Action | None:
    """ "Tribute monsters and/or banish some from your GY", beside a Ritual Summon, pays for it."""
    summon, price = (earlier, later) if later.verb is Verb.EITHER else (later, earlier)
    if summon.method is not SummonMethod.RITUAL or summon.materials or summon.cards is None:
        return None
    if len(price.alternatives) != 2 or price.alternatives[0].verb is not Verb.TRIBUTE:
        return None
    usual, further = (each.cards for each in price.alternatives)
    other = price.alternatives[1]
    if usual is None or further is None or not are_materials((other,)):
        return None
    if not further.total and not usual.total and other.verb is not Verb.BANISH:
        return None  # it is a step of its own, and the summon that follows names the Levels
    if usual.total:
        return either_step(*(_ritual_paid_with(summon, each) for each in price.alternatives))
    monster = summon.cards.cards
    by_level = [each for each in monster.bounds if each.measure is Measure.LEVEL and each.amount.of]
    level = Amount(1, Measure.LEVEL, CardFilter(ref=Ref.AFFECTED))
    total = further.total or (Bound(Measure.LEVEL, by_level[0].relation, level) if by_level else None)
    total = replace(total, amount=level) if total and total.amount.of else total
    cards = either([placed(usual.cards, _MONSTER, Party.YOU), further.cards])
    most = None if further.cards.names else further.most  # a name with no number is any number
    return replace(
        summon,
        cards=replace(
            summon.cards,
            cards=replace(monster, bounds=tuple(it for it in monster.bounds if it not in by_level)),
        ),
        materials=Selection(cards, most=None, total=total, span=price.span),
        further_materials=replace(further, most=most, every=False, total=None),
        materials_verb=other.verb,
        deck_place=other.deck_place,
        join=earlier.join,
    )


def _ritual_paid_with(summon: Action, price: Action) -> Action:
    """One of two whole prices. Where it names no total, Levels do not matter."""
    paid = with_placed_materials(with_materials(summon, (price,)))
    any_total = Bound(Measure.LEVEL, Relation.AT_LEAST, Amount(0))
    materials = paid.materials and replace(paid.materials, total=paid.materials.total or any_total)
    return replace(paid, materials=materials, materials_verb=price.verb)


def ritual_paid_for(announced: Action, step: Step) -> Action | None:
    """An announced Ritual Summon has its Tributes by now. "Then Ritual Summon" only adds their Levels."""
    is_ritual = announced.method is step.method is SummonMethod.RITUAL
    if not is_ritual or announced.materials is None or step.materials or step.cards is None:
        return None
    by_level = [it for it in step.cards.cards.bounds if it.measure is Measure.LEVEL and it.amount.of]
    if not by_level or step.cards.most != 1:
        return None
    total = Bound(Measure.LEVEL, by_level[0].relation, Amount(1, Measure.LEVEL, CardFilter(ref=Ref.AFFECTED)))
    paid_for = replace(announced, materials=replace(announced.materials, total=total))
    if announced.cards is None or not step.cards.cards.zones:
        return paid_for
    placed = replace(announced.cards.cards, zones=step.cards.cards.zones)
    return replace(paid_for, cards=replace(announced.cards, cards=placed))


def gives_materials(step: Step, actions: Sequence[Action]) -> bool:
    summons = [each for each in actions if each.method]
    if not summons or step.delayed or not are_materials((step,)):
        return False
    return step.as_material or (summons[-1].method is SummonMethod.RITUAL and not summons[-1].materials)


def with_more_materials(summon: Action, step: Step) -> Action | None:
    """With materials already named, it is a second way to make the same summon."""
    if not summon.method:
        return None
    wider = with_placed_materials(with_materials(summon, (step,)))
    if summon.materials is None or wider.materials is None:
        return wider
    cards = either([summon.materials.cards, wider.materials.cards])
    extended = replace(
        wider,
        materials=replace(summon.materials, cards=cards),
        further_materials=wider.materials,
        materials_verb=wider.materials_verb or summon.materials_verb,
        optional=False,
        conditions=step.conditions,
        span=step.span,
    )
    extended = _only_for_that_monster(extended)
    return either_step(summon, extended)


def either_step(first: Action, second: Action) -> Action:
    plain = replace(first, optional=False, conditions=(), join=Join.FIRST)
    return Action(
        Verb.EITHER,
        alternatives=(plain, replace(second, join=Join.FIRST)),
        join=first.join,
        optional=first.optional,
        conditions=first.conditions,
        span=first.span,
    )


def with_placed_materials(action: Action) -> Action:
    materials = action.materials
    if materials is None or action.verb is not Verb.SPECIAL_SUMMON:
        return action
    is_own = not materials.cards.zones or materials.cards.zones <= _HAND | DECKS
    cards = placed(materials.cards, _MONSTER, action.party if is_own else Party.ANY)
    if action.method is SummonMethod.RITUAL and cards.zones == _HAND | _MONSTER:
        cards = replace(cards, party=action.party)  # old texts: "from the field or your hand"
    return replace(action, materials=replace(materials, cards=cards))


def _only_for_that_monster(summon: Action) -> Action:
    """ "If Summoning a Dragon this way" is not yet so as the step begins: it says what may be summoned."""
    match summon.conditions:
        case (Exists(cards=wanted),) if summon.cards and any(
            past.done is Done.SUMMONED and past.this_way for past in wanted.history
        ):
            described = replace(wanted, ref=None, history=(), unseen=False)
            cards = replace(summon.cards, cards=both(summon.cards.cards, described))
            return replace(summon, cards=cards, conditions=())
    return summon
