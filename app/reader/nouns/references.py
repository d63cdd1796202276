"""Phrases that point at a particular card: "this card", "that target", "the attacking monster"."""

from msgspec.structs import replace

from app.cards.model import Tag
from app.effects.history import Done
from app.effects.selection import THIS_CARD, CardFilter, Mark, Past, Ref, Selection
from app.effects.terms import Party, SummonMethod, Zone
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.players import OPPONENTS
from app.reader.nouns.descriptions import Core, Plurality
from app.reader.nouns.filters import ANY_CARD, MONSTERS
from app.reader.nouns.pronouns import IT, Pointing, unbound

THE = "(the | that)"
_THOSE = "(the | that | those | these)"
_IT = "(it | this card)"
_THINGS = "((monster~ | card~ | spell~ [/ trap~] | trap~ | token~ | one~) [card~])"

_SEVERAL = {Plurality.ONE: False, Plurality.MANY: True}

REFERENCE = Phrase[Selection]("reference")


def _is(ref: Ref, party: Party = Party.ANY) -> Selection:
    return Selection(CardFilter(ref, party))


def _so_many(cards: CardFilter, number: int) -> Selection:
    return Selection(cards, number or 1, number or 1)


REFERENCE.words(
    {
        "itself | this one": Selection(THIS_CARD),
        r"it | it/them | it \( [or] them \)": Selection(IT),
        "they | them": Selection(unbound(Pointing.THEY)),
        "(they | them) (both | all)": Selection(unbound(Pointing.THEY), whole=True),
        f"{THE} attacking monster | the attacker": _is(Ref.ATTACKER),
        f"the monster that declared {THE} attack": _is(Ref.ATTACKER),
        f"{OPPONENTS} attacking monster | the attacking opponent's monster": _is(
            Ref.ATTACKER, Party.OPPONENT
        ),
        "your attacking monster": _is(Ref.ATTACKER, Party.YOU),
        f"{THE} (attack target [monster] | attacked monster | monster being attacked)": _is(
            Ref.ATTACK_TARGET
        ),
        "your attacked monster": _is(Ref.ATTACK_TARGET, Party.YOU),
        f"your battling monster | ({THE} | your) battling monster you control": _is(Ref.YOUR_BATTLER),
        f"{OPPONENTS} battling monster | {THE} battled opponent's monster": _is(Ref.THEIR_BATTLER),
        f"{THE} battling (opponent's monster | monster your opponent controls)": _is(Ref.THEIR_BATTLER),
        f"({THE} | any | a | {OPPONENTS}) monster~ ([that] {_IT} (is battling | battles | battled)"
        f" | [that is] battling {_IT} | that (battled | battle~) [with] {_IT})": _is(Ref.THEIR_BATTLER),
        f"the monster ({_IT} attacked | (that | which) destroyed {_IT} [by battle])": _is(Ref.THEIR_BATTLER),
        f"the (monster | card) that activated (its | {THE}) effect": _is(Ref.ACTIVATED),
        f"({THE} | your) equipped monster": _is(Ref.EQUIPPED),
        f"(the | a) monster [that is | that was [previously]] equipped with {_IT}": _is(Ref.EQUIPPED),
        f"the monster [that] {_IT} (is | was) equipped to": _is(Ref.EQUIPPED),
    }
)


@REFERENCE.rule("the equipped <name>")
def host_by_name(name: str) -> Selection:
    return Selection(CardFilter(ref=Ref.EQUIPPED, names=frozenset({name})))


@REFERENCE.rule("this [1] <core>")
def this_card(core: Core) -> Selection | None:
    if core.is_list:
        return None  # "this card and Dragon monsters"
    if Tag.TOKEN in core.cards.tags:  # no Token has text of its own
        return Selection(unbound(Pointing.THAT, core.cards))
    cards = replace(core.cards, ref=Ref.THIS, kinds=frozenset(), as_printed=False)
    if Tag.EQUIP in cards.tags or Mark.IS_EQUIP in cards.marks:
        cards = replace(cards, zones=frozenset({Zone.SPELL_TRAP}))
    return Selection(cards)


_TARGETS = f"(<strict=target~ [monster~]> | (targeted | selected) {_THINGS})"


@REFERENCE.rule(
    f"[<whole=both [of] | all [of]> | all <size:number> [of]] [{_THOSE} | each] [<of:number>] [<ordinal>]"
    f" [<adjectives>] {_TARGETS}",
    yields=1,
)
def target(
    adjectives: CardFilter = ANY_CARD,
    ordinal: int = 0,
    strict: bool = False,
    whole: bool = False,
    size: int = 0,
    of: int = 0,
) -> Selection | None:
    """With no article, "1 target" is one of them."""
    cards = unbound(Pointing.TARGET, adjectives, nth=ordinal)
    return None if of == 1 else replace(_so_many(cards, size or of), strict=strict, whole=whole or size > 0)


@REFERENCE.rule("(that | this same) [same] <core>", yields=3, pointing=Pointing.THAT)
@REFERENCE.rule("(those | these | that) [same] <number> <core>", yields=3, pointing=Pointing.THOSE)
@REFERENCE.rule("(those | these) [same] <core>", yields=3, pointing=Pointing.THOSE)
@REFERENCE.rule(
    "(the | that) (activated | negated | targeting | activating) <core>",
    yields=1,
    pointing=Pointing.ACTIVATING,
)
def demonstrative(core: Core, pointing: Pointing, number: int = 0) -> Selection:
    pointing = Pointing.THAT if number == 1 else pointing
    return _so_many(unbound(pointing, core.cards, several=_SEVERAL.get(core.plurality)), number)


@REFERENCE.rule(f"{_THOSE} <done> <core>", yields=2)
def participle(done: Done, core: Core) -> Selection | None:
    is_state = done in (Done.SET, Done.EQUIPPED)
    return None if is_state else Selection(unbound(Pointing.DONE, core.cards, done))


@REFERENCE.rule(f"{_THOSE} [new] <summoned> <core>", yields=2)
def just_summoned(summoned: frozenset[SummonMethod], core: Core) -> Selection:
    return Selection(unbound(Pointing.DONE, replace(core.cards, summoned=summoned), Done.SUMMONED))


@REFERENCE.rule(
    f"({_THOSE} other | ({_THOSE} | any | all [the]) remaining) <core>",
    "the (rest | other~ | remainder) [of the cards]",
    yields=2,
)
@REFERENCE.rule("the other one")
def the_rest(core: Core | None = None) -> Selection:
    several = _SEVERAL.get(core.plurality) if core else None
    return Selection(unbound(Pointing.REST, core.cards if core else None, several=several))


@REFERENCE.rule("both (of them | [of] (those | these) <core>)", pointing=Pointing.BOTH)
@REFERENCE.rule("all [<number>] (of them | [of] (those | these) <core>)", pointing=Pointing.ALL)
def every_one(pointing: Pointing, core: Core | None = None, number: int = 0) -> Selection:
    return _so_many(unbound(pointing, core.cards if core else None), number)


# With a qualifier after them, these words open a description: "the monster with the highest ATK".
BARE_REFERENCE = Phrase[Selection]("bare reference").words(
    {
        f"the {_THINGS} | that": Selection(unbound(Pointing.THE)),
        "the monster that attacked": _is(Ref.ATTACKER),
        "the opponent's monster": Selection(unbound(Pointing.THAT, replace(MONSTERS, party=Party.OPPONENT))),
        "your opponent's monster": Selection(
            unbound(Pointing.YOURS, replace(MONSTERS, party=Party.OPPONENT))
        ),
        "the monster your opponent controls": Selection(
            unbound(Pointing.YOURS, replace(MONSTERS, party=Party.OPPONENT))
        ),
        "your monster | the monster you control": Selection(
            unbound(Pointing.YOURS, replace(MONSTERS, party=Party.YOU))
        ),
        "the one~ you control": Selection(unbound(Pointing.YOURS, CardFilter(party=Party.YOU))),
        "the one~ your opponent controls": Selection(
            unbound(Pointing.YOURS, CardFilter(party=Party.OPPONENT))
        ),
        f"both [{_THINGS}] | those 2 monsters that would battle": Selection(unbound(Pointing.BOTH)),
    }
)
BARE_REFERENCE.rule(f"all <number> [{_THINGS}]", "all", pointing=Pointing.ALL)(every_one)


@BARE_REFERENCE.rule("the <ordinal> (monster | card)")
def nth_card(ordinal: int) -> Selection:
    return Selection(unbound(Pointing.NTH, nth=ordinal))


_SPENT = (Done.SENT, Done.BANISHED, Done.TRIBUTED, Done.DISCARDED, Done.RETURNED)


@BARE_REFERENCE.rule(
    "the (monster | card | one) [that was] <done> [to the (gy | hand)]"
    " [<paid=to activate this (card | effect) | for this effect>]"
)
def just_moved(done: Done, paid: bool = False) -> Selection | None:
    if done not in _SPENT:
        return None
    return _is(Ref.COST) if paid else Selection(unbound(Pointing.SPENT, done=done))


_LAST = 99  # beyond any number of targets
REFERENCE.means("the additional target", Selection(unbound(Pointing.TARGET, nth=_LAST), strict=True))


@REFERENCE.rule(f"both [of] {_THOSE} first <number> targets")
def first_targets(number: int) -> Selection | None:
    return target(ordinal=1, strict=True, size=number)


@REFERENCE.rule("(those | the ones) <past>", yields=2)
def those_just_handled(past: Past) -> Selection | None:
    """ "Those returned to the hand by this effect"."""
    return Selection(CardFilter(ref=Ref.PREVIOUS)) if past.this_way and not past.causes else None
