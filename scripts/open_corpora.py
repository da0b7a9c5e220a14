"""The corpora that a ready model may learn from, and the card that credits them."""

from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language

from spacy_argmine import corpora
from spacy_argmine._atomic import atomic_path
from spacy_argmine.corpora import CATALOGUE, Corpus

_CARD = """\
## Data and licences

Adapters on {backbone}, trained on parts of these corpora,
and on {own} (MIT).

{credits}

## Scores
"""


def open_corpus(name: str) -> Corpus:
    """Load a corpus, unless its licence forbids commercial use."""
    if not CATALOGUE[name].commercial_use:
        raise SystemExit(f"{name} does not allow commercial use, so no ready model may learn it.")
    return corpora.load(name)


def save_with_card(nlp: Language, folder: Path, names: Iterable[str], own: str) -> None:
    """Save a pipeline that learned from these corpora, and from the data that `own` describes."""
    entries = (CATALOGUE[name] for name in names)
    credits = "\n".join(f"- {entry.name} ({entry.licence}): {entry.citation}" for entry in entries)
    backbone = nlp.config["vars"]["backbone"].partition("@")[0]
    with atomic_path(folder) as draft:
        nlp.to_disk(draft)
        card = _CARD.format(backbone=backbone, own=own, credits=credits)
        (draft / "README.md").write_text(card, encoding="utf-8")
