"""Plays that are over: only what they used up, moved and left in force goes on the board."""

from collections.abc import Iterator

from app.ask.staging import aiming, moves, using
from app.ask.staging.abilities import (
    actions_of,
    does,
    left_in_force,
    only_answers_links,
    only_lingers,
    outlasts_the_turn,
    stays_in_play,
    summons_itself,
    tributes_itself,
)
from app.ask.staging.hints import activated, pays, performs
from app.ask.staging.occasions import Cue, usual_summon, usual_zone
from app.ask.staging.parts import cast_of
from app.ask.staging.scene import Fork, Scene, told_zone
from app.ask.staging.stage import Stage, field_zone, narrowed
from app.ask.story import (
    ASKER,
    Act,
    Attacking,
    Moving,
    Play,
    Replaying,
    Summoning,
    Thing,
    Use,
    across,
)
from app.cards.model import Tag
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.lasting import Duration, Lasting
from app.effects.selection import Ref
from app.effects.terms import ON_FIELD, Phase, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.situation import Activate, CardId, Move, Seat, Summon

_LEFT_IN = {
    Verb.SPECIAL_SUMMON: Zone.MONSTER,
    Verb.BANISH: Zone.BANISHED,
    Verb.DESTROY: Zone.GRAVEYARD,
    Verb.SEND: Zone.GRAVEYARD,
    Verb.ADD_TO_HAND: Zone.HAND,
    Verb.RETURN_TO_DECK: Zone.DECK,
    Verb.SET: None,
}
BEFORE_MAIN = (Phase.DRAW, Phase.STANDBY)
_IN_PLACE = (Act.FLIP, Act.SWITCH, Act.SET, Act.STEAL)


def is_over(play: Play, later: list[Play], scene: Scene) -> bool:
    """Whether all that matters of it is what it used up and what it left in force."""
    if isinstance(play, Summoning) and any(map(_gives_as_a_material, play.materials)):
        return False  # `earlier` would not say what it was made of
    if play.time.turns_ago:
        return not (later and isinstance(play, Attacking) and _pays_for_attacking(play))
    if not isinstance(play, Use):
        return play.time.is_earlier and not isinstance(play, Replaying) and not _is_answered(play, later)
    if _is_answered(play, later) or play.is_implied or (play.time.windows and not play.time.is_earlier):
        return False
    if not later and not play.time.is_earlier:
        return False
    if _changes_a_told_figure(play) and not play.time.is_earlier:
        return False  # the figure is the one from before it
    if any(_looks_back_at(each, play) for each in later):
        return False  # `earlier` would not say what it did
    if play.time.is_earlier and (play.time.phase in BEFORE_MAIN or _may_skip_a_phase(play, later)):
        return False  # `earlier` would not say in which phase it was
    if play.time.is_earlier:
        effects = (cue.effect for _, cue, _ in using.meanings(scene, play))
        is_fetched = not {Act.SEARCH, Act.SUMMON, Act.SET}.isdisjoint(play.hint.acts)
        is_on_a_blank = play.on is not None and play.on.known is None
        moves_a_card = play.on and not all(
            only_lingers(it) or (is_fetched and not it.targets) or (is_on_a_blank and it.responses)
            for it in effects
        )
        return not moves_a_card
    following = later[0]
    is_at_once = isinstance(following, Use) and not (following.is_later or following.on or following.answers)
    if is_at_once and (known := cast_of(following)[0].known) and only_answers_links(known):
        return False
    meanings = list(using.meanings(scene, play))
    least = min((strain for _, _, strain in meanings), default=0)
    return bool(meanings) and all(only_lingers(cue.effect) for _, cue, strain in meanings if strain == least)


def _may_skip_a_phase(play: Use, later: list[Play]) -> bool:
    effects = activated(play.card.known) if play.card.known else []
    skips = any(each.kind is Lasting.SKIP for effect in effects for each in left_in_force(effect))
    return skips and any(isinstance(each, Attacking) for each in later)


def _pays_for_attacking(play: Attacking) -> bool:
    """The attacker's own text may bind it until its next turn is over."""
    effects = play.attacker.known.reading.effects if play.attacker.known else ()
    steps = (step for effect in effects for each in effect.modifiers for step in each.steps)
    binds = any(each.duration is Duration.UNTIL for step in steps for each in step.modifiers)
    return play.time.turns_ago <= 2 and (binds or any(map(outlasts_the_turn, effects)))


def _looks_back_at(later: Play, play: Use) -> bool:
    """It was paid as the cost; or it cannot be used in a turn in which its player did what that play does."""
    if not isinstance(later, Use) or later.card.known is None or play.card.known is None:
        return False
    if later.is_set_off and later.card in cast_of(play)[1:]:
        return True
    oaths = (oath for effect in activated(later.card.known) for oath in effect.oaths)
    forsworn = {deed.verb for oath in oaths for deed in oath.deeds}
    is_done = any(does(effect, *forsworn) for effect in activated(play.card.known))
    return is_done and later.card.seat == play.card.seat and later.card.known is not play.card.known


def _gives_as_a_material(thing: Thing) -> bool:
    effects = thing.known.reading.effects if thing.known else ()
    given = (each.cards for effect in effects for each in effect.modifiers if each.cards)
    return any(past.using for cards in given for past in cards.history)


def _changes_a_told_figure(play: Use) -> bool:
    if play.on is None or play.card.known is None or play.on.atk is play.on.defense is None:
        return False
    return any(performs(effect, Act.BOOST) for effect in activated(play.card.known))


def _is_answered(play: Play, later: list[Play]) -> bool:
    following = later[0] if later else None
    if not isinstance(following, Use) or following.is_later:
        return False
    actor = cast_of(play)[0]
    return following.is_chained or actor in (following.on, following.answers)


def can_be_recalled(play: Play) -> bool:
    """The contract's `earlier` has no replay, and no change of position or control."""
    return not isinstance(play, Replaying) and not (isinstance(play, Moving) and play.act in _IN_PLACE)


def recalled(scene: Scene, play: Play) -> Iterator[Scene]:
    if isinstance(play, Use):
        for known, cue, strain in using.meanings(scene, play):
            fork = scene.fork(strain)
            fork.forks += (Fork(play.card, known, cue),)
            _recall_use(fork, play, known, cue)
            yield fork
        return
    scene = scene.fork()
    stage, is_this_turn = scene.stage, not play.time.turns_ago
    if isinstance(play, Summoning) and play.card.is_absent and play.method:
        cards = scene.with_copies(scene.put(play.card, ASKER, Zone.DECK))  # where it is in nobody's way
        stage.earlier += [Summon(card=each, how=play.method) for each in cards if is_this_turn]
    elif isinstance(play, Summoning):
        card = scene.put(_arrived(scene, play.card), ASKER, Zone.MONSTER, play.position)
        how = play.method or _likeliest_method(scene, card)
        stage.change(card, summoned=how)
        if _has_since_left(scene, play.card):
            stage.change(card, zone=Zone.GRAVEYARD, position=Position.FACE_UP)
        stage.earlier += [Summon(card=each, how=how) for each in scene.with_copies(card) if is_this_turn]
    elif isinstance(play, Attacking):
        card = scene.put(play.attacker, ASKER, Zone.MONSTER)
        made = stage.cards[card].attacks_declared + (play.target.count if play.target else 1)
        stage.change(card, attacks_declared=made * is_this_turn, attacked=is_this_turn)
    elif isinstance(play, Moving):
        to, origin = moves.DESTINATIONS.get(play.act, Zone.GRAVEYARD), play.card.zone
        card = scene.put(play.card, ASKER, to)
        stage.change(card, zone=to, position=Position.FACE_UP, moved_this_turn=is_this_turn)
        if is_this_turn:
            stage.earlier.append(Move(card=card, to=to, destroyed=play.act is Act.DESTROY, came_from=origin))
    yield scene


def _has_since_left(scene: Scene, thing: Thing) -> bool:
    """Its player's field is said to be empty now."""
    story = scene.story
    is_held = any(
        each.seat == thing.seat and each.is_placed and each.zone in (None, Zone.MONSTER)
        for each in story.things
    )
    is_in_a_later_play = sum(thing in cast_of(play) for play in scene.plays) > 1
    return (thing.seat, Zone.MONSTER) in story.closed and not (
        is_held or is_in_a_later_play or thing.is_absent
    )


def _likeliest_method(scene: Scene, card: CardId) -> SummonMethod:
    """Where no summon is said to be of any kind, the Normal Summon is not what is asked about."""
    known = scene.stage.cards[card].known
    summons = [each for each in scene.plays if isinstance(each, Summoning)]
    is_of_any_kind = len(summons) > 1 and not any(each.method or each.card.known for each in summons)
    return SummonMethod.SPECIAL if is_of_any_kind else usual_summon(known)


def _arrived(scene: Scene, thing: Thing) -> Thing:
    """A monster that was summoned is on the field now, wherever it came from."""
    if thing not in scene.cast and thing.zone not in (None, Zone.MONSTER):
        known = thing.known
        scene.adopt(thing, scene.stage.place(known, thing.seat or ASKER, Zone.MONSTER))
    return thing


def _spent_zone(known: KnownCard, cue: Cue) -> Zone:
    effect = cue.effect
    if effect.kind is EffectKind.ACTIVATION:
        return field_zone(known) if stays_in_play(known) else Zone.GRAVEYARD
    zone = Zone.MONSTER if summons_itself(effect) else usual_zone(known, effect)
    if zone is Zone.HAND and (pays(effect, Act.DISCARD) or pays(effect, Act.TRIBUTE)):
        return Zone.GRAVEYARD
    return zone


def _recall_use(scene: Scene, play: Use, known: KnownCard, cue: Cue) -> None:
    stage, thing, effect = scene.stage, play.card, cue.effect
    seat = scene.seat_of(thing)
    if thing not in scene.cast:
        told = play.hint.used_from or told_zone(thing, known)
        is_spent = cue.effect.kind is EffectKind.ACTIVATION and told == _told_origin(play)
        zone = told if told and not is_spent else _spent_zone(known, cue)
        if zone is Zone.MONSTER and not (told or play.time.turns_ago) and tributes_itself(effect):
            zone = Zone.GRAVEYARD
        stance = Position.FACE_UP if zone in ON_FIELD and stays_in_play(known) else None
        scene.adopt(thing, stage.place(known, seat, zone, stance))
    card = scene.cast[thing]
    scene.cues[thing] = cue
    targets = picked = None
    if play.on:
        wanted = effect.targets[0].cards if effect.targets else None
        side = aiming.target_seat(effect, wanted, seat) if wanted else across(seat)
        aimed = _where_it_was_left(scene, play.on, effect, side, seat)
        targets, picked = ((aimed,), None) if wanted else (None, (aimed,))
    tokens = _tokens_made_by(scene, cue, seat)
    for each in (*tokens, *(picked or targets or ())) if does(effect, Verb.SPECIAL_SUMMON) else ():
        _note_as_summoned(stage, each, seat, is_fresh=not play.time.turns_ago)
    is_for_good = any(each.duration is Duration.INDEFINITE for each in left_in_force(effect))
    if play.time.turns_ago and (tokens or (is_for_good and play.on and does(effect, Verb.CHANGE_POSITION))):
        stage.turns_back = max(stage.turns_back, play.time.turns_ago)
    elif play.time.turns_ago:
        stays = stays_in_play(known) and effect.kind is EffectKind.ACTIVATION
        stays |= any(each.duration is Duration.INDEFINITE for each in left_in_force(effect))
        if not (outlasts_the_turn(effect) or (stays and targets)):
            return
        stage.turns_back = max(stage.turns_back, play.time.turns_ago * outlasts_the_turn(effect))
    event = Activate(
        card=card,
        effect=effect.label,
        targets=targets,
        choice=cue.choice,
        declares=play.declares,
        negated=play.negated,
        chose=tokens or picked,
        came_from=_told_origin(play),
    )
    stage.earlier.append(event)
    stage.earlier += [_by_a_copy(event, each) for each in scene.with_copies(card)[1:]]


def _note_as_summoned(stage: Stage, card: CardId, seat: Seat, *, is_fresh: bool) -> None:
    """A monster that counts its own summons would take this for one of them."""
    placed = stage.cards[card]
    counts_its_summons = placed.known is not None and bool(placed.known.reading.permissions)
    if placed.zone is Zone.MONSTER and placed.seat == seat:
        how = placed.summoned or SummonMethod.SPECIAL
        stage.change(card, summoned=how, summoned_this_turn=is_fresh and not counts_its_summons)


def _where_it_was_left(scene: Scene, thing: Thing, effect: Effect, side: Seat, user: Seat) -> CardId:
    """The card that an effect was used on, once that is over."""
    meant = Ref.TARGET if effect.targets else None
    steps = (it for it in actions_of(effect) if it.cards and it.cards.cards.ref is meant and not it.delayed)
    verb = next((it.verb for it in steps if it.verb in _LEFT_IN), None)
    if verb is Verb.SPECIAL_SUMMON and thing not in scene.cast:
        card = scene.put(_arrived(scene, thing), side, Zone.MONSTER)
        scene.stage.change(card, summoned=SummonMethod.SPECIAL, seat=user)
        return card
    turned = (it.position for it in actions_of(effect) if it.verb is Verb.CHANGE_POSITION and not it.delayed)
    return scene.put(thing, side, _LEFT_IN[verb] if verb else None, next(turned, None))


def _tokens_made_by(scene: Scene, cue: Cue, seat: Seat) -> tuple[CardId, ...]:
    """The story's Tokens, which keep whatever the effect that made them said of them."""
    made = (
        narrowed(each.cards.cards)
        for each in cue.effect.actions
        if each.cards and each.verb is Verb.SPECIAL_SUMMON
    )
    if not any(Tag.TOKEN in each.tags | each.all_tags for each in made):
        return ()
    return tuple(scene.put(each, seat) for each in scene.story.things if Tag.TOKEN in each.tags)


def _told_origin(play: Use) -> Zone | None:
    was_set = play.card.position is Position.SET or (
        play.card.zone is Zone.SPELL_TRAP and not play.card.position
    )
    return play.hint.used_from or (Zone.SPELL_TRAP if was_set else None)


def _by_a_copy(event: Activate, card: str) -> Activate:
    return Activate(card=card, effect=event.effect, choice=event.choice, negated=event.negated)
