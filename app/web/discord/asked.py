"""What a command or a button asks. A button carries it with it, so that nothing has to be stored."""

import re
from urllib.parse import quote

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.engine.situation import RuleSet
from app.web.discord.messages import CUSTOM_ID_LIMIT, escaped, length, unescaped

_QUOTE_MARK = "> "


class Asked(Struct, frozen=True, array_like=True, omit_defaults=True):
    """A typed question, or with `is_card` a card's name or key."""

    rules: RuleSet
    text: str
    picks: tuple[str, ...] = ()
    is_card: bool = False

    @property
    def quoted(self) -> str:
        """The question as its answer repeats it, where `pressed` can read it back."""
        return _QUOTE_MARK + escaped(self.text)

    @property
    def custom_id(self) -> str:
        whole = msgspec.json.encode(self).decode()
        if length(whole) <= CUSTOM_ID_LIMIT:
            return whole
        return msgspec.json.encode(replace(self, text="")).decode()

    @property
    def query(self) -> str:
        fields = [("q", self.text), ("rules", self.rules), *(("pick", pick) for pick in self.picks)]
        return "&".join(f"{name}={_in_address(value)}" for name, value in fields)


def pressed(custom_id: str, message_content: str) -> Asked | None:
    try:
        asked = msgspec.json.decode(custom_id, type=Asked)
    except msgspec.DecodeError:
        return None
    text = asked.text or unescaped(message_content.removeprefix(_QUOTE_MARK))
    return replace(asked, text=text) if text else None


def _in_address(text: str) -> str:
    """A long Japanese or Korean question would not fit in a message at nine characters a letter."""
    encoded = quote(text, safe="")
    if len(encoded) <= 1500:
        return encoded
    return re.sub(r"[\x00-\x7f]", lambda sign: quote(sign[0], safe=""), text)
