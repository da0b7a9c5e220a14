"""A tiny random BERT stands in for every encoder. Only `ready_models` reaches the network."""

import os
import re
import subprocess
import sys

import pytest

os.environ["ARGMINE_OFFLINE"] = "1"
os.environ["HF_HUB_OFFLINE"] = "1"
# Tests run in parallel, and torch's threads would only fight each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests of one file, or of the project, share costly fixtures, and so a worker."""
    items.sort(key=lambda item: item.path.parent.name != "project")  # The slowest goes first.
    for item in items:
        group = "project" if item.path.parent.name == "project" else item.path.name
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture
def float32(monkeypatch):
    """For exact comparisons, since some processors would take `mixed_precision` up."""
    monkeypatch.setattr("spacy_argmine.models.encoder._torch._has_bfloat16", lambda device: False)


@pytest.fixture(scope="session")
def ready_models():
    """Download those of the ready models' encoders that are not cached."""
    from spacy_argmine import ready
    from spacy_argmine.models.encoder._checkpoint import _cached
    from spacy_argmine.training import read_config

    online = {key: value for key, value in os.environ.items() if key != "HF_HUB_OFFLINE"}
    for config in ready.folder_of("fast").parent.glob("*/config.cfg"):
        if not _cached(*read_config(config, {})["vars"]["backbone"].split("@")):
            code = f"import spacy_argmine; spacy_argmine.load({config.parent.name!r})"
            subprocess.run([sys.executable, "-c", code], env=online, check=True)


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    from spacy_argmine.corpora._starter import read_starter

    text = " ".join(graph.text for graph in read_starter()).lower()
    letters = "abcdefghijklmnopqrstuvwxyz0123456789"
    words = {*re.findall(r"\w+|[^\w\s]", text), *letters, *(f"##{c}" for c in letters)}
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted(words)]
    folder = tmp_path_factory.mktemp("tiny-encoder")
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=130,
        hidden_dropout_prob=0.0,
    )
    BertModel(config).save_pretrained(folder)
    return str(folder)
