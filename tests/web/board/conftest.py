import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from app.contract.state import decode_state, encode_state


class Board:
    """The board as a browser without JavaScript drives it."""

    def __init__(self, client, situation):
        self.client = client
        self.query = {"s": encode_state(situation)}
        self.sheet = {}

    @property
    def situation(self):
        return decode_state(self.query["s"])

    @property
    def ruling(self):
        return self.client.post("/api/v1/judge", json=self.situation).json()

    def listed(self, card):
        return next(each for each in self.situation["cards"] if each["id"] == card)

    def now(self, card):
        return next(each for each in self.ruling["board"] if each["id"] == card)

    def offered(self, verb, **fields):
        """The arguments of that verb's buttons."""
        return re.findall(rf'name="do" value="{verb}:([^"]+)"', self.get(**fields).text)

    def get(self, **fields):
        return self.client.get("/board", params=self.query | fields, follow_redirects=False)

    def tap(self, do, **fields):
        reply = self.get(do=do, **fields)
        assert reply.status_code == 303, reply.text
        address = dict(parse_qsl(urlsplit(reply.headers["location"]).query))
        self.query = {name: address.pop(name) for name in "sdu" if name in address}
        self.sheet = address
        return self


@pytest.fixture
def board(client):
    """Cards are given as id="SEAT ZONE NAME"; `situation` adds other fields."""

    def make(situation=None, **cards):
        listed = [
            {"id": card, **dict(zip(("seat", "zone", "card"), words.split(" ", 2), strict=True))}
            for card, words in cards.items()
        ]
        return Board(client, {"cards": listed, **(situation or {})})

    return make
