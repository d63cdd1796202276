"""Does a trigger miss the timing?"""

from msgspec import structs

from app.ask.question import ASKER, Manner, Part, Question, Sense, across
from app.ask.reply import Answer, Kind
from app.ask.scene import Scene, Trial, cues_meant, fastest_cue, name_of, open_scene, place_as_target, use
from app.ask.staging import occasions
from app.ask.staging.abilities import does
from app.ask.staging.occasions import Cue
from app.ask.staging.stage import Stage, is_this_card, narrowed
from app.cards.model import CardKind
from app.effects.action import Join
from app.effects.happening import Happening
from app.effects.terms import SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.ruling import Verdict
from app.engine.situation import Activate, CardId, Event, Move, Pass, Resolve, Summon
from app.wording.grammar import all_of, say
from app.wording.headline import Headline, answered, card_verdict, explained, objection_headline, stated
from app.wording.language import N_, _

_RULE = "trigger.missed-timing"
WHEN_SPENT = {
    Manner.COST: N_("when it pays a cost"),
    Manner.TRIBUTED: N_("when it is used for a Summon"),
    Manner.MATERIAL: N_("when it is used for a Summon"),
}


def answer_missed_timing(question: Question, stage: Stage) -> Answer | None:
    asked = question.asked
    assert asked
    cues = [cue for cue in cues_meant(asked) if cue.trigger and not cue.by_battle]
    cues.sort(key=lambda cue: not (cue.trigger and is_this_card(cue.trigger.subject)))
    tried = [(trial, cue) for cue in cues[:4] if (trial := _trial(question, stage, cue))]
    if not tried:
        return None
    trial, cue = min(tried, key=lambda each: (bool(each[0].ruling.illegal), _headline(*each)[0]))
    card = trial.scene.cast[asked]
    understood = say(
        "Whether %(card)s misses the timing %(story)s.", card=name_of(asked), story=_story(question)
    )
    return trial.answer(Kind.MISSED_TIMING, understood, _headline(trial, cue)[1], card)


def _story(question: Question) -> str:
    if question.links and question.manner is not Manner.COST:
        first = 2 if question.first_link_unnamed else 1
        links = [
            say("%(card)s as Chain Link %(link)s", card=name_of(part), link=number)
            for number, part in enumerate(question.links, first)
        ]
        return say("after %(links)s", links=all_of(links))
    if question.manner in WHEN_SPENT:
        return _(WHEN_SPENT[question.manner])
    return (
        _("when Chain Link 2 sets it off") if question.first_link_unnamed else _("when an effect sets it off")
    )


def _trial(question: Question, stage: Stage, cue: Cue) -> Trial | None:
    asked = question.asked
    assert asked
    scene = open_scene(question, stage)
    if question.manner in WHEN_SPENT and not _is_aimed_at(question):
        spend(scene, asked)
        return scene.judged()
    _build_chain(scene, asked, cue)
    card = scene.cast[asked]
    as_read = scene.fork()
    as_read.stage.events.append(Resolve())
    trial = as_read.judged() if question.links else None
    if trial and any(
        each.id == card and each.zone is not scene.stage.cards[card].zone for each in trial.ruling.board
    ):
        return trial
    # The links' texts leave open which card they take, or name no card at all: the question says which.
    links = sum(isinstance(event, Activate) for event in scene.stage.events)
    results = [structs.replace(_setting_off(card, cue), link=links)]
    if question.links and _does_more_afterwards(question):
        results.append(Pass(link=links))
    scene.stage.events.append(Resolve(results=tuple(results)))
    return scene.judged()


def _does_more_afterwards(question: Question) -> bool:
    cue = _cue_as_link(question, len(question.links) - 1)
    last = cue.effect.actions[-1] if cue and cue.effect.actions else None
    return last is not None and last.join in (Join.THEN, Join.AFTER_THAT) and not last.optional


def _is_aimed_at(question: Question) -> bool:
    return any(part.aimed_at is question.asked for part in question.links) or len(question.links) > 1


def _setting_off(card: CardId, cue: Cue) -> Event:
    assert cue.trigger
    if cue.trigger.happening is Happening.SUMMONED:
        return Summon(card=card, how=SummonMethod.SPECIAL)
    to = Zone.BANISHED if cue.trigger.happening is Happening.BANISHED else Zone.GRAVEYARD
    return Move(card=card, to=to, destroyed=cue.trigger.happening is Happening.DESTROYED)


def spend(scene: Scene, asked: Part) -> None:
    """Use the card up as a cost, a Tribute or a material."""
    question, stage = scene.question, scene.stage
    seat = asked.seat or ASKER
    payer = next(iter(question.links), None)
    is_discarded = question.manner is Manner.COST and question.says_discard
    card = scene.cast[asked] = stage.place(asked.known, seat, Zone.HAND if is_discarded else Zone.MONSTER)
    moved = Move(card=card, to=Zone.GRAVEYARD)
    if payer and (paid_for := next((each for each in cues_meant(payer) if each.effect.costs), None)):
        use(scene, payer, paid_for, seat)
        activation = stage.events.pop()
        stage.events += [structs.replace(activation, cost=(moved,)), Resolve()]
    elif question.manner is Manner.COST:
        occasions.pay_as_cost(stage, moved)
    elif made := question.summoned:
        scene.cast[made] = stage.place(made.known, seat, Zone.HAND)
        method = occasions.usual_summon(made.known)
        occasions.use_as_material(
            stage, moved, None if method is SummonMethod.NORMAL else method, scene.cast[made]
        )
    else:
        occasions.use_as_material(
            stage, moved, SummonMethod.SYNCHRO if question.manner is Manner.MATERIAL else None
        )


def _build_chain(scene: Scene, asked: Part, cue: Cue) -> None:
    question, stage = scene.question, scene.stage
    seat = asked.seat or ASKER
    is_summoned = cue.trigger is not None and cue.trigger.happening is Happening.SUMMONED
    used = [
        (part, found) for index, part in enumerate(question.links) if (found := _cue_as_link(question, index))
    ]
    aimers = [each for each in used if _could_target(each[1], asked, is_summoned)]
    aimer = next((each for each in aimers if each[0].aimed_at is asked), aimers[-1] if aimers else None)
    mover_seat = (aimer and aimer[0].seat) or (seat if is_summoned else across(seat))
    if aimer:
        scene.cast[asked] = place_as_target(stage, asked, aimer[1].effect, mover_seat)
    else:
        scene.cast[asked] = occasions.enter(stage, asked.known, cue, seat)
    for _unnamed in range(question.first_link_unnamed + (not used)):
        stage.turn_player = stage.turn_player or mover_seat
        stage.events.append(Activate(card=stage.unnamed(CardKind.TRAP, mover_seat, Zone.SPELL_TRAP)))
    for part, found in used:
        wish = scene.cast[asked] if aimer and part is aimer[0] else None
        part.aimed_at = None if part.aimed_at is asked and not wish else part.aimed_at
        use(scene, part, found, part.seat or mover_seat, wish=wish)


def _could_target(cue: Cue, asked: Part, is_summoned: bool) -> bool:
    if not cue.effect.targets or is_summoned != does(cue.effect, Verb.SPECIAL_SUMMON):
        return False
    if not does(cue.effect, Verb.SPECIAL_SUMMON, Verb.DESTROY, Verb.SEND, Verb.BANISH, Verb.TRIBUTE):
        return False
    kinds = narrowed(cue.effect.targets[0].cards).kinds
    return not kinds or asked.known.card.kind in kinds


def _cue_as_link(question: Question, index: int) -> Cue | None:
    part = question.links[index]
    return fastest_cue(part) if index or question.first_link_unnamed else next(iter(cues_meant(part)), None)


def _headline(trial: Trial, cue: Cue) -> tuple[int, Headline]:
    """With how far it is from answering the question: 0 if the trigger was set off at all."""
    question, names = trial.scene.question, trial.names
    assert question.asked
    if trial.objection:
        return 2, objection_headline(trial.objection, names)
    card = trial.scene.cast[question.asked]
    found = card_verdict(trial.ruling, card)
    effect = (
        next((each for each in found.effects if each.effect == cue.effect.label), None) if found else None
    )
    if effect is None:
        return 2, answered(None, found.reasons if found else [], names)
    misses, keeps = (
        (Verdict.YES, Verdict.NO) if question.sense is Sense.STOPPED else (Verdict.NO, Verdict.YES)
    )
    if effect.verdict is Verdict.DEPENDS:
        return 1, answered(Verdict.DEPENDS, effect.reasons, names)
    if effect.verdict is Verdict.YES:
        statement = say(
            "%(card)s does not miss the timing, and its effect can be activated", card=names[card]
        )
        return 0, stated(keeps, statement, names, effect.reasons, effect.assumes)
    if missed := [reason for reason in effect.reasons if reason.rule == _RULE]:
        return 0, answered(misses, missed, names)
    statement = say("%(card)s cannot be activated, though not for missing the timing", card=names[card])
    return 1, stated(None, explained(statement, effect.reasons, names), names, effect.reasons)
