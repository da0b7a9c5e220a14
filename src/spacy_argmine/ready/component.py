"""`nlp.add_pipe("argmine")`: a whole ready pipeline as one component of another."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Self

from spacy.language import Language
from spacy.tokens import Doc

from spacy_argmine.pipeline.recall import set_recall_bias
from spacy_argmine.ready._load import load_saved
from spacy_argmine.ready._routing import load


@Language.factory(
    "argmine",
    default_config={"pipeline": None, "recall_bias": 0.0},
    assigns=["doc.spans", "doc._.arg_relations", "span._.is_claim", "span._.claim_score"],
)
def make_argmine(
    nlp: Language, name: str, pipeline: str | None, recall_bias: float
) -> "ArgumentMiner":
    """Return a component that runs what `spacy_argmine.load(pipeline)` gives."""
    return ArgumentMiner(pipeline, recall_bias)


class ArgumentMiner:
    """Maps a Doc's arguments, on the tokens and any sentences that it already has.

    The inner pipeline loads at its first use, and is saved with the outer one.
    """

    def __init__(self, pipeline: str | None, recall_bias: float) -> None:
        self._pipeline, self._recall_bias = pipeline, recall_bias

    @cached_property
    def nlp(self) -> Language:
        return self._biased(load(self._pipeline))

    def __call__(self, doc: Doc) -> Doc:
        return self.nlp(doc)

    def pipe(self, docs: Iterable[Doc], *, batch_size: int | None = None) -> Iterator[Doc]:
        """Map a stream of Docs, in batches of at most the inner pipeline's size."""
        size = self.nlp.batch_size
        return self.nlp.pipe(docs, batch_size=min(batch_size or size, size))

    def to_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> None:
        self.nlp.to_disk(path)

    def from_disk(self, path: Path, *, exclude: Iterable[str] = ()) -> Self:
        if path.exists():
            self.nlp = self._biased(load_saved(path))
        return self

    def _biased(self, nlp: Language) -> Language:
        if self._recall_bias:
            set_recall_bias(nlp, self._recall_bias)
        return nlp
