"""The ids in `?cards=`."""

import pytest

from app.contract.errors import BadInput
from app.contract.parse import ids_in
from tests.support.duel import at, situation


def test_chosen_ids_must_be_listed():
    given = situation({"a": at(None, "1"), "b": at(None, "2")})
    assert ids_in("a, b", given, "cards") == {"a", "b"}
    with pytest.raises(BadInput, match='has the id "c"'):
        ids_in("a,c", given, "cards")
