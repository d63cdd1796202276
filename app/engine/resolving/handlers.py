"""One handler for each verb."""

from collections.abc import Callable

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Measure, Ref
from app.effects.terms import Zone
from app.effects.verb import WEIGHTLESS, Verb
from app.engine.actions.proposals import DESTINATIONS, LP_VERBS
from app.engine.duel.truth import Truth
from app.engine.resolving import intervening, life_points, moving, picking, unknowns
from app.engine.resolving.lasting import start_modifiers
from app.engine.resolving.performance import Performance
from app.engine.resolving.proposing import SUMMONS
from app.engine.seating import team_of


def _attack_again(run: Performance, action: Action) -> Truth:
    cards = action.cards.cards if action.cards else None
    foes = action.onto.cards if action.onto else None
    again = Modifier(Lasting.ATTACKS_PER_TURN, cards, against=foes, duration=Duration.TURN)
    return start_modifiers(run, replace(action, verb=Verb.APPLY, modifiers=(again,)))


def _wears_its_fill(run: Performance, action: Action) -> bool:
    """ "You can only equip 1 monster at a time to this card"."""
    card = run.link.card
    permissions = card.known.reading.permissions if card.known and action.onto else ()
    limits = [it.amount.value for it in permissions if it.kind is Lasting.EQUIP_LIMIT and it.amount]
    limits += [action.at_most.value] if action.at_most else []
    worn = (it.known for it in run.state.in_zone(Zone.SPELL_TRAP) if it.equipped_to == card.id)
    return bool(limits) and sum(it is not None and it.card.is_monster for it in worn) >= min(limits)


def _equip(run: Performance, action: Action) -> Truth:
    done = not _wears_its_fill(run, action) and moving.move_cards(run, action)
    if done and action.modifiers:
        start_modifiers(run, replace(action, verb=Verb.APPLY, cards=action.onto))
    return done


def _special_summon(run: Performance, action: Action) -> Truth:
    """What the text makes of the monster holds from the moment that it arrives."""
    done, it = moving.move_cards(run, action), CardFilter(ref=Ref.PREVIOUS)
    traits = action.summoned_as
    made = (Modifier(Lasting.CHANGE_TRAITS, it, traits=traits, span=action.span),) if traits else ()
    if done and (made or action.modifiers) and not run.dry:
        previous, candidates = run.previous, run.candidates
        start_modifiers(run, Action(Verb.APPLY, modifiers=(*made, *action.modifiers), span=action.span))
        run.previous, run.candidates = previous, candidates
    return done


def _win(run: Performance, action: Action) -> Truth:
    run.state = replace(run.state, winner=run.state.winner or team_of(run.stand.seat_of(action.party)))
    return True


def _count(run: Performance, action: Action) -> Truth:
    """For the next step's "that many"."""
    run.figures.pop(Measure.SAME, None)
    if (number := run.amount(action.amount)) is not None:
        run.figures[Measure.SAME] = number
    return True


def do_nothing(run: Performance, _action: Action) -> Truth:
    return True


_MOVES = (
    *DESTINATIONS,
    *SUMMONS,
    Verb.SET,
    Verb.PLACE,
    Verb.ADD_COUNTER,
    Verb.CHANGE_POSITION,
    Verb.TAKE_CONTROL,
    Verb.SWITCH_CONTROL,
)
_STEERS = (Verb.NEGATE_ATTACK, Verb.END_BATTLE_PHASE, Verb.REDIRECT_ATTACK, Verb.CALCULATE_DAMAGE)
Handler = Callable[[Performance, Action], Truth]
SIMPLE_HANDLERS: dict[Verb, Handler] = {
    **dict.fromkeys(Verb, intervening.anything),  # a verb with no handler of its own puts everything in doubt
    **dict.fromkeys(_MOVES, moving.move_cards),
    **dict.fromkeys((Verb.DETACH, Verb.REMOVE_COUNTER), moving.spend_from_cards),
    **dict.fromkeys(LP_VERBS, life_points.change_lp),
    **dict.fromkeys(_STEERS, intervening.steer_attack),
    **dict.fromkeys((Verb.CHOOSE, Verb.REVEAL, Verb.EXCAVATE), picking.single_out),
    **dict.fromkeys((Verb.NEGATE_ACTIVATION, Verb.NEGATE_EFFECT), intervening.negate_link),
    **dict.fromkeys(WEIGHTLESS, do_nothing),
    **dict.fromkeys((Verb.MOVE, Verb.UNEQUIP), picking.rearrange),
    **dict.fromkeys((Verb.END_PHASE, Verb.END_TURN), intervening.end_phase),
    **dict.fromkeys((Verb.TOSS_COIN, Verb.CALL_COIN), unknowns.toss),
    Verb.ROLL_DIE: unknowns.roll,
    Verb.DECLARE: unknowns.declare,
    Verb.SET_LP: life_points.set_lp,
    Verb.RETARGET: intervening.retarget,
    Verb.DRAW: picking.draw,
    Verb.SPECIAL_SUMMON: _special_summon,
    Verb.EQUIP: _equip,
    Verb.APPLY: start_modifiers,
    Verb.ATTACK_AGAIN: _attack_again,
    Verb.NEGATE_SUMMON: intervening.negate_summon,
    Verb.REPLACE_EFFECT: intervening.replace_effect,
    Verb.WIN: _win,
    Verb.COUNT: _count,
}
