"""Which kind of query a clause puts."""

from app.ask.grammar.phrases import ACTS
from app.ask.grammar.plays import attacking, verbs, wording
from app.ask.grammar.plays.reader import does
from app.ask.grammar.queries import battles, legality, qualities, results, stopping
from app.ask.grammar.queries.asker import SENSES, STEPS, Asking
from app.ask.grammar.referents import NotUnderstood, is_in_play
from app.ask.story import (
    Act,
    Query,
    Thing,
    Use,
)
from app.cards.model import CardKind


def read_verb(asking: Asking) -> Query:
    clause = asking.clause
    clause.take("flag", "whether"), clause.take("flag", "inverted")
    while clause.take("flag", "reversed"):
        asking.reverse()
    if clause.take("wh", "why"):
        asking.story.expects_no = True
    if clause.take("wh", "happens"):
        return battles.what_happens(asking)
    legal = clause.take("legal")
    if legal and legal.value in ("no", "dead") and not asking.story.expects_no:
        asking.reverse()
    asking.can |= legal is not None
    gendered_subject(asking)
    if (board := clause.subject) and board.zone == "field" and board.head == "zone" and clause.is_passive:
        board.head, board.zone = "monster", ""  # "does my board get destroyed?"
        board.thing = asking.refs.new(
            Thing(seat=asking.refs.seat(board.owner), kind=CardKind.MONSTER, on_field=True)
        )
    for special in (
        qualities.ask_when,
        qualities.ask_tag,
        qualities.ask_figure,
        battles.ask_replay,
        qualities.ask_quality,
    ):
        if query := special(asking):
            return query
    if clause.verb is None or clause.verb.value == "do":
        return legality.elliptical(asking, legal.value if legal else "")
    if (
        legal
        and clause.subject
        and clause.subject.head == "it"
        and clause.subject.thing is None
        and not clause.is_passive
        and legal.value != "live"
    ):
        clause.subjects = []
    return by_verb(asking, clause.verb.value)


def gendered_subject(asking: Asking) -> None:
    """ "Does he still get banished?" is about a monster."""
    clause, subject, verb = asking.clause, asking.clause.subject, asking.clause.verb
    if (
        subject is None
        or subject.head != "player"
        or subject.word not in ("he", "she", "hes", "shes")
        or verb is None
    ):
        return
    is_of_a_card = verb.value in (
        "survive",
        "die",
        "trigger",
        "miss",
        "immune",
        "return_self",
        "leave",
        "go",
    )
    is_of_a_card |= clause.is_passive and verb.value not in ("attack", "hit") and verb.word != "card"
    is_of_a_card |= (
        subject.word == "she"
        and asking.refs.last(is_in_play) is not None
        and not any(noun.card for noun in clause.nouns if not noun.prep)
    )
    monster, act = asking.refs.last(is_in_play), ACTS.get(verb.value)
    if monster and act and not any(noun.card or noun.prep == "with" for noun in clause.nouns):
        is_held_down = (
            act is Act.ATTACK
            and not clause.nouns
            and asking.is_under_fire(monster)
            and not asking.story.attack
        )
        is_of_a_card |= is_held_down or (act not in STEPS and act is not Act.SUMMON and does(monster, act))
    if is_of_a_card and asking.refs.last(lambda thing: thing.is_monster):
        subject.head, subject.owner, asking.seat, asking.plays.seat = "it", "", None, None


def by_verb(asking: Asking, verb: str) -> Query:
    clause = asking.clause
    if verb in ("resolve", "fizzle") or (verb == "work" and not has_object(asking)):
        return stopping.resolves(asking, verb)
    if verb == "hit" and asking.can and not clause.peek("flag", "directly"):
        return legality.as_allowed(asking, attacking.hit(asking.plays, is_a_card=True))
    if verb in SENSES and not (verb == "hit" and clause.peek("flag", "directly")):
        return stopping.stops(asking, SENSES[verb])
    readers = {
        "survive": results.survives,
        "immune": results.survives,
        "dodge": results.survives,
        "protect": results.protects,
        "miss": results.misses,
        "take": results.takes,
        "get": results.gets,
        "have": results.gets,
        "occur": results.occurs,
        "target": legality.ask_target,
        "attack": battles.ask_attack,
        "hit": battles.ask_attack,
        "retarget": battles.retargets,
        "cancel": battles.retargets,
        "count": qualities.is_a,
    }
    if verb in readers:
        return readers[verb](asking)
    if verb in ("use", "chain", "trigger", "equip") or (asking.can and is_a_play(asking, verb)):
        return legality.as_allowed(asking, verbs.read_verb(asking.plays))
    if verb not in ACTS:
        raise NotUnderstood
    return results.read_deed(asking, wording.act_of(asking.plays, clause))


def has_object(asking: Asking) -> bool:
    return any(
        noun.is_thing and noun.prep in ("", "on", "against", "to", "vs", "by") for noun in asking.clause.nouns
    )


def is_a_play(asking: Asking, verb: str) -> bool:
    """As against a step of an effect that is already being used."""
    clause, subject = asking.clause, asking.clause.subject
    if verb == "return_self":
        return True
    if verb not in ("summon", "revive", "set", "flip", "switch"):
        return False
    is_by_a_card = (subject and subject.is_thing and not clause.is_passive and verb != "switch") or any(
        noun.card and noun.prep in ("with", "by") for noun in clause.nouns
    )
    if verb in ("summon", "revive"):
        is_pending = any(
            isinstance(play, Use)
            and does(play.card, Act.SUMMON)
            and play.card.seat in (None, asking.seat)
            and was_answered(asking, play)
            for play in asking.story.plays
        )
        return not (is_pending and not any(noun.card for noun in clause.nouns))
    return not is_by_a_card


def was_answered(asking: Asking, play: Use) -> bool:
    later = asking.story.plays[asking.story.plays.index(play) + 1 :]
    return any(
        isinstance(each, Use) and (each.is_chained or play.card in (each.on, each.answers)) for each in later
    )
