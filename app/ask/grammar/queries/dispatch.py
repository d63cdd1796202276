"""Which kind of query a clause puts."""

from dataclasses import replace

from app.ask.grammar.descriptions import BY_ITS_DEED
from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import ACTS, NotUnderstood, Noun
from app.ask.grammar.plays import attacking, verbs, wording
from app.ask.grammar.plays.reader import does
from app.ask.grammar.queries import (
    battles,
    fates,
    figures,
    gains,
    legality,
    materials,
    printed,
    qualities,
    repeats,
    resolving,
    steps,
    stopping,
    surviving,
)
from app.ask.grammar.queries.asker import SENSES, STEPS, Asking
from app.ask.matching import doers_among, doers_in, doing
from app.ask.staging.parts import cast_of
from app.ask.story import (
    Act,
    Allowed,
    Query,
    Thing,
    Use,
)

_OF_A_CARD = (
    "survive",
    "die",
    "trigger",
    "miss",
    "immune",
    "return_self",
    "leave",
    "go",
    "end_up",
    "raise",
    "lower",
)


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
    _own_cards(asking)
    if (board := clause.subject) and board.zone == "field" and board.head == "zone":
        board.head, board.zone = "monster", ""  # "does my board get destroyed?"
        asking.plays.is_passive = clause.is_passive
    for special in (
        printed.in_its_own_words,
        repeats.ask_another_target,
        repeats.ask_again,
        materials.ask_material,
        qualities.ask_when,
        qualities.ask_tag,
        figures.ask_figure,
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


def _own_cards(asking: Asking) -> None:
    """In "does it destroy my own monsters?", it is mine too."""
    subject = asking.clause.subject
    owned = next(
        (noun for noun in asking.clause.nouns if noun.owner != "its" and _is_own(asking, noun)), None
    )
    if owned and subject and subject.card and not subject.owner:
        subject.owner = owned.owner or (owned.place.owner if owned.place else "")


def _is_own(asking: Asking, noun: Noun) -> bool:
    return any(term.word.endswith(" own") and noun.start <= term.start < noun.end for term in asking.terms)


def gendered_subject(asking: Asking) -> None:
    """ "Does he still get banished?" is about a monster."""
    subject = asking.clause.subject
    is_gendered = (
        subject is not None and subject.head == "player" and subject.word in ("he", "she", "hes", "shes")
    )
    if subject is None or not (
        is_gendered and asking.verb and asking.refs.last(lambda thing: thing.is_monster)
    ):
        return
    if _only_befalls_a_card(asking) or _is_the_monsters_deed(asking, subject):
        subject.head, subject.owner, asking.seat, asking.plays.seat = "it", "", None, None


def _only_befalls_a_card(asking: Asking) -> bool:
    clause = asking.clause
    is_hit_with_a_card = clause.verb is not None and clause.verb.word == "card"
    is_passive = clause.is_passive and asking.verb not in ("attack", "hit") and not is_hit_with_a_card
    activates = asking.verb == "use" and all(noun.prep or noun.owner == "its" for noun in clause.nouns)
    return is_passive or (activates and not clause.is_passive) or asking.verb in _OF_A_CARD


def _is_the_monsters_deed(asking: Asking, subject: Noun) -> bool:
    nouns, monster, act = asking.clause.nouns, asking.refs.last(is_in_play), ACTS.get(asking.verb)
    if monster is None or any(noun.card and not noun.prep for noun in nouns):
        return False
    if subject.word == "she":
        return act is not Act.DRAW or (is_in_play(monster) and does(monster, Act.DRAW))
    if act is None or any(noun.card or noun.prep == "with" for noun in nouns):
        return False
    if act is Act.ATTACK and not nouns and not asking.story.attack:
        is_tied = any(each.tied_to is monster for each in asking.story.things)
        return is_tied or asking.is_under_fire(monster)
    return act not in STEPS and act is not Act.SUMMON and does(monster, act)


def by_verb(asking: Asking, verb: str) -> Query:
    clause = asking.clause
    word, last = clause.verb.word if clause.verb else "", next(reversed(asking.present_plays), None)
    if word.startswith("miss") and "timing" not in word and _has_no_timing_to_miss(clause.subject):
        verb = "fizzle"
    elif word.startswith(("stick", "land")) and isinstance(last, Use) and (last.on or last.answers):
        verb = "work"
    if verb in ("resolve", "fizzle") or (verb == "work" and not has_object(asking)):
        return resolving.resolves(asking, verb)
    if verb == "hit" and battles.is_another_blow(asking):
        return battles.ask_attack(asking)
    if verb == "hit" and asking.can and not clause.peek("flag", "directly"):
        if asking.seat and asking.present_plays and all(noun.head == "it" for noun in clause.nouns):
            clause.rest = [each for each in clause.rest if each not in clause.nouns]
            return legality.as_allowed(asking, Use(legality.held_answer(asking), time=asking.time))
        return legality.as_allowed(asking, attacking.hit(asking.plays, is_a_card=True))
    if verb == "win" and not asking.story.lp and (attack := asking.story.attack) and attack.target:
        return fates.prevails(asking)
    if verb == "stop" and battles.is_about_own_attack(asking):
        return battles.retargets(asking)
    if verb == "damage" and clause.subject and clause.subject.aspect == "attack":
        return battles.deals_damage(asking, clause.subject)
    if verb in SENSES and not (verb == "hit" and clause.peek("flag", "directly")):
        return stopping.stops(asking, SENSES[verb])
    readers = {
        "survive": surviving.survives,
        "immune": surviving.survives,
        "dodge": surviving.survives,
        "protect": surviving.protects,
        "miss": steps.misses,
        "take": gains.takes,
        "get": gains.gets,
        "have": gains.gets,
        "pick": gains.picks,
        "occur": gains.occurs,
        "target": legality.ask_target,
        "attack": battles.ask_attack,
        "hit": battles.ask_attack,
        "retarget": battles.retargets,
        "cancel": battles.retargets,
        "count": qualities.is_a,
        "win": figures.wins,
        "lose": figures.wins,
        "prevail": fates.prevails,
        "belong": fates.belongs,
        "decide": qualities.decides,
        "enter": battles.enters,
    }
    if clause.take("flag", "both_battlers"):
        return fates.befalls_both(asking, ACTS.get(verb))
    if verb == "end_up" and (query := fates.ends_up(asking)):
        return query
    if verb == "set" and asking.can and (query := legality.ask_set(asking)):
        return query
    if verb in readers:
        return readers[verb](asking)
    if verb in ("use", "chain", "trigger", "equip") or (asking.can and is_a_play(asking, verb)):
        query = legality.as_allowed(asking, verbs.read_verb(asking.plays))
        is_for_a_result = verb in ("summon", "revive") or bool(
            clause.verb and clause.verb.word == BY_ITS_DEED
        )
        return replace(query, must_resolve=is_for_a_result) if isinstance(query, Allowed) else query
    if verb == "declare" and asking.can:
        return legality.as_allowed(asking, verbs.read_verb(asking.plays))
    if verb not in ACTS:
        raise NotUnderstood
    return steps.read_deed(asking, wording.act_of(asking.plays, clause))


def _has_no_timing_to_miss(subject: Noun | None) -> bool:
    effects = subject.card.reading.effects if subject and subject.card else ()
    return any(each.targets for each in effects) and not any(each.triggers for each in effects)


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
        return not _is_by_a_named_card(asking) and not _is_left_to_an_effect(asking, verb)
    return not is_by_a_card


def _is_by_a_named_card(asking: Asking) -> bool:
    """ "Can Giant Rat Summon it?", but not "can it be Summoned with these two?"."""
    clause, subject = asking.clause, asking.clause.subject
    has_object = any(noun.is_thing and not noun.prep and noun.head != "itself" for noun in clause.nouns)
    named = [noun for noun in clause.nouns if noun.prep in ("with", "by", "off")]
    named += [subject] if subject and has_object and not clause.is_passive else []
    is_a_pronoun = subject in named and subject is not None and subject.head in ("", "it")
    cards = asking.story.things if is_a_pronoun else [Thing(noun.card) for noun in named if noun.card]
    doers = doers_among(cards, doing(Act.SUMMON))
    is_banished = any(trait.value == "banish" for noun in clause.nouns for trait in noun.traits)
    others = (each for each in doers if each.acts_on.ref != "this" and not each.step.materials)
    return any(is_banished or not each.cue.effect.targets for each in others)


def _is_left_to_an_effect(asking: Asking, verb: str) -> bool:
    """Whether the summon is one that a card in the story would make."""
    clause, story = asking.clause, asking.story
    doers = [each for each in doers_in(story, doing(Act.SUMMON)) if each.thing.seat in (None, asking.seat)]
    doers = [each for each in doers if each.acts_on.ref != "this"]
    if not doers or not asking.seat or any(noun.card for noun in clause.nouns if noun.prep):
        return False
    if verb == "revive" or any(
        noun.zone == "deck" or (noun.place and noun.place.zone == "deck") for noun in clause.nouns
    ):
        return True
    is_described = any(noun.card or noun.traits or noun.figures for noun in clause.nouns)
    methods = {"special", *(each.step.method for each in doers)}
    if is_described or ((method := clause.peek("method")) and method.value not in methods):
        return False
    present = [play for play in story.plays if not (play.time.is_earlier or play.time.turns_ago)]
    is_set_off = any(each.waits and each.thing in cast_of(play) for each in doers for play in present)
    uses = (play for each in doers for play in story.uses_of(each.thing))
    return is_set_off or any(was_answered(asking, play) for play in uses)


def was_answered(asking: Asking, play: Use) -> bool:
    later = asking.story.plays[asking.story.plays.index(play) + 1 :]
    return any(
        isinstance(each, Use) and (each.is_chained or play.card in (each.on, each.answers)) for each in later
    )
