"""The words around a lasting clause: how long it lasts, how often, and when it applies."""

from collections.abc import Iterator

from msgspec.structs import replace

from app.effects.condition import (
    AllOf,
    AnyOf,
    Condition,
    During,
    Exists,
    Not,
    Only,
    Unseen,
)
from app.effects.history import Done
from app.effects.lasting import STAT_CHANGES, Duration, Lasting
from app.effects.response import Response
from app.effects.selection import THIS_CARD, CardFilter, Mark, Past, Selection
from app.effects.span import Span
from app.effects.terms import DAMAGE_STEP, Moment, Party, Period, Phase, SummonMethod, Window
from app.reader.conditions.history import activated, history_of
from app.reader.conditions.incidents import Incidents
from app.reader.conditions.logic import any_holds, negated, quoting
from app.reader.continuous.statement import FRAME, TAIL, Stated, Subject, Tail, all_or_none, with_marks
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.lexicon.times import Lasts
from app.reader.lexicon.words import IS, WAS
from app.reader.nouns.filters import both, marked
from app.reader.nouns.history import with_history
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import IT

TAIL.passes("[but] [only] <frame>", r"\( [but] [only] <frame> \)")

IN_BATTLE = frozenset(
    {Mark.ATTACKING, Mark.ATTACKING_DIRECTLY, Mark.BEING_ATTACKED, Mark.BATTLING, Mark.BATTLING_THIS}
)
_QUIET_PHASES = frozenset({Phase.DRAW, Phase.STANDBY, Phase.END})


def _lasting(modifier: Stated, lasts: Lasts, *conditions: Condition) -> Stated | None:
    """ "From that battle" is within this turn, so the two agree."""
    modifier = provided(modifier, *conditions)
    if lasts.duration is Duration.INDEFINITE and not conditions and not is_put_on_cards(modifier):
        return None  # "while it is face-up" is then a condition
    if modifier.duration is Duration.DAMAGE_STEP and lasts.duration is Duration.TURN:
        is_for_each_battle = any(map(is_a_battle, modifier.premises + modifier.conditions))
        return replace(modifier, duration=Duration.TURN) if is_for_each_battle else modifier
    if modifier.duration not in (Duration.INDEFINITE, lasts.duration):
        return None
    return replace(modifier, duration=lasts.duration, moment=lasts.moment)


def is_put_on_cards(modifier: Stated) -> bool:
    return modifier.cards is not None or any(isinstance(deed.cards, Subject) for deed in modifier.deeds)


def provided(modifier: Stated, *conditions: Condition) -> Stated:
    return replace(modifier, conditions=modifier.conditions + conditions)


def lasting(duration: Duration, *conditions: Condition) -> Tail:
    return Tail(_lasting, (Lasts(duration), *conditions))


_RESOLVED = "[after (this (card | effect) resolves | you activate this card | this card is activated)]"
_THIS_EFFECT = (
    "(this (card | effect) | this card's effect~ | (either | any) of (this card's | these) effects"
    " | either effect | these effects)"
)
_THAT = "(that | the | this)"


@FRAME.rule(f"<lasts:duration> {_RESOLVED}")
def for_a_time(lasts: Lasts) -> Tail:
    return Tail(_lasting, (lasts,))


FRAME.words(
    {
        f"[during | in | on] the [same] turn [that | in which] (you (activate | use | apply) {_THIS_EFFECT}"
        f" | {_THIS_EFFECT} is (activated | used)) | [during] that turn [only]": lasting(Duration.TURN),
        "this battle | (during | for) (that | this) (battle | attack) [only] | until the end of"
        f" {_THAT} battle": lasting(Duration.DAMAGE_STEP),
        "until the end of damage calculation": lasting(Duration.CALCULATION),
        "[for] this battle phase [only]": lasting(Duration.BATTLE_PHASE),
        "[during] next turn": Tail(_lasting, (Lasts(Duration.LATER, Moment(nth=1)),)),
        f"until the end phase of the turn (you activate {_THIS_EFFECT} | {_THIS_EFFECT} is activated)": Tail(
            _lasting, (Lasts(Duration.UNTIL, Moment(Phase.END)),)
        ),
        f"during the duel you activate {_THIS_EFFECT}": lasting(Duration.DUEL),
        "permanently": lasting(Duration.INDEFINITE),
    }
)


@FRAME.rule(f"(during | for) [{_THAT}] damage calculation [[,] only]", yields=-1)
def in_calculation(span: Span) -> Tail:
    return lasting(Duration.CALCULATION, During(windows=frozenset({Window.DURING}), span=span))


@FRAME.rule(
    f"(during | for) {_THAT} damage step [,] only | (during | for) (that | this) damage step", yields=-1
)
def in_damage_step(span: Span) -> Tail:
    return lasting(Duration.DAMAGE_STEP, During(windows=DAMAGE_STEP, span=span))


@FRAME.rule("during (the | <whose>) <phase> of this turn", "during this turn's <phase>")
def in_phase_of_this_turn(phase: frozenset[Phase], span: Span, whose: Party = Party.ANY) -> Tail:
    return lasting(Duration.TURN, During(whose, phase, span=span))


@FRAME.rule("during the <phases:phase> and <phases:phase> of this turn")
def in_phases_of_this_turn(phases: tuple[frozenset[Phase], ...], span: Span) -> Tail:
    return in_phase_of_this_turn(frozenset[Phase]().union(*phases), span)


@FRAME.rule("during this <phase> [only]", "(for the rest | until the end) of this <phase>", yields=1)
def in_this_phase(phase: frozenset[Phase], span: Span) -> Tail:
    return lasting(Duration.PHASE, During(phases=phase, span=span))


def _limited(modifier: Stated, times: int, per: Period) -> Stated | None:
    return replace(modifier, times=times, per=per) if modifier.times in (None, times) else None


@FRAME.rule("[up to] <times> <per:period>", "<times>", yields=1)
def so_often(times: int, per: Period = Period.FACE_UP) -> Tail:
    return Tail(_limited, (times, per))


@FRAME.rule("[up to] <times> [during] this turn", turn=Party.ANY, duration=Duration.TURN)
@FRAME.rule("[up to] <times> (per | during each) <turn:whose> turn", duration=Duration.INDEFINITE)
def so_often_in_a_turn(times: int, turn: Party, duration: Duration, span: Span) -> Tail:
    when = () if turn is Party.ANY else (During(turn, span=span),)
    return Tail(_in_turn, (so_often(times, Period.TURN), lasting(duration, *when)))


@FRAME.rule("[up to] <times> (per | each | during each) <phase>")
def so_often_in_a_phase(times: int, phase: frozenset[Phase], span: Span) -> Tail:
    return Tail(_in_turn, (so_often(times, Period.PHASE), Tail(provided, (During(phases=phase, span=span),))))


def _in_turn(modifier: Stated, first: Tail, second: Tail) -> Stated | None:
    changed = first.change(modifier, *first.given)
    return changed and second.change(changed, *second.given)


STRETCH = Phrase[During]("stretch")
_WHOSE = "[each of] [<whose> | the | each | any]"


@STRETCH.rule(f"{_WHOSE} (turn~ | <phases:phase>)")
@STRETCH.rule(f"{_WHOSE} damage step", windows=DAMAGE_STEP)
@STRETCH.rule(f"{_WHOSE} battle step", windows=frozenset({Window.DECLARATION, Window.BATTLE_STEP}))
def stretch(
    whose: Party = Party.ANY, phases: frozenset[Phase] = frozenset(), windows: frozenset[Window] = frozenset()
) -> During | None:
    time = During(Party.ANY if whose is Party.BOTH else whose, phases, windows)
    return None if time == During() else time


@FRAME.rule(
    "[<outside=except>] during <stretch> ([,] (and | or) [during] <stretch>)* [[,] only | each turn]",
    yields=1,
)
def during(stretch: tuple[During, ...], span: Span, outside: bool = False) -> Tail:
    """In "your Main Phase and Battle Phase" both are yours."""
    times = tuple(replace(each, turn=stretch[0].turn) if each.turn is Party.ANY else each for each in stretch)
    time: Condition = times[0] if len(times) == 1 else AnyOf(times)
    is_quiet = not outside and not stretch[0].phases.isdisjoint(_QUIET_PHASES)
    return Tail(_in_time, (replace(Not(time) if outside else time, span=span), is_quiet))


def _in_time(modifier: Stated, time: Condition, is_quiet: bool) -> Stated | None:
    """ATK that changes "during the End Phase" does so once, and not for the length of that phase."""
    happens = modifier.kind in (*STAT_CHANGES, Lasting.RECURRING, Lasting.SELF_DESTRUCTS)
    return None if is_quiet and happens else provided(modifier, time)


_THE_TURN = "[during | in | on] (the | any | a) [same] turn [that | in which]"


@FRAME.rule(
    f"{_THE_TURN} <reference> ({IS} | {WAS}) <summoned>",
    f"{_THE_TURN} you [<methods>] (summon | summoned) <reference>",
)
def when_fresh(
    reference: Selection,
    span: Span,
    summoned: frozenset[SummonMethod] = frozenset(),
    methods: frozenset[SummonMethod] = frozenset(),
) -> Tail:
    fresh = CardFilter(summoned=summoned | methods, marks=frozenset({Mark.SUMMONED_THIS_TURN}))
    return Tail(provided, (Exists(both(reference.cards, fresh), span=span),))


@FRAME.rule(f"{_THE_TURN} <reference> ({IS} | {WAS}) <past>", yields=1)
def when_just_done(reference: Selection, past: Past, span: Span) -> Tail:
    done = replace(with_history(replace(past, period=Period.TURN)), ref=None)
    return Tail(provided, (Exists(both(reference.cards, done), span=span),))


_WITHIN = Phrase[tuple[Period, ...]]("time counted in").words(
    {
        _THE_TURN: (Period.TURN,),
        "during the turn , or turn after ,": (Period.TURN, Period.LAST_TURN),
        "during (a | the) duel [in which]": (Period.DUEL,),
    }
)


@FRAME.rule("<periods:time counted in> <incidents>", yields=3)
def once_it_has_happened(incidents: Incidents, periods: tuple[Period, ...], span: Span) -> Tail | None:
    happened = all_or_none(history_of(incidents, period) for period in periods)
    return Tail(provided, (quoting(any_holds(*happened), span),)) if happened else None


@FRAME.rule("<periods:time counted in> <activations:having activated>", yields=2)
def once_activated(activations: tuple[Response, ...], periods: tuple[Period, ...], span: Span) -> Tail:
    return Tail(provided, (quoting(any_holds(*(activated(activations, each) for each in periods)), span),))


@FRAME.rule("except <frame>", yields=2)
def but_not_then(frame: Tail, span: Span) -> Tail | None:
    condition = condition_of(frame) if asks_only(frame) else None
    return Tail(provided, (quoting(negated(condition), span),)) if condition else None


def asks_only(frame: Tail) -> bool:
    return frame.change in (provided, _supposing)


def condition_of(frame: Tail) -> Condition | None:
    """What a frame asks for, if it does no more than ask."""
    said = frame.change(Stated(Lasting.CANNOT), *frame.given)
    if said is None or not said.conditions or said.times or said.moment:
        return None
    return said.conditions[0] if len(said.conditions) == 1 else AllOf(said.conditions)


def parts_of(condition: Condition) -> Iterator[Condition]:
    """What it asks for, in the order of the text."""
    if isinstance(condition, AllOf | AnyOf):
        for part in condition.conditions:
            yield from parts_of(part)
    else:
        yield condition


def cards_named(condition: Condition) -> list[CardFilter]:
    asked = (part for part in parts_of(condition) if isinstance(part, Only | Exists))
    return [it.among if isinstance(it, Only) else it.cards for it in asked if getattr(it, "least", 1)]


def is_a_battle(condition: Condition) -> bool:
    return any(not cards.marks.isdisjoint(IN_BATTLE) for cards in cards_named(condition))


def _supposing(modifier: Stated, condition: Condition) -> Stated:
    is_plain = not is_a_battle(condition) and modifier.duration is not Duration.LATER
    return replace(provided(modifier, condition), hangs_on_if=modifier.hangs_on_if or is_plain)


@FRAME.rule("(while | [for] as long as | whenever | during) <condition>", yields=2)
@FRAME.rule("<barring=unless> <condition>", yields=2)
def while_true(condition: Condition, span: Span, barring: bool = False) -> Tail:
    return Tail(provided, (replace(negated(condition) if barring else condition, span=span),))


@FRAME.rule("(if | when) <condition>", yields=2)
def if_true(condition: Condition, span: Span) -> Tail:
    return Tail(_supposing, (replace(condition, span=span),))


@FRAME.rule("(if | when) <condition> [during] this turn", yields=1)
def in_battles_this_turn(condition: Condition, span: Span) -> Tail | None:
    return lasting(Duration.TURN, replace(condition, span=span)) if is_a_battle(condition) else None


@FRAME.rule("while this effect is applied")
def while_applied(span: Span) -> Tail:
    return lasting(Duration.INDEFINITE)


@FRAME.rule("while <state>", yields=1)
def while_in_state(state: CardFilter, span: Span) -> Tail:
    return Tail(provided, (Exists(both(IT, state), span=span),))


@FRAME.rule("while <places>", yields=1)
def while_there(places: tuple[Place, ...], span: Span) -> Tail:
    return while_in_state(in_places(places), span)


@FRAME.rule("while <player> control~ (it | them)")
def while_held(player: Party, span: Span) -> Tail:
    return while_in_state(CardFilter(party=player), span)


@FRAME.rule("after this card (is | was | has been) <past>")
def since_done(past: Past, span: Span) -> Tail:
    came = marked(Mark.FLIPPED) if past == Past(Done.FLIPPED) else replace(with_history(past), ref=None)
    return Tail(_since, (Exists(both(THIS_CARD, came), span=span),))


@FRAME.rule("after you <methods> summon this card")
def since_summoned(methods: frozenset[SummonMethod], span: Span) -> Tail:
    return since_done(Past(Done.SUMMONED, methods), span)


def _since(modifier: Stated, came: Exists) -> Stated:
    """A duration runs from that event, and a board shows only whether it was in this turn."""
    this_turn = replace(came, cards=with_marks(came.cards, Mark.SUMMONED_THIS_TURN))
    if modifier.duration is Duration.TURN:
        return provided(modifier, this_turn)
    if modifier.moment:
        return provided(modifier, came, AnyOf((this_turn, Unseen())))
    return provided(modifier, came)


def _as_it_is(modifier: Stated) -> Stated:
    return modifier


# These say what the rules say anyway.
TAIL.means(
    r"\( (even (if | after) (this card | it)"
    " (leaves the field [or the monster becomes unaffected by card effects]"
    " | is no longer ([face-up] on the field | equipped))"
    " | this is not optional | but you can [normal] set | but you can [normal] set | you can only"
    " gain this effect once per turn [.]"
    r" | damage calculation (is applied | applies) normally [.]) \)"
    " | even (if | after) this card leaves the field",
    Tail(_as_it_is),
)


def _past_its_summon(modifier: Stated) -> Stated:
    return replace(modifier, survives_summon=True)


TAIL.means(
    rf"\( even after (it | they) {IS} summoned [/ set] [, and even if this card leaves the field] \)",
    Tail(_past_its_summon),
)
FRAME.means("unless this effect (is | was) negated", Tail(_as_it_is))
FRAME.means(r"during (either | each) player's turn | \( including the opponent's \)", Tail(_as_it_is))
