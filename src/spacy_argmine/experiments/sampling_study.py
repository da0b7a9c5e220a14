"""Ruiz-Dolz et al. 2025: how the choice of unrelated pairs shapes a relation classifier."""

from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from itertools import product
from typing import Any

import numpy
from scipy.special import softmax
from sklearn.metrics import average_precision_score
from spacy.language import Language
from spacy.util import registry

from spacy_argmine.corpora import MAIN_SPLITS, Splits, corpus_name, split
from spacy_argmine.experiments._pair_sets import PairSet, PairSplit
from spacy_argmine.experiments._records import Cell, CellResult
from spacy_argmine.experiments._schema import SamplingGrid
from spacy_argmine.experiments._training import CLASSIFIER, Workload, class_scores, train_classifier
from spacy_argmine.experiments._workspace import Config, Parts, Workspace, held_apart
from spacy_argmine.pipeline import fit_bias
from spacy_argmine.sampling import Propositions, Sampler, pair_graph, stsb_curves, survey
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.scoring import NONE, pair_baselines

PAPER, ALL_PAIRS, UNCALIBRATED = "paper", "all pairs", "all pairs, uncalibrated"
_TYPICAL_PAIRS = 256


def cells(grid: SamplingGrid) -> Iterator[Cell]:
    """Yield the grid's training cells, then its baselines, statistics and threshold curves."""
    corpora = {corpus_name(source): source for source in grid.corpora}
    splitting = {"corpora": corpora, "split": grid.split, "split_seed": grid.split_seed}
    shared = grid.model_dump(include={"negative_share", "scored_per_class", "threads"}) | splitting
    for model, sampler, seed, name in product(grid.models, grid.samplers, grid.seeds, corpora):
        row = grid.models[model].model_dump(include={"model", "training"})
        config = {**shared, **row, "sampler": grid.samplers[sampler], "train": name, "seed": seed}
        axes: dict[str, Any] = {"model": model, "sampler": sampler, "train": name, "seed": seed}
        yield Cell("sampling", "training", axes, config)
    for name in corpora:
        yield Cell("sampling", "baselines", {"train": name}, {**splitting, "train": name})
    for source in grid.corpora if grid.statistics is None else grid.statistics:
        name = corpus_name(source)
        config = {"corpora": {name: source}, "samplers": grid.samplers, "seed": grid.split_seed}
        yield Cell("sampling", "statistics", {"corpus": name}, config)
    for encoder in grid.thresholds.encoders:
        config = {"corpora": {}, "encoder": encoder, "stsb": grid.thresholds.stsb}
        yield Cell("sampling", "thresholds", {"encoder": encoder}, config)


def documents(config: Config, workspace: Workspace) -> Parts:
    """Return the source's train and dev, and each corpus's test."""

    def splits(source: str) -> Splits:
        graphs = workspace.documents(source, "relations")
        if config["split"] == "random":
            return split(graphs, seed=config["split_seed"])
        usable, given = set(map(id, graphs)), workspace.corpus(source).splits
        return {part: [g for g in given[part] if id(g) in usable] for part in MAIN_SPLITS}

    corpora = {name: splits(source) for name, source in config["corpora"].items()}
    train, dev = ({config["train"]: corpora[config["train"]][part]} for part in ("train", "dev"))
    return held_apart(train, dev, {name: each["test"] for name, each in corpora.items()})


def workload(config: Config, workspace: Workspace) -> Workload:
    train, dev, tests, _ = _pair_splits(config, workspace)
    related, texts = train.propositions.related, train.propositions.texts
    typical, share = related[:: 1 + len(related) // _TYPICAL_PAIRS], config["negative_share"]
    at_home = tests[config["train"]].within_documents(share)
    scored = [at_home, *(part.within_documents() for part in (dev, *tests.values()))]
    return Workload(
        [pair_graph(texts[source], label, texts[target]) for source, label, target in typical],
        epoch=_epoch(train, share),
        dev=len(dev.within_documents(share).gold),
        test=sum(len(pairs.gold) for pairs in scored),
    )


def _pair_splits(
    config: Config, workspace: Workspace
) -> tuple[PairSplit, PairSplit, dict[str, PairSplit], int]:
    prepared = partial(PairSplit, seed=config["split_seed"], per_class=config["scored_per_class"])
    parts, name = documents(config, workspace), config["train"]
    tests = {other: prepared(graphs) for other, graphs in parts.test.items()}
    return prepared(parts.train[name]), prepared(parts.dev[name]), tests, parts.left_out


def training(config: Config, workspace: Workspace) -> CellResult:
    train, dev, tests, left_out = _pair_splits(config, workspace)
    sampler, share = _sampler(config["sampler"]), config["negative_share"]
    drawn_from_dev = cache(partial(dev.sampled, sampler, share))
    nlp = train_classifier(
        config,
        train.graphs,
        lambda nlp: _average_precision(nlp, dev, drawn_from_dev()),
        _epoch(train, share),
        workspace.gpu_id,
    )
    labels = [NONE, *nlp.pipe_labels[CLASSIFIER]]
    bias = _best_bias(nlp, labels, dev)
    sizes = {"train": len(train.graphs), "dev": len(dev.graphs)}
    details = {"history": nlp.meta["history"], "documents": sizes, "left_out": left_out}
    result = CellResult({**details, "bias": bias})
    for name, test in tests.items():
        at_home, everything = name == config["train"], test.within_documents()
        drawn = test.sampled(sampler, share) if at_home else test.within_documents(share)
        on_everything, on_drawn = _scores(nlp, test, everything, drawn)
        for protocol, scored, rows in (
            (PAPER, drawn, on_drawn),
            (UNCALIBRATED, everything, on_everything),
            (ALL_PAIRS, everything, on_everything + bias),
        ):
            predicted = [labels[column] for column in rows.argmax(1)]
            place = {"test": name, "protocol": protocol}
            result.add_scores(test.tallies(scored, predicted), **place)
            result.predictions.append({**place, **test.listed(scored), "predicted": predicted})
    return result


def _epoch(train: PairSplit, negative_share: float) -> int:
    related = len(train.propositions.related)
    return related + negatives_for(related, negative_share)


def _average_precision(nlp: Language, dev: PairSplit, scored: PairSet) -> float:
    """Return the mean over the labels that dev has."""
    gold, chances = numpy.array(scored.gold), softmax(_scores(nlp, dev, scored)[0], axis=1)
    columns = zip(nlp.pipe_labels[CLASSIFIER], chances.T[1:], strict=True)
    found = [average_precision_score(gold == label, own) for label, own in columns if label in gold]
    return float(numpy.mean(found or [0]))


def _best_bias(nlp: Language, labels: list[str], dev: PairSplit) -> list[float]:
    """Return what to add to each class's score for the best all-pairs macro-F1 on dev."""
    (rows,) = _scores(nlp, dev, scored := dev.within_documents())
    truth = numpy.array([labels.index(label) if label in labels else -1 for label in scored.gold])
    return [0.0, *fit_bias(lambda b: (rows + b).argmax(1), truth, len(labels), scored.weights)]


def _scores(nlp: Language, part: PairSplit, *sets: PairSet) -> list[numpy.ndarray]:
    """Return the rows of each set. A pair that several of them hold is read once."""
    joined = numpy.concatenate([each.pairs for each in sets])
    pairs, rows = numpy.unique(joined, axis=0, return_inverse=True)
    scores = class_scores(nlp, part.propositions.texts, pairs.astype("int64"))[rows.ravel()]
    return numpy.split(scores, numpy.cumsum([len(s.pairs) for s in sets[:-1]], dtype=int))


def baselines(config: Config, workspace: Workspace) -> CellResult:
    parts, result = documents(config, workspace), CellResult()
    rules = pair_baselines(parts.train[config["train"]])
    for name, graphs in parts.test.items():
        found = ((graph, rules(graph)) for graph in graphs if graph.extents)
        result.details |= result.add_baselines(found, test=name, protocol=ALL_PAIRS)
    return result


def statistics(config: Config, workspace: Workspace) -> CellResult:
    (source,) = config["corpora"].values()
    propositions = Propositions(workspace.documents(source, "relations"))
    pools = {
        name: survey(propositions, _sampler(block), seed=config["seed"], examples=0)
        for name, block in config["samplers"].items()
    }
    sizes = {"documents": len(propositions.graphs), "propositions": len(propositions)}
    relations = Counter(label for _, label, _ in propositions.related)
    return CellResult({**sizes, "relations": dict(relations), "pools": pools})


def thresholds(config: Config, workspace: Workspace) -> CellResult:
    return CellResult(stsb_curves(config["encoder"], config["stsb"]))


def _sampler(block: Config) -> Sampler:
    return registry.resolve({"sampler": dict(block)})["sampler"]
