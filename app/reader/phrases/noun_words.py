"""The adjectives and head of a noun phrase: "face-up Level 4 or lower LIGHT or DARK monster"."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, reduce

from msgspec.structs import replace

from app.cards.model import ATTRIBUTES, MONSTER_TYPES, CardKind, Tag
from app.effects.selection import Amount, Bound, CardFilter, Mark, Measure, Ref, Relation
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.reader.phrases.filters import ANY_CARD, MONSTERS, UNSEEN, both, either
from app.reader.text import Text

NAME = r'"_+"'
_TYPES = {name.lower(): name for name in MONSTER_TYPES} | {"winged-beast": "Winged Beast"}
TYPE_WORD = "|".join(sorted(_TYPES, key=len, reverse=True))
ATTRIBUTE_WORD = "|".join(name.lower() for name in ATTRIBUTES)
METHOD_WORD = "|".join(SummonMethod)
_TAGS = {tag.replace("_", "-"): tag for tag in Tag if tag is not Tag.TOKEN}
_NUMBERS = r"\d+(?:(?:, or |, | or | and/or |/)\d+(?! or (?:more|less))(?= |,|$))*"
GRADES = {"level": Measure.LEVEL, "rank": Measure.RANK, "link": Measure.LINK_RATING, "scale": Measure.SCALE}


@dataclass(frozen=True, slots=True)
class Word:
    """Words of one `sort` can stand in for each other across an "or"."""

    sort: str
    cards: CardFilter = ANY_CARD
    name: str = ""


def number_test(measure: Measure, numbers: str, direction: str = "") -> CardFilter:
    """ "4 or lower", "3 or 4"."""
    relation = Relation.EQUAL
    if direction:
        relation = Relation.AT_MOST if direction in ("lower", "less", "fewer", "below") else Relation.AT_LEAST
    values = [int(number) for number in re.findall(r"\d+", numbers)]
    return either(
        [
            CardFilter(bounds=(Bound(measure=measure, relation=relation, amount=Amount(value=value)),))
            for value in values
        ]
    )


def _grade(match: re.Match[str]) -> Word:
    tests = [number_test(GRADES[grade], match[2], match[3] or "") for grade in re.split("/| or ", match[1])]
    return Word("grade", either(tests))


def _kinds(match: re.Match[str]) -> Word:
    return Word("head", CardFilter(kinds=frozenset(kind for kind in CardKind if kind in match[0])))


def _summoned(match: re.Match[str]) -> Word:
    methods = frozenset(method for method in SummonMethod if method in match[0])
    return Word("state", CardFilter(summoned=methods))


def _state(cards: CardFilter) -> Callable[[re.Match[str]], Word]:
    word = Word("state", cards)
    return lambda _: word


def marked(*marks: Mark) -> CardFilter:
    return CardFilter(marks=frozenset(marks))


_LEXICON: tuple[tuple[str, Callable[[re.Match[str]], Word]], ...] = (
    (r"monsters?(?:\(s\))? cards?(?:\(s\))?", lambda _: Word("head", MONSTERS, "card")),
    (
        r"(?:monster|spell|trap)s?(?:\(s\))?(?:(?: cards?)?/(?:monster|spell|trap)s?(?:\(s\))?)*(?: cards?)?",
        _kinds,
    ),
    (r"flip effect(?= monster)", lambda _: Word("tag", CardFilter(all_tags=frozenset({Tag.FLIP})))),
    (r"cards?", lambda _: Word("head")),
    (
        r"(?:monster )?tokens?",
        lambda _: Word("head", both(MONSTERS, CardFilter(tags=frozenset({Tag.TOKEN})))),
    ),
    (r"face-up", _state(CardFilter(face_up=True))),
    (r"face-down|set", _state(CardFilter(face_up=False))),
    (r"(?:an)?other", lambda _: Word("other", CardFilter(other=True))),
    (
        r"((?:level|rank|link|scale)(?:(?:/| or )(?:level|rank|link))*)[ -](" + _NUMBERS + r")"
        r"(?: (?:or|and) (lower|higher|less|more|above|below))?",
        _grade,
    ),
    (
        r"(attack|defense)[ -]position",
        lambda m: Word("position", CardFilter(positions=frozenset({Position(m[1])}))),
    ),
    (rf"(?:{METHOD_WORD})(?:(?:/| or |, or |, )(?:{METHOD_WORD}))* summoned(?:/set)?", _summoned),
    (
        rf"({TYPE_WORD})(?:-type|-(?=,| or| and)| type)?",
        lambda m: Word("type", CardFilter(types=frozenset({_TYPES[m[1]]}))),
    ),
    (
        rf"({ATTRIBUTE_WORD})(?:[- ]attribute)?",
        lambda m: Word("attribute", CardFilter(attributes=frozenset({m[1].upper()}))),
    ),
    (
        f"({'|'.join(_TAGS)})(?![ -]materials?)",
        lambda m: Word("tag", CardFilter(all_tags=frozenset({_TAGS[m[1]]}))),
    ),
    (r"(?:(?:fusion|synchro|link)[ -])?materials?(?: monsters?)?", lambda _: Word("head", MONSTERS)),
    (rf"({TYPE_WORD})s", lambda m: Word("head", replace(MONSTERS, types=frozenset({_TYPES[m[1]]})))),
    (r"tuners", lambda _: Word("tag", CardFilter(all_tags=frozenset({Tag.TUNER})))),
    (
        r"(?:currently )?banished|removed from play",
        lambda _: Word("place", CardFilter(zones=frozenset({Zone.BANISHED}))),
    ),
    (r"opponent's|opposing", lambda _: Word("other", CardFilter(party=Party.OPPONENT))),
    (
        r"non-monster(?= cards?)",
        lambda _: Word("tag", CardFilter(kinds=frozenset(CardKind) - MONSTERS.kinds)),
    ),
    (r"attacking", _state(marked(Mark.ATTACKING))),
    (r"battling", _state(marked(Mark.BATTLING))),
    (r"attacked", _state(marked(Mark.BEING_ATTACKED))),
    (r"co-linked", _state(marked(Mark.CO_LINKED))),
    (r"linked", _state(marked(Mark.LINKED))),
    (r"equipped", _state(marked(Mark.IS_EQUIP))),
    (r"random|appropriate|corresponding|different|additional|more|new|third", _state(ANY_CARD)),
    (r"(?:that )?declared|extra linked", _state(UNSEEN)),
    (
        r"excavated|revealed|drawn|destroyed|tributed|discarded|sent|changed|chosen|remaining|returned"
        r"|added|shuffled|summoned",
        _state(replace(UNSEEN, ref=Ref.PREVIOUS)),
    ),
    (r"targeted|selected", _state(CardFilter(ref=Ref.TARGET))),
    (
        r"extra deck(?= monster)",
        lambda _: Word("tag", CardFilter(tags=frozenset({Tag.FUSION, Tag.SYNCHRO, Tag.XYZ, Tag.LINK}))),
    ),
)
_WORDS = [(re.compile(rf"(?:{pattern})(?:\(s\))?(?![\w'-])"), build) for pattern, build in _LEXICON]
_NAME = re.compile(rf"{NAME}(?:\(s\)|s\b)?(?!')")
_CONNECTOR = re.compile(r"(?:,? (?:and/or|or|and) |, |/| / )(?P<count>(?:1|an?) )?")
_MONSTER_SORTS = ("grade", "type", "attribute", "position")
_SHARED_SORTS = ("state", "other", "place")


def _word_at(text: Text, at: int) -> tuple[Word, int] | None:
    words = text.words
    is_barred = words.startswith("non-", at) and not words.startswith("non-monster", at)
    if is_barred and (found := _word_at(text, at + 4)):
        word, end = found
        barred = CardFilter(archetypes=frozenset({word.name})) if word.sort == "name" else word.cards
        barred = CardFilter(tags=barred.all_tags or barred.tags) if barred.all_tags or barred.tags else barred
        return Word("tag" if word.sort in ("name", "head") else word.sort, CardFilter(none_of=(barred,))), end
    if match := _NAME.match(words, at):
        name = text.raw[at + 1 : words.index('"', at + 1)].removesuffix("(s)")
        return Word("name", name=name), match.end()
    known = _lexicon_word(words[at : at + 64])
    return known and (known[0], at + known[1])


@lru_cache(maxsize=4096)
def _lexicon_word(words: str) -> tuple[Word, int] | None:
    for pattern, build in _WORDS:
        if match := pattern.match(words):
            return build(match), match.end()
    return None


def _run_at(text: Text, at: int) -> tuple[list[Word], int]:
    """The words up to a head or a connector."""
    run: list[Word] = []
    end = at
    while found := _word_at(text, at):
        word = found[0]
        if word.sort in _SHARED_SORTS and run and _can_end(run) and run[-1].sort != "tag":
            break
        run.append(word)
        end = found[1]
        at = end + 1
        if word.sort == "head" or text.words[end:at] != " ":
            break
    return run, end


def _is_tuner(word: Word) -> bool:
    return Tag.TUNER in word.cards.all_tags or any(Tag.TUNER in no.tags for no in word.cards.none_of)


def _can_end(run: list[Word]) -> bool:
    return run[-1].sort in ("head", "name") or _is_tuner(run[-1])


def _index(run: list[Word], sort: str) -> int | None:
    return next((index for index, word in enumerate(run) if word.sort == sort), None)


def _spread(runs: list[tuple[list[Word], bool]]) -> list[list[Word]]:
    """Give each alternative the words that it shares with its neighbours."""
    choices = [runs[0][0]]
    for run, counted in runs[1:]:
        before = choices[-1]
        pivot = _index(before, run[0].sort)
        shared = before[:pivot] if pivot is not None else [w for w in before if w.sort in _SHARED_SORTS]
        if run[-1].sort == "head" and run[-1].cards.kinds and CardKind.MONSTER not in run[-1].cards.kinds:
            after_monster = CardKind.MONSTER in before[-1].cards.kinds
            shared = [
                w for w in shared if w.sort not in _MONSTER_SORTS and not (after_monster and w.sort == "tag")
            ]
        choices.append(run if counted or shared == before else shared + run)
    for index in range(len(choices) - 2, -1, -1):
        run, (after, counted) = choices[index], runs[index + 1]
        if run[-1].sort == "head" or (counted and _can_end(run)):
            continue
        after = (
            choices[index + 1][len(choices[index + 1]) - len(after) :]
            if index + 2 == len(choices)
            else choices[index + 1]
        )
        pivot = _index(after[::-1] if run[-1].sort != "tag" else [], run[-1].sort)
        if pivot is not None:
            choices[index] = run + after[len(after) - pivot :]
        elif run[-1].sort == "tag" and len(after) > 1 and after[0].sort == "tag" and _is_tuner(after[-1]):
            choices[index] = run + after[1:]
        elif run[-1].sort in _SHARED_SORTS:
            choices[index] = run + [word for word in after if word.sort not in (*_SHARED_SORTS, "position")]
        else:
            choices[index] = run + [word for word in after if word.sort == "head"]
    return choices


def _meaning(run: list[Word]) -> CardFilter:
    cards = reduce(both, (word.cards for word in run))
    # No card's name is one word in lower case, but an archetype's may be.
    is_class = run[-1].sort != "name" or (run[-1].name.isalpha() and run[-1].name.islower())
    for word in run:
        if word.sort == "name":
            names = frozenset({word.name})
            cards = both(cards, CardFilter(archetypes=names) if is_class else _named(word.name))
    if not cards.kinds and any(word.sort in _MONSTER_SORTS or _is_tuner(word) for word in run):
        cards = both(cards, MONSTERS)
    if len(cards.all_tags) == 1 and not cards.tags:
        return replace(cards, tags=cards.all_tags, all_tags=frozenset())
    return cards


def _named(name: str) -> CardFilter:
    if name.endswith((" Token", " Tokens")):
        names = frozenset({name.removesuffix("s")})
        return CardFilter(kinds=MONSTERS.kinds, tags=frozenset({Tag.TOKEN}), names=names)
    return CardFilter(names=frozenset({name}))


@dataclass(frozen=True, slots=True)
class Core:
    cards: CardFilter
    end: int
    as_card: bool  # "Monster Card", which may stand in a Spell & Trap Zone


def read_core(text: Text) -> Core | None:
    """The longest list of described cards that opens the text."""
    return _core(text.raw, text.words)


@lru_cache(maxsize=2048)
def _core(raw: str, words: str) -> Core | None:
    text = Text(raw, words)
    run, end = _run_at(text, 0)
    if not run:
        return None
    runs = [(run, False)]
    kept, kept_end = (1, end) if _can_end(run) else (0, 0)
    while connector := _CONNECTOR.match(text.words, end):
        if connector["count"] and (" and " in connector[0] or kept == len(runs)):
            break
        run, end = _run_at(text, connector.end())
        if not run:
            break
        runs.append((run, bool(connector["count"])))
        if _can_end(run):
            kept, kept_end = len(runs), end
    if not kept:
        return None
    choices = _spread(runs[:kept])
    as_card = any(choice[-1].sort == "head" and choice[-1].name for choice in choices)
    return Core(either([_meaning(choice) for choice in choices]), kept_end, as_card)
