"""The sampling study's report."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from statistics import fmean
from typing import Any

from spacy_argmine.corpora import corpus_name
from spacy_argmine.experiments._schema import SamplingGrid
from spacy_argmine.experiments.report import _pools
from spacy_argmine.experiments.report._plots import bars, heat_maps, plot, threshold_curves
from spacy_argmine.experiments.report._render import Content, Plot, Row, Table, as_csv
from spacy_argmine.experiments.report._results import METHOD, PUBLISHED, Results
from spacy_argmine.experiments.report._score import Score
from spacy_argmine.experiments.sampling_study import ALL_PAIRS, PAPER, UNCALIBRATED

_RULES = "majority", "position", "similarity"
_ACROSS = "A column is the training corpus, and holds the mean over the other corpora's tests. "
_NOTES = {
    (False, PAPER): "Each row is tested on its own sampler's negatives, so rows cannot be ranked.",
    (False, ALL_PAIRS): "Every ordered pair in each test document, with thresholds set on dev.",
    (False, UNCALIBRATED): "The same pairs, each given its likeliest class.",
    (True, PAPER): _ACROSS + "The negatives are drawn from within documents, as in scs.",
    (True, ALL_PAIRS): _ACROSS + "The thresholds are those of the training corpus's dev.",
}

System = Mapping[str, str]  # A model and a sampler, or a baseline.


def build(grid: SamplingGrid, results: Results) -> Content:
    report = _Report(grid, results)
    pools = list(_pools.rows(results, list(grid.samplers)))
    tables = [report.table(across, protocol) for across, protocol in report.views]
    tables += [report.differences(), *_pools.tables(results, pools)]
    files = {".csv": as_csv(list(report.rows())), "-statistics.csv": as_csv(pools)}
    return Content(METHOD, tables, files, report.plots())


class _Report:
    def __init__(self, grid: SamplingGrid, results: Results) -> None:
        self._grid, self._results = grid, results
        self._names = list(map(corpus_name, grid.corpora))
        pairs = results.rows("training", "model", "sampler")
        self._systems = [{"sampler": sampler, "model": model} for model, sampler in pairs]
        self.views = [view for view in _NOTES if len(self._names) > 1 or not view[0]]

    def table(self, across: bool, protocol: str) -> Table:
        rows = []
        for system in self._with_rules(protocol):
            scores = [self._trained_on(name, system, across, protocol) for name in self._names]
            shown = (score.shown() for score in (*scores, Score.average(scores)))
            name = system["baseline" if "baseline" in system else "sampler"]
            rows.append([name, system.get("model", "baseline"), *shown, _run_count(scores)])
        if protocol == PAPER:
            rows += self._published(across)
        order = [*self._grid.samplers, *_RULES]
        rows.sort(key=lambda row: order.index(row[0]))
        note = f"Macro-F1. {_NOTES[across, protocol]}"
        if (cap := self._grid.scored_per_class) and protocol == ALL_PAIRS and not across:
            note += f" A class with more than {cap:,} pairs is scored on that many, weighted up."
        header = ["sampler", "model", *self._names, "mean", "n"]
        return Table(_title(across, protocol), note, header, rows, labels=2)

    def differences(self) -> Table:
        """Compare each sampler with the first, wherever they meet the same pairs."""
        views = [view for view in self.views if view != (False, PAPER)]
        rows = []
        for system in self._systems:
            if system != (reference := self._reference(system)) and reference in self._systems:
                pairs = ((self._mean(system, *v), self._mean(reference, *v)) for v in views)
                gaps = (ours.against(theirs) for ours, theirs in pairs)
                rows.append([system["sampler"], system["model"], *gaps])
        title = f"Each sampler minus {self._reference(self._systems[0])['sampler']}"
        header = ["sampler", "model", *(_title(*view).lower() for view in views)]
        return Table(title, "Macro-F1, as the mean over the corpora.", header, rows, labels=2)

    def rows(self) -> Iterator[Row]:
        for protocol in (ALL_PAIRS, UNCALIBRATED, PAPER):
            for each in product(self._with_rules(protocol), self._names, self._names):
                yield self._row(*each, protocol)

    def plots(self) -> Iterator[tuple[str, Plot]]:
        panels: dict[str, Any] = defaultdict(lambda: defaultdict(dict))
        matrices = {}
        for system in self._systems:
            for view in (view for view in self.views if view[1] != UNCALIBRATED):
                series = panels[system["model"]][_title(*view)]
                series[system["sampler"]] = self._mean(system, *view)
            matrices[", ".join(system.values())] = [
                [self._results.score(b, train=a, protocol=ALL_PAIRS, **system) for b in self._names]
                for a in self._names
            ]
        yield "samplers", plot("Samplers, as the mean over the corpora", panels, bars, width=8)
        yield "corpora", heat_maps("All-pairs macro-F1", self._names, matrices)
        encoders = self._grid.thresholds.encoders
        found = {name: self._results.detail("thresholds", encoder=name) for name in encoders}
        if curves := {name: details for name, details in found.items() if details}:
            title = "Similarity thresholds on STSb"
            yield "thresholds", plot(title, curves, threshold_curves, width=7)

    def _row(self, system: System, train: str, test: str, protocol: str) -> Row:
        """Return a score, beside the paper's on its own test, and else the first sampler's."""
        place = {"train": train, "protocol": protocol}
        score = self._results.score(test, **place, **system)
        row: dict[str, Any] = {"sampler": "", "model": "", "baseline": "", **system}
        row |= {"train": train, "test": test, "protocol": protocol, **score.csv_columns()}
        if protocol == PAPER and test == train:
            models = PUBLISHED["in_dataset"].get(system["sampler"], {}).items()
            row |= {f"paper_{name.lower()}": x[test] / 100 for name, x in models if test in x}
        elif "baseline" not in system and system != (first := self._reference(system)):
            row |= score.csv_gap(self._results.score(test, **place, **first), first["sampler"])
        return row

    def _published(self, across: bool) -> Iterator[list[str]]:
        published = PUBLISHED["cross_dataset" if across else "in_dataset"]
        for sampler in self._grid.samplers:
            for model, theirs in published.get(sampler, {}).items():
                if theirs.keys() >= set(self._names):
                    figures = [theirs[name] for name in self._names]
                    shown = (f"{x:.3g}" for x in (*figures, fmean(figures)))
                    yield [sampler, f"the paper's {model}", *shown, ""]

    def _with_rules(self, protocol: str) -> list[System]:
        return [*self._systems, *({"baseline": rule} for rule in _RULES if protocol == ALL_PAIRS)]

    def _reference(self, system: System) -> System:
        return {**system, "sampler": self._systems[0]["sampler"]}

    def _trained_on(self, name: str, system: System, across: bool, protocol: str) -> Score:
        tests = [other for other in self._names if other != name] if across else [name]
        place = {"train": name, "protocol": protocol, **system}
        return Score.average(self._results.score(test, **place) for test in tests)

    def _mean(self, system: System, across: bool, protocol: str) -> Score:
        return Score.average(self._trained_on(n, system, across, protocol) for n in self._names)


def _run_count(scores: list[Score]) -> str:
    fewest, most = min(map(len, scores)), max(map(len, scores))
    return str(most) if fewest == most else f"{fewest}-{most}"


def _title(across: bool, protocol: str) -> str:
    where = "Cross-dataset" if across else "In-dataset"
    return f"{where}, the paper's protocol" if protocol == PAPER else f"{where}, {protocol}"
