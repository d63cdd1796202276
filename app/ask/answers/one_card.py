"""Questions about one card that need no board: its timing and its Tag reading."""

from msgspec import structs

from app.ask.answers.presenting import on_a_board
from app.ask.matching import steps_of
from app.ask.reply import Answer, Kind
from app.ask.staging.abilities import lasting_of
from app.ask.staging.hints import activated, best_cues, strain_of
from app.ask.staging.occasions import usual_zone
from app.ask.staging.scene import Scene
from app.ask.staging.stage import Stage, field_zone, is_this_card
from app.ask.staging.trial import Trial
from app.ask.story import Story, Thing, WhoIsMeant
from app.effects.effect import Effect, KnownCard
from app.effects.terms import DAMAGE_STEP, WINDOWS, Party, Window
from app.engine.card_timing import timing_of
from app.engine.judge import judge
from app.engine.ruling import EffectTiming, TagEffect, Verdict
from app.engine.situation import Format, Seat
from app.wording.cards import card_name
from app.wording.effect_names import effect_names
from app.wording.grammar import all_of, as_clauses, say
from app.wording.headline import Headline, answered, explained, stated, timing_headline
from app.wording.labels import effect_label, window_phrase, windows_phrase
from app.wording.language import _
from app.wording.reasons import alone, word_timings


def _known(thing: Thing) -> KnownCard:
    assert thing.known
    return thing.known


def effects_meant(thing: Thing) -> list[Effect]:
    """Its activated effects, narrowed by whatever the question says of which."""
    known = _known(thing)
    labels = {cue.effect.label for cue in best_cues(known, thing.hint).cues}
    effects = [each for each in activated(known) if each.label in labels]
    is_there = [each for each in effects if thing.zone in (*each.zones, usual_zone(known, each))]
    return is_there or effects


def timings_of(thing: Thing, stage: Stage) -> list[EffectTiming]:
    known = _known(thing)
    timings = word_timings(timing_of(known, stage.rules, stage.corrections), card_name(known.card))
    meant = {effect.label for effect in effects_meant(thing)} if thing.hint or thing.zone else set()
    return [timing for timing in timings if timing.effect in meant] or timings


def answer_name(thing: Thing, stage: Stage) -> Answer:
    name, timings = card_name(_known(thing).card), timings_of(thing, stage)
    understood = say("When %(card)s can be activated in a battle.", card=name)
    return Answer(Kind.CARD, understood, _when(timings, name, None), timings=timings, windows=WINDOWS)


def answer_timing(thing: Thing, stage: Stage, windows: tuple[Window, ...]) -> Answer:
    known, timings = _known(thing), timings_of(thing, stage)
    name = card_name(known.card)
    when = _("in the Damage Step") if set(windows) == DAMAGE_STEP else windows_phrase(windows)
    understood = say("Whether %(card)s can be activated %(when)s.", card=name, when=when)
    timings = timings if len(windows) > 1 else _known_for(known, timings)
    headline = timing_headline(timings, name, windows, effect_names(known))
    return Answer(Kind.TIMING, understood, headline, timings=timings, windows=windows)


def _known_for(known: KnownCard, timings: list[EffectTiming]) -> list[EffectTiming]:
    """A monster that is used from the hand in a battle is known for that effect."""
    usual = {cue.effect.label for cue in best_cues(known, Thing().hint).cues if not strain_of(known, cue)}
    return [timing for timing in timings if timing.effect in usual] or timings


def answer_when(thing: Thing, stage: Stage, edge: str | None) -> Answer:
    name, timings = card_name(_known(thing).card), timings_of(thing, stage)
    timings = _known_for(_known(thing), timings) if edge else timings
    if edge == "last":
        understood = say("The last moment of a battle at which %(card)s can be activated.", card=name)
    elif edge == "first":
        understood = say("The first moment of a battle at which %(card)s can be activated.", card=name)
    else:
        understood = say("When %(card)s can be activated in a battle.", card=name)
    return Answer(Kind.TIMING, understood, _when(timings, name, edge), timings=timings, windows=WINDOWS)


def _when(
    timings: list[EffectTiming], name: str, edge: str | None, among: tuple[Window, ...] = WINDOWS
) -> Headline:
    usable = [(window, each) for window in among for each in timings if each.windows[window] is Verdict.YES]
    names = alone(name)
    if any(each.windows[window] is Verdict.DEPENDS for each in timings for window in among) and not usable:
        return timing_headline(timings, name, among)
    if not usable:
        reasons = timing_headline(timings, name, among).reasons
        if reasons and reasons[0].rule == "ds.continuous":
            return answered(None, reasons, names)
        statement = say("%(card)s cannot be activated during an attack", card=name)
        return stated(None, explained(statement, reasons, names) if reasons else statement, names, reasons)
    window, timing = usable[0] if edge == "first" else usable[-1]
    reasons = timing.window_reasons.get(window) or timing.reasons
    if edge == "last":
        statement = say(
            "the last moment to activate %(card)s is %(when)s", card=name, when=window_phrase(window)
        )
    elif edge == "first":
        statement = say(
            "the first moment to activate %(card)s is %(when)s", card=name, when=window_phrase(window)
        )
    else:
        windows = list(dict.fromkeys(window for window, _timing in usable))
        when = _("at any point of an attack") if len(windows) == len(WINDOWS) else windows_phrase(windows)
        statement = say("%(card)s can be activated %(when)s", card=name, when=when)
        if DAMAGE_STEP.isdisjoint(windows):
            statement = say("%(statement)s, but not in the Damage Step", statement=statement)
    return stated(
        None, statement, names, [*reasons, *(each for each in timing.reasons if each not in reasons)]
    )


def answer_tag(query: WhoIsMeant, stage: Stage) -> Answer:
    asked, seat, stage = query.card, query.seat, stage.fork()
    known = _known(asked)
    effect = next(iter(effects_meant(asked)), None)
    card = stage.place(known, seat, usual_zone(known, effect) if effect else field_zone(known))
    situation = structs.replace(stage.situation(), format=Format.TAG)
    trial = Trial(Scene(Story(), stage, {asked: card}), situation, judge(situation))
    assert trial.ruling.tag
    ruled = next(each for each in trial.ruling.tag.cards if each.id == card)
    effects = [
        each
        for each in ruled.effects
        if (each.you or each.opponent) and asked.hint.label in (None, each.effect)
    ]
    name = card_name(known.card)
    meanings = [_meaning(each, len(effects) > 1) for each in effects]
    if meanings:
        statement = say(
            "when %(seat)s uses %(card)s, %(meanings)s", seat=seat, card=name, meanings=as_clauses(meanings)
        )
    else:
        statement = say("%(card)s names no player, so it works as in a single Duel", card=name)
    reasons = [reason for each in effects for reason in each.reasons]
    is_unsure = any(reason.rule == "reader.unread" for each in ruled.effects for reason in each.reasons)
    reached = {one for each in effects for one in _reached_by(known, each, query)}
    verdict = (
        (Verdict.YES if reached >= set(query.claim) else Verdict.NO) if query.claim and effects else None
    )
    headline = stated(Verdict.DEPENDS if is_unsure else verdict, statement, trial.names, reasons)
    understood = say('Whom "you" and "your opponent" stand for on %(card)s in a Tag Duel.', card=name)
    answer = on_a_board(trial, Kind.TAG, understood, headline, card)
    answer.assumed = [say("%(seat)s has the card. 1A faces 2B, and 1B faces 2A.", seat=seat)]
    return answer


def _reached_by(known: KnownCard, ruled: TagEffect, query: WhoIsMeant) -> list[Seat]:
    effects = [each for each in known.reading.effects if each.label == ruled.effect]
    filters = [doer.acts_on for doer in steps_of([query.card]) if doer.cue.effect.label == ruled.effect]
    lasting = [it for each in effects for it in lasting_of(each)]
    parties = {it.party for it in filters if not is_this_card(it)}
    parties |= {it.cards.party if it.cards else it.party for it in lasting if not is_this_card(it.cards)}
    spares_you = query.is_of_its_reach and parties <= {Party.OPPONENT}
    return [*([] if spares_you else ruled.you), *ruled.opponent]


def _meaning(effect: TagEffect, is_one_of_several: bool) -> str:
    parties = []
    if len(effect.opponent) == 1:
        parties.append(
            say('"your opponent" is %(seats)s alone (the seat opposite)', seats=effect.opponent[0])
        )
    elif effect.opponent:
        parties.append(say('"your opponent" is both %(seats)s', seats=all_of(effect.opponent)))
    if effect.you:
        parties.append(say('"you" is %(seats)s', seats=all_of(effect.you)))
    meaning = all_of(parties)
    return (
        say("%(meaning)s (%(effect)s)", meaning=meaning, effect=effect_label(effect.effect))
        if is_one_of_several
        else meaning
    )
