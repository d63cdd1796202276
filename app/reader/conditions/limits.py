"""How often an effect may be used, and which effects a limiting sentence binds."""

from enum import Enum, auto

from msgspec import Struct
from msgspec.structs import replace

from app.effects.condition import Condition, Exists
from app.effects.effect import Limit, TurnCount
from app.effects.selection import Amount
from app.effects.span import Span
from app.effects.terms import Party, Period, Phase, Step
from app.reader.conditions.requirements import Requirements, together
from app.reader.conditions.timing import Stretch, during
from app.reader.grammar.cues import Cue
from app.reader.grammar.phrase import Phrase
from app.reader.text import Text

_OFTEN = "([only] [up to] <times> [only])"
PER = Phrase[Period]("limit period").words(
    {
        "turn": Period.TURN,
        "duel": Period.DUEL,
        "chain": Period.CHAIN,
        "phase": Period.PHASE,
        "battle | attack | damage step": Period.BATTLE,
    }
)


def _limit(times: int, per: Period, span: Span) -> Limit:
    """A situation shows one battle, so a limit for each battle is spent no sooner than a chain's."""
    return Limit(times, per=per, per_chain=per in (Period.CHAIN, Period.BATTLE), span=span)


FREQUENCY = Phrase[Requirements]("frequency")  # before the colon


def so_often(times: int, per: Period, span: Span) -> Requirements:
    return Requirements(limits=(_limit(times, per, span),))


FREQUENCY.rule(f"{_OFTEN} (per | each) <per:limit period> [per player]")(so_often)
FREQUENCY.rule("once", times=1, per=Period.FACE_UP)(so_often)


@FREQUENCY.rule(f"{_OFTEN} (per | during) <part:stretch of time>", yields=1)
def in_each(times: int, part: Stretch, span: Span) -> Requirements:
    """ "Once per your turn" and "once per Battle Step" also say when."""
    per = (
        Period.BATTLE
        if part.step is Step.BATTLE
        else Period.PHASE
        if part.phases == {Phase.BATTLE}
        else Period.TURN
    )
    return together(so_often(times, per, span), during((part,), span))


@FREQUENCY.rule(f"{_OFTEN} (while | as long as) <state:plain fact>")
def while_there(times: int, state: Condition, span: Span) -> Requirements | None:
    if not isinstance(state, Exists) or state.cards.ref is None:
        return None
    return replace(so_often(times, Period.FACE_UP, span), conditions=(replace(state, span=span),))


class Reach(Enum):
    PREVIOUS = auto()
    BEFORE_THAT = auto()
    NEXT = auto()
    EARLIER = auto()
    FOLLOWING = auto()
    EVERY = auto()
    CARD = auto()  # the activation of the Spell or Trap Card


class LimitNote(Struct, frozen=True):
    limit: Limit
    reach: Reach
    shared: bool = False  # one use between all the effects that it reaches
    rest: Text | None = None  # ", also you cannot ... the turn you activate"

    @property
    def start(self) -> int:
        return self.limit.span.start if self.limit.span else 0

    def passes_over(self, bullet: Text) -> bool:
        """A bullet after "the preceding effects" is none of them, and no bullet is the card's activation."""
        return self.reach is Reach.CARD or (self.reach is Reach.EARLIER and self.start < bullet.start)


_ONCE = Limit()
LIMITED = Phrase[LimitNote]("limited effects").words(
    {
        "(this | the (previous | preceding)) effect": LimitNote(_ONCE, Reach.PREVIOUS),
        "the following effect | the 1st of the following effects": LimitNote(_ONCE, Reach.NEXT),
        "[each of] (the following | these) effects": LimitNote(_ONCE, Reach.FOLLOWING),
        "(1 | one | either) of (the following | these) effects": LimitNote(
            _ONCE, Reach.FOLLOWING, shared=True
        ),
        "each of the (preceding | previous | above) effects": LimitNote(_ONCE, Reach.EARLIER),
        "(each | the) [monster | pendulum] effect | (each | both) of this card's effects": LimitNote(
            _ONCE, Reach.EVERY
        ),
        "1 [monster | pendulum] effect": LimitNote(_ONCE, Reach.EVERY, shared=True),
    }
)


@LIMITED.rule("<note:limited effects> of <name>")
@LIMITED.rule("1 <name> effect", note=LimitNote(_ONCE, Reach.EVERY, shared=True))
@LIMITED.rule("[[up to] <number>] <name> [card]", note=LimitNote(_ONCE, Reach.CARD))
def by_name(note: LimitNote, name: str, number: int = 1) -> LimitNote:
    """The name is always the card's own."""
    return replace(note, limit=Limit(number, by_name=bool(name)))


LIMIT_NOTE = Phrase[LimitNote]("limit note")
_WHEN = (
    f"[{_OFTEN}] ((per | each | during each | in a) <per:limit period>"
    " | (while | as long as) (this card | it) (is | remains) (face-up on the field | in the gy))"
    " [[,] and only once that (turn | duel)]"
)


@LIMIT_NOTE.rule(
    "[but] (you | each player | the turn player) can [only] (use | apply | gain | <activates=activate>)"
    f" <note:limited effects> {_WHEN}",
    f"<note:limited effects> can [only] (be used | be activated | activate) {_WHEN}",
)
def limit_note(
    note: LimitNote,
    span: Span,
    times: int | None = None,
    per: Period = Period.FACE_UP,
    activates: bool = False,
) -> LimitNote:
    limit = _limit(times or note.limit.times, per, span)
    return replace(note, limit=replace(limit, by_name=note.limit.by_name, on_activation=activates))


@LIMIT_NOTE.rule("you can use <note:limited effects> a number of times per turn [,] up to <amount>")
def counted_limit(note: LimitNote, amount: Amount, span: Span) -> LimitNote:
    return replace(note, limit=replace(note.limit, up_to=amount, span=span))


@LIMIT_NOTE.rule(f"its previous effect {_OFTEN} per <per:limit period>")
def of_the_one_before(times: int, per: Period, span: Span) -> LimitNote:
    return LimitNote(replace(_limit(times, per, span), by_name=True), Reach.BEFORE_THAT)


@LIMIT_NOTE.rule("you cannot activate <note:limited effects> in the same chain")
def not_in_one_chain(note: LimitNote, span: Span) -> LimitNote:
    return replace(note, limit=_limit(1, Period.CHAIN, span), shared=True)


_OPENS_WITH_A_LIMIT = Cue(r"^[\(] <limit note> [[.] \) | [,] (and | also | but) [,] | ,]")
_LIMIT_IN_BRACKETS = Cue(r"\( <limit note> ... \) [. | ; | :]$")


def read_limit_sentence(text: Text) -> LimitNote | None:
    found = _OPENS_WITH_A_LIMIT.first_in(text)
    if found is None:
        return None
    note: LimitNote = found.slots["limit_note"]
    return replace(note, rest=found.after.strip(" ,.:") or None)


def find_limit_aside(text: Text) -> tuple[Text, LimitNote | None]:
    """Take "(but you can only use each effect ...)" off the end of a clause."""
    found = _LIMIT_IN_BRACKETS.first_in(text) if "can only" in text.words else None
    return (found.before, read_limit_sentence(found.text.strip(" .;:"))) if found else (text, None)


TURN_COUNT = Phrase[TurnCount]("turn count")
_UNIT = "(turn | end phase | standby phase)"


@TURN_COUNT.rule(
    "(after | for) <turns:number> turns",
    "for <turns:number> of <whose> turns",
    f"(<whose> | (during | until | of) the) <turns:ordinal> {_UNIT}",
    f"<turns:ordinal> {_UNIT} of <whose>",
)
def turn_count(turns: int, span: Span, whose: Party = Party.ANY) -> TurnCount:
    return TurnCount(turns, whose, span)


_COUNTS_TURNS = Cue("<turn count>")


def read_turn_count(text: Text) -> TurnCount | None:
    """How long a card lasts, wherever in a sentence that is said."""
    found = _COUNTS_TURNS.first_in(text)
    return found.slots["turn_count"] if found else None
