"""Restrictions on activating and on responding, and leave to activate early."""

from msgspec.structs import replace

from app.cards.model import EXTRA_DECK_TAGS, Tag
from app.effects.action import Action
from app.effects.condition import Activated, AnyOf, Condition, During, Exists, Unseen
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.response import Deed, Response
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Past, Selection
from app.effects.span import Span
from app.effects.terms import Party, SummonMethod, Window, Zone
from app.effects.verb import Verb
from app.reader.continuous.effects import Source, Sources
from app.reader.continuous.frames import provided
from app.reader.continuous.statement import (
    CANNOT,
    CANNOT_BE,
    EACH,
    FRAME,
    OF_CARDS,
    OF_PLAYER,
    ON_THE_FIELD,
    PLAYER_CANNOT,
    STATEMENT,
    SUBJECT,
    Stated,
    Statements,
    Subject,
    Tail,
    flat,
    framed,
    said_of_player,
    with_fields,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.words import IS, ITS, LP, WAS, A
from app.reader.nouns.filters import ANY_CARD, both, either, marked, placed


@PLAYER_CANNOT.rule("(activate | use | play) <sources>")
@STATEMENT.rule(
    "<sources> [,] [also] cannot (be (activated | played) | activate)", "no <sources> can be activated"
)
def ban(sources: Sources) -> Statements:
    responses = (each.as_response() for each in sources)
    return tuple(Stated(Lasting.CANNOT_ACTIVATE, party=each.party, activations=each) for each in responses)


_OWN_EFFECTS = (Stated(Lasting.CANNOT_ACTIVATE, SUBJECT),)
CANNOT.means(
    f"(activate [or apply] | use) [{ITS} | these | this | that | the following] effect~", _OWN_EFFECTS
)
CANNOT_BE.means("activated", _OWN_EFFECTS, yields=4)
CANNOT.means(
    f"activate {ITS} pendulum effect~",
    (Stated(Lasting.CANNOT_ACTIVATE, Subject(zones=frozenset({Zone.PENDULUM}))),),
)


@PLAYER_CANNOT.rule("((play | activate) or set | set or (play | activate)) <source:bare source>", yields=-1)
def neither_played_nor_set(source: Source) -> Statements:
    return (*ban((source,)), Stated(Lasting.CANNOT, deeds=(Deed(Verb.SET, source.cards),)))


@PLAYER_CANNOT.rule(
    r"activate cards , or the effects of cards , with the same original type \( monster/spell/trap \)"
    " as the card~ (sent to the gy | discarded | banished) to activate this (card | effect)",
    yields=-9,
)
def kinds_paid() -> Statements:
    return with_fields(ban((Source(),)), paid_kinds_only=True)


# Whose activations cannot be answered.
ANSWERED = Phrase[tuple[CardFilter | None]]("answered", passes_rank=True)
ANSWERED.means(
    "(this | that) (card | effect) 's [effect] activation | the activation of this (card | effect)"
    " | this (effect | card | activation) | its activation | [the activation of] this card's effect",
    (None,),
    yields=-2,
)
ANSWERED.means(
    "this card's [effect] activations | the activation of these effects | [the activation of] this"
    " card's effects",
    (THIS_CARD,),
    yields=-2,
)


@ANSWERED.rule("[[the] [effect] activation~ of] <sources>", "<sources> ['s] activation~")
def answered(sources: Sources) -> tuple[CardFilter] | None:
    choices = [each.cards if each.is_plain else replace(each.cards, unseen=True) for each in sources]
    return (either(choices),)


def _only_then(modifier: Stated, kind: Lasting, cards: CardFilter | None) -> Stated | None:
    if modifier.kind is not Lasting.CANNOT_ACTIVATE or modifier.cards is not None:
        return None
    return replace(modifier, kind=kind, cards=cards)


@FRAME.rule("in response to <answered>")
@FRAME.rule("as chain link 2 or higher", answered=(ANY_CARD,))
def in_response(answered: tuple[CardFilter | None]) -> Tail:
    return Tail(_only_then, (Lasting.CANNOT_RESPOND, answered[0]))


@FRAME.rule(
    f"when [<cards:any cards> {IS}] <summoned> [successfully] [<this_way=this way | by this effect>]",
    "when <player> [<summoned:methods>] summon~ <cards:any cards>",
    yields=-1,
)
def at_a_summon(
    cards: CardFilter = THIS_CARD,
    summoned: frozenset[SummonMethod] = frozenset(),
    player: Party = Party.ANY,
    this_way: bool = False,
) -> Tail:
    history = (Past(Done.SUMMONED, this_way=True),) if this_way else ()
    summons = both(cards, CardFilter(party=player, summoned=summoned, history=history))
    return Tail(_only_then, (Lasting.CANNOT_ANSWER_SUMMON, summons))


@FRAME.rule("when <cards:any cards> declare~ (an attack | their attacks)", yields=-1)
def at_a_declaration(cards: CardFilter, span: Span) -> Tail:
    attacks = Exists(both(cards, marked(Mark.ATTACKING)), span=span)
    return Tail(_at_once, (attacks, During(windows=frozenset({Window.DECLARATION}), span=span)))


def _at_once(modifier: Stated, *conditions: Condition) -> Stated | None:
    return provided(modifier, *conditions) if modifier.kind is Lasting.CANNOT_ACTIVATE else None


@OF_PLAYER.rule("must <costs> to activate <sources>")
def toll(costs: tuple[Action, ...], sources: Sources) -> Statements:
    return with_fields(ban(sources), kind=Lasting.ACTIVATION_COST, steps=costs)


@OF_PLAYER.rule(
    "must <costs> per card to normal summon , special summon , set or activate cards"
    " from (his/her | their | your) [respective] hand"
)
def toll_on_the_hand(costs: tuple[Action, ...]) -> Statements:
    from_hand = Response(card_only=True, card=CardFilter(zones=frozenset({Zone.HAND})))
    return (
        Stated(Lasting.ACTIVATION_COST, party=Party.YOU, activations=from_hand, steps=costs),
        Stated(Lasting.SUMMON_COST, party=Party.YOU, steps=costs),
    )


@OF_PLAYER.rule(
    "must set <source:bare source> before activating (it | them)"
    " [<waits=, and cannot activate them until their next turn after setting them>]"
)
def must_set_first(source: Source, waits: bool = False) -> Statements:
    from_hand = source.narrowed(CardFilter(zones=frozenset({Zone.HAND})))
    return ban((from_hand, source.narrowed(marked(Mark.SET_THIS_TURN))) if waits else (from_hand,))


@STATEMENT.rule("<actor> can only [attempt to] activate [up to] <number> <sources> [(per | each) turn]")
def rationed(actor: Party, number: int, sources: Sources, span: Span) -> Statements:
    """Each player has a ration of their own."""
    players = (Party.YOU, Party.OPPONENT) if actor in (Party.BOTH, Party.ANY) else (actor,)
    bans = flat(said_of_player(ban(sources), player) for player in players)
    return tuple(provided(it, Activated(it.activations, number, span=span)) for it in bans if it.activations)


_EARLY = f"(<hand=from (your | their | the) hand> | [during] the turn (it | they) ({IS} | {WAS}) set)"


@OF_PLAYER.rule(f"can [also] activate <group:affected?> [<frame>] [,] {_EARLY}")
def permits(group: Selection, hand: bool = False, frame: Tail | None = None) -> Statements | None:
    kind = Lasting.ACTIVATE_FROM_HAND if hand else Lasting.ACTIVATE_WHEN_SET
    times = group.most if group.cards.ref is None else None
    cards = placed(group.cards, frozenset({Zone.HAND})) if hand and group.cards.ref is None else group.cards
    return framed((Stated(kind, cards, times=times),), frame)


@OF_PLAYER.rule(
    f"can [also] activate <group:affected?> that {WAS} set this turn [, if <condition>]", yields=-2
)
def permits_one_just_set(group: Selection, condition: Condition | None = None) -> Statements | None:
    """Its "if" is asked when that card is activated."""
    said = permits(group)
    return said and with_fields(said, conditions=(condition,) if condition else ())


OF_CARDS.means(
    f"can [also] be activated [the turn (it | they) ({IS} | {WAS}) set]",
    (Stated(Lasting.ACTIVATE_WHEN_SET, SUBJECT),),
)


@STATEMENT.rule("[you can] activate <sources:effects> [,] as quick effects")
def as_quick_effects(sources: Sources) -> Statements:
    return with_fields(ban(sources), kind=Lasting.QUICK_EFFECTS)


@OF_CARDS.rule(
    f"(do | does) not have to activate {ITS} effect~ during the end phase (that | to) shuffle (them | itself)"
    " into the extra deck",
    verb=Verb.RETURN_TO_DECK,
)
@OF_CARDS.rule(
    f"(do | does) not have to have {ITS} effect~ that return~ (it | them) to the hand activated",
    verb=Verb.ADD_TO_HAND,
)
def may_stay(verb: Verb) -> Statements:
    return (Stated(Lasting.NEED_NOT_ACTIVATE, SUBJECT, deeds=(Deed(verb, EACH),)),)


@PLAYER_CANNOT.rule("apply that same effect of <name> [again]")
def not_that_bullet(name: str) -> Statements:
    chosen = CardFilter(names=frozenset({name}), history=(Past(Done.CHOSEN, this_way=True),))
    return (Stated(Lasting.CANNOT, deeds=(Deed(Verb.LISTED, chosen),)),)


def _waived(costs: tuple[Action, ...], sources: Sources, steps: tuple[Action, ...] = ()) -> Statements:
    deeds = tuple(Deed(each.verb, each.cards.cards if each.cards else None) for each in costs)
    return with_fields(ban(sources), kind=Lasting.COST_SUBSTITUTE, deeds=deeds, steps=steps)


# A cost that is spoken of only by its kind.
PAYING = Phrase[tuple[Action, ...]]("paying").words(
    {
        "discard | discarding": (Action(Verb.DISCARD),),
        f"(pay | paying) {LP}": (Action(Verb.PAY_LP),),
        f"(detach | detaching) [{A} | {ITS}] [xyz] material~": (Action(Verb.DETACH),),
    }
)


@PAYING.rule("<costs>", yields=1)
def any_such_cost(costs: tuple[Action, ...]) -> tuple[Action, ...] | None:
    return costs if all(each.cards and each.cards.least == 1 for each in costs) else None


_OWN_EFFECT = f"(an | {ITS}) effect~"
_IN_ITS_PLACE = "[<frame>] , you can <steps> [,] instead [<one=of 1 of those (cards | [xyz] materials)>]"


@STATEMENT.rule(f"if you would <paying> to activate <sources> [,] {_IN_ITS_PLACE}")
@STATEMENT.rule(
    f"if <user:any cards> would (<paying> to activate {_OWN_EFFECT} | activate {_OWN_EFFECT} by <paying>)"
    f" [,] {_IN_ITS_PLACE}"
)
def pays_otherwise(
    paying: tuple[Action, ...],
    steps: tuple[Action, ...],
    sources: Sources = (),
    user: CardFilter = ANY_CARD,
    frame: Tail | None = None,
    one: bool = False,
) -> Statements | None:
    said = with_fields(_waived(paying, sources or (Source(user),), steps), optional=True, party=Party.YOU)
    return framed(with_fields(said, amount=Amount(1) if one else None), frame)


@OF_PLAYER.rule("(do | does) not [have to] <paying> to activate <sources>")
def pays_nothing(paying: tuple[Action, ...], sources: Sources) -> Statements:
    return _waived(paying, sources)


@OF_CARDS.rule(f"can activate [{ITS}] effects without <paying>")
def activates_freely(paying: tuple[Action, ...]) -> Statements:
    return with_fields(_waived(paying, (Source(),)), cards=SUBJECT)


@STATEMENT.rule(
    "neither player can activate <sources> unless the number of <again:sources> that player has previously"
    r" activated that turn is less than the number of monster card types currently on the field"
    r" \( ritual , fusion , synchro , xyz , pendulum , and link \)"
)
def rationed_by_types(sources: Sources, again: Sources, span: Span) -> Statements | None:
    """With no such type nothing is allowed. Otherwise, which activations count no board shows."""
    framed_monsters = replace(ON_THE_FIELD, tags=EXTRA_DECK_TAGS | {Tag.RITUAL, Tag.PENDULUM})
    spent = AnyOf((Exists(framed_monsters, 0, 0), Unseen()), span=span)
    return tuple(provided(each, spent) for each in ban(sources)) if sources == again else None


@PLAYER_CANNOT.rule("activate , set , or use the effects of <cards:any cards>", yields=-1)
def cannot_play_at_all(cards: CardFilter) -> Statements:
    setting = Stated(Lasting.CANNOT, deeds=(Deed(Verb.SET, cards),))
    return (Stated(Lasting.CANNOT_ACTIVATE, activations=Source(cards).as_response()), setting)


@PLAYER_CANNOT.rule("tribute cards to activate (a card or effect | cards or effects)", yields=-1)
def cannot_pay_with_tributes() -> Statements:
    return (Stated(Lasting.CANNOT_ACTIVATE, activations=Response(paid_by=(Deed(Verb.TRIBUTE),))),)
