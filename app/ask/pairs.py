"""Two cards against each other, staged from facts with no question to read."""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from app.ask.answers.attacks import what_happens
from app.ask.answers.finding import Finding
from app.ask.answers.legality import allowed
from app.ask.answers.presenting import presented
from app.ask.answers.stopping import stands_in_the_way, stops
from app.ask.reply import Answer, Choice, Kind
from app.ask.staging.hints import activated
from app.ask.staging.stage import Stage
from app.ask.story import ASKER, OPPONENT, Attacking, Hint, Sense, Stops, Story, Thing, Time, Use
from app.cards.model import CardKind, Tag
from app.contract.source import CardSource
from app.effects.effect import KnownCard
from app.effects.terms import Phase, Window, Zone
from app.engine.ruling import Verdict
from app.engine.situation import Correction, RuleSet
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.headline import explained, stated

_SEATS = {"activated": OPPONENT, "response": ASKER}


class Meeting(StrEnum):
    CHAIN = "chain"  # the first card is chained to the second
    STANDING = "standing"  # the first applies while the second is used
    BATTLE = "battle"  # the first attacks the second


class Pairing(NamedTuple):
    kind: Meeting
    effect_a: str | None
    effect_b: str | None
    answer: Answer  # for STANDING, a yes says that the second card is stopped


def pairings(
    a: KnownCard,
    b: KnownCard,
    cards: CardSource,
    *,
    rules: RuleSet = RuleSet.TCG,
    corrections: Sequence[Correction] = (),
    kinds: Collection[Meeting] = tuple(Meeting),
) -> list[Pairing]:
    """One way round. A pairing that cannot be staged legally is left out."""
    stage = Stage(cards, rules, tuple(corrections))
    ways = {Meeting.CHAIN: _chained, Meeting.STANDING: _standing, Meeting.BATTLE: _battling}
    return [
        Pairing(kind, effect_a, effect_b, _answer(found, [a, b], rules))
        for kind in Meeting
        if kind in kinds
        for effect_a, effect_b, found in ways[kind](a, b, stage)
        if found and not found.fault
    ]


_Found = Iterator[tuple[str | None, str | None, Finding | None]]


def _chained(a: KnownCard, b: KnownCard, stage: Stage) -> _Found:
    for answering in (each for each in activated(a) if each.spell_speed > 1):
        for answered in activated(b):
            first, second = Thing(b, OPPONENT, hint=Hint(label=answered.label)), Thing(a, ASKER)
            play = Use(second, answers=first, hint=Hint(label=answering.label))
            yield answering.label, answered.label, allowed(Story([first, second]), stage, play)


def _standing(a: KnownCard, b: KnownCard, stage: Stage) -> _Found:
    labels: list[str | None] = [each.label for each in activated(b)]
    for label in labels or [None]:
        doer, victim = Thing(a, OPPONENT), Thing(b, ASKER, hint=Hint(label=label))
        story = Story([doer, victim])
        if stands_in_the_way(story, doer, victim):
            yield None, label, stops(story, stage, Stops(doer, victim, Sense.STOPS))


def _battling(a: KnownCard, b: KnownCard, stage: Stage) -> _Found:
    if a.card.is_monster and b.card.is_monster:
        attacker, target = Thing(a, ASKER), Thing(b, OPPONENT)
        yield None, None, what_happens(Story([attacker, target], [Attacking(attacker, target)]), stage)


def _answer(found: Finding, cards: list[KnownCard], rules: RuleSet) -> Answer:
    answer = presented(found)
    answer.cards, answer.rules = cards, rules
    return answer


def ask_chain(
    activated_card: KnownCard,
    response: KnownCard,
    cards: CardSource,
    *,
    rules: RuleSet = RuleSet.TCG,
    moment: Window | Phase | None = None,
    effect: str | None = None,
    corrections: Sequence[Correction] = (),
    turn: str | None = None,
    monster: KnownCard | str | None = None,
    monster_seat: str | None = None,
    atk: int | None = None,
) -> Answer:
    """Can `response` be chained to the card that the other player has just used?

    `turn` and `monster_seat` are "activated" or "response": the player of that card. `monster` is a
    card or "Token" on the field, and the target where one is needed.
    """
    first, second = Thing(activated_card, OPPONENT, hint=Hint(label=effect)), Thing(response, ASKER)
    windows = (moment,) if isinstance(moment, Window) else ()
    now = Time(_SEATS.get(turn or ""), moment if isinstance(moment, Phase) else None, windows=windows)
    story, play = Story([first, second], now=now), Use(second, answers=first, time=now)
    if monster or atk is not None:
        play.on = _monster(monster, _SEATS.get(monster_seat or "", ASKER), atk)
        story.things.append(play.on)
    found = (
        allowed(story, Stage(cards, rules, tuple(corrections)), play) if activated(activated_card) else None
    )
    if found is None:
        return nothing_to_chain(activated_card, response, rules)
    if found.fault:
        found.verdict = Verdict.NO
        refusal = say("%(card)s cannot be used like that", card=card_name(activated_card.card))
        found.statement = explained(refusal, found.reasons, found.trial.names)
        name, other = card_name(response.card), card_name(activated_card.card)
        found.understood = say("Whether %(card)s can be chained to %(other)s.", card=name, other=other)
    answer = _answer(found, [activated_card, response], rules)
    answer.kind = Kind.CHAIN
    answer.choices = [Choice(label, picks[1:]) for label, picks in answer.choices if len(picks) == 2]
    return answer


def _monster(monster: KnownCard | str | None, seat: str, atk: int | None) -> Thing:
    known = monster if isinstance(monster, KnownCard) else None
    tags = frozenset({Tag.TOKEN} if isinstance(monster, str) else ())
    return Thing(known, seat, CardKind.MONSTER, tags, atk=atk, zone=Zone.MONSTER)


def nothing_to_chain(link: KnownCard, response: KnownCard, rules: RuleSet) -> Answer:
    name, other = card_name(response.card), card_name(link.card)
    understood = say("Whether %(card)s can be chained to %(other)s.", card=name, other=other)
    if not activated(link):
        statement = say("%(card)s has no effect that activates, so there is nothing to chain to", card=other)
    elif not activated(response):
        statement = say("%(card)s has no effect to activate", card=name)
    else:
        statement = say("%(card)s could not be staged at that moment", card=other)
        return Answer(Kind.CHAIN, understood, stated(Verdict.DEPENDS, statement, {}), [link, response], rules)
    return Answer(Kind.CHAIN, understood, stated(Verdict.NO, statement, {}), [link, response], rules)
