"""Starting what a resolving link leaves in force."""

from msgspec.structs import replace

from app.effects.action import Action, Join, Modifier
from app.effects.effect import Topic
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, CardFilter, Mark, Measure, Ref, Selection
from app.effects.terms import Party, Position, Zone
from app.effects.verb import Verb
from app.engine.actions import eligibility, pipeline, settling
from app.engine.actions.lasting import pin
from app.engine.continuous import in_force, negation, properties, stats
from app.engine.continuous.standing import names_one_card
from app.engine.duel import tally
from app.engine.duel.cards import is_listed, is_same
from app.engine.duel.records import Delayed, InForce
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of
from app.engine.queries import matching, measures, pools
from app.engine.resolving.choosing import act_on, choose
from app.engine.resolving.performance import Performance
from app.engine.situation import Placed

_FIXED_AS_IT_BEGINS = frozenset({*stats.KINDS, *negation.KINDS})
_BATTLERS = frozenset({Ref.THEIR_BATTLER, Ref.YOUR_BATTLER, Ref.ATTACKER, Ref.ATTACK_TARGET})
_IN_BATTLE = frozenset({Mark.BATTLING, Mark.BATTLING_THIS, Mark.ATTACKING, Mark.BEING_ATTACKED})
_NEVER_STACK = (Lasting.NO_BATTLE_DAMAGE, Lasting.HALF_DAMAGE, Lasting.DOUBLE_DAMAGE)
_PROTECTIONS = (Lasting.BATTLE_INDESTRUCTIBLE, Lasting.EFFECT_INDESTRUCTIBLE, Lasting.NO_BATTLE_DAMAGE)
_NO_MATTER_IN_BATTLE = (Lasting.OTHER, Lasting.CANNOT, Lasting.SKIP)


def _awaits_a_battle(modifier: Modifier) -> bool:
    """ "This turn, if it battles, that opponent's monster ..." falls on whichever monster that will be."""
    cards = modifier.cards
    if cards is None or not modifier.conditions or modifier.duration is not Duration.TURN:
        return False
    return cards.ref in _BATTLERS or (cards.ref is None and not cards.marks.isdisjoint(_IN_BATTLE))


def _selection(modifier: Modifier, action: Action) -> Selection | None:
    """The cards that it falls on now; None if it goes on taking in whatever fits."""
    wanted = modifier.cards
    if wanted is None or _awaits_a_battle(modifier):
        return None
    is_fixed = modifier.kind in _FIXED_AS_IT_BEGINS and not modifier.goes_on_negating
    if not (pools.points_at_cards(wanted) or action.cards or is_fixed):
        return None
    return action.cards or Selection(cards=wanted, every=True, strict=modifier.kind is Lasting.NEGATED)


def start_modifiers(run: Performance, action: Action) -> Truth:
    if run.dry:
        return _would_change_something(run, action)
    previous, candidates = run.previous, run.candidates
    started: list[Truth] = []
    for modifier in action.modifiers:
        if (
            started
            and action.cards
            and not pools.points_at_cards(action.cards.cards)
            and not action.cards.every
        ):
            action = replace(
                action, cards=Selection(cards=CardFilter(ref=Ref.PREVIOUS))
            )  # they are chosen once
        elif started:
            run.previous, run.candidates = previous, candidates
        started.append(_start(run, modifier, action))
    return any_of(started or [True])


def _would_change_something(run: Performance, action: Action) -> bool:
    """A dry run keeps the continuous effects as they are, so it goes only as far as choosing the cards."""
    modifiers = action.modifiers
    if modifiers and all(each.kind is Lasting.GAIN and run.amount(each.amount) == 0 for each in modifiers):
        return False
    if modifiers and all(_applies_already(run, each) for each in modifiers):
        return False
    selections = [action.cards] if action.cards else [_cards_needed(each, action) for each in modifiers]
    if not selections or None in selections or selections[0] is None:
        return True
    taken = choose(run, action, selections[0])
    changed = [it for it in taken.sure if not selections[0].every or it not in (run.link.targets or ())]
    is_whole = not selections[0].every or run.state.shows_all((Zone.MONSTER,))
    if changed and is_whole and all(_copies_what_it_has(run, action, it) for it in changed):
        return False
    run.previous = tuple(taken.sure) or None
    return bool(taken.sure or taken.count)


def _copies_what_it_has(run: Performance, action: Action, card: Placed) -> bool:
    """No monster is given the Level or Rank of a target that has the same one."""
    others = tuple(it for it in run.link.targets or () if it.id != card.id)
    if len(others) != 1 or len(run.link.effect.actions) != 1:
        return False
    stand = replace(run.stand, targets=others, affected=card)
    return all(
        it.kind is Lasting.BECOME
        and it.stats <= {Measure.LEVEL, Measure.RANK}
        and it.amount is not None
        and _leaves_it_so(run, it, card, matching.value_of(it.amount, stand).exactly)
        for it in action.modifiers
    )


def _applies_already(run: Performance, modifier: Modifier) -> bool:
    """A change to battle damage does not stack, so the very same one cannot be started again."""
    is_for_a_player = not names_one_card(modifier) and not modifier.conditions and modifier.times is None
    return (modifier.kind in _NEVER_STACK and is_for_a_player) and any(
        force.lingers
        and force.sure
        and force.modifier == modifier
        and (force.seat == run.link.seat or modifier.party in (Party.ANY, Party.BOTH))
        for force in in_force.applying(run.state, modifier.kind)
    )


def _cards_needed(modifier: Modifier, action: Action) -> Selection | None:
    """A change to "all monsters you control" needs one to fall on."""
    is_plain = modifier.cards is not None and not (modifier.cards.marks or modifier.conditions)
    changes = modifier.kind in (*stats.KINDS, Lasting.NEGATED)
    return _selection(modifier, action) if is_plain and changes else None


def _force(run: Performance, modifier: Modifier) -> InForce:
    stand = run.stand
    if (
        modifier.duration is Duration.DAMAGE_STEP
        and modifier.conditions
        and run.state.attack
        and not run.battle
    ):
        modifier = replace(
            modifier, duration=Duration.BATTLE_PHASE
        )  # this attack is over: it is for the next
    force = replace(InForce.of_link(modifier, run.link), source=stand.card, previous=run.previous)
    if modifier.kind in properties.KINDS and modifier.traits:
        return replace(force, modifier=replace(modifier, traits=properties.spelt_out(modifier.traits, stand)))
    if modifier.kind is Lasting.COPIES_EFFECTS:
        named = modifier.against.ref if modifier.against else None
        models = stand.referents(named) if named else stand.targets or stand.paid
        if models and is_same(models[0], stand.card):  # the step before changed this card's own name
            models = stand.targets or stand.paid
        return replace(force, copied=models[0] if models and len(models) == 1 else None)
    if modifier.kind is Lasting.NEGATE_SAME_NAME and run.link.declares:
        return replace(
            force, modifier=replace(modifier, cards=CardFilter(names=frozenset({run.link.declares})))
        )
    return force


def _start(run: Performance, modifier: Modifier, action: Action) -> Truth:
    force = _force(run, modifier)
    if modifier.kind is Lasting.REMAINS and modifier.moment:
        ending = Action(verb=Verb.DESTROY, cards=Selection(cards=THIS_CARD), span=modifier.span)
        due = run.state.deadline(modifier.moment, run.link.seat)
        run.state = replace(
            run.state, delayed=(*run.state.delayed, Delayed(link=run.link, action=ending, due=due))
        )
    is_named = modifier.kind is Lasting.NEGATE_SAME_NAME and run.link.declares
    selection = None if is_named else _selection(modifier, action)
    is_its_own = modifier in run.link.effect.modifiers  # It applies from the card, for as long as that stays.
    if selection is None and _applies_already(run, modifier):
        return False
    if selection is None:
        run.state = run.state if is_its_own else run.state.lingered(force)
        run.note("chain.resolve", "lasts", None, action)
        return True
    taken = choose(run, action, selection)
    if any(not is_listed(card.id) for card in taken.sure):  # a stand-in may be any of the candidates
        taken = replace(taken, maybe=[*taken.maybe, *run.candidates])
    if taken.open and not taken.sure:
        _on_unlisted_cards(run, force, action)
    return act_on(run, action, taken, lambda each, cards: _fall_on(each, force, cards, action, is_its_own))


def _on_unlisted_cards(run: Performance, force: InForce, action: Action) -> None:
    kind = force.modifier.kind
    if kind is Lasting.NEGATE_SAME_NAME:
        run.state = run.state.lingered(replace(force, sure=False))
    is_unknown = not (run.link.could_target or run.candidates) and kind not in _NO_MATTER_IN_BATTLE
    run.doubt(action, topics=frozenset({Topic.BATTLE} if is_unknown else ()))


def _was_targeted_while_set(run: Performance, card: Placed) -> bool:
    allows_it = not any(it.cards.face_up for it in run.link.effect.targets)
    return allows_it and any(
        is_same(it, card) and it.position is Position.SET for it in run.link.targets or ()
    )


def _needs_it_face_up(run: Performance, modifier: Modifier, card: Placed) -> bool:
    """A Set Spell or Trap can still be kept from being activated, or be marked for banishment."""
    if modifier.kind in _PROTECTIONS and _was_targeted_while_set(run, card):
        return False
    if modifier.kind is Lasting.POSITION_LOCKED and modifier.cards and modifier.cards.ref is Ref.PREVIOUS:
        return False  # It was the step before that turned it face-down.
    return card.zone is not Zone.BANISHED and (
        card.zone is Zone.MONSTER or modifier.kind in _FIXED_AS_IT_BEGINS
    )


def _is_so_already(run: Performance, force: InForce, card: Placed, is_its_own: bool) -> bool:
    """A one-off negation passes over a negated card, and a number that cannot move has not been changed."""
    modifier, stand = force.modifier, run.stand
    if modifier.kind is Lasting.NEGATED:
        negators = [it for it, truth in stand.sheet.negating(card) if truth and not it.lingers]
        return bool(negators) and not is_its_own and modifier.duration is not Duration.SOURCE
    is_needed = run.next_step is not None and run.next_step.join is not Join.AND
    return is_needed and _leaves_it_so(run, modifier, card, run.amount(modifier.amount, card))


def _leaves_it_so(run: Performance, modifier: Modifier, card: Placed, amount: int | None) -> bool:
    if amount is None or not modifier.stats:
        return False
    now = {measures.measure_card(stat, card, run.stand).exactly for stat in modifier.stats}
    if modifier.kind is Lasting.GAIN:
        return amount < 0 and now == {1 if Measure.LEVEL in modifier.stats else 0}
    return modifier.kind is Lasting.BECOME and now == {amount}


def _is_a_term_of_its_summon(run: Performance, modifier: Modifier, card: Placed) -> bool:
    """ "Summon it, but it cannot attack" holds from its arrival, before its own immunity does."""
    has_just_come = card.id in run.handled and card.since == run.state.beat and card.summoned_this_turn
    return has_just_come and modifier.kind in (Lasting.CANNOT_ATTACK, Lasting.CANNOT_ATTACK_DIRECTLY)


def _fall_on(
    run: Performance, force: InForce, cards: list[Placed], action: Action, is_its_own: bool
) -> Truth:
    modifier, stand = force.modifier, run.stand
    by_name = modifier.kind is Lasting.NEGATE_SAME_NAME
    reached: list[tuple[Placed, bool]] = []
    for card in cards:
        shields = (
            []
            if by_name or _is_a_term_of_its_summon(run, modifier, card)
            else pipeline.protections(stand, card)
        )
        if shields:
            run.reasons.append(pipeline.why_spared(*shields[0], card))
        elif card.position is Position.SET and not by_name and _needs_it_face_up(run, modifier, card):
            run.note("resolve.target", "face_down", card, action)
            continue
        if _is_so_already(run, force, card, is_its_own):
            run.note("resolve.no-change", "", card, action)
            continue
        is_short = modifier.exact and not eligibility.has_enough_to_lose(modifier, card, stand)
        if not in_force.surely(shields) and not is_short:
            reached.append((card, not shields))
    if not reached:
        return False
    affected = tuple(card for card, _ in reached)
    on_itself = modifier.cards is not None and modifier.cards.ref is Ref.THIS
    # Its amount may go by the cards of the step before, and is not known if they are not.
    run.previous = affected if modifier.cards and modifier.cards.ref is Ref.PREVIOUS else force.previous
    for is_sure in () if is_its_own else {sure for _, sure in reached}:
        started = replace(
            force, affected=tuple(card for card, sure in reached if sure is is_sure), sure=is_sure
        )
        if modifier.kind in stats.KINDS:
            _change_stats(run, started, action)
        else:
            run.state = run.state.lingered(started)
    if modifier.kind is Lasting.NEGATED:  # the next step already sees the printed numbers
        run.state = settling.drop_terms_of_summons(settling.wipe_own_boosts(run.state))
    run.previous = force.previous if on_itself and force.previous else affected
    run.note("chain.resolve", "lasts", None, action)
    if modifier.duration is Duration.TURN:
        run.note("turn.duration", "this_turn", None, action)
    return True


def _change_stats(run: Performance, force: InForce, action: Action) -> None:
    """An activated effect works out its numbers once, as it resolves, and for all its cards at one time."""
    modifier, cards = force.modifier, force.affected or ()
    before = _total_atk(run, cards)
    started: list[InForce] = []
    for card in cards:
        amount = run.amount(modifier.amount, card)
        if modifier.amount and amount is None and not tally.scales_original(force):
            run.note("chain.resolve", "not_applied", None, action)
        is_relative = modifier.kind in (Lasting.GAIN, Lasting.BECOME_ORIGINAL)
        if is_relative or modifier.conditions or modifier.stats.isdisjoint(tally.STATS):
            changes = [replace(force, affected=(card,), value=amount)]
        else:
            changes = _fixed_stats(run, force, card, amount)
        started += (replace(it, in_vain=_leaves_it_so(run, modifier, card, amount)) for it in changes)
    for each in started:
        run.state = run.state.lingered(each)
    after = _total_atk(run, cards)
    if before is not None and after is not None and after != before:
        run.figures[Measure.JUST_LOST if after < before else Measure.JUST_GAINED] = abs(before - after)
        run.figures[Measure.SAME] = abs(before - after)


def _total_atk(run: Performance, cards: tuple[Placed, ...]) -> int | None:
    sheet = in_force.sheet_of(run.state)
    values = [sheet.stat(card, Measure.ATK).exactly for card in cards]
    return None if None in values else sum(filter(None, values))


def _before_it_applied(run: Performance, card: Placed) -> State:
    """A value given to a monster as it is summoned comes before any continuous gain."""
    if card.id not in run.handled or card.since != run.state.beat:
        return run.state
    sheet = in_force.sheet_of(run.state)
    kept = [it for it in sheet.changes_to(card) if it.force.lingers or it.kind is not Lasting.GAIN]
    adjustments = {**sheet.adjustments, (card.id, card.life): kept}
    return replace(run.state, frozen=replace(sheet, adjustments=adjustments, stats={}))


def _fixed_stats(run: Performance, force: InForce, card: Placed, amount: int | None) -> list[InForce]:
    kind, state = force.modifier.kind, _before_it_applied(run, card)
    sheet = in_force.sheet_of(state)
    now = [sheet.stat(card, stat).exactly for stat in tally.STATS]
    pins = []
    for stat, own, other in zip(tally.STATS, now, reversed(now), strict=True):
        if stat in force.modifier.stats or kind is Lasting.SWAP_STATS:
            values = {Lasting.BECOME: amount, Lasting.SCALE: tally.scaled(own, force)}
            pins.append(pin(state, card, stat, values.get(kind, other), force))
    return pins
