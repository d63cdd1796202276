"""Who "they" are in an effect that names no opponent. Rules take them for the opponent all the same."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from app.effects.effect import Effect, Part, Unread
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.grammar.cues import Cue
from app.reader.grammar.values import with_parts
from app.reader.text import Text

T = TypeVar("T")
_THEY = Cue("they | their | his/her")
_EACH_SIDE = Cue("(each | both) (player's | players')")
# Whoever may activate an effect is its "you".
_ITS_USER = Cue(
    "(the turn player | its controller | either player | that player) (can | may)",
    ": they can ... ;",
    "this card's controller | the controller of this [equip] card",
)
_EACH_PLAYER = Cue("(each | neither) player | both players | a player controls")
_ONE_PLAYER = Cue("(a | either) player")


def with_its_players(effect: Effect, texts: Sequence[Text]) -> Effect:
    def says(cue: Cue) -> bool:
        return any(map(cue.is_in, texts))

    if any("oppo" in text.words for text in texts) or not says(_THEY) or says(_EACH_SIDE):
        return effect
    if says(_ITS_USER):
        return _with_them_as(effect, Party.YOU)
    if says(_EACH_PLAYER):
        return replace(_with_them_as(effect, Party.BOTH), conditions=effect.conditions)
    return _of_whoever_did_it(effect) if says(_ONE_PLAYER) else effect


def _of_whoever_did_it(effect: Effect) -> Effect:
    """Only damage can be aimed at the player behind an event."""
    steps = (*effect.actions, *(step for modifier in effect.modifiers for step in modifier.steps))
    if any(step.party is Party.OPPONENT and step.verb is not Verb.DAMAGE for step in steps):
        return replace(effect, unread=(*effect.unread, Unread(Part.RESOLUTION, effect.span)))
    return _with_them_as(effect, Party.CONTROLLER)


def _with_them_as(value: T, player: Party) -> T:
    value = with_parts(value, lambda part: _with_them_as(part, player))
    if not isinstance(value, Struct):
        return value
    theirs = [name for name, held in asdict(value).items() if held is Party.OPPONENT]
    return replace(value, **dict.fromkeys(theirs, player))
