"""What every layer asks of a modifier: does it apply, and which cards does it take in?"""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.effect import EffectKind
from app.effects.lasting import Duration, Lasting
from app.effects.response import Response
from app.effects.selection import Ref, is_made_with_this
from app.effects.terms import Party, Period, Zone
from app.engine.continuous import standing
from app.engine.duel import history
from app.engine.duel.cards import is_same
from app.engine.duel.records import Covering, InForce, Link
from app.engine.duel.sheet import Sheet
from app.engine.duel.state import State
from app.engine.duel.truth import Truth, any_of, both, opposite
from app.engine.queries import activations, conditions, matching, pools
from app.engine.queries.standpoint import Standpoint
from app.engine.situation import Placed

# What is done to a card, as against to a player, so that an unaffected card escapes it.
_DONE_TO_CARDS = frozenset(
    {
        Lasting.GAIN,
        Lasting.BECOME,
        Lasting.BECOME_ORIGINAL,
        Lasting.SCALE,
        Lasting.SWAP_STATS,
        Lasting.NEGATED,
        Lasting.CANNOT_ATTACK,
        Lasting.BATTLE_INDESTRUCTIBLE,
        Lasting.DIRECT_ATTACK,
        Lasting.EFFECT_INDESTRUCTIBLE,
        Lasting.PIERCING,
        Lasting.CHANGE_TRAITS,
        Lasting.ATTACKS_PER_TURN,
        Lasting.ADD_TRAITS,
        Lasting.CANNOT_DECLARE_ATTACK,
        Lasting.CANNOT_ATTACK_DIRECTLY,
        Lasting.CAN_ONLY_ATTACK,
        Lasting.MUST_ATTACK,
        Lasting.POSITION_LOCKED,
        Lasting.FORCED_POSITION,
        Lasting.CANNOT_BE_MATERIAL,
        Lasting.BANISH_ON_LEAVING,
        Lasting.CONTROLS,
    }
)


def is_counted(force: InForce) -> bool:
    """It applies only so many times."""
    return force.modifier.times is not None


class Layer(Struct, frozen=True):
    """A state seen through a sheet, finished or not."""

    state: State
    sheet: Sheet

    def behind(self, force: InForce) -> Standpoint:
        return Standpoint.of_force(self.state, self.sheet, force)

    def candidates(self, kind: Lasting) -> list[InForce]:
        """Those of one kind whose conditions may hold, negated or not."""
        return [each for force in self.sheet.standing.get(kind, ()) for each in self.holding(force)]

    def applying(self, kind: Lasting) -> list[InForce]:
        """Those of one kind that apply, or may. The first time that a kind is asked about settles it."""
        if kind not in self.sheet.standing:
            return []
        live = self.sheet.live.get(kind)
        if live is None:
            live = self.sheet.live[kind] = self.unnegated(self.candidates(kind))
        return live

    def unnegated(self, forces: list[InForce]) -> list[InForce]:
        if not self.sheet.negators:
            return forces
        judged = ((each, _can_be_negated(each) and self.sheet.is_negated(each.source)) for each in forces)
        return [as_sure_as(force, opposite(negated)) for force, negated in judged if not negated]

    def holding(self, force: InForce) -> list[InForce]:
        """The modifier, if its conditions may hold: once for each card that has it."""
        self.state.duel.effort.spend()
        held = []
        effect = force.effect
        own = effect.conditions if effect and not effect.activates and not force.lingers else ()
        for each in self._as_granted(force):
            truth = self._has_uses_left(each) if is_counted(each) else True
            if own or each.modifier.conditions:
                truth = both(truth, conditions.all_hold(each.modifier.conditions + own, self.behind(each)))
            if truth is not False:
                held.append(as_sure_as(each, truth))
        return held

    def _as_granted(self, force: InForce) -> list[InForce]:
        if force.lingers or force.effect is None or force.effect.granted_to is None:
            return [force]
        giver = Standpoint(self.state, self.sheet, force.source, force.seat, force.effect)
        bearers = standing.bearers(giver, force.effect.granted_to).sure
        return [replace(force, source=card, seat=card.seat, key=(*force.key, card.id)) for card in bearers]

    def _has_uses_left(self, force: InForce) -> Truth:
        state, modifier = self.state, force.modifier
        if (
            not state.clock.turn
            and force.effect
            and not force.lingers
            and force.effect.label in force.source.used
        ):
            return False
        is_one_off = force.lingers and modifier.times is None and modifier.duration is not Duration.SOURCE
        period = (
            Period.DUEL if is_one_off or (force.lingers and modifier.per is Period.FACE_UP) else modifier.per
        )
        spent = [
            use.sure
            for use in state.applications
            if use.force == force.key and history.falls_in(use, period, state, force.source)
        ]
        times = modifier.times or 1
        return False if sum(spent) >= times else None if len(spent) >= times else True

    def takes_in(self, force: InForce, card: Placed) -> Truth:
        """Whether the card is among the modifier's `cards`, unaffected or not."""
        self.state.duel.effort.spend()
        wanted = force.modifier.cards
        if self.state.lost and (card.id, card.life, force.modifier.kind) in self.state.lost:
            return False
        if force.affected is not None:
            return force.truth if any(is_same(each, card) for each in force.affected) else False
        if wanted is None:
            return force.truth
        if not pools.points_at_cards(wanted) and not pools.lies_in(pools.zones_of(wanted), wanted, card):
            return False
        return both(force.truth, matching.fits(wanted, card, self.behind(force)))

    def covers(self, force: InForce, card: Placed) -> Truth:
        """Cards that were fixed as it began stay covered, even if they have become unaffected since."""
        truth, modifier = self.takes_in(force, card), force.modifier
        if truth is False or force.affected is not None or modifier.cards is None:
            return truth
        binds_a_player = modifier.party is not Party.ANY and modifier.kind is not Lasting.CONTROLS
        is_done_to_it = modifier.kind in _DONE_TO_CARDS and not binds_a_player
        return both(truth, self.affects(force, card)) if is_done_to_it else truth

    def covered(self, force: InForce) -> list[tuple[Placed, Truth]]:
        """Every card that the modifier covers, or may."""
        state, wanted = self.state, force.modifier.cards
        if force.affected is not None:
            pool = [state.current(card) or card for card in force.affected]
        elif wanted is None:
            pool = state.in_zone(Zone.MONSTER)
        elif wanted.ref and (pointed := self.behind(force).referents(wanted.ref)) is not None:
            pool = [state.cards[card.id] for card in pointed]
        elif wanted.ref is Ref.EQUIPPED:
            pool = state.in_zone(Zone.MONSTER)
        else:
            pool = pools.cards_in(pools.zones_of(wanted), wanted, state)
        return [(card, truth) for card in pool if (truth := self.covers(force, card)) is not False]

    def affects(self, force: InForce, card: Placed) -> Truth:
        """False if the card is unaffected by the effect behind the modifier."""
        if (
            card.id == force.source.id
            or force.effect is None
            or Lasting.UNAFFECTED not in self.sheet.standing
            or any(
                oath.span and oath.span == force.modifier.span for oath in force.effect.oaths
            )  # a condition of its use
        ):
            return True
        shields = self.shields(self.behind(force), Lasting.UNAFFECTED, card)
        is_from_its_summon = is_made_with_this(force.modifier.cards)  # so it came before any that lingers
        return opposite(any_of(truth for it, truth in shields if not (is_from_its_summon and it.lingers)))

    def on_card(self, kind: Lasting, card: Placed) -> Covering:
        """The modifiers of one kind that cover the card, or may."""
        forces = self.applying(kind)
        return [(force, truth) for force in forces if (truth := self.covers(force, card)) is not False]

    def aimed_at(self, force: InForce, other: Placed | None, card: Placed | None = None) -> Truth:
        """Whether the other card involved fits the modifier's `against`."""
        against = force.modifier.against
        if against is None:
            return True
        stand = replace(self.behind(force), affected=card)
        return other is not None and matching.fits(against, other, stand, anywhere=True, peek=True)

    def between(self, kind: Lasting, card: Placed, other: Placed | None) -> Covering:
        """The modifiers that cover the card in its dealings with the other one, or may."""
        pairs = ((it, both(truth, self.aimed_at(it, other, card))) for it, truth in self.on_card(kind, card))
        return [(force, truth) for force, truth in pairs if truth is not False]

    def shields(self, stand: Standpoint, kind: Lasting, card: Placed) -> Covering:
        """What protects the card from the effect that this standpoint belongs to."""
        activated = stand.effect is not None and stand.effect.activates
        found: Covering = []
        for force, truth in self.between(kind, card, stand.card):
            modifier = force.modifier
            is_its_own = kind is Lasting.UNAFFECTED and force.source.id == stand.card.id
            if kind is Lasting.UNTARGETABLE and not self.behind(force).on_side(modifier.party, stand.seat):
                continue
            shielded = both(truth, not modifier.untargeted_only or _does_not_target(stand, card))
            if modifier.activations:
                shielded = both(
                    shielded, _is_such_an_activation(modifier.activations, stand, self.behind(force))
                )
            if shielded is not False and not is_its_own and (activated or not modifier.activated_only):
                found.append((force, shielded))
        return found


def _can_be_negated(force: InForce) -> bool:
    """Not one that lingers, nor one that says "this effect cannot be negated"."""
    effect = force.effect
    if force.lingers or effect is None:
        return not force.lingers
    shields = (it for it in (*effect.modifiers, *effect.oaths) if it.kind is Lasting.CANNOT_BE_NEGATED)
    return all(it.activations for it in shields)


def as_sure_as(force: InForce, truth: Truth) -> InForce:
    return force if truth or not force.sure else replace(force, sure=False)


def _is_such_an_activation(wanted: Response, doer: Standpoint, asker: Standpoint) -> Truth:
    """What it includes or would destroy is not looked into."""
    effect = doer.effect
    if effect is None or not effect.activates:
        return False
    link = Link.unchained(doer.card, doer.card, effect, doer.seat)
    link = replace(link, targets=doer.targets, card_activation=effect.kind is EffectKind.ACTIVATION)
    truth = activations.is_of_kind(wanted, link, asker)
    return both(truth, None) if wanted.includes or wanted.would_destroy else truth


def _does_not_target(stand: Standpoint, card: Placed) -> Truth:
    if stand.targets:
        return all(each.id != card.id for each in stand.targets)
    return None if stand.effect and stand.effect.targets else True
