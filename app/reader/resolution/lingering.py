"""Clauses of a resolution that leave something in force."""

from msgspec.structs import asdict

from app.effects.action import Action, Modifier
from app.effects.condition import Unseen
from app.effects.lasting import Duration, Lasting
from app.effects.response import Deed
from app.effects.selection import THIS_CARD, Amount
from app.effects.span import Span
from app.effects.terms import Party
from app.effects.verb import Verb
from app.reader.lexicon.times import Lasts
from app.reader.resolution.step import SINGLE, Step, Steps


@SINGLE.rule("<actions:lasting step>")
def lasting(actions: tuple[Action, ...]) -> Steps:
    return tuple(Step(**asdict(action), has_subject=True) for action in actions)


@SINGLE.rule("conduct [up to] <number> normal summons [/ sets] this turn [, not just 1]", yields=1)
def more_normal_summons(number: int, span: Span) -> Steps:
    """Its "you can" was taken for the one that makes an effect optional."""
    more = Modifier(
        Lasting.EXTRA_NORMAL_SUMMON,
        party=Party.YOU,
        amount=Amount(number - 1),
        duration=Duration.TURN,
        span=span,
    )
    return (Step(Verb.APPLY, modifiers=(more,), has_subject=True, span=span),)


@SINGLE.rule("[<duration> ,] you cannot <doing> to activate this effect [of <name>] [<duration>]", yields=1)
def no_longer_a_price(
    doing: Steps, duration: tuple[Lasts, ...], span: Span, name: str | None = None
) -> Steps | None:
    """What was paid before is not kept, so a second use is assumed to pay with another card."""
    if len(duration) != 1 or len(doing) != 1 or doing[0].cards is None:
        return None
    barred = Modifier(
        Lasting.CANNOT_ACTIVATE,
        THIS_CARD,
        Party.YOU,
        conditions=(Unseen(span=span),),
        deeds=(Deed(doing[0].verb, doing[0].cards.cards),),
        duration=duration[0].duration,
        moment=duration[0].moment,
        span=span,
    )
    return (Step(Verb.APPLY, modifiers=(barred,), has_subject=True, span=span),)
