"""A text box as sentences, each with the bullets that it introduces."""

import re
from dataclasses import dataclass, field

from app.reader.grammar.cues import Cue
from app.reader.text import Text

_BEFORE_A_DIE_FACE = r"(?:(?<=\n)|(?<=\. ))(?=[1-6]: )"  # a bullet with no mark
_PUNCTUATION = re.compile(rf"[()\n●•]|\.(?=[ )\n]|$)|{_BEFORE_A_DIE_FACE}")
_BULLETS = "●•"
_INTRODUCES = Cue(
    "(these | this | following | appropriate | the) [<any word>] effect~",
    ": | ;$",
    unless=["turn you activate this effect"],
)
_ONLY_A_LIMIT = Cue(r"^[\(] you can only (use | activate)")
_LIMITS_A_LIST = Cue(
    "^you can only (use | activate) (each | 1 | the following | the <ordinal> of) ... effect~"
)
_ANNOUNCES_A_LIST = Cue("(these | following) effects | gains (this | the following) effect~")
STANCE = Cue("^[while [this card is] in] [face-up] (attack | defense) position :")


@dataclass(slots=True)
class Sentence:
    text: Text
    bullets: list[list[Text]] = field(default_factory=list)  # the sentences of each
    heading: Text | None = None  # "While in Attack Position", on a bullet that nothing introduces


def split_sentences(box: Text) -> list[Sentence]:
    sentences: list[Sentence] = []
    bullet: list[Text] | None = None
    heading: Text | None = None
    limited = flat = False
    has_bullets = any(mark in box.words for mark in _BULLETS)
    for piece, ending in _pieces(box):
        if piece and has_bullets and bullet is None and _LIMITS_A_LIST.is_in(piece):
            # These bullets are effects in their own right, unless another sentence announced them.
            limited = not (sentences and _ANNOUNCES_A_LIST.is_in(sentences[-1].text))
        elif piece and not flat:
            limited = False
        if piece and bullet is not None and not (bullet and _ONLY_A_LIMIT.is_in(piece)):
            bullet.append(piece)
        elif piece:
            if (stance := STANCE.first_in(piece)) and stance.after:
                heading, piece = stance.text.strip(":"), stance.after
            sentences.append(Sentence(piece, heading=heading))
        if ending == "\n":
            bullet = heading = None
        elif ending in _BULLETS and (limited or not sentences):
            bullet, limited, flat = None, True, True
        elif ending in _BULLETS:
            bullet = []
            _introducer(sentences).bullets.append(bullet)
    for sentence in sentences:
        sentence.bullets = [bullet for bullet in sentence.bullets if bullet]
    return [each for sentence in sentences for each in _apart_from_stances(sentence)]


def _apart_from_stances(sentence: Sentence) -> list[Sentence]:
    """Bullets headed by a battle position need no sentence to announce them, and may follow any."""
    stances = [STANCE.first_in(bullet[0]) for bullet in sentence.bullets]
    if not stances or None in stances or _INTRODUCES.is_in(sentence.text):
        return [sentence]
    return [Sentence(sentence.text, heading=sentence.heading)] + [
        Sentence(text, heading=stance.text.strip(":"))
        for stance, bullet in zip(filter(None, stances), sentence.bullets, strict=True)
        for text in (stance.after, *bullet[1:])
        if text
    ]


def unlisted(sentences: list[Sentence]) -> list[Sentence]:
    """The same with every bullet as a sentence, for a list whose items the Japanese numbers one by one."""
    flat = []
    for sentence in sentences:
        if not (sentence.bullets and _ONLY_ANNOUNCES.is_in(sentence.text)):
            flat.append(Sentence(sentence.text, heading=sentence.heading))
        flat += [Sentence(text) for bullet in sentence.bullets for text in bullet]
    return flat


_ONLY_ANNOUNCES = Cue("^[(this card | it) (gains | has)] (this | these | the following) effect~ [:]$")


def _pieces(box: Text) -> list[tuple[Text, str]]:
    """Each sentence without its full stop, and the mark that ended it."""
    pieces, start, depth = [], 0, 0
    for mark in _PUNCTUATION.finditer(box.words):
        sign, end = mark[0] or _BULLETS[0], mark.start()
        if sign == "(":
            depth += 1
            continue
        if sign == ")":
            depth = max(depth - 1, 0)
            if depth or not _closes_sentence(box, start, end):
                continue
            end += 1
        elif sign == "." and (depth or _is_an_abbreviation(box, end)):
            continue
        pieces.append((box.cut(start, end).strip(" .\t\r"), sign))
        start, depth = mark.end(), 0
    return [*pieces, (box.cut(start).strip(" .\t\r"), "\n")]


def _is_an_abbreviation(box: Text, stop: int) -> bool:
    return box.raw[stop + 2 : stop + 3].islower() or box.words[stop - 2 : stop - 1] == "."


def _closes_sentence(box: Text, start: int, bracket: int) -> bool:
    return box.words[bracket - 1 : bracket] == "." and (
        box.words[start:bracket].lstrip().startswith("(") or box.raw[bracket + 2 : bracket + 3].isupper()
    )


def _introducer(sentences: list[Sentence]) -> Sentence:
    """A limit or a remark may stand between a list and the sentence that announces it."""
    recent = [each for each in sentences[-3:] if not _ONLY_A_LIMIT.is_in(each.text)]
    for sentence in reversed(recent):
        if sentence.bullets or _INTRODUCES.is_in(sentence.text):
            return sentence
    return recent[-1] if recent else sentences[-1]
