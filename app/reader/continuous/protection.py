"""Protection from destruction, targeting and effects, and substitutes."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.lasting import Duration, Lasting
from app.effects.selection import THIS_CARD, Amount, CardFilter, Mark, Selection
from app.effects.terms import EVERYWHERE, Party, Period
from app.effects.verb import Verb
from app.reader.continuous.effects import Source, Sources
from app.reader.continuous.statement import (
    CANNOT,
    CANNOT_BE,
    OF_CARDS,
    OF_PLAYER,
    ON_THE_FIELD,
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
    with_fields,
    with_marks,
)
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.words import IS
from app.reader.nouns.filters import ANY_CARD, both


def shield(kind: Lasting, sources: Sources) -> Statements:
    return tuple(
        Stated(
            kind,
            SUBJECT,
            against=_against(each),
            activations=None if each.is_plain or each.untargeting else each.doing,
            activated_only=each.activated_only,
            untargeted_only=each.untargeting,
        )
        for each in sources
    )


def _against(source: Source) -> CardFilter | None:
    return None if source.cards == ANY_CARD else source.cards


# After "destroyed": the protection that would stop it.
BY_BATTLE = Phrase[Statements]("by battle", passes_rank=True)
CAUSES = Phrase[Statements]("destroyed by", passes_rank=True)
_BY = "(by | in | as a result of)"
_OR = "([,] (or | and | nor | and/or) [by] | /)"
_ANY_CAUSE = (Stated(Lasting.BATTLE_INDESTRUCTIBLE, SUBJECT), Stated(Lasting.EFFECT_INDESTRUCTIBLE, SUBJECT))


@BY_BATTLE.rule(
    "[a | the | <once=that | this>] battle~ [with <foe:any cards>]"
    " [[,] except [by battle] with <spared:any cards>]"
)
def battle(foe: CardFilter | None = None, spared: CardFilter | None = None, once: bool = False) -> Statements:
    against = excepting(foe or ANY_CARD, spared) if foe or spared else None
    duration = Duration.DAMAGE_STEP if once else Duration.INDEFINITE
    return (Stated(Lasting.BATTLE_INDESTRUCTIBLE, SUBJECT, against=against, duration=duration),)


@CAUSES.rule(f"{_BY} <battle:by battle> [{_OR} <sources>]", f"by <sources> [{_OR} <battle:by battle>]")
def causes(battle: Statements = (), sources: Sources = ()) -> Statements:
    return battle + shield(Lasting.EFFECT_INDESTRUCTIBLE, sources)


CAUSES.passes(r"\( <destroyed by> \)")
CANNOT_BE.passes("destroyed <destroyed by>")
CANNOT_BE.words({"destroyed": _ANY_CAUSE, "destroyed [,] except by battle": _ANY_CAUSE[1:]})
OF_CARDS.passes(f"{IS} not destroyed <destroyed by>")


@STATEMENT.rule("neither [monster | card] (can be | is) destroyed <causes:destroyed by>")
def neither_destroyed(causes: Statements) -> Statements:
    return said_of(causes, with_marks(ANY_CARD, Mark.BATTLING))


@CANNOT.rule("destroy <cards:any cards> by battle")
def cannot_destroy(cards: CardFilter) -> Statements:
    return (Stated(Lasting.BATTLE_INDESTRUCTIBLE, cards, against=SUBJECT),)


THREAT = Phrase[Statements]("threat", passes_rank=True)
_EACH_TURN = "[<renewed=each turn | per turn | that turn | in a turn>]"


@THREAT.rule(
    rf"<affected> [\( and no other cards \) | ,] (would [ever] be | {IS} [about to be]) destroyed"
    " [[,] <frames:frame> [,]]"
    " [<causes:destroyed by>] [[,] [and] <frames:frame>]"
)
def threat(
    affected: Selection, frames: tuple[Tail, ...], causes: Statements = _ANY_CAUSE
) -> Statements | None:
    """ "Exactly 1 monster" is protected only if it is the one card that would be destroyed."""
    is_alone = affected.cards.ref is None and affected.most == 1
    said = with_fields(said_of(causes, affected.cards), exact=is_alone)
    return framed(said, *frames) if affected.least == 1 and affected.most in (1, None) else None


_IS_NOT = f"[,] (it | they | it/they | that (card | monster)) {IS} not [destroyed]"


@STATEMENT.rule(
    f"[<renewed=each turn ,>] the (first | next) [<times:number>] time~ {_EACH_TURN} <threat?> {_EACH_TURN}"
    f" {_IS_NOT}"
)
def spared_at_first(threat: Statements, renewed: tuple[bool, ...], times: int = 1) -> Statements:
    return with_fields(threat, times=times, per=Period.TURN if renewed else Period.FACE_UP)


@STATEMENT.rule(
    f"[<renewed=each turn ,>] the first <cards:any cards> that would be destroyed {_EACH_TURN}"
    f" <causes:destroyed by> {_EACH_TURN} [,] is not destroyed",
    "the first time <cards:any cards> would be destroyed <renewed=each turn> [,] <causes:destroyed by>"
    f" {_IS_NOT}",
)
def first_is_spared(cards: CardFilter, causes: Statements, renewed: tuple[bool, ...]) -> Statements:
    return spared_at_first(said_of(causes, cards), renewed)


STATEMENT.passes(f"(if | when) <threat> {_IS_NOT}")

_INSTEAD = (
    r"[,] instead [of [destroying] <saved:group>] [\( you must protect all your monsters that would be"
    r" destroyed [, if you use this effect] \)]"
)
_SUBSTITUTES = {
    Lasting.BATTLE_INDESTRUCTIBLE: Lasting.SUBSTITUTE,
    Lasting.EFFECT_INDESTRUCTIBLE: Lasting.EFFECT_SUBSTITUTE,
}
_THIS_IS_DESTROYED = (Action(Verb.DESTROY, Selection(THIS_CARD)),)


@STATEMENT.rule(f"(if | when | each time) <threat> , <may=you can> <steps> {_INSTEAD}", yields=-1)
@STATEMENT.rule(f"(if | when | each time) <threat> , <steps> {_INSTEAD}")
@STATEMENT.rule(
    "(if | when) <threat> , <may=you can> <steps> to prevent (this card | it) from being destroyed"
)
@STATEMENT.rule("(if | when) <threat> , this card is destroyed instead", steps=_THIS_IS_DESTROYED, yields=-1)
def substitute(
    threat: Statements, steps: tuple[Action, ...], may: bool = False, saved: Selection | None = None
) -> Statements | None:
    """With an `amount`, it saves only so many of the cards."""
    if not steps:
        return None
    is_part = saved and (saved.cards.ref is None or saved.cards.unseen) and saved.most
    threat = with_fields(threat, amount=Amount(saved.most)) if saved and saved.most and is_part else threat
    if steps[0].optional:
        steps, may = (replace(steps[0], optional=False), *steps[1:]), True
    return tuple(replace(it, kind=_SUBSTITUTES[it.kind], steps=steps, optional=may) for it in threat)


@STATEMENT.rule("(if | when) <threat> , you can <steps> instead , except this card", yields=-1)
def substitute_another(threat: Statements, steps: tuple[Action, ...]) -> Statements | None:
    """No card stands in for itself anyway."""
    return substitute(threat, steps, may=True)


@OF_CARDS.rule(
    f"[({IS} | be | become~) [also]] (unaffected | not affected) [<frame>] by <sources>",
    kind=Lasting.UNAFFECTED,
)
@CANNOT_BE.rule("affected by <sources>", kind=Lasting.UNAFFECTED)
@CANNOT_BE.rule(
    "(targeted | the target | designated as a target) (by | with | of) <sources>", kind=Lasting.UNTARGETABLE
)
def shielded(kind: Lasting, sources: Sources, frame: Tail | None = None) -> Statements | None:
    return framed(shield(kind, sources), frame)


_NOT_ATTACKED = (Stated(Lasting.CANNOT_BE_ATTACK_TARGET, SUBJECT),)


@CANNOT_BE.rule(
    "targeted by <sources> [,] or [by] [their monsters'] attacks",
    "targeted (for | by) attacks [,] or [by | with] <sources>",
    yields=-1,
)
def not_targeted_at_all(sources: Sources) -> Statements:
    return shield(Lasting.UNTARGETABLE, sources) + _NOT_ATTACKED


@CANNOT_BE.rule("targeted [by] [,] (or | nor) [be] destroyed [,] by [,] <sources>", yields=-1)
def not_targeted_or_destroyed(sources: Sources) -> Statements:
    return shield(Lasting.UNTARGETABLE, sources) + shield(Lasting.EFFECT_INDESTRUCTIBLE, sources)


_FOR_ATTACKS = "for [an] attack~"


@PLAYER_CANNOT.rule(
    "target [<destroy=or destroy>] <cards:any cards> [,] [<frame> [,]] (with | by) <sources>",
    r"target <cards:any cards> <anywhere=\( anywhere \)> with <sources>",
    f"target <cards:any cards> [,] <attack={_FOR_ATTACKS}> [,] or (with | by) <sources>",
    f"target <cards:any cards> [,] with <sources> [,] or <attack={_FOR_ATTACKS}>",
)
def cannot_target(
    cards: CardFilter,
    sources: Sources,
    destroy: bool = False,
    attack: bool = False,
    anywhere: bool = False,
    frame: Tail | None = None,
) -> Statements | None:
    if any(THIS_CARD in each.cards.none_of for each in sources):
        return None  # "except this one" is one of the cards that cannot be targeted
    cards = replace(cards, zones=EVERYWHERE) if anywhere else cards
    own = tuple(replace(each, cards=both(Own(), each.cards)) for each in sources)
    said = shield(Lasting.UNTARGETABLE, own) + (shield(Lasting.EFFECT_INDESTRUCTIBLE, own) if destroy else ())
    return framed(said_of(said + (with_fields(_NOT_ATTACKED, against=Own()) if attack else ()), cards), frame)


@PLAYER_CANNOT.rule(
    f"target <cards:any cards> {_FOR_ATTACKS} [<effects=or with card effects>] , except <spared:any cards>"
    r" \( either [,] if tied \)"
)
def cannot_target_but(cards: CardFilter, spared: CardFilter, effects: bool = False) -> Statements | None:
    return cannot_target(excepting(cards, spared), (Source(),) if effects else (), attack=True)


@CANNOT.rule(
    f"target <cards:any cards> {_FOR_ATTACKS} , except <spared:any cards>" r" \( either [,] if tied \)"
)
def cannot_choose_but(cards: CardFilter, spared: CardFilter) -> Statements:
    return (Stated(Lasting.CANNOT_BE_ATTACK_TARGET, excepting(cards, spared), against=SUBJECT),)


@PLAYER_CANNOT.rule(
    "target <cards:any cards> , except this card , with <sources> ,"
    " and their monsters cannot target them (with | for) attacks",
    yields=-2,
    attack=True,
)
@PLAYER_CANNOT.rule("target <cards:any cards> , except this card , with <sources>", yields=-1)
def cannot_target_others(cards: CardFilter, sources: Sources, attack: bool = False) -> Statements | None:
    return cannot_target(replace(cards, other=True), sources, attack=attack)


_THEIR_MONSTERS = [replace(ON_THE_FIELD, party=party) for party in (Party.YOU, Party.OPPONENT)]


@STATEMENT.rule("neither player can target monsters their opponent controls", kind=Lasting.UNTARGETABLE)
@STATEMENT.rule(
    "monsters on the field cannot be destroyed by their opponent's card effects",
    kind=Lasting.EFFECT_INDESTRUCTIBLE,
    yields=-2,
)
def from_the_other_side(kind: Lasting) -> Statements:
    pairs = zip(_THEIR_MONSTERS, reversed(_THEIR_MONSTERS), strict=True)
    return tuple(Stated(kind, own, against=CardFilter(party=other.party)) for own, other in pairs)


def _unless_targeted(modifier: Stated) -> Stated | None:
    can_be_got_round = modifier.kind in (Lasting.UNAFFECTED, Lasting.EFFECT_INDESTRUCTIBLE)
    return replace(modifier, untargeted_only=True) if can_be_got_round else None


TAIL.means("unless (they | it) target~ (this card | it | them)", Tail(_unless_targeted), yields=-1)


@STATEMENT.rule(
    f"((this | these) effect~ | this card's activation and effect) ({IS} unaffected | cannot be negated)"
    " by <sources>",
    yields=-2,
)
def effect_is_exempt(sources: Sources) -> Statements:
    return with_fields(exempt(sources), cards=THIS_CARD, party=Party.YOU, duration=Duration.CHAIN)


@OF_PLAYER.rule(f"{IS} unaffected by <sources>")
def exempt(sources: Sources) -> Statements:
    return with_fields(shield(Lasting.PLAYER_UNAFFECTED, sources), cards=None)
