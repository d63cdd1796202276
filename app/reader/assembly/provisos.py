"""Sentences that add to an activation from outside it: "Activate only when ...", oaths, "must be face-up"."""

import re
from dataclasses import replace as changed

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.action import Action
from app.effects.condition import During, Not, Unseen
from app.effects.effect import Part
from app.effects.selection import THIS_CARD, CardFilter, Ref, Selection
from app.effects.terms import Zone
from app.effects.verb import Verb
from app.reader.conditions import read_condition
from app.reader.draft import Draft
from app.reader.modifiers import read_modifiers
from app.reader.opening.clauses import read_opening
from app.reader.opening.places import PLACES, zones_in
from app.reader.opening.timing import read_moment
from app.reader.phrases.nouns import read_filter
from app.reader.scope import Scope
from app.reader.text import Text

_ONLY_WHEN = re.compile(
    r"(?:(?:(?:you )?can (?:only |also )?)?(?:activate|use)(?: this (?:card|effect)| them)?"
    r"|this (?:card|effect) can (?:only |also )?be (?:activated|used))"
    r"(?: only)? (?=when|if|during|while|at|in |after|before|on |once|as chain)"
)
_ONLY_IF = re.compile(r"activate only (?:if|when|while|during) ")
_NOT_WHEN = re.compile(
    r"(?:you cannot activate this (?:card|effect)|(?:this (?:card|effect) )?cannot be (?:activated|used)) "
    r"(?P<lead>if|while|unless|during|in|the turn|as chain link)\b"
)
_COUNTED_USES = re.compile(
    r"you can (?:only )?use this effect (?:a number of times )?(?:per|each) turn,? up to the number of"
    r" [^,]+ (?:used as|tributed for) "
)
_HISTORY = re.compile(r"if summoned this way, the following|to activate this card, you must draw it")
_QUICK = re.compile(r"\(?this is a quick effect\.?\)?")
_QUICK_IF = re.compile(
    r"(?:this is a quick effect|this effect (?:can be activated during either player's turn"
    r"|becomes a quick effect)"
    r"|you can (?:also )?activate this effect (?:as a quick effect|during either player's turn))"
    r" (?P<state>(?:if|while) .+?)(?P<ban>, but cannot be activated (?:in|during) the damage step)?$"
)
_THIS_MUST_BE = re.compile(
    r"this (?:card|monster) must (?:be|remain) (?:face-up(?: on the field)?|(?:face-up )?"
    rf"(?:in|on) (?P<places>{PLACES})) to (?:activate|resolve)"
)
_YOU_MUST = re.compile(
    r"(?P<state>.*\bmust\b.+?)(?: for you)? to (?:activate|use)(?: and (?:to )?resolve)? (?:either of )?th"
    r"(?:is|ese) (?:card|effects?|card's effects?)"
)
_TO_ACTIVATE = re.compile(r"to activate this card,? (?P<state>.*\bmust\b.+)")
_EQUIP_ONLY = re.compile(
    r"(?:equip (?:this card )?only to|this card can only be equipped to|you can only equip this card to) "
)
_AND_SELECT = re.compile(r"(,? and )select (?:it|that monster)$")
_ANY_MONSTER = CardFilter(kinds=frozenset({CardKind.MONSTER}))


def is_a_restriction(text: Text) -> bool:
    """Whether a sentence says only what an activation needs."""
    words = text.words
    return ":" not in words and ";" not in words and bool(_ONLY_IF.match(words) or _YOU_MUST.fullmatch(words))


def read_proviso(text: Text, scope: Scope, draft: Draft) -> None:
    words = text.words
    if _QUICK.fullmatch(words):
        draft.quick = True
    elif quick := _QUICK_IF.match(words):
        _read_quick_if(text, quick, scope, draft)
    elif equip := _EQUIP_ONLY.match(words):
        cards = read_filter(text.cut(equip.end()), scope)
        equip_to(cards or _ANY_MONSTER, text, draft)
        if cards is None:
            draft.leave_unread(Part.TARGET, text)
    elif words.startswith("during") and read_moment(text):
        draft.require(read_opening(text, scope))
    elif _COUNTED_USES.match(words) or _HISTORY.match(words):
        draft.conditions += (Unseen(span=text.span),)
    elif lead := _ONLY_WHEN.match(words):
        _read_only_when(text.cut(lead.end()), scope, draft)
    elif ban := _NOT_WHEN.match(words):
        _read_ban(text, ban, scope, draft)
    elif place := _THIS_MUST_BE.match(words):
        draft.zones |= zones_in(place["places"] or "") - {
            Zone.FIELD,
            Zone.PENDULUM,
            Zone.SPELL_TRAP,
            Zone.MONSTER,
        }
        draft.must_stay = text.span if "resolve" in words else None
    elif need := _YOU_MUST.fullmatch(words) or _TO_ACTIVATE.fullmatch(words):
        _read_need(text, text.group(need, "state"), scope, draft)
    elif (oaths := read_modifiers(text, scope)) is not None:
        if any(each.changes_stats for each in oaths):  # "the turn this is activated" was only how long
            draft.actions += (Action(verb=Verb.APPLY, modifiers=oaths, span=text.span),)
        else:
            draft.oaths += oaths
    else:
        draft.leave_unread(Part.RESOLUTION, text)


def equip_to(cards: CardFilter | None, text: Text, draft: Draft) -> None:
    """An Equip Spell targets the monster that it will be equipped to."""
    cards = replace(cards or _ANY_MONSTER, face_up=True)
    draft.targets += (Selection(cards=replace(cards, zones=frozenset({Zone.MONSTER})), span=text.span),)
    onto = Selection(cards=CardFilter(ref=Ref.TARGET), strict=True)
    draft.actions += (Action(verb=Verb.EQUIP, cards=Selection(cards=THIS_CARD), onto=onto, span=text.span),)


def _read_only_when(text: Text, scope: Scope, draft: Draft) -> None:
    """An old "Activate if you control 1 Dragon, and select that monster" also names its target."""
    selects = _AND_SELECT.search(text.words)
    draft.require(read_opening(text.cut(0, selects.start()) if selects else text, scope))
    if selects:
        draft.leave_unread(Part.RESOLUTION, text.cut(selects.end(1)))


def _read_quick_if(text: Text, quick: re.Match[str], scope: Scope, draft: Draft) -> None:
    state = text.group(quick, "state")
    draft.quick_if = (read_condition(state, scope) or Unseen(span=state.span),)
    if quick["ban"]:
        draft.timing = replace(draft.timing, excludes_damage_step=text.span)


def _read_ban(text: Text, ban: re.Match[str], scope: Scope, draft: Draft) -> None:
    clause = text.cut(ban.start("lead"))
    if clause.words.endswith("the damage step"):
        draft.timing = replace(draft.timing, excludes_damage_step=text.span)
    elif re.match(r"(?:during |in )?the (?:same )?turn", clause.words):
        draft.conditions += (Unseen(span=text.span),)
    elif (moment := read_moment(clause)) and moment.timing.phases and not moment.timing.steps:
        during = During(turn=moment.timing.turn, phases=moment.timing.phases)
        draft.conditions += (Not(during, span=text.span),)
    elif ban["lead"] == "as chain link" and (link := read_opening(clause, scope).conditions):
        draft.conditions += (Not(link[0], span=text.span),)
    elif condition := read_condition(text.cut(ban.end()).strip(), scope):
        unseen = isinstance(condition, Unseen) or ban["lead"] == "unless"
        draft.conditions += (condition if unseen else Not(condition, span=text.span),)
    else:
        draft.leave_unread(Part.CONDITION, text)


def _read_need(text: Text, state: Text, scope: Scope, draft: Draft) -> None:
    """ "You must control X to activate this effect" is the condition "you control X"."""
    if state.words.startswith("its ") and scope.that:  # what the effect has just called "that monster"
        scope = changed(scope, it=scope.that)
    condition = read_condition(state, scope)
    if condition is None:
        draft.leave_unread(Part.CONDITION, text)
        return
    condition = replace(condition, span=text.span)
    draft.conditions += (condition,)
    if "resolve" in text.words:
        draft.actions = tuple(
            replace(action, conditions=(*action.conditions, condition)) for action in draft.actions
        )
