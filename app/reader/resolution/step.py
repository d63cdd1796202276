"""A step while its sentence is still being read, and what the rules for steps share."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.selection import Amount, CardFilter, Measure, Selection
from app.effects.span import Span
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, details


class Rider(Struct, frozen=True):
    """Words that do nothing themselves, but change the latest step that `amend` does not refuse."""

    amend: Callable[..., Action | None]
    arguments: tuple[Any, ...] = ()
    is_for_all: bool = False  # "these effects": it is for those of earlier clauses too


class Step(Action, frozen=True):
    """The further fields are for the rest of the sentence, and `settling` takes them off."""

    has_subject: bool = False
    by_them: bool = False  # "they": whoever acted before, or else the opponent
    has_side: bool = False
    as_material: bool = False  # it says what a summon may use
    instead: bool = False
    is_aside: bool = False  # it stood in brackets, so what follows does not hang on it
    rider: Rider | None = None


class Such(CardFilter, frozen=True):
    """ "Such monster": one like those that the same verb took before."""


Steps = tuple[Step, ...]

# A verb in any form and what follows it, with no subject: "sends 1 card to the GY".
DOING = Phrase[Steps]("doing")
# One clause: "your opponent can draw 1 card during the End Phase".
SINGLE = Phrase[Steps]("single step")


THIRD_PERSON: set[str] = set()  # of every verb that a rule has taken from `forms`


def forms(*verbs: str) -> str:
    """A pattern for "send", "sends" and "sending"; of several words, the last is the verb."""
    THIRD_PERSON.update(inflected(verb)[1] for verb in verbs)
    return "(" + " | ".join(form for verb in verbs for form in inflected(verb)) + ")"


def inflected(verb: str) -> tuple[str, str, str]:
    doubled = verb[-1] if verb.endswith(("set", "put", "flip", "equip")) else ""
    third = f"{verb}es" if verb.endswith(("sh", "ch", "ss")) else f"{verb}s"
    if verb.endswith("ply"):
        third = f"{verb[:-1]}ies"
    return verb, third, f"{verb.removesuffix('e')}{doubled}ing"


def bare(verb: Verb, span: Span) -> Steps:
    return (Step(verb, span=span),)


def each(step: Step, selections: Sequence[Selection]) -> Steps:
    """One step for each selection, all done at once."""
    return tuple(
        replace(step, cards=selection, join=Join.AND if index else Join.FIRST)
        for index, selection in enumerate(selections)
    )


def changed(steps: Steps, **fields: Any) -> Steps:
    return tuple(replace(step, **fields) for step in steps)


def joined_by(join: Join, steps: Steps) -> Steps:
    return (replace(steps[0], join=join), *steps[1:])


def one_of(choices: Sequence[Steps], span: Span | None) -> Step:
    alternatives = tuple(
        replace(steps[0], optional=False, instead=False, followed_by=steps[0].followed_by + steps[1:])
        for steps in choices
    )
    return Step(Verb.EITHER, alternatives=alternatives, optional=choices[0][0].optional, span=span)


def riding(amend: Callable[..., Action | None], *arguments: Any, span: Span | None = None) -> Steps:
    return (Step(Verb.OTHER, rider=Rider(amend, arguments), span=span),)


def quantity(count: Selection, everything: Amount | None = None) -> Details | None:
    """A count of things that are not cards, such as counters. `everything` is what "all" of them are."""
    if count.every:
        return details(amount=everything) if everything and count.least == 1 else None
    if count.size:
        if count.up_to_size:
            return details(amount=Amount(), or_more=True, at_most=count.size)
        return details(amount=count.size)
    most = None if count.most in (None, count.least) else Amount(count.most or 0)
    return details(
        amount=Amount(count.least),
        or_more=count.most != count.least,
        at_most=most,
        as_possible=count.as_possible,
    )


def is_fixed(amount: Amount | None) -> bool:
    return amount is not None and amount.measure is Measure.FIXED
