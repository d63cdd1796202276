"""What "get", "take" and "lose" stand for, going by what the cards in the story do."""

from app.ask.grammar.fitting import can_act, is_in_play
from app.ask.grammar.phrases import NotUnderstood, Noun, is_term
from app.ask.grammar.plays.reader import costs, does
from app.ask.grammar.queries import fates, legality, resolving
from app.ask.grammar.queries.asker import STEPS, Asking, is_where_it_works, waits_for_something
from app.ask.grammar.queries.steps import amount_in, read_deed, seated, zone_of
from app.ask.matching import doers_among, doers_in, doing
from app.ask.staging.parts import cast_of
from app.ask.story import (
    Act,
    Fate,
    Happens,
    Has,
    Moving,
    Quality,
    Query,
    Resolves,
    Summoning,
    Thing,
)
from app.effects.happening import Cause

_GAINS = (Act.SEARCH, Act.SUMMON, Act.DRAW, Act.STEAL, Act.SET)


def takes(asking: Asking) -> Query:
    """And "loses"."""
    clause, subject = asking.clause, asking.clause.subject
    if subject and subject.is_thing and clause.take_noun("", test=lambda noun: noun.aspect == "effect"):
        asking.reverse()
        return Resolves(asking.refs.bind(subject, is_in_play), only_negation=True)
    is_losing = clause.verb is not None and clause.verb.word.startswith("los")
    if any(not noun.prep and noun.is_thing for noun in clause.nouns) and not is_losing:
        is_in_play_now = any(noun.is_thing and noun.owner and not noun.place for noun in clause.nouns)
        gains = (Act.SUMMON, Act.SEARCH)
        return _by_its_own_verb(
            asking, (Act.STEAL, *([Act.REMOVE] * is_in_play_now), *gains, Act.REMOVE, Act.ATTACH)
        )
    if lost := clause.take_noun(
        "", test=lambda noun: (noun.is_thing and not noun.aspect) or noun.zone == "field"
    ):
        return Fate(fates.patient_of(asking, lost), Act.REMOVE)
    if lost := clause.take_noun("", test=lambda noun: noun.is_thing):
        is_paid = any(costs(thing, act) for thing in asking.story.things for act in lost.hint.acts)
        if not (is_paid or lost.aspect == "cost"):
            asking.reverse()  # To lose a search is not to get it, but to lose a discard is to make it.
        clause.rest.insert(0, lost)
        return gets(asking)
    return _takes_damage(asking, is_losing=is_losing)


def _takes_damage(asking: Asking, *, is_losing: bool) -> Query:
    clause, subject = asking.clause, asking.clause.subject
    damage = clause.take_noun("", test=lambda noun: noun.head == "figure")
    damage = damage or (subject if subject and subject.head == "figure" else None)
    if damage is None:
        raise NotUnderstood
    if "no" in damage.dets or damage.count == 0:
        asking.reverse()
    cause = told.value if (told := clause.take("cause")) else damage.cause
    noun = clause.take_noun("from", "by", "with")
    source = None
    if noun and noun.aspect != "attack":
        source = asking.refs.bind(noun, lambda thing: does(thing, Act.DAMAGE))
        cause = cause or (Cause.EFFECT if noun.aspect == "effect" else "")
    things = asking.story.things
    is_paid = is_losing and any(costs(each, Act.PAY) and each.seat == asking.seat for each in things)
    if is_paid and not asking.story.attack and not any(does(each, Act.DAMAGE) for each in things):
        return Happens(Act.PAY, asking.seat, amount=amount_in(damage))
    source = source if source and does(source, Act.DAMAGE) else None
    amount = amount_in(damage) or None
    return seated(asking, Happens(Act.DAMAGE, asking.seat, source, Cause(cause) if cause else None, amount))


def _by_its_own_verb(asking: Asking, acts: tuple[Act, ...]) -> Query:
    """ "Take" and "get" stand for whichever of these the card does."""
    subject = asking.clause.subject
    if subject and subject.hint.acts:
        return read_deed(asking, subject.hint.acts[0])

    def is_able(thing: Thing) -> bool:
        return any(does(thing, act) for act in acts)

    means = next((noun for noun in asking.clause.nouns if noun.card and noun.prep in ("with", "by")), None)
    named = subject if subject and subject.is_thing else means
    agent = asking.refs.bind(named, is_able, seat=asking.seat) if named else asking.likeliest_to(is_able)
    act = next((act for act in acts if agent and does(agent, act)), None)
    if act is None:
        raise NotUnderstood
    return legality.ask_target(asking) if act is Act.TARGET else read_deed(asking, act)


def picks(asking: Asking) -> Query:
    """Whether a card is one that the effect could be used on, whatever it then does to it."""
    return _by_its_own_verb(
        asking, (Act.TARGET, Act.SEARCH, Act.SUMMON, Act.SEND, Act.SET, Act.BANISH, Act.DESTROY)
    )


def gets(asking: Asking) -> Query:
    """ "Do I get the search?", "does it get its effect?", "does it have a cost?"."""
    clause, refs, subject = asking.clause, asking.refs, asking.clause.subject
    owner = refs.bind(subject, waits_for_something, can_act) if subject and subject.is_thing else None
    noun = clause.take_noun("", test=lambda noun: noun.head != "player")
    if noun is None or noun.head == "zone":
        raise NotUnderstood
    if "many" in noun.dets:
        raise NotUnderstood  # "Do I have enough?" is about a number that was not told.
    is_back = clause.take("rel", "ago") is not None
    if is_back and (noun.aspect == "cost" or (asking.story.plays and _was_paid(asking, noun))):
        asking.reverse()
        noun.asides.clear()
        payer = refs.last(
            lambda thing: any(costs(thing, act) for act in Act) and thing.seat in (None, asking.seat)
        )
        return Has(payer or refs.bind(Noun(0, 0, head="it")), Quality.STAYS_PAID)
    if noun.aspect == "cost" and owner:
        return Has(owner, Quality.COST)
    if source := clause.take_noun("from", "with", "for", "by", "of"):
        owner = owner or refs.bind(source, waits_for_something, can_act)
    if noun.maker:
        owner = owner or refs.bind(Noun(noun.start, noun.end, head="card", card=noun.maker))
    if "no" in noun.dets:
        asking.reverse()
    return _gain(asking, noun, owner)


def _was_paid(asking: Asking, noun: Noun) -> bool:
    if noun.aspect or noun.stat == "lp":
        return True
    mine = [
        each
        for each in asking.story.things
        if each.seat in (None, asking.seat) and asking.story.uses_of(each)
    ]
    said = [*noun.traits, *(each for aside in noun.asides for each in aside)]
    is_spent = noun.head == "figure" or any(
        is_term(each, "verb", "banish", "discard", "tribute", "send") for each in said
    )
    return is_spent and any(costs(each, act) for each in mine for act in Act)


def _gain(asking: Asking, noun: Noun, owner: Thing | None) -> Query:
    refs, seat = asking.refs, asking.seat
    if noun.head == "figure":
        act = (
            Act.DAMAGE
            if noun.stat == "damage"
            else Act.HEAL
            if noun.stat == "lp" or "lp" in noun.figures
            else None
        )
        act = act or next(
            (act for act in (Act.HEAL, Act.BOOST) if doers_in(asking.story, doing(act))), Act.HEAL
        )
        return seated(
            asking, Happens(act, seat, owner, amount=amount_in(noun) if act is not Act.BOOST else None)
        )
    origin = asking.clause.take_zone("from")
    if noun.aspect == "summon" or noun.head == "token":
        source = owner or (refs.bind(noun) if noun.card else None)
        is_of_tokens = noun.head == "token"
        return Happens(Act.SUMMON, seat, source, None, noun.count, zone_of(origin), is_of_tokens=is_of_tokens)
    if noun.aspect == "effect":
        return _gets_an_effect(asking, noun, owner)
    asking.clause.take_zone("to")
    things = [owner] if owner else list(reversed(refs.recent))
    own = [each for each in things if each.seat in (None, seat or each.seat)]
    gains = [(each, act) for each in own for act in _GAINS if _gives(each, act)]
    if noun.head not in ("some", "one", "it"):
        gains.sort(key=lambda gain: gain[1] is Act.DRAW)  # A draw does not say what kind of card comes.
    moved = {cast_of(play)[0] for play in asking.present_plays if isinstance(play, Moving | Summoning)}
    gains.sort(key=lambda gain: (not is_where_it_works(gain[0]), gain[0] not in moved))
    source, act = next(iter(gains), (None, None))
    if source is None or act is None:
        raise NotUnderstood
    is_in_the_story = noun.head in ("monster", "attacker", "defender", "aim") and bool(
        (noun.dets & {"the"} and not noun.count) or noun.owner
    )
    is_described = act is not Act.DRAW and any(each.sort in ("type", "attribute") for each in noun.traits)
    if is_described and not asking.present_plays[1:]:
        noun.owner, noun.dets = "", {"a"}
        return fates.ask_fate(asking, Fate(source, act, source), noun, origin)
    is_described = asking.can and act is not Act.DRAW and bool(noun.traits or noun.figures or noun.place)
    is_particular = is_described or (noun.card is not None and noun.card is not source.known)
    is_particular |= noun.head == "it" and asking.can and not asking.story.plays and len(refs.recent) == 2
    if is_particular or (is_in_the_story and act in (Act.SUMMON, Act.STEAL)):
        refs.in_clause.append(source)
        return fates.ask_fate(asking, Fate(source, act, source), noun, origin)
    is_several = sum(_gives(source, each) for each in _GAINS) > 1
    return seated(asking, Happens(act, seat, source, amount=None if is_several else noun.count))


def _gives(thing: Thing, act: Act) -> bool:
    """To its player, as against to itself."""
    doers = list(doers_among([thing], doing(act)))
    return does(thing, act) and not (doers and all(each.acts_on.ref == "this" for each in doers))


def _gets_an_effect(asking: Asking, noun: Noun, owner: Thing | None) -> Query:
    act = next(iter(noun.hint.acts), None)
    is_bare = not (noun.owner or noun.hint.after)
    if act and not noun.head and noun.owner in ("", asking.seat) and (act in STEPS or is_bare):
        return seated(asking, Happens(act, asking.seat, owner))
    if noun.word in ("his", "her") and not noun.head:
        noun.owner = ""
    noun.thing = owner if not noun.head else None
    thing = asking.refs.bind(noun, waits_for_something, seat=None if noun.card or noun.owner else asking.seat)
    if act in STEPS and act:
        return seated(asking, Happens(act, asking.seat, thing))
    thing.hint = noun.hint or thing.hint
    return Resolves(thing)


def occurs(asking: Asking) -> Query:
    subject = asking.clause.subject
    if subject and subject.stat == "damage":
        return Happens(Act.DAMAGE)
    return resolving.resolves(asking, "resolve")
