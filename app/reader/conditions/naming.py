"""The cards that the words before the colon name, for later words to stand for."""

from msgspec.structs import replace

from app.cards.model import EXTRA_DECK_TAGS
from app.effects.condition import Condition, Happened, Unseen
from app.effects.happening import Cause, Happening
from app.effects.history import Done
from app.effects.selection import THIS_CARD, CardFilter, Past, Ref
from app.effects.terms import Party, Period, Zone
from app.effects.trigger import Trigger
from app.reader.conditions.clauses import BATTLE_EVENTS
from app.reader.conditions.incidents import MOVES
from app.reader.conditions.requirements import Requirements
from app.reader.nouns.antecedents import SIDES, after_condition, naming, standing_for
from app.reader.nouns.filters import ANY_CARD, MONSTERS, either
from app.reader.scope import Antecedent, Scope

_ACTIVATED = CardFilter(ref=Ref.ACTIVATED)
_BEATEN = frozenset({Done.DESTROYED, Done.SENT, Done.BATTLED})
_DONE_IN = {
    Happening.DESTROYED: (Done.DESTROYED, Done.SENT), Happening.SENT_TO_GY: (Done.SENT,),
    Happening.BANISHED: (Done.BANISHED,), Happening.TRIBUTED: (Done.TRIBUTED, Done.SENT),
    Happening.DISCARDED: (Done.DISCARDED, Done.SENT), Happening.ADDED_TO_HAND: (Done.ADDED, Done.RETURNED),
    Happening.DRAWN: (Done.DRAWN,), Happening.RETURNED_TO_DECK: (Done.RETURNED, Done.SHUFFLED),
    Happening.SUMMONED: (Done.SUMMONED,), Happening.WOULD_BE_SUMMONED: (Done.SUMMONED,),
    Happening.FLIPPED: (Done.FLIPPED,), Happening.POSITION_CHANGED: (Done.CHANGED,),
    Happening.TARGETED_FOR_ATTACK: (Done.TARGETED,), Happening.LINK_NEGATED: (Done.NEGATED,),
    Happening.SET: (Done.SET,),
}  # fmt: skip


def scope_after(requirements: Requirements, scope: Scope) -> Scope:
    """After "when a monster is Summoned", "it" is that monster."""
    for condition in requirements.conditions:
        scope = _after_past(condition, after_condition(condition, scope))
    if responses := requirements.responses:
        aimed = [each.targets.cards for each in responses if each.targets]
        if aimed and aimed[0].ref is None:
            targets = CardFilter(ref=Ref.ANSWERED_TARGET)
            scope = naming(scope, Antecedent(targets, either(aimed), done=frozenset({Done.TARGETED})))
        known = either([CardFilter(kinds=each.kinds) for each in responses])
        link = Antecedent(_ACTIVATED, known, several=False, done=frozenset({Done.ACTIVATED, Done.NEGATED}))
        return replace(naming(scope, link), answers_link=True, it=_ACTIVATED)
    return _after_event(requirements.triggers, scope) if requirements.triggers else scope


def _after_event(triggers: tuple[Trigger, ...], scope: Scope) -> Scope:
    first, subject = triggers[0], triggers[0].subject
    if first.happening in BATTLE_EVENTS or Cause.BATTLE in first.causes:
        hurts = first.happening is Happening.BATTLE_DAMAGE
        scope = replace(scope, in_battle=True, names_battlers=bool(first.other), after_battle_damage=hurts)
    if subject is None:
        return naming(scope, *_implied_by(first))
    scope = naming(scope, *filter(None, map(_made_with_this, triggers)))
    is_battler = subject.ref is Ref.THIS or (
        subject.ref is Ref.EQUIPPED and first.happening is Happening.BATTLES
    )
    has_won = first.happening is Happening.DESTROYS_BY_BATTLE
    if has_won or (first.other and subject.ref):
        rival = CardFilter(ref=Ref.YOUR_BATTLER if subject.party is Party.OPPONENT else Ref.THEIR_BATTLER)
        beaten = replace(standing_for(rival, scope)[-1], done=_BEATEN if has_won else frozenset())
        scope = replace(naming(scope, beaten), that=rival if has_won or is_battler else scope.that)
    is_either_side = first.happening not in MOVES and triggers[-1].other == subject  # "an attack involving"
    it = CardFilter(ref=SIDES.get(subject.party) if is_either_side else None)
    it = CardFilter(ref=subject.ref if subject.ref is Ref.THIS else it.ref or subject.ref or Ref.EVENT)
    known = either([replace(each.subject or ANY_CARD, ref=None, zones=frozenset()) for each in triggers])
    done = frozenset(done for each in triggers for done in _DONE_IN.get(each.happening, ()))
    named = standing_for(it, scope)[-1] if it.ref is not Ref.EVENT else Antecedent(it, known)
    if subject.ref and any(each.subject and not each.subject.ref for each in triggers):
        scope = naming(scope, Antecedent(CardFilter(ref=Ref.EVENT), done=done))  # "this card or another"
    scope = naming(scope, replace(named, done=done))
    return scope if subject.ref is Ref.THIS else replace(scope, it=it)


def _implied_by(trigger: Trigger) -> list[Antecedent]:
    """ "When you draw" and "when your opponent Xyz Summons" name no card, and yet there is one."""
    if trigger.happening not in (Happening.DRAWN, Happening.SUMMONED):
        return []
    frames = frozenset(tag for tag in EXTRA_DECK_TAGS if tag.value in trigger.methods)
    known = replace(MONSTERS, tags=frames) if trigger.happening is Happening.SUMMONED else ANY_CARD
    return [Antecedent(CardFilter(ref=Ref.EVENT), known, done=frozenset(_DONE_IN[trigger.happening]))]


def _made_with_this(trigger: Trigger) -> Antecedent | None:
    is_material = Cause.MATERIAL in trigger.causes or trigger.happening is Happening.USED_AS_MATERIAL
    made = Past(Done.SUMMONED, trigger.methods, using=THIS_CARD)
    return _told(MONSTERS, Zone.MONSTER, made) if trigger.is_about_itself and is_material else None


def _after_past(condition: Condition, scope: Scope) -> Scope:
    """ "If this card destroyed a monster by battle this turn" names that monster."""
    past = condition.test if isinstance(condition, Unseen) else condition
    if not isinstance(past, Happened) or past.subject is None or not past.least:
        return scope
    if past.happening is Happening.DESTROYS_BY_BATTLE and past.subject.ref is Ref.THIS:
        beaten = Past(Done.DESTROYED, causes=frozenset({Cause.BATTLE}), by_card=THIS_CARD, period=Period.TURN)
        return naming(scope, _told(MONSTERS, Zone.GRAVEYARD, beaten))
    if past.happening is Happening.BATTLES and past.subject.ref is None:
        return naming(scope, _told(past.subject, Zone.MONSTER, Past(Done.BATTLED, period=Period.TURN)))
    return scope


def _told(cards: CardFilter, zone: Zone, past: Past) -> Antecedent:
    cards = replace(cards, zones=frozenset({zone}), history=(past,), unseen=True)
    return Antecedent(cards, cards, done=frozenset({past.done}))
