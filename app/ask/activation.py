"""One card on its own occasion: in a phase, during an attack, or under cards that are face-up."""

from collections.abc import Iterator
from dataclasses import replace

from app.ask.question import ASKER, Part, Question, Sense, across
from app.ask.reply import Answer, Kind
from app.ask.scene import Scene, Trial, activate, battle_tricks, cues_meant, moment_of, name_of, open_scene
from app.ask.staging import occasions
from app.ask.staging.abilities import keeps_in_force
from app.ask.staging.occasions import Cue
from app.ask.staging.stage import Stage, field_zone
from app.cards.model import CardKind
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.response import Response
from app.effects.selection import CardFilter
from app.effects.terms import SummonMethod, Window, Zone
from app.engine.ruling import Outcome, Verdict
from app.engine.situation import Seat
from app.wording.grammar import all_of, say
from app.wording.headline import (
    BEST_FIRST,
    Headline,
    answered,
    card_headline,
    card_verdict,
    explained,
    outcome_clause,
    stated,
)
from app.wording.language import N_, _

_UNNAMED = {
    "spell": N_("a Spell"),
    "trap": N_("a Trap"),
    "monster": N_("a monster's effect"),
    "summon": N_("a Summon"),
}
_MOST_CUES = 6


def under(question: Question, standing: Part, used: Part) -> Question:
    """The question turned round: does the standing card stop the other?"""
    used.seat = used.seat or across(standing.seat or ASKER)
    return replace(question, asked=used, links=[], present=[*question.present, standing])


def answer_activation(question: Question, stage: Stage) -> Answer | None:
    asked = question.asked
    assert asked
    tried = [(trial, cue) for scene, cue in _scenes(question, stage) if (trial := scene.judged())]
    if not tried:
        return None
    trial, cue = min(
        tried, key=lambda each: (bool(each[0].ruling.illegal), _standing_of(each[0], each[1], asked))
    )
    card = trial.scene.cast[asked]
    plain = card_headline(trial.ruling, trial.names, card, effect=cue and cue.effect.label, now=_("then"))
    assert plain
    if trial.objection:
        plain = answered(Verdict.NO, trial.objection.reasons, trial.names)
    elif cue and question.present:
        trial, plain = _followed_through(trial, cue, plain)
    return trial.answer(Kind.ACTIVATION, _understood(trial.scene), plain, card)


def _standing_of(trial: Trial, cue: Cue | None, asked: Part) -> int:
    found = card_verdict(trial.ruling, trial.scene.cast[asked])
    effects = [each for each in found.effects if cue and each.effect == cue.effect.label] if found else []
    return BEST_FIRST.index(effects[0].verdict if effects else Verdict.NO)


def _scenes(question: Question, stage: Stage) -> Iterator[tuple[Scene, Cue | None]]:
    asked, attack = question.asked, question.attack
    assert asked
    seat = asked.seat or ASKER
    is_attacker = attack is not None and attack.attacker is asked
    cues = (question.present and not question.phase and battle_tricks(asked)) or cues_meant(asked)
    if attack:
        cues = [cue for cue in cues if cue.by_battle] or cues
    if any(keeps_in_force(part.known, Lasting.BANISH_INSTEAD) for part in question.present):
        # A staged move names where the card ends up; in a battle the engine works that out.
        cues = [cue for cue in cues if cue.by_battle or not _needs_the_gy(cue)]
    tried: list[Cue | None] = [*cues[:_MOST_CUES]] or [None]
    for cue in tried:
        scene = open_scene(
            question, stage, others_seat=across(seat), attack_seat=seat if is_attacker else across(seat)
        )
        _set_up(scene, asked, cue, seat)
        yield scene, cue


def _needs_the_gy(cue: Cue) -> bool:
    trigger = cue.trigger
    return trigger is not None and (
        trigger.happening is Happening.SENT_TO_GY or Zone.GRAVEYARD in trigger.ends_in
    )


def _set_up(scene: Scene, asked: Part, cue: Cue | None, seat: Seat) -> None:
    question, stage = scene.question, scene.stage
    if cue is None:
        scene.cast[asked] = scene.cast.get(asked) or stage.place(asked.known, seat, field_zone(asked.known))
        return
    if asked not in scene.cast:
        scene.cast[asked] = occasions.enter(stage, asked.known, cue, seat, asked.zone)
    card = scene.cast[asked]
    if (
        cue.trigger
        and cue.trigger.happening is Happening.FLIPPED
        and question.attack
        and asked.position is None
    ):
        occasions.turn_face_down(stage, card)
    if asked.set_this_turn and stage.cards[card].zone is Zone.SPELL_TRAP:
        stage.change(card, set_this_turn=True)
        stage.turn_player = stage.turn_player or seat
    if question.answers_unnamed:
        _do_unnamed(stage, question.answers_unnamed, asked, seat)
        return
    windows = question.windows
    window = windows[0] if len(windows) == 1 else Window.BEFORE if windows and not cue.by_battle else None
    occasions.bring_about(stage, card, cue, window)


def _do_unnamed(stage: Stage, said: str, asked: Part, seat: Seat) -> None:
    if not said.endswith(("summon", "summons")):
        kinds = frozenset(kind for kind in CardKind if kind.value in said.split()[-1])
        place = CardFilter(zones=frozenset({Zone.GRAVEYARD})) if "gy" in said.split() else None
        occasions.activate_unnamed(stage, Response(kinds=kinds, card=place), seat)
        return
    method = next((method for method in SummonMethod if method.value in said.split()), SummonMethod.NORMAL)
    from_hand = method in (SummonMethod.NORMAL, SummonMethod.SPECIAL)
    monster = stage.prop(None, across(seat), Zone.HAND if from_hand else Zone.EXTRA)
    waits_for = {cue.trigger.happening for cue in cues_meant(asked) if cue.trigger}
    occasions.summon(stage, monster, method, attempt=Happening.WOULD_BE_SUMMONED in waits_for)


def _followed_through(trial: Trial, cue: Cue, plain: Headline) -> tuple[Trial, Headline]:
    """A card that can be activated under another may still come to nothing."""
    question = trial.scene.question
    asked = question.asked
    assert asked
    asks_if_stopped = question.sense is Sense.STOPPED
    if plain.verdict is Verdict.NO and asks_if_stopped:
        return trial, _stopped_headline(trial, plain)
    scene = trial.scene.fork()
    activate(scene, asked, cue)
    played = scene.judged() if plain.verdict is Verdict.YES else None
    if not played or not played.ruling.chain:
        return trial, plain
    link, names = played.ruling.chain[-1], played.names
    refusals = (reason for each in played.ruling.illegal for reason in each.reasons)
    unfit = [reason for reason in refusals if reason.rule == "act.target"]
    if unfit and asked.aimed_at in question.present:
        return played, answered(Verdict.NO, unfit, names)
    if link.outcome is Outcome.RESOLVES:
        statement = say("%(card)s can be activated, and resolves", card=names[link.card])
        verdict = Verdict.NO if asks_if_stopped else Verdict.YES
        return played, stated(verdict, statement, names, [*link.reasons, *plain.reasons], plain.assumes)
    statement = say(
        "%(card)s can be activated, but %(outcome)s",
        card=names[link.card],
        outcome=outcome_clause(link, names),
    )
    verdict = Verdict.NO if question.sense is Sense.GOES_THROUGH else Verdict.YES
    if link.outcome is Outcome.DEPENDS:
        verdict, statement = Verdict.DEPENDS, explained(statement, link.reasons, names)
    return played, stated(verdict, statement, names, [*link.reasons, *plain.reasons])


def _stopped_headline(trial: Trial, plain: Headline) -> Headline:
    """The standing card gets the blame only if the other could be activated without it."""
    question, stage = trial.scene.question, trial.scene.stage
    assert question.asked
    alone = replace(question, present=[], sense=Sense.OPEN)
    free = answer_activation(alone, Stage(stage.source, stage.rules, stage.corrections))
    if not free or free.headline.verdict is Verdict.NO:
        return answered(None, plain.reasons, trial.names)
    if plain.reasons[0].rule == "act.prohibited":
        return answered(Verdict.YES, plain.reasons, trial.names)
    others = all_of(map(name_of, question.present))
    statement = say(
        "%(card)s cannot be activated under %(other)s", card=name_of(question.asked), other=others
    )
    return stated(Verdict.YES, explained(statement, plain.reasons, trial.names), trial.names, plain.reasons)


def _understood(scene: Scene) -> str:
    question = scene.question
    assert question.asked
    values = {"card": name_of(question.asked), "when": moment_of(scene.stage)}
    if question.answers_unnamed:
        other = _(_UNNAMED[question.answers_unnamed.split()[-1].removesuffix("s")])
        return say(
            "Whether %(card)s can be activated in response to %(other)s, %(when)s.", other=other, **values
        )
    if question.present:
        others = all_of(map(name_of, question.present))
        if question.sense is Sense.STOPPED:
            return say("Whether %(other)s stops %(card)s, %(when)s.", other=others, **values)
        return say(
            "Whether %(card)s can be activated %(when)s, with %(other)s in force.", other=others, **values
        )
    return say("Whether %(card)s can be activated %(when)s.", **values)
