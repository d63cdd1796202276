"""Conditions on what has already happened. A board shows how a card came, and little else."""

import re

from msgspec.structs import replace

from app.effects.condition import AllOf, Condition, Exists, Not, Unseen
from app.effects.selection import THIS_CARD, CardFilter, Mark, Ref
from app.effects.terms import ON_FIELD, Party, Position, SummonMethod, Zone
from app.reader.lasting.filters import marked
from app.reader.lasting.presence import PRESENCE, negated
from app.reader.lasting.table import NotUnderstoodError, Phrase, Table, joined, need

HISTORY: Table[[], Condition] = Table()

_METHOD = "|".join(SummonMethod)
_SUMMONED = (
    rf"(?P<methods>(?:(?:{_METHOD})(?: summoned)?(?:/set)?(?:,? or |, |/| ))*)summoned(?:/set| or set)?"
)
_PAST_TIME = (
    r"(?:this|that|last|the previous|your previous|the same|your last|(?:your|the) opponent's last)"
    r" (?:turn|duel|(?:battle|main|standby|draw) phase|phase|chain)|since your last \w+ phase|previously"
)
_PAST_VERB = (
    r"was|were|did|(?:has|have|had)(?: not| already)? (?:been|\w+ed|sent|taken|drawn|paid|left|lost|set)"
    r"|activated|summoned|destroyed|battled|attacked|took|drew|gained|paid|inflicted|declared|sent|banished"
    r"|added|used|resolved|tributed|discarded|left|lost|detached|conducted"
)


def methods_named(words: str) -> frozenset[SummonMethod]:
    return frozenset(SummonMethod(method) for method in re.findall(_METHOD, words))


def _holds(cards: CardFilter, phrase: Phrase) -> Condition:
    return negated(Exists(cards)) if phrase["not"] else Exists(cards)


def _one_card(phrase: Phrase) -> CardFilter:
    """A board keeps the past only of the cards that are still on it."""
    cards = phrase.cards("subject") if phrase["subject"] else phrase.scope.it
    if cards.ref is None:
        raise NotUnderstoodError
    return cards


@HISTORY.rule(
    rf"(?:(?P<subject>.+?) (?:was|is|has been) (?P<not>not )?)?{_SUMMONED}(?P<flipped> or flipped face-up)?"
    r"(?P<extra> from the extra deck)?(?P<how> (?:this way|(?:by|with|using|from|without) .+?))?"
    r"(?P<turn> this turn)?"
)
def _was_summoned(phrase: Phrase) -> Condition:
    if re.search(r"\b(?:and|while|if) (?:you|this|it|your)\b", phrase.words("how")):
        raise NotUnderstoodError
    if (
        phrase.words("how") == "this way"
        and phrase.words("subject") in ("", "this card")
        and not phrase.scope.card.is_monster
    ):
        return Exists(replace(THIS_CARD, zones=frozenset({Zone.MONSTER})))  # a Trap has no other way there
    methods = methods_named(phrase.words("methods"))
    if phrase["flipped"]:
        methods |= {SummonMethod.FLIP}
    cards = replace(_one_card(phrase), summoned=methods, unseen=bool(phrase["how"]))
    if phrase["how"] and not methods:
        cards = replace(cards, summoned=frozenset(SummonMethod) - {SummonMethod.FLIP})
    if phrase["extra"]:
        cards = marked(cards, Mark.FROM_EXTRA_DECK)
    return _holds(marked(cards, Mark.SUMMONED_THIS_TURN) if phrase["turn"] else cards, phrase)


@HISTORY.rule(
    r"(?P<subject>.+?) (?:(?P<not>did not |has not )|has )?(?:(?P<declared>declared? an attack)"
    r"|attack(?:ed)?)"
    r"(?: (?:during )?this turn)?"
)
def _attacked(phrase: Phrase) -> Condition:
    return _holds(
        marked(_one_card(phrase), Mark.DECLARED_ATTACK if phrase["declared"] else Mark.ATTACKED), phrase
    )


@HISTORY.rule(
    r"(?P<place>this card is (?:in .+?|banished)),? (?:(?:because|and) (?:it |this [\w ]*card )?was"
    r"|except (?:during )?the turn it was) .+"
)
def _there_because(phrase: Phrase) -> Condition:
    there = need(PRESENCE.read(phrase["place"], phrase.scope))
    waits = re.search(r"except (?:during )?the turn it was (?:sent|banished)", phrase.text.words)
    return AllOf((there, Not(Exists(marked(THIS_CARD, Mark.MOVED_THIS_TURN))) if waits else Unseen()))


@HISTORY.rule(
    r"(?:(?:it|this card) was attacked,? and |it |this card )?was "
    r"(?:face-(?P<face>up|down)|in (?P<position>attack|defense) position) at the start of the damage step",
    r"(?:this card )?was in face-up (?P<position>attack) position at the start of the damage step",
)
def _as_the_battle_began(phrase: Phrase) -> Condition:
    if phrase["position"]:
        return Exists(replace(THIS_CARD, positions=frozenset({Position(phrase.words("position"))})))
    was_set = Exists(marked(THIS_CARD, Mark.FLIPPED_BY_ATTACK))
    return was_set if phrase.words("face") == "down" else Not(was_set)


@HISTORY.rule(
    r"(?:you activated this card|this card was activated) from (?:your|the) (?P<hand>hand)",
    r"this card was set before activation(?P<stays> and is on the field(?: at resolution)?)?",
)
def _activated_from(phrase: Phrase) -> Condition:
    from_hand = Exists(marked(THIS_CARD, Mark.ACTIVATED_FROM_HAND))
    if phrase["hand"]:
        return from_hand
    stays = (Exists(replace(THIS_CARD, zones=ON_FIELD)),) if phrase["stays"] else ()
    return AllOf((Not(from_hand), *stays))


@HISTORY.rule(r"you (?:control|have) (?P<subject>this (?:face-up )?card) that (?P<past>was .+)")
def _this_that_was(phrase: Phrase) -> Condition:
    return HISTORY.read(joined(phrase["subject"], phrase["past"]), phrase.scope) or Unseen()


@HISTORY.rule(r"(?P<subject>this card) (?:is|was) flipped face-up")
def _was_flipped(phrase: Phrase) -> Condition:
    return Exists(marked(_one_card(phrase), Mark.FLIPPED))


@HISTORY.rule(
    r"you (?:have not|did not) (?P<methods>(?:normal|special)(?: or special)?) summon(?:ed)?"
    r"(?: a monster)? this turn"
)
def _no_summon_yet(phrase: Phrase) -> Condition:
    """A board can show that you did, but not that you did not."""
    came = CardFilter(party=Party.YOU, summoned=methods_named(phrase.words("methods")))
    return AllOf((Exists(marked(came, Mark.SUMMONED_THIS_TURN), 0, 0), Unseen()))


_PRESENT = re.compile(
    r"\b(?:and|while|or if|but) (?:you (?:control|have (?:no|an?|\d))|this card is|your opponent controls)"
)


@HISTORY.rule(
    rf"(?:(?!\b(?:is|are|that|whose|which|controls? (?:an?|no|this))\b).)*?\b(?:{_PAST_VERB})\b.*\b"
    rf"(?:{_PAST_TIME})\b.*",
    r"(?:this card|it|this set card|this face-up card) (?:was|has been) (?:not )?(?:\w+ed|set|sent)\b.*",
    r"you (?:did not |have not |have )?(?:activated?|\w+ summon(?:ed)?|set|used?) this card\b.*",
    r"(?:all|the total levels of|at least \d+ attributes of) [\w ]+ (?:were )?used for "
    r"(?:this card's|the) \w+ summon.*",
    r"you \w+ summoned using this card as material|you did not attack|your opponent goes first"
    r"",
    r"th(?:is|at) effect(?: of this card)? was (?:used|applied this turn)|each player has an extra deck"
    r"|.+ (?:is activated|activated its effect) this turn|multiple cards.* with the same name.* in"
    r" that chain",
    r"you (?:called|call) (?:it|the coin toss) (?:right|wrong).*|the result is .+",
)
def _happened(phrase: Phrase) -> Condition:
    if _PRESENT.search(phrase.text.words) or re.match(r"you \w+( summon)?(?<!ed) this", phrase.text.words):
        raise NotUnderstoodError
    return Unseen()


@HISTORY.rule(
    r"(?P<subject>.+?) (?:was|is) (?P<not>not )?destroyed(?: by (?:the |that )?battle)?(?<!is destroyed)",
)
def _lost_the_battle(phrase: Phrase) -> Condition:
    subject = phrase.words("subject")
    cards = CardFilter(ref=Ref.THEIR_BATTLER) if "opponent's monster" in subject else _one_card(phrase)
    need(re.search("battle", phrase.text.words))
    return _holds(marked(cards, Mark.DESTROYED_BY_BATTLE), phrase)


@HISTORY.rule(
    r"it is not the first turn of the duel|the card that left the field was .+",
    r"you controlled (?:it|this face-up card)(?: in your monster zone and had no cards in your hand)?",
    r"monsters with \d+ atk battled each other|a chain(?: \(of \d or more links\))? occurred in .+",
)
def _stood_earlier(_phrase: Phrase) -> Condition:
    return Unseen()
