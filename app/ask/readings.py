"""Where a pronoun or an owner can be read in two ways, both are judged, and the box asks if they differ."""

from collections.abc import Callable, Mapping

from app.ask.grammar.doubts import Doubt
from app.ask.grammar.reading import Reading
from app.ask.reply import Answer, Choice, Kind
from app.ask.story import ASKER, Thing
from app.engine.ruling import Verdict
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.headline import Headline
from app.wording.language import _

_MOST_DOUBTS = 2
_FIRM = (Verdict.YES, Verdict.NO)
Judge = Callable[[Mapping[str, str]], tuple[Reading, Answer]]


def agreed_answer(judge: Judge, text: str) -> Answer:
    """`judge` reads the text, taking the given doubts in the given ways, and answers it."""
    reading, first = judge({})
    is_impossible = _is_impossible(first)
    if first.headline.verdict not in _FIRM and not is_impossible:
        return first
    for doubt in [each for each in reading.doubts if each.is_even or is_impossible][:_MOST_DOUBTS]:
        answers = {way: judge({doubt.key: str(way)})[1] for way in range(1, doubt.ways)}
        firm = {way: each for way, each in {0: first, **answers}.items() if each.headline.verdict in _FIRM}
        if len({each.headline.verdict for each in firm.values()}) > 1:
            return _follow_up(doubt, list(firm), text)
        if firm and is_impossible:
            return next(iter(firm.values()))
    return first


def _is_impossible(answer: Answer) -> bool:
    """The story, as it was read, has a play that the rules refuse."""
    return answer.headline.verdict is Verdict.DEPENDS and bool(answer.ruling and answer.ruling.illegal)


def _follow_up(doubt: Doubt, ways: list[int], text: str) -> Answer:
    if doubt.seats:
        question = say("Whose is %(card)s?", card=_called(doubt.things[0]))
        labels = [_("Mine") if seat == ASKER else _("My opponent's") for seat in doubt.seats]
    else:
        question = say('Which card do you mean by "%(typed)s"?', typed=text[slice(*doubt.span)])
        labels = [_called(thing) for thing in doubt.things]
    choices = [Choice(labels[way], (f"{doubt.key}:{way}",)) for way in ways]
    return Answer(
        Kind.UNSURE, _("One fact is missing."), Headline(Verdict.DEPENDS, question), choices=choices
    )


def _called(thing: Thing) -> str:
    if thing.known:
        return card_name(thing.known.card)
    return _("My unnamed card") if thing.seat == ASKER else _("My opponent's unnamed card")
