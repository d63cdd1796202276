"""One activated effect's own sentences: `condition: cost and target; resolution`."""

from msgspec.structs import replace
from msgspec.structs import replace as rescoped

from app.effects.lasting import Duration
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.conditions.limits import find_limit_aside
from app.reader.conditions.naming import scope_after
from app.reader.conditions.reading import read_requirements
from app.reader.costs.payment import Payment, read_payment
from app.reader.draft import Draft
from app.reader.grammar.cues import Cue
from app.reader.nouns.antecedents import after_costs, after_targets
from app.reader.nouns.filters import UNSEEN
from app.reader.pre_psct.battle_times import take_event_of_a_noun
from app.reader.pre_psct.bodies import read_old_body
from app.reader.pre_psct.cutting import buried_time, cut_condition, cut_late_condition
from app.reader.pre_psct.negations import take_what_it_negates
from app.reader.resolution.sentences import read_resolution
from app.reader.scope import Scope
from app.reader.targets.targets import Widening
from app.reader.text import Text

_FLIP = Cue("^flip :")
_ENDS_QUICK = Cue(r"\( this is a quick effect [.] \)$")
_OPENS_ON_A_TARGET = Cue("^target")
_SELECTS = Cue("^select <number>")
_ONLY_IF = Cue("^activate [this card] only")
_BY_A_COST = Cue(", by")
_COST_BEFORE_COLON = Cue("^you can (reveal | tribute | banish | discard | send | pay | detach | target)")
_AWAITS = Cue(
    "^when | during (your opponent's | either player's | your) (turn | battle)",
    "^if ... , you can",
    unless=["^when this card"],
)
_IS_USED_THEN = Cue("you can use this effect")
_OFFERS_A_LIST = Cue(", activate 1 of")
_YOU_CAN = Cue(
    "^(you | the turn player | (either | that) player | its controller | the controller of this card)"
    " (can | may) [also]"
)
_ALLOWS = Cue(
    "^(it | this card) can (attack | make) | both players can"
    " | immediately after this effect resolves , you can"
)
_TAKES_THE_LOSER = Cue("^(special summon | equip | attach) it")
_SENDS_IT = Cue("sends it")
_CLOSING_BRACKETS = Cue(r"(\( (quick effect | except during the damage step) \))+$")
_ENDS_ON_A_LIMIT = Cue(r"[\(] [only] <times> per (turn | battle) [\)]$")
_AS_CHAIN_LINK = Cue("^activate [this card] as chain link")
_AS = Cue("as chain link")
_ACTIVATE_BY = Cue("^activate [this (card | effect)] [only] by")
_PAYS_FOR_A_LIST = Cue(", then activate 1 of (these | the following) effects [.]$")
_AFTER_ITS_COST = Cue("[only] (when | while | if | during)")
_AS_IT_IS_ACTIVATED = Cue("^when you activate this card")
_ENDS_ON_A_DURATION = Cue(", until <moment>$")
_OF_ITS_CONTROLLER = Cue(
    "^this card's controller | the controller of this card ... (their | his/her) <phase>"
)
_INSTEAD = Cue("^instead")
_AFTER_THAT = Cue("^after that")
_NAMES_A_PHASE = Cue("<phase>")


def require(text: Text, scope: Scope, draft: Draft) -> Scope:
    """Read words that say what the activation needs."""
    needs = read_requirements(text, scope)
    draft.require(needs)
    return scope_after(needs, scope)


def read_activated(head: Text, scope: Scope, draft: Draft) -> Scope:
    """Read an effect's first sentence into `draft`; the scope returned serves those after it."""
    head = _without_its_marks(head, draft)
    condition, rest = _cut_at_colon(head, scope, draft)
    if condition:
        scope = require(condition, scope, draft)
    if draft.timing.turn is Party.OPPONENT and _OF_ITS_CONTROLLER.is_in(head):
        draft.timing = replace(draft.timing, turn=Party.YOU)
    if scope.old_wording:
        scope, rest = _take_old_conditions(rest, scope, draft)
    can = _YOU_CAN.first_in(rest)
    rest = can.after if can else rest
    draft.optional |= bool(can) or _ALLOWS.is_in(rest)
    if scope.that and _TAKES_THE_LOSER.is_in(rest) and _SENDS_IT.is_in(condition):
        scope = rescoped(scope, it=scope.that)
    rest = _take_limit(rest, scope, draft)
    scope = _read_body(head, rest, ":" if _is_misprinted(head) else ";", scope, draft)
    if can and _AS_IT_IS_ACTIVATED.is_in(head):
        draft.costs = tuple(replace(cost, optional=True) for cost in draft.costs)
    return scope


def _without_its_marks(head: Text, draft: Draft) -> Text:
    if flip := _FLIP.first_in(head):
        draft.flip, head = True, flip.after
    if quick := _ENDS_QUICK.first_in(head):
        draft.quick, head = True, quick.before
    return head


def _is_misprinted(head: Text) -> bool:
    """A few cards have a colon after their cost."""
    before, after = head.partition(":")
    is_plain = after and not after.words[0].isdecimal() and ";" not in head.words and "(" not in before.words
    return bool(is_plain) and _COST_BEFORE_COLON.is_in(head)


def _cut_at_colon(head: Text, scope: Scope, draft: Draft) -> tuple[Text, Text]:
    if _is_misprinted(head):
        return head.cut(0, 0), head
    lead_in, _ = head.partition(";")
    condition, rest = lead_in.partition(":")
    is_marked = ":" in head.words or ";" in head.words
    if only := _ONLY_IF.first_in(condition):
        by = _BY_A_COST.first_in(only.after)
        if by or is_marked:
            condition = by.before if by else only.after
            return condition, _after(condition, head)
    if len(condition.words) < len(lead_in.words) and (rest or lead_in != head):
        if lasts := _ENDS_ON_A_DURATION.first_in(condition):
            colon = replace(lasts.span, start=lasts.span.end, end=lasts.span.end + 1)
            return lasts.before, _after(lasts.before, head).skipping(colon)
        return condition.strip(), _after(condition, head)
    if not is_marked and not _opens_without_colon(head, scope, draft):
        return head.cut(0, 0), head
    condition, _ = cut_condition(lead_in)
    if not condition and lead_in == head and scope.old_wording:
        return cut_late_condition(head)
    return condition, _after(condition, head)


def _after(condition: Text, head: Text) -> Text:
    rest = head.cut(condition.span.end - head.start)
    return rest.cut(len(rest.words) - len(rest.words.lstrip(" ,:")))


def _opens_without_colon(head: Text, scope: Scope, draft: Draft) -> bool:
    """On a Spell, Trap or FLIP effect, "during the End Phase" is when it acts, not when it is used."""
    if not draft.of_card:
        return not draft.flip
    awaits = scope.old_wording and (_AWAITS.is_in(head) or _IS_USED_THEN.is_in(head))
    return awaits or _OFFERS_A_LIST.is_in(head)


def _take_old_conditions(body: Text, scope: Scope, draft: Draft) -> tuple[Scope, Text]:
    """After an event, a phase named in the body is when the effect acts, not when it is activated."""
    time = None if draft.flip or draft.of_card else buried_time(body)
    if time and not ((draft.awaits_something or draft.timing.phases) and _NAMES_A_PHASE.is_in(time)):
        scope = require(time, scope, draft)
        body = body if _INSTEAD.is_in(time) else body.skipping(time.span)
    is_forced = not (
        draft.flip or draft.of_card or draft.lead_in or _YOU_CAN.is_in(body) or ";" in body.words
    )
    if is_forced and not (draft.awaits_something or draft.timing.span or draft.limits or draft.conditions):
        scope, body = take_event_of_a_noun(body, scope, draft)
    return (scope, body) if draft.awaits_something else take_what_it_negates(body, scope, draft)


def _take_limit(body: Text, scope: Scope, draft: Draft) -> Text:
    body, note = find_limit_aside(body)
    if note:
        draft.limits += (replace(note.limit, per_option=not note.shared),)
        if note.rest:
            read_more(note.rest.strip(")"), scope, draft)
    return body


def _read_body(head: Text, body: Text, semicolon: str, scope: Scope, draft: Draft) -> Scope:
    paid, done = body.partition(semicolon)
    if paid == body and not (_ACTIVATE_BY.is_in(body) or _PAYS_FOR_A_LIST.is_in(body)):
        draft.lead_in, draft.body = head.cut(0, body.start - head.start), body
        return _read_unparted(body, scope, draft)
    draft.lead_in, draft.body = head.cut(0, paid.span.end - head.start), done
    scope, paid = _take_conditions_of_cost(paid, paid == body, scope, draft)
    if paid:
        scope = _pay(read_payment(paid, scope), scope, draft)
    read_more(done, scope, draft)
    return scope


def _take_conditions_of_cost(
    paid: Text, stands_alone: bool, scope: Scope, draft: Draft
) -> tuple[Scope, Text]:
    if brackets := _CLOSING_BRACKETS.first_in(paid):
        scope, paid = require(brackets.text, scope, draft), brackets.before
    if often := _ENDS_ON_A_LIMIT.first_in(paid):
        scope, paid = require(often.text.strip(" ,()"), scope, draft), often.before
    if _AS_CHAIN_LINK.is_in(paid) and (link := _AS.first_in(paid)):
        return require(link.onwards, scope, draft), paid.cut(0, 0)
    if stands_alone and (late := _AFTER_ITS_COST.first_in(paid)):
        return require(late.onwards, scope, draft), late.before
    return scope, paid.strip()


def _read_unparted(body: Text, scope: Scope, draft: Draft) -> Scope:
    if not (scope.old_wording and body):
        read_more(body, scope, draft)
        return scope
    if often := _ENDS_ON_A_LIMIT.first_in(body):
        scope, body = require(often.text.strip(" ,()"), scope, draft), often.before
    payment, resolution = read_old_body(body.strip(" :"), scope)
    draft.actions += tuple(resolution.actions)
    draft.unread += tuple(resolution.unread)
    return _pay(payment, scope, draft)


def _pay(payment: Payment, scope: Scope, draft: Draft) -> Scope:
    draft.costs += tuple(payment.costs)
    draft.actions += payment.listed
    for target in payment.targets:
        if isinstance(wider := target.wider_with, Widening) and wider.condition:
            draft.wider_if += (wider.condition,)
            target = replace(target, wider_with=UNSEEN)
        draft.targets += (target,)
    draft.unread += tuple(payment.unread)
    scope = after_costs(payment.costs, scope)
    return after_targets(draft.targets, scope) if draft.targets else scope


def read_sequel(text: Text, scope: Scope, draft: Draft) -> Scope:
    """A later sentence. After an old "Pay 500 Life Points." it may be the first to say what is answered."""
    has_acted = any(action.verb is not Verb.REVEAL for action in draft.actions)
    if scope.old_wording and not (has_acted or draft.awaits_something):
        scope, text = take_what_it_negates(text, scope, draft)
    if _AFTER_THAT.is_in(text) and _lasts_until_later(draft):
        _read_what_comes_after(text, scope, draft)
    else:
        read_more(text, scope, draft)
    return after_targets(draft.targets, scope) if draft.targets and not scope.targets else scope


def _read_what_comes_after(text: Text, scope: Scope, draft: Draft) -> None:
    moment, count = draft.actions[-1].modifiers[-1].moment, len(draft.actions)
    read_more(text, scope, draft)
    later = (replace(each, delayed=True, delayed_until=moment) for each in draft.actions[count:])
    draft.actions = (*draft.actions[:count], *later)


def _lasts_until_later(draft: Draft) -> bool:
    """Then "after that" means once it has run out."""
    return any(each.duration is Duration.UNTIL for step in draft.actions[-1:] for each in step.modifiers)


def read_more(text: Text, scope: Scope, draft: Draft) -> None:
    text = text.strip(" .:;")
    opens_on_a_target = _OPENS_ON_A_TARGET.is_in(text) or (
        scope.old_wording and draft.costs and _SELECTS.is_in(text)
    )
    if opens_on_a_target and not (draft.targets or draft.actions):
        payment, resolution = read_old_body(text, scope)
        draft.targets, draft.actions = payment.targets, resolution.actions
        draft.unread += (*payment.unread, *resolution.unread)
    elif text:
        resolution = read_resolution(text, scope, draft.actions)
        draft.actions = resolution.actions
        draft.unread += tuple(resolution.unread)
