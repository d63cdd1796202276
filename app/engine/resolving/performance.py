"""One link in the course of resolving, or of being paid for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from dataclasses import replace as copied

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.action import Action, Join
from app.effects.effect import Effect, EffectKind
from app.effects.happening import Cause
from app.effects.selection import THIS_CARD, Amount, Measure, Ref, Selection
from app.effects.terms import DECKS, Party, Zone
from app.effects.verb import Verb
from app.engine.actions import doubts, obstacles, pipeline
from app.engine.actions.proposals import Proposal
from app.engine.answering import prohibitions
from app.engine.continuous import in_force, restrictions
from app.engine.duel.cards import is_trap, stand_in
from app.engine.duel.looks import makes_token
from app.engine.duel.reasons import because, because_of
from app.engine.duel.records import Attack, Doer, Doubt, InForce, Link
from app.engine.duel.state import State
from app.engine.duel.truth import Truth
from app.engine.queries import matching
from app.engine.queries.standpoint import Standpoint
from app.engine.resolving.dry_run import DryRun
from app.engine.ruling import Decision, Reason
from app.engine.situation import CardId, Choice, Placed, Traits

Named = tuple[tuple[Placed, ...] | None, tuple[Placed, ...]]


def is_all_or_nothing(action: Action, selection: Selection) -> bool:
    """An effect that Special Summons, destroys or adds a stated number of cards never takes fewer.

    Nor does one that sends so many cards chosen from a Deck.
    """
    if selection.as_possible or selection.cards.ref:
        return False
    if action.verb is Verb.SEND:
        zones = selection.cards.zones
        return bool(zones) and zones <= DECKS and not (selection.from_top or selection.from_bottom)
    return action.verb in (Verb.SPECIAL_SUMMON, Verb.DESTROY, Verb.ADD_TO_HAND)


def are_one_deed(first: Action, second: Action) -> bool:
    """ "Banish this card and that target" is read as two steps, and done as one."""
    return second.join is Join.AND and second.verb is first.verb and bool(first.cards and second.cards)


@dataclass(slots=True)
class Performance:
    """Each step answers whether it was done; None if that cannot be told."""

    state: State
    link: Link
    cause: Cause = Cause.EFFECT
    previous: tuple[Placed, ...] | None = None  # what the last step acted on, if that is known
    candidates: tuple[Placed, ...] = ()  # or else, what it may have
    lot: tuple[Placed, ...] | None = None  # the cards that it has chosen, revealed or excavated, if known
    named: dict[Verb, Named] = field(default_factory=dict)  # those two, after the first step with each verb
    lie_in: frozenset[Zone] = frozenset()  # where they still are, if it only chose or excavated them
    rest_lie_in: frozenset[Zone] = frozenset()  # likewise for "the rest", once some have been taken
    fixed: frozenset[CardId] = frozenset()  # cards that its text left no choice of, though one may name them
    handled: frozenset[CardId] = frozenset()  # cards that this link moved, and so still knows
    figures: dict[Measure, int] = field(default_factory=dict)  # of its own doings: "that much damage"
    next_step: Action | None = None  # if it has to be done once the step under way is
    before_move: Standpoint | None = None  # with the cards of the last step where they then stood
    battle: Attack | None = None  # the attack as this link began
    choices: tuple[Choice, ...] = ()  # the decisions given, and not yet used
    open: list[Decision] = field(default_factory=list)
    reasons: list[Reason] = field(default_factory=list)

    dry: DryRun | None = None  # it is only tried, to learn whether it can be done

    def __post_init__(self) -> None:
        self.battle = self.battle or self.state.battle

    def rehearsal(self) -> "Performance":
        """A copy to try a step on."""
        return copied(self, figures=dict(self.figures), named=dict(self.named), open=[], reasons=[])

    def remember(self, action: Action, done: Truth, *, is_second_half: bool) -> None:
        """Keep the cards that a step has named, for one that recalls them."""
        cards = action.cards.cards if action.cards else None
        is_first = is_second_half or self.named.get(action.verb, ((), ()))[0] == ()
        if is_first and (cards is None or cards.ref is None or cards.unseen or is_second_half):
            self.named[action.verb] = ((), ()) if done is False else (self.previous, self.candidates)

    def recall(self, verb: Verb) -> None:
        self.previous, self.candidates = self.named.get(verb, (None, self.candidates))

    @property
    def stand(self) -> Standpoint:
        stand = in_force.resolving(self.state, self.link)
        state = self.state
        if self.battle and state.battle is None:  # it still knows the monsters whose attack it has stopped
            state = replace(state, attack=self.battle)
        resolving = self.dry is None or self.dry.start.resolving
        now = state.cards[stand.card.id]
        summoned_itself = now.id in self.handled and now.zone is Zone.MONSTER
        card = now if summoned_itself else stand.card
        return replace(
            stand, state=state, card=card, previous=self.previous, resolving=resolving, figures=self.figures
        )

    @property
    def stops_short(self) -> bool:
        """The last step of a dry run need not be carried out."""
        return self.dry is not None and not self.dry.goes_on

    @property
    def doer(self) -> Doer:
        link = self.link
        return Doer(self.cause, link.seat, link.card, effect=link.effect, link=link, told=bool(self.dry))

    def amount(self, amount: Amount | None, affected: Placed | None = None) -> int | None:
        """ "The ATK it had on the field" is read as things stood before it was moved."""
        if amount is None:
            return None
        cards = amount.of
        was_there = (
            cards is not None
            and cards.ref is Ref.PREVIOUS
            and (Zone.MONSTER in cards.zones or any(map(is_trap, self.previous or ())))
        )
        stand = (
            self.before_move
            if (was_there or Zone.MONSTER in amount.as_in) and self.before_move
            else self.stand
        )
        is_held = amount.measure in (Measure.COUNTERS, Measure.MATERIALS) and cards == THIS_CARD
        if is_held and self.link.life != self.link.card.life:  # it left as the cost, with what it held
            stand = replace(stand, card=self.link.card)
        return matching.value_of(amount, replace(stand, affected=affected, figures=self.figures)).exactly

    def note(self, rule: str, why: str, card: Placed | None, action: Action) -> Reason:
        self.reasons.append(because(rule, why, card, action.span, self.link.printed_on))
        return self.reasons[-1]

    def carry_out(self, batch: Sequence[Proposal], *, on_player: bool = False) -> pipeline.Result:
        result = pipeline.carry_out(self.state, batch, self.doer, on_player=on_player)
        self.state = result.state
        self.reasons += result.reasons
        return result

    def doubt(self, action: Action, **reach: object) -> None:
        """It is done, to an extent that is not known. `reach` is as the fields of a `Doubt`."""
        reason = self.note("chain.resolve", "not_applied", None, action)
        self.state = self.state.doubting(replace(Doubt(reason=reason), **reach))

    def _ban_on_activating(self, action: Action) -> InForce | None:
        """A Spell that a step activates is bound as one from the hand would be."""
        if not action.activates:
            return None
        card = stand_in(self.link.seat, action.to or Zone.SPELL_TRAP, Traits(kind=CardKind.SPELL))
        is_spell = card.zone is Zone.FIELD or (action.cards and action.cards.cards.kinds == {CardKind.SPELL})
        effect = Effect(label="", kind=EffectKind.ACTIVATION, span=self.link.effect.span)
        link = replace(Link.unchained(card, card, effect, card.seat), card_activation=True)
        return in_force.surely(list(prohibitions.on_activating(self.state, link))) if is_spell else None

    def _ban_on_so_many(self, action: Action) -> InForce | None:
        """ "1 A and 1 B" come at one time, and so do all of the targets."""
        if action.verb is not Verb.SPECIAL_SUMMON or action.cards is None:
            return None
        cards, partner = action.cards, self.next_step
        count = 1 if cards.as_possible else cards.least
        if cards.cards.ref is Ref.TARGET and cards.which is None:
            count = len([it for it in self.link.targets or () if self.state.current(it)])
        count += partner is not None and partner is not action and are_one_deed(action, partner)
        seat = self.stand.seat_of(action.party)
        ban = in_force.surely(restrictions.on_summoning_together(self.state, seat, count))
        if count > 1 and action.side is Party.YOU and makes_token(action):
            ban = ban or restrictions.on_having_more(self.state, seat, count)
        return ban or obstacles.limit_broken(action, self.stand, min(count, cards.least))

    def is_shut_out(self, action: Action) -> bool:
        """Whether the step fails whichever card it takes. An illegal cost is still paid."""
        as_cost, stand = self.cause is Cause.COST, self.stand
        if as_cost and self.dry is None:
            return False
        lie_in = self.rest_lie_in if action.cards and action.cards.rest else self.lie_in
        ban = obstacles.blanket_ban(action, stand, lie_in) or self._ban_on_activating(action)
        ban = ban or self._ban_on_so_many(action)
        if ban := ban or (
            obstacles.banished_instead(action, stand) if as_cost or action.negates_this else None
        ):
            self.reasons.append(because_of(ban, "act.prohibited", "on_resolution", stand.card))
            if self.dry:
                self.dry.forbid(ban)
            return True
        cards = action.cards
        in_full = cards is not None and (self.dry is not None or is_all_or_nothing(action, cards))
        needed = cards.least if cards and in_full else 1
        if cards and in_full and cards.size and not (cards.up_to_size or cards.as_possible):
            needed = self.amount(cards.size) or needed
        is_full = not obstacles.has_room(action, stand, needed)
        if is_full and self.dry and self.dry.is_first and not self.link.effect.costs:
            self.dry.finding.hopeless = True  # no choice of target frees a zone
        return is_full

    def perhaps(
        self, action: Action, do: Callable[["Performance"], Truth], *, stood_in: bool = False
    ) -> Truth:
        """Try what only may be done, and doubt what it changes. Answers whether it could be done."""
        tried = self.rehearsal()
        done = do(tried)
        if done is False:
            self.reasons += tried.reasons
            return False
        reason = self.note("chain.resolve", "not_applied", None, action)
        self.state = doubts.perhaps(self.state, tried.state, reason, stood_in=stood_in)
        self.choices = tried.choices
        touched = tried.candidates if tried.previous is None else tried.previous
        self.previous, self.candidates = None, tuple(self.state.cards[card.id] for card in touched)
        return done
