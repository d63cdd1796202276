"""One activated effect's own sentences: `opening: payment; resolution`."""

import re
from dataclasses import replace as changed

from msgspec.structs import replace

from app.effects.effect import Part, Unread
from app.effects.happening import Happening
from app.effects.response import Response
from app.effects.selection import CardFilter, Ref
from app.effects.terms import Party
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.actions import read_old_body, read_resolution
from app.reader.costs import read_payment, scope_after_costs
from app.reader.draft import Draft
from app.reader.layout.limits import find_limit_aside
from app.reader.layout.old_wording import cut_late_opening, cut_opening, find_buried_time
from app.reader.layout.sentences import find_outside_brackets
from app.reader.opening.clauses import read_opening
from app.reader.opening.event_words import METHODS, methods_in
from app.reader.opening.opening import Opening
from app.reader.phrases.nouns import read_filter
from app.reader.phrases.phrasebook import reworded
from app.reader.responses import read_responses
from app.reader.scope import Scope
from app.reader.text import Text

_BATTLERS = {Party.YOU: Ref.YOUR_BATTLER, Party.OPPONENT: Ref.THEIR_BATTLER}
_NEGATES = re.compile(
    r"negate the activation(?P<of>(?: and (?:the )?effects?)? of (?P<answered>(?:an?|1|your opponent's) .+?))"
    r"(?=,? and (?:destroy|return|remove|banish) |$)"
)
_NEGATES_SUMMON = re.compile(
    rf"negate the (?P<methods>{METHODS})summon of (?P<cards>(?:an?|1) .+?)"
    r"(?:,? (?:and/)?or (?P<answered>an effect .+?))?(?=,? and (?:destroy|return) |$)"
)
_COST_BEFORE_COLON = re.compile(
    r"you can (?:reveal|tribute|banish|discard|send|pay|detach|target) [^:;●(]{1,120}:(?= \D[^;●]*$)"
)
_AS_LINK = re.compile(r"activate (?:this card )?(?=as chain link)")
_FLIP = re.compile(r"flip ?: ?")
_ENDS_QUICK = re.compile(r" \(this is a quick effect\.?\)$")
_AWAITS = re.compile(
    r"when (?!this card)|if .*, you can |during (?:your opponent's|either player's|your) (?:turn|battle)"
)
_ONLY_IF = re.compile(r"activate (?:this card )?only (?P<opening>[^:;]+?)(?:, (?=by )|: |(?=;))")
_MAY_ATTACK = re.compile(
    r"(?:it|this card) can (?:attack|make)|both players can|immediately after this effect resolves, you can"
)
_TRAILING_ASIDES = re.compile(r"(?: \((?:quick effect|except during the damage step)\))+$")
_AFTER_ITS_COST = re.compile(r",? (?:only )?(?=(?:when|while|if|during) )")
_YOU_CAN = re.compile(
    r"(?:you|the turn player|either player|that player|its controller|the controller of this"
    r" card) (?:can|may) (?:also )?"
)
_TAKES_THE_LOSER = re.compile(r"(?:special summon|equip|attach) it\b")
_ACTIVATE_BY = re.compile(r"activate (?:this card |this effect )?(?:only )?(?=by )")


def read_activated(head: Text, scope: Scope, draft: Draft) -> Scope:
    """Read an effect's first sentence into `draft`; the scope returned serves those after it."""
    if flip := _FLIP.match(head.words):
        draft.flip, head = True, head.cut(flip.end())
    if quick := _ENDS_QUICK.search(head.words):
        draft.opening.quick, head = True, head.cut(0, quick.start())
    if misprint := _COST_BEFORE_COLON.match(head.words):
        head = reworded(head, misprint.end() - 1, misprint.end(), ";")
    opening, rest = _cut_at_colon(head, scope.old_wording)
    if ":" not in head.words and ";" not in head.words and not _opens_without_colon(head, scope, draft):
        opening, rest = head.cut(0, 0), head
    if opening:
        draft.opening.add(read_opening(opening, scope))
    if scope.old_wording and not (draft.flip or draft.of_card) and (buried := _time_in_body(rest, draft)):
        draft.opening.add(read_opening(buried, scope))
    if scope.old_wording and not (draft.opening.responses or draft.opening.triggers):
        rest = _without_negated(rest, scope, draft)
    scope = scope_after(draft.opening, scope)
    can = _YOU_CAN.match(rest.words)
    draft.optional |= bool(can) or draft.opening.optional
    rest = rest.cut(can.end()) if can else rest
    if scope.that and _TAKES_THE_LOSER.match(rest.words) and "sends it" in opening.words:
        scope = changed(scope, it=scope.that)
    rest, aside = find_limit_aside(rest)
    if aside:
        draft.limits += (replace(aside.limit, per_option=not aside.shared),)
        if aside.rest:
            read_more(aside.rest.strip(")"), scope, draft)
    draft.optional |= _MAY_ATTACK.match(rest.words) is not None
    semicolon = find_outside_brackets(rest, ";")
    asides = _TRAILING_ASIDES.search(rest.words, 0, max(semicolon, 0))
    if asides:
        draft.opening.add(read_opening(rest.group(asides), scope))
    activate_by = _ACTIVATE_BY.match(rest.words)
    if semicolon < 0 and activate_by:
        if late := _AFTER_ITS_COST.search(rest.words):
            draft.opening.add(read_opening(rest.cut(late.end()), scope))
            scope, rest = scope_after(draft.opening, scope), rest.cut(0, late.start())
        semicolon = len(rest.words)
    draft.lead_in = head.words[: rest.start - head.start + max(semicolon, 0)]
    draft.body = rest.words[semicolon + 1 :]
    if semicolon >= 0 and (link := _AS_LINK.match(rest.words)):
        draft.opening.add(read_opening(rest.cut(link.end(), semicolon), scope))
        read_more(rest.cut(semicolon + 1), scope, draft)
        return scope
    if semicolon >= 0:
        payment = read_payment(rest.cut(0, asides.start() if asides else semicolon).strip(), scope)
        rest = rest.cut(semicolon + 1).strip()
    elif scope.old_wording and rest:
        payment, resolution = read_old_body(rest.strip(" :"), scope)
        draft.actions += tuple(resolution.actions)
        draft.unread += tuple(resolution.unread)
        rest = rest.cut(0, 0)
    else:
        read_more(rest, scope, draft)
        return scope
    may_pay = bool(can) and head.words.startswith("when you activate this card")
    draft.costs += tuple(replace(cost, optional=True) if may_pay else cost for cost in payment.costs)
    draft.targets += tuple(payment.targets)
    draft.unread += tuple(payment.unread)
    scope = scope_after_costs(payment.costs, scope)
    if draft.targets:
        scope = changed(scope, that=None, targets=draft.targets, it=CardFilter(ref=Ref.TARGET))
    read_more(rest, scope, draft)
    return scope


def read_sequel(text: Text, scope: Scope, draft: Draft) -> Scope:
    """A later sentence. After an old "Pay 500 Life Points." it may be the first to say what is answered."""
    opening = draft.opening
    has_acted = any(action.verb is not Verb.REVEAL for action in draft.actions)
    if scope.old_wording and not (has_acted or opening.responses or opening.triggers):
        text = _without_negated(text, scope, draft)
        scope = scope_after(opening, scope)
    read_more(text, scope, draft)
    return scope


def _without_negated(text: Text, scope: Scope, draft: Draft) -> Text:
    """Old text names what it answers inside its action: "Negate the activation of a Trap Card"."""
    if summon := _NEGATES_SUMMON.search(text.words):
        return _without_summon(text, summon, scope, draft)
    negation = _NEGATES.search(text.words)
    if negation is None:
        return text
    _read_answered(text.group(negation, "answered"), scope, draft)
    return reworded(text, *negation.span("of"), "")


def _read_answered(answered: Text, scope: Scope, draft: Draft) -> None:
    responses = read_responses(answered, scope)
    if responses is None:
        draft.unread += (Unread(part=Part.TRIGGER, span=answered.span, outlined=True),)
    draft.opening.responses = tuple(responses or (Response(span=answered.span),))


def _without_summon(text: Text, summon: re.Match[str], scope: Scope, draft: Draft) -> Text:
    named = text.group(summon, "cards")
    cards = read_filter(named, scope)
    if cards is None:
        draft.unread += (Unread(part=Part.TRIGGER, span=named.span, outlined=True),)
    methods = methods_in(summon, "methods")
    attempt = Trigger(Happening.WOULD_BE_SUMMONED, cards, methods=methods, span=named.span)
    draft.opening.triggers = (attempt,)
    if not summon["answered"]:
        return reworded(text, *summon.span(), "negate the summon")
    _read_answered(text.group(summon, "answered"), scope, draft)
    return reworded(text, *summon.span(), "negate the summon or effect")


def read_more(text: Text, scope: Scope, draft: Draft) -> None:
    if text := text.strip(" .:;"):
        resolution = read_resolution(text, scope, draft.actions)
        draft.actions = resolution.actions
        draft.unread += tuple(resolution.unread)


def _time_in_body(body: Text, draft: Draft) -> Text | None:
    """After an event, a phase named in the body is when the effect acts, not when it is activated."""
    time = find_buried_time(body)
    has_moment = draft.opening.triggers or draft.opening.responses or draft.opening.timing.phases
    return None if has_moment and "phase" in time.words else time


def _opens_without_colon(head: Text, scope: Scope, draft: Draft) -> bool:
    """On a Spell, Trap or FLIP effect, "during the End Phase" is when it acts, not when it is used."""
    if draft.of_card:
        awaits = _AWAITS.match(head.words) or "you can use this effect" in head.words
        return (scope.old_wording and bool(awaits)) or ", activate 1 of" in head.words
    return not draft.flip


def _cut_at_colon(head: Text, old_wording: bool) -> tuple[Text, Text]:
    if only := _ONLY_IF.match(head.words):
        return head.group(only, "opening"), head.cut(only.end())
    colon, semicolon = find_outside_brackets(head, ":"), find_outside_brackets(head, ";")
    if 0 <= colon < len(head.words) - 1 and not 0 <= semicolon < colon:
        return head.cut(0, colon).strip(), head.cut(colon + 1).strip(" ")
    opening, _ = cut_opening(head.cut(0, semicolon) if semicolon >= 0 else head)
    if not opening and semicolon < 0 and old_wording:
        return cut_late_opening(head)
    return opening, head.cut(len(opening.words)).strip(" ,")


def scope_after(opening: Opening, scope: Scope) -> Scope:
    """After "when a monster is Summoned", "it" is that monster."""
    if opening.responses:
        return changed(scope, answers_link=True, it=CardFilter(ref=Ref.ACTIVATED))
    subject = opening.triggers[0].subject if opening.triggers else None
    if subject is None:
        return scope
    trigger = opening.triggers[0]
    is_battler = subject.ref is Ref.THIS or (
        subject.ref is Ref.EQUIPPED and trigger.happening is Happening.BATTLES
    )
    if trigger.happening is Happening.DESTROYS_BY_BATTLE or (is_battler and trigger.other):
        mine = subject.party is not Party.OPPONENT
        scope = changed(scope, that=CardFilter(ref=Ref.THEIR_BATTLER if mine else Ref.YOUR_BATTLER))
    if subject.ref is Ref.THIS:
        return scope
    if (
        subject.party in _BATTLERS and opening.triggers[-1].other == subject
    ):  # "an attack is declared involving"
        return changed(scope, it=CardFilter(ref=_BATTLERS[subject.party]))
    return changed(scope, it=CardFilter(ref=subject.ref or Ref.EVENT))
