"""The service, with a stand-in model where the point is the queue, and a tiny one elsewhere."""

import json
import re
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import pytest
import uvicorn
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from spacy_argmine import relate
from spacy_argmine.analysis import Prediction
from spacy_argmine.cli import app as cli
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import decode, get_graph
from spacy_argmine.server import LOOPBACK, listen, url_of
from spacy_argmine.server.service import Limits, _admission, _app, service_app
from toy import GRAPHS, build, outline, overfit

JSON = {"Content-Type": "application/json"}


class Gate:
    """A model that gives each text back once it is let through."""

    def __init__(self):
        self.batches, self.open = [], threading.Event()

    def __call__(self, tasks):
        self.batches.append(texts := [json.loads(task)["text"] for task in tasks])
        assert self.open.wait(60)
        failure = Prediction(None, error="it broke.")
        return [
            failure if x == "break" else Prediction(t) for x, t in zip(texts, tasks, strict=True)
        ]


def no_model(pairs):
    raise ArgmineError("The encoder is not cached.")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def serving(model, limits):
    listener = listen(LOOPBACK, 0)
    app = service_app(model, no_model, "gate", limits)
    server = uvicorn.Server(uvicorn.Config(app, log_level="error", ws="none"))
    url = url_of(listener)
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    try:
        with httpx2.Client(base_url=url, timeout=60, trust_env=False) as client:
            yield client
    finally:
        model.open.set()
        server.should_exit = True
        thread.join()


def queued(client):
    return client.get("/health").json()["queued"]


@contextmanager
def raw_request(client, body, length):
    with socket.create_connection((LOOPBACK, client.base_url.port), timeout=60) as connection:
        head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {length}"
        connection.sendall(f"POST /analyze HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        yield connection


@pytest.fixture(scope="module")
def trained(tiny_encoder, tmp_path_factory):
    """The app that `argmine serve` makes of a tiny pipeline, and that pipeline."""
    nlp = overfit(build(tiny_encoder, pair=True))
    nlp.to_disk(folder := tmp_path_factory.mktemp("served"))
    apps = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(_app, "run", lambda app, _: apps.append(app))
        arguments = ["serve", str(folder), "--relate-pipeline", str(folder), "--port", "0"]
        result = CliRunner().invoke(cli, arguments, catch_exceptions=False)
    assert " at http://127.0.0.1:" in result.output
    with TestClient(apps[0], base_url="http://localhost") as client:
        yield client, nlp


@pytest.fixture(scope="module")
def small():
    (model := Gate()).open.set()
    app = service_app(model, no_model, "gate", Limits(characters=3_000))
    return TestClient(app, base_url="http://localhost")


def test_parallel_clients_get_the_results_of_the_pipeline(trained):
    client, nlp = trained
    texts = [graph.text for graph in GRAPHS] * 4 + ["", " 🚌\r\n\0"]
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda t: client.post("/analyze", json={"text": t}).json(), texts))
    served, direct = list(map(decode, answers)), list(map(get_graph, nlp.pipe(texts)))
    assert [graph.text for graph in served] == texts
    assert list(map(outline, served)) == list(map(outline, direct))
    scores = [[link.score for g in graphs for link in g.links] for graphs in (served, direct)]
    assert scores[0] == pytest.approx(scores[1], abs=2e-4) != []


def test_relate_gives_the_answers_of_the_function(trained):
    client, nlp = trained
    pairs = [("Children need more sleep.", "Schools should start later."), ("", "The road is old.")]
    answers = client.post("/relate", json={"pairs": pairs}).json()
    assert answers == [vars(stance) for stance in relate(pairs, nlp)]
    assert client.post("/relate", json={"pairs": []}).json() == []


def test_xaif_is_mined(trained):
    client, _ = trained
    assert client.get("/xaif").status_code == 200
    answer = client.post("/xaif", files={"file": json.dumps({"text": GRAPHS[0].text})}).json()
    assert [node["type"] for node in answer["AIF"]["nodes"]] == ["L", "I", "YA", "I", "YA", "RA"]


def test_an_id_comes_back(small):
    assert small.post("/analyze", json={"text": "a", "id": "7"}).json()["id"] == "7"


@pytest.mark.parametrize(
    ("route", "request_", "status", "cause"),
    [
        ("/analyze", {"json": {"txt": "a"}}, 422, "body.text: Field required"),
        ("/analyze", {"json": {"text": "a" * 3_001}}, 413, "the limit is 3,000"),
        ("/analyze", {"json": {"text": "a" * 80_000}}, 413, "limit of 70,000 bytes"),
        ("/analyze", {"content": iter([b" " * 50_000] * 2), "headers": JSON}, 413, "70,000 bytes"),
        ("/analyze", {"json": {"text": "(" * 2_500}}, 422, "symbols without a space"),
        ("/analyze", {"content": rb'{"text": "\ud83d"}', "headers": JSON}, 422, "body.text"),
        ("/analyze", {"data": {"text": "a"}}, 415, "application/json"),
        ("/analyze", {"json": {"text": "a"}, "headers": {"Host": "other.example"}}, 400, "Host"),
        ("/analyze", {"json": {"text": "break"}}, 500, "not analysed: it broke."),
        ("/relate", {"json": {"pairs": ["a", "b"]}}, 422, "body.pairs.0"),
        ("/relate", {"json": {"pairs": [["a", "b"]] * 1_001}}, 422, "at most 1000"),
        ("/relate", {"json": {"pairs": [["a" * 1_000, "b"]] * 3}}, 413, "3,003 characters"),
        ("/relate", {"json": {"pairs": [["a", "b"]]}}, 503, "not cached"),
        ("/xaif", {"json": {"text": "a"}}, 422, "body.file: Field required"),
        ("/xaif", {"files": {"file": "{"}}, 422, "not valid JSON"),
        ("/xaif", {"files": {"file": json.dumps({"text": "a" * 3_001})}}, 413, "3,001 characters"),
    ],
)
def test_a_refusal_names_its_cause_and_frees_its_place(small, route, request_, status, cause):
    response = small.post(route, **request_)
    assert (response.status_code, queued(small)) == (status, 0)
    assert cause in response.json()["detail"]


def test_the_docs_need_no_network(small):
    page = small.get("/").text
    assert "://" not in page
    files = re.findall(r'(?:src|href)="(.*?)"', page)
    assert [small.get(file).status_code for file in files] == [200] * 3
    paths = small.get("/openapi.json").json()["paths"]
    assert paths.keys() == {"/analyze", "/relate", "/xaif", "/health"}
    assert paths["/xaif"].keys() == {"get", "post"}


def test_waiting_requests_share_a_batch_and_a_full_queue_refuses():
    with ThreadPoolExecutor(4) as pool, serving(model := Gate(), Limits(queue=4)) as client:

        def post(text):
            return client.post("/analyze", json={"text": text})

        first = pool.submit(post, "a")
        wait_until(lambda: model.batches)
        others = pool.map(post, ["b", "break", "c"])
        wait_until(lambda: queued(client) == 4)
        refused = post("d")
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        model.open.set()
        assert [r.json().get("text") for r in (first.result(), *others)] == ["a", "b", None, "c"]
        assert [sorted(batch) for batch in model.batches] == [["a"], ["b", "break", "c"]]
        assert post("d").status_code == 200


def test_a_client_that_leaves_costs_the_model_nothing():
    with ThreadPoolExecutor(1) as pool, serving(model := Gate(), Limits()) as client:
        first = pool.submit(client.post, "/analyze", json={"text": "a"})
        wait_until(lambda: model.batches)
        with raw_request(client, body := '{"text": "gone"}', len(body)):
            wait_until(lambda: queued(client) == 2)
        wait_until(lambda: queued(client) == 1)
        model.open.set()
        assert first.result().is_success
        client.post("/analyze", json={"text": "b"})
        assert model.batches == [["a"], ["b"]]


def test_a_stalled_body_gives_its_place_up(monkeypatch):
    monkeypatch.setattr(_admission, "_BODY_SECONDS", 0.05)
    with serving(Gate(), Limits()) as client, raw_request(client, "{", 100) as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"
        assert queued(client) == 0


def test_the_default_pipeline_is_fast_on_loopback(monkeypatch):
    calls = []
    monkeypatch.setattr("spacy_argmine.server.service.serve", lambda *a, **k: calls.append((a, k)))
    CliRunner().invoke(cli, ["serve"], catch_exceptions=False)
    (((pipeline, _), settings),) = calls
    assert (pipeline.name, settings["host"], settings["limits"]) == ("fast", LOOPBACK, Limits())
