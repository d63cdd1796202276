"""The point of view from which a card's text is read: its "this card", "you" and "it"."""

from msgspec import Struct

from app.effects.effect import Effect
from app.effects.mention import Reach
from app.effects.span import Span
from app.effects.terms import Party, Zone
from app.engine.board.state import InForce, Link, Occurrence, State
from app.engine.reasons import because
from app.engine.ruling import Reason, Value
from app.engine.seating import team_of
from app.engine.situation import Placed, Seat


class Standpoint(Struct, frozen=True):
    state: State
    card: Placed
    seat: Seat
    effect: Effect | None = None
    printed_on: Placed | None = None
    targets: tuple[Placed, ...] | None = None
    answered: Link | None = None
    event: Occurrence | None = None
    previous: tuple[Placed, ...] | None = None
    paid: tuple[Placed, ...] | None = None
    resolving: bool = False
    affected: Placed | None = None  # the card that a modifier is being applied to

    @staticmethod
    def of_force(state: State, force: InForce) -> "Standpoint":
        card = state.current(force.source) or force.source
        if link := force.link:
            return Standpoint(
                state, card, force.seat, force.effect, force.printed_on, link.targets,
                event=link.event, previous=force.previous, paid=link.paid,
            )  # fmt: skip
        held = card.linked_to or ((card.equipped_to,) if card.equipped_to else ())
        linked = tuple(state.cards[target] for target in held)
        return Standpoint(state, card, force.seat, force.effect, force.printed_on, force.affected or linked)

    @staticmethod
    def of_link(state: State, link: Link) -> "Standpoint":
        below = state.chain[link.number - 2] if 1 < link.number <= len(state.chain) + 1 else None
        now = state.cards[link.card.id]
        card = now if now.life == link.life else link.card
        return Standpoint(
            state,
            card,
            link.seat,
            link.effect,
            link.printed_on,
            link.targets,
            below,
            link.event,
            paid=link.paid,
            resolving=True,
        )

    def on_side(self, party: Party, seat: Seat) -> bool:
        """Whether that seat's team is the one that the party stands for."""
        if party is Party.YOU:
            return team_of(seat) == team_of(self.seat)
        if party is Party.OPPONENT:
            return team_of(seat) != team_of(self.seat)
        if party is Party.TURN_PLAYER:
            return team_of(seat) == team_of(self.state.duel.turn_player)
        return True

    def reaches(self, party: Party, card: Placed) -> bool:
        """Whether that party holds the card, which in a Tag Duel turns on the zone and the text."""
        if not self.on_side(party, card.seat):
            return False
        seating = self.state.duel.seating
        if not seating.is_tag:
            return True
        if party is Party.BOTH:
            return card.seat in (self.seat, seating.facing(self.seat))
        if party is Party.OPPONENT and self._goes_across:
            return card.seat == seating.facing(self.seat)
        own = card.zone is Zone.EXTRA or (self.resolving and card.zone in (Zone.HAND, Zone.DECK))
        return card.seat == self.seat if party is Party.YOU and own else True

    @property
    def _goes_across(self) -> bool:
        mentions = self.effect.mentions if self.effect else ()
        return any(mention.reach is Reach.OPPONENT_HAND for mention in mentions)

    def seat_of(self, party: Party) -> Seat:
        """The one duelist who acts for that party."""
        if party is Party.OPPONENT:
            return self.state.duel.seating.facing(self.seat)
        return self.state.duel.turn_player if party is Party.TURN_PLAYER else self.seat

    def reason(self, rule: str, why: str = "", span: Span | None = None, **values: Value) -> Reason:
        """A reason about this card, quoting its own text."""
        granter = self.printed_on if self.printed_on and self.printed_on.id != self.card.id else None
        return because(rule, why, self.card, span, granter, **values)
