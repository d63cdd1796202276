"""What a trigger has to look at: what just happened, or the battle under way."""

from msgspec.structs import replace

from app.effects.happening import Cause, Happening
from app.effects.terms import DAMAGE_STEP, FROM_CALCULATION_ON, ON_FIELD, Window, Zone
from app.effects.trigger import Trigger
from app.engine.actions import battle, calculation
from app.engine.duel.records import BY_RULE, Attack, Doer, Occurrence
from app.engine.duel.state import State
from app.engine.queries.standpoint import Standpoint

_ATTACK_WORDS = frozenset({Happening.ATTACK_DECLARED, Happening.TARGETED_FOR_ATTACK})
_USUAL_WINDOWS = {
    Happening.BATTLE_DAMAGE: Window.AFTER,
    Happening.DESTROYS_BY_BATTLE: Window.END,
    Happening.DESTROYED: Window.END,
}
# A bare `move` does not say how the card went, so it may have been any of these.
_LOOKS_LIKE = {
    Happening.DISCARDED: (Zone.HAND, Zone.GRAVEYARD),
    Happening.DRAWN: (Zone.DECK, Zone.HAND),
    Happening.TRIBUTED: (Zone.MONSTER, Zone.GRAVEYARD),
}
_NAMED_WAYS = frozenset({Happening.DESTROYED, *_LOOKS_LIKE})


def occurrences_for(trigger: Trigger, stand: Standpoint) -> list[Occurrence]:
    """One that lacks the trigger's happening only may have been such an event."""
    state, happening, effect = stand.state, trigger.happening, stand.effect
    names_window = effect is not None and not effect.timing.windows.isdisjoint(DAMAGE_STEP)
    if happening is Happening.BATTLES or (
        names_window and state.in_damage_step and happening in _ATTACK_WORDS
    ):
        gone = trigger.other and state.attack and state.attack.battler_left
        return [] if gone else _standing_battle(state, happening)
    attack, usual = state.battle, _USUAL_WINDOWS.get(happening)
    elsewhen = names_window and usual not in (None, state.window) and state.window in FROM_CALCULATION_ON
    if attack and elsewhen and (attack.result or not attack.battler_left):
        return _battle_outcome(state, attack, happening)
    match happening:
        case Happening.WOULD_TAKE_BATTLE_DAMAGE:
            return foreseen_damage(state)
        case Happening.WOULD_BE_SUMMONED:
            attempt = None if state.chain else state.attempt
            return [replace(attempt, happenings=frozenset({happening}))] if attempt else []
        case Happening.RETURNED_TO_DECK if trigger.ends_face_up:  # "added to the Extra Deck face-up"
            added = (each for each in state.answerable if each.destination is Zone.EXTRA)
            return [
                replace(it, happenings=frozenset({happening}))
                for it in added
                if happening not in it.happenings
            ]
        case Happening.EQUIPPED:
            return _equippings(state)
        case Happening.OTHER:
            return [] if effect is None or effect.mandatory else _unseen_events(state)
    return [each for each in state.answerable if happening in each.happenings or _may_be(each, happening)]


def _may_be(occurrence: Occurrence, happening: Happening) -> bool:
    is_bare = occurrence.by_card is None and occurrence.happenings.isdisjoint(_NAMED_WAYS)
    return is_bare and _LOOKS_LIKE.get(happening) == (occurrence.origin, occurrence.destination)


def _equippings(state: State) -> list[Occurrence]:
    """A card that has just come to the Spell & Trap Zone, or resolved there, and is now equipped."""
    found = []
    for each in state.answerable:
        arrived = each.destination is Zone.SPELL_TRAP or Happening.LINK_RESOLVED in each.happenings
        equip = state.cards[each.card.id] if arrived and each.card else None
        if equip and equip.equipped_to:
            host = state.cards[equip.equipped_to]
            happenings = frozenset({Happening.EQUIPPED})
            found.append(replace(each, happenings=happenings, card=host, other=equip, life=host.life))
    return found


def _unseen_events(state: State) -> list[Occurrence]:
    """No event shows a die roll or an excavation, but a resolving link may have done one."""
    return [
        each
        for each in state.answerable
        if each.destination in ON_FIELD and Happening.SUMMONED not in each.happenings
    ] + [replace(each, card=None) for each in state.answerable if Happening.LINK_RESOLVED in each.happenings]


def _standing_battle(state: State, happening: Happening) -> list[Occurrence]:
    """The battle under way, as an event that lasts."""
    attack = state.battle
    if attack is None:
        return []
    pairs = attack.battlers
    if happening is not Happening.BATTLES:
        pairs = pairs[:1] if happening is Happening.ATTACK_DECLARED else pairs[1:]
    return [
        BY_RULE.did(happening, card=card, other=rival, life=state.cards[card.id].life, beat=state.beat + 1)
        for card, rival in pairs
    ]


def foreseen_damage(state: State) -> list[Occurrence]:
    attack = state.battle
    if attack is None or attack.result or attack.battler_left or state.window is not Window.DURING:
        return []
    if "foreseen" not in state.memo:
        dealt = battle.damage_dealt(
            attack, calculation.calculate(state, attack), Happening.WOULD_TAKE_BATTLE_DAMAGE
        )
        state.memo["foreseen"] = [replace(each, beat=state.beat + 1) for each in dealt]
    foreseen: list[Occurrence] = state.memo["foreseen"]
    return foreseen


def _battle_outcome(state: State, attack: Attack, happening: Happening) -> list[Occurrence]:
    """The damage or destruction of this battle, for an effect that names another window than theirs."""
    result = attack.result or calculation.calculate(state, attack)
    if happening is Happening.BATTLE_DAMAGE:
        outcome = battle.damage_dealt(attack, result, happening)
    else:
        outcome = []
        for loser, rival in attack.battlers:
            if rival and (not result.certain or any(each.id == loser.id for each in result.doomed)):
                card, other = (loser, rival) if happening is Happening.DESTROYED else (rival, loser)
                doer = Doer(Cause.BATTLE, rival.seat, rival)
                outcome.append(doer.did(happening, card=card, other=other, sure=result.certain))
    return [
        replace(each, beat=state.beat + 1, life=state.cards[each.card.id].life if each.card else 0)
        for each in outcome
    ]
