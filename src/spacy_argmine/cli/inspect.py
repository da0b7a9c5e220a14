"""`argmine inspect`: what a set of annotations holds, and what reading it had to mend."""

from collections.abc import Mapping
from typing import Annotated, Any

import typer

from spacy_argmine._wording import counted
from spacy_argmine.cli import _options
from spacy_argmine.cli._options import reader_options
from spacy_argmine.cli._printing import echo, listing, print_json, print_report, print_table

_EXAMPLES = 10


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
    _print_summary(summary, limit)
    echo("")
    print_report(report, examples=limit, err=False)
    if not report.notes:
        echo("Nothing was dropped or repaired.")


def _print_summary(summary: Mapping[str, Any], limit: int | None) -> None:
    def spelt(label: str) -> str:
        return ", ".join(summary["spellings"].get(label, ()))

    documents, pairs = summary["documents"], summary["pairs"]
    bare = f", {summary['unannotated']:,} of them not annotated" if summary["unannotated"] else ""
    echo(f"{counted(documents, 'document')} ({', '.join(summary['files'])}){bare}")
    print_table(
        ("Layer", "gold", "predicted", "absent"),
        [
            (name, n.get("gold", 0), n.get("predicted", 0), documents - sum(n.values()))
            for name, n in summary["layers"].items()
        ],
    )
    print_table(
        ("Proposition type", "count", "in the source"),
        [(label, n, spelt(label)) for label, n in summary["propositions"].items()],
    )
    print_table(
        ("Relation", "links", "pairs", "in the source"),
        [(label, n, pairs.get(label, 0), spelt(label)) for label, n in summary["links"].items()],
    )
    print_table(
        ("Length", "min", "median", "max", "total"),
        [(name.replace("_", " "), *row.values()) for name, row in summary["lengths"].items()],
    )
    total = sum(pairs.values())
    steps = {**summary["distances"], **summary["directions"]} if total else {}
    print_table(
        ("Distance in propositions", "pairs", "%"),
        [(name, n, round(100 * n / total)) for name, n in steps.items()],
    )
    print_table(("Structure", "documents"), list(summary["structures"].items()))
    twins = [" = ".join(ids) for ids in summary["duplicate_texts"]]
    for title, items in (("Duplicate texts", twins), ("Repeated ids", summary["duplicate_ids"])):
        if items:
            echo("", *listing(title, items, limit))
    print_table(
        ("Converting to", "would lose (documents)"),
        [
            (name, ", ".join(f"{kind} ({n:,})" for kind, n in kinds.items()) or "nothing")
            for name, kinds in summary["losses"].items()
        ],
    )
