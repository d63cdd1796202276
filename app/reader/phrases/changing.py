"""Verbs that move no card: counters, positions, negation, attacks and declarations."""

import re

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.selection import Amount, CardFilter, Measure, Ref, Selection
from app.effects.terms import Position, Window, Zone
from app.effects.verb import Verb
from app.reader.phrases import nouns
from app.reader.phrases.life import points_in
from app.reader.phrases.nouns import COUNTER, UNSEEN_AMOUNT, counter_named
from app.reader.phrases.phrasebook import Found, joined
from app.reader.phrases.verbs import Meaning, each, objects, verb

_MONSTER_ZONE = frozenset({Zone.MONSTER})
_NO_FLIP_EFFECTS = re.compile(r"flip (?:monsters' )?effects? (?:is|are) not activated", re.IGNORECASE)
_ANSWERED = Selection(cards=CardFilter(ref=Ref.ACTIVATED))


_HOW_MANY = (
    r"(?:(?P<n>\d+)(?: or more| or \d| to \d)?|an?|up to \d+|any number of"
    r"|(?P<all>all)(?: of)?(?: the| its)?"
    r"|(?P<same>that many|that number of|the same number of|an equal number of))"
)


@verb(
    "place|put|add",
    rf"(?:{_HOW_MANY} )?(?:of these )?(?P<counter>{COUNTER}) (?:each )?on (?P<holder>.+?)"
    rf"(?: that you can place (?:an? )?{COUNTER} on)?(?: \(max\.? ?\d+\))?"
    r"(?:,? (?P<per>for (?:each|every) .+)|,? equal to (?P<amount>.+))?",
)
@verb(
    "distribute",
    rf"(?:a number of |the )?(?P<counter>{COUNTER})(?: on this card| equal to [^,]+?)? (?:among|on) "
    r"(?P<holder>face-up [^,]+)(?:, up to (?P<amount>.+))?",
)
def _add_counter(found: Found) -> Meaning:
    amount: Amount | None = (
        UNSEEN_AMOUNT if found["same"] or "among" in found.text.words else Amount(value=int(found["n"] or 1))
    )
    if found["per"] or found["amount"]:
        amount = points_in(found)
    holders = objects(found.part("holder"), found.scope)
    if found["holder"] in ("each", "each one"):
        holders = (Selection(cards=found.scope.it),)
    if amount is None or holders is None:
        return None
    if "you can place" in found.text.words:
        holders = tuple(replace(one, cards=replace(one.cards, unseen=True)) for one in holders)
    counter = counter_named(found["counter"]) if amount.measure is not Measure.COUNTERS else amount.counter
    return each(Action(verb=Verb.ADD_COUNTER, amount=replace(amount, counter=counter)), holders)


@verb(
    "remove",
    rf"(?:{_HOW_MANY}(?:, \d+)*(?:, or \d+)? )?(?:of (?:this card's|these) )?(?P<counter>{COUNTER})"
    r"(?: (?:from|on) (?P<holder>.+))?",
)
def _remove_counter(found: Found) -> Meaning:
    holder = (
        nouns.read_holder(found.part("holder"), found.scope) if found["holder"] else CardFilter(ref=Ref.THIS)
    )
    if holder is None:
        return None
    amount = Amount(value=int(found["n"] or 1), counter=counter_named(found["counter"]))
    if found["all"]:
        amount = replace(amount, measure=Measure.COUNTERS, of=holder)
    return Action(
        verb=Verb.REMOVE_COUNTER, cards=Selection(cards=holder, most=1 if holder.ref else None), amount=amount
    )


_POSITIONS = (
    r"(?:face-up (?:or face-down )?|face-down )?(?:attack|defense)(?: position)?"
    r"(?: or (?:face-up |face-down )?(?:attack|defense))? position"
)


@verb(
    "change|flip|switch|turn",
    rf"(?:the (?:battle )?positions? of )?(?P<cards>.+?)(?:'s battle position| from {_POSITIONS})?,? "
    rf"(?:in)?to (?P<position>{_POSITIONS})(?P<rest>, (?:except|up to) .+| \(min\. 1\))?",
    rf"to (?P<position>{_POSITIONS}),? (?P<cards>.+)",
    r"(?P<cards>.+?) (?P<position>face-up|face-down)",
    r"the (?:battle |attack or defense )?positions?(?:\(s\))? of (?P<cards>.+)",
    r"(?P<cards>.+?)(?:'s|') battle positions?",
)
def _change_position(found: Found) -> Meaning:
    words = found["position"]
    position = None
    if words and " or " not in words:
        position = next(
            meaning
            for word, meaning in (
                ("face-down", Position.SET),
                ("attack", Position.ATTACK),
                ("defense", Position.DEFENSE),
                ("", Position.FACE_UP),
            )
            if word in words
        )
    mutes_flips = bool(_NO_FLIP_EFFECTS.search(found.scope.card.texts.get("en", "")))
    return each(
        Action(verb=Verb.CHANGE_POSITION, position=position, mutes_flips=mutes_flips),
        objects(joined(found.part("cards"), found.part("rest").strip(" ,")), found.scope, _MONSTER_ZONE),
    )


@verb("change", r"(?:its|their) (?:battle )?positions?(?:\(s\))?")
def _change_its_position(found: Found) -> Meaning:
    return Action(verb=Verb.CHANGE_POSITION, cards=Selection(cards=found.scope.it))


_LINKS_CARD = (
    r"(?:that|the|your opponent's|that opponent's) (?:(?:spell/trap|spell|trap|monster|effect monster)"
    r"(?: card)?|card)"
)


@verb(
    "negate",
    rf"(?:the|that|its|{_LINKS_CARD}(?:'s)?|that effect's) activation(?: and (?:the )?effects?)?"
    rf"(?: of (?:{_LINKS_CARD}(?:'s effect| or effect| effect)?|(?:that|the) effect))?",
)
def _negate_activation(found: Found) -> Meaning:
    return Action(verb=Verb.NEGATE_ACTIVATION, cards=_ANSWERED)


@verb("negate", r"(?:that|the|that opponent's|your opponent's) (?:activated |monster |card )?effect")
def _negate_effect(found: Found) -> Meaning:
    return Action(verb=Verb.NEGATE_EFFECT, cards=_ANSWERED)


@verb(
    "negate", rf"(?:its|{_LINKS_CARD}'s) (?:activated )?effect|the effect of {_LINKS_CARD}|it|{_LINKS_CARD}"
)
def _negate_its_effect(found: Found) -> Meaning:
    answered = found.scope.answers_link and not found.scope.targets and found.scope.it.ref is not Ref.PREVIOUS
    return Action(verb=Verb.NEGATE_EFFECT, cards=_ANSWERED) if answered else None


@verb(
    "negate",
    r"(?:the|that|its) +(?:(?:normal|flip|special|synchro|pendulum) )?summon(?: of (?:that|the) monster)?",
)
def _negate_summon(found: Found) -> Meaning:
    return Action(verb=Verb.NEGATE_SUMMON, cards=Selection(cards=CardFilter(ref=Ref.EVENT)))


@verb(
    "negate",
    r"(?:the|that) (?:(?:special )?summon or (?:the )?(?:activation|(?P<effect>effect))"
    r"|activation or (?:the )?summon)",
)
def _negate_either(found: Found) -> Meaning:
    summon = Action(verb=Verb.NEGATE_SUMMON, cards=Selection(cards=CardFilter(ref=Ref.EVENT)))
    link = Action(verb=Verb.NEGATE_EFFECT if found["effect"] else Verb.NEGATE_ACTIVATION, cards=_ANSWERED)
    return Action(verb=Verb.EITHER, alternatives=(link, summon))


@verb(
    "negate",
    r"(?:the|that|its|1|(?:that|the|your opponent's|an opponent's)"
    r"(?: opponent's| attacking)? monster's|that target's) attack"
    r"(?: (?:of|from) (?:that|the|1|an) (?:attacking |opponent's )?monster)?",
)
def _negate_attack(found: Found) -> Meaning:
    return Action(verb=Verb.NEGATE_ATTACK)


@verb(
    "negate",
    r"the next attack(?: this turn)? from (?:a monster your opponent controls|an opponent's monster)",
)
def _negate_next_attack(found: Found) -> Meaning:
    return Action(verb=Verb.NEGATE_ATTACK, delayed=True, delayed_to=Window.DECLARATION)


@verb(
    "end",
    r"(?:the|this|that|your opponent's) battle phase(?: of this turn)?"
    r"(?P<later> after (?:the|this) damage step)?",
)
def _end_battle_phase(found: Found) -> Meaning:
    return Action(verb=Verb.END_BATTLE_PHASE, delayed=bool(found["later"]))


@verb(
    "change|switch|redirect",
    r"(?:the|that) (?:attack target|target of (?:the|that) attack|attack) to (?P<cards>.+)",
)
@verb("make", r"(?P<cards>.+) the (?:new )?attack target(?: instead)?")
def _redirect(found: Found) -> Meaning:
    if found["cards"] == "a direct attack":
        return Action(verb=Verb.REDIRECT_ATTACK)
    return each(Action(verb=Verb.REDIRECT_ATTACK), objects(found.part("cards"), found.scope, _MONSTER_ZONE))


@verb(
    "make|change",
    r"(?:it|that attack|the attack|(?:this card|your opponent)'s attack) (?:to )?a direct attack"
    r"(?: instead)?",
)
def _make_direct(found: Found) -> Meaning:
    return Action(verb=Verb.REDIRECT_ATTACK)


@verb(
    "perform|conduct|proceed|apply", r"(?:to )?damage calculation(?: (?:with|using|between) (?P<cards>.+))?"
)
@verb("conduct", r"battle between (?P<cards>.+)")
@verb("calculate", "damage")
def _calculate(found: Found) -> Meaning:
    cards = nouns.read_group(found.part("cards"), found.scope) if found["cards"] else None
    return Action(verb=Verb.CALCULATE_DAMAGE, cards=cards) if cards or not found["cards"] else None


_DECLARABLE = (
    r"(?:\d|an?|the(?= (?:original |card )?type)|the name of (?:1|a)) (?:[\w\"/-]+ ){0,4}?"
    r"(?:card name|name|card|type(?: of (?:card|monster))?|attribute|level|number|rank|phase|scale"
    r"|player)s?(?:'s name)?"
    r"(?: \([^()]+\))?(?: (?:from|between) \d+ (?:to|and) \d+| (?:currently )?on the field)?"
)


@verb(
    "declare|choose|call|select",
    rf"{_DECLARABLE}(?: (?:and|or|and/or) (?:{_DECLARABLE}|attribute|type))?"
    r"(?:,? (?:except|other than) [^,]+|(?<=name) that [^,]+)?",
)
def _declare(found: Found) -> Meaning:
    return None if nouns.read_selection(found.text, found.scope) else Action(verb=Verb.DECLARE)


@verb(
    "apply|activate",
    r"(?P<cards>.+?)'s (?:activation )?effects?(?: (?:that|when) [^,]+)?",
    r"the effect of (?P<cards>th(?:at|e) .+?)(?: (?:that|when) [^,]+)?",
)
def _copy(found: Found) -> Meaning:
    return each(Action(verb=Verb.COPY_EFFECT), objects(found.part("cards"), found.scope))


@verb("win", r"the (?:duel|match)")
def _win(found: Found) -> Meaning:
    return Action(verb=Verb.WIN)


_ZONE = (
    r"(?:unused |unoccupied |occupied )?(?:adjacent (?:\(horizontal\) )?)?(?:main )?"
    r"(?:monster|spell & trap)(?: card)? zones?"
)
# The bullets that such a clause announces are read on their own.
_LISTED_EFFECTS = (
    r"(?:and (?:apply|activate) )?(?:(?:\d|one|either|both|up to \d|any|all|1 or (?:both|2|more)"
    r"|the rest) of )?"
    r"(?:these|this|the following|the|an?|\d|that many|this card's)"
    r"(?: appropriate| following| additional| listed)* (?:effects?(?:\(s\))?|results?)(?: below)?"
    r"(?: for you to apply)?"
    r"(?:,? \(?(?:in sequence|simultaneously|in order|to it|this turn|for the rest of this turn"
    r"|in the (?:gy|graveyard)|once per (?:turn|battle))\)?)*"
    r"(?:,? (?:depending|based) (?:on|whose) .+| for (?:each|every) .+| equal to .+"
    r"| \(but you cannot apply that same effect [^()]+\)"
    r"|, or,? if .+, you can (?:apply|activate) (?:both|any|1 or 2)(?: of them| effects)?"
    r"(?:,? in sequence)?)?"
)
_WEIGHTLESS = {
    "toss": r"(?:a|\d) coins?(?: (?:\d|three) times| twice| once)?",
    "call": r"it|heads or tails|it \(heads or tails\)",
    "roll": r"(?:a|\d|two) (?:six-sided )?(?:die|dice)(?: \d times| twice| once)?",
    "shuffle": r"(?:your|their|the|your opponent's) (?:deck|hand)s?(?: afterwards)?|it|them(?: back in)?"
    r"|either your or your opponent's deck",
    "choose|select": r"(?:(?:\d|up to \d|that many|any number) )?(?:of )?"
    rf"(?:(?:your|their|its|(?:your )?opponent's) )?{_ZONE}(?: or {_ZONE})?(?: on the field)?"
    r"(?: equal to the number of [^,]+)?"
    r"|either \d or \d",
    "declare": r"either (?:spell or trap|\d or \d)",
    "count": r"the number of [^,]+",
    "end": r"the main phase",
    "note": r"its (?:level|atk|name)",
    "give up": r"your normal draw(?: this turn)?",
    "return|place|put": r"(?:it|them) (?:back )?(?:to (?:its|their) original positions?|face-down"
    r"|in (?:any|the same) order)",
    "activate": r"this card(?: from your hand)?",
    "activate|apply|choose|select|use|resolve|gain": _LISTED_EFFECTS,
    "play": r"rock-paper-scissors(?: with your opponent)?",
}
for _names, _pattern in _WEIGHTLESS.items():
    verb(_names, _pattern)(lambda found: Action(verb=Verb.OTHER))
