"""Who has what: cards, zones and LP."""

from dataclasses import replace
from itertools import zip_longest

from app.ask.grammar.clauses import Clause
from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import ZONES, NotUnderstood, Noun
from app.ask.grammar.referents import Referents, zones_of
from app.ask.staging.abilities import works_by_standing
from app.ask.story import ASKER, OPPONENT, Thing, Time, Use, across
from app.cards.model import CardKind
from app.effects.terms import ON_FIELD, Position, Zone
from app.engine.situation import Seat

PLACES = ("in", "on", "at", "from")
_ZONE_SIZE = 5
_SORTS = ("attribute", "type", "tag", "archetype")


def seats_of(refs: Referents, noun: Noun | None) -> list[Seat]:
    if noun is None or not noun.owner:
        return []
    return refs.all_seats if noun.owner == "both" else [refs.seat(noun.owner) or ASKER]


def read_having(refs: Referents, clause: Clause, seat: Seat | None, *, beside: Noun | None = None) -> None:
    """ "I have two monsters and nothing in hand", "there is a Set card". `beside` is a card of the holder."""
    seat = seat or (refs.seat_beside(beside) if beside else None)
    only = clause.take("det", "only")
    is_the_only_holder = bool(only and seat and clause.subject and only.start < clause.subject.start)
    for noun in clause.nouns if is_the_only_holder and seat else ():
        refs.close(across(seat or ASKER), zones_of(noun, noun.place))
    is_only = (only is not None and not is_the_only_holder) or bool(
        clause.subject and "only" in clause.subject.dets
    )
    place = clause.take_zone(*PLACES)
    nouns = clause.take_nouns("", "to", "at", test=lambda noun: noun.head != "player")
    _share_a_place(nouns, place, clause)
    for noun in nouns:
        if noun.head == "figure" and clause.is_negated:
            raise NotUnderstood
        if noun.head == "figure":
            read_figure(refs, noun, seats_of(refs, clause.subject) or [seat or ASKER])
        elif noun.head == "zone":
            for each in _holders(refs, clause, noun, seat):
                read_zone(refs, noun, each, is_denied=clause.is_negated)
        else:
            noun.dets |= {"only"} if is_only else set()
            for each in _holders(refs, clause, noun, seat):
                _had(
                    refs,
                    clause,
                    replace(noun, thing=None) if noun.thing and each != noun.thing.seat else noun,
                    each,
                )
    clause.negations = 0


def _holders(refs: Referents, clause: Clause, noun: Noun, seat: Seat | None) -> list[Seat | None]:
    told = seats_of(refs, noun) or seats_of(refs, noun.place)
    is_both = clause.subject is not None and clause.subject.owner == "both"
    told = told or (seats_of(refs, clause.subject) if is_both else [])
    return [*told] if told else [seat]


def _share_a_place(nouns: list[Noun], place: Noun | None, clause: Clause) -> None:
    """In "a LIGHT and a DARK in my GY", both are there."""
    cards = [each for each in nouns if each.is_thing]
    if _is_said_with(clause, "hold", "is hold") and clause.subject and clause.subject.head == "player":
        place = place or Noun(0, 0, head="zone", zone="hand")
    for noun, following in reversed(list(zip_longest(cards, cards[1:]))):
        is_bare = not any(each.sort in ("position", "state", "verb") for each in noun.traits)
        is_alike = following is not None and bool(following.card) == bool(noun.card)
        is_listed = following is not None and is_bare and is_alike and "no" not in noun.dets | following.dets
        is_listed &= len(cards) == len(nouns)
        shared = following.place if following and is_listed and not _is_said_with(clause, "control") else None
        noun.place = noun.place or place or shared


def _is_said_with(clause: Clause, *words: str) -> bool:
    return clause.verb is not None and clause.verb.word.startswith(words)


def _had(refs: Referents, clause: Clause, noun: Noun, seat: Seat | None) -> None:
    place, story = noun.place, refs.story
    is_of_no_kind = all(each.sort == "position" or each.value == "set" for each in noun.traits)
    if noun.head == "one" and is_of_no_kind and (counted := refs.counted):
        noun.head = counted.head
        noun.traits += [each for each in counted.traits if each.sort in _SORTS]
        noun.place = place = place or (counted.place and replace(counted.place, owner=""))
    elif noun.head == "one" and not noun.traits and (model := refs.last(lambda thing: thing.known is None)):
        noun.head = model.kind.value if model.kind else "some"
        noun.place = place = place or _place_of(model)
    is_none = clause.is_negated or "no" in noun.dets or noun.count == 0
    refs.counted = noun if (is_none or noun.count) and noun.head != "card" and not noun.aspect else None
    if place and place.zone == "deck" and (is_none or noun.count) and noun.head in ("some", "one"):
        story.deck_size[seat or ASKER] = 0 if is_none else noun.count or 0
    elif is_none and noun.card:
        read_absence(refs, noun, seat)
    elif is_none:
        read_none(refs, noun, seat)
    elif noun.dets & {"fewer", "outnumbering"}:
        ahead = (seat or ASKER) if "outnumbering" in noun.dets else across(seat or ASKER)
        refs.leads.append((ahead, zones_of(noun, place)))
    elif noun.aspect == "summon" and noun.count:
        story.summons[seat or OPPONENT] = noun.count
    elif noun.aspect:
        refs.bind(noun)
    else:
        _held(refs, clause, noun, seat)


def _place_of(model: Thing) -> Noun | None:
    return Noun(0, 0, head="zone", zone=model.zone) if model.zone and model.zone not in ON_FIELD else None


def _held(refs: Referents, clause: Clause, noun: Noun, seat: Seat | None) -> None:
    thing = refs.bind(noun, seat=seat)
    controls = _is_said_with(clause, "control", "sit", "end")
    thing.on_field |= controls or (thing.known is None and not thing.is_placed)
    is_only = "only" in noun.dets
    if is_only and (controls or thing.position) and not noun.owner and not thing.is_monster:
        refs.close(seat or ASKER, zones_of(Noun(0, 0), noun.place))
    elif is_only or (noun.count is not None and thing.known is None):
        close_around(refs, thing, noun)
    if is_only and clause.subject and "only" in clause.subject.dets:
        refs.close(None, zones_of(noun, noun.place))
    applying(refs, thing, noun)


def close_around(refs: Referents, thing: Thing, noun: Noun) -> None:
    """Nothing else of its kind is where it is."""
    is_of_both_sides = "only" in noun.dets and not noun.owner and (not thing.seat or "the" in noun.dets)
    is_of_both_sides &= noun.place is not None and noun.place.zone == "field" and not noun.place.owner
    refs.close(None if is_of_both_sides else thing.seat or ASKER, zones_of(noun, noun.place))


def read_absence(refs: Referents, noun: Noun, seat: Seat | None) -> None:
    """Of a named card. If it is not in the Deck, no unlisted card there may turn out to be it."""
    thing = refs.bind(noun, seat=seat)
    thing.is_absent = True
    if thing.zone is Zone.DECK:
        refs.close(thing.seat or ASKER, [Zone.DECK])


def read_none(refs: Referents, noun: Noun, seat: Seat | None) -> None:
    """ "No monsters". Of a narrower kind, such as "no Wyrms", none is made up either."""
    noun.asides.clear()
    refs.close(seat, zones_of(noun, noun.place))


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
    if figure is None and noun.stat == "lp" and noun.dets <= {"many", "all"}:
        return  # "plenty of LP"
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
    elif "empty" in states and is_none:
        read_some(refs, zone, seat or ASKER)
    elif "empty" in states or is_none:
        refs.close(seat or ASKER, zones)
        if zones == (Zone.DECK,):
            refs.story.deck_size[seat or ASKER] = 0
    elif "filled" in states or "all" in zone.dets:
        fill(refs, seat or OPPONENT, zones[0], zone.count or (_ZONE_SIZE if is_slot or seat == ASKER else 3))
    else:
        raise NotUnderstood


def read_some(refs: Referents, zone: Noun, seat: Seat) -> None:
    """ "My hand is not empty"; of one that is not full there is nothing to say."""
    states = {each.value for each in zone.traits}
    if states == {"empty"}:
        refs.story.things.append(Thing(seat=seat, zone=ZONES[zone.zone]))
    elif not ("filled" in states or "all" in zone.dets):
        raise NotUnderstood


def fill(refs: Referents, seat: Seat, zone: Zone, count: int) -> None:
    if count:
        kind = CardKind.MONSTER if zone is Zone.MONSTER else None
        refs.story.things.append(Thing(seat=seat, kind=kind, zone=zone, count=count))
        refs.close(seat, [zone])
