"""`argmine sample`: the unrelated pairs that each sampler finds in a corpus."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from spacy_argmine._atomic import atomic_path
from spacy_argmine.cli._options import Code, Json, parse_settings
from spacy_argmine.cli._reading import print_report, printable, say
from spacy_argmine.errors import ArgmineError, InputError

if TYPE_CHECKING:
    from spacy_argmine.graph import Graph
    from spacy_argmine.sampling import Propositions, Sampler

Result = Mapping[str, Any]


def sample(
    corpora: Annotated[
        list[str],
        typer.Argument(
            metavar="CORPUS...",
            help="Prepared corpora, a folder of them, corpus names, or your annotation files. "
            "`auto` takes the pair models' default corpora that are prepared.",
        ),
    ],
    sampler: Annotated[
        str, typer.Option(help="ub, lcs, scs, sss or a registered name. Commas separate several.")
    ] = "ub,lcs,scs,sss",
    settings: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="NAME=VALUE", help="A sampler's setting, as in a config."),
    ] = None,
    examples: Annotated[int, typer.Option(min=0, help="Example pairs from each pool.")] = 2,
    seed: Annotated[int, typer.Option(min=0, help="Decides the draws, and lcs's partners.")] = 0,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", dir_okay=False, help="Also write the JSON to this file."),
    ] = None,
    as_json: Json = False,
    code: Code = None,
) -> None:
    """Count and show the unrelated pairs that samplers find in a corpus, over all its splits."""
    from spacy_argmine.sampling import survey
    from spacy_argmine.training import AUTO, expand, read_config

    samplers = _samplers(_listed(sampler), parse_settings(settings or [], "NAME=VALUE"))
    names = [name for given in corpora for name in _listed(given)]
    if corpora == [AUTO]:
        names = expand(corpora, read_config("relation-sss", {}), say)
    results = []
    for corpus, propositions in _read(names):
        own = [
            {"corpus": corpus, "sampler": name}
            | survey(propositions, chosen, seed=seed, examples=examples)
            for name, chosen in samplers.items()
        ]
        if not as_json:
            _print(own)
        results += own
    if not results:
        raise ArgmineError("no corpus with relations was given. `argmine prepare mtc` makes one.")
    # The form follows from the arguments, and not from how many corpora a folder holds today.
    single = len(names) == len(samplers) == 1 and corpora != [AUTO] and not _prepared_in(names[0])
    text = json.dumps(results[0] if single else results, indent=2)
    if as_json:
        typer.echo(text)
    if output:
        with atomic_path(output) as draft:
            draft.write_text(f"{text}\n", encoding="utf-8")


def _listed(given: str) -> list[str]:
    if given and Path(given).exists():
        return [given]
    return [name for part in given.split(",") if (name := part.strip())] or [given]


def _samplers(names: Sequence[str], settings: Mapping[str, Any]) -> dict[str, "Sampler"]:
    """Each sampler, with those of the settings that it takes."""
    from spacy_argmine.sampling import get_sampler, settings_of

    taken = {name: settings_of(name) for name in names}
    known = list(dict.fromkeys(key for keys in taken.values() for key in keys))
    for key in settings:
        if key not in known:
            remedy = f"Use {', '.join(known)}." if known else "Leave it out."
            raise ArgmineError(f"{key!r} is no setting of {' or '.join(names)}. {remedy}")
    return {
        name: get_sampler(name, **{key: settings[key] for key in keys if key in settings})
        for name, keys in taken.items()
    }


def _prepared_in(name: str) -> list[Path]:
    """The prepared corpora in a folder of them."""
    from spacy_argmine.corpora import read_manifest

    folder = Path(name)
    if not folder.is_dir() or read_manifest(folder):
        return []
    return [child for child in sorted(folder.iterdir()) if read_manifest(child)]


def _read(names: Sequence[str]) -> Iterator[tuple[str, "Propositions"]]:
    """A corpus without relations is an error if it was named, and is passed over in a folder."""
    for name in names:
        children = _prepared_in(name)
        sources: list[str | Path] = [*children] or [name]
        for source in sources:
            try:
                yield _propositions(source)
            except _NoRelationsError:
                if not children:
                    raise
                say(f"Skipped {source}: it has no relations.")


class _NoRelationsError(InputError):
    def __init__(self, source: str | Path) -> None:
        super().__init__(source, "it has no gold relations", "Give a corpus with relations.")


def _propositions(source: str | Path) -> tuple[str, "Propositions"]:
    from spacy_argmine import corpora, formats
    from spacy_argmine.sampling import Propositions

    if isinstance(source, Path) and not any(source.glob("*.spacy")):  # STSb.
        raise _NoRelationsError(source)
    report = formats.Report()
    corpus = corpora.load(source, report=report)
    print_report(report)
    graphs: list[Graph] = []
    for split in corpus.splits.values():
        # Further tests may repeat documents of the main one.
        counted = {(graph.id, graph.text) for graph in graphs}
        graphs += [graph for graph in split if (graph.id, graph.text) not in counted]
    propositions = Propositions(graphs)
    if not propositions.related:
        raise _NoRelationsError(source)
    return corpus.name, propositions


def _print(results: Sequence[Result]) -> None:
    """The results of one corpus."""
    from rich import box
    from rich.console import Console
    from rich.padding import Padding
    from rich.table import Table

    console = Console(markup=False, highlight=False, emoji=False)
    heading = (
        "{corpus}: {documents:,} documents, {propositions:,} propositions, "
        "{related:,} related pairs"
    )
    console.print(printable(heading.format_map(results[0])), style="bold")
    table = Table("sampler", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for title in ("pool", "ratio", "an epoch draws"):
        table.add_column(title, justify="right")
    for result in results:
        cells = f"{result['pool']:,}", f"{result['ratio']:.3f}", f"{result['epoch']:,}"
        table.add_row(printable(result["sampler"]), *cells)
        for name, part in result.get("parts", {}).items():
            table.add_row(f"  {printable(name)}", f"{part['pool']:,}", "", f"{part['epoch']:,}")
    console.print(table)
    for result in results:
        if "alpha" in result:
            note = "{sampler}: alpha {alpha:g}, beta {beta:g}, {encoder}"
            console.print(printable(note.format_map(result)))
    for result in results:
        for example in result["examples"]:
            part = f", {example['part']}" if "part" in example else ""
            console.print("\n" + printable(result["sampler"] + part), style="bold")
            for end in ("source", "target"):
                text = printable(" ".join(example[end].split()))
                console.print(Padding(f"{end}: {text}", (0, 0, 0, 2), expand=False))
    console.print()
