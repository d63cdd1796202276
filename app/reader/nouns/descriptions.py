"""The adjectives and head of a noun phrase: "face-up Level 4 or lower LIGHT or DARK monster"."""

import itertools
from enum import Enum, auto
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import EXTRA_DECK_TAGS, MONSTER_TYPES, CardKind, Tag
from app.effects.history import Done, Quality
from app.effects.selection import CardFilter, Likeness, Mark, Measure, Past, Ref, Trait
from app.effects.terms import Party, Position, SummonMethod, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.numbers import Figures
from app.reader.lexicon.words import Connector
from app.reader.nouns.filters import (
    ANY_CARD,
    MONSTERS,
    SOME_EARLIER_CARDS,
    all_of,
    both,
    either,
    having,
    marked,
    none_of,
    number_test,
)


class Sort(Enum):
    """Words of one sort can stand in for each other across an "or"."""

    STATE = auto()
    OTHER = auto()
    PLACE = auto()
    POSITION = auto()
    GRADE = auto()
    ATTRIBUTE = auto()
    TYPE = auto()
    TAG = auto()
    NAME = auto()
    HEAD = auto()


class Plurality(Enum):
    ONE = ""
    MANY = "s"
    ONE_OR_MORE = "(s)"


class Word(Struct, frozen=True):
    sort: Sort
    cards: CardFilter = ANY_CARD
    name: str = ""
    plurality: Plurality = Plurality.ONE
    as_card: bool = False  # "Monster Card", which may stand in a Spell & Trap Zone


Run = tuple[Word, ...]
_OF_MONSTERS = (Sort.GRADE, Sort.TYPE, Sort.ATTRIBUTE, Sort.POSITION)
_OF_SPELLS = frozenset({Tag.QUICK_PLAY, Tag.EQUIP, Tag.FIELD, Tag.RITUAL})
_SHARED = (Sort.STATE, Sort.OTHER, Sort.PLACE)
_TOKENS = replace(MONSTERS, tags=frozenset({Tag.TOKEN}))
_TUNERS = CardFilter(all_tags=frozenset({Tag.TUNER}))

KIND_NOUN = Phrase[Word]("kind noun")
CARD_NOUN = Phrase[Word]("card noun")
HEAD = Phrase[Word]("head")
ADJECTIVE = Phrase[Word]("adjective")

for _plurality in Plurality:
    _s = _plurality.value.replace("(", r"\(").replace(")", r"\)")
    for _kind in CardKind:
        KIND_NOUN.means(f"{_kind}{_s}", Word(Sort.HEAD, CardFilter(kinds=frozenset({_kind})), "", _plurality))
    CARD_NOUN.means(f"card{_s}", Word(Sort.HEAD, plurality=_plurality))
    HEAD.means(f"[monster] token{_s}", Word(Sort.HEAD, _TOKENS, plurality=_plurality))
    HEAD.means(
        f"[fusion | synchro | link] material{_s} | [fusion | synchro | link] material monster{_s}",
        Word(Sort.HEAD, MONSTERS, plurality=_plurality),
    )
    HEAD.means(f"xyz material{_s}", Word(Sort.HEAD, plurality=_plurality))
HEAD.passes("<card noun>")
HEAD.words(
    {
        f"{name}s | {name} types": Word(
            Sort.HEAD, replace(MONSTERS, types=frozenset({name})), "", Plurality.MANY
        )
        for name in MONSTER_TYPES
    }
)


@HEAD.rule("<kind noun> ([card~] / <kind noun>)* [<card noun>]")
def kinds(kind_noun: Run, card_noun: Word | None = None) -> Word:
    cards = either([word.cards for word in kind_noun])
    plurality = (card_noun or kind_noun[-1]).plurality
    return Word(Sort.HEAD, cards, plurality=plurality, as_card=card_noun is not None and cards == MONSTERS)


def _state(cards: CardFilter) -> Word:
    return Word(Sort.STATE, cards)


ADJECTIVE.words(
    {
        "face-up": _state(CardFilter(face_up=True)),
        "[currently] face-down | set": _state(CardFilter(face_up=False)),
        "attacking": _state(marked(Mark.ATTACKING)),
        "battling": _state(marked(Mark.BATTLING)),
        "attacked": _state(marked(Mark.BEING_ATTACKED)),
        "co-linked": _state(marked(Mark.CO_LINKED)),
        "linked": _state(marked(Mark.LINKED)),
        "extra linked": _state(having(Quality.EXTRA_LINKED)),
        "equipped": _state(marked(Mark.IS_EQUIP)),
        "targeted | selected": _state(CardFilter(ref=Ref.TARGET)),
        "appropriate [,] | corresponding": _state(having(Quality.APPROPRIATE)),
        "remaining": _state(SOME_EARLIER_CARDS),
        "declared": _state(CardFilter(likenesses=(Likeness(Trait.NAME, CardFilter(ref=Ref.DECLARED)),))),
        "other | another": Word(Sort.OTHER, CardFilter(other=True)),
        "opponent's | opposing": Word(Sort.OTHER, CardFilter(party=Party.OPPONENT)),
        "[currently] (banished | removed from play)": Word(
            Sort.PLACE, CardFilter(zones=frozenset({Zone.BANISHED}))
        ),
        "flip effect": Word(Sort.TAG, CardFilter(all_tags=frozenset({Tag.FLIP}))),
        "extra deck": Word(Sort.TAG, CardFilter(tags=EXTRA_DECK_TAGS)),
        "non-monster": Word(Sort.TAG, CardFilter(kinds=frozenset(CardKind) - MONSTERS.kinds)),
        "non-token": Word(Sort.TAG, none_of(CardFilter(tags=_TOKENS.tags))),
        "tuners": Word(Sort.TAG, _TUNERS, plurality=Plurality.MANY),
        r"tuner\(s\)": Word(Sort.TAG, _TUNERS, plurality=Plurality.ONE_OR_MORE),
    }
)
GRADE = Phrase[Measure]("grade").words(
    {"level": Measure.LEVEL, "rank": Measure.RANK, "link": Measure.LINK_RATING, "scale": Measure.SCALE}
)
_JUST_DONE = (
    Done.EXCAVATED, Done.REVEALED, Done.DRAWN, Done.DESTROYED, Done.TRIBUTED, Done.DISCARDED, Done.SENT,
    Done.CHANGED, Done.CHOSEN, Done.RETURNED, Done.ADDED, Done.SHUFFLED, Done.SUMMONED, Done.DETACHED,
)  # fmt: skip


@ADJECTIVE.rule("<grade> ((/ | or) <grade>)* <figures>")
def graded(grade: tuple[Measure, ...], figures: Figures) -> Word:
    return Word(Sort.GRADE, either([number_test(measure, figures) for measure in grade]))


@ADJECTIVE.rule("<stance>")
def turned(stance: Position) -> Word:
    return Word(Sort.POSITION, CardFilter(positions=frozenset({stance})))


@ADJECTIVE.rule("<summoned>")
def summoned_by(summoned: frozenset[SummonMethod]) -> Word | None:
    return _state(CardFilter(summoned=summoned)) if summoned else None


@ADJECTIVE.rule("<done>")
@ADJECTIVE.rule("summoned", done=Done.SUMMONED)
def just_done(done: Done) -> Word | None:
    """ "1 excavated monster" is one of those that an earlier step dealt with."""
    return _state(replace(SOME_EARLIER_CARDS, history=(Past(done),))) if done in _JUST_DONE else None


@ADJECTIVE.rule("<type>")
def of_type(type: str) -> Word:
    return Word(Sort.TYPE, CardFilter(types=frozenset({type})))


@ADJECTIVE.rule("<attribute>")
def of_attribute(attribute: str) -> Word:
    return Word(Sort.ATTRIBUTE, CardFilter(attributes=frozenset({attribute})))


@ADJECTIVE.rule("<tag>")
def tagged(tag: Tag) -> Word:
    return Word(Sort.TAG, CardFilter(all_tags=frozenset({tag})))


@ADJECTIVE.rule("<name>", plurality=Plurality.ONE)
@ADJECTIVE.rule("<name> s", plurality=Plurality.MANY)
@ADJECTIVE.rule(r"<name> \(s\)", plurality=Plurality.ONE_OR_MORE)
def named(name: str, plurality: Plurality) -> Word:
    return Word(Sort.NAME, name=name, plurality=plurality)


@ADJECTIVE.rule("non <word:adjective>", yields=1)
def barred(word: Word) -> Word:
    if word.sort is Sort.NAME:
        return Word(Sort.OTHER, none_of(CardFilter(archetypes=frozenset({word.name}))))
    tags = word.cards.all_tags or word.cards.tags
    return replace(word, cards=none_of(CardFilter(tags=tags) if tags else word.cards))


# Each word costs a rank, so that "Beast-Warrior" or "Ritual Summoned" is never taken for two.
WORD = Phrase[Word]("word of a run", passes_rank=True)
WORD.passes("<adjective>", yields=1)
RUN = Phrase[Run]("run", passes_rank=True)


@RUN.rule("<words:word of a run>+", "<words:word of a run>* <head>")
def run(words: Run, head: Word | None = None) -> Run | None:
    if any(word.plurality is not Plurality.ONE for word in (words if head else words[:-1])):
        return None
    for before, word in itertools.pairwise(words):
        if before.sort is Sort.NAME and word.sort in _SHARED:
            return None  # what follows a name is a qualifier
    return (*words, head) if head else words


def _is_tuner(word: Word) -> bool:
    return Tag.TUNER in word.cards.all_tags or any(Tag.TUNER in no.tags for no in word.cards.none_of)


def _is_complete(run: Run) -> bool:
    return run[-1].sort in (Sort.HEAD, Sort.NAME) or _is_tuner(run[-1])


class Alternative(Struct, frozen=True):
    run: Run
    connector: Connector | None = None
    counted: bool = False  # "1 Fusion or 1 Synchro Monster"


RUNS = Phrase[tuple[Alternative, ...]]("runs", passes_rank=True)


@RUNS.rule("<run>")
def one_run(run: Run) -> tuple[Alternative, ...]:
    return (Alternative(run),)


@RUNS.rule("<runs> <connector> [<counted=1 | a | an>] <run>", yields=2)
def further_run(
    runs: tuple[Alternative, ...], connector: Connector, run: Run, counted: bool = False
) -> tuple[Alternative, ...] | None:
    last = runs[-1]
    if counted and (connector is Connector.AND or _is_complete(last.run) or run[-1].sort is Sort.NAME):
        return None  # a list of noun phrases
    if last.run[-1].sort is Sort.NAME and run[0].sort is Sort.HEAD:
        return None  # '"Moth" and monsters that mention it'
    if run[0].sort is Sort.HEAD and run[0].cards == ANY_CARD and last.run[-1].sort is Sort.HEAD:
        return None  # "monsters and/or cards that mention them": bare "cards" would take in the first
    if connector is Connector.SLASH and not _is_complete(last.run) and last.run[-1].sort is not run[0].sort:
        return (*runs[:-1], replace(last, run=last.run + run))  # old texts: "Warrior-Type/DARK/Level 4"
    return (*runs, Alternative(run, connector, counted))


class Core(Struct, frozen=True):
    cards: CardFilter
    plurality: Plurality = Plurality.ONE
    names_each: bool = False  # '"A", "B", and "C"'
    is_list: bool = False


CORE = Phrase[Core]("core")
ADJECTIVES = Phrase[CardFilter]("adjectives")


@CORE.rule("<runs>")
@lru_cache(maxsize=4096)
def core(runs: tuple[Alternative, ...]) -> Core | None:
    if not _is_complete(runs[-1].run) or (runs[-1].connector is Connector.COMMA and len(runs[-1].run) > 1):
        return None
    choices = _spread(runs)
    cards = either([_meaning(choice) for choice in choices])
    ends = [choice[-1] for choice in choices]
    plurality = next((end.plurality for end in ends if end.plurality is not Plurality.ONE), Plurality.ONE)
    is_a_roll = all(end.sort is Sort.NAME for end in ends) or (len(ends) > 2 and plurality is Plurality.ONE)
    names_each = runs[-1].connector is Connector.AND and is_a_roll
    cards = replace(cards, as_printed=any(end.as_card for end in ends))
    return Core(
        cards, plurality, names_each, is_list=any(each.run[-1].sort is Sort.HEAD for each in runs[:-1])
    )


@ADJECTIVES.rule("<runs>")
def adjectives(runs: tuple[Alternative, ...]) -> CardFilter | None:
    """With no noun after them: "is LIGHT or DARK"."""
    if _is_complete(runs[-1].run):
        return None
    headed = core((*runs[:-1], replace(runs[-1], run=(*runs[-1].run, Word(Sort.HEAD)))))
    return headed.cards if headed else None


def _index(run: Run, sort: Sort) -> int | None:
    return next((index for index, word in enumerate(run) if word.sort is sort), None)


def _spread(runs: tuple[Alternative, ...]) -> list[Run]:
    """Give each alternative the words that it shares with its neighbours."""
    choices, crossed = [runs[0].run], []
    for each in runs[1:]:
        choices.append(each.run if each.counted else _leading_words(choices[-1], each.run) + each.run)
    for index in reversed(range(len(choices) - 1)):
        run, following = choices[index], runs[index + 1]
        if run[-1].sort is not Sort.HEAD and not (following.counted and _is_complete(run)):
            after = following.run if index + 2 == len(choices) else choices[index + 1]
            choices[index] = run + _closing_words(run[-1], after)
            # In "LIGHT or DARK Fiend or Fairy monster", the first goes with the last as well.
            for own, whole in zip(runs[index + 2 :], choices[index + 2 : index + 3], strict=False):
                if _index(own.run, run[-1].sort) is None and _index(whole, run[-1].sort) is not None:
                    crossed.append(run + _closing_words(run[-1], whole))
    return choices + crossed


def _leading_words(before: Run, run: Run) -> Run:
    """ "Face-up" in "face-up LIGHT or DARK monster"."""
    pivot = _index(before, run[0].sort)
    shared = before[:pivot] if pivot is not None else tuple(word for word in before if word.sort in _SHARED)
    kinds = run[-1].cards.kinds
    if run[-1].sort is Sort.HEAD and kinds and CardKind.MONSTER not in kinds:
        unfit = (*_OF_MONSTERS, Sort.TAG) if CardKind.MONSTER in before[-1].cards.kinds else _OF_MONSTERS
        shared = tuple(word for word in shared if word.sort not in unfit)
    if kinds == {CardKind.TRAP}:
        shared = tuple(word for word in shared if not (word.cards.tags | word.cards.all_tags) & _OF_SPELLS)
    is_taken_in = before == (*shared, run[-1]) and run[0].sort is not Sort.HEAD  # "Set card or LIGHT card"
    return () if shared == before or is_taken_in else shared


def _closing_words(last: Word, after: Run) -> Run:
    """ "Fairy monster" in "LIGHT or DARK Fairy monster"."""
    if last.sort is not Sort.TAG and (pivot := _index(after[::-1], last.sort)) is not None:
        return after[len(after) - pivot :]
    if last.sort is Sort.TAG and len(after) > 1 and after[0].sort is Sort.TAG and _is_tuner(after[-1]):
        return after[1:]
    if last.sort in _SHARED and after[0].sort in (*_SHARED, Sort.POSITION):
        return tuple(word for word in after if word.sort not in (*_SHARED, Sort.POSITION))
    return tuple(word for word in after if word.sort is Sort.HEAD)


def _meaning(run: Run) -> CardFilter:
    cards = all_of(word.cards for word in run)
    # No card's name is one word in lower case, but an archetype's may be.
    is_class = run[-1].sort is not Sort.NAME or (run[-1].name.isalpha() and run[-1].name.islower())
    for name in (word.name for word in run if word.sort is Sort.NAME):
        cards = both(cards, CardFilter(archetypes=frozenset({name})) if is_class else _called(name))
    if not cards.kinds and any(word.sort in _OF_MONSTERS or _is_tuner(word) for word in run):
        cards = both(cards, MONSTERS)
    if len(cards.all_tags) == 1 and not cards.tags:
        return replace(cards, tags=cards.all_tags, all_tags=frozenset())
    return cards


def _called(name: str) -> CardFilter:
    if name.endswith((" Token", " Tokens")):
        return replace(_TOKENS, names=frozenset({name.removesuffix("s")}))
    return CardFilter(names=frozenset({name}))
