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
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from spacy_argmine import relate
from spacy_argmine.analysis import Prediction
from spacy_argmine.cli import app as cli
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import decode, encode, get_graph
from spacy_argmine.server import LOOPBACK, _serving
from spacy_argmine.server._serving import listen, server_for, url_of
from spacy_argmine.server.service import Limits, Models, _admission, _app, service_app
from toy import GRAPHS, build, outline, overfit

JSON = {"Content-Type": "application/json"}


class Gate:
    """A model that gives each text back once it is let through."""

    def __init__(self):
        self.batches, self.open = [], threading.Event()

    def __call__(self, tasks):
        self.batches.append([task.text for task in tasks])
        assert self.open.wait(60)
        failure = Prediction(None, error="it broke.")
        return [failure if task.text == "break" else Prediction(encode(task)) for task in tasks]


def no_model(pairs, check):
    raise ArgmineError("The encoder is not cached.")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@contextmanager
def serving(model, limits, judge=no_model):
    listener = listen(LOOPBACK, 0)
    server = server_for(service_app(Models(model, judge, limits), "gate"))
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
def raw_request(client, body, length, route="/analyze"):
    with socket.create_connection((LOOPBACK, client.base_url.port), timeout=60) as connection:
        head = f"Host: localhost\r\nContent-Type: application/json\r\nContent-Length: {length}"
        connection.sendall(f"POST {route} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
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
    app = service_app(Models(model, no_model, Limits(characters=3_000)), "gate")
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


def test_a_list_gets_a_graph_or_a_note_for_each_text(trained):
    client, _ = trained
    texts = [GRAPHS[0].text, german := "Die Brücke muss bleiben, weil wir sie brauchen.", ""]
    first, foreign, empty = client.post("/analyze", json={"texts": texts}).json()
    assert outline(decode(first)) == outline(GRAPHS[0])
    assert (foreign["text"], foreign["layers"], empty["text"]) == (german, {}, "")
    assert "does not know (de)" in foreign["meta"]["note"]
    alone = client.post("/analyze", json={"text": german})
    assert alone.status_code == 422 and "does not know (de)" in alone.json()["detail"]
    assert client.post("/analyze", json={"texts": []}).json() == []


def test_the_models_threads_are_put_on_the_device():
    device = threading.local()

    def predict(tasks):
        return [Prediction(error=f"on {device.name}")]

    def judge(pairs, check):
        raise RuntimeError(f"{device.name} out of memory")

    models = Models(predict, judge, Limits(), lambda: setattr(device, "name", "CUDA"))
    client = TestClient(service_app(models, "gpu"), base_url="http://localhost")
    assert "on CUDA" in client.post("/analyze", json={"text": "a"}).text
    assert "not enough memory" in client.post("/relate", json={"pairs": [["a", "b"]]}).text


def test_an_id_comes_back(small):
    assert small.post("/analyze", json={"text": "a", "id": "7"}).json()["id"] == "7"


@pytest.mark.parametrize(
    ("route", "request_", "status", "cause"),
    [
        ("/analyze", {"json": {"txt": "a"}}, 422, "body.txt: Extra inputs"),
        ("/analyze", {"json": {}}, 422, "or else texts"),
        ("/analyze", {"json": {"text": "a", "texts": ["b"]}}, 422, "or else texts"),
        ("/analyze", {"json": {"texts": ["a" * 1_001] * 3}}, 413, "3,003 characters"),
        ("/analyze", {"json": {"texts": [""] * 1_001}}, 422, "at most 1000"),
        ("/analyze", {"json": {"texts": ["a", "(" * 2_500]}}, 422, "body.texts.1"),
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


def test_a_pair_whose_passages_multiply_is_refused():
    app = service_app(Models(Gate(), no_model, Limits()), "gate")
    body = {"pairs": [["Fix it. " * 8_000, "Do not. " * 1_200]]}
    response = TestClient(app, base_url="http://localhost").post("/relate", json=body)
    assert response.status_code == 413 and "2,560 comparisons" in response.json()["detail"]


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


def test_a_long_list_is_dropped_with_its_client_and_counts_until_then():
    with serving(model := Gate(), Limits()) as client:
        with raw_request(client, body := json.dumps({"texts": ["a" * 15_000] * 3}), len(body)):
            wait_until(lambda: model.batches)
        time.sleep(0.2)
        assert queued(client) == 1
        model.open.set()
        wait_until(lambda: queued(client) == 0)
        client.post("/analyze", json={"text": "b"})
        assert model.batches == [["a" * 15_000], ["b"]]


def test_a_long_pair_holds_up_no_short_one_and_stops_with_its_client():
    started, stopped = threading.Event(), threading.Event()

    def judge(pairs, check):
        if len(pairs[0][0]) > 1:
            started.set()
            try:
                wait_until(check)
            finally:
                stopped.set()
        return []

    with serving(Gate(), Limits(), judge) as client:
        body = json.dumps({"pairs": [["a " * 5_000, "b"]]})
        with raw_request(client, body, len(body), "/relate"):
            assert started.wait(60)
            assert client.post("/relate", json={"pairs": [["a", "b"]]}).is_success
            assert not stopped.is_set()
        assert stopped.wait(10)


@pytest.mark.parametrize("before", [b"", b"GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n"])
def test_half_sent_headers_lose_their_connection(monkeypatch, before):
    monkeypatch.setattr(_serving, "_SECONDS_FOR_HEADERS", 0.5)
    with (
        serving(Gate(), Limits()) as client,
        socket.create_connection((LOOPBACK, client.base_url.port), timeout=4) as connection,
    ):
        connection.sendall(before + b"POST /analyze HTTP/1.1\r\nHost: loc")
        assert (b"200 OK" in connection.makefile("rb").read()) == bool(before)


def test_headers_without_end_are_refused():
    with (
        serving(Gate(), Limits()) as client,
        socket.create_connection((LOOPBACK, client.base_url.port), timeout=8) as connection,
    ):
        connection.sendall(b"GET /health HTTP/1.1\r\nCookie: " + b"a" * 20_000)
        assert connection.recv(12) == b"HTTP/1.1 400"


def test_a_shutdown_does_not_wait_for_the_model():
    listener, model = listen(LOOPBACK, 0), Gate()
    server = server_for(service_app(models := Models(model, no_model, Limits()), "gate"))
    client = httpx2.Client(base_url=url_of(listener))
    with ThreadPoolExecutor(1) as pool, raw_request(client, body := '{"text": "a"}', len(body)):
        running = pool.submit(server.run, [listener])
        wait_until(lambda: model.batches)
        server.should_exit = True
        running.result(30)
    assert models.abandoned == 1
    model.open.set()


def test_a_stalled_body_gives_its_place_up(monkeypatch):
    monkeypatch.setattr(_admission, "_BODY_SECONDS", 0.05)
    with serving(Gate(), Limits()) as client, raw_request(client, "{", 100) as connection:
        assert connection.recv(12) == b"HTTP/1.1 408"
        assert queued(client) == 0


def test_by_default_the_ready_models_serve_on_loopback(monkeypatch):
    calls = []
    monkeypatch.setattr("spacy_argmine.server.service.serve", lambda *a, **k: calls.append((a, k)))
    CliRunner().invoke(cli, ["serve"], catch_exceptions=False)
    (((pipeline, _), settings),) = calls
    assert (pipeline.name, settings["host"], settings["limits"]) == (None, LOOPBACK, Limits())
