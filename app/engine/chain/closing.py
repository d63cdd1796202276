"""The end of a chain, and the moment for answering what happened in it."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.action import Action
from app.effects.happening import Cause, Happening
from app.effects.lasting import Duration, Lasting
from app.effects.terms import BACK_ROW, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.actions import pipeline
from app.engine.actions.proposals import Moving
from app.engine.chain import hindrances, recurring
from app.engine.continuous import standing
from app.engine.duel.cards import has_tag, is_same
from app.engine.duel.records import BY_RULE, Doer, InForce, Link
from app.engine.duel.state import State
from app.engine.ruling import LinkRuling
from app.engine.situation import Negated


def is_spent(state: State, link: Link) -> bool:
    """A Spell or Trap Card that leaves the field once the chain is over."""
    card = state.current(link.card)
    if card is None or not link.card_activation or card.zone not in BACK_ROW or card.position is Position.SET:
        return False
    if link.negated is Negated.ACTIVATION:
        return True
    if has_tag(card, Tag.EQUIP):
        return card.equipped_to is None and link.targets is not None
    effects = card.known.reading.effects if card.known else ()
    started = (each.duration for action in link.effect.actions for each in action.modifiers)
    lasts = any(each.modifiers for each in effects) or Duration.SOURCE in started
    counts_turns = lasts and any(each.turn_count for each in effects)
    given = (each for action in link.effect.actions for each in action.modifiers)
    remains = standing.printed_on(card, Lasting.REMAINS) or any(
        each.kind is Lasting.REMAINS for each in given
    )
    return not (hindrances.stays_on_field(card) or card.equipped_to or counts_turns or remains)


def _finish_summon(state: State) -> State:
    attempt = state.attempt
    card = attempt and attempt.card and state.current(attempt.card)
    if attempt and card and not attempt.sure:
        state = pipeline.change(state, BY_RULE, Moving(card, Zone.GRAVEYARD))
    elif attempt and card:
        state = state.later().noting(attempt)
    return replace(state, attempt=None)


def _follows_its_effect(action: Action) -> bool:
    """These are made "immediately after this effect resolves", and not by the effect."""
    by_materials = action.method in (SummonMethod.SYNCHRO, SummonMethod.XYZ, SummonMethod.LINK)
    return action.verb is Verb.NORMAL_SUMMON or (by_materials and action.summons_properly)


def back_to_the_attempt(state: State) -> State:
    """A summon that follows Chain Link 1 is outside the chain, so there is a moment to negate it."""
    summons = [it for it in state.answerable if Happening.SUMMONED in it.happenings and it.link == 1]
    first = next((it.link for it in reversed(state.uses) if it.link and it.link.number == 1), None)
    if state.chain or not summons or first is None:
        return state
    summon = summons[-1]
    methods = {it.method or SummonMethod.NORMAL for it in first.effect.actions if _follows_its_effect(it)}
    if summon.method not in methods:
        return state
    history = tuple(
        it for it in state.history if (it.card, it.happenings) != (summon.card, summon.happenings)
    )
    waiting = tuple(it for it in state.answerable if it is not summon)
    attempt = replace(summon, link=None)
    return replace(state, attempt=attempt, history=history, answerable=(), waiting=waiting)


def _is_oath_of(force: InForce, link: Link) -> bool:
    is_its_own = (
        force.link is not None and is_same(force.link.card, link.card) and force.effect is link.effect
    )
    return is_its_own and any(oath.span == force.modifier.span for oath in link.effect.oaths)


def _may_have_been_negated(state: State, link: Link) -> bool:
    return any(link.number in doubt.links for doubt in state.doubts)


def close_chain(state: State, rulings: list[LinkRuling]) -> State:
    """Spent cards leave, and a summon that was not negated succeeds."""
    uses = list(state.uses)
    first_use = len(uses) - len(state.chain)
    for index, link in enumerate(state.chain):
        if link.negated:
            negated = Doer(Cause.EFFECT, link.negated_by.seat if link.negated_by else None, link.negated_by)
            state = state.noting(
                negated.did(Happening.LINK_NEGATED, card=link.card, life=link.life, seat=link.seat)
            )
            uses[first_use + index] = replace(uses[first_use + index], link=link)
        elif _may_have_been_negated(state, link):
            perhaps = Doer(Cause.EFFECT).did(
                Happening.LINK_NEGATED, card=link.card, life=link.life, seat=link.seat
            )
            state = state.noting(replace(perhaps, sure=False))
        if link.negated is Negated.ACTIVATION:
            uses[first_use + index] = replace(uses[first_use + index], negated=True)
            sworn = (force for force in state.lingering if not _is_oath_of(force, link))
            state = replace(state, lingering=tuple(sworn))
        else:
            state = state.noting(
                BY_RULE.did(
                    Happening.LINK_RESOLVED,
                    card=link.card,
                    life=link.life,
                    seat=link.seat,
                    origin=link.card.zone if link.card_activation else None,
                )
            )
        if is_spent(state, link) and link.negated is None:
            state = recurring.do_what_it_says_on_resolving(state, link)
        if is_spent(state, link):
            state = pipeline.change(state, BY_RULE, Moving(state.cards[link.card.id], Zone.GRAVEYARD))
    state = recurring.recur(state)  # "each time a Spell is activated", now that it has resolved
    resolved = tuple(replace(ruling, open=False) for ruling in rulings)
    state = replace(
        _finish_summon(state), chain=(), resolved_from=None, last_chain=resolved, uses=tuple(uses)
    )
    doubts = tuple(replace(doubt, links=frozenset()) for doubt in state.doubts)
    return replace(state.expired(Duration.CHAIN), chains_in_window=state.chains_in_window + 1, doubts=doubts)


def close_as_read(state: State, rulings: list[LinkRuling]) -> State:
    """Where no results were given, what applies "each time" also sees the links end and their cards leave."""
    return recurring.recur(close_chain(state, rulings))


def make_answerable(state: State, *, keep: bool = False) -> State:
    """What has been waiting becomes what the next chain is built on."""
    fresh = (replace(each, last=each.last and each.beat >= state.beat) for each in state.waiting)
    answerable = (*(state.answerable if keep else ()), *fresh)
    return replace(state, answerable=answerable, waiting=(), answering=True)


def open_game_state(state: State) -> State:
    """Everyone passes on what has just happened."""
    if state.attempt:
        return make_answerable(recurring.settle(_finish_summon(state)))
    return replace(state, answering=False, answerable=(), waiting=())
