"""The words around a lasting clause: how long it lasts, and when it applies."""

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from app.effects.action import Modifier
from app.effects.condition import AllOf, Compare, Condition, Exists, Not, Only, Unseen
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Measure, Ref
from app.effects.terms import Party, Position, SummonMethod
from app.reader.conditions.reading import read_condition
from app.reader.lasting.battling import Battle, read_battle
from app.reader.lasting.filters import excepting, marked
from app.reader.lasting.history import methods_named
from app.reader.lasting.states import IN_DEFENSE, TIME, during, read_quality
from app.reader.lasting.table import joined, without
from app.reader.nouns.antecedents import antecedent
from app.reader.nouns.filters import ANY_CARD, MONSTERS, SOME_EARLIER_CARDS, both
from app.reader.phrases.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text

_PERIOD = r"(?:turn|duel|(?:draw|standby|main|battle|end) phase(?: [12])?)"
_WHICH = (
    r"(?:(?:this|that|the|your opponent's|opponent's|your|their|his/her|its|next|following|current"
    r"|\d\w\w|second|turn's) )+"
)
_DURATIONS = {
    Duration.CALCULATION: (
        r"(?:during|for) (?:that |the |this )?damage calculation(?:,? only)?|until the end of damage"
        r" calculation"
    ),
    Duration.DAMAGE_STEP: (
        r"until the end of (?:the|that|this) (?:damage step|battle)|(?:during|for) (?:that|this) "
        r"(?:battle|damage step)(?: only)?(?! phase)"
    ),
    Duration.BATTLE_PHASE: (
        r"(?:until the end of|for the rest of) (?:the|this|that) battle phase|(?:during |for )?this"
        r" battle phase(?: only)?|during the battle phase of this turn"
    ),
    Duration.LATER: (
        r"(?:during |in |on )?(?:the |your |your opponent's |their |his/her )?next "
        rf"(?:{_PERIOD})"
    ),
    Duration.TURN: (
        rf"(?:until the end of|until|for the rest of|for the remainder of) {_WHICH}{_PERIOD}"
        rf"(?: of {_WHICH}turn)?"
        r"(?: after (?:this (?:card|effect) resolves|you activate this card|this card is activated))?"
        r"|during this (?:main )?phase|(?:during |for )?(?:this|that) turn(?: only)?"
        r"|(?:during |in )?the (?:same )?turn (?:that |in which )?(?:you (?:activate|use|apply) "
        r"(?:this card|this effect|(?:either|any) of (?:this card's|these) effects|either effect"
        r"|this card's effect)"
        r"|this (?:card|effect|card's effect) is (?:activated|used))"
    ),
    Duration.SOURCE: (
        r"(?:while|as long as) (?:this (?:card|monster) (?:is|remains) (?:face-up )?on the field"
        r"|you control this (?:face-up )?card)"
    ),
    Duration.INDEFINITE: (
        r"permanently|(?:while|as long as) (?:it is|they are|it remains) (?:face-up )?on"
        r" the field"
    ),
}
_LIMIT = (
    r"(?:once|twice|thrice|up to \w+) (?:per|each) (?:turn|battle phase)|once during this turn"
    r"|once(?: while [\w -]+ on the field)?|once per opponent's turn|each turn"
)
_SUMMON_TURN = (
    r"(?:during |in |on )?the (?:same )?turn (?:that |in which )?(?:it is|it was|they are|they were"
    r"|this card is|this card was|you) "
    r"(?P<how>(?:(?:normal|special|flip|tribute|fusion|synchro|xyz|link|ritual|pendulum|summoned|or),?"
    r" )*(?:flipped face-up|summoned(?:/set| this card| or flipped face-up| this way)?"
    r"|summon this card))"
)
_FIXED = "|".join(
    [
        *_DURATIONS.values(),
        _LIMIT,
        _SUMMON_TURN.replace("?P<how>", ""),
        rf"(?:except )?during {TIME}(?:,? only)?",
    ]
)
_OPENING = re.compile(rf"(?:{_FIXED}),? ")
_CLOSING = re.compile(rf",? (?:but )?(?:only )?(?:(?:{_FIXED})|\((?:{_FIXED})\))$")
_INNER = re.compile(
    rf",? (?:(?:{_FIXED})(?=,? (?:except|in response|for each|equal to|by|from|instead|is|are|becomes?"
    rf"|up to|to 0)\b)|\((?:{_FIXED})\))"
)
_CONDITIONAL = re.compile(
    r"(?:if|while|when(?:ever)?|(?:for )?as long as|unless|after(?= this card| you [\w ]+ summon this card)"
    r"|during(?= battle between| \w+ turn in which)) "
)
_LATE_CONDITION = re.compile(
    r",? (?:but )?(?:only )?(?=(?:if|while|when(?:ever)?|(?:for )?as long as|unless|during any turn) )"
)
_THIS_TURN = re.compile(r" (?:during )?this turn$")
_OF_THE_SUBJECT = re.compile(r"(?:while|if|(?P<unless>unless)) they are ")
_THEIR_STAT = re.compile(r"(?:while|if) their (?=(?:original )?(?:atk|def|levels?) )")
_HELD = re.compile(r"while (you|your opponent) controls? them")
_BY_THAT_ATTACK = re.compile(r"(?:if|when) it does(?: so)?(?: using this effect)?")
_ANY_TURN = re.compile(r"during (?:any|the|a) turn in which ")
_INNER_STATE = re.compile(r" (while it has material)(?= is )")
_GOES_ON_LISTING = re.compile(r'", (?:(?:and|or) "|"_+",)')
_COMMA = re.compile(", ")
_DURATION_PATTERNS = {duration: re.compile(words) for duration, words in _DURATIONS.items()}


@dataclass(frozen=True, slots=True)
class Frame:
    conditions: tuple[Condition, ...] = ()
    duration: Duration | None = None
    limited: bool = False
    battle: Battle | None = None
    it: CardFilter | None = None  # the card that the frame spoke of
    those: CardFilter | None = None  # the cards that it asked for, which "those monsters" may mean
    just_summoned: CardFilter | None = None
    since_summon: bool = False
    quality: CardFilter | None = None  # "while they are attacking"
    repeats: bool = False  # "during each of your Standby Phases"

    def around(self, modifier: Modifier) -> Modifier:
        if self.repeats and modifier.kind is Lasting.GAIN:
            return replace(modifier, amount=Amount(measure=Measure.UNSEEN))
        if self.quality and modifier.cards:
            return replace(modifier, cards=both(modifier.cards, self.quality))
        if self.battle and modifier.kind is Lasting.ATTACKS_PER_TURN:
            # It was the attack before that had to be such a one.
            return replace(
                modifier,
                conditions=(Unseen(), *modifier.conditions),
                duration=self.duration or modifier.duration,
            )
        modifier = _with_difference(modifier, self.conditions)
        conditions = (*self.conditions, *modifier.conditions)
        if self.since_summon and modifier.duration is Duration.TURN:
            conditions += (Exists(marked(CardFilter(ref=Ref.THIS), Mark.SUMMONED_THIS_TURN)),)
        if self.just_summoned:
            subject = modifier.cards if modifier.cards and modifier.cards.ref else CardFilter(ref=Ref.THIS)
            if modifier.cards and modifier.cards.ref is None and self.it is None:
                modifier = replace(
                    modifier,
                    cards=marked(
                        replace(modifier.cards, summoned=self.just_summoned.summoned), Mark.SUMMONED_THIS_TURN
                    ),
                )
            else:
                conditions += (Exists(replace(self.just_summoned, ref=subject.ref)),)
        own = modifier.duration is not Duration.INDEFINITE and self.duration is not Duration.SOURCE
        return replace(
            modifier,
            conditions=conditions,
            duration=modifier.duration if own or self.duration is None else self.duration,
            limited=self.limited or modifier.limited,
        )

    def inside(self, scope: Scope) -> Scope:
        foe, own = (self.battle.foe, self.battle.monster.ref) if self.battle else (None, None)
        if foe and (own is Ref.THIS or (own is Ref.EQUIPPED and foe.party is Party.OPPONENT)):
            scope = dataclasses.replace(scope, that=CardFilter(ref=Ref.THEIR_BATTLER))
        if self.those and antecedent(scope) == SOME_EARLIER_CARDS:
            scope = dataclasses.replace(scope, that=self.those)
        return dataclasses.replace(scope, it=self.it) if self.it else scope


def _with_difference(modifier: Modifier, conditions: tuple[Condition, ...]) -> Modifier:
    """A bare "the difference" is between the two numbers that the condition compared."""
    amount = modifier.amount
    if amount is None or amount.measure is not Measure.DIFFERENCE or amount.between:
        return modifier
    parts = (
        part for each in conditions for part in (each.conditions if isinstance(each, AllOf) else (each,))
    )
    compared = next(((it.left, it.right) for it in parts if isinstance(it, Compare)), ())
    return replace(modifier, amount=replace(amount, between=compared))


def _asked_for(state: Condition) -> CardFilter | None:
    if isinstance(state, Only):
        return state.among
    if isinstance(state, AllOf) and any(
        isinstance(it, Exists) and it.cards.ref is Ref.EQUIPPED for it in state.conditions
    ):
        return CardFilter(ref=Ref.EQUIPPED)
    return state.cards if isinstance(state, Exists) and state.least and state.cards.ref is None else None


def _own_quality(clause: Text, scope: Scope) -> CardFilter | None:
    """What a closing clause asks of each card that is affected: "if their ATK is 1000 or less"."""
    if own := _OF_THE_SUBJECT.match(clause.words):
        quality = read_quality(clause.cut(own.end()), scope)
        return excepting(ANY_CARD, quality) if quality and own["unless"] else quality
    if stat := _THEIR_STAT.match(clause.words):
        return read_filter(joined("a card whose", clause.cut(stat.end())), scope)
    held = _HELD.fullmatch(clause.words)
    return CardFilter(party=Party.YOU if held[1] == "you" else Party.OPPONENT) if held else None


def _by_that_attack(text: Text, scope: Scope) -> Frame:
    """Only a direct attack that needed the permission: past monsters, or from Defense Position."""
    needed = replace(MONSTERS, party=Party.OPPONENT)
    if re.search(rf"directly {IN_DEFENSE}", scope.card.texts["en"].lower()):
        needed = replace(scope.it, positions=frozenset({Position.DEFENSE}))
    attacker = marked(scope.it, Mark.ATTACKING_DIRECTLY)
    return Frame((Exists(attacker, span=text.span), Exists(needed, span=text.span)))


def _ways_of_coming(words: str) -> frozenset[SummonMethod]:
    """In "Summoned or flipped face-up" any summon will do."""
    return frozenset() if words.startswith("summoned") else methods_named(words)


def _fixed_frame(words: str) -> Frame:
    words = words.strip(" ,()").removeprefix("but ").removeprefix("only ")
    for duration, pattern in _DURATION_PATTERNS.items():
        if pattern.fullmatch(words):
            only_then = (during("damage calculation"),) if duration is Duration.CALCULATION else ()
            later_on = (during("battle phase"),) if words.startswith("during the battle phase") else ()
            return Frame(only_then + later_on, duration)
    if re.fullmatch(_LIMIT, words):
        return Frame(limited=True)
    if summoned := re.fullmatch(_SUMMON_TURN, words):
        fresh = CardFilter(
            summoned=_ways_of_coming(summoned["how"]), marks=frozenset({Mark.SUMMONED_THIS_TURN})
        )
        return Frame(just_summoned=fresh, it=THIS_CARD if "this card" in words else None)
    time = during(words.partition("during ")[2])
    return Frame(
        (Not(time) if words.startswith("except") else time,),
        repeats=bool(re.search("each.* (?:standby|end) phase", words)),
    )


def _spoken_of(text: Text) -> CardFilter | None:
    if re.match(r"\w+ (?:this card is )?equipped to ", text.words):
        return CardFilter(ref=Ref.EQUIPPED)
    if re.match(r"(?:\w+ |as long as )this (?:[\w-]+ ){0,2}(?:card|monster)\b", text.words):
        return CardFilter(ref=Ref.THIS)
    return CardFilter(ref=Ref.EQUIPPED) if re.match(r"\w+ the equipped monster", text.words) else None


def _after(text: Text, scope: Scope) -> Frame | None:
    """ "After this card is Fusion Summoned" holds from then on."""
    active = re.fullmatch(r"after you (.+) summon this card", text.words)
    past = read_condition(
        joined("this card was", active[1], "Summoned") if active else text.cut(len("after ")), scope
    )
    return Frame((past,), it=CardFilter(ref=Ref.THIS), since_summon=True) if past else None


def _condition_frame(text: Text, scope: Scope) -> Frame | None:
    opener, this_turn = _CONDITIONAL.match(text.words), _THIS_TURN.search(text.words)
    if (
        opener
        and not text.words.startswith("unless")
        and (battle := read_battle(without(text, _THIS_TURN).cut(opener.end()), scope))
    ):
        condition = replace(battle.condition, span=text.span)
        it = battle.monster if battle.monster.ref else battle.battler
        return Frame((condition,), Duration.TURN if this_turn else None, battle=battle, it=it)
    if any_turn := _ANY_TURN.match(text.words):
        past = read_condition(joined(text.cut(any_turn.end()), "this turn"), scope)
        return Frame((replace(past, span=text.span),)) if past else None
    if _BY_THAT_ATTACK.fullmatch(text.words) and "directly" in scope.card.texts.get("en", ""):
        return _by_that_attack(text, scope)
    if text.words.startswith("after "):
        return _after(text, scope)
    if re.fullmatch(
        r"if (?:you do|it does so|you activate any of this card's effects)|while this effect is applied",
        text.words,
    ):
        return Frame((Unseen(span=text.span),))
    state = read_condition(text, scope)
    return Frame((state,), it=_spoken_of(text), those=_asked_for(state)) if state else None


def openings(text: Text, scope: Scope) -> Iterator[tuple[Frame, Text]]:
    """Each way to take a frame off the front of a clause, with what is left."""
    if opening := _OPENING.match(text.words):
        yield _fixed_frame(opening[0]), text.cut(opening.end())
    if _CONDITIONAL.match(text.words):
        for comma in _COMMA.finditer(text.words):
            if _GOES_ON_LISTING.match(text.words, comma.start() - 1):
                continue
            if frame := _condition_frame(text.cut(0, comma.start()), scope):
                yield frame, text.cut(comma.end())


def closings(text: Text, scope: Scope) -> Iterator[tuple[Frame, Text]]:
    """Each way to take a frame off the end of a clause, or out of its middle."""
    if closing := _CLOSING.search(text.words):
        yield _fixed_frame(closing[0]), text.cut(0, closing.start())
    if inner := _INNER.search(text.words):
        start, end = inner.span()
        rest = Text(
            text.raw[:start] + text.raw[end:], text.words[:start] + text.words[end:], text.start, text.box
        )
        yield _fixed_frame(inner[0]), rest
    if state := _INNER_STATE.search(text.words):
        frame = _condition_frame(text.group(state, 1), scope)
        if frame:
            yield frame, joined(text.cut(0, state.start()), text.cut(state.end() + 1))
    for late in _LATE_CONDITION.finditer(text.words):
        late_clause = text.cut(late.end())
        if late_clause.words == "if they attack":
            yield Frame(), text.cut(0, late.start())
        elif quality := _own_quality(late_clause, scope):
            yield Frame(quality=quality), text.cut(0, late.start())
        elif frame := _condition_frame(late_clause, scope):
            stance = late_clause.words.startswith("while in ") and late_clause.words.endswith("position")
            quality = read_quality(late_clause.cut(len("while ")), scope) if stance else None
            yield dataclasses.replace(frame, it=None, quality=quality), text.cut(0, late.start())
