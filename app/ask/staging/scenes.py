"""Every likely way of staging a story, the plainest first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from app.ask.staging import aiming, moves, using
from app.ask.staging.abilities import (
    actions_of,
    does,
    only_answers_links,
    only_lingers,
    outlasts_the_turn,
    stays_in_play,
    summons_itself,
)
from app.ask.staging.hints import activated, pays, performs
from app.ask.staging.listing import said_to_be_whole, taken_to_be_whole
from app.ask.staging.occasions import Cue, usual_summon, usual_zone
from app.ask.staging.parts import asked_about, cast_of, taker_of
from app.ask.staging.scene import Fork, Scene, set_out, tie, told_zone
from app.ask.staging.stage import Stage, field_zone, narrowed, usual_place
from app.ask.story import (
    ASKER,
    OPPONENT,
    Act,
    Allowed,
    Attacking,
    Moving,
    Play,
    Replaying,
    Story,
    Summoning,
    Thing,
    Use,
    across,
)
from app.cards.model import Tag
from app.effects.condition import Activated
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.selection import Ref
from app.effects.terms import ON_FIELD, Phase, Position, Step, SummonMethod, Zone
from app.effects.verb import Verb
from app.engine.situation import Activate, CardId, Move, Seat, Summon

_MOST_SCENES = 80
_BY_HAND = (SummonMethod.NORMAL, SummonMethod.TRIBUTE, SummonMethod.FLIP)
_LEFT_IN = {
    Verb.SPECIAL_SUMMON: Zone.MONSTER,
    Verb.BANISH: Zone.BANISHED,
    Verb.DESTROY: Zone.GRAVEYARD,
    Verb.SEND: Zone.GRAVEYARD,
    Verb.ADD_TO_HAND: Zone.HAND,
    Verb.RETURN_TO_DECK: Zone.DECK,
    Verb.SET: None,
}
_BEFORE_MAIN = (Phase.DRAW, Phase.STANDBY)


def scenes_of(
    story: Story, stage: Stage, last: Sequence[Play] = (), asked: Play | None = None
) -> list[Scene]:
    """`last` follows the plays that were told; `asked` is the one whose legality is in question."""
    plays = [*story.plays, *last]
    found = (
        scene
        for opening in _openings(story, stage, plays)
        for scene in _played(opening, plays, 0, asked)
        if _is_on_time(scene)
    )
    return sorted(map(_finished, islice(found, _MOST_SCENES)), key=lambda scene: scene.strain)


def _openings(story: Story, stage: Stage, plays: list[Play]) -> Iterator[Scene]:
    scene = Scene(story, stage.fork(), plays=plays)
    stage = scene.stage
    stage.lp, stage.deck_size, stage.summons = dict(story.lp), story.deck_size, story.summons
    scene.taken_as_whole = frozenset(taken_to_be_whole(story, plays))
    stage.whole = scene.taken_as_whole | said_to_be_whole(story)
    stage.is_all_told = _tells_the_whole_turn(story)
    stage.turn, stage.turn_player = story.turn_number, _opening_turn(story, plays)
    attacker = next(
        (play.attacker for play in plays if isinstance(play, Attacking) and not play.time.turns_ago), None
    )
    if attacker and not stage.turn_player:
        slow = (_turn_needed(scene, play) for play in plays[:1] if isinstance(play, Summoning))
        is_in_question = isinstance(story.query, Allowed) and isinstance(story.query.play, Attacking)
        stage.turn_player = (
            (None if is_in_question else next(slow, None)) or taker_of(story, attacker) or attacker.seat
        )
    acting = {each for play in plays for each in cast_of(play)}
    for thing in story.things:
        if not thing.is_absent and thing not in acting and not _awaits_a_part(story, thing):
            set_out(scene, thing)
    for thing in list(scene.cast):
        tie(scene, thing)
    yield scene
    if story.now.turn is None and not any(isinstance(play, Attacking | Summoning) for play in plays):
        for seat in (OPPONENT, ASKER):
            other = scene.fork(4)
            other.stage.turn_player, other.is_turn_forced = seat, True
            yield other


def _tells_the_whole_turn(story: Story) -> bool:
    """Whoever asks about a play that looks back at the turn has told what there is to see."""
    if not isinstance(story.query, Allowed):
        return False
    actors = (each.known for each in cast_of(story.query.play)[:1] if each.known)
    needs = (need for known in actors for effect in activated(known) for need in effect.conditions)
    counts_activations = any(isinstance(each, Activated) for each in needs)
    if counts_activations and story.denies_an_activation:
        return True
    return any(play.time.is_earlier or (counts_activations and isinstance(play, Use)) for play in story.plays)


def _opening_turn(story: Story, plays: list[Play]) -> Seat | None:
    first = next((play for play in plays if not (play.time.turns_ago or play.time.is_earlier)), None)
    return (first.time.turn if first else None) or story.now.turn


def _awaits_a_part(story: Story, thing: Thing) -> bool:
    """A monster with no place, where a told card targets something off the field: it may be that target."""
    if thing.is_placed or not thing.is_monster or (thing.known and thing not in asked_about(story)):
        return False
    aimless = (play.card.known for play in story.plays if isinstance(play, Use) and not play.on)
    effects = (effect for known in aimless if known for effect in activated(known))
    return any(usual_place(narrowed(it.cards)) not in ON_FIELD for effect in effects for it in effect.targets)


def _played(scene: Scene, plays: list[Play], index: int, asked: Play | None) -> Iterator[Scene]:
    if index == len(plays):
        yield scene
        return
    play = plays[index]
    is_past = play is not asked and not scene.stage.events and _is_over(play, plays[index + 1 :], scene)
    for step in _recalled(scene, play) if is_past else _staged(scene, play, play is asked):
        yield from _played(step, plays, index + 1, asked)


def _is_over(play: Play, later: list[Play], scene: Scene) -> bool:
    """Whether all that matters of it is what it used up and what it left in force."""
    if isinstance(play, Summoning) and any(map(_gives_as_a_material, play.materials)):
        return False  # `earlier` would not say what it was made of
    if play.time.turns_ago:
        return True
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
    if play.time.is_earlier and play.time.phase in _BEFORE_MAIN:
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


def _recalled(scene: Scene, play: Play) -> Iterator[Scene]:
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
        stage.earlier += [Summon(card=each, how=how) for each in scene.with_copies(card) if is_this_turn]
    elif isinstance(play, Attacking):
        card = scene.put(play.attacker, ASKER, Zone.MONSTER)
        made = stage.cards[card].attacks_declared + (play.target.count if play.target else 1)
        stage.change(card, attacks_declared=made * is_this_turn, attacked=is_this_turn)
    elif isinstance(play, Moving) and play.act not in (Act.FLIP, Act.SWITCH, Act.SET, Act.STEAL):
        to, origin = moves.DESTINATIONS.get(play.act, Zone.GRAVEYARD), play.card.zone
        card = scene.put(play.card, ASKER, to)
        stage.change(card, zone=to, position=Position.FACE_UP, moved_this_turn=is_this_turn)
        if is_this_turn:
            stage.earlier.append(Move(card=card, to=to, destroyed=play.act is Act.DESTROY, came_from=origin))
    else:
        yield from _staged(scene, play, False)
        return
    yield scene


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
    if play.time.turns_ago and tokens:
        stage.turns_back = max(stage.turns_back, play.time.turns_ago)
    elif play.time.turns_ago:
        stays = stays_in_play(known) and effect.kind is EffectKind.ACTIVATION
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
    return scene.put(thing, side, _LEFT_IN[verb] if verb else None)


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


def _staged(scene: Scene, play: Play, is_asked: bool) -> Iterator[Scene]:
    scene = scene.fork()
    stage, time = scene.stage, play.time
    is_chained = isinstance(play, Use) and (play.is_chained or play.answers) and stage.open_chain
    if not is_chained and _is_in_the_next_turn(scene, play):
        stage.pass_the_turn()
    if not (time.windows or isinstance(play, Attacking) or is_chained):
        _go_to_its_phase(scene, play, is_asked)
    seat = _next_seat(scene, is_asked)
    match play:
        case Use():
            yield from using.use(scene, play, is_asked=is_asked, seat=seat)
        case Summoning():
            for fork in using.summon(scene, play, is_asked=is_asked, seat=stage.turn_player or seat):
                if time.phase and not is_asked and _needs_a_main_phase(play):
                    fork.stage.enter(time.phase)
                yield fork
        case Attacking():
            if time.phase and time.phase is not Phase.BATTLE and is_asked:
                stage.enter(Phase.END)
            for fork, attack in _ways_of_attacking(scene, play, is_asked):
                moves.attack(fork, attack)
                fork.staged[-1] = play, fork.staged[-1][1]
                if time.windows and not is_asked:
                    fork.stage.go_to(time.windows[0])
                yield fork
        case Moving():
            moves.move(scene, play, is_asked=is_asked)
            yield scene
        case Replaying():
            moves.replay(scene, play, is_asked=is_asked, seat=OPPONENT)
            yield scene


def _ways_of_attacking(scene: Scene, play: Attacking, is_asked: bool) -> list[tuple[Scene, Attacking]]:
    """An attack with no target may have been direct, if a prop to attack would spoil what follows."""
    is_open = not (is_asked or play.target or play.is_direct) and play is not scene.plays[-1]
    return [(scene, play), *([(scene.fork(3), replace(play, is_direct=True))] if is_open else [])]


def _is_in_the_next_turn(scene: Scene, play: Play) -> bool:
    """It was said to be; or each player has made a play that only the turn player can make."""
    stage, story = scene.stage, scene.story
    if (
        not scene.staged
        or stage.turn_player is None
        or play.time.turns_ago
        or play.time.is_earlier
        or story.is_tag
    ):
        return False
    if play.time.turn:
        return play.time.turn != stage.turn_player and any(each.time.turn for each, _ in scene.staged)
    is_in_question = isinstance(story.query, Allowed) and story.query.play is play
    if story.now.turn or is_in_question or _turn_needed(scene, play) != across(stage.turn_player):
        return False
    last = scene.staged[-1][0]
    return isinstance(last, Summoning | Attacking) and _turn_needed(scene, last) == stage.turn_player


def _turn_needed(scene: Scene, play: Play) -> Seat | None:
    if isinstance(play, Use):
        effects = activated(play.card.known) if play.card.known else []
        is_slow = bool(effects) and all(each.spell_speed < 2 and not each.triggers for each in effects)
        return play.card.seat if is_slow else None
    if isinstance(play, Summoning):
        is_by_hand = bool(play.materials) or play.method not in (None, SummonMethod.SPECIAL)
        is_by_hand &= not play.by_effect
        return play.card.seat if is_by_hand else None
    return play.attacker.seat if isinstance(play, Attacking) else None


def _go_to_its_phase(scene: Scene, play: Play, is_asked: bool) -> None:
    stage, time = scene.stage, play.time
    before = scene.staged[-1][0].time if scene.staged else None
    if time.phase and (is_asked or not _needs_a_main_phase(play)):
        stage.enter(time.phase)
        stage.step = time.step or Step.BATTLE
    elif before and before.is_earlier and not time.is_earlier and stage.phase in _BEFORE_MAIN:
        stage.enter(Phase.MAIN1)


def _needs_a_main_phase(play: Play) -> bool:
    """Then a later phase that was told with it is the time of the question."""
    is_by_hand = isinstance(play, Summoning) and play.method in _BY_HAND and not play.by_effect
    return is_by_hand and play.time.phase in (Phase.BATTLE, Phase.END)


def _next_seat(scene: Scene, is_asked: bool) -> Seat:
    chain = scene.stage.open_chain
    return across(scene.stage.cards[chain[-1].card].seat) if chain and not is_asked else ASKER


def _is_on_time(scene: Scene) -> bool:
    """A told phase must be the one that the staging ends in."""
    told = next((play.time for play, _ in reversed(scene.staged)), None)
    return told is None or told.phase is None or (scene.stage.phase or Phase.MAIN1) is told.phase


def _finished(scene: Scene) -> Scene:
    scene = replace(scene, stage=scene.stage.fork())
    for thing in scene.story.things:
        is_due = thing.is_placed or _awaits_a_part(scene.story, thing)
        if is_due and not thing.is_absent and thing not in scene.cast:
            set_out(scene, thing)
    for thing in asked_about(scene.story):
        if thing.is_absent and thing not in scene.cast:
            scene.cast[thing] = scene.stage.place(thing.known, thing.seat or ASKER, Zone.DECK)
    return scene
