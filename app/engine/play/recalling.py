"""What the events from earlier this turn used up, and what they left in force."""

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.effect import Effect, EffectKind, Part, Topic
from app.effects.lasting import Duration, Lasting
from app.effects.selection import CardFilter, Mark, Ref
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.board.state import InForce, Link, State, Use
from app.engine.chain import links
from app.engine.chain.performance import Performance
from app.engine.chain.performing import step
from app.engine.play import changes
from app.engine.play.activating import effects_meant
from app.engine.play.facts import ImpossibleEvent
from app.engine.reasons import because
from app.engine.situation import Activate, Event, Placed, Summon

_PERMISSIONS = frozenset({Lasting.ATTACKS_PER_TURN, Lasting.ATTACK_ALL, Lasting.DIRECT_ATTACK})
_OF_ONE_BATTLER = _PERMISSIONS | {Lasting.BATTLE_INDESTRUCTIBLE, Lasting.CANNOT_ATTACK, Lasting.PIERCING}
_OF_BATTLES = frozenset({Topic.BATTLE, Topic.ATTACK})
_KNOWN = (None, Ref.THIS, Ref.EQUIPPED)


def _effect_used_earlier(card: Placed, label: str | None) -> Effect | None:
    effects = effects_meant(card, label)
    effects = [effect for effect in effects if effect.kind is EffectKind.ACTIVATION] or effects
    if label is None and len({effect.family for effect in effects}) > 1:
        raise ImpossibleEvent(f"give `effect`: one of {', '.join(effect.label for effect in effects)}")
    return effects[0] if effects else None


def recall(state: State, event: Event) -> State:
    """Keep only what an earlier event used up, and what it left in force."""
    if isinstance(event, Summon):
        card = state.cards[event.card]
        if event.how.broadly is SummonMethod.NORMAL:
            state = replace(state, normal_summons=(*state.normal_summons, event.seat or card.seat))
        return state.with_card(replace(card, summoned=card.summoned or event.how, summoned_this_turn=True))
    if not isinstance(event, Activate):
        raise ImpossibleEvent(
            "only `activate` and `summon` events can be earlier; show the rest on the board"
        )
    card = state.cards[event.card]
    effect = _effect_used_earlier(card, event.effect)
    if effect is None:
        return state
    link = Link(
        number=1,
        card=card,
        printed_on=card,
        effect=effect,
        seat=event.by or card.seat,
        origin=card.zone,
        card_activation=effect.kind is EffectKind.ACTIVATION,
        life=card.life,
        declares=event.declares,
        targets=tuple(state.cards[each] for each in event.targets) if event.targets else None,
    )
    chosen = effect.options[event.choice - 1 : event.choice] if event.choice else ()
    if link.card_activation and card.position is Position.FACE_UP and card.zone is Zone.SPELL_TRAP:
        state = state.with_card(replace(card, linked_to=event.targets or ()))
    if link.card_activation and card.zone is Zone.GRAVEYARD:
        state = replace(state, arrived={**state.arrived, card.id: -1})
    performance = Performance(links.swear_oaths(state, link), link, previous=link.targets)
    for action in (*effect.actions, *(action for option in chosen for action in option.actions)):
        if action.verb in (Verb.APPLY, Verb.ATTACK_AGAIN) or action.delayed_to:
            before = len(performance.state.lingering)
            step(performance, action)
            if len(performance.state.lingering) == before:
                performance.state = _on_some_monster(performance.state, link, action)
    use = Use(card=card, label=effect.label, seat=link.seat, choice=event.choice)
    state = replace(performance.state, uses=(*state.uses, use), doubts=state.doubts)
    for clause in effect.unread:
        if clause.part is Part.RESOLUTION and (topics := clause.topics & _OF_BATTLES):
            unread = because("reader.unread", "resolution", card, clause.span, card)
            state = state.doubting(unread, topics)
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
            key=(),
            effect=link.effect,
            sure=False,
        )
        state = changes.linger(state, force)
    return state


def _candidates(modifier: Modifier, link: Link) -> CardFilter:
    monsters = CardFilter(zones=frozenset({Zone.MONSTER}))
    ref = modifier.cards.ref if modifier.cards else None
    if ref is Ref.PREVIOUS and any(action.verb is Verb.SPECIAL_SUMMON for action in link.effect.actions):
        return replace(monsters, party=Party.YOU, marks=frozenset({Mark.SUMMONED_THIS_TURN}))
    if ref is Ref.TARGET and link.effect.targets:
        return link.effect.targets[0].cards
    return replace(monsters, party=Party.YOU if modifier.kind in _PERMISSIONS else Party.ANY)
