"""Restrictions on summoning and moving cards."""

from msgspec.structs import replace

from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import Amount, CardFilter, Past, Selection
from app.effects.terms import ON_FIELD, Party, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.continuous.effects import Sources
from app.reader.continuous.protection import shield
from app.reader.continuous.statement import (
    CANNOT,
    CANNOT_BE,
    OF_PLAYER,
    PLAYER_CANNOT,
    STATEMENT,
    SUBJECT,
    Stated,
    Statements,
    Tail,
    excepting,
    flat,
    framed,
    with_fields,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import OR
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both
from app.reader.nouns.placing import in_places

Deeds = tuple[Deed, ...]
_VERBS = {
    SummonMethod.NORMAL: Verb.NORMAL_SUMMON,
    SummonMethod.FLIP: Verb.FLIP_SUMMON,
    SummonMethod.SPECIAL: Verb.SPECIAL_SUMMON,
}


def summon(method: SummonMethod) -> Deed:
    return Deed(
        _VERBS[method.broadly], methods=frozenset() if method is method.broadly else frozenset({method})
    )


def _summons(name: str, verb: str) -> None:
    """ "Normal or Special Summon", "Normal Summon/Set"; and the same as participles."""
    one, several = Phrase[Deeds](f"one {name}"), Phrase[Deeds](name)
    one.means(verb, tuple(map(summon, sorted(_VERBS))))
    one.means("[normal] set", (Deed(Verb.SET),))
    one.rule(f"<methods> {verb}")(lambda methods: tuple(map(summon, sorted(methods))))
    several.rule(f"<ways:one {name}> (({OR} | / | [,] (and | nor | and/or)) <ways:one {name}>)*")(_ways)


def _ways(ways: tuple[Deeds, ...]) -> Deeds:
    """Beside a summon, "Set" is said of monsters."""
    deeds = tuple(dict.fromkeys(flat(ways)))
    return tuple(
        replace(it, cards=MONSTERS) if it.verb is Verb.SET and len(deeds) > 1 else it for it in deeds
    )


_summons("summons", "summon")
_summons("summons done", "summoned")


def barring(deeds: Deeds, cards: CardFilter | None = None) -> Statements:
    if cards and cards != ANY_CARD:
        deeds = tuple(
            replace(it, cards=cards if cards.kinds else both(cards, it.cards or ANY_CARD)) for it in deeds
        )
    return (Stated(Lasting.CANNOT, deeds=deeds),)


def _from(cards: CardFilter, places: tuple[Place, ...]) -> CardFilter:
    return both(cards, in_places(places)) if places else cards


@PLAYER_CANNOT.rule(
    "<summons> [<cards:any cards>]", "<summons> [<cards:any cards> <frame> [,] | <frame> [,]] <places>"
)
@CANNOT_BE.rule("<summons:summons done> [<places>]", cards=SUBJECT)
def cannot_summon(
    summons: Deeds, cards: CardFilter | None = None, places: tuple[Place, ...] = (), frame: Tail | None = None
) -> Statements | None:
    if places and cards and cards.zones:
        return None  # "from the Extra Deck while this card is face-up on the field"
    return framed(barring(summons, _from(cards or MONSTERS, places) if places else cards), frame)


@PLAYER_CANNOT.rule("<summons> [<cards:any cards>] (by | using) <sources:effects>", yields=1)
def cannot_summon_with(summons: Deeds, sources: Sources, cards: CardFilter | None = None) -> Statements:
    return cannot_move(barring(summons, cards)[0].deeds, sources)


@OF_PLAYER.rule("can only <summons> <group> [<frame>]", yields=1)
def only_those(summons: Deeds, group: Selection, frame: Tail | None = None) -> Statements | None:
    """The place is not part of the exception: other places stay open."""
    others = excepting(CardFilter(zones=group.cards.zones), replace(group.cards, zones=frozenset()))
    return framed(barring(summons, others), frame) if group.every else None


@OF_PLAYER.rule("can (only <summons> | <summons> a maximum of) <group> (per | each) turn")
def only_so_many(summons: Deeds, group: Selection) -> Statements | None:
    return rationed(summons, group.most, group.cards) if group.most else None


_SO_OFTEN = "(<times> | <times:number> more time~) [per turn | each turn]"


@OF_PLAYER.rule(
    f"can only <summons> [<cards:any cards> | <places>] [up to] {_SO_OFTEN}",
    "can only <summons> <times> <places>",
)
@PLAYER_CANNOT.rule(f"<summons> [<cards:any cards> | <places>] more than {_SO_OFTEN}")
def rationed(
    summons: Deeds, times: int, cards: CardFilter | None = None, places: tuple[Place, ...] = ()
) -> Statements | None:
    said = cannot_summon(summons, cards, places)
    return said and with_fields(said, amount=Amount(times))


_TO = {
    Zone.HAND: Verb.ADD_TO_HAND,
    Zone.GRAVEYARD: Verb.SEND,
    Zone.DECK: Verb.RETURN_TO_DECK,
    Zone.EXTRA: Verb.RETURN_TO_DECK,
}
MOVE = Phrase[Deeds]("barred move", passes_rank=True)  # "banish cards"
MOVED = Phrase[Deeds]("barred to move", passes_rank=True)  # "banished"
_TO_PLACES = "(to | into) <to:place> ([,] (or | /) <to:place>)*"


@MOVE.rule("banish [<cards:any cards>]", "remove <cards:any cards> from play", verb=Verb.BANISH)
@MOVE.rule("place counters on <cards:any cards>", verb=Verb.ADD_COUNTER)
@MOVE.rule("tribute [<cards:any cards>]", verb=Verb.TRIBUTE)
@MOVE.rule("discard [<cards:any cards> | from (their | your) hand~]", verb=Verb.DISCARD)
@MOVE.rule(
    "draw [[any] cards] [[,] except (for | during) (the | their | your)"
    " (normal draw [in the draw phase] | draw phase)]",
    verb=Verb.DRAW,
)
@MOVED.rule("banished | removed from play", verb=Verb.BANISH, cards=SUBJECT)
@MOVED.rule("tributed | used as a tribute", verb=Verb.TRIBUTE, cards=SUBJECT)
def move(verb: Verb, cards: CardFilter | None = None) -> Deeds:
    return (Deed(verb, cards),)


@MOVE.rule(f"(send | add | return | shuffle) <cards:any cards> {_TO_PLACES}")
@MOVED.rule(f"(sent | added | returned | shuffled) [<places>] {_TO_PLACES}", cards=SUBJECT)
def move_to(cards: CardFilter, to: tuple[Place, ...], places: tuple[Place, ...] = ()) -> Deeds | None:
    """Drawing is adding a card from the Deck to the hand, unless the text excepts it."""
    verbs = [_TO.get(zone) for place in to for zone in sorted(place.zones)]
    if None in verbs:
        return None
    cards = _from(cards, places)
    if cards.party is Party.ANY and to[0].party in (Party.YOU, Party.OPPONENT) and len(to) == 1:
        cards = both(cards, CardFilter(party=to[0].party)) if cards.zones - ON_FIELD else cards
    draws = Verb.ADD_TO_HAND in verbs and Zone.DECK in cards.zones and not cards.kinds
    deeds = tuple(Deed(verb, cards) for verb in dict.fromkeys(filter(None, verbs)))
    return (*deeds, Deed(Verb.DRAW)) if draws else deeds


@MOVE.rule("change <cards:any cards> to <position>")
@MOVED.rule("changed to <position>", cards=SUBJECT)
@MOVED.rule("flipped face-down", cards=SUBJECT, position=Position.SET)
def turn(cards: CardFilter, position: Position) -> Deeds:
    changed = Past(Done.CHANGED, destination=CardFilter(positions=frozenset({position})))
    return (Deed(Verb.CHANGE_POSITION, both(cards, CardFilter(history=(changed,)))),)


@PLAYER_CANNOT.rule("<deeds:barred move> [(by | with) <sources:effects>]")
@CANNOT_BE.rule("<deeds:barred to move> [[,] by <sources>]")
def cannot_move(deeds: Deeds, sources: Sources = ()) -> Statements:
    """With `against`, only the effects of those cards cannot."""
    if not sources:
        return barring(deeds)
    return tuple(
        Stated(Lasting.CANNOT, party=it.cards.party, against=it.cards, deeds=deeds) for it in sources
    )


@CANNOT_BE.rule("destroyed [,] or <deeds:barred to move> [,] by <sources>", yields=-1)
def neither_destroyed_nor_moved(deeds: Deeds, sources: Sources) -> Statements:
    return shield(Lasting.EFFECT_INDESTRUCTIBLE, sources) + cannot_move(deeds, sources)


@STATEMENT.rule(
    "(<owner:stat owner> control | [the] control of <owner:affected>) cannot"
    " (switch | change | be (switched | changed))"
)
def control_stays(owner: Selection) -> Statements:
    return barring((Deed(Verb.TAKE_CONTROL),), owner.cards)


CANNOT.means("(switch | change) control", barring((Deed(Verb.TAKE_CONTROL),), SUBJECT))
