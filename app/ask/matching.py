"""Which effect in a story does the deed that is asked about."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from app.ask.staging.abilities import actions_of, lasting_of
from app.ask.staging.hints import VERBS, activated, label_of
from app.ask.staging.occasions import Cue, cues_of
from app.ask.staging.stage import is_this_card, narrowed
from app.ask.story import Act, Hint, Story, Thing, across
from app.effects.action import Action
from app.effects.effect import Effect
from app.effects.lasting import STAT_CHANGES, Lasting
from app.effects.selection import CardFilter, Ref
from app.effects.terms import DECKS, ON_FIELD, Party, Zone
from app.effects.verb import Verb
from app.engine.situation import Seat

StepTest = Callable[[Action], bool]
_IN_PASSING = {
    Act.BANISH: {Lasting.BANISH_INSTEAD, Lasting.BANISH_ON_LEAVING},
    Act.DESTROY: {Lasting.DESTROYED_WITH, Lasting.SELF_DESTRUCTS},
    Act.BOOST: STAT_CHANGES,
    Act.SWITCH: {Lasting.FORCED_POSITION},
}


class Doer(NamedTuple):
    """One step of one activated effect."""

    thing: Thing
    cue: Cue
    step: Action

    @property
    def hint(self) -> Hint:
        return Hint(label=label_of(self.cue))

    @property
    def waits(self) -> bool:
        """Whether an event or a phase sets it off, so that nobody need say that it is used."""
        is_for_its_battle = self.cue.by_battle and bool(self.cue.trigger and self.cue.trigger.is_about_itself)
        return self.cue.effect.kind in ("trigger", "flip") or is_for_its_battle

    @property
    def acts_on(self) -> CardFilter:
        step, targets = self.step, self.cue.effect.targets
        chosen = step.onto or step.cards
        wanted = chosen.cards if chosen else next((each.cards for each in step.modifiers), None)
        return narrowed(targets[0].cards if wanted and wanted.ref is Ref.TARGET and targets else wanted)

    @property
    def hidden_pick(self) -> Zone | None:
        """The Deck from which it takes a card that is none of the effect's targets."""
        wanted = narrowed(self.step.cards.cards if self.step.cards else None)
        is_apart = bool(self.cue.effect.targets) and not wanted.ref and wanted.zones <= DECKS
        return min(wanted.zones, default=None) if is_apart else None

    def holder_for(self, seat: Seat) -> Seat | None:
        """Whose card it is, if this step is to fall on that player."""
        is_from_their_hand = self.step.verb is Verb.DISCARD and self.acts_on.party is Party.OPPONENT
        party = Party.OPPONENT if is_from_their_hand else self.step.party
        return {Party.YOU: seat, Party.OPPONENT: across(seat)}.get(party)


def doing(act: Act) -> StepTest:
    if act is Act.BOOST:
        return lambda step: any(each.kind in STAT_CHANGES for each in step.modifiers)
    return lambda step: step.verb in VERBS.get(act, ())


def places_counters(step: Action) -> bool:
    return step.verb is Verb.ADD_COUNTER


def doers_in(story: Story, test: StepTest, patient: Thing | None = None) -> list[Doer]:
    present = (thing for thing in story.things if not thing.is_absent)
    return list(doers_among(present, test, patient))


def steps_of(things: Iterable[Thing]) -> Iterator[Doer]:
    for thing in things:
        effects = activated(thing.known) if thing.known else []
        for cue in {label_of(cue): cue for effect in effects for cue in cues_of(effect)}.values():
            yield from (Doer(thing, cue, step) for step in actions_of(cue.effect))


def doers_among(things: Iterable[Thing], test: StepTest, patient: Thing | None = None) -> Iterator[Doer]:
    """One for each effect, or each bullet of one."""
    found: dict[tuple[Thing, str], Doer] = {}
    for doer in steps_of(things):
        if test(doer.step) and (patient is None or _may_touch(doer, patient)):
            found.setdefault((doer.thing, label_of(doer.cue)), doer)
    return iter(found.values())


def _may_touch(doer: Doer, patient: Thing) -> bool:
    wanted = doer.acts_on
    if is_this_card(wanted) or (doer.step.verb is Verb.ADD_COUNTER and wanted == CardFilter()):
        return patient is doer.thing
    is_one_of_all = doer.step.cards is not None and doer.step.cards.every and not wanted.other
    is_about_itself = wanted.ref in (Ref.EVENT, Ref.PREVIOUS, Ref.ATTACKER, Ref.YOUR_BATTLER)
    return patient is not doer.thing or is_one_of_all or is_about_itself or bool(wanted.zones - ON_FIELD)


def takes_from(doer: Doer, zone: Zone) -> bool:
    zones = doer.acts_on.zones or ON_FIELD
    return zone in zones or (zone is Zone.MONSTER and not zones.isdisjoint(ON_FIELD))


def does_in_passing(thing: Thing, act: Act) -> bool:
    """By being in force, with no step of its own: "any card sent to the GY is banished instead"."""
    effects = thing.known.reading.effects if thing.known else ()
    return any(each.kind in _IN_PASSING.get(act, ()) for effect in effects for each in lasting_of(effect))


def steps_in(effect: Effect) -> list[Action]:
    """On resolution, and outside any chain."""
    return [*actions_of(effect), *(step for each in lasting_of(effect) for step in each.steps)]


def may_come_later(story: Story, act: Act, patient: Thing) -> bool:
    """Whether a card in the story does this at some later moment, to cards that no board shows it."""
    effects = [
        (thing, effect) for thing in story.things if thing.known for effect in thing.known.reading.effects
    ]
    steps = [
        (thing, effect, step)
        for thing, effect in effects
        for step in steps_in(effect)
        if step.delayed and doing(act)(step)
    ]
    return any(
        (thing is patient and not effect.activates) or (step.cards is not None and step.cards.cards.unseen)
        for thing, effect, step in steps
    )
