"""Roundabout ways of asking, put plainly."""

from app.ask.grammar.lexicon import Term


def plainly_put(terms: list[Term]) -> list[Term]:
    return terms
