"""Phrases that name effects or activations: "your opponent's activated Spell/Trap effects"."""

from msgspec import Struct
from msgspec.structs import replace

from app.cards.model import CardKind
from app.effects.response import Response
from app.effects.selection import THIS_CARD, CardFilter, Ref, Selection
from app.effects.terms import ON_FIELD, Party, Zone
from app.reader.continuous.statement import EACH, excepting
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import IS, ITS, THAT, WAS
from app.reader.nouns.descriptions import Core, Plurality
from app.reader.nouns.filters import ANY_CARD, both, either
from app.reader.nouns.inner import EXCEPT
from app.reader.nouns.placing import in_places


class Source(Struct, frozen=True):
    """The effects of `cards`. Its zones are where they are used; empty is anywhere."""

    cards: CardFilter = ANY_CARD
    chosen: Selection | None = None
    activated_only: bool = False
    untargeting: bool = False  # they do not target the card that is spoken of
    doing: Response = Response()  # what else is asked of the activation

    def narrowed(self, further: CardFilter) -> "Source":
        return replace(self, cards=both(self.cards, further))

    @property
    def is_plain(self) -> bool:
        """Nothing is asked but whose effects they are."""
        return not self.untargeting and replace(self.doing, card_only=False) == Response()

    def as_response(self) -> Response:
        cards = self.cards
        rest = cards if cards.ref else replace(cards, kinds=frozenset(), party=Party.ANY)
        return replace(
            self.doing,
            party=Party.ANY if cards.ref else cards.party,
            kinds=frozenset() if cards.ref else cards.kinds,
            card=None if rest == ANY_CARD else rest,
            unseen=self.doing.unseen or self.untargeting,
        )


Sources = tuple[Source, ...]
EFFECTS = Phrase[Sources]("effects", passes_rank=True)  # the word "effect" is said
SOURCES = Phrase[Sources]("sources", passes_rank=True)  # or cards stand for their effects
SOURCE = Phrase[Source]("source", passes_rank=True)
BARE = Phrase[Source]("bare source", passes_rank=True)

_ANY = "[any | all [of] | a | an | each]"
_ACTIVATED = "[<activated=activated>]"
_OF = f"{_ANY} [<whose>] [<other=other | another>] {_ACTIVATED}"
_AND = "(/ | [,] (and | or | and/or | nor))"


def _of(cards: CardFilter, whose: Party, other: bool, activated: object) -> Source | None:
    side = Party.ANY if whose is Party.BOTH else whose
    if Party.ANY not in (side, cards.party) and side is not cards.party:
        return None
    return Source(both(cards, CardFilter(party=side, other=other)), activated_only=bool(activated))


@SOURCE.rule(f"{_OF} [<core>] {_ACTIVATED} effect~", yields=1)
def effects_of_a_kind(
    activated: tuple[bool, ...], core: Core | None = None, whose: Party = Party.ANY, other: bool = False
) -> Source | None:
    if core and core.plurality is not Plurality.ONE:
        return None
    return _of(replace(core.cards, as_printed=False) if core else ANY_CARD, whose, other, activated)


@SOURCE.rule(
    f"{_OF} <core> {_AND} [{ITS}] [card] {_ACTIVATED} effect~ [of (cards | a card)]",
    f"{_OF} <core> [,] (or | and | nor) the {_ACTIVATED} effect~ of (cards | a card)",
    yields=-1,
)
def cards_or_effects(
    core: Core, activated: tuple[bool, ...], whose: Party = Party.ANY, other: bool = False
) -> Source | None:
    return _of(replace(core.cards, as_printed=False), whose, other, activated)


@SOURCE.rule(
    f"[any | all [of]] <owner:stat owner> [other] {_ACTIVATED} [card] effect~",
    f"[any | all [of]] [<whose>] [the] {_ACTIVATED} [<kind> | card] effect~ (of | from) <owner:affected>",
    "an effect of <owner:affected>",
)
def effects_of(
    owner: Selection, whose: Party = Party.ANY, kind: CardKind | None = None, activated: bool = False
) -> Source | None:
    cards = both(owner.cards, CardFilter(kinds=frozenset({kind} if kind else ())))
    is_all = owner.every and owner.cards.ref is None
    source = _of(cards, whose, False, activated)
    return source and replace(source, chosen=None if is_all else owner)


SOURCE.rule("their card effect~", owner=Selection(CardFilter(), every=True), whose=Party.OPPONENT, yields=-1)(
    effects_of
)


@SOURCE.rule("<owner:stat owner> pendulum effect~", "the pendulum effect~ of <owner:affected>", yields=2)
def pendulum_effects(owner: Selection) -> Source:
    in_its_zone = CardFilter(zones=frozenset({Zone.PENDULUM}), as_printed=True)
    return Source(both(owner.cards, in_its_zone), doing=Response(effect_only=True))


@BARE.rule(f"{_ACTIVATED} <cards:any cards>", yields=3)
def cards_alone(cards: CardFilter, activated: bool = False) -> Source:
    """A ban on "Trap Cards" spares the effects of those that are already face-up."""
    card_only = CardKind.MONSTER not in cards.kinds and cards.ref is None
    return Source(cards, activated_only=activated, doing=Response(card_only=card_only))


_THAT_IS = f"[{THAT} [{IS} | {WAS}]]"
_ACTIVATE = f"({_THAT_IS} (activate~ | activated))"


@SOURCE.rule(f"<source> [,] [<activated={_ACTIVATE}> | that (activate~ or apply | apply)] <places>", yields=1)
@BARE.rule(f"<source:bare source> <activated={_ACTIVATE}> <places>", yields=1)
def in_place(source: Source, places: tuple[Place, ...], activated: bool = False) -> Source:
    there = in_places(places, ON_FIELD, source.cards.party)
    return replace(source.narrowed(there), activated_only=source.activated_only or activated)


@SOURCE.rule(f"<source> [,] [<activated={_ACTIVATE}>] <qualifier>", yields=3)
def of_such_cards(source: Source, qualifier: CardFilter, activated: bool = False) -> Source | None:
    """ "Cards, or the effects of cards, with that name"."""
    if qualifier.history or source.cards.ref:
        return None
    return replace(source.narrowed(qualifier), activated_only=source.activated_only or activated)


@SOURCE.rule(f"<source> ({_THAT_IS} activated by <player> | [that] <player> activate~)")
@BARE.rule(f"<source:bare source> ({_THAT_IS} activated by <player> | [that] <player> activate~)", yields=-1)
def activated_by(source: Source, player: Party) -> Source:
    return replace(source.narrowed(CardFilter(party=player)), activated_only=True)


_TARGETS = f"({THAT} ([specifically] (target~ | targeted | designate~) | activate~ by targeting) | targeting)"


@SOURCE.rule(f"<source> {_TARGETS} <targets:cards targeted>", yields=1)
@BARE.rule(f"<source:bare source> {_TARGETS} <targets:cards targeted>", yields=1)
def targeting(source: Source, targets: Selection) -> Source:
    return replace(source, doing=replace(source.doing, targets=targets))


@SOURCE.rule(f"<source> {THAT} (do | does) not target (it | them | this card)")
@BARE.rule(f"<source:bare source> {THAT} (do | does) not target (it | them | this card)")
def not_targeting(source: Source) -> Source:
    return replace(source, untargeting=True)


@SOURCE.rule("<activation>", yields=8)
def doing_something(activation: Response) -> Source | None:
    """ "Effects that would destroy a card", and whatever else an effect can be said to answer."""
    if not (activation.includes or activation.would_destroy):
        return None
    cards = both(activation.card or ANY_CARD, CardFilter(party=activation.party, kinds=activation.kinds))
    return Source(cards, doing=replace(activation, party=Party.ANY, kinds=frozenset(), card=None, span=None))


SPARED = Phrase[CardFilter]("spared effects", passes_rank=True).words(
    {f"{ITS} own [effect~]": EACH, "this (card's | one | effect)": THIS_CARD}
)
SPARED.passes("those <qualifier>", yields=2)
SPARED.passes("<cards:any cards> 's", "(those | that) of <cards:any cards>", yields=1)


@SPARED.rule("<sources>", yields=1)
def those_effects(sources: Sources) -> CardFilter | None:
    return either([each.cards for each in sources]) if all(each.is_plain for each in sources) else None


def without(source: Source, spared: CardFilter) -> Source:
    if targets := source.doing.targets:
        doing = replace(source.doing, targets=replace(targets, cards=excepting(targets.cards, spared)))
        return replace(source, doing=doing)
    return replace(source, cards=excepting(source.cards, spared))


_BUT_FOR = rf"([,] {EXCEPT} [by] <spared:spared effects> | \( {EXCEPT} [by] <spared:spared effects> \))"


@EFFECTS.rule(f"<sources:effects> {_BUT_FOR}", yields=1)
@SOURCES.rule(f"<sources> {_BUT_FOR}", yields=2)
def but_for(sources: Sources, spared: CardFilter) -> Sources:
    return tuple(without(each, spared) for each in sources)


@EFFECTS.rule("<source>")
@SOURCES.rule("<source:bare source>")
def one_source(source: Source) -> Sources:
    return (source,)


SOURCES.passes("<effects>")
THAT_EFFECT = "(that [opponent's] [activated] [card | card or] effect)"
ANSWERED_EFFECT = (Source(CardFilter(ref=Ref.ACTIVATED), activated_only=True),)
SOURCES.means(THAT_EFFECT, ANSWERED_EFFECT, yields=-1)
_FURTHER = "([,] (or | and | and/or | nor) [by] | ,)"


@EFFECTS.rule(f"<sources:effects> {_FURTHER} <source>", yields=5)
@SOURCES.rule(f"<sources> {_FURTHER} (<source> | <source:bare source>)", yields=6)
def several(sources: Sources, source: Source) -> Sources:
    """Whose they are is said once, for all of the list."""
    is_unowned = source.cards.party is Party.ANY and source.cards.ref is None
    return (*sources, source.narrowed(CardFilter(party=sources[0].cards.party)) if is_unowned else source)
