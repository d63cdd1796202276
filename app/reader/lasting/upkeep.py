"""What happens without a chain: self-destruction, maintenance, and bookkeeping."""

import re

from app.effects.modifier import Lasting, Modifier
from app.effects.selection import CardFilter, Ref
from app.effects.terms import Party
from app.effects.trigger import Deed
from app.effects.verb import Verb
from app.reader.lasting.clause import OF_CARDS, OF_PLAYER, WHOLE, Modifiers, Setting
from app.reader.lasting.phrasebook import NotUnderstoodError, Phrase

_GONE = r"(?:leaves the field|is removed from the field|(?:on the field )?is (?P<destroyed>destroyed)(?: or removed from the field)?)"
_LINKED = re.compile(
    r"it|th(?:at|e) (?:selected |targeted |summoned )?(?:monster|card|target)|those monsters"
)


def _partner(phrase: Phrase, name: str) -> CardFilter:
    return CardFilter(ref=Ref.TARGET) if _LINKED.fullmatch(phrase.words(name)) else phrase.cards(name)


@WHOLE.rule(
    rf"(?:when|if) (?P<first>.+?) {_GONE}, (?:destroy|banish) (?P<second>.+)",
    rf"(?:when|if) (?P<first>.+?) {_GONE}, (?P<second>.+) (?:is|are) (?:also )?destroyed",
    rf"destroy (?P<second>.+?) (?:when|if) (?P<first>.+?) {_GONE}",
)
def _destroyed_with(phrase: Phrase, _setting: Setting) -> Modifiers:
    first, second = _partner(phrase, "first"), _partner(phrase, "second")
    if second.ref is not Ref.THIS and not (
        first.ref is Ref.THIS and second.ref in (Ref.TARGET, Ref.EQUIPPED)
    ):
        raise NotUnderstoodError
    deeds = (Deed(Verb.DESTROY),) if phrase["destroyed"] and "removed" not in phrase.text.words else ()
    return (Modifier(Lasting.DESTROYED_WITH, second, against=first, deeds=deeds),)


_UPKEEP_TIME = r"(?:once per turn, )?during (?:each of )?(?:your|the|each) (?:standby|end) phases?"


@WHOLE.rule(
    rf"{_UPKEEP_TIME}, (?:you must )?(?:pay|tribute|discard|send|banish|detach) [^,]+,? or (?:destroy this card|this card is destroyed)",
    rf"{_UPKEEP_TIME}, destroy this card unless you (?:pay|tribute|discard|send|banish|reveal) .+",
    rf"(?:the controller of this card|this card's controller|you) (?:must )?pays? \d+ (?:lp|life points) {_UPKEEP_TIME.replace('your', 'your|their|his/her')}(?: \(this is not optional\))?",
    rf"(?:{_UPKEEP_TIME}, )?(?:you must )?pay \d+ (?:lp|life points)(?: {_UPKEEP_TIME})?",
    r"if (?:you|they) (?:cannot|do not)(?: pay)?, (?:destroy (?:it|this card)|this card is destroyed)",
    r"after resolving a card effect that targets this face-up card, destroy this card",
    r"if this card (?:attacks|attacked), (?:it is changed|change it) to defense position at the end of the (?:battle phase|damage step)",
    r"(?:after this card's activation, )?(?:it|this card) remains on the field(?:,? (?:but|for|until) .+)?",
    r"(?:you|your opponent|both players|each player) must (?:keep|play with) (?:your|their) hands?(?:\(s\))? revealed",
    r"you choose the attack targets for your opponent's attacks",
)
def _bookkeeping(_phrase: Phrase, _setting: Setting) -> Modifiers:
    return (Modifier(Lasting.OTHER),)


_RECURRING = {
    Verb.ADD_COUNTER: r"(?:place|put) (?:\d+|that many|an equal number of) [\w. -]*counters?(?:\(s\))? on (?:this card|it)",
    Verb.DRAW: r"immediately draw \d+ cards?|draw \d+ cards? immediately",
    Verb.GAIN_LP: r"(?:you )?(?:immediately )?gain \d+ (?:lp|life points)",
    Verb.DAMAGE: r"(?:immediately )?inflict \d+ damage to (?:your opponent|them|that player)|(?:they|your opponent|you) (?:immediately )?takes? \d+ damage",
}
_AFTERWARDS = r"(?: for each [^,]+| for each)?(?: \(max\. \d+\))?(?: (?:immediately )?(?:when|after) [\w' ]+ resolves| immediately)?(?: \(max\. \d+\))?"


@WHOLE.rule(rf"(?:each time|every time|whenever) .+?, (?P<deed>{'|'.join(_RECURRING.values())}){_AFTERWARDS}")
def _recurring(phrase: Phrase, _setting: Setting) -> Modifiers:
    verb = next(verb for verb, words in _RECURRING.items() if re.fullmatch(words, phrase.words("deed")))
    return (Modifier(Lasting.RECURRING, deeds=(Deed(verb),)),)


@OF_PLAYER.rule(
    r"can (?:also )?(?:normal|tribute) summon(?:/set| or set)? (?P<cards>.+?)(?: during your main phase)?(?: this turn)?,? in addition to your normal summon(?:/set| or set)?",
    r"can conduct (?:up to )?\d+ (?:additional )?normal summons?(?:/sets?| or sets?)?(?: this turn| per turn| each turn)?(?:, not just 1)?",
)
def _extra_summon(phrase: Phrase, party: Party) -> Modifiers:
    return (Modifier(Lasting.EXTRA_NORMAL_SUMMON, phrase.cards_if_any("cards"), party),)


@OF_PLAYER.rule(
    r"can (?:normal|tribute) summon(?:/set)? (?P<cards>.+?) (?:for 1 less tribute|with 1 less tribute|without tributing)"
)
def _fewer_tributes(phrase: Phrase, party: Party) -> Modifiers:
    return (Modifier(Lasting.FEWER_TRIBUTES, phrase.cards("cards"), party),)


@OF_PLAYER.rule(
    r"can activate (?P<cards>.+?) (?:(?P<hand>from (?:your|their) hand)|the turn (?:it is|it was|they are|they were) set)"
)
def _permits(phrase: Phrase, party: Party) -> Modifiers:
    kind = Lasting.ACTIVATE_FROM_HAND if phrase["hand"] else Lasting.ACTIVATE_WHEN_SET
    return (Modifier(kind, phrase.cards("cards"), party),)


@OF_CARDS.rule(r"can (?:also )?be activated(?: the turn it (?:is|was) set)?")
def _at_once(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.ACTIVATE_WHEN_SET, cards),)
