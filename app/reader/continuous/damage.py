"""Piercing, and changes to the damage that a player takes."""

from msgspec import Struct
from msgspec.structs import replace

from app.effects.action import Action
from app.effects.condition import Compare
from app.effects.lasting import Duration, Lasting
from app.effects.selection import Amount, CardFilter, Mark, Measure, Relation
from app.effects.span import Span
from app.effects.terms import Party
from app.reader.continuous.attacks import DIRECTLY
from app.reader.continuous.clauses import SIMPLE
from app.reader.continuous.effects import ANSWERED_EFFECT, THAT_EFFECT, Sources
from app.reader.continuous.frames import provided
from app.reader.continuous.statement import (
    CANNOT,
    OF_CARDS,
    OF_PLAYER,
    PLAYER_CANNOT,
    STATEMENT,
    SUBJECT,
    Stated,
    Statements,
    Tail,
    framed,
    said_of_player,
    with_fields,
    with_marks,
)
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, detailed, details
from app.reader.lexicon.players import OPPONENT
from app.reader.lexicon.words import IS, LP, THAT, A
from app.reader.nouns.filters import ANY_CARD, both, either

_NONE = Amount(0)
_TO_THEM = f"[to ({OPPONENT} ['s {LP}] | them)]"
_PIERCING = f"[<double=double | doubled>] piercing [battle] damage {_TO_THEM}"
_DIFFERENCE = f"inflict the difference as battle damage {_TO_THEM}"
_DEFENDER = "((a | your opponent's | an opponent's) defense position monster [your opponent controls])"
_WEAKER = (
    "(whose def is | with [a] def) (lower | less) than"
    " (the atk of (this card | the equipped monster | your monster | the attacking monster)"
    " | (this card's | its | the equipped monster's | that monster's | the selected monster's) atk)"
)


@OF_CARDS.rule(
    f"[can] inflict~ {_PIERCING} [(if | when) (it | they) attack~ {_DEFENDER}]", yields=-2, cards=SUBJECT
)
@STATEMENT.rule(f"inflict {_PIERCING}", yields=-5)
@STATEMENT.rule(
    "(during battle between <cards:any cards> and | (when | if) <cards:any cards> attacks)"
    f" {_DEFENDER} {_WEAKER} ,"
    f" {_DIFFERENCE}",
    f"(when | if) <cards:any cards> attacks with an atk that is higher than the def of {_DEFENDER} ,"
    f" {_DIFFERENCE}",
    yields=-3,
)
def piercing(cards: CardFilter | None = None, double: bool = False) -> Statements:
    """With no subject, binding finds the monster whose battle was spoken of."""
    return (Stated(Lasting.DOUBLE_PIERCING if double else Lasting.PIERCING, cards),)


class Damage(Struct, frozen=True):
    """Which damage is meant. If it is said to be of neither kind, it is of both."""

    in_battle: bool = False
    by_effect: bool = False
    party: Party = Party.ANY  # who takes it
    cards: CardFilter | None = None  # whose battles
    rival: CardFilter | None = None
    sources: Sources = ()
    once: bool = False  # "from that battle"
    times: int | None = None
    frames: tuple[Tail, ...] = ()


KIND = Phrase[Damage]("kind of damage").words(
    {
        "[further] [battle (or | and | /) effect] damage": Damage(),
        "[further] battle damage": Damage(in_battle=True),
        "[further] effect damage": Damage(by_effect=True),
    }
)
DAMAGE = Phrase[Damage]("damage", passes_rank=True)
ORIGIN = Phrase[Details]("origin of damage", passes_rank=True)
DAMAGE.passes("[any | all [the] | the | that] <kind of damage>")
_FROM = "(from | in | by | during | for | as a result of)"
_DIRECT = with_marks(ANY_CARD, Mark.ATTACKING_DIRECTLY)
ORIGIN.words(
    {
        f"{_FROM} (that | this) (battle | attack)": details(in_battle=True, once=True),
        f"{_FROM} [a | the | that card's | those] battle~ | from attacks": details(in_battle=True),
        f"{_FROM} [a | that] direct attack~ | by attacking {DIRECTLY}": details(
            in_battle=True, cards=_DIRECT
        ),
        f"{_FROM} battles (involving | between) 2 monsters": details(
            in_battle=True, cards=with_marks(ANY_CARD, Mark.BEING_ATTACKED)
        ),
    }
)


@DAMAGE.rule("the (first | next) <kind:kind of damage>")
def the_next(kind: Damage) -> Damage:
    return replace(kind, times=1)


@DAMAGE.rule("<damage> <origin:origin of damage>")
def from_there(damage: Damage, origin: Details) -> Damage | None:
    """ "That it inflicts by a direct attack" speaks of one monster twice."""
    cards = dict(origin).get("cards")
    if damage.cards and cards and cards != damage.cards:
        others = tuple(pair for pair in origin if pair[0] != "cards")
        further = (
            replace(damage, cards=both(damage.cards, cards))
            if cards == _DIRECT
            else replace(damage, rival=cards)
        )
        return detailed(further, others)
    return detailed(damage, origin)


_BATTLE = f"{_FROM} [{A} | any | the | each | <once=that | this>]"


@ORIGIN.rule(
    f"[{_BATTLE} (battle~ | attack~)] involving <cards:any cards>",
    f"{_BATTLE} (battle~ | attack~) with <cards:any cards>",
    f"{_FROM} <cards:possessor> battle~",
    "(when | if) <cards:any cards> battle~",
    yields=1,
)
@ORIGIN.rule("(from | by) <cards:any cards>", yields=4)
@ORIGIN.rule(f"{_BATTLE} attack~ on <cards:any cards>", marks=(Mark.BEING_ATTACKED,))
@ORIGIN.rule("(from | by | with) <cards:possessor> attack~", marks=(Mark.ATTACKING,))
@ORIGIN.rule("(from | by | with) <cards:possessor> direct attack~", marks=(Mark.ATTACKING_DIRECTLY,))
def involving(cards: CardFilter, marks: tuple[Mark, ...] = (), once: bool = False) -> Details:
    return details(in_battle=True, cards=with_marks(cards, *marks)) + (details(once=True) if once else ())


@ORIGIN.rule("(from | by) <whose> cards", yields=-1)
def from_their_cards(whose: Party) -> Details:
    return details(in_battle=True, by_effect=True, cards=CardFilter(party=whose))


@ORIGIN.rule(f"(from | by) {THAT_EFFECT}", effects=ANSWERED_EFFECT, yields=-1)
@ORIGIN.rule("(from | by) <effects>")
def from_effects(effects: Sources) -> Details | None:
    return details(by_effect=True, sources=effects) if all(each.is_plain for each in effects) else None


@ORIGIN.rule(
    f"[{THAT}] <actor> (take~ | would take | would have taken | receive~)",
    f"[[{THAT} {IS}] inflicted | dealt] to <actor> ['s {LP}]",
    "taken by <actor>",
)
def taken_by(actor: Party) -> Details:
    return details(party=Party.ANY if actor is Party.BOTH else actor)


ORIGIN.means("inflicted | taken", (), yields=1)


@ORIGIN.rule("to the controller of <cards:any cards> [from [a] battle~ involving that monster]", yields=-1)
def to_controller(cards: CardFilter) -> Details:
    return details(party=Party.CONTROLLER, cards=cards)


@ORIGIN.rule(f"[{THAT}] <cards:any cards> [,] (inflict~ | would inflict) [to <player> ['s {LP}]]")
def inflicted_by(cards: CardFilter, player: Party = Party.OPPONENT) -> Details:
    return details(party=player, cards=cards)


@DAMAGE.rule("<damage> <frame>", yields=2)
def in_that_time(damage: Damage, frame: Tail) -> Damage:
    return replace(damage, frames=(*damage.frames, frame))


_IN_EFFECTS = {
    Lasting.NO_BATTLE_DAMAGE: (Lasting.NO_EFFECT_DAMAGE, None),
    Lasting.NO_DAMAGE_UP_TO: (Lasting.NO_EFFECT_DAMAGE, None),
    Lasting.HALF_DAMAGE: (Lasting.SCALE_EFFECT_DAMAGE, Amount(1, divisor=2)),
    Lasting.DOUBLE_DAMAGE: (Lasting.SCALE_EFFECT_DAMAGE, Amount(2)),
    Lasting.DAMAGE_INSTEAD: (Lasting.EFFECT_DAMAGE_INSTEAD, None),
    Lasting.DAMAGE_TOO: (Lasting.EFFECT_DAMAGE_TOO, None),
    Lasting.BATTLE_DAMAGE_HEALS: (Lasting.EFFECT_DAMAGE_HEALS, None),
}


def changed(damage: Damage, kind: Lasting, amount: Amount | None = None) -> Statements | None:
    """`kind` is the change as it is named for battle damage."""
    duration = Duration.DAMAGE_STEP if damage.once else Duration.INDEFINITE
    common = Stated(kind, party=damage.party, amount=amount, times=damage.times, duration=duration)
    said: Statements = ()
    if damage.in_battle or not damage.by_effect:
        said += (replace(common, cards=damage.cards, against=damage.rival),)
    if damage.by_effect or not (damage.in_battle or damage.cards):
        if kind not in _IN_EFFECTS:
            return None
        own_kind, factor = _IN_EFFECTS[kind]
        source = either([each.cards for each in damage.sources]) if damage.sources else damage.cards
        against = None if source == ANY_CARD else source
        said += (replace(common, kind=own_kind, amount=factor or amount, against=against),)
    return framed(said, *damage.frames)


_FACTORS = {(1, 2): Lasting.HALF_DAMAGE, (2, 1): Lasting.DOUBLE_DAMAGE}
_BECOMES = f"[,] ({IS} | become~ | will (be | become))"


@STATEMENT.rule(f"<damage> {_BECOMES} <factor:factored>", "<factor:scales> <damage>")
@OF_PLAYER.rule("take~ [only] <factor> <damage>")
def scaled(damage: Damage, factor: tuple[int, int]) -> Statements | None:
    return changed(damage, _FACTORS[factor]) if factor in _FACTORS else None


@STATEMENT.rule(
    f"<damage> {_BECOMES} [reduced to | treated as | equal to] <amount>",
    "(reduce | change) <damage> to <amount>",
    "make <damage> [become] <amount>",
)
@OF_PLAYER.rule("(take~ no | (do | does | will) not take | never take~) <damage>", amount=Amount(0))
@PLAYER_CANNOT.rule("take <damage>", amount=Amount(0))
def becomes(damage: Damage, amount: Amount) -> Statements | None:
    if amount == Amount(0):
        return changed(damage, Lasting.NO_BATTLE_DAMAGE)
    return changed(replace(damage, in_battle=not damage.by_effect), Lasting.FIXED_DAMAGE, amount)


@STATEMENT.rule("neither player takes <damage>", "make neither player take <damage>")
def no_one_takes(damage: Damage) -> Statements | None:
    return changed(damage, Lasting.NO_BATTLE_DAMAGE)


@OF_PLAYER.rule(
    "(take~ no | (do | does) not take | never take~) <damage> (if the amount is | that is) less than"
    " or equal to"
    " <amount>"
)
def none_up_to(damage: Damage, amount: Amount) -> Statements | None:
    return changed(damage, Lasting.NO_DAMAGE_UP_TO, amount)


_WHEN = "(if | when | each time | <once=the (first | next) time [each turn]>)"
_WOULD_TAKE = f"{_WHEN} <actor> would take <damage> [each turn] ,"


@STATEMENT.rule(f"{_WOULD_TAKE} (you | they) (do not | take no damage)", kind=Lasting.NO_BATTLE_DAMAGE)
@STATEMENT.rule(
    f"{_WOULD_TAKE} [you | they] gain (that (much | amount of) | the same amount of) {LP} [,] instead",
    kind=Lasting.BATTLE_DAMAGE_HEALS,
)
@STATEMENT.rule(
    f"{_WOULD_TAKE} (halve (it | that damage) | (it | that damage) is halved)", kind=Lasting.HALF_DAMAGE
)
def would_take(actor: Party, damage: Damage, kind: Lasting, once: bool = False) -> Statements | None:
    return changed(replace(damage, party=actor, times=1 if once else None), kind)


@OF_CARDS.rule(f"inflict~ (no | <factor> | <factor:factored>) <damage:kind of damage> {_TO_THEM}")
@OF_CARDS.rule(f"(do | does) not inflict [any] <damage:kind of damage> {_TO_THEM}")
@CANNOT.rule(f"inflict [any] <damage:kind of damage> {_TO_THEM}")
def inflicts(damage: Damage, factor: tuple[int, int] | None = None) -> Statements | None:
    damage = replace(damage, cards=SUBJECT, party=Party.OPPONENT)
    return scaled(damage, factor) if factor else becomes(damage, Amount(0))


@STATEMENT.rule(
    f"(if | when) <cards:any cards> (inflict~ | would inflict) <damage:kind of damage> {_TO_THEM} ,"
    f" (the | that) [battle] damage {_BECOMES} (<factor:factored> | <amount>)"
)
def if_inflicted(
    cards: CardFilter, damage: Damage, factor: tuple[int, int] | None = None, amount: Amount = _NONE
) -> Statements | None:
    damage = replace(damage, cards=cards, party=Party.OPPONENT)
    return scaled(damage, factor) if factor else becomes(damage, amount)


_OTHER = {Party.YOU: Party.OPPONENT, Party.OPPONENT: Party.YOU}


@STATEMENT.rule(
    "[instead of you ,] <actor> [<too=also>] take~ <damage>"
    " [<instead=[,] instead> | <too=[,] (as well | too)>]",
    f"<damage> {IS} [<too=also>] (inflicted to | taken by) <actor> [<instead=[,] instead>]",
    "make <damage> [<too=also>] inflicted to <actor> [instead]",
    yields=1,
)
def passed_on(
    actor: Party, damage: Damage, too: tuple[bool, ...], instead: bool = False
) -> Statements | None:
    if actor is Party.BOTH and damage.party is Party.ANY:
        return changed(damage, Lasting.BOTH_TAKE_DAMAGE)
    if actor not in _OTHER or not (
        damage.party is _OTHER[actor] or ((too or instead) and damage.party is Party.ANY)
    ):
        return None
    return changed(
        replace(damage, party=_OTHER[actor]), Lasting.DAMAGE_TOO if too else Lasting.DAMAGE_INSTEAD
    )


@STATEMENT.rule(
    f"any effect that would (make <player> gain {LP} | increase <player:whose> {LP})"
    " inflicts the same amount of damage to (them | you) [,] instead",
    f"any effect of increasing <player:whose> {LP} is changed to inflict the same amount of points in damage"
    f" to your opponent's {LP}",
    kind=Lasting.GAINS_HURT,
)
@STATEMENT.rule(
    f"any effect that would inflict damage to <player> makes (them | you) gain that much {LP} [,] instead",
    "any effect that would inflict damage to <player> (increases | makes (them | you) gain)"
    f" [their | your] {LP}"
    " by the same amount [,] instead",
    kind=Lasting.EFFECT_DAMAGE_HEALS,
)
def turned_round(player: Party, kind: Lasting) -> Statements:
    return (Stated(kind, party=player),)


@SIMPLE.rule(f"the player with the lowest {LP} <said:player predicates>", relation=Relation.LESS)
@SIMPLE.rule(f"the player with the highest {LP} <said:player predicates>", relation=Relation.MORE)
def by_life_points(said: Statements, relation: Relation, span: Span) -> Statements:
    lp = {party: Amount(measure=Measure.LP, party=party) for party in _OTHER}
    return tuple(
        provided(each, Compare(lp[own], relation, lp[other], span=span))
        for own, other in _OTHER.items()
        for each in said_of_player(said, own)
    )


@STATEMENT.rule(rf"{_WOULD_TAKE} <steps> instead", yields=6)
def does_this_instead(
    actor: Party, damage: Damage, steps: tuple[Action, ...], once: bool = False
) -> Statements | None:
    said = would_take(actor, damage, Lasting.NO_BATTLE_DAMAGE, once)
    return said and with_fields(said, steps=steps)
