"""Short ids for addresses, which people also read aloud and type."""

import re
import secrets

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's base 32: no i, l, o or u.
_ID = re.compile("[0-9a-z]{1,52}")


def spell(data: bytes) -> str:
    number = int.from_bytes(data)
    return "".join(_ALPHABET[number >> shift & 31] for shift in range(0, len(data) * 8, 5))


def random_id(length: int) -> str:
    return spell(secrets.token_bytes(length))[:length]


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None
