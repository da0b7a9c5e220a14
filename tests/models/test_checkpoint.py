"""Finding a checkpoint in a folder or the hub's cache, and asking the hub for nothing else."""

import hashlib
import shutil
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from huggingface_hub import constants
from transformers import AutoModel, logging, modeling_utils

from spacy_argmine._transformers import quiet_transformers
from spacy_argmine.errors import ArgmineError
from spacy_argmine.models.encoder import _checkpoint, build_encoder
from spacy_argmine.models.encoder._checkpoint import load_checkpoint

COMMIT = "a" * 40


@pytest.fixture
def use_hub(tmp_path, monkeypatch):
    """Points the hub's client to a port on loopback, with an empty cache."""

    def use(port):
        address = f"http://127.0.0.1:{port}"
        template = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setattr("transformers.utils.hub._hf_api", None)  # It remembers its address.

    return use


@pytest.fixture
def silent_hub(use_hub, monkeypatch):
    """A hub that takes connections and never answers."""
    monkeypatch.setattr(_checkpoint, "_TIMEOUT", 0.2)
    with socket.create_server(("127.0.0.1", 0)) as server:
        use_hub(server.getsockname()[1])
        server.setblocking(False)
        yield server


@pytest.fixture
def hub(use_hub, tiny_encoder):
    """A hub that has the tiny encoder. Yields the names of the files that it has sent."""
    sent = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            path = Path(tiny_encoder, self.path.rpartition("/")[2])
            content = path.read_bytes() if path.is_file() else b""
            self.send_response(200 if content else 404)
            self.send_header("X-Repo-Commit", COMMIT)
            self.send_header("X-Error-Code", "" if content else "EntryNotFound")
            self.send_header("ETag", hashlib.sha256(content).hexdigest())
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            if content and self.command == "GET":
                sent.append(path.name)
                self.wfile.write(content)

        do_GET = do_HEAD

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        use_hub(server.server_port)
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield sent
        server.shutdown()


@pytest.fixture
def snapshot(tiny_encoder, tmp_path):
    (tmp_path / "models--ours--tiny/refs").mkdir(parents=True)
    (tmp_path / "models--ours--tiny/refs/main").write_text(COMMIT)
    return shutil.copytree(tiny_encoder, tmp_path / "models--ours--tiny/snapshots" / COMMIT)


def shard(folder):
    AutoModel.from_pretrained(folder).save_pretrained(folder, max_shard_size="40KB")
    (folder / "model.safetensors").unlink(missing_ok=True)
    return sorted(folder.glob("model-*.safetensors"))


def test_without_the_hub_a_missing_encoder_is_reported_at_once(silent_hub):
    start = time.monotonic()
    with pytest.raises(ArgmineError, match="hf download ours/tiny --revision abc"):
        load_checkpoint("ours/tiny@abc", 1.0)
    assert time.monotonic() - start < 5


@pytest.mark.parametrize(("pin", "sharded"), [("", False), ("@" + COMMIT, False), ("", True)])
def test_a_cached_encoder_loads_with_no_request(silent_hub, snapshot, pin, sharded):
    assert not sharded or len(shard(snapshot)) > 1
    assert load_checkpoint("ours/tiny" + pin, 1.0).revision == COMMIT
    with pytest.raises(BlockingIOError):
        silent_hub.accept()


def test_a_missing_shard_is_asked_for(silent_hub, snapshot):
    shard(snapshot)[-1].unlink()
    with pytest.raises(ArgmineError, match="hf download ours/tiny"):
        load_checkpoint("ours/tiny", 1.0)


@pytest.mark.parametrize("lost", ["tokenizer.json", "tokenizer_config.json", "config.json"])
def test_a_cache_that_lacks_a_part_is_completed(hub, snapshot, lost):
    (snapshot / lost).unlink()
    checkpoint = load_checkpoint(f"ours/tiny@{COMMIT}", 1.0)
    assert checkpoint.tokenizer.tokenize("The road") == ["the", "road"]
    assert (hub, checkpoint.revision) == ([lost], COMMIT)


def test_a_folder_without_a_tokenizer_is_refused(tiny_encoder, tmp_path):
    ignore = shutil.ignore_patterns("tok*", "v*")
    folder = shutil.copytree(tiny_encoder, tmp_path / "e", ignore=ignore)
    with pytest.raises(ArgmineError, match="has no tokenizer"):
        load_checkpoint(str(folder), 1.0)


@pytest.mark.parametrize("save", ["trained", "all"])
def test_a_loaded_encoder_never_asks_for_kernels(tiny_encoder, monkeypatch, save):
    asked = []
    monkeypatch.delenv("USE_HUB_KERNELS", raising=False)  # A stock listener sets it.
    monkeypatch.setattr(modeling_utils, "kernelize", lambda model, **_: asked.append(model))
    (new := build_encoder(tiny_encoder, save=save)).initialize()
    for encoder in (new, build_encoder(tiny_encoder, save=save).from_bytes(new.to_bytes())):
        for is_train in (False, True, False):
            encoder.means(encoder.wordpieces.of_texts(["the road"], 8), is_train)
    assert not asked
    AutoModel.from_pretrained(tiny_encoder)
    assert asked  # By default it does.


def test_threads_that_load_at_once_leave_transformers_as_talkative_as_it_was():
    def settings():
        return logging.get_verbosity(), logging.is_progress_bar_enabled()

    def load(seconds):
        with quiet_transformers(progress=False):
            time.sleep(seconds)
            return settings()

    before = settings()
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(load, [0.1, 0.2])) == [(logging.ERROR, False)] * 2
    assert settings() == before
