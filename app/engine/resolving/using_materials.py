"""The materials or Tributes of a monster that an effect summons."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.happening import Cause
from app.effects.selection import Measure, Ref, Selection
from app.effects.terms import SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import concessions, eligibility, materials, pipeline
from app.engine.actions.proposals import DESTINATIONS, Moving
from app.engine.continuous import restrictions
from app.engine.duel.cards import stand_in
from app.engine.duel.truth import Truth
from app.engine.queries import matching
from app.engine.queries.found import Found
from app.engine.queries.measures import measure_card
from app.engine.resolving import decisions
from app.engine.resolving.choosing import Taken, act_on, choose
from app.engine.resolving.performance import Performance
from app.engine.situation import CardId, Placed

_MOST_MATERIALS = 60


def _is_barred(run: Performance, action: Action, wanted: Selection, monsters: Taken) -> bool:
    """Whether a card that the text names as the material cannot be one, whichever monster is made."""
    named = run.stand.referents(wanted.cards.ref) if wanted.cards.ref in (Ref.THIS, Ref.TARGET) else None
    made = [*monsters.sure, *monsters.maybe] or [stand_in(run.link.seat, Zone.EXTRA)]
    method = action.method or SummonMethod.XYZ
    return any(
        all(restrictions.barred_as_material(run.state, card, monster, method) for monster in made)
        for card in named or ()
    )


def use_materials(run: Performance, action: Action, monsters: Taken) -> bool:
    """False if the monster cannot be made any more."""
    wanted = materials.used_by(action)
    if wanted is None:
        return True
    if _is_barred(run, action, wanted, monsters):
        return False
    if run.dry:
        run.dry.is_blind = True
        return run.dry.needs(materials.for_effect(action, run.stand))
    # Only an Xyz Monster is summoned "using" a card without the text naming the method.
    is_fusion = action.cards is not None and Tag.FUSION in action.cards.cards.tags
    attaches = action.method in (SummonMethod.XYZ, None) and action.materials_verb is None and not is_fusion
    usual = Verb.TRIBUTE if action.method is SummonMethod.RITUAL else Verb.SEND
    using = Action(verb=Verb.ATTACH if attaches else action.materials_verb or usual, span=action.span)
    monster = monsters.sure[0] if monsters.sure else None
    is_named = wanted.cards.ref in (Ref.THIS, Ref.TARGET)
    if (action.summons_properly or not is_named) and materials.for_effect(action, run.stand) is False:
        return False
    taken = choose(run, using, wanted) if is_named else _materials_taken(run, action, wanted, monster)
    doer = replace(run.doer, cause=Cause.MATERIAL, method=action.method)

    def spent_by(each: Performance, card: Placed) -> Verb:
        is_ritual = action.method is SummonMethod.RITUAL
        own_way = concessions.spent_by(each.state, card, monster) if monster and is_ritual else None
        return own_way or (usual if materials.goes_as_usual(card, action, each.stand) else using.verb)

    def use(each: Performance, cards: list[Placed]) -> Truth:
        host = monster.id if attaches and monster else None
        if host and action.transfers_materials:
            hand_over_materials(each, action, cards, host)
        verbs = [spent_by(each, card) for card in cards]
        batch = [
            Moving(it, DESTINATIONS[verb], verb, host=host) for it, verb in zip(cards, verbs, strict=True)
        ]
        each.state = pipeline.change(each.state, doer, *batch)
        return True

    previous, candidates = run.previous, run.candidates
    act_on(run, using, taken, use)
    run.previous, run.candidates = previous, candidates
    return True


def use_tributes(run: Performance, action: Action, monsters: Taken) -> None:
    """A Normal Summon by an effect still takes its Tributes."""
    needs = {eligibility.tributes_needed(card, run.stand) for card in (*monsters.sure, *monsters.maybe)}
    needs = needs or ({1, 2} if action.method is SummonMethod.TRIBUTE else {0})
    if run.dry or needs == {0}:
        return
    tributing = Action(verb=Verb.TRIBUTE, party=action.party, span=action.span)
    own = replace(materials.OWN_MONSTERS.cards, party=action.party)
    wanted = Selection(own, least=max(1, min(needs)), most=max(needs))
    taken = _tributes_taken(run, action, tributing, wanted, monsters.sure[0] if monsters.sure else None)
    doer = replace(run.doer, cause=Cause.MATERIAL, method=SummonMethod.TRIBUTE)

    def tribute(each: Performance, cards: list[Placed]) -> Truth:
        batch = (Moving(card, Zone.GRAVEYARD, Verb.TRIBUTE) for card in cards)
        each.state = pipeline.change(each.state, doer, *batch)
        return True

    previous, candidates = run.previous, run.candidates
    act_on(run, tributing, taken, tribute)
    run.previous, run.candidates = previous, candidates


def _tributes_taken(
    run: Performance, action: Action, tributing: Action, wanted: Selection, monster: Placed | None
) -> Taken:
    own = matching.find(wanted.cards, run.stand, peek=True).listed
    further = concessions.granted(run.state, monster, SummonMethod.TRIBUTE, own).further if monster else []
    if further and (given := decisions.given_cards(run, Found([*own, *further], [], False), wanted)):
        return Taken(given)
    taken = choose(run, tributing, wanted)
    if monster is None or eligibility.may_be_summoned_otherwise(action, monster, run.state):
        return Taken([], [*taken.sure, *taken.maybe, *further])
    return taken


def hand_over_materials(run: Performance, action: Action, cards: list[Placed], host: CardId) -> None:
    """Stand-ins take the place of those that are only counted."""
    for card in cards:
        listed = run.state.materials_of(card)
        for each in listed:
            run.state = run.state.with_card(replace(each, attached_to=host))
        count = measure_card(Measure.MATERIALS, card, run.stand).exactly
        if count is None:
            run.doubt(action, cards=frozenset({host}))
        for _ in range(min(count or 0, _MOST_MATERIALS) - len(listed)):
            run.state, _ = run.state.with_stand_in(replace(stand_in(card.seat, Zone.NONE), attached_to=host))


def _materials_taken(run: Performance, action: Action, wanted: Selection, monster: Placed | None) -> Taken:
    stand = run.stand
    pool = matching.find(wanted.cards, stand, peek=True).narrowed(
        lambda card: not (monster and card.id == monster.id) and not pipeline.protections(stand, card)
    )
    pool = pool.narrowed(lambda card: materials.can_be_spent(card, action, stand))
    if monster is None:
        return Taken([], pool.listed)
    further = concessions.granted(
        run.state, monster, action.method or SummonMethod.FUSION, pool.listed
    ).further
    pool = replace(pool, maybe=[*pool.maybe, *further])
    offered = {card.id: card for card in pool.listed}
    for choice in decisions.pending(run):
        cards = [offered[each] for each in choice.cards or () if each in offered]
        if (
            cards
            and len(cards) == len(choice.cards or ())
            and materials.make(cards, monster, action, stand) is not False
        ):
            decisions.use(run, choice)
            return Taken(cards)
    ways = materials.ways_to_make(pool.listed, monster, action, stand)
    if ways is not None and len(ways) == 1 and not pool.open:
        return Taken(list(ways[0]))
    useful = (
        pool.listed if ways is None or pool.open else list({it.id: it for way in ways for it in way}.values())
    )
    decisions.leave_open(run, action, [card.id for card in useful], wanted)
    return Taken([], useful)
