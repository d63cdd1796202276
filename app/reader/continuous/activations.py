"""Restrictions on activating and on responding, and leave to activate early."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.condition import Condition, During, Exists
from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Past, Selection
from app.effects.span import Span
from app.effects.terms import Party, SummonMethod, Window, Zone
from app.effects.verb import Verb
from app.reader.continuous.effects import Source, Sources
from app.reader.continuous.frames import provided
from app.reader.continuous.statement import (
    CANNOT,
    CANNOT_BE,
    FRAME,
    OF_CARDS,
    OF_PLAYER,
    PLAYER_CANNOT,
    STATEMENT,
    SUBJECT,
    Stated,
    Statements,
    Tail,
    framed,
    with_fields,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.words import IS, ITS, WAS
from app.reader.nouns.filters import ANY_CARD, both, either, marked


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
    f"when [<cards> {IS}] <summoned> [successfully] [<this_way=this way | by this effect>]",
    "when <player> [<summoned:methods>] summon~ <cards>",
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


@FRAME.rule("when <cards> declares an attack", yields=-1)
def at_a_declaration(cards: CardFilter, span: Span) -> Tail:
    attacks = Exists(both(cards, marked(Mark.ATTACKING)), span=span)
    return Tail(_at_once, (attacks, During(windows=frozenset({Window.DECLARATION}), span=span)))


def _at_once(modifier: Stated, *conditions: Condition) -> Stated | None:
    return provided(modifier, *conditions) if modifier.kind is Lasting.CANNOT_ACTIVATE else None


@OF_PLAYER.rule("must <costs> to activate <sources>")
def toll(costs: tuple[Action, ...], sources: Sources) -> Statements:
    return with_fields(ban(sources), kind=Lasting.ACTIVATION_COST, steps=costs)


@OF_PLAYER.rule(
    "must set <source:bare source> before activating (it | them)"
    " [<waits=, and cannot activate them until their next turn after setting them>]"
)
def must_set_first(source: Source, waits: bool = False) -> Statements:
    from_hand = source.narrowed(CardFilter(zones=frozenset({Zone.HAND})))
    return ban((from_hand, source.narrowed(marked(Mark.SET_THIS_TURN))) if waits else (from_hand,))


@OF_PLAYER.rule("can only [attempt to] activate [up to] <number> <sources> [(per | each) turn]")
def rationed(number: int, sources: Sources) -> Statements:
    """Each player has a ration of their own."""
    return with_fields(ban(sources), amount=Amount(number))


_EARLY = f"(<hand=from (your | their | the) hand> | [during] the turn (it | they) ({IS} | {WAS}) set)"


@OF_PLAYER.rule(f"can [also] activate <group?> [<frame>] {_EARLY}")
def permits(group: Selection, hand: bool = False, frame: Tail | None = None) -> Statements | None:
    kind = Lasting.ACTIVATE_FROM_HAND if hand else Lasting.ACTIVATE_WHEN_SET
    times = group.most if group.cards.ref is None else None
    return framed((Stated(kind, group.cards, times=times),), frame)


OF_CARDS.means(
    f"can [also] be activated [the turn (it | they) ({IS} | {WAS}) set]",
    (Stated(Lasting.ACTIVATE_WHEN_SET, SUBJECT),),
)
