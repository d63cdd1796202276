"""Who may attack, whom, and how often; and battle positions."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.condition import Exists, Only
from app.effects.lasting import Lasting
from app.effects.selection import Amount, CardFilter, Mark, Measure, Selection
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, Position
from app.reader.conditions.logic import negated
from app.reader.continuous.clauses import CLAUSE, SIMPLE, opened, put_on
from app.reader.continuous.effects import Sources
from app.reader.continuous.frames import condition_of, provided
from app.reader.continuous.protection import cannot_target
from app.reader.continuous.statement import (
    CANNOT,
    CANNOT_BE,
    OF_CARDS,
    OF_PLAYER,
    ON_THE_FIELD,
    OWN_MONSTERS,
    PLAYER_CANNOT,
    STATEMENT,
    SUBJECT,
    TAIL,
    Own,
    Stated,
    Statements,
    Tail,
    excepting,
    framed,
    said_of,
    said_of_player,
    with_fields,
    with_marks,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.players import OPPONENTS
from app.reader.lexicon.words import ITS, LP, A
from app.reader.nouns.filters import MONSTERS, both, placed
from app.reader.nouns.pronouns import IT

DIRECTLY = f"([you | your opponent | ({OPPONENTS} | your) {LP} | the opponent | a player] directly)"
_DECLARE = "(declare (an attack | [any] attacks))"
_CAN = "((can | may) [also | still] | gain~ the ability to)"
_EACH_PHASE = (
    "[[,] ((during | in) (each [of your] | the same | the | that | a | your) (battle phase~ | turn)"
    " | (each | per) (battle phase | turn))]"
)
_IN_DEFENSE = "(while [it is | they are] in [face-up] defense position)"
_AS_TARGET = f"(for [an | {ITS}] attack~ | as [an | the | {ITS}] attack target~)"
_PICK = "(target | select | choose | designate)"
_DEFENDING = CardFilter(positions=frozenset({Position.DEFENSE}))


def _say(kind: Lasting, against: CardFilter | None = None) -> Statements:
    return (Stated(kind, SUBJECT, against=against),)


# What can be barred to monsters, or to a player's monsters.
ATTACKING = Phrase[Statements]("attacking", passes_rank=True).words(
    {
        "attack": _say(Lasting.CANNOT_ATTACK),
        _DECLARE: _say(Lasting.CANNOT_DECLARE_ATTACK),
        f"attack {DIRECTLY} | (declare | make) (a direct attack | direct attacks)": _say(
            Lasting.CANNOT_ATTACK_DIRECTLY
        ),
    }
)
CANNOT.passes("<attacking>")
ATTACKING.rule("attack <against:any cards>", kind=Lasting.CANNOT_ATTACK)(_say)
CANNOT_BE.rule("attacked [by <against:any cards>]", kind=Lasting.CANNOT_BE_ATTACKED)(_say)
CANNOT_BE.rule(
    f"(targeted | selected | chosen) {_AS_TARGET} [by <against:any cards>]",
    kind=Lasting.CANNOT_BE_ATTACK_TARGET,
)(_say)

OBLIGED = Phrase[Statements]("attack duty", passes_rank=True)
OF_CARDS.passes("<attack duty>")
OBLIGED.rule(
    "can (only attack | attack only) <against:any cards> [, if they attack]",
    f"(can only | must) {_PICK} <against:any cards> {_AS_TARGET}",
    kind=Lasting.CAN_ONLY_ATTACK,
)(_say)
OBLIGED.rule(
    rf"must attack [<against:any cards?>] [[,] if able {_EACH_PHASE} | \( if able \)]",
    kind=Lasting.MUST_ATTACK,
)(_say)


@ATTACKING.rule(f"{_PICK} <cards:any cards> [,] {_AS_TARGET}")
def cannot_choose(cards: CardFilter) -> Statements:
    return (Stated(Lasting.CANNOT_BE_ATTACK_TARGET, cards, against=SUBJECT),)


@STATEMENT.rule(
    "<attackers:any cards> cannot target for attacks , and <actor> cannot target with <sources> ,"
    " <cards:any cards>"
)
def neither_attacked_nor_targeted(
    attackers: CardFilter, actor: Party, sources: Sources, cards: CardFilter
) -> Statements:
    by_effects = said_of_player(cannot_target(cards, sources) or (), actor)
    return said_of(cannot_choose(cards), attackers) + by_effects


@PLAYER_CANNOT.rule("<said:attacking> [with <cards:any cards>]", yields=1)
@OF_PLAYER.rule("<said:attack duty> [with <cards:any cards>]", yields=1)
def with_their_monsters(said: Statements, cards: CardFilter = ON_THE_FIELD) -> Statements:
    return said_of(said, cards if cards.ref else both(Own(), cards))


@OF_PLAYER.rule("can (only <said:attacking> with | <said:attacking> with only) <group>" + _EACH_PHASE)
@STATEMENT.rule("only <group> can <said:attacking>" + _EACH_PHASE, attackers=ON_THE_FIELD)
def only_with(said: Statements, group: Selection, attackers: CardFilter = OWN_MONSTERS) -> Statements:
    if group.most == 1 and replace(group.cards, zones=frozenset(), party=Party.ANY) == MONSTERS:
        return (Stated(Lasting.ONE_ATTACKER, attackers),)
    return said_of(said, excepting(attackers, group.cards))


@OF_CARDS.rule("can only <said:attacking> <frame>")
def only_if(said: Statements, frame: Tail, span: Span) -> Statements | None:
    condition = condition_of(frame)
    if condition is None:
        return None
    return tuple(provided(each, replace(negated(condition), span=span)) for each in said)


OF_PLAYER.means("can only declare (one | 1) attack", (Stated(Lasting.ONE_ATTACKER, OWN_MONSTERS, times=1),))
OF_CARDS.words(
    {
        f"(do | does) not prevent (your opponent | their monsters | {OPPONENTS} monsters) from attacking"
        f" {DIRECTLY}": _say(Lasting.NO_BAR_TO_DIRECT_ATTACK),
        f"{_CAN} attack (you | your {LP}) directly": _say(Lasting.DIRECT_ATTACK, CardFilter(party=Party.YOU)),
        f"({_CAN} attack | attacks) [your opponent | {OPPONENTS} {LP} | the opponent | a player] directly"
        " [[,] even if (your opponent controls a monster~ | there is a monster on your opponent's side of"
        " the field)]": _say(Lasting.DIRECT_ATTACK),
    }
)
OF_CARDS.means(
    f"can attack {DIRECTLY} {_IN_DEFENSE}",
    (
        Stated(Lasting.DIRECT_ATTACK, both(SUBJECT, _DEFENDING)),
        Stated(Lasting.ATTACK_IN_DEFENSE, SUBJECT, stats=frozenset({Measure.ATK})),
        Stated(Lasting.CANNOT_ATTACK, both(SUBJECT, _DEFENDING), against=ON_THE_FIELD),
    ),
    yields=-3,
)
_DOES_SO = "((if | when) (it | they | this card) ((do | does) [so] [using this effect] | use~ this effect))"


@CLAUSE.rule(
    f"<first:simple clause> [,] (but | and | also) {_DOES_SO} , <second:clause of statements>", yields=-1
)
def at_a_price(first: Statements, second: Statements, span: Span) -> Statements | None:
    """Only a direct attack that needed the permission: past monsters, or from Defense Position."""
    leave = next((each for each in first if each.kind is Lasting.DIRECT_ATTACK), None)
    if leave is None or leave.cards is None:
        return None
    later = opened(_by_that_leave(leave.cards, span), second)
    return later and first + tuple(
        replace(each, duration=each.duration if each.moment else leave.duration) for each in later
    )


def _by_that_leave(cards: CardFilter, span: Span) -> Tail:
    attacks = Exists(with_marks(cards, Mark.ATTACKING_DIRECTLY), span=span)
    guarded = Exists(replace(MONSTERS, party=Party.OPPONENT), span=span)
    return Tail(provided, (attacks,) if cards.positions else (attacks, guarded))


ATTACKS = Phrase[int]("attack count").words(
    {f"{A} second and third": 3, "another | an additional | 1 more": 2}
)
ATTACKS.passes("[up to] <number>", f"{A} <ordinal>")
_ON = "[on <against:any cards>]"


@OF_CARDS.rule(
    f"{_CAN} (make | declare) <times:attack count> attack~ {_ON} {_EACH_PHASE}",
    f"{_CAN} attack [<against:any cards>] [up to] <times> {_EACH_PHASE}",
    yields=-1,
)
def several_attacks(times: int, against: CardFilter | None = None) -> Statements | None:
    return as_many_as(Amount(times), against) if times > 1 else None


@OF_CARDS.rule(
    f"can (attack [<against:any cards>] a number of times | make a number of attacks {_ON}) {_EACH_PHASE}"
    " [<frame>]"
    " [,] (up to | equal to) <amount>",
    f"can (attack | make attacks on <against:any cards>) [,] up to <amount> [times] {_EACH_PHASE}",
)
def as_many_as(
    amount: Amount, against: CardFilter | None = None, frame: Tail | None = None
) -> Statements | None:
    return framed(with_fields(_say(Lasting.ATTACKS_PER_TURN, against), amount=amount), frame)


@OF_CARDS.rule(f"(gain~ <number> additional attack~ | can attack <number> additional time~) {_EACH_PHASE}")
def more_attacks(number: int) -> Statements | None:
    return as_many_as(Amount(number + 1))


@OF_CARDS.rule(f"{_CAN} attack <group> [,] <times> [each] {_EACH_PHASE}", yields=-2)
def attacks_all(group: Selection, times: int) -> Statements | None:
    each = None if times == 1 else Amount(times)
    return with_fields(_say(Lasting.ATTACK_ALL, group.cards), amount=each) if group.every else None


_WITH_STAT = f"{ITS} <stat> (for | during) damage calculation"


@OF_CARDS.rule(
    rf"can attack {_IN_DEFENSE} [\( apply {_WITH_STAT} \) | [,] (using | (and | but) apply) {_WITH_STAT}]",
    yields=-3,
    cards=SUBJECT,
)
@STATEMENT.rule(f"[if (it does | they do | so) ,] (apply | use) {_WITH_STAT}", cards=IT)
def in_defense(cards: CardFilter, stat: Measure = Measure.ATK) -> Statements:
    return (Stated(Lasting.ATTACK_IN_DEFENSE, cards, stats=frozenset({stat})),)


STATEMENT.means(
    "apply each (card | monster) 's def for damage calculation",
    (Stated(Lasting.BATTLES_WITH_DEF, with_marks(MONSTERS, Mark.BATTLING)),),
)
OF_PLAYER.means(
    f"choose~ the attack targets for {OPPONENTS} attacks",
    (Stated(Lasting.CHOOSES_ATTACK_TARGETS, replace(ON_THE_FIELD, party=Party.OPPONENT)),),
)
_ATTACK = f"({_DECLARE} | attack)"


@CANNOT.rule(f"{_ATTACK} [,] unless <player> <costs>", yields=-1)
def toll(costs: tuple[Action, ...], player: Party = Party.YOU) -> Statements:
    """The price is described from the side of the player who attacks."""
    return (Stated(Lasting.ATTACK_COST, SUBJECT, steps=costs),)


@OF_PLAYER.rule(f"must <costs> [in order | for each monster] to {_ATTACK} [with <cards:any cards>]")
@PLAYER_CANNOT.rule(f"{_ATTACK} [with <cards:any cards>] [,] unless (you | they) <costs>", yields=-1)
def must_pay(costs: tuple[Action, ...], cards: CardFilter = ON_THE_FIELD) -> Statements:
    return with_their_monsters(toll(costs), cards)


@STATEMENT.rule(f"unless <actor> <costs> , (they | you | he/she) cannot {_ATTACK}")
def pays_first(actor: Party, costs: tuple[Action, ...]) -> Statements:
    return said_of_player(must_pay(costs), actor)


_POSITION = "([battle] position~)"
_LOCKED = _say(Lasting.POSITION_LOCKED)
CANNOT.means(f"(change [{ITS}] {_POSITION} | have {ITS} {_POSITION} changed)", _LOCKED)


@STATEMENT.rule(f"(<owner:stat owner> {_POSITION} | the {_POSITION} of <owner:affected>) cannot be changed")
def position_locked(owner: Selection) -> Statements:
    return put_on(_LOCKED, owner)


@PLAYER_CANNOT.rule(f"change (the {_POSITION} of <cards:any cards> | {_POSITION})")
def cannot_turn(cards: CardFilter = ON_THE_FIELD) -> Statements:
    return with_their_monsters(_LOCKED, cards)


def _manual_only(modifier: Stated) -> Stated | None:
    """A locked position never stops a card effect, whether or not the text says so."""
    return modifier if modifier.kind is Lasting.POSITION_LOCKED else None


_BY_EFFECTS = "except (with | by) [a] card effect~"
TAIL.means(rf"{_BY_EFFECTS} | \( {_BY_EFFECTS} \)", Tail(_manual_only))


@SIMPLE.rule("<affected> that can attack <predicates>")
def if_able(affected: Selection, predicates: Statements) -> Statements | None:
    return put_on(predicates, affected) if predicates[0].kind is Lasting.MUST_ATTACK else None


@OF_CARDS.rule(
    f"can attack {DIRECTLY} [,] unless (they | your opponent) control~ <guards:any cards> , in which case"
    " this card must target <again:any cards> for its attacks"
)
def unless_guarded(guards: CardFilter, again: CardFilter, span: Span) -> Statements | None:
    theirs = placed(replace(guards, face_up=True), ON_FIELD, Party.OPPONENT)
    direct = Stated(Lasting.DIRECT_ATTACK, SUBJECT, conditions=(Exists(theirs, 0, 0, span=span),))
    bound = Stated(Lasting.CAN_ONLY_ATTACK, SUBJECT, against=theirs, conditions=(Exists(theirs, span=span),))
    return (direct, bound) if again == guards else None


@OF_CARDS.rule(f"can attack {DIRECTLY} if all monsters their opponent controls are <adjectives>")
def on_either_side(adjectives: CardFilter, span: Span) -> Statements:
    sides = ((Party.YOU, Party.OPPONENT), (Party.OPPONENT, Party.YOU))
    return tuple(
        Stated(
            Lasting.DIRECT_ATTACK,
            replace(SUBJECT, party=own),
            conditions=(Only(replace(ON_THE_FIELD, party=other), adjectives, span=span),),
        )
        for own, other in sides
    )


@STATEMENT.rule(
    "if you have any number of <cards:any cards> , <affected> can attack up to that (number of | many) times"
    f" {_EACH_PHASE}",
    yields=-2,
)
def once_for_each(cards: CardFilter, affected: Selection) -> Statements:
    count = Amount(measure=Measure.COUNT, of=cards)
    return put_on(with_fields(_say(Lasting.ATTACKS_PER_TURN), amount=count), affected)
