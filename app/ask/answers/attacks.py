"""Replays, whether an attack goes on, missed timing, and questions with no yes or no."""

from dataclasses import replace

from app.ask.answers.finding import Finding, weigh, yes_or_no
from app.ask.answers.following import carried_on, followed
from app.ask.answers.legality import allowed
from app.ask.answers.outcomes import negation_finding, played_out, unread_in, with_figures
from app.ask.reply import Kind
from app.ask.staging.hints import activated
from app.ask.staging.scenes import scenes_of
from app.ask.staging.stage import Stage
from app.ask.staging.trial import Trial
from app.ask.story import (
    ASKER,
    AttackQuery,
    Horizon,
    MissesTiming,
    Moving,
    Reaches,
    Story,
    Thing,
    Time,
    Use,
    across,
)
from app.effects.happening import Happening
from app.effects.terms import Phase, Window
from app.engine.ruling import Outcome, Reason, Verdict, WindowStatus
from app.wording.changes import change_clause, without_echoes
from app.wording.grammar import all_of, say
from app.wording.headline import battle_clause, explained, leading_clause, outcome_clause, replay_headline
from app.wording.labels import phase_label
from app.wording.language import N_, _

_MOST_CHANGES = 3


def about_the_attack(story: Story, stage: Stage, query: AttackQuery) -> Finding | None:
    evaluate = _replay if query is AttackQuery.REPLAY else lambda trial: _goes_on(trial, query)
    attack = story.attack if query is not AttackQuery.REPLAY else None
    return weigh(played_out(story, stage), evaluate, but=attack)


def _replay(trial: Trial) -> Finding | None:
    replay = trial.ruling.replay
    if replay is None:
        return None
    understood = _("Whether there is a replay.")
    # The engine itself weighs the steps that it read and could not apply.
    doubts = [each for each in unread_in(trial) if each.values.get("why") != "not_applied"]
    if replay.verdict is Verdict.NO and doubts:
        return Finding(
            Verdict.DEPENDS, leading_clause(doubts, trial.names), trial, doubts, Kind.REPLAY, understood
        )
    text = replay_headline(replay, trial.names).text
    statement = text.partition(":" if ":" in text else "：")[2].strip().rstrip(".。")
    return Finding(replay.verdict, statement, trial, replay.reasons, Kind.REPLAY, understood)


def _goes_on(trial: Trial, query: AttackQuery) -> Finding | None:
    ruling, attack = trial.ruling, trial.scene.story.attack
    understood = _("Whether the attack goes on.")
    if attack and (declared := trial.on(attack)) and declared[0] is not Verdict.YES:
        return Finding(
            declared[0], leading_clause(declared[1], trial.names), trial, declared[1], Kind.ATTACK, understood
        )
    if ruling.replay is None or ruling.battle is None:
        return None
    if ruling.replay.verdict is not Verdict.NO and (replay := _replay(trial)):
        if query is AttackQuery.MAY_GO_ON and replay.verdict is Verdict.YES and _is_offered_again(trial):
            return replay
        is_plain = query is not AttackQuery.GOES_ON and replay.verdict is Verdict.YES
        return replace(replay, verdict=Verdict.NO if is_plain else Verdict.DEPENDS)
    start = next(each for each in ruling.windows if each.window is Window.START)
    if start.status is WindowStatus.SKIPPED:
        reasons = start.reasons
        return Finding(
            Verdict.NO, leading_clause(reasons, trial.names), trial, reasons, Kind.ATTACK, understood
        )
    if doubts := unread_in(trial):
        return Finding(
            Verdict.DEPENDS, leading_clause(doubts, trial.names), trial, doubts, Kind.ATTACK, understood
        )
    statement = explained(_("the attack goes on"), ruling.replay.reasons, trial.names)
    return Finding(Verdict.YES, statement, trial, ruling.replay.reasons, Kind.ATTACK, understood)


def _is_offered_again(trial: Trial) -> bool:
    replay, declared = trial.ruling.replay, trial.scene.stage.attack
    if replay is None or declared is None:
        return False
    return declared.target in replay.targets if declared.target else replay.direct


def misses_timing(story: Story, stage: Stage, query: MissesTiming) -> Finding | None:
    found = allowed(story, stage, Use(query.card, is_later=True, is_set_off=True))
    if found is None or found.fault:
        return found
    name = found.trial.names[found.trial.scene.cast[query.card]]
    found.kind, found.understood = Kind.MISSED_TIMING, say("Whether %(card)s misses the timing.", card=name)
    timing = [each for each in found.reasons if each.rule == "trigger.missed-timing"]
    found.statement = leading_clause(timing or found.reasons, found.trial.names)
    found.reasons = [*timing, *(each for each in found.reasons if each not in timing)]
    if found.verdict is Verdict.YES and _was_moved_somehow(story, query.card):
        statement = _("that turns on whether it was the last thing to happen, so say how it came about")
        return replace(found, verdict=Verdict.DEPENDS, statement=statement, play=None)
    if found.verdict is Verdict.NO and not timing:
        return replace(found, verdict=Verdict.DEPENDS, play=None)
    return replace(found.reversed(), play=None)


def _was_moved_somehow(story: Story, thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    can_miss = any(
        trigger.misses_timing and not each.mandatory for each in effects for trigger in each.triggers
    )
    return can_miss and all(
        isinstance(play, Moving) and not (play.cause or play.link) for play in story.plays
    )


def what_happens(story: Story, stage: Stage) -> Finding | None:
    found = weigh(
        with_figures(played_out(story, stage))[:1] if story.attack else played_out(story, stage), _all_told
    )
    if found and found.fault:
        return replace(found, verdict=Verdict.NO)  # That it is refused is what happens.
    if found and story.attack and len(with_figures(scenes_of(story, stage)[:1])) > 1:
        found.statement = say("with made-up figures, %(statement)s", statement=found.statement)
    return found


def _all_told(trial: Trial) -> Finding | None:
    ruling, understood = trial.ruling, _("What happens.")
    if ruling.replay and ruling.replay.verdict is not Verdict.NO and (replay := _replay(trial)):
        return replace(replay, verdict=None if replay.verdict is Verdict.YES else replay.verdict)
    if ruling.battle:
        verdict = None if ruling.battle.certain else Verdict.DEPENDS
        reasons = ruling.battle.reasons
        said = leading_clause(reasons, trial.names) if verdict else battle_clause(ruling, trial.names, ASKER)
        return Finding(verdict, said, trial, reasons, Kind.BATTLE, understood)
    if not ruling.chain:
        return None
    unusual = [link for link in reversed(ruling.chain) if link.outcome is not Outcome.RESOLVES]
    clauses = [outcome_clause(link, trial.names) for link in unusual]
    clauses += [outcome_clause(link, trial.names) for link in ruling.chain[:1] if link not in unusual]
    spent = {link.card for link in ruling.chain}
    done = (each for each in without_echoes(ruling.changes) if each.certain and each.card not in spent)
    clauses += list(filter(None, (change_clause(each, trial.names) for each in done)))[-_MOST_CHANGES:]
    verdict = Verdict.DEPENDS if any(link.outcome is Outcome.DEPENDS for link in unusual) else None
    reasons = [reason for link in unusual or ruling.chain for reason in link.reasons]
    return Finding(verdict, all_of(clauses), trial, reasons, Kind.CHAIN, understood)


def reaches(story: Story, stage: Stage, query: Reaches) -> Finding | None:
    moment = query.moment
    if isinstance(moment, Window):
        return weigh(played_out(story, stage), lambda trial: _window_opens(trial, moment), but=story.attack)
    if moment is Phase.BATTLE:
        story.now = replace(story.now, turn=story.now.turn or query.seat or ASKER)
    if moment is Phase.DRAW and not story.horizon and {it.time.turns_ago for it in story.plays} == {1}:
        story.now = Time(across(query.seat or ASKER))  # The phase is looked ahead to from that turn.
        for play in story.plays:
            play.time = story.now

    def read(trial: Trial) -> Finding | None:
        turns = story.horizon.turns if story.horizon else 0
        later = carried_on(trial, Horizon(moment, turns, query.seat))
        return _phase_comes(trial, later, moment) if later else None

    return followed(story, stage, read, ())


def _window_opens(trial: Trial, window: Window) -> Finding | None:
    found = _goes_on(trial, AttackQuery.GOES_ON)
    ruled = next((each for each in trial.ruling.windows if each.window is window), None)
    if found and found.verdict is Verdict.YES and ruled and ruled.status is WindowStatus.SKIPPED:
        statement = leading_clause(ruled.reasons, trial.names)
        return replace(found, verdict=Verdict.NO, statement=statement, reasons=ruled.reasons)
    return found


def _phase_comes(told: Trial, later: Trial, phase: Phase) -> Finding | None:
    name = phase_label(phase)
    understood = say("Whether the %(phase)s takes place.", phase=name)
    added = range(len(told.situation.events), len(later.situation.events))
    refusals = [each.reasons for each in later.ruling.illegal if each.event in added]
    if refusals:
        return Finding(
            Verdict.NO, leading_clause(refusals[0], later.names), later, refusals[0], Kind.ATTACK, understood
        )
    if doubts := unread_in(told):
        return Finding(
            Verdict.DEPENDS, leading_clause(doubts, later.names), later, doubts, Kind.ATTACK, understood
        )
    draws = [each for each in later.ruling.changes if each.what is Happening.DRAWN and each.event in added]
    if phase is Phase.DRAW and not all(each.certain for each in draws):
        return None
    holds = bool(draws) or phase is not Phase.DRAW
    said = N_("nothing stops the %(phase)s") if holds else N_("there is no draw in that %(phase)s")
    return Finding(
        yes_or_no(holds), say(said, phase=name), later, [Reason("turn.sequence", {})], Kind.ATTACK, understood
    )


def stays_negated(story: Story, stage: Stage, thing: Thing) -> Finding | None:
    """Yes if it has its effects at the horizon."""

    def read(trial: Trial) -> Finding | None:
        later = carried_on(trial)
        return negation_finding(later, thing) if later else None

    return weigh(played_out(story, stage), read)
