"""Verbs that put cards on others, or take them off: equip, attach, detach."""

import re

from msgspec.structs import replace

from app.effects.action import Action, Modifier
from app.effects.lasting import Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Measure, Selection
from app.effects.terms import ON_FIELD, Party, Zone
from app.effects.verb import Verb
from app.reader.phrases import nouns
from app.reader.phrases.nouns import stats_of
from app.reader.phrases.phrasebook import Found, joined, take_out
from app.reader.phrases.verbs import Meaning, each, objects, verb

_AS_MATERIAL = re.compile(r" as (?:an? )?(?:face-up |additional )?(?:xyz )?materials?(?:\(s\))?")
_AS_EQUIP = re.compile(
    r",? as (?:an? )?equip (?:spell|card)s?(?: cards?)?"
    r"(?: with (?:this|these|the following) effects?)?| with (?:this|these|the following) effects?$"
    r"|,? as if it were equipped by .+"
)
_GIVES = re.compile(
    r" (?:that gives|that makes|whose effect makes) (?:it|this card|this monster|that monster|that card)"
    r"(?: gain)? (?P<gain>\d+ (?:atk|def|atk/def))$"
)


def _onto(found: Found, action: Action, word: str, adverbial: re.Pattern[str]) -> list[Action] | None:
    """ "X to Y", trying each "to" since either side may hold one."""
    _, text = take_out(adverbial, found.text)
    for middle in re.finditer(f" {word} ", text.words):
        first, second = text.cut(0, middle.start()), text.cut(middle.end())
        moved, holder = (second, first) if word == "with" else (first, second)
        if (
            (exception := holder.words.find(", except")) > 0
            and word == "to"
            and holder.words.startswith(("this", "it", "that"))
        ):
            moved, holder = joined(moved, holder.cut(exception + 2)), holder.cut(0, exception)
        selections = objects(moved, found.scope, ON_FIELD)
        holders = selections and objects(holder, found.scope, frozenset({Zone.MONSTER}))
        if selections and holders:
            return each(replace(action, onto=holders[0]), selections)
    return None


@verb("equip", r".+")
def _equip(found: Found) -> Meaning:
    gives, text = take_out(_GIVES, found.text)
    found = Found(take_out(re.compile(r" \(max\. ?\d\)"), text)[1], found.match, found.scope)
    action = Action(verb=Verb.EQUIP)
    steps = _onto(found, action, "to", _AS_EQUIP) or _onto(found, action, "with", _AS_EQUIP)
    if not steps or not gives or steps[0].onto is None:
        return steps
    holder = steps[0].onto.cards
    gain = Modifier(
        kind=Lasting.GAIN,
        cards=holder,
        stats=frozenset(stats_of(gives["gain"])),
        amount=Amount(value=int(gives["gain"].split()[0])),
        span=found.text.span,
    )
    return [replace(step, modifiers=(gain,)) for step in steps]


@verb("unequip", r"this card|it|the union equipment")
def _unequip(found: Found) -> Meaning:
    return Action(
        verb=Verb.OTHER, cards=Selection(cards=replace(THIS_CARD, marks=frozenset({Mark.IS_EQUIP})))
    )


@verb("attach", r"(?:\d|all|up to \d) (?:xyz )?materials? from (?P<giver>.+?) to (?P<taker>.+)")
def _hand_over_materials(found: Found) -> Meaning:
    givers, takers = (
        objects(found.part(name), found.scope, frozenset({Zone.MONSTER})) for name in ("giver", "taker")
    )
    return each(Action(verb=Verb.DETACH, amount=Amount(), onto=takers[0]), givers) if takers else None


@verb("attach", r".+")
def _attach(found: Found) -> Meaning:
    return _onto(found, Action(verb=Verb.ATTACH), "to", _AS_MATERIAL)


@verb(
    "detach",
    r"(?:(?:just )?(?P<n>\d+)(?: or more| (?:or|to) \d)?|up to \d+(?: different types of)?|any number of"
    r"|all(?: of)?(?: the| its| this card's)?|as many|1 of its|1 of this card's) (?P<kind>[\w\"]+ )??"
    r"(?:xyz )?materials?(?:\(s\))?(?: of the same type \([a-z, ]+\))?"
    r"(?: (?:from|attached to) (?P<holder>.+?)|(?P<yours> you control))?"
    r"(?: as possible| \(monster[a-z, ]+\))?"
    r"(?: \(min\.? ?(?P<least>\d)\))?",
)
def _detach(found: Found) -> Meaning:
    holder: Selection | None = Selection(cards=found.scope.it if " its " in found.text.words else THIS_CARD)
    if found["yours"]:
        holder = Selection(cards=CardFilter(party=Party.YOU), most=None)
    elif found["holder"]:
        cards = nouns.read_holder(found.part("holder"), found.scope)
        holder = (
            Selection(
                cards=cards, most=1 if cards.ref or found["holder"].startswith(("1", "a ", "an ")) else None
            )
            if cards
            else None
        )
    amount = Amount(value=int(found["n"] or found["least"] or 1))
    if holder and found.text.words.startswith("all"):
        amount = Amount(measure=Measure.MATERIALS, of=holder.cards)
    return Action(verb=Verb.DETACH, cards=holder, amount=amount) if holder else None
