"""Record what a release stores, for later releases to be tested against.

Run it once, with the Python of a checkout of that release:

    CHECKOUT/.venv/bin/python tests/compatibility/record.py CHECKOUT FOLDER

It speaks the language of the last release that was recorded, 0d6dc0d. FOLDER is named after the
release. What it wrote stands for users' files, so it is never edited or written again.
"""

import json
import re
import shutil
import sys
import tarfile
from collections import Counter
from contextlib import chdir
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import spacy
import torch
from fastapi.testclient import TestClient
from transformers import BertConfig, BertModel, BertTokenizer

import spacy_argmine
from spacy_argmine import corpora, formats
from spacy_argmine.cli import app
from spacy_argmine.graph import Graph, get_graph, make_doc
from spacy_argmine.server.review import ReviewFile, Session, review_app

CLAIMS, RELATIONS = "components.claim_classifier.model", "components.relation_classifier"
NARROW = {f"{CLAIMS}.width": 8, "components.proposition_finder.model.width": 8}
LINKING = {**NARROW, f"{RELATIONS}.min_links": 1.0}

# Shipped configs, and the changes that make them small.
PIPELINES = {
    "argmine": {**LINKING, f"{RELATIONS}.model.width": 8},
    "relation-sss": {**LINKING, "training.batcher.sampler.encoder": "encoder"},
    "claim-sentence": {f"{CLAIMS}.width": 8, f"{CLAIMS}.frozen": True},
    "ready-fast": {
        **LINKING,
        f"{RELATIONS}.model.width": 8,
        "components.transformer.model.encoder.adapter_rank": 2,
    },
}


def main(checkout, folder):
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch, chdir(scratch):
        store_pipelines(checkout)
        # One archive, as the pipelines repeat spaCy's tokenizer.
        with tarfile.open(folder / "stored.tar.xz", "w:xz") as archive:
            archive.add("stored", ".", filter=lambda f: f.replace(uname="", gname="", deep=False))
        lines = (checkout / "docs/examples/comments.csv").read_text().splitlines(keepends=True)
        Path("comments.csv").write_text("".join(lines[:41]))
        store_summaries(folder)
        store_review(folder)
        shutil.copy("comments.csv", folder)


def store_summaries(folder):
    names = [f"summary.{suffix}" for suffix in ("html", "json", "txt", "xlsx")]
    argmine("summarize comments.csv --by district -o " + " -o ".join(names))
    for name in names:
        shutil.copy(name, folder)


def store_review(folder):
    """Of three documents, one is accepted as it is, one after a change, and one is a draft."""
    argmine("analyze fast comments.csv -o mined.jsonl")
    graphs = [graph for graph in formats.read("mined.jsonl") if graph.links][:3]
    with ReviewFile(Path("comments.reviewed.jsonl")) as file:
        client = TestClient(review_app(Session(graphs, file)), base_url="http://localhost")
        steps = [["accept"], ["delete", "accept"], ["delete"]]
        for graph, actions in zip(graphs, steps, strict=True):
            view = client.post("/open", json={"address": graph.id}).json()
            for action in actions:
                arguments = {"id": graph.links[0].id} if action == "delete" else {}
                body = {"address": graph.id, "revision": view["revision"], "action": action}
                response = client.post("/change", json={**body, "arguments": arguments})
                view = response.raise_for_status().json()
    shutil.copy("comments.reviewed.jsonl", folder)


def store_pipelines(checkout):
    starter = corpora.load("starter").splits["train"]
    graphs = sorted((g for g in starter if g.links), key=lambda graph: len(graph.text))[:12]
    formats.write(graphs, "notes.jsonl")
    save_encoder(graphs, "encoder")
    shutil.copytree("encoder", "stored/encoder")
    argmine("prepare notes.jsonl -o stored/corpus")
    one_step = {"training.max_steps": 1, "training.eval_frequency": 1}
    with patch.object(spacy.Language, "update", draw_weights):
        for name, changes in PIPELINES.items():
            spacy_argmine.train(
                "notes.jsonl",
                f"stored/{name}",
                config=checkout / f"configs/{name}.cfg",
                backbone="encoder",
                settings=changes | one_step,
                test=False,
                gpu_id=-1,
            )
    # The real `fast` has 4 MB of weights, so a narrow pipeline of its config takes its place.
    fast = Path("stored/ready-fast").rename("narrow").resolve()
    with patch("spacy_argmine.ready._load.folder_of", lambda _: fast):
        argmine("train notes.jsonl -o stored/from-fast --start-from fast --no-test --gpu-id -1")

    inputs = [Graph(graph.text, id=graph.id) for graph in graphs[:4]]
    inputs += [graph.without("claims", "relations") for graph in graphs[4:8]]
    formats.write(inputs, "stored/inputs.jsonl")
    results = {}
    for name in sorted(path.parent.name for path in Path("stored").glob("*/config.cfg")):
        nlp = spacy.load(f"stored/{name}")
        results[name] = [get_graph(nlp(make_doc(nlp, graph))) for graph in inputs]
    results["graphs"] = graphs[:2] + next(iter(results.values()))
    formats.write(results["graphs"], "stored/graphs.jsonl")
    formats.write(results["graphs"], "stored/graphs.spacy")
    plain = {name: [asdict(graph) for graph in found] for name, found in results.items()}
    Path("stored/results.json").write_text(json.dumps(plain))


def draw_weights(nlp, *_, losses, **__):
    """Stand in for learning. With random weights, every one of them bears on the results."""
    for name, pipe in nlp.pipeline:
        losses[name] = 0.0
        layers = pipe.model.walk() if hasattr(pipe, "model") else ()
        for shim in (shim for layer in layers for shim in layer.shims):
            for weights in (w for w in shim._model.parameters() if w.requires_grad):
                torch.nn.init.normal_(weights, std=0.5)


def save_encoder(graphs, folder):
    words = Counter(re.findall(r"\w+|[^\w\s]", " ".join(graph.text for graph in graphs).lower()))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *dict(words.most_common(50))]
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=8,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=8,
        max_position_embeddings=130,
        initializer_range=0.5,
    )
    BertModel(config).save_pretrained(folder)


def argmine(command):
    app(command.split(), standalone_mode=False)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
