"""How much a player is allowed: phases, monsters, zones, cards in hand and draws."""

from msgspec.structs import replace

from app.effects.condition import Exists
from app.effects.lasting import Duration, Lasting
from app.effects.selection import Amount, Bond, CardFilter, Likeness, Measure, Selection, Trait
from app.effects.span import Span
from app.effects.terms import Moment, Party, Phase
from app.reader.continuous.restrictions import Deeds
from app.reader.continuous.statement import (
    CANNOT_BE,
    OF_PLAYER,
    ON_THE_FIELD,
    PLAYER_CANNOT,
    STATEMENT,
    Stated,
    Statements,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import ITS
from app.reader.nouns.amounts import times
from app.reader.nouns.filters import ANY_CARD, both, tied
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import THAT_CARD

SKIPPED = Phrase[Stated]("skipped")


@SKIPPED.rule("[<whose> | the | each] <phases:phase> ((, | [,] (and | or)) [<whose> | the] <phases:phase>)*")
def phases(phases: tuple[frozenset[Phase], ...], whose: tuple[Party, ...]) -> Stated | None:
    party = whose[0] if whose and whose[0] is not Party.BOTH else Party.ANY
    return (
        Stated(Lasting.SKIP, party=party, phases=frozenset().union(*phases)) if len(set(whose)) < 2 else None
    )


@SKIPPED.rule("<which> [<times:number>] <phase>", "(the | <whose>) <phase> of <which> turn", yields=1)
@SKIPPED.rule("<phase> of <which> turn", yields=1)
@SKIPPED.rule("<which> turn", phase=frozenset(Phase), yields=1)
def later_phase(
    which: Moment, phase: frozenset[Phase], whose: Party = Party.ANY, times: int | None = None
) -> Stated | None:
    party = whose if which.turn is Party.ANY else which.turn
    skip = Stated(Lasting.SKIP, party=party, phases=phase, times=times)
    if not which.nth:
        return replace(skip, duration=Duration.TURN)
    moment = replace(which, turn=party, phase=min(phase) if len(phase) == 1 else None)
    return replace(skip, duration=Duration.LATER, moment=moment)


@PLAYER_CANNOT.rule("(conduct | enter) <skipped>")
@OF_PLAYER.rule("[must] skip~ <skipped>")
@STATEMENT.rule("skip <skipped>")
def skips(skipped: Stated) -> Statements:
    return (skipped,)


@STATEMENT.rule("[you can] conduct your next battle phase twice", party=Party.YOU)
@OF_PLAYER.rule("conducts their next battle phase twice", party=Party.OPPONENT)
def battles_twice(party: Party) -> Statements:
    moment = Moment(Phase.BATTLE, party, nth=1)
    return (Stated(Lasting.SECOND_BATTLE_PHASE, party=party, duration=Duration.LATER, moment=moment),)


STATEMENT.means("there is no battle phase", (Stated(Lasting.SKIP, phases=frozenset({Phase.BATTLE})),))


@STATEMENT.rule("there can only be <group>", party=Party.ANY)
@OF_PLAYER.rule("can only (control | have) <group>", party=Party.ANY, yields=1)
def unique(group: Selection, party: Party) -> Statements | None:
    most = None if group.most == 1 else Amount(group.most or 0)
    return (Stated(Lasting.UNIQUE, group.cards, party, amount=most),) if group.most else None


@STATEMENT.rule(
    "if there is 1 or more monster~ on the field of the controller of this card , his/her opponent cannot"
    " place a monster on the field if his/her number of monsters would exceed the number of monsters that"
    " are on the field of this card's controller",
    "while you control a monster , your opponent cannot control more monsters than you [do]",
)
def no_more_than_you(span: Span) -> Statements:
    yours = replace(ON_THE_FIELD, party=Party.YOU)
    limit = Amount(measure=Measure.COUNT, of=yours)
    conditions = (Exists(yours, span=span),)
    return (Stated(Lasting.MONSTER_LIMIT, party=Party.OPPONENT, amount=limit, conditions=conditions),)


@OF_PLAYER.rule("can only control 1 (<trait> of monster | <each=monster of each> <trait>)")
def one_trait(trait: Trait, each: bool = False) -> Statements:
    """No monster may join yours unless it shares that trait with them, or under "each", unless it differs."""
    clash = Likeness(trait, replace(ON_THE_FIELD, party=Party.YOU, face_up=True), same=each)
    return (Stated(Lasting.TRAIT_LIMIT, traits=CardFilter(likenesses=(clash,))),)


# Zones, as the cards that would stand in them.
ZONES = Phrase[CardFilter]("blocked zones")


@ZONES.rule(f"(that | those | {ITS} | the) [chosen | selected] (zone~ | <zone>) [(it was | they were) in]")
def those_zones(zone: Place | None = None) -> CardFilter:
    return both(in_places((zone,)) if zone else ANY_CARD, tied(Bond.IN_ZONE_OF, THAT_CARD))


@ZONES.rule("[the | a | any] [unused] (zone~ | <zone>) <qualifier>", yields=1)
def such_zones(qualifier: CardFilter, zone: Place | None = None) -> CardFilter:
    return both(in_places((zone,)) if zone else ANY_CARD, qualifier)


@ZONES.rule("<place>", yields=2)
def whole_place(place: Place) -> CardFilter:
    return in_places((place,))


@ZONES.rule("the [<zone>] [zone] (<cards:reference> was in | of <cards:reference>)", yields=1)
def its_zone(cards: Selection, zone: Place | None = None) -> CardFilter:
    return both(in_places((zone,)) if zone else ANY_CARD, tied(Bond.IN_ZONE_OF, cards.cards))


@STATEMENT.rule("[<number> of] <zones:blocked zones> cannot be used")
@PLAYER_CANNOT.rule("use <zones:blocked zones>", "<summons> monsters to <zones:blocked zones>")
def blocks(zones: CardFilter, number: int = 0, summons: Deeds = ()) -> Statements:
    return (
        Stated(Lasting.BLOCKS_ZONES, traits=zones, amount=Amount(number) if number else None, deeds=summons),
    )


CANNOT_BE.means("used", blocks(those_zones()), yields=2)
STATEMENT.means(
    "play with your hand revealed [at all times]", (Stated(Lasting.HAND_REVEALED, party=Party.YOU),)
)
OF_PLAYER.means(
    "(must (keep | play with) | play~ with) (your | their) hand~ revealed [at all times]",
    (Stated(Lasting.HAND_REVEALED),),
)


@STATEMENT.rule(
    "(the hand size limit (of | for) <actor> | <actor:whose> hand size limit) (is | becomes) <number>",
    "there is no limit to (the hand size for <actor> | <actor:whose> hand size)",
)
def hand_limit(actor: Party, number: int | None = None) -> Statements:
    party = Party.ANY if actor is Party.BOTH else actor
    return (Stated(Lasting.HAND_LIMIT, party=party, amount=None if number is None else Amount(number)),)


@STATEMENT.rule(
    "[<may=you can>] draw <number> cards instead of 1 for your normal draw [during your draw phase]"
)
def normal_draw(number: int, may: bool = False) -> Statements:
    return (Stated(Lasting.NORMAL_DRAW, party=Party.YOU, amount=Amount(number), optional=may),)


@PLAYER_CANNOT.rule("<summons> <number> or more monsters at the same time")
def one_at_a_time(summons: Deeds, number: int) -> Statements:
    return (Stated(Lasting.SUMMON_SIZE, deeds=summons, amount=Amount(number - 1)),)


@STATEMENT.rule(
    "for your normal draw [in your draw phase] , draw <number> card~ <for each> ,"
    " instead of drawing just 1 card"
)
def counted_draw(number: int, for_each: Amount) -> Statements:
    return (Stated(Lasting.NORMAL_DRAW, party=Party.YOU, amount=times(for_each, number)),)
