"""Time what a person waits for on a summary's live page, on a copy of the summary.

    python -m scripts.bench.live_summary SUMMARY.json

Times are CPU seconds of the server, with counting and saving. The cache beside the summary is used.
"""

import argparse
import shutil
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from fastapi.testclient import TestClient

from spacy_argmine.keypoints import Counter, Summary
from spacy_argmine.server import LiveServer, LockedFile
from spacy_argmine.server.summary import Session, summary_app


def time_review(client: TestClient, session: Session) -> None:
    def timed(name: str, path: str, body: dict[str, Any] | None = None) -> Any:
        start = time.process_time()
        reply = client.request("POST" if body else "GET", path, json=body).raise_for_status()
        print(f"{name:16}{time.process_time() - start:6.2f} s{len(reply.content) / 1e6:7.2f} MB")
        return body and reply.json()

    def change(action: str, checking: str | None = None, **arguments: Any) -> Any:
        body = {"revision": session.revision, "tab": "", "checking": checking, "action": action}
        return timed(action, "/change", {**body, "arguments": arguments})

    first, second, *_ = session.summary.key_points
    timed("page", "/")
    change("rename", id=first.id, text="Another name")
    reply = timed("first draw", "/state", {"revision": session.revision, "checking": first.id})
    for number in range(12):
        document = reply["asked"]["document"]
        reply = change("verdict", first.id, id=first.id, document=document, makes=number % 2 == 0)
    change("merge", id=second.id, into=first.id)
    change("undo")
    change("add", text="Keep the library open in the evening")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("summary", type=Path)
    path = parser.parse_args().summary
    summary = Summary.load(path)
    with (
        TemporaryDirectory() as folder,
        LockedFile(Path(shutil.copy(path, folder))) as file,
        Counter(summary, path.parent) as counter,
        LiveServer() as server,
    ):
        session = Session(summary, file, counter)
        client = TestClient(summary_app(session, server), base_url="http://127.0.0.1")
        client.params = {"token": server.token}
        time_review(client, session)


if __name__ == "__main__":
    main()
