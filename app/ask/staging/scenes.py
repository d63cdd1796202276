"""Every likely way of staging a story, the plainest first."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from app.ask.staging import moves, recalling, using
from app.ask.staging.hints import activated
from app.ask.staging.listing import said_to_be_whole, taken_to_be_whole
from app.ask.staging.parts import asked_about, cast_of, taker_of
from app.ask.staging.scene import Scene, set_out, tie
from app.ask.staging.stage import Stage, narrowed, usual_place
from app.ask.story import (
    ASKER,
    OPPONENT,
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
from app.effects.condition import Activated
from app.effects.terms import ON_FIELD, Phase, Step, SummonMethod, Zone
from app.engine.situation import Seat

_MOST_SCENES = 80
_BY_HAND = (SummonMethod.NORMAL, SummonMethod.TRIBUTE, SummonMethod.FLIP)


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
    acting -= {each for each in story.things if each.tied_to and not story.uses_of(each)}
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
    told = (it for play in story.plays if isinstance(play, Use) and (it := play.card.known))
    earlier_needs = (need for known in told for effect in activated(known) for need in effect.conditions)
    if (
        counts_activations
        and len(story.plays) == 1
        and any(isinstance(it, Activated) for it in earlier_needs)
    ):
        return False  # That play itself needed an activation which was not told.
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
    is_past = (
        play is not asked and not scene.stage.events and recalling.is_over(play, plays[index + 1 :], scene)
    )
    is_past &= recalling.can_be_recalled(play)
    for step in recalling.recalled(scene, play) if is_past else _staged(scene, play, play is asked):
        yield from _played(step, plays, index + 1, asked)


def _staged(scene: Scene, play: Play, is_asked: bool) -> Iterator[Scene]:
    scene = scene.fork()
    stage, time = scene.stage, play.time
    is_chained = isinstance(play, Use) and (play.is_chained or play.answers) and stage.open_chain
    for _ in range(0 if is_chained else _turns_since(scene, play) or _is_in_the_next_turn(scene, play)):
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


def _turns_since(scene: Scene, play: Play) -> int:
    """Since the last play, if that was made in an earlier turn and had to be played out."""
    turn = scene.stage.turn_player
    if not scene.staged or turn is None or scene.story.is_tag:
        return 0
    turns = max(scene.staged[-1][0].time.turns_ago - play.time.turns_ago, 0)
    by_hand = play.by if isinstance(play, Moving) else None
    wanted = play.time.turn or _turn_needed(scene, play) or by_hand
    return turns + bool(turns and wanted and wanted != (across(turn) if turns % 2 else turn))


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
        stage.enter_step(time.step or Step.BATTLE)
    elif before and before.is_earlier and not time.is_earlier and stage.phase in recalling.BEFORE_MAIN:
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
