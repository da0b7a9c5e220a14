"""`argmine prepare`: corpora to DocBins, split by document."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from spacy_argmine.cli import _options
from spacy_argmine.cli._options import label_mapping, reader_options
from spacy_argmine.cli._printing import echo, print_report

if TYPE_CHECKING:
    from spacy_argmine.corpora import Entry, Prepared


def prepare(
    corpora: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[NAME|PATH]...",
            help="Catalogue names, your own annotations, or `auto`: as many of starter, starter2, "
            "mtc, mtc2, cdcp, abstrct and stsb as can be had. Without any, the catalogue is "
            "listed.",
            show_default=False,
        ),
    ] = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", help="Each corpus gets a folder in this one.")
    ] = Path("corpus"),
    name: Annotated[
        str | None, typer.Option(help="The name of your own corpus, in place of its folder's.")
    ] = None,
    lang: Annotated[
        str | None, typer.Option(help="The language of your own corpus, if it is not English.")
    ] = None,
    seed: Annotated[int, typer.Option(help="Decides the splits that a corpus lacks.")] = 0,
    offline: Annotated[
        bool, typer.Option("--offline", help="Download nothing. So does ARGMINE_OFFLINE=1.")
    ] = False,
    labels: _options.Labels = None,
    claim_labels: _options.ClaimLabels = None,
    format: _options.From = None,
    skip_broken: _options.SkipBroken = False,
    layer: _options.Layer = None,
    annotator: _options.Annotator = None,
    options: _options.ReaderOptions = None,
    code: _options.Code = None,
) -> None:
    """Fetch, verify and split corpora, and write each as corpus/NAME/{train,dev,test}.spacy."""
    from spacy_argmine.corpora import prepare as prepare_corpora

    if not corpora:
        _list_corpora()
        return
    results = prepare_corpora(
        corpora,
        output,
        name=name,
        lang=lang,
        seed=seed,
        offline=offline,
        labels=label_mapping(labels),
        claim_labels=claim_labels,
        on_start=_print_entry,
        on_done=_print_result,
        format=format,
        skip_broken=skip_broken,
        **reader_options(layer, annotator, options),
    )
    if len(results) > 1:
        echo(f"Ready in {output}: {', '.join(r.folder.name for r in results if r.manifest)}.")
    if missing := [result.folder.name for result in results if not result.manifest]:
        echo(f"Left out: {', '.join(missing)}. Save the files named above, and run this again.")


def _print_result(result: "Prepared") -> None:
    from spacy_argmine.corpora import CATALOGUE

    folder, manifest = result.folder, result.manifest
    if result.error or not manifest:
        outcome = f"{folder}, prepared earlier, stays." if manifest else "Going on without it."
        echo(*f"  {result.error}".split("\n"), f"  {outcome}", "")
        return
    if folder.name not in CATALOGUE:
        _credit(*(manifest[key] for key in ("name", "title", "licence", "citation")))
    print_report(result.report)
    sizes = ", ".join(f"{split} {size:,}" for split, size in manifest["splits"].items())
    echo(f"  {'Wrote' if result.written else 'Up to date:'} {folder} ({sizes})")
    for kind in ("propositions", "relations"):
        if counts := ", ".join(f"{n:,} {label}" for label, n in manifest.get(kind, {}).items()):
            echo(f"  {kind.capitalize()}: {counts}")
    echo("")


def _print_entry(entry: "Entry") -> None:
    _credit(entry.name, entry.title, entry.licence, entry.citation)


def _list_corpora() -> None:
    from spacy_argmine.corpora import CATALOGUE, registered_names

    for entry in CATALOGUE.values():
        _print_entry(entry)
    for name in registered_names():
        echo(f"{name}: registered by your own code")


def _credit(name: str, title: str, licence: str, citation: str) -> None:
    echo(name if title in ("", name) else f"{name}: {title}", f"  Licence: {licence}")
    if citation:
        echo(f"  Cite: {citation}")
