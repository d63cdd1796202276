"""Staging one card used on another, with nothing chained."""

from collections.abc import Iterator

from app.ask.question import OPPONENT, Part, Question, Stranger, across
from app.ask.scene import Scene, Trial, cues_meant, open_scene, place_stranger, summoning_cue, use
from app.ask.staging import clashes, occasions
from app.ask.staging.occasions import Cue
from app.ask.staging.stage import Stage, field_zone, is_this_card, likeliest, narrowed
from app.cards.model import CardKind
from app.effects.happening import Happening
from app.effects.terms import ON_FIELD, Position, SummonMethod, Zone
from app.engine.ruling import Reason
from app.engine.situation import Activate, CardId, Resolve, Seat, Summon

_MOST_CUES = 6


def uses_on(
    victim: Part | Stranger, doer: Part, question: Question, stage: Stage
) -> Iterator[tuple[Trial, CardId]]:
    """Each way of using the doer, resolved, with the victim's id."""
    seat = doer.seat or across(victim.seat or OPPONENT)
    side = victim.seat or across(seat)
    for cue in [cue for cue in cues_meant(doer) if not cue.response][:_MOST_CUES]:
        stagings = []
        if awaited := _summon_awaited(cue, victim):
            scene = open_scene(question, stage)
            # Its own summon is the event, so no other is staged.
            stagings.append((scene, _summon(scene, victim, side, awaited), cue._replace(trigger=None)))
        standing = open_scene(question, stage)
        placed = _place(standing, victim, side, cue)
        _bring_into_battle(standing, doer, cue, seat, placed)
        for scene, card, occasion in (*stagings, (standing, placed, cue)):
            if isinstance(victim, Part):
                scene.cast[victim] = card
            use(scene, doer, occasion, seat, wish=card)
            scene.stage.events.append(Resolve())
            if trial := scene.judged():
                yield trial, card


def refusal_of(doer: Part, trial: Trial) -> list[Reason]:
    """Why the doer's own activation was not allowed, if it was not."""
    card, events = trial.scene.cast[doer], trial.situation.events
    own = [at for at, event in enumerate(events) if isinstance(event, Activate) and event.card == card]
    return next((each.reasons for each in trial.ruling.illegal if each.event in own), [])


def _summon_awaited(cue: Cue, victim: Part | Stranger) -> Happening | None:
    kind = victim.known.card.kind if isinstance(victim, Part) else victim.kind
    trigger = cue.trigger
    if kind is not CardKind.MONSTER or trigger is None or is_this_card(trigger.subject):
        return None
    return trigger.happening if trigger.happening in occasions.SUMMONS else None


def _summon(scene: Scene, victim: Part | Stranger, seat: Seat, awaited: Happening) -> CardId:
    stage = scene.stage
    if isinstance(victim, Stranger) and victim.is_token:
        token = stage.place(None, seat, Zone.NONE, token=True)
        occasions.by_an_effect(stage, seat, Summon(card=token, how=SummonMethod.SPECIAL))
        return token
    if isinstance(victim, Part) and (own_way := summoning_cue(victim)):
        use(scene, victim, own_way, seat)
        stage.events += [Resolve()] if awaited is Happening.SUMMONED else []
        return scene.cast[victim]
    known = victim.known if isinstance(victim, Part) else None
    card = stage.place(known, seat, Zone.HAND) if known else stage.prop(None, seat, Zone.HAND)
    stage.turn_player = stage.turn_player or seat
    how, is_attempt = occasions.usual_summon(known), awaited is Happening.WOULD_BE_SUMMONED
    stage.events.append(Summon(card=card, how=how, position=victim.position, attempt=is_attempt))
    return card


def _place(scene: Scene, victim: Part | Stranger, seat: Seat, cue: Cue) -> CardId:
    if isinstance(victim, Stranger):
        return place_stranger(scene.stage, victim, seat)
    printed = victim.known.card
    aimed = narrowed(cue.effect.targets[0].cards).zones if cue.effect.targets else ON_FIELD
    zone = victim.zone or (aimed.isdisjoint(ON_FIELD) and likeliest(aimed)) or field_zone(victim.known)
    usually = Position.FACE_UP if printed.is_monster or printed.stays_on_field else Position.SET
    position = (victim.position or usually) if zone in ON_FIELD else None
    return scene.stage.place(victim.known, seat, zone, position)


def _bring_into_battle(scene: Scene, doer: Part, cue: Cue, seat: Seat, victim: CardId) -> None:
    """For an effect that needs an attack, the victim is the other side's battler."""
    stage = scene.stage
    if cue.trigger and cue.by_battle:
        clash: clashes.Clash | None = clashes.clash_for(cue.trigger, cue.effect, seat)
    else:
        clash = clashes.clash_named_by(cue.effect, seat, None)
    if clash is None or stage.cards[victim].zone is not Zone.MONSTER:
        return
    card = scene.cast[doer] = occasions.enter(stage, doer.known, cue, seat, doer.zone)
    own = card if stage.cards[card].zone is Zone.MONSTER else None
    if clash.seat == seat:
        stage.declare(own or stage.prop(clash.attacker, seat), victim)
    else:
        attacker = victim if stage.cards[victim].position is Position.ATTACK else stage.prop(None, clash.seat)
        stage.declare(attacker, own or (None if clash.direct else stage.prop(clash.defender, seat)))
