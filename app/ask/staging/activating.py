"""A staged activation itself: its targets, its cost and what it picks, told cards before props."""

from app.ask.staging import aiming, clashes, moves
from app.ask.staging.abilities import does, negates
from app.ask.staging.hints import VERBS, pays
from app.ask.staging.occasions import Cue
from app.ask.staging.parts import asked_about, has_no_play
from app.ask.staging.scene import Scene, told_zone
from app.ask.staging.stage import is_this_card, likeliest, narrowed, seat_of, usual_place
from app.ask.story import Act, Thing, Use, across, is_present
from app.cards.model import CardKind
from app.effects.effect import Effect
from app.effects.selection import CardFilter, Measure
from app.effects.terms import BACK_ROW, ON_FIELD, Party, Phase, Position, Zone
from app.effects.verb import Verb
from app.engine.situation import Activate, CardId, Choice, Move, Negate, Resolve, Seat, Summon


def _target(scene: Scene, play: Use, effect: Effect, holder: Seat) -> CardId | None:
    thing, stage = play.on, scene.stage
    if thing is None and play.hint.on_itself and _may_target_itself(play, effect):
        return scene.cast[play.card]
    if thing is None and play.paid and stage.attack:
        return None
    if thing is None:
        return _obvious_target(scene, effect, holder) or _only_card_to_negate(scene, play, effect, holder)
    if thing in scene.cast:
        return _target_of_that_link(scene, play, effect, thing) or scene.cast[thing]
    if not effect.targets:
        steps = (each.cards.cards for each in effect.actions if each.cards and not each.cards.cards.ref)
        acted_on = narrowed(next(steps, None))
        is_off_field = bool(acted_on.zones) and acted_on.zones.isdisjoint(ON_FIELD)
        side = seat_of(acted_on.party, holder, holder if is_off_field else across(holder))
        if (
            thing.card_kind is None
            and thing.zone is None
            and acted_on.kinds == {CardKind.MONSTER}
            and not is_off_field
        ):
            return scene.adopt(thing, stage.place(None, thing.seat or side, Zone.MONSTER))
        return scene.put(thing, side, likeliest(acted_on.zones) if is_off_field else None)
    wanted = narrowed(effect.targets[0].cards)
    zone = likeliest(wanted.zones)
    if zone in ON_FIELD and thing.card_kind is not None:
        zone = None
    elif thing.card_kind is None and wanted.kinds and CardKind.MONSTER not in wanted.kinds:
        zone = zone or Zone.SPELL_TRAP
    if clashes.points_at_a_battler(wanted) and stage.attack and thing.known is None:
        return scene.adopt(thing, stage.attack.attacker)
    return scene.put(thing, aiming.target_seat(effect, wanted, holder), zone)


def _target_of_that_link(scene: Scene, play: Use, effect: Effect, thing: Thing) -> CardId | None:
    """To use it "on" a card that it cannot target is to use it on what that card targets."""
    stage = scene.stage
    link = next((each for each in stage.open_chain if each.card == scene.cast[thing]), None)
    if link is None or not effect.targets or negates(effect) or Act.TARGET in play.hint.acts:
        return None
    wanted = narrowed(effect.targets[0].cards)
    cards = (link.card, *(link.targets or ()))
    return next((it for it in cards if aiming.may_be_aimed_at(stage, it, wanted, stage.cards[it].seat)), None)


def _may_target_itself(play: Use, effect: Effect) -> bool:
    """As against doing that to itself as a cost, or as a step of its own."""
    verbs = {verb for act in play.hint.acts for verb in VERBS.get(act, ())}
    steps = (each for each in (*effect.costs, *effect.actions) if each.verb in verbs)
    is_named = any(each.cards and is_this_card(each.cards.cards) for each in steps)
    return bool(effect.targets and play.hint.acts) and not (
        is_named or any(pays(effect, it) for it in play.hint.acts)
    )


def _only_card_to_negate(scene: Scene, play: Use, effect: Effect, holder: Seat) -> CardId | None:
    """A negation is asked about for the activation that it follows, even where that is no legal target."""
    stage = scene.stage
    if not (stage.open_chain and effect.targets and negates(effect)) or play.is_chained or play.answers:
        return None
    answered = stage.cards[stage.open_chain[-1].card]
    is_alone = all(each is play.card or scene.cast.get(each) == answered.id for each in scene.story.things)
    return answered.id if is_alone and answered.known and answered.seat != holder else None


def _obvious_target(scene: Scene, effect: Effect, holder: Seat) -> CardId | None:
    """The card being answered, or the one just summoned or attacking, where the text allows such a card."""
    stage = scene.stage
    if not effect.targets:
        return None
    wanted = narrowed(effect.targets[0].cards)
    last = stage.events[-1] if stage.events else None
    near = [last.card] if isinstance(last, Activate | Summon) else []
    near += [each for link in stage.open_chain[-1:] for each in link.targets or ()]
    near += [stage.attack.attacker, *filter(None, [stage.attack.target])] if stage.attack else []
    near += [card for thing, card in scene.cast.items() if not (thing in scene.cues or thing.is_another)]
    spent = {move.card for link in stage.open_chain for move in link.cost or () if isinstance(move, Move)}
    near = [card for card in near if card not in spent or Zone.GRAVEYARD in wanted.zones]
    is_hostile = aiming.is_hostile(effect, wanted)
    side = seat_of(wanted.party, holder, across(holder) if is_hostile else holder)
    aimed = next((card for card in near if aiming.may_be_aimed_at(stage, card, wanted, side)), None)
    if aimed is None and len(waiting := _waiting_for_a_part(scene, wanted, side)) == 1:
        return scene.put(waiting[0], side, usual_place(wanted))
    return aimed


def _waiting_for_a_part(scene: Scene, wanted: CardFilter, side: Seat) -> list[Thing]:
    """The story's own cards come before any prop."""
    story, zone = scene.story, usual_place(wanted)
    return [
        each
        for each in story.things
        if each not in scene.cast
        and has_no_play(story, scene.plays, each)
        and not each.is_another
        and (
            each.seat in (None, side)
            or (wanted.party is Party.ANY and each in asked_about(story) and each.known)
        )
        and each.is_monster == (zone not in BACK_ROW)
        and (not wanted.kinds or each.card_kind in wanted.kinds)
        and told_zone(each, each.known) in (None, zone)
    ]


def _cost(scene: Scene, play: Use, holder: Seat) -> tuple[Move, ...] | None:
    paid: list[Move] = []
    effect, hint = scene.cues[play.card].effect, play.hint
    if (
        hint.on_itself
        and not play.paid
        and len(effect.costs) == 1
        and Act.TRIBUTE in hint.acts
        and pays(effect, Act.TRIBUTE)
    ):
        paid.append(Move(card=scene.cast[play.card], to=Zone.GRAVEYARD, replaceable=True))
    for act, thing in play.paid:
        is_new = thing not in scene.cast
        card = scene.put(
            thing, holder, Zone.HAND if act is Act.DISCARD else moves.cost_zone(scene, play, act)
        )
        if act is Act.DETACH and is_new:
            scene.stage.change(
                card, zone=Zone.NONE, position=Position.FACE_UP, attached_to=scene.cast[play.card]
            )
        paid += [
            Move(card=each, to=moves.DESTINATIONS.get(act, Zone.GRAVEYARD), replaceable=True)
            for each in (scene.with_copies(card) if is_new else (card,))
        ]
    return tuple(paid) or None


def _card_from_where_it_was_said(scene: Scene, play: Use, effect: Effect, holder: Seat) -> CardId | None:
    """A prop for "summons from the Deck", where the effect could take its card from elsewhere too."""
    picked = next((narrowed(each.cards.cards) for each in effect.actions if each.cards), None)
    zones = [zone for zone in play.hint.zones if _picks_as_it_resolves(effect, zone)]
    if picked is None or len(zones) != 1 or len(picked.zones) < 2 or picked.party is not Party.YOU:
        return None
    return None if (holder, zones[0]) in scene.stage.whole else scene.stage.prop(picked, holder, zones[0])


def _picks_as_it_resolves(effect: Effect, zone: Zone) -> bool:
    """Whether its first step takes one card, of its player's choice, from that zone off the field."""
    picked = next((each.cards for each in effect.actions if each.cards), None)
    if effect.targets or picked is None or picked.cards.ref or picked.every or picked.at_random:
        return False
    return zone not in ON_FIELD and zone in narrowed(picked.cards).zones and picked.least <= 1


def _picks_one_for_each_paid(effect: Effect) -> bool:
    """ "Send any number of cards; choose that many monsters"."""
    sizes = (each.cards.size for each in effect.actions[:1] if each.cards and each.cards.size)
    return not effect.targets and pays(effect, Act.SEND) and any(it.measure is Measure.SAME for it in sizes)


def _picks_on_the_field(scene: Scene, play: Use, effect: Effect) -> tuple[CardId, ...]:
    """The cards that it was said to take, where it picks just so many as it resolves."""
    steps = (it for it in effect.actions if any(it.verb in VERBS.get(act, ()) for act in play.hint.acts))
    picked = [it.cards for it in steps if it.cards and not (it.cards.cards.ref or it.cards.every)]
    is_on_the_field = all((narrowed(each.cards).zones or ON_FIELD) <= ON_FIELD for each in picked)
    if effect.targets or not is_on_the_field:
        return ()
    is_own_pick = play.hint.on_itself and not any(pays(effect, act) for act in play.hint.acts)
    told = list(filter(None, [play.card if is_own_pick else None, play.on, *play.more_targets]))
    if len(told) != sum(max(each.least, 1) for each in picked):
        return ()
    return tuple(scene.put(each, across(scene.seat_of(play.card))) for each in told)


def _summons_either_way(play: Use, effect: Effect) -> bool:
    """It is said to summon, and its alternatives differ only in what."""
    ways = [way for step in effect.actions[:1] for way in step.alternatives]
    is_told = Act.SUMMON in play.hint.acts and play.on is None
    return is_told and bool(ways) and all(way.verb is Verb.SPECIAL_SUMMON for way in ways)


def activate(scene: Scene, play: Use, cue: Cue) -> None:
    stage, card, effect = scene.stage, scene.cast[play.card], cue.effect
    holder = stage.cards[card].seat
    scene.cues[play.card] = cue
    answered = stage.cards[stage.open_chain[-1].card].known if stage.open_chain else None
    is_only_answered = scene.is_on_chain(play.on) and bool(cue.response)
    wish = None if is_only_answered else _target(scene, play, effect, holder)
    wish = wish or _card_from_where_it_was_said(scene, play, effect, holder)
    targets = aiming.choose_targets(stage, card, effect, wish)
    if targets and play.more_targets:
        first = stage.cards[targets[0]]
        places = ((each, first.zone if each.card_kind is None else None) for each in play.more_targets)
        more = [
            card for each, zone in places for card in scene.with_copies(scene.put(each, first.seat, zone))
        ]
        targets = (targets[0], *more, *targets[1 + len(more) :])
    elif targets and wish and len(targets) > 1 and play.hint.on_itself and _may_target_itself(play, effect):
        targets = targets if wish == card else (card, wish, *targets[2:])  # "itself and my monster"
    elif wish and effect.targets and play.on and play.on.count > 1:
        is_each_meant = effect.targets[0].most != 1 or Act.TARGET in play.hint.acts
        targets = scene.with_copies(wish) if is_each_meant else targets
    declares = play.declares
    if declares is None and answered and does(effect, Verb.DECLARE) and negates(effect):
        declares = answered.card.name
    is_disruption = effect.spell_speed > 1 and negates(effect) and stage.cards[card].zone is not Zone.HAND
    stage.turn_player = stage.turn_player or (across(holder) if is_disruption else holder)
    stage.phase = stage.phase or (Phase.MAIN1 if stage.events else None)
    cost = _cost(scene, play, holder)
    if play.card.materials is not None and not is_present(play):  # The count is the one from after it.
        spent = (it.amount.value for it in effect.costs if it.verb is Verb.DETACH and it.amount)
        stage.change(card, materials=(stage.cards[card].materials or 0) + sum(spent))
    is_one_for_one = wish is not None and _picks_one_for_each_paid(effect)
    if is_one_for_one and cost is None and play is scene.plays[-1]:
        cost = (Move(card=stage.unnamed(CardKind.SPELL, holder, Zone.HAND), to=Zone.GRAVEYARD),)
    event = Activate(
        card=card,
        effect=effect.label,
        targets=targets,
        cost=cost,
        choice=cue.choice,
        declares=declares,
        by=play.by,
        column=play.card.column if stage.cards[card].zone is Zone.HAND and not play.card.is_monster else None,
    )
    scene.add(play, event)
    is_paid_for = is_one_for_one and len(cost or ()) == 1
    if wish and (is_paid_for or _picks_as_it_resolves(effect, stage.cards[wish].zone)):
        stage.choices += (Choice(link=len(stage.open_chain), cards=(wish,)),)
    elif picks := tuple(scene.put(it, holder) for it in play.picks) or _picks_on_the_field(
        scene, play, effect
    ):
        stage.choices += (Choice(link=len(stage.open_chain), cards=picks),)
    if _summons_either_way(play, effect):
        stage.choices += (Choice(link=len(stage.open_chain), option=1),)
    if play.negated:
        link = len(stage.open_chain)
        stage.events.append(Activate(card=stage.unnamed(CardKind.TRAP, across(holder), Zone.SPELL_TRAP)))
        stage.events.append(Resolve(results=(Negate(link=link, what=play.negated),)))
    elif play.is_resolved:
        stage.resolve()
