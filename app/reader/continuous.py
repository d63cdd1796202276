"""Continuous sentences, including those that would be a plain action in a resolution."""

import re

from app.effects.modifier import Lasting, Modifier
from app.effects.selection import CardFilter
from app.effects.terms import Position
from app.effects.trigger import Deed
from app.effects.verb import Verb
from app.reader.actions import read_resolution
from app.reader.lasting.clause import Modifiers, Setting
from app.reader.lasting.phrasebook import NotUnderstoodError, Phrase, Phrasebook, need, without
from app.reader.modifiers import read_modifiers
from app.reader.phrases.phrasebook import cuts
from app.reader.scope import Scope
from app.reader.text import Text

_STANDING: Phrasebook[[Setting], Modifiers] = Phrasebook()

_UPKEEP_TIME = r"(?:once per turn, )?during (?:each of )?(?:your|the|each) (?:standby|end) phases?"


@_STANDING.rule(
    rf"{_UPKEEP_TIME}, (?:you must )?(?:pay|tribute|discard|send|banish|detach) [^,]+,? or (?:destroy this card|this card is destroyed)",
    rf"{_UPKEEP_TIME}, destroy this card unless you (?:pay|tribute|discard|send|banish|reveal) .+",
    rf"(?:the controller of this card|this card's controller|you) (?:must )?pays? \d+ (?:lp|life points) {_UPKEEP_TIME.replace('your', 'your|their|his/her')}(?: \(this is not optional\))?",
    rf"(?:{_UPKEEP_TIME}, )?(?:you must )?pay \d+ (?:lp|life points)(?: {_UPKEEP_TIME})?",
    r"if (?:you|they) (?:cannot|do not)(?: pay)?, (?:destroy (?:it|this card)|this card is destroyed)",
    r"after resolving a card effect that targets this face-up card, destroy this card",
    r"if this card (?:attacks|attacked), (?:it is changed|change it) to defense position at the end of the (?:battle phase|damage step)",
    r"(?:after this card's activation, )?(?:it|this card) remains on the field(?:,? (?:but|for|until) .+)?",
    r"(?:you|your opponent|both players|each player) must (?:keep|play with) (?:your|their) hands?(?:\(s\))? revealed",
    r"(?:you must )?(?:destroy this card|send this card to the (?:gy|graveyard)) (?:during|at the end of) [\w' ]+ (?:phase|turn) after (?:its |this card's )?activation",
    rf"{_UPKEEP_TIME}, (?:detach 1 material from this card|[^,]+ or send this card to the (?:gy|graveyard))",
    r"if this card is attacked, change it to \w+ position at the end of the damage step",
    r"there is no limit to the hand size.*|play with your hand revealed at all times|the hand size limit .+|(?:those|the selected|that selected) (?:[\w ]+ )?zones? cannot be used",
    r"you are unaffected by the effects? of \"_+\"",
    r"you choose the attack targets for your opponent's attacks",
)
def _bookkeeping(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.OTHER),)


_RESOLVES = re.compile(
    r",? (?:immediately )?(?:when|after) [\w' ]+ resolves(?:,(?= ))?| immediately\b|immediately | \(max\. \d+\)"
)
_COMMA = re.compile(", ")


def _deeds(text: Text, scope: Scope) -> tuple[Deed, ...] | None:
    done = read_resolution(text, scope)
    deeds = tuple(Deed(action.verb, action.cards and action.cards.cards) for action in done.actions)
    return None if done.unread else deeds or None


@_STANDING.rule(r"(?:each time|every time|whenever) .+, .+")
def _recurring(phrase: Phrase, _setting: Setting) -> Modifiers:
    """Not what a battle sets off, since that could change the battle's own result."""
    for event, _, deed in cuts(phrase.text, _COMMA):
        deeds = _deeds(without(deed, _RESOLVES).strip(), phrase.scope) or ()
        lasts = any(deed.verb is Verb.APPLY for deed in deeds)
        if deeds and not (lasts and re.search("attack|battle", event.words)):
            return (Modifier(Lasting.RECURRING, deeds=deeds),)
    raise NotUnderstoodError


_POSITION = r"to (?:face-up )?(?P<position>attack|defense) position"


@_STANDING.rule(rf"change (?P<cards>all .+?) {_POSITION}", rf"(?P<cards>.+?) are changed {_POSITION}")
def _turned(phrase: Phrase, _setting: Setting) -> Modifiers:
    position = CardFilter(positions=frozenset({Position(phrase.words("position"))}))
    return (Modifier(Lasting.FORCED_POSITION, phrase.cards("cards"), traits=position),)


@_STANDING.rule(r"take control of (?P<cards>(?:the|that) (?:equipped )?monster|it)")
def _holds_control(phrase: Phrase, _setting: Setting) -> Modifiers:
    """The board lists the monster under whoever controls it now."""
    return (Modifier(Lasting.OTHER, phrase.cards("cards")),)


@_STANDING.rule(
    r"(?:if|when) this (?:face-up )?card leaves the field, (?P<deed>.+)",
    r"(?:once per turn, )?during (?:each of )?(?:your|the|each|each player's)(?: \d\w\w)? (?:standby|end) phases?(?: after activation)?, (?P<deed>.+)",
    r"at the end of the battle phase, (?P<deed>.+)",
)
def _in_due_course(phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.RECURRING, deeds=need(_deeds(phrase["deed"], phrase.scope))),)


def read_continuous(text: Text, scope: Scope) -> Modifiers | None:
    return read_modifiers(text, scope, _STANDING)
