"""Verbs that steer the duel: negation, attacks, battle positions, phases, and what an effect becomes."""

from msgspec.structs import replace

from app.effects.action import Action
from app.effects.condition import During, Not
from app.effects.response import Deed, Response
from app.effects.selection import THIS_CARD, CardFilter, Ref, Selection
from app.effects.span import Span
from app.effects.terms import Position, SummonMethod, Window
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.grammar.phrase import Phrase
from app.reader.lexicon.players import OPPONENTS
from app.reader.lexicon.words import IS, ITS
from app.reader.nouns.filters import both
from app.reader.nouns.pronouns import IT, Unbound
from app.reader.nouns.references import THE
from app.reader.resolution.adverbials import stating
from app.reader.resolution.manner import Said, act
from app.reader.resolution.step import DOING, SINGLE, Step, Steps, bare, changed, each, forms, one_of
from app.reader.shared_phrases import STEPS
from app.reader.text import Text

ANSWERED = Selection(CardFilter(ref=Ref.ACTIVATED))
_SUMMONED = Selection(CardFilter(ref=Ref.EVENT))
_LINKS_CARD = (
    f"(({THE} | {OPPONENTS}) (card | [effect] monster [card] | [normal] (spell [/ trap] | trap) [card]))"
)
_NEGATE = forms("negate")

NEGATED = Phrase[Step]("what is negated").words(
    {
        f"({THE} | its | {_LINKS_CARD} ['s] | that effect's) activation [and [the] effect~]"
        f" [of ({_LINKS_CARD} [['s | or | /] effect] | {THE} effect)]": Step(
            Verb.NEGATE_ACTIVATION, ANSWERED
        ),
        f"({THE} | {OPPONENTS}) [activated | monster | card] effect": Step(Verb.NEGATE_EFFECT, ANSWERED),
        f"({THE} | its) attack": Step(Verb.NEGATE_ATTACK),
        "the next attack [this turn] from (a monster your opponent controls | an opponent's monster)": Step(
            Verb.NEGATE_ATTACK, delayed=True, delayed_to=Window.DECLARATION
        ),
    }
)


@NEGATED.rule(f"({THE} | its) [<method>] summon [of {THE} monster]")
def the_summon(method: SummonMethod | None = None) -> Step:
    return Step(Verb.NEGATE_SUMMON, _SUMMONED, method=method)


@NEGATED.rule("<cards:possessor> attack", f"({THE} | 1) attack (of | from) <cards>", yields=1)
def attack_of(cards: CardFilter) -> Step:
    """Only the attack under way can be negated, so these words only describe the attacker."""
    return Step(Verb.NEGATE_ATTACK, None if cards.ref else Selection(cards))


@NEGATED.rule("<cards:possessor> [activated] effect", "the effect of <cards>", "<cards>", yields=1)
def effect_of(cards: CardFilter) -> Step | None:
    """Whether that is the link answered, or a card on the field, is known once it is bound."""
    is_pronoun = isinstance(cards, Unbound) and cards.face_up is None
    return Step(Verb.NEGATE_EFFECT, Selection(cards)) if is_pronoun else None


@DOING.rule(f"{_NEGATE} <step:what is negated>")
def negate(step: Step, span: Span) -> Steps:
    return (replace(step, span=span),)


@SINGLE.rule(f"<step:what is negated> {IS} negated")
def is_negated(step: Step, span: Span) -> Steps | None:
    return None if step.cards and isinstance(step.cards.cards, Unbound) else negate(step, span)


@DOING.rule(
    f"{_NEGATE} {THE} ([special] summon [,] (or | and/or) [the] (activation | <effect=effect>)"
    " | activation or [the] summon)"
)
def negate_either(span: Span, effect: bool = False) -> Steps:
    link = Step(Verb.NEGATE_EFFECT if effect else Verb.NEGATE_ACTIVATION, ANSWERED, span=span)
    return (one_of([(link,), (Step(Verb.NEGATE_SUMMON, _SUMMONED, span=span),)], span),)


_CHANGE = forms("change", "switch", "flip", "turn")
_POSITION = "([battle] position~)"

stating("turned_to", "(to | into) <value:positions>")


@act(f"{_CHANGE} [the {_POSITION} of]", "turned_to face_up")
def change_position(said: Said) -> Step | None:
    step = Step(Verb.CHANGE_POSITION)
    if len(said.turned_to) > 1:
        return replace(step, positions=said.turned_to)
    if said.turned_to:
        return replace(step, position=min(said.turned_to)) if said.face_up is not False else None
    if said.face_up is None:
        return None
    return replace(step, position=Position.FACE_UP if said.face_up else Position.SET)


@DOING.rule(f"{_CHANGE} the ({_POSITION} | attack or defense position~) of <selections>", yields=1)
@DOING.rule(f"{_CHANGE} <selections> 's {_POSITION} [to <position>]")
@DOING.rule(f"{_CHANGE} {ITS} {_POSITION} [to <position>]", selections=(Selection(IT),))
def change_to_the_other(
    selections: tuple[Selection, ...], span: Span, position: Position | None = None
) -> Steps:
    return each(Step(Verb.CHANGE_POSITION, position=position, span=span), selections)


@DOING.rule(f"{_CHANGE} <selection> from <stance:position> to <position>")
def change_from(selection: Selection, stance: Position, position: Position, span: Span) -> Steps | None:
    if stance is Position.SET:
        return None
    cards = both(selection.cards, CardFilter(positions=frozenset({stance})))
    return change_to_the_other((replace(selection, cards=cards),), span, position)


_REDIRECT = f"{forms('change', 'switch', 'redirect')} {THE} (attack [target] | target [of {THE} attack]) to"
_THE_ATTACK = f"(it | {THE} attack | (this card's | {OPPONENTS}) attack)"


@DOING.rule(f"{_REDIRECT} <selection>", f"{forms('make')} <selection> the [new] attack target", yields=-1)
@DOING.rule(f"({_REDIRECT} | {forms('make', 'change')} {_THE_ATTACK} [to | into]) a direct attack", yields=-2)
@SINGLE.rule(f"{_THE_ATTACK} becomes a direct attack")
def redirect(span: Span, selection: Selection | None = None) -> Steps:
    return (Step(Verb.REDIRECT_ATTACK, selection, span=span),)


_NOW_TARGETS = "now targets (the new target | <reference>)"
_NEW_TARGET = Selection(CardFilter(ref=Ref.TARGET))


@SINGLE.rule(f"that (card | effect | spell [/ trap]) [(/ | or) effect] {_NOW_TARGETS}")
def retarget(span: Span, reference: Selection = _NEW_TARGET) -> Steps:
    return (Step(Verb.RETARGET, reference, span=span),)


@SINGLE.rule(
    f"that ((card | effect) (/ | or))* attack ((/ | or) (card | effect | spell | trap))* {_NOW_TARGETS}"
)
def retarget_either(span: Span, reference: Selection = _NEW_TARGET) -> Steps:
    attack = During(windows=frozenset({Window.DECLARATION}))
    ways = (
        (Step(Verb.REDIRECT_ATTACK, reference, conditions=(attack,), span=span),),
        (Step(Verb.RETARGET, reference, conditions=(Not(attack),), span=span),),
    )
    return (one_of(ways, span),)


_CALCULATION = f"{forms('perform', 'conduct', 'proceed', 'apply')} [to] damage calculation"


@DOING.rule(
    f"{_CALCULATION} [(with | using | between) <group>]",
    f"{forms('conduct')} battle between <group>",
    "calculate damage",
)
def calculate_damage(span: Span, group: Selection | None = None) -> Steps:
    return (Step(Verb.CALCULATE_DAMAGE, group, span=span),)


_END = forms("end")
DOING.rule(f"{_END} (this | {THE} | {OPPONENTS}) battle phase [of this turn]", verb=Verb.END_BATTLE_PHASE)(
    bare
)
DOING.rule(f"{_END} (this | {THE}) main phase", verb=Verb.END_PHASE)(bare)
DOING.rule(f"{_END} (this | {THE}) turn", verb=Verb.END_TURN)(bare)
SINGLE.rule("it ([immediately] becomes | is now) the end phase [of this turn]", verb=Verb.END_TURN)(bare)
SINGLE.rule("the battle phase [for that turn] (ends | is ended)", verb=Verb.END_BATTLE_PHASE)(bare)
DOING.rule("(win | wins) the duel", verb=Verb.WIN)(bare)

_ON_ACTIVATION = f"[(when | that is applied when) (it | {THE} card) is activated]"
_ITS_EFFECT = "<cards:selection> 's [activation | activated] effect~ [that <which:which effect>]"
WHICH = Phrase[Response]("which effect").words(
    {
        "ritual summons a monster": Response(
            includes=(Deed(Verb.SPECIAL_SUMMON, methods=frozenset({SummonMethod.RITUAL})),)
        ),
        "discards itself to activate": Response(paid_by=(Deed(Verb.DISCARD, THIS_CARD),), unseen=True),
    }
)


@DOING.rule(
    f"{forms('apply', 'activate')} ({_ITS_EFFECT} | the effect of <cards:selection>) {_ON_ACTIVATION}",
    yields=1,
)
@SINGLE.rule(f"(this card's | this) effect becomes {_ITS_EFFECT} {_ON_ACTIVATION}")
@SINGLE.rule("the effect of this card (becomes | will be) [the] same as <cards:selection>")
@DOING.rule(f"{forms('apply')} its effect", cards=Selection(IT), yields=1)
def copy_effect(cards: Selection, span: Span, which: Response | None = None) -> Steps:
    return (Step(Verb.COPY_EFFECT, cards, copied=which, span=span),)


QUOTED_STEPS = Phrase[tuple[Action, ...]]("quoted steps")


@QUOTED_STEPS.rule("<name>")
def quoted_steps(name: str, span: Span) -> tuple[Action, ...] | None:
    return STEPS.read(replace(Text.of(name, span.box), start=span.start + 1).strip())


_THE_LINK = f"(({THE} | {OPPONENTS}) [activated | monster's] effect [of {_LINKS_CARD}])"


@SINGLE.rule(f"{_THE_LINK} becomes <steps:quoted steps>")
@DOING.rule(f"{forms('make')} {_THE_LINK} become <steps:quoted steps>")
def replace_effect(steps: tuple[Action, ...], span: Span) -> Steps:
    return (Step(Verb.REPLACE_EFFECT, becomes=steps, span=span),)


@SINGLE.rule("<steps:single step> that activates (when | if) <event>")
def copy_the_one(steps: Steps, event: tuple[Trigger, ...]) -> Steps | None:
    return changed(steps, copied_trigger=event) if steps[-1].verb is Verb.COPY_EFFECT else None
