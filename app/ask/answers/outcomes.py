"""What then happens: does it resolve, does this step happen, where does the card end up."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from app.ask.answers.finding import Evaluate, Finding, weigh, yes_or_no
from app.ask.answers.legality import judge_play
from app.ask.reply import Kind
from app.ask.staging import clashes
from app.ask.staging.abilities import negates
from app.ask.staging.hints import activated, best_cues, pays, performs
from app.ask.staging.scene import Fork, Scene
from app.ask.staging.scenes import scenes_of
from app.ask.staging.stage import Stage
from app.ask.staging.trial import Trial, judged
from app.ask.story import (
    ASKER,
    Act,
    Attacking,
    Fate,
    Happens,
    Hint,
    Play,
    Resolves,
    Story,
    Thing,
    Use,
    across,
)
from app.cards.model import CardKind
from app.effects.happening import Cause, Happening
from app.effects.terms import ON_FIELD, Position, Zone
from app.engine.ruling import Change, LinkRuling, Outcome, Reason, Verdict
from app.engine.situation import Choice, Resolve
from app.wording.changes import change_clause
from app.wording.grammar import say
from app.wording.headline import battle_clause, explained, leading_clause, outcome_clause
from app.wording.language import N_, _

NEGATED = frozenset({Outcome.ACTIVATION_NEGATED, Outcome.EFFECT_NEGATED})
_LEAVING = {
    Happening.DESTROYED,
    Happening.BANISHED,
    Happening.SENT_TO_GY,
    Happening.TRIBUTED,
    Happening.RETURNED_TO_DECK,
    Happening.ADDED_TO_HAND,
}
_CHANGES: dict[Act, set[Happening]] = {
    Act.DESTROY: {Happening.DESTROYED},
    Act.BANISH: {Happening.BANISHED},
    Act.SEND: {Happening.SENT_TO_GY},
    Act.DISCARD: {Happening.DISCARDED},
    Act.TRIBUTE: {Happening.TRIBUTED},
    Act.BOUNCE: {Happening.ADDED_TO_HAND, Happening.RETURNED_TO_DECK},
    Act.SHUFFLE: {Happening.RETURNED_TO_DECK},
    Act.REMOVE: _LEAVING,
    Act.DETACH: {Happening.DETACHED},
    Act.SEARCH: {Happening.ADDED_TO_HAND},
    Act.DRAW: {Happening.DRAWN},
    Act.SUMMON: {Happening.SUMMONED},
    Act.SET: {Happening.SET, Happening.POSITION_CHANGED},
    Act.FLIP: {Happening.FLIPPED, Happening.POSITION_CHANGED},
    Act.SWITCH: {Happening.POSITION_CHANGED},
    Act.STEAL: {Happening.CONTROL_CHANGED},
    Act.DAMAGE: {Happening.BATTLE_DAMAGE, Happening.EFFECT_DAMAGE},
    Act.HEAL: {Happening.LP_GAINED},
    Act.PAY: {Happening.LP_PAID},
    Act.EQUIP: {Happening.EQUIPPED},
}


def played_out(
    story: Story, stage: Stage, last: Sequence[Play] = (), asked: Play | None = None
) -> list[Scene]:
    """With the last chain resolved."""
    scenes = scenes_of(story, stage, last, asked)
    for scene in scenes:
        scene.stage.resolve()
    return scenes


def with_figures(scenes: list[Scene]) -> list[Scene]:
    """A battle whose figures were not given is staged as won and as lost."""
    both: list[Scene] = []
    for scene in scenes:
        if not clashes.lacks_figures(scene.stage):
            both.append(scene)
            continue
        for variant, settle in (("wins", clashes.let_attacker_win), ("loses", clashes.let_attacker_lose)):
            fork = scene.fork()
            settle(fork.stage)
            fork.forks += (Fork(_THE_BATTLE, None, variant=variant),)
            both.append(fork)
    return both


_THE_BATTLE = Thing()


def unread_in(trial: Trial) -> list[Reason]:
    """What the engine could not read or apply in the last chain."""
    reasons = (reason for link in trial.ruling.chain for reason in link.reasons)
    return [each for each in reasons if each.rule == "reader.unread"]


def link_finding(trial: Trial, link: LinkRuling, *, only_negation: bool) -> Finding:
    """Yes if it goes through."""
    is_stopped = link.outcome in NEGATED or (link.outcome is Outcome.NO_EFFECT and not only_negation)
    verdict = Verdict.DEPENDS if link.outcome is Outcome.DEPENDS else yes_or_no(not is_stopped)
    above = (each for each in trial.ruling.chain if each.link > link.link and each.outcome not in NEGATED)
    doubts = [reason for each in above for reason in each.reasons if reason.rule == "reader.unread"]
    if verdict is Verdict.YES and doubts:
        return Finding(Verdict.DEPENDS, leading_clause(doubts, trial.names), trial, doubts, Kind.CHAIN)
    understood = say("Whether %(card)s resolves.", card=trial.names[link.card])
    return Finding(verdict, outcome_clause(link, trial.names), trial, link.reasons, Kind.CHAIN, understood)


def negation_finding(trial: Trial, thing: Thing) -> Finding | None:
    """Yes if the card on the field keeps its effects."""
    card = trial.board_card(thing)
    if card is None or card.zone not in ON_FIELD:
        return None
    name = trial.names[card.id]
    said = N_("the effects of %(card)s are negated") if card.negated else N_("%(card)s keeps its effects")
    verdict = Verdict.DEPENDS if card.certain is False else yes_or_no(not card.negated)
    understood = say("Whether the effects of %(card)s are negated.", card=name)
    reasons = card.reasons or [reason for link in trial.ruling.chain for reason in link.reasons]
    return Finding(verdict, say(said, card=name), trial, reasons, Kind.FATE, understood, thing)


def _unless_refused(play: Play | None, evaluate: Evaluate) -> Evaluate:
    """What cannot be activated does nothing."""

    def checked(trial: Trial) -> Finding | None:
        legality = judge_play(trial, play) if play else None
        if legality and legality.verdict is Verdict.NO:
            return legality
        finding = evaluate(trial)
        is_doubted = legality and finding and legality.verdict is Verdict.DEPENDS
        return legality if is_doubted and finding and finding.verdict is Verdict.YES else finding

    return checked


def _play_of(story: Story, thing: Thing, hint: Hint | None = None) -> tuple[Use, list[Play]]:
    """Its last told use that is still to resolve; or else one that follows the story."""
    uses = [each for each in story.uses_of(thing) if not (each.time.is_earlier or each.time.turns_ago)]
    told = best_cues(thing.known, uses[-1].hint).cues if uses and thing.known else []
    is_another = (
        hint
        and told
        and not any(performs(cue.effect, act) or pays(cue.effect, act) for cue in told for act in hint.acts)
        and hint.acts
    )
    if uses and not is_another:
        if hint and not uses[-1].hint:
            uses[-1].hint = hint
        return uses[-1], []
    if answered := _answered_by(story, thing, hint):
        play = Use(thing, hint=hint or Hint(), time=answered.time, is_later=answered.is_later)
        story.plays.insert(story.plays.index(answered), play)
        answered.is_chained, answered.is_later = True, False
        return play, []
    is_touched = any(not (play.time.is_earlier or play.time.turns_ago) for play in story.plays)
    waits = thing.known is not None and all(each.triggers for each in activated(thing.known))
    play = Use(thing, hint=hint or Hint(), time=story.now, is_later=True, is_set_off=is_touched and waits)
    return play, [play]


def _answered_by(story: Story, thing: Thing, hint: Hint | None) -> Use | None:
    """In "he Veilers my Stratos, do I search?", the search was activated first."""
    cues = best_cues(thing.known, hint or thing.hint).cues if thing.known else []
    waits_to_leave = all(
        cue.trigger and cue.trigger.happening in {*_LEAVING, Happening.LEAVES} for cue in cues
    )
    for play in story.plays:
        is_aimed = isinstance(play, Use) and thing in (play.on, play.answers) and not play.time.is_earlier
        if is_aimed and isinstance(play, Use) and play.card.known and not play.time.turns_ago:
            effects = activated(play.card.known)
            is_fast = any(each.spell_speed > 1 and not each.triggers for each in effects)
            if play.answers is thing or (is_fast and (not waits_to_leave or any(map(negates, effects)))):
                return play
    return None


def resolves(story: Story, stage: Stage, query: Resolves) -> Finding | None:
    thing = query.card
    can_act = thing.known is None or bool(activated(thing.known))
    is_passive = thing.known is not None and any(each.modifiers for each in thing.known.reading.effects)
    is_bystander = not story.uses_of(thing) and not thing.hint
    if is_bystander and (not can_act or is_passive or (query.only_negation and not thing.means_effect)):
        thing.on_field = thing.on_field or not thing.zone
        found = weigh(played_out(story, stage), lambda trial: negation_finding(trial, thing))
        if found and (thing.known is None or is_passive or found.verdict is not Verdict.YES or not can_act):
            return found
        thing.on_field = False
    play, last = _play_of(story, thing)

    def outcome(trial: Trial) -> Finding | None:
        link = trial.link_of(thing)
        return (
            replace(link_finding(trial, link, only_negation=query.only_negation), about=thing)
            if link
            else None
        )

    evaluate = outcome if query.only_negation else _unless_refused(play, outcome)
    return weigh(played_out(story, stage, last), evaluate, but=None if query.only_negation else play)


def _sources(story: Story, query: Happens) -> list[Thing]:
    """The cards whose typed effects take that step, those that were used first."""
    able = [
        thing
        for thing in story.things
        if thing.known
        and any(performs(each, query.act) or pays(each, query.act) for each in thing.known.reading.effects)
    ]
    is_suffered = query.act is Act.DAMAGE

    def unlikeliness(thing: Thing) -> tuple[bool, bool, bool]:
        does_it = thing.known is not None and any(
            performs(each, query.act) for each in thing.known.reading.effects
        )
        is_other_side = not is_suffered and None not in (thing.seat, query.seat) and thing.seat != query.seat
        return not does_it, is_other_side, not story.uses_of(thing)

    if story.attack and is_suffered:
        able = [thing for thing in able if story.uses_of(thing)]
    return sorted(able, key=unlikeliness)


def happens(story: Story, stage: Stage, query: Happens) -> Finding | None:
    source = query.source or next(iter(_sources(story, query)), None)
    if query.cause is Cause.EFFECT and source is None:
        return None
    if query.act is Act.DAMAGE and (source is None or query.cause is Cause.BATTLE):
        return _battle_damage(story, stage, query)
    if source is None or source.known is None:
        return None
    effects = source.known.reading.effects
    is_over = any(each.time.is_earlier and each.is_resolved for each in story.uses_of(source))
    for use in story.uses_of(source) if is_over and len(story.plays) == 1 else ():
        use.time = story.now
    lingers = bool(story.uses_of(source)) and _lingers(story, source, query.act)
    is_activated = any(performs(each, query.act) or pays(each, query.act) for each in activated(source.known))
    if not any(performs(each, query.act) or pays(each, query.act) for each in effects):
        return None
    play, last = (
        (None, []) if lingers or not is_activated else _play_of(story, source, Hint(acts=[query.act]))
    )
    evaluate = _unless_refused(play, lambda trial: _step(trial, query, source))
    return weigh(played_out(story, stage, last, play if last else None), evaluate, but=play)


def _lingers(story: Story, source: Thing, act: Act) -> bool:
    effects = activated(source.known) if source.known else []
    modifiers = [each for effect in effects for action in effect.actions for each in action.modifiers]
    return any(each.triggers or each.deeds for each in modifiers if each.kind == "recurring")


def _is_step(change: Change, changes: list[Change], act: Act) -> bool:
    is_drawn = any(each.what is Happening.DRAWN and each.source == change.source for each in changes)
    return change.what in _CHANGES.get(act, ()) and not (act is Act.SEARCH and is_drawn and not change.card)


def _step(trial: Trial, query: Happens, source: Thing) -> Finding | None:
    card, link, changes = trial.scene.cast.get(source), trial.link_of(source), trial.ruling.changes
    cue = trial.scene.cues.get(source)
    if card is None:
        return None
    name = trial.names[card]
    understood = say("Whether that part of %(card)s happens.", card=name)
    is_cost = cue is not None and pays(cue.effect, query.act) and not performs(cue.effect, query.act)
    if is_cost:
        statement = say("the cost of %(card)s stays paid", card=name)
        paid = [Reason("resolve.cost-paid", {"card": card})]
        return Finding(Verdict.YES, statement, trial, paid, Kind.CHAIN, understood, source)
    steps = [each for each in changes if each.source == card and _is_step(each, changes, query.act)]
    steps = [each for each in steps if each.cause is not Cause.COST]
    if query.seat and query.act in (Act.DRAW, Act.DAMAGE, Act.HEAL):
        seat = trial.seat(query.seat)
        steps = [each for each in steps if each.seat in (None, seat, seat[0])]
    reasons = link.reasons if link else [each for one in trial.ruling.chain for each in one.reasons]
    is_open = link is not None and any(each.link == link.link for each in trial.ruling.open)
    if link and link.outcome is not Outcome.RESOLVES:
        verdict = Verdict.DEPENDS if link.outcome is Outcome.DEPENDS else Verdict.NO
        return Finding(
            verdict, outcome_clause(link, trial.names), trial, reasons, Kind.CHAIN, understood, source
        )
    if link and (passed := link_finding(trial, link, only_negation=False)).verdict is Verdict.DEPENDS:
        return passed
    if steps:
        statement = change_clause(steps[0], trial.names) or leading_clause(reasons, trial.names)
        return Finding(Verdict.YES, statement, trial, reasons, Kind.CHAIN, understood, source)
    is_unshown = query.act not in _CHANGES or is_open or _is_left_undone(link)
    if link and is_unshown and cue and performs(cue.effect, query.act):
        return Finding(
            Verdict.YES, outcome_clause(link, trial.names), trial, reasons, Kind.CHAIN, understood, source
        )
    if doubts := unread_in(trial):
        return Finding(
            Verdict.DEPENDS, leading_clause(doubts, trial.names), trial, doubts, Kind.CHAIN, understood
        )
    if (
        link
        and query.seat
        and any(each.source == card for each in changes if _is_step(each, changes, query.act))
    ):
        return None
    statement = say("that part of %(card)s does not happen", card=name)
    return Finding(Verdict.NO, statement, trial, reasons, Kind.CHAIN, understood, source)


def _is_left_undone(link: LinkRuling | None) -> bool:
    """It resolves unhindered, and the engine only lacks the card that it would pick."""
    reasons = link.reasons if link else []
    is_hindered = any(
        each.rule not in ("resolve.outcome", "chain.resolve", "resolve.destroy") for each in reasons
    )
    return not is_hindered and any(each.values.get("why") == "not_applied" for each in reasons)


def _battle_damage(story: Story, stage: Stage, query: Happens) -> Finding | None:
    last: list[Play] = []
    if story.attack is None:
        seat = across(query.seat or ASKER)
        attacker = Thing(seat=seat, kind=CardKind.MONSTER, is_stronger=True)
        last = [Attacking(attacker)]

    def taken(trial: Trial) -> Finding | None:
        ruling = trial.ruling
        if ruling.battle is None:
            return None
        teams = [trial.seat(query.seat)[0]] if query.seat else ["1", "2"]
        burns = [each for each in ruling.changes if each.what is Happening.EFFECT_DAMAGE and each.seat]
        burns = [each for each in burns if (each.seat or "")[0] in teams and query.cause is not Cause.BATTLE]
        understood = _("Whether damage is taken.")
        if burns and all(each.certain for each in burns):
            statement = change_clause(burns[0], trial.names) or ""
            return Finding(Verdict.YES, statement, trial, ruling.battle.reasons, Kind.BATTLE, understood)
        is_open = bool(
            burns or unread_in(trial) or (ruling.replay and ruling.replay.verdict is not Verdict.NO)
        )
        verdict = yes_or_no(any(ruling.battle.damage.get(team) for team in teams))
        if is_open or not ruling.battle.certain:
            verdict = Verdict.DEPENDS
        statement = battle_clause(ruling, trial.names, ASKER)
        return Finding(verdict, statement, trial, ruling.battle.reasons, Kind.BATTLE, understood)

    return weigh(with_figures(played_out(story, stage, last)), taken)


def fate(story: Story, stage: Stage, query: Fate) -> Finding | None:
    play: Use | None = None
    last: list[Play] = []
    if query.by:
        play, last = _play_of(story, query.by, query.by.hint or None)
        play.on = play.on or query.card
        play.is_later = play.is_set_off = False
    elif len(uses := [each for each in story.plays if isinstance(each, Use)]) == 1 and does_move(uses[0]):
        play = uses[0]
    if query.cause is Cause.BATTLE and story.attack is None:
        last.append(Attacking(Thing(kind=CardKind.MONSTER, is_stronger=True), query.card))
    if not (story.plays or last):
        return None
    cause = query.cause or (Cause.EFFECT if query.by and story.attack else None)
    evaluate = _unless_refused(play, lambda trial: befalls(trial, query.card, query.act, cause))
    scenes = played_out(story, stage, last, play if last else None)
    return weigh(scenes if cause is Cause.EFFECT else with_figures(scenes), evaluate, but=play)


def does_move(play: Use) -> bool:
    return play.card.known is not None and any(
        performs(each, Act.REMOVE) for each in activated(play.card.known)
    )


def choosing(trial: Trial, thing: Thing) -> Trial:
    """Again, with the card picked wherever a resolving link could pick it, and no other card about."""
    card, scene = trial.scene.cast.get(thing), trial.scene.fork()
    stage = scene.stage
    decision = next((each for each in trial.ruling.open if card in each.options), None)
    resolutions = [index for index, event in enumerate(stage.events) if isinstance(event, Resolve)]
    if decision and card and resolutions:
        chosen = Choice(link=decision.link, cards=(card,))
        stage.events[resolutions[-1]] = structs.replace(stage.events[resolutions[-1]], choices=(chosen,))
    elif stage.complete:
        return trial
    else:
        stage.complete = True
    again = judged(scene)
    return again if again and len(again.ruling.illegal) <= len(trial.ruling.illegal) else trial


def befalls(trial: Trial, thing: Thing, act: Act | None, cause: Cause | None = None) -> Finding | None:
    """With no `act`, whether anything at all is done to it."""
    for _attempt in range(2):
        card = trial.board_card(thing)
        if card and card.certain is False:
            trial = choosing(trial, thing)
    if (card := trial.board_card(thing)) is None or (act and act not in _CHANGES):
        return None
    name, ruling = trial.names[card.id], trial.ruling
    understood = say("What becomes of %(card)s.", card=name)
    kind = Kind.BATTLE if ruling.battle and not ruling.chain else Kind.FATE
    reasons = [reason for link in reversed(ruling.chain) for reason in link.reasons]
    reasons += ruling.battle.reasons if ruling.battle else []
    reasons.sort(key=lambda reason: reason.values.get("card") != card.id)
    changes = _done_to(trial, thing, act, cause)
    if sure := [each for each in changes if each.certain]:
        statement = change_clause(sure[-1] if act is Act.SUMMON else sure[0], trial.names) or ""
        return Finding(Verdict.YES, statement, trial, reasons, kind, understood, thing)
    is_in_battle = ruling.battle is not None and card.zone is Zone.MONSTER and not ruling.battle.certain
    is_unsure = card.certain is False or is_in_battle
    if ruling.battle and (act is None or cause is Cause.EFFECT):
        is_unsure = bool(unread_in(trial) or ruling.open)
    if changes or is_unsure:
        doubts = card.reasons or reasons
        return Finding(
            Verdict.DEPENDS, leading_clause(doubts, trial.names), trial, doubts, kind, understood, thing
        )
    if (other := next(iter(_done_to(trial, thing, Act.REMOVE, None)), None)) and other.certain:
        statement = change_clause(other, trial.names) or ""
    else:
        statement = say("%(card)s stays where it is", card=name)
        statement = explained(statement, reasons, trial.names) if reasons else statement
    return Finding(Verdict.NO, statement, trial, reasons, kind, understood, thing)


def _done_to(trial: Trial, thing: Thing, act: Act | None, cause: Cause | None) -> list[Change]:
    wanted = (
        _CHANGES[act] if act else {*_LEAVING, *_CHANGES[Act.SWITCH], *_CHANGES[Act.STEAL], Happening.SUMMONED}
    )
    changes = [
        each for each in trial.changes_to(thing) if each.what in wanted and cause in (None, each.cause)
    ]
    if act is None:
        return [each for each in changes if each.cause is Cause.EFFECT and each.source != each.card]
    card = trial.board_card(thing)
    if act is Act.SUMMON and card and card.zone is not Zone.MONSTER and card.position is not Position.SET:
        return []
    return changes
