"""Search and a card's page with 1,000 notes and with 100,000.

    python bench/notes.py [--postgres URL] [--notes 100000]

Fails if anything takes more than 3 times as long with the larger number. `--postgres` names a server on
which the benchmark may make, and then drop, two schemas.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from fastapi.testclient import TestClient

from app.contract.state import encode_state
from app.store.catalog.starter import starter_shelf
from app.store.database import Database
from app.store.notes import index, records
from app.store.notes.model import Action, Content, History, NoteCard, Revision, Scope, note_id_from
from tests.support import databases
from tests.support.web import make_client

SMALL = 1000
ROUNDS = 40
ALLOWED_RATIO = 3
POPULAR = ["Book of Moon", "Mirror Force"]
COMMON_WORDS = [
    "the",
    "effect",
    "damage",
    "step",
    "chain",
    "activación",
    "데미지 스텝에",
    "ダメージステップに発動",
]


def made_up_words(count: int) -> list[str]:
    chance = random.Random(1)
    syllables = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    return ["".join(chance.choices(syllables, k=chance.randint(2, 4))) for _ in range(count)]


WORDS = COMMON_WORDS + made_up_words(30_000)


def notes(count: int) -> Iterator[History]:
    """Words and cards follow Zipf's law, so the first card is in about a quarter of the notes."""
    chance, start = random.Random(2), datetime(2024, 1, 1, tzinfo=UTC)
    shelf = starter_shelf()
    every_card = (shelf.card_at(position).card for position in range(len(shelf.index.cards)))
    found = sorted(every_card, key=lambda card: card.name not in POPULAR)
    cards = [NoteCard(card.key, card.name, card.passcode) for card in found]
    word_odds, card_odds = (
        list(accumulate(1 / rank for rank in range(1, len(each) + 1))) for each in (WORDS, cards)
    )
    for number in range(count):
        words = chance.choices(WORDS, cum_weights=word_odds, k=45)
        content = Content(
            title=" ".join(words[:5]),
            body=" ".join(words[5:]) + (" needle" if number == 7 else ""),
            cards=tuple(
                dict.fromkeys(chance.choices(cards, cum_weights=card_odds, k=chance.choice((1, 1, 2, 3))))
            ),
            rules=chance.choice(list(Scope)),
            rule=chance.choice(("ds.closed", None, None)),
        )
        at = start + timedelta(minutes=number)
        first = Revision(number=1, action=Action.CREATED, author="Bench", at=at, content=content)
        yield History(note_id_from(number), (first,))


def fill(database: Database, count: int) -> None:
    with database.writing() as session:
        for batch in records.batches(notes(count)):
            records.add(session.connection(), batch)
        index.settle(session.connection())


def paths() -> dict[str, str]:
    pair = {"cards": [{"id": name[0], "card": name, "seat": "1", "zone": "spell_trap"} for name in POPULAR]}
    return {
        "search: a common word": "/api/v1/notes?q=damage",
        "search: two middling words": f"/api/v1/notes?q={WORDS[20]}+{WORDS[30]}",
        "search: a word's beginning": "/api/v1/notes?q=activ",
        "search: a word in one note": "/api/v1/notes?q=needle",
        "search: that and a common word": "/api/v1/notes?q=needle+the",
        "search: Korean": "/api/v1/notes?q=스텝",
        "search: Japanese": "/api/v1/notes?q=ダメージ",
        "search: card and word": f"/api/v1/notes?card={POPULAR[0]}&q=chain",
        "search: rule": "/api/v1/notes?rule=ds.closed",
        "search page": "/notes?q=damage",
        "the busiest card's page": "/cards/14087893",
        "a ruling on the two busiest cards": f"/ruling?s={encode_state(pair)}",
    }


def medians(clients: list[TestClient], path: str) -> list[float]:
    """Turn about, so that a busy moment slows both alike."""
    times: list[list[float]] = [[] for _ in clients]
    for _ in range(ROUNDS):
        for client, taken in zip(clients, times, strict=True):
            started = time.perf_counter()
            client.get(path).raise_for_status()
            taken.append((time.perf_counter() - started) * 1000)
    return [statistics.median(taken) for taken in times]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--postgres", metavar="URL")
    parser.add_argument("--notes", type=int, default=100_000)
    options = parser.parse_args()
    databases.POSTGRES_URL = options.postgres
    with ExitStack() as stack:
        folder, clients = Path(stack.enter_context(tempfile.TemporaryDirectory())), []
        for count in (SMALL, options.notes):
            url = stack.enter_context(
                databases.empty_database_url("postgresql" if options.postgres else "sqlite", folder)
            )
            clients.append(stack.enter_context(make_client(folder, database_url=url)))
            started = time.perf_counter()
            fill(clients[-1].app.state.database, count)
            print(f"Stored {count:,} notes in {time.perf_counter() - started:.0f} s.")
        print(f"{'median ms':36}{SMALL:>9,}{options.notes:>9,}    ratio")
        worst = 0.0
        for name, path in paths().items():
            small, large = medians(clients, path)
            worst = max(worst, large / small)
            print(f"{name:36}{small:9.1f}{large:9.1f}{large / small:9.2f}")
    if worst > ALLOWED_RATIO:
        sys.exit(f"The worst ratio is {worst:.2f}, and {ALLOWED_RATIO} is allowed.")


if __name__ == "__main__":
    main()
