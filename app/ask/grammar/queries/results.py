"""Does this step happen, and what becomes of the card?"""

from app.ask.grammar.phrases import ZONES, Noun
from app.ask.grammar.plays import deeds, uses, verbs, wording
from app.ask.grammar.plays.reader import costs, does, pays_with_itself
from app.ask.grammar.queries import legality, qualities, stopping
from app.ask.grammar.queries.asker import STEPS, Asking, waits_for_something
from app.ask.grammar.referents import NotUnderstood, can_act, is_in_play
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    Fate,
    Happens,
    Has,
    Hint,
    MissesTiming,
    Moving,
    Quality,
    Query,
    Resolves,
    Sense,
    Stops,
    Summoning,
    Thing,
    Time,
    Use,
    across,
)
from app.cards.model import CardKind
from app.effects.happening import Cause
from app.effects.terms import Position


def survives(asking: Asking) -> Query:
    clause, subject, verb = asking.clause, asking.clause.subject, asking.clause.verb
    assert verb
    if subject is None or not subject.is_thing:
        raise NotUnderstood
    thing = asking.refs.bind(subject, asking.is_under_fire, is_in_play)
    cause = clause.take("cause")
    threat = clause.take_noun("", "to", "from", "by", "against", "under")
    asking.reverse()
    if threat and threat.aspect == "attack":
        uses.event_of(asking.plays, threat)
        threat = None
    by = asking.refs.bind(threat) if threat else None
    if by and verb.value != "survive":
        return Stops(by, thing, Sense.AFFECTS)
    if by and by.is_monster and not does(by, Act.REMOVE) and not asking.story.attack:
        asking.story.plays.append(Attacking(by, thing))
        by = None
    return Fate(thing, Act.REMOVE, by, Cause(cause.value) if cause else None)


def protects(asking: Asking) -> Query:
    """ "Does Lance save it from Bottomless?"."""
    clause, refs, subject = asking.clause, asking.refs, asking.clause.subject
    means = subject if subject and subject.is_thing else clause.take_noun("with", "by")
    if means is None:
        raise NotUnderstood
    saver = refs.bind(means, can_act)
    noun = clause.take_noun("")
    thing = (
        refs.bind(noun, is_in_play, seat=saver.seat or ASKER)
        if noun
        else refs.new(Thing(seat=ASKER, kind=CardKind.MONSTER))
    )
    saver.seat = saver.seat or thing.seat
    cause = clause.take("cause")
    if threat := clause.take_noun("from", "against"):
        if noun is None:
            raise NotUnderstood
        if not asking.story.uses_of(by := refs.bind(threat)):
            asking.story.plays.append(Use(by, on=thing, time=asking.time))
    elif not asking.story.plays:
        asking.story.plays.append(Attacking(refs.new(Thing(kind=CardKind.MONSTER, is_stronger=True)), thing))
    if (
        not asking.story.uses_of(saver) and saver is not thing and not saver.is_placed
    ) or saver.position is Position.SET:
        asking.story.plays.append(Use(saver, on=thing if does(saver, Act.TARGET) else None, time=asking.time))
    asking.reverse()
    return Fate(thing, Act.REMOVE, cause=Cause(cause.value) if cause else None)


def misses(asking: Asking) -> Query:
    subject = asking.clause.subject
    noun = (
        subject
        if subject and subject.is_thing
        else asking.clause.take_noun("with", "on", "for", "") or Noun(0, 0, head="it")
    )
    thing = asking.refs.bind(noun, waits_for_something)
    return MissesTiming(thing) if asking.story.plays else Has(thing, Quality.CAN_MISS_TIMING)


def takes(asking: Asking) -> Query:
    clause, subject = asking.clause, asking.clause.subject
    if (
        subject
        and subject.is_thing
        and any(noun.stat == "atk" or "atk" in noun.figures for noun in clause.nouns)
    ):
        clause.take_nouns("", test=lambda noun: noun.head == "figure")
        return Happens(Act.BOOST)
    if (
        subject
        and subject.is_thing
        and (effect := clause.take_noun("", test=lambda noun: noun.aspect == "effect"))
    ):
        effect.thing = asking.refs.bind(subject, is_in_play)
        asking.reverse()
        return Resolves(effect.thing, only_negation=True)
    if (
        clause.verb
        and not clause.verb.word.startswith("los")
        and any(noun.is_thing and not noun.prep for noun in clause.nouns)
    ):
        raise NotUnderstood
    if lost := clause.take_noun("", test=lambda noun: noun.is_thing and not noun.aspect):
        return Fate(asking.refs.bind(lost, is_in_play), Act.REMOVE)
    damage = clause.take_noun("", test=lambda noun: noun.head == "figure") or (
        subject if subject and subject.head == "figure" else None
    )
    if damage is None or (damage.count and not any(does(each, Act.DAMAGE) for each in asking.story.things)):
        raise NotUnderstood
    if "no" in damage.dets or damage.count == 0:
        asking.reverse()
    cause = told.value if (told := clause.take("cause")) else damage.cause
    noun = clause.take_noun("from", "by", "with")
    source = asking.refs.bind(noun) if noun and noun.aspect != "attack" else None
    if damage.count:
        source = source or next(each for each in asking.story.things if does(each, Act.DAMAGE))
    return Happens(
        Act.DAMAGE,
        asking.seat,
        source if source and does(source, Act.DAMAGE) else None,
        Cause(cause) if cause else None,
    )


def gets(asking: Asking) -> Query:
    """ "Do I get the search?", "does it get its effect?", "does it have a cost?"."""
    clause, refs, subject = asking.clause, asking.refs, asking.clause.subject
    owner = refs.bind(subject, waits_for_something, can_act) if subject and subject.is_thing else None
    noun = clause.take_noun("", test=lambda noun: noun.head != "player")
    if noun is None:
        raise NotUnderstood
    if (
        clause.take("rel", "ago")
        and (asking.story.plays or noun.aspect == "cost")
        and (noun.aspect or noun.stat == "lp")
    ):
        asking.reverse()
        return Has(
            refs.last(
                lambda thing: any(costs(thing, act) for act in Act) and thing.seat in (None, asking.seat)
            )
            or refs.bind(Noun(0, 0, head="it")),
            Quality.STAYS_PAID,
        )
    if noun.aspect == "cost" and owner:
        return Has(owner, Quality.COST)
    if source := clause.take_noun("from", "with", "for", "by", "of"):
        owner = owner or refs.bind(source)
    if noun.head == "figure":
        return Happens(
            Act.HEAL if noun.stat == "lp" else Act.DAMAGE if noun.stat == "damage" else Act.BOOST,
            asking.seat,
            owner,
        )
    if noun.aspect == "summon" or noun.head == "token":
        return Happens(Act.SUMMON, asking.seat, owner or (refs.bind(noun) if noun.card else None))
    if noun.aspect == "effect":
        if noun.word == "his" and not noun.head:
            noun.owner = ""
        noun.thing = owner if not noun.head else None
        thing = refs.bind(noun, waits_for_something)
        if noun.hint.acts and noun.hint.acts[0] in STEPS:
            return Happens(noun.hint.acts[0], asking.seat, thing)
        thing.hint = noun.hint or thing.hint
        return Resolves(thing)
    able = refs.last(
        lambda thing: (
            (does(thing, Act.SEARCH) or does(thing, Act.SUMMON) or does(thing, Act.DRAW))
            and thing.seat in (None, asking.seat or thing.seat)
        )
    )
    if (owner := owner or able) is None:
        raise NotUnderstood
    clause.take("rel", "ago"), clause.take_zone("from", "to")
    return Happens(
        next(
            act
            for act in (Act.SEARCH, Act.SUMMON, Act.DRAW, Act.SEARCH)
            if does(owner, act) or act is Act.DRAW
        ),
        asking.seat,
        owner,
    )


def occurs(asking: Asking) -> Query:
    subject = asking.clause.subject
    if subject and subject.stat == "damage":
        return Happens(Act.DAMAGE)
    return stopping.resolves(asking, "resolve")


def read_deed(asking: Asking, act: Act) -> Query:
    clause, refs, plays = asking.clause, asking.refs, asking.plays
    is_payment = act in (Act.TRIBUTE, Act.DISCARD, Act.MATERIAL, Act.PAY, Act.DETACH) or any(
        each.lead == "to" for each in clause.details
    )
    is_payment |= any(
        noun.card and not noun.prep and pays_with_itself(Thing(noun.card), act) for noun in clause.nouns
    )
    has_agent = any(noun.card and noun.prep in ("with", "by") for noun in clause.nouns)
    is_kaiju = clause.peek("flag", "over") is not None
    if asking.can and (
        is_kaiju
        or (
            is_payment
            and not has_agent
            and not (clause.subject and clause.subject.card and not clause.is_passive)
        )
    ):
        if act is Act.PAY and (
            noun := clause.take_noun("", "for") or (clause.subject if clause.is_passive else None)
        ):
            return Allowed(Use(refs.bind(noun, seat=asking.seat), time=asking.time))
        return legality.as_allowed(asking, verbs.read_verb(plays))
    agent, patients = deeds.parts_of_deed(plays, act)
    cause = clause.take("cause")
    (
        clause.take_zone("to", "into"),
        clause.take("method"),
        clause.take("position"),
        clause.take("prep", "to", "in"),
    )
    origin = clause.take_zone("from", "in", "on")
    clause.take_nouns("", test=lambda noun: noun.head == "figure"), clause.take("flag", "instead")
    victim = clause.take_player("", "to", "on")
    if (reason := clause.take_noun("for", "from", "of")) and (reason.card and does(Thing(reason.card), act)):
        agent = agent or refs.bind(reason)
    definite = [
        noun
        for noun in patients
        if noun.card
        or noun.thing
        or noun.owner
        or noun.traits
        or noun.figures
        or noun.head in ("it", "itself", "attacker", "defender", "token", "aim")
        or noun.dets & {"the", "another"}
    ]
    is_new_card = act in (Act.SEARCH, Act.DRAW, Act.SUMMON, Act.SET) and not any(
        noun.thing
        or noun.head in ("it", "itself")
        or (noun.card and any(each.known is noun.card for each in refs.recent))
        for noun in definite
    )
    if (
        definite
        and not (is_new_card and (not agent or not definite[0].card))
        and act not in (Act.DAMAGE, Act.HEAL, Act.BOOST)
    ):
        return ask_fate(asking, act, agent, definite[0], Cause(cause.value) if cause else None, origin)
    is_alone = not asking.story.plays and len(asking.story.things) == 1 and asking.time == Time()
    is_in_use = agent is not None and any(
        not (use.time.is_earlier or use.time.turns_ago) for use in asking.story.uses_of(agent)
    )
    if (
        agent
        and asking.can
        and does(agent, act)
        and not is_in_use
        and not (is_alone and not agent.materials and not agent.is_placed)
    ):
        play = Use(
            agent,
            hint=Hint(acts=[act]),
            time=asking.time,
            is_set_off=waits_for_something(agent)
            and any(isinstance(each, Moving | Summoning) for each in asking.story.plays),
        )
        for noun in patients:
            noun.place = noun.place or origin
            wording.acted_on(plays, play, act, noun)
        if agent.materials is not None:
            clause.take("flag", "again")
        uses.complete(plays, play)
        return Allowed(play)
    if agent and is_alone and not agent.is_placed:
        if any(noun.traits or noun.figures or noun.head in ("spell", "trap", "token") for noun in patients):
            raise NotUnderstood
        qualities.describe_card(asking, agent)
        agent.hint.zones |= {ZONES[origin.zone]} if origin else set()
        return Has(agent, Quality.DOES, act=act)
    is_known = agent or any(
        thing.known and (does(thing, act) or costs(thing, act)) for thing in asking.story.things
    )
    if asking.can and not is_known and act in (Act.SEARCH, Act.DRAW, Act.BANISH, Act.SEND, Act.DESTROY):
        hint = Hint(acts=[act], zones={ZONES[origin.zone]} if origin else set())
        return Resolves(refs.new(Thing(seat=asking.seat or ASKER, kind=CardKind.SPELL, hint=hint)))
    seat = asking.seat
    if act is Act.DAMAGE:
        dealer = seat or (agent and agent.seat)
        seat = refs.seat(victim.owner) if victim else across(dealer) if dealer else None
        agent = agent if agent and does(agent, act) else None
    if agent:
        qualities.describe_card(asking, agent)
    return Happens(act, seat, agent, Cause(cause.value) if cause else None)


def ask_fate(
    asking: Asking, act: Act, agent: Thing | None, noun: Noun, cause: Cause | None, origin: Noun | None
) -> Query:
    tests = (asking.is_under_fire, is_in_play) if act is not Act.SUMMON else (lambda thing: thing.is_monster,)
    if agent is None and asking.seat and asking.can:
        agent = asking.refs.last(lambda thing: does(thing, act) and thing.seat in (None, asking.seat))
    thing = asking.refs.bind(noun, *tests)
    if origin:
        asking.refs.locate(thing, origin)
    if act is Act.SHUFFLE and not agent and not any(does(each, act) for each in asking.story.things):
        raise NotUnderstood
    if agent and agent.is_monster and act is Act.DESTROY and (cause is Cause.BATTLE or not does(agent, act)):
        if not asking.story.attack:
            asking.story.plays.append(Attacking(agent, thing))
        return Fate(thing, act, cause=cause)
    if agent:
        qualities.describe_card(asking, agent)
        agent.hint.acts += [act] if does(agent, act) and act not in agent.hint.acts else []
    return Fate(thing, act, agent, cause)
