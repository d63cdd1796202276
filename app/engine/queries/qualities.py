"""What a noun phrase may ask of a card besides its traits: qualities, ties to other cards, and its past."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.happening import Cause, Happening
from app.effects.history import Done, Quality
from app.effects.selection import Bond, Past
from app.effects.terms import BACK_ROW, Party, Period, Zone
from app.effects.verb import Verb
from app.engine.duel import history
from app.engine.duel.cards import has_tag, lives_in_extra_deck, printed_name
from app.engine.duel.records import Occurrence
from app.engine.duel.truth import Truth, all_of, any_of
from app.engine.duel.zones import points_to, share_a_column
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

_COLUMNS = {
    Quality.IN_LEFT_ZONE: {1},
    Quality.IN_CENTER_ZONE: {3},
    Quality.IN_RIGHT_ZONE: {5},
    Quality.IN_OUTER_ZONE: {1, 5},
}
_TRIBUTE_LEVELS = {Quality.NEEDS_ONE_TRIBUTE: range(5, 7), Quality.NEEDS_TWO_TRIBUTES: range(7, 100)}
_DONE_BY = {
    Done.DESTROYED: Verb.DESTROY,
    Done.SENT: Verb.SEND,
    Done.BANISHED: Verb.BANISH,
    Done.TRIBUTED: Verb.TRIBUTE,
    Done.DISCARDED: Verb.DISCARD,
    Done.DRAWN: Verb.DRAW,
    Done.ADDED: Verb.ADD_TO_HAND,
    Done.SUMMONED: Verb.SPECIAL_SUMMON,
}
_RECORDED_AS = {
    Done.DESTROYED: Happening.DESTROYED,
    Done.SENT: Happening.SENT_TO_GY,
    Done.BANISHED: Happening.BANISHED,
    Done.TRIBUTED: Happening.TRIBUTED,
    Done.DISCARDED: Happening.DISCARDED,
    Done.DRAWN: Happening.DRAWN,
    Done.ADDED: Happening.ADDED_TO_HAND,
    Done.SUMMONED: Happening.SUMMONED,
    Done.WON_BATTLE: Happening.DESTROYS_BY_BATTLE,
}


def has_quality(card: Placed, quality: Quality, stand: Standpoint) -> Truth:
    """Unknown for any that a board does not show."""
    if quality in _COLUMNS:
        return None if card.column is None else card.column in _COLUMNS[quality] and not card.extra_zone
    if quality is Quality.EFFECTS_NEGATED:
        return stand.sheet.is_negated(card)
    if card.known is None:
        return None
    printed = card.known.card
    match quality:
        case Quality.NORMAL_SUMMONABLE:
            is_barred = card.known.reading.cannot_normal_summon or has_tag(card, Tag.RITUAL)
            return printed.is_monster and not (is_barred or lives_in_extra_deck(card))
        case Quality.MAIN_DECK_CARD:
            return not lives_in_extra_deck(card)
        case Quality.UNDETERMINED_ATK:
            return printed.is_monster and printed.atk is None
        case Quality.UNDETERMINED_DEF:
            return printed.is_monster and printed.defense is None and not has_tag(card, Tag.LINK)
        case Quality.NEEDS_ONE_TRIBUTE | Quality.NEEDS_TWO_TRIBUTES:
            return printed.level in _TRIBUTE_LEVELS[quality]
    return None


def is_tied(card: Placed, bond: Bond, other: Placed) -> Truth:
    match bond:
        case Bond.POINTED_TO_BY:
            return points_to(other, card)
        case Bond.POINTS_TO:
            return points_to(card, other)
        case Bond.LINKED_TO | Bond.CO_LINKED_TO:
            join = all_of if bond is Bond.CO_LINKED_TO else any_of
            return join((points_to(card, other), points_to(other, card)))
        case Bond.IN_COLUMN_OF:
            return share_a_column(card, other)
        case Bond.ADJACENT_TO:
            if card.column is None or other.column is None:
                return None if card.id != other.id else False
            in_line = card.seat == other.seat and (card.zone is Zone.MONSTER) is (other.zone is Zone.MONSTER)
            if card.seat == other.seat and not in_line and card.column == other.column:
                return None  # some texts take in the zone above or below, and some do not
            return (
                in_line and abs(card.column - other.column) == 1 and not (card.extra_zone or other.extra_zone)
            )
        case Bond.ATTACHED_TO:
            return card.attached_to == other.id
        case Bond.EQUIPPED_TO:
            return card.zone in BACK_ROW and card.equipped_to == other.id
        case Bond.EQUIPPED_WITH:
            return other.zone in BACK_ROW and other.equipped_to == card.id
        case Bond.MENTIONS if card.known and other.known:
            return printed_name(other) in card.known.reading.mentions
        case Bond.MENTIONED_ON if card.known and other.known:
            return printed_name(card) in other.known.reading.mentions
    return None


def _was_so(past: Past, done: Occurrence, stand: Standpoint) -> Truth:
    tests: list[Truth] = [done.sure or None]
    if past.causes:
        tests.append(None if done.cause is None else done.cause in past.causes)
    if past.methods:
        tests.append(
            None if done.method is None else not past.methods.isdisjoint((done.method, done.method.broadly))
        )
    if past.origin and past.origin.zones:
        tests.append(None if done.origin in (None, Zone.NONE) else done.origin in past.origin.zones)
    if past.destination and past.destination.zones:
        tests.append(None if done.destination is None else done.destination in past.destination.zones)
    if past.destination and done.card:
        tests.append(stand.on_side(past.destination.party, done.card.owner))
    tests.append(stand.on_side(past.by, done.by_seat) if done.by_seat else past.by is Party.ANY or None)
    tests.append(None if past.by_card or past.using or past.this_way or past.turn is not Party.ANY else True)
    return all_of(tests)


def has_past(card: Placed, past: Past, stand: Standpoint) -> Truth:
    state, happening, period = stand.state, _RECORDED_AS.get(past.done), past.period or Period.DUEL
    if happening is None:
        return None
    own = (it for it in state.history if it.card and it.card.id == card.id and happening in it.happenings)
    found = any_of(_was_so(past, it, stand) for it in own if history.falls_in(it, period, state, card))
    has_stayed = period is Period.TURN and card.moved_this_turn is False and past.done is not Done.WON_BATTLE
    return None if found is False and not (has_stayed or history.is_whole(period, state, card)) else found


def done_this_way(pasts: tuple[Past, ...], stand: Standpoint) -> list[Occurrence] | None:
    """What this very link has done of that kind, or else its cost. None if the history cannot tell."""
    past, state = pasts[0] if len(pasts) == 1 else None, stand.state
    if past is None or not past.this_way or past.done not in _RECORDED_AS or not stand.resolving:
        return None
    own = (it for it in state.history if it.by_card and it.by_card.id == stand.card.id)
    recent = (it for it in own if history.is_in_chain(it, state) and _RECORDED_AS[past.done] in it.happenings)
    plain = replace(past, this_way=False, by_card=None)
    done = [it for it in recent if _was_so(plain, it, stand) is not False]
    if not state.chain or stand.effect is None:
        return None
    verb = _DONE_BY.get(past.done)
    if _has_step(stand.effect.actions, verb) and not past.causes:
        return [it for it in done if it.cause is Cause.EFFECT]
    return done if done or _has_step(stand.effect.costs, verb) else None


def _has_step(steps: tuple[Action, ...], verb: Verb | None) -> bool:
    return any(
        each.verb is verb or _has_step((*each.alternatives, *each.followed_by), verb) for each in steps
    )
