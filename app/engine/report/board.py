"""The board as it stands, how sure each entry is, and the changes that led to it."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.effect import Topic
from app.effects.happening import Happening
from app.effects.selection import Measure
from app.effects.terms import ON_FIELD, Position, Zone
from app.engine.continuous import in_force, unread
from app.engine.duel.cards import is_face_up, is_listed
from app.engine.duel.numbers import Number
from app.engine.duel.reasons import because_of, distinct
from app.engine.duel.records import Doubt, Occurrence
from app.engine.duel.state import State
from app.engine.duel.tally import STATS
from app.engine.queries import measures
from app.engine.ruling import BoardCard, Change, Reason
from app.engine.situation import Placed

_IMPLIED = frozenset({Happening.LEAVES, Happening.LINK_RESOLVED})
_HAPPENINGS = tuple(Happening)
_SHOWN_NUMBERS = (*STATS, Measure.LEVEL)
_TAGS = frozenset[str](Tag)


def _comes_to_the_same(doubt: Doubt, card: Placed) -> bool:
    """It may have gone to the GY earlier, and has surely gone there since."""
    others = [each for each in doubt.elsewhere if each.id == card.id]
    return bool(others) and all(each.zone is card.zone is Zone.GRAVEYARD for each in others)


def _doubts_about(state: State, card: Placed, numbers: list[Number]) -> Iterator[Reason]:
    yield from (it.reason for it in state.doubts if card.id in it.cards and not _comes_to_the_same(it, card))
    if not is_face_up(card):
        return
    sheet = in_force.sheet_of(state)
    unsure = [force for force, _ in sheet.negating(card) if sheet.is_negated(card) is None]
    look = sheet.look(card)
    is_shown = not look.complete or look.name is None or not _TAGS.issuperset(look.unsure)
    unsure += [look.doubted_by] if look.doubted_by and is_shown else []  # no entry says "Tuner"
    if any(number.exactly is None for number in numbers):
        changes = sheet.changes_to(card)
        unsure += [it.force for it in changes if not it.truth or it.amount.exactly is None]
    yield from (because_of(force, "ds.continuous", "may_apply") for force in unsure)
    blind = [it for it in unread.on_board(state, Topic.NEGATION) if it.source.id != card.id]
    if blind and card.known and card.known.reading.effects and not sheet.is_negated(card):
        yield from (it.reason for it in blind if it.reaches(card))
    if card.zone is Zone.MONSTER and card.atk is None:
        yield from unread.reasons(state, Topic.STATS, about=(card,))


def entry(state: State, card: Placed) -> BoardCard:
    shown = BoardCard(id=card.id, zone=card.zone, seat=card.seat)
    shown.attached_to = card.attached_to if card.attached_to and is_listed(card.attached_to) else None
    if card.zone in ON_FIELD:
        shown.reasons = distinct(_doubts_about(state, card, _show_on_the_field(shown, state, card)))
    elif state.doubts:
        shown.reasons = distinct(_doubts_about(state, card, []))
    if card.position is Position.SET and card.zone is Zone.BANISHED:
        shown.position = card.position
    shown.certain = not shown.reasons
    return shown


def _show_on_the_field(shown: BoardCard, state: State, card: Placed) -> list[Number]:
    """Fills in what it counts as there, and returns a monster's numbers."""
    stand = in_force.standpoint(state, card)
    look = stand.sheet.look(card)
    shown.position, shown.counters = card.position, card.counters or None
    shown.name, shown.type, shown.attribute = look.name, look.type, look.attribute
    shown.column, shown.extra_zone = card.column, card.extra_zone
    shown.negated = stand.sheet.is_negated(card)
    if card.zone is not Zone.MONSTER:
        return []
    numbers = [measures.measure_card(measure, card, stand) for measure in _SHOWN_NUMBERS]
    shown.atk, shown.defense, shown.level = [number.listed for number in numbers]
    shown.materials = card.materials if card.known and card.known.card.rank is not None else None
    return numbers


def lp_doubts(state: State) -> list[Reason]:
    unapplied = unread.reasons(state, Topic.LP) if state.beat else []
    return distinct((*(doubt.reason for doubt in state.doubts if doubt.teams), *unapplied))


def _changes_in(done: Occurrence, *, ahead: bool) -> Iterator[Change]:
    is_damage = Happening.BATTLE_DAMAGE in done.happenings
    card = None if is_damage else done.card
    is_unlisted = card is not None and not is_listed(card.id)
    told = done.happenings - _IMPLIED or done.happenings & {Happening.LEAVES}
    for happening in sorted(told, key=_HAPPENINGS.index):
        yield Change(
            what=happening,
            event=None if ahead else done.event,
            link=done.link or None,
            source=done.by_card.id if done.by_card and is_listed(done.by_card.id) else None,
            cause=done.cause,
            card=None if card is None or is_unlisted else card.id,
            seat=done.seat,
            origin=done.origin,
            to=done.destination,
            amount=1 if is_unlisted else done.amount,
            certain=done.sure,
            ahead=ahead,
        )


def changes(final: State, start: int, now: int) -> list[Change]:
    """The history from `start` on. From `now` on it has yet to happen. Like unlisted cards are counted."""
    found: list[Change] = []
    for index in range(start, len(final.history)):
        done = final.history[index]
        follows = index > start and final.history[index - 1].beat == done.beat and done.destination
        for change in _changes_in(done, ahead=index >= now):
            recent = found[-len(done.happenings) :] if follows and change.card is None else ()
            if alike := next((it for it in recent if replace(it, amount=1) == change), None):
                alike.amount = (alike.amount or 0) + 1
            else:
                found.append(change)
    return found
