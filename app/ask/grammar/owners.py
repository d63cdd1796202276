"""Whose each card is, where the question does not say: the strongest clues decide first."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from app.ask.grammar.doubts import Doubts, Matter
from app.ask.grammar.plays.reader import does
from app.ask.staging import aiming
from app.ask.staging.abilities import harms, lasting_of, negates, own_triggers, summons_itself
from app.ask.staging.hints import VERBS, activated, best_cues, performs
from app.ask.story import (
    ASKER,
    OPPONENT,
    Act,
    Allowed,
    Attacking,
    Fate,
    Happens,
    Moving,
    Play,
    Resolves,
    Stops,
    Story,
    Summoning,
    Thing,
    Use,
    Versus,
    across,
    is_present,
)
from app.effects.effect import Effect, EffectKind
from app.effects.happening import Happening
from app.effects.terms import DECKS, ON_FIELD, Party, SummonMethod, Zone
from app.engine.situation import Seat

_BY_HAND = frozenset(SummonMethod) - {SummonMethod.SPECIAL, SummonMethod.FUSION}


class Weight(IntEnum):
    STATED = 0
    NEEDED = 1  # by the card's own text, or by what an attack is
    MEANT = 2  # players aim their cards so
    TURN = 3
    ORDER = 4
    ASKED = 5  # people ask about their own cards
    IDIOM = 6
    GUESSED = 7


class Clue(NamedTuple):
    weight: Weight
    thing: Thing
    other: Thing | None  # None is the asker
    is_same_side: bool


def assign_seats(story: Story, doubts: Doubts, opposing: set[Thing]) -> None:
    """`opposing` were spoken of as something to play under or against."""
    if isinstance(story.query, Versus):
        return
    plays = [*story.plays, *([story.query.play] if isinstance(story.query, Allowed) else [])]
    clues = [
        *_stated(story),
        *_of_a_lone_aim(story, doubts),
        *_of_plays(plays),
        *_of_turn(story, plays),
        *_of_order(plays),
        *_of_query(story, doubts),
    ]
    sides = _Sides()
    for clue in sorted(clues, key=lambda clue: clue.weight):
        sides.join(clue)
    asked = [each for each in _asked_about(story) if sides.seat_of(each)]
    for thing in sorted(story.things, key=lambda thing: thing.known is None):
        if sides.seat_of(thing):
            continue
        is_a_help = _parties(thing) == {Party.YOU}
        subject = asked[-1 if is_a_help else 0] if asked else None
        beside = (subject and sides.seat_of(subject)) or ASKER
        seat = beside if _sides_with(story, thing, subject, thing in opposing) else across(beside)
        if thing not in opposing and not thing.is_absent and _takes_sides(thing):
            seat = doubts.among((seat, across(seat)), Matter.OWNER, thing, is_even=not is_a_help)
        sides.join(_seated(Weight.GUESSED, thing, seat))
    for thing in story.things:
        thing.seat = thing.seat or sides.seat_of(thing)


class _Sides:
    """Groups of cards of which it is known who is with whom. The asker is in one of them."""

    def __init__(self) -> None:
        self.places: dict[Thing | None, tuple[object, bool]] = {}

    def _place(self, thing: Thing | None) -> tuple[object, bool]:
        return self.places.setdefault(thing, (object(), True))

    def join(self, clue: Clue) -> None:
        """A clue that contradicts stronger ones is passed over."""
        (group, side), (other_group, other_side) = self._place(clue.thing), self._place(clue.other)
        if group is other_group:
            return
        is_turned = (side == other_side) != clue.is_same_side
        for member, (its_group, its_side) in self.places.items():
            if its_group is group:
                self.places[member] = other_group, its_side != is_turned

    def seat_of(self, thing: Thing) -> Seat | None:
        (group, side), (askers_group, askers_side) = self._place(thing), self._place(None)
        if group is not askers_group:
            return None
        return ASKER if side == askers_side else OPPONENT


def _seated(weight: Weight, thing: Thing, seat: Seat) -> Clue:
    return Clue(weight, thing, None, seat.startswith(ASKER))


def _stated(story: Story) -> Iterator[Clue]:
    for thing in story.things:
        if thing.seat:
            yield _seated(Weight.STATED, thing, thing.seat)
        if thing.ally:
            yield Clue(Weight.STATED, thing, thing.ally, True)
        if thing.is_another and thing.known:
            copies = (each for each in story.things if each.known is thing.known and each is not thing)
            yield from (Clue(Weight.MEANT, thing, each, True) for each in copies)
        if thing.tied_to:
            yield from _of_aim(Use(thing), thing.tied_to)


def _of_a_lone_aim(story: Story, doubts: Doubts) -> Iterator[Clue]:
    """ "Can it target a card in that GY?" may ask whose GY it reaches, so its text cannot say whose it is."""
    match story.query:
        case Allowed(play=Use(on=Thing() as target) as play):
            pass
        case Fate(by=Thing() as by, card=target):
            play = Use(by, hint=by.hint)
        case _:
            return
    if story.plays or play.card.seat or not (target.zone is Zone.GRAVEYARD or target.seat == OPPONENT):
        return
    for clue in _of_aim(play, target):
        if (
            target.seat
            and clue.weight is Weight.NEEDED
            and clue.is_same_side != target.seat.startswith(ASKER)
        ):
            seats = (ASKER, OPPONENT) if target.seat == ASKER else (ASKER,)
            yield _seated(Weight.STATED, play.card, doubts.among(seats, Matter.OWNER, play.card))


def _of_plays(plays: list[Play]) -> Iterator[Clue]:
    for play in plays:
        if isinstance(play, Use):
            yield from (Clue(Weight.NEEDED, paid, play.card, True) for _, paid in play.paid)
            if play.answers:
                yield Clue(Weight.MEANT, play.card, play.answers, False)
            for target in filter(None, (play.on, *play.more_targets)):
                yield from _of_aim(play, target)
        elif isinstance(play, Attacking) and play.target:
            yield Clue(Weight.NEEDED, play.attacker, play.target, False)
        elif isinstance(play, Summoning):
            procedures = play.card.known.reading.procedures if play.card.known else ()
            is_a_gift = any(each.side is Party.OPPONENT for each in procedures)
            weight = Weight.IDIOM if is_a_gift else Weight.MEANT
            yield from (Clue(weight, each, play.card, not is_a_gift) for each in play.materials)


def _effects_meant(play: Use) -> list[Effect]:
    known = play.card.known
    return [cue.effect for cue in best_cues(known, play.hint).cues] if known else []


def _of_aim(play: Use, target: Thing) -> Iterator[Clue]:
    if target is play.card:
        return
    effects = _effects_meant(play)
    parties = {it.cards.party for effect in effects for it in effect.targets if target.zone not in DECKS}
    is_summoned_by_it = play.hint.acts == [Act.SUMMON] and any(performs(it, Act.SUMMON) for it in effects)
    if parties in ({Party.YOU}, {Party.OPPONENT}) and all(effect.targets for effect in effects):
        yield Clue(Weight.NEEDED, play.card, target, parties == {Party.YOU})
    elif target.zone in DECKS or ((is_summoned_by_it or Act.SEARCH in play.hint.acts) and not parties):
        yield Clue(Weight.MEANT, play.card, target, True)
    else:
        yield Clue(Weight.MEANT, play.card, target, bool(effects) and _is_a_favour(play.card, effects[0]))


def _is_a_favour(user: Thing, effect: Effect) -> bool:
    is_at_a_foe = any(each.subject and each.subject.party is Party.OPPONENT for each in effect.triggers)
    if effect.responses or negates(effect) or (is_at_a_foe and not effect.targets):
        return False
    if effect.targets:
        return performs(effect, Act.PROTECT) or not aiming.is_hostile(effect, effect.targets[0].cards)
    acted_on = {each.cards.party for each in lasting_of(effect) if each.cards}
    if acted_on == {Party.YOU}:
        return True
    fetches = any(performs(effect, act) for act in (Act.SUMMON, Act.SEARCH, Act.SEND, Act.BOOST))
    return fetches and user.known is not None and not harms(user.known)


def _needs_own_turn(play: Play) -> bool:
    if isinstance(play, Use):
        effects = _effects_meant(play)
        slow = (EffectKind.ACTIVATION, EffectKind.IGNITION)
        return bool(effects) and all(each.spell_speed == 1 and each.kind in slow for each in effects)
    return isinstance(play, Attacking) or (isinstance(play, Summoning) and play.method in _BY_HAND)


def _actor(play: Play) -> Thing | None:
    if isinstance(play, Attacking):
        return play.attacker
    return play.card if isinstance(play, Use | Summoning) else None


def _of_turn(story: Story, plays: list[Play]) -> Iterator[Clue]:
    """What only the turn player can do was all done by one player."""
    actors = [
        actor
        for play in plays
        if not play.time.turns_ago and _needs_own_turn(play) and (actor := _actor(play))
    ]
    if story.now.turn:
        yield from (_seated(Weight.TURN, actor, story.now.turn) for actor in actors)
    yield from (Clue(Weight.TURN, one, other, True) for one, other in pairwise(actors))


def _of_order(plays: list[Play]) -> Iterator[Clue]:
    """Players take it in turns."""
    for before, after in pairwise(plays):
        if isinstance(before, Moving) and isinstance(after, Summoning) and _avenges_its_side(after.card):
            yield Clue(Weight.ORDER, before.card, after.card, True)
        actor = _actor(before)
        if actor and isinstance(after, Use) and _is_an_answer_to(before, after):
            is_a_trick = any(
                performs(each, Act.BOOST) and each.timing.windows for each in _effects_meant(after)
            )
            is_an_ally = (is_a_trick and actor.known is not None) or _waits_for_its_own_side(after)
            yield Clue(Weight.ORDER, actor, after.card, is_an_ally)


def _is_an_answer_to(before: Play, after: Use) -> bool:
    if after.is_set_off:
        return after.card.known is not None and not own_triggers(after.card.known)
    return is_present(before) and not after.is_later


def _avenges_its_side(thing: Thing) -> bool:
    """It comes out when something befalls a card of its own player's."""
    effects = filter(summons_itself, activated(thing.known) if thing.known else ())
    return any(it.subject and it.subject.party is Party.YOU for each in effects for it in each.triggers)


def _waits_for_its_own_side(play: Use) -> bool:
    effects = _effects_meant(play)
    triggers = [trigger for each in effects for trigger in each.triggers]
    doers = ({it.by, it.by_card.party if it.by_card else None} for it in triggers)
    return bool(triggers) and all(each.triggers for each in effects) and all(Party.YOU in it for it in doers)


def _asked_about(story: Story) -> list[Thing]:
    """The card that acts in the query, and then the one that it acts on."""
    query = story.query
    if isinstance(query, Allowed):
        return [_actor(query.play) or getattr(query.play, "card", Thing())]
    if isinstance(query, Happens) and not (query.source and query.source.known):
        return [each for each in story.things if does(each, query.act)][:1]
    parts = (getattr(query, name, None) for name in ("doer", "source", "by", "card", "victim"))
    return [each for each in parts if isinstance(each, Thing)]


def _of_query(story: Story, doubts: Doubts) -> Iterator[Clue]:
    query, asked = story.query, _asked_about(story)
    if isinstance(query, Stops):
        yield Clue(Weight.MEANT, query.doer, query.victim, False)
    elif isinstance(query, Resolves) and query.only_negation and query.card.known is None:
        negators = (it.card for it in story.plays if isinstance(it, Use) and does(it.card, Act.NEGATE))
        yield from (Clue(Weight.ORDER, each, query.card, False) for each in negators)
    elif isinstance(query, Fate) and query.by:
        yield from _of_aim(Use(query.by, hint=query.by.hint), query.card)
    elif isinstance(query, Happens) and query.seat and asked:
        yield _seated(Weight.MEANT, asked[0], _beneficiary(asked[0], query.act, query.seat))
    attack = story.attack
    if isinstance(query, Allowed) and attack and attack.attacker.known is None and asked:
        is_open = attack.attacker.seat == ASKER and not asked[0].seat and asked[0] is not attack.attacker
        seat = doubts.among((OPPONENT, ASKER), Matter.OWNER, asked[0]) if is_open else None
        yield (
            _seated(Weight.TURN, asked[0], seat)
            if seat
            else Clue(Weight.ORDER, attack.attacker, asked[0], False)
        )
    if isinstance(query, Happens) and attack and asked and _answers_an_attack(asked[0]):
        yield Clue(Weight.NEEDED, asked[0], attack.attacker, False)
    yield from (_seated(Weight.ASKED, thing, ASKER) for thing in asked[:1])
    if attack:
        first = next((it for it in story.things if it.known and it in (attack.attacker, attack.target)), None)
        is_of_damage = isinstance(query, Happens) and query.act is Act.DAMAGE and query.seat == ASKER
        yield _seated(Weight.IDIOM, first if first and is_of_damage else attack.attacker, ASKER)


def _answers_an_attack(thing: Thing) -> bool:
    """All that it does waits for the opponent to declare one."""
    triggers = [it for effect in _effects_meant(Use(thing)) for it in effect.triggers or (None,)]
    return bool(triggers) and all(
        it and it.happening is Happening.ATTACK_DECLARED and it.subject and it.subject.party is Party.OPPONENT
        for it in triggers
    )


def _beneficiary(source: Thing, act: Act, seat: Seat) -> Seat:
    """Who holds the card by which that player draws, searches or takes damage."""
    steps = [
        step
        for effect in (activated(source.known) if source.known else [])
        for step in effect.actions
        if step.verb in VERBS.get(act, ())
    ]
    is_for_the_other = bool(steps) and all(step.party is Party.OPPONENT for step in steps)
    return across(seat) if act is Act.DAMAGE or is_for_the_other else seat


def _parties(thing: Thing) -> set[Party]:
    """Whom its lasting effects and its triggers speak of."""
    effects = thing.known.reading.effects if thing.known else ()
    lasting = [each for effect in effects for each in lasting_of(effect)]
    watching = [each for effect in effects for each in effect.triggers if not each.is_about_itself]
    filters = [*(each.cards for each in lasting), *(each.subject for each in watching)]
    parties = {each.party for each in lasting} | {each.party for each in watching}
    parties |= {each.activations.party for each in lasting if each.activations}
    return (parties | {each.party for each in filters if each}) - {Party.ANY}


def _takes_sides(thing: Thing) -> bool:
    return bool(_parties(thing)) and thing.zone in (None, *ON_FIELD)


def _sides_with(story: Story, thing: Thing, subject: Thing | None, is_opposing: bool) -> bool:
    """Whether a card that no clue places is likelier on the side of the one that is asked about."""
    if thing.known is None:
        return not is_opposing
    if _parties(thing) == {Party.YOU} and (story.uses_of(thing) or not is_opposing):
        return True
    is_a_copy = subject is not None and thing.known is subject.known
    was_moved = any(
        thing is (play.card if isinstance(play, Moving) else getattr(play, "on", None))
        for play in story.plays
    )
    is_set_off = was_moved and bool(own_triggers(thing.known))
    is_the_only_name = all(each is thing or each.known is None for each in story.things)
    is_a_means = (
        is_the_only_name
        and not _parties(thing)
        and not any(effect.modifiers for effect in thing.known.reading.effects)
    )
    is_kept = thing.zone not in (None, *ON_FIELD)
    return not is_opposing and (
        is_a_copy or is_set_off or is_kept or (is_a_means and not story.uses_of(thing))
    )
