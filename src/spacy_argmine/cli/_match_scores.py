"""A matcher's scores as a table, for `evaluate`."""

from collections.abc import Mapping
from typing import Any

from spacy_argmine._wording import counted
from spacy_argmine.cli._printing import echo, print_table
from spacy_argmine.training import percent_with_interval

_SHARES = ("matched", "precision", "recall", "count_error")


def print_match_scores(tests: Mapping[str, Mapping[str, Any]]) -> None:
    """Print, for each file of labels, what each `--detail` of `summarize` would give."""
    for test, reports in tests.items():
        (report,) = reports.values()
        sizes = f"{counted(report['texts'], 'text')}, {counted(report['key_points'], 'key point')}"
        echo(f"{test}: {sizes}")
        rows = [
            [
                detail,
                *(f"{100 * scores[key]:.1f}" for key in _SHARES),
                percent_with_interval(scores["f1"], scores["f1_interval"]),
            ]
            for detail, scores in report["matches"].items()
        ]
        print_table(["--detail", *_SHARES[:-1], "count error", "F1 (95% interval)"], rows)
        counts = [list(point.values()) for point in report["counts"]]
        print_table(["key point", "coded", "counted", "both"], counts)
        ranking = (f"{100 * score:.1f} {kind}" for kind, score in report["ranking"].items())
        echo("", f"Ranking, as in ArgKP's shared task: {', '.join(ranking)}", "")
