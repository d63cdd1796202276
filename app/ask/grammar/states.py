"""Clauses that say how things stand: who has what, where it is, and the figures."""

from app.ask.grammar.clauses import Clause
from app.ask.grammar.phrases import ZONES, Noun
from app.ask.grammar.referents import NotUnderstood, Referents, is_in_play, zones_of
from app.ask.staging.abilities import works_by_standing
from app.ask.story import ASKER, OPPONENT, Thing, Time, Use
from app.cards.model import CardKind
from app.effects.terms import Position, Zone
from app.engine.situation import Seat

_PLACES = ("in", "on", "at", "from")
_ZONE_SIZE = 5


def seats_of(refs: Referents, noun: Noun | None) -> list[Seat]:
    if noun is None or not noun.owner:
        return []
    return [ASKER, OPPONENT] if noun.owner == "both" else [refs.seat(noun.owner) or ASKER]


def read_having(refs: Referents, clause: Clause, seat: Seat | None, *, controls: bool = False) -> None:
    """ "I have two monsters and nothing in hand", "there is a Set card"."""
    is_only = clause.take("det", "only") is not None or bool(clause.subject and "only" in clause.subject.dets)
    place = clause.take_zone(*_PLACES)
    for noun in clause.take_nouns("", "to", "at", test=lambda noun: noun.head != "player"):
        if noun.head == "figure":
            read_figure(refs, noun, seats_of(refs, clause.subject) or [seat or ASKER])
        elif noun.head == "zone":
            read_zone(refs, noun, refs.seat(noun.owner) or seat, is_denied=clause.is_negated)
        else:
            noun.place = noun.place or place
            _had(refs, clause, noun, seat, controls=controls, is_only=is_only)
    clause.negations = 0


def _had(
    refs: Referents, clause: Clause, noun: Noun, seat: Seat | None, *, controls: bool, is_only: bool
) -> None:
    place = noun.place
    seat = refs.seat(noun.owner) or (place and refs.seat(place.owner)) or seat
    is_none = clause.is_negated or "no" in noun.dets or noun.count == 0
    if noun.head == "one" and not noun.traits and (model := refs.last(lambda thing: thing.known is None)):
        noun.head = model.kind.value if model.kind else "some"
    if place and place.zone == "deck" and noun.count is not None and not noun.card:
        refs.story.deck_size[seat or ASKER] = noun.count
        return
    if is_none and noun.card:
        refs.bind(noun, seat=seat).is_absent = True
        return
    if is_none:
        refs.close(seat, zones_of(noun, place))
        return
    if noun.aspect == "summon" and noun.count:
        refs.story.summons[seat or OPPONENT] = noun.count
        return
    if noun.aspect:
        refs.bind(noun)
        return
    thing = refs.bind(noun, seat=seat)
    if controls or (thing.known is None and not thing.is_placed):
        thing.on_field = True
    is_counted = noun.count is not None and thing.known is None
    if is_counted or is_only or "only" in noun.dets:
        is_everything = (
            (is_only or "only" in noun.dets) and controls and not noun.owner and not thing.is_monster
        )
        refs.close(seat or ASKER, zones_of(Noun(0, 0) if is_everything else noun, place))
    if is_only and clause.subject and "only" in clause.subject.dets:
        refs.close(None, zones_of(noun, place))
    applying(refs, thing, noun)


def applying(refs: Referents, thing: Thing, noun: Noun | None = None) -> None:
    """A card that is "up" or "active" but does nothing by standing there was used earlier this turn."""
    known = thing.known
    is_said = noun is None or any(
        each.value in ("up", "applying") or each.word == "active" for each in noun.traits
    )
    if known is None or not is_said or refs.story.uses_of(thing) or thing.position is Position.SET:
        return
    is_lingering = noun is None or not known.card.is_monster or not is_in_play(Thing(known))
    is_lingering |= noun is not None and any(each.value == "applying" for each in noun.traits)
    if works_by_standing(known) or not is_lingering:
        thing.on_field = thing.on_field or thing.zone is None
        return
    thing.on_field, thing.position = False, None
    refs.story.plays.insert(0, Use(thing, time=Time(is_earlier=True), hint=thing.hint))


def read_figure(refs: Referents, noun: Noun, seats: list[Seat]) -> None:
    figure = noun.figures.get("lp", noun.count)
    if figure is None or noun.stat not in ("", "lp") or set(noun.figures) - {"lp"}:
        raise NotUnderstood
    refs.story.lp |= dict.fromkeys(seats, figure)


def read_zone(refs: Referents, zone: Noun, seat: Seat | None, *, is_denied: bool = False) -> None:
    """ "An empty board", "no hand", "a full field", "no free zones"."""
    states = {each.value for each in zone.traits}
    zones = (Zone.MONSTER, Zone.SPELL_TRAP) if zone.zone == "field" else (ZONES[zone.zone],)
    is_none = is_denied or "no" in zone.dets
    is_slot = zone.zone in ("monster", "spell_trap")
    if states & {"free", "empty"} and is_slot:
        fill(
            refs, seat or ASKER, zones[0], _ZONE_SIZE if is_none else _ZONE_SIZE - (zone.count or _ZONE_SIZE)
        )
    elif "empty" in states or is_none:
        refs.close(seat or ASKER, zones)
    elif "filled" in states or "all" in zone.dets:
        fill(refs, seat or OPPONENT, zones[0], zone.count or (_ZONE_SIZE if is_slot or seat == ASKER else 3))
    else:
        raise NotUnderstood


def fill(refs: Referents, seat: Seat, zone: Zone, count: int) -> None:
    if count:
        kind = CardKind.MONSTER if zone is Zone.MONSTER else None
        refs.story.things.append(Thing(seat=seat, kind=kind, zone=zone, count=count))
        refs.close(seat, [zone])


def read_being(refs: Referents, clause: Clause, default: Seat | None) -> None:
    """ "Jinzo is face-up", "my GY is empty", "I am at 1500 LP", and the same with no verb."""
    subject = clause.subject
    if subject is None:
        for noun in clause.take_nouns("at", "with", "on", test=lambda noun: noun.head == "figure"):
            read_figure(refs, noun, [default or ASKER])
        _restated(refs, clause)
    elif subject.head == "player":
        for noun in clause.take_nouns("", "at", "on", "with", "to", test=lambda noun: noun.head == "figure"):
            read_figure(refs, noun, seats_of(refs, subject))
        if clause.is_negated and not clause.rest:
            _neither(refs, subject)
            clause.negations = 0
    elif subject.head == "figure":
        _figure_is(refs, clause, subject)
    elif subject.head == "zone" and (
        held := clause.take_noun("", test=lambda noun: noun.is_thing and noun.dets != {"all"})
    ):
        held.place, held.head = subject, "some" if held.head == "one" and not held.traits else held.head
        held.dets.add("only")
        read_having(refs, Clause(rest=[held]), refs.seat(subject.owner) or ASKER)
    elif subject.head == "zone":
        subject.traits += filter(None, [clause.take("state")])
        subject.dets |= (
            {"all"} if clause.take("det", "all") or clause.take_noun("", test=_is_just_all) else set()
        )
        read_zone(refs, subject, refs.seat(subject.owner) or default or ASKER)
    else:
        for each in clause.subjects:
            _thing_is(refs, clause, each, is_last=each is clause.subjects[-1])
    clause.subjects = []


def _is_just_all(noun: Noun) -> bool:
    return noun.head == "one" and noun.dets == {"all"}


def _neither(refs: Referents, player: Noun) -> None:
    """ "My partner has a monster, I don't"."""
    model = refs.last(lambda thing: thing.known is None)
    if model is None:
        raise NotUnderstood
    refs.close(refs.seat(player.owner), [Zone.MONSTER if model.is_monster else Zone.SPELL_TRAP])


def _restated(refs: Referents, clause: Clause) -> None:
    """A remark with no subject is about the card just named: "not flipped", "face-up"."""
    has_trait = (
        clause.peek("position") or clause.peek("state") or any(noun.head == "zone" for noun in clause.nouns)
    )
    if has_trait:
        _thing_is(refs, clause, Noun(0, 0, head="it"), is_last=True)


def _figure_is(refs: Referents, clause: Clause, subject: Noun) -> None:
    told = clause.take_noun("", "at", test=lambda noun: noun.head in ("figure", "one"))
    figure = (
        (told.count if told.count is not None else next(iter(told.figures.values()), None))
        if told
        else subject.count
    )
    if subject.figures and "lp" not in subject.figures:
        thing = refs.bind(Noun(0, 0, head="it"), is_in_play)
        for stat, value in subject.figures.items():
            refs.measure(thing, stat, value)
    elif subject.stat in ("lp", ""):
        subject.count = figure
        read_figure(refs, subject, seats_of(refs, subject) or [ASKER])
    elif figure is not None:
        refs.measure(refs.bind(Noun(0, 0, head="it"), is_in_play), subject.stat, figure)
    else:
        raise NotUnderstood


def _thing_is(refs: Referents, clause: Clause, subject: Noun, *, is_last: bool) -> None:
    before = list(clause.rest)
    place = clause.take_zone(*_PLACES)
    subject.place = subject.place or place
    while trait := clause.take("position") or clause.take("state"):
        subject.traits.append(trait)
    clause.take("prep", "in")
    others = clause.take_nouns("", "at", "with", test=lambda noun: noun.head != "player")
    if subject.count is None and len(others) == 1 and others[0].head == "one" and not others[0].traits:
        counted = others.pop()
        subject.count, subject.place = counted.count, subject.place or counted.place
    if "no" in subject.dets or (
        clause.is_negated and subject.card is None and subject.head not in ("it", "")
    ):
        refs.close(
            refs.seat(subject.owner) or (subject.place and refs.seat(subject.place.owner)) or ASKER,
            zones_of(subject, subject.place),
        )
    elif clause.is_negated:
        _denied(refs, subject)
    elif named := [each for each in others if each.card or ("all" in subject.dets and each.is_thing)]:
        _same_as(refs, subject, named)
    else:
        _described(refs, subject, others)
    clause.negations = clause.negations if not is_last else 0
    clause.rest = clause.rest if is_last else before


def _described(refs: Referents, subject: Noun, others: list[Noun]) -> None:
    if subject.place and subject.place.zone == "deck" and subject.count and not subject.card:
        refs.story.deck_size[refs.seat(subject.place.owner) or ASKER] = subject.count
        return
    thing = refs.bind(subject, *((is_in_play,) if others else ()))
    refs.describe(thing, subject)
    for other in others:
        if other.head == "figure" and other.count is not None:
            other.figures[subject.stat or "atk"], other.count = other.count, None
        if "only" in other.dets:
            refs.close(refs.seat(other.owner) or thing.seat or ASKER, zones_of(other, other.place))
        thing.seat = refs.seat(other.owner) or thing.seat
        refs.describe(thing, other)
    thing.on_field |= thing.known is None and thing.is_monster and not thing.is_placed and bool(subject.owner)
    is_counted = subject.count is not None and thing.known is None and subject.head != "one"
    if is_counted or "only" in subject.dets:
        refs.close(thing.seat or ASKER, zones_of(subject, subject.place))
    applying(refs, thing, subject)


def _same_as(refs: Referents, subject: Noun, named: list[Noun]) -> None:
    """ "His only monster is Winda", "all I control is one Token"."""
    if subject.head == "it":
        raise NotUnderstood
    seat = refs.seat(subject.owner)
    for noun in named:
        noun.place = noun.place or subject.place
        noun.traits += subject.traits
        thing = refs.bind(noun, seat=seat)
        thing.on_field = thing.on_field or not thing.is_placed
    if subject.dets & {"only", "all"}:
        refs.close(seat or ASKER, zones_of(subject, subject.place))
    elif subject.head in ("attacker", "defender"):
        attack = refs.attack()
        setattr(attack, "attacker" if subject.head == "attacker" else "target", named[0].thing)


def _denied(refs: Referents, subject: Noun) -> None:
    """ "Jinzo is not on the field", "it is not face-up"."""
    traits, place = subject.traits, subject.place
    subject.traits, subject.place = [], None
    thing = refs.bind(subject)
    values = {each.value for each in traits}
    if values == {"face_up"} and traits[0].word.startswith("face"):
        thing.position = Position.SET
    elif values == {"set"}:
        thing.position = Position.FACE_UP
    elif values <= {"up", "applying", "face_up"} and (values or (place and place.zone == "field")):
        thing.is_absent = thing.position is not Position.SET
    else:
        raise NotUnderstood
