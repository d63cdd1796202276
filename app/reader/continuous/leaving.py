"""Where cards go in place of the GY, and cards whose fates are tied together."""

from msgspec.structs import replace

from app.effects.happening import Cause
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, CardFilter, Mark, Past, Ref
from app.effects.terms import DeckPlace, Party, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.continuous.effects import Sources
from app.reader.continuous.statement import (
    STATEMENT,
    SUBJECT,
    Stated,
    Statements,
    Tail,
    framed,
    said_of,
    with_marks,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import IS, THAT, A
from app.reader.nouns.filters import ANY_CARD, both
from app.reader.nouns.placing import in_places

_THEM = "(it | them | it/them | that (card~ | monster~))"
_THEY = "(it | they | it/they)"
_LEAVES = f"((leave~ | would leave | {IS} removed from) the field)"
_NOT_TO_GY = "(instead [of (going | being sent | sending (it | them)) to the gy])"

# Where a card is to go: "banish it", "is shuffled into the Deck".
FATE = Phrase[Stated]("fate")
DESTINATION = Phrase[Stated]("fated place")
_BANISHED = Stated(Lasting.BANISH_ON_LEAVING, SUBJECT)
_FACE_DOWN = replace(_BANISHED, traits=CardFilter(face_up=False))
FATE.words(
    {
        f"banish {_THEM} | remove {_THEM} from play | {_THEY} {IS} (banished | removed from play)": _BANISHED,
        f"banish {_THEM} face-down | {_THEY} {IS} banished face-down": _FACE_DOWN,
    }
)
FATE.passes(f"(return | shuffle | place | add) {_THEM} <fated place>")
UNDERGOES = Phrase[Stated]("undergoes").words(
    {f"{IS} (banished | removed from play)": _BANISHED, f"{IS} banished face-down": _FACE_DOWN}
)
UNDERGOES.passes(f"({IS} | will be) (returned | shuffled | placed) <fated place>")


@DESTINATION.rule("(to | into | on) <place>", "face-up in <place> as a continuous (spell | trap) [card]")
def destination(place: Place) -> Stated:
    deck_place = place.deck_place or (DeckPlace.SHUFFLED if place.zones == {Zone.DECK} else None)
    zones = place.zones - {Zone.PENDULUM}
    return Stated(Lasting.GOES_ELSEWHERE, SUBJECT, traits=CardFilter(zones=zones), deck_place=deck_place)


@STATEMENT.rule(
    f"(if | when) <cards:any cards> {_LEAVES} , <fate> [instead]",
    f"<cards:any cards> <fate:undergoes> (when | if) {_THEY} {_LEAVES}",
    f"(return | shuffle | place) <cards:any cards> <fate:fated place> [,] (when | if) {_THEY} {_LEAVES}",
)
@STATEMENT.rule(
    f"(banish <cards:any cards> | remove <cards:any cards> from play) [,] (when | if) {_THEY} {_LEAVES}",
    fate=_BANISHED,
)
@STATEMENT.rule(
    f"banish <cards:any cards> [,] face-down [,] (when | if) {_THEY} {_LEAVES}", fate=_FACE_DOWN, yields=-1
)
def on_leaving(cards: CardFilter, fate: Stated, printed: str) -> Statements | None:
    is_of_another = cards.ref is Ref.THIS and "that monster" in printed
    return None if is_of_another else said_of((fate,), cards)


def _instead(fate: Stated) -> Stated:
    return replace(fate, kind=Lasting.BANISH_INSTEAD) if fate.kind is Lasting.BANISH_ON_LEAVING else fate


# Cards on their way to the GY, and whose GY that is.
SENT = Phrase[tuple[CardFilter, Party]]("sent to gy")


@SENT.rule(
    f"<cards:any cards?> [{THAT}] [{IS} | would be] sent [<origin:places>] to <place> [<origin:places>]",
)
def sent(
    cards: CardFilter, origin: tuple[tuple[Place, ...], ...], place: Place
) -> tuple[CardFilter, Party] | None:
    if place.zones != {Zone.GRAVEYARD} or len(origin) > 1:
        return None
    cards = both(cards, in_places(origin[0])) if origin else cards
    anywhere = cards if cards.zones or cards.ref else replace(cards, zones=frozenset(Zone))
    return anywhere, place.party or Party.ANY


@STATEMENT.rule(
    "<sent:sent to gy> [<frame>] [,] <fate:undergoes> instead", "if <sent:sent to gy> , <fate> [,] instead"
)
@STATEMENT.rule("banish <sent:sent to gy> [,] instead", fate=_BANISHED)
def not_to_the_gy(
    sent: tuple[CardFilter, Party], fate: Stated, frame: Tail | None = None
) -> Statements | None:
    cards, owner = sent
    return framed(said_of((replace(_instead(fate), party=owner),), cards), frame)


@STATEMENT.rule("any xyz material detached from a monster is banished instead of going to the gy")
def detached_are_banished() -> Statements:
    return (Stated(Lasting.BANISH_INSTEAD, CardFilter(zones=frozenset({Zone.NONE}))),)


_RETURNS = (
    f"(return~ | ({IS} | would be) returned) (<places> to <place> | to <place> [<places>])"
    " [by <sources:effects>]"
)


@STATEMENT.rule(
    f"<cards:any cards?> {THAT} {_RETURNS} <fate:undergoes> instead",
    f"if <cards:any cards?> {_RETURNS} , [<may=you can>] <fate> instead",
)
def redirected(
    cards: CardFilter,
    place: Place,
    fate: Stated,
    places: tuple[Place, ...] = (),
    sources: Sources = (),
    may: bool = False,
) -> Statements | None:
    if len(sources) > 1:
        return None
    goes_to = fate.traits or ANY_CARD
    said = replace(
        fate,
        kind=Lasting.REDIRECTED,
        against=in_places((place,)),
        traits=replace(goes_to, zones=goes_to.zones or frozenset({Zone.BANISHED})),
        activations=sources[0].as_response() if sources else None,
        optional=may,
    )
    return said_of((said,), both(cards, in_places(places)) if places else cards)


_IN_PLACE_OF_THE_GY = "[,] instead of (going | being sent | sending (it | them)) to the gy"


@STATEMENT.rule(
    f"<cards:any cards> <fate:undergoes> {_IN_PLACE_OF_THE_GY}",
    f"(return | shuffle | put) <cards:any cards> <fate:fated place> {_IN_PLACE_OF_THE_GY}",
    yields=8,
)
def spent_otherwise(cards: CardFilter, fate: Stated) -> Statements | None:
    """Cards told by how they are used up: "monsters Tributed for a Ritual Summon"."""
    return redirected(cards, Place(frozenset({Zone.GRAVEYARD})), fate) if cards.history else None


# The loser of a battle, and the monster that it lost to.
BEATEN = Phrase[tuple[CardFilter, CardFilter | None]]("beaten")


@BEATEN.rule(
    f"<cards:any cards?> [[{THAT}] {IS}] destroyed by battle [with <victor:any cards>]",
    f"<cards:any cards?> [{THAT} {IS}] destroyed by <victor:any cards> (by | in | as a result of) battle",
    "<cards:any cards?> [that] <victor:any cards> (destroy~ | destroyed) (by | in | as a result of) battle",
)
@BEATEN.rule(
    f"<cards:any cards?> ([{THAT} {IS}] destroyed by this card | [that] this card destroys)", victor=THIS_CARD
)
def beaten(cards: CardFilter, victor: CardFilter | None = None) -> tuple[CardFilter, CardFilter | None]:
    loser = with_marks(cards, Mark.DESTROYED_BY_BATTLE)
    return replace(loser, other=True) if victor and victor.ref is Ref.THIS else loser, victor


@STATEMENT.rule(f"<beaten> <fate:undergoes> [{_NOT_TO_GY}]", f"if <beaten> , <fate> {_NOT_TO_GY}")
@STATEMENT.rule(f"banish <beaten> [{_NOT_TO_GY}]", fate=_BANISHED)
@STATEMENT.rule(f"(place | shuffle | return) <beaten> <fate:fated place> {_NOT_TO_GY}")
def loser_goes_elsewhere(beaten: tuple[CardFilter, CardFilter | None], fate: Stated) -> Statements | None:
    loser, victor = beaten
    if fate.kind is Lasting.GOES_ELSEWHERE and victor and victor.ref is Ref.THIS:
        loser = with_marks(loser, Mark.BATTLING_THIS)
    return said_of((replace(_instead(fate), against=victor),), loser)


@STATEMENT.rule(f"if <cards:any cards> is destroyed <places> , [<may=you can>] <fate> [,] {_NOT_TO_GY}")
def destroyed_goes_elsewhere(
    cards: CardFilter, places: tuple[Place, ...], fate: Stated, may: bool = False
) -> Statements:
    said = replace(_instead(fate), optional=may, deeds=(Deed(Verb.DESTROY),))
    return said_of((said,), both(cards, in_places(places)))


@STATEMENT.rule(
    f"if <cards:any cards> [,] is used (as [{A}] <method> material [monster] | for {A} <method>"
    " summon) , <fate>"
)
def once_used(cards: CardFilter, method: SummonMethod, fate: Stated) -> Statements:
    used = Past(Done.USED, frozenset({method}), frozenset({Cause.MATERIAL}))
    return said_of((fate,), both(cards, CardFilter(history=(used,))))


_GONE = f"({_LEAVES} | is destroyed or removed from the field | <destroyed={IS} destroyed>)"


@STATEMENT.rule(
    f"(when | if) <first:any cards> {_GONE} ,"
    f" (destroy <second:any cards> | <second:any cards> {IS} [also] destroyed)",
    f"(destroy <second:any cards> | <second:any cards> is destroyed) (when | if) <first:any cards> {_GONE}",
    yields=-2,
)
def destroyed_with(first: CardFilter, second: CardFilter, destroyed: bool = False) -> Statements | None:
    if second.ref is not Ref.THIS and not (first.ref is Ref.THIS and second.ref):
        return None
    deeds = (Deed(Verb.DESTROY),) if destroyed else ()
    return (Stated(Lasting.DESTROYED_WITH, second, against=first, deeds=deeds),)
