"""What a story leaves to be understood once all of it has been read: whose cards, and when."""

from dataclasses import replace
from itertools import pairwise

from app.ask.staging import aiming
from app.ask.staging.abilities import left_in_force, negates, only_answers_links
from app.ask.staging.hints import HAPPENINGS, activated, best_cues, performs
from app.ask.staging.scenes import cast_of
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    Fate,
    Happens,
    Hint,
    MissesTiming,
    Moving,
    Play,
    Replaying,
    Resolves,
    Stops,
    Story,
    Thing,
    Time,
    Use,
    Versus,
    across,
)
from app.cards.model import CardKind
from app.effects.happening import Cause
from app.effects.terms import Party, Zone

_LEAVING = HAPPENINGS[Act.REMOVE]


def settle(story: Story) -> None:
    query = story.query
    asked = [query.play] if isinstance(query, Allowed) else []
    _answered_plays(story)
    _real_causes(story)
    _seats(story, [*story.plays, *asked])
    _turns(story)
    _moments(story, asked[0] if asked else None)


def _is_present(play: Play) -> bool:
    return not (play.time.is_earlier or play.time.turns_ago)


def is_an_answer(play: Use, other: Thing) -> bool:
    """Whether "on that card" means while that card is being used."""
    known = play.card.known
    if other.known is None:
        return other.means_effect
    if known is None or not activated(other.known) or other.zone in (Zone.GRAVEYARD, Zone.BANISHED):
        return False
    is_fast = any(each.spell_speed > 1 for each in activated(known))
    if only_answers_links(known):
        return True
    if other.means_effect or other.hint:
        cues = best_cues(other.known, other.hint).cues
        waits_to_leave = all(cue.trigger and cue.trigger.happening in _LEAVING for cue in cues)
        return is_fast and (
            not waits_to_leave or any(map(negates, activated(known))) or other.hint.used_from is not None
        )
    is_spent = not other.known.card.is_monster and not other.known.card.stays_on_field
    is_hand_trap = other.is_monster and all(each.zones == {Zone.HAND} for each in activated(other.known))
    is_against = any(map(negates, activated(known))) or not other.is_monster
    return is_fast and is_against and (is_spent or is_hand_trap) and not other.is_placed


def _answered_plays(story: Story) -> None:
    """In "I Ash his Pot", the Pot was activated."""
    for play in [each for each in story.plays if isinstance(each, Use)]:
        other = play.answers or (play.on if play.on and is_an_answer(play, play.on) else None)
        if other is None or other is play.card:
            continue
        told = story.uses_of(other)
        index = story.plays.index(play)
        if not told:
            story.plays.insert(index, Use(other, hint=other.hint, time=play.time, is_later=play.is_later))
        elif story.plays.index(told[0]) > index and len(told) == 1 and told[0].answers is not play.card:
            story.plays.remove(told[0])
            story.plays.insert(index, told[0])
        play.is_chained, play.is_later = True, False


def _real_causes(story: Story) -> None:
    """A move that is only told is taken as it stands, so another card could not change it."""
    for index, play in enumerate(story.plays):
        if (
            not isinstance(play, Moving)
            or play.act is not Act.DESTROY
            or play.cause is Cause.BATTLE
            or play.link
        ):
            continue
        is_watched = any(each.known and each.is_placed and each is not play.card for each in story.things)
        if is_watched and play.card.is_monster and not story.attack and _is_present(play):
            doer = Thing(seat=play.by or across(play.card.seat or ASKER), kind=CardKind.SPELL)
            play.card.seat = play.card.seat or ASKER
            story.things.append(doer)
            story.plays[index] = Use(
                doer, play.card, hint=Hint(acts=[Act.DESTROY]), is_resolved=True, time=play.time
            )


def _is_for_its_own(play: Use) -> bool:
    targets = [
        target for each in (activated(play.card.known) if play.card.known else []) for target in each.targets
    ]
    return bool(targets) and all(target.cards.party is Party.YOU for target in targets)


def _is_against(play: Use) -> bool:
    known = play.card.known
    effects = activated(known) if known else []
    if _is_for_its_own(play):
        return False
    is_hostile = any(
        each.responses
        or negates(each)
        or each.triggers
        or (each.targets and aiming.is_hostile(each, each.targets[0].cards))
        or not each.targets
        for each in effects[:1]
    )
    return is_hostile or not effects


def _seats(story: Story, plays: list[Play]) -> None:
    pairs: list[tuple[Thing, Thing]] = []
    for play in plays:
        if isinstance(play, Use) and (other := play.answers or (play.on if _is_against(play) else None)):
            pairs.append((play.card, other))
        elif isinstance(play, Attacking) and play.target:
            pairs.append((play.attacker, play.target))
    for before, after in pairwise(plays):
        if (
            isinstance(after, Use)
            and cast_of(before)
            and not (after.is_later or after.is_set_off)
            and _is_present(before)
        ):
            pairs.append((cast_of(before)[0], after.card))
    query, attack = story.query, story.attack
    if (
        isinstance(query, Allowed)
        and isinstance(query.play, Use)
        and attack
        and attack.attacker.known is None
    ):
        pairs.append((attack.attacker, query.play.card))
    if isinstance(query, Stops):
        pairs.append((query.doer, query.victim))
    elif isinstance(query, Fate) and query.by:
        pairs.append((query.by, query.card))
    for thing, seat in [(None, None), *_likeliest_seats(story, plays)]:
        if thing and thing.seat is None:
            thing.seat = seat
        for play in (each for each in plays if isinstance(each, Use)):
            allies = [each for _, each in play.paid] + (
                [play.on] if play.on and _is_for_its_own(play) else []
            )
            for ally in allies:
                ally.seat, play.card.seat = ally.seat or play.card.seat, play.card.seat or ally.seat
        while pending := [(one, other) for one, other in pairs if (one.seat is None) != (other.seat is None)]:
            one, other = pending[0]
            one.seat, other.seat = (
                one.seat or across(other.seat or ASKER),
                other.seat or across(one.seat or ASKER),
            )
    subject = next(iter(_likeliest_seats(story, plays)), (None, None))[0]
    for thing in story.things:
        if (
            thing.seat is None
            and subject
            and subject.seat
            and not any(thing in cast_of(play)[1:] for play in plays)
        ):
            is_a_copy = thing.known is not None and thing.known is subject.known
            thing.seat = (
                subject.seat
                if is_a_copy
                or _serves_its_user(story, thing)
                or thing.zone in (Zone.HAND, Zone.GRAVEYARD, Zone.BANISHED)
                or thing.known is None
                else across(subject.seat)
            )


def _serves_its_user(story: Story, thing: Thing) -> bool:
    """A card that was used, and binds only its own player, is likelier the asker's."""
    effects = activated(thing.known) if thing.known and story.uses_of(thing) else []
    parties = {each.party for effect in effects for each in left_in_force(effect)}
    return Party.YOU in parties and Party.OPPONENT not in parties


def _likeliest_seats(story: Story, plays: list[Play]) -> list[tuple[Thing | None, str | None]]:
    """The card that is asked about is the asker's, unless something says otherwise."""
    query = story.query
    first: list[tuple[Thing | None, str | None]] = []
    if isinstance(query, Allowed) and cast_of(query.play):
        first = [
            (
                cast_of(query.play)[0],
                story.now.turn if isinstance(query.play, Attacking) and story.now.turn else ASKER,
            )
        ]
    elif isinstance(query, Fate) and query.by:
        first = [(query.by, ASKER)]
    elif isinstance(query, Resolves | Fate | MissesTiming):
        first = [(query.card, ASKER)]
    elif isinstance(query, Stops):
        first = [(query.doer, ASKER)]
    elif isinstance(query, Happens):
        able = (
            each
            for each in story.things
            if each.known and any(performs(one, query.act) for one in activated(each.known))
        )
        seat = query.seat or ASKER
        first = [(query.source or next(able, None), across(seat) if query.act == "damage" else seat)]
    elif isinstance(query, Versus):
        return []
    return first + [(play.attacker, story.now.turn or ASKER) for play in plays if isinstance(play, Attacking)]


def _turns(story: Story) -> None:
    """ "My last turn" was two turns ago, if it is my turn again."""
    now = story.now.turn
    for play in story.plays:
        time = play.time
        if time.turns_ago == 1 and time.turn:
            now = now or (ASKER if time.turn != ASKER else None)
            play.time = replace(time, turns_ago=2 if (now or ASKER) == time.turn else 1)
    attack = story.attack
    if attack and attack.attacker.seat and _is_present(attack):
        now = now or attack.attacker.seat
    story.now = replace(story.now, turn=now)


def _moments(story: Story, asked: Play | None) -> None:
    """A moment that only the question names is also that of the plays that it answers."""
    now = story.now
    if now.phase is None or (asked and asked.is_later):
        return
    is_answer = asked is None or not isinstance(asked, Use) or asked.is_chained or asked.on is not None
    known = asked.card.known if isinstance(asked, Use) else None
    is_answer |= known is not None and any(each.responses or each.triggers for each in activated(known))
    for play in reversed(story.plays):
        if (
            not _is_present(play)
            or play.time.phase
            or isinstance(play, Attacking | Replaying)
            or not is_answer
        ):
            break
        play.time = Time(now.turn, now.phase, now.step, now.windows)
