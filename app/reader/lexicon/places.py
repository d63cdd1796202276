"""Zones, and whose they are: "your opponent's GY", "from your hand or face-up field"."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.history import Quality
from app.effects.terms import EVERYWHERE, ON_FIELD, DeckPlace, Party, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.words import IS, THAT, Connector


class Place(Struct, frozen=True):
    zones: frozenset[Zone]
    party: Party | None = None  # None: not said, or as the place before it
    face_up: bool | None = None
    extra_zone: bool | None = None  # False: a Main Monster Zone
    spot: Quality | None = None
    deck_place: DeckPlace | None = None
    at_random: bool = False
    currently: bool = False  # what is there now, and nothing that comes later
    is_other: bool = False  # not the zone that this card is in


def _place(*zones: Zone) -> Place:
    return Place(frozenset(zones))


BANISHMENT = _place(Zone.BANISHED)
_MONSTER_ZONE = _place(Zone.MONSTER)

ZONE = Phrase[Place]("zone").words(
    {
        "[entire] hand~": _place(Zone.HAND),
        r"hand \( [at] random \)": replace(_place(Zone.HAND), at_random=True),
        "[main] deck~": _place(Zone.DECK),
        "(extra | fusion) deck~": _place(Zone.EXTRA),
        "main or extra deck": _place(Zone.DECK, Zone.EXTRA),
        "gy~": _place(Zone.GRAVEYARD),
        "banishment~ | banished cards": BANISHMENT,
        "[side~ of the] field~": Place(ON_FIELD),
        "field [spell] [card] zone~": _place(Zone.FIELD),
        "monster [card] zone~": _MONSTER_ZONE,
        "main monster zone~": replace(_MONSTER_ZONE, extra_zone=False),
        "extra monster zone~": replace(_MONSTER_ZONE, extra_zone=True),
        "spell (& | and | /) trap [card] zone~": _place(Zone.SPELL_TRAP, Zone.PENDULUM),
        "pendulum zone~": _place(Zone.PENDULUM),
        "possession": Place(EVERYWHERE),
        "control": Place(ON_FIELD),
    }
)
SPOT = Phrase[Quality]("spot").words(
    {
        "center": Quality.IN_CENTER_ZONE,
        "left | leftmost": Quality.IN_LEFT_ZONE,
        "right | rightmost": Quality.IN_RIGHT_ZONE,
        "leftmost or rightmost": Quality.IN_OUTER_ZONE,
    }
)
FACE = Phrase[bool]("face").words({"face-up": True, "face-down": False})
DECK_PLACE = Phrase[DeckPlace]("deck place").words(
    {"top": DeckPlace.TOP, "bottom~": DeckPlace.BOTTOM, "top or bottom": DeckPlace.TOP_OR_BOTTOM}
)

PLACE = Phrase[Place]("place")


@PLACE.rule("[[(either | 1 | both) of] <whose> | the | a | an] [<face>] [<spot>] <zone>")
@PLACE.rule("(either | any) <zone>", whose=Party.ANY)
@PLACE.rule("(each | both) <zone>", whose=Party.BOTH)
@PLACE.rule("(their respective | the appropriate) <zone>", whose=Party.ANY)
def place(
    zone: Place, whose: Party | None = None, face: bool | None = None, spot: Quality | None = None
) -> Place:
    return replace(zone, party=whose, face_up=face, spot=spot)


PLACE.rule("(the | a | an) <zone>", yields=-1, whose=Party.ANY)(place)
PLACE.means("its deck", replace(_place(Zone.DECK), party=Party.OWNER))
PLACE.means("your other pendulum zone", replace(_place(Zone.PENDULUM), party=Party.YOU, is_other=True))


@PLACE.rule("[the] <deck place> of <place>")
def end_of_deck(deck_place: DeckPlace, place: Place) -> Place | None:
    return replace(place, deck_place=deck_place) if place.zones == {Zone.DECK} else None


_IN = "([directly | anywhere] (from [among | anywhere on] | in | on | under))"

# One place, as it follows a noun.
LOCATION = Phrase[Place]("location")
LOCATION.passes(f"{_IN} <place>")
LOCATION.passes(f"{_IN} either <place>", yields=1)


@LOCATION.rule("currently <location>")
def as_it_is_now(location: Place) -> Place:
    return replace(location, currently=True)


@LOCATION.rule(f"<face> {_IN} <place>")
@LOCATION.rule(f"set {_IN} <place>", face=False)
def facing_in(face: bool, place: Place) -> Place:
    return replace(place, face_up=face)


@LOCATION.rule(
    f"[{THAT}] <player> [<now=currently | now> | own and] (control~ | controlled) [<face>]",
    "controlled by <player>",
)
def controlled(player: Party, face: bool | None = None, now: bool = False) -> Place:
    return Place(ON_FIELD, Party.ANY if player is Party.BOTH else player, face, currently=now)


_BANISHED = "([currently] (banished | removed from play))"
FURTHER_PLACE = Phrase[Place]("further place")
FURTHER_PLACE.passes(f"[[{THAT}] {IS} | that's | have] <location>", "<place>")
FURTHER_PLACE.means(f"[[{THAT}] {IS}] {_BANISHED}", BANISHMENT)

PLACES = Phrase[tuple[Place, ...]]("places")
_FURTHER = "((<connector> | nor) <rest:further place>)*"


@PLACES.rule(f"[({THAT} {IS} | that's) [either]] <first:location> {_FURTHER}")
@PLACES.rule(
    f"(({THAT} {IS} | that's | that (has | have) been) [either] | currently) {_BANISHED} {_FURTHER}",
    first=BANISHMENT,
)
def places(
    first: Place, connector: tuple[Connector, ...], rest: tuple[Place, ...]
) -> tuple[Place, ...] | None:
    return None if connector and connector[-1] is Connector.COMMA else (first, *rest)


@PLACES.rule("<first:location> (, <rest:further place>)* [,] nor <rest:further place>")
def none_of_the_places(first: Place, rest: tuple[Place, ...]) -> tuple[Place, ...]:
    """After "no" it is an "or"."""
    return (first, *rest)
