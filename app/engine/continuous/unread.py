"""Face-up text that the engine cannot apply, and how far it could reach."""

from collections.abc import Collection, Iterator
from functools import partial

from msgspec import Struct

from app.effects.effect import Effect, Part, Topic
from app.effects.lasting import Lasting
from app.effects.mention import Reach
from app.effects.span import Span
from app.effects.terms import Zone
from app.engine.continuous import in_force, standing
from app.engine.duel.cards import printed_name
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import InForce
from app.engine.duel.state import State
from app.engine.queries import matching
from app.engine.ruling import Reason
from app.engine.seating import TEAMS, other_team, team_of
from app.engine.situation import CardId, Placed, Seat, Team
from app.engine.vocabulary.lasting_kinds import APPLIED, BEARS_ON, BEARS_ON_IN_PART, SHOWN_WHEN_UNSURE
from app.engine.vocabulary.screening import is_unapplied

_ITS_OWN_SIDE = frozenset({Reach.BINDS_YOU, Reach.YOU_TEAM, Reach.YOU_SELF})
_ANYTHING = frozenset(Topic) - {Topic.OWN_SUMMON, Topic.LP, Topic.COST, Topic.MATERIAL, Topic.FROM_HAND}


class Blind(Struct, frozen=True):
    """A clause in force whose meaning is not known."""

    reason: Reason
    source: Placed
    topics: frozenset[Topic]
    teams: tuple[Team, ...]  # whom it could restrict
    cards: frozenset[CardId] | None = None  # the only ones that it could bear on, where its words show that

    def reaches(self, *cards: Placed | None) -> bool:
        return self.cards is None or any(card and card.id in self.cards for card in cards)


def _teams_bound(card: Placed, effect: Effect, span: Span) -> tuple[Team, ...]:
    """A clause that speaks of one side alone restricts no other."""
    inside = (each for each in effect.mentions if span.start <= each.span.start < span.end)
    reaches, own = {each.reach for each in inside}, team_of(card.seat)
    if not reaches:
        return TEAMS
    if reaches <= _ITS_OWN_SIDE:
        return (own,)
    return (other_team(own),) if reaches - _ITS_OWN_SIDE == {Reach.BINDS_OPPONENT} else TEAMS


def _partly_applied(state: State) -> Iterator[Blind]:
    """A modifier that says more than is applied only may apply. Not every rule shows that by itself."""
    for kind, forces in in_force.sheet_of(state).standing.items():
        if kind in SHOWN_WHEN_UNSURE or not any(is_unapplied(force.modifier) for force in forces):
            continue
        for force in (each for each in in_force.applying(state, kind) if is_unapplied(each.modifier)):
            covered = in_force.covered(state, force) if force.modifier.cards else None
            cards = None if covered is None else frozenset(card.id for card, _ in covered)
            topics = BEARS_ON_IN_PART.get(kind, _ANYTHING)
            yield Blind(because_of(force, "ds.continuous", "may_apply"), force.source, topics, TEAMS, cards)


def _left_by_materials(state: State) -> Iterator[tuple[Placed, Effect]]:
    """A material's unread text may say what holds while the monster that it made is there."""
    for used in (card for monster in state.in_zone(Zone.MONSTER) for card in monster.made_of or ()):
        for effect in standing.lasting_effects(used.known) if used.known else ():
            if any(Topic.SUMMON in it.topics or Topic.NEGATION in it.topics for it in effect.unread):
                yield used, effect


def _has_its_subject(state: State, force: InForce) -> bool:
    """One that is all about a named card's effects does nothing without that card."""
    named = force.modifier.against.names if force.modifier.against else None
    return not named or any(printed_name(card) in named for card in state.cards.values())


def _blind_spots(state: State) -> Iterator[Blind]:
    for kind in sorted(in_force.sheet_of(state).standing.keys() - APPLIED):
        for force in filter(partial(_has_its_subject, state), in_force.applying(state, kind)):
            reason = because_of(force, "ds.continuous", "may_apply")
            yield Blind(reason, force.source, BEARS_ON.get(kind, _ANYTHING), TEAMS)
    yield from _partly_applied(state)
    for force in in_force.applying(state, Lasting.COPIES_EFFECTS):
        bearers = [card for card, _ in in_force.covered(state, force) if state.current(card)]
        if not (force.copied and force.copied.known) and any(card.copies is None for card in bearers):
            yield Blind(because_of(force, "reader.unread", "unread_card"), force.source, _ANYTHING, TEAMS)
    for card, effect in (*standing.standing_effects(state), *_left_by_materials(state)):
        for clause in effect.unread:
            # What a monster says of its use as material may be no effect, and then outlasts a negation.
            may_outlast = clause.topics == {Topic.MATERIAL} and card.zone is Zone.MONSTER
            if clause.part is Part.CONTINUOUS and (
                may_outlast or not in_force.sheet_of(state).is_negated(card)
            ):
                reason = because("reader.unread", "unread_card", None, clause.span, card)
                found = (
                    matching.find(clause.cards, in_force.standpoint(state, card)) if clause.cards else None
                )
                cards = None if found is None or found.open else frozenset(it.id for it in found.listed)
                yield Blind(reason, card, clause.topics, _teams_bound(card, effect, clause.span), cards)


def may_have_blind_spots(effect: Effect) -> bool:
    """Of a lasting effect, wherever its card is."""
    doubted = (it.kind not in APPLIED or it.kind is Lasting.COPIES_EFFECTS for it in effect.modifiers)
    return bool(effect.unread) or any(doubted) or any(map(is_unapplied, effect.modifiers))


def on_board(state: State, *topics: Topic) -> list[Blind]:
    """The clauses that might bear on any of these topics."""
    if not (state.duel.with_blind_spots or state.lingering):
        return []
    if "unread" not in state.memo:
        state.memo["unread"] = list(_blind_spots(state))
    return [blind for blind in state.memo["unread"] if not blind.topics.isdisjoint(topics)]


def reasons(state: State, *topics: Topic, about: Collection[Placed | None] | None = None) -> list[Reason]:
    """With `about`, only the clauses that could bear on one of those cards."""
    return [blind.reason for blind in on_board(state, *topics) if about is None or blind.reaches(*about)]


def restricting(state: State, topic: Topic, card: Placed) -> list[Reason]:
    """What might keep this card from being played: face-up, or left by an effect this turn."""
    left = [
        doubt.reason
        for doubt in state.doubts
        if topic in doubt.topics and (doubt.bans or Topic.ACTIVATION in doubt.topics)
    ]
    return left + [
        blind.reason
        for blind in on_board(state, topic)
        if team_of(card.seat) in blind.teams and blind.reaches(card)
    ]


def easing_summons(state: State) -> list[Reason]:
    """What an effect left this turn that was not read, and may supply Tributes or materials."""
    unread = (doubt for doubt in state.doubts if doubt.reason.rule == "reader.unread")
    return [doubt.reason for doubt in unread if Topic.SUMMON in doubt.topics and not doubt.bans]


def easing_for(state: State, seat: Seat) -> list[Reason]:
    """That, and the duelist's own face-up text about summons."""
    own = (it.reason for it in on_board(state, Topic.SUMMON, Topic.MATERIAL) if it.source.seat == seat)
    return [*own, *easing_summons(state)]


def freeing_the_hand(state: State, seat: Seat) -> list[Reason]:
    """The duelist's unread text that may let a Trap or a Quick-Play Spell be activated from the hand."""
    own = [it.reason for it in on_board(state, Topic.FROM_HAND) if it.source.seat == seat]
    left = (it.reason for it in state.doubts if Topic.FROM_HAND in it.topics and it.topics != set(Topic))
    held = [card.id for card in state.cards.values() if card.seat == seat] if state.doubts else []
    return own + [it for it in left if it.values.get("card") in held]


def replacing(card: Placed) -> list[Reason]:
    """Its unread clauses that may offer it in another card's place, wherever it is."""
    effects = standing.lasting_effects(card.known) if card.known else ()
    clauses = (it for effect in effects for it in effect.unread if it.part is Part.CONTINUOUS)
    return [
        because("reader.unread", "unread_card", None, it.span, card)
        for it in clauses
        if it.topics >= {Topic.DESTRUCTION, Topic.MOVEMENT}
    ]
