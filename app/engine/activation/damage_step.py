"""Which windows of the Damage Step an effect could ever be activated in, and by what rule."""

from collections.abc import Iterable, Iterator
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import Card, Tag
from app.effects.action import Action, Join
from app.effects.condition import Condition, During, Not
from app.effects.effect import Effect, EffectKind, Part
from app.effects.happening import Cause, Happening
from app.effects.selection import Ref
from app.effects.span import Span
from app.effects.terms import BEFORE_CALCULATION, DAMAGE_STEP, Party, Phase, SummonMethod, Window
from app.effects.trigger import Timing, Trigger
from app.effects.verb import Verb

NO_WINDOWS: frozenset[Window] = frozenset()
_AFTER = frozenset({Window.AFTER})
_END = frozenset({Window.END})
_PERFORMED = frozenset(SummonMethod) - {SummonMethod.SPECIAL}
_BEFORE_THE_DAMAGE_STEP = frozenset(
    {
        Happening.ATTACK_DECLARED,
        Happening.TARGETED_FOR_ATTACK,
        Happening.WOULD_BE_SUMMONED,
        Happening.ATTACK_NEGATED,
    }
)
_BATTLE_WINDOWS = {
    Happening.BATTLES: DAMAGE_STEP,
    Happening.WOULD_TAKE_BATTLE_DAMAGE: frozenset({Window.DURING}),
    Happening.BATTLE_DAMAGE: _AFTER,
    Happening.DESTROYS_BY_BATTLE: _END,
}


class Admission(Struct, frozen=True):
    rule: str
    windows: frozenset[Window] = NO_WINDOWS
    certain: bool = True
    span: Span | None = None
    why: str = ""
    source: str | None = None
    by_trigger: tuple[bool, ...] = ()


def admission(effect: Effect, card: Card) -> Admission:
    """For one variant of an effect: its bullet chosen, and its triggers under one timing."""
    if not effect.activates:
        return Admission("ds.continuous")
    if decided := _by_exemption(effect) or _by_wording(effect):
        return replace(decided, by_trigger=(bool(decided.windows),) * len(effect.triggers))
    by_class = _by_class(effect, card)
    each = [_by_trigger(trigger, effect, by_class) for trigger in effect.triggers]
    found = _widest([*each, by_class or _closed(effect)] if effect.responses or not each else each)
    return replace(found, by_trigger=tuple(bool(one.windows) for one in each))


def _widest(admissions: list[Admission]) -> Admission:
    best = max(admissions, key=lambda each: (bool(each.windows), each.certain == bool(each.windows)))
    alike = [each.windows for each in admissions if each.certain == best.certain]
    return replace(best, windows=NO_WINDOWS.union(*alike))


def _by_exemption(effect: Effect) -> Admission | None:
    """Konami has ruled on some cards against their wording."""
    exemption = effect.exemption
    if exemption is None:
        return None
    if exemption.damage_step is False:
        return Admission("ds.exception", span=effect.span, source=exemption.source)
    may_change_stats = _stat_change(effect) or any(each.verb is Verb.EQUIP for each in effect.actions)
    windows = effect.timing.windows & DAMAGE_STEP or (
        BEFORE_CALCULATION if may_change_stats and not (effect.triggers or effect.responses) else DAMAGE_STEP
    )
    certain = exemption.damage_step is not None
    why = "allowed" if certain else "disputed"
    return Admission("ds.exception", windows, certain, effect.span, why, exemption.source)


def _by_wording(effect: Effect) -> Admission | None:
    """What the text itself says of the Damage Step, or of a time that is not in it."""
    timing = effect.timing
    if timing.excludes_damage_step:
        return Admission("ds.excluded-by-text", span=timing.excludes_damage_step)
    if named := timing.windows & DAMAGE_STEP:
        if named == DAMAGE_STEP and effect.spell_speed > 1 and _stat_change(effect) and not effect.responses:
            named = BEFORE_CALCULATION
        return Admission("ds.text-allows", named, span=timing.span)
    if _is_at_another_time(timing):
        return Admission("ds.closed", span=timing.span, why="other_time")
    if ban := next((each for each in effect.conditions if _bars_the_battle_phase(each)), None):
        return Admission("ds.closed", span=ban.span, why="other_time")
    if timing.allows_damage_step:
        return Admission("ds.text-allows", DAMAGE_STEP, span=timing.allows_damage_step)
    return None


def _is_at_another_time(timing: Timing) -> bool:
    return bool(timing.windows or timing.steps or (timing.phases and Phase.BATTLE not in timing.phases))


def _bars_the_battle_phase(condition: Condition) -> bool:
    time = condition.condition if isinstance(condition, Not) else None
    return isinstance(time, During) and Phase.BATTLE in time.phases and time.turn is Party.ANY


def _by_class(effect: Effect, card: Card) -> Admission | None:
    """The classes that go by what the effect is or does, whatever sets it off."""
    if effect.kind is EffectKind.ACTIVATION and Tag.COUNTER in card.tags:
        return Admission("ds.counter-trap", DAMAGE_STEP)
    if effect.spell_speed < 2:
        return None
    if effect.mandatory and effect.responses:
        return Admission("ds.mandatory", DAMAGE_STEP, span=effect.responses[0].span)
    for action in _every_action(effect.actions):
        if action.verb is Verb.NEGATE_ACTIVATION:
            return Admission("ds.negate-activation", DAMAGE_STEP, span=action.span)
    if change := _stat_change(effect):
        if bar := _bar_on_stat_change(effect):
            return Admission("ds.exception", span=change, why=bar)
        return Admission("ds.atk-def", BEFORE_CALCULATION, span=change)
    return None


def _by_trigger(trigger: Trigger, effect: Effect, by_class: Admission | None) -> Admission:
    happening, span = trigger.happening, trigger.span
    if happening is Happening.OTHER and any(each.part is Part.TRIGGER for each in effect.unread):
        return Admission("reader.unread", DAMAGE_STEP, certain=False, span=span)
    if happening in _BEFORE_THE_DAMAGE_STEP or _needs_a_main_phase(trigger):
        return Admission("ds.closed", span=span, why="other_time")
    if happening in _BATTLE_WINDOWS:
        return Admission("ds.battle-trigger", _BATTLE_WINDOWS[happening], span=span)
    about_this = trigger.subject is not None and trigger.subject.ref is Ref.THIS
    if happening is Happening.FLIPPED and about_this:
        return Admission("ds.flip", _AFTER, span=span)
    if trigger.causes == {Cause.BATTLE} or (
        Cause.BATTLE in trigger.causes and not about_this and len(trigger.causes) == 2
    ):
        return Admission("ds.battle-trigger", _END if len(trigger.causes) == 1 else DAMAGE_STEP, span=span)
    if about_this and happening is Happening.SUMMONED and _performs_a_summon(effect) and not effect.mandatory:
        return Admission("ds.exception", span=span, why="performs_summon")
    if about_this:
        return Admission("ds.self-trigger", DAMAGE_STEP, span=span)
    if effect.mandatory:
        return Admission("ds.mandatory", DAMAGE_STEP, span=span)
    if by_class and by_class.rule == "ds.counter-trap":
        return by_class
    if happening is Happening.DESTROYED and not trigger.causes:
        return Admission("ds.other-card-trigger", DAMAGE_STEP, certain=False, span=span, why="card_by_card")
    return Admission("ds.other-card-trigger", span=span)


def _needs_a_main_phase(trigger: Trigger) -> bool:
    """Nothing is Normal, Flip or Extra Deck Summoned, nor used as material, in the Damage Step.

    An effect may still treat this card's Special Summon as one, and Konami admits its own trigger on that.
    """
    if trigger.happening is Happening.SUMMONED and trigger.is_about_itself:
        return bool(trigger.methods) and all(
            way.broadly is not SummonMethod.SPECIAL for way in trigger.methods
        )
    if trigger.happening is Happening.SUMMONED:
        return bool(trigger.methods) and SummonMethod.SPECIAL not in trigger.methods
    return trigger.happening is Happening.USED_AS_MATERIAL or trigger.causes == {Cause.MATERIAL}


def _closed(effect: Effect) -> Admission:
    if effect.spell_speed < 2:
        return Admission("ds.closed", why="speed_one")
    for action in _every_action(effect.actions):
        if action.verb is Verb.NEGATE_EFFECT:
            return Admission("ds.closed", span=action.span, why="negates_effect")
    return Admission("ds.closed")


def _every_action(actions: Iterable[Action]) -> Iterator[Action]:
    for action in actions:
        yield action
        yield from _every_action((*action.alternatives, *action.followed_by))


def _equips_another_card(action: Action) -> bool:
    """What the equipped card then gives is its own doing."""
    return action.verb is Verb.EQUIP and action.cards is not None and action.cards.cards.ref is not Ref.THIS


def _is_an_optional_rider(action: Action) -> bool:
    return action.optional and action.join is not Join.FIRST


def _stat_change(effect: Effect) -> Span | None:
    """A change that is put off to a later phase does not count, nor one that is only offered on the way."""
    now = takewhile(lambda each: not each.delayed or each.delayed_to, _every_action(effect.actions))
    actions = (each for each in now if not (_equips_another_card(each) or _is_an_optional_rider(each)))
    applied = (modifier for action in actions for modifier in action.modifiers)
    changes = (each for each in (*applied, *effect.modifiers) if each.changes_stats)
    return next((each.span or effect.span for each in changes), effect.stat_change)


def _performs_a_summon(effect: Effect) -> bool:
    return any(
        each.verb is Verb.NORMAL_SUMMON or (each.method in _PERFORMED and each.materials)
        for each in _every_action(effect.actions)
    )


def _bar_on_stat_change(effect: Effect) -> str | None:
    """The kinds of ATK and DEF changer that Konami keeps out of the Damage Step."""
    actions = list(_every_action(effect.actions))
    if effect.responses:
        return "answers_link"
    if _performs_a_summon(effect):
        return "performs_summon"
    summons = next((index for index, each in enumerate(actions) if each.verb is Verb.SPECIAL_SUMMON), None)
    if summons is None:
        return None
    summoned = actions[summons].cards
    itself = {Ref.PREVIOUS, summoned.cards.ref if summoned else None} - {None}
    changed = [
        index >= summons and modifier.cards is not None and modifier.cards.ref in itself
        for index, action in enumerate(actions)
        for modifier in action.modifiers
        if modifier.changes_stats
    ]
    return "summons_it" if all(changed) else None
