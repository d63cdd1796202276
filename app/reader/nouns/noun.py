"""A noun phrase with one head: a count, a description, and qualifiers one after another."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.selection import (
    Amount,
    Bond,
    CardFilter,
    Likeness,
    Mark,
    Ref,
    Selection,
    Trait,
)
from app.effects.terms import DECKS, ON_FIELD, DeckPlace, Party, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import Traits
from app.reader.lexicon.words import Connector
from app.reader.nouns.counts import ANY_NUMBER, EVERY, ONE, counted_by, from_end
from app.reader.nouns.descriptions import Core, Plurality
from app.reader.nouns.filters import (
    ANY_CARD,
    MONSTERS,
    SOME_EARLIER_CARDS,
    as_monster_cards,
    both,
    field_zones,
    joined,
    none_of,
    placed,
    tied,
)
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT, THAT_CARD, Unbound


class Noun(Struct, frozen=True):
    selection: Selection
    counted: bool = False
    paused: bool = False  # a comma has been passed, so it cannot be part of another noun's qualifier
    excepted: CardFilter = ANY_CARD  # what "except" has added, which a list shares
    one_of_each: bool = False  # of its names or kinds
    items: tuple[CardFilter, ...] = ()  # "(1 Tuner and 1 non-Tuner)": one selection for each
    currently: bool = False  # "monsters you currently control"
    is_zone: bool = False  # "your hand"
    ends_list: bool = False  # it is several alternatives, which a comma may add to

    @property
    def cards(self) -> CardFilter:
        return self.selection.cards

    def narrowed(self, cards: CardFilter, paused: bool = False) -> "Noun":
        return self.selecting(replace(self.selection, cards=both(self.cards, cards)), paused)

    def selecting(self, selection: Selection, paused: bool = False) -> "Noun":
        return replace(self, selection=selection, paused=self.paused or paused)

    @property
    def standing(self) -> frozenset[Zone]:
        """Where on the field such cards can be."""
        return ON_FIELD if self.cards.as_printed or self.cards.ref is Ref.THIS else field_zones(self.cards)


def is_counted(selection: Selection) -> bool:
    """Whether a number would be lost if only the description were kept."""
    is_listed = any(choice.ref for choice in selection.cards.any_of)
    return selection.least > 1 and selection.cards.ref is None and not (is_listed or selection.cards.history)


def finished(cards: CardFilter) -> CardFilter:
    """An Equip Card stands in the Spell & Trap Zone, whatever is printed on it."""
    is_worn = any(tie.bond is Bond.EQUIPPED_TO for tie in cards.ties)
    if is_worn and cards.ref is None and cards.zones <= ON_FIELD:
        cards = replace(cards, zones=frozenset({Zone.SPELL_TRAP}))
    return as_monster_cards(replace(cards, as_printed=False) if cards.as_printed else cards)


NOUN = Phrase[Noun]("noun", passes_rank=True, sort=lambda noun: bool(noun.cards.zones))
QUALIFIER = Phrase[CardFilter]("qualifier", passes_rank=True)  # what must hold of each card
GROUP_QUALIFIER = Phrase[Details]("group qualifier", passes_rank=True)  # fields of the selection
_THEN = "<noun> [<paused=,>]"


@NOUN.rule("<reference>")
def referred(reference: Selection) -> Noun:
    return Noun(reference)


@NOUN.rule("[<count>] [<random=random> | additional | more | new | third] <core>", yields=2)
@NOUN.rule("[<count>] <whose> [<random=random>] <core>", yields=3)
@NOUN.rule("<count> <distinct=different> <core>", yields=2)
@NOUN.rule("the [<count>] <core>", yields=3)
def described(
    core: Core,
    count: Selection | None = None,
    whose: Party = Party.ANY,
    random: bool = False,
    distinct: bool = False,
) -> Noun | None:
    """With no count, "monsters" are all of them."""
    if Party.ANY not in (whose, core.cards.party):
        return None
    uncounted = {Plurality.ONE: ONE, Plurality.MANY: EVERY, Plurality.ONE_OR_MORE: ANY_NUMBER}
    if count == ONE and core.plurality is Plurality.ONE_OR_MORE:
        count = ANY_NUMBER
    selection = count or uncounted[core.plurality]
    cards = both(core.cards, CardFilter(party=Party.ANY if whose is Party.BOTH else whose))
    selection = replace(
        selection, cards=cards, at_random=random, distinct_names=distinct and selection.most != 1
    )
    return Noun(selection, counted=count is not None, one_of_each=core.names_each and count == ONE)


@NOUN.rule("any <core>", yields=1)
def all_there_are(core: Core) -> Noun | None:
    """ "Send any excavated monsters" takes them all, and there may be none."""
    is_plural = core.plurality is Plurality.MANY
    return Noun(replace(EVERY, cards=core.cards, as_possible=True), counted=True) if is_plural else None


@NOUN.rule("the remaining <core> on the field", yields=-2)
def all_that_are_left(core: Core) -> Noun:
    return Noun(replace(EVERY, cards=placed(core.cards, ON_FIELD)), counted=True)


@NOUN.rule("<count> <reference>", yields=1)
def some_of(count: Selection, reference: Selection) -> Noun | None:
    """ "1 of those monsters". No situation says which."""
    if not isinstance(reference.cards, Unbound):
        return None
    cards = replace(reference.cards, unseen=not count.every)
    return Noun(replace(count, cards=cards, strict=reference.strict), counted=True)


@NOUN.rule("<count> each [of] [<whose>] <core>", yields=1)
def one_of_each(count: Selection, core: Core, whose: Party = Party.ANY) -> Noun:
    return Noun(
        replace(count, cards=both(core.cards, CardFilter(party=whose))), counted=True, one_of_each=True
    )


@NOUN.rule(
    "[<count>] the same type of card [\\( monster, spell [,] or trap \\)]", "<count> same type of card"
)
def same_kind(count: Selection = ONE) -> Noun:
    return Noun(replace(count, cards=CardFilter(likenesses=(Likeness(Trait.KIND, THAT_CARD),))), counted=True)


@NOUN.rule("[<up_to=up to>] [the] [new] <deck place> [<number>] (card | <many=cards>) (of | from) <place>")
def end_of_deck(
    deck_place: DeckPlace, place: Place, number: int = 0, many: bool = False, up_to: bool = False
) -> Noun | None:
    if place.zones != {Zone.DECK}:
        return None
    most = number or (None if many else 1)
    pile = Selection(in_places((place,)), least=1 if up_to else number or 1, most=most)
    return Noun(from_end(pile, deck_place), counted=True, items=_sides(place, pile))


NOUN.means("its equip cards", Noun(replace(EVERY, cards=tied(Bond.EQUIPPED_TO, IT))), yields=-1)


@NOUN.rule("<possessor:reference> 's attached materials")
@NOUN.rule("its attached materials", possessor=Selection(IT))
def its_materials(possessor: Selection) -> Noun:
    return Noun(replace(EVERY, cards=tied(Bond.ATTACHED_TO, possessor.cards)))


NOUN.means(
    "its co-linked monsters",
    Noun(replace(EVERY, cards=both(MONSTERS, tied(Bond.CO_LINKED_TO, IT)))),
    yields=-1,
)


@NOUN.rule("<whose> [entire | whole] <zone>")
def whole_zone(whose: Party, zone: Place) -> Noun | None:
    if not zone.zones <= {Zone.HAND, Zone.GRAVEYARD, *DECKS}:
        return None
    return Noun(replace(EVERY, cards=in_places((replace(zone, party=whose),))), is_zone=True)


def _sides(place: Place, selection: Selection) -> tuple[CardFilter, ...]:
    """ "1 monster on each side of the field" is one for each player."""
    if place.party is not Party.BOTH or selection.most != 1:
        return ()
    return (CardFilter(party=Party.YOU), CardFilter(party=Party.OPPONENT))


@NOUN.rule(f"{_THEN} <places>")
def located(noun: Noun, places: tuple[Place, ...], paused: bool = False) -> Noun | None:
    cards, there = noun.cards, in_places(places, noun.standing, noun.cards.party)
    if cards.zones and not (cards.zones & there.zones and cards.zones <= ON_FIELD):
        return None
    if Party.ANY not in (cards.party, there.party) and cards.party is not there.party:
        return None
    selection = from_end(replace(noun.selection, cards=both(cards, there)), places[0].deck_place)
    if places[0].deck_place and selection.every and not noun.counted:
        selection = replace(selection, every=False)
    if any(place.at_random for place in places):
        selection = replace(selection, at_random=True)
    items = noun.items or (_sides(places[0], selection) if noun.counted else ())
    return replace(noun.selecting(selection, paused), items=items, currently=places[0].currently)


@NOUN.rule("<noun> [, 1] each <places>", "<noun> \\( 1 each <places> \\)")
def one_from_each(noun: Noun, places: tuple[Place, ...]) -> Noun | None:
    """ "3 monsters, 1 each from your hand, Deck, and GY"."""
    whole = located(noun, places)
    parts = tuple(CardFilter(zones=in_places((place,), noun.standing).zones) for place in places)
    return replace(whole, items=parts) if whole and len(places) > 1 else None


@NOUN.rule("<noun> each from both <first:place> and <second:zone>")
def one_from_both(noun: Noun, first: Place, second: Place) -> Noun | None:
    return one_from_each(noun, (first, replace(second, party=first.party)))


def _is_about_the_model(qualifier: CardFilter, cards: CardFilter) -> bool:
    """In "with the same Type as the monster sent to the GY", the first was not sent there."""
    models = (*(each.to for each in cards.likenesses), *(each.amount.of for each in cards.bounds))
    is_compared = any(model and model.ref and model != THAT_CARD for model in models)
    is_recent = any(past.this_way or not past.period for past in qualifier.history)
    return is_compared and is_recent


@NOUN.rule(f"{_THEN} <qualifier>")
def qualified(noun: Noun, qualifier: CardFilter, paused: bool = False) -> Noun | None:
    if not paused and _is_about_the_model(qualifier, noun.cards):
        return None
    if noun.cards.ref is Ref.THIS and qualifier.ref is Ref.PREVIOUS:
        qualifier = replace(qualifier, ref=None)
    if Mark.IS_EQUIP in qualifier.marks or qualifier.zones == {Zone.SPELL_TRAP}:
        noun = noun.selecting(replace(noun.selection, cards=replace(noun.cards, zones=qualifier.zones)))
    return noun.narrowed(qualifier, paused)


@NOUN.rule(f"{_THEN} <group qualifier>")
def grouped(noun: Noun, group_qualifier: Details, paused: bool = False) -> Noun | None:
    selection = detailed(noun.selection, group_qualifier)
    if selection and (selection.total or selection.including):
        selection = replace(selection, every=False)
    return noun.selecting(selection, paused) if selection else None


@NOUN.rule(
    r"<noun> \( (min [.] <least:number> [from each] [, max [.] <most:number>] | max [.] <most:number>) \)"
)
def limited(noun: Noun, least: int | None = None, most: int | None = None) -> Noun | None:
    held = noun.selection
    if held.cards.ref is Ref.THIS:
        return None  # it is of the counters or materials on it
    return noun.selecting(replace(held, least=held.least if least is None else least, most=most or held.most))


@NOUN.rule(f"{_THEN} (<exactly=equal to> | up to) <amount!!>", yields=1)
def sized(noun: Noun, amount: Amount, exactly: bool = False, paused: bool = False) -> Noun | None:
    if exactly and noun.counted and noun.selection.most == 1:
        return None  # "1 monster that has a Level equal to ..."
    return noun.selecting(counted_by(noun.selection, amount, exactly), paused)


@NOUN.rule("<noun> <name>", yields=1)
def of_archetype(noun: Noun, name: str) -> Noun | None:
    """'monster "Fur Hire"'."""
    cards = noun.cards
    if cards.ref or cards.names or cards.archetypes or cards.zones - {Zone.BANISHED}:
        return None
    return noun.narrowed(CardFilter(archetypes=frozenset({name})))


def likeness(traits: Traits, to: CardFilter, same: bool, as_in: frozenset[Zone] = frozenset()) -> CardFilter:
    same_frame = tied(Bond.SHARES_FRAME_WITH, to)  # a monster may have two, so this is no plain likeness
    tests = [
        (same_frame if same else none_of(same_frame))
        if trait is Trait.FRAME
        else CardFilter(likenesses=(Likeness(trait, to, same, traits.original, as_in),))
        for trait in traits.traits
    ]
    return joined(tests, traits.either)


_WITH = "([all | each | but] with | that have | of | and | but)"
_EACH_OTHER = "(as | from | than) (each other | one another)"


@NOUN.rule(f"{_THEN} {_WITH} [both] the same <traits> [<mutual={_EACH_OTHER}>]", yields=1, same=True)
@NOUN.rule(f"{_THEN} {_WITH} different <traits> [<mutual={_EACH_OTHER}>]", yields=1, same=False)
def among_themselves(
    noun: Noun, traits: Traits, same: bool, paused: bool = False, mutual: bool = False
) -> Noun:
    """Several cards are compared with one another, and a single one with the card last named."""
    selection, shared = noun.selection, frozenset(traits.traits)
    if selection.most == 1 and (mutual or not (noun.items or noun.one_of_each)):
        return noun.narrowed(likeness(traits, SOME_EARLIER_CARDS if mutual else THAT_CARD, same), paused)
    if Trait.FRAME in shared:
        return noun.narrowed(likeness(traits, CardFilter(ref=Ref.AFFECTED), same), paused)
    if traits.original:
        selection = replace(selection, cards=both(noun.cards, CardFilter(original=shared)))
    if same:
        in_one = traits.either and len(shared) > 1
        return noun.selecting(replace(selection, alike=selection.alike | shared, alike_in_one=in_one), paused)
    distinct = selection.distinct_names or Trait.NAME in shared
    unlike = selection.unlike | shared - {Trait.NAME}
    return noun.selecting(replace(selection, distinct_names=distinct, unlike=unlike), paused)


@NOUN.rule(f"{_THEN} [but] with different <traits> from each other and [from] <related>")
def unlike_all(noun: Noun, traits: Traits, related: CardFilter, paused: bool = False) -> Noun | None:
    return among_themselves(noun.narrowed(likeness(traits, related, same=False), paused), traits, same=False)


ITEM = Phrase[CardFilter]("item")
ITEM.passes("1 <description>")


@ITEM.rule("1 <places>")
def item_from(places: tuple[Place, ...]) -> CardFilter:
    return in_places(places)


@NOUN.rule(
    r"<noun> \( <item> (<connector:list connector> <item>)+ \)", "<noun>, <item> <connector> <item>", yields=1
)
def itemised(noun: Noun, item: tuple[CardFilter, ...], connector: tuple[Connector, ...]) -> Noun | None:
    """ "2 FIRE monsters (1 Tuner and 1 non-Tuner)"."""
    if noun.selection.most != len(item) or connector[-1] not in (Connector.AND, Connector.AND_OR):
        return None
    return replace(noun, items=item)


@NOUN.rule(r"<noun> \( 1 <place:location> \)")
def one_for_each_player(noun: Noun, place: Place) -> Noun | None:
    there, sides = located(noun, (place,)), _sides(place, ONE)
    return replace(there, items=sides) if there and sides else None
