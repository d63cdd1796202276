"""What every question about a result shares, and whether an effect resolves."""

from collections.abc import Sequence
from dataclasses import replace

from app.ask.answers.finding import Evaluate, Finding, weigh, yes_or_no
from app.ask.answers.legality import judge_play
from app.ask.reply import Kind
from app.ask.staging import clashes
from app.ask.staging.abilities import negates
from app.ask.staging.hints import activated, best_cues, pays, performs
from app.ask.staging.occasions import Cue
from app.ask.staging.parts import cast_of
from app.ask.staging.scene import Fork, Scene
from app.ask.staging.scenes import scenes_of
from app.ask.staging.stage import Stage
from app.ask.staging.trial import Trial
from app.ask.story import (
    Act,
    Attacking,
    Hint,
    Play,
    Resolves,
    Story,
    Summoning,
    Thing,
    Use,
    is_present,
)
from app.cards.model import CardKind
from app.effects.happening import Happening
from app.effects.terms import ON_FIELD, Position
from app.engine.ruling import LinkRuling, Outcome, Reason, Verdict
from app.wording.grammar import say
from app.wording.headline import leading_clause, outcome_clause
from app.wording.language import N_

NEGATED = frozenset({Outcome.ACTIVATION_NEGATED, Outcome.EFFECT_NEGATED})
LEAVING = {
    Happening.DESTROYED,
    Happening.BANISHED,
    Happening.SENT_TO_GY,
    Happening.TRIBUTED,
    Happening.RETURNED_TO_DECK,
    Happening.ADDED_TO_HAND,
}
CHANGES: dict[Act, set[Happening]] = {
    Act.DESTROY: {Happening.DESTROYED},
    Act.BANISH: {Happening.BANISHED},
    Act.SEND: {Happening.SENT_TO_GY},
    Act.DISCARD: {Happening.DISCARDED},
    Act.TRIBUTE: {Happening.TRIBUTED},
    Act.BOUNCE: {Happening.ADDED_TO_HAND, Happening.RETURNED_TO_DECK},
    Act.SHUFFLE: {Happening.RETURNED_TO_DECK},
    Act.REMOVE: LEAVING,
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
        if _is_a_formality(scene):
            both.append(scene.fork())
            clashes.let_attacker_win(both[-1].stage)
            continue
        for variant, settle in (("wins", clashes.let_attacker_win), ("loses", clashes.let_attacker_lose)):
            fork = scene.fork()
            settle(fork.stage)
            fork.forks += (Fork(_THE_BATTLE, None, variant=variant),)
            both.append(fork)
    return both


def _is_a_formality(scene: Scene) -> bool:
    """Nothing is weaker than 0; and a named monster that attacks a mere prop is not meant to lose."""
    attack, stage = scene.stage.attack, scene.stage
    assert attack
    is_at_a_prop = (
        stage.cards[attack.attacker].known or scene.cues
    ) and attack.target not in scene.cast.values()
    return bool(attack.target and is_at_a_prop) or (
        attack.target is not None and not clashes.could_be_lost(stage)
    )


_THE_BATTLE = Thing()


def reasons_in(trial: Trial) -> list[Reason]:
    """For the last chain from its top, and then for the battle."""
    ruling = trial.ruling
    reasons = [reason for link in reversed(ruling.chain) for reason in link.reasons]
    return reasons + (ruling.battle.reasons if ruling.battle else [])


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


def unless_refused(play: Play | None, evaluate: Evaluate) -> Evaluate:
    """What cannot be activated does nothing."""

    def checked(trial: Trial) -> Finding | None:
        legality = judge_play(trial, play) if play else None
        if legality and legality.verdict is Verdict.NO:
            return legality
        finding = evaluate(trial)
        is_doubted = legality and finding and legality.verdict is Verdict.DEPENDS
        return legality if is_doubted and finding and finding.verdict is Verdict.YES else finding

    return checked


def play_of(story: Story, thing: Thing, hint: Hint | None = None) -> tuple[Use, list[Play]]:
    """Its last told use that is still to resolve; or else one that follows the story."""
    uses = [each for each in story.uses_of(thing) if is_present(each)]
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
    is_touched = any(map(is_present, story.plays))
    meant = best_cues(thing.known, hint or thing.hint).cues if thing.known else []
    waits = thing.known is not None and all(cue.trigger for cue in meant)
    play = Use(thing, hint=hint or Hint(), time=story.now, is_later=True, is_set_off=is_touched and waits)
    return play, [play]


def _answered_by(story: Story, thing: Thing, hint: Hint | None) -> Use | None:
    """In "he Veilers my Stratos, do I search?", the search was activated first."""
    cues = best_cues(thing.known, hint or thing.hint).cues if thing.known else []
    waits_to_leave = all(
        cue.trigger and cue.trigger.happening in {*LEAVING, Happening.LEAVES} for cue in cues
    )
    for play in story.plays:
        if (
            isinstance(play, Use)
            and play is story.plays[0]
            and play.is_chained
            and cast_of(play) == [play.card]
        ):
            return play  # It is chained to nothing else that was told.
        is_aimed = isinstance(play, Use) and thing in (play.on, play.answers) and not play.time.is_earlier
        is_aimed |= isinstance(play, Use) and _answers_its_summon(story, play, thing)
        if is_aimed and isinstance(play, Use) and play.card.known and not play.time.turns_ago:
            effects = activated(play.card.known)
            is_fast = any(each.spell_speed > 1 and not each.triggers for each in effects)
            shares_its_moment = _waits_for_a_summon(cues) and _waits_for_a_summon(
                best_cues(play.card.known, play.hint).cues
            )
            if (
                play.answers is thing
                or shares_its_moment
                or (is_fast and (not waits_to_leave or any(map(negates, effects))))
            ):
                return play
    return _first_response(story, thing)


def _answers_its_summon(story: Story, play: Use, thing: Thing) -> bool:
    """With a card that takes no aim, such as one that destroys every monster."""
    before = story.plays[: story.plays.index(play)][-1:]
    is_next = any(isinstance(each, Summoning) and each.card is thing for each in before)
    cues = best_cues(play.card.known, play.hint).cues if play.card.known else []
    return is_next and is_present(play) and not (play.on or play.is_later) and _waits_for_a_summon(cues)


def _first_response(story: Story, thing: Thing) -> Use | None:
    """In "does my Raigeki resolve if he negates?", the chain that was told lacks its first link."""
    first = next((it for it in story.plays if is_present(it) and not isinstance(it, Attacking)), None)
    if isinstance(first, Use) and story.attack and first.is_chained and not first.answers:
        return first if not (thing.is_monster or thing.is_placed) else None
    if not isinstance(first, Use) or first.card.known is None or first.on or first.answers or thing.is_placed:
        return None
    is_a_response = all(cue.response for cue in best_cues(first.card.known, first.hint).cues)
    is_opposed = thing.seat != first.card.seat and not (first.is_resolved or first.is_later)
    is_activated = not thing.is_monster or (thing.known is None and thing.means_effect)
    return first if is_a_response and is_opposed and is_activated else None


def _waits_for_a_summon(cues: list[Cue]) -> bool:
    return bool(cues) and all(cue.trigger and cue.trigger.happening is Happening.SUMMONED for cue in cues)


def resolves(story: Story, stage: Stage, query: Resolves) -> Finding | None:
    thing = query.card
    can_act = thing.known is None or bool(activated(thing.known))
    is_passive = thing.known is not None and any(each.modifiers for each in thing.known.reading.effects)
    is_bystander = not story.uses_of(thing) and not thing.hint and not _first_response(story, thing)
    is_back_row = thing.known is None and thing.kind in (CardKind.SPELL, CardKind.TRAP)
    is_bystander &= not is_back_row or thing.position is Position.FACE_UP  # Else it is yet to be activated.
    is_bystander &= bool(thing.known or thing.is_placed or thing.is_monster or thing.kind is None)
    if is_bystander and (not can_act or is_passive or (query.only_negation and not thing.means_effect)):
        thing.on_field = thing.on_field or not thing.zone
        found = weigh(played_out(story, stage), lambda trial: negation_finding(trial, thing))
        if found and (thing.known is None or is_passive or found.verdict is not Verdict.YES or not can_act):
            return found
        thing.on_field = False
    play, last = play_of(story, thing)

    def outcome(trial: Trial) -> Finding | None:
        link = trial.link_of(thing)
        return (
            replace(link_finding(trial, link, only_negation=query.only_negation), about=thing)
            if link
            else None
        )

    if (answer := _compulsory_answer(story, thing)) and not last:
        found = weigh(played_out(story, stage, [answer]), outcome)
        if found and not found.fault:
            return found
    evaluate = outcome if query.only_negation else unless_refused(play, outcome)
    return weigh(played_out(story, stage, last), evaluate, but=None if query.only_negation else play)


def _compulsory_answer(story: Story, thing: Thing) -> Use | None:
    """A monster that must respond does so, though nobody says it."""
    for other in (each for each in story.things if each.known and each.is_monster and each is not thing):
        effects = activated(other.known) if other.known and not story.uses_of(other) else []
        if effect := next((each for each in effects if each.mandatory and each.responses), None):
            return Use(other, answers=thing, hint=Hint(label=effect.label), is_chained=True, time=story.now)
    return None
