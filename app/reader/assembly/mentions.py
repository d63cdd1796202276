"""Whom an effect's words name, for a Tag Duel.

This goes by cues, so that a clause that was not understood still names its players.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from app.effects.effect import Effect
from app.effects.lasting import Lasting
from app.effects.mention import Mention, Reach
from app.effects.selection import Mark
from app.effects.span import Span
from app.effects.terms import EVERYWHERE, ON_FIELD, Party, Zone
from app.effects.verb import Verb
from app.reader.grammar.cues import Cue
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import BANISHMENT, Place
from app.reader.lexicon.words import LP
from app.reader.text import Text

_LISTED_PLACE = Phrase[Place]("listed place")
_LISTED_PLACE.passes("[face-up | face-down | whole | own] <zone>")
_LISTED_PLACE.means("[face-up | face-down] (banished | removed from play)", BANISHMENT)
_PLACE_LIST = Phrase[tuple[Zone, ...]]("list of places")


@_PLACE_LIST.rule("<listed place> (([,] (and | or | and/or) | , | /) <listed place>)*")
def _each_place(listed_place: tuple[Place, ...]) -> tuple[Zone, ...]:
    """A list such as "your opponent's field, hand, or GY" reaches each of its places."""
    return tuple(zone for place in listed_place if place.zones != EVERYWHERE for zone in sorted(place.zones))


_THEM = "((your | an | the) opponent)"
_ENDS_A_CLAUSE = Cue(": | ;", "[,] (then | also | and if (you | they) do | but) [,]")
_NO_PARTY = Cue(
    "you can only (use | activate | special summon | control | gain) ... per (turn | duel) | <name>",
    "this (card | effect) (is always | cannot be activated)",
    r"^\( this card is (also | always | not)",
)
# "During your opponent's turn" only tells the time, and either opponent can set off the rest.
_OCCASION = Cue(
    f"({_THEM}'s | your | their | (each | either) player's) [<ordinal> | own | last] [next]"
    " (turn~ | <phase> | battle step | damage (step | calculation))",
    f"{_THEM}'s .. declare~ (a | an) [direct] attack | attacks | is activated | activates",
)
_THEY_ACT = Cue(
    f"(when | if | each time | after | whenever | and | or | while) {_THEM} [has | would]"
    " (activate~ | activated | declare~ | declared | attack~ | attacked | <method> | summon~"
    " | summoned | set~)"
)
_ENDS_THEIR_ACT = Cue(", | while | [and] (you | your)")
_CAUSE = Cue(
    f"(by | because of) {_THEM} ['s [<any word> [/] [<any word>]] (card~ | effect~ | attack~)]",
    unless=["opponent controls"],
)
_REACHES_THEIR_HAND = Cue(f"to {_THEM}'s hand")
# Paying with this very card tells nothing of whom the effect is about.
_THIS_IN_HAND = Cue("this card (from | in) your hand")

_BOUND = "(cannot | can only | can't | may not | must skip | skips)"
_NEITHER = Cue(
    "(neither | no) player | (players | each player) (cannot | can only)", "cannot be .. either player's"
)
_YOU_BOUND = Cue(
    f"(you | controller of this card | this card's controller) {_BOUND}",
    "skip your | restriction~ (apply | applies) to you",
    unless=["cannot activate this card | only activate this card", "your opponent"],
)
_THEY_BOUND = Cue(
    f"({_THEM} | they | he/she | he or she) {_BOUND} | skip ({_THEM}'s | their) | {_THEM} controls cannot",
    f"{_THEM}'s .. monsters cannot",
)
_BOTH = Cue("both player~ | each player | you and your opponent")
_ALL_PLAYERS = Cue(
    "all players | (any | either) player | (either | any | both) [side~ of the] field~ | on the field",
    "all | anywhere | any .. from the field",
)
_SWEEPS = Cue("^[you can] (destroy | negate | banish | return | change) all")
_SAYS_WHOSE = Cue("control~ | opponent | your | their | it | its | this card")
_SOME_WORDS = "[<any word> | <name>] [<any word>] [<any word>] [<any word>]"
_THIS_ON_THE_FIELD = Cue(
    "(this [face-up | set | face-down] (card | monster) | that (card | monster) | including | it)"
    f" ['s name] [becomes <name>] {_SOME_WORDS} on the field",
    "while [face-up] on the field",
)
_THEIRS_ON_THE_FIELD = Cue(f"opponent ('s {_SOME_WORDS} | control~) on the field")
_EITHER_GY = Cue("(either | any | each | both) [player~ 's] gy~ | gys")
_TOUCHES = "(<draws=draw~|excavate~> | discard~)"
_THEIR_PLACES = Cue(f"({_THEM}'s | their | his/her | his or her) <list of places>")
_THEY_TOUCH_OWN = Cue(f"({_THEM} | they) (can | must | also | randomly | then)* {_TOUCHES}")
_THEIR_SIDE = Cue("opponent | they control | their [side of the] field")
_YOUR_PLACES = Cue("your <list of places>")
_YOU_TOUCH_OWN = Cue(
    f"^{_TOUCHES}",
    f"(you [can] | and | to | or | , | immediately) {_TOUCHES}",
    unless=["draw | discard | excavate .. opponent's | their", "draw phase~"],
)
_YOUR_SIDE = Cue(
    "you [<any word> [<any word>]] control | your | you [would] take | take (<number> | <any word>) damage",
    "(tribute | tributing) (<number> | any | all | up to)",
    f"(pay | gain | lose | you have) [<number>] [<any word>] [<any word>] [<any word>] {LP}",
    unless=["your (opponent | choice)"],
)
_COUNTS = Cue("for each | number of | (if | while) you have | if there | x the")
_OTHER_PLAYER_ACTS = Cue(
    f"({_THEM} | they | controller | owner | player) [<any word>] (pay~ | gain~ | lose~ | tribute~)"
)
_OPPONENT = Cue("opponent")

# The new wording of the opponent's effect, in which the two sides change places.
_REWORDED = Cue("effect becomes <name>")
_SWAPPED = {
    Reach.OPPONENT_HAND: Reach.YOU_SELF,
    Reach.OPPONENT_FIELD: Reach.YOU_TEAM,
    Reach.YOU_SELF: Reach.OPPONENT_HAND,
    Reach.YOU_TEAM: Reach.OPPONENT_FIELD,
}
_HIDDEN = (Zone.HAND, Zone.DECK, Zone.EXTRA)
_ON_ANY_CARD = frozenset({Lasting.NEGATED, Lasting.GAIN, Lasting.BECOME})
_PLACE_MARKS = frozenset({Mark.IN_EXTRA_ZONE, Mark.FROM_EXTRA_DECK, Mark.IN_THIS_COLUMN})

Named = Iterator[tuple[Reach, Zone | None]]


@dataclass(frozen=True, slots=True)
class _Clause:
    text: Text
    skipped: tuple[Span, ...] = ()

    def has(self, cue: Cue) -> bool:
        return cue.is_in(self.text, self.skipped)

    def apart_from(self, *cues: Cue) -> "_Clause":
        spans = (found.span for cue in cues for found in cue.all_in(self.text))
        return _Clause(self.text, (*self.skipped, *spans))

    def apart_from_its_occasion(self) -> "_Clause":
        acts = []
        for act in _THEY_ACT.all_in(self.text):
            end = _ENDS_THEIR_ACT.first_in(self.text.cut(act.span.end - self.text.start))
            acts.append(replace(act.span, end=end.span.start if end else self.text.span.end))
        return _Clause(self.text, (*self.skipped, *acts)).apart_from(_OCCASION)

    def zones(self, places: Cue, verbs: Cue) -> list[Zone]:
        listed = (found.slots["list_of_places"] for found in places.all_in(self.text, self.skipped))
        touched = verbs.all_in(self.text, self.skipped)
        return [
            *(zone for zones in listed for zone in zones),
            *(Zone.DECK if "draws" in found.slots else Zone.HAND for found in touched),
        ]


def _bans(clause: _Clause) -> Named:
    """A ban binds a whole team whatever zone it names, so only your own side counts besides."""
    neither = clause.has(_NEITHER)
    if neither or clause.has(_YOU_BOUND):
        yield Reach.BINDS_YOU, None
    if neither or clause.has(_THEY_BOUND):
        yield Reach.BINDS_OPPONENT, None
        if clause.apart_from_its_occasion().has(_YOUR_SIDE):
            yield Reach.YOU_TEAM, None


def _theirs(clause: _Clause) -> Named:
    for zone in clause.zones(_THEIR_PLACES, _THEY_TOUCH_OWN):
        if zone not in ON_FIELD:
            yield Reach.OPPONENT_HAND, zone
    if clause.has(_THEIR_SIDE):
        yield Reach.OPPONENT_FIELD, None


def _yours(clause: _Clause, resolving: bool) -> Named:
    acts_alone = resolving and not clause.has(_COUNTS)
    clause = clause.apart_from(_THEY_TOUCH_OWN, _OTHER_PLAYER_ACTS)
    zones = clause.zones(_YOUR_PLACES, _YOU_TOUCH_OWN)
    for zone in zones:
        if zone not in ON_FIELD:
            yield Reach.YOU_SELF if zone in _HIDDEN and acts_alone else Reach.YOU_TEAM, zone
    if not ON_FIELD.isdisjoint(zones) or (clause.apart_from(_YOUR_PLACES) if zones else clause).has(
        _YOUR_SIDE
    ):
        yield Reach.YOU_TEAM, None


def _in_clause(clause: _Clause, *, is_condition: bool, resolving: bool, about_opponent: bool) -> Named:
    if clause.has(_NO_PARTY):
        return
    if bound := list(_bans(clause)):
        yield from bound
        return
    clause = clause.apart_from_its_occasion().apart_from(_THIS_ON_THE_FIELD)
    if is_condition:
        clause = clause.apart_from(_CAUSE, _REACHES_THEIR_HAND)
    if not resolving:
        clause = clause.apart_from(_THIS_IN_HAND)
    if clause.has(_BOTH):
        yield Reach.BOTH_PLAYERS, None
        return
    sweeps = clause.has(_SWEEPS) and not clause.has(_SAYS_WHOSE)
    if sweeps or (clause.has(_ALL_PLAYERS) and clause.apart_from(_THEIRS_ON_THE_FIELD).has(_ALL_PLAYERS)):
        yield Reach.EVERYONE, None
    if clause.has(_EITHER_GY):
        yield from ((Reach.OPPONENT_HAND, Zone.GRAVEYARD), (Reach.YOU_TEAM, Zone.GRAVEYARD))
    if about_opponent:
        yield from _theirs(clause)
    yield from _yours(clause, resolving)


def _clauses(sentence: Text) -> Iterator[Text]:
    start = 0
    for end in _ENDS_A_CLAUSE.all_in(sentence):
        yield sentence.cut(start, end.span.start - sentence.start).strip(" ,.")
        start = end.span.end - sentence.start
    yield sentence.cut(start).strip(" ,.")


def read_mentions(sentences: list[Text], activated: bool, costs: tuple[Span, ...] = ()) -> list[Mention]:
    """The first mention of each kind. `costs` marks those that old wordings set off by no semicolon."""
    about_opponent = any(_OPPONENT.is_in(sentence) for sentence in sentences)
    found: dict[tuple[Reach, Zone | None], Mention] = {}
    for sentence in sentences:
        for text in filter(None, _clauses(sentence)):
            span, rest = text.span, sentence.words[text.span.end - sentence.start :]
            is_cost = ";" in rest or any(cost.start <= span.start and span.end <= cost.end for cost in costs)
            resolving = activated and not is_cost and ":" not in rest
            for named in _in_clause(
                _Clause(text), is_condition=":" in rest, resolving=resolving, about_opponent=about_opponent
            ):
                found.setdefault(named, Mention(reach=named[0], span=span, zone=named[1]))
        if reworded := _REWORDED.first_in(sentence):
            for each in read_mentions([Text.of(reworded.slots["name"])], activated=True):
                reach = _SWAPPED.get(each.reach, each.reach)
                found.setdefault((reach, None), Mention(reach=reach, span=reworded.span))
    return list(found.values())


def _sideless(effect: Effect) -> Iterator[Mention]:
    """Cards on the field that are targeted, removed or changed with no word on whose they are."""
    removed = (each.cards for each in effect.actions if each.cards and each.verb is Verb.DESTROY)
    named = [(each.cards, each.span) for each in (*effect.targets, *removed)]
    named += [
        (each.cards, each.span) for each in effect.modifiers if each.cards and each.kind in _ON_ANY_CARD
    ]
    for cards, span in named:
        is_plain = cards.party is Party.ANY and not (cards.ref or cards.any_of or cards.marks - _PLACE_MARKS)
        if is_plain and cards.zones <= ON_FIELD and not cards.unseen:
            yield Mention(reach=Reach.EVERYONE, span=span or effect.span)


def with_mentions(effect: Effect, sentences: list[Text]) -> Effect:
    own = [text for text in sentences if effect.span.start <= text.start < effect.span.end]
    costs = tuple(cost.span for cost in effect.costs if cost.span)
    return replace(effect, mentions=(*read_mentions(own, effect.activates, costs), *_sideless(effect)))
