"""Is this done: does a player draw, search or take damage, does a card do what it says?"""

from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import ZONES, NotUnderstood, Noun
from app.ask.grammar.plays import completing, deeds, verbs, wording
from app.ask.grammar.plays.reader import costs, does, pays_with_itself
from app.ask.grammar.queries import fates, legality, qualities
from app.ask.grammar.queries.asker import STEPS, Asking, waits_for_something
from app.ask.matching import doers_among, doers_in, does_in_passing, doing
from app.ask.story import (
    ASKER,
    PARTNER,
    Act,
    Allowed,
    Basic,
    Fate,
    Happens,
    Has,
    Hint,
    MissesTiming,
    Moving,
    Quality,
    Query,
    Resolves,
    Summoning,
    Thing,
    Time,
    Use,
    across,
)
from app.cards.model import CardKind
from app.effects.action import Action
from app.effects.happening import Cause
from app.effects.terms import Position, SummonMethod, Zone

_PAYMENTS = (Act.TRIBUTE, Act.DISCARD, Act.MATERIAL, Act.PAY, Act.DETACH)
_TRAITS = ("attribute", "type", "tag", "archetype")
_OF_NUMBERS = (Act.DAMAGE, Act.HEAL, Act.BOOST)


def misses(asking: Asking) -> Query:
    subject = asking.clause.subject
    is_named = subject is not None and subject.is_thing
    noun = subject if is_named else asking.clause.take_noun("with", "on", "for", "")
    thing = asking.refs.bind(noun or Noun(0, 0, head="it"), waits_for_something)
    return MissesTiming(thing) if asking.story.plays else Has(thing, Quality.CAN_MISS_TIMING)


def seated(asking: Asking, query: Happens) -> Happens:
    """A card with no owner belongs to whoever makes its step fall on the player asked about."""
    doers = doers_among([query.source] if query.source else asking.story.things, doing(query.act))
    if query.seat and (doer := next(doers, None)):
        doer.thing.seat = doer.thing.seat or doer.holder_for(query.seat)
        subject = asking.clause.subject
        if subject and subject.word in ("he", "she") and doer.thing.is_monster and query.act is Act.SEARCH:
            query.seat = None  # It may be the monster that is meant.
    return query


def zone_of(noun: Noun | None) -> Zone | None:
    return ZONES[noun.zone] if noun else None


def amount_in(noun: Noun | None) -> int | None:
    figures = noun.figures.values() if noun and noun.head == "figure" else ()
    return next(iter(figures), noun.count) if noun else None


def _is_a_payment(asking: Asking, act: Act) -> bool:
    """Whether the player does it in order to play something: "can I Tribute it for Caius?"."""
    clause = asking.clause
    if clause.peek("flag", "over") or (act is Act.PAY and asking.time.phase):
        return True
    is_by_a_card = any(noun.card and noun.prep in ("with", "by") for noun in clause.nouns)
    if is_by_a_card or (clause.subject and clause.subject.card and not clause.is_passive):
        return False
    objects = [noun for noun in clause.nouns if not noun.prep]
    named = [Thing(noun.card) for noun in objects if noun.card]
    if any(noun.head in ("it", "itself") for noun in objects) or not objects:
        named += [each for each in asking.story.things if not asking.story.uses_of(each)]
    is_for_something = any(each.lead == "to" for each in clause.details)
    is_for_something |= bool(asking.seat) and any(noun.card and noun.prep == "for" for noun in clause.nouns)
    return act in _PAYMENTS or is_for_something or any(pays_with_itself(each, act) for each in named)


def _payment(asking: Asking, act: Act) -> Query:
    clause, refs = asking.clause, asking.refs
    if act is Act.PAY:
        subject = clause.subject if clause.subject and clause.subject.is_thing else None
        noun = next(filter(None, (subject, clause.take_noun("", "for"))), None)
        clause.take_noun("", test=lambda noun: noun.head == "figure")
        payee = (
            refs.bind(noun, seat=asking.seat)
            if noun
            else asking.likeliest_to(lambda thing: costs(thing, act))
        )
        if payee and costs(payee, act) and not (asking.story.lp or asking.present_plays or asking.time.phase):
            raise NotUnderstood  # It is asked about LP that were not told.
        if payee:
            return Allowed(Use(payee, hint=Hint(acts=[act] * costs(payee, act)), time=asking.time))
    has_object = any(not noun.prep for noun in clause.nouns) or clause.is_passive
    is_for_a_named_card = any(noun.card and noun.prep == "for" for noun in clause.nouns)
    payee = asking.likeliest_to(lambda thing: costs(thing, act))
    if payee and not (has_object or is_for_a_named_card):
        clause.take_noun("for", test=lambda noun: bool(noun.aspect) and not noun.head)
        play = Use(payee, hint=Hint(acts=[act]), time=asking.time)
        completing.complete(asking.plays, play)
        return Allowed(play)
    move = verbs.read_verb(asking.plays)
    if isinstance(move, Moving) and move.act is Act.TRIBUTE and not move.method:
        move.method = SummonMethod.TRIBUTE
    return legality.as_allowed(asking, move)


def _is_definite(noun: Noun) -> bool:
    is_described = bool(noun.card or noun.thing or noun.owner or noun.traits or noun.figures)
    is_described |= bool(noun.place and noun.place.owner and noun.place.zone == "graveyard")
    is_a_part = noun.head in ("it", "itself", "attacker", "defender", "token", "aim")
    return is_described or is_a_part or bool(noun.dets & {"the", "another", "both"})


def _is_a_new_card(asking: Asking, act: Act, agent: Thing | None, noun: Noun) -> bool:
    """One that the step would bring out of a Deck, and that is only described."""
    if act not in (Act.SEARCH, Act.DRAW, Act.SUMMON, Act.SET) or noun.thing or noun.head in ("it", "itself"):
        return False
    if noun.card:
        is_known = any(each.known is noun.card for each in asking.refs.recent)
        return not (agent or is_known or doers_in(asking.story, doing(act)))
    is_in_the_story = noun.head == "monster" and "the" in noun.dets and not noun.traits and act is Act.SUMMON
    is_described = (
        bool(noun.figures)
        or any(each.sort in _TRAITS or each.value == "banish" for each in noun.traits)
        or bool(noun.place and noun.place.owner)
    )
    is_in_question = asking.can or not asking.present_plays
    is_by_a_card = agent is not None or bool(doers_in(asking.story, doing(act)))
    return not (
        (is_in_the_story and agent)
        or (is_described and is_in_question and is_by_a_card and act is not Act.DRAW)
    )


def read_deed(asking: Asking, act: Act) -> Query:
    clause, refs = asking.clause, asking.refs
    if (
        act is Act.STEAL
        and not doers_in(asking.story, doing(act))
        and not any(each.card for each in clause.subjects)
    ):
        act = Act.SUMMON if doers_in(asking.story, doing(Act.SUMMON)) else act  # from the other's GY
    if asking.can and _is_a_payment(asking, act):
        return _payment(asking, act)
    agent, patients = deeds.parts_of_deed(asking.plays, act)
    is_on_itself = [each.head for each in patients] == ["itself"]
    if asking.can and agent and is_on_itself and pays_with_itself(agent, act):
        play = Use(agent, hint=Hint(acts=[act], on_itself=True), time=asking.time)
        completing.complete(asking.plays, play)
        return Allowed(play)
    cause = Cause(told.value) if (told := clause.take("cause")) else None
    to, stance = clause.take_zone("to", "into"), clause.take("position")
    (
        clause.take("method"),
        clause.take("prep", "to", "in"),
        clause.take("flag", "instead"),
        clause.take("rel", "ago"),
    )
    origin = clause.take_zone("from", "in", "on")
    if act in (Act.SEARCH, Act.DRAW):
        origin = origin or clause.take_noun("", test=lambda noun: noun.zone == "deck")
    if origin and origin.owner == PARTNER and origin.zone == "deck":
        return Basic("tag.you-self", False)
    dealt = [each for each in clause.subjects if each.stat == "damage"]
    figure = next(iter(clause.take_nouns("", "for", test=lambda noun: noun.head == "figure") or dealt), None)
    victim = clause.take_player("", "to", "on")
    stance = stance or (_turned_to(patients) if agent and act is Act.FLIP else None)
    if board := clause.take_noun("", test=lambda noun: noun.zone == "field"):
        patients.append(board)
    if (reason := clause.take_noun("for", "from", "of")) and reason.card:
        agent = agent or refs.bind(reason)
    if agent and reason and reason.hint and "must" in clause.helpers and act in _PAYMENTS:
        agent.hint = reason.hint
        return Has(agent, Quality.COST, act=act)
    is_of_battle = figure is not None and figure.cause == Cause.BATTLE and not asking.story.plays
    if agent and is_of_battle and not agent.is_monster and does(agent, Act.DAMAGE):
        return Has(agent, Quality.DOES, act=act, is_ruled_out=True)  # It inflicts effect damage.
    if agent and act is Act.SEARCH:
        act = wording.nearest_act(agent, act, clause)
    if act is Act.PAY and not agent and (payee := next((each for each in patients if each.card), None)):
        agent, patients = refs.bind(payee), []  # "pay for it"
    for each in filter(_is_one_more, patients):
        each.head, each.dets = "some", {"a"}
    if agent and agent.known and _is_any_card(asking, patients):
        return Has(agent, Quality.DOES, act=act)
    if agent and not patients and _acts_only_on_itself(agent, act):
        agent, patients = None, [Noun(0, 0, head="it", thing=agent)]
    patients = [each for each in patients if act is not Act.DRAW or each.head != "it"]  # "draw off that"
    for each in patients if origin and origin.owner else ():
        each.place = each.place or origin
    is_general = agent is not None and does_in_passing(agent, act) and not does(agent, act)
    noun = next((each for each in patients if _is_definite(each) or is_general), None)
    if noun and act not in _OF_NUMBERS and not _is_a_new_card(asking, act, agent, noun):
        query = Fate(Thing(), Act.SWITCH if stance and act is Act.SEND else act, agent, cause)
        query.to = ZONES[to.zone] if to and to.zone != "field" and act is not Act.SEARCH else None
        query.position = Position(stance.value) if stance and act is not Act.SUMMON else None
        clause.rest += [victim] if victim and not victim.prep and act is Act.REMOVE else []
        asked = fates.ask_fate(asking, query, noun, origin)
        if isinstance(asked, Fate) and asked.to:
            asked.controller = fates.receiver(asking, to, asked.card)
        return asked
    if agent and (about := _of_the_card(asking, agent, act, patients, origin)):
        return about
    return _step(
        asking,
        Happens(
            act,
            asking.seat,
            agent,
            cause,
            amount_in(figure or next(iter(patients), None)),
            zone_of(origin),
            position=Position(stance.value) if stance else None,
        ),
        victim,
    )


def _turned_to(patients: list[Noun]) -> Term | None:
    """In "flip my monsters face-down", that is how they end up."""
    for noun in patients[-1:]:
        if noun.traits and noun.traits[-1].is_("position", "set") and noun.traits[-1].end == noun.end:
            return noun.traits.pop()
    return None


def _is_one_more(noun: Noun) -> bool:
    """In "can I pop another?", it is no copy of the card that does it."""
    return noun.head == "one" and noun.dets == {"another"} and not (noun.traits or noun.figures)


def _is_any_card(asking: Asking, patients: list[Noun]) -> bool:
    """With no story, "the card" and "its target" are whichever the effect is used on."""
    is_alone = len(asking.story.things) == 1 and not asking.story.plays and asking.time == Time()
    is_loose = all(
        each.head in ("some", "aim") and not (each.traits or each.place) and each.owner in ("", "its")
        for each in patients
    )
    return is_alone and is_loose and any("the" in each.dets or each.owner for each in patients)


def _acts_only_on_itself(agent: Thing, act: Act) -> bool:
    """As in "does it bounce?" and "does it switch to Defense Position?"."""
    doers = list(doers_among([agent], doing(act)))
    is_a_move = act in (Act.BOUNCE, Act.SWITCH, Act.SHUFFLE, Act.FLIP)
    return is_a_move and all(each.acts_on.ref == "this" for each in doers)


def _of_the_card(
    asking: Asking, agent: Thing, act: Act, patients: list[Noun], origin: Noun | None
) -> Query | None:
    """Whether it can use that effect now; or with no story at all, whether it has one."""
    story = asking.story
    is_alone = not story.plays and len(story.things) == 1 and asking.time == Time() and not story.horizon
    if asking.seat and agent.seat not in (None, asking.seat) and act in STEPS:
        return None  # It is asked whether that step falls to another player.
    is_in_use = any(not (use.time.is_earlier or use.time.turns_ago) for use in story.uses_of(agent))
    is_only_named = is_alone and not agent.is_placed
    if asking.can and does(agent, act) and not is_in_use and not (is_only_named and not agent.materials):
        is_moved = any(isinstance(each, Moving | Summoning) for each in story.plays)
        play = Use(
            agent, hint=Hint(acts=[act]), time=asking.time, is_set_off=is_moved and waits_for_something(agent)
        )
        for noun in patients:
            noun.place = noun.place or origin
            wording.acted_on(asking.plays, play, act, noun)
        if agent.materials is not None or story.uses_of(agent):
            asking.clause.take("flag", "again")
        completing.complete(asking.plays, play)
        return Allowed(play, must_resolve=True)
    if not is_only_named:
        return None
    kinds = [noun for noun in patients if noun.head in ("spell", "trap", "backrow", "monster")]
    is_of_a_spell_or_trap = act is Act.SEARCH and all(noun.head in ("spell", "trap") for noun in kinds)
    if kinds and (is_of_a_spell_or_trap or act not in (Act.SEARCH, Act.SUMMON, Act.SET)):
        return fates.ask_fate(asking, Fate(agent, act, agent), kinds[0], origin)
    is_particular = any(noun.traits or noun.figures or noun.owner not in ("", "its") for noun in patients)
    if is_particular or any(noun.head in ("spell", "trap", "token") for noun in patients):
        raise NotUnderstood
    qualities.describe_card(asking, agent)
    agent.hint.zones |= {ZONES[origin.zone]} if origin else set()
    return Has(agent, Quality.DOES, act=act)


def _takes_materials(step: Action) -> bool:
    return step.materials is not None


def _step(asking: Asking, query: Happens, victim: Noun | None) -> Query:
    act, agent, refs = query.act, query.source, asking.refs
    if (
        act is Act.SEND
        and not doers_in(asking.story, doing(act))
        and doers_in(asking.story, _takes_materials)
    ):
        return seated(asking, Happens(Act.SUMMON, query.seat, agent))  # They are sent only for that summon.
    usable = [each for each in asking.story.things if each.seat != PARTNER or refs.takes_part(each)]
    is_known = agent or any(does(thing, act) or costs(thing, act) for thing in usable)
    if asking.can and not is_known and act in (Act.SEARCH, Act.DRAW, Act.BANISH, Act.SEND, Act.DESTROY):
        hint = Hint(acts=[act], zones={query.origin} if query.origin else set())
        return Resolves(refs.new(Thing(seat=asking.seat or ASKER, kind=CardKind.SPELL, hint=hint)))
    if asking.can and agent and not (agent.known or refs.takes_part(agent)) and act in (Act.SEARCH, Act.DRAW):
        agent.hint = Hint(acts=[act], zones={query.origin} if query.origin else set())
        return Resolves(agent)
    if act is Act.DAMAGE:
        dealer = asking.seat or (agent and agent.seat)
        query.seat = refs.seat(victim.owner) if victim else across(dealer) if dealer else None
        query.seat = asking.seat if asking.clause.is_passive else query.seat
        query.source = agent if agent and (does(agent, act) or not agent.is_monster) else None
    if asking.clause.verb and "me" in asking.clause.verb.word.split():
        query.seat = query.seat or ASKER  # "does it let me draw?"
    if query.source:
        qualities.describe_card(asking, query.source)
    if query.origin is Zone.MONSTER:
        query.origin = None
    return seated(asking, query)
