"""The sampling study's report."""

from collections.abc import Iterator, Mapping
from itertools import product
from statistics import fmean
from typing import Any

from spacy_argmine.experiments._schema import SamplingGrid, corpus_name
from spacy_argmine.experiments.report import _plots, _pools
from spacy_argmine.experiments.report._render import Content, Plot, Row, Table, as_csv
from spacy_argmine.experiments.report._results import METHOD, PUBLISHED, Results
from spacy_argmine.experiments.report._score import Score, run_count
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


def build(grid: Any, results: Results) -> Content:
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
            names = (
                system.get("sampler", system.get("baseline", "")),
                system.get("model", "baseline"),
            )
            rows.append([*names, *shown, run_count(scores)])
        published = PUBLISHED["cross_dataset" if across else "in_dataset"]
        for sampler in self._grid.samplers if protocol == PAPER else ():
            for model, theirs in published.get(sampler, {}).items():
                if theirs.keys() >= set(self._names):
                    figures = [theirs[name] for name in self._names]
                    shown = (f"{x:.3g}" for x in (*figures, fmean(figures)))
                    rows.append([sampler, f"the paper's {model}", *shown, ""])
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
            if system != (reference := self._reference(system)):
                pairs = ((self._mean(system, *v), self._mean(reference, *v)) for v in views)
                gaps = (ours.against(theirs) for ours, theirs in pairs)
                rows.append([system["sampler"], system["model"], *gaps])
        title = f"Each sampler minus {self._reference(self._systems[0])['sampler']}"
        header = ["sampler", "model", *(_title(*view).lower() for view in views)]
        return Table(title, "Macro-F1, as the mean over the corpora.", header, rows, labels=2)

    def rows(self) -> Iterator[Row]:
        for protocol in (ALL_PAIRS, UNCALIBRATED, PAPER):
            for system, train, test in product(
                self._with_rules(protocol), self._names, self._names
            ):
                place = {"train": train, "protocol": protocol}
                score = self._results.score(test, **place, **system)
                row = {"sampler": "", "model": "", "baseline": "", **system, "train": train}
                row |= {"test": test, "protocol": protocol}
                yield {**row, **score.csv_columns(), **self._extras(score, system, test, place)}

    def plots(self) -> Iterator[tuple[str, Plot]]:
        views = [view for view in self.views if view[1] != UNCALIBRATED]
        panels = {
            model: {
                _title(*view): {
                    s["sampler"]: self._mean(s, *view) for s in self._systems if s["model"] == model
                }
                for view in views
            }
            for (model,) in self._results.rows("training", "model")
        }
        yield "samplers", _plots.bars("Samplers, as the mean over the corpora", panels)
        matrices = {
            ", ".join(system.values()): [
                [self._results.score(b, train=a, protocol=ALL_PAIRS, **system) for b in self._names]
                for a in self._names
            ]
            for system in self._systems
        }
        yield "corpora", _plots.heat_maps("All-pairs macro-F1", self._names, matrices)
        found = {
            n: self._results.detail("thresholds", encoder=n) for n in self._grid.thresholds.encoders
        }
        if curves := {name: details for name, details in found.items() if details}:
            yield "thresholds", _plots.threshold_curves("Similarity thresholds on STSb", curves)

    def _extras(self, score: Score, system: System, test: str, place: Mapping[str, str]) -> Row:
        """Return the paper's figures on its own test, and else the gap to the first sampler."""
        if place["protocol"] == PAPER and test == place["train"]:
            models = PUBLISHED["in_dataset"].get(system["sampler"], {}).items()
            return {f"paper_{name.lower()}": x[test] / 100 for name, x in models if test in x}
        if "baseline" in system or system == (reference := self._reference(system)):
            return {}
        gap = score.minus(self._results.score(test, **place, **reference))
        return gap.csv_columns(reference["sampler"]) if gap else {}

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


def _title(across: bool, protocol: str) -> str:
    where = "Cross-dataset" if across else "In-dataset"
    return f"{where}, the paper's protocol" if protocol == PAPER else f"{where}, {protocol}"
