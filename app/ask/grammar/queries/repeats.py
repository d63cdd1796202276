"""Can it be done once more: "can he go again?", "can it negate a second one?"."""

from dataclasses import replace

from app.ask.grammar.fitting import is_in_play
from app.ask.grammar.phrases import ACTS, Noun
from app.ask.grammar.plays import completing, wording
from app.ask.grammar.plays.reader import does
from app.ask.grammar.queries.asker import Asking
from app.ask.staging.hints import best_cues
from app.ask.staging.moves import brings_out
from app.ask.staging.parts import cast_of
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    Basic,
    Hint,
    Moving,
    Query,
    Summoning,
    Thing,
    Use,
    across,
    is_present,
)
from app.cards.model import CardKind

_STAND_FOR_A_VERB = ("go", "do", "resolve", "use", "work", "trigger")
_PICKS = ("choose", "retarget", "target", "revive", "take", "get")
_MAY_BE_BY_HAND = (Act.SUMMON, Act.SET, Act.FLIP, Act.SWITCH, Act.ATTACK, Act.TARGET)


def ask_again(asking: Asking) -> Query | None:
    clause, act = asking.clause, ACTS.get(asking.verb)
    is_unsaid = asking.verb in _STAND_FOR_A_VERB
    things = [noun for noun in clause.nouns if not noun.prep and noun.is_thing]
    further = [noun for noun in things if _is_a_further_one(noun) and not is_unsaid]
    if not (further or clause.peek("flag", "again")) or clause.is_passive or clause.peek("flag", "directly"):
        return None
    if is_unsaid and any(noun.head != "it" or asking.verb == "use" for noun in things):
        return None
    if not is_unsaid and (act is None or act in _MAY_BE_BY_HAND or any(map(_is_a_copy, things))):
        return None
    told = _told_use(asking, None if is_unsaid else act)
    if told is None:
        return _summon_again(asking) if asking.verb == "do" else None
    is_of_a_result = not (asking.can or is_unsaid or act is Act.NEGATE or _has_just_moved(asking, told.card))
    if is_of_a_result and any(map(is_present, asking.story.plays)):
        return None  # It asks what comes of the plays that were told.
    clause.rest = [each for each in clause.rest if each not in further and not (is_unsaid and each in things)]
    return Allowed(_repeated(asking, told, None if is_unsaid else act), must_resolve=True)


def ask_another_target(asking: Asking) -> Query | None:
    """ "Does he get to pick another one?", once the target of the first link is lost."""
    clause, links = asking.clause, [each for each in asking.present_plays if isinstance(each, Use)]
    known = links[0].card.known if len(links) > 1 and not asking.story.attack else None
    if known is None or not asking.can or asking.verb not in (*_PICKS, *links[0].hint.acts):
        return None
    is_aimed = all(cue.effect.targets for cue in best_cues(known, links[0].hint).cues)
    others = [noun for noun in clause.nouns if not noun.prep and "another" in noun.dets and not noun.card]
    if (
        not is_aimed
        or asking.seat not in (None, links[0].card.seat)
        or not (others or asking.verb == "retarget")
    ):
        return None
    clause.rest = [each for each in clause.rest if each not in others]
    return Basic("resolve.target", holds=False)


def _is_a_further_one(noun: Noun) -> bool:
    return noun.head == "one" and not noun.traits and ("another" in noun.dets or (noun.ordinal or 1) > 1)


def _has_just_moved(asking: Asking, thing: Thing) -> bool:
    last = asking.story.plays[-1]
    return isinstance(last, Summoning | Moving) and last.card.known is thing.known


def _is_a_copy(noun: Noun) -> bool:
    """ "Discard a second Engraver" is how that copy is used."""
    return noun.card is not None and ("another" in noun.dets or (noun.ordinal or 1) > 1)


def _told_use(asking: Asking, act: Act | None) -> Use | None:
    """The last one by the card that is spoken of. A player does it by a card, and "he" may be a monster."""
    subject = asking.clause.subject
    means = next((noun for noun in asking.clause.nouns if noun.prep == "with" and noun.card), None)
    named = subject.card if subject and subject.card else means.card if means else None
    is_anyones = subject is None or subject.is_thing or subject.word in ("he", "she")

    def is_meant(thing: Thing) -> bool:
        is_theirs = thing.seat in (None, asking.seat) or (
            is_anyones and (is_in_play(thing) or not asking.seat)
        )
        is_able = thing.known is not None and (act is None or does(thing, act))
        return is_able and is_theirs and named in (None, thing.known)

    told = (play for play in reversed(asking.story.plays) if isinstance(play, Use))
    return next((play for play in told if is_meant(play.card)), None)


def _repeated(asking: Asking, told: Use, act: Act | None) -> Use:
    clause, refs, subject = asking.clause, asking.refs, asking.clause.subject
    noun = (
        subject if subject and subject.is_thing else clause.take_noun("with", test=lambda it: bool(it.card))
    )
    if noun and noun.card is None and "another" not in noun.dets and not noun.ordinal:
        noun.thing = refs.last(lambda thing: thing.known is told.card.known)
    latest = cast_of(asking.story.plays[-1])[0] if _has_just_moved(asking, told.card) else told.card
    user = refs.bind(noun, lambda thing: thing is told.card) if noun else refs.mention(latest)
    user.seat = user.seat or told.card.seat
    if user is not told.card and user.is_monster:
        user.on_field |= not user.is_placed and is_in_play(user)
    is_in_one_chain = refs.is_in_one_chain or clause.peek("flag", "same_chain") is not None
    last = asking.story.plays[-1]
    is_answering = isinstance(last, Use) and last is not told and is_present(last) and not last.is_resolved
    is_answering &= isinstance(last, Use) and not brings_out(last, user)
    if not told.time.turns_ago:
        told.time = replace(told.time, is_earlier=not is_in_one_chain)
    hint = Hint(acts=[act]) if act else replace(told.hint, acts=list(told.hint.acts), words=[])
    if any(noun.aspect == "attack" for noun in clause.nouns):
        _another_attack(asking, told)
    play = Use(user, hint=hint, time=asking.time, is_repeat=True)
    play.is_set_off = _has_just_moved(asking, user) and not asking.can
    play.is_chained = is_in_one_chain or (is_answering and act is Act.NEGATE)
    play.is_later = not play.is_chained
    clause.take("flag", "again")
    clause.take_noun("", test=lambda noun: noun.word == "him" or (noun.head == "it" and told.on is None))
    if act:
        wording.effect_that(asking.plays, play, act, clause)
    completing.complete(asking.plays, play)
    return play


def _another_attack(asking: Asking, told: Use) -> None:
    """The one that it answered is over, unless a further one was told."""
    plays, last = asking.story.plays, asking.story.plays[-1]
    if not (isinstance(last, Attacking) and is_present(last) and last.attacker is not told.on):
        attacker = Thing(seat=across(told.card.seat or ASKER), kind=CardKind.MONSTER)
        plays.append(Attacking(asking.refs.new(attacker), is_later=True))


def _summon_again(asking: Asking) -> Query | None:
    told = next((play for play in reversed(asking.story.plays) if isinstance(play, Summoning)), None)
    if told is None or told.card.known is None or told.card.zone is None:
        return None
    asking.clause.take("flag", "again")
    return Allowed(Summoning(told.card, told.method, time=asking.time, is_later=True))
