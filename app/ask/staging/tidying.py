"""What a story implies without saying so, put into it before it is staged."""

from dataclasses import replace

from app.ask.staging.abilities import only_lingers, works_by_standing
from app.ask.staging.hints import activated, strain_of
from app.ask.staging.occasions import Cue
from app.ask.staging.parts import asked_about, cast_of
from app.ask.story import Allowed, Attacking, Happens, Story, Thing, Time, Use


def tidy(story: Story) -> None:
    _spring_traps(story)
    _ask_about_the_told_play(story)
    _put_in_force(story)


def _spring_traps(story: Story) -> None:
    """To attack "into" a Spell or Trap is to have it activated in answer."""
    for play in list(story.plays):
        target = play.target if isinstance(play, Attacking) else None
        if isinstance(play, Attacking) and target and target.known and not target.is_monster:
            if target.zone is None and not story.uses_of(target):
                story.plays.insert(story.plays.index(play) + 1, Use(target, time=play.time))
                play.target = None


def _ask_about_the_told_play(story: Story) -> None:
    """A Spell or Trap that has just been played is not played again: "I flip it. Can I do that?"."""
    query, told = story.query, story.plays[-1] if story.plays else None
    if not (isinstance(query, Allowed) and isinstance(query.play, Use) and isinstance(told, Use)):
        return
    asked, known = query.play, told.card.known
    is_past = told.time.is_earlier or told.time.turns_ago or told.is_resolved or told.negated
    if asked.card is not told.card or known is None or is_past or asked.is_repeat:
        return
    if len(activated(known)) == 1 and asked.on in (None, told.on, told.answers):
        story.plays.pop()
        time = told.time if asked.time == Time() else asked.time
        query.play = replace(told, time=time, hint=told.hint or asked.hint)


def _put_in_force(story: Story) -> None:
    """A card that only leaves something in force is spoken of because it was used."""
    playing = {thing for play in story.plays for thing in cast_of(play)}
    source = story.query.source if isinstance(story.query, Happens) and story.plays else None
    busy = playing | {each for each in asked_about(story) if each is not source}
    for thing in story.things:
        if thing not in busy and not (thing.is_placed or thing.is_absent) and _is_known_for_lingering(thing):
            story.plays.insert(0, Use(thing, time=Time(is_earlier=True)))


def _is_known_for_lingering(thing: Thing) -> bool:
    known = thing.known
    if known is None or any(effect.modifiers for effect in known.reading.effects):
        return False
    usual = [each for each in activated(known) if not strain_of(known, Cue(each))]
    is_aimless = all(only_lingers(each) and not each.targets for each in usual)
    return bool(usual) and is_aimless and not works_by_standing(known)
