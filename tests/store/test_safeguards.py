import secrets
import sqlite3

import filelock
import pytest
from sqlalchemy import event, make_url
from typer.testing import CliRunner

from app.cli.main import cli
from tests.support.databases import POSTGRES_URL, migrated_database, postgres_admin
from tests.support.notes import write_note


def test_an_older_sqlite_never_commits_while_another_connection_may_checkpoint(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 51, 2))
    with migrated_database("sqlite", tmp_path) as database:
        commits = []

        def try_to_cut_in(_connection):
            with pytest.raises(filelock.Timeout):
                filelock.FileLock(f"{database.file}.write.lock").acquire(blocking=False)
            commits.append(True)

        event.listen(database.engine, "commit", try_to_cut_in)
        write_note(database)
        assert commits


@pytest.mark.skipif(not POSTGRES_URL, reason="needs JUDGECALL_TEST_POSTGRES_URL")
def test_a_role_with_no_rights_gets_one_clear_line():
    name = f"test_{secrets.token_hex(6)}"
    url = make_url(POSTGRES_URL).set(username=name, password=name)
    url = url.update_query_dict({"options": f"-csearch_path={name}"}).render_as_string(hide_password=False)
    with postgres_admin() as admin:
        admin.exec_driver_sql(f"CREATE ROLE {name} LOGIN PASSWORD '{name}'; CREATE SCHEMA {name}")
        try:
            for grant in ("SELECT 1", f"GRANT USAGE ON SCHEMA {name} TO {name}"):
                admin.exec_driver_sql(grant)
                result = CliRunner().invoke(
                    cli, ["judges", "token", "Ana"], env={"JUDGECALL_DATABASE_URL": url}
                )
                assert "Make it the owner" in str(result.exception) and "\n" not in str(result.exception)
        finally:
            admin.exec_driver_sql(f"DROP SCHEMA {name}; DROP ROLE {name}")
