import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from corpus_files import BUSES, buses_source, save, tarred, under, zipped
from spacy_argmine.corpora import UnavailableError, _assets, _source
from spacy_argmine.corpora._assets import unpacked
from spacy_argmine.formats import Report

UPSTREAM = {
    **under("buses-1a2b/release/data", BUSES),
    "buses-1a2b/README.md": b"Not data.",
    "buses-1a2b/draft/data/1.txt": b"An earlier edition.",
}
ARCHIVE = tarred(UPSTREAM)
REPACKED = tarred(under("buses/data", BUSES))


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if self.path == "/silent":
            self.server.finished.wait(10)
            return
        body = b"<html>Please log in.</html>" if self.path == "/portal" else ARCHIVE
        self.send_response(404 if self.path == "/gone" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:100] if self.path == "/cut" else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("ARGMINE_ASSETS", raising=False)
    monkeypatch.delenv("ARGMINE_OFFLINE", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.finished = [], threading.Event()
        server.source = lambda path="/ok": buses_source(
            f"http://127.0.0.1:{server.server_port}{path}"
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.finished.set()
        server.shutdown()


def obtain(source, offline=False, report=None):
    with unpacked(source, offline, report or Report()) as folder:
        return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.*")}


def test_a_download_shows_progress_and_happens_once(server, capsys):
    assert obtain(server.source()) == obtain(server.source()) == BUSES
    assert server.asked == ["/ok"]
    assert Path("assets/buses-1a2b.tar.gz").read_bytes() == ARCHIVE
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("/gone", "404"),
        ("/cut", "Connection broken"),
        ("/silent", "timed out"),
        ("/portal", "no zip or tar archive"),
    ],
)
def test_a_failed_download_is_tried_once_and_leaves_nothing(server, monkeypatch, path, cause):
    if path == "/silent":
        monkeypatch.setattr(_assets, "_TIMEOUTS", 0.5)
    source = server.source(path)
    with pytest.raises(UnavailableError, match=cause) as caught:
        obtain(source)
    assert source.url in str(caught.value)
    assert str(Path("assets/buses-1a2b.tar.gz").absolute()) in str(caught.value)
    assert server.asked == [path]
    assert not list(Path().glob("assets/*"))


def test_nothing_is_asked_offline_or_for_a_corpus_that_users_fetch(server, monkeypatch):
    with pytest.raises(UnavailableError, match="licence leaves the download to you"):
        obtain(replace(server.source(), by_hand=True))
    with pytest.raises(UnavailableError, match="switched off"):
        obtain(server.source(), offline=True)
    monkeypatch.setenv("ARGMINE_OFFLINE", "1")
    with pytest.raises(UnavailableError, match="switched off"):
        obtain(server.source())
    assert server.asked == []


@pytest.mark.parametrize(
    "files",
    [
        {"shared/buses.tar.gz": REPACKED},
        {"assets/buses.tar.gz": REPACKED},
        {"assets/buses-1a2b.tar.gz": ARCHIVE},
        {"assets/buses-1a2b.tar.gz": zipped(UPSTREAM)},
        under("assets", UPSTREAM),
        under("shared/buses/data", BUSES),
    ],
)
def test_one_hash_holds_for_every_layout(server, monkeypatch, files):
    monkeypatch.setenv("ARGMINE_ASSETS", "shared")
    save(Path(), files)
    assert obtain(server.source()) == BUSES
    assert server.asked == []


def test_a_second_edition_is_accepted_by_its_own_hash(server):
    edition = {**BUSES, "1.txt": BUSES["1.txt"] + b"\r"}
    save(Path("assets/buses/data"), edition)
    with pytest.raises(UnavailableError, match="content hash differs"):
        obtain(server.source(), offline=True)
    assert obtain(replace(server.source(), other_sha256=_source.content_hash(edition))) == edition


def test_named_inner_zips_are_opened(server):
    inner = zipped({**under("data", BUSES), "__MACOSX/data/._1.txt": b"\0"})
    save(Path(), {"assets/buses.tar.gz": tarred({"buses/data.zip": inner})})
    assert obtain(replace(server.source(), inner_zips=("data.zip",))) == BUSES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is damaged"),
        (ARCHIVE[:-200], "is damaged"),
        (tarred({**UPSTREAM, "buses-1a2b/release/data/3.ann": b""}), "content hash differs"),
        (tarred(under("data", dict(list(BUSES.items())[1:]))), "content hash differs"),
        (tarred({"trains/1.txt": b"Another corpus."}), "none of the files of buses"),
    ],
    ids=["empty", "cut", "changed", "incomplete", "other"],
)
def test_a_bad_copy_is_named_and_neither_used_nor_overwritten(server, content, cause):
    path = Path("assets/buses-1a2b.tar.gz")
    save(Path(), {path: content})
    with pytest.raises(UnavailableError, match=f"{path.name} .*{cause}"):
        obtain(server.source())
    assert (path.read_bytes(), server.asked) == (content, [])


def test_a_bad_copy_is_named_even_where_a_good_one_serves(server):
    save(Path(), {"assets/buses.tar.gz": b"rubbish"})
    report = Report()
    assert obtain(server.source(), report=report) == BUSES
    assert [(note.action, Path(note.path).name) for note in report] == [("skipped", "buses.tar.gz")]


def test_data_has_a_size_limit(server, monkeypatch):
    monkeypatch.setattr(_source, "MAX_DATA_BYTES", 500)
    save(Path(), {"assets/buses.tar.gz": REPACKED})
    with pytest.raises(UnavailableError, match="expands to more than 500 bytes"):
        obtain(server.source(), offline=True)
