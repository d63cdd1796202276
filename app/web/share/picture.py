"""The verdict as a picture, for a link's preview."""

import io
import re
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from app.engine.ruling import Verdict
from app.web.share.fonts import Typeface

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

_WIDTH, _HEIGHT, _MARGIN = 1200, 630, 64
_TEXT_WIDTH = _WIDTH - 2 * _MARGIN
_HEADLINE_TOP, _HEADLINE_HEIGHT = 185, 330
_HEADLINE_SIZES = (64, 54, 46, 38, 32)
_LINE_SPACING = 1.28
_NIGHT, _PAPER, _MUTED, _GOLD = "#1b1a2e", "#efedf6", "#aeabc2", "#f2c14e"
_TONES = {Verdict.YES: "#7cdca1", Verdict.NO: "#ff9f9f", Verdict.DEPENDS: "#f2c963", None: "#b9b1ff"}
_SIGNS = {
    Verdict.YES: [[(92, 104), (106, 118), (132, 86)]],
    Verdict.NO: [[(96, 86), (128, 118)], [(128, 86), (96, 118)]],
}
# Japanese has no spaces: a line may break before any of its letters, but not before its punctuation.
_PIECES = re.compile(r"\s*(?:[ぁ-ヿ一-鿿][、。」）ー]*|[^\sぁ-ヿ一-鿿]{1,24})")


@lru_cache(maxsize=64)
def draw_verdict(
    verdict: Verdict | None, word: str, headline: str, small_print: str, face: Typeface
) -> bytes:
    image = Image.new("RGB", (_WIDTH, _HEIGHT), _NIGHT)
    pen = ImageDraw.Draw(image)
    pen.rectangle((0, 0, 16, _HEIGHT), _TONES[verdict])
    _draw_badge(pen, verdict, face.writable(word), face.at(50))
    pen.text((_WIDTH - _MARGIN, 100), "judgecall", _GOLD, face.at(42), "rm")
    size, lines = _fitted(face.writable(headline), face)
    font = face.at(size)
    for number, line in enumerate(lines):
        pen.text((_MARGIN, _HEADLINE_TOP + number * size * _LINE_SPACING), line, _PAPER, font, "la")
    small = face.at(26)
    for number, line in enumerate(_wrapped(face.writable(small_print), small)[:2]):
        pen.text((_MARGIN, 556 + number * 34), line, _MUTED, small, "lm")
    packed = io.BytesIO()
    image.save(packed, "PNG", compress_level=3)
    return packed.getvalue()


def _draw_badge(pen: ImageDraw.ImageDraw, verdict: Verdict | None, word: str, font: Font) -> None:
    pen.rounded_rectangle((_MARGIN, 58, 188 + font.getlength(word), 146), 44, _TONES[verdict])
    if verdict in _SIGNS:
        for stroke in _SIGNS[verdict]:
            pen.line(stroke, _NIGHT, 10, "curve")
    else:
        pen.text((112, 100), "?" if verdict else "§", _NIGHT, font, "mm")
    pen.text((150, 100), word, _NIGHT, font, "lm")


def _fitted(text: str, face: Typeface) -> tuple[int, list[str]]:
    """The largest size at which it fits, or else as much as fits in the smallest."""
    for size in _HEADLINE_SIZES:
        lines, room = _wrapped(text, face.at(size)), int(_HEADLINE_HEIGHT / (size * _LINE_SPACING))
        if len(lines) <= room:
            return size, lines
    return size, [*lines[: room - 1], lines[room - 1][:-3] + "..."]


def _wrapped(text: str, font: Font) -> list[str]:
    lines = [""]
    for piece in _PIECES.findall(" ".join(text.split())[:1000]):
        if font.getlength(lines[-1] + piece) <= _TEXT_WIDTH:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip())
    return lines
