"""`argmine sample`: the unrelated pairs that each sampler finds in a corpus."""

import json
from collections.abc import Mapping, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.padding import Padding

from spacy_argmine._atomic import atomic_path
from spacy_argmine._privacy import as_private_as
from spacy_argmine.cli import _options
from spacy_argmine.cli._options import parse_settings
from spacy_argmine.cli._printing import (
    make_console,
    make_table,
    print_json,
    printable,
    reporting,
    say,
)

Result = Mapping[str, Any]

_HEADING = (
    "{corpus}: {documents:,} documents, {propositions:,} propositions, {related:,} related pairs"
)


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
        str, typer.Option(help="ub, lcs, scs, sss or registered names, with commas.")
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
    as_json: _options.Json = False,
    code: _options.Code = None,
    gpu_id: _options.GpuId = "-1",
) -> None:
    """Count and show the unrelated pairs that samplers find in a corpus, over all its splits."""
    from spacy_argmine.corpora import split_commas
    from spacy_argmine.models import activate_gpu
    from spacy_argmine.training import survey_pools

    activate_gpu(gpu_id, say)
    given = parse_settings(settings, "NAME=VALUE")
    with reporting() as report:
        found = survey_pools(corpora, sampler, given, report, say, seed=seed, examples=examples)
    if as_json:
        print_json(found)
    else:
        for _, own in groupby([found] if isinstance(found, dict) else found, itemgetter("corpus")):
            _print(list(own))
    if output:
        with as_private_as(split_commas(corpora), output), atomic_path(output) as draft:
            draft.write_text(json.dumps(found, indent=2) + "\n", encoding="utf-8")


def _print(results: Sequence[Result]) -> None:
    """Print the results of one corpus."""
    console = make_console()
    console.print(printable(_HEADING.format_map(results[0])), style="bold")
    table = make_table("sampler", "pool", "ratio", "an epoch draws")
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
