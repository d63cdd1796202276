"""Resolutions: what an effect does, sentence by sentence."""

import re
from dataclasses import replace as rescoped
from typing import NamedTuple

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.condition import Exists
from app.effects.effect import Part, Unread
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Measure, Ref, Relation, Selection
from app.effects.terms import DECKS, Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader import topics
from app.reader.nouns.antecedents import after
from app.reader.nouns.filters import both, bounded
from app.reader.phrases.afterthoughts import amended
from app.reader.phrases.arrangements import read_arrangement
from app.reader.phrases.asides import without_reminders
from app.reader.phrases.costs import Payment, read_payment, read_targets, scope_after_costs
from app.reader.phrases.nouns import after_unread
from app.reader.phrases.phrasebook import cuts, take_out
from app.reader.phrases.sentences import read_sentence, source_given_by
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
_MORE_TARGETS = re.compile(r"\d|up to|except|an? (?:face-up )?(?:monster|card)|select \d")
_SELECT_AGAIN = re.compile(r"(?<=and )select (?=\d)")
_NEVER_TARGETS = frozenset({Verb.DETACH, Verb.REMOVE_COUNTER, Verb.TRIBUTE})
_HIDDEN = DECKS | {Zone.HAND, Zone.NONE}
_LEAVES_NO_CHOICE = frozenset({Mark.HIGHEST_ATK, Mark.LOWEST_ATK, Mark.HIGHEST_DEF, Mark.BATTLING})
_NO_COUNTERS = Exists(cards=both(THIS_CARD, bounded(Measure.COUNTERS, Relation.EQUAL, Amount(value=0))))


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
        elif bare and (arranged := read_arrangement(bare, scope)):
            actions += arranged
            scope = after(arranged, scope)
        elif bare:
            steps, missed = read_sentence(sentence, scope)
            if any(step.method is SummonMethod.RITUAL for step in steps):
                # "This card can be used to Ritual Summon ..." only announced it.
                actions = [
                    each for each in actions if each.method is not SummonMethod.RITUAL or each.materials
                ]
            if bare.words.startswith("if you cannot, ") and steps and _takes_a_counter(actions):
                # It goes first, so that the counters are counted before one is removed.
                actions.insert(-1, replace(steps[0], conditions=(_NO_COUNTERS,)))
                steps = steps[1:]
            actions += [_from_the_same_place(step, actions) for step in steps]
            unread += missed
            scope = after(steps, after_unread(missed, scope))
    return actions, unread


def _takes_a_counter(actions: list[Action]) -> bool:
    return any(
        last.verb is Verb.REMOVE_COUNTER and not last.delayed and last.cards and last.cards.cards == THIS_CARD
        for last in actions[-1:]
    )


def _from_the_same_place(step: Action, earlier: list[Action]) -> Action:
    """A further summon that names no place takes its monster from where the first one did."""
    first = next((each for each in earlier if each.verb is Verb.SPECIAL_SUMMON and each.cards), None)
    return source_given_by(step, first) if first and not first.glimpsed else step


def read_old_body(text: Text, scope: Scope) -> tuple[Payment, Resolution]:
    """A wording with no semicolon: "Pay 500 LP to ...", "Select 1 monster and ..."."""
    text = text.strip()
    payment, text = _old_cost(text, scope)
    scope = scope_after_costs(payment.costs, scope)
    if select := _OLD_SELECT_AND.match(text.words):
        return _targeting_first_object(payment, read_resolution(text.cut(select.end()), scope))
    if (select := _OLD_SELECT.match(text.words)) and (
        body := _selecting(payment, text.cut(select.end()), scope)
    ):
        return body
    resolution = read_resolution(text, scope)
    if not scope.old_wording:
        return payment, resolution
    if resolution.unread and (part := _hidden_part(text)):
        payment = payment._replace(unread=(Unread(part=part, span=resolution.unread[0].span),))
    return _targeting_first_object(payment, resolution)


def _selecting(payment: Payment, text: Text, scope: Scope) -> tuple[Payment, Resolution] | None:
    """What follows "Select": the targets, perhaps a cost, and what is done."""
    ways = [(left, right) for left, _, right in cuts(text, _OLD_AFTER_SELECT)]
    for left, right in [*ways, (text, text.cut(0, 0))]:
        targets = (
            None
            if _MORE_TARGETS.match(right.words)
            else read_targets(take_out(_SELECT_AGAIN, left)[1], scope)
        )
        if not targets or not all(_can_be_targeted(target.cards) for target in targets):
            continue
        paid, rest = _old_cost(right, scope) if _OLD_PURPOSE.search(right.words) else (Payment(), right)
        scope = rescoped(scope, it=CardFilter(ref=Ref.TARGET), that=None, targets=targets)
        return Payment(payment.costs + paid.costs, targets), read_resolution(rest, scope)
    return None


def _hidden_part(text: Text) -> Part | None:
    """An unread wording that holds a target or a cost leaves the activation in doubt too."""
    if _OLD_TARGETING.search(text.words):
        return Part.TARGET
    return Part.COST if _OLD_PAYING.match(text.words) else None


def _old_cost(text: Text, scope: Scope) -> tuple[Payment, Text]:
    if by := _OLD_BY.match(text.words):
        rest, separator = text.cut(by.end()), re.compile(r", |\. ")
    elif _OLD_COST.match(text.words):
        rest, separator = text, _OLD_PURPOSE
    else:
        return Payment(), text
    for left, _, right in cuts(rest, separator):
        if _SENTENCE_END.search(left.words):
            break
        payment = read_payment(left, scope)
        is_purpose = not right.words.startswith(("the ", "your ", "its ", "their ", "this card as"))
        # Destroying is all but never a cost.
        if not payment.unread and is_purpose and all(cost.verb is not Verb.DESTROY for cost in payment.costs):
            return payment, right
    # "Pay 800 LP. Destroy ...": a first sentence that only pays is the cost of those after it.
    follows = re.match(
        r"\. [A-Z](?!ou can only|f you activate this)", text.box.text_of(scope.card)[text.span.end :]
    )
    if follows and re.match(r"(?:pay|discard|tribute|offer|remove from play) ", text.words):
        payment = read_payment(text, scope)
        if not payment.unread and len(payment.costs) == 1:
            return payment, text.cut(0, 0)
    return Payment(), text


def _can_be_targeted(cards: CardFilter) -> bool:
    return cards.ref is not Ref.THIS and cards.zones.isdisjoint(_HIDDEN)


def _targeting_first_object(payment: Payment, resolution: Resolution) -> tuple[Payment, Resolution]:
    """Old text targets whatever counted cards it picks from the field or a GY, without saying so."""
    actions = list(resolution.actions)
    if [action.verb for action in actions[:3]] == [Verb.CHOOSE, Verb.CHOOSE, Verb.SWITCH_CONTROL]:
        return payment, resolution  # both players choose, as it resolves
    targets: list[Selection] = []
    for index, action in enumerate(actions):
        if (
            action.span != actions[0].span
            or action.cards is None
            or not _is_chosen_on_activation(action, action.cards)
        ):
            break
        targets.append(action.cards)
        actions[index] = _on_target(action, action.cards, index)
    return payment._replace(targets=tuple(targets) or payment.targets), resolution._replace(
        actions=tuple(actions)
    )


def _on_target(action: Action, chosen: Selection, which: int) -> Action:
    target = CardFilter(ref=Ref.TARGET)
    lasting = (
        replace(one, cards=target) if one.cards and one.cards.ref is None else one for one in action.modifiers
    )
    cards = replace(chosen, cards=replace(target, party=chosen.cards.party), which=which or None)
    return replace(action, cards=cards, modifiers=tuple(lasting))


def _is_chosen_on_activation(action: Action, chosen: Selection) -> bool:
    cards = chosen.cards
    is_choice = (
        cards.ref is None
        and not chosen.every
        and chosen.most is not None
        and not cards.marks & _LEAVES_NO_CHOICE
    )
    at_once = action.party is Party.YOU and not (action.conditions or action.delayed or action.method)
    return is_choice and at_once and _can_be_targeted(cards) and action.verb not in _NEVER_TARGETS
