"""`argmine inspect`: what a set of annotations holds, and what reading it had to mend."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_argmine._wording import counted
from spacy_argmine.cli import _reading
from spacy_argmine.cli._options import Code, Json
from spacy_argmine.cli._reading import printable

_EXAMPLES = 10
Row = Sequence[str | float]


def inspect(
    input: Annotated[Path, typer.Argument(help="A file, folder or archive of annotations.")],
    all_: Annotated[
        bool, typer.Option("--all", help=f"List every case, not the first {_EXAMPLES} of a kind.")
    ] = False,
    as_json: Json = False,
    from_: _reading.From = None,
    skip_broken: _reading.SkipBroken = False,
    layer: _reading.Layer = None,
    annotator: _reading.Annotator = None,
    option: _reading.ReaderOptions = None,
    code: Code = None,
) -> None:
    """Count documents, labels and relations, and list what was dropped or repaired."""
    from spacy_argmine import formats

    report, options = formats.Report(), _reading.reader_options(layer, annotator, option)
    summary = formats.inspect(input, report, format=from_, skip_broken=skip_broken, **options)
    if as_json:
        typer.echo(json.dumps(summary, indent=2))
        return
    limit = None if all_ else _EXAMPLES
    for lines in _sections(summary, limit):
        if lines:
            typer.echo("\n".join(lines) + "\n")
    _reading.print_report(report, examples=limit, err=False)
    if not report.notes:
        typer.echo("Nothing was dropped or repaired.")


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
    yield _listing(
        "Duplicate texts", [" = ".join(ids) for ids in summary["duplicate_texts"]], limit
    )
    yield _listing("Repeated ids", summary["duplicate_ids"], limit)
    yield _table(
        ("Converting to", "would lose (documents)"),
        [
            (name, ", ".join(f"{kind} ({n:,})" for kind, n in kinds.items()) or "nothing")
            for name, kinds in summary["losses"].items()
        ],
    )


def _table(header: Sequence[str], rows: Sequence[Row]) -> list[str]:
    """Plain columns, numbers to the right. Labels are users' text, so no markup is read."""
    if not rows:
        return []
    cells = [[printable(c) if isinstance(c, str) else f"{c:,.0f}" for c in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(header, *cells, strict=True)]
    aligners = [str.ljust if isinstance(cell, str) else str.rjust for cell in rows[0]]
    return [
        "  ".join(a(c, w) for a, c, w in zip(aligners, row, widths, strict=True)).rstrip()
        for row in (header, *cells)
    ]


def _listing(title: str, items: Sequence[str], limit: int | None) -> list[str]:
    shown = [f"  {printable(item)}" for item in items[:limit]]
    rest = [f"  and {len(items) - len(shown):,} more"] if len(shown) < len(items) else []
    return [f"{title} ({len(items):,})", *shown, *rest] if items else []
