"""Lists of noun phrases, and the phrases by which the rest of the grammar asks for cards."""

from msgspec.structs import astuple, replace

from app.cards.model import Tag
from app.effects.selection import Bond, CardFilter, Ref, Selection
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import Connector
from app.reader.nouns.binding import bind, binder
from app.reader.nouns.descriptions import Core, Plurality
from app.reader.nouns.filters import SOME_EARLIER_CARDS, both, either, field_zones, members, tied
from app.reader.nouns.noun import Noun, finished, is_counted
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT, Pointing, Unbound, unbound
from app.reader.scope import Scope

Nouns = tuple[Noun, ...]

SELECTIONS = Phrase[tuple[Selection, ...]]("selections")  # one for each part of an "and" list
SELECTION = Phrase[Selection]("selection")  # just one
GROUP = Phrase[Selection]("group")  # an "and" list pooled into one
CARDS = Phrase[CardFilter]("cards")  # the cards spoken of, with the count left out
DESCRIPTION = Phrase[CardFilter]("description")  # what follows "is": cards, or bare adjectives
HOLDER = Phrase[CardFilter]("holder")  # what counters sit on: cards, or a whole field

ENTRY = Phrase[Noun]("entry", passes_rank=True)
LIST = Phrase[Nouns]("list", passes_rank=True)
LIST_CONNECTOR = Phrase[Connector]("list connector").words({"[,] (plus | as well as) | +": Connector.AND})


@LIST_CONNECTOR.rule("<connector>")
def between_nouns(connector: Connector) -> Connector | None:
    return None if connector is Connector.SLASH else connector


@ENTRY.rule("<noun>")
def entry(noun: Noun, span: Span) -> Noun:
    return noun.selecting(replace(noun.selection, span=span))


@ENTRY.rule("<bare reference>", yields=-1)
def bare_entry(bare_reference: Selection, span: Span) -> Noun:
    return Noun(replace(bare_reference, span=span))


@ENTRY.rule("the <core> [from <place>]", yields=-1)
def definite(core: Core, span: Span, place: Place | None = None) -> Noun | None:
    if core.cards.other or (place and place.zones != {Zone.GRAVEYARD}):
        return None
    cards = both(core.cards, in_places((place,))) if place else core.cards
    is_set = cards.face_up is False and not cards.kinds
    is_telling = (
        place or is_set or cards.tags or cards.all_tags or cards.names or cards.archetypes or cards.types
    )
    if (
        cards.ref
        or cards.marks
        or Tag.TOKEN in cards.tags
        or not is_telling
        or core.plurality is Plurality.MANY
    ):
        return None
    return Noun(Selection(unbound(Pointing.DEFINITE, cards), span=span))


@LIST.rule("<entry>")
def single(entry: Noun) -> Nouns:
    return (entry,)


@LIST.rule("<first:entry?> <connector:list connector> <rest:list>", yields=6)
def listed(first: Noun, connector: Connector, rest: Nouns, span: Span) -> Nouns | None:
    second = rest[0]
    if isinstance(first.cards, Unbound) and first.cards.names and connector is Connector.OR:
        among = replace(first.cards, names=frozenset())  # '1 of them that is "Moth" or a Spell'
        second = second.narrowed(among) if first.cards.unseen else second
    if connector is Connector.COMMA and len(rest) == 1 and not second.ends_list:
        return None
    first = first.selecting(replace(first.selection, cards=_sharing(first.cards, second)))
    second = second.selecting(replace(second.selection, cards=_mentioning(second.cards, first.cards)))
    if first.selection.every and not second.counted and second.cards.ref is None:
        second = second.selecting(replace(second.selection, every=True, most=None))
    if first.selection.every and second.selection.every and second.paused and first.cards.zones:
        first = first.narrowed(second.excepted)  # "all ... and all ..., except ..."
    if connector is Connector.AND or (connector is Connector.COMMA and len(rest) > 1):
        return (replace(first, excepted=second.excepted), second, *rest[1:])
    if first.items or second.items:
        return None
    choice = replace(_alternatives(first, second, connector is Connector.AND_OR), span=span)
    return (Noun(choice, first.counted, excepted=second.excepted, ends_list=True), *rest[1:])


@LIST.rule("<count> <adjectives> <connector> <rest:list>", yields=6)
def headless(
    count: Selection, adjectives: CardFilter, connector: Connector, rest: Nouns, span: Span
) -> Nouns | None:
    """ "1 LIGHT and 1 DARK monster"."""
    last = rest[0].cards
    cards = both(adjectives, CardFilter(kinds=last.kinds))
    if last.attributes and adjectives == CardFilter(kinds=adjectives.kinds, attributes=adjectives.attributes):
        cards = replace(cards, archetypes=last.archetypes, types=last.types, tags=last.tags)
    first = Noun(replace(count, cards=cards, span=span), counted=True)
    return listed(first, connector, rest, span) if rest[0].counted else None


def _mentioning(cards: CardFilter, before: CardFilter) -> CardFilter:
    """In '1 "Moth" or 1 card that mentions it', "it" is the name."""
    tie = next((tie for tie in cards.ties if tie.bond in _BY_NAME and tie.to in _THE_NAMES), None)
    if tie is None or not before.names:
        return cards
    by_name = (
        CardFilter(mentions=before.names)
        if tie.bond is Bond.MENTIONS
        else tied(tie.bond, CardFilter(names=before.names))
    )
    return both(replace(cards, ties=tuple(each for each in cards.ties if each != tie)), by_name)


_BY_NAME = (Bond.MENTIONS, Bond.HAS_AS_MATERIAL)
_THE_NAMES = (IT, unbound(Pointing.THEY))


def _sharing(first: CardFilter, following: Noun) -> CardFilter:
    """A place or an exception after the last item of a list holds for those with none of their own."""
    last = following.cards
    if (
        type(last) is CardFilter
        and last.ref is Ref.PREVIOUS
        and not (last.history or first.ref or first.zones)
    ):
        return both(first, SOME_EARLIER_CARDS)  # "1 monster or 1 Spell among them"
    # "This card and 1 monster from your GY" are both there; with the hand this card may be on the field.
    shares = first.ref is None or (first.ref is Ref.THIS and last.zones == {Zone.GRAVEYARD})
    if first.zones or not shares or last.ref not in (None, Ref.THIS) or not last.zones:
        return first
    zones = (last.zones - ON_FIELD) | field_zones(first) if last.zones >= field_zones(last) else last.zones
    excepted = following.excepted
    barred = tuple(no for no in last.none_of if no.zones or (no.names and no in excepted.none_of))
    # "Your hand or face-up field" bars the Set cards of the part of the field where the first ones stand.
    barred = tuple(
        replace(no, zones=field_zones(first)) if no.zones == field_zones(last) else no for no in barred
    )
    return replace(
        first,
        zones=zones,
        party=last.party if first.party is Party.ANY else first.party,
        none_of=first.none_of + barred,
        other=first.other or (excepted.other and first.ref is None),
    )


class Choice(Selection, frozen=True):
    """ "3 Dragons or 1 Spell". A verb takes its `ways` apart. Pooled, no board can check the counts."""

    ways: tuple[Selection, ...] = ()


@LIST.rule("<fewer:number> or <entry>", yields=-3)
def one_of_two_counts(fewer: int, entry: Noun) -> Nouns | None:
    """ "3 or 6 cards" is never 4."""
    more = replace(entry.selection, cards=finished(entry.cards))
    if more.most != more.least or more.least <= fewer + 1:
        return None
    ways = (replace(more, least=fewer, most=fewer), more)
    whole = replace(more, cards=replace(more.cards, unseen=True), least=fewer)
    return (Noun(replace(Choice(*astuple(whole)), ways=ways), counted=True),)


@binder.register
def _as_one_selection(choice: Choice, scope: Scope) -> Selection:
    return bind(Selection(*astuple(choice)[:-1]), scope)


def _alternatives(first: Noun, second: Noun, or_both: bool) -> Selection:
    one, other = first.selection, second.selection
    cards = either([finished(one.cards), finished(other.cards)])
    one = replace(
        one,
        cards=cards,
        distinct_names=one.distinct_names or other.distinct_names,
        at_random=one.at_random or other.at_random,
        total=one.total or other.total,
        including=one.including or other.including,
    )
    if not second.counted and other.cards.ref is None:
        return one
    most = None
    if one.most is not None and other.most is not None:
        most = one.most + other.most if or_both else max(one.most, other.most)
    least = min(one.least, other.least)
    if not or_both and (max(one.least, other.least) > 1 or (one.every and other.every)):
        ways = tuple(replace(way, cards=finished(way.cards)) for way in (first.selection, other))
        return Choice(replace(cards, unseen=True), least, most, ways=ways)
    if or_both and most == 2:
        sorts = cards.any_of or (finished(first.cards), finished(other.cards))
        return replace(one, cards=replace(cards, any_of=sorts), least=least, most=most, one_each=True)
    return replace(one, least=least, most=most)


def _expanded(noun: Noun) -> list[Selection]:
    whole = replace(noun.selection, cards=finished(noun.cards))
    is_up_to = (whole.as_possible and not whole.every) or whole.least < (whole.most or 0)
    if is_up_to and (noun.items or noun.one_of_each):
        # With no alternatives listed, one of each would be one from each zone.
        sorts = whole.cards.any_of or (() if noun.items else members(whole.cards))
        cards = replace(whole.cards, any_of=sorts)
        return [replace(whole, cards=cards, most=len(noun.items or members(whole.cards)), one_each=True)]
    if noun.items:
        return [replace(whole, cards=_item(noun, item), least=1, most=1, every=False) for item in noun.items]
    if not noun.one_of_each:
        return [whole]
    return [replace(whole, cards=cards) for cards in members(whole.cards)]


def _item(noun: Noun, item: CardFilter) -> CardFilter:
    zones = noun.standing if item.zones == ON_FIELD else item.zones
    return finished(both(noun.cards, replace(item, zones=zones)))


def _adding_up(first: Selection, second: Selection) -> Selection:
    """In "1 Tuner and 1 or more non-Tuners, whose total Levels equal 8", the total is of them all."""
    most = first.most and second.most and first.most + second.most
    cards = replace(finished(either([first.cards, second.cards])), unseen=True)
    return replace(second, cards=cards, least=first.least + second.least, most=most, including=first.cards)


@SELECTIONS.rule("<nouns:list>")
def selections(nouns: Nouns) -> tuple[Selection, ...]:
    if len(nouns) == 2 and nouns[1].selection.total and nouns[0].counted and nouns[0].cards.ref is None:
        return (_adding_up(nouns[0].selection, nouns[1].selection),)
    return tuple(selection for noun in nouns for selection in _expanded(noun))


@SELECTIONS.rule("(both | either) <nouns:list>", yields=-5)
def correlated(nouns: Nouns) -> tuple[Selection, ...] | None:
    return selections(nouns) if len(nouns) > 1 or nouns[0].ends_list else None


@GROUP.rule("<selections>")
def pooled(selections: tuple[Selection, ...], span: Span) -> Selection:
    if len(selections) == 1:
        return selections[0]
    mosts = [selection.most for selection in selections]
    every = all(selection.every for selection in selections)
    return Selection(
        cards=either([selection.cards for selection in selections]),
        least=1 if every else sum(selection.least for selection in selections),
        most=None if None in mosts else sum(most or 0 for most in mosts),
        every=every,
        distinct_names=all(each.most == len(each.cards.names) == 1 for each in selections)
        and len({each.cards.names for each in selections}) == len(selections),
        span=span,
    )


@SELECTION.rule("<selections>")
def selection(selections: tuple[Selection, ...], span: Span) -> Selection | None:
    """ "All Spells and all Traps" are one selection, but "1 Spell and 1 Trap" are two."""
    is_one = len(selections) == 1 or all(each.every for each in selections)
    return pooled(selections, span) if is_one else None


@CARDS.rule("<group>")
def cards(group: Selection) -> CardFilter | None:
    """A filter cannot say how many the cards are, or how they relate to one another."""
    if is_counted(group):
        return None
    is_related = group.alike or group.unlike or group.total or group.including
    return replace(group.cards, unseen=True) if is_related else group.cards


DESCRIPTION.passes("<cards>")
DESCRIPTION.passes("<adjectives>", yields=1)
HOLDER.passes("<cards>", yields=1)


@HOLDER.rule("[anywhere on] <place>")
def whole_field(place: Place) -> CardFilter:
    return in_places((place,))
