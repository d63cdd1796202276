"""Questions about one card that need no board: its timing, its kind of effect, its Tag reading."""

from collections.abc import Callable

from msgspec import structs

from app.ask.question import Edge, Fact, Part, Question
from app.ask.reply import Answer, Kind
from app.ask.scene import Scene, Trial, battle_tricks, effects_meant, name_of
from app.ask.staging import occasions
from app.ask.staging.abilities import negates, targets
from app.ask.staging.stage import Stage, field_zone
from app.cards.decks.limit_list import UNLIMITED
from app.effects.effect import Effect
from app.effects.effect import Part as Clause
from app.effects.lasting import Lasting
from app.effects.terms import DAMAGE_STEP, WINDOWS, Window
from app.engine.card_timing import timing_of
from app.engine.judge import judge
from app.engine.ruling import EffectTiming, TagEffect, Verdict
from app.engine.situation import Format
from app.wording.grammar import all_of, as_clauses, one_of, say
from app.wording.headline import Headline, answered, explained, stated, timing_headline
from app.wording.labels import effect_label, kind_label, window_phrase, windows_phrase
from app.wording.language import N_, _
from app.wording.reasons import alone, word_timings

# What a fact's test looks at, then what is said when it holds and when it does not.
_FACTS: dict[Fact, tuple[Callable[[Effect], bool], str, str]] = {
    Fact.TARGETS: (
        targets,
        N_("%(card)s targets"),
        N_("%(card)s does not target"),
    ),
    Fact.ONCE_PER_TURN: (
        lambda effect: bool(effect.limits),
        N_("the text of %(card)s limits how often it is used"),
        N_("the text of %(card)s sets no limit on how often it is used"),
    ),
    Fact.TWICE: (
        lambda effect: not effect.limits,
        N_("the text of %(card)s sets no limit on how often it is used"),
        N_("the text of %(card)s limits how often it is used"),
    ),
    Fact.QUICK: (
        lambda effect: effect.spell_speed > 1,
        N_(
            "%(card)s is a fast effect, so it can be chained and used in either player's turn unless "
            "its text says otherwise"
        ),
        N_("%(card)s is Spell Speed 1"),
    ),
    Fact.MANDATORY: (
        lambda effect: effect.mandatory,
        N_("%(card)s is mandatory"),
        N_("%(card)s is optional"),
    ),
    Fact.OPTIONAL: (
        lambda effect: not effect.mandatory,
        N_("%(card)s is optional"),
        N_("%(card)s is mandatory"),
    ),
    Fact.STARTS_CHAIN: (
        lambda effect: True,
        N_("%(card)s is activated, so it makes a Chain Link that can be responded to"),
        N_("%(card)s has no effect to activate"),
    ),
    Fact.COST: (
        lambda effect: bool(effect.costs),
        N_("%(card)s has a cost, paid on activation; what follows the semicolon is its effect"),
        N_("%(card)s has no cost, so all that it does is its effect"),
    ),
    Fact.STAYS_PAID: (
        lambda effect: bool(effect.costs),
        N_("the cost of %(card)s stays paid"),
        N_("%(card)s has no cost, so all that it does is its effect"),
    ),
    Fact.REFUNDED: (lambda effect: False, "", N_("the cost of %(card)s stays paid")),
    Fact.NEGATES: (
        negates,
        N_("%(card)s negates"),
        N_(
            "%(card)s negates nothing; a card that is only removed still resolves, "
            "unless it is a Continuous, "
            "Field or Equip card, which must stay face-up"
        ),
    ),
    Fact.CAN_MISS_TIMING: (
        lambda effect: not effect.mandatory and any(trigger.misses_timing for trigger in effect.triggers),
        N_(
            '%(card)s is an optional "when" effect, so it misses the timing unless its event is the '
            "last thing to happen"
        ),
        N_('%(card)s is not an optional "when" effect, so it never misses the timing'),
    ),
}
_UNREAD_MATTERS = {
    Fact.TARGETS: {Clause.TARGET, Clause.COST},
    Fact.COST: {Clause.TARGET, Clause.COST},
    Fact.CAN_MISS_TIMING: {Clause.TRIGGER, Clause.CONDITION},
    Fact.ONCE_PER_TURN: set(Clause),
    Fact.NEGATES: {Clause.RESOLUTION, Clause.CONTINUOUS},
}


def _timings(part: Part, stage: Stage) -> list[EffectTiming]:
    timings = word_timings(timing_of(part.known, stage.rules, stage.corrections), name_of(part))
    if part.effect or part.zone or part.does:
        meant = {effect.label for effect in effects_meant(part)}
        return [timing for timing in timings if timing.effect in meant] or timings
    return timings


def answer_name(part: Part, stage: Stage) -> Answer:
    timings = _timings(part, stage)
    understood = say("When %(card)s can be activated in a battle.", card=name_of(part))
    return Answer(
        Kind.CARD, understood, _when(timings, name_of(part), None), timings=timings, windows=WINDOWS
    )


def answer_timing(question: Question, stage: Stage) -> Answer:
    assert question.asked
    name, timings = name_of(question.asked), _timings(question.asked, stage)
    if question.edge and (tricks := {cue.effect.label for cue in battle_tricks(question.asked)}):
        timings = [timing for timing in timings if timing.effect in tricks] or timings
    windows = question.windows or WINDOWS
    if question.edge is Edge.LAST:
        understood = say("The last moment of a battle at which %(card)s can be activated.", card=name)
    elif question.edge is Edge.FIRST:
        understood = say("The first moment of a battle at which %(card)s can be activated.", card=name)
    elif question.windows:
        when = _("in the Damage Step") if set(windows) == DAMAGE_STEP else windows_phrase(windows)
        understood = say("Whether %(card)s can be activated %(when)s.", card=name, when=when)
    else:
        understood = say("When %(card)s can be activated in a battle.", card=name)
    is_yes_or_no = question.windows and not question.edge and not question.asks_when
    headline = (
        timing_headline(timings, name, windows)
        if is_yes_or_no
        else _when(timings, name, question.edge, windows)
    )
    return Answer(Kind.TIMING, understood, headline, timings=timings, windows=tuple(windows))


def _when(
    timings: list[EffectTiming], name: str, edge: Edge | None, among: tuple[Window, ...] = WINDOWS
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
    window, timing = usable[0] if edge is Edge.FIRST else usable[-1]
    reasons = timing.window_reasons.get(window) or timing.reasons
    if edge is Edge.LAST:
        statement = say(
            "the last moment to activate %(card)s is %(when)s", card=name, when=window_phrase(window)
        )
    elif edge is Edge.FIRST:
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


def answer_fact(question: Question, stage: Stage) -> Answer:
    asked, fact = question.asked, question.fact
    assert asked and fact
    name, effects = name_of(asked), effects_meant(asked)
    if fact is Fact.NEGATES:
        effects = list(asked.known.reading.effects)
    understood = say("How the effects of %(card)s work.", card=name)
    if fact is Fact.COPIES:
        understood = say("How many copies of %(card)s a Deck may hold.", card=name)
        headline = _copies_headline(asked, stage)
    elif not effects:
        verdict = None if fact is Fact.SPEED else Verdict.NO
        headline = stated(verdict, say("%(card)s has no effect to activate", card=name), {})
    elif fact is Fact.SPEED:
        headline = stated(None, all_of(_speed(effect, name, len(effects)) for effect in effects), {})
    else:
        headline = _fact_headline(fact, effects, name)
    return Answer(Kind.FACT, understood, headline, timings=_timings(asked, stage), windows=WINDOWS)


def _copies_headline(part: Part, stage: Stage) -> Headline:
    statement = say(
        "the %(rules)s limit on %(card)s is %(count)s, as of the card data",
        rules=stage.rules.upper(),
        card=name_of(part),
        count=part.known.card.limits.get(stage.rules, UNLIMITED),
    )
    return stated(None, statement, {})


def _called(effects: list[Effect], name: str, of_all: int) -> str:
    if len(effects) == of_all:
        return name
    return say(
        "%(effect)s of %(card)s", effect=one_of(effect_label(each.label) for each in effects), card=name
    )


def _speed(effect: Effect, name: str, of_all: int) -> str:
    card = _called([effect], name, of_all)
    return say(
        "%(card)s is Spell Speed %(speed)s (%(kind)s)",
        card=card,
        speed=effect.spell_speed,
        kind=kind_label(effect.kind),
    )


def _fact_headline(fact: Fact, effects: list[Effect], name: str) -> Headline:
    test, holds, fails = _FACTS[fact]
    if fact is Fact.CAN_MISS_TIMING:
        effects = [effect for effect in effects if effect.triggers] or effects
    if fact is Fact.STARTS_CHAIN and any(
        oath.kind is Lasting.CANNOT_RESPOND for each in effects for oath in each.oaths
    ):
        return stated(
            None,
            say("%(card)s makes a Chain Link, but its text restricts what can respond to it", card=name),
            {},
        )
    if fact is Fact.TWICE and (limited := [effect for effect in effects if effect.limits]):
        return _twice_headline(limited[0], _called(limited, name, len(effects)))
    if fitting := [effect for effect in effects if test(effect)]:
        statement = say(holds, card=_called(fitting, name, len(effects)))
        if fact is Fact.ONCE_PER_TURN:
            statement = _limit(fitting[0], _called(fitting, name, len(effects))) or statement
        return stated(Verdict.YES, statement, {})
    matters = _UNREAD_MATTERS.get(fact, set()) | {Clause.KIND}
    if any(clause.part in matters for effect in effects for clause in effect.unread):
        return stated(Verdict.DEPENDS, say("part of the text of %(card)s was not understood", card=name), {})
    return stated(Verdict.NO, say(fails, card=name), {})


def _twice_headline(effect: Effect, name: str) -> Headline:
    """A limit on each copy, or for each chain, is neither a yes nor a no."""
    limit = _limit(effect, name)
    verdict = Verdict.NO if limit and effect.limits[0].by_name else None
    return stated(verdict, limit or say(_FACTS[Fact.TWICE][2], card=name), {})


def _limit(effect: Effect, name: str) -> str | None:
    limit = effect.limits[0]
    if limit.times != 1 or limit.per_chain:
        return None
    if limit.by_name:
        return say("%(card)s can be used once per turn, over all your copies", card=name)
    return say("%(card)s can be used once per turn by each copy", card=name)


def answer_tag(question: Question, stage: Stage) -> Answer:
    asked, seat = question.asked, question.tag_seat
    assert asked
    stage = stage.fork()
    effect = next(iter(effects_meant(asked)), None)
    card = stage.place(
        asked.known, seat, occasions.usual_zone(asked.known, effect) if effect else field_zone(asked.known)
    )
    situation = structs.replace(stage.situation(), format=Format.TAG)
    trial = Trial(Scene(question, stage), situation, judge(situation))
    assert trial.ruling.tag
    ruled = next(each for each in trial.ruling.tag.cards if each.id == card)
    effects = [
        each for each in ruled.effects if (each.you or each.opponent) and asked.effect in (None, each.effect)
    ]
    name = name_of(asked)
    meanings = [_meaning(each, len(effects) > 1) for each in effects]
    if meanings:
        statement = say(
            "when %(seat)s uses %(card)s, %(meanings)s", seat=seat, card=name, meanings=as_clauses(meanings)
        )
    else:
        statement = say("%(card)s names no player, so it works as in a single Duel", card=name)
    reasons = [reason for each in effects for reason in each.reasons]
    is_unsure = any(reason.rule == "reader.unread" for each in ruled.effects for reason in each.reasons)
    headline = stated(Verdict.DEPENDS if is_unsure else None, statement, trial.names, reasons)
    understood = say('Whom "you" and "your opponent" stand for on %(card)s in a Tag Duel.', card=name)
    answer = trial.answer(Kind.TAG, understood, headline, card)
    answer.assumed = [say("%(seat)s has the card. 1A faces 2B, and 1B faces 2A.", seat=seat)]
    return answer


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
