"""Can it be done: an activation, a summon, an attack, a change of position, a choice in a replay."""

from dataclasses import replace
from itertools import takewhile

from app.ask.answers.finding import Finding, weigh
from app.ask.reply import Kind
from app.ask.staging.abilities import summons_itself
from app.ask.staging.parts import cast_of
from app.ask.staging.scene import Scene
from app.ask.staging.scenes import scenes_of
from app.ask.staging.stage import Stage
from app.ask.staging.trial import Trial
from app.ask.story import Act, Attacking, Moving, Play, Replaying, Story, Summoning, Use, is_present
from app.effects.terms import Phase, Zone
from app.engine.ruling import Outcome, Reason, Verdict
from app.engine.situation import Activate
from app.wording.grammar import say
from app.wording.headline import explained, leading_clause, outcome_clause
from app.wording.labels import phase_label, window_phrase
from app.wording.language import _


def allowed(story: Story, stage: Stage, play: Play) -> Finding | None:
    scenes = scenes_of(story, stage, [play], asked=play)
    if isinstance(play, Use) and Act.NEGATE in play.hint.acts and Act.SUMMON in play.hint.after:
        scenes = [
            each for each in scenes if each.cues[play.card].trigger
        ]  # the summon, not the monster's effect
    if isinstance(play, Summoning) and play.materials:  # It is not by a trigger that nobody told of.
        scenes = [it for it in scenes if not (play.card in it.cues and it.cues[play.card].trigger)] or scenes
    found = weigh(scenes, lambda trial: judge_play(trial, play), but=play)
    if found and isinstance(play, Summoning) and _lacks_a_way(found, play):
        # How it would be summoned was not said, so only a ban on all such summons can be ruled on.
        any_monster = replace(play, card=replace(play.card, known=None, kind=play.card.card_kind))
        general = allowed(story, stage, any_monster)
        return (
            general if general and general.verdict is Verdict.NO else replace(found, verdict=Verdict.DEPENDS)
        )
    return found


def achieved(story: Story, stage: Stage, play: Use) -> Finding | None:
    found = allowed(story, stage, play)
    chain = found.trial.ruling.chain if found and found.verdict is Verdict.YES else []
    link = chain[-1] if found and chain and chain[-1].card == found.trial.scene.cast[play.card] else None
    answered = (
        found.trial.link_of(play.on) if found and link and play.on and Act.NEGATE in play.hint.acts else None
    )
    if found and answered and answered.outcome in (Outcome.RESOLVES, Outcome.NO_EFFECT):
        statement = outcome_clause(answered, found.trial.names)
        return replace(found, verdict=Verdict.NO, statement=statement, reasons=answered.reasons, play=None)
    if found is None or link is None or link.outcome in (Outcome.RESOLVES, Outcome.DEPENDS):
        return found
    if all(each.values.get("why") == "nothing_to_do" for each in link.reasons):
        return found  # The props fell short, and nothing stood in its way.
    statement = explained(outcome_clause(link, found.trial.names), link.reasons, found.trial.names)
    return replace(found, verdict=Verdict.NO, statement=statement, reasons=link.reasons, play=None)


def _lacks_a_way(found: Finding, play: Summoning) -> bool:
    is_refused = found.verdict is Verdict.NO and found.reasons[0].values.get("why") == "no_way"
    if not is_refused or (known := play.card.known) is None:
        return False
    has_no_way = not (known.reading.procedures or any(map(summons_itself, known.reading.effects)))
    return play.card.zone is None or (play.card.zone is Zone.GRAVEYARD and has_no_way)


def moment_of(stage: Stage) -> str:
    if stage.window:
        return window_phrase(stage.window)
    is_main = stage.phase in (None, Phase.MAIN1)
    return say(
        "in the %(phase)s", phase=_("Main Phase") if is_main or not stage.phase else phase_label(stage.phase)
    )


def judge_play(trial: Trial, play: Play) -> Finding | None:
    if (judged := trial.on(play)) is None:
        return None
    verdict, reasons = judged
    about = next(iter(cast_of(play)), None)
    kind, understood = _described(trial, play)
    statement = leading_clause(reasons, trial.names)
    if isinstance(play, Use) and verdict is Verdict.YES and _skips_a_link(trial.scene, play):
        reasons = [Reason("chain.direct-response", {"card": trial.scene.cast[play.card]})]
        statement = leading_clause(reasons, trial.names)
        return Finding(Verdict.NO, statement, trial, reasons, kind, understood, about)
    if isinstance(play, Use) and verdict is Verdict.YES:
        name = trial.names[trial.scene.cast[play.card]]
        statement = say("%(card)s can be activated %(when)s", card=name, when=moment_of(trial.scene.stage))
    elif isinstance(play, Replaying) and verdict is Verdict.NO and not _is_not_offered(reasons):
        statement = explained(_("there is no replay"), reasons, trial.names)
    return Finding(verdict, statement, trial, reasons, kind, understood, about, play)


def _skips_a_link(scene: Scene, play: Use) -> bool:
    """It is meant for one link, and can only respond to the one that came after that."""
    links = [each for each, _ in scene.staged if isinstance(each, Use) and scene.event_of(each)]
    meant, cue = play.on or play.answers, scene.cues[play.card]
    told = takewhile(lambda it: it is not play, links)
    chain = [each.card for each in told if is_present(each) and not each.is_resolved]
    is_below = meant in chain[:-1] and meant is not chain[-1] and not play.is_later
    return is_below and cue.response is not None and not cue.effect.targets


def _is_not_offered(reasons: list[Reason]) -> bool:
    """There is a replay, with other choices than this one."""
    return any(each.values.get("why") == "not_offered" for each in reasons)


def _described(trial: Trial, play: Play) -> tuple[Kind, str]:
    scene = trial.scene
    if isinstance(play, Replaying):
        return Kind.REPLAY, _("Whether the attacker may choose again.")
    name = trial.names[scene.cast[cast_of(play)[0]]]
    if isinstance(play, Attacking):
        return Kind.ATTACK, say("Whether %(card)s can make that attack.", card=name)
    if isinstance(play, Summoning):
        return Kind.SUMMON, say("Whether %(card)s can be Summoned.", card=name)
    if isinstance(play, Moving) and not play.card.is_monster:
        return Kind.ACTIVATION, say("Whether %(card)s can be Set.", card=name)
    if isinstance(play, Moving):
        return Kind.ACTIVATION, say("Whether %(card)s can change its battle position.", card=name)
    chain: list[Activate] = scene.stage.open_chain
    if len(chain) > 1 and (other := scene.stage.cards[chain[-2].card]).known:
        return Kind.CHAIN, say(
            "Whether %(card)s can be chained to %(other)s.", card=name, other=trial.names[other.id]
        )
    if (
        isinstance(play, Use)
        and play.on in scene.cast
        and play.on not in scene.cues
        and not play.time.windows
    ):
        other_name = trial.names[scene.cast[play.on]]
        return Kind.FATE, say("What %(card)s does to %(other)s.", card=name, other=other_name)
    return Kind.ACTIVATION, say(
        "Whether %(card)s can be activated %(when)s.", card=name, when=moment_of(scene.stage)
    )
