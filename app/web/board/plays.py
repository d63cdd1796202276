"""Moving play forwards and back."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.effect import Effect
from app.effects.terms import ON_FIELD, WINDOWS, Phase, Position, Step, Window, Zone
from app.engine.judge import judge
from app.engine.ruling import LinkRuling, Outcome, WindowStatus
from app.engine.situation import (
    Activate,
    CardId,
    Declaration,
    Event,
    Pass,
    Placed,
    Resolve,
    Situation,
    Summon,
)
from app.web.board.duel import Duel
from app.web.board.setup import new_card, without_card
from app.web.board.tokens import without_last_tokens

_NEGATED = (Outcome.ACTIVATION_NEGATED, Outcome.EFFECT_NEGATED)


def then(situation: Situation, *events: Event) -> Situation:
    return replace(situation, events=(*situation.events, *events))


def declare_attack(duel: Duel, attacker: CardId, target: CardId | None) -> Situation:
    """With no plays yet, the turn is simply the attacker's."""
    start = settled(duel)
    turn_player = duel.turn_player if duel.has_begun or start.earlier else start.turn_player
    attack = Declaration(attacker=attacker, target=target)
    return replace(start, attack=attack, phase=None, step=Step.BATTLE, turn_player=turn_player)


def go_to(duel: Duel, window: Window) -> Situation | None:
    """Forwards, resolving any open chain; or back, if that takes back nothing but waiting."""
    status = next((it.status for it in duel.ruling.windows if it.window is window), None)
    situation, events = duel.situation, duel.situation.events
    if status is WindowStatus.AHEAD:
        return then(situation, *[Resolve()] * bool(duel.open_chain), Pass(at=window))
    if status is not WindowStatus.PAST:
        return None
    while events and isinstance(events[-1], Pass) and _index(events[-1].at) > _index(window):
        events = events[:-1]
    reached = max((_index(event.at) for event in events), default=0)
    if reached > _index(window) or events == situation.events:
        return None
    return then(replace(situation, events=events), *[Pass(at=window)] * (reached < _index(window)))


def _index(window: Window | None) -> int:
    return WINDOWS.index(window) if window else 0


def undo(situation: Situation) -> Situation:
    """Take back the last play; with none, the attack; with none, the last card placed."""
    if situation.events:
        last, before = situation.events[-1], replace(situation, events=situation.events[:-1])
        effect = _effect_of(last, situation) if isinstance(last, Activate) else None
        return without_last_tokens(before, effect) if effect else before
    if situation.attack:
        return replace(situation, attack=None)
    return without_card(situation, situation.cards[-1].id) if situation.cards else situation


def _effect_of(activation: Activate, situation: Situation) -> Effect | None:
    known = next(card.known for card in situation.cards if card.id == activation.card)
    return (
        next((it for it in known.reading.effects if it.label == activation.effect), None) if known else None
    )


def end_battle(duel: Duel) -> Situation:
    return settled(Duel.judged(go_to(duel, Window.END) or duel.situation))


def settled(duel: Duel) -> Situation:
    """The board as it stands now, with the plays that led to it counted as earlier this turn."""
    situation = duel.situation
    if not duel.has_begun:
        return situation
    cards = {card.id: _as_it_stands(duel, card) for card in duel.now.values()}
    earlier: list[Event] = [it for it in situation.events if isinstance(it, Summon) and not situation.attack]
    for activation, link in _resolved_links(situation):
        if link.outcome not in _NEGATED:
            earlier.append(replace(activation, at=None, cost=None, effect=activation.effect or link.effect))
        elif (card := cards[link.card]).known and card.known.card.is_monster and card.known.reading.effects:
            cards[card.id] = replace(card, used=(*card.used, link.effect))
    return replace(
        situation,
        turn_player=duel.turn_player,
        phase=Phase.BATTLE if situation.attack else situation.phase,
        lp={team: max(points, 0) for team, points in duel.ruling.lp.items()},
        cards=tuple(cards.values()),
        attack=None,
        earlier=(*situation.earlier, *earlier),
        events=(),
    )


def _resolved_links(situation: Situation) -> Iterator[tuple[Activate, LinkRuling]]:
    """A ruling shows only its last chain, so each is judged as it stood when it resolved."""
    activations: list[Activate] = []
    for index, event in enumerate(situation.events):
        if isinstance(event, Activate):
            activations.append(event)
        elif isinstance(event, Resolve):
            chain = judge(replace(situation, events=situation.events[: index + 1])).chain
            yield from zip(activations, chain, strict=False)
            activations = []


def _as_it_stands(duel: Duel, now: Placed) -> Placed:
    before, situation = duel.placed[now.id], duel.situation
    activations = [it for it in situation.events if isinstance(it, Activate) and it.card == now.id]
    if now.zone is before.zone:
        card = replace(now, atk=before.atk, defense=before.defense)
        if before.atk is not None or before.defense is not None:
            card = now
    else:
        fresh = new_card(situation, now.known, now.seat, now.zone, token=now.token)
        card = replace(fresh, id=now.id, owner=now.owner, position=now.position, traits=now.traits)
        if now.token:
            card = replace(card, atk=before.atk, defense=before.defense)
        card = replace(
            card,
            summoned_this_turn=now.zone is Zone.MONSTER,
            set_this_turn=now.zone in ON_FIELD and now.position is Position.SET,
        )
    if now.zone is Zone.SPELL_TRAP and now.known and Tag.EQUIP in now.known.card.tags and activations:
        card = replace(card, equipped_to=next(iter(activations[-1].targets or ()), None))
    if situation.attack and situation.attack.attacker == now.id and now.zone is Zone.MONSTER:
        skipped = {it.window for it in duel.ruling.windows if it.status is WindowStatus.SKIPPED}
        attacked = card.attacked or Window.END not in skipped
        card = replace(card, attacks_declared=card.attacks_declared + 1, attacked=attacked)
    return card
