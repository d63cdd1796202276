"""What one card is like: whether it targets, how often it can be used, what it costs."""

from collections.abc import Callable

from app.ask.answers import features
from app.ask.answers.finding import yes_or_no
from app.ask.answers.one_card import effects_meant, timings_of
from app.ask.answers.presenting import turned_round
from app.ask.reply import Answer, Kind
from app.ask.staging.abilities import actions_of, does, lasting_of, summons_itself, targets
from app.ask.staging.hints import activated, best_cues, pays, performs
from app.ask.staging.stage import Stage
from app.ask.story import Act, Has, Quality, Thing
from app.cards.decks.limit_list import UNLIMITED
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.effect import Part as Clause
from app.effects.lasting import Lasting
from app.effects.selection import Measure
from app.effects.terms import WINDOWS, Party, Zone
from app.effects.verb import Verb
from app.engine.ruling import Verdict
from app.wording.cards import card_name
from app.wording.effect_names import effect_name
from app.wording.grammar import all_of, one_of, say
from app.wording.headline import Headline, stated
from app.wording.labels import effect_label, kind_label
from app.wording.language import N_, _
from app.wording.rulebook import statement_of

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
    Quality.ENDS_BATTLE_PHASE: (
        lambda effect: does(effect, Verb.END_BATTLE_PHASE),
        N_("%(card)s ends the Battle Phase"),
        N_("%(card)s does not end the Battle Phase"),
    ),
    Quality.HAND_ONLY: (
        lambda effect: effect.zones == {Zone.HAND},
        N_("%(card)s is used only from the hand"),
        N_("%(card)s is not used only from the hand"),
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
        lambda effect: bool(effect.costs) or any(option.costs for option in effect.options),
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
    Quality.ENDS_BATTLE_PHASE: {Clause.RESOLUTION},
    Quality.DOES: {Clause.RESOLUTION, Clause.CONTINUOUS},
}


_CHOOSERS = {
    Party.YOU: N_("the player who uses %(card)s chooses"),
    Party.OPPONENT: N_("the opponent of the player who uses %(card)s chooses"),
    Party.BOTH: N_("each player chooses for %(card)s"),
}
_KINDS = {
    Quality.IGNITION: {EffectKind.IGNITION},
    Quality.TRIGGER: {EffectKind.TRIGGER, EffectKind.FLIP},
    Quality.FLIP: {EffectKind.FLIP},
    Quality.CONTINUOUS: {EffectKind.CONTINUOUS},
}


def answer_quality(query: Has, stage: Stage) -> Answer | None:
    thing, fact = query.card, query.quality
    assert thing.known
    known, effects = thing.known, effects_meant(thing)
    if thing.hint and all(cue.choice for cue in best_cues(known, thing.hint).cues):
        effects = [cue.effect for cue in best_cues(known, thing.hint).cues]  # one bullet of several
    name = card_name(known.card)
    understood = say("How the effects of %(card)s work.", card=name)
    headline: Headline | None
    if fact is Quality.COPIES:
        understood = say("How many copies of %(card)s a Deck may hold.", card=name)
        headline = _copies_headline(known, stage)
    elif fact is Quality.TEAM_COPIES:
        understood = say("How many copies of %(card)s a Deck may hold.", card=name)
        headline = _team_copies_headline(known, stage, query.amount or 1)
    elif fact is Quality.PRINTED:
        headline = _printed_headline(known, query.like or Thing())
    elif fact in features.FEATURES:
        headline = features.feature_headline(known, fact)
    elif fact is Quality.TAKES_MATERIAL:
        headline = features.material_headline(thing, query.like or Thing())
    elif fact is Quality.OPEN_TO_RESPONSE:
        headline = features.response_headline(known, effects)
    elif fact is Quality.STAYS_ON_FIELD:
        headline = features.staying_headline(known)
    elif fact is Quality.SUMMON_STARTS_CHAIN:
        headline = _own_summon_headline(known, name)
    elif fact in (Quality.HOLDER_CHOOSES, Quality.OPPONENT_CHOOSES):
        headline = _chooser_headline(fact, effects, name)
    elif fact is Quality.COST and query.act:
        bullets = [cue.effect for cue in best_cues(known, thing.hint).cues]
        headline = _cost_headline(query, query.act, bullets if thing.hint else effects, name)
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
        headline = _fact_headline(fact, effects, name)
    if headline is None:
        return None
    return Answer(Kind.FACT, understood, headline, timings=timings_of(thing, stage), windows=WINDOWS)


def _own_summon_headline(known: KnownCard, name: str) -> Headline | None:
    is_by_effect = any(summons_itself(each) and Zone.HAND in each.zones for each in activated(known))
    if is_by_effect == bool(known.reading.procedures):
        return None
    if is_by_effect:
        return stated(
            Verdict.YES, say("%(card)s is Summoned by an effect, which starts a chain", card=name), {}
        )
    return stated(Verdict.NO, say("%(card)s is Summoned without a chain", card=name), {})


def _choosers(effect: Effect) -> set[Party]:
    """Who picks the cards that it acts on."""
    if effect.targets:
        return {each.chooser or Party.YOU for each in effect.targets}
    picks = ((step, step.cards) for step in actions_of(effect) if step.cards and not step.cards.cards.ref)
    return {
        cards.chooser or step.chooser or step.party
        for step, cards in picks
        if not (cards.every or cards.at_random)
    }


def _chooser_headline(fact: Quality, effects: list[Effect], name: str) -> Headline | None:
    choosers = {party for effect in effects for party in _choosers(effect)}
    if len(choosers) != 1 or any(effect.unread for effect in effects) or not choosers <= set(_CHOOSERS):
        return None
    asked = Party.YOU if fact is Quality.HOLDER_CHOOSES else Party.OPPONENT
    chooser = choosers.pop()
    return stated(yes_or_no(chooser in (asked, Party.BOTH)), say(_CHOOSERS[chooser], card=name), {})


def _cost_headline(query: Has, act: Act, effects: list[Effect], name: str) -> Headline | None:
    paying = [each for each in effects if pays(each, act)]
    if paying and query.amount:
        amounts = [cost.amount for each in paying for cost in each.costs if cost.verb is Verb.PAY_LP]
        if len(amounts) != 1 or amounts[0] is None or amounts[0].measure is not Measure.FIXED:
            return None
        statement = say("%(card)s costs %(amount)s LP", card=name, amount=amounts[0].value)
        return stated(yes_or_no(amounts[0].value == query.amount), statement, {})
    if not paying and any(performs(each, act) for each in effects):
        return stated(Verdict.NO, say("that is part of the effect of %(card)s, not a cost", card=name), {})
    if not paying and any(each.costs for each in effects):
        is_read = not any(each.unread for each in effects)
        return stated(Verdict.NO, say("that is not the cost of %(card)s", card=name), {}) if is_read else None
    return _fact_headline(Quality.COST, paying or effects, name)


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
    fitting = [
        each for each in effects if each.kind in kinds or (act and (performs(each, act) or pays(each, act)))
    ]
    if query.is_ruled_out:
        return stated(Verdict.NO, say("%(card)s has no such effect", card=name), {})
    if fitting:
        effect = effect_name(query.card.known, fitting[0].label)
        return stated(
            Verdict.YES, say("%(card)s has such an effect: %(effect)s", card=name, effect=effect), {}
        )
    matters = _UNREAD_MATTERS.get(query.quality, set()) | {Clause.KIND}
    if any(clause.part in matters for effect in effects for clause in effect.unread):
        return stated(Verdict.DEPENDS, say("part of the text of %(card)s was not understood", card=name), {})
    if act not in (None, Act.NEGATE, Act.BOOST) and any(map(lasting_of, effects)):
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


def _team_copies_headline(known: KnownCard, stage: Stage, each: int) -> Headline:
    limit = known.card.limits.get(stage.rules, UNLIMITED)
    is_allowed = each * (1 if limit == UNLIMITED else 2) <= limit
    opening = turned_round(
        Headline(Verdict.NO if is_allowed else Verdict.YES, statement_of("tag.deck-limits"))
    )
    return Headline(opening.verdict, f"{opening.text} {_copies_headline(known, stage).text}")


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
