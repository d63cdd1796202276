"""A situation's JSON packed into a URL: a version digit, then deflate in URL-safe base64."""

import base64
import zlib
from collections.abc import Mapping
from typing import Any

import msgspec

from app.contract.errors import PlainRefusal
from app.contract.limits import MAX_STATE_LENGTH, MAX_UNPACKED_STATE_BYTES
from app.wording.language import _

_VERSION = "1"
_RAW_DEFLATE = -15
# Links already made depend on every byte of this. To change it, add a version.
_DICTIONARY = (
    b'"traits":{"kind":"monster","level":"set_this_turn":true,"summoned_this_turn":true,"materials":'
    b'"equipped_to":"used":["counters":{"spell":"column":"atk":"def":"owner":"earlier":["board":"complete",'
    b'"lp":{"1":8000,"2":8000},"turn":"turn_player":"phase":"main1","format":"tag","rules":"ocg",'
    b'"seat":"1A","seat":"2A","seat":"1B","seat":"2B","zone":"banished""zone":"field""zone":"graveyard"'
    b'{"do":"retarget","target":null}{"do":"summon","how":"special"}{"do":"move","to":"destroyed":true'
    b'"at":"attack_declaration""at":"battle_step""at":"start_of_damage_step""at":"end_of_damage_step"'
    b'"at":"before_damage_calculation""at":"after_damage_calculation""at":"during_damage_calculation"'
    b'{"do":"pass"},{"do":"resolve"}]}"targets":["effect":"1","position":"defense""position":"face_up"'
    b'"position":"set"}],"attack":{"attacker":"target":"},"events":[{"do":"activate","card":"'
    b'{"cards":[{"id":"","seat":"2","zone":"spell_trap"},{"id":"","seat":"1","zone":"hand"},{"id":"'
    b'","seat":"2","zone":"monster"},{"id":"","card":"","seat":"1","zone":"monster"},{"id":"'
)


def encode_state(data: Mapping[str, Any]) -> str:
    packed = msgspec.json.encode(data)
    packer = zlib.compressobj(9, zlib.DEFLATED, _RAW_DEFLATE, zdict=_DICTIONARY)
    state = _VERSION + base64.urlsafe_b64encode(packer.compress(packed) + packer.flush()).decode().rstrip("=")
    if len(state) > MAX_STATE_LENGTH or len(packed) > MAX_UNPACKED_STATE_BYTES:
        raise _too_large()
    return state


def decode_state(state: str) -> dict[str, Any]:
    """The JSON object that was packed, not yet checked: pass it to `parse_situation`."""
    # Forums end a sentence right after a link.
    state = state.strip().rstrip(".,)")
    if len(state) > MAX_STATE_LENGTH:
        raise _too_large()
    if not state.startswith(_VERSION):
        raise _damaged()
    unpacker = zlib.decompressobj(_RAW_DEFLATE, zdict=_DICTIONARY)
    try:
        packed = unpacker.decompress(base64.urlsafe_b64decode(state[1:] + "=="), MAX_UNPACKED_STATE_BYTES + 1)
        if len(packed) > MAX_UNPACKED_STATE_BYTES:
            raise _too_large()
        return msgspec.json.decode(packed, type=dict[str, Any])
    except (ValueError, zlib.error, msgspec.DecodeError, RecursionError):
        raise _damaged() from None


def _too_large() -> PlainRefusal:
    return PlainRefusal("s", _("This board is too large for a link. Remove some cards or steps."))


def _damaged() -> PlainRefusal:
    return PlainRefusal("s", _("This link is damaged or cut short. Ask for it again, or start a new board."))
