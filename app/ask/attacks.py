"""Questions about an attack: is it allowed, and is it replayed?"""

from app.ask.question import ASKER, OPPONENT, Manner, Part, Question, Sense, across
from app.ask.reply import Answer, Kind
from app.ask.scene import Scene, Trial, fastest_cue, name_of, open_scene, stand, use
from app.ask.staging import aiming, occasions
from app.ask.staging.occasions import Cue
from app.ask.staging.stage import Stage, field_zone, is_this_card, narrowed
from app.effects.happening import Happening
from app.effects.terms import DAMAGE_STEP, ON_FIELD, Party, Position, SummonMethod, Window, Zone
from app.engine.ruling import Verdict, WindowStatus
from app.engine.situation import CardId, Move, Resolve, Retarget, Seat, Summon
from app.wording.grammar import all_of, one_of, say
from app.wording.headline import (
    answered,
    card_headline,
    explained,
    objection_headline,
    replay_headline,
    stated,
)
from app.wording.labels import window_phrase
from app.wording.language import N_, _

_AFTER_REPLAY = N_(
    "Whether %(card)s can be activated right after the attacker picks a new target in a replay."
)
_LATER_IN_REPLAY = N_("Whether %(card)s can be activated %(when)s, in an attack that was replayed.")


def _the_attack(trial: Trial) -> str:
    attack, names = trial.situation.attack, trial.names
    assert attack
    attacker = trial.scene.stage.cards[attack.attacker]
    unnamed = _("your monster") if attacker.seat == ASKER else _("your opponent's monster")
    card = names[attack.attacker] if attacker.known else unnamed
    if attack.target is None:
        return say("%(card)s attacks directly", card=card)
    target = trial.scene.stage.cards[attack.target]
    other = names[target.id] if target.known else _("a monster")
    if target.position is Position.SET:
        return say("%(card)s attacks %(other)s, which is Set", card=card, other=other)
    if target.position is Position.DEFENSE:
        return say("%(card)s attacks %(other)s, which is in Defense Position", card=card, other=other)
    return say("%(card)s attacks %(other)s", card=card, other=other)


def story_of(trial: Trial) -> str:
    used = [say("%(card)s is used", card=name_of(part)) for part in trial.scene.question.links]
    return all_of([_the_attack(trial), *used])


def answer_attack(question: Question, stage: Stage) -> Answer | None:
    attack = question.attack
    assert attack
    seat = attack.seat or (across(attack.defender.seat or OPPONENT) if attack.defender else ASKER)
    walls = [
        part
        for part in question.present
        if (part.known.card.is_monster or part.is_token) and part.seat != seat
    ]
    standing = list(question.present)
    is_open = not (attack.direct or attack.defender or attack.defender_position)
    if is_open and walls:
        attack.defender = walls[0]
        question.present.remove(walls[0])
    scene = open_scene(question, stage, others_seat=across(seat), attack_seat=seat)
    if attack.direct and not question.present:
        scene.stage.prop(None, across(seat))
        scene.stage.assumed.append(_("The other player controls a monster."))
    if (trial := scene.judged()) is None or (ruled := trial.ruling.attack) is None:
        return None
    names = trial.names
    only_this_target = all(reason.rule == "attack.target" for reason in ruled.reasons)
    if ruled.verdict is Verdict.YES:
        headline = stated(Verdict.YES, _("nothing that is listed forbids that attack"), names, ruled.reasons)
    elif ruled.verdict is Verdict.NO and is_open and ruled.targets and only_this_target:
        statement = say("the attack must be on %(card)s", card=one_of(names[card] for card in ruled.targets))
        headline = stated(Verdict.YES, statement, names, ruled.reasons)
    else:
        headline = answered(ruled.verdict, ruled.reasons, names)
    story = _the_attack(trial)
    if listed := [
        name_of(part) if part.count == 1 else f"{part.count} × {name_of(part)}" for part in standing
    ]:
        story = say("%(attack)s, with %(other)s in play", attack=story, other=all_of(listed))
    return trial.answer(
        Kind.ATTACK, say("Whether the attack is allowed when %(story)s.", story=story), headline
    )


def use_during_attack(scene: Scene, parts: list[Part], seat: Seat, *, at_battlers: bool) -> None:
    """Each is used at its own moment of the attack; those used at one moment form a chain."""
    stage = scene.stage
    for part in parts:
        cue = fastest_cue(part, in_battle=True)
        holder = part.seat or _holder_by_aim(scene, part, cue) or seat
        if part is scene.question.summoned and not (cue and Zone.HAND in cue.effect.zones):
            scene.cast[part] = stage.place(part.known, holder, Zone.HAND)
            stage.events.append(Summon(card=scene.cast[part], how=SummonMethod.SPECIAL))
        elif cue is None:
            stand(scene, part, holder)
        else:
            windows = scene.question.windows
            window = (
                windows[0] if len(windows) == 1 else Window.BEFORE if windows and not cue.by_battle else None
            )
            use(
                scene,
                part,
                cue,
                holder,
                window,
                _battler_to_aim_at(stage, cue, holder) if at_battlers else None,
            )
    if any(part in scene.cast and fastest_cue(part) for part in parts) and not isinstance(
        stage.events[-1], Summon
    ):
        stage.events.append(Resolve())


def _holder_by_aim(scene: Scene, part: Part, cue: Cue | None) -> Seat | None:
    """A card that targets only an opponent's monster is held across the table from its target."""
    aim = scene.id_of(part.aimed_at)
    if aim and cue and cue.effect.targets and cue.effect.targets[0].cards.party is Party.OPPONENT:
        return across(scene.stage.cards[aim].seat)
    return None


def _battler_to_aim_at(stage: Stage, cue: Cue, holder: Seat) -> CardId | None:
    if not cue.effect.targets or not stage.attack:
        return None
    wanted = narrowed(cue.effect.targets[0].cards)
    if Zone.MONSTER not in (wanted.zones or ON_FIELD):
        return None
    seat = aiming.target_seat(cue.effect, wanted, holder)
    battlers = [card for card in (stage.attack.attacker, stage.attack.target) if card]
    fitting = [card for card in battlers if stage.cards[card].seat == seat]
    return next(iter(fitting or (battlers if wanted.party is Party.ANY else [])), None)


def _attacking_seat(question: Question) -> Seat:
    """Cards that change an attack are mostly the defender's."""
    return across(next((part.seat for part in question.links if part.seat), ASKER))


def _is_the_one_attacked(part: Part) -> bool:
    cue = fastest_cue(part, in_battle=True)
    if cue is None or cue.trigger is None or Zone.MONSTER not in cue.effect.zones:
        return False
    return cue.trigger.happening is Happening.TARGETED_FOR_ATTACK and is_this_card(cue.trigger.subject)


def _replay_trial(question: Question, stage: Stage) -> Trial | None:
    assert question.attack
    if not question.attack.defender:
        question.attack.defender = next(filter(_is_the_one_attacked, question.links), None)
    scene = open_scene(question, stage, attack_seat=_attacking_seat(question))
    stage = scene.stage
    assert stage.attack
    defending = across(stage.cards[stage.attack.attacker].seat)
    if question.links:
        use_during_attack(scene, question.links, defending, at_battlers=True)
        return scene.judged()
    for window in question.windows[:1]:
        stage.go_to(window)
    if question.manner is Manner.SUMMONED:
        side = (question.attack.seat and question.summoner) or defending
        stage.events.append(Summon(card=stage.prop(None, side, Zone.HAND), how=SummonMethod.SPECIAL))
        if side == defending:
            stage.assumed.append(_("An effect Summons a monster to the defending field."))
    elif question.manner and stage.attack.target:
        stage.events.append(Move(card=stage.attack.target, to=Zone.GRAVEYARD))
        stage.assumed.append(_("The attack target leaves the field."))
    return scene.judged()


def answer_replay(question: Question, stage: Stage) -> Answer | None:
    if (trial := _replay_trial(question, stage)) is None or trial.ruling.replay is None:
        return None
    names = trial.names
    headline = (
        objection_headline(trial.objection, names)
        if trial.objection
        else replay_headline(trial.ruling.replay, names)
    )
    return trial.answer(
        Kind.REPLAY, say("Whether there is a replay when %(story)s.", story=story_of(trial)), headline
    )


def answer_attack_goes_on(question: Question, stage: Stage) -> Answer | None:
    if (trial := _replay_trial(question, stage)) is None or (replay := trial.ruling.replay) is None:
        return None
    ruling, names = trial.ruling, trial.names
    stopped, goes_on = (
        (Verdict.YES, Verdict.NO) if question.sense is Sense.STOPPED else (Verdict.NO, Verdict.YES)
    )
    start = next(window for window in ruling.windows if window.window is Window.START)
    if trial.objection:
        headline = objection_headline(trial.objection, names)
    elif replay.verdict is Verdict.DEPENDS:
        headline = replay_headline(replay, names)
    elif replay.verdict is Verdict.YES:
        headline = stated(
            None, explained(_("the attack is replayed"), replay.reasons, names), names, replay.reasons
        )
    elif start.status is WindowStatus.SKIPPED:
        headline = answered(stopped, start.reasons, names)
    else:
        headline = stated(goes_on, _("the attack goes on to the Damage Step"), names, replay.reasons)
    return trial.answer(
        Kind.REPLAY, say("Whether the attack goes on when %(story)s.", story=story_of(trial)), headline
    )


def answer_after_replay(question: Question, stage: Stage) -> Answer | None:
    asked = question.asked
    assert asked and question.attack
    seat = asked.seat or ASKER
    scene = open_scene(question, stage, attack_seat=across(seat))
    stage = scene.stage
    assert stage.attack
    defending = across(stage.cards[stage.attack.attacker].seat)
    cue = fastest_cue(asked, in_battle=True)
    if cue:
        card = occasions.put_in_place(stage, asked.known, cue.effect, seat, asked.zone)
    else:
        card = stage.place(asked.known, seat, field_zone(asked.known))
    scene.cast[asked] = card
    awaited = cue.trigger.subject if cue and cue.trigger else None
    is_itself = (
        stage.cards[card].zone is Zone.MONSTER
        and seat == defending
        and (not awaited or is_this_card(awaited))
    )
    is_described = (
        cue and cue.trigger and cue.trigger.happening is Happening.TARGETED_FOR_ATTACK and not is_itself
    )
    newcomer = stage.prop(awaited if is_described else None, defending, Zone.HAND)
    stage.events.append(Summon(card=newcomer, how=SummonMethod.SPECIAL))
    stage.events.append(Retarget(target=card if is_itself else newcomer))
    stage.assumed.append(_("An effect Summons a monster to the defending field."))
    later = occasions.window_needed(cue.effect) if cue else None
    window = later if later in DAMAGE_STEP else None
    if (trial := scene.judged()) is None:
        return None
    headline = card_headline(trial.ruling, trial.names, card, effect=cue and cue.effect.label, window=window)
    assert headline
    understood = say(
        _AFTER_REPLAY if window is None else _LATER_IN_REPLAY,
        card=name_of(asked),
        when=window and window_phrase(window),
    )
    return trial.answer(Kind.ACTIVATION, understood, headline, card)
