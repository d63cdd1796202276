"""The game's own terms: zones, positions, players and moments."""

from enum import StrEnum

from msgspec import Struct


class Fact(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """An immutable value that is stored as JSON, with its defaults left out."""


class Zone(StrEnum):
    HAND = "hand"
    MONSTER = "monster"
    SPELL_TRAP = "spell_trap"
    FIELD = "field"  # the Field Zone; the whole field is ON_FIELD
    PENDULUM = "pendulum"
    GRAVEYARD = "graveyard"
    BANISHED = "banished"
    DECK = "deck"
    EXTRA = "extra"
    NONE = "none"  # a Token not yet made, or a card attached as material


BACK_ROW = frozenset({Zone.SPELL_TRAP, Zone.FIELD, Zone.PENDULUM})
ON_FIELD = BACK_ROW | {Zone.MONSTER}
DECKS = frozenset({Zone.DECK, Zone.EXTRA})
EVERYWHERE = frozenset(Zone) - {Zone.NONE}


class Position(StrEnum):
    ATTACK = "attack"
    DEFENSE = "defense"
    SET = "set"
    FACE_UP = "face_up"


class Party(StrEnum):
    """A player, as seen from the controller of the card whose text names them."""

    YOU = "you"
    OPPONENT = "opponent"
    BOTH = "both"  # "both players", "each player"
    ANY = "any"  # the text does not say, or says "either" or "neither"
    CONTROLLER = "controller"  # of the card that the clause is about
    OWNER = "owner"
    TURN_PLAYER = "turn_player"


class Phase(StrEnum):
    DRAW = "draw"
    STANDBY = "standby"
    MAIN1 = "main1"
    BATTLE = "battle"
    MAIN2 = "main2"
    END = "end"


MAIN_PHASES = frozenset({Phase.MAIN1, Phase.MAIN2})


class Moment(Fact, frozen=True):
    """A point in the turns to come: "the End Phase", "your opponent's 2nd Standby Phase"."""

    phase: Phase | None = None  # None: a whole turn, or its end
    turn: Party = Party.ANY
    nth: int = 0  # 0: the one under way, else the first to come. 1, "next": the first to begin after now
    next_turn: bool = False  # "of the next turn": none in this turn counts
    at_end: bool = False  # "at the end of the Battle Phase"


class Period(StrEnum):
    """The stretch of time in which something is counted."""

    TURN = "turn"
    LAST_TURN = "last_turn"
    PHASE = "phase"
    BATTLE = "battle"
    CHAIN = "chain"
    FACE_UP = "face_up"  # while the card stays face-up, or while what gave the count lasts
    DUEL = "duel"


class DeckPlace(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"
    TOP_OR_BOTTOM = "top_or_bottom"
    SHUFFLED = "shuffled"


class Step(StrEnum):
    """A step of the Battle Phase, outside the Damage Step."""

    START = "start"
    BATTLE = "battle"
    END = "end"


class Window(StrEnum):
    DECLARATION = "attack_declaration"
    BATTLE_STEP = "battle_step"
    START = "start_of_damage_step"
    BEFORE = "before_damage_calculation"
    DURING = "during_damage_calculation"
    AFTER = "after_damage_calculation"
    END = "end_of_damage_step"


WINDOWS = tuple(Window)
DAMAGE_STEP = frozenset(WINDOWS[2:])
BEFORE_CALCULATION = frozenset({Window.START, Window.BEFORE})
FROM_CALCULATION_ON = DAMAGE_STEP - BEFORE_CALCULATION


class SummonMethod(StrEnum):
    NORMAL = "normal"
    TRIBUTE = "tribute"
    FLIP = "flip"
    SPECIAL = "special"
    RITUAL = "ritual"
    FUSION = "fusion"
    SYNCHRO = "synchro"
    XYZ = "xyz"
    PENDULUM = "pendulum"
    LINK = "link"

    @property
    def broadly(self) -> "SummonMethod":
        """A Tribute Summon is a Normal Summon; a Synchro Summon is a Special Summon."""
        if self is SummonMethod.TRIBUTE:
            return SummonMethod.NORMAL
        return self if self in (SummonMethod.NORMAL, SummonMethod.FLIP) else SummonMethod.SPECIAL
