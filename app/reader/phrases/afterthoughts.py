"""Sentences that do nothing themselves but add to an action before them."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.action import Action
from app.effects.condition import Condition, Exists, Unseen
from app.effects.lasting import Duration
from app.effects.selection import CardFilter, Ref
from app.effects.terms import SummonMethod
from app.effects.verb import Verb
from app.reader.nouns.filters import either
from app.reader.phrases.asides import read_proviso
from app.reader.phrases.phrasebook import Found, Phrasebook, reworded
from app.reader.phrases.summoning import TREATED_AS, with_materials
from app.reader.scope import Scope
from app.reader.text import Text

Amendment = Callable[[Found, Action], Action | None]
_AMENDMENTS: Phrasebook[Amendment] = Phrasebook()
_HOW = r"(?P<materials>(?:tribute|offer|use|banish|shuffle|send|destroy|discard) .+)"
_MEANS = re.compile(r",? by (banishing|shuffling) them(?: into the deck)?$")


def amended(actions: list[Action], sentence: Text, scope: Scope) -> list[Action] | None:
    """The actions, with the latest one that the sentence can bear on changed."""
    for amend, found in _AMENDMENTS.matches(sentence, scope):
        for index in reversed(range(len(actions))):
            if changed := amend(found, actions[index]):
                return [*actions[:index], changed, *actions[index + 1 :]]
    return None


@_AMENDMENTS.rule(rf"\(?{TREATED_AS}[^()]*\)?")
def _treated_as(found: Found, action: Action) -> Action | None:
    if action.verb is not Verb.SPECIAL_SUMMON:
        return None
    return action if found["method"] == "special" else replace(action, method=SummonMethod(found["method"]))


@_AMENDMENTS.rule(r"\(?if the (?:target|selected card) is set, (?:reveal it|pick up and see)[^()]*\)?")
def _if_set(found: Found, action: Action) -> Action | None:
    target = CardFilter(
        ref=Ref.TARGET,
        kinds=frozenset(
            kind for kind in CardKind if f"1 {kind} card" in found.scope.card.texts.get("en", "").lower()
        ),
    )
    return (
        replace(action, conditions=(Exists(cards=target, span=found.text.span),))
        if action.verb is Verb.DESTROY
        else None
    )


@_AMENDMENTS.rule(rf"you must also {_HOW}")
def _ritual_tributes(found: Found, action: Action) -> Action | None:
    if action.method is not SummonMethod.RITUAL:
        return None
    return with_materials(action, found.part("materials"), found.scope)


@_AMENDMENTS.rule(rf"(?:if (?P<proviso>.+), )?you can (?:also |(?=use )){_HOW}")
def _more_materials(found: Found, action: Action) -> Action | None:
    """A second way to make the same summon, with a wider choice of materials."""
    wider = (
        action.materials
        and (found["materials"].startswith("use ") or "material" in found["materials"])
        and with_materials(action, _means_first(found.part("materials")), found.scope)
    )
    if not wider or wider.materials is None or action.materials is None:
        return None
    conditions: tuple[Condition, ...] = ()
    if found["proviso"]:
        proviso = found.part("proviso")
        is_choice = re.match(r"(?:you )?(?:fusion |ritual )?summon", proviso.words)
        condition = Unseen(span=proviso.span) if is_choice else read_proviso(proviso, found.scope)
        if condition is None:
            return None
        conditions = (condition,)
    pool = replace(action.materials, cards=either([action.materials.cards, wider.materials.cards]))
    plain = replace(action, optional=False, conditions=())
    extended = replace(
        plain,
        materials=pool,
        materials_verb=wider.materials_verb or action.materials_verb,
        conditions=conditions,
        span=found.text.span,
    )
    return Action(
        verb=Verb.EITHER,
        alternatives=(plain, extended),
        join=action.join,
        optional=action.optional,
        conditions=action.conditions,
        span=action.span,
    )


def _means_first(text: Text) -> Text:
    """ "Use monsters in your GY, by banishing them" is "banishing monsters in your GY"."""
    means = _MEANS.search(text.words)
    return reworded(text.cut(0, means.start()), 0, len("use"), means[1]) if means else text


@_AMENDMENTS.rule(
    r"\(?(?:this|these|the) [a-z/ ]*?(?:lasts?|remains?(?: negated)?) until the end (?:of )?"
    r"(?P<end>[a-z' ]+)\.?\)?"
)
def _lasts_until(found: Found, action: Action) -> Action | None:
    duration = {"the damage step": Duration.DAMAGE_STEP, "the battle phase": Duration.BATTLE_PHASE}.get(
        found["end"], Duration.TURN
    )
    modifiers = tuple(
        replace(one, duration=duration) if one.duration is Duration.INDEFINITE else one
        for one in action.modifiers
    )
    return replace(action, modifiers=modifiers) if modifiers else None


@_AMENDMENTS.rule(
    r"(?:these|those|the) (?:\w+ )?materials?(?: monsters)? are "
    r"(?:banished|removed from play) instead of being sent to the \w+"
)
def _materials_banished(found: Found, action: Action) -> Action | None:
    return replace(action, materials_verb=Verb.BANISH) if action.method else None
