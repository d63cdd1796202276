"""Resolving a chain whose results are given: exactly those happened, in that order."""

from msgspec.structs import replace

from app.effects.effect import Topic
from app.effects.happening import Cause
from app.effects.terms import BACK_ROW, Zone
from app.effects.verb import Verb
from app.engine.actions import attack, settling, told
from app.engine.actions.told import ImpossibleEvent
from app.engine.chain import closing, resolution
from app.engine.continuous import in_force, stats
from app.engine.duel.cards import is_listed
from app.engine.duel.reasons import because
from app.engine.duel.records import Doer, Link
from app.engine.duel.state import State
from app.engine.queries import matching
from app.engine.ruling import LinkRuling, Outcome
from app.engine.situation import (
    ChangePosition,
    ChangeStats,
    ChangeStatus,
    Event,
    Move,
    Negate,
    Negated,
    Summon,
)


def _check_links(state: State, results: tuple[Event, ...]) -> None:
    for event in results:
        if (event.link is None and isinstance(event, Negate)) or not 0 < (event.link or 1) <= len(
            state.chain
        ):
            raise ImpossibleEvent(f"`link` must be from 1 to {len(state.chain)}, the length of the chain")


def _keep_what_lasts(state: State, read: State) -> State:
    """Results cannot list what lingers, so that comes from the text. Stat changes they do list."""
    started = read.lingering[len(state.lingering) :]
    lasting = (
        force
        for force in started
        if force.modifier.kind not in stats.KINDS
        and force.sure
        and all(is_listed(card.id) for card in force.affected or ())
    )
    state = replace(state, lingering=(*state.lingering, *lasting), delayed=read.delayed, resolved_from=1)
    for link in state.chain:
        card, as_read = state.current(link.card), read.current(link.card)
        if card and as_read:
            linked = tuple(filter(is_listed, as_read.linked_to))
            state = state.with_card(replace(card, linked_to=linked, equipped_to=as_read.equipped_to))
    return state


def _author(event: Event, state: State, read: State) -> Link | None:
    """The link that did it: as given, or the only one that could have."""
    if event.link is not None:
        return state.chain[event.link - 1]
    live = [link for link in state.chain if link.negated is None]
    if len(live) > 1 and isinstance(event, Move | Summon):
        doers = {
            each.by_card.id
            for each in read.waiting
            if each.card and each.by_card and each.card.id == event.card
        }
        live = [link for link in live if link.card.id in doers]
    return live[0] if len(live) == 1 else None


def goes_together(state: State, event: Event, before: tuple[Event, Zone | None] | None) -> bool:
    """By default only summons, or like moves, of one link are simultaneous."""
    if event.together is not None or before is None:
        return bool(event.together)
    previous, origin = before
    if event.link != previous.link:
        return False
    if isinstance(event, Move) and isinstance(previous, Move):
        return _area(state.cards[event.card].zone) == _area(origin) and _area(event.to) == _area(previous.to)
    return isinstance(event, Summon) and isinstance(previous, Summon)


def _area(zone: Zone | None) -> Zone | None:
    return Zone.MONSTER if zone in BACK_ROW else zone


def origin_of(state: State, event: Event) -> Zone | None:
    return state.cards[event.card].zone if isinstance(event, Move) else None


def _is_tidying(state: State, event: Event) -> bool:
    if not isinstance(event, Move) or event.destroyed or event.to is not Zone.GRAVEYARD:
        return False
    return any(link.card.id == event.card and closing.is_spent(state, link) for link in state.chain)


def _as_told(ruling: LinkRuling, link: Link, acted: set[int]) -> LinkRuling:
    if link.negated is None and ruling.outcome is not Outcome.RESOLVES and link.number in acted:
        return replace(
            ruling, outcome=Outcome.RESOLVES, reasons=[because("resolve.outcome", "resolves", link.card)]
        )
    kept = [
        reason
        for reason in ruling.reasons
        if reason.rule not in ("chain.resolve", "reader.unread", "resolve.replacement")
    ]
    outcome = Outcome.RESOLVES if ruling.outcome is Outcome.DEPENDS else ruling.outcome
    return replace(ruling, outcome=outcome, reasons=kept)


def _with_choices_shown(state: State, link: Link, results: tuple[Event, ...]) -> Link:
    """The results may show what a link targeted, or which name it declared, where its event did not."""
    effect, stand = link.effect, in_force.resolving(state, link)
    touched = [
        state.cards[event.card]
        for event in results
        if isinstance(event, Move | Summon | ChangePosition | ChangeStats | ChangeStatus)
        and event.link in (None, link.number)
        and event.card != link.card.id
    ]
    link = replace(link, prefers=frozenset(card.id for card in touched))
    if link.targets is None and len(effect.targets) == 1:
        wanted = effect.targets[0]
        fitting = {card.id: card for card in touched if matching.fits(wanted.cards, card, stand) is not False}
        if len(fitting) == wanted.least == 1:
            return replace(link, targets=tuple(fitting.values()))
    if link.declares is None and any(cost.verb is Verb.DECLARE for cost in effect.costs):
        from_deck = (card for card in touched if card.zone is Zone.DECK and card.seat == link.seat)
        names = {card.known.card.name for card in from_deck if card.known}
        return replace(link, declares=names.pop()) if len(names) == 1 else link
    return link


def resolve_as_told(state: State, results: tuple[Event, ...]) -> State:
    _check_links(state, results)
    state = replace(state, chain=tuple(_with_choices_shown(state, link, results) for link in state.chain))
    for event in results:
        if isinstance(event, Negate) and event.link:
            above = state.chain[event.link : event.link + 1]
            negated_by = above[0].card if above else None
            state = state.with_link(
                replace(state.chain[event.link - 1], negated=event.what, negated_by=negated_by)
            )
    resolved = resolution.resolve_links(state)
    read, rulings = resolved.state, resolved.links
    acted = {event.link for event in results if event.link and not isinstance(event, Negate)}
    for link in read.chain:
        if link.negated and link.number not in acted:
            state = state.with_link(link)
    known = len(state.lingering)
    state = replace(_keep_what_lasts(state, read), attempt=read.attempt).later()
    if not results:  # nothing listed makes up for a lasting effect that could not be applied
        unapplied = (each for each in read.doubts[len(state.doubts) :] if each.topics == {Topic.BATTLE})
        unsure = (force for force in read.lingering[known:] if not force.sure)
        state = replace(state, doubts=(*state.doubts, *unapplied), lingering=(*state.lingering, *unsure))
    before = None
    lowest = None
    for event in results:
        if isinstance(event, Negate) or _is_tidying(state, event):
            continue
        author = _author(event, state, read)
        state = state if goes_together(state, event, before) else state.later()
        before, lowest = (event, origin_of(state, event)), author.number if author else None
        doer = Doer(Cause.EFFECT, author.seat, author.card, link=author) if author else Doer(Cause.EFFECT)
        state = attack.watch(told.apply(state, event, doer, author.effect.actions if author else ()))
    if lowest and any(link.negated is not Negated.ACTIVATION for link in state.chain[: lowest - 1]):
        state = state.later()
    state = settling.force_positions(state)
    outcomes = [_as_told(ruling, link, acted) for ruling, link in zip(rulings, state.chain, strict=True)]
    return closing.close_chain(state, outcomes)
