"""Summons, with their Tributes and materials."""

from functools import partial

from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import ACTS, ZONES, NotUnderstood, Noun
from app.ask.grammar.plays import deeds
from app.ask.grammar.plays.reader import PAYMENTS, Plays, costs, does, pays_with_itself
from app.ask.matching import doers_among, doing
from app.ask.staging.abilities import summons_itself
from app.ask.staging.hints import activated, best_cues
from app.ask.story import (
    ASKER,
    PARTNER,
    Act,
    Hint,
    Play,
    Summoning,
    Thing,
    Time,
    Use,
    across,
    is_present,
)
from app.cards.model import CardKind, Tag
from app.effects.effect import KnownCard
from app.effects.happening import Happening
from app.effects.terms import Party, Position, SummonMethod, Zone


def read_summon(reader: Plays) -> Play | None:
    clause, refs, verb = reader.clause, reader.refs, reader.clause.verb
    assert verb
    subject = clause.subject
    is_arrival = reader.is_passive or verb.value == "return_self"
    is_by_a_card = not is_arrival and subject is not None and subject.is_thing
    agents = [each for each in clause.nouns if each.prep in ("with", "by", "from") and each.is_thing]
    is_by_a_card |= any(each.card and _brings_out_others(each.card) and (len(agents) == 1) for each in agents)
    has_no_object = not is_arrival and all(each.prep for each in clause.nouns)
    is_by_a_card |= has_no_object and any(each.aspect == "effect" and each.owner == "its" for each in agents)
    if is_by_a_card or (
        not is_arrival
        and (clause.lead in ("and", "then") or not subject or verb.value == "revive")
        and not clause.peek("method", "normal")
        and (agent := deeds.agent_of_player(reader, Act.SUMMON))
        and (verb.value != "revive" or not _only_makes_tokens(agent))
    ):
        return deeds.read_deed(reader, Act.SUMMON)
    noun = (
        (subject if subject and subject.is_thing else None)
        if is_arrival
        else clause.take_noun("", "to", "into", "at")
    )
    named = clause.take("method")
    method = named.value if named else noun.method if noun and noun.aspect == "summon" else ""
    if noun is None and method == SummonMethod.FLIP and (hidden := refs.last(partial(_is_face_down, reader))):
        noun = Noun(0, 0, head="it", thing=hidden)
    if noun is None and is_arrival:
        noun = Noun(0, 0, head="it")
    if noun and "many" in noun.dets and not reader.is_asked:
        raise NotUnderstood  # How many may decide it.
    if noun and noun.head == "monster" and reader.story.attack and "the" not in noun.dets and not noun.thing:
        noun.dets.add("a")  # It is neither of those that are battling.
    if noun and noun.head == "one" and (noun.count or 0) > 1:
        noun.head = "monster"
    if noun is None or (noun.aspect == "summon" and not noun.head):
        thing = refs.new(Thing(seat=reader.seat, kind=CardKind.MONSTER))
    else:
        awaited = [_is_meant_for_its_arrival] if is_arrival and not reader.is_asked else []
        thing = refs.bind(noun, *awaited, lambda thing: thing.is_monster, seat=reader.seat)
        thing.kind = CardKind.MONSTER
        _leave_with_its_giver(reader, noun, thing)
    tags = [
        each
        for each in SummonMethod
        if not thing.known and each.value in thing.tags and each is not SummonMethod.NORMAL
    ]
    how = SummonMethod(method) if method else next(iter(tags), None)
    if (
        noun
        and is_arrival
        and not noun.card
        and "the" in noun.dets
        and deeds.is_result(reader, Act.SUMMON, anywhere=True)
        and not reader.is_asked
    ):
        reader.story.things = [each for each in reader.story.things if each is not thing or each.known]
        return None
    if how and not thing.known and how.value in ("synchro", "xyz", "link", "fusion", "ritual"):
        thing.tags |= {Tag(how.value)}
    play = Summoning(thing, how, time=reader.time)
    if verb.value == "revive" or (verb.value == "return_self" and "back" in verb.word):
        play.method, thing.zone = SummonMethod.SPECIAL, thing.zone or Zone.GRAVEYARD
    is_by_its_effect = any(each.aspect == "effect" and each.owner == "its" for each in agents)
    more_of_summon(reader, play, noun)
    own = [each for each in activated(thing.known) if summons_itself(each)] if thing.known else []
    if is_by_its_effect and len(own) == 1 and not is_present(play):
        return Use(thing, hint=Hint(label=own[0].label), time=play.time)
    return play


def _leave_with_its_giver(reader: Plays, noun: Noun, thing: Thing) -> None:
    """A monster that is to be summoned "on his field" by its own procedure is still the other player's."""
    ways = thing.known.reading.procedures if thing.known else ()
    is_a_gift = any(way.side is Party.OPPONENT for way in ways)
    if is_a_gift and reader.is_asked and noun.place and thing.on_field and thing.seat:
        thing.seat, thing.on_field = reader.seat or across(thing.seat), False


def _is_meant_for_its_arrival(thing: Thing) -> bool:
    """An effect of it was spoken of, and that effect waits for its summon."""
    cues = best_cues(thing.known, thing.hint).cues if thing.known and thing.means_effect else []
    return any(cue.trigger and cue.trigger.happening is Happening.SUMMONED for cue in cues)


def _is_face_down(reader: Plays, thing: Thing) -> bool:
    summons = (play for play in reader.story.plays if isinstance(play, Summoning) and play.card is thing)
    is_set = Position.SET in (thing.position, *(play.position for play in summons))
    return is_set and thing.is_monster and thing.seat in (None, reader.seat)


def _only_makes_tokens(thing: Thing) -> bool:
    made = (each.acts_on for each in doers_among([thing], doing(Act.SUMMON)))
    return all(Tag.TOKEN in each.tags | each.all_tags for each in made)


def _brings_out_others(known: KnownCard) -> bool:
    """As against a monster that is itself a material of what it summons."""
    steps = [each.step for each in doers_among([Thing(known)], doing(Act.SUMMON))]
    is_used_up = bool(steps) and all(each.materials and each.materials.including for each in steps)
    return does(Thing(known), Act.SUMMON) and not is_used_up


def more_of_summon(reader: Plays, play: Summoning, noun: Noun | None) -> None:
    clause, refs, thing = reader.clause, reader.refs, play.card
    clause.take("rel", "ago")
    if origin := clause.take_zone("from"):
        holder = refs.seat(origin.owner)
        thing.seat = holder if holder == PARTNER and origin.zone == "extra" else thing.seat or holder
        thing.zone, play.method = (
            ZONES[origin.zone],
            play.method or (SummonMethod.SPECIAL if origin.zone != "hand" else None),
        )
    (
        clause.take("prep", "in"),
        clause.take("quality", "quick"),
        clause.take("flag", "once"),
    )
    side = clause.take_zone("to", "on", "into")
    if side and reader.is_asked and refs.seat(side.owner) == PARTNER:
        play.to = PARTNER
    elif side and thing.known is None:
        thing.seat = refs.seat(side.owner) or thing.seat
    if by := clause.take_player("by"):
        thing.seat = thing.seat or refs.seat(by.owner)
    if stance := clause.take("position"):
        thing.position = Position(stance.value)
    play.position, thing.position = (
        thing.position if thing.position is not Position.FACE_UP else None,
        None,
    )
    thing.on_field = False
    if play.method is SummonMethod.FLIP:
        play.position = None
    play.by_effect = clause.take("cause", "effect") is not None
    play.has_succeeded = any(it.word == "successfully" for it in clause.rest if isinstance(it, Term))
    play.link = int(link.value) if (link := clause.take("link")) else None
    is_stacked = thing.known is not None and Tag.XYZ in thing.known.card.tags  # "on top" is then no chain
    ways = thing.known.reading.procedures if thing.known else ()
    is_stacked |= any(way.side is Party.OPPONENT for way in ways)
    if is_stacked and clause.take("flag", "chained"):
        clause.rest.append(Noun(0, 0, "on", "it"))
    for other in clause.take_nouns("with", "by", "from", "over", "on", *["response"] * is_stacked):
        if other.aspect or other.head in ("spell", "trap"):
            play.by_effect = other.owner != "its"
            play.method = play.method or (SummonMethod.SPECIAL if other.word == "its own" else None)
        elif (
            other.card and other.card.card.kind is CardKind.SPELL and not does(Thing(other.card), Act.SUMMON)
        ):
            reader.story.plays.append(
                Use(refs.bind(other, seat=thing.seat), time=reader.time, is_resolved=True)
            )
        else:
            play.materials.append(refs.bind(other, is_in_play))
    if play.materials:
        clause.take("cause", "material"), clause.take("method")
    for detail in [each for each in clause.details if each.verb and ACTS.get(each.verb.value) in PAYMENTS]:
        clause.details.remove(detail)
        place, act = detail.take_zone("from"), ACTS[detail.verb.value] if detail.verb else None
        play.paid_by = act if act in (Act.BANISH, Act.DISCARD, Act.SEND) else None
        for other in detail.take_nouns(""):
            other.place = other.place or place
            play.materials.append(refs.bind(other, is_in_play))
        clause.rest += detail.rest
    told = (
        noun.ordinal
        if noun and noun.aspect == "summon" and noun.ordinal
        else 2
        if noun and noun.aspect and "another" in noun.dets
        else 1
    ) - 1
    if clause.take("flag", "again"):
        told, thing.count = (1, thing.count) if reader.is_asked else (0, 1 if thing.known else 2)
    is_second_of_its_kind = (
        noun is not None and not (noun.card or noun.aspect or noun.traits) and (noun.ordinal or 1) > 1
    ) and not reader.story.attack
    told = (noun.ordinal or 1) - 1 if noun and is_second_of_its_kind else told
    if noun and noun.ordinal == 1:
        reader.story.summons[thing.seat or ASKER] = 0
    if told and not any(isinstance(each, Summoning) for each in reader.story.plays):
        before = refs.new(Thing(seat=thing.seat, kind=CardKind.MONSTER, count=min(told, 4)))
        reader.story.plays.insert(
            0, Summoning(before, play.method or SummonMethod.SPECIAL, time=Time(is_earlier=True))
        )
    times = clause.take_noun("", test=lambda noun: noun.head == "one" and noun.count is not None)
    count = (times.count if times else thing.count) or 1
    is_told_of_this_turn = not (reader.is_asked or reader.time.turns_ago)
    if count > 2 and is_told_of_this_turn and not thing.known and play.method is not SummonMethod.PENDULUM:
        besides = _made_another_way(reader, play)
        reader.story.summons[thing.seat or ASKER] = count + besides - (not reader.time.is_earlier)
        thing.count = 1


def _made_another_way(reader: Plays, play: Summoning) -> int:
    """In "he Normal Summoned one and Special Summoned four", the one is not among the four."""
    earlier = reader.story.earlier_summons(play.card.seat)
    return sum(it.card.count for it in earlier if it.method and play.method not in (None, it.method))


def for_a_summon(reader: Plays, act: Act, agent: Thing | None, patients: list[Noun]) -> Play | None:
    """ "I Tribute it for Jinzo", "Gameciel Tributes over it", "banish two to summon it"."""
    clause, refs = reader.clause, reader.refs
    if act not in PAYMENTS:
        return None
    purpose = next(
        (each for each in clause.details if each.verb and each.verb.value == "summon" and each.lead == "to"),
        None,
    )
    noun = next(
        (each for each in (purpose.nouns if purpose else ()) if not each.prep and each.is_thing), None
    )
    noun = noun or next(
        (
            each
            for each in clause.nouns
            if each.prep in ("for", "into")
            and (
                each.aspect == "summon"
                or each.head in ("monster", "one")
                or (each.card and each.card.card.is_monster and not each.aspect)
            )
        ),
        None,
    )
    has_own_way = (
        agent is not None
        and agent.known is not None
        and act is Act.TRIBUTE
        and not (does(agent, act) or costs(agent, act))
        and agent.is_monster
    )
    is_its_effect = any(
        each.card and pays_with_itself(Thing(each.card), act) and does(Thing(each.card), Act.SUMMON)
        for each in patients
    )
    if (
        (noun is None and not has_own_way and not (purpose and act in (Act.TRIBUTE, Act.MATERIAL)))
        or (agent and not has_own_way)
        or (is_its_effect and purpose)
    ):
        return None
    if (
        noun
        and noun.card
        and act is not Act.MATERIAL
        and costs(Thing(noun.card), act)
        and not purpose
        and not noun.card.reading.procedures
        and (noun.card.card.level or 0) < 5
    ):
        return None
    place = clause.take_zone("from", "in")
    materials = []
    for each in patients:
        each.place = each.place or place
        materials.append(refs.bind(each, is_in_play, lambda thing: thing.is_monster))
    clause.rest = [each for each in clause.rest if each is not noun]
    clause.take("cause", "material"), clause.take_zone("to")
    method = clause.take("method") or (purpose.take("method") if purpose else None)
    if purpose:
        clause.details.remove(purpose)
        purpose.take_zone("from", "to", "on")
        clause.rest += [each for each in purpose.rest if each is not noun]
    thing = agent or (
        refs.bind(noun, seat=reader.seat)
        if noun
        else refs.new(Thing(seat=reader.seat, kind=CardKind.MONSTER))
    )
    if noun:
        _leave_with_its_giver(reader, noun, thing)
    how = (
        SummonMethod(method.value) if method else SummonMethod(noun.method) if noun and noun.method else None
    )
    is_tribute = act is Act.TRIBUTE and not (
        thing.known and (thing.known.reading.procedures or thing.known.card.lives_in_extra_deck)
    )
    for material in materials:
        refs.mention(material)
    how = how or (SummonMethod.TRIBUTE if is_tribute else None)
    if act in (Act.BANISH, Act.DISCARD, Act.SEND):
        return Summoning(thing, how or SummonMethod.SPECIAL, materials, paid_by=act, time=reader.time)
    return Summoning(thing, how, materials, time=reader.time)
