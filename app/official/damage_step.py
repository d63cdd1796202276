"""Konami's fixed formula on the Damage Step, and where our reading of a card says otherwise."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from app.effects.effect import Effect, KnownCard
from app.effects.terms import DAMAGE_STEP
from app.engine.card_timing import timing_of
from app.engine.ruling import RANKS, EffectTiming, Verdict
from app.engine.situation import Correction, RuleSet
from app.official.replies import CardReply, NoteLine

_FORMULA = re.compile(
    r"(?:この(?:効果|カード)は、?)?ダメージステップ中?(?:に条件を満たした場合)?(?:でも|にも|には|では|に|は)、?発動"
    r"(?:(?:する(?:事|こと)[がは])?でき(?:ます|(?P<cannot>ません))|します|可能です)"
)
_QUOTED = re.compile("『[^』]*』")
_SENTENCE_ENDS = re.compile(r"[。■()（）\n]|【[^】]*】")
_BULLET = "●"
_WHOLE_TEXT_BOX = ("0", "P0")


class Statement(Struct, frozen=True):
    allowed: bool
    sentence: str


class Disagreement(Struct, frozen=True, kw_only=True):
    """`effect` is null where the note is on the whole card and the card has several effects."""

    card: str
    effect: str | None
    konami: Verdict
    ours: Verdict
    quote: str


def statement_in(lines: Sequence[NoteLine]) -> Statement | None:
    """Only a sentence that is the formula and nothing else counts, since any more may be a condition."""
    text = "\n".join(line.ja or "" for line in lines)
    sentences = [part.strip() for part in _SENTENCE_ENDS.split(_QUOTED.sub("『』", text))]
    mentions = [sentence for sentence in sentences if "ダメージステップ" in sentence]
    formulas = [found for sentence in mentions if (found := _FORMULA.fullmatch(sentence))]
    if len({bool(found["cannot"]) for found in formulas}) != 1:
        return None
    statement = Statement(not formulas[0]["cannot"], f"{formulas[0][0]}。")
    # A "cannot" may have an exception beside it, or be about one bullet of several.
    is_partial = len(mentions) > len(formulas) or _BULLET in text.partition(formulas[0][0])[0]
    return None if is_partial and not statement.allowed else statement


def disagreements(
    known: KnownCard, reply: CardReply, rules: RuleSet, corrections: tuple[Correction, ...] = ()
) -> Iterator[Disagreement]:
    """Our "depends" counts too, since the note settles it."""
    ours = {timing.effect: _in_damage_step(timing) for timing in timing_of(known, rules, corrections)}
    for number, lines in reply.notes().items():
        statement = statement_in(lines)
        labels = [effect.label for effect in _effects_meant(known, number) if effect.label in ours]
        if statement is None or not labels:
            continue
        konami = Verdict.YES if statement.allowed else Verdict.NO
        verdicts = {ours[label] for label in labels}
        if konami not in verdicts:
            yield Disagreement(
                card=known.card.key,
                effect=labels[0] if len(labels) == 1 else None,
                konami=konami,
                ours=verdicts.pop() if len(verdicts) == 1 else Verdict.DEPENDS,
                quote=statement.sentence,
            )


def _effects_meant(known: KnownCard, number: str) -> list[Effect]:
    effects = known.reading.effects
    if number not in _WHOLE_TEXT_BOX:
        return [effect for effect in effects if effect.label == number]
    in_box = [effect for effect in effects if effect.label.startswith("P") == number.startswith("P")]
    return [effect for effect in in_box if effect.activates] or in_box


def _in_damage_step(timing: EffectTiming) -> Verdict:
    return min((timing.windows[window] for window in DAMAGE_STEP), key=RANKS.__getitem__)
