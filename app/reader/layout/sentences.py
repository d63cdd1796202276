"""A text box as sentences, each with the bullets that it introduces."""

import re
from dataclasses import dataclass, field

from app.reader.text import Text

_MARKS = re.compile(r"[()\n●•]|\.(?=[ )\n]|$)")
_BULLETS = "●•"
_INTRODUCES = re.compile(
    r"\b(?:these|this|following|appropriate|the) (?:\w+ )?effect(?<!turn you activate this effect)|:$|;$"
)
_ONLY_A_LIMIT = re.compile(r"\(?you can only (?:use|activate) ")
_LIMITS_A_LIST = re.compile(r"you can only (?:use|activate) (?:each|1|the following|the \d\w\w of) .*effect")
STANCE = re.compile(r"(?:while (?:this card is )?in )?(?:face-up )?(?:attack|defense) position:(?=.)")
_ANNOUNCES_A_LIST = re.compile(r"(?:these|following) effects|gains (?:this|the following) effect")


@dataclass(slots=True)
class Sentence:
    text: Text
    bullets: list[list[Text]] = field(default_factory=list)  # the sentences of each
    heading: Text | None = None  # "While in Attack Position", on a bullet that nothing introduces


def find_outside_brackets(text: Text, mark: str) -> int:
    """Where `mark` first stands outside any brackets, or -1."""
    words = text.words
    at = words.find(mark)
    while at >= 0 and words.count("(", 0, at) > words.count(")", 0, at):
        at = words.find(mark, at + 1)
    return at


def joined(first: Text, last: Text, whole: Text) -> Text:
    """The stretch of `whole` from one piece of it to another."""
    return whole.cut(first.start - whole.start, last.span.end - whole.start)


def split_sentences(box: Text) -> list[Sentence]:
    sentences: list[Sentence] = []
    bullet: list[Text] | None = None
    heading: Text | None = None
    limited = flat = False
    for piece, ending in _pieces(box):
        if piece and bullet is None and _LIMITS_A_LIST.match(piece.words):
            # These bullets are effects in their own right, unless another sentence announced them.
            limited = not (sentences and _ANNOUNCES_A_LIST.search(sentences[-1].text.words))
        elif piece and not flat:
            limited = False
        if piece and bullet is not None and not (bullet and _ONLY_A_LIMIT.match(piece.words)):
            bullet.append(piece)
        elif piece:
            if stance := STANCE.match(piece.words):
                heading, piece = piece.cut(0, stance.end() - 1), piece.cut(stance.end()).strip()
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
    return sentences


def unlisted(sentences: list[Sentence]) -> list[Sentence]:
    """The same with every bullet as a sentence, for a list whose items the Japanese numbers one by one."""
    flat = []
    for sentence in sentences:
        if not sentence.bullets or ":" in sentence.text.words[:-1] or ";" in sentence.text.words:
            flat.append(Sentence(sentence.text, heading=sentence.heading))
        flat += [Sentence(text) for bullet in sentence.bullets for text in bullet]
    return flat


def _pieces(box: Text) -> list[tuple[Text, str]]:
    """Each sentence without its full stop, and the mark that ended it."""
    pieces, start, depth = [], 0, 0
    for mark in _MARKS.finditer(box.words):
        sign, end = mark[0], mark.start()
        if sign == "(":
            depth += 1
            continue
        if sign == ")":
            depth = max(depth - 1, 0)
            if depth or not _closes_sentence(box, start, end):
                continue
            end += 1
        elif sign == "." and (
            depth or box.raw[end + 2 : end + 3].islower() or box.words[end - 2 : end - 1] == "."
        ):
            continue
        pieces.append((box.cut(start, end).strip(" .\t\r"), sign))
        start, depth = mark.end(), 0
    return [*pieces, (box.cut(start).strip(" .\t\r"), "\n")]


def _closes_sentence(box: Text, start: int, bracket: int) -> bool:
    return box.words[bracket - 1 : bracket] == "." and (
        box.words[start:bracket].lstrip().startswith("(") or box.raw[bracket + 2 : bracket + 3].isupper()
    )


def _introducer(sentences: list[Sentence]) -> Sentence:
    """A limit or a remark may stand between a list and the sentence that announces it."""
    recent = [each for each in sentences[-3:] if not _ONLY_A_LIMIT.match(each.text.words)]
    for sentence in reversed(recent):
        if sentence.bullets or _INTRODUCES.search(sentence.text.words):
            return sentence
    return recent[-1] if recent else sentences[-1]
