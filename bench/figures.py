"""A measurement beside its goal, and the table of them."""

from typing import NamedTuple


class Figure(NamedTuple):
    """With no value it was skipped, and `detail` says why."""

    name: str
    value: float | None
    most: float
    unit: str
    detail: str = ""

    @property
    def result(self) -> str:
        return "skipped" if self.value is None else "pass" if self.value <= self.most else "FAIL"

    def shown(self, amount: float | None) -> str:
        if amount is None:
            return ""
        return f"{round(amount, 1 if amount < 100 else 0):g} {self.unit}".strip()


def markdown(figures: list[Figure]) -> str:
    rows = [("what", "at most", "measured", "result", "detail"), ("---",) * 5]
    rows += [(it.name, it.shown(it.most), it.shown(it.value), it.result, it.detail) for it in figures]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
