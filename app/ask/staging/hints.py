"""Which effect is meant: what the asker says of it, matched against the typed effects."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from app.ask.staging.abilities import actions_of, lasting_of, negates, nested, only_lingers, summons_itself
from app.ask.staging.occasions import Cue, cues_of, usual_zone, window_needed
from app.ask.staging.stage import is_this_card, narrowed
from app.ask.story import Act, Clue, Hint
from app.effects.action import Action
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Ref
from app.effects.terms import DECKS, MAIN_PHASES, ON_FIELD, Zone
from app.effects.verb import Verb

_REMOVALS = {Verb.DESTROY, Verb.BANISH, Verb.SEND, Verb.TRIBUTE, Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK}
VERBS: dict[Act, set[Verb]] = {
    Act.DESTROY: {Verb.DESTROY},
    Act.BANISH: {Verb.BANISH},
    Act.SEND: {Verb.SEND, Verb.DISCARD},
    Act.DISCARD: {Verb.DISCARD, Verb.SEND},
    Act.TRIBUTE: {Verb.TRIBUTE},
    Act.BOUNCE: {Verb.ADD_TO_HAND},
    Act.SHUFFLE: {Verb.RETURN_TO_DECK},
    Act.REMOVE: _REMOVALS,
    Act.DETACH: {Verb.DETACH},
    Act.MATERIAL: {Verb.SPECIAL_SUMMON},
    Act.SEARCH: {Verb.ADD_TO_HAND},
    Act.DRAW: {Verb.DRAW},
    Act.SUMMON: {Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON},
    Act.SET: {Verb.SET, Verb.PLACE, Verb.CHANGE_POSITION},
    Act.FLIP: {Verb.CHANGE_POSITION},
    Act.SWITCH: {Verb.CHANGE_POSITION, Verb.REDIRECT_ATTACK},
    Act.STEAL: {Verb.TAKE_CONTROL, Verb.SWITCH_CONTROL},
    Act.DAMAGE: {Verb.DAMAGE, Verb.LOSE_LP},
    Act.HEAL: {Verb.GAIN_LP},
    Act.PAY: {Verb.PAY_LP},
    Act.EQUIP: {Verb.EQUIP},
    Act.ATTACH: {Verb.ATTACH},
    Act.REVEAL: {Verb.REVEAL, Verb.EXCAVATE},
    Act.ATTACK: {Verb.ATTACK_AGAIN},
}
_GONE = {Happening.SENT_TO_GY, Happening.LEAVES}
HAPPENINGS: dict[Act, set[Happening]] = {
    Act.SUMMON: {Happening.SUMMONED},
    Act.DESTROY: {Happening.DESTROYED, Happening.DESTROYS_BY_BATTLE, *_GONE},
    Act.SEND: {Happening.DESTROYED, Happening.DISCARDED, Happening.USED_AS_MATERIAL, *_GONE},
    Act.DISCARD: {Happening.DISCARDED, Happening.SENT_TO_GY},
    Act.TRIBUTE: {Happening.TRIBUTED, *_GONE},
    Act.MATERIAL: {Happening.USED_AS_MATERIAL, *_GONE},
    Act.BANISH: {Happening.BANISHED, Happening.LEAVES},
    Act.REMOVE: {Happening.DESTROYED, Happening.BANISHED, *_GONE},
    Act.SEARCH: {Happening.ADDED_TO_HAND},
    Act.DRAW: {Happening.DRAWN, Happening.ADDED_TO_HAND},
    Act.FLIP: {Happening.FLIPPED},
    Act.DAMAGE: {Happening.BATTLE_DAMAGE, Happening.EFFECT_DAMAGE},
    Act.ATTACK: {Happening.ATTACK_DECLARED, Happening.TARGETED_FOR_ATTACK, Happening.BATTLES},
}
_PROTECTIONS = {
    Lasting.UNAFFECTED,
    Lasting.UNTARGETABLE,
    Lasting.EFFECT_INDESTRUCTIBLE,
    Lasting.BATTLE_INDESTRUCTIBLE,
    Lasting.NO_BATTLE_DAMAGE,
}
_ENDING = re.compile(r"(?:ing|ed|es|s|e)$")


class Meant(NamedTuple):
    cues: list[Cue]
    score: float
    fits: bool  # false where nothing that the card does is like what was said


def activated(known: KnownCard) -> list[Effect]:
    return [each for each in known.reading.effects if each.activates and not each.granted_to]


def best_cues(known: KnownCard, hint: Hint) -> Meant:
    effects = activated(known)
    cues = [cue for effect in effects for cue in cues_of(effect)]
    if picked := [cue for cue in cues if hint.label in (label_of(cue), cue.effect.label)]:
        return Meant(picked, 0, True)
    if not hint or not cues:
        return Meant(cues, 0, not hint)
    described = [cue for cue in borne_out(known, hint.clues) if cue in cues] if hint.clues else []
    cues = described or cues
    scores = [_score(known, cue, hint) for cue in cues]
    best = [cue for cue, score in zip(cues, scores, strict=True) if score == max(scores)]
    is_like = any(_is_like(act, cue) for act in hint.acts for cue in best) or not hint.acts
    fits = bool(described) if hint.clues else is_like or any(effect.unread for effect in effects)
    is_elsewhere = hint.used_from is Zone.GRAVEYARD and Zone.GRAVEYARD not in _places(known, best[0].effect)
    return Meant(best, max(scores), fits and not is_elsewhere)


def stems_of(text: str) -> frozenset[str]:
    return frozenset(_ENDING.sub("", word) for word in re.findall(r"[a-z]+|\d+", text.casefold()))


def borne_out(known: KnownCard, clues: Sequence[Clue]) -> list[Cue]:
    """Of all its effects, activated or not."""
    found = []
    for effect in known.reading.effects:
        for cue in cues_of(effect):
            filters = (it for step in actions_of(cue.effect) for it in _acted_on(step, cue.effect))
            kinds = " ".join(kind for wanted in filters for kind in wanted.kinds)
            printed = stems_of(f"{_text_of(known, effect, cue.choice)} {kinds}")
            found += [cue] if all(_bears_out(known, cue, printed, clue) for clue in clues) else []
    return found


def unactivated_effect(known: KnownCard, hint: Hint) -> Effect | None:
    """The one that is meant, where what was said fits no effect that activates."""
    clues = hint.clues or [Clue(frozenset(), act) for act in hint.acts]
    effects = [cue.effect for cue in borne_out(known, clues)] if clues else []
    return None if any(each.activates or each.unread for each in effects) else next(iter(effects), None)


def means_its_procedure(known: KnownCard, hint: Hint) -> bool:
    """It is said to summon itself, and does that with no effect that activates."""
    is_said = hint.on_itself and Act.SUMMON in (*hint.acts, *(each.act for each in hint.clues))
    origin = hint.used_from or next(iter(hint.zones), Zone.HAND)
    by_an_effect = any(summons_itself(each) and origin in each.zones for each in activated(known))
    is_plain = origin is hint.used_from or hint.zones or not any(map(summons_itself, activated(known)))
    return (
        bool(is_said and is_plain)
        and not by_an_effect
        and any(origin in it.zones for it in known.reading.procedures)
    )


def zones_acted_on(effect: Effect) -> set[Zone]:
    steps = nested((*effect.costs, *effect.actions))
    return {zone for step in steps for wanted in _acted_on(step, effect) for zone in _zones(wanted, effect)}


def _text_of(known: KnownCard, effect: Effect, choice: int | None) -> str:
    """Without the bullets that were not chosen."""
    text = effect.span.quote(known.card) or ""
    for number, option in enumerate(effect.options, start=1):
        if number != choice and option.span:
            text = text.replace(option.span.quote(known.card) or "", "")
    return text


def _bears_out(known: KnownCard, cue: Cue, printed: frozenset[str], clue: Clue) -> bool:
    effect = cue.effect
    if clue.act and _is_like(clue.act, cue):
        return True
    if clue.zone:
        own = () if effect.kind is EffectKind.ACTIVATION else effect.zones
        if clue.zone in (*zones_acted_on(effect), *own):
            return True
    return not clue.is_origin and not clue.stems.isdisjoint(printed)


def label_of(cue: Cue) -> str:
    """What a `pick` calls it."""
    return cue.effect.label + (f"/{cue.choice}" if cue.choice else "")


def performs(effect: Effect, act: Act) -> bool:
    """On resolution, or by what it leaves in force."""
    if act is Act.NEGATE:
        return negates(effect)
    if act is Act.TARGET:
        return bool(effect.targets) or any(option.targets for option in effect.options)
    lasting = list(lasting_of(effect))
    if act is Act.BOOST:
        return bool(effect.stat_change) or any(each.changes_stats for each in lasting)
    if act is Act.PROTECT:
        return negates(effect) or any(each.kind in _PROTECTIONS for each in lasting)
    steps = [*actions_of(effect), *(step for each in lasting for step in each.steps)]
    repeated = {deed.verb for each in lasting if each.kind is Lasting.RECURRING for deed in each.deeds}
    return not VERBS[act].isdisjoint({step.verb for step in steps} | repeated)


def pays(effect: Effect, act: Act) -> bool:
    costs = nested((*effect.costs, *(cost for option in effect.options for cost in option.costs)))
    return any(cost.verb in VERBS.get(act, ()) for cost in costs)


def _is_like(act: Act, cue: Cue) -> bool:
    moves_materials = act in (Act.SEND, Act.BANISH, Act.TRIBUTE, Act.SHUFFLE) and any(
        action.materials for action in actions_of(cue.effect)
    )
    return performs(cue.effect, act) or pays(cue.effect, act) or _waits_for(cue, act) or moves_materials


def _waits_for(cue: Cue, act: Act) -> bool:
    return cue.trigger is not None and cue.trigger.happening in HAPPENINGS.get(act, ())


def _score(known: KnownCard, cue: Cue, hint: Hint) -> float:
    effect = cue.effect
    score = sum(
        3 if performs(effect, act) else 2.5 if pays(effect, act) else 2 * _waits_for(cue, act)
        for act in dict.fromkeys(hint.acts)
    )
    is_discarding = any(step.verb is Verb.DISCARD for step in nested((*effect.costs, *effect.actions)))
    score += Act.DISCARD in hint.acts and is_discarding  # as against sending, which is loosely called so
    if effect.responses and negates(effect) and Act.NEGATE not in hint.acts:
        score -= 0.25 * bool(hint.acts)  # A negation that also destroys is not "its destruction effect".
    score += 3 * sum(_waits_for(cue, act) for act in hint.after)
    if hint.used_from:
        score += 4 * (hint.used_from in _places(known, effect))
    steps = [
        step
        for step in nested((*effect.costs, *effect.actions))
        if not hint.acts or any(step.verb in VERBS.get(act, ()) for act in hint.acts)
    ]
    filters = [wanted for step in steps for wanted in _acted_on(step, effect)]
    zones = {zone for wanted in filters for zone in _zones(wanted, effect)}
    if Act.SEARCH in hint.acts and not hint.zones:
        score += 0.5 * (not zones.isdisjoint(DECKS))
    if Act.BOUNCE in hint.acts:
        score += 0.5 * (not zones.isdisjoint(ON_FIELD))
    zones |= {Zone.EXTRA} if any(step.materials for step in steps) else set()
    score += len(hint.zones & (zones | _places(known, effect)))
    score += 0.5 * any(hint.kinds & narrowed(wanted).kinds for wanted in filters)
    score += 2 * (hint.on_itself and any(map(is_this_card, filters)))
    score += 0.75 * any(
        step.cards is not None and step.cards.most == hint.count for step in steps if hint.count
    )
    detached = [cost.amount.value for cost in effect.costs if cost.verb is Verb.DETACH and cost.amount]
    score += 0.75 * (hint.count in detached)
    score += 3 * (hint.is_quick and effect.spell_speed > 1 and effect.kind is not EffectKind.ACTIVATION)
    score += 3 * (hint.is_card and effect.kind is EffectKind.ACTIVATION)
    score += 2 * (
        hint.phase in effect.timing.phases
        or (hint.phase in MAIN_PHASES and effect.kind is EffectKind.IGNITION)
    )
    return score + 5 * (str(hint.number) == effect.family)


def _places(known: KnownCard, effect: Effect) -> set[Zone]:
    if effect.kind is EffectKind.ACTIVATION:
        return {Zone.HAND, Zone.SPELL_TRAP}
    zones = {*effect.zones, usual_zone(known, effect)}
    return (
        zones | {Zone.MONSTER}
        if zones & {Zone.SPELL_TRAP, Zone.FIELD} and not known.card.is_monster
        else zones
    )


def _acted_on(step: Action, effect: Effect) -> Iterator[CardFilter]:
    if step.cards and step.cards.cards.ref is Ref.TARGET:
        yield from (target.cards for target in effect.targets)
    elif step.cards:
        yield from (step.cards.cards, *step.cards.cards.any_of)


def _zones(wanted: CardFilter, effect: Effect) -> frozenset[Zone]:
    return effect.zones if wanted.ref is Ref.THIS else wanted.zones or ON_FIELD


def strain_of(known: KnownCard, cue: Cue) -> int:
    """How far this is from what a card's name alone stands for."""
    effect, effects = cue.effect, activated(known)
    if not known.card.is_monster:
        own = next((each for each in effects if each.kind is EffectKind.ACTIVATION), None)
        does_something = own and (own.actions or own.options)
        return 2 * bool(does_something and effect.kind is not EffectKind.ACTIVATION)
    if effect.label == "0" or effect.label.startswith("P"):
        return 2
    hand_traps = [
        each.label
        for each in effects
        if Zone.HAND in each.zones and (window_needed(each) or (each.spell_speed > 1 and only_lingers(each)))
    ]
    return 2 * bool(hand_traps and effect.label not in hand_traps)
