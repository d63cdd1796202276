"""Phrases that name a phase, a step or a turn."""

from app.ask.grammar.around import NOUN_WORDS
from app.ask.grammar.lexicon import Term
from app.ask.grammar.phrases import Moment
from app.ask.grammar.phrasing.cursor import Cursor

_TIME_PREPOSITIONS = ("in", "on", "at", "during", "outside", "until", "for", "from", "of", "into", "to")


def read_moment(here: Cursor) -> Moment | None:
    """ "At the end of my opponent's last Battle Phase", "on turn 3", "two turns ago"."""
    moment = Moment(here.peek().start, 0)
    if lead := here.take("prep", *_TIME_PREPOSITIONS) or here.take("join", "before", "after", "because"):
        moment.relation = lead.value if lead.value in ("before", "after", "outside", "until") else ""
    while term := _word_of_time(here):
        if term.sort in ("whose", "player"):
            moment.owner = term.value
        elif term.sort == "edge":
            moment.edge = term.value
        elif term.sort in ("num", "ordinal"):
            moment.number = int(term.value)
        elif term.value in ("last", "next", "later", "same", "the"):
            moment.order = "next" if term.value == "later" else term.value
    unit = here.take("phase") or here.take("window") or here.take("step") or here.take("turn")
    if unit is None:
        return None
    moment.unit = unit
    if moment.relation == "before" and here.peek().is_("aux", "be") and here.peek(1).is_("prep", "over"):
        moment.relation = ""
        here.at += 2
    if step := unit.sort == "phase" and here.take("step"):
        moment.edge = step.value
    if unit.sort == "turn" and here.take("rel", "ago"):
        moment.ago, moment.number = moment.number or 1, None
    elif unit.sort == "turn" and here.peek().sort == "num" and here.peek(1).sort not in (*NOUN_WORDS, "turn"):
        moment.number = int(here.peek().value)
        here.at += 1
    if (
        here.peek().is_("prep", "of")
        and here.peek(1).sort == "player"
        and here.peek(2).sort not in ("turn", "phase")
    ):
        moment.owner = here.peek(1).value
        here.at += 2
    moment.end = here.peek(-1).end
    return moment


def _word_of_time(here: Cursor) -> Term | None:
    sorts = (here.take(sort) for sort in ("whose", "player", "rel", "num", "ordinal"))
    term = next(filter(None, sorts), None) or here.take("det", "the", "a", "same", "all")
    is_next = here.peek().word in ("next", "later") and (
        here.peek().word == "next" or here.peek(1).sort == "turn"
    )
    return term or here.take("edge", "start", "end") or (here.take("when") if is_next else None)
