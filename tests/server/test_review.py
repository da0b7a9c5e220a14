import errno
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
import requests
import spacy
from fastapi.testclient import TestClient
from spacy.language import Language
from typer.testing import CliRunner

from display_graphs import GOLD, JUDGMENT, PREDICTED
from spacy_argmine import corpora, formats
from spacy_argmine.cli import app
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Claim, Graph, set_graph
from spacy_argmine.server import LiveServer
from spacy_argmine.server.review import ReviewFile, Session, review_app

SURE = replace(PREDICTED, id="sure", propositions=PREDICTED.propositions[:1], links=())
MINED, NOTICES = [], []


@Language.component("all_is_a_claim")
def all_is_a_claim(doc):
    MINED.append(doc.text)
    claims = (Claim(0, len(doc.text), True, 0.9),)
    set_graph(doc, Graph(doc.text, claims=claims, layers={"claims": "predicted"}))
    return doc


def client_of(server, app):
    client = TestClient(app, base_url="http://localhost")
    client.params = {"token": server.token}
    return client


class Tab:
    def __init__(self, client, address="ferry", url="", name="first"):
        self.client, self.url, self.place = client, url, {"address": address, "tab": name}
        self.view = client.post(f"{url}/open", json=self.place).json()

    def send(self, action, **arguments):
        body = {**self.place, "revision": self.view["revision"], "action": action}
        response = self.client.post(f"{self.url}/change", json={**body, "arguments": arguments})
        if response.status_code == 200:
            self.view = response.json()
        return response


@pytest.fixture
def output(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "in.reviewed.jsonl"


@pytest.fixture
def review(output):
    @contextmanager
    def start(*graphs):
        NOTICES.clear()
        with ReviewFile(output) as file:
            session = Session(graphs or (JUDGMENT, SURE, PREDICTED), file, NOTICES.append)
            yield client_of(server := LiveServer(), review_app(session, server)), session

    return start


@pytest.fixture
def command(output, monkeypatch):
    """Runs the command; in place of serving, it accepts the first document."""

    def accept_one(server, app):
        client = client_of(server, app)
        assert Tab(client, "1").send("accept").status_code == 200

    monkeypatch.setattr(LiveServer, "run", accept_one)
    arguments = ["review", "--port", "0"]
    return lambda *more: CliRunner().invoke(app, [*arguments, *more], catch_exceptions=False)


def test_the_least_certain_come_first_and_the_review_reopens_where_it_was_left(review):
    with review() as (client, session):
        assert list(session.documents) == ["ferry", "sure", "appeal"]
        assert session.summary()["place"] == "ferry"
        Tab(client).send("accept")
        Tab(client, "appeal").send("delete", id="1")
    with review() as (client, session):
        assert session.summary()["place"] == "appeal"
        assert client.get("/statuses").json() == {"ferry": "accepted", "appeal": "edited"}


def test_only_accepted_documents_become_gold(review, output):
    others = [replace(g, id=f"{n}", text=f"{g.text}{n}") for n, g in enumerate([GOLD] * 4)]
    with review(PREDICTED, JUDGMENT, *others) as (client, _):
        Tab(client, "appeal").send("delete", id="1")
        for address in ("ferry", "0", "1", "2"):
            (tab := Tab(client, address)).send("accept")
        tab.send("relabel", id="r1", label="attack")
    gold = [graph for split in corpora.load(output).splits.values() for graph in split]
    assert sorted(graph.id for graph in gold) == ["0", "1", "ferry"]
    assert {part.score for graph in gold for part in (*graph.propositions, *graph.links)} == {None}


def test_each_step_is_on_disk_and_can_be_undone_and_redone(review, output):
    with review() as (client, _):
        tab, saved = Tab(client), []
        steps = [("delete", {"id": "r1"}), ("delete", {"id": "r2"})]
        steps += [(action, {}) for action in ("undo", "undo", "redo", "reset", "undo")]
        for action, arguments in steps:
            tab.send(action, **arguments)
            saved.append([len(graph.links) for graph in formats.read(output, format="jsonl")])
        assert saved == [[2], [1], [2], [], [2], [], [2]]
        tab.send("delete", id="r3")
        assert tab.send("redo").json() == {"detail": "There is nothing to redo."}


def test_a_stale_tab_is_refused(review, output):
    with review() as (client, _):
        first, second = Tab(client), Tab(client)
        first.send("delete", id="r1")
        before = output.read_bytes()
        assert second.send("accept").status_code == 409
        assert output.read_bytes() == before


def test_a_full_disk_changes_nothing_and_says_so(review, output, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with review() as (client, _):
        (tab := Tab(client)).send("delete", id="r1")
        before = output.read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            responses = [tab.send("accept"), tab.send("undo")]
        assert [response.status_code for response in responses] == [507, 507]
        assert "cannot be written: No space left" in responses[0].json()["detail"]
        assert output.read_bytes() == before
        assert Tab(client).view["revision"] == tab.view["revision"]
        assert tab.send("undo").json()["row"]["status"] == "new"


def test_a_file_that_another_program_or_review_has_is_not_replaced(review, output):
    with review() as (client, _):
        with pytest.raises(ArgmineError, match="another review is writing this"), review():
            pass
        output.write_text("My notes")
        assert "another program has changed" in Tab(client).send("accept").json()["detail"]
    with pytest.raises(ArgmineError, match=r"in\.reviewed\.jsonl"), review():
        pass
    assert output.read_text() == "My notes"


def test_undo_shows_what_it_undid_and_leaves_another_tabs_change(review):
    def shown(response):
        return [response.json().get(key) for key in ("selected", "words", "notice")]

    with review(replace(PREDICTED, text=PREDICTED.text + "Alas.")) as (client, _):
        (tab := Tab(client)).send("delete", id="r2")
        tab.send("add", start=80, end=85, label="claim")
        assert shown(tab.send("undo")) == [None, [80, 85], "Undid making a proposition."]
        assert shown(tab.send("undo")) == ["r2", None, "Undid a deletion."]
        assert shown(tab.send("redo")) == ["3", None, "Redid a deletion."]
        other = Tab(client, name="second")
        assert (tab.view["undo"], other.view["undo"], other.view["redo"]) == (True, False, False)
        for action in ("undo", "redo"):
            assert "made in another tab" in other.send(action).json()["detail"]


def test_a_circle_is_named(review):
    with review() as (client, _):
        assert (tab := Tab(client)).view["cycle"] is None
        assert (
            tab.send("link", id="1", target="4", label="support").json()["cycle"] == "1 → 4 → 2 → 1"
        )


def test_a_deleted_text_is_not_served_and_its_correction_waits_for_it(review, output):
    removed = output.with_name("in.reviewed.removed.jsonl")
    with review() as (client, _):
        for address in ("ferry", "appeal"):
            Tab(client, address).send("accept")
    for _ in range(2):
        with review(replace(JUDGMENT, id="ferry"), Graph("New.", id="appeal")) as (client, session):
            assert session.statuses() == {"ferry": "accepted"}
            assert "The bridge is far" not in client.get("/").text + output.read_text()
            assert [graph.text for graph in formats.read(removed)] == [GOLD.text]
            assert f"{removed} still holds 1 corrected text" in NOTICES[0]
    with review(PREDICTED, JUDGMENT) as (_, session):
        assert session.statuses() == {"ferry": "accepted", "appeal": "accepted"}
    assert (len(list(formats.read(output))), removed.exists(), NOTICES) == (2, False, [])


def test_a_mended_text_keeps_its_one_correction_as_a_draft(review, output):
    with review(PREDICTED) as (client, _):
        (tab := Tab(client)).send("relabel", id="r2", label="attack")
        tab.send("accept")
    text = "Dear all! Keep the ferries. The bridge is far. It loses money. Paint the pier."
    with review(Graph(text, id="ferry")) as (client, session):
        assert session.statuses() == {"ferry": "edited"}
        assert "changed in 1 corrected text" in NOTICES[0]
        Tab(client).send("accept")
    [graph] = formats.read(output)
    assert " ".join(map(graph.text_of, graph.propositions)) == text.removeprefix("Dear all! ")
    assert [(k.sources, k.label) for k in graph.links] == [(("2",), "support"), (("3",), "attack")]
    assert list(output.parent.glob("*.jsonl")) == [output]


def test_the_file_of_an_earlier_release_opens_whole(review, output):
    folder = Path(__file__).parents[1] / "compatibility" / "0d6dc0d"
    shutil.copy(folder / "comments.reviewed.jsonl", output)
    stored = {graph.id: graph for graph in formats.read(output)}
    with review(*(Graph(graph.text, id=id_) for id_, graph in stored.items())) as (_, session):
        assert session.statuses() == {"1": "accepted", "2": "accepted", "3": "edited"}
        assert {id_: document.graph for id_, document in session.documents.items()} == stored
    assert output.read_bytes() == (folder / "comments.reviewed.jsonl").read_bytes()


@pytest.mark.parametrize(("mode", "kept"), [(0o400, 0o600), (0o640, 0o640), (0o644, 0o644)])
def test_every_file_is_as_private_as_the_input(command, output, tmp_path, mode, kept):
    before = os.umask(0o022)
    formats.write([replace(GOLD, id="1")], "in.jsonl")
    formats.write([JUDGMENT], output)  # As an earlier review left it: open to all.
    (tmp_path / "in.jsonl").chmod(mode)
    assert "still holds 1 corrected text" in command("in.jsonl").stderr
    assert os.umask(before) == 0o022
    written = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.glob("*reviewed*")}
    assert written[output.name] == written["in.reviewed.removed.jsonl"] == kept
    assert written[".in.reviewed.jsonl.place"] == kept
    assert not any(other & ~kept for other in written.values())


@pytest.mark.parametrize(
    ("action", "arguments", "cause"),
    [
        ("result", {"origin": "gold"}, "body.action"),
        ("add", {"start": -1, "end": 3, "label": "claim"}, "start: Input should be greater"),
        ("relabel", {"id": "1", "label": " "}, "label: String should have at least 1"),
        ("delete", {}, "id: Missing required argument"),
    ],
)
def test_a_bad_change_names_its_cause(review, output, action, arguments, cause):
    with review() as (client, _):
        response = Tab(client).send(action, **arguments)
    assert (response.status_code, output.exists()) == (422, False)
    assert cause in response.json()["detail"]


def test_raw_texts_are_mined_once_and_never_changed(command, output, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("all_is_a_claim")
    nlp.to_disk("mine")
    table = b"id,comment,ward\r\n1,We need more buses at night.,North\r\n2,,South\r\n"
    (tmp_path / "in.csv").write_bytes(table)
    arguments = ["in.csv", "--pipeline", "mine", "--text-column", "comment"]
    assert "argmine train in.reviewed.jsonl --start-from mine" in command(*arguments).stderr
    assert command(*arguments).stderr.count("1 of 1 document accepted.") == 2
    assert MINED.count("We need more buses at night.") == 1
    assert (tmp_path / "in.csv").read_bytes() == table
    assert [graph.layers["claims"] for graph in formats.read(output)] == ["gold"]
    for version, times in (("# First", 2), ("# First", 2), ("# Second", 3)):
        (tmp_path / "own.py").write_text(version)
        command(*arguments, "--code", "own.py")
        assert MINED.count("We need more buses at night.") == times


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["notes/in.jsonl", "-o", "notes/in.jsonl"], "also an input"),
        (["notes", "-o", "notes/out.jsonl"], "lies in the input"),
        (["notes", "-o", "out.csv"], r"End the name in \.jsonl"),
        (["missing.jsonl"], "missing.jsonl"),
    ],
)
def test_a_wrong_input_or_output_is_refused(command, arguments, message):
    formats.write([GOLD], "notes/in.jsonl")
    with pytest.raises(ArgmineError, match=message):
        command(*arguments)


def test_a_summary_gets_its_own_page(command, monkeypatch):
    pages = []
    monkeypatch.setattr(
        LiveServer, "run", lambda *served: pages.append(client_of(*served).get("/"))
    )
    shutil.copy(Path(__file__).parents[1] / "keypoints" / "example.json", "summary.json")
    assert "/?token=" in command("summary.json").stdout
    assert "<title>Close the bridge to cars" in pages[0].text
    with pytest.raises(ArgmineError, match="edited in place"):
        command("summary.json", "-o", "other.jsonl")


def test_a_kill_loses_nothing(review, output):
    formats.write([PREDICTED], "in.jsonl")
    command = [sys.executable, "-m", "spacy_argmine", "review", "in.jsonl", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            [url] = [word for word in server.stdout.readline().split() if "://127.0.0.1:" in word]
            with requests.Session() as client:
                url, token = url.split("/?token=")
                client.trust_env, client.params = False, {"token": token}
                (tab := Tab(client, url=url)).send("flip", id="r1")
        finally:
            server.kill()
    with review(PREDICTED) as (client, _):
        assert Tab(client).view["revision"] == tab.view["revision"]
    assert next(formats.read(output)).links[0].sources == ("1",)
