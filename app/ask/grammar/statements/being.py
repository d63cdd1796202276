"""How something is: "Jinzo is face-up", "my GY is empty", "I am at 1500 LP", and the same with no verb."""

from app.ask.grammar import states
from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import NotUnderstood, Noun
from app.ask.grammar.referents import Referents, zones_of
from app.ask.grammar.states import PLACES, applying, read_figure, read_having, read_zone, seats_of
from app.ask.grammar.traits import attribute, classify, describe, figures_in, measure
from app.ask.staging.abilities import stays_in_play, works_by_standing
from app.ask.story import ASKER, Act, Moving, Summoning, Thing
from app.effects.terms import Position, SummonMethod, Zone
from app.engine.situation import Seat


def read_being(refs: Referents, clause: Clause, default: Seat | None) -> None:
    subject = clause.subject
    if subject is None:
        _without_a_subject(refs, clause, default or ASKER)
    elif subject.head == "player":
        _player_is(refs, clause, subject)
    elif subject.head == "figure":
        for each in clause.subjects[:-1]:
            _figure_is(refs, Clause(), each)
        _figure_is(refs, clause, clause.subjects[-1])
    elif subject.head == "zone":
        rest = clause.rest
        for each in clause.subjects:
            each.owner = each.owner or subject.owner
            for seat in seats_of(refs, each) or [default or ASKER]:
                clause.rest = list(rest)
                _zone_is(refs, clause, each, seat)
    else:
        rest, negations = clause.rest, clause.negations
        for each in clause.subjects:
            clause.rest, clause.negations = list(rest), negations
            _thing_is(refs, clause, each)
    clause.subjects = []


def read_origin(refs: Referents, clause: Clause, thing: Thing) -> None:
    """How a monster that is on the field came there."""
    assert clause.verb
    method, origin = clause.take("method"), clause.take_zone("from")
    attribute(refs, thing, clause.verb, method.value if method else "")
    if origin and not thing.known and origin.zone != "hand":
        thing.summoned = SummonMethod.SYNCHRO if origin.zone == "extra" else SummonMethod.SPECIAL
    if place := clause.take_zone("on", "in", "to"):
        refs.locate(thing, place)


def _without_a_subject(refs: Referents, clause: Clause, seat: Seat) -> None:
    """It is about the card just named: "not flipped", "face-up", "in the GY"."""
    for noun in clause.take_nouns("at", "with", "on", test=lambda noun: noun.head == "figure"):
        if set(noun.figures) - {"lp"} or noun.stat not in ("", "lp"):
            clause.rest.append(noun)
        else:
            read_figure(refs, noun, [seat])
    is_of_a_card = any(clause.peek(sort) for sort in ("position", "state", "ability"))
    if is_of_a_card or any(noun.head in ("zone", "figure") for noun in clause.nouns):
        _thing_is(refs, clause, Noun(0, 0, head="it"))


def _player_is(refs: Referents, clause: Clause, player: Noun) -> None:
    """ "I am at 1500", "he is down to one card", "me 3 monsters"."""
    for noun in clause.take_nouns("", "at", "on", "with", "to", test=lambda noun: noun.head == "figure"):
        read_figure(refs, noun, seats_of(refs, player))
    is_copula = bool(clause.helpers)
    held = clause.take_nouns("at", "on", "with", "to", *([] if is_copula else [""]), test=_is_held)
    if held:
        for noun in held:
            noun.prep = ""
        read_having(refs, Clause(subjects=[player], rest=list(held)), refs.seat(player.owner))
    if clause.is_negated and not clause.rest:
        _neither(refs, player)
        clause.negations = 0


def _is_held(noun: Noun) -> bool:
    if noun.head == "zone":
        return bool(noun.traits) or "no" in noun.dets
    return noun.is_thing and (noun.count is not None or "no" in noun.dets or noun.place is not None)


def _neither(refs: Referents, player: Noun) -> None:
    """ "My partner has a monster, I don't"."""
    model = refs.last(lambda thing: thing.known is None)
    if model is None:
        raise NotUnderstood
    refs.close(refs.seat(player.owner), [Zone.MONSTER if model.is_monster else Zone.SPELL_TRAP])


def _zone_is(refs: Referents, clause: Clause, zone: Noun, seat: Seat) -> None:
    is_all = clause.take("det", "all") or clause.take_noun("", test=_is_just_all)
    if held := clause.take_nouns("", "at", "with"):
        for noun in held:
            noun.place, noun.prep = zone, ""
            noun.head = "some" if noun.head == "one" and not noun.traits else noun.head
            noun.dets.add("only")
        clause.take("det", "only"), clause.take("state", "filled")
        read_having(refs, Clause(rest=list(held)), seat)
        return
    zone.traits += filter(None, [clause.take("state")])
    zone.dets |= {"all"} if is_all else set()
    if clause.is_negated:
        states.read_some(refs, zone, seat)
        clause.negations = 0
    else:
        read_zone(refs, zone, seat)


def _is_just_all(noun: Noun) -> bool:
    return noun.head == "one" and noun.dets == {"all"}


def _figure_is(refs: Referents, clause: Clause, subject: Noun) -> None:
    told = clause.take_noun("", "at", "to", test=lambda noun: noun.head in ("figure", "one"))
    if told:
        subject.count = told.count if told.count is not None else next(iter(told.figures.values()), None)
    if {*subject.figures, subject.stat} <= {"lp", ""}:
        is_each = clause.take("det", "all", "both") or clause.take_noun("", test=_is_just_all)
        owner = Noun(0, 0, owner="both") if is_each else subject
        read_figure(refs, subject, seats_of(refs, owner) or [ASKER])
        return
    figures = figures_in(subject)
    if not figures:
        raise NotUnderstood
    thing = refs.bind(Noun(0, 0, head="it"), is_in_play)
    for stat, value in figures.items():
        measure(thing, stat, value)


def _thing_is(refs: Referents, clause: Clause, subject: Noun) -> None:
    _bind_to_those_counted(refs, subject)
    subject.place = subject.place or clause.take_zone(*PLACES)
    while trait := clause.take("position") or clause.take("state") or clause.take("ability"):
        subject.traits.append(trait)
    clause.take("prep", "in")
    if subject.card and not clause.is_negated and (live := clause.take("legal", "live")):
        subject.traits += [live.like("state", "up")] if works_by_standing(subject.card) else []
    others = clause.take_nouns("", "at", "with", "as", test=lambda noun: noun.head not in ("player", "zone"))
    if subject.count is None and len(others) == 1 and _is_a_count(others[0]):
        counted = others.pop()
        subject.count, subject.place = counted.count, subject.place or counted.place
    is_of_a_kind = subject.card is None and subject.head not in ("it", "") and not subject.dets & {"the"}
    is_of_the_deck = subject.place is not None and subject.place.zone == "deck" and subject.head == "some"
    if "no" in subject.dets and is_of_the_deck:
        refs.story.deck_size[refs.seat_of(subject) or ASKER] = 0
    elif "no" in subject.dets and subject.card:
        states.read_absence(refs, subject, None)
    elif "no" in subject.dets or (clause.is_negated and is_of_a_kind and not others and not subject.owner):
        is_of_the_field = subject.place is not None and subject.place.zone == "field"
        is_of_both = subject.place is not None and (is_of_the_field or subject.place.owner == "both")
        states.read_none(refs, subject, refs.seat_of(subject) or (None if is_of_both else ASKER))
    elif clause.is_negated:
        _denied(refs, subject, others)
    elif named := [each for each in others if each.card or ("all" in subject.dets and each.is_thing)]:
        _same_as(refs, subject, named, others)
    else:
        _described(refs, subject, others)
    clause.negations = 0


def _bind_to_those_counted(refs: Referents, subject: Noun) -> None:
    """ "Three monsters, all DARK", "one of which is Jinzo"."""
    if subject.head == "among":
        refs.bind(subject)
        subject.head, subject.count = "it", None
    elif subject.is_all_of_them:
        subject.thing = refs.last(lambda thing: thing in refs.just_told and thing.count > 1)


def _is_a_count(noun: Noun) -> bool:
    return noun.head == "one" and noun.count is not None and not noun.traits


def _described(refs: Referents, subject: Noun, others: list[Noun]) -> None:
    if subject.place and subject.place.zone == "deck" and subject.count and not subject.card:
        refs.story.deck_size[refs.seat(subject.place.owner) or ASKER] = subject.count
        return
    is_of_a_monster = any(each.head == "figure" for each in others)
    thing = refs.bind(subject, *([is_in_play] if is_of_a_monster else []))
    describe(refs, thing, subject)
    if thing.position is Position.SET and _was_summoned_face_up(refs, thing):
        thing.position = None
        refs.story.plays.append(Moving(thing, Act.SET, is_later=True))
    if "all" in subject.dets and thing.known is None and subject.place and subject.place.zone == "field":
        refs.close(refs.seat_of(subject), zones_of(subject, None))
    if "everything" in subject.dets:
        refs.close(thing.seat or ASKER, zones_of(Noun(0, 0), None))
    for other in others:
        if other.aimer:
            refs.aim_at(thing, other.aimer, refs.seat(other.owner))
            continue
        if other.head == "figure":
            other.figures, other.count = figures_in(other, stat=subject.stat), None
        thing.seat = refs.seat(other.owner) or thing.seat
        if thing.known is None and thing.is_monster and other.head in ("spell", "trap"):
            raise NotUnderstood  # No unnamed card on a board is both.
        classify(thing, other)
        describe(refs, thing, other)
        is_claimed = bool(other.owner) and thing.known is not None and stays_in_play(thing.known)
        thing.on_field |= is_claimed and not thing.is_placed and not refs.takes_part(thing)
        if "only" in other.dets:
            thing.on_field |= not thing.is_placed
            states.close_around(refs, thing, other)
    thing.on_field |= thing.known is None and thing.is_monster and not thing.is_placed and bool(subject.owner)
    is_counted = subject.count is not None and thing.known is None and subject.head != "one"
    if subject.card and subject.owner and "only" in subject.dets and thing.zone is not Zone.DECK:
        refs.close(thing.seat, [Zone.DECK])  # "my only Ash"
    elif is_counted or "only" in subject.dets:
        thing.on_field |= not thing.is_placed
        states.close_around(refs, thing, subject)
    applying(refs, thing, subject)


def _was_summoned_face_up(refs: Referents, thing: Thing) -> bool:
    summons = [each for each in refs.story.plays if isinstance(each, Summoning) and each.card is thing]
    return any(each.position is not Position.SET and each.method is not SummonMethod.FLIP for each in summons)


def _same_as(refs: Referents, subject: Noun, named: list[Noun], others: list[Noun]) -> None:
    """ "His only monster is Winda", "all I control is one Token", "it is a Man-Eater Bug"."""
    seat = refs.seat_of(subject)
    if len(others) == 1 and (unnamed := refs.still_unnamed(subject, named[0])):
        unnamed.known, named[0].thing = named[0].card, unnamed
        refs.bind(named[0])
        return
    is_spoken_of = any(each.known is named[0].card for each in refs.story.things)
    if subject.head == "it" and len(others) == 1 and named[0].owner and is_spoken_of:
        refs.bind(named[0])  # "it is my Necrovalley"
        return
    if subject.head == "it":
        raise NotUnderstood
    for noun in (each for each in others if each.is_thing):
        noun.place = noun.place or subject.place
        noun.traits += subject.traits
        thing = refs.bind(noun, seat=seat)
        thing.on_field = thing.on_field or not thing.is_placed
    if subject.dets & {"only", "all"}:
        refs.close(seat or ASKER, zones_of(subject, subject.place))
    elif subject.head in ("attacker", "defender"):
        attack = refs.attack()
        setattr(attack, "attacker" if subject.head == "attacker" else "target", named[0].thing)


def _denied(refs: Referents, subject: Noun, others: list[Noun]) -> None:
    """ "Jinzo is not on the field", "it is not face-up", "it is not the attacker"."""
    traits, place = subject.traits, subject.place
    said = [each for each in traits if each.start > subject.start and each.sort != "tag"]
    subject.traits, subject.place = [each for each in traits if each not in said], None
    thing = refs.bind(subject)
    values = {each.value for each in said}
    if others:
        if values or any(each.head not in ("attacker", "defender") for each in others):
            raise NotUnderstood
        refs.stand_aside(thing)
    elif values == {"face_up"} and said[0].word.startswith("face"):
        thing.position = Position.SET
    elif values == {"set"}:
        thing.position = Position.FACE_UP
    elif values in ({"attack"}, {"defense"}):
        thing.position = Position.DEFENSE if "attack" in values else Position.ATTACK
    elif values <= {"up", "applying", "face_up"} and (values or (place and place.zone == "field")):
        thing.is_absent = thing.position is not Position.SET
    elif place and not values and not thing.is_placed and not refs.takes_part(thing):
        thing.is_absent = True
    else:
        raise NotUnderstood
