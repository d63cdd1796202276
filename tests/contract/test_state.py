import base64
import random
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.contract.errors import BadInput
from app.contract.state import decode_state, encode_state
from tests.support.situations import crane


def packed(raw):
    return "1" + base64.urlsafe_b64encode(zlib.compress(raw, wbits=-15)).decode()


def test_round_trip_is_short_and_needs_no_escaping():
    state = encode_state(crane())
    assert decode_state(state) == crane()
    assert len(state) < 200
    assert state.replace("-", "").replace("_", "").isalnum()


def test_a_link_made_by_the_first_release_still_opens():
    state = (
        "1q0ZL92geqATGDTB5wQ11Ks3KzFOIhIkSYUFyUWIeIojMLMwMDE0NzAl7tzwRWDrA7fWtLC7JBKYQBdecNLwBoYMRt"
        "XADgRkgA2GiS2ZZZl6qQjhUFH804Uoe8OCBpxOws1ETC4G0roMrNUFCDpjaAQ"
    )
    assert decode_state(state) == crane()


def test_a_full_stop_after_a_link_is_ignored():
    assert decode_state(encode_state(crane()) + ").") == crane()


@pytest.mark.parametrize(
    "state", ["", "1", "9abc", "1é", encode_state(crane())[:-20], packed(b"[]"), packed(b"\xff")]
)
def test_a_damaged_link_says_so(state):
    with pytest.raises(BadInput, match="damaged or cut short"):
        decode_state(state)


@pytest.mark.parametrize(
    "state", ["1" + "A" * 8000, packed(b" " * 2_000_000 + b"{}")], ids=["packed", "unpacked"]
)
def test_too_large_to_open(state):
    with pytest.raises(BadInput, match="too large"):
        decode_state(state)


def test_too_large_to_make():
    with pytest.raises(BadInput, match="too large"):
        encode_state({"noise": random.Random(1).randbytes(9000).hex()})


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.integers(1, 150), st.text(max_size=4))
def test_a_mangled_link_opens_or_is_refused(place, noise):
    state = encode_state(crane())
    try:
        assert isinstance(decode_state(state[:place] + noise + state[place + 1 :]), dict)
    except BadInput as refusal:
        assert refusal.field == "s"
