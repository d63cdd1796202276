"""What a story implies without saying so, put into it before it is staged."""

from dataclasses import replace
from itertools import pairwise

from app.ask.staging.abilities import (
    does,
    is_a_hand_trap,
    lasting_of,
    only_answers_links,
    only_lingers,
    own_triggers,
    stays_in_play,
    summons_itself,
    works_by_standing,
)
from app.ask.staging.hints import VERBS, activated, strain_of
from app.ask.staging.occasions import Cue
from app.ask.staging.parts import asked_about, bystanders, cast_of
from app.ask.staging.stage import narrowed
from app.ask.story import (
    ASKER,
    Act,
    Allowed,
    Attacking,
    AttackQuery,
    Fate,
    Happens,
    Hint,
    Moving,
    Sense,
    Stops,
    Story,
    Summoning,
    Thing,
    Time,
    Use,
    across,
    is_present,
)
from app.cards.model import CardKind, Tag
from app.effects.happening import Cause
from app.effects.lasting import Lasting
from app.effects.terms import Party, Position, SummonMethod, Window, Zone
from app.effects.verb import Verb

_SOME_HIGH_LEVEL = 6


def tidy(story: Story) -> None:
    story.plays.sort(key=lambda play: -play.time.turns_ago)
    _forget_what_was_answered(story)
    _describe_what_was_answered(story)
    _spring_traps(story)
    _name_the_second_copy(story)
    _aim_at_what_is_asked_about(story)
    _declare_the_attack_first(story)
    _take_the_hand_as_its_aim(story)
    _recall_what_it_left_behind(story)
    _forget_what_attacking_does(story)
    _summon_over_a_monster(story)
    _attach_as_material(story)
    _fuse_away_a_battler(story)
    _tell_of_a_set(story)
    _credit_the_summon(story)
    _take_as_non_tuners(story)
    _take_as_needing_tributes(story)
    _ask_about_the_told_play(story)
    _summon_from_the_hand(story)
    _answer_the_only_card(story)
    _put_in_force(story)
    _keep_zones_closed(story)
    _tie_to_its_monster(story)


def _forget_what_was_answered(story: Story) -> None:
    """Of "it negated a Trap earlier", only its own use is left, if that Trap plays no further part."""
    for play in [each for each in story.plays if isinstance(each, Use) and not is_present(each)]:
        other = play.answers or play.on
        if other is None or other.known or other.is_placed or other in asked_about(story):
            continue
        parts = [each for each in story.plays if other in cast_of(each) and each is not play]
        is_passing = all(
            isinstance(each, Use) and each.card is other and not is_present(each) for each in parts
        )
        if is_passing and play.card.known and (play.is_chained or only_answers_links(play.card.known)):
            story.plays = [each for each in story.plays if each not in parts]
            story.things.remove(other)
            play.on, play.answers, play.is_chained = None, None, False


def _describe_what_was_answered(story: Story) -> None:
    """An unnamed effect that a card is said to have answered was of a kind that this card can answer."""
    for before, play in pairwise(story.plays):
        if not (isinstance(before, Use) and isinstance(play, Use) and play.is_chained and play.card.known):
            continue
        responses = [each for effect in activated(play.card.known) for each in effect.responses]
        if before.card.known or before.hint.acts or not responses or not all(it.includes for it in responses):
            continue
        verb = responses[0].includes[0].verb
        acts = [act for act in (Act.SEARCH, Act.SUMMON, Act.DRAW, Act.SEND) if verb in VERBS[act]]
        zones = narrowed(responses[0].includes[0].cards).zones
        before.hint = replace(before.hint, acts=acts[:1], zones=set(zones))
        before.card.on_field |= before.card.is_monster and not (
            before.card.is_placed or before.hint.used_from
        )


def _spring_traps(story: Story) -> None:
    """To attack "into" a Spell or Trap is to have it activated in answer."""
    for play in list(story.plays):
        if not isinstance(play, Attacking) or (target := play.target) is None or target.is_monster:
            continue
        if target.known and target.zone is None and not story.uses_of(target):
            story.plays.insert(story.plays.index(play) + 1, Use(target, time=play.time))
            play.target = None


def _name_the_second_copy(story: Story) -> None:
    """Of no stated kind, "the second one" is a copy of the only card that was used."""
    use = story.query.play if isinstance(story.query, Allowed) else None
    told = [each.card for each in story.plays if isinstance(each, Use)]
    is_blank = isinstance(use, Use) and use.card.is_another and use.card.card_kind is None
    if isinstance(use, Use) and is_blank and len(told) == 1 and told[0].seat == use.card.seat:
        use.card.known = told[0].known


def _aim_at_what_is_asked_about(story: Story) -> None:
    """A Spell or Trap does not negate itself, but the card that it is asked to do more to."""
    if isinstance(query := story.query, Fate) and query.by and not query.by.is_monster:
        for use in story.uses_of(query.by):
            if use.on is use.card and Act.NEGATE in use.hint.acts:
                use.on = query.card


def _declare_the_attack_first(story: Story) -> None:
    """What happens in the Battle Step comes after the attack whose replay is in question."""
    if story.query is AttackQuery.REPLAY and len(story.plays) == 2:
        first, second = story.plays
        is_an_interruption = isinstance(first, Summoning) and Window.BATTLE_STEP in first.time.windows
        if is_an_interruption and is_present(first) and second is story.attack and not second.is_later:
            story.plays.reverse()


def _take_the_hand_as_its_aim(story: Story) -> None:
    """An Extra Deck monster is never in the hand, so its "hand effect" is one that acts on a hand."""
    use = story.query.play if isinstance(story.query, Allowed) else None
    if not (isinstance(use, Use) and use.card.known and use.card.means_effect and use.hint.acts):
        return
    if use.card.known.card.lives_in_extra_deck and use.card.zone is Zone.HAND:
        use.card.zone = None
        use.hint.zones.add(Zone.HAND)


def _forget_what_attacking_does(story: Story) -> None:
    """In "it attacked and went to Defense Position", that came of its own text."""
    for before, play in list(pairwise(story.plays)):
        if isinstance(before, Attacking) and isinstance(play, Moving) and play.card is before.attacker:
            effects = play.card.known.reading.effects if play.card.known and play.act is Act.SWITCH else ()
            steps = (step for effect in effects for each in effect.modifiers for step in each.steps)
            if play.by is None and any(each.verb is Verb.CHANGE_POSITION for each in steps):
                story.plays.remove(play)


def _recall_what_it_left_behind(story: Story) -> None:
    """A card that was destroyed earlier this turn used its mandatory effect, which still applies."""
    for play in [each for each in story.plays if isinstance(each, Moving) and each.time.is_earlier]:
        known = play.card.known if play.act is Act.DESTROY and not story.uses_of(play.card) else None
        effects = own_triggers(known) if known else []
        if effect := next((each for each in effects if each.mandatory and only_lingers(each)), None):
            use = Use(play.card, hint=Hint(label=effect.label), time=play.time, is_later=True)
            story.plays.insert(story.plays.index(play) + 1, use)


def _summon_over_a_monster(story: Story) -> None:
    """A monster that comes to the other side's field is used "on" a monster by Tributing that one."""
    for index, play in enumerate(story.plays):
        if isinstance(play, Use) and (summon := _summon_over(play.card, play.on, play.time)):
            story.plays[index] = summon
    match query := story.query:
        case Allowed(play=Use() as use):
            doer, victim = use.card, use.on
        case Stops(sense=Sense.AFFECTS):
            doer, victim = query.doer, query.victim
        case Fate(act=Act.REMOVE | Act.TRIBUTE) if query.by:
            doer, victim = query.by, query.card
        case _:
            return
    is_told = any(cast_of(play)[:1] == [doer] for play in story.plays)
    if not is_told and (summon := _summon_over(doer, victim, story.now)):
        story.query = Allowed(summon)


def _summon_over(thing: Thing, victim: Thing | None, time: Time) -> Summoning | None:
    ways = thing.known.reading.procedures if thing.known else ()
    way = next((each for each in ways if each.side is Party.OPPONENT and each.costs), None)
    if way is None or victim is None or not victim.is_monster or thing.on_field or thing.means_effect:
        return None
    return Summoning(thing, way.method, [victim], time=time)


def _fuse_away_a_battler(story: Story) -> None:
    """A summoning effect that targets nothing is used "on" a monster by taking it as a material."""
    last, attack = next(reversed(story.plays), None), story.attack
    if attack is None or isinstance(story.query, Fate) or not isinstance(last, Use) or last.negated:
        return
    effects = activated(last.card.known) if last.card.known else []
    takes_materials = any(step.materials for each in effects if not each.targets for step in each.actions)
    if takes_materials and last.on and last.on in (attack.attacker, attack.target):
        story.plays.append(Moving(last.on, Act.MATERIAL, cause=Cause.MATERIAL))
        last.on = None


def _attach_as_material(story: Story) -> None:
    """Unlike other materials, that of an Xyz Summon goes nowhere but under the monster."""
    last = story.plays[-1] if story.plays else None
    if isinstance(last, Moving) and last.act is Act.MATERIAL and last.method is SummonMethod.XYZ:
        xyz = Thing(seat=last.card.seat, kind=CardKind.MONSTER, tags=frozenset({Tag.XYZ}))
        story.things.append(xyz)
        story.plays[-1] = Summoning(xyz, SummonMethod.XYZ, [last.card], time=last.time)


def _credit_the_summon(story: Story) -> None:
    """A bare "the summon", straight after an effect that summons, was made by an effect."""
    for before, play in pairwise(story.plays):
        known = before.card.known if isinstance(before, Use) else None
        if known and isinstance(play, Summoning) and play.method is None and play.card.known is None:
            play.by_effect |= all(does(each, Verb.SPECIAL_SUMMON) for each in activated(known)[:1])


def _take_as_non_tuners(story: Story) -> None:
    """Whoever asks about a Synchro Summon says which of their monsters is a Tuner."""
    play = story.query.play if isinstance(story.query, Allowed) else None
    if not isinstance(play, Summoning):
        return
    tags = play.card.known.card.tags if play.card.known else play.card.tags
    if Tag.SYNCHRO in tags or play.method is SummonMethod.SYNCHRO:
        for thing in story.things:
            if thing.level and not (thing.known or thing.tags) and thing is not play.card:
                thing.tags = frozenset({Tag.EFFECT})


def _take_as_needing_tributes(story: Story) -> None:
    """A monster that is only said to be Tribute Summoned has a Level that calls for it."""
    play = story.query.play if isinstance(story.query, Allowed) else None
    if isinstance(play, Summoning) and play.method is SummonMethod.TRIBUTE and not play.materials:
        play.card.level = play.card.level or (None if play.card.known else _SOME_HIGH_LEVEL)


def _tell_of_a_set(story: Story) -> None:
    """Where a monster's being Set is all that has happened, that is what an effect would have to answer."""
    query = story.query
    is_about_an_effect = isinstance(query, Happens) or (
        isinstance(query, Allowed) and isinstance(query.play, Use)
    )
    if story.plays or story.now.windows or not is_about_an_effect:
        return
    for thing in bystanders(story, ()):
        if thing.is_monster and thing.position is Position.SET and thing.arrived_this_turn:
            thing.arrived_this_turn = False
            story.plays.append(Summoning(thing, SummonMethod.NORMAL, position=Position.SET))
            return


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
        if Act.NEGATE in asked.hint.acts and (victim := told.answers or told.on):
            story.query = Stops(told.card, victim, Sense.STOPS)
            return
        story.plays.pop()
        time = told.time if asked.time == Time() else asked.time
        query.play = replace(told, time=time, hint=told.hint or asked.hint)


def _summon_from_the_hand(story: Story) -> None:
    """To "play" a monster from the hand, where it has no effect to use there, is to summon it."""
    query = story.query
    if not (isinstance(query, Allowed) and isinstance(use := query.play, Use) and (known := use.card.known)):
        return
    is_in_hand = Zone.HAND in (use.card.zone, use.hint.used_from)
    is_bare = not (use.on or use.answers or use.is_chained or use.hint.acts or use.card.means_effect)
    is_of_its_summon = use.hint.acts == [Act.SUMMON] and use.hint.on_itself and not use.card.on_field
    has_a_way = any(Zone.HAND in each.zones for each in known.reading.procedures)
    is_by_no_effect = is_of_its_summon and not any(map(summons_itself, activated(known)))
    if (has_a_way and is_by_no_effect) or (
        is_in_hand and is_bare and has_a_way and all(Zone.HAND not in each.zones for each in activated(known))
    ):
        query.play = Summoning(use.card, SummonMethod.SPECIAL, time=use.time)


def _answer_the_only_card(story: Story) -> None:
    """With no activation told, a response is to the one card that never stays on the field."""
    use = story.query.play if isinstance(story.query, Allowed) else None
    if not isinstance(use, Use) or not use.is_chained or use.answers or use.on or story.plays:
        return
    fleeting = [
        it
        for it in bystanders(story, ())
        if it.known and not stays_in_play(it.known) and not (it.zone or it.position)
    ]
    if len(fleeting) == 1:
        use.answers = fleeting[0]
        use.answers.on_field, use.answers.seat = False, across(use.card.seat or ASKER)


def _put_in_force(story: Story) -> None:
    """A card that only leaves something in force is spoken of because it was used."""
    playing = {thing for play in story.plays for thing in cast_of(play)}
    source = story.query.source if isinstance(story.query, Happens) and story.plays else None
    busy = playing | {each for each in asked_about(story) if each is not source}
    for thing in (each for each in story.things if not each.is_absent and _is_known_for_lingering(each)):
        is_active = thing.on_field and thing.position is not Position.SET and not thing.is_monster
        if thing not in busy and (is_active or not thing.is_placed or _is_only_for_the_hand(thing)):
            thing.on_field, thing.position = False, None
            story.plays.insert(0, Use(thing, time=Time(is_earlier=True)))


def _keep_zones_closed(story: Story) -> None:
    """To be used "on a monster" adds none to a zone whose every card was told."""
    use = story.query.play if isinstance(story.query, Allowed) else None
    if not isinstance(use, Use) or (aim := use.on) is None or aim not in story.things:
        return
    is_blank = (
        vars(aim) == vars(Thing(seat=aim.seat, kind=aim.kind, is_definite=aim.is_definite)) and aim.is_monster
    )
    is_new = all(aim not in cast_of(play) for play in story.plays)
    if is_blank and is_new and (aim.seat, Zone.MONSTER) in story.closed:
        story.things.remove(aim)
        use.on = None


def _tie_to_its_monster(story: Story) -> None:
    """Where something befalls a card that holds a monster, the only monster spoken of is that one."""
    monsters = [each for each in story.things if each.is_monster and each.zone in (None, Zone.MONSTER)]
    if len(monsters) != 1 or not (isinstance(story.query, Fate) and story.query.card is monsters[0]):
        return
    for thing in (each for play in story.plays for each in cast_of(play)[isinstance(play, Use) :]):
        effects = thing.known.reading.effects if thing.known and not thing.is_monster else ()
        holds_one = any(it.kind is Lasting.DESTROYED_WITH for each in effects for it in lasting_of(each))
        if holds_one and not (thing.tied_to or thing.position is Position.SET or story.uses_of(thing)):
            thing.tied_to, thing.position = monsters[0], Position.FACE_UP
            monsters[0].seat = thing.seat


def _is_only_for_the_hand(thing: Thing) -> bool:
    """Then "it is up" speaks of its effect."""
    return thing.on_field and thing.zone is None and is_a_hand_trap(thing.known)


def _is_known_for_lingering(thing: Thing) -> bool:
    known = thing.known
    if known is None or any(effect.modifiers for effect in known.reading.effects):
        return False
    usual = [each for each in activated(known) if not strain_of(known, Cue(each))]
    is_aimless = all(only_lingers(each) and not each.targets for each in usual)
    return bool(usual) and is_aimless and not works_by_standing(known)


def tell_of_a_paid_card(story: Story) -> None:
    """What may answer some cards turns on their cost, which only a told play can carry."""
    use = story.query.play if isinstance(story.query, Allowed) else None
    other = use.answers if isinstance(use, Use) else None
    if other is None or other.known is None or story.uses_of(other):
        return
    if any(oath.paid_kinds_only for effect in activated(other.known) for oath in effect.oaths):
        story.plays.append(Use(other))
