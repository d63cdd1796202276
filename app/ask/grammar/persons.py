"""Whom "he", "they" and "its controller" stand for."""

from dataclasses import replace

from app.ask.grammar.lexicon import PLURAL, Term
from app.ask.story import ASKER, OPPONENT, PARTNER

HOLDER, HOLDERS_OPPONENT = "holder", "other_than_holder"
_FRIENDS = ("my friend", "my buddy", "my buddies", "my mate", "my pal", "my homie")
_SINGULAR = frozenset({"he", "hes", "him", "his", "she", "shes", "his own", "her"})


def with_persons_settled(terms: list[Term]) -> list[Term]:
    return _third_persons(_holders(_friends(terms)))


def _friends(terms: list[Term]) -> list[Term]:
    """In a Tag Duel, "my buddy" is the partner, unless that is someone else or he is played against."""
    is_placed = any(term.is_("player", PARTNER) or term.is_("prep", "against", "vs") for term in terms)
    if is_placed or not any(term.is_("flag", "tag") for term in terms):
        return terms
    return [replace(it, value=PARTNER) if it.word.startswith(_FRIENDS) else it for it in terms]


def _holders(terms: list[Term]) -> list[Term]:
    """ "Jinzo's controller ..." is "Jinzo is up, and its controller ..."."""
    for at, term in enumerate(terms):
        named = terms[at - 2] if at > 1 and terms[at - 1].sort == "poss" else None
        if term.is_("player", HOLDER, HOLDERS_OPPONENT) and named and named.sort == "card":
            start = max((index + 1 for index in range(at) if terms[index].is_("stop", ".", "?")), default=0)
            opening = [named, named.like("state", "up"), named.like("stop", ",")]
            return _holders([*terms[:start], *opening, *terms[start : at - 2], *terms[at:]])
    return terms


def _third_persons(terms: list[Term]) -> list[Term]:
    """The last player spoken of, where that is not the opponent: "a player", "my partner"."""
    is_impersonal = not any(term.is_("who", ASKER) or term.is_("whose", ASKER) for term in terms)
    last, settled = OPPONENT, []
    for term in terms:
        if term.sort == "player" and term.value != "both2":
            is_the_asker = term.value == ASKER and not is_impersonal
            last = OPPONENT if is_the_asker or (term.form == PLURAL and term.value != PARTNER) else term.value
        is_third = (
            term.sort in ("who", "whose") and term.value == OPPONENT and not term.word.startswith("some")
        )
        is_of_the_other_team = last == PARTNER and term.word not in _SINGULAR
        settled.append(replace(term, value=last) if is_third and not is_of_the_other_team else term)
    return settled
