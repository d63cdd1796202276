"""Resolving the chain from its text, newest link first."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.effect import Part, Topic
from app.effects.happening import Cause, Happening
from app.effects.lasting import Duration, Lasting
from app.effects.terms import BACK_ROW, ON_FIELD, Position, Window, Zone
from app.engine.activation import responses
from app.engine.board import in_force
from app.engine.board.standpoint import Standpoint
from app.engine.board.state import Link, State, is_face_up
from app.engine.board.traits import has_tag
from app.engine.chain.performance import Performance, leave_open
from app.engine.chain.performing import perform
from app.engine.combat import replay, windows
from app.engine.play import changes
from app.engine.play.changes import BY_RULE, Doer
from app.engine.play.settling import settle
from app.engine.reasons import because, because_of
from app.engine.ruling import LinkRuling, Outcome, Reason
from app.engine.situation import Negated, Placed

Ending = tuple[Outcome, list[Reason]]


def _stays_on_field(card: Placed) -> bool:
    """A Continuous, Field, Equip or Pendulum Zone card, where it stands."""
    return (
        card.zone in BACK_ROW
        and card.known is not None
        and (card.known.card.stays_on_field or card.known.card.is_monster)
    )


def _negates(link: Link) -> bool:
    steps = (each for action in link.effect.actions for each in (action, *action.alternatives))
    return any(each.verb.startswith("negate") for each in steps)


def _negated_by_link(link: Link) -> Ending | None:
    if link.negated is None:
        return None
    is_activation = link.negated is Negated.ACTIVATION
    rule = "resolve.negate-activation" if is_activation else "resolve.negate-effect"
    values = {"other": link.negated_by.id} if link.negated_by else {}
    reasons = [because(rule, "by_link" if values else "", link.card, None, None, **values)]
    if _negates(link):
        reasons.append(because("resolve.negated-negation", "", link.card))
    reasons += [because("resolve.cost-paid", "", link.card)] if link.effect.costs else []
    return Outcome.ACTIVATION_NEGATED if is_activation else Outcome.EFFECT_NEGATED, reasons


def _negated_by_board(state: State, link: Link) -> Ending | None:
    """A one-off negation follows a monster off the field; a continuous one needs it still there."""
    card = state.current(link.card)
    found = [
        (force, force.sure, "same_name")
        for force in in_force.applying(state, Lasting.NEGATE_SAME_NAME)
        if in_force.shares_name(force, link.card)
    ]
    if link.card.zone in ON_FIELD:
        for force, truth in in_force.on_card(state, Lasting.NEGATED, card or link.card):
            if force.affected is not None or (card is not None and is_face_up(card)):
                found.append((force, bool(truth), "card_negated"))
    for force in in_force.applying(state, Lasting.NEGATE_LINKS):
        fits = responses.describes(force.modifier.activations, link, Standpoint.of_force(state, force))
        found += [(force, bool(fits) and force.sure, "link_negated")] if fits is not False else []
    if not found:
        return None
    force, sure, why = max(found, key=lambda each: each[1])
    is_monster = link.card.zone is Zone.MONSTER
    rule = (
        "resolve.same-name"
        if why == "same_name"
        else "resolve.negated-monster"
        if is_monster
        else "resolve.negate-effect"
    )
    if not sure:
        return Outcome.DEPENDS, [because_of(force, rule, "may_apply")]
    reasons = [because_of(force, rule, why, link.card)]
    if _negates(link):
        reasons.append(because("resolve.negated-negation", "", link.card))
    return Outcome.EFFECT_NEGATED, reasons


def _escaped_negation(state: State, link: Link) -> list[Reason]:
    """Why a face-up card that negates monsters on the field did not negate this one."""
    now = state.current(link.card)
    if link.card.zone is not Zone.MONSTER or (now is not None and is_face_up(now)):
        return []
    negators = in_force.on_card(state, Lasting.NEGATED, link.card)
    return [because_of(force, "resolve.negated-monster", "escaped", link.card) for force, _ in negators[:1]]


def _had_to_stay(state: State, link: Link) -> Ending | None:
    now = state.current(link.card)
    if (now is not None and now.position is not Position.SET) or link.life != link.card.life:
        return None
    if link.effect.must_stay:
        return Outcome.NO_EFFECT, [
            because("resolve.condition", "must_stay", link.card, link.effect.must_stay)
        ]
    if _stays_on_field(link.card):
        return Outcome.NO_EFFECT, [because("resolve.stay-face-up", "", link.card)]
    return None


def _goes_on_applying(link: Link) -> bool:
    """A card that is activated with no target, and then has continuous effects, starts something lasting."""
    known = link.card.known
    if known is None or not link.card_activation or link.effect.targets:
        return False
    return any(
        each.kind is not Lasting.OTHER for effect in known.reading.effects for each in effect.modifiers
    )


def _perform(state: State, link: Link) -> tuple[State, Ending]:
    effect = link.effect
    performance = Performance(state, link)
    was_removed = state.cards[link.card.id].life != link.life
    performance.reasons += _escaped_negation(state, link)
    done = perform(performance, effect.actions)
    for action in (action for option in effect.options for action in option.actions):
        leave_open(performance, action)
    state, reasons = performance.state, performance.reasons
    unread = [clause for clause in effect.unread if clause.part is Part.RESOLUTION]
    for clause in unread:
        reasons.append(because("reader.unread", "resolution", link.card, clause.span, link.printed_on))
        state = state.doubting(reasons[-1], clause.topics)
    card = state.current(link.card)
    if card and link.card_activation and _stays_on_field(card):
        linked = performance.previous or tuple(filter(state.current, link.targets or ()))
        state = state.with_card(replace(card, linked_to=tuple(each.id for each in linked)))
    if was_removed:
        reasons.append(because("resolve.destroy", "still_resolves", link.card))
    if done is False and not effect.options and not (card and _goes_on_applying(link)):
        outcome = Outcome.DEPENDS if unread else Outcome.NO_EFFECT
        return state, (outcome, [because("resolve.outcome", "nothing_to_do", link.card), *reasons])
    if effect.conditions and link.number < len(state.chain):
        reasons.append(
            because("resolve.condition", "not_checked_again", link.card, effect.conditions[0].span)
        )
    return state, (Outcome.RESOLVES, [because("resolve.outcome", "resolves", link.card), *reasons])


def resolve_links(state: State) -> tuple[State, list[LinkRuling]]:
    """The chain is left in the state, with each link's negation marked, for `close_chain`."""
    rulings = []
    old_doubts = len(state.doubts)
    for number in range(len(state.chain), 0, -1):
        link = state.chain[number - 1]
        if link.negated is not Negated.ACTIVATION:
            state = replace(state.later(), resolved_from=number + 1)
        doubts = [doubt.reason for doubt in state.doubts[old_doubts:] if Topic.NEGATION in doubt.topics]
        doubts += in_force.unread_on_board(state, frozenset({Topic.NEGATION}), "reader.unread")
        ending = _negated_by_link(link) or _negated_by_board(state, link) or _had_to_stay(state, link)
        if ending is None:
            state, ending = _perform(state, link)
            ending = (Outcome.DEPENDS, doubts + ending[1]) if doubts else ending
        state = replay.watch(settle(replace(state, resolved_from=number)))
        outcome, reasons = ending
        rulings.append(
            LinkRuling(
                link=number,
                card=link.printed_on.id,
                effect=link.effect.label,
                outcome=outcome,
                reasons=reasons,
                open=True,
            )
        )
    return state, rulings[::-1]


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
    return not (_stays_on_field(card) or card.equipped_to or counts_turns)


def _finish_summon(state: State) -> State:
    attempt = state.attempt
    card = attempt and attempt.card and state.current(attempt.card)
    if attempt and card and not attempt.sure:
        state = changes.send(state, card, Zone.GRAVEYARD, BY_RULE)
    elif attempt and card:
        state = state.later().noting(attempt)
    return replace(state, attempt=None)


def close_chain(state: State, rulings: list[LinkRuling]) -> State:
    """Spent cards leave, and what happened on the way becomes what can be answered."""
    uses = list(state.uses)
    first_use = len(uses) - len(state.chain)
    for index, link in enumerate(state.chain):
        if link.negated:
            negated = Doer(Cause.EFFECT, link.negated_by.seat if link.negated_by else None, link.negated_by)
            state = state.noting(
                negated.did(Happening.LINK_NEGATED, card=link.card, life=link.life, seat=link.seat)
            )
        if link.negated is Negated.ACTIVATION:
            uses[first_use + index] = replace(uses[first_use + index], negated=True)
            sworn = (force for force in state.lingering if force.modifier not in link.effect.oaths)
            state = replace(state, lingering=tuple(sworn))
        else:
            state = state.noting(
                BY_RULE.did(Happening.LINK_RESOLVED, card=link.card, life=link.life, seat=link.seat)
            )
        if is_spent(state, link):
            state = changes.send(state, state.cards[link.card.id], Zone.GRAVEYARD, BY_RULE)
    resolved = tuple(replace(ruling, open=False) for ruling in rulings)
    state = replace(
        _finish_summon(state), chain=(), resolved_from=None, last_chain=resolved, uses=tuple(uses)
    )
    return after_happening(replace(state, chains_in_window=state.chains_in_window + 1))


def after_happening(state: State, *, keep: bool = False) -> State:
    """Move on to the moment for answering what has just happened."""
    state = replay.watch(state)
    attack = state.attack
    if attack and attack.forced and Window.AFTER not in state.opened and not attack.battler_left:
        return windows.open_window(state, Window.AFTER)
    if state.window is Window.DECLARATION:
        return windows.enter(state, Window.BATTLE_STEP)
    return windows.make_answerable(state, keep=keep)


def resolve(state: State) -> State:
    return close_chain(*resolve_links(state))


def open_game_state(state: State) -> State:
    """Everyone passes on what has just happened."""
    if state.attempt:
        return after_happening(_finish_summon(state))
    return replace(state, answering=False, answerable=(), waiting=())
