"""What the form and the API both do before saving a note."""

from app.contract.source import CardSource
from app.store.database import Database
from app.store.notes.drafts import Draft, compose
from app.store.notes.model import Content
from app.store.refusals import Invalid
from app.store.rulings import find_ruling
from app.wording.language import _


def checked_content(
    database: Database, catalog: CardSource, draft: Draft, before: Content | None = None
) -> Content:
    """Unlike an import, a judge can link only a ruling that is stored here."""
    content = compose(draft, catalog, before)
    is_new_link = content.ruling_id and not (before and before.ruling_id == content.ruling_id)
    if is_new_link and find_ruling(database, content.ruling_id or "") is None:
        raise Invalid(ruling_id=_("Paste the link of a ruling shared on this site."))
    return content
