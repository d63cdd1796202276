"""The machine's best font for link previews. Pillow's own lacks accents, circled numbers and CJK."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

from PIL import ImageFont

_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "C:/Windows/Fonts",
)
_WITH_CJK = ("NotoSansCJK-Bold.ttc", "NotoSansCJK-Regular.ttc", "NotoSansCJK-VF.ttc", "Arial Unicode.ttf")
_WITH_ACCENTS = ("DejaVuSans-Bold.ttf", "NotoSans-Bold.ttf", "LiberationSans-Bold.ttf", "arialbd.ttf")
_CJK_LANGUAGES = ("ja", "ko")
_PLAIN_SIGNS = str.maketrans("“”‘’–—", "\"\"''--")


class Typeface(NamedTuple):
    path: Path | None = None  # None: Pillow's own
    has_cjk: bool = False

    def at(self, size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
        return ImageFont.truetype(self.path, size) if self.path else ImageFont.load_default(size)

    def can_write(self, language: str) -> bool:
        return self.has_cjk or language == "en" or (self.path is not None and language not in _CJK_LANGUAGES)

    def writable(self, text: str) -> str:
        """With plain stand-ins for what this font would draw as a box."""
        if self.has_cjk:
            return text
        if self.path:
            return unicodedata.normalize("NFKC", text)
        return unicodedata.normalize("NFKD", text.translate(_PLAIN_SIGNS)).encode("ascii", "ignore").decode()


@cache
def best_typeface() -> Typeface:
    wanted = (*_WITH_CJK, *_WITH_ACCENTS)
    files = (path for folder in _FOLDERS for path in Path(folder).expanduser().rglob("*.tt[fc]"))
    installed = {path.name: path for path in files if path.name in wanted}
    return next(
        (Typeface(installed[name], name in _WITH_CJK) for name in wanted if name in installed), Typeface()
    )
