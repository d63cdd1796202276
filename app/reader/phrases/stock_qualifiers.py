"""Qualifiers with one fixed meaning, many of them history that no situation shows."""

from app.effects.selection import (
    Amount,
    CardFilter,
    Mark,
    Measure,
    Ref,
    Relation,
)
from app.effects.terms import Party, Zone
from app.reader.phrases.filters import ANY_CARD, UNSEEN
from app.reader.phrases.noun_words import METHOD_WORD, NAME, marked
from app.reader.phrases.numbers import COUNTER
from app.reader.phrases.qualifier_table import QUALIFIERS, THAT_IS, TRAITS, WAS, WITH, bounded, none_of
from app.reader.phrases.references import SOME_EARLIER_CARDS

_THEIR_HAND = CardFilter(party=Party.OPPONENT, zones=frozenset({Zone.HAND}))
_HISTORY_WORD = (
    r"(?:this|that|the|a|an|your|opponent's|opponent|their|its|own|card|card's|cards|effect|effects"
    r"|effect\(s\)|turn|duel"
    r"|by|to|from|for|as|of|in|on|or|with|during|there|it|battle|phase|field|hand|deck|extra|gy"
    r"|graveyard|material|materials"
    r"|summon|summons|monster|monsters|monster's|spell|trap|spell/trap|previous|last|activate"
    r"|activation|cost|and sent|using|way"
    r"|result|play|same|time|standby|at|either|they|resolution|of this|since|you|side|face-up|damage"
    r"|calculation|step|because|was"
    rf"|were|destroyed|attack|zone|main|{METHOD_WORD}|{NAME})"
)
_HISTORY = (
    rf"{WAS}(?:not |originally |already |properly )?(?:sent|destroyed|banished|tributed|used"
    r"|discarded|added|returned|placed|set|detached"
    r"|flipped|negated|revealed|excavated|drawn|equipped|targeted|chosen|selected|removed from play"
    rf"|activated|(?:(?:{METHOD_WORD}) )?summoned)"
    rf"(?: {_HISTORY_WORD})+"
)


def _plain(pattern: str, cards: CardFilter) -> None:
    QUALIFIERS.add(pattern, lambda found, selection: cards)


_plain(rf"{THAT_IS}face-up", CardFilter(face_up=True))
_plain(r"(?:that|which) (?:is|are) (?:face-down|set)", CardFilter(face_up=False))
_plain(
    r"at random|\(at random\)|randomly|\(?of (?:your|their) choice\)?|\((?:your|their) choice\)"
    r"|\(?if (?:any|possible|able)\)?|\(your choice,? if tied\)|as possible"
    r"|\(if (?:it's a tie|tied), you (?:get to )?choose\)|\(all,? if tied\)|\(even if face-down\)",
    ANY_CARD,
)
_plain(
    r"(?:that (?:is|are) )?owned by your opponent|(?:that )?your opponent owns",
    marked(Mark.OWNED_BY_OPPONENT),
)
_plain(r"(?:that )?you own|(?:that (?:is|are) )?owned by you", none_of(marked(Mark.OWNED_BY_OPPONENT)))
_plain(r"that (?:has )?attacked(?: this turn| during this battle phase)?", marked(Mark.ATTACKED))
_plain(r"that (?:did not|has not|have not) attack(?:ed)?(?: this turn)?", none_of(marked(Mark.ATTACKED)))
_plain(r"that (?:has )?declared an attack(?: this turn)?", marked(Mark.DECLARED_ATTACK))
_plain(
    r"that (?:did not declare|has not declared) an attack(?: this turn)?",
    none_of(marked(Mark.DECLARED_ATTACK)),
)
_plain(
    r"(?:that (?:is|are) )?treated as an effect monster(?: and has gained its effects)?",
    marked(Mark.GEMINI_SUMMONED),
)
_plain(r"that (?:can|could) be normal summoned(?:/set| or set)?", CardFilter(unseen=True))
_plain(r"that cannot be normal summoned(?:/set| or set)?", CardFilter(unseen=True))
_plain(r"that began the duel in the (?:main|extra) deck", UNSEEN)
_plain(rf"(?:{WITH}|of) (?:the|that) (?:declared|chosen) {TRAITS}", UNSEEN)
_plain(
    r"(?:that (?:is|are) )?(?:specifically )?(?:mentioned|listed) (?:on|in|by) "
    r"(?:it|that (?:\w+ )?(?:card|monster)(?:'s text| in its text)?|the \w+ (?:card|monster)(?:'s text)?)"
    r"|whose names? (?:is|are) (?:specifically )?(?:mentioned|listed) on "
    r"(?:it|that (?:\w+ )?(?:card|monster|spell))",
    UNSEEN,
)
_plain(
    r"(?:that (?:is|are) )?adjacent to (?:it|this card|that \w+)"
    r"|in (?:an|the|its|th(?:is|at) (?:card|monster)'s) adjacent (?:monster )?(?:zone|column)s?"
    r"(?: (?:and/or|and|or) spell & trap zones)?",
    UNSEEN,
)
_plain(
    r"that (?:battled|destroyed a monster by battle|activated (?:its|their|an) effects?)"
    r"(?: this card)? this turn",
    UNSEEN,
)
_plain(
    r"(?:it|this card) destroyed(?: by battle)?(?: this turn)?|(?:that )?(?:you|they) "
    r"(?:tributed|sent|banished|discarded|revealed|drew|excavated|destroyed|returned|shuffled"
    r"|equipped|targeted|(?:\w+ )?summoned|activated|added)"
    r"(?: (?:in)?to (?:the|your) (?:hand|deck|gy|graveyard))?"
    r"(?: this turn| (?:by|with) this (?:effect|card)| to activate this (?:card|effect))?",
    UNSEEN,
)
_plain(r"(?:that was |that is )?destroyed by (?:this|that) battle", marked(Mark.DESTROYED_BY_BATTLE))
_plain(
    rf"{WAS}(?:[a-z]+ed|sent|set|drawn|special summoned|removed from play)(?: and sent)?"
    r"(?: to the \w+| to this card)? by this (?:card's )?effect|you drew",
    SOME_EARLIER_CARDS,
)
_plain(r"(?:that )?(?:you|they) (?:showed|looked at|took control of)", SOME_EARLIER_CARDS)
_plain(_HISTORY, UNSEEN)
_plain(rf"that has a number between {NAME} and {NAME} in its name", UNSEEN)
_plain(
    r"(?:that has|with) (?:a coin tossing effect|an effect that (?:requires a (?:die roll|coin toss)"
    r"|equips itself as an equip card|negates trap effects))",
    UNSEEN,
)
_plain(r"(?:that (?:is|are) )?attacking directly", marked(Mark.ATTACKING_DIRECTLY))
_plain(r"that (?:has|have) been removed from play", CardFilter(zones=frozenset({Zone.BANISHED})))
_plain(r"(?:that )?(?:your opponent|they) currently (?:has|have) in their hand", _THEIR_HAND)
_plain(r"of yours", CardFilter(party=Party.YOU))
_plain(
    r"without a level|that (?:does|do) not have a level",
    none_of(bounded(Measure.LEVEL, Relation.AT_LEAST, Amount(value=1))),
)
_plain(
    rf"that you can place (?:an? )?{COUNTER} on|that can (?:have|hold) (?:an? )?{COUNTER}(?: placed on it)?",
    UNSEEN,
)
_plain(
    r"that would be an? (?:appropriate|correct|legal) target(?: for that card/effect)?"
    r"|that meets its activation conditions",
    UNSEEN,
)
_plain(
    r"that (?:can|could) (?:be equipped to|equip to|equip) (?:it|this card|that (?:monster|target))", UNSEEN
)
_plain(
    r"that (?:has|have) activated (?:its|their|an) effects?(?: on the field)? this turn|with \? (?:atk|def)",
    UNSEEN,
)
_plain(
    rf"that must be special summoned with (?:the effect of )?{NAME}"
    r"|that (?:can|could) be special summoned|that has been properly summoned|that requires a die roll"
    r"|that requires \d tributes?|whose effects are negated|that (?:does|do) not have \? atk"
    r"|that battled (?:one of your monsters|this card|it)(?: this turn)?|that has activated its effect"
    rf"|with the same number in its name as (?:that|the) (?:{NAME} |\w+ )?(?:monster|target)(?: you control)?"
    r"|(?:with|that has) an effect that (?:places|special summons|fusion summons) [^,]{1,40}"
    r"|of (?:that|the declared) type|with both the declared type and attribute",
    UNSEEN,
)
_plain(
    r"among (?:them|those(?: cards| monsters)?)|from (?:it|them|among them)|in it",
    CardFilter(ref=Ref.PREVIOUS, unseen=True),
)
_plain(r"except the turn (?:it|this card) was sent (?:there|to the (?:gy|graveyard))", UNSEEN)
_plain(r"with the listed attribute\(s\)", UNSEEN)
_plain(r"not equipped with an equip (?:card|spell)", none_of(marked(Mark.HAS_EQUIP)))
