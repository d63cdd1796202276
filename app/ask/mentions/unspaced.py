"""Japanese has no spaces, and Korean has them between stems only, if then. This finds their words."""

from collections.abc import Iterator
from functools import cache

from app.ask.grammar.lexicon import Lexicon
from app.cards.name_index import read_nicknames

Piece = tuple[str, int]  # an entry of the lexicon or a name, and where it begins
_LONGEST_ENTRY = 14
_LONGEST_TAIL = 4
_MOST_PIECES = 7  # of one Korean word
_INFLECTED = ("verb", "mark", "aux", "chatter")


@cache
def nicknames() -> frozenset[str]:
    return frozenset(each for called in read_nicknames().values() for each in called)


def _beginnings(run: str, at: int) -> Iterator[str]:
    return (run[at:end] for end in range(min(len(run), at + _LONGEST_ENTRY), at, -1))


def _sort(entry: str, lexicon: Lexicon) -> str:
    sorts = [sort for sort, _, _ in lexicon.phrases.get(entry, ())]
    if sorts == ["verb", "position"]:
        return "verb"
    return next((sort for sort in reversed(sorts) if sort not in ("method", "flag")), "")


def japanese_words(run: str, lexicon: Lexicon) -> Iterator[Piece]:
    """What lies between the words that we know is taken for a name."""
    at, done, last = 0, 0, ""
    while at < len(run):
        entries = list(_japanese_entries(run, at, last if at == done else "", lexicon))
        if not entries:
            at += 1
            continue
        last = next((each for each in entries if _leaves_a_word(run, at, each, lexicon)), entries[0])
        yield from [(run[done:at], done)] if at > done else []
        yield last, at
        at = done = at + len(last.removeprefix("-"))
    yield from [(run[done:], done)] if done < len(run) else []


def _japanese_entries(run: str, at: int, last: str, lexicon: Lexicon) -> Iterator[str]:
    """The longest first. An ending only follows a verb."""
    prefixes = ("-", "") if _sort(last, lexicon) in _INFLECTED else ("",)
    entries = (prefix + each for each in _beginnings(run, at) for prefix in prefixes)
    return (each for each in entries if each in lexicon.own_words or each in nicknames())


def _leaves_a_word(run: str, at: int, entry: str, lexicon: Lexicon) -> bool:
    """So that チェーンできる is not cut after チェーンで."""
    end = at + len(entry.removeprefix("-"))
    is_kana = "ぁ" <= run[end : end + 1] <= "ゖ"
    return not is_kana or any(_japanese_entries(run, end, entry, lexicon))


def korean_words(run: str, lexicon: Lexicon, *, is_attached: bool) -> Iterator[Piece]:
    """`is_attached`: the run goes on from a number or a name in other letters."""
    at = 0
    while at < len(run):
        pieces = _tail(run, at, lexicon) if is_attached and at == 0 else None
        pieces = pieces or _known_word(run, at, lexicon) or _name(run, at, lexicon)
        yield from pieces
        entry, begins = pieces[-1]
        at = begins + len(entry.removeprefix("-")) + 1


def _known_word(run: str, at: int, lexicon: Lexicon) -> list[Piece] | None:
    for known in (lexicon.phrases, nicknames()):
        for entry in (each for each in _beginnings(run, at) if each in known):
            if (rest := _tail(run, at + len(entry), lexicon)) is not None:
                return [(entry, at), *rest]
    return None


def _name(run: str, at: int, lexicon: Lexicon) -> list[Piece]:
    """A word whose stem is not known is a name, perhaps with a particle."""
    word = run[at:].split(" ")[0]
    for cut in range(max(len(word) - _LONGEST_TAIL, 1), len(word)):
        tail = _tail(run, at + cut, lexicon)
        if tail and _is_a_particle(tail, lexicon):
            return [(word[:cut], at), *tail]
    return [(word, at)]


def _is_a_particle(tail: list[Piece], lexicon: Lexicon) -> bool:
    sorts = {_sort(entry, lexicon) for entry, _ in tail}
    return tail[0][0].startswith("-") and (sorts <= {"post", "det"} or sorts == {"ends"})


def _tail(run: str, at: int, lexicon: Lexicon, depth: int = 0) -> list[Piece] | None:
    """The endings, and the words written on to them, up to the next space."""
    if at == len(run) or run[at] == " ":
        return []
    texts = list(_beginnings(run, at)) if depth < _MOST_PIECES else []
    words = [each for each in texts if len(each) > 1 or _sort(each, lexicon) != "verb"]
    for entry in (*("-" + each for each in texts), *words):
        if entry in lexicon.phrases or entry in nicknames():
            rest = _tail(run, at + len(entry.removeprefix("-")), lexicon, depth + 1)
            if rest is not None:
                return [(entry, at), *rest]
    return None
