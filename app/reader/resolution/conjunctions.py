"""How the clauses of a sentence hang together: "and", "or", "then", "also", "and if you do"."""

from msgspec.structs import replace

from app.effects.action import Action, Join, Modifier
from app.effects.condition import Activated, Exists, Unseen
from app.effects.lasting import Duration, Lasting
from app.effects.response import Response
from app.effects.selection import THIS_CARD, CardFilter, Likeness, Ref, Selection, Trait
from app.effects.span import Span
from app.effects.terms import ON_FIELD, Party, Period
from app.effects.trigger import Trigger
from app.effects.verb import Verb
from app.reader.continuous.clauses import quoted
from app.reader.continuous.statement import Statements, said_of
from app.reader.grammar.phrase import Phrase
from app.reader.grammar.values import Details, details
from app.reader.lexicon.places import Place
from app.reader.lexicon.times import Lasts
from app.reader.nouns.filters import SOME_EARLIER_CARDS, both
from app.reader.nouns.pronouns import IT, Pointing, Unbound, unbound
from app.reader.resolution.clauses import AT_ONCE, as_steps, delayed, done_by, provided
from app.reader.resolution.manner import MANNER, SOME_OF_THEM, taken_from
from app.reader.resolution.outcomes import Proviso
from app.reader.resolution.riders import for_a_time, seen_first
from app.reader.resolution.settling import settled_steps
from app.reader.resolution.step import Step, Steps, changed, joined_by, one_of
from app.reader.shared_phrases import STEPS

# Clauses joined by "and" or "or", with what stands before them all.
SERIES = Phrase[Steps]("step series")
# Series joined by the conjunctions of Problem-Solving Card Text.
RUN = Phrase[Steps]("step run")
SENTENCE = Phrase[Steps]("step sentence")
ASIDE = Phrase[Steps]("step aside")

_WHO = "(you | they | it | your opponent)"
_DID = f"(if | when) {_WHO} (do | does | did) [that | so | either | this | take damage]"
_DID_NOT = (
    f"if {_WHO} ((do | does | did) not | don't | cannot | can't)"
    f" [do so | add | have any [in your hand] | special summon] | if {_WHO} have none"
)

# Without the comma before it.
CONJUNCTION = Phrase[Join]("step conjunction").words(
    {
        f"[and | then [,]] {_DID} , | and if (it is | they are) ,": Join.IF_YOU_DO,
        "but [,] | however , | in that case ,": Join.IF_YOU_DO,
        "[and [if you do]] then [,]": Join.THEN,
        "[and] also [,] | in addition , | [but | also ,] in either case ,": Join.ALSO,
        "[[and] also [,]] after that [,] | afterwards ,": Join.AFTER_THAT,
        r"[then] \( after applying this effect \)": Join.AFTER_THAT,
        f"[or [,] | but | and] ({_DID_NOT}) ,": Join.IF_NOT,
        "if it wasn't [a monster] , or couldn't be special summoned ,": Join.IF_NOT,
        "[or] otherwise [,] | [but | and] if [it is] not ,": Join.OTHERWISE,
    }
)

SERIES.passes("<single step>")
SERIES.passes(f"{AT_ONCE} [,] <step series>", yields=1)


def _carried(steps: Steps, before: Steps) -> Steps:
    """A verb with no subject of its own has that of the one before, and its "can"."""
    last = before[-1]
    if steps[0].has_subject and steps[0].verb not in (Verb.DAMAGE, Verb.APPLY):
        return steps
    is_no_ones = steps[0].conditions and steps[0].cards and steps[0].cards.cards.ref
    if last.cards and last.cards.at_random and _is_of_the_rest(steps[0]):
        return steps  # the other player only picked
    if last.party is not Party.YOU and last.verb not in (Verb.DAMAGE, Verb.TAKE_CONTROL) and not is_no_ones:
        steps = done_by(steps, last.party)
    return changed(steps, optional=True) if last.optional and steps[0].verb is not Verb.APPLY else steps


def _is_of_the_rest(step: Step) -> bool:
    cards = step.cards and step.cards.cards
    return isinstance(cards, Unbound) and cards.pronoun.pointing is Pointing.REST


def _turned_and_changed(turning: Step, rest: Steps) -> Steps | None:
    """In "change all ... to Attack Position, they lose ATK", those that need no turning lose it too."""
    turned, second = turning.cards, rest[0]
    if turning.verb is not Verb.CHANGE_POSITION or not (turned and turned.every) or turned.cards.positions:
        return None
    if not second.modifiers or any(each.cards != unbound(Pointing.THEY) for each in second.modifiers):
        return None
    modifiers = tuple(replace(each, cards=turned.cards, chosen=None) for each in second.modifiers)
    return (replace(second, cards=None, modifiers=modifiers, join=Join.ALSO), *rest[1:])


def _as_long(steps: Steps, opening: Step, printed: str) -> Steps:
    """A time that opens a sentence is that of all that lasts in it."""
    if not printed.lower().startswith(("until ", "this turn,", "for the rest of this turn,")):
        return steps
    if opening.undone_at:
        lasts = Lasts(Duration.UNTIL, opening.undone_at)
    elif opening.modifiers:
        lasts = Lasts(opening.modifiers[0].duration, opening.modifiers[0].moment)
    else:
        return steps
    return as_steps(tuple((step.verb is Verb.APPLY and for_a_time(step, lasts)) or step for step in steps))


@SERIES.rule("<first:single step?> [,] and [,] <rest:step series>", yields=2)
def together(first: Steps, rest: Steps, printed: str = "") -> Steps:
    rest = rest if rest[0].join is Join.THEN else _as_long(rest, first[0], printed)
    if also_changed := _turned_and_changed(first[0], rest):
        return first + also_changed
    return first + joined_by(Join.THEN if rest[0].join is Join.THEN else Join.AND, _carried(rest, first))


@SERIES.rule("<first:single step?> , <rest:step series>", yields=2)
def in_a_list(first: Steps, rest: Steps, printed: str) -> Steps | None:
    if first[0].conditions and rest[0].instead:
        return None  # in "draw 1 card, but if X, draw 2 instead", the "if" is of what follows
    return None if _cuts_a_list_of_archetypes(first, rest) else together(first, rest, printed)


def _cuts_a_list_of_archetypes(before: Steps, rest: Steps, least: int = 1) -> bool:
    """In '1 "A", "B", or "C" monster', the first names could pass for cards and the last for a subject."""
    named = before[-1].cards
    is_bare = named is not None and len(named.cards.names) >= least and not named.cards.zones
    return is_bare and rest[0].verb is Verb.APPLY


@SERIES.rule("<first:single step?> [,] [in order] to <rest:doing>", yields=4)
def in_order_to(first: Steps, rest: Steps) -> Steps | None:
    return None if first[-1].verb is Verb.APPLY else together(first, rest)


@SERIES.rule(
    "<first:single step?> [(, <first:single step>)* ,] (or | and/or) [, | :] <rest:step series>", yields=1
)
def or_else(first: tuple[Steps, ...], rest: Steps, span: Span) -> Steps | None:
    if any(steps[-1].verb is Verb.CHOOSE for steps in first[:-1]):
        return None  # "take 1 card, add it or Set it"
    if first[-1][-1].materials and rest[0].cards and rest[0].cards.total:
        return None  # "by Tributing monsters, and/or sending some" is still about the materials
    if _cuts_a_list_of_archetypes(first[-1], rest, least=2):
        return None
    rest = (_same_cards(rest[0], first[0][-1]), *rest[1:])
    last = rest[0]
    is_a_choice = len(rest) == 1 and last.verb is Verb.EITHER and not last.conditions
    others = [(each,) for each in as_steps(last.alternatives)] if is_a_choice else [rest]
    return (one_of([first[0], *(_carried(steps, first[0]) for steps in (*first[1:], *others))], span),)


@SERIES.rule(r"<first:single step?> \( this is not optional \) [,] or <rest:step series>")
def or_failing_that(first: Steps, rest: Steps) -> Steps:
    return first + following(Join.IF_NOT, rest, first)


@SERIES.rule("destroy this card unless you <prices:step series>", yields=-2)
def upkeep(prices: Steps, span: Span) -> Steps:
    ways: list[Steps] = [(each,) for each in as_steps(prices[0].alternatives)] or [prices]
    return (one_of([*ways, (Step(Verb.DESTROY, Selection(THIS_CARD), span=span),)], span),)


def _same_cards(step: Step, first: Step) -> Step:
    """ "Set 1 Trap from your Deck, or add it to your hand", "..., or you can Special Summon 2 instead"."""
    if step.cards is None or first.cards is None or first.cards.cards.ref or first.verb is Verb.DETACH:
        return step
    if step.cards.cards == SOME_OF_THEM:
        return replace(step, cards=replace(step.cards, cards=first.cards.cards))
    is_unseen_yet = step.cards.cards == IT and not first.cards.cards.zones <= ON_FIELD
    return replace(step, cards=first.cards) if is_unseen_yet else step


@SERIES.rule(
    "<first:single step> , or [,] if <proviso:step proviso> , you can (<summons=special summon> | add)"
    " [1 such (monster | card)] <places> instead"
)
def or_from_elsewhere(
    first: Steps, proviso: Proviso, places: tuple[Place, ...], span: Span, summons: bool = False
) -> Steps | None:
    cards = first[0].cards
    if (
        len(first) > 1
        or cards is None
        or cards.cards.ref
        or summons is not (first[0].verb is Verb.SPECIAL_SUMMON)
    ):
        return None
    anywhere = replace(cards, cards=replace(cards.cards, zones=frozenset(), party=Party.ANY))
    return (one_of([first, provided(changed(first, cards=taken_from(anywhere, places)), proviso)], span),)


_IF = "(if | <unless=unless>) <proviso:step proviso?> (, [then] | then)"


@SERIES.rule(f"{_IF} <steps:step series>", yields=1)
def opened_by_if(steps: Steps, proviso: Proviso, printed: str, unless: bool = False) -> Steps:
    """In "if A, X, or if B, Y", the first "if" is of X alone."""
    cases = as_steps(steps[0].alternatives)
    is_by_case = cases and not cases[0].conditions and all(each.conditions for each in cases[1:])
    if len(steps) > 1 or not is_by_case or "instead" in printed:
        return provided(steps, proviso, unless)
    return changed(steps, alternatives=provided(cases[:1], proviso, unless) + cases[1:])


SERIES.rule("[once ,] <delay:step delay> [,] <steps:step series>", yields=1)(delayed)


SERIES.passes("if you (activate | activated | use | used) this (card | effect) , <step series>")


@SERIES.rule("(if (summoned | set) this way | when summoned) , <steps:step series>", yields=0)
def if_it_came(steps: Steps) -> Steps | None:
    """What is only about the card that a step brought falls away if that step fails."""
    return steps if all(step.verb is Verb.APPLY or step.delayed for step in steps) else None


@SERIES.rule("after you use this effect <times> , <steps:step series>")
def once_spent(times: int, steps: Steps, span: Span) -> Steps:
    uses = Activated(Response(effect_only=True, card=THIS_CARD), times, period=Period.FACE_UP)
    return changed(provided(steps, Proviso(Unseen(test=uses, span=span))), delayed=True)


@SERIES.rule("when <event> , <steps:step series>", yields=3)
def awaiting(event: tuple[Trigger, ...], steps: Steps) -> Steps | None:
    return delayed(steps, details(delayed_for=event))


@SERIES.rule(
    "(if | when) <event> this turn , <steps:step series>",
    "this turn , (if | when) <event> , <steps:step series>",
    yields=4,
)
def whenever_this_turn(event: tuple[Trigger, ...], steps: Steps, span: Span) -> Steps | None:
    actions = settled_steps(steps)
    if not actions:
        return None
    watch = Modifier(Lasting.RECURRING, triggers=event, steps=actions, duration=Duration.TURN, span=span)
    return (Step(Verb.APPLY, modifiers=(watch,), has_subject=True, span=span),)


@SERIES.rule("<steps:single step> to negate this [card's] effect")
def way_out(steps: Steps) -> Steps:
    return changed(steps, optional=True, negates_this=True)


@SERIES.rule("<places> , <steps:step series>", yields=3)
def all_from(places: tuple[Place, ...], steps: Steps) -> Steps | None:
    """ "From your hand, either discard 1 card or Set 1 Trap"."""
    choices = [each for each in steps[0].alternatives if each.cards and not each.cards.cards.zones]
    if len(steps) > 1 or not choices or len(choices) < len(steps[0].alternatives):
        return None
    placed = tuple(replace(each, cards=each.cards and taken_from(each.cards, places)) for each in choices)
    return changed(steps, alternatives=placed)


def following(join: Join, steps: Steps, before: Steps) -> Steps:
    """What follows a delayed step is delayed with it."""
    if join in (Join.IF_NOT, Join.OTHERWISE):
        steps = provided(steps, Proviso(Unseen(span=steps[0].span)))
    last = next((step for step in reversed(before) if step.rider is None and not step.is_aside), None)
    is_of_its_own_end = join is Join.AFTER_THAT and steps[0].verb is Verb.SET  # in place of going to the GY
    if last and last.delayed and join is not Join.ALSO and not (steps[0].delayed or is_of_its_own_end):
        timing = {name: getattr(last, name) for name in ("delayed_until", "delayed_to", "delayed_for")}
        steps = changed(steps, delayed=True, **timing)
    return joined_by(join, steps)


RUN.passes("<step series>")


@RUN.rule("<before:step run> [, | ;] <join:step conjunction> <steps:step series!>", yields=1)
@RUN.rule("<before:step run> ; <steps:step series>", yields=1, join=Join.ALSO)
def conjoined(before: Steps, join: Join, steps: Steps, printed: str = "") -> Steps:
    """An "if" that opens a sentence holds for its "also" too."""
    opening = before[0]
    governs = opening.conditions and opening.span and opening.conditions[0].span
    if (
        governs
        and join in (Join.ALSO, Join.AFTER_THAT)
        and not steps[0].conditions
        and _opens_with_if(before)
    ):
        steps = provided(steps, Proviso(opening.conditions[0], opening.settled))
    return before + following(join, steps if join is Join.THEN else _as_long(steps, opening, printed), before)


@RUN.rule("<before:step run> , and if it does , and also has <cards:what it has> , <steps:step series!>")
def if_it_also_has(before: Steps, cards: CardFilter, steps: Steps) -> Steps:
    return conjoined(before, Join.IF_YOU_DO, provided(steps, Proviso(Exists(both(IT, cards)))))


def _opens_with_if(steps: Steps) -> bool:
    first = steps[0]
    asked = first.conditions[0].span
    return bool(asked and first.span and asked.start < first.span.start)


SENTENCE.passes("<step run> [.]", "<step rider> [.]", "<step aside> [.]")
SENTENCE.rule("<reminder:reminder text> [.]", yields=-1)(lambda reminder: ())
SENTENCE.rule("if the selected card is set , pick up and see the card [.]", yields=-3)(seen_first)
SENTENCE.means("these effects cannot accumulate [.]", ())  # no list lets a bullet be picked twice
SENTENCE.means("the deck is then shuffled [.]", ())


@SENTENCE.rule("<join:step conjunction> <steps:step run> [.]", yields=1)
@SENTENCE.rule("and <steps:step run> [.]", yields=2, join=Join.ALSO)
def leaning(join: Join, steps: Steps) -> Steps:
    return following(join, steps, ())


@ASIDE.rule(r"\( <steps:step rider> ((. | , [and] | and) <steps:step rider>)* [.] \)")
def riders(steps: tuple[Steps, ...]) -> Steps:
    return sum(steps, ())


@ASIDE.rule(r"\( <steps:step sentence> \)", yields=1)
def bracketed(steps: Steps) -> Steps | None:
    return changed(steps, is_aside=True) or None


@MANNER.rule("<aside:step aside>", yields=5)
def interrupted(aside: Steps) -> Details:
    return details(afterwards=aside)


@STEPS.rule("<steps:step run>")
def whole(steps: Steps) -> tuple[Action, ...] | None:
    return settled_steps(steps)


@SERIES.rule("if you (excavated | revealed) any copies of the declared card , <steps:single step>", yields=-1)
def on_declared_copies(steps: Steps) -> Steps | None:
    """ "Them" are only those copies, and with none there is nothing to do."""
    copies = replace(SOME_EARLIER_CARDS, likenesses=(Likeness(Trait.NAME, CardFilter(ref=Ref.DECLARED)),))
    is_of_them = steps[0].cards is not None and steps[0].cards.cards == unbound(Pointing.THEY)
    return changed(steps, cards=Selection(copies, most=None, every=True)) if is_of_them else None


@SERIES.rule("<first:single step?> , which <said:predicates> [, and <rest:step series>]", yields=3)
def with_relative_clause(first: Steps, said: Statements, span: Span, rest: Steps = ()) -> Steps | None:
    """ "Special Summon 1 Token, which cannot be Tributed"."""
    if first[-1].verb is not Verb.SPECIAL_SUMMON:
        return None
    modifiers = quoted(said_of(said, IT), span)
    rider = Step(
        Verb.APPLY, Selection(IT), modifiers=modifiers, join=Join.IF_YOU_DO, has_subject=True, span=span
    )
    return (*first, rider, *(joined_by(Join.IF_YOU_DO, rest) if rest else ()))
