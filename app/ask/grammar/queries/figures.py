"""Questions about a number: ATK and the like, LP, and whether the Duel is won."""

from dataclasses import replace

from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.lexicon import BOUNDED
from app.ask.grammar.phrases import NotUnderstood, Noun
from app.ask.grammar.queries import battles
from app.ask.grammar.queries.asker import Asking
from app.ask.matching import doers_among, doing, places_counters
from app.ask.staging.parts import cast_of
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    Basic,
    Happens,
    Has,
    Hint,
    LifePoints,
    Quality,
    Query,
    Thing,
    Trend,
    Use,
    Value,
    Wins,
    across,
)

_OF_A_CARD = ("atk", "def", "level", "materials", "counters")
_TRENDS = {trend.value: trend for trend in Trend} | {"gain": Trend.RAISE, "take": Trend.LOWER}


def _stat_in(noun: Noun) -> str:
    return noun.stat or next(iter(noun.figures), "")


def _number_in(noun: Noun) -> int | None:
    return next(iter(noun.figures.values()), noun.count)


def ask_figure(asking: Asking) -> Query | None:
    clause = asking.clause
    nouns = [*clause.subjects, *clause.nouns]
    stats = set(map(_stat_in, nouns))
    if not asking.can and any(term.form == BOUNDED for term in asking.own_terms):
        raise NotUnderstood
    is_alone = clause.peek("det", "only") or any("only" in each.dets and not each.count for each in nouns)
    if asking.story.is_tag and "lp" in stats and is_alone and not any(each.figures for each in nouns):
        clause.take("det", "only"), clause.take_nouns("", "from", test=lambda noun: not noun.card)
        return Basic("tag.lp", holds=False)
    if "damage" in stats and clause.peek("wh", "much", "who"):
        clause.take("wh"), clause.take_nouns("", test=lambda noun: not noun.is_thing)
        return battles.what_happens(asking)
    if "damage" in stats:
        return None
    if "lp" in stats or (
        asking.seat and asking.verb in ("", "lower", "go") and any(noun.head == "figure" for noun in nouns)
    ):
        return _life_points(asking, nouns)
    if asking.verb in _TRENDS:
        return _trend(asking, nouns)
    is_linking = asking.verb in ("", "have", "get", "go", "end_up") and not asking.can
    return _value(asking, nouns) if is_linking and not clause.peek("quality") else None


def _life_points(asking: Asking, nouns: list[Noun]) -> Query | None:
    clause, figure = (
        asking.clause,
        next(each for each in nouns if each.head == "figure" or each.figures or each.stat),
    )
    seat = asking.seat or asking.refs.seat(figure.owner)
    if seat is None or figure.is_thing:
        return None
    if asking.verb in ("raise", "lower") and figure is clause.subject:
        return Happens(Act.HEAL if asking.verb == "raise" else Act.DAMAGE, seat)
    is_the_result = asking.verb == "lower" and figure.prep == "to"
    if not (is_the_result or asking.verb in ("", "have", "go", "end_up")) or not (
        _number_in(figure) or clause.peek("wh")
    ):
        return None
    clause.take("wh", "what", "much")
    clause.rest = [each for each in clause.rest if each is not figure]
    return LifePoints(seat, _number_in(figure))


def _changes_itself(thing: Thing) -> bool:
    doers = (*doers_among([thing], doing(Act.BOOST)), *doers_among([thing], places_counters))
    return is_in_play(thing) and any(each.acts_on.ref == "this" for each in doers)


def _holder(asking: Asking, noun: Noun) -> Thing:
    """The card in "its ATK", "my monster's ATK", "that Machine's ATK"."""
    if noun.is_thing and (
        noun.card or not noun.figures or noun.head == "it" or noun.word not in ("", "its", "his", "her")
    ):
        is_a_description = noun.head == "monster" and asking.verb in _TRENDS
        bare = replace(noun, figures=noun.figures if is_a_description else {})
    elif noun.traits or (noun.owner not in ("", "its") and noun.word not in ("his", "her", "their")):
        bare = replace(noun, head="monster", figures={}, count=None, dets={"the"})
    else:
        bare = Noun(noun.start, noun.end, head="it")
    in_use = [lambda thing: _changes_itself(thing) and asking.plays.is_last_link(thing)] * (
        noun.word == "she"
    )
    return asking.refs.bind(bare, *in_use, asking.is_under_fire, _changes_itself, is_in_play)


def _value(asking: Asking, nouns: list[Noun]) -> Query | None:
    clause, subject = asking.clause, asking.clause.subject
    stated = next((each for each in nouns if _stat_in(each) in _OF_A_CARD), None)
    bare = next((each for each in clause.nouns if each.head in ("figure", "one") and not each.stat), None)
    if subject is None or asking.seat or not (stated or (bare and (bare.count or 0) >= 100)):
        return None
    others = [each for each in clause.nouns if each.is_thing and each is not stated and each is not bare]
    if others and subject.is_thing:
        return None
    claims = [_number_in(each) for each in (stated, bare) if each and _number_in(each) is not None]
    if not (claims or clause.take("wh", "what", "much")):
        return None
    clause.rest = [
        each for each in clause.rest if all(each is not noun for noun in (stated, bare, *others[:1]))
    ]
    card = _holder(asking, others[0] if others else subject)
    stat = _stat_in(stated) if stated else "atk"
    if claims and (side := clause.take("beyond")):
        return Value(card, stat, trend=Trend(side.value), bound=claims[0])
    return Value(card, stat, claims[0] if claims else None)


def _trend(asking: Asking, nouns: list[Noun]) -> Query | None:
    """ "Is its ATK halved?", "does it gain 400?", "does Shrink lower its ATK?"."""
    clause, subject = asking.clause, asking.clause.subject
    stats = map(_stat_in, sorted(nouns, key=lambda noun: noun.is_thing))
    stat = next((each for each in stats if each in _OF_A_CARD), None)
    is_plain_verb = asking.verb in ("gain", "take")
    has_number = any(each.head == "figure" and each.count for each in clause.nouns)
    if asking.seat and is_plain_verb and stat is None:
        return None
    if subject is None or (is_plain_verb and not (subject.is_thing and (stat or has_number))):
        return None
    if subject.head == "it" and stat is None and _follows_damage(asking):
        raise NotUnderstood  # "It" is that damage, and no card.
    is_alone = all(each.known is subject.card for each in asking.story.things) and not asking.story.plays
    is_of_any_card = not any(each.is_thing or each.owner for each in clause.nouns)
    if subject.card and is_alone and is_of_any_card and not asking.can:
        return _has_such_an_effect(asking, subject)
    if asking.verb == "gain":  # In "does it gain that monster's ATK?", that is only how much.
        clause.take_noun("", test=lambda noun: noun.is_thing and noun.stat == "atk")
    if asking.can and subject.is_thing and (query := _boosts_itself(asking, subject)):
        return query
    patient = clause.take_noun("", "of", test=lambda noun: noun.is_thing or bool(noun.owner))
    agent = clause.take_noun("by", "from", "with") or (subject if patient and subject.is_thing else None)
    if patient is None and (asking.seat or asking.can):
        return None
    if asking.can and agent is None and patient:
        if not _changes_itself(holder := _holder(asking, patient)):
            raise NotUnderstood
        play = Use(holder, hint=Hint(acts=[Act.BOOST]), time=asking.time)
        return Allowed(play, must_resolve=True)
    by = asking.refs.bind(agent, seat=asking.seat) if agent else None
    query = Value(_holder(asking, patient or subject), stat or "atk", trend=_TRENDS[asking.verb], by=by)
    for noun in clause.take_nouns("", "by", "to", "at", test=lambda noun: noun.head in ("figure", "one")):
        is_the_result = noun.prep in ("to", "at")
        query.claim = _number_in(noun) if is_the_result else query.claim
        query.difference = query.difference if is_the_result else _number_in(noun)
    return query


def _follows_damage(asking: Asking) -> bool:
    start = asking.clause.spans[0][0] if asking.clause.spans else 0
    before = [term for term in asking.terms if term.end <= start and term.sort != "stop"]
    return bool(before) and before[-1].is_("stat", "damage")


def _boosts_itself(asking: Asking, subject: Noun) -> Query | None:
    """ "Can it gain ATK?" and "can it pump itself?" ask whether that effect can be used."""
    clause = asking.clause
    objects = [noun for noun in clause.nouns if not noun.prep and noun.is_thing]
    if asking.verb not in ("gain", "raise", "boost") or any(noun.head != "itself" for noun in objects):
        return None
    if any(noun.card and noun.prep in ("by", "from", "with") for noun in clause.nouns):
        return None
    if not _changes_itself(holder := asking.refs.bind(subject, _changes_itself)):
        return None
    clause.take_nouns("", test=lambda noun: noun.head == "itself" or (noun.stat == "atk" and not noun.count))
    if rival := clause.take_noun("vs", "against", "into"):
        asking.story.plays.append(Attacking(holder, asking.refs.bind(rival, is_in_play)))
    play = Use(holder, hint=Hint(acts=[Act.BOOST]), time=asking.time, is_set_off=bool(asking.story.attack))
    return Allowed(play, must_resolve=True)


def _has_such_an_effect(asking: Asking, subject: Noun) -> Query | None:
    """ "Does Honest change ATK?"."""
    if asking.verb != "boost" or any(each.count or each.figures for each in asking.clause.nouns):
        raise NotUnderstood
    asking.clause.take_nouns("", test=lambda noun: noun.head == "figure")
    return Has(asking.refs.bind(subject), Quality.DOES, act=Act.BOOST)


def wins(asking: Asking) -> Query:
    clause, story, subject = asking.clause, asking.story, asking.clause.subject
    if asking.seat:
        means = clause.take_noun("with", "by")
        seat = asking.seat if asking.verb == "win" else across(asking.seat)
        return Wins(seat, asking.refs.bind(means, seat=seat) if means else None)
    if len(story.lp) != 1 and not story.plays:
        raise NotUnderstood
    by = asking.refs.bind(subject) if subject and subject.word != "that" else None
    actors = [cast_of(play)[0] for play in (story.attack, *story.plays[-1:]) if play and cast_of(play)]
    actor = by or next(iter(actors), None)
    winner = across(next(iter(story.lp))) if len(story.lp) == 1 else (actor and actor.seat) or ASKER
    if actor:
        actor.seat = actor.seat or winner
    return Wins(winner, by)
