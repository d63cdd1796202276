"""An event as a sentence tells it, and the triggers that it comes to."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import Any

from msgspec.structs import replace

from app.effects.happening import Cause, Happening
from app.effects.history import Done
from app.effects.selection import THIS_CARD, CardFilter, Mark, Past, Ref
from app.effects.terms import EVERYWHERE, ON_FIELD, Party, Period, SummonMethod, Zone
from app.effects.trigger import Trigger
from app.reader.grammar.values import Details, detailed
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both, marked, members, none_of
from app.reader.nouns.pronouns import Unbound

BY_BATTLE = frozenset({Cause.BATTLE})
BY_EFFECT = frozenset({Cause.EFFECT})
ATTACKING = marked(Mark.ATTACKING)
ATTACKED = marked(Mark.BEING_ATTACKED)
MOVES = frozenset({
    Happening.DESTROYED, Happening.SENT_TO_GY, Happening.BANISHED, Happening.TRIBUTED, Happening.DISCARDED,
    Happening.LEAVES, Happening.ADDED_TO_HAND, Happening.RETURNED_TO_DECK, Happening.USED_AS_MATERIAL,
})  # fmt: skip
BATTLE_DAMAGE = frozenset({Happening.BATTLE_DAMAGE, Happening.WOULD_TAKE_BATTLE_DAMAGE})
DAMAGE = BATTLE_DAMAGE | {Happening.EFFECT_DAMAGE}
ATTACKS = frozenset({Happening.BATTLES, Happening.ATTACK_DECLARED, Happening.TARGETED_FOR_ATTACK})
_SUMMONS = frozenset({Happening.SUMMONED, Happening.WOULD_BE_SUMMONED})
_HAVE_PLACES = MOVES | _SUMMONS | {Happening.SET, Happening.OTHER, Happening.DRAWN, Happening.CONTROL_CHANGED}
_THEIRS = marked(Mark.OWNED_BY_OPPONENT)
_ARRIVALS = {
    Zone.GRAVEYARD: Happening.SENT_TO_GY,
    Zone.HAND: Happening.ADDED_TO_HAND,
    Zone.DECK: Happening.RETURNED_TO_DECK,
    Zone.EXTRA: Happening.RETURNED_TO_DECK,
}


class Role(Enum):
    """What the sentence's own subject is to the event."""

    SUBJECT = auto()
    OTHER = auto()
    CAUSE = auto()  # a card that destroys or sends; a player that does
    PARTY = auto()  # the player who draws, summons or takes damage
    HOLDER = auto()  # the player whose card it is


class Incident(Trigger, frozen=True):
    role: Role = Role.SUBJECT
    agent: CardFilter | None = None  # the sentence's subject, or what is known of it so far
    past: bool = False
    denied: bool = False
    period: Period | None = None
    is_move: bool = False  # "sent", "returned": the destination tells the happening
    may_be_a_state: bool = False  # "is equipped with"
    at_once: bool = False
    this_way: bool = False
    origin: CardFilter | None = None
    destination: CardFilter | None = None
    rival: CardFilter | None = None  # the monster that it battles, or whose attack it is
    involving: CardFilter | None = None  # a monster on either side of the battle
    using: Past | None = None


Incidents = tuple[Incident, ...]
Manner = tuple[Details, ...]  # alternatives: "by battle or card effect"
_ADD_UP = ("subject", "agent", "rival")


def also(first: CardFilter | None, second: CardFilter | None) -> CardFilter | None:
    return both(first, second) if first and second else first or second


def _suits(incident: Incident, name: str, value: Any) -> bool:
    happening = incident.happening
    match name:
        case "origin" | "destination":
            return happening in _HAVE_PLACES
        case "using":
            return happening in _SUMMONS
        case "rival" | "involving" | "direct":
            return happening in MOVES | DAMAGE | ATTACKS or happening is Happening.FLIPPED
        case "ends_face_up":
            return happening in _HAVE_PLACES
        case "causes" if happening in _SUMMONS:
            return Cause.MATERIAL not in value
        case "normal_draw":
            return happening in (Happening.DRAWN, Happening.ADDED_TO_HAND)
        case "causes" if happening in DAMAGE:
            return bool(value & (BY_BATTLE if happening in BATTLE_DAMAGE else BY_EFFECT))
        case "causes":
            return happening not in ATTACKS or value == BY_BATTLE
        case "subject":
            return happening not in DAMAGE | ATTACKS
    return True


def _told(incident: Incident, stated: Details) -> Incident | None:
    if not all(_suits(incident, name, value) for name, value in stated):
        return None
    for name, value in stated:
        if name in _ADD_UP:
            incident = replace(incident, **{name: also(getattr(incident, name), value)})
    return detailed(incident, tuple(pair for pair in stated if pair[0] not in _ADD_UP))


def in_manner(incidents: Incidents, manner: Manner) -> Incidents | None:
    """Of "battle or effect damage", a cause may suit one alone; otherwise each must suit every event."""
    found = [[_told(incident, stated) for incident in incidents] for stated in manner]
    suffices = any if all(each.happening in DAMAGE for each in incidents) else all
    return tuple(each for row in found for each in row if each) if all(map(suffices, found)) else None


def resolved(incidents: Incidents) -> Incidents | None:
    """With every word put in the fields of a trigger. Only the tense is still an incident's own."""
    found: list[Incident] = []
    for incident in incidents:
        moves = _by_destination(incident)
        if not moves:
            return None
        forms = (form for move in moves for form in _forms(_located(_cast(_this_way(move)))))
        found += (each for form in forms for each in _apart(form))
    return _pooled(_marked_unseen(each) for each in found)


def as_trigger(incident: Incident) -> Trigger:
    return Trigger(**{name: getattr(incident, name) for name in Trigger.__struct_fields__})


def _by_destination(incident: Incident) -> list[Incident]:
    there = incident.destination
    if not incident.is_move:
        return [incident]
    if there is None or not there.zones & _ARRIVALS.keys() or there.zones & ON_FIELD:
        return []
    arrivals = {zone: _ARRIVALS.get(zone, Happening.BANISHED) for zone in there.zones}
    return [
        replace(incident, happening=happening, destination=replace(there, zones=zones), is_move=False)
        for happening in sorted(set(arrivals.values()))
        if (zones := frozenset(zone for zone in arrivals if arrivals[zone] is happening))
    ]


def _this_way(incident: Incident) -> Incident:
    if not incident.this_way:
        return incident
    if incident.happening is Happening.SUMMONED:
        came = CardFilter(history=(Past(Done.SUMMONED, this_way=True),))
        return replace(incident, subject=also(incident.subject, came), may_be_a_state=True)
    return (
        replace(incident, unseen=True)
        if incident.happening in DAMAGE
        else replace(incident, by_card=THIS_CARD)
    )


def _cast(incident: Incident) -> Incident:
    """Put the sentence's subject, and the other monster of a battle, in their fields."""
    agent, rival, happening = incident.agent, incident.rival, incident.happening
    cast = replace(incident, agent=None, rival=None, role=Role.SUBJECT)
    if incident.role is Role.CAUSE and agent and incident.causes == BY_BATTLE:
        loser = rival if isinstance(incident.subject, Unbound) and rival else incident.subject
        if rival and Mark.ATTACKING in rival.marks:  # "by its attack"
            agent = both(agent, ATTACKING)
        loser = also(loser, incident.origin)
        won = Happening.DESTROYS_BY_BATTLE
        return replace(cast, happening=won, subject=agent, other=loser, causes=frozenset(), origin=None)
    if agent and (incident.role is Role.CAUSE or happening is Happening.EFFECT_DAMAGE):
        return replace(cast, by_card=agent)
    if happening in BATTLE_DAMAGE and agent is None:
        return replace(cast, subject=rival or incident.by_card, by_card=None)
    if happening in ATTACKS and incident.by_card:
        if happening is Happening.ATTACK_DECLARED:
            agent = also(agent, incident.by_card)
        else:
            rival = incident.by_card
        cast = replace(cast, by_card=None)
    if agent and agent.ref is Ref.THIS and incident.causes and _bars_names(incident.subject):
        return replace(cast, subject=agent, by_card=also(incident.by_card, incident.subject))
    if incident.role is Role.OTHER:
        return replace(cast, other=also(agent, incident.other))
    return replace(cast, subject=also(agent, incident.subject), other=also(incident.other, rival))


def _bars_names(cards: CardFilter | None) -> bool:
    """This card has but one name, so an exception by name is of the cause."""
    return cards is not None and bool(cards.none_of) and all(each.names for each in cards.none_of)


def _whose(place: CardFilter, cards: CardFilter, *, is_there: bool) -> CardFilter:
    """A GY, hand or Deck holds only its owner's cards, whoever controlled them on the field."""
    if place.party not in (Party.YOU, Party.OPPONENT) or (cards.ref is Ref.THIS and place.party is Party.YOU):
        return both(cards, replace(place, zones=frozenset(), party=Party.ANY))
    if is_there:
        return both(cards, replace(place, zones=frozenset()))
    return both(cards, _THEIRS if place.party is Party.OPPONENT else none_of(_THEIRS))


def _located(incident: Incident) -> Incident:
    happening, origin, destination = incident.happening, incident.origin, incident.destination
    side = "other" if happening is Happening.DESTROYS_BY_BATTLE else "subject"
    cards: CardFilter | None = getattr(incident, side)
    origins, ends_in = incident.origins, incident.ends_in
    if cards and cards.party is Party.OWNER:
        cards = replace(cards, party=Party.YOU)
    if cards and happening in MOVES | _SUMMONS and cards.zones:
        is_plain = cards.zones == EVERYWHERE or (happening in _SUMMONS and Zone.MONSTER in cards.zones)
        origins, cards = origins if is_plain else origins or cards.zones, replace(cards, zones=frozenset())
    if origin:
        origin = replace(origin, party=Party.YOU) if origin.party is Party.OWNER else origin
        origins = origins if origin.zones == EVERYWHERE else origins & origin.zones or origin.zones
        cards = _whose(origin, cards or ANY_CARD, is_there=happening not in _SUMMONS)
    if destination:
        stays_theirs = destination.zones <= ON_FIELD or bool(origins and origins.isdisjoint(ON_FIELD))
        cards = _whose(replace(destination, face_up=None), cards or ANY_CARD, is_there=stays_theirs)
        is_implied = happening in _SUMMONS or _ARRIVALS.get(min(destination.zones)) is happening
        ends_in = (
            frozenset() if is_implied and happening is not Happening.RETURNED_TO_DECK else destination.zones
        )
    if happening is Happening.DISCARDED:
        origins = frozenset({Zone.HAND})
    return replace(incident, origins=origins, ends_in=ends_in, origin=None, destination=None, **{side: cards})


def _forms(incident: Incident) -> list[Incident]:
    if incident.happening in DAMAGE:
        incident = replace(incident, causes=frozenset())
    if named := incident.involving:
        plain = replace(incident, involving=None)
        return [
            replace(plain, subject=also(plain.subject, named)),
            replace(plain, other=also(plain.other, named)),
        ]
    if incident.happening is Happening.POSITION_CHANGED and (cards := incident.subject):
        before = CardFilter(positions=cards.positions, face_up=cards.face_up)
        after = also(replace(cards, positions=frozenset(), face_up=None), incident.other)
        before = both(before, incident.before or ANY_CARD)
        return [replace(incident, subject=after, other=None, before=None if before == ANY_CARD else before)]
    return _summons(incident) if incident.happening in _SUMMONS else [incident]


def _summons(incident: Incident) -> list[Incident]:
    using, made = incident.using, incident.subject
    spent = members(using.using) if using and using.using else ()
    if this := next((each for each in spent if each.ref is Ref.THIS), None):
        made = also(made, CardFilter(history=(using,))) if using and len(spent) > 1 else made
        made = None if made == MONSTERS else made
        used = replace(incident, happening=Happening.USED_AS_MATERIAL, subject=this, by_card=made)
        return [replace(used, using=None, party=Party.ANY)]
    if using:
        incident = replace(incident, using=None, subject=also(made, CardFilter(history=(using,))))
    # In "Normal Summoned or Special Summoned from the GY" the origin is the Special Summon's alone.
    plain = incident.methods & {SummonMethod.NORMAL, SummonMethod.FLIP}
    is_special = incident.causes or (incident.origins and Zone.HAND not in incident.origins)
    if not plain or plain == incident.methods or not is_special:
        return [incident]
    unqualified = replace(incident, origins=frozenset(), causes=frozenset(), by=Party.ANY, by_card=None)
    return [replace(unqualified, methods=plain), replace(incident, methods=incident.methods - plain)]


def _apart(incident: Incident) -> Iterator[Incident]:
    """What happens to this card has other rules, and another place, than what happens to another."""
    cards = incident.subject
    if cards and any(choice.ref is Ref.THIS for choice in cards.any_of):
        choices = sorted(members(cards), key=lambda choice: choice.ref is not Ref.THIS)
        yield from (replace(incident, subject=choice, least=1) for choice in choices)
    else:
        yield incident


def _marked_unseen(incident: Incident) -> Incident:
    is_hidden = (
        incident.least > 1
        or incident.most_damage is not None
        or incident.ends_face_up is False
        or incident.normal_draw is not None
        or bool(incident.except_by or incident.except_as or incident.activation)
    )
    return replace(incident, unseen=True) if is_hidden else incident


def _pooled(incidents: Iterable[Incident]) -> Incidents:
    """ "By battle or card effect" is one trigger, where the two differ in nothing else."""
    kept: list[Incident] = []
    for each in incidents:
        last = kept[-1] if kept else None
        if last and last.causes and each.causes and replace(last, causes=each.causes) == each:
            kept[-1] = replace(last, causes=last.causes | each.causes)
        elif each not in kept:
            kept.append(each)
    return tuple(kept)
