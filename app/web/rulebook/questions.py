"""Reading an example's answer off a ruling."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from app.engine.ruling import CardVerdict, Reason, TagCard, Verdict
from app.engine.situation import CardId
from app.web.board.duel import Duel
from app.web.rulebook.example import Ask
from app.wording import labels
from app.wording.grammar import all_of, say
from app.wording.language import N_, _


@dataclass(frozen=True)
class Finding:
    value: object  # as an example file spells its answer
    text: str
    reasons: list[Reason]
    verdict: Verdict | None = None


def question_of(ask: Ask, duel: Duel) -> str:
    window = ask.at and labels.window_label(ask.at)
    return say(_QUESTIONS[ask.about][0], card=duel.names.get(ask.card or ""), link=ask.link, window=window)


def finding_of(ask: Ask, duel: Duel) -> Finding:
    return _QUESTIONS[ask.about][1](ask, duel)


def _verdict(verdict: Verdict, reasons: list[Reason]) -> Finding:
    return Finding(verdict, labels.verdict_label(verdict), reasons, verdict)


def _named(cards: Iterable[CardId], duel: Duel) -> str:
    return all_of(duel.names[card] for card in cards) or _("None")


def _card_verdict(ask: Ask, duel: Duel) -> CardVerdict:
    return duel.verdicts[ask.card or ""]


def _activate(ask: Ask, duel: Duel) -> Finding:
    card = _card_verdict(ask, duel)
    asked = next((effect for effect in card.effects if effect.effect == ask.effect), card)
    return _verdict(asked.verdict, asked.reasons)


def _summon(ask: Ask, duel: Duel) -> Finding:
    card = _card_verdict(ask, duel)
    return _verdict(card.summon or Verdict.NO, card.summon_reasons or [])


def _legal(ask: Ask, duel: Duel) -> Finding:
    ruling = duel.ruling
    judged = {Verdict.NO: ruling.illegal, Verdict.DEPENDS: ruling.doubtful, Verdict.YES: ruling.allowed}
    for verdict, plays in judged.items():
        for play in plays:
            if play.event == ask.event:
                return _verdict(verdict, play.reasons)
    return _verdict(Verdict.YES, [])


def _replay(ask: Ask, duel: Duel) -> Finding:
    replay = duel.ruling.replay
    assert replay
    if ask.about == "replay_targets":
        return Finding(sorted(replay.targets), _named(replay.targets, duel), replay.reasons)
    return _verdict(replay.verdict, replay.reasons)


def _window(ask: Ask, duel: Duel) -> Finding:
    window = next(it for it in duel.ruling.windows if it.window is ask.at)
    verdict = Verdict.NO if window.status == "skipped" else Verdict.YES
    return Finding(window.status, labels.verdict_label(verdict), window.reasons, verdict)


def _battle(ask: Ask, duel: Duel) -> Finding:
    battle = duel.ruling.battle
    assert battle
    if ask.about == "destroyed":
        return Finding(battle.destroyed, _named(battle.destroyed, duel), battle.reasons)
    if ask.about == "winner":
        winner = duel.ruling.winner
        reasons = battle.reasons + (duel.ruling.tag.reasons if duel.ruling.tag else [])
        return Finding(winner, labels.team_label(winner) if winner else _("None"), reasons)
    return Finding(battle.damage, _by_side(battle.damage, duel), battle.reasons)


def _by_side(points: dict[str, int], duel: Duel) -> str:
    return " · ".join(f"{duel.side(team)}: {amount}" for team, amount in points.items())


def _outcome(ask: Ask, duel: Duel) -> Finding:
    link = next(it for it in duel.ruling.chain if it.link == ask.link)
    return Finding(link.outcome, labels.outcome_label(link.outcome), _chain_reasons(duel, link.reasons))


def _chain_reasons(duel: Duel, first: Iterable[Reason] = ()) -> list[Reason]:
    reasons = list(first)
    return reasons + [it for link in duel.ruling.chain for it in link.reasons if it not in reasons]


def _whereabouts(ask: Ask, duel: Duel) -> Finding:
    card = duel.now[ask.card or ""]
    text = f"{labels.seat_label(card.seat)}: {labels.zone_label(card.zone)}"
    return Finding(card.zone if ask.about == "zone" else card.seat, text, _chain_reasons(duel))


def _lp(ask: Ask, duel: Duel) -> Finding:
    return Finding(duel.ruling.lp, _by_side(duel.ruling.lp, duel), _chain_reasons(duel))


def _order(ask: Ask, duel: Duel) -> Finding:
    now = duel.ruling.now
    if ask.about == "triggers":
        return Finding(now.triggers, " → ".join(_named(group, duel) for group in now.triggers), now.reasons)
    return Finding(now.response_order, " → ".join(map(labels.seat_label, now.response_order)), now.reasons)


def _tag_card(ask: Ask, duel: Duel) -> TagCard:
    assert duel.ruling.tag
    return next(card for card in duel.ruling.tag.cards if card.id == ask.card)


def _meant(ask: Ask, duel: Duel) -> Finding:
    effects = [it for it in _tag_card(ask, duel).effects if ask.effect in (None, it.effect)]
    seats = sorted({seat for it in effects for seat in (it.you if ask.about == "you" else it.opponent)})
    reasons = [reason for effect in effects for reason in effect.reasons]
    return Finding(seats, all_of(map(labels.seat_label, seats)) or _("None"), reasons)


def _expires(ask: Ask, duel: Duel) -> Finding:
    expiry = _tag_card(ask, duel).expires
    if expiry is None:
        return _verdict(Verdict.DEPENDS, [])
    text = say("Turn %(turn)s (Player %(seat)s)", turn=expiry.turn, seat=expiry.seat)
    return Finding({"turn": expiry.turn, "seat": expiry.seat}, text, expiry.reasons)


_QUESTIONS: dict[str, tuple[str, Callable[[Ask, Duel], Finding]]] = {
    "activate": (N_("Can %(card)s be activated now?"), _activate),
    "summon": (N_("Can %(card)s be summoned now?"), _summon),
    "attack": (N_("Is this attack allowed?"), _legal),
    "legal": (N_("Is the last play allowed?"), _legal),
    "replay": (N_("Is there a replay?"), _replay),
    "replay_targets": (N_("Which monsters can be attacked now?"), _replay),
    "window": (N_("Does play reach “%(window)s”?"), _window),
    "destroyed": (N_("What is destroyed by battle?"), _battle),
    "damage": (N_("Who takes battle damage?"), _battle),
    "winner": (N_("Who wins?"), _battle),
    "outcome": (N_("What becomes of Chain Link %(link)s?"), _outcome),
    "zone": (N_("Where is %(card)s now?"), _whereabouts),
    "seat": (N_("Where is %(card)s now?"), _whereabouts),
    "lp": (N_("What are the LP now?"), _lp),
    "triggers": (N_("In what order do the triggers chain?"), _order),
    "response_order": (N_("In what order may the players respond?"), _order),
    "you": (N_("Who is “you” on %(card)s?"), _meant),
    "opponent": (N_("Who is the opponent for %(card)s?"), _meant),
    "expires": (N_("When does %(card)s run out?"), _expires),
}
