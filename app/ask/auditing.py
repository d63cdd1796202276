"""A second witness to the grammar: a figure or a card that was told of must be in the story."""

from itertools import pairwise

from app.ask.grammar.lexicon import Term
from app.ask.story import Allowed, Fate, Resolves, Stops, Story, Use


def lost_figures(terms: list[Term], story: Story) -> list[tuple[int, int]]:
    """Those that were read as part of some phrase, and that no card has been given."""
    if not isinstance(story.query, Allowed | Fate | Resolves | Stops):
        return []
    kept = {figure for each in story.things for figure in (each.atk, each.defense, each.level)}
    printed = (each.known.card for each in story.things if each.known)
    kept |= {figure for card in printed for figure in (card.atk, card.defense, card.level)}
    figures = [first for first, second in pairwise(terms) if second.is_("stat", "atk", "def")]
    figures += [second for first, second in pairwise(terms) if first.is_("stat", "level")]
    denied = [terms[at + 2] for at, term in enumerate(terms[:-2]) if term.is_("det", "no")]
    figures = [each for each in figures if each not in denied]  # "no Level 8s"
    numbers = (each for each in figures if each.sort == "num" and each.value.isdecimal())
    return [(each.start, each.end) for each in numbers if int(each.value) not in kept]


def lost_cards(terms: list[Term], story: Story) -> list[tuple[int, int]]:
    """Those that were named, and that the story neither holds nor has declared."""
    names = {each.known.card.name for each in story.things if each.known}
    plays = [*story.plays, getattr(story.query, "play", None)]
    names |= {play.declares for play in plays if isinstance(play, Use) and play.declares}
    return [(each.start, each.end) for each in terms if each.card and each.card.card.name not in names]
