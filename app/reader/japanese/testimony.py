"""Where the Japanese text adds to the English reading of an effect, or outranks it."""

from msgspec.structs import replace

from app.effects.effect import Part, Unread
from app.effects.happening import Cause, Happening
from app.effects.response import Response
from app.effects.terms import DAMAGE_STEP, Window
from app.effects.trigger import Trigger
from app.reader.battle_times import as_declaration
from app.reader.draft import Draft
from app.reader.japanese.witness import Witness


def hear(witness: Witness, draft: Draft, old_wording: bool) -> None:
    """The Japanese is the original, and is often reworded for a reprint years before the English."""
    opening = draft.opening
    if witness.optional is not None and (witness.number or old_wording):
        draft.optional = witness.optional
    _hear_window(witness, draft)
    _hear_event(witness, draft)
    if old_wording and witness.by_battle:
        opening.triggers = tuple(_by_battle(each) for each in opening.triggers)
    opening.timing = replace(
        opening.timing,
        allows_damage_step=opening.timing.allows_damage_step or witness.allows_damage_step,
        excludes_damage_step=opening.timing.excludes_damage_step or witness.excludes_damage_step,
    )
    if witness.misses_timing is not None and old_wording:
        misses = witness.misses_timing
        opening.triggers = tuple(replace(each, misses_timing=misses) for each in opening.triggers)


def _by_battle(trigger: Trigger) -> Trigger:
    """The oldest texts say only that a monster "destroys" another."""
    if trigger.happening is not Happening.DESTROYED or trigger.causes or not trigger.by_card:
        return trigger
    return replace(trigger, causes=frozenset({Cause.BATTLE}))


def _hear_event(witness: Witness, draft: Draft) -> None:
    """The Japanese waits for something that the English does not name, so the moment is in doubt."""
    opening = draft.opening
    if opening.triggers or opening.responses or draft.options or draft.flip:
        return
    supposes = bool(witness.optional) and draft.lead_in.startswith(("if ", "when ")) and not draft.of_card
    activates = witness.activates or supposes
    if opening.timing.span and (witness.number or opening.timing.windows or not supposes):
        return
    if not (activates and (witness.awaits_event or witness.awaits_summon)):
        return
    span = witness.head.span
    opening.unread += (
        Unread(part=Part.TRIGGER, span=span, outlined=witness.answers_link or witness.awaits_summon),
    )
    if witness.answers_link:
        opening.responses = (Response(span=span),)
    else:
        happening = Happening.WOULD_BE_SUMMONED if witness.awaits_summon else Happening.OTHER
        opening.triggers = (Trigger(happening=happening, span=span),)


def _hear_window(witness: Witness, draft: Draft) -> None:
    """Only where the English names no one window; and in an old text the words may be the effect's own."""
    opening, named = draft.opening, witness.windows
    timing = opening.timing
    battles = any(each.happening is Happening.BATTLES for each in opening.triggers)
    if named is None or not (witness.activates or battles) or any(each.timing for each in opening.triggers):
        return
    windows, span = named
    if windows == {Window.DECLARATION} and (opening.triggers or draft.options):
        if not timing.windows:
            opening.triggers = tuple(
                as_declaration(each) if each.happening is Happening.BATTLES else each
                for each in opening.triggers
            )
    elif not timing.windows or timing.windows == DAMAGE_STEP:
        opening.timing = replace(timing, windows=windows, span=timing.span if timing.windows else span)
