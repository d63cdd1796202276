"""A verb that takes cards, with its adverbials, which may stand before the cards or after them."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple, replace

from app.effects.action import Body, Join, Order
from app.effects.selection import Amount, CardFilter, Measure, Selection
from app.effects.span import Span
from app.effects.terms import Moment, Party, Position
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details
from app.reader.lexicon.places import Place
from app.reader.lexicon.traits import Traits
from app.reader.nouns.amounts import TERM
from app.reader.nouns.counts import EVERY, ONE, counted_by, from_end
from app.reader.nouns.descriptions import Core
from app.reader.nouns.filters import ANY_CARD, both, field_zones
from app.reader.nouns.lists import Choice, selections
from app.reader.nouns.noun import Noun, finished, likeness
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT, THAT_CARD, Pointing, unbound
from app.reader.resolution.step import DOING, Step, Steps, Such, each, joined_by, one_of


class Ending(Enum):
    """The last words read. Whatever a noun can take, it does."""

    OBJECT = auto()
    ADVERBIAL = auto()
    DETACHED = auto()


class Said(Struct, frozen=True):
    """All that a clause says after its verb. Each verb takes some of these fields and refuses the rest."""

    objects: tuple[Selection, ...] = ()
    source: tuple[Place, ...] = ()  # this and the next four belong to the objects, but stand apart
    narrowing: CardFilter | None = None
    grouping: Details = ()
    items: tuple[CardFilter, ...] = ()  # "(1 Tuner and 1 non-Tuner)"
    size: tuple[Amount, bool] | None = None  # and whether it is exactly so many
    goal: Place | None = None  # after "to"
    site: Place | None = None  # after "in" or "on"
    to_zone: CardFilter | None = None
    onto: Selection | None = None
    viewer: Party | None = None
    face_up: bool | None = None
    positions: frozenset[Position] = frozenset()
    turned_to: frozenset[Position] = frozenset()
    keeps_position: bool = False
    order: Order | None = None
    undone_at: Moment | None = None
    undone_with: CardFilter | None = None
    stops_at: Selection | None = None
    placed_as: CardFilter | None = None
    body: Body | None = None
    becomes: CardFilter | None = None  # "as an Effect Monster"
    ignores_conditions: bool = False
    materials: Steps = ()
    as_material: bool = False
    as_equip: bool = False
    from_play: bool = False
    afterwards: Steps = ()  # a bracket in the middle of the clause
    ending: Ending = Ending.OBJECT

    @property
    def stated(self) -> frozenset[str]:
        held = zip(self.__struct_fields__, astuple(self), _NOTHING_SAID, strict=True)
        return frozenset(name for name, value, blank in held if value != blank)

    @property
    def destination(self) -> Place | None:
        return None if self.goal and self.site else self.goal or self.site


_NOTHING_SAID = astuple(Said())
_ALWAYS_TAKEN = frozenset(
    {"objects", "source", "narrowing", "grouping", "items", "size", "afterwards", "ending"}
)
# These are the step's own fields too.
_PASSED_ON = frozenset({
    "to_zone", "keeps_position", "order", "undone_at", "undone_with", "stops_at", "placed_as",
    "ignores_conditions", "as_material", "viewer", "onto",
})  # fmt: skip


class Act(Struct, frozen=True):
    """A verb. `build` makes its step, still without cards, or refuses what is said of it."""

    build: Callable[[Said], Step | None]
    takes: frozenset[str]
    implied: Selection | None = None  # its object, where it can do without one


ACT = Phrase[Act]("act")
PASSIVE_ACT = Phrase[Act]("passive act")
MANNER = Phrase[Details]("act manner", passes_rank=True, sort=lambda fields: dict(fields).keys())
OBJECTS = Phrase[tuple[Selection, ...]]("act objects")
SAID = Phrase[Said]("said", passes_rank=True, sort=lambda said: (said.stated, said.ending))

_PARTICIPLES = {
    "destroy": "destroyed", "send": "sent", "banish": "banished", "remove": "removed", "return": "returned",
    "add": "added", "shuffle": "shuffled", "change": "changed", "flip": "flipped", "switch": "switched",
    "special summon": "special summoned", "discard": "discarded", "place": "placed",
}  # fmt: skip

Build = Callable[[Said], Step | None]


def enter_act(words: str, build: Build, takes: str = "", implied: Selection | None = None) -> Act:
    """`takes` names the fields of `Said` that the verb makes sense of."""
    entered = Act(build, _ALWAYS_TAKEN | set(takes.split()), implied)
    ACT.means(words, entered)
    if participles := [
        _PARTICIPLES[verb] for verb in _PARTICIPLES if f"({verb} |" in words or f"| {verb} |" in words
    ]:
        PASSIVE_ACT.means(" | ".join(participles), entered)
    return entered


def act(words: str, takes: str = "") -> Callable[[Build], Build]:
    return lambda build: enter_act(words, build, takes).build


def plain_act(words: str, step: Step, takes: str = "") -> None:
    enter_act(words, lambda _: step, takes)


SOME_OF_THEM = replace(unbound(Pointing.THEY), unseen=True)

OBJECTS.passes("<selections>")
OBJECTS.means("each (one | monster | card)", (Selection(unbound(Pointing.THEY)),), yields=-1)
OBJECTS.means("each", (Selection(unbound(Pointing.THEY)),))


@OBJECTS.rule("<count> [more | of the 2] [<at_random=at random>]", yields=1)
def some_of_them(count: Selection, at_random: bool = False) -> tuple[Selection, ...] | None:
    """ "Add 1 to your hand"."""
    return None if count.every else (replace(count, cards=SOME_OF_THEM, at_random=at_random),)


OBJECTS.means("the third", (Selection(unbound(Pointing.REST)),))


@OBJECTS.rule("(<count> [more] | a second) such (card~ | monster~)")
def more_of_the_same(count: Selection = ONE) -> tuple[Selection, ...]:
    return (replace(count, cards=Such()),)


@OBJECTS.rule("<whose> [entire] <zone> (and <zone>)+", yields=-1)
def whole_zones(whose: Party, zone: tuple[Place, ...]) -> tuple[Selection, ...]:
    return (replace(EVERY, cards=in_places(tuple(replace(each, party=whose) for each in zone))),)


@OBJECTS.rule("<first:selections> [,] (along | together) with <second:selections>")
def along_with(first: tuple[Selection, ...], second: tuple[Selection, ...]) -> tuple[Selection, ...]:
    return first + second


@SAID.rule("<objects:act objects?>")
@SAID.rule("[,] (<manner:act manner> [,])+ [either] <objects:act objects?>", yields=1)
def objects_said(objects: tuple[Selection, ...], manner: tuple[Details, ...] = ()) -> Said | None:
    said = detailed(Said(objects), *manner)
    return None if said is None or (said.source and any(one.cards.zones for one in objects)) else said


@SAID.rule("[,] (<manner:act manner> [,])+ <noun?>", yields=2)
def placed_beforehand(manner: tuple[Details, ...], noun: Noun) -> Said | None:
    """After "from your Deck", a place at the end belongs to some other card that is spoken of."""
    said = objects_said(selections((noun,)) or (), manner)
    return said if said and said.source else None


@SAID.rule("<said> [,] <manner:act manner>")
def further(said: Said, manner: Details) -> Said | None:
    fields = dict(manner)
    if not said.stated.isdisjoint(fields):
        return None
    if "source" in fields and said.ending is Ending.OBJECT:
        return None  # the noun takes it
    onto = fields.get("onto")
    ends_in_a_noun = "materials" in fields or (onto and onto.cards.ref is None)
    whole = detailed(said, manner)
    return whole and replace(whole, ending=Ending.OBJECT if ends_in_a_noun else Ending.ADVERBIAL)


# Words about the objects that stand apart from them: "add 1 monster to your hand, except ...".
# The phrase passes on no rank, so that only its length counts against it.
DETACHED = Phrase[Said]("detached words")
DETACHED.means(
    "[each | all] with different names [from each other]", Said(grouping=details(distinct_names=True))
)


@DETACHED.rule("<cards:exception> | <cards:qualifier>")
def narrowing(cards: CardFilter) -> Said:
    return Said(narrowing=cards)


@DETACHED.rule("with the same <traits>", yields=1)
def like_that_card(traits: Traits) -> Said:
    return Said(narrowing=likeness(traits, THAT_CARD, same=True))


@DETACHED.rule("<group qualifier>")
def grouping(group_qualifier: Details) -> Said:
    return Said(grouping=group_qualifier)


@DETACHED.rule(r"\( min [.] <number> \)")
def at_least(number: int) -> Said:
    return Said(grouping=details(least=number))


@DETACHED.rule(r"\( <item> ((, | [,] and) <item>)+ \)", yields=1)
def itemised(item: tuple[CardFilter, ...]) -> Said:
    return Said(items=item)


@DETACHED.rule("1 each <places>")
def one_from_each(places: tuple[Place, ...]) -> Said:
    return Said(items=tuple(in_places((place,), holder=places[0].party or Party.ANY) for place in places))


@DETACHED.rule("(<exactly=equal to> | up to) <amount>")
def sized(amount: Amount, exactly: bool = False) -> Said:
    return Said(size=(amount, exactly))


@SAID.rule("<said> [,] <words:detached words?>", after=Ending.ADVERBIAL)
@SAID.rule("<said> [,] <words:detached words?>", after=Ending.DETACHED, yields=1)
def resumed(said: Said, words: Said, after: Ending) -> Said | None:
    if said.ending is not after or (words.size and (said.size or len(said.objects) > 1)):
        return None
    narrowing = both(said.narrowing or ANY_CARD, words.narrowing) if words.narrowing else said.narrowing
    size, grouping = said.size or words.size, said.grouping + words.grouping
    whole = replace(said, narrowing=narrowing, grouping=grouping, size=size, ending=Ending.DETACHED)
    if not words.items:
        return whole
    fits = not said.items and [one.most for one in said.objects] == [len(words.items)]
    return replace(whole, items=words.items) if fits else None


_SO = "<said> [,] (so [that] | until)"


@SAID.rule(f"{_SO} (they | you) [each | only] (control | have) [only] <left:number> <core>")
@SAID.rule(f"{_SO} the number in (your | their) hand equals <left:amount>")
def down_to(said: Said, left: int | Amount, core: Core | None = None) -> Said | None:
    """As many go as are too many."""
    held = said.objects[0]
    if not held.every or (core and core.cards.kinds != held.cards.kinds):
        return None
    kept = Amount(left) if isinstance(left, int) else left
    excess = Amount(measure=Measure.EXCESS, between=(Amount(1, Measure.COUNT, held.cards), kept))
    return replace(said, objects=(counted_by(held, excess, exactly=True),))


@SAID.rule(f"{_SO} (they | you) (control | have) the same number of cards [in the deck] as <player> [do]")
def down_to_the_others(said: Said, player: Party) -> Said | None:
    held = replace(said.objects[0], every=said.objects[0].most is None)
    others = Amount(1, Measure.COUNT, replace(held.cards, party=player))
    return down_to(replace(said, objects=(held,)), others)


@TERM.rule("<player> (has | have) <location>", yields=3)
def as_many_as(player: Party, location: Place) -> Amount | None:
    """ "Not more than you have in your hand"."""
    return number_there(location) if location.party is player else None


@TERM.rule("the number <location>", yields=2)
def number_there(location: Place) -> Amount:
    return Amount(measure=Measure.COUNT, of=in_places((location,)))


def performed(act: Act, said: Said, span: Span) -> Steps | None:
    if not said.objects and act.implied:
        said = replace(said, objects=(act.implied,))
    if len(said.objects) == 1 and isinstance(choice := said.objects[0], Choice):
        ways = [performed(act, replace(said, objects=(way,)), span) for way in choice.ways]
        return (one_of(list(filter(None, ways)), span),) if all(ways) else None
    stated = said.stated
    step = act.build(said) if said.objects and stated <= act.takes else None
    if step is None:
        return None
    wholes = [_whole(selection, said, span) for selection in said.objects]
    if None in wholes:
        return None
    if said.items and (whole := wholes[0]):
        wholes = [replace(whole, cards=finished(both(whole.cards, it)), least=1, most=1) for it in said.items]
    passed: dict[str, Any] = {name: getattr(said, name) for name in stated & _PASSED_ON}
    steps = each(replace(step, span=span, **passed), [selection for selection in wholes if selection])
    return steps + said.afterwards


def _whole(selection: Selection, said: Said, span: Span) -> Selection | None:
    """An object with the words about it that stood apart."""
    if said.source:
        if selection.cards.zones:
            return None
        selection = taken_from(selection, said.source)
    if said.narrowing:
        selection = replace(selection, cards=both(selection.cards, said.narrowing))
    if said.size:
        selection = counted_by(selection, *said.size)
    return detailed(replace(selection, span=span), said.grouping)


def taken_from(selection: Selection, places: tuple[Place, ...]) -> Selection:
    there = in_places(places, field_zones(selection.cards), selection.cards.party)
    return from_end(replace(selection, cards=finished(both(selection.cards, there))), places[0].deck_place)


DOING.rule("<act> <said>")(performed)


@DOING.rule("<manner:act manner> , <act> <said>")
def fronted(manner: Details, act: Act, said: Said, span: Span) -> Steps | None:
    whole = detailed(said, manner)
    return performed(act, whole, span) if whole else None


@DOING.rule("<act> ([,] <manner:act manner>)*", yields=1)
def without_object(act: Act, manner: tuple[Details, ...], span: Span) -> Steps | None:
    said = detailed(Said(), *manner)
    return performed(act, said, span) if said else None


@DOING.rule("<act> <first:said> [,] and <second:said>", yields=2)
def two_ways(act: Act, first: Said, second: Said, span: Span) -> Steps | None:
    """ "Add 1 to your hand and the other to the Deck"."""
    if first.stated == {"objects"} or second.stated == {"objects"}:
        return None
    shared = replace(first, positions=first.positions or second.positions)
    one, other = performed(act, shared, span), performed(act, second, span)
    return one + joined_by(Join.AND, other) if one and other else None


# A verb whose object is another verb's: "add to your hand, or Special Summon, 1 monster".
OPEN_ACT = Phrase[tuple[Act, Said]]("open act")


@OPEN_ACT.rule("<act> <manner:act manner>*")
def open_act(act: Act, manner: tuple[Details, ...]) -> tuple[Act, Said] | None:
    said = detailed(Said(), *manner)
    return (act, said) if said and said.stated <= act.takes else None


@DOING.rule("<acts:open act> (, <acts:open act>)* [,] or <acts:open act> [,] <said>", yields=1)
def sharing_an_object(acts: tuple[tuple[Act, Said], ...], said: Said, span: Span) -> Steps | None:
    choices = []
    for act, own in acts:
        shared = said.stated if act is acts[-1][0] else said.stated & act.takes
        whole = detailed(own, tuple((name, getattr(said, name)) for name in shared))
        steps = whole and performed(act, whole, span)
        if not steps:
            return None
        choices.append(steps)
    return (one_of(choices, span),)


# What is done with a card just chosen: "choose 1 card to add to your hand".
PURPOSE = Phrase[Steps]("purpose")


@PURPOSE.rule("[either] <acts:open act> ([,] or <acts:open act>)*")
def purpose(acts: tuple[tuple[Act, Said], ...], span: Span) -> Steps | None:
    ways = [performed(act, replace(said, objects=(Selection(IT),)), span) for act, said in acts]
    choices = [steps for steps in ways if steps]
    if len(choices) < len(ways):
        return None
    return choices[0] if len(choices) == 1 else (one_of(choices, span),)
