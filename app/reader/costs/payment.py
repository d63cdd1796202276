"""What stands between the colon and the semicolon: costs and targets."""

from typing import NamedTuple

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.action import Action, Cost
from app.effects.effect import Part, Unread
from app.effects.selection import Amount, CardFilter, Selection
from app.effects.terms import ON_FIELD
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.tokens import tokenise
from app.reader.nouns.antecedents import PAID, after_costs, after_targets
from app.reader.nouns.binding import bind
from app.reader.nouns.referents import NoReferent
from app.reader.resolution.unread_verbs import zones_named
from app.reader.scope import Scope
from app.reader.targets.targets import or_any_set_card
from app.reader.text import Text

_TARGETING = ("target", "targets", "targeting", "selecting")


class Payment(NamedTuple):
    costs: tuple[Cost, ...] = ()
    targets: tuple[Selection, ...] = ()
    unread: tuple[Unread, ...] = ()
    listed: tuple[Action, ...] = ()  # "activate 2 of these effects"; that it is just one, the options say


# Runs of costs and of targets, in the order of the text, since each may speak of those before it.
Parts = tuple[tuple[Action, ...] | tuple[Selection, ...], ...]
PARTS = Phrase[Parts]("payment parts")
PAYMENT = Phrase[Parts]("payment")
_AND = "([,] (and [then] | then | also | to) [,] | ,)"
_THIS = "this (card | effect)"


@PARTS.rule("<part:targets>")
@PARTS.rule("<part:costs>", f"<before:payment parts> {_AND} [you can] <part:targets!>", yields=1)
@PARTS.rule(f"<before:payment parts> {_AND} <part:costs!>", yields=2)
def parts(part: tuple[Action, ...] | tuple[Selection, ...], before: Parts = ()) -> Parts:
    return (*before, part)


@PARTS.rule(f"<before:payment parts> {_AND} you can <costs!>", yields=0)
def optional_part(before: Parts, costs: tuple[Cost, ...]) -> Parts:
    return (*before, tuple(replace(cost, optional=True) for cost in costs))


PAYMENT.passes(
    f"[●] [you (can | must | may)] [[activate [{_THIS} | 1 of these effects ,] [only]] by] <payment parts>"
    f" [[,] to activate {_THIS}] [, and note its (level | atk)]"
)


PAYMENT.means("[you can] flip this card face-up", (), yields=-1)  # which is how any Trap is activated


@PAYMENT.rule(rf"[you can] activate {_THIS} \( you can also <costs> \)", yields=-1)
def may_also_pay(costs: tuple[Cost, ...]) -> Parts:
    return (tuple(replace(cost, optional=True) for cost in costs),)


def read_payment(text: Text, scope: Scope) -> Payment:
    text = text.strip(" ,.;\n")
    if not text:
        return Payment()
    payment = PAYMENT.read_as(text, lambda read: _bound(read, scope)) or _partly(text, scope)
    return payment._replace(targets=tuple(or_any_set_card(each, scope.card) for each in payment.targets))


def _bound(read: Parts, scope: Scope) -> Payment | None:
    costs, targets = tuple[Cost, ...](), tuple[Selection, ...]()
    listed = tuple[Action, ...]()
    for part in read:
        try:
            bound = bind(part, scope)
        except NoReferent:
            return None
        costs += tuple(each for each in bound if isinstance(each, Action) and each.verb is not Verb.LISTED)
        listed += tuple(each for each in bound if isinstance(each, Action) and _offers_several(each))
        targets += tuple(each for each in bound if isinstance(each, Selection))
        scope = after_costs([each for each in bound if isinstance(each, Action)], scope)
        if targets:
            scope = after_targets(targets, scope)
        elif scope.that is PAID:
            scope = rescoped(scope, it=PAID)
    return Payment(costs, targets, listed=listed)


def _offers_several(step: Action) -> bool:
    return step.verb is Verb.LISTED and (step.or_more or step.amount not in (None, Amount()))


def _partly(text: Text, scope: Scope) -> Payment:
    """The costs before "target" and the targets after it are each worth having without the other."""
    tokens = tokenise(text)
    at = next((index for index, token in enumerate(tokens) if token.word in _TARGETING), None)
    if at is None:
        return Payment(unread=(Unread(Part.COST, text.span),))
    lead = [
        token for token in tokens[:at] if token.word not in (",", "then", "and", "to", "you", "can", "by")
    ]
    paid = read_payment(text.cut(0, lead[-1].end - text.start), scope) if lead else Payment()
    targeting = text.cut(tokens[at].start - text.start)
    scope = after_costs(paid.costs, scope)
    chosen = PAYMENT.read_as(targeting, lambda read: _bound(read, scope)) if paid.unread else None
    if chosen is None:
        # Something is targeted all the same, so "it" must not come to mean this card.
        zones = zones_named([token.word for token in tokens[at:]]) or ON_FIELD
        some = Selection(CardFilter(zones=zones, unseen=True), least=0, most=None, span=targeting.span)
        chosen = Payment(targets=(some,), unread=(Unread(Part.TARGET, targeting.span),))
    return Payment(paid.costs + chosen.costs, chosen.targets, paid.unread + chosen.unread)
