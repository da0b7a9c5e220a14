import pytest
from fastapi.testclient import TestClient
from pydantic import BaseModel

from spacy_argmine.errors import ArgmineError
from spacy_argmine.server import LOOPBACK, LiveServer, guarded_app, listen, url_of

JSON = {"Content-Type": "application/json"}


class Body(BaseModel):
    text: str


def client(**settings):
    app = guarded_app(max_body_bytes=300_000, **settings)

    @app.post("/")
    def echo(body: Body):
        if not body.text:
            raise ArgmineError("The text is empty.")
        return body.text

    return TestClient(app, base_url="http://127.0.0.1:8000")


@pytest.mark.parametrize(
    ("settings", "headers", "status"),
    [
        ({}, {}, 200),
        ({}, {"Host": "localhost:9000", "Origin": "http://localhost:9000"}, 200),
        ({}, {"Host": "[::1]:8000"}, 200),
        ({}, {"Host": "other.example"}, 400),
        ({}, {"Host": "localhost.other.example"}, 400),
        ({}, {"Host": "192.0.2.1"}, 400),
        ({}, {"Host": "[::1"}, 400),
        ({}, {"Origin": "https://other.example"}, 403),
        ({}, {"Origin": "http://127.0.0.1:8001"}, 403),
        ({}, {"Origin": "null"}, 403),
        ({"host": "0.0.0.0"}, {"Host": "192.0.2.1:8000"}, 200),
        ({"host": "0.0.0.0"}, {"Host": "other.example"}, 400),
        ({"allowed_hosts": ["Maps.example"]}, {"Host": "maps.example"}, 200),
    ],
)
def test_foreign_hosts_and_origins_are_refused(settings, headers, status):
    response = client(**settings).post("/", json={"text": "a"}, headers=headers)
    assert response.status_code == status
    assert status == 200 or next(iter(headers.values())) in response.json()["detail"]


@pytest.mark.parametrize(
    ("content", "headers", "status", "cause"),
    [
        (b"x" * 300_001, JSON, 413, "limit of 300,000 bytes"),
        (iter([b"x" * 200_000] * 2), JSON, 413, "limit of 300,000 bytes"),
        (b'{"text": ', JSON, 422, "not JSON: Expecting value at character 9"),
        (b'{"text": "caf\xe9"}', JSON, 400, "not UTF-8"),
        (b"[" * 200_000, JSON, 400, "nested too deeply"),
        (b'{"text": 1}', JSON, 422, "body.text: Input should be a valid string."),
        (b"", JSON, 422, "body: Field required."),
        (b'{"text": "a"}', {"Content-Type": "text/plain"}, 415, "application/json"),
        (b'{"text": ""}', JSON, 422, "The text is empty."),
    ],
    ids=range(9),
)
def test_a_bad_body_is_refused_with_its_cause(content, headers, status, cause):
    response = client().post("/", content=content, headers=headers)
    assert response.status_code == status
    assert cause in response.json()["detail"]


def test_a_busy_port_is_named():
    with listen(LOOPBACK, 0) as first:
        port = first.getsockname()[1]
        assert url_of(first) == f"http://127.0.0.1:{port}"
        with pytest.raises(ArgmineError, match=f"Port {port} is in use"):
            listen(LOOPBACK, port)


def test_an_impossible_port_is_named():
    with pytest.raises(ArgmineError, match="port 70000"):
        listen(LOOPBACK, 70000)


def test_a_live_page_wants_its_token_and_a_ticket_gives_it_once():
    with LiveServer() as server:
        app, url, once = server.app(100), server.url, server.url_for_one_use()
    app.get("/")(lambda: "Private words")
    browser = TestClient(app)
    assert server.token not in once
    assert browser.get(once, headers={"Host": "other.example"}).status_code == 400
    assert browser.get(once).json() == browser.get(url).json() == "Private words"
    assert browser.get(url).headers["Cache-Control"] == "no-store"
    assert not browser.cookies
    root = url.partition("?")[0]
    for refused in (once, root, f"{root}other", f"{root}?token=", f"{root}?token=é", url[:-1]):
        response = browser.get(refused)
        assert (response.status_code, "its token" in response.text) == (403, True)
