"""The places in a question where a card's name is expected."""

from itertools import pairwise

from app.ask.mentions import Mention
from app.ask.tokens import Token, Use
from app.cards.folding import words_of

_BEFORE_A_CARD = frozenset({
    "use", "uses", "activate", "activates", "chain", "chains", "flip", "flips", "negate", "stop", "attack",
    "attacks", "summon", "summons", "tribute", "has", "does", "can", "is", "will", "to", "on", "with", "vs",
    "against", "from", "my", "his", "her", "their", "opponents", "set", "facedown", "down", "2", "two", "cl1",
    "cl2", "cl3", "destroy", "kill", "hit", "target", "banish", "affect", "survive", "under", "by",
    "used", "activated", "chained", "flipped", "summoned", "tributed", "discard", "discarded", "controls",
    "usar", "activar", "ativar", "encadenar", "encadear", "contra",
})  # fmt: skip
_BEFORE_A_REPEAT = frozenset({"the", "my", "his", "their"})
_AFTER_A_CARD = frozenset(
    {
        "vs",
        "attacks",
        "miss",
        "misses",
        "은",
        "는",
        "이",
        "가",
        "을",
        "를",
        "에",
        "로",
        "으로",
        "を",
        "に",
        "は",
    }
)


def is_in_a_slot(mention: Mention, tokens: list[Token], mentions: list[Mention]) -> bool:
    """Where a question needs a card, even a faint likeness is worth taking up."""
    before = tokens[mention.first - 1].word if mention.first else None
    after = tokens[mention.last + 1].word if mention.last + 1 < len(tokens) else None
    follows_a_card = any(other.last + 1 == mention.first and not other.is_faint for other in mentions)
    return before is None or before in _BEFORE_A_CARD or after in _AFTER_A_CARD or follows_a_card


def names_a_format(mention: Mention, tokens: list[Token]) -> bool:
    """As in "goat format"."""
    return [token.word for token in tokens[mention.last + 1 : mention.last + 2]] == ["format"]


def with_short_repeats(tokens: list[Token], mentions: list[Mention]) -> list[Mention]:
    """A card may be named again by the last word of its name: "Command Knight ... the knight"."""
    sure = [mention for mention in mentions if mention.is_sure]
    taken = {index for mention in sure for index in range(mention.first, mention.last + 1)}
    by_start = {mention.first: mention for mention in mentions}
    for index, (before, token) in enumerate(pairwise(tokens), start=1):
        is_alone = index not in by_start or by_start[index].last == index
        if index in taken or not is_alone or token.use is not Use.NAME or before.word not in _BEFORE_A_REPEAT:
            continue
        meant = [
            each for each in sure if each.last < index and words_of(each.matches[0].name)[-1:] == [token.word]
        ]
        if len(meant) == 1:
            by_start[index] = meant[0]._replace(
                first=index, last=index, matches=meant[0].matches[:1], ending=""
            )
    return [by_start[first] for first in sorted(by_start)]


def unknown_words(text: str, tokens: list[Token], mentions: list[Mention]) -> str:
    """The first words that stand where a card would, or run on from one, and name no card that we have."""
    taken = {index for mention in mentions for index in range(mention.first, mention.last + 1)}
    free = [index for index, token in enumerate(tokens) if token.use is Use.NAME and index not in taken]
    for first in (index for index in free if len(tokens[index].word) > 2 and tokens[index].word.isascii()):
        last = first
        while last + 1 in free:
            last += 1
        if (first and tokens[first - 1].word in _BEFORE_A_CARD) or not taken.isdisjoint(
            (first - 1, last + 1)
        ):
            return text[tokens[first].start : tokens[last].end]
    return ""
