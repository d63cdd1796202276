"""Does this step happen: a draw, a search, a summon, damage?"""

from dataclasses import replace

from app.ask.answers.finding import Finding, weigh, yes_or_no
from app.ask.answers.following import carried_on, followed, set_off
from app.ask.answers.outcomes import (
    CHANGES,
    link_finding,
    play_of,
    played_out,
    reasons_in,
    unless_refused,
    unread_in,
)
from app.ask.matching import doers_among, doers_in, doing, steps_of, takes_from
from app.ask.reply import Kind
from app.ask.staging.abilities import lasting_of
from app.ask.staging.hints import activated, pays, performs
from app.ask.staging.parts import cast_of
from app.ask.staging.stage import Stage
from app.ask.staging.trial import Trial
from app.ask.story import (
    ASKER,
    Act,
    Applies,
    Attacking,
    Happens,
    Hint,
    Moving,
    Play,
    Story,
    Summoning,
    Thing,
    Trend,
    Use,
    across,
    is_present,
)
from app.cards.model import CardKind
from app.effects.happening import Cause, Happening
from app.effects.selection import Amount, Ref
from app.effects.terms import Party, Position, SummonMethod
from app.engine.ruling import Change, LinkRuling, Outcome, Reason, Verdict
from app.wording.changes import change_clause
from app.wording.grammar import say
from app.wording.headline import battle_clause, leading_clause, outcome_clause
from app.wording.language import _

_OF_A_PLAYER = (Act.DRAW, Act.DAMAGE, Act.HEAL, Act.DISCARD, Act.PAY)
_OF_ONE_PLAYER = (Act.DAMAGE, Act.HEAL, Act.SEARCH, Act.DRAW, Act.SUMMON)
_IN_LP = (Act.DAMAGE, Act.HEAL, Act.PAY)


def sources_of(story: Story, query: Happens) -> list[Thing]:
    """The cards whose typed effects take that step, the likeliest first."""
    act = query.act

    def is_able(thing: Thing) -> bool:
        effects = thing.known.reading.effects if thing.known and not thing.is_absent else ()
        may_pay = None in (query.seat, thing.seat) or query.seat == thing.seat or story.is_tag
        return any(performs(each, act) or (may_pay and pays(each, act)) for each in effects)

    def unlikeliness(thing: Thing) -> tuple[bool, ...]:
        doers = list(doers_among([thing], doing(act)))
        holders = {each.holder_for(query.seat) for each in doers} if query.seat and doers else {query.seat}
        is_other_side = thing.seat is not None and holders.isdisjoint({thing.seat, None})
        is_paid = thing.known is not None and not any(
            performs(each, act) for each in thing.known.reading.effects
        )
        is_elsewhere = query.origin is not None and not any(takes_from(each, query.origin) for each in doers)
        is_idle = not any(thing in cast_of(play) for play in story.plays if is_present(play))
        is_spent = is_idle and not _lingers(thing)
        return is_paid, is_other_side, is_elsewhere, is_spent, not story.uses_of(thing)

    able = list(filter(is_able, story.things))
    if story.attack and act is Act.DAMAGE and query.cause is not Cause.EFFECT:
        able = [thing for thing in able if story.uses_of(thing) or _burns_for(thing, query.amount)]
    return sorted(able, key=unlikeliness)


def _burns_for(thing: Thing, amount: int | None) -> bool:
    return any(
        each.step.amount == Amount(value=amount or 0) for each in doers_among([thing], doing(Act.DAMAGE))
    )


def happens(story: Story, stage: Stage, query: Happens) -> Finding | None:
    source = query.source or next(iter(sources_of(story, query)), None)
    if query.act is Act.DAMAGE and (query.cause is Cause.BATTLE or (source is None and query.cause is None)):
        return _battle_damage(story, stage, query)
    if source is None or source.known is None:
        return _by_an_unnamed_effect(story, stage, query)
    if not any(performs(each, query.act) or pays(each, query.act) for each in source.known.reading.effects):
        return None
    is_over = any(each.time.is_earlier and each.is_resolved for each in story.uses_of(source))
    for use in story.uses_of(source) if is_over and len(story.plays) == 1 else ():
        use.time = story.now
    play, last = _play_for(story, source, query)

    def read(trial: Trial) -> Finding | None:
        found = _step(trial, query, source)
        if story.horizon and not (found and found.verdict is Verdict.YES):
            later = carried_on(trial, through=True)
            return _step(later, query, source) if later else None
        return found

    return weigh(played_out(story, stage, last, play if last else None), unless_refused(play, read), but=play)


def _by_an_unnamed_effect(story: Story, stage: Stage, query: Happens) -> Finding | None:
    """ "He answers my search. Do I still get it?"."""
    last: list[Play] = []
    if query.source and query.act in query.source.hint.acts and not story.uses_of(query.source):
        last = play_of(story, query.source, query.source.hint)[1]
    uses = (play for play in (*story.plays, *last) if isinstance(play, Use) and is_present(play))
    able = [it.card for it in uses if query.act in (it.hint or it.card.hint).acts and it.card.known is None]
    if len(able) != 1 or query.source not in (None, able[0]) or query.seat not in (None, able[0].seat):
        return None
    return weigh(
        played_out(story, stage, last),
        unless_refused(next(iter(last), None), lambda trial: _step(trial, query, able[0])),
        but=next(iter(last), None),
    )


def _play_for(story: Story, source: Thing, query: Happens) -> tuple[Use | None, list[Play]]:
    """The activation that would take the step, unless it is taken outside any chain."""
    effects = activated(source.known) if source.known else []
    is_activated = any(performs(each, query.act) or pays(each, query.act) for each in effects)
    if not is_activated or (story.uses_of(source) and _lingers(source)):
        return None, _summon_awaited(story, source)
    zones = {query.origin} if query.origin else set()
    play, last = play_of(story, source, Hint(acts=[query.act], zones=zones))
    doers = list(doers_among([source], doing(query.act)))
    timed = [each for each in doers if each.waits and not each.cue.effect.triggers]
    is_told = any(each.cue.effect.triggers for each in doers) and not story.horizon
    if last and source.is_placed and doers and all(each.cue.effect.triggers for each in doers):
        play.is_set_off = True  # The story says where it is, and so would say what befell it.
    if last and timed and story.horizon and story.plays and all(it.cue.effect.mandatory for it in timed):
        return None, []  # The engine makes it happen on the way there.
    if last and timed and not is_told:
        play = set_off(story, timed[0])
        return play, [play]
    return play, last


def _summon_awaited(story: Story, source: Thing) -> list[Play]:
    """Where all that was told is what befell the card, the question is whether it still works."""
    effects = activated(source.known) if source.known and _lingers(source) else []
    awaited = {it.happening for effect in effects for each in lasting_of(effect) for it in each.triggers}
    others = [play for play in story.plays if play not in story.uses_of(source)]
    is_about_it = all(isinstance(it, Use) and source in (it.on, it.answers) for it in others)
    if not (others and is_about_it and Happening.SUMMONED in awaited) or Act.SUMMON in story.denied:
        return []
    monster = Thing(seat=across(source.seat or ASKER), kind=CardKind.MONSTER)
    return [Summoning(monster, SummonMethod.SPECIAL, is_later=True)]


def _lingers(source: Thing) -> bool:
    effects = activated(source.known) if source.known else []
    modifiers = [each for effect in effects for action in effect.actions for each in action.modifiers]
    return any(each.triggers or each.deeds for each in modifiers if each.kind == "recurring")


def _is_step(change: Change, changes: list[Change], act: Act) -> bool:
    is_drawn = any(each.what is Happening.DRAWN and each.source == change.source for each in changes)
    return change.what in CHANGES.get(act, ()) and not (act is Act.SEARCH and is_drawn and not change.card)


def _gives_its_tokens_away(trial: Trial, card: str, query: Happens) -> bool:
    """A summon is put down to the player who makes it, on whichever field."""
    makers = (thing for thing, each in trial.scene.cast.items() if each == card and query.is_of_tokens)
    return any(doer.step.body and doer.step.side is Party.OPPONENT for doer in steps_of(makers))


def _steps_by(trial: Trial, card: str, query: Happens) -> list[Change]:
    changes = trial.ruling.changes
    steps = [each for each in changes if each.source == card and _is_step(each, changes, query.act)]
    if query.is_of_tokens:
        named = {each.id for each in trial.situation.cards if each.known}
        steps = [each for each in steps if each.card not in named]
    if query.seat and (query.act in _OF_A_PLAYER or query.act is Act.SEARCH or query.is_of_tokens):
        seat = trial.seat(across(query.seat) if _gives_its_tokens_away(trial, card, query) else query.seat)
        steps = [each for each in steps if each.seat in (None, seat, seat[0])]
    steps = [
        each for each in steps if each.cause is not Cause.BATTLE and each.what is not Happening.BATTLE_DAMAGE
    ]
    return [each for each in steps if query.origin is None or each.origin in (None, query.origin)]


def _as_much(steps: list[Change], query: Happens) -> Verdict:
    """One card is "a card", however many more there are."""
    if query.amount is None or (query.amount == 1 and query.act not in _IN_LP):
        return Verdict.YES
    if not all(each.certain and (each.amount or each.card) for each in steps):
        return Verdict.DEPENDS
    amounts = [each.amount or 1 for each in steps]
    if query.act not in (*_IN_LP, Act.DRAW) and sum(amounts) < query.amount:
        return Verdict.DEPENDS  # It may take "up to" so many, of which the board shows fewer.
    return yes_or_no(query.amount in (sum(amounts), *(amounts if query.act in _IN_LP else ())))


def _in_that_position(source: Thing, query: Happens) -> Verdict:
    """Going by the text, since no change says which way up a card is left."""
    if query.position is None:
        return Verdict.YES
    left = {each.step.position or Position.FACE_UP for each in doers_among([source], doing(query.act))}
    if Position.FACE_UP in (query.position, *left):
        return yes_or_no((query.position is Position.SET) == (Position.SET in left))
    return yes_or_no(query.position in left)


def _may_take_so_many(source: Thing, query: Happens) -> bool:
    doers = list(doers_among([source], doing(query.act)))
    if len(doers) != 1 or query.amount is None or query.act in _IN_LP:
        return False
    targets, cards = doers[0].cue.effect.targets, doers[0].step.cards
    chosen = targets[0] if targets and cards and cards.cards.ref is Ref.TARGET else cards
    return chosen is not None and not chosen.size and chosen.least <= query.amount <= (chosen.most or 0)


def _step(trial: Trial, query: Happens, source: Thing) -> Finding | None:
    card, link, cue = trial.scene.cast.get(source), trial.link_of(source), trial.scene.cues.get(source)
    if card is None:
        return None
    name, reasons = trial.names[card], link.reasons if link else reasons_in(trial)
    understood = say("Whether that part of %(card)s happens.", card=name)
    found = Finding(Verdict.NO, "", trial, reasons, Kind.CHAIN, understood, source)
    steps = _steps_by(trial, card, query)
    if cue and pays(cue.effect, query.act) and not performs(cue.effect, query.act):
        statement = say("the cost of %(card)s stays paid", card=name)
        paid = [Reason("resolve.cost-paid", {"card": card})]
        verdict = _as_much(steps, query) if steps or query.amount is None else Verdict.DEPENDS
        return replace(found, verdict=verdict, statement=statement, reasons=paid)
    if link and link.outcome is not Outcome.RESOLVES:
        verdict = Verdict.DEPENDS if link.outcome is Outcome.DEPENDS else Verdict.NO
        return replace(found, verdict=verdict, statement=outcome_clause(link, trial.names))
    if link and (passed := link_finding(trial, link, only_negation=False)).verdict is Verdict.DEPENDS:
        return passed
    if steps := [each for each in steps if each.cause is not Cause.COST]:
        statement = change_clause(steps[0], trial.names) or leading_clause(reasons, trial.names)
        verdict = Verdict.YES if _may_take_so_many(source, query) else _as_much(steps, query)
        verdict = _in_that_position(source, query) if verdict is Verdict.YES else verdict
        return replace(found, verdict=verdict, statement=statement)
    others = _steps_by(trial, card, replace(query, seat=None))
    if link and _is_rewritten(trial, link):
        return replace(found, statement=say("that part of %(card)s does not happen", card=name))
    cast = Thing(trial.scene.known_of(source))
    is_conditional = all(each.step.conditions for each in doers_among([cast], doing(query.act)))
    is_conditional &= link is not None and not any(map(_is_unapplied, link.reasons)) and query.act in CHANGES
    if (
        link
        and cue
        and performs(cue.effect, query.act)
        and _is_unshown(trial, link, query)
        and not (is_conditional or others)
    ):
        verdict = _in_that_position(source, query) if query.amount in (None, 1) else Verdict.DEPENDS
        return replace(found, verdict=verdict, statement=outcome_clause(link, trial.names))
    if doubts := unread_in(trial):
        return replace(
            found, verdict=Verdict.DEPENDS, statement=leading_clause(doubts, trial.names), reasons=doubts
        )
    if link and others:
        # It befell the other player, which is an answer only if the asker said whose card it is.
        is_told = source.seat is not None and query.act in _OF_ONE_PLAYER
        return replace(found, statement=change_clause(others[0], trial.names) or "") if is_told else None
    if link and cue and any(each.step.delayed for each in doers_among([source], doing(query.act))):
        return None
    return replace(found, statement=say("that part of %(card)s does not happen", card=name))


def _is_rewritten(trial: Trial, link: LinkRuling) -> bool:
    """The link above it has made it do something else."""
    above = (each for each in trial.ruling.chain if each.link == link.link + 1)
    cards = {each.card for each in above if each.outcome is Outcome.RESOLVES}
    cues = (cue for thing, cue in trial.scene.cues.items() if trial.scene.cast[thing] in cards)
    return any(step.becomes for cue in cues for step in cue.effect.actions)


def _is_unshown(trial: Trial, link: LinkRuling, query: Happens) -> bool:
    """It resolves unhindered, and the engine only lacks the card that it would pick."""
    if query.act not in CHANGES or any(each.link == link.link for each in trial.ruling.open):
        return True
    return _is_unhindered(link) and any(map(_is_unapplied, link.reasons))


def _is_unapplied(reason: Reason) -> bool:
    return reason.values.get("why") == "not_applied"


def _is_unhindered(link: LinkRuling) -> bool:
    plain = ("resolve.outcome", "chain.resolve", "resolve.destroy", "turn.duration")
    return all(each.rule in plain for each in link.reasons)


def applies(story: Story, stage: Stage, query: Applies) -> Finding | None:
    play, last = play_of(story, query.card, Hint(label=query.label))

    def read(trial: Trial) -> Finding | None:
        link = trial.link_of(query.card)
        if link is None or link.effect != query.label:
            return None
        found = replace(link_finding(trial, link, only_negation=False), about=query.card)
        return found if found.verdict is not Verdict.YES or _is_unhindered(link) else None

    return weigh(played_out(story, stage, last, play if last else None), unless_refused(play, read), but=play)


def _battle_damage(story: Story, stage: Stage, query: Happens) -> Finding | None:
    last: list[Play] = []
    if story.attack is None and any(isinstance(it, Use) and Act.PAY in it.hint.acts for it in story.plays):
        return weigh(played_out(story, stage), lambda trial: _lp_paid(trial, query))
    fallen = [each.card for each in story.plays if isinstance(each, Moving) and each.cause is Cause.BATTLE]
    effects = (effect for each in fallen if each.known for effect in activated(each.known))
    is_fought = bool(fallen) and not any(performs(each, Act.PROTECT) for each in effects)
    if story.attack is None and not is_fought:
        if len(story.things) > 1 and not any(each.known for each in story.things):
            return None  # They are there for a battle that was not told.
        seat = across(query.seat or ASKER)
        last = [Attacking(Thing(seat=seat, kind=CardKind.MONSTER, is_stronger=True))]
    battlers = (story.attack.attacker, story.attack.target) if story.attack else ()
    if query.amount and (not battlers or any(map(_lacks_figures, battlers))):
        return None
    doers = doers_in(story, doing(Act.DAMAGE)) if query.cause is None else []
    return followed(
        story, stage, lambda trial: _damage_taken(trial, query), doers, last=last, needs_figures=True
    )


def _lp_paid(trial: Trial, query: Happens) -> Finding | None:
    """In a Tag Duel, it is asked whose LP a payment comes from."""
    paid = next((each for each in trial.ruling.changes if each.what is Happening.LP_PAID), None)
    if not (paid and paid.seat and query.seat and trial.scene.story.is_tag and query.cause is None):
        return None
    verdict = yes_or_no(paid.seat[0] == trial.seat(query.seat)[0])
    statement, reasons = change_clause(paid, trial.names) or "", reasons_in(trial)
    return Finding(verdict, statement, trial, reasons, Kind.TAG, _("How many LP are left."))


def _lacks_figures(thing: Thing | None) -> bool:
    return thing is not None and thing.known is None and thing.atk is thing.defense is None


def _scaled_damage(reasons: list[Reason], trend: Trend) -> int | None:
    """Twice or half of what the two figures alone would deal."""
    values = next((it.values for it in reasons if it.rule == "battle.calculation" and "atk" in it.values), {})
    atk, against = values.get("atk"), values.get("against", 0)
    if not (isinstance(atk, int) and isinstance(against, int)):
        return None
    return 2 * abs(atk - against) if trend is Trend.DOUBLE else (abs(atk - against) + 1) // 2


def _damage_taken(trial: Trial, query: Happens) -> Finding | None:
    ruling, battle = trial.ruling, trial.ruling.battle
    if battle is None:
        return None
    teams = [trial.seat(query.seat)[0]] if query.seat else ["1", "2"]
    burns = [each for each in ruling.changes if each.what is Happening.EFFECT_DAMAGE and each.seat]
    burns = [each for each in burns if (each.seat or "")[0] in teams and query.cause is not Cause.BATTLE]
    found = Finding(Verdict.YES, "", trial, battle.reasons, Kind.BATTLE, _("Whether damage is taken."))
    if burns and all(each.certain for each in burns) and _as_much(burns, query) is Verdict.YES:
        return replace(found, statement=change_clause(burns[0], trial.names) or "")
    is_open = bool(burns or unread_in(trial) or (ruling.replay and ruling.replay.verdict is not Verdict.NO))
    taken = [amount for team in teams if (amount := battle.damage.get(team))]
    verdict = yes_or_no(query.amount in taken if query.amount else bool(taken))
    if query.trend:
        verdict = yes_or_no(_scaled_damage(battle.reasons, query.trend) in taken)
    verdict = Verdict.DEPENDS if is_open or not battle.certain else verdict
    return replace(found, verdict=verdict, statement=battle_clause(ruling, trial.names, ASKER))
