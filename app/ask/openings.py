"""The ways in which the card that is answered can come into play: by each effect, or by its summon."""

from collections.abc import Iterator
from typing import NamedTuple

from app.ask.question import ATTACK, RESULT, SUMMON, Part, across
from app.ask.scene import (
    Scene,
    battle_tricks,
    cues_meant,
    effects_meant,
    fastest_cue,
    name_of,
    summoning_cue,
    use,
)
from app.ask.staging import aiming, occasions
from app.ask.staging.abilities import does, summons_itself
from app.ask.staging.occasions import Cue
from app.ask.staging.stage import narrowed
from app.cards.model import CardKind
from app.effects.effect import Effect
from app.effects.happening import Happening
from app.effects.selection import CardFilter
from app.effects.terms import DAMAGE_STEP, ON_FIELD, Party, Window, Zone
from app.effects.verb import Verb
from app.engine.situation import Activate, CardId, Resolve, Seat
from app.wording.grammar import say
from app.wording.labels import effect_label

_DONE_BY = {
    Happening.SUMMONED: (Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON),
    Happening.ADDED_TO_HAND: (Verb.ADD_TO_HAND, Verb.DRAW),
    Happening.DRAWN: (Verb.DRAW,),
    Happening.DESTROYED: (Verb.DESTROY,),
    Happening.SENT_TO_GY: (Verb.DESTROY, Verb.SEND, Verb.DISCARD),
    Happening.BANISHED: (Verb.BANISH,),
    Happening.EFFECT_DAMAGE: (Verb.DAMAGE,),
}
_ON_ATTACK = frozenset({Happening.ATTACK_DECLARED, Happening.TARGETED_FOR_ATTACK})


class Opening(NamedTuple):
    scene: Scene
    card: CardId
    label: str  # of the effect; or SUMMON, ATTACK or RESULT
    told: str  # "Effect ② of ...", "the Summon of ..."
    in_battle: bool = False
    is_far_fetched: bool = False


def openings(scene: Scene, seat: Seat, response: Effect | None) -> Iterator[Opening]:
    """`seat` holds the asked card, and `response` is the effect that it would use."""
    question = scene.question
    first = question.links[0]
    holder = first.seat or (across(seat) if len(question.links) % 2 else seat)
    waits_for = (
        _happenings(question.asked) if len(question.links) == 1 and first.known.card.is_monster else set()
    )
    cues = _fitting_cues(scene, first)
    is_picked = first.effect is not None and first.effect not in (SUMMON, ATTACK, RESULT)
    if question.summoned is first or first.effect == SUMMON:
        yield from _summoned(scene, first, holder, waits_for)
        return
    if first.effect == RESULT or (
        response and response.triggers and not response.responses and not is_picked
    ):
        yield from _resolved(scene, cues, holder, response)
    if first.effect == RESULT:
        return
    only_answers_summons = Happening.SUMMONED in waits_for and not (response and response.responses)
    if first.effect != ATTACK:
        for opening in (each for cue in cues for each in _activated(scene, cue, holder, response)):
            yield opening._replace(is_far_fetched=opening.is_far_fetched or only_answers_summons)
    if is_picked or (first.means_effect and cues) or not first.known.card.is_monster:
        return
    if waits_for & _ON_ATTACK or first.effect == ATTACK:
        yield _attacking(scene, first, holder)._replace(is_far_fetched=question.says_chain and bool(cues))
    is_summoned_by_effect = any(summons_itself(cue.effect) for cue in cues)
    is_used_from_hand = any(Zone.HAND in cue.effect.zones for cue in cues)
    if is_used_from_hand and not (
        only_answers_summons or (is_summoned_by_effect and Happening.SUMMONED in waits_for)
    ):
        return
    may_negate = Happening.WOULD_BE_SUMMONED in waits_for and not is_summoned_by_effect
    if (Happening.SUMMONED in waits_for or may_negate) and not scene.stage.attack:
        # Against a card that also answers effects, a monster known for its battle effect means that.
        is_effect_likelier = bool(response and response.responses and cues) and (
            question.says_chain or all(cue.by_battle for cue in cues)
        )
        for opening in _summoned(scene, first, holder, waits_for):
            yield opening._replace(is_far_fetched=is_effect_likelier)


def _resolved(scene: Scene, cues: list[Cue], holder: Seat, response: Effect | None) -> Iterator[Opening]:
    """A card that waits for an event answers what the other card has done, once that has resolved."""
    question = scene.question
    first = question.links[0]
    wanted = {
        verb
        for trigger in (response.triggers if response else ())
        for verb in _DONE_BY.get(trigger.happening, ())
    }
    is_said = first.effect == RESULT
    for cue in cues:
        if not is_said and (not does(cue.effect, *wanted) or summons_itself(cue.effect)):
            continue
        is_unlikely = question.says_chain or (first.known.card.is_monster and not cue.by_battle)
        for opening in _activated(scene, cue, holder, None):
            opening.scene.stage.events.append(Resolve())
            told = say("the result of %(card)s", card=opening.told)
            yield opening._replace(label=RESULT, told=told, is_far_fetched=is_unlikely and not is_said)


def _happenings(asked: Part | None) -> set[Happening]:
    effects = [effect for effect in effects_meant(asked) if effect.spell_speed > 1] if asked else []
    cues = (cue for effect in effects for cue in occasions.cues_of(effect))
    return {cue.trigger.happening for cue in cues if cue.trigger}


def _fitting_cues(scene: Scene, part: Part) -> list[Cue]:
    question, cues = scene.question, cues_meant(part)
    is_battler = part in scene.cast and question.attack is not None
    in_damage_step = bool(DAMAGE_STEP.intersection(question.windows))
    if part.by_battle is not None or is_battler or in_damage_step:
        return [cue for cue in cues if cue.by_battle == (part.by_battle is not False)] or cues
    return cues


def _activated(scene: Scene, cue: Cue, holder: Seat, response: Effect | None) -> Iterator[Opening]:
    question = scene.question
    first, *later = question.links
    for window, turn in _moments(scene, cue, holder, response):
        fork = scene.fork()
        fork.stage.turn_player = fork.stage.turn_player or turn
        if first in fork.cast and cue.trigger and cue.trigger.happening is Happening.FLIPPED:
            occasions.turn_face_down(fork.stage, fork.cast[first])
        if question.first_link_unnamed:
            fork.stage.events.append(
                Activate(card=fork.stage.unnamed(CardKind.TRAP, holder, Zone.SPELL_TRAP))
            )
        use(fork, first, cue, holder, window, _obvious_target(fork, cue, holder) if not later else None)
        previous = first
        for part in later:
            if answering := fastest_cue(part):
                seat = part.seat or across(fork.stage.cards[fork.cast[previous]].seat)
                use(
                    fork, part, answering, seat, wish=_if_it_fits(fork, fork.cast[previous], answering.effect)
                )
                previous = part
        told = _told(previous, cue.effect) if previous is first else name_of(previous)
        is_far_fetched = bool(tricks := battle_tricks(first)) and cue not in tricks
        yield Opening(fork, fork.cast[previous], cue.effect.label, told, cue.by_battle, is_far_fetched)


def _told(part: Part, effect: Effect) -> str:
    if sum(each.activates for each in part.known.reading.effects) < 2 or effect.label == "0":
        return name_of(part)
    return say("%(effect)s of %(card)s", effect=effect_label(effect.label), card=name_of(part))


def _moments(
    scene: Scene, cue: Cue, holder: Seat, response: Effect | None
) -> Iterator[tuple[Window | None, Seat | None]]:
    """Where nothing fixes the window or whose turn it is, each that the response might need."""
    asked = scene.question.windows
    if len(asked) == 1 or (asked and not cue.by_battle):
        yield (asked[0] if len(asked) == 1 else Window.BEFORE), None
        return
    is_free = cue.effect.spell_speed > 1 and not cue.trigger and not cue.by_battle
    if not is_free or scene.stage.turn_player or cue.effect.timing.turn is not Party.ANY or cue.response:
        yield None, None
    else:
        yield None, across(holder)
        if response and response.timing.turn is not Party.ANY:
            yield None, holder
    if is_free and response and not scene.question.phase and (window := occasions.window_needed(response)):
        yield window, None


def _obvious_target(scene: Scene, cue: Cue, holder: Seat) -> CardId | None:
    """Someone who asks about chaining a card on the field usually has it under attack."""
    asked = scene.question.asked
    card = scene.cast.get(asked) if asked else None
    if not card or not cue.effect.targets or not aiming.is_hostile(cue.effect, cue.effect.targets[0].cards):
        return None
    is_theirs = scene.stage.cards[card].seat != holder and cue.effect.targets[0].cards.party is not Party.YOU
    is_monster = scene.stage.cards[card].zone is Zone.MONSTER
    return (
        _if_it_fits(scene, card, cue.effect)
        if is_theirs and (is_monster or scene.question.says_chain)
        else None
    )


def _if_it_fits(scene: Scene, card: CardId, effect: Effect) -> CardId | None:
    """Only for a target that the text narrows by no more than its kind and place."""
    if not effect.targets:
        return None
    wanted, placed = narrowed(effect.targets[0].cards), scene.stage.cards[card]
    is_plain = wanted == CardFilter(
        party=wanted.party, zones=wanted.zones, kinds=wanted.kinds, face_up=wanted.face_up
    )
    is_of_kind = not wanted.kinds or placed.known is None or placed.known.card.kind in wanted.kinds
    is_in_place = placed.zone in (wanted.zones or ON_FIELD) or _goes_to_the_gy(scene, card, wanted)
    faces_right = wanted.face_up is None or placed.zone is Zone.MONSTER
    return card if is_plain and is_of_kind and is_in_place and faces_right else None


def _goes_to_the_gy(scene: Scene, card: CardId, wanted: CardFilter) -> bool:
    is_used = any(isinstance(event, Activate) and event.card == card for event in scene.stage.events)
    return is_used and Zone.GRAVEYARD in wanted.zones and scene.stage.cards[card].zone is Zone.HAND


def _summoned(scene: Scene, part: Part, holder: Seat, waits_for: set[Happening]) -> Iterator[Opening]:
    told = say("the Summon of %(card)s", card=name_of(part))
    is_attempt = Happening.WOULD_BE_SUMMONED in waits_for and Happening.SUMMONED not in waits_for
    own_way = summoning_cue(part)
    fork = scene.fork()
    if own_way:
        use(fork, part, own_way, holder)
        if not is_attempt and Happening.SUMMONED in waits_for:
            fork.stage.events.append(Resolve())
        yield Opening(fork, fork.cast[part], SUMMON, told, own_way.by_battle)
        return
    card = fork.cast[part] = fork.cast.get(part) or fork.stage.place(part.known, holder, Zone.HAND)
    occasions.summon(fork.stage, card, occasions.usual_summon(part.known), attempt=is_attempt)
    yield Opening(fork, card, SUMMON, told)
    if not waits_for & {Happening.SUMMONED, Happening.WOULD_BE_SUMMONED}:
        # "He summons it, can I negate?" is then about the effect that the summon sets off.
        on_summon = (
            cue for cue in cues_meant(part) if cue.trigger and cue.trigger.happening is Happening.SUMMONED
        )
        for cue in on_summon:
            yield from _activated(scene, cue, holder, None)


def _attacking(scene: Scene, part: Part, holder: Seat) -> Opening:
    fork = scene.fork()
    card = fork.cast[part] = fork.cast.get(part) or fork.stage.place(part.known, holder, Zone.MONSTER)
    if not fork.stage.attack:
        fork.stage.declare(card, next(iter(fork.stage.monsters_of(across(holder))), None))
    return Opening(fork, card, ATTACK, say("an attack by %(card)s", card=name_of(part)), in_battle=True)
