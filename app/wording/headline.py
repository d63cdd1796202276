"""The answer in one sentence."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from app.effects.terms import DAMAGE_STEP, WINDOWS, Window
from app.engine.ruling import (
    BattleRuling,
    CardVerdict,
    EffectTiming,
    EffectVerdict,
    Impact,
    LinkRuling,
    Objection,
    Outcome,
    Reason,
    ReplayRuling,
    Ruling,
    Verdict,
    WindowStatus,
)
from app.engine.situation import Team
from app.wording.grammar import all_of, in_series, one_of, say
from app.wording.labels import effect_label, seat_label, team_label, window_phrase, windows_phrase
from app.wording.language import DEFAULT_LANGUAGE, N_, _, current_language
from app.wording.reasons import Names, alone, is_assumption, reason_clause, sentence

BEST_FIRST = (Verdict.YES, Verdict.DEPENDS, Verdict.NO)
_MOST_CONDITIONS = 2
_LONGEST_QUOTE = 90
_SAID_BETTER_BY_THE_CARD = frozenset(
    {"trigger_unmet", "condition_unmet", "cost_unmet", "target_unmet", "action_unmet", "does_not_fit"}
    | {"not_a_target", "wrong_phase", "wrong_turn", "wrong_step", "other_time"}
)

_IMPACTS = {
    Outcome.RESOLVES: N_(
        "%(card)s can be chained to %(other)s, but that does not negate it: %(other)s still resolves"
    ),
    Outcome.ACTIVATION_NEGATED: N_("%(card)s can be chained to %(other)s, and negates its activation"),
    Outcome.EFFECT_NEGATED: N_("%(card)s can be chained to %(other)s, and negates its effect"),
    Outcome.NO_EFFECT: N_(
        "%(card)s can be chained to %(other)s, which is not negated but then resolves with no effect"
    ),
    Outcome.DEPENDS: N_("%(card)s can be chained to %(other)s, though it is not certain that this stops it"),
}
_OUTCOMES = {
    Outcome.RESOLVES: N_("%(card)s resolves"),
    Outcome.ACTIVATION_NEGATED: N_("the activation of %(card)s is negated"),
    Outcome.EFFECT_NEGATED: N_("the effect of %(card)s is negated"),
    Outcome.NO_EFFECT: N_("%(card)s resolves with no effect"),
    Outcome.DEPENDS: N_("it is not certain that %(card)s resolves"),
}


class Headline(Struct, frozen=True):
    verdict: Verdict | None  # None where the answer is not a yes or a no
    text: str
    reasons: list[Reason] = []  # the proof, most telling first
    assumes: list[Reason] = []


def headline(
    ruling: Ruling,
    names: Names,
    card: str | None = None,
    *,
    effect: str | None = None,
    window: Window | None = None,
) -> Headline:
    """About one card, now or in a window; with no card, about whatever is most telling."""
    if card is not None and (about := card_headline(ruling, names, card, effect=effect, window=window)):
        return about
    if ruling.illegal:
        return objection_headline(ruling.illegal[0], names)
    if ruling.doubtful:
        return answered(Verdict.DEPENDS, ruling.doubtful[0].reasons, names)
    if ruling.chain and ruling.chain[0].open:
        return chain_headline(ruling.chain, names)
    if ruling.replay and ruling.replay.verdict is not Verdict.NO:
        return replay_headline(ruling.replay, names)
    if ruling.battle:
        return battle_headline(ruling, names)
    return chain_headline(ruling.chain, names) if ruling.chain else _usable_now(ruling, names)


def stated(
    verdict: Verdict | None,
    statement: str,
    names: Names,
    reasons: Sequence[Reason] = (),
    assumes: Sequence[Reason] = (),
) -> Headline:
    """A statement behind its "Yes", "No" or "It depends", with what a yes takes for granted."""
    conditions = list(dict.fromkeys(_with_quote(each, names) for each in assumes))
    if len(conditions) > _MOST_CONDITIONS:
        conditions[_MOST_CONDITIONS - 1 :] = [_("its other conditions hold")]
    if verdict is Verdict.YES and conditions:
        text = say(
            "Yes, if %(conditions)s: %(statement)s.", conditions=all_of(conditions), statement=statement
        )
    elif verdict is Verdict.YES:
        text = say("Yes: %(statement)s.", statement=statement)
    elif verdict is Verdict.NO:
        text = say("No: %(statement)s.", statement=statement)
    elif verdict is Verdict.DEPENDS:
        text = say("It depends: %(statement)s.", statement=statement)
    else:
        text = sentence(statement)
    return Headline(verdict, text, list(reasons), list(assumes))


def answered(verdict: Verdict | None, reasons: Sequence[Reason], names: Names) -> Headline:
    """The verdict with its leading reason for a statement."""
    return stated(verdict, leading_clause(reasons, names), names, reasons)


def leading_clause(reasons: Sequence[Reason], names: Names) -> str:
    telling = [each for each in reasons if not is_assumption(each.rule, each.values)] or reasons
    if not telling:
        return _("no rule says otherwise")
    is_vague = telling[0].values.get("why") in _SAID_BETTER_BY_THE_CARD
    return (
        _with_quote(telling[0], names)
        if is_vague
        else reason_clause(telling[0].rule, telling[0].values, names)
    )


def _with_quote(reason: Reason, names: Names) -> str:
    return quoting(reason_clause(reason.rule, reason.values, names), reason.quote)


def quoting(clause: str, quote: str | None) -> str:
    """Quotes are in English or Japanese, so only an English sentence takes one in."""
    is_quotable = quote and len(quote) <= _LONGEST_QUOTE and current_language() == DEFAULT_LANGUAGE
    return f"{clause} (“{quote}”)" if is_quotable else clause


def explained(statement: str, reasons: Sequence[Reason], names: Names) -> str:
    reason = leading_clause(reasons, names)
    subject = next((name for name in names.values() if statement.startswith(f"{name} ")), None)
    if subject and current_language() == DEFAULT_LANGUAGE and reason.startswith(f"{subject} "):
        reason = f"it{reason.removeprefix(subject)}"
    return say("%(statement)s; %(reason)s", statement=statement, reason=reason)


def _name(card: str, names: Names) -> str:
    return names.get(card) or _("an unlisted card")


def card_verdict(ruling: Ruling, card: str, window: Window | None = None) -> CardVerdict | None:
    moment = next((each for each in ruling.windows if each.window is window), ruling.now)
    return next((each for each in moment.cards if each.id == card), None)


def best_effect(verdict: CardVerdict, label: str | None = None) -> EffectVerdict | None:
    """The one asked for; else the one behind the card's verdict, and the one that does most."""
    effects = [each for each in verdict.effects if each.effect == label] or verdict.effects
    return min(
        effects,
        key=lambda each: (
            BEST_FIRST.index(each.verdict),
            not (each.if_chained and each.if_chained.outcome is not Outcome.RESOLVES),
            each.reasons != verdict.reasons,
        ),
        default=None,
    )


def card_headline(
    ruling: Ruling,
    names: Names,
    card: str,
    *,
    effect: str | None = None,
    window: Window | None = None,
    impact: Impact | None = None,
    now: str | None = None,
) -> Headline | None:
    asked = next((each for each in ruling.windows if each.window is window), None)
    if asked and asked.status is WindowStatus.SKIPPED:
        return answered(Verdict.NO, asked.reasons, names)
    is_now = asked is None or asked.status is WindowStatus.CURRENT
    if (found := card_verdict(ruling, card, None if is_now else window)) is None:
        return None
    best = best_effect(found, effect)
    verdict, reasons = (best.verdict, best.reasons) if best else (found.verdict, found.reasons)
    name = _name(card, names)
    newest = ruling.chain[-1] if is_now and ruling.chain and ruling.chain[-1].open else None
    if verdict is Verdict.NO and found.summon is Verdict.YES and effect is None:
        statement = say("%(card)s can be Summoned now, though it has no effect to activate", card=name)
        return stated(Verdict.YES, statement, names, found.summon_reasons or ())
    if best is None or verdict is not Verdict.YES:
        if newest and verdict is Verdict.NO and newest.card != card:
            refusal = say(
                "%(card)s cannot be chained to %(other)s", card=name, other=_name(newest.card, names)
            )
            return stated(verdict, explained(refusal, reasons, names), names, reasons)
        return answered(verdict, reasons, names)
    if newest:
        impact = impact or best.if_chained
        statement = impact_clause(
            impact.outcome if impact else Outcome.DEPENDS, name, _name(newest.card, names)
        )
        return stated(
            verdict, statement, names, [*reasons, *(impact.reasons if impact else ())], best.assumes
        )
    at = asked.window if asked else ruling.now.window
    when = window_phrase(at) if at else now or _("now")
    if best.mandatory:
        statement = say("%(card)s must be activated %(when)s", card=name, when=when)
    else:
        statement = say("%(card)s can be activated %(when)s", card=name, when=when)
    return stated(verdict, statement, names, reasons, best.assumes)


def impact_clause(outcome: Outcome, card: str, other: str) -> str:
    return say(_IMPACTS[outcome], card=card, other=other)


def objection_headline(objection: Objection, names: Names) -> Headline:
    refusal = _("that attack is not allowed") if objection.event is None else _("that play is not allowed")
    return stated(Verdict.NO, explained(refusal, objection.reasons, names), names, objection.reasons)


def outcome_clause(link: LinkRuling, names: Names) -> str:
    return say(_OUTCOMES[link.outcome], card=_name(link.card, names))


def chain_headline(chain: Sequence[LinkRuling], names: Names) -> Headline:
    """In the order of resolving; of a long chain, only what does not simply resolve."""
    unusual = [link for link in reversed(chain) if link.outcome is not Outcome.RESOLVES]
    told = list(reversed(chain)) if len(chain) <= 3 else unusual
    statement = all_of(outcome_clause(link, names) for link in told) or _("every link of the chain resolves")
    is_unsure = any(link.outcome is Outcome.DEPENDS for link in chain)
    reasons = [reason for link in unusual or told for reason in link.reasons]
    return stated(Verdict.DEPENDS if is_unsure else None, statement, names, reasons)


def replay_headline(replay: ReplayRuling, names: Names) -> Headline:
    if replay.verdict is Verdict.DEPENDS:
        return answered(replay.verdict, replay.reasons, names)
    if replay.verdict is Verdict.NO:
        return stated(
            Verdict.NO, explained(_("there is no replay"), replay.reasons, names), names, replay.reasons
        )
    has_unlisted = any(
        each.values.get("why") == "arrived" and "card" not in each.values for each in replay.reasons
    )
    targets = [_name(card, names) for card in replay.targets] + [_("a newly arrived monster")] * has_unlisted
    choices = [say("attack %(card)s", card=one_of(dict.fromkeys(targets)))] if targets else []
    choices += [_("attack directly")] if replay.direct else []
    if choices:
        statement = say(
            "there is a replay, and the attacker may %(choices)s, or stop", choices=one_of(choices)
        )
    else:
        statement = _("there is a replay, but none of the listed monsters can be attacked")
    return stated(Verdict.YES, statement, names, replay.reasons)


def battle_headline(ruling: Ruling, names: Names, you: Team | None = None) -> Headline:
    """With `you`, the damage is told from that player's side."""
    battle = ruling.battle
    assert battle
    if not battle.certain:
        return stated(Verdict.DEPENDS, leading_clause(_of_the_result(battle), names), names, battle.reasons)
    return stated(None, battle_clause(ruling, names, you), names, battle.reasons)


def _of_the_result(battle: BattleRuling) -> list[Reason]:
    on_the_way = ("assumed_used", "delayed_action")
    return [each for each in battle.reasons if each.values.get("why") not in on_the_way] or battle.reasons


def comes_to_calculation(ruling: Ruling) -> bool:
    return all(
        each.status is not WindowStatus.SKIPPED for each in ruling.windows if each.window is Window.AFTER
    )


def _damage_clause(team: Team, amount: int, ruling: Ruling, you: Team | None) -> str:
    if you is None or ruling.tag:
        player = team_label(team) if ruling.tag else seat_label(team)
        return say("%(player)s takes %(amount)s battle damage", player=player, amount=amount)
    if team == you:
        return say("you take %(amount)s battle damage", amount=amount)
    return say("your opponent takes %(amount)s battle damage", amount=amount)


def battle_clause(ruling: Ruling, names: Names, you: Team | None = None) -> str:
    battle = ruling.battle
    assert battle
    if not comes_to_calculation(ruling):
        return leading_clause(_of_the_result(battle), names)
    side = team_label if ruling.tag else seat_label
    lost = [say("%(card)s is destroyed", card=_name(card, names)) for card in battle.destroyed]
    hurt = [_damage_clause(team, amount, ruling, you) for team, amount in battle.damage.items() if amount]
    won = [say("%(player)s wins the Duel", player=side(ruling.winner))] if ruling.winner else []
    return all_of(
        [*(lost or [_("no monster is destroyed")]), *(hurt or [_("there is no battle damage")]), *won]
    )


def _usable_now(ruling: Ruling, names: Names) -> Headline:
    usable = [card for card in ruling.now.cards if card.verdict is Verdict.YES]
    if not usable:
        return stated(None, _("none of the listed cards can be activated now"), names, ruling.now.reasons)
    cards = all_of(dict.fromkeys(_name(card.id, names) for card in usable))
    reasons = [card.reasons[0] for card in usable if card.reasons]
    return stated(None, say("%(card)s can be activated %(when)s", card=cards, when=_("now")), names, reasons)


def _is_passive(timing: EffectTiming) -> bool:
    return any(reason.rule == "ds.continuous" for reason in timing.reasons)


def timing_headline(
    timings: Sequence[EffectTiming], name: str, windows: Collection[Window] = DAMAGE_STEP
) -> Headline:
    """Whether the card could ever be activated in any of these windows."""
    names = alone(name)
    asked = [window for window in WINDOWS if window in windows]
    if not timings:
        return stated(Verdict.NO, say("%(card)s has no effect to activate", card=name), names)

    def rank(timing: EffectTiming) -> tuple[int, bool, int]:
        verdicts = [timing.windows[window] for window in asked]
        is_never_used = all(verdict is Verdict.NO for verdict in timing.windows.values())
        return (
            min(map(BEST_FIRST.index, verdicts)),
            is_never_used,
            _is_passive(timing) - verdicts.count(Verdict.YES),
        )

    best = min(timings, key=rank)
    verdict = BEST_FIRST[rank(best)[0]]
    fitting = [window for window in asked if best.windows[window] is verdict]
    is_whole_step = set(asked) == DAMAGE_STEP
    reasons = best.reasons if is_whole_step else best.window_reasons.get(fitting[0], best.reasons)
    statement = leading_clause(reasons, names)
    if verdict is not Verdict.YES:
        return stated(verdict, statement, names, reasons)
    usable = [timing for timing in timings if rank(timing)[0] == 0]
    fitting = [window for window in asked if any(each.windows[window] is verdict for each in usable)]
    limits = [windows_phrase(fitting)] if len(fitting) < len(asked) else []
    if len(usable) < sum(not _is_passive(timing) for timing in timings):
        limits.insert(
            0, say("with %(effects)s", effects=one_of(effect_label(each.effect) for each in usable))
        )
    if not limits:
        return stated(verdict, statement, names, reasons)
    text = say("Yes, but only %(limits)s: %(statement)s.", limits=in_series(limits), statement=statement)
    return Headline(verdict, text, list(reasons))
