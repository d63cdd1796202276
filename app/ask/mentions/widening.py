"""A card that was found by part of its name takes in the neighbouring words of that name."""

from app.ask.grammar.lexicon import Lexicon
from app.ask.mentions.mention import Mention
from app.ask.mentions.tokens import Token, Use
from app.cards.folding import words_of
from app.cards.search import MatchKind

_FILLERS = frozenset({"the", "of"})
_ONLY_DESCRIBE = frozenset({"type", "attribute"})


def with_whole_names(
    mentions: list[Mention], tokens: list[Token], text: str, lexicon: Lexicon
) -> list[Mention]:
    """ "Bora" and "the Spear", "Savage" and "Dragon"."""
    result = _merged(sorted(mentions), tokens)
    for index, mention in enumerate(result):
        taken = {at for each in result for at in range(each.first, each.last + 1)}
        name = words_of(mention.matches[0].name)
        spare = [
            at not in taken and token.word in name and _says_nothing_else(token, lexicon)
            for at, token in enumerate(tokens)
        ]
        first = _reach(mention.first, -1, spare, tokens)
        last = mention.last if mention.ending else _reach(mention.last, 1, spare, tokens)
        following = next((each.word for each in tokens[last + 1 : last + 2] if last + 1 not in taken), "")
        if following == f"{name[-1]}s" and not (mention.ending or mention.matches[0].how is MatchKind.EXACT):
            mention, last = mention._replace(ending="s"), last + 1  # "Savage Dragons"
        result[index] = mention._replace(
            first=first, last=last, typed=text[tokens[first].start : tokens[last].end]
        )
    return result


def _merged(mentions: list[Mention], tokens: list[Token]) -> list[Mention]:
    """Two different parts of one name, side by side."""
    result: list[Mention] = []
    for mention in mentions:
        before = result[-1] if result else None
        between = tokens[before.last + 1 : mention.first] if before else []
        is_adjacent = (
            before is not None and not before.ending and all(each.word in _FILLERS for each in between)
        )
        is_the_same = before is not None and before.matches[0].key == mention.matches[0].key
        if before and is_adjacent and is_the_same and before.typed.casefold() not in mention.typed.casefold():
            result[-1] = before._replace(last=mention.last, ending=mention.ending)
        else:
            result.append(mention)
    return result


def _says_nothing_else(token: Token, lexicon: Lexicon) -> bool:
    if token.use is not Use.GRAMMAR or token.word in _FILLERS:
        return True
    meaning = lexicon.phrases.get(token.word)
    is_a_count = token.word.isdecimal() and len(token.word) == 1
    return not is_a_count and (meaning is None or meaning[0][0] in _ONLY_DESCRIBE)


def _reach(edge: int, step: int, spare: list[bool], tokens: list[Token]) -> int:
    at = edge + step
    while 0 <= at < len(tokens) and spare[at]:
        edge = edge if tokens[at].word in _FILLERS else at
        at += step
    return edge
