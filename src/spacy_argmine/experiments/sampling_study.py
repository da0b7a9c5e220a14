"""Ruiz-Dolz et al. 2025: how the choice of unrelated pairs shapes a relation classifier."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product
from typing import Any

import spacy
from spacy.util import registry

from spacy_argmine.corpora import MAIN_SPLITS, Splits, split
from spacy_argmine.experiments._cell import Cell
from spacy_argmine.experiments._learner import Item, Workload
from spacy_argmine.experiments._materials import Materials, document_id, unseen
from spacy_argmine.experiments._outcome import Outcome
from spacy_argmine.experiments._pair_classifier import PairClassifier
from spacy_argmine.experiments._pair_sets import PairSplit
from spacy_argmine.experiments._schema import SamplingGrid, corpus_name
from spacy_argmine.graph import Graph
from spacy_argmine.sampling import GRID, Propositions, Sampler, f1_curves, stsb_cosines, survey
from spacy_argmine.sampling.batcher import negatives_for
from spacy_argmine.scoring import PairBaselines, Tally

PAPER, ALL_PAIRS, UNCALIBRATED = "paper", "all pairs", "all pairs, uncalibrated"
_TYPICAL_PAIRS = 256

Config = Mapping[str, Any]


def cells(grid: SamplingGrid) -> Iterator[Cell]:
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


def run(cell: Cell, materials: Materials) -> Outcome:
    jobs = {
        "training": _train,
        "baselines": _baselines,
        "statistics": _statistics,
        "thresholds": _thresholds,
    }
    return jobs[cell.kind](cell.config, materials)


def documents(config: Config, materials: Materials) -> tuple[Splits, Splits]:
    """The source's train and dev, and each corpus's test. No test document is in the former."""
    corpora = {name: _splits(config, materials, name) for name in config["corpora"]}
    tests = {name: splits["test"] for name, splits in corpora.items()}
    held_out = [graph for graphs in tests.values() for graph in graphs]
    return {s: unseen(corpora[config["train"]][s], held_out) for s in ("train", "dev")}, tests


def workload(cell: Cell, materials: Materials) -> Workload:
    train, dev, tests = _pair_splits(cell.config, materials)
    related, share = train.propositions.related, cell.config["negative_share"]
    at_home = tests[cell.config["train"]].within_documents(share)
    scored = [at_home, *(part.within_documents() for part in (dev, *tests.values()))]
    return Workload(
        [Item(train.query(s, t), 1) for s, _, t in related[:: 1 + len(related) // _TYPICAL_PAIRS]],
        epoch=len(related) + negatives_for(len(related), share),
        dev=len(dev.within_documents(share).gold),
        test=sum(len(pairs.gold) for pairs in scored),
    )


def _splits(config: Config, materials: Materials, name: str) -> Splits:
    source, seed = config["corpora"][name], config["split_seed"]
    graphs = materials.documents(source, "relations")
    if config["split"] == "random":
        return materials.once(["split", source, seed], lambda: split(graphs, seed=seed))
    usable, given = set(map(id, graphs)), materials.corpus(source).splits
    return {part: [g for g in given[part] if id(g) in usable] for part in MAIN_SPLITS}


def _pair_splits(
    config: Config, materials: Materials
) -> tuple[PairSplit, PairSplit, dict[str, PairSplit]]:
    settings = config["split_seed"], config["scored_per_class"]

    def prepared(name: str, part: str, graphs: list[Graph]) -> PairSplit:
        lang = materials.corpus(config["corpora"][name]).lang
        key = ["pairs", config["corpora"], config["split"], settings, name, part]
        return materials.once(key, lambda: PairSplit(graphs, spacy.blank(lang), *settings))

    own, tests = documents(config, materials)
    train, dev = (prepared(config["train"], part, graphs) for part, graphs in own.items())
    return train, dev, {name: prepared(name, "test", graphs) for name, graphs in tests.items()}


def _train(config: Config, materials: Materials) -> Outcome:
    train, dev, tests = _pair_splits(config, materials)
    sampler, share = _sampler(config["sampler"]), config["negative_share"]
    pool, classifier = train.pool(sampler, config["seed"]), PairClassifier(config, train)
    history = classifier.fit(pool, share, dev, cache(lambda: dev.sampled(sampler, share)))
    bias = classifier.fit_bias(dev)
    whole, (used, _) = _splits(config, materials, config["train"]), documents(config, materials)
    outcome = Outcome(
        {
            **history,
            "documents": {"train": len(train.graphs), "dev": len(dev.graphs)},
            "left_out": sum(len(whole[part]) - len(graphs) for part, graphs in used.items()),
            "pool": pool.size,
            "bias": bias,
        }
    )
    for name, test in tests.items():
        at_home, everything = name == config["train"], test.within_documents()
        drawn = test.sampled(sampler, share) if at_home else test.within_documents(share)
        on_everything, on_drawn = classifier.scores(test, everything, drawn)
        for protocol, scored, rows in (
            (PAPER, drawn, on_drawn),
            (UNCALIBRATED, everything, on_everything),
            (ALL_PAIRS, everything, on_everything + bias),
        ):
            predicted, place = classifier.labels_of(rows), {"test": name, "protocol": protocol}
            outcome.add_scores(test.tallies(scored, predicted), **place)
            outcome.predictions.append({**place, **test.listed(scored), "predicted": predicted})
    return outcome


def _baselines(config: Config, materials: Materials) -> Outcome:
    own, tests = documents(config, materials)
    baselines, outcome = PairBaselines(own["train"]), Outcome()
    for name, graphs in tests.items():
        tallies: dict[str, dict[str, Tally]] = defaultdict(lambda: defaultdict(Tally))
        for graph in (graph for graph in graphs if graph.extents):
            for system, (rule, tally) in baselines(graph).items():
                tallies[system][document_id(graph)] += tally
                outcome.details[system] = rule
        for system, by_document in tallies.items():
            outcome.add_scores(by_document, test=name, protocol=ALL_PAIRS, baseline=system)
    return outcome


def _statistics(config: Config, materials: Materials) -> Outcome:
    (source,) = config["corpora"].values()
    propositions = Propositions(materials.documents(source, "relations"))
    pools = {
        name: survey(propositions, _sampler(block), seed=config["seed"], examples=0)
        for name, block in config["samplers"].items()
    }
    sizes = {"documents": len(propositions.graphs), "propositions": len(propositions)}
    relations = Counter(label for _, label, _ in propositions.related)
    return Outcome({**sizes, "relations": dict(relations), "pools": pools})


def _thresholds(config: Config, materials: Materials) -> Outcome:
    judged = stsb_cosines(config["encoder"], config["stsb"])
    curves = {
        reading: dict(zip(("alpha", "beta"), (c.tolist() for c in both), strict=True))
        for reading, both in (
            ("F1", f1_curves(*judged)),
            ("as printed", f1_curves(*judged, as_printed=True)),
        )
    }
    return Outcome({"pairs": len(judged[0]), "thresholds": GRID.tolist(), "curves": curves})


def _sampler(block: Config) -> Sampler:
    return registry.resolve({"sampler": dict(block)})["sampler"]
