"""Options that say what a corpus's labels mean."""

from typing import Annotated

import typer

from spacy_argmine.errors import ArgmineError

Labels = Annotated[
    list[str] | None,
    typer.Option(
        "--label",
        metavar="OLD=NEW",
        help="Rename a proposition or relation label. Repeat it for several.",
    ),
]
ClaimLabels = Annotated[
    list[str] | None,
    typer.Option(
        "--claim-label",
        metavar="LABEL",
        help="A proposition label that counts as a claim, in place of claim and major_claim. "
        "Repeat it for several.",
    ),
]


def label_mapping(pairs: list[str] | None) -> dict[str, str]:
    mapping: dict[str, str] = {}
    for pair in pairs or []:
        old, _, new = map(str.strip, pair.partition("="))
        if not old or not new or "=" in new:
            raise ArgmineError(f"--label takes one OLD=NEW, as in Evidence=premise, not {pair!r}.")
        if mapping.setdefault(old, new) != new:
            raise ArgmineError(f"--label renames {old!r} twice. Keep one of the new names.")
    return mapping
