"""The accuracy study's report."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

from pydantic import TypeAdapter, ValidationError

from spacy_argmine.corpora import corpus_name
from spacy_argmine.errors import InputError
from spacy_argmine.experiments._schema import AccuracyGrid, Trial
from spacy_argmine.experiments.report._render import Content, Table, count_table
from spacy_argmine.experiments.report._results import Results
from spacy_argmine.experiments.report._score import NOT_RUN

_TASKS = {"relation_classifier": "pairs", "claim_classifier": "claims"}
_FURTHER = "propositions", "types", "relations_no_stance", "drawn-down"
_RULES = "majority", "position", "similarity"

# By trial and seed, each score by a key such as "aaec/pairs".
_Records = dict[str, dict[str, dict[str, Any]]]
_Runs = Mapping[str, Mapping[str, Any]]


def build(grid: AccuracyGrid, results: Results) -> Content:
    """Return the tables. A trial with no finished cell is taken from the folder's accuracy.json."""
    records: _Records = {}
    for cell, record in results.records:
        runs = records.setdefault(f"{cell.axes['group']}/{cell.axes['trial']}", {})
        runs[str(cell.axes["seed"])] = {"config": cell.config["recipe"], **record["details"]}
    lead = "Scores are in percent, and the mean over seeds. Pairs and claims have macro-F1."
    saved = _read(results.folder / "accuracy.json")
    if earlier := saved.keys() - records.keys():
        lead += f" Taken from an earlier accuracy.json: {', '.join(sorted(earlier))}."
    records, tables = saved | records, []
    for group, trials in grid.trials.items():
        own = {name: (trial, records.get(f"{group}/{name}", {})) for name, trial in trials.items()}
        home = [row for name, each in own.items() for row in _at_home(name, *each)]
        note = "Each trial on its first corpus, beside the rules. Minutes are CPU time in training."
        tables.append(count_table(f"{group}: at home", note, home, labels=2))
        tables.append(_away(group, own))
    return Content(lead, tables, {".json": json.dumps(records, indent=2) + "\n"})


def _at_home(name: str, trial: Trial, runs: _Runs) -> Iterable[dict[str, Any]]:
    corpus, tasks = corpus_name(trial.train[0]), _tasks(trial)
    further = [score for score in _FURTHER if _values(runs, f"{corpus}/{score}")]
    for score in (*tasks, *further) if trial.at_home else ():
        values = _values(runs, f"{corpus}/{score}")
        rules = {rule: _values(runs, f"{corpus}/{score}/{rule}") for rule in _RULES}
        yield {
            "trial": name,
            "score": score,
            "mean": _mean(values),
            "by_seed": ", ".join(f"{value:.1f}" for value in values),
            **{rule: _mean(found) if found else None for rule, found in rules.items()},
            "minutes": _mean(_values(runs, "minutes")),
        }


def _away(group: str, trials: Mapping[str, tuple[Trial, _Runs]]) -> Table:
    """Return each trial's scores by corpus, for relations or, if it has none, for claims."""
    scored = {name: each for name, each in trials.items() if each[0].away and _tasks(each[0])}
    corpora = sorted({corpus_name(source) for trial, _ in scored.values() for source in trial.away})
    rows = []
    for name, (trial, runs) in scored.items():
        task = _tasks(trial)[0]
        found = {c: _values(runs, f"{c}/{task}") for c in map(corpus_name, trial.away)}
        # A mean of some corpora would pass for the mean of all.
        mean = _mean(list(map(fmean, found.values())) if all(found.values()) else [])
        rows.append([name, task, *(_mean(found[c]) if c in found else "" for c in corpora), mean])
    note = "Each trial on corpora that it did not learn from."
    return Table(f"{group}: away", note, ["trial", "score", *corpora, "mean"], rows, labels=2)


def _tasks(trial: Trial) -> list[str]:
    return [task for head, task in _TASKS.items() if head in trial.heads]


def _values(runs: _Runs, key: str) -> list[float]:
    return [run[key] for run in runs.values() if key in run]


def _mean(values: list[float]) -> str:
    return f"{fmean(values):.1f}" if values else NOT_RUN


def _read(path: Path) -> _Records:
    try:
        return TypeAdapter(_Records).validate_json(path.read_bytes()) if path.exists() else {}
    except ValidationError as error:
        raise InputError(path, "these are no scores of trials", "Move the file away.") from error
