"""The point of view from which a card's text is read: its "this card", "you" and "it"."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.effect import Effect
from app.effects.lasting import Lasting
from app.effects.mention import Reach
from app.effects.selection import Measure, Ref
from app.effects.span import Span
from app.effects.terms import Party, Zone
from app.engine.duel.cards import is_same
from app.engine.duel.reasons import because
from app.engine.duel.records import InForce, Link, Occurrence
from app.engine.duel.sheet import Sheet
from app.engine.duel.state import State
from app.engine.ruling import Reason, Value
from app.engine.seating import team_of
from app.engine.situation import Placed, Seat


class Standpoint(Struct, frozen=True):
    state: State
    sheet: Sheet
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
    declared: str | None = None
    figures: dict[Measure, int] | None = None  # of what the link has done so far: "that much damage"
    counts_from: int | None = None  # the beat from which a ration counts activations

    @staticmethod
    def of_force(state: State, sheet: Sheet, force: InForce) -> "Standpoint":
        card = state.current(force.source) or force.source
        if link := force.link:
            return Standpoint(
                state, sheet, card, force.seat, force.effect, force.printed_on, link.targets,
                event=link.event, previous=force.previous, paid=link.paid, declared=link.declares,
                counts_from=force.began if force.modifier.kind is Lasting.CANNOT_ACTIVATE else None,
            )  # fmt: skip
        held = card.linked_to or ((card.equipped_to,) if card.equipped_to else ())
        targets = force.affected or tuple(state.cards[target] for target in held)
        return Standpoint(
            state, sheet, card, force.seat, force.effect, force.printed_on, targets, declared=card.declared
        )

    @staticmethod
    def of_link(state: State, sheet: Sheet, link: Link) -> "Standpoint":
        below = state.chain[link.number - 2] if 1 < link.number <= len(state.chain) + 1 else None
        now = state.cards[link.card.id]
        card = now if now.life == link.life else link.card
        return Standpoint(
            state, sheet, card, link.seat, link.effect, link.printed_on, link.targets, below, link.event,
            paid=link.paid, resolving=True, declared=link.declares,
        )  # fmt: skip

    def referents(self, ref: Ref) -> tuple[Placed, ...] | None:
        """The cards that a ref points at, as they stood when it came to; None if that is not known."""
        match ref:
            case Ref.THIS:
                return (self.card,)
            case Ref.TARGET:
                return self.targets or self._still_linked() or self.targets
            case Ref.EQUIPPED:
                wearer = self.card.equipped_to
                return (self.state.cards[wearer],) if wearer else self.targets or None
            case Ref.ATTACKER | Ref.ATTACK_TARGET | Ref.YOUR_BATTLER | Ref.THEIR_BATTLER:
                return self._battlers(ref)
            case Ref.ACTIVATED:
                return (self.answered.card,) if self.answered else None
            case Ref.ANSWERED_TARGET:
                return self.answered.targets if self.answered else None
            case Ref.EVENT:
                return self._event_card()
            case Ref.PREVIOUS:
                return self.previous
            case Ref.COST:
                return self._paid_for_this_card() if self.paid is None else self.paid
            case Ref.AFFECTED:
                return (self.affected,) if self.affected else None
        return None  # the rest describe cards, and point at none that the state knows

    def _still_linked(self) -> tuple[Placed, ...]:
        """In an effect that targets nothing, "that target" is one that the card is linked to."""
        if self.effect is None or self.effect.targets or self.effect.options:
            return ()
        held = self.card.linked_to or filter(None, (self.card.equipped_to,))
        return tuple(self.state.cards[each] for each in held)

    def _paid_for_this_card(self) -> tuple[Placed, ...] | None:
        """A card that stays on the field goes on speaking of what its activation cost."""
        if self.effect is None or (self.effect.activates and not self.effect.modifiers) or self.resolving:
            return None
        links = (use.link for use in reversed(self.state.uses) if use.link and use.link.card_activation)
        return next((it.paid for it in links if is_same(it.card, self.card)), None)

    def _battlers(self, ref: Ref) -> tuple[Placed, ...]:
        attack = self.state.battle
        battlers = () if attack is None else tuple(filter(None, (attack.attacker, attack.target)))
        if ref in (Ref.ATTACKER, Ref.ATTACK_TARGET):
            return battlers[:1] if ref is Ref.ATTACKER else battlers[1:]
        yours = ref is Ref.YOUR_BATTLER
        return tuple(card for card in battlers if self.on_side(Party.YOU, card.seat) is yours)

    def _event_card(self) -> tuple[Placed, ...] | None:
        card = self.event and self.event.card
        if self.event and card and card.id == self.card.id:  # "that monster" is never this card
            card = self.event.other or card
        return (self.state.cards.get(card.id, card),) if card else None

    def on_the_field(self, card: Placed) -> tuple[Placed, "Standpoint"]:
        """A monster that has left, as it last stood there, among the cards and effects of that moment."""
        seen = self.state.last_seen.get(card.id)
        if seen is None or (card.zone is Zone.MONSTER and card.life != seen[0].cards[card.id].life):
            return card, self
        then, sheet = seen
        state = replace(self.state, cards=self.state.cards | then.cards)
        return then.cards[card.id], replace(self, state=state, sheet=sheet)

    def on_side(self, party: Party, seat: Seat) -> bool:
        """Whether that seat's team is the one that the party stands for."""
        if party is Party.YOU:
            return team_of(seat) == team_of(self.seat)
        if party is Party.OPPONENT:
            return team_of(seat) != team_of(self.seat)
        if party is Party.TURN_PLAYER:
            return team_of(seat) == team_of(self.state.clock.player)
        return True

    def reaches(self, party: Party, card: Placed) -> bool:
        """Whether that party holds the card, which in a Tag Duel turns on the zone and the text."""
        if not self.on_side(party, card.seat):
            return False
        if party in (Party.CONTROLLER, Party.OWNER) and self.targets and len(self.targets) == 1:
            target = self.state.current(self.targets[0]) or self.targets[0]
            return card.seat == (target.seat if party is Party.CONTROLLER else target.owner)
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
        return self.state.clock.player if party is Party.TURN_PLAYER else self.seat

    def seats_of(self, party: Party) -> list[Seat]:
        """As `seat_of`, but "both players" are two."""
        both = party is Party.BOTH
        return [self.seat, self.seat_of(Party.OPPONENT)] if both else [self.seat_of(party)]

    def reason(self, rule: str, why: str = "", span: Span | None = None, **values: Value) -> Reason:
        """A reason about this card, quoting the text that it has."""
        text = self.printed_on
        is_own = text is None or (text.id == self.card.id and text.known is self.card.known)
        return because(rule, why, self.card, span, None if is_own else text, **values)
