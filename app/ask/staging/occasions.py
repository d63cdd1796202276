"""Staging the moment in which an effect is really activated."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import structs

from app.ask.staging import clashes
from app.ask.staging.stage import Stage, field_zone, is_this_card, likeliest, narrowed, pick, seat_of
from app.ask.story import across
from app.cards.model import CardKind, Tag
from app.effects.condition import Compare, During, Exists
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.happening import Cause, Happening
from app.effects.response import Response
from app.effects.selection import CardFilter, Mark, Measure, Ref, Relation
from app.effects.terms import ON_FIELD, Party, Phase, Position, Step, SummonMethod, Window, Zone
from app.effects.trigger import Trigger
from app.engine.situation import (
    Activate,
    CardId,
    ChangeLp,
    ChangePosition,
    Event,
    Move,
    NegateAttack,
    Resolve,
    Seat,
    Summon,
)
from app.wording.cards import card_name
from app.wording.effects import describe_trigger
from app.wording.grammar import say

_DESTINATIONS = {
    Happening.DESTROYED: Zone.GRAVEYARD,
    Happening.SENT_TO_GY: Zone.GRAVEYARD,
    Happening.TRIBUTED: Zone.GRAVEYARD,
    Happening.DISCARDED: Zone.GRAVEYARD,
    Happening.USED_AS_MATERIAL: Zone.GRAVEYARD,
    Happening.LEAVES: Zone.GRAVEYARD,
    Happening.BANISHED: Zone.BANISHED,
    Happening.ADDED_TO_HAND: Zone.HAND,
    Happening.DRAWN: Zone.HAND,
    Happening.RETURNED_TO_DECK: Zone.DECK,
}
_USUAL_ORIGINS = {
    Happening.DISCARDED: Zone.HAND,
    Happening.ADDED_TO_HAND: Zone.DECK,
    Happening.DRAWN: Zone.DECK,
}
_BATTLE_CAN_CAUSE = frozenset(
    {Happening.DESTROYED, Happening.SENT_TO_GY, Happening.LEAVES, Happening.FLIPPED}
)
SUMMONS = frozenset({Happening.SUMMONED, Happening.WOULD_BE_SUMMONED})
_PHASES_BY_LIKELIHOOD = (Phase.MAIN1, Phase.BATTLE, Phase.END, Phase.STANDBY, Phase.DRAW, Phase.MAIN2)
_SOME_LP = 1000


class Cue(NamedTuple):
    """One way in which an effect comes to be activated. `effect` has its chosen bullet folded in."""

    effect: Effect
    trigger: Trigger | None = None
    response: Response | None = None
    by_battle: bool = False
    choice: int | None = None


def cues_of(effect: Effect) -> Iterator[Cue]:
    """The plainest first: a card destroyed by an effect comes before one destroyed by battle."""
    for choice, whole in _with_each_option(effect):
        for response in whole.responses[:2]:
            yield Cue(whole, response=response, choice=choice)
        for trigger in whole.triggers[:3]:
            if trigger.happening not in clashes.USUAL_WINDOWS and trigger.causes != {Cause.BATTLE}:
                yield Cue(whole, trigger, choice=choice)
            if _battle_sets_off(trigger):
                yield Cue(whole, trigger, by_battle=True, choice=choice)
        if not whole.responses and not whole.triggers:
            yield Cue(whole, by_battle=bool(whole.timing.windows), choice=choice)


def _battle_sets_off(trigger: Trigger) -> bool:
    if trigger.happening in clashes.USUAL_WINDOWS or Cause.BATTLE in trigger.causes:
        return True
    from_field = not trigger.origins or Zone.MONSTER in trigger.origins
    return trigger.happening in _BATTLE_CAN_CAUSE and from_field and not trigger.causes


def _with_each_option(effect: Effect) -> Iterator[tuple[int | None, Effect]]:
    if not effect.options:
        yield None, effect
    for choice, option in enumerate(effect.options[:3], start=1):
        added = ("triggers", "responses", "conditions", "costs", "targets", "actions")
        joined = {name: getattr(effect, name) + getattr(option, name) for name in added}
        yield choice, structs.replace(effect, timing=option.timing or effect.timing, options=(), **joined)


def usual_zone(known: KnownCard, effect: Effect) -> Zone:
    """Where the card is when this effect is used."""
    card = known.card
    if effect.kind is EffectKind.ACTIVATION:
        is_set_first = card.kind is CardKind.TRAP or Tag.QUICK_PLAY in card.tags
        return Zone.SPELL_TRAP if is_set_first else Zone.HAND
    if effect.zones >= {Zone.HAND, Zone.MONSTER} and effect.spell_speed > 1:
        return Zone.HAND
    return likeliest(effect.zones) or field_zone(known)


def put_in_place(
    stage: Stage, known: KnownCard, effect: Effect, seat: Seat, zone: Zone | None = None
) -> CardId:
    zone = zone or usual_zone(known, effect)
    is_face_up = zone is Zone.SPELL_TRAP and effect.kind is not EffectKind.ACTIVATION
    card = stage.place(known, seat, zone, Position.FACE_UP if is_face_up else None)
    arrows, is_taken = known.card.link_arrows, any(each.extra_zone for each in stage.cards.values())
    if zone is Zone.MONSTER and arrows and {"left", "right"}.isdisjoint(arrows) and not is_taken:
        stage.change(card, extra_zone=True)  # Only from there does it point to a zone of its player's.
    if is_face_up and (known.card.is_monster or Tag.EQUIP in known.card.tags):
        stage.change(card, equipped_to=stage.prop(None, seat))
    for needed in clashes.conditions_in(effect.conditions):
        if (
            isinstance(needed, Exists)
            and needed.cards.ref is Ref.THIS
            and needed.least
            and zone is Zone.MONSTER
        ):
            stance = Position.SET if needed.cards.face_up is False else pick(needed.cards.positions)
            stage.change(card, position=stance or Position.ATTACK, summoned=pick(needed.cards.summoned))
            stage.change(card, summoned_this_turn=Mark.SUMMONED_THIS_TURN in needed.cards.marks)
    return card


def enter(stage: Stage, known: KnownCard, cue: Cue, seat: Seat, zone: Zone | None = None) -> CardId:
    """Place the card where it is before the event that sets it off."""
    trigger = cue.trigger
    if trigger is None or not is_this_card(trigger.subject):
        return put_in_place(stage, known, cue.effect, seat, zone)
    if trigger.happening is Happening.FLIPPED or _summon_method(trigger, known) is SummonMethod.FLIP:
        return stage.place(known, seat, Zone.MONSTER, Position.SET)
    if origin := _origin(trigger, cue.by_battle):
        is_set = narrowed(trigger.subject).face_up is False or not (
            known.card.is_monster or known.card.stays_on_field
        )
        stance = (Position.SET if is_set else Position.FACE_UP) if origin in ON_FIELD else None
        return stage.place(known, seat, origin, stance, summoned=pick(narrowed(trigger.subject).summoned))
    return put_in_place(stage, known, cue.effect, seat)


def turn_face_down(stage: Stage, card: CardId) -> None:
    if stage.cards[card].zone is Zone.MONSTER and not (stage.attack and stage.attack.attacker == card):
        stage.change(card, position=Position.SET)


def window_needed(effect: Effect) -> Window | None:
    """The window of an attack that the effect is tied to, if any."""
    on_attack = (clashes.USUAL_WINDOWS.get(trigger.happening) for trigger in effect.triggers)
    return clashes.first_window(effect) or next(filter(None, on_attack), None)


def _origin(trigger: Trigger, by_battle: bool) -> Zone | None:
    if trigger.happening in SUMMONS:
        return likeliest(trigger.origins) or Zone.HAND
    if trigger.happening not in _DESTINATIONS:
        return None
    usual = _USUAL_ORIGINS.get(trigger.happening, Zone.MONSTER)
    return Zone.MONSTER if by_battle else likeliest(trigger.origins) or usual


def bring_about(stage: Stage, card: CardId, cue: Cue, window: Window | None = None) -> None:
    """Add what must happen first, so that the card can be activated straight after."""
    holder = stage.cards[card].seat
    _meet_conditions(stage, cue.effect, holder)
    if cue.trigger and (known := stage.cards[card].known):
        event = describe_trigger(cue.trigger)
        stage.occasions.append(
            say("Then comes the moment for %(card)s: %(event)s.", card=card_name(known.card), event=event)
        )
    if cue.trigger and cue.by_battle:
        battle = clashes.clash_for(cue.trigger, cue.effect, holder)
        battle.window = window or battle.window
        clashes.stage_clash(stage, battle, card)
        return
    if clash := clashes.clash_named_by(cue.effect, holder, window):
        clashes.stage_clash(stage, clash, card)
    _set_time(stage, cue, holder)
    if cue.response:
        activate_unnamed(stage, cue.response, holder)
    elif cue.trigger:
        _make_happen(stage, cue.trigger, card)


def _meet_conditions(stage: Stage, effect: Effect, holder: Seat) -> None:
    for needed in clashes.conditions_in(effect.conditions):
        if not isinstance(needed, Compare) or needed.left.measure is not Measure.LP:
            continue
        seat = seat_of(needed.left.party, holder, holder)
        is_lower = needed.relation in (Relation.LESS, Relation.AT_MOST)
        if needed.right.measure is Measure.LP:
            stage.lp.setdefault(seat if is_lower else across(seat), 4 * _SOME_LP)
        elif needed.right.measure is Measure.FIXED and (is_lower or needed.right.value > 8 * _SOME_LP):
            stage.lp.setdefault(seat, needed.right.value - (needed.relation is Relation.LESS))


def _set_time(stage: Stage, cue: Cue, holder: Seat) -> None:
    """What the question said of the time stands, even if the effect cannot be used then."""
    timing = cue.effect.timing
    said = [each for each in clashes.conditions_in(cue.effect.conditions) if isinstance(each, During)]
    turn = next((each.turn for each in said if each.turn is not Party.ANY), timing.turn)
    phases = next((each.phases for each in said if each.phases), timing.phases)
    likeliest_phase = next((phase for phase in _PHASES_BY_LIKELIHOOD if phase in phases), None)
    if stage.phase is None and not stage.open_chain and (timing.steps or likeliest_phase):
        stage.enter(Phase.BATTLE if timing.steps or not likeliest_phase else likeliest_phase)
        stage.step = pick(timing.steps) or Step.BATTLE
    if stage.turn_player is None and turn in (Party.YOU, Party.OPPONENT):
        stage.turn_player = seat_of(turn, holder, holder)
    elif stage.turn_player is None and cue.effect.spell_speed == 1 and not cue.trigger:
        stage.turn_player = holder


def activate_unnamed(stage: Stage, response: Response, holder: Seat) -> CardId:
    """An activation of the kind that the holder's card answers."""
    seat = seat_of(response.party, holder, across(holder))
    if response.answers_yours:
        activate_unnamed(stage, Response(party=Party.YOU), holder)
    wanted = narrowed(response.card)
    kinds = response.kinds or wanted.kinds or {CardKind.SPELL}
    kind = next(kind for kind in (CardKind.SPELL, CardKind.MONSTER, CardKind.TRAP) if kind in kinds)
    zone = likeliest(wanted.zones) or (Zone.MONSTER if kind is CardKind.MONSTER else Zone.SPELL_TRAP)
    card = stage.prop(structs.replace(wanted, kinds=frozenset({kind})), seat, zone)
    targets = None
    if response.targets:
        aimed = narrowed(response.targets.cards)
        itself = next((each.id for each in stage.cards.values() if each.known and each.seat == holder), None)
        mark = (
            itself
            if is_this_card(aimed) and itself
            else stage.prop(aimed, seat_of(aimed.party, holder, holder))
        )
        targets = (mark,)
    stage.turn_player = stage.turn_player or seat
    stage.events.append(Activate(card=card, targets=targets))
    return card


def _summon_method(trigger: Trigger, known: KnownCard | None) -> SummonMethod | None:
    if trigger.happening not in SUMMONS:
        return None
    methods = trigger.methods or narrowed(trigger.subject).summoned
    usual = usual_summon(known)
    if trigger.origins and Zone.HAND not in trigger.origins and usual.broadly is SummonMethod.NORMAL:
        usual = SummonMethod.SPECIAL
    if not methods or usual in methods or usual.broadly in methods:
        return usual
    return next(method for method in SummonMethod if method in methods)


def usual_summon(known: KnownCard | None) -> SummonMethod:
    if known is None:
        return SummonMethod.NORMAL
    for method in (
        SummonMethod.RITUAL,
        SummonMethod.FUSION,
        SummonMethod.SYNCHRO,
        SummonMethod.XYZ,
        SummonMethod.LINK,
    ):
        if Tag(method.value) in known.card.tags:
            return method
    if known.reading.procedures or known.reading.cannot_normal_summon:
        return SummonMethod.SPECIAL
    return SummonMethod.NORMAL


def summon(stage: Stage, card: CardId, method: SummonMethod, *, attempt: bool = False) -> None:
    """Without a chain where the monster can be summoned so, else by an unnamed card's effect."""
    placed = stage.cards[card]
    event = Summon(card=card, how=method, attempt=attempt)
    procedures = placed.known.reading.procedures if placed.known else ()
    is_own_way = any(
        placed.zone in each.zones and method in (each.method, each.method.broadly) for each in procedures
    )
    is_chainless = method.broadly is not SummonMethod.SPECIAL or is_own_way or attempt
    if stage.attack:
        stage.events.append(event)
    elif is_chainless and method not in (SummonMethod.FUSION, SummonMethod.RITUAL):
        stage.turn_player = stage.turn_player or placed.seat
        stage.events.append(event)
    else:
        by_an_effect(stage, placed.seat, structs.replace(event, attempt=False))


def by_an_effect(stage: Stage, seat: Seat, *results: Event, by: CardFilter | None = None) -> None:
    if stage.attack:
        stage.events += results
        return
    doer = stage.prop(by, seat) if by and not by.ref else stage.some_spell(seat)
    stage.turn_player = stage.turn_player or seat
    stage.events += [Activate(card=doer), Resolve(results=results)]


def _make_happen(stage: Stage, trigger: Trigger, this: CardId) -> None:
    holder, happening = stage.cards[this].seat, trigger.happening
    doer = seat_of(trigger.by, holder, across(holder) if happening is Happening.DESTROYED else holder)
    if happening in (Happening.EFFECT_DAMAGE, Happening.LP_GAINED):
        change = _SOME_LP if happening is Happening.LP_GAINED else -_SOME_LP
        by_an_effect(stage, doer, ChangeLp(team=seat_of(trigger.party, holder, holder), change=change))
    elif happening is Happening.ATTACK_NEGATED:
        stage.declare_any_attack(seat_of(narrowed(trigger.subject).party, holder, holder))
        stage.events.append(NegateAttack())
    elif happening is Happening.LINK_RESOLVED:
        activate_unnamed(stage, Response(party=trigger.party, card=trigger.subject), holder)
        stage.events.append(Resolve(results=()))
    elif happening in SUMMONS | {Happening.FLIPPED}:
        card = _subject(stage, trigger, this)
        method = _summon_method(trigger, stage.cards[card].known) or SummonMethod.FLIP
        if trigger.by_card and method is SummonMethod.SPECIAL:
            by_an_effect(stage, doer, Summon(card=card, how=method), by=trigger.by_card)
        else:
            summon(stage, card, method, attempt=happening is Happening.WOULD_BE_SUMMONED)
    elif happening is Happening.POSITION_CHANGED:
        card = _subject(stage, trigger, this)
        turned = Position.DEFENSE if stage.cards[card].position is Position.ATTACK else Position.ATTACK
        by_an_effect(stage, doer, ChangePosition(card=card, position=turned))
    elif happening in _DESTINATIONS:
        card = _subject(stage, trigger, this)
        to = pick(trigger.ends_in) or _DESTINATIONS[happening]
        moved = Move(card=card, to=to, destroyed=happening is Happening.DESTROYED, replaceable=True)
        moved = structs.replace(
            moved, discarded=happening is Happening.DISCARDED, drawn=happening is Happening.DRAWN
        )
        causes = trigger.causes or {Cause.EFFECT}
        if happening in (Happening.USED_AS_MATERIAL, Happening.TRIBUTED) or causes == {Cause.MATERIAL}:
            use_as_material(stage, moved, pick(trigger.methods), trigger.by_card)
        elif Cause.EFFECT in causes:
            by_an_effect(stage, doer, moved, by=trigger.by_card)
        else:
            pay_as_cost(stage, moved)


def use_as_material(
    stage: Stage, moved: Move, method: SummonMethod | None, made: CardFilter | CardId | None = None
) -> None:
    is_taken = any(moved.card in (each.targets or ()) for each in stage.events if isinstance(each, Activate))
    seat = (stage.turn_player if is_taken else None) or stage.cards[moved.card].seat
    method = method or SummonMethod.TRIBUTE
    if not isinstance(made, str):
        from_hand = method in (SummonMethod.TRIBUTE, SummonMethod.NORMAL, SummonMethod.RITUAL)
        made = stage.prop(made, seat, Zone.HAND if from_hand else Zone.EXTRA)
    stage.turn_player = stage.turn_player or seat
    stage.events += [moved, Summon(card=made, how=method)]


def pay_as_cost(stage: Stage, moved: Move) -> None:
    seat = stage.cards[moved.card].seat
    stage.turn_player = stage.turn_player or seat
    payer = stage.some_spell(seat)
    stage.events += [Activate(card=payer, cost=(moved,)), Resolve(results=())]


def _subject(stage: Stage, trigger: Trigger, this: CardId) -> CardId:
    """The card that it happens to."""
    card, wanted = stage.cards[this], narrowed(trigger.subject)
    if is_this_card(trigger.subject):
        return this
    if wanted.ref is Ref.EQUIPPED and card.equipped_to:
        return card.equipped_to
    is_any_summon = trigger.happening in SUMMONS and not wanted.archetypes
    usually = (stage.turn_player or across(card.seat)) if is_any_summon else card.seat
    seat = seat_of(wanted.party, card.seat, seat_of(trigger.party, card.seat, usually))
    if trigger.happening is Happening.FLIPPED or _summon_method(trigger, None) is SummonMethod.FLIP:
        return stage.prop(structs.replace(wanted, face_up=False), seat, Zone.MONSTER)
    origin = _origin(trigger, by_battle=False)
    is_back_row = origin is Zone.MONSTER and wanted.kinds and CardKind.MONSTER not in wanted.kinds
    return stage.prop(wanted, seat, Zone.SPELL_TRAP if is_back_row else origin)
