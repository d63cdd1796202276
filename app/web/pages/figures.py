"""What a form says of a monster besides its name: that it is a Token, and its current ATK or DEF."""

import re
import unicodedata
from typing import NamedTuple

from app.contract.parse import TOKEN
from app.wording.language import _

_FIGURE = re.compile(r"\d{1,6}|\d{1,3}[,. ]\d{3}", re.ASCII)


class Figure(NamedTuple):
    typed: str = ""
    value: int | None = None
    error: str | None = None


def read_figure(typed: str) -> Figure:
    plain = unicodedata.normalize("NFKC", typed).strip()
    if not plain:
        return Figure()
    if not _FIGURE.fullmatch(plain):
        return Figure(typed, error=_("Type a whole number, such as 2500."))
    return Figure(typed, int(re.sub(r"\D", "", plain)))


def names_a_token(typed: str) -> bool:
    return typed.strip().casefold() in (TOKEN.casefold(), _("Token").casefold())
