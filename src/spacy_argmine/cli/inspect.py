"""`argmine inspect`: what a set of annotations holds, and what reading it had to mend."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

import typer

from spacy_argmine._wording import counted
from spacy_argmine.cli import _options
from spacy_argmine.cli._options import reader_options
from spacy_argmine.cli._printing import echo, listing, print_json, print_report, printable

_EXAMPLES = 10
Row = Sequence[str | float]


def inspect(
    input: _options.Annotations,
    all_: Annotated[
        bool, typer.Option("--all", help=f"List every case, not the first {_EXAMPLES} of a kind.")
    ] = False,
    as_json: _options.Json = False,
    from_: _options.From = None,
    skip_broken: _options.SkipBroken = False,
    layer: _options.Layer = None,
    annotator: _options.Annotator = None,
    option: _options.ReaderOptions = None,
    code: _options.Code = None,
) -> None:
    """Count documents, labels and relations, and list what was dropped or repaired."""
    from spacy_argmine import formats

    report, options = formats.Report(), reader_options(layer, annotator, option)
    summary = formats.inspect(input, report, format=from_, skip_broken=skip_broken, **options)
    if as_json:
        print_json(summary)
        return
    limit = None if all_ else _EXAMPLES
    for lines in _sections(summary, limit):
        if lines:
            echo(*lines, "")
    print_report(report, examples=limit, err=False)
    if not report.notes:
        echo("Nothing was dropped or repaired.")


def _sections(summary: Mapping[str, Any], limit: int | None) -> Iterator[list[str]]:
    def spelt(label: str) -> str:
        return ", ".join(summary["spellings"].get(label, ()))

    documents, pairs = summary["documents"], summary["pairs"]
    bare = f", {summary['unannotated']:,} of them not annotated" if summary["unannotated"] else ""
    yield [f"{counted(documents, 'document')} ({', '.join(summary['files'])}){bare}"]
    yield _table(
        ("Layer", "gold", "predicted", "absent"),
        [
            (name, n.get("gold", 0), n.get("predicted", 0), documents - sum(n.values()))
            for name, n in summary["layers"].items()
        ],
    )
    yield _table(
        ("Proposition type", "count", "in the source"),
        [(label, n, spelt(label)) for label, n in summary["propositions"].items()],
    )
    yield _table(
        ("Relation", "links", "pairs", "in the source"),
        [(label, n, pairs.get(label, 0), spelt(label)) for label, n in summary["links"].items()],
    )
    yield _table(
        ("Length", "min", "median", "max", "total"),
        [(name.replace("_", " "), *row.values()) for name, row in summary["lengths"].items()],
    )
    total = sum(pairs.values())
    steps = {**summary["distances"], **summary["directions"]} if total else {}
    yield _table(
        ("Distance in propositions", "pairs", "%"),
        [(name, n, round(100 * n / total)) for name, n in steps.items()],
    )
    yield _table(("Structure", "documents"), list(summary["structures"].items()))
    yield listing("Duplicate texts", [" = ".join(ids) for ids in summary["duplicate_texts"]], limit)
    yield listing("Repeated ids", summary["duplicate_ids"], limit)
    yield _table(
        ("Converting to", "would lose (documents)"),
        [
            (name, ", ".join(f"{kind} ({n:,})" for kind, n in kinds.items()) or "nothing")
            for name, kinds in summary["losses"].items()
        ],
    )


def _table(header: Sequence[str], rows: Sequence[Row]) -> list[str]:
    """Return the lines of plain columns, with numbers to the right."""
    if not rows:
        return []
    cells = [[printable(c) if isinstance(c, str) else f"{c:,.0f}" for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(header, *cells, strict=True)]
    aligners = [str.ljust if isinstance(cell, str) else str.rjust for cell in rows[0]]
    return [
        "  ".join(a(c, w) for a, c, w in zip(aligners, row, widths, strict=True)).rstrip()
        for row in (header, *cells)
    ]
