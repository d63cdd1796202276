"""What becomes of a card."""

from dataclasses import replace

from msgspec import structs

from app.ask.answers.finding import Finding, yes_or_no
from app.ask.answers.following import carried_on, followed, is_unsettled, set_off
from app.ask.answers.outcomes import CHANGES, LEAVING, play_of, reasons_in, unread_in
from app.ask.matching import Doer, doers_among, doers_in, does_in_passing, doing, may_come_later
from app.ask.reply import Kind
from app.ask.staging.hints import activated, performs
from app.ask.staging.stage import Stage
from app.ask.staging.trial import Trial, judged
from app.ask.story import (
    Act,
    Attacking,
    Fate,
    Horizon,
    Play,
    Story,
    Summoning,
    Thing,
    Use,
    across,
    is_present,
)
from app.cards.model import CardKind, Tag
from app.effects.happening import Cause, Happening
from app.effects.terms import Phase, Position, Zone
from app.engine.ruling import BoardCard, Change, Verdict
from app.engine.situation import Choice, Resolve
from app.wording.changes import change_clause
from app.wording.grammar import say
from app.wording.headline import explained, leading_clause
from app.wording.labels import seat_label, zone_phrase
from app.wording.language import N_, _

_STANCES = {
    Position.ATTACK: N_("%(card)s ends up in Attack Position"),
    Position.DEFENSE: N_("%(card)s ends up in Defense Position"),
    Position.SET: N_("%(card)s ends up face-down"),
    Position.FACE_UP: N_("%(card)s ends up face-up"),
}


def fate(story: Story, stage: Stage, query: Fate) -> Finding | None:
    doers = doers_in(story, doing(query.act), query.card)
    play, last = _play_by(story, query)
    if query.cause is Cause.BATTLE and story.attack is None:
        stronger = Thing(
            kind=CardKind.MONSTER, is_stronger=True, seat=query.card.seat and across(query.card.seat)
        )
        is_its_turn = any(
            isinstance(it, Summoning) and it.card is query.card and it.materials for it in story.plays
        )
        last.append(Attacking(query.card, stronger) if is_its_turn else Attacking(stronger, query.card))
    if not (story.plays or last or story.horizon or query.controller):
        return None
    cause = query.cause or (Cause.EFFECT if query.by and (story.attack or not query.by.is_monster) else None)
    doers = [each for each in doers if query.by in (None, each.thing) and cause is not Cause.BATTLE]
    is_a_state = bool(query.to or query.position or query.controller)

    def read(trial: Trial) -> Finding | None:
        horizon = story.horizon or _delay_of(trial, doers, query)
        if is_a_state:
            return _ends_up(with_the_card_picked(trial, query.card), query, horizon)
        found = befalls(trial, query.card, query.act, cause)
        if (found and found.verdict is Verdict.YES) or not (horizon or is_unsettled(trial)):
            return found
        later = carried_on(trial, horizon, through=True)
        afterwards = befalls(later, query.card, query.act, cause) if later else None
        return afterwards if horizon or (afterwards and afterwards.verdict is not Verdict.NO) else found

    needs_figures = cause is not Cause.EFFECT
    found = followed(
        story, stage, read, doers, query.card, last=last, spared=play, needs_figures=needs_figures
    )
    if found is None:
        return None
    if last and found.fault and found.reasons[0].values.get("why") == "not_an_option":
        return replace(
            found, verdict=Verdict.NO, fault=None, statement=leading_clause(found.reasons, found.trial.names)
        )
    looks_ahead = story.horizon is not None or query.act is not Act.REMOVE
    is_unsure = _may_hang_on_another(story, query) or (
        looks_ahead and may_come_later(story, query.act, query.card)
    )
    if found.verdict is Verdict.NO and is_unsure:
        return replace(
            found, verdict=Verdict.DEPENDS, statement=_("the board does not show all that may befall it")
        )
    return found


def _may_hang_on_another(story: Story, query: Fate) -> bool:
    """A card takes its monster with it, and the story does not tie the two."""
    is_tied = any(each.tied_to is query.card for each in story.things)
    is_tied |= any(isinstance(each, Use) and each.on is query.card for each in story.plays)
    takers = (each for each in story.things if each is not query.card and does_in_passing(each, Act.DESTROY))
    return query.act in (Act.DESTROY, Act.REMOVE) and not is_tied and any(takers)


def _play_by(story: Story, query: Fate) -> tuple[Use | None, list[Play]]:
    """The activation that would do it. If that is not allowed, nothing is done."""
    agent, uses = query.by, [each for each in story.plays if isinstance(each, Use)]
    if agent is None:
        return (uses[0] if len(uses) == 1 and does_move(uses[0]) else None), []
    doers = list(doers_among([agent], doing(query.act), query.card))
    if not doers and does_in_passing(agent, query.act):
        return None, []
    play, last = play_of(story, agent, agent.hint or None)
    is_touched = any(map(is_present, story.plays)) or story.horizon is not None
    if last and is_touched and doers and all(each.waits for each in doers):
        if len(doers) == 1:
            play = set_off(story, doers[0], query.card)
            return play, [play]
    else:
        play.is_later = play.is_set_off = False
    if doers and all(each.hidden_pick for each in doers) and query.card.zone is doers[0].hidden_pick:
        play.picks = [query.card]
    else:
        play.on = play.on or (query.card if query.card is not agent else None)
    return play, last


def _delay_of(trial: Trial, doers: list[Doer], query: Fate) -> Horizon | None:
    """When an effect that was used does it only later on."""
    if query.act is Act.REMOVE:
        return None
    used = trial.scene.cues
    steps = [
        each.step
        for each in doers
        if each.thing in used and used[each.thing].effect.label == each.cue.effect.label
    ]
    if not steps or not all(step.delayed for step in steps):
        return None
    moment = steps[0].delayed_until
    return Horizon(moment.phase, int(moment.next_turn)) if moment else Horizon(Phase.END)


def _is_there(trial: Trial, card: BoardCard, query: Fate) -> bool:
    if query.to:
        is_theirs = query.controller is None or card.seat == trial.seat(query.controller)
        return card.zone is query.to and is_theirs
    if query.controller:
        return card.zone is Zone.MONSTER and card.seat == trial.seat(query.controller)
    alike = {
        Position.DEFENSE: (Position.DEFENSE, Position.SET),
        Position.FACE_UP: (Position.FACE_UP, Position.ATTACK, Position.DEFENSE),
    }
    return card.position is not None and card.position in alike.get(
        query.position or Position.SET, (query.position,)
    )


def _ends_up(told: Trial, query: Fate, horizon: Horizon | None) -> Finding | None:
    trial = carried_on(told, horizon, through=True)
    if trial is None or (card := trial.board_card(query.card)) is None:
        return None
    name, holds = trial.names[card.id], _is_there(trial, card, query)
    if query.controller and card.zone is Zone.MONSTER:
        statement = say("%(player)s controls %(card)s", player=seat_label(card.seat), card=name)
    elif query.controller and card.zone is query.to and not holds:
        statement = say("%(card)s goes to its owner, %(player)s", card=name, player=seat_label(card.seat))
    elif query.position and card.position:
        statement = say(_STANCES[card.position], card=name)
    elif card.zone is Zone.NONE:
        statement = say("%(card)s leaves the field", card=name)
    else:
        statement = say("%(card)s ends up %(zone)s", card=name, zone=zone_phrase(card.zone))
    doubts = card.reasons if card.certain is False else [] if holds else unread_in(told)
    reasons = doubts or sorted(reasons_in(told), key=lambda reason: reason.values.get("card") != card.id)
    understood = say("What becomes of %(card)s.", card=name)
    if doubts:
        return Finding(
            Verdict.DEPENDS, leading_clause(doubts, trial.names), trial, doubts, Kind.FATE, understood
        )
    return Finding(yes_or_no(holds), statement, trial, reasons, Kind.FATE, understood, query.card)


def with_the_card_picked(trial: Trial, thing: Thing) -> Trial:
    for _attempt in range(2):
        card = trial.board_card(thing)
        if card and card.certain is False:
            trial = choosing(trial, thing)
    return trial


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


def befalls(
    trial: Trial, thing: Thing, act: Act | None, cause: Cause | None = None, source: str | None = None
) -> Finding | None:
    """With no `act`, whether anything at all is done to it."""
    trial = with_the_card_picked(trial, thing)
    if (card := trial.board_card(thing)) is None or (act and act not in CHANGES):
        return None
    name, ruling = trial.names[card.id], trial.ruling
    understood = say("What becomes of %(card)s.", card=name)
    kind = Kind.BATTLE if ruling.battle and not ruling.chain else Kind.FATE
    reasons = sorted(reasons_in(trial), key=lambda reason: reason.values.get("card") != card.id)
    changes = [each for each in _done_to(trial, thing, act, cause) if source in (None, each.source)]
    if sure := [each for each in changes if each.certain]:
        statement = change_clause(sure[-1] if act is Act.SUMMON else sure[0], trial.names)
        statement = statement or say("%(card)s leaves the field", card=name)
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
        statement = change_clause(other, trial.names) or say("%(card)s leaves the field", card=name)
    else:
        statement = say("%(card)s stays where it is", card=name)
        statement = explained(statement, reasons, trial.names) if reasons else statement
    return Finding(Verdict.NO, statement, trial, reasons, kind, understood, thing)


def _is_moved_as_a_token(trial: Trial, thing: Thing, act: Act) -> bool:
    """It is asked whether the effect can do that to a Token, which then never arrives."""
    query = trial.scene.story.query
    by = query.by if isinstance(query, Fate) else None
    return Tag.TOKEN in thing.tags and by is not None and any(doers_among([by], doing(act), thing))


def _done_to(trial: Trial, thing: Thing, act: Act | None, cause: Cause | None) -> list[Change]:
    wanted = (
        CHANGES[act] if act else {*LEAVING, *CHANGES[Act.SWITCH], *CHANGES[Act.STEAL], Happening.SUMMONED}
    )
    wanted = wanted | {Happening.LEAVES} if act in (None, Act.REMOVE) else wanted  # as a Token does
    if act in (Act.BOUNCE, Act.SHUFFLE, Act.BANISH) and _is_moved_as_a_token(trial, thing, act):
        wanted = {Happening.LEAVES}
    changes = [
        each for each in trial.changes_to(thing) if each.what in wanted and cause in (None, each.cause)
    ]
    if act is None:
        return [each for each in changes if each.cause is Cause.EFFECT and each.source != each.card]
    card = trial.board_card(thing)
    if act is Act.SUMMON and card and card.zone is not Zone.MONSTER and card.position is not Position.SET:
        return [each for each in changes if each.cause is Cause.EFFECT]
    return changes
