"""A yes or a no may only show that the story was set out badly. Then a question takes its place."""

from collections.abc import Callable

from app.ask.answers import follow_ups, reaching, relevance
from app.ask.answers.finding import Finding
from app.ask.answers.follow_ups import FollowUp
from app.ask.answers.premises import Premise, deciding_play, premises_of
from app.ask.answers.unnamed import a_stand_in_decides
from app.ask.staging.abilities import does, only_lingers, tributes_itself
from app.ask.staging.hints import activated, pays, performs
from app.ask.staging.looking import filters_in, places_looked_at
from app.ask.staging.moves import is_battling
from app.ask.staging.parts import cast_of
from app.ask.staging.trial import judged
from app.ask.story import (
    Act,
    Allowed,
    Attacking,
    Fate,
    Happens,
    MissesTiming,
    Moving,
    Play,
    Replaying,
    Story,
    Summoning,
    Thing,
    Time,
    Use,
)
from app.effects.terms import Party, Zone
from app.effects.verb import Verb
from app.engine.ruling import Outcome, Verdict
from app.wording.cards import card_name
from app.wording.grammar import say

_OF_THE_TURN = frozenset({"wrong_turn", "not_your_turn", "summon_not_your_turn", "position_not_now"})
_OF_THE_PHASE = frozenset({"not_main_phase", "wrong_phase", "wrong_step", "summon_not_now"})
_OF_THE_ORDER = frozenset({"jumped", "too_late"})
_OF_A_LACK = frozenset({"procedure_unmet", "tributes_unmet", "cost_unmet", "target_unmet", "action_unmet"})
_CHECKED_FIRST = ("permission", "condition")
_NEGATED = (Outcome.ACTIVATION_NEGATED, Outcome.EFFECT_NEGATED)
_Check = Callable[[Story, Finding], FollowUp | None]


def doubt_about(story: Story, found: Finding) -> FollowUp | None:
    if found.verdict not in (Verdict.YES, Verdict.NO) or not {"board", "unmet"}.isdisjoint(story.settled):
        return None
    checks: tuple[_Check, ...] = (
        _a_fact_did_not_arrive,
        _refused_for_what_nobody_said,
        _allowed_for_what_nobody_said,
        a_stand_in_decides,
        _a_guessed_turn_decides,
        _nothing_happened,
        relevance.beside_the_point,
    )
    return next(filter(None, (check(story, found) for check in checks)), None)


def _a_fact_did_not_arrive(story: Story, found: Finding) -> FollowUp | None:
    if reaching.is_garbled(story, found):
        return follow_ups.is_this_the_board()
    is_used_up = found.verdict is Verdict.NO and any(it.rule == "act.once-per-turn" for it in found.reasons)
    thing = (
        (None if is_used_up else reaching.idle_card(story, found))
        or reaching.passed_over(story, found)
        or reaching.left_undone(story, found)
        or reaching.missed_aim(found)
    )
    if thing is None:
        return None
    if thing.known is None:
        return follow_ups.is_this_the_board()
    return follow_ups.is_this_the_board(
        say("It is not clear what part %(card)s plays.", card=card_name(thing.known.card))
    )


def _refused_for_what_nobody_said(story: Story, found: Finding) -> FollowUp | None:
    play, trial = found.play, found.trial
    verdict, reasons = (play and trial.on(play)) or (None, [])
    if play is None or verdict is not Verdict.NO or not cast_of(play):
        return None
    rule, why, thing = reasons[0].rule, reasons[0].values.get("why"), cast_of(play)[0]
    is_an_answer = isinstance(play, Use) and bool(play.answers or play.is_chained)
    is_timed = bool(story.now.phase or play.time.phase or story.attack)
    if why in _OF_THE_TURN:
        return None if _is_the_turn_known(story, play, why) else follow_ups.whose_turn()
    if why in _OF_THE_PHASE:
        is_told = (is_timed or is_an_answer) and (isinstance(story.query, Allowed) or story.uses_of(thing))
        return None if is_told else follow_ups.at_which_moment()
    if why == "wrong_zone":
        is_moved = any(
            thing in cast_of(each)[1:] or (isinstance(each, Moving) and not each.time.is_earlier)
            for each in story.plays
        )
        cue = trial.scene.cues.get(thing)
        is_moved |= cue is not None and tributes_itself(cue.effect) and bool(story.uses_of(thing))
        return None if thing.known and (thing.is_placed or is_moved) else follow_ups.where_is(story, thing)
    if why in ("already_face_up", "face_down"):
        return None if thing.known and thing.position else follow_ups.where_is(story, thing)
    if why in _OF_A_LACK and trial.scene.taken_as_whole and _has_another_point(story, found):
        return follow_ups.is_that_all()
    if why in _OF_A_LACK and any(map(_may_be_in_either_row, story.things)):
        return follow_ups.is_this_the_board()
    cue = trial.scene.cues.get(thing)
    is_of_a_side_up = cue is not None and any(it.face_up for it in filters_in(cue.effect.conditions))
    is_either_way_up = any(_may_be_in_either_row(it) and not it.position for it in story.things)
    is_unfounded = (why == "condition_unmet" and is_of_a_side_up and is_either_way_up) or (
        why in _OF_THE_ORDER
        or (why == "wrong_count" and not (isinstance(play, Use) and Act.TARGET in play.hint.acts))
        or (why == "no_way" and _may_be_summoned_by_another(story, thing))
        or (rule == "act.once-per-turn" and not _was_used(story, thing))
        or (why in ("trigger_unmet", "nothing_to_answer") and _lacks_an_occasion(story, found, play))
        or (why == "too_slow" and isinstance(story.query, Allowed) and not _is_aimed(play))
    )
    return follow_ups.is_this_the_board() if is_unfounded else None


def _may_be_in_either_row(thing: Thing) -> bool:
    return thing.card_kind is None and thing.zone is None and thing.is_placed


def _is_aimed(play: Play) -> bool:
    return isinstance(play, Use) and bool(play.answers or play.is_chained or play.on)


def _is_the_turn_known(story: Story, play: Play, why: object) -> bool:
    """It was said, or it follows from what the play comes after."""
    if story.now.turn or play.time.turn or story.attack:
        return True
    is_an_answer = isinstance(play, Use) and bool(play.answers or play.is_chained)
    if isinstance(story.query, Happens) and play not in story.plays and not is_an_answer:
        return False  # The step may come in a later turn.
    return is_an_answer or (why == "wrong_turn" and bool(story.plays or _is_aimed(play)))


def _has_another_point(story: Story, found: Finding) -> bool:
    """Whether the cards on show may have been named for the sake of an effect in force."""
    cards = (each.known for each in reaching.onlookers(story, found.trial.scene) if each.known)
    return any(effect.modifiers for known in cards for effect in known.reading.effects)


def _may_be_summoned_by_another(story: Story, thing: Thing) -> bool:
    cards = (each.known for each in story.things if each.known and each is not thing)
    is_garbled = any(isinstance(play, Summoning) and play.card is thing for play in story.plays)
    return is_garbled or any(does(effect, Verb.SPECIAL_SUMMON) for it in cards for effect in activated(it))


def _was_used(story: Story, thing: Thing) -> bool:
    return any(isinstance(each, Use) and each.card.known is thing.known for each in story.plays)


def _lacks_an_occasion(story: Story, found: Finding, play: Play) -> bool:
    """Whether the question never said what has just happened, which the effect waits for."""
    query, thing = story.query, cast_of(play)[0]
    cue = found.trial.scene.cues.get(thing)
    is_untouched = not (story.attack or thing.is_placed or any(thing in cast_of(it) for it in story.plays))
    if (
        cue
        and cue.trigger
        and cue.trigger.is_about_itself
        and is_untouched
        and not found.trial.changes_to(thing)
    ):
        return True
    if (
        isinstance(query, Fate)
        and query.card.known is None
        and not (query.card.attribute or query.card.summoned)
    ):
        return not story.attack
    if len(story.plays) > 1 and not isinstance(query, Allowed | MissesTiming):
        return thing not in _moved(story)
    if isinstance(play, Use) and play.on and is_battling(found.trial.scene, play.on):
        return False
    if isinstance(play, Use) and play.on and play.on.summoned:
        return False
    is_denied = story.denied or story.denies_an_activation
    is_bare = not (story.plays or story.now.phase or thing.is_placed or is_denied)
    return is_bare and (not _is_aimed(play) or isinstance(query, Fate))


def _allowed_for_what_nobody_said(story: Story, found: Finding) -> FollowUp | None:
    if found.verdict is not Verdict.YES:
        return None
    premises = premises_of(story, found)
    if doubted := next((each for each in premises if _is_in_question(story, found, each)), None):
        return follow_ups.does_it_hold(doubted)
    play = found.play
    if isinstance(play, Use) and play.card.known and _would_be_in_vain(found, play):
        return follow_ups.activated_or_resolved(play.card.known)
    if not (isinstance(play, Use | Summoning) and _is_bare(story, play)):
        return None
    cue = found.trial.scene.cues.get(play.card)
    if cue and cue.effect.spell_speed > 1 and cue.effect.timing.turn is not Party.ANY:
        return follow_ups.whose_turn()
    conditions = (each for each in premises if each.part in ("condition", "procedure") and each.is_assumed)
    if cue and pays(cue.effect, Act.PAY):
        conditions = (each for each in premises if each.part == "cost")
    return next(map(follow_ups.does_it_hold, conditions), None)


def _would_be_in_vain(found: Finding, play: Use) -> bool:
    """It is to do something to a card, and a card in play would negate it: "can I revive it with that?"."""
    link = found.trial.link_of(play.card)
    is_for_a_purpose = play.on is not None and not play.card.is_monster and set(play.hint.acts) - {Act.TARGET}
    return bool(is_for_a_purpose) and link is not None and link.outcome in _NEGATED


def _is_bare(story: Story, play: Use | Summoning) -> bool:
    """Just "can I use it?", which is then about facts that were left unsaid."""
    is_detailed = play.hint if isinstance(play, Use) else play.method and play.card.known is None
    is_alone = story.things == [play.card] and not _is_described(play.card)
    return (
        is_alone and not (story.plays or story.has_facts or is_detailed) and story.now == play.time == Time()
    )


def _is_described(thing: Thing) -> bool:
    return thing.is_placed or thing.materials is not None or thing.atk is not None or bool(thing.hint)


def _is_in_question(story: Story, found: Finding, premise: Premise) -> bool:
    """The engine took for granted the very thing that the asker went to the trouble of describing."""
    if (asked := deciding_play(story, found)) and _lacks_a_figure(story, asked, premise):
        return True
    if not premise.is_assumed or ("more" in story.settled and premise.part != "ban"):
        return False
    scene, play = found.trial.scene, deciding_play(story, found)
    assert play
    if premise.part in ("ban", "limit"):
        return True
    if premise.part == "target" and isinstance(play, Use) and play.on and play.on.known:
        return False
    if (
        premise.part in ("trigger", "target")
        and isinstance(play, Use)
        and _is_aimed_at_a_blank(story, play, premise.part)
    ):
        return True
    if premise.part in ("trigger", "condition") and _has_told_materials(story, cast_of(play)[0]):
        return True
    if premise.part == "trigger":
        is_by_a_prop = any(isinstance(each, Replaying) for each in story.plays)
        return isinstance(play, Use) and play.is_set_off and not (is_by_a_prop or play.card in _moved(story))
    shown = {
        reaching.place_of(scene, it)
        for it in reaching.onlookers(story, scene)
        if it.known is None and it in scene.cast
    }
    shown |= story.closed
    is_unused = bool(shown) and shown.isdisjoint(reaching.places_that_count(scene))
    shown |= scene.taken_as_whole
    looked_at = places_looked_at(premise.text, scene.seat_of(cast_of(play)[0]))
    is_about_the_past = premise.part == "condition" and not looked_at and _tells_of_the_past(story)
    is_about_the_past |= premise.part == "procedure" and bool(story.attack or Act.ATTACK in story.denied)
    is_touched = (
        (is_unused and premise.part != "action") or is_about_the_past or not shown.isdisjoint(looked_at)
    )
    return is_touched and not _follows_from_the_facts(found, play, premise)


def _follows_from_the_facts(found: Finding, play: Play, premise: Premise) -> bool:
    """Whether it holds if there is nothing but what was told."""
    scene = found.trial.scene.fork()
    scene.stage.complete = scene.stage.is_all_told = True
    trial = judged(scene)
    verdict, reasons = (trial and trial.on(play)) or (Verdict.NO, [])
    whys = {each.values.get("why") for each in reasons}
    if verdict is Verdict.NO:  # It may lack something else, which nobody spoke of.
        return bool(reasons) and f"{premise.part}_unmet" not in whys and premise.part in _CHECKED_FIRST
    return f"{premise.part}_assumed" not in whys


def _is_aimed_at_a_blank(story: Story, play: Use, part: str) -> bool:
    """At one particular monster, of which nothing at all was said."""
    last = next(reversed(story.plays), None)
    aim = play.on or (last.card if isinstance(last, Summoning) and not _is_timed(story, play) else None)
    if aim is None or aim.known or aim.tags or aim.attribute or aim.type or aim.level or aim.atk is not None:
        return False
    summons = [it for it in story.plays if isinstance(it, Summoning) and it.card is aim]
    is_summoned = all(it.method is None for it in summons) and (bool(summons) or part == "trigger")
    is_for_its_deed = bool(play.hint.acts) and (part == "target" or _is_timed(story, play))
    return is_summoned and not (aim.summoned or aim.position or aim.abilities or is_for_its_deed)


def _is_timed(story: Story, play: Play) -> bool:
    return story.now != Time() or play.time != Time() or story.has_facts or len(story.things) > 2


def _lacks_a_figure(story: Story, play: Play, premise: Premise) -> bool:
    """The question is about one card alone, and does not give the figure that the text sets a limit on."""
    aim = play.on if isinstance(play, Use) else None
    if aim and aim.card_kind is None and aim.zone is Zone.GRAVEYARD and premise.part == "target":
        return any(each.kinds for each in filters_in(premise.text))
    if aim is None or aim.known or not aim.is_definite or story.plays or _is_timed(story, play):
        return False
    is_measured = (aim.level, aim.atk, aim.defense) != (None, None, None)
    return not is_measured and any(each.bounds for each in filters_in(premise.text))


def _has_told_materials(story: Story, thing: Thing) -> bool:
    return any(isinstance(play, Summoning) and play.card is thing and play.materials for play in story.plays)


def _moved(story: Story) -> set[Thing]:
    touched = (cast_of(play)[isinstance(play, Use) :] for play in story.plays)
    return {thing for things in touched for thing in things}


def _tells_of_the_past(story: Story) -> bool:
    return bool(story.summons) or any(isinstance(play, Summoning) for play in story.plays)


def _a_guessed_turn_decides(story: Story, found: Finding) -> FollowUp | None:
    """The likely turn made no story at all, and the other one gives a no."""
    is_guessed = found.trial.scene.is_turn_forced and found.verdict is Verdict.NO
    return follow_ups.whose_turn() if is_guessed and len(story.plays) > 1 else None


def _nothing_happened(story: Story, found: Finding) -> FollowUp | None:
    """That is also what comes of a board on which the card in question was never in harm's way."""
    query, trial = story.query, found.trial
    why = found.reasons[0].values.get("why") if found.reasons else None
    is_spared = any(reason.rule == "resolve.unaffected" for reason in found.reasons)
    is_spared |= any(link.outcome in _NEGATED for link in trial.ruling.chain)
    is_idle = why == "nothing_to_do" and not is_spared and len(trial.ruling.chain) == 1
    if isinstance(query, Fate) and found.verdict is Verdict.NO and not is_spared:
        is_idle |= _was_never_at_stake(story, found, query)
    if isinstance(query, Happens):
        is_idle |= any(each.is_negated for each in story.things)
        is_idle |= found.verdict is Verdict.NO and _ends_on_a_lingering_use(story)
    return follow_ups.is_this_the_board() if is_idle else None


def _ends_on_a_lingering_use(story: Story) -> bool:
    """Its effect waits for what comes after, and the order of telling may not be the order of play."""
    last = story.plays[-1] if len(story.plays) > 1 else None
    if not isinstance(last, Use) or last.card.known is None or last.is_later or last.is_chained:
        return False
    return isinstance(story.plays[-2], Summoning) and all(map(only_lingers, activated(last.card.known)))


def _was_never_at_stake(story: Story, found: Finding, query: Fate) -> bool:
    card, scene = query.card, found.trial.scene
    if query.act is Act.SUMMON:
        return not scene.cues or (
            card not in scene.cues and all(each is card or each.known is None for each in story.things)
        )
    others = [each.known for each in story.things if each is not card]
    is_harmless = all(others) and not any(
        performs(effect, Act.REMOVE) for known in others if known for effect in known.reading.effects
    )
    if (
        card.known is None
        and is_harmless
        and not (query.by or scene.stage.attack)
        and query.act is Act.REMOVE
    ):
        return not any(card in cast_of(play) for play in story.plays)
    if card.known is None and card.kind is None:
        return not found.trial.changes_to(card)
    plays = (play for play, _ in scene.staged if not isinstance(play, Attacking))
    is_touched = any(card in cast_of(play) for play in plays) or bool(found.trial.changes_to(card))
    is_exposed = card.is_placed or card.is_monster or scene.stage.cards[scene.cast[card]].zone is Zone.MONSTER
    return not (is_touched or is_exposed) or not (scene.staged or scene.stage.events)
