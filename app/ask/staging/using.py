"""Staging an activation: each effect that could be meant, after whatever it answers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from app.ask.staging import aiming, moves, occasions, stand_ins
from app.ask.staging.abilities import does, is_a_hand_trap, negates, summons_itself
from app.ask.staging.activating import activate
from app.ask.staging.hints import activated, best_cues, pays, strain_of
from app.ask.staging.moments import ON_ATTACK, at_its_moment
from app.ask.staging.occasions import SUMMONS, Cue
from app.ask.staging.parts import sets_off, sweeps_away
from app.ask.staging.scene import Fork, Scene, told_zone
from app.ask.staging.stage import is_this_card, narrowed
from app.ask.story import ASKER, Act, Attacking, Fate, Hint, Moving, Summoning, Thing, Use, across
from app.cards.model import STAYS_ON_FIELD_TAGS, CardKind, Tag
from app.effects.effect import EffectKind, KnownCard
from app.effects.happening import Happening
from app.effects.terms import ON_FIELD, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.situation import Seat


def use(scene: Scene, play: Use, *, is_asked: bool = False, seat: Seat = ASKER) -> Iterator[Scene]:
    seat = scene.seat_of(play.card, seat)
    for known, cue, strain in meanings(scene, play):
        fork = scene.fork(strain)
        if not is_asked:
            fork.forks += (Fork(play.card, known, cue, is_free=play.is_implied and bool(play.card.known)),)
        for ready in _after_what_it_answers(fork, play, cue, seat):
            for timed in at_its_moment(ready, play, known, cue, seat, is_asked):
                activate(timed, play, cue)
                yield timed


def meanings(scene: Scene, play: Use) -> Iterator[tuple[KnownCard, Cue, int]]:
    thing, hint = play.card, play.hint or play.card.hint
    known = scene.known_of(thing)
    zone = scene.stage.cards[scene.cast[thing]].zone if thing in scene.cast else told_zone(thing, known)
    if known is None and thing in scene.cast and Act.SUMMON in hint.after:
        zone = Zone.MONSTER
    before = next((cue for each, cue in scene.cues.items() if known and each.known is known), None)
    wish = replace(hint, used_from=zone) if zone and not known and not hint.used_from and hint else hint
    is_fast = play.is_chained or (play.time.turn or scene.stage.turn_player) not in (None, thing.seat)
    is_fast |= bool(play.time.windows or scene.stage.attack)
    is_made = play is not getattr(scene.story.query, "play", None)
    setting = stand_ins.Setting(zone, _is_face_up(thing), is_fast, play.time.windows, is_made)
    for card in [known] if known else _stand_ins_for(scene, thing, wish, setting):
        cues = best_cues(card, replace(hint, used_from=zone) if play.paid and zone else hint).cues
        cues = cues if known else [cue for cue in cues if setting.suits(card, cue)] or cues
        if play.is_set_off and not hint.label:
            cues = [cue for cue in cues if cue.trigger or cue.response or cue.effect.timing.phases] or cues
        if known and thing.means_effect and thing.zone is Zone.GRAVEYARD:
            cues = [cue for cue in cues if Zone.GRAVEYARD in cue.effect.zones] or cues
        if play.paid and (paying := [cue for cue in cues if cue.effect.costs]):
            cues = paying
        if play.is_repeat and before and not hint:
            cues = [cue for cue in cues if cue.effect.label == before.effect.label] or cues
        for cue in cues:
            plain = (one for one in cues if one.effect.label == cue.effect.label and not one.by_battle)
            in_battle = bool(
                scene.stage.attack or play.time.windows or scene.story.expects_no or scene.story.in_battle
            )
            is_odd = any(plain) and cue.by_battle != in_battle and any(one.by_battle for one in cues)
            is_odd &= cue.by_battle or cue.trigger is not None or not _is_free_on_the_field(cue)
            if any(one.trigger and one.trigger.happening is Happening.BATTLE_DAMAGE for one in cues):
                is_odd = not cue.by_battle
            is_odd |= bool(
                cue.trigger and cue.effect.responses and scene.stage.open_chain and not play.is_later
            )
            is_told = bool(hint) or (zone is not None and zone in cue.effect.zones)
            yield card, cue, (0 if is_told else strain_of(card, cue)) + is_odd


def _stand_ins_for(scene: Scene, thing: Thing, hint: Hint, setting: stand_ins.Setting) -> list[KnownCard]:
    """One that moves itself would settle what becomes of the card."""
    cards = stand_ins.in_use(thing, hint, scene.stage.source, setting)
    if not (isinstance(query := scene.story.query, Fate) and query.card is thing):
        return cards
    return [it for it in cards if not any(map(_may_move_itself, best_cues(it, hint).cues))]


def _may_move_itself(cue: Cue) -> bool:
    paid = (cost.cards.cards for cost in cue.effect.costs if cost.cards)
    return pays(cue.effect, Act.TRIBUTE) or any(map(is_this_card, paid)) or summons_itself(cue.effect)


def _is_free_on_the_field(cue: Cue) -> bool:
    return cue.effect.kind is EffectKind.QUICK and Zone.MONSTER in cue.effect.zones


def _is_face_up(thing: Thing) -> bool:
    """The "effect" of a card that stays on the field is one that it uses from there."""
    is_in_use = (
        thing.means_effect and not thing.hint.is_card and not thing.tags.isdisjoint(STAYS_ON_FIELD_TAGS)
    )
    return thing.position is Position.FACE_UP or is_in_use


def _after_what_it_answers(scene: Scene, play: Use, cue: Cue, seat: Seat) -> Iterator[Scene]:
    """Stage the activation, summon or attack of the other card, where the story only implies it."""
    last = scene.staged[-1][0] if scene.staged else None
    is_only_a_target = (Act.TARGET in play.hint.acts or play.hint.on_itself) and bool(cue.effect.targets)
    other = play.answers or (None if is_only_a_target and cue.response else play.on)
    if other is None and isinstance(last, Summoning) and cue.response and last.card is not play.card:
        other = last.card if not play.is_chained or _acts_on_arrival(last.card) else None
    if other is None and isinstance(last, Attacking) and cue.response:
        battlers = (each for each in (last.target, last.attacker) if each and each is not play.card)
        other = next((each for each in battlers if _acts_in_battle(each)), None)
    happening = cue.trigger.happening if cue.trigger and not cue.trigger.is_about_itself else None
    is_only_aimed_at = play.is_chained and scene.stage.open_chain and not play.answers and play.hint.acts
    if (
        other is None
        or other is play.card
        or scene.is_on_chain(other)
        or sets_off(play, other)
        or _answers_it_next(scene, play, other)
        or (is_only_aimed_at and _is_idle(other))
    ):
        yield scene
        return
    is_fresh = isinstance(last, Summoning | Moving) and last.card is other
    is_fresh |= last is not None and moves.brings_out(last, other) and happening in SUMMONS
    is_battling = other in scene.cast and moves.is_battling(scene, other)
    is_by_its_effect = play.answers and other.known and any(map(summons_itself, activated(other.known)))
    if happening in SUMMONS and other.position:
        scene.put(other, across(seat))
        yield scene
    elif (
        happening in SUMMONS
        and other.is_monster
        and not (other.means_effect or (is_by_its_effect and happening is Happening.WOULD_BE_SUMMONED))
    ):
        implied = Summoning(other, other.summoned, time=play.time)
        is_odd = is_a_hand_trap(other.known) and not other.summoned
        is_fresh |= play.is_set_off and other in scene.cast
        yield from [scene] if is_fresh else summon(scene.fork(4 * is_odd), implied, seat=across(seat))
    elif happening in ON_ATTACK and other.is_monster and not play.answers and not _is_defending(other):
        if not scene.stage.attack:
            scene.put(other, across(seat), Zone.MONSTER)
            moves.attack(scene, Attacking(other))
        yield scene
    else:
        is_idle = other.declines or (other.zone is Zone.DECK and not play.answers)
        can_act = not is_idle and (other.known is None or bool(activated(other.known)))
        is_fast = cue.effect.spell_speed > 1
        must_act = bool(cue.response or play.answers or (is_fast and (other.hint or other.means_effect)))
        is_flipped = is_battling and any(
            each.kind is EffectKind.FLIP for each in (activated(other.known) if other.known else [])
        )
        prefers = must_act or (is_flipped and negates(cue.effect)) or _is_answered_in_use(other, cue, scene)
        if happening in SUMMONS and other.card_kind and not other.is_monster and cue.effect.responses:
            scene = scene.fork(4)  # It can answer that card itself.
        if is_fresh and isinstance(last, Summoning) and not (other.known or other.means_effect or other.hint):
            scene = scene.fork(3)  # Its summon is what was told of, and no effect of it.
        can_act &= must_act or not play.is_implied
        if can_act and (prefers or (other.known and not play.time.windows and not is_battling)):
            implied_use = Use(other, time=play.time, is_implied=True, is_set_off=is_fresh)
            if last and sweeps_away(last, other):
                scene.put(other, across(seat))
                implied_use.is_set_off = True
            is_only_a_prelude = play.is_implied and play not in scene.plays  # or each would imply the other
            implied_use.on = None if is_only_a_prelude else _under_fire(scene, play, other)
            yield from use(scene.fork(0 if prefers else 3), implied_use, seat=across(seat))
        if not (can_act and must_act) or (cue.response and (is_fresh or is_battling)):
            yield scene.fork(3 * (can_act and prefers))


def _answers_it_next(scene: Scene, play: Use, other: Thing) -> bool:
    """The other card's use is told, as the response to this one."""
    following = (after for before, after in pairwise(scene.plays) if before is play)
    return not play.answers and any(
        isinstance(it, Use) and it.card is other and it.is_chained for it in following
    )


def _acts_on_arrival(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    return thing.known is None or any(each.triggers or summons_itself(each) for each in effects)


def _is_idle(thing: Thing) -> bool:
    return not (thing.known or thing.means_effect or thing.hint)


def _is_defending(thing: Thing) -> bool:
    return thing.position in (Position.DEFENSE, Position.SET)


def _acts_in_battle(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    return any(cue.by_battle for effect in effects for cue in occasions.cues_of(effect))


def _under_fire(scene: Scene, play: Use, other: Thing) -> Thing | None:
    """Someone who chains a card on the field to a removal usually has it, or its target, under attack."""
    effects = activated(other.known) if other.known else []
    if other.is_monster and (zone := other.zone or other.hint.used_from):
        effects = [each for each in effects if zone in each.zones]
    aimed = play.on if play.answers and play.on is not other else play.card
    if aimed is None or not aimed.is_monster or not effects or not effects[0].targets:
        return None
    is_in_play = aimed is play.on or aimed.is_placed or aimed in scene.cast
    if aimed.known and not is_in_play:
        is_in_play = all(each.zones <= ON_FIELD for each in activated(aimed.known))
    wanted = narrowed(effects[0].targets[0].cards)
    fits = wanted.zones <= ON_FIELD and (not wanted.kinds or CardKind.MONSTER in wanted.kinds)
    is_there = aimed.zone in (None, Zone.MONSTER)
    return aimed if is_in_play and fits and is_there and aiming.is_hostile(effects[0], wanted) else None


def _is_answered_in_use(other: Thing, cue: Cue, scene: Scene) -> bool:
    """Whether "use it on that card" means while that card is being used."""
    known = other.known
    if known is None or other.is_placed or other in scene.cast:
        return False
    if not known.card.is_monster:
        return not known.card.stays_on_field or not cue.effect.targets
    wanted = [narrowed(target.cards) for target in cue.effect.targets]
    if (
        wanted
        and all(Zone.GRAVEYARD in each.zones for each in wanted)
        and not does(cue.effect, Verb.SPECIAL_SUMMON)
    ):
        return cue.effect.spell_speed > 1
    return is_a_hand_trap(known) and cue.effect.spell_speed > 1


def summon(scene: Scene, play: Summoning, *, is_asked: bool = False, seat: Seat = ASKER) -> Iterator[Scene]:
    """By the monster's own effect, where that is how it comes, and without one."""
    known = play.card.known
    is_special = play.method in (None, SummonMethod.SPECIAL)
    own = [each for each in activated(known) if summons_itself(each)] if known and is_special else []
    if known and play.card.zone:
        own = [each for each in own if play.card.zone in each.zones]
    elif known and own and (not is_asked or known.card.lives_in_extra_deck):
        own = [each for each in own if Zone.HAND in each.zones]
    is_usual = bool(known and (play.method or (known.card.level or 0) > 4 or Tag.RITUAL in known.card.tags))
    is_usual |= scene.stage.attack is not None
    for effect in own if not play.by_effect else ():
        by_itself = Use(play.card, hint=Hint(label=effect.label), time=play.time, is_later=play.is_later)
        by_itself.is_implied = True
        if is_asked and play.materials and effect.targets and not effect.costs:
            by_itself.on, *by_itself.more_targets = play.materials
        elif is_asked and play.materials:
            by_itself.paid = [(play.paid_by or Act.TRIBUTE, each) for each in play.materials]
        for fork in use(
            scene.fork(0 if is_usual or is_asked else 2), by_itself, is_asked=is_asked, seat=seat
        ):
            fork.staged.append((play, fork.staged[-1][1]))
            yield fork
    piled = (each for each in scene.story.things if each.zone in (Zone.GRAVEYARD, Zone.BANISHED))
    is_by_its_effect = play.paid_by or (not play.materials and any(piled) and any(it.targets for it in own))
    if is_asked and own and is_by_its_effect and known and not known.reading.procedures:
        return  # No other way of summoning it has a use for the cards that were told of.
    needs_tributes = is_usual and not (play.method or play.materials or play.by_effect)
    fork = scene.fork(1 if own and (needs_tributes if is_asked else is_usual) else 0)
    moves.summon(fork, play, seat, is_asked=is_asked)
    yield fork
