"""Editing and checking a summary, through its server."""

import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from keypoint_fixtures import use_word_models
from spacy_argmine import summarize
from spacy_argmine.keypoints import Check, Summary, id_for
from summary_review import (
    BRIDGE,
    COMMENTS,
    HEDGES,
    POOL,
    TREES,
    is_for_closing,
    reviewing,
    saved_summary,
)

FIRST = {"Close the bridge": 7, "Plant trees": 4, "Heat the pool": 3, "Plant hedges": 2}


class Tab:
    def __init__(self, client, path, name):
        self.client, self.path, self.name, self.revision = client, path, name, 0

    def send(self, action, **arguments):
        body = {"revision": self.revision, "tab": self.name, "action": action}
        response = self.client.post("/change", json={**body, "arguments": arguments})
        self.revision = response.json().get("revision", self.revision)
        return response

    def do(self, action, **arguments):
        response = self.send(action, **arguments)
        assert response.status_code == 200, response.text
        return response.json()

    def asked(self, id_):
        state = self.client.post("/state", json={"revision": 0, "checking": id_}).json()
        self.revision = state["revision"]
        return state["asked"] and state["asked"]["document"]

    def check(self, id_, truth, most=99):
        texts = {document.id: document.text for document in self.saved.documents}
        while most and (document := self.asked(id_)):
            self.do("verdict", id=id_, document=document, makes=truth(texts[document]))
            most -= 1

    @property
    def saved(self):
        return Summary.load(self.path)

    def point(self, id_):
        return next(point for point in self.saved.key_points if point.id == id_)

    def counts(self):
        return {point.text: point.count for point in self.saved.key_points}

    def themes(self):
        return {t.text: t.count for t in self.saved.themes if t.id != t.key_points[0].id}


@pytest.fixture
def start(monkeypatch):
    """Start a review, after stopping the one before."""
    use_word_models(monkeypatch)
    with ExitStack() as running:

        def start(path):
            running.close()
            server, app = running.enter_context(reviewing(path))
            client = TestClient(app, base_url="http://127.0.0.1")
            client.params = {"token": server.token}
            return Tab(client, path, "first")

        yield start


@pytest.fixture
def tab(start, tmp_path):
    return start(saved_summary(tmp_path))


def test_each_edit_is_saved_and_moves_no_other_count(tab):
    assert tab.counts() == FIRST
    reply = tab.do("rename", id=POOL, text="  Swimming <b> ")
    assert [point["text"] for point in reply["changed"]] == ["Swimming <b>"]
    tab.do("merge", id=HEDGES, into=TREES)
    assert tab.counts() == {"Close the bridge": 7, "Plant trees": 5, "Swimming <b>": 3}
    parts = tab.client.post("/narrower", json={"id": TREES}).json()
    tab.do("split", id=TREES, texts=parts)
    assert tab.themes() == {"Plant trees": 5}
    added = tab.do("add", text="Repaint the bandstand", theme="plant TREES")["focus"]
    tab.do("regroup", id=added, theme="Leisure")
    tab.do("regroup", id=POOL, theme="Leisure")
    assert tab.themes() == {"Plant trees": 5, "Leisure": 4}
    tab.do("merge", id=id_for("theme", "Leisure"), into=id_for("theme", "Plant trees"))
    tab.do("rename", id=id_for("theme", "Plant trees"), text="Parks")
    assert tab.themes() == {"Parks": 9}
    tab.do("drop", id=id_for("theme", "Plant trees"))
    tab.do("drop", id=BRIDGE)
    counts = {"Plant trees": 4, "Swimming <b>": 3, "Plant hedges": 2, "Repaint the bandstand": 1}
    assert (tab.counts(), tab.themes(), len(tab.saved.unmatched)) == (counts, {}, 11)


def test_a_match_is_marked_wrong_moved_or_given_with_its_copies(tab):
    tab.do("assign", document="11", remove=BRIDGE)
    tab.do("assign", document="20", text="Mend things")
    moved = tab.do("assign", document="17", remove=POOL, add=HEDGES)["message"]
    assert moved == "Moved #17 and 1 identical comment from “Heat the pool” to “Plant hedges”."
    changed = {"Close the bridge": 6, "Heat the pool": 1, "Plant hedges": 4, "Mend things": 1}
    assert tab.counts() == FIRST | changed
    assert tab.saved.unmatched == ["7", "8", "9", "10", "11"]


def test_a_merge_keeps_corrections_and_loses_no_comment_of_the_other_point(tab):
    tab.do("assign", document="12", remove=TREES)
    tab.do("assign", document="15", remove=TREES)
    tab.do("assign", document="20", add=HEDGES)
    tab.do("merge", id=HEDGES, into=TREES)
    assert tab.point(TREES).documents == ["13", "14", "15", "16", "20"]


def test_undo_says_what_it_undid_and_restores_the_file(tab):
    before = tab.path.read_bytes()
    tab.do("drop", id=BRIDGE)
    assert tab.do("undo")["message"] == "Undone: Dropped “Close the bridge”."
    assert tab.path.read_bytes() == before
    assert tab.send("undo").json()["detail"] == "There is nothing to undo."
    tab.do("redo")
    assert "Close the bridge" not in tab.counts()


def test_edits_and_checks_outlive_a_restart_and_new_comments(tab, start):
    tab.path.chmod(0o600)
    tab.do("rename", id=BRIDGE, text="No cars")
    tab.check(BRIDGE, is_for_closing, most=5)
    waiting = tab.asked(BRIDGE)
    tab = start(tab.path)
    assert tab.asked(BRIDGE) == waiting
    tab.check(BRIDGE, is_for_closing)
    assert tab.point(BRIDGE).check == Check(19, 10, 10, 10)
    assert tab.path.stat().st_mode & 0o777 == 0o600
    later = summarize(["Close the bridge at last.", *COMMENTS], key_points=tab.path).key_points[0]
    assert (later.id, later.text, later.check.checked) == (BRIDGE, "No cars", 19)
    assert (later.check.low, later.check.high) == (10, 11)
    assert {"8", "9", "10", "11"} <= set(later.documents) and "12" not in later.documents


def test_a_merged_point_needs_a_new_check(tab):
    tab.check(TREES, lambda text: "trees" in text, most=10)
    assert tab.point(TREES).check.checked == 10
    tab.do("merge", id=HEDGES, into=TREES)
    assert (tab.point(TREES).check, tab.point(TREES).count) == (None, 5)


def test_a_verdict_counts_only_for_the_comment_that_was_drawn(tab):
    other = Tab(tab.client, tab.path, "second")
    document = tab.asked(BRIDGE)
    unseen = "2" if document == "1" else "1"
    assert tab.send("verdict", id=BRIDGE, document=unseen, makes=True).status_code == 422
    tab.do("verdict", id=BRIDGE, document=document, makes=True)
    assert tab.send("verdict", id=BRIDGE, document=document, makes=False).status_code == 422
    assert other.send("verdict", id=BRIDGE, document=document, makes=False).status_code == 409
    assert [(v.document, v.makes) for v in tab.point(BRIDGE).verdicts] == [(document, True)]


def test_a_second_tab_neither_overwrites_nor_undoes_the_first(tab):
    other = Tab(tab.client, tab.path, "second")
    tab.do("rename", id=POOL, text="Swimming")
    assert other.send("drop", id=POOL).status_code == 409
    reply = other.do("rename", id=TREES, text="Woods")
    assert {point["text"] for point in reply["changed"]} == {"Swimming", "Woods"}
    other.do("undo")
    assert "Renamed “Heat the pool” to “Swimming”" in other.send("undo").json()["detail"]
    assert tab.counts()["Swimming"] == 3


@pytest.mark.parametrize(
    ("action", "arguments", "cause"),
    [
        ("add", {"text": " … "}, "Write a name"),
        ("add", {"text": "word " * 99}, "300 characters"),
        ("rename", {"id": POOL, "text": "plant trees"}, "there already"),
        ("merge", {"id": POOL, "into": POOL}, "another point"),
        ("split", {"id": POOL, "texts": ["Heat it"]}, "two or more"),
        ("split", {"id": POOL, "texts": ["Heat it", "Plant trees"]}, "there already"),
        ("drop", {"id": "gone"}, "no such point"),
        ("assign", {"document": "99", "add": POOL}, "no answer #99"),
        ("assign", {"document": "1"}, "Name the point"),
        ("rename", {"id": [POOL]}, "text"),
    ],
)
def test_a_bad_change_is_explained_and_changes_nothing(tab, action, arguments, cause):
    response = tab.send(action, **arguments)
    assert (response.status_code, cause in response.json()["detail"]) == (422, True)
    tab.do("regroup", id=POOL)
    assert tab.counts() == FIRST


def test_a_change_that_cannot_be_saved_is_not_made(tab):
    tab.path.write_text("changed by another program")
    assert tab.send("drop", id=POOL).status_code == 507
    assert tab.path.read_text() == "changed by another program"
    assert "Heat the pool" in tab.client.get("/").text


def test_a_summary_of_version_1_is_renamed_with_every_count_kept(start, tmp_path):
    released = Path(__file__).parents[1] / "compatibility/0d6dc0d/summary.json"
    tab = start(Path(shutil.copy(released, tmp_path)))
    before = tab.saved.key_points
    tab.do("rename", id=before[0].id, text="Another name")
    assert {p.id: p.quotes for p in tab.saved.key_points} == {p.id: p.quotes for p in before}
