"""What a card says outside its effects: how it is summoned, named and activated."""

import dataclasses
import re

from msgspec.structs import replace

from app.effects.action import Cost, Modifier
from app.effects.condition import Condition, Exists, Unseen
from app.effects.effect import Procedure, Reading
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, CardFilter
from app.effects.terms import Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.conditions.reading import read_condition
from app.reader.lasting.materials import materials_of
from app.reader.lasting.presence import negated
from app.reader.lasting.states import TIME, during
from app.reader.lasting.table import NotUnderstoodError, Phrase, Table, joined, need, without
from app.reader.modifiers import read_modifiers
from app.reader.phrases.costs import read_payment
from app.reader.phrases.nouns import read_selection
from app.reader.scope import Scope
from app.reader.text import Text

_RULES: Table[[], Reading] = Table()

_THIS = r"(?:this (?:card|monster) )?"
_SELF = r'(?:this card|this monster|it|"_+")'
_IF = r"(?:once per turn, )?(?:(?P<condition>(?:if|while|when|during) .+?), )?(?:once per turn, )?"
_FROM = (
    r"(?: \(?from (?:your|the) (?P<zones>(?:hand|gy|graveyard|extra deck|deck|face-(?:up|down) extra"
    r" deck)(?:(?:,? or |, )(?:your )?(?:hand|gy|graveyard|deck|(?:face-up )?extra deck))*)\)?)?"
)
_POSITION = r"(?:,? in (?:face-up )?(?:attack|defense) position)?"
_SIDE = (
    rf"{_POSITION}(?: to (?:(?P<theirs>your opponent's|their) (?:side of the )?field"
    r"|(?P<zone>(?:your|a|an|the|either) [^,]*?(?:zone|field|column)[^,]*?(?:, adjacent to [^,]+)?))"
    rf"|(?P<column> in that column))?{_POSITION}"
)
_NO_OTHER_WAY = r"(?:,? and cannot be special summoned (?:by|in) (?:any )?other ways?)?"
_EXTRA = r"(?:fusion|synchro|xyz|link|ritual|pendulum)"
_ZONES = {
    "hand": Zone.HAND,
    "gy": Zone.GRAVEYARD,
    "graveyard": Zone.GRAVEYARD,
    "extra deck": Zone.EXTRA,
    "deck": Zone.DECK,
}
_GERUNDS = {
    "tributing": "Tribute", "banishing": "banish", "sending": "send", "discarding": "discard",
    "returning": "return", "shuffling": "shuffle", "paying": "pay", "removing": "remove",
    "detaching": "detach", "revealing": "reveal", "destroying": "destroy", "placing": "place",
    "changing": "change", "showing": "reveal", "offering": "Tribute",
}  # fmt: skip
_GERUND = re.compile(rf"\b(?:{'|'.join(_GERUNDS)})\b")
_ABOVE = re.compile(
    r"the above (?:cards|monsters|materials|fusion materials?(?: monsters)?)|the correct fusion"
    r" material monster cards"
)


def _conditions(phrase: Phrase) -> tuple[Condition, ...]:
    stated = [phrase[name] for name in ("condition", "late") if phrase[name]]
    return tuple(_condition(text, phrase.scope) for text in stated)


def _condition(text: Text, scope: Scope) -> Condition:
    if re.fullmatch(rf"during {TIME}", text.words):
        return replace(during(text.words), span=text.span)
    if during_turn := re.match(r"during the turn,? (?:or turn after, )?(?:in which )?", text.words):
        return replace(
            need(read_condition(joined(text.cut(during_turn.end()), "this turn"), scope)), span=text.span
        )
    return need(read_condition(text, scope))


def _zones(phrase: Phrase) -> frozenset[Zone]:
    named = frozenset(_ZONES[word] for word in re.findall("|".join(_ZONES), phrase.words("zones")))
    return named or frozenset({Zone.EXTRA if phrase.scope.card.lives_in_extra_deck else Zone.HAND})


def _costs(price: Text, scope: Scope) -> tuple[Cost, ...]:
    """The costs in "by banishing 1 monster and paying 500 LP"."""
    order = price
    if old := re.match(r"removing from play ", price.words):
        order = joined("banish", price.cut(old.end()))
    while gerund := _GERUND.search(order.words):
        order = joined(
            order.cut(0, gerund.start()).strip(" "), _GERUNDS[gerund[0]], order.cut(gerund.end()).strip(" ")
        )
    payment = read_payment(order, scope)
    if payment.unread or payment.targets or not payment.costs:
        raise NotUnderstoodError
    return tuple(
        replace(cost, span=price.span, cards=cost.cards and replace(cost.cards, span=price.span))
        for cost in payment.costs
    )


def _contact_costs(price: Text, scope: Scope) -> tuple[Cost, ...]:
    """ "The above cards" are the printed materials, each paid in the same way."""
    above = need(_ABOVE.search(price.words))
    (model,) = _costs(
        joined(price.cut(0, above.start()).strip(), "1 card", price.cut(above.end()).strip()), scope
    )[:1]
    where = need(model.cards).cards
    return tuple(
        replace(
            model,
            span=price.span,
            cards=replace(it, cards=replace(it.cards, party=where.party, zones=where.zones)),
        )
        for it in need(materials_of(scope.card))
    )


def _riders(phrase: Phrase, method: SummonMethod) -> tuple[Modifier, ...]:
    """ "But its original ATK becomes 1900" holds if it came this way, which only a Normal Summon shows."""
    if not phrase["rider"]:
        return ()
    came = replace(THIS_CARD, summoned=frozenset({method}), unseen=method is not SummonMethod.NORMAL)
    if method is SummonMethod.NORMAL:
        came = replace(came, none_of=(CardFilter(summoned=frozenset({SummonMethod.TRIBUTE})),))
    riders = read_modifiers(phrase["rider"], phrase.scope) or ()
    return tuple(replace(it, conditions=(Exists(came, span=it.span), *it.conditions)) for it in riders)


def _procedure(phrase: Phrase, method: SummonMethod) -> Procedure:
    price, scope, conditions = phrase["price"], phrase.scope, _conditions(phrase)
    costs: tuple[Cost, ...] = ()
    if state := re.match(r"having|controlling", price.words):
        subject = "you have" if state[0] == "having" else "you control"
        holds = need(read_condition(joined(subject, price.cut(state.end()).strip()), scope))
        conditions += (replace(holds, span=price.span),)
    elif price:
        costs = _contact_costs(price, scope) if _ABOVE.search(price.words) else _costs(price, scope)
    if phrase["column"] or re.search("point|column|adjacent", phrase.words("zone")):
        conditions += (Unseen(span=(phrase["zone"] or phrase["column"]).span),)
    side = Party.OPPONENT if phrase["theirs"] else Party.YOU
    riders = _riders(phrase, method)
    return Procedure(
        method, _zones(phrase), conditions, costs, side=side, modifiers=riders, span=phrase.text.span
    )


_BY = r"(?:,? by (?P<price>\w+ing .+?))?(?:,? (?P<late>(?:if|while|when) .+?))?"
_RIDER = r"(?:,? (?:and if you do|but|also),? (?P<rider>.+))?"


@_RULES.rule(
    rf"{_IF}you can (?:also )?special summon {_SELF}{_FROM}{_SIDE}{_BY}{_RIDER}",
    rf"{_IF}this card can (?:also )?be special summoned{_FROM}{_SIDE}{_BY}",
)
def _can_special_summon(phrase: Phrase) -> Reading:
    printed = "(from" in phrase.text.words or "can be" in phrase.text.words or "can also" in phrase.text.words
    if not printed and not (phrase["price"] or phrase["condition"] or phrase["late"]):
        raise NotUnderstoodError
    return Reading(procedures=(_procedure(phrase, SummonMethod.SPECIAL),))


@_RULES.rule(
    rf"{_THIS}must (?P<first>first )?be (?:either )?(?:{_EXTRA} summoned,? or )?special"
    rf" summoned{_FROM}{_SIDE}(?:,? by (?P<price>\w+ing .+?))"
    rf"(?:,? (?P<late>(?:if|while|when) .+?))?{_NO_OTHER_WAY}",
    rf"{_THIS}must (?P<first>first )?be special summoned{_FROM}{_SIDE},? "
    rf"(?P<late>(?:if|while|when|during) .+?){_NO_OTHER_WAY}",
    rf"{_THIS}(?:(?P<first>can only) be special summoned|cannot be special summoned,? except){_FROM} by "
    r"(?P<price>\w+ing .+)",
)
def _must_special_summon(phrase: Phrase) -> Reading:
    procedure = _procedure(phrase, SummonMethod.SPECIAL)
    only_way = not phrase["first"] or "other way" in phrase.text.words
    return Reading(procedures=(procedure,), cannot_special_summon=only_way, must_be_summoned_properly=True)


@_RULES.rule(rf"{_THIS}cannot be normal summoned(?:(?:/| or | nor )set| \(but can be normal set\))?")
def _no_normal_summon(_phrase: Phrase) -> Reading:
    return Reading(cannot_normal_summon=True)


@_RULES.rule(
    rf"{_THIS}cannot be special summoned",
    rf"{_THIS}must be (?:{_EXTRA} summoned(?: (?:with|using|by) .+?)?|special summoned (?:with|by) "
    r"(?:its own effect|(?:the effect of )?\"_+\"(?:'s effect)?(?:,? or \"_+\")*|the effect of .+?"
    rf"|an? \"_+\" .+?)){_NO_OTHER_WAY}",
    rf"{_THIS}(?:cannot be special summoned,? except|can only be special summoned) (?:by|with) (?!\w+ing ).+",
    rf"{_THIS}can only be {_EXTRA} summoned(?: (?:with|by) .+)?",
    rf"{_THIS}must be (?:either )?(?:{_EXTRA} summoned|special summoned with \"_+\"),? "
    r"(?:using|without|or|and can then) (?!.*\bby \w+ing ).+",
    rf"{_THIS}must be special summoned by (?:the following effect|its own pendulum effect"
    r"|an? [\w ]+'s effect)",
    rf"{_THIS}(?:cannot be special summoned by other ways|can only be placed on the field by the effect"
    r" of \"_+\")",
)
def _only_its_own_way(_phrase: Phrase) -> Reading:
    return Reading(cannot_special_summon=True)


@_RULES.rule(
    rf"{_THIS}must first be (?:{_EXTRA} summoned(?: (?:with|using) .+)?|special summoned (?:with|by) "
    r"(?!\w+ing ).+)",
)
def _first_its_own_way(_phrase: Phrase) -> Reading:
    return Reading(must_be_summoned_properly=True)


@_RULES.rule(
    rf"{_THIS}cannot be special summoned from the (?P<zones>(?:hand|deck|gy|graveyard|extra deck|,? or "
    r"|, |the )+)"
)
def _not_from(phrase: Phrase) -> Reading:
    return Reading(not_summoned_from=_zones(phrase))


@_RULES.rule(
    rf"{_IF}you can (?:also )?(?:normal summon(?:/set| or set)?|tribute summon(?:/set)?|set) {_SELF}"
    rf"(?: face-up)?{_POSITION}(?: \(from your hand\))?"
    r",? (?:without tribut(?:ing|e)(?: a monster)?|by (?P<price>tributing .+?)|with (?P<tributes>\d)"
    rf" tributes?)(?:,? (?P<late>(?:if|while) .+?))?{_RIDER}",
    r"you can (?P<price>tribute .+?) to (?:tribute|normal) summon (?:\(but not set\) )?this card",
    rf"{_IF}this card can be (?:normal summoned(?:/set| or set)?|tribute summoned) "
    r"(?:without tribut(?:ing|e)|by (?P<price>tributing .+?))",
)
def _can_normal_summon(phrase: Phrase) -> Reading:
    method = SummonMethod.TRIBUTE if phrase["price"] or phrase["tributes"] else SummonMethod.NORMAL
    procedure = _procedure(phrase, method)
    if phrase["tributes"]:
        procedure = replace(procedure, costs=_tributes(phrase))
    return Reading(procedures=(procedure,))


@_RULES.rule(
    rf"{_THIS}must (?:first )?be special summoned{_FROM} by (?P<verb>sending|tributing|banishing) \d [^(]+?"
    r" with a level difference of \d+(?P<to> to the gy)? \((?P<first>1 .+?) and (?P<second>1 .+)\)"
)
def _by_a_pair(phrase: Phrase) -> Reading:
    """The gap between their Levels is taken on trust."""
    paid = (joined(phrase["verb"], phrase[each], "you control", phrase["to"]) for each in ("first", "second"))
    span = phrase.text.span
    costs = tuple(
        replace(cost, span=span, cards=cost.cards and replace(cost.cards, span=span))
        for price in paid
        for cost in _costs(price, phrase.scope)
    )
    procedure = Procedure(SummonMethod.SPECIAL, _zones(phrase), (Unseen(span=span),), costs, span=span)
    return Reading(procedures=(procedure,), cannot_special_summon=True)


@_RULES.rule(rf"{_THIS}can only be {_EXTRA} summoned (?P<condition>(?:while|if) .+)")
def _only_while(phrase: Phrase) -> Reading:
    return Reading(summon_conditions=_conditions(phrase))


def _tributes(phrase: Phrase) -> tuple[Cost, ...]:
    costs = _costs(joined("tributing", phrase["tributes"], "monsters"), phrase.scope)
    return tuple(
        replace(cost, span=phrase.text.span, cards=cost.cards and replace(cost.cards, span=None))
        for cost in costs
    )


@_RULES.rule(
    r"(?:this card )?requires (?P<tributes>\d(?: \"_+\")?) tributes to normal summon(?:/set)?"
    r"(?: \(cannot be normal set\))?",
    r"must be normal summoned(?:/set)? by tributing (?P<tributes>\d) monsters",
    r"(?:this card can only be normal summoned by tributing|to tribute summon this card, you must"
    r" tribute) (?P<tributes>.+?) monsters?(?: you control)?",
    r"you must tribute (?P<tributes>\d) monsters to (?:normal|tribute) summon this card",
)
def _requires_tributes(phrase: Phrase) -> Reading:
    procedure = Procedure(
        SummonMethod.TRIBUTE, _zones(phrase), costs=_tributes(phrase), span=phrase.text.span
    )
    return Reading(procedures=(procedure,), cannot_normal_summon=True)


@_RULES.rule(
    rf"{_THIS}cannot be (?:normal summoned(?:/set| or set)?|normal or special summoned|summoned),? "
    r"(?P<condition>(?:unless|if|while) .+)",
)
def _normal_summon_only_if(phrase: Phrase) -> Reading:
    barred = need(read_condition(phrase["condition"], phrase.scope))
    return Reading(summon_conditions=(replace(negated(barred), span=phrase.text.span),))


@_RULES.rule(
    rf"{_IF}you can also xyz summon {_SELF} by (?:(?P<price>\w+ing .+?), then )?using (?P<base>.+?)"
    r'(?: as (?:the )?(?:xyz )?materials?(?P<but>, except "_+")?)?(?:, (?P<late>if .+?))?'
    r"(?:\.? \((?:transfer|xyz materials) [^)]+\))?"
)
def _overlay(phrase: Phrase) -> Reading:
    base = need(read_selection(joined(phrase["base"], phrase["but"]), phrase.scope))
    if base.cards.ref is not None:
        raise NotUnderstoodError
    materials = (replace(base, span=phrase["base"].span),)
    return Reading(procedures=(replace(_procedure(phrase, SummonMethod.XYZ), materials=materials),))


@_RULES.rule(
    r"this card(?:'s name)? is (?P<not>not |never )?(?:always |also always )?treated as (?P<names>.+)",
    r"this card's name is always (?P<names>.+)",
)
def _always(phrase: Phrase) -> Reading:
    names = phrase["names"]
    if not re.search("always|not|never", phrase.text.words):
        raise NotUnderstoodError
    need(re.fullmatch(r'(?:(?:an? )?"_+"(?: card| monster)?(?:,? and |,? or |, )?)+', names.words))
    if phrase["not"]:
        return Reading(never_archetypes=frozenset(names.names()))
    if names.words.endswith('"'):
        return Reading(always_named=names.names()[0])
    return Reading(always_archetypes=frozenset(names.names()))


@_RULES.rule(
    rf"{_IF}(?:you can (?:also )?activate (?:this card|it)|this card can (?:also )?be activated) "
    r"(?:(?P<hand>from (?:your|the) hand)|(?:during )?the turn it (?:was|is) set)(?P<time> during [^,]+?)?"
    + _BY
)
def _permission(phrase: Phrase) -> Reading:
    kind = Lasting.ACTIVATE_FROM_HAND if phrase["hand"] else Lasting.ACTIVATE_WHEN_SET
    procedure = _procedure(phrase, SummonMethod.SPECIAL)
    conditions = procedure.conditions + (
        (_condition(phrase["time"], phrase.scope),) if phrase["time"] else ()
    )
    conditions += tuple(
        Exists(cost.cards.cards, cost.cards.least, span=cost.span) for cost in procedure.costs if cost.cards
    )
    price = next((cost.amount for cost in procedure.costs if cost.verb is Verb.PAY_LP), None)
    permission = Modifier(kind, THIS_CARD, amount=price, conditions=conditions, span=phrase.text.span)
    return Reading(permissions=(permission,))


@_RULES.rule(
    r"you can ritual summon this card with .+",
    rf"{_THIS}must be special summoned by (?:a )?card effects?{_NO_OTHER_WAY}",
    r"(?:a )?fusion summon of this (?:card|monster) can only be (?:done|conducted) with the above "
    r"(?:fusion )?material(?:s| monsters)",
    r"you do not use \"_+\"|\"_+\" is not (?:used|required)",
    r"transfer its (?:xyz )?materials to (?:this card|the summoned monster)|xyz materials attached to"
    r" .+ also become xyz materials on .+",
    r"this (?:card )?is (?:also )?(?:still |not )?(?:treated as )?an? (?:trap(?: card)?|\w+ summon)",
    r"(?:a|1) monster can only be equipped with 1 union monster at a time",
    r"you can set this card from your hand to your spell & trap (?:card )?zone as a spell(?: card)?",
    r"(?:when you do this, )?(?:the )?other fusion[ -]material(?: monster)?(?:s|\(s\))? must be "
    r"(?:the )?correct.*",
    rf"{_THIS}cannot be {_EXTRA} summoned",
    r"you can only (?:special|fusion|synchro|xyz|link) summon \"_+\"(?:\(s\))? once per (?:turn|duel)"
    r"(?: this way)?(?:, no matter which method you use)?",
    r"this card's original (?:level|rank) is always treated as \d+",
    r"you can only equip 1 monster at a time to this card(?: by this effect)?",
    r"you can only gain this effect once per turn",
)
def _reminder(_phrase: Phrase) -> Reading:
    return Reading()


_ASIDE = re.compile(
    r" \((?:your choice, if tied|you do not use \"_+\"\.?|in which case you do not use \"_+\""
    r"|this is treated as [^)]+)\)"
)


def read_card_rule(text: Text, scope: Scope) -> Reading | None:
    """One sentence that is no effect. An empty reading: understood, and it changes no ruling."""
    text = text.strip()
    if text.words.startswith("("):
        text = text.strip("(). ")
    return _RULES.read(without(text, _ASIDE).strip(), dataclasses.replace(scope, that=THIS_CARD))
