"""Staging an activation: each effect that could be meant, after whatever it answers."""

from collections.abc import Iterator
from dataclasses import replace

from msgspec import structs

from app.ask.staging import aiming, clashes, moves, occasions, stand_ins
from app.ask.staging.abilities import does, is_a_hand_trap, negates, summons_itself
from app.ask.staging.hints import activated, best_cues, pays, strain_of
from app.ask.staging.occasions import SUMMONS, Cue
from app.ask.staging.parts import asked_about, has_no_play
from app.ask.staging.scene import Fork, Scene, told_zone
from app.ask.staging.stage import is_this_card, likeliest, narrowed, seat_of, usual_place
from app.ask.story import ASKER, Act, Attacking, Hint, Moving, Summoning, Thing, Use, across
from app.cards.model import CardKind, Tag
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.happening import Happening
from app.effects.selection import CardFilter
from app.effects.terms import BACK_ROW, ON_FIELD, Party, Phase, Position, SummonMethod, Window, Zone
from app.effects.verb import Verb
from app.engine.situation import Activate, CardId, Choice, Move, Negate, Pass, Resolve, Seat, Summon

_ON_ATTACK = frozenset({Happening.ATTACK_DECLARED, Happening.TARGETED_FOR_ATTACK})


def use(scene: Scene, play: Use, *, is_asked: bool = False, seat: Seat = ASKER) -> Iterator[Scene]:
    seat = scene.seat_of(play.card, seat)
    for known, cue, strain in meanings(scene, play):
        fork = scene.fork(strain)
        if not is_asked:
            fork.forks += (Fork(play.card, known, cue, is_free=play.is_implied and bool(play.card.known)),)
        for ready in _after_what_it_answers(fork, play, cue, seat):
            for timed in _at_its_moment(ready, play, known, cue, seat, is_asked):
                _activate(timed, play, cue)
                yield timed


def meanings(scene: Scene, play: Use) -> Iterator[tuple[KnownCard, Cue, int]]:
    thing, hint = play.card, play.hint or play.card.hint
    known = scene.known_of(thing)
    zone = scene.stage.cards[scene.cast[thing]].zone if thing in scene.cast else told_zone(thing, known)
    if known is None and thing in scene.cast:
        zone = scene.stage.cards[scene.cast[thing]].zone
    before = next((cue for each, cue in scene.cues.items() if known and each.known is known), None)
    wish = replace(hint, used_from=zone) if zone and not known and not hint.used_from and hint else hint
    is_fast = play.is_chained or play.time.turn not in (None, thing.seat)
    setting = stand_ins.Setting(zone, thing.position is Position.FACE_UP, is_fast, play.time.windows)
    for card in [known] if known else stand_ins.in_use(thing, wish, scene.stage.source, setting):
        cues = best_cues(card, hint).cues
        cues = cues if known else [cue for cue in cues if setting.suits(card, cue)] or cues
        if play.is_set_off and not hint.label:
            cues = [cue for cue in cues if cue.trigger or cue.response or cue.effect.timing.phases] or cues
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
            if any(one.trigger and one.trigger.happening is Happening.BATTLE_DAMAGE for one in cues):
                is_odd = not cue.by_battle
            is_told = bool(hint) or (zone is not None and zone in cue.effect.zones)
            yield card, cue, (0 if is_told else strain_of(card, cue)) + is_odd


def _after_what_it_answers(scene: Scene, play: Use, cue: Cue, seat: Seat) -> Iterator[Scene]:
    """Stage the activation, summon or attack of the other card, where the story only implies it."""
    last = scene.staged[-1][0] if scene.staged else None
    other = play.answers or play.on
    if other is None and isinstance(last, Summoning) and cue.response and last.card is not play.card:
        other = last.card
    if other is None and isinstance(last, Attacking) and cue.response:
        battlers = (each for each in (last.target, last.attacker) if each and each is not play.card)
        other = next((each for each in battlers if _acts_in_battle(each)), None)
    happening = cue.trigger.happening if cue.trigger and not cue.trigger.is_about_itself else None
    if other is None or other is play.card or scene.is_on_chain(other):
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
        yield from [scene] if is_fresh else summon(scene.fork(4 * is_odd), implied, seat=across(seat))
    elif happening in _ON_ATTACK and other.is_monster and not play.answers and not _is_defending(other):
        if not scene.stage.attack:
            scene.put(other, across(seat), Zone.MONSTER)
            moves.attack(scene, Attacking(other))
        yield scene
    else:
        can_act = other.known is None or bool(activated(other.known))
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
        if can_act and (prefers or (other.known and not play.time.windows and not is_battling)):
            implied_use = Use(other, time=play.time, is_implied=True, is_set_off=is_fresh)
            implied_use.on = _under_fire(scene, play, other)
            yield from use(scene.fork(0 if prefers else 3), implied_use, seat=across(seat))
        if not (can_act and must_act) or (cue.response and (is_fresh or is_battling)):
            yield scene.fork(3 * (can_act and prefers))


def _is_defending(thing: Thing) -> bool:
    return thing.position in (Position.DEFENSE, Position.SET)


def _acts_in_battle(thing: Thing) -> bool:
    effects = activated(thing.known) if thing.known else []
    return any(cue.by_battle for effect in effects for cue in occasions.cues_of(effect))


def _under_fire(scene: Scene, play: Use, other: Thing) -> Thing | None:
    """Someone who chains a card on the field to a removal usually has it, or its target, under attack."""
    effects = activated(other.known) if other.known else []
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


def _joins_the_chain(scene: Scene, play: Use, cue: Cue) -> bool:
    if (
        play.is_chained
        or play.answers
        or (cue.response and play.on not in _told_cards(scene) and scene.is_on_chain(play.on))
    ):
        return True
    if play.is_later:
        return False
    if cue.response:
        return True
    if cue.trigger:
        return cue.trigger.happening in _ON_ATTACK and cue.effect.spell_speed > 1
    if scene.is_on_chain(play.on) and not moves.brings_out(play, play.on):
        return True
    is_for_later = cue.effect.timing.windows and scene.stage.window not in cue.effect.timing.windows
    return cue.effect.spell_speed > 1 and not is_for_later


def _may_come_afterwards(scene: Scene, play: Use, cue: Cue) -> bool:
    """The card before it was told of by what it did, and so may have resolved: "I revive it with that"."""
    last = scene.staged[-1][0] if scene.staged else None
    if play.is_chained or play.answers or cue.response or cue.trigger or not isinstance(last, Use):
        return False
    known = last.card.known
    stays = known is not None and known.card.stays_on_field
    return stays and bool(last.hint.acts) and not last.is_implied


def _told_cards(scene: Scene) -> list[Thing]:
    return [each.card for each in scene.story.plays if isinstance(each, Use)]


def _is_told(scene: Scene, play: Use, cue: Cue) -> bool:
    """Whether the story itself tells of the kind of thing that this effect waits for."""
    told = [each for each, _ in scene.staged if not each.time.is_earlier]
    if play.is_set_off or (play.answers or play.on) in scene.cues:
        return True
    if cue.response:
        answerable = told and isinstance(told[-1], Summoning | Attacking) and not play.is_repeat
        return bool(scene.stage.open_chain or (answerable and play.card not in scene.cast))
    if cue.trigger is None or play.is_repeat:
        return False
    if cue.trigger.happening in SUMMONS:
        summoners = [each for each in scene.cues.values() if does(each.effect, Verb.SPECIAL_SUMMON)]
        return any(isinstance(each, Summoning) for each in told) or bool(summoners and told)
    return bool(told)


def _at_its_moment(
    scene: Scene, play: Use, known: KnownCard, cue: Cue, seat: Seat, is_asked: bool
) -> Iterator[Scene]:
    stage = scene.stage
    if stage.open_chain and _joins_the_chain(scene, play, cue):
        is_either = not is_asked and _may_come_afterwards(scene, play, cue)
        orders = [it for it in ("chained", "afterwards") if scene.story.settled.get("order", it) == it]
        if not is_either or "chained" in orders:
            chained = scene.as_variant("chained") if is_either else scene
            if not play.time.windows or stage.window in play.time.windows:
                _place(chained, play, known, cue, seat, prompted=False)
                yield chained
        if not is_either or "afterwards" not in orders:
            return
        scene = scene.as_variant("afterwards")
        stage = scene.stage
    stage.resolve()
    if play.is_set_off and cue.by_battle:
        _compulsory_in_battle(scene, play)
    if cue.trigger and cue.trigger.happening is Happening.WOULD_BE_SUMMONED:
        _make_negatable(scene)
    is_told = _is_told(scene, play, cue)
    if play.is_later and not (cue.trigger or play.time.windows) and stage.events and not stage.attack:
        stage.events.append(Pass())
    is_cut_short = play.is_set_off and stage.window in (Window.START, Window.BEFORE) and bool(scene.cues)
    is_unprompted = is_told and (is_cut_short or not (cue.by_battle and stage.attack))
    for prompted in (
        (False,) if is_unprompted and (is_asked or play.is_set_off) else (not is_unprompted, True)
    ):
        for window in _windows(scene, play, cue):
            is_contrived = is_asked and prompted and _is_contrived(scene, play, cue)
            fork = scene.fork(2 * (prompted and is_unprompted) + is_contrived)
            card = _place(fork, play, known, cue, seat, prompted=prompted)
            if (
                prompted and cue.by_battle and (not fork.stage.attack) and play.on and play.on.is_monster
            ) and (
                fork.stage.cards[card].zone is Zone.MONSTER
                and cue.trigger
                and (cue.trigger.happening is Happening.BATTLES)
            ):
                moves.attack(fork, Attacking(play.card, play.on))
            if prompted:
                occasions.bring_about(fork.stage, card, cue, window)
            elif window:
                moves.reach(fork, window, seat)
            fork.is_timed |= bool(play.time.windows)
            if not play.time.windows or fork.stage.window in play.time.windows:
                yield fork
        if prompted:
            return


def _is_contrived(scene: Scene, play: Use, cue: Cue) -> bool:
    """Whether props would have to bring about its trigger, where another effect may need none."""
    if cue.trigger is None or cue.by_battle or play.time.windows:
        return False
    return bool(scene.cues) or (cue.trigger.is_about_itself and not play.hint)


def _compulsory_in_battle(scene: Scene, play: Use) -> None:
    """The other battler's mandatory effect comes before a later window is reached."""
    stage = scene.stage
    for thing in [each for each in scene.cast if each is not play.card and each not in scene.cues]:
        effects = activated(thing.known) if thing.known and moves.is_battling(scene, thing) else []
        for effect in (each for each in effects if each.mandatory and each.triggers):
            window = occasions.window_needed(effect)
            if window in (Window.START, Window.BEFORE) and window:
                stage.go_to(window)
                scene.cues[thing] = Cue(effect)
                stage.events += [Activate(card=scene.cast[thing], effect=effect.label), Resolve()]


def _windows(scene: Scene, play: Use, cue: Cue) -> list[Window | None]:
    """The effect's own window first."""
    if not play.time.windows:
        return [None]
    usual = occasions.window_needed(cue.effect) or (Window.END if cue.by_battle else Window.BEFORE)
    if cue.trigger and cue.trigger.happening is Happening.FLIPPED:
        usual = Window.AFTER
    return [usual] if usual in play.time.windows else [play.time.windows[0]]


def _make_negatable(scene: Scene) -> None:
    events = scene.stage.events
    if events and isinstance(last := events[-1], Summon) and not last.by_effect and not scene.stage.attack:
        events[-1] = structs.replace(last, attempt=True)
        scene.staged = [(play, events[-1] if event is last else event) for play, event in scene.staged]


def _needs_another_copy(scene: Scene, play: Use, cue: Cue) -> bool:
    """To use a card "again" that its first use has spent is to use a second one."""
    card = scene.stage.cards[scene.cast[play.card]]
    was_used = any(isinstance(each, Activate) and each.card == card.id for each in scene.stage.earlier)
    was_used |= any(each.time.turns_ago for each in scene.story.uses_of(play.card) if each is not play)
    is_spent = card.zone is Zone.GRAVEYARD and Zone.GRAVEYARD not in cue.effect.zones
    return was_used and is_spent and not play.card.is_placed and not play.is_set_off


def _place(scene: Scene, play: Use, known: KnownCard, cue: Cue, seat: Seat, *, prompted: bool) -> CardId:
    thing, stage = play.card, scene.stage
    if thing in scene.cast and not _needs_another_copy(scene, play, cue):
        card = scene.cast[thing]
        if stage.cards[card].known is None:
            stage.change(card, known=known)
        if cue.trigger and cue.trigger.happening is Happening.FLIPPED and not thing.position:
            occasions.turn_face_down(stage, card)
        return card
    zone = told_zone(thing, known) or (play.hint or thing.hint).used_from
    if zone is Zone.MONSTER and not known.card.is_monster:
        zone = None
    if (
        zone is None
        and cue.effect.kind is EffectKind.ACTIVATION
        and (seat, Zone.SPELL_TRAP) in scene.story.closed
        and (known.reading.permissions or known.card.kind is CardKind.SPELL)
    ):
        zone = Zone.HAND
    arrives = cue.trigger is not None and is_this_card(cue.trigger.subject)
    if prompted and arrives and (zone is None or zone in cue.effect.zones):
        return scene.adopt(thing, occasions.enter(stage, known, cue, seat))
    return scene.adopt(thing, occasions.put_in_place(stage, known, cue.effect, seat, zone))


def _target(scene: Scene, play: Use, effect: Effect, holder: Seat) -> CardId | None:
    thing, stage = play.on, scene.stage
    if thing is None and play.paid and stage.attack:
        return None
    if thing is None:
        return _obvious_target(scene, effect, holder) or _only_card_to_negate(scene, play, effect, holder)
    if thing in scene.cast:
        return scene.cast[thing]
    if not effect.targets:
        steps = (each.cards.cards for each in effect.actions if each.cards and not each.cards.cards.ref)
        acted_on = narrowed(next(steps, None))
        is_off_field = bool(acted_on.zones) and acted_on.zones.isdisjoint(ON_FIELD)
        side = seat_of(acted_on.party, holder, holder if is_off_field else across(holder))
        if (
            thing.card_kind is None
            and thing.zone is None
            and acted_on.kinds == {CardKind.MONSTER}
            and not is_off_field
        ):
            return scene.adopt(thing, stage.place(None, thing.seat or side, Zone.MONSTER))
        return scene.put(thing, side, likeliest(acted_on.zones) if is_off_field else None)
    wanted = narrowed(effect.targets[0].cards)
    zone = likeliest(wanted.zones)
    if zone in ON_FIELD and thing.card_kind is not None:
        zone = None
    elif thing.card_kind is None and wanted.kinds and CardKind.MONSTER not in wanted.kinds:
        zone = zone or Zone.SPELL_TRAP
    if clashes.points_at_a_battler(wanted) and stage.attack and thing.known is None:
        return scene.adopt(thing, stage.attack.attacker)
    return scene.put(thing, aiming.target_seat(effect, wanted, holder), zone)


def _only_card_to_negate(scene: Scene, play: Use, effect: Effect, holder: Seat) -> CardId | None:
    """A negation is asked about for the activation that it follows, even where that is no legal target."""
    stage = scene.stage
    if not (stage.open_chain and effect.targets and negates(effect)) or play.is_chained or play.answers:
        return None
    answered = stage.cards[stage.open_chain[-1].card]
    is_alone = all(each is play.card or scene.cast.get(each) == answered.id for each in scene.story.things)
    return answered.id if is_alone and answered.known and answered.seat != holder else None


def _obvious_target(scene: Scene, effect: Effect, holder: Seat) -> CardId | None:
    """The card being answered, or the one just summoned or attacking, where the text allows such a card."""
    stage = scene.stage
    if not effect.targets:
        return None
    wanted = narrowed(effect.targets[0].cards)
    last = stage.events[-1] if stage.events else None
    near = [last.card] if isinstance(last, Activate | Summon) else []
    near += [each for link in stage.open_chain[-1:] for each in link.targets or ()]
    near += [stage.attack.attacker, *filter(None, [stage.attack.target])] if stage.attack else []
    near += [card for thing, card in scene.cast.items() if thing not in scene.cues]
    is_hostile = aiming.is_hostile(effect, wanted)
    side = seat_of(wanted.party, holder, across(holder) if is_hostile else holder)
    aimed = next((card for card in near if aiming.may_be_aimed_at(stage, card, wanted, side)), None)
    if aimed is None and len(waiting := _waiting_for_a_part(scene, wanted, side)) == 1:
        return scene.put(waiting[0], side, usual_place(wanted))
    return aimed


def _waiting_for_a_part(scene: Scene, wanted: CardFilter, side: Seat) -> list[Thing]:
    """The story's own cards come before any prop."""
    story, zone = scene.story, usual_place(wanted)
    return [
        each
        for each in story.things
        if each not in scene.cast
        and has_no_play(story, each)
        and (
            each.seat in (None, side)
            or (wanted.party is Party.ANY and each in asked_about(story) and each.known)
        )
        and each.is_monster == (zone not in BACK_ROW)
        and (not wanted.kinds or each.card_kind in wanted.kinds)
        and told_zone(each, each.known) in (None, zone)
    ]


def _cost(scene: Scene, play: Use, holder: Seat) -> tuple[Move, ...] | None:
    paid: list[Move] = []
    effect, hint = scene.cues[play.card].effect, play.hint
    if (
        hint.on_itself
        and not play.paid
        and len(effect.costs) == 1
        and Act.TRIBUTE in hint.acts
        and pays(effect, Act.TRIBUTE)
    ):
        paid.append(Move(card=scene.cast[play.card], to=Zone.GRAVEYARD, replaceable=True))
    for act, thing in play.paid:
        is_new = thing not in scene.cast
        card = scene.put(
            thing, holder, Zone.HAND if act is Act.DISCARD else moves.cost_zone(scene, play, act)
        )
        copies = [each for each in scene.extras if is_new and each.startswith(card)]
        paid += [
            Move(card=each, to=moves.DESTINATIONS.get(act, Zone.GRAVEYARD), replaceable=True)
            for each in (card, *sorted(copies))
        ]
    return tuple(paid) or None


def _card_from_where_it_was_said(scene: Scene, play: Use, effect: Effect, holder: Seat) -> CardId | None:
    """A prop for "summons from the Deck", where the effect could take its card from elsewhere too."""
    picked = next((narrowed(each.cards.cards) for each in effect.actions if each.cards), None)
    zones = [zone for zone in play.hint.zones if _picks_as_it_resolves(effect, zone)]
    if picked is None or len(zones) != 1 or len(picked.zones) < 2 or picked.party is not Party.YOU:
        return None
    return None if (holder, zones[0]) in scene.stage.whole else scene.stage.prop(picked, holder, zones[0])


def _picks_as_it_resolves(effect: Effect, zone: Zone) -> bool:
    """Whether its first step takes one card, of its player's choice, from that zone off the field."""
    picked = next((each.cards for each in effect.actions if each.cards), None)
    if effect.targets or picked is None or picked.cards.ref or picked.every or picked.at_random:
        return False
    return zone not in ON_FIELD and zone in narrowed(picked.cards).zones and picked.least <= 1


def _activate(scene: Scene, play: Use, cue: Cue) -> None:
    stage, card, effect = scene.stage, scene.cast[play.card], cue.effect
    holder = stage.cards[card].seat
    scene.cues[play.card] = cue
    answered = stage.cards[stage.open_chain[-1].card].known if stage.open_chain else None
    is_only_answered = scene.is_on_chain(play.on) and bool(cue.response)
    wish = None if is_only_answered else _target(scene, play, effect, holder)
    wish = wish or _card_from_where_it_was_said(scene, play, effect, holder)
    targets = aiming.choose_targets(stage, card, effect, wish)
    if targets and play.more_targets:
        more = [scene.put(each, stage.cards[targets[0]].seat) for each in play.more_targets]
        targets = (targets[0], *more, *targets[1 + len(more) :])
    elif wish and effect.targets and play.on and play.on.count > 1 and effect.targets[0].most != 1:
        targets = (wish, *sorted(each for each in scene.extras if each.startswith(wish)))
    declares = play.declares
    if declares is None and answered and does(effect, Verb.DECLARE) and negates(effect):
        declares = answered.card.name
    is_disruption = effect.spell_speed > 1 and negates(effect) and stage.cards[card].zone is not Zone.HAND
    stage.turn_player = stage.turn_player or (across(holder) if is_disruption else holder)
    stage.phase = stage.phase or (Phase.MAIN1 if stage.events else None)
    cost = _cost(scene, play, holder)
    event = Activate(
        card=card,
        effect=effect.label,
        targets=targets,
        cost=cost,
        choice=cue.choice,
        declares=declares,
        by=play.by,
    )
    scene.add(play, event)
    if wish and _picks_as_it_resolves(effect, stage.cards[wish].zone):
        stage.choices += (Choice(link=len(stage.open_chain), cards=(wish,)),)
    if play.negated:
        link = len(stage.open_chain)
        stage.events.append(Activate(card=stage.unnamed(CardKind.TRAP, across(holder), Zone.SPELL_TRAP)))
        stage.events.append(Resolve(results=(Negate(link=link, what=play.negated),)))
    elif play.is_resolved:
        stage.resolve()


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
    for effect in own if not play.by_effect else ():
        by_itself = Use(play.card, hint=Hint(label=effect.label), time=play.time, is_later=play.is_later)
        by_itself.is_implied = True
        if is_asked and play.materials:
            by_itself.paid = [(Act.TRIBUTE, each) for each in play.materials]
        for fork in use(
            scene.fork(0 if is_usual or is_asked else 2), by_itself, is_asked=is_asked, seat=seat
        ):
            fork.staged.append((play, fork.staged[-1][1]))
            yield fork
    fork = scene.fork(1 if own and is_usual and not is_asked else 0)
    moves.summon(fork, play, seat, is_asked=is_asked)
    yield fork
