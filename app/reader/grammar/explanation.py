"""What happened when a phrase was tried on a text, for whoever is writing a rule."""

from collections.abc import Iterator

from app.reader.grammar.automaton import Automaton
from app.reader.grammar.chart import Chart, Parse, TracingChart
from app.reader.grammar.patterns import Slot

_MOST_EXPECTED = 40
_MOST_REFUSALS = 6


def explanation(chart: TracingChart, phrase: Automaton) -> str:
    if parses := chart.whole(phrase):
        return "\n".join(line for parse in parses for line in (f"Read as {parse.value!r}", *_tree(parse, 1)))
    reached = chart.furthest
    lines = [f"Not read. Got as far as: {_quote(chart, 0, reached)} >>> {_quote(chart, reached, None)}"]
    labels = {label for state in chart.stuck for label in state.ahead}
    slots = sorted({f"<{label.phrase}>" for label in labels if isinstance(label, Slot)})
    words = sorted(label for label in labels if isinstance(label, str))
    lines.append("Expected: " + " ".join([*slots, *words][:_MOST_EXPECTED]))
    longest = sorted(dict.fromkeys(chart.refusals), key=lambda refusal: refusal[1] - refusal[2])
    for rule, start, end in longest[:_MOST_REFUSALS]:
        lines.append(f"Refused by its builder: {_quote(chart, start, end)!r} as {rule}")
    return "\n".join(lines)


def _quote(chart: Chart, start: int, end: int | None) -> str:
    return " ".join(token.raw for token in chart.tokens[start:end])


def _tree(parse: Parse, depth: int) -> Iterator[str]:
    if parse.rule:
        yield f"{'  ' * depth}{parse.rule}"
    for _, part in parse.parts:
        yield from _tree(part, depth + 1)
