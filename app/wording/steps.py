"""What happens in a ruling, step by step."""

from typing import NamedTuple

from app.effects.happening import Cause
from app.engine.ruling import Change, Reason, Ruling
from app.engine.situation import Resolve, Situation
from app.wording.cards import Names
from app.wording.changes import change_clause, without_echoes
from app.wording.grammar import say
from app.wording.language import _
from app.wording.reasons import sentence


class Step(NamedTuple):
    text: str
    cause: str
    is_certain: bool


def steps_of(situation: Situation, ruling: Ruling, names: Names) -> list[Step]:
    """Since the chain before the latest one resolved, and on to the end of the chain or the attack."""
    resolved = [index for index, event in enumerate(situation.events[:-1]) if isinstance(event, Resolve)]
    since = max(resolved, default=-1)
    recent = (one for one in ruling.changes if one.ahead or one.event is None or one.event > since)
    told = ((change, change_clause(change, names)) for change in without_echoes(recent))
    return [
        Step(sentence(clause), _cause(change, names), change.certain) for change, clause in told if clause
    ]


def _cause(change: Change, names: Names) -> str:
    source = names.get(change.source or "")
    if change.cause is Cause.BATTLE:
        return ""
    if change.cause is Cause.COST and source:
        return say("Cost of %(card)s", card=source)
    if change.cause is Cause.RULE:
        return _("By the rules of the game")
    return say("Effect of %(card)s", card=source) if source else ""


def doubts_in(ruling: Ruling) -> list[Reason]:
    """Why the board or the LP may end up otherwise than the steps say."""
    unsure = (card for card in ruling.board if card.certain is False)
    return [*(reason for card in unsure for reason in card.reasons), *ruling.lp_reasons]
