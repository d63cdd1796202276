"""Resolutions: what an effect does, sentence by sentence."""

import re
from dataclasses import replace as rescoped
from typing import NamedTuple

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Part, Unread
from app.effects.selection import CardFilter, Ref
from app.effects.verb import Verb
from app.reader import topics
from app.reader.costs import Payment, read_payment, read_targets, scope_after_costs
from app.reader.phrases.afterthoughts import amended
from app.reader.phrases.asides import without_reminders
from app.reader.phrases.phrasebook import cuts
from app.reader.phrases.pronouns import after
from app.reader.phrases.sentences import read_sentence
from app.reader.scope import Scope
from app.reader.text import Text

_SENTENCE_END = re.compile(r"(?<!min)(?<!max)(?<!\.[a-z])\.(?: +|\n)|\n|(?<=\.\)) ")
_OLD_COST = re.compile(
    r"(?:you can |you may )?(?:pay|discard|tribute|offer|send|remove|banish|detach|return|reveal"
    r"|shuffle|destroy) "
)
_OLD_PURPOSE = re.compile(r",? (?:in order )?to |,? and (?=select |target )")
_OLD_BY = re.compile(r"(?:activate (?:this card |this effect )?)?by (?=\w+ing )")
_OLD_SELECT = re.compile(r"(?:you can |you may )?(?:select|target|designate|use this effect on) ")
_OLD_SELECT_AND = re.compile(r"(?:you can |you may )?select and ")
_OLD_TARGETING = re.compile(
    r"^(?:you can )?(?:select|target|designate) (?!.*(?:from your deck|in your hand))|\buse this effect on "
)
_OLD_PAYING = re.compile(r"(?:you can )?(?:pay|discard|tribute) .* to (?!the |your )")
_OLD_AFTER_SELECT = re.compile(r",? (?:and|to) |\. |, (?:then )?")


class Resolution(NamedTuple):
    actions: tuple[Action, ...] = ()
    unread: tuple[Unread, ...] = ()


def read_resolution(text: Text, scope: Scope, earlier: tuple[Action, ...] = ()) -> Resolution:
    """`earlier` are the effect's actions so far. They open the result, since a sentence may amend them."""
    if scope.targets and scope.it.ref is Ref.THIS:
        scope = rescoped(scope, it=CardFilter(ref=Ref.TARGET))
    actions, unread = _prose(text, after(earlier, scope), list(earlier))
    return Resolution(
        tuple(actions),
        tuple(
            Unread(part=Part.RESOLUTION, span=clause.span, topics=topics.topics_of(clause))
            for clause in unread
        ),
    )


def _sentences(text: Text) -> list[Text]:
    sentences = []
    while cut := next(cuts(text, _SENTENCE_END), None):
        sentences.append(cut[0].strip())
        text = cut[2]
    return [sentence for sentence in (*sentences, text.strip()) if sentence]


def _prose(text: Text, scope: Scope, actions: list[Action]) -> tuple[list[Action], list[Text]]:
    unread: list[Text] = []
    for sentence in _sentences(text):
        bare = without_reminders(sentence)
        if bare and (changed := amended(actions, bare, scope)):
            actions = changed
        elif bare:
            steps, missed = read_sentence(bare, scope)
            actions += steps
            unread += missed
            scope = after(steps, scope)
    return actions, unread


def read_old_body(text: Text, scope: Scope) -> tuple[Payment, Resolution]:
    """A wording with no semicolon: "Pay 500 LP to ...", "Select 1 monster and ..."."""
    text = text.strip()
    payment, text = _old_cost(text, scope)
    scope = scope_after_costs(payment.costs, scope)
    if select := _OLD_SELECT_AND.match(text.words):
        return _targeting_first_object(payment, read_resolution(text.cut(select.end()), scope))
    if select := _OLD_SELECT.match(text.words):
        chosen = text.cut(select.end())
        for left, right in [
            *((left, right) for left, _, right in cuts(chosen, _OLD_AFTER_SELECT)),
            (chosen, chosen.cut(0, 0)),
        ]:
            targets = read_targets(left, scope)
            if (
                targets
                and all(_can_be_targeted(target.cards) for target in targets)
                and not re.match(r"\d|up to|except", right.words)
            ):
                paid, right = (
                    _old_cost(right, scope) if _OLD_PURPOSE.search(right.words) else (Payment(), right)
                )
                payment = payment._replace(costs=payment.costs + paid.costs)
                scope = rescoped(scope, it=CardFilter(ref=Ref.TARGET), that=None, targets=targets)
                return payment._replace(targets=targets), read_resolution(right, scope)
    resolution = read_resolution(text, scope)
    hidden = (
        Part.TARGET
        if _OLD_TARGETING.search(text.words)
        else Part.COST
        if _OLD_PAYING.match(text.words)
        else None
    )
    if resolution.unread and hidden and scope.old_wording:
        # What was not understood holds a target or a cost, so the activation is in doubt too.
        payment = payment._replace(unread=(Unread(part=hidden, span=resolution.unread[0].span),))
    return _targeting_first_object(payment, resolution) if scope.old_wording else (payment, resolution)


def _old_cost(text: Text, scope: Scope) -> tuple[Payment, Text]:
    if by := _OLD_BY.match(text.words):
        rest, separator = text.cut(by.end()), re.compile(r", |\. ")
    elif _OLD_COST.match(text.words):
        rest, separator = text, _OLD_PURPOSE
    else:
        return Payment(), text
    for left, _, right in cuts(rest, separator):
        if ". " in left.words:
            break
        payment = read_payment(left, scope)
        is_purpose = not right.words.startswith(("the ", "your ", "its ", "their ", "this card as"))
        # Destroying is all but never a cost.
        if not payment.unread and is_purpose and all(cost.verb is not Verb.DESTROY for cost in payment.costs):
            return payment, right
    # "Pay 800 LP. Destroy ...": a first sentence that only pays is the cost of those after it.
    follows = re.match(r"\. [A-Z](?!ou can only)", text.box.text_of(scope.card)[text.span.end :])
    if follows and re.match(r"(?:pay|discard|tribute|offer|remove from play) ", text.words):
        payment = read_payment(text, scope)
        if not payment.unread and len(payment.costs) == 1:
            return payment, text.cut(0, 0)
    return Payment(), text


def _can_be_targeted(cards: CardFilter) -> bool:
    return cards.ref is not Ref.THIS and cards.zones.isdisjoint({"hand", "deck", "extra", "none"})


def _targeting_first_object(payment: Payment, resolution: Resolution) -> tuple[Payment, Resolution]:
    """Old text targets whatever counted cards it picks from the field or a GY, without saying so."""
    first = resolution.actions[0] if resolution.actions else None
    chosen = first and first.cards
    if (
        not first
        or not chosen
        or chosen.cards.ref
        or chosen.every
        or chosen.most is None
        or first.conditions
        or first.delayed
    ):
        return payment, resolution
    if (
        not _can_be_targeted(chosen.cards)
        or first.party != "you"
        or first.method
        or chosen.cards.marks & {"highest_atk", "lowest_atk", "highest_def", "battling"}
    ):
        return payment, resolution
    if first.verb in (Verb.DETACH, Verb.REMOVE_COUNTER, Verb.TRIBUTE):
        return payment, resolution
    target = CardFilter(ref=Ref.TARGET)
    lasting = tuple(
        replace(one, cards=target) if one.cards and one.cards.ref is None else one for one in first.modifiers
    )
    first = replace(first, cards=replace(chosen, cards=target), modifiers=lasting)
    return payment._replace(targets=(chosen,)), resolution._replace(actions=(first, *resolution.actions[1:]))
