"""Clauses of a resolution that leave something in force."""

import re
from itertools import groupby

from msgspec.structs import replace

from app.effects.action import Action, Join, Modifier
from app.effects.lasting import Duration, Lasting
from app.effects.response import Deed
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.span import Box
from app.effects.terms import SummonMethod
from app.effects.verb import Verb
from app.reader.nouns.filters import SOME_EARLIER_CARDS
from app.reader.phrases import nouns
from app.reader.phrases.phrasebook import reworded, take_out
from app.reader.scope import Scope
from app.reader.text import Text

_MAY = re.compile(
    r"you can (?=make|have|negate|increase|reduce|decrease|double|halve|change|switch|treat|apply)"
)
_PLAINLY_A_DEED = re.compile(
    r"(?:you can )?(?:\w+ summon|add|send|banish|destroy|draw|discard|shuffle|return|set|place|equip"
    r"|attach|take control"
    r"|tribute|reveal|excavate|choose|look|immediately after)\b(?! (?:cards|monsters|spell|trap))"
    r"(?!.*(?:\b(?:when|if) .*(?:leaves|removed|destroyed)| instead| in addition))"
)
_DEED_IF_DONE = re.compile(r"if you (?:\w+ )?summoned [^,]+, you can special summon ")
_PERMISSION = re.compile(r"(?:conduct|activate|use) .*\b(?:this|the) turn\b")
_TRIBUTES_THEIRS = re.compile(
    r"[^.]*\btribute\b[^.]*(?:as if you controlled it|even though you do not control (?:it|them))"
)
_GAINS_WHAT_WAS_LOST = re.compile(r"\bgains? (?=that lost atk)")
_CEILING = re.compile(r" \(max\. 12\)")
_ONE_CARD = re.compile(
    r"(?<![\w-])(?<!level )(?<!rank )(?<!by )"
    r"(?P<cards>(?:1|2|up to \d|that target|those targets|both|the (?:first|second)) .*?)"
    r"(?='s | gains?\b| loses?\b| becomes?\b| cannot | can | (?:by|to) \d|,? until |$)"
)
_AGAIN = re.compile(
    r"(?:you can make )?(?P<who>.+?) (?:can |must ){0,2}(?:attack (?:an opponent's monster )?(?:once )?again"
    r"|make (?:a second|another|1 more) attack(?: on (?:an?|the same) (?:opponent's )?monster)?)"
    r"(?: on an opponent's monster)? in a row(?:, on that monster)?"
)
_OF_MONSTERS = frozenset({
    Lasting.BATTLE_INDESTRUCTIBLE, Lasting.PIERCING, Lasting.DIRECT_ATTACK, Lasting.CANNOT_ATTACK,
    Lasting.CANNOT_ATTACK_DIRECTLY, Lasting.ATTACKS_PER_TURN, Lasting.NEGATED, Lasting.MUST_ATTACK,
    Lasting.POSITION_LOCKED,
})  # fmt: skip
_SPEAKS_AS_MONSTER = re.compile(r"summon (?:this card|it as)|gains? (?:this|these|the following) effect")


def read_lingering(text: Text, scope: Scope) -> list[Action] | None:
    # The two grammars call each other: "each time ..., draw 1 card" is a lasting clause.
    from app.reader.continuous.reading import read_modifiers

    if _PLAINLY_A_DEED.match(text.words) or _DEED_IF_DONE.match(text.words):
        return None
    if again := _AGAIN.fullmatch(text.words):
        attacker = nouns.read_selection(text.group(again, "who"), scope)
        return [Action(verb=Verb.ATTACK_AGAIN, cards=attacker, span=text.span)] if attacker else None
    may = _MAY.match(text.words)
    said = text.cut(may.end()) if may else text
    if _PERMISSION.match(text.words):  # its "you can" was taken for the one that makes the effect optional
        said = reworded(text, 0, 0, "you can ")
    if lost := _GAINS_WHAT_WAS_LOST.search(said.words):
        said = reworded(said, lost.end(), lost.end(), "atk equal to ")
    lasting = read_modifiers(take_out(_CEILING, said)[1], scope) or _eased_tribute(text)
    if not lasting:
        return None
    if "this card" not in text.words:
        lasting = tuple(_on_a_monster(modifier, scope) for modifier in lasting)
    return [
        Action(
            verb=Verb.APPLY,
            cards=_affected(text, scope, cards),
            modifiers=tuple(group),
            join=Join.ALSO if index else Join.FIRST,
            optional=bool(may),
            span=text.span,
        )
        for index, (cards, group) in enumerate(groupby(lasting, key=lambda modifier: modifier.cards))
    ]


def _eased_tribute(text: Text) -> tuple[Modifier, ...]:
    """The opponent's monsters may be Tributed this turn, so a lack of Tributes proves nothing."""
    if not _TRIBUTES_THEIRS.fullmatch(text.words):
        return ()
    deed = Deed(Verb.NORMAL_SUMMON, methods=frozenset({SummonMethod.TRIBUTE}))
    return (Modifier(Lasting.EASES_SUMMON, deeds=(deed,), duration=Duration.TURN, span=text.span),)


def _on_a_monster(modifier: Modifier, scope: Scope) -> Modifier:
    """A Spell or Trap has no ATK and does not battle, so "it" is a monster that was named before."""
    card = scope.card
    if card.is_monster or modifier.cards is None or modifier.cards.ref is not Ref.THIS:
        return modifier
    printed = Text.on(card, Box.ENGLISH).words
    if not (modifier.changes_stats or modifier.kind in _OF_MONSTERS) or _SPEAKS_AS_MONSTER.search(printed):
        return modifier
    if scope.targets or "equip this card" in printed:
        return replace(modifier, cards=CardFilter(ref=Ref.TARGET if scope.targets else Ref.EQUIPPED))
    return replace(modifier, cards=SOME_EARLIER_CARDS)


def _affected(text: Text, scope: Scope, cards: CardFilter | None) -> Selection | None:
    """How many of a modifier's cards it is put on, where that is not all of them."""
    if cards is None:
        return None
    named = _ONE_CARD.search(text.words)
    counted = named and nouns.read_selection(text.group(named, "cards"), scope)
    if counted and counted.cards.ref is cards.ref and counted.cards.kinds == cards.kinds:
        return counted
    if cards.ref is None:
        return None
    return Selection(cards=cards, strict="that target" in text.words, span=text.span)
