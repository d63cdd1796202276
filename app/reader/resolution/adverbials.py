"""What may be said of a verb that takes cards: where to, which way up, in what order, for how long."""

from msgspec.structs import replace

from app.effects.action import Order
from app.effects.history import Quality
from app.effects.selection import THIS_CARD, Bond, CardFilter, Selection
from app.effects.terms import ON_FIELD, DeckPlace, Party, Position, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, details
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import A
from app.reader.nouns.filters import ANY_CARD, all_of, both, field_zones, none_of, tied
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT
from app.reader.resolution.manner import MANNER, Said
from app.reader.resolution.step import Step


def stating(field: str, *patterns: str, yields: int = 0) -> None:
    """An adverbial with one slot, `value`, that fills one field."""
    MANNER.rule(*patterns, yields=yields, field=field)(_stated)


def _stated(field: str, value: object) -> Details:
    return ((field, value),)


GOAL = Phrase[Place]("goal")
GOAL.passes("<place> [(/ | or | and/or) extra deck]")  # where a monster of the Extra Deck goes by rule
GOAL.means("anywhere on the field", Place(ON_FIELD, Party.ANY))
GOAL.means("the [side of the] field", Place(ON_FIELD), yields=-1)  # the player's own


@GOAL.rule("[either] [the] top (or | and/or) [to | on] [the] bottom of <place>", yields=1)
def either_end(place: Place) -> Place | None:
    return replace(place, deck_place=DeckPlace.TOP_OR_BOTTOM) if place.zones == {Zone.DECK} else None


stating("goal", "[back] (to | into) <value:goal>")
stating("site", "[back] (in | on | at) <value:goal>")
stating("face_up", "<value:face>", r"\( <value:face> \)")
stating("undone_at", "until <value:moment>", r"\( until <value:moment> \)")
stating("stops_at", "until (you | they) (excavate | have excavated) <value:group>")
stating("viewer", "to <value:player>")

MANNER.words(
    {
        "in any order [you (desire | like | wish)] | in the order of your choice": details(order=Order.ANY),
        "in the same order": details(order=Order.SAME),
        "in [a] random order": details(order=Order.RANDOM),
        "from (play | the game)": details(from_play=True),
        f"as [{A}] equip (card~ | spell~ [card~])": details(as_equip=True),
        "(while | as long as) this card (is | remains) ([face-up] on the field | face-up | equipped to it)": (
            details(undone_with=THIS_CARD)
        ),
    }
)


MANNER.means(
    f"as [{A} | the | its] [face-up | additional] [fusion | synchro | xyz | link] material~ [monster~]"
    f" [or tribute] | as [{A}] tribute~",
    details(as_material=True),
    yields=1,
)


@MANNER.rule("<places>")
def from_places(places: tuple[Place, ...], printed: str) -> Details | None:
    """Any other preposition tells where the cards go."""
    return details(source=places) if printed.lower().startswith(("from", "directly")) else None


@MANNER.rule("<reminder:reminder text>")
def reminded(reminder: bool) -> Details:
    return details()


@MANNER.rule("to <onto:selection?>")
def put_on(onto: Selection) -> Details | None:
    """What follows "to this card" is about the cards that are put on it."""
    is_overrun = onto.cards.ref is not None and (onto.cards.none_of or onto.cards.zones - ON_FIELD)
    return None if is_overrun or (onto.every and not onto.cards.ref) else details(onto=onto)


@MANNER.rule(f"as [{A}] [face-up] <adjectives> [card~]", f"as [{A}] <adjectives:cards>")
def placed_as(adjectives: CardFilter) -> Details | None:
    in_back_row = adjectives.kinds and Zone.MONSTER not in field_zones(adjectives) and not adjectives.marks
    is_placed = in_back_row and adjectives.face_up is not False
    return details(placed_as=replace(adjectives, face_up=None)) if is_placed else None


# One particular zone, as what would be true of a card in it.
ONE_ZONE = Phrase[CardFilter]("one zone")
ZONE_TRAIT = Phrase[CardFilter]("zone trait").words(
    {
        "unused | unoccupied | empty | available": ANY_CARD,
        "occupied": tied(Bond.IN_COLUMN_OF, ANY_CARD),
        "other | different": none_of(tied(Bond.IN_COLUMN_OF, IT)),
        r"adjacent [\( horizontal \)]": tied(Bond.ADJACENT_TO, IT),
    }
)


@ONE_ZONE.rule(
    f"[{A} | [1 of] its | the | any | either | another | (1 | another | any) of <whose> | <whose>]"
    " <trait:zone trait>* [<spot>] (zone~ | <zone>) [<tie:qualifier>] [<place:location>]"
)
def one_zone(
    trait: tuple[CardFilter, ...],
    whose: Party = Party.ANY,
    spot: Quality | None = None,
    zone: Place | None = None,
    tie: CardFilter = ANY_CARD,
    place: Place | None = None,
) -> CardFilter | None:
    zone = zone or Place(frozenset({Zone.MONSTER}))
    if not zone.zones < ON_FIELD or replace(tie, ties=()) != ANY_CARD or (place and place.zones != ON_FIELD):
        return None
    party = place.party if place and place.party else whose
    return all_of((in_places((replace(zone, party=party, spot=spot),)), *trait, tie))


@ONE_ZONE.rule("the zone <cards:reference> was in", "<cards:possessor> monster zone", yields=1)
def zone_of(cards: Selection | CardFilter) -> CardFilter:
    former = cards.cards if isinstance(cards, Selection) else cards
    return both(CardFilter(zones=frozenset({Zone.MONSTER})), tied(Bond.IN_COLUMN_OF, former))


stating("to_zone", "(to | in | into) <value:one zone>", yields=1)


@MANNER.rule("so [that] (it | they) point~ to <related>")
def pointing_to(related: CardFilter) -> Details:
    return details(to_zone=tied(Bond.POINTS_TO, related))


def facing(said: Said) -> Position | None:
    return None if said.face_up is None else Position.FACE_UP if said.face_up else Position.SET


def to_side(step: Step, party: Party | None) -> Step:
    return step if party is None else replace(step, side=party, has_side=True)


def onto_field(step: Step, said: Said) -> Step:
    """The side that a destination names."""
    place = said.destination
    party = place.party if place else said.to_zone.party if said.to_zone else None
    if party is Party.ANY and place is None:
        return step
    return to_side(step, party)
