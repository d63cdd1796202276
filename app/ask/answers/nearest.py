"""The nearest questions that the box can answer about the cards and facts that it did understand."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import permutations
from math import log
from typing import NamedTuple

from app.ask.grammar.lexicon import Term
from app.ask.reply import Choice
from app.ask.staging.abilities import is_a_hand_trap, lasting_of, negates, own_triggers
from app.ask.staging.hints import activated, performs
from app.ask.staging.parts import bystanders, cast_of
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    Basic,
    Fate,
    Happens,
    Has,
    Play,
    Quality,
    Query,
    Resolves,
    Sense,
    Stops,
    Story,
    Summoning,
    Thing,
    Time,
    Use,
    across,
)
from app.cards.folding import words_of
from app.effects.effect import KnownCard
from app.effects.terms import DAMAGE_STEP, WINDOWS
from app.engine.rulebook import RULES
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.language import N_
from app.wording.rulebook import statement_of, title_of

_MOST, _MOST_RULES = 8, 3
_STEM = 5  # letters
_LEAST_LIKENESS = 5  # about two words that few rules use
_IN_THE_DAMAGE_STEP = Time(windows=tuple(each for each in WINDOWS if each in DAMAGE_STEP))


class _Question(NamedTuple):
    label: str
    words: str  # the meanings, in the question as it was typed, that point to it
    suits: Callable[..., object]  # of the cards
    query: Callable[..., Query]  # of the story's time, and the things


def _does(act: Act) -> Callable[..., bool]:
    return lambda known: any(performs(each, act) for each in activated(known))


def _can_be_chained(known: KnownCard, other: KnownCard) -> bool:
    return bool(activated(other)) and any(each.spell_speed > 1 for each in activated(known))


def _hinders(known: KnownCard, _other: KnownCard) -> bool:
    return any(negates(each) or lasting_of(each) for each in known.reading.effects)


def _is_monster(known: KnownCard) -> bool:
    return known.card.is_monster and not is_a_hand_trap(known)


def _step(label: str, act: Act) -> _Question:
    return _Question(label, act.value, _does(act), lambda _now, card: Happens(act, source=card))


_QUESTIONS = {
    "stops": _Question(
        N_("Does %(card)s stop %(other)s?"),
        "stop negate",
        _hinders,
        lambda _now, card, other: Stops(card, other, Sense.STOPS),
    ),
    "chain": _Question(
        N_("Can %(card)s be chained to %(other)s?"),
        "chain respond",
        _can_be_chained,
        lambda now, card, other: Allowed(Use(card, answers=other, is_chained=True, time=now)),
    ),
    "use": _Question(
        N_("Can %(card)s be activated?"),
        "use activate can",
        activated,
        lambda now, card: Allowed(Use(card, time=now)),
    ),
    "affects": _Question(
        N_("Does %(card)s work on %(other)s?"),
        "affect work destroy banish target remove",
        lambda known, other: activated(known) and other.card.is_monster,
        lambda _now, card, other: Stops(card, other, Sense.AFFECTS),
    ),
    "resolves": _Question(
        N_("Does the effect of %(card)s go through?"),
        "resolve work",
        activated,
        lambda _now, card: Resolves(card),
    ),
    "triggers": _Question(
        N_("Does %(card)s trigger?"),
        "trigger timing",
        own_triggers,
        lambda now, card: Allowed(Use(card, is_later=True, is_set_off=True, time=now)),
    ),
    "summon": _Question(
        N_("Can %(card)s be Summoned?"),
        "summon",
        _is_monster,
        lambda now, card: Allowed(Summoning(card, time=now)),
    ),
    "attack": _Question(
        N_("Can %(card)s attack?"), "attack", _is_monster, lambda _now, card: Allowed(Attacking(card))
    ),
    "leaves": _Question(
        N_("Does %(card)s leave the field?"),
        "destroy survive remove banish",
        _is_monster,
        lambda _now, card: Fate(card, Act.REMOVE),
    ),
    "draws": _step(N_("Does %(card)s draw?"), Act.DRAW),
    "searches": _step(N_("Does %(card)s add a card to the hand?"), Act.SEARCH),
    "burns": _step(N_("Does %(card)s inflict damage?"), Act.DAMAGE),
    "step": _Question(
        N_("Can %(card)s be used in the Damage Step?"),
        "damage_step",
        activated,
        lambda _now, card: Allowed(Use(card, time=_IN_THE_DAMAGE_STEP)),
    ),
    "targets": _Question(
        N_("Does %(card)s target?"), "target", activated, lambda _now, card: Has(card, Quality.TARGETS)
    ),
    "once": _Question(
        N_("Is %(card)s once per turn?"),
        "once_per_turn again",
        activated,
        lambda _now, card: Has(card, Quality.ONCE_PER_TURN),
    ),
}
_ONLY_IF_POINTED_TO = ("summon", "attack", "burns")
_FOR_ANY_CARD = ("use", "step", "targets", "once")


def questions(cards: list[KnownCard], terms: list[Term]) -> list[Choice]:
    """First those that the words point to; among equals, those about more cards, and later ones."""
    meanings = {each for term in terms for each in (term.sort, term.value)}
    ranked = sorted(_all_questions(cards[:4], meanings), key=lambda pair: pair[0], reverse=True)
    return [choice for _, choice in ranked[:_MOST]]


def _all_questions(cards: list[KnownCard], meanings: set[str]) -> Iterator[tuple[tuple[int, ...], Choice]]:
    for kind, question in _QUESTIONS.items():
        is_pointed_to = not meanings.isdisjoint(question.words.split())
        for named in permutations(cards, question.label.count("%(")):
            if question.suits(*named) and (is_pointed_to or kind not in _ONLY_IF_POINTED_TO):
                names = dict(zip(("card", "other"), (card_name(it.card) for it in named), strict=False))
                pick = ":".join(("ask", kind, *(each.card.key for each in named)))
                is_usual = len(named) > 1 or kind == "use" or (len(cards) == 1 and kind in _FOR_ANY_CARD)
                rank = (is_pointed_to + is_usual, is_pointed_to, cards.index(named[0]))
                yield rank, Choice(say(question.label, **names), (pick,))


def ask_instead(story: Story, kind: str, cards: list[KnownCard]) -> bool:
    """Put one of those questions in place of the story's own, if that is one of them."""
    question = _QUESTIONS.get(kind)
    if question is None or len(cards) != question.label.count("%("):
        return False
    things: list[Thing] = []
    for known in cards:
        thing = next((each for each in story.things if each.known is known and each not in things), None)
        things.append(thing or Thing(known))
        story.things += [] if thing else things[-1:]
    things[0].seat = things[0].seat or ASKER
    things[-1].seat = things[-1].seat or across(things[0].seat)
    story.query, story.also, story.is_reversed = question.query(story.now, *things), [], False
    if isinstance(story.query, Allowed):
        story.plays = [each for each in story.plays if not _is_the_same_play(each, story.query)]
    strays = [each for each in bystanders(story, ()) if each.known is None and not each.is_placed]
    story.things = [each for each in story.things if each not in strays]
    return True


def _is_the_same_play(play: Play, query: Allowed) -> bool:
    is_past = play.time.is_earlier or play.time.turns_ago
    return type(play) is type(query.play) and cast_of(play)[:1] == cast_of(query.play)[:1] and not is_past


def rules(text: str) -> list[Choice]:
    """For a question with no card: the rules that share its rarer words."""
    wording = {rule: set(_stems(f"{title_of(rule)} {statement_of(rule)}")) for rule in RULES}
    typed = set(_stems(text))
    uses = Counter(stem for stems in wording.values() for stem in stems & typed)
    weights = {stem: log(len(wording) / count) for stem, count in uses.items()}
    scores = {rule: sum(weights[stem] for stem in stems & typed) for rule, stems in wording.items()}
    best = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_RULES]
    return [
        Choice(say("The rule: %(title)s", title=title_of(rule).rstrip(".")), (f"rule:{rule}",))
        for rule in best
        if scores[rule] >= _LEAST_LIKENESS
    ]


def _stems(text: str) -> Iterator[str]:
    return (word[:_STEM] for word in words_of(text) if len(word) >= _STEM - 1)


def picked_rule(rule: str) -> Basic | None:
    return Basic(rule) if rule in RULES else None
