"""A second witness to the grammar: a figure or a card that was told of must be in the story."""

from itertools import pairwise

from app.ask.grammar.lexicon import Term
from app.ask.story import OPPONENT, Allowed, Fate, Happens, Resolves, Stops, Story


def lost_figures(terms: list[Term], story: Story) -> list[tuple[int, int]]:
    """Those that were read as part of some phrase, and that no card has been given."""
    if not isinstance(story.query, Allowed | Fate | Resolves | Stops):
        return []
    kept = {figure for each in story.things for figure in (each.atk, each.defense, each.level)}
    printed = (each.known.card for each in story.things if each.known)
    kept |= {figure for card in printed for figure in (card.atk, card.defense, card.level)}
    figures = [first for first, second in pairwise(terms) if second.is_("stat", "atk", "def")]
    figures += [second for first, second in pairwise(terms) if first.is_("stat", "level")]
    numbers = (each for each in figures if each.sort == "num" and each.value.isdecimal())
    return [(each.start, each.end) for each in numbers if int(each.value) not in kept]


def lost_details(terms: list[Term], story: Story) -> list[tuple[int, int]]:
    """Words that a question about one named card was read without."""
    query = story.query
    if len(story.things) != 1 or not story.things[0].known:
        return []
    lost: list[Term] = []
    for first, second in pairwise(terms):
        if isinstance(query, Happens):
            is_how = first.is_("verb", "banish") and second.sort == "position"
            is_which = second.is_("noun", "monster") and (
                first.is_("verb", "set") or first.is_("det", "many")
            )
            lost += [first, second] if is_how or is_which else []
        elif isinstance(query, Allowed) and not story.plays and _has_a_condition(story):
            lost += [first, second] if first.sort == "not" and _is_a_denied_use(terms, first, second) else []
    return [(each.start, each.end) for each in lost]


def _has_a_condition(story: Story) -> bool:
    known = story.things[0].known
    return known is not None and any(each.conditions for each in known.reading.effects)


def _is_a_denied_use(terms: list[Term], denial: Term, verb: Term) -> bool:
    """ "My opponent has not activated anything"."""
    before = terms[: terms.index(denial)][-2:]
    is_theirs = len(before) == 2 and before[0].value == OPPONENT and before[1].sort == "aux"
    return is_theirs and verb.is_("verb", "use")
