"""Conditions on which cards there are: "you control no monsters", "there is a Token"."""

from msgspec.structs import replace

from app.effects.condition import Compare, Condition, Exists, Not, Only
from app.effects.selection import (
    THIS_CARD,
    Amount,
    CardFilter,
    Measure,
    Ref,
    Relation,
    Selection,
    Trait,
)
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.conditions.logic import FACT, all_hold, any_holds, each_count, negated
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import with_parts
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import IS, Connector
from app.reader.nouns.counts import ONE
from app.reader.nouns.descriptions import Core
from app.reader.nouns.filters import (
    ANY_CARD,
    MONSTERS,
    as_monster_cards,
    both,
    field_zones,
    members,
    none_of,
    placed,
)
from app.reader.nouns.placing import in_places

STILL = "[still | also | already | currently | now | each | both | all]"
BE = f"({IS} | must [also] (be | remain) | remain~ | stay~ | exist~)"
SIDES = (Party.YOU, Party.OPPONENT)
_MINIMUM = r"[\( min [.] <least:number> \)]"
_ZONES_IN_A_ROW = 5
_ON_FIELD = CardFilter(zones=ON_FIELD)

# Some number of cards, still to be told where they are.
TALLY_ITEM = Phrase[Condition]("tally item")
TALLY = Phrase[Condition]("tally")


def _counted(selection: Selection, least: int, most: int | None) -> Condition | None:
    if selection.total or selection.size or selection.at_random:
        return None
    cards = replace(selection.cards, unseen=True) if selection.alike or selection.unlike else selection.cards
    count = Exists(cards, least, most, selection.distinct_names, selection.alike, selection.unlike)
    return all_hold(count, Exists(both(cards, selection.including))) if selection.including else count


@TALLY_ITEM.rule("<selections>", yields=1)
def so_many(selections: tuple[Selection, ...]) -> Condition | None:
    """Whoever has 4 cards "has 3 cards"."""
    counts = [
        _counted(each, each.least, None if each.most == each.least else each.most) for each in selections
    ]
    return all_hold(*filter(None, counts)) if all(counts) else None


@TALLY_ITEM.rule("<count> <core>", "<none=no> <core>", yields=-1)
def monster_cards(core: Core, count: Selection = ONE, none: bool = False) -> Condition | None:
    """A "Monster Card" that a player controls may stand in the back row."""
    if not core.cards.as_printed or count.most not in (None, count.least):
        return None
    return Exists(core.cards, 0, 0) if none else Exists(core.cards, count.least)


@TALLY_ITEM.rule("no [additional] <selection:group>", least=0, most=0)
@TALLY_ITEM.rule("exactly <selection>")
def exactly(selection: Selection, least: int | None = None, most: int | None = None) -> Condition | None:
    if least is None:
        return _counted(selection, selection.least, selection.most)
    return _counted(selection, least, most) if selection.least == 1 else None


@TALLY_ITEM.rule("(less | fewer) than <selection>", "<more=more> than <selection>")
def beyond(selection: Selection, more: bool = False) -> Condition | None:
    return (
        _counted(selection, selection.least + 1, None)
        if more
        else _counted(selection, 0, selection.least - 1)
    )


@TALLY_ITEM.rule(r"<least:number> \+ <selection>")
@TALLY_ITEM.rule("<most:number> <selection> or (less | fewer)", least=0)
def bounded_count(selection: Selection, least: int, most: int | None = None) -> Condition | None:
    return _counted(selection, least, most)


@TALLY_ITEM.rule("both <selection>", "[at least] <least:number> each [of] <selection>", yields=-1)
def each_kind(selection: Selection, least: int = 1) -> Condition | None:
    """ "Both LIGHT and DARK monsters"."""
    kinds = members(selection.cards)
    return all_hold(*(Exists(cards, least) for cards in kinds)) if len(kinds) > 1 else None


TALLY.passes("<tally item>")


@TALLY.rule(
    "[all [<number>] of] <items:tally item?> (, <items:tally item?>)* [,] and <items:tally item?>",
    r"<items:tally item> \( and <items:tally item> \)",
    yields=-1,
)
@TALLY.rule("both <items:tally item> and <items:tally item>", yields=-2)
def each_of(items: tuple[Condition, ...], number: int | None = None) -> Condition | None:
    if number not in (None, len(items)):
        return None
    return all_hold(*(_apart_from(_sharing(item, items[-1]), items[0]) for item in items))


@TALLY.rule("<first:tally item> [,] or <second:tally item>", yields=-1)
def either_count(first: Condition, second: Condition) -> Condition | None:
    """Alternatives with the same count are one noun phrase."""
    if not (isinstance(first, Exists) and isinstance(second, Exists)) or first.most == 0:
        return None
    differ = first.least != second.least and first.cards.zones and second.cards.zones
    return any_holds(first, second) if differ else None


def _sharing(item: Condition, last: Condition) -> Condition:
    """A place after the last item of a list holds for those with none of their own."""
    if (
        not (isinstance(item, Exists) and isinstance(last, Exists))
        or item.cards.zones
        or not last.cards.zones
    ):
        return item
    there = last.cards
    zones = (
        (there.zones - ON_FIELD) | field_zones(item.cards)
        if there.zones >= field_zones(there)
        else there.zones
    )
    return replace(item, cards=both(item.cards, CardFilter(zones=zones, party=there.party)))


def _apart_from(item: Condition, first: Condition) -> Condition:
    """In "1 Tuner and no other monsters", the others are other than that one."""
    if item is first or not (isinstance(item, Exists) and isinstance(first, Exists)):
        return item
    if item.most != 0 or not item.cards.other or first.most == 0:
        return item
    return replace(item, cards=both(replace(item.cards, other=False), none_of(first.cards)))


def _in(cards: CardFilter, there: CardFilter) -> CardFilter | None:
    """None if the cards have been put somewhere else already."""
    zones = there.zones
    if zones >= ON_FIELD and cards.ref is None and not cards.as_printed:
        zones = (zones - ON_FIELD) | (cards.zones & ON_FIELD or field_zones(cards))
    if cards.zones and zones and cards.zones.isdisjoint(zones):
        return None
    if Party.ANY not in (cards.party, there.party) and cards.party is not there.party:
        return None
    found = both(cards, replace(there, zones=zones))
    return found if found.ref else as_monster_cards(found)


def standing(tally: Condition, there: CardFilter) -> Condition | None:
    def put(count: Exists) -> Condition | None:
        cards = _in(count.cards, there)
        return by_variety(replace(count, cards=placed(cards, ON_FIELD))) if cards else None

    return each_count(tally, put)


_VARIETY = {
    frozenset({Trait.TYPE}): Measure.DISTINCT_TYPES,
    frozenset({Trait.ATTRIBUTE}): Measure.DISTINCT_ATTRIBUTES,
}


def by_variety(count: Exists) -> Condition:
    """A board shows "3 monsters with different Attributes" as a number of Attributes."""
    if count.unlike not in _VARIETY or count.alike or count.distinct_names or count.most is not None:
        return count
    variety = Amount(measure=_VARIETY[count.unlike], of=replace(count.cards, unseen=False))
    return Compare(variety, Relation.AT_LEAST, Amount(count.least))


# What a player has. Until the player is known, the cards are those of Party.CONTROLLER.
HOLDING = Phrase[Condition]("what is held")
HELD = CardFilter(party=Party.CONTROLLER)
CONTROLS = f"([must] {STILL} control~)"
HAS = f"([must] {STILL} (has | have))"
DOES_NOT = "((do | does | must) not | don't | doesn't)"


@HOLDING.rule(f"{CONTROLS} <tally>", f"<denied={DOES_NOT}> {STILL} control <tally>")
def controls(tally: Condition, denied: bool = False) -> Condition | None:
    def on_field(count: Exists) -> Condition | None:
        cards = count.cards
        return count if cards.zones <= ON_FIELD else None

    held = each_count(tally, on_field)
    held = held and each_count(held, _held)
    held = held and standing(held, _ON_FIELD)
    return negated(held) if held and denied else held


@HOLDING.rule(f"{HAS} <tally>", f"<denied={DOES_NOT}> have <tally>")
def has(tally: Condition, denied: bool = False) -> Condition | None:
    held = each_count(tally, lambda count: _held(count) if count.cards.zones else None)
    held = held and standing(held, ANY_CARD)
    return negated(held) if held and denied else held


def _held(count: Exists) -> Condition:
    return replace(count, cards=both(count.cards, HELD)) if count.cards.party is Party.ANY else count


HOLDING.means(f"{HAS} a hand", Exists(replace(HELD, zones=frozenset({Zone.HAND}))))


@HOLDING.rule(f"({CONTROLS} | {HAS}) <cards> in (each | all) of <place>")
def fills_zones(cards: CardFilter, place: Place) -> Condition | None:
    is_a_row = Zone.SPELL_TRAP in place.zones or place.extra_zone is False
    return (
        Exists(both(cards, in_places((place,))), _ZONES_IN_A_ROW)
        if is_a_row and place.zones < ON_FIELD
        else None
    )


@HOLDING.rule(
    f"({CONTROLS} only | only control~ | {HAS} only) <fits:group> {_MINIMUM}", yields=-1, among=None
)
@FACT.rule(
    (
        f"(all | <each=every | each>) [of] [the] <among:group> {BE} [all] (<fits:group>"
        f" | <quality:how it stands>) {_MINIMUM}"
    ),
    f"the [1 and] only <among:group> {BE} (<fits:group> | <quality:how it stands>) {_MINIMUM}",
    f"<fits:group> {BE} the only <among:group>",
    f"the <among:group> {BE} all <quality:how it stands>",
    yields=-2,
)
@FACT.rule(f"this {BE} the only <among:group>", fits=Selection(THIS_CARD))
def only(
    among: Selection | None,
    fits: Selection | None = None,
    quality: CardFilter = ANY_CARD,
    least: int = 1,
    each: bool = False,
) -> Condition | None:
    fitting = fits.cards if fits else quality
    if among:
        pool = (
            replace(among.cards, ref=Ref.SPENT)
            if among.cards.history and not among.cards.zones
            else among.cards
        )
    else:
        kinds = MONSTERS.kinds if fitting.kinds == MONSTERS.kinds else frozenset()
        pool = CardFilter(party=Party.CONTROLLER, kinds=kinds, zones=fitting.zones)
    if fits and (fits.alike or fits.unlike or fits.distinct_names):
        return None
    pool = placed(pool, ON_FIELD)
    whole = Only(pool, fitting if fitting.ref or fitting.zones else replace(fitting, zones=pool.zones))
    least = max(least, *(each.least for each in (among, fits) if each))
    if (
        fits
        and fitting.ref is None
        and fits.most == least
        and (least > 1 or among is None or (among.most == 1 and not each))
    ):
        return all_hold(whole, Exists(pool, least, least))
    return all_hold(whole, Exists(pool, least)) if least > 1 else whole


def held_by(value: Condition, side: Party, *, any_side: bool = False) -> Condition:
    """After "both players", "their" is each player's own."""
    stands_for = (Party.CONTROLLER, Party.OPPONENT) if any_side else (Party.CONTROLLER,)

    def seated(part: object) -> object:
        part = with_parts(part, seated)
        is_held = isinstance(part, CardFilter | Amount) and part.party in stands_for
        return replace(part, party=side) if is_held else part  # type: ignore[type-var]

    return with_parts(value, seated)


HOLDINGS = Phrase[Condition]("all that is held")
HOLDINGS.passes("<what is held>")


@HOLDINGS.rule("<first:what is held> <connector> <second:what is held>", yields=1)
def holds_too(first: Condition, connector: Connector, second: Condition) -> Condition | None:
    joins = {Connector.AND: all_hold, Connector.OR: any_holds}
    return joins[connector](first, second) if connector in joins else None


@HOLDINGS.rule("<first:what is held> [,] or only <fits:group>", yields=-1)
def none_or_only(first: Condition, fits: Selection) -> Condition | None:
    second = only(None, fits)
    return second and any_holds(first, second)


@FACT.rule("<player> [<each=both>] <held:all that is held>")
@FACT.rule("[both] you and your opponent <held:all that is held>", player=Party.BOTH)
@FACT.rule("<neither=neither> player <held:all that is held>", player=Party.ANY)
def player_holds(player: Party, held: Condition, neither: bool = False, each: bool = False) -> Condition:
    if player not in (Party.BOTH, Party.ANY) and not each:
        return held_by(held, player)
    sides = [held_by(held, side, any_side=True) for side in SIDES]
    if neither:
        return Not(any_holds(*sides))
    return any_holds(*sides) if player is Party.ANY else all_hold(*sides)


@FACT.rule(
    "only <player> <held:what is held>",
    "<player> (is | are) the only player that <held:what is held>",
    "<player> <held:what is held> [,] (and | but) (you do | your opponent does) not",
)
def one_side_only(player: Party, held: Condition) -> Condition | None:
    if player not in SIDES:
        return None
    rival = SIDES[player is Party.YOU]
    return all_hold(held_by(held, player), negated(held_by(held, rival, any_side=True)))


@FACT.rule("either <kinds:cards> or <kinds:cards> is not <places>", yields=-1)
def one_is_missing(kinds: tuple[CardFilter, ...], places: tuple[Place, ...]) -> Condition:
    return any_holds(*(Exists(both(cards, in_places(places)), 0, 0) for cards in kinds))


@FACT.rule(f"there {BE} [now | <denied=not>] <tally>")
def there_is(tally: Condition, denied: bool = False) -> Condition | None:
    found = standing(tally, ANY_CARD)
    return negated(found) if found and denied else found


@FACT.rule("<place> (has | contains | is) <tally>")
@FACT.rule("<place> is empty", tally=Exists(ANY_CARD, 0, 0))
def pile_holds(place: Place, tally: Condition) -> Condition | None:
    return standing(tally, in_places((place,))) if place.party and place.zones.isdisjoint(ON_FIELD) else None
