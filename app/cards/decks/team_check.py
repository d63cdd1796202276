"""The deck rules of a Tag team: limits over both decks, three copies for each duelist, and deck sizes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from msgspec import Struct

from app.cards.decks.deck_list import Deck
from app.cards.decks.findings import Cards, Finding, FindingKind, Section
from app.cards.decks.limit_list import POINTS_FOR_A_DECK, UNLIMITED, LimitList
from app.cards.model import Card, Tag

RULE = "tag.deck-limits"
SIZES = {Section.MAIN: (40, 60), Section.EXTRA: (0, 15), Section.SIDE: (0, 15)}
_BARRED_IN_GENESYS = frozenset({Tag.LINK, Tag.PENDULUM})


class TeamCheck(Struct, frozen=True):
    limits: LimitList
    decks: Mapping[str, Deck]
    problems: list[Finding]
    notices: list[Finding]

    @property
    def legal(self) -> bool:
        return not self.problems


class _Held(Struct):
    """One card, and its copies by deck."""

    card: Card
    counts: Counter[str]


def check_team(decks: Mapping[str, Deck], limits: LimitList, cards: Cards) -> TeamCheck:
    by_name = defaultdict[str, list[_Held]](list)
    everything = _copies_held(decks)
    for held in everything:
        by_name[held.card.treated_as or held.card.name].append(held)
    problems = [problem for deck in decks.values() for problem in deck.problems]
    for name, namesakes in by_name.items():
        problems += _copy_problems(name, namesakes, limits, cards)
    for name, deck in decks.items():
        problems += size_problems(deck, name)
    notices = [notice for deck in decks.values() for notice in deck.notices]
    notices += [
        Finding(kind=FindingKind.UNRELEASED, card=held.card, counts=dict(held.counts))
        for held in everything
        if limits.region in held.card.unreleased
    ]
    if limits.points:
        problems += _barred_in_genesys(everything)
        for total in _point_totals(decks, limits, cards):
            (problems if total.kind is FindingKind.TOO_MANY_POINTS else notices).append(total)
    return TeamCheck(limits, decks, problems, notices)


def _barred_in_genesys(everything: list[_Held]) -> Iterator[Finding]:
    for held in everything:
        if held.card.tags & _BARRED_IN_GENESYS:
            yield Finding(kind=FindingKind.BARRED_KIND, card=held.card, counts=dict(held.counts))


def _point_totals(decks: Mapping[str, Deck], limits: LimitList, cards: Cards) -> Iterator[Finding]:
    """Every copy counts, in the Main, Extra and Side Deck together."""
    for name, deck in decks.items():
        held = _copies_held({name: deck})
        costs = [(each.card, limits.points_of(each.card, cards) * each.counts[name]) for each in held]
        total = sum(cost for _card, cost in costs)
        yield Finding(
            kind=FindingKind.TOO_MANY_POINTS if total > POINTS_FOR_A_DECK else FindingKind.POINTS,
            counts={name: total},
            limit=POINTS_FOR_A_DECK,
            counted=tuple(card for card, cost in costs if cost),
        )


def size_problems(deck: Deck, name: str) -> Iterator[Finding]:
    for section, (fewest, most) in SIZES.items():
        size = deck.size(section)
        if size < fewest:
            yield Finding(kind=FindingKind.TOO_FEW_CARDS, section=section, counts={name: size}, limit=fewest)
        elif size > most:
            yield Finding(kind=FindingKind.TOO_MANY_CARDS, section=section, counts={name: size}, limit=most)


def _copies_held(decks: Mapping[str, Deck]) -> list[_Held]:
    held: dict[str, _Held] = {}
    for name, deck in decks.items():
        for entry in deck.entries:
            if entry.card:
                held.setdefault(entry.card.key, _Held(entry.card, Counter())).counts[name] += entry.copies
    return list(held.values())


def _copy_problems(name: str, namesakes: list[_Held], limits: LimitList, cards: Cards) -> list[Finding]:
    """Cards that always have one name share its limit, and each keeps its own as well."""
    card = next((held.card for held in namesakes if held.card.name == name), None)
    if card is None and (known := cards.find(name)):
        card = known.card
    # On a whitelist, the card whose name they share may be missing though they are listed.
    allowed = limits.copies_of(card, cards) if card else UNLIMITED
    if limits.is_whitelist:
        allowed = max(limits.copies_of(held.card, cards) for held in namesakes)
    card = card or namesakes[0].card
    counts = sum((held.counts for held in namesakes), Counter[str]())
    others = tuple(held.card for held in namesakes if held.card.key != card.key)
    return _over_limit(card, counts, allowed, others) or [
        problem
        for held in namesakes
        for problem in _over_limit(held.card, held.counts, limits.copies_of(held.card, cards), ())
    ]


def _over_limit(card: Card, counts: Counter[str], allowed: int, counted: tuple[Card, ...]) -> list[Finding]:
    if allowed == UNLIMITED:
        kind = FindingKind.TOO_MANY_COPIES
        excesses = [{deck: copies} for deck, copies in counts.items() if copies > allowed]
    else:
        kind = FindingKind.OVER_TEAM_LIMIT if allowed else FindingKind.FORBIDDEN
        excesses = [dict(sorted(counts.items()))] if counts.total() > allowed else []
    return [
        Finding(kind=kind, card=card, counts=excess, limit=allowed, counted=counted) for excess in excesses
    ]
