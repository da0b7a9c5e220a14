"""The claim study's report."""

from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from spacy_argmine.corpora import corpus_name
from spacy_argmine.experiments._schema import ClaimGrid
from spacy_argmine.experiments.claim_study import ALL
from spacy_argmine.experiments.report._plots import heat_maps
from spacy_argmine.experiments.report._render import (
    Content,
    Plot,
    Row,
    Table,
    as_csv,
    beside,
    count_table,
)
from spacy_argmine.experiments.report._results import METHOD, PUBLISHED, Results
from spacy_argmine.experiments.report._score import MACRO_F1, NOT_RUN, Score

_RULES = "majority", "position"
_PLACE = "scenario", "train", "test", "model", "units"
_METRICS = "claim_f1", "claim_precision", "claim_recall", MACRO_F1
_POSITIONS = "B", "M", "E", "BM", "ME", "BE", "BME"
_SETUPS = {"S1": "{}", "S2": "all", "S3": "all but {}", "S4": "all but {}"}
_NOTE = (
    "F1, precision and recall are those of the claims. The paper's figures for its fine-tuned "
    "roberta-argument on sentences are in brackets. The last column is paired."
)


class _Line(NamedTuple):
    """A row of the paper's Table 3 or 4."""

    model: str
    units: str
    scenario: str
    corpus: str
    test: str

    @property
    def train(self) -> str:
        return _SETUPS.get(self.scenario, "{}").format(self.corpus)

    @property
    def system(self) -> str:
        return f"{self.scenario}, {_title(self.model, self.units)}"

    @property
    def matched(self) -> bool:
        return self.scenario.startswith("S5 ")


def build(grid: ClaimGrid, results: Results) -> Content:
    report = _Report(grid, results)
    counts = [_counts(results, *row) for row in results.rows("statistics", "units", "corpus")]
    note = (
        "B, M and E give the percentage of units whose claim touches just these thirds: beginning, "
        "middle or end. The paper's Tables 1 and 2 are in brackets."
    )
    corpora = count_table("Corpora", note, list(map(_in_percent, counts)), labels=2)
    files = {".csv": as_csv(list(report.rows())), "-statistics.csv": as_csv(counts)}
    return Content(METHOD, [*report.tables(), corpora], files, report.plots())


def _counts(results: Results, units: str, corpus: str) -> Row:
    row = {"units": units, "corpus": corpus}
    if (found := results.detail("statistics", **row)) is None:
        return {**row, "documents": NOT_RUN}
    sizes = {"documents": found["documents"], "count": found["units"], "claims": found["claims"]}
    return {**row, **sizes, **{place: found["positions"].get(place, 0) for place in _POSITIONS}}


def _in_percent(row: Row) -> Row:
    if "count" not in row:
        return row
    shares = {place: f"{100 * row[place] / row['count']:.1f}" for place in _POSITIONS}
    tables = ("claim_corpora", "claim_positions") if row["units"] == "sentences" else ()
    theirs = (each for table in tables for each in PUBLISHED[table].get(row["corpus"], {}).items())
    shares["claims, %"] = f"{100 * row['claims'] / row['count']:.1f}"
    return {**row, **shares, **{f"paper_{key}": value for key, value in theirs}}


class _Report:
    def __init__(self, grid: ClaimGrid, results: Results) -> None:
        self._results, self._names = results, list(map(corpus_name, grid.corpora))
        self._systems = results.rows("training", "model", "units")
        self._lines = [
            _Line._make([*row, test])
            for row in results.rows("training", "model", "units", "scenario", "corpus")
            for test in self._tests(*row[2:])
        ]

    def tables(self) -> Iterator[Table]:
        header = ["scenario", "train", "test", "F1", "P", "R", "macro-F1", "n", *_RULES]
        for model, units in self._systems:
            own = [line for line in self._lines if (line.model, line.units) == (model, units)]
            rows = [self._table_row(line) for line in own if not line.matched]
            yield Table(_title(model, units), _NOTE, [*header, "minus position"], rows, labels=3)
            yield self._matched(model, units)
        yield self._comparisons()

    def rows(self) -> Iterator[Row]:
        for line in self._lines:
            score, rules = self._score(line), self._rules(line)
            yield {
                **{name: getattr(line, name) for name in _PLACE},
                **score.csv_columns(),
                **{rule: baseline.mean() for rule, baseline in rules.items()},
                **score.csv_gap(rules["position"], "position"),
                **{f"paper_{metric}": value / 100 for metric, value in self._theirs(line).items()},
            }

    def plots(self) -> Iterator[tuple[str, Plot]]:
        def pair(system: tuple[str, str], train: str, test: str) -> Score:
            return self._score(_Line(*system, "S1" if train == test else "S5", train, test))

        panels = {
            _title(*system): [[pair(system, a, b) for b in self._names] for a in self._names]
            for system in self._results.rows("training", "model", "units", scenario="S5")
        }
        if panels:
            yield "corpora", heat_maps("Macro-F1 in S1 and S5", self._names, panels)

    def _table_row(self, line: _Line) -> list[str]:
        score, rules, theirs = self._score(line), self._rules(line), self._theirs(line)
        figures = (beside(score.shown(metric), theirs.get(metric)) for metric in _METRICS)
        baselines = (rule.shown(spread=False) for rule in rules.values())
        names = line.scenario, line.train, line.test
        return [*names, *figures, str(len(score)), *baselines, score.against(rules["position"])]

    def _matched(self, model: str, units: str) -> Table:
        setups = self._results.rows("training", "scenario", "corpus", model=model, units=units)
        rows = [
            self._matched_row(_Line(model, units, scenario, corpus, ALL))
            for name in self._names
            for scenario, corpus in setups
            if corpus == name and scenario.startswith("S5")
        ]
        header = ["train", "scenario", "units", "claims, %", *self._names, "mean", "n", "minus S5"]
        note = "Macro-F1 on each other corpus, from each training set: whole, and matched."
        return Table(f"Size, proportion and domain: {_title(model, units)}", note, header, rows, 2)

    def _matched_row(self, line: _Line) -> list[str]:
        place = {axis: value for axis, value in line._asdict().items() if axis != "test"}
        runs = self._results.details("training", **place)
        size = f"{fmean(r['units']['train'] for r in runs):,.0f}" if runs else NOT_RUN
        share = f"{100 * fmean(r['claim_share'] for r in runs):.1f}" if runs else NOT_RUN
        tests = self._tests(line.scenario, line.corpus)
        scores = {test: self._score(line._replace(test=test)) for test in tests}
        whole = Score.average(self._score(line._replace(scenario="S5", test=t)) for t in tests)
        mean = Score.average(scores.values())
        each = (scores[name].shown(spread=False) if name in scores else "" for name in self._names)
        gap = mean.against(whole) if line.matched else ""
        return [line.corpus, line.scenario, size, share, *each, mean.shown(), str(len(mean)), gap]

    def _comparisons(self) -> Table:
        """Compare S3 with S2, and each further model or unit with the first."""
        rows, (model, units) = [], self._systems[0]
        for line in (line for line in self._lines if not line.matched):
            others = [line._replace(model=model, units=units)]
            if line.scenario == "S3":
                others.append(line._replace(scenario="S2", corpus=ALL))
            for other in (other for other in others if other != line and other in self._lines):
                gap = self._score(line).against(self._score(other))
                rows.append([line.system, line.train, line.test, other.system, gap])
        header = ["system", "train", "test", "minus", "macro-F1"]
        return Table("Paired differences", "Each is on the same test documents.", header, rows, 4)

    def _tests(self, scenario: str, corpus: str) -> list[str]:
        if scenario.startswith("S5"):
            return [name for name in self._names if name != corpus]
        return [ALL] if scenario in ("S2", "S3") else [corpus]

    def _score(self, line: _Line) -> Score:
        return self._at(line, model=line.model, scenario=line.scenario)

    def _rules(self, line: _Line) -> dict[str, Score]:
        """Return each baseline's score in the folds that the model has run, or else in all."""
        whole = "S5" if line.matched else line.scenario
        scores = {rule: self._at(line, baseline=rule, scenario=whole) for rule in _RULES}
        return {rule: own.paired_with(self._score(line)) or own for rule, own in scores.items()}

    def _at(self, line: _Line, **place: str) -> Score:
        tests = self._names if line.scenario in ("S2", "S3") else [line.test]
        return self._results.score(*tests, units=line.units, corpus=line.corpus, **place)

    def _theirs(self, line: _Line) -> dict[str, int]:
        """Return the paper's figures. S2 to S4 have them only on its four corpora."""
        alike = line.scenario in ("S1", "S5") or set(self._names) == set(PUBLISHED["claim_corpora"])
        figures = PUBLISHED["claim_scores"].get(" ".join(line[2:])) if alike else None
        return dict(zip(_METRICS, figures, strict=True)) if figures else {}


def _title(model: str, units: str) -> str:
    return f"{model} on {units}"
