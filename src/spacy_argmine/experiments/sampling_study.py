"""Ruiz-Dolz et al. 2025: how the choice of unrelated pairs shapes a relation classifier."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product
from typing import Any

import numpy
from scipy.special import softmax
from sklearn.metrics import average_precision_score
from spacy.language import Language
from spacy.util import registry

from spacy_argmine.corpora import MAIN_SPLITS, Splits, split
from spacy_argmine.experiments._cell import Cell, Config
from spacy_argmine.experiments._pair_sets import PairSet, PairSplit
from spacy_argmine.experiments._result import CellResult
from spacy_argmine.experiments._schema import SamplingGrid, corpus_name
from spacy_argmine.experiments._training import CLASSIFIER, Workload, class_scores, train_classifier
from spacy_argmine.experiments._workspace import Workspace, unseen
from spacy_argmine.graph import Graph
from spacy_argmine.pipeline import fit_bias
from spacy_argmine.sampling import Propositions, Sampler, stsb_curves, survey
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


def run(cell: Cell, materials: Workspace) -> CellResult:
    """Run a cell of any kind."""
    jobs = {
        "training": _train,
        "baselines": _baselines,
        "statistics": _statistics,
        "thresholds": _thresholds,
    }
    return jobs[cell.kind](cell.config, materials)


def documents(config: Config, materials: Workspace) -> tuple[Splits, Splits]:
    """Return the source's train and dev, less any test document, and each corpus's test."""
    corpora = {name: _splits(config, materials, name) for name in config["corpora"]}
    tests = {name: splits["test"] for name, splits in corpora.items()}
    held_out = [graph for graphs in tests.values() for graph in graphs]
    return {s: unseen(corpora[config["train"]][s], held_out) for s in ("train", "dev")}, tests


def workload(cell: Cell, materials: Workspace) -> Workload:
    """Count the pairs that a training cell learns from and predicts."""
    train, dev, tests = _pair_splits(cell.config, materials)
    related, share = train.propositions.related, cell.config["negative_share"]
    at_home = tests[cell.config["train"]].within_documents(share)
    scored = [at_home, *(part.within_documents() for part in (dev, *tests.values()))]
    return Workload(
        [train.graph(s, t, x) for s, x, t in related[:: 1 + len(related) // _TYPICAL_PAIRS]],
        epoch=_epoch(train, share),
        dev=len(dev.within_documents(share).gold),
        test=sum(len(pairs.gold) for pairs in scored),
    )


def _splits(config: Config, workspace: Workspace, name: str) -> Splits:
    source, seed = config["corpora"][name], config["split_seed"]
    graphs = workspace.documents(source, "relations")
    if config["split"] == "random":
        return workspace.once(["split", source, seed], lambda: split(graphs, seed=seed))
    usable, given = set(map(id, graphs)), workspace.corpus(source).splits
    return {part: [g for g in given[part] if id(g) in usable] for part in MAIN_SPLITS}


def _pair_splits(
    config: Config, workspace: Workspace
) -> tuple[PairSplit, PairSplit, dict[str, PairSplit]]:
    settings = config["split_seed"], config["scored_per_class"]

    def prepared(name: str, part: str, graphs: list[Graph]) -> PairSplit:
        key = ["pairs", config["corpora"], config["split"], settings, name, part]
        return workspace.once(key, lambda: PairSplit(graphs, *settings))

    own, tests = documents(config, workspace)
    train, dev = (prepared(config["train"], part, graphs) for part, graphs in own.items())
    return train, dev, {name: prepared(name, "test", graphs) for name, graphs in tests.items()}


def _train(config: Config, workspace: Workspace) -> CellResult:
    train, dev, tests = _pair_splits(config, workspace)
    sampler, share = _sampler(config["sampler"]), config["negative_share"]
    batcher = {"@batchers": "argmine.PairBatcher.v1", "documents": False}
    batcher |= {key: config[key] for key in ("sampler", "negative_share", "seed")}
    score_dev = partial(_average_precision, dev, cache(partial(dev.sampled, sampler, share)))
    nlp = train_classifier(
        config, train.graphs, score_dev, _epoch(train, share), workspace.gpu_id, batcher
    )
    labels = [NONE, *nlp.pipe_labels[CLASSIFIER]]
    bias = _best_bias(nlp, labels, dev)
    whole = _splits(config, workspace, config["train"])
    used, _ = documents(config, workspace)
    sizes = {"train": len(train.graphs), "dev": len(dev.graphs)}
    left_out = sum(len(whole[part]) - len(graphs) for part, graphs in used.items())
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


def _average_precision(dev: PairSplit, scored: Callable[[], PairSet], nlp: Language) -> float:
    """Return the mean over the labels that dev has."""
    gold, chances = numpy.array(scored().gold), softmax(_scores(nlp, dev, scored())[0], axis=1)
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
    pairs, rows = numpy.unique(
        numpy.concatenate([s.pairs for s in sets]), axis=0, return_inverse=True
    )
    scores = class_scores(nlp, part.propositions.texts, pairs.astype("int64"))[rows.ravel()]
    return numpy.split(scores, numpy.cumsum([len(s.pairs) for s in sets[:-1]], dtype=int))


def _baselines(config: Config, workspace: Workspace) -> CellResult:
    own, tests = documents(config, workspace)
    baselines, result = pair_baselines(own["train"]), CellResult()
    for name, graphs in tests.items():
        found = ((graph, baselines(graph)) for graph in graphs if graph.extents)
        result.details |= result.add_baselines(found, test=name, protocol=ALL_PAIRS)
    return result


def _statistics(config: Config, workspace: Workspace) -> CellResult:
    (source,) = config["corpora"].values()
    propositions = Propositions(workspace.documents(source, "relations"))
    pools = {
        name: survey(propositions, _sampler(block), seed=config["seed"], examples=0)
        for name, block in config["samplers"].items()
    }
    sizes = {"documents": len(propositions.graphs), "propositions": len(propositions)}
    relations = Counter(label for _, label, _ in propositions.related)
    return CellResult({**sizes, "relations": dict(relations), "pools": pools})


def _thresholds(config: Config, workspace: Workspace) -> CellResult:
    return CellResult(stsb_curves(config["encoder"], config["stsb"]))


def _sampler(block: Config) -> Sampler:
    return registry.resolve({"sampler": dict(block)})["sampler"]
