"""Every card's verdict at one moment."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.effect import Effect, KnownCard, per_card
from app.effects.lasting import Lasting
from app.effects.terms import ON_FIELD, Zone
from app.engine.activation import place, triggers
from app.engine.activation.judging import effects_of, granted_trials, is_waiting, trials_of, waiting_triggers
from app.engine.activation.trial import Trial
from app.engine.activation.variants import variants_of
from app.engine.chain import links, resolution
from app.engine.duel.cards import is_listed, printed_name
from app.engine.duel.reasons import because
from app.engine.duel.state import State
from app.engine.report import offers
from app.engine.ruling import RANKS, CardVerdict, EffectVerdict, Impact, Now, Reason, Verdict
from app.engine.situation import Activate, CardId, Placed, Seat
from app.engine.turn import summons

# Links times cards. Each forecast resolves the whole chain, so no forecast is made beyond any real duel.
_MOST_FOR_FORECASTS = 2000
_OFF_THE_FIELD = tuple(zone for zone in Zone if zone not in ON_FIELD)


def _impact(trial: Trial) -> Impact:
    """Chain it, aimed at the newest link's card or its target if it can be, and see what that link does."""
    newest = trial.state.chain[-1]
    aims = [newest.card.id, *(card.id for card in newest.targets or ())]
    candidates = {card.id for card in trial.targets or ()}
    aimed = tuple(each for each in aims if each in candidates)[:1]
    is_single = sum(each.least for each in trial.effect.targets) == 1
    names_it = any(
        it.kind is Lasting.NEGATE_SAME_NAME for each in trial.effect.actions for it in each.modifiers
    )
    event = Activate(
        card=trial.card.id,
        targets=aimed if aimed and is_single else None,
        declares=printed_name(newest.card) or None if names_it and not trial.effect.targets else None,
    )
    chained = links.add_link(trial, event, frozenset({newest.card.id}))
    answered = resolution.forecast(chained, newest.number)
    reasons = [reason for reason in answered.reasons if reason.rule not in ("chain.resolve", "turn.duration")]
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
        verdict.costs, verdict.bullet_targets = offers.costs(trial), offers.bullet_targets(trial)
        crowd = len(trial.state.chain) * len(trial.state.cards)
        verdict.if_chained = _impact(trial) if 0 < crowd <= _MOST_FOR_FORECASTS else None
    return verdict


def _telling(trial: Trial) -> tuple[int, bool, bool]:
    """Best verdict first; among refusals, the effect that came nearest."""
    return RANKS[trial.verdict], not trial.effect.activates, not trial.works_from_here


@per_card
def _has_inner_effects(known: KnownCard) -> bool:
    return any(effect.family != effect.label for effect in known.reading.effects)


def _trial(state: State, text: Placed, effect: Effect) -> Trial:
    """Where the card may stand otherwise, and the answer would then be another, it depends."""
    trial = trials_of(state, text, effect)[0]
    if (
        text.id not in state.unsettled
        or not effect.activates
        or (trial.met and not trial.met.occurrence.sure)
    ):
        return trial
    for doubt in (each for each in state.doubts if text.id in each.moved):
        others = (card for card in doubt.elsewhere if card.id == text.id and card.known is text.known)
        if any(trials_of(state.with_card(it), it, effect)[0].verdict is not trial.verdict for it in others):
            trial.objection, trial.doubts = None, [doubt.reason, *trial.doubts]
            break
    return trial


def _card_verdict(state: State, card: Placed, waiting: list[Trial] | None = None) -> CardVerdict:
    """An effect that another card gives it counts too, though it is listed under that card."""
    own = _by_its_own_text(state, card, waiting)
    granted = granted_trials(state, card) if state.duel.with_grants else []
    best = min(granted, key=lambda trial: RANKS[trial.verdict], default=None)
    if best is None or RANKS[best.verdict] >= RANKS[own.verdict]:
        return own
    return replace(own, verdict=best.verdict, reasons=best.reasons + best.assumes)


def _by_its_own_text(state: State, card: Placed, waiting: list[Trial] | None) -> CardVerdict:
    if card.known is None and not card.token:
        return CardVerdict(
            id=card.id,
            verdict=Verdict.DEPENDS,
            reasons=[because("reader.unread", "unnamed", card)],
            effects=[],
        )
    texts = effects_of(state, card)
    effects = [effect for _, effect in texts]
    if not effects:
        reason = because("ds.continuous", "nothing_to_activate", card)
        return CardVerdict(id=card.id, verdict=Verdict.NO, reasons=[reason], effects=[])
    trials = [_trial(state, text, effect) for text, effect in texts]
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


@per_card
def _is_shut_out(known: KnownCard) -> bool:
    """No window of the Damage Step admits any of its effects, so all five refuse it alike."""
    variants = [variant for found in variants_of(known).values() for variant in found]
    return not any(
        each.admission.windows or each.effect.unread or each.effect.granted_to for each in variants
    )


@per_card
def _zones_to_idle_in(known: KnownCard) -> tuple[Zone, ...]:
    zones = _OFF_THE_FIELD
    for it in known.reading.effects:
        if it.activates or it.unread or it.granted_to:
            zones = tuple([zone for zone in zones if place.is_out_of_place(it, zone)])
    return zones


@per_card
def _has_nothing_to_activate(known: KnownCard) -> bool:
    return not any(it.activates or it.unread or it.granted_to for it in known.reading.effects)


@per_card
def _is_read_plainly(known: KnownCard) -> bool:
    effects = known.reading.effects
    return bool(effects) and not any(each.unread or each.family != each.label for each in effects)


def _is_idle(state: State, card: Placed) -> bool:
    """It has lain off the field all along, where nothing of it can be activated."""
    if card.life or card.zone in ON_FIELD or card.id in state.unsettled:
        return False
    return card.known is None or card.zone in _zones_to_idle_in(card.known)


def _idle_verdict(state: State, card: Placed) -> CardVerdict:
    """What trying each effect would give, for the many cards that lie in Decks and GYs."""
    if card.known is None or not _is_read_plainly(card.known):
        return _card_verdict(state, card)
    verdicts, telling = [], None
    for effect in card.known.reading.effects:
        verdicts.append(_refusal(effect, [_why_idle(card, effect)]))
        telling = telling or (verdicts[-1] if effect.activates else None)
    reasons = (telling or verdicts[0]).reasons
    return CardVerdict(id=card.id, verdict=Verdict.NO, reasons=reasons, effects=verdicts)


def _refusal(effect: Effect, reasons: list[Reason]) -> EffectVerdict:
    return EffectVerdict(
        effect=effect.label,
        verdict=Verdict.NO,
        mandatory=effect.mandatory,
        in_response=False,
        reasons=reasons,
        assumes=[],
    )


def _why_idle(card: Placed, effect: Effect) -> Reason:
    if not effect.activates:
        return because("ds.continuous", "not_activated", card, effect.span)
    return because("act.location", "wrong_zone", card, zone=card.zone, zones=sorted(effect.zones))


def _is_plain_damage_step(state: State) -> bool:
    return state.in_damage_step and not (state.duel.corrections or state.winner or state.doubts)


class Verdicts(Struct):
    """The verdicts on some cards at several moments. Those that would only be given again are kept."""

    cards: list[CardId]
    _idle: dict[CardId, CardVerdict] = {}
    _alike: dict[object, CardVerdict] = {}

    def on(self, state: State, card: Placed, waiting: list[Trial] | None = None) -> CardVerdict:
        if _is_idle(state, card):
            if card.id not in self._idle:
                self._idle[card.id] = _idle_verdict(state, card)
            return self._idle[card.id]
        if card.known is None or state.duel.with_grants or state.copiers:
            return _card_verdict(state, card, waiting)
        if _has_nothing_to_activate(card.known):
            key: object = card.id
        elif waiting is None and _is_plain_damage_step(state) and _is_shut_out(card.known):
            key = (card.id, card.life, card.position)
        else:
            return _card_verdict(state, card, waiting)
        if key not in self._alike:
            self._alike[key] = _card_verdict(state, card)
        return self._alike[key]

    def in_window(self, state: State) -> list[CardVerdict]:
        idle, unsettled = self._idle, state.unsettled
        return [
            idle[card.id]
            if card.id in idle and not card.life and card.id not in unsettled
            else self.on(state, card)
            for card in map(state.cards.__getitem__, self.cards)
        ]

    def refused(self, state: State, reasons: list[Reason]) -> list[CardVerdict]:
        """For a window that does not happen."""
        return [_refused(state.cards[card], reasons) for card in self.cards]


def _refused(card: Placed, reasons: list[Reason]) -> CardVerdict:
    effects = [_refusal(effect, reasons) for effect in (card.known.reading.effects if card.known else ())]
    return CardVerdict(id=card.id, verdict=Verdict.NO, reasons=reasons, effects=effects)


def _response_order(state: State) -> list[Seat]:
    """After a link the right to act goes round from the next seat; otherwise from the turn player."""
    seating = state.duel.seating
    return seating.round_from(seating.after(state.chain[-1].seat) if state.chain else state.clock.player)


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


def now(state: State, judged: Verdicts) -> Now:
    asked = judged.cards
    waiting: list[Trial] = []
    cards = []
    for card in map(state.cards.__getitem__, asked):
        cards.append(judged.on(state, card, waiting))
        if _could_be_summoned(card):
            way = summons.judge_summon(state, card)
            cards[-1] = replace(cards[-1], summon=way.verdict, summon_reasons=way.reasons)
    if len(asked) < sum(map(is_listed, state.cards)):
        waiting = [trial for _, trial in waiting_triggers(state)]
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
