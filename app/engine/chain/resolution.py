"""Resolving the chain from its text, newest link first."""

from collections.abc import Iterator
from itertools import chain, permutations

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Part, Topic, Unread
from app.effects.lasting import Lasting
from app.effects.selection import Measure
from app.effects.terms import EVERYWHERE, ON_FIELD, Zone
from app.effects.verb import Verb
from app.engine.actions import attack, pipeline, substitutes
from app.engine.actions.doubts import perhaps
from app.engine.chain import hindrances, recurring
from app.engine.chain.hindrances import Ending
from app.engine.continuous import in_force, unread
from app.engine.duel.cards import is_face_up
from app.engine.duel.reasons import because, distinct
from app.engine.duel.records import Doubt, InForce, Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.queries import conditions
from app.engine.resolving import decisions, equipping, steps
from app.engine.resolving.performance import Performance
from app.engine.ruling import Decision, LinkRuling, Outcome, Reason
from app.engine.situation import Choice, Negated, Placed

_MOST_REORDERED = 3
_LEFT_TO_ITS_VERBS = frozenset({Topic.DESTRUCTION, Topic.MOVEMENT})


def _goes_on_applying(link: Link) -> bool:
    """A card that is activated with no target, and then has continuous effects, starts something lasting."""
    known = link.card.known
    if known is None or not link.card_activation or link.effect.targets:
        return False
    return any(
        each.kind is not Lasting.OTHER for effect in known.reading.effects for each in effect.modifiers
    )


def _bullets(run: Performance) -> Truth:
    """Where the activation did not say which bullet, a decision may."""
    effect = run.link.effect
    ways = {number: option.actions for number, option in enumerate(effect.options, 1)}
    if _may_take_them_all(run):
        ways[len(ways) + 1] = tuple(chain.from_iterable(ways.values()))
        if run.link.targets:  # a bullet that is left out takes no target
            aimed = {number for number, option in enumerate(effect.options, 1) if option.targets}
            ways = {number: way for number, way in ways.items() if number in aimed or number == len(ways)}
    return steps.one_of(run, Action(verb=Verb.EITHER, span=effect.span), ways)


def _may_take_them_all(run: Performance) -> bool:
    """ "You can activate both effects", which counts as one more option."""
    offers = (it for it in run.link.effect.actions if it.verb is Verb.LISTED and (it.optional or it.or_more))
    return any(conditions.all_hold(it.conditions, run.stand) is not False for it in offers)


def _within_reach(run: Performance, clause: Unread, glimpsed: list[Action]) -> list[Placed]:
    """The cards that an unread step could change now, besides those of its glimpsed verbs."""
    state, topics = run.state, clause.topics
    if glimpsed and all(each.delayed or each.verb is not Verb.DESTROY for each in glimpsed):
        topics -= {Topic.DESTRUCTION}  # it is only spoken of, or is doubted when its time comes
    if glimpsed and topics.isdisjoint({Topic.STATS, Topic.NEGATION, Topic.DESTRUCTION}):
        return []
    moves = not glimpsed and (not topics or not topics.isdisjoint({Topic.MOVEMENT, Topic.SUMMON}))
    if clause.cards is not None and not moves:  # its subject is a card that the effect has named
        unstated = run.link.could_target if run.link.targets is None else ()
        return [run.link.card, *unstated, *run.candidates, *(run.previous or ())]
    if topics == {Topic.STATS}:
        return list(filter(is_face_up, state.in_zone(Zone.MONSTER)))
    return [card for card in state.cards.values() if card.zone in (EVERYWHERE if moves else ON_FIELD)]


def _doubt_what_was_unread(run: Performance, clause: Unread) -> None:
    """Its verbs, where they were glimpsed, have put their own cards in doubt. The rest goes by its topics."""
    state, link, topics = run.state, run.link, clause.topics
    reason = because("reader.unread", "resolution", link.card, clause.span, link.printed_on)
    glimpsed = [each for each in link.effect.actions if each.glimpsed and each.span == clause.span]
    was_glimpsed = bool(glimpsed)
    run.reasons.append(reason)
    if (clause.bans and not was_glimpsed) or clause.permits:
        run.state = state.doubting(Doubt(reason=reason, topics=topics, bans=clause.bans))
        return
    is_for_later = was_glimpsed and all(it.delayed for it in glimpsed) and topics <= _LEFT_TO_ITS_VERBS
    targets = () if is_for_later else link.targets or ()
    cards = {card.id for card in (*_within_reach(run, clause, glimpsed), *targets)}
    cards.update(*(choice.cards or () for choice in decisions.pending(run)))  # it may be what took them
    doubt = Doubt(
        reason=reason,
        cards=frozenset(cards - {link.card.id} if link.card_activation else cards),
        teams=frozenset(
            state.lp if topics & {Topic.BATTLE, Topic.LP} or not (topics or was_glimpsed) else ()
        ),
        links=frozenset(range(1, link.number) if Topic.NEGATION in topics else ()),
        topics=topics,
    )
    run.state = state.doubting(doubt)


def _perform(run: Performance) -> Ending:
    link, effect = run.link, run.link.effect
    was_removed = run.state.cards[link.card.id].life != link.life
    run.reasons += hindrances.escaped_negation(run.state, link)
    run.figures |= link.figures | ({Measure.SAME: len(link.paid)} if link.paid else {})
    happened = len(run.state.history)
    done = steps.perform(run, effect.actions)
    if done is False and len(run.state.history) > happened:
        done = True  # a card went elsewhere than was asked, but it went
    if effect.options:
        _bullets(run)
    clauses = [clause for clause in effect.unread if clause.part is Part.RESOLUTION]
    for clause in clauses:
        _doubt_what_was_unread(run, clause)
    card, reasons = run.state.current(link.card), distinct(run.reasons)
    if card and link.card_activation and hindrances.stays_on_field(card):
        linked = run.previous or tuple(filter(run.state.current, link.targets or ()))
        run.state = run.state.with_card(replace(card, linked_to=tuple(each.id for each in linked)))
    if was_removed:
        reasons.append(because("resolve.destroy", "still_resolves", link.card))
    if done is False and not effect.options and not (card and _goes_on_applying(link)):
        outcome = Outcome.DEPENDS if clauses else Outcome.NO_EFFECT
        return outcome, [because("resolve.outcome", "nothing_to_do", link.card), *reasons]
    if effect.conditions and link.number < len(run.state.chain):
        reasons.append(
            because("resolve.condition", "not_checked_again", link.card, effect.conditions[0].span)
        )
    return Outcome.RESOLVES, [because("resolve.outcome", "resolves", link.card), *reasons]


def _after_negating(state: State, link: Link) -> State:
    """What negates a link as it resolves may count that, or go on to destroy its card."""
    for force in in_force.applying(state, Lasting.NEGATE_LINKS):
        if hindrances.is_negated_by(state, force, link) and force.sure and not force.modifier.optional:
            negating = replace(force, previous=(link.card,))
            state = (
                recurring.do_steps(state, negating, None, True)
                if force.modifier.steps
                else pipeline.spend(state, [force])
            )
    return state


def _is_a_gift(force: InForce, link: Link) -> bool:
    """What a card gives "the turn it is activated" needs it to resolve, though what it forbids does not."""
    is_its_own = force.link is not None and force.link.card == link.card and force.effect is link.effect
    return is_its_own and force.modifier.kind in (Lasting.PIERCING, Lasting.DIRECT_ATTACK, Lasting.GAIN)


def _resolve_link(run: Performance) -> Ending:
    """A link that may be negated is only tried, so that all it would do is in doubt."""
    state, link = run.state, run.link
    if link.card_activation and state.current(link.card):  # its triggers saw nothing of the links above it
        state = run.state = replace(state, arrived={**state.arrived, link.card.id: state.beat - 1})
    ending = hindrances.negated_by_link(link) or hindrances.negated_by_board(state, link)
    if ending and ending[0] is not Outcome.DEPENDS:
        run.state = state if link.negated else _after_negating(state, link)
        equipping.equip_though_negated(run)
        if hindrances.waits_out_negation(run.state, link):
            run.state = replace(run.state, suspended=(*run.state.suspended, link))
        return ending
    doubts = [*(ending[1] if ending else ()), *(it.reason for it in state.doubts if link.number in it.links)]
    if stopped := hindrances.had_to_stay(state, link) or hindrances.came_too_late(run):
        run.state = replace(state, lingering=tuple(it for it in state.lingering if not _is_a_gift(it, link)))
        return (Outcome.DEPENDS, doubts + stopped[1]) if doubts else stopped
    doubts += unread.reasons(state, Topic.NEGATION, about=(link.card,))
    outcome, reasons = _perform(run)
    if not doubts:
        return outcome, reasons
    run.state = perhaps(state, run.state, doubts[0])
    return Outcome.DEPENDS, distinct(doubts) + reasons


class Resolved(Struct):
    """The chain is left in the state, with each link's negation marked, for `close_chain`."""

    state: State
    links: list[LinkRuling] = []
    open: list[Decision] = []
    refused: list[Reason] = []  # for the decisions given that were not legal ones
    doubtful: list[Reason] = []  # and for those that an unread clause may have asked for


def _may_allow(state: State, link: Link, choice: Choice) -> list[Reason]:
    """The unread text that may have offered these cards: their own, or what eases a summon."""
    named = (state.cards[each] for each in choice.cards or ())
    reasons = [reason for card in named for reason in unread.replacing(card)]
    uses_materials = any(it.materials and it.method for it in link.effect.actions)
    return reasons + (unread.easing_for(state, link.seat) if uses_materials and choice.cards else [])


def _doubt_all_it_did(run: Performance, before: State, choice: Choice, reason: Reason) -> None:
    changed = {it.id for it in run.state.cards.values() if it is not before.cards.get(it.id)}
    cards = frozenset(changed.union(choice.cards or ()))
    run.state = run.state.doubting(Doubt(reason=reason, cards=cards, moved=cards))


def _judge_leftovers(resolved: Resolved, run: Performance, outcome: Outcome) -> None:
    """A decision for a link that was negated was never made."""
    link = run.link
    for choice in decisions.pending(run):
        if choice.cards and run.fixed.issuperset(choice.cards):
            decisions.use(run, choice)
            continue
        if choice.link is None and link.number > 1:
            continue
        decisions.use(run, choice)
        if clause := next((each for each in link.effect.unread if each.part is Part.RESOLUTION), None):
            resolved.doubtful.append(
                because("reader.unread", "resolution", link.card, clause.span, link.printed_on)
            )
        elif outcome in (Outcome.ACTIVATION_NEGATED, Outcome.EFFECT_NEGATED):
            continue
        elif doubts := _may_allow(resolved.state, link, choice):
            resolved.doubtful += doubts
            _doubt_all_it_did(run, resolved.state, choice, doubts[0])
        else:
            resolved.refused.append(decisions.refusal(run, choice))


def _with_substitutes_chosen(
    state: State, link: Link, choices: tuple[Choice, ...]
) -> tuple[Performance, Ending]:
    """A decision that no step asks for may be that a card is saved by a substitute."""
    run = Performance(state, link, choices=choices)
    ending = _resolve_link(run)
    for choice in decisions.pending(run):
        for offer in substitutes.offered(state, choice):
            rest = tuple(each for each in choices if each is not choice)
            agreed = replace(state, standing_choices={**state.standing_choices, offer.card: offer})
            again = Performance(agreed, link, choices=rest)
            other = _resolve_link(again)
            if len(again.state.doubts) < len(run.state.doubts):
                again.state = replace(again.state, standing_choices=state.standing_choices)
                return again, other
    return _in_another_order(state, run, choices) or (run, ending)


def _in_another_order(
    state: State, run: Performance, given: tuple[Choice, ...]
) -> tuple[Performance, Ending] | None:
    """An earlier step may have taken the cards that were given for a later one."""
    link = state.chain[run.link.number - 1]
    own = [it for it in given if it.cards and it.link in (None, link.number)]
    if not decisions.pending(run) or not 1 < len(own) <= _MOST_REORDERED:
        return None
    for order in list(permutations(own))[1:]:
        again = Performance(state, link, choices=(*order, *(it for it in given if it not in own)))
        ending = _resolve_link(again)
        if not decisions.pending(again):
            return again, ending
    return None


def _one_by_one(resolved: Resolved, choices: tuple[Choice, ...], down_to: int) -> Iterator[LinkRuling]:
    """Gives each link's ruling before the board settles after it."""
    activated, choices = resolved.state.chain, tuple(decisions.one_by_one(choices))
    for number in range(len(activated), down_to - 1, -1):
        state = resolved.state
        link = state.chain[number - 1]
        if link.negated is not Negated.ACTIVATION:
            state = replace(state.later(), resolved_from=number + 1)
        run, (outcome, reasons) = _with_substitutes_chosen(state, link, choices)
        _judge_leftovers(resolved, run, outcome)
        card, label = activated[number - 1].printed_on.id, link.effect.label
        yield LinkRuling(link=number, card=card, effect=label, outcome=outcome, reasons=reasons, open=True)
        resolved.state = attack.watch(recurring.settle(replace(run.state, resolved_from=number)))
        resolved.open += run.open
        choices = run.choices


def resolve_links(state: State, choices: tuple[Choice, ...] = (), down_to: int = 1) -> Resolved:
    resolved = Resolved(state)
    resolved.links = list(_one_by_one(resolved, choices, down_to))[::-1]
    return resolved


def forecast(state: State, number: int) -> LinkRuling:
    """How that link would fare."""
    return next(ruling for ruling in _one_by_one(Resolved(state), (), number) if ruling.link == number)
