"""The options that several commands share, and the parsing of their values."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from spacy_argmine.errors import ArgmineError, InputError


def option(panel: str, names: str, help: str, **settings: Any) -> Any:
    """Declare an option, which the help lists under `panel`."""
    return typer.Option(*names.split(), help=help, rich_help_panel=panel, **settings)


def _import_code(paths: list[Path] | None) -> list[Path] | None:
    for path in paths or []:
        from spacy.util import import_file

        if not path.is_file():
            raise InputError(path, "no such file", "Give --code a Python file.")
        import_file(path.stem, path)
    return paths


def _check_recall_bias(value: float | None) -> float | None:
    from spacy_argmine.pipeline.recall import checked

    return None if value is None else checked(value)


Code = Annotated[
    list[Path] | None,
    typer.Option(
        "--code",
        callback=_import_code,
        help="A Python file that registers your own samplers, readers or corpora.",
    ),
]
RecallBias = Annotated[
    float | None,
    typer.Option(
        callback=_check_recall_bias,
        help="Above 0 finds more, below 0 makes fewer mistakes. Try -4 to 4.",
        show_default="the pipeline's own, usually 0",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")]
GpuId = Annotated[str, typer.Option(help="auto, a GPU's number, or -1 for the CPU.")]
_PIPELINE = (
    "fast, accurate, multilingual, a pipeline's folder or an installed one. "
    "By default, one that knows each text's language."
)
Pipeline = Annotated[str | None, typer.Argument(help=_PIPELINE)]
PipelineName = Annotated[str | None, option("Mining", "--pipeline", _PIPELINE)]

# Reading texts
TextsFrom = Annotated[
    str | None,
    option("Reading", "--from", "The format, if the file does not show it.", metavar="FORMAT"),
]
TextColumns = Annotated[
    list[str] | None,
    option("Tables", "--text-column", "A column to analyse. Repeatable.", metavar="NAME"),
]
IdColumn = Annotated[
    str | None, option("Tables", "--id-column", "The column that names each row.", metavar="NAME")
]
KeepColumns = Annotated[
    list[str] | None,
    option("Tables", "--keep-column", "A column to carry along. Repeatable.", metavar="NAME"),
]
Sheet = Annotated[str | None, option("Tables", "--sheet", "The sheet to read.", metavar="NAME")]

# Reading annotations
Annotations = Annotated[Path, typer.Argument(help="A file, folder or archive of annotations.")]
From = Annotated[
    str | None,
    option(
        "Reading",
        "--from",
        "Read only this format, such as brat, aif, xaif, prodigy, doccano, labelstudio, xmi, "
        "docbin or jsonl. By default it follows from each file.",
        metavar="FORMAT",
    ),
]
SkipBroken = Annotated[
    bool, option("Reading", "--skip-broken", "Skip and count broken files, instead of stopping.")
]
Layer = Annotated[str | None, option("Reading", "--layer", "The XMI layer of the propositions.")]
Annotator = Annotated[str | None, option("Reading", "--annotator", "Whose annotations to read.")]
ReaderOptions = Annotated[
    list[str] | None,
    option(
        "Reading",
        "--option -O",
        "Any other option of a reader, such as spans_key=sc for a DocBin.",
        metavar="NAME=VALUE",
    ),
]
Labels = Annotated[
    list[str] | None,
    option("Labels", "--label", "Rename a type or a link's label. Repeatable.", metavar="OLD=NEW"),
]
ClaimLabels = Annotated[
    list[str] | None,
    option(
        "Labels",
        "--claim-label",
        "A type that counts as a claim, in place of claim and major_claim. Repeatable.",
        metavar="LABEL",
    ),
]

# Starting a server
Host = Annotated[str, option("Server", "--host", "The address to listen on. It has no password.")]
Port = Annotated[int, option("Server", "--port", "0 takes a free one.", min=0, max=65535)]
AllowedHosts = Annotated[
    list[str] | None,
    option("Server", "--allow-host", "Another name to answer to. Repeatable.", metavar="NAME"),
]


def parse_settings(settings: list[str] | None, form: str) -> dict[str, Any]:
    """Return the values of `--set`, as JSON where they are that. `form` is the option's metavar."""
    values = {}
    for setting in settings or []:
        name, equals, value = setting.partition("=")
        if not equals:
            raise ArgmineError(f"--set {setting!r} has no value. Write it as {form}.")
        try:
            values[name] = json.loads(value)
        except ValueError:
            values[name] = value
    return values


def reader_options(
    layer: str | None = None, annotator: str | None = None, extra: list[str] | None = None
) -> dict[str, str]:
    """Return the options that were given, as keywords for `formats.read`."""
    from spacy_argmine.formats import checked_options, readers

    options = {"layer": layer, "annotator": annotator}
    for pair in extra or []:
        name, equals, value = pair.partition("=")
        if not equals or not name.strip():
            raise ArgmineError(f"{pair!r} is no reader option. Write --option NAME=VALUE.")
        options[name.strip().replace("-", "_")] = value
    # Checked here, or a stray name would land on a keyword of the function that is given them.
    return checked_options(options, list(readers().values()))


def keywords(context: typer.Context, *own: str) -> dict[str, Any]:
    """Return a command's options as keywords of its Python function, less its `own` ones."""
    given = {name: value for name, value in context.params.items() if value not in (None, (), [])}
    reading = (given.pop(name, None) for name in ("layer", "annotator", "options"))
    given["options"] = reader_options(*reading)
    return {name: value for name, value in given.items() if name not in own}


def label_mapping(pairs: list[str] | None) -> dict[str, str]:
    """Return the new name of each label that `--label` renames."""
    mapping: dict[str, str] = {}
    for pair in pairs or []:
        old, _, new = map(str.strip, pair.partition("="))
        if not old or not new or "=" in new:
            raise ArgmineError(f"--label takes one OLD=NEW, as in Evidence=premise, not {pair!r}.")
        if mapping.setdefault(old, new) != new:
            raise ArgmineError(f"--label renames {old!r} twice. Keep one of the new names.")
    return mapping
