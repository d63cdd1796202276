"""Changes to a number that offer a choice."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.verb import Verb
from app.reader.phrases.lingering import read_lingering
from app.reader.phrases.phrasebook import reworded
from app.reader.scope import Scope
from app.reader.text import Text

Steps = list[Action]

_CHOICE_OF_CHANGE = re.compile(
    r"(?P<way>increase or (?:decrease|reduce))"
    r"|(?:(?<= by )|(?<=exactly )|(?<=becomes )|(?<=level to ))(?:\d+ or \d+|up to [2-6])\b"
)


def one_of(choices: Sequence[Steps], text: Text) -> Action:
    alternatives = tuple(replace(steps[0], optional=False, followed_by=tuple(steps[1:])) for steps in choices)
    return Action(
        verb=Verb.EITHER, alternatives=alternatives, optional=choices[0][0].optional, span=text.span
    )


def read_choice_of_change(text: Text, scope: Scope) -> Steps | None:
    """ "Increase or decrease its Level by 1", "by 1 or 2", "by up to 3"."""
    choice = _CHOICE_OF_CHANGE.search(text.words)
    if choice is None:
        return None
    wordings = ("increase", "reduce") if choice["way"] else re.findall(r"\d+", choice[0])
    if choice[0].startswith("up to"):
        wordings = [str(size + 1) for size in range(int(choice[0][-1]))]
    ways = [read_lingering(reworded(text, *choice.span(), words), scope) for words in wordings]
    known = [[replace(step, span=text.span) for step in steps] for steps in ways if steps]
    return [one_of(known, text)] if len(known) == len(ways) else None
