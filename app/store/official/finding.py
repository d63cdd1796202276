"""The notes on some cards, and one page of the Q&A entries that name them."""

from collections.abc import Sequence
from typing import NamedTuple

from app.official.replies import WITHDRAWN, CardReply, QaReply
from app.store.official.visit import Visit

MOST_CARDS = 4
ENTRIES_A_PAGE = 6


class Found(NamedTuple):
    cards: dict[int, CardReply]
    entries: dict[int, QaReply]
    total: int  # over all pages


def find(visit: Visit, konami_ids: Sequence[int], page: int = 1) -> Found:
    """The same page always wants the same entries, so that a second view finds them all in the cache."""
    visit.follow_revision()
    found = _gather(visit, konami_ids, page)
    return _gather(visit, konami_ids, page) if visit.follow_revision() else found


def ranked_entries(cards: Sequence[CardReply]) -> list[int]:
    """Those that name most of the cards first, then those on the earlier cards, then the newest."""
    indexes = [set(card.qa_index or ()) for card in cards]

    def rank(entry_id: int) -> tuple[int, list[bool], int]:
        named = [entry_id in index for index in indexes]
        return sum(named), named, entry_id

    return sorted(set[int]().union(*indexes), key=rank, reverse=True)


def _gather(visit: Visit, konami_ids: Sequence[int], page: int) -> Found:
    cards = {each: reply for each in konami_ids[:MOST_CARDS] if (reply := visit.card(each))}
    ranked = ranked_entries(list(cards.values()))
    wanted = ranked[(page - 1) * ENTRIES_A_PAGE : page * ENTRIES_A_PAGE]
    entries = {each: entry for each in wanted if (entry := visit.entry(each)) and entry.status != WITHDRAWN}
    return Found(cards, entries, len(ranked))
