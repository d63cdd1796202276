"""A time that names its battle: "at the end of a Damage Step in which this card attacked"."""

import re

from msgspec.structs import replace

from app.effects.condition import Exists
from app.effects.selection import Mark
from app.effects.terms import Step
from app.effects.trigger import Timing
from app.reader.opening.opening import NO_TIMING, Opening
from app.reader.opening.timing import read_moment
from app.reader.opening.triggers import read_subject, read_triggers
from app.reader.phrases.phrasebook import reworded
from app.reader.scope import Scope
from app.reader.text import Text

_TIME = r"(?P<time>[^,]{0,60}(?:damage step|damage calculation|battle step))"
_WITH_EVENT = re.compile(rf"{_TIME} (?:in which|during which|that|where) (?P<event>.+)")
_WITH_ATTACKER = re.compile(rf"(?:{_TIME} (?:of|that)|during) (?P<cards>.+?)(?:'s attack| is attacking in)")
_WITH_BATTLER = re.compile(
    rf"(?:{_TIME}(?: (?:of|in|for) (?:an?|the) (?:battle|attack))?|during (?:an?|the) (?:battle|attack))"
    r" involving (?P<cards>.+)"
)


def read_battle_moment(text: Text, scope: Scope) -> Opening | None:
    for wording, mark in ((_WITH_ATTACKER, Mark.ATTACKING), (_WITH_BATTLER, Mark.BATTLING)):
        match = wording.fullmatch(text.words)
        timing = match and _timing(text.group(match, "time"))
        if match and timing and (cards := read_subject(_battler(text.group(match, "cards")), scope)):
            battling = Exists(replace(cards, marks=cards.marks | {mark}), span=text.span)
            return Opening(timing=timing, conditions=(battling,))
    match = _WITH_EVENT.fullmatch(text.words)
    timing = match and _timing(text.group(match, "time"))
    if match and timing and (triggers := read_triggers(text.group(match, "event"), scope)):
        return Opening(timing=timing, triggers=triggers)
    return None


def _battler(words: Text) -> Text:
    """ "Your opponent's attack" is their monster's."""
    end = len(words.words)
    return reworded(words, end, end, "'s monster") if words.words.endswith("opponent") else words


def _timing(time: Text) -> Timing | None:
    if not time:
        return NO_TIMING
    moment = read_moment(time)
    return moment.timing if moment and (moment.timing.windows or Step.BATTLE in moment.timing.steps) else None
