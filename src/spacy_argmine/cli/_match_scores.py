"""A matcher's scores as a table, for `evaluate`."""

from collections.abc import Mapping
from typing import Any

import typer

from spacy_argmine._wording import counted
from spacy_argmine.cli._printing import printable
from spacy_argmine.training import percent_with_interval

_ROW = "{:>8}{:>10}{:>11}{:>8}{:>13}  {}"
_COUNTS = "{coded:>8}{counted:>10}{both:>11}  "
_SHARES = ("matched", "precision", "recall", "count_error")


def print_match_scores(tests: Mapping[str, Mapping[str, Any]]) -> None:
    """Print, for each file of labels, what each `--detail` of `summarize` would give."""
    for test, reports in tests.items():
        (report,) = reports.values()
        sizes = f"{counted(report['texts'], 'text')}, {counted(report['key_points'], 'key point')}"
        typer.echo(f"{printable(test)}: {sizes}")
        typer.echo(
            _ROW.format(
                "--detail", "matched", "precision", "recall", "count error", "F1 (95% interval)"
            )
        )
        for detail, scores in report["matches"].items():
            shares = (f"{100 * scores[key]:.1f}" for key in _SHARES)
            f1 = percent_with_interval(scores["f1"], scores["f1_interval"])
            typer.echo(_ROW.format(detail, *shares, f1))
        typer.echo(
            "\n" + _COUNTS.format(coded="coded", counted="counted", both="both") + "key point"
        )
        for point in report["counts"]:
            typer.echo(_COUNTS.format(**point) + printable(point["text"]))
        ranking = ", ".join(
            f"{100 * score:.1f} {kind}" for kind, score in report["ranking"].items()
        )
        typer.echo(f"\nRanking, as in ArgKP's shared task: {ranking}\n")
