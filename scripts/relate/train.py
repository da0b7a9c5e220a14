"""Training the pair model, for scripts/build_ready.py."""

import sys
from pathlib import Path

from relate.pairs import training_pairs
from spacy_argmine import corpora
from spacy_argmine._atomic import atomic_path
from spacy_argmine.training import fit, read_config

_CARD = """\
## Data and licences

Adapters on {backbone}, trained on the training splits of these
corpora, and on model-written, model-labelled comments and posts of our own (MIT).

{credits}

## Scores
"""


def train_relate(folder: Path, settings: dict | None = None) -> Path:
    """Train the pair model and save it in `folder`, unless it is there already."""
    if folder.exists():
        return folder
    config = read_config("ready-relate", settings or {})
    sizes = config["vars"]["pairs"]
    sources = [corpora.load(name) for name in sizes if name in corpora.CATALOGUE]
    graphs = {corpus.name: corpus.splits["train"] for corpus in sources}
    pairs = training_pairs(graphs, sizes, config["system"]["seed"])
    nlp = fit(config, {"train": [pair.graph() for pair in pairs]}, log=sys.stderr)
    credits = "\n".join(f"- {c.name} ({c.licence}): {c.citation}" for c in sources)
    with atomic_path(folder) as draft:
        nlp.to_disk(draft)
        card = _CARD.format(backbone=config["vars"]["backbone"].split("@")[0], credits=credits)
        (draft / "README.md").write_text(card, encoding="utf-8")
    return folder
