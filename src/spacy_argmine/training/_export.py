"""Saving a pipeline together with what it was trained on."""

import re
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import srsly
from confection import Config
from spacy.language import Language

from spacy_argmine._atomic import atomic_path, check_writable
from spacy_argmine.corpora import Corpus
from spacy_argmine.errors import InputError
from spacy_argmine.training._card import Tests, model_card
from spacy_argmine.training._seen import seen_hashes

META_VERSION = 2
SCORES_FILE = "scores.json"
_CARD_FILE = "README.md"
_ALWAYS_SAVED = {"config.cfg", "meta.json", "tokenizer", "vocab", SCORES_FILE, _CARD_FILE}


@contextmanager
def reserved(output: Path) -> Iterator[Path]:
    """Check that a pipeline can be saved as `output`, and yield the folder for its checkpoints.

    The folder is beside it, and is kept only when a run fails with a checkpoint to go on from.
    """
    check_writable(output)
    _check_replaceable(output)
    folder = Path(f"{output.resolve()}.argmine-checkpoints")
    try:
        yield folder
    except BaseException:
        if not any(folder.glob("*.checkpoint")):
            shutil.rmtree(folder, ignore_errors=True)
        raise
    shutil.rmtree(folder, ignore_errors=True)


def _check_replaceable(output: Path) -> None:
    """Refuse a folder that holds anything but an earlier pipeline."""
    if not output.exists():
        return
    if not output.is_dir():
        raise InputError(output, "this is a file", "Give -o a folder for the pipeline.")
    try:
        ours = _ALWAYS_SAVED | set(srsly.read_json(output / "meta.json")["components"])
    except (ValueError, KeyError, TypeError):
        ours = set()
    if foreign := sorted({path.name for path in output.iterdir()} - ours - {".DS_Store"}):
        problem = f"the pipeline would replace this folder, which holds {foreign[0]!r}"
        raise InputError(output, problem, "Give -o a new folder, or move those files away.")


def provenance(corpora: Sequence[Corpus], earlier: Mapping[str, Any]) -> dict[str, Any]:
    """Return what a pipeline has learned from, with the `earlier` provenance of its start."""
    credits = {c["name"]: c for c in earlier.get("corpora", ())}
    for c in corpora:
        credit = {"name": c.name, "licence": c.licence, "citation": c.citation}
        credits[c.name] = {**credit, "documents": len(c.splits["train"])}
    seen = seen_hashes((g for c in corpora for g in c.splits["train"]), earlier)
    return {"version": META_VERSION, "corpora": list(credits.values()), **seen}


def export(nlp: Language, output: Path, origin: dict[str, Any], scores: Tests) -> None:
    """Save the pipeline in one step, with its `provenance`, its scores and its model card."""
    credits = origin["corpora"]
    licences = "; ".join(f"{c['name']}: {c['licence']}" for c in credits)
    nlp.meta.update(
        name=re.sub(r"\W+", "_", output.resolve().name, flags=re.ASCII).lower(),
        version="1.0.0",
        description="Argument mining: claims, propositions, and the relations between them.",
        license=f"Subject to its training data: {licences}",
        requirements=[f"spacy-argmine>={version('spacy-argmine')}"],
        sources=[
            {"name": c["name"], "author": c["citation"], "license": c["licence"]} for c in credits
        ],
        argmine=origin,
    )
    _check_replaceable(output)
    with atomic_path(output) as draft:
        nlp.to_disk(draft)
        if scores:
            srsly.write_json(draft / SCORES_FILE, scores)
        write_card(draft, nlp.meta, nlp.config, scores)


def write_card(folder: Path, meta: Mapping[str, Any], config: Config, scores: Tests) -> None:
    """Write the model card, which `spacy package` takes for the package's description."""
    card = model_card(meta, config.get("vars", {}).get("backbone"), scores)
    (folder / _CARD_FILE).write_text(card, encoding="utf-8")
