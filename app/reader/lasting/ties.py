"""Cards whose fates are tied together, and leave to activate early."""

import re

from app.effects.action import Modifier
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import CardFilter, Ref
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.lasting.clause import OF_CARDS, OF_PLAYER, WHOLE, Modifiers, Setting
from app.reader.lasting.table import NotUnderstoodError, Phrase

_GONE = (
    r"(?:leaves the field|is removed from the field|(?:on the field )?is (?P<destroyed>destroyed)"
    r"(?: or removed from the field)?)"
)
_LINKED = re.compile(
    r"it|th(?:at|e) (?:selected |targeted |summoned )?(?:monster|card|target)|those monsters"
)


def _partner(phrase: Phrase, name: str) -> CardFilter:
    return CardFilter(ref=Ref.TARGET) if _LINKED.fullmatch(phrase.words(name)) else phrase.cards(name)


@WHOLE.rule(
    rf"(?:when|if) (?P<first>.+?) {_GONE}, destroy (?P<second>.+)",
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


@OF_PLAYER.rule(
    r"can activate (?P<cards>.+?) (?:(?P<hand>from (?:your|their) hand)"
    r"|the turn (?:it is|it was|they are|they were) set)"
)
def _permits(phrase: Phrase, party: Party) -> Modifiers:
    kind = Lasting.ACTIVATE_FROM_HAND if phrase["hand"] else Lasting.ACTIVATE_WHEN_SET
    return (Modifier(kind, phrase.cards("cards"), party),)


@OF_CARDS.rule(r"can (?:also )?be activated(?: the turn it (?:is|was) set)?")
def _at_once(_phrase: Phrase, cards: CardFilter) -> Modifiers:
    return (Modifier(Lasting.ACTIVATE_WHEN_SET, cards),)


REMAINS = re.compile(
    r"(?:after this card's activation, )?(?:it|this card) remains on the field(?:,? (?:but|for|until) .+)?"
)
