"""A whole deck packed into one line: a `ydke://` link, or a deck code of YGO Omega."""

import base64
import re
import struct
import zlib
from urllib.parse import unquote

from app.cards.decks.findings import Section

LINK = re.compile(r"ydke://(.*)", re.IGNORECASE | re.DOTALL)
# Longer than any word of a card's name.
OMEGA_CODE = re.compile(r"[A-Za-z0-9+/]{40,}={0,2}")
_PASSCODE_BYTES = 4
_LONGEST_OMEGA_DECK = 4096

Passcodes = dict[Section, list[int]]


def passcodes_in_link(link: str) -> Passcodes | None:
    """None if it is damaged."""
    parts = unquote(link).strip().split("!")[: len(Section)]
    try:
        packed = [base64.b64decode(part.replace(" ", "+") + "==", b"-_") for part in parts]
        return dict(zip(Section, map(_passcodes, packed), strict=True))
    except (ValueError, struct.error):
        return None


def passcodes_in_omega_code(code: str) -> Passcodes | None:
    """Deflated: the size of Main and Extra together, the size of Side, and then their passcodes."""
    try:
        packed = base64.b64decode(code + "==")
        main, side, *rest = zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, _LONGEST_OMEGA_DECK)
        passcodes = _passcodes(bytes(rest[: (main + side) * _PASSCODE_BYTES]))
    except (ValueError, struct.error, zlib.error):
        return None
    if not passcodes or len(passcodes) < main + side:
        return None
    return {Section.MAIN: passcodes[:main], Section.SIDE: passcodes[main:]}


def _passcodes(packed: bytes) -> list[int]:
    return [passcode for (passcode,) in struct.iter_unpack("<I", packed)]
