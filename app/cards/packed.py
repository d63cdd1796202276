"""Large read-only collections kept as a few byte strings: quick to load, and small in memory."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain
from typing import Self

from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

_AFTER_EVERY_LETTER = b"\xff"
_MOST_BY_ENDING = 600
_MOST_SIMILAR = 24
_BLOCK = 32  # rows


def pack_numbers(numbers: Iterable[int]) -> bytes:
    return array("I", numbers).tobytes()


def unpack_numbers(numbers: bytes) -> Sequence[int]:
    return memoryview(numbers).cast("I")


class Lines(Struct, dict=True):
    """A list of strings without line breaks."""

    text: bytes
    packed_starts: bytes

    @classmethod
    def of(cls, lines: Iterable[str]) -> Self:
        encoded = [line.encode() + b"\n" for line in lines]
        return cls(b"".join(encoded), pack_numbers(accumulate(map(len, encoded), initial=0)))

    @cached_property
    def _starts(self) -> Sequence[int]:
        return unpack_numbers(self.packed_starts)

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, row: int) -> str:
        return self.encoded(row).decode()

    def encoded(self, row: int) -> bytes:
        return self.text[self._starts[row] : self._starts[row + 1] - 1]

    def run(self, rows: range) -> list[str]:
        return self.text[self._starts[rows.start] : self._starts[rows.stop]].decode().split("\n")[:-1]

    def some(self, rows: Iterable[int]) -> list[str]:
        text, starts = self.text, self._starts
        return b"".join([text[starts[row] : starts[row + 1]] for row in rows]).decode().split("\n")[:-1]

    @cached_property
    def _first_of_each_block(self) -> list[bytes]:
        return [self.encoded(row) for row in range(0, len(self), _BLOCK)]

    def first_row_from(self, line: bytes) -> int:
        """Of lines that are sorted."""
        first = max(bisect_left(self._first_of_each_block, line) - 1, 0) * _BLOCK
        block = self.text[self._starts[first] : self._starts[min(first + _BLOCK, len(self))]].split(b"\n")
        return first + bisect_left(block, line, hi=len(block) - 1)

    def rows_holding(self, part: str, among: range) -> Iterator[int]:
        wanted, start, end = part.encode(), self._starts[among.start], self._starts[among.stop]
        while (found := self.text.find(wanted, start, end)) >= 0:
            row = bisect_right(self._starts, found) - 1
            yield row
            start = self._starts[row + 1]


class Table(Struct, dict=True):
    """Sorted strings, each with a list of numbers."""

    keys: Lines
    packed_starts: bytes
    packed_values: bytes

    @classmethod
    def of(cls, entries: Mapping[str, Sequence[int]]) -> Self:
        keys = sorted(entries)
        starts = accumulate((len(entries[key]) for key in keys), initial=0)
        return cls(
            Lines.of(keys),
            pack_numbers(starts),
            pack_numbers(chain.from_iterable(entries[key] for key in keys)),
        )

    @cached_property
    def _starts(self) -> Sequence[int]:
        return unpack_numbers(self.packed_starts)

    @cached_property
    def _values(self) -> Sequence[int]:
        return unpack_numbers(self.packed_values)

    def get(self, key: str) -> Sequence[int]:
        row = self._row_of(key)
        return () if row is None else self.at(row)

    def has_key(self, key: str) -> bool:
        return self._row_of(key) is not None

    def _row_of(self, key: str) -> int | None:
        wanted = key.encode(errors="replace")
        row = self.keys.first_row_from(wanted)
        return row if row < len(self.keys) and self.keys.encoded(row) == wanted else None

    def at(self, row: int) -> Sequence[int]:
        return self.over(range(row, row + 1))

    def over(self, rows: range) -> Sequence[int]:
        return self._values[self._starts[rows.start] : self._starts[rows.stop]]

    def rows_starting(self, prefix: str) -> range:
        wanted = prefix.encode()
        return range(self.keys.first_row_from(wanted), self.keys.first_row_from(wanted + _AFTER_EVERY_LETTER))

    def has_key_starting(self, prefix: str) -> bool:
        wanted = prefix.encode(errors="replace")
        row = self.keys.first_row_from(wanted)
        return row < len(self.keys) and self.keys.encoded(row).startswith(wanted)

    def rows_before(self, key: str) -> range:
        return range(self.keys.first_row_from(key.encode()))


class SpellingTable(Table, dict=True):
    """A table that also finds keys from a misspelling."""

    packed_rows_by_ending: bytes = b""

    @classmethod
    def of(cls, entries: Mapping[str, Sequence[int]]) -> Self:
        table = super().of(entries)
        table.packed_rows_by_ending = pack_numbers(sorted(range(len(table.keys)), key=table._backwards))
        return table

    def similar(self, typed: str, slips: int) -> dict[str, int]:
        """Other keys within so many slips, nearest first.

        Only keys that start or end as typed are compared: a slip or two seldom spoils both ends.
        """
        size = min(max(len(typed) // (slips + 1), 2 if typed.isascii() else 1), 5)
        starts = {typed[:size], typed[: size - 1] + typed[size : size + 1]} - {""}
        nearby = [key for start in starts for key in self.keys.run(self.rows_starting(start))]
        nearby += self._keys_ending(typed, size)
        found = process.extract(typed, nearby, scorer=OSA.distance, score_cutoff=slips, limit=_MOST_SIMILAR)
        return {key: int(distance) for key, distance, _ in found if distance}

    def _keys_ending(self, typed: str, shortest: int) -> list[str]:
        """Those with the shortest of its endings that not too many keys share."""
        rows = unpack_numbers(self.packed_rows_by_ending)
        for size in range(shortest, len(typed)):
            ending = typed[-size:].encode()[::-1]
            first = bisect_left(rows, ending, key=self._backwards)
            last = bisect_left(rows, ending + _AFTER_EVERY_LETTER, first, key=self._backwards)
            if last - first <= _MOST_BY_ENDING:
                return self.keys.some(rows[first:last])
        return []

    def _backwards(self, row: int) -> bytes:
        return self.keys.encoded(row)[::-1]
