"""A whole pipeline's config, trained on the papers' corpora and scored on them."""

import hashlib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

import numpy
import thinc.api
from sklearn.metrics import f1_score
from spacy.language import Language

from spacy_argmine.corpora import MAIN_SPLITS, Corpus, corpus_name, folds
from spacy_argmine.errors import ArgmineError
from spacy_argmine.experiments._records import Cell, CellResult
from spacy_argmine.experiments._schema import AccuracyGrid, Trial
from spacy_argmine.experiments._workspace import Config, Workspace
from spacy_argmine.graph import Graph, make_doc
from spacy_argmine.pipeline import fit_bias
from spacy_argmine.scoring import NONE
from spacy_argmine.scoring.report import Prediction, predict, score
from spacy_argmine.training import Trainer, override, read_config

_RELATIONS = "relation_classifier"
_HEADS = "claim_classifier", "proposition_finder", _RELATIONS


def cells(grid: AccuracyGrid) -> Iterator[Cell]:
    read = cache(lambda source: read_config(source, {}))
    shared = grid.model_dump(include={"split_seed", "threads", "test_splits", "whole"})
    for group, trials in grid.trials.items():
        for name, trial in trials.items():
            trial = trial.model_copy(update={"settings": trial.settings | grid.settings})
            recipe = _recipe(read(trial.config), trial, 0)
            config = {
                **shared,
                "trial": trial.model_dump(exclude={"seeds"}),
                "recipe": hashlib.sha256(recipe.to_bytes(interpolate=False)).hexdigest()[:12],
                "corpora": {corpus_name(source): source for source in (*trial.train, *trial.away)},
            }
            for seed in trial.seeds or grid.seeds:
                axes: dict[str, Any] = {"group": group, "trial": name, "seed": seed}
                yield Cell("accuracy", "training", axes, {**config, "seed": seed})


def training(config: Config, workspace: Workspace) -> CellResult:
    """Score a trial in percent, as "corpus/score". Of its folds, the first is scored away."""
    trial = Trial(**config["trial"])
    recipe = _recipe(read_config(trial.config, {}), trial, config["seed"])
    trainer = Trainer(recipe, lambda _: None, cache=workspace.cache_folder, gpu_id=workspace.gpu_id)
    first, *rest = (_corpus(config, workspace, source) for source in trial.train)
    graphs = [graph if trial.groups else replace(graph, group=None) for graph in _whole(first)]
    parts = folds(graphs, trial.folds, seed=config["split_seed"]) if trial.folds else [first.splits]
    found, predictions = {"minutes": 0.0}, []
    for fold, splits in enumerate(parts):
        start = time.process_time()
        nlp = trainer.fit([replace(first, splits=splits), *rest])
        found["minutes"] += (time.process_time() - start) / 60
        if trial.at_home:
            predictions += predict(nlp, splits[trial.split], train=splits["train"])
        for other in (_corpus(config, workspace, source) for source in trial.away if fold == 0):
            tested = _whole(other) if other.name in config["whole"] else other.splits["test"]
            found |= _scores(other.name, predict(nlp, tested))
    if trial.at_home:
        found |= _scores(first.name, predictions)
    if share := trial.negative_share:
        f1 = f1_at_share(nlp, first.splits["dev"], first.splits["test"], share)
        found[f"{first.name}/drawn-down"] = 100 * f1
    return CellResult({key: round(value, 2) for key, value in found.items()})


def f1_at_share(nlp: Language, dev: Sequence[Graph], test: Sequence[Graph], share: float) -> float:
    """Return macro-F1 with the unrelated pairs weighted down to a share of all.

    Each pair is decided alone, by thresholds that suit this share on dev.
    """
    scores, truth, weights = _all_pairs(nlp, dev, share)
    bias = fit_bias(lambda b: (scores + b).argmax(1), truth, scores.shape[1], weights)
    scores, truth, weights = _all_pairs(nlp, test, share)
    guesses = (scores + numpy.r_[0.0, bias]).argmax(1)
    return float(f1_score(truth, guesses, average="macro", sample_weight=weights))


def _all_pairs(nlp: Language, graphs: Sequence[Graph], share: float) -> tuple[Any, Any, Any]:
    """Return each ordered pair's scores, class and weight. One out of reach scores as none."""
    pipe: Any = nlp.get_pipe(_RELATIONS)
    columns = {label: column for column, label in enumerate([NONE, *pipe.labels])}
    rows, classes = [], []
    for graph in graphs:
        place, size = {id_: i for i, id_ in enumerate(graph.extents)}, len(graph.extents)
        scores = numpy.tile([0.0, *[-numpy.inf] * len(pipe.labels)], (size, size, 1))
        for query, given in filter(None, pipe.predict([make_doc(nlp, graph)])):
            scores[tuple(query.pairs.T)] = given
        gold, distinct = numpy.zeros((size, size), dtype=int), ~numpy.eye(size, dtype=bool)
        for pair in graph.pairs:
            gold[place[pair.source], place[pair.target]] = columns.get(pair.label, -1)
        rows.append(scores[distinct])
        classes.append(gold[distinct])
    truth = numpy.concatenate(classes)
    weight = numpy.count_nonzero(truth) * share / (1 - share) / numpy.count_nonzero(truth == 0)
    return numpy.concatenate(rows), truth, numpy.where(truth == 0, weight, 1.0)


def _recipe(base: thinc.api.Config, trial: Trial, seed: int) -> thinc.api.Config:
    recipe = override(base.copy(), {**trial.settings, "system.seed": seed}, trial.config)
    heads = [name for name in recipe["nlp"]["pipeline"] if name in _HEADS]
    if unknown := [name for name in trial.heads if name not in heads]:
        raise ArgmineError(f"{trial.config} has no head {unknown[0]}. Give {', '.join(heads)}.")
    for name in set(heads) - set(trial.heads):
        recipe["nlp"]["pipeline"].remove(name)
        del recipe["components"][name]
    return recipe


def _corpus(config: Config, workspace: Workspace, source: str) -> Corpus:
    corpus, name = workspace.corpus(source), corpus_name(source)
    test = config["test_splits"].get(name, "test")
    if test not in corpus.splits:
        raise ArgmineError(f"{name} has no split {test}. Give one of {', '.join(corpus.splits)}.")
    splits = {part: corpus.splits[test if part == "test" else part] for part in MAIN_SPLITS}
    if not config["trial"]["speakers"]:
        for part, graphs in splits.items():
            bare = (tuple(replace(p, speaker=None) for p in g.propositions) for g in graphs)
            splits[part] = [replace(g, propositions=x) for g, x in zip(graphs, bare, strict=True)]
    return replace(corpus, name=name, splits=splits)


def _whole(corpus: Corpus) -> list[Graph]:
    return [graph for graphs in corpus.splits.values() for graph in graphs]


def _scores(name: str, predictions: Sequence[Prediction]) -> dict[str, float]:
    report = score(predictions)
    scores, micro = report["scores"], ("propositions", "types", "relations_no_stance")
    found = {task: scores[task]["f"] for task in micro if task in scores}
    for task, rules in report["baselines"].items():
        found[task] = scores[task]["macro_f1"]
        if ends := scores[task]["macro_f1_interval"]:
            found[f"{task}/low"], found[f"{task}/high"] = ends
        found |= {f"{task}/{label}": each["f"] for label, each in scores[task]["labels"].items()}
        found |= {f"{task}/{rule}": each["macro_f1"] for rule, each in rules.items()}
    return {f"{name}/{key}": 100 * value for key, value in found.items()}
