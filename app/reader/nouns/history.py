"""Qualifiers that tell what was done to a card: "that was destroyed by battle this turn"."""

from msgspec.structs import replace

from app.effects.happening import Cause
from app.effects.history import Done
from app.effects.selection import THIS_CARD, Bond, CardFilter, Mark, Past, Ref, Selection
from app.effects.terms import Party, Period, Position, SummonMethod, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import IS, WAS, A, Connector
from app.reader.nouns.filters import marked, none_of, tied
from app.reader.nouns.inner import EXCEPTION
from app.reader.nouns.noun import QUALIFIER
from app.reader.nouns.placing import in_places
from app.reader.nouns.qualifiers import PREDICATE, STATE

_IRREGULAR = {
    "removed [from play]": Done.BANISHED,
    "shown": Done.REVEALED,
    "flipped face-up": Done.FLIPPED,
}
_NO_PARTICIPLE = (Done.SUMMONED, Done.TAKEN, Done.BATTLED, Done.WON_BATTLE, Done.LEFT_FIELD)
DONE = Phrase[Done]("done").words(
    {done.value: done for done in Done if done not in _NO_PARTICIPLE} | _IRREGULAR
)
DID = Phrase[Done]("did").words(
    {
        "drew": Done.DRAWN,
        "showed | looked at": Done.REVEALED,
        "took control of": Done.TAKEN,
        "chose": Done.CHOSEN,
    }
)
DID.passes("<done>")

_BY_BATTLE = frozenset({Cause.BATTLE})
_BY_EFFECT = frozenset({Cause.EFFECT})
_AS_MATERIAL = frozenset({Cause.MATERIAL})
_IN_GY = CardFilter(zones=frozenset({Zone.GRAVEYARD}))
_BY = "(by | with)"

CIRCUMSTANCE = Phrase[Details]("circumstance", passes_rank=True).words(
    {
        f"{_BY} (this | the | that) effect | this way | for this [card's] effect | its own way": details(
            this_way=True
        ),
        f"{_BY} this card's effect~ | by this card": details(by_card=THIS_CARD, causes=_BY_EFFECT),
        "to activate this (card | effect) | for this card's activation": details(
            this_way=True, causes=frozenset({Cause.COST})
        ),
        "by battle | as a result of battle": details(causes=_BY_BATTLE),
        "by (this | that) battle": details(causes=_BY_BATTLE, period=Period.BATTLE),
        f"by [{A} | that] card effect~ | by [{A}] effect~": details(causes=_BY_EFFECT),
        "by battle or [by] [a] card effect": details(causes=_BY_BATTLE | _BY_EFFECT),
        "during this battle phase": details(period=Period.PHASE),
        "at (that | the same) time": details(period=Period.CHAIN),
        "as [a] material [monster]": details(causes=_AS_MATERIAL),
        "[and sent] there | and sent": details(),  # where the noun says that it is
    }
)


CIRCUMSTANCE.means("with this card", details(by_card=THIS_CARD, causes=_BY_EFFECT), yields=1)


@CIRCUMSTANCE.rule("<period>")
def within(period: Period) -> Details:
    return details(period=period)


@CIRCUMSTANCE.rule("by <whose> [card] effect~", causes=_BY_EFFECT)
def by_player(whose: Party, causes: frozenset[Cause]) -> Details:
    return details(by=whose, causes=causes)


@CIRCUMSTANCE.rule("during <whose> turn")
def in_turn(whose: Party) -> Details:
    return details(turn=whose)


@CIRCUMSTANCE.rule(
    f"{_BY} <by:possessor> [previous] effect~",
    f"{_BY} the effect of <by:inner?>",
    yields=1,
    causes=_BY_EFFECT,
)
@CIRCUMSTANCE.rule("by battle with <by:related>", "by <by:possessor> attack", causes=_BY_BATTLE)
@CIRCUMSTANCE.rule("by <by:inner?>", yields=2, causes=frozenset())
def by_card(by: CardFilter, causes: frozenset[Cause]) -> Details:
    return details(by_card=by, causes=causes)


@CIRCUMSTANCE.rule("[and sent] [from <origin:place>] (to | into) <place>")
def moved_to(place: Place, origin: Place | None = None) -> Details:
    came = details(origin=in_places((origin,))) if origin else ()
    return came + details(destination=in_places((place,)))


_SOME = "[<only=only>] [<least:number> [or more]] <inner?>"


@CIRCUMSTANCE.rule(f"[by] using {_SOME} as [a] [fusion | synchro | xyz | link] material~")
@CIRCUMSTANCE.rule(f"[by] using {_SOME}", f"by tributing {_SOME}", yields=1)
def using(inner: CardFilter, only: bool = False, least: int = 1) -> Details:
    return details(using=inner, using_only=only, using_least=least)


_SUMMON = (
    f"((({A} | the | that | this | <made:possessor>) [<method>] summon | <method> summons)"
    " [of <made:inner?>])"
)


@CIRCUMSTANCE.rule(
    f"(for | in | as a result of) {_SUMMON}",
    f"as [{A} | <made:possessor>] <method> material~ [monster] [for <made:inner?>]",
    "as <made:possessor> material~",
    "to [<method>] summon <made:inner?>",
    "for <made:inner?>",
)
def for_summon(made: tuple[CardFilter, ...], method: SummonMethod | None = None) -> Details:
    stated = details(causes=_AS_MATERIAL) + (details(methods=frozenset({method})) if method else ())
    return stated + tuple(("by_card", monster) for monster in made)


# A participle, and what follows it. Only straight after it does "from" say where the card came from.
PAST = Phrase[Past]("past", passes_rank=True)
_ORIGIN = "[[there] from <origin:place!> (<connector> <origin:place!>)*]"


@PAST.rule(f"<done> {_ORIGIN}")
@PAST.rule(f"<summoned> {_ORIGIN}", done=Done.SUMMONED)
def past(
    done: Done,
    origin: tuple[Place, ...],
    connector: tuple[Connector, ...],
    summoned: frozenset[SummonMethod] = frozenset(),
) -> Past | None:
    if connector and connector[-1] not in (Connector.OR, Connector.SLASH):
        return None
    return Past(done, summoned, origin=in_places(origin) if origin else None)


@PAST.rule("(changed | flipped) (to <position> | <face>) by this effect", yields=-1)
def turned(position: Position | None = None, face: bool | None = None) -> Past:
    how = CardFilter(positions=frozenset({position} if position else ()), face_up=face)
    return Past(Done.CHANGED, destination=how, this_way=True)


@PAST.rule("<past> <circumstance>")
def further(past: Past, circumstance: Details) -> Past | None:
    return detailed(past, circumstance)


def with_history(past: Past) -> CardFilter:
    """As much as can be is said by what a board shows."""
    if past.done is Done.SUMMONED:
        return _summoned(past)
    if past == Past(Done.DESTROYED, causes=_BY_BATTLE, period=Period.BATTLE):
        return marked(Mark.DESTROYED_BY_BATTLE)
    if past.done is Done.TARGETED and (past.by_card == THIS_CARD or past == Past(Done.TARGETED, by=past.by)):
        return CardFilter(ref=Ref.TARGET)
    return CardFilter(ref=_earlier(past), history=(past,))


def _earlier(past: Past) -> Ref | None:
    by_this_card = past.by_card == THIS_CARD and past.causes == _BY_EFFECT
    was_seen = past.done in (Done.DRAWN, Done.REVEALED, Done.TAKEN) and past.by is not Party.ANY
    return (
        Ref.PREVIOUS
        if (past.this_way and Cause.COST not in past.causes) or by_this_card or was_seen
        else None
    )


def _summoned(past: Past) -> CardFilter:
    marks, rest = [], past
    if past.origin and past.origin == CardFilter(zones=frozenset({Zone.EXTRA})):
        marks, rest = [Mark.FROM_EXTRA_DECK], replace(rest, origin=None)
    if past.period is Period.TURN:
        marks, rest = [*marks, Mark.SUMMONED_THIS_TURN], replace(rest, period=None)
    history = () if rest == Past(Done.SUMMONED, past.methods) else (rest,)
    return CardFilter(ref=_earlier(past), summoned=past.methods, marks=frozenset(marks), history=history)


@PREDICATE.rule(f"{WAS} [originally | already] <past>")
def was_done(past: Past) -> CardFilter:
    return with_history(past)


@QUALIFIER.rule("<past>")
@PREDICATE.rule(f"{IS} <past>", yields=2)
def done_to_it(past: Past) -> CardFilter | None:
    """A participle alone is a verb or a state, for other rules to read."""
    return None if past == Past(past.done) else with_history(past)


@PREDICATE.rule("(was | were) equipped to <related>")
def was_equipped(related: CardFilter) -> CardFilter:
    return with_history(Past(Done.EQUIPPED, by_card=related))


@STATE.rule("equipped to <related> <circumstance>", bond=Bond.EQUIPPED_TO)
@STATE.rule("equipped with <related> <circumstance>", bond=Bond.EQUIPPED_WITH)
def equipped_by(related: CardFilter, circumstance: Details, bond: Bond) -> CardFilter | None:
    past = detailed(Past(Done.EQUIPPED), circumstance)
    is_by_effect = past is not None and (past.this_way or past.causes == _BY_EFFECT)
    return replace(tied(bond, related), history=(past,)) if past and is_by_effect else None


PREDICATE.means(f"{IS} [currently] banished", CardFilter(zones=frozenset({Zone.BANISHED})))


@PREDICATE.rule("(was | were) not <past>")
def was_not_done(past: Past) -> CardFilter:
    return none_of(with_history(past))


@QUALIFIER.rule("[that] <player> (<done:did> | <summoned>) <circumstance>*")
def done_by_player(
    player: Party,
    circumstance: tuple[Details, ...],
    done: Done = Done.SUMMONED,
    summoned: frozenset[SummonMethod] = frozenset(),
) -> CardFilter | None:
    past = detailed(Past(done, summoned, by=player), *circumstance)
    return with_history(past) if past else None


QUALIFIER.means("[that] you (targeted | selected) [with this card]", CardFilter(ref=Ref.TARGET), yields=-1)


@QUALIFIER.rule("[that] <by:reference> destroyed [<in_battle=by battle>] [<period>]")
def destroyed_by(by: Selection, in_battle: bool = False, period: Period | None = None) -> CardFilter:
    causes = _BY_BATTLE if in_battle else frozenset()
    return with_history(Past(Done.DESTROYED, causes=causes, by_card=by.cards, period=period))


@PREDICATE.rule("[has | have] battled [<rival:related>] [<period>]", done=Done.BATTLED)
@PREDICATE.rule("have been removed from the field", done=Done.LEFT_FIELD, yields=-3)
@PREDICATE.rule("destroyed a monster by battle [<period>]", done=Done.WON_BATTLE)
@PREDICATE.rule("left the field [<period> | <this_way=by this effect>]", done=Done.LEFT_FIELD)
@PREDICATE.rule(
    "[has | have] activated (its | their | an) effect~ [on the field] [<period>]", done=Done.ACTIVATED
)
def did(
    done: Done, rival: CardFilter | None = None, period: Period | None = None, this_way: bool = False
) -> CardFilter:
    return with_history(Past(done, by_card=rival, period=period, this_way=this_way))


@PREDICATE.rule("used <using:reference> as [a | an] [<method>] material")
def made_from(using: Selection, method: SummonMethod | None = None) -> CardFilter:
    return with_history(Past(Done.SUMMONED, frozenset({method} if method else ()), using=using.cards))


EXCEPTION.means(
    "except the turn (it | this card) was sent (there | to the gy)",
    none_of(with_history(Past(Done.SENT, destination=_IN_GY, period=Period.TURN))),
)
