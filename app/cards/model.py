"""What is printed on a card."""

from collections.abc import Iterable
from enum import StrEnum

from msgspec import Struct


class CardKind(StrEnum):
    MONSTER = "monster"
    SPELL = "spell"
    TRAP = "trap"


class Tag(StrEnum):
    """A word of a monster's type line, or a Spell or Trap's property."""

    NORMAL = "normal"
    EFFECT = "effect"
    RITUAL = "ritual"
    FUSION = "fusion"
    SYNCHRO = "synchro"
    XYZ = "xyz"
    LINK = "link"
    PENDULUM = "pendulum"
    TUNER = "tuner"
    FLIP = "flip"
    GEMINI = "gemini"
    UNION = "union"
    SPIRIT = "spirit"
    TOON = "toon"
    TOKEN = "token"
    QUICK_PLAY = "quick_play"
    CONTINUOUS = "continuous"
    EQUIP = "equip"
    FIELD = "field"
    COUNTER = "counter"


def tags_named(words: Iterable[str]) -> frozenset[Tag]:
    """The tags among printed words such as "Quick-Play" and "Tuner"."""
    spelt = {word.strip().lower().replace("-", "_") for word in words}
    return frozenset(tag for tag in Tag if tag in spelt)


EXTRA_DECK_TAGS = frozenset({Tag.FUSION, Tag.SYNCHRO, Tag.XYZ, Tag.LINK})
STAYS_ON_FIELD_TAGS = frozenset({Tag.CONTINUOUS, Tag.EQUIP, Tag.FIELD})

TEXT_LANGUAGES = ("en", "es", "ja", "ko", "pt")  # Names are kept in every language, texts in these.
ARTWORK_SPREAD = 10  # An alternate artwork's passcode is less than this far from the card's.

ATTRIBUTES = ("DARK", "DIVINE", "EARTH", "FIRE", "LIGHT", "WATER", "WIND")
MONSTER_TYPES = (
    "Aqua", "Beast", "Beast-Warrior", "Creator God", "Cyberse", "Dinosaur", "Divine-Beast",
    "Dragon", "Fairy", "Fiend", "Fish", "Illusion", "Insect", "Machine", "Plant", "Psychic",
    "Pyro", "Reptile", "Rock", "Sea Serpent", "Spellcaster", "Thunder", "Warrior",
    "Winged Beast", "Wyrm", "Zombie",
)  # fmt: skip


class Card(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """One card. `names` and the texts are by language code, with ruby readings removed."""

    key: str
    name: str
    kind: CardKind
    tags: frozenset[Tag] = frozenset()
    passcode: int | None = None
    other_keys: tuple[str, ...] = ()  # alternate artworks' passcodes, and keys that it had before
    konami_id: int | None = None
    monster_type: str | None = None
    attribute: str | None = None
    level: int | None = None
    rank: int | None = None
    link_arrows: tuple[str, ...] = ()  # "top_left", "top", ... "bottom_right"
    scale: int | None = None
    atk: int | None = None  # None on a monster is a printed "?"
    defense: int | None = None  # likewise, and on every Link Monster
    materials: str | None = None  # the line above an Extra Deck monster's effects
    archetypes: tuple[str, ...] = ()
    names: dict[str, str] = {}
    texts: dict[str, str] = {}
    pendulum_texts: dict[str, str] = {}
    unofficial_english: bool = False
    limits: dict[str, int] = {}  # copies allowed, by "tcg" or "ocg"; absent is 3
    unreleased: frozenset[str] = frozenset()  # "tcg" or "ocg", where it is not printed yet
    treated_as: str | None = None  # the English name that it always counts as, in a Deck too
    token_count: int = 0  # simulators give its Tokens the passcodes after its own

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, *self.other_keys)

    @property
    def is_monster(self) -> bool:
        return self.kind is CardKind.MONSTER

    @property
    def lives_in_extra_deck(self) -> bool:
        return self.is_monster and not self.tags.isdisjoint(EXTRA_DECK_TAGS)

    @property
    def stays_on_field(self) -> bool:
        """A Continuous, Equip or Field card: not sent to the GY once it has resolved."""
        return not self.tags.isdisjoint(STAYS_ON_FIELD_TAGS)
