"""Restrictions on summoning and moving cards, on phases and on zones; and their exceptions."""

from collections.abc import Callable

from msgspec.structs import replace

from app.effects.condition import Exists
from app.effects.history import Done
from app.effects.lasting import Duration, Lasting
from app.effects.response import Deed
from app.effects.selection import Amount, Bond, CardFilter, Likeness, Measure, Past, Selection, Trait
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Moment, Party, Phase, Position, SummonMethod, Zone
from app.effects.verb import Verb
from app.reader.continuous.effects import Sources
from app.reader.continuous.protection import shield
from app.reader.continuous.statement import (
    CANNOT,
    CANNOT_BE,
    OF_PLAYER,
    ON_THE_FIELD,
    PLAYER_CANNOT,
    STATEMENT,
    SUBJECT,
    TAIL,
    Stated,
    Statements,
    Tail,
    excepting,
    flat,
    framed,
    with_fields,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.places import Place
from app.reader.lexicon.words import ITS, OR
from app.reader.nouns.amounts import times
from app.reader.nouns.filters import ANY_CARD, MONSTERS, both, either, tied
from app.reader.nouns.noun import EXCEPT
from app.reader.nouns.placing import in_places
from app.reader.nouns.pronouns import THAT_CARD

Deeds = tuple[Deed, ...]
_VERBS = {
    SummonMethod.NORMAL: Verb.NORMAL_SUMMON,
    SummonMethod.FLIP: Verb.FLIP_SUMMON,
    SummonMethod.SPECIAL: Verb.SPECIAL_SUMMON,
}


def summon(method: SummonMethod) -> Deed:
    return Deed(
        _VERBS[method.broadly], methods=frozenset() if method is method.broadly else frozenset({method})
    )


def _summons(name: str, verb: str) -> None:
    """ "Normal or Special Summon", "Normal Summon/Set"; and the same as participles."""
    one, several = Phrase[Deeds](f"one {name}"), Phrase[Deeds](name)
    one.means(verb, tuple(map(summon, sorted(_VERBS))))
    one.means("[normal] set", (Deed(Verb.SET),))
    one.rule(f"<methods> {verb}")(lambda methods: tuple(map(summon, sorted(methods))))
    several.rule(f"<ways:one {name}> (({OR} | / | [,] (and | nor | and/or)) <ways:one {name}>)*")(_ways)


def _ways(ways: tuple[Deeds, ...]) -> Deeds:
    """Beside a summon, "Set" is said of monsters."""
    deeds = tuple(dict.fromkeys(flat(ways)))
    return tuple(
        replace(it, cards=MONSTERS) if it.verb is Verb.SET and len(deeds) > 1 else it for it in deeds
    )


_summons("summons", "summon")
_summons("summons done", "summoned")


def barring(deeds: Deeds, cards: CardFilter | None = None) -> Statements:
    if cards and cards != ANY_CARD:
        deeds = tuple(
            replace(it, cards=cards if cards.kinds else both(cards, it.cards or ANY_CARD)) for it in deeds
        )
    return (Stated(Lasting.CANNOT, deeds=deeds),)


def _from(cards: CardFilter, places: tuple[Place, ...]) -> CardFilter:
    return both(cards, in_places(places)) if places else cards


@PLAYER_CANNOT.rule(
    "<summons> [<cards:any cards>]", "<summons> [<cards:any cards> <frame> [,] | <frame> [,]] <places>"
)
@CANNOT_BE.rule("<summons:summons done> [<places>]", cards=SUBJECT)
def cannot_summon(
    summons: Deeds, cards: CardFilter | None = None, places: tuple[Place, ...] = (), frame: Tail | None = None
) -> Statements | None:
    return framed(barring(summons, _from(cards or MONSTERS, places) if places else cards), frame)


@PLAYER_CANNOT.rule("<summons> [<cards:any cards>] (by | using) <sources:effects>", yields=1)
def cannot_summon_with(summons: Deeds, sources: Sources, cards: CardFilter | None = None) -> Statements:
    return cannot_move(barring(summons, cards)[0].deeds, sources)


@OF_PLAYER.rule("can only <summons> <group> [<frame>]", yields=1)
def only_those(summons: Deeds, group: Selection, frame: Tail | None = None) -> Statements | None:
    """The place is not part of the exception: other places stay open."""
    others = excepting(CardFilter(zones=group.cards.zones), replace(group.cards, zones=frozenset()))
    return framed(barring(summons, others), frame) if group.every else None


@OF_PLAYER.rule("can (only <summons> | <summons> a maximum of) <group> (per | each) turn")
def only_so_many(summons: Deeds, group: Selection) -> Statements | None:
    return rationed(summons, group.most, group.cards) if group.most else None


_SO_OFTEN = "(<times> | <times:number> more time~) [per turn | each turn]"


@OF_PLAYER.rule(
    f"can only <summons> [<cards:any cards> | <places>] [up to] {_SO_OFTEN}",
    "can only <summons> <times> <places>",
)
@PLAYER_CANNOT.rule(f"<summons> [<cards:any cards> | <places>] more than {_SO_OFTEN}")
def rationed(
    summons: Deeds, times: int, cards: CardFilter | None = None, places: tuple[Place, ...] = ()
) -> Statements | None:
    said = cannot_summon(summons, cards, places)
    return said and with_fields(said, amount=Amount(times))


# What follows "except" after a restriction on summoning.
MANNER = Phrase[CardFilter]("spared summon", passes_rank=True)


@MANNER.rule("in <position>")
def in_position(position: Position) -> CardFilter:
    return CardFilter(positions=frozenset({position}), unseen=True)


@MANNER.rule("(by | with) [a] <methods> summon~")
@MANNER.rule("(by | with) <sources>")
@MANNER.rule("(by | with) this effect", yields=-1)
def by_means_of(methods: frozenset[SummonMethod] = frozenset(), sources: Sources = ()) -> CardFilter:
    by_card = either([each.cards for each in sources]) if sources else None
    return CardFilter(
        history=(Past(Done.SUMMONED, methods, by_card=by_card, this_way=not (methods or sources)),)
    )


MANNER.rule("<places>")(in_places)


@MANNER.rule("[by | for] [a | an] <methods> summon (using | that uses) [<only=only>] <group> as material~")
def made_from(methods: frozenset[SummonMethod], group: Selection, only: bool = False) -> CardFilter:
    made = Past(Done.SUMMONED, methods, using=group.cards, using_only=only, using_least=group.least)
    return CardFilter(history=(made,))


_OF_THE_OTHER_CARD = (Lasting.CANNOT_ATTACK, Lasting.ATTACK_ALL)


def _except(modifier: Stated, spared: CardFilter) -> Stated | None:
    """The exception is to the last cards that the clause named."""
    if modifier.kind is Lasting.CANNOT:
        deeds = tuple(replace(it, cards=excepting(it.cards or ANY_CARD, spared)) for it in modifier.deeds)
        return replace(modifier, deeds=deeds)
    if activations := modifier.activations:
        card = excepting(activations.card or ANY_CARD, spared)
        return replace(modifier, activations=replace(activations, card=card))
    if modifier.kind is Lasting.UNAFFECTED and not (spared.ref or spared.names or spared.other):
        return replace(modifier, against=excepting(modifier.against or ANY_CARD, spared))
    if modifier.against and modifier.kind in _OF_THE_OTHER_CARD:
        return replace(modifier, against=excepting(modifier.against, spared))
    cards = modifier.cards
    return replace(modifier, cards=excepting(cards, spared)) if cards and cards.ref is None else None


@TAIL.rule(f"{EXCEPT} <spared:any cards>", rf"\( {EXCEPT} <spared:any cards> \)")
def except_for(spared: CardFilter) -> Tail:
    return Tail(_except, (spared,))


_ON_ATTACKERS = (Lasting.CANNOT_ATTACK, Lasting.CANNOT_DECLARE_ATTACK, Lasting.CANNOT_ATTACK_DIRECTLY)


def _except_summons(modifier: Stated, spared: CardFilter) -> Stated | None:
    return _except(modifier, spared) if modifier.kind is Lasting.CANNOT or spared.zones else None


def _except_attackers(modifier: Stated, spared: CardFilter) -> Stated | None:
    is_on_attackers = modifier.kind in _ON_ATTACKERS
    return (
        replace(modifier, cards=excepting(modifier.cards, spared))
        if modifier.cards and is_on_attackers
        else None
    )


def _except_to_attack(modifier: Stated, spared: CardFilter) -> Stated | None:
    is_barred = modifier.kind is Lasting.CANNOT_ATTACK and modifier.against is None
    return replace(modifier, kind=Lasting.CAN_ONLY_ATTACK, against=spared) if is_barred else None


def _except_draws(modifier: Stated) -> Stated | None:
    deeds = tuple(each for each in modifier.deeds if each.verb is not Verb.DRAW)
    return replace(modifier, deeds=deeds) if any(each.verb is Verb.ADD_TO_HAND for each in deeds) else None


TAIL.means("except by drawing [it | them]", Tail(_except_draws))


@TAIL.rule(f"{EXCEPT} <spared:spared summon>", yields=1, change=_except_summons)
@TAIL.rule("except to attack <spared:any cards>", change=_except_to_attack)
@TAIL.rule(f"{EXCEPT} with <spared:any cards>", change=_except_attackers)
def except_so(change: Callable[..., Stated | None], spared: CardFilter) -> Tail:
    return Tail(change, (spared,))


@TAIL.rule(f"{EXCEPT} <spared:spared effects>", yields=2)
def except_effects(spared: CardFilter) -> Tail:
    return Tail(_except_effects, (spared,))


def _except_effects(modifier: Stated, spared: CardFilter) -> Stated | None:
    if modifier.kind in (Lasting.UNAFFECTED, Lasting.EFFECT_INDESTRUCTIBLE):
        return replace(modifier, against=excepting(modifier.against or ANY_CARD, spared))
    return _except(modifier, spared) if modifier.activations or modifier.kind is Lasting.NEGATED else None


_TO = {
    Zone.HAND: Verb.ADD_TO_HAND,
    Zone.GRAVEYARD: Verb.SEND,
    Zone.DECK: Verb.RETURN_TO_DECK,
    Zone.EXTRA: Verb.RETURN_TO_DECK,
}
MOVE = Phrase[Deeds]("barred move", passes_rank=True)  # "banish cards"
MOVED = Phrase[Deeds]("barred to move", passes_rank=True)  # "banished"
_TO_PLACES = "(to | into) <to:place> ([,] (or | /) <to:place>)*"


@MOVE.rule("banish [<cards:any cards>]", "remove <cards:any cards> from play", verb=Verb.BANISH)
@MOVE.rule("place counters on <cards:any cards>", verb=Verb.ADD_COUNTER)
@MOVE.rule("tribute [<cards:any cards>]", verb=Verb.TRIBUTE)
@MOVE.rule("discard [<cards:any cards> | from (their | your) hand~]", verb=Verb.DISCARD)
@MOVE.rule(
    "draw [[any] cards] [[,] except (for | during) (the | their | your)"
    " (normal draw [in the draw phase] | draw phase)]",
    verb=Verb.DRAW,
)
@MOVED.rule("banished | removed from play", verb=Verb.BANISH, cards=SUBJECT)
@MOVED.rule("tributed | used as a tribute", verb=Verb.TRIBUTE, cards=SUBJECT)
def move(verb: Verb, cards: CardFilter | None = None) -> Deeds:
    return (Deed(verb, cards),)


@MOVE.rule(f"(send | add | return | shuffle) <cards:any cards> {_TO_PLACES}")
@MOVED.rule(f"(sent | added | returned | shuffled) [<places>] {_TO_PLACES}", cards=SUBJECT)
def move_to(cards: CardFilter, to: tuple[Place, ...], places: tuple[Place, ...] = ()) -> Deeds | None:
    """Drawing is adding a card from the Deck to the hand, unless the text excepts it."""
    verbs = [_TO.get(zone) for place in to for zone in sorted(place.zones)]
    if None in verbs:
        return None
    cards = _from(cards, places)
    if cards.party is Party.ANY and to[0].party in (Party.YOU, Party.OPPONENT) and len(to) == 1:
        cards = both(cards, CardFilter(party=to[0].party)) if cards.zones - ON_FIELD else cards
    draws = Verb.ADD_TO_HAND in verbs and Zone.DECK in cards.zones and not cards.kinds
    deeds = tuple(Deed(verb, cards) for verb in dict.fromkeys(filter(None, verbs)))
    return (*deeds, Deed(Verb.DRAW)) if draws else deeds


@MOVE.rule("change <cards:any cards> to <position>")
@MOVED.rule("changed to <position>", cards=SUBJECT)
@MOVED.rule("flipped face-down", cards=SUBJECT, position=Position.SET)
def turn(cards: CardFilter, position: Position) -> Deeds:
    changed = Past(Done.CHANGED, destination=CardFilter(positions=frozenset({position})))
    return (Deed(Verb.CHANGE_POSITION, both(cards, CardFilter(history=(changed,)))),)


@PLAYER_CANNOT.rule("<deeds:barred move> [(by | with) <sources:effects>]")
@CANNOT_BE.rule("<deeds:barred to move> [[,] by <sources>]")
def cannot_move(deeds: Deeds, sources: Sources = ()) -> Statements:
    """With `against`, only the effects of those cards cannot."""
    if not sources:
        return barring(deeds)
    return tuple(
        Stated(Lasting.CANNOT, party=it.cards.party, against=it.cards, deeds=deeds) for it in sources
    )


@CANNOT_BE.rule("destroyed [,] or <deeds:barred to move> [,] by <sources>", yields=-1)
def neither_destroyed_nor_moved(deeds: Deeds, sources: Sources) -> Statements:
    return shield(Lasting.EFFECT_INDESTRUCTIBLE, sources) + cannot_move(deeds, sources)


@STATEMENT.rule(
    "(<owner:stat owner> control | [the] control of <owner:affected>) cannot"
    " (switch | change | be (switched | changed))"
)
def control_stays(owner: Selection) -> Statements:
    return barring((Deed(Verb.TAKE_CONTROL),), owner.cards)


CANNOT.means("(switch | change) control", barring((Deed(Verb.TAKE_CONTROL),), SUBJECT))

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
