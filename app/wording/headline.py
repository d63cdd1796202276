"""The answer in one sentence."""

from collections.abc import Collection, Mapping, Sequence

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
from app.wording.brevity import is_short, split_to_fit
from app.wording.changes import fates_of, loses_a_monster_to_an_effect
from app.wording.grammar import all_of, one_of, say
from app.wording.labels import seat_label, team_label, verdict_label, window_phrase, windows_phrase
from app.wording.language import DEFAULT_LANGUAGE, N_, _, current_language
from app.wording.reasons import Names, alone, is_assumption, reason_clause, sentence

BEST_FIRST = (Verdict.YES, Verdict.DEPENDS, Verdict.NO)
_LONGEST_QUOTE = 90

_OPENINGS = {
    Verdict.YES: N_("Yes: %(statement)s."),
    Verdict.NO: N_("No: %(statement)s."),
    Verdict.DEPENDS: N_("It depends: %(statement)s."),
}
_IMPACTS = {
    Outcome.RESOLVES: N_("%(card)s can be chained to %(other)s, but does not negate it"),
    Outcome.ACTIVATION_NEGATED: N_("%(card)s can be chained to %(other)s, and negates its activation"),
    Outcome.EFFECT_NEGATED: N_("%(card)s can be chained to %(other)s, and negates its effect"),
    Outcome.NO_EFFECT: N_("%(card)s can be chained to %(other)s, which then resolves with no effect"),
    Outcome.DEPENDS: N_("%(card)s can be chained to %(other)s, but may or may not stop it"),
}
_OUTCOMES = {
    Outcome.RESOLVES: N_("%(card)s resolves"),
    Outcome.ACTIVATION_NEGATED: N_("the activation of %(card)s is negated"),
    Outcome.EFFECT_NEGATED: N_("the effect of %(card)s is negated"),
    Outcome.NO_EFFECT: N_("%(card)s resolves with no effect"),
    Outcome.DEPENDS: N_("it is not certain that %(card)s resolves"),
}


class Headline(Struct, frozen=True):
    """Links store this, so a new field needs a default."""

    verdict: Verdict | None  # None where the answer is not a yes or a no
    text: str
    reasons: list[Reason] = []  # the proof, most telling first
    assumes: list[Reason] = []  # the conditions, which are shown beneath
    detail: str = ""  # what did not fit in the text, and is not in the proof
    in_part: bool = False  # the verdict does not hold for each of a card's effects alike

    def spells_out(self, reason: Reason) -> bool:
        """Whether the text gives this reason in full, by the card's name or with "it"."""
        _outcome, has_pronoun, predicate = self.text.rpartition("; it ")
        return reason.text[1:-1] in self.text or bool(has_pronoun and reason.text.endswith(predicate))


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


def badge_of(headline: Headline) -> tuple[Verdict | None, str]:
    """The colour and the word over an answer. A plain yes would overstate one that has limits."""
    if headline.in_part:
        return None, _("Differs by effect")
    if headline.verdict is Verdict.YES and headline.assumes:
        return Verdict.YES, _("Yes, on conditions")
    return headline.verdict, verdict_label(headline.verdict) if headline.verdict else _("Ruling")


def opening_of(verdict: Verdict) -> str:
    """What stands before the statement: "Yes: "."""
    return _(_OPENINGS[verdict]).partition("%(statement)s")[0]


def stated(
    verdict: Verdict | None,
    statement: str,
    names: Names,
    reasons: Sequence[Reason] = (),
    assumes: Sequence[Reason] = (),
) -> Headline:
    """A statement behind its "Yes", "No" or "It depends". What is too long to read aloud goes beneath."""
    opening = say(_OPENINGS[verdict], statement="") if verdict else ""
    kept, rest = split_to_fit(opening.removesuffix("."), statement, names.values())
    if reasons and not is_short(opening.removesuffix(".") + kept):
        # A reason that begins with a name looks like an item of a list to the splitter. The proof has it.
        kept = kept.removesuffix(f"; {leading_clause(reasons, names)}")
    text = say(_OPENINGS[verdict], statement=kept) if verdict else sentence(kept)
    clauses = (reason_clause(reason.rule, reason.values, names) for reason in reasons)
    is_said = not rest or any(rest.removeprefix("it ") in clause for clause in clauses)
    return Headline(verdict, text, list(reasons), list(assumes), "" if is_said else sentence(rest))


def answered(verdict: Verdict | None, reasons: Sequence[Reason], names: Names) -> Headline:
    """The verdict with its leading reason for a statement."""
    return stated(verdict, leading_clause(reasons, names), names, reasons)


def leading_clause(reasons: Sequence[Reason], names: Names) -> str:
    telling = [each for each in reasons if not is_assumption(each.rule, each.values)] or reasons
    if not telling:
        return _("no rule says otherwise")
    return reason_clause(telling[0].rule, telling[0].values, names)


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
    statement = all_of(outcome_clause(link, names) for link in told) or _("every Chain Link resolves")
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
    by_effects = fates_of(ruling, names, you)
    if not comes_to_calculation(ruling):
        if by_effects:
            return say("%(what)s, so there is no damage calculation", what=_as_many_as_fit(by_effects))
        return leading_clause(_of_the_result(battle), names)
    side = team_label if ruling.tag else seat_label
    lost = [say("%(card)s is destroyed", card=_name(card, names)) for card in battle.destroyed]
    hurt = [_damage_clause(team, amount, ruling, you) for team, amount in battle.damage.items() if amount]
    won = [say("%(player)s wins the Duel", player=side(ruling.winner))] if ruling.winner else []
    if not lost and not loses_a_monster_to_an_effect(ruling):
        lost = [_("no monster is destroyed")]
    if not hurt and not by_effects:
        hurt = [_("there is no battle damage")]
    return _as_many_as_fit([*won, *lost, *hurt, *by_effects])


def _as_many_as_fit(clauses: list[str]) -> str:
    """The proof lists them all."""
    told = (all_of(clauses[:count]) for count in range(len(clauses), 1, -1))
    return next(filter(is_short, told), clauses[0])


def _usable_now(ruling: Ruling, names: Names) -> Headline:
    usable = [card for card in ruling.now.cards if card.verdict is Verdict.YES]
    if not usable:
        return stated(None, _("none of the listed cards can be activated now"), names, ruling.now.reasons)
    cards = all_of(dict.fromkeys(_name(card.id, names) for card in usable))
    reasons = [card.reasons[0] for card in usable if card.reasons]
    statement = say("%(card)s can be activated %(when)s", card=cards, when=_("now"))
    if not is_short(statement):
        statement = say("%(count)s of the listed cards can be activated now", count=len(usable))
    return stated(None, statement, names, reasons)


def _is_passive(timing: EffectTiming) -> bool:
    return any(reason.rule == "ds.continuous" for reason in timing.reasons)


def timing_headline(
    timings: Sequence[EffectTiming],
    name: str,
    windows: Collection[Window] = DAMAGE_STEP,
    effect_names: Mapping[str, str] | None = None,
) -> Headline:
    """Whether the card could ever be activated in any of these windows."""
    names = alone(name)
    asked = [window for window in WINDOWS if window in windows]
    if not timings:
        return stated(Verdict.NO, say("%(card)s has no effect to activate", card=name), names)
    best = min(timings, key=lambda timing: _rank(timing, asked))
    verdict = BEST_FIRST[_rank(best, asked)[0]]
    reasons = _timing_reasons(best, asked, verdict)
    if verdict is not Verdict.YES:
        return answered(verdict, reasons, names)
    activated = [timing for timing in timings if timing is best or not _is_passive(timing)]
    if len({tuple(timing.windows[window] for window in asked) for timing in activated}) > 1:
        return _effect_by_effect(activated, asked, name, effect_names or {})
    fitting = _open_windows(best, asked)
    if fitting == asked:
        return answered(verdict, reasons, names)
    text = say("Yes, but %(card)s can be activated only %(when)s.", card=name, when=windows_phrase(fitting))
    return Headline(verdict, text, list(reasons))


def _rank(timing: EffectTiming, asked: list[Window]) -> tuple[int, bool, int]:
    verdicts = [timing.windows[window] for window in asked]
    is_never_used = all(verdict is Verdict.NO for verdict in timing.windows.values())
    best = min(map(BEST_FIRST.index, verdicts))
    return best, is_never_used, _is_passive(timing) - verdicts.count(Verdict.YES)


def _open_windows(timing: EffectTiming, asked: list[Window]) -> list[Window]:
    return [window for window in asked if timing.windows[window] is Verdict.YES]


def _timing_reasons(timing: EffectTiming, asked: list[Window], verdict: Verdict) -> list[Reason]:
    if set(asked) == DAMAGE_STEP:
        return timing.reasons
    window = next(window for window in asked if timing.windows[window] is verdict)
    return timing.window_reasons.get(window, timing.reasons)


def _effect_by_effect(
    activated: list[EffectTiming], asked: list[Window], name: str, effect_names: Mapping[str, str]
) -> Headline:
    """The card's effects differ, so a plain yes would be wrong for some."""
    usable = [timing for timing in activated if _open_windows(timing, asked)]
    reasons = [reason for timing in usable for reason in _timing_reasons(timing, asked, Verdict.YES)]
    others = [timing.windows[window] for timing in activated if timing not in usable for window in asked]
    if not others:
        text = say("Yes, but each effect of %(card)s has its own timing.", card=name)
    elif Verdict.DEPENDS in others:
        text = say("Yes for some effects of %(card)s, and it depends for others.", card=name)
    else:
        text = say("Yes, but only with some effects of %(card)s.", card=name)
        if len(usable) == 1 and (effect := effect_names.get(usable[0].effect)):
            named = say("Yes, but only with one effect of %(card)s: %(effect)s", card=name, effect=effect)
            text = sentence(named) if is_short(named) else text
    return Headline(Verdict.YES, text, reasons, in_part=True)
