"""Training on whole corpora: what is held out, cross-validation, and the test scores."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TextIO

from confection import Config
from spacy.language import Language

from spacy_argmine import ready
from spacy_argmine._wording import counted
from spacy_argmine.corpora import MAIN_SPLITS, Corpus, Splits, folds
from spacy_argmine.errors import ArgmineError
from spacy_argmine.graph import Graph, normalize_text
from spacy_argmine.scoring.report import Prediction, compare, predict, score
from spacy_argmine.training._config import drop_idle_components
from spacy_argmine.training._fit import fit
from spacy_argmine.training._seen import count_seen

_TASKS = ("pairs", "propositions", "claims")
# By whether any task rose, and whether any fell.
_VERDICTS = {(True, False): "better", (False, True): "worse", (True, True): "mixed"}
_REMEDIES = {"claims": " To train it, say which labels are claims with --claim-label."}


@dataclass
class Trainer:
    """Trains one config on corpora. `notify` is told what happens, a line at a time."""

    config: Config
    notify: Callable[[str], None]
    start_from: str | None = None
    cache: Path | None = None
    checkpoints: Path | None = None
    gpu_id: int = -1
    log: TextIO | None = None

    def __post_init__(self) -> None:
        # Loaded now, since the new pipeline may be saved in its place.
        self.start = ready.load_saved(self.start_from) if self.start_from else Language()

    def fit(self, corpora: Sequence[Corpus]) -> Language:
        """Return an unsaved pipeline that has learned from no text that a corpus holds out."""
        if seen := count_seen(self.start.meta, documents(corpora, ["test"])):
            self.notify(
                f"{self.start_from} has learned {seen} test documents: scores are too high."
            )
        splits = {}
        for name, later in (("train", ["dev", "test"]), ("dev", ["test"])):
            held_out = {normalize_text(graph.text) for graph in documents(corpora, later)}
            given = documents(corpora, [name])
            splits[name] = [graph for graph in given if normalize_text(graph.text) not in held_out]
            if shared := len(given) - len(splits[name]):
                self.notify(f"Left out {shared} {name} documents that another corpus holds out.")
        return self._learn(splits)

    def test(self, nlp: Language, corpora: Sequence[Corpus]) -> dict[str, Any]:
        """Return the report on each corpus's test split."""
        tested = (corpus for corpus in corpora if corpus.splits.get("test"))
        return {f"{c.name}/test": self._report(_predict_test(nlp, c)) for c in tested}

    def cross_validate(self, corpora: Sequence[Corpus], k: int, seed: int) -> dict[str, Any]:
        """Return the report on each corpus, in which every document is scored once."""
        pooled: dict[str, list[Prediction]] = defaultdict(list)
        parts = [list(folds(documents([c], MAIN_SPLITS), k, seed=seed)) for c in corpora]
        for i in range(k):
            self.notify(f"Fold {i + 1} of {k}")
            fold = [replace(c, splits=part[i]) for c, part in zip(corpora, parts, strict=True)]
            nlp = self.fit(fold)
            for corpus in fold:
                pooled[f"{corpus.name}/{k} folds"] += _predict_test(nlp, corpus)
        # Another fold has put the texts in the cache, so their speed would say nothing.
        return {n: self._report(each) | {"words_per_second": None} for n, each in pooled.items()}

    def _learn(self, splits: Splits) -> Language:
        if empty := [name for name, graphs in splits.items() if not graphs]:
            raise ArgmineError(f"there are no {empty[0]} documents. Annotate more texts.")
        self.notify(
            f"{len(splits['train']):,} training and {counted(len(splits['dev']), 'dev document')}"
        )
        config = self.config.copy()
        if self.start_from is None:
            for name, layer in drop_idle_components(config, splits["train"]).items():
                self.notify(f"No {name}: the data has no {layer} for it.{_REMEDIES.get(layer, '')}")
        return self._fit(config, splits)

    def _fit(self, config: Config, splits: Splits, **start: Any) -> Language:
        """Call `fit`. `start` holds further settings of the callback that loads the start."""
        if self.start_from is not None:
            callback = {"@callbacks": "argmine.StartFrom.v1", "pipeline": self.start_from}
            config["initialize"]["before_init"] = callback | start
        nlp = fit(
            config,
            splits,
            cache=self.cache,
            checkpoints=self.checkpoints,
            gpu_id=self.gpu_id,
            log=self.log,
        )
        # A user's folders are private.
        nlp.config["initialize"]["before_init"] = self.config["initialize"].get("before_init")
        return nlp

    def _report(self, predictions: list[Prediction]) -> dict[str, Any]:
        if self.start_from is None:
            return score(predictions)
        before = predict(self.start, (p.gold for p in predictions), title="Scoring the start")
        return score(predictions) | {"before": score(before), **judge(predictions, before)}


def documents(corpora: Iterable[Corpus], splits: Sequence[str]) -> list[Graph]:
    """Return the corpora's documents in these splits."""
    return [graph for c in corpora for split in splits for graph in c.splits.get(split, ())]


def moved_to_train(corpus: Corpus, split: str) -> Corpus:
    """Return the corpus with this split added to its training documents."""
    train = documents([corpus], ["train", split])
    return replace(corpus, splits={**corpus.splits, "train": train, split: []})


def _predict_test(nlp: Language, corpus: Corpus) -> list[Prediction]:
    return predict(nlp, corpus.splits["test"], train=corpus.splits["train"], title=corpus.name)


def judge(after: Sequence[Prediction], before: Sequence[Prediction]) -> dict[str, Any]:
    """Return each task's `gains`, and a `verdict`: `better`, `worse`, `mixed` or `no better`.

    Only a gain or loss whose paired interval excludes zero counts.
    """
    gains = {task: gain for task in _TASKS if (gain := compare(after, before, task=task))}
    intervals = [gain["macro_f1_interval"] or (0, 0) for gain in gains.values()]
    rose, fell = any(low > 0 for low, _ in intervals), any(high < 0 for _, high in intervals)
    return {"gains": gains, "verdict": _VERDICTS.get((rose, fell), "no better")}
