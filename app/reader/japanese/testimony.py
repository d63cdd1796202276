"""Where the Japanese text adds to the English reading of an effect, or outranks it."""

from msgspec.structs import replace

from app.effects.terms import DAMAGE_STEP, Window
from app.effects.trigger import Happening
from app.reader.draft import Draft
from app.reader.japanese.witness import Witness


def hear(witness: Witness, draft: Draft, old_wording: bool) -> None:
    """The Japanese is the original, and is often reworded for a reprint years before the English."""
    opening = draft.opening
    if witness.optional is not None and (witness.number or old_wording):
        draft.optional = witness.optional
    timing = opening.timing
    named = witness.windows
    if named and (not timing.windows or timing.windows == DAMAGE_STEP):
        windows, span = named
        if windows != {Window.DECLARATION}:
            timing = replace(timing, windows=windows, span=timing.span if timing.windows else span)
        elif not timing.windows:
            opening.triggers = tuple(
                replace(each, happening=Happening.ATTACK_DECLARED)
                if each.happening is Happening.BATTLES
                else each
                for each in opening.triggers
            )
    opening.timing = replace(
        timing,
        allows_damage_step=timing.allows_damage_step or witness.allows_damage_step,
        excludes_damage_step=timing.excludes_damage_step or witness.excludes_damage_step,
    )
    if witness.misses_timing is not None and old_wording:
        opening.triggers = tuple(
            replace(each, misses_timing=witness.misses_timing) for each in opening.triggers
        )
