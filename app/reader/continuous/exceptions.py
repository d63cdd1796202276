"""What "except" spares from a lasting clause."""

from collections.abc import Callable

from msgspec.structs import replace

from app.effects.history import Done
from app.effects.lasting import Lasting
from app.effects.selection import CardFilter, Past, Selection
from app.effects.terms import Position, SummonMethod
from app.effects.verb import Verb
from app.reader.continuous.effects import Sources
from app.reader.continuous.statement import (
    TAIL,
    Stated,
    Tail,
    excepting,
)
from app.reader.grammar.phrase import Phrase
from app.reader.nouns.filters import ANY_CARD, either
from app.reader.nouns.inner import EXCEPT
from app.reader.nouns.placing import in_places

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
    if modifier.steps and (paid := modifier.steps[-1].cards) and paid.cards.ref is None and spared.names:
        price = replace(modifier.steps[-1], cards=replace(paid, cards=excepting(paid.cards, spared)))
        return replace(modifier, steps=(*modifier.steps[:-1], price))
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
