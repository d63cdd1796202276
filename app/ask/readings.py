"""Where the words can be read in two ways, both are judged, and the box asks if they differ."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from msgspec import structs

from app.ask.grammar.around import Around
from app.ask.grammar.doubts import Doubt, Matter
from app.ask.grammar.lexicon import Term
from app.ask.grammar.reading import PART, Reading
from app.ask.reply import Answer, Choice, Kind
from app.ask.story import ASKER, OPPONENT, Thing
from app.effects.terms import SummonMethod, Zone
from app.engine.duel.reasons import distinct
from app.engine.ruling import Reason, Verdict
from app.engine.situation import Negated
from app.wording.cards import card_name
from app.wording.grammar import say
from app.wording.headline import Headline
from app.wording.language import N_, _

_MOST_DOUBTS = 2
_FIRM = (Verdict.YES, Verdict.NO)
_QUESTIONS = {
    Matter.PRONOUN: N_('Which card do you mean by "%(typed)s"?'),
    Matter.OWNER: N_("Whose is %(card)s?"),
    Matter.NEGATION: N_("What of %(card)s was negated?"),
    Matter.ORIGIN: N_("From where was it Summoned?"),
    Matter.COUNT: N_("How many cards are there?"),
    Matter.NORMAL_SUMMON: N_("Was a Normal Summon among them?"),
    Matter.SET_THIS_TURN: N_("When was %(card)s Set?"),
}
_LABELS: dict[object, str] = {
    ASKER: N_("Mine"),
    OPPONENT: N_("My opponent's"),
    Negated.ACTIVATION: N_("Its activation"),
    Negated.EFFECT: N_("Its effect"),
    SummonMethod.NORMAL: N_("One was a Normal Summon"),
    SummonMethod.SPECIAL: N_("All were Special Summons"),
    Zone.HAND: N_("From the hand"),
    Zone.DECK: N_("From the Deck or Extra Deck"),
    Zone.GRAVEYARD: N_("From the GY"),
    False: N_("In an earlier turn"),
    True: N_("This turn"),
}
Judge = Callable[[Mapping[str, str]], tuple[Reading, Answer]]


def agreed_answer(judge: Judge, text: str) -> Answer:
    """`judge` reads the text, taking the given doubts in the given ways, and answers it."""
    reading, first = judge({})
    if reading.asks_twice:
        return _both(judge, reading, text) or first
    return _agreed(judge, reading, first, text)


def _both(judge: Judge, whole: Reading, text: str) -> Answer | None:
    """Each of two questions gets its sentence. They share a verdict only if it is the same."""

    def answer_to(part: str) -> Answer:
        def judge_part(taken: Mapping[str, str]) -> tuple[Reading, Answer]:
            return judge({**taken, PART: part})

        return _agreed(judge_part, *judge_part({}), text)

    first = answer_to("1")
    if first.headline.verdict is Verdict.NO and whole.has_a_sequel:
        first.assumed.append(_("The second question does not arise."))
        return replace(first, headline=structs.replace(first.headline, verdict=None))
    second = answer_to("2")
    return side_by_side(first, second)


def side_by_side(first: Answer, second: Answer) -> Answer | None:
    """Two answers as one, which has a verdict only if they agree."""
    for each in (first, second):
        if each.kind in (Kind.UNKNOWN, Kind.UNSURE):
            return each if each.kind is Kind.UNSURE else None
    # Only one board is shown: the second's, unless it has none or the first's needs a look.
    shows_first = first.ruling and (second.ruling is None or first.headline.verdict is Verdict.DEPENDS)
    return replace(
        first if shows_first else second,
        headline=_both_headlines(first.headline, second.headline),
        understood=f"1. {first.understood} 2. {second.understood}",
        assumed=list(dict.fromkeys([*first.assumed, *second.assumed])),
        choices=list(dict.fromkeys([*first.choices, *second.choices])),
        timings=first.timings,  # They are shown as those of the first card named.
        windows=first.windows or second.windows,
    )


def _both_headlines(first: Headline, second: Headline) -> Headline:
    """The reason that decides each comes before the rest of the proof."""
    verdict = first.verdict if first.verdict is second.verdict else None
    return Headline(
        verdict,
        f"1. {first.text} 2. {second.text}",
        distinct([*first.reasons[:1], *second.reasons[:1], *_grounds(first), *_grounds(second)]),
        distinct([*first.assumes, *second.assumes]),
        " ".join(filter(None, (first.detail, second.detail))),
        in_part=verdict is not None and (first.in_part or second.in_part),
    )


def _grounds(headline: Headline) -> list[Reason]:
    """The quotes and caveats. How one board plays out would seem to contradict the other answer."""
    return [each for each in headline.reasons if each.quote or each.rule.startswith(("conflict.", "note."))]


def for_either_card(terms: list[Term]) -> list[list[Term]]:
    """ "Can I use A or B?" is asked of each. There are none unless just one such pair is in a question."""
    pairs = [
        at
        for at in range(1, len(terms) - 1)
        if terms[at].is_("join", "or") and terms[at - 1].card and terms[at + 1].card
    ]
    if len(pairs) != 1 or not any(term.sort == "can" for term in Around(terms, pairs[0]).clause(-1)):
        return []
    return [[*terms[: pairs[0] + kept], *terms[pairs[0] + kept + 2 :]] for kept in (0, -1)]


def _agreed(judge: Judge, reading: Reading, first: Answer, text: str) -> Answer:
    is_impossible = _is_impossible(first)
    if first.headline.verdict not in _FIRM and not is_impossible:
        return first
    for doubt in [each for each in reading.doubts if each.is_even or is_impossible][:_MOST_DOUBTS]:
        answers = {way: judge({doubt.key: str(way)})[1] for way in range(1, len(doubt.ways))}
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
    about = doubt.about
    question = say(
        _QUESTIONS[doubt.matter],
        **({"card": _label(about)} if isinstance(about, Thing) else {"typed": text[slice(*about)]}),
    )
    choices = [Choice(_label(doubt.ways[way]), (f"{doubt.key}:{way}",)) for way in ways]
    return Answer(
        Kind.UNSURE, _("One fact is missing."), Headline(Verdict.DEPENDS, question), choices=choices
    )


def _label(way: object) -> str:
    if not isinstance(way, Thing):
        return _(_LABELS[way]) if way in _LABELS else str(way)
    if way.known:
        return card_name(way.known.card)
    return _("My unnamed card") if way.seat == ASKER else _("My opponent's unnamed card")
