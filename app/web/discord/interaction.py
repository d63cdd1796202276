"""What Discord sends. Fields that we do not use are ignored."""

from enum import IntEnum

from msgspec import Struct


class Kind(IntEnum):
    PING = 1
    COMMAND = 2
    BUTTON = 3
    AUTOCOMPLETE = 4


class Option(Struct):
    name: str
    value: str | float | bool = ""


class Details(Struct):
    name: str = ""
    options: list[Option] = []
    custom_id: str = ""

    def option(self, name: str) -> str:
        return next((str(option.value).strip() for option in self.options if option.name == name), "")


class PressedMessage(Struct):
    content: str = ""


class Interaction(Struct):
    type: int
    data: Details | None = None
    locale: str | None = None
    message: PressedMessage | None = None
