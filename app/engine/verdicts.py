"""Every card's verdict at one moment."""

from functools import lru_cache

from msgspec.structs import replace

from app.effects.effect import KnownCard
from app.effects.terms import Zone
from app.engine.activation import triggers
from app.engine.activation.judging import is_waiting, trials_of
from app.engine.activation.trial import Trial
from app.engine.activation.variants import variants_of
from app.engine.board.state import UNLISTED, State, is_listed
from app.engine.chain import links, resolution
from app.engine.play import summons
from app.engine.reasons import because
from app.engine.ruling import RANKS, CardVerdict, EffectVerdict, Impact, Now, Reason, Verdict
from app.engine.situation import Placed, Seat

# Links times cards. Each forecast resolves the whole chain, so no forecast is made beyond any real duel.
_MOST_FOR_FORECASTS = 2000


def _impact(trial: Trial) -> Impact:
    """Chain it, aimed at the newest link's card or its target if it can be, and see what that link does."""
    newest = trial.state.chain[-1]
    aims = [newest.card.id, *(card.id for card in newest.targets or ())]
    candidates = {card.id: card for card in trial.targets or ()}
    aimed = tuple(candidates[each] for each in aims if each in candidates)[:1]
    single = sum(each.least for each in trial.effect.targets) == 1
    _, rulings = resolution.resolve_links(links.add_link(trial, aimed if aimed and single else None))
    answered = rulings[newest.number - 1]
    reasons = [reason for reason in answered.reasons if reason.rule != "chain.resolve"]
    return Impact(link=answered.link, outcome=answered.outcome, reasons=reasons)


def _effect_verdict(trial: Trial, *, now: bool) -> EffectVerdict:
    verdict = EffectVerdict(
        effect=trial.effect.label,
        verdict=trial.verdict,
        mandatory=trial.effect.mandatory,
        in_response=trial.in_response and trial.objection is not None,
        reasons=trial.reasons,
        assumes=[] if trial.objection else trial.assumes,
    )
    if not verdict.reasons:
        verdict.reasons = [trial.reason("act.condition", "trigger_met", trial.effect.timing.span)]
    if now and not trial.objection:
        verdict.targets = (
            None if trial.targets is None else [each.id for each in trial.targets if is_listed(each.id)]
        )
        crowd = len(trial.state.chain) * len(trial.state.cards)
        verdict.if_chained = _impact(trial) if 0 < crowd <= _MOST_FOR_FORECASTS else None
    return verdict


def _telling(trial: Trial) -> tuple[int, bool, bool]:
    """Best verdict first; among refusals, the effect that came nearest."""
    return RANKS[trial.verdict], not trial.effect.activates, not trial.works_from_here


@lru_cache(maxsize=640)
def _has_inner_effects(known: KnownCard) -> bool:
    return any(effect.family != effect.label for effect in known.reading.effects)


def _card_verdict(state: State, card: Placed, waiting: list[Trial] | None = None) -> CardVerdict:
    if card.known is None and not card.token:
        return CardVerdict(
            id=card.id,
            verdict=Verdict.DEPENDS,
            reasons=[because("reader.unread", "unnamed", card)],
            effects=[],
        )
    effects = card.known.reading.effects if card.known else ()
    if not effects:
        reason = because("ds.continuous", "nothing_to_activate", card)
        return CardVerdict(id=card.id, verdict=Verdict.NO, reasons=[reason], effects=[])
    trials = [trials_of(state, card, effect)[0] for effect in effects]
    verdicts = [_effect_verdict(trial, now=waiting is not None) for trial in trials]
    if waiting is not None:
        waiting += filter(is_waiting, trials)
    if len(trials) == 1:
        return CardVerdict(
            id=card.id, verdict=verdicts[0].verdict, reasons=verdicts[0].reasons, effects=verdicts
        )
    tellings = list(map(_telling, trials))
    ranked = sorted(range(len(trials)), key=tellings.__getitem__)
    for index, effect in enumerate(effects if card.known and _has_inner_effects(card.known) else ()):
        # A numbered effect answers for those that are listed inside it.
        best = next(each for each in ranked if each == index or effects[each].family == effect.label)
        verdicts[index] = verdicts[index] if best == index else replace(verdicts[best], effect=effect.label)
    first = verdicts[ranked[0]]
    return CardVerdict(id=card.id, verdict=first.verdict, reasons=first.reasons, effects=verdicts)


def listed_cards(state: State) -> list[Placed]:
    return [card for card in state.cards.values() if card.id[:1] != UNLISTED]


@lru_cache(maxsize=640)
def _is_inert(known: KnownCard) -> bool:
    """It has nothing to activate, wherever it stands."""
    return not any(effect.activates or effect.unread or effect.granted_to for effect in known.reading.effects)


@lru_cache(maxsize=640)
def _is_shut_out(known: KnownCard) -> bool:
    """No window of the Damage Step admits any of its effects, so all five refuse it alike."""
    variants = [variant for found in variants_of(known).values() for variant in found]
    return not any(
        each.admission.windows or each.effect.unread or each.effect.granted_to for each in variants
    )


def card_verdicts(state: State, settled: dict[object, CardVerdict]) -> list[CardVerdict]:
    """`settled` keeps the verdicts that the next window would only give again."""
    alike = state.in_damage_step and not state.duel.corrections and state.winner is None
    verdicts = []
    for card in listed_cards(state):
        key: object = None
        if card.known is None or _is_inert(card.known):
            key = card.id
        elif alike and _is_shut_out(card.known):
            key = (card.id, card.life, card.position)
        verdict = settled.get(key) or _card_verdict(state, card)
        if key is not None:
            settled[key] = verdict
        verdicts.append(verdict)
    return verdicts


def refuse_all(state: State, reasons: list[Reason]) -> list[CardVerdict]:
    """The verdicts for a window that does not happen."""
    return [
        CardVerdict(
            id=card.id,
            verdict=Verdict.NO,
            reasons=reasons,
            effects=[
                EffectVerdict(
                    effect=effect.label,
                    verdict=Verdict.NO,
                    mandatory=effect.mandatory,
                    in_response=False,
                    reasons=reasons,
                    assumes=[],
                )
                for effect in (card.known.reading.effects if card.known else ())
            ],
        )
        for card in listed_cards(state)
    ]


def _response_order(state: State) -> list[Seat]:
    """After a link the right to act goes round from the next seat; otherwise from the turn player."""
    seating = state.duel.seating
    return seating.round_from(seating.after(state.chain[-1].seat) if state.chain else state.duel.turn_player)


def _trigger_groups(state: State, waiting: list[Trial]) -> list[list[str]]:
    groups: dict[tuple[int, int], dict[str, None]] = {}
    order = _response_order(state)
    for trial in waiting:
        rank = triggers.rank(state, trial.effect, trial.card, trial.seat)
        if rank is not None:
            turn = order.index(trial.seat) if rank == triggers.HIDDEN_RANK else 0
            groups.setdefault((rank, turn), {})[trial.printed_on.id] = None
    return [list(groups[key]) for key in sorted(groups)]


def _could_be_summoned(card: Placed) -> bool:
    is_monster = card.known.card.is_monster if card.known else card.traits.kind in (None, "monster")
    return is_monster and not card.token and card.zone is not Zone.NONE


def now(state: State) -> Now:
    waiting: list[Trial] = []
    cards = []
    for card in listed_cards(state):
        cards.append(_card_verdict(state, card, waiting))
        if _could_be_summoned(card):
            way = summons.judge_summon(state, card)
            cards[-1].summon, cards[-1].summon_reasons = way.verdict, way.reasons
    is_tag, order, groups = state.duel.seating.is_tag, _response_order(state), _trigger_groups(state, waiting)
    reasons = [because("tag.response-order" if is_tag else "chain.response-order", seats=order)]
    if groups:
        reasons.append(
            because(
                "tag.trigger-order" if is_tag else "trigger.order",
                cards=[each for group in groups for each in group],
            )
        )
    return Now(window=state.window, response_order=order, triggers=groups, cards=cards, reasons=reasons)
