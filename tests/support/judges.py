"""Signed-in judges for tests of pages and of the API."""

import re

from fastapi.testclient import TestClient

from app.store.accounts.credentials import Kind, issue, new_token
from app.store.accounts.judges import ensure_judge
from app.web.accounts.identity import SESSION_COOKIE


class Visitor(TestClient):
    """A browser without JavaScript. Given a name, that judge is signed in."""

    def __init__(self, app, name=None, admin=False):
        super().__init__(app, follow_redirects=False)
        self.bearer = {}
        if name:
            database = app.state.database
            self.judge = ensure_judge(database, name, admin=admin)
            self.bearer = {"Authorization": f"Bearer {new_token(database, self.judge)}"}
            with database.writing() as session:
                self.cookies.set(
                    SESSION_COOKIE, issue(session, Kind.SESSION, self.judge.key), "testserver.local"
                )

    @property
    def csrf(self):
        return re.search(r'name="csrf" value="(\w+)"', self.get("/sign-in").text)[1]

    def submit(self, path, **fields):
        return self.post(path, data={"csrf": self.csrf, **fields})

    def post_note(self, **note):
        return self.post("/api/v1/notes", json={"title": "A call", **note}, headers=self.bearer)
