"""Putting a story's query to the engine."""

from copy import deepcopy
from dataclasses import replace

from app.ask.answers import attacks, fates, figures, one_card, outcomes, qualities, steps
from app.ask.answers.concluding import concluded
from app.ask.answers.finding import Finding
from app.ask.answers.legality import achieved, allowed
from app.ask.answers.presenting import turned_round
from app.ask.answers.stopping import stands_in_the_way, stops
from app.ask.pairs import nothing_to_chain
from app.ask.reply import Answer, Kind
from app.ask.staging.abilities import negates, only_answers_links, summons_itself, works_by_standing
from app.ask.staging.hints import activated, means_its_procedure, unactivated_effect
from app.ask.staging.stage import Stage
from app.ask.staging.tidying import tidy
from app.ask.story import (
    ASKER,
    OPPONENT,
    Act,
    Allowed,
    Applies,
    Attacking,
    AttackQuery,
    Basic,
    Fate,
    Happens,
    Has,
    Hint,
    LifePoints,
    MissesTiming,
    Quality,
    Reaches,
    Resolves,
    Sense,
    Stops,
    Story,
    Summoning,
    Thing,
    Use,
    Value,
    Versus,
    When,
    WhoIsMeant,
    Wins,
)
from app.effects.effect import KnownCard
from app.effects.terms import DAMAGE_STEP, MAIN_PHASES, Party, SummonMethod, Zone
from app.engine.ruling import RANKS, Verdict
from app.wording.cards import card_name
from app.wording.effect_names import effect_name
from app.wording.grammar import say
from app.wording.headline import Headline, stated
from app.wording.rulebook import statement_of, title_of

_OF_ACTIVATIONS = frozenset(
    {
        Quality.STARTS_CHAIN,
        Quality.OPEN_TO_RESPONSE,
        Quality.COST,
        Quality.QUICK,
        Quality.TRIGGER,
        Quality.IGNITION,
    }
)


def answer_to(story: Story, stage: Stage) -> Answer | None:
    """Where several things are asked at once, the first that does not hold answers them all."""
    if not story.also:
        return _answer_to(story, stage)
    answers = []
    for index in range(len(story.also) + 1):
        part = deepcopy(story, {id(thing.known): thing.known for thing in story.things})
        part.query, is_reversed = [(part.query, False), *part.also][index]
        part.is_reversed ^= is_reversed
        if (answer := _answer_to(part, stage)) is None:
            return None
        answers.append(answer)
    needs_one = story.is_of_either and not story.is_reversed
    return (min if needs_one else max)(
        answers, key=lambda answer: RANKS[answer.headline.verdict or Verdict.DEPENDS]
    )


def _answer_to(story: Story, stage: Stage) -> Answer | None:
    if answer := _without_a_board(story, stage):
        answer.headline = turned_round(answer.headline) if story.is_reversed else answer.headline
        return answer
    tidy(story)
    found = _finding(story, stage)
    if (found is None or found.fault) and (answer := _never_at_that_moment(story, stage)):
        return answer
    return concluded(story, found) if found else None


def _never_at_that_moment(story: Story, stage: Stage) -> Answer | None:
    """However the rest came about, the Damage Step does not admit this card."""
    play = story.query.play if isinstance(story.query, Allowed) else None
    if not (isinstance(play, Use) and play.card.known and DAMAGE_STEP.intersection(play.time.windows)):
        return None
    thing = replace(play.card, hint=play.hint or play.card.hint)
    answer = one_card.answer_timing(thing, stage, play.time.windows)
    if answer.headline.verdict is not Verdict.NO:
        return None
    answer.headline = turned_round(answer.headline) if story.is_reversed else answer.headline
    return answer


def chainless_subject(story: Story) -> Thing | None:
    """The card of whose effect something is asked that only an activation has."""
    match query := story.query:
        case Has() if query.quality in _OF_ACTIVATIONS:
            return query.card
        case Allowed(play=Use(answers=Thing() as other)):
            return other
        case (
            Allowed(play=Use(on=other, card=Thing(known=KnownCard() as doer)))
            | Stops(victim=other, doer=Thing(known=KnownCard() as doer))
        ):
            return other if only_answers_links(doer) and not works_by_standing(doer) else None
    return None


def is_of_a_procedure(story: Story, thing: Thing) -> bool:
    """Whether its own summon is taken for an effect, by a question that only an effect could answer."""
    others = (each.known for each in story.things if each.known and each is not thing)
    can_be_answered = any(effect.triggers for known in others for effect in activated(known))
    is_asked = thing is chainless_subject(story) and not can_be_answered
    return is_asked and thing.known is not None and means_its_procedure(thing.known, thing.hint)


def _never_activates(story: Story, stage: Stage) -> Answer | None:
    thing = chainless_subject(story)
    if thing is None or thing.known is None or story.plays:
        return None
    if is_of_a_procedure(story, thing):
        return qualities.answer_quality(Has(thing, Quality.SUMMON_STARTS_CHAIN), stage)
    if (effect := unactivated_effect(thing.known, thing.hint)) is None:
        return None
    name, words = card_name(thing.known.card), effect_name(thing.known, effect.label)
    statement = say(
        "this effect of %(card)s applies without being activated, and makes no Chain Link: %(effect)s",
        card=name,
        effect=words,
    )
    understood = say("How the effects of %(card)s work.", card=name)
    return Answer(Kind.FACT, understood, stated(Verdict.NO, statement, {}))


def _without_a_board(story: Story, stage: Stage) -> Answer | None:
    if answer := _never_activates(story, stage):
        return answer
    match query := story.query:
        case Basic():
            return _from_the_rule_book(query)
        case Has() if query.card.known:
            told = (play.hint for play in reversed(story.uses_of(query.card)))
            query.card.hint = query.card.hint or next(told, query.card.hint)
            return qualities.answer_quality(query, stage)
        case When() if query.card.known:
            return one_card.answer_when(query.card, stage, query.edge)
        case WhoIsMeant() if query.card.known:
            return one_card.answer_tag(query, stage)
        case Allowed(play=Use() as play) if play.card.known:
            return _of_one_card(story, play, stage)
    return None


def _of_one_card(story: Story, play: Use, stage: Stage) -> Answer | None:
    thing, other = play.card, play.answers or play.on
    assert thing.known
    is_a_link_wanted = play.answers is not None or only_answers_links(thing.known)
    is_a_link_wanted &= _summon_over(story) is None
    if other and other.known and not activated(other.known) and is_a_link_wanted and not story.plays:
        return nothing_to_chain(other.known, thing.known, stage.rules)
    if not activated(thing.known) and not thing.known.reading.procedures:
        name = card_name(thing.known.card)
        headline = stated(Verdict.NO, say("%(card)s has no effect to activate", card=name), {})
        is_read = not thing.known.reading.unread
        return (
            Answer(Kind.FACT, say("How the effects of %(card)s work.", card=name), headline)
            if is_read
            else None
        )
    is_alone = story.things == [thing] and not (story.plays or story.lp or story.closed or story.now.turn)
    if is_alone and play.time.windows and not thing.is_placed:
        return one_card.answer_timing(replace(thing, hint=play.hint or thing.hint), stage, play.time.windows)
    return None


def _from_the_rule_book(query: Basic) -> Answer:
    understood = say("The rule: %(title)s.", title=title_of(query.rule).rstrip("."))
    headline = Headline(None, statement_of(query.rule))
    if query.holds is not None:
        headline = turned_round(Headline(Verdict.NO if query.holds else Verdict.YES, headline.text))
    return Answer(Kind.RULE, understood, headline, rule=query.rule)


def _finding(story: Story, stage: Stage) -> Finding | None:
    if summon := _summon_over(story) or _summon_of_itself(story):
        return allowed(story, stage, summon)
    match query := story.query:
        case Allowed(play=Use() as play) if play.on and _only_sweeps(play):
            if play.card.is_monster and not play.card.is_placed and _has_an_unread_part(play.card):
                return None  # It may be summoned over that monster.
            return stops(story, stage, Stops(play.card, play.on, Sense.AFFECTS))
        case Allowed(play=Use() as play) if play.on and play.on.known and _is_meant_to_negate(story, play):
            return stops(story, stage, Stops(play.card, play.on, Sense.NEGATES))
        case Allowed(play=Use() as play, must_resolve=True):
            return achieved(story, stage, play)
        case Allowed():
            return allowed(story, stage, query.play)
        case Stops():
            return stops(story, stage, query)
        case Resolves(only_negation=True) if story.horizon:
            return attacks.stays_negated(story, stage, query.card)
        case Resolves():
            return outcomes.resolves(story, stage, query)
        case Happens():
            return steps.happens(story, stage, query)
        case Fate():
            return fates.fate(story, stage, query)
        case MissesTiming():
            return attacks.misses_timing(story, stage, query)
        case AttackQuery():
            return attacks.about_the_attack(story, stage, query)
        case Value():
            return figures.value(story, stage, query)
        case LifePoints():
            return figures.life_points(story, stage, query)
        case Wins():
            return figures.wins(story, stage, query)
        case Reaches():
            return attacks.reaches(story, stage, query)
        case Applies():
            return steps.applies(story, stage, query)
        case Versus():
            return _versus(story, stage, query.first, query.second)
    return attacks.what_happens(story, stage) if story.plays and query else None


def _summon_of_itself(story: Story) -> Summoning | None:
    """To play a monster from the hand, where no effect of it works, is to summon it."""
    play = story.query.play if isinstance(story.query, Allowed) else None
    if (
        not isinstance(play, Use)
        or play.card.known is None
        or play.hint
        or play.is_chained
        or play.card.means_effect
    ):
        return None
    thing, known = play.card, play.card.known
    gift = next((each for each in known.reading.procedures if each.side is Party.OPPONENT), None)
    if gift and not (thing.is_placed or play.on or play.time.phase not in (None, *MAIN_PHASES)):
        return Summoning(thing, gift.method, time=play.time)
    has_a_way = any(Zone.HAND in each.zones for each in known.reading.procedures)
    works_there = any(Zone.HAND in each.zones for each in activated(known))
    is_at_hand = thing.zone is Zone.HAND or not (thing.is_placed or activated(known))
    return (
        Summoning(thing, SummonMethod.SPECIAL, time=play.time)
        if has_a_way and is_at_hand and not works_there
        else None
    )


def _summon_over(story: Story) -> Summoning | None:
    """A monster that is summoned by Tributing the opponent's "outs" one, or is "used on" it, in that way."""
    match query := story.query:
        case Stops(sense=Sense.AFFECTS):
            doer, victim = query.doer, query.victim
        case Fate(by=Thing() as by, act=Act.REMOVE | Act.TRIBUTE):
            doer, victim = by, query.card
        case Allowed(play=Use(on=Thing() as on, is_chained=False) as play):
            doer, victim = play.card, on
        case _:
            return None
    ways = (
        doer.known.reading.procedures
        if doer.known and not (doer.is_placed and doer.zone is not Zone.HAND)
        else ()
    )
    if not victim.is_monster or story.uses_of(doer) or all(each.side is Party.YOU for each in ways):
        return None
    doer.hint, victim.on_field = Hint(), True
    return Summoning(doer, materials=[victim], time=story.now)


def _is_meant_to_negate(story: Story, play: Use) -> bool:
    """To use it "to negate that" is to have it negate."""
    return Act.NEGATE in play.hint.acts and not (story.plays or play.is_repeat or play.paid)


def _only_sweeps(play: Use) -> bool:
    """To use such a card "on" a monster is to have it affect that monster."""
    if play.card.known is None:
        return False
    effects = activated(play.card.known)
    is_aimless = all(
        not (each.targets or each.responses or each.triggers or each.options) for each in effects
    )
    is_at_rest = (
        play.on is not None
        and play.on.is_monster
        and not (play.on.means_effect or play.is_chained or play.hint)
    )
    if play.on and play.on.position and not any(each.targets or each.responses for each in effects):
        return is_at_rest and not play.is_set_off
    return is_aimless and is_at_rest and all(each.spell_speed < 2 for each in effects)


def _has_an_unread_part(thing: Thing) -> bool:
    return thing.known is not None and any(each.unread for each in thing.known.reading.effects)


def _negates_its_target(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    return any(each.targets and negates(each) and not each.responses for each in effects)


def _versus(story: Story, stage: Stage, first: Thing, second: Thing) -> Finding | None:
    """One answers the other, if either can; else one is in the other's way; else they battle."""
    first.seat, second.seat = first.seat or ASKER, second.seat or OPPONENT

    def speed(thing: Thing) -> tuple[bool, bool, int]:
        effects = activated(thing.known) if thing.known else []
        is_trick = any(each.timing.windows for each in effects)
        return (
            any(each.responses for each in effects),
            not is_trick,
            max((each.spell_speed for each in effects), default=0),
        )

    is_a_battle = first.is_monster and second.is_monster and (second.position or second.atk is not None)
    for one, other in () if is_a_battle else ((first, second), (second, first)):
        if stands_in_the_way(story, one, other) and not speed(other)[0]:
            return stops(story, stage, Stops(one, other, Sense.STOPS))
    fast = [each for each in (first, second) if speed(each)[2] > 1]
    if fast:
        one = max(fast, key=speed)
        other = second if one is first else first
        effects = activated(other.known) if other.known else []
        is_by_its_effect = any(map(summons_itself, effects[:1])) or any(
            each.timing.windows for each in effects
        )
        if other.is_monster and not is_by_its_effect and _negates_its_target(one):
            return stops(story, stage, Stops(one, other, Sense.NEGATES))
        return allowed(
            story, stage, Use(one, on=other, answers=other if is_by_its_effect else None, time=story.now)
        )
    if first.is_monster and second.is_monster:
        story.plays.append(Attacking(first, second))
        return attacks.what_happens(story, stage)
    one, other = (second, first) if first.is_monster else (first, second)
    return stops(story, stage, Stops(one, other, Sense.AFFECTS))
