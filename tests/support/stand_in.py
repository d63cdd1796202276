"""A loopback server that stands in for another site, and YGOResources as one."""

import json
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Seen(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes
    at: float


@contextmanager
def standing_in(respond):
    """Yields its address. `respond` takes a `Seen`, and gives a status, headers and a body."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            status, headers, body = respond(
                Seen(self.command, self.path, dict(self.headers), sent, time.time())
            )
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in {**headers, "Content-Length": len(body)}.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(body)

        do_PUT = do_GET

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


class QaSource:
    """Every text in it is invented, unless a test loads a real reply."""

    def __init__(self):
        self.replies, self.changes, self.seen = {}, {}, []
        self.revision = 100
        self.fault = None  # a reply to give instead, or a function that gives one
        self.faults_by_path = {}

    @property
    def paths(self):
        return [seen.path for seen in self.seen]

    def card(self, konami_id):
        return self.replies.setdefault(f"/data/card/{konami_id}", {"cardData": {}, "qaIndex": []})

    def note(self, konami_id, effect, *lines):
        entries = self.card(konami_id).setdefault("faqData", {"entries": {}})["entries"]
        entries[effect] = [{"ja": line} if isinstance(line, str) else line for line in lines]

    def entry(self, entry_id, cards, status="confirmed", date="2021-05-06", notes=None, **english):
        named = "".join(f"「<<{card}>>」" for card in cards)
        ja = {"title": f"題{entry_id}", "question": f"{named}の質問", "answer": f"回答{entry_id}"}
        en = {"title": f"Title {entry_id}", "question": f"Of <<{cards[0]}>>?", "answer": f"Answer {entry_id}"}
        texts = {"ja": ja | {"thisSrc": {"date": date}}}
        if status:
            texts["en"] = en | {"translationStatus": status, "thisSrc": {"date": "2025-01-01"}} | english
        return self.load(entry_id, {"cards": cards, "tags": [], "notes": notes or {}, "qaData": texts})

    def load(self, entry_id, reply):
        self.replies[f"/data/qa/{entry_id}"] = reply
        for card in reply["cards"]:
            self.card(card)["qaIndex"].append(entry_id)
        return reply

    def revise(self, changes):
        self.changes[f"/manifest/{self.revision}"] = changes
        self.revision += 1

    def __call__(self, seen):
        self.seen.append(seen)
        if fault := self.faults_by_path.get(seen.path, self.fault):
            return fault() if callable(fault) else fault
        reply = {**self.replies, f"/manifest/{self.revision}": {}, **self.changes}.get(seen.path)
        return 404 if reply is None else 200, {"X-Cache-Revision": self.revision}, json.dumps(reply).encode()
