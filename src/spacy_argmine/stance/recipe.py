"""How the ready pair model is trained and scored."""

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, TextIO

from spacy.language import Language

from spacy_argmine import corpora
from spacy_argmine._atomic import atomic_path
from spacy_argmine._markup import markdown_table
from spacy_argmine.stance._pairs import LabelledPair, linked_pairs, training_pairs, written_pairs
from spacy_argmine.stance._relate import relate
from spacy_argmine.training import fit, read_config

_CARD = """# relate

The ready pair model of spacy-argmine: does one English text support another, attack it, or neither?
It is low-rank adapters on `{backbone}` (Apache-2.0), and `spacy_argmine.relate` runs it.

## Data and licences

All of its data allows commercial use. It also learned from pairs that are model-written and
model-labelled (MIT). `configs/ready-relate.cfg` gives its settings.

{credits}

## Limits

It judges what a text says about a statement, and not whether either is true. It often misreads
irony, and replies that lean on an earlier message. Its scores are in the manual's Benchmarks page.
"""


def build(
    output: str | PathLike[str],
    settings: Mapping[str, Any] | None = None,
    *,
    gpu_id: int = -1,
    log: TextIO | None = None,
) -> Language:
    """Train `configs/ready-relate.cfg`, and save the pipeline with its card as `output`.

    Args:
        output: The folder to write or replace.
        settings: Changes to the config, such as `{"vars.epochs": 2}`.
        gpu_id: What `activate_gpu` returned.
        log: Where progress is printed.

    Returns:
        The trained pipeline.
    """
    config = read_config("ready-relate", settings or {})
    sizes = config["vars"]["pairs"]
    sources = [corpora.load(name) for name in sizes if name in corpora.CATALOGUE]
    graphs = {corpus.name: corpus.splits["train"] for corpus in sources}
    pairs = training_pairs(graphs, sizes, config["system"]["seed"])
    nlp = fit(config, {"train": [pair.graph() for pair in pairs]}, gpu_id=gpu_id, log=log)
    # Half precision halves the files. Predictions are in float32, the same on every machine.
    for layer in nlp.get_pipe("relation_classifier").model.walk():
        for weight in (w for shim in layer.shims for w in shim._model.parameters()):
            if weight.requires_grad:
                weight.data = weight.data.half().float()
    nlp.config["components"]["relation_classifier"]["model"]["encoder"]["mixed_precision"] = False
    nlp.meta.update(name="relate", version="1.0.0", description="Support, attack or neither.")
    rows = ([corpus.name, corpus.licence, corpus.citation] for corpus in sources)
    credits = markdown_table(["Corpus", "Licence", "Credit"], rows)
    with atomic_path(Path(output)) as draft:
        # The vocabulary holds the training texts' words, which the model never looks up.
        nlp.to_disk(draft, exclude=["vocab"])
        card = _CARD.format(backbone=config["vars"]["backbone"], credits=credits)
        (draft / "README.md").write_text(card, encoding="utf-8")
    return nlp


def benchmark(
    nlp: Language | None = None, split: str = "test", most: int | None = None
) -> dict[str, dict[str, float]]:
    """Score a pair pipeline on perspectrum, argkp, and our own model-labelled checks.

    Args:
        nlp: The pipeline. By default, the ready one.
        split: The corpora's split.
        most: Score a seeded sample of this many pairs from each larger set.

    Returns:
        For each set, its number of `pairs`, the share with the right `label`, and among related
        pairs the share whose `sign` is right: the higher of support and attack.
    """
    sets: dict[str, list[LabelledPair]] = {}
    for name in ("perspectrum", "argkp"):
        sets[name] = _sample(list(linked_pairs(corpora.load(name).splits[split])), most)
    both, random = [*sets["perspectrum"], *sets["argkp"]], Random(0)
    others = zip(both, random.sample(both, len(both)), strict=True)
    crossed = [a._replace(target=b.target, label="none") for a, b in others if a.topic != b.topic]
    sets["across topics"] = _sample(crossed, 500)
    sets["negated"] = _sample(list(filter(None, (pair.negated() for pair in both))), 300)
    checks = [pair for pairs in written_pairs("check") for pair in pairs]
    sets["survey comments"] = [pair for pair in checks if pair.label != "none"]
    sets["same topic, no side"] = [pair for pair in checks if pair.label == "none"]
    return {name: _accuracy(pairs, nlp) for name, pairs in sets.items()}


def _sample(pairs: list[LabelledPair], most: int | None) -> list[LabelledPair]:
    return Random(0).sample(pairs, most) if most and most < len(pairs) else pairs


def _accuracy(pairs: Sequence[LabelledPair], nlp: Language | None) -> dict[str, float]:
    answers = list(zip(pairs, relate([pair[:2] for pair in pairs], nlp), strict=True))
    signs = [
        (answer.scores["support"] > answer.scores["attack"]) == (pair.label == "support")
        for pair, answer in answers
        if pair.label != "none"
    ]
    right = fmean(pair.label == answer.label for pair, answer in answers)
    return {"pairs": len(pairs), "label": right} | ({"sign": fmean(signs)} if signs else {})
