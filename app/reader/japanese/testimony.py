"""Where the Japanese text adds to the English reading of an effect, or outranks it."""

from msgspec.structs import replace

from app.effects.effect import Part, Unread
from app.effects.happening import Cause, Happening
from app.effects.response import Response
from app.effects.terms import DAMAGE_STEP, Window
from app.effects.trigger import Trigger
from app.reader.draft import Draft
from app.reader.japanese.witness import Witness
from app.reader.pre_psct.battle_times import as_declaration


def hear(witness: Witness, draft: Draft, old_wording: bool) -> None:
    """The Japanese is the original, and is often reworded for a reprint years before the English."""
    if witness.optional is not None and (witness.number or old_wording):
        draft.optional = witness.optional
    _hear_window(witness, draft)
    _hear_event(witness, draft)
    if old_wording and witness.by_battle:
        draft.triggers = tuple(_by_battle(each) for each in draft.triggers)
    draft.timing = replace(
        draft.timing,
        allows_damage_step=draft.timing.allows_damage_step or witness.allows_damage_step,
        excludes_damage_step=draft.timing.excludes_damage_step or witness.excludes_damage_step,
    )
    if witness.misses_timing is not None and old_wording:
        misses = witness.misses_timing
        draft.triggers = tuple(replace(each, misses_timing=misses) for each in draft.triggers)


def _by_battle(trigger: Trigger) -> Trigger:
    """The oldest texts say only that a monster "destroys" another."""
    if trigger.happening is not Happening.DESTROYED or trigger.causes or not trigger.by_card:
        return trigger
    return replace(trigger, causes=frozenset({Cause.BATTLE}))


def _hear_event(witness: Witness, draft: Draft) -> None:
    """The Japanese waits for something that the English does not name, so the moment is in doubt."""
    if draft.triggers or draft.responses or draft.options or draft.flip:
        return
    supposes = (
        bool(witness.optional) and draft.lead_in.words.startswith(("if ", "when ")) and not draft.of_card
    )
    activates = witness.activates or supposes
    if draft.timing.span and (witness.number or draft.timing.windows or not supposes):
        return
    if not (activates and (witness.awaits_event or witness.awaits_summon)):
        return
    span = witness.head.span
    draft.unread += (
        Unread(part=Part.TRIGGER, span=span, outlined=witness.answers_link or witness.awaits_summon),
    )
    if witness.answers_link:
        draft.responses = (Response(span=span),)
    else:
        happening = Happening.WOULD_BE_SUMMONED if witness.awaits_summon else Happening.OTHER
        draft.triggers = (Trigger(happening=happening, span=span),)


def _hear_window(witness: Witness, draft: Draft) -> None:
    """Only where the English names no one window; and in an old text the words may be the effect's own."""
    named = witness.windows
    timing = draft.timing
    battles = any(each.happening is Happening.BATTLES for each in draft.triggers)
    if named is None or not (witness.activates or battles) or any(each.timing for each in draft.triggers):
        return
    windows, span = named
    if windows == {Window.DECLARATION} and (draft.triggers or draft.options):
        if not timing.windows:
            draft.triggers = tuple(
                as_declaration(each) if each.happening is Happening.BATTLES else each
                for each in draft.triggers
            )
    elif not timing.windows or timing.windows == DAMAGE_STEP:
        draft.timing = replace(timing, windows=windows, span=timing.span if timing.windows else span)
