"""Questions about one card that need no board: its timing, its kind of effect, its Tag reading."""

from collections.abc import Callable

from msgspec import structs

from app.ask.answers.presenting import on_a_board
from app.ask.reply import Answer, Kind
from app.ask.staging.abilities import lasting_of, targets
from app.ask.staging.hints import activated, best_cues, pays, performs, strain_of
from app.ask.staging.occasions import usual_zone
from app.ask.staging.scene import Scene
from app.ask.staging.stage import Stage, field_zone
from app.ask.staging.trial import Trial
from app.ask.story import Act, Has, Quality, Story, Thing, WhoIsMeant
from app.cards.decks.limit_list import UNLIMITED
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.effect import Part as Clause
from app.effects.lasting import Lasting
from app.effects.terms import DAMAGE_STEP, WINDOWS, Window
from app.engine.card_timing import timing_of
from app.engine.judge import judge
from app.engine.ruling import EffectTiming, TagEffect, Verdict
from app.engine.situation import Format
from app.wording.cards import card_name
from app.wording.effect_names import effect_name, effect_names
from app.wording.grammar import all_of, as_clauses, one_of, say
from app.wording.headline import Headline, answered, explained, stated, timing_headline
from app.wording.labels import effect_label, kind_label, window_phrase, windows_phrase
from app.wording.language import N_, _
from app.wording.reasons import alone, word_timings

# What a fact's test looks at, then what is said when it holds and when it does not.
_FACTS: dict[Quality, tuple[Callable[[Effect], bool], str, str]] = {
    Quality.TARGETS: (
        targets,
        N_("%(card)s targets"),
        N_("%(card)s does not target"),
    ),
    Quality.ONCE_PER_TURN: (
        lambda effect: bool(effect.limits),
        N_("the text of %(card)s limits how often it is used"),
        N_("the text of %(card)s sets no limit on how often it is used"),
    ),
    Quality.HARD_ONCE: (
        lambda effect: any(limit.by_name for limit in effect.limits),
        N_("%(card)s can be used once per turn, over all your copies"),
        N_("no limit on %(card)s covers all your copies"),
    ),
    Quality.SOFT_ONCE: (
        lambda effect: any(not limit.by_name for limit in effect.limits),
        N_("%(card)s can be used once per turn by each copy"),
        N_("%(card)s has no limit for each copy"),
    ),
    Quality.QUICK: (
        lambda effect: effect.spell_speed > 1,
        N_(
            "%(card)s is a fast effect, so it can be chained and used in either player's turn unless "
            "its text says otherwise"
        ),
        N_("%(card)s is Spell Speed 1"),
    ),
    Quality.MANDATORY: (
        lambda effect: effect.mandatory,
        N_("%(card)s is mandatory"),
        N_("%(card)s is optional"),
    ),
    Quality.OPTIONAL: (
        lambda effect: not effect.mandatory,
        N_("%(card)s is optional"),
        N_("%(card)s is mandatory"),
    ),
    Quality.STARTS_CHAIN: (
        lambda effect: True,
        N_("%(card)s is activated, so it makes a Chain Link that can be responded to"),
        N_("%(card)s has no effect to activate"),
    ),
    Quality.COST: (
        lambda effect: bool(effect.costs),
        N_("%(card)s has a cost, paid on activation; what follows the semicolon is its effect"),
        N_("%(card)s has no cost, so all that it does is its effect"),
    ),
    Quality.STAYS_PAID: (
        lambda effect: bool(effect.costs),
        N_("the cost of %(card)s stays paid"),
        N_("%(card)s has no cost, so all that it does is its effect"),
    ),
    Quality.CAN_MISS_TIMING: (
        lambda effect: not effect.mandatory and any(trigger.misses_timing for trigger in effect.triggers),
        N_(
            '%(card)s is an optional "when" effect, so it misses the timing unless its event is the '
            "last thing to happen"
        ),
        N_('%(card)s is not an optional "when" effect, so it never misses the timing'),
    ),
}
_UNREAD_MATTERS = {
    Quality.TARGETS: {Clause.TARGET, Clause.COST},
    Quality.COST: {Clause.TARGET, Clause.COST},
    Quality.CAN_MISS_TIMING: {Clause.TRIGGER, Clause.CONDITION},
    Quality.ONCE_PER_TURN: set(Clause),
    Quality.DOES: {Clause.RESOLUTION, Clause.CONTINUOUS},
}


_KINDS = {
    Quality.IGNITION: {EffectKind.IGNITION},
    Quality.TRIGGER: {EffectKind.TRIGGER, EffectKind.FLIP},
    Quality.CONTINUOUS: {EffectKind.CONTINUOUS},
}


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


def _timings(thing: Thing, stage: Stage) -> list[EffectTiming]:
    known = _known(thing)
    timings = word_timings(timing_of(known, stage.rules, stage.corrections), card_name(known.card))
    meant = {effect.label for effect in effects_meant(thing)} if thing.hint or thing.zone else set()
    return [timing for timing in timings if timing.effect in meant] or timings


def answer_name(thing: Thing, stage: Stage) -> Answer:
    name, timings = card_name(_known(thing).card), _timings(thing, stage)
    understood = say("When %(card)s can be activated in a battle.", card=name)
    return Answer(Kind.CARD, understood, _when(timings, name, None), timings=timings, windows=WINDOWS)


def answer_timing(thing: Thing, stage: Stage, windows: tuple[Window, ...]) -> Answer:
    known, timings = _known(thing), _timings(thing, stage)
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
    name, timings = card_name(_known(thing).card), _timings(thing, stage)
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


def answer_quality(query: Has, stage: Stage) -> Answer:
    thing, fact = query.card, query.quality
    known, effects = _known(thing), effects_meant(thing)
    name = card_name(known.card)
    understood = say("How the effects of %(card)s work.", card=name)
    if fact is Quality.COPIES:
        understood = say("How many copies of %(card)s a Deck may hold.", card=name)
        headline = _copies_headline(known, stage)
    elif fact is Quality.PRINTED:
        headline = _printed_headline(known, query.like or Thing())
    elif fact is Quality.DOES or fact in _KINDS:
        is_narrowed = thing.hint and fact is not Quality.CONTINUOUS
        headline = _does_headline(query, effects if is_narrowed else list(known.reading.effects), name)
    elif not effects:
        verdict = None if fact is Quality.SPEED else Verdict.NO
        headline = stated(verdict, say("%(card)s has no effect to activate", card=name), {})
    elif fact is Quality.SPEED:
        is_so = any(effect.spell_speed == query.speed for effect in effects)
        verdict = None if query.speed is None else Verdict.YES if is_so else Verdict.NO
        headline = stated(verdict, all_of(_speed(effect, name, len(effects)) for effect in effects), {})
    else:
        is_paid = fact is Quality.COST and query.act is not None
        paying = [each for each in effects if query.act and pays(each, query.act)]
        doing = [each for each in effects if query.act and performs(each, query.act)]
        if is_paid and not paying and doing:
            headline = stated(
                Verdict.NO, say("that is part of the effect of %(card)s, not a cost", card=name), {}
            )
        else:
            headline = _fact_headline(fact, (paying if is_paid else []) or effects, name)
    return Answer(Kind.FACT, understood, headline, timings=_timings(thing, stage), windows=WINDOWS)


def _printed_headline(known: KnownCard, like: Thing) -> Headline:
    card = known.card
    pairs = ((like.kind, card.kind), (like.attribute, card.attribute), (like.type, card.monster_type))
    figures = ((like.level, card.level or card.rank), (like.atk, card.atk), (like.defense, card.defense))
    is_so = like.tags <= card.tags and all(said in (None, printed) for said, printed in (*pairs, *figures))
    said = (
        N_("that is what is printed on %(card)s") if is_so else N_("that is not what is printed on %(card)s")
    )
    return stated(Verdict.YES if is_so else Verdict.NO, say(said, card=card_name(card)), {})


def _does_headline(query: Has, effects: list[Effect], name: str) -> Headline:
    act, kinds = query.act, _KINDS.get(query.quality, set())
    fitting = [each for each in effects if each.kind in kinds or (act and performs(each, act))]
    if fitting:
        effect = effect_name(query.card.known, fitting[0].label)
        return stated(
            Verdict.YES, say("%(card)s has such an effect: %(effect)s", card=name, effect=effect), {}
        )
    matters = _UNREAD_MATTERS.get(query.quality, set()) | {Clause.KIND}
    if any(clause.part in matters for effect in effects for clause in effect.unread):
        return stated(Verdict.DEPENDS, say("part of the text of %(card)s was not understood", card=name), {})
    if act not in (None, Act.NEGATE) and any(map(lasting_of, effects)):
        return stated(
            Verdict.DEPENDS,
            _("this one line does not settle it, so check the board below or build your own"),
            {},
        )
    said = N_("%(card)s negates nothing") if act is Act.NEGATE else N_("%(card)s has no such effect")
    return stated(Verdict.NO, say(said, card=name), {})


def _copies_headline(known: KnownCard, stage: Stage) -> Headline:
    statement = say(
        "the %(rules)s limit on %(card)s is %(count)s, as of the card data",
        rules=stage.rules.upper(),
        card=card_name(known.card),
        count=known.card.limits.get(stage.rules, UNLIMITED),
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


def _fact_headline(fact: Quality, effects: list[Effect], name: str) -> Headline:
    test, holds, fails = _FACTS[fact]
    if fact is Quality.CAN_MISS_TIMING:
        effects = [effect for effect in effects if effect.triggers] or effects
    if fact is Quality.STARTS_CHAIN and any(
        oath.kind is Lasting.CANNOT_RESPOND for each in effects for oath in each.oaths
    ):
        return stated(
            None,
            say("%(card)s makes a Chain Link, but its text restricts what can respond to it", card=name),
            {},
        )
    if fitting := [effect for effect in effects if test(effect)]:
        statement = say(holds, card=_called(fitting, name, len(effects)))
        if fact is Quality.ONCE_PER_TURN:
            statement = _limit(fitting[0], _called(fitting, name, len(effects))) or statement
        return stated(Verdict.YES, statement, {})
    matters = _UNREAD_MATTERS.get(fact, set()) | {Clause.KIND}
    if any(clause.part in matters for effect in effects for clause in effect.unread):
        return stated(Verdict.DEPENDS, say("part of the text of %(card)s was not understood", card=name), {})
    return stated(Verdict.NO, say(fails, card=name), {})


def _limit(effect: Effect, name: str) -> str | None:
    limit = effect.limits[0]
    if limit.times != 1 or limit.per_chain:
        return None
    if limit.by_name:
        return say("%(card)s can be used once per turn, over all your copies", card=name)
    return say("%(card)s can be used once per turn by each copy", card=name)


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
    reached = {one for each in effects for one in (*each.you, *each.opponent)}
    verdict = (
        (Verdict.YES if reached >= set(query.claim) else Verdict.NO) if query.claim and effects else None
    )
    headline = stated(Verdict.DEPENDS if is_unsure else verdict, statement, trial.names, reasons)
    understood = say('Whom "you" and "your opponent" stand for on %(card)s in a Tag Duel.', card=name)
    answer = on_a_board(trial, Kind.TAG, understood, headline, card)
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
