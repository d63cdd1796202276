"""The background import, run as its own process because in a thread it would stall a worker."""

import signal
import sys

from app.cards.formats.card_file import BadCardFile
from app.settings import STARTER, Settings
from app.store.catalog.importing import bring_up_to_date
from app.store.database import Database, StoreUnavailable

if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # Unwinding removes a half-finished download.
    settings = Settings()
    try:
        bring_up_to_date(
            Database(settings.database_url), None if settings.cards == STARTER else settings.cards
        )
    except (BadCardFile, StoreUnavailable) as error:
        print(error)  # The worker that started us reads this.
        sys.exit(1)
