"""Record what a release offers and stores, for later releases to be tested against.

Run it once, with the Python of a checkout of that release:

    PYTHONPATH=tests CHECKOUT/.venv/bin/python tests/compatibility/record.py CHECKOUT FOLDER

FOLDER is named after the release, whose new architectures need an entry in `PIPELINES`.
What it wrote stands for users' files, so it is never edited or written again.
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
from transformers import BertConfig, BertModel, BertTokenizer

import surface
from spacy_argmine import corpora, formats
from spacy_argmine.cli import app
from spacy_argmine.graph import Graph, get_graph, make_doc

CLAIMS, RELATIONS = "components.claim_classifier.model", "components.relation_classifier"
LISTENER = {"@architectures": "argmine.TransformerListener.v1"}
NARROW = {f"{CLAIMS}.width": 8, "components.proposition_finder.model.width": 8}
SOME_LINKS = {f"{RELATIONS}.min_links": 1.0}

ADAPTED = {"@misc": "argmine.Encoder.v1", "name": "encoder", "cut": 0.5, "adapter_rank": 2}
ENCODER = "components.transformer.model.encoder"

# Between them they hold every architecture. Each is a config and the changes to it.
PIPELINES = {
    "v0.1": {
        "context-v2": ("argmine", {**NARROW, f"{RELATIONS}.model.width": 8}),
        "context-v1-fine-tuned": (
            "argmine",
            {
                **NARROW,
                **SOME_LINKS,
                "components.transformer.frozen": False,
                CLAIMS: {"@architectures": "argmine.ContextClaimModel.v1", "width": 8},
                f"{RELATIONS}.model": {
                    "@architectures": "argmine.ContextRelationModel.v1",
                    "width": 8,
                },
            },
        ),
        "pair-and-pooled": (
            "relation-scs",
            {
                **NARROW,
                **SOME_LINKS,
                CLAIMS: {"@architectures": "argmine.PooledClaimModel.v1", "width": 8},
            },
        ),
        "sentence": (
            "claim-sentence",
            {f"{CLAIMS}.width": 8, "components.sentencizer.factory": "argmine_discourse_segmenter"},
        ),
    },
    "7af1d24": {
        "adapters": (
            "ready-fast",
            {
                **NARROW,
                **SOME_LINKS,
                ENCODER: ADAPTED,
                "components.claim_classifier.factory": "argmine_claim_classifier_v2",
                f"{RELATIONS}.factory": "argmine_relation_classifier_v2",
                f"{RELATIONS}.model.width": 8,
            },
        ),
        "pair-and-sentence": (
            "ready-fast",
            {
                **NARROW,
                **SOME_LINKS,
                ENCODER: {**ADAPTED, "adapter_rank": 0},
                CLAIMS: {
                    "@architectures": "argmine.SentenceClaimModel.v2",
                    "encoder": ADAPTED,
                    "width": 8,
                },
                f"{RELATIONS}.model": {
                    "@architectures": "argmine.PairRelationModel.v2",
                    "encoder": ADAPTED,
                },
            },
        ),
    },
}


def main(checkout, folder):
    offered = {
        "python": surface.python_names(),
        "commands": surface.commands(),
        "entry_points": surface.entry_points(),
        "configs": surface.configs(),
        "project": surface.project(checkout / "project.yml"),
    }
    if not (folder / "surface.json").exists():
        (folder / "surface.json").write_text(json.dumps(offered, indent=1) + "\n")
    with TemporaryDirectory() as scratch, chdir(scratch):
        store(checkout, folder.name)
        # One archive, as the pipelines repeat spaCy's tokenizer.
        with tarfile.open(folder / "stored.tar.xz", "w:xz") as archive:
            archive.add("stored", ".", filter=lambda f: f.replace(uname="", gname="", deep=False))


@patch.object(spacy.Language, "update", lambda nlp, *_, losses, **__: draw_weights(nlp, losses))
def store(checkout, release):
    starter = corpora.load("starter").splits["train"]
    graphs = sorted((g for g in starter if g.links), key=lambda graph: len(graph.text))[:12]
    formats.write(graphs, "notes.jsonl")
    save_encoder(graphs, "encoder")
    argmine("prepare notes.jsonl -o stored/corpus")
    for name, (config, changes) in PIPELINES[release].items():
        write_config(checkout / f"configs/{config}.cfg", changes, f"{name}.cfg")
        argmine(
            f"train notes.jsonl -o stored/{name} --config {name}.cfg --backbone encoder "
            "--gpu-id -1 --no-test --set training.max_steps=1 --set training.eval_frequency=1"
        )
    inputs = [Graph(graph.text, id=graph.id) for graph in graphs[:4]]
    inputs += [graph.without("claims", "relations") for graph in graphs[4:8]]
    formats.write(inputs, "stored/inputs.jsonl")
    if release == "7af1d24":
        store_parts([graph.text for graph in inputs])
    results = {}
    for name in sorted(path.parent.name for path in Path("stored").glob("*/config.cfg")):
        nlp = spacy.load(f"stored/{name}")
        results[name] = [get_graph(nlp(make_doc(nlp, graph))) for graph in inputs]
    results["graphs"] = graphs[:2] + next(iter(results.values()))
    formats.write(results["graphs"], "stored/graphs.jsonl")
    formats.write(results["graphs"], "stored/graphs.spacy")
    plain = {name: [asdict(graph) for graph in found] for name, found in results.items()}
    Path("stored/results.json").write_text(json.dumps(plain))


def store_parts(texts):
    """Store the pipelines that `argmine train` does not make, and the encoder that none holds."""
    shutil.copytree("encoder", "stored/encoder")
    sourced = spacy.blank("en")
    sourced.add_pipe("claim_classifier", source=spacy.load("stored/adapters"))
    sourced.to_disk("stored/sourced")

    wrapped = spacy.blank("en")
    shutil.copytree("stored/adapters", "adapters")
    wrapped.add_pipe("argmine", config={"pipeline": "adapters"})
    wrapped.to_disk("stored/wrapped")

    matcher = spacy.blank("en")
    matcher.add_pipe("argmine_matcher", config={"model": {"encoder": ADAPTED}})
    matcher.initialize()
    draw_weights(matcher, {})
    matcher.to_disk("stored/matcher")
    vectors = {text: matcher(text).vector.tolist() for text in texts}
    Path("stored/vectors.json").write_text(json.dumps(vectors))


def draw_weights(nlp, losses):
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


def write_config(source, changes, path):
    config = spacy.util.load_config(source)
    for key, value in changes.items():
        if isinstance(value, dict) and "@architectures" in value and "encoder" not in value:
            value = {**value, "tok2vec": dict(LISTENER)}
        spacy.util.set_dot_to_object(config, key, value)
    config.to_disk(path)


def argmine(command):
    app(command.split(), standalone_mode=False)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
