"""What stands between the colon and the semicolon: costs and targets."""

import re
from dataclasses import replace as rescoped
from typing import NamedTuple

from msgspec.structs import replace

from app.effects.action import Action, Cost, Join
from app.effects.effect import Part, Unread
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import ON_FIELD
from app.effects.verb import Verb
from app.reader.phrases.asides import REMINDER
from app.reader.phrases.phrasebook import cuts
from app.reader.phrases.sentences import read_sentence
from app.reader.phrases.verbs import objects, take_out
from app.reader.scope import Scope
from app.reader.text import Text

_OPENING = re.compile(r"(?:● ?)?(?:you can |you must |you may )?(?:activate this (?:card|effect) by )?")
_TARGETING = re.compile(r"(?:^|,? (?:then|and|to|and then|also),? |, )(?:you can |your opponent )?target(?:ing|s)? ")
_AFTER_TARGETS = re.compile(r",? (?:then|and|also) |, ")


class Payment(NamedTuple):
    costs: tuple[Cost, ...] = ()
    targets: tuple[Selection, ...] = ()
    unread: tuple[Unread, ...] = ()


def read_payment(text: Text, scope: Scope) -> Payment:
    text = text.strip(" ,.;\n")
    opening = _OPENING.match(text.words)
    text = text.cut(opening.end() if opening else 0)
    targeting = _TARGETING.search(text.words)
    if targeting is None:
        return _costs(text, scope)
    paid = _costs(text.cut(0, targeting.start()), scope)
    if any(cost.cards and cost.cards.cards.ref is None for cost in paid.costs):
        scope = rescoped(scope, that=CardFilter(ref=Ref.COST))
    chosen = _targets(text.cut(targeting.end()), scope)
    return Payment(paid.costs + chosen.costs, chosen.targets, paid.unread + chosen.unread)


def read_targets(text: Text, scope: Scope) -> tuple[Selection, ...] | None:
    _, bare = take_out(REMINDER, text)
    targets = objects(bare, scope, ON_FIELD)
    return targets and tuple(replace(target, span=text.span) for target in targets)


def _targets(text: Text, scope: Scope) -> Payment:
    if targets := read_targets(text, scope):
        return Payment(targets=targets)
    for left, _, right in cuts(text, _AFTER_TARGETS):
        if targets := read_targets(left, scope):
            rest = read_payment(right, rescoped(scope, it=CardFilter(ref=Ref.TARGET), targets=targets))
            if not rest.unread:
                return Payment(rest.costs, targets + rest.targets)
    return Payment(unread=(Unread(part=Part.TARGET, span=text.span),))


def _costs(text: Text, scope: Scope) -> Payment:
    if not text:
        return Payment()
    actions, unread = read_sentence(take_out(REMINDER, text)[1], scope)
    if unread:
        return Payment(unread=(Unread(part=Part.COST, span=text.span),))
    return Payment(tuple(_as_cost(action) for action in actions if action.verb is not Verb.OTHER or action.cards))


def _as_cost(action: Action) -> Cost:
    return replace(action, optional=False, join=Join.FIRST)
