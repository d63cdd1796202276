"""A pattern with the function that builds its meaning, checked against each other."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.reader.grammar.patterns import GrammarError, Node, parse_pattern, times_filled

SPAN = "span"
PRINTED = "printed"  # the rule's words as a string, only for taking down a name
# One step of `yields` outweighs any preference for more or fewer words.
_RANK_PER_YIELD = 10_000


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    phrase: str
    pattern: str
    node: Node
    build: Callable[..., Any]
    given: dict[str, Any]  # the arguments that do not come from the words
    repeated: frozenset[str]  # the slots whose values are gathered in a tuple
    wants_span: bool
    wants_printed: bool
    rank: int
    passes: bool = False  # it means what its one slot does, and needs no builder

    def __str__(self) -> str:
        return f"<{self.phrase}> = {self.pattern}"


def rules_for(
    phrase: str, patterns: Sequence[str], build: Callable[..., Any], yields: int, constants: Mapping[str, Any]
) -> list[Rule]:
    nodes = [parse_pattern(pattern) for pattern in patterns]
    counts = [
        times_filled(node) if "<" in pattern else ({}, {})
        for pattern, node in zip(patterns, nodes, strict=True)
    ]
    repeated = frozenset(name for _, most in counts for name, times in most.items() if times > 1)
    given = dict.fromkeys(repeated, ()) | dict(constants)
    parameters = inspect.signature(build).parameters
    needed = {name for name, each in parameters.items() if each.default is each.empty} - {
        SPAN,
        PRINTED,
        *given,
    }
    rules = []
    for pattern, node, (fewest, most) in zip(patterns, nodes, counts, strict=True):
        if dropped := {*most, *constants} - parameters.keys():
            raise GrammarError(f"The builder of {pattern!r} does not take {sorted(dropped)}.")
        if missing := needed.difference(fewest):
            raise GrammarError(f"{pattern!r} does not always fill {sorted(missing)}, which has no default.")
        rank = yields * _RANK_PER_YIELD
        rules.append(
            Rule(
                phrase, pattern, node, build, given, repeated, SPAN in parameters, PRINTED in parameters, rank
            )
        )
    return rules
