"""What the events from earlier this turn used up, and what they left in force."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action, Modifier
from app.effects.effect import Effect, EffectKind, Part, Topic, Unread
from app.effects.happening import Cause, Happening
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Mark, Ref
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions.commit import ON_ARRIVAL
from app.engine.actions.proposals import DESTINATIONS
from app.engine.actions.told import ImpossibleEvent
from app.engine.chain import links
from app.engine.chain.activating import effects_meant
from app.engine.continuous import in_force, negation, properties, stats
from app.engine.duel.cards import has_tag, lives_in_extra_deck
from app.engine.duel.looks import makes_token
from app.engine.duel.reasons import because
from app.engine.duel.records import Doer, Doubt, InForce, Link, Occurrence, Use
from app.engine.duel.state import State
from app.engine.queries import matching
from app.engine.resolving.performance import Performance
from app.engine.resolving.steps import step
from app.engine.situation import Activate, Event, ImpossibleSituation, Move, Negated, Placed, Seat, Summon

_PERMISSIONS = frozenset({Lasting.ATTACKS_PER_TURN, Lasting.ATTACK_ALL, Lasting.DIRECT_ATTACK})
_OF_ONE_BATTLER = _PERMISSIONS | {Lasting.BATTLE_INDESTRUCTIBLE, Lasting.CANNOT_ATTACK, Lasting.PIERCING}
_FROM_EXTRA_DECK = (SummonMethod.FUSION, SummonMethod.SYNCHRO, SummonMethod.XYZ, SummonMethod.LINK)
_BEFORE_THE_EVENTS = -1  # a beat
_OVER_BY_NOW = (Duration.CHAIN,)
_OF_BATTLES = frozenset({Topic.BATTLE, Topic.ATTACK})
_KNOWN = (None, Ref.THIS, Ref.EQUIPPED)


def _effect_used_earlier(state: State, card: Placed, label: str | None) -> Effect | None:
    effects = effects_meant(state, card, label)
    effects = [effect for effect in effects if effect.kind is EffectKind.ACTIVATION] or effects
    if label is None and len({effect.family for effect in effects}) > 1:
        raise ImpossibleEvent(f"give `effect`: one of {', '.join(effect.label for effect in effects)}")
    return effects[0] if effects else None


def _remembered(state: State, done: Occurrence) -> State:
    return replace(state, history=(*state.history, replace(done, beat=_BEFORE_THE_EVENTS, last=False)))


def note_summon(
    state: State,
    card: Placed,
    method: SummonMethod | None,
    seat: Seat,
    origin: Zone | None,
    cause: Cause | None = None,
) -> State:
    if method in _FROM_EXTRA_DECK:
        origin = origin or Zone.EXTRA
    elif card.known and not lives_in_extra_deck(card) and not has_tag(card, Tag.PENDULUM):
        origin = origin or Zone.NONE  # wherever it was, it was not the Extra Deck
    arrived = replace(card, zone=Zone.MONSTER, seat=seat, position=Position.ATTACK, summoned=method)
    is_set = card.position is Position.SET and method is not None and method.broadly is SummonMethod.NORMAL
    happening = Happening.SET if is_set else Happening.SUMMONED
    done = Doer(cause, seat).did(
        happening, card=arrived, seat=seat, method=method, origin=origin, destination=Zone.MONSTER
    )
    return _remembered(state, done)


def battle_of(attacker: Placed) -> Occurrence:
    """One that the board tells of, with a monster that is not known."""
    done = Doer(seat=attacker.seat).did(Happening.BATTLES, card=attacker, seat=attacker.seat)
    return replace(done, beat=_BEFORE_THE_EVENTS, last=False)


def _cause_of(state: State, event: Summon) -> Cause | None:
    """A bare summon may be the result of any activation before it."""
    if event.by_effect:
        return Cause.EFFECT
    return None if any(use.link for use in state.uses) else Cause.RULE


def _summon(state: State, event: Summon) -> State:
    """What the card had used or been given before it came again is forgotten."""
    card = state.cards[event.card]
    seat = event.seat or card.seat
    if event.how.broadly is SummonMethod.NORMAL and not event.by_effect:
        state = replace(state, normal_summons=(*state.normal_summons, seat))
    if event.how is not SummonMethod.FLIP:
        uses = (
            replace(it, card=replace(card, life=-1)) if it.card.id == card.id and it.link else it
            for it in state.uses
        )
        lingering = (
            replace(it, affected=tuple(each for each in it.affected if each.id != card.id))
            if it.affected and it.link and it.link.card.id != card.id and it.previous is None
            else it
            for it in state.lingering
        )
        state = replace(state, uses=tuple(uses), lingering=tuple(lingering))
    is_told_closer = card.summoned is not None and card.summoned.broadly is event.how
    state = note_summon(
        state,
        card,
        card.summoned if is_told_closer else event.how,
        seat,
        event.came_from or card.came_from,
        _cause_of(state, event),
    )
    summoned = card.summoned or event.how
    return state.with_card(
        replace(card, summoned=summoned, summoned_this_turn=True, moved_this_turn=True, since=-1)
    )


def _move(state: State, event: Move) -> State:
    card = state.cards[event.card]
    happenings = [Happening.LEAVES, *([ON_ARRIVAL[event.to]] if event.to in ON_ARRIVAL else [])]
    happenings += [Happening.DESTROYED] if event.destroyed else []
    happenings += [Happening.DISCARDED] * event.discarded + [Happening.DRAWN] * event.drawn
    done = Doer().did(*happenings, card=card, seat=card.seat, origin=event.came_from, destination=event.to)
    if card.zone is event.to:
        state = state.with_card(
            replace(card, moved_this_turn=True, came_from=card.came_from or event.came_from)
        )
    return _remembered(state, done)


def _link(state: State, event: Activate, effect: Effect) -> Link:
    card = state.cards[event.card]
    return Link(
        number=1,
        card=card,
        printed_on=card,
        effect=effect,
        seat=event.by or card.seat,
        origin=event.came_from or Zone.NONE,
        card_activation=effect.kind is EffectKind.ACTIVATION,
        life=card.life,
        choice=event.choice,
        declares=event.declares,
        prefers=frozenset(event.chose or ()),
        targets=tuple(state.cards[each] for each in event.targets) if event.targets else None,
    )


def _as_it_resolved(state: State, link: Link) -> tuple[State, Link]:
    """A Spell or Trap that is in the GY by now was on the field then, in the column given for it."""
    if not link.card_activation or link.card.zone is not Zone.GRAVEYARD:
        return state, link
    shown = replace(link.card, zone=Zone.SPELL_TRAP, position=Position.FACE_UP)
    return state.with_card(shown), replace(link, card=shown)


def _tokens_left(state: State, link: Link, making: Action) -> tuple[Placed, ...] | None:
    """Those that the step made and that are still there; None if the board does not show which."""
    stand = in_force.resolving(state, link)
    made = making.cards.cards if making.cards else CardFilter()
    wanted = CardFilter(types=made.types, attributes=made.attributes, tags=frozenset({Tag.TOKEN}))
    found = matching.find(replace(wanted, zones=frozenset({Zone.MONSTER}), party=making.side), stand)
    if not found.listed:
        return None if found.open else ()
    return tuple(found.sure) if len(found.sure) == len(found.listed) else None


def _on_the_chosen(action: Action) -> Action:
    """The cards that it is said to have taken are those "changed by this effect"."""
    wanted = action.cards.cards if action.cards else None
    if not (
        action.cards and wanted and wanted.ref is Ref.PREVIOUS and any(it.this_way for it in wanted.history)
    ):
        return action
    plain = replace(action.cards, cards=CardFilter(ref=Ref.PREVIOUS))
    modifiers = (
        replace(it, cards=plain.cards, chosen=plain) if it.cards == wanted else it for it in action.modifiers
    )
    return replace(action, cards=plain, modifiers=tuple(modifiers))


def _what_lasts(state: State, link: Link, event: Activate) -> State:
    effect = link.effect
    chosen = effect.options[event.choice - 1 : event.choice] if event.choice else ()
    took_others = any(
        it.cards and it.cards.cards.ref is None and it.verb in DESTINATIONS for it in effect.actions
    )
    previous = tuple(state.cards[each] for each in event.chose or ()) or (
        None if took_others else link.targets
    )
    if not event.chose and (making := next(filter(makes_token, effect.actions), None)):
        previous = _tokens_left(state, link, making)
    run = Performance(*_as_it_resolved(state, link), previous=previous)
    for action in (
        *effect.costs,
        *effect.actions,
        *(action for option in chosen for action in option.actions),
    ):
        if action.verb in (Verb.APPLY, Verb.ATTACK_AGAIN) or action.delayed_to or action.delayed_until:
            before = len(run.state.lingering)
            step(run, _on_the_chosen(action) if event.chose else action)
            if len(run.state.lingering) == before:
                run.state = _on_some_monster(run.state, link, action)
    started = run.state.lingering[len(state.lingering) :]
    kept = tuple(it for it in started if it.modifier.duration not in _OVER_BY_NOW and not _is_guesswork(it))
    state = replace(state, lingering=state.lingering + kept, delayed=run.state.delayed)
    for clause in effect.unread:
        if clause.part is Part.RESOLUTION and (topics := _still_in_doubt(clause)):
            unread = because("reader.unread", "resolution", link.card, clause.span, link.card)
            state = state.doubting(Doubt(reason=unread, topics=topics, bans=clause.bans))
    return state


def _still_in_doubt(clause: Unread) -> frozenset[Topic]:
    """A clause about summons that moves no card may be about how monsters are summoned this turn."""
    if Topic.MATERIAL in clause.topics and not clause.bans:
        return clause.topics & {Topic.SUMMON, Topic.MATERIAL}
    lasts = clause.bans or clause.permits or clause.topics == {Topic.SUMMON}
    return clause.topics if lasts else clause.topics & _OF_BATTLES


def _is_guesswork(force: InForce) -> bool:
    """The board shows what became of stats and negation, where the event does not say whose."""
    return not force.sure and force.modifier.kind in (*stats.KINDS, *negation.KINDS, *properties.KINDS)


def _activation(state: State, event: Activate) -> State:
    card = state.cards[event.card]
    effect = _effect_used_earlier(state, card, event.effect)
    if effect is None:
        return state
    link, voided = _link(state, event, effect), event.negated is Negated.ACTIVATION
    if link.card_activation and card.position is Position.FACE_UP and card.zone is Zone.SPELL_TRAP:
        state = state.with_card(
            replace(card, linked_to=event.targets or (), declared=event.declares, since=-1)
        )
    if link.card_activation and card.zone is Zone.GRAVEYARD:
        state = state.with_card(replace(card, moved_this_turn=True))
    use = Use(card=card, label=effect.label, seat=link.seat, link=link, negated=voided)
    state = replace(state if voided else links.swear_oaths(state, link), uses=(*state.uses, use))
    return state if event.negated else _what_lasts(_with_its_draws(state, link), link, event)


def _with_its_draws(state: State, link: Link) -> State:
    """No event tells of them, and a later card may ask whether there were any."""
    for action in link.effect.actions:
        if action.verb is Verb.DRAW and not (action.optional or action.conditions or action.delayed):
            doer = Doer(Cause.EFFECT, link.seat, link.card)
            for seat in in_force.resolving(state, link).seats_of(action.party):
                drawn = doer.did(Happening.DRAWN, Happening.ADDED_TO_HAND, seat=seat, origin=Zone.DECK)
                state = _remembered(state, replace(drawn, destination=Zone.HAND))
    return state


def recall(state: State, events: tuple[Event, ...]) -> State:
    """The board already shows their results. Keep what they used up, and what they left in force."""
    for index, event in enumerate(events):
        try:
            match event:
                case Summon():
                    state = _summon(state, event)
                case Move():
                    state = _move(state, event)
                case Activate():
                    state = _activation(state, event)
                case _:
                    raise ImpossibleEvent("only `activate`, `summon` and `move` events can be earlier")
        except ImpossibleEvent as fault:
            raise ImpossibleSituation(f"earlier[{index}]", str(fault)) from None
    return state


def _on_some_monster(state: State, link: Link, action: Action) -> State:
    """Where the event does not say which monster was given something, any that could have been may be."""
    again = Modifier(Lasting.ATTACKS_PER_TURN, action.cards.cards if action.cards else None)
    for modifier in (again,) if action.verb is Verb.ATTACK_AGAIN else action.modifiers:
        ref = modifier.cards.ref if modifier.cards else None
        if modifier.kind not in _OF_ONE_BATTLER or ref in _KNOWN or (ref is Ref.TARGET and link.targets):
            continue
        if modifier.duration in (Duration.CALCULATION, Duration.DAMAGE_STEP):
            continue
        force = InForce(
            modifier=replace(modifier, cards=_candidates(modifier, link)),
            source=link.card,
            printed_on=link.card,
            seat=link.seat,
            effect=link.effect,
            sure=False,
        )
        state = state.lingered(force)
    return state


def _candidates(modifier: Modifier, link: Link) -> CardFilter:
    monsters = CardFilter(zones=frozenset({Zone.MONSTER}))
    ref = modifier.cards.ref if modifier.cards else None
    if ref is Ref.PREVIOUS and any(action.verb is Verb.SPECIAL_SUMMON for action in link.effect.actions):
        return replace(monsters, party=Party.YOU, marks=frozenset({Mark.SUMMONED_THIS_TURN}))
    if ref is Ref.TARGET and link.effect.targets:
        return link.effect.targets[0].cards
    return replace(monsters, party=Party.YOU if modifier.kind in _PERMISSIONS else Party.ANY)
