"""Costs, targets and steps with no semicolon: "Pay 500 LP to ...", "Select 1 monster and ..."."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.effect import Part, Unread
from app.effects.selection import CardFilter, Mark, Ref, Selection, is_made_with_this
from app.effects.span import Span
from app.effects.terms import DECKS, Party, Zone
from app.effects.verb import Verb
from app.reader.costs.payment import Payment, read_payment
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.tokens import tokenise
from app.reader.nouns.antecedents import after_costs, after_targets
from app.reader.nouns.binding import settled
from app.reader.resolution.sentences import Resolution, read_resolution
from app.reader.scope import Scope
from app.reader.targets.targets import as_targets
from app.reader.text import Text

_CAN = "[you (can | may)]"
_PRICES = frozenset({
    Verb.PAY_LP, Verb.DISCARD, Verb.TRIBUTE, Verb.SEND, Verb.BANISH, Verb.REMOVE_COUNTER, Verb.DETACH,
    Verb.ADD_TO_HAND, Verb.RETURN_TO_DECK, Verb.REVEAL,
})  # fmt: skip
_PAYING = ("pay", "discard", "tribute", "offer")
_NEVER_TARGETS = frozenset({Verb.DETACH, Verb.REMOVE_COUNTER, Verb.TRIBUTE})
_HIDDEN = DECKS | {Zone.HAND, Zone.NONE}
_LEAVES_NO_CHOICE = frozenset({Mark.HIGHEST_ATK, Mark.LOWEST_ATK, Mark.HIGHEST_DEF, Mark.BATTLING})
_TARGET = CardFilter(ref=Ref.TARGET)

PRICE = Phrase[tuple[Action, ...]]("old price")
PRICE.passes("[activate [this (card | effect)]] by <costs> (, | .)")


@PRICE.rule(f"{_CAN} <costs> [,] ([in order] to | <selects=and>)")
def paid_to(costs: tuple[Action, ...], selects: bool = False) -> tuple[Action, ...] | None:
    """Destroying is all but never a cost, nor is taking all of the opponent's cards."""
    if any(cost.cards and cost.cards.every and cost.cards.cards.party is Party.OPPONENT for cost in costs):
        return None
    return costs if all(cost.verb in _PRICES for cost in costs) else None


SELECTING = Phrase[tuple[Selection, ...]]("old selecting")
SELECTING.means(f"{_CAN} select and", ())


@SELECTING.rule(
    f"{_CAN} (select | target | designate | use this effect on) <selections> (and select <selections>)*"
    " [[,] (and [then] | to) | . | , [then]]"
)
def selecting(selections: tuple[tuple[Selection, ...], ...], span: Span) -> tuple[Selection, ...] | None:
    targets = as_targets(sum(selections, ()), span)
    return targets if all(_can_be_targeted(each.cards) for each in targets) else None


def read_old_body(text: Text, scope: Scope) -> tuple[Payment, Resolution]:
    payment, text = _price(text.strip(), scope)
    scope = after_costs(payment.costs, scope)
    for named, rest in SELECTING.openings(text):
        targets = settled(named, scope)
        if targets == ():
            return _targeting_first_object(payment, read_resolution(rest, scope))
        if targets and _ends_a_clause(text, rest):
            paid, rest = _price(rest, scope)
            scope = after_targets(targets, after_costs(paid.costs, scope))
            return Payment(payment.costs + paid.costs, targets), read_resolution(rest, scope)
    resolution = read_resolution(text, scope)
    if not scope.old_wording and _words(text)[:1] != ["target"]:
        return payment, resolution
    if resolution.unread and (part := _hidden_part(text)):
        payment = payment._replace(unread=(Unread(part, resolution.unread[0].span),))
    return _targeting_first_object(payment, resolution)


def _words(text: Text) -> list[str]:
    return [token.word for token in tokenise(text)]


def _taken(text: Text, rest: Text) -> list[str]:
    return _words(text.cut(0, rest.start - text.start))


def _ends_a_clause(text: Text, rest: Text) -> bool:
    """A count after "and" is one more target."""
    if not rest:
        return True
    return _taken(text, rest)[-1] in ("and", "then", "to", ".", ",") and not rest.words[0].isdigit()


def _price(text: Text, scope: Scope) -> tuple[Payment, Text]:
    for named, rest in PRICE.openings(text):
        link, following = _taken(text, rest)[-1], _words(rest)[:1]
        is_purpose = link != "to" or following not in (["the"], ["your"], ["its"], ["their"], ["this"])
        if not is_purpose or (link == "and" and following not in (["select"], ["target"], ["inflict"])):
            continue
        costs = settled(named, scope)
        if costs and not (link == "and" and _sweeps_the_opponent(costs)):
            return Payment(costs), rest
    if _is_paid_for_what_follows(text, scope):
        payment = read_payment(text, scope)
        if not payment.unread and len(payment.costs) == 1:
            return payment, text.cut(0, 0)
    return Payment(), text


def _sweeps_the_opponent(costs: tuple[Action, ...]) -> bool:
    """Nobody pays with all of the other player's cards."""
    return any(it.cards and it.cards.every and it.cards.cards.party is Party.OPPONENT for it in costs)


def _is_paid_for_what_follows(text: Text, scope: Scope) -> bool:
    """ "Pay 800 LP. Destroy ...": a first sentence that only pays is the cost of those after it."""
    words = _words(text)
    sends_from_hand = words[:1] == ["send"] and "from your hand" in " ".join(words) and scope.old_wording
    if not words or not (words[0] in _PAYING or words[:3] == ["remove", "from", "play"] or sends_from_hand):
        return False
    following = " ".join(_words(Text.on(scope.card, text.box).cut(text.span.end))[:5])
    return following.startswith(". ") and not following.startswith(
        (". you can only", ". if you activate this", ". (", ". ●")
    )


def _hidden_part(text: Text) -> Part | None:
    """An unread wording that holds a target or a cost leaves the activation in doubt too."""
    words = [word for word in _words(text) if word not in ("you", "can")]
    if words[0] in ("select", "target", "designate") and {"deck", "hand"}.isdisjoint(words):
        return Part.TARGET
    return Part.COST if words[0] in _PAYING and "to" in words else None


def _can_be_targeted(cards: CardFilter) -> bool:
    return cards.ref is not Ref.THIS and cards.zones.isdisjoint(_HIDDEN)


def _targeting_first_object(payment: Payment, resolution: Resolution) -> tuple[Payment, Resolution]:
    """Old text targets whatever counted cards it picks from the field or a GY, without saying so."""
    actions = list(resolution.actions)
    if actions and not payment.targets and (host := _host_chosen(actions[0])):
        actions[0] = replace(actions[0], onto=Selection(_TARGET))
        payment = payment._replace(targets=(host,))
    targets: list[Selection] = []
    for action in actions:
        if (
            action.span != actions[0].span
            or action.cards is None
            or not _is_chosen_first(action, action.cards)
        ):
            break
        targets.append(action.cards)
    for index, chosen in enumerate(targets):
        actions[index] = _on_target(actions[index], chosen, index if len(targets) > 1 else None)
    return payment._replace(targets=tuple(targets) or payment.targets), resolution._replace(
        actions=tuple(actions)
    )


def _host_chosen(step: Action) -> Selection | None:
    """ "Equip this card to a monster you control"."""
    is_of_this = step.verb is Verb.EQUIP and step.cards is not None and step.cards.cards.ref is Ref.THIS
    return step.onto if is_of_this and step.onto and _is_chosen_first(step, step.onto) else None


def _on_target(action: Action, chosen: Selection, which: int | None) -> Action:
    lasting = (
        replace(one, cards=_TARGET) if one.cards and one.cards.ref is None else one
        for one in action.modifiers
    )
    cards = replace(chosen, cards=replace(_TARGET, party=chosen.cards.party), which=which)
    return replace(action, cards=cards, modifiers=tuple(lasting))


def _is_chosen_first(action: Action, chosen: Selection) -> bool:
    cards = chosen.cards
    is_choice = cards.ref is None and not chosen.every and chosen.most is not None and not chosen.at_random
    at_once = action.party is Party.YOU and not (action.conditions or action.delayed or action.method)
    is_free = cards.marks.isdisjoint(_LEAVES_NO_CHOICE) and action.verb not in _NEVER_TARGETS
    return is_choice and at_once and is_free and not is_made_with_this(cards) and _can_be_targeted(cards)
