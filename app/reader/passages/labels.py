"""Labels for passages, and the limits and provisos that a text states once for several effects."""

from msgspec.structs import replace

from app.reader.conditions.limits import LimitNote, Reach
from app.reader.grammar.cues import Cue
from app.reader.passages.passage import Layout, Passage, Role

CARD_ACTIVATION = "0"
# What the Japanese prints before its numbers: conditions on summoning, and the bare cost of a card.
_UNNUMBERED = Cue(
    "^must | requires | to tribute summon | for (this card's | a synchro)",
    "^[this card] cannot be (used as | normal | special)",
    "^this card (can | must) [only] be [<any word>] summoned",
    "^[once per turn ,] you can (also xyz | tribute) summon",
    "^activate [this card] by",
    unless=["by targeting", "activate ... ;"],
)
_IS_SET = Cue("^you can set")


class Labels:
    """Hands out "2", then "2.1" and "2.2" for further parts of the same numbered effect."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self._parts: dict[str, int] = {}

    def numbered(self, number: int) -> str:
        return f"{self._prefix}{number}"

    def part_of(self, label: str) -> str:
        family = label.partition(".")[0]
        self._parts[family] = self._parts.get(family, 0) + 1
        return f"{family}.{self._parts[family]}"


def label_passages(passages: list[Passage], labels: Labels, numbered: bool) -> None:
    """A rule that is no effect keeps an empty label."""
    count = 0
    for passage in passages:
        if not numbered:
            if _counts(passage):
                count += 1
                passage.label = labels.numbered(count)
            elif passage.is_card_activation:
                passage.label = CARD_ACTIVATION
            elif passage.rule is None:
                passage.label = labels.part_of(labels.numbered(0))
        elif passage.witness and passage.witness.number:
            passage.label = labels.numbered(passage.witness.number)
        elif passage.is_card_activation:
            passage.label = CARD_ACTIVATION
        elif passage.role is not Role.RULE:
            passage.label = labels.part_of(
                labels.numbered(passage.within.number or 0 if passage.within else 0)
            )


def _counts(passage: Passage) -> bool:
    """ "You can Special Summon this card" is an effect; "must be Special Summoned" is not."""
    if _UNNUMBERED.is_in(passage.head) and (len(passage.sentences) == 1 or not passage.is_card_activation):
        return False
    return passage.rule is None or bool(passage.rule.procedures) or _IS_SET.is_in(passage.head)


def share_limits(layout: Layout, passages: list[Passage]) -> None:
    for note in layout.limits:
        reached = _reached(note, [passage for passage in passages if passage.role is not Role.RULE])
        if note.shared:
            is_listed = note.reach is Reach.FOLLOWING  # then an effect that is only applied counts too
            sharers = frozenset(each.label for each in reached if is_listed or each.role is Role.ACTIVATED)
            note = replace(note, limit=replace(note.limit, shared_with=sharers))
        for passage in reached:
            passage.limits.append(note)


def _reached(note: LimitNote, passages: list[Passage]) -> list[Passage]:
    earlier = [passage for passage in passages if passage.head.start < note.start]
    later = [passage for passage in passages if passage.head.start > note.start]
    match note.reach:
        case Reach.PREVIOUS:
            return earlier[-1:] or later[:1]
        case Reach.BEFORE_THAT:
            return earlier[-2:-1]
        case Reach.NEXT:
            return later[:1]
        case Reach.EARLIER:
            return earlier
        case Reach.FOLLOWING:
            return later or earlier[-1:]
        case Reach.CARD:
            return []
    return passages
