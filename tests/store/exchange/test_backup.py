import gzip
import io

import pytest
from sqlalchemy import select
from sqlmodel import SQLModel

from app.store.accounts import credentials, invitations, passwords
from app.store.accounts.judges import ensure_judge
from app.store.exchange.backup import NotEmpty, restore_backup, write_backup
from app.store.exchange.decoding import BadFile
from app.store.notes.finding import search_notes
from app.store.rulings import save_ruling
from tests.support.databases import BACKENDS, migrated_database
from tests.support.notes import write_note

TABLES = ("judges", "credentials", "rulings", "notes", "note_revisions", "note_subjects")


def backup_of(database):
    file = io.BytesIO()
    write_backup(database, file)
    return file.getvalue()


def rows_of(database):
    with database.engine.connect() as connection:
        return {t: sorted(map(repr, connection.execute(select(SQLModel.metadata.tables[t])))) for t in TABLES}


@pytest.mark.parametrize("target_backend", BACKENDS)
def test_backup_then_restore_is_identical(filled, target_backend, tmp_path):
    invitations.accept(filled, invitations.setup_link(filled), "Head", "correct horse")
    token = credentials.new_token(filled, ensure_judge(filled, "Ana"))
    save_ruling(
        filled, situation={"b": "é\x00", "a": 1}, ruling={}, card_names={"1": "A"}, versions={"engine": 1}
    )
    with migrated_database(target_backend, tmp_path) as target:
        restore_backup(target, io.BytesIO(backup_of(filled)))
        assert all(rows_of(filled).values())
        assert rows_of(target) == rows_of(filled)
        assert backup_of(target) == backup_of(filled)
        assert len(search_notes(target, words="데미지").notes) == 1
        assert credentials.holder(target, token, credentials.Kind.TOKEN).name == "Ana"
        assert passwords.sign_in(target, "Head", "correct horse", "192.0.2.1")
        assert write_note(target).revision == 1


def test_a_restore_replaces_only_when_told_to(filled):
    saved, before = backup_of(filled), rows_of(filled)
    write_note(filled, "Later")
    with pytest.raises(NotEmpty):
        restore_backup(filled, io.BytesIO(saved))
    restore_backup(filled, io.BytesIO(gzip.decompress(saved)), replace=True)
    assert rows_of(filled) == before
    assert search_notes(filled, words="later").notes == []


def test_a_damaged_backup_changes_nothing(filled):
    saved, before = backup_of(filled), rows_of(filled)
    plain = gzip.decompress(saved)
    for damaged in (
        b"",
        b"title,body",
        saved[:-40],
        plain[: plain.rindex(b'{"note"')],
        plain.replace(b"Edited", b"Edites"),
    ):
        with pytest.raises(BadFile):
            restore_backup(filled, io.BytesIO(damaged), replace=True)
    assert rows_of(filled) == before
