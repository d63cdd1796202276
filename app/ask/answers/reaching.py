"""Every stated fact must be seen to have reached the situation, in a place where it could matter."""

from collections.abc import Iterator

from msgspec import structs

from app.ask.answers.finding import Finding
from app.ask.staging.abilities import is_a_hand_trap, only_lingers, stays_in_play
from app.ask.staging.hints import activated
from app.ask.staging.looking import Place, places_looked_at, side_of
from app.ask.staging.moves import is_battling
from app.ask.staging.parts import asked_about, bystanders, cast_of
from app.ask.staging.scene import Scene
from app.ask.story import (
    Act,
    Allowed,
    Attacking,
    Fate,
    Moving,
    Play,
    Resolves,
    Stops,
    Story,
    Summoning,
    Thing,
    Use,
    is_present,
)
from app.cards.model import Tag
from app.effects.effect import Effect
from app.effects.happening import Happening
from app.effects.selection import Ref
from app.effects.terms import ON_FIELD, Position, SummonMethod, Window, Zone
from app.engine.ruling import Outcome, Verdict
from app.engine.situation import Activate, Placed

_MOVES = frozenset({Act.DESTROY, Act.SEND, Act.DISCARD, Act.BANISH, Act.BOUNCE, Act.DETACH})
_OF_PLAYERS = (Act.DRAW, Act.DAMAGE, Act.HEAL, Act.PAY)
_FETCHES = (Act.STEAL, Act.SEARCH)
_PILES = (Zone.GRAVEYARD, Zone.BANISHED)
_LATE = (Window.DURING, Window.AFTER, Window.END)


def place_of(scene: Scene, thing: Thing) -> Place:
    card = scene.stage.cards[scene.cast[thing]]
    return side_of(card.seat), card.zone


def onlookers(story: Story, scene: Scene) -> list[Thing]:
    """The bystanders that staging gave nothing to do either."""
    stage = scene.stage
    aimed = {
        card
        for it in (*stage.earlier, *stage.events)
        if isinstance(it, Activate)
        for card in it.targets or ()
    }
    aimed |= {card.equipped_to for card in stage.cards.values() if card.equipped_to}
    return [
        thing
        for thing in bystanders(story, (play for play, _ in scene.staged))
        if thing not in scene.cues and scene.cast.get(thing) not in aimed and not is_battling(scene, thing)
    ]


def places_that_count(scene: Scene, *, on_resolution: bool = True) -> set[Place]:
    """Those that some effect in use or in force looks at."""
    places: set[Place] = set()
    for thing in scene.cast:
        known, seat = scene.known_of(thing), scene.seat_of(thing)
        if known:
            lasting = tuple(each for each in known.reading.effects if each.modifiers)
            used: tuple[object, ...] = ()
            if cue := scene.cues.get(thing):
                effect = cue.effect if on_resolution else structs.replace(cue.effect, actions=())
                used = (effect, known.reading.permissions)
            places |= places_looked_at((*lasting, *used), seat)
    for play, _ in scene.staged:
        if isinstance(play, Summoning | Attacking):
            places |= {(seat, Zone.MONSTER) for seat in ("1", "2")}
        if isinstance(play, Summoning) and (known := scene.known_of(play.card)):
            places |= places_looked_at(known.reading.procedures, scene.seat_of(play.card))
    return places


def idle_card(story: Story, found: Finding) -> Thing | None:
    """A card that was spoken of, and that stands where nothing could come of it."""
    scene = found.trial.scene
    for thing in onlookers(story, scene):
        if thing.known and any(effect.modifiers for effect in thing.known.reading.effects):
            continue
        if thing.known is None and thing.kind is None and not thing.is_placed:
            continue  # nothing was said of it
        if _is_also_at_hand(story, thing):
            continue
        if not thing.is_placed or thing not in scene.cast:
            return thing
        is_in_a_pile = thing.zone in _PILES
        if (
            thing.known is None
            and is_in_a_pile
            and all(zone not in _PILES for _, zone in places_that_count(scene))
        ):
            return thing
        if thing.known and _could_have_been_used(scene, thing):
            return thing
    if misplaced := next((each for each in scene.cast if _is_out_of_its_element(story, scene, each)), None):
        return misplaced
    return next((each for each in asked_about(story) if each.known and each not in scene.cast), None)


def _is_also_at_hand(story: Story, thing: Thing) -> bool:
    """ "I have Ash and Veiler. Can I use Ash?"."""
    play = story.query.play if isinstance(story.query, Allowed) else None
    is_held = thing.zone is Zone.HAND or (is_a_hand_trap(thing.known) and not thing.is_placed)
    is_asked_of_another = (
        isinstance(play, Use) and play.card.known is not None and play.card.seat == thing.seat
    )
    return is_held and is_asked_of_another and any(map(is_present, story.plays))


def _is_out_of_its_element(story: Story, scene: Scene, thing: Thing) -> bool:
    """It is never used, and has a part that players do not give to such a card."""
    known, card = thing.known, scene.stage.cards[scene.cast[thing]]
    if known is None or thing in scene.cues:
        return False
    if thing.means_effect and not known.reading.effects:
        return True
    if _has_lost_its_target(scene, card):
        return True
    if not stays_in_play(known):
        return card.zone in ON_FIELD and card.position is Position.FACE_UP
    is_moved = any(
        isinstance(play, Moving) and play.card is thing and play.act in _FETCHES for play in story.plays
    )
    is_up = thing.on_field and any(map(only_lingers, activated(known))) and not is_battling(scene, thing)
    return is_a_hand_trap(known) and (is_moved or is_up) and not story.attack


def _has_lost_its_target(scene: Scene, card: Placed) -> bool:
    """A face-up card that works on the monster that it was activated on, and has been given none."""
    effects = card.known.reading.effects if card.known else ()
    aims = (it.cards.ref for effect in effects for it in effect.modifiers if it.cards)
    is_tied = any(isinstance(each, Activate) and each.card == card.id for each in scene.stage.earlier)
    return card.position is Position.FACE_UP and card.zone in ON_FIELD and Ref.TARGET in aims and not is_tied


def _could_have_been_used(scene: Scene, thing: Thing) -> bool:
    """It is ready to hand, and is not just there to be counted."""
    card = scene.stage.cards[scene.cast[thing]]
    is_passed_by = any(each.known is None for each in scene.cues) and card.position is Position.SET
    is_ready = card.zone is Zone.HAND or is_passed_by
    is_counted = place_of(scene, thing) in places_that_count(scene, on_resolution=card.zone is not Zone.HAND)
    return (
        is_ready and not is_counted and not any(isinstance(play, Summoning) for play, _ in scene.staged[-1:])
    )


def passed_over(story: Story, found: Finding) -> Thing | None:
    """A card whose mandatory effect would have come in between."""
    scene = found.trial.scene
    for thing in story.things:
        if thing.known and thing in scene.cast and thing not in scene.cues:
            compulsory = (each for each in activated(thing.known) if each.mandatory)
            if any(_was_due(scene, thing, effect) for effect in compulsory):
                return thing
    return None


def _was_due(scene: Scene, thing: Thing, effect: Effect) -> bool:
    stage = scene.stage
    if effect.responses:
        return stage.cards[scene.cast[thing]].zone in ON_FIELD and bool(scene.cues)
    waits_for_battle = any(trigger.happening is Happening.BATTLES for trigger in effect.triggers)
    return waits_for_battle and stage.window in _LATE and is_battling(scene, thing)


def left_undone(story: Story, found: Finding) -> Thing | None:
    """A card that was said to be moved by an effect, and that the ruling leaves where it was."""
    trial, scene = found.trial, found.trial.scene
    if scene.stage.open_chain[1:] or len(trial.ruling.chain) > 1 or found.about is None:
        return None
    is_followed = found.about in scene.cues
    is_moved = any(each.source != each.card for each in trial.changes_to(found.about))
    is_moved |= any(each.outcome is not Outcome.RESOLVES for each in trial.ruling.chain if not each.open)
    for play in story.plays:
        is_said = isinstance(play, Use) and play.on is found.about and not _MOVES.isdisjoint(play.hint.acts)
        if is_said and is_followed and scene.event_of(play) and not is_moved:
            return found.about
    return None


def _is_met(scene: Scene, thing: Thing) -> bool:
    return thing in scene.cues or any(isinstance(it, Summoning | Attacking) for it, _ in scene.staged)


def missed_aim(found: Finding) -> Thing | None:
    """The card that the play in question was to be used on, if the two never met."""
    play, scene = found.play, found.trial.scene
    if (
        isinstance(play, Use)
        and play.answers
        and scene.stage.open_chain[1:]
        and not _is_met(scene, play.answers)
    ):
        return play.answers
    if not isinstance(play, Use) or play.on is None or play.is_chained or found.verdict is Verdict.NO:
        return None
    event, others = scene.event_of(play), (each for each, _ in scene.staged if each is not play)
    is_met = play.on in scene.cues or any(play.on in cast_of(each) for each in others)
    is_targeted = isinstance(event, Activate) and scene.cast.get(play.on) in (event.targets or ())
    is_beside_the_point = play.hint.acts and (play.hint.on_itself or play.on.known is None)
    if is_met or is_targeted or is_beside_the_point or is_battling(scene, play.on):
        return None
    cue = scene.cues.get(play.card)
    steps = cue.effect.actions if cue else ()
    is_in_reach = play.on in scene.cast and place_of(scene, play.on) in places_looked_at(
        steps, scene.seat_of(play.card)
    )
    return None if is_in_reach else play.on


def is_garbled(story: Story, found: Finding) -> bool:
    """Whether the story has a play that nobody would tell of."""
    scene = found.trial.scene
    return _asks_what_it_told(story) or any(any(_absurdities(scene, play)) for play, _ in scene.staged)


def _asks_what_it_told(story: Story) -> bool:
    """Then the question was about another card than it was taken to be."""
    query = story.query
    if isinstance(query, Fate):
        return query.act in _OF_PLAYERS
    if isinstance(query, Stops):
        victims, doers = story.uses_of(query.victim), story.uses_of(query.doer)
        is_long_over = bool(victims) and all(each.time.turns_ago for each in victims)
        is_over = any(each.is_resolved for each in victims) and story.plays[-1] in doers
        return is_over or (is_long_over and not all(each.time.turns_ago for each in doers))
    if not isinstance(query, Resolves) or not (uses := story.uses_of(query.card)):
        return False
    is_last_word = uses[-1] is story.plays[-1] and uses[-1].is_chained and uses[-1].on is not None
    return (uses[-1].is_resolved and len(uses) == 1) or (is_last_word and len(story.things) == 2)


def _absurdities(scene: Scene, play: Play) -> Iterator[bool]:
    if isinstance(play, Summoning):
        yield play.card.count > 1 and any(cue.trigger and cue.trigger.most for cue in scene.cues.values())
        yield play.card.known is None and Tag.TOKEN in play.card.tags and play not in scene.story.plays
        is_by_tribute = play.method is SummonMethod.TRIBUTE
        yield is_by_tribute and any(each.card_kind and not each.is_monster for each in play.materials)
    if isinstance(play, Attacking):
        yield any(each.card_kind and not each.is_monster and not each.known for each in cast_of(play))
        yield play.target is not None and scene.seat_of(play.target) == scene.seat_of(play.attacker)
    if isinstance(play, Use) and play.more_targets and (cue := scene.cues.get(play.card)):
        steps = cue.effect.actions
        takes_one_each = all(it.cards and it.cards.most == 1 for it in steps)
        yield not cue.effect.targets and takes_one_each and len(play.more_targets) >= len(steps)
    if isinstance(play, Use) and play.card.known is None and not play.is_implied:
        # "He summons from the hand" is a summon, and no card that is used.
        yield (
            play.card.is_monster
            and not play.card.means_effect
            and play.hint.acts in ([], [Act.SUMMON])
            and not (play.answers or play.on or play.card.tags or play.card.zone)
        )
