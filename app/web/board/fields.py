"""Reading what was tapped and typed into a form."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from starlette.datastructures import QueryParams

from app.wording.grammar import say
from app.wording.language import _

Choice = TypeVar("Choice", bound=str)

MOST_POINTS = 9_999_999


class FieldError(Exception):
    """Shown beside the field that it names."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field
        self.message = message


class Fields:
    def __init__(self, params: QueryParams) -> None:
        self._params = params

    @classmethod
    def of(cls, values: Mapping[str, str]) -> "Fields":
        return cls(QueryParams(values))

    def every(self, name: str) -> list[str]:
        return list(dict.fromkeys(self._params.getlist(name)))

    def text(self, name: str) -> str:
        return self._params.get(name, "").strip()

    def is_on(self, name: str) -> bool:
        return bool(self.text(name))

    def number(self, name: str, least: int, most: int) -> int | None:
        """None if left blank. Full-width digits and thousands marks are read as people mean them."""
        typed = unicodedata.normalize("NFKC", self.text(name))
        if not typed:
            return None
        first, *groups = typed.replace(".", ",").replace(" ", ",").split(",")
        digits = first + "".join(groups)
        is_number = digits.isdecimal() and len(digits) < 10 and all(len(group) == 3 for group in groups)
        if not is_number or not least <= int(digits) <= most:
            raise FieldError(
                name, say("Enter a whole number from %(least)s to %(most)s.", least=least, most=most)
            )
        return int(digits)

    def optional(self, name: str, choices: Iterable[Choice]) -> Choice | None:
        return one_among(name, self.text(name), choices) if self.text(name) else None

    def one(self, name: str, choices: Iterable[Choice]) -> Choice:
        return one_among(name, self.text(name), choices)

    def several(self, name: str, choices: Iterable[Choice]) -> tuple[Choice, ...]:
        offered = list(choices)
        return tuple(one_among(name, value, offered) for value in self.every(name))


def one_among(field: str, value: str, choices: Iterable[Choice]) -> Choice:
    for choice in choices:
        if choice == value:
            return choice
    raise FieldError(field, _("Pick one of the choices shown."))
