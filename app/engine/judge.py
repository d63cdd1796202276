"""A situation in, a ruling out."""

from collections.abc import Collection

from msgspec.structs import replace

from app.engine import parties
from app.engine.chain import closing, resolution
from app.engine.effort import MOST_STEPS, Effort, TooIntricate
from app.engine.report import board, verdicts
from app.engine.report.attack import battle_ruling, replay_ruling, window_rulings
from app.engine.report.verdicts import Verdicts
from app.engine.ruling import Ruling, Verdict
from app.engine.situation import CardId, Situation
from app.engine.turn import events, timeline, windows
from app.engine.turn.initial_state import initial_state
from app.engine.vocabulary.screening import screened

ENGINE_VERSION = "2"


def judge(situation: Situation, steps: int = MOST_STEPS, only: Collection[CardId] | None = None) -> Ruling:
    """Raises ImpossibleSituation for events that cannot have happened; an illegal play gets a ruling.

    With `only`, just those cards get verdicts and entries on the board.
    """
    asked = [card.id for card in situation.cards if only is None or card.id in only]
    try:
        return _ruling(_screened(situation), asked, Effort(steps))
    except RecursionError:  # scores of cards, each of which takes the next one with it
        raise TooIntricate from None


def _screened(situation: Situation) -> Situation:
    """What the cards say and no rule applies is put in doubt before any rule sees them."""
    texts = {text for card in situation.cards for text in (card.known, card.copies) if text}
    changed = {text: it for text in texts if (it := screened(text)) is not text}
    if not changed:
        return situation
    cards = (
        replace(
            card,
            known=card.known and changed.get(card.known, card.known),
            copies=card.copies and changed.get(card.copies, card.copies),
        )
        for card in situation.cards
    )
    return replace(situation, cards=tuple(cards))


def _ruling(situation: Situation, asked: list[CardId], effort: Effort) -> Ruling:
    start = initial_state(situation, effort)
    run = events.fold(start, situation)
    state = settled = run.state
    chain, decisions = list(state.last_chain), run.open
    if state.chain:
        resolved = resolution.resolve_links(state)
        chain, decisions = resolved.links, resolved.open
        settled = windows.after_happening(closing.close_as_read(resolved.state, chain))
    ahead, winner, last_attack = settled, state.winner, run.last_attack
    if state.attack:
        final = timeline.play_out(settled)
        ahead, winner, last_attack = timeline.conclude(final), final.winner, (settled, final)
    judged = Verdicts(asked)
    now, lp_doubts = verdicts.now(state, judged), board.lp_doubts(state)
    ruling = Ruling(
        now=now,
        chain=chain,
        board=[board.entry(state, state.cards[card]) for card in asked],
        lp=state.lp,
        windows=[],
        attack=run.declaration,
        replay=None,
        battle=None,
        tag=parties.tag_ruling(state, asked),
        winner=winner,
        illegal=run.judged[Verdict.NO],
        doubtful=run.judged[Verdict.DEPENDS],
        allowed=run.judged[Verdict.YES],
        lp_certain=not lp_doubts,
        lp_reasons=lp_doubts,
        open=decisions,
        changes=board.changes(ahead, len(start.history), len(state.history)),
        turn=state.clock.number,
        turn_player=state.clock.player,
        phase=state.clock.phase,
    )
    if last_attack:
        settled, final = last_attack
        ruling.windows = window_rulings(state, final, now.cards, judged)
        ruling.replay, ruling.battle = replay_ruling(settled), battle_ruling(final)
    return ruling
