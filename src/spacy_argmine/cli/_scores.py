"""Reports of `scoring.report` as tables, for `evaluate` and `train`."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from rich.console import Console
from rich.table import Table

from spacy_argmine._wording import counted
from spacy_argmine.cli._printing import make_console, make_table, printable
from spacy_argmine.training import caveat, percent_with_interval

Report = Mapping[str, Any]

_TITLES = {
    "pairs": "All pairs, macro-F1",
    "relations": "Relations, end to end",
    "relations_overlap": "  at 50% overlap",
    "relations_no_stance": "  without stances",
    "relations_no_stance_overlap": "  without stances, 50%",
    "propositions": "Propositions",
    "propositions_overlap": "  at 50% overlap",
    "types": "Typed propositions",
    "types_overlap": "  at 50% overlap",
    "claims": "Claims, macro-F1",
}
_SUMMARY = {"all pairs": "pairs", "end to end": "relations"}
_SUMMARY |= {"propositions": "propositions", "claims": "claims"}
_VERDICTS = {
    "better": "The new pipeline is better than {start} on texts like these.",
    "mixed": "The new pipeline is no better than {start} overall: it gains at one task and loses "
    "at another. Choose by the one that you need.",
    "no better": "The new pipeline is no better than {start}, as far as these documents can show. "
    "Correct more of them, and use {start} until then.",
    "worse": "The new pipeline is no better than {start}: it is worse. Check that the annotations "
    "are consistent, and go on using {start}.",
}
_MACRO_TASKS = ("pairs", "claims")
_TITLE_WIDTH, _GUTTER = 24, 2


def print_scores(tests: Mapping[str, Mapping[str, Report]], *, reliability: bool = False) -> None:
    """Print the reports of each test, by pipeline, and a summary where there are several tests.

    `reliability` adds the bins behind each calibration error.
    """
    console = make_console()
    for test, reports in tests.items():
        documents = next(iter(reports.values()))["documents"]
        console.print(f"{printable(test)}: {counted(documents, 'document')}", style="bold")
        if not any(report["scores"] for report in reports.values()):
            console.print("No scores: the pipeline predicts no layer that these documents have.")
        elif len(reports) == 1:
            console.print(_details(*reports.values()))
        else:
            for names in _pages(list(reports), reports.values(), console):
                console.print(_side_by_side({name: reports[name] for name in names}))
        for name, report in reports.items():
            if report.get("calibration") and (reliability or len(reports) == 1):
                console.print()
                heading = "Calibration" if len(reports) == 1 else f"Calibration of {name}"
                console.print(_calibration(heading, report["calibration"], reliability))
        for note in dict.fromkeys(_notes(test, reports)):
            _print_note(f"- {note}", console)
        console.print()
    if len(tests) > 1:
        _print_summary(tests, console)


def print_verdict(report: Report, start: str) -> None:
    """Say in plain words how a pipeline compares with the one that it started from."""
    console = make_console()
    for task, gain in report["gains"].items():
        _print_note(f"{_TITLES[task]}, after minus before: {_difference(gain)}", console)
    _print_note(_VERDICTS[report["verdict"]].format(start=start), console)


def _difference(difference: Report) -> str:
    bounds = " to ".join(f"{100 * x:+.1f}" for x in difference["macro_f1_interval"] or ())
    return f"{100 * difference['macro_f1']:+.1f}" + (f" ({bounds})" if bounds else "")


def _rows(reports: Iterable[Report]) -> Iterator[tuple[str, list[Report | None], str]]:
    """Yield each row's title, its scores in each report, and its style."""
    columns = []
    for report in reports:
        rows: dict[tuple[int, int, bool, str], Report] = {}
        for task, scores in report["scores"].items():
            place = list(_TITLES).index(task)
            rows[place, 0, False, _TITLES[task]] = _headline(task, scores)
            if task in (*_MACRO_TASKS, "relations", "types"):
                for label, values in scores["labels"].items():
                    rows[place, 1, label == "none", f"  {printable(label)}"] = values
            for name, values in report["baselines"].get(task, {}).items():
                rows[place, 2, False, f"  {name} baseline"] = _headline(task, values)
        columns.append(rows)
    for key in sorted(set().union(*columns)):
        yield key[-1], [rows.get(key) for rows in columns], "" if key[-1][0] == " " else "bold"


def _headline(task: str, scores: Report) -> Report:
    macro = {"f": scores["macro_f1"], "f_interval": scores["macro_f1_interval"]}
    return macro if task in _MACRO_TASKS else scores


def _details(report: Report) -> Table:
    table = make_table("", "P", "R", "F1", "95% interval", "in gold")
    for title, scores, style in _rows([report]):
        score = scores[0] or {}
        bounds = " - ".join(f"{_percent(bound):>5}" for bound in score["f_interval"] or ())
        count = f"{score['gold']:,}" if "gold" in score else ""
        table.add_row(title, *(_percent(score.get(x)) for x in "prf"), bounds, count, style=style)
    return table


def _calibration(heading: str, kinds: Mapping[str, Report], with_bins: bool) -> Table:
    table = make_table(heading, "count", "mean score", "right", "error (ECE)")
    for kind, whole in kinds.items():
        bins = {f"  {b['low']:.1f} to {b['high']:.1f}": b for b in whole["bins"] if with_bins}
        for title, part in {_in_words(kind).capitalize(): whole, **bins}.items():
            shares = (_percent(part.get(key)) for key in ("mean_score", "share_right", "ece"))
            table.add_row(title, f"{part['count']:,}", *shares)
    return table


def _side_by_side(reports: Mapping[str, Report]) -> Table:
    table = make_table("F1 (95% interval)", *reports)
    for title, scores, style in _rows(reports.values()):
        table.add_row(title, *map(_brief, scores), style=style)
    errors = [report.get("calibration", {}) for report in reports.values()]
    for kind in dict.fromkeys(kind for each in errors for kind in each):
        cells = (_brief({"f": each[kind]["ece"]} if kind in each else None) for each in errors)
        table.add_row(f"ECE, {_in_words(kind)}", *cells)
    table.add_row("Words a second", *map(_speed, reports.values()))
    return table


def _print_summary(tests: Mapping[str, Mapping[str, Report]], console: Console) -> None:
    names = list(dict.fromkeys(name for reports in tests.values() for name in reports))
    if len(names) == 1:
        heading, pages = "F1", [{title: (names[0], task) for title, task in _SUMMARY.items()}]
    else:
        heading = "all-pairs macro-F1"
        every = [report for reports in tests.values() for report in reports.values()]
        pages = [{name: (name, "pairs") for name in page} for page in _pages(names, every, console)]
    console.print(f"Summary: {heading} (95% interval)", style="bold")
    for columns in pages:
        table = make_table("", *columns)
        for test, reports in tests.items():
            cells = []
            for name, task in columns.values():
                scores = reports[name]["scores"].get(task) if name in reports else None
                cells.append(_brief(scores and _headline(task, scores)))
            table.add_row(printable(test) + (" *" if caveat(test) else ""), *cells)
        console.print(table)
    for warning in dict.fromkeys(filter(None, map(caveat, tests))):
        _print_note(f"* {warning}", console)


def _notes(test: str, reports: Mapping[str, Report]) -> Iterator[str]:
    if warning := caveat(test):
        yield warning
    for name, report in reports.items():
        if difference := report.get("difference"):
            yield f"All pairs, {name} minus {difference['from']}: {_difference(difference)}"
    for name, report in reports.items():
        if count := report.get("seen"):
            yield f"{name} was trained on {count:,} of these documents, so its scores are too high."
        if biases := report.get("recall_bias"):
            values = ", ".join(f"{pipe} {bias:+g}" for pipe, bias in biases.items())
            yield f"The recall bias of {name}: {values}."
        if count := report["predicted_gold"]:
            yield f"The annotations of {counted(count, 'document')} are predictions, not gold."
        for layer, labels in report["unknown_labels"].items():
            if labels:
                yield f"Gold {layer} that {name} does not know, scored as missed: {_list(labels)}."
        if labels := report["unjudged_links"]:
            yield f"Links from {name} that gold does not annotate, read as none: {_list(labels)}."
        if len(reports) == 1 and report["words_per_second"]:
            yield f"Speed: {_speed(report)} words a second."
    for report in reports.values():
        for task, baselines in sorted(report["baselines"].items(), reverse=True):
            if not any("position" in r["baselines"].get(task, ()) for r in reports.values()):
                yield f"More baselines for {task} need a train split with {task}."
            for name in ("position", "similarity"):
                if rules := baselines.get(name, {}).get("rules"):
                    rule = rules[0] if len(rules) == 1 else f"{len(rules)} rules, by fold"
                    yield f"{name.capitalize()} baseline for {task}: {rule}."


def _print_note(note: str, console: Console) -> None:
    console.print(textwrap.fill(printable(note), console.width, subsequent_indent="  "))


def _pages(names: list[str], reports: Iterable[Report], console: Console) -> list[list[str]]:
    """Return the pipelines in groups that fit side by side."""
    cells = [_brief(score) for _, scores, _ in _rows(reports) for score in scores]
    size = max(1, (console.width - _TITLE_WIDTH) // (max(map(len, names + cells)) + _GUTTER))
    return [names[i : i + size] for i in range(0, len(names), size)]


def _in_words(kind: str) -> str:
    return kind.replace("_raw_text", ", raw text")


def _brief(score: Report | None) -> str:
    if score is None:
        return "-"
    figure, _, bounds = percent_with_interval(score["f"], score.get("f_interval")).partition(" ")
    return f"{figure} {bounds:<7}"


def _percent(value: float | None) -> str:
    return "" if value is None else f"{100 * value:.1f}"


def _speed(report: Report) -> str:
    return f"{speed:,.0f}" if (speed := report["words_per_second"]) else "-"


def _list(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{label} ({count:,})" for label, count in counts.items())
