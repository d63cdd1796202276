import pytest

from app.store.accounts.judges import ensure_judge
from app.store.notes import editing
from tests.support.notes import BRIDGE, KITE, content, correction, write_note


@pytest.fixture
def filled(database):
    """Every field, awkward text, an edit and a deletion."""
    write_note(
        database,
        '=HYPERLINK("x") <b>',
        [BRIDGE, KITE],
        body='- 데미지, "ダメージ";\n\n\'=1+1\u2028é',
        rule="ds.closed",
        ruling_id="12e4567890",
        rules="ocg",
        standing="official",
        source_url="https://example.org/?a=1&b=2",
        source_date="2024-02-01",
        by="@José",
    )
    write_note(
        database, "'+quoted", correction=correction("battle_step", "end_of_damage_step", allowed=False)
    )
    judge = ensure_judge(database, "Ana")
    editing.edit_note(database, judge, write_note(database, "Draft").id, content("Edited"), based_on=1)
    editing.delete_note(database, judge, write_note(database, "Deleted").id)
    return database
