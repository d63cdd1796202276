"""The moment of a staged activation: in the open chain, after what was told, or after props."""

from collections.abc import Iterator

from msgspec import structs

from app.ask.staging import moves, occasions
from app.ask.staging.abilities import does, tributes_itself
from app.ask.staging.hints import HAPPENINGS, activated
from app.ask.staging.occasions import SUMMONS, Cue
from app.ask.staging.scene import Scene, told_zone
from app.ask.staging.stage import is_this_card
from app.ask.story import ASKER, Act, Attacking, Story, Summoning, Thing, Use, across, is_present
from app.cards.model import CardKind
from app.effects.effect import EffectKind, KnownCard
from app.effects.happening import Happening
from app.effects.terms import Phase, Step, Window, Zone
from app.effects.verb import Verb
from app.engine.situation import Activate, CardId, Pass, Resolve, Seat, Summon

ON_ATTACK = frozenset({Happening.ATTACK_DECLARED, Happening.TARGETED_FOR_ATTACK})


def _joins_the_chain(scene: Scene, play: Use, cue: Cue) -> bool:
    if is_present(play) and scene.staged and not is_present(scene.staged[-1][0]):
        return False
    if (
        play.is_chained
        or play.answers
        or (cue.response and play.on not in _told_cards(scene) and scene.is_on_chain(play.on))
    ):
        return True
    if play.is_later:
        return False
    if cue.response:
        return True
    if cue.trigger:
        return cue.trigger.happening in ON_ATTACK and cue.effect.spell_speed > 1
    if scene.is_on_chain(play.on) and not moves.brings_out(play, play.on):
        return True
    is_for_later = cue.effect.timing.windows and scene.stage.window not in cue.effect.timing.windows
    return cue.effect.spell_speed > 1 and not is_for_later


def _may_come_afterwards(scene: Scene, play: Use, cue: Cue) -> bool:
    """The card before it was told of by what it did, and so may have resolved: "I revive it with that"."""
    last = scene.staged[-1][0] if scene.staged else None
    if play.is_chained or play.answers or cue.response or cue.trigger or not isinstance(last, Use):
        return False
    known = last.card.known
    stays = known is not None and known.card.stays_on_field
    return stays and bool(last.hint.acts) and not last.is_implied


def _told_cards(scene: Scene) -> list[Thing]:
    return [each.card for each in scene.story.plays if isinstance(each, Use)]


def _is_told(scene: Scene, play: Use, cue: Cue) -> bool:
    """Whether the story itself tells of the kind of thing that this effect waits for."""
    told = [each for each, _ in scene.staged if not each.time.is_earlier]
    if play.is_set_off or (play.answers or play.on) in scene.cues:
        return True
    if cue.response:
        answerable = told and isinstance(told[-1], Summoning | Attacking) and not play.is_repeat
        return bool(scene.stage.open_chain or (answerable and play.card not in scene.cast))
    if cue.trigger is None or play.is_repeat:
        return False
    if cue.trigger.happening in SUMMONS:
        summoners = [each for each in scene.cues.values() if does(each.effect, Verb.SPECIAL_SUMMON)]
        return any(isinstance(each, Summoning) for each in told) or bool(summoners and told)
    return bool(told)


def at_its_moment(
    scene: Scene, play: Use, known: KnownCard, cue: Cue, seat: Seat, is_asked: bool
) -> Iterator[Scene]:
    stage = scene.stage
    if stage.open_chain and _joins_the_chain(scene, play, cue):
        is_either = not is_asked and _may_come_afterwards(scene, play, cue)
        orders = [it for it in ("chained", "afterwards") if scene.story.settled.get("order", it) == it]
        if not is_either or "chained" in orders:
            chained = scene.as_variant("chained") if is_either else scene
            if not play.time.windows or stage.window in play.time.windows:
                card = _place(chained, play, known, cue, seat, prompted=False)
                if play.is_repeat and cue.response and stage.open_chain[-1].card == card:
                    occasions.activate_unnamed(chained.stage, cue.response, seat)  # more to answer
                yield chained
        if not is_either or "afterwards" not in orders:
            return
        scene = scene.as_variant("afterwards")
        stage = scene.stage
    stage.resolve()
    if play.is_set_off and cue.by_battle:
        _compulsory_in_battle(scene, play)
    if cue.trigger and cue.trigger.happening is Happening.WOULD_BE_SUMMONED:
        _make_negatable(scene)
    is_told = _is_told(scene, play, cue)
    if play.is_later and not (cue.trigger or play.time.windows) and stage.events and not stage.attack:
        stage.events.append(Pass())
    is_free = not (cue.trigger or cue.response or cue.by_battle or play.time.phase or play.time.windows)
    if play.is_later and is_free and stage.window is Window.END:
        stage.enter(Phase.MAIN2)
    is_cut_short = play.is_set_off and stage.window in (Window.START, Window.BEFORE) and bool(scene.cues)
    is_unprompted = is_told and (is_cut_short or not (cue.by_battle and stage.attack))
    is_unprompted |= cue.by_battle and play.time.step in (Step.START, Step.END) and not play.time.windows
    if _waits_for_what_was_denied(scene.story, play, cue):
        is_unprompted = True
    for prompted in (
        (False,) if is_unprompted and (is_asked or play.is_set_off) else (not is_unprompted, True)
    ):
        for window in _windows(scene, play, cue):
            is_contrived = is_asked and prompted and _is_contrived(scene, play, cue)
            fork = scene.fork(2 * (prompted and is_unprompted) + is_contrived)
            card = _place(fork, play, known, cue, seat, prompted=prompted)
            if (
                prompted and cue.by_battle and (not fork.stage.attack) and play.on and play.on.is_monster
            ) and (
                fork.stage.cards[card].zone is Zone.MONSTER
                and cue.trigger
                and (cue.trigger.happening is Happening.BATTLES)
            ):
                moves.attack(fork, Attacking(play.card, play.on))
            if prompted:
                occasions.bring_about(fork.stage, card, cue, window)
            elif window:
                moves.reach(fork, window, seat)
            fork.is_timed |= bool(play.time.windows)
            if not play.time.windows or fork.stage.window in play.time.windows:
                yield fork
        if prompted:
            return


def _waits_for_what_was_denied(story: Story, play: Use, cue: Cue) -> bool:
    if play.on or play.time.windows:
        return False
    if cue.by_battle:
        return Act.ATTACK in story.denied and story.attack is None
    if cue.response:
        return story.denies_an_activation == across(play.card.seat or ASKER) and not play.answers
    awaited = cue.trigger.happening if cue.trigger else None
    is_a_summon = Act.SUMMON in story.denied and awaited in SUMMONS
    return is_a_summon or any(awaited in HAPPENINGS[act] for act in story.denied - {Act.ATTACK})


def _is_contrived(scene: Scene, play: Use, cue: Cue) -> bool:
    """Whether props would have to bring about its trigger, where another effect may need none."""
    if cue.trigger is None or cue.by_battle or play.time.windows:
        return False
    return bool(scene.cues) or not play.hint


def _compulsory_in_battle(scene: Scene, play: Use) -> None:
    """The other battler's mandatory effect comes before a later window is reached."""
    stage = scene.stage
    for thing in [each for each in scene.cast if each is not play.card and each not in scene.cues]:
        effects = activated(thing.known) if thing.known and moves.is_battling(scene, thing) else []
        for effect in (each for each in effects if each.mandatory and each.triggers):
            window = occasions.window_needed(effect)
            if window in (Window.START, Window.BEFORE) and window:
                stage.go_to(window)
                scene.cues[thing] = Cue(effect)
                stage.events += [Activate(card=scene.cast[thing], effect=effect.label), Resolve()]


def _windows(scene: Scene, play: Use, cue: Cue) -> list[Window | None]:
    """The effect's own window first."""
    if not play.time.windows:
        return [None]
    usual = occasions.window_needed(cue.effect) or (Window.END if cue.by_battle else Window.BEFORE)
    if cue.trigger and cue.trigger.happening is Happening.FLIPPED:
        usual = Window.AFTER
    return [usual] if usual in play.time.windows else [play.time.windows[0]]


def _make_negatable(scene: Scene) -> None:
    events = scene.stage.events
    if any(isinstance(play, Summoning) and play.has_succeeded for play, _ in scene.staged[-1:]):
        return
    if events and isinstance(last := events[-1], Summon) and not last.by_effect and not scene.stage.attack:
        events[-1] = structs.replace(last, attempt=True)
        scene.staged = [(play, events[-1] if event is last else event) for play, event in scene.staged]


def _needs_another_copy(scene: Scene, play: Use, cue: Cue) -> bool:
    """To use a card "again" that its first use has spent is to use a second one."""
    card = scene.stage.cards[scene.cast[play.card]]
    was_used = any(isinstance(each, Activate) and each.card == card.id for each in scene.stage.earlier)
    was_used |= any(each.time.turns_ago for each in scene.story.uses_of(play.card) if each is not play)
    is_spent = card.zone is Zone.GRAVEYARD and Zone.GRAVEYARD not in cue.effect.zones
    is_spent &= not (tributes_itself(cue.effect) and cue.effect.zones == {Zone.MONSTER})
    return was_used and is_spent and not play.card.is_placed and not play.is_set_off


def _place(scene: Scene, play: Use, known: KnownCard, cue: Cue, seat: Seat, *, prompted: bool) -> CardId:
    thing, stage = play.card, scene.stage
    if thing in scene.cast and not _needs_another_copy(scene, play, cue):
        card = scene.cast[thing]
        if stage.cards[card].known is None:
            stage.change(card, known=known)
        if cue.trigger and cue.trigger.happening is Happening.FLIPPED and not thing.position:
            occasions.turn_face_down(stage, card)
        return card
    zone = told_zone(thing, known) or (play.hint or thing.hint).used_from
    if zone is Zone.MONSTER and not known.card.is_monster:
        zone = None
    if (
        zone is None
        and cue.effect.kind is EffectKind.ACTIVATION
        and (seat, Zone.SPELL_TRAP) in scene.story.closed
        and (known.reading.permissions or known.card.kind is CardKind.SPELL)
    ):
        zone = Zone.HAND
    arrives = cue.trigger is not None and is_this_card(cue.trigger.subject)
    if prompted and arrives and (zone is None or zone in cue.effect.zones):
        return scene.adopt(thing, occasions.enter(stage, known, cue, seat))
    return scene.adopt(thing, occasions.put_in_place(stage, known, cue.effect, seat, zone))
