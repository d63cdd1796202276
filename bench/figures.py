"""A measurement beside its goal."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    most: float
    unit: str
    detail: str = ""

    @property
    def is_met(self) -> bool:
        return self.value <= self.most


def print_figures(figures: list[Figure]) -> None:
    print(f"{'':42}{'measured':>12}{'at most':>10}")
    for figure in figures:
        measured, most = f"{figure.value:.1f} {figure.unit}", f"{figure.most:g} {figure.unit}"
        verdict = "ok" if figure.is_met else "MISSED"
        print(f"{figure.name:42}{measured:>12}{most:>10}  {verdict:7}{figure.detail}")
