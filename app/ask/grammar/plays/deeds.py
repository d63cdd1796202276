"""What is done to a card: by an effect, as a cost, by battle, or by nothing that is named."""

from dataclasses import replace

from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import ACTS, NotUnderstood, Noun, is_term
from app.ask.grammar.plays import aims, attacking, completing, summoning, wording
from app.ask.grammar.plays.moving import by_nothing_named
from app.ask.grammar.plays.reader import (
    PAYMENTS,
    Plays,
    costs,
    does,
    pays_with_itself,
)
from app.ask.grammar.traits import attribute
from app.ask.matching import doers_among, doing
from app.ask.staging.hints import activated, pays, performs
from app.ask.staging.parts import cast_of
from app.ask.staging.stage import is_this_card
from app.ask.story import (
    Act,
    Attacking,
    Hint,
    Moving,
    Play,
    Summoning,
    Thing,
    Use,
    across,
)
from app.cards.model import CardKind
from app.effects.happening import Cause
from app.effects.terms import Position


def any_deed(reader: Plays) -> Play | None:
    return read_deed(reader, wording.act_of(reader, reader.clause))


def agent_of_player(reader: Plays, act: Act) -> Thing | None:
    """ "He activates it and revives a monster": the player does it by the card just played."""
    for play in reversed(reader.story.plays):
        card = getattr(play, "card", None)
        if (
            isinstance(play, Use | Summoning)
            and card
            and (reader.seat is None or card.seat in (None, reader.seat))
        ):
            is_current = (play.time.is_earlier, play.time.turns_ago) == (
                reader.time.is_earlier,
                reader.time.turns_ago,
            )
            is_fresh = isinstance(play, Summoning) or act not in play.hint.acts
            is_able = does(card, act) or (costs(card, act) and isinstance(play, Use))
            is_own_summon = (
                isinstance(play, Summoning) and act is Act.SUMMON and reader.clause.subject is not None
            )
            return card if is_able and is_current and is_fresh and not is_own_summon else None
    return _just_had(reader, act)


def _just_had(reader: Plays, act: Act) -> Thing | None:
    """ "He has Pleiades and bounces it"."""
    had = (each for each in reader.refs.just_told if each.seat == reader.seat and does(each, act))
    return next(had, None) if reader.clause.lead == "and" and len(reader.refs.just_told) == 1 else None


def parts_of_deed(reader: Plays, act: Act) -> tuple[Thing | None, list[Noun]]:
    clause, refs, verb = reader.clause, reader.refs, reader.clause.verb
    subject = clause.subject if clause.subject and clause.subject.is_thing else None
    _means_as_a_noun(reader)
    is_suffered = reader.is_passive or (
        verb is not None and verb.value in ("die", "leave", "go", "return_self")
    )
    is_suffered |= (
        subject is not None
        and (
            act is Act.FLIP
            or (act is Act.SWITCH and subject.head == "monster" and bool(clause.peek("position")))
        )
        and not any((each.is_thing or each.zone == "field") and not each.prep for each in clause.nouns)
    )
    if is_suffered:
        patients = list(clause.subjects) if subject else [Noun(0, 0, head="it")]
        tests = reader.likeliest_to_suffer(act, patients[0])
        for patient in patients:
            if act is Act.SUMMON and reader.is_asked and _is_only_described(reader, patient):
                patient.dets = {"a"}
            elif patient.aspect not in ("attack", "summon"):
                refs.bind(patient, *(tests if act not in (Act.SEARCH, Act.DISCARD, Act.DRAW) else ()))
        means = clause.take_noun(
            "by", "with", *(("to", "from") if verb and verb.value in ("die", "flip") else ())
        )
        return (agent_named(reader, means, act) if means else None), patients
    agent = agent_named(reader, subject, act) if subject else None
    patients = clause.take_nouns(
        "", *(("over",) if clause.take("flag", "over") else ()), *(("of",) if act is Act.STEAL else ())
    )
    if means := clause.take_noun(
        "with", "by", test=lambda noun: noun.is_thing and (agent is None or bool(noun.aspect))
    ):
        agent = agent or agent_named(reader, means, act)
    return agent, patients


def _is_only_described(reader: Plays, noun: Noun) -> bool:
    """What is summoned as "the Level 3 Fiend" is none of the cards that were named."""
    has_a_twin = any(each.known is None and each.is_monster for each in reader.story.things)
    return bool(noun.traits or noun.figures) and not (noun.card or noun.thing or has_a_twin)


def _means_as_a_noun(reader: Plays) -> None:
    """ "By chaining Typhoon" is "with Typhoon, in response"."""
    clause = reader.clause
    for detail in [each for each in clause.details if each.lead == "by"]:
        verb = detail.verb
        if verb and verb.value in ("use", "chain") and (means := detail.take_noun("", test=_is_named)):
            means.prep = "with"
            clause.details.remove(detail)
            clause.rest += [means, *detail.rest, *([verb.like("flag", "chained")] * (verb.value == "chain"))]


def _is_named(noun: Noun) -> bool:
    return noun.card is not None


def agent_named(reader: Plays, noun: Noun, act: Act) -> Thing:
    reader.means.append(noun)
    if noun.aspect == "attack" and not noun.card:
        noun.thing = reader.refs.new(Thing())
    return reader.refs.bind(
        noun,
        lambda thing: does(thing, act),
        lambda thing: costs(thing, act),
        seat=None if reader.is_passive else reader.seat,
    )


def read_deed(reader: Plays, act: Act) -> Play | None:
    clause = reader.clause
    agent, patients = parts_of_deed(reader, act)
    by = clause.take_player("by")
    for answered in (noun for noun in clause.nouns if noun.prep == "response" and noun.card):
        reader.refs.bind(answered)  # "The target" may be that card's.
    is_suffered = reader.is_passive or is_term(clause.verb, "verb", "die", "leave")
    if clause.lead == "because" and not agent and is_result(reader, act, anywhere=True):
        return None  # It only says what a card that was told of does.
    if (
        agent
        and not agent.known
        and any(each.aspect == "attack" and each.thing is agent for each in reader.means)
    ):
        reader.story.things.remove(agent)
        return by_battle(reader, act, None, patients)
    if clause.peek("cause", "battle") or (
        agent and agent.is_monster and act is Act.DESTROY and not does(agent, act) and not agent.means_effect
    ):
        return by_battle(reader, act, agent, patients)
    if agent and act is Act.DAMAGE and agent.is_monster and not does(agent, act) and not reader.is_asked:
        return attacking.battle_damage(reader, agent)
    if summon := summoning.for_a_summon(reader, act, agent, patients):
        return summon
    agent = (
        agent
        or payee(reader, act, patients)
        or (
            None if is_suffered and not _is_its_doing(reader, act, patients) else agent_of_player(reader, act)
        )
    )
    is_loose = clause.verb is not None and not clause.verb.word.startswith(wording.EXACT_WORDS)
    if agent is None and act is Act.SEARCH and is_loose and not is_suffered:
        played = (cast_of(play)[0] for play in reader.story.plays[-1:] if isinstance(play, Use | Summoning))
        agent = next((it for it in played if does(it, Act.SUMMON) and it.seat == reader.seat), None)
    if agent is None:
        return by_nothing_named(reader, act, patients, reader.refs.seat(by.owner) if by else reader.seat)
    act = wording.nearest_act(agent, act, clause)
    told = reader.open_use(agent) or reader.use_just_resolved(agent)
    if (
        told
        and told.hint.acts
        and agent.known
        and not any(
            all(performs(each, one) or pays(each, one) for one in (*told.hint.acts, act))
            for each in activated(agent.known)
        )
    ):
        told = None
    play = told or Use(
        agent, hint=agent.hint if agent.hint and not reader.story.uses_of(agent) else Hint(), time=reader.time
    )
    agent.seat = agent.seat or (reader.seat if not reader.is_passive else None)
    is_about_a_link = act is Act.NEGATE
    if agent.known is None or does(agent, act) or costs(agent, act) or act is not Act.TARGET:
        wording.effect_that(reader, play, act, clause, [] if is_about_a_link else patients)
    if act is Act.TARGET and agent.known:
        play.hint.acts = [each for each in play.hint.acts if each is not Act.TARGET]
        play.on = play.on or (aims.aimed_at(reader, patients[0], play) if patients else None)
    if is_about_a_link and patients:
        play.on = aims.event_of(reader, patients[0])
    if agent.position is Position.FACE_UP and not agent.is_monster and act is Act.TARGET:
        agent.tied_to = play.on
        return None
    completing.complete(reader, play)
    return None if told else play


def _is_its_doing(reader: Plays, act: Act, patients: list[Noun]) -> bool:
    """In "it used its effect, and was destroyed", it did not destroy itself, unless it can."""
    own = [each.thing for each in patients if each.thing and reader.is_last_link(each.thing)]
    doers = doers_among(own, doing(act))
    is_able = not own or any(
        is_this_card(each.acts_on) or (each.step.cards and each.step.cards.every) for each in doers
    )
    is_lost = is_term(reader.clause.verb, "verb", "leave") and any(each.head == "aim" for each in patients)
    return is_result(reader, act) and is_able and not is_lost


def is_result(reader: Plays, act: Act, *, anywhere: bool = False) -> bool:
    if anywhere:
        return any(isinstance(each, Use) and does(each.card, act) for each in reader.story.plays)
    last = reader.story.plays[-1] if reader.story.plays else None
    return isinstance(last, Use) and does(last.card, act) and not reader.clause.peek("cause")


def by_battle(reader: Plays, act: Act, agent: Thing | None, patients: list[Noun]) -> Play:
    reader.clause.take("cause", "battle")
    if not patients or act not in (Act.DESTROY, Act.FLIP, Act.SEND):
        raise NotUnderstood
    victim = reader.refs.bind(patients[0], is_in_play)
    victim.kind = CardKind.MONSTER
    if stance := reader.clause.take("position"):
        attribute(reader.refs, victim, stance)
    owners = (reader.refs.seat(each.owner) for each in reader.means if each.aspect == "attack")
    if (seat := next(filter(None, owners), None)) and victim.seat is None:
        victim.seat = across(seat)  # "My attack destroyed a monster."
    if (agent or reader.seat) and not reader.story.attack:
        attacker = agent or attacking.any_attacker(reader, reader.seat, patients[0])
        reader.story.plays.append(Attacking(attacker, victim, time=replace(reader.time, windows=())))
    return Moving(victim, Act.FLIP if act is Act.FLIP else Act.DESTROY, Cause.BATTLE, time=reader.time)


def payee(reader: Plays, act: Act, patients: list[Noun]) -> Thing | None:
    """The card whose cost it is: "I discard it for Raigeki Break", "he pitches Kuriboh"."""
    clause, refs = reader.clause, reader.refs
    if act not in (*PAYMENTS, Act.PAY, Act.DETACH, Act.REVEAL):
        return None
    seat = reader.seat if act in (Act.DISCARD, Act.TRIBUTE) else None  # Only these must be one's own.
    things = [
        refs.bind(each, lambda thing: pays_with_itself(thing, act), is_in_play, seat=seat)
        for each in patients
        if each.card or each.head == "it"
    ]
    if act is Act.DETACH and not things and (holder := clause.take_noun("from", test=_pays_by_detaching)):
        return refs.bind(holder, seat=reader.seat)
    if noun := clause.take_noun(
        "for", "of", "to", test=lambda noun: noun.is_thing and bool(noun.card or noun.aspect)
    ):
        if noun.aspect == "cost":
            clause.rest.append(clause.verb.like("cause", "cost") if clause.verb else noun)
        if not noun.head and things:
            return things[0]
        return refs.bind(noun, seat=reader.seat or (things[0].seat if things else None))
    for detail in [
        each for each in clause.details if each.lead == "to" and each.verb and each.verb.value == "use"
    ]:
        if noun := detail.take_noun(""):
            clause.details.remove(detail)
            clause.rest += detail.rest
            return things[0] if not noun.head and things else refs.bind(noun, seat=reader.seat)
    if len(things) != 1 or clause.peek("cause", "material"):
        return None
    purposes = (ACTS.get(each.verb.value) for each in clause.details if each.verb and each.lead == "to")
    is_for_its_effect = costs(things[0], act) and any(each and does(things[0], each) for each in purposes)
    is_for_its_effect |= (
        act is Act.TRIBUTE and costs(things[0], act) and not (clause.details or clause.peek("cause"))
    )
    is_own_cost = pays_with_itself(things[0], act) or is_for_its_effect
    return things[0] if is_own_cost and (not reader.is_passive or clause.details or reader.is_asked) else None


def _pays_by_detaching(noun: Noun) -> bool:
    return costs(Thing(noun.card), Act.DETACH)
