"""From corpora and a config to a saved pipeline and its scores."""

import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import srsly
from confection import Config
from spacy.language import Language

from spacy_argmine.corpora import MAIN_SPLITS, Corpus, folds
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph
from spacy_argmine.scoring.report import Prediction, predict, score
from spacy_argmine.training._config import drop_idle_components, pipeline_config
from spacy_argmine.training._export import export, provenance
from spacy_argmine.training._fit import fit
from spacy_argmine.training._seen import count_seen

_REMEDIES = {"claims": " To train it, say which labels are claims with --claim-label."}


@dataclass(frozen=True)
class Run:
    """`say` is told what happens, a line at a time."""

    config: Config
    output: Path
    say: Callable[[str], None]
    start_from: str | None = None
    cache: Path | None = None
    gpu_id: int = -1

    def train(self, corpora: Sequence[Corpus], *, test: bool) -> dict[str, Any]:
        """Save a pipeline. Returns its report on each corpus's test split."""
        with tempfile.TemporaryDirectory(prefix="argmine-") as scratch:
            nlp = self.fit(corpora, Path(scratch))
            # Saved first, so that a failure in scoring does not cost the training.
            self._save(nlp, corpora, {})
            tested = [corpus for corpus in corpora if test and corpus.splits.get("test")]
            scores = {f"{c.name}/test": score(_predict_test(nlp, c)) for c in tested}
            if scores:
                self._save(nlp, corpora, scores)
        return scores

    def cross_validate(self, corpora: Sequence[Corpus], k: int, split_seed: int) -> dict[str, Any]:
        """Score every document once, then save a pipeline that has learned from the test too."""
        pooled: dict[str, list[Prediction]] = defaultdict(list)
        parts = [list(folds(_documents(c, MAIN_SPLITS), k, seed=split_seed)) for c in corpora]
        with tempfile.TemporaryDirectory(prefix="argmine-") as scratch:
            for i in range(k):
                self.say(f"Fold {i + 1} of {k}")
                fold = [replace(c, splits=part[i]) for c, part in zip(corpora, parts, strict=True)]
                nlp = self.fit(fold, Path(scratch))
                for corpus in fold:
                    pooled[f"{corpus.name}/{k} folds"] += _predict_test(nlp, corpus)
            self.say("The final pipeline")
            whole = [
                replace(
                    c, splits={"train": _documents(c, ("train", "test")), "dev": c.splits["dev"]}
                )
                for c in corpora
            ]
            scores = {name: score(predictions) for name, predictions in pooled.items()}
            self._save(self.fit(whole, Path(scratch)), whole, scores)
        return scores

    def fit(self, corpora: Sequence[Corpus], scratch: Path) -> Language:
        """A calibrated pipeline, not yet saved. It never learns from a held-out text."""
        held_out = {g.text for c in corpora for g in _documents(c, ("dev", "test"))}
        tests = {g.text for c in corpora for g in _documents(c, ("test",))}
        given = {s: [g for c in corpora for g in c.splits.get(s, ())] for s in ("train", "dev")}
        splits = {
            "train": [graph for graph in given["train"] if graph.text not in held_out],
            "dev": [graph for graph in given["dev"] if graph.text not in tests],
        }
        for name, graphs in splits.items():
            if shared := len(given[name]) - len(graphs):
                self.say(f"Left out {shared} {name} documents that another corpus holds out.")
            if not graphs:
                raise ArgmineError(f"there are no {name} documents. Annotate more texts.")
        self.say(f"{len(splits['train']):,} training and {len(splits['dev']):,} dev documents")
        tested = (graph for c in corpora for graph in _documents(c, ("test",)))
        if seen := count_seen(self._earlier_meta(), tested):
            self.say(f"{self.start_from} has learned {seen} test documents: scores are too high.")

        config = self.config.copy()
        if self.start_from is not None:
            start = {"@callbacks": "argmine.StartFrom.v1", "pipeline": self.start_from}
            config["initialize"]["before_init"] = start
        else:
            for name, layer in drop_idle_components(config, splits["train"]).items():
                self.say(f"No {name}: the data has no {layer} for it.{_REMEDIES.get(layer, '')}")
        return fit(config, splits, cache=self.cache or scratch, gpu_id=self.gpu_id, log=sys.stderr)

    def _save(self, nlp: Language, corpora: Sequence[Corpus], scores: dict[str, Any]) -> None:
        # The scratch files are gone after this run, and a user's folders are private.
        nlp.config["paths"] = dict(self.config["paths"])
        nlp.config["initialize"]["before_init"] = self.config["initialize"].get("before_init")
        origin = provenance(corpora, self._earlier_meta().get("argmine", {}))
        export(nlp, self.output, origin, scores)

    def _earlier_meta(self) -> Any:
        if self.start_from is None:
            return {}
        return srsly.read_json(pipeline_config(self.start_from).with_name("meta.json"))


def _documents(corpus: Corpus, splits: Iterable[str]) -> list[Graph]:
    return [graph for split in splits for graph in corpus.splits.get(split, ())]


def _predict_test(nlp: Language, corpus: Corpus) -> list[Prediction]:
    return predict(nlp, corpus.splits["test"], train=corpus.splits["train"], title=corpus.name)
