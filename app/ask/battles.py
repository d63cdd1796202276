"""How does the battle end?"""

from msgspec.structs import replace

from app.ask.attacks import story_of, use_during_attack
from app.ask.question import ASKER, OPPONENT, Question, across
from app.ask.reply import Answer, Kind
from app.ask.scene import Scene, Trial, open_scene
from app.ask.staging import clashes
from app.ask.staging.stage import Stage
from app.effects.terms import DAMAGE_STEP
from app.engine.ruling import Verdict, WindowStatus
from app.engine.situation import CardId, Seat
from app.wording.grammar import as_clauses, say
from app.wording.headline import (
    Headline,
    battle_clause,
    battle_headline,
    comes_to_calculation,
    explained,
    leading_clause,
    objection_headline,
    quoting,
    stated,
)
from app.wording.labels import window_phrase
from app.wording.language import _

_BEHIND_THE_NUMBERS = frozenset({"ds.continuous", "battle.damage-order"})


def answer_battle(question: Question, stage: Stage) -> Answer | None:
    """If nobody is said to attack, it is the side that makes the told plays legal."""
    attack = question.attack
    assert attack
    seat = OPPONENT if attack.defender and not attack.attacker else ASKER
    found = _battle_by(seat, question, stage)
    if found and found.ruling and found.ruling.illegal and not attack.seat:
        other = _battle_by(across(seat), question, stage)
        return other if other and other.ruling and not other.ruling.illegal else found
    return found


def _battle_by(seat: Seat, question: Question, stage: Stage) -> Answer | None:
    attack = question.attack
    assert attack
    scene = open_scene(question, stage, attack_seat=seat)
    stage = scene.stage
    assert stage.attack
    knows_attacker = attack.attacker or attack.attacker_value is not None
    is_made_up = not knows_attacker or not (
        attack.defender or attack.direct or attack.defender_value is not None
    )
    if is_made_up:
        clashes.let_attacker_win(stage)
        stage.assumed.append(_("The attacking monster is the stronger."))
    use_during_attack(scene, question.links, ASKER, at_battlers=True)
    if (trial := scene.judged()) is None or trial.ruling.battle is None:
        return None
    trial = trial if trial.ruling.battle.certain else _without_counters(scene) or trial
    headline = _battle_headline(trial)
    if is_made_up and trial.ruling.battle and any(trial.ruling.battle.damage.values()):
        text = say("With made-up numbers for what is not named: %(answer)s", answer=headline.text)
        headline = replace(headline, text=text)
    return trial.answer(Kind.BATTLE, say("What happens when %(story)s.", story=story_of(trial)), headline)


def _without_counters(scene: Scene) -> Trial | None:
    """Counters that nobody mentioned are not there, if that is all that keeps the result unknown."""
    plain = scene.fork()
    for card in scene.cast.values():
        plain.stage.change(card, counters={})
    plain.stage.assumed.append(_("No card has a counter on it."))
    trial = plain.judged()
    return trial if trial and trial.ruling.battle and trial.ruling.battle.certain else None


def _battle_headline(trial: Trial) -> Headline:
    ruling, names = trial.ruling, trial.names
    assert ruling.battle and ruling.replay
    if trial.objection:
        return objection_headline(trial.objection, names)
    if ruling.replay.verdict is Verdict.YES:
        return stated(
            None,
            explained(_("the attack is replayed"), ruling.replay.reasons, names),
            names,
            ruling.replay.reasons,
        )
    plain = battle_headline(ruling, names, you=ASKER)
    notable = [reason for reason in ruling.battle.reasons if reason.rule in _BEHIND_THE_NUMBERS]
    effects = [leading_clause([reason], names) for reason in notable[:2]] + _effects_set_off(trial)
    if not effects or plain.verdict is Verdict.DEPENDS:
        return plain
    result = battle_clause(ruling, names, you=ASKER)
    clauses = [result, *effects] if comes_to_calculation(ruling) else [*effects, result]
    return stated(None, as_clauses(clauses), names, plain.reasons)


def _effects_set_off(trial: Trial) -> list[str]:
    """What the battling monsters themselves do in the Damage Step."""
    attack = trial.situation.attack
    assert attack
    found: dict[tuple[CardId, str], str] = {}
    for window in trial.ruling.windows:
        if window.window not in DAMAGE_STEP or window.status in (WindowStatus.SKIPPED, WindowStatus.PAST):
            continue
        for card in window.cards:
            for effect in card.effects if card.id in (attack.attacker, attack.target) else ():
                if effect.verdict is Verdict.YES:
                    values = {"card": trial.names[card.id], "when": window_phrase(window.window)}
                    if effect.mandatory:
                        told = say("the effect of %(card)s activates %(when)s", **values)
                    else:
                        told = say("the effect of %(card)s can be activated %(when)s", **values)
                    found.setdefault(
                        (card.id, effect.effect), quoting(told, _deed(trial, card.id, effect.effect))
                    )
    return list(dict.fromkeys(found.values()))


def _deed(trial: Trial, card: CardId, label: str) -> str | None:
    """The words of the first thing that the effect does."""
    known = trial.scene.stage.cards[card].known
    effects = known.reading.effects if known else ()
    spans = (action.span for effect in effects if effect.label == label for action in effect.actions)
    return span.quote(known.card) if known and (span := next(spans, None)) else None
