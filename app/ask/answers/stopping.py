"""Does one card stop, negate or work on another?"""

from dataclasses import replace

from msgspec import structs

from app.ask.answers.fates import befalls, with_the_card_picked
from app.ask.answers.finding import Finding, weigh, yes_or_no
from app.ask.answers.legality import judge_play
from app.ask.answers.outcomes import NEGATED, link_finding, negation_finding, played_out, resolves
from app.ask.reply import Kind
from app.ask.staging.abilities import lasting_of, negates, only_lingers, works_by_standing
from app.ask.staging.hints import activated
from app.ask.staging.stage import Stage
from app.ask.staging.trial import Trial, judged
from app.ask.story import (
    ASKER,
    OPPONENT,
    Act,
    Attacking,
    Hint,
    Play,
    Resolves,
    Sense,
    Stops,
    Story,
    Summoning,
    Thing,
    Time,
    Use,
    across,
)
from app.cards.model import CardKind
from app.effects.effect import EffectKind, KnownCard
from app.effects.lasting import Lasting
from app.effects.terms import ON_FIELD, Position, Zone
from app.effects.verb import Verb
from app.engine.ruling import Outcome, Verdict, WindowStatus
from app.engine.situation import Activate
from app.wording.grammar import say
from app.wording.headline import impact_clause, leading_clause
from app.wording.language import _

_ON_ATTACKS = frozenset(
    {
        Lasting.CANNOT_ATTACK,
        Lasting.CANNOT_DECLARE_ATTACK,
        Lasting.CANNOT_ATTACK_DIRECTLY,
        Lasting.ONE_ATTACKER,
    }
)
_SUMMONS = frozenset({Verb.SPECIAL_SUMMON, Verb.NORMAL_SUMMON, Verb.FLIP_SUMMON})
_HINDRANCES = _ON_ATTACKS | {
    Lasting.NEGATED,
    Lasting.NEGATE_LINKS,
    Lasting.CANNOT_ACTIVATE,
    Lasting.CANNOT,
    Lasting.BANISH_INSTEAD,
    Lasting.CANNOT_RESPOND,
    Lasting.CANNOT_BE_MATERIAL,
    Lasting.TRAIT_LIMIT,
}


def stops(story: Story, stage: Stage, query: Stops) -> Finding | None:
    doer, victim = query.doer, query.victim
    told = [each for each in story.uses_of(doer) if not (each.time.is_earlier or each.time.turns_ago)]
    if told and story.uses_of(victim):
        only_negation = query.sense is Sense.NEGATES
        found = resolves(story, stage, Resolves(victim, only_negation))
        if found and found.fault and found.trial.on(told[-1]) == (Verdict.NO, found.reasons):
            return replace(found, verdict=Verdict.NO)
        return found and found.reversed()
    if not told and stands_in_the_way(story, doer, victim):
        return _standing(story, stage, query)
    if victim.column and not (told and told[-1].on):
        return None  # It would be stopped by where it stands, and not by being the target.
    play = told[-1] if told else Use(doer, on=victim, time=story.now)
    play.on = play.on or victim
    effects = activated(doer.known) if doer.known else []
    if (
        query.sense is Sense.NEGATES
        and not (told or doer.hint)
        and len(effects) > 1
        and any(map(negates, effects))
    ):
        play.hint = Hint(acts=[Act.NEGATE])
    if not told and query.sense is not Sense.AFFECTS and victim.known and activated(victim.known):
        is_known_for_standing = any(each.modifiers for each in victim.known.reading.effects)
        answers_summons = (
            victim.is_monster and doer.known and any(each.triggers for each in activated(doer.known))
        )
        if story.uses_of(victim) or not (is_known_for_standing or answers_summons):
            play.answers = victim
    is_a_kind_of_card = victim.known is None and victim.tags and not (victim.is_monster or victim.is_placed)
    if not told and query.sense is Sense.STOPS and is_a_kind_of_card:
        play.answers = victim  # Only its activation can be stopped.
    if _is_met_in_the_gy(doer, victim) and not story.uses_of(victim):
        victim.hint = Hint(used_from=Zone.GRAVEYARD)
    scenes = played_out(story, stage, [] if told else [play], asked=play)
    found = weigh(scenes, lambda trial: _effect_on(trial, play, query), but=play)
    is_any_card = not (victim.known or victim.kind or victim.tags or victim.hint.acts)
    own = found.trial.link_of(doer) if found else None
    if found and found.verdict is Verdict.NO and is_any_card and not (own and own.outcome in NEGATED):
        return replace(found, verdict=Verdict.DEPENDS)  # One stand-in does not speak for every card.
    return found


def _is_met_in_the_gy(doer: Thing, victim: Thing) -> bool:
    """The one targets only there, where the other has an effect and was not said to use any other."""
    if doer.known is None or victim.known is None or victim.hint or victim.is_placed or not victim.is_monster:
        return False
    zones = {zone for effect in activated(doer.known) for it in effect.targets for zone in it.cards.zones}
    return zones == {Zone.GRAVEYARD} and any(Zone.GRAVEYARD in it.zones for it in activated(victim.known))


def stands_in_the_way(story: Story, doer: Thing, victim: Thing) -> bool:
    """Whether it is meant to be in force already, and not used on the other."""
    if doer.known is None:
        return False
    if story.uses_of(doer):
        return True
    effects = doer.known.reading.effects
    hinders = any(each.kind in _HINDRANCES for effect in effects for each in effect.modifiers)
    if hinders and doer.position is not Position.SET and doer.zone in (None, *ON_FIELD) and not doer.hint:
        is_answer = any(each.responses for each in effects) and bool(victim.known and activated(victim.known))
        return not is_answer and not any(
            each.targets for each in activated(doer.known)[:1] if not doer.is_monster
        )
    lingering = [each for each in activated(doer.known) if only_lingers(each) and not each.targets]
    bans = [each for effect in lingering for each in lasting_of(effect) if each.kind in _HINDRANCES]
    return any(each.kind is not Lasting.NEGATED for each in bans) and not story.uses_of(victim)


def _effect_on(trial: Trial, play: Use, query: Stops) -> Finding | None:
    legality = judge_play(trial, play)
    if legality is None or legality.verdict is Verdict.NO:
        return legality
    found = _result(trial, play, query)
    if found and legality.verdict is Verdict.DEPENDS and found.verdict is Verdict.YES:
        return legality
    if found:
        names = (trial.names.get(trial.scene.cast.get(each, ""), "") for each in (query.doer, query.victim))
        found.understood = say("What %(card)s does to %(other)s.", card=next(names), other=next(names))
        found.about = query.doer
    return found


def _result(trial: Trial, play: Use, query: Stops) -> Finding | None:
    victim, own, cue = query.victim, trial.link_of(query.doer), trial.scene.cues[query.doer]
    if own is None:
        return None
    if own.outcome is not Outcome.RESOLVES:
        is_aimless = own.outcome is Outcome.NO_EFFECT and not cue.effect.targets and query.doer.is_monster
        is_aimless &= all(each.rule != "resolve.unaffected" for each in own.reasons)
        return None if is_aimless else link_finding(trial, own, only_negation=False)
    if link := trial.link_of(victim):
        found = link_finding(trial, link, only_negation=query.sense is Sense.NEGATES).reversed()
        found.statement = impact_clause(link.outcome, trial.names[own.card], trial.names[link.card])
        if found.verdict is Verdict.NO and query.sense is Sense.AFFECTS:
            moved = befalls(trial, victim, None, source=own.card)
            return moved if moved and moved.verdict is not Verdict.NO else found
        return found
    card, attack = trial.board_card(victim), trial.situation.attack
    if card is None or (query.sense is Sense.STOPS and trial.scene.story.uses_of(victim)):
        return None
    picked = with_the_card_picked(trial, victim) if negates(cue.effect) else None
    if picked and (kept := negation_finding(picked, victim)) and kept.verdict is not Verdict.YES:
        return kept.reversed()
    if query.sense is Sense.NEGATES and not negates(cue.effect):
        statement = say("%(card)s negates nothing", card=trial.names[own.card])
        return Finding(Verdict.NO, statement, trial, own.reasons, Kind.FATE)
    is_halted = any(each.status is WindowStatus.SKIPPED for each in trial.ruling.windows)
    if attack and attack.attacker == card.id and is_halted:
        reasons = trial.ruling.battle.reasons if trial.ruling.battle else own.reasons
        return Finding(Verdict.YES, leading_clause(reasons, trial.names), trial, reasons, Kind.ATTACK)
    fared = befalls(trial, victim, None, source=own.card)
    if fared and fared.verdict is Verdict.NO and lasting_of(cue.effect) and not negates(cue.effect):
        is_passed_over = any(each.rule == "resolve.unaffected" for each in own.reasons)
        is_aimed = any(
            isinstance(event, Activate) and card.id in (event.targets or ())
            for _, event in trial.scene.staged
        )
        if not is_passed_over:
            verdict = Verdict.YES if is_aimed and query.sense is Sense.AFFECTS else Verdict.DEPENDS
            return replace(fared, verdict=verdict, statement=leading_clause(own.reasons, trial.names))
    return fared


def _hindered_play(story: Story, doer: Thing, victim: Thing) -> Play | None:
    """What the victim would do, of the kind of thing that the other card gets in the way of."""
    assert doer.known
    lasting = [each for effect in doer.known.reading.effects for each in lasting_of(effect)]
    bans = {deed.verb for each in lasting if each.kind is Lasting.CANNOT for deed in each.deeds}
    can_act = victim.known is None or bool(activated(victim.known))
    is_about_effects = bool(victim.hint or victim.means_effect or story.uses_of(victim))
    if victim.is_monster and not is_about_effects:
        if bans & _SUMMONS and not victim.is_placed:
            return Summoning(victim, victim.summoned, time=story.now)
        if {each.kind for each in lasting} & _HINDRANCES <= _ON_ATTACKS:
            return Attacking(victim)
    is_passive = victim.known is not None and any(each.modifiers for each in victim.known.reading.effects)
    if (
        is_passive
        and not victim.hint
        and not story.uses_of(victim)
        and not _is_played_for_its_steps(victim)
        and any(map(negates, doer.known.reading.effects))
    ):
        return None
    return next(iter(story.uses_of(victim)[-1:]), Use(victim, time=story.now)) if can_act else None


def _is_played_for_its_steps(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known and not thing.is_placed else []
    return any(
        each.kind is EffectKind.ACTIVATION and each.actions and not only_lingers(each) for each in effects
    )


def _hinders_by_standing(known: KnownCard) -> bool:
    """As against by an effect that must be used first, whatever else it keeps in force."""
    kept = {each.kind for effect in known.reading.effects for each in effect.modifiers}
    used = (effect for effect in activated(known) if only_lingers(effect) and not effect.targets)
    left = {each.kind for effect in used for each in lasting_of(effect)}
    return works_by_standing(known) and bool(kept & _HINDRANCES or not left & _HINDRANCES)


def _standing(story: Story, stage: Stage, query: Stops) -> Finding | None:
    doer, victim = query.doer, query.victim
    assert doer.known
    victim.seat = victim.seat or (across(doer.seat) if doer.seat else ASKER)
    doer.seat = doer.seat or across(victim.seat)
    if not story.uses_of(doer) and not _hinders_by_standing(doer.known):
        story.plays.insert(0, Use(doer, time=Time(is_earlier=True)))
    elif not story.uses_of(doer):
        doer.on_field = True
    play = _hindered_play(story, doer, victim)
    if play is None and victim.is_monster and not any(map(negates, doer.known.reading.effects)):
        play = Summoning(victim, time=story.now)
    if play is None:
        if victim.known and any(map(negates, victim.known.reading.effects)):
            victim.on_field = True
            found = weigh(played_out(story, stage), lambda trial: negation_finding(trial, victim))
            statement = _("each would negate the other, so which came first decides")
            return found and replace(found, verdict=Verdict.DEPENDS, statement=statement)
        victim.on_field, victim.position = True, victim.position or Position.FACE_UP
        found = weigh(played_out(story, stage), lambda trial: negation_finding(trial, victim))
        return found and found.reversed()
    last = [] if play in story.plays else [play]
    scenes = played_out(story, stage, last, asked=None if isinstance(play, Use) else play)
    return weigh(scenes, lambda trial: _hindrance(trial, play, query), but=play)


def _hindrance(trial: Trial, play: Play, query: Stops) -> Finding | None:
    legality = judge_play(trial, play)
    if legality is None:
        return None
    names = [trial.names[trial.scene.cast[each]] for each in (query.doer, query.victim)]
    understood = say("What %(card)s does to %(other)s.", card=names[0], other=names[1])
    legality = replace(legality, understood=understood, play=None)
    if legality.verdict is Verdict.NO:
        free = _without(trial, query.doer)
        is_the_cause = free is not None and (free.on(play) or (Verdict.NO,))[0] is not Verdict.NO
        return legality.reversed() if is_the_cause else None
    link = trial.link_of(query.victim)
    if link is None or legality.verdict is Verdict.DEPENDS:
        return legality.reversed()
    found = link_finding(trial, link, only_negation=query.sense is Sense.NEGATES).reversed()
    free = (
        _without(trial, query.doer)
        if found.verdict is Verdict.NO and query.sense is not Sense.NEGATES
        else None
    )
    if free and _gist(free, link.card) != _gist(trial, link.card):
        found.verdict = yes_or_no(True) if query.sense is Sense.AFFECTS else Verdict.DEPENDS
    return replace(found, understood=understood, kind=Kind.ACTIVATION, about=query.victim)


def _gist(trial: Trial, source: str) -> set[object]:
    return {each.what for each in trial.ruling.changes if each.source == source and each.card != source}


def _without(trial: Trial, thing: Thing) -> Trial | None:
    """The same story with the card out of the way, to see whether it makes the difference."""
    scene = trial.scene.fork()
    stage, card = scene.stage, scene.cast[thing]
    stage.earlier = [each for each in stage.earlier if not (isinstance(each, Activate) and each.card == card)]
    blank = structs.replace(stage.cards[card].traits, kind=thing.card_kind or CardKind.MONSTER)
    stage.change(card, known=None, traits=blank)
    if stage.cards[card].zone is not Zone.MONSTER:
        stage.change(card, zone=Zone.BANISHED, position=Position.FACE_UP, seat=OPPONENT)
    return judged(scene)
