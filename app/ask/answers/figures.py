"""Numbers at the end of a story: ATK and the like, LP, and who has won."""

from app.ask.answers.finding import Finding, yes_or_no
from app.ask.answers.following import carried_on, followed, is_unsettled
from app.ask.answers.outcomes import play_of, reasons_in, unread_in
from app.ask.matching import doers_in, does_in_passing, doing, places_counters, steps_in
from app.ask.reply import Kind
from app.ask.staging import clashes, stand_ins
from app.ask.staging.hints import activated
from app.ask.staging.stage import Stage, narrowed
from app.ask.staging.trial import Trial
from app.ask.story import ASKER, Act, Hint, LifePoints, Play, Story, Thing, Trend, Use, Value, Wins, across
from app.effects.terms import ON_FIELD, Zone
from app.engine.ruling import BoardCard, Verdict
from app.wording.grammar import say
from app.wording.labels import team_label
from app.wording.language import N_, _

_SOME_ATK = 2000
_COUNTED = {
    "counters": N_("%(card)s has %(value)s counter(s)"),
    "materials": N_("%(card)s has %(value)s material(s)"),
}


def value(story: Story, stage: Stage, query: Value) -> Finding | None:
    card = query.card
    card.on_field = card.on_field or not (card.is_placed or story.plays)
    if (
        query.trend
        and query.bound is None
        and query.stat == "atk"
        and card.known is None
        and card.atk is None
    ):
        if any(_changes_stats_by_standing(each) for each in story.things) and not story.attack:
            # A figure that is given already takes in what stands on the field, so a real card is needed.
            card.known = (
                None if _turns_on_its_traits(story, card) else stand_ins.with_stats(card, stage.source)
            )
            if card.known is None:
                return None
        else:
            card.atk = _SOME_ATK
    if query.trend and not story.attack and all(play.time.is_earlier for play in story.plays):
        for told in story.plays:  # A change shows only where it is played out.
            told.time, told.is_later = story.now, True
    if query.trend and query.stat == "counters" and card.counters is None:
        card.counters = _no_counters(story)
    play, last = _use_of(story, query.by, Act.BOOST, card)
    doers = doers_in(story, places_counters if query.stat == "counters" else doing(Act.BOOST), card)

    def read(trial: Trial) -> Finding | None:
        is_later = story.horizon or (is_unsettled(trial) and not story.attack)
        later = carried_on(trial) if is_later else trial
        return _figure(later, query) if later else None

    is_of_a_trend = query.trend is not None and (query.claim, query.difference, query.bound) == (None,) * 3
    return followed(story, stage, read, doers, card, last=last, spared=play, needs_figures=is_of_a_trend)


def _no_counters(story: Story) -> dict[str, int]:
    """The engine leaves an unknown number unknown, and what is asked is only whether it changes."""
    effects = [effect for each in story.things if each.known for effect in each.known.reading.effects]
    steps = [step for effect in effects for step in steps_in(effect) if places_counters(step)]
    return dict.fromkeys((step.amount.counter for step in steps if step.amount and step.amount.counter), 0)


def _changes_stats_by_standing(thing: Thing) -> bool:
    effects = thing.known.reading.effects if thing.known and thing.zone in (None, *ON_FIELD) else ()
    return any(each.changes_stats for effect in effects for each in effect.modifiers)


def _turns_on_its_traits(story: Story, card: Thing) -> bool:
    effects = (effect for each in story.things if each.known for effect in each.known.reading.effects)
    lasting = (each for effect in effects for each in effect.modifiers if each.changes_stats and each.cards)
    return any(
        (it.types and not card.type) or (it.attributes and not card.attribute) or it.archetypes or it.tags
        for it in (narrowed(each.cards) for each in lasting)
    )


def _use_of(story: Story, thing: Thing | None, act: Act, on: Thing | None) -> tuple[Use | None, list[Play]]:
    """The card that is said to do it is used, unless it does it by standing there."""
    if thing is None or thing.known is None:
        return None, []
    if not activated(thing.known) or (does_in_passing(thing, act) and _changes_stats_by_standing(thing)):
        thing.on_field = thing.on_field or not thing.is_placed
        return None, []
    play, last = play_of(story, thing, Hint(acts=[act]))
    play.on = play.on or (on if on is not thing else None)
    return play, last


def _now(card: BoardCard, stat: str) -> int | None:
    if stat == "counters":
        return sum((card.counters or {}).values()) if card.zone in ON_FIELD else None
    return {"atk": card.atk, "def": card.defense, "level": card.level, "materials": card.materials}.get(stat)


def _before(trial: Trial, card: str, stat: str) -> int | None:
    placed = trial.scene.stage.cards[card]
    printed = placed.known.card if placed.known else None
    if stat == "counters":
        return sum((placed.counters or {}).values())
    told = {"atk": placed.atk, "def": placed.defense, "level": placed.level, "materials": placed.materials}
    usual = {"atk": printed.atk, "def": printed.defense, "level": printed.level} if printed else {}
    figure = usual.get(stat) if told.get(stat) is None else told[stat]
    return figure if isinstance(figure, int) and figure >= 0 else None


def _has_moved_so(query: Value, before: int, now: int) -> bool:
    if query.difference is not None and abs(now - before) != query.difference:
        return False
    return {
        Trend.RAISE: now > before,
        Trend.LOWER: now < before,
        Trend.HALVE: now < before and now in (before // 2, (before + 1) // 2),
        Trend.DOUBLE: now > before and now == 2 * before,
    }.get(query.trend or Trend.CHANGE, now != before)


def _figure(trial: Trial, query: Value) -> Finding | None:
    card = trial.board_card(query.card)
    if card is None or (figure := _now(card, query.stat)) is None:
        return None
    verdict = None if query.claim is None else yes_or_no(figure == query.claim)
    if query.trend and query.claim is None:
        before = _before(trial, card.id, query.stat) if query.bound is None else query.bound
        if before is None:
            return None
        verdict = yes_or_no(_has_moved_so(query, before, figure))
    name, stat = trial.names[card.id], _("Level") if query.stat == "level" else query.stat.upper()
    said = _COUNTED.get(query.stat, N_("the %(stat)s of %(card)s is %(value)s"))
    statement = say(said, stat=stat, card=name, value=figure)
    is_unsure = card.certain is False or (verdict is Verdict.NO and bool(unread_in(trial)))
    is_unsure |= verdict is Verdict.NO and query.stat == "counters" and _gathers_counters(query.card)
    understood = say("What becomes of %(card)s.", card=name)
    reasons = card.reasons or reasons_in(trial)
    return Finding(
        Verdict.DEPENDS if is_unsure else verdict,
        statement,
        trial,
        reasons,
        Kind.FATE,
        understood,
        query.card,
    )


def _gathers_counters(thing: Thing) -> bool:
    """Outside any chain, where a counter that is not placed leaves no reason behind."""
    effects = thing.known.reading.effects if thing.known else ()
    return any(
        places_counters(step) for effect in effects for each in effect.modifiers for step in each.steps
    )


def _is_made_up(trial: Trial) -> bool:
    """Whether the battle's figures are props."""
    scene, attack = trial.scene, trial.scene.stage.attack
    battlers = filter(None, (attack.attacker, attack.target)) if attack else ()
    told = {
        card
        for thing, card in scene.cast.items()
        if thing.known or (thing.atk, thing.defense) != (None, None)
    }
    return bool(attack) and (clashes.lacks_figures(scene.stage) or not told.issuperset(battlers))


def _lp_finding(trial: Trial, team: str, understood: str, holds: bool | None) -> Finding:
    ruling = trial.ruling
    statement = say(
        "%(player)s is left with %(amount)s LP", player=team_label(team), amount=max(ruling.lp[team], 0)
    )
    is_sure = ruling.lp_certain and (ruling.battle is None or ruling.battle.certain) and not unread_in(trial)
    verdict = Verdict.DEPENDS if not is_sure else None if holds is None else yes_or_no(holds)
    kind = Kind.BATTLE if ruling.battle else Kind.CHAIN
    return Finding(verdict, statement, trial, ruling.lp_reasons or reasons_in(trial), kind, understood)


def life_points(story: Story, stage: Stage, query: LifePoints) -> Finding | None:
    def read(trial: Trial) -> Finding | None:
        if _is_made_up(trial) or (later := carried_on(trial)) is None:
            return None
        team = later.seat(query.seat)[0]
        holds = None if query.claim is None else later.ruling.lp[team] == query.claim
        return _lp_finding(later, team, _("How many LP are left."), holds)

    return followed(story, stage, read, doers_in(story, doing(Act.DAMAGE)), needs_figures=False)


def wins(story: Story, stage: Stage, query: Wins) -> Finding | None:
    attack = story.attack
    if query.by and query.by.zone in (None, Zone.MONSTER) and attack and attack.attacker is query.by:
        query.by = None
    play, last = _use_of(story, query.by, Act.DAMAGE, None)
    winner = query.seat or ASKER
    if across(winner) not in story.lp or not (story.plays or last):
        return None

    def read(trial: Trial) -> Finding | None:
        if _is_made_up(trial) or (later := carried_on(trial)) is None:
            return None
        has_won = later.ruling.winner == later.seat(winner)[0]
        return _lp_finding(later, later.seat(across(winner))[0], _("Whether that wins the Duel."), has_won)

    return followed(story, stage, read, doers_in(story, doing(Act.DAMAGE)), last=last, spared=play)
