"""Whether a card's text has some feature. Each test says yes, no, or that an effect has no bearing on it."""

from collections.abc import Callable

from msgspec.structs import replace

from app.ask.matching import steps_of
from app.ask.staging.abilities import does, lasting_of, left_in_force, negates
from app.ask.staging.stage import narrowed
from app.ask.story import Quality, Thing
from app.effects.action import Action, Modifier
from app.effects.effect import Effect, EffectKind, KnownCard
from app.effects.lasting import Duration, Lasting
from app.effects.response import Response
from app.effects.selection import CardFilter, Mark
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.engine.ruling import Verdict
from app.wording.cards import card_name
from app.wording.effect_names import effect_name
from app.wording.grammar import say
from app.wording.headline import Headline, stated
from app.wording.language import N_

Test = Callable[[Effect], bool | None]
_ONE_SIDE = (Party.YOU, Party.OPPONENT)


def _pierces(effect: Effect) -> bool | None:
    return (
        any(each.kind in (Lasting.PIERCING, Lasting.DOUBLE_PIERCING) for each in lasting_of(effect)) or None
    )


def _negates_activation(effect: Effect) -> bool | None:
    return does(effect, Verb.NEGATE_ACTIVATION) if negates(effect) else None


def _negates_effect(effect: Effect) -> bool | None:
    """To negate an activation is to stop its effect too, so that is neither a yes nor a no."""
    return (
        True
        if negates(effect)
        and not does(effect, Verb.NEGATE_ACTIVATION, Verb.NEGATE_SUMMON, Verb.NEGATE_ATTACK)
        else None
    )


def _destroys_what_it_negates(effect: Effect) -> bool | None:
    return does(effect, Verb.DESTROY) if negates(effect) else None


def _lasts(duration: Duration) -> Test:
    def test(effect: Effect) -> bool | None:
        durations = {each.duration for each in left_in_force(effect) if each not in effect.oaths}
        return durations == {duration} if len(durations) == 1 and Duration.SOURCE not in durations else None

    return test


def _outlasts_the_turn(effect: Effect) -> bool | None:
    if _lasts(Duration.TURN)(effect):
        return False
    return any(each.duration in (Duration.UNTIL, Duration.DUEL) for each in left_in_force(effect)) or None


def _is_one_sided(modifier: Modifier) -> bool:
    filters = [each for each in (modifier.cards, *(deed.cards for deed in modifier.deeds)) if each]
    parties = [modifier.party, *(each.party for each in filters), (modifier.activations or Response()).party]
    is_narrow = any(each.ref or each.any_of or Mark.OWNED_BY_OPPONENT in each.marks for each in filters)
    return is_narrow or any(party in _ONE_SIDE for party in parties)


def _binds_both(effect: Effect) -> bool | None:
    lasting = [
        each for each in lasting_of(effect) if each not in effect.oaths and each.kind is not Lasting.RECURRING
    ]
    sides = {not _is_one_sided(each) for each in lasting}
    return sides.pop() if len(sides) == 1 else None


FEATURES: dict[Quality, Test] = {
    Quality.PIERCES: _pierces,
    Quality.NEGATES_ACTIVATION: _negates_activation,
    Quality.NEGATES_EFFECT: _negates_effect,
    Quality.DESTROYS_WHAT_IT_NEGATES: _destroys_what_it_negates,
    Quality.LASTS_THE_TURN: _lasts(Duration.TURN),
    Quality.OUTLASTS_THE_TURN: _outlasts_the_turn,
    Quality.LASTS_ON: _lasts(Duration.INDEFINITE),
    Quality.BINDS_BOTH: _binds_both,
}
# A card with no effect that bears on one of these simply lacks it.
_ABSENT_UNLESS_SAID = (Quality.PIERCES, Quality.NEGATES_ACTIVATION)


def feature_headline(known: KnownCard, quality: Quality) -> Headline | None:
    """Only where every effect that bears on it agrees."""
    effects, name = known.reading.effects, card_name(known.card)
    findings = [(effect, holds) for effect in effects if (holds := FEATURES[quality](effect)) is not None]
    is_read = not known.reading.unread and not any(effect.unread for effect in effects)
    is_absent = quality in _ABSENT_UNLESS_SAID or (
        quality is Quality.NEGATES_EFFECT and not any(map(negates, effects))
    )
    if not findings:
        return (
            stated(Verdict.NO, say("%(card)s has no such effect", card=name), {})
            if is_absent and is_read
            else None
        )
    effect, holds = findings[0]
    if any(other != holds for _, other in findings) or not (holds or is_read):
        return None
    statement = say(
        "the effect of %(card)s reads: %(effect)s", card=name, effect=effect_name(known, effect.label)
    )
    return stated(Verdict.YES if holds else Verdict.NO, statement, {})


def response_headline(known: KnownCard, effects: list[Effect]) -> Headline | None:
    name = card_name(known.card)
    bans = [oath for effect in effects for oath in effect.oaths if oath.kind is Lasting.CANNOT_RESPOND]
    if not effects:
        return stated(Verdict.NO, say("%(card)s has no effect to activate", card=name), {})
    if not bans:
        return stated(
            Verdict.YES,
            say("%(card)s is activated, so it makes a Chain Link that can be responded to", card=name),
            {},
        )
    is_narrow = any(
        ban.paid_kinds_only
        or ban.conditions
        or (ban.activations and (ban.activations.kinds or ban.activations.card))
        for ban in bans
    )
    if is_narrow or len(effects) > 1:
        return stated(
            None,
            say("%(card)s makes a Chain Link, but its text restricts what can respond to it", card=name),
            {},
        )
    return stated(Verdict.NO, say("the text of %(card)s allows no response", card=name), {})


def staying_headline(known: KnownCard) -> Headline | None:
    own = [each for each in known.reading.effects if each.kind is EffectKind.ACTIVATION]
    is_plain = len(own) == len(known.reading.effects) and not any(
        each.turn_count or each.unread for each in own
    )
    is_plain &= not any(
        does(each, Verb.EQUIP, Verb.SET, Verb.SPECIAL_SUMMON) or lasting_of(each) for each in own
    )
    if known.card.is_monster or not (known.card.stays_on_field or is_plain):
        return None
    name = card_name(known.card)
    if known.card.stays_on_field:
        return stated(Verdict.YES, say("%(card)s stays on the field once it has resolved", card=name), {})
    return stated(Verdict.NO, say("%(card)s goes to the GY once it has resolved", card=name), {})


def material_headline(thing: Thing, material: Thing) -> Headline | None:
    """None where that turns on a condition, or on words that were not read."""
    assert thing.known
    side = Party.YOU if material.seat == thing.seat else Party.OPPONENT
    steps = [each.step for each in steps_of([thing]) if each.step.materials]
    fitting = [step for step in steps if _takes_from(step, side, material.zone)]
    is_open = any(effect.unread for effect in thing.known.reading.effects)
    if not any(not step.conditions for step in fitting) and (fitting or is_open):
        return None
    said = (
        N_("%(card)s can take materials from there")
        if fitting
        else N_("%(card)s cannot take materials from there")
    )
    return stated(Verdict.YES if fitting else Verdict.NO, say(said, card=card_name(thing.known.card)), {})


def _takes_from(step: Action, side: Party, zone: Zone | None) -> bool:
    pools = [each.cards for each in (step.materials, step.further_materials) if each]
    ways = [
        narrowed(replace(pool, any_of=(way,))) for pool in pools for way in pool.any_of or (CardFilter(),)
    ]
    return any(zone in way.zones and way.party in (side, Party.ANY, Party.BOTH) for way in ways)
