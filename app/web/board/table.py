"""All that the board's address holds: the situation (`s`), the pick lists (`d`) and the way back (`u`)."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import msgspec

from app.contract.errors import BadInput
from app.contract.parse import parse_situation
from app.contract.source import CardSource
from app.contract.state import decode_state, encode_state
from app.contract.write import situation_json
from app.engine.situation import Situation
from app.web.board.decks import Decks
from app.web.board.fields import Fields
from app.web.board.plays import without_last_play
from app.web.board.undo import Reversal, Snapshot, reversal_of, reversed_by

T = TypeVar("T")

# The rest of an address's 16 kB is for the form that is sent with it.
_ROOM = 10_000


@dataclass(frozen=True)
class Table:
    situation: Situation
    decks: Decks = field(default_factory=dict)
    trail: tuple[Reversal, ...] = ()  # one for each tap, the latest last

    @classmethod
    def read(cls, form: Fields, cards: CardSource) -> "Table":
        return cls(
            parse_situation(decode_state(form.text("s")), cards),
            _unpacked(form.text("d"), Decks) or {},
            _unpacked(form.text("u"), tuple[Reversal, ...]) or (),
        )

    @cached_property
    def query(self) -> dict[str, str]:
        """The oldest taps are forgotten once the address is full."""
        kept = {"s": encode_state(situation_json(self.situation))}
        if self.decks:
            kept["d"] = _packed(self.decks)
        room, trail = _ROOM - sum(map(len, kept.values())), self.trail
        while trail:
            with suppress(BadInput):
                if len(packed := _packed(trail)) <= room:
                    return kept | {"u": packed}
            trail = trail[len(trail) // 8 + 1 :]
        return kept

    @property
    def can_undo(self) -> bool:
        return bool(self.trail or self.situation.events or self.situation.attack)

    def changed_to(self, situation: Situation, decks: Decks) -> "Table":
        changed = Table(situation, decks)
        return replace(changed, trail=(*self.trail, reversal_of(self._snapshot, changed._snapshot)))

    def undone(self, cards: CardSource) -> "Table":
        """A board that came by a link has no taps to reverse, so its plays are taken back."""
        if not self.trail:
            return replace(self, situation=without_last_play(self.situation))
        before = reversed_by(self.trail[-1], self._snapshot)
        decks = _converted(before.pop("decks", None), Decks) or {}
        return Table(parse_situation(before, cards), decks, self.trail[:-1])

    @property
    def _snapshot(self) -> Snapshot:
        return situation_json(self.situation) | {"decks": self.decks}


def _packed(value: object) -> str:
    return encode_state({"is": value})


def _unpacked(packed: str, shape: type[T]) -> T | None:
    """A link that was cut short after its situation still opens."""
    try:
        return _converted(decode_state(packed).get("is"), shape)
    except BadInput:
        return None


def _converted(value: Any, shape: type[T]) -> T | None:
    try:
        return msgspec.convert(value, shape)
    except msgspec.ValidationError:
        return None
