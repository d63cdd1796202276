"""Staging the plays that are not activations: summons, attacks, replays and cards that move."""

from msgspec import structs

from app.ask.staging import clashes, occasions, stand_ins
from app.ask.staging.abilities import does, nested, own_triggers
from app.ask.staging.hints import VERBS, activated, best_cues
from app.ask.staging.parts import asked_about, taker_of
from app.ask.staging.scene import Scene, tie
from app.ask.staging.stage import likeliest, narrowed
from app.ask.story import ASKER, Act, Attacking, Moving, Play, Replaying, Summoning, Thing, Use, across
from app.cards.model import EXTRA_DECK_TAGS, CardKind, Tag
from app.effects.effect import KnownCard
from app.effects.happening import Cause, Happening
from app.effects.terms import ON_FIELD, Phase, Position, Step, SummonMethod, Window, Zone
from app.effects.verb import Verb
from app.engine.situation import (
    Activate,
    CancelAttack,
    CardId,
    ChangePosition,
    Event,
    Move,
    Resolve,
    Retarget,
    Seat,
    SetCard,
    Summon,
)

DESTINATIONS = {
    Act.BANISH: Zone.BANISHED,
    Act.BOUNCE: Zone.HAND,
    Act.SEARCH: Zone.HAND,
    Act.DRAW: Zone.HAND,
    Act.SHUFFLE: Zone.DECK,
}
_STANCES = (Position.ATTACK, Position.DEFENSE, Position.SET)
_ORIGINS = {Act.DISCARD: Zone.HAND, Act.SEARCH: Zone.DECK, Act.DRAW: Zone.DECK}
_FROM_THE_EXTRA_DECK = (SummonMethod.FUSION, SummonMethod.SYNCHRO, SummonMethod.XYZ, SummonMethod.LINK)


def is_battling(scene: Scene, thing: Thing) -> bool:
    attack = scene.stage.attack
    return attack is not None and scene.cast.get(thing, "") in (attack.attacker, attack.target)


def cost_zone(scene: Scene, play: Use, act: Act) -> Zone | None:
    costs = (each for each in nested(scene.cues[play.card].effect.costs) if each.verb in VERBS.get(act, ()))
    zone = next((likeliest(narrowed(cost.cards.cards).zones) for cost in costs if cost.cards), None)
    return None if zone in ON_FIELD else zone


def reach(scene: Scene, window: Window, seat: Seat) -> None:
    """Move on to a window, of some attack if none was told."""
    stage = scene.stage
    if not stage.attack:
        stage.declare_any_attack(stage.turn_player or across(seat))
    stage.go_to(window)


def _likely_defender(scene: Scene, seat: Seat) -> Thing | None:
    """A monster of the story that has yet to come on, and that is there for this battle."""
    for thing in scene.story.things:
        is_at_hand = thing.is_monster and thing.seat == seat and thing.zone in (None, Zone.MONSTER)
        if thing in scene.cast or thing.is_absent or not is_at_hand:
            continue
        effects = activated(thing.known) if thing.known else []
        if any(Zone.HAND in each.zones for each in effects) and not thing.is_placed:
            continue
        if not any(brings_out(play, thing) for play in scene.story.plays) and (
            thing.is_placed or thing in asked_about(scene.story) or (seat, Zone.MONSTER) in scene.story.closed
        ):
            return thing
    return None


def brings_out(play: Play, thing: Thing | None) -> bool:
    if isinstance(play, Use) and play.on is thing and play.card.known:
        return any(does(each, Verb.SPECIAL_SUMMON) for each in activated(play.card.known))
    return isinstance(play, Summoning) and play.card is thing


def _waits_for_a_direct_attack(scene: Scene) -> bool:
    effects = (effect for each in scene.story.things if each.known for effect in activated(each.known))
    return any(trigger.direct for effect in effects for trigger in effect.triggers)


def attack(scene: Scene, play: Attacking) -> None:
    stage = scene.stage
    defending = scene.seat_of(play.target, "") if play.target else ""
    seat = scene.seat_of(play.attacker, stage.turn_player or (across(defending) if defending else ASKER))
    seat = taker_of(scene.story, play.attacker) or seat
    attacker = scene.put(play.attacker, seat, Zone.MONSTER)
    target: CardId | None = None
    if play.target:
        target = scene.put(play.target, across(seat), Zone.MONSTER)
    elif not play.is_direct:
        spent = {
            each for event in stage.events if isinstance(event, Activate) for each in event.targets or ()
        }
        rivals = [
            card.id for card in stage.cards.values() if card.zone is Zone.MONSTER and card.id not in spent
        ]
        target = next(
            (each for each in rivals if across(stage.cards[each].seat) == across(across(seat))), None
        )
        if target is None and (defender := _likely_defender(scene, across(seat))):
            target = scene.put(defender, across(seat), Zone.MONSTER)
        is_open = (across(seat), Zone.MONSTER) in scene.story.closed or _waits_for_a_direct_attack(scene)
        is_open &= not any(isinstance(each, Replaying) for each in scene.story.plays)
        is_open |= stage.attack is not None and stage.attack.target is None  # as it was for the last one
        if target is None and not is_open:
            target = stage.prop(None, across(seat))
    stage.declare(attacker, target)
    scene.staged.append((play, stage.events[-1]))
    is_unopposed = target is None and stage.cards[attacker].known is None
    if is_unopposed or play.attacker.is_stronger or (play.target and play.target.is_stronger is False):
        clashes.let_attacker_win(stage)
    elif play.attacker.is_stronger is False or (play.target and play.target.is_stronger):
        clashes.let_attacker_lose(stage)


def _before_its_summon(scene: Scene, play: Summoning, seat: Seat, origin: Zone) -> CardId:
    thing, stage = play.card, scene.stage
    if thing in scene.cast or play.method is SummonMethod.FLIP:
        return scene.put(thing, seat, origin, Position.SET)
    known = thing.known or stand_ins.for_the_materials(play, stage.source)
    if thing.zone not in (None, Zone.MONSTER):
        origin = thing.zone
    elif not thing.tags.isdisjoint(EXTRA_DECK_TAGS):
        origin = Zone.EXTRA
    return scene.adopt(thing, stage.place(known, seat, origin))


def _method_of(play: Summoning, known: KnownCard | None) -> SummonMethod:
    tags = known.card.tags if known else play.card.tags
    frame = next((each for each in _FROM_THE_EXTRA_DECK if Tag(each.value) in tags), None)
    if play.method in (None, SummonMethod.SPECIAL) and frame and play.card.zone in (None, Zone.EXTRA):
        return frame
    if play.method is None and play.card.zone not in (None, Zone.HAND, Zone.MONSTER):
        return SummonMethod.SPECIAL
    return play.method or play.card.summoned or occasions.usual_summon(known)


def _paid_from(play: Summoning) -> Zone | None:
    """Where the monster's own way of being summoned takes such a payment from."""
    ways = play.card.known.reading.procedures if play.card.known and play.paid_by else ()
    costs = (cost.cards for way in ways for cost in way.costs if cost.cards)
    zone = next((likeliest(narrowed(each.cards).zones) for each in costs), None)
    return None if zone in ON_FIELD else zone


def summon(scene: Scene, play: Summoning, seat: Seat, *, is_asked: bool) -> None:
    stage, thing = scene.stage, play.card
    stage.resolve()
    seat = scene.seat_of(thing, seat)
    if play.time.windows:
        reach(scene, play.time.windows[0], seat)
    elif is_asked and play.time.phase is Phase.BATTLE and stage.attack:
        stage.enter_step(Step.END)  # Within an attack, any summon is taken to be by an effect.
    is_flip = play.method is SummonMethod.FLIP
    origin = Zone.MONSTER if is_flip else Zone.EXTRA if play.method in _FROM_THE_EXTRA_DECK else Zone.HAND
    card = _before_its_summon(scene, play, seat, origin)
    known = stage.cards[card].known
    method = _method_of(play, known)
    stance = thing.position if thing.position in _STANCES and method is not SummonMethod.FLIP else None
    event = Summon(card=card, how=method, seat=play.to, position=play.position or stance)
    materials = scene.with_copies(*(scene.put(each, seat, _paid_from(play)) for each in play.materials))
    has_a_way = method is not SummonMethod.SPECIAL or bool(known and known.reading.procedures)
    if (
        not is_asked
        and known is None
        and play.method is SummonMethod.SPECIAL
        and thing.zone in (None, Zone.HAND, Zone.EXTRA)
    ):
        has_a_way = True
    is_chainless = (
        has_a_way and not play.by_effect and method not in (SummonMethod.FUSION, SummonMethod.RITUAL)
    )
    to = Zone.NONE if method is SummonMethod.XYZ and is_chainless else Zone.GRAVEYARD
    to = DESTINATIONS.get(play.paid_by or Act.TRIBUTE, to)
    used = [Move(card=each, to=to, replaceable=to is Zone.GRAVEYARD) for each in materials]
    is_in_turn = stage.turn_player in (None, seat)
    if stage.attack and not is_asked:
        scene.add(play, structs.replace(event, how=SummonMethod.SPECIAL if not play.method else method))
    elif is_asked or (is_chainless and is_in_turn and not play.link):
        stage.turn_player = stage.turn_player or seat
        stage.events += used
        scene.add(play, event)
    else:
        how = SummonMethod.SPECIAL if method.broadly is SummonMethod.NORMAL and not play.method else method
        if used or play.link:
            _by_an_effect(scene, seat, play.link, *used, structs.replace(event, how=how))
        else:
            stage.turn_player = stage.turn_player or seat
            stage.events.append(structs.replace(event, how=how, by_effect=True))
        scene.staged.append((play, stage.events[-1]))


def _by_an_effect(scene: Scene, seat: Seat, link: int | None, *results: Event) -> None:
    stage = scene.stage
    if not link or link == 1:
        occasions.by_an_effect(stage, seat, *results)
        return
    stage.turn_player = stage.turn_player or seat
    for _ in range(link):
        stage.events.append(Activate(card=stage.unnamed(CardKind.TRAP, seat, Zone.SPELL_TRAP)))
    stage.events.append(Resolve(results=tuple(structs.replace(each, link=link) for each in results)))


def move(scene: Scene, play: Moving, *, is_asked: bool = False) -> None:
    stage, thing = scene.stage, play.card
    if is_asked or not stage.attack:
        stage.resolve()
    if play.act is Act.SET and is_asked and thing.card_kind in (CardKind.SPELL, CardKind.TRAP):
        card = scene.put(thing, ASKER, Zone.HAND)
        stage.turn_player = stage.turn_player or stage.cards[card].seat
        scene.add(play, SetCard(card=card))
        return
    is_turned_up = play.act is Act.FLIP and play.position is not Position.SET
    is_new = thing not in scene.cast
    card = scene.put(thing, ASKER, _ORIGINS.get(play.act), Position.SET if is_turned_up else None)
    if is_new:
        tie(scene, thing)
    seat = stage.cards[card].seat
    if play.cause is Cause.BATTLE:
        _in_battle(scene, play, card)
        return
    if play.time.windows:
        reach(scene, play.time.windows[0], seat)
    event, asked = _event(scene, play, card), getattr(scene.story.query, "play", None)
    if isinstance(asked, Summoning):  # Whoever made the card move, it is then the summoner's turn.
        stage.turn_player = stage.turn_player or asked.card.seat
    is_by_hand = (
        play.act is Act.SWITCH and play.by == seat and not (play.cause or play.link or play.time.turns_ago)
    )
    if is_asked or stage.attack or (is_by_hand and stage.turn_player in (None, seat)):
        stage.resolve()
        stage.turn_player = stage.turn_player or seat
        stage.events.append(event)
    elif isinstance(event, Move) and (play.act is Act.MATERIAL or play.cause is Cause.MATERIAL):
        occasions.use_as_material(stage, event, play.method)
    elif isinstance(event, Move) and (play.cause is Cause.COST or play.act is Act.DETACH):
        occasions.pay_as_cost(stage, event)
    else:
        is_hostile = play.act in (Act.DESTROY, Act.BANISH, Act.BOUNCE, Act.SHUFFLE, Act.REMOVE, Act.STEAL)
        _by_an_effect(scene, play.by or (across(seat) if is_hostile else seat), play.link, event)
    scene.staged.append((play, stage.events[-1]))


def _event(scene: Scene, play: Moving, card: CardId) -> Event:
    stage = scene.stage
    placed = stage.cards[card]
    if play.act in (Act.FLIP, Act.SWITCH, Act.SET):
        turned = Position.DEFENSE if placed.position is Position.ATTACK else Position.ATTACK
        position = Position.SET if play.act is Act.SET else play.position or turned
        has_attacked = any(isinstance(it, Attacking) and it.attacker is play.card for it, _ in scene.staged)
        if position is placed.position and not (play.card.position or has_attacked):
            stage.turn_to(card, turned)
        return ChangePosition(
            card=card, position=Position.ATTACK if position is Position.FACE_UP else position
        )
    if play.act is Act.STEAL:
        return Move(card=card, to=Zone.MONSTER, seat=across(placed.seat))
    if play.act is Act.DETACH:
        holder = stage.prop(None, placed.seat)
        stage.change(card, zone=Zone.NONE, position=Position.FACE_UP, attached_to=holder)
    to = DESTINATIONS.get(play.act, Zone.GRAVEYARD)
    how = Move(card=card, to=to, destroyed=play.act is Act.DESTROY, replaceable=True)
    return structs.replace(how, discarded=play.act is Act.DISCARD, drawn=play.act is Act.DRAW)


def _in_battle(scene: Scene, play: Moving, card: CardId) -> None:
    """It is flipped or destroyed by an attack."""
    stage = scene.stage
    if not stage.attack:
        stage.declare(stage.prop(None, across(stage.cards[card].seat)), card)
    assert stage.attack
    if play.act is not Act.FLIP:
        (clashes.let_attacker_lose if stage.attack.attacker == card else clashes.let_attacker_win)(stage)
    known = stage.cards[card].known
    triggers = (trigger for effect in (own_triggers(known) if known else ()) for trigger in effect.triggers)
    is_flipped = stage.cards[card].position is Position.SET and any(
        it.happening is Happening.FLIPPED for it in triggers
    )
    is_still_there = play.act is Act.FLIP or is_flipped or _is_followed_after_calculation(scene, play)
    told = play.time.windows if len(play.time.windows) == 1 else ()
    usual = Window.AFTER if is_still_there else Window.END
    stage.go_to(next(iter(told), Window.BEFORE if play.act is Act.FLIP and not known else usual))
    scene.staged.append((play, stage.events[-1]))


def _is_followed_after_calculation(scene: Scene, play: Moving) -> bool:
    """Players call a monster destroyed once it has lost, which is before it leaves the field."""
    use = next((it for it in scene.plays[scene.plays.index(play) :] if isinstance(it, Use)), None)
    if use is None or use.card.known is None or use.time.windows:
        return False
    cues = best_cues(use.card.known, use.hint or use.card.hint).cues
    return {occasions.window_needed(cue.effect) for cue in cues} == {Window.AFTER}


def _is_only_in_the_replay(scene: Scene, thing: Thing | None) -> bool:
    """What is picked in a told replay of a direct attack, such as a Token, came after the declaration."""
    is_told = any(isinstance(each, Replaying) for each in scene.story.plays)
    return is_told and thing is not None and thing.known is None and thing not in scene.cast


def replay(scene: Scene, play: Replaying, *, is_asked: bool, seat: Seat) -> None:
    """Where the story gives no cause for the replay, a monster arrives on the defending side."""
    stage = scene.stage
    has_cause = bool(stage.attack) and bool(scene.staged) and not isinstance(scene.staged[-1][0], Attacking)
    if not stage.attack:
        stage.declare_any_attack(stage.turn_player or seat)
    assert stage.attack
    stage.resolve()
    defending, target = across(stage.cards[stage.attack.attacker].seat), stage.attack.target
    is_emptied = (defending, Zone.MONSTER) in scene.story.closed and target not in scene.cast.values()
    is_newcomer = target is None and _is_only_in_the_replay(scene, play.target)
    if target and is_emptied and not has_cause:
        stage.events.append(Move(card=target, to=Zone.GRAVEYARD))
    elif (not has_cause and not is_asked) or is_newcomer:
        target = stage.prop(None, defending, Zone.HAND)
        stage.change(target, traits=structs.replace(stage.cards[target].traits, kind=CardKind.MONSTER))
        stage.events.append(Summon(card=target, how=SummonMethod.SPECIAL))
        scene.cast |= {play.target: target} if play.target and is_newcomer else {}
    stage.go_to(Window.BATTLE_STEP)
    if play.cancels:
        scene.add(play, CancelAttack())
    elif play.chooses:
        if play.target:
            target = scene.put(play.target, defending, Zone.MONSTER)
        elif has_cause and not play.is_direct:
            target = stage.prop(None, defending)
        stage.attack = structs.replace(stage.attack, target=None if play.is_direct else target)
        scene.add(play, Retarget(target=None if play.is_direct else target))
    else:
        scene.staged.append((play, stage.events[-1]))
