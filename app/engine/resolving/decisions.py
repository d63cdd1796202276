"""Choices made while a link resolves: taking one that is given, or reporting it as open."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import replace

from app.effects.action import Action, Join
from app.effects.happening import Cause
from app.effects.selection import Selection
from app.effects.span import Span
from app.effects.terms import Party, Position
from app.engine.duel.cards import is_listed
from app.engine.duel.reasons import because
from app.engine.queries import groups, pools
from app.engine.queries.found import Found
from app.engine.resolving.performance import Performance
from app.engine.ruling import Decision, Reason
from app.engine.situation import CardId, Choice, Placed


def pending(run: Performance) -> list[Choice]:
    return [choice for choice in run.choices if choice.link in (None, run.link.number)]


def use(run: Performance, choice: Choice) -> None:
    index = run.choices.index(choice)
    run.choices = run.choices[:index] + run.choices[index + 1 :]


def sizes(run: Performance, selection: Selection) -> tuple[int, int | None]:
    """The fewest and the most cards that it takes."""
    if selection.size is None:
        return selection.least, selection.most
    size = run.amount(selection.size)
    return (1, None) if size is None else (min(1, size) if selection.up_to_size else size, size)


def _is_legal(run: Performance, cards: list[Placed], found: Found, selection: Selection) -> bool:
    if selection.cards.party is Party.BOTH and len({card.seat for card in cards}) > 1:  # so many from each
        each = replace(selection, cards=replace(selection.cards, party=Party.ANY))
        sides = ([it for it in cards if it.seat == seat] for seat in {card.seat for card in cards})
        return all(_is_legal(run, side, found, each) for side in sides)
    least, most = sizes(run, selection)
    if not min(least, max(1, len(found.listed))) <= len(cards) <= (most or len(cards)):
        return False
    return groups.go_together(cards, selection, run.stand) is not False


def _regrouped(run: Performance, found: Found, selection: Selection) -> list[Placed] | None:
    """The cards of "1 A and 1 B" may be given as one decision, and those of "2 A" as two."""
    offered = {card.id: card for card in found.listed}
    given = [choice for choice in pending(run) if choice.cards]
    least, most = sizes(run, selection)
    if given and run.next_step and run.next_step.join is Join.AND:
        ids = given[0].cards or ()
        cards = [offered[each] for each in ids if each in offered][:most]
        if cards and _is_legal(run, cards, found, selection):
            rest = replace(given[0], cards=tuple(each for each in ids if offered.get(each) not in cards))
            run.choices = tuple(rest if choice is given[0] else choice for choice in run.choices)
            return cards
    ids = tuple(dict.fromkeys(each for choice in given[:least] for each in choice.cards or ()))
    cards = [offered[each] for each in ids if each in offered]
    if not 1 < least == len(ids) == len(cards) or not _is_legal(run, cards, found, selection):
        return None
    for choice in given[:least]:
        use(run, choice)
    return cards


def given_cards(run: Performance, found: Found, selection: Selection) -> list[Placed] | None:
    """The first decision given that is a legal one here, or else the cards that the link prefers."""
    offered = {card.id: card for card in found.listed}
    for choice in pending(run):
        if choice.cards and offered.keys() >= set(choice.cards):
            cards = [offered[each] for each in dict.fromkeys(choice.cards)]
            if _is_legal(run, cards, found, selection):
                use(run, choice)
                return cards
    if regrouped := _regrouped(run, found, selection):
        return regrouped
    cards = [card for card in offered.values() if card.id in run.link.prefers]
    return cards if cards and _is_legal(run, cards, found, selection) else None


def given(run: Performance, suits: Callable[[Choice], bool]) -> Choice | None:
    """The first decision given that suits this step, which uses it up."""
    choice = next(filter(suits, pending(run)), None)
    if choice is not None:
        use(run, choice)
    return choice


def given_option(run: Performance, offered: list[int]) -> int | None:
    choice = given(run, lambda it: it.option in offered)
    return choice.option if choice else None


def given_position(run: Performance, offered: Collection[Position]) -> Position | None:
    choice = given(run, lambda it: it.position in offered)
    return choice.position if choice else None


def one_by_one(choices: tuple[Choice, ...]) -> Iterator[Choice]:
    """Cards and their position may be given together, but are two decisions."""
    for choice in choices:
        if choice.cards and choice.position:
            yield from (replace(choice, position=None), replace(choice, cards=None))
        else:
            yield choice


def leave_open(
    run: Performance,
    action: Action,
    options: list[CardId | int],
    selection: Selection | None = None,
    spans: Sequence[Span | None] = (),
) -> None:
    """Chance and costs are no decisions of a resolving link."""
    if run.cause is not Cause.EFFECT or (selection and (selection.at_random or selection.from_top)):
        return
    if selection and action.random_from >= pools.zones_of(selection.cards):
        return
    least, most = sizes(run, selection) if selection else (1, 1)
    printed = run.link.printed_on.known
    chooser = action.chooser or (selection and selection.chooser) or action.party
    run.open.append(
        Decision(
            link=run.link.number,
            seat=run.stand.seat_of(chooser),
            options=[each for each in options if isinstance(each, int) or is_listed(each)],
            reasons=[because("resolve.decision", "open", None, action.span, run.link.printed_on)],
            least=least,
            most=most,
            may_decline=action.optional,
            zones=sorted(pools.zones_of(selection.cards)) if selection and not selection.cards.ref else [],
            quotes=[span.quote(printed.card) if span and printed else None for span in spans],
        )
    )


def refusal(run: Performance, choice: Choice) -> Reason:
    """Why a decision that no step took was not a legal one."""
    link = run.link
    span = next(filter(None, (it.reasons[0].quote for it in run.open)), None)
    offered = {option for decision in run.open for option in decision.options}
    stray = next((card for card in choice.cards or () if card not in offered), None)
    if stray is None:
        reason = because("resolve.decision", "not_offered", link.card, link.effect.span, link.printed_on)
    else:
        reason = because(
            "resolve.decision", "not_an_option", link.card, link.effect.span, link.printed_on, other=stray
        )
    reason.quote = span or reason.quote
    return reason
