"""What stands between the colon and the semicolon: costs and targets."""

import re
from dataclasses import replace as rescoped
from typing import NamedTuple

from msgspec.structs import replace

from app.effects.action import Action, Cost, Join
from app.effects.condition import Exists
from app.effects.effect import Part, Unread
from app.effects.selection import CardFilter, Ref, Selection
from app.effects.terms import BACK_ROW, ON_FIELD, Party
from app.effects.verb import Verb
from app.reader.conditions.reading import read_condition
from app.reader.nouns.filters import either, field_zones
from app.reader.phrases.adjustments import one_of
from app.reader.phrases.asides import read_proviso, without_reminders
from app.reader.phrases.clauses import held_by
from app.reader.phrases.glimpses import zones_named
from app.reader.phrases.nouns import read_places
from app.reader.phrases.phrasebook import cuts, reworded, take_out
from app.reader.phrases.sentences import read_sentence
from app.reader.phrases.verbs import PLAYER, objects, player_named
from app.reader.scope import Scope
from app.reader.text import Text

_PAID = CardFilter(ref=Ref.COST)
_OPENING = re.compile(
    r"(?:● ?)?(?:you can |you must |you may )?"
    r"(?:(?:activate (?:this card |this effect |1 of these effects, )?)?by )?"
)
_TARGETING = re.compile(
    rf"(?:^|,? (?:then|and|to|and then|also),? |, )(?:you can |(?P<who>{PLAYER}) (?:can )?)?"
    r"(?:target(?:ing|s)?|selecting) "
)
_PURPOSE = re.compile(
    r",? to activate (?:this card|this effect|1 of these effects)$| once per battle$"
    r"|, but skip your next battle phase after activation$"
    r"|, then activate (?:1 of these|the appropriate) effects?$"
    r"| to activate 1 of these effects, or,? if [^;]+ you can activate both(?:, in sequence)?$"
)
# "..., or up to 2 if you control X": the smaller number is all that an activation needs.
_MORE_IF = re.compile(
    r",? or,? (?:if .+, you can target (?:up to )?\d(?: instead)?|(?:(?:you can )?target |up to )+\d"
    r"(?: cards)?(?: instead)? if .+)$"
    r"|, (?:and|also) if .+, you can target (?:\d|an) (?:additional|more) .+$"
    r"|, or,? if .+, you can target (?:up to )?\d such \w+ instead$"
    r"|, but not more than [^,]+$| \((?:if you target 2 or more|the max\. number of targets) .+\)$"
)
_OTHER_IF = re.compile(
    r"(?P<plain>.+?),? or,? if (?P<state>.+?), (?:you can )?target (?P<other>.+?)(?: instead)?"
)
_MAY_ALSO_PAY = re.compile(r"activate this (?:card|effect) \(you can also (.+)\)")
_WAIVED_IF = re.compile(
    r"(?P<cost>[^()]+) \(or if (?P<state>[^()]+), you can activate this \w+ without [^()]+\)"
)
# What the materials are is never shown, so the lower price is the one to ask for.
_JUST_ONE_IF = re.compile(
    r"(?P<usual>detach (?P<n>\d) [^,]+), or just (?P<least>\d) materials? if all [^,]+ materials are [^,]+"
)
_MAY_BE_SET = re.compile(r"If the (?:target|selected card) is Set")
_AFTER_TARGETS = re.compile(r",? (?:then|and|also) |, ")


class Payment(NamedTuple):
    costs: tuple[Cost, ...] = ()
    targets: tuple[Selection, ...] = ()
    unread: tuple[Unread, ...] = ()


def read_payment(text: Text, scope: Scope) -> Payment:
    text = text.strip(" ,.;\n")
    if text.words.endswith("turn)"):  # a limit in brackets
        text = without_reminders(text)
    opening = _OPENING.match(text.words)
    text = text.cut(opening.end() if opening else 0)
    _, text = take_out(_PURPOSE, text)
    targeting = _TARGETING.search(text.words)
    if targeting is None:
        return _costs(text, scope)
    lead = text.cut(0, targeting.start())
    if lead.words.startswith("if ") and read_proviso(lead.cut(len("if ")), scope):
        chosen = _targets(text.cut(targeting.end()), scope)  # without them it is activated all the same
        return chosen._replace(targets=tuple(replace(each, least=0) for each in chosen.targets))
    paid = _costs(lead, scope)
    scope = scope_after_costs(paid.costs, scope)
    if scope.that is _PAID:
        scope = rescoped(scope, it=_PAID)
    chosen = _targets(text.cut(targeting.end()), scope)
    chooser = player_named(targeting["who"] or "")
    if chooser is not Party.YOU:
        chosen = chosen._replace(targets=tuple(held_by(target, chooser, text) for target in chosen.targets))
    return Payment(paid.costs + chosen.costs, chosen.targets, paid.unread + chosen.unread)


def scope_after_costs(costs: tuple[Cost, ...], scope: Scope) -> Scope:
    """After "Tribute 1 monster", "that monster" is the one paid, unless something else has the name."""
    pays_others = any(cost.cards and cost.cards.cards.ref is None and cost.amount is None for cost in costs)
    is_free = scope.it.ref is Ref.THIS and scope.that is None
    return rescoped(scope, that=_PAID) if pays_others and is_free else scope


def read_targets(text: Text, scope: Scope) -> tuple[Selection, ...] | None:
    more, bare = take_out(_MORE_IF, without_reminders(text))
    targets = objects(bare, scope, ON_FIELD) or _widened_target(bare, scope)
    if targets and _MAY_BE_SET.search(scope.card.texts.get("en", "")):
        targets = tuple(map(_or_any_set_card, targets))
    return targets and tuple(replace(one, most=None if more else one.most, span=text.span) for one in targets)


def _widened_target(text: Text, scope: Scope) -> tuple[Selection] | None:
    """ "1 A, or if you control X, you can target 1 B instead"."""
    match = _OTHER_IF.fullmatch(text.words)
    if match is None:
        return None
    plain = objects(text.group(match, "plain"), scope, ON_FIELD) or ()
    if len(plain) != 1:
        return None
    first = plain[0].cards  # off the field, its place holds for the other too
    place = (ON_FIELD, Party.ANY) if first.zones <= ON_FIELD else (first.zones, first.party)
    other = objects(text.group(match, "other"), scope, *place) or _same_elsewhere(plain[0], match["other"])
    state = read_condition(text.group(match, "state"), scope)
    if len(other) != 1 or plain[0].least != other[0].least:
        return None
    if isinstance(state, Exists) and (state.least, state.most) == (1, None):
        cards = either([first, other[0].cards])
        return (replace(plain[0], cards=cards, plain=first, wider_with=state.cards),)
    cards = either([first, replace(other[0].cards, unseen=True)])
    return (replace(plain[0], cards=cards),) if state else None


def _same_elsewhere(first: Selection, words: str) -> tuple[Selection, ...]:
    """ "... you can target 1 in your GY instead"."""
    place = read_places(words.removeprefix("1 "), field_zones(first.cards), Party.ANY)
    return (
        (replace(first, cards=replace(first.cards, zones=place.zones, party=place.party)),) if place else ()
    )


def _or_any_set_card(target: Selection) -> Selection:
    """ "If the target is Set, reveal it": which kind a Set card is cannot be known beforehand."""
    cards = target.cards
    if len(cards.kinds) != 1 or cards.zones != BACK_ROW:
        return target
    return replace(
        target, cards=either([cards, CardFilter(party=cards.party, zones=BACK_ROW, face_up=False)])
    )


def _targets(text: Text, scope: Scope) -> Payment:
    if targets := read_targets(text, scope):
        return Payment(targets=targets)
    for left, _, right in cuts(text, _AFTER_TARGETS):
        if targets := read_targets(left, scope):
            rest = read_payment(right, rescoped(scope, it=CardFilter(ref=Ref.TARGET), targets=targets))
            if not rest.unread:
                return Payment(rest.costs, targets + rest.targets)
    # Something is targeted all the same, so "it" must not come to mean this card.
    some = Selection(
        cards=CardFilter(zones=zones_named(text.words) or ON_FIELD, unseen=True), least=0, most=None
    )
    return Payment(
        targets=(replace(some, span=text.span),), unread=(Unread(part=Part.TARGET, span=text.span),)
    )


def _costs(text: Text, scope: Scope) -> Payment:
    if not without_reminders(text):
        return Payment()
    if extra := _MAY_ALSO_PAY.fullmatch(text.words):
        paid = _costs(text.group(extra, 1), scope)
        return paid._replace(costs=tuple(replace(cost, optional=True) for cost in paid.costs))
    if waived := _WAIVED_IF.fullmatch(text.words):
        return _cost_or_none(text, waived, scope)
    if cheaper := _JUST_ONE_IF.fullmatch(text.words):
        return _costs(
            reworded(text.cut(0, cheaper.end("usual")), *cheaper.span("n"), cheaper["least"]), scope
        )
    actions, unread = read_sentence(text, scope)
    if unread:
        return Payment(unread=(Unread(part=Part.COST, span=text.span),))
    return Payment(
        tuple(_as_cost(action) for action in actions if action.verb is not Verb.OTHER or action.cards)
    )


def _cost_or_none(text: Text, waived: re.Match[str], scope: Scope) -> Payment:
    """ "Reveal 1 card (or if ..., you can activate this effect without revealing a card)"."""
    paid = _costs(text.group(waived, "cost"), scope)
    state = read_condition(text.group(waived, "state"), scope)
    if state is None or len(paid.costs) != 1:
        return Payment(unread=(Unread(part=Part.COST, span=text.span),))
    free = Action(verb=Verb.OTHER, conditions=(state,), span=text.span)
    return Payment((one_of([[paid.costs[0]], [free]], text),))


def _as_cost(action: Action) -> Cost:
    return replace(action, optional=False, join=Join.FIRST)
