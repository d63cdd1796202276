"""What continuous effects do to cards as soon as the board calls for it."""

from collections.abc import Sequence

from msgspec.structs import replace

from app.cards.model import CardKind, Tag
from app.effects.effect import EffectKind
from app.effects.happening import Happening
from app.effects.lasting import Lasting
from app.effects.selection import Measure, Ref
from app.effects.terms import ON_FIELD, Party, Position, Zone
from app.effects.verb import Verb
from app.engine.actions import destinations, pipeline
from app.engine.actions.doubts import perhaps
from app.engine.actions.proposals import DESTINATIONS, Moving, OnCard, Recounting, Turning
from app.engine.continuous import in_force, properties, restrictions, standing, stats
from app.engine.duel.cards import COPIED, has_tag, is_face_up, is_same
from app.engine.duel.looks import is_still_a_trap
from app.engine.duel.reasons import because_of
from app.engine.duel.records import BY_RULE, Doubt, InForce
from app.engine.duel.state import State
from app.engine.duel.timestamps import timestamp
from app.engine.duel.truth import Truth
from app.engine.queries import matching
from app.engine.seating import team_of
from app.engine.situation import Placed


def _as_surely_as(state: State, force: InForce, changes: Sequence[tuple[OnCard, Truth]]) -> State:
    """What a modifier only may do is put in doubt, once."""
    state = pipeline.change(state, force.doer, *(change for change, truth in changes if truth))
    unsure = [change for change, truth in changes if truth is None and change.card.id not in state.unsettled]
    if not unsure:
        return state
    tried = pipeline.change(state, force.doer, *unsure)
    return perhaps(state, tried, because_of(force, "ds.continuous", "may_apply"))


def force_positions(state: State) -> State:
    for force in in_force.applying(state, Lasting.FORCED_POSITION):
        position = min(force.modifier.traits.positions if force.modifier.traits else (), default=None)
        turned = [
            (Turning(card, position), truth)
            for card, truth in in_force.covered(state, force)
            if position and card.zone is Zone.MONSTER and state.current(card)
            if card.position not in (Position.SET, position) and not has_tag(card, Tag.LINK)
        ]
        state = _as_surely_as(state, force, turned)
    return state


def take_control(state: State) -> State:
    """Of two that claim one monster, the later has it."""
    claims = {
        (card.id, truth): (force, card)
        for force in sorted(in_force.applying(state, Lasting.CONTROLS), key=timestamp)
        for card, truth in in_force.covered(state, force)
        if card.zone is Zone.MONSTER and state.current(card)
    }
    for (_, truth), (force, card) in claims.items():
        seat = in_force.behind(state, force).seat_of(force.modifier.party)
        if team_of(seat) != team_of(card.seat):
            state = _as_surely_as(
                state, force, [(Moving(card, Zone.MONSTER, Verb.TAKE_CONTROL, seat), truth)]
            )
    return state


def self_destruct(state: State, only: Placed | None = None) -> State:
    for force in in_force.applying(state, Lasting.SELF_DESTRUCTS):
        card = state.current(force.source)
        if card is None or card.zone not in ON_FIELD or (only is not None and only.id != card.id):
            continue
        if force.sure:
            verb = next((it.verb for it in force.modifier.steps if it.verb in DESTINATIONS), Verb.DESTROY)
            state = pipeline.change(state, force.doer, Moving(card, DESTINATIONS[verb], verb))
        elif state.shows_all(ON_FIELD):
            reason = because_of(force, "ds.continuous", "may_apply")
            state = state.doubting(Doubt(reason=reason, cards=frozenset({card.id})))
    return state


def drop_lone_scales(state: State) -> State:
    """A card in a Pendulum Zone destroys itself even between the steps of an effect."""
    for card in state.in_zone(Zone.PENDULUM):
        state = self_destruct(state, card)
    return state


def _negates_traps(force: InForce) -> bool:
    kinds = force.modifier.cards.kinds if force.modifier.cards else frozenset()
    return CardKind.TRAP in kinds and CardKind.MONSTER not in kinds


def unmake_trap_monsters(state: State) -> State:
    """One whose effect as a Trap is negated is no longer a monster."""
    sheet = in_force.sheet_of(state)
    for card in filter(is_still_a_trap, state.in_zone(Zone.MONSTER) if sheet.negators else ()):
        if any(truth and _negates_traps(force) for force, truth in sheet.negating(card)):
            state = pipeline.change(
                state, BY_RULE, destinations.back_to_its_row(state, card, Position.FACE_UP)
            )
    return state


def _can_wear(host: Placed, equip: Placed, state: State) -> Truth:
    """Whether the monster is still of the kind that "equip only to" asks for."""
    effects = equip.known.reading.effects if equip.known and has_tag(equip, Tag.EQUIP) else ()
    wanted = [each.cards for it in effects if it.kind is EffectKind.ACTIVATION for each in it.targets]
    if len(wanted) != 1 or wanted[0].zones != {Zone.MONSTER} or host.zone is not Zone.MONSTER:
        return True
    levels = tuple(bound for bound in wanted[0].bounds if bound.measure is Measure.LEVEL)
    kind = replace(wanted[0], party=Party.ANY, positions=frozenset(), marks=frozenset(), bounds=levels)
    return matching.fits(kind, host, in_force.standpoint(state, equip))


def shed_equips(state: State) -> State:
    """An Equip Spell is destroyed once its monster is not one that it can be equipped to."""
    worn = (card for card in state.in_zone(Zone.SPELL_TRAP) if card.equipped_to and is_face_up(card))
    shed = [it for it in worn if _can_wear(state.cards[it.equipped_to or it.id], it, state) is False]
    return pipeline.change(state, BY_RULE, *(Moving(card, Zone.GRAVEYARD, Verb.DESTROY) for card in shed))


def _joined(state: State, card: Placed) -> int:
    """The beat at which it came to be face-up on its side of the field."""
    taken = (it for it in state.history if Happening.CONTROL_CHANGED in it.happenings and it.card)
    return max([card.since, *(it.beat for it in taken if it.card and is_same(it.card, card))])


def destroy_second_copies(state: State) -> State:
    """Of two that "you can only control 1" of, the one that came later is destroyed."""
    for force in in_force.applying(state, Lasting.UNIQUE):
        wanted, stand = force.modifier.cards, in_force.behind(state, force)
        found = (
            matching.find(wanted, stand).sure if wanted and force.sure and not force.modifier.amount else []
        )
        held = [it for it in found if is_face_up(it) and stand.on_side(force.modifier.party, it.seat)]
        held.sort(key=lambda card: _joined(state, card))
        if len(held) == 2 and _joined(state, held[1]) > max(_joined(state, held[0]), 0):
            state = pipeline.change(state, BY_RULE, Moving(held[1], Zone.GRAVEYARD, Verb.DESTROY))
    return state


def hold_equipped(state: State) -> State:
    """An Equip Card that takes its monster holds it just while its effect reaches that monster."""
    for equip in state.in_zone(Zone.SPELL_TRAP):
        host = state.cards[equip.equipped_to] if equip.equipped_to else None
        if host is None or host.owner == equip.seat or not pipeline.takes_its_host(equip):
            continue
        shields = pipeline.protections(in_force.standpoint(state, equip), host)
        is_free = in_force.sheet_of(state).is_negated(equip) or in_force.surely(shields)
        seat = host.owner if is_free else equip.seat
        if host.zone is Zone.MONSTER and team_of(seat) != team_of(host.seat):
            state = pipeline.change(state, BY_RULE, Moving(host, Zone.MONSTER, seat=seat))
    return state


def drop_spell_counters(state: State) -> State:
    """It takes an effect to hold Spell Counters, so a monster that is negated loses them."""
    before = state
    for card in state.in_zone(Zone.MONSTER):
        held = card.counters and card.counters.get("spell")
        if held and in_force.sheet_of(before).is_negated(card):
            state = pipeline.change(state, BY_RULE, Recounting(card, Verb.REMOVE_COUNTER, -held, "spell"))
    return state


def thin_out(state: State) -> State:
    """Under a limit on Types or Attributes, a newcomer that breaks it goes. Otherwise its player chooses."""
    for force in in_force.applying(state, Lasting.TRAIT_LIMIT):
        stand = in_force.behind(state, force)
        for team in (it for it in state.lp if stand.on_side(force.modifier.party, it)):
            clashing = [
                it for it in restrictions.clashing(state, force, team) if it.id not in state.unsettled
            ]
            latest = max((_joined(state, card) for card in clashing), default=0)
            newest = [card for card in clashing if _joined(state, card) == latest]
            is_new = len(newest) == 1 and latest > max(force.began, 0)
            if force.sure and (is_new or (len(clashing) == 1 and not state.unsettled)):
                state = pipeline.change(state, BY_RULE, Moving(newest[0], Zone.GRAVEYARD))
            elif clashing:
                tried = pipeline.change(state, BY_RULE, *(Moving(card, Zone.GRAVEYARD) for card in clashing))
                state = perhaps(state, tried, because_of(force, "ds.continuous", "may_apply"))
    return state


def _is_its_own_boost(force: InForce) -> bool:
    source = force.source
    on_itself = force.affected is not None and [it.id for it in force.affected] == [source.id]
    named_itself = force.modifier.cards is not None and force.modifier.cards.ref is Ref.THIS
    is_a_change = force.modifier.kind in (*stats.KINDS, *properties.KINDS) and source.zone is Zone.MONSTER
    return on_itself and named_itself and is_a_change and force.link is not None


def wipe_own_boosts(state: State) -> State:
    """What a monster did to its own numbers or traits is lost for good once its effects are negated."""
    if not state.lingering or not (sheet := in_force.sheet_of(state)).negators:
        return state
    kept = tuple(
        it
        for it in state.lingering
        if not (_is_its_own_boost(it) and all(map(sheet.is_negated, it.affected or ())))
    )
    return state if len(kept) == len(state.lingering) else replace(state, lingering=kept)


def drop_terms_of_summons(state: State) -> State:
    """So is the ATK that it was given for coming without Tributes."""
    sheet = in_force.sheet_of(state)
    for card in state.in_zone(Zone.MONSTER) if sheet.negators else ():
        if not card.lost_its_terms and sheet.is_negated(card) and standing.terms_of(card):
            state = state.with_card(replace(card, lost_its_terms=True))
    return state


def drop_copied_boosts(state: State) -> State:
    """What a monster did to itself by a copied effect ends when it no longer has that effect."""
    copiers = {card.id for card in state.copiers}
    copied = (it for it in state.lingering if it.effect and it.effect.label.startswith(COPIED))
    lost = {it.key for it in copied if _is_its_own_boost(it) and it.source.id not in copiers}
    return (
        replace(state, lingering=tuple(it for it in state.lingering if it.key not in lost)) if lost else state
    )
