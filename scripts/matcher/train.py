"""Training the matcher, for scripts/build_ready.py."""

import sys
from pathlib import Path

from matcher.examples import CORPORA, draw_train
from spacy_argmine._atomic import atomic_path
from spacy_argmine.corpora import CATALOGUE
from spacy_argmine.training import fit, read_config

_CARD = """\
## Data and licences

Adapters on sentence-transformers/all-MiniLM-L6-v2, trained on the training splits of these corpora,
and on model-labelled survey answers of our own (MIT).

{credits}

## Scores
"""


def train_matcher(folder: Path) -> Path:
    """Train the matcher and save it in `folder`, unless it is there already."""
    if not folder.exists():
        nlp = fit(read_config("ready-matcher", {}), {"train": draw_train(rounds=2)}, log=sys.stderr)
        with atomic_path(folder) as draft:
            nlp.to_disk(draft)
            write_card(draft)
    return folder


def write_card(folder: Path) -> None:
    entries = [CATALOGUE[name] for name in CORPORA]
    credits = "\n".join(f"- {entry.name} ({entry.licence}): {entry.citation}" for entry in entries)
    (folder / "README.md").write_text(_CARD.format(credits=credits), encoding="utf-8")
