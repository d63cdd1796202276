"""A yes or a no may only show that the story was set out badly. Then it is no answer."""

from app.ask.answers.finding import Finding
from app.ask.staging.abilities import keeps_in_force
from app.ask.staging.clashes import conditions_in
from app.ask.staging.hints import activated
from app.ask.staging.moves import is_battling
from app.ask.staging.parts import cast_of
from app.ask.story import (
    Act,
    Allowed,
    Attacking,
    AttackQuery,
    Fate,
    Happens,
    MissesTiming,
    Moving,
    Resolves,
    Story,
    Summoning,
    Thing,
    Use,
)
from app.cards.model import Tag
from app.effects.condition import Activated, Happened, Unseen
from app.effects.happening import Cause, Happening
from app.effects.lasting import Lasting
from app.effects.terms import Window, Zone
from app.engine.ruling import Verdict
from app.engine.situation import Activate

_OF_THE_TURN = frozenset({"wrong_turn", "not_your_turn", "summon_not_your_turn", "position_not_now"})
_OF_THE_PHASE = frozenset({"not_main_phase", "wrong_phase", "wrong_step", "summon_not_now"})
_MOVES = frozenset({Act.DESTROY, Act.SEND, Act.DISCARD, Act.BANISH, Act.BOUNCE, Act.DETACH})
_NOT_SENT = frozenset({Act.BANISH, Act.BOUNCE, Act.SHUFFLE, Act.FLIP, Act.SWITCH, Act.SEARCH, Act.DRAW})


def is_doubtful(story: Story, found: Finding) -> bool:
    if found.verdict not in (Verdict.YES, Verdict.NO):
        return False
    is_emptied = bool(found.reasons) and found.reasons[0].values.get("why") == "nothing_to_do"
    is_emptied &= all(reason.rule != "resolve.unaffected" for reason in found.reasons)
    if is_emptied and len(found.trial.ruling.chain) == 1:
        return True
    query = story.query
    if isinstance(query, Happens) and any(
        each.is_negated or (each.seat is None and query.act is Act.DAMAGE and each.known)
        for each in story.things
    ):
        return True
    is_adrift = isinstance(query, Fate) and not (query.card.is_monster or query.card.is_placed or query.by)
    if (
        is_adrift
        and isinstance(query, Fate)
        and query.card.known
        and not any(query.card in cast_of(play)[1:] for play in story.plays)
    ):
        return True
    checks = (
        _is_a_guess_at_a_step,
        _misreads_a_stand_in,
        _rests_on_the_props,
        _leaves_a_fact_idle,
        _assumes_what_was_told,
        _skips_what_was_told,
    )
    return _is_told_over_a_replacement(story) or any(check(story, found) for check in checks)


def _is_a_guess_at_a_step(story: Story, found: Finding) -> bool:
    query, changes = story.query, found.trial.ruling.changes
    why = found.reasons[0].values.get("why") if found.reasons else None
    if why == "trigger_unmet" and len(story.plays) > 1 and not isinstance(query, Allowed | MissesTiming):
        return True
    if not isinstance(query, Happens) or found.about is None:
        return False
    if found.reasons and found.reasons[0].rule == "resolve.cost-paid":
        return not story.uses_of(found.about)
    source = found.trial.scene.cast.get(found.about)
    if found.verdict is Verdict.YES:
        return bool(story.closed) and any(each.source == source and not each.certain for each in changes)
    summons = (play.card for play in story.plays if isinstance(play, Summoning))
    return any(each.known is None and each.zone in (Zone.EXTRA, Zone.DECK) for each in summons)


def _misreads_a_stand_in(story: Story, found: Finding) -> bool:
    """An unnamed card may have traits that matter, and a stand-in may lack those that were said."""
    used = (each for each in found.trial.scene.cues if each.known is None)
    if found.verdict is Verdict.NO:
        return any(each.level or each.atk or each.attribute or each.type for each in used)
    limits = any(each.known and keeps_in_force(each.known, Lasting.TRAIT_LIMIT) for each in story.things)
    is_unknown = any(
        each.known is None and each.is_monster and not (each.attribute or each.type) for each in story.things
    )
    return limits and is_unknown


def _leaves_a_fact_idle(story: Story, found: Finding) -> bool:
    """A card was spoken of that has neither a place nor a part."""
    scene, query = found.trial.scene, story.query
    plays = [*story.plays, *(play for play, _ in scene.staged)]
    busy = {thing for play in plays for thing in cast_of(play)} | set(scene.cues)
    busy |= {each for each in getattr(query, "__dict__", {}).values() if isinstance(each, Thing)}
    busy |= {thing.tied_to for thing in story.things if thing.tied_to}
    if isinstance(query, AttackQuery) and any(
        isinstance(each, Use) and each.paid and not each.on for each in plays
    ):
        return found.verdict is Verdict.NO and found.reasons[0].rule == "attack.stopped"
    idle = [each for each in story.things if each not in busy and not (each.is_placed or each.is_absent)]
    if any(
        each.known is None
        or (not any(one.modifiers for one in each.known.reading.effects) and not story.attack)
        for each in idle
    ):
        return True
    play = found.play
    if not isinstance(play, Use) or play.on is None or play.is_chained or found.verdict is Verdict.NO:
        return False
    event, card = scene.event_of(play), scene.cast.get(play.on)
    is_met = play.on in scene.cues or any(
        play.on in cast_of(each) for each, _ in scene.staged if each is not play
    )
    is_targeted = isinstance(event, Activate) and card in (event.targets or ())
    return not (is_met or is_targeted or play.hint.acts or is_battling(scene, play.on))


def _assumes_what_was_told(story: Story, found: Finding) -> bool:
    """The engine took for granted the very thing that the asker went to the trouble of describing."""
    judged = found.trial.on(found.play) if found.play else None
    if found.play is None or judged is None or judged[0] is not Verdict.YES:
        return False
    assumed = {reason.values.get("why") for reason in judged[1]}
    actor, *others = cast_of(found.play) or [Thing()]
    described = [each for each in story.things if each.known is None and each is not actor]
    is_detailed = any(each.attribute or each.type or each.level or each.archetype for each in described)
    is_counted = any(each.zone in (Zone.EXTRA, Zone.BANISHED) for each in described)
    cue = found.trial.scene.cues.get(actor)
    looks_back = cue is not None and any(
        isinstance(each, Happened | Activated | Unseen) for each in conditions_in(cue.effect.conditions)
    )
    is_past_told = bool(story.summons) or any(
        play.time.is_earlier or isinstance(play, Summoning) for play in story.plays
    )
    is_about_history = looks_back and is_past_told and "condition_assumed" in assumed
    is_counted |= (
        bool(story.closed)
        and bool(assumed & {"condition_assumed", "procedure_assumed"})
        and any(each.count > 1 for each in described)
    )
    is_counted |= any(
        isinstance(each, Use) and each.declares in tuple(Tag) and not each.time.turns_ago
        for each in story.plays
    )
    # An earlier activation cannot say where it was made from, and some effects turn on that.
    is_counted |= any(
        isinstance(each, Use)
        and each.time.turns_ago
        and each.hint.used_from is Zone.HAND
        and not each.card.is_monster
        for each in story.plays
    )
    if "ban_assumed_off" in assumed or is_about_history or is_counted:
        return True
    if is_detailed and assumed & {"condition_assumed", "cost_assumed", "procedure_assumed"}:
        return True
    if isinstance(found.play, Use) and found.play.time.windows and not story.attack:
        bystanders = [
            each
            for each in described
            if (each.attribute or each.type) and not is_battling(found.trial.scene, each)
        ]
        if bystanders and cue and not cue.effect.targets:
            return True
    is_watched = any(each.known and each.is_placed for each in story.things if each is not actor)
    summoned = actor if isinstance(found.play, Summoning) else next(iter(others), actor)
    is_vague = summoned.known is None and bool(summoned.attribute or summoned.type or summoned.level)
    never_summoned = summoned is not actor and summoned.zone is Zone.EXTRA
    return never_summoned or (is_watched and is_vague and not isinstance(found.play, Attacking))


def _skips_what_was_told(story: Story, found: Finding) -> bool:
    """A card was said to be moved by an effect and was not, or a mandatory effect was passed by."""
    trial, scene = found.trial, found.trial.scene
    if isinstance(story.query, Allowed | Happens | Resolves) and not scene.stage.open_chain[1:]:
        for play in story.plays:
            is_said = isinstance(play, Use) and not _MOVES.isdisjoint(play.hint.acts) and scene.event_of(play)
            is_about_it = isinstance(play, Use) and play.on is not None and play.on is found.about
            if is_said and is_about_it and found.about and not trial.changes_to(found.about):
                return True
    if isinstance(story.query, Fate) and found.verdict is Verdict.NO and story.query.card.known is None:
        card = story.query.card
        return card.kind is None or not (
            card.is_placed or card.tags or story.attack or len(trial.ruling.chain) > 1
        )
    if isinstance(story.query, Fate) and story.query.act is Act.SUMMON and found.verdict is Verdict.NO:
        return not any(isinstance(play, Use) and not play.time.turns_ago for play in story.plays)
    is_late = scene.stage.window in (Window.DURING, Window.AFTER, Window.END)
    battlers = [
        each for each in story.things if each.known and is_battling(scene, each) and each not in scene.cues
    ]
    return is_late and any(
        effect.mandatory and any(trigger.happening is Happening.BATTLES for trigger in effect.triggers)
        for each in battlers
        if each.known
        for effect in activated(each.known)
    )


def _is_told_over_a_replacement(story: Story) -> bool:
    """A card is said to go to the GY, where another card may send it elsewhere."""
    replaces = any(
        each.known and each.is_placed and keeps_in_force(each.known, Lasting.BANISH_INSTEAD)
        for each in story.things
    )
    moves = (play for play in story.plays if isinstance(play, Moving) and play.act not in _NOT_SENT)
    return replaces and any(play.cause not in (Cause.BATTLE, Cause.MATERIAL, Cause.COST) for play in moves)


def _rests_on_the_props(story: Story, found: Finding) -> bool:
    """Whether the play in question is refused for something that nobody said."""
    play, trial = found.play, found.trial
    judged = trial.on(play) if play else None
    if play is None or judged is None or judged[0] is not Verdict.NO or not cast_of(play):
        return False
    rule, why = judged[1][0].rule, judged[1][0].values.get("why")
    thing, is_timed = cast_of(play)[0], bool(story.now.phase or story.attack)
    is_aimed = isinstance(play, Use) and bool(
        play.answers or play.is_chained or (play.on and why == "wrong_turn")
    )
    if why in _OF_THE_TURN:
        is_summoning = why == "wrong_turn" and bool(story.plays)
        return story.now.turn is None and not (is_aimed or story.attack or is_summoning)
    if why in _OF_THE_PHASE:
        return not (is_timed or is_aimed) or not (isinstance(story.query, Allowed) or story.uses_of(thing))
    if why == "wrong_zone":
        is_moved = any(thing in cast_of(each)[1:] or isinstance(each, Moving) for each in story.plays)
        return thing.known is None or not (thing.is_placed or is_moved)
    if why == "action_unmet" and story.closed and isinstance(play, Use) and play.hint.acts:
        return any(each.known is None and each.kind is None for each in story.things)
    if why in ("jumped", "too_late", "wrong_count"):
        return True
    if why in ("already_face_up", "face_down"):
        return thing.known is None or not thing.position
    if rule == "act.once-per-turn":
        return not any(isinstance(each, Use) and each.card.known is thing.known for each in story.plays)
    is_aimed |= isinstance(play, Use) and play.on is not None
    if why in ("trigger_unmet", "nothing_to_answer"):
        is_bare = not (story.plays or is_timed or thing.is_placed)
        if (
            isinstance(story.query, Fate)
            and story.query.card.known is None
            and not story.query.card.attribute
        ):
            return True
        is_bare &= not (isinstance(play, Use) and play.on and is_battling(trial.scene, play.on))
        return is_bare and (not is_aimed or isinstance(story.query, Fate))
    return why == "too_slow" and isinstance(story.query, Allowed) and not is_aimed
