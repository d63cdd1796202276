"""Writes one language's file of cards. The server runs this: `python -m app.web.offline LANGUAGE FILE`."""

import gzip
import os
import sys
from pathlib import Path

from app.settings import Settings
from app.store.catalog.snapshot import open_snapshot, snapshot_path
from app.store.catalog.starter import starter_shelf
from app.store.database import Database
from app.store.notes.corrections import Corrections
from app.web.offline.contents import contents
from app.web.offline.packs import build_lock
from app.wording.language import use_language

_NICENESS = 10


def write_pack(language: str, pack: Path) -> None:
    settings = Settings()
    database = Database(settings.database_url)
    shelf = open_snapshot(snapshot_path(database, settings.cache_dir)) or starter_shelf()
    corrections = Corrections(database)
    corrections.refresh()
    draft = pack.with_name("draft")
    with use_language(language), gzip.open(draft, "wb") as file:
        file.writelines(contents(shelf, corrections.for_cards))
    for outdated in pack.parent.glob(f"{language}-*.json.gz"):
        outdated.unlink()
    draft.replace(pack)


def main() -> None:
    language, pack = sys.argv[1], Path(sys.argv[2])
    if hasattr(os, "nice"):
        os.nice(_NICENESS)  # Rulings come first.
    with build_lock(pack):
        if not pack.exists():
            write_pack(language, pack)


if __name__ == "__main__":
    main()
