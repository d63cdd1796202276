"""What a story leaves to be understood once all of it has been read: whose cards, and when."""

from dataclasses import replace
from itertools import pairwise

from app.ask.grammar.doubts import Doubts, Matter
from app.ask.grammar.fitting import is_lasting
from app.ask.grammar.owners import assign_seats
from app.ask.grammar.plays.reader import does, pays_with_itself
from app.ask.grammar.plays.uses import is_its_own_summon
from app.ask.grammar.referents import Referents, zones_of
from app.ask.grammar.statements.tallies import fill_out_tallies
from app.ask.staging.abilities import lasting_of, negates, only_answers_links, own_triggers, stays_in_play
from app.ask.staging.hints import HAPPENINGS, activated, best_cues
from app.ask.staging.parts import asked_about, cast_of, sets_off
from app.ask.staging.scene import told_zone
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    Fate,
    Happens,
    Hint,
    Moving,
    Play,
    Replaying,
    Story,
    Summoning,
    Thing,
    Time,
    Use,
    across,
    is_present,
)
from app.cards.model import CardKind
from app.effects.effect import KnownCard
from app.effects.happening import Cause, Happening
from app.effects.terms import Phase, SummonMethod, Zone
from app.engine.situation import Seat

_TO_THE_GY = (Act.DESTROY, Act.SEND, Act.DISCARD, Act.TRIBUTE, Act.MATERIAL)
_LEAVING = HAPPENINGS[Act.REMOVE]


def settle(refs: Referents) -> None:
    story = refs.story
    query = story.query
    if (
        isinstance(query, Allowed)
        and isinstance(query.play, Use)
        and is_its_own_summon(query.play, is_a_verb=False)
    ):
        query.play = Summoning(query.play.card, time=query.play.time, is_later=query.play.is_later)
    asked = [query.play] if isinstance(query, Allowed) else []
    for play in (each for each in asked if isinstance(each, Use) and not each.is_chained):
        play.is_set_off |= any(sets_off(each, play.card) for each in story.plays[-1:])
    _topics(story, refs.proposed)
    _bare_names(story, refs.bare)
    _places_reached(story)
    _token_makers(story, refs.makers)
    _answered_plays(story, refs.at_rest)
    _costs_told_as_moves(story, [*story.plays, *asked])
    _links_in_turn(story, refs.bare)
    _triggers_in_turn(story)
    _origins(story, refs.doubts)
    _keep_the_told_order(story, any(each.is_later for each in asked))
    story.plays.sort(key=_age, reverse=True)
    _real_causes(story)
    assign_seats(story, refs.doubts, refs.opposing)
    for thing, noun in refs.alone:
        if thing.zone or not any(isinstance(play, Use) and play.card is thing for play in asked):
            refs.close(thing.seat, zones_of(noun, noun.place))
    fill_out_tallies(refs)
    for seat, zones in refs.leads:
        _outnumber(story, seat, zones)
    _turns(story)
    _turn_of_setting(story, refs.just_set)
    _moments(story, asked[0] if asked else None)


def _bare_names(story: Story, bare: set[Thing]) -> None:
    """In "Raigeki under Macro Cosmos, are they banished?", Raigeki was activated."""
    first = next(iter(story.plays), None)
    is_answered = isinstance(first, Use) and is_present(first) and cast_of(first) == [first.card]
    if not (is_answered or (first is None and isinstance(story.query, Fate | Happens))):
        return
    busy = {*asked_about(story), *(thing for play in story.plays for thing in cast_of(play))}
    named = story.things[:1] if first else story.things
    spent = (it for it in named if it in bare - busy and it.known and not stays_in_play(it.known))
    story.plays[:0] = [Use(thing, time=story.now) for thing in spent if not thing.is_placed]


def _costs_told_as_moves(story: Story, plays: list[Play]) -> None:
    """To chain to "a discarded Ash" is to chain to the effect that it was discarded for."""
    for move, play in pairwise(plays):
        is_answered = isinstance(move, Moving) and isinstance(play, Use) and play.answers is move.card
        if (
            isinstance(move, Moving)
            and is_answered
            and not move.cause
            and pays_with_itself(move.card, move.act)
        ):
            story.plays.remove(move)


def _links_in_turn(story: Story, bare: set[Thing]) -> None:
    """In "Raigeki, then Solemn Judgment", a card that only responds is chained to the one before."""
    for play in [each for each in story.plays if isinstance(each, Use) and each.is_later]:
        if play.card.known is None or play.on or not only_answers_links(play.card.known):
            continue
        if play is story.plays[0] and len(bare) == 1 and not story.uses_of(first := next(iter(bare))):
            story.plays.insert(0, Use(first, time=play.time))
        before = story.plays[: story.plays.index(play)][-1:]
        if any(isinstance(each, Use) and is_present(each) and not each.is_resolved for each in before):
            play.is_chained, play.is_later = True, False


def _triggers_in_turn(story: Story) -> None:
    """In "it is Summoned and activates", the effect is one that waits for that."""
    for summon, play in pairwise(story.plays):
        if isinstance(summon, Summoning) and summon.materials and play in story.uses_of(summon.card):
            summon.time = max(summon, play, key=_age).time  # It was made before it did that.
    for first in (each for each in story.plays[:1] if isinstance(each, Use)):
        first.is_set_off = False  # It is said to trigger, though not by what.
    for before, play in pairwise(story.plays):
        if isinstance(before, Summoning | Moving) and isinstance(play, Use) and before.card is play.card:
            act = before.act if isinstance(before, Moving) else Act.SUMMON
            triggers = own_triggers(play.card.known) if play.card.known and not play.hint else []
            is_due = any(it.happening in HAPPENINGS.get(act, ()) for each in triggers for it in each.triggers)
            play.hint.after += [act] if is_due and _age(before) == _age(play) else []


def _origins(story: Story, doubts: Doubts) -> None:
    """Where a card in play cares from where a monster is Special Summoned, and that was not said."""
    effects = (effect for each in story.things if each.known for effect in each.known.reading.effects)
    awaited = (it for effect in effects for each in lasting_of(effect) for it in each.triggers)
    if not any(each.happening is Happening.SUMMONED and each.origins for each in awaited):
        return
    for play in (each for each in story.plays[-1:] if isinstance(each, Summoning)):
        thing = play.card
        if play.method is SummonMethod.SPECIAL and not (thing.known or thing.zone or thing.tags):
            thing.zone = doubts.among((Zone.HAND, Zone.DECK, Zone.GRAVEYARD), Matter.ORIGIN, thing)


def _keep_the_told_order(story: Story, is_asked_of_later: bool) -> None:
    """A summon is over too, if what came after it has already resolved."""
    for before, play in pairwise(story.plays):
        is_over = isinstance(play, Use) and play.is_resolved and _age(play) == (0, True)
        is_after = play.is_later or is_asked_of_later
        if is_over and is_after and isinstance(before, Summoning) and is_present(before):
            before.time = replace(before.time, is_earlier=True)


def _places_reached(story: Story) -> None:
    """A card that is "in my GY after being destroyed" did not start there."""
    for play in story.plays:
        if isinstance(play, Summoning):
            play.has_succeeded |= play.card.on_field
        if isinstance(play, Moving) and play.act in _TO_THE_GY and play.card.zone is Zone.GRAVEYARD:
            is_revived = any(
                (
                    isinstance(each, Summoning)
                    and each.card is play.card
                    and each.method is SummonMethod.SPECIAL
                )
                or (isinstance(each, Use) and play.card in (each.card, each.on))
                for each in story.plays[: story.plays.index(play)]
            )
            play.card.zone = Zone.GRAVEYARD if is_revived else None


def _age(play: Play) -> tuple[int, bool]:
    return play.time.turns_ago, play.time.is_earlier and not play.time.turns_ago


def is_an_answer(play: Use, other: Thing) -> bool:
    """Whether "on that card" means while that card is being used."""
    known = play.card.known
    if play.hint.acts == [Act.SEARCH] and not other.means_effect:
        return False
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


def _answered_plays(story: Story, at_rest: set[Thing]) -> None:
    """In "I Ash his Pot", the Pot was activated."""
    for play in [each for each in story.plays if isinstance(each, Use)]:
        aimed = play.on
        later = story.plays[story.plays.index(play) + 1 :]
        is_over = not is_present(play) or any(isinstance(it, Moving) and it.card is aimed for it in later)
        is_over |= play.is_resolved and does(play.card, Act.NEGATE)
        is_over |= (
            isinstance(story.query, Allowed)
            and cast_of(story.query.play)[:1] == [aimed]
            and not play.is_chained
        )
        is_used_later = any(
            isinstance(it, Use) and it.card is aimed and _age(it) < _age(play) for it in later
        )
        if aimed and (is_used_later or (aimed in at_rest and (is_over or sets_off(play, aimed)))):
            aimed = replace(aimed, means_effect=False, hint=Hint())
        other = play.answers or (play.on if aimed and is_an_answer(play, aimed) else None)
        if other is None or other is play.card:
            continue
        index = story.plays.index(play)
        before = [each for each in story.uses_of(other) if story.plays.index(each) < index]
        after = [each for each in story.uses_of(other) if each not in before and _age(each) == _age(play)]
        if before and _age(before[-1]) < _age(play):
            before[-1].time = play.time
        elif before and before[-1].time.turns_ago and _is_over_with(play, other):
            play.time = before[-1].time
        elif not before and not play.answers and after and after[0].is_chained and not after[0].answers:
            continue  # The other card answers this one.
        elif not (before or after):
            story.plays.insert(index, Use(other, hint=other.hint, time=play.time, is_later=play.is_later))
        elif not before and len(after) == 1 and after[0].answers is not play.card:
            story.plays.remove(after[0])
            story.plays.insert(index, after[0])
        play.is_chained, play.is_later = True, False


def _is_over_with(answer: Use, other: Thing) -> bool:
    """In "I used it last turn, and it was negated by Ash", both are of that turn."""
    is_a_response = answer.card.known is not None and only_answers_links(answer.card.known)
    return is_a_response and Act.NEGATE in answer.hint.acts and not is_lasting(other)


def _topics(story: Story, proposed: set[Use]) -> None:
    """In "its destroy effect, I used it last turn", the first words only say which effect."""
    for topic in [each for each in story.plays[:1] if isinstance(each, Use) and each in proposed]:
        told = next((it for it in story.uses_of(topic.card) if not (is_present(it) or it.hint)), None)
        if told and cast_of(topic) == [topic.card]:
            told.hint = topic.hint
            story.plays.remove(topic)


def _is_in_force(thing: Thing) -> bool:
    known = thing.known
    return known is not None and (thing.is_placed or any(each.modifiers for each in known.reading.effects))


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
        is_watched = any(_is_in_force(each) and each is not play.card for each in story.things)
        if is_watched and play.card.is_monster and not story.attack and is_present(play):
            doer = Thing(seat=play.by or across(play.card.seat or ASKER), kind=CardKind.SPELL)
            play.card.seat = play.card.seat or ASKER
            story.things.append(doer)
            story.plays[index] = Use(
                doer, play.card, hint=Hint(acts=[Act.DESTROY]), is_resolved=True, time=play.time
            )


def _outnumber(story: Story, seat: Seat, zones: tuple[Zone, ...]) -> None:
    """That player has more cards there than the other, with one to spare for a card that is played."""

    def count(holder: Seat) -> int:
        held = (each for each in story.things if each.seat == holder and each.is_placed)
        return sum(each.count for each in held if told_zone(each, each.known) in zones)

    if (lacking := count(across(seat)) + 2 - count(seat)) > 0:
        kind = CardKind.MONSTER if zones[0] is Zone.MONSTER else None
        story.things.append(Thing(seat=seat, kind=kind, zone=zones[0], count=lacking))
    story.closed |= {(each, zone) for each in (seat, across(seat)) for zone in zones}


def _turns(story: Story) -> None:
    """ "My last turn" was two turns ago, if it is my turn again."""
    now = story.now.turn
    for play in story.plays:
        time = play.time
        if time.turns_ago == 1 and time.turn:
            now = now or (ASKER if time.turn != ASKER else None)
            play.time = replace(time, turns_ago=2 if (now or ASKER) == time.turn else 1)
    attack = story.attack
    if attack and attack.attacker.seat and is_present(attack):
        now = now or attack.attacker.seat
    asked = story.query.play if isinstance(story.query, Allowed) else None
    earlier = (play for play in story.plays if isinstance(play, Summoning) and _age(play) == (0, True))
    if isinstance(asked, Summoning) and any(each.card.seat == asked.card.seat for each in earlier):
        now = now or (None if story.is_tag else asked.card.seat)  # That player is in the middle of a turn.
    story.now = replace(story.now, turn=now)


def _turn_of_setting(story: Story, just_set: set[Thing]) -> None:
    """In "I Set it, and he attacks", the turn has passed."""
    summons = (it for it in story.plays if isinstance(it, Summoning) and is_present(it) and not it.by_effect)
    players = {story.now.turn, *(it.card.seat for it in summons if it.method is not SummonMethod.SPECIAL)}
    for thing in just_set:
        thing.arrived_this_turn &= across(thing.seat or ASKER) not in players


def _moments(story: Story, asked: Play | None) -> None:
    """A moment that only the question names is also that of the plays that it answers."""
    now = story.now
    is_an_aftermath = now.phase in (Phase.END, Phase.STANDBY) and isinstance(story.query, Fate | Happens)
    if now.phase is None or (asked and asked.is_later) or is_an_aftermath:
        return
    is_answer = asked is None or not isinstance(asked, Use) or asked.is_chained or asked.on is not None
    known = asked.card.known if isinstance(asked, Use) else None
    is_answer |= known is not None and any(each.responses or each.triggers for each in activated(known))
    for play in reversed(story.plays):
        if (
            not is_present(play)
            or play.time.phase
            or isinstance(play, Attacking | Replaying)
            or not is_answer
        ):
            break
        play.time = Time(now.turn, now.phase, now.step, now.windows)


def _token_makers(story: Story, makers: dict[Thing, KnownCard]) -> None:
    """A Token that is called after a card was made by it, and keeps what that card said of it."""
    for token, known in makers.items():
        if not any(isinstance(play, Use) and play.card.known is known for play in story.plays):
            maker = Thing(known, token.seat, zone=Zone.GRAVEYARD, ally=token)
            story.things.append(maker)
            told = next((it for it in story.plays if isinstance(it, Summoning) and it.card is token), None)
            time = (
                told.time if told else Time(is_earlier=True) if token.arrived_this_turn else Time(turns_ago=2)
            )
            story.plays = [it for it in story.plays if it is not told]
            story.plays.insert(0, Use(maker, hint=Hint(acts=[Act.SUMMON]), time=time))
