"""Whether something that happened is what a trigger describes."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.effects.happening import Cause, Happening
from app.effects.selection import CardFilter, Mark, Ref
from app.effects.terms import ON_FIELD, Party, Position, SummonMethod, Zone
from app.effects.trigger import Trigger
from app.engine.duel.cards import is_same
from app.engine.duel.looks import is_still_a_trap
from app.engine.duel.numbers import Number, is_between
from app.engine.duel.records import Occurrence
from app.engine.duel.truth import Truth, all_of, both, opposite
from app.engine.queries import activations, matching, pools
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

_ANY_CARD = CardFilter()
_NAMING = ("kinds", "names", "archetypes", "types", "attributes")
_PUBLIC = (Zone.GRAVEYARD, Zone.BANISHED)
_ARRIVALS = (Happening.SENT_TO_GY, Happening.BANISHED)


def fits(trigger: Trigger, occurrence: Occurrence, stand: Standpoint) -> Truth:
    """One that lacks the trigger's happening only may have been such an event."""
    return all_of(_tests(trigger, occurrence, stand))


def _side_fits(
    wanted: CardFilter | None, card: Placed | None, stand: Standpoint, *, left: bool = False
) -> Truth:
    """A battler is described as it was in the battle. A card that has `left` is seen even if it was Set."""
    if wanted is None or card is None:
        return wanted is None
    if wanted.ref is Ref.EQUIPPED and stand.card.zone is Zone.GRAVEYARD:
        gone = (each.card for each in stand.state.answerable if each.card and each.card.id == stand.card.id)
        return any(equip.equipped_to == card.id for equip in gone)
    if attack := stand.state.attack:
        if wanted.marks:
            roles = {Mark.ATTACKING: attack.attacker, Mark.BEING_ATTACKED: attack.target}
            needed = (battler for mark, battler in roles.items() if mark in wanted.marks)
            if any(not battler or battler.id != card.id for battler in needed):
                return False
            wanted = replace(wanted, marks=wanted.marks.difference(roles))
        if wanted.face_up is False and attack.flipped and attack.target and attack.target.id == card.id:
            card, left = replace(card, position=Position.SET), True
    if card.zone is Zone.MONSTER and stand.state.current(card) is None:
        stand = stand.on_the_field(card)[1]
    return matching.fits(wanted, card, stand, anywhere=True, peek=left or card.zone not in ON_FIELD)


def _arrives_as(wanted: CardFilter, card: Placed, occurrence: Occurrence, stand: Standpoint) -> Truth:
    """Whether it is still such a card where it ended up. Nobody can tell of one that is face-down there."""
    traits = CardFilter(**{name: getattr(wanted, name) for name in _NAMING})
    now = stand.state.cards.get(card.id, card)
    if traits == _ANY_CARD or occurrence.destination not in _PUBLIC or card.known is None:
        return True
    if now.life != card.life + 1:
        now = replace(card, zone=occurrence.destination, position=Position.FACE_UP, life=card.life + 1)
    return now.position is not Position.SET and matching.fits(traits, now, stand)


def _subject_fits(trigger: Trigger, occurrence: Occurrence, stand: Standpoint) -> Truth:
    """A card that leaves is described as it was. Where the text says where it goes, it must fit there too."""
    wanted, card = trigger.subject, occurrence.card
    left = occurrence.destination not in (None, *ON_FIELD)
    if trigger.happening is Happening.DESTROYS_BY_BATTLE:
        beaten, other = trigger.other, occurrence.other
        arrives = not (trigger.ends_in and beaten and other) or _arrives_as(beaten, other, occurrence, stand)
        return both(arrives, _side_fits(wanted, card, stand, left=left))
    names_its_end = left and (trigger.happening in _ARRIVALS or trigger.ends_in)
    if wanted is None or card is None or wanted.ref or not names_its_end:
        was_on_field = wanted and not wanted.ref and card and card.zone is Zone.MONSTER
        if was_on_field and trigger.happening is Happening.DESTROYED and wanted and wanted.party is Party.YOU:
            left = False  # a Set monster was not seen to be one of that kind
        return _side_fits(wanted, card, stand, left=left)
    arrives = _arrives_as(wanted, card, occurrence, stand)
    speaks_of_before = trigger.origins or wanted.face_up or trigger.happening not in _ARRIVALS
    if card.known and occurrence.destination in _PUBLIC and not speaks_of_before:
        wanted = replace(wanted, **dict.fromkeys(_NAMING, frozenset()))
    return arrives is not False and both(arrives, _side_fits(wanted, card, stand, left=left))


def _method_fits(wanted: frozenset[SummonMethod], method: SummonMethod | None) -> Truth:
    return None if method is None else method in wanted or method.broadly in wanted


def _tests(trigger: Trigger, occurrence: Occurrence, stand: Standpoint) -> Iterator[Truth]:
    card = occurrence.card
    if trigger.happening not in occurrence.happenings:
        yield None
        if card is None:
            return
    yield _subject_fits(trigger, occurrence, stand)
    other = trigger.other
    if other and trigger.is_about_itself and trigger.happening is Happening.DESTROYS_BY_BATTLE:
        other = replace(other, party=Party.ANY)  # it was the opponent's, whoever has this card by now
    yield _side_fits(other, occurrence.other, stand)
    if trigger.party is not Party.ANY and (seat := occurrence.seat or (card and card.seat)):
        yield stand.on_side(trigger.party, seat)
    origins = trigger.origins or (ON_FIELD if trigger.happening is Happening.LEAVES else None)
    if origins and (occurrence.origin or occurrence.destination):
        as_trap = (
            card
            and trigger.subject
            and is_still_a_trap(card)
            and pools.lies_in(origins, trigger.subject, card)
        )
        was_there = occurrence.origin in origins or (occurrence.origin is Zone.MONSTER and bool(as_trap))
        yield None if occurrence.origin is None else was_there
    if trigger.happening is Happening.LINK_RESOLVED and trigger.origins:  # "a Trap Card is activated"
        yield occurrence.origin is not None
    if trigger.ends_in and occurrence.destination is not None:
        yield occurrence.destination in trigger.ends_in
    if trigger.causes:
        yield None if occurrence.cause is None else occurrence.cause in trigger.causes
    if trigger.by is not Party.ANY:
        yield None if occurrence.by_seat is None else stand.on_side(trigger.by, occurrence.by_seat)
    if trigger.by_card is not None:
        unknown = occurrence.by_card is None and occurrence.by_seat is None
        yield None if unknown else _side_fits(trigger.by_card, occurrence.by_card, stand)
        if trigger.by_card.zones == {Zone.MONSTER} and occurrence.by_card and occurrence.amount:
            yield occurrence.by_card.zone is Zone.MONSTER  # "a monster you control inflicts damage"
    if trigger.methods:
        yield _method_fits(trigger.methods, occurrence.method)
    if trigger.direct is not None and Happening.ATTACK_DECLARED in occurrence.happenings:
        yield (occurrence.other is None) is trigger.direct
    elif trigger.direct is not None and stand.state.attack is not None:
        yield (stand.state.attack.target is None) is trigger.direct
    if trigger.least_damage:
        yield None if occurrence.amount is None else abs(occurrence.amount) >= trigger.least_damage
    yield from _finer_tests(trigger, occurrence, stand)
    if not occurrence.sure or (trigger.unseen and not _asks_finer(trigger)):
        yield None


def _asks_finer(trigger: Trigger) -> bool:
    """These are what made it `unseen`, and each has its test."""
    counts = trigger.most_damage is not None or trigger.least > 1
    return bool(counts or trigger.except_by or trigger.except_as or trigger.activation)


def _finer_tests(trigger: Trigger, occurrence: Occurrence, stand: Standpoint) -> Iterator[Truth]:
    card, state = occurrence.card, stand.state
    if trigger.most_damage is not None:
        yield None if occurrence.amount is None else abs(occurrence.amount) <= trigger.most_damage
    if trigger.except_as:
        yield trigger.except_as.isdisjoint(occurrence.happenings)
    if trigger.except_by and occurrence.by_card and occurrence.cause is Cause.EFFECT:
        yield opposite(_side_fits(trigger.except_by, occurrence.by_card, stand))
    elif trigger.except_by and occurrence.cause in (None, Cause.EFFECT):
        yield None
    if trigger.normal_draw is not None:
        yield None if occurrence.cause is None else (occurrence.cause is Cause.RULE) is trigger.normal_draw
    if trigger.ends_face_up is not None and card:
        now = state.cards.get(card.id, card)
        yield (
            (now.position is not Position.SET) is trigger.ends_face_up
            if now.life == occurrence.life
            else None
        )
    if trigger.before and card:
        was = occurrence.turned_from
        yield matching.fits(trigger.before, replace(card, position=was), stand, peek=True) if was else None
    if trigger.activation and card:
        links = (use.link for use in reversed(state.uses) if use.link and is_same(use.link.card, card))
        link = next(links, None)
        yield None if link is None else activations.is_of_kind(trigger.activation, link, stand)
    if trigger.least > 1 or trigger.most:
        yield _as_many_at_once(trigger, occurrence, stand)


def _as_many_at_once(trigger: Trigger, occurrence: Occurrence, stand: Standpoint) -> Truth:
    """ "Exactly 1 monster" and "2 or more" count the cards to which it happened at one time."""
    single = replace(trigger, least=1, most=None, unseen=False)
    together = (it for it in stand.state.history if it.beat == occurrence.beat and it.beat >= 0)
    truths = [fits(single, it, stand) for it in together if trigger.happening in it.happenings] or [True]
    count = Number(max(1, truths.count(True)), max(1, len(truths) - truths.count(False)))
    return is_between(count, trigger.least, trigger.most)
