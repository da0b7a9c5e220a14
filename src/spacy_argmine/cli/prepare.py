"""`argmine prepare`: corpora to DocBins, split by document."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_argmine.cli._labels import ClaimLabels, Labels, label_mapping
from spacy_argmine.cli._options import Code
from spacy_argmine.cli._reading import (
    Annotator,
    From,
    Layer,
    ReaderOptions,
    SkipBroken,
    print_report,
    printable,
    reader_options,
)

if TYPE_CHECKING:
    from spacy_argmine.corpora import Job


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
    labels: Labels = None,
    claim_labels: ClaimLabels = None,
    format: From = None,
    skip_broken: SkipBroken = False,
    layer: Layer = None,
    annotator: Annotator = None,
    options: ReaderOptions = None,
    code: Code = None,
) -> None:
    """Fetch, verify and split corpora, and write each as corpus/NAME/{train,dev,test}.spacy."""
    from spacy_argmine.corpora import plan

    if not corpora:
        _list_corpora()
        return
    settings = {
        "seed": seed,
        "offline": offline,
        "lang": lang,
        "labels": label_mapping(labels),
        "claim_labels": claim_labels or (),
        "format": format,
        "skip_broken": skip_broken,
        **reader_options(layer, annotator, options),
    }
    jobs = plan(corpora, output, name, lang)
    ready = [job.folder.name for job in jobs if _run(job, settings)]
    if len(jobs) > 1:
        _say(f"Ready in {output}: {', '.join(ready)}.")
    if missing := [job.folder.name for job in jobs if job.folder.name not in ready]:
        _say(f"Left out: {', '.join(missing)}. Save the files named above, and run this again.")


def _run(job: "Job", settings: dict[str, Any]) -> bool:
    """Prepare one corpus, and say whether its folder is there to be used."""
    from spacy_argmine.corpora import Entry, UnavailableError, prepare_corpus, read_manifest
    from spacy_argmine.formats import Report

    # The licence comes before the data is touched.
    if isinstance(job.corpus, Entry):
        _credit(job.corpus.name, job.corpus.title, job.corpus.licence, job.corpus.citation)
    report = Report()
    try:
        manifest, written = prepare_corpus(job.corpus, job.folder, report=report, **settings)
    except UnavailableError as error:
        if not job.optional:
            raise
        kept = read_manifest(job.folder) is not None
        outcome = f"{job.folder}, prepared earlier, stays." if kept else "Going on without it."
        _say(*f"  {error}".split("\n"), f"  {outcome}", "")
        return kept
    if not isinstance(job.corpus, Entry):
        _credit(*(manifest[key] for key in ("name", "title", "licence", "citation")))
    print_report(report)
    sizes = ", ".join(f"{split} {size:,}" for split, size in manifest["splits"].items())
    _say(f"  {'Wrote' if written else 'Up to date:'} {job.folder} ({sizes})")
    for kind in ("propositions", "relations"):
        if counts := ", ".join(f"{n:,} {label}" for label, n in manifest.get(kind, {}).items()):
            _say(f"  {kind.capitalize()}: {counts}")
    _say("")
    return True


def _list_corpora() -> None:
    from spacy_argmine.corpora import CATALOGUE, registered_names

    for entry in CATALOGUE.values():
        _credit(entry.name, entry.title, entry.licence, entry.citation)
    for name in registered_names():
        _say(f"{name}: registered by your own code")


def _credit(name: str, title: str, licence: str, citation: str) -> None:
    _say(name if title in ("", name) else f"{name}: {title}", f"  Licence: {licence}")
    if citation:
        _say(f"  Cite: {citation}")


def _say(*lines: str) -> None:
    typer.echo("\n".join(map(printable, lines)))
