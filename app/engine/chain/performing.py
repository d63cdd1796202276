"""Doing what one link says, as far as the board and the text leave no choice."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import NEEDS_PREVIOUS, Action, Join, Modifier
from app.effects.happening import Happening
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Measure, Ref
from app.effects.terms import BACK_ROW, Party, Position, Window, Zone
from app.effects.verb import Verb
from app.engine.activation import bans, eligibility, feasibility
from app.engine.board import amounts, conditions
from app.engine.board.state import State, is_face_up
from app.engine.board.traits import has_tag
from app.engine.board.truth import Truth, any_of
from app.engine.chain.arrivals import described, summon_unlisted, use_materials
from app.engine.chain.choosing import can_reach, choose
from app.engine.chain.lasting import start_modifiers
from app.engine.chain.performance import SUMMONS, Performance, leave_open
from app.engine.combat import replay, windows
from app.engine.play import changes, facts
from app.engine.reasons import because, because_of
from app.engine.seating import TEAMS, team_of
from app.engine.situation import Negated, Placed

_NOT_APPLIED = frozenset({Verb.EITHER, Verb.COPY_EFFECT, Verb.REPLACE_EFFECT})
_LATER = (Join.THEN, Join.AFTER_THAT)


def _is_standing_tie(run: Performance, action: Action) -> bool:
    """ "When this card leaves the field, destroy that monster" is not done as the link resolves."""
    return bool(action.modifiers) and all(
        each.kind is Lasting.DESTROYED_WITH and each in run.link.effect.modifiers for each in action.modifiers
    )


def _is_inseparable(action: Action) -> bool:
    """ "A and B" is both or neither, unless B has an "if" or a "you can", or takes all there are."""
    sweeps = action.cards is not None and action.cards.every
    return action.join is Join.AND and not (action.conditions or action.optional or sweeps)


def _rides_on(failed: Action, action: Action) -> bool:
    """Whether a later sentence is only about the card that a failed summon or equip would have brought."""
    named = (action.cards and action.cards.cards, *(each.cards for each in action.modifiers))
    refs = {cards.ref for cards in named if cards}
    if failed.verb is Verb.EQUIP:
        return Ref.EQUIPPED in refs
    is_rider = failed.verb in SUMMONS and (action.verb is Verb.APPLY or action.delayed)
    return is_rider and bool(refs) and refs <= {Ref.PREVIOUS, failed.cards and failed.cards.cards.ref}


def perform(run: Performance, actions: tuple[Action, ...]) -> Truth:
    """Whether any of them was done."""
    results: list[Truth] = []
    last: Truth = True
    tied, dropped = False, None
    failed: Action | None = None
    for index, action in enumerate(actions):
        tied = _is_standing_tie(run, action) or (tied and action.join in NEEDS_PREVIOUS)
        if action.verb is Verb.OTHER or tied:
            continue
        if last is False and action.join in NEEDS_PREVIOUS:
            run.note("resolve.conjunction", "needs_previous", None, action)
            dropped = action.span if action.verb is Verb.APPLY else None
            continue
        if failed is not None and _rides_on(failed, action):
            continue
        if dropped and action.span == dropped:  # the rest of one lasting clause
            continue
        if last is None and action.join in NEEDS_PREVIOUS:
            leave_open(run, action)
            continue
        if action.join in _LATER:
            run.state = run.state.later()
        if last is False and action.join is not Join.FIRST:
            run.note("resolve.conjunction", "independent", None, action)
        partner = next((each for each in actions[index + 1 : index + 2] if _is_inseparable(each)), None)
        before = run.state
        last = step(run, action)
        if last and partner and step(run.rehearsal(), partner) is False:
            run.state, last = before, False
            run.note("resolve.conjunction", "both_or_neither", None, action)
        run.state = replay.watch(run.state)
        results.append(last)
        failed = action if last is False else None
    return any_of(results) if results else True


def step(run: Performance, action: Action) -> Truth:
    applies = conditions.all_hold(action.conditions, run.stand)
    if applies is False:
        return False
    if action.delayed and _is_due(run.state, action):
        action = replace(action, delayed=False, delayed_to=None)
    if action.delayed_to is not None:
        run.state = replace(run.state, delayed=(*run.state.delayed, (run.link, action)))
    if action.delayed or action.delayed_to is not None:
        return True
    if action.verb is Verb.EITHER and applies and not action.optional:
        possible = [
            each for each in action.alternatives if feasibility.can_choose(each, run.stand).truth is not False
        ]
        if len(possible) == 1:
            return perform(run, (replace(possible[0], join=Join.FIRST), *possible[0].followed_by))
    if applies is None or action.optional or action.verb in _NOT_APPLIED:
        if applies is None and action.verb is Verb.SPECIAL_SUMMON and _has_lost_this_card(run, action):
            return False
        if feasibility.can_do(action, run.stand).truth is False:
            return False
        leave_open(run, action)
        return True if applies and not action.optional else None
    return _do(run, action)


def _is_due(state: State, action: Action) -> bool:
    """The "next attack" is the one under way, until its Damage Step."""
    if action.delayed_to is Window.DECLARATION:
        return state.battle is not None and not state.in_damage_step
    return action.delayed_to is not None and action.delayed_to is state.window


def _has_lost_this_card(run: Performance, action: Action) -> bool:
    cards = action.cards
    return cards is not None and cards.cards.ref is Ref.THIS and choose(run, action, cards) == []


def _do(run: Performance, action: Action) -> Truth:
    verb = action.verb
    if verb in changes.LP_VERBS:
        return _change_lp(run, action)
    if verb in (Verb.NEGATE_ACTIVATION, Verb.NEGATE_EFFECT):
        return _negate_link(run, action)
    if verb is Verb.APPLY:
        return start_modifiers(run, action)
    if verb in (Verb.NEGATE_ATTACK, Verb.END_BATTLE_PHASE, Verb.REDIRECT_ATTACK, Verb.CALCULATE_DAMAGE):
        return _steer_attack(run, action)
    if verb is Verb.NEGATE_SUMMON:
        return _negate_summon(run)
    if verb is Verb.DRAW:
        if feasibility.can_do(action, run.stand).ban:
            return False
        _add_unlisted(run, action.party, Happening.DRAWN)
    if verb is Verb.ATTACK_AGAIN:
        again = Modifier(
            Lasting.ATTACKS_PER_TURN, action.cards.cards if action.cards else None, duration=Duration.TURN
        )
        return start_modifiers(run, replace(action, verb=Verb.APPLY, modifiers=(again,)))
    if verb is Verb.WIN:
        run.state = replace(run.state, winner=run.state.winner or team_of(run.link.seat))
    if action.cards is None or verb is Verb.DRAW:
        run.previous = None
        return True
    if feasibility.makes_token(action):
        return summon_unlisted(run, action, action.cards)
    cards = choose(run, action, action.cards)
    if cards is None and verb is Verb.ADD_TO_HAND and _is_from_deck(run, action.cards.cards):
        if feasibility.can_do(action, run.stand).ban:
            return False
        _add_unlisted(run, action.party)
    if cards is None:
        return summon_unlisted(run, action, action.cards) if verb in SUMMONS else leave_open(run, action)
    if cards and verb is Verb.SPECIAL_SUMMON:
        use_materials(run, action)
    run.before_move = replace(run.stand, previous=tuple(cards))
    done = [card for card in cards if _do_to(run, action, card)]
    run.previous = tuple(run.state.cards[card.id] for card in done)
    run.handled |= {card.id for card in done}
    if done and verb is Verb.EQUIP and action.modifiers:
        start_modifiers(run, replace(action, verb=Verb.APPLY, cards=action.onto))
    return bool(done)


def _is_from_deck(run: Performance, cards: CardFilter) -> bool:
    if cards.ref is Ref.PREVIOUS:
        return any(each.verb is Verb.EXCAVATE for each in run.link.effect.actions)
    return cards.zones == {Zone.DECK}


def _add_unlisted(run: Performance, party: Party, *happenings: Happening) -> None:
    for each in (Party.YOU, Party.OPPONENT) if party is Party.BOTH else (party,):
        run.state = changes.add_unlisted(run.state, run.stand.seat_of(each), run.doer, *happenings)


def _do_to(run: Performance, action: Action, card: Placed) -> bool:
    state, doer, verb = run.state, run.doer, action.verb
    side = eligibility.receiver(action, run.stand)
    if verb in eligibility.DESTINATIONS:
        to = eligibility.DESTINATIONS[verb]
        if card.zone is to:  # from one hand to the other is not followed
            changes_hands = action.cards is not None and action.cards.cards.zones == {Zone.HAND}
            return changes_hands and bool(leave_open(run, action))
        state = changes.send(state, card, action.to or to, doer, verb)
        if verb is Verb.DESTROY:
            run.reasons += (
                [because("resolve.destroy", "not_negated", card)] if _is_on_chain(run, card) else []
            )
    elif verb in SUMMONS:
        state = changes.summon(state, card, action.method or SUMMONS[verb], doer, side, action.position)
        for traits in (each.traits for each in action.modifiers if each.traits):
            state = state.with_card(described(state.cards[card.id], traits))
    elif verb in (Verb.ADD_COUNTER, Verb.REMOVE_COUNTER, Verb.DETACH):
        return _recount(run, action, card)
    elif verb is Verb.CHANGE_POSITION:
        other = Position.DEFENSE if card.position is Position.ATTACK else Position.ATTACK
        state = changes.turn(state, card, action.position or other, doer)
        if action.mutes_flips and has_tag(card, Tag.FLIP):
            state = replace(state, waiting=run.state.waiting)
    elif verb is Verb.TAKE_CONTROL:
        state = changes.move(state, card, Zone.MONSTER, doer, seat=run.stand.seat_of(action.party))
    elif verb is Verb.SWITCH_CONTROL:
        state = changes.move(state, card, Zone.MONSTER, doer, seat=state.duel.seating.facing(card.seat))
    elif verb in (Verb.SET, Verb.PLACE):
        position = Position.SET if verb is Verb.SET else Position.FACE_UP
        if verb is Verb.SET and card.zone in BACK_ROW:
            state = state.with_card(replace(card, position=position, set_this_turn=True))
        else:
            state = changes.move(
                state, card, action.to or Zone.SPELL_TRAP, doer, seat=side, position=position
            )
    elif verb is Verb.EQUIP:
        return _equip(run, action, card)
    if state is not run.state:
        applied = because("chain.resolve", "applied", card, action.span, run.link.printed_on, verb=verb.value)
        run.reasons.append(applied)
    run.state = state
    return True


def _recount(run: Performance, action: Action, card: Placed) -> bool:
    """Materials and counters change where the situation gives their number; else they stay unknown."""
    amount = amounts.value_of(action.amount, run.stand).exactly if action.amount else None
    name = action.amount.counter if action.amount else None
    if action.verb is Verb.DETACH:
        left = None if card.materials is None or amount is None else max(0, card.materials - amount)
        card = replace(card, materials=left)
    elif amount is not None and name and card.counters is None and card.id in run.state.arrived:
        card = replace(card, counters={name: amount} if action.verb is Verb.ADD_COUNTER else None)
    elif card.counters is None or amount is None or not name:
        card = replace(card, counters=None)
    else:
        change = amount if action.verb is Verb.ADD_COUNTER else -amount
        card = replace(card, counters={**card.counters, name: max(0, card.counters.get(name, 0) + change)})
    run.state = run.state.with_card(card)
    return True


def _is_on_chain(run: Performance, card: Placed) -> bool:
    return any(link.card.id == card.id and link.number < run.link.number for link in run.state.chain)


def _equip(run: Performance, action: Action, card: Placed) -> bool:
    wearers = choose(run, action, action.onto) if action.onto else list(run.link.targets or ()) or None
    if wearers is None:
        return bool(leave_open(run, action))
    wearer = next((each for each in wearers if is_face_up(each) and run.state.current(each)), None)
    if wearer is None:
        return False
    if card.zone is not Zone.SPELL_TRAP:
        run.state = changes.move(
            run.state, card, Zone.SPELL_TRAP, run.doer, None, run.link.seat, Position.FACE_UP
        )
    run.state = run.state.with_card(replace(run.state.cards[card.id], equipped_to=wearer.id))
    return True


def _party_meant(run: Performance, party: Party) -> Party:
    """ "Its controller" is known where the link has just one target."""
    if party not in (Party.CONTROLLER, Party.OWNER):
        return party
    if run.link.targets is None or len(run.link.targets) != 1:
        return Party.ANY
    target = run.state.current(run.link.targets[0]) or run.link.targets[0]
    seat = target.owner if party is Party.OWNER else target.seat
    return Party.YOU if run.stand.on_side(Party.YOU, seat) else Party.OPPONENT


def _change_lp(run: Performance, action: Action) -> Truth:
    sign, happening = changes.LP_VERBS[action.verb]
    amount = amounts.value_of(action.amount, run.stand_for(action.amount)).exactly if action.amount else None
    if amount is None and action.amount and action.amount.measure is Measure.BATTLE_DAMAGE:
        amount = run.damage_taken
    if action.amount and action.amount.measure is Measure.JUST_LOST:
        amount = run.atk_lost
    party = _party_meant(run, action.party)
    if amount is None or party is Party.ANY:
        return leave_open(run, action)
    for team in TEAMS:
        if run.stand.on_side(party, team):
            run.state = changes.change_lp(run.state, team, sign * amount, happening, run.doer)
            run.reasons.append(because("chain.resolve", "lp_changed", team=team, amount=sign * amount))
    if action.verb is Verb.DAMAGE and action.party is Party.YOU:
        run.damage_taken = amount
    return amount > 0


def _negate_link(run: Performance, action: Action) -> Truth:
    below = run.stand.answered
    if below is None or below.negated:
        return False
    if shield := bans.cannot_be_negated(run.state, below):
        run.reasons.append(because_of(shield, "resolve.unaffected", "cannot_be_negated", below.card))
        return False
    card = run.state.current(below.card)
    if card is not None and not can_reach(run, action, card):
        return False
    what = Negated.ACTIVATION if action.verb is Verb.NEGATE_ACTIVATION else Negated.EFFECT
    run.state = mark_negated(run.state, below.number, what, run.link.card)
    run.previous = (below.card,)
    return True


def _negate_summon(run: Performance) -> Truth:
    attempt = run.state.attempt
    if attempt is None or attempt.card is None:
        return False
    run.previous = (attempt.card,)
    run.state = replace(run.state, attempt=replace(attempt, sure=False))
    return True


def _steer_attack(run: Performance, action: Action) -> Truth:
    state, attack = run.state, run.state.battle
    if attack is None or (state.in_damage_step and action.verb is not Verb.CALCULATE_DAMAGE):
        return action.verb is Verb.END_BATTLE_PHASE
    if action.verb is Verb.END_BATTLE_PHASE:
        run.state = replay.stop(state, because("attack.stopped", "phase_ended", attack.attacker))
        return True
    if not can_reach(run, action, attack.attacker):
        return False
    if action.verb is Verb.NEGATE_ATTACK:
        run.state, run.previous = facts.negate_attack(state, run.doer), (attack.attacker,)
        return True
    targets = choose(run, action, action.cards) if action.cards else []
    if targets is None or (action.cards and not targets):
        return targets is None and leave_open(run, action)
    target = next(
        (card for card in targets if card.id != attack.attacker.id and card.zone is Zone.MONSTER), None
    )
    steer = facts.redirect if action.verb is Verb.REDIRECT_ATTACK else windows.force_calculation
    run.state = steer(state, target)
    return True


def mark_negated(state: State, number: int, what: Negated, by: Placed | None) -> State:
    chain = tuple(
        replace(link, negated=what, negated_by=by) if link.number == number else link for link in state.chain
    )
    return replace(state, chain=chain)
