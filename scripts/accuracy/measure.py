"""One trial at one seed, as a flat record of scores in percent."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, cast

from confection import Config
from spacy.language import Language
from spacy.training import Example

from accuracy.drawn_down import drawn_down
from accuracy.trials import DIALOGUES, RELATIONS, Trial
from spacy_argmine import corpora
from spacy_argmine.corpora import Corpus
from spacy_argmine.corpora._corpus import MAIN_SPLITS
from spacy_argmine.graph import Graph, make_doc
from spacy_argmine.graph._segments import segment
from spacy_argmine.pipeline.relation_classifier import RelationClassifier
from spacy_argmine.scoring.report import Prediction, predict, score
from spacy_argmine.training._config import read_config
from spacy_argmine.training._trainer import Trainer

Record = dict[str, float]

_MACRO = ("pairs", "claims")
_MICRO = ("propositions", "types", "relations_no_stance")


def config_of(trial: Trial, seed: int) -> Config:
    config = read_config("argmine", {**trial.settings, "system.seed": seed})
    config["nlp"]["pipeline"] = kept = ["sentencizer", "transformer", *trial.heads]
    config["components"] = {name: config["components"][name] for name in kept}
    return config


def measure(trial: Trial, seed: int, vectors: Path) -> Record:
    """Keys are "corpus/score". With folds, the first fold's pipeline is the one that goes away."""
    run = Trainer(config_of(trial, seed), lambda _: None, cache=vectors)
    first, *rest = (
        c if trial.speakers else _without_speakers(c) for c in map(_corpus, trial.train)
    )
    record: Record = {"minutes": 0.0}
    predictions: list[Prediction] = []
    for fold, home in enumerate(_folds(first, trial)):
        start = time.process_time()
        nlp = run.fit([home, *rest])
        record["minutes"] += (time.process_time() - start) / 60
        if trial.at_home:
            # The baselines have no seed, and are slow to fit.
            train = home.splits["train"] if seed == 0 and trial.split == "test" else ()
            predictions += predict(nlp, home.splits[trial.split], train=train)
        for name in trial.away if fold == 0 else ():
            record |= _scores(name, predict(nlp, _test_away(name)))
    if trial.at_home:
        record |= _scores(first.name, predictions) | _further_scores(nlp, first, trial)
    return {key: round(value, 2) for key, value in record.items()}


def measure_saved(nlp: Language, name: str) -> Record:
    """The baselines are fitted on the corpus's own training split, which favours them."""
    splits = _corpus(name).splits
    return _scores(name, predict(nlp, splits["test"], train=splits["train"]))


@cache
def _corpus(name: str) -> Corpus:
    corpus = corpora.load(name)
    splits = {split: corpus.splits[split] for split in MAIN_SPLITS}
    splits["test"] = corpus.splits.get("test-neoplasm", splits["test"])
    return replace(corpus, splits=splits)


def _without_speakers(corpus: Corpus) -> Corpus:
    splits = {split: list(map(_unnamed, graphs)) for split, graphs in corpus.splits.items()}
    return replace(corpus, splits=splits)


def _unnamed(graph: Graph) -> Graph:
    return replace(graph, propositions=tuple(replace(p, speaker=None) for p in graph.propositions))


def _everything(corpus: Corpus) -> list[Graph]:
    return [graph for graphs in corpus.splits.values() for graph in graphs]


def _test_away(name: str) -> list[Graph]:
    """mtc is scored whole, as it is at home."""
    return _everything(_corpus(name)) if name == "mtc" else _corpus(name).splits["test"]


def _folds(corpus: Corpus, trial: Trial) -> Iterator[Corpus]:
    graphs = [g if trial.groups else replace(g, group=None) for g in _everything(corpus)]
    each = corpora.folds(graphs, trial.folds) if trial.folds else [corpus.splits]
    return (replace(corpus, splits=splits) for splits in each)


def _scores(name: str, predictions: Sequence[Prediction]) -> Record:
    report = score(predictions)
    scores: dict[str, Any] = report["scores"]
    found = {task: scores[task]["f"] for task in _MICRO if task in scores}
    for task in (task for task in _MACRO if task in scores):
        found[task] = scores[task]["macro_f1"]
        if ends := scores[task]["macro_f1_interval"]:
            found[f"{task}/low"], found[f"{task}/high"] = ends
        found |= {f"{task}/{label}": x["f"] for label, x in scores[task]["labels"].items()}
        found |= {f"{task}/{rule}": x["macro_f1"] for rule, x in report["baselines"][task].items()}
    return {f"{name}/{key}": round(100 * value, 2) for key, value in found.items()}


def _further_scores(nlp: Language, corpus: Corpus, trial: Trial) -> Record:
    def examples(split: str) -> list[Example]:
        graphs = corpus.splits[split]
        return [Example(segment(nlp, nlp.make_doc(g.text)), make_doc(nlp, g)) for g in graphs]

    if RELATIONS in trial.heads:
        pipe = cast(RelationClassifier, nlp.get_pipe(RELATIONS))
        if trial.split == "dev":
            return {f"{corpus.name}/ap": 100 * pipe.score(examples("dev"))["relations_ap"]}
        if corpus.name in DIALOGUES:
            found = drawn_down(pipe, examples("dev"), examples("test"))
            return {f"{corpus.name}/drawn-down": 100 * found}
    return {}
