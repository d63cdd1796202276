"""What is printed on a card: its name, kind, Type, Attribute and type line; and counters' names."""

import tomllib
from pathlib import Path

from msgspec import Struct

from app.cards.model import ATTRIBUTES, MONSTER_TYPES, CardKind, Tag
from app.effects.selection import Trait
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.tokens import Kind, Token
from app.reader.lexicon.words import OR, Connector

_FORMER_NAMES = tomllib.loads(Path(__file__).with_name("former_names.toml").read_text(encoding="utf-8"))


def current_name(printed: str) -> str:
    """A renamed archetype opens the names of its cards."""
    former = next((each for each in _FORMER_NAMES if f"{printed} ".startswith(f"{each} ")), None)
    return printed.replace(former, _FORMER_NAMES[former]) if former else printed


NAME = Phrase[str]("name")
NAME.token(Kind.NAME, lambda token: current_name(token.raw[1:-1].replace("(s)", "")))

NAMES = Phrase[frozenset[str]]("names")


@NAMES.rule(f"<name> (({OR} | [,] and | [,] and/or) <name>)*")
def names(name: tuple[str, ...]) -> frozenset[str]:
    return frozenset(name)


KIND = Phrase[CardKind]("kind").words({f"{kind}~": kind for kind in CardKind})
TYPE = Phrase[str]("type").words({f"{name} [type]": name for name in MONSTER_TYPES})
ATTRIBUTE = Phrase[str]("attribute").words({f"{name} [attribute]": name for name in ATTRIBUTES})
TAG = Phrase[Tag]("tag").words({tag.replace("_", " "): tag for tag in Tag if tag is not Tag.TOKEN})

_KINDS = "monster (, spell (, | [,] (or | and/or)) | / spell /) trap"
_FRAME = "(ritual | fusion | synchro | xyz | pendulum | link)"
TRAIT = Phrase[Trait]("trait").words(
    {
        "[card] name~": Trait.NAME,
        "[monster] type~": Trait.TYPE,
        "attribute~": Trait.ATTRIBUTE,
        rf"card type~ | type~ of card | [card] type~ [of card] \( {_KINDS} \)": Trait.KIND,
        rf"[monster] [card] type~ [of card] \( {_FRAME} (({OR} | /| [,] and/or) {_FRAME})+ \)": Trait.FRAME,
        "level~": Trait.LEVEL,
        "rank~": Trait.RANK,
        "link rating~": Trait.LINK_RATING,
        "atk": Trait.ATK,
        "def": Trait.DEF,
    }
)


class Traits(Struct, frozen=True):
    traits: tuple[Trait, ...]
    either: bool = False
    original: bool = False


TRAITS = Phrase[Traits]("traits")


@TRAITS.rule("[<original=original> | current] <trait> (<connector> [original] <trait>)*")
def traits(
    trait: tuple[Trait, ...], connector: tuple[Connector, ...], original: bool = False
) -> Traits | None:
    if connector and connector[-1] is Connector.COMMA:
        return None
    exclusive = Trait.RANK in trait and len(trait) > 1 and Connector.SLASH in connector
    return Traits(trait, exclusive or Connector.OR in connector or Connector.AND_OR in connector, original)


class CounterName(Struct, frozen=True):
    name: str | None  # in lower case, without the word Counter; None for a counter of any kind


_LONGEST_NAME = 3
_OPENS_A_SENTENCE = frozenset(
    {
        "a",
        "an",
        "the",
        "all",
        "any",
        "each",
        "no",
        "remove",
        "place",
        "put",
        "move",
        "this",
        "these",
        "counter",
    }
)


def _capitalised(token: Token) -> Token | None:
    return token if token.raw[0].isupper() and token.word not in _OPENS_A_SENTENCE else None


CAPITALISED = Phrase[Token]("capitalised")
CAPITALISED.token(Kind.WORD, _capitalised)

COUNTER = Phrase[CounterName]("counter")
COUNTER.means("counter~", CounterName(None))


@COUNTER.rule("<capitalised> (<capitalised> | 's | the | .)* counter~")
def named_counter(capitalised: tuple[Token, ...], printed: str) -> CounterName | None:
    """New counters are named all the time, so a name is known by its capitals."""
    if len(capitalised) > _LONGEST_NAME:
        return None
    name = printed.lower().replace("’", "'")
    return CounterName(name[: name.rindex("counter")].rstrip(" -"))
